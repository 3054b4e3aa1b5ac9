"""Buying, and auctions."""

from typing import Any

from attrs import frozen

from sw_console.engine.command import Context, Plan
from sw_console.engine.event import GM
from sw_console.engine.parsing.grammar import Argument, argument
from sw_console.games.monopoly.commands.base import (
    NOTHING_TO_ADD,
    EventPlan,
    MonopolyCommand,
    objecting,
    player_argument,
    read_bid,
    refuse,
)
from sw_console.games.monopoly.rules import auction
from sw_console.games.monopoly.rules.transaction import MonopolyTransaction
from sw_console.games.monopoly.state.enums import NOBODY, Stage
from sw_console.games.monopoly.state.match import Match, Player
from sw_console.games.monopoly.translation import _
from sw_console.i18n.translate import N_

_NONE = "none"


def _purchase(type: str, view: Match, player: Player, price: int, *wrong: str) -> EventPlan:
    space = view.steps[-1].space
    values = {"space": space, "place": view.box.labels[space], "price": price, "cash": max(0, player.cash - price)}
    return EventPlan(type, values, objections=objecting(*wrong))


def _bad_bid(player: Player, amount: int, least: int) -> str:
    if player.jailed:
        return _("{name} is in jail, and cannot bid (M25).").format(name=player.name)
    if amount < least:
        return _("The least bid now is {least} (M25).").format(least=least)
    if amount > player.cash:
        return _("{name} has only {cash}, and cannot bid more (M25).").format(name=player.name, cash=player.cash)
    return ""


class Buy(MonopolyCommand):
    word = "buy"
    summary = N_("Buy the empty planet space at its price, and build a base on it.")

    def plan(self, view: Match) -> Plan:
        step = self.step(view, Stage.BUY, Stage.AUCTION)  # an auction's phase objects, but it can be forced
        player, price, wrong = view.players[step.who], view.box.spaces[step.space].price, ""
        if player.cash < price:
            message = _('It costs {price}, and {name} has {cash}. Send it to "auction" (M24).')
            wrong = message.format(price=price, name=player.name, cash=player.cash)
        return _purchase("will-buy", view, player, price, wrong)

    def act(self, tx: MonopolyTransaction, plan: EventPlan) -> None:
        step = tx.pop()
        auction.sell(tx, "bought", step.who, step.space, plan.values["price"])


class Auction(MonopolyCommand):
    word = "auction"
    summary = N_("Send the space to auction. You may still bid for it.")

    def plan(self, view: Match) -> Plan:
        step = self.step(view, Stage.BUY, Stage.AUCTION)
        if step.other or 0 < len(step.bidders) < len(view.order):
            refuse(_('The bidding has begun: "bid" or "pass".'))
        return NOTHING_TO_ADD

    def act(self, tx: MonopolyTransaction, plan: Any) -> None:
        step = tx.state.steps[-1]
        if step.stage is Stage.BUY:
            auction.open_auction(tx, tx.pop().who, step.space)
        else:  # it opened by itself for want of cash, which a script need not foresee
            auction.announce(tx, step.space)


@frozen
class Bid(MonopolyCommand):
    word = "bid"
    summary = N_("Bid in the auction. +N raises the bid that stands by N.")
    example = "bid 120"

    amount: int = argument(Argument("N", read_bid))

    def plan(self, view: Match) -> Plan:
        step = self.step_or_unaffordable_sale(view, Stage.AUCTION)
        player = view.players[step.who]
        wrong = _bad_bid(player, self.amount, auction.least_bid(view, step))
        return _purchase("will-bid", view, player, self.amount, wrong)

    def act(self, tx: MonopolyTransaction, plan: Any) -> None:
        auction.bid(tx, auction.pop_auction(tx), self.amount)


@frozen
class Award(MonopolyCommand):
    word = "award"
    summary = N_('Record an auction that was held aloud: who won it and for how much, or "none".')
    example = "award luke 120"

    id: str = argument(player_argument(_NONE))
    price: int | None = argument(Argument("PRICE", read_bid), None)

    def resolved(self, context: Context) -> "Award":
        if (self.id == _NONE) != (self.price is None):
            raise ValueError(_('Give a player and a price, or "none" alone.'))
        return self

    def actor(self, view: Match) -> str:
        """Return the banker, so that no remote seat can award a space to itself."""
        return GM

    def plan(self, view: Match) -> Plan:
        step = self.step(view, Stage.BUY, Stage.AUCTION)
        if self.price is None:
            standing = _("A bid of {bid} stands.").format(bid=step.amount) if step.other else ""
            return Plan(objections=objecting(standing))
        player = view.players[self.id]
        wrong = _bad_bid(player, self.price, step.amount if self.id == step.other else auction.least_bid(view, step))
        if not wrong and step.bidders and self.id not in step.bidders:
            wrong = _("{name} has passed, and a pass is final (M25).").format(name=player.name)
        return _purchase("will-buy", view, player, self.price, wrong)

    def act(self, tx: MonopolyTransaction, plan: Any) -> None:
        auction.sell(tx, "sold", NOBODY if self.id == _NONE else self.id, tx.pop().space, self.price or 0)


COMMANDS = (Buy, Auction, Bid, Award)
