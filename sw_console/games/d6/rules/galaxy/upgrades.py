"""Modifying a craft (pp59-61), and fitting replacement parts (pp450-454)."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve, frozen

from sw_console.engine.command import Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.games.d6.compendium.atlas_words import shown, words_of
from sw_console.games.d6.rules.craft.crew import Operator
from sw_console.games.d6.rules.damage import repairs
from sw_console.games.d6.rules.dice.abilities import against, rated, skill_check
from sw_console.games.d6.rules.dice.pool import Pool
from sw_console.games.d6.rules.galaxy import shipyard, vessels
from sw_console.games.d6.rules.galaxy.clock import MINUTES_A_DAY, SECONDS_A_DAY, spend_time
from sw_console.games.d6.rules.galaxy.services import duration_note
from sw_console.games.d6.rules.galaxy.vessels import Charge, change_vessel, figures_text, plan_charge, vessel_of
from sw_console.games.d6.rules.rounds.actions import ActionCost, Task, attempt, task, why_helpless
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import LEAD, Battle, Figure
from sw_console.games.d6.state.codes import DIE, Ranges, of_pips
from sw_console.games.d6.state.enums import Arms
from sw_console.games.d6.state.sheet import Sheet, Weapon
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

OF_WEAPONS = ("damage", "fire-control", "range")
_PIP = of_pips(1)
_ROLLED_WITH = {"astrogation": "hyperdrive", "maneuverability": "maneuverability", "fire control": "fire-control"}
"""For a part of a roll, the kind of modification that it puts to use."""
_USED_TOGETHER = {"maneuverability": ("maneuverability", "move", "space"), "fire-control": OF_WEAPONS}


def atlas_word(topic: str, key: str) -> dict[str, list[str]]:
    """Return an event's value for one of the atlas's words, which is put into the reader's language when shown."""
    return {"atlas": [topic, key]}


@frozen
class Upgrade(Plan):
    """The plan of one step of modification. A yard needs no roll."""

    owner: str
    """The id of the craft, or of the character whose gear it is."""
    step: shipyard.Modification
    weapon: str | None
    charge: Charge
    roll: Task | None

    @property
    def payer(self) -> str:
        return self.charge.payer

    def data(self) -> dict[str, Any]:
        return self.charge.data() | (self.roll.data() if self.roll else {})

    def explain(self) -> list[str]:
        return [*(self.roll.explain() if self.roll else ()), *self.charge.explain()]


def _record_key(system: str, weapon: str | None) -> str:
    return f"{system}:{weapon}" if weapon else system


def upgradable(craft: Figure) -> Iterator[tuple[str, Weapon | None]]:
    """Yield each system that a craft has and the book lets one improve, with its weapon if it is a weapon's."""
    sheet = craft.sheet
    has = {"hyperdrive": sheet.hyperdrive, "space": sheet.space, "move": sheet.move, "shields": sheet.shields}
    for system in words_of("modification"):
        if system in OF_WEAPONS:
            yield from ((system, weapon) for weapon in sheet.weapons)
        elif has.get(system, True):
            yield system, None


def plan_roll(
    battle: Battle, operator: Operator, skill: str, step: shipyard.Modification, last_roll: int | None
) -> tuple[Task, list[str]]:
    """Return a character's roll to modify something, and what is against making it now."""
    days_since = None if last_roll is None else (battle.campaign.galaxy.now - last_roll) // SECONDS_A_DAY
    faults = []
    if days := shipyard.days_until_next_try(battle.galaxy_tables, days_since):
        faults.append(_("There is one roll to modify a month (p59). Days to wait: {days}.").format(days=days))
    if why := why_helpless(battle, operator.figure):
        faults.append(_("{name} is out of the fight: {why}.").format(name=operator.figure.name, why=why))
    check = against(operator, skill_check(battle, operator, skill, 1), rated(battle, step.difficulty))
    return task(battle, operator, ActionCost(0, 1, 1, ()), check), faults


def step_note(number: int, step: shipyard.Modification, price: int, bill: shipyard.Bill) -> str:
    """Return the working of a step's bill."""
    note = _("Step {step}: parts are {percent}% of {price}, and labor is {labor} (pp59-61).")
    return note.format(step=number, percent=step.percent, price=figures_text(price), labor=figures_text(bill.labor))


