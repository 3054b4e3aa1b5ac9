"""Working a move out: whether it is allowed, what it costs, and how hard it is (D7-D18)."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from attrs import frozen

from sw_console.engine.command import Objection, Plan
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.craft.crew import Operator
from sw_console.games.d6.rules.dice.abilities import against, agility_check, gm_difficulty
from sw_console.games.d6.rules.dice.pool import Check, Part
from sw_console.games.d6.rules.dice.rolls import wild_one_drops
from sw_console.games.d6.rules.dice.wording import check_lines
from sw_console.games.d6.rules.movement.obstacles import (
    Obstruction,
    height_at,
    obstructions,
    passes_by,
    swept,
    worst_terrain,
)
from sw_console.games.d6.rules.movement.path import Course, Path, Point, format_path, not_here, shape_faults, trace
from sw_console.games.d6.rules.movement.speed import (
    Span,
    inertia,
    is_locked,
    levels_in_reach,
    move_cost,
    move_effort,
    pace,
    span,
    terrain_under,
    top_speed,
)
from sw_console.games.d6.rules.rounds.actions import (
    ActionCost,
    action_cost,
    no_dice,
    not_at_controls,
    out_of_turn,
    unable,
)
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import Rating, format_number
from sw_console.games.d6.state.enums import EffectKind, Effort, Setting, Speed, Stage, translate_term
from sw_console.games.d6.translation import _, ngettext
from sw_console.i18n.translate import N_

_NEED_SPEED: tuple[str, ...] = ("slip", "turn")
_NEED_A_SUIT = ("gentle", "steep", "loop", "spiral")


class Extras(NamedTuple):
    """What a move may have beside its path."""

    ram: str | None = None
    risk: str | None = None
    spiral: int = 0
    stunt: str | None = None


PLAIN = Extras()


@frozen
class Movement(Plan):
    """A planned move: its course, what it costs, the roll, and the rules that it breaks."""

    operator: Operator
    level: Speed
    course: Course
    cost: int
    terrain: Rating
    effort: Effort
    action_cost: ActionCost
    check: Check
    extras: Extras
    wingmen: tuple[Figure, ...]
    seen: tuple[Obstruction, ...]
    """What is known to be in the way. If the move is made all the same, only a collision stops it."""
    altitude: float
    drop: bool
    swept: Sequence[Point]
    """Where it can hit something: the squares entered, a last turn, or the sweep of a loop."""

    @property
    def crash(self) -> Figure | None:
        """Return the vehicle that the move is known to run into, unless that is the one to be rammed."""
        hit = next((each.figure for each in self.seen if each.is_collision), None)
        return None if hit and hit.id == self.extras.ram else hit

    def data(self) -> dict[str, Any]:
        rolled = self.effort is Effort.ROLL
        return {
            "to": self.course.end.at,
            "facing": self.course.end.facing,
            "cost": self.cost,
            "action": self.effort,
            "difficulty": self.check.difficulty if rolled else None,
            "pool": str(self.check.pool),
            "odds": self.odds,
            "speed": self.level,
            "path": format_path(self.course.path),
            "altitude": format_number(self.altitude),
        }

    @property
    def odds(self) -> float:
        return self.check.odds(self.drop) if self.effort is Effort.ROLL else 1.0

    def explain(self) -> list[str]:
        end = self.course.end
        squares = ngettext("{count} square", "{count} squares", self.cost).format(count=self.cost)
        line = _("{level} {path} to {square} facing {facing}: {squares}").format(
            level=translate_term(self.level),
            path=format_path(self.course.path),
            square=end.at,
            facing=translate_term(end.facing),
            squares=squares,
        )
        lines = [line + (", " + _("at {height} m").format(height=format_number(self.altitude)) if end.up else "")]
        if self.effort is Effort.ROLL:
            lines += check_lines(self.check, self.drop)
        else:
            lines.append(
                _("Free: no action, no roll.") if self.effort is Effort.FREE else _("An action, with no roll.")
            )
        if hit := self.crash:
            lines.append(_("It will collide with {name} (D4).").format(name=hit.name))
        return lines


def turns_at_will(figure: Figure, level: Speed) -> bool:
    """Return whether a figure turns freely, as characters do who are stopped, cautious or walking (D12)."""
    return not figure.is_craft and level.rank < Speed.HIGH.rank


def manoeuvres(battle: Battle, figure: Figure, level: Speed) -> dict[str, int]:
    """Return the manoeuvres that a figure may make here, with what each adds at this level (D16)."""
    flyer = figure.sheet.is_flyer
    table = battle.tables["manoeuvre"][battle.board.setting if flyer else Setting.SURFACE]
    free = _NEED_SPEED if level.rank < Speed.HIGH.rank else ()
    if turns_at_will(figure, level):
        free += ("half-loop",)
    return {name: 0 if name in free else points for name, points in table.items() if flyer or name != "half-loop"}


def is_piloted(battle: Battle, figure: Figure) -> bool:
    """Return whether a craft has a pilot who is still in the fight."""
    pilot = crew.operator_at(battle, figure).figure
    return battle.in_fight(pilot) and bool(pilot.aboard or figure.crew)


def wingmen(battle: Battle, craft: Figure) -> tuple[Figure, ...]:
    """Return the rest of a craft's formation that share its square, height and heading, and have control (D18)."""
    if not craft.formation or is_locked(craft) or craft.held:
        return ()
    return tuple(
        other
        for other in battle.everyone
        if (other.formation, other.side, other.at, other.facing)
        == (craft.formation, craft.side, craft.at, craft.facing)
        and other.id != craft.id
        and other.altitude == craft.altitude
        and battle.in_fight(other)
        and is_piloted(battle, other)
        and other.doings.moved == craft.doings.moved
        and not (is_locked(other) or other.held)
    )


