"""The editor's side pane: its tools, the chosen ground and piece, and the scenario's sides and goals."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial

from sw_console.engine.scenarios.side_command import runner_of
from sw_console.i18n.translate import _
from sw_console.present.keys import Key
from sw_console.present.pages import Page
from sw_console.present.palette import side_styles
from sw_console.present.text import Line, Span, fitted, paragraphs, width_of
from sw_console.tui.editor.drawing import DrawingMode
from sw_console.tui.editor.menus import RUNNERS
from sw_console.tui.editor.tool import SHAPES, Tool
from sw_console.tui.widgets.status_bars import key_name

_TWO_COLUMNS = 38
_ROOMY = 22
"""With this many lines, it has headings and every kind of ground."""


def _wrap_chips(chips: Iterable[Line], width: int) -> list[Line]:
    lines: list[list[Span]] = []
    for chip in chips:
        if lines and width_of(lines[-1]) + 2 + width_of(chip) <= width:
            lines[-1] += [Span("  "), *chip]
        else:
            lines.append(list(chip))
    return list(lines)


def _chip(key: Key, chosen: bool = False) -> Line:
    return [Span(f"{key_name(key)} ", "key", key.action), Span(key.label, "chosen" if chosen else "", key.action)]


def _grounds(mode: DrawingMode, width: int, height: int) -> list[Line]:
    """Return as many kinds of ground as fit, in two columns where there is room, always with the chosen one."""
    tool_state, chips, wide = mode.tool_state, {}, width >= _TWO_COLUMNS
    for index, brush in enumerate(tool_state.editor.brushes(mode.context.view)):
        click, style = partial(mode.choose_brush, brush.word), "chosen" if tool_state.tool in SHAPES else "underline"
        no_digit = "  " if wide else ""
        chip = [
            Span(f"{index} " if index < 10 else no_digit, "key", click),
            Span(f"{brush.sample[0]} " if wide else "", "rough", click),
            Span(brush.name, style if brush.word == tool_state.brush else "", click),
        ]
        chips[brush.word] = fitted(chip, (width - 2) // 2) if wide else chip
    while len(lines := _wrap_chips(chips.values(), width)) > height:
        del chips[next(word for word in reversed(chips) if word != tool_state.brush)]
    return lines


def _piece_controls(mode: DrawingMode, width: int) -> list[Line]:
    tool_state, game, view = mode.tool_state, mode.context.game, mode.context.view
    keys, sides = {key_name(key): key for key in mode.piece_keys()}, list(game.sides(view))
    piece = keys.pop("a")
    piece = piece._replace(label=f"{piece.label}: {tool_state.piece.name}") if tool_state.piece else piece
    side, turn = keys.pop("n").action, keys.pop(">").action
    colour = side_styles(tuple(sides), mode.desk.presenter.usual_sides).get(tool_state.side, "")
    chips = [
        _chip(piece, tool_state.tool is Tool.ADD),
        [Span("n ", "key", side), Span(game.name_of(view, tool_state.side), colour, side)],
        [Span("> ", "key", turn), Span(_("Facing: {facing}").format(facing=_(tool_state.facing)), "", turn)],
    ]
    others = (_chip(key, name == "h" and tool_state.hidden) for name, key in keys.items() if key.label)
    kinds = (
        _chip(keys[str(index)]._replace(label=each.name), tool_state.tool is Tool.ADD and tool_state.piece == each)
        for index, each in enumerate(mode.few_pieces, 1)
    )
    return [*_wrap_chips(kinds, width), *_wrap_chips([*chips, *others], width)]


def _side_summary(mode: DrawingMode) -> list[Line]:
    context = mode.context
    game, view = context.game, context.view
    styles = side_styles(tuple(game.sides(view)), mode.desk.presenter.usual_sides)
    counts = Counter(each.side for each in mode.tool_state.editor.placed(view))
    return [
        [
            Span(game.name_of(view, side), styles[side]),
            Span(f" · {counts[side]} · {_(RUNNERS[runner_of(context.campaign, side)])}", "dim"),
        ]
        for side in game.sides(view)
    ]


def page(mode: DrawingMode, file_keys: Sequence[Key], file: str, width: int, height: int) -> Page:
    tool_state, roomy = mode.tool_state, height >= _ROOMY

    def heading(text: str) -> list[Line]:
        return [(), [Span(text, "title")]] if roomy else []

    ground_keys = {key_name(key): key for key in mode.ground_keys()}
    tools = [_chip(key, key.label == _(tool_state.tool)) for key in mode.tool_keys()]
    if wider := ground_keys.get("+"):
        label = _("Width: {width}").format(width=tool_state.width)
        tools.append([Span("-", "key", ground_keys["-"].action), *_chip(wider._replace(label=label))])
        if not roomy:
            tools.append(_chip(ground_keys["g"]))
    top, piece_controls = _wrap_chips(tools, width), _piece_controls(mode, width)
    scenario = _wrap_chips(map(_chip, (*mode.scenario_keys(), *file_keys)), width)
    scenario += paragraphs(tool_state.editor.cautions(mode.context.view), width, "warn")
    room = 7 if roomy else max(1, height - len(top) - len(piece_controls) - len(scenario))
    grounds = _grounds(mode, width, room)
    if grounds and roomy:
        grounds = [
            (),
            [Span("g ", "key", ground_keys["g"].action), Span(_("Ground"), "title", ground_keys["g"].action)],
            *grounds,
        ]
    goals = paragraphs(tool_state.editor.goals(mode.context.view), width, "dim", indent=2)
    lines = [
        *top,
        *grounds,
        *heading(_(tool_state.editor.piece_title)),
        *piece_controls,
        *([()] if roomy else []),
        *scenario,
        *([*heading(_("Sides")), *_side_summary(mode), *goals] if roomy else ()),
    ]
    return Page([Span(_("Editor"), "title")], lines, [Span(file, "dim")] if file else ())
