"""Items in words, and as JSON."""

from typing import Any

from sw_console.engine.command import Report
from sw_console.engine.parsing.names import name_key
from sw_console.games.d6.compendium.campaign import compendium_of
from sw_console.games.d6.compendium.equipment import shown_protection
from sw_console.games.d6.compendium.skills import shown_rolls
from sw_console.games.d6.rules.gear.inventory import Holding, holdings
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.sheet import Item
from sw_console.games.d6.text.phrases.gear_phrases import credits_text, item_label
from sw_console.games.d6.translation import _


def shots_left(item: Item) -> int | None:
    """Return the shots in an item's weapon, or None if it counts none."""
    weapon = next((each for each in item.weapons if each.ammo and not (item.used_up or each.thrown)), None)
    return max(0, (weapon.ammo or 0) - item.fired.get(weapon.name, 0)) if weapon else None


def item_notes(battle: Battle, item: Item, *, in_use: bool = False) -> str:
    """Return what is worth knowing of an item: whether it is in use, what it does, and what is left of it."""
    notes = []
    if in_use:
        notes.append(_("worn") if item.armor or item.wearable else _("at hand") if item.weapons else _("in use"))
    if item.weapons and (first := item.weapons[0]).damage:
        notes.append(_("STR{dice}").format(dice=first.damage.signed()) if first.strength else str(first.damage))
    if (shots := shots_left(item)) is not None:
        notes.append(_("shots: {count}").format(count=shots))
    if item.offline or item.wrecked:
        notes.append(_("broken"))
    if item.armor:
        notes.append(shown_protection(item.armor.physical, item.armor.energy, ()))
    if item.damage:
        notes.append(_("less {dice}").format(dice=item.damage))
    if any(each.modified and each.modified.steps for each in (*item.weapons, item.armor) if each):
        notes.append(_("modified"))
    if item.charges is not None:
        notes.append(_("charges: {count}").format(count=item.charges))
    book = compendium_of(battle)
    bonus = _("{dice} to {rolls}")
    notes += (bonus.format(dice=each.dice.signed(), rolls=shown_rolls(book, each.to)) for each in item.bonuses)
    return ", ".join(filter(None, notes))


def _as_json(holding: Holding) -> dict[str, Any]:
    item = holding.item
    return {
        "name": name_key(item.name),
        "count": item.count,
        "in_use": holding.in_use,
        "ammo": shots_left(item),
        "charges": item.charges,
        "damage": str(item.damage) if item.damage else None,
    }


def inventory_report(battle: Battle, figure: Figure) -> Report:
    """Return the answer to `inventory`."""
    found, credits = holdings(compendium_of(battle), figure), figure.sheet.credits
    lines = [f"{figure.name}: " + _("{count} credits").format(count=credits_text(credits))]
    for each in found:
        notes = item_notes(battle, each.item, in_use=each.in_use)
        lines.append(f"  {item_label(each.item)}" + (f" ({notes})" if notes else ""))
    return Report({"credits": credits, "items": [_as_json(each) for each in found]}, lines)
