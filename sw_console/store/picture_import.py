"""A plain picture as the ground of a map: finding its grid, and cropping it to whole cells."""

import io
import re
from pathlib import Path
from typing import NamedTuple

from PIL import Image, UnidentifiedImageError

from sw_console.engine.errors import LoadError
from sw_console.i18n.translate import _
from sw_console.store.picture_decoding import MOST_PIXELS, open_picture, turn_upright
from sw_console.store.pictures import store_picture

_SQUARE_WITHIN = 0.02
"""How far from square the cells may be, for the size in a file's name to be believed."""


class Grid(NamedTuple):
    """Where the cells of a picture lie, in pixels."""

    cell: float
    left: float = 0
    top: float = 0


class Ground(NamedTuple):
    name: str
    """The stored picture's, or "" if it was not kept."""
    pixels: tuple[int, int]
    cells: tuple[int, int] | None
    """Across and down, if its grid is known."""


def _grid_in_name(path: Path, size: tuple[int, int]) -> Grid | None:
    """Return the grid that a name such as `cantina 30x20.png` gives, if the picture has that shape."""
    for across, down in re.findall(r"(?<!\d)([1-9]\d{0,2}) ?[x×] ?([1-9]\d{0,2})(?!\d)", path.stem.lower()):
        wide, high = size[0] / int(across), size[1] / int(down)
        if abs(wide - high) <= _SQUARE_WITHIN * wide and wide >= 4:
            return Grid(min(wide, high))
    return None


def _stored(path: Path, image: Image.Image, box: tuple[int, int, int, int]) -> str:
    if box == (0, 0, *image.size):
        with path.open("rb") as file:
            return store_picture(file)
    cropped = io.BytesIO()
    image.crop(box).save(cropped, image.format if image.format in ("PNG", "WEBP") else "JPEG", quality=92)
    return store_picture(cropped)


def read_ground(path: Path, grid: Grid | None, *, keep: bool) -> Ground:
    """Measure a picture, and with `keep` store the part of it that is whole cells. Raises LoadError."""
    try:
        with open_picture(path) as image:
            turn_upright(image)  # a damaged file is refused now, and not in the middle of a game
            grid, box, cells = grid or _grid_in_name(path, image.size), (0, 0, *image.size), None
            if grid:
                cells = int((image.width - grid.left + 1) / grid.cell), int((image.height - grid.top + 1) / grid.cell)
                if min(cells) < 1:
                    raise LoadError(path, _("The picture is smaller than one cell of that grid."))
                right, bottom = round(grid.left + cells[0] * grid.cell), round(grid.top + cells[1] * grid.cell)
                box = round(grid.left), round(grid.top), min(right, image.width), min(bottom, image.height)
            return Ground(_stored(path, image, box) if keep else "", (box[2] - box[0], box[3] - box[1]), cells)
    except Image.DecompressionBombError:
        message = _("A picture can have {most} million pixels at most.").format(most=MOST_PIXELS // 10**6)
        raise LoadError(path, message) from None
    except MemoryError:
        raise LoadError(path, _("There is not enough memory to open this picture. Make it smaller.")) from None
    except UnidentifiedImageError:
        raise LoadError(path, _("A map's picture must be a PNG, JPEG or WebP file.")) from None
    except (OSError, ValueError, SyntaxError) as error:
        cause = _(error.strerror) if isinstance(error, OSError) and error.strerror else error
        raise LoadError(path, _("It cannot be read: {cause}.").format(cause=cause)) from None
