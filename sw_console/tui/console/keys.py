"""The console's own keys, around those of the desk and the features."""

from functools import partial

from sw_console.engine.event import TABLE
from sw_console.engine.game import controls
from sw_console.engine.step import who_decides
from sw_console.i18n.translate import _
from sw_console.present.keys import Key
from sw_console.tui.console.help import help_menu, main_menu
from sw_console.tui.console.parts_protocol import ConsoleParts
from sw_console.tui.console.prompt import SEARCH


def _scroll_log(console: ConsoleParts, pages: int) -> None:
    console.log_pane.scroll_by(pages * max(1, console.log_pane.page - 1))


def log_keys(console: ConsoleParts) -> list[Key]:
    layout, pane = console.layout, console.log_pane
    toggle_working = partial(pane.show_working, not pane.shows_working)
    return [
        Key("D", _("Dice") if not pane.shows_working else _("Hide dice"), toggle_working, False),
        Key("L", _("Big log") if not layout.big_log else _("Small log"), layout.toggle_log, False),
        Key("/", _("Search"), partial(console.prompt.open, SEARCH), False),
        Key("pageup", _("Earlier"), partial(_scroll_log, console, -1), False),
        Key("pagedown", _("Later"), partial(_scroll_log, console, 1), False),
    ]


def _decides(console: ConsoleParts) -> bool:
    game, context = console.game, console.context
    turn = who_decides(context.campaign)
    return turn is not None and (console.is_host or controls(game, context.view, context.seat, turn))


def console_keys(console: ConsoleParts, *, asked: bool) -> list[Key]:
    """Return the keys in order of precedence. While a question is open, its keys replace the desk's in the footer."""
    desk, layout, viewpoint = console.desk, console.layout, console.viewpoint
    busy = next((each for each in console.loaded_features if each.busy), None)
    idle, plays = not (busy or desk.busy) or asked, viewpoint.own.seat.name != TABLE
    own = [*busy.live_keys(), *desk.looking_keys()] if busy else desk.live_keys()
    leaving = partial(
        console.notify_user, _("ctrl+q leaves, as does Quit in the menu. Everything is saved already."), "hint"
    )
    return [
        *([Key("t", _("Side panes"), layout.next_tab, layout.tab is None)] if layout.narrow else []),
        *(key for key in own if not (asked and key.shown)),
        *([Key("u", _("Undo"), partial(console.send, "undo"), idle)] if plays else []),
        *([Key("U ctrl+r", _("Redo"), partial(console.send, "redo"), False)] if plays else []),
        Key(":", _("Command"), console.open_line, idle),
        Key("o", _("Menu"), lambda: console.open_menu(main_menu(console)), idle),
        *([Key("v", viewpoint.switch_label, viewpoint.show_next, idle)] if console.is_host else []),
        *([Key("b", _("Bot decides"), partial(console.send, "auto"), idle and _decides(console))] if plays else []),
        *(
            key._replace(shown=key.shown and idle)
            for each in console.loaded_features
            if not busy
            for key in each.live_keys()
        ),
        *log_keys(console),
        Key("escape", "", layout.shrink_log, False),
        Key("ctrl+c", "", leaving, False),
        Key("? f1", _("Help"), lambda: console.open_menu(help_menu(console, desk, console.live_keys()))),
    ]
