"""The keys and values of `set ID KEY VALUE`: any value of a figure or its sheet, read as strictly as a file is."""

import re
from collections.abc import Iterable
from contextlib import suppress
from enum import StrEnum
from functools import reduce
from typing import Any, get_args, get_origin

import attrs
from attrs import evolve

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.grid import Square
from sw_console.engine.parsing.amounts import read_sign, whole_number
from sw_console.engine.parsing.choices import one_of
from sw_console.engine.parsing.grammar import square, truth
from sw_console.engine.parsing.names import MOST_WORDS, find, new_id
from sw_console.engine.parsing.splitting import split_words, take_words, unquoted
from sw_console.engine.patch import plain
from sw_console.engine.scenarios.reader import Reader
from sw_console.games.d6.rules.combat.weapons import match_weapons, weapon_word
from sw_console.games.d6.rules.craft.shields import USUAL, divide_by_dice
from sw_console.games.d6.rules.dice.abilities import own_code
from sw_console.games.d6.rules.map.geometry import size
from sw_console.games.d6.scenario.loading import FIGURE_KEYS
from sw_console.games.d6.state.battle import LEAD, MOST_ACTIONS, Battle, Effect, Figure, Harm
from sw_console.games.d6.state.codes import Code, format_number
from sw_console.games.d6.state.enums import (
    DAMAGES,
    WOUNDS,
    Attribute,
    Condition,
    EffectKind,
    Effort,
    Facing,
    Setting,
    Speed,
)
from sw_console.games.d6.state.labels import typed_labels
from sw_console.games.d6.state.templates import SHEET_KEYS
from sw_console.games.d6.text.sheet import key_words, side_name
from sw_console.games.d6.translation import _
from sw_console.i18n.keywords import localise_keyword, match_keyword
from sw_console.i18n.text import quoted, suggestion
from sw_console.i18n.translate import N_

Amount = int | float | Code
OWN_KEYS = (
    *(key for key in FIGURE_KEYS if key not in ("id", "template", "condition")),
    "fate",
    "particle_shields",
    "head",
    "harm",
)
_COMPASS = dict(zip(("north", "east", "south", "west"), Facing, strict=True))
_ACTIONS = ("declared", "spent", "reactions")
_CRAFT_KEYS = ("at", "facing", "speed", "altitude", "moved")
_UNSETTABLE_HINTS = {
    "id": N_('An id cannot change. "rename" changes the name, and "copy" makes a figure with a new id.'),
    "template": N_('A template cannot change. "add" a figure of the new one, and "remove" this one.'),
    "effects": N_('"condition" puts an effect on a figure, and "clear" ends one.'),
    "up": N_('"power" brings a power up, and "drop" lets it go.'),
    "shield_arcs": N_('Set one arc, as in shield_arcs.front, or share the dice out with "shields".'),
    "weapons": N_('"give" and "take" change the weapons. Set a value of one as in weapons.laser.damage.'),
}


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
        *_ACTIONS,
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


def _path(battle: Battle, figure: Figure, key: str) -> list[str | int]:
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


def _without_none(kind: Any) -> tuple[Any, bool]:
    """Return a type without its `| None`, and whether it had one."""
    if type(None) in get_args(kind):
        return next(each for each in get_args(kind) if each is not type(None)), True
    return kind, False


def _field_type(kind: Any, name: str | int) -> Any:
    """Return the type of one field, item or entry of a value of this type."""
    kind, _optional = _without_none(kind)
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


def parse_value(text: str, kind: Any) -> Any:
    """Return typed text as the plain value that a file would hold for this type. None clears an optional one."""
    kind, optional = _without_none(kind)
    empty = text.lower() in ("none", "-")
    if empty and optional:
        return None
    if kind is bool:
        return truth(text)
    text = read_sign(text)[1] if kind in (int, float, Code) else text
    if kind is int:
        return whole_number(text.replace(",", ""), -(10**12), 10**12)
    if kind is float:
        if not re.fullmatch(r"[0-9]{1,9}([.][0-9]{1,6})?", text):
            raise ValueError(_("{text} is not a number, such as 12.5.").format(text=quoted(text)))
        return float(text)
    if kind is Square:
        return list(square(text.strip("[]()")))
    if kind is Facing:
        return str(_COMPASS.get(text.lower(), text))
    if kind == tuple[str, ...]:
        return [] if empty else [each.strip() for each in text.split(",") if each.strip()]
    if get_origin(kind) in (dict, tuple) or (attrs.has(kind) and not hasattr(kind, "parse")):
        raise ValueError(_("This has parts. Set one of them, with a dot after the key, as in armor.energy."))
    return "" if empty and kind is str else unquoted(text)


