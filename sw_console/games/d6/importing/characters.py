"""Reading the lists of characters, creatures and droids: skills, equipment and special abilities."""

import re
from collections.abc import Iterator
from typing import Any

from sw_console.games.d6.importing.block import Block
from sw_console.games.d6.importing.fields import ATTRIBUTES
from sw_console.games.d6.importing.markup import Line
from sw_console.games.d6.importing.parse_weapons import (
    STRENGTH,
    STRENGTH_DAMAGE,
    damage_in,
    named,
    read_damage,
    read_inline,
)
from sw_console.games.d6.importing.values import (
    CODE,
    NUMBER,
    PIPS_ALONE,
    RANGES,
    bracketed,
    code_of,
    counted,
    masked,
    number_of,
    split_outside,
)
from sw_console.games.d6.importing.vocabulary import (
    fold,
    has,
    is_skill,
    labels,
    names_a_weapon,
    skill_called,
    starts,
    words,
)
from sw_console.games.d6.state.codes import NO_DICE, Code
from sw_console.games.d6.state.sheet import Armor
from sw_console.games.d6.state.tables import data_file
from sw_console.games.d6.translation import _

_ITEMS = r"(?<!\d),|,(?!\d)|;|•| \| |(?<=[\dd)])\.(?: |$)|(?<=\)) (?:and |y |(?=[a-z][^(),;:]{2,60}\())"
_BONUS = rf"([+-]) ?({CODE})|([+-] ?[0-3])(?!\d| ?d(?![a-z]))"
_NAMED = r"[^\W\d][\w '/-]{1,40}:"
_SPECIAL = r"\([se]\) ?|s[:)] ?"
_LIST_HEADING = r"\b(?:skills|habilidades)\b|^(?:combate?|social|general|others?|otras)$"
_VARIES = r"varies|variable|varia|see |ver |unknown|as |depend"
_LONGEST_SKILL = 70


def running(lines: list[Line], wraps: bool) -> list[Line]:
    """With each line that goes on from the one above joined to it."""
    whole: list[list[Line]] = []
    for line in lines:
        last = whole[-1][-1].text if whole else ""
        labelled = re.match(_NAMED, line.text) and (not line.text[0].islower() or lines[0].text.islower())
        ended = re.search(rf"(?:[).,;]|{CODE})$", fold(last[-12:]))
        is_prose = bool(whole) and re.match(_NAMED, whole[-1][0].text) and not wraps
        follows = wraps or line.text[:1].islower() or re.match(rf"\+?{CODE}", fold(line.text))
        goes_on = (not ended and follows) or (is_prose and last[-1:] != ".")
        if last and not line.opens and goes_on and not (labelled and not wraps) and len(whole[-1]) < 40:
            whole[-1].append(line)
        elif line.text:
            whole.append([line])
    return [each[0]._replace(text=" ".join(line.text for line in each)) for each in whole]


# Equipment and abilities


def _armor_in(detail: str) -> Armor | None:
    """Each bonus is for what is named after it, or else before it. One with no kind is for both."""
    low = fold(detail)
    found = list(re.finditer(_BONUS, low))
    if not found and (bare := re.match(CODE, low)):
        return _armor_in(f"+{detail}") if bare else None
    kinds = {"physical": words("physical"), "energy": words("energy"), "dexterity": r"\bde[xs]"}
    leads = bool(found) and any(re.search(each, low[: found[0].start()]) for each in kinds.values())
    values: dict[str, Any] = {}
    for index, bonus in enumerate(found):
        before = low[found[index - 1].end() if index else 0 : bonus.start()]
        after = low[bonus.end() : found[index + 1].start() if index + 1 < len(found) else None]
        dice = code_of(bonus[2] or bonus[3])
        dice = NO_DICE - dice if bonus[1] == "-" else dice
        about = [key for key, each in kinds.items() if re.search(each, before if leads else after)]
        if dice < NO_DICE:
            about = ["dexterity"] * ("dexterity" in about)
        elif about == [] and after.strip() == "/" and not values:
            about = ["physical"]
        elif not (about := [key for key in about if key != "dexterity"]):
            general = re.match(
                rf"\W*$| ?(?:to |a |al |a la )?(?:{STRENGTH}|{words('protects')}|armo|all|bonus|{words('damage')})",
                after,
            )
            about = ["physical", "energy"] if general and (not values or before.strip() == "/") else []
        values = dict.fromkeys(about, dice) | values
    return Armor(**values) if values.keys() - {"dexterity"} else None


