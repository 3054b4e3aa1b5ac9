"""What a recap opens and closes with: where things stand, and the rolls that mattered."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sw_console.engine.outcome import Weight
from sw_console.engine.seats.roles import players_sides
from sw_console.export.story import Passage, RecapLine, condensed
from sw_console.export.timeline import TimelineStep
from sw_console.i18n.lists import listed
from sw_console.i18n.text import clean, percent
from sw_console.i18n.translate import _
from sw_console.present.outcomes import Cast

_MOST_GAINS, _MOST_ROLLS = 6, 3
_FEWEST_STEPS_OF_A_LEAD = 3
"""Until somebody has won, a lead must have lasted through so many falls or gains to have had a turning point."""
_REMARKABLE = 0.2
"""A roll is among the best or the worst only if no more than this share of rolls are further out."""


class Point(NamedTuple):
    """One line of where things stand."""

    label: str
    text: str


def _everything(passages: Sequence[Passage]) -> list[RecapLine]:
    return [line for passage in passages for line in passage.everything]


def _last_deed(passages: Sequence[Passage], cast: Cast, side: str) -> tuple[Passage, RecapLine] | None:
    deeds = [(passage, line) for passage in passages for line in passage.everything if line.text]
    return next((each for each in reversed(deeds) if cast.sides.get(each[1].outcome.actor) == side), None)


def turning_point(passages: Sequence[Passage], cast: Cast, end: TimelineStep) -> tuple[Passage, RecapLine] | None:
    """Return the action after which the winner, or the side that now leads, was never caught.

    A side is behind by the share of its members that have fallen, and ahead by what they have gained. If the
    winner is not ahead, it won by an aim of the scenario, and the turning point is its last action.
    """
    sizes, scores, gone = (
        Counter(cast.sides.values()),
        dict.fromkeys(filter(None, cast.sides.values()), 0.0),
        set[str](),
    )
    history: list[tuple[str | None, Passage, RecapLine]] = []
    for passage in passages:
        for line in passage.everything:
            fallen = [name for name in line.outcome.fallen if cast.sides.get(name) and name not in gone]
            gone.update(fallen)
            for name in fallen:
                scores[cast.sides[name]] -= 1 / sizes[cast.sides[name]]
            if has_gained := bool(cast.sides.get(line.outcome.gainer)):
                scores[cast.sides[line.outcome.gainer]] += 1
            if fallen or has_gained:
                best = [side for side, score in scores.items() if score > max(scores.values()) - 1e-9]
                history.append((best[0] if len(best) == 1 else None, passage, line))
    winner = end.game.status(end.view.scene.state).winning_side
    if winner and history and history[-1][0] != winner:
        return _last_deed(passages, cast, winner)
    if len(history) < 2 or (leader := history[-1][0]) is None:
        return None
    start = max((index + 1 for index, (side, *_where) in enumerate(history) if side != leader), default=0)
    return history[start][1:] if winner or len(history) - start >= _FEWEST_STEPS_OF_A_LEAD else None


def _outcome(lines: Sequence[RecapLine], end: TimelineStep, *, has_rounds: bool) -> Iterator[Point]:
    scene = end.view.scene
    status = end.game.status(scene.state)
    endings = [each.text for each in lines if each.outcome.weight is Weight.DECISIVE]
    if status.over and endings:
        yield Point(_("Outcome"), endings[-1])
    elif has_rounds and end.round is not None and not status.over:
        yield Point(_("Undecided"), _(end.game.round_words).format(number=status.round) + ".")


def _losses(lines: Sequence[RecapLine], cast: Cast, end: TimelineStep) -> Iterator[Point]:
    by_side: dict[str, list[str]] = {}
    for name in dict.fromkeys(name for line in lines for name in line.outcome.fallen):
        by_side.setdefault(cast.sides.get(name, ""), []).append(name)
    for side, names in by_side.items():
        label = _("Fallen ({side})").format(side=end.game.name_of(end.view.scene.state, side)) if side else _("Fallen")
        yield Point(label, f"{cast.names(names, most=8)}.")


def standing(passages: Sequence[Passage], cast: Cast, end: TimelineStep, *, has_rounds: bool) -> list[Point]:
    """Return how a visit to a scene left things: its outcome, the losses, the turning point, and what was gained."""
    lines, scene = _everything(passages), end.view.scene
    points = [*_outcome(lines, end, has_rounds=has_rounds), *_losses(lines, cast, end)]
    if turn := turning_point(passages, cast, end):
        passage, line = turn
        when = ""
        if has_rounds and passage.last is not None:
            when = f" ({_(end.game.round_words).format(number=min(passage.last, line.step.stamp.round))})"
        points.append(Point(_("Turning point"), line.text + when))
    if now := end.game.standing(scene.state, players_sides(scene)):
        points.append(Point(_("At the end"), " ".join(now)))
    lasting = [each for each in lines if each.outcome.weight is Weight.LASTING]
    gains = [each.text for each in condensed(lasting, cast)]
    if len(gains) > _MOST_GAINS:
        gains[_MOST_GAINS - 1 :] = [_("({count} more like these.)").format(count=len(gains) - _MOST_GAINS + 1)]
    if gains:
        points.append(Point(_("What changed"), " ".join(gains)))
    events = [each.outcome.lead for each in lines if each.voice == "passage"]
    if titles := [each.values["title"] for each in events if each.type in ("handout", "handout-to")]:
        points.append(Point(_("Handouts"), f"{listed(list(dict.fromkeys(titles)))}."))
    return [Point(clean(label), clean(text)) for label, text in points]


class NotableRoll(NamedTuple):
    rank: float
    roller: str
    text: str
    importance: tuple[bool, Weight]
    """Whether it was a player's, and the weight of what came of it."""

    @property
    def odds(self) -> str:
        share = percent(min(0.999, max(self.rank, 1 - self.rank)))
        phrase = _("better than {share} of such rolls") if self.rank > 0.5 else _("worse than {share} of such rolls")
        return phrase.format(share=share)


def notable_rolls(passages: Sequence[Passage], cast: Cast) -> Iterator[NotableRoll]:
    """Yield each high roll that achieved something, and each low one that failed."""
    for line in _everything(passages):
        outcome = line.outcome
        if not outcome.roll or not (luck := line.step.game.luck(outcome.roll)):
            continue
        is_triumph = luck.rank >= 1 - _REMARKABLE and outcome.success is not False and outcome.weight >= Weight.NOTABLE
        if is_triumph or (luck.rank <= _REMARKABLE and not outcome.success):
            importance = luck.roller in cast.heroes, outcome.weight
            yield NotableRoll(luck.rank, clean(luck.roller), clean(outcome.text), importance)


def most_notable(rolls: Sequence[NotableRoll], *, best: bool) -> list[NotableRoll]:
    """Return the few best or worst rolls, the rarest first. The players' are preferred, and then the weightiest."""
    own = [each for each in rolls if (each.rank > 0.5) == best]
    chosen = sorted(own, key=lambda each: (each.importance, abs(each.rank - 0.5)), reverse=True)[:_MOST_ROLLS]
    return sorted(chosen, key=lambda each: each.rank, reverse=best)
