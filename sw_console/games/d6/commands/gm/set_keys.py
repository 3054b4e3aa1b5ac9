"""The keys of `set ID KEY VALUE`: which there are, where each leads in a figure, and what it holds now."""

import re
from collections.abc import Iterable
from contextlib import suppress
from enum import StrEnum
from functools import reduce
from typing import Any, get_args, get_origin

import attrs

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.amounts import read_sign
from sw_console.engine.parsing.names import MOST_WORDS, find
from sw_console.engine.parsing.splitting import split_words, take_words, unquoted
from sw_console.games.d6.commands.gm.typed_values import Amount, without_none
from sw_console.games.d6.rules.combat.weapons import match_weapons, weapon_word
from sw_console.games.d6.rules.dice.abilities import own_code
from sw_console.games.d6.rules.map.geometry import size
from sw_console.games.d6.scenario.loading import FIGURE_KEYS
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import Code
from sw_console.games.d6.state.enums import (
    DAMAGES,
    WOUNDS,
    Attribute,
    Setting,
)
from sw_console.games.d6.state.templates import SHEET_KEYS
from sw_console.games.d6.translation import _
from sw_console.i18n.keywords import localise_keyword, match_keyword
from sw_console.i18n.text import quoted, suggestion

OWN_KEYS = (
    *(key for key in FIGURE_KEYS if key not in ("id", "template", "condition")),
    "fate",
    "particle_shields",
    "head",
    "harm",
)
ACTION_KEYS = ("declared", "spent", "reactions")


def normalise_key(key: str) -> str:
    return key.lower().replace("-", "_")


def settable_keys(battle: Battle, figure: Figure) -> list[str]:
    """Return the keys to offer for this figure, in completion and suggestions."""
    skills = (*figure.sheet.skills, *battle.tables["skills"])
    ammo = [f"ammo.{weapon_word(each)}" for each in figure.sheet.weapons if each.ammo is not None]
    return [
        "condition",
        *OWN_KEYS,
        "size",
        "held",
        "moved",
        *ACTION_KEYS,
        *SHEET_KEYS,
        *Attribute,
        *ammo,
        *(name.replace(" ", "-") for name in skills),
    ]


def _skill(battle: Battle, figure: Figure, key: str) -> str | None:
    """Return the skill that a key names, as it is stored; or a new specialization of one, as it will be."""
    known = [*figure.sheet.skills, *battle.tables["skills"]]
    if found := find(key, known):
        return found
    base, _colon, subject = key.partition(":")
    skill = find(base, known) if subject.strip() else None
    return skill and f"{skill}: {' '.join(re.split('[ _-]+', unquoted(subject.strip()))).strip()}"


def _unknown_key(key: str, known: Iterable[str]) -> Refusal:
    """Return the refusal for a key that does not exist. It suggests keys in the reader's language."""
    hint = suggestion(key, (localise_keyword(each, "d6") for each in known))
    return Refusal(Kind.UNKNOWN, f"{_('There is no key {name}.').format(name=quoted(key))} {hint}")


def key_path(battle: Battle, figure: Figure, key: str) -> list[str | int]:
    """Return the fields and indexes that lead from a figure to the key's value. Raise Refusal if it is unknown."""
    first, *rest = key.split(".")
    first = first.replace("-", "_")
    if first == "weapons" and rest:
        weapon = match_weapons(figure.sheet.weapons, rest[0], figure)[0]
        return ["sheet", first, figure.sheet.weapons.index(weapon), *map(normalise_key, rest[1:])]
    if first == "skills" and rest:
        name = ".".join(rest)
        return ["sheet", first, _skill(battle, figure, name) or name.replace("-", " ")]
    if first in OWN_KEYS and not (first == "cover" and figure.is_craft):
        return [first, *map(normalise_key, rest)] if first == "harm" and len(rest) == 1 else [first, *rest]
    if first == "move" and battle.board.setting is Setting.SPACE and figure.sheet.space:
        return ["sheet", "space"]
    if first in SHEET_KEYS:
        return ["sheet", first, *rest]
    if key in tuple(Attribute):
        return ["sheet", "attributes", key]
    if skill := _skill(battle, figure, key):
        return ["sheet", "skills", skill]
    raise _unknown_key(key, settable_keys(battle, figure))


def field_type(kind: Any, name: str | int) -> Any:
    """Return the type of one field, item or entry of a value of this type."""
    kind, _optional = without_none(kind)
    if get_origin(kind) is tuple:
        if not isinstance(name, int):
            raise ValueError(_("A list is set whole, with commas between its items."))
        return get_args(kind)[0]
    if get_origin(kind) is dict:
        return get_args(kind)[1] | None
    known = attrs.fields_dict(kind) if attrs.has(kind) and kind is not Code else {}
    if name not in known:
        raise _unknown_key(str(name), known)
    return known[str(name)].type


