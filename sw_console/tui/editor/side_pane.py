"""The editor's side pane: its tools, what is in hand, and how the scenario stands."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial

from sw_console.engine.editor_api import runner_of
from sw_console.i18n.translate import _
from sw_console.present.keys import Key
from sw_console.present.pages import Page
from sw_console.present.palette import side_style
from sw_console.present.text import Line, Span, fitted, paragraphs, width_of
from sw_console.tui.editor.drawing import DrawingMode
from sw_console.tui.editor.menus import RUNNERS
from sw_console.tui.editor.tool import SHAPES, Tool
from sw_console.tui.widgets.status_bars import key_name

_TWO_COLUMNS = 38
_ROOMY = 22
"""With this many lines, it has headings and every kind of ground."""


def _flowed(chips: Iterable[Line], width: int) -> list[Line]:
    lines: list[list[Span]] = []
    for chip in chips:
        if lines and width_of(lines[-1]) + 2 + width_of(chip) <= width:
            lines[-1] += [Span("  "), *chip]
        else:
            lines.append(list(chip))
    return list(lines)


def _chip(key: Key, chosen: bool = False) -> Line:
    return [Span(f"{key_name(key)} ", "key", key.action), Span(key.label, "chosen" if chosen else "", key.action)]


def _grounds(board: DrawingMode, width: int, height: int) -> list[Line]:
    """As many as fit, in two columns where there is room. The chosen one is always among them."""
    hand, chips, wide = board.hand, {}, width >= _TWO_COLUMNS
    for index, brush in enumerate(hand.drafting.brushes(board.context.view)):
        click, style = partial(board.dip, brush.word), "chosen" if hand.tool in SHAPES else "underline"
        no_digit = "  " if wide else ""
        chip = [
            Span(f"{index} " if index < 10 else no_digit, "key", click),
            Span(f"{brush.sample[0]} " if wide else "", "rough", click),
            Span(brush.name, style if brush.word == hand.brush else "", click),
        ]
        chips[brush.word] = fitted(chip, (width - 2) // 2) if wide else chip
    while len(lines := _flowed(chips.values(), width)) > height:
        del chips[next(word for word in reversed(chips) if word != hand.brush)]
    return lines


def _in_hand(board: DrawingMode, width: int) -> list[Line]:
    hand, game, view = board.hand, board.context.game, board.context.view
    keys, sides = {key_name(key): key for key in board.piece_keys()}, list(game.sides(view))
    piece = keys.pop("a")
    piece = piece._replace(label=f"{piece.label}: {hand.piece.name}") if hand.piece else piece
    side, turn = keys.pop("n").action, keys.pop(">").action
    colour = side_style(sides.index(hand.side)) if hand.side in sides else ""
    chips = [
        _chip(piece, hand.tool is Tool.ADD),
        [Span("n ", "key", side), Span(game.name_of(view, hand.side), colour, side)],
        [Span("> ", "key", turn), Span(_("Facing: {facing}").format(facing=_(hand.facing)), "", turn)],
    ]
    others = (_chip(key, name == "h" and hand.hidden) for name, key in keys.items() if key.label)
    kinds = (
        _chip(keys[str(index)]._replace(label=each.name), hand.tool is Tool.ADD and hand.piece == each)
        for index, each in enumerate(board.few_pieces, 1)
    )
    return [*_flowed(kinds, width), *_flowed([*chips, *others], width)]


def _standing(board: DrawingMode) -> list[Line]:
    context = board.context
    game, view = context.game, context.view
    counts = Counter(each.side for each in board.hand.drafting.placed(view))
    return [
        [
            Span(game.name_of(view, side), side_style(index)),
            Span(f" · {counts[side]} · {_(RUNNERS[runner_of(context.campaign, side)])}", "dim"),
        ]
        for index, side in enumerate(game.sides(view))
    ]


def page(board: DrawingMode, file_keys: Sequence[Key], file: str, width: int, height: int) -> Page:
    hand, roomy = board.hand, height >= _ROOMY

    def heading(text: str) -> list[Line]:
        return [(), [Span(text, "title")]] if roomy else []

    ground_keys = {key_name(key): key for key in board.ground_keys()}
    tools = [_chip(key, key.label == _(hand.tool)) for key in board.tool_keys()]
    if wider := ground_keys.get("+"):
        label = _("Width: {width}").format(width=hand.width)
        tools.append([Span("-", "key", ground_keys["-"].action), *_chip(wider._replace(label=label))])
        if not roomy:
            tools.append(_chip(ground_keys["g"]))
    top, in_hand = _flowed(tools, width), _in_hand(board, width)
    scenario = _flowed(map(_chip, (*board.scenario_keys(), *file_keys)), width)
    room = 7 if roomy else max(1, height - len(top) - len(in_hand) - len(scenario))
    grounds = _grounds(board, width, room)
    if grounds and roomy:
        grounds = [
            (),
            [Span("g ", "key", ground_keys["g"].action), Span(_("Ground"), "title", ground_keys["g"].action)],
            *grounds,
        ]
    goals = paragraphs(hand.drafting.goals(board.context.view), width, "dim", indent=2)
    lines = [
        *top,
        *grounds,
        *heading(_(hand.drafting.piece_title)),
        *in_hand,
        *([()] if roomy else []),
        *scenario,
        *([*heading(_("Sides")), *_standing(board), *goals] if roomy else ()),
    ]
    return Page([Span(_("Editor"), "title")], lines, [Span(file, "dim")] if file else ())
