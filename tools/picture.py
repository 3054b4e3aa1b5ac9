"""Draw the README's picture from the real program: `python -m tools.picture FILE.png`. It needs DejaVu Sans Mono."""

import sys
import tempfile

from PIL import Image, ImageDraw, ImageFont

from tests.terminal import PROGRAM, Terminal

SIZE, CELL = (120, 36), (9, 18)
SCRIPT = ["n", "m", "enter", "m", "enter"]


def draw(screen):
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


def main(path):
    with tempfile.TemporaryDirectory() as folder:
        command = (*PROGRAM, "play", "dogfight", "--seed", 3, "--option", "react=auto", "--save", folder)
        with Terminal(*command, size=SIZE) as terminal:
            terminal.until("Round 1")
            for key in (*SCRIPT, "f"):
                terminal.press(key)
                terminal.settle(0.7)
    draw(terminal.screen).quantize(128).save(path, optimize=True)


if __name__ == "__main__":
    main(sys.argv[1])
