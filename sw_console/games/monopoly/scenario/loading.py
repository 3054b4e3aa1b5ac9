"""Building the opening position from a scenario's players and box."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import frozen

from sw_console.engine.game import Entrant
from sw_console.engine.house_rules import read_data
from sw_console.engine.parsing.choices import one_of
from sw_console.engine.parsing.grammar import id_fault
from sw_console.engine.referee import Referee
from sw_console.engine.scenarios.ranges import range_faults
from sw_console.engine.scenarios.reader import Reader
from sw_console.games.monopoly.rules.transaction import MonopolyTransaction
from sw_console.games.monopoly.scenario.checks import player_faults, team_fault
from sw_console.games.monopoly.state.box import (
    MOST_CREDITS,
    SHIPPED_BOX,
    Box,
    name_faults,
    read_box,
)
from sw_console.games.monopoly.state.enums import NOBODY, SIDES
from sw_console.games.monopoly.state.match import Match, Player
from sw_console.games.monopoly.translation import _
from sw_console.i18n.keywords import match_keyword
from sw_console.i18n.text import clean, quoted, suggestion
from sw_console.i18n.translate import side_title

KEYS = ("players", "box")


@frozen
class PlayerListing:
    """A player, as a scenario gives one."""

    id: str
    side: str
    name: str | None = None
    cash: int | None = None
    at: int | None = None
    bases: tuple[int, ...] = ()
    jailed: bool = False
    hand: tuple[str, ...] | None = None


def turn_order(sides: Mapping[str, str]) -> tuple[str, ...]:
    """Return the order of play, given each player's side.

    Whoever plays alone against two starts, and otherwise the first listed (M2). Sides alternate (M3). The list is a
    circle, so play passes from the starter to whoever is listed next.
    """
    ids, counts = list(sides), Counter(sides.values())
    start = ids.index(min(ids, key=lambda id: counts[sides[id]]))
    circle = ids[start:] + ids[:start]
    first, second = ([id for id in circle if (sides[id] == sides[ids[start]]) is own] for own in (True, False))
    return (first[0], second[0], *first[1:], *second[1:])


def pick_hand(box: Box, spare: Sequence[str], side: str, words: Iterable[str]) -> tuple[str, ...]:
    """Return a spare card for each word, from the side's own deck while it has one. Raises ValueError."""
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


def _base_fault(box: Box, owners: Sequence[str], space: int) -> str:
    if space not in box.groups:
        return _("Space {space} is not on a planet.").format(space=space)
    if owners[space]:
        return _("Space {space} is {name}'s already.").format(space=space, name=owners[space])
    return ""


def _new_player(listed: PlayerListing, id: str, side: str, box: Box, cards: int) -> Player:
    usual_start = box.jail if listed.jailed else 0
    return Player(
        name=side_title(id) if listed.name is None else listed.name.strip(),
        side=side,
        cash=box.numbers.cash if listed.cash is None else listed.cash,
        at=usual_start if listed.at is None else listed.at,
        jailed=listed.jailed,
        cards=cards,
    )


def setup(data: dict[str, Any], options: Mapping[str, str], reader: Reader) -> Match | None:
    """Return the opening position, or None after reporting faults. `deal` fills the hands that are not listed."""
    known = len(reader.faults)
    box, listed = _box(data, reader), reader.read(data.get("players", []), tuple[PlayerListing, ...], "players")
    if box is None or listed is None:
        return None
    sides = [match_keyword(each.side, SIDES) or each.side for each in listed[:5]]
    if message := team_fault(sides) if set(sides) <= set(SIDES) or len(sides) > 4 else "":
        reader.fault("players", message)
    players: dict[str, Player] = {}
    hands: dict[str, tuple[str, ...]] = {}
    owners, spare = [NOBODY] * len(box.spaces), list(box.cards)
    for index, (each, side) in enumerate(zip(listed[:4], sides, strict=False)):
        id, place = each.id.strip().lower(), f"players[{index}]"
        if id in players:
            reader.fault(f"{place}.id", _("Another player has this id."))
        try:
            hands[id] = pick_hand(box, spare, side, map(box.word_for, each.hand or ()))
        except ValueError as error:
            hands[id] = ()
            reader.fault(f"{place}.hand", str(error))
        spare = [card for card in spare if card not in hands[id]]
        is_alone = len(sides) == 3 and sides.count(side) == 1
        dealt = box.numbers.lone_hand if is_alone else box.numbers.hand  # M4
        players[id] = player = _new_player(each, id, side, box, dealt if each.hand is None else len(hands[id]))
        reader.faults += player_faults(place, id, player, box)
        reader.faults += range_faults(f"{place}.cash", player.cash, 0, MOST_CREDITS)
        for space in each.bases[: len(box.spaces) + 1]:
            if message := _base_fault(box, owners, space):
                reader.fault(f"{place}.bases", message)
            else:
                owners[space] = id
    if all(owners[space] for space in box.ranked):
        reader.fault("players", _("Every planet space has a base, so the game would be over already (M53)."))
    if len(reader.faults) > known:
        return None
    order = turn_order({id: player.side for id, player in players.items()})
    decks = {side: tuple(card for card in spare if box.cards[card].deck == side) for side in SIDES}
    return Match(
        box=box,
        options=dict(options),
        order=order,
        players=players,
        owners=tuple(owners),
        hands=hands,
        decks=decks,
        discards=(),
        turn=order[0],
    )


def deal(match: Match, referee: Referee) -> Match:
    """Fill each hand to its player's count from their side's deck, as far as it goes."""
    tx = MonopolyTransaction(match, referee)
    for id in match.order:
        player, hand = match.players[id], match.hands[id]
        wanted = min(player.cards - len(hand), len(tx.state.decks[player.side]))
        tx.set_hand(id, (*hand, *filter(None, [tx.draw(player.side) for _card in range(wanted)])))
    return tx.state


def _id_for(name: str, taken: Sequence[str]) -> str:
    letters = "".join(each for each in unicodedata.normalize("NFKD", name.lower()) if not unicodedata.combining(each))
    stem = "-".join(re.findall(r"[^\W_]+", letters))[:30]
    stem = "player" if id_fault(stem, SIDES) else stem
    return next(id for id in (stem, *(f"{stem}-{count}" for count in range(2, 6))) if id not in taken)


def with_entrants(data: dict[str, Any], entrants: Sequence[Entrant]) -> dict[str, Any]:
    """Return the scenario's data with these people as its players. Raises ValueError."""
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
