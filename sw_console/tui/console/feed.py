"""What one seat has been told so far."""

from collections.abc import Callable, Sequence

from sw_console.engine.state import Campaign
from sw_console.table.host import Seat, Update
from sw_console.table.seats.seat_log import LogItem
from sw_console.tui.console.log import records
from sw_console.tui.console.log_text import Record


class Feed:
    """One seat's latest view, and as much of its log as has been fetched."""

    campaign: Campaign

    def __init__(self, seat: Seat, on_update: Callable[["Feed", bool], None]) -> None:
        """Take a seat, and a function to call after each update with whether the log was replaced."""
        self.seat = seat
        self.records: list[Record] = []
        self.joined: tuple[str, ...] = ()
        self.news: Sequence[LogItem] = ()
        """What the last update added to the log. A log that was replaced is no news."""
        self._on_update = on_update
        self._exhausted = False

    async def join(self) -> None:
        await self.seat.join(self._receive)

    def _receive(self, update: Update) -> None:
        self.campaign, self.joined, self.news = update.view, update.joined, () if update.fresh else update.log
        if update.fresh:
            self.records, self._exhausted = [], False
        self.records += records(update.log)
        self._on_update(self, update.fresh)

    async def load_earlier_page(self) -> int:
        """Fetch one more page of the log, and return the number of records in it."""
        page = [] if self._exhausted else records(await self.seat.earlier())
        self._exhausted = not page
        self.records[:0] = page
        return len(page)
