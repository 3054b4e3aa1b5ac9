"""Repairs, one roll for each system (§16, §23, §24)."""

from collections.abc import Callable
from typing import Any, NamedTuple

from attrs import evolve

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.names import name_key
from sw_console.games.d6.rules.combat.targets import enemies
from sw_console.games.d6.rules.combat.weapons import weapon_scale, weapon_word
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.damage import droids
from sw_console.games.d6.rules.damage.first_aid import beside_faults
from sw_console.games.d6.rules.dice.abilities import against, rated, skill_check
from sw_console.games.d6.rules.dice.pace import USUAL_PACE, Pace
from sw_console.games.d6.rules.dice.specializations import craft_names
from sw_console.games.d6.rules.galaxy.clock import spend_time
from sw_console.games.d6.rules.rounds.actions import Task, action_cost, attempt, task
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Figure, Harm
from sw_console.games.d6.state.codes import DIE, NO_DICE, PIPS, Code
from sw_console.games.d6.state.enums import Arms, Attribute, Condition, Drive, Stage
from sw_console.games.d6.state.sheet import Weapon
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted, suggestion
from sw_console.i18n.translate import N_

RESERVE, DRIVE, ARMOR = N_("reserve"), N_("drive"), N_("armor")
_BLASTERS = (Arms.ENERGY, Arms.STUN, Arms.ION)


class Job(NamedTuple):
    """One repair: its row of the table, its usual time, and what it makes of the `Harm`."""

    row: dict[str, Any]
    minutes: int
    mended: Callable[[Harm], Harm]
    weapon: Weapon | None = None
    """The weapon that it mends. Its cost is then a share of the weapon's price, and not of the craft's."""


def _row(rows: list[dict[str, Any]], lost: int) -> dict[str, Any]:
    return rows[min(lost, len(rows)) - 1]


