"""Knowing when a fight is lost, and getting out of it."""

from sw_console.games.d6.bot.attacks import loss
from sw_console.games.d6.bot.choice import Choice
from sw_console.games.d6.bot.goals import (
    centre,
    destination,
    is_armed,
    move_line,
    must_escape,
    nearest_enemies,
    own_goals,
)
from sw_console.games.d6.bot.manoeuvres import Style, good_moves, rated_moves
from sw_console.games.d6.bot.walking import plan_walk, walks
from sw_console.games.d6.rules.combat.targets import enemies
from sw_console.games.d6.rules.combat.weapons import is_usable
from sw_console.games.d6.rules.map.geometry import distance
from sw_console.games.d6.rules.map.walls_and_cover import sightline
from sw_console.games.d6.rules.movement.escape import plan_escape, threatens
from sw_console.games.d6.rules.movement.speed import span, top_speed
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Attribute, Speed
from sw_console.i18n.translate import N_

_ODDS_WHEN_HURT = 4
_ODDS_WHEN_WHOLE = 8
_HURT = 0.4
_PIPS_TO_DOUBLE = 12
_USUAL_PIPS = 9
_UNARMED = 0.25
_HIDING_PLACES_TRIED = 40
_LOST = N_("The fight is lost, so it gets away while it can.")
_MUST_ESCAPE = N_("Its side wins by getting away.")


def _strength(battle: Battle, figure: Figure) -> float:
    """Return a rough measure of a figure in a fight. It doubles with every 4D of damage, toughness and skill."""
    sheet = figure.sheet
    damage = max([each.damage.pips for each in sheet.weapons if is_usable(figure, each)], default=0)
    toughness = sheet.hull if figure.is_craft else sheet.attributes.get(Attribute.STRENGTH)
    skill = max([each.pips for each in sheet.skills.values()], default=_USUAL_PIPS)
    pips = max(damage, _USUAL_PIPS) + (toughness.pips if toughness else _USUAL_PIPS) + skill
    pips += 2 * battle.tables.dice("scale", sheet.scale).pips
    whole = (1 - loss(figure.harm.condition)) * (1 if damage or sheet.powers else _UNARMED)
    return whole * (1 + pips % _PIPS_TO_DOUBLE / _PIPS_TO_DOUBLE) * (1 << max(0, pips) // _PIPS_TO_DOUBLE)


def is_lost(battle: Battle, figure: Figure) -> bool:
    """Return whether the known enemies are overwhelming, and no goal is left that holding on could win."""
    if any(goal.survive is not None or goal.escape for goal in own_goals(battle, figure)):
        return False
    body = battle.carrier(figure)
    friends = [each for each in battle.everyone if each.side == figure.side and battle.in_fight(each)]
    own = sum(_strength(battle, each) for each in friends if not each.aboard or battle.carrier(each).side != each.side)
    odds = _ODDS_WHEN_HURT if loss(body.harm.condition) >= _HURT else _ODDS_WHEN_WHOLE
    if sum(_strength(battle, each) for each in enemies(battle, figure)) < odds * own:
        return False
    goal = destination(battle, figure)
    return not goal or (
        not body.is_craft and distance(body.at, centre(goal)) > 2 * _top_pace(battle, body, Speed.CRUISE)
    )


def _top_pace(battle: Battle, figure: Figure, most: Speed = Speed.ALL_OUT) -> int:
    return span(battle, figure, min(top_speed(battle, figure), most, key=lambda level: level.rank)).most


def _run(battle: Battle, figure: Figure, foes: list[Figure], *, only_to_hide: bool) -> str | None:
    """Return a move that takes a character out of the enemies' sight, or else as far from them as it can get."""
    found = walks(battle, figure, Speed.CRUISE)
    farthest = sorted(found, key=lambda at: -min(distance(at, foe.at) for foe in foes))[:_HIDING_PLACES_TRIED]
    hidden = [at for at in farthest if all(sightline(battle.board, foe.at, at).walls for foe in foes)]
    gaining = [at for at in farthest if distance(at, foes[0].at) > distance(figure.at, foes[0].at)]
    for at in (hidden if hidden or only_to_hide else gaining)[:1]:
        move = plan_walk(battle, figure, Speed.CRUISE, found[at])
        return None if move.objections else move_line(figure, move)
    return None


def _fly_off(battle: Battle, figure: Figure, foes: list[Figure], luck: int) -> str | None:
    """Return a move away from the enemies, if the craft is faster than they are and has room to outrun them."""
    pace = _top_pace(battle, battle.carrier(figure))
    if battle.board.edged or any(_top_pace(battle, foe) >= pace for foe in foes):
        return None
    moves = good_moves(battle, figure, rated_moves(battle, figure, luck, Style.FLEE))
    return next((move_line(figure, move) for move in moves if not move.objections), None)


def _wants_to_escape(battle: Battle, figure: Figure) -> bool:
    """Return whether a character's goal is to escape. If winning the fight would do too, it fights until it is hurt."""
    if battle.carrier(figure).is_craft or not must_escape(battle, figure) or destination(battle, figure):
        return False
    may_fight = is_armed(battle, figure) and any(goal.destroy for goal in own_goals(battle, figure))
    return not may_fight or loss(figure.harm.condition) >= _HURT


def decide(battle: Battle, figure: Figure, luck: int) -> Choice | None:
    """Return how a character or a pilot escapes, flees or surrenders, or None if it fights on."""
    body, actions = battle.carrier(figure), figure.actions()
    if actions.declared is not None or body.doings.moved or body.doings.evading or figure.doings.passes:
        return None
    by_choice = _wants_to_escape(battle, figure)
    if not by_choice and (body.hidden or not is_lost(battle, figure)):
        return None
    why = _MUST_ESCAPE if by_choice else _LOST
    if not plan_escape(battle, figure).objections:
        return Choice(f"escape {figure.id}", why)
    foes = [each for each in nearest_enemies(battle, figure) if battle.board.mapped and threatens(battle, each, body)]
    if foes and body.is_craft:
        line = _fly_off(battle, figure, foes, luck)
    else:
        line = _run(battle, figure, foes, only_to_hide=not by_choice) if foes else None
    if line:
        return Choice(line, why)
    return None if by_choice or body.side != figure.side else Choice(f"surrender {body.id}")
