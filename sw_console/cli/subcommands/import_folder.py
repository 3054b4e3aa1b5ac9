"""`import FOLDER`: every file under a folder, with a summary of what was read, guessed and refused."""

import argparse
import json
import os
import sys
from itertools import count
from pathlib import Path
from typing import Any

from attrs import define, field

from sw_console.cli.subcommands.import_output import (
    add_to_campaign,
    as_data,
    as_toml,
    named_remarks,
    remark_lines,
    save_scenario,
    save_templates,
    scenario_name,
    write_file,
)
from sw_console.engine.errors import LoadError
from sw_console.engine.scenarios.importer_api import Remark, Template
from sw_console.i18n.text import clean, quoted
from sw_console.i18n.translate import _
from sw_console.store import library
from sw_console.store.import_files import Imported, import_file, import_picture, is_picture
from sw_console.store.unknown_files import what_works
from sw_console.tui.importing.progress import with_progress

MOST_FILES = 5_000
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")


@define
class _Outcome:
    path: Path
    found: Imported | None = None
    refusal: str = ""
    scenario_name: str = ""
    """The name that its map was saved under."""

    @property
    def remarks(self) -> list[Remark]:
        return [remark for _name, remark in named_remarks(self.found)] if self.found else []


@define
class _Batch:
    """Reads and saves the files of one folder, and keeps their templates' names apart."""

    flags: argparse.Namespace
    templates: dict[str, Template] = field(factory=dict)
    _libraries: dict[str, library.Contents] = field(factory=dict)

    def _library(self, game: str) -> library.Contents:
        if game not in self._libraries:
            self._libraries[game] = library.Contents(game)
        return self._libraries[game]

    def _with_own_names(self, found: Imported) -> Imported:
        """Number each template whose name another file's has. One that was imported before keeps its name."""
        named, own = dict[str, Template](), self._library(found.game)
        for template in found.templates:
            for number in count(1):
                each = template._replace(name=template.name if number == 1 else f"{template.name}-{number}")
                other = named.get(each.name) or self.templates.get(each.name)
                following = template._replace(name=f"{template.name}-{number + 1}")
                is_same = other is not None and (other.data, other.entry) == (each.data, each.entry)
                if is_same or (other is None and not (own.clashes(each) and own.has(following))):
                    named[each.name] = each
                    break
        return found._replace(templates=list(named.values()))

    def _save(self, outcome: _Outcome, found: Imported) -> None:
        flags = self.flags
        if (flags.library or flags.campaign) and not flags.force and any(each.unread for each in outcome.remarks):
            raise LoadError("", _("Not saved, as some lines were not understood. --force keeps them as notes."))
        if found.scenario and flags.library:
            outcome.scenario_name = scenario_name(str(outcome.path.relative_to(flags.file).with_suffix("")))
            save_scenario(found, outcome.scenario_name, flags.force)
        elif found.scenario and flags.campaign:
            raise LoadError("", _('A map is a scenario. Save it with --library, and open it with "scene NAME".'))
        elif flags.library:
            own = self._library(found.game)
            if not flags.force and (clash := next(filter(own.clashes, found.templates), None)):
                message = _("Your library has another {name}. --force replaces it, or import this file with a --name.")
                raise LoadError("", message.format(name=quoted(clash.name)))
            save_templates(found._replace(templates=[each for each in found.templates if not own.has(each)]))
        self.templates |= {each.name: each for each in found.templates}

    def take(self, path: Path) -> _Outcome:
        """Read one file and save it as asked. A file that fails changes nothing."""
        outcome, flags = _Outcome(path), self.flags
        try:
            if is_picture(path):
                from sw_console.store.picture_import import Grid

                grid = Grid(*flags.grid) if flags.grid else None
                found = import_picture(path, grid, flags.square, keep_picture=flags.library)
            else:
                found = self._with_own_names(import_file(path, flags.square, keep_picture=flags.library))
            outcome.found = found
            self._save(outcome, found)
        except (LoadError, OSError) as error:
            outcome.refusal = " ".join(str(error).replace(f"{path}: ", "").split())
        return outcome


