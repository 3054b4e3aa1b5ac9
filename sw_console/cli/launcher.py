"""No subcommand: the launcher, and then the console."""

import argparse
from functools import partial
from pathlib import Path

from sw_console.cli import CANNOT_START, complain
from sw_console.core.errors import Unusable
from sw_console.core.plugins import all_games
from sw_console.core.state import Scene
from sw_console.core.words import _, clean
from sw_console.store import saves
from sw_console.store.crash import report_crash
from sw_console.store.scenario import read_scenario
from sw_console.store.shelf import shipped
from sw_console.store.text import read_toml
from sw_console.ui.launcher import Launcher, Scenario
from sw_console.ui.terminal import prepare_terminal


def _scene(path: Path) -> Scene:
    return read_scenario(path).scene


def _own_files() -> list[Path]:
    """Those in the current folder and in its `scenarios`."""
    return sorted({*Path().glob("*.toml"), *Path("scenarios").glob("**/*.toml")})


def scenarios() -> list[Scenario]:
    """One with hints comes first, since it is the place to begin."""
    games, found = {game.name: game for game in all_games()[0]}, []
    for path in dict.fromkeys(each.resolve() for each in (*(each.path for each in shipped()), *_own_files())):
        try:
            data = read_toml(path)
        except Unusable:
            continue  # there is no telling whether it was meant as a scenario; `check` says what is wrong with it
        if (game := games.get(str(data.get("game")))) and "title" in data:
            opening = clean(str(data.get("briefing", path.name))).partition(". ")[0].rstrip(".")
            about = f"{_(game.title)}: {opening}." + f" {_('Start here.')}" * bool(data.get("hints"))
            found.append(
                (not data.get("hints"), Scenario(path, clean(str(data["title"])), about, partial(_scene, path)))
            )
    return [scenario for _later, scenario in sorted(found, key=lambda each: each[0])]


def main(flags: argparse.Namespace) -> int:
    prepare_terminal()
    problem = " ".join(all_games()[1])
    while True:
        launcher = Launcher(list(saves.campaigns()), scenarios(), problem, report_crash)
        start = launcher.run()
        if launcher.crash_report:
            complain(launcher.crash_report)
            return CANNOT_START
        if start is None:
            return 0
        from sw_console.cli.opening import open_session
        from sw_console.cli.play import play

        try:
            opened = open_session(start, always_save=True)
        except Unusable as error:
            problem = clean(str(error), lines=True)
        else:
            return play(opened)
