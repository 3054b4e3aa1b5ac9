"""`verify`: is a campaign whole? With `--recover`, go back to where it is."""

import argparse
import contextlib
import json
from collections.abc import Iterator
from pathlib import Path

from sw_console.cli import complain
from sw_console.engine.errors import LoadError
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _, ngettext
from sw_console.store.campaigns import saves_folder
from sw_console.store.campaigns.verify import VerifyReport, recover, verify
from sw_console.store.journal.disk_journal import StoredJournal
from sw_console.store.journal.journal_file import JOURNAL


def _opens_at(folder: Path) -> int | None:
    try:
        with contextlib.closing(StoredJournal(folder)) as journal:
            return journal.head.number
    except LoadError:
        return None


def _report(folder: Path, verdict: VerifyReport, kept: Path | None) -> Iterator[str]:
    for line, message in verdict.faults:
        yield f"{folder / JOURNAL}: {_('line {number}: {message}').format(number=line, message=message)}"
    if kept:
        yield _("The game goes back to entry {number}.").format(number=verdict.sound_to)
        yield _("The original is kept as {file}.").format(file=kept)
    elif verdict.faults:
        if (last := _opens_at(folder)) is not None and (verdict.sound_to is None or last > verdict.sound_to):
            yield _("It still opens at entry {number}. Replay and undo cannot show the damaged part.").format(
                number=last
            )
        if verdict.sound_to is not None:
            advice = _('"verify --recover" takes it back to entry {number}, and keeps the original.')
            yield advice.format(number=verdict.sound_to)
    else:
        counts = (
            ngettext("{count} entry", "{count} entries", verdict.entries).format(count=verdict.entries),
            ngettext("{count} checkpoint", "{count} checkpoints", verdict.checkpoints).format(
                count=verdict.checkpoints
            ),
            ngettext("{count} session", "{count} sessions", verdict.sessions).format(count=verdict.sessions),
        )
        yield _("{folder} is whole: {counts}.").format(folder=folder, counts=", ".join(counts))


def main(flags: argparse.Namespace) -> int:
    folder = saves_folder.find(flags.source, scenarios=False)
    verdict, kept = recover(folder) if flags.recover else (verify(folder), None)
    if flags.json:
        data = {
            "ok": not verdict.faults,
            "entries": verdict.entries,
            "checkpoints": verdict.checkpoints,
            "sessions": verdict.sessions,
            "faults": [{"line": line, "message": message} for line, message in verdict.faults],
            "warnings": verdict.warnings,
            "sound_to": verdict.sound_to,
            "original": kept and kept.name,
        }
        print(json.dumps(data))
    else:
        for warning in verdict.warnings:
            complain(warning)
        print("\n".join(map(clean, _report(folder, verdict, kept))))
    return int(bool(verdict.faults) and not kept)