def _read_armor(block: Block, line: Line, name: str, detail: str) -> bool:
    protects = (
        has("physical", detail) or has("energy", detail) or re.search(r"resist\w* (?:\w+ ){0,2}da[mn]", fold(detail))
    )
    if not (has("armor", name) or (protects and not names_a_weapon(name))):
        return False
    if not (armor := _armor_in(detail)):
        return False
    if block.armor:
        block.assume(line, _("A figure wears one armor, the first that is listed. This one adds nothing."))
    block.armor = block.armor or armor
    return True


def _read_weapon(block: Block, line: Line, name: str, detail: str, key: str) -> bool:
    low, known = fold(detail), names_a_weapon(name)
    if re.search(rf"\b{words('suffers')} (?:\w+ ){{0,3}}{CODE}", low) and not known:
        return False
    bare = known or key == "weapons" or bool(re.search(RANGES, low))
    if not bare and key == "equipment" and re.fullmatch(CODE, low):
        bare = True
        block.assume(line, _("It has a code and no sign, so it is taken to be a weapon."))
    damage = damage_in(detail, bare)
    if (
        has("melee", name)
        and not damage
        and (bonus := re.search(rf"\+ ?({CODE})(?:$|(?: \w+){{0,3}} {words('damage')})", low))
    ):
        damage = f"STR+{bonus[1]}"
    if (
        damage
        and re.search(STRENGTH_DAMAGE, low)
        and not (bare or has("damage", detail) or low.startswith(("str", "f")))
    ):
        return False
    arm = named(line._replace(text=name))
    if not (arm.name and damage and read_damage(arm, damage)):
        return False
    arm.line, arm.aside, arm.natural = line, detail, key == "special"
    if re.match(rf"{CODE} ?(?:-|to|a|or|o) ?{CODE}", fold(damage)):
        block.assume(line, _("It gives several values, and {value} is used.").format(value=arm.damage))
    read_inline(block, arm, detail)
    block.arms.append(arm)
    return True


def _name_and_detail(text: str) -> tuple[str, str]:
    found = re.search(rf":| - |{STRENGTH} ?\+|[+-]? ?{CODE}|{PIPS_ALONE}", masked(text))
    head, rest = (text[: found.start()], text[found.start() :]) if found else (text, "")
    name, aside = bracketed(head)
    name = re.sub(rf"(?i) (?:does|do|doing|{words('damage')})$", "", name.strip(" ,"))
    return name, "; ".join(filter(None, (aside, re.sub("^:| - ", "", rest).strip())))


def read_item(block: Block, line: Line, key: str) -> None:
    """A weapon, an armor, or else gear. `key` is that of the list's label."""
    text = re.sub(r"^(?:and|y) ", "", line.text.strip(" .:"))
    name, detail = _name_and_detail(text)
    if not text or (starts("nothing", text) and " " not in text):
        return
    if key == "armor" and not names_a_weapon(name):
        name = f"{name} armor"
    armed = not _read_armor(block, line, name, detail) and _read_weapon(block, line, name, detail, key)
    money = re.fullmatch(rf"({NUMBER}) (?:standard |imperial )?(?:credits?|creditos?|cr)(?: standard)?", fold(text))
    if key == "special":
        block.notes += [text] * (not armed or len(detail) > len("Does STR+1D+2 damage"))
    elif money:
        block.values.setdefault("credits", int(number_of(money[1])))
    elif re.fullmatch(r"med ?pa[ck]+s?|medpacs?|botiquin(?:es)?", fold(counted(text)[1])):
        block.values["medpacs"] = block.values.get("medpacs", 0) + (counted(text)[0] or 1)
    elif not armed:
        block.gear.append(text)


