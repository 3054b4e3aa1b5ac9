"""What a list of campaigns says about each one."""

import contextlib
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from sw_console.engine.errors import LoadError
from sw_console.engine.plugins import load_game
from sw_console.i18n.text import clean
from sw_console.store.campaigns.saves_folder import campaign_folders, is_archived
from sw_console.store.journal.disk_journal import StoredJournal


class SavedCampaign(NamedTuple):
    name: str
    folder: Path
    title: str = ""
    game: str = ""
    round: int = 0
    over: bool = False
    played: datetime | None = None
    problem: str = ""
    """Why it cannot be opened."""
    session: int = 1
    archived: bool = False
    example: bool = False
    """It came with the program's source, so it is nobody's game to go on with."""
    in_rounds: bool = True


def _saved(folder: Path) -> SavedCampaign:
    saved = SavedCampaign(
        clean(folder.name), folder, archived=is_archived(folder), example=(folder / "EXAMPLE").exists()
    )
    try:
        with contextlib.closing(StoredJournal(folder)) as journal:
            saved = saved._replace(session=journal.last_session().number)
    except (LoadError, OSError) as error:
        return saved._replace(problem=clean(str(error)))
    campaign = journal.campaign
    game, state = load_game(campaign.scene.game), campaign.scene.state
    status, saved = game.status(state), saved._replace(in_rounds=game.is_in_rounds(state))
    over = status.over and len(campaign.scenes) == 1  # with scenes, there is always another to come
    return saved._replace(
        title=campaign.title, game=campaign.scene.game, round=status.round, over=over, played=journal.saved_at
    )


def saved_campaigns(*, archived: bool = False) -> list[SavedCampaign]:
    """Describe each campaign, the last played first. With `archived`, include those in the archive."""
    return [_saved(folder) for folder in campaign_folders(archived=archived)]
