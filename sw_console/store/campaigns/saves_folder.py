"""Where campaigns are kept, and what a name on the command line means."""

import itertools
import os
from pathlib import Path

from sw_console.engine.errors import LoadError
from sw_console.engine.party.arrival import BLANK
from sw_console.engine.state import scene_id
from sw_console.i18n.text import quoted, suggestion
from sw_console.i18n.translate import _
from sw_console.store.adventures.paths import adventure_name, adventure_path, known_adventures, shipped_adventures
from sw_console.store.files.disk import make_folder
from sw_console.store.journal.journal_file import JOURNAL
from sw_console.store.scenarios.scenario_paths import data_folder, own_scenarios, scenario_file, scenario_files

ARCHIVE = "archived"


def saves_folder() -> Path:
    """Return SW_CONSOLE_SAVES, else ./saves if it exists, else a folder in the user's data folder."""
    if chosen := os.environ.get("SW_CONSOLE_SAVES"):
        return Path(chosen).expanduser()
    if Path("saves").is_dir():
        return Path("saves")
    return data_folder() / "saves"


def is_campaign(folder: Path) -> bool:
    return os.path.isfile(folder / JOURNAL)  # noqa: PTH113 (pathlib raises for a name that is too long)


def is_archived(folder: Path) -> bool:
    return folder.parent == saves_folder() / ARCHIVE


def campaign_folders(*, archived: bool = False) -> list[Path]:
    """Return the campaigns' folders, the last played first. With `archived`, include those in the archive."""
    places = [saves_folder(), saves_folder() / ARCHIVE] if archived else [saves_folder()]
    journals = [journal for place in places for journal in place.glob(f"*/{JOURNAL}") if journal.is_file()]
    return [journal.parent for journal in sorted(journals, key=lambda path: -path.stat().st_mtime)]


def is_bare_name(text: str) -> bool:
    """Return whether a command line's word is a name, rather than a path such as `./friday`."""
    return os.sep not in text and text not in (os.curdir, os.pardir) and not text.startswith("~")


def is_reserved(name: str) -> bool:
    """Return whether a campaign of this name would hide a scenario or the archive. Some disks ignore letter case."""
    return name.lower() == ARCHIVE or name.lower() in scenario_files() or name.lower() in shipped_adventures()


def require_unreserved(name: str) -> None:
    """Raise LoadError if no campaign may have this name."""
    if name.lower() == ARCHIVE:
        raise LoadError("", _("The name {name} is taken by the archive. Choose another.").format(name=quoted(name)))
    if is_reserved(name):
        raise LoadError("", _("The name {name} is taken by a scenario. Choose another.").format(name=quoted(name)))


def require_fit_for_campaign(folder: Path) -> None:
    """Raise LoadError if a new campaign's folder is in the saves folder, under a name that it may not have."""
    if os.path.realpath(folder.parent) == os.path.realpath(saves_folder()):
        require_unreserved(folder.name)


def numbered(parent: Path, stem: str) -> Path:
    """Return the first of `stem-1`, `stem-2` and so on that is free, and hides no scenario."""
    folders = (parent / f"{stem}-{number}" for number in itertools.count(1))
    return next(folder for folder in folders if not os.path.lexists(folder) and not _is_own_scenario(folder.name))


def _is_own_scenario(name: str) -> bool:
    return any(path.stem.lower() == name.lower() for path in own_scenarios().glob("*.toml"))


def new_folder(scenario: Path, title: str = "") -> Path:
    """Return a free folder named for a campaign's title, or else `dogfight-1`, `dogfight-2` and so on.

    A campaign never takes a scenario's name.
    """
    if not title:
        return numbered(saves_folder(), adventure_name(scenario))
    name = scene_id(title)
    is_taken = name in (ARCHIVE, BLANK) or is_reserved(name) or os.path.lexists(saves_folder() / name)
    return numbered(saves_folder(), name) if is_taken else saves_folder() / name


def link(folder: Path) -> str:
    """Make a campaign that is kept elsewhere known in the saves folder, and return its name there. Raises OSError."""
    saves, target = saves_folder(), folder.resolve()
    make_folder(saves)
    known = (each for place in (saves, saves / ARCHIVE) for each in place.glob("*"))
    if found := next((each for each in known if os.path.realpath(each) == str(target)), None):
        return found.name
    path = saves / folder.name
    if path.is_symlink() and not is_campaign(path):  # its campaign has been deleted
        path.unlink()
    if os.path.lexists(path) or is_reserved(path.name):
        path = numbered(saves, folder.name)
    path.symlink_to(target, target_is_directory=True)
    return path.name


def find(name: str, *, scenarios: bool = True) -> Path:
    """Return a campaign's folder or a scenario's file. A path wins over a name, and a campaign over a scenario."""
    path = Path(name)
    if name and is_campaign(path):
        return path
    if scenarios and os.path.exists(path) and not path.is_dir():  # noqa: PTH110
        return path
    if name and is_campaign(saves_folder() / name):
        return saves_folder() / name
    if scenarios and (found := scenario_file(name)):
        return found
    if scenarios and (found := adventure_path(name)):
        return found
    if scenarios and name == BLANK and not path.is_dir():
        return path
    known = scenario_files() | known_adventures() if scenarios else {}
    if os.path.isdir(path):  # noqa: PTH112
        raise LoadError(name, _("This folder is not a campaign: it has no {file}.").format(file=JOURNAL))
    complaint = _("There is no such scenario, file or campaign.") if scenarios else _("There is no such campaign.")
    raise LoadError(name, f"{complaint} {suggestion(path.stem, [*known, *(each.name for each in campaign_folders())])}")
