"""Write the manual's list of commands from the commands themselves: `python -m tools.reference`."""

from pathlib import Path

from sw_console.core.general import GENERAL
from sw_console.core.grammar import usage
from sw_console.core.plugins import load_game

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"
INTRODUCTION = """\
# Commands

Type these after `:` in the console, or pipe them to `sw-console run`. `help` gives the same text. Letter case does not
matter. A square is `x,y`, from 0,0 at the north-west. ID is a figure's id, or its name with hyphens for spaces;
`declare`, `move`, `fire` and most of the GM's commands also take a squad's name. Arguments in brackets are optional.

`make docs` writes this page from the code.
"""


def table(heading, rows):
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows]
    return "\n".join([f"## {heading}", "", lines[0], "|---" * len(rows[0]) + "|", *lines[1:], ""])


def commands(heading, verbs):
    rows = [
        (f"`{usage(verb)}`", verb.summary + f" For example: `{verb.example}`" * bool(verb.example)) for verb in verbs
    ]
    return table(heading, [("Command", "Does"), *rows])


def page():
    game = load_game("d6")
    options = [(f"`{key}`", ", ".join(option.choices), option.summary) for key, option in game.options.items()]
    sections = [commands("In every game", GENERAL), commands(game.title, game.commands)]
    return "\n".join(
        [
            INTRODUCTION,
            *sections,
            table(f"Options of {game.title}", [("Option", "Values, the default first", "Decides"), *options]),
        ]
    )


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
