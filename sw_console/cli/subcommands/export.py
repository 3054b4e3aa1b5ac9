"""`export`: a recap or a recording, as one seat knew it."""

import argparse
import contextlib
import os
import stat
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO, cast

from sw_console.cli import complain
from sw_console.cli.flags.records import FORMATS
from sw_console.cli.widget_adapter import adapt_widgets
from sw_console.engine.errors import LoadError, Refusal
from sw_console.engine.event import GM, TABLE
from sw_console.engine.journal import Journal
from sw_console.engine.plugins import load_game
from sw_console.export.recap import Recap
from sw_console.export.timeline import Timeline
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.store.campaigns import saves_folder
from sw_console.store.campaigns.snapshot import SNAPSHOT
from sw_console.store.files.disk import PRIVATE
from sw_console.store.journal.journal_file import JOURNAL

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
        if path.name in (JOURNAL, SNAPSHOT) and saves_folder.is_campaign(path.parent):
            raise LoadError(path, _("That file is a campaign's own. Choose another name."))
        draft = path.with_name(f".{path.name}.new")
        try:
            draft.unlink(missing_ok=True)  # one that was left behind has a mode of its own
            with open(draft, "xb", opener=partial(os.open, mode=PRIVATE if private else _SHARED)) as file:
                yield file
            draft.replace(path)
        except OSError as error:
            raise LoadError(path, f"{error.strerror}.") from None
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()


def _write(format: str, telling: Recap, flags: argparse.Namespace, write: Callable[[str], object]) -> None:
    if format == "cast":
        from sw_console.tui.replay.recording import record

        record(telling, flags.size, write)
        return
    from sw_console.export.html import page
    from sw_console.export.markdown import markdown, markdown_messages

    recap = page if format == "html" else markdown_messages if flags.split else markdown
    for part in recap(telling):
        write(part)


def _export_character(flags: argparse.Namespace, path: Path | None) -> int:
    from sw_console.export import character

    format = flags.format or (
        suffix if (suffix := path.suffix[1:].lower() if path else "") in character.FORMATS else "html"
    )
    if format not in character.FORMATS:
        raise LoadError("--format", _("A character is exported as html, toml or txt."))
    with contextlib.closing(Timeline(saves_folder.find(flags.source, scenarios=False))) as timeline:
        seat = timeline.seat(flags.seat)[0]
        try:
            text = character.character_text(timeline.journal.campaign, seat, flags.character, format)
        except Refusal as refusal:
            raise LoadError("--character", refusal.message) from None
    with _output(path, private=seat != TABLE) as file:
        file.write(text.encode(errors="replace"))
    return 0


def _export_template(flags: argparse.Namespace, path: Path | None) -> int:
    from sw_console.export.character import template_text

    try:
        text = template_text(flags.source)
    except ValueError as error:
        raise LoadError("--format txt", f"{error} {_('For a figure of a campaign, add --character.')}") from None
    with _output(path, private=False) as file:
        file.write(text.encode(errors="replace"))
    return 0


def _export_party(flags: argparse.Namespace, path: Path | None) -> int:
    from sw_console.export.character import party_csv

    with contextlib.closing(Timeline(saves_folder.find(flags.source, scenarios=False))) as timeline:
        seat = timeline.seat(flags.seat)[0]
        try:
            text = party_csv(timeline.journal.campaign, seat)
        except Refusal as refusal:
            raise LoadError("--format csv", refusal.message) from None
    with _output(path, private=seat != TABLE) as file:
        file.write(text.encode(errors="replace"))
    return 0


def _export_notebook(flags: argparse.Namespace) -> int:
    from sw_console.cli.open_campaign import seat_in  # a recap needs none of these
    from sw_console.engine.seats.roles import view
    from sw_console.store.adventures.writing import export_notebook
    from sw_console.store.journal.disk_journal import StoredJournal
    from sw_console.table.notebook.finding import notes_in
    from sw_console.table.notebook.heard import HeardLogs

    if flags.output in (None, "-"):
        raise LoadError("--format notebook", _("Name a new folder for it, with -o."))
    with contextlib.closing(StoredJournal(saves_folder.find(flags.source, scenarios=False))) as journal:
        campaign, seat = journal.campaign, seat_in(journal.campaign, flags.seat)
        notes = notes_in(HeardLogs(cast(Journal, journal)).of(seat)) if seat == GM else []
    count = export_notebook(view(load_game(campaign.scene.game), campaign, seat), notes, flags.output)
    print(clean(_("Pages written to {folder}: {count}.").format(folder=flags.output, count=count)))
    if seat == TABLE:
        print(_("These are what every player knows. For the GM's own, add --seat gm."))
    return 0


def _export_ledger(flags: argparse.Namespace, path: Path | None) -> int:
    """Write the party's accounts, and those of each member whom the seat can reach, in whichever scene."""
    from sw_console.engine.party.gathering import gather, view_of, within_reach  # a recap needs none of these

    with contextlib.closing(Timeline(saves_folder.find(flags.source, scenarios=False))) as timeline:
        campaign, seat = timeline.journal.campaign, timeline.seat(flags.seat)[0]
    game, text = load_game(campaign.scene.game), None
    if game.record_keeper():
        reach = {} if seat == TABLE else within_reach(campaign, game.name, seat)
        members = {handle: record for handle, record in reach.items() if record.is_member}
        view = view_of(campaign, gather(campaign, game.name, members, seat if members else GM))
        text = game.ledger_csv(view.scene.state, list(members))
    if text is None:
        raise LoadError("--format ledger", _("The present scene's game keeps no ledger."))
    with _output(path, private=seat != TABLE) as file:
        file.write(text.encode("utf-8-sig", errors="replace"))
    return 0


def main(flags: argparse.Namespace) -> int:
    if flags.format == "notebook":
        return _export_notebook(flags)
    path = Path(flags.output).expanduser() if flags.output not in (None, "-") else None
    if flags.character is not None:
        return _export_character(flags, path)
    if flags.format == "ledger":
        return _export_ledger(flags, path)
    if flags.format == "txt":
        return _export_template(flags, path)
    if flags.format == "csv" or (not flags.format and path and path.suffix.lower() == ".csv"):
        return _export_party(flags, path)
    if flags.format == "toml":
        raise LoadError("--format", _("Only a character is exported as toml. Name one, with --character."))
    format = flags.format or _SUFFIXES.get(path.suffix[1:].lower() if path else "", "md")
    if flags.split and format != "md":
        raise LoadError("--split", _("Only Markdown can be split into messages."))
    with contextlib.closing(Timeline(saves_folder.find(flags.source, scenarios=False))) as timeline:
        for warning in timeline.journal.warnings:
            complain(warning)
        telling = Recap(timeline, *timeline.seat(flags.seat), timeline.session(flags.session), adapt_widgets)
        with _output(path, private=telling.seat != TABLE) as file:
            _write(format, telling, flags, lambda text: file.write(text.encode(errors="replace")))
    return 0
