"""Reading the fields of each stat block in a text into its values."""

import re
from itertools import takewhile

from sw_console.engine.scenarios.importer_api import Remark
from sw_console.games.d6.importing.blocks.block import Block, StatedWeapon, blocks_in, is_title, value_and_rest
from sw_console.games.d6.importing.fields.field import ATTRIBUTES, HEADS, OF_WEAPON, SHARED, Field
from sw_console.games.d6.importing.fields.scanner import fields_in
from sw_console.games.d6.importing.lines.layouts import in_reading_order
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.lines.markup import plain_lines
from sw_console.games.d6.importing.notation import CODE, KMH, code_of, hide_brackets
from sw_console.games.d6.importing.values.abilities import read_abilities, take_force
from sw_console.games.d6.importing.values.equipment import join_wrapped_lines, read_items, read_money
from sw_console.games.d6.importing.values.single_values import READERS, key_by_value, read_single_value
from sw_console.games.d6.importing.values.skills import SkillList
from sw_console.games.d6.importing.values.weapons import damage_in, gather_weapons, read_listed, read_weapon_field
from sw_console.games.d6.importing.vocabulary import (
    any_of,
    first_in,
    fold,
    is_all,
    mentions,
    names_a_weapon,
    patterns,
    starts_with,
)
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted
from sw_console.i18n.translate import N_

LONGEST_TEXT = 1_000_000
LONGEST_LINE = 20_000
MOST_LINES = 40_000
MOST_BLOCKS = 1_000
_THEN_GEAR = (
    rf"(?<=[\d)])\.$|(?<![a-z]{{2}}\.)\. (?=.)|[;,] (?![\d,]+ ?{KMH}|\d+ \(|\d+ [a-z]+ \()(?=[^;,.]{{0,60}}[a-z] \(~)"
)
"""In the short form of a being, its equipment comes after the last number with no label of its own."""
_BACKUP_ASIDE = r" ?\((?:back-?up|reserva):? (x ?[\d.]+)\)| ?\((x ?[\d.]+) (?:back-?up|de reserva)\)"
_LANGUAGES = (N_("French"), N_("German"), N_("Italian"), N_("Portuguese"), N_("Polish"))
"""The keys of the vocabulary's `languages`, for translation."""
_LONGEST_NAME = 40
_WORDS_OF_A_SENTENCE = 14
_SMALL_WORDS = ("THE", "OF", "AND", "EL", "LA", "DE", "DEL")


def _gives_limits(block: Block) -> bool:
    """Return whether every attribute of a block is a least and a most, as a species' are."""
    values = [each.lines[0].text for each in block.fields if each.key in ATTRIBUTES]
    return len(values) > 2 and all(re.match(rf"{CODE} ?(?:/|-|to|a) ?{CODE}", fold(each)) for each in values)


def _read_attribute(block: Block, each: Field) -> None:
    lines = each.lines if each.lines[0].text or len(each.lines) == 1 else each.lines[1:]
    text = lines[0].text
    found = re.match(
        rf"\(?({CODE})\)?(?P<more> ?(?:/|-|to|a) ?{CODE})?(?P<aside> ?\((?![sea]\))[^()]*\))?"
        r",? ?(?:except(?: for|o)?\b|salvo|menos)?",
        fold(text),
    )
    line = lines[0]._replace(text=f"{each.label} {text[: found.end() if found else None]}".strip(" ,"))
    if not found:
        block.unread(line)
    elif block.values.setdefault(each.key, code_of(found[1])) != code_of(found[1]):
        block.unread(line, _("It is given twice, and the first is used."))
    elif found["more"] and ("attribute_dice" in block.keys or _gives_limits(block)):
        block.limits[each.key] = code_of(found[1]), code_of(re.findall(CODE, found["more"])[0])
    elif found["more"] or re.match(rf" ?\({CODE}", found["aside"] or ""):
        block.assume(line, _("It gives several values, and {value} is used.").format(value=code_of(found[1])))
    rest = text[found.end() :].lstrip(" .,;:-/") if found else ""
    if found and (aside := found["aside"]) and not re.match(rf" ?\({CODE}", aside):
        inner = text[found.start("aside") : found.end("aside")].strip(" ()")
        if re.match(rf"[a-z][a-z :/-]+ {CODE}", fold(inner)):
            rest = f"{inner}, {rest}"
        else:
            block.notes.append(line.text)
    SkillList(block, each.key if each.key in ATTRIBUTES else None).read([lines[0]._replace(text=rest), *lines[1:]])


