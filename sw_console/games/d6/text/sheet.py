"""A figure in words: its state in brief, and its whole sheet."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from sw_console.engine.command import Report
from sw_console.engine.grid import Square
from sw_console.engine.parsing.names import name_key
from sw_console.engine.patch import plain
from sw_console.games.d6.rules.combat.weapons import weapon_word
from sw_console.games.d6.rules.craft.shields import shields_now
from sw_console.games.d6.rules.dice.abilities import attribute, attribute_of, maneuverability
from sw_console.games.d6.rules.force.boosts import is_fallen
from sw_console.games.d6.rules.map.geometry import size
from sw_console.games.d6.rules.movement.speed import top_speed
from sw_console.games.d6.state.battle import Battle, Effect, Figure, Goal
from sw_console.games.d6.state.codes import NO_DICE, format_number
from sw_console.games.d6.state.enums import (
    Arms,
    Attribute,
    Build,
    Condition,
    Drive,
    EffectKind,
    Mode,
    Speed,
    translate_term,
)
from sw_console.games.d6.state.sheet import Weapon
from sw_console.games.d6.text.force import force_words
from sw_console.games.d6.text.phrases.gear_phrases import item_label
from sw_console.games.d6.translation import _, ngettext
from sw_console.i18n.keywords import localise_keyword
from sw_console.i18n.translate import N_, side_title

_HIDDEN_KEYS = ("character_points", "force_points", "dark_side_points", "credits")
"""The keys of `status` that are null for a figure whose skills are hidden."""
_MINOR_EFFECTS = (EffectKind.DAZED, EffectKind.TREATED, EffectKind.FIRED)
_EFFECTS_WITH_A_SUBJECT = (EffectKind.DRAWN, EffectKind.DROPPED, EffectKind.FIRED, EffectKind.EXPOSED)


def side_name(side: str) -> str:
    return side_title(side)


def _duration_text(battle: Battle, effect: Effect) -> str:
    if effect.until is None:
        return ""
    left = effect.until - battle.round + 1
    if effect.mark in (EffectKind.PLOTTING, EffectKind.EXPLODING, EffectKind.BREAKING_UP) and left <= 120:
        return ngettext(" {count} round", " {count} rounds", left).format(count=left)
    if left > 24:
        return " " + _("{count} min").format(count=-(-left // battle.tables.rounds(1)))
    return " " + _("to R{round}").format(round=effect.until)


def _effect_text(battle: Battle, effect: Effect, times: int) -> str:
    if effect.mark in _EFFECTS_WITH_A_SUBJECT:
        return f"{translate_term(effect.mark)}: {translate_term(effect.name)}"
    if effect.mark in (EffectKind.DOSED, EffectKind.POISONED):
        return f"{translate_term(effect.mark)} {effect.points}"
    is_named = effect.mark in (EffectKind.CONDITION, EffectKind.MODIFIER) and effect.name
    name = translate_term(effect.name) if effect.tally else effect.name  # only the rules' own conditions keep a tally
    words = [name if is_named else translate_term(effect.mark)]
    if effect.dice and effect.mark is not EffectKind.JAMMED:
        words.append(effect.dice.signed())
    if effect.points:
        replaces_difficulty = effect.mark is EffectKind.DIFFICULTY and not effect.name
        words.append(str(effect.points) if replaces_difficulty else f"{effect.points:+}")
    if times > 1:
        words.append(f"×{times}")
    return " ".join(words) + _duration_text(battle, effect)


def effect_words(battle: Battle, figure: Figure, *, with_minor: bool = False) -> list[str]:
    """Return a label for each group of like effects, with how long it lasts."""
    alike: dict[tuple[object, ...], list[Effect]] = {}
    for each in figure.effects:
        if with_minor or each.mark not in _MINOR_EFFECTS:
            until = None if each.mark in _MINOR_EFFECTS else each.until
            alike.setdefault((each.mark, each.name, each.dice, each.points, until), []).append(each)
    return [_effect_text(battle, group[-1], len(group)) for group in alike.values()]


def damage_words(battle: Battle, figure: Figure) -> Iterator[str]:
    """Yield a label for the figure's condition and for each damaged system."""
    harm = figure.harm
    if harm.condition is not Condition.UNHARMED:
        lasting = harm.condition in (Condition.LIGHT, Condition.HEAVY, Condition.SEVERE)
        yield (
            _("{level} damage").format(level=translate_term(harm.condition))
            if lasting
            else translate_term(harm.condition)
        )
    if figure.is_down:
        return
    if harm.moves:
        top = top_speed(battle, figure)
        yield _("cannot move") if top is Speed.STOPPED else _("top speed {top}").format(top=translate_term(top))
    if harm.maneuverability:
        yield _("maneuverability {dice}").format(dice=maneuverability(figure).in_full())
    if harm.shields:
        yield _("shields -{dice}").format(dice=str(harm.shields).lstrip("+"))
    for weapon in figure.sheet.weapons:
        if (left := figure.guns(weapon)) < weapon.count:
            yield (
                f"{translate_term(weapon.name)} {left}/{weapon.count}"
                if left > 0
                else _("{weapon} out").format(weapon=translate_term(weapon.name))
            )
    if harm.hyperdrive is not Drive.SOUND:
        yield _("hyperdrive {state}").format(state=translate_term(harm.hyperdrive))
    flags = ((harm.adrift, N_("adrift")), (harm.controls_dead, N_("controls dead")), (harm.prone, N_("prone")))
    yield from (_(word) for on, word in flags if on)


