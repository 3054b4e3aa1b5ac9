"""What a bot is after: a shot, a place to be, or a way out."""

from collections.abc import Iterator

from sw_console.core.dice import draw
from sw_console.core.grid import Square
from sw_console.games.d6.rules.abilities import scale_gap
from sw_console.games.d6.rules.geometry import distance
from sw_console.games.d6.rules.reactions import standing_order
from sw_console.games.d6.rules.shot import USUAL, Shot, armoury, enemies, work_shot
from sw_console.games.d6.rules.victory import named
from sw_console.games.d6.rules.weapons import HARMLESS, is_usable, reaches, weapon_scale, weapon_word
from sw_console.games.d6.state import LEAD, Battle, Figure, Goal
from sw_console.games.d6.terms import Arms, Policy, Scale

CONSIDERED = 5
"""Only the nearest enemies are weighed, so a decision takes as long in a fleet action as in a duel."""
_HOPELESS = 0.02


def nearest(battle: Battle, figure: Figure) -> list[Figure]:
    at = battle.carrier(figure).at
    wanted = {each.id for goal in own_goals(battle, figure) if goal.destroy for each in named(battle, goal.destroy)}
    return sorted(enemies(battle, figure), key=lambda each: distance(at, each.at) / (2 if each.id in wanted else 1))[
        :CONSIDERED
    ]


def own_goals(battle: Battle, figure: Figure) -> list[Goal]:
    return [goal for goal in battle.goals if goal.side == figure.side]


def _is_among(battle: Battle, figure: Figure, names: tuple[str, ...]) -> bool:
    return any(battle.carrier(each).id == battle.carrier(figure).id for each in named(battle, names))


def destination(battle: Battle, figure: Figure) -> Goal | None:
    goals = (goal for goal in own_goals(battle, figure) if goal.reach)
    return next((goal for goal in goals if _is_among(battle, figure, goal.by or (goal.side,))), None)


def centre(goal: Goal) -> Square:
    return Square(*(sum(values) // len(values) for values in zip(*goal.reach, strict=True)))


def must_escape(battle: Battle, figure: Figure) -> bool:
    return any(goal.escape and _is_among(battle, figure, goal.escape) for goal in own_goals(battle, figure))


def patrol_point(battle: Battle, figure: Figure) -> Square:
    """A contact, or else a place that the side keeps to for a few rounds."""
    at = battle.carrier(figure).at
    if contacts := [each.at for each in battle.everyone if each.blur is not None]:
        return min(contacts, key=lambda each: distance(at, each))
    board, number = battle.board, draw(0, figure.squad or figure.side, battle.round // 6)
    return Square(number % max(1, board.width), number // 10_007 % max(1, board.height))


def is_armed(battle: Battle, figure: Figure) -> bool:
    return any(is_usable(figure, weapon) and weapon.kind not in HARMLESS for weapon in figure.sheet.weapons)


def worth(battle: Battle, shot: Shot) -> float:
    """Its odds, weighted by how its damage compares with what resists it."""
    target, scale = shot.target, weapon_scale(shot.owner, shot.weapon)
    edge = (
        shot.weapon.damage + scale_gap(battle, scale, target.sheet.scale) - scale_gap(battle, target.sheet.scale, scale)
    )
    harm = min(1.5, max(0.02, 1 + (edge.pips - (target.sheet.hull.pips or 9)) / 15))
    odds, dodged = shot.odds, shot.odds_if_dodged
    if dodged is not None and (dodged < odds or standing_order(battle, battle.carrier(target)) == Policy.AUTO):
        odds = dodged
    return odds * harm


def _shots(battle: Battle, figure: Figure, timing: bool) -> Iterator[Shot]:
    targets = nearest(battle, figure)
    for hand, owner, weapon in armoury(battle, figure):
        battery_has_fired = hand.post != LEAD and hand.figure.actions(hand.post).guns
        if hand.id != figure.id or hand.misplaced or weapon.kind in HARMLESS or battery_has_fired:
            continue
        for target in targets:
            if (weapon.kind is Arms.TRACTOR and target.held) or not reaches(battle, owner, weapon, target):
                continue
            shot = work_shot(battle, hand, owner, weapon, target, USUAL)
            if not any(timing or not each.timing for each in shot.objections) and shot.odds > _HOPELESS:
                yield shot


def best_shot(battle: Battle, figure: Figure, *, timing: bool = True, gunners: bool = True) -> Shot | None:
    """Without `timing`, one that it could take if it had the action."""
    shots = (shot for shot in _shots(battle, figure, timing) if gunners or shot.hand.post == LEAD)
    return max(shots, key=lambda shot: worth(battle, shot), default=None)


def fire_line(shot: Shot, id: str) -> str:
    together = shot.weapon.count > 1 and shot.hand.post != LEAD and shot.target.sheet.scale is Scale.CAPITAL
    return f"fire {id} {shot.target.id} {weapon_word(shot.weapon)}" + " guns=all" * together
