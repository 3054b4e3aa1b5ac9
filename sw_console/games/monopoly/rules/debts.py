"""Rent and other compulsory payments, and the base that is lost for one."""

from sw_console.games.monopoly.rules.estate import bases, is_whole, rent
from sw_console.games.monopoly.rules.galaxy import Galaxy
from sw_console.games.monopoly.state import Step
from sw_console.games.monopoly.terms import Cause, Stage

_EVENTS: dict[Cause | None, str] = {Cause.TAX: "taxed", Cause.FINE: "fined"}


def owe(galaxy: Galaxy, id: str, creditor: str, amount: int, cause: Cause, space: int = 0) -> None:
    galaxy.push(Step(Stage.DEBT, id, space, creditor, amount, cause))


def must_ask(galaxy: Galaxy, debt: Step) -> bool:
    """Whoever holds any card is asked before losing a base (M46), and before a forced fine (M19)."""
    debtor = galaxy.players[debt.who]
    if not debtor.cards:
        return False
    return debt.cause is Cause.FINE or (debtor.cash < debt.amount and debt.who in galaxy.owners)


def settle(galaxy: Galaxy, debt: Step) -> None:
    """In full, or else with the dearest base (M31, M33-M35), or else not at all (M32)."""
    debtor = galaxy.players[debt.who]
    if debtor.cash < debt.amount:
        owed = {"other": galaxy.name(debt.other), "owed": debt.amount, "cash": debtor.cash}
        if held := bases(galaxy, debt.who):
            galaxy.build(held[0], debt.other)
            galaxy.tell_of("forfeited" if debt.other else "repossessed", debt.who, held[0], **owed)
        else:
            galaxy.tell("excused", who=debtor.name, **owed)
    elif debt.cause is Cause.RENT:
        ally = debtor.side == galaxy.players[debt.other].side
        printed, whole = galaxy.box.spaces[debt.space].rent, is_whole(galaxy, debt.space)
        galaxy.pay("rent", debt.who, debt.other, debt.amount, printed=printed, whole=whole, ally=ally)
    else:
        galaxy.pay(_EVENTS.get(debt.cause, "paid"), debt.who, debt.other, debt.amount)


def visit(galaxy: Galaxy, id: str, space: int) -> None:
    """Another player's base."""
    owner = galaxy.owners[space]
    amount = rent(galaxy, space, galaxy.players[owner].side == galaxy.players[id].side)
    if not amount:
        galaxy.tell("rent-free", who=galaxy.name(id), other=galaxy.name(owner))
    elif galaxy.options["claim_rent"] == "true":
        galaxy.claims = (*galaxy.claims, Step(Stage.CLAIM, owner, space, id, amount))
    else:
        _demand(galaxy, owner, id, amount, space)


def _demand(galaxy: Galaxy, owner: str, visitor: str, amount: int, space: int) -> None:
    stage = Stage.SAY_NO if galaxy.options["say_no_to_rent"] == "true" else Stage.DEBT  # M48
    galaxy.push(Step(stage, visitor, space, owner, amount, Cause.RENT))


def claim(galaxy: Galaxy, owner: str) -> None:
    """All that is owed to one player, the oldest first (M29)."""
    for each in reversed(galaxy.claims):
        if each.who == owner:
            _demand(galaxy, owner, each.other, each.amount, each.space)
    galaxy.claims = tuple(each for each in galaxy.claims if each.who != owner)
    galaxy.tell("claimed", who=galaxy.name(owner))


def lapse(galaxy: Galaxy, lost: list[Step]) -> None:
    for each in lost:
        galaxy.tell_of("lapsed", each.who, each.space, other=galaxy.name(each.other), owed=each.amount)
    galaxy.claims = tuple(each for each in galaxy.claims if each not in lost)
