"""Astrogation and its mishaps (§21, D26), jumps in an atmosphere (D27), and hyperspace ramming (D28)."""

from collections.abc import Iterator
from typing import NamedTuple

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.grid import Square
from sw_console.engine.house_rules import threshold_lookup
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.damage.craft_damage import destroy
from sw_console.games.d6.rules.damage.damage import hurt_craft
from sw_console.games.d6.rules.dice.abilities import against, rated, skill_check
from sw_console.games.d6.rules.dice.pool import Part
from sw_console.games.d6.rules.dice.rolls import look_up
from sw_console.games.d6.rules.map.geometry import box, gap, spot
from sw_console.games.d6.rules.rounds.actions import Task, action_cost, attempt, out_of_fight, spend, task
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import DIE, Rating, format_number
from sw_console.games.d6.state.enums import (
    ERAS,
    Condition,
    Drive,
    EffectKind,
    Fate,
    Scale,
    Setting,
    Speed,
    translate_term,
)
from sw_console.games.d6.state.galaxy import Hop, Voyage
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

ASTROGATION = N_("astrogation")
DROP_OUT = ("cut-out", "mass-shadow", "collision", "shadow-collision")


class Trip(NamedTuple):
    """What the GM says of a route: its base difficulty, its obstacles and its duration."""

    base: Rating | None = None
    hours: int = 0
    """Saved, or if it is negative, added."""
    obstacles: int = 0
    standard: int | None = None
    """The route's duration in hours, for a ×1 hyperdrive."""
    to_atmosphere: bool = False
    overdue: int = 0
    """What a skipped overhaul adds to the difficulty."""


class Mishap(NamedTuple):
    """A result of a mishap table, with its hours or days if it has any."""

    kind: str
    amount: int | None


class Jumped(NamedTuple):
    """A jump that was made."""

    multiplier: float
    mishap: Mishap | None


def in_era(battle: Battle, what: str) -> bool:
    """Return whether the campaign's era is late enough for something in the table `era`."""
    return ERAS.index(battle.options["era"]) >= ERAS.index(battle.tables["era"][what])


def multiplier(craft: Figure) -> float | None:
    """Return the multiplier of the hyperdrive that works, main or backup, or None if neither does."""
    drive = craft.harm.hyperdrive
    if drive is Drive.OUT:
        return None
    return craft.sheet.backup if drive is Drive.BACKUP else craft.sheet.hyperdrive


def drive_faults(craft: Figure) -> Iterator[str]:
    """Yield why a craft cannot jump."""
    if not craft.is_craft:
        raise Refusal(Kind.ILLEGAL, _("{name} is not a craft, nor aboard one.").format(name=craft.name))
    if multiplier(craft) is None:
        yield _("{name} has no hyperdrive that works (§21).").format(name=craft.name)
    elif craft.harm.controls_dead:
        yield _("{name}'s controls are dead (§16).").format(name=craft.name)


def _has_left(craft: Figure) -> bool:
    """Return whether a ship has left the map in one piece, so that its crew can prepare another jump."""
    return craft.fate in (Fate.ESCAPED, Fate.JUMPED) and not craft.is_down


def plotting_rounds(battle: Battle, craft: Figure, route: str) -> int:
    """Return the rounds that a route's calculation takes. A light hit on the hyperdrive doubles them (§15)."""
    return battle.tables.rounds(battle.tables["calculation"][route]) * (2 if craft.harm.hyperdrive is Drive.SLOW else 1)


def plan_plot(battle: Battle, figure: Figure, route: str) -> Task:
    """Return the action of starting to calculate a jump."""
    operator = crew.operator_at(battle, figure, crew.NAVIGATING)
    rounds = plotting_rounds(battle, operator.craft, route)
    note = _("The calculation takes {rounds} rounds. A jump before then doubles the base difficulty.").format(
        rounds=rounds
    )
    return task(
        battle,
        operator,
        action_cost(battle, operator, anywhere=_has_left(operator.craft)),
        None,
        *drive_faults(operator.craft),
        notes=(note,),
    )


def plot(tx: D6Transaction, plan: Task, route: str) -> None:
    """Start calculating a jump, in place of any earlier course. Only the craft's side is told."""
    craft = plan.operator.craft
    rounds = plotting_rounds(tx.state, craft, route)
    spend(tx, plan.operator, plan.action_cost)
    tx.remove_effects(craft.id, EffectKind.PLOTTING, EffectKind.PLOTTED)
    tx.add_effect(craft.id, EffectKind.PLOTTING, rounds)
    tx.tell_sides([craft.side], "plotting", who=craft, rounds=rounds)
    tx.referee.report(rounds=rounds)


