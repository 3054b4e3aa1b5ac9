"""Deciding whether a word is a label, and of what. That depends on what came before: a weapon's Scale is not the
ship's, and a character's Search is a skill.
"""

import re

from attrs import define, field

from sw_console.games.d6.importing.fields.candidates import Candidate, Page
from sw_console.games.d6.importing.fields.field import (
    ATTRIBUTES,
    BEING_CORE,
    CORE,
    CRAFT_CORE,
    HEADS,
    OF_WEAPON,
    SENSORS,
    Field,
)
from sw_console.games.d6.importing.fields.shapes import SHAPES
from sw_console.games.d6.importing.notation import CODE, RANGES, has_code, starts_with_code
from sw_console.games.d6.importing.vocabulary import is_all, mentions, names_a_weapon, starts_with, words

_OF_CRAFT = CRAFT_CORE | {
    *("craft", "skill", "crew", "crew_skill", "hyperdrive", "backup", "nav_computer", "atmosphere", "shields"),
    *("reserve", "rating", "sensors", "cover", "altitude", "width", *SENSORS),
}
_OF_BEING = {"armor", "force_points", "character_points", "dark_side_points", "force_sensitive", "credits"}
_SECTIONS = {"weapons", "sensors", "equipment", "special", "skills", "prose", "shields", "armor"}
"""The labels that may be a heading, alone on a line and with no colon."""
_TEXTS = HEADS | {"note", "skill"}
_SKILL_LISTS = BEING_CORE | {"skills", "crew_skill", "skill"}
_NEED_THEIR_SHAPE = ATTRIBUTES | {"speed", "rating", "body", *SENSORS}
"""Such common words that even a colon does not make them labels."""
_NEVER_PROSE = BEING_CORE | OF_WEAPON | {"maneuverability", "speed_code", "sublight", *SENSORS}
"""With a value after them, these are labels even where others have colons."""
_MID_WEAPON = OF_WEAPON - {"damage"}
"""The labels after which a weapon has more to come."""
_SHORT_LINE = 24
_NEARBY = 200
_FORMAL_AFTER = 3

_ABILITY_NAME = re.compile(r"(?:^|[.:] )[a-z-]+(?: [a-z-]+)?$")
_ITEM_HEADING = re.compile(r"[a-z][a-z' -]+:")
_ENDS_IN_A_WORD = re.compile(r"[^\W\d]{2}$")
_SUBJECT_AND_CODE = re.compile(rf"[a-z][a-z' -]{{1,40}} {CODE}(?:[,;]|\.?$|\n)")
_FEW_WORDS = re.compile(r"[a-z]+(?:[ -][a-z]+){0,2}-?")
_ITEM_OF_ONE_VALUE = re.compile(rf"(?:^|[,;.] |\b(?:{words('has')}|{words('and')}) )(?:\d{{1,3}}|{CODE})$|\bno$")
_ENDS_IN_A_BREAK = re.compile(r"(?:[,;.|•:)\d-]|\dd| /)$")


@define
class Context:
    """What is known of a block at some place in its text."""

    page: Page
    last: Field
    value_start: int = 0
    """Where the last field's value starts."""
    is_being: bool | None = None
    """Whether the block is a being's or a craft's, once that is known."""
    seen: set[str] = field(factory=set)
    """The keys that the block has had."""
    is_spanish: bool = False
    strength_spelling: str = ""
    formal_labels: int = 0
    """How many labels of late began a line and had a colon. After several, a word with neither is prose."""

    def advance(self, word: Candidate, each: Field) -> None:
        """Take account of a word that has started a new field."""
        key = each.key
        is_being = True if key in BEING_CORE else False if key in CRAFT_CORE | {"craft", "crew_skill"} else None
        starts_again = (key in HEADS and self.seen & CORE) or key in self.seen & CORE
        if self.is_being is not None and (starts_again or is_being is (not self.is_being)):
            self.seen, self.is_being = set(), None
        if key == "scale" and self.is_being:  # a craft may follow that has no label before this one
            self.is_being = None
        if is_being is not None:
            self.is_being = is_being
        self.seen.add(key)
        self.last, self.value_start = each, word.value_start
        if key == "dexterity":
            self.is_spanish = word.spelling.startswith("des")
        if key == "strength":
            self.strength_spelling = word.spelling
        if word.colon and word.starts_line:
            self.formal_labels += 1
        elif not word.colon and (key in BEING_CORE or not word.starts_line):
            self.formal_labels = 0


# Has this kind of block such a label?


