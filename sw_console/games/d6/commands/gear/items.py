"""Giving, taking, dropping, looting, wearing and using items.

The compendium is imported inside each method, so that reading any other command does not load it.
"""

from collections.abc import Iterable
from typing import Self

from attrs import evolve, field, frozen

from sw_console.engine.command import Context, Objection, Plan, Query, Report
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM
from sw_console.engine.parsing.grammar import Argument, argument, choice
from sw_console.engine.parsing.names import find, name_key, named
from sw_console.engine.party.lookup import are_apart
from sw_console.games.d6.commands.base import (
    FIGURE,
    TARGET,
    UNIT,
    D6Command,
    FigureCommand,
    everyone_in,
    figure_id,
    require_character,
    titles_of,
)
from sw_console.games.d6.commands.gear.item_arguments import (
    CARRIED,
    GOODS,
    ONE_CARRIED,
    Wanted,
    find_wanted,
    goods_wanted,
    seats_compendium,
)
from sw_console.games.d6.commands.gear.trading import trades_are_held
from sw_console.games.d6.rules.combat import special_weapons
from sw_console.games.d6.rules.combat.melee import within_reach
from sw_console.games.d6.rules.combat.weapons import match_weapons
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.rounds.actions import ActionCost, Task, action_cost, spend, task, why_helpless
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Attribute, EffectKind, Fate, Stage, translate_term
from sw_console.games.d6.state.sheet import Item
from sw_console.games.d6.translation import _
from sw_console.i18n.keywords import match_keyword
from sw_console.i18n.translate import N_


def _handling(view: Battle, figure: Figure, *faults: str, is_free: bool = False) -> Task:
    """Return the plan to handle an item, which takes an action only while a round's actions are under way."""
    operator = crew.on_foot(figure)
    if view.phase is Stage.ACTIONS and not (is_free or figure.is_craft):
        return task(view, operator, action_cost(view, operator, anywhere=True), None, *faults)
    why = "" if figure.is_craft else why_helpless(view, figure)
    helpless = [Objection(_("{name} is out of the fight: {why}.").format(name=figure.name, why=why))] if why else []
    return task(view, operator, ActionCost(0, 1, 1, tuple(helpless)), None, *faults)


def _reach_fault(view: Battle, figure: Figure, other: Figure) -> str:
    if view.carrier(figure).id == view.carrier(other).id or within_reach(view, figure, other):
        return ""
    return _("{target} is not beside {name} (D4).").format(target=other.name, name=figure.name)


def _own(view: Battle, id: str, wanted: Wanted) -> tuple[str, int]:
    """Return the name and count of the item that a figure is to handle."""
    from sw_console.games.d6.rules.gear.trade import carried

    return find_wanted(view, carried(view, view.figures[id]), wanted, view.figures[id].name)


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
        name, _count = _own(view, self.from_, self.wanted)
        require_room(receiver, (each for each in carried(view, giver) if each.name == name))
        elsewhere = _("{name} and {other} are not in the same scene.").format(name=giver.name, other=receiver.name)
        distance = elsewhere if self.apart else _reach_fault(view, giver, receiver)
        return _handling(view, giver, distance, built_in_fault(view, giver, name))

    def act(self, tx: D6Transaction, plan: Task) -> None:
        from sw_console.games.d6.rules.gear.trade import event_values, part_with, receive

        if not self.from_:
            for figure in everyone_in(tx.state, self.id):
                self._give_new(tx, figure)
            return
        spend(tx, plan.operator, plan.action_cost)
        items = part_with(tx, self.from_, *_own(tx.state, self.from_, self.wanted))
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
            _own(view, self.id, self.wanted)
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        from sw_console.games.d6.rules.gear import inventory, trade

        figure = tx[self.id]
        if name := self._weapon_name(figure):
            tx.state = tx.state.with_figure(inventory.without_weapons(figure, [name]))
            tx.tell("taken", who=figure, weapon=term(name))
            return
        values = trade.event_values(trade.part_with(tx, self.id, *_own(tx.state, self.id, self.wanted)))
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

        figure, (name, _count) = view.figures[self.id], _own(view, self.id, self.wanted)
        faults = container_faults(view, figure, view.containers[self.into]) if self.into else ()
        return _handling(view, figure, *faults, built_in_fault(view, figure, name), is_free=not self.into)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        from sw_console.games.d6.rules.gear import trade

        spend(tx, plan.operator, plan.action_cost)
        items = trade.part_with(tx, self.id, *_own(tx.state, self.id, self.wanted))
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
            return dict([_own(view, self.source, self.wanted)])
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
            faults, there = [_reach_fault(view, figure, other), resists.format(name=other.name)], carried(view, other)
        else:
            container = view.containers[self.source]
            faults, there = list(container_faults(view, figure, container)), list(container.items)
        items = self._named_items(view)
        faults += [built_in_fault(view, other, name) for name in items or () if other]
        require_room(figure, (each for each in there if items is None or each.name in items))
        handling = _handling(view, figure, *faults)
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


