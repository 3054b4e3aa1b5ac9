"""Wearing, stowing and using items, and getting clear of fire and nets.

The compendium is imported inside each method, so that reading any other command does not load it.
"""

from attrs import frozen

from sw_console.engine.command import Context, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.grammar import argument, choice
from sw_console.engine.parsing.names import name_key
from sw_console.games.d6.commands.base import (
    TARGET,
    D6Command,
    FigureCommand,
    require_character,
)
from sw_console.games.d6.commands.gear.handling import carried_item, plan_handling, reach_fault
from sw_console.games.d6.commands.gear.item_arguments import (
    ONE_CARRIED,
    Wanted,
)
from sw_console.games.d6.commands.gear.items import CONTAINER, Discard
from sw_console.games.d6.rules.combat import special_weapons
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.rounds.actions import Task, spend, task
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Attribute, EffectKind, translate_term
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_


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

        figure, (name, _count) = view.figures[self.id], carried_item(view, self.id, self.wanted)
        require_character(figure)
        holdings = using.holdings_named(view, figure, name)
        item = holdings[0].item
        if not using.can_be_worn(item):
            raise _refuse(_("That cannot be worn: {item}."), figure, name)
        if not item.weapons and (holdings[0].in_use or (holdings[-1].in_use and not item.armor)):
            raise _refuse(_("{name} has that in use already: {item}."), figure, name)
        if item.armor and figure.sheet.has_natural_armor:
            raise _refuse(_("{name} has armor that does not come off, so cannot wear that: {item}."), figure, name)
        return plan_handling(view, figure, is_free=holdings[0].in_use)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        from sw_console.games.d6.rules.gear.using import put_on

        spend(tx, plan.operator, plan.action_cost)
        put_on(tx, self.id, carried_item(tx.state, self.id, self.wanted)[0])


@frozen
class Stow(FigureCommand):
    word = "stow"
    summary = N_("Take off armor or gear, or put a weapon away. It is still carried.")
    example = "stow han blast-vest"

    wanted: Wanted = argument(ONE_CARRIED)

    def plan(self, view: Battle) -> Task:
        from sw_console.games.d6.rules.gear.using import holdings_named

        figure, (name, _count) = view.figures[self.id], carried_item(view, self.id, self.wanted)
        if not holdings_named(view, figure, name)[-1].in_use:
            raise _refuse(_("{name} does not have that in use: {item}."), figure, name)
        return plan_handling(view, figure)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        from sw_console.games.d6.rules.gear.using import holdings_named, take_off

        spend(tx, plan.operator, plan.action_cost)
        name = carried_item(tx.state, self.id, self.wanted)[0]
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
        name = carried_item(view, self.id, self.wanted)[0]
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

        figure, (name, _count) = view.figures[self.id], carried_item(view, self.id, self.wanted)
        is_empty = using.next_to_use(using.holdings_named(view, figure, name)).item.charges == 0
        fault = _("That has no charge left: {item}.").format(item=translate_term(name)) if is_empty else ""
        return plan_handling(view, figure, fault)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        from sw_console.games.d6.rules.gear.using import use

        spend(tx, plan.operator, plan.action_cost)
        use(tx, self.id, carried_item(tx.state, self.id, self.wanted)[0])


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
        return plan_handling(view, figure, reach_fault(view, figure, target))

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
        operator, cost = crew.on_foot(figure), plan_handling(view, figure).action_cost
        return task(view, operator, cost, special_weapons.untangling_check(view, figure, snare, self.by, cost.total))

    def act(self, tx: D6Transaction, plan: Task) -> None:
        if snare := special_weapons.snare_of(tx[self.id]):
            special_weapons.untangle(tx, plan, snare, self.by)


COMMANDS = (Wear, Stow, Use, Detonate, Douse, Untangle)
