"""Drafts. A scenario being edited is a campaign of its own, so that no change is lost before its file is written."""

import contextlib
import hashlib
import os
import secrets
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve

from sw_console.engine.dice import Dice
from sw_console.engine.errors import LoadError
from sw_console.engine.event import GM
from sw_console.engine.game import Game
from sw_console.engine.party.upkeep import update_records
from sw_console.engine.plugins import all_games, load_game
from sw_console.engine.state import Campaign, Scene, scene_id
from sw_console.i18n.translate import _
from sw_console.store.campaigns.saves_folder import is_campaign
from sw_console.store.crash_report import report_crash
from sw_console.store.files.disk import lock
from sw_console.store.files.text import read_text
from sw_console.store.import_files import import_file, title_from_name
from sw_console.store.journal.disk_journal import FileJournal, StoredJournal
from sw_console.store.scenarios.loading import FileReader, read_before_begin
from sw_console.store.scenarios.scenario_paths import data_folder, shipped
from sw_console.store.scenarios.scenario_text import editor_of, losses, read_back
from sw_console.table.table import Submission, Table, opening_entry
from sw_console.tui.editor.draft_notes import draft_notebook, saved_notes
from sw_console.tui.editor.draft_table import DraftDispatcher, DraftTable
from sw_console.tui.editor.scenario_file import ABSENT, Conflict, FileRecord, ScenarioFile, beside, version_of


class Origin(NamedTuple):
    """What a draft starts from."""

    scene: Scene
    path: Path | None = None
    in_place: bool = False
    """It is saved where it came from, unless another file is named."""
    seed: int | None = None
    remarks: Sequence[str] = ()
    text: str = ""
    """The text of a scenario, whose comments and layout are kept."""
    version: str | None = None
    """The digest of that file, from before it was read."""
    notes: str = ""


def from_data(game: Game[Any], title: str, data: dict[str, Any], source: object = "") -> Scene:
    """Return a scene made from the game's own keys of a scenario. The bot plays its second side."""
    reader, options = FileReader(), {key: next(iter(option.choices), "") for key, option in game.options.items()}
    if (state := game.setup({key: data[key] for key in game.scenario_keys if key in data}, options, reader)) is None:
        raise LoadError(source, *reader.faults)
    state = editor_of(game).as_draft(state)
    return Scene(game.name, game.format, title, state, bots=tuple(game.sides(state)[1:2]))


def from_nothing(game: Game[Any], target: Path | None = None) -> Origin:
    """Return a blank scenario of the game, titled for the file that it will be saved as, if that is known."""
    return Origin(from_data(game, title_from_name(target) if target else _("Untitled"), editor_of(game).blank()))


def _from_map(path: Path) -> Origin | None:
    """Import another program's map, which is never written to. Return None if the file is no map."""
    try:
        found = import_file(path, keep_picture=True)
    except LoadError:
        if path.suffix.lower().endswith("vtt"):
            raise
        return None
    if found.scenario is None:
        return None
    data, remarks = found.scenario
    scene = from_data(load_game(found.game), data["title"], data, path)
    return Origin(scene, path, remarks=[each.message for each in remarks])


def loss_notice(lost: Sequence[str]) -> str:
    return _("Left out, since a scenario cannot hold it: {things}.").format(things="; ".join(lost))


def _as_draft(scene: Scene) -> Scene:
    return evolve(scene, state=editor_of(load_game(scene.game)).as_draft(scene.state), summary="", visit=1)


def _from_play(scene: Scene, path: Path) -> Origin:
    """Return a scene of a campaign as its scenario would open, so that the draft shows only what will be saved."""
    editor_of(load_game(scene.game))
    try:
        reopened = read_back(scene)
    except LoadError:  # the faults are told at the first save, and can be mended in the draft
        return Origin(_as_draft(scene), path)
    lost = losses(scene, reopened)
    return Origin(_as_draft(reopened), path, remarks=[loss_notice(lost)] if lost else [])


def from_file(path: Path) -> Origin:
    """Read a scenario, a map or a campaign as the start of a draft.

    Only a scenario of the user's own is changed in place: not a shipped one, nor a campaign or its snapshot.
    """
    if is_campaign(path):
        journal = StoredJournal(path)
        journal.close()
        return _from_play(journal.campaign.scene, path)
    if path.suffix.lower() != ".toml" and (imported := _from_map(path)):
        return imported
    version = version_of(path) if path.is_file() else None
    campaign, is_scenario = read_before_begin(path)
    if not is_scenario:
        return _from_play(campaign.scene, path)
    is_own = not any(each.path.resolve() == path.resolve() for each in shipped())
    text = read_text(path) if version else ""
    return Origin(
        _as_draft(campaign.scene), path, is_own, campaign.dice.seed, text=text, version=version, notes=saved_notes(path)
    )


def _folder(game: str, source: Path | None, target: Path | None) -> Path:
    names = [game, *(each.resolve() if each else "" for each in (source, target))]
    digest = hashlib.sha256(b"\0".join(map(os.fsencode, names))).hexdigest()[:12]
    return data_folder() / "drafts" / f"{game}-{digest}"


def _draft_folder(origin: Origin, target: Path | None) -> Path:
    """Return where a draft is kept. A file's own draft is found whether or not that file is there at present."""
    usual = _folder(origin.scene.game, origin.path, target)
    if target is None or not (origin.path is None or _same(target, origin.path)) or is_campaign(usual):
        return usual
    others = (_folder(game.name, source, target) for game in all_games()[0] for source in (target, None))
    return next(filter(is_campaign, others), usual)


