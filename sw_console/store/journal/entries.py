"""An entry as the journal holds it, with when and where it happened."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sw_console.engine.event import Event
from sw_console.engine.journal import Entry
from sw_console.engine.patch import plain
from sw_console.engine.plugins import load_game
from sw_console.engine.state import Campaign
from sw_console.store.journal.journal_file import LINKS, Record

SESSION_GAP = timedelta(hours=6)
_PAPERWORK = (
    "summed-up",
    "briefing",
    "retitled",
    "campaign-named",
    "bookmark",
    "page-written",
    "page-retitled",
    "page-deleted",
    "page-shared",
    "roll-saved",
    "roll-forgotten",
)
"""Events that everybody may hear of, and that are still no play."""
_NOTABLE = ("bookmark", "taken-back")
"""Events that are flagged near the start of their line, so that a search for them reads no further."""


def now() -> datetime:
    """Return the time with the local offset, so that an evening keeps its date wherever the campaign is read."""
    return datetime.now().astimezone()


class Stamp(NamedTuple):
    """When an entry was made, and where it left the game."""

    time: datetime
    session: int
    scene: str
    round: int
    between: bool = False
    """The session was over, and this is the GM preparing the next."""

    def is_stale(self, time: datetime) -> bool:
        """Return whether play at this time would begin a new session."""
        return self.between or time - self.time >= SESSION_GAP


def stamp_for(entry: Entry, campaign: Campaign, last: Stamp | None) -> Stamp:
    """Return a new entry's stamp. It begins a session if the GM says so, or if it is play after a long gap."""
    time, scene = now(), campaign.scene
    stamp = Stamp(time, last.session if last else 1, campaign.current, load_game(scene.game).status(scene.state).round)
    if last is None or entry.number == 1:  # a campaign may be made well before its first evening
        return stamp
    if any(event.type == "session" for event in entry.events):
        return stamp._replace(session=stamp.session + 1)
    if not last.is_stale(time):
        return stamp
    is_play = any(event.audience != () and event.type not in _PAPERWORK for event in entry.events)
    return stamp._replace(session=stamp.session + 1) if is_play else stamp._replace(between=True)


def record_of(entry: Entry, stamp: Stamp, checkpoint: int, **content: Any) -> Record:
    """Return an entry as it is stored. `journal_index` relies on the order of the keys up to `seat`."""
    return {
        "entry": entry.number,
        "time": stamp.time.isoformat(timespec="milliseconds"),
        "session": stamp.session,
        "scene": stamp.scene,
        "round": stamp.round,
        **({} if entry.restores is None else {"restores": entry.restores}),
        **({"notable": True} if any(event.type in _NOTABLE for event in entry.events) else {}),
        "seat": entry.seat,
        "command": entry.command,
        "checkpoint": checkpoint,
        **{key: number for key in LINKS if (number := getattr(entry, key)) is not None},
        **({"between": True} if stamp.between else {}),
        "dice": entry.dice,
        "events": plain(entry.events),
        **content,
    }


def entry_of(record: Record) -> Entry:
    events = tuple(
        Event(
            each["type"],
            each["values"],
            tuple(each["audience"]) if "audience" in each else None,
            each.get("second_hand"),
            each.get("game"),
        )
        for each in record["events"]
    )
    dice = tuple((roller, value) for roller, value in record["dice"])
    links = {key: record.get(key) for key in LINKS}
    return Entry(record["entry"], record["seat"], record["command"], events, dice, **links)


def stamp_of(record: Record) -> Stamp:
    time = datetime.fromisoformat(record["time"])
    return Stamp(time, record["session"], record["scene"], record["round"], bool(record.get("between")))


def withdrawn_in(record: Record) -> list[int]:
    """Return the earlier entries that this one took back, while those between them stayed."""
    lists = (event["values"].get("entries") for event in record["events"] if event["type"] == "taken-back")
    return [number for each in lists if type(each) is list for number in each if type(number) is int]
