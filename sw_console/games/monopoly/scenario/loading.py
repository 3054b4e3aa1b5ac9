"""A scenario's players into the opening position, and what can be wrong with a position."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from attrs import frozen

from sw_console.engine.errors import Fault
from sw_console.engine.game import Entrant
from sw_console.engine.house_rules import read_data
from sw_console.engine.parsing.choices import one_of
from sw_console.engine.parsing.grammar import id_fault
from sw_console.engine.reader import Reader
from sw_console.engine.referee import Referee
from sw_console.games.monopoly.rules.ownership import leader, spaces_left
from sw_console.games.monopoly.rules.transaction import MonopolyTransaction
from sw_console.games.monopoly.state.box import (
    MOST_CREDITS,
    SHIPPED_BOX,
    Box,
    box_faults,
    name_faults,
    out_of_range,
    read_box,
)
from sw_console.games.monopoly.state.enums import NOBODY, SIDES, Cause, Stage
from sw_console.games.monopoly.state.position import Match, PendingStep, Player
from sw_console.games.monopoly.translation import _
from sw_console.i18n.keywords import match_keyword
from sw_console.i18n.text import clean, quoted, suggestion
from sw_console.i18n.translate import side_title

KEYS = ("players", "box")
_TEAMS = ([1, 1], [1, 2], [2, 2])


@frozen
class Listed:
    """A player, as a scenario gives one."""

    id: str
    side: str
    name: str | None = None
    cash: int | None = None
    at: int | None = None
    bases: tuple[int, ...] = ()
    jailed: bool = False
    hand: tuple[str, ...] | None = None


def team_fault(sides: Iterable[str]) -> str:
    if sorted(Counter(sides).values()) in _TEAMS:
        return ""
    return _("The Rebels and the Empire play one against one, two against two, or two against one (M1).")


def seated(sides: Mapping[str, str]) -> tuple[str, ...]:
    """Whoever plays alone against two starts, and otherwise the first listed (M2). Sides alternate (M3).

    The list is a circle, so play passes from the starter to whoever is listed next.
    """
    ids, counts = list(sides), Counter(sides.values())
    start = ids.index(min(ids, key=lambda id: counts[sides[id]]))
    circle = ids[start:] + ids[:start]
    first, second = ([id for id in circle if (sides[id] == sides[ids[start]]) is own] for own in (True, False))
    return (first[0], second[0], *first[1:], *second[1:])


def pick_hand(box: Box, spare: Sequence[str], side: str, words: Iterable[str]) -> tuple[str, ...]:
    """A card for each word, from the side's own deck while it has one. Raises ValueError."""
    left = sorted(spare, key=lambda card: box.cards[card].deck != side)
    hand = []
    for word in words:
        if word not in box.force:
            raise ValueError(f"{_('There is no card {name}.').format(name=quoted(word))} {suggestion(word, box.force)}")
        if (card := next((each for each in left if box.cards[each].word == word), None)) is None:
            raise ValueError(_("The decks have too few copies of {name}.").format(name=quoted(word)))
        left.remove(card)
        hand.append(card)
    return tuple(hand)


def _box(data: dict[str, Any], reader: Reader) -> Box | None:
    if "box" not in data:
        return read_box(read_data(SHIPPED_BOX), reader, SHIPPED_BOX.name)
    given = data["box"]
    if not isinstance(given, dict):
        name = reader.read(given, str, "box")
        given = None if name is None else reader.include(name, "box")
    return None if given is None else read_box(given, reader, "box")


def _player_faults(place: str, id: str, player: Player, box: Box) -> Iterator[Fault]:
    if message := id_fault(id, SIDES):
        yield Fault(f"{place}.id", message)
    if player.side not in SIDES:
        message = _("There is no side {name}.").format(name=quoted(player.side))
        yield Fault(f"{place}.side", f"{message} {suggestion(player.side, SIDES)}")
    yield from name_faults(f"{place}.name", player.name)
    yield from out_of_range(f"{place}.at", player.at, 0, len(box.spaces) - 1)
    if player.jailed and player.at != box.jail:
        yield Fault(f"{place}.at", _("A prisoner is on the jail's space, which is {space}.").format(space=box.jail))