def distances(battle: Battle, craft: Figure, level: Speed, up: int = 0) -> Span:
    """Return the squares that the whole formation can fly, with gravity's effect on a climb or a dive (D15)."""
    if not (craft.formation or up):
        return span(battle, craft, level)
    spans = [span(battle, each, level) for each in (craft, *wingmen(battle, craft))]
    least, most = max(each.least for each in spans), min(each.most for each in spans)
    if up and most:
        pull = math.ceil(most * battle.tables["gravity"][battle.options["gravity"]])
        most = max(1, most - pull) if up > 0 else most + pull
    return Span(min(least, most), most)


def level_faults(battle: Battle, operator: Operator, level: Speed) -> Iterator[Objection]:
    """Yield why a figure, or one of its formation, cannot move at a speed level now."""
    craft = operator.craft
    for each in (craft, *wingmen(battle, craft)):
        if level in levels_in_reach(battle, each):
            continue
        values = {"name": each.name, "now": translate_term(each.speed), "top": translate_term(top_speed(battle, each))}
        if each.held:
            yield Objection(_("{name} is held fast, and must break free first.").format(**values))
        elif is_locked(each):
            yield Objection(_("{name} has no control, and holds {now} speed (§15, §16).").format(**values))
        elif not pace(battle, each):
            yield Objection(_("{name} has no Move in this setting (D1).").format(**values))
        elif top_speed(battle, each) is Speed.STOPPED:
            yield Objection(_("{name} is too badly damaged to move (§15).").format(**values))
        elif level.rank > top_speed(battle, each).rank:
            yield Objection(_("{name} is hurt, and its top speed is {top} (§15).").format(**values))
        else:
            steps = inertia(battle, each)
            message = ngettext(
                "{name}'s speed is {now}, and changes by one level a round (D8). Within reach: {levels}.",
                "{name}'s speed is {now}, and changes by up to {steps} levels a round (D8). Within reach: {levels}.",
                steps,
            )
            levels = ", ".join(map(translate_term, levels_in_reach(battle, each)))
            yield Objection(message.format(steps=steps, levels=levels, **values))
    actions = operator.figure.actions()
    if level is Speed.ALL_OUT and battle.in_rounds and not is_locked(craft):
        message = _("All-out allows nothing else in the round, not even a dodge (D9). It takes one declared action.")
        if (actions.declared or 1) > 1 or actions.spent or actions.reactions:
            yield Objection(message, timing=(actions.declared or 1) == 1)
    bound = craft.doings.evading in levels_in_reach(battle, craft) and not craft.doings.moved
    if bound and craft.doings.evading is not level:
        message = _("{name} chose to evade at {level} speed (D20).")
        yield Objection(message.format(name=craft.name, level=translate_term(craft.doings.evading or "")), timing=True)


def _distance_faults(course: Course, level: Speed, allowed: Span, at_will: bool) -> Iterator[str]:
    looping = course.is_loop or (not at_will and any(step.kind == "u" for step in course.path))
    if level is Speed.STOPPED and course.cost:
        yield _("A figure that stops covers no squares (D7). Choose a level to move at.")
    elif (course.cost < allowed.least and not looping) or course.cost > allowed.most:
        message = _("At {level} speed a move is {least} to {most} squares (D7); this path is {cost}.")
        yield message.format(level=translate_term(level), least=allowed.least, most=allowed.most, cost=course.cost)


