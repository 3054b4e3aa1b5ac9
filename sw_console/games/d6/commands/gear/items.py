"""Listing, giving, taking, dropping and looting items.

The compendium is imported inside each method, so that reading any other command does not load it.
"""

from collections.abc import Iterable
from typing import Self

from attrs import evolve, field, frozen

from sw_console.engine.command import Context, Plan, Query, Report
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM
from sw_console.engine.parsing.grammar import Argument, argument
from sw_console.engine.parsing.names import find, named
from sw_console.engine.party.lookup import are_apart
from sw_console.games.d6.commands.base import (
    FIGURE,
    UNIT,
    D6Command,
    FigureCommand,
    everyone_in,
    figure_id,
    require_character,
    titles_of,
)
from sw_console.games.d6.commands.gear.handling import carried_item, plan_handling, reach_fault
from sw_console.games.d6.commands.gear.item_arguments import (
    CARRIED,
    GOODS,
    Wanted,
    find_wanted,
    goods_wanted,
    seats_compendium,
)
from sw_console.games.d6.commands.gear.trading import trades_are_held
from sw_console.games.d6.rules.combat.weapons import match_weapons
from sw_console.games.d6.rules.rounds.actions import Task, spend
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import EffectKind, Fate
from sw_console.games.d6.state.sheet import Item
from sw_console.games.d6.translation import _
from sw_console.i18n.keywords import match_keyword
from sw_console.i18n.translate import N_


@frozen
class Give(D6Command):
    word = "give"
    summary = N_(
        "Give an item from the compendium, or with from= hand over one that a neighbour carries. "
        "A new weapon becomes their first choice, and without N it replaces one of its name."
    )
    example = "give han thermal-detonator, or give leia medpac 2 from=han"

    id: str = argument(UNIT)
    wanted: Wanted = argument(GOODS)
    from_: str | None = argument(FIGURE, None, named=True)
    items: tuple[Item, ...] = field(default=(), kw_only=True)
    apart: bool = field(default=False, kw_only=True)
    """Whether the giver and the receiver are in different scenes."""

    def resolved(self, context: Context) -> Self:
        from sw_console.games.d6.compendium.items import new_items

        if self.from_:
            return evolve(self, apart=are_apart(context, self.from_, self.id))
        entry = goods_wanted(context, self.wanted.text)
        on_a_sheet = templates.hand_weapons().get(entry.key, {}) if getattr(entry, "used_up", False) else {}
        count = self.wanted.number or on_a_sheet.get("ammo", 1)
        return evolve(self, items=new_items(seats_compendium(context), entry, count))

    def actor(self, view: Battle) -> str:
        return self.from_ or GM

    def needs_approval(self, view: Battle) -> bool:
        return trades_are_held(view)

    def plan(self, view: Battle) -> Plan:
        from sw_console.games.d6.rules.gear.trade import built_in_fault, carried, require_room

        if not self.from_:
            for figure in everyone_in(view, self.id):
                if self.items[0].weapons and not self.wanted.number:
                    require_character(figure)
                require_room(figure, self.items)
            return Plan()
        if self.id not in view.figures or self.id == self.from_:
            raise Refusal(Kind.ILLEGAL, _("An item is handed to one other figure."))
        giver, receiver = view.figures[self.from_], view.figures[self.id]
        name, _count = carried_item(view, self.from_, self.wanted)
        require_room(receiver, (each for each in carried(view, giver) if each.name == name))
        elsewhere = _("{name} and {other} are not in the same scene.").format(name=giver.name, other=receiver.name)
        distance = elsewhere if self.apart else reach_fault(view, giver, receiver)
        return plan_handling(view, giver, distance, built_in_fault(view, giver, name))

    def act(self, tx: D6Transaction, plan: Task) -> None:
        from sw_console.games.d6.rules.gear.trade import event_values, part_with, receive

        if not self.from_:
            for figure in everyone_in(tx.state, self.id):
                self._give_new(tx, figure)
            return
        spend(tx, plan.operator, plan.action_cost)
        items = part_with(tx, self.from_, *carried_item(tx.state, self.from_, self.wanted))
        receive(tx, self.id, items)
        tx.tell("handed", who=tx[self.from_], other=tx[self.id], **event_values(items))

    def _give_new(self, tx: D6Transaction, figure: Figure) -> None:
        from sw_console.games.d6.rules.gear import inventory, trade, using

        item = self.items[0]
        if item.weapons and not (item.used_up or self.wanted.number):
            tx.state = tx.state.with_figure(inventory.without_weapons(figure, (each.name for each in item.weapons)))
        values = trade.event_values(self.items)
        if item.weapons:
            tx.tell("given", who=figure, weapon=values["item"], count=values["count"])
        else:
            tx.tell_sides([figure.side], "given", who=figure, weapon=values["item"], count=values["count"])
        trade.receive(tx, figure.id, self.items, wear=True)
        using.make_first_choice(tx, figure.id, item.name)


