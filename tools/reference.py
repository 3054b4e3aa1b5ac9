"""Write the manual's reference from the code: `python -m tools.reference`."""

import argparse
import ast
import re
from pathlib import Path

from sw_console.cli import _parser
from sw_console.engine.parsing.grammar import usage
from sw_console.engine.plugins import load_game
from sw_console.i18n.keywords import command_words
from sw_console.table.commands.basic import general_commands

ROOT = Path(__file__).parent.parent
GAMES = ("d6", "trafalgar", "monopoly")
WRITTEN = "`make docs` writes this page from the code."
COMMANDS = f"""\
# Commands

Type these after `:` in the console, or pipe them to `sw-console run`. `help` gives the same text. Letter case does not
matter, and the Spanish word always works too. A square is `x,y`, from 0,0 at the north-west. Arguments in brackets are
optional. In Star Wars D6, ID is a figure's id or its name with hyphens for spaces; `declare`, `move`, `fire` and
most GM commands also take a squad.

{WRITTEN}
"""
KEYS = f"""\
# Keys

A key does whichever of its jobs fits the moment. The footer shows the main ones that work now, and `?` all of them.
Those whose labels are made from the position, such as an answer's, are on each game's own page.
[Settings](settings.md) says how to remap a key.

{WRITTEN}
"""
PROGRAM = f"""\
# Subcommands

With none, `sw-console` opens the launcher. `--lang en|es` goes with any of them. SCENARIO is a shipped scenario's name,
one that the editor saved, or a TOML file. CAMPAIGN is a folder, or a name in [the saves folder](saves.md).

{WRITTEN}
"""
SCREENS = {
    "In every game": (
        "tui/console/keys.py",
        "tui/console/replies.py",
        "tui/console/campaign_feature.py",
        "tui/remote/*.py",
    ),
    "On a map": ("tui/desks/map_desk.py", "present/map/map_presenter.py"),
    **{load_game(name).title: (f"games/{name}/present/**/*.py",) for name in GAMES},
    "The editor": ("tui/editor/*.py",),
    "Replay": ("tui/replay/screen.py",),
}


def table(heading, rows, intro=""):
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows]
    grid = [lines[0], "|---" * len(rows[0]) + "|", *lines[1:], ""] if len(rows) > 1 else []
    return "\n".join([f"## {heading}", "", *([intro, ""] if intro else []), *grid])


def commands(heading, command_types):
    rows = [
        (
            f"`{usage(command_type)}`",
            command_words(command_type, "es")[0],
            command_type.summary + (f" For example: `{command_type.example}`" if command_type.example else ""),
        )
        for command_type in command_types
    ]
    return table(heading, [("Command", "Spanish", "Does"), *rows])


def options(game):
    rows = [(f"`{key}`", ", ".join(option.choices) or "a side", option.summary) for key, option in game.options.items()]
    return table(f"Options of {game.title}", [("Option", "Values, the default first", "Decides"), *rows])


def commands_page():
    sections = [
        section for game in map(load_game, GAMES) for section in (commands(game.title, game.commands), options(game))
    ]
    return "\n".join([COMMANDS, commands("In every game", general_commands()), *sections])


def calls(node, name):
    return [each for each in ast.walk(node) if isinstance(each, ast.Call) and getattr(each.func, "id", "") == name]


def source_files(patterns):
    """Yield the package's files that match each pattern. Raise if one matches none, as its keys would go missing."""
    for pattern in patterns:
        paths = sorted((ROOT / "sw_console").glob(pattern))
        if not paths:
            raise FileNotFoundError(f"SCREENS names {pattern}, which matches no file")
        yield from paths


def keys(heading, patterns):
    """Return a table of each `Key` whose name and label are written out in the source."""
    found = {}
    for path in source_files(patterns):
        for call in sorted(calls(ast.parse(path.read_text(encoding="utf-8")), "Key"), key=lambda each: each.lineno):
            name, label = call.args[:2]
            labels = [each.args[0].value for each in calls(label, "_") if isinstance(each.args[0], ast.Constant)]
            if isinstance(name, ast.Constant) and name.value and labels:
                found.setdefault(name.value, {}).update(dict.fromkeys(re.sub(r"\{\w+\}", "…", each) for each in labels))
    rows = [(" ".join(f"`{each}`" for each in name.split()), "; ".join(labels)) for name, labels in found.items()]
    return table(heading, [("Key", "Does"), *rows])


def keys_page():
    return "\n".join([KEYS, *(keys(heading, patterns) for heading, patterns in SCREENS.items())])


def subcommand(name, parser):
    def spelt(action):
        value = action.metavar or "|".join(action.choices or ())
        return " ".join(filter(None, (", ".join(action.option_strings), "" if action.nargs == 0 else value)))

    shown = [each for each in parser._actions if each.dest not in ("help", "lang") and each.help != argparse.SUPPRESS]
    rows = [(f"`{spelt(each)}`", (each.help or "").replace("%%", "%")) for each in shown]
    return table(name, [("Argument", "Meaning"), *rows], f"{parser.description[0].upper()}{parser.description[1:]}.")


def program_page():
    parsers = next(each for each in _parser()._actions if each.dest == "module").choices
    return "\n".join([PROGRAM, *(subcommand(name, parser) for name, parser in parsers.items())])


PAGES = {"commands.md": commands_page, "keys.md": keys_page, "subcommands.md": program_page}

if __name__ == "__main__":
    for name, page in PAGES.items():
        (ROOT / "docs" / name).write_text(page(), encoding="utf-8")
