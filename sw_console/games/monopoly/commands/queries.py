"""Questions that change nothing."""

from attrs import frozen

from sw_console.engine.command import Context, Query, Report
from sw_console.engine.parsing.grammar import argument
from sw_console.games.monopoly.commands.base import (
    read_space,
    space_argument,
)
from sw_console.games.monopoly.state.box import shipped_box_lines
from sw_console.games.monopoly.text import sheet
from sw_console.i18n.translate import N_


@frozen
class SpaceOf(Query):
    word = "space"
    summary = N_("All about one space: its price, its owner and its present rent.")
    example = "space 39"

    space: int = argument(space_argument(read_space, lambda view: range(len(view.box.spaces))))

    def report(self, context: Context) -> Report:
        return sheet.describe_space(context.view, self.space)


class BoxFile(Query):
    word = "box"
    summary = N_("Print the file of the board and the cards, to start a copy of your own from.")

    def report(self, context: Context) -> Report:
        return Report({}, shipped_box_lines())


COMMANDS = (SpaceOf, BoxFile)
