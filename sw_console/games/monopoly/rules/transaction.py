"""A position while one command changes it. All money, bases and cards move through here."""

from typing import Any

from sw_console.engine.copying import replaced
from sw_console.engine.referee import Referee
from sw_console.engine.transaction import Transaction
from sw_console.games.monopoly.state.match import Match, PendingStep


class MonopolyTransaction(Transaction[Match]):
    """Copies the match once, and changes that copy's fields in place, since nobody else has it until the command ends.

    A rule therefore keeps a field's value, and never `tx.state` itself, if it needs to know what was there before.
    """

    def __init__(self, match: Match, referee: Referee) -> None:
        super().__init__(replaced(match, {}), referee)
        self._fields = vars(self.state)
        self.tell = referee.tell
        self.box = match.box
        self.draws = 0
        """How many cards this command has drawn."""

    def set(self, **changes: Any) -> None:
        self._fields.update(changes)

    def name(self, id: str) -> str | None:
        return self.state.players[id].name if id else None

    def tell_about_space(self, type: str, id: str, space: int, **values: Any) -> None:
        """Log an event about a player and a space."""
        if self.referee.heard:
            self.tell(type, who=self.name(id), space=space, place=self.box.labels[space], **values)

    def push(self, step: PendingStep) -> None:
        self._fields["steps"] = (*self.state.steps, step)

    def pop(self) -> PendingStep:
        steps = self.state.steps
        self._fields["steps"] = steps[:-1]
        return steps[-1]

    def change_player(self, id: str, changes: dict[str, Any]) -> None:
        players = self.state.players
        self._fields["players"] = {**players, id: replaced(players[id], changes)}

    def place_token(self, id: str, at: int, jailed: bool = False, tries: int = 0) -> None:
        """Put a player's token on a space, free unless `jailed` is given. The space has no effect."""
        self.change_player(id, {"at": at, "jailed": jailed, "tries": tries})

    def pay(self, type: str, payer: str, payee: str, amount: int, **values: Any) -> None:
        """Move cash and log an event of this type. Cash changes in no other way.

        The bank never runs dry (M6), and no player goes below 0, even when a command was forced.
        """
        players = dict(self.state.players)
        if payer:
            amount = min(amount, players[payer].cash)
            players[payer] = replaced(players[payer], {"cash": players[payer].cash - amount})
        if payee:
            players[payee] = replaced(players[payee], {"cash": players[payee].cash + amount})
        self.set(players=players)
        if self.referee.heard:
            who, other = self.state.players[payer or payee].name, self.name(payer and payee)
            self.tell(type, payer=payer, payee=payee, amount=amount, who=who, other=other, **values)

    def build(self, space: int, owner: str) -> None:
        self.set(owners=(*self.state.owners[:space], owner, *self.state.owners[space + 1 :]))

    def set_hand(self, id: str, hand: tuple[str, ...]) -> None:
        players = self.state.players
        player = replaced(players[id], {"cards": len(hand)})
        self.set(hands={**self.state.hands, id: hand}, players={**players, id: player})

    def discard(self, id: str, card: str) -> None:
        self.set_hand(id, without(self.state.hands[id], card))
        self.set(discards=(*self.state.discards, card))

    def draw(self, side: str) -> str | None:
        """Take a random card from a side's deck, which takes back its discards if it is empty (M51)."""
        deck, cards = self.state.decks[side], self.box.cards
        if not deck:
            deck = tuple(sorted(card for card in self.state.discards if cards[card].deck == side))
            if not deck:
                return None
            self.set(discards=tuple(card for card in self.state.discards if cards[card].deck != side))
            self.tell("reshuffled", deck=side)
        card = deck[self.referee.pick(f"deck {side}", len(deck))]
        self.set(decks={**self.state.decks, side: without(deck, card)})
        return card


def without(cards: tuple[str, ...], card: str) -> tuple[str, ...]:
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]
