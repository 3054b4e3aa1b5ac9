"""Opening a picture so that it is as a viewer would show it."""

import warnings
from pathlib import Path

from PIL import Image, ImageOps

MOST_PIXELS = 80_000_000


def open_picture(path: Path) -> Image.Image:
    """Open a PNG, JPEG or WebP file without decoding it. Raises OSError, or DecompressionBombError past the limit."""
    with warnings.catch_warnings(action="ignore"):
        image = Image.open(path, formats=("PNG", "JPEG", "WEBP"))
    if image.width * image.height > MOST_PIXELS:
        image.close()
        raise Image.DecompressionBombError
    return image


def turn_upright(image: Image.Image) -> None:
    """Decode a picture, and turn it as its EXIF says, since a camera stores a photo on its side."""
    with warnings.catch_warnings(action="ignore"):
        image.load()
        ImageOps.exif_transpose(image, in_place=True)


def on_black(image: Image.Image) -> Image.Image:
    """Return a picture in RGB, with black where it is transparent. Whatever was erased there stays unseen."""
    if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip to white
        image = image.point(lambda level: level / 257)
    if not image.has_transparency_data:
        return image.convert("RGB")
    flat, layer = Image.new("RGB", image.size), image.convert("RGBA")
    flat.paste(layer, mask=layer)
    return flat