def _dice(lost: Code) -> int:
    return -(-lost.pips // PIPS)


def _rearmed(name: str) -> Callable[[Harm], Harm]:
    return lambda harm: evolve(
        harm,
        offline={key: guns for key, guns in harm.offline.items() if key != name},
        badly=tuple(each for each in harm.badly if each != name),
    )


def _armor_damage(battle: Battle, figure: Figure) -> str:
    """Return how badly a character's armor is damaged, as a row of the table of repairs (§23)."""
    armor, lost = figure.sheet.armor, figure.harm.armor
    heavy = battle.tables.dice("armor_loss", Condition.INCAPACITATED)
    if lost < heavy:
        return "light"
    whole = max(armor.physical, armor.energy) if armor else NO_DICE
    return "heavy" if lost < whole + heavy else "severe"


def jobs(battle: Battle, craft: Figure) -> dict[str, Job]:
    """Return the repairs that a craft, a droid or a character's armor needs, by their words in the command."""
    table, harm = battle.tables["repair"], craft.harm
    minutes, found = table["minutes"], {}
    if body := droids.repair_row(battle, craft):
        found[droids.BODY] = Job(body, minutes, droids.mended)
    if harm.controls_dead:
        found[N_("controls")] = Job(table["controls"], 0, lambda harm: evolve(harm, controls_dead=False))
    if harm.shields and craft.sheet.reserve_shields.dice:
        row = {"roll": battle.tables["shields"]["reserve"], "cost": 0}
        found[RESERVE] = Job(row, 0, lambda harm: evolve(harm, shields=max(NO_DICE, harm.shields - DIE)))
    if harm.shields:
        found[N_("shields")] = Job(
            _row(table["shields"], _dice(harm.shields)), minutes, lambda harm: evolve(harm, shields=NO_DICE)
        )
    if harm.maneuverability:
        row = _row(table["maneuverability"], _dice(harm.maneuverability))
        found[N_("maneuverability")] = Job(row, minutes, lambda harm: evolve(harm, maneuverability=NO_DICE))
    if harm.moves:
        found[N_("moves")] = Job(_row(table["moves"], harm.moves), minutes, lambda harm: evolve(harm, moves=0))
    if harm.adrift:
        found[DRIVE] = Job(table["drive"], minutes, lambda harm: evolve(harm, adrift=False))
    if harm.hyperdrive is not Drive.SOUND:
        mend = Job(table["hyperdrive"], table["hyperdrive_minutes"], lambda harm: evolve(harm, hyperdrive=Drive.SOUND))
        found[N_("hyperdrive")] = mend
    if harm.armor and harm.condition is not Condition.DEAD:  # §10: it is destroyed with its wearer
        row = table[_armor_damage(battle, craft)]
        found[ARMOR] = Job(row, minutes, lambda harm: evolve(harm, armor=NO_DICE))
    for weapon in craft.sheet.weapons:
        if weapon.name in harm.offline:
            level = "light"
            if weapon.name in harm.badly:
                level = "severe" if harm.condition is Condition.SEVERE else "heavy"
            found[weapon_word(weapon)] = Job(table[level], minutes, _rearmed(weapon.name), weapon)
    if craft.is_craft and not found and harm.condition in (Condition.LIGHT, Condition.HEAVY, Condition.SEVERE):
        found[N_("hull")] = Job(table[harm.condition], minutes, lambda harm: evolve(harm, condition=Condition.UNHARMED))
    return found


def job_for(battle: Battle, craft: Figure, system: str | None) -> tuple[str, Job]:
    """Return the repair that a word names, or the first, with its name. Raise Refusal if there is none."""
    found = jobs(battle, craft)
    if not found:
        raise Refusal(Kind.ILLEGAL, _("{name} has nothing that can be repaired.").format(name=craft.name))
    word = name_key(system or "")
    fitting = [name for name in found if f"-{word}" in f"-{name_key(name)}"]
    name = min(fitting, key=lambda name: name_key(name) != word, default=None)
    if name is None:
        complaint = _("{name} has no damaged {system}.").format(name=craft.name, system=quoted(system))
        raise Refusal(Kind.UNKNOWN, f"{complaint} {suggestion(system or '', found)}")
    return name, found[name]


def repair_skill(battle: Battle, craft: Figure, job: Job) -> str:
    """Return the skill for a job: a weapon's goes by its scale, and any other by the craft's type."""
    if "skill" in job.row:
        return str(job.row["skill"])
    if job.weapon:
        table = battle.tables["weapon_repair_skill"]
        small = table["blaster" if job.weapon.kind in _BLASTERS else "other"]
        return str(table.get(weapon_scale(craft, job.weapon), small))
    return str(battle.tables["repair_skill"].get(craft.sheet.piloting_skill or ARMOR, Attribute.TECHNICAL))


def attempt_minutes(battle: Battle, craft: Figure, name: str, job: Job) -> int:
    """Return how long the next attempt at a job takes, which grows with each that has failed."""
    failures = craft.harm.failed_repairs.get(name, 0)
    if not (job.minutes and failures > 0):
        return job.minutes
    table = battle.tables["repair_retry"]
    times: list[int] = table.get(repair_skill(battle, craft, job), table["usual"])
    return max(job.minutes, times[min(failures, len(times)) - 1])


def plan_repair(battle: Battle, figure: Figure, craft: Figure, system: str | None, pace: Pace = USUAL_PACE) -> Task:
    """Return the roll for a figure to repair one system."""
    name, job = job_for(battle, craft, system)
    operator = crew.operator_at(battle, figure, crew.SHIELDING if name == RESERVE else crew.ANY_STATION)
    spent, minutes = action_cost(battle, operator, anywhere=True), attempt_minutes(battle, craft, name, job)
    skill = crew.shield_skill(craft) if name == RESERVE else repair_skill(battle, craft, job)
    subject = job.weapon.name if job.weapon else craft_names(craft)
    check = skill_check(battle, operator, skill, spent.total, subject=subject)
    check, minutes, faults = pace.applied(battle, check), pace.minutes(minutes), [*pace.faults(battle, skill)]
    if pace != USUAL_PACE and not minutes:
        faults.append(_("That repair is one action, so it can be neither prepared nor rushed (p84)."))
    fighting = battle.phase is not Stage.FREE and battle.on_map(battle.carrier(craft))
    if minutes and fighting and any(enemies(battle, craft)):
        faults.append(
            _("That repair takes {minutes} minutes, which is too long for a fight (§23).").format(minutes=minutes)
        )
    if craft.harm.condition is Condition.DESTROYED:
        faults.append(_("{name} has nothing that can be repaired.").format(name=craft.name))
    else:
        faults += beside_faults(battle, figure, craft)
    return task(battle, operator, spent, against(operator, check, rated(battle, job.row["roll"])), *faults)


def tell_repaired(tx: D6Transaction, craft: Figure, name: str, job: Job, minutes: int | None) -> None:
    """Log a finished job, with its time if that is given, and its cost."""
    kind, system = ("weapon-repaired", job.weapon.name) if job.weapon else ("repaired", name)
    tx.tell(kind, who=craft, system=term(system), minutes=minutes or None, cost=job.row["cost"] or None)
    if name == droids.BODY:
        droids.tell_bill(tx, craft, job.row["cost"])


def repair(tx: D6Transaction, plan: Task, id: str, system: str | None, pace: Pace = USUAL_PACE) -> bool:
    """Roll for a repair, mend the system, and return whether it worked. A failure makes the next try longer."""
    craft = tx[id]
    name, job = job_for(tx.state, craft, system)
    minutes, failures = pace.minutes(attempt_minutes(tx.state, craft, name, job)), craft.harm.failed_repairs
    spend_time(tx, plan.operator.id, N_("repair work"), minutes)
    if not attempt(tx, plan, N_("repair")).success:
        if minutes:
            tx.change_harm(id, failed_repairs=failures | {name: failures.get(name, 0) + 1})
            longer = attempt_minutes(tx.state, tx[id], name, job)
            tx.tell("repair-failed", who=plan.operator.figure, other=craft, minutes=minutes, next=longer)
        return False
    others = {key: count for key, count in failures.items() if key != name}
    tx.change(id, harm=evolve(job.mended(craft.harm), failed_repairs=others))
    if name == DRIVE:  # §17: they went with the power
        tx.change(id, particle_shields=True)
    if name == droids.BODY:
        droids.switch_on(tx, id)
    if name == RESERVE:
        tx.change_sheet(id, reserve_shields=craft.sheet.reserve_shields - DIE)
    tell_repaired(tx, craft, name, job, minutes)
    return True