def _with_condition(battle: Battle, figure: Figure, text: str) -> Figure:
    condition = one_of("-".join(text.split()), DAMAGES if figure.is_craft else WOUNDS)
    ailments = (
        EffectKind.STUNNED,
        EffectKind.DAZED,
        EffectKind.UNCONSCIOUS,
        EffectKind.ROUSED,
        EffectKind.STABLE,
        EffectKind.EXPLODING,
        EffectKind.BREAKING_UP,
    )
    effects = tuple(each for each in figure.effects if each.mark not in ailments)
    if condition is Condition.STUNNED:
        return evolve(figure, harm=Harm(), effects=(*effects, Effect(EffectKind.STUNNED, battle.round + 1)))
    anew = condition is Condition.UNHARMED or figure.harm.condition is Condition.DESTROYED
    figure = evolve(
        figure,
        harm=Harm(condition) if anew else evolve(figure.harm, condition=condition, dying=0, rested=0),
        effects=effects,
    )
    return evolve(figure, speed=Speed.STOPPED) if figure.is_down else figure


def _with_size(battle: Battle, figure: Figure, text: str) -> Figure:
    board = battle.board
    metres = board.square_metres if board.setting is Setting.SPACE else board.square
    length, width = (whole_number(each, 1, 2000) for each in [*re.split(r"[x×, ]+", text.strip("[]")), "1"][:2])
    return evolve(figure, sheet=evolve(figure.sheet, length=length * metres, width=width * metres))


def _with_ammo(figure: Figure, name: str, text: str) -> Figure:
    weapon = match_weapons([each for each in figure.sheet.weapons if each.ammo is not None], name, figure)[:1]
    if not weapon:
        raise ValueError(_("{name} has no weapon that counts its ammunition.").format(name=figure.name))
    left, full = whole_number(text, 0, 10**6), weapon[0].ammo or 0
    weapons = tuple(evolve(each, ammo=max(full, left)) if each is weapon[0] else each for each in figure.sheet.weapons)
    fired = {**figure.fired, weapon[0].name: max(0, full - left)}
    return evolve(figure, sheet=evolve(figure.sheet, weapons=weapons), fired=fired)


def _with_round_state(figure: Figure, key: str, text: str) -> Figure:
    doings = figure.doings
    if key == "moved":
        return evolve(figure, doings=evolve(doings, moved=(doings.moved or Effort.FREE) if truth(text) else None))
    undeclared = key == "declared" and text.lower() == "none"
    value: Any = None if undeclared else whole_number(text, int(key == "declared"), MOST_ACTIONS)
    actions = evolve(figure.actions(), **{key: value})
    if actions.spent > (actions.declared or 0):
        actions = evolve(actions, declared=actions.spent) if key == "spent" else evolve(actions, spent=value or 0)
    return evolve(figure, doings=evolve(doings, crew={**doings.crew, LEAD: actions}))


def _unsettable_hint(battle: Battle, figure: Figure, key: str, text: str) -> str:
    """Return how to make a change that `set` cannot make, or "" if it can."""
    cleared = text.lower() in ("none", "-")
    if key in _UNSETTABLE_HINTS:
        return _(_UNSETTABLE_HINTS[key])
    if key in _CRAFT_KEYS and figure.aboard:
        message = _('{name} is aboard, so that is the craft\'s: "set {craft} {key}". "place" puts them on a square.')
        return message.format(name=figure.name, craft=figure.aboard, key=key)
    if key == "at" and not battle.board.mapped:
        return _('This scene has no map. Add one first, as in "map surface 40 30".')
    if key == "aboard" and cleared:
        return _('"place" puts a character on a square, and "leave" has them step out.')
    if key == "held" and not cleared:
        return _('A hold is made with "grapple", or "fire" and a tractor beam. "none" here ends it.')
    return ""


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
        kind = bool if key == "moved" else reduce(_field_type, _path(battle, figure, key), Figure)
    except (Refusal, ValueError):
        return []
    kind, optional = _without_none(kind)
    if kind is bool:
        return ["yes", "no"]
    if isinstance(kind, type) and issubclass(kind, StrEnum):
        return [*map(str, kind), "none"] if optional else list(map(str, kind))
    return []


