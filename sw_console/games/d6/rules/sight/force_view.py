"""What a side may know of the Force in a figure. A power that is used unseen tells the other side nothing."""

from attrs import evolve

from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.force import NO_FORCE, THE_FORCE, ForceState, Gift, PowerEffect

_PLAIN_TO_SEE = (Gift.TRANCE, Gift.HELPLESS)


def _is_sides(battle: Battle, effect: PowerEffect, side: str | None) -> bool:
    return effect.user in battle.figures and battle.figures[effect.user].side == side


def _unnamed(effect: PowerEffect) -> PowerEffect:
    """Return an effect without the power or the user that it came from."""
    return evolve(effect, power="", name=THE_FORCE, user="", outcome=0, total=0, sensed=(), left=None, age=0)


def own_force(battle: Battle, figure: Figure, known: set[str]) -> ForceState:
    """Return it for the figure's own side, who feel what is done to it but may not know by whom."""
    force = figure.force
    effects = tuple(
        evolve(each, sensed=())
        if _is_sides(battle, each, figure.side) or (each.visible and each.user in known)
        else _unnamed(each)
        for each in force.effects
    )
    source = force.absorbed_from if force.absorbed_from in known else ""
    return evolve(force, effects=effects, absorbed_from=source)


def others_force(battle: Battle, figure: Figure, known: set[str], side: str | None) -> ForceState:
    """Return it for onlookers: visible powers, those of their own `side`, and whether the figure can act."""
    force, effects = figure.force, []
    for each in force.effects:
        if _is_sides(battle, each, side):
            effects.append(evolve(each, sensed=()))
        elif each.visible and each.user in known:
            effects.append(evolve(each, sensed=(), load=None, strike=None))
        elif not each.starts_in:
            gifts = tuple(gift for gift in each.gifts if gift in _PLAIN_TO_SEE)
            ignores = each.ignores if figure.is_down or figure.effects else ()
            if gifts or (ignores and force.stays_on_its_feet):
                effects.append(PowerEffect("", THE_FORCE, "", gifts=gifts, ignores=ignores))
    active = tuple(each for each in force.active if each.visible)
    return ForceState(active, tuple(effects)) if active or effects else NO_FORCE
