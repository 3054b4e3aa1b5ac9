"""Reading weapons: as a name over labelled lines, or as a name with its values in brackets."""

import re
from itertools import takewhile

from sw_console.games.d6.importing.blocks.block import Block, StatedWeapon, value_and_rest
from sw_console.games.d6.importing.fields.field import OF_WEAPON, SHARED, Field
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.notation import (
    CODE,
    PIPS_ALONE,
    RANGES,
    code_of,
    hide_brackets,
    is_doubtful,
    number_called,
    ranges_in,
    split_brackets,
    split_count,
    split_outside,
)
from sw_console.games.d6.importing.vocabulary import (
    any_of,
    first_in,
    fold,
    is_all,
    labels,
    mentions,
    names_a_weapon,
    patterns,
    starts_with,
    words,
)
from sw_console.games.d6.state.codes import NO_DICE
from sw_console.games.d6.state.enums import Arms, Level
from sw_console.games.d6.translation import _

STRENGTH = r"(?<![a-z])(?:str(?:ength)?|for(?:taleza)?|fue(?:rza)?)\.?"
STRENGTH_DAMAGE = (
    rf"{STRENGTH} ?(?:\+ ?(?P<dice>{CODE})|(?P<pips>{PIPS_ALONE})|- ?(?P<less>{CODE}|[12]\b)|(?= {words('damage')}))"
    rf"|^{STRENGTH}$"
    rf"|(?P<first>{CODE}) ?\+ ?{STRENGTH}"
)
ABOVE_OR_BELOW = "above or below"
"""An arc that the game does not have."""
_RANGE_KEYS = ("space_range", "air_range", "range", "blast")
_LONGEST_ITEM = 300
_WORDS_OF_A_NAME = 8
_ASIDES = ("note", "type")
_BETWEEN = (*_ASIDES, "prose", "special")
"""These may come between two weapons."""


def _spellings(*keys: str) -> str:
    found = sorted((each for each, key in labels().items() if key in keys), key=len, reverse=True)
    return rf"(?<![a-z])(?:{'|'.join(map(re.escape, found))})\.?:? ?"


def weapon_named(line: Line) -> StatedWeapon:
    """Return a weapon with the name, count and ammunition that a line gives."""
    outside, aside = split_brackets(line.text)
    count, name = split_count(re.sub(r"^(?:\d{1,2}[.)] |and |y )", "", outside.strip(" .,;:-")))
    if more := re.search(r"(?:^| )x ?(\d{1,3})$", name) or re.fullmatch(r"x? ?(\d{1,3})x?", aside):
        count, name = count or int(more[1]), name.removesuffix(more[0])
    if linked := re.search(r"[,;-] ?fire.?linked", fold(name)):
        name, aside = name[: linked.start()], f"{aside} linked"
    return StatedWeapon(line, name.strip(" .,;:-"), aside, count, ammo=_shots_in(aside, count))


def _shots_in(text: str, guns: int | None) -> int | None:
    """Return the ammunition that a text gives with no label, as `4 torpedoes each` does."""
    found = re.search(
        r"(?<![+/\d-])(?<!for )(?<!every )(\d{1,3}) (?:\w+ )?"
        r"(?:torp|missile|misil|rounds|shots|bomb|carried|disparos)\w*( each| per| cada)?",
        fold(text),
    )
    return int(found[1]) * ((guns or 1) if found[2] else 1) if found else None


def read_damage(stated: StatedWeapon, text: str) -> bool:
    """Read a weapon's damage from a text that starts with it or adds to Strength. Return whether there was one."""
    low = fold(text)
    stated.effect = text
    if most := re.search(rf"max\w*\.?:? (?:of |de )?({CODE})|({CODE}) max", low):
        stated.most = code_of(most[1] or most[2])
    if found := re.search(STRENGTH_DAMAGE, low):
        bonus = found["dice"] or found["pips"] or found["first"]
        stated.damage, stated.strength = code_of(bonus) if bonus else NO_DICE, True
        if found["less"]:
            stated.damage = NO_DICE - code_of(found["less"])
    elif found := re.match(rf"(?:[a-z][a-z :(]{{0,24}})?({CODE})((?: ?/ ?{CODE}){{0,5}})", low):
        stated.damage, stated.further = code_of(found[1]), [code_of(each) for each in re.findall(CODE, found[2])]
    return found is not None