def _height_faults(battle: Battle, craft: Figure, course: Course) -> Iterator[str]:
    heights = [height_at(battle, craft, point) for point in course.points if point.up]
    if heights and min(heights) < 0:
        yield _("{name} is only {height} m up, so that dive would go into the ground (D15).").format(
            name=craft.name, height=format_number(craft.altitude)
        )
    if heights and craft.sheet.ceiling is not None and max(heights) > max(craft.sheet.ceiling, craft.altitude):
        yield _("{name} can climb no higher than {height} m (D15).").format(
            name=craft.name, height=format_number(craft.sheet.ceiling)
        )


def _extra_faults(
    battle: Battle, craft: Figure, points: Sequence[Point], level: Speed, extras: Extras
) -> Iterator[str]:
    for id in dict.fromkeys(filter(None, (extras.ram, extras.risk))):
        if id == craft.id:
            yield _("{name} cannot run into itself.").format(name=craft.name)
        elif not passes_by(battle, craft, points, battle.figures[id]):
            message = _("The path must enter {name}'s square or a neighbour of it (D4, D17).")
            yield message.format(name=battle.figures[id].name)
    if extras.ram and not craft.is_craft:
        yield _("Only a craft can ram (§14).")
    if extras.ram and (level is Speed.ALL_OUT or craft.doings.evading):
        yield _("Ramming is an action of its own, which all-out and full evasion do not allow (D9, D20).")
    if extras.spiral and "spiral" not in manoeuvres(battle, craft, level):
        yield not_here(N_("spiral"))


def _wingman_faults(battle: Battle, flight: Sequence[Figure], level: Speed, effort: Effort) -> Iterator[Objection]:
    """Yield why others in the formation cannot follow. The move costs each pilot the same (D18)."""
    for wingman in flight if battle.in_rounds else ():
        actions = crew.operator_at(battle, wingman).figure.actions()
        busy = actions.spent or actions.reactions or (actions.declared or 1) > 1
        if wingman.doings.evading not in (None, level):
            message = _("{name}, in the formation, chose to evade at another speed (D18, D20).")
        elif level is Speed.ALL_OUT and busy:
            message = _("{name}, in the formation, has other actions this round, so cannot go all-out (D9, D18).")
        elif effort is not Effort.FREE and actions.declared is not None and actions.spent >= actions.declared:
            message = _("{name}, in the formation, has no action left for the move (D18, D19).")
        else:
            continue
        yield Objection(message.format(name=wingman.name), timing=True)


def _modifiers(battle: Battle, operator: Operator, level: Speed, path: Path, extras: Extras, flight: int) -> list[Part]:
    craft, tables = operator.craft, battle.tables
    table, other = manoeuvres(battle, craft, level), tables["move_modifier"]
    names = [name for step in path for name in step.manoeuvres]
    if extras.spiral and "spiral" in table:
        names += ["spiral"] * math.ceil(extras.spiral / tables["spiral_degrees"][battle.board.setting])
    parts = [Part(name, points=table.get(name, 0) * names.count(name)) for name in dict.fromkeys(names)]
    unsuited = battle.board.setting is Setting.ATMOSPHERE and not operator.figure.sheet.flight_suit
    if unsuited and any(name in _NEED_A_SUIT for name in names):
        parts.append(Part(N_("no flight suit"), points=other["no_flight_suit"]))
    return [
        *parts,
        Part(N_("stunt"), points=tables["stunt"][extras.stunt] if extras.stunt else 0),
        Part(N_("formation"), points=other["formation"] * flight),
        Part(N_("risk of collision"), points=other["risk"] * bool(extras.risk)),
    ]


