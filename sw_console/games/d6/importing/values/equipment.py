"""Reading a being's equipment: weapons, armor, money and gear."""

import re
from collections.abc import Iterator
from typing import Any

from attrs import evolve

from sw_console.games.d6.compendium.equipment import ArmorEntry, Gear
from sw_console.games.d6.compendium.items import item_from
from sw_console.games.d6.compendium.weapons import WeaponEntry
from sw_console.games.d6.importing.blocks.block import Block, StatedWeapon
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.matching import goods_called, goods_ending, is_skill
from sw_console.games.d6.importing.notation import (
    CODE,
    NUMBER,
    PIPS_ALONE,
    RANGES,
    code_of,
    hide_brackets,
    number_of,
    split_brackets,
    split_count,
    split_outside,
    with_sums_in_full,
)
from sw_console.games.d6.importing.values.weapons import (
    STRENGTH,
    STRENGTH_DAMAGE,
    damage_in,
    read_damage,
    read_inline,
    weapon_named,
)
from sw_console.games.d6.importing.vocabulary import (
    fold,
    is_all,
    mentions,
    names_a_weapon,
    patterns,
    starts_with,
    words,
)
from sw_console.games.d6.state.codes import NO_DICE, Code
from sw_console.games.d6.state.sheet import Armor
from sw_console.games.d6.translation import _

ITEM_BREAK = r"(?<!\d),|,(?!\d)|;|•| \| |(?<=[\dd)])\.(?: |$)|(?<=\)) (?:and |y |(?=[a-z][^(),;:]{2,60}\())"
_BEFORE_ACCESSORY = r"(?<=\)) (?:with|con) (?=(?:\d+ )?[a-z -]+(?:[,;.]|$))"
"""The `with` of `blaster pistol (4D) with 2 power packs`."""
_BONUS = rf"([+-]) ?({CODE})|([+-] ?[0-3])(?!\d| ?d(?![a-z]))"
_VALUE = rf"{_BONUS}|{CODE}|{RANGES}|{STRENGTH} ?\+"
_SUM = rf"({NUMBER}) (?:standard |imperial |republic )?(?:credits?|creditos?|cr)\b(?: standard)?"
NAMED = r"[^\W\d][\w '/-]{1,40}:"


def join_wrapped_lines(lines: list[Line], wraps: bool) -> list[Line]:
    """Join each line that continues the one above to it. With `wraps`, the lines are one list with commas."""
    whole: list[list[Line]] = []
    for line in lines:
        last = whole[-1][-1].text if whole else ""
        labelled = re.match(NAMED, line.text) and (not line.text[0].islower() or lines[0].text.islower())
        ended = re.search(rf"(?:(?<!\([se])\)|[.,;]|{CODE})$", fold(last[-12:]))
        is_prose = bool(whole) and re.match(NAMED, whole[-1][0].text) and not wraps
        follows = wraps or line.text[:1].islower() or re.match(rf"\+?{CODE}", fold(line.text))
        goes_on = (not ended and follows) or (is_prose and last[-1:] != ".")
        is_new_entry = labelled and (not wraps or (line.text[0].isupper() and last.count("(") <= last.count(")")))
        if last and not line.opens and goes_on and not is_new_entry and len(whole[-1]) < 40:
            whole[-1].append(line)
        elif line.text:
            whole.append([line])
    return [each[0]._replace(text=" ".join(line.text for line in each)) for each in whole]


def _armor_in(detail: str) -> Armor | None:
    """Return the armor that bonuses give. Each is for the kind named after it, or else before it, or else both."""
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
        after = re.sub(rf"\b{words('excepts')}\b[^,;.]*", "", after)  # `physical, but none against energy`
        dice = code_of(bonus[2] or bonus[3])
        dice = NO_DICE - dice if bonus[1] == "-" else dice
        about = [key for key, each in kinds.items() if re.search(each, before if leads else after)]
        if dice < NO_DICE:
            about = ["dexterity"] * ("dexterity" in about)
        elif about == ["dexterity"] and values:
            pass  # a bonus to Dexterity, after those that protect
        elif about == [] and mentions("hazard", after.partition(";")[0]) and not mentions("damage", after[:20]):
            continue
        elif about == [] and after.strip() == "/" and not values:
            about = ["physical"]
        elif not (about := [key for key in about if key != "dexterity"]):
            general = re.match(
                rf"\W*$|\. | ?(?:to |a |al |a la )?(?:{STRENGTH}|{words('protects')}|armo|all|bonus|{words('damage')})",
                after,
            )
            about = ["physical", "energy"] if general and (not values or before.strip() == "/") else []
        values = dict.fromkeys(about, dice) | values
    return Armor(**values) if values.keys() - {"dexterity"} else None