def _base_fault(box: Box, owners: Sequence[str], space: int) -> str:
    if space not in box.groups:
        return _("Space {space} is not on a planet.").format(space=space)
    if owners[space]:
        return _("Space {space} is {name}'s already.").format(space=space, name=owners[space])
    return ""


def setup(data: dict[str, Any], options: Mapping[str, str], reader: Reader) -> Match | None:
    """A hand that is still to be dealt is empty, though its player has the count: see `deal`."""
    known = len(reader.faults)
    box, listed = _box(data, reader), reader.read(data.get("players", []), tuple[Listed, ...], "players")
    if box is None or listed is None:
        return None
    sides = [match_keyword(each.side, SIDES) or each.side for each in listed[:5]]
    if message := team_fault(sides) if set(sides) <= set(SIDES) or len(sides) > 4 else "":
        reader.fault("players", message)
    players: dict[str, Player] = {}
    hands: dict[str, tuple[str, ...]] = {}
    owners, spare = [NOBODY] * len(box.spaces), list(box.cards)
    for index, (each, side) in enumerate(zip(listed[:4], sides, strict=False)):
        id, place, numbers = each.id.strip().lower(), f"players[{index}]", box.numbers
        if id in players:
            reader.fault(f"{place}.id", _("Another player has this id."))
        try:
            hands[id] = pick_hand(box, spare, side, map(box.word_for, each.hand or ()))
        except ValueError as error:
            hands[id] = ()
            reader.fault(f"{place}.hand", str(error))
        spare = [card for card in spare if card not in hands[id]]
        dealt = numbers.lone_hand if (len(sides), sides.count(side)) == (3, 1) else numbers.hand  # M4
        players[id] = player = Player(
            side_title(id) if each.name is None else each.name.strip(),
            side,
            numbers.cash if each.cash is None else each.cash,
            box.jail * each.jailed if each.at is None else each.at,
            each.jailed,
            cards=dealt if each.hand is None else len(hands[id]),
        )
        reader.faults += _player_faults(place, id, player, box)
        reader.faults += out_of_range(f"{place}.cash", player.cash, 0, MOST_CREDITS)
        for space in each.bases[: len(box.spaces) + 1]:
            if message := _base_fault(box, owners, space):
                reader.fault(f"{place}.bases", message)
            else:
                owners[space] = id
    if all(owners[space] for space in box.ranked):
        reader.fault("players", _("Every planet space has a base, so the game would be over already (M53)."))
    if len(reader.faults) > known:
        return None
    order = seated({id: player.side for id, player in players.items()})
    decks = {side: tuple(card for card in spare if box.cards[card].deck == side) for side in SIDES}
    return Match(box, dict(options), order, players, tuple(owners), hands, decks, (), order[0])


def deal(match: Match, referee: Referee) -> Match:
    """From each player's own side's deck, as far as it goes."""
    tx = MonopolyTransaction(match, referee)
    for id in match.order:
        player, hand = match.players[id], match.hands[id]
        wanted = min(player.cards - len(hand), len(tx.decks[player.side]))
        tx.hold(id, (*hand, *filter(None, [tx.draw(player.side) for _card in range(wanted)])))
    return tx.match


def _id_for(name: str, taken: Sequence[str]) -> str:
    letters = "".join(each for each in unicodedata.normalize("NFKD", name.lower()) if not unicodedata.combining(each))
    stem = "-".join(re.findall(r"[^\W_]+", letters))[:30]
    stem = "player" if id_fault(stem, SIDES) else stem
    return next(id for id in (stem, *(f"{stem}-{count}" for count in range(2, 6))) if id not in taken)


