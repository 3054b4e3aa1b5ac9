"""Interest and payments on a debt. The book gives no numbers, so all of this is ours. Rates are percent a month."""

from math import ceil

from attrs import frozen

from sw_console.games.d6.state.galaxy_tables import GalaxyTables, check_amount, percent_of


@frozen
class DueDate:
    """What happens to a debt at the end of one month."""

    interest: int
    due: int
    paid: int
    late_fee: int
    balance: int
    """What is owed afterwards: the old balance, with the interest and the late fee, less what was paid."""


def monthly_payment(principal: int, rate: float, months: int) -> int:
    """Return the equal payment that clears a debt in so many months, rounded up."""
    check_amount(principal)
    check_amount(months)
    growth = 1 + rate / 100
    if growth <= 1:
        return ceil(principal / months)
    return ceil(round(principal * (growth - 1) / (1 - growth**-months), 6))


def end_of_month(tables: GalaxyTables, balance: int, rate: float, payment: int, paid: int | None = None) -> DueDate:
    """Return a month's interest and what falls due. `paid` is what the debtor hands over; None is all that is due.

    Whatever is short adds a late fee to the debt. No more is taken than is owed.
    """
    interest = percent_of(balance, rate)
    owed = balance + interest
    due = min(payment, owed)
    paid = due if paid is None else max(0, min(paid, owed))
    late_fee = percent_of(max(0, due - paid), tables["debt"]["late_fee"])
    return DueDate(interest, due, paid, late_fee, owed - paid + late_fee)
