"""A squad run as one: one declaration, one move, and combined fire (§12)."""

from collections.abc import Container, Iterator
from typing import Any, NamedTuple

from attrs import evolve, frozen

from sw_console.engine.command import Objection, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.grid import Square
from sw_console.games.d6.rules.combat.fire_plan import Choices, Shot, plan_shot
from sw_console.games.d6.rules.combat.fire_resolve import pay_for_shot, take_shot
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.dice import combined_actions
from sw_console.games.d6.rules.dice.abilities import own_code
from sw_console.games.d6.rules.dice.pool import Check
from sw_console.games.d6.rules.dice.wording import check_lines
from sw_console.games.d6.rules.map.geometry import distance
from sw_console.games.d6.rules.map.walls_and_cover import solid_line
from sw_console.games.d6.rules.movement.move_plan import Movement, plan_move
from sw_console.games.d6.rules.movement.move_resolve import make_move
from sw_console.games.d6.rules.movement.obstacles import occupants
from sw_console.games.d6.rules.movement.path import Path
from sw_console.games.d6.rules.movement.routes import Routes, easiest, levels_to_try
from sw_console.games.d6.rules.movement.speed import is_locked, levels_in_reach
from sw_console.games.d6.rules.rounds.actions import is_flying
from sw_console.games.d6.rules.rounds.turns import due
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import Code
from sw_console.games.d6.state.enums import EffectKind, Effort, Facing, Speed, Stage, Use, translate_term
from sw_console.games.d6.translation import _, ngettext
from sw_console.i18n.text import percent
from sw_console.i18n.translate import N_

_SPREAD = 3
"""How far from its place in the squad a member may end up."""


def members(battle: Battle, name: str) -> list[Figure]:
    """Return a squad's members that still fight. Raise Refusal if there are none.

    In the squad's turn, whoever has the turn comes first, and only those due in the same pass follow.
    """
    able = [each for each in battle.squads.get(name, ()) if battle.in_fight(each)]
    if not able:
        raise Refusal(Kind.ILLEGAL, _("Nobody in {name} is still in the fight.").format(name=name))
    if (first := next((each for each in able if each.id == battle.turn), None)) is None:
        return able
    now = first.doings.passes + 1
    return [first, *(each for each in able if each is not first and (due(battle, each) or now + 1) <= now)]


def as_members_turn(battle: Battle, name: str, figure: Figure) -> Battle:
    """Return the battle as if it were this member's turn, provided that it is the squad's."""
    current = battle.figures.get(battle.turn or "")
    if battle.phase is not Stage.ACTIONS or current is None or current.squad != name or current.id == figure.id:
        return battle
    ready = evolve(figure, doings=evolve(figure.doings, passes=(due(battle, figure) or 1) - 1))
    return evolve(battle.with_figure(ready), turn=figure.id)


class Straggler(NamedTuple):
    """A member that does not keep its place in a squad's move."""

    figure: Figure
    why: str
    """In English, since the log stores it."""
    detail: str = ""
    """The rule that its own move would break, for the plan."""

    def explain(self) -> str:
        if self.detail:
            return _("{name} is left behind. {rule}").format(name=self.figure.name, rule=self.detail)
        return _("{name} is left behind: {why}.").format(name=self.figure.name, why=translate_term(self.why))


@frozen(slots=False)
class March(Plan):
    """A squad's planned move. The leader's comes first."""

    moves: tuple[Movement, ...]
    left_behind: tuple[Straggler, ...] = ()

    @property
    def reasons(self) -> dict[str, str]:
        """Return why each straggler is left behind, by id."""
        return {each.figure.id: each.why for each in self.left_behind}

    def data(self) -> dict[str, Any]:
        places = {move.operator.craft.id: move.course.end.at for move in self.moves}
        return self.moves[0].data() | {"members": places, "left_behind": self.reasons}

    def explain(self) -> list[str]:
        places = ", ".join(f"{move.operator.craft.name} {move.course.end.at}" for move in self.moves[1:])
        lines = [*self.moves[0].explain(), *([_("With it: {places}").format(places=places)] if places else ())]
        if rolling := [move for move in self.moves[1:] if move.effort is Effort.ROLL]:
            odds = (f"{move.operator.craft.name} {percent(move.data()['odds'])}" for move in rolling)
            lines.append(_("Must roll to follow: {names}").format(names=", ".join(odds)))
        return [*lines, *(each.explain() for each in self.left_behind)]


def _after(battle: Battle, move: Movement) -> Battle:
    figure = battle.figures[move.operator.craft.id]
    return battle.with_figure(evolve(figure, at=move.course.end.at))


