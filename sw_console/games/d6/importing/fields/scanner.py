"""Finding the labels in a text. What a word labels depends on what came before: a weapon's Scale is not the ship's."""

import re
from bisect import bisect_right
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from sw_console.engine.scenarios.importer_api import Remark
from sw_console.games.d6.importing.fields.field import (
    ATTRIBUTES,
    BEING_CORE,
    CRAFT_CORE,
    HEADS,
    OF_WEAPON,
    SENSORS,
    SHARED,
    Field,
)
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.matching import is_skill
from sw_console.games.d6.importing.notation import CODE, NUMBER, PIPS_ALONE, RANGES, SENSOR, hide_brackets
from sw_console.games.d6.importing.vocabulary import any_of, fold, labels, mentions, names_a_weapon, words
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted

_OF_CRAFT = CRAFT_CORE | {
    *("craft", "skill", "crew", "crew_skill", "hyperdrive", "backup", "nav_computer", "atmosphere", "shields"),
    *("reserve", "rating", "sensors", "cover", "altitude", "width", *SENSORS),
}
_OF_BEING = {"armor", "force_points", "character_points", "dark_side_points", "force_sensitive", "credits"}
_SECTIONS = {"weapons", "sensors", "equipment", "special", "skills", "prose", "shields", "armor"}
_TEXTS = HEADS | {"note", "skill"}
_SKILL_LISTS = BEING_CORE | {"skills", "crew_skill", "skill"}
_ALWAYS_SHAPED = ATTRIBUTES | {"speed", "rating", "body", *SENSORS}
_OF_BOTH = ("resistencia", "blindaje", "body", "man", "casco", "vehicle", "starship")
"""A craft's labels that are a being's skills or gear too."""
_SKILLS_TOO = ("history", "historia", "species", "craft", "armor", "weapons")
"""Labels that a list of skills may hold, with a subject: `history: old wars 7D`."""
_SHORT_LINE = 24
_HEREABOUTS = 200
_SPANISH_ONLY = ("con", "for", "fue")
"""In English these are a skill and a word of prose."""
_ALL_STATS = (
    r"(?:(?:all|todos|todas)(?:\s(?:other|remaining|los|las|sus|demas))*\s(?:stats|statistics|attributes|skills|"
    r"atributos|caracteristicas|estadisticas|valores)(?:\s(?:and|y)\s\w{1,12})?(?:\s(?:are|at|is|son|a|de|en))*"
    r"|standard|estandar)(?=:?\s?\d{1,2}\s?d(?![a-z]))"
)
_SEPARATOR = re.compile(r"\??\.?(?:\s?\([^()\d]{1,20}\)(?=:))?(:| ?=| -(?= )|[.;,](?= ?\d)|)\s?")
_MISREAD = re.compile(
    r"(?:(?<=[:/+] )|(?<=[:/+]))[lio]d(?=$|[+,;)])|(?<=\dd\+)[li](?!\w)|(?<=\dd)=(?=[12]\b)"
    r"|(?<= )(?:(?-i:lD)\b|[io]d(?=\+[12]\b))",
    re.IGNORECASE,
)
_DIGITS, _LETTERS = str.maketrans("lLiIoO=", "111100+"), str.maketrans("015", "ols")


@cache
def _value_patterns() -> dict[str, re.Pattern[str]]:
    """Return, for each label, how its value must begin for the word to be a label with no colon after it."""
    dice, whole = rf"\+?{CODE}|{PIPS_ALONE}", rf"{NUMBER}(?!\d| ?d(?![a-z]))"
    shapes = {
        **dict.fromkeys(("hull", "body", "reserve", "rating", "sublight", "speed_code"), dice),
        **dict.fromkeys(("maneuverability", "shields", "fire_control"), rf"{dice}|0\b|none\b"),
        **dict.fromkeys(("move", "atmosphere", "length", "crew", "ammo", "credits"), whole),
        **dict.fromkeys(("force_points", "character_points", "dark_side_points"), whole),
        **dict.fromkeys(("space_range", "air_range", "range", "blast"), RANGES),
        **dict.fromkeys(("hyperdrive", "backup"), r"x ?[\d.]|(?:class |clase )?\d[\d./]{0,4}(?! ?d)|none\b"),
        **dict.fromkeys(ATTRIBUTES, rf"\(?{CODE}"),
        **dict.fromkeys(SENSORS, rf"{NUMBER}(?!\d| ?d(?![a-z]))|{words('nothing')}(?!\w)|{SENSOR}"),
        "space": whole,
        "speed": r"\d",
        "damage": rf"{CODE}|(?:str|for|fue) ?\+",
        "scale": any_of("scales"),
        "cover": rf"{any_of('covers')}(?!\w)",
        "arc": rf"(?:\d+ )?{any_of('arcs')}(?!\w)",
        "altitude": r"ground|\d|suelo|nivel",
        "nav_computer": rf"(?:{words('yes')}|{words('nothing')})(?!\w)",
        "force_sensitive": r"(?:yes|no|si|y|n)(?!\w)|$",
        "is_sensitive": "",
    }
    return {key: re.compile(shape, re.MULTILINE) for key, shape in shapes.items()}


