"""Draw the manual's pictures from the real program. It needs DejaVu Sans Mono, and Chromium for the browser's.

`python -m tools.picture` draws them all, and `python -m tools.picture docs/builder.png` one.
"""

import io
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import sync_playwright

from tests.support import Game, shipped
from tests.terminal import PROGRAM, Terminal
from tests.web.pages import QUIET, Pages, chromium_path, tap
from tests.web.serving import served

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
BEFORE_BRANNORS_SHOT = (
    "initiative rebels",
    "move kessa to 11,8",
    "move ilyra to 11,12",
    "move brannor cautious 5",
)
PHONE, LAPTOP, MARGIN = (390, 844), (1280, 844), 20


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


def photograph_aiming(pages, link, size, theme):
    """Return an image of a player's page as they choose a target."""
    page = pages.open(link, size, color_scheme=theme)
    tap(page, "Fire")
    page.wait_for_selector(".mark.target")
    return Image.open(io.BytesIO(page.screenshot()))


def draw_browsers(folder):
    """Return an image of a phone and a laptop, side by side, aiming the same shot."""
    game = Game(shipped("docking-bay"))
    game.do(*BEFORE_BRANNORS_SHOT)
    with served(game, folder) as table, sync_playwright() as playwright:
        pages = Pages(playwright.chromium.launch(executable_path=chromium_path(), args=QUIET))
        phone = photograph_aiming(pages, table.link("brannor"), PHONE, "dark")
        laptop = photograph_aiming(pages, table.link("brannor"), LAPTOP, "light")
    image = Image.new("RGB", (phone.width + laptop.width + 3 * MARGIN, laptop.height + 2 * MARGIN), "#3b435c")
    image.paste(phone, (MARGIN, (image.height - phone.height) // 2))
    image.paste(laptop, (phone.width + 2 * MARGIN, MARGIN))
    return image


def main(paths):
    for path in [*map(Path, paths)] or [DOCS / f"{name}.png" for name in (*PICTURES, "browser")]:
        with tempfile.TemporaryDirectory() as folder:
            if path.stem == "browser":
                image = draw_browsers(Path(folder)).quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1)
            else:
                image = draw(reach_screen(PICTURES[path.stem], folder)).quantize(128)
        image.save(path, optimize=True)


if __name__ == "__main__":
    main(sys.argv[1:])
