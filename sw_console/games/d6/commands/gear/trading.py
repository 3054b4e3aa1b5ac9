"""Buying, selling and paying (p336).

The compendium is imported inside each method, so that reading any other command does not load it.
"""

from typing import Any, Self

from attrs import evolve, field, frozen

from sw_console.engine.command import Context, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.grammar import TEXT, Argument, argument
from sw_console.engine.parsing.splitting import unquoted
from sw_console.engine.party.lookup import require_gathered
from sw_console.games.d6.commands.base import CODE, FIGURE, FigureCommand, figure_id, plan_with_objections
from sw_console.games.d6.commands.galaxy.ledger import deposit
from sw_console.games.d6.commands.gear.item_arguments import (
    CARRIED,
    CREDITS,
    GOODS,
    Wanted,
    find_wanted,
    goods_wanted,
    seats_compendium,
)
from sw_console.games.d6.rules.gear.money import bargained, move_credits, set_bargain
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import Code
from sw_console.games.d6.state.enums import Stage, translate_term
from sw_console.games.d6.state.galaxy import PURSE
from sw_console.games.d6.state.sheet import Item
from sw_console.games.d6.text.phrases.gear_phrases import credits_text
from sw_console.games.d6.translation import _
from sw_console.i18n.keywords import match_keyword
from sw_console.i18n.translate import N_

_LONGEST_PAYEE = 80


def trades_are_held(view: Battle) -> bool:
    """Return whether the GM wishes to approve what players do with items and credits."""
    return view.options.get("trades") == "held"


@frozen
class Deal(Plan):
    """The plan of a purchase, a sale or a payment."""

    cost: int
    credits: int
    """What the figure will have afterwards."""
    items: tuple[Item, ...] = ()
    notes: tuple[str, ...] = ()

    def data(self) -> dict[str, Any]:
        return {"cost": self.cost, "credits": self.credits}

    def explain(self) -> list[str]:
        line = _("{cost} credits, which leaves {credits}.")
        return [line.format(cost=credits_text(self.cost), credits=credits_text(self.credits)), *self.notes]


def _payment(figure: Figure, cost: int, items: tuple[Item, ...] = (), notes: tuple[str, ...] = ()) -> Deal:
    """Return the plan to pay so much, with an objection if the figure has not got it."""
    has, fault = figure.sheet.credits, ""
    if cost > max(0, has):
        message = _("That takes {cost} credits, and {name} has {credits}.")
        fault = message.format(cost=credits_text(cost), name=figure.name, credits=credits_text(has))
    return Deal(cost, has - cost, items, notes, objections=plan_with_objections(fault).objections)


def _no_price(name: str) -> Refusal:
    message = _("There is no list price for that: {item}. The GM can set one with price=N.")
    return Refusal(Kind.ILLEGAL, message.format(item=translate_term(name)))


@frozen
class Buy(FigureCommand):
    word = "buy"
    summary = N_(
        "Buy from the compendium at the list price, or at price= for all of them. grade= is a better model's bonus."
    )
    example = "buy han medpac 2"

    wanted: Wanted = argument(GOODS)
    price: int | None = argument(CREDITS, None, named=True)
    grade: Code | None = argument(CODE, None, named=True)
    items: tuple[Item, ...] = field(default=(), kw_only=True)
    list_price: int | None = field(default=None, kw_only=True)
    notes: tuple[str, ...] = field(default=(), kw_only=True)

    def resolved(self, context: Context) -> Self:
        from sw_console.games.d6.compendium.items import grade_of, new_items

        entry, book = goods_wanted(context, self.wanted.text), seats_compendium(context)
        grade = grade_of(entry, self.grade)
        items = new_items(book, entry, self.wanted.number or 1, grade)
        notes = tuple(filter(None, entry.sale_rows(book)))
        return evolve(self, items=items, list_price=grade.cost if grade else entry.cost, notes=notes)

    def needs_approval(self, view: Battle) -> bool:
        return trades_are_held(view) or self.price is not None or view.phase is Stage.ACTIONS

    def plan(self, view: Battle) -> Deal:
        from sw_console.games.d6.rules.gear.trade import require_room

        figure, cost = view.figures[self.id], self.price
        if cost is None:
            if self.list_price is None:
                raise _no_price(self.items[0].name)
            cost = bargained(figure, self.list_price * self.items[0].count, selling=False)
        require_room(figure, self.items)
        return _payment(figure, cost, self.items, self.notes)

    def act(self, tx: D6Transaction, plan: Deal) -> None:
        from sw_console.games.d6.rules.gear.trade import event_values, receive

        figure = tx[self.id]
        move_credits(tx, self.id, None, plan.cost, plan.items[0].name)
        set_bargain(tx, self.id)
        values = event_values(plan.items)
        tx.tell_sides([figure.side], "bought", who=figure, **values, amount=plan.cost, credits=plan.credits)
        receive(tx, self.id, plan.items, wear=True)


