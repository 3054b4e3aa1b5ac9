"""What the console says around its panes: the header, the footer and the lines under the log."""

from sw_console.engine.party.downtime import date_words
from sw_console.i18n.translate import _
from sw_console.present.keys import Key
from sw_console.present.text import Line, Span
from sw_console.tui.console.parts_protocol import ConsoleParts
from sw_console.tui.console.question import answer_keys
from sw_console.tui.widgets import status_bars


def header(console: ConsoleParts, right: Line, width: int) -> Line:
    game, context = console.game, console.context
    status = game.status(context.view)
    phase = console.desk.headline() or _(game.phases[status.phase].title)
    stage = next(filter(None, (each.header_status() for each in console.loaded_features)), "")
    if not stage:
        round = _(game.round_words).format(number=status.round)
        stage = f"{round} · {phase}" if console.desk.counts_rounds else phase
    return status_bars.header(_(context.campaign.scene.title), stage, right, width, date_words(context.campaign))


def seat_spans(console: ConsoleParts, *, working: bool) -> Line:
    """Return the right of the header: the features' text, whose view this is, and whether all is saved."""
    name, unusual = console.viewpoint.label()
    return [
        *(span for each in console.loaded_features for span in each.header()),
        Span(f" {name} ", "key chosen", console.viewpoint.show_next) if unusual else Span(name),
        Span(" · " + (_("working…") if working else _("saved"))),
    ]


def footer(console: ConsoleParts, width: int) -> Line:
    if console.prompt.kind:
        return [Span(f" {console.prompt.kind}", "key")]
    if console.menus:
        shown = [Key("↑↓", _("Move"), lambda: None), Key("enter", _("Choose"), lambda: None)]
        return status_bars.footer([*shown, Key("escape", _("Close"), console.menus.clear)], width)
    pause = console.viewpoint.own.campaign.pause
    return status_bars.footer([*(answer_keys(console, pause.question) if pause else ()), *console.live_keys()], width)


def notice(console: ConsoleParts, *, asked: bool) -> tuple[Line, ...]:
    """Return the lines under the log: the prompt's, or else the features', or else a hint."""
    if console.prompt.kind:
        return tuple(console.prompt.notice(console.size.width - 2))
    if notices := tuple(line for each in console.loaded_features if (line := each.notice())):
        return notices
    if console.viewpoint.own.campaign.scene.hints and not asked and (hint := console.desk.hint()):
        return ([Span(" " + _("Hint") + " ", "hint chosen"), Span(f" {hint}", "hint")],)
    return ()
