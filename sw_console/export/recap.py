"""A seat's steps as a story: sessions, scenes, rounds and what was done in them."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain, groupby
from typing import Literal, NamedTuple

from attrs import define, field

from sw_console.engine.event import GM, TABLE, Event
from sw_console.engine.plugins import load_game
from sw_console.engine.state import Campaign
from sw_console.export.still import StillRenderer, WidgetAdapter
from sw_console.export.timeline import Timeline, TimelineStep
from sw_console.i18n.text import clean, percent
from sw_console.i18n.translate import _
from sw_console.table.event_text import event_text, is_shell_event, shown_values

Voice = Literal["action", "speech", "passage", "aside"]
_VOICES: dict[str, Voice] = {
    **dict.fromkeys(("said", "whispered"), "speech"),
    **dict.fromkeys(("briefing", "handout", "handout-to", "read-aloud", "read-to", "table-result"), "passage"),
    **dict.fromkeys(("noted", "dice-rolled", "table-rolled", "time-passed", "bookmark", "lost", "forced"), "aside"),
}
"""The shell's own events that belong in a story. The rest are the table's housekeeping."""
_ROLLS = 3
_RUN, _SAMPLE, _MOST_ALIKE = 4, 3, 8


class RecapLine(NamedTuple):
    """One event, in words."""

    text: str
    """Empty for routine, which only `working` has."""
    working: str
    """As the log has it."""
    voice: Voice = "action"
    tone: str = ""
    lead: str = ""
    """Who speaks, or a handout's title."""
    kind: str = ""
    """Of an action, its event's type."""

    @property
    def is_minor(self) -> bool:
        return self.voice == "action" and self.tone in ("", "dim")


def condensed(told: Iterable[RecapLine]) -> list[RecapLine]:
    """Return the lines with each long run of minor actions of one kind, as when a fleet sails, cut to a few."""
    found: list[RecapLine] = []
    for kind, group in groupby(told, lambda each: each.kind if each.is_minor and each.text else ""):
        run = list(group)
        if kind and len(run) > _MOST_ALIKE:
            more = _("({count} more like these.)").format(count=len(run) - _SAMPLE)
            run[_SAMPLE:] = [each._replace(text=more if each is run[-1] else "", tone="dim") for each in run[_SAMPLE:]]
        found += run
    return found


class Beat(NamedTuple):
    """One command, with the answers that it waited for and the routine that came before it."""

    step: TimelineStep
    told: list[RecapLine]


class NotableRoll(NamedTuple):
    rank: float
    roller: str
    text: str

    @property
    def odds(self) -> str:
        share = percent(min(0.999, max(self.rank, 1 - self.rank)))
        phrase = _("better than {share} of such rolls") if self.rank > 0.5 else _("worse than {share} of such rolls")
        return phrase.format(share=share)


@define
class Round:
    number: int
    title: str
    end: TimelineStep
    beats: list[Beat] = field(factory=list)

    @property
    def prelude(self) -> int:
        """Return how many beats come before the first action."""
        actions = (index for index, beat in enumerate(self.beats) if any(each.voice == "action" for each in beat.told))
        return next(actions, len(self.beats))


@define
class Visit:
    """A scene, from when the table came to it until it left or the session ended."""

    title: str
    summary: str
    rounds: list[Round] = field(factory=list)

    @property
    def has_rounds(self) -> bool:
        """Return whether its rounds get headings. A scene that never left its first round, such as a talk, has none."""
        return any(each.number > 1 or each.end.stamp.round > 1 for each in self.rounds) or len(self.rounds) > 1


@define
class Chapter:
    """A session."""

    number: int
    began: datetime
    visits: list[Visit] = field(factory=list)
    rolls: list[NotableRoll] = field(factory=list)

    @property
    def best(self) -> list[NotableRoll]:
        return [each for each in sorted(self.rolls, key=lambda each: -each.rank)[:_ROLLS] if each.rank > 0.5]

    @property
    def worst(self) -> list[NotableRoll]:
        return [each for each in sorted(self.rolls, key=lambda each: each.rank)[:_ROLLS] if each.rank < 0.5]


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
        builder = ChapterBuilder(self.timeline.journal.campaign, self.adapter)
        dates = {number: each.stamp.time for number, each in self.timeline.sessions.items()}
        for number, steps in groupby(self.timeline.steps(self.seat, self.indexes), lambda step: step.session):
            chapter = builder.chapter(steps, dates.get(number))
            if chapter.visits:
                yield chapter


