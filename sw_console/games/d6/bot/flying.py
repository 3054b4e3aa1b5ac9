"""The easy bot at any station of a craft."""

from sw_console.games.d6.bot.goals import (
    best_shot,
    fire_line,
    is_armed,
    is_in_close_combat,
    move_line,
    must_escape,
    nearest_enemies,
    shot_value,
)
from sw_console.games.d6.bot.manoeuvres import Style, good_moves, rated_moves
from sw_console.games.d6.rules.craft import boarding, crew, hyperspace
from sw_console.games.d6.rules.damage import repairs
from sw_console.games.d6.rules.movement.escape import plan_escape
from sw_console.games.d6.rules.movement.speed import top_speed
from sw_console.games.d6.rules.rounds.actions import action_cost, is_flying, must_keep_move
from sw_console.games.d6.rules.sight import sensors
from sw_console.games.d6.state.battle import LEAD, Battle, Figure
from sw_console.games.d6.state.enums import Arc, EffectKind, Mode, Setting, Speed, Station

_WORTH_AN_ACTION = 0.15
_SAFE_JUMP = 0.5


def _has_job(battle: Battle, figure: Figure, stations: tuple[Station, ...]) -> bool:
    """Return whether a job falls to this figure rather than to somebody else aboard."""
    return crew.operator_at(battle, battle.carrier(figure), stations).id == figure.id


def _emergency(battle: Battle, figure: Figure, craft: Figure) -> str | None:
    """Return the line that deals with a wreck, a drive about to explode or dead controls, if there is one."""
    operator = crew.operator_at(battle, figure, crew.ANY_STATION)
    if operator.id != figure.id:
        return None
    if craft.is_down and battle.board.setting is not Setting.SPACE:
        return None if boarding.plan_leaving(battle, figure, None).objections else f"leave {figure.id}"
    if craft.has(EffectKind.EXPLODING) and not action_cost(battle, operator, moving=True).objections:
        return f"shutdown {figure.id}"
    if craft.harm.controls_dead and not repairs.plan_repair(battle, figure, craft, "controls").objections:
        return f"repair {figure.id} controls"
    return None


def _navigate(battle: Battle, figure: Figure, craft: Figure) -> str | None:
    """Return the line that plots or makes the jump of a craft that must escape."""
    if not (must_escape(battle, figure) and _has_job(battle, figure, crew.NAVIGATING)):
        return None
    jump = hyperspace.plan_jump(battle, figure, hyperspace.Trip())
    if (
        not jump.objections
        and jump.check
        and (craft.has(EffectKind.PLOTTED) or jump.check.odds(jump.drop) > _SAFE_JUMP)
    ):
        return f"jump {figure.id}"
    idle = not (craft.has(EffectKind.PLOTTING) or craft.has(EffectKind.PLOTTED))
    return f"plot {figure.id}" if idle and not hyperspace.plan_plot(battle, figure, "precomputed").objections else None


def _scan(battle: Battle, figure: Figure, craft: Figure) -> str | None:
    """Return a scan if no enemy is in sight, focused on a contact if possible. A hidden craft keeps quiet."""
    if (
        craft.hidden
        or not craft.sheet.sensors
        or nearest_enemies(battle, figure)
        or not _has_job(battle, figure, crew.SCANNING)
    ):
        return None
    tries = [(Mode.FOCUS, each.at) for each in battle.everyone if each.blur is not None]
    for mode, point in (*tries, (Mode.SCAN, None)):
        if mode in craft.sheet.sensors and not sensors.plan_scan(battle, figure, mode, Arc.FRONT, point).objections:
            return f"scan {figure.id} {mode} {point or ''}".strip()
    return None


def _give_up(battle: Battle, figure: Figure, craft: Figure) -> str | None:
    """Return the line with which a crippled craft surrenders, or an unarmed one escapes."""
    crippled = craft.harm.adrift or (top_speed(battle, craft) is Speed.STOPPED and not craft.held)
    if crippled and not (must_escape(battle, figure) and hyperspace.multiplier(craft)):
        return f"surrender {craft.id}" if craft.side == figure.side and not craft.is_down else None
    leaving = not is_armed(battle, craft) or (must_escape(battle, figure) and not hyperspace.multiplier(craft))
    return f"escape {figure.id}" if leaving and not plan_escape(battle, figure).objections else None


def _fly(battle: Battle, figure: Figure, craft: Figure, luck: int, style: Style) -> str | None:
    """Return the pilot's next declaration, shot or move."""
    actions, own_guns = figure.actions(), any(crew.is_pilots(craft, weapon) for weapon in craft.sheet.weapons)
    may_declare = actions.declared is None and not figure.doings.passes
    is_eager = style is Style.CLOSE_IN and not (craft.doings.moved or craft.hidden)
    if may_declare and own_guns and is_eager and is_in_close_combat(battle, figure):
        return f"declare {figure.id} 2"  # a move and a shot, or a free move and two
    shot = best_shot(battle, figure, gunners=False)
    shot = shot if shot and (craft.doings.moved or shot_value(battle, shot) > _WORTH_AN_ACTION) else None
    job = (shot and fire_line(shot, figure.id)) or _navigate(battle, figure, craft) or _scan(battle, figure, craft)
    if not job and (parting := _give_up(battle, figure, craft)) and not best_shot(battle, figure, timing=False):
        return parting
    lurking = craft.hidden and craft.speed is Speed.STOPPED and battle.round < 12 and not _has_good_shot(battle, figure)
    if lurking:
        return None
    if craft.doings.moved or not battle.board.mapped or craft.held:
        return job
    last_chance = actions.declared is not None and actions.declared - actions.spent == 1 and actions.spent > 0
    if job and not last_chance and must_keep_move(battle, crew.operator_at(battle, figure)):
        return job  # D19: that declares the move too
    rated = rated_moves(battle, figure, luck, style)
    best = rated[0]
    if may_declare and not best.free and best.level is not Speed.ALL_OUT and (job or (own_guns and best.shot)):
        return f"declare {figure.id} 2"
    if job and not (last_chance or (best.free and best.shot)):
        return job
    move = next((each for each in good_moves(battle, figure, rated) if not each.objections), None)
    return move_line(figure, move) if move else job


def _has_good_shot(battle: Battle, figure: Figure) -> bool:
    """Return whether an ambusher has a shot that is worth being seen for."""
    shot = best_shot(battle, figure, timing=False)
    return shot is not None and shot.odds > _SAFE_JUMP


def _lead_is_due(battle: Battle, figure: Figure) -> bool:
    return LEAD in crew.posts(battle, figure) and figure.actions().turns <= figure.doings.passes


def is_pilots_turn(battle: Battle, figure: Figure) -> bool:
    """Return whether a figure has the controls of its craft, and has yet to act in this pass."""
    operator = crew.operator_at(battle, figure)
    return _lead_is_due(battle, figure) and is_flying(battle, operator) and not operator.misplaced


def decide(battle: Battle, figure: Figure, luck: int, style: Style = Style.CLOSE_IN) -> str | None:
    """Return the line for a craft or a character aboard one, or None to pass."""
    craft = battle.carrier(figure)
    is_due = _lead_is_due(battle, figure)
    if is_due and (line := _emergency(battle, figure, craft)):
        return line
    if is_pilots_turn(battle, figure) and (line := _fly(battle, figure, craft, luck, style)):
        return line
    if craft.hidden and not _has_good_shot(battle, figure):
        return None
    if shot := best_shot(battle, figure):
        return fire_line(shot, figure.id)
    return (_navigate(battle, figure, craft) or _scan(battle, figure, craft)) if is_due else None
