"""A campaign's past, step by step, as any seat knew it at the time."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from sw_console.engine.errors import LoadError, Refusal
from sw_console.engine.event import GM, Event
from sw_console.engine.game import Game
from sw_console.engine.journal import Entry, UnreadableEntry
from sw_console.engine.plugins import load_game
from sw_console.engine.seats import roles as seats
from sw_console.engine.state import Campaign
from sw_console.export.older_entries import OlderGuards
from sw_console.i18n.text import folded
from sw_console.i18n.translate import _, side_title
from sw_console.store.journal.cursor import Cursor
from sw_console.store.journal.disk_journal import Damaged, StoredJournal
from sw_console.store.journal.entries import Stamp, entry_of, stamp_of
from sw_console.store.journal.journal_index import JournalIndex
from sw_console.store.journal.sessions import session_words
from sw_console.table.seats.seat_log import LogItem, log_item

_PAGE, _PAGES = 32, 16


class Moment(NamedTuple):
    """An entry and the position after it, secrets and all."""

    entry: Entry
    stamp: Stamp
    position: Campaign


class TimelineStep:
    """A moment as one seat knew it."""

    def __init__(self, moment: Moment, seat: str) -> None:
        entry, self.stamp, self._position = moment
        self.seat, self.number, self.session = seat, entry.number, moment.stamp.session
        self.game: Game[Any] = load_game(self._position.scene.game)
        role = seats.role_in(self._position, seat)
        self.command, self.events = log_item(role, entry) or LogItem("", [])
        if role.scene:  # the seat's own scene is waiting, and it knows nothing of the one that the entry was made in
            own_round = self.game.status(self._position.scenes[role.scene].state).round
            self.stamp = self.stamp._replace(scene=role.scene, round=own_round)

    @property
    def round(self) -> int | None:
        """The round that the seat's scene is left in, or None in free play."""
        scene = self._position.scenes.get(self.stamp.scene, self._position.scene)
        return self.stamp.round if load_game(scene.game).is_in_rounds(scene.state) else None

    @cached_property
    def view(self) -> Campaign:
        return seats.view(self.game, self._position, self.seat)

    def is_noticed(self, before: "TimelineStep | None") -> bool:
        """Return whether the seat could notice this step. Showing an empty one would reveal a secret command."""
        return bool(before is None or self.events or self.command or self.view != before.view)


def moments(journal: StoredJournal, cursor: Cursor, numbers: Iterable[int]) -> Iterator[Moment]:
    """Yield the moment of each entry. In a damaged stretch the position stays, and the first entry says so."""
    last, lost = None, False
    for number in numbers:
        try:
            record, position = cursor.go(number)
            last, lost = Moment(entry_of(record), stamp_of(record), position), False
        except UnreadableEntry:
            last = last or _nearest(journal, cursor, number)
            last, lost = last._replace(entry=Entry(number, events=() if lost else (Event("lost"),))), True
        yield last


def _nearest(journal: StoredJournal, cursor: Cursor, number: int) -> Moment:
    """Return the last moment before a damaged stretch, or the first after it if the journal begins with it."""
    while number >= 0:
        try:
            record, position = cursor.go(number)
            return Moment(entry_of(record), stamp_of(record), position)
        except UnreadableEntry as lost:
            number = (min(number, lost.number) if isinstance(lost, Damaged) else number) - 1
    number = next((each["entry"] for each in journal.lines.records(0) if "state" in each), journal.head.number)
    return Moment(journal.entry(number), stamp_of(journal.record(number)), journal.position(number))


