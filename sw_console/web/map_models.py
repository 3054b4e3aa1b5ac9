"""A map, its tracker and a board in the shape that the page draws. Parts are keyed, so a patch holds only changes."""

from itertools import groupby
from typing import Any

from sw_console.present.board.boards import BoardPresenter, place_of
from sw_console.present.map.map_presenter import MapPresenter
from sw_console.present.map.map_text import STEPS, corners, facing_text
from sw_console.present.map.maps import Area, Ground, GroundKind, MapFigure, Mark
from sw_console.web.messages import Look
from sw_console.web.text_models import Json, Offers, present_only

CHUNK = 16
"""The cells along a side of the pieces in which ground is sent."""
MOST_CELLS_ACROSS = 128
"""When a page shows more squares than this, each cell stands for several."""
TRACKER_WINDOW = 24
_BACKGROUND_STYLES = {"faint", "faded", "dim"}
"""Open ground in any other style is a sign, such as a tractor beam, and is drawn as it is written."""
_PATH_SIGNS = ("--", "|", "\\", "/", "o")
_LONGEST_TRAIL = 60
_DRAWN_SIGNS = str.maketrans("", "", "@!")
"""A terminal's signs for one's own figure and for a hurt one. The page draws those from the figure's marks."""


def chunks_in(look: Look, bounds: tuple[int, int] | None) -> list[Area]:
    """Return the pieces of ground that cover what a page shows."""
    west, north, east, south = look.west, look.north, look.west + look.columns, look.north + look.rows
    if bounds:
        west, north, east, south = max(0, west), max(0, north), min(bounds[0], east), min(bounds[1], south)
    zoom = 1
    while max(east - west, south - north) > MOST_CELLS_ACROSS * zoom:
        zoom *= 2
    side = CHUNK * zoom
    return [
        Area(x, y, CHUNK, CHUNK, zoom)
        for y in range(north // side * side, south, side)
        for x in range(west // side * side, east, side)
    ]


def _look_of(ground: Ground) -> str:
    """Return `kind|remembered|tint|sign|style`, which is all that the page draws of a square."""
    is_sign = ground.kind is GroundKind.OPEN and not ground.tint
    is_sign = is_sign and _BACKGROUND_STYLES.isdisjoint(ground.cell.style.split())
    sign = (ground.cell.text.strip().replace("|", "¦"), ground.cell.style) if is_sign else ()
    return "|".join((ground.kind, "r" if ground.remembered else "", ground.tint, *sign)).rstrip("|")


def _chunk(rows: list[list[Ground]]) -> list[Any]:
    """Return the looks that a piece has, and then pairs of a look's index and how many cells in a row have it."""
    looks: dict[str, int] = {}
    runs: list[int] = []
    for ground, alike in groupby(each for row in rows for each in row):
        index, count = looks.setdefault(_look_of(ground), len(looks)), len(list(alike))
        if runs and runs[-2] == index:
            runs[-1] += count
        else:
            runs += [index, count]
    return [list(looks), runs]


def _figure(figure: MapFigure) -> Json:
    is_large = figure.spread or figure.size != (1, 1)
    badge = figure.badge.text.translate(_DRAWN_SIGNS).strip() if figure.badge else ""
    return {"label": figure.label, "name": figure.name, "at": list(figure.at), "facing": figure.facing} | present_only(
        style=figure.style.partition(" ")[0],
        size=list(figure.size) if is_large else None,
        box=[number for corner in corners(figure) for number in corner] if is_large else None,
        marks=list(figure.marks),
        badge="" if badge in figure.label else badge,
        trail=[number for at in figure.trail[-_LONGEST_TRAIL:] for number in at],
        acting=figure.acting,
        out=figure.out,
        contact=figure.spread is not None,
        minor=not figure.landmark,
    )


def _mark(mark: Mark) -> list[Any]:
    """Return `[x, y, shape, style, text, facing]`, with the shape that a terminal's two characters stand for."""
    text, start = mark.cell.text, [*mark.at]
    if not text.strip():
        return [*start, "target", mark.cell.style]
    if text.strip() in _PATH_SIGNS:
        return [*start, "step", mark.cell.style]
    letter = next((each for each in text if each.isalnum()), "")
    if facing := next((each for each in STEPS if facing_text(letter, each) == text), None):
        return [*start, "ghost", mark.cell.style, letter, facing]
    return [*start, "sign", mark.cell.style, text.strip()]


class MapEncoder:
    """Encodes one presenter's map. A figure or a piece of ground is encoded again only when it has changed."""

    def __init__(self, presenter: MapPresenter) -> None:
        self._presenter = presenter
        self._chunks: dict[Area, tuple[object, list[Any]]] = {}
        """Each piece's `ground_key`, and its encoding."""
        self._figures: dict[str, tuple[MapFigure, Json]] = {}

    def _figure_of(self, figure: MapFigure) -> tuple[MapFigure, Json]:
        known = self._figures.get(figure.id)
        return known if known and known[0] == figure else (figure, _figure(figure))

    def _chunk_of(self, area: Area) -> tuple[object, list[Any]]:
        key, known = self._presenter.ground_key(area), self._chunks.get(area)
        return key, known[1] if known and known[0] == key else _chunk(self._presenter.ground(area))

    def encode(self, look: Look, offers: Offers) -> Json:
        presenter, map = self._presenter, self._presenter.map
        self._figures = {each.id: self._figure_of(each) for each in map.figures}
        self._chunks = {area: self._chunk_of(area) for area in chunks_in(look, map.bounds)}
        return {
            "title": map.title,
            "figures": {id: encoded for id, (_model, encoded) in self._figures.items()},
            "ground": {f"{area.west},{area.north},{area.zoom}": chunk for area, (_key, chunk) in self._chunks.items()},
            "tokens": [_mark(each) for each in map.tokens],
            "overlay": [_mark(each) for each in presenter.overlay],
            "cursor": list(presenter.cursor),
            "readout": offers.line(presenter.readout),
            "legend": [[cell.style, name] for cell, name in map.tint_legend],
        } | present_only(bounds=map.bounds and list(map.bounds))


def tracker_model(presenter: MapPresenter, offers: Offers, width: int, *, whole: bool) -> Json:
    """Return the tracker: all of it, or else the entries around its focus."""
    tracker = presenter.tracker
    first = 0 if whole else max(0, min(tracker.focus - 2, len(tracker.entries) - TRACKER_WINDOW))
    entries = list(tracker.entries if whole else tracker.entries[first : first + TRACKER_WINDOW])
    return {
        "title": offers.line(tracker.title),
        "pinned": offers.lines(tracker.pinned),
        "order": entries,
        "entries": {id: offers.lines(presenter.tracker_lines(id, width)) for id in entries},
    } | present_only(focus=next(iter(tracker.entries[tracker.focus :]), ""))


def board_model(presenter: BoardPresenter, offers: Offers) -> Json:
    board, choosing = presenter.board, presenter.choosing()
    side, score = len(board.spaces) // 4, board.score
    spaces = {
        str(number): {"names": list(space.names), "style": space.style, "place": list(place_of(number, side))}
        | present_only(
            price=space.price,
            owner=offers.line([space.owner] if space.owner else []),
            tokens=[[each.text, each.style] for each in space.tokens],
            held=[[each.text, each.style] for each in space.held_tokens],
        )
        for number, space in enumerate(board.spaces)
    }
    return {
        "side": side + 1,
        "spaces": spaces,
        "groups": [[each.name, each.style, list(each.spaces), each.note] for each in board.groups],
        "score": {
            "total": score.total,
            "counts": list(score.counts),
            "labels": [[each.text, each.style] for each in score.labels],
            "note": score.note,
        },
        "cursor": choosing.cursor,
        "name": choosing.name,
        "facts": list(choosing.facts),
        "choices": list(choosing.choices),
    }
