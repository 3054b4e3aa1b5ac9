"""The ledgers, the party's purse, and debts."""

from typing import TYPE_CHECKING

from attrs import evolve, frozen

from sw_console.engine.command import Context, Plan, Query, Report
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM
from sw_console.engine.parsing.amounts import new_amount
from sw_console.engine.parsing.grammar import TEXT, Argument, argument, number
from sw_console.games.d6.commands.base import YES_OR_NO, D6Command, FigureCommand
from sw_console.games.d6.commands.galaxy.galaxy_arguments import NAME, PAYER, decimal, numbered
from sw_console.games.d6.rules.galaxy.clock import SECONDS_A_DAY, change_galaxy, stored_date
from sw_console.games.d6.rules.gear.money import MOST_CREDITS, balance_of, move_credits
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.galaxy import PURSE, Debt
from sw_console.games.d6.text.phrases.gear_phrases import credits_text
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

if TYPE_CHECKING:
    from sw_console.games.d6.rules.galaxy.vessels import Charge

MOST_DEBTS = 50
_AMOUNT = number("N", 1, 10**9)
_DEBT = numbered("DEBT", "debts")
_REASON = TEXT._replace(name="REASON")


@frozen
class ShowLedger(Query):
    word = "ledger"
    summary = N_("Every credit that a character, or the party's purse, has gained or spent.")

    id: str = argument(PAYER, PURSE)

    def report(self, context: Context) -> Report:
        from sw_console.games.d6.text.ledger import ledger_report

        battle: Battle = context.view
        if self.id != PURSE and context.seat != GM and battle.eyes != (battle.figures[self.id].side,):
            raise Refusal(Kind.FORBIDDEN, _("Only its own side knows that."))
        return ledger_report(battle, self.id)


def _read_purse(text: str, context: Context) -> int:
    return new_amount(text, balance_of(context.view, PURSE), -MOST_CREDITS, MOST_CREDITS)


@frozen
class SetPurse(D6Command):
    word = "purse"
    summary = N_("Add to the party's purse with +N, take from it with -N, or set it.")
    example = "purse +5000 reward"

    balance: int = argument(Argument("N", _read_purse))
    reason: str = argument(_REASON, "")

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        old = balance_of(tx.state, PURSE)
        move_credits(tx, None, PURSE, self.balance - old, self.reason or N_("the GM's correction"))
        tx.tell_party("purse-set", old=old, credits=self.balance, reason=self.reason or None)


def deposit(tx: D6Transaction, id: str, amount: int, reason: str = "") -> None:
    """Move a character's credits to the party's purse."""
    move_credits(tx, id, PURSE, amount, reason or N_("paid into the purse"), tx[id].name)
    tx.tell_sides([tx[id].side], "deposited", who=tx[id], amount=amount, credits=balance_of(tx.state, PURSE))


@frozen
class Deposit(FigureCommand):
    word = "deposit"
    summary = N_("Put a character's credits in the party's purse.")
    example = "deposit han 500"

    amount: int = argument(_AMOUNT)

    def plan(self, view: Battle) -> "Charge":
        from sw_console.games.d6.rules.galaxy.vessels import plan_charge

        return plan_charge(view, self.id, self.amount, adjustable=False)

    def act(self, tx: D6Transaction, plan: "Charge") -> None:
        deposit(tx, self.id, self.amount)


@frozen
class Withdraw(FigureCommand):
    word = "withdraw"
    summary = N_("Take credits from the party's purse. A player needs the GM's approval.")
    example = "withdraw han 500"

    amount: int = argument(_AMOUNT)

    def needs_approval(self, view: Battle) -> bool:
        return True

    def plan(self, view: Battle) -> "Charge":
        from sw_console.games.d6.rules.galaxy.vessels import plan_charge

        return plan_charge(view, PURSE, self.amount, adjustable=False)

    def act(self, tx: D6Transaction, plan: "Charge") -> None:
        figure = tx[self.id]
        move_credits(tx, PURSE, self.id, self.amount, N_("taken from the purse"), figure.name)
        tx.tell_sides([figure.side], "withdrew", who=figure, amount=self.amount, credits=plan.left)


@frozen
class Terms(Plan):
    """The plan of a new debt."""

    rate: float
    months: int
    payment: int

    def data(self) -> dict[str, object]:
        return {"rate": self.rate, "months": self.months, "payment": self.payment}

    def explain(self) -> list[str]:
        line = _("{payment} credits a month, {months} times, at {rate}% a month.")
        return [line.format(payment=credits_text(self.payment), months=self.months, rate=f"{self.rate:g}")]