def jump_modifiers(battle: Battle, craft: Figure, hasty: bool) -> list[Part]:
    """Return what the state of a craft adds to the difficulty of a jump."""
    table, drive = battle.tables["astrogation"], craft.harm.hyperdrive
    damaged = drive is Drive.UNSTEADY or (drive is Drive.SLOW and hasty)
    return [
        Part(N_("no nav computer"), points=table["no_computer"] * (not craft.sheet.nav_computer)),
        Part(N_("damage"), points=table.get(craft.harm.condition, 0)),
        Part(N_("hyperdrive damage"), points=table["damaged_drive"] * damaged),
        Part(EffectKind.IONIZED, points=table["ionization"] * craft.count(EffectKind.IONIZED)),
        Part(N_("tractor beam"), points=craft.held.total if craft.held else 0),
    ]


def _atmosphere_faults(battle: Battle, craft: Figure, leaving: bool, entering: bool) -> Iterator[str]:
    options = battle.options
    if not (leaving or entering):
        return
    if options["atmosphere_jumps"] == "off":
        yield _('A jump cannot start or end in an atmosphere (D27). "option atmosphere_jumps on" allows it.')
        return
    if options["jump_scale"] == "on" and craft.sheet.scale is not Scale.STARFIGHTER:
        yield _('Only starfighter scale can jump in an atmosphere (D27). "option jump_scale off" lifts that.')
    early = (leaving and not in_era(battle, "leaving_atmosphere")) or (
        entering and not in_era(battle, "entering_atmosphere")
    )
    if options["jump_era"] == "on" and early:
        yield _('No nav computer of this era can make that jump (D27). "option jump_era off" lifts that.')
    if options["jump_cutout"] == "on" and not craft.has(EffectKind.CUTOUT):
        yield _('The hyperdrive\'s cut-out must first be disabled, with "cutout" (D27, D28).')


def plan_jump(battle: Battle, figure: Figure, trip: Trip) -> Task:
    """Return the astrogation roll for a jump, with everything that makes it harder (§21)."""
    operator = crew.operator_at(battle, figure, crew.NAVIGATING)
    craft, table = operator.craft, battle.tables["astrogation"]
    spent = action_cost(battle, operator, anywhere=craft.fate is Fate.ESCAPED and not craft.is_down)
    hasty = not craft.has(EffectKind.PLOTTED)
    leaving = battle.board.setting is not Setting.SPACE and battle.board.mapped
    base = rated(battle, trip.base or table["base"])
    modifiers = jump_modifiers(battle, craft, hasty)
    if sensed := next((each.astrogation for each in operator.figure.force.holding if each.astrogation), None):
        base, hasty, modifiers = rated(battle, sensed), False, jump_modifiers(battle, craft, False)[1:]  # p161
    check = against(
        operator,
        skill_check(battle, operator, ASTROGATION, spent.total),
        base,
        Part(N_("one-round jump"), points=base.points * hasty),
        *modifiers,
        Part(N_("hours"), points=trip.hours),
        Part(N_("obstacles"), points=trip.obstacles),
        Part(N_("overhaul overdue"), points=trip.overdue),
        Part(N_("leaving an atmosphere"), points=table["leaving_atmosphere"] * leaving),
        Part(N_("entering an atmosphere"), points=table["entering_atmosphere"] * trip.to_atmosphere),
    )
    note = _("Missed by {margin} or more, there is no jump. Missed by less, it is a mishap.").format(
        margin=table["no_jump"]
    )
    faults = (*drive_faults(craft), *_atmosphere_faults(battle, craft, leaving, trip.to_atmosphere))
    return task(battle, operator, spent, check, *faults, notes=(note,))


def roll_mishap(tx: D6Transaction, id: str, table: str, missed: int) -> Mishap:
    """Roll on a table of mishaps, and apply any damage (p126)."""
    total = look_up(tx, id, DIE * 2)
    kind = threshold_lookup(tx.tables[table], total) or next(iter(tx.tables[table]))
    amount = None
    if kind == "radiation":
        amount = sum(look_up(tx, id, DIE) for _point in range(missed))
    elif kind == "mynocks":
        amount = look_up(tx, id, DIE)
    tx.tell_sides([tx[id].side], "mishap", who=tx[id], total=total, kind=kind, amount=amount)
    tx.referee.report(mishap=kind)
    if kind in DROP_OUT:  # it is off this map, but in real space (D25)
        tx.change(id, fate=Fate.ESCAPED)
    if kind in ("cut-out", "irradiated"):
        spare = tx[id].sheet.backup and tx[id].harm.hyperdrive not in (Drive.BACKUP, Drive.OUT)
        tx.change_harm(id, hyperdrive=Drive.BACKUP if spare else Drive.OUT)
    elif kind == "system":
        hurt_craft(tx, id, Condition.LIGHT)
    elif kind in ("collision", "shadow-collision"):
        hurt_craft(tx, id, Condition.HEAVY)
    elif kind == "destroyed":
        _annihilate(tx, id)
    return Mishap(kind, amount)


