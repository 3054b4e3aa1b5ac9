"""Spending Character Points between adventures: costs, training time and limits (pp27-29, p152)."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any

from attrs import evolve, frozen

from sw_console.engine.command import Objection, Plan
from sw_console.engine.event import GM
from sw_console.games.d6.compendium.campaign import compendium_of
from sw_console.games.d6.compendium.species import Species
from sw_console.games.d6.rules.dice.abilities import attribute, attribute_of, own_code
from sw_console.games.d6.rules.dice.pool import Part, Pool
from sw_console.games.d6.rules.dice.rolls import roll_pool
from sw_console.games.d6.rules.galaxy.clock import MINUTES_A_DAY, spend_time
from sw_console.games.d6.rules.prerequisites import unmet_prerequisites
from sw_console.games.d6.rules.skill_names import is_force_skill, shown_skill, skill_entry
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import NO_PROGRESS, Battle, Figure
from sw_console.games.d6.state.codes import DIE, MOST_DICE, NO_DICE, Code, code
from sw_console.games.d6.state.enums import Attribute, Condition, translate_term
from sw_console.games.d6.translation import _, ngettext
from sw_console.i18n.translate import N_

MOVE = "move"
_PIP = Code(1)
_PERCENT = 100


class Subject(StrEnum):
    """What kind of thing is improved. Each is a key of the tables `learning` and `training`."""

    SKILL = "skill"
    SPECIALIZATION = "specialization"
    ADVANCED = "advanced"
    FORCE = "force"
    ATTRIBUTE = "attribute"
    MOVE = "move"


@frozen
class Improvement(Plan):
    """The plan to raise something by a pip, or Move by a metre."""

    skill: str
    subject: Subject
    old: Code | int
    new: Code | int
    cost: int
    """In Character Points, with any that shorten the training."""
    days: int
    ceiling: Code | None = None
    """For an attribute, the species' maximum, which is rolled against it."""
    rushed: int = 0

    def data(self) -> dict[str, Any]:
        return {"skill": self.skill, "code": str(self.new), "cost": self.cost, "days": self.days}

    def explain(self) -> list[str]:
        shown = _("Move on foot") if self.subject is Subject.MOVE else translate_term(self.skill)
        line = _("{skill} from {old} to {new}. Character Points: {cost}.")
        lines = [line.format(skill=shown, old=self.old, new=self.new, cost=self.cost), training_words(self.days)]
        if self.ceiling is not None:
            line = _("If {new} outrolls the species' maximum of {most}, it fails and half the points come back (p29).")
            lines.append(line.format(new=self.new, most=self.ceiling))
        return lines


def training_words(days: int) -> str:
    if not days:
        return _("No training is needed.")
    return ngettext("{count} day of training.", "{count} days of training.", days).format(count=days)


def species_entry(battle: Battle, name: str) -> Species | None:
    entry = compendium_of(battle).find(Species.kind, name) if name else None
    return entry if isinstance(entry, Species) else None


def subject_of(battle: Battle, name: str) -> Subject:
    """Return what kind of thing has this name on a sheet."""
    if name == MOVE or name in tuple(Attribute):
        return Subject.MOVE if name == MOVE else Subject.ATTRIBUTE
    if ":" in name:
        return Subject.SPECIALIZATION
    skill = skill_entry(compendium_of(battle), name)
    if name in battle.tables["advanced"] or (skill and skill.advanced):
        return Subject.ADVANCED
    return Subject.FORCE if is_force_skill(skill) else Subject.SKILL


def _governing(battle: Battle, name: str) -> Attribute | None:
    """Return the attribute that a skill or specialization starts from. An advanced or a Force skill has none."""
    if subject_of(battle, name.partition(":")[0]) is not Subject.SKILL:
        return None
    skill = skill_entry(compendium_of(battle), name)
    return attribute_of(battle, name) or (skill.attribute if skill else None)


def present_code(battle: Battle, figure: Figure, name: str) -> Code:
    """Return the code from which something rises. A specialization has its own, even if its skill has passed it."""
    if name in figure.sheet.skills:
        return figure.sheet.skills[name]
    if name in tuple(Attribute):
        return attribute(battle, figure, Attribute(name))
    if ":" in name:
        return present_code(battle, figure, name.partition(":")[0])
    governing = _governing(battle, name)
    return attribute(battle, figure, governing) if governing else NO_DICE


