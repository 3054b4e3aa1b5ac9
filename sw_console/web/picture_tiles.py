"""A map's picture in tiles, each cut down on the host to the squares that a seat has seen."""

from sw_console.engine.grid import Square
from sw_console.present.map.map_presenter import MapPresenter
from sw_console.store.picture_cutting import Tile
from sw_console.web.map_models import CHUNK, chunks_in
from sw_console.web.messages import Look

_FARTHEST_ZOOM = 2
"""Further out, the map is drawn without its picture."""


def tiles_in(look: Look, presenter: MapPresenter) -> dict[str, Tile]:
    """Return, by `x,y`, the tiles of what a page shows in which the seat has seen something."""
    map, tiles = presenter.map, {}
    if not (map.picture and map.bounds):
        return {}
    for area in chunks_in(look, map.bounds):
        steps = range(0, CHUNK * area.zoom, CHUNK) if area.zoom <= _FARTHEST_ZOOM else ()
        for corner in (Square(area.west + x, area.north + y) for y in steps for x in steps):
            squares = (corner.moved(x, y) for y in range(CHUNK) for x in range(CHUNK))
            if any(seen := bytes(255 if presenter.has_seen(at) else 0 for at in squares)):
                tiles[f"{corner.x},{corner.y}"] = Tile(map.picture, map.bounds, corner, seen)
    return tiles
