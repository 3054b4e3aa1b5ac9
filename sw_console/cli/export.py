"""`export`: a recap or a recording, as one seat knew it."""

import argparse
import contextlib
import os
import stat
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO

from sw_console.cli import complain
from sw_console.cli.flags.records import FORMATS
from sw_console.core.errors import Unusable
from sw_console.core.event import TABLE
from sw_console.core.words import _
from sw_console.present.presenter import Frontend, Presenter
from sw_console.record.reel import Reel
from sw_console.record.story import Telling
from sw_console.store import saves
from sw_console.store.disk import PRIVATE
from sw_console.store.lines import JOURNAL
from sw_console.store.snapshot import SNAPSHOT

_SUFFIXES = {"htm": "html", **{each: each for each in FORMATS}}
_SHARED = 0o666
"""Less the umask, as for any new file."""


@contextlib.contextmanager
def _output(path: Path | None, *, private: bool) -> Iterator[BinaryIO]:
    """Open where the export goes. A file is replaced only by a whole export, and a private one is its owner's alone."""
    if path is None:
        with contextlib.suppress(OSError):  # it may be another user's file, or have no descriptor
            if private and stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode):
                os.fchmod(sys.stdout.fileno(), PRIVATE)
        yield sys.stdout.buffer
    elif path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
    else:
        path = path.resolve()
        if path.name in (JOURNAL, SNAPSHOT) and saves.is_campaign(path.parent):
            raise Unusable(path, _("That file is a campaign's own. Choose another name."))
        draft = path.with_name(f".{path.name}.new")
        try:
            draft.unlink(missing_ok=True)  # one that was left behind has a mode of its own
            with open(draft, "xb", opener=partial(os.open, mode=PRIVATE if private else _SHARED)) as file:
                yield file
            draft.replace(path)
        except OSError as error:
            raise Unusable(path, f"{error.strerror}.") from None
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()


def _adapt_widgets(frontend: Frontend) -> Presenter | None:
    """Return a presenter of a game's own widgets. Only such a game's recap loads Textual."""
    from sw_console.ui.widget_presenter import adapt_widgets

    return adapt_widgets(frontend)


def _write(format: str, telling: Telling, flags: argparse.Namespace, write: Callable[[str], object]) -> None:
    if format == "cast":
        from sw_console.record.cast import record

        record(telling, flags.size, write)
        return
    from sw_console.record.markdown import markdown, markdown_messages
    from sw_console.record.page import page

    recap = page if format == "html" else markdown_messages if flags.split else markdown
    for part in recap(telling):
        write(part)


def main(flags: argparse.Namespace) -> int:
    path = Path(flags.output).expanduser() if flags.output not in (None, "-") else None
    format = flags.format or _SUFFIXES.get(path.suffix[1:].lower() if path else "", "md")
    if flags.split and format != "md":
        raise Unusable("--split", _("Only Markdown can be split into messages."))
    with contextlib.closing(Reel(saves.find(flags.source, scenarios=False))) as reel:
        for warning in reel.journal.warnings:
            complain(warning)
        telling = Telling(reel, *reel.seat(flags.seat), reel.session(flags.session), _adapt_widgets)
        with _output(path, private=telling.seat != TABLE) as file:
            _write(format, telling, flags, lambda text: file.write(text.encode(errors="replace")))
    return 0
