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

_MOST_CHANGES, _KEPT_OF_A_KIND, _MOST_ROLLS = 6, 2, 3
_FEWEST_STEPS_OF_A_LEAD = 3
"""Until somebody has won, a lead must have lasted through so many falls or gains to have had a turning point."""
_REMARKABLE = 0.2
"""A roll is among the best or the worst only if no more than this share of rolls are further out."""


class Point(NamedTuple):
    """One point of where things stand. A text of several lines is a list."""

    label: str
    text: str


def _everything(passages: Sequence[Passage]) -> list[RecapLine]:
    return [line for passage in passages for line in passage.everything]


_Moment = tuple[Passage, RecapLine]


def _until_the_end(passages: Sequence[Passage], *, is_won: bool) -> list[_Moment]:
    """Return each action with its passage. In a game that is won, they stop at the victory."""
    moments = [(passage, line) for passage in passages for line in passage.everything]
    endings = [index for index, (_passage, line) in enumerate(moments) if line.outcome.weight is Weight.DECISIVE]
    return moments[: endings[-1] + 1] if is_won and endings else moments


def _winning_deed(moments: Sequence[_Moment], cast: Cast, side: str) -> _Moment | None:
    """Return the weightiest thing that a side did in the step in which it won, if it did anything."""
    deeds = [
        (passage, line)
        for passage, line in reversed(moments)
        if line.step is moments[-1][1].step and line.text and cast.sides.get(line.outcome.actor) == side
    ]
    return max(deeds, key=lambda each: each[1].outcome.weight, default=None)


def _leaders(moments: Sequence[_Moment], cast: Cast) -> Iterator[tuple[str | None, _Moment]]:
    """Yield each fall or gain, after the side that it left in the lead. That is None in a tie.

    A side is behind by the share of its members that have fallen, and ahead by what they have gained and kept.
    """
    sizes, gone = Counter(cast.sides.values()), set[str]()
    scores = dict.fromkeys(filter(None, cast.sides.values()), 0.0)
    for passage, line in moments:
        fallen = [name for name in line.outcome.fallen if cast.sides.get(name) and name not in gone]
        gone.update(fallen)
        for name in fallen:
            scores[cast.sides[name]] -= 1 / sizes[cast.sides[name]]
        steps = ((line.outcome.gainer, 1), (line.outcome.loser, -1))
        gains = [(cast.sides[name], step) for name, step in steps if cast.sides.get(name)]
        for side, step in gains:
            scores[side] += step
        if fallen or gains:
            best = [side for side, score in scores.items() if score > max(scores.values()) - 1e-9]
            yield best[0] if len(best) == 1 else None, (passage, line)


def turning_point(passages: Sequence[Passage], cast: Cast, end: TimelineStep) -> _Moment | None:
    """Return the action after which the winner, or the side that now leads, was never caught again.

    Nothing turned if that side led from the first. If the winner is not ahead, it won by an aim of the scenario, and
    the turning point is the action that met the aim.
    """
    winner = end.game.status(end.view.scene.state).winning_side
    moments = _until_the_end(passages, is_won=bool(winner))
    history = list(_leaders(moments, cast))
    if not history:
        return None
    leader = history[-1][0]
    if winner and leader != winner:
        return _winning_deed(moments, cast, winner)
    start = max((index + 1 for index, (side, _moment) in enumerate(history) if side != leader), default=0)
    if leader is None or start == 0:
        return None
    return history[start][1] if winner or len(history) - start >= _FEWEST_STEPS_OF_A_LEAD else None


def _outcome(lines: Sequence[RecapLine], end: TimelineStep, *, has_rounds: bool) -> Iterator[Point]:
    scene = end.view.scene
    status = end.game.status(scene.state)
    endings = [each.text for each in lines if each.outcome.weight is Weight.DECISIVE]
    if status.over and endings:
        yield Point(_("Outcome"), endings[-1])
    elif has_rounds and end.round is not None and not status.over:
        yield Point(_("Undecided"), _(end.game.round_words).format(number=status.round) + ".")


def _recovered(end: TimelineStep) -> set[str]:
    """Return the names whose bearers are all able to fight at the end."""
    game, view = end.game, end.view.scene.state
    able = {id: game.is_fit(view, id) for id in game.members(view)}
    names = {game.name_of(view, id) for id in able}
    return names - {game.name_of(view, id) for id, is_fit in able.items() if not is_fit}


def _losses(lines: Sequence[RecapLine], cast: Cast, end: TimelineStep) -> Iterator[Point]:
    """Yield, for each side, who fell and has not got up again."""
    by_side: dict[str, list[str]] = {}
    recovered = _recovered(end)
    for name in dict.fromkeys(name for line in lines for name in line.outcome.fallen if name not in recovered):
        by_side.setdefault(cast.sides.get(name, ""), []).append(name)
    for side, names in by_side.items():
        label = _("Fallen ({side})").format(side=end.game.name_of(end.view.scene.state, side)) if side else _("Fallen")
        yield Point(label, f"{cast.names(names, most=8)}.")


def _changes(lines: Sequence[RecapLine], cast: Cast) -> Iterator[str]:
    """Yield what was gained and spent. A long list keeps the last few of each kind, so that no kind is lost."""
    changes = condensed([each for each in lines if each.outcome.weight is Weight.LASTING], cast)
    counts = Counter(each.outcome.lead.type for each in changes)
    to_come = counts.copy()
    for each in changes:
        kind = each.outcome.lead.type
        is_cut = len(changes) > _MOST_CHANGES and counts[kind] > _KEPT_OF_A_KIND + 1
        to_come[kind] -= 1
        if not is_cut or to_come[kind] < _KEPT_OF_A_KIND:
            yield each.text
        if is_cut and not to_come[kind]:
            yield _("({count} more like these.)").format(count=counts[kind] - _KEPT_OF_A_KIND)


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
    if changes := "\n".join(_changes(lines, cast)):
        points.append(Point(_("What changed"), changes))
    events = [each.outcome.lead for each in lines if each.voice == "passage"]
    if titles := [each.values["title"] for each in events if each.type in ("handout", "handout-to")]:
        points.append(Point(_("Handouts"), f"{listed(list(dict.fromkeys(titles)))}."))
    return [Point(clean(label), clean(text, lines=True)) for label, text in points]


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