def with_entrants(data: dict[str, Any], entrants: Sequence[Entrant]) -> dict[str, Any]:
    sides = [one_of(each.side, SIDES) for each in entrants]
    if message := team_fault(sides):
        raise ValueError(message)
    names = [clean(each.name).strip() for each in entrants]
    ids: list[str] = []
    for name in names:
        for fault in name_faults("", name):
            raise ValueError(fault.message)
        ids.append(_id_for(name, ids))
    if len({name.casefold() for name in names}) < len(names):
        raise ValueError(_("Each player needs a name of their own."))
    earlier = data.get("players")
    starts = earlier if isinstance(earlier, list) and len(earlier) == len(ids) else [{}] * len(ids)
    players = [
        (start if isinstance(start, dict) else {}) | {"id": id, "name": name, "side": side}
        for start, id, name, side in zip(starts, ids, names, sides, strict=True)
    ]
    return data | {"players": players, "bots": [id for id, each in zip(ids, entrants, strict=True) if each.bot]}


def _fits(step: PendingStep, match: Match) -> bool:
    """Whether the rules could have left such a step."""
    ids, spaces = match.players, range(len(match.box.spaces))
    if step.who not in ids or any(id not in ids for id in (*step.bidders, *filter(None, [step.other]))):
        return False
    if step.space not in spaces or step.given not in spaces or min(step.amount, step.noes) < 0:
        return False
    on_planet = step.space in match.box.groups
    if step.cause in (Cause.RENT, Cause.BOUNTY, Cause.SWAP_BASES, Cause.TAKE_BASE) and not (on_planet and step.other):
        return False
    match step.stage:
        case Stage.BUY:
            return on_planet
        case Stage.AUCTION:
            return on_planet and step.bidders[:1] == (step.who,)
        case Stage.CLAIM:
            return on_planet and bool(step.other)
        case Stage.SAY_NO:
            return bool(step.other) and step.cause not in (None, Cause.TAX, Cause.FINE, Cause.CARD)
    return step.stage not in (Stage.ROLL, Stage.JAIL, Stage.OVER)


def _card_faults(match: Match) -> Iterator[Fault]:
    if sorted(match.hands) != sorted(match.players) or sorted(match.decks) != sorted(SIDES):
        yield Fault("hands", _("Each player has a hand, and each side a deck."))
        return
    piles = (*match.hands.values(), *match.decks.values(), match.discards)
    if sorted(card for pile in piles for card in pile) != sorted(match.box.cards):
        yield Fault("hands", _("Each card of the box must be in exactly one hand, deck or the discards."))
    for id, player in match.players.items():
        yield from out_of_range(f"players.{id}.cards", player.cards, len(match.hands[id]), len(match.hands[id]))


def faults(match: Match) -> Iterator[Fault]:
    box = match.box
    if broken := [Fault(f"box.{place}", message) for place, message in box_faults(box)]:
        yield from broken
        return
    for id, player in match.players.items():
        yield from _player_faults(f"players.{id}", id, player, box)
        yield from out_of_range(f"players.{id}.cash", player.cash, 0, 2**62)
    if message := team_fault(player.side for player in match.players.values()):
        yield Fault("players", message)
    if sorted(match.order) != sorted(match.players) or match.turn not in match.players:
        yield Fault("order", _("The order lists each player once, and the turn is one of theirs."))
    held = {space: owner for space, owner in enumerate(match.owners) if owner}
    if len(match.owners) != len(box.spaces) or any(s not in box.groups or held[s] not in match.players for s in held):
        yield Fault("owners", _('There is an entry for each space: a player\'s id on a planet space, or else "".'))
    elif match.winner != (None if spaces_left(match) else leader(match, match.owners)):
        yield Fault("winner", _("There is a winner just when every planet space has a base, and the bases decide who."))
    yield from _card_faults(match)
    for index, step in enumerate(match.steps):
        if not _fits(step, match) or match.winner or match.stage is Stage.RELEASE:
            yield Fault(f"steps[{index}]", _("This does not fit the players and the board."))
    for index, step in enumerate(match.claims):
        if not _fits(step, match) or step.stage is not Stage.CLAIM:
            yield Fault(f"claims[{index}]", _("This does not fit the players and the board."))
