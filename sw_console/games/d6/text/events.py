"""Each event as a sentence.

A part in [[double brackets]] is left out when a value that it needs is absent. `{n:rounds}` is "1 round" or "2 rounds".
"""

import re
from collections.abc import Callable
from string import Formatter
from typing import Any

from sw_console.engine.event import Event
from sw_console.games.d6.editing.phrases import PHRASES as DRAFTING_PHRASES
from sw_console.games.d6.rules.dice import wording
from sw_console.games.d6.state.codes import code, format_number
from sw_console.games.d6.state.enums import EffectKind, translate_term
from sw_console.games.d6.text import combat_phrases, damage_phrases
from sw_console.games.d6.text.questions import AIMS, ANSWERS, PURPOSES, REACTIONS, THREATS
from sw_console.games.d6.text.sheet import key_words, side_name, value_words
from sw_console.games.d6.translation import _, ngettext
from sw_console.i18n.text import percent
from sw_console.i18n.translate import N_, fill_in

PHRASES = {
    # The round
    "round": N_("Round {number}"),
    "round-ended": N_("Round {number} ends."),
    "initiative": N_("Initiative for {side}, by {who}: {roll}."),
    "won-initiative": N_("The initiative goes to {side}, with the choice of going first or last."),
    "goes-first": N_("{side} will go first."),
    "goes-last": N_("{side} will go last."),
    "surprise": N_("Surprise! The first actions cannot be dodged or parried."),
    "declared": N_(
        "{who}[[ ({post})]] declares {count:actions}[[ after {reactions:reactions}]][[: {penalty} on each skill roll]]."
    ),
    "squad-declared": N_("{who}'s squad declares {count:actions} each[[: {penalty} on each skill roll]]."),
    "passed": N_("{who} passes."),
    "squad-passed": N_("{who}'s squad passes."),
    "acted": N_("{who}: {text} (an action)"),
    "peace": N_("Rounds are no longer counted."),
    "resumed": N_("Play goes on."),
    "waited": N_("Time passes: {minutes:minutes}."),
    "wore-off": N_("An effect on {who} ends: {what}."),
    "wore-off-state": N_("{who} is no longer {what}."),
    "won": N_("Victory goes to {side}."),
    "drawn": N_("Nobody is left standing. It is a draw."),
    # Rolls
    "rolled": N_("{who} rolls {roll}."),
    "succeeded": N_("{who} succeeds at {what}: {roll} against {against}."),
    "failed": N_("{who} fails at {what}: {roll} against {against}."),
    "opposed-won": N_("{who} beats {other}: {roll} against {resistance}."),
    "opposed-lost": N_("{who} loses to {other}: {roll} against {resistance}."),
    "harder": N_("Added to {who}'s difficulty: {roll}."),
    "complication": N_("GM: a wild 1 for {who}[[ ({label})]]. Add a complication if you like."),
    "combined": N_("{who} directs {count} in a combined action: {roll} against {against}. The bonus is {dice}."),
    "force-point": N_("{who} spends a Force Point: their own codes are doubled this round. Left: {left}."),
    "modified": N_("{who}'s next {use} roll is at {amount}[[: {text}]]."),
    "unmodified": N_("{who}'s next roll is as usual."),
    "difficulty": N_("The difficulty of {who}'s next roll: {amount}."),
    "afflicted": N_("{who} has a condition: {name}[[, {amount}]][[, for {rounds:rounds}]]."),
    # Secrets
    "hidden": N_("{who} is hidden."),
    "revealed": N_("{who} comes out of hiding."),
    "silent": N_("{who} runs silent."),
    "scanned": N_("{who} reads the sensors ({mode}): {roll}."),
    "searched": N_("{who} searches: {roll}."),
    "sought": N_("GM: {who} is detected on {detect}[[, and identified on {identify}]]."),
    "contact": N_("Something is near {at}: {name}."),
    "identified": N_("Identified at {at}: {who}, {what}[[, which was {contact}]]."),
    "contact-lost": N_("{name} is no longer there[[, near {at}]]."),
    "nothing-new": N_("{who} finds nothing new."),
    "transponder": N_("{who}'s transponder reads: {side}."),
    "noticed": N_("{who} is calculating a jump with its cut-out disabled."),
    "nothing-found": N_("{who} finds nothing hidden."),
    # The GM's hands
    "set": N_("The GM sets {who}'s {key} to {value}."),
    "set-amount": N_("The GM changes {who}'s {key} from {old} to {value}.[[ The balance is below zero.{overdrawn}]]"),
    "harmed": N_("{who} faces {dice} of damage."),
    "added": N_("{who} ({what}) arrives[[ at {at}]]."),
    "placed": N_("The GM puts {who} at {at}."),
    "removed": N_("The GM removes {who}."),
    "squad": N_("The squad {name}: {names}."),
    "disbanded": N_("The squad {name} is disbanded."),
    "given": N_("{who} is given the {weapon}."),
    "taken": N_("{who} loses the {weapon}."),
    "mapped": N_("A new map: {setting}, {width} by {height}."),
    "map-changed": N_("The map's {key} is now {value}."),
    "painted": N_("The GM paints {what} at {at}."),
    "house-rule": N_("A house rule: {key} is {value}."),
    "template-kept": N_("The campaign has the template {name}: {title}."),
    **DRAFTING_PHRASES,
    **combat_phrases.PHRASES,
    **damage_phrases.PHRASES,
}

