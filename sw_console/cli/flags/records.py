"""The flags of replays, exports and the journal."""

import argparse
import re

from sw_console.cli.flags import Add
from sw_console.i18n.translate import _

FORMATS = ("md", "html", "cast")
SLOWEST, FASTEST = 0.01, 1000.0


def _speed(text: str) -> float:
    try:
        if SLOWEST <= (speed := float(text.replace(",", "."))) <= FASTEST:
            return speed
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(_("a speed is a number of steps a second, from 0.01 to 1000"))


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{2,3})[x×]([0-9]{2,3})", text.strip().lower())
    if not (found and 40 <= int(found[1]) <= 400 and 12 <= int(found[2]) <= 200):
        raise argparse.ArgumentTypeError(_("a size is columns and lines, from 40x12 to 400x200"))
    return int(found[1]), int(found[2])


def add_to(add: Add) -> None:
    replay = add("replay", _("watch a campaign again, step by step"))
    export = add("export", _("write a campaign's recap, or a recording of its screen"))
    verify = add("verify", _("check that a campaign's journal is whole"))
    copy = add("copy", _("copy a campaign, whole or up to an entry or a bookmark"))
    for each in (replay, export, verify, copy):
        each.add_argument("source", metavar="CAMPAIGN", help=_("a folder, or a name in the saves folder"))
    for each in (replay, export):
        each.add_argument("--seat", metavar="S", default="table", help=_("table (default), gm, a side or a figure"))
    start = replay.add_mutually_exclusive_group()
    start.add_argument("--at", metavar="N|BOOKMARK", help=_("begin at this entry or bookmark"))
    start.add_argument("--session", metavar="N|last", help=_("begin at this session"))
    replay.add_argument("--speed", metavar="X", type=_speed, help=_("play at once, at so many steps a second"))
    replay.add_argument("--undone", action="store_true", help=_("show the commands that were undone too"))
    export.add_argument(
        "--character", metavar="ID", help=_("one character's sheet: html to print, toml for another campaign, or txt")
    )
    export.add_argument(
        "--format",
        choices=(*FORMATS, "toml", "txt", "csv", "notebook", "ledger"),
        help=_("the default is the file's suffix, or else md"),
    )
    export.add_argument("--session", metavar="N|last|all", default="all", help=_("the default is all"))
    export.add_argument("-o", "--output", metavar="FILE", help=_("the default is standard output"))
    export.add_argument(
        "--split", action="store_true", help=_("split Markdown into messages of at most 2,000 characters, for a chat")
    )
    export.add_argument(
        "--size", metavar="COLUMNSxLINES", type=_size, default=(120, 36), help=_("of a recording; 120x36 by default")
    )
    verify.add_argument(
        "--recover", action="store_true", help=_("go back to before the first fault, keeping the original journal")
    )
    verify.add_argument("--json", action="store_true", help=_("print JSON"))
    copy.add_argument("target", metavar="NEW", nargs="?", help=_("a name in the saves folder, or a path"))
    copy.add_argument("--at", metavar="N|BOOKMARK", help=_("the copy ends at this entry or bookmark"))
