"""Tells a throw and all that it led to in one line, with the result first. An auction is a line of its own."""

from collections.abc import Sequence

from sw_console.engine.event import Event
from sw_console.engine.outcome import Outcome, Weight
from sw_console.games.monopoly.state.enums import SpaceKind
from sw_console.games.monopoly.text.events import place_name, story, words
from sw_console.games.monopoly.translation import _

_THROWS = ("rolled", "escaped", "held", "speeding", "released")
_BIDDING = ("bid", "passed", "barred", "outbid")
_OPENERS = (*_THROWS, "round", "won", "set", "hand-set", "played", "auctioned", "bailed", "kept")
_GAINS = ("bought", "sold", "occupied", "taken")
_LOSSES = ("forfeited", "repossessed", "abandoned")
_WEIGHTS = {
    **dict.fromkeys((*_GAINS, "swapped", "blocked", "jailed"), Weight.NOTABLE),
    **dict.fromkeys(("taken", *_LOSSES), Weight.MAJOR),
    **dict.fromkeys(("set", "hand-set", "reshuffled", "kept"), Weight.ROUTINE),
    "won": Weight.DECISIVE,
}
"""Anything else that a recap has words for is minor."""


def _actions(events: Sequence[Event]) -> list[list[Event]]:
    actions: list[list[Event]] = []
    for event in events:
        if not actions or event.type in _OPENERS or actions[-1][0].type in ("round", "kept"):
            actions.append([])
        actions[-1].append(event)
    return actions


def _weight(event: Event) -> Weight:
    return _WEIGHTS.get(event.type, Weight.MINOR) if story(event) else Weight.ROUTINE


def _throw_words(throw: Event) -> str:
    values = throw.values
    phrase = _("a double {dice}, to {place}") if values.get("double") else _("a roll of {dice}, to {place}")
    place = _("Just Visiting") if values["place"] == SpaceKind.JAIL else place_name(values["place"])
    return phrase.format(dice="+".join(map(str, values["dice"])), place=place)


def _outcome(action: Sequence[Event]) -> Outcome:
    first, lead = action[0], max(reversed(action), key=_weight)
    told = list(action)
    if any(each.type in ("sold", "unsold") for each in action):
        told = [each for each in action if each.type not in (*_BIDDING, "auctioned")]
    aside = ""
    if first.type == "rolled" and any(each.type != "salary" for each in told[1:]):
        aside, told = f" ({_throw_words(first)})", told[1:]
    weight = _weight(lead)
    context = ("hunted", "played") if lead.type == "blocked" else ()
    worth_telling = [each for each in action if _weight(each) >= weight or each.type in (*context, *_GAINS)]
    gainers = [each.values["who"] for each in action if each.type in _GAINS]
    gainers += [each.values["other"] for each in action if each.type == "forfeited"]
    losers = [each.values["who"] for each in action if each.type in _LOSSES]
    losers += [each.values["other"] for each in action if each.type == "taken"]
    return Outcome(
        " ".join(story(each) or words(each) for each in told) + aside,
        tuple(action),
        lead,
        " ".join(filter(None, map(story, worth_telling))),
        weight,
        first.values.get("who", ""),
        gainer=gainers[-1] if gainers else "",
        loser=losers[-1] if losers else "",
        roll=first if first.type in ("escaped", "speeding") else None,
        success=first.type == "escaped",
    )


def outcomes(events: Sequence[Event]) -> list[Outcome]:
    """Return an outcome for each throw, card and auction among some events."""
    return [_outcome(action) for action in _actions(events)]
