"""What the Force adds to a figure's rolls, and what powers that are kept up take from them (pp153-155)."""

from collections.abc import Iterator

from sw_console.games.d6.rules.dice.pool import Part
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import NO_DICE, Code
from sw_console.games.d6.state.enums import EffectKind, Stage
from sw_console.games.d6.state.force import FORCE_SKILLS, Boost, Gift, PowerEffect
from sw_console.i18n.translate import N_

KEPT_UP = N_("powers kept up")
DARK_SIDE = N_("dark side")
BATTERED = N_("battered will")
LIGHTSABER_DAMAGE = "lightsaber damage"
RESISTING_DAMAGE = "resisting damage"
RESISTING_THE_DARK_SIDE = "resisting the dark side"
_POWER_AND_ONE_ACTION = 2


def is_fallen(battle: Battle, figure: Figure) -> bool:
    """Return whether a character has turned to the dark side, by a roll or by their number of points (p88)."""
    return figure.sheet.fallen or figure.sheet.dark_side_points >= battle.tables["dark_side"]["fallen_at"]


def dark_bonus(battle: Battle, figure: Figure) -> Code:
    """Return what Dark Side Points add to Force skills, which is nothing once the character has turned (p153)."""
    if not figure.sheet.dark_side_points or is_fallen(battle, figure):
        return NO_DICE
    return battle.tables.dice("dark_side", "bonus_a_point") * figure.sheet.dark_side_points


def upkeep_penalty(battle: Battle, figure: Figure) -> Code:
    """Return the penalty for the skills of the powers that a figure keeps up (p155)."""
    return battle.tables.dice("penalty", "action") * figure.force.upkeep


def _boosts(figure: Figure, *names: str) -> Iterator[tuple[PowerEffect, Boost]]:
    """Yield the boosts that hold now for a roll with any of these names."""
    for effect in figure.force.holding:
        for boost in effect.boosts:
            if boost.in_trance == (Gift.TRANCE in effect.gifts) and any(name in boost.to for name in names):
                yield effect, boost


def _part(figure: Figure, effect: PowerEffect, boost: Boost, own: Code) -> Part:
    """Return one boost as a part of a pool. `own` is the code of the skill that is rolled."""
    doubles = 2 if figure.has(EffectKind.FORCE_POINT) else 1
    if boost.of == "same":
        return Part(effect.name, boost.dice * (own.dice // boost.every))
    if boost.of:
        return Part(boost.of, figure.sheet.skills.get(boost.of, NO_DICE) * doubles)
    dice = max(boost.dice, min(NO_DICE, boost.floor - own)) if boost.floor else boost.dice
    return Part(effect.name, dice, boost.points)


def _is_alone(battle: Battle, figure: Figure, actions: int) -> bool:
    """Return whether the round holds only a power and one action, as concentration demands (p156)."""
    return battle.phase is Stage.FREE or (actions <= _POWER_AND_ONE_ACTION and not figure.actions().reactions)


def skill_parts(battle: Battle, figure: Figure, skill: str, attribute: str, own: Code, actions: int) -> list[Part]:
    """Return all that the Force adds to or takes from a roll of a skill, whose own code is `own`."""
    force = figure.force
    parts = [Part(DARK_SIDE, dark_bonus(battle, figure))] if skill in FORCE_SKILLS and own else []
    if not (force.effects or force.active or force.battered):
        return parts
    for effect, boost in _boosts(figure, skill, attribute, "all"):
        if boost.against or (boost.alone and not _is_alone(battle, figure, actions)):
            continue
        parts.append(_part(figure, effect, boost, own))
        if boost.alone and figure.has(EffectKind.FORCE_POINT):  # p156 doubles the code with its bonus and penalty
            parts.append(Part(N_("Force Point"), boost.dice + battle.tables.dice("penalty", "action") * (actions - 1)))
    if skill == "willpower":
        parts.append(Part(BATTERED, battle.tables.dice("force_of_will", "battered") * force.battered))
    return [*parts, Part(KEPT_UP, upkeep_penalty(battle, figure))]


def roll_parts(figure: Figure, *names: str, own: Code = NO_DICE) -> list[Part]:
    """Return what powers add to a roll that is no skill's, such as Strength against damage."""
    return [_part(figure, effect, boost, own) for effect, boost in _boosts(figure, *names) if not boost.against]


def parts_against(figure: Figure, opponent: Figure, skill: str) -> list[Part]:
    """Return what powers add to an attack or a defence only against this opponent, as combat sense does."""
    ids = {opponent.id, opponent.aboard}
    found = _boosts(figure, skill.partition(":")[0].strip().lower())
    return [_part(figure, effect, boost, NO_DICE) for effect, boost in found if ids & set(boost.against)]


def lightsaber_damage_parts(battle: Battle, figure: Figure, actions: int) -> list[Part]:
    """Return the control that goes into a lightsaber's damage. The round's penalty limits it (p167)."""
    penalty = battle.tables.dice("penalty", "action") * max(0, actions - 1) + upkeep_penalty(battle, figure)
    parts = []
    for effect, boost in _boosts(figure, LIGHTSABER_DAMAGE):
        part = _part(figure, effect, boost, NO_DICE)
        if boost.of:
            most = max(NO_DICE, part.dice + penalty)
            part = part._replace(dice=max(NO_DICE - most, min(most, boost.dice)) if boost.dice else most)
        parts.append(part)
    return parts
