"""Making the items that a sheet holds from the compendium's weapons, armor and gear."""

from attrs import evolve

from sw_console.engine.parsing.names import name_key
from sw_console.games.d6.compendium.catalog import Compendium
from sw_console.games.d6.compendium.equipment import ArmorEntry, Equipment, Gear, Goods, Grade, item_bonuses
from sw_console.games.d6.compendium.weapons import WeaponEntry
from sw_console.games.d6.state.codes import NO_DICE, Code
from sw_console.games.d6.state.sheet import Armor, Item, Weapon
from sw_console.games.d6.translation import _

ITEM_KINDS = (WeaponEntry.kind, ArmorEntry.kind, Gear.kind)


def goods_named(book: Compendium, name: str) -> Goods:
    """Return the weapon, armor or gear that answers to the name. Raise a Refusal as `look_up` does."""
    entry = book.look_up(name, *ITEM_KINDS)
    assert isinstance(entry, Goods)
    return entry


def entry_for(book: Compendium, name: str) -> Goods | None:
    """Return the entry of the item with this name, whatever its grade, or None if it has none."""
    found = (book.find(kind, each) for each in (name, name.partition(" (+")[0]) for kind in ITEM_KINDS)
    return next((entry for entry in found if isinstance(entry, Goods)), None)


def grade_of(entry: Goods, dice: Code | None) -> Grade | None:
    """Return the better model that gives these dice, or None for the usual one. Raise ValueError if there is none."""
    grades = {each.dice: each for each in entry.grades} if isinstance(entry, Gear) else {}
    if dice is not None and dice not in grades:
        message = _("It has no such model. Its better models give: {grades}.")
        raise ValueError(message.format(grades=", ".join(each.signed() for each in grades) or _("none")))
    return None if dice is None else grades[dice]


def item_from(entry: Goods, count: int = 1, grade: Grade | None = None) -> Item:
    """Return so many of an entry, new, without whatever comes with it."""
    item = Item(entry.name.lower(), count)
    if isinstance(entry, WeaponEntry):
        weapons = tuple(filter(None, (entry.as_weapon(mode) for mode in (None, *entry.modes))))
        if entry.placed and entry.damage:
            blast = Weapon(item.name, entry.damage, kind=entry.arms, scale=entry.scale, blast=entry.blast or None)
            item = evolve(item, explosive=evolve(blast, harm=entry.harm))
        if entry.launches:
            launcher = Weapon(item.name, NO_DICE, entry.ranges, entry.arms, skill=entry.skill)
            item = evolve(item, launcher=launcher, launches=tuple(map(name_key, entry.launches)))
        return evolve(item, weapons=weapons, used_up=entry.used_up)
    if isinstance(entry, ArmorEntry):
        bonuses = item_bonuses(entry.bonuses) or None
        armor = Armor(entry.physical, entry.energy, entry.dexterity, entry.tracking, item_bonuses=bonuses)
        return evolve(item, armor=evolve(armor, item=item.name))
    assert isinstance(entry, Gear)
    item = evolve(
        item,
        bonuses=item_bonuses(entry.bonuses),
        wearable=entry.worn,
        used_up=entry.used_up,
        charges=entry.charges,
        heals=entry.heals,
        reloads=entry.reloads,
    )
    if grade is None:
        return item
    bonuses = tuple(evolve(each, dice=grade.dice) for each in item.bonuses)
    return evolve(item, name=f"{item.name} ({grade.dice.signed()})", cost=grade.cost, bonuses=bonuses)


def new_items(book: Compendium, entry: Goods, count: int = 1, grade: Grade | None = None) -> tuple[Item, ...]:
    """Return so many of an entry, and then what comes with them, such as a field kit's rations."""
    contents = entry.contains if isinstance(entry, Equipment) else ()
    included = [(book.find(each.kind, each.key), count * each.count) for each in contents if each.kind in ITEM_KINDS]
    extras = (item_from(found, number) for found, number in included if isinstance(found, Goods))
    return (item_from(entry, count, grade), *extras)