def _take_gear(block: Block, each: Field) -> None:
    for index, line in enumerate(each.lines[:2]):
        stop = re.search(_THEN_GEAR, hide_brackets(line.text))
        if stop and (not index or not (line.opens or line.text[0].isupper() or each.lines[0].text.isdigit())):
            more = list(takewhile(lambda later: not (later.gap and is_title(later)), each.lines[index + 1 :]))
            gear = [line._replace(text=line.text[stop.end() :]), *more]
            if any(re.search(CODE, fold(item.text)) for item in gear) or (each.key == "move" and not more):
                read_items(block, gear, "equipment")
                each.lines[index : index + 1 + len(more)] = [line._replace(text=line.text[: stop.start()])]
            return


def _read_line(block: Block, each: Field) -> list[Line]:
    """Read a field that has one line, and return the lines that are left over."""
    if block.is_being and each.key not in HEADS:
        _take_gear(block, each)
    value, rest = value_and_rest(each)
    slip = each.key == "space" and re.fullmatch(r"(\d{1,2})d", fold(value.text))
    if slip and any(other.key == "atmosphere" for other in block.fields):  # the first edition has no Atmosphere
        written = value._replace(text=f"{each.label}: {value.text}")
        block.assume(written, _("Read as {text}.").format(text=quoted(f"{each.label}: {slip[1]}")))
        value = value._replace(text=slip[1])
    key, line = key_by_value(block, each.key, fold(value.text)), value._replace(text=f"{each.label}: {value.text}")
    if key == "force_sensitive" and not each.lines[0].text.strip(".") and not re.match(r"(?i)(yes|no|s.)$", value.text):
        value, rest = value._replace(text=""), each.lines[1:]
    if key == "hyperdrive" and (backup := re.search(_BACKUP_ASIDE, fold(value.text))):
        read_single_value(block, "backup", value._replace(text=backup[1] or backup[2]), line)
        value = value._replace(text=value.text[: backup.start()] + value.text[backup.end() :])
    if key == "credits" and mentions("debt", value.text) and re.match(r"\d", value.text):
        read_money(block, line, re.sub(r"^([\d.,]*\d)(?=,? \(?(?!cr))", r"\1 credits", value.text))
    elif key in READERS:
        read_single_value(block, key, value, line)
    elif key == "is_sensitive":
        block.values["force_sensitive"] = True
        return each.lines
    elif key in HEADS or key == "skill":
        block.values.setdefault(key, value.text.rstrip("."))
        if key in ("craft", "type") or block.values[key] != value.text.rstrip("."):
            block.notes.append(line.text)
    elif key in ("note", "crew") and value.text:
        block.notes.append(line.text)
        for word in ("species", "cost"):
            if is_all(word, each.label):
                block.values.setdefault(word, value.text)
    elif value.text and not starts_with("nothing", value.text):
        block.extra(line)
    return rest


def _left_over(block: Block, lines: list[Line], after_weapon: bool) -> None:
    for line in lines:
        name, _bracket, aside = line.text.partition("(")
        is_armed = len(name) < _LONGEST_NAME and damage_in(aside, bare=False)
        if (
            not (re.search(CODE, fold(line.text)) and (names_a_weapon(name) or mentions("armor", name) or is_armed))
            or name.count(" ") > _WORDS_OF_A_SENTENCE
        ):
            block.extra(line)
        elif block.is_being:
            read_items(block, [line], "equipment")
        elif after_weapon:
            read_listed(block, line)
        elif is_armed:
            block.unread(line)
        else:
            block.extra(line)