def was_used(battle: Battle, figure: Figure, name: str) -> bool:
    """Return whether the figure rolled a skill in this adventure or the last."""
    used = (figure.progress or NO_PROGRESS).used
    return name in used and used[name] >= battle.campaign.adventure - 1


def was_improved(battle: Battle, figure: Figure, name: str) -> bool:
    """Return whether something has had its one pip of this adventure. None is counted before the first."""
    return (figure.progress or NO_PROGRESS).improved.get(name) == battle.campaign.adventure


def _prerequisite_fault(battle: Battle, figure: Figure, name: str) -> str:
    """Return why an advanced skill cannot be begun, or "". The table comes first, since house rules change it."""
    book = compendium_of(battle)
    if row := battle.tables["advanced"].get(name):
        if own_code(battle, figure, row["needs"]).dice >= code(row["at"]):
            return ""
        message = _("To learn {skill}, {name} needs {other} at {dice} (§25).")
        return message.format(
            skill=translate_term(name), name=figure.name, other=translate_term(row["needs"]), dice=row["at"]
        )
    skill = skill_entry(book, name)
    unmet = unmet_prerequisites(book, skill, lambda each: present_code(battle, figure, each)) if skill else ""
    return _("{skill} needs {others} (p24).").format(skill=shown_skill(book, name), others=unmet) if unmet else ""


def _force_faults(battle: Battle, figure: Figure, *, is_new: bool, taught: bool) -> Iterator[str]:
    species = species_entry(battle, figure.sheet.species)
    if species and any(Subject.FORCE in each.barred for each in species.abilities):
        yield _("{species}: the Force cannot be learnt.").format(species=species.shown_name)
    elif is_new and not figure.sheet.force_sensitive:
        yield _("{name} is not Force-sensitive.").format(name=figure.name)
    if is_new and not taught:
        yield _("A new Force skill needs a teacher (p152).")


def _limit_faults(battle: Battle, figure: Figure, plan: Improvement, *, taught: bool) -> Iterator[str]:
    name = plan.skill
    if figure.harm.condition is Condition.DEAD:
        yield _("{name} is dead.").format(name=figure.name)
    if was_improved(battle, figure, name):
        yield _("{name} has improved that once in this adventure already (p27).").format(name=figure.name)
    if plan.subject is Subject.ADVANCED and not plan.old:
        yield _prerequisite_fault(battle, figure, name)
    elif plan.subject is Subject.FORCE:
        yield from _force_faults(battle, figure, is_new=not plan.old, taught=taught)
    elif plan.subject is Subject.SPECIALIZATION and not plan.old:
        book = compendium_of(battle)
        basic = shown_skill(book, name.partition(":")[0])
        yield _("{skill} needs {others} (p24).").format(skill=shown_skill(book, name), others=basic)
    elif plan.subject is Subject.MOVE:
        species = species_entry(battle, figure.sheet.species or "human")
        if species and species.move and figure.sheet.move >= species.move[1]:
            yield _("{species}: Move is {most} at most (p29).").format(species=species.shown_name, most=species.move[1])
    if isinstance(plan.new, Code) and plan.new.dice > MOST_DICE:
        yield _("A dice code can have {most} dice at most.").format(most=MOST_DICE)
    if plan.cost > (left := figure.sheet.character_points):
        short = _("That costs {cost}, and {name}'s Character Points are {left} (§25).")
        yield short.format(cost=plan.cost, name=figure.name, left=left)


def _teacher_fault(battle: Battle, pupil: Figure, teacher: Figure, plan: Improvement) -> str:
    """Return why somebody cannot teach this: they must have the code that the pupil will reach (p28)."""
    if isinstance(plan.new, Code):
        names = (plan.skill, plan.skill.partition(":")[0])
        able = max(present_code(battle, teacher, name) for name in names) >= plan.new
    else:
        able = teacher.sheet.move >= plan.new
    if able and teacher.id != pupil.id and not teacher.is_craft:
        return ""
    return _("{name} cannot teach that. A teacher needs {code} or more (p28).").format(name=teacher.name, code=plan.new)