def plan_upgrade(
    battle: Battle, craft: Figure, system: str, weapon: Weapon | None, by: Figure | None, payer: str, cost: int | None
) -> Upgrade:
    """Return the next step for a system: by a character, who may try once a month, or else by the port's yard."""
    if (system, weapon) not in upgradable(craft):
        message = _("{name} has nothing of that kind to improve: {system}.")
        raise Refusal(Kind.ILLEGAL, message.format(name=craft.name, system=shown("modification", system)))
    tables, vessel, name = battle.galaxy_tables, vessel_of(battle, craft), weapon.name if weapon else None
    steps = vessel.modifications.get(_record_key(system, name), 0)
    step = shipyard.next_modification(tables, system, steps, craft.sheet.hyperdrive or 0)
    price = tables["unlisted_ship"]["weapon_price"] if weapon else vessel.price
    bill = shipyard.modification_bill(tables, step, price, None if by else vessels.port_of_call(battle, craft))
    minutes = bill.minutes or tables["labor"]["modification_days"] * MINUTES_A_DAY
    note = step_note(steps + 1, step, price, bill)
    roll: Task | None = None
    faults: list[str] = []
    if by:
        skill = repairs.repair_skill(battle, craft, repairs.Job({}, 0, lambda harm: harm, weapon))
        roll, faults = plan_roll(battle, Operator(by, LEAD, craft), skill, step, vessel.last_modified)
    amount = bill.total if cost is None else cost
    charge = plan_charge(battle, payer, amount, [note, duration_note(minutes)], faults, minutes)
    objections = (*charge.objections, *(roll.objections if roll else ()))
    return Upgrade(craft.id, step, name, charge, roll, objections=objections)


def improved(battle: Battle, sheet: Sheet, plan: Upgrade, steps: int) -> Sheet:
    """Return a sheet one step better. `steps` is how many came before."""
    system, rows = plan.step.system, battle.galaxy_tables["modification"]
    before = rows.get(system, rows["pips"])[steps - 1]["gain"] if steps and system != "hyperdrive" else 0
    more = int(plan.step.gain - before)
    if system == "hyperdrive":
        return evolve(sheet, hyperdrive=plan.step.gain)
    if system == "armor" and sheet.armor and not sheet.is_craft:
        physical, energy = (code + _PIP * more if code else code for code in (sheet.armor.physical, sheet.armor.energy))
        return evolve(sheet, armor=evolve(sheet.armor, physical=physical, energy=energy))
    if plan.weapon is None:
        field = "hull" if system == "armor" else system
        gain = more if system in ("move", "space") else _PIP * more
        return evolve(sheet, **{field: getattr(sheet, field) + gain})
    weapon = sheet.weapon(plan.weapon)
    if system == "range":
        better = evolve(
            weapon, ranges=weapon.ranges and _farther(weapon.ranges, (100 + before + more) / (100 + before))
        )
    else:
        field = system.replace("-", "_")
        better = evolve(weapon, **{field: getattr(weapon, field) + _PIP * more})
    return evolve(sheet, weapons=tuple(better if each is weapon else each for each in sheet.weapons))


def _farther(ranges: Ranges, factor: float) -> Ranges:
    return Ranges(ranges.least, tuple(round(limit * factor, 2) for limit in ranges.limits))


def upgrade(tx: D6Transaction, plan: Upgrade) -> None:
    """Pay for the parts, make any roll, and improve the system if it succeeds."""
    id, key = plan.owner, _record_key(plan.step.system, plan.weapon)
    vessels.settle(tx, plan.charge, N_("modification"), tx[id].name, craft=tx[id])
    if plan.roll:
        change_vessel(tx, id, last_modified=tx.state.campaign.galaxy.now)
    if plan.roll is None or attempt(tx, plan.roll, N_("modification")).success:
        made = vessel_of(tx.state, tx[id]).modifications
        steps = made.get(key, 0)
        tx.change(id, sheet=improved(tx.state, tx[id].sheet, plan, steps))
        change_vessel(tx, id, modifications=made | {key: steps + 1})
        system = atlas_word("modification", plan.step.system)
        tx.tell_sides([tx[id].side], "upgraded", who=tx[id], system=system, weapon=plan.weapon, step=steps + 1)
    spend_time(tx, id, N_("modification"), plan.charge.minutes)


def check_for_mishap(tx: D6Transaction, craft: Figure, pool: Pool) -> None:
    """Roll on p60's table after a wild 1 in a roll that used a modified system, and tell the GM, who applies it."""
    made = vessel_of(tx.state, craft).modifications
    kinds = [_ROLLED_WITH[label] for part in pool.parts if (label := part.label.partition(":")[0]) in _ROLLED_WITH]
    systems = {system for kind in kinds for system in _USED_TOGETHER.get(kind, (kind,))}
    used = [(steps, system) for key, steps in made.items() if (system := key.partition(":")[0]) in systems]
    if not used:
        return
    steps, system = max(used)
    roll_mishap(tx, craft, "weapon" if system in OF_WEAPONS else "vehicle", system, steps)


