"""Chooses what a recap tells of a scene: what mattered, with repeats merged and quiet rounds run together."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from attrs import define, field

from sw_console.engine.event import Event
from sw_console.engine.outcome import Outcome, Weight
from sw_console.export.timeline import TimelineStep
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.present.outcomes import Cast, digested, outcomes_of
from sw_console.table.event_text import event_text, is_shell_event, shown_values

Voice = Literal["action", "speech", "passage", "aside"]
_VOICES: dict[str, Voice] = {
    **dict.fromkeys(("said", "whispered"), "speech"),
    **dict.fromkeys(("briefing", "handout", "handout-to", "read-aloud", "read-to", "table-result"), "passage"),
    **dict.fromkeys(("noted", "dice-rolled", "table-rolled", "time-passed", "bookmark", "lost", "forced"), "aside"),
    **dict.fromkeys(("party-joined", "party-retired"), "aside"),
}
"""The shell's own events that belong in a story. The rest are the table's housekeeping."""
_FEWEST_FALLS_MERGED = 3
_FEWEST_LINES = 3
"""A round with fewer shares a heading with the next."""
_MOST_MINOR = 6
"""How many moves and misses are told of a stretch in which nothing else happened."""


class RecapLine(NamedTuple):
    """One thing that a recap tells."""

    text: str
    step: TimelineStep
    """The step in which it was complete."""
    outcome: Outcome
    voice: Voice = "action"
    lead: str = ""
    """Who speaks, or a handout's title."""

    @property
    def is_major(self) -> bool:
        return self.outcome.weight >= Weight.MAJOR


@define
class Passage:
    """One round, several quiet ones, or a stretch of free play, under one heading."""

    first: int | None
    """Its first round, or None for free play."""
    last: int | None
    end: TimelineStep
    lines: list[RecapLine] = field(factory=list)
    """What is told."""
    everything: list[RecapLine] = field(factory=list)
    """Every action, merged with no other, whether it is told or not."""

    @property
    def title(self) -> str:
        if self.first is None:
            return _("Free play")
        number = str(self.first) if self.first == self.last else f"{self.first}\N{EN DASH}{self.last}"
        return _(self.end.game.round_words).format(number=number)

    @property
    def prelude(self) -> int:
        """Return how many lines come before the first action."""
        return next((index for index, each in enumerate(self.lines) if each.voice == "action"), len(self.lines))


def _line(outcome: Outcome, step: TimelineStep) -> RecapLine | None:
    event = outcome.lead
    if not is_shell_event(event):
        return RecapLine(clean(outcome.story), step, outcome)
    if (voice := _VOICES.get(event.type)) is None:
        return None
    key = {"said": "name", "handout": "title"}.get(event.type)
    text, lead = (event.values["text"], shown_values(step.game, event)[key]) if key else (outcome.text, "")
    return RecapLine(clean(text, lines=True), step, outcome._replace(weight=Weight.NOTABLE), voice, clean(lead))


def _lines_of(steps: Sequence[TimelineStep]) -> list[RecapLine]:
    step_of = {id(event): step for step in steps for event in step.events}

    def word(event: Event) -> str:
        return event_text(step_of[id(event)].game, event) if event.type in _VOICES else ""

    outcomes = outcomes_of((event for step in steps for event in step.events), word)
    return [line for each in outcomes if (line := _line(each, step_of[id(each.events[-1])]))]


def _merged_falls(falls: Sequence[Outcome], cast: Cast) -> Outcome:
    """Return one outcome for many who fell, with those who brought them down."""
    fallen = list(dict.fromkeys(name for each in falls for name in each.fallen))
    victors = list(dict.fromkeys(each.actor for each in falls if each.actor not in each.fallen))
    is_credited = all(each.actor not in each.fallen for each in falls)
    phrase = _("{names} fall to {victors}.") if is_credited else _("{names} fall.")
    text = phrase.format(names=cast.names(fallen), victors=cast.names(victors))
    events = tuple(event for each in falls for event in each.events)
    return Outcome(text, events, falls[0].lead, text, Weight.MAJOR, fallen=tuple(fallen))


