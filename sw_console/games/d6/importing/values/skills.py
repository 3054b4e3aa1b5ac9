"""Reading lists of skills, with their specializations."""

import re

from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.blocks.values_in_text import may_change_a_value
from sw_console.games.d6.importing.fields.field import ATTRIBUTES, Field
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.matching import is_skill, misspelt_skill, skill_and_subject, skill_called
from sw_console.games.d6.importing.notation import (
    CODE,
    PIPS_ALONE,
    RANGES,
    code_of,
    codes_in,
    has_code,
    has_digit,
    hide_brackets,
    is_code,
    split_outside,
)
from sw_console.games.d6.importing.phrase import Phrase, tokens_in
from sw_console.games.d6.importing.values.equipment import read_item
from sw_console.games.d6.importing.values.extra_lines import read_extra_line
from sw_console.games.d6.importing.values.lists import adds_to_strength, is_wordy, items_in, name_and_detail
from sw_console.games.d6.importing.values.wrapping import join_skill_lines
from sw_console.games.d6.importing.vocabulary import (
    fold,
    is_all,
    label_key,
    mentions,
    names_a_weapon,
    starts_with,
    verbose,
    words,
)
from sw_console.games.d6.state.codes import NO_DICE, Code
from sw_console.games.d6.state.tables import data_file
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted

_LONGEST_NAME = 70
_MOST_WORDS_OF_A_NAME = 9
_WORDS_OF_A_REMARK = 9
_SPECIALIZATION_MARK = re.compile(r"\([se]\) ?|s[:)] ?")
_MARK_AFTER_NAME = re.compile(r"(?P<name>.+) (?P<mark>\([se]\))")
_ANY_MARK = re.compile(r" ?\([sea]\)")
"""Of a specialization, or of an advanced skill."""
_DICE = verbose(rf"(?P<plus>\+\s?)? (?P<code>{CODE}) | (?<=[a-z:]\s) (?P<pips>{PIPS_ALONE})")
_ASIDE = re.compile(r" ?\(~+\)")
_SPECIALIZATION = re.compile(rf"(?P<name>[a-z][a-z -]+?):? (?P<code>{CODE})")
"""What is in the brackets of `blaster 4D (rifle 5D)`."""
_DAMAGE_OR_PROTECTION = verbose(rf"(?:{CODE}|\+\d) \s (?:{words('damage')}|phys|physical|energy|stun) \b")
_SKILL_AND_CODE = re.compile(rf"(?P<skill>[a-z /]+?)(?::[a-z -]*?)? {CODE}\.?")
_MODIFIER = re.compile(rf" -{CODE}| (?:\+{CODE}|{PIPS_ALONE}) [a-z]+ [a-z]+ [a-z]")
"""A penalty, or a bonus in a sentence, as a footnote has."""
_AROUND_SKILLS = re.compile(rf"[,;:()]|\. | (?:{words('and')}|{words('has')}|are) ")
"""What parts them in `Crew: 2 (piloting 4D, gunnery 3D)` and `Its pilots have piloting 4D and gunnery 3D`."""
_BEFORE_NAME = re.compile(rf"^(?:{words('and')}|with|.* {words('has')}) ")
_BONUS = re.compile(r"(?<!d)\+ ?\d")
_HEDGE = re.compile(words("typically"))
_ALL_AT_ONE_CODE = verbose(
    rf"(?:{words('all')}\b[a-z :]*|{words('about')}\s)? (?P<code>{CODE}) (?:\s[a-z ]*|\s?\([^()]*\))? \)? \.? $"
)
"""`Crew Skill: 4D in all`."""


def _governing_attribute(name: str) -> str | None:
    found: str | None = data_file("tables")["skills"].get(skill_called(name))
    return found


def is_skill_list(text: str) -> bool:
    """Return whether a text is only known skills, each with its code."""
    found = [_SKILL_AND_CODE.fullmatch(item) for item in split_outside(fold(text), "[,;] ")]
    return bool(found) and all(each and is_skill(each["skill"]) for each in found)


