"""What the bots of every level share: their class, and the facts about a position that they all ask for."""

from abc import abstractmethod
from collections.abc import Callable, Hashable

from sw_console.engine.bot import Bot
from sw_console.engine.dice import SIDES
from sw_console.games.monopoly.bot.reasons import reason_for
from sw_console.games.monopoly.rules.ownership import enemies, filling_wins, spaces_left
from sw_console.games.monopoly.state.box import Card, Force
from sw_console.games.monopoly.state.enums import ForceEffect
from sw_console.games.monopoly.state.match import Match

THROWS = tuple((total, (SIDES - abs(total - SIDES - 1)) / SIDES**2) for total in range(2, 2 * SIDES + 1))
"""Each total of two dice, with its chance."""


class MatchBot(Bot[Match]):
    uses_luck = False

    @abstractmethod
    def limit(self, view: Match, space: int, id: str) -> int:
        """Return the most that the player would bid for an empty space."""

    def reading_key(self, view: Match) -> Hashable:
        return view.order, len(view.box.spaces), tuple((word, each.effect) for word, each in view.box.force.items())

    def reason(self, view: Match, luck: int) -> str:
        return reason_for(view, self.decide(view, luck), self.limit)


def is_late(view: Match) -> bool:
    """Return whether half of the spaces are filled, so that a card that is kept any longer may never be played."""
    return 2 * spaces_left(view) <= len(view.box.ranked)


_MAY_BE_TIMELY: dict[ForceEffect, Callable[[Match, str, Force], object]] = {
    ForceEffect.TAKE_CASH: lambda match, id, force: short_of(match, id, force.amount),
    ForceEffect.JAIL_ENEMY: lambda match, id, force: match.players[match.turn].side != match.players[id].side,
    ForceEffect.TAKE_CARD: lambda match, id, force: True,
    ForceEffect.TAKE_BASE: lambda match, id, force: is_late(match),
    ForceEffect.SWAP_BASES: lambda match, id, force: is_late(match),
}
"""When a bot of any level might play a card out of turn. Asking it at every roll would slow a simulation."""


def players_to_interject(match: Match) -> list[str]:
    """Return the players who might act before another's roll (M46). Each is judged on their own hand alone."""
    if match.steps or match.winner:
        return []
    if match.claims:
        return [id for id in match.order if id != match.turn]
    cards, found = match.box.cards, []
    for id in match.order:
        for each in match.hands[id] if id != match.turn else ():
            force = cards[each].force
            if force.effect in _MAY_BE_TIMELY and _MAY_BE_TIMELY[force.effect](match, id, force):
                found.append(id)
                break
    return found


def claim(view: Match, id: str) -> str | None:
    """Return the command that claims the rent that the player is owed, or None if they can claim none (M29)."""
    if view.claims and not view.players[id].jailed and any(each.who == id for each in view.claims):
        return f"claim {id}"
    return None


def holding(view: Match, id: str, power: ForceEffect) -> Card | None:
    """Return a card in the player's hand that has this effect, or None."""
    cards = view.box.cards
    for each in view.hands[id]:
        if cards[each].force.effect is power:
            return cards[each]
    return None


def hostile_bases(view: Match, id: str) -> list[int]:
    """Return the other side's bases, dearest first."""
    owners, hostile = view.owners, enemies(view, id)
    return [space for space in view.box.ranked if owners[space] in hostile]


def short_of(view: Match, id: str, amount: int) -> str | None:
    """Return an enemy who could pay this amount only with a base (M31), or None."""
    side = view.players[id].side
    for other, enemy in view.players.items():
        if enemy.cash < amount and enemy.side != side and other in view.owners:
            return other
    return None


def richest_rival(view: Match, id: str, among: tuple[str, ...]) -> int:
    """Return the most that an enemy among these players could bid."""
    players = view.players
    side = players[id].side
    return max([players[each].cash for each in among if players[each].side != side and not players[each].jailed] or [0])


def would_lose(view: Match, space: int, id: str) -> bool:
    """Return whether a base here would end the game with the player's side behind."""
    return spaces_left(view) == 1 and not filling_wins(view, space, id)
