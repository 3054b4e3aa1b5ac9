"""A scenario in the making is a campaign of its own, so that no stroke is lost before its file is written."""

import hashlib
import os
import secrets
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve

from sw_console.core.dice import Dice
from sw_console.core.errors import Unusable
from sw_console.core.game import Game
from sw_console.core.plugins import load_game
from sw_console.core.session import Session
from sw_console.core.state import Campaign, Scene, scene_id
from sw_console.core.table import Table, opening
from sw_console.core.words import _
from sw_console.editor.files import ScenarioFile, drafting_of
from sw_console.store.crash import report_crash
from sw_console.store.imports import import_file
from sw_console.store.journal import FileJournal, StoredJournal
from sw_console.store.reader import FileReader
from sw_console.store.saves import is_campaign
from sw_console.store.scenario import read_undealt
from sw_console.store.shelf import data_folder, shipped


class Origin(NamedTuple):
    """What a draft starts from."""

    scene: Scene
    path: Path | None = None
    in_place: bool = False
    """It is saved where it came from, unless another file is named."""
    seed: int | None = None
    remarks: Sequence[str] = ()


def from_data(game: Game[Any], title: str, data: dict[str, Any], source: object = "") -> Scene:
    """From the game's own keys of a scenario. The bot plays its second side."""
    reader, options = FileReader(), {key: next(iter(option.choices), "") for key, option in game.options.items()}
    if (state := game.setup({key: data[key] for key in game.scenario_keys if key in data}, options, reader)) is None:
        raise Unusable(source, *reader.faults)
    state = drafting_of(game).as_draft(state)
    return Scene(game.name, game.format, title, state, bots=tuple(game.sides(state)[1:2]))


def from_nothing(game: Game[Any]) -> Origin:
    return Origin(from_data(game, _("Untitled"), drafting_of(game).blank()))


def _from_map(path: Path) -> Origin | None:
    """Another program's, which is never written to."""
    try:
        found = import_file(path)
    except Unusable:
        if path.suffix.lower().endswith("vtt"):
            raise
        return None
    if found.scenario is None:
        return None
    data, remarks = found.scenario
    scene = from_data(load_game(found.game), data["title"], data, path)
    return Origin(scene, path, remarks=[each.message for each in remarks])


def from_file(path: Path) -> Origin:
    """Only a scenario of the user's own is changed in place: not a shipped one, nor a campaign or its snapshot."""
    if is_campaign(path):
        journal = StoredJournal(path)
        journal.close()
        campaign, is_scenario = journal.campaign, False
    elif path.suffix.lower() != ".toml" and (imported := _from_map(path)):
        return imported
    else:
        campaign, is_scenario = read_undealt(path)
    scene = campaign.scene
    scene = evolve(scene, state=drafting_of(load_game(scene.game)).as_draft(scene.state), summary="", visit=1)
    is_shipped = any(each.path.resolve() == path.resolve() for each in shipped())
    return Origin(scene, path, is_scenario and not is_shipped, campaign.dice.seed if is_scenario else None)


class Draft:
    """The same source and target always give the same draft, until it has been saved and left."""

    def __init__(self, origin: Origin, target: Path | None) -> None:
        """Raises Unusable or OSError."""
        self._must_write = target is not None and not (origin.in_place and _same(target, origin.path))
        target = target or (origin.path if origin.in_place else None)
        if target and target.exists() and not target.is_file():
            raise Unusable(target, _("The scenario can be saved only as a file."))
        names = [origin.scene.game, *(each.resolve() if each else "" for each in (origin.path, target))]
        digest = hashlib.sha256(b"\0".join(map(os.fsencode, names))).hexdigest()[:12]
        self.folder = data_folder() / "drafts" / f"{origin.scene.game}-{digest}"
        id = scene_id(origin.scene.title)
        campaign = Campaign(origin.scene.title, id, {id: origin.scene}, Dice(secrets.randbits(62)))
        resumed = is_campaign(self.folder)
        self.journal = FileJournal(self.folder, None if resumed else (opening(campaign), campaign))
        self.notices = [*self.journal.warnings, *(() if resumed else origin.remarks)]
        if resumed and self.journal.head.number:
            self.notices.append(_("This draft was left unfinished, and goes on from its last stroke."))
        self.session = Session(Table(self.journal, FileReader), report_crash)
        self.session.interrupted = True  # the bots wait for the game itself
        self._first = self.journal.position(0).scene if resumed else origin.scene
        self.file = ScenarioFile(target, origin.seed, self.folder / "target")
        if origin.in_place and not self._must_write and not resumed:
            self.file.saved = origin.scene

    def finish(self) -> Path | None:
        """Once its journal is closed. Gives the file, if there is one. Raises Unusable, and then the draft is kept."""
        scene, file = self.journal.campaign.scene, self.file
        wanted = self._must_write or file.has_written or scene != self._first
        if wanted and scene != file.saved:
            file.save(scene)
        shutil.rmtree(self.folder, ignore_errors=True)
        return file.path if wanted else None


def _same(path: Path, other: Path | None) -> bool:
    return other is not None and path.resolve() == other.resolve()
