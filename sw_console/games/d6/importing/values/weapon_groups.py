"""Finding which weapon each labelled field belongs to. A weapon's name is at the end of the field before its first."""

from sw_console.games.d6.importing.blocks.block import Block, StatedWeapon
from sw_console.games.d6.importing.fields.field import OF_WEAPON, SHARED, Field
from sw_console.games.d6.importing.lines.line import Line, joined
from sw_console.games.d6.importing.notation import (
    CODE,
    RANGES,
    STRENGTH,
    has_code,
    hide_brackets,
    split_brackets,
    split_count,
)
from sw_console.games.d6.importing.phrase import Phrase
from sw_console.games.d6.importing.values.weapons import damage_start, take_damage, take_inline_values, weapon_named
from sw_console.games.d6.importing.values.wrapping import value_and_rest
from sw_console.games.d6.importing.vocabulary import any_of, fold, names_a_weapon, verbose, words

Owned = tuple[Field, StatedWeapon | None]
"""A field, and the weapon that it gives a value of, if any."""

_LISTS = ("weapons", "equipment", "special")
_ASIDES = ("note", "type")
_BETWEEN_WEAPONS = (*_ASIDES, "prose", "special")
_FIELDS_NEARBY = 4
_VALUE_BEFORE_NAME = verbose(
    rf"""
    (?: (?:{STRENGTH}\s?\+\s?|-)? {CODE} (?:/{CODE})* | {RANGES} | \d+ | {any_of("arcs")} | special | none )
    (?: \s\(~*\) | \s{words("after_damage")}\w* )*
    [ .,;]+ (?=\S)
    """
)
"""The `5D stun ` of `Damage: 5D stun Ion Cannon Fire Arc:`, in a block that is one paragraph."""


def _take_name_line(last: Field, spare: list[Line], in_paragraph: bool) -> Line:
    """Remove and return the weapon's name among the spare lines that end a field."""
    name = spare[-1]
    likelier = [line for line in spare[-3:-1] if names_a_weapon(line.text) and not has_code(line.text)]
    if likelier and name.opens and not names_a_weapon(name.text):  # a remark on the weapon follows its name
        last.lines[last.lines.index(likelier[-1])] = likelier[-1].with_text("")
        last.lines[1:] = [line for line in last.lines[1:] if line.text]
        return likelier[-1]
    lines = [name]
    if len(spare) > 1 and not (name.opens or name.gap):
        is_one_word = " " not in split_count(split_brackets(name.text)[0])[1]
        is_wrapped = "(" not in spare[-2].text if is_one_word else in_paragraph and not has_code(spare[-2].text)
        lines = spare[-2:] if is_wrapped else lines
    last.lines = last.lines[: last.lines.index(lines[0])] or [lines[0].with_text("")]
    return joined(lines)


def _take_name(last: Field, in_paragraph: bool) -> Line | None:
    """Remove and return a weapon's name from the end of the field before its first label."""
    is_list = last.key in _LISTS
    spare = [line for line in last.lines if line.text.strip(" .,;")][0 if is_list else 1 :]
    if spare and (is_list or not in_paragraph or spare[-1].gap or spare[-1].opens):
        return _take_name_line(last, spare, in_paragraph)
    whole = joined(last.lines)
    if not (value := _VALUE_BEFORE_NAME.match(hide_brackets(whole.text))):
        return last.lines.pop() if spare else None
    last.lines = [whole.with_text(whole.text[: value.end()].rstrip(" .,;"))]
    return whole.with_text(whole.text[value.end() :])


def _ends_in_a_name(last: Field, in_paragraph: bool) -> bool:
    """Return whether a weapon's name seems to follow a field's value."""
    if value_and_rest(last)[1]:
        return True
    return in_paragraph and names_a_weapon(split_brackets(joined(last.lines[-3:]).text)[0])


