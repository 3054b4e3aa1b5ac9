"""A campaign's sessions, which are known from its journal alone."""

import contextlib
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from sw_console.i18n.translate import N_, _
from sw_console.store.journal.entries import stamp_of
from sw_console.store.journal.journal_file import JOURNAL, JournalReader, Record, decode

_DATES = (
    *(N_("{day} January {year}"), N_("{day} February {year}"), N_("{day} March {year}")),
    *(N_("{day} April {year}"), N_("{day} May {year}"), N_("{day} June {year}")),
    *(N_("{day} July {year}"), N_("{day} August {year}"), N_("{day} September {year}")),
    *(N_("{day} October {year}"), N_("{day} November {year}"), N_("{day} December {year}")),
)


class PlaySession(NamedTuple):
    """One session at the table."""

    number: int
    began: datetime
    last: datetime
    first: int
    """Its first entry."""
    played: bool = True
    """False while the campaign has only its opening position."""
    between: bool = False
    """It is over, and the GM has been preparing the next."""


def date_words(time: datetime) -> str:
    return _(_DATES[time.month - 1]).format(day=time.day, year=time.year)


def session_words(number: int, began: datetime) -> str:
    return _("Session {number}").format(number=number) + f" · {date_words(began)}"


def session_of(lines: JournalReader, last: Record) -> PlaySession:
    """Return the session that an entry belongs to, up to that entry."""
    number = last["session"]
    records = (decode(line) for _at, line in lines.forward(lines.search("session", number)))
    first = next((each for each in records if each and each["session"] >= number and each["entry"]), last)
    began, stamp = stamp_of(first).time, stamp_of(last)
    return PlaySession(number, began, stamp.time, first["entry"] if number > 1 else 0, last["entry"] > 0, stamp.between)


def last_session(folder: Path) -> PlaySession:
    """Return a campaign's last session, loading no game and reading a few lines. Raises LoadError or OSError."""
    with contextlib.closing(JournalReader(folder / JOURNAL)) as lines:
        for _at, line in lines.backward():
            lines.refuse_newer(line)
            if record := decode(line):
                return session_of(lines, record)
        raise lines.unreadable()
