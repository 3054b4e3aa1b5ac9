"""How the hard bot judges a position: the lead in bases that its side can expect, some rolls from now.

It uses only what everybody knows. The weights are the bot's own preferences, not rules.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sw_console.engine.dice import SIDES
from sw_console.games.monopoly.rules.ownership import leader
from sw_console.games.monopoly.state.enums import NOBODY, SpaceKind
from sw_console.games.monopoly.state.match import Match

WON = 100.0
_THROWS = {total: (SIDES - abs(total - SIDES - 1)) / SIDES**2 for total in range(2, 2 * SIDES + 1)}
_LANDINGS = {SpaceKind.HYPERDRIVE: 1, SpaceKind.BOUNTY_HUNTER: 2}
"""The lead that a landing brings."""
_BOUGHT = 1.2
"""What all the cash at the table is worth, in bases for each empty space."""
_INCOME = 1.0
"""The salaries that each player is counted on to add to their cash."""
_TURNS = 8.0
_TURNS_A_SPACE = 1.0
"""The turns that remain are taken to be `_TURNS`, and these for each empty space, shared among the players."""
_NEXT_ROLL = 1.2
"""The weight of the next roll, which is over 1 because doubles roll again."""
_LATER_ROLLS = 1.0
_CARD_DANGER = 0.08
"""For each enemy card, the chance that it bills a player who is short of cash."""


class Bill(NamedTuple):
    """What landing on a space would cost a player."""

    amount: int
    bases: int
    """What the side's lead loses if the player cannot pay: 2 to an enemy, and 1 to the bank."""


class Outlook:
    """The prospects of a side with the bases held as given, for any spread of cash."""

    def __init__(self, view: Match, side: str, owners: Sequence[str]) -> None:
        self._view, self._side, self._owners = view, side, owners
        self._left = owners.count(NOBODY) - view.box.never_owned
        self._signs = {id: 1 if each.side == side else -1 for id, each in view.players.items()}
        self._lead = sum(sign * owners.count(id) for id, sign in self._signs.items())
        self._bills = {sign: self._bills_of(sign) for sign in (1, -1)}
        visits = (_TURNS + _TURNS_A_SPACE * self._left) * 2 / len(view.order) / len(owners)
        self._rents = sum(
            -sign * visits * sum(bill.amount for bill in self._bills[sign].values() if bill.bases > 1)
            for sign in self._signs.values()
        )

    def _bills_of(self, sign: int) -> dict[int, Bill]:
        """Return the taxes and the enemy's rents, by space, for this side (1) or the other (-1)."""
        box, owners, signs, bills = self._view.box, self._owners, self._signs, {}
        for number, space in enumerate(box.spaces):
            if space.kind is SpaceKind.TAX:
                bills[number] = Bill(box.numbers.tax, 1)
            elif signs.get(owners[number]) == -sign:
                is_whole = all(signs.get(owners[each]) == -sign for each in box.groups[number])
                bills[number] = Bill(space.rent * (2 if is_whole else 1), 2)
        return bills

    def danger(self, id: str, cash: int, at: int) -> float:
        """Return the lead that a player can expect to lose to debts: on each throw from a space, and afterwards."""
        if id not in self._owners:
            return 0
        view, bills, size = self._view, self._bills[self._signs[id]], len(self._owners)
        lost = _LATER_ROLLS * sum(bill.bases for bill in bills.values() if bill.amount > cash) / size
        for total, chance in _THROWS.items():
            laps, space = divmod(at + total, size)
            if space in bills and bills[space].amount > cash + laps * view.box.numbers.salary:
                lost += _NEXT_ROLL * chance * bills[space].bases
        if cash < view.box.most_cash_taken:
            cards = sum(each.cards for other, each in view.players.items() if self._signs[other] != self._signs[id])
            lost += _CARD_DANGER * 2 * cards
        return lost

    def prospects(self, moved: Mapping[str, int]) -> float:
        """Return the lead that the players' next throws can be expected to bring, once these have moved."""
        spaces, gained = self._view.box.spaces, 0.0
        for id, player in self._view.players.items():
            for total, chance in _THROWS.items():
                space = (moved.get(id, player.at) + total) % len(spaces)
                is_empty = spaces[space].planet and not self._owners[space]
                gained += self._signs[id] * chance * (1 if is_empty else _LANDINGS.get(spaces[space].kind, 0))
        return gained

    def lead(self, spent: Mapping[str, int]) -> float:
        """Return the lead to expect once these players have spent so much."""
        view = self._view
        if not self._left:
            return WON * self._signs[leader(view, self._owners)]
        lead, margin, total = float(self._lead), 2 * self._rents, 1.0
        for id, player in view.players.items():
            cash, sign = player.cash - spent.get(id, 0), self._signs[id]
            margin += sign * cash
            total += cash + _INCOME * view.box.numbers.salary
            lead -= sign * self.danger(id, cash, player.at)
        return round(lead + _BOUGHT * (self._left + 2) * margin / total, 6)


def after(view: Match, id: str, changes: Mapping[int, str]) -> Outlook:
    """Return the outlook for a player's side once these spaces have changed hands."""
    owners = [changes.get(space, owner) for space, owner in enumerate(view.owners)]
    return Outlook(view, view.players[id].side, owners)
