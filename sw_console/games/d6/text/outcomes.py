"""Gathers events into actions, and words each with its result first: "Kessa wounds Trooper 3"."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from attrs import evolve

from sw_console.engine.event import Event
from sw_console.engine.outcome import NAMES, Outcome, Weight
from sw_console.games.d6.state.enums import DISABLING
from sw_console.games.d6.text.events import captioned, event_text, render, with_article
from sw_console.games.d6.text.paths import path_words
from sw_console.games.d6.text.phrases import outcome_phrases as phrases
from sw_console.games.d6.text.recap import GIVEN_UP, recap_text, state_set, totals
from sw_console.games.d6.translation import _
from sw_console.i18n.lists import listed
from sw_console.i18n.translate import N_

_HITS = {"hit", "struck-home", "hurled-home", "deflected-home"}
_MISSES = {"missed", "struck-wide", "hurled-wide", "deflected-wide"}
_RESULTS = {"stunned", "wounded", "knocked-out", "knockout", "damaged", "destroyed", "ionized"}
_COVER = {"cover-held", "cover-pierced", "cover-destroyed"}
_HARM = {
    *_RESULTS,
    *("damage", "still-out", "immune", "stun-resisted", "absorbed", "frozen", "controls-dead", "lost-shields"),
    *("lost-maneuverability", "lost-moves", "immobile", "weapon-destroyed", "weapon-offline", "weapons-destroyed"),
    *("weapons-offline", "hyperdrive-hit", "nothing-to-lose", "adrift", "overloading", "breaking-up", "disarmed"),
}
"""What can follow from a hit, about its victim."""
_POWERS = {"power-used", "power-failed", "power-withstood"}
_LEADS_TO = {
    **dict.fromkeys(("dodged", "parried", "bolts-parried", "combined"), _HITS | _MISSES),
    **dict.fromkeys(("power-roll-made", "power-roll-missed", "power-resistance"), _POWERS),
    "initiative": {"won-initiative"},
    "harder": {*_HITS, *_MISSES, *phrases.CHECKS, "moved"},
}
"""The events that are only the working of a later one, if that comes."""
_FOLLOWS: dict[str, Collection[str]] = {
    **dict.fromkeys(("roll-meaning", "bargained", "distance-covered", "task-time"), frozenset(phrases.CHECKS)),
    **dict.fromkeys(("power-result", "power-took"), _POWERS),
    "scattered": {"threw-wide"},
    **dict.fromkeys(("goes-first", "goes-last"), frozenset({"won-initiative"})),
}
"""The events that end the line of the one before."""
_OUT_OF_THE_FIGHT = ("knocked-out", "incapacitated", "mortally-wounded", "dead", "destroyed")
_HARMLESS = ("missed", "dodged", "parried", "unharmed", "covered")
_DEATHS = ("died", "drowned", "consumed")
_RELAPSES = ("worsened", "bacta-failed", "surgery-failed")
_LOOT = ("took-item", "took-credits")


def _lead(action: Sequence[Event]) -> Event:
    """Return the event that says what an action was."""
    return next((each for each in action if each.type not in _LEADS_TO), action[-1])


def _continues(action: Sequence[Event], event: Event) -> bool:
    """Return whether an event belongs to the action that is being gathered."""
    lead = _lead(action)
    if (lead.audience == ()) != (event.audience == ()):  # the GM's secrets are marked, line by line
        return False
    if lead.type in _LEADS_TO:
        return event.type in _LEADS_TO[lead.type] or _LEADS_TO.get(event.type) == _LEADS_TO[lead.type]
    if lead.type in _HITS | _MISSES and event.type in _COVER:
        return True
    if event.type in _HARM and (lead.type in _HITS or lead.type in _RESULTS or lead.type == "damage"):
        is_another_blow = event.type == "damage" and any(each.type in _HARM for each in action)
        return not is_another_blow and event.values["who"] == lead.values.get("target", lead.values["who"])
    if lead.type == "took-item" and event.type in _LOOT:
        return action[-1].type == "took-item" and event.values["who"] == lead.values["who"]
    return lead.type in _FOLLOWS.get(event.type, ())


def _actions(events: Sequence[Event]) -> list[list[Event]]:
    """Group events by action. A remark to the GM in the middle of one comes after it."""
    actions: list[list[Event]] = []
    current: list[Event] = []
    for event in events:
        if current and _continues(current, event):
            current.append(event)
        elif event.audience == () and current and _lead(current).audience != ():
            actions.append([event])
        else:
            actions.append(current := [event])
    return actions


def _result(action: Sequence[Event], lead: Event) -> str:
    """Return what came of an attack or of some damage, as a key of BLOWS."""
    last = {each.type: each.values for each in action}
    if lead.type in _MISSES:
        defences = {label for label, *_amount in lead.values["against"]["parts"]} | last.keys()
        if "cover-held" in last:
            return "covered"
        return (
            "dodged"
            if {"dodge", "dodged"} & defences
            else "parried"
            if {"parried", "bolts-parried"} & defences
            else "missed"
        )
    condition = last["wounded"]["condition"]["term"] if "wounded" in last else ""
    results = (
        ("destroyed" in last, "destroyed"),
        (condition, condition),
        ("knocked-out" in last or "knockout" in last, "knocked-out"),
        ("stunned" in last, "stunned"),
        ("damaged" in last, last.get("damaged", {}).get("level", {}).get("term")),
        ("ionized" in last, "ionized"),
        ("cover-held" in last, "covered"),
        ("damage" in last and last["damage"]["margin"] < 0, "unharmed"),
    )
    return next((result for holds, result in results if holds and result in phrases.BLOWS), "hit")


def _aside(values: Mapping[str, Any]) -> str:
    """Return the weapon and the two totals in brackets, as far as the event has them."""
    against = values.get("against", values.get("resistance"))
    parts = [render("{weapon}", values)] if "weapon" in values else []
    if "roll" in values and against is not None:
        parts.append(_("{roll} against {against}").format(roll=values["roll"], against=against))
    return f" ({', '.join(parts)})" if parts else ""


def _sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def _digest(phrase: str | None, values: Mapping[str, Any]) -> str:
    return render(phrase, {**values, "who": NAMES}) if phrase else ""


def _is_fall(event: Event) -> bool:
    """Return whether an event that is no blow puts its figure out of the fight, other than by getting away."""
    if event.type == "left":
        return event.values["fate"]["term"] in GIVEN_UP
    if event.type in _RELAPSES:
        return event.values["condition"]["term"] in DISABLING
    return event.type in _DEATHS or state_set(event) in (*DISABLING, *GIVEN_UP)


def _loot_text(action: Sequence[Event]) -> str:
    """Return one sentence for all that was taken in one search."""
    items = [
        render("{count} × {item}", each.values) if each.values.get("count") else with_article(each.values["item"])
        for each in action
        if each.type == "took-item"
    ]
    values = action[-1].values
    if action[-1].type == "took-item":
        return render(N_("{who} takes [[{count} × ]]{item}."), {"who": values["who"], "item": listed(items)})
    items.append(render(N_("{amount:credits} credits"), values))
    return render(N_("{who} takes {items}, and has {credits:credits}."), {**values, "items": listed(items)})


class _Teller:
    """Words actions, with the log's phrase for each type of event."""

    def __init__(self, log_phrases: Mapping[str, str]) -> None:
        self._phrases = log_phrases

    def _brief(self, event: Event) -> str:
        """Return an event's own sentence, with totals in place of its dice."""
        return event_text(evolve(event, values=totals(event)), self._phrases)

    def _blow(self, action: Sequence[Event], lead: Event) -> Outcome:
        """Word an attack, or damage that has no attacker."""
        result, is_attack = _result(action, lead), "target" in lead.values
        values = {"target": lead.values["who"], **totals(lead)}
        if not is_attack and result not in phrases.HARMS:
            return self._other(action, lead)
        headline = render((phrases.BLOWS if is_attack else phrases.HARMS)[result], values)
        if lead.type.startswith("deflected"):
            headline = _("{result}, with a deflected bolt").format(result=headline)
        is_combined = action[0].type == "combined"
        in_full = _("{result}, in a combined action").format(result=headline) if is_combined else headline
        if lead.type.startswith("hurled"):
            values["weapon"] = values["what"]
        harm = [each for each in action if each.type in _RESULTS]
        found = {key: value for each in reversed(harm) for key, value in each.values.items()}
        effect = f": {render(phrases.EFFECTS[result], found)}" if result in phrases.EFFECTS else ""
        further = [each for each in action if each.type in _HARM - _RESULTS - {"damage", "nothing-to-lose"}]
        further += [each for each in harm if each.type == "knockout"]
        is_out = result in _OUT_OF_THE_FIGHT
        is_slight = result in _HARMLESS or (result == "stunned" and not is_attack)
        return Outcome(
            _sentences(f"{in_full}{_aside(values)}{effect}.", *map(self._brief, further)),
            tuple(action),
            max(harm, key=lambda each: each.type in ("wounded", "destroyed"), default=lead),
            _sentences(f"{headline}.", *(recap_text(each, self._phrases) for each in further)),
            Weight.MAJOR if is_out else Weight.MINOR if is_slight else Weight.NOTABLE,
            values["who"],
            _digest(phrases.VOLLEYS.get(result) if is_attack else None, values),
            digest_from=2,
            victim=values["target"],
            fallen=(values["target"],) if is_out else (),
            roll=lead if is_attack else None,
            success=lead.type in _HITS,
        )

    def _check(self, action: Sequence[Event], lead: Event) -> Outcome:
        """Word a roll with what it was for, and what it means."""
        values, parts = totals(lead), lead.values["roll"]["parts"]
        values["skill"] = values.get("what") or ({"term": parts[0][0]} if parts else None)
        meanings = [
            render("{meaning}", each.values) if each.type == "roll-meaning" else self._brief(each)
            for each in action
            if each.type in _FOLLOWS
        ]
        headline = f"{render(phrases.CHECKS[lead.type], values)}{_aside(values)}."
        is_open = lead.type == "rolled"
        return Outcome(
            _sentences(captioned(headline, values.get("caption")), *meanings),
            tuple(action),
            lead,
            _sentences(render(phrases.ATTEMPTS[lead.type], values), *meanings),
            Weight.MINOR if is_open and not meanings and "caption" not in values else Weight.NOTABLE,
            values["who"],
            roll=None if is_open else lead,
            success=lead.type in ("succeeded", "opposed-won"),
        )

    def _other(self, action: Sequence[Event], lead: Event) -> Outcome:
        values = totals(lead)
        told = [each for each in action if each.type not in _LEADS_TO] or action
        text = _sentences(*map(self._brief, told))
        story = _sentences(*(recap_text(each, self._phrases) for each in told))
        if lead.type == "moved":
            path, level = path_words(values["path"]), values["level"]["term"]
            if path and level in phrases.MOVES:
                height = f", {render('{height} m', values)}" if values.get("height") else ""
                text = f"{render(phrases.MOVES[level], values | {'path': path})}{height}{_aside(values)}."
        elif lead.type == "drifted":
            text = story
        elif lead.type == "won-initiative" and len(told) > 1:
            text = _sentences(render(N_("The initiative: {side}."), values), recap_text(told[1], self._phrases))
        elif lead.type == "took-item":
            text = story = _loot_text(action)
        is_fall = _is_fall(lead)
        weight = Weight.MAJOR if is_fall else phrases.WEIGHTS.get(lead.type, Weight.NOTABLE)
        return Outcome(
            text,
            tuple(action),
            lead,
            story,
            weight if story else Weight.ROUTINE,
            str(values.get("who", "")),
            _digest(phrases.DIGESTS.get(lead.type), values),
            digest_from=2 if lead.type in ("no-shot", "awarded") else 3,
            fallen=(values["who"],) if is_fall else (),
        )

    def outcome(self, action: Sequence[Event]) -> Outcome:
        lead = _lead(action)
        if lead.type in _HITS | _MISSES | _RESULTS or lead.type == "damage":
            return self._blow(action, lead)
        return self._check(action, lead) if lead.type in phrases.CHECKS else self._other(action, lead)


def outcomes(events: Sequence[Event], log_phrases: Mapping[str, str]) -> list[Outcome]:
    """Return an outcome for each action among some events."""
    teller = _Teller(log_phrases)
    return [teller.outcome(action) for action in _actions(events)]
