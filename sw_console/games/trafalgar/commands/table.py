"""Questions that change nothing, and corrections by whoever keeps the table."""

from collections.abc import Callable
from typing import Any, Self

from attrs import evolve, frozen

from sw_console.core.command import Context, Plan, Query, Report
from sw_console.core.errors import Kind, Refusal
from sw_console.core.grammar import TEXT, Argument, argument, choice, named, one_of, square, truth, whole_number
from sw_console.core.plain import plain
from sw_console.core.words import N_, _, titled
from sw_console.games.trafalgar.commands.base import SHIP, Act
from sw_console.games.trafalgar.rules.geometry import distance, flank_bearing, rake
from sw_console.games.trafalgar.rules.gunnery import band_at
from sw_console.games.trafalgar.rules.score import scores
from sw_console.games.trafalgar.rules.sea import Sea, reposted
from sw_console.games.trafalgar.scenario import ship_faults
from sw_console.games.trafalgar.state import Action, Fire, Ship, Wind
from sw_console.games.trafalgar.terms import Fate, Flank, Heading, Mast, Sail, Shot, Stage, Strength

_MOST_FIRES = 30


def _count(text: str) -> int:
    return whole_number(text, 0, 999)


def _masts(text: str) -> tuple[Mast, ...]:
    chosen = [one_of(word, [*Mast, "none"]) for word in text.replace(",", " ").split()]
    return tuple(mast for mast in Mast if mast in chosen)


_READERS: dict[str, Callable[[str], Any]] = {
    "at": square,
    "heading": lambda text: one_of(text, Heading),
    **dict.fromkeys(("hull", "crews", "fatigue"), _count),
    "sail": lambda text: one_of(text, Sail),
    "masts": _masts,
    "name": str,
    **dict.fromkeys(("veteran", "rudder", "anchored"), truth),
    "leader": lambda text: None if text.lower() == "none" else whole_number(text, -99, 99),
    "fate": lambda text: one_of(text, (Fate.FIGHTING, Fate.STRUCK, Fate.SUNK, Fate.WITHDRAWN)),
    "fires": lambda text: (Fire(),) * whole_number(text, 0, _MOST_FIRES),
    **dict.fromkeys(Flank, lambda text: one_of(text, Shot)),
}


def _key(text: str, context: Context) -> str:
    if text.lower() in ("attitude", "allowance"):
        raise Refusal(
            Kind.ILLEGAL, _('That follows from the heading, the sail and the wind. Set those, or use "wind".')
        )
    return named(text, map(str, _READERS), _("There is no key {name}."))


@frozen
class Set(Act):
    word = "set"
    summary = N_("Change one of a ship's values.")
    example = "set victory hull 12"

    id: str = argument(SHIP)
    key: str = argument(Argument("KEY", _key, lambda context, earlier: map(str, _READERS)))
    text: str = argument(TEXT._replace(name="VALUE"))
    value: Any = None

    def resolved(self, context: Context) -> Self:
        return evolve(self, value=_READERS[self.key](self.text))

    def _changed(self, action: Action) -> Ship:
        ship = action.ships[self.id]
        if self.key in tuple(Flank):
            flank = Flank(self.key)
            wanted = ship.batteries[flank].wanted if self.value is Shot.EMPTY else self.value
            return evolve(
                ship,
                batteries={**ship.batteries, flank: evolve(ship.batteries[flank], loaded=self.value, wanted=wanted)},
            )
        ship = evolve(ship, **{self.key: self.value})
        if self.key == "fate" and self.value is Fate.FIGHTING:
            ship = evolve(ship, side=ship.flag, left_as=None, hull=max(1, ship.hull), crews=max(1, ship.crews))
        return evolve(ship, posts=reposted(action, ship, ship.crews, {}), wake=() if self.key == "at" else ship.wake)

    def plan(self, view: Action) -> Plan:
        ship = self._changed(view)
        ship = evolve(ship, hull=max(1, ship.hull), crews=max(1, ship.crews)) if self.key in ("hull", "crews") else ship
        others = tuple(id for id in view.roster if id != ship.id)
        after = evolve(view, ships={**view.ships, ship.id: ship}, roster=(*others, ship.id))
        for key, cause in ship_faults(after, evolve(ship, follows=None)):
            raise Refusal(Kind.ILLEGAL, f"{key}: {cause}")
        return Plan()

    def act(self, sea: Sea, plan: Plan) -> None:
        before, ship = sea[self.id], self._changed(sea.action)
        sea.tell("set", only=ship.side if self.key in tuple(Flank) else None, who=before, key=self.key, value=self.text)
        sea.set(ships={**sea.action.ships, ship.id: ship})
        if ship.side != before.side:
            sea.leave_the_line(ship.id)
        if ship.fate not in (before.fate, Fate.FIGHTING):
            sea.meet(ship.id, ship.fate)
        if self.key == "at":
            sea.part([link for link in sea.action.links_of(ship.id) if distance(sea[link.a].at, sea[link.b].at) > 1])
        sea.hole(ship.id, 0)
        sea.set_crews(ship.id, ship.crews)
        if sea.action.phase is Stage.OVER and self.key == "fate" and self.value is Fate.FIGHTING:
            sea.set(phase=Stage.INITIATIVE, winner=None)


@frozen
class SetWind(Act):
    word = "wind"
    summary = N_("Set where the wind blows from, and perhaps its strength.")

    origin: Heading = argument(choice("FROM", Heading))
    strength: Strength | None = argument(choice("STRENGTH", Strength), None)

    def act(self, sea: Sea, plan: Plan) -> None:
        sea.set(wind=Wind(self.origin, self.strength or sea.action.wind.strength))
        sea.tell("wind-set", heading=self.origin, strength=sea.action.wind.strength)


@frozen
class Range(Query):
    word = "range"
    summary = N_("How far B is from A, which of A's broadsides bears, and whether it would rake.")

    a: str = argument(SHIP._replace(name="A"))
    b: str = argument(SHIP._replace(name="B"))

    def report(self, context: Context) -> Report:
        action: Action = context.view
        a, b = action.ships[self.a], action.ships[self.b]
        away, flank = distance(a.at, b.at), flank_bearing(a.at, a.heading, b.at)
        data = {"range": away, "band": band_at(action, away), "broadside": flank, "rake": rake(b.at, b.heading, a.at)}
        line = _("Range {range}, to {flank}.") if flank else _("Range {range}; neither broadside bears.")
        return Report(plain(data), [line.format(range=away, flank=_(flank or ""))])


class Score(Query):
    word = "score"
    summary = N_("The score so far, the wind, and the turns that are left.")

    def report(self, context: Context) -> Report:
        action: Action = context.view
        points, wind, turns = scores(action), action.wind, action.tables["game"]["turns"]
        line = _("Turn {turn} of {turns}; the wind is {strength}, from {origin}; {scores}.").format(
            turn=action.turn,
            turns=turns,
            strength=_(wind.strength),
            origin=_(wind.origin),
            scores=", ".join(f"{titled(side)} {each:g}" for side, each in points.items()),
        )
        return Report(
            plain({"scores": points, "wind": {"from": wind.origin, "strength": wind.strength}, "turns": turns}), [line]
        )


COMMANDS = (Range, Score, Set, SetWind)
