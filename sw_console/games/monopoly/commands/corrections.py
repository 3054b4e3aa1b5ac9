"""The `set` command, with which the banker corrects a player."""

import re
from collections import Counter
from typing import Any

from attrs import evolve, frozen

from sw_console.engine.command import Context, Plan
from sw_console.engine.event import GM
from sw_console.engine.parsing.amounts import new_amount, read_sign
from sw_console.engine.parsing.grammar import TEXT, Argument, argument, truth
from sw_console.engine.parsing.names import listed_names, named
from sw_console.engine.parsing.splitting import split_list, unquoted
from sw_console.games.monopoly.commands.base import (
    PLAYER,
    EventPlan,
    MonopolyCommand,
    read_space,
    refuse,
    space_titles,
)
from sw_console.games.monopoly.commands.cards import CARD, card_titles
from sw_console.games.monopoly.rules.ownership import bases
from sw_console.games.monopoly.rules.transaction import MonopolyTransaction
from sw_console.games.monopoly.scenario.loading import pick_hand
from sw_console.games.monopoly.state.box import MOST_CREDITS, name_faults
from sw_console.games.monopoly.state.enums import BANK, NOBODY, SIDES
from sw_console.games.monopoly.state.match import Match
from sw_console.games.monopoly.translation import _
from sw_console.i18n.keywords import match_keyword
from sw_console.i18n.translate import N_

_KEYS = ("cash", "at", "bases", "jailed", "hand", "name")


def _listed(text: str, titles: dict[str, str]) -> list[str]:
    """Return the names in a list, as it is typed or as `status` gives it."""
    words = [word for word in split_list(re.sub(r"[\[\]]", " ", text)) if not match_keyword(word, ["none"])]
    return list(listed_names(words, titles))


def _bases(id: str, text: str, context: Context) -> list[int]:
    """Return the bases that a list gives a player. If it starts with a sign, it adds to theirs or takes from them."""
    adjusts, text = read_sign(text)
    chosen = set(bases(context.view, id)) if adjusts else set()
    adding = True
    for word in _listed(text, space_titles(context)):
        adding = word[0] == "+" if adjusts and word[0] in "+-" else adding
        space = read_space(word.lstrip("+-") if adjusts else word, context)
        chosen = chosen | {space} if adding else chosen - {space}
    return sorted(chosen)


def _value(id: str, key: str, text: str, context: Context) -> Any:
    view: Match = context.view
    match key:
        case "cash":
            return new_amount(text, view.players[id].cash, 0, MOST_CREDITS)
        case "at":
            adjusts, text = read_sign(text)
            last = len(view.box.spaces) - 1
            return new_amount(text, view.players[id].at, 0, last) if adjusts else read_space(text, context)
        case "bases":
            return _bases(id, text, context)
        case "jailed":
            return truth(text)
        case "hand":
            return [CARD.read(word, context) for word in _listed(text, card_titles(context))]
    for fault in name_faults(key, unquoted(text)):
        raise ValueError(fault.message)
    return unquoted(text)


@frozen
class Set(MonopolyCommand):
    word = "set"
    summary = N_("Change one of a player's values. + and - adjust their cash, their space or their bases.")
    example = "set luke cash +100, or set luke bases 1 3"

    id: str = argument(PLAYER)
    key: str = argument(
        Argument(
            "KEY",
            lambda text, context: named(text, _KEYS, _("There is no key {name}."), domain="monopoly"),
            lambda *_given: _KEYS,
        )
    )
    text: str = argument(TEXT._replace(name="VALUE"))
    value: Any = None

    def resolved(self, context: Context) -> "Set":
        return evolve(self, value=_value(self.id, self.key, self.text, context))

    def actor(self, view: Match) -> str:
        return GM

    def plan(self, view: Match) -> Plan:
        for space in self.value if self.key == "bases" else ():
            if not view.box.spaces[space].planet:
                refuse(_("Space {space} is not on a planet.").format(space=space))
        if self.key == "hand":
            try:
                pick_hand(view.box, list(view.box.cards), view.players[self.id].side, self.value)
            except ValueError as error:
                refuse(str(error))
        return EventPlan("will-set", {"key": self.key, "value": self.value})

    def act(self, tx: MonopolyTransaction, plan: Any) -> None:
        id, value, player = self.id, self.value, tx.state.players[self.id]
        match self.key:
            case "cash":
                payer, payee = (id, BANK) if value < player.cash else (BANK, id)
                tx.pay("set", payer, payee, abs(value - player.cash), key=self.key, value=value, old=player.cash)
                return
            case "hand":
                self._deal(tx)
                tx.tell("hand-set", who=player.name, count=tx.state.players[id].cards)
                return
            case "at":
                stays = player.jailed and value == player.at
                tx.place_token(id, value, stays, player.tries if stays else 0)
            case "jailed":
                tx.place_token(id, tx.box.jail if value else player.at, value)
            case "bases":
                kept = (NOBODY if owner == id else owner for owner in tx.state.owners)
                tx.set(owners=tuple(id if space in value else owner for space, owner in enumerate(kept)))
            case "name":
                tx.change_player(id, {"name": value})
        tx.tell("set", who=player.name, key=self.key, value=value, old=player.at if self.key == "at" else None)

    def _deal(self, tx: MonopolyTransaction) -> None:
        """Return the old hand to the decks, and take the new one from the decks or the discards.

        A card that only other players hold is left out, since a refusal would tell of their hands and leave no trace.
        """
        box = tx.box
        spare = [
            *tx.state.hands[self.id],
            *(card for side in SIDES for card in tx.state.decks[side]),
            *tx.state.discards,
        ]
        words = Counter(self.value) & Counter(box.cards[card].word for card in spare)
        hand = pick_hand(box, spare, tx.state.players[self.id].side, words.elements())
        tx.set(discards=tuple(card for card in tx.state.discards if card not in hand))
        rest = [card for card in box.cards if card in spare and card not in (*hand, *tx.state.discards)]
        tx.set(decks={side: tuple(card for card in rest if box.cards[card].deck == side) for side in SIDES})
        tx.set_hand(self.id, hand)


COMMANDS = (Set,)
