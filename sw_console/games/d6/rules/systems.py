"""What damage does to a craft: the tables of §15, and ionization (§16)."""

from collections.abc import Callable

from sw_console.games.d6.codes import DIE, NO_DICE
from sw_console.games.d6.rules.abilities import maneuverability
from sw_console.games.d6.rules.fight import Fight, term
from sw_console.games.d6.rules.rolls import look_up
from sw_console.games.d6.rules.shields import working_shields
from sw_console.games.d6.rules.speed import top_speed
from sw_console.games.d6.rules.wounds import stacked
from sw_console.games.d6.sheet import Weapon
from sw_console.games.d6.terms import SPEEDS, Build, Condition, Drive, Mark, Setting, Speed

_DRIVES = tuple(Drive)


def destroy(fight: Fight, id: str) -> None:
    guns = {weapon.name: weapon.count for weapon in fight[id].sheet.weapons}
    fight.harm(id, condition=Condition.DESTROYED, adrift=True, wrecked=guns, offline={})
    fight.change(id, speed=Speed.STOPPED, altitude=0.0, effects=(), held=None)
    fight.tell("destroyed", who=fight[id])
    living = any(each.harm.condition is not Condition.DEAD for each in fight.battle.crews.get(id, ()))
    if living and fight[id].sheet.kind is Build.STARSHIP:
        fight.confide((), "all-aboard", who=fight[id])


def ionize(fight: Fight, id: str, times: int) -> None:
    for _time in range(times):
        fight.mark(id, Mark.IONIZED, 2)
    craft = fight[id]
    fight.tell("ionized", who=craft, count=craft.count(Mark.IONIZED))
    if craft.count(Mark.IONIZED) >= maneuverability(craft).dice:
        fight.unmark(id, Mark.FROZEN)
        fight.mark(id, Mark.FROZEN, 3)
        fight.tell("frozen", who=craft)


def lose_shields(fight: Fight, id: str, dice: int) -> None:
    craft = fight[id]
    if not working_shields(craft):
        ionize(fight, id, dice)
        return
    fight.harm(id, shields=min(craft.sheet.shields, craft.harm.shields + DIE * dice))
    fight.tell("lost-shields", who=craft, left=working_shields(fight[id]).in_full())


def lose_moves(fight: Fight, id: str, moves: int) -> None:
    lost = fight[id].harm.moves + moves
    fight.harm(id, moves=lost)
    if lost >= len(fight.tables["lost_moves"]["top"]):
        destroy(fight, id)
        return
    craft = fight[id]
    fight.change(id, speed=min(craft.speed, top_speed(fight.battle, craft), key=SPEEDS.index))
    top = fight.tables["lost_moves"]["top"][lost]
    fight.tell("immobile" if top == Speed.STOPPED else "lost-moves", who=craft, count=lost, top=term(top))


def _lose_maneuverability(fight: Fight, id: str, dice: int) -> None:
    craft = fight[id]
    if maneuverability(craft) <= NO_DICE:
        lose_moves(fight, id, dice)
        return
    fight.harm(id, maneuverability=min(craft.sheet.maneuverability, craft.harm.maneuverability + DIE * dice))
    fight.tell("lost-maneuverability", who=craft, left=maneuverability(fight[id]).in_full())


def _silence(fight: Fight, id: str, weapon: Weapon, guns: int, *, wrecked: bool, badly: bool) -> None:
    harm = fight[id].harm
    if wrecked and badly:  # the whole weapon, with any guns that were only offline
        offline = {name: each for name, each in harm.offline.items() if name != weapon.name}
        fight.harm(id, wrecked={**harm.wrecked, weapon.name: weapon.count}, offline=offline)
    elif wrecked:
        fight.harm(id, wrecked={**harm.wrecked, weapon.name: harm.wrecked.get(weapon.name, 0) + guns})
    else:
        offline = {**harm.offline, weapon.name: harm.offline.get(weapon.name, 0) + guns}
        fight.harm(id, offline=offline, badly=tuple(dict.fromkeys((*harm.badly, *[weapon.name] * badly))))


def _weapon_hit(*, whole: bool, wrecked: bool) -> Callable[[Fight, str, int], None]:
    def hit(fight: Fight, id: str, _by: int) -> None:
        craft = fight[id]
        armed = [weapon for weapon in craft.sheet.weapons if craft.guns(weapon) > 0]
        if not armed:
            fight.tell("nothing-to-lose", who=craft)
            return
        weapon = armed[fight.referee.pick(id, len(armed))]
        _silence(fight, id, weapon, craft.guns(weapon) if whole else 1, wrecked=wrecked, badly=whole)
        kind = "weapon-destroyed" if wrecked else "weapon-offline"
        fight.tell(kind, who=craft, weapon=term(weapon.name), left=fight[id].guns(weapon) or None)

    return hit