def roll_mishap(tx: D6Transaction, owner: Figure, kind: str, system: str, steps: int) -> None:
    """Roll on p60's table for a `weapon`, a `vehicle` or an `other`, and tell the GM."""
    tables = tx.state.galaxy_tables
    rows = tables["modification"].get(system, tables["modification"]["pips"])
    reached = [row for row in rows if system == "hyperdrive" and row["gain"] == owner.sheet.hyperdrive]
    modifier = (reached[0] if reached else rows[min(steps, len(rows)) - 1])["mishap"]
    die = tx.referee.pick("modification", 6) + 1
    result = shipyard.modification_mishap(tables, kind, die, modifier)
    words = {"system": atlas_word("modification", system), "result": atlas_word("mishap", result)}
    tx.tell_sides((), "upgrade-mishap", who=owner, total=die + modifier, **words)


def _replaced_tons(battle: Battle, craft: Figure, part: dict[str, Any]) -> float:
    """Return the weight of the drive or shields that a part replaces: that of the nearest listed one (p450)."""
    own = {"hyperdrive": craft.sheet.hyperdrive, "space": craft.sheet.space, "shields": craft.sheet.shields.dice}
    for key, value in own.items():
        if key in part and value:
            alike = [row for row in battle.galaxy_tables["part"].values() if key in row]
            return float(min(alike, key=lambda row: abs(row[key] - value))["tons"])
    return 0.0


def plan_part(battle: Battle, craft: Figure, name: str, count: int, payer: str, cost: int | None) -> Charge:
    """Return a yard's bill for parts, with an objection if they do not fit in the hold."""
    tables = battle.galaxy_tables
    part, bill = tables["part"][name], shipyard.part_bill(tables, name, count, vessels.port_of_call(battle, craft))
    if count > 1 and part.keys() & {"hyperdrive", "space", "shields"}:
        raise Refusal(Kind.ILLEGAL, _("A ship takes only one of those."))
    room = vessels.free_tons(vessel_of(battle, craft)) + _replaced_tons(battle, craft, part)
    note = _("Parts {parts}, labor {labor}, permit {permit}. It weighs {tons} t (pp450-454).")
    figures = {"parts": bill.parts, "labor": bill.labor, "permit": bill.permit, "tons": part["tons"] * count}
    notes = [note.format(**{key: figures_text(value) for key, value in figures.items()}), duration_note(bill.minutes)]
    notes.append(_("It is illegal.") if part.get("illegal") else "")
    fault = shipyard.room_fault(part["tons"] * count, room)
    return plan_charge(battle, payer, bill.total if cost is None else cost, notes, [fault], bill.minutes)


def _with_part(battle: Battle, sheet: Sheet, name: str, count: int) -> Sheet:
    part = battle.galaxy_tables["part"][name]
    if "damage" in part:
        kinds = {"ion": Arms.ION, "tractor": Arms.TRACTOR, "launcher": Arms.MISSILE}
        kind = next((kind for word, kind in kinds.items() if word in name.split("-")), Arms.ENERGY)
        title, taken = name.replace("-", " "), {each.name for each in sheet.weapons}
        title = next(each for n in range(1, len(taken) + 2) if (each := f"{title} {n}".removesuffix(" 1")) not in taken)
        ranges = Ranges(1, tuple(battle.galaxy_tables["unlisted_ship"]["weapon_ranges"]))
        control = DIE * part["fire_control"]
        weapon = Weapon(title, DIE * part["damage"], ranges, kind, fire_control=control, count=count)
        return evolve(sheet, weapons=(*sheet.weapons, evolve(weapon, ammo=part.get("ammo"))))
    changes = {key: part[key] for key in ("hyperdrive", "space") if key in part}
    changes |= {"shields": DIE * part["shields"]} if "shields" in part else {}
    return evolve(sheet, **changes, nav_computer=sheet.nav_computer or name == "nav-computer")


def install(tx: D6Transaction, id: str, name: str, count: int, plan: Charge) -> None:
    """Fit parts. A new drive or shield generator has none of the old one's modifications."""
    part, vessel = tx.state.galaxy_tables["part"][name], vessel_of(tx.state, tx[id])
    kinds = part.keys() & {"hyperdrive", "space", "shields"}
    kept = {key: n for key, n in vessel.parts.items() if not kinds & tx.state.galaxy_tables["part"][key].keys()}
    change_vessel(
        tx,
        id,
        hold=max(0.0, round(vessel.hold + _replaced_tons(tx.state, tx[id], part) - part["tons"] * count, 6)),
        berths=vessel.berths + part.get("passengers", 0) * count,
        parts=kept | {name: kept.get(name, 0) + count},
        modifications={key: steps for key, steps in vessel.modifications.items() if key not in kinds},
    )
    tx.change(id, sheet=_with_part(tx.state, tx[id].sheet, name, count))
    tx.tell_sides([tx[id].side], "installed", who=tx[id], part=atlas_word("part", name), count=count)
    vessels.settle(tx, plan, N_("ship's parts"), tx[id].name, craft=tx[id])
    spend_time(tx, id, N_("installation"), plan.minutes)