def _read_field(block: Block, each: Field) -> None:
    lines = [line for line in each.lines if line.text]
    if each.key in ATTRIBUTES or each.key == "all_stats":
        _read_attribute(block, each)
    elif each.key in ("skills", "crew_skill"):
        if lines and (all_of := re.match(rf"(?:(?:all|todas)\b[a-z :]*)?({CODE})[a-z ]*\.?$", fold(lines[0].text))):
            block.values["crew_dice"] = code_of(all_of[1])
            _left_over(block, lines[1:], False)
        else:
            SkillList(block).read(each.lines)
    elif block.is_being and each.key == "special":
        read_abilities(block, lines)
    elif block.is_being and each.key in ("equipment", "weapons", "armor"):
        read_items(block, lines, each.key)
    elif each.key == "weapons":
        for line in join_wrapped_lines(lines, len(lines) > 1 and "," in hide_brackets(lines[0].text)):
            read_listed(block, line)
    elif each.key in ("prose", "equipment", "special"):
        text = " ".join(line.text for line in lines)
        if each.label == "Notes" and re.fullmatch(r"\(~*\)", hide_brackets(text)):  # as `printing` keeps a note whole
            block.notes.append(text[1:-1])
        elif text:
            block.notes.append(f"{each.label}: {text}")
    elif block.is_being and each.key == "credits":  # it often heads the list of equipment
        read_items(block, _read_line(block, each), "equipment")
    else:
        _left_over(block, _read_line(block, each), False)


def _tidy_title(text: str) -> str:
    text = re.sub(r"^(?:[A-Z]?\.?\d{1,2}[A-Z]?(?:\.\d{1,2})*(?:[.)]| -)) +(?=\S)", "", text)
    text = re.sub(r"(?i) ?\((?:pp?|pg|page|p.g)\.? ?[\d, -]+\)", "", text).strip(" .,:;-")
    if text.isupper():
        text = re.sub(r"(?<![\w-])[^\W\d_]{4,}(?![\w-])", lambda word: word[0].title(), text)
        text = " ".join(word.title() if word in _SMALL_WORDS else word for word in text.split())
    return text[:80].strip()


def _read_intro(block: Block) -> None:
    """Read a block's title, and in the short form of a craft its scale and its crew's skills too."""
    lines = list(block.intro)
    text = " ".join(line.text for line in lines[-4:])
    short = re.search(rf"[.:,] ({any_of('scales')})(?: ship)?(?:[ -]scale)?(?:[,.;] |[,.;]?$)", hide_brackets(text))
    if short and not block.is_being and not block.fields[0].starts_line:
        block.values.setdefault("scale", first_in("scales", short[1]))
        SkillList(block).read([lines[-1]._replace(text=text[short.end() :])])
        head = 0
        while len(lines) > 1 and head < 3 and not lines[-1].gap and not lines[-1].opens:
            lines[-2:], head = [lines[-2]._replace(text=f"{lines[-2].text} {lines[-1].text}")], head + 1
        lines[-1] = lines[-1]._replace(text=lines[-1].text[: -len(text[short.start() :])])
    elif lines and (alone := re.fullmatch(rf"({any_of('scales')})(?:[ -]scale[,.;]?|[,.;])", fold(lines[-1].text))):
        block.values.setdefault("scale", first_in("scales", alone[1]))
        lines.pop()
    titles = [line for line in lines if is_title(line._replace(text=line.text.rstrip(".:")))]
    chosen = next((line for line in reversed(titles) if line.heading), None)
    chosen = chosen or (titles[-1] if titles and not block.fields[0].starts_line else next(iter(titles), None))
    whole = [chosen] if chosen else []
    if chosen and len(lines) == len(titles) == 2 and (lines[0].text + lines[1].text).isupper() and not lines[1].opens:
        whole = lines
    title = " ".join(line.text for line in whole)
    name, dash, about = title.partition(" - ")
    if dash and name.isupper() and " " in name and about.islower():
        title = name
        block.notes.append(block.values.setdefault("type", about))
    block.title = _tidy_title(title)
    for line in lines:
        if line not in whole:
            block.extra(line)