def _entries(line: Line) -> Iterator[Line]:
    """`Claws: STR+1D damage. Teeth: STR+2D` is two."""
    hidden, start = masked(line.text), 0
    for found in re.finditer(
        r"(?<=\. )[^\W\d][\w -]{2,30}:|(?<= )[A-ZÁÉÍÓÚ][^\W\d]{2,20}(?: [A-Z][\w-]{1,20}){0,2}:", line.text
    ):
        is_value = re.match(r"damage|dano|range|alcance|ammo|max|diffic", fold(found[0]))
        if hidden[found.start()] != "~" and ":" in hidden[start : found.start()] and not is_value:
            yield line._replace(text=line.text[start : found.start()].strip(" ,;"))
            start = found.start()
    yield line._replace(text=line.text[start:])


def _attacks(text: str) -> list[str]:
    """`Claws do STR+1D; teeth do STR+2D` is two."""
    pieces = split_outside(text, "[;,] (?:and |y )?")
    names = [_name_and_detail(piece)[0] for piece in pieces[1:]]
    named_weapons = all(has("melee", name) and name.count(" ") < 2 for name in names)
    return pieces if named_weapons and all(re.search(STRENGTH_DAMAGE, fold(each)) for each in pieces) else [text]


def read_items(block: Block, lines: list[Line], key: str) -> None:
    wraps = key != "special" and any("," in masked(line.text) for line in lines[:2] if ":" not in line.text)
    for entry in (each for line in running(lines, wraps) for each in _entries(line)):
        hidden = masked(entry.text)
        is_one = re.match(_NAMED, hidden) and "," not in hidden.partition(":")[0] and hidden.count("(") < 2
        if key == "special" and not is_one and not re.search(rf"\(~+\)[,;]|{CODE}(?: \w+)?[,;] [\w ]+{CODE}", hidden):
            is_one = True
        items: list[str] = []
        for item in _attacks(entry.text) if is_one else split_outside(entry.text, _ITEMS):
            is_value = re.match(rf"{_BONUS}|{CODE}|{RANGES}|(?:range|damage|ammo|max|alcance|dano)\w*:? \d", fold(item))
            items[-1:] = [f"{items[-1]}, {item}"] if items and is_value else [*items[-1:], item]
        for item in items:
            read_item(block, entry._replace(text=item), key)


# Skills


