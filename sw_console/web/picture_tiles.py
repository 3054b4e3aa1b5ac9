"""A map's picture in tiles, each cut down on the host to the squares that a seat has seen."""

import base64
import io
import math
import threading
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from sw_console.engine.grid import Square
from sw_console.present.map_presenter import MapPresenter
from sw_console.web.map_models import CHUNK, chunks_in
from sw_console.web.messages import Look

_MOST_PIXELS_A_SQUARE = 40
_MOST_PIXELS = 24_000_000
_FARTHEST_ZOOM = 2
"""Further out, the map is drawn without its picture."""
_QUALITY = 80
_decoding = threading.Lock()


class Tile(NamedTuple):
    """One piece of a picture, as one seat may see it."""

    picture: str
    bounds: tuple[int, int]
    corner: Square
    seen: bytes
    """For each square, row by row, 255 if it has been seen and otherwise 0."""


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


@lru_cache(maxsize=2)
def _fitted(path: Path, bounds: tuple[int, int]) -> Image.Image | None:
    """Return the picture with a whole number of pixels to each square, or None if it cannot be read."""
    width, height = bounds
    try:
        with Image.open(path, formats=("PNG", "JPEG", "WEBP")) as whole:
            most = min(_MOST_PIXELS_A_SQUARE, math.isqrt(_MOST_PIXELS // (width * height)))
            pixels = max(1, min(most, math.ceil(whole.width / width)))
            # A box filter takes no colour from the next square, which may be unexplored.
            return whole.convert("RGB").resize((width * pixels, height * pixels), Image.Resampling.BOX)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None


@lru_cache(maxsize=256)
def cut_tile(path: Path, tile: Tile) -> str:
    """Return a tile as a `data:` address, or "" if the picture is damaged. What is unseen is black before encoding."""
    with _decoding:
        picture = _fitted(path, tile.bounds)
    if picture is None:
        return ""
    pixels = picture.width // tile.bounds[0]
    left, top, side = tile.corner.x * pixels, tile.corner.y * pixels, CHUNK * pixels
    mask = Image.frombytes("L", (CHUNK, CHUNK), tile.seen).resize((side, side), Image.Resampling.NEAREST)
    cut, encoded = Image.new("RGB", (side, side)), io.BytesIO()
    cut.paste(picture.crop((left, top, left + side, top + side)), mask=mask)
    cut.save(encoded, "JPEG", quality=_QUALITY)
    return "data:image/jpeg;base64," + base64.b64encode(encoded.getvalue()).decode()
