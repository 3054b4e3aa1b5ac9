"""What must hold of any position, which may have been edited by hand."""

from collections import Counter
from collections.abc import Iterable, Iterator

from sw_console.engine.errors import Fault
from sw_console.engine.parsing.grammar import id_fault
from sw_console.engine.scenarios.ranges import range_faults
from sw_console.games.monopoly.rules.ownership import leader, spaces_left
from sw_console.games.monopoly.state.box import (
    Box,
    box_faults,
    name_faults,
)
from sw_console.games.monopoly.state.enums import SIDES, Cause, Stage
from sw_console.games.monopoly.state.match import Match, PendingStep, Player
from sw_console.games.monopoly.translation import _
from sw_console.i18n.text import quoted, suggestion

_TEAMS = ([1, 1], [1, 2], [2, 2])


def team_fault(sides: Iterable[str]) -> str:
    """Return why players on these sides cannot play each other (M1), or "" if they can."""
    if sorted(Counter(sides).values()) in _TEAMS:
        return ""
    return _("The Rebels and the Empire play one against one, two against two, or two against one (M1).")


def player_faults(place: str, id: str, player: Player, box: Box) -> Iterator[Fault]:
    if message := id_fault(id, SIDES):
        yield Fault(f"{place}.id", message)
    if player.side not in SIDES:
        message = _("There is no side {name}.").format(name=quoted(player.side))
        yield Fault(f"{place}.side", f"{message} {suggestion(player.side, SIDES)}")
    yield from name_faults(f"{place}.name", player.name)
    yield from range_faults(f"{place}.at", player.at, 0, len(box.spaces) - 1)
    if player.jailed and player.at != box.jail:
        yield Fault(f"{place}.at", _("A prisoner is on the jail's space, which is {space}.").format(space=box.jail))


def _fits(step: PendingStep, match: Match) -> bool:
    """Return whether the rules could have left such a step."""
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
        yield from range_faults(f"players.{id}.cards", player.cards, len(match.hands[id]), len(match.hands[id]))


def faults(match: Match) -> Iterator[Fault]:
    box = match.box
    if broken := [Fault(f"box.{place}", message) for place, message in box_faults(box)]:
        yield from broken
        return
    for id, player in match.players.items():
        yield from player_faults(f"players.{id}", id, player, box)
        yield from range_faults(f"players.{id}.cash", player.cash, 0, 2**62)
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