def _is_code(text: str) -> bool:
    with suppress(ValueError):
        Code.parse(read_sign(text)[1])
        return True
    return text.lower() in ("none", "-")


def _key_length(battle: Battle, figure: Figure, words: list[str]) -> int:
    """Return how many of the words after the id make the key."""
    first, _dot, part = words[0].lower().partition(".")
    counts = range(1, min(len(words), MOST_WORDS))
    if first == "weapons" and "." not in part:  # weapons.blaster rifle.damage 5D
        return next((count for count in counts[1:] if "." in words[count - 1]), 1)
    if first == "ammo":  # ammo.blaster rifle +5
        return next((count for count in counts if not words[count][0].isalpha()), 1)
    before_code = next((count for count in counts if _is_code(" ".join(words[count:]))), 1)
    if first == "skills" or (before_code > 1 and _skill(battle, figure, " ".join(words[:before_code]))):
        return before_code
    keys = (*OWN_KEYS, *SHEET_KEYS)  # character points +5
    return next((count for count in reversed(counts) if normalise_key("-".join(words[:count])) in keys), 1)


def key_and_value(battle: Battle, figure: Figure, key: str, text: str) -> tuple[str, str]:
    """Return the whole key, in one word, and its value. The key may run on into the text: `space transports 6D`."""
    words = [key, *split_words(text)]
    count = _key_length(battle, figure, words)
    whole = "-".join(re.sub('["“”«»]', "", " ".join(words[:count])).lower().split())
    if count > 1 and (skill := match_keyword(whole, battle.tables["skills"], "d6")):  # the log keeps it in English
        whole = skill.replace(" ", "-")
    return whole, take_words(text, count - 1)[1]


def allowed_values(battle: Battle, figure: Figure, key: str) -> list[str]:
    """Return the words that a key takes if it takes only a few, for completion and menus."""
    if key in ("condition", "harm.condition"):
        return list(DAMAGES if figure.is_craft else WOUNDS)
    if key in ("side", "held"):
        return list(battle.sides) if key == "side" else ["none"]
    try:
        kind = bool if key == "moved" else reduce(field_type, key_path(battle, figure, key), Figure)
    except (Refusal, ValueError):
        return []
    kind, optional = without_none(kind)
    if kind is bool:
        return ["yes", "no"]
    if isinstance(kind, type) and issubclass(kind, StrEnum):
        return [*map(str, kind), "none"] if optional else list(map(str, kind))
    return []


def value_of(battle: Battle, figure: Figure, key: str) -> object:
    """Return the present value of a key that `apply_set` accepts."""
    if key in ACTION_KEYS:
        return getattr(figure.actions(), key)
    if key.partition(".")[0] == "ammo":
        counted = [each for each in figure.sheet.weapons if each.ammo is not None]
        return next(map(figure.ammo, match_weapons(counted, key.partition(".")[2], figure)), None)
    own = {
        "condition": figure.condition,
        "harm.condition": figure.condition,
        "held": figure.held and figure.held.by,
        "moved": figure.doings.moved is not None,
        "size": "×".join(map(str, size(battle.board, figure.sheet))),
    }
    if key in own:
        return own[key]
    path = key_path(battle, figure, key)
    if len(path) == 3 and path[1] in ("skills", "attributes"):  # with no skill of its own, it rolls the attribute
        skill, _colon, subject = str(path[2]).partition(":")
        return figure.sheet.skills.get(str(path[2]), own_code(battle, figure, skill, subject).dice)
    value: Any = figure
    for name in path:
        if isinstance(name, int):
            value = value[name]
        else:
            value = value.get(name) if isinstance(value, dict) else getattr(value, name, None)
    return value


def _is_bonus(battle: Battle, figure: Figure, key: str) -> bool:
    """Return whether a key holds something that is written with its sign, so that `+1` sets it."""
    if key in ACTION_KEYS or key.partition(".")[0] == "ammo":
        return False
    match key_path(battle, figure, key):
        case ["concealment"] | ["sheet", "armor", _] | ["sheet", "weapons", _, "at_long"]:
            return True
        case ["sheet", "weapons", int(index), "damage"]:
            return figure.sheet.weapons[index].strength  # STR+1D
    return False


def amount_of(battle: Battle, figure: Figure, key: str) -> Amount | None:
    """Return what a key holds if it is an amount, which a sign adjusts. Return None for any other value."""
    value = value_of(battle, figure, key)
    if isinstance(value, bool) or not isinstance(value, Amount) or _is_bonus(battle, figure, key):
        return None
    return value
