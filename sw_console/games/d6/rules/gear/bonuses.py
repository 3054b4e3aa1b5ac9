"""The dice that items add to rolls: by themselves, or when the roller says that they apply."""

from collections.abc import Iterator

from attrs import evolve

from sw_console.engine.parsing.names import name_key
from sw_console.games.d6.compendium.campaign import compendium_of
from sw_console.games.d6.compendium.skills import Skill
from sw_console.games.d6.rules.dice.pool import Check, Part
from sw_console.games.d6.rules.gear.inventory import stacked, unstacked
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Attribute, Circumstance, Mode
from sw_console.games.d6.state.sheet import Item, ItemBonus


def _working_items(figure: Figure) -> list[Item]:
    """Return one of each item whose bonuses can count: what is worn or at hand, and what needs no wearing."""
    sheet = figure.sheet
    items = [Item(each.item or each.name, bonuses=each.bonuses) for each in sheet.weapons if each.bonuses]
    if sheet.armor and sheet.armor.item_bonuses:
        items.append(Item(sheet.armor.item or "", bonuses=sheet.armor.item_bonuses, wearable=True, worn=True))
    items += [each for each in sheet.items if each.bonuses and (each.worn or not each.wearable)]
    return list({each.name: each for each in sorted(items, key=lambda each: each.worn)}.values())


def bears_on(battle: Battle, bonus: ItemBonus, roll: str) -> bool:
    """Return whether a bonus is for this roll, which is named as on a sheet.

    One that is offered for an attribute is not offered at each of its skills too.
    """
    name, _colon, subject = roll.partition(":")
    if name_key(name) in map(name_key, bonus.to):
        return True
    skill = compendium_of(battle).find(Skill.kind, name)
    rolls = [each for each in bonus.to if bonus.when is not Circumstance.ASKED or each not in tuple(Attribute)]
    return isinstance(skill, Skill) and skill.is_among(rolls, subject.strip())


def _bonuses(battle: Battle, figure: Figure, roll: str) -> Iterator[tuple[Item, ItemBonus]]:
    for item in _working_items(figure):
        yield from ((item, bonus) for bonus in item.bonuses if bears_on(battle, bonus, roll))


def _is_kept_in_use(item: Item) -> bool:
    return item.worn and not item.wearable


def item_parts(battle: Battle, figure: Figure, roll: str) -> list[Part]:
    """Return what a figure's items add to a roll, or take from it, with no question asked."""
    holds = {
        Circumstance.ALWAYS: True,
        Circumstance.LOW_VISIBILITY: bool(battle.tables.dice("light", battle.board.light)),
        Circumstance.FOCUS: figure.mode is Mode.FOCUS,
    }
    return [
        Part(item.name, bonus.dice)
        for item, bonus in _bonuses(battle, figure, roll)
        if holds.get(bonus.when) or (bonus.when is Circumstance.ASKED and _is_kept_in_use(item))
    ]


def tracking_parts(battle: Battle, figure: Figure, roll: str) -> list[Part]:
    """Return what a figure's items add to a shot at a fast target (p347)."""
    found = _bonuses(battle, figure, roll)
    return [Part(item.name, bonus.dice) for item, bonus in found if bonus.when is Circumstance.FAST_TARGET]


def offer_items(tx: D6Transaction, id: str, check: Check) -> Check:
    """Return the check with each item that the roller says applies to it. "always" keeps the item in use."""
    if tx.state.options.get("offer_items") == "off" or not check.pool.parts:
        return check
    roll = check.pool.parts[0].label
    for item, bonus in list(_bonuses(tx.state, tx[id], roll)):
        if bonus.when is not Circumstance.ASKED or _is_kept_in_use(item):
            continue
        can_keep = item in tx[id].sheet.items and not item.wearable
        values = {"who": tx[id], "item": term(item.name), "dice": bonus.dice.signed(), "skill": term(roll)}
        answer = tx.ask(id, "ask-item", ("no", "yes", "always") if can_keep else ("no", "yes"), **values)
        if answer != "no":
            check = check._replace(pool=check.pool.plus(Part(item.name, bonus.dice)))
        if answer == "always":
            rest = unstacked(tx[id].sheet.items, item, 1)
            tx.change_sheet(id, items=stacked(rest, evolve(item, count=1, worn=True)))
    return check