def state_words(battle: Battle, figure: Figure) -> list[str]:
    """Return the labels that the tracker shows for a figure, besides its speed and actions."""
    if figure.blur is not None:
        return [_("not identified")]
    doings = figure.doings
    words = [translate_term(figure.fate)] if figure.fate else []
    words += [_("really {name}").format(name=figure.true_name)] if figure.true_name else []
    words += damage_words(battle, figure)
    words += force_words(battle, figure)
    if figure.is_down and figure.harm.condition is not Condition.INCAPACITATED:
        return [*words, translate_term(EffectKind.STABLE)] if figure.has(EffectKind.STABLE) else words
    words += effect_words(battle, figure)
    if figure.held:
        holder = battle.figures.get(figure.held.by)
        words.append(_("held by {name}").format(name=holder.name) if holder else _("held"))
    for label, total in ((N_("dodge"), doings.dodge), (N_("evasion"), doings.evasion), (N_("parry"), doings.parry)):
        words += [f"{_(label)} {total}"] if total is not None and not figure.is_down else []
    words += [_("{height} m up").format(height=format_number(figure.altitude))] if figure.altitude else []
    flags = ((figure.hidden, N_("hidden")), (figure.stun, N_("set to stun")), (figure.mode is Mode.SILENT, "silent"))
    return words + [_(word) for on, word in flags if on]


def location_text(battle: Battle, figure: Figure) -> str:
    """Return the figure's station, or its square, facing and speed. Return "" with no map."""
    if figure.aboard:
        return _("{station} of {craft}").format(
            station=translate_term(figure.station or ""), craft=battle.carrier(figure).name
        )
    if not battle.board.mapped:
        return ""
    if figure.blur is not None:
        return _("near {square}").format(square=figure.at)
    return _("at {square} facing {facing}, {speed}").format(
        square=figure.at, facing=translate_term(figure.facing), speed=translate_term(figure.speed)
    )


def summary(battle: Battle, figure: Figure, label: str = "") -> str:
    """Return one line with the figure's name, its id or `label`, its type, side, location and state."""
    name = figure.name if figure.name == figure.id else f"{figure.name} ({label or figure.id})"
    about = (
        figure.sheet.title and _(figure.sheet.title),
        "" if figure.blur is not None else side_name(figure.side),
        location_text(battle, figure),
    )
    return f"{name}: {'; '.join(filter(None, (', '.join(filter(None, about)), *state_words(battle, figure))))}"


def describe(battle: Battle, figure: Figure) -> Report:
    """Return the report of `status` for one figure."""
    body, sheet, actions = battle.carrier(figure), figure.sheet, figure.actions()
    mapped = battle.board.mapped
    data: dict[str, Any] = {"id": figure.id, "name": figure.name, "at": body.at if mapped else None}
    if figure.blur is not None:
        unknown = dict.fromkeys(("facing", "speed", "size", "condition"))
        return Report(plain(data | unknown | {"within": figure.blur}), [summary(battle, figure)])
    data |= {
        "side": figure.side,
        "template": figure.template,
        "facing": body.facing,
        "speed": body.speed,
        "size": size(battle.board, sheet),
        "condition": figure.condition,
        "altitude": format_number(body.altitude),
        "aboard": figure.aboard,
        "station": figure.station,
        "hidden": figure.hidden,
        "mode": figure.mode,
        "fate": figure.fate,
        "held": figure.held.by if figure.held else None,
        "shield_arcs": shields_now(battle, figure),
        "declared": actions.declared,
        "spent": actions.spent,
        "dark_side_points": sheet.dark_side_points,
        "fallen": is_fallen(battle, figure),
        "powers": sorted(map(name_key, sheet.powers)),
        "powers_due": sheet.powers_due,
        "up": sorted(each.power for each in figure.force.active if each.skills),
        "credits": sheet.credits,
        "species": name_key(sheet.species) or None,
        "reactions": actions.reactions,
        "moved": body.doings.moved is not None,
        "effects": [
            {"name": each.name or each.mark, "dice": each.dice, "until": each.until} for each in figure.effects
        ],
        "ammo": {weapon.name: figure.ammo(weapon) for weapon in sheet.weapons if weapon.ammo is not None},
        "character_points": sheet.character_points,
        "force_points": sheet.force_points,
    }
    if figure.skills_hidden:
        data |= {key: None for key in _HIDDEN_KEYS if key in data}
    return Report(plain(data), [summary(battle, figure)])


