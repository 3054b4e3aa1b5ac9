"""Which weapon a word means, and how far it is to the target in that weapon's arc (D6, §7)."""

from collections.abc import Sequence

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.names import ambiguous, name_key
from sw_console.games.d6.rules.map.geometry import Box, box, gap, measure, range_towards
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import Ranges
from sw_console.games.d6.state.enums import ARCS, Arc, Arms, Build, Mount, Scale, Setting
from sw_console.games.d6.state.sheet import Weapon
from sw_console.games.d6.translation import _
from sw_console.i18n.keywords import wordings
from sw_console.i18n.text import quoted, suggestion

HAND_HELD = (Arms.MELEE, Arms.GRENADE)
HARMLESS = (Arms.JAMMER, Arms.BEACON)
_SHORTEST_PART = 4
"""So that `laser` finds turbolasers, but `ion` does not find concussion missiles."""
_HEAD = (Arc.LEFT, Arc.FRONT, Arc.RIGHT)
_FIXED_ARCS: dict[str, tuple[Arc, ...] | None] = {Mount.TURRET: None, **{arc: (arc,) for arc in ARCS}}


def _words(name: str) -> list[str]:
    return name.lower().replace("-", " ").split()


def weapon_word(weapon: Weapon) -> str:
    """Return a weapon's whole name as one word of a command."""
    return "-".join(_words(weapon.name))


def match_weapons(weapons: Sequence[Weapon], text: str | None, owner: Figure) -> list[Weapon]:
    """Return the weapons that a text names: by the whole name, else the starts of its words, else any part.

    No text matches all of them. Raise Refusal if none matches.
    """
    if not text:
        return list(weapons)
    if exact := [weapon for weapon in weapons if weapon_word(weapon) == text]:
        return exact
    wanted = _words(name_key(text))
    for fits in (
        lambda words: words == wanted,
        lambda words: all(any(word.startswith(part) for word in words) for part in wanted),
        lambda words: all(len(part) >= _SHORTEST_PART and part in "".join(words) for part in wanted),
    ):
        if found := [
            weapon for weapon in weapons if any(fits(_words(name_key(name))) for name in wordings(weapon.name))
        ]:
            return found
    complaint = _("{name} has no weapon called {text} for that.").format(name=owner.name, text=quoted(text))
    names = [word for weapon in weapons for word in (weapon_word(weapon), *_words(weapon.name))]
    raise Refusal(Kind.UNKNOWN, f"{complaint} {suggestion(text, names)}")


def require_alike(weapons: Sequence[Weapon], text: str | None) -> None:
    """Raise Refusal if a text named several weapons that differ in damage, ranges or kind."""
    if text and len({(weapon.damage, weapon.ranges, weapon.kind) for weapon in weapons}) > 1:
        raise ambiguous(text, [weapon_word(each) for each in weapons])


def weapon_scale(owner: Figure, weapon: Weapon) -> Scale:
    """Return a weapon's own scale, or else its owner's."""
    return weapon.scale or owner.sheet.scale


def ranges_here(battle: Battle, owner: Figure, weapon: Weapon) -> Ranges | None:
    """Return a weapon's ranges in this map's measure, or None if it is of no use here."""
    scale = weapon_scale(owner, weapon)
    factor = battle.tables["atmosphere_range"].get(scale)
    in_units = owner.sheet.kind is Build.STARSHIP and (factor or scale is Scale.DEATH_STAR)
    if battle.board.setting is Setting.SPACE:
        return weapon.ranges if in_units else None
    if weapon.atmosphere:
        return weapon.atmosphere
    return weapon.ranges.times(factor) if weapon.ranges and in_units and factor else weapon.ranges


def arcs_of(owner: Figure, weapon: Weapon) -> tuple[Arc, ...] | None:
    """Return a weapon's arcs, or None for all round, diagonals included. A walker's head turns one arc a round."""
    if not owner.is_craft:
        return None
    if weapon.arc in _FIXED_ARCS:
        return _FIXED_ARCS[weapon.arc]
    now = _HEAD.index(owner.head) if owner.head in _HEAD else 1
    return (owner.head,) if owner.doings.head_turned else (owner.head, *_HEAD[max(0, now - 1) : now + 2])


def aim_at(
    battle: Battle, owner: Figure, weapon: Weapon, theirs: Box, altitude: float
) -> tuple[float, Arc | None] | None:
    """Return the range to the nearest square that a weapon bears on, and the arc, or None if it bears on none."""
    origin = battle.carrier(owner)
    own, arcs, height = box(battle.board, origin), arcs_of(owner, weapon), altitude - origin.altitude
    if arcs is None and ((squares := gap(own, theirs)) or height or not owner.is_craft):
        return measure(battle.board, squares, height), None
    found = [
        (squares, arc)
        for arc in arcs or ARCS
        if (squares := range_towards(own, origin.facing.turned(arc.quarters), theirs, diagonals=arcs is None) or 0)
    ]
    if not found:
        return None
    squares, arc = min(found, key=lambda each: each[0])
    return measure(battle.board, squares, height), arc


def is_counted(weapon: Weapon) -> bool:
    """Return whether a weapon's ammunition is the number of it that are carried, as a grenade's is."""
    is_grenade = weapon.kind is Arms.GRENADE and weapon.basic_skill in ("", "grenade")
    return weapon.ammo is not None and bool(weapon.used_up or is_grenade)


def takes_power_pack(weapon: Weapon) -> bool:
    """Return whether a hand weapon is a blaster (p346)."""
    return weapon.kind not in HAND_HELD and weapon.basic_skill in ("", "blaster")


def is_usable(figure: Figure, weapon: Weapon) -> bool:
    """Return whether a weapon has a working gun and ammunition."""
    return figure.guns(weapon) > 0 and figure.ammo(weapon) != 0


def reaches(battle: Battle, owner: Figure, weapon: Weapon, target: Figure) -> bool:
    """Return whether a usable weapon has the target in arc and in range, walls aside."""
    ranges = ranges_here(battle, owner, weapon)
    if not (ranges and is_usable(owner, weapon)):
        return False
    if not battle.board.mapped:
        return True
    found = aim_at(battle, owner, weapon, box(battle.board, target), target.altitude)
    return found is not None and found[0] <= ranges.limits[-1]