def read_arcs(stated: StatedWeapon, text: str) -> bool:
    """Read a weapon's arcs, and return whether it has any. `2 front, 1 left/right` is two groups of guns."""
    low = re.sub(
        rf"\b([a-z-]+)(?= {any_of('arcs')})", lambda found: str(number_called(found[1]) or found[1]), fold(text)
    )
    if not re.match(r"\d", low):  # `front (4), turret (2)` and `front x4`
        low = re.sub(rf"\b({any_of('arcs')}):? ?(?:\(x?(\d{{1,4}})\)|x? ?(\d{{1,4}})\b)", r"\2\3 \1", low)
    low = split_brackets(low)[0] or low
    if each_arc := re.fullmatch(r"(\d{1,3}) (?:per|each|in each|to each|por) (?:fire )?(?:arc|facing|arco)\.?", low):
        low = ", ".join(f"{each_arc[1]} {arc}" for arc in ("front", "left", "right", "rear"))
    for key, letter in patterns("arc_letters").items():
        low = re.sub(rf"(?<=\d) ?(?:{letter.pattern})\b", f" {key}", low)
    low = re.sub(r"(?<=\d)(?:x\b)?(?=[a-z])", " ", low)
    low = re.sub(r"(?<=\d),(?=\d{3})", "", low)
    for group in re.split(r"(?<![\d/])(?=(?!360)\d{1,4} ?[a-z])", low):
        bears = [key for key, each in patterns("arcs").items() if re.search(rf"\b(?:{each.pattern})(?:e?s)?\b", group)]
        count = re.match(r"(?!360)\d+", group)
        if not bears and mentions("above_or_below", group):
            bears = [ABOVE_OR_BELOW]
        if bears:
            stated.arcs.append((int(count[0]) if count else None, bears))
        elif count:
            stated.arcs.clear()
            break
    return bool(stated.arcs)


def _read_reach(block: Block, stated: StatedWeapon, key: str, line: Line, text: str) -> bool:
    if not (reach := ranges_in(text)):
        return False
    if stated.ranges.setdefault(key, reach) != reach and key != "air_range":
        block.unread(line, _("It is given twice, and the first is used."))
    if reach.guessed or is_doubtful(text, block.spanish):
        block.assume(line, _("Read as {text}.").format(text=f"{reach.ranges}{' m' * reach.metric}"))
    return True


def _read_lone_range(block: Block, stated: StatedWeapon, key: str, line: Line, text: str) -> bool:
    """Keep as a note a range that is not in bands, such as `150` or `As the launcher`. Return False for bad bands."""
    if text.count("/") > 1 and re.search(r"\d", text):
        return False
    if not starts_with("nothing", text):
        block.notes.append(f"{stated.name}, {line.text}")
    return True


