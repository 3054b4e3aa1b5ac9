"""Steps through a journal's positions, building each from the one before where that is near."""

from sw_console.engine.state import Campaign
from sw_console.store.journal.disk_journal import CHECKPOINT_EVERY, StoredJournal
from sw_console.store.journal.journal_file import Record
from sw_console.store.journal.stepping import Position


class Cursor:
    """A reader of positions in order. What did not change is the same object in the next one, as it was in play."""

    def __init__(self, journal: StoredJournal) -> None:
        self._journal = journal
        self._last: tuple[int, Position] | None = None
        """The entry and the position that it gave last."""

    def go(self, number: int) -> tuple[Record, Campaign]:
        """Return an entry and the position after it. Raises UnreadableEntry or LoadError."""
        last, self._last = self._last, None
        if last and 0 < number - last[0] <= CHECKPOINT_EVERY // 2:
            for record, position in self._journal.positions_after(*last):
                if record["entry"] == number:
                    self._last = number, position
                    return record, position.campaign
        record = self._journal.record(number)
        position = self._journal.read_whole(record)
        self._last = number, position
        return record, position.campaign
