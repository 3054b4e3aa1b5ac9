"""A scenario's file, which is written only if it reads back, and never over a change that was made elsewhere."""

import contextlib
import hashlib
import json
import os
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from sw_console.engine.errors import Fault, LoadError
from sw_console.engine.state import Campaign, Scene, scene_id
from sw_console.i18n.translate import _
from sw_console.store.adventures.paths import notes_path
from sw_console.store.files.disk import replace_file, unused_path
from sw_console.store.scenarios.scenario_paths import data_folder, own_scenarios, scenario_files
from sw_console.store.scenarios.scenario_text import in_layout_of, read_back, scenario_data, scenario_text

ABSENT = ""
"""The version of a file that is not there."""


class Conflict(LoadError):
    """The file is not as the editor last saw it, so saving would lose somebody's work."""

    def __init__(self, path: Path, words: str) -> None:
        super().__init__(path, words)
        self.path, self.words = path, words


def own_path(name: str) -> Path:
    """Return the path of the user's own scenario of this name."""
    return own_scenarios() / f"{scene_id(name.removesuffix('.toml'))}.toml"


def free_name(title: str) -> str:
    """Return a name that no scenario has, shipped or the user's own."""
    return scene_id(title, scenario_files())


def beside(path: Path) -> Path:
    """Return a free name in the same folder, for a draft that cannot be saved as `path`."""
    return unused_path(path.parent, path.stem.replace("{}", "") + "-draft-{}.toml")


def replaced_folder() -> Path:
    """Return the folder for copies of the files that saving has replaced."""
    return data_folder() / "replaced"


def fault_words(faults: Iterable[Fault]) -> str:
    """Return the first few of a scenario's faults, on one line."""
    return " ".join(": ".join(filter(None, fault)) for fault in list(faults)[:3])


def version_of(path: Path) -> str:
    """Return a digest of a file's bytes, or ABSENT. Raises OSError if it is there but cannot be read."""
    try:
        return hashlib.sha256(path.read_bytes()).hexdigest()
    except (FileNotFoundError, NotADirectoryError):
        return ABSENT


def _fingerprint(scene: Scene) -> str:
    return hashlib.sha256(json.dumps(scenario_data(scene), sort_keys=True).encode()).hexdigest()


class FileRecord(NamedTuple):
    """What the editor knows of its file. A draft keeps it, so as to know the same in a later run."""

    path: str | None = None
    version: str | None = ABSENT
    """The digest of the file as it was last read or written. None if that is not known."""
    model: str = ""
    """The text whose comments and layout the next save keeps."""
    saved: str = ""
    """A digest of the scene that was last written, if any was."""

    @classmethod
    def read(cls, path: Path) -> "FileRecord | None":
        with contextlib.suppress(OSError, ValueError, TypeError):
            return cls(**json.loads(path.read_bytes()))
        return None


class ScenarioFile:
    """Where a scene is saved. With no path yet, it takes a free name among the user's own scenarios."""

    def __init__(
        self, record: FileRecord | None = None, seed: int | None = None, record_file: Path | None = None
    ) -> None:
        self._record, self._seed, self._record_file = record or FileRecord(), seed, record_file
        self.saved: Scene | None = None
        self.kept: list[Path] = []
        """Copies of the files that it has replaced."""
        self.lost_layout = False
        """The last save could not keep the file's comments and layout."""
        self._written: dict[Path, str] = {}

    @property
    def path(self) -> Path | None:
        return Path(self._record.path) if self._record.path else None

    @property
    def has_written(self) -> bool:
        return bool(self._record.saved)

    def last_wrote(self, scene: Scene) -> bool:
        """Return whether the last save, in this run or an earlier one, was of this scene."""
        return self.has_written and self._record.saved == _fingerprint(scene)

    def holds(self, scene: Scene) -> bool:
        """Return whether the file has this scene, and has not changed since."""
        with contextlib.suppress(OSError):
            return self.saved == scene and self.conflict() is None
        return False

    def write_record(self) -> None:
        if self._record_file:
            path = os.fspath(self.path.absolute()) if self.path else None
            replace_file(self._record_file, json.dumps(self._record._replace(path=path)._asdict()).encode())

    def conflict(self, path: Path | None = None) -> Conflict | None:
        """Return why saving at a path, or at its own, would lose what is there. Raises OSError."""
        if (path := path or self.path) is None:
            return None
        is_own = self.path is not None and path.resolve() == self.path.resolve()
        expected, found = self._record.version if is_own else ABSENT, version_of(path)
        if found == expected:
            return None
        if not is_own:
            words = _("{file} is there already.")
        elif found == ABSENT:
            words = _("{file} has been moved or deleted since the editor read it.")
        elif expected == ABSENT:
            words = _("{file} has been made by something else since the editor began.")
        else:
            words = _("{file} has changed since the editor read it.")
        return Conflict(path, words.format(file=path.name))

    def save(self, scene: Scene, path: Path | None = None, *, replace: bool = False) -> Path:
        """Write a scene, and return its path.

        Raises LoadError, or Conflict unless told to `replace`, and then the file is as it was.
        """
        path, model = path or self.path or own_path(free_name(scene.title)), self._record.model
        try:
            if (text := in_layout_of(model, scene, path, self._seed) if model else None) is None:
                read_back(scene)
            self.lost_layout, text = bool(model and text is None), text or scenario_text(scene, self._seed)
            if not replace and (conflict := self.conflict(path)):
                raise conflict
            version = self._replace(path.resolve(), text)
            self._record, self.saved = FileRecord(os.fspath(path), version, text, _fingerprint(scene)), scene
            self.write_record()
        except Conflict:
            raise
        except LoadError as error:
            raise LoadError(path, *error.faults) from None
        except OSError as error:
            raise LoadError(path, f"{_(error.strerror or str(error))}.") from None
        return path

    def save_notes(self, view: Campaign) -> None:
        """Write the scene's page and handouts beside the scenario, if it has any. Raises LoadError."""
        from sw_console.store.adventures.writing import scene_notes  # the first screen does not need it

        if self.path and (text := scene_notes(view, self.path)):
            try:
                self._replace(notes_path(self.path).resolve(), text)
            except OSError as error:
                raise LoadError(notes_path(self.path), f"{_(error.strerror or str(error))}.") from None

    def _replace(self, path: Path, text: str) -> str:
        """Write a text with the file's own line ends and permissions, and return its version.

        Whatever this editor did not write there is copied first.
        """
        old = path.read_bytes() if path.exists() else None
        data = text.replace("\n", "\r\n" if old and b"\r\n" in old else "\n").encode()
        if old not in (None, data) and version_of(path) != self._written.get(path):
            replaced_folder().mkdir(parents=True, exist_ok=True)
            copy = unused_path(replaced_folder(), path.stem.replace("{}", "") + "-{}" + path.suffix)
            shutil.copy2(path, copy)
            self.kept.append(copy)
        mode = None if old is None else path.stat().st_mode
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, data)
        self._written[path] = hashlib.sha256(data).hexdigest()
        if mode is not None:
            path.chmod(mode)
        return self._written[path]