def _annihilate(tx: D6Transaction, id: str) -> None:
    """Destroy a figure and kill all aboard it, with no roll (D28)."""
    if tx[id].is_craft:
        destroy(tx, id)
    for figure in tx.state.crews.get(id, ()) if tx[id].is_craft else (tx[id],):
        if figure.harm.condition is not Condition.DEAD:
            tx.change_harm(figure.id, condition=Condition.DEAD)
            tx.change(figure.id, speed=Speed.STOPPED, effects=())
            tx.tell("wounded", who=figure, condition=Condition.DEAD)


def leave_map(tx: D6Transaction, craft: Figure) -> None:
    """Take a craft off the map into hyperspace. It keeps its speed for the next map (D26)."""
    tx.tell("left", who=craft, fate=Fate.JUMPED)
    tx.change(craft.id, fate=Fate.JUMPED, held=None, trail=())
    tx.remove_effects(craft.id, EffectKind.PLOTTING, EffectKind.PLOTTED, EffectKind.CUTOUT, EffectKind.RALLIED)


def jump(tx: D6Transaction, plan: Task, trip: Trip) -> Jumped | None:
    """Roll astrogation. A bad miss makes no jump and gives None, and a near miss jumps into a mishap (§21)."""
    craft = plan.operator.craft
    missed = -attempt(tx, plan, ASTROGATION).margin
    tx.referee.report(jumped=missed < tx.tables["astrogation"]["no_jump"])
    if missed >= tx.tables["astrogation"]["no_jump"]:
        tx.tell("no-jump", who=craft)
        return None
    leave_map(tx, craft)
    if trip.standard is not None:
        hours = max(1, trip.standard * (multiplier(craft) or 1) - trip.hours)
        tx.tell_sides([craft.side], "trip", who=craft, hours=format_number(hours))
        tx.referee.report(hours=format_number(hours))
    mishap = roll_mishap(tx, craft.id, "mishap", missed) if missed > 0 else None
    if trip.standard is not None and tx[craft.id].fate is Fate.JUMPED:
        late = (mishap.amount or 0) * (24 if mishap.kind == "mynocks" else 1) if mishap else 0
        tx.change(craft.id, voyage=Voyage((Hop(None, None, round((hours + late) * 60)),)))
    return Jumped(multiplier(craft) or 1, mishap)


def plan_cutout(battle: Battle, figure: Figure) -> Task:
    """Return the roll to disable the hyperdrive's safety cut-out (D28)."""
    operator = crew.operator_at(battle, figure, crew.ANY_STATION)
    spent = action_cost(battle, operator, anywhere=_has_left(operator.craft))
    check = skill_check(battle, operator, N_("computer programming/repair"), spent.total)
    check = against(operator, check, rated(battle, battle.tables["astrogation"]["cutout"]))
    return task(battle, operator, spent, check, *drive_faults(operator.craft))


def prepare_ramming(tx: D6Transaction, plan: Task, what: str, mark: EffectKind) -> None:
    """Roll for one step towards ramming, and give the craft its effect. Others need sensors to notice (D28)."""
    with tx.privately(plan.operator.figure.side):
        done = attempt(tx, plan, what).success
    if done and not tx[plan.operator.craft.id].has(mark):
        tx.add_effect(plan.operator.craft.id, mark, None)


def _ramming_faults(battle: Battle, craft: Figure) -> Iterator[str]:
    table, option = battle.tables["ramming"], battle.options["hyperspace_ramming"]
    if option == "off":
        yield _('Ramming in hyperspace is off (D28). "option hyperspace_ramming" takes by-era or always.')
    elif option == "by-era" and not in_era(battle, "ramming"):
        yield _("No nav computer of this era can ram in hyperspace (D28).")
    if craft.sheet.scale not in (Scale.CAPITAL, Scale.DEATH_STAR) or craft.sheet.length <= table["metres"]:
        yield _("Only a capital ship longer than {metres} m has the mass for it (D28).").format(metres=table["metres"])
    if craft.crew < table["crew_percent"]:
        yield _("It needs {percent}% of the crew at least, and {name} has {crew}% (D28).").format(
            percent=table["crew_percent"], name=craft.name, crew=craft.crew
        )