def read_inline(block: Block, stated: StatedWeapon, text: str) -> None:
    """Read all but the damage from a list such as `fire-linked, turret, fire control 2D, 1-3/12/25, damage 5D`."""
    low = fold(text)
    if found := re.search(rf"{_spellings('fire_control')}\+?({CODE})|({CODE}) {_spellings('fire_control')}", low):
        stated.fire_control = code_of(found[1] or found[2])
    for found in re.finditer(rf"({_spellings(*_RANGE_KEYS, 'space', 'atmosphere')})?({RANGES})", low):
        key = labels().get((found[1] or "").strip(" .:"), "range")
        key = {"space": "space_range", "atmosphere": "air_range"}.get(key, key)
        if not found[1] and found[2].startswith("0-") and found[2].count("/") == len(stated.further):
            key = "blast"  # it starts at the middle, and has a ring for each damage
        _read_reach(block, stated, "air_range" if key in stated.ranges else key, stated.line, found[2])
        if shots := re.match(r" ?; ?(\d{1,3})$", low[found.end() :]):
            stated.ammo = int(shots[1])
    if found := re.search(rf"{_spellings('ammo')}(\d{{1,4}})", low):
        stated.ammo = int(found[1])
    if found := re.search(rf"({any_of('scales')})[ -]scale|{_spellings('scale')}({any_of('scales')})", low):
        stated.scale = first_in("scales", found[0])
    for key in ("skill", "difficulty", "damage_type"):
        if found := re.search(rf"(?:^|[,;] ){_spellings(key)}([^,;]+)", low):
            _read_value(block, stated, key, stated.line, text[found.start(1) : found.end(1)])
    if not stated.skill and (found := re.search(r"\bus(?:es?|ing) (?:the )?([a-z :]{3,40}?) skill", low)):
        stated.skill = found[1]
    if not stated.difficulty and (found := re.search(r"(?:^|[,;] )((?:very )?(?:easy|difficult)|moderate)\b", low)):
        stated.difficulty = found[1].replace(" ", "-")
    arcs = rf"(?:^|[,;] )(?:{_spellings('arc')})?((?:(?:\d+ )?{any_of('arcs')}(?:, |/| arc)?)+)(?=$|[,;]|(?<=, ))"
    if not stated.arcs and (found := re.search(arcs, low)):
        read_arcs(stated, found[1])


def damage_in(text: str, bare: bool) -> str | None:
    """Return the text from its damage on, or None. With `bare`, a code that has no label will do."""
    low = fold(text)
    if re.search(STRENGTH_DAMAGE, low):
        return text
    unsigned = rf"(?<![+-])(?<![+-] )({CODE})"
    found = re.search(rf"{_spellings('damage')}(?:of |de )?{unsigned}", low) or re.search(
        rf"{unsigned}(?:/{CODE}){{0,5}}(?: [a-z-]+){{0,2}} {words('damage')}(?![a-z])", low
    )
    if not found and bare:
        found = re.search(rf"(?:^|[,;] )(?:{words('stun')}\w*:? )?{unsigned}(?! {_spellings('fire_control')})", low)
    return text[found.start(1) :] if found else None


def read_listed(block: Block, line: Line) -> None:
    """Read a craft's weapons from one line, each with its values in brackets or after its name."""
    pieces: list[str] = []
    for piece in split_outside(line.text, r"[,;] |(?<=\))\.? (?:and |y )?(?=\w)"):
        if pieces and len(pieces[-1]) > _LONGEST_ITEM:
            pieces.append(piece)
            continue
        is_arc = re.fullmatch(any_of("arcs"), fold(piece).rstrip("."))
        is_value = is_arc or (not names_a_weapon(split_brackets(piece)[0]) and "(" not in piece)
        pieces[-1:] = [f"{pieces[-1]}, {piece}"] if pieces and is_value else [*pieces[-1:], piece]
    for piece in pieces:
        item = line._replace(text=piece)
        values = re.search(rf"[:,]| - |{CODE}|{RANGES}", hide_brackets(piece))
        name, rest = (piece[: values.start()], piece[values.start() :].lstrip(" :,-")) if values else (piece, "")
        stated = weapon_named(line._replace(text=name))
        detail = "; ".join(filter(None, (stated.aside, rest)))
        stated.line, stated.aside = item, detail
        if stated.name and (damage := damage_in(detail, bare=True)) and read_damage(stated, damage):
            stated.effect = split_outside(damage, "[,;] ")[0]
            stated.ammo = stated.ammo or _shots_in(rest, stated.count)
            read_inline(block, stated, detail)
            block.weapons.append(stated)
        elif not is_all("nothing", piece.strip(" .")):
            if names_a_weapon(name) and piece.count(" ") < _WORDS_OF_A_NAME:
                block.unread(item, _("A weapon needs its damage, such as 5D."))
            else:
                block.extra(item)


