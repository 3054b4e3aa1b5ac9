"""Events as a recap tells them: who did what, with the totals and none of the working."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve

from sw_console.engine.event import Event
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Condition, EffectKind, Fate, translate_term
from sw_console.games.d6.text import events
from sw_console.games.d6.text.sheet import goal_words
from sw_console.games.d6.translation import _
from sw_console.i18n.keywords import match_keyword
from sw_console.i18n.lists import names_in_short
from sw_console.i18n.translate import N_

GIVEN_UP = (Fate.SURRENDERED, Fate.CAPTURED)
_DAMAGE_LEVELS = (Condition.LIGHT, Condition.HEAVY, Condition.SEVERE)
_ROUTINE = {
    *("digest-healed", "digest-worse", "digest-finished", "digest-due", "reminder-set", "reminder-dropped"),
    *("route-set", "route-forgotten", "registered", "went-without"),
    *("round", "round-ended", "initiative", "won-initiative", "declared", "passed", "wore-off", "stopped", "dodged"),
    *("parried", "harder", "complication", "modified", "unmodified", "difficulty", "shields-set", "still-out"),
    *("passengers", "nothing-to-lose", "sought", "scanned", "searched", "set", "placed", "squad", "disbanded"),
    *(
        "power-roll-made",
        "power-roll-missed",
        "power-resistance",
        "power-note",
        "power-took",
        "power-time-left",
        "power-continues",
    ),
    *("power-hurt", "power-rolled-again", "bolts-parried", "danger-sense-reminder", "dark-side-demands"),
    *("mapped", "map-changed", "painted", "house-rule", "peace", "resumed", "no-better", "template-kept"),
    *("draft-begun", "draft-changed", "draft-abandoned", "draft-clashes", "attribute-tested"),
}
_PHRASES = {
    "goes-first": N_("First to act: {side}."),
    "goes-last": N_("Last to act, by choice: {side}."),
    "moved": N_("{who}[[ and {wingmen} more]] moves to {to}."),
    "moved-cautious": N_("{who}[[ and {wingmen} more]] edges to {to}."),
    "moved-high": N_("{who}[[ and {wingmen} more]] races to {to}."),
    "moved-all-out": N_("{who}[[ and {wingmen} more]] goes flat out to {to}."),
    "combined": N_("{who} directs a combined action."),
    "knocked-out": N_("{who} is out cold for {minutes:minutes}."),
    "drifted": N_("{who}[[ and {wingmen} more]] goes straight on to {to}."),
    "glimpsed": N_("{who} moves to {to}."),
    "hit": N_("{who} hits {target} with the {weapon} ({roll} against {against})."),
    "missed": N_("{who} misses {target} ({roll} against {against})."),
    "hit-dodger": N_("{target} dodges, but {who} hits with the {weapon} ({roll} against {against})."),
    "missed-dodger": N_("{who} fires, and {target} dodges ({roll} against {against})."),
    "struck-home": N_("{who} hits {target} ({roll} against {against})."),
    "struck-wide": N_("{who} misses {target} ({roll} against {against})."),
    "succeeded": N_("{who} succeeds at {what} ({roll} against {against})."),
    "failed": N_("{who} fails at {what} ({roll} against {against})."),
    "opposed-won": N_("{who} beats {other} ({roll} against {resistance})."),
    "opposed-lost": N_("{who} loses to {other} ({roll} against {resistance})."),
    "acted": N_("{who}: {text}"),
    "evaded": N_("{who} evades."),
    "unhurt": N_("It does {who} no harm."),
    "damaged": N_("{who} takes {level} damage."),
    "stunned": N_("{who} is stunned."),
    "wounded": N_("{who} is {condition}."),
    "ionized": N_("{who} is ionized."),
    "slipped": N_("{who} slips."),
    "spun": N_("{who} spins out of control."),
    "fell": N_("{who} falls."),
    "lingered": N_("{who} clings to life."),
    "died": N_("{who} dies."),
    "force-point": N_("{who} spends a Force Point."),
    "lost-moves": N_("{who} can go no faster than {top} speed."),
}


def _total(value: Any) -> Any:
    if not (isinstance(value, dict) and "parts" in value):
        return value
    return value.get("total", sum(points for _label, _dice, points in value["parts"]))


def totals(event: Event) -> dict[str, Any]:
    """Return an event's values, with each roll and difficulty as its total."""
    return {key: _total(value) for key, value in event.values.items()}