@frozen
class Take(D6Command):
    word = "take"
    summary = N_("Take a weapon or any other item away from a figure.")

    id: str = argument(FIGURE)
    wanted: Wanted = argument(CARRIED)

    def _weapon_name(self, figure: Figure) -> str | None:
        """Return the name of the weapon that is meant, if it goes whole: a craft's gun, or all of some grenades."""
        try:
            weapon = match_weapons(figure.sheet.weapons, self.wanted.text, figure)[0]
        except Refusal:
            return None
        return None if self.wanted.number or (weapon.item and not weapon.used_up) else weapon.name

    def plan(self, view: Battle) -> Plan:
        if not self._weapon_name(view.figures[self.id]):
            carried_item(view, self.id, self.wanted)
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        from sw_console.games.d6.rules.gear import inventory, trade

        figure = tx[self.id]
        if name := self._weapon_name(figure):
            tx.state = tx.state.with_figure(inventory.without_weapons(figure, [name]))
            tx.tell("taken", who=figure, weapon=term(name))
            return
        values = trade.event_values(trade.part_with(tx, self.id, *carried_item(tx.state, self.id, self.wanted)))
        tx.tell_sides([figure.side], "taken", who=figure, weapon=values["item"], count=values["count"])


def _container_titles(context: Context) -> dict[str, str]:
    return {id: each.name or id for id, each in context.view.containers.items()}


def _only_heap(text: str, view: Battle) -> str | None:
    """Return the id of the scene's one heap, if the text is the word for a heap."""
    word = N_("heap")
    heaps = [id for id, each in view.containers.items() if not each.name]
    return heaps[0] if len(heaps) == 1 and match_keyword(text, [word], "d6") is not None else None


def _read_container(text: str, context: Context) -> str:
    titles = _container_titles(context)
    return _only_heap(text, context.view) or named(text, titles, _("There is no container {name}."), titles)


CONTAINER = Argument(
    "CONTAINER", _read_container, lambda context, earlier: context.view.containers, titles=_container_titles
)


@frozen
class Discard(FigureCommand):
    word = "discard"
    summary = N_('Drop an item where the figure stands, or put it into= a container. "loot" picks it up again.')
    example = "discard han blaster-pistol"

    wanted: Wanted = argument(CARRIED)
    into: str | None = argument(CONTAINER, None, named=True)

    def needs_approval(self, view: Battle) -> bool:
        return trades_are_held(view)

    def plan(self, view: Battle) -> Task:
        from sw_console.games.d6.rules.gear.trade import built_in_fault, container_faults

        figure, (name, _count) = view.figures[self.id], carried_item(view, self.id, self.wanted)
        faults = container_faults(view, figure, view.containers[self.into]) if self.into else ()
        return plan_handling(view, figure, *faults, built_in_fault(view, figure, name), is_free=not self.into)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        from sw_console.games.d6.rules.gear import trade

        spend(tx, plan.operator, plan.action_cost)
        items = trade.part_with(tx, self.id, *carried_item(tx.state, self.id, self.wanted))
        container = tx.state.containers[self.into] if self.into else trade.heap_beside(tx.state, tx[self.id])
        trade.put_down(tx, container, items)
        into = term(container.name) if container.name else None
        tx.tell("stored" if into else "discarded", who=tx[self.id], into=into, **trade.event_values(items))


