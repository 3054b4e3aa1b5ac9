"""The bot. It sees only its side's view, keeps no memory, and offers only what it has planned and found legal."""

from sw_console.engine.state import Question
from sw_console.games.d6.bot import flying, on_foot
from sw_console.games.d6.bot.goals import has_a_bearing
from sw_console.games.d6.rules.combat.readiness import hand_weapons
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.dice.rolls import WORTH_A_POINT
from sw_console.games.d6.rules.force import defences
from sw_console.games.d6.rules.rounds.actions import action_cost
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import EffectKind, Stage


def _to_recover(figure: Figure) -> str:
    """Return the line that picks up a figure's weapon or frees it from a pin, or "" if it needs neither."""
    if any(figure.has_named(EffectKind.DROPPED, each.name) for each in hand_weapons(figure)):
        return f"ready {figure.id}"
    return (
        f"stance {figure.id} standing" if figure.has(EffectKind.PINNED) and not (figure.held or figure.aboard) else ""
    )


def decide(battle: Battle, luck: int) -> str:
    if battle.phase is Stage.FREE:
        return "initiative"
    if battle.phase is Stage.ORDER:
        own = [each for each in battle.everyone if each.side == battle.turn and battle.in_fight(each)]
        flyers = all(battle.carrier(each).is_craft for each in own)
        return "last" if flyers and not any(has_a_bearing(battle, each) for each in own[:12]) else "first"
    figure = battle.figures.get(battle.turn or "")
    if figure is None:
        return "next"
    if figure.effects and (line := _to_recover(figure)) and not action_cost(battle, crew.on_foot(figure)).objections:
        return line
    if figure.sheet.powers and not figure.aboard:
        from sw_console.games.d6.bot import force  # it loads the compendium

        if power := force.decide(battle, figure):
            return power
    choose = flying.decide if battle.carrier(figure).is_craft else on_foot.decide
    return choose(battle, figure, luck) or "next"


def answer(question: Question) -> str:
    """It dodges if that makes a hit less likely, and buys a die when it is close."""
    values = question.about.values
    if question.about.type == "ask-point":
        return "yes" if values.get("short", WORTH_A_POINT + 1) <= WORTH_A_POINT else "no"
    if "ways" in values:
        if values["ways"].keys() & defences.ANSWERS:
            return defences.best_answer(values["ways"], values.get("odds", 1))
        dodge = values["ways"].get("yes")
        return "yes" if dodge and dodge.get("odds", 0) < values.get("odds", 1) else "no"
    return question.choices[0]
