"""Modifying a character's weapons and armor (pp59-61). The record of it stays with the item."""

from collections import Counter
from collections.abc import Iterator

from attrs import evolve

from sw_console.engine.errors import Kind, Refusal
from sw_console.games.d6.compendium.atlas_words import shown
from sw_console.games.d6.compendium.campaign import compendium_of
from sw_console.games.d6.rules.craft.crew import Operator
from sw_console.games.d6.rules.damage import repairs
from sw_console.games.d6.rules.galaxy import shipyard, upgrades, vessels
from sw_console.games.d6.rules.galaxy.clock import MINUTES_A_DAY, spend_time
from sw_console.games.d6.rules.galaxy.services import duration_note
from sw_console.games.d6.rules.gear import inventory, trade
from sw_console.games.d6.rules.rounds.actions import Task, attempt
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import LEAD, Battle, Figure
from sw_console.games.d6.state.galaxy_tables import percent_of
from sw_console.games.d6.state.sheet import Item, Modified, Sheet, Weapon
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_


def improvable(battle: Battle, figure: Figure) -> Iterator[tuple[str, Weapon | None, Item]]:
    """Yield each system that can be improved in what a character has at hand or wears, with its weapon and item."""
    for holding in inventory.holdings(compendium_of(battle), figure):
        item = holding.item
        if holding.place is inventory.Place.WORN_ARMOR:
            yield "armor", None, item
        elif holding.place is inventory.Place.AT_HAND and not item.used_up:
            for weapon in (each for each in item.weapons if each.damage and not each.blast):
                is_aimed = weapon.ranges and not weapon.thrown
                yield from ((system, weapon, item) for system in (upgrades.OF_WEAPONS if is_aimed else ("damage",)))


def skill_for(battle: Battle, owner: Figure, weapon: Weapon | None) -> str:
    """Return the skill that modifies a weapon, or with none the armor (p61)."""
    if weapon and weapon.basic_skill == "lightsaber":
        return str(battle.tables["weapon_repair_skill"]["lightsaber"])
    return repairs.repair_skill(battle, owner, repairs.Job({}, 0, lambda harm: harm, weapon))


def _record(sheet: Sheet, weapon: str | None) -> Modified:
    thing = sheet.weapon(weapon) if weapon else sheet.armor
    return (thing and thing.modified) or Modified()


def _with_record(sheet: Sheet, weapon: str | None, record: Modified) -> Sheet:
    if weapon is None:
        return evolve(sheet, armor=sheet.armor and evolve(sheet.armor, modified=record))
    weapons = (evolve(each, modified=record) if each.name == weapon else each for each in sheet.weapons)
    return evolve(sheet, weapons=tuple(weapons))


def plan_tinkering(
    battle: Battle, owner: Figure, system: str, weapon: Weapon | None, by: Figure | None, payer: str, cost: int | None
) -> upgrades.Upgrade:
    """Return the next step: by a character, who may try once a month, or else by a hired hand, who needs no roll."""
    item = next((item for *what, item in improvable(battle, owner) if what == [system, weapon]), None)
    if item is None:
        message = _("{name} has nothing of that kind to improve: {system}.")
        raise Refusal(Kind.ILLEGAL, message.format(name=owner.name, system=shown("modification", system)))
    price = trade.list_price(compendium_of(battle), item)
    if price is None and cost is None:
        raise Refusal(Kind.ILLEGAL, _("That has no list price. Give the cost of the work with cost=."))
    tables, name = battle.galaxy_tables, weapon.name if weapon else None
    record = _record(owner.sheet, name)
    steps = record.steps.count(system)
    step = shipyard.next_modification(tables, system, steps)
    parts = percent_of(price or 0, step.percent)
    bill = shipyard.Bill(parts, 0 if by else percent_of(parts, tables["labor"]["modification"]) - parts)
    minutes = tables["labor"]["tinkering_days"] * MINUTES_A_DAY
    roll: Task | None = None
    faults: list[str] = []
    if by:
        skill = skill_for(battle, owner, weapon)
        roll, faults = upgrades.plan_roll(battle, Operator(by, LEAD, by), skill, step, record.last_roll)
    if battle.in_rounds:
        faults.append(_("That must wait for the fight to end."))
    notes = [upgrades.step_note(steps + 1, step, price, bill) if price else "", duration_note(minutes)]
    charge = vessels.plan_charge(battle, payer, bill.total if cost is None else cost, notes, faults, minutes)
    objections = (*charge.objections, *(roll.objections if roll else ()))
    return upgrades.Upgrade(owner.id, step, name, charge, roll, objections=objections)


def tinker(tx: D6Transaction, plan: upgrades.Upgrade) -> None:
    """Pay for the parts, make any roll, and improve the item if it succeeds."""
    id, system = plan.owner, plan.step.system
    vessels.settle(tx, plan.charge, N_("modification"), tx[id].name)
    record = _record(tx[id].sheet, plan.weapon)
    if plan.roll:
        record = evolve(record, last_roll=tx.state.campaign.galaxy.now)
    if plan.roll is None or attempt(tx, plan.roll, N_("modification")).success:
        tx.change(id, sheet=upgrades.improved(tx.state, tx[id].sheet, plan, record.steps.count(system)))
        record = evolve(record, steps=(*record.steps, system))
        words = {"system": upgrades.atlas_word("modification", system), "weapon": plan.weapon and term(plan.weapon)}
        tx.tell_sides([tx[id].side], "tinkered", who=tx[id], gain=shipyard.gain_text(system, plan.step.gain), **words)
    tx.change(id, sheet=_with_record(tx[id].sheet, plan.weapon, record))
    spend_time(tx, plan.roll.operator.id if plan.roll else id, N_("modification"), plan.charge.minutes)


def check_for_mishap(tx: D6Transaction, owner: Figure, kind: str, record: Modified) -> None:
    """Roll on p60's table for a `weapon` or an `other` that was used with a wild 1, by its most modified system."""
    for system, steps in Counter(record.steps).most_common(1):
        upgrades.roll_mishap(tx, owner, kind, system, steps)
