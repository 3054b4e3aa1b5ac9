"""Wearing items, taking them off, and using them up."""

from attrs import evolve

from sw_console.games.d6.compendium.campaign import compendium_of
from sw_console.games.d6.rules.combat.grenades import explode
from sw_console.games.d6.rules.combat.weapons import is_counted
from sw_console.games.d6.rules.gear import inventory
from sw_console.games.d6.rules.gear.inventory import Holding, Place
from sw_console.games.d6.rules.gear.trade import part_with, store
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Charge, Figure
from sw_console.games.d6.state.containers import Container
from sw_console.games.d6.state.enums import Level
from sw_console.games.d6.state.sheet import Item, Weapon

_MOST_CHARGES = 30
"""More of them in one place add no more dice."""
_DODGE = Level.MODERATE
"""A set explosive has no throw to beat, so a dodge must beat this."""


def holdings_named(battle: Battle, figure: Figure, name: str) -> list[Holding]:
    """Return a figure's holdings of one item, with those that are not in use first."""
    found = (each for each in inventory.holdings(compendium_of(battle), figure) if each.item.name == name)
    return sorted(found, key=lambda each: each.in_use)


def can_be_worn(item: Item) -> bool:
    """Return whether `wear` does anything with an item: it is worn, wielded, or kept in use for its bonus."""
    return bool(item.armor or item.weapons or item.wearable or item.bonuses)


def _take_one(tx: D6Transaction, id: str, holding: Holding) -> Item:
    tx.state = tx.state.with_figure(inventory.without_holding(compendium_of(tx.state), tx[id], holding, 1))
    return evolve(holding.item, count=1)


def _pack(tx: D6Transaction, id: str, *items: Item) -> None:
    tx.change_sheet(id, items=inventory.stacked(tx[id].sheet.items, *items))


def _stow(tx: D6Transaction, id: str, holding: Holding) -> None:
    book, count = compendium_of(tx.state), holding.item.count
    tx.state = tx.state.with_figure(inventory.without_holding(book, tx[id], holding, count))
    _pack(tx, id, evolve(holding.item, worn=False))


def take_off(tx: D6Transaction, id: str, holding: Holding) -> None:
    """Put something that is worn or at hand in the pack, with its ammunition and damage."""
    _stow(tx, id, holding)
    is_worn = holding.item.armor or holding.item.wearable
    tx.tell("took-off" if is_worn else "put-away", who=tx[id], item=term(holding.item.name))


def make_first_choice(tx: D6Transaction, id: str, name: str) -> None:
    """Move an item's weapons to the head of a sheet's list, so that commands use them unless another is named."""
    weapons = sorted(tx[id].sheet.weapons, key=lambda each: (each.item or each.name) != name)
    tx.change_sheet(id, weapons=tuple(weapons))


def _wield(tx: D6Transaction, id: str, holdings: list[Holding]) -> None:
    """Make a weapon the first choice. A spare changes places with the one at hand."""
    spare, book = holdings[0], compendium_of(tx.state)
    if not spare.in_use:
        count = spare.item.count if is_counted(spare.item.weapons[0]) else 1
        tx.state = tx.state.with_figure(inventory.without_holding(book, tx[id], spare, count))
        for old in (each for each in holdings if each.in_use):
            _stow(tx, id, old)
        tx.state = tx.state.with_figure(inventory.with_items(tx[id], [evolve(spare.item, count=count)]))
    make_first_choice(tx, id, spare.item.name)
    tx.tell("wielded", who=tx[id], item=term(spare.item.name))


def put_on(tx: D6Transaction, id: str, name: str) -> None:
    """Wear armor in place of any other, wear or switch on a piece of gear, or take a weapon in hand."""
    holdings = holdings_named(tx.state, tx[id], name)
    if holdings[0].item.weapons:
        _wield(tx, id, holdings)
        return
    item = _take_one(tx, id, holdings[0])
    if item.armor:
        for old in inventory.holdings(compendium_of(tx.state), tx[id]):
            if old.place is Place.WORN_ARMOR:
                take_off(tx, id, old)
        tx.state = tx.state.with_figure(inventory.with_items(tx[id], [item], wear=True))
    else:
        _pack(tx, id, evolve(item, worn=True))
    tx.tell("put-on" if item.armor or item.wearable else "kept-in-use", who=tx[id], item=term(name))


def next_to_use(holdings: list[Holding]) -> Holding:
    """Return which of several like items is used next: the one with the fewest charges that has any."""
    return min(holdings, key=lambda each: (each.item.charges == 0, each.item.charges or 0))


def use(tx: D6Transaction, id: str, name: str) -> None:
    """Use an item: spend it, or one of its charges, if it is of that kind."""
    holding = next_to_use(holdings_named(tx.state, tx[id], name))
    values = {"who": tx[id], "item": term(name)}
    if holding.item.charges is not None:
        left = max(0, holding.item.charges - 1)
        _pack(tx, id, evolve(_take_one(tx, id, holding), charges=left))
        tx.tell("used-charge", **values, left=left)
    elif holding.item.used_up:
        part_with(tx, id, name, 1)
        tx.tell("used-up", **values)
    else:
        tx.tell("used-item", **values)


def explosive_of(item: Item) -> Weapon | None:
    """Return the blast of a mine, a charge or a grenade, or None for any other item."""
    return item.explosive or next((each for each in item.weapons if each.blast and is_counted(each)), None)


def detonate(tx: D6Transaction, container: Container) -> None:
    """Set off the explosives in a container. Like charges add their dice, and other like explosives make one blast."""
    assert container.at
    store(tx, evolve(container, items=tuple(each for each in container.items if not explosive_of(each))))
    for item in container.items:
        if weapon := explosive_of(item):
            dice = weapon.damage if weapon.blast else weapon.damage * min(item.count, _MOST_CHARGES)
            explode(tx, Charge(container.at, "", "", evolve(weapon, damage=dice), tx.tables.number(_DODGE)))
