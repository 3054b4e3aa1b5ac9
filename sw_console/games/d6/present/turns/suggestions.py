"""What the screen offers and suggests. It asks the rules, so that no pane has to know one."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from attrs import evolve

from sw_console.engine.errors import Refusal
from sw_console.games.d6.rules.combat import squads
from sw_console.games.d6.rules.combat.fire_plan import Shot, available_weapons, plan_shot
from sw_console.games.d6.rules.combat.melee import melee_weapons, within_reach
from sw_console.games.d6.rules.combat.reactions import can_react, defence_check, reaction_count
from sw_console.games.d6.rules.combat.targets import enemies, nearest_first
from sw_console.games.d6.rules.combat.weapons import is_usable, ranges_here, reaches, weapon_word
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.dice.abilities import action_penalty, against, agility_check
from sw_console.games.d6.rules.dice.pool import Check, Pool
from sw_console.games.d6.rules.map.geometry import range_between
from sw_console.games.d6.rules.movement.move_plan import Movement, distances
from sw_console.games.d6.rules.movement.routes import levels_to_try
from sw_console.games.d6.rules.movement.speed import Span, move_cost, pace, terrain_under
from sw_console.games.d6.rules.rounds.actions import is_flying, must_keep_move
from sw_console.games.d6.state.battle import LEAD, Battle, Figure
from sw_console.games.d6.state.codes import Code
from sw_console.games.d6.state.enums import Effort, Speed, Stage, Station, translate_term
from sw_console.games.d6.translation import _

_LISTED = 24
_SUGGESTED = 8
FEW = 4
"""The shots that are compared where only the best is shown."""


def can_declare(battle: Battle, figure: Figure) -> bool:
    actions = figure.actions()
    own_turn = battle.phase is Stage.ACTIONS and battle.turn == figure.id
    return own_turn and not (actions.spent or figure.doings.passes) and LEAD in crew.posts(battle, figure)


def with_declared(battle: Battle, figures: list[Figure], count: int) -> Battle:
    """Return the battle as it would be once these figures had declared so many actions."""
    for each in figures:
        declared = {**each.doings.crew, LEAD: evolve(each.actions(), declared=count)}
        battle = battle.with_figure(evolve(each, doings=evolve(each.doings, crew=declared)))
    return battle


def usual_count(battle: Battle, figure: Figure) -> int:
    """Return two actions for a pilot who is under way and may get a shot this round, and otherwise one."""
    hand = crew.operator_at(battle, figure)
    craft = hand.craft
    if figure.actions().declared or craft.doings.moved or not is_flying(battle, hand) or hand.misplaced:
        return figure.actions().declared or 1
    guns = [
        each
        for each in craft.sheet.weapons
        if is_usable(craft, each) and (crew.is_pilots(craft, each) or not craft.is_craft)
    ]
    reach = max((ranges.limits[-1] for each in guns if (ranges := ranges_here(battle, craft, each))), default=0)
    foes = islice(enemies(battle, figure, nearest_first(battle, craft.at)), FEW)
    near = reach and any(range_between(battle.board, craft, each) <= reach + pace(battle, craft) for each in foes)
    under_way = craft.speed.rank >= Speed.CRUISE.rank if craft.is_craft else must_keep_move(battle, hand)
    return 2 if near and under_way else 1


def squad_of(battle: Battle, figure: Figure) -> list[Figure]:
    """Return those who would follow an order to the figure's squad, itself first, or none if it is on its own."""
    able = figure.squad and battle.in_fight(figure) and not figure.aboard
    found = squads.members(battle, figure.squad or "") if able else []
    return found if len(found) > 1 and found[0].id == figure.id else []


def posts(craft: Figure) -> list[Station]:
    """Return the stations at which this craft has something to work."""
    sheet = craft.sheet
    fitted = {
        Station.GUNNER: sheet.weapons,
        Station.SHIELDS: sheet.shields,
        Station.SENSORS: sheet.sensors,
        Station.ASTROGATOR: sheet.hyperdrive,
    }
    return [post for post in Station if fitted.get(post, True)]


def is_clear(shot: Shot) -> bool:
    """Return whether nothing but the order of turns and actions stands in a shot's way."""
    return all(objection.timing for objection in shot.objections)


def is_armed(battle: Battle, figure: Figure) -> bool:
    """Return whether anything that the figure could fire from its post works here."""
    arms = available_weapons(battle, figure)
    return any(not hand.misplaced and is_usable(by, each) and ranges_here(battle, by, each) for hand, by, each in arms)


