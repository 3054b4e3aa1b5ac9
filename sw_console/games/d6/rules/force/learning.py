"""Learning powers (pp152-154), and becoming Force-sensitive."""

from collections.abc import Iterator
from typing import Any

from attrs import frozen

from sw_console.engine.command import Objection, Plan
from sw_console.games.d6.compendium.powers import Power, Users
from sw_console.games.d6.rules.creation.build import Build
from sw_console.games.d6.rules.force import dark_side
from sw_console.games.d6.rules.force.boosts import is_fallen
from sw_console.games.d6.rules.force.known import known_powers, missing_prerequisites, powers_named, species_abilities
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import DIE, NO_DICE
from sw_console.games.d6.state.enums import translate_term
from sw_console.games.d6.state.force import ANY_SKILL, FORCE_SKILLS
from sw_console.games.d6.state.sheet import Sheet
from sw_console.games.d6.translation import _


@frozen(kw_only=True)
class Lesson(Plan):
    """The plan to learn a power: what it takes of those that are due, and what the rest costs."""

    power: Power
    due_used: int
    still_due: tuple[str, ...]
    cost: int
    warning: str = ""

    def data(self) -> dict[str, Any]:
        return {"power": self.power.key, "cost": self.cost, "due": len(self.still_due)}

    def price(self) -> str:
        """Return what it takes, in words."""
        parts = [_("{count} of the powers due").format(count=self.due_used)] if self.due_used else []
        return ", ".join([*parts, _("{cost} Character Points").format(cost=self.cost)] if self.cost else parts)

    def explain(self) -> list[str]:
        return [*filter(None, [self.warning]), f"{self.power.shown_name}: {self.price()}", self.power.shown_text]


def share_out(due: tuple[str, ...], power: Power) -> tuple[tuple[str, ...], int]:
    """Return the powers that are still due after this one, and how many of its skills they did not pay for.

    A power counts once for each of its skills, and a pip pays only for a power that uses its skill (pp153-154).
    """
    left, unpaid = list(due), 0
    for skill in power.rolls:
        if paid := next((each for each in (skill, *power.rolls, ANY_SKILL) if each in left), None):
            left.remove(paid)
        else:
            unpaid += 1
    return tuple(left), unpaid


def _pupil_faults(battle: Battle, sheet: Sheet, name: str, power: Power) -> Iterator[str]:
    """Yield why a character with this sheet cannot learn a power, whatever they pay."""
    names, known = {"name": name, "power": power.shown_name}, powers_named(battle, sheet.powers)
    if power.key in known:
        yield _("{name} knows {power} already.").format(**names)
    elif not power.rolls:
        yield _("{power} is not learnt: it comes unbidden.").format(**names)
    elif not sheet.force_sensitive:
        yield _('{name} is not Force-sensitive (p152). "awaken" changes that.').format(**names)
    for skill in power.rolls:
        if not sheet.skills.get(skill):
            yield _("{power} needs {skill}, which {name} lacks.").format(skill=translate_term(skill), **names)
    if missing := missing_prerequisites(battle, power, known):
        others = ", ".join(each.shown_name for each in missing)
        yield _("{power} requires {others}, which {name} has not learnt (p155).").format(others=others, **names)


def _teacher_faults(battle: Battle, teacher: Figure, pupil: Figure, power: Power) -> Iterator[str]:
    least = battle.tables.dice("force_learning", "teacher_least")
    if power.key not in known_powers(battle, teacher):
        yield _("{name} does not know {power}, so cannot teach it (p152).").format(
            name=teacher.name, power=power.shown_name
        )
    for skill in power.rolls:
        own = teacher.sheet.skills.get(skill, NO_DICE)
        if own < least or own <= pupil.sheet.skills.get(skill, NO_DICE):
            message = _("To teach it, {name} needs {skill} at {dice} or more, and above the pupil's (p153).")
            yield message.format(name=teacher.name, skill=translate_term(skill), dice=least)


def plan_lesson(battle: Battle, figure: Figure, power: Power, teacher: Figure | None = None) -> Lesson:
    """Work out the learning of a power. With no `teacher`, it comes from somebody or something off stage."""
    sheet = figure.sheet
    still_due, unpaid = share_out(sheet.powers_due, power)
    cost = unpaid * battle.tables["force_learning"]["power_cost"]
    faults = list(_pupil_faults(battle, sheet, figure.name, power))
    if power.users is Users.NOT_FALLEN and is_fallen(battle, figure):
        faults.append(_("{power} is closed to those who have turned to the dark side.").format(power=power.shown_name))
    faults += _teacher_faults(battle, teacher, figure, power) if teacher else ()
    if cost > sheet.character_points:
        short = _("That costs {cost}, and {name}'s Character Points are {left}.")
        faults.append(short.format(cost=cost, name=figure.name, left=sheet.character_points))
    warning = _("Warning: teaching a pupil who has Dark Side Points gives {name} one (p152).")
    return Lesson(
        power=power,
        due_used=len(power.rolls) - unpaid,
        still_due=still_due,
        cost=cost,
        warning=warning.format(name=teacher.name) if teacher and sheet.dark_side_points else "",
        objections=tuple(map(Objection, faults)),
    )