def _names_armor(name: str) -> bool:
    """Return whether a name is an armor's. Its last telling word decides: a `shell rifle` is a rifle."""
    armor = list(patterns("words")["armor"].finditer(fold(name)))
    after = re.split(r"\b(?:anti|with|against|and|con|contra)", fold(name[armor[-1].end() :]))[0] if armor else ""
    return bool(armor) and not names_a_weapon(after)


def _protects(name: str, detail: str) -> bool:
    """Return whether an item or an ability lessens damage, and neither does it nor adds to what its owner takes."""
    if _names_armor(name):
        return not (names_a_weapon(name) and re.search(STRENGTH_DAMAGE, fold(detail)))
    if names_a_weapon(name) or mentions("weakness", f"{name} {detail}") or re.search(STRENGTH_DAMAGE, fold(detail)):
        return False
    resists = re.search(r"resist\w* (?:\w+ ){0,2}da[mn]", fold(detail))
    return bool(mentions("physical", detail) or mentions("energy", detail) or resists)


def wear(block: Block, line: Line, name: str, armor: Armor | None) -> bool:
    """Put on the armor that a line states, or else the compendium's of its name. Return whether it is now an item."""
    entry = goods_called(name)
    known = item_from(entry).armor if isinstance(entry, ArmorEntry) else None
    if known and armor:
        armor = evolve(known, physical=armor.physical, energy=armor.energy, dexterity=armor.dexterity)
    if block.armor and (armor or known):
        block.assume(line, _("A figure wears one armor, the first that is listed. This one adds nothing."))
        return False
    if known and not armor:
        block.assume(line, _("It gives no dice, so it has the compendium's."))
    block.armor = block.armor or armor or known
    return known is not None


def read_money(block: Block, line: Line, text: str) -> bool:
    """Read a sum of credits as cash, or as a debt if it is owed. Return whether the text is one."""
    low = with_sums_in_full(fold(text))
    sum_ = re.search(_SUM, low)
    debt = patterns("words")["debt"].search(fold(text))
    if debt and re.search(r"\d", text[: debt.start()]) and re.search(r"\d[\d,.]{2}|\d ?k\b", text[debt.end() :]):
        cash = re.sub(r"(?:\W+(?:and|but|y|pero|an?|in|una))*\W*$", "", text[: debt.start()])
        if read_money(block, line, cash):  # `200 credits but owes 8,000`
            return read_money(block, line, text[debt.start() :].rstrip(")"))
    if debt and (owed := sum_ or re.search(f"({NUMBER})", low)):
        is_own = not re.search(r"\b(?:by|from) |owed to (?:him|her|them)", low)
        if is_own:
            block.values["debt"] = block.values.get("debt", 0) + int(number_of(owed[1]))
        if not re.fullmatch(r"a debt of \d+ credits", low):  # which says no more than the value
            block.notes.append(text)
        return True
    if not sum_ or "credits" in block.values:
        return False
    rest = low[: sum_.start()] + split_brackets(low[sum_.end() :])[0]
    if is_all("form_of_cash", rest.strip()):
        block.notes.append(text)
    elif not re.fullmatch(r"(?:about |some |cash:? )?(?:in cash|cash|on hand|en efectivo)?", rest):
        return False
    block.values["credits"] = int(number_of(sum_[1]))
    return True


def carry(block: Block, text: str) -> None:
    """Add a thing that is neither a weapon nor armor: as the compendium's item if it has one, or else by its name."""
    name, aside = split_brackets(text)
    count, name = split_count(re.sub(r"^(.+?) x ?(\d{1,3})$", r"\2 \1", name))
    count = count or (int(aside.strip("x")) if re.fullmatch(r"x?\d{1,3}", aside) else 0) or 1
    entry = goods_called(name)
    if isinstance(entry, Gear) and entry.key == "medpac":
        block.values["medpacs"] = block.values.get("medpacs", 0) + count
    elif isinstance(entry, Gear) and not re.search(CODE, fold(aside)):
        block.items.append(evolve(item_from(entry, count), worn=entry.worn))
    else:
        block.gear.append(text)
        return
    if re.search(r"\d", aside) and not re.fullmatch(r"x?\d{1,3}", aside):
        block.notes.append(text)  # the item has no place for the number in its brackets
    block.matched.append(name)


