"""How the hard bot judges a position that it has imagined.

It adds up the lead in bases that its side can expect: from the bases themselves, the cash, the cards, and every throw
that each player may make next. A lead is safer the fewer spaces are left, so a side that is ahead hurries the end, and
one that is behind puts it off. The weights are in bases of lead. They are the bot's own preferences, not rules.
"""

from math import sqrt

from attrs import evolve, frozen

from sw_console.engine.copying import replaced
from sw_console.games.monopoly.bot.base import THROWS
from sw_console.games.monopoly.rules.ownership import bases, is_whole, leader, score, spaces_left
from sw_console.games.monopoly.state.enums import NOBODY, SpaceKind
from sw_console.games.monopoly.state.match import Match

_TIE = 0.75
"""For the dearest space, which wins a tie (M54), when one space is left. It is shared among more."""
_LANDINGS = {SpaceKind.HYPERDRIVE: 3.5, SpaceKind.BOUNTY_HUNTER: 2.0}
_EMPTY_SPACE = 1.5
"""For a landing on one that the player can pay for."""
_FORFEIT = 0.5
"""How far it counts a base that the next throw may cost, since a card may yet pay the debt."""
_CASH = 1.75
_CASH_A_SPACE = 3.5
"""Endless cash would be worth `_CASH`, and this for each empty space, shared among the players. A salary is half."""
_ENEMY_CASH = 0.15
"""How much the enemy's cash counts, beside its own."""
_RENTS = 0.25
"""How often each base is expected to collect its rent, shared among the players."""
_UNCERTAINTY = 5.0
"""The variance of the final lead, for each empty space."""
_LAST_STAND = 0.001
"""For each base of lead in a game that is over, so that it plays on when no single card can save it."""


@frozen
class Outlook:
    """A position, judged for one side. Each method but `rating` returns the position after a change."""

    match: Match
    side: str
    cards: float = 0
    """What the side has gained in cards, less what it has spent, at their worth on an empty board."""
    loses_turn: str = NOBODY

    def with_base(self, space: int, id: str) -> "Outlook":
        owners = self.match.owners
        return evolve(self, match=replaced(self.match, {"owners": (*owners[:space], id, *owners[space + 1 :])}))

    def _with_player(self, id: str, **changes: int) -> "Outlook":
        players = {**self.match.players, id: replaced(self.match.players[id], changes)}
        return evolve(self, match=replaced(self.match, {"players": players}))

    def with_cash(self, id: str, gain: int) -> "Outlook":
        return self._with_player(id, cash=self.match.players[id].cash + gain)

    def with_token(self, id: str, at: int) -> "Outlook":
        return self._with_player(id, at=at)

    def with_cards(self, gain: float) -> "Outlook":
        return evolve(self, cards=self.cards + gain)

    def after_sale(self, space: int, id: str, price: int) -> "Outlook":
        return self.with_base(space, id).with_cash(id, -price)

    def after_debt(self, debtor: str, creditor: str, amount: int) -> "Outlook":
        """Pay a debt in cash, or else with the dearest base (M31), or else not at all (M32)."""
        if self.match.players[debtor].cash >= amount:
            return self.with_cash(debtor, -amount).with_cash(creditor, amount)
        held = bases(self.match, debtor)
        return self.with_base(held[0], creditor) if held else self

    def after_arrest(self, id: str) -> "Outlook":
        """Jail a player, which ends their turn if they have still to roll (M11)."""
        jailed = self._with_player(id, at=self.match.box.jail, jailed=True)
        return evolve(jailed, loses_turn=id) if id == self.match.turn and self.match.to_roll else jailed

    def rating(self) -> float:
        """Return how well the side stands, from about -1 for a game that is lost to about 1 for one that is won."""
        match, left = self.match, spaces_left(self.match)
        if not left:
            has_won = match.players[leader(match, match.owners)].side == self.side
            return (1 if has_won else -1) + _LAST_STAND * (2 * score(match)[self.side] - len(match.box.ranked))
        lead, rents = self.cards * left / len(match.box.ranked), _rents(match)
        for id, player in match.players.items():
            is_own = player.side == self.side
            worth = match.owners.count(id) + _TIE / left * (match.owners[match.box.ranked[0]] == id)
            worth += _worth_of_cash(match, id, rents) * (1 if is_own else _ENEMY_CASH)
            if id != self.loses_turn:
                worth += _worth_of_throw(match, id, rents)
            lead += worth if is_own else -worth
        return lead / sqrt(lead * lead + _UNCERTAINTY * left)


def _rents(match: Match) -> dict[int, tuple[str, int]]:
    """Return, for each base, its side and the rent that an enemy would pay there (M27)."""
    return {
        space: (match.players[owner].side, match.box.spaces[space].rent * (2 if is_whole(match, space) else 1))
        for space, owner in enumerate(match.owners)
        if owner
    }


def _worth_of_cash(match: Match, id: str, rents: dict[int, tuple[str, int]]) -> float:
    """Return what a player's cash is worth, with the rents to come. Each credit counts for less than the one before."""
    player, numbers, players = match.players[id], match.box.numbers, len(match.order)
    income = sum(rent if side == player.side else -rent for side, rent in rents.values())
    cash = player.cash + _RENTS * income / players - numbers.fine * player.jailed
    most = _CASH + _CASH_A_SPACE * spaces_left(match) / players
    return most * cash / (cash + numbers.salary) if cash > 0 else 0


def _worth_of_throw(match: Match, id: str, rents: dict[int, tuple[str, int]]) -> float:
    """Return the lead that a player's next throw can be expected to win, less what it may lose to a debt."""
    player, box, has_base, worth = match.players[id], match.box, id in match.owners, 0.0
    for total, chance in THROWS:
        laps, to = divmod(player.at + total, len(box.spaces))
        space, cash = box.spaces[to], player.cash + laps * box.numbers.salary
        if to in rents:
            side, rent = rents[to]
            if has_base and side != player.side and rent > cash:
                worth -= 2 * _FORFEIT * chance  # the base goes to the enemy
        elif space.planet:
            worth += _EMPTY_SPACE * chance * (space.price <= cash)
        elif space.kind is SpaceKind.TAX:
            worth -= _FORFEIT * chance * (has_base and box.numbers.tax > cash)
        else:
            worth += chance * _LANDINGS.get(space.kind, 0)
    return worth
