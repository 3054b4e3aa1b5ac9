"""The kinds of entry. To add one, write its class and its data file, and list the class here."""

from sw_console.games.d6.compendium.archetypes import Archetype
from sw_console.games.d6.compendium.combatants import Creature, Droid, Npc
from sw_console.games.d6.compendium.craft import Starship, Vehicle
from sw_console.games.d6.compendium.entry import Entry
from sw_console.games.d6.compendium.equipment import ArmorEntry, Gear
from sw_console.games.d6.compendium.powers import Power
from sw_console.games.d6.compendium.skills import Skill
from sw_console.games.d6.compendium.species import Species
from sw_console.games.d6.compendium.systems import System
from sw_console.games.d6.compendium.weapons import WeaponEntry

_CLASSES: tuple[type[Entry], ...] = (
    Skill,
    Species,
    Archetype,
    WeaponEntry,
    ArmorEntry,
    Gear,
    Power,
    Npc,
    Droid,
    Creature,
    Vehicle,
    Starship,
    System,
)
KINDS = {each.kind: each for each in _CLASSES}
"""In the order in which they are listed and searched."""
ITEM_KINDS = (WeaponEntry.kind, ArmorEntry.kind, Gear.kind)
"""What a character can carry."""
