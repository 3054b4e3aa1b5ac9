"""The compendium's search, the page of an entry, and the shop."""

from collections.abc import Iterator, Sequence

from sw_console.games.d6.commands.gear.compendium import entry_faults
from sw_console.games.d6.commands.gear.item_arguments import seats_compendium
from sw_console.games.d6.compendium.catalog import Compendium
from sw_console.games.d6.compendium.combatants import Combatant
from sw_console.games.d6.compendium.entry import Entry
from sw_console.games.d6.compendium.equipment import Gear, Goods
from sw_console.games.d6.compendium.items import ITEM_KINDS, item_from
from sw_console.games.d6.compendium.kinds import KINDS
from sw_console.games.d6.compendium.systems import System
from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.rules.gear.money import bargained
from sw_console.games.d6.rules.gear.trade import carried
from sw_console.games.d6.state.battle import Figure
from sw_console.games.d6.text.inventory import item_notes
from sw_console.games.d6.text.phrases.gear_phrases import credits_text
from sw_console.games.d6.translation import _
from sw_console.present.forms import Form, Item
from sw_console.present.intents import do, opening_line

MOST_FOUND = 30
"""The rows that a search shows. Each costs time at every key."""
_NARROWEST, _MOST_ABOVE = 70, 14
"""A page stands above its actions if it has no more than so many lines of this width."""


def _is_item(entry: Entry) -> bool:
    return entry.kind in ITEM_KINDS


def _overflow(found: Sequence[Entry]) -> list[Item]:
    more = len(found) - MOST_FOUND
    return [Item(_("And {count} more: go on typing.").format(count=more))] if more > 0 else []


def _found_row(entry: Entry, *, with_kind: bool) -> Item:
    cost = getattr(entry, "cost", None)
    facts = (_(entry.kind) if with_kind else "", "" if cost is None else credits_text(cost), entry.shown_text)
    detail = " · ".join(filter(None, facts[:2] if with_kind else facts))
    return Item(entry.shown_name, detail, do("open_entry", entry.kind, entry.key))


def search_menu(screen: BattleScreen, book: Compendium, kind: str, query: str) -> Form:
    """Return what fits the query, in one kind or in all. With neither, it lists the kinds."""
    if query.strip() or kind == System.kind:
        found = book.search(query, *filter(None, [kind]))
        items = [*(_found_row(each, with_kind=not kind) for each in found[:MOST_FOUND]), *_overflow(found)]
    elif kind:
        items = [_found_row(each, with_kind=False) for each in book.entries(kind).values()]
    else:
        items = [
            Item(_(each).capitalize(), str(len(book.entries(each))), do("open_compendium", each)) for each in KINDS
        ]
        if screen.is_gm:
            items.append(Item(_("An entry of your own") + "…", screen.frontend.echo("define"), opening_line("define ")))
        if faults := entry_faults(screen.frontend.context):
            items += [Item(_("Entries that are left out")), *(Item("", fault) for fault in faults)]
    title = " · ".join(filter(None, (_("Compendium"), kind and _(kind))))
    return Form(title, items, foot=_("Type a name, a kind, a property or cost<500."), on_search=do("search_for"))


def _purchases(screen: BattleScreen, entry: Goods, buyer: Figure) -> Iterator[Item]:
    line = f"buy {buyer.id} {entry.key}"
    models = [(_("Buy for {name}").format(name=buyer.name), line)]
    for grade in entry.grades if isinstance(entry, Gear) else ():
        label = _("Buy the {dice} model").format(dice=grade.dice.signed())
        models.append((label, f"{line} grade={grade.dice}"))
    for label, whole in models:
        preview = screen.preview(whole)
        detail = preview.problem.strip() or (preview.plan.explain()[0] if preview.plan else "")
        yield Item(label, detail, do("send", whole), dim=bool(preview.problem))
    yield Item(_("Buy several, or at another price") + "…", "", opening_line(f"{line} "))


