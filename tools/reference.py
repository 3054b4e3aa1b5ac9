"""Write the manual's list of commands from the commands themselves: `python -m tools.reference`."""

from pathlib import Path

from sw_console.core.general import general_verbs
from sw_console.core.grammar import usage
from sw_console.core.plugins import load_game

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"
GAMES = ("d6", "trafalgar")
INTRODUCTION = """\
# Commands

Type these after `:` in the console, or pipe them to `sw-console run`. `help` gives the same text. Letter case does not
matter. A square is `x,y`, from 0,0 at the north-west. Arguments in brackets are optional. In Star Wars D6, ID is a
figure's id or its name with hyphens for spaces; `declare`, `move`, `fire` and most GM commands also take a squad.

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


def options(game):
    rows = [(f"`{key}`", ", ".join(option.choices) or "a side", option.summary) for key, option in game.options.items()]
    return table(f"Options of {game.title}", [("Option", "Values, the default first", "Decides"), *rows])


def page():
    sections = [
        section for game in map(load_game, GAMES) for section in (commands(game.title, game.commands), options(game))
    ]
    return "\n".join([INTRODUCTION, commands("In every game", general_verbs()), *sections])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
