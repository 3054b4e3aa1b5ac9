"""Each event as a sentence.

A part in [[double brackets]] is left out when a value that it needs is absent. `{n:rounds}` is "1 round" or "2 rounds".
"""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from string import Formatter
from typing import Any

from sw_console.engine.event import Event
from sw_console.games.d6.rules.dice import wording
from sw_console.games.d6.state.codes import code, format_number
from sw_console.games.d6.state.enums import Condition, EffectKind, translate_term
from sw_console.games.d6.text.dates import date_text
from sw_console.games.d6.text.phrases import force_phrases
from sw_console.games.d6.text.phrases.builder_phrases import draft_change_key
from sw_console.games.d6.text.phrases.character_phrases import ability_words
from sw_console.games.d6.text.phrases.gear_phrases import credits_text
from sw_console.games.d6.text.questions import AIMS, ANSWERS, PURPOSES, REACTIONS, STAKES, THREATS, WITH_MORE_POINTS
from sw_console.games.d6.text.sheet import key_words, side_name, value_words
from sw_console.games.d6.translation import _, ngettext, pgettext, render_phrase
from sw_console.i18n.language import current_language
from sw_console.i18n.text import percent
from sw_console.i18n.translate import N_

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

_WOUNDS = (Condition.STUNNED, Condition.WOUNDED, Condition.INCAPACITATED, Condition.MORTALLY_WOUNDED)
_SHARES = {1 / 2: N_("half"), 1 / 4: N_("a quarter")}

_THINGS = {
    **dict.fromkeys(("bought", "sold", "handed", "discarded", "took-item", "door-unlocked"), ("item",)),
    "stored": ("item", "into"),
    "container-opened": ("name",),
}
"""By the type of event, the values that name a thing for which the phrase has no article."""
_HAS_ARTICLE = re.compile(r"(?i:the|an?|some) |[A-Z]\S*['\N{RIGHT SINGLE QUOTATION MARK}]s ")
"""Matches "the salt ledger" and "Quill's key"."""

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
    *(N_("water"), N_("clear way"), N_("smoke"), N_("planet"), N_("arrival")),
)
"""For the catalogue: words that reach the log from the data files, or from stored events."""


class _UnitFormatter(Formatter):
    """Gives a count its unit, as in `{n:rounds}`. The keys in `blank` are shown as nothing."""

    def __init__(self, blank: Collection[str]) -> None:
        self._blank = blank

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        return "" if key in self._blank else super().get_value(key, args, kwargs)

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "credits":
            return credits_text(value) if isinstance(value, int) else str(value)
        if format_spec not in _UNITS:
            return format(value, format_spec)
        return _UNITS[format_spec](value if isinstance(value, int) else 2).format(count=value)


def _value_text(key: str, value: Any) -> object:
    """Return a stored value of an event as a sentence shows it."""
    if isinstance(value, dict) and "term" in value:
        return translate_term(value["term"])
    if isinstance(value, dict) and "words" in value:
        return value["words"].get(current_language(), value["words"]["en"])
    if isinstance(value, dict) and "date" in value:
        return date_text(value)
    if isinstance(value, dict) and "atlas" in value:
        from sw_console.games.d6.compendium.atlas_words import shown  # few logs need its data

        return shown(*value["atlas"])
    if isinstance(value, dict) and "list" in value:
        items = ((name, translate_term(note["term"])) for name, note in value["list"])
        return "; ".join(f"{name} ({note})" if note else name for name, note in items)
    if isinstance(value, dict) and "parts" in value:
        if "total" in value:
            return wording.rolled(value)
        return f"{wording.total_of(value)} ({wording.working(value)})" if key == "pool" else wording.difficulty(value)
    if key == "arcs":
        return ", ".join(f"{translate_term(arc)} {dice}" for arc, dice in value) or _("none")
    if key == "share":
        return _(_SHARES[value]) if value in _SHARES else percent(value)
    if key == "side":
        return side_name(value)
    if key in ("odds", "step_odds", "best_odds", "chance"):
        return percent(value)
    if value is True:  # a flag that only switches an optional part on
        return ""
    return format_number(value) if isinstance(value, float) else value


def render(phrase: str, values: Mapping[str, Any]) -> str:
    """Translate a phrase and fill it in with an event's values. None and an empty term count as absent."""
    shown = {key: _value_text(key, value) for key, value in values.items() if value not in (None, {"term": ""})}
    return render_phrase(phrase, shown, _UnitFormatter(blank=values.keys() - shown.keys()))


