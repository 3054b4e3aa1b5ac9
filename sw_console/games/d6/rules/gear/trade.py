"""Prices, and items changing hands between figures, merchants and containers (p336)."""

from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.grid import Square
from sw_console.engine.parsing.names import ambiguous, name_key
from sw_console.games.d6.compendium.campaign import compendium_of
from sw_console.games.d6.compendium.catalog import Compendium
from sw_console.games.d6.compendium.items import entry_for
from sw_console.games.d6.rules.gear import inventory
from sw_console.games.d6.rules.gear.carried import carries
from sw_console.games.d6.rules.gear.money import move_credits
from sw_console.games.d6.rules.map.geometry import box, spot
from sw_console.games.d6.rules.map.walls_and_cover import adjoining
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.containers import Container
from sw_console.games.d6.state.enums import translate_term
from sw_console.games.d6.state.sheet import Item
from sw_console.games.d6.state.sheet_checks import MOST_ON_A_SHEET
from sw_console.games.d6.translation import _
from sw_console.i18n.keywords import wordings
from sw_console.i18n.text import quoted, suggestion
from sw_console.i18n.translate import N_

HEAP = "heap"
"""How the id of a heap of dropped items starts."""


def carried(battle: Battle, figure: Figure) -> list[Item]:
    """Return every item that a figure could part with."""
    return [each.item for each in inventory.holdings(compendium_of(battle), figure)]


def built_in_fault(battle: Battle, figure: Figure, name: str) -> str:
    """Return why a figure cannot part with an item, if it is built in (p370). Otherwise return an empty string."""
    if any(each.built_in and each.name == name for each in carried(battle, figure)):
        return _("That is built into {name}: {item} (p370).").format(name=figure.name, item=translate_term(name))
    return ""


def name_among(book: Compendium, items: Sequence[Item], text: str, owner: str) -> str:
    """Return the name of the item that a text means: by any of its names, or by the starts of their words.

    Raise a Refusal if it means none of them, or several.
    """
    spellings = {}
    for item in items:
        entry = entry_for(book, item.name)
        spellings[item.name] = [name_key(each) for each in (*wordings(item.name), *(entry.names() if entry else ()))]
    wanted = name_key(text)
    parts = wanted.removesuffix("s").split("-")
    for found in (
        [name for name in spellings if name_key(name) == wanted],
        [name for name, keys in spellings.items() if wanted in keys or wanted.removesuffix("s") in keys],
        [
            name
            for name, keys in spellings.items()
            if not entry_for(book, text) and any(all(f"-{part}" in f"-{key}" for part in parts) for key in keys)
        ],
    ):
        if len(found) > 1:
            raise ambiguous(text, [name_key(name) for name in found])
        if found:
            return found[0]
    complaint = _("{name} has nothing called {text}.").format(name=owner, text=quoted(text))
    raise Refusal(Kind.UNKNOWN, f"{complaint} {suggestion(wanted, map(name_key, spellings))}".strip())


def list_price(book: Compendium, item: Item) -> int | None:
    """Return what one of an item costs new, or None if it is not for sale."""
    entry = entry_for(book, item.name)
    return entry.cost if item.cost is None and entry else item.cost