def _is_meant_as_attribute(word: Candidate, context: Context) -> bool:
    """Return False for a Spanish attribute's name where it is a skill or an ordinary word."""
    if is_all("english_too", word.spelling):
        return context.is_spanish and word.key not in context.seen
    if word.spelling == "vigor" and is_all("spanish_strength", context.strength_spelling):
        return word.key not in context.seen  # beside another name for Strength, it is the first edition's stamina
    if word.spelling == "tecnologia":  # a skill of the first edition, unless it comes where the attribute would
        return word.written.isupper() or (
            word.starts_line and context.last.key == "strength" and word.key not in context.seen
        )
    return True


def _suits_being(word: Candidate, last: str) -> bool:
    if word.key == "skill":
        return word.colon and last in OF_WEAPON | {"weapons", "equipment"}
    if word.key in OF_WEAPON:
        return word.colon and last != "special" and (word.starts_line or last in OF_WEAPON)
    if word.key in ("craft", "hull", "body", "maneuverability"):  # the next block is a craft's
        return not is_all("of_beings_too", word.spelling) and (last != "special" or word.key == "craft")
    return word.key == "speed_code" or word.key not in _OF_CRAFT


def _suits_block(word: Candidate, context: Context) -> bool:
    """Return whether this kind of block has the label. A being's `Sensors 4D` is a skill; a craft has no `Armor`."""
    if word.key in ATTRIBUTES:
        return _is_meant_as_attribute(word, context)
    if word.key == "credits" and not word.colon and word.before[-1:].isdigit():
        return False  # it ends a sum
    if context.is_being:
        return _suits_being(word, context.last.key)
    return context.is_being is None or word.key not in _OF_BEING or (word.colon and word.key != "armor")


# Is it only a part of the last field?


def _is_part_of_ability(word: Candidate) -> bool:
    if word.key in _SECTIONS - {"skills", "prose"} and _ABILITY_NAME.search(word.before):
        return not word.spelling.startswith("equip")  # it ends an ability's name: `Slam Attack:`
    is_aside = word.key == "prose" and starts_with("aside_label", word.spelling)
    return (word.key in ("armor", "note", "skills") or is_aside) and not mentions("force", word.spelling)


def _is_part_of_equipment(word: Candidate, context: Context) -> bool:
    if word.key == "move" and "move" in context.seen and _ITEM_HEADING.fullmatch(word.before):
        return True  # it is an item's own: `Jet pack: Move 100`
    if word.key in (ATTRIBUTES - {"dexterity"}) & context.seen and _ITEM_HEADING.match(word.before):
        return True  # `Whipcord: Strength 4D to break`. After a name, a Dexterity starts the next block.
    return not word.colon and not word.starts_line and word.line.opens and word.before[-1:] not in ".|:;"


def _is_a_crews_skill(word: Candidate, context: Context) -> bool:
    """Return whether `shields` or `sensors` is a skill, as in `starship shields 3D, sensors 4D`."""
    last, since_label = context.last.key, context.page.low[max(context.value_start, word.start - _NEARBY) : word.start]
    is_listing_skills = last in ("crew_skill", "skills") or (last == "crew" and has_code(since_label))
    is_too_soon = is_listing_skills and not context.seen & CRAFT_CORE
    if starts_with_code(word.after) and (word.key == "sensors" or is_too_soon):
        return True
    follows_ship = re.search(r"(?:ship|fighter)\s$", context.page.low[max(0, word.start - 9) : word.start])
    return bool(follows_ship) and (is_too_soon or not (word.starts_line and word.colon))


def _is_part_of_skill(word: Candidate, context: Context) -> bool:
    """Return whether a word in a list of skills is in a skill's name: `missile weapons: grenades 5D`, `history 4D`."""
    if _ENDS_IN_A_WORD.search(word.before) and (word.key in ("weapons", "armor") or context.is_being):
        return True
    if context.last.key in BEING_CORE and is_all("skills_too", word.spelling) and _SUBJECT_AND_CODE.match(word.after):
        return True
    return word.key in _TEXTS | {"prose"} and starts_with_code(word.after)


def _is_part_of_last(word: Candidate, context: Context) -> bool:
    """Return whether a word is only part of the last field's list."""
    key, last = word.key, context.last.key
    if last == "special":
        return _is_part_of_ability(word)
    if last == "weapons" and key in OF_WEAPON and not word.starts_line:  # each one's values follow its name
        is_listed = not word.colon and word.before.endswith(",")
        return is_listed or has_code(context.page.low[max(context.value_start, word.start - _NEARBY) : word.start])
    if last == key == "equipment":
        return not (word.starts_line and word.is_capitalized)  # the end of `repair kit:`
    if last == "equipment" and (key == "move" or not (word.colon or word.starts_line)):
        return _is_part_of_equipment(word, context)
    if key in ("shields", "sensors") and (last in _SKILL_LISTS or not word.colon):
        return _is_a_crews_skill(word, context)
    if last == "crew_skill" and key in BEING_CORE:
        return not (word.starts_line and context.seen & CRAFT_CORE)
    if last in _SKILL_LISTS and key not in BEING_CORE and not word.fits:
        return _is_part_of_skill(word, context)
    return key == "rating" and last != "shields"