def _read_value(block: Block, stated: StatedWeapon, key: str, line: Line, text: str) -> bool:
    low = fold(text)
    if key == "damage":
        if shots := re.search(r"[,;(] ?(\d+ [a-z ]+)\)?$", low):
            stated.ammo = stated.ammo or (None if "round" in shots[1] else _shots_in(shots[1], stated.count))
        if len(scales := re.findall(rf"({any_of('scales')})[ -]scale", low)) == 1 and len(re.findall(CODE, low)) == 1:
            stated.scale = stated.scale or first_in("scales", scales[0])
        if read_damage(stated, text) and not stated.strength and len(re.findall(CODE, low)) > len(stated.further) + 1:
            block.assume(line, _("It gives several values, and {value} is used.").format(value=stated.damage))
        return True
    if key == "arc":
        return read_arcs(stated, text) or starts_with("nothing", text)
    if key in _RANGE_KEYS:
        return _read_reach(block, stated, key, line, text) or _read_lone_range(block, stated, key, line, text)
    if key == "fire_control":
        found = re.match(rf"\+?({CODE})|({PIPS_ALONE}|0\b)", low)
        stated.fire_control = code_of(found[1] or found[2]) if found else None
        if found and re.search(CODE, low[found.end() :]):
            block.assume(line, _("It gives several values, and {value} is used.").format(value=stated.fire_control))
        return found is not None or starts_with("nothing", text)
    if key == "scale":
        stated.scale = first_in("scales", text)
        return stated.scale is not None
    if key == "ammo" and (found := re.match(r"(\d{1,5})( (?:\w+ )?(?:each|per|cada))?", low.replace(",", ""))):
        stated.ammo = int(found[1]) * ((stated.count or 1) if found[2] else 1)
    elif key == "difficulty":
        stated.difficulty = next((each.value for each in Level if low.replace(" ", "-").startswith(each)), None)
        return stated.difficulty is not None
    elif key == "skill":
        stated.skill = text
    elif key == "damage_type":
        stated.kind = next((each.value for each in Arms if low.startswith(each)), None) or first_in("kinds", text)
    else:
        block.notes.append(f"{stated.name}, {line.text}")
    return True


def _take_name(last: Field, run_on: bool) -> Line | None:
    """Take a weapon's name from the end of the field before its first label."""
    heads_a_list = last.key in ("weapons", "equipment", "special")
    spare = [line for line in last.lines if line.text.strip(" .,;")][0 if heads_a_list else 1 :]
    if spare and not (run_on and not heads_a_list and not spare[-1].gap and not spare[-1].opens):
        likelier = [line for line in spare[-3:-1] if names_a_weapon(line.text) and not re.search(CODE, fold(line.text))]
        if likelier and spare[-1].opens and not names_a_weapon(spare[-1].text):  # a remark on it comes between
            last.lines[last.lines.index(likelier[-1])] = likelier[-1]._replace(text="")
            last.lines[1:] = [line for line in last.lines[1:] if line.text]
            return likelier[-1]
        name = spare[-1]
        if len(spare) > 1 and not (name.opens or name.gap) and " " not in split_count(split_brackets(name.text)[0])[1]:
            name = spare[-2]._replace(text=f"{spare[-2].text} {name.text}") if "(" not in spare[-2].text else name
        elif len(spare) > 1 and run_on and not (name.opens or name.gap) and not re.search(CODE, fold(spare[-2].text)):
            name = spare[-2]._replace(text=f"{spare[-2].text} {name.text}")
        del last.lines[last.lines.index(spare[-1 if name is spare[-1] else -2]) :]
        last.lines = last.lines or [name._replace(text="")]
        return name
    text = " ".join(line.text for line in last.lines)
    value = re.match(
        rf"(?:(?:{STRENGTH} ?\+ ?|-)?{CODE}(?:/{CODE})*|{RANGES}|\d+|{any_of('arcs')}|special|none)"
        rf"(?: \(~*\)| (?:{words('stun')}|{words('damage')}|ioni[sz]a|from fire control)\w*| each)*[ .,;]+(?=\S)",
        hide_brackets(text),
    )
    if not value:
        return last.lines.pop() if spare else None
    last.lines = [last.lines[0]._replace(text=text[: value.end()].rstrip(" .,;"))]
    return last.lines[0]._replace(text=text[value.end() :])


