"""All the commands of the notebook, in the order of the help."""

from sw_console.engine.command import Statement
from sw_console.table.notebook import finding, pages, rolls, steps
from sw_console.table.notebook.entering import Enter
from sw_console.table.notebook.including import Include

COMMANDS: tuple[type[Statement], ...] = (
    *pages.COMMANDS,
    *finding.COMMANDS,
    *steps.COMMANDS,
    Enter,
    Include,
    *rolls.COMMANDS,
)