class Row(NamedTuple):
    """One value of a sheet. `key` is what `set` calls it, and a heading has none."""

    label: str
    value: str = ""
    key: str = ""
    note: str = ""

    @property
    def typed(self) -> str:
        """Return the value as `set` takes it, so that a number with a sign is not taken for an adjustment."""
        signed = re.fullmatch(r"[+-][0-9][0-9D+-]*", self.value) and self.key not in ("name", "notes", "gear")
        return f"={self.value}" if signed else self.value

    @property
    def shown(self) -> str:
        """Return the value in the reader's language."""
        if self.key == "side":
            return side_name(self.value)
        if self.key in ("gear", "notes") and self.value != "none":
            return ", ".join(map(_, self.value.split(", "))) if self.key == "gear" else _(self.value)
        return (
            self.value
            if self.key in ("name", "true_name", "squad", "formation") and self.value != "none"
            else localise_keyword(self.value, "d6")
        )


def _weapon_rows(figure: Figure, weapon: Weapon) -> Iterator[Row]:
    notes = [
        str(weapon.ranges or ""),
        _("STR+") if weapon.strength else "",
        "" if weapon.kind is Arms.ENERGY else translate_term(weapon.kind),
    ]
    if figure.is_craft:
        notes += [translate_term(weapon.arc), _("fire control {dice}").format(dice=weapon.fire_control)]
    if weapon.count > 1:
        notes.append(f"×{weapon.count}")
    word = weapon_word(weapon)
    yield Row(translate_term(weapon.name), str(weapon.damage), f"weapons.{word}.damage", ", ".join(filter(None, notes)))
    if weapon.ammo is not None:
        yield Row(
            "  " + _("ammunition"), str(figure.ammo(weapon)), f"ammo.{word}", _("of {count}").format(count=weapon.ammo)
        )


