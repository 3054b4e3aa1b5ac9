"""Checking that a number in a file or a position is within its limits."""

from collections.abc import Iterator

from sw_console.engine.errors import Fault
from sw_console.i18n.translate import _


def range_message(least: float, most: float) -> str:
    return _("This must be a number from {least} to {most}.").format(least=least, most=most)


def range_faults(place: str, value: float, least: float, most: float) -> Iterator[Fault]:
    """Yield a fault unless the value is from `least` to `most`, both included."""
    if not least <= value <= most:
        yield Fault(place, range_message(least, most))