def kind_of(figure: Figure) -> str:
    """Return the title of a figure's template, if it is in a squad or has only a number to its name."""
    is_one_of_many = figure.squad or figure.name[-1:].isdigit()
    return translate_term(figure.sheet.title) if is_one_of_many else ""


def is_fit(figure: Figure) -> bool:
    """Return whether a figure could fight, here or wherever it has got away to."""
    is_helpless = figure.is_down or figure.has(EffectKind.UNCONSCIOUS)
    return not is_helpless and figure.blur is None and figure.fate not in GIVEN_UP


def state_set(event: Event) -> Condition | Fate | None:
    """Return the condition or the fate that the GM gave a figure with `set`. The event has it as it was typed."""
    if event.type != "set":
        return None
    key, typed = event.values["key"], "-".join(str(event.values["value"]).split())
    if key in ("condition", "harm.condition"):
        return match_keyword(typed, Condition)
    return match_keyword(typed, Fate) if key == "fate" else None


def _state_text(who: str | None, state: Condition | Fate) -> str:
    if isinstance(state, Fate):
        phrase = N_("{who} is out of the fight: {fate}.")
    else:
        phrase = _PHRASES["damaged"] if state in _DAMAGE_LEVELS else N_("{who} is now {condition}.")
    return events.render(phrase, {"who": who, **{key: {"term": state} for key in ("fate", "level", "condition")}})


def _condition_label(condition: Condition) -> str:
    word = translate_term(condition)
    return (_("{level} damage").format(level=word) if condition in _DAMAGE_LEVELS else word).capitalize()


def standing(battle: Battle, players: Sequence[str]) -> list[str]:
    """Return what any winner had to do, and how the players' figures are, those in one state together."""
    names: dict[Condition, list[str]] = {}
    for figure in battle.figures.values():
        if figure.side in players:
            names.setdefault(figure.harm.condition, []).append(figure.name)
    if names.keys() == {Condition.UNHARMED} and battle.round == 1:
        return []
    aims = [goal_words(battle, goal) for goal in battle.goals if goal.side == battle.winner]
    return aims + [
        f"{_condition_label(condition)}: {names_in_short(names[condition], {}, most=8)}."
        for condition in reversed(Condition)
        if condition in names
    ]


def recap_text(event: Event, log_phrases: Mapping[str, str]) -> str:
    """Return the recap's sentence for an event, or "" for a routine one.

    An event with no phrase of the recap's own takes its phrase from `log_phrases`.
    """
    kind, values = event.type, totals(event)
    if state := state_set(event):
        return _state_text(values["who"], state)
    if kind in ("added", "arrived") and isinstance(values.get("what"), str):  # an id, which is only for commands
        values["what"] = None
    if kind == "damage":  # whatever harm it does has an event of its own
        kind = "unhurt" if values["margin"] < 0 else ""
    if kind in ("hit", "missed") and any(label == "dodge" for label, *_amount in event.values["against"]["parts"]):
        kind = f"{kind}-dodger"
    if kind == "power-result" and values.get("applied"):  # what it did has events of its own
        kind = ""
    if kind == "moved" and (at_speed := f"moved-{values['level']['term']}") in _PHRASES:
        kind = at_speed
    if (kind in _ROUTINE and "caption" not in values) or not kind:
        return ""
    if kind not in _PHRASES:
        return events.event_text(evolve(event, values=values), log_phrases)
    return events.captioned(events.render(_PHRASES[kind], values), values.get("caption"))