def _codes_of(stated: StatedWeapon) -> set[Code | None]:
    """Return the codes that a weapon has taken from its text."""
    return {stated.damage, NO_DICE - (stated.damage or NO_DICE), stated.most, stated.fire_control, *stated.further}


def _name_in_sentence(text: str) -> str:
    """Return the thing that a sentence such as `Keeps a carbine under the bar` is about, or else the whole text."""
    found = re.fullmatch(rf"{words('carries')} (?:an? |una? )?(.+?)(?: {words('where_carried')} .+)?", fold(text))
    return text[found.start(1) : found.end(1)] if found else text


def _read_weapon(block: Block, line: Line, name: str, detail: str, key: str) -> bool:
    low, known = fold(detail), names_a_weapon(name)
    if re.search(rf"\b{words('suffers')} (?:\w+ ){{0,3}}{CODE}", low) and not known:
        return False
    entry = goods_ending(name)
    if key != "special" and entry and not (isinstance(entry, WeaponEntry) and entry.as_weapon()) and not known:
        return False  # the compendium knows it as something that cannot be aimed
    is_effect = mentions("weakness", name) or is_skill(name) or re.match(r"if |when|si ", low)
    if key == "special" and not known and (is_effect or re.search(rf"{CODE} (?:more|extra|additional|less)", low)):
        return False
    bare = known or key == "weapons" or bool(re.search(RANGES, low))
    if not bare and key == "equipment" and re.fullmatch(rf"{CODE}(?:/{CODE})*", low) and not mentions("device", name):
        bare = True
        block.assume(line, _("It has a code and no sign, so it is taken to be a weapon."))
    damage = damage_in(detail, bare)
    if (
        mentions("melee", name)
        and not damage
        and (bonus := re.search(rf"\+ ?({CODE})(?:$|(?: \w+){{0,3}} {words('damage')})", low))
    ):
        damage = f"STR+{bonus[1]}"
    if (
        damage
        and re.search(STRENGTH_DAMAGE, low)
        and not (bare or mentions("damage", detail) or low.startswith(("str", "f")))
    ):
        return False
    stated = weapon_named(line._replace(text=_name_in_sentence(name)))
    if not (stated.name and damage and read_damage(stated, damage)):
        return False
    stated.line, stated.aside = line, detail
    stated.natural = is_all("natural", stated.name) or (key == "special" and not goods_called(stated.name))
    read_inline(block, stated, detail)
    if stated.natural and not (known or stated.strength):
        block.assume(line, _("It has a damage, so it is taken to be an attack."))
    if {code_of(each) for each in re.findall(CODE, low)} - _codes_of(stated):
        used = f"STR+{stated.damage}" if stated.strength else stated.damage
        block.assume(line, _("It gives several values, and {value} is used.").format(value=used))
        block.notes.append(line.text)
    block.weapons.append(stated)
    return True


def name_and_detail(text: str) -> tuple[str, str]:
    """Split an item into its name and the values in brackets or after it."""
    found = re.search(rf":| - |{STRENGTH} ?[+-] ?\d|[+-]? ?{CODE}|{PIPS_ALONE}", hide_brackets(text))
    head, rest = (text[: found.start()], text[found.start() :]) if found else (text, "")
    name, aside = split_brackets(head)
    name = re.sub(rf"(?i) (?:does|do|doing|{words('damage')})$", "", name.strip(" ,"))
    return name, "; ".join(filter(None, (aside, re.sub("^:| - ", "", rest).strip())))


def read_item(block: Block, line: Line, key: str) -> None:
    """Read one item or ability as armor, a weapon, money or gear. `key` is that of its list's label."""
    text = re.sub(r"^(?:and|y) ", "", line.text.strip(" .:"))
    name, detail = name_and_detail(text)
    if not text or (starts_with("nothing", text) and " " not in text):
        return
    is_ability = key == "special"
    protects = _protects(name, detail) or (key == "armor" and not names_a_weapon(name))
    armor = _armor_in(detail) if protects else None
    is_weapon = armor is None and _read_weapon(block, line, name, detail, key)
    if is_ability:
        block.abilities.append(text)
        if armor:
            block.natural_armor = block.natural_armor if block.armor else text
            wear(block, line, "", armor)
        is_noted = block.notes[-1:] == [line.text]
        if not is_weapon or (len(detail) > len("Does STR+1D+2 damage") and not is_noted):
            block.notes.append(text)
        if not (is_weapon or armor) and mentions("damage", detail) and re.search(CODE, fold(detail)):
            block.assume(line, _("It is kept as a note, and its dice are not applied."))
    elif is_weapon or read_money(block, line, text):
        return
    elif (armor or not re.search(r"\d", detail)) and wear(block, line, name, armor):
        block.matched.append(name)
    elif armor and armor is block.armor and is_all("bare_armor", name):
        return
    else:
        carry(block, text)
        if (
            not armor
            and re.search(CODE, fold(detail))
            and any(mentions(each, detail) for each in ("damage", "physical", "stun"))
        ):
            block.assume(line, _("It is kept as a note, and its dice are not applied."))


