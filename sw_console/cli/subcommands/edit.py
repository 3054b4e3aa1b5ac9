"""`edit`: the console in its drawing mode, on a draft that ends as a scenario's file."""

import argparse
import contextlib
import os
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sw_console.cli import CANNOT_START, complain
from sw_console.engine.errors import LoadError
from sw_console.engine.game import Game
from sw_console.engine.plugins import all_games, load_game
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.store.campaigns import saves_folder
from sw_console.store.crash_report import report_crash
from sw_console.store.scenarios.loading import FileReader
from sw_console.store.scenarios.scenario_paths import scenario_file
from sw_console.table.host import Host
from sw_console.tui.console.console import Console, Services
from sw_console.tui.console.feature import Feature
from sw_console.tui.editor import drafts
from sw_console.tui.editor.editor_feature import DraftEditorFeature
from sw_console.tui.launcher.choices import Start
from sw_console.tui.terminal.base_app import prepare_terminal


def editable_games() -> list[Game[Any]]:
    return [game for game in all_games()[0] if game.drafting()]


def _origin(game: str | None, source: Path | None, target: Path | None) -> drafts.Origin:
    chosen = load_game(game.strip().lower()) if game else None
    if source is None:
        if chosen := chosen or next(iter(editable_games()), None):
            return drafts.from_nothing(chosen, target)
        raise LoadError("", _("No game that is installed has an editor."))
    origin = drafts.from_file(source)
    if chosen and chosen.name != origin.scene.game:
        raise LoadError(source, _("This is a scenario of another game. Leave --game out."))
    return origin


def _features(draft: drafts.Draft, play: Callable[[], object]) -> list[Callable[[Console], Feature]]:
    from sw_console.store.library import save_template
    from sw_console.store.settings import save_settings
    from sw_console.tui.console.settings_feature import SettingsFeature
    from sw_console.tui.editor.draft_notes import DraftNotesFeature
    from sw_console.tui.importing.paste_feature import PasteFeature
    from sw_console.tui.notebook.editing_feature import EditingFeature

    return [
        lambda console: EditingFeature(console, starts_programs=True),
        lambda console: PasteFeature(console, save_template),
        lambda console: DraftEditorFeature(console, draft.file, play),
        DraftNotesFeature,
        lambda console: SettingsFeature(console, save_settings),
    ]


def _report_saved(draft: drafts.Draft, path: Path) -> None:
    for line in draft.closing_messages:
        print(clean(line))
    if draft.file.lost_layout:
        print(_("The file's comments and layout could not be kept."))
    found = scenario_file(path.stem)
    name = path.stem if found and found.resolve() == path.resolve() else str(path)
    message = _("The scenario is in {file}. To play it: sw-console play {name}")
    print(clean(message.format(file=path, name=shlex.quote(name))))
    for copy in draft.file.kept:
        print(clean(_("What it replaced is kept in {file}.").format(file=copy)))


def make_scenario(game: str | None = None, source: Path | None = None, target: Path | None = None) -> int:
    """Run the editor, and then the game if the user asks to play it. Raises LoadError or OSError."""
    origin = _origin(game, source, target)
    prepare_terminal()
    draft, playing = drafts.Draft(origin, target), list[bool]()
    with contextlib.closing(Host(draft.dispatcher)) as host:
        features = _features(draft, lambda: playing.append(True))
        console = Console(Services(host.seat, FileReader, report_crash, draft.notices, features=lambda: features))
        console.run()
    try:
        if console.crash_report:
            raise LoadError("", console.crash_report)
        path = draft.finish()
    except LoadError as error:
        complain(error)
        complain(_("The draft is kept. Start the editor in the same way to go on with it."))
        return CANNOT_START
    if path:
        _report_saved(draft, path)
    if not (playing and draft.file.path):
        return 0
    from sw_console.cli.open_campaign import open_campaign
    from sw_console.cli.subcommands.play import play

    return play(open_campaign(Start(draft.file.path), always_save=True))


def main(flags: argparse.Namespace) -> int:
    target = Path(flags.output).expanduser() if flags.output else None
    if flags.source and flags.source.lower().endswith(".toml") and not (target or os.path.lexists(flags.source)):
        return make_scenario(flags.game, None, Path(flags.source))  # a new file, as a text editor would take it
    return make_scenario(flags.game, saves_folder.find(flags.source) if flags.source else None, target)
