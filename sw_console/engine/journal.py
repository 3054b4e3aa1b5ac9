"""What the Table needs of a journal, and one that lives in memory."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from sw_console.engine.event import GM, Event
from sw_console.engine.state import Campaign


class Entry(NamedTuple):
    """One accepted command. Entry 0 is the opening position."""

    number: int
    seat: str = GM
    command: str = ""
    events: tuple[Event, ...] = ()
    dice: tuple[tuple[str, int | str], ...] = ()
    undo: int | None = None
    """The entry whose position `undo` goes back to from here."""
    redo: int | None = None
    restores: int | None = None
    """For an undo or a redo, the entry whose position it brought back."""
    cause: int | None = None
    """For a bot's command or an answer, the entry that set it off."""


class UnreadableEntry(Exception):
    """An entry cannot be read. The message says which, and why."""


class NotSaved(Exception):
    """An entry was not written. The message gives the cause and the way out."""


class Journal(Protocol):
    """The history of a campaign: its entries, and the position after each."""

    @property
    def head(self) -> Entry:
        """Return the last entry."""

    @property
    def campaign(self) -> Campaign:
        """Return the position after the last entry."""

    def append(self, entry: Entry, campaign: Campaign) -> None:
        """Return once the entry is safe. Raises NotSaved or OSError, with nothing changed, if it cannot be made so."""

    def entry(self, number: int) -> Entry:
        """Return an entry by its number. Raise UnreadableEntry if it is damaged."""

    def position(self, number: int) -> Campaign:
        """Return the position after an entry. Raise UnreadableEntry if it is damaged."""

    def date_of(self, number: int) -> str:
        """Return the day on which an entry was made, as YYYY-MM-DD, or "" if that is not known."""

    def on_idle(self) -> None:
        """Do the work that can wait. It is called when the table is idle."""

    def close(self) -> None: ...


def live_entries(journal: Journal, start: int) -> Iterator[Entry]:
    """Yield the entries that have not been undone, from `start` backwards."""
    number = start
    while number >= 0:
        try:
            entry = journal.entry(number)
        except UnreadableEntry:
            entry = Entry(number, events=(Event("lost", audience=()),))
        if entry.restores is None:
            yield entry
        number = number - 1 if entry.restores is None else entry.restores


class MemoryJournal:
    """A journal for a game that is not saved to disk."""

    def __init__(self, opening: Entry, campaign: Campaign) -> None:
        self._history = [(opening, campaign)]
        self.head = opening
        self.campaign = campaign

    def append(self, entry: Entry, campaign: Campaign) -> None:
        self._history.append((entry, campaign))
        self.head, self.campaign = entry, campaign

    def entry(self, number: int) -> Entry:
        return self._history[number][0]

    def position(self, number: int) -> Campaign:
        return self._history[number][1]

    def date_of(self, number: int) -> str:
        return ""

    def on_idle(self) -> None:
        """Do nothing, as there is nothing to write."""

    def close(self) -> None:
        """Do nothing, as there is nothing to release."""
