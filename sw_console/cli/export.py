"""`export`: a recap or a recording, as one seat knew it."""

import argparse
import contextlib
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from sw_console.cli import complain
from sw_console.cli.flags.records import FORMATS
from sw_console.core.errors import Unusable
from sw_console.core.words import _
from sw_console.record.reel import Reel
from sw_console.record.story import Telling
from sw_console.store import saves
from sw_console.store.lines import JOURNAL
from sw_console.store.snapshot import SNAPSHOT

_SUFFIXES = {"htm": "html", **{each: each for each in FORMATS}}


@contextlib.contextmanager
def _output(path: Path | None) -> Iterator[BinaryIO]:
    """A file is replaced only by a whole export."""
    if path is None:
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
            with draft.open("wb") as file:
                yield file
            draft.replace(path)
        except OSError as error:
            raise Unusable(path, f"{error.strerror}.") from None
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()


def _write(format: str, telling: Telling, size: tuple[int, int], write: Callable[[str], object]) -> None:
    if format == "cast":
        from sw_console.record.cast import record

        record(telling, size, write)
        return
    from sw_console.record.markdown import markdown
    from sw_console.record.page import page

    for part in page(telling) if format == "html" else markdown(telling):
        write(part)


def main(flags: argparse.Namespace) -> int:
    path = Path(flags.output).expanduser() if flags.output not in (None, "-") else None
    format = flags.format or _SUFFIXES.get(path.suffix[1:].lower() if path else "", "md")
    with contextlib.closing(Reel(saves.find(flags.source, scenarios=False))) as reel:
        for warning in reel.journal.warnings:
            complain(warning)
        telling = Telling(reel, *reel.seat(flags.seat), reel.session(flags.session))
        with _output(path) as file:
            _write(format, telling, flags.size, lambda text: file.write(text.encode(errors="replace")))
    return 0
