"""A figure's inventory, what can be done with an item, and looting."""

from collections.abc import Iterator

from sw_console.engine.parsing.names import name_key
from sw_console.games.d6.commands.gear.item_arguments import MOST_AT_ONCE
from sw_console.games.d6.commands.gear.items import can_be_looted
from sw_console.games.d6.compendium.campaign import compendium_of
from sw_console.games.d6.compendium.items import entry_for
from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.rules.combat.melee import within_reach
from sw_console.games.d6.rules.gear import inventory, tinkering, trade, using
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import translate_term
from sw_console.games.d6.text.inventory import item_notes
from sw_console.games.d6.text.phrases.gear_phrases import credits_text, item_label
from sw_console.games.d6.translation import _
from sw_console.present.forms import Form, Item
from sw_console.present.intents import do, opening_line


def _order(screen: BattleScreen, id: str, label: str, line: str) -> Item:
    """Return a row that sends a line and goes back to the inventory. It shows the price, or what is against it."""
    preview = screen.preview(line)
    working = preview.plan.explain() if preview.plan else []
    detail = preview.problem.strip() or next(iter(working), "")
    return Item(label, detail, do("send_from_inventory", id, line), dim=bool(preview.problem))


def _sources(battle: Battle, figure: Figure) -> Iterator[tuple[str, str]]:
    """Yield the id and name of everything within reach that a figure could take from."""
    for container in battle.containers.values():
        if trade.can_reach(battle, figure, container):
            yield container.id, _(trade.container_name(container))
    for other in battle.everyone:
        if other.blur is None and can_be_looted(battle, figure, other) and within_reach(battle, figure, other):
            yield other.id, other.name


def inventory_menu(screen: BattleScreen, id: str) -> Form:
    """Return what a figure carries, and the ways to get more."""
    battle = screen.battle
    if (figure := battle.figures.get(id)) is None:
        return Form(_("Inventory"))
    items = [
        Item(
            item_label(each.item),
            item_notes(battle, each.item, in_use=each.in_use),
            do("open_item", id, each.item.name),
        )
        for each in inventory.holdings(compendium_of(battle), figure)
    ]
    items += [Item(""), Item(_("Shop") + "…", "", do("open_shop", id))]
    items += (
        Item(_("Take from {name}").format(name=name) + "…", "", do("open_loot", id, source))
        for source, name in _sources(battle, figure)
    )
    items.append(Item(_("Pay somebody") + "…", "", opening_line(f"pay {id} ")))
    if sum(map(screen.commands, battle.figures)) > 1:
        items.append(Item(_("Somebody else's inventory") + "…", "", do("choose_inventory")))
    title = _("{name} has {credits} credits").format(name=figure.name, credits=credits_text(figure.sheet.credits))
    return Form(title, items)


def owner_menu(screen: BattleScreen) -> Form:
    """Return the figures whose inventories the seat can open."""
    items = [
        Item(
            each.name,
            _("{count} credits").format(count=credits_text(each.sheet.credits)),
            do("open_inventory", each.id),
        )
        for each in screen.battle.everyone
        if screen.commands(each.id)
    ]
    return Form(_("Whose inventory?"), items)


def _uses(figure: Figure, holdings: list[inventory.Holding], word: str) -> Iterator[tuple[str, str]]:
    """Yield a label and a line for each way to use an item."""
    item, id = holdings[0].item, figure.id
    if item.heals:
        yield _("First aid on oneself"), f"use {id} {word}"
    elif item.charges is not None or not using.can_be_worn(item):
        yield _("Use it"), f"use {id} {word}"
    if item.weapons:
        yield _("Make it the first choice") if holdings[0].in_use else _("Take it in hand"), f"wear {id} {word}"
    elif using.can_be_worn(item) and not holdings[0].in_use:
        yield _("Put it on") if item.armor or item.wearable else _("Use it for every roll"), f"wear {id} {word}"
    if holdings[-1].in_use:
        yield _("Take it off") if item.armor or item.wearable else _("Put it away"), f"stow {id} {word}"


def _partings(battle: Battle, figure: Figure, word: str) -> Iterator[tuple[str, str]]:
    """Yield a label and a line for each way to part with an item."""
    id = figure.id
    for other in battle.everyone:
        if other.id != id and other.side == figure.side and within_reach(battle, figure, other):
            yield _("Give to {name}").format(name=other.name), f"give {other.id} {word} from={id}"
    yield _("Sell it"), f"sell {id} {word}"
    yield _("Drop it"), f"discard {id} {word}"
    for container in battle.containers.values():
        if container.name and trade.can_reach(battle, figure, container):
            yield _("Put it in {name}").format(name=_(container.name)), f"discard {id} {word} into={container.id}"


def item_menu(screen: BattleScreen, figure: Figure, name: str) -> Form:
    """Return what a figure can do with one of its items."""
    battle, id, word = screen.battle, figure.id, name_key(name)
    holdings = using.holdings_named(battle, figure, name)
    orders = [*(() if figure.is_craft else _uses(figure, holdings, word)), *_partings(battle, figure, word)]
    items = sorted((_order(screen, id, label, line) for label, line in orders), key=lambda each: each.dim)
    items.append(Item(_("Sell several, or at another price") + "…", "", opening_line(f"sell {id} {word} ")))
    if any(item.name == name for _system, _weapon, item in tinkering.improvable(battle, figure)):
        items.append(Item(_("Modify it") + "…", "", do("open_galaxy", id, name)))
    if entry := entry_for(compendium_of(battle), name):
        items.append(Item(_("Read about it"), "", do("open_entry", entry.kind, entry.key)))
    items.append(Item(_("Go back"), "", do("open_inventory", id)))
    return Form(translate_term(name), items, entry.shown_text if entry else "")


def loot_menu(screen: BattleScreen, id: str, source: str) -> Form:
    """Return what can be seen of a body or a container. Taking everything finds the rest too."""
    battle, line = screen.battle, f"loot {id} {source}"
    if container := battle.containers.get(source):
        name, there = _(trade.container_name(container)), list(container.items)
    else:
        name, there = battle.figures[source].name, trade.carried(battle, battle.figures[source])
    items = [_order(screen, id, _("Everything"), line), _order(screen, id, _("Only the credits"), f"{line} credits")]
    for each in there:
        taking = do("send_from_inventory", id, f"{line} {name_key(each.name)} {min(each.count, MOST_AT_ONCE)}")
        items.append(Item(item_label(each), item_notes(battle, each), taking))
    return Form(_("Take from {name}").format(name=name), items)
