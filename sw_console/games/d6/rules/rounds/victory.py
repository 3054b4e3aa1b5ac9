"""How a scenario is won."""

from sw_console.games.d6.rules.rounds.durations import end_fight_effects
from sw_console.games.d6.rules.rounds.initiative_and_time import active_sides
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure, Goal
from sw_console.games.d6.state.enums import AWAY, Stage


def named(battle: Battle, names: tuple[str, ...]) -> list[Figure]:
    """Return the figures whose id, squad or side is among the names."""
    return [each for each in battle.everyone if each.id in names or each.squad in names or each.side in names]


def got_away(battle: Battle, figure: Figure) -> bool:
    """Return whether a figure escaped or jumped, and neither it nor its craft is down."""
    return battle.carrier(figure).fate in AWAY and not (figure.is_down or battle.carrier(figure).is_down)


def is_met(battle: Battle, goal: Goal) -> bool:
    """Return whether everything that a goal asks for holds now."""
    if goal.destroy and battle.unopposed and not named(battle, goal.destroy):
        return False  # they have yet to arrive
    if battle.reserves and any(
        each.figure.id in goal.destroy or each.figure.squad in goal.destroy for each in battle.reserves
    ):
        return False
    for each in battle.everyone if (names := goal.destroy) else ():
        wanted = each.side in names or each.id in names or each.squad in names
        if wanted and (battle.in_fight(each) or got_away(battle, each)):
            return False
    fleeing = named(battle, goal.escape) if goal.escape else []
    if goal.escape and (any(map(battle.in_fight, fleeing)) or not any(got_away(battle, each) for each in fleeing)):
        return False
    if goal.reach:
        runners = [each for each in named(battle, goal.by or (goal.side,)) if battle.in_fight(each)]
        there = [goal.covers(battle.carrier(each).at) for each in runners]
        if not (any(there) and (all(there) or not goal.by)):
            return False
    return goal.survive is None or (battle.round > goal.survive and goal.side in active_sides(battle))


def check_victory(tx: D6Transaction) -> None:
    """Record any winner. The last side standing always wins, but only a scenario with goals stops play."""
    battle = tx.state
    if not battle.judged or battle.phase is Stage.OVER:
        return
    standing = active_sides(battle)
    winner = next((goal.side for goal in battle.goals if is_met(battle, goal)), None)
    over = winner is not None or (len(standing) < 2 and len({each.side for each in battle.everyone}) > 1)
    over = over or (len(standing) < 2 and bool(battle.goals) and len(battle.sides) > 1 and not battle.unopposed)
    winner = winner or (standing[0] if over and standing else None)
    if over and (not battle.over or winner != battle.winner):
        tx.referee.tell("won" if winner else "drawn", None, side=winner)
        end_fight_effects(tx)
    if (over, winner) != (battle.over, battle.winner):
        tx.set(over=over, winner=winner)
    if over and battle.goals:
        tx.set(phase=Stage.OVER, turn=None)
