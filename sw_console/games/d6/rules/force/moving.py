"""Powers that move things: a push (p164), telekinesis (p165) and a leap (p169)."""

import math
from collections.abc import Iterator

from attrs import evolve

from sw_console.engine.grid import Square
from sw_console.games.d6.compendium.power_effects import Damage, Leap, Movement
from sw_console.games.d6.compendium.powers import Misuse, Power
from sw_console.games.d6.rules.combat.reactions import Threat, ranged_defence, react
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.dice.abilities import against, rated, skill_check
from sw_console.games.d6.rules.dice.pool import Check, Part, Pool
from sw_console.games.d6.rules.dice.rolls import roll_check
from sw_console.games.d6.rules.force import dark_side, harm, reach
from sw_console.games.d6.rules.force.difficulty import answer_counts, level_shift, targets_of
from sw_console.games.d6.rules.force.known import find_power
from sw_console.games.d6.rules.force.refusals import carries
from sw_console.games.d6.rules.force.upkeep import change_effect
from sw_console.games.d6.rules.map.geometry import box, distance
from sw_console.games.d6.rules.map.placing import reachable
from sw_console.games.d6.rules.map.walls_and_cover import ground_at, inside, is_wall, painted, wall_joint
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import Rating, format_number
from sw_console.games.d6.state.enums import Condition, Level, Speed
from sw_console.games.d6.state.force import Load, PowerEffect, PowerUse, Ruling
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

JUMPING = N_("climbing/jumping")
_A_PERSONS_WEIGHT, _FASTER = "100-kg", "faster"
"""The keys of the answers that the rules know: what a character weighs, and each further round's distance."""
_METRES_A_STEP = 5
_NEAREST_TRIED = 50


def _is_taken(battle: Battle, at: Square, but: str = "") -> bool:
    """Return whether a square has a wall, an obstacle or a figure on it, or is off the map."""
    board, ground = battle.board, ground_at(battle.board, at)
    if (ground and (ground.wall or ground.obstacle)) or (board.edged and not inside(board, at)):
        return True
    others = (each for each in battle.everyone if each.id != but and battle.on_map(each) and not each.is_down)
    return any(box(board, each).nearest(at) == at for each in others)


def _free_square_near(battle: Battle, at: Square, towards: Square, but: str = "") -> Square | None:
    """Return the free square that is nearest to this one, and of those the nearest to `towards`."""
    near = (each for each, _count in zip(reachable(battle.board, at, 0), range(_NEAREST_TRIED), strict=False))
    free = [each for each in near if inside(battle.board, each) and not _is_taken(battle, each, but)]
    return min(free, key=lambda each: (distance(each, at), distance(each, towards)), default=None)


def _put(tx: D6Transaction, id: str, at: Square) -> None:
    """Set a figure down on a square, which breaks any hold on it or by it."""
    tx.change(id, at=at, speed=Speed.STOPPED, trail=(), held=None)


def push(tx: D6Transaction, id: str, victim: str, power: Power, movement: Movement) -> None:
    """Throw a figure straight back and prone. If something solid stops it, it takes the collision's damage."""
    battle, figure = tx.state, tx[victim]
    start = at = figure.at
    east, south = start.x - battle.carrier(tx[id]).at.x, start.y - battle.carrier(tx[id]).at.y
    longer, stopped = max(abs(east), abs(south)), False
    for step in range(1, movement.metres * 10 + 1) if battle.board.mapped and longer and not figure.aboard else ():
        ahead = start.moved(round(east * step / longer), round(south * step / longer))
        if distance(start, ahead) * battle.board.square > movement.metres or not inside(battle.board, ahead):
            break
        if stopped := _is_taken(battle, ahead, victim) or wall_joint(battle.board, at, ahead) is not None:
            break
        at = ahead
    _put(tx, victim, at)
    tx.change_harm(victim, prone=not figure.is_craft)
    metres = format_number(distance(start, at) * battle.board.square) if battle.board.mapped else movement.metres
    tx.tell("pushed", who=figure, metres=metres, to=str(at) if at != start else None, stopped=stopped or None)
    if stopped and movement.collision:
        harm.collide(tx, victim, movement.collision, N_("collision"))
        if tx[victim].harm.condition is Condition.DEAD and not figure.sheet.is_droid and power.misuse is Misuse.KILLING:
            dark_side.earn_by_an_act(tx, id)