def selling_price(battle: Battle, items: Iterable[Item]) -> int | None:
    """Return what a merchant pays for these items, rounded down (p336), or None if one has no list price."""
    total = 0
    for item in items:
        if (price := list_price(compendium_of(battle), item)) is None:
            return None
        total += price * item.count
    return int(total * battle.tables["trade"]["selling_percent"] // 100)


def require_room(figure: Figure, items: Iterable[Item]) -> None:
    """Raise Refusal if these items would take a sheet past its limit."""
    sheet = inventory.with_items(figure, items).sheet
    if max(len(sheet.items), len(sheet.weapons)) > MOST_ON_A_SHEET:
        message = _("{name} can carry {most} different things at most.")
        raise Refusal(Kind.ILLEGAL, message.format(name=figure.name, most=MOST_ON_A_SHEET))


def receive(tx: D6Transaction, id: str, items: Iterable[Item], *, wear: bool = False) -> None:
    """Give items to a figure. With `wear`, a character who has no armor on puts on the first, which is logged."""
    before = tx[id]
    tx.state = tx.state.with_figure(inventory.with_items(before, items, wear=wear))
    if before.sheet.armor is None and (armor := tx[id].sheet.armor):
        tx.tell("put-on", who=before, item=term(armor.item or ""))


def part_with(tx: D6Transaction, id: str, name: str, count: int) -> tuple[Item, ...]:
    """Take up to so many items of this name from a figure, and return them."""
    figure, items = inventory.without_items(compendium_of(tx.state), tx[id], name, count)
    tx.state = tx.state.with_figure(figure)
    return items


def event_values(items: Sequence[Item]) -> dict[str, object]:
    """Return an event's values for some items of one name. A count of one is left out."""
    count = sum(item.count for item in items if item.name == items[0].name)
    return {"item": term(items[0].name), "count": count if count > 1 else None}


def container_name(container: Container) -> str:
    """Return what the log calls a container, in English."""
    return container.name or N_("the heap")


def can_reach(battle: Battle, figure: Figure, container: Container) -> bool:
    """Return whether a figure is aboard the same craft as a container, or on or beside its square (D4)."""
    body = battle.carrier(figure)
    if container.aboard:
        return container.aboard == body.id
    if container.at is None or not battle.board.mapped:
        return True
    return battle.on_map(body) and adjoining(battle.board, box(battle.board, body), spot(container.at), body.altitude)


def container_faults(battle: Battle, figure: Figure, container: Container) -> Iterator[str]:
    """Yield why a figure cannot take from a container, or put something in it."""
    name = _(container_name(container))
    if not can_reach(battle, figure, container):
        yield _("{target} is not beside {name} (D4).").format(target=name, name=figure.name)
    if container.locked and not (container.key and carries(figure, container.key)):
        yield _('It is locked: {name}. It needs its key, or "pry" picks or forces it.').format(name=name)


def store(tx: D6Transaction, container: Container) -> None:
    """Put a container in the scene, in place of any with its id. An empty heap is removed."""
    containers = tx.state.containers | {container.id: container}
    if not (container.name or container.items or container.credits):
        del containers[container.id]
    tx.set(containers=containers)


def heap_beside(battle: Battle, figure: Figure) -> Container:
    """Return the heap where a figure is, which is a new one if there is none."""
    at: Square | None = figure.at if battle.board.mapped and not figure.aboard else None
    for each in battle.containers.values():
        if not (each.name or each.hidden) and (each.at, each.aboard) == (at, figure.aboard):
            return each
    # Its id says only where it is, since a count would give away the heaps that a side cannot see.
    id = "-".join(map(str, (HEAP, *(at or filter(None, [figure.aboard])))))
    while id in battle.containers:
        id += "b"
    return Container(id, at=at, aboard=figure.aboard)


def put_down(tx: D6Transaction, container: Container, items: Iterable[Item]) -> None:
    """Add items to a container."""
    store(tx, evolve(container, items=inventory.stacked(container.items, *items)))


def _take_from_container(tx: D6Transaction, id: str, name: str, count: int) -> tuple[Item, ...]:
    container, taken = tx.state.containers[id], []
    left = container.items
    for item in container.items:
        if item.name == name and (some := min(count, item.count)):
            left, count = inventory.unstacked(left, item, some), count - some
            taken.append(evolve(item, count=some))
    tx.set(containers=tx.state.containers | {id: evolve(container, items=left)})
    return tuple(taken)


def loot(tx: D6Transaction, id: str, source: str, wanted: dict[str, int] | None, *, credits: bool) -> None:
    """Move items by name and count, or with None all that are loose, from a figure or a container to a figure.

    Others who see it hear only that there was a search, and the looter's side hears what was found.
    """
    figure, body = tx[id], tx.state.figures.get(source)
    box_or_none = None if body else tx.state.containers[source]
    there = carried(tx.state, body) if body else list(tx.state.containers[source].items)
    whose = term(container_name(box_or_none)) if box_or_none else body
    if wanted is None:
        there = [each for each in there if not (body and each.built_in)]
        wanted = {item.name: sum(each.count for each in there if each.name == item.name) for item in there}
    tx.tell("looted", who=figure, source=whose)
    for name, count in wanted.items():
        if items := part_with(tx, source, name, count) if body else _take_from_container(tx, source, name, count):
            receive(tx, id, items)
            tx.tell_sides([figure.side], "took-item", who=figure, **event_values(items))
    amount = max(0, tx[source].sheet.credits if body else tx.state.containers[source].credits) if credits else 0
    if amount:
        move_credits(tx, source if body else None, id, amount, N_("loot"))
        tx.tell_sides([figure.side], "took-credits", who=figure, amount=amount, credits=tx[id].sheet.credits)
    if not (wanted or amount):
        tx.tell_sides([figure.side], "found-nothing", who=figure)
    if not body:
        container = tx.state.containers[source]
        store(tx, evolve(container, credits=container.credits - amount, closed=False, locked=False))