def _untimed(battle: Battle, figure: Figure, name: str, *, taught: bool) -> Improvement:
    """Return the plan with its whole training time, and before any objection."""
    tables, subject = battle.tables, subject_of(battle, name)
    alone = 1 if taught else tables["training"]["alone"]
    if subject is Subject.MOVE:
        move = figure.sheet.move
        cost = -(-max(1, move) * tables["learning"][subject] // _PERCENT)
        return Improvement(name, subject, move, move + 1, cost, cost * tables["training"][subject] * alone)
    old = present_code(battle, figure, name)
    if subject is Subject.FORCE and not old:
        first = tables["first_force_skill"]
        return Improvement(name, subject, old, DIE, first["points"], first["days"])
    cost = -(-max(1, old.dice) * tables["learning"][subject] // _PERCENT) * (alone if subject is Subject.FORCE else 1)
    practised = subject in (Subject.SKILL, Subject.SPECIALIZATION) and was_used(battle, figure, name)
    days = 0 if practised else cost * tables["training"][subject] * alone
    new = DIE if subject is Subject.ADVANCED and not old else old + _PIP
    species = species_entry(battle, figure.sheet.species) if subject is Subject.ATTRIBUTE else None
    return Improvement(name, subject, old, new, cost, days, species.attributes[Attribute(name)][1] if species else None)


def plan_improvement(
    battle: Battle, figure: Figure, name: str, teacher: Figure | bool = False, rush: int = 0
) -> Improvement:
    """Work out a pip's cost and training. `teacher` may be True for one who is not in play.

    Each point of `rush` cuts a day. No more are spent than bring the training to its least.
    """
    plan = _untimed(battle, figure, name, taught=bool(teacher))
    rushed = max(0, min(rush, plan.days - battle.tables["training"][plan.subject]))
    plan = evolve(plan, cost=plan.cost + rushed, days=plan.days - rushed, rushed=rushed)
    faults = list(_limit_faults(battle, figure, plan, taught=bool(teacher)))
    if isinstance(teacher, Figure):
        faults.insert(0, _teacher_fault(battle, figure, teacher, plan))
    return evolve(plan, objections=tuple(Objection(each) for each in faults if each))


def _passes_ceiling(tx: D6Transaction, figure: Figure, plan: Improvement) -> bool:
    """Roll the new attribute and then the species' maximum, and return whether the attribute rises (p29)."""
    if plan.ceiling is None or not isinstance(plan.new, Code):
        return True
    roll = roll_pool(tx, figure.id, Pool.of(Part(plan.skill, plan.new)))
    limit = roll_pool(tx, GM, Pool.of(Part(N_("species' maximum"), plan.ceiling)))
    tx.tell_sides([figure.side], "attribute-tested", who=figure, roll=roll, limit=limit)
    return roll.total <= limit.total


def _raise(tx: D6Transaction, figure: Figure, plan: Improvement) -> None:
    sheet = figure.sheet
    if isinstance(plan.new, int):
        tx.change_sheet(figure.id, move=plan.new)
    elif plan.subject is Subject.ATTRIBUTE:  # the skills under it rise with it, except advanced ones
        risen = {name: dice + _PIP for name, dice in sheet.skills.items() if _governing(tx.state, name) == plan.skill}
        attributes = sheet.attributes | {Attribute(plan.skill): plan.new}
        tx.change_sheet(figure.id, attributes=attributes, skills=sheet.skills | risen)
    else:
        tx.change_sheet(figure.id, skills=sheet.skills | {plan.skill: plan.new})
    if adventure := tx.state.campaign.adventure:
        progress = tx[figure.id].progress or NO_PROGRESS
        tx.change(figure.id, progress=evolve(progress, improved=progress.improved | {plan.skill: adventure}))


def improve(tx: D6Transaction, id: str, plan: Improvement) -> None:
    """Spend the points and grant the pip at once. The days of training then pass on the clock."""
    figure = tx[id]
    rises = _passes_ceiling(tx, figure, plan)
    cost = plan.cost if rises else plan.cost - (plan.cost - plan.rushed) // 2
    left = max(0, figure.sheet.character_points - cost)
    values = {"who": figure, "cost": cost, "left": left, "days": plan.days or None}
    what = term(N_("Move on foot") if plan.subject is Subject.MOVE else plan.skill)
    if rises:
        _raise(tx, figure, plan)
        tx.tell_sides([figure.side], "improved", what=what, dice=str(plan.new), **values)
    else:
        tx.tell_sides([figure.side], "not-improved", what=what, dice=str(plan.old), **values)
    tx.change_sheet(id, character_points=left)
    spend_time(tx, id, N_("training"), plan.days * MINUTES_A_DAY)
    if plan.ceiling is not None:
        tx.referee.report(success=rises, code=str(plan.new if rises else plan.old), refund=plan.cost - cost)
