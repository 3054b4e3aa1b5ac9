"""What a figure rolls, with everything that helps or hinders it by name."""

from typing import TYPE_CHECKING

from sw_console.games.d6.rules.craft.crew import Operator
from sw_console.games.d6.rules.dice.pool import Check, Part, Pool
from sw_console.games.d6.rules.dice.specializations import covers, craft_names
from sw_console.games.d6.rules.force.boosts import skill_parts
from sw_console.games.d6.rules.species import traits
from sw_console.games.d6.state.battle import LEAD, Battle, Figure
from sw_console.games.d6.state.codes import NO_DICE, Code, Rating, of_pips
from sw_console.games.d6.state.enums import (
    Attribute,
    Circumstance,
    Condition,
    EffectKind,
    Mode,
    Nature,
    Scale,
    Stage,
    Use,
)
from sw_console.games.d6.state.force import NO_FORCE, Burden
from sw_console.games.d6.state.sheet import Armor, Weapon
from sw_console.i18n.translate import N_

if TYPE_CHECKING:
    from sw_console.games.d6.compendium.skills import Skill

WHOLE_CREW = 100
ACROBATICS = "acrobatics"
"""It may take as many Character Points as a dodge (§3)."""
_ATTRIBUTES: dict[str, Attribute] = {each: each for each in Attribute}
_NOT_IONIZED = Part(EffectKind.IONIZED)


def attribute(battle: Battle, figure: Figure, name: Attribute) -> Code:
    """Return a figure's attribute, or a template crew's if its sheet has none. A creature has only its own."""
    found = figure.sheet.attributes.get(name)
    if found is not None:
        return found
    is_creature = figure.sheet.nature is Nature.CREATURE and not figure.skills_hidden
    return NO_DICE if is_creature else battle.tables.dice("crew", "attribute")


def attribute_of(battle: Battle, skill: str) -> Attribute | None:
    """Return the attribute that governs a skill, or None if neither the tables nor the compendium give one."""
    name = skill if skill in _ATTRIBUTES else battle.tables["skills"].get(skill.partition(":")[0])
    if name:
        return _ATTRIBUTES[name]
    entry = _in_compendium(battle, skill)
    return entry.attribute if entry and not entry.advanced else None


def _in_compendium(battle: Battle, skill: str) -> "Skill | None":
    """Return a skill's entry. The tables have the skills of most fights, so the compendium is loaded only here."""
    from sw_console.games.d6.compendium.campaign import compendium_of
    from sw_console.games.d6.compendium.skills import Skill

    entry = compendium_of(battle).find(Skill.kind, skill.partition(":")[0])
    return entry if isinstance(entry, Skill) else None


def _basic_code(battle: Battle, figure: Figure, skill: str) -> Code:
    """Return a skill's code, else its attribute's. An advanced skill that was never learnt has no dice."""
    if skill in figure.sheet.skills:
        return figure.sheet.skills[skill]
    if figure.is_craft and skill not in _ATTRIBUTES:
        return battle.tables.dice("crew", "skill")
    governing = attribute_of(battle, skill)
    return attribute(battle, figure, governing) if governing and skill not in battle.tables["advanced"] else NO_DICE


def _best_skill(battle: Battle, figure: Figure, skill: str, subject: str) -> tuple[str, Code]:
    """Return the name on the sheet, and the code, of the skill or specialization that `own_code` chooses."""
    skill, _colon, named = skill.partition(":")
    skill = skill.strip().lower()
    choices = []
    for name in figure.sheet.specializations:
        base, _colon, speciality = name.partition(":")
        if base == skill and covers(battle.tables, speciality, f"{named} {subject}"):
            choices.append((name, figure.sheet.skills[name]))
    basic = skill, _basic_code(battle, figure, skill)
    return max([*choices, basic], key=lambda choice: choice[1]) if choices else basic


def own_code(battle: Battle, figure: Figure, skill: str, subject: str = "") -> Part:
    """Return the best of a skill and its specializations that cover the subject (§1). A specialization wins a tie.

    `skill` may name a subject of its own, as in `blaster: repeating blaster`.
    """
    return Part(*_best_skill(battle, figure, skill, subject))


def _advanced_bonuses(battle: Battle, figure: Figure, skill: str) -> list[Part]:
    """Return the advanced skills that add to a roll of the skill that they need, as medicine does to first aid."""
    skills, advanced, parts = figure.sheet.skills, battle.tables["advanced"], []
    for name in advanced:
        if name in skills and advanced[name]["needs"] == skill:
            parts.append(Part(name, skills[name]))
    if figure.sheet.basic_skills <= battle.tables.skill_names:  # most sheets need no compendium
        return parts
    from sw_console.games.d6.rules.dice.advanced_skills import advanced_parts

    return [*parts, *advanced_parts(battle, figure, skill)]


