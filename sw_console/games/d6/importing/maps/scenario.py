"""What every imported map shares: its limits, its grid of symbols, and the scenario that is made of it."""

from collections.abc import Iterable, Sequence
from typing import Any

from sw_console.engine.scenarios.importer_api import Remark, Scenario
from sw_console.games.d6.scenario import checks
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.codes import format_number
from sw_console.games.d6.state.enums import Setting
from sw_console.games.d6.state.map_features import LONGEST_PIN, MOST_FEATURES
from sw_console.games.d6.state.tables import data_file
from sw_console.games.d6.translation import _
from sw_console.i18n.text import clean

SQUARES_A_CELL = 2
"""Another program's cell is 2×2 squares, so that a wall leaves room beside it."""
MOST_SQUARES = 4_000_000


def require_size(width: float, height: float, place: str) -> None:
    """Raise ValueError unless a map can be so many squares wide and high."""
    if not (0 < width <= checks.LARGEST_MAP and 0 < height <= checks.LARGEST_MAP) or width * height > MOST_SQUARES:
        message = _("A map can be from 1 to {side} cells a side, and have {most} cells in all.")
        words = message.format(side=checks.LARGEST_MAP // SQUARES_A_CELL, most=MOST_SQUARES // SQUARES_A_CELL**2)
        raise ValueError(f"{place}: {words}")


def enlarged(cells: Iterable[str]) -> list[str]:
    """Return rows of cells as rows of squares."""
    return [row for each in cells for row in ["".join(symbol * SQUARES_A_CELL for symbol in each)] * SQUARES_A_CELL]


def pin(corner: tuple[int, int], other: tuple[int, int], text: str) -> dict[str, Any]:
    """Return a `[[pins]]` table for a note on the squares between two corners."""
    place = {"at": list(corner)} | ({"to": list(other)} if other != corner else {})
    return place | {"text": " ".join(clean(text).split())[:LONGEST_PIN]}


def scenario_of(
    rows: Sequence[str],
    title: str,
    square: float | None,
    notes: Iterable[str] = (),
    pins: Sequence[dict[str, Any]] = (),
) -> Scenario:
    """Return a surface map with no figures, and with fog if it has walls and is small enough.

    The rows may use the symbols of `data/imported_ground.toml`. `notes` say what was assumed.
    """
    width, height, text = max(map(len, rows)), len(rows), "".join(f"{row}\n" for row in rows)
    legend = {symbol: ground for symbol, ground in data_file("imported_ground").items() if symbol in text}
    others = (each["becomes"] for each in list(legend.values()) if "becomes" in each)
    legend |= {symbol: data_file("imported_ground")[symbol] for symbol in others if symbol != "/"}
    pins = [each for each in pins if each["text"]]
    if max(len(pins), sum(map(text.count, "LSX"))) > MOST_FEATURES:
        message = _("It has more than {most} notes, or squares of locked and secret doors.")
        raise ValueError(message.format(most=MOST_FEATURES))
    board = {"setting": Setting.SURFACE.value, "width": width, "height": height, "square": format_number(square or 1)}
    board |= {"fog": True} if "#" in text and width * height <= checks.LARGEST_FOGGED else {}
    board |= {"rows": text} | ({"legend": legend} if legend else {})
    data = {"game": templates.GAME, "title": " ".join(clean(title).split()), "map": board} | (
        {"pins": pins} if pins else {}
    )
    return Scenario(data, [Remark(0, "", note, unread=False) for note in dict.fromkeys(notes)])


def blank_scenario(across: int, down: int, title: str, square: float | None) -> Scenario:
    """Return a map of open ground, so many cells across and down."""
    require_size(across * SQUARES_A_CELL, down * SQUARES_A_CELL, "--grid")
    return scenario_of(enlarged(["." * across] * down), title, square)
