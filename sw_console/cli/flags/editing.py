"""The flags of `edit`."""

from sw_console.cli.flags import Add
from sw_console.i18n.translate import _


def add_to(add: Add) -> None:
    edit = add("edit", _("make a scenario in the console, from nothing or from another"))
    edit.add_argument(
        "source", metavar="SCENARIO|FILE", nargs="?", help=_("a scenario, a campaign or a map to start from")
    )
    edit.add_argument("--game", metavar="G", help=_("the game, when starting from nothing (default: the first)"))
    edit.add_argument(
        "-o", "--output", metavar="FILE", help=_("the file to save (default: the same, or one of your own scenarios)")
    )
