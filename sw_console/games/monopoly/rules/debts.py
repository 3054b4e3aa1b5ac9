"""Rent and other compulsory payments, and the base that is lost for one."""

from sw_console.games.monopoly.rules.ownership import bases, is_whole, rent
from sw_console.games.monopoly.rules.transaction import MonopolyTransaction
from sw_console.games.monopoly.state.enums import Cause, Stage
from sw_console.games.monopoly.state.match import PendingStep

_EVENTS: dict[Cause | None, str] = {Cause.TAX: "taxed", Cause.FINE: "fined"}


def owe(tx: MonopolyTransaction, id: str, creditor: str, amount: int, cause: Cause, space: int = 0) -> None:
    tx.push(PendingStep(Stage.DEBT, id, space, creditor, amount, cause))


def must_ask(tx: MonopolyTransaction, debt: PendingStep) -> bool:
    """Return whether the debtor may play a card first: before losing a base (M46), or a forced fine (M19)."""
    debtor = tx.state.players[debt.who]
    if not debtor.cards:
        return False
    return debt.cause is Cause.FINE or (debtor.cash < debt.amount and debt.who in tx.state.owners)


def settle(tx: MonopolyTransaction, debt: PendingStep) -> None:
    """Pay a debt in full; or else with the dearest base (M31, M33-M35); or else not at all (M32)."""
    debtor = tx.state.players[debt.who]
    if debtor.cash < debt.amount:
        owed = {"other": tx.name(debt.other), "owed": debt.amount, "cash": debtor.cash}
        if held := bases(tx.state, debt.who):
            tx.build(held[0], debt.other)
            tx.tell_about_space("forfeited" if debt.other else "repossessed", debt.who, held[0], **owed)
        else:
            tx.tell("excused", who=debtor.name, **owed)
    elif debt.cause is Cause.RENT:
        ally = debtor.side == tx.state.players[debt.other].side
        printed, whole = tx.box.spaces[debt.space].rent, is_whole(tx.state, debt.space)
        tx.pay("rent", debt.who, debt.other, debt.amount, printed=printed, whole=whole, ally=ally)
    else:
        tx.pay(_EVENTS.get(debt.cause, "paid"), debt.who, debt.other, debt.amount)


def visit(tx: MonopolyTransaction, id: str, space: int) -> None:
    """Charge rent for landing on another player's base, or record it as a claim (M29)."""
    owner = tx.state.owners[space]
    amount = rent(tx.state, space, tx.state.players[owner].side == tx.state.players[id].side)
    if not amount:
        tx.tell("rent-free", who=tx.name(id), other=tx.name(owner))
    elif tx.state.options["claim_rent"] == "true":
        tx.set(claims=(*tx.state.claims, PendingStep(Stage.CLAIM, owner, space, id, amount)))
    else:
        _demand(tx, owner, id, amount, space)


def _demand(tx: MonopolyTransaction, owner: str, visitor: str, amount: int, space: int) -> None:
    stage = Stage.SAY_NO if tx.state.options["say_no_to_rent"] == "true" else Stage.DEBT  # M48
    tx.push(PendingStep(stage, visitor, space, owner, amount, Cause.RENT))


def claim(tx: MonopolyTransaction, owner: str) -> None:
    """Demand all the rent that is owed to one player, the oldest first (M29)."""
    for each in reversed(tx.state.claims):
        if each.who == owner:
            _demand(tx, owner, each.other, each.amount, each.space)
    tx.set(claims=tuple(each for each in tx.state.claims if each.who != owner))
    tx.tell("claimed", who=tx.name(owner))


def lapse(tx: MonopolyTransaction, lost: list[PendingStep]) -> None:
    """Drop claims that were not made in time (M29)."""
    for each in lost:
        tx.tell_about_space("lapsed", each.who, each.space, other=tx.name(each.other), owed=each.amount)
    tx.set(claims=tuple(each for each in tx.state.claims if each not in lost))