@cache
def _any_label() -> re.Pattern[str]:
    by_letter: dict[str, list[str]] = {}
    for spelling in sorted(labels(), key=len, reverse=True):
        by_letter.setdefault(spelling[0], []).append(re.escape(spelling[1:]).replace("\\ ", r"\s"))
    spellings = "|".join(f"{letter}(?:{'|'.join(rests)})" for letter, rests in by_letter.items())
    is_no_value = r"(?!(?<=: )(?:ion|ionization|stun)\n)"  # `Type: Ion` above `Damage:`
    return re.compile(rf"(?<![^\W\d])(?<![^\W\d]{2}[/']){is_no_value}(?:(?P<all>{_ALL_STATS})|{spellings})(?![a-z])")


@lru_cache(maxsize=1024)
def nearest_label(word: str, cutoff: float = 0.7) -> str | None:
    """Return the known label that is most like a word, or None."""
    known = (each for each in labels() if len(each) > 3 and abs(len(each) - len(word)) < 4)
    return next(iter(get_close_matches(word, list(known), 1, cutoff)), None)


def _correct_slips(line: Line, remarks: list[Remark]) -> Line:
    """Correct and report a scanner's or a typist's slips: `5can`, `Manueverabilty`, `lD`, `4D=2`."""
    text = _MISREAD.sub(lambda found: found[0].translate(_DIGITS), line.text)
    found = re.match(rf"((?:[a-z]|[015](?=[a-ce-z]))[a-z015 ]{{2,28}}?[a-z1])(:|(?= {CODE})) ?", fold(text))
    if found and found[1] not in labels() and not is_skill(found[1]):
        near = nearest_label(found[1].translate(_LETTERS), 0.75 if len(found[1]) == 4 else 0.82)
        key = labels().get(near or "", "")
        fits = key in _value_patterns() and _value_patterns()[key].match(fold(text), found.end())
        if near and fits and (found[2] or key in ATTRIBUTES) and near.count(" ") >= found[1].count(" "):
            text = near.title() + text[found.end(1) :]
    if text != line.text:
        remarks.append(Remark(line.number, line.text, _("Read as {text}.").format(text=quoted(text)), unread=False))
    return line._replace(text=text)


def _without_outer_brackets(text: str) -> str:
    """Replace the brackets around a whole block, as in `Guard (Dex 2D, Str 3D)`, which would hide its labels."""
    letters, low = list(text), fold(text)
    for found in re.finditer(r"\(~{12,}\)", hide_brackets(text)):
        inside = low[found.start() : found.end()]
        if re.match(rf"\((?:{_ALL_STATS}|(?:dex|dexterity|destreza):? {CODE}[,;] )", inside):
            letters[found.start()], letters[found.end() - 1] = ":", "."
    return "".join(letters)


class _Word(NamedTuple):
    """A word of the text that may be a label, with its surroundings."""

    key: str
    spelling: str
    written: str
    at: int
    line: int
    first: bool
    """In its line."""
    colon: bool
    before: str
    after: str
    fits: bool
    """What comes after it has the shape of its value."""


