"""The user's own library of templates, which every campaign can draw on. It is a folder of TOML files for each game."""

import contextlib
from functools import lru_cache
from pathlib import Path
from typing import Any

from sw_console.engine.errors import Fault, LoadError
from sw_console.engine.scenarios.importer_api import CompendiumEntry, Template
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.store.files.text import read_text, read_toml
from sw_console.store.scenarios.scenario_paths import data_folder

_ENTRIES = "compendium"
"""The table of a file that holds entries for a game's compendium."""


def library_folder(game: str) -> Path:
    return data_folder() / "library" / game


@lru_cache(maxsize=4096)
def _templates_in(path: Path, version: tuple[int, ...]) -> dict[str, Any]:
    """Return a file's templates. Completion asks at every key, so it is read again only for a new `version`."""
    data = read_toml(path)
    found = data.get("templates", {} if _ENTRIES in data else None)
    if not (isinstance(found, dict) and all(isinstance(each, dict) for each in found.values())):
        raise LoadError(path, Fault("templates", _("A file of the library holds [templates.NAME] tables.")))
    return {clean(name): data for name, data in found.items()}


def _files(game: str) -> tuple[dict[Path, dict[str, Any]], list[str]]:
    """Return the templates of each readable file, and the error of each broken one."""
    files, broken = {}, []
    for path in sorted(library_folder(game).glob("*.toml")):
        with contextlib.suppress(OSError):  # it was removed meanwhile
            try:
                about = path.stat()
                files[path] = _templates_in(path, (about.st_ino, about.st_mtime_ns, about.st_size))
            except LoadError as error:
                broken.append(str(error))
    return files, broken


def own_templates(game: str) -> dict[str, Any]:
    """Return the user's templates by name, skipping broken files. Of two with one name, NAME.toml's wins."""
    found: dict[str, Any] = {}
    for path, templates in _files(game)[0].items():
        found |= {name: data for name, data in templates.items() if name not in found or name == path.stem}
    return found


@lru_cache(maxsize=4096)
def _entries_in(path: Path, version: tuple[int, ...]) -> Any:
    """Return a file's entries, or None. Every scene asks, so a file that cannot have any is not parsed."""
    return read_toml(path).get(_ENTRIES) if _ENTRIES in read_text(path) else None


def own_entries(game: str) -> tuple[dict[str, Any], list[str]]:
    """Return the entries for a game's compendium by the name of their file, and the error of each broken file."""
    files, broken = {}, []
    for path in sorted(library_folder(game).glob("*.toml")):
        with contextlib.suppress(OSError):  # it was removed meanwhile
            try:
                about = path.stat()
                if (entries := _entries_in(path, (about.st_ino, about.st_mtime_ns, about.st_size))) is not None:
                    files[path.name] = entries
            except LoadError as error:
                broken.append(str(error))
    return files, broken


def broken_files(game: str) -> list[str]:
    """Return the error of each file that `own_templates` skips."""
    return _files(game)[1]


class Contents:
    """What the library holds at one moment, to compare imported templates with."""

    def __init__(self, game: str) -> None:
        self._data = {("", name): data for name, data in own_templates(game).items()}
        for file in own_entries(game)[0].values():
            kinds = file if isinstance(file, dict) else {}
            self._data |= {(kind, name): data for kind in kinds for name, data in _table(kinds, kind).items()}

    def _pairs(self, template: Template) -> list[tuple[Any, dict[str, Any]]]:
        """Return the template's data and its entry's, each after what the library has under that name."""
        parts = [("", template.data), *([template.entry] if template.entry else [])]
        return [(self._data.get((kind, template.name)), data) for kind, data in parts if data]

    def has(self, template: Template) -> bool:
        """Return whether the library has this very template."""
        return all(old == new for old, new in self._pairs(template))

    def clashes(self, template: Template) -> bool:
        """Return whether the library has something else under the template's name."""
        return any(old not in (None, new) for old, new in self._pairs(template))


def save_template(game: str, name: str, template: dict[str, Any], entry: CompendiumEntry | None = None) -> Path:
    """Write a template, an entry of the compendium or both, in place of any of that name. Raises LoadError."""
    from sw_console.store.files.disk import replace_file
    from sw_console.store.files.toml_writing import readable_toml

    path = library_folder(game) / f"{name}.toml"
    try:
        data = {"game": game} | (read_toml(path) if path.exists() else {})
        path.parent.mkdir(parents=True, exist_ok=True)
        if template:
            data["templates"] = _table(data, "templates") | {name: template}
        if entry:
            kinds = _table(data, _ENTRIES)
            data[_ENTRIES] = kinds | {entry.kind: _table(kinds, entry.kind) | {name: entry.data}}
        replace_file(path, readable_toml(data).encode())
    except OSError as error:
        raise LoadError(path, _("It cannot be written: {cause}.").format(cause=error.strerror)) from None
    return path


def _table(data: dict[str, Any], key: str) -> dict[str, Any]:
    found = data.get(key)
    return found if isinstance(found, dict) else {}