def _all_weapons(fight: Fight, id: str, wrecked: bool) -> None:
    craft = fight[id]
    for weapon in craft.sheet.weapons:
        if wrecked or craft.guns(weapon) > 0:
            _silence(fight, id, weapon, craft.guns(weapon), wrecked=wrecked, badly=True)
    fight.tell("weapons-destroyed" if wrecked else "weapons-offline", who=craft)


def damage_hyperdrive(fight: Fight, id: str, state: Drive) -> None:
    craft = fight[id]
    if craft.sheet.hyperdrive is None:
        fight.tell("nothing-to-lose", who=craft)
        return
    fight.harm(id, hyperdrive=max(craft.harm.hyperdrive, state, key=_DRIVES.index))
    fight.tell("hyperdrive-hit", who=craft, state=state)


def _doom(mark: Mark) -> Callable[[Fight, str, int], None]:
    def hit(fight: Fight, id: str, _by: int) -> None:
        rounds = look_up(fight, id, DIE)
        fight.mark(id, mark, rounds + 1)
        fight.tell("overloading" if mark is Mark.EXPLODING else "breaking-up", who=fight[id], rounds=rounds)

    return hit


def _set_adrift(fight: Fight, id: str, _by: int) -> None:
    fight.harm(id, adrift=True)
    fight.tell("adrift", who=fight[id])


def _power_plant(fight: Fight, id: str, _by: int) -> None:
    craft = fight[id]
    _set_adrift(fight, id, _by)
    if craft.sheet.is_flyer and fight.battle.board.setting is not Setting.SPACE:
        fight.tell("must-land", who=craft)
    elif craft.speed.rank >= Speed.HIGH.rank:
        fight.tell("crashed", who=craft)
        fight.change(id, speed=Speed.STOPPED)


_HITS: dict[str, Callable[[Fight, str, int], None]] = {
    "maneuverability": _lose_maneuverability,
    "moves": lose_moves,
    "shields": lose_shields,
    "gun-destroyed": _weapon_hit(whole=False, wrecked=True),
    "gun-offline": _weapon_hit(whole=False, wrecked=False),
    "battery-destroyed": _weapon_hit(whole=True, wrecked=True),
    "battery-offline": _weapon_hit(whole=True, wrecked=False),
    "weapons-out": lambda fight, id, by: _all_weapons(fight, id, look_up(fight, id, DIE) >= by),
    "weapons-off": lambda fight, id, by: _all_weapons(fight, id, False),
    "hyperdrive-slow": lambda fight, id, by: damage_hyperdrive(fight, id, Drive.SLOW),
    "hyperdrive-unsteady": lambda fight, id, by: damage_hyperdrive(fight, id, Drive.UNSTEADY),
    "hyperdrive-out": lambda fight, id, by: damage_hyperdrive(fight, id, Drive.OUT),
    "adrift": _set_adrift,
    "power-plant": _power_plant,
    "generator": _doom(Mark.EXPLODING),
    "breaking-up": _doom(Mark.BREAKING_UP),
    "destroyed": lambda fight, id, by: destroy(fight, id),
}


def damage_craft(fight: Fight, id: str, result: Condition) -> None:
    """A light, heavy or severe hit. One that makes the craft worse rolls on the worse table."""
    craft = fight[id]
    condition = stacked(craft.harm.condition, result)
    if condition is Condition.DESTROYED:
        destroy(fight, id)
        return
    level = condition if condition is not craft.harm.condition else result
    rows = fight.tables["systems"]["starship" if craft.sheet.kind is Build.STARSHIP else "vehicle"][level]
    face = min(max(1, look_up(fight, id, DIE)), len(rows))
    fight.harm(id, condition=condition)
    fight.tell("damaged", who=craft, level=level, face=face)
    _HITS[rows[face - 1]["hit"]](fight, id, rows[face - 1]["by"])


def shut_down(fight: Fight, id: str) -> None:
    """§17: with the power go the particle shields too."""
    fight.unmark(id, Mark.EXPLODING)
    fight.tell("shut-down", who=fight[id])
    fight.harm(id, adrift=True, shields=fight[id].sheet.shields)
    fight.change(id, particle_shields=False)
    _all_weapons(fight, id, wrecked=False)