MISHAPS = {
    "cut-out": N_("It drops out with a damaged hyperdrive: a Moderate repair, or use the backup."),
    "radiation": N_("Radiation makes the trip longer or shorter by {amount:hours}."),
    "irradiated": N_("Radiation damages the hyperdrive, and it comes out in the wrong system."),
    "mass-shadow": N_("It drops out at a mass shadow, and must plot again."),
    "off-course": N_("It arrives in the wrong system."),
    "mynocks": N_("Mynocks add {amount:days} to the trip."),
    "system": N_("It arrives with another system damaged."),
    "collision": N_(
        "A collision breaches the hull: abandon ship. Suiting up is a Moderate survival roll; without a suit, roll "
        "stamina each round, from Easy and a level harder each time."
    ),
    "shadow-collision": N_("It meets another body's shadow, with no cut-out: a heavy collision breaches the hull."),
    "destroyed": N_("It hits a mass that nothing could survive."),
}

_ADJECTIVE_EFFECTS = (
    EffectKind.IONIZED,
    EffectKind.FROZEN,
    EffectKind.SPINNING,
    EffectKind.STUNNED,
    EffectKind.JAMMED,
    EffectKind.DOWN,
    EffectKind.UNCONSCIOUS,
)
"""Effects whose names are adjectives."""
_DRIVE_HITS = {
    "slow": N_("calculations take twice as long, and a one-round jump is harder"),
    "unsteady": N_("all astrogation is harder"),
    "on-backup": N_("only the backup works"),
    "out": N_("it is out, and so is any backup"),
}

_SHARES = {1 / 2: N_("half"), 1 / 4: N_("a quarter")}

_UNITS: dict[str, Callable[[int], str]] = {
    "actions": lambda count: ngettext("{count} action", "{count} actions", count),
    "reactions": lambda count: ngettext("{count} extra reaction", "{count} extra reactions", count),
    "rounds": lambda count: ngettext("{count} round", "{count} rounds", count),
    "minutes": lambda count: ngettext("{count} minute", "{count} minutes", count),
    "hours": lambda count: ngettext("{count} hour", "{count} hours", count),
    "days": lambda count: ngettext("{count} day", "{count} days", count),
    "squares": lambda count: ngettext("{count} square", "{count} squares", count),
    "units": lambda count: ngettext("{count} unit", "{count} units", count),
    "moves": lambda count: ngettext("{count} Move", "{count} Moves", count),
}

TABLE_WORDS = (
    *(N_("long"), N_("short"), N_("shields"), N_("the ground"), N_("parry"), N_("held"), N_("wall"), N_("door")),
    *(N_("open door"), N_("crates"), N_("barrier"), N_("debris"), N_("rocks"), N_("trees"), N_("undergrowth")),
    *(N_("water"), N_("clear way"), N_("smoke"), N_("planet")),
)
"""For the catalogue: words that reach the log from the data files."""
_OPTIONAL = re.compile(r"\[\[(.*?)\]\]")


