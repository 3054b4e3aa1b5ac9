"""What a figure carries, as one list of items, and adding to it and taking from it.

A sheet keeps the weapons at hand, the armor that is worn and the medpacs where the rules of a fight read them, and the
figure keeps their ammunition and damage. These functions hide that: an `Item` that is taken out has it all with it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from attrs import evolve

from sw_console.engine.parsing.names import same_name
from sw_console.games.d6.compendium.catalog import Compendium
from sw_console.games.d6.compendium.items import entry_for, goods_named, item_from, new_items
from sw_console.games.d6.rules.combat.weapons import is_counted
from sw_console.games.d6.state.battle import Figure
from sw_console.games.d6.state.codes import NO_DICE
from sw_console.games.d6.state.sheet import Item, Sheet, Weapon
from sw_console.i18n.translate import N_

MEDPAC = Item(N_("medpac"), used_up=True, heals=True)


class Place(Enum):
    """Where a sheet keeps an item. What is in the pack is parted with first."""

    PACK = auto()
    GEAR = auto()
    MEDPACS = auto()
    AT_HAND = auto()
    WORN_ARMOR = auto()


class Holding(NamedTuple):
    """An item that a figure has, and where."""

    item: Item
    place: Place

    @property
    def in_use(self) -> bool:
        """Return whether it is worn or at hand."""
        return self.item.worn or self.place in (Place.AT_HAND, Place.WORN_ARMOR)


def _item_name(weapon: Weapon) -> str:
    return weapon.item or weapon.name


def _is_built_in(book: Compendium, sheet: Sheet, weapon: Weapon) -> bool:
    """Return whether a weapon is part of the body, as claws and a droideka's guns are."""
    return not weapon.item and (weapon.is_natural or bool(sheet.nature and not entry_for(book, weapon.name)))


def _weapons_at_hand(book: Compendium, figure: Figure) -> Iterator[Item]:
    by_item: dict[str, list[Weapon]] = {}
    for weapon in figure.sheet.weapons:
        if not _is_built_in(book, figure.sheet, weapon):
            by_item.setdefault(_item_name(weapon), []).append(weapon)
    for name, weapons in by_item.items():
        if is_counted(weapons[0]):
            if left := figure.ammo(weapons[0]):
                yield Item(name, left, used_up=True, weapons=(evolve(weapons[0], ammo=1),))
            continue
        names = [each.name for each in weapons]
        yield Item(
            name,
            weapons=tuple(weapons),
            fired={each: shots for each in names if (shots := figure.fired.get(each))},
            offline=tuple(each for each in names if figure.harm.offline.get(each)),
            wrecked=tuple(each for each in names if figure.harm.wrecked.get(each)),
        )


def _armor_in_gear(book: Compendium, sheet: Sheet) -> str | None:
    """Return the name in `gear` that stands for a template's armor, such as "blast vest", if there is one."""
    if sheet.armor is None or sheet.armor.item:
        return None
    return next((name for name in sheet.gear if book.find("armor", name)), None)


def _worn_armor(book: Compendium, figure: Figure) -> Item | None:
    sheet = figure.sheet
    if sheet.armor is None or sheet.has_natural_armor:
        return None
    name = sheet.armor.item
    if not name:
        entry = book.find("armor", _armor_in_gear(book, sheet) or f"{sheet.title} armor")
        name = entry.name.lower() if entry else N_("armor")
    return Item(name, armor=evolve(sheet.armor, item=name), damage=figure.harm.armor)


def _named_gear(book: Compendium, name: str, count: int) -> Item:
    """Return what a name in `gear` stands for: the compendium's item if it has one, and else a thing of that name."""
    entry = entry_for(book, name)
    return item_from(entry, count) if entry else Item(name, count)


def holdings(book: Compendium, figure: Figure) -> list[Holding]:
    """Return all that a figure could part with: weapons, armor, medpacs, then the rest. A craft has only cargo."""
    sheet, found = figure.sheet, []
    if not figure.is_craft:
        found += [Holding(item, Place.AT_HAND) for item in _weapons_at_hand(book, figure)]
        found += [Holding(armor, Place.WORN_ARMOR)] if (armor := _worn_armor(book, figure)) else []
    found += [Holding(evolve(MEDPAC, count=sheet.medpacs), Place.MEDPACS)] if sheet.medpacs else []
    gear = Counter(sheet.gear) - Counter(filter(None, [_armor_in_gear(book, sheet)]))
    found += [Holding(_named_gear(book, name, count), Place.GEAR) for name, count in gear.items()]
    return found + [Holding(item, Place.PACK) for item in sheet.items]


def stacked(items: Iterable[Item], *more: Item) -> tuple[Item, ...]:
    """Return the items with more added, where those that differ only in their count are one."""
    result = list(items)
    for item in more:
        alike = (index for index, each in enumerate(result) if evolve(each, count=item.count) == item)
        if (index := next(alike, None)) is None:
            result.append(item)
        else:
            result[index] = evolve(item, count=result[index].count + item.count)
    return tuple(result)


def unstacked(items: Iterable[Item], item: Item, count: int) -> tuple[Item, ...]:
    """Return the items with so many fewer of one of them."""
    result = list(items)
    index = result.index(item)
    result[index : index + 1] = [evolve(item, count=item.count - count)] if item.count > count else []
    return tuple(result)


def _with_sheet(figure: Figure, **changes: object) -> Figure:
    return evolve(figure, sheet=evolve(figure.sheet, **changes))  # type: ignore[arg-type]