def _follow(battle: Battle, figure: Figure, lead: Movement, facing: Facing | None) -> tuple[Movement | None, bool]:
    """Return a member's move, if it has one, and whether that keeps it with the leader.

    It goes to its own place beside the leader, or the nearest to it that is on the leader's side of any wall.
    If the leader needs no roll, it keeps off any ground that would call for one, where it can.
    """
    start, end = lead.operator.craft.at, lead.course.end.at
    body = battle.carrier(figure)
    east, south = (max(-_SPREAD, min(_SPREAD, each)) for each in (body.at.x - start.x, body.at.y - start.y))
    place = end.moved(east, south)
    around = [place.moved(x, y) for y in range(-_SPREAD, _SPREAD + 1) for x in range(-_SPREAD, _SPREAD + 1)]
    levels = [level for level in levels_to_try(battle, body) if level is not Speed.STOPPED]
    squad = () if body.is_craft else {each.id for each in battle.squads.get(figure.squad or "", ())}
    taken = occupants(battle, body)
    choices = [
        Routes(battle, figure, level, passing=squad)
        for level in levels
        if level is lead.level or (not body.is_craft and level.rank < lead.level.rank)
    ]

    def reachable(at: Square) -> bool:
        return at not in taken and any(routes.facings_at(at) for routes in choices)

    def unrolled(at: Square) -> bool:
        return at not in taken and any(routes.effort_at(at) not in (None, Effort.ROLL) for routes in choices)

    near = sorted(around, key=lambda at: (distance(at, place), distance(at, end)))
    tests = (reachable,) if lead.effort is Effort.ROLL else (unrolled, reachable)
    to = next((at for fits in tests for at in near if fits(at) and not solid_line(battle.board, end, at).walls), None)
    keeps_up = to is not None
    if not keeps_up:  # it goes as far towards the leader as it can
        span = max((routes.limits.most for routes in choices), default=0)
        on_the_way = (body.at.moved(x, y) for y in range(-span, span + 1) for x in range(-span, span + 1))
        to = next(filter(reachable, sorted(on_the_way, key=lambda at: distance(at, end))), None)
    return (None if to is None else easiest(choices, to, facing) or easiest(choices, to, None)), keeps_up


def _why_not(battle: Battle, figure: Figure, lead: Movement, move: Movement | None) -> Straggler | None:
    """Return what keeps a member from making its move at all, or None if it can."""
    body = battle.carrier(figure)
    faults = [each for each in move.objections if not (each.timing and lead.objections)] if move else []
    if move and not faults:
        return None
    if body.held:
        why = N_("held")
    elif is_locked(body):
        why = N_("out of control")
    elif (move.level if move else lead.level) not in levels_in_reach(battle, body):
        why = N_("unable to match its speed")
    elif move is None or move.seen:
        why = N_("the way is blocked")
    elif all(each.timing for each in faults):
        why = N_("no action for the move")
    else:
        why = N_("unable to take that path")
    return Straggler(figure, why, faults[0].message if faults else "")


def _sitting_out(battle: Battle, name: str, flown: Container[str]) -> Iterator[Straggler]:
    """Yield the members that take no part in a move, since they have moved or have no turn now."""
    due_now = {each.id for each in members(battle, name)}
    for figure in battle.squads[name]:
        body = battle.carrier(figure)
        if body.id in flown or not (battle.in_fight(figure) and is_flying(battle, crew.operator_at(battle, figure))):
            continue
        if body.doings.moved and battle.in_rounds:
            yield Straggler(figure, N_("already moved this round"))
        elif figure.id not in due_now:
            yield Straggler(figure, N_("no action for the move"))


def plan_march(battle: Battle, name: str, lead: Movement, path: Path | None, facing: Facing | None) -> March:
    """Return a squad's move. With a path, each takes the same one; otherwise each finds its own way to its place."""
    moves, behind, planned = [lead], [], _after(battle, lead)
    others = [each for each in members(battle, name)[1:] if is_flying(battle, crew.operator_at(battle, each))]
    flown = {each.id for each in (lead.operator.craft, *lead.wingmen)}
    for figure in sorted(others, key=lambda each: distance(battle.carrier(each).at, lead.course.end.at)):
        if battle.carrier(figure).id in flown or (battle.carrier(figure).doings.moved and battle.in_rounds):
            continue
        own = as_members_turn(planned, name, figure)
        ready = own.figures[figure.id]
        if path is None and lead.level is not Speed.STOPPED:
            move, keeps_up = _follow(own, ready, lead, facing)
        else:
            move, keeps_up = plan_move(own, ready, lead.level, path or ()), True
        if straggler := _why_not(own, ready, lead, move):
            behind.append(straggler)
        elif move:
            if not keeps_up:
                behind.append(Straggler(figure, N_("no way to its place in one move")))
            moves.append(move)
            flown |= {each.id for each in (move.operator.craft, *move.wingmen)}
            planned = _after(planned, move)
    return March(tuple(moves), (*behind, *_sitting_out(battle, name, flown)), objections=lead.objections)


def march(tx: D6Transaction, plan: March) -> None:
    """Make each member's move, and tell who was left behind and why."""
    outcome: dict[str, Any] = {}
    for move in plan.moves:
        if tx.state.in_fight(tx[move.operator.craft.id]):
            make_move(tx, move)
            outcome = outcome or dict(tx.referee.outcome)
    for each in plan.left_behind:
        tx.tell("left-behind", who=each.figure, other=plan.moves[0].operator.craft, why=term(each.why))
    tx.referee.report(**outcome | {"left_behind": plan.reasons})


