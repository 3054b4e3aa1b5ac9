"""All that a game outside this package needs, and all that is promised to it. See docs/plugins.md.

The names for the screen are imported on first use, so that `run` and `simulate` never load Textual.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sw_console.engine.bot import Bot, BotLevel
from sw_console.engine.command import Command, Context, Objection, Plan, Query, Report
from sw_console.engine.errors import Fault, Kind, Refusal
from sw_console.engine.event import ANYONE, GM, Event
from sw_console.engine.game import Arrival, Entrant, Game, Luck, Option, Phase, Status
from sw_console.engine.grid import Square
from sw_console.engine.outcome import NAMES, Outcome, Weight
from sw_console.engine.parsing.grammar import TEXT, Argument, argument, choice, id_fault, number, square
from sw_console.engine.parsing.names import named
from sw_console.engine.referee import Referee
from sw_console.engine.scenarios.reader import Reader
from sw_console.engine.state import Question
from sw_console.i18n.catalogue import PLUGIN_DOMAIN, add_locales
from sw_console.i18n.translate import N_, Domain

if TYPE_CHECKING:
    from sw_console.present.forms import Form, Item
    from sw_console.present.intents import action, do, sending
    from sw_console.present.keys import Key
    from sw_console.present.map.map_presenter import MapPresenter
    from sw_console.present.map.maps import Cell, Ground, GroundKind, Map, MapFigure
    from sw_console.present.map.targeting import Targeting
    from sw_console.present.pages import Page, Pane, Tracker
    from sw_console.present.presenter import Presenter
    from sw_console.present.text import Span, framed, wrapped
    from sw_console.tui.desks.desk import Desk, Shell
    from sw_console.tui.widgets.canvas import Canvas
    from sw_console.tui.widgets.menu import Menu

_DOMAIN = Domain(PLUGIN_DOMAIN)
_, ngettext = _DOMAIN.gettext, _DOMAIN.ngettext

__all__ = [
    "ANYONE",
    "GM",
    "NAMES",
    "N_",
    "TEXT",
    "Argument",
    "Arrival",
    "Bot",
    "BotLevel",
    "Canvas",
    "Cell",
    "Command",
    "Context",
    "Desk",
    "Entrant",
    "Event",
    "Fault",
    "Form",
    "Game",
    "Ground",
    "GroundKind",
    "Item",
    "Key",
    "Kind",
    "Luck",
    "Map",
    "MapFigure",
    "MapPresenter",
    "Menu",
    "Objection",
    "Option",
    "Outcome",
    "Page",
    "Pane",
    "Phase",
    "Plan",
    "Presenter",
    "Query",
    "Question",
    "Reader",
    "Referee",
    "Refusal",
    "Report",
    "Shell",
    "Span",
    "Square",
    "Status",
    "Targeting",
    "Tracker",
    "Weight",
    "_",
    "action",
    "add_locales",
    "argument",
    "choice",
    "do",
    "framed",
    "id_fault",
    "named",
    "ngettext",
    "number",
    "sending",
    "square",
    "wrapped",
]
_SCREEN = {
    "present.forms": ("Form", "Item"),
    "present.intents": ("action", "do", "sending"),
    "present.keys": ("Key",),
    "present.map.map_presenter": ("MapPresenter",),
    "present.map.maps": ("Cell", "Ground", "GroundKind", "Map", "MapFigure"),
    "present.pages": ("Page", "Pane", "Tracker"),
    "present.presenter": ("Presenter",),
    "present.map.targeting": ("Targeting",),
    "present.text": ("Span", "framed", "wrapped"),
    "tui.widgets.canvas": ("Canvas",),
    "tui.desks.desk": ("Desk", "Shell"),
    "tui.widgets.menu": ("Menu",),
}

if not TYPE_CHECKING:  # a type checker would otherwise accept any name

    def __getattr__(name: str) -> Any:
        for module, names in _SCREEN.items():
            if name in names:
                return getattr(import_module(f"sw_console.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