def _entry_actions(screen: BattleScreen, entry: Entry, buyer: Figure | None) -> Iterator[Item]:
    if isinstance(entry, Goods) and _is_item(entry):
        yield from _purchases(screen, entry, buyer) if buyer else ()
        if sum(screen.commands(id) for id in screen.battle.figures) > 1:
            yield Item(_("Buy for somebody else") + "…", "", do("choose_for", "buy", entry.key))
        if screen.is_gm and buyer:
            yield Item(_("Give to {name}").format(name=buyer.name), "", do("send", f"give {buyer.id} {entry.key} 1"))
        if screen.is_gm and len(screen.battle.figures) > 1:
            yield Item(_("Give to somebody else") + "…", "", do("choose_for", "give", entry.key))
    if screen.is_gm and isinstance(entry, Combatant):
        yield Item(_("Add to the scene") + "…", "", do("choose_side_for", entry.key))
    if screen.is_gm and (_is_item(entry) or isinstance(entry, Combatant)):
        line = f"define {entry.kind} my-{entry.key} like={entry.key} "
        yield Item(_("Make your own from it") + "…", "", opening_line(line))


def entry_menu(screen: BattleScreen, entry: Entry, buyer: Figure | None) -> Form:
    """Return an entry's page, with what the seat can do with it."""
    heading, *lines = entry.lines(seats_compendium(screen.frontend.context))
    actions = [*_entry_actions(screen, entry, buyer), Item(_("Back to the search"), "", do("reopen_compendium"))]
    if sum(1 + len(line) // _NARROWEST for line in lines) <= _MOST_ABOVE:
        return Form(heading, actions, intro="\n".join(lines), searchable=False)
    # A form scrolls only with its cursor, so each line of a long page is a row that the cursor can reach.
    rows = [Item(line, "", do("open_entry", entry.kind, entry.key)) for line in lines]
    return Form(heading, [*actions, Item(""), *rows], searchable=False)


def receiver_menu(screen: BattleScreen, command: str, key: str) -> Form:
    """Return the figures for whom the seat can buy an item, or to whom the GM can give it."""
    items = [
        Item(each.name, _("{count} credits").format(count=credits_text(each.sheet.credits)), do("send", line))
        for each in screen.battle.everyone
        if screen.commands(each.id) and each.blur is None and (line := f"{command} {each.id} {key} 1")
    ]
    return Form(_("For whom?"), items)


def _shop_row(screen: BattleScreen, buyer: Figure, entry: Goods, owned: dict[str, int]) -> Item:
    price = bargained(buyer, entry.cost or 0, selling=False)
    count = owned.get(entry.name.lower())
    facts = (
        f"{credits_text(price):>7}",
        "".join(entry.availability_codes).ljust(3),
        _("has {count}").format(count=count) if count else "",
        item_notes(screen.battle, item_from(entry)),
    )
    line = f"buy {buyer.id} {entry.key}"
    return Item(entry.shown_name, "  ".join(filter(None, facts)), do("send", line), dim=price > buyer.sheet.credits)


def shop_menu(screen: BattleScreen, book: Compendium, id: str, query: str) -> Form:
    """Return what is for sale, with its price and availability. A choice buys one, and the shop stays open."""
    if (buyer := screen.battle.figures.get(id)) is None:
        return Form(_("Shop"))
    owned: dict[str, int] = {}
    for item in carried(screen.battle, buyer):
        owned[item.name] = owned.get(item.name, 0) + item.count

    def for_sale(*kinds: str) -> list[Goods]:
        return [each for each in book.search(query, *kinds) if isinstance(each, Goods) and each.cost is not None]

    items: list[Item] = []
    if query.strip():
        found = for_sale(*ITEM_KINDS)
        items = [*(_shop_row(screen, buyer, each, owned) for each in found[:MOST_FOUND]), *_overflow(found)]
    for kind in () if query.strip() else ITEM_KINDS:
        items += [Item(_(kind).capitalize()), *(_shop_row(screen, buyer, each, owned) for each in for_sale(kind))]
    title = _("Shop: {name} has {credits} credits").format(name=buyer.name, credits=credits_text(buyer.sheet.credits))
    key = _("Price, then availability: from 1 (everywhere) to 4 (rare), F permit, R license, X illegal.")
    if (share := bargained(buyer, 100, selling=False)) != 100:
        key += " " + _("After haggling, the next purchase costs {percent}% of the usual price.").format(percent=share)
    return Form(
        title,
        items,
        key,
        screen.keys_or_taps(_("enter buys one. Type to search."), _("Tap an item to buy one.")),
        stays=True,
        on_search=do("search_for"),
    )
