"""Adding a new character or ship to the campaign's party."""

from sw_console.games.d6.rules.gear.money import with_opened_ledger
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Figure


def join_party(tx: D6Transaction, figure: Figure) -> None:
    """Hand a new figure to the campaign, once the command has run.

    It joins the party, and the present scene too if that has no map. Until then it is not among `tx.state.figures`.
    """
    tx.set(joining=(*tx.state.joining, with_opened_ledger(tx.state, figure)))
