"""Renaming, copying and archiving campaigns. None overwrites anything, or moves a campaign that is open."""

import os
from pathlib import Path

from sw_console.engine.errors import LoadError
from sw_console.i18n.text import clean, quoted
from sw_console.i18n.translate import _
from sw_console.store.campaigns.saves_folder import (
    ARCHIVE,
    is_archived,
    is_reserved,
    numbered,
    require_unreserved,
    saves_folder,
)
from sw_console.store.files.disk import lock, sync_folder

_LONGEST_NAME = 200
"""In bytes."""


def _vacant(parent: Path, name: str) -> Path:
    """Return the path for a campaign's new name. Raises LoadError if the name is unfit or taken."""
    if not name or name[0] in ".-" or "/" in name or name != clean(name) or len(name.encode()) > _LONGEST_NAME:
        raise LoadError("", _('A campaign needs a short name, with no "/", that does not begin with "." or "-".'))
    require_unreserved(name)
    if os.path.lexists(parent / name):
        raise LoadError("", _("The name {name} is taken. Choose another.").format(name=quoted(name)))
    return parent / name


def _move(folder: Path, to: Path) -> Path:
    held = lock(folder)
    try:
        to.parent.mkdir(exist_ok=True)
        folder.rename(to)
        sync_folder(to.parent)
    finally:
        os.close(held)
    return to


def rename(folder: Path, name: str) -> Path:
    """Rename a campaign, and return its new folder. Raises LoadError or OSError."""
    return folder if name == folder.name else _move(folder, _vacant(folder.parent, name))


def copy(folder: Path, name: str) -> Path:
    """Copy a whole campaign into the saves folder, and return the copy's folder. Raises LoadError or OSError."""
    from sw_console.store.campaigns.copying import copy_campaign

    copy_campaign(folder, to := _vacant(saves_folder(), name))
    return to


def archive(folder: Path) -> Path:
    """Move a campaign into the archive, or out if it is there, and return its new folder."""
    parent = saves_folder() if is_archived(folder) else saves_folder() / ARCHIVE
    taken = os.path.lexists(parent / folder.name) or (is_archived(folder) and is_reserved(folder.name))
    return _move(folder, numbered(parent, folder.name) if taken else parent / folder.name)
