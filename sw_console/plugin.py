"""All that a game outside this package needs, and all that is promised to it. See docs/plugins.md.

The names for the screen are imported on first use, so that `run` and `simulate` never load Textual.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sw_console.core.command import Command, Context, Objection, Plan, Query, Report
from sw_console.core.errors import Fault, Kind, Refusal
from sw_console.core.event import ANYONE, GM, Event
from sw_console.core.game import Arrival, Entrant, Game, Luck, Option, Phase, Reader, Status
from sw_console.core.grammar import TEXT, Argument, argument, choice, id_fault, named, number
from sw_console.core.referee import Referee
from sw_console.core.state import Question
from sw_console.core.words import N_, _, add_locales, ngettext

if TYPE_CHECKING:
    from sw_console.ui.canvas import Canvas
    from sw_console.ui.desk import Desk, Key, Shell
    from sw_console.ui.menu import Item, Menu
    from sw_console.ui.text import Span, framed, wrapped

__all__ = [
    "ANYONE",
    "GM",
    "N_",
    "TEXT",
    "Argument",
    "Arrival",
    "Canvas",
    "Command",
    "Context",
    "Desk",
    "Entrant",
    "Event",
    "Fault",
    "Game",
    "Item",
    "Key",
    "Kind",
    "Luck",
    "Menu",
    "Objection",
    "Option",
    "Phase",
    "Plan",
    "Query",
    "Question",
    "Reader",
    "Referee",
    "Refusal",
    "Report",
    "Shell",
    "Span",
    "Status",
    "_",
    "add_locales",
    "argument",
    "choice",
    "framed",
    "id_fault",
    "named",
    "ngettext",
    "number",
    "wrapped",
]
_SCREEN = {
    "canvas": ("Canvas",),
    "desk": ("Desk", "Key", "Shell"),
    "menu": ("Item", "Menu"),
    "text": ("Span", "framed", "wrapped"),
}

if not TYPE_CHECKING:  # a type checker would otherwise accept any name

    def __getattr__(name: str) -> Any:
        for module, names in _SCREEN.items():
            if name in names:
                return getattr(import_module(f"sw_console.ui.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
