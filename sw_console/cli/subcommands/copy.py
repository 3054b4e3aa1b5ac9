"""`copy`: a new campaign from another."""

import argparse
import os
from pathlib import Path

from sw_console.engine.errors import LoadError
from sw_console.i18n.translate import _
from sw_console.store.campaigns import saves_folder
from sw_console.store.campaigns.copying import copied_message, copy_campaign, copy_folder


def _target(name: str | None, folder: Path) -> Path:
    if name is None:
        return copy_folder(folder)
    if not name.strip():
        raise LoadError("copy", _("Give the copy a name."))
    return saves_folder.saves_folder() / name if saves_folder.is_bare_name(name) else Path(os.path.expanduser(name))  # noqa: PTH111


def main(flags: argparse.Namespace) -> int:
    folder = saves_folder.find(flags.source, scenarios=False)
    target = _target(flags.target, folder)
    print(copied_message(target, copy_campaign(folder, target, flags.at)))
    return 0
