"""What the subcommands share about a campaign that has a host."""

import contextlib
import os
import shlex
from pathlib import Path

from sw_console.engine.errors import LoadError
from sw_console.engine.state import Campaign
from sw_console.i18n.translate import _
from sw_console.net.socket_address import is_hosted
from sw_console.store.campaigns import saves_folder
from sw_console.store.journal.disk_journal import StoredJournal
from sw_console.tui.launcher.choices import Start


def hosted_folder(start: Start) -> Path | None:
    """Return the campaign that the flags name, if another process is serving it. Raises LoadError."""
    folder = start.source if saves_folder.is_campaign(start.source) else start.save
    if folder is None or not is_hosted(folder):
        return None
    if start.bots is not None or start.options or start.levels:
        raise LoadError(folder, _('This campaign is being hosted. Change it with the commands "bots" and "option".'))
    if start.seed is not None and start.seed != read_campaign(folder).dice.seed:
        raise LoadError(folder, _("This campaign has begun with another seed, and keeps it."))
    return folder


def require_served(folder: Path) -> str:
    """Return the address at which a campaign's host serves browsers. Raises LoadError if it does not."""
    from sw_console.net.links import served_address

    if (address := served_address(folder)) is None:
        message = _("No host serves this campaign to browsers. Start it with --web PORT, or press I in its console.")
        raise LoadError(folder, message)
    return address


def read_campaign(folder: Path) -> Campaign:
    """Return a saved campaign's present position, without locking it."""
    with contextlib.closing(StoredJournal(folder)) as journal:
        return journal.campaign


def typed_name(folder: Path) -> str:
    """Return a campaign's name as it is typed after a subcommand, quoted for a shell."""
    return shlex.quote(folder.name if folder.parent == saves_folder.saves_folder() else str(folder))


def process_origin() -> str:
    """Return the value that tells a host which connections are this process's."""
    return f"{os.getpid()}"