def can_be_looted(view: Battle, looter: Figure, other: Figure) -> bool:
    """Return whether a figure is helpless, has given up, or is a craft of the looter's own side."""
    helpless = other.is_down or other.has(EffectKind.UNCONSCIOUS) or other.fate in (Fate.SURRENDERED, Fate.CAPTURED)
    return other.id != looter.id and (helpless or (other.is_craft and other.side == looter.side))


def _read_source(text: str, context: Context) -> str:
    """Return the id of a container or a figure."""
    titles = _container_titles(context)
    if text in context.view.figures:
        return text
    return _only_heap(text, context.view) or find(text, titles, titles) or figure_id(text, context.view)


def _offer_sources(context: Context, earlier: list[str]) -> Iterable[str]:
    view: Battle = context.view
    looter = view.figures.get(earlier[0].lower()) if earlier else None
    return [*view.containers, *(each.id for each in view.everyone if looter and can_be_looted(view, looter, each))]


@frozen
class Loot(FigureCommand):
    word = "loot"
    summary = N_(
        'Take an item, the "credits", or everything, from a heap, a container, a helpless figure or one\'s own craft.'
    )
    example = "loot han guard blaster-rifle"

    source: str = argument(
        Argument(
            "FROM",
            _read_source,
            _offer_sources,
            titles=lambda context: titles_of(context.view) | _container_titles(context),
        )
    )
    wanted: Wanted | None = argument(CARRIED, None)

    @property
    def _credits_only(self) -> bool:
        return self.wanted is not None and match_keyword(self.wanted.text, ["credits"], "d6") is not None

    def _named_items(self, view: Battle) -> dict[str, int] | None:
        """Return the count of each item to take, or None for everything."""
        from sw_console.games.d6.rules.gear.trade import container_name

        if self.wanted is None or self._credits_only:
            return {} if self.wanted else None
        if self.source in view.figures:
            return dict([carried_item(view, self.source, self.wanted)])
        container = view.containers[self.source]
        return dict([find_wanted(view, container.items, self.wanted, _(container_name(container)))])

    def needs_approval(self, view: Battle) -> bool:
        return trades_are_held(view)

    def plan(self, view: Battle) -> "Looting":
        from sw_console.games.d6.rules.gear.trade import built_in_fault, carried, container_faults, require_room

        figure = view.figures[self.id]
        if self.source == self.id:
            raise Refusal(Kind.ILLEGAL, _("The giver and the receiver are the same."))
        if self._credits_only and self.wanted and self.wanted.number:
            raise Refusal(Kind.SYNTAX, _('All the credits are taken at once. "pay" moves some of them.'))
        if other := view.figures.get(self.source):
            resists = "" if can_be_looted(view, figure, other) else _("{name} is not helpless, and would resist.")
            faults, there = [reach_fault(view, figure, other), resists.format(name=other.name)], carried(view, other)
        else:
            container = view.containers[self.source]
            faults, there = list(container_faults(view, figure, container)), list(container.items)
        items = self._named_items(view)
        faults += [built_in_fault(view, other, name) for name in items or () if other]
        require_room(figure, (each for each in there if items is None or each.name in items))
        handling = plan_handling(view, figure, *faults)
        return Looting(handling, items, objections=handling.objections)

    def act(self, tx: D6Transaction, plan: "Looting") -> None:
        from sw_console.games.d6.rules.gear.trade import loot

        spend(tx, plan.handling.operator, plan.handling.action_cost)
        loot(tx, self.id, self.source, plan.items, credits=not plan.items)


@frozen
class Looting(Plan):
    """The plan of `loot`."""

    handling: Task
    items: dict[str, int] | None
    """The count of each item to take, or None for everything."""


@frozen
class Inventory(Query):
    word = "inventory"
    summary = N_("What a figure carries, and its credits.")

    id: str = argument(FIGURE)

    def report(self, context: Context) -> Report:
        from sw_console.games.d6.text.inventory import inventory_report

        return inventory_report(context.view, context.view.figures[self.id])


COMMANDS = (Inventory, Give, Take, Discard, Loot)