def _read_heading(block: Block, line: Line) -> StatedWeapon:
    """Give the block the weapon that a line names. Its damage may follow there: `Wrist laser: 5D damage`."""
    name, _colon, tail = line.text.partition(":")
    has_damage = damage_start(fold(tail), may_be_bare=False) is not None and "(" not in name[name.rfind(")") + 1 :]
    stated = weapon_named(line.with_text(name) if has_damage else line)
    stated.line = line
    phrase = Phrase("; ".join(filter(None, (stated.aside, tail.strip() if has_damage else ""))))
    if (start := damage_start(phrase.low, may_be_bare=False)) is not None:
        take_damage(stated, phrase, start)
    take_inline_values(block, stated, phrase)
    block.understood.append(line.text)
    block.report_rest(line, phrase, "weapon", owner=stated)
    block.weapons.append(stated)
    return stated


class _Grouping:
    """Goes through a block's fields in order, and gives each to a weapon or to the block itself."""

    def __init__(self, block: Block) -> None:
        self._block = block
        self.owned: list[Owned] = []
        self._weapon: StatedWeapon | None = None
        self._has: set[str] = set()
        """The keys that the current weapon has."""
        self._in_weapons = False

    def _is_a_weapons(self, index: int, last: Field) -> bool:
        """Return whether a field gives a weapon's value. A Scale, a Skill or a Crew does if it is among such fields."""
        fields = self._block.fields
        key = fields[index].key
        if key not in SHARED:
            return key in OF_WEAPON
        if self._weapon and key not in self._has and (last.key in OF_WEAPON or last.key in SHARED):
            return True
        ahead = (each.key for each in fields[index + 1 : index + 1 + _FIELDS_NEARBY])
        comes_before_one = next((each for each in ahead if each not in (*SHARED, "note")), "") in OF_WEAPON
        return comes_before_one and (self._in_weapons or _ends_in_a_name(last, in_paragraph=False))

    def _starts_another(self, each: Field, last: Field) -> bool:
        """Return whether a field is the first of a new weapon: that takes two of a repeated label, a Damage, a name."""
        is_repeated, has_damage = each.key in self._has, "damage" in self._has
        if is_repeated and (has_damage or each.key == "arc"):
            return True
        return (is_repeated or has_damage) and _ends_in_a_name(last, not each.starts_line)

    def _field_with_name(self, last: Field) -> Field:
        """Return the field that a new weapon's name would end. One-line notes may come after the name."""
        recent = (each for each, _weapon in reversed(self.owned[-_FIELDS_NEARBY:]))
        return next((each for each in recent if each.key not in _ASIDES or len(each.lines) > 1), last)

    def owner_of(self, index: int) -> StatedWeapon | None:
        """Return the weapon that the next field belongs to, which may be a new one."""
        each = self._block.fields[index]
        nameless = each.lines[0].with_text("")
        last = self.owned[-1][0] if self.owned else Field("", "", [nameless])
        if not self._is_a_weapons(index, last):
            if each.key not in _BETWEEN_WEAPONS:
                self._weapon, self._in_weapons = None, each.key == "weapons"
            return None
        if self._weapon is None or self._starts_another(each, last):
            name = _take_name(self._field_with_name(last) if each.starts_line else last, not each.starts_line)
            if name is None and each.key == "range" and not self._in_weapons:
                return None  # it is how far the craft can travel
            self._weapon, self._has = _read_heading(self._block, name or nameless), set()
        self._has.add(each.key)
        self._in_weapons = True
        return self._weapon


def fields_with_weapons(block: Block) -> list[Owned]:
    """Return each field with the weapon that it belongs to, and take the weapons' names out of the fields."""
    if block.is_weapon:
        weapon = StatedWeapon((block.intro or block.fields[0].lines)[0], block.title)
        block.weapons.append(weapon)
        return [(each, weapon if each.key in OF_WEAPON or each.key in SHARED else None) for each in block.fields]
    grouping = _Grouping(block)
    for index, each in enumerate(block.fields):
        grouping.owned.append((each, grouping.owner_of(index)))
    return grouping.owned