def _is_hidden(name: str) -> bool:
    """Return whether a file is one that a file manager hides. Office's lock on an open workbook starts with `~$`."""
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM_FILES


def _files_under(folder: Path) -> list[Path]:
    """Return the files in a folder and those under it, but for hidden ones. Raises LoadError."""
    files = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [each for each in folders if not _is_hidden(each)]
        files += [path for each in names if not _is_hidden(each) and (path := Path(parent, each)).is_file()]
        if len(files) > MOST_FILES:
            raise LoadError(folder, _("A folder can have {most} files at most.").format(most=MOST_FILES))
    if not files:
        raise LoadError(folder, _("It is empty."))
    return sorted(files)


def _outcome_lines(outcome: _Outcome, folder: Path) -> list[str]:
    """Return a file's line of the summary, and its remarks under that."""
    if outcome.refusal or not outcome.found:
        what = outcome.refusal.removesuffix(what_works()).strip()
    elif outcome.scenario_name:
        what = _("a map, saved as {name}").format(name=outcome.scenario_name)
    else:
        what = ", ".join(template.name for template in outcome.found.templates) or _("a map")
    is_faulty = outcome.refusal or any(remark.unread for remark in outcome.remarks)
    mark = "!" if is_faulty else "~" if outcome.remarks else " "
    remarks = remark_lines(outcome.found) if outcome.found else []
    return [f"{mark} {outcome.path.relative_to(folder)}: {what}", *(f"      {each}" for each in remarks)]


def _summary(outcomes: list[_Outcome], folder: Path) -> list[str]:
    lines = [line for each in outcomes for line in _outcome_lines(each, folder)]
    if any(each.refusal.endswith(what_works()) for each in outcomes):
        lines.append(what_works())
    read = [each for each in outcomes if not each.refusal]
    totals = _("Files read: {read}. Refused: {refused}. With guesses: {guessed}. With lines not understood: {unread}.")
    guessed = sum(any(not remark.unread for remark in each.remarks) for each in outcomes)
    unread = sum(any(remark.unread for remark in each.remarks) for each in outcomes)
    return [
        *map(clean, lines),
        totals.format(read=len(read), guessed=guessed, unread=unread, refused=len(outcomes) - len(read)),
    ]


def _as_data(outcome: _Outcome) -> dict[str, Any]:
    return {"file": str(outcome.path), "refused": outcome.refusal or None} | (
        as_data(outcome.found) if outcome.found else {}
    )


def import_folder(flags: argparse.Namespace) -> int:
    """Import every file of a folder, and return 1 if any was refused. Raises LoadError."""
    if flags.name or flags.picture:
        raise LoadError("--name" if flags.name else "--picture", _("It goes with one file, and not with a folder."))
    folder, batch = Path(flags.file), _Batch(flags)
    outcomes = [batch.take(path) for path in with_progress(_files_under(folder))]
    first = next((each.found for each in outcomes if each.found and each.found.templates and not each.refusal), None)
    whole = first._replace(templates=list(batch.templates.values())) if first else None
    if whole and flags.campaign:
        add_to_campaign(whole, flags.campaign)
    lines = _summary(outcomes, folder)
    data = json.dumps({"files": [_as_data(each) for each in outcomes]}) + "\n" if flags.json else ""
    if flags.output and (text := data or (as_toml(whole) if whole else "")):
        lines.append(write_file(Path(flags.output).expanduser(), text, flags.force))
    elif data:
        print(data, end="")
    elif not (flags.library or flags.campaign):
        lines.append(_("Nothing was saved. Add --library or --campaign to keep them."))
    print("\n".join(lines), file=sys.stderr if flags.json and not flags.output else sys.stdout)
    return int(any(each.refusal for each in outcomes))
