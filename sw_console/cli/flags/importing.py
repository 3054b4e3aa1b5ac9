"""The flags of `import`."""

import argparse
import re

from sw_console.cli.flags import Add
from sw_console.i18n.translate import _


def _size(text: str) -> float:
    try:
        if 0.1 <= (size := float(text.replace(",", "."))) <= 100_000:
            return size
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(_("a square's size is a number from 0.1 to 100000"))


def _grid(text: str) -> tuple[float, ...]:
    if re.fullmatch(r"\d{1,5}(?:[.,]\d+)?(?:\+\d{1,5}\+\d{1,5})?", text):
        numbers = tuple(float(each) for each in text.replace(",", ".").split("+"))
        if numbers[0] >= 4:
            return numbers
    raise argparse.ArgumentTypeError(_("a grid is 4 pixels or more, as in 70 or 70+12+8"))


def add_to(add: Add) -> None:
    parser = add("import", _("read stat blocks, spreadsheets, Foundry files and maps"))
    parser.add_argument("file", metavar="FILE", help=_("a file or a folder; - is standard input"))
    parser.add_argument("--json", action="store_true", help=_("print JSON"))
    parser.add_argument("-o", "--output", metavar="FILE", help=_("write it to a file"))
    parser.add_argument("--library", action="store_true", help=_("save it among your own templates or scenarios"))
    parser.add_argument("--campaign", metavar="CAMPAIGN", help=_("give the templates to a campaign"))
    parser.add_argument("--name", metavar="NAME", help=_("the name to save it under"))
    parser.add_argument("--square", metavar="METRES", type=_size, help=_("the size of a map's squares (default: 1)"))
    parser.add_argument("--picture", metavar="FILE", help=_("a PNG, JPEG or WebP file to lie under the map"))
    parser.add_argument(
        "--grid",
        metavar="PIXELS[+X+Y]",
        type=_grid,
        help=_("the width of a picture's cells, and where the first begins"),
    )
    parser.add_argument(
        "--force", action="store_true", help=_("save despite lines not understood, and replace what is there")
    )
