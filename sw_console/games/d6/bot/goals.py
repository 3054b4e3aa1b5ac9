"""What every bot looks for: the nearest enemies, a shot, and its side's goals."""

from collections.abc import Iterator

from sw_console.engine.dice import draw
from sw_console.engine.grid import Square
from sw_console.games.d6.bot.choice import Choice
from sw_console.games.d6.bot.shot_quality import BAND_QUALITY, WEAPONS_CONSIDERED, firepower_of
from sw_console.games.d6.rules.combat.fire_plan import USUAL, Shot, available_weapons, calculate_shot
from sw_console.games.d6.rules.combat.reactions import standing_order
from sw_console.games.d6.rules.combat.targets import enemies
from sw_console.games.d6.rules.combat.weapons import HARMLESS, aim_at, is_usable, ranges_here, weapon_scale, weapon_word
from sw_console.games.d6.rules.craft.crew import Operator
from sw_console.games.d6.rules.map.geometry import across, box, distance, size
from sw_console.games.d6.rules.movement.move_plan import Movement
from sw_console.games.d6.rules.movement.path import format_path
from sw_console.games.d6.rules.movement.speed import is_locked, span
from sw_console.games.d6.rules.rounds.victory import named
from sw_console.games.d6.state.battle import LEAD, Battle, Figure, Goal
from sw_console.games.d6.state.enums import Arms, Band, Policy, Scale, Setting, Speed
from sw_console.games.d6.state.sheet import Weapon

ENEMIES_CONSIDERED = 5
"""Only the nearest enemies are weighed, so a decision takes as long in a fleet action as in a duel."""
_HOPELESS = 0.02
_GOOD_ENOUGH = 0.6
_PossibleShot = tuple[float, Operator, Figure, Weapon, Figure]


def nearest_enemies(battle: Battle, figure: Figure) -> list[Figure]:
    """Return the nearest few enemies. Those whom the figure's side must destroy count as half as far."""
    x, y = battle.carrier(figure).at
    wanted = {name for goal in battle.goals if goal.side == figure.side for name in goal.destroy}

    def away(each: Figure) -> int:
        is_wanted = each.side in wanted or each.id in wanted or each.squad in wanted
        return across(each.at.x - x, each.at.y - y) * (1 if is_wanted else 2)

    return sorted(enemies(battle, figure), key=away)[:ENEMIES_CONSIDERED]


def own_goals(battle: Battle, figure: Figure) -> list[Goal]:
    """Return the victory conditions of a figure's side."""
    return [goal for goal in battle.goals if goal.side == figure.side]


def _is_among(battle: Battle, figure: Figure, names: tuple[str, ...]) -> bool:
    return any(battle.carrier(each).id == battle.carrier(figure).id for each in named(battle, names))


def destination(battle: Battle, figure: Figure) -> Goal | None:
    """Return the goal whose area this figure must reach, if there is one."""
    for goal in battle.goals:
        if goal.reach and goal.side == figure.side and _is_among(battle, figure, goal.by or (goal.side,)):
            return goal
    return None


