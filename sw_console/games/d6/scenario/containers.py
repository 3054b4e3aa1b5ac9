"""A scenario's `[[containers]]`: reading them, and writing them back."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from sw_console.engine.errors import Fault, Refusal
from sw_console.engine.scenarios.editor_api import non_default_fields
from sw_console.engine.scenarios.ranges import range_faults
from sw_console.engine.scenarios.reader import Reader
from sw_console.engine.state import scene_id
from sw_console.games.d6.scenario.map_features import off_the_map
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.containers import MOST_CONTAINERS, MOST_IN_ONE, Container
from sw_console.games.d6.state.sheet import Item
from sw_console.games.d6.state.sheet_checks import too_many
from sw_console.games.d6.translation import _
from sw_console.i18n.text import clean, quoted


def _read_items(battle: Battle, given: Any, reader: Reader, place: str) -> tuple[Item, ...]:
    """Return what one entry of `items` stands for: a compendium's name, perhaps after a count, or a whole table."""
    from sw_console.games.d6.compendium.campaign import compendium_of
    from sw_console.games.d6.compendium.items import entry_for, goods_named, new_items

    if not isinstance(given, str):
        return (item,) if (item := reader.read(given, Item, place)) else ()
    first, _space, rest = given.strip().partition(" ")
    count, name = (int(first), rest.lstrip("×* ")) if first.isdecimal() and len(first) < 7 else (1, given)
    book = compendium_of(battle)
    try:
        return new_items(book, entry_for(book, name.removesuffix("s")) or goods_named(book, name), count)
    except Refusal as refusal:
        way_out = _('For a thing of your own, write {{ name = "..." }}.').format()
        reader.fault(place, f"{refusal.message} {way_out}")
        return ()


def container_faults(battle: Battle, container: Container) -> Iterator[Fault]:
    """Yield what is wrong with a container."""
    yield from off_the_map(battle.board, "at", container.at)
    yield from range_faults("credits", container.credits, 0, 999_999_999)
    yield from too_many("items", container.items, MOST_IN_ONE)
    for index, item in enumerate(container.items):
        yield from range_faults(f"items[{index}].count", item.count, 1, 999_999)
    if container.at is None and not container.aboard and battle.board.mapped:
        yield Fault("at", _("This key is missing."))
    if container.aboard and container.aboard not in battle.figures:
        yield Fault("aboard", _("There is nobody called {name}.").format(name=quoted(container.aboard)))


def with_containers(battle: Battle, data: object, reader: Reader) -> Battle:
    """Return the battle with a scenario's containers. One with a name is shut unless it says otherwise."""
    entries = reader.read(data, tuple[dict[str, Any], ...], "containers") or ()
    reader.faults += too_many("containers", entries, MOST_CONTAINERS)
    containers: dict[str, Container] = {}
    for index, entry in enumerate(entries[:MOST_CONTAINERS]):
        place, name = f"containers[{index}]", clean(str(entry.get("name", ""))).strip()
        listed = reader.read(entry.get("items", []), tuple[Any, ...], f"{place}.items") or ()
        items = [
            item for i, each in enumerate(listed) for item in _read_items(battle, each, reader, f"{place}.items[{i}]")
        ]
        defaults = {"id": scene_id(name or "heap", [*containers, *battle.figures]), "closed": bool(name)}
        if container := reader.read(defaults | entry | {"name": name, "items": []}, Container, place):
            containers[container.id] = evolve(container, items=tuple(items))
            for fault in container_faults(battle, containers[container.id]):
                reader.fault(f"{place}.{fault.place}", fault.message)
    return evolve(battle, containers=containers)


def _written_item(battle: Battle, item: Item) -> Any:
    from sw_console.games.d6.compendium.campaign import compendium_of
    from sw_console.games.d6.compendium.items import entry_for, new_items

    book = compendium_of(battle)
    if (entry := entry_for(book, item.name)) and new_items(book, entry, item.count) == (item,):
        return entry.key if item.count == 1 else f"{item.count} {entry.key}"
    return non_default_fields(item)


def written_containers(battle: Battle) -> list[dict[str, Any]]:
    """Return the battle's containers as a scenario has them."""
    return [
        non_default_fields(each)
        | {"closed": each.closed, "items": [_written_item(battle, item) for item in each.items]}
        for each in battle.containers.values()
    ]
