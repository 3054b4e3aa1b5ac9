"""The progress bar of a folder's import."""

import sys
from collections.abc import Iterable
from pathlib import Path

from rich.console import Console
from rich.progress import track

from sw_console.i18n.translate import _


def with_progress(files: list[Path]) -> Iterable[Path]:
    """Yield the files, under a bar on standard error if that is a terminal."""
    return track(files, _("Importing"), console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