class Timeline:
    """A campaign's entries in order. Methods take an entry's number, or its index in `numbers`."""

    def __init__(self, folder: Path, *, undone: bool = False) -> None:
        """Open a campaign for reading, even while it is being played. Raises LoadError or OSError."""
        self.journal = StoredJournal(folder)
        self._cursor, self._guards = Cursor(self.journal), OlderGuards(self.journal)
        self._page = lru_cache(_PAGES)(self._read_page)
        self.show_undone(undone)

    def close(self) -> None:
        self.journal.close()

    def show_undone(self, undone: bool) -> None:
        """Choose whether undone entries and the undos are among the steps."""
        self.undone, self.outline = undone, JournalIndex(self.journal, undone=undone)
        self.numbers = self.outline.numbers
        self.sessions = {each.stamp.session: each for each in reversed(self.outline.boundaries)}
        """Where each begins, the last first."""
        self._page.cache_clear()

    # Steps

    def _read_page(self, page: int) -> list[Moment]:
        found = moments(self.journal, self._cursor, self.numbers[page * _PAGE : (page + 1) * _PAGE])
        return [each._replace(position=self._guards.apply(each.entry.number, each.position)) for each in found]

    def index(self, number: int) -> int:
        """Return an entry's index in `numbers`. An undone one counts as the last live one before it."""
        return bisect_left(self.numbers, self.outline.nearest(number))

    def step(self, index: int, seat: str) -> TimelineStep:
        """Return the step at an index, as a seat knew it."""
        return TimelineStep(self._page(index // _PAGE)[index % _PAGE], seat)

    def at(self, number: int, seat: str) -> TimelineStep:
        """Return the step of an entry's number, as a seat knew it."""
        return self.step(self.index(number), seat)

    def steps(self, seat: str, indexes: range | None = None) -> Iterator[TimelineStep]:
        """Yield the steps that the seat could notice."""
        before = None
        for index in range(len(self.numbers)) if indexes is None else indexes:
            if (step := self.step(index, seat)).is_noticed(before):
                yield step
            before = step

    def beside(self, index: int, seat: str, by: int) -> int | None:
        """Return the index of the next step that the seat could notice, or with `by` -1 the one before."""
        for each in range(index + by, len(self.numbers) if by > 0 else -1, by):
            if self.step(each, seat).is_noticed(self.step(each - 1, seat) if each else None):
                return each
        return None

    # Names

    def session(self, name: str) -> range:
        """Return the indexes of a session, given its number, `last` or `all`. Raises LoadError."""
        starts, word = dict(reversed(self.sessions.items())), folded(name)
        if word in ("all", folded(_("all"))):
            return range(len(self.numbers))
        number = {str(each): each for each in starts}.get(word)
        if word in ("last", folded(_("last"))):
            number = max(starts)
            if len(starts) > 1 and self.step(len(self.numbers) - 1, GM).events == [Event("session")]:
                number = list(starts)[-2]  # the last has only just been announced
        if number is None:
            known = [session_words(number, each.stamp.time) for number, each in starts.items()]
            shown = known if len(known) < 8 else [*known[:2], "…", *known[-4:]]
            raise LoadError(
                "--session", _("There is no such session. There are: {names}.").format(names="; ".join(shown))
            )
        following = next((each.number for later, each in starts.items() if later > number), None)
        return range(self.index(starts[number].number), self.index(following) if following else len(self.numbers))

    def _scenes(self) -> Iterator[tuple[Game[Any], Any]]:
        """Yield the game and state of each played scene as it is now, the latest first, and then as it began."""
        scenes = sorted(self.journal.campaign.scenes.values(), key=lambda scene: -scene.visit)
        yield from ((load_game(scene.game), scene.state) for scene in scenes if scene.visit)
        firsts = {each.stamp.scene: each.number for each in reversed(self.outline.boundaries)}
        for moment in moments(self.journal, self._cursor, reversed(firsts.values())):
            yield load_game(moment.position.scene.game), moment.position.scene.state

    def seat(self, name: str) -> tuple[str, str]:
        """Return the id and the name of a seat of any scene. Raises LoadError."""
        refusals: list[Refusal] = []
        is_an_id = name in seats.all_seats(self.journal.campaign)
        for game, state in self._scenes():
            if is_an_id and not seats.side_of(game, state, name):
                continue  # a later scene may have somebody else of that name
            try:
                seat = seats.find_seat(game, state, name)
                own = self.journal.campaign.seating.allegiances.get(seat)
                is_own = own is None or own.side == seats.player_of(game, state, seat)
                return seat, game.name_of(state, seat) if is_own else side_title(seat)
            except Refusal as refusal:
                refusals.append(refusal)
        if is_an_id:  # it came and went within a scene, or its scene is only prepared
            return name, side_title(name)
        raise LoadError("--seat", refusals[0].message)


def seats_of(campaign: Campaign) -> Sequence[str]:
    """Return the present scene's sides and members, the players first."""
    game, scene = load_game(campaign.scene.game), campaign.scene
    every = dict.fromkeys((*game.sides(scene.state), *game.members(scene.state)))
    return sorted(every, key=lambda each: seats.is_among(game, scene.state, each, scene.not_players))
