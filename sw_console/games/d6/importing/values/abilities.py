"""Reading special abilities, which may be attacks, armor or skills, and the Force's skills and powers."""

import re

from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.fields.field import Field
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.matching import is_skill, power_called, skill_called
from sw_console.games.d6.importing.notation import (
    CODE,
    PIPS_ALONE,
    code_of,
    hide_brackets,
    split_brackets,
    split_outside,
)
from sw_console.games.d6.importing.values.equipment import (
    attacks_in,
    entries_in,
    items_in,
    join_wrapped_lines,
    name_and_detail,
    read_item,
)
from sw_console.games.d6.importing.values.skills import SkillList
from sw_console.games.d6.importing.vocabulary import fold, mentions, names_a_weapon, words
from sw_console.games.d6.translation import _

_HEADED = re.compile(r"[^\W\d][\w '/-]{1,40}(?: ?\(~*\))?:")
_MOST_WORDS_OF_A_NAME = 3


def _is_skill_list(text: str) -> bool:
    """Return whether a text is only known skills, each with its code."""
    found = [
        re.fullmatch(rf"([a-z /]+?)(?::[a-z -]*?)? {CODE}\.?", item) for item in split_outside(fold(text), "[,;] ")
    ]
    return bool(found) and all(each and is_skill(each[1]) for each in found)


def _starts_an_ability(sentence: str) -> bool:
    name, detail = name_and_detail(sentence)
    is_attack = bool(detail) and names_a_weapon(name) and name.count(" ") < _MOST_WORDS_OF_A_NAME - 1
    is_value = re.match(r"damage|dano|range|alcance|ammo|max|diffic", fold(sentence))
    return not is_value and (bool(_HEADED.match(hide_brackets(sentence))) or is_attack or _is_skill_list(sentence))


def _abilities_in(line: Line) -> list[str]:
    """Split a paragraph into abilities. The sentences after a heading and its colon are all that ability's."""
    found: list[str] = []
    for sentence in split_outside(line.text, r"(?<!\bvs)(?<!\bmax)\. | • "):
        if found and _HEADED.match(hide_brackets(found[-1])) and not _starts_an_ability(sentence):
            found[-1] += f". {sentence}"
        else:
            found.append(sentence)
    return [entry.text for text in found for entry in entries_in(line._replace(text=text))]


def read_abilities(block: Block, lines: list[Line]) -> None:
    """Read the lines under Special Abilities."""
    for line in join_wrapped_lines(lines, False):
        for text in _abilities_in(line):
            hidden = hide_brackets(text)
            is_list = re.search(rf"\(~+\)[,;]|{CODE}(?: \w+)?[,;] [\w ]+\+?{CODE}", hidden) and not _HEADED.match(
                hidden
            )
            for item in items_in(text) if is_list and not _is_skill_list(text) else attacks_in(text):
                if _is_skill_list(item):
                    SkillList(block).read([line._replace(text=item)])
                else:
                    read_item(block, line._replace(text=item), "special")


# The Force


def _force_skill() -> re.Pattern[str]:
    before = r"(?:^|(?<=[,;.:] )|(?<=\dd )|(?<=\+\d ))(?:force skills?\W{1,3})?(?:- |and )?"
    return re.compile(rf"{before}({words('force_skill')}):? \+?({CODE}|{PIPS_ALONE})[,;.]?(?= |$)")


def _powers_heading() -> re.Pattern[str]:
    skills = rf"{words('force_skill')}(?:(?:,? and |, ?| ?[&/+] ?| y ){words('force_skill')}){{0,2}}(?: powers)?"
    return re.compile(rf"(?:^|(?<=[.;:] )|(?<=[a-z)] )(?={skills}:))(?:{skills}|force powers ?(?:\(~*\))?)(?::| - |$)")


def _take_force_skills(block: Block, line: Line) -> Line:
    """Read the codes of control, sense and alter in a line, and return the line without them."""
    text = line.text
    found = list(_force_skill().finditer(hide_brackets(text)))
    for each in found:
        block.skills.setdefault(skill_called(each[1]), code_of(each[2]))
        block.matched.append(each[0])
    for each in reversed(found):
        text = text[: each.start()] + text[each.end() :].lstrip()
    return line._replace(text=text.strip())


def read_powers(block: Block, line: Line) -> None:
    """Read a list of powers. Those that the compendium lacks are notes."""
    unknown = []
    edges = [0, *(edge for each in _powers_heading().finditer(hide_brackets(line.text)) for edge in each.span()), None]
    for start, stop in zip(edges[::2], edges[1::2], strict=True):
        for name in split_outside(line.text[start:stop], r"[,;.•](?: and | y )?"):
            if key := power_called(name) or power_called(split_brackets(name)[0]):
                block.powers.append(key)
                block.matched.append(name)
            else:
                unknown.append(name)
    if unknown:
        block.notes.append(f"{_('Force powers')}: {', '.join(unknown)}")
        block.assume(line._replace(text=", ".join(unknown)), _("The compendium has no such power, so it is a note."))


def _take_powers(block: Block, field: Field) -> None:
    """Read the lists of powers among a field's lines, and leave the field with the rest."""
    is_all_powers = mentions("powers", field.label)
    lists: list[Line] = []
    in_list = False
    for index, line in enumerate(field.lines):
        heading = _powers_heading().search(hide_brackets(line.text))
        if heading and heading.start() and _ends_another_heading(line.text[: heading.start()]):
            heading = None
        is_listed = (in_list or is_all_powers) and power_called(line.text.partition(",")[0].strip(" .")) is not None
        wraps = in_list and not line.opens and (lists[-1].text.endswith((",", ":")) or line.text[:1].islower())
        start = heading.start() if heading and not is_all_powers else 0
        if wraps and not heading:
            lists[-1] = lists[-1]._replace(text=f"{lists[-1].text} {line.text}")
        elif heading or is_listed or (is_all_powers and not (line.gap and line.text.count(" ") > 12)):
            lists.append(line._replace(text=line.text[start:]))
            in_list = True
        else:
            in_list = in_list and not line.text
            continue
        field.lines[index] = line._replace(text=line.text[:start].strip())
    for line in lists:
        read_powers(block, line)


def _ends_another_heading(before: str) -> bool:
    """Return whether the words before `Sense:` make it the end of another heading, as in `Danger Sense:`."""
    return before.rstrip()[-1:].isalpha() and ":" not in before


def take_force(block: Block) -> None:
    """Read the Force's skills and powers wherever a being's block has them, and take them out of its fields."""
    for field in block.fields:
        is_story = field.key == "prose" and not mentions("powers", field.label)
        if not is_story and field.key not in ("equipment", "weapons", "note", "name", "type"):
            field.lines = [_take_force_skills(block, line) for line in field.lines]
            _take_powers(block, field)
            field.lines[1:] = [line for line in field.lines[1:] if line.text]