class ChapterBuilder:
    def __init__(self, now: Campaign, adapter: WidgetAdapter | None = None) -> None:
        """Take scenes' titles and summaries from `now`, since a GM sums up afterwards. Both are public."""
        self._now = now
        self._renderer = StillRenderer(adapter)
        self._summed_up: set[str] = set()

    def _told(self, step: TimelineStep, event: Event, rolls: list[NotableRoll]) -> RecapLine | None:
        working = clean(event_text(step.game, event), lines=True)
        if event.game is None or is_shell_event(event):
            if (voice := _VOICES.get(event.type)) is None:
                return None
            lead = {"said": "name", "handout": "title"}.get(event.type)
            text = clean(event.values["text"], lines=True) if lead else working
            return RecapLine(text, working, voice, lead=clean(shown_values(step.game, event)[lead]) if lead else "")
        game = load_game(event.game)
        text = clean(game.story(event))
        if luck := game.luck(event):
            rolls.append(NotableRoll(luck.rank, clean(luck.roller), clean(working)))
        return RecapLine(text, working, tone=self._renderer.tone(step, event), kind=event.type)

    def _visit(self, step: TimelineStep) -> Visit:
        id = step.stamp.scene
        scene = self._now.scenes.get(id, step.view.scene)
        summary = "" if id in self._summed_up else clean(scene.summary, lines=True)
        return Visit(clean(_(scene.title)), summary)

    def chapter(self, steps: Iterable[TimelineStep], began: datetime | None = None) -> Chapter:
        """Return the chapter of one session's steps, of which there must be at least one."""
        steps = list(steps)
        chapter = Chapter(steps[0].session, began or steps[0].stamp.time)
        for _scene, run in groupby(steps, lambda step: step.stamp.scene):
            own = list(run)
            visit = self._visit(own[0])
            visit.rounds = [each for each in self._rounds(own, chapter.rolls) if each.beats]
            own_events = {event.type for step in own for event in step.events if event.game is None}
            if visit.rounds or own_events & {"opened", "scene", "summed-up"}:
                chapter.visits.append(visit)
                self._summed_up.add(own[0].stamp.scene)
        return chapter

    def _rounds(self, steps: list[TimelineStep], rolls: list[NotableRoll]) -> list[Round]:
        """Group steps into rounds. The step that ends a round belongs to it."""
        rounds: list[Round] = []
        pending: list[RecapLine] = []
        for before, step in zip([steps[0], *steps], steps, strict=False):
            if not rounds or rounds[-1].number != before.stamp.round:
                title = _(step.game.round_words).format(number=before.stamp.round)
                rounds.append(Round(before.stamp.round, title, step))
            rounds[-1].end = step
            pending += filter(None, (self._told(step, event, rolls) for event in step.events))
            if any(each.text for each in pending) and (step is steps[-1] or not step.view.pause):
                rounds[-1].beats.append(Beat(step, pending))
                pending = []
            elif rounds[-1].beats and (step is steps[-1] or step.stamp.round != before.stamp.round):
                rounds[-1].beats[-1].told.extend(pending)
                pending = []
        return rounds


def _evenly(told: list[RecapLine], most: int) -> list[list[RecapLine]]:
    count = -(-len(told) // most)
    return [told[len(told) * part // count : len(told) * (part + 1) // count] for part in range(count)]


def paragraphs(beats: Iterable[Beat]) -> list[list[RecapLine]]:
    """Group lines into paragraphs: an action with its outcome, a short run of minor ones, or any other line alone."""
    whole: list[list[RecapLine]] = []
    for beat in beats:
        for is_action, run in groupby((each for each in beat.told if each.text), lambda each: each.voice == "action"):
            told = list(run)
            whole += [told] if is_action else [[each] for each in told]
    found: list[list[RecapLine]] = []
    for is_minor, group in groupby(whole, lambda told: all(each.is_minor for each in told)):
        if is_minor:
            small = [each for each in condensed(chain.from_iterable(group)) if each.text]
            found += _evenly(small, _RUN)
        else:
            found += [part for told in group for part in _evenly(told, 2 * _RUN)]
    return found
