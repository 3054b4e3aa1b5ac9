"""A position while one command changes it. All money, bases and cards move through here."""

from typing import Any

from sw_console.engine.referee import Referee
from sw_console.games.monopoly.state.position import Match, PendingStep, Player


class MonopolyTransaction:
    """It has the fields of a `Match`, and replaces rather than changes what they hold.

    A simulation makes millions, so objects are built by position here, and never with `evolve`.
    """

    def __init__(self, match: Match, referee: Referee) -> None:
        self.referee = referee
        self.tell = referee.tell
        self.box = match.box
        self.options = match.options
        self.order = match.order
        self.players = match.players
        self.owners = match.owners
        self.hands = match.hands
        self.decks = match.decks
        self.discards = match.discards
        self.turn = match.turn
        self.round = match.round
        self.to_roll = match.to_roll
        self.doubles = match.doubles
        self.dice = match.dice
        self.steps = match.steps
        self.claims = match.claims
        self.winner = match.winner
        self.draws = 0
        """In this command."""

    @property
    def match(self) -> Match:
        return Match(
            self.box,
            self.options,
            self.order,
            self.players,
            self.owners,
            self.hands,
            self.decks,
            self.discards,
            self.turn,
            self.round,
            self.to_roll,
            self.doubles,
            self.dice,
            self.steps,
            self.claims,
            self.winner,
        )

    def name(self, id: str) -> str | None:
        return self.players[id].name if id else None

    def tell_of(self, type: str, id: str, space: int, **values: Any) -> None:
        """An event about a player and a space."""
        if self.referee.heard:
            self.tell(type, who=self.name(id), space=space, place=self.box.labels[space], **values)

    def push(self, step: PendingStep) -> None:
        self.steps = (*self.steps, step)

    def pop(self) -> PendingStep:
        step, self.steps = self.steps[-1], self.steps[:-1]
        return step

    def put(self, id: str, at: int, jailed: bool = False, tries: int = 0) -> None:
        old = self.players[id]
        self.players = {**self.players, id: Player(old.name, old.side, old.cash, at, jailed, tries, old.cards)}

    def _credit(self, id: str, amount: int) -> None:
        old = self.players[id]
        new = Player(old.name, old.side, old.cash + amount, old.at, old.jailed, old.tries, old.cards)
        self.players = {**self.players, id: new}

    def pay(self, type: str, payer: str, payee: str, amount: int, **values: Any) -> None:
        """The only way that cash changes, and always with an event. The bank never runs dry (M6).

        Nobody goes below nothing, even when a command was forced.
        """
        if payer:
            amount = min(amount, self.players[payer].cash)
            self._credit(payer, -amount)
        if payee:
            self._credit(payee, amount)
        if self.referee.heard:
            who, other = self.players[payer or payee].name, self.name(payer and payee)
            self.tell(type, payer=payer, payee=payee, amount=amount, who=who, other=other, **values)

    def build(self, space: int, owner: str) -> None:
        self.owners = (*self.owners[:space], owner, *self.owners[space + 1 :])

    def hold(self, id: str, hand: tuple[str, ...]) -> None:
        old = self.players[id]
        self.hands = {**self.hands, id: hand}
        new = Player(old.name, old.side, old.cash, old.at, old.jailed, old.tries, len(hand))
        self.players = {**self.players, id: new}

    def discard(self, id: str, card: str) -> None:
        self.hold(id, without(self.hands[id], card))
        self.discards = (*self.discards, card)

    def draw(self, side: str) -> str | None:
        """An empty deck takes back its own discards first (M51)."""
        deck, cards = self.decks[side], self.box.cards
        if not deck:
            deck = tuple(sorted(card for card in self.discards if cards[card].deck == side))
            if not deck:
                return None
            self.discards = tuple(card for card in self.discards if cards[card].deck != side)
            self.tell("reshuffled", deck=side)
        card = deck[self.referee.pick(f"deck {side}", len(deck))]
        self.decks = {**self.decks, side: without(deck, card)}
        return card


Position = Match | MonopolyTransaction


def without(cards: tuple[str, ...], card: str) -> tuple[str, ...]:
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]