def value_of(battle: Battle, figure: Figure, key: str) -> object:
    """Return the present value of a key that `apply_set` accepts."""
    if key in _ACTIONS:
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
    path = _path(battle, figure, key)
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
    if key in _ACTIONS or key.partition(".")[0] == "ammo":
        return False
    match _path(battle, figure, key):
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


def amount_text(amount: Amount) -> str:
    """Return an amount as it is shown. Pips alone are `0D+1`, which no one takes for an adjustment."""
    return amount.in_full() if isinstance(amount, Code) else str(format_number(amount))


def adjusted(old: Amount, change: str) -> Amount:
    """Return the amount after a typed change such as `+1D` or `-2.5`. Raise ValueError if it is no such change."""
    if isinstance(old, Code):
        return old + Code.parse(change)
    if isinstance(old, float):
        return round(old + float(parse_value(change[1:], float)) * (-1 if change[0] == "-" else 1), 6)
    return old + int(parse_value(change, int))


def apply_set(battle: Battle, figure: Figure, key: str, text: str, reader: Reader) -> Figure:
    """Return the figure as `set KEY TEXT` leaves it. Raise ValueError or Refusal if it cannot be done."""
    key, text = key_and_value(battle, figure, key, text)
    if way := _unsettable_hint(battle, figure, normalise_key(key), text):
        raise Refusal(Kind.ILLEGAL, way)
    if (old := amount_of(battle, figure, key)) is None:
        return _with_value(battle, figure, key, text, reader)
    adjusts, text = read_sign(text)
    if not adjusts:
        return _with_value(battle, figure, key, text, reader)
    new = amount_text(adjusted(old, text))
    change = _("That would take {name}'s {key} from {old} to {new}.")
    change = change.format(name=figure.name, key=key_words(key), old=amount_text(old), new=new)
    if new.startswith("-") and key != "credits":
        raise Refusal(Kind.ILLEGAL, f"{change} {_('It cannot be less than zero.')}")
    try:
        return _with_value(battle, figure, key, new, reader)
    except ValueError as error:
        raise Refusal(Kind.ILLEGAL, f"{change} {error}") from None


def _as_id(battle: Battle, key: str, text: str) -> str:
    """Return the side, craft, squad or formation that the text names, or else the text as a new id."""
    if text.lower() in ("none", "-"):
        return text
    if key == "aboard":
        titles = {each.id: each.name for each in battle.everyone}
        return find(text, titles, titles, typed_labels(battle)) or text.lower()
    if key == "side":
        return find(text, battle.sides, {side: side_name(side) for side in battle.sides}) or new_id(text)
    return new_id(text, filter(None, (getattr(each, key) for each in battle.everyone)))


def _with_value(battle: Battle, figure: Figure, key: str, text: str, reader: Reader) -> Figure:
    if key == "held":
        return evolve(figure, held=None)
    if key in ("moved", *_ACTIONS):
        return _with_round_state(figure, key, text)
    if key in ("condition", "harm.condition"):
        return _with_condition(battle, figure, text)
    if key == "size":
        return _with_size(battle, figure, text)
    if key.partition(".")[0] == "ammo":
        return _with_ammo(figure, key.partition(".")[2], text)
    path, data = _path(battle, figure, key), plain(figure)
    kind: Any = reduce(_field_type, path, Figure)
    parent = data
    for name in path[:-1]:
        parent = parent[name] if isinstance(name, int) else parent.setdefault(name, {})
    value = parse_value(_as_id(battle, key, text) if key in ("side", "squad", "formation", "aboard") else text, kind)
    if value is None:
        parent.pop(path[-1], None)
    else:
        parent[path[-1]] = value
    changed = reader.read(data, Figure, "")
    if changed is None:
        raise ValueError(f"{key}: {' '.join(fault.message for fault in reader.faults)}")
    if changed.sheet.shields != figure.sheet.shields:
        changed = evolve(changed, shield_arcs=divide_by_dice(changed.sheet.shields, list(figure.shield_arcs) or USUAL))
    return evolve(changed, name=changed.name or changed.id)
