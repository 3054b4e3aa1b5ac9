"""The easy bot, which takes the best shot that it has or else heads for the enemy. The other levels fall back on it."""

from sw_console.engine.state import Question
from sw_console.games.d6.bot import flying, on_foot
from sw_console.games.d6.bot.goals import has_target_in_arc
from sw_console.games.d6.rules.combat.readiness import hand_weapons
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.dice.rolls import WORTH_A_POINT
from sw_console.games.d6.rules.force import defences
from sw_console.games.d6.rules.rounds.actions import action_cost
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import EffectKind, Stage


def _recovery_line(figure: Figure) -> str:
    """Return the line that picks up a figure's weapon or frees it from a pin, or "" if it needs neither."""
    if any(figure.has_named(EffectKind.DROPPED, each.name) for each in hand_weapons(figure)):
        return f"ready {figure.id}"
    return (
        f"stance {figure.id} standing" if figure.has(EffectKind.PINNED) and not (figure.held or figure.aboard) else ""
    )


def decide(battle: Battle, luck: int) -> str:
    """Return the line for whoever must decide."""
    if battle.phase is Stage.FREE:
        return "initiative"
    if battle.phase is Stage.ORDER:
        own = [each for each in battle.everyone if each.side == battle.turn and battle.in_fight(each)]
        flyers = all(battle.carrier(each).is_craft for each in own)
        return "last" if flyers and not any(has_target_in_arc(battle, each) for each in own[:12]) else "first"
    figure = battle.figures.get(battle.turn or "")
    if figure is None:
        return "next"
    return urgent_line(battle, figure) or routine_line(battle, figure, luck)


def urgent_line(battle: Battle, figure: Figure) -> str | None:
    """Return what comes before ordinary fighting at every level: recovering a weapon, or using a Force power."""
    if figure.effects and (line := _recovery_line(figure)) and not action_cost(battle, crew.on_foot(figure)).objections:
        return line
    if figure.sheet.powers and not figure.aboard:
        from sw_console.games.d6.bot import force  # it loads the compendium

        return force.decide(battle, figure)
    return None


def routine_line(battle: Battle, figure: Figure, luck: int) -> str:
    """Return the shot, move or job of the figure whose turn it is, or pass."""
    choose = flying.decide if battle.carrier(figure).is_craft else on_foot.decide
    return choose(battle, figure, luck) or "next"


def answer(question: Question) -> str:
    """Return the answer to a question: dodge if that makes a hit less likely, and buy a die when a roll is close."""
    values = question.about.values
    if question.about.type == "ask-point":
        return "yes" if values.get("short", WORTH_A_POINT + 1) <= WORTH_A_POINT else "no"
    if "ways" in values:
        if values["ways"].keys() & defences.ANSWERS:
            return defences.best_answer(values["ways"], values.get("odds", 1))
        dodge = values["ways"].get("yes")
        return "yes" if dodge and dodge.get("odds", 0) < values.get("odds", 1) else "no"
    return question.choices[0]