def _seems_named(last: Field, run_on: bool) -> bool:
    """Return whether a weapon's name follows a field's value."""
    return bool(value_and_rest(last)[1]) or (
        run_on and names_a_weapon(split_brackets(" ".join(line.text for line in last.lines[-3:]))[0])
    )


def _weapon_headed(line: Line) -> StatedWeapon:
    """Return the weapon that a line names. Its damage may follow its name there: `Wrist laser: 5D damage`."""
    name, _colon, rest = line.text.partition(":")
    if not (damage := damage_in(rest, bare=False)):
        return weapon_named(line)
    stated = weapon_named(line._replace(text=name))
    stated.line = line
    read_damage(stated, damage)
    return stated


def gather_weapons(block: Block) -> list[tuple[Field, StatedWeapon | None]]:
    """Return each field with the weapon that it belongs to, if any, and take the weapons' names out of the fields."""
    owned: list[tuple[Field, StatedWeapon | None]] = []
    stated, has, listing = None, set(), False  # type: StatedWeapon | None, set[str], bool
    for index, each in enumerate(block.fields):
        ahead = (later.key for later in block.fields[index : index + 5] if later.key not in (*SHARED, "note"))
        leads_in = each.key in SHARED and next(ahead, "") in OF_WEAPON
        last, run_on = owned[-1][0] if owned else Field("", "", [each.lines[0]._replace(text="")]), not each.starts_line
        closes = each.key in SHARED and stated is not None and each.key not in has and last.key in OF_WEAPON | {*SHARED}
        if not (each.key in OF_WEAPON or closes or (leads_in and (listing or _seems_named(last, False)))):
            listing = each.key == "weapons" or (listing and each.key in _BETWEEN)
            stated = stated if each.key in _BETWEEN else None
            owned.append((each, None))
            continue
        again = each.key in has and ("damage" in has or each.key == "arc" or _seems_named(last, run_on))
        if stated is None or again or ("damage" in has and _seems_named(last, run_on)):
            before = (
                field for field, _weapon in reversed(owned[-4:]) if field.key not in _ASIDES or len(field.lines) > 1
            )
            name = _take_name(last if run_on else next(before, last), run_on)
            if name is None and each.key == "range" and not listing:
                owned.append((each, None))
                continue
            stated, has = _weapon_headed(name or each.lines[0]._replace(text="")), set()
            read_inline(block, stated, stated.aside)
            block.weapons.append(stated)
        has.add(each.key)
        listing = True
        owned.append((each, stated))
    return owned


def read_weapon_field(block: Block, stated: StatedWeapon, each: Field) -> list[Line]:
    """Read one of a weapon's labelled values, and return the lines that are left over."""
    value, rest = value_and_rest(each)
    if each.key == "damage" and not value.text:  # one line for each kind of shot
        shots = list(takewhile(lambda shot: re.fullmatch(rf"[a-z ]{{1,23}}: {CODE}", fold(shot.text)), rest))
        value, rest = value._replace(text=", ".join(shot.text for shot in shots)), rest[len(shots) :]
    line = value._replace(text=f"{each.label}: {value.text}")
    if each.key == "damage" and re.search(words("stun"), fold(each.label)):
        value = value._replace(text=f"{value.text} stun")
    if each.key == "damage" and first_in("kinds", each.label) == Arms.ION:
        stated.kind = Arms.ION.value
    if each.key == "arc":
        stated.arcs.clear()
    if not _read_value(block, stated, each.key, line, value.text):
        examples = {"arc": "2 front, 1 rear", "fire_control": "2D", "scale": "starfighter", "difficulty": "moderate"}
        message = _("This value is not understood. Write one such as {example}.")
        block.unread(line, message.format(example=examples.get(each.key, "1-3/12/25")))
    elif each.key != "damage" and (tail := re.search(rf", (?=.*?{RANGES})", hide_brackets(value.text))):
        read_inline(block, stated, value.text[tail.end() :])
    return rest
