"""Events as the lines of a log: one for each action, with many alike merged into a digest."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from attrs import define, field

from sw_console.engine.event import Event
from sw_console.engine.outcome import NAMES, Outcome
from sw_console.engine.plugins import load_game
from sw_console.engine.state import Scene
from sw_console.i18n.lists import names_in_short

_FEWEST_HEROES_MERGED = 5
"""What the players' own figures do is told one by one, unless they are a crowd."""


@define
class Cast:
    """Who is who, by the names that events use."""

    sides: dict[str, str] = field(factory=dict)
    kinds: dict[str, str] = field(factory=dict)
    heroes: set[str] = field(factory=set)
    """Those on the players' sides."""

    def add(self, scene: Scene) -> "Cast":
        """Note the members of a seat's view of a scene, and return the cast. Each keeps the side first seen."""
        game, view = load_game(scene.game), scene.state
        now: dict[str, str] = {}
        for id in game.members(view):
            name, side = game.name_of(view, id), game.side_of(view, id) or ""
            if now.setdefault(name, side) != side:  # an event does not say which of two enemies of one name it means
                self.sides[name] = ""
            elif name not in self.sides:
                self.sides[name], self.kinds[name] = side, game.kind_of(view, id)
                if side not in scene.not_players and id not in scene.not_players:
                    self.heroes.add(name)
        return self

    def names(self, names: Sequence[str], most: int = 5) -> str:
        """Return a short list of these names, in which the players' own are never counted as a kind."""
        return names_in_short(
            names, {each: each if each in self.heroes else self.kinds.get(each, "") for each in names}, most
        )


def outcomes_of(events: Iterable[Event], word: Callable[[Event], str]) -> Iterator[Outcome]:
    """Yield the outcomes of some events. `word` words those of the shell, each of which stands alone."""
    for game, run in groupby(events, lambda event: None if event.type == "forced" else event.game):
        if game:
            yield from load_game(game).outcomes(list(run))
        else:
            yield from (Outcome(word(event), (event,), event) for event in run)


def _merged(group: Sequence[Outcome], cast: Cast) -> Outcome:
    first = group[0]
    actors = {each.actor: each.label or each.actor for each in group}
    text = first.digest.replace(NAMES, cast.names(list(actors.values())))
    events = tuple(event for each in group for event in each.events)
    fallen = tuple(name for each in group for name in each.fallen)
    return Outcome(text, events, first.lead, text, max(each.weight for each in group), first.actor, fallen=fallen)


def digested(outcomes: Sequence[Outcome], cast: Cast, *, spare_heroes: bool = True) -> list[Outcome]:
    """Return the outcomes with those that are alike and of one side merged, where the first was, or the last fall."""
    groups: dict[object, list[Outcome]] = {}
    for index, each in enumerate(outcomes):
        alike = (each.digest, cast.sides.get(each.actor), each.lead.audience == ())
        groups.setdefault(alike if each.digest else index, []).append(each)
    replaced: dict[int, Outcome | None] = {}
    for group in groups.values():
        first = group[0]
        place = group[-1] if first.fallen else first
        is_spared = spare_heroes and first.actor in cast.heroes
        if len({each.actor for each in group}) >= max(first.digest_from, _FEWEST_HEROES_MERGED if is_spared else 2):
            replaced |= dict.fromkeys(map(id, group)) | {id(place): _merged(group, cast)}
    return [kept for each in outcomes if (kept := replaced.get(id(each), each))]


def _turns(outcomes: Iterable[Outcome], cast: Cast) -> Iterator[list[Outcome]]:
    """Split outcomes where another side begins to act. A reaction or a remark splits nothing."""
    turn: list[Outcome] = []
    acting = None
    for each in outcomes:
        side = cast.sides.get(each.actor) if each.digest else acting
        if turn and side != acting:
            yield turn
            turn = []
        acting = side
        turn.append(each)
    yield turn


class LogLine(NamedTuple):
    """One line of a log."""

    text: str
    lead: Event
    """The event that gives it its style."""
    events: Sequence[Event]
    working: Sequence[str]
    """Its events in full, with every die. It is empty if that would only repeat the line."""


def log_lines(
    events: Iterable[Event], word: Callable[[Event], str], cast: Cast, *, digests: bool = True
) -> list[LogLine]:
    """Return the log's lines for events that a seat heard one after another. `word` gives an event in full."""
    outcomes = list(outcomes_of(events, word))
    if digests:
        outcomes = [each for turn in _turns(outcomes, cast) for each in digested(turn, cast)]
    lines = []
    for each in outcomes:
        working = [word(event) for event in each.events] if each.lead.game else []
        lines.append(LogLine(each.text, each.lead, each.events, [] if " ".join(working) == each.text else working))
    return lines
