"""What damage does to a craft: the tables of §15, and ionization (§16)."""

from collections.abc import Callable

from sw_console.games.d6.rules.craft.shields import working_shields
from sw_console.games.d6.rules.damage.wounds import combined_condition
from sw_console.games.d6.rules.dice.abilities import maneuverability
from sw_console.games.d6.rules.dice.rolls import look_up
from sw_console.games.d6.rules.movement.speed import top_speed
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.codes import DIE, NO_DICE
from sw_console.games.d6.state.enums import SPEEDS, Build, Condition, Drive, EffectKind, Setting, Speed
from sw_console.games.d6.state.sheet import Weapon

_DRIVES = tuple(Drive)


def destroy(tx: D6Transaction, id: str) -> None:
    """Destroy a craft, and log it. `shake_passengers` deals with those aboard."""
    guns = {weapon.name: weapon.count for weapon in tx[id].sheet.weapons}
    tx.change_harm(id, condition=Condition.DESTROYED, adrift=True, wrecked=guns, offline={})
    tx.change(id, speed=Speed.STOPPED, altitude=0.0, effects=(), held=None)
    tx.tell("destroyed", who=tx[id])
    living = any(each.harm.condition is not Condition.DEAD for each in tx.state.crews.get(id, ()))
    if living and tx[id].sheet.kind is Build.STARSHIP:
        tx.tell_sides((), "all-aboard", who=tx[id])


def ionize(tx: D6Transaction, id: str, times: int) -> None:
    """Ionize a craft so many times. Its controls freeze once that matches its maneuverability dice (§16)."""
    for _time in range(times):
        tx.add_effect(id, EffectKind.IONIZED, 2)
    craft = tx[id]
    tx.tell("ionized", who=craft, count=craft.count(EffectKind.IONIZED))
    if craft.count(EffectKind.IONIZED) >= maneuverability(craft).dice:
        tx.remove_effects(id, EffectKind.FROZEN)
        tx.add_effect(id, EffectKind.FROZEN, 3)
        tx.tell("frozen", who=craft)


def lose_shields(tx: D6Transaction, id: str, dice: int) -> None:
    """Take dice from a craft's shields, or ionize it if it has none left (§15)."""
    craft = tx[id]
    if not working_shields(craft):
        ionize(tx, id, dice)
        return
    tx.change_harm(id, shields=min(craft.sheet.shields, craft.harm.shields + DIE * dice))
    tx.tell("lost-shields", who=craft, left=working_shields(tx[id]).in_full())


def lose_moves(tx: D6Transaction, id: str, moves: int) -> None:
    """Take Moves from a craft, which lowers its top speed and in the end destroys it (§15)."""
    lost = tx[id].harm.moves + moves
    tx.change_harm(id, moves=lost)
    if lost >= len(tx.tables["lost_moves"]["top"]):
        destroy(tx, id)
        return
    craft = tx[id]
    tx.change(id, speed=min(craft.speed, top_speed(tx.state, craft), key=SPEEDS.index))
    top = tx.tables["lost_moves"]["top"][lost]
    tx.tell("immobile" if top == Speed.STOPPED else "lost-moves", who=craft, count=lost, top=term(top))


def _lose_maneuverability(tx: D6Transaction, id: str, dice: int) -> None:
    craft = tx[id]
    if maneuverability(craft) <= NO_DICE:
        lose_moves(tx, id, dice)
        return
    tx.change_harm(id, maneuverability=min(craft.sheet.maneuverability, craft.harm.maneuverability + DIE * dice))
    tx.tell("lost-maneuverability", who=craft, left=maneuverability(tx[id]).in_full())


def _disable_guns(tx: D6Transaction, id: str, weapon: Weapon, guns: int, *, wrecked: bool, badly: bool) -> None:
    harm = tx[id].harm
    if wrecked and badly:  # the whole weapon, with any guns that were only offline
        offline = {name: each for name, each in harm.offline.items() if name != weapon.name}
        tx.change_harm(id, wrecked={**harm.wrecked, weapon.name: weapon.count}, offline=offline)
    elif wrecked:
        tx.change_harm(id, wrecked={**harm.wrecked, weapon.name: harm.wrecked.get(weapon.name, 0) + guns})
    else:
        offline = {**harm.offline, weapon.name: harm.offline.get(weapon.name, 0) + guns}
        is_newly_bad = badly and weapon.name not in harm.badly
        tx.change_harm(id, offline=offline, badly=(*harm.badly, weapon.name) if is_newly_bad else harm.badly)


def _weapon_hit(*, whole: bool, wrecked: bool) -> Callable[[D6Transaction, str, int], None]:
    def hit(tx: D6Transaction, id: str, _by: int) -> None:
        craft = tx[id]
        armed = [weapon for weapon in craft.sheet.weapons if craft.guns(weapon) > 0]
        if not armed:
            tx.tell("nothing-to-lose", who=craft)
            return
        weapon = armed[tx.referee.pick(id, len(armed))]
        _disable_guns(tx, id, weapon, craft.guns(weapon) if whole else 1, wrecked=wrecked, badly=whole)
        kind = "weapon-destroyed" if wrecked else "weapon-offline"
        tx.tell(kind, who=craft, weapon=term(weapon.name), left=tx[id].guns(weapon) or None)

    return hit