def _armor_effects(battle: Battle, figure: Figure, armor: Armor, skill: str) -> list[Part]:
    """Return what armor takes from a roll of this skill, and what its fittings add in the present circumstances."""
    parts = [Part(N_("armor"), armor.dexterity)] if attribute_of(battle, skill) is Attribute.DEXTERITY else []
    for bonus in armor.bonuses:
        if bonus.skill == skill and _holds_now(battle, figure, bonus.when):
            parts.append(Part(N_("armor"), bonus.dice))
    return parts


def _holds_now(battle: Battle, figure: Figure, when: Circumstance) -> bool:
    if when is Circumstance.LOW_VISIBILITY:
        return bool(battle.tables.dice("light", battle.board.light))
    return when is Circumstance.ALWAYS or (when is Circumstance.FOCUS and figure.mode is Mode.FOCUS)


def item_parts(battle: Battle, figure: Figure, roll: str) -> list[Part]:
    """Return what a figure's items add to a roll. Only a figure that has such items makes the compendium load."""
    if not figure.sheet.has_item_bonuses:
        return []
    from sw_console.games.d6.rules.gear import bonuses

    return bonuses.item_parts(battle, figure, roll)


def species_parts(battle: Battle, figure: Figure, roll: str) -> list[Part]:
    """Return what a figure's species adds to a roll, and what a rage takes from any but one of Strength (p308)."""
    if not (figure.sheet.species and traits.traits_of(battle, figure)):
        return []
    from sw_console.games.d6.rules.species import bonuses  # it loads the compendium

    rage = traits.present_rage(battle, figure) if attribute_of(battle, roll) is not Attribute.STRENGTH else None
    return [*bonuses.species_parts(battle, figure, roll), Part(traits.RAGE, rage.penalty if rage else NO_DICE)]


def doubled(figure: Figure, own: Part) -> tuple[Part, ...]:
    """Return a character's own code, and as much again while a Force Point lasts (§3)."""
    return (own, Part(N_("Force Point"), own.dice)) if figure.has(EffectKind.FORCE_POINT) else (own,)


def waiting_modifiers(figure: Figure, use: Use) -> list[Part]:
    """Return the GM's modifiers for the next roll, and the named conditions, that bear on this kind."""
    return [
        Part(effect.name or N_("GM's modifier"), effect.dice, effect.points)
        for effect in figure.effects
        if (effect.mark is EffectKind.MODIFIER and effect.on is use.broadly)
        or (effect.mark is EffectKind.CONDITION and effect.on is (Use.SKILL if use is Use.DODGE else use.broadly))
    ]


def injuries(battle: Battle, figure: Figure) -> list[Part]:
    """Return the penalties for a figure's wounds and stuns."""
    penalties, condition = battle.tables["penalty"], figure.harm.condition
    stuns = Part(N_("stunned"), battle.tables.dice("penalty", "stun") * figure.count(EffectKind.STUNNED))
    parts = [] if figure.force.ignores(Burden.STUNS) else [stuns]
    if condition in penalties and not figure.force.ignores(Burden.WOUNDS):
        return [Part(condition, battle.tables.dice("penalty", condition)), *parts]
    return parts


def action_penalty(battle: Battle, actions: int) -> Code:
    """Return the penalty for taking so many actions in a round (D19)."""
    return battle.tables.dice("penalty", "action") * max(0, actions - 1)


def _untrained(battle: Battle, figure: Figure, name: str) -> int:
    """Return what the option adds to the difficulty of a skill that a character has not learnt (p77)."""
    if battle.options.get("untrained") != "on" or figure.is_craft or name in _ATTRIBUTES or name in figure.sheet.skills:
        return 0
    table = battle.tables["untrained"]
    return 0 if name in table["exempt"] else int(table["difficulty"])


