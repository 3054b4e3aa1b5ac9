"""Works out the guards that keep secrets when sides change (`table.seats.allegiance`), for entries without them."""

from bisect import bisect_right

from attrs import evolve

from sw_console.engine.journal import Entry, UnreadableEntry
from sw_console.engine.plugins import load_game
from sw_console.engine.seats.roles import is_parted, table_sides
from sw_console.engine.state import Campaign
from sw_console.store.journal.cursor import Cursor
from sw_console.store.journal.disk_journal import FileJournal, StoredJournal
from sw_console.store.journal.journal_file import decode
from sw_console.table.seats.allegiance import VISIBILITY_CHANGED, with_allegiances

_MARK = f'"{VISIBILITY_CHANGED.type}"'.encode()
_CAUGHT_UP = evolve(VISIBILITY_CHANGED, values={"caught_up": True})


def _overlaid(position: Campaign, model: Campaign | None) -> Campaign:
    if model is None or model.current != position.current:
        return position
    own, other = position.seating, model.seating
    allegiances, limits = other.allegiances | own.allegiances, other.table_sides | own.table_sides
    return evolve(position, seating=evolve(own, allegiances=allegiances, table_sides=limits))


class OlderGuards:
    """Finds the entries that changed sides or bots within a scene, and noted nothing for the seats."""

    def __init__(self, journal: StoredJournal, *, last_scene_only: bool = False) -> None:
        self._numbers: list[int] = []
        self._end: float = float("inf")
        """From this entry on, positions have their own guards."""
        for _start, line in journal.lines.backward():
            if _MARK not in line or not (record := decode(line)):
                continue
            events = {event["type"]: event["values"] for event in record["events"] if "game" not in event}
            if last_scene_only and (events.get(VISIBILITY_CHANGED.type) or "scene" in events):
                break
            if events.get(VISIBILITY_CHANGED.type):
                self._end = record["entry"]
            elif VISIBILITY_CHANGED.type in events and "scene" not in events:
                self._numbers.append(record["entry"])
        self._numbers.reverse()
        self._cursor = Cursor(journal)
        self._models: list[Campaign | None] = [None]
        """The guarded position after none of those entries, after the first, and so on, as far as was needed."""

    def apply(self, number: int, position: Campaign) -> Campaign:
        """Return the position after an entry, with its guards."""
        if number >= self._end:
            return position
        count = bisect_right(self._numbers, number)
        for change in self._numbers[len(self._models) - 1 : count]:
            model = self._models[-1]
            try:
                before, after = (_overlaid(self._cursor.go(each)[1], model) for each in (change - 1, change))
                self._models.append(with_allegiances(before, after))
            except UnreadableEntry:
                self._models.append(model)
        return _overlaid(position, self._models[count])


def catch_up(journal: FileJournal) -> None:
    """Add an entry with the guards of the present scene, if some seat needs one that the journal lacks."""
    head, now = journal.head, journal.campaign
    safe, game = OlderGuards(journal, last_scene_only=True).apply(head.number, now), load_game(now.scene.game)
    parted = any(is_parted(game, safe, seat) != is_parted(game, now, seat) for seat in safe.seating.allegiances)
    if parted or table_sides(game, safe) != table_sides(game, now):
        inferred = {seat: evolve(own, inferred=True) for seat, own in safe.seating.allegiances.items()}
        entry = Entry(head.number + 1, events=(_CAUGHT_UP,), undo=head.undo, redo=head.redo, cause=head.number)
        journal.append(entry, evolve(safe, seating=evolve(safe.seating, allegiances=inferred)))
