"""Draw the manual's pictures of the terminal from the real program. It needs DejaVu Sans Mono.

`python -m tools.picture` draws them all, and `python -m tools.picture docs/builder.png` one.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from tests.terminal import PROGRAM, Terminal

CELL = (9, 18)
DOCS = Path(__file__).parent.parent / "docs"


class Picture(NamedTuple):
    """How to reach a screen: begin a campaign, give it commands, open the console and press keys."""

    keys: tuple[str, ...]
    commands: tuple[str, ...] = ()
    scenario: tuple[str, ...] = ("blank",)
    size: tuple[int, int] = (100, 28)
    language: str = "en"


DAX = ("create dax smuggler name=Dax", "autofill dax")
PARTY = (*DAX, "finish dax", "pregen brash-pilot Tavi")
GUIDE = {
    "builder": Picture(("M", "dax", "enter"), DAX, size=(80, 24)),
    # The console adds the adventure in its own language, whereas a script would add the English one.
    "preparation": Picture((":", "include salt-ledger", "enter", "R", "s", "down", "enter", "enter", "tab"), PARTY),
    "journey": Picture(("j", "enter", "bespin", "enter"), (*PARTY, "scene blank", "locate tatooine"), size=(80, 24)),
}
PICTURES = {
    "console": Picture(
        ("n", "m", "enter", "m", "enter", "f"), scenario=("dogfight", "--option", "react=auto"), size=(120, 36)
    ),
    **GUIDE,
    **{f"{name}-es": picture._replace(language="es") for name, picture in GUIDE.items()},
}


def draw(screen):
    """Return an image of a terminal emulator's screen."""
    fonts = [ImageFont.truetype(name, 15) for name in ("DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf")]
    image = Image.new("RGB", (screen.columns * CELL[0], screen.lines * CELL[1]))
    pen = ImageDraw.Draw(image)
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            ink, paper = (f"#{each}" if each != "default" else "#121212" for each in (cell.fg, cell.bg))
            ink, paper = (paper, ink) if cell.reverse else (ink, paper)
            corner = (x * CELL[0], y * CELL[1])
            pen.rectangle((*corner, corner[0] + CELL[0], corner[1] + CELL[1]), paper)
            pen.text(corner, cell.data, ink, fonts[cell.bold])
    return image


def reach_screen(picture, folder):
    """Play up to the picture in a campaign in this folder, and return the screen."""
    program = (*PROGRAM, "--lang", picture.language)
    begin = (*program, "run", *picture.scenario, "--seed", "3", "--save", folder)
    subprocess.run(begin, input="\n".join(picture.commands), text=True, stdout=subprocess.DEVNULL, check=True)
    with Terminal(*program, "play", folder, size=picture.size) as terminal:
        terminal.until(" ? ")  # the footer's key for help
        for key in picture.keys:
            terminal.press(key)
            terminal.settle(2)
    return terminal.screen


def main(paths):
    for path in [*map(Path, paths)] or [DOCS / f"{name}.png" for name in PICTURES]:
        with tempfile.TemporaryDirectory() as folder:
            draw(reach_screen(PICTURES[path.stem], folder)).quantize(128).save(path, optimize=True)


if __name__ == "__main__":
    main(sys.argv[1:])
