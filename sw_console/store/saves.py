"""Where campaigns are kept, and what a name on the command line means."""

import contextlib
import os
from pathlib import Path

from sw_console.core.errors import Unusable
from sw_console.core.launch import SavedCampaign
from sw_console.core.plugins import load_game
from sw_console.core.words import _, clean, suggestion
from sw_console.store.disk import unused
from sw_console.store.journal import JOURNAL, StoredJournal
from sw_console.store.shelf import data_folder, scenario_file, scenario_files

ARCHIVE = "archived"


def saves_folder() -> Path:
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
    """The last played comes first. With `archived`, those in the archive are among them."""
    places = saves_folder(), *[saves_folder() / ARCHIVE] * archived
    journals = [journal for place in places for journal in place.glob(f"*/{JOURNAL}") if journal.is_file()]
    return [journal.parent for journal in sorted(journals, key=lambda path: -path.stat().st_mtime)]


def _saved(folder: Path) -> SavedCampaign:
    saved = SavedCampaign(
        clean(folder.name), folder, archived=is_archived(folder), example=(folder / "EXAMPLE").exists()
    )
    try:
        with contextlib.closing(StoredJournal(folder)) as journal:
            saved = saved._replace(session=journal.sitting().number)
    except (Unusable, OSError) as error:
        return saved._replace(problem=clean(str(error)))
    campaign = journal.campaign
    status = load_game(campaign.scene.game).status(campaign.scene.state)
    over = status.over and len(campaign.scenes) == 1  # with scenes, there is always another to come
    return saved._replace(
        title=campaign.title, game=campaign.scene.game, round=status.round, over=over, played=journal.saved_at
    )


def campaigns(*, archived: bool = False) -> list[SavedCampaign]:
    return [_saved(folder) for folder in campaign_folders(archived=archived)]


def new_folder(scenario: Path) -> Path:
    """`dogfight-1`, `dogfight-2` and so on, so that a campaign never takes a scenario's name."""
    return unused(saves_folder(), f"{scenario.stem}-{{}}")


def find(name: str, *, scenarios: bool = True) -> Path:
    """A campaign's folder or a scenario's file. A path wins over a name, and a campaign over a shipped scenario."""
    path = Path(name)
    if name and is_campaign(path):
        return path
    if scenarios and os.path.exists(path) and not path.is_dir():  # noqa: PTH110
        return path
    if name and is_campaign(saves_folder() / name):
        return saves_folder() / name
    if scenarios and (found := scenario_file(name)):
        return found
    known = scenario_files() if scenarios else {}
    if os.path.isdir(path):  # noqa: PTH112
        raise Unusable(name, _("This folder is not a campaign: it has no {file}.").format(file=JOURNAL))
    complaint = _("There is no such scenario, file or campaign.") if scenarios else _("There is no such campaign.")
    raise Unusable(name, f"{complaint} {suggestion(path.stem, [*known, *(each.name for each in campaign_folders())])}")