def _disable_all_weapons(tx: D6Transaction, id: str, wrecked: bool) -> None:
    craft = tx[id]
    for weapon in craft.sheet.weapons:
        if wrecked or craft.guns(weapon) > 0:
            _disable_guns(tx, id, weapon, craft.guns(weapon), wrecked=wrecked, badly=True)
    tx.tell("weapons-destroyed" if wrecked else "weapons-offline", who=craft)


def damage_hyperdrive(tx: D6Transaction, id: str, state: Drive) -> None:
    """Put a craft's hyperdrive in this state, unless it is already worse."""
    craft = tx[id]
    if craft.sheet.hyperdrive is None:
        tx.tell("nothing-to-lose", who=craft)
        return
    tx.change_harm(id, hyperdrive=max(craft.harm.hyperdrive, state, key=_DRIVES.index))
    tx.tell("hyperdrive-hit", who=craft, state=state)


def _countdown(mark: EffectKind) -> Callable[[D6Transaction, str, int], None]:
    def hit(tx: D6Transaction, id: str, _by: int) -> None:
        rounds = look_up(tx, id, DIE)
        tx.add_effect(id, mark, rounds + 1)
        tx.tell("overloading" if mark is EffectKind.EXPLODING else "breaking-up", who=tx[id], rounds=rounds)

    return hit


def _set_adrift(tx: D6Transaction, id: str, _by: int) -> None:
    tx.change_harm(id, adrift=True)
    tx.tell("adrift", who=tx[id])


def _power_plant(tx: D6Transaction, id: str, _by: int) -> None:
    craft = tx[id]
    _set_adrift(tx, id, _by)
    if craft.sheet.is_flyer and tx.state.board.setting is not Setting.SPACE:
        tx.tell("must-land", who=craft)
    elif craft.speed.rank >= Speed.HIGH.rank:
        tx.tell("crashed", who=craft)
        tx.change(id, speed=Speed.STOPPED)


_HITS: dict[str, Callable[[D6Transaction, str, int], None]] = {
    "maneuverability": _lose_maneuverability,
    "moves": lose_moves,
    "shields": lose_shields,
    "gun-destroyed": _weapon_hit(whole=False, wrecked=True),
    "gun-offline": _weapon_hit(whole=False, wrecked=False),
    "battery-destroyed": _weapon_hit(whole=True, wrecked=True),
    "battery-offline": _weapon_hit(whole=True, wrecked=False),
    "weapons-out": lambda tx, id, by: _disable_all_weapons(tx, id, look_up(tx, id, DIE) >= by),
    "weapons-off": lambda tx, id, by: _disable_all_weapons(tx, id, False),
    "hyperdrive-slow": lambda tx, id, by: damage_hyperdrive(tx, id, Drive.SLOW),
    "hyperdrive-unsteady": lambda tx, id, by: damage_hyperdrive(tx, id, Drive.UNSTEADY),
    "hyperdrive-out": lambda tx, id, by: damage_hyperdrive(tx, id, Drive.OUT),
    "adrift": _set_adrift,
    "power-plant": _power_plant,
    "generator": _countdown(EffectKind.EXPLODING),
    "breaking-up": _countdown(EffectKind.BREAKING_UP),
    "destroyed": lambda tx, id, by: destroy(tx, id),
}


def damage_craft(tx: D6Transaction, id: str, result: Condition) -> None:
    """Apply a light, heavy or severe hit. One that makes the craft worse rolls on the worse table (§15)."""
    craft = tx[id]
    condition = combined_condition(craft.harm.condition, result)
    if condition is Condition.DESTROYED:
        destroy(tx, id)
        return
    level = condition if condition is not craft.harm.condition else result
    rows = tx.tables["systems"]["starship" if craft.sheet.kind is Build.STARSHIP else "vehicle"][level]
    face = min(max(1, look_up(tx, id, DIE)), len(rows))
    tx.change_harm(id, condition=condition)
    tx.tell("damaged", who=craft, level=level, face=face)
    _HITS[rows[face - 1]["hit"]](tx, id, rows[face - 1]["by"])


def shut_down(tx: D6Transaction, id: str) -> None:
    """Stop an overload by cutting the power to the drives, weapons and shields, the particle shields too (§17)."""
    tx.remove_effects(id, EffectKind.EXPLODING)
    tx.tell("shut-down", who=tx[id])
    tx.change_harm(id, adrift=True, shields=tx[id].sheet.shields)
    tx.change(id, particle_shields=False)
    _disable_all_weapons(tx, id, wrecked=False)
