"""A board's models as SVG: a ring of spaces, with the score and the groups inside."""

from collections.abc import Iterator

from sw_console.export.svg import DIM, FLOOR, INK, NIGHT, RULE, Picture, element, text, tooltip
from sw_console.i18n.translate import _
from sw_console.present.board.boards import Board, Score, Space, place_of
from sw_console.present.palette import appearance
from sw_console.present.text import Span, width_of

_WIDTH, _HEIGHT, _BAND = 64, 50, 17
"""Of a space, and of the band at its top."""
_LONGEST_NAME = 10
_GROUP_WIDTH, _GROUP_HEIGHT = 180, 25


def _label(words: str, x: float, y: float, size: float, fill: str, room: float) -> str:
    """Return bold text, in smaller type if it would not fit."""
    return text(words, x, y, min(size, room / 0.62 / max(1, width_of([Span(words)]))), fill, font_weight=600)


def _tokens(space: Space) -> Iterator[str]:
    """Yield a disc for each player here, or a square for one who may not leave."""
    tokens = [*((each, 8) for each in space.tokens), *((each, 1) for each in space.held_tokens)]
    apart = min(17.0, (_WIDTH - 20) / max(1, len(tokens) - 1))
    for index, (token, rounding) in enumerate(tokens):
        x, y, look = _WIDTH / 2 + (index - (len(tokens) - 1) / 2) * apart, _HEIGHT - 10, appearance(token.style)
        yield element("rect", x=x - 8, y=y - 8, width=16, height=16, rx=rounding, fill=look.background, stroke=INK)
        yield text(token.text, x, y, 11, look.colour, font_weight=700)


def _space(space: Space, number: int, side: int) -> str:
    look, owner = appearance(space.style), appearance(space.owner.style).colour if space.owner else None
    name = next((each for each in space.names if len(each) <= _LONGEST_NAME), space.names[-1])
    parts = [
        tooltip(f"{number} {space.names[0]}"),
        element("rect", x=1, y=1, width=_WIDTH - 2, height=_HEIGHT - 2, rx=3, fill=f"{owner}2a" if owner else FLOOR),
        element("rect", x=1, y=1, width=_WIDTH - 2, height=_BAND, rx=3, fill=look.background),
        _label(name, _WIDTH / 2, 1 + _BAND / 2, 10.5, look.colour, _WIDTH - 6),
        text(str(number), 4, _BAND + 8, 8, DIM, text_anchor="start"),
    ]
    if space.owner and owner:
        parts.append(text(space.owner.text, _WIDTH - 4, _BAND + 8, 11, owner, text_anchor="end", font_weight=700))
    elif space.price is not None:
        parts.append(text(f"${space.price}", _WIDTH - 4, _BAND + 8, 9, DIM, text_anchor="end"))
    column, row = place_of(number, side)
    return element("g", "".join([*parts, *_tokens(space)]), transform=f"translate({column * _WIDTH} {row * _HEIGHT})")


def _score(score: Score) -> str:
    """Return the two sides' counts over a bar, around the origin."""
    half, (left, right) = _GROUP_WIDTH - 5, (appearance(each.style).colour for each in score.marks)
    step, empty = 2 * half / score.total, score.total - sum(score.counts)
    colours = [left] * score.counts[0] + [RULE] * empty + [right] * score.counts[1]
    return "".join(
        [
            text(score.labels[0].text, -half, 0, 19, left, text_anchor="start", font_weight=700),
            text(score.labels[1].text, half, 0, 19, right, text_anchor="end", font_weight=700),
            text(score.note, 0, 2, 12, DIM),
            *(
                element("rect", x=index * step - half + 1, y=16, width=step - 2, height=14, rx=2, fill=colour)
                for index, colour in enumerate(colours)
            ),
        ]
    )


def _groups(board: Board) -> Iterator[str]:
    """Yield the groups in two columns under the score, each with its owners."""
    rows = (len(board.groups) + 1) // 2
    for index, group in enumerate(board.groups):
        column, row = divmod(index, rows)
        x, y, look = (column - 1) * _GROUP_WIDTH + 6, 62 + row * _GROUP_HEIGHT, appearance(group.style)
        yield element("rect", x=x, y=y - 9, width=76, height=18, rx=3, fill=look.background)
        yield _label(group.name, x + 38, y, 11, look.colour, 70)
        owners = [board.spaces[each].owner or Span("·", "dim") for each in group.spaces]
        for place, span in enumerate([*owners, Span(group.note, "key")] if group.note else owners):
            yield text(span.text, x + 91 + 23 * place, y, 11, appearance(span.style).colour, font_weight=700)


def board_picture(board: Board) -> Picture:
    """Draw a board."""
    side = len(board.spaces) // 4
    width, height = (side + 1) * _WIDTH, (side + 1) * _HEIGHT
    tall = 62 + (len(board.groups) + 1) // 2 * _GROUP_HEIGHT
    scale = min(1.2, (width - 2 * _WIDTH) / (2 * _GROUP_WIDTH + 40), (height - 2 * _HEIGHT) / (tall + 40))
    place = f"translate({width / 2:.0f} {(height - tall * scale) / 2 + 10:.0f})scale({scale:.2f})"
    parts = [
        element("rect", width=width, height=height, rx=4, fill=NIGHT),
        *(_space(space, number, side) for number, space in enumerate(board.spaces)),
        element("g", "".join([_score(board.score), *_groups(board)]), transform=place),
    ]
    return Picture(f"0 0 {width} {height}", parts, _("Board"))