def _without_heading(name: str) -> str:
    """Return a skill's name without an `and`, a `she has`, or the heading of its list, such as `Combat:`."""
    name = _BEFORE_NAME.sub("", name)
    heading, _colon, rest = name.partition(": ")
    is_heading = label_key(heading) in ATTRIBUTES or mentions("skills_heading", heading)
    return rest if rest and is_heading else name


def _is_weapon_or_armor(text: str) -> bool:
    """Return whether an item in a list of skills is a weapon or an armor after all."""
    hidden, (name, detail) = hide_brackets(text), name_and_detail(text)
    if adds_to_strength(hidden) or _DAMAGE_OR_PROTECTION.search(hidden) or is_all("natural", name):
        return True
    if names_a_weapon(name) and re.search(RANGES, detail):
        return True
    is_a_skill = is_skill(name) or is_skill(text.partition(":")[0]) or ":" in name
    return mentions("armor", name) and not is_a_skill and _BONUS.search(fold(detail)) is not None


class SkillList:
    """Reads the skills under one attribute, or in a list of their own."""

    def __init__(self, block: Block, attribute: str | None = None) -> None:
        self._block, self._attribute = block, attribute
        self._above: str | None = None
        """The last skill that was no specialization."""
        self._indent_above: int | None = None
        """Its indent, if it began a line."""
        self._narrowed: str | None = None
        """The skill of the last item, if that was a specialization of it."""
        self._in_gear = False

    def read(self, lines: list[Line]) -> None:
        """Read the skills in some lines, the first of which is the rest of the label's own line."""
        own = lines[0]
        for line in join_skill_lines(lines):
            follows_label = bool(own.text) and line.number == own.number and line.text.startswith(own.text)
            is_long = line.text.count(" ") + 1 >= _WORDS_OF_A_REMARK and not self._in_gear
            has_dice = has_code(line.text) or adds_to_strength(line.text)
            if starts_with("nothing", line.text) and " " not in line.text:
                self._block.understood.append(line.text)
            elif has_dice and (starts_with("qualifier", line.text) or line.text[0] in "†‡"):  # a footnote
                self._block.keep(line)
            elif not has_dice and (starts_with("unstated", line.text) or is_long):
                self._read_words(line, is_beside_code=follows_label and self._attribute is not None)
            else:
                self._read_line(self._without_hedge(line), follows_label)

    def _without_hedge(self, line: Line) -> Line:
        """Report the start of `Varies, but typically blaster 4D`, and return the rest."""
        if not (hedge := _HEDGE.match(fold(line.text))):
            return line
        self._block.only_a_note(line, line.text[: hedge.end()].strip(" ,:("))
        return line.with_text(line.text[hedge.end() :].removesuffix(")" if "(" in hedge[0] else ""))

    def _read_line(self, line: Line, follows_label: bool) -> None:
        waiting = ""  # the start of `languages: Bocce, Huttese 5D`
        is_beside_code = has_code(line.text) or (follows_label and self._attribute is not None)
        for index, item in enumerate(items_in(line.text, of_skills=True)):
            if ":" in item and not has_digit(item) and not waiting and is_skill(item.partition(":")[0]):
                waiting = f"{item}, "
                continue
            starts_line = index == 0 and not follows_label
            self._read_item(line.with_text(waiting + item), line.indent if starts_line else None, is_beside_code)
            waiting = ""
        if waiting.rstrip(", ").endswith(":"):  # a sheet's skill that is not filled in
            self._read_item(line.with_text(waiting.rstrip(":, ")), None, is_beside_code)
        else:
            self._block.unread(line.with_text(waiting))

    def _read_item(self, line: Line, indent: int | None, is_beside_code: bool) -> None:
        """Read what stands between two commas. `indent` is None unless it starts its line."""
        block, hidden, (name, detail) = self._block, hide_brackets(line.text), name_and_detail(line.text)
        has_dice = _DICE.search(hidden) is not None
        is_sentence = is_wordy(_without_heading(name.lower())) and name.count(" ") > 2
        may_be_gear = (
            not has_dice and (has_digit(detail) or adds_to_strength(detail) or self._in_gear) and ":" not in hidden
        )
        if not has_dice and is_skill(name) and name.lower() not in block.skills and is_code(detail):
            block.understood.append(line.text)
            self._add(line, name, codes_in(detail)[0], indent)
        elif block.is_being and (may_be_gear or _is_weapon_or_armor(line.text)):
            self._in_gear = True
            read_item(block, line, "equipment")
        elif has_dice and not is_skill(name) and (_MODIFIER.search(hidden) or is_sentence):
            block.keep(line)
        elif has_dice:
            self._read_codes(line, indent)
        elif is_skill(name) and has_digit(line.text):
            block.unread(line, _("A skill needs its code, such as 4D."))
        elif is_skill(name):
            block.note(line, _("It gives no code, so this skill is rolled with its attribute."))
        else:
            self._read_words(line, is_beside_code)

    def _read_words(self, line: Line, is_beside_code: bool) -> None:
        """Keep words that are no skill. Beside a code they may qualify it, and so are reported."""
        if is_all("and", line.text):
            return
        remarks_before = len(self._block.remarks)
        read_extra_line(self._block, line)
        if is_beside_code and may_change_a_value(line.text) and len(self._block.remarks) == remarks_before:
            self._block.note(line)

    def _read_codes(self, line: Line, indent: int | None) -> None:
        """Read each name and code of an item. It has several where the commas are missing."""
        text, hidden, start = line.text, hide_brackets(line.text), 0
        self._block.understood.append(text)
        for found in _DICE.finditer(hidden):
            dice = code_of(found["code"] or found["pips"])
            if start and is_all("between_codes", text[start : found.start()]):  # `4D to 6D`
                break
            skills_before = len(self._block.skills)
            is_increment = not found["code"] or bool(found["plus"])
            self._add(line, text[start : found.start()], dice, indent, is_increment)
            total = next(reversed(self._block.skills.values())) if len(self._block.skills) > skills_before else dice
            start, indent = found.end(), None
            aside = _ASIDE.match(hidden, start)
            if aside and not _ANY_MARK.match(fold(text), start):
                self._read_aside(line, text[start : aside.end()].strip(" ()"), total)
                start = aside.end()
        rest = line.with_text(text[start:].strip(" .,"))
        if self._block.is_being and "(" in rest.text:
            self._read_item(rest, None, is_beside_code=True)
        elif tokens_in(rest.text):
            self._block.only_a_note(line, rest.text)

    def _read_aside(self, line: Line, aside: str, dice: Code) -> None:
        """Read the brackets after a skill's code, which hold a specialization or a remark."""
        found = _SPECIALIZATION.fullmatch(fold(aside))
        if found and not mentions("condition", aside):
            self._add(line, f"(s){aside[: found.end('name')]}", code_of(found["code"]), None)
            self._block.read_as(line, quoted(f"{self._above}: {aside}"))
        elif not (is_code(aside) and codes_in(aside) == [dice]):  # `blaster +1D (4D)` only adds it up
            self._block.report_rest(line, Phrase(aside), "skills", dice)

    def _parent(self, name: str, is_marked: bool, indent: int | None) -> str | None:
        """Return the skill above a name, if the name is marked or indented as its specialization."""
        is_deeper = indent is not None and self._indent_above is not None and self._indent_above < indent - 1
        return self._above if ":" not in name and (is_marked or (is_deeper and not is_skill(name))) else None

    def _in_series(self, line: Line, written: str, name: str, indent: int | None) -> str:
        """Return a name in full if it is one more specialization of the last item's skill, or else as it is.

        So are the last of `tactics: fleets 7D, capital ships 6D` and of `languages: Bocce 5D, Huttese 6D`.
        """
        is_proper_name = re.fullmatch(r"[A-Z][\w-]*", written.strip()) and indent is None
        is_foreign = self._attribute is not None and _governing_attribute(name) not in (None, self._attribute)
        is_short_for_foreign_skill = is_foreign and len(name) < len(skill_called(name))
        is_subject = is_short_for_foreign_skill or (is_proper_name and not (is_skill(name) or misspelt_skill(name)))
        if not (self._narrowed and is_subject):
            return name
        self._block.read_as(line, quoted(f"{self._narrowed}: {name}"))
        return f"{self._narrowed}: {name}"

    def _base(self, name: str, parent: str | None) -> Code | None:
        """Return the code that a skill's `+1D` adds to: its broader skill's, or else its attribute's."""
        broad = parent or name.partition(":")[0]
        if broad != name and broad in self._block.skills:
            return self._block.skills[broad]
        found = self._block.values.get(self._attribute or _governing_attribute(broad) or "")
        return found if isinstance(found, Code) else None

    def _add(self, line: Line, written: str, dice: Code, indent: int | None, is_increment: bool = False) -> None:
        """Give the block a skill, by its name as written."""
        block = self._block
        name = _without_heading(" ".join(written.lower().split()).strip(" .,:;=-"))
        if is_all("all_others", name) and not block.is_being:
            block.state("crew_dice", dice, line)
            return
        if moved := _MARK_AFTER_NAME.fullmatch(name):
            name = moved["mark"] + moved["name"]
        mark = _SPECIALIZATION_MARK.match(name)
        name = name[mark.end() :] if mark else name
        if not any(map(str.isalpha, name)) or len(name) > _LONGEST_NAME or name.count(" ") >= _MOST_WORDS_OF_A_NAME:
            block.unread(line)
            return
        if not (parent := self._parent(name, mark is not None, indent)):
            name = self._in_series(line, written, name, indent)
        self._narrowed = name.partition(":")[0] if ":" in name else None
        base = self._base(name, parent) if is_increment else NO_DICE
        if base is None and not is_skill(name.partition(":")[0]) and name.count(" ") > 1:
            block.keep(line.with_text(f"({line.text})"))  # a footnote
        elif base is None:
            block.unread(line, _("It adds to a code that the block does not give."))
        elif block.skills.setdefault(name, base + dice) != base + dice:
            block.given_twice(line)
        elif parent:
            block.parents[name] = parent
        elif ":" not in name:
            self._above, self._indent_above = name, indent