@frozen
class Sell(FigureCommand):
    word = "sell"
    summary = N_("Sell at half the list price, or at price= for all of them. A spare goes before the one in use.")
    example = "sell han blaster-pistol"

    wanted: Wanted = argument(CARRIED)
    price: int | None = argument(CREDITS, None, named=True)

    def needs_approval(self, view: Battle) -> bool:
        return trades_are_held(view) or self.price is not None or view.phase is Stage.ACTIONS

    def plan(self, view: Battle) -> Deal:
        from sw_console.games.d6.compendium.campaign import compendium_of
        from sw_console.games.d6.rules.gear import inventory, trade

        figure, cost = view.figures[self.id], self.price
        name, count = find_wanted(view, trade.carried(view, figure), self.wanted, figure.name)
        items = inventory.without_items(compendium_of(view), figure, name, count)[1]
        if cost is None:
            if (usual := trade.selling_price(view, items)) is None:
                raise _no_price(name)
            cost = bargained(figure, usual, selling=True)
        objections = plan_with_objections(trade.built_in_fault(view, figure, name)).objections
        return Deal(cost, figure.sheet.credits + cost, items, objections=objections)

    def act(self, tx: D6Transaction, plan: Deal) -> None:
        from sw_console.games.d6.rules.gear.trade import event_values, part_with

        figure, name = tx[self.id], plan.items[0].name
        values = event_values(part_with(tx, self.id, name, self.wanted.number or 1))
        move_credits(tx, None, self.id, plan.cost, name)
        set_bargain(tx, self.id)
        tx.tell_sides([figure.side], "sold", who=figure, **values, amount=plan.cost, credits=plan.credits)


def _read_payee(text: str, context: Context) -> tuple[str | None, str]:
    """Return the id of the figure that the text names, or None for anybody else, and the text."""
    try:
        return figure_id(text, context.view), text
    except Refusal as refusal:
        if refusal.kind is not Kind.UNKNOWN:
            raise
    require_gathered(text, context)
    return None, unquoted(text)[:_LONGEST_PAYEE]


@frozen
class Pay(FigureCommand):
    word = "pay"
    summary = N_("Pay credits to a figure, or to anybody else by name. A name of several words needs quotes.")
    example = "pay han jabba 300 docking fees"

    payee: tuple[str | None, str] = argument(FIGURE._replace(name="PAYEE", read=_read_payee))
    amount: int = argument(CREDITS)
    reason: str = argument(Argument("REASON", TEXT.read, rest=True), "")

    def needs_approval(self, view: Battle) -> bool:
        return trades_are_held(view)

    def plan(self, view: Battle) -> Deal:
        if self.payee[0] == self.id:
            raise Refusal(Kind.ILLEGAL, _("The giver and the receiver are the same."))
        return _payment(view.figures[self.id], self.amount)

    def act(self, tx: D6Transaction, plan: Deal) -> None:
        payer, (payee_id, name) = tx[self.id], self.payee
        is_purse = match_keyword(name, [PURSE]) is not None
        if is_purse and payee_id is None:
            deposit(tx, self.id, self.amount, self.reason)
            return
        is_friend = payee_id and tx[payee_id].side == payer.side
        about = f"{payer.name} → {tx[payee_id].name}" if payee_id and is_friend else name
        move_credits(tx, self.id, payee_id, self.amount, self.reason or N_("payment"), about)
        values = {"amount": self.amount, "reason": self.reason or None}
        payee = tx[payee_id] if payee_id else None
        tx.tell_sides([payer.side], "paid", who=payer, payee=payee or name, credits=plan.credits, **values)
        if payee:
            seen = payer if (sides := tx.audience([payer])) is None or payee.side in sides else None
            tx.tell_sides([payee.side], "was-paid", who=payee, payer=seen, credits=payee.sheet.credits, **values)


COMMANDS = (Buy, Sell, Pay)
