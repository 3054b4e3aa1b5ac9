"""A figure's species abilities, and what they add to armor, blows and sight. Only a species loads the compendium."""

from typing import TYPE_CHECKING

from attrs import evolve

from sw_console.games.d6.rules.dice.pool import Part
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import NO_DICE
from sw_console.games.d6.state.enums import EffectKind
from sw_console.games.d6.state.sheet import Rage, Sheet, Trait, Traits
from sw_console.i18n.translate import N_

if TYPE_CHECKING:
    from sw_console.games.d6.compendium.catalog import Compendium
    from sw_console.games.d6.compendium.species import Species

RAGE = N_("rage")


def _species_in(book: "Compendium", sheet: Sheet) -> "Species | None":
    from sw_console.games.d6.compendium.species import Species

    found = book.find(Species.kind, sheet.species)
    return found if isinstance(found, Species) else None


def species_of(battle: Battle, figure: Figure) -> "Species | None":
    """Return the compendium's entry for a figure's species, or None if it has none."""
    if not figure.sheet.species:
        return None
    from sw_console.games.d6.compendium.campaign import compendium_of

    return _species_in(compendium_of(battle), figure.sheet)


def _numbers(species: "Species | None") -> tuple[Trait, ...]:
    traits = (ability.as_trait() for ability in species.abilities) if species else ()
    return tuple(trait for trait in traits if trait != Trait(trait.name))


def _has_own_traits(sheet: Sheet) -> bool:
    return sheet.traits is not None and sheet.traits.species == sheet.species


def with_traits(book: "Compendium", sheet: Sheet) -> Sheet:
    """Return the sheet with its own copy of its species' abilities, unless it has one."""
    if _has_own_traits(sheet) or not (sheet.species and (species := _species_in(book, sheet))):
        return sheet
    return evolve(sheet, traits=Traits(sheet.species, _numbers(species)))


def traits_of(battle: Battle, figure: Figure) -> tuple[Trait, ...]:
    """Return those abilities of a figure's species that have numbers."""
    sheet = figure.sheet
    if not sheet.species:
        return ()
    return sheet.traits.abilities if sheet.traits and _has_own_traits(sheet) else _numbers(species_of(battle, figure))


def rage_of(battle: Battle, figure: Figure) -> Rage | None:
    """Return the rage that a figure's species can fly into, or None."""
    return next((trait.rage for trait in traits_of(battle, figure) if trait.rage), None)


def present_rage(battle: Battle, figure: Figure) -> Rage | None:
    """Return the rage that a figure is in, or None."""
    return rage_of(battle, figure) if figure.has(EffectKind.ENRAGED) else None


def natural_armor(battle: Battle, figure: Figure, *, energy: bool) -> Part:
    """Return what a species' hide adds against energy or physical damage. It counts with a suit, and never wears."""
    dice = (trait.energy if energy else trait.physical for trait in traits_of(battle, figure))
    return Part(N_("natural armor"), sum(dice, NO_DICE))


def brawling_damage(battle: Battle, figure: Figure) -> list[Part]:
    """Return what a species' claws, and a rage, add to the damage of an unarmed blow."""
    claws = max((trait.natural_weapon for trait in traits_of(battle, figure)), default=NO_DICE)
    rage = present_rage(battle, figure)
    return [Part(N_("natural weapon"), claws), Part(RAGE, rage.damage if rage else NO_DICE)]


def sees_in(battle: Battle, figure: Figure, light: str) -> bool:
    """Return whether a figure's species sees as well in this light as in good light."""
    if not figure.sheet.species:
        return False
    table = battle.tables["vision"]
    return any(light in table.get(trait.vision, ()) for trait in traits_of(battle, figure) if trait.vision)


def tries_twice(battle: Battle, figure: Figure, roll: str) -> bool:
    """Return whether a figure's species gets a second try at a failed roll of this skill (p293)."""
    return any(roll.partition(":")[0] in trait.rerolls for trait in traits_of(battle, figure))