class _Scanner:
    def __init__(self, lines: list[Line]) -> None:
        self._lines, self._starts = lines, [0]
        for line in lines:
            self._starts.append(self._starts[-1] + len(line.text) + 1)
        self._text = _without_outer_brackets("\n".join(line.text for line in lines))
        self._low, self._outside = fold(self._text), hide_brackets(self._text)
        self._spanish, self._all_lower = False, self._text.islower()
        self._labels = list(_any_label().finditer(self._outside))
        labelled = (each.start() for each in self._labels if self._low[each.end() : each.end() + 1] == ":")
        self._mid_line = [at for at in labelled if re.fullmatch(r"[\w)] ", self._low[max(0, at - 2) : at])]
        self.fields = [Field("", "")]
        self._from = 0
        """Where the last field's value starts."""
        self._being: bool | None = None
        """Whether this block is a being's or a craft's, once that is known."""
        self._seen: set[str] = set()
        self._last_spelling: dict[str, str] = {}
        self._formal = 0
        """How many labels of late began a line and had a colon. After several, a word with neither is prose."""

    def _runs_on(self, at: int) -> bool:
        """Return whether the text near a place is a paragraph, whose lines break anywhere."""
        return bisect_right(self._mid_line, at + _HEREABOUTS) - bisect_right(self._mid_line, at - _HEREABOUTS) > 2

    def _close(self, stop: int) -> None:
        index = min(bisect_right(self._starts, self._from), len(self._lines)) - 1
        last = self.fields[-1]
        while index < len(self._lines) and (self._starts[index] < stop or not last.lines):
            start = max(self._from, self._starts[index])
            text = self._text[start : max(start, min(stop, self._starts[index + 1] - 1))].strip(" |•")
            text = text.removesuffix(" /") if stop < self._starts[index + 1] - 1 else text
            if text or not last.lines:
                last.lines.append(self._lines[index]._replace(text=text))
            index += 1

    def _word(self, found: re.Match[str], separator: re.Match[str]) -> _Word:
        spelling = " ".join(found[0].split())
        key = "all_stats" if found["all"] else labels()[spelling]
        line = bisect_right(self._starts, found.start()) - 1
        first, after = self._starts[line] == found.start(), self._low[separator.end() : separator.end() + 80]
        return _Word(
            *(key, spelling, self._text[found.start() : found.end()], found.start(), line, first),
            colon=separator[1] == ":" or (first and separator[1] in (" =", "=", " -")),
            before=self._low[max(self._starts[line], found.start() - 40) : found.start()].rstrip(),
            after=after,
            fits=key == "all_stats" or (key in _value_patterns() and _value_patterns()[key].match(after) is not None),
        )

    def _suits_block(self, word: _Word) -> bool:
        """Return whether this kind of block has the label. A being's `Sensors 4D` is a skill, and a craft has no
        `Armor`.
        """
        key, last = word.key, self.fields[-1].key
        if word.spelling in _SPANISH_ONLY:
            return self._spanish and key not in self._seen
        if word.spelling == "vigor" and self._last_spelling.get("strength") in ("fortaleza", "fuerza", "for"):
            return key not in self._seen  # under another name for Strength, it is the first edition's stamina
        if key == "credits" and not word.colon and word.before[-1:].isdigit():
            return False  # it ends a sum
        if word.spelling == "tecnologia":
            return word.written.isupper()  # it is a skill of the first edition too
        if not self._being:
            return self._being is None or key not in _OF_BEING or (word.colon and key != "armor")
        if key == "skill":
            return word.colon and last in OF_WEAPON | {"weapons", "equipment"}
        if key in OF_WEAPON:
            return word.colon and last != "special" and (word.first or last in OF_WEAPON)
        if key in ("craft", "hull", "body", "maneuverability"):  # the next block is a craft's
            return word.spelling not in _OF_BOTH and (last != "special" or key == "craft")
        return key not in _OF_CRAFT - {"speed_code"}

    def _belongs_to_last(self, word: _Word) -> bool:
        """Return whether a word is only part of the last field's list."""
        key, last = word.key, self.fields[-1].key
        if last == "special":
            if key in _SECTIONS - {"skills", "prose"} and re.search(r"(?:^|[.:] )[a-z-]+(?: [a-z-]+)?$", word.before):
                return not word.spelling.startswith("equip")  # it ends an ability's name: `Slam Attack:`
            is_aside = key == "prose" and word.spelling.startswith(("not", "spe", "gam"))
            return (key in ("armor", "note", "skills") or is_aside) and not re.search("force|fuerza", word.spelling)
        if last == "weapons" and key in OF_WEAPON and not word.first:  # each one's values follow its name
            return re.search(CODE, self._low[max(self._from, word.at - 200) : word.at]) is not None
        if (
            last == "equipment"
            and key == "move"
            and key in self._seen
            and re.fullmatch(r"[a-z][a-z' -]+:", word.before)
        ):
            return True  # it is an item's own: `Jet pack: Move 100`
        if last == "equipment" and not word.colon and not word.first:
            return self._lines[word.line].opens and word.before[-1:] not in ".|:;"
        if key in ("shields", "sensors") and (last in _SKILL_LISTS or not word.colon):
            of_a_ship = re.search(r"(?:ship|fighter)\s$", self._low[max(0, word.at - 9) : word.at])
            too_soon = last in ("crew_skill", "skills") and not self._seen & CRAFT_CORE
            is_skill = re.match(CODE, word.after) and (key == "sensors" or too_soon)
            return bool(is_skill or (of_a_ship and not (word.first and word.colon and not too_soon)))
        if last == "crew_skill" and key in BEING_CORE:
            return not (word.first and self._seen & CRAFT_CORE)
        if last in _SKILL_LISTS and key not in BEING_CORE and not word.fits:  # `missile weapons: grenade launcher`
            after_a_word = re.search(r"[^\W\d]{2}$", word.before) and (key in ("weapons", "armor") or self._being)
            has_dice = re.match(CODE, word.after) and not re.match("orner|terque|attribute|dados", word.spelling)
            has_subject = last in BEING_CORE and re.match(rf"[a-z][a-z' -]{{1,40}} {CODE}(?:[,;]|\.?$|\n)", word.after)
            is_specialized = has_subject and word.spelling in _SKILLS_TOO
            return bool(after_a_word or is_specialized or (has_dice and key in _TEXTS | {"prose"}))
        return key == "rating" and last != "shields"

    def _ends_another(self, word: _Word) -> bool:
        """Return whether a word ends a longer label that is not known, such as `Sensor Range:`."""
        last, start = self.fields[-1], self._starts[word.line]
        if " " in word.spelling or word.key in BEING_CORE or not (last.key and last.starts_line) or self._from >= start:
            return False
        begins = self._text[start].isupper() or self._all_lower
        if not (re.fullmatch(r"[a-z]+(?:[ -][a-z]+){0,2}-?", word.before) and begins):
            return False
        rest = self._outside[word.at : min(word.at + 200, self._starts[word.line + 1])]
        is_weapon = word.key in OF_WEAPON and names_a_weapon(word.before)
        return not (rest.count(":") > 1 or is_weapon or self._runs_on(word.at))

    def _stands_out(self, word: _Word) -> bool:
        """Return whether a word with no colon is a label: alone on its line, or between a break and its value."""
        key, last, capital = word.key, self.fields[-1].key, word.written[0].isupper()
        if not word.fits:
            alone = word.first and self._starts[word.line + 1] - 1 == word.at + len(word.written)
            heads = key in _SECTIONS or (capital and not self._being and key != "name")
            return alone and heads and (capital or last != "prose")
        if last in ("prose", "special"):
            return (word.first or word.before[-1:] == "." or key == "all_stats") and (capital or self._all_lower)
        is_short = self._all_lower or len(self._lines[word.line].text) < _SHORT_LINE
        in_prose = (
            self._formal > 3 and self._from < self._starts[word.line] and not (word.first and (capital or is_short))
        )
        if in_prose and key not in BEING_CORE | OF_WEAPON | {"maneuverability", "speed_code", "sublight", *SENSORS}:
            return False
        if word.first or re.search(r"(?:[,;.|•:)\d-]|\dd| /)$", word.before):
            return True
        if key in BEING_CORE or (key in OF_WEAPON and last not in _TEXTS):
            return True
        shouted = self._text[max(0, word.at - 12) : word.at].isupper()
        return capital and not shouted and last not in _TEXTS | {"equipment"} and key != "force_sensitive"

    def _is_label(self, word: _Word) -> bool:
        if not word.fits and (word.key in _ALWAYS_SHAPED or word.spelling == "backup"):
            return False
        if not self._suits_block(word) or self._belongs_to_last(word):
            return False
        if not word.colon:
            return self._stands_out(word)
        if self.fields[-1].key in ("prose", "special") and not (word.first or word.fits):
            return word.key not in _value_patterns() and word.written[0].isupper() and not self._ends_another(word)
        return not self._ends_another(word)

    def _meaning(self, word: _Word) -> str:
        key, last = word.key, self.fields[-1].key
        in_weapon = last in OF_WEAPON - {"damage"} and key in self._seen
        if key in ("space", "atmosphere") and (in_weapon or re.match(RANGES, word.after)):
            return "space_range" if key == "space" else "air_range"
        if key == "crew_skill" and last in OF_WEAPON - {"damage"}:
            return "skill"
        if key == "strength" and self._being is False and last in OF_WEAPON - {"damage"}:
            return "damage"  # a tractor beam's
        if key == "strength" and self._being is False and not self._seen & {"hull", "body"}:
            return "body"
        return "note" if key == "speed_code" and self._being else key

    def _note(self, key: str) -> None:
        starts_afresh = key in HEADS and self._seen & (CRAFT_CORE | BEING_CORE)
        being = True if key in BEING_CORE else False if key in CRAFT_CORE | {"craft", "crew_skill"} else None
        if starts_afresh or key in self._seen & (CRAFT_CORE | BEING_CORE) or being is (not self._being):
            self._seen = set() if self._being is not None else self._seen
            self._being = None
        if key == "scale" and self._being:  # a craft may follow that has no label before this one
            self._being = None
        self._being = self._being if being is None else being
        self._seen.add(key)

    def scan(self) -> None:
        """Fill `fields`, by deciding of each word that could be a label whether it is one."""
        for found in self._labels:
            separator = _SEPARATOR.match(self._low, found.end())
            assert separator
            if found.start() < self._from or not self._is_label(word := self._word(found, separator)):
                continue
            key = self._meaning(word)
            self._close(found.start())
            self.fields.append(Field(key, " ".join(word.written.split()), [], word.first, word.colon))
            self._from = separator.end() - (self._low[separator.end() - 1] == "\n")
            self._note(key)
            self._last_spelling[key] = word.spelling
            self._formal = (
                self._formal + word.first if word.colon else self._formal * (word.first and key not in BEING_CORE)
            )
            self._spanish = found[0].startswith("des") if key == "dexterity" else self._spanish
        self._close(len(self._text))