@frozen(slots=False)
class Volley(Plan):
    """A squad's planned fire: those who combine under a leader, and those who fire on their own."""

    name: str
    leader: Figure | None
    command: Check | None
    together: tuple[Shot, ...]
    """The first of them rolls."""
    singly: tuple[Shot, ...]
    bonus: Code
    idle: tuple[Figure, ...] = ()
    """Those who have no shot."""

    @property
    def first(self) -> Shot:
        """Return the shot that is rolled first."""
        return (*self.together, *self.singly)[0]

    @property
    def odds(self) -> float:
        """Return the chance that the first shot hits, weighing each bonus by the chance of winning it."""
        return self.first.odds

    def data(self) -> dict[str, Any]:
        return self.first.data() | {
            "combined": len(self.together),
            "singly": len(self.singly),
            "bonus": self.bonus.signed(),
        }

    def explain(self) -> list[str]:
        lines = self.first.explain()
        if self.leader and self.command:
            line = _("{count} combine for up to {bonus}, led by {name}:")
            lines.append(line.format(count=len(self.together), bonus=self.bonus.signed(), name=self.leader.name))
            lines += check_lines(self.command, self.first.drop)[1:]
        if self.singly:
            count = len(self.singly)
            lines.append(ngettext("{count} fires on its own.", "{count} fire on their own.", count).format(count=count))
        if self.idle:
            lines.append(_("Cannot fire: {names}").format(names=", ".join(each.name for each in self.idle)))
        return lines


def _shots(battle: Battle, name: str, target: Figure, weapon: str | None, choices: Choices) -> list[Shot]:
    """Return each member's shot. Raise Refusal only if no member has such a weapon."""
    shots, refusals = [], []
    for figure in members(battle, name):
        own = as_members_turn(battle, name, figure)
        try:
            shots.append(plan_shot(own, own.figures[figure.id], target, weapon, choices))
        except Refusal as refusal:
            refusals.append(refusal)
    if not shots:
        raise refusals[0]
    return shots


def plan_volley(battle: Battle, name: str, target: Figure, weapon: str | None, choices: Choices, each: bool) -> Volley:
    """Return a squad's fire. The best commander directs as many as it can.

    Any more, or all of them with `each`, fire on their own.
    """
    shots, squad = _shots(battle, name, target, weapon, choices), members(battle, name)
    clear = [shot for shot in shots if not shot.objections]
    clear = clear or [shot for shot in shots if all(objection.timing for objection in shot.objections)]
    objections: tuple[Objection, ...] = (clear or shots)[0].objections
    ready = tuple(sorted(clear or shots, key=lambda shot: shot.check.pool.code, reverse=True))
    firing = {id for shot in ready for id in (shot.operator.id, shot.owner.id)}
    idle = tuple(figure for figure in squad if figure.id not in firing)
    leader = max(squad, key=lambda figure: own_code(battle, figure, combined_actions.COMMAND).dice)
    count = 0 if each or choices.guns != 1 else min(len(ready), combined_actions.command_dice(battle, leader))
    own = [shot.action_cost.total for shot in ready if shot.operator.id == leader.id]
    actions = max(own, default=(leader.actions().declared or 1) + leader.actions().reactions)
    command = combined_actions.fire_order(battle, crew.on_foot(leader), actions, fires=bool(own), taking_part=bool(own))
    if count < 2 or not command.pool.code.dice:  # §1: a code with no dice cannot be used
        return Volley(name, None, None, (), ready, Code(), idle, objections=objections)
    bonus = combined_actions.bonus(battle.tables, count)
    first = evolve(
        ready[0], bonus=bonus, prospects=combined_actions.prospects(battle.tables, command, count, ready[0].drop)
    )
    return Volley(name, leader, command, (first, *ready[1:count]), ready[count:], bonus, idle, objections=objections)


def fire_volley(tx: D6Transaction, volley: Volley, to_damage: Code | None) -> None:
    """Resolve a volley. Once the target is down, those who fire on their own stop, and keep their action."""
    hits = 0
    for figure in volley.idle:
        tx.tell_sides([figure.side], "no-shot", who=figure, target=volley.first.target)
    if volley.leader and volley.command:
        for shot in volley.together[1:]:
            pay_for_shot(tx, shot)
            # The one roll is theirs too, so it uses up what the GM gave them for it.
            tx.remove_effects(
                shot.operator.id,
                EffectKind.MODIFIER,
                EffectKind.DIFFICULTY,
                where=lambda effect: effect.on is Use.SKILL,
            )
        won = combined_actions.roll_command(tx, volley.leader, volley.command, len(volley.together))
        hits += take_shot(tx, volley.together[0], won, to_damage)
    for shot in volley.singly:
        if shot is volley.first or tx.state.in_fight(tx[shot.target.id]):
            hits += take_shot(tx, shot)
    tx.referee.report(hits=hits, hit=hits > 0)