def entries_in(line: Line) -> Iterator[Line]:
    """Yield each headed entry of a line: `Claws: STR+1D damage. Teeth: STR+2D` has two."""
    hidden, start = hide_brackets(line.text), 0
    for found in re.finditer(
        r"(?<=\. )[^\W\d][\w -]{2,30}:|(?<= )[A-ZÁÉÍÓÚ][^\W\d]{2,20}(?: [A-Z][\w-]{1,20}){0,2}:", line.text
    ):
        is_value = re.match(r"damage|dano|range|alcance|ammo|max|diffic", fold(found[0]))
        if hidden[found.start()] != "~" and ":" in hidden[start : found.start()] and not is_value:
            yield line._replace(text=line.text[start : found.start()].strip(" ,;"))
            start = found.start()
    yield line._replace(text=line.text[start:])


def attacks_in(text: str) -> list[str]:
    """Split a text that names several attacks, as `Claws do STR+1D; teeth do STR+2D` does."""
    pieces = split_outside(text, "[;,] (?:and |y )?")
    names = [name_and_detail(piece)[0] for piece in pieces[1:]]
    named_weapons = all(mentions("melee", name) and name.count(" ") < 2 for name in names)
    return pieces if named_weapons and all(re.search(STRENGTH_DAMAGE, fold(each)) for each in pieces) else [text]


def items_in(text: str) -> list[str]:
    """Split a list into its items. A value that follows a comma stays with its item."""
    items: list[str] = []
    for item in split_outside(text, f"{ITEM_BREAK}|{_BEFORE_ACCESSORY}"):
        is_value = re.match(rf"{_VALUE}|(?:range|damage|ammo|max|alcance|dano)\w*:? \d", fold(item))
        if items and is_value:
            items[-1] += f", {item}"
        else:
            items.append(item)
    return items


def read_items(block: Block, lines: list[Line], key: str) -> None:
    """Read a list of equipment, weapons or armor. `key` is that of its label."""
    lines = _without_page_footer(block, lines)
    wraps = any(_has_several_items(line) for line in lines[:2] if ":" not in line.text)
    for line in join_wrapped_lines(lines, wraps):
        if (line.gap or line.heading) and line is not lines[0] and _is_prose(line):
            block.extra(line)
            continue
        for entry in entries_in(line):
            hidden = hide_brackets(entry.text)
            is_one = re.match(NAMED, hidden) and "," not in hidden.partition(":")[0] and hidden.count("(") < 2
            for item in attacks_in(entry.text) if is_one else items_in(entry.text):
                read_item(block, entry._replace(text=item), key)


def _without_page_footer(block: Block, lines: list[Line]) -> list[Line]:
    """Return a list without the page's number and running title that end it in a PDF. They become notes."""
    for index in range(max(1, len(lines) - 3), len(lines)):
        titles = all(re.fullmatch(r"[A-Z][^\d,(]*", line.text) for line in lines[index + 1 :])
        if re.fullmatch(r"\d{1,3}", lines[index].text) and titles and not lines[index - 1].text.endswith((",", ":")):
            block.notes += [line.text for line in lines[index:]]
            return lines[:index]
    return lines


def _has_several_items(line: Line) -> bool:
    """Return whether a line has a comma that separates items, and not only the values of one."""
    return re.search(rf",(?!\d| ?(?:{_VALUE}))", hide_brackets(line.text)) is not None


def _is_prose(line: Line) -> bool:
    """Return whether a line is a heading or sentences, as the story that follows a block is, and not a list."""
    longest = max((piece.count(" ") for piece in hide_brackets(line.text).split(",")), default=0)
    return "(" not in line.text[:60] and (longest > 9 or (line.heading and not re.search(r"\d", line.text)))