def _refuse(phrase: str, figure: Figure, name: str) -> Refusal:
    return Refusal(Kind.ILLEGAL, phrase.format(name=figure.name, id=figure.id, item=translate_term(name)))


@frozen
class Wear(FigureCommand):
    word = "wear"
    summary = N_(
        "Put on armor or gear, make a weapon the first choice, or keep an item in use for every roll that it helps."
    )
    example = "wear han blast-vest"

    wanted: Wanted = argument(ONE_CARRIED)

    def plan(self, view: Battle) -> Task:
        from sw_console.games.d6.rules.gear import using

        figure, (name, _count) = view.figures[self.id], _own(view, self.id, self.wanted)
        require_character(figure)
        holdings = using.holdings_named(view, figure, name)
        item = holdings[0].item
        if not using.can_be_worn(item):
            raise _refuse(_("That cannot be worn: {item}."), figure, name)
        if not item.weapons and (holdings[0].in_use or (holdings[-1].in_use and not item.armor)):
            raise _refuse(_("{name} has that in use already: {item}."), figure, name)
        if item.armor and figure.sheet.has_natural_armor:
            raise _refuse(_("{name} has armor that does not come off, so cannot wear that: {item}."), figure, name)
        return _handling(view, figure, is_free=holdings[0].in_use)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        from sw_console.games.d6.rules.gear.using import put_on

        spend(tx, plan.operator, plan.action_cost)
        put_on(tx, self.id, _own(tx.state, self.id, self.wanted)[0])


@frozen
class Stow(FigureCommand):
    word = "stow"
    summary = N_("Take off armor or gear, or put a weapon away. It is still carried.")
    example = "stow han blast-vest"

    wanted: Wanted = argument(ONE_CARRIED)

    def plan(self, view: Battle) -> Task:
        from sw_console.games.d6.rules.gear.using import holdings_named

        figure, (name, _count) = view.figures[self.id], _own(view, self.id, self.wanted)
        if not holdings_named(view, figure, name)[-1].in_use:
            raise _refuse(_("{name} does not have that in use: {item}."), figure, name)
        return _handling(view, figure)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        from sw_console.games.d6.rules.gear.using import holdings_named, take_off

        spend(tx, plan.operator, plan.action_cost)
        name = _own(tx.state, self.id, self.wanted)[0]
        take_off(tx, self.id, holdings_named(tx.state, tx[self.id], name)[-1])


