"""Finding the compendium's skills, items, species and powers by the names that stat blocks give them."""

import re
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import Any

from attrs import NOTHING, Factory, fields

from sw_console.engine.patch import plain
from sw_console.games.d6.compendium.catalog import BOOK
from sw_console.games.d6.compendium.equipment import Goods
from sw_console.games.d6.compendium.items import entry_for
from sw_console.games.d6.compendium.species import Species
from sw_console.games.d6.compendium.weapons import WeaponEntry
from sw_console.games.d6.importing.notation import has_digit, split_brackets, split_count
from sw_console.games.d6.importing.vocabulary import fold, mentions, patterns, stand_ins, starts_with, words

_CACHED = 4096
_LONGEST_NAME = 80
_LONGEST_WEAPON = 40
_MOST_WORDS = 4
_NEAR = 0.88
"""How alike a misspelt name and the compendium's must be."""


def without_defaults(value: Any) -> dict[str, Any]:
    """Return an attrs object as plain data, without the fields that have their default."""
    data = plain(value)
    for each in fields(type(value)):
        default = each.default.factory() if isinstance(each.default, Factory) else each.default  # type: ignore[arg-type]
        if default is not NOTHING and getattr(value, each.name) == default:
            data.pop(each.name, None)
    return dict(data)


@lru_cache(maxsize=_CACHED)
def _known_skill(name: str) -> str | None:
    low = fold(name).strip()
    if len(low) > _LONGEST_NAME:
        return None
    if low in _skill_names():
        return low
    if found := next((key for key, each in patterns("skills").items() if each.fullmatch(low)), None):
        return found
    spellings = (low, re.sub(r"\bop(?:s|erations)?\.?$", "operation", low), low.removesuffix("s"), f"{low}s")
    entry = next(filter(None, (BOOK.find("skill", each) for each in spellings)), None)
    return entry.name.lower() if entry else None


@cache
def _skill_names() -> frozenset[str]:
    return frozenset(entry.name.lower() for entry in BOOK.entries("skill").values())


def skill_called(name: str) -> str:
    """Return the game's name for a skill, or else the name in lower case."""
    return _known_skill(name) or name.lower().strip()


def is_skill(name: str) -> bool:
    return _known_skill(name) is not None


@lru_cache(maxsize=_CACHED)
def misspelt_skill(name: str) -> str | None:
    """Return the skill that a name is a letter or two away from, in either language."""
    alike = sorted(each for each in _by_name("skill") if abs(len(each) - len(name)) < 3)
    low = fold(name)
    swapped = [each for each in alike if len(low) > 4 and each[0] == low[0] and sorted(each) == sorted(low)]
    near = swapped or get_close_matches(low, alike, 1, _NEAR)
    return str(_by_name("skill")[near[0]].name.lower()) if near else None


@cache
def _by_name(kind: str) -> dict[str, Any]:
    """Return the book's entries of one kind by their folded names, in both languages."""
    entries = BOOK.entries(kind).values()
    return {fold(name): entry for entry in entries for name in (entry.es.name, entry.name) if name}


def skill_and_subject(name: str) -> tuple[str, str] | None:
    """Split a specialization that has no colon, as `Capital ship piloting Anvil cruiser`, after its skill."""
    parts = name.split()
    if mentions("skill_of_its_own", name):
        return None
    for count in range(min(len(parts) - 1, _MOST_WORDS), 0, -1):
        if skill := _known_skill(" ".join(parts[:count])):
            return skill, " ".join(parts[count:])
    return None


@lru_cache(maxsize=_CACHED)
def goods_called(name: str) -> Goods | None:
    """Return the weapon, armor or gear that has this name, in the singular or the plural."""
    low = (
        re.sub(rf"^{words('article')} ", "", fold(name[:_LONGEST_NAME]))
        .replace("armour", "armor")
        .replace("commlink", "comlink")
    )
    spellings = (low, low.removesuffix("s"), low.removesuffix("es"), low.replace("knives", "knife"))
    return next(filter(None, (entry_for(BOOK, each) for each in spellings)), None)


def goods_ending(name: str) -> Goods | None:
    """Return the item whose name ends this one, as a heavy blaster pistol's does `DL-44 heavy blaster pistol`."""
    parts = name.split()[-_MOST_WORDS:]
    return next(filter(None, (goods_called(" ".join(parts[start:])) for start in range(len(parts)))), None)


def weapon_like(name: str) -> WeaponEntry | None:
    """Return the hand weapon that has this name, or else the one that its words suggest."""
    entry = goods_called(name) or goods_ending(name)
    if isinstance(entry, WeaponEntry) and entry.as_weapon():
        return entry
    keys = (key for key, pattern in stand_ins()["hand_weapons"].items() if re.search(pattern, fold(name)))
    return BOOK.get(WeaponEntry, key) if (key := next(keys, None)) else None


def stands_for_weapon(item: str) -> WeaponEntry | None:
    """Return the hand weapon that an item with no dice names, or None, as for a `blaster power pack`."""
    outside, aside = split_brackets(item)
    name = split_count(outside)[1]
    is_other = has_digit(aside) or mentions("accessory", name) or starts_with("nothing", name)
    return None if is_other or len(name) > _LONGEST_WEAPON else weapon_like(name)


def species_in(text: str) -> Species | None:
    """Return the species that a few words name, as `Male Wookiee scout` does."""
    parts = re.findall(r"[\w'-]+", re.sub(words("no_species"), "", text, flags=re.IGNORECASE))[:8]
    for size in (3, 2, 1):
        for start in range(len(parts) - size + 1):
            name = " ".join(parts[start : start + size])
            entry = BOOK.find("species", name) or BOOK.find("species", name.removesuffix("s"))
            if isinstance(entry, Species):
                return entry
    return None


@lru_cache(maxsize=_CACHED)
def power_called(name: str) -> str | None:
    """Return the key of the Force power with this name, or with one that is a letter or two away."""
    if entry := BOOK.find("power", name):
        return entry.key
    low = fold(name[:_LONGEST_NAME])
    alike = [each for each in _by_name("power") if abs(len(each) - len(low)) < 4]
    return next((_by_name("power")[each].key for each in get_close_matches(low, alike, 1, _NEAR)), None)
