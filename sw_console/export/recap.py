"""A seat's steps as a story: sessions, the scenes in them, and how each left things."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from attrs import define, field

from sw_console.engine.event import GM, TABLE
from sw_console.engine.party.downtime import date_words
from sw_console.engine.state import Campaign
from sw_console.export.highlights import NotableRoll, Point, most_notable, notable_rolls, standing, turning_point
from sw_console.export.still import WidgetAdapter
from sw_console.export.story import Passage, passages
from sw_console.export.timeline import Timeline, TimelineStep
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.present.outcomes import Cast


@define
class Visit:
    """A scene, from when the table came to it until it left or the session ended."""

    title: str
    summary: str
    passages: list[Passage]
    cast: Cast
    end: TimelineStep

    @property
    def has_rounds(self) -> bool:
        """Return whether its rounds get headings. A scene that never left its first round, such as a talk, has none."""
        return self.end.stamp.round > 1

    @property
    def standing(self) -> list[Point]:
        """Return how it left things, after the date. The date alone is not worth telling."""
        points = standing(self.passages, self.cast, self.end, has_rounds=self.has_rounds)
        date = clean(date_words(self.end.view))
        return [Point(_("Date"), date), *points] if date and (points or self.summary) else points

    @property
    def pictured(self) -> list[Passage]:
        """Return the passages that end with a map: the last, and the turning point's if that was well before it."""
        turn = turning_point(self.passages, self.cast, self.end)
        return [*(each for each in self.passages[:-2] if turn and each is turn[0]), *self.passages[-1:]]


@define
class Chapter:
    """A session."""

    number: int
    began: datetime
    visits: list[Visit] = field(factory=list)
    rolls: list[NotableRoll] = field(factory=list)

    @property
    def best(self) -> list[NotableRoll]:
        return most_notable(self.rolls, best=True)

    @property
    def worst(self) -> list[NotableRoll]:
        return most_notable(self.rolls, best=False)

    @property
    def opening(self) -> list[tuple[Visit, list[Point]]]:
        """Return where things stand, for each visit of which there is something to say. A date is given once."""
        found: list[tuple[Visit, list[Point]]] = []
        dates: set[Point] = set()
        for visit in self.visits:
            points = [each for each in visit.standing if each not in dates]
            dates.update(each for each in points if each.label == _("Date"))
            if points or visit.summary:
                found.append((visit, points))
        return found


class Recap(NamedTuple):
    """A part of a timeline to export, and the seat whose knowledge it shows."""

    timeline: Timeline
    seat: str
    name: str
    indexes: range
    adapter: WidgetAdapter | None = None

    @property
    def title(self) -> str:
        return clean(_(self.timeline.journal.campaign.title))

    @property
    def byline(self) -> str:
        own = {TABLE: _("As the table knew it"), GM: _("With all secrets")}
        return own.get(self.seat) or clean(_("As known to {name}").format(name=self.name))

    @property
    def is_one_session(self) -> bool:
        return not any(self.timeline.index(each.number) in self.indexes[1:] for each in self.timeline.sessions.values())

    def chapters(self) -> Iterator[Chapter]:
        """Yield a chapter for each session in which the seat noticed anything."""
        builder = ChapterBuilder(self.timeline.journal.campaign)
        dates = {number: each.stamp.time for number, each in self.timeline.sessions.items()}
        for number, steps in groupby(self.timeline.steps(self.seat, self.indexes), lambda step: step.session):
            chapter = builder.chapter(steps, dates.get(number))
            if chapter.visits:
                yield chapter


class ChapterBuilder:
    def __init__(self, now: Campaign) -> None:
        """Take scenes' titles and summaries from `now`, since a GM sums up afterwards. Both are public."""
        self._now = now
        self._summed_up: set[str] = set()

    def _visit(self, steps: Sequence[TimelineStep]) -> Visit:
        id, cast = steps[0].stamp.scene, Cast()
        scene = self._now.scenes.get(id, steps[0].view.scene)
        summary = "" if id in self._summed_up else clean(scene.summary, lines=True)
        return Visit(clean(_(scene.title)), summary, passages(steps, cast), cast, steps[-1])

    def chapter(self, steps: Iterable[TimelineStep], began: datetime | None = None) -> Chapter:
        """Return the chapter of one session's steps, of which there must be at least one."""
        steps = list(steps)
        chapter = Chapter(steps[0].session, began or steps[0].stamp.time)
        for scene, run in groupby(steps, lambda step: step.stamp.scene):
            own = list(run)
            visit = self._visit(own)
            own_events = {event.type for step in own for event in step.events if event.game is None}
            if visit.passages or own_events & {"opened", "scene", "summed-up"}:
                chapter.visits.append(visit)
                chapter.rolls += notable_rolls(visit.passages, visit.cast)
                self._summed_up.add(scene)
        told = {each.end.stamp.scene for each in chapter.visits if each.passages}
        chapter.visits = [  # a scene that was only opened, and played later, needs no heading until then
            each for each in chapter.visits if each.passages or each.summary or each.end.stamp.scene not in told
        ]
        return chapter