def _move_action_cost(battle: Battle, operator: Operator, effort: Effort, extras: Extras) -> ActionCost:
    craft, cost = operator.craft, int(effort is not Effort.FREE) + bool(extras.ram)
    found = action_cost(battle, operator, cost, moving=True)
    objections = list(found.objections)
    if not cost and operator.figure.doings.acted_last:  # D9: it is part of the action just taken
        late = out_of_turn(battle, operator, cost)
        objections = [each for each in objections if each not in late]
    elif battle.phase is Stage.END:
        message = _("Nobody has an action left. Only whoever acted last may still make a free move (D9).")
        objections.insert(0, Objection(message, timing=True))
    if craft.has(EffectKind.ROUSED):  # §23: awake, with no turn, but able to crawl
        objections = []
    elif craft.doings.evading and found.declared < operator.figure.actions().spent + cost:
        # The way turned out harder than the square that it evaded from.
        found = found._replace(declared=found.declared + 1, total=found.total + 1)
        objections = unable(battle, operator) + out_of_turn(battle, operator, cost)
    if craft.doings.moved and battle.in_rounds:
        message = _("{name} has moved, and a figure moves once a round (D8).")
        objections.append(Objection(message.format(name=craft.name), timing=True))
    return found._replace(objections=tuple(objections))


def _move_check(battle: Battle, operator: Operator, actions: int, difficulty: list[Part], extras: Extras) -> Check:
    """Return the roll for a move. A ram is added last, so neither a short crew nor the GM's number changes it."""
    check = against(operator, agility_check(battle, operator, N_("running"), actions), *difficulty)
    return check.harder(Part(N_("ram"), points=battle.tables["move_modifier"]["ram"])) if extras.ram else check


def plan_move(battle: Battle, figure: Figure, level: Speed, path: Path, extras: Extras = PLAIN) -> Movement:
    """Return a move along a path at a speed level, with its cost, its roll and every rule that it breaks."""
    operator = crew.operator_at(battle, figure)
    craft, at_will = operator.craft, turns_at_will(operator.craft, level)
    if extras.ram or extras.risk:
        ram, risk = (id and battle.carrier(battle.figures[id]).id for id in (extras.ram, extras.risk))
        extras = extras._replace(ram=ram, risk=risk)
    course = trace(craft.at, craft.facing, path)
    allowed = distances(battle, craft, level, course.end.up)
    declared = max(course.cost, allowed.least)
    points = swept(battle, craft, course, declared)

    terrain = worst_terrain(battle, craft, points) if points else terrain_under(battle, craft)
    if any(each.on_walls for each in craft.force.holding):
        terrain = min(terrain, battle.board.terrain, key=battle.tables.number)
    effort, base = move_cost(battle, terrain, level)
    if level is not Speed.STOPPED and (extras.ram or extras.risk or gm_difficulty(operator.figure)):
        effort = Effort.ROLL
    flight = wingmen(battle, craft)
    spent = _move_action_cost(battle, operator, effort, extras)
    difficulty = [base, *_modifiers(battle, operator, level, path, extras, len(flight))]
    check = _move_check(battle, operator, spent.total, difficulty, extras)

    seen = tuple(obstructions(battle, craft, points))
    faults = [
        *_distance_faults(course, level, allowed, at_will),
        *shape_faults(path, declared, manoeuvres(battle, craft, level), at_will),
        *_height_faults(battle, craft, course),
        *_extra_faults(battle, craft, points, level, extras),
        *[each.complaint() for each in seen if not each.is_collision][:1],
    ]
    levels = list(level_faults(battle, operator, level))
    if craft.harm.adrift or craft.has(EffectKind.SPINNING):
        levels.clear()
        faults = [_("{name} has no control. It drifts on at the end of the round (§14, §15).").format(name=craft.name)]
    elif is_locked(craft) and (extras._replace(risk=None) != PLAIN or any(step.manoeuvres for step in path)):
        faults.append(_("{name}'s controls are out, so it holds its heading (§16).").format(name=craft.name))
    objections = (*spent.objections, *not_at_controls(battle, operator), *levels)
    objections += (*_wingman_faults(battle, flight, level, effort), *map(Objection, faults))
    if effort is Effort.ROLL and can_avoid_roll(battle, craft):
        objections += tuple(no_dice(check))
    return Movement(
        operator=operator,
        level=level,
        course=course,
        cost=declared if course.is_loop else course.cost,
        terrain=terrain,
        effort=effort,
        action_cost=spent,
        check=check,
        extras=extras,
        wingmen=flight,
        seen=seen,
        altitude=height_at(battle, craft, course.end),
        drop=wild_one_drops(battle),
        swept=points,
        objections=objections,
    )


def can_avoid_roll(battle: Battle, craft: Figure) -> bool:
    """Return whether a figure could choose a move with no roll. If not, it must try, even with no dice."""
    terrain = terrain_under(battle, craft)
    return any(move_effort(battle, terrain, level) is not Effort.ROLL for level in levels_in_reach(battle, craft))
