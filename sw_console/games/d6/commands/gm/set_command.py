"""Carrying out `set ID KEY VALUE`: any value of a figure or its sheet is changed, and read as strictly as a file is."""

import re
from functools import reduce
from typing import Any

from attrs import evolve

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.amounts import read_sign, whole_number
from sw_console.engine.parsing.choices import one_of
from sw_console.engine.parsing.grammar import truth
from sw_console.engine.parsing.names import find, new_id
from sw_console.engine.patch import plain
from sw_console.engine.scenarios.reader import Reader
from sw_console.games.d6.commands.gm.set_keys import (
    ACTION_KEYS,
    amount_of,
    field_type,
    key_and_value,
    key_path,
    normalise_key,
)
from sw_console.games.d6.commands.gm.typed_values import adjusted, amount_text, parse_value
from sw_console.games.d6.rules.combat.weapons import match_weapons
from sw_console.games.d6.rules.craft.shields import USUAL, divide_by_dice
from sw_console.games.d6.state.battle import LEAD, MOST_ACTIONS, Battle, Effect, Figure, Harm
from sw_console.games.d6.state.enums import (
    DAMAGES,
    WOUNDS,
    Condition,
    EffectKind,
    Effort,
    Setting,
    Speed,
)
from sw_console.games.d6.state.labels import typed_labels
from sw_console.games.d6.text.sheet import key_words, side_name
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

_CRAFT_KEYS = ("at", "facing", "speed", "altitude", "moved")
_UNSETTABLE_HINTS = {
    "id": N_('An id cannot change. "rename" changes the name, and "copy" makes a figure with a new id.'),
    "template": N_('A template cannot change. "add" a figure of the new one, and "remove" this one.'),
    "effects": N_('"condition" puts an effect on a figure, and "clear" ends one.'),
    "up": N_('"power" brings a power up, and "drop" lets it go.'),
    "shield_arcs": N_('Set one arc, as in shield_arcs.front, or share the dice out with "shields".'),
    "weapons": N_('"give" and "take" change the weapons. Set a value of one as in weapons.laser.damage.'),
}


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
    if key in ("moved", *ACTION_KEYS):
        return _with_round_state(figure, key, text)
    if key in ("condition", "harm.condition"):
        return _with_condition(battle, figure, text)
    if key == "size":
        return _with_size(battle, figure, text)
    if key.partition(".")[0] == "ammo":
        return _with_ammo(figure, key.partition(".")[2], text)
    path, data = key_path(battle, figure, key), plain(figure)
    kind: Any = reduce(field_type, path, Figure)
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