def _rejoined(lines: list[Line]) -> list[Line]:
    """Join lines that can only be the halves of one: inside brackets, or broken at a dash or a slash."""
    hidden = hide_brackets("\n".join(line.text for line in lines))
    whole: list[Line] = []
    at, run = 0, 0
    for line in lines:
        last = whole[-1].text if whole else ""
        tight = re.search(r"[\w.][-/+]$", last[-2:]) or re.match(r"[/+-]\d(?! ?[dD])|/", line.text)
        aside = line.text[:1] == "(" and not re.match(r"\([sSaAeE]\)", line.text)
        joins = (aside and line.text[-1] == ")") or ((tight or aside) and not line.opens)
        if last and run < 8 and (hidden[at - 1] == "~" or joins):
            whole[-1], run = whole[-1]._replace(text=last + " " * (not tight) + line.text), run + 1
        else:
            whole.append(line)
            run = 0
        at += len(line.text) + 1
    return whole


def _demote_in_weapons(fields: list[Field]) -> None:
    """Make notes of a craft's labels that lie among a weapon's, such as a turret's own Body."""
    listing = False
    for index, each in enumerate(fields[:-1]):
        ahead = (later.key for later in fields[index + 1 : index + 6] if later.key not in (*SHARED, "note"))
        own = each.key in CRAFT_CORE | {"type", "move", "speed", "length", "size"} and len(each.lines) == 1
        if listing and own and next(ahead, "") in OF_WEAPON:
            each.key = "note"
        listing = each.key in OF_WEAPON | {"weapons"} or (listing and each.key in (*SHARED, "note"))


def _demote_stun_settings(fields: list[Field]) -> None:
    """Make a note of a Stun Damage straight after a weapon's Damage, since it is no second weapon."""
    for last, each in pairwise(fields):
        if last.key == each.key == "damage" and len(last.lines) == 1 and mentions("stun", each.label):
            each.key = "note"


def fields_in(lines: list[Line], remarks: list[Remark]) -> list[Field]:
    """Return the labelled fields of a text. The first has no label, and holds what comes before any."""
    if not lines:
        return []
    scanner = _Scanner([_correct_slips(line, remarks) for line in lines])
    scanner.scan()
    for each in scanner.fields:
        each.lines = _rejoined(each.lines)
    _demote_in_weapons(scanner.fields)
    _demote_stun_settings(scanner.fields)
    return scanner.fields