def plan_rally(battle: Battle, figure: Figure, motive: bool) -> Task:
    """Return the roll, of command or persuasion, that brings a crew to ram in hyperspace (D28)."""
    operator = crew.operator_at(battle, figure, crew.ANY_STATION)
    spent = action_cost(battle, operator)
    checks = [skill_check(battle, operator, skill, spent.total) for skill in (N_("command"), N_("persuasion"))]
    level = battle.tables["ramming"]["rally_with_motive" if motive else "rally"]
    check = against(operator, max(checks, key=lambda each: each.pool.code), rated(battle, level))
    return task(battle, operator, spent, check, *_ramming_faults(battle, operator.craft))


def in_area(battle: Battle, craft: Figure, centre: Square, radius: int) -> list[Figure]:
    """Return the other figures within a radius of a square, the nearest first."""
    away = {
        each.id: gap(spot(centre), box(battle.board, each))
        for each in battle.everyone
        if each.id != craft.id and battle.on_map(each) and not each.is_down and each.blur is None
    }
    return [battle.figures[id] for id in sorted(away, key=away.__getitem__) if away[id] <= radius]


def plan_hyperram(battle: Battle, figure: Figure, centre: Square, radius: int, area: int) -> Task:
    """Return the astrogation roll to ram in hyperspace. A margin of `area` destroys all in the radius (D28)."""
    operator = crew.operator_at(battle, figure, crew.NAVIGATING)
    craft, spent = operator.craft, action_cost(battle, operator)
    base = rated(battle, battle.tables["ramming"]["astrogation"])
    check = against(
        operator, skill_check(battle, operator, ASTROGATION, spent.total), base, *jump_modifiers(battle, craft, False)
    )
    steps = ((EffectKind.RALLIED, "rally"), (EffectKind.CUTOUT, "cutout"), (EffectKind.PLOTTED, "plot"))
    faults = [*_ramming_faults(battle, craft), *drive_faults(craft)]
    if missing := [word for mark, word in steps if not craft.has(mark)]:
        faults.append(
            _("Ramming needs rally, cutout and a finished plot first (D28). Still to do: {commands}.").format(
                commands=", ".join(missing)
            )
        )
    names = ", ".join(each.name for each in in_area(battle, craft, centre, radius)) or translate_term(N_("nobody"))
    note = _("{number} or more destroys all in the area: {names}.").format(number=check.difficulty + area, names=names)
    return task(battle, operator, spent, check, *faults, notes=(note,))


def hyperram(tx: D6Transaction, plan: Task, centre: Square, radius: int, area: int) -> None:
    """Resolve a ram in hyperspace. A margin below `area` shrinks the radius in proportion (D28)."""
    craft = plan.operator.craft
    margin = attempt(tx, plan, N_("hyperspace ramming")).margin
    if margin >= 0:
        reach = radius if margin >= area else radius * margin // area
        tx.reveal(craft.id)
        tx.tell("hyperrammed", who=craft, at=str(centre), radius=reach)
        for victim in (*in_area(tx.state, craft, centre, reach), craft):
            _annihilate(tx, victim.id)
    elif -margin >= tx.tables["astrogation"]["no_jump"]:
        tx.tell("no-jump", who=craft)
    else:
        leave_map(tx, craft)
        roll_mishap(tx, craft.id, "ramming_mishap", -margin)


def call_faults(battle: Battle, caller: Figure, called: Figure) -> Iterator[str]:
    """Yield why one figure cannot call another (D25). Those aboard one ship can always speak."""
    option = battle.options["hyperspace_calls"]
    allowed = option == "always" or (option == "by-era" and in_era(battle, "calls"))
    if caller.is_down or caller.has(EffectKind.UNCONSCIOUS):
        yield _("{name} is out of the fight: {why}.").format(name=caller.name, why=out_of_fight(battle, caller))
    if allowed or battle.carrier(caller).id == battle.carrier(called).id:
        return
    for figure in (caller, called):
        if battle.carrier(figure).fate is Fate.JUMPED:
            message = _('{name} is in hyperspace, where calls fail (D25). "option hyperspace_calls" can allow them.')
            yield message.format(name=figure.name)