def learn(tx: D6Transaction, id: str, lesson: Lesson, teacher: str | None = None) -> None:
    """Add a power to a sheet, and take its price. Teaching a pupil with Dark Side Points earns the teacher one."""
    sheet, key = tx[id].sheet, lesson.power.key
    left = max(0, sheet.character_points - lesson.cost)
    powers = sheet.powers if key in powers_named(tx.state, sheet.powers) else (*sheet.powers, key)
    tx.change_sheet(id, powers=powers, powers_due=lesson.still_due, character_points=left)
    values = {"power": term(lesson.power.name), "cost": lesson.cost or None, "left": left}
    tx.tell_sides([tx[id].side], "power-learnt", who=tx[id], teacher=teacher and tx[teacher].name, **values)
    _answer_for_pupil(tx, teacher, id)


def _answer_for_pupil(tx: D6Transaction, teacher: str | None, pupil: str) -> None:
    if teacher and tx[pupil].sheet.dark_side_points:
        dark_side.gain_points(tx, teacher, tx.tables["force_learning"]["dark_points_for_teaching_the_tainted"])


def earn_powers(tx: D6Transaction, id: str, skill: str, teacher: str | None) -> None:
    """Make a power due for a Force skill that has just been learnt or raised a pip (p153)."""
    due = (*tx[id].sheet.powers_due, *[skill] * tx.tables["force_learning"]["powers_a_pip"])
    tx.change_sheet(id, powers_due=due)
    tx.tell_sides([tx[id].side], "power-due", who=tx[id], skill=term(skill), id=id)
    _answer_for_pupil(tx, teacher, id)


def due_at_creation(build: Build) -> tuple[str, ...]:
    """Return the powers that a new character picks: the archetype's, one for a skill of their own, and one a pip."""
    given, each = build.archetype.force_skills, build.tables["force_learning"]["powers_a_pip"]
    due = [ANY_SKILL] * build.archetype.powers
    for skill in FORCE_SKILLS:
        if skill in build.draft.gains:
            pips = build.code(skill).pips - given.get(skill, DIE).pips + (skill not in given)
            due += [skill] * (max(0, pips) * each)
    return tuple(due)


def picked_at_creation(build: Build) -> tuple[dict[str, Power], tuple[str, ...]]:
    """Return by key the draft's powers that it can still have, and those that are due after them."""
    picked: dict[str, Power] = {}
    due = due_at_creation(build)
    for name in build.draft.powers:
        if isinstance(power := build.book.find(Power.kind, name), Power) and not pick_fault(build, picked, due, power):
            picked[power.key], due = power, share_out(due, power)[0]
    return picked, due


def pick_fault(build: Build, picked: dict[str, Power], due: tuple[str, ...], power: Power) -> str:
    """Return why a new character cannot add a power to those `picked`, or ""."""
    names = {"name": build.draft.shown_name, "power": power.shown_name}
    required = (build.book.find(Power.kind, each) for each in power.requires)
    if not power.rolls:
        return _("{power} is not learnt: it comes unbidden.").format(**names)
    if lacking := [skill for skill in power.rolls if skill not in build.draft.gains]:
        return _("{power} needs {skill}, which {name} lacks.").format(skill=translate_term(lacking[0]), **names)
    if others := ", ".join(each.shown_name for each in required if each and each.key not in picked):
        return _("{power} requires {others}, which {name} has not learnt (p155).").format(others=others, **names)
    if share_out(due, power)[1]:
        return _("{name} has too few powers left to pick. One counts once for each of its skills (p154).").format(
            **names
        )
    return ""


def awakening_faults(battle: Battle, figure: Figure) -> Iterator[str]:
    """Yield why a character cannot become Force-sensitive (p29)."""
    sheet, cost = figure.sheet, battle.tables["force_learning"]["sensitivity_cost"]
    if sheet.force_sensitive:
        yield _("{name} is Force-sensitive already.").format(name=figure.name)
    elif sheet.is_droid or any(each.force_sensitive is False for each in species_abilities(battle, figure)):
        yield _("This character cannot be Force-sensitive.")
    if cost > sheet.character_points:
        short = _("That costs {cost}, and {name}'s Character Points are {left}.")
        yield short.format(cost=cost, name=figure.name, left=sheet.character_points)


def awaken(tx: D6Transaction, id: str) -> None:
    """Make a character Force-sensitive, which costs Character Points and gives a Force Point."""
    sheet, table = tx[id].sheet, tx.tables["force_learning"]
    left, gained = max(0, sheet.character_points - table["sensitivity_cost"]), table["sensitivity_force_points"]
    tx.change_sheet(id, force_sensitive=True, character_points=left, force_points=sheet.force_points + gained)
    tx.tell_sides([tx[id].side], "awakened", who=tx[id], cost=table["sensitivity_cost"], left=left, force=gained)
