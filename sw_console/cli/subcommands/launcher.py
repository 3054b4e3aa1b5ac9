"""No subcommand: the launcher, and then whatever was chosen in it."""

import argparse
import contextlib
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from sw_console.cli import CANNOT_START, complain, run_subcommand
from sw_console.engine.errors import LoadError
from sw_console.engine.game import Entrant
from sw_console.engine.plugins import all_games
from sw_console.engine.state import Scene
from sw_console.i18n.text import clean, folded
from sw_console.i18n.translate import _
from sw_console.store.adventures.paths import adventure_summary, known_adventures
from sw_console.store.campaigns import manage
from sw_console.store.campaigns.saved_campaign import saved_campaigns
from sw_console.store.crash_report import report_crash
from sw_console.store.files.text import read_toml
from sw_console.store.scenarios.loading import read_scenario
from sw_console.store.scenarios.scenario_paths import own_scenarios, shipped
from sw_console.tui.launcher.choices import Start
from sw_console.tui.launcher.launcher import Launcher, LauncherServices
from sw_console.tui.launcher.setup_page import Scenario
from sw_console.tui.terminal.base_app import prepare_terminal


def _scene(path: Path, entrants: Sequence[Entrant]) -> Scene:
    return read_scenario(path, entrants=entrants).scene


def _own_files() -> list[Path]:
    """Return the TOML files that the editor saved, and those in the current folder and in its `scenarios`."""
    nested = (each for each in Path("scenarios").glob("**/*.toml") if not (each.parent / "adventure.md").exists())
    return sorted({*own_scenarios().glob("*.toml"), *Path().glob("*.toml"), *nested})


def _adventures() -> Iterator[Scenario]:
    for name, path in known_adventures().items():
        title, opening = adventure_summary(path)
        yield Scenario(path, _("Adventures"), title or clean(name), f"{clean(name)}: {opening}", partial(_scene, path))


def scenarios() -> list[Scenario]:
    """Return the scenarios to offer. Each game's first one with hints leads, since it is the place to begin."""
    games, found = {game.name: game for game in all_games()[0]}, []
    firsts: dict[str, Path] = {}
    for path in dict.fromkeys(each.resolve() for each in (*(each.path for each in shipped()), *_own_files())):
        try:
            data = {folded(key): value for key, value in read_toml(path).items()}
        except LoadError:
            continue  # there is no telling whether it was meant as a scenario; `check` says what is wrong with it
        if (game := games.get(folded(str(data.get("game"))))) and "title" in data:
            opening = clean(_(str(data.get("briefing", path.name)).strip())).partition(". ")[0].rstrip(".")
            first = bool(data.get("hints")) and firsts.setdefault(game.name, path) == path
            about = f"{clean(path.stem)}: {opening}." if "briefing" in data else f"{opening}."
            if first:
                about += f" {_('Start here.')}"
            scenario = Scenario(path, _(game.title), clean(_(str(data["title"]))), about, partial(_scene, path))
            found.append((not first, scenario))
    return [*(scenario for _later, scenario in sorted(found, key=lambda each: each[0])), *_adventures()]


def launcher_services() -> LauncherServices:
    editable = {game.name: _(game.title) for game in all_games()[0] if game.drafting()}
    campaigns = partial(saved_campaigns, archived=True)
    return LauncherServices(campaigns, scenarios(), editable, manage.rename, manage.copy, manage.archive)


def _carry_out(start: Start) -> int | None:
    """Do what was chosen. Return the exit status, or None to go back to the launcher. Raises LoadError."""
    if start.task in ("make", "edit"):
        from sw_console.cli.subcommands.edit import make_scenario

        return make_scenario(start.game or None, start.source if start.task == "edit" else None)
    if start.task == "replay":
        return run_subcommand(["replay", str(start.source.resolve())]) or None
    if start.task == "simulate":
        from sw_console.cli.subcommands.simulate import simulate

        simulate(start)
        with contextlib.suppress(EOFError):
            input("\n" + _("enter goes back to the launcher."))
        return None
    from sw_console.cli.subcommands.play import play_or_join

    return play_or_join(start)


def main(flags: argparse.Namespace) -> int:
    problem = " ".join(all_games()[1])
    start: Start | None = None
    while True:
        prepare_terminal()  # each time, since it may have been closed during a simulation
        launcher = Launcher(launcher_services(), problem, report_crash)
        if start and start.task == "simulate" and not problem:
            launcher.resume(start)
        start, problem = launcher.run(), ""
        if launcher.crash_report:
            complain(launcher.crash_report)
            return CANNOT_START
        try:
            if (status := _carry_out(start) if start else 0) is not None:
                return status
        except LoadError as error:
            problem = clean(str(error), lines=True)