def with_article(thing: object) -> str:
    """Return the stored name of an item or a container after "the", unless it has such a word already."""
    name = str(_value_text("", thing))
    return name if _HAS_ARTICLE.match(name) else pgettext("item", "the {what}").format(what=name)


def _stakes(values: dict[str, Any]) -> str | None:
    """Return the result as it stands and what a Character Point may make of it, where the roller can know."""
    if "odds" not in values:
        return None
    if "now" not in values:
        kind = "steps" if "step" in values else ""
    elif values.get("purpose") == "resistance" and "step" not in values:
        kind = "resisted"
    else:
        is_wound = values["better"]["term"] in _WOUNDS
        kind = "resistance" if values.get("purpose") == "resistance" and is_wound else "result"
    stakes = render(STAKES[kind], values | {"chance": values.get("step_odds", values["odds"])})
    return f"{stakes} {render(WITH_MORE_POINTS, values)}" if "allowed" in values else stakes


def _question_clauses(kind: str, values: dict[str, Any]) -> dict[str, Any]:
    """Return the clauses of a question that depend on what it is about."""
    purpose = values.get("purpose", "")
    if kind == "ask-point":
        return {"aim": _(AIMS.get(purpose, AIMS[""])), "stakes": _stakes(values)}
    if kind == "ask-dice":
        skill = translate_term(values["pool"]["parts"][0][0])
        return {"reason": render(PURPOSES.get(purpose, PURPOSES[""]), {"skill": skill})}
    threat = THREATS.get(values.get("threat", ""))
    return {"threat": threat and render(threat, values)}


def captioned(text: str, label: str | None) -> str:
    """Return a line of the log, led by the label that its command was given, if any."""
    return f"{label}: {text}" if label else text


def _phrase_key(event: Event) -> str:
    """Return the key of the event's phrase: its type, or a variant of it."""
    kind, values = event.type, event.values
    if kind in ("declared", "passed") and "squad" in values:
        return f"squad-{kind}"
    if kind in ("set", "map-changed") and "old" in values:
        return "set-amount"
    if kind == "draft-changed":
        return draft_change_key(values)
    if kind in ("given", "taken") and "count" in values:
        return f"{kind}-several"
    if kind == "wore-off" and values["what"]["term"] in _ADJECTIVE_EFFECTS:
        return "wore-off-state"
    return kind


def _reworded_values(event: Event) -> dict[str, Any]:
    """Return the values that the event's phrase needs in another form than the stored one."""
    values = event.values
    match event.type:
        case kind if kind in _THINGS:
            keys = [key for key in _THINGS[kind] if values.get(key) and not (key == "item" and values.get("count"))]
            return {key: with_article(values[key]) for key in keys}
        case "looted" if isinstance(values.get("source"), dict):  # a container, and not somebody
            return {"source": with_article(values["source"])}
        case "ask-ability" | "ability-on" | "ability-off":
            return ability_words(values["species"], values["ability"])
        case "mishap":
            return {"kind": render(MISHAPS[values["kind"]], values)}
        case "hyperdrive-hit" if values["state"]["term"] in _DRIVE_HITS:
            return {"state": _(_DRIVE_HITS[values["state"]["term"]])}
        case "declared" if not code(values["penalty"]):
            return {"penalty": None}
        case "ask-dodge" | "ask-parry" | "ask-point" | "ask-dice":
            return _question_clauses(event.type, values)
        case "set" | "map-changed":
            return {"key": key_words(values["key"]), "value": value_words(values["key"], values["value"])}
        case "point-judged":
            return {"conduct": _(force_phrases.VERDICTS[values["conduct"]])}
        case "halted" | "struck" if not values["what"]["term"].lower().startswith("the "):
            return {"what": _("the {what}").format(what=translate_term(values["what"]["term"]))}
    return {}


def event_text(event: Event, phrases: Mapping[str, str]) -> str:
    """Return the log's sentence for an event, or its type if `phrases` has none for it."""
    if (phrase := phrases.get(_phrase_key(event))) is None:
        return event.type
    return captioned(render(phrase, event.values | _reworded_values(event)), event.values.get("caption"))


def choice_text(question: Event, choice: str) -> str:
    """Return the label of one answer to a question, with its dice and odds if it is a reaction."""
    if found := force_phrases.answer_phrase(question, choice):
        return render(*found)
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
