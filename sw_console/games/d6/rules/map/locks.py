"""Locked doors: keys, and forcing a lock by security, lifting or a blaster. The difficulties are our rulings."""

from collections.abc import Collection
from enum import StrEnum

from attrs import evolve

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.grid import Square
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.dice.abilities import against, rated, skill_check
from sw_console.games.d6.rules.dice.pool import Check, Part, Pool
from sw_console.games.d6.rules.gear.carried import carries
from sw_console.games.d6.rules.map.geometry import box, spot
from sw_console.games.d6.rules.map.walls_and_cover import adjoining, door_squares, painted
from sw_console.games.d6.rules.rounds.actions import Task, action_cost, attempt, task
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import Rating
from sw_console.games.d6.state.enums import Arms, Use
from sw_console.games.d6.state.map_features import Door
from sw_console.games.d6.state.sheet import Weapon
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_


class Forcing(StrEnum):
    """The ways to open a lock without its key."""

    SECURITY = N_("security")
    LIFTING = N_("lifting")
    BLASTER = N_("blaster")


_ATTEMPTS = {
    Forcing.SECURITY: N_("picking the lock"),
    Forcing.LIFTING: N_("forcing the lock"),
    Forcing.BLASTER: N_("shooting the lock"),
}


def lock_at(battle: Battle, at: Square) -> Door | None:
    """Return the lock of the shut door on a square, if it has one."""
    ground = battle.board.ground(*at)
    if not (battle.features.doors and ground and ground.wall and ground.becomes):
        return None
    leaves = door_squares(battle.board, at)
    return next((each for each in battle.features.doors if each.lock and not each.secret and each.at in leaves), None)


def has_key(figure: Figure, key: str) -> bool:
    """Return whether a figure carries a lock's key. A lock may have none."""
    return bool(key) and carries(figure, key)


def lock_fault(battle: Battle, figure: Figure, at: Square) -> str:
    """Return why a lock keeps the figure from opening the door on a square, or "" if none does."""
    lock = lock_at(battle, at)
    if lock is None or has_key(figure, lock.key):
        return ""
    message = _('The door at {square} is locked. It needs its key, or "unlock" with security, lifting or a blaster.')
    return message.format(square=at)


def replace_doors(tx: D6Transaction, squares: Collection[Square], *doors: Door) -> None:
    """Take any locks and secret doors off these squares, and add the given ones."""
    features = tx.state.features
    kept = tuple(each for each in features.doors if each.at not in squares)
    tx.set(features=evolve(features, doors=(*kept, *doors)))


def _best_blaster(figure: Figure) -> Weapon | None:
    loaded = (each for each in figure.sheet.weapons if each.kind is Arms.ENERGY and figure.ammo(each) != 0)
    return max(loaded, key=lambda each: each.damage, default=None)


def forcing_task(battle: Battle, figure: Figure, lock: Rating, way: Forcing, *faults: str) -> Task:
    """Return the action of forcing any lock. Raise Refusal if the figure has no blaster to shoot it with."""
    operator = crew.operator_at(battle, figure, crew.ANY_STATION)
    cost = action_cost(battle, operator)
    if way is not Forcing.BLASTER:
        check = skill_check(battle, operator, way.value, cost.total)
    elif blaster := _best_blaster(figure):
        check = Check(Pool.of(Part(blaster.name, blaster.damage)), use=Use.DAMAGE)
    else:
        raise Refusal(Kind.ILLEGAL, _("{name} has no loaded blaster.").format(name=figure.name))
    harder = Part(N_("by force"), points=battle.tables["lock"][way.value])
    return task(battle, operator, cost, against(operator, check, rated(battle, lock), harder), *faults)


def force_lock(tx: D6Transaction, plan: Task, way: Forcing) -> bool:
    """Spend the action and roll, and return whether the lock gives. A shot uses ammunition and is heard."""
    figure = plan.operator.figure
    if way is Forcing.BLASTER and (blaster := _best_blaster(figure)):
        tx.reveal(figure.id)
        if blaster.ammo is not None:
            tx.change(figure.id, fired={**figure.fired, blaster.name: figure.fired.get(blaster.name, 0) + 1})
    return attempt(tx, plan, _ATTEMPTS[way]).success


def plan_unlock(battle: Battle, figure: Figure, at: Square, way: Forcing) -> Task:
    """Return the action of forcing the door on a square. Raise Refusal if it is not a locked door."""
    lock = lock_at(battle, at)
    if not (lock and lock.lock):
        raise Refusal(Kind.ILLEGAL, _("There is no locked door at {square}.").format(square=at))
    is_beside = adjoining(battle.board, box(battle.board, battle.carrier(figure)), spot(at))
    fault = "" if is_beside else _("{name} must be beside the door at {square}.").format(name=figure.name, square=at)
    return forcing_task(battle, figure, lock.lock, way, fault)


def unlock_door(tx: D6Transaction, plan: Task, at: Square, way: Forcing) -> None:
    """Roll to force a door. If its lock gives, the door opens and stays unlocked."""
    board, ground = tx.state.board, tx.state.board.ground(*at)
    if force_lock(tx, plan, way) and ground and ground.becomes:
        leaves = door_squares(board, at)
        replace_doors(tx, leaves)
        tx.set(board=painted(board, leaves, ground.becomes))
        tx.update_sight()
        tx.tell("door-opened", who=plan.operator.figure, at=str(at))
