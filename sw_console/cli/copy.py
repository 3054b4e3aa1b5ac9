"""`copy`: a new campaign from another."""

import argparse
import os
from pathlib import Path

from sw_console.core.errors import Unusable
from sw_console.core.words import _
from sw_console.store import saves
from sw_console.store.copying import copied_words, copy_campaign, copy_folder


def _target(name: str | None, folder: Path) -> Path:
    if name is None:
        return copy_folder(folder)
    if not name.strip():
        raise Unusable("copy", _("Give the copy a name."))
    return saves.saves_folder() / name if saves.is_bare_name(name) else Path(os.path.expanduser(name))  # noqa: PTH111


def main(flags: argparse.Namespace) -> int:
    folder = saves.find(flags.source, scenarios=False)
    target = _target(flags.target, folder)
    print(copied_words(target, copy_campaign(folder, target, flags.at)))
    return 0
