"""Cutting a map's picture into tiles that hold only the squares that a seat has seen."""

import base64
import io
import math
import threading
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from sw_console.engine.grid import Square
from sw_console.store.picture_decoding import on_black, open_picture, turn_upright

_MOST_PIXELS_A_SQUARE = 40
_MOST_PIXELS = 24_000_000
_QUALITY = 80
_decoding = threading.Lock()


class Tile(NamedTuple):
    """One piece of a picture, as one seat may see it."""

    picture: str
    bounds: tuple[int, int]
    corner: Square
    seen: bytes
    """For each square, row by row, 255 if it has been seen and otherwise 0."""


@lru_cache(maxsize=2)
def _fitted(path: Path, bounds: tuple[int, int], most_a_square: int) -> Image.Image | None:
    """Return the picture with a whole number of pixels to each square, or None if it cannot be read."""
    width, height = bounds
    try:
        with open_picture(path) as whole:
            turn_upright(whole)
            most = min(most_a_square, math.isqrt(_MOST_PIXELS // (width * height)))
            pixels = max(1, min(most, math.ceil(whole.width / width)))
            # A box filter takes no colour from the next square, which may be unexplored.
            return on_black(whole).resize((width * pixels, height * pixels), Image.Resampling.BOX)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None


@lru_cache(maxsize=256)
def cut_tile(path: Path, tile: Tile, most_a_square: int = _MOST_PIXELS_A_SQUARE) -> str:
    """Return a tile as a `data:` address, or "" if the picture is damaged. What is unseen is black before encoding."""
    with _decoding:
        picture = _fitted(path, tile.bounds, most_a_square)
    if picture is None:
        return ""
    pixels, squares = picture.width // tile.bounds[0], math.isqrt(len(tile.seen))
    left, top, side = tile.corner.x * pixels, tile.corner.y * pixels, squares * pixels
    mask = Image.frombytes("L", (squares, squares), tile.seen).resize((side, side), Image.Resampling.NEAREST)
    cut, encoded = Image.new("RGB", (side, side)), io.BytesIO()
    cut.paste(picture.crop((left, top, left + side, top + side)), mask=mask)
    cut.save(encoded, "JPEG", quality=_QUALITY)
    return "data:image/jpeg;base64," + base64.b64encode(encoded.getvalue()).decode()