def without_weapons(figure: Figure, names: Iterable[str]) -> Figure:
    """Return the figure without these weapons, or any record of their ammunition and damage."""
    gone = set(names)

    def kept(counts: dict[str, int]) -> dict[str, int]:
        return {name: count for name, count in counts.items() if name not in gone}

    harm = evolve(figure.harm, offline=kept(figure.harm.offline), wrecked=kept(figure.harm.wrecked))
    figure = _with_sheet(figure, weapons=tuple(each for each in figure.sheet.weapons if each.name not in gone))
    return evolve(figure, fired=kept(figure.fired), harm=harm)


def _with_count_at_hand(figure: Figure, name: str, change: int) -> Figure:
    """Return the figure with more or fewer of a counted weapon."""
    weapon = figure.sheet.weapon(name)
    left = (figure.ammo(weapon) or 0) + change
    if not left:
        return without_weapons(figure, [name])
    weapons = tuple(evolve(each, ammo=left) if each is weapon else each for each in figure.sheet.weapons)
    fired = {key: shots for key, shots in figure.fired.items() if key != name}
    return evolve(_with_sheet(figure, weapons=weapons), fired=fired)


def _at_hand(figure: Figure, item: Item) -> tuple[Figure, int]:
    """Return the figure with as many of a weapon at hand as can be, and how many that is."""
    first, names = item.weapons[0], {each.name for each in item.weapons}
    clashing = [each for each in figure.sheet.weapons if each.name in names or _item_name(each) == item.name]
    if clashing and is_counted(first) and is_counted(old := clashing[0]):
        if (old.damage, old.ranges, old.blast, old.harm) == (first.damage, first.ranges, first.blast, first.harm):
            return _with_count_at_hand(figure, old.name, item.count), item.count
        clashing = clashing if figure.ammo(old) else []
    if clashing:
        return figure, 0
    figure = without_weapons(figure, names)
    count = item.count if is_counted(first) else 1
    weapons = (evolve(first, ammo=count),) if is_counted(first) else item.weapons
    harm = evolve(
        figure.harm,
        offline=figure.harm.offline | dict.fromkeys(item.offline, 1),
        wrecked=figure.harm.wrecked | dict.fromkeys(item.wrecked, 1),
    )
    figure = _with_sheet(figure, weapons=(*figure.sheet.weapons, *weapons))
    return evolve(figure, fired=figure.fired | item.fired, harm=harm), count


def with_items(figure: Figure, items: Iterable[Item], *, wear: bool = False) -> Figure:
    """Return the figure with these items. A weapon is at hand unless one of its name is.

    With `wear`, a character who has no armor on puts on the first.
    """
    for item in items:
        placed = 0
        if evolve(item, count=1) == MEDPAC:
            figure, placed = _with_sheet(figure, medpacs=figure.sheet.medpacs + item.count), item.count
        elif item.weapons and not figure.is_craft:
            figure, placed = _at_hand(figure, item)
        elif item.armor and wear and figure.sheet.armor is None and not figure.is_craft:
            figure = evolve(_with_sheet(figure, armor=item.armor), harm=evolve(figure.harm, armor=item.damage))
            placed = 1
        if placed < item.count:
            figure = _with_sheet(figure, items=stacked(figure.sheet.items, evolve(item, count=item.count - placed)))
    return figure


def sheet_with_item(book: Compendium, sheet: Sheet, name: str, count: int = 1) -> Sheet:
    """Return the sheet with so many of the compendium's item, and what comes with it. It wears its first armor.

    Raise a Refusal, with the nearest names, if there is no such item.
    """
    return with_items(Figure("", "", sheet=sheet), new_items(book, goods_named(book, name), count), wear=True).sheet


def without_holding(book: Compendium, figure: Figure, holding: Holding, count: int) -> Figure:
    """Return the figure with so many fewer of one of its holdings."""
    item, sheet = holding.item, figure.sheet
    if holding.place is Place.PACK:
        return _with_sheet(figure, items=unstacked(sheet.items, item, count))
    if holding.place is Place.MEDPACS:
        return _with_sheet(figure, medpacs=sheet.medpacs - count)
    if holding.place is Place.AT_HAND:
        if is_counted(item.weapons[0]):
            return _with_count_at_hand(figure, item.weapons[0].name, -count)
        return without_weapons(figure, (each.name for each in item.weapons))
    gear = list(sheet.gear)
    if holding.place is Place.GEAR:
        for name in [each for each in gear if same_name(_named_gear(book, each, 1).name, item.name)][:count]:
            gear.remove(name)
        return _with_sheet(figure, gear=tuple(gear))
    if named := _armor_in_gear(book, sheet):
        gear.remove(named)
    return evolve(_with_sheet(figure, armor=None, gear=tuple(gear)), harm=evolve(figure.harm, armor=NO_DICE))


def with_spare_at_hand(figure: Figure, name: str) -> Figure:
    """Return the figure with a weapon of this name from its pack at hand, if it has one."""
    spare = next((item for item in figure.sheet.items if item.name == name and item.weapons), None)
    if spare is None:
        return figure
    return with_items(_with_sheet(figure, items=unstacked(figure.sheet.items, spare, 1)), [evolve(spare, count=1)])


def without_items(book: Compendium, figure: Figure, name: str, count: int) -> tuple[Figure, tuple[Item, ...]]:
    """Return the figure with up to so many fewer items of this name, and those items. What is in use goes last."""
    taken: tuple[Item, ...] = ()
    matching = [each for each in holdings(book, figure) if each.item.name == name]
    for holding in sorted(matching, key=lambda each: (each.in_use, each.place.value)):
        if some := min(count, holding.item.count):
            figure, count = without_holding(book, figure, holding, some), count - some
            taken = stacked(taken, evolve(holding.item, count=some, worn=False))
    return figure, taken
