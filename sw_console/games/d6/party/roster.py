"""Figures from scene to scene. Two scenes' figures are the same one only if it was carried from one to the other."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from sw_console.games.d6.state.battle import Battle, Figure, RoundState
from sw_console.games.d6.state.enums import Cover, EffectKind, Fate, Mode, Speed

_SCENE_ONLY_EFFECTS = (
    EffectKind.AIMING,
    EffectKind.FORCE_POINT,
    EffectKind.OFF_BALANCE,
    EffectKind.SPINNING,
    EffectKind.DOWN,
    EffectKind.JAMMED,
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


def latest_figures(earlier: Sequence[Battle]) -> dict[str, PastFigure]:
    """Return the latest figure with each id. `earlier` has the latest scene first."""
    return {figure.id: PastFigure(figure, scene) for scene in reversed(earlier) for figure in scene.everyone}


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
        harm=evolve(figure.harm, prone=figure.harm.prone and (figure.is_down or figure.has(EffectKind.UNCONSCIOUS))),
        speed=figure.speed if figure.is_craft else Speed.STOPPED,  # D26
        doings=RoundState(),
        aboard=None,
        station=None,
        gun=None,
        formation=None,
        squad=None,
        held=None,
        fate=None,
        altitude=0.0,
        cover=Cover.NONE,
        hidden=False,
        mode=Mode.SCAN,
        concealment=0,
        trail=(),
        travelled=0.0,
        tightness=0,
    )


def brought_up_to_date(battle: Battle, since: Sequence[Battle]) -> Battle:
    """Return the battle with each figure where it stood, but with what has happened to it in later scenes.

    The effect of a Force Point ends meanwhile.
    """
    figures = dict(battle.figures)
    for figure in battle.everyone:
        if latest := next(appearances(figure.id, origin(battle, figure.id), since), None):
            now = carried_over(latest, battle.round)
            figures[figure.id] = evolve(
                figure,
                name=now.name,
                sheet=now.sheet,
                harm=now.harm,
                effects=now.effects,
                fired=now.fired,
                stun=now.stun,
                shield_arcs=now.shield_arcs,
                particle_shields=now.particle_shields,
                speed=Speed.STOPPED if now.is_down else now.speed if latest.jumped else figure.speed,
            )
        elif figure.has(EffectKind.FORCE_POINT):
            kept = tuple(each for each in figure.effects if each.mark is not EffectKind.FORCE_POINT)
            figures[figure.id] = evolve(figure, effects=kept)
    return evolve(battle, figures=figures)