@frozen
class Borrow(D6Command):
    word = "debt"
    summary = N_(
        "Record a debt, with a payment due each month. rate= is percent a month, and cash=yes hands the credits over."
    )
    example = "debt 25000 Jabba the Hutt rate=5 months=20"

    amount: int = argument(_AMOUNT)
    creditor: str = argument(NAME._replace(name="CREDITOR", rest=True))
    rate: float | None = argument(decimal("N", 0, 100), None, named=True)
    months: int | None = argument(number("N", 1, 1200), None, named=True)
    debtor: str = argument(PAYER, PURSE, named=True)
    cash: bool = argument(YES_OR_NO, False, named=True)

    def plan(self, view: Battle) -> Terms:
        from sw_console.games.d6.rules.galaxy.debts import monthly_payment

        if len(view.campaign.galaxy.debts) >= MOST_DEBTS:
            raise Refusal(Kind.ILLEGAL, _("There can be {most} of these at most.").format(most=MOST_DEBTS))
        table = view.galaxy_tables["debt"]
        rate = float(table["interest"]["usual"] if self.rate is None else self.rate)
        months = self.months or table["months"]
        return Terms(rate, months, monthly_payment(self.amount, rate, months))

    def act(self, tx: D6Transaction, plan: Terms) -> None:
        galaxy = tx.state.campaign.galaxy
        due = galaxy.now + tx.state.galaxy_tables["calendar"]["month_days"] * SECONDS_A_DAY
        number = str(max(map(int, galaxy.debts), default=0) + 1)
        debt = Debt(self.creditor, self.amount, plan.rate, plan.payment, due, self.debtor)
        change_galaxy(tx, debts=galaxy.debts | {number: debt})
        if self.cash:
            move_credits(tx, None, self.debtor, self.amount, N_("loan"), self.creditor)
        elif self.debtor != PURSE and tx[self.debtor].sheet.debt == self.amount:
            tx.change_sheet(self.debtor, debt=0)  # the debt that it was made with is now this one
        terms = {"owed": self.amount, "amount": plan.payment, "rate": plan.rate, "date": stored_date(tx.state, due)}
        tx.tell_party("debt-made", number=number, creditor=self.creditor, **terms)
        tx.referee.report(debt=int(number))


def _reduce_debt(tx: D6Transaction, number: str, amount: int, event: str) -> None:
    """Take an amount off a debt and off what is due, and strike the debt out once nothing is left."""
    debts = dict(tx.state.campaign.galaxy.debts)
    debt = debts[number]
    due = max(0, debt.due - amount)
    debts[number] = evolve(debt, balance=debt.balance - amount, due=due, late_at=debt.late_at if due else None)
    change_galaxy(tx, debts={key: each for key, each in debts.items() if each.balance > 0})
    tx.tell_party(event, creditor=debt.creditor, amount=amount, owed=debt.balance - amount)


@frozen
class Repay(D6Command):
    word = "repay"
    summary = N_("Pay what is due on a debt, or any other amount of it.")
    example = "repay 1"

    debt: str = argument(_DEBT)
    amount: int | None = argument(_AMOUNT, None)
    payer: str | None = argument(PAYER, None, named=True)

    def _payer(self, battle: Battle) -> str:
        debtor = battle.campaign.galaxy.debts[self.debt].debtor
        return self.payer or (debtor if debtor in battle.figures else PURSE)

    def actor(self, view: Battle) -> str:
        return GM if self._payer(view) == PURSE else self._payer(view)

    def plan(self, view: Battle) -> "Charge":
        from sw_console.games.d6.rules.galaxy.vessels import plan_charge

        debt = view.campaign.galaxy.debts[self.debt]
        amount = min(debt.balance, self.amount or debt.due or debt.payment)
        early = "" if debt.due else _("Nothing is due yet. This lowers the debt, and the next payment stays.")
        return plan_charge(view, self._payer(view), amount, [early], adjustable=False)

    def act(self, tx: D6Transaction, plan: "Charge") -> None:
        creditor = tx.state.campaign.galaxy.debts[self.debt].creditor
        move_credits(tx, plan.payer, None, plan.amount, N_("repayment"), creditor)
        _reduce_debt(tx, self.debt, plan.amount, "debt-paid")


@frozen
class Forgive(D6Command):
    word = "forgive"
    summary = N_("Strike out a debt, or so much of it, such as a late fee.")
    example = "forgive 1 150"

    debt: str = argument(_DEBT)
    amount: int | None = argument(_AMOUNT, None)

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        owed = tx.state.campaign.galaxy.debts[self.debt].balance
        _reduce_debt(tx, self.debt, min(owed, self.amount or owed), "debt-forgiven")


COMMANDS = (ShowLedger, SetPurse, Deposit, Withdraw, Borrow, Repay, Forgive)