def shown_value(value: Any) -> str:
    """Return a plain value as text that `set` takes."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ("," if isinstance(value, Square) else ", ").join(map(str, value)) or "none"
    return "none" if value in (None, "") else str(format_number(value) if isinstance(value, float) else value)


def value_words(key: str, value: str) -> str:
    """Return a value of `set` in the reader's language, unless the key holds a user's own words."""
    own_words = key.rpartition(".")[2] in (
        "name",
        "true_name",
        "gm_notes",
        "notes",
        "gear",
        "title",
        "squad",
        "formation",
        "aboard",
    )
    return value if own_words and value != "none" else localise_keyword(value, "d6")


def key_words(key: str) -> str:
    """Return a key of `set` as a reader would say it: `skills.space-transports` is "space transports"."""
    parts = key.lower().split(".")
    if len(parts) > 1 and parts[0] in ("skills", "attributes", "weapons"):
        del parts[0]
    return _("square") if parts == ["at"] else " ".join(_(each.replace("_", " ").replace("-", " ")) for each in parts)


def _rows(source: object, *keys: str) -> Iterator[Row]:
    return (Row(_(key.replace("_", " ")), shown_value(getattr(source, key)), key) for key in keys)


def _skill_rows(battle: Battle, figure: Figure, under: Attribute | None) -> Iterator[Row]:
    for name, dice in sorted(figure.sheet.skills.items()):
        if figure.is_craft or attribute_of(battle, name) is under:
            yield Row(_(name) if figure.is_craft else f"  {_(name)}", str(dice), f"skills.{name.replace(' ', '-')}")


def _craft_rows(battle: Battle, figure: Figure) -> Iterator[Row]:
    sheet = figure.sheet
    yield Row(_("Craft"))
    pace = (N_("space"), N_("move")) if sheet.kind is Build.STARSHIP else ("move",)
    yield from _rows(sheet, N_("scale"), N_("length"), *pace, N_("maneuverability"), N_("hull"))
    arcs = ", ".join(f"{translate_term(arc)} {dice}" for arc, dice in shields_now(battle, figure).items())
    yield Row(_("shields"), str(sheet.shields), "shields", arcs)
    yield from _rows(sheet, N_("hyperdrive"), N_("backup")) if sheet.kind is Build.STARSHIP else ()
    yield from (Row(translate_term(mode), str(each), f"sensors.{mode}") for mode, each in sheet.sensors.items())
    yield Row(_("Crew"))
    yield from _rows(figure, N_("crew"))
    yield from _skill_rows(battle, figure, None)


def _possession_rows(figure: Figure) -> Iterator[Row]:
    sheet = figure.sheet
    yield Row(_("Possessions"))
    for key, label in (("physical", N_("armor, physical")), ("energy", N_("armor, energy"))):
        whole = getattr(sheet.armor, key) if sheet.armor else NO_DICE
        loss = min(figure.harm.armor, whole)  # the tally goes higher, since it also sets the repair
        yield Row(_(label), str(whole), f"armor.{key}", _("less {dice}").format(dice=loss) if loss else "")
    if figure.skills_hidden:
        return
    yield from _rows(sheet, "move", "character_points", "force_points", "dark_side_points", "force_sensitive")
    yield from _rows(sheet, N_("powers"), N_("fallen")) if sheet.force_sensitive or sheet.has_force_secrets else ()
    yield from _rows(sheet, N_("credits"), N_("medpacs"), N_("gear"))
    if sheet.items:
        yield Row(_("items"), ", ".join(map(item_label, sheet.items)), "items")


def sheet_rows(battle: Battle, figure: Figure, *, with_settings: bool = True) -> Iterator[Row]:
    """Yield the headings and values of a figure's whole sheet, and then how it is played at the table."""
    sheet = figure.sheet
    yield Row(_(sheet.title or figure.template or figure.id))
    yield from _rows(figure, N_("name"), N_("side"))
    yield Row(_("condition"), figure.condition, "condition", ", ".join(effect_words(battle, figure, with_minor=True)))
    yield from _rows(figure, "true_name") if figure.true_name else ()
    if figure.is_craft:
        yield from _craft_rows(battle, figure)
    elif not figure.skills_hidden:
        yield Row(_("Attributes and skills"))
        for each in Attribute:
            yield Row(translate_term(each).capitalize(), attribute(battle, figure, each).in_full(), each)
            yield from _skill_rows(battle, figure, each)
        yield from _skill_rows(battle, figure, None)
    yield Row(_("Weapons"))
    for weapon in sheet.weapons:
        yield from _weapon_rows(figure, weapon)
    if not figure.is_craft:
        yield from _possession_rows(figure)
    yield from _rows(sheet, N_("notes"))
    if not with_settings:
        return
    yield Row(_("At the table"))
    yield from _rows(figure, N_("react"), N_("points"), "real_dice", N_("squad"), N_("hidden"), N_("concealment"))
    yield from _rows(figure, N_("formation"), N_("mode"), N_("altitude")) if figure.is_craft else _rows(figure, "cover")


LABELS = (
    N_("character points"),
    N_("force points"),
    N_("dark side points"),
    N_("force sensitive"),
    N_("real dice"),
    N_("true name"),
)
"""For the catalogue: the labels that `_rows` makes from keys of two words."""


def _note_lines(heading: str, notes: tuple[str, ...] | None) -> list[str]:
    return [heading, *(f"  {number}. {text}" for number, text in enumerate(notes, 1))] if notes else []


def sheet_lines(battle: Battle, figure: Figure) -> list[str]:
    return [
        f"  {row.label}: {row.shown}" + (f" ({row.note})" if row.note else "") if row.key else row.label
        for row in sheet_rows(battle, figure)
    ] + [*_note_lines(_("Notes"), figure.player_notes), *_note_lines(_("For the GM alone"), figure.gm_notes)]


def _names(battle: Battle, names: tuple[str, ...]) -> str:
    return ", ".join(battle.figures[name].name if name in battle.figures else side_name(name) for name in names)


def goal_words(battle: Battle, goal: Goal) -> str:
    """Return a sentence that says what a side must do to win this way."""
    parts = []
    if goal.destroy:
        parts.append(_("put {names} out of the fight").format(names=_names(battle, goal.destroy)))
    if goal.escape:
        parts.append(_("get {names} away").format(names=_names(battle, goal.escape)))
    if goal.reach:
        who = _names(battle, goal.by) or _("anybody")
        first, last = goal.reach[0], goal.reach[-1]
        area = _("the $ square at {first}") if first == last else _("the $ squares, from {first} to {last}")
        parts.append(_("bring {names} to {area}").format(names=who, area=area.format(first=first, last=last)))
    if goal.survive is not None:
        parts.append(_("hold out to the end of round {number}").format(number=goal.survive))
    return _("{side}, to win: {aims}.").format(side=side_name(goal.side), aims="; ".join(parts))