def centre(goal: Goal) -> Square:
    """Return the middle of a goal's area."""
    return Square(*(sum(values) // len(values) for values in zip(*goal.reach, strict=True)))


def must_escape(battle: Battle, figure: Figure) -> bool:
    """Return whether a goal needs this figure to get away."""
    names = [name for goal in battle.goals if goal.side == figure.side for name in goal.escape]
    return bool(names) and _is_among(battle, figure, tuple(names))


def patrol_point(battle: Battle, figure: Figure) -> Square:
    """Return where to look for the enemy: the nearest contact, or a square that changes every few rounds."""
    at = battle.carrier(figure).at
    if contacts := [each.at for each in battle.everyone if each.blur is not None]:
        return min(contacts, key=lambda each: distance(at, each))
    board, number = battle.board, draw(0, figure.squad or figure.side, battle.round // 6)
    return Square(number % max(1, board.width), number // 10_007 % max(1, board.height))


def is_armed(battle: Battle, figure: Figure) -> bool:
    """Return whether a figure has a working weapon that does harm."""
    return any(is_usable(figure, weapon) and weapon.kind not in HARMLESS for weapon in figure.sheet.weapons)


def is_in_close_combat(battle: Battle, figure: Figure) -> bool:
    """Return whether an armed ship is under way so near an enemy that some move will give it a shot."""
    craft, foes = battle.carrier(figure), nearest_enemies(battle, figure)
    if not (foes and battle.board.mapped and battle.board.setting is Setting.SPACE) or craft.held or is_locked(craft):
        return False
    near = distance(craft.at, foes[0].at) <= 2 * span(battle, craft, Speed.CRUISE).most
    return near and craft.speed is not Speed.STOPPED and is_armed(battle, craft) and not must_escape(battle, figure)


def _damage_factor(battle: Battle, owner: Figure, weapon: Weapon, target: Figure) -> float:
    """Return a rough measure of a weapon's damage against what resists it, where 1 is an even match."""
    edge = weapon.damage.pips - (target.sheet.hull.pips or 9)
    if (scale := weapon_scale(owner, weapon)) is not target.sheet.scale:
        edge += battle.tables.dice("scale", scale).pips - battle.tables.dice("scale", target.sheet.scale).pips
    return min(1.5, max(0.02, 1 + edge / 15))


def shot_value(battle: Battle, shot: Shot) -> float:
    """Return a shot's odds, weighted by the harm that it would do."""
    odds, dodged = shot.odds, shot.odds_if_dodged
    if dodged is not None and (dodged < odds or standing_order(battle, battle.carrier(shot.target)) == Policy.AUTO):
        odds = dodged
    return odds * _damage_factor(battle, shot.owner, shot.weapon, shot.target)


def _targets_to_consider(battle: Battle, figure: Figure) -> list[Figure]:
    """Return the nearest enemies, without those that a starfighter's table of firepower puts out of arc."""
    board, targets = battle.board, nearest_enemies(battle, figure)
    if (
        not (board.setting is Setting.SPACE and board.mapped and figure.is_craft)
        or len(figure.sheet.weapons) > WEAPONS_CONSIDERED
    ):
        return targets
    guns, (x, y) = firepower_of(battle, figure)[figure.facing.quarters], figure.at
    return [
        each
        for each in targets
        if guns[each.at.x - x, each.at.y - y] or each.altitude != figure.altitude or size(board, each.sheet) != (1, 1)
    ]


def _possible_shots(battle: Battle, figure: Figure) -> Iterator[_PossibleShot]:
    """Yield each shot that is in arc and in range, with a rough guess at its value."""
    targets = _targets_to_consider(battle, figure)
    for operator, owner, weapon in available_weapons(battle, figure) if targets else ():
        barred = operator.post != LEAD and operator.figure.actions(operator.post).guns
        if (
            operator.id != figure.id
            or operator.misplaced
            or weapon.kind in HARMLESS
            or barred
            or not is_usable(owner, weapon)
        ):
            continue
        ranges = ranges_here(battle, owner, weapon)
        for target in targets if ranges else ():
            band: Band | None = Band.SHORT
            if ranges and battle.board.mapped:
                found = aim_at(battle, owner, weapon, box(battle.board, target), target.altitude)
                band = ranges.band(found[0]) if found else None
            if band and not (weapon.kind is Arms.TRACTOR and target.held):
                guess = (
                    BAND_QUALITY[band]
                    * _damage_factor(battle, owner, weapon, target)
                    / (1 + target.sheet.maneuverability.pips / 30)
                )
                yield guess / (2 if weapon.kind is Arms.MISSILE else 1), operator, owner, weapon, target


def has_target_in_arc(battle: Battle, figure: Figure) -> bool:
    """Return whether any of a figure's weapons has an enemy in arc and in range."""
    return next(_possible_shots(battle, figure), None) is not None


def best_shot(battle: Battle, figure: Figure, *, timing: bool = True, gunners: bool = True) -> Shot | None:
    """Return the best legal shot, or the first that is good enough.

    Without `timing`, it may be one that the figure has no action for.
    """
    best, most = None, 0.0
    for guess, operator, owner, weapon, target in sorted(_possible_shots(battle, figure), key=lambda each: -each[0]):
        if not (gunners or operator.post == LEAD):
            continue
        if most >= guess * _GOOD_ENOUGH:
            break
        shot = calculate_shot(battle, operator, owner, weapon, target, USUAL)
        usable = not any(timing or not each.timing for each in shot.objections) and shot.odds > _HOPELESS
        if usable and (value := shot_value(battle, shot)) > most:
            best, most = shot, value
    return best


def move_line(figure: Figure, move: Movement) -> str:
    """Return the command for a planned move."""
    return f"move {figure.id} {move.level} {format_path(move.course.path)}"


def move_choice(figure: Figure, move: Movement, why: str = "") -> Choice:
    """Return the choice of a planned move."""
    return Choice(move_line(figure, move), why, move)


def _fires_together(shot: Shot) -> bool:
    return shot.weapon.count > 1 and shot.operator.post != LEAD and shot.target.sheet.scale is Scale.CAPITAL


def fire_line(shot: Shot, id: str) -> str:
    """Return the command for a shot. A battery fires all its guns at a capital ship."""
    line = f"fire {id} {shot.target.id} {weapon_word(shot.weapon)}"
    return f"{line} guns=all" if _fires_together(shot) else line


def fire_choice(figure: Figure, shot: Shot, why: str = "") -> Choice:
    """Return the choice of a planned shot. That of a whole battery is left for its command to plan."""
    return Choice(fire_line(shot, figure.id), why, None if _fires_together(shot) else shot)