def _code_for_all(low: str, key: str) -> re.Match[str] | None:
    """Return the code that a list gives all its skills: `4D in all`, or a crew's `Varies, from 3D to 5D`."""
    hedge = _HEDGE.match(low)
    if found := _ALL_AT_ONE_CODE.match(low, start := hedge.end() if hedge else 0):
        return found
    is_general = key == "crew_skill" and (hedge or mentions("all_skills", low))
    names = (name_and_detail(item)[0] for item in items_in(low[start:], of_skills=True))
    if not is_general or any(is_skill(name) or skill_and_subject(name) or misspelt_skill(name) for name in names):
        return None
    return re.search(rf"(?P<code>{CODE})", low)


def read_skills(block: Block, each: Field) -> list[Line]:
    """Read a field of skills or of a crew's skills, and return the lines that are left over."""
    lines = [line for line in each.lines if line.text]
    phrase = Phrase(lines[0].text if lines else "")
    if not (found := phrase.take(_code_for_all(phrase.low, each.key), "code")):
        SkillList(block).read(each.lines)
        return []
    line, dice = each.labelled(lines[0]), code_of(found["code"])
    if block.state("crew_dice", dice, line):
        block.report_rest(line, phrase, "crew_skill", dice)
    return lines[1:]


def read_unlabelled_skills(block: Block, line: Line) -> bool:
    """Read a line that is only skills, or a craft's note that lists its crew's. Return whether it is either."""
    if block.is_being or block.is_weapon:
        skills = [line.text] if block.is_being and is_skill_list(line.text) else []
    else:
        skills = [item for item in _AROUND_SKILLS.split(line.text) if is_skill_list(item.strip())]
        if not skills or len(skills) != len(codes_in(line.text)) or "crew_skill" in block.keys:
            return False
        block.note(line, _("These are taken to be the crew's skills."))
    if skills:
        SkillList(block).read([line.with_text(", ".join(skills))])
    return bool(skills)
