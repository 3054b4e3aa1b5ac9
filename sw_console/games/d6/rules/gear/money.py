"""Credits: the one function that moves them, and what bargaining does to a price."""

from attrs import evolve

from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Figure

MOST_CREDITS = 10**12


def move_credits(tx: D6Transaction, payer: str | None, payee: str | None, amount: int, reason: str) -> None:
    """Move credits between figures, by their ids. None is anybody else, such as a merchant or a crate.

    Every credit that a figure gains or loses in play goes through here, with its reason in English or in the user's
    own words. It neither checks nor logs: the command's plan objects to an overdraft, and its event tells the story.
    """
    for id, change in ((payer, -amount), (payee, amount)):
        if id is not None:
            tx.change_sheet(id, credits=max(-MOST_CREDITS, min(MOST_CREDITS, tx[id].sheet.credits + change)))


def set_bargain(tx: D6Transaction, id: str, *, buying: int = 100, selling: int = 100) -> None:
    """Set the percentages of the usual price at which a figure makes its next purchase or sale."""
    tx.state = tx.state.with_figure(evolve(tx[id], bargain=None if buying == selling == 100 else (buying, selling)))


def bargained(figure: Figure, price: int, *, selling: bool) -> int:
    """Return a price after the figure's bargain, if it has struck one, rounded down."""
    return price if figure.bargain is None else price * figure.bargain[selling] // 100
