"""The words that plans share with the log: the steps of a sum, and a rake."""

from collections.abc import Iterable, Sequence

from sw_console.games.trafalgar.translation import _


def rake_words(end: str) -> str:
    return _("raking its stern") if end == "stern" else _("raking its bow")


def working(steps: Iterable[Sequence[str]]) -> str:
    """Return the steps of a sum as text, such as "power 8, range -2"."""
    return ", ".join(f"{_(name)} {amount}" for name, amount in steps)
