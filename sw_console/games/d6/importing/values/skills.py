"""Reading lists of skills, with their specializations."""

import re

from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.fields.field import ATTRIBUTES
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.matching import is_skill, misspelt_skill, skill_called
from sw_console.games.d6.importing.notation import CODE, PIPS_ALONE, code_of, hide_brackets, split_outside
from sw_console.games.d6.importing.values.equipment import ITEM_BREAK, join_wrapped_lines, name_and_detail, read_item
from sw_console.games.d6.importing.values.weapons import STRENGTH_DAMAGE
from sw_console.games.d6.importing.vocabulary import fold, is_all, labels, mentions, starts_with, words
from sw_console.games.d6.state.codes import Code
from sw_console.games.d6.state.tables import data_file
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted

_SPECIAL = r"\([se]\) ?|s[:)] ?"
_LIST_HEADING = r"\b(?:skills|habilidades)\b|^(?:combate?|social|general|others?|otras)$"
_VARIES = r"varies|variable|varia|see |ver |unknown|as |depend"
_LONGEST_SKILL = 70


class SkillList:
    """Reads the skills under one attribute, or in a list of their own."""

    def __init__(self, block: Block, attribute: str | None = None) -> None:
        self._block, self._attribute = block, attribute
        self._above: tuple[str, int] | None = None
        """The last skill that was no specialization, and its indent."""
        self._in_gear = False
        self._specialized: str | None = None
        """The skill of the last item, if that was its specialization in a proper name."""
        self._narrowed: str | None = None
        """The skill of the last item, if that was any specialization of it."""

    def _continues_specializations(self, name: str) -> bool:
        """Return whether a name is one more specialization, as the last of `tactics: fleets 7D, capital ships 6D` is.

        Such a name is only short for a skill, and that skill belongs under another attribute.
        """
        skill = skill_called(name)
        governing = data_file("tables")["skills"].get(skill)
        is_short = len(name) < len(skill)
        return bool(self._narrowed and self._attribute and governing and is_short) and governing != self._attribute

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
        if is_all("all_others", name) and not self._block.is_being:
            self._block.values["crew_dice"] = dice
            return
        name = re.sub(r"^(.+) (\([se]\))$", r"\2\1", name)
        marked = re.match(_SPECIAL, name)
        name = name[marked.end() :] if marked else name
        if not re.search(r"[^\W\d]", name) or len(name) > _LONGEST_SKILL or name.count(" ") > 8:
            self._block.unread(line)
            return
        deeper = self._above is not None and indent is not None and 0 <= self._above[1] < indent - 1
        parent = (
            self._above[0] if self._above and (marked or (deeper and not is_skill(name))) and ":" not in name else None
        )
        is_proper_name = re.fullmatch(r"[A-Z][\w-]*", written.strip()) and indent is None
        if not parent and self._continues_specializations(name):
            name = f"{self._narrowed}: {name}"
            self._block.assume(line, _("Read as {text}.").format(text=quoted(name)))
        elif self._specialized and is_proper_name and not (parent or is_skill(name) or misspelt_skill(name)):
            name = f"{self._specialized}: {name}"  # `languages: Bocce 5D, Huttese 6D`
            self._block.assume(line, _("Read as {text}.").format(text=quoted(name)))
        elif re.search(r": ?[A-Z]", written) and is_skill(name.partition(":")[0]):
            self._specialized = name.partition(":")[0]
        else:
            self._specialized = None
        self._narrowed = name.partition(":")[0] if ":" in name else None
        if sign:
            base = self._base(name, parent)
            if base is None and not is_skill(name.partition(":")[0]) and name.count(" ") > 1:
                self._block.extra(line._replace(text=f"({line.text})"))  # a footnote
                return
            if base is None:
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
        text, hidden = line.text, hide_brackets(line.text)
        found = list(re.finditer(rf"(\+ ?)?({CODE})|(?<=[a-z:] )({PIPS_ALONE})", hidden))
        name, detail = name_and_detail(text)
        is_weapon = re.search(rf"{STRENGTH_DAMAGE}|(?:{CODE}|\+\d) (?:{words('damage')}|phys|energy|stun)\b", hidden)
        is_armor = mentions("armor", name) and not is_skill(name) and re.search(r"(?<!d)\+ ?\d", fold(detail))
        is_item = bool(is_weapon) or bool(is_armor and ":" not in name and not is_skill(text.partition(":")[0]))
        if not found and is_skill(name) and name.lower() not in self._block.skills and re.fullmatch(CODE, fold(detail)):
            self._add(line, name, "", code_of(fold(detail)), indent)
        elif self._block.is_being and (
            is_item or (not found and (re.search(r"\d", detail) or self._in_gear) and ":" not in hidden)
        ):
            self._in_gear = True
            read_item(self._block, line, "equipment")
        elif not found and is_skill(name) and re.search(r"\d", text):
            self._block.unread(line, _("A skill needs its code, such as 4D."))
        elif not found and is_skill(name):
            self._block.notes.append(text)
            self._block.assume(line, _("It gives no code, so this skill is rolled with its attribute."))
        elif not found:
            self._block.extra(line)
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
                self._block.extra(line._replace(text=text[start:]))

    def read(self, lines: list[Line]) -> None:
        """Read the skills in some lines, the first of which is the rest of the label's own line."""
        wraps = any("," in hide_brackets(line.text) for line in lines)
        own = lines[0]
        for line in join_wrapped_lines(lines, False) if not wraps else _wrapped(lines):
            low = fold(line.text)
            if starts_with("nothing", low) and " " not in low:
                continue
            if not re.search(CODE, low) and (re.match(_VARIES, low) or (low.count(" ") > 7 and not self._in_gear)):
                self._block.extra(line)  # a remark or a footnote, and no list
                continue
            if hedge := re.match(words("typically"), low):
                line = line._replace(text=line.text[hedge.end() :].removesuffix(")" if "(" in hedge[0] else ""))
            waiting = ""
            for index, item in enumerate(split_outside(line.text, ITEM_BREAK)):
                if ":" in item and not re.search(r"\d", item) and not waiting and is_skill(item.partition(":")[0]):
                    waiting = f"{item}, "
                    continue
                at_start = not index and not (own.text and line.number == own.number and line.text.startswith(own.text))
                self._read(line._replace(text=waiting + item), line.indent if at_start else None)
                waiting = ""
            self._block.unread(line._replace(text=waiting))


def _wrapped(lines: list[Line]) -> list[Line]:
    """Join each line of a list with commas to the next, if it stops short of a code."""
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
