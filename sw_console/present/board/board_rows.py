"""Shares the top or the bottom row of a board among its spaces, so that names are whole where there is room."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from sw_console.present.board.boards import Space
from sw_console.present.text import Span, width_of

_PRICE = len("$100")


class Slot(NamedTuple):
    """A space's place in its row, in cells."""

    x: int
    width: int
    shared_name: str = ""
    """Its part of a name that is written across it and its like neighbours, with the gap that follows."""


def _needs(space: Space) -> int:
    return width_of([Span(space.names[-1])])


def _widths(spaces: Sequence[Space], runs: list[list[int]], usual: int) -> list[int]:
    """Widen each run whose name is cut, if the others can spare all that it lacks."""
    widths, least = [usual] * len(spaces), min(usual, _PRICE)

    def spare(run: list[int]) -> int:
        cells = sum(widths[each] for each in run)
        return min(cells + len(run) - 1 - _needs(spaces[run[0]]), cells - least * len(run))

    for run in sorted(runs, key=spare, reverse=True):
        lacking = -spare(run)
        for _cell in range(lacking if lacking <= sum(max(0, spare(each)) for each in runs) else 0):
            donor = max(runs, key=lambda each: (spare(each) > 0, spaces[each[0]].price is not None, spare(each)))
            widths[max(donor, key=widths.__getitem__)] -= 1
            widths[min(run, key=widths.__getitem__)] += 1
    return widths


def share_row(spaces: Sequence[Space], usual: int) -> list[Slot]:
    """Return a slot for each space, from the left. They take the room of slots of the `usual` width."""
    runs = [list(run) for _name, run in groupby(range(len(spaces)), key=lambda each: spaces[each].names)]
    widths, slots, x = _widths(spaces, runs, usual), [], 0
    for run in runs:
        space, start, across = spaces[run[0]], x, sum(widths[each] + 1 for each in run) - 1
        name = space.names[-1]
        is_shared = len(run) > 1 and _needs(space) == len(name) > min(widths[each] for each in run)
        text = name[:across].center(across) if is_shared else ""
        for each in run:
            slots.append(Slot(x, widths[each], text[x - start : x - start + widths[each] + 1]))
            x += widths[each] + 1
    return slots