def skill_check(
    battle: Battle, operator: Operator, skill: str, actions: int, *more: Part, subject: str = "", use: Use = Use.SKILL
) -> Check:
    """Return an operator's roll of a skill. Specializations apply to `subject`, by default its craft."""
    figure = operator.figure
    if not subject and figure.sheet.specializations and operator.craft.is_craft:
        subject = craft_names(operator.craft)
    name, dice = _best_skill(battle, figure, skill, subject)
    own, skill = Part(name, dice), name.partition(":")[0]
    if skill == ACROBATICS and use is Use.SKILL:
        use = Use.DODGE
    elif name != skill and use is Use.SKILL:
        use = Use.SPECIALIZATION
    parts = [own, *_advanced_bonuses(battle, figure, skill)]
    if figure.has(EffectKind.FORCE_POINT):
        parts = [part for each in parts for part in doubled(figure, each)]
    if figure.sheet.armor:
        parts += _armor_effects(battle, figure, figure.sheet.armor, skill)
    parts += [*species_parts(battle, figure, name), *item_parts(battle, figure, name), *more]
    if figure.force is not NO_FORCE or figure.sheet.dark_side_points:
        parts += skill_parts(battle, figure, skill, attribute_of(battle, skill) or "", dice, actions)
    if actions > 1 and battle.phase is not Stage.OVER:
        parts.append(Part(N_("actions"), action_penalty(battle, actions)))
    untrained = _untrained(battle, figure, name)
    if not figure.effects and figure.harm.condition is Condition.UNHARMED:
        return Check(Pool.of(*parts), use=use, untrained=untrained)
    parts += injuries(battle, figure)
    if operator.post == LEAD:
        slips = (each for each in figure.effects if each.mark is EffectKind.OFF_BALANCE and each.since <= battle.round)
        parts += [Part(EffectKind.OFF_BALANCE, each.dice) for each in slips]
    return Check(Pool.of(*parts, *waiting_modifiers(figure, use)), use=use, untrained=untrained)


def rated(battle: Battle, rating: Rating | str, label: str = "") -> Part:
    """Return a difficulty's first part, named for its level unless `label` is given."""
    level = battle.tables.level(rating) if isinstance(rating, Rating) else rating
    return Part(label or level, points=battle.tables.number(rating))


def gm_difficulty(figure: Figure) -> bool:
    """Return whether the GM has set the difficulty of a figure's next roll outright."""
    return figure.has_named(EffectKind.DIFFICULTY, "")


def against(operator: Operator, check: Check, *parts: Part) -> Check:
    """Give a check its difficulty. The GM's own number for the next roll replaces it, or adds to it."""
    difficulty = Pool.of(*parts)
    if parts and check.untrained:
        difficulty = difficulty.plus(Part(N_("untrained"), points=check.untrained))
    if 0 < operator.craft.crew < WHOLE_CREW:
        extra = -(-difficulty.points * (WHOLE_CREW - operator.craft.crew) // WHOLE_CREW)
        difficulty = difficulty.plus(Part(N_("short crew"), points=extra))
    for effect in operator.figure.effects:
        if effect.mark is EffectKind.DIFFICULTY:
            part = Part(N_("GM's call"), effect.dice, effect.points)
            difficulty = difficulty.plus(part) if effect.name else Pool.of(part)
    return check.with_difficulty(difficulty)


def short_handed(craft: Figure, value: int) -> int:
    """Return dice or speed, reduced in proportion if the craft's crew is short (D28)."""
    return value * craft.crew // WHOLE_CREW if 0 < craft.crew < WHOLE_CREW else value


def ionized(battle: Battle, craft: Figure, code: Code) -> Part:
    """Return what ionization takes from a code, which it cannot take below nothing (§16)."""
    if not craft.effects:
        return _NOT_IONIZED
    loss = battle.tables.dice("penalty", "ionization") * craft.count(EffectKind.IONIZED)
    return Part(EffectKind.IONIZED, Code(max(loss.pips, -code.pips)))


def maneuverability(craft: Figure) -> Code:
    """Return a craft's maneuverability, less damage and what a short crew costs."""
    return of_pips(short_handed(craft, max(0, craft.sheet.maneuverability.pips - craft.harm.maneuverability.pips)))


def fire_control(battle: Battle, craft: Figure, weapon: Weapon) -> list[Part]:
    """Return a weapon's fire control, and what ionization and jamming take from it."""
    code = of_pips(short_handed(craft, weapon.fire_control.pips))
    if not craft.effects:
        return [Part(N_("fire control"), code)]
    ions = ionized(battle, craft, code)
    jam = max((effect.dice.pips for effect in craft.effects if effect.mark is EffectKind.JAMMED), default=0)
    return [Part(N_("fire control"), code), ions, Part(EffectKind.JAMMED, Code(-min(jam, (code + ions.dice).pips)))]


def agility_check(battle: Battle, operator: Operator, on_foot: str, actions: int, use: Use = Use.SKILL) -> Check:
    """Return the roll to move or dodge: a craft's piloting and maneuverability, or the skill `on_foot`."""
    craft = operator.craft
    if not craft.is_craft:
        return skill_check(battle, operator, on_foot, actions, use=use)
    code = maneuverability(craft)
    parts = Part(N_("maneuverability"), code), ionized(battle, craft, code)
    return skill_check(battle, operator, craft.sheet.piloting, actions, *parts, use=use)


def scale_gap(battle: Battle, larger: Scale, smaller: Scale) -> Code:
    """Return the dice by which the first scale is the larger, or none (§11)."""
    if larger is smaller:
        return NO_DICE
    return max(NO_DICE, battle.tables.dice("scale", larger) - battle.tables.dice("scale", smaller))
