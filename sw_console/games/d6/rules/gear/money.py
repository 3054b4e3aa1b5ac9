"""Credits: the one function that moves them, the ledgers that it writes, and what bargaining does to a price."""

from attrs import evolve

from sw_console.games.d6.rules.galaxy.clock import change_galaxy
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.galaxy import PURSE, Ledger, LedgerLine
from sw_console.i18n.translate import N_

MOST_CREDITS = 10**12


def balance_of(battle: Battle, id: str) -> int:
    """Return the credits of a figure, or of the party's purse."""
    return battle.campaign.galaxy.purse if id == PURSE else battle.figures[id].sheet.credits


def ledger_of(battle: Battle, id: str) -> Ledger:
    """Return the lines of a figure, or of the purse, which always sum to its balance.

    What no move explains gets a line of its own: the credits with which a figure came from a scenario, a template or
    a file, or a change to a position that was made by hand.
    """
    lines = battle.campaign.galaxy.ledger if id == PURSE else battle.figures[id].ledger or {}
    if not (unexplained := balance_of(battle, id) - sum(line.amount for line in lines.values())):
        return lines
    at, reason = (max(line.at for line in lines.values()), N_("adjustment")) if lines else (0, N_("opening balance"))
    return _with_line(lines, LedgerLine(at, unexplained, reason))


def _with_line(lines: Ledger, line: LedgerLine) -> Ledger:
    return lines | {str(len(lines) + 1): line}


def with_opened_ledger(battle: Battle, figure: Figure) -> Figure:
    """Return a new figure with a line, dated now, for the credits that it starts with."""
    line = LedgerLine(battle.campaign.galaxy.now, figure.sheet.credits, N_("opening balance"))
    return evolve(figure, ledger=_with_line({}, line) if line.amount else None)


def move_credits(
    tx: D6Transaction,
    payer: str | None,
    payee: str | None,
    amount: int,
    reason: str,
    about: str = "",
    load: tuple[str, float] | None = None,
) -> None:
    """Move credits between figures or the purse, and write a line in each ledger. None is anybody else.

    Every credit that is gained or lost in play goes through here, with its reason in English or in the user's own
    words, and the cargo and tons of any `load`. It neither checks nor logs: the command's plan objects to an
    overdraft, and its event tells the story.
    """
    for id, change in ((payer, -amount), (payee, amount)):
        if id is None or not change:
            continue
        old = balance_of(tx.state, id)
        new = max(-MOST_CREDITS, min(MOST_CREDITS, old + change))
        line = LedgerLine(tx.state.campaign.galaxy.now, new - old, reason, about, *(load or (None, None)))
        lines = _with_line(ledger_of(tx.state, id), line)
        if id == PURSE:
            change_galaxy(tx, purse=new, ledger=lines)
        else:
            tx.change(id, sheet=evolve(tx[id].sheet, credits=new), ledger=lines)


def set_bargain(tx: D6Transaction, id: str, *, buying: int = 100, selling: int = 100) -> None:
    """Set the percentages of the usual price at which a figure makes its next purchase or sale."""
    tx.state = tx.state.with_figure(evolve(tx[id], bargain=None if buying == selling == 100 else (buying, selling)))


def bargained(figure: Figure, price: int, *, selling: bool) -> int:
    """Return a price after the figure's bargain, if it has struck one, rounded down."""
    return price if figure.bargain is None else price * figure.bargain[selling] // 100