class Draft:
    """A scenario being edited. The same source and target give the same draft, until it is saved and left."""

    def __init__(self, origin: Origin, target: Path | None) -> None:
        """Begin a draft, or go on with one that has unsaved work. Raises LoadError or OSError."""
        self._must_write = target is not None and not (origin.in_place and _same(target, origin.path))
        target = target or (origin.path if origin.in_place else None)
        if target and target.exists() and not target.is_file():
            raise LoadError(target, _("The scenario can be saved only as a file."))
        self.folder = _draft_folder(origin, target)
        self.closing_messages: list[str] = []
        """What `finish` has to tell, besides where the scenario is."""
        if origin.in_place and not self._must_write:
            version = origin.version
        else:
            version = version_of(target) if target else ABSENT
        record = FileRecord(os.fspath(target) if target else None, version, origin.text)
        if not (is_campaign(self.folder) and self._resume(origin, record)):
            self._begin(origin, record)
        self._first_notebook = self.journal.position(0).notebook
        self.dispatcher = DraftDispatcher(DraftTable(self.journal, FileReader), report_crash)

    def _begin(self, origin: Origin, record: FileRecord) -> None:
        id, self._first = scene_id(origin.scene.title), origin.scene
        campaign = Campaign(origin.scene.title, id, {id: origin.scene}, Dice(secrets.randbits(62)))
        campaign, _warnings = update_records(evolve(campaign, notebook=draft_notebook(id, origin.notes)))
        self.journal = FileJournal(self.folder, (opening_entry(campaign), campaign))
        self.file = ScenarioFile(record, origin.seed, self.folder / "file.json")
        self.file.write_record()
        self.notices = list(origin.remarks)
        if self._must_write and record.version and self.file.path:
            message = _("{file} is there already. Saving replaces it, and keeps a copy.")
            self.notices.append(message.format(file=self.file.path.name))
        elif origin.in_place and not self._must_write:
            self.file.saved = origin.scene

    def _resume(self, origin: Origin, fresh: FileRecord) -> bool:
        """Open the draft that was left. Return False, having removed it, if it holds nothing that a file lacks."""
        try:
            os.close(lock(self.folder))
        except LoadError:
            message = _("This scenario is open in another editor. Leave that one first, or save elsewhere with -o.")
            raise LoadError(fresh.path or origin.path or "", message) from None
        self.journal = FileJournal(self.folder)
        first = self.journal.position(0)
        self._first = first.scene
        if self.journal.campaign.current != first.current and first.current in self.journal.campaign.scenes:
            back = evolve(self.journal.campaign, current=first.current)
            Table(self.journal, FileReader).record(Submission(GM, f"scene go {first.current}"), back, ())
        record = FileRecord.read(self.folder / "file.json") or self._record_of_an_old_draft(origin, fresh)
        self.file = ScenarioFile(record, origin.seed, self.folder / "file.json")
        scene, conflict = self.journal.campaign.scene, self.file.conflict()
        is_saved = self.file.last_wrote(scene) if self.file.has_written else scene == self._first
        is_saved = is_saved and self.journal.campaign.notebook == first.notebook
        if is_saved and (conflict or not self.file.has_written) and len(self.journal.campaign.scenes) == 1:
            self.journal.close()
            shutil.rmtree(self.folder)
            return False
        self.file.saved = scene if is_saved and not conflict else None
        self.notices = [conflict.words] if conflict else []
        self.notices += [_("This draft was left unfinished, and goes on from its last stroke."), *self.journal.warnings]
        if conflict:
            self.notices.append(_("Saving keeps both."))
        return True

    def _record_of_an_old_draft(self, origin: Origin, fresh: FileRecord) -> FileRecord:
        """Rebuild the record of an old draft, which has at most a note of where it was saved."""
        if (noted := self.folder / "target").is_file():
            return FileRecord(os.fsdecode(noted.read_bytes()), None, origin.text, saved="?")
        is_unchanged = fresh.version == "" or (origin.in_place and origin.scene == self._first)
        return fresh if is_unchanged else fresh._replace(version=None)

    def finish(self) -> Path | None:
        """Save what is unsaved, once the journal is closed, and return the file if there is one.

        If that file has changed, the draft is saved beside it. Raises LoadError, and then the draft is kept.
        """
        campaign, file = self.journal.campaign, self.file
        scene = campaign.scene
        wanted = (
            self._must_write or file.has_written or scene != self._first or campaign.notebook != self._first_notebook
        )
        if wanted and not file.holds(scene):
            try:
                file.save(scene)
            except Conflict as conflict:
                file.save(scene, beside(conflict.path))
                self.closing_messages.append(f"{conflict.words} {_('The draft is saved under another name.')}")
            if lost := losses(scene):
                self.closing_messages.append(loss_notice(lost))
        if wanted:
            file.save_notes(campaign)
        for other in (each for each in campaign.scenes.values() if each is not scene):
            with contextlib.suppress(LoadError):  # its game has no editor, so nothing was drawn in it
                message = _("The draft's other scene is in {file}.")
                self.closing_messages.append(message.format(file=ScenarioFile().save(other)))
        shutil.rmtree(self.folder, ignore_errors=True)
        return file.path if wanted else None


def _same(path: Path, other: Path | None) -> bool:
    return other is not None and path.resolve() == other.resolve()
