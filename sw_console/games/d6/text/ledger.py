"""Ledgers as lines to read, as data, and as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sw_console.engine.command import Report
from sw_console.games.d6.compendium.atlas_words import shown
from sw_console.games.d6.rules.galaxy.clock import stored_date
from sw_console.games.d6.rules.galaxy.vessels import figures_text, payer_name
from sw_console.games.d6.rules.gear.money import balance_of, ledger_of
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.enums import translate_term
from sw_console.games.d6.text.dates import date_text
from sw_console.games.d6.translation import _
from sw_console.i18n.text import clean

_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


class Row(NamedTuple):
    """A ledger's line in the reader's language, with the balance after it."""

    date: str
    reason: str
    amount: int
    balance: int


def rows(battle: Battle, id: str) -> Iterator[Row]:
    """Yield the lines of a figure's ledger or the purse's, the oldest first."""
    balance = 0
    for _number, line in sorted(ledger_of(battle, id).items(), key=lambda pair: (len(pair[0]), pair[0])):
        balance += line.amount
        load = f"{figures_text(line.tons)} t {shown('cargo', line.cargo)}" if line.cargo and line.tons else ""
        reason = ", ".join(filter(None, (translate_term(line.reason), load, line.about)))
        yield Row(date_text(stored_date(battle, line.at)), reason, line.amount, balance)


def signed(amount: int) -> str:
    """Return credits with their sign."""
    return f"+{figures_text(amount)}" if amount > 0 else figures_text(amount)


def ledger_title(battle: Battle, id: str) -> str:
    """Return whose ledger it is, and its balance."""
    title = _("Ledger of {name}: {credits} credits")
    return title.format(name=payer_name(battle, id), credits=figures_text(balance_of(battle, id)))


def ledger_report(battle: Battle, id: str) -> Report:
    """Return the answer to `ledger`."""
    found = list(rows(battle, id))
    lines = [f"{row.date}  {signed(row.amount):>9}  {figures_text(row.balance):>9}  {row.reason}" for row in found]
    data = {"balance": balance_of(battle, id), "lines": [row._asdict() for row in found]}
    return Report(data, [ledger_title(battle, id), *lines])


def _text_cell(text: str) -> str:
    """Return text that no spreadsheet takes for a formula, even one that splits cells at semicolons."""
    pieces = (piece.strip() for piece in " ".join(clean(text).split()).split(";"))
    return "; ".join(f"'{piece}" if piece.lstrip('"').startswith(_FORMULA_STARTS) else piece for piece in pieces)


def ledger_csv(battle: Battle, ids: Iterable[str]) -> str:
    """Return these ledgers as one table. Credits in and out have a column each, so that neither needs a sign."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow((_("Account"), _("Date"), _("Reason"), _("Received"), _("Spent"), _("Balance")))
    for id in ids:
        for row in rows(battle, id):
            texts = map(_text_cell, (payer_name(battle, id), row.date, row.reason))
            balance = row.balance if row.balance >= 0 else f"({-row.balance})"
            writer.writerow((*texts, max(0, row.amount), max(0, -row.amount), balance))
    return file.getvalue()
