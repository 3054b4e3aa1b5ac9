"""Repairs, one roll for each system (§16, §23, §24)."""

from collections.abc import Callable
from typing import Any, NamedTuple

from attrs import evolve

from sw_console.core.errors import Kind, Refusal
from sw_console.core.words import N_, _, quoted, suggestion
from sw_console.games.d6.codes import DIE, NO_DICE, PIPS, Code
from sw_console.games.d6.rules import crew
from sw_console.games.d6.rules.abilities import against, rated, skill_check
from sw_console.games.d6.rules.actions import Task, attempt, outlay, task
from sw_console.games.d6.rules.fight import Fight, term
from sw_console.games.d6.rules.melee import within_reach
from sw_console.games.d6.rules.targets import enemies
from sw_console.games.d6.rules.weapons import weapon_word
from sw_console.games.d6.state import Battle, Figure, Harm
from sw_console.games.d6.terms import Attribute, Condition, Drive, Stage

RESERVE, DRIVE, ARMOR = N_("reserve"), N_("drive"), N_("armor")


class Job(NamedTuple):
    row: dict[str, Any]
    minutes: int
    mended: Callable[[Harm], Harm]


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


def jobs(battle: Battle, craft: Figure) -> dict[str, Job]:
    """What needs mending, by its word in the command."""
    table, harm = battle.tables["repair"], craft.harm
    minutes, found = table["minutes"], {}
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
        heavy = battle.tables.dice("armor_loss", Condition.INCAPACITATED)
        whole = max(craft.sheet.armor.physical, craft.sheet.armor.energy) if craft.sheet.armor else NO_DICE
        row = table["light" if harm.armor < heavy else "heavy" if harm.armor < whole + heavy else "severe"]
        found[ARMOR] = Job(row, minutes, lambda harm: evolve(harm, armor=NO_DICE))
    for weapon in craft.sheet.weapons:
        if weapon.name in harm.offline:
            level = (
                "light"
                if weapon.name not in harm.badly
                else "severe"
                if harm.condition is Condition.SEVERE
                else "heavy"
            )
            found[weapon_word(weapon)] = Job(table[level], minutes, _rearmed(weapon.name))
    if craft.is_craft and not found and harm.condition in (Condition.LIGHT, Condition.HEAVY, Condition.SEVERE):
        found[N_("hull")] = Job(table[harm.condition], minutes, lambda harm: evolve(harm, condition=Condition.UNHARMED))
    return found


def job_for(battle: Battle, craft: Figure, system: str | None) -> tuple[str, Job]:
    found = jobs(battle, craft)
    if not found:
        raise Refusal(Kind.ILLEGAL, _("{name} has nothing that can be repaired.").format(name=craft.name))
    word = "-".join((system or "").lower().split())
    name = word if word in found else next((name for name in found if f"-{word}" in f"-{name}"), None)
    if name is None:
        complaint = _("{name} has no damaged {system}.").format(name=craft.name, system=quoted(system))
        raise Refusal(Kind.UNKNOWN, f"{complaint} {suggestion(system or '', found)}")
    return name, found[name]


def plan_repair(battle: Battle, figure: Figure, craft: Figure, system: str | None) -> Task:
    name, job = job_for(battle, craft, system)
    hand = crew.hand(battle, figure, crew.SHIELDING if name == RESERVE else crew.ANY_STATION)
    spent = outlay(battle, hand)
    skill = battle.tables["repair_skill"].get(craft.sheet.piloting or ARMOR, Attribute.TECHNICAL)
    check = skill_check(battle, hand, crew.shield_skill(craft) if name == RESERVE else skill, spent.total)
    faults = []
    if job.minutes and battle.phase is not Stage.FREE and any(enemies(battle, craft)):
        faults.append(
            _("That repair takes {minutes} minutes, which is too long for a fight (§23).").format(minutes=job.minutes)
        )
    if craft.harm.condition is Condition.DESTROYED:
        faults.append(_("{name} has nothing that can be repaired.").format(name=craft.name))
    elif not within_reach(battle, figure, craft):
        faults.append(_("{target} is not beside {name} (D4).").format(target=craft.name, name=figure.name))
    return task(battle, hand, spent, against(hand, check, rated(battle, job.row["roll"])), *faults)


def repair(fight: Fight, plan: Task, id: str, system: str | None) -> None:
    craft = fight[id]
    name, job = job_for(fight.battle, craft, system)
    if attempt(fight, plan, N_("repair")).success:
        fight.change(id, harm=job.mended(craft.harm))
        if name == DRIVE:  # §17: they went with the power
            fight.change(id, particle_shields=True)
        if name == RESERVE:
            fight.amend(id, reserve_shields=craft.sheet.reserve_shields - DIE)
        name = next((each.name for each in craft.sheet.weapons if weapon_word(each) == name), name)
        fight.tell("repaired", who=craft, system=term(name), minutes=job.minutes or None, cost=job.row["cost"] or None)