def _lone_weapon(block: Block) -> list[tuple[Field, StatedWeapon | None]]:
    """Return the fields of a weapon's own block, each with the weapon if it gives one of its values."""
    weapon = StatedWeapon((block.intro or block.fields[0].lines)[0], block.title)
    block.weapons.append(weapon)
    return [(each, weapon if each.key in OF_WEAPON or each.key in SHARED else None) for each in block.fields]


def read_block(block: Block) -> None:
    """Fill in a block's values, skills, weapons and notes from its fields."""
    block.spanish = mentions("spanish", " ".join(each.label for each in block.fields))
    _read_intro(block)
    if block.is_being:
        take_force(block)
    # Where a value is given twice, the one with a colon is the likelier to be meant.
    owned = _lone_weapon(block) if block.is_weapon else gather_weapons(block)
    labelled = {each.key for each, stated in owned if each.colon and not stated} & READERS.keys()
    for each, stated in sorted(owned, key=lambda pair: pair[0].key in labelled and not pair[0].colon):
        if stated:
            _left_over(block, read_weapon_field(block, stated, each), True)
        else:
            _read_field(block, each)
        block.owners.append((each, stated))
    block.weapons.sort(key=lambda stated: stated.line.number)
    values = block.values
    if (rest := values.pop("all_stats", None)) is not None:
        values |= {key: rest for key in ATTRIBUTES if key not in values}
    if block.title and fold(block.title) not in fold(values.get("name") or block.title):
        block.notes.insert(0, block.title)
    names = (values.get("name"), block.title, values.get("craft"), values.get("type"))
    if block.is_species:
        names = (values.get("name"), values.get("species") or block.title, None, None)
    block.title = _tidy_title(next(filter(None, names), ""))


def too_many_blocks() -> ValueError:
    return ValueError(_("A text can have {most} stat blocks at most. Split it.").format(most=MOST_BLOCKS))


def require_size(text: str) -> None:
    """Raise ValueError if a text has too many characters or lines."""
    if len(text) > LONGEST_TEXT or text.count("\n") > MOST_LINES:
        message = _("Stat blocks can have {most} characters and {lines} lines at most. Split the text.")
        raise ValueError(message.format(most=LONGEST_TEXT, lines=MOST_LINES))


def _require_known_language(text: str) -> None:
    """Raise ValueError if a text's dice have the labels of a language that is not read."""
    labelled = set(re.findall(rf"([a-z]{{4,25}}) ?:? ?{CODE}", fold(text)))
    counts = {
        name: sum(bool(each.fullmatch(word)) for word in labelled) for name, each in patterns("languages").items()
    }
    language = max(counts, key=counts.__getitem__)
    if counts[language] > 1:
        message = _("It seems to be in {language}. Stat blocks are read in English and Spanish: translate its labels.")
        raise ValueError(message.format(language=_(language)))


def read_blocks(text: str) -> list[Block]:
    """Return what each stat block of a text states. Raise ValueError past a limit, or for another language."""
    require_size(text)
    _require_known_language(text)
    for number, source in enumerate(re.split(r"\r+\n?|\n", text), 1):
        if len(source) > LONGEST_LINE:
            message = _("Line {number} is longer than the limit of {most} characters.")
            raise ValueError(message.format(number=number, most=LONGEST_LINE))
    mended: list[Remark] = []
    blocks = blocks_in(fields_in(in_reading_order(plain_lines(text)), mended))
    if len(blocks) > MOST_BLOCKS:
        raise too_many_blocks()
    for block in reversed(blocks):
        start = (block.intro or block.fields[0].lines)[0].number if block is not blocks[0] else 0
        while mended and mended[-1].line >= start:
            block.remarks.append(mended.pop())
        read_block(block)
    return blocks