@frozen
class Use(FigureCommand):
    word = "use"
    summary = N_(
        "Use an item, which spends it or a charge if it has them. A medpac is first aid on oneself, "
        "a power pack reloads, and an item that adds to rolls is kept in use."
    )
    example = "use han ration-pack"

    wanted: Wanted = argument(ONE_CARRIED)

    def resolved(self, context: Context) -> D6Command:  # type: ignore[override]
        """Return the command that does this item's work, if it has one."""
        from sw_console.games.d6.commands.fights.attacks import Aid, Reload
        from sw_console.games.d6.rules.damage.first_aid import MEDPAC
        from sw_console.games.d6.rules.gear import using

        view: Battle = context.view
        name = _own(view, self.id, self.wanted)[0]
        item = using.holdings_named(view, view.figures[self.id], name)[0].item
        if item.heals:
            return Aid(self.id, self.id, MEDPAC)
        if item.reloads:
            return Reload(self.id, pack=name)
        if item.explosive:
            return Discard(self.id, self.wanted)
        is_spent = item.charges is not None or (item.used_up and not item.weapons)
        return Wear(self.id, Wanted(name_key(name))) if using.can_be_worn(item) and not is_spent else self

    def plan(self, view: Battle) -> Task:
        from sw_console.games.d6.rules.gear import using

        figure, (name, _count) = view.figures[self.id], _own(view, self.id, self.wanted)
        is_empty = using.next_to_use(using.holdings_named(view, figure, name)).item.charges == 0
        fault = _("That has no charge left: {item}.").format(item=translate_term(name)) if is_empty else ""
        return _handling(view, figure, fault)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        from sw_console.games.d6.rules.gear.using import use

        spend(tx, plan.operator, plan.action_cost)
        use(tx, self.id, _own(tx.state, self.id, self.wanted)[0])


@frozen
class Detonate(D6Command):
    word = "detonate"
    summary = N_("Set off the mines, charges and grenades in a heap or a container.")

    container: str = argument(CONTAINER)

    def plan(self, view: Battle) -> Plan:
        from sw_console.games.d6.rules.gear.using import explosive_of

        container = view.containers[self.container]
        if container.at is None or not any(map(explosive_of, container.items)):
            raise Refusal(Kind.ILLEGAL, _("That needs explosives that lie on a square of the map."))
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        from sw_console.games.d6.rules.gear.using import detonate

        detonate(tx, tx.state.containers[self.container])


@frozen
class Douse(FigureCommand):
    word = "douse"
    summary = N_("Put out the fire on oneself or on a neighbour, for an action (p355).")

    target: str | None = argument(TARGET, None)

    def plan(self, view: Battle) -> Task:
        figure, target = view.figures[self.id], view.figures[self.target or self.id]
        if not target.has(EffectKind.BURNING):
            raise Refusal(Kind.ILLEGAL, _("{name} is not on fire.").format(name=target.name))
        return _handling(view, figure, _reach_fault(view, figure, target))

    def act(self, tx: D6Transaction, plan: Task) -> None:
        spend(tx, plan.operator, plan.action_cost)
        tx.remove_effects(self.target or self.id, EffectKind.BURNING)
        tx.tell("doused", who=tx[self.target or self.id])


@frozen
class Untangle(FigureCommand):
    word = "untangle"
    summary = N_("Get out of a net: with Dexterity, which takes 1D rounds, or with Strength against the net's (p351).")

    by: Attribute = argument(
        choice("dexterity|strength", (Attribute.DEXTERITY, Attribute.STRENGTH)), Attribute.DEXTERITY
    )

    def plan(self, view: Battle) -> Task:
        figure = view.figures[self.id]
        if (snare := special_weapons.snare_of(figure)) is None:
            raise Refusal(Kind.ILLEGAL, _("{name} is not caught in a net.").format(name=figure.name))
        operator, cost = crew.on_foot(figure), _handling(view, figure).action_cost
        return task(view, operator, cost, special_weapons.untangling_check(view, figure, snare, self.by, cost.total))

    def act(self, tx: D6Transaction, plan: Task) -> None:
        if snare := special_weapons.snare_of(tx[self.id]):
            special_weapons.untangle(tx, plan, snare, self.by)


@frozen
class Inventory(Query):
    word = "inventory"
    summary = N_("What a figure carries, and its credits.")

    id: str = argument(FIGURE)

    def report(self, context: Context) -> Report:
        from sw_console.games.d6.text.inventory import inventory_report

        return inventory_report(context.view, context.view.figures[self.id])


COMMANDS = (Inventory, Give, Take, Discard, Loot, Wear, Stow, Use, Detonate, Douse, Untangle)