def shots(battle: Battle, figure: Figure, weapon: str | None = None, enough: int = _LISTED) -> list[Shot]:
    """Return shots at the nearest enemies, the clear ones first and then by odds. Stop once `enough` are clear."""
    found: list[Shot] = []
    near = enemies(battle, figure, nearest_first(battle, battle.carrier(figure).at))
    exposed = (each for other in near for each in (other, *battle.crews.get(other.id, ())))
    arms = available_weapons(battle, figure)
    for target in islice(exposed, _LISTED):
        if sum(map(is_clear, found)) >= enough:
            break
        body = battle.carrier(target)
        if enough < _LISTED and not any(reaches(battle, owner, each, body) for _hand, owner, each in arms):
            continue
        try:
            shot = plan_shot(battle, figure, target, weapon)
        except Refusal:
            continue
        found += [shot] if battle.in_fight(target) and (is_clear(shot) or not target.aboard) else []
    return sorted(
        found,
        key=lambda shot: (not is_clear(shot), bool(shot.objections), -round(shot.odds, 2) * is_clear(shot), shot.range),
    )


def strike_offer(battle: Battle, figure: Figure) -> tuple[str, str] | None:
    """Return the label and line of a blow, if the figure has an enemy in reach and something better than fists."""
    if figure.is_craft or figure.aboard or len(weapons := melee_weapons(figure)) == 1:
        return None
    if not any(within_reach(battle, figure, each) for each in enemies(battle, figure)):
        return None
    label = _("Strike: {weapon}").format(weapon=translate_term(weapons[0].name))
    return label, f"strike {figure.id} {{figure}} {weapon_word(weapons[0])}"


def shot_after(battle: Battle, move: Movement) -> Shot | None:
    """Return the best shot that the mover would have from where it ends, as things stand."""
    craft, end = move.operator.craft, move.course.end
    doings = evolve(craft.doings, moved=move.effort)
    after = battle.with_figure(evolve(craft, at=end.at, facing=end.facing, altitude=move.altitude, doings=doings))
    return next(
        (shot for shot in shots(after, after.figures[move.operator.id], enough=FEW)[:1] if is_clear(shot)), None
    )


class Gait(NamedTuple):
    """A straight move at one level, over the ground that the figure is on."""

    level: Speed
    span: Span
    effort: Effort
    check: Check


def at_controls(battle: Battle, figure: Figure) -> bool:
    """Return whether moving and dodging are this figure's own."""
    hand = crew.operator_at(battle, figure)
    return hand.id == figure.id and is_flying(battle, hand)


def gaits(battle: Battle, figure: Figure) -> Iterator[Gait]:
    hand = crew.operator_at(battle, figure)
    craft, actions = hand.craft, hand.figure.actions()
    if craft.doings.moved or not at_controls(battle, figure) or not battle.board.mapped:
        return
    for level in levels_to_try(battle, figure):
        if level is not Speed.STOPPED:
            effort, base = move_cost(battle, terrain_under(battle, craft), level)
            count = 1 if level is Speed.ALL_OUT else (actions.declared or 1) + actions.reactions
            yield Gait(
                level,
                distances(battle, craft, level),
                effort,
                against(hand, agility_check(battle, hand, "running", count), base),
            )


def late_dodge(battle: Battle, figure: Figure) -> tuple[Pool, Code] | None:
    """Return what a dodge as an extra action would roll, and the penalty on every roll after it."""
    hand = crew.operator_at(battle, figure)
    if not at_controls(battle, figure) or hand.craft.doings.dodge is not None or not can_react(battle, hand):
        return None
    count = reaction_count(battle, hand)
    return defence_check(battle, hand, count, close=False).pool, action_penalty(
        battle, count + hand.figure.force.upkeep
    )


def suggested_moves(battle: Battle, figure: Figure) -> list[Movement]:
    """Return the bot's own choices of move, each to a different place."""
    from sw_console.games.d6.bot.manoeuvres import good_moves, rated_moves
    from sw_console.games.d6.bot.on_foot import best_walk

    if battle.carrier(figure).is_craft:
        rated = rated_moves(battle, figure)
        sober = [each for each in rated if each.level is not Speed.ALL_OUT]
        moves = list(islice(good_moves(battle, figure, sober), _SUGGESTED))
        moves = moves or list(islice(good_moves(battle, figure, rated), _SUGGESTED))
    else:
        moves = [
            move
            for levels in ([Speed.CAUTIOUS], [Speed.CAUTIOUS, Speed.CRUISE])
            if (move := best_walk(battle, figure, levels))
        ]
    return list({move.course.end: move for move in reversed(moves)}.values())[::-1]
