"""Validation of a sheet, for templates, figures and the compendium alike."""

import re
from collections.abc import Iterator, Sized

from attrs import fields

from sw_console.engine.errors import Fault
from sw_console.engine.scenarios.ranges import range_faults
from sw_console.games.d6.state.battle import LEAD
from sw_console.games.d6.state.codes import Code
from sw_console.games.d6.state.enums import Arms, Build, Mode, Scale
from sw_console.games.d6.state.sheet import Sheet, Weapon
from sw_console.games.d6.translation import _

MOST_ON_A_SHEET = 500


def too_many(place: str, things: Sized, most: int) -> Iterator[Fault]:
    """Yield a fault if there are more than `most` things."""
    if len(things) > most:
        yield Fault(place, _("There can be {most} of these at most.").format(most=most))


def _amount_faults(thing: Sheet | Weapon, place: str = "") -> Iterator[Fault]:
    for each in fields(type(thing)):
        value = getattr(thing, each.name)
        if isinstance(value, Code) and value.pips < 0 and each.name != "against_armor":
            yield Fault(place + each.name, _("This code cannot be less than 0D."))
        elif type(value) in (int, float):
            yield from range_faults(place + each.name, value, -(10**12) if each.name == "credits" else 0, 10**12)


def sheet_faults(sheet: Sheet) -> Iterator[Fault]:
    yield from _amount_faults(sheet)
    if long := [
        fault
        for key in ("weapons", "skills", "gear", "items")
        for fault in too_many(key, getattr(sheet, key), MOST_ON_A_SHEET)
    ]:
        yield from long
        return
    if sheet.symbol and not re.fullmatch("[A-Za-z]", sheet.symbol):
        yield Fault("symbol", _("A figure's symbol is one letter, from A to Z."))
    if sheet.is_craft and not sheet.piloting:
        yield Fault("piloting", _('A craft must name the skill that drives it, such as "space transports".'))
    if sheet.kind is Build.STARSHIP and sheet.scale in (Scale.CHARACTER, Scale.SPEEDER, Scale.WALKER):
        yield Fault("scale", _("A starship is of starfighter, capital or death-star scale."))
    if Mode.SILENT in sheet.sensors:
        yield Fault("sensors.silent", _("Running silent has no range or dice."))
    for table, codes in (("skills", sheet.skills), ("attributes", sheet.attributes)):
        yield from (
            Fault(f"{table}.{name}", _("This code cannot be less than 0D."))
            for name, code in codes.items()
            if code.pips < 0
        )
    yield from _weapon_faults(sheet)
    for index, item in enumerate(sheet.items):
        if item.count < 1:
            yield Fault(f"items[{index}].count", _("A count must be 1 or more."))
        for place, message in _weapon_faults(Sheet(weapons=item.weapons)) if item.weapons else ():
            yield Fault(f"items[{index}].{place}", message)


def _weapon_faults(sheet: Sheet) -> Iterator[Fault]:
    names = [weapon.name for weapon in sheet.weapons]
    for index, weapon in enumerate(sheet.weapons):
        place = f"weapons[{index}]."
        yield from _amount_faults(weapon, place)
        yield from range_faults(place + "count", weapon.count, 1, 200)
        if not weapon.name.strip() or weapon.name in (LEAD, *names[:index]):
            yield Fault(place + "name", _("Each weapon needs a name of its own."))
        if weapon.ranges is None and weapon.kind is not Arms.MELEE:
            yield Fault(place + "ranges", _("This key is missing."))
        if sheet.is_craft and weapon.kind in (Arms.MELEE, Arms.GRENADE):
            yield Fault(place + "kind", _("Only a character can have this kind of weapon."))
