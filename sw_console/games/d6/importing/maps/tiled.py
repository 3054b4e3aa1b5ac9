"""A Tiled map as a scenario. The format has no notion of a wall, so the names of layers, tiles and objects decide."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any

from sw_console.engine.scenarios.importer_api import Scenario
from sw_console.games.d6.importing.maps import tiled_files
from sw_console.games.d6.importing.maps.json_values import fault_at, json_list, json_number, json_object
from sw_console.games.d6.importing.maps.scenario import SQUARES_A_CELL, enlarged, pin, require_size, scenario_of
from sw_console.games.d6.state.tables import data_file
from sw_console.games.d6.translation import _
from sw_console.i18n.text import folded, quoted

_EMPTY = " "
_Edge = tuple[complex, complex]


@lru_cache(maxsize=1024)
def _symbol(words: str) -> str | None:
    """Return the symbol that some words call for, or None. Earlier rows of `tiled_words.toml` come first."""
    found = set(re.findall(r"[a-z]+", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", words))))
    found |= {each.removesuffix(ending) for each in found for ending in ("s", "es")}
    return next((symbol for symbol, names in data_file("tiled_words").items() if found & set(names)), None)


def _inside(edges: list[_Edge], columns: range, rows: range) -> Iterator[tuple[int, int]]:
    """Yield the cells whose centres are inside a closed outline."""
    for y in rows:
        crossing = ((start, end) for start, end in edges if (start.imag <= y + 0.5) != (end.imag <= y + 0.5))
        places = sorted(a.real + (y + 0.5 - a.imag) * (b.real - a.real) / (b.imag - a.imag) for a, b in crossing)
        for west, east in zip(places[::2], places[1::2], strict=True):
            yield from ((x, y) for x in range(max(columns.start, round(west)), min(columns.stop, round(east))))


def _along(edges: list[_Edge], columns: range, rows: range) -> Iterator[tuple[int, int]]:
    """Yield the cells that an outline passes through, or the nearest of those that are given."""
    for start, end in edges:
        steps = math.ceil(abs(end - start) * 2) or 1
        for point in (start + (end - start) * step / steps for step in range(steps + 1)):
            x, y = math.floor(point.real), math.floor(point.imag)
            yield min(max(x, columns[0]), columns[-1]), min(max(y, rows[0]), rows[-1])


class _Cells:
    """A map's cells, with its north-western one wherever the layers put it."""

    def __init__(self, data: dict[str, Any], blocks: list[tiled_files.Block]) -> None:
        width, height = (int(json_number(data.get(key), key)) for key in ("width", "height"))
        corners = [(each.x, each.y, each.x + each.width, each.y + len(each.tiles) // each.width) for each in blocks]
        wests, norths, easts, souths = zip(*(corners or [(0, 0, width, height)]), strict=True)
        self.west, self.north, self.width, self.height = (
            min(wests),
            min(norths),
            max(easts) - min(wests),
            max(souths) - min(norths),
        )
        require_size(self.width * SQUARES_A_CELL, self.height * SQUARES_A_CELL, "map")
        self.rows = [[_EMPTY] * self.width for _row in range(self.height)]
        self._painted = 0.0

    def put(self, x: int, y: int, symbol: str) -> None:
        """Set a cell. Floor never covers what a lower layer has."""
        row = self.rows[y - self.north]
        if symbol != "." or row[x - self.west] == _EMPTY:
            row[x - self.west] = symbol

    def around(self, thing: tiled_files.Thing) -> tuple[range, range]:
        """Return the columns and the rows of the map that an object reaches over, or that it is nearest to."""

        def span(places: list[float], first: int, count: int) -> range:
            start, end = min(places), max(places)
            low = min(max(first, math.floor(start + min(0.25, (end - start) / 2))), first + count - 1)
            return range(low, min(max(low + 1, math.ceil(end - 0.25)), first + count))

        columns = span([each.real for each in thing.outline], self.west, self.width)
        return columns, span([each.imag for each in thing.outline], self.north, self.height)

    def fill(self, thing: tiled_files.Thing, symbol: str) -> None:
        """Set the cells that an object covers. Raise ValueError if objects cover far more than any map."""
        columns, rows = self.around(thing)
        edges = list(pairwise(thing.outline))
        self._painted += len(rows) * (len(columns) + len(edges)) + sum(abs(end - start) for start, end in edges)
        if self._painted > tiled_files.MOST_TILES:
            message = _("Its layers have more than {most} tiles in all.").format(most=tiled_files.MOST_TILES)
            raise fault_at("objects", message)
        covered = list(_inside(edges, columns, rows)) if thing.outline[0] == thing.outline[-1] else []
        if len({y for _x, y in covered}) < len(rows) or len({x for x, _y in covered}) < len(columns):
            covered += _along(edges, columns, rows)  # it is a line, or so thin that it would have gaps
        for x, y in covered:
            self.put(x, y, symbol)

    def pin(self, thing: tiled_files.Thing) -> dict[str, Any]:
        """Return a pin with an object's text, on the squares that it covers."""
        columns, rows = self.around(thing)
        corner = (columns.start - self.west) * SQUARES_A_CELL, (rows.start - self.north) * SQUARES_A_CELL
        other = (columns.stop - self.west) * SQUARES_A_CELL - 1, (rows.stop - self.north) * SQUARES_A_CELL - 1
        return pin(corner, other, thing.text)


def _remarks(data: dict[str, Any]) -> Iterator[str]:
    """Yield a sentence for each thing that Tiled shows otherwise than it is read."""
    for layer, words in tiled_files.layers(data):
        if layer.get("visible") in (False, "0") and _symbol(words):
            yield _("The layer {name} is hidden in Tiled, and is read all the same.").format(name=quoted(words))
    for tileset in json_list(data.get("tilesets"), "tilesets"):
        if source := json_object(tileset, "tilesets").get("source"):
            message = _("The tileset {name} is another file, so its tiles' classes are not read. Tiled can embed it.")
            yield message.format(name=quoted(source))


def read_tiled(data: dict[str, Any], title: str, square: float | None) -> Scenario:
    """Return the scenario of a Tiled map, in its JSON form. Raise ValueError."""
    if (orientation := str(data.get("orientation", "orthogonal")).lower()) != "orthogonal":
        message = _("Only an orthogonal map has squares, and this one is {kind}.").format(kind=quoted(orientation))
        raise fault_at("orientation", message)
    blocks, of_tile = list(tiled_files.blocks(data)), tiled_files.tile_words(data)
    cells, notes, pins, has_floor = _Cells(data, blocks), list(_remarks(data)), [], False
    for block in blocks:
        of_layer = _symbol(block.words)
        has_floor = has_floor or of_layer == "."
        symbols = {tile: _symbol(of_tile.get(tile, "")) or of_layer for tile in set(block.tiles) if tile}
        if None in symbols.values():
            notes.append(_("The layer {name} is taken for floor.").format(name=quoted(block.words)))
        for index, tile in enumerate(block.tiles):
            if tile:
                cells.put(block.x + index % block.width, block.y + index // block.width, symbols[tile] or ".")
    for thing in tiled_files.things(data, of_tile):
        if symbol := _symbol(thing.words.replace(thing.text, "")) or (
            len(thing.text.split()) < 3 and _symbol(thing.text)
        ):
            cells.fill(thing, symbol)
        else:
            pins.append(cells.pin(thing))
    rows = ["".join(row) for row in cells.rows]
    if has_floor and any(_EMPTY in row for row in rows):
        notes.append(_("Cells with no tile are taken for rock."))
    rows = [row.replace(_EMPTY, "#" if has_floor else ".") for row in rows]
    if not any("#" in row for row in rows):
        notes.append(_('It has no walls. In Tiled, put them on a layer called "Walls", or give tiles that class.'))
    return scenario_of(enlarged(rows), title, square, notes, pins)
