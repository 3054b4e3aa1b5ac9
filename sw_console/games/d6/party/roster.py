"""Figures from scene to scene. Two scenes' figures are the same one only if it was carried from one to the other."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from sw_console.engine.game import Arrival
from sw_console.games.d6.state.battle import Battle, Effect, Figure, Goal
from sw_console.games.d6.state.enums import Condition, EffectKind, Fate, Speed

PARTY_SIDE = "rebels"
"""The side of a party that has had no other."""
LOST = (Condition.DEAD, Condition.DESTROYED)
SCENE_FIELDS = (
    *("doings", "aboard", "station", "gun", "formation", "squad", "held", "fate", "altitude", "cover", "hidden"),
    *("mode", "concealment", "trail", "travelled", "tightness", "bargain"),
)
"""The fields of a figure that belong to one map or fight. All others follow it from scene to scene."""
_PLACE_FIELDS = ("side", "at", "facing", "head")
_FRESH_FIGURE = Figure("", "")
_SCENE_ONLY_EFFECTS = (
    EffectKind.AIMING,
    EffectKind.ENRAGED,
    EffectKind.FORCE_POINT,
    EffectKind.OFF_BALANCE,
    EffectKind.SPINNING,
    EffectKind.DOWN,
    EffectKind.JAMMED,
    EffectKind.BURNING,
    EffectKind.CROUCHING,
    EffectKind.LYING,
    EffectKind.PINNED,
    EffectKind.ALERT,
    EffectKind.DRAWN,
    EffectKind.DROPPED,
    EffectKind.FIRED,
    EffectKind.EXPOSED,
)
"""The effects that a figure does not take to another scene."""


class PastFigure(NamedTuple):
    """A figure as a scene left it."""

    figure: Figure
    scene: Battle

    @property
    def origin(self) -> int:
        return origin(self.scene, self.figure.id)

    @property
    def jumped(self) -> bool:
        return self.figure.fate is Fate.JUMPED


def origin(battle: Battle, id: str) -> int:
    """Return the key of the scene in which the figure first appeared."""
    return battle.origins.get(id, battle.key)


def known_figures(arrival: Arrival) -> dict[str, PastFigure]:
    """Return the figure that each id means in the campaign, as it is now."""
    return {id: PastFigure(held.state.figures[id], held.state) for id, held in arrival.records.items()}


def appearances(id: str, key: int, earlier: Sequence[Battle]) -> Iterator[PastFigure]:
    """Return the figure with this id and origin in each scene that it was in, the latest first."""
    return (
        PastFigure(scene.figures[id], scene) for scene in earlier if id in scene.figures and origin(scene, id) == key
    )


def carried_over(past: PastFigure, round: int) -> Figure:
    """Return the figure with its harm and lasting effects, and nothing that belonged to the old map or fight."""
    figure, shift = past.figure, round - past.scene.round
    effects = tuple(
        evolve(each, until=None if each.until is None else each.until + shift, since=0)
        for each in figure.effects
        if each.mark not in _SCENE_ONLY_EFFECTS
    )
    return evolve(
        figure,
        effects=effects,
        force=figure.force.in_next_scene(),
        harm=evolve(figure.harm, prone=figure.harm.prone and (figure.is_down or figure.has(EffectKind.UNCONSCIOUS))),
        speed=figure.speed if figure.is_craft else Speed.STOPPED,  # D26
        **{name: getattr(_FRESH_FIGURE, name) for name in SCENE_FIELDS},
    )


def shifted(effects: Sequence[Effect], rounds: int) -> tuple[Effect, ...]:
    """Return the effects for a battle whose count of rounds is so much further on."""
    return tuple(
        evolve(
            each, until=None if each.until is None else each.until + rounds, since=each.since and each.since + rounds
        )
        for each in effects
    )


def brought_up_to_date(battle: Battle, id: str, latest: PastFigure) -> Figure:
    """Return one of a battle's figures where it stood, but with all that has happened to it elsewhere."""
    here, now = battle.figures[id], carried_over(latest, battle.round)
    speed = Speed.STOPPED if now.is_down else now.speed if latest.jumped else here.speed
    return evolve(now, speed=speed, **{name: getattr(here, name) for name in (*SCENE_FIELDS, *_PLACE_FIELDS)})


def without_force_points(battle: Battle) -> Battle:
    """Return the battle with the effect of each Force Point ended."""
    for figure in battle.everyone:
        if figure.has(EffectKind.FORCE_POINT):
            kept = tuple(each for each in figure.effects if each.mark is not EffectKind.FORCE_POINT)
            battle = battle.with_figure(evolve(figure, effects=kept))
    return battle


def goals_without(goals: Sequence[Goal], ids: Collection[str]) -> tuple[Goal, ...]:
    """Return the goals without these figures. A goal that was only about them is dropped."""
    kept = []
    for goal in goals:
        lists = (goal.destroy, goal.escape, goal.by)
        destroy, escape, by = rest = [tuple(name for name in each if name not in ids) for each in lists]
        if list(map(bool, rest)) == list(map(bool, lists)):
            kept.append(evolve(goal, destroy=destroy, escape=escape, by=by))
    return tuple(kept)