def _with_falls_merged(outcomes: Sequence[Outcome], cast: Cast) -> list[Outcome]:
    """Tell a side's many falls as one, at the last of them. Of their earlier wounds, keep those that a hero dealt."""
    falls: dict[str | None, list[Outcome]] = {}
    for each in outcomes:
        if len(each.fallen) == 1 and not each.digest and each.fallen[0] not in cast.heroes:
            falls.setdefault(cast.sides.get(each.fallen[0]), []).append(each)
    replaced: dict[int, Outcome | None] = {}
    for group in falls.values():
        if len(fallen := {each.fallen[0] for each in group}) >= _FEWEST_FALLS_MERGED:
            wounds = [each for each in outcomes if each.victim in fallen and each.actor not in cast.heroes]
            replaced |= dict.fromkeys(map(id, [*wounds, *group])) | {id(group[-1]): _merged_falls(group, cast)}
    return [kept for each in outcomes if (kept := replaced.get(id(each), each))]


def condensed(lines: Sequence[RecapLine], cast: Cast) -> list[RecapLine]:
    """Return the lines with those that are alike merged, and those that are the same counted."""
    line_of = {id(event): line for line in lines for event in line.outcome.events}
    outcomes = digested(_with_falls_merged([each.outcome for each in lines], cast), cast, spare_heroes=False)
    counts = Counter(each.story for each in outcomes if not is_shell_event(each.lead))
    found = []
    for each in outcomes:
        line = line_of[id(each.events[-1])]
        if line.voice != "action":
            found.append(line)
        elif count := counts.pop(each.story, 0):
            text = _("{text} ({count} times)").format(text=each.story, count=count) if count > 1 else each.story
            found.append(line._replace(text=clean(text), outcome=each))
    return found


def _rounds(steps: Sequence[TimelineStep]) -> Iterator[tuple[int | None, list[TimelineStep]]]:
    """Group steps into rounds, and stretches of free play. The step that ends one belongs to it."""
    number, own = steps[0].round, list[TimelineStep]()
    for step in steps:
        own.append(step)
        if step.round != number or step is steps[-1]:
            yield number, own
            number, own = step.round, []


def _weighing(lines: Iterable[RecapLine], least: Weight) -> list[RecapLine]:
    return [each for each in lines if each.outcome.weight >= least and (each.text or each.lead)]


def _has_room(passage: Passage, round: int | None) -> bool:
    """Return whether the next round, or with None the next free play, is told under the same heading."""
    if passage.first is None or round is None:
        return passage.first == round
    return sum(each.voice == "action" for each in passage.lines) < _FEWEST_LINES


def passages(steps: Sequence[TimelineStep], cast: Cast) -> list[Passage]:
    """Return the story of one visit to a scene. Whoever appears in it is added to the cast."""
    cast.add(steps[0].view.scene)
    found: list[Passage] = []
    for number, own in _rounds(steps):
        lines = _lines_of(own)
        names = {name for each in lines for name in (each.outcome.actor, *each.outcome.fallen) if name}
        if not names <= cast.sides.keys():
            cast.add(own[-1].view.scene)
        if not (found and _has_room(found[-1], number)):
            found.append(Passage(number, number, own[-1]))
        passage = found[-1]
        passage.end = own[-1]
        passage.last = number if _weighing(lines, Weight.MINOR) else passage.last
        passage.everything += lines
        passage.lines += condensed(_weighing(lines, Weight.NOTABLE), cast)
    last = found[-1]
    if not any(each.voice == "action" for each in last.lines):
        minor = [each for each in last.everything if each.outcome.weight is Weight.MINOR]
        last.lines += condensed(minor, cast)[-_MOST_MINOR:]
        last.lines.sort(key=lambda each: each.step.number)
    if not last.lines and len(found) > 1:
        found.pop()
        found[-1].end = last.end
        found[-1].everything += last.everything
    return [each for each in found if each.lines]
