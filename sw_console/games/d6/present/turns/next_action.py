"""The action that fits the moment. The turn's page highlights it, and the hint names the same one."""

from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.present.turns import suggestions
from sw_console.games.d6.rules.combat.fire_plan import Shot
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Speed
from sw_console.games.d6.state.force import Gift


def best_shot(battle: Battle, figure: Figure) -> Shot | None:
    """Return the clear shot with the best odds, which is the one that the turn's page shows."""
    shots = suggestions.shots(battle, figure, enough=suggestions.FEW)
    return shots[0] if shots and suggestions.is_clear(shots[0]) else None


def needs_lightsaber_combat(figure: Figure) -> bool:
    """Return whether it has powers and a lightsaber, with which it cannot parry shots yet."""
    has_blade = any(each.basic_skill == "lightsaber" for each in figure.sheet.weapons)
    is_up = figure.force.with_gift(Gift.PARRY_BOLTS) or figure.force.with_gift(Gift.BARRED)
    return has_blade and bool(figure.sheet.powers) and not is_up


def leading_key(screen: BattleScreen, figure: Figure, shot: Shot | None) -> str:
    """Return the key of the action to suggest, given its best shot. A craft under way moves before it fires."""
    battle = screen.turn.drafted
    if not battle.in_rounds:
        return "k"
    if needs_lightsaber_combat(figure):
        return "F"
    if screen.turn.may_strike:
        return "x"
    body = battle.carrier(figure)
    may_move = battle.board.mapped and screen.turn.at_controls and not body.doings.moved
    if may_move and (not shot or (body.is_craft and body.speed is not Speed.STOPPED)):
        return "m"
    return "f" if shot else "n"
