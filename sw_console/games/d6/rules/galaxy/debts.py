"""The payments on a debt. The book gives no numbers, so all of this is ours. Rates are percent a month."""

from math import ceil

from sw_console.games.d6.state.galaxy_tables import check_amount


def monthly_payment(principal: int, rate: float, months: int) -> int:
    """Return the equal payment that clears a debt in so many months, rounded up."""
    check_amount(principal)
    check_amount(months)
    growth = 1 + rate / 100
    if growth <= 1:
        return ceil(principal / months)
    return ceil(round(principal * (growth - 1) / (1 - growth**-months), 6))
