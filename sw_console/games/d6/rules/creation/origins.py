"""What a character starts from: an archetype, a stock droid, or only a species."""

from attrs import evolve

from sw_console.engine.parsing.names import find
from sw_console.games.d6.compendium.archetypes import Archetype
from sw_console.games.d6.compendium.catalog import Compendium
from sw_console.games.d6.compendium.combatants import Droid
from sw_console.games.d6.compendium.species import Species
from sw_console.games.d6.rules.skill_names import skill_entry
from sw_console.games.d6.state.codes import DIE, NO_DICE, Code
from sw_console.games.d6.state.draft import CUSTOM, Draft
from sw_console.games.d6.state.enums import Attribute
from sw_console.games.d6.state.tables import Tables
from sw_console.games.d6.translation import _

DROID = "droid"
"""The key of the species that every stock droid has."""


def origin_key(book: Compendium, text: str) -> str:
    """Return the key of the archetype or stock droid that the text names, or `custom`. Raises Refusal."""
    if find(text, [CUSTOM], {CUSTOM: _("custom")}):
        return CUSTOM
    return (book.find(Archetype.kind, text) or book.look_up(text, Archetype.kind, Droid.kind)).key


def stock_droid(book: Compendium, key: str) -> Droid | None:
    """Return the droid that a draft with this archetype is based on (p370), if it is."""
    entry = None if not key or key == CUSTOM or book.find(Archetype.kind, key) else book.find(Droid.kind, key)
    return entry if isinstance(entry, Droid) else None


def species_of(book: Compendium, key: str) -> Species:
    """Return a species, or humans in place of one that the GM has deleted."""
    return book.get(Species, key if book.find(Species.kind, key) else "human")


def archetype_of(book: Compendium, tables: Tables, key: str, species: Species) -> Archetype:
    """Return the archetype with this key, or one that stands for a stock droid or a custom character."""
    if key and isinstance(entry := book.find(Archetype.kind, key), Archetype):
        return entry
    if droid := stock_droid(book, key):
        return Archetype(
            key=droid.key,
            name=droid.name,
            es=droid.es,
            attributes={name: droid.sheet.attributes.get(name, NO_DICE) for name in Attribute},
            move=droid.sheet.move,
            species=DROID,
            skills=tuple(name for name in droid.sheet.skills if ":" not in name),
        )
    return Archetype(
        key=CUSTOM,
        name=species.name,
        es=species.es,
        attributes={name: species.attributes[name][0] for name in Attribute},
        move=species.move[0] if species.move else tables["creation"]["droid_move"],
        species=species.key,
        skill_dice=tables.dice("creation", "skill_dice"),
        credits=0 if species.droid else tables["creation"]["credits"],
    )


def usual_species(book: Compendium, key: str) -> str:
    """Return the species that goes with an archetype or a stock droid, unless the player chooses another."""
    if key and isinstance(entry := book.find(Archetype.kind, key), Archetype):
        return entry.species
    return DROID if stock_droid(book, key) else "human"


def innate_force_skills(species: Species) -> dict[str, Code]:
    """Return the Force skills that every member of a species has, at no cost."""
    return {name: DIE for ability in species.abilities for name in ability.force_skills}


def fixed_sensitivity(archetype: Archetype, species: Species) -> bool | None:
    """Return whether the character must be Force-sensitive, or None if the player chooses. The species comes first."""
    rulings = (*(ability.force_sensitive for ability in species.abilities), archetype.force_sensitive)
    return next((each for each in rulings if each is not None), None)


def stock_gains(book: Compendium, key: str) -> dict[str, Code]:
    """Return the skills that a stock droid comes with, as a draft holds them."""
    if (droid := stock_droid(book, key)) is None:
        return {}
    sheet, gains = droid.sheet, {}
    for name, dice in sheet.skills.items():
        skill = skill_entry(book, name)
        governing = skill.attribute if skill and not skill.advanced else None
        base = sheet.attributes.get(governing, NO_DICE) if governing else NO_DICE
        gains[name] = dice - (sheet.skills.get(name.partition(":")[0], base) if ":" in name else base)
    return {name: gain for name, gain in gains.items() if gain > NO_DICE}


def started(book: Compendium, tables: Tables, draft: Draft, key: str, species_key: str) -> Draft:
    """Return the draft begun afresh from an archetype, with its attributes brought within the species' ranges (p25)."""
    species = species_of(book, species_key)
    archetype = archetype_of(book, tables, key, species)
    attributes = {
        name: max(species.attributes[name][0], min(species.attributes[name][1], archetype.attributes[name]))
        for name in Attribute
    }
    return Draft(
        draft.id,
        draft.player,
        key,
        species.key,
        draft.name,
        draft.description,
        attributes,
        stock_gains(book, key) | innate_force_skills(species) | archetype.force_skills,
        force_sensitive=bool(fixed_sensitivity(archetype, species)),
    )


def with_species(book: Compendium, tables: Tables, draft: Draft, species_key: str) -> Draft:
    """Return the draft as another species. Its attributes begin again, and its skills and gear are kept."""
    before, fresh = species_of(book, draft.species), started(book, tables, draft, draft.archetype, species_key)
    species = species_of(book, species_key)
    kept = {name: gain for name, gain in draft.gains.items() if name not in innate_force_skills(before)}
    fixed = fixed_sensitivity(archetype_of(book, tables, draft.archetype, species), species)
    return evolve(
        draft,
        species=fresh.species,
        attributes=fresh.attributes,
        gains=fresh.gains | kept,
        attachments=draft.attachments if species.droid else {},
        force_sensitive=draft.force_sensitive if fixed is None else fixed,
        move=None,
    )