def with_known_weight(battle: Battle, power: Power, use: PowerUse) -> PowerUse:
    """Return the use with the weight answered, if it lifts a character of the usual scale and nobody has said."""
    targets = targets_of(battle, use)
    if not (carries(power) and targets) or targets[0].is_craft or targets[0].sheet.length > 2:
        return use
    for index, question in enumerate(power.questions):
        keys = [each.key for each in question.answers]
        if _A_PERSONS_WEIGHT in keys and all(each.question != index for each in use.rulings):
            return evolve(use, rulings=(*use.rulings, Ruling(index, keys.index(_A_PERSONS_WEIGHT))))
    return use


def load_of(battle: Battle, power: Power, use: PowerUse) -> Load:
    """Return what this use of a power would hold in the air."""
    metres = carries(power) * (1 + answer_counts(power, use).get(_FASTER, 0))
    ground = ground_at(battle.board, use.square) if use.square else None
    name = ground.name if ground and ground.obstacle else use.named
    return Load(metres, use.targets[0] if use.targets else "", use.square, name)


def held_load(figure: Figure) -> PowerEffect | None:
    """Return the effect by which a figure holds something in the air, or None."""
    return next((each for each in figure.force.holding if each.load), None)


def load_faults(battle: Battle, user: Figure, load: Load, to: reach.Place) -> Iterator[str]:
    """Yield why a load cannot be moved to a square, or thrown at a figure."""
    origin = battle.figures.get(load.figure) or load.at or user
    if load.moved and battle.in_rounds:
        yield _("It has been moved in this round already.")
    if isinstance(to, Figure) and to.id == load.figure:
        yield _("Nothing can be thrown at itself.")
    if isinstance(origin, Figure) and origin.aboard and origin is not user:
        yield _("{name} is aboard a craft.").format(name=origin.name)
    if isinstance(to, Square) and (not inside(battle.board, to) or _is_taken(battle, to, load.figure)):
        yield _("There is no room at {square}.").format(square=to)
    if (metres := reach.metres_between(battle, origin, to)) > load.metres:
        message = _("That is {metres} m, and it moves {most} m in a round. given=faster adds to that (p165).")
        yield message.format(metres=metres, most=load.metres)
    if not (reach.can_see(battle, origin, to) and reach.can_see(battle, user, to)):
        yield _("A wall is in the way.")


def move_faults(battle: Battle, user: Figure, power: Power, use: PowerUse) -> Iterator[str]:
    """Yield what is wrong with the move that is to follow a power."""
    if carries(power):
        if use.square and is_wall(battle.board, use.square):
            yield _("A wall cannot be lifted.")
        if to := battle.figures.get(use.to_figure) or use.to_square:
            yield from load_faults(battle, user, load_of(battle, power, use), to)
    elif power.leap and use.to_square:
        if user.aboard or user.held or not inside(battle.board, use.to_square) or is_wall(battle.board, use.to_square):
            yield _("{name} cannot jump to {square}.").format(name=user.name, square=use.to_square)
        elif not reach.can_see(battle, user, use.to_square) and use.height <= 0:
            yield _("A wall is in the way. height= gives the metres that clear it.")
    elif use.to_figure and not reach.can_touch(battle, user, battle.figures[use.to_figure]):
        yield _("{target} is not beside {name} (D4).").format(target=battle.figures[use.to_figure].name, name=user.name)


def _set_down(tx: D6Transaction, id: str, effect: PowerEffect, load: Load, at: Square | None) -> None:
    """Move what is held to the free square nearest to `at`. Painted ground, such as crates, is painted there."""
    battle = tx.state
    origin = battle.figures[load.figure].at if load.figure in battle.figures else load.at
    to = _free_square_near(battle, at, origin or at, load.figure) if at and battle.board.mapped else None
    if to and load.figure in battle.figures:
        _put(tx, load.figure, to)
    elif to and load.at and (ground := ground_at(battle.board, load.at)) and ground.obstacle and not ground.wall:
        tx.set(board=painted(painted(battle.board, [load.at], "."), [to], battle.board.symbol(*load.at)))
    change_effect(tx, id, effect, load=evolve(load, at=None if load.figure else to or load.at, moved=True))


def _load_name(battle: Battle, load: Load) -> object:
    return battle.figures.get(load.figure) or term(load.name or N_("an object"))


