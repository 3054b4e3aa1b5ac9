"""Reading special abilities, which may be attacks, armor or skills."""

import re

from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.notation import CODE, hide_brackets, split_outside
from sw_console.games.d6.importing.values.equipment import read_item
from sw_console.games.d6.importing.values.lists import attacks_in, entries_in, items_in, name_and_detail
from sw_console.games.d6.importing.values.skills import SkillList, is_skill_list
from sw_console.games.d6.importing.values.wrapping import join_entries
from sw_console.games.d6.importing.vocabulary import is_all, names_a_weapon, starts_with, verbose

_HEADED = re.compile(r"[^\W\d][\w '/-]{1,40}(?: ?\(~*\))?:")
"""`Claws:`, or `Claws (2):` with its brackets hidden."""
_END_OF_SENTENCE = r"(?<!\bvs)(?<!\bmax)\. | • "
_A_LIST = verbose(
    rf"""
    \(~+\) [,;]                                 # claws (STR+1D), teeth
  | {CODE} (?:\s\w+)? [,;] \s [\w ]+ \+? {CODE}  # claws STR+1D damage, teeth STR+2D
    """
)


def _is_headed(text: str) -> bool:
    return _HEADED.match(hide_brackets(text)) is not None


def _starts_an_ability(sentence: str) -> bool:
    if starts_with("weapon_value", sentence):
        return False
    name, detail = name_and_detail(sentence)
    is_attack = bool(detail) and names_a_weapon(name) and name.count(" ") < 2
    return _is_headed(sentence) or is_attack or is_skill_list(sentence)


def _abilities_in(line: Line) -> list[str]:
    """Split a paragraph into abilities. The sentences after a heading and its colon are all that ability's."""
    abilities: list[list[str]] = []
    for sentence in split_outside(line.text, _END_OF_SENTENCE):
        if abilities and _is_headed(abilities[-1][0]) and not _starts_an_ability(sentence):
            abilities[-1].append(sentence)
        else:
            abilities.append([sentence])
    return [entry.text for each in abilities for entry in entries_in(line.with_text(". ".join(each)))]


def read_abilities(block: Block, lines: list[Line], label: str) -> None:
    """Read the lines under Special Abilities. Under Attacks, a code with no sign is a damage."""
    key = "attacks" if is_all("attacks", label) else "special"
    for line in join_entries(lines, has_commas=False):
        for text in _abilities_in(line):
            is_list = _A_LIST.search(hide_brackets(text)) and not _is_headed(text) and not is_skill_list(text)
            for item in items_in(text) if is_list else attacks_in(text):
                if is_skill_list(item):
                    SkillList(block).read([line.with_text(item)])
                else:
                    read_item(block, line.with_text(item), key)