def _ends_longer_label(word: Candidate, context: Context) -> bool:
    """Return whether a word with a colon ends a longer label that is not known, such as `Sensor Range:`."""
    page, last = context.page, context.last
    is_first_of_line = bool(last.key) and last.starts_line and context.value_start < word.line_start
    if " " in word.spelling or word.key in BEING_CORE or not is_first_of_line:
        return False
    if not (_FEW_WORDS.fullmatch(word.before) and (page.text[word.line_start].isupper() or page.is_all_lower)):
        return False
    line_end = word.line_start + len(word.line.text)
    has_more_labels = page.outside_brackets.count(":", word.start, min(word.start + _NEARBY, line_end)) > 1
    follows_weapon = word.key in OF_WEAPON and names_a_weapon(word.before)
    return not (has_more_labels or follows_weapon or page.is_paragraph_at(word.start))


# Does a word with no colon stand out?


def _is_heading(word: Candidate, context: Context) -> bool:
    """Return whether a word with no colon and no value is a label, by being alone on its line."""
    is_alone = word.starts_line and len(word.line.text) == len(word.written)
    can_head = word.key in _SECTIONS or (word.is_capitalized and not context.is_being and word.key != "name")
    return is_alone and can_head and (word.is_capitalized or context.last.key != "prose")


def _is_in_prose(word: Candidate, context: Context) -> bool:
    """Return whether a word is in a line of text, in a block whose labels have had lines and colons of their own."""
    if context.formal_labels <= _FORMAL_AFTER or context.value_start >= word.line_start:
        return False
    is_short = context.page.is_all_lower or len(word.line.text) < _SHORT_LINE
    return not (word.starts_line and (word.is_capitalized or is_short))


def _follows_its_value(word: Candidate, context: Context) -> bool:
    """Return whether a word ends an item that starts with its value, as in `1 Force Point, 8 Character Points`."""
    ends_item = context.page.low.startswith((",", ";"), word.start + len(word.written))
    return ends_item and _ITEM_OF_ONE_VALUE.search(word.before) is not None


def _stands_out(word: Candidate, context: Context) -> bool:
    """Return whether a word with no colon, but with its value after it, is a label."""
    key, last = word.key, context.last.key
    if last in ("prose", "special"):
        starts_sentence = word.starts_line or word.before.endswith((".", ";")) or key == "all_stats"
        return starts_sentence and (word.is_capitalized or context.page.is_all_lower)
    if key not in _NEVER_PROSE and _is_in_prose(word, context):
        return False
    if word.starts_line or _ENDS_IN_A_BREAK.search(word.before):
        return True
    if key in BEING_CORE or (key in OF_WEAPON and last not in _TEXTS):
        return True
    if key in CRAFT_CORE and not last and context.page.times_spelt[word.spelling] == 1:
        return True  # in a sentence before any label, and with no better place to come
    is_shouted = context.page.text[max(0, word.start - 12) : word.start].isupper()
    return word.is_capitalized and not is_shouted and last not in _TEXTS | {"equipment"} and key != "force_sensitive"


def is_label(word: Candidate, context: Context) -> bool:
    if not word.fits and (word.key in _NEED_THEIR_SHAPE or word.spelling in ("backup", "dark side")):
        return False
    if not _suits_block(word, context) or _is_part_of_last(word, context):
        return False
    if not word.colon and _follows_its_value(word, context):
        return False
    if not word.colon:
        return _stands_out(word, context) if word.fits else _is_heading(word, context)
    is_mid_prose = context.last.key in ("prose", "special") and not (word.starts_line or word.fits)
    if is_mid_prose and (word.key in SHAPES or not word.is_capitalized):
        return False
    return not _ends_longer_label(word, context)


def key_here(word: Candidate, context: Context) -> str:
    """Return the key of a label at its place. Among a weapon's values, Space is a range and Strength a damage."""
    key, in_weapon = word.key, context.last.key in _MID_WEAPON
    if key in ("space", "atmosphere") and ((in_weapon and key in context.seen) or re.match(RANGES, word.after)):
        return "space_range" if key == "space" else "air_range"
    if key == "crew_skill" and in_weapon:
        return "skill"
    if key == "strength" and context.is_being is False:
        if in_weapon:
            return "damage"  # a tractor beam's
        return key if context.seen & {"hull", "body"} else "body"
    return "note" if key == "speed_code" and context.is_being else key