def carry(tx: D6Transaction, id: str, to: Square) -> None:
    """Move what a figure holds in the air to a square."""
    if (effect := held_load(tx[id])) and (load := effect.load):
        tx.tell("carried", who=tx[id], what=_load_name(tx.state, load), to=str(to))
        _set_down(tx, id, effect, load, to)


def hurled_damage(battle: Battle, effect: PowerEffect) -> tuple[Power, Damage] | None:
    """Return the power that holds a load, and the damage of throwing it. Return None if it cannot be thrown."""
    power = find_power(battle, effect.power)
    rows = power.outcomes[effect.outcome : effect.outcome + 1] if power else ()
    return next(((power, row.damage) for row in rows if power and row.damage and row.damage.aimed_with), None)


def hurling_check(battle: Battle, user: Figure, damage: Damage, target: Figure, actions: int) -> Check:
    """Return the roll to hit with something that is hurled, against any dodge that the target has made."""
    operator = crew.on_foot(user)
    base = rated(battle, damage.aim or Rating(Level.EASY))
    return against(operator, skill_check(battle, operator, damage.aimed_with, actions), *ranged_defence(target, base))


def hurl(tx: D6Transaction, id: str, target: str, actions: int) -> None:
    """Throw what a figure holds at a target. That earns a Dark Side Point, hit or miss (p165)."""
    effect = held_load(tx[id])
    if not (effect and (load := effect.load) and (found := hurled_damage(tx.state, effect))):
        return
    power, damage = found
    check = hurling_check(tx.state, tx[id], damage, tx[target], actions)
    react(tx, tx[id], target, Threat("hurled", {}, check))
    outcome = roll_check(tx, id, hurling_check(tx.state, tx[id], damage, tx[target], actions), "hit")
    values = {
        "what": _load_name(tx.state, load),
        "target": tx[target],
        "roll": outcome.roll,
        "against": outcome.against,
    }
    tx.tell("hurled-home" if outcome.success else "hurled-wide", who=tx[id], **values)
    tx.referee.report(hit=outcome.success)
    _set_down(tx, id, effect, load, tx.state.carrier(tx[target]).at)
    if outcome.success:
        harm.hurt(tx, id, power, damage, damage.dice, target)
    if power.misuse is Misuse.ATTACKING:
        dark_side.earn_by_an_act(tx, id)


def leap_difficulty(battle: Battle, user: Figure, leap: Leap, use: PowerUse) -> Pool:
    """Return the difficulty of a jump, by its height and the metres across (p169)."""
    height = abs(use.height)
    row = next((each for each in leap.heights if each.most is None or height <= each.most), leap.heights[-1])
    beyond = math.ceil(max(0, height - (row.most or height)) / _METRES_A_STEP)
    across = math.ceil(reach.metres_between(battle, user, use.to_square)) if use.to_square else 0
    return Pool.of(
        rated(battle, row.difficulty),
        Part(N_("height"), points=beyond * leap.each_five_metres_more),
        Part(
            N_("downwards"), points=level_shift(battle, row.difficulty, leap.levels_downwards if use.height < 0 else 0)
        ),
        Part(N_("distance"), points=across * leap.each_metre_across),
    )


def _leap(tx: D6Transaction, id: str, leap: Leap, use: PowerUse, to: Square, actions: int) -> None:
    user = tx[id]
    check = skill_check(tx.state, crew.on_foot(user), JUMPING, actions)
    outcome = roll_check(tx, id, check._replace(against=leap_difficulty(tx.state, user, leap, use)))
    landing = _free_square_near(tx.state, to, user.at, id) if outcome.success else None
    values = {"roll": outcome.roll, "against": outcome.against}
    tx.referee.report(landed=landing is not None)
    if landing is None:
        tx.tell("leap-failed", who=user, **values)
        return
    _put(tx, id, landing)
    tx.change_harm(id, prone=False)
    tx.tell("leapt", who=user, to=str(landing), **values)


def follow_with_move(tx: D6Transaction, id: str, power: Power, use: PowerUse, actions: int, *, success: bool) -> None:
    """Make the jump, the carry or the throw that was ordered with a power."""
    if power.leap and use.to_square:
        if success:
            _leap(tx, id, power.leap, use, use.to_square, actions)
        else:
            tx.tell_sides([tx[id].side], "leap-unaided", who=tx[id])
    elif success and use.to_figure in tx.state.figures:
        hurl(tx, id, use.to_figure, actions)
    elif success and use.to_square:
        carry(tx, id, use.to_square)