class _UnitFormatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec not in _UNITS:
            return format(value, format_spec)
        return _UNITS[format_spec](value if isinstance(value, int) else 2).format(count=value)


def _value_text(key: str, value: Any) -> object:
    if isinstance(value, dict) and "term" in value:
        return translate_term(value["term"])
    if isinstance(value, dict) and "parts" in value:
        if "total" in value:
            return wording.rolled(value)
        return f"{wording.total_of(value)} ({wording.working(value)})" if key == "pool" else wording.difficulty(value)
    if key == "arcs":
        return ", ".join(f"{translate_term(arc)} {dice}" for arc, dice in value) or _("none")
    if key == "share":
        return _(_SHARES[value]) if value in _SHARES else percent(value)
    if key in ("side", "odds", "step_odds"):
        return side_name(value) if key == "side" else percent(value)
    return "" if value is True else format_number(value) if isinstance(value, float) else value


def render(phrase: str, values: dict[str, Any]) -> str:
    shown = {key: _value_text(key, value) for key, value in values.items()}

    def optional(part: re.Match[str]) -> str:
        needed = re.findall(r"\{(\w+)", part[1])
        return part[1] if all(values.get(key) not in (None, {"term": ""}) for key in needed) else ""

    return fill_in(_OPTIONAL.sub(optional, _(phrase)), shown, _UnitFormatter())


def _question_clauses(kind: str, values: dict[str, Any]) -> dict[str, Any]:
    """The clauses of a question that depend on what it is about."""
    purpose = values.get("purpose", "")
    if kind == "ask-point":
        return {"aim": _(AIMS.get(purpose, AIMS[""]))}
    if kind == "ask-dice":
        skill = translate_term(values["pool"]["parts"][0][0])
        return {"reason": render(PURPOSES.get(purpose, PURPOSES[""]), {"skill": skill})}
    threat = THREATS.get(values.get("threat", ""))
    return {"threat": threat and render(threat, values)}


def captioned(text: str, label: str | None) -> str:
    """Return a line of the log, led by the label that its command was given, if any."""
    return f"{label}: {text}" if label else text


def event_text(event: Event) -> str:
    kind, values = event.type, event.values
    if kind in ("declared", "passed") and "squad" in values:
        kind = f"squad-{kind}"
    if event.type == "mishap":
        values = values | {"kind": render(MISHAPS[values["kind"]], values)}
    elif event.type == "hyperdrive-hit" and values["state"]["term"] in _DRIVE_HITS:
        values = values | {"state": _(_DRIVE_HITS[values["state"]["term"]])}
    elif event.type == "declared" and not code(values["penalty"]):
        values = values | {"penalty": None}
    elif kind in ("ask-dodge", "ask-parry", "ask-point", "ask-dice"):
        values = values | _question_clauses(kind, values)
    elif kind in ("set", "map-changed"):
        values = values | {"key": key_words(values["key"]), "value": value_words(values["key"], values["value"])}
        kind = "set-amount" if "old" in values else kind
    elif kind in ("halted", "struck") and not values["what"]["term"].lower().startswith("the "):
        values = values | {"what": _("the {what}").format(what=translate_term(values["what"]["term"]))}
    elif event.type == "wore-off" and values["what"]["term"] in _ADJECTIVE_EFFECTS:
        return render(PHRASES["wore-off-state"], values)
    phrase = PHRASES.get(kind)
    return captioned(render(phrase, values), values.get("caption")) if phrase else event.type


def choice_text(question: Event, choice: str) -> str:
    if question.type in ANSWERS:
        return _(ANSWERS[question.type].get(choice, choice))
    if choice not in REACTIONS:
        return choice
    values = question.values["ways"].get(choice, question.values)
    free = choice == "yes" and not code(values["penalty"])
    text = render(REACTIONS["free" if free else choice], values)
    if choice not in ("yes", "spend"):
        return text
    verb = _("Parry") if question.type == "ask-parry" else _("Dodge")
    return wording.with_backfire(f"{verb} {text}", values.get("odds", 0.0), question.values.get("odds", 1.0))