class SkillList:
    """Reads the skills under one attribute, or in a list of their own."""

    def __init__(self, block: Block, attribute: str | None = None) -> None:
        self._block, self._attribute = block, attribute
        self._above: tuple[str, int] | None = None
        """The last skill that was no specialization, and its indent."""
        self._in_gear = False

    def _base(self, name: str, parent: str | None) -> Code | None:
        block = self._block
        broad = parent or name.partition(":")[0]
        if broad != name and broad in block.skills:
            return block.skills[broad]
        found = block.values.get(self._attribute or data_file("tables")["skills"].get(skill_called(broad), ""))
        return found if isinstance(found, Code) else None

    def _add(self, line: Line, written: str, sign: str, dice: Code, indent: int | None) -> None:
        name = " ".join(written.lower().split()).strip(" .,:;=-")
        heading, _colon, rest = name.partition(": ")
        if rest and (labels().get(fold(heading)) in ATTRIBUTES or re.search(_LIST_HEADING, fold(heading))):
            name = rest
        marked = re.match(_SPECIAL, name)
        name = name[marked.end() :] if marked else name
        if not re.search(r"[^\W\d]", name) or len(name) > _LONGEST_SKILL or name.count(" ") > 8:
            self._block.unread(line)
            return
        deeper = self._above is not None and indent is not None and 0 <= self._above[1] < indent - 1
        parent = (
            self._above[0] if self._above and (marked or (deeper and not is_skill(name))) and ":" not in name else None
        )
        if sign:
            if (base := self._base(name, parent)) is None:
                self._block.unread(line, _("It adds to a code that the block does not give."))
                return
            dice += base
        if self._block.skills.setdefault(name, dice) != dice:
            self._block.unread(line, _("It is given twice, and the first is used."))
        elif parent:
            self._block.parents[name] = parent
        elif ":" not in name:
            self._above = name, -1 if indent is None else indent

    def _read(self, line: Line, indent: int | None) -> None:
        text, hidden = line.text, masked(line.text)
        found = list(re.finditer(rf"(\+ ?)?({CODE})|(?<=[a-z:] )({PIPS_ALONE})", hidden))
        name, detail = _name_and_detail(text)
        is_item = re.search(rf"{STRENGTH_DAMAGE}|(?:{CODE}|\+\d) (?:{words('damage')}|phys|energy|stun)\b", hidden)
        if not found and is_skill(name) and name.lower() not in self._block.skills and re.fullmatch(CODE, fold(detail)):
            self._add(line, name, "", code_of(fold(detail)), indent)
        elif self._block.is_being and (
            is_item or (not found and (re.search(r"\d", detail) or self._in_gear) and ":" not in hidden)
        ):
            self._in_gear = True
            read_item(self._block, line, "equipment")
        elif not found:
            self._block.unread(line, _("A skill needs its code, such as 4D.") if is_skill(name) else "")
        else:
            start = 0
            for each in found:
                self._add(
                    line, text[start : each.start()], each[1] or each[3] or "", code_of(each[2] or each[3]), indent
                )
                start, indent = each.end(), None
                if aside := re.match(r" ?\(~+\)", hidden[start:]):
                    inner = text[start : start + aside.end()].strip(" ()")
                    if re.match(r"\([sea]\)", fold(text[start:].lstrip())):
                        continue
                    start += aside.end()
                    if narrow := re.fullmatch(rf"([a-z][a-z -]+?):? ({CODE})", fold(inner)):
                        self._add(line, f"(s){inner[: narrow.end(1)]}", "", code_of(narrow[2]), None)
                    else:
                        self._block.notes.append(text)
            if self._block.is_being and "(" in text[start:]:
                self._read(line._replace(text=text[start:].strip(" .")), None)
            else:
                self._block.unread(line._replace(text=text[start:]))

    def read(self, lines: list[Line]) -> None:
        """The first of the lines is the rest of its label's."""
        wraps = any("," in masked(line.text) for line in lines)
        own = lines[0]
        for line in running(lines, False) if not wraps else _wrapped(lines):
            if re.match(_VARIES, fold(line.text)) or (starts("nothing", line.text) and " " not in line.text):
                continue
            if not self._in_gear and not re.search(r"[\d:]", line.text) and line.text.count(" ") > 7:
                self._block.unread(line)  # a footnote, and no list
                continue
            waiting = ""
            for index, item in enumerate(split_outside(line.text, _ITEMS)):
                if ":" in item and not re.search(r"\d", item) and not waiting and is_skill(item.partition(":")[0]):
                    waiting = f"{item}, "
                    continue
                at_start = not index and not (own.text and line.number == own.number and line.text.startswith(own.text))
                self._read(line._replace(text=waiting + item), line.indent if at_start else None)
                waiting = ""
            self._block.unread(line._replace(text=waiting))


def _wrapped(lines: list[Line]) -> list[Line]:
    """In a list with commas, a line that stops short of a code goes on, if it is a part of the list."""
    whole: list[list[Line]] = []
    for line in (each for each in lines if each.text):
        last = whole[-1][-1].text if whole else ""
        ended = re.search(rf"(?:[).,;]|{CODE})$", fold(last[-12:]))
        listed = re.search(rf"[,;]|{CODE}|:$", fold(last)) or not line.text[0].isupper()
        if last and not ended and listed and not line.opens and len(whole[-1]) < 40:
            whole[-1].append(line)
        else:
            whole.append([line])
    return [each[0]._replace(text=" ".join(line.text for line in each)) for each in whole]
