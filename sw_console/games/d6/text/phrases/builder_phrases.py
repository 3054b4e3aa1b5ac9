"""The phrases for making and improving characters. `events` fills them in."""

from collections.abc import Mapping
from typing import Any

from sw_console.i18n.translate import N_

_DETAILS = ("name", "description", "ship-name", "credits", "debt", "pick")
PHRASES = {
    "draft-begun": N_("A new character is begun: {who}[[ ({what})]]."),
    "draft-changed": N_("{who}'s {what} is now {value}."),
    "draft-name": N_("The new character is now called {who}."),
    "draft-description": N_("{who} has a new description."),
    "draft-ship-name": N_("{who} names the ship[[ {value}]]."),
    "draft-ship": N_("{who} starts with a ship: {value}."),
    "draft-no-ship": N_("{who} starts with no ship."),
    "draft-credits": N_("{who} starts with {value} credits."),
    "draft-debt": N_("{who} starts with a debt of {value} credits."),
    "draft-pick": N_("{who} chooses {value}."),
    "draft-sensitive": N_("{who} is Force-sensitive."),
    "draft-not-sensitive": N_("{who} is not Force-sensitive."),
    "draft-power": N_("{who} chooses {what}."),
    "draft-without": N_("{who} does without {what}."),
    "draft-item": N_("{who} starts with {what} {value}."),
    "draft-attachment": N_("{who}'s attachment adds {value} to {what}."),
    "draft-filled": N_("{who}'s remaining dice are spent."),
    "draft-abandoned": N_("The half-made {who} is given up."),
    "draft-clashes": N_('The id {id} has been taken meanwhile. The GM can give another, with "revise {id} id NEW".'),
    "character-made": N_("{who}[[ ({what})]] is ready to play."),
    "adventure-begun": N_("Adventure {number} begins[[: {title}]]."),
    "improved": N_(
        "{who} improves {what} to {dice}. Character Points spent: {cost}. Left: {left}.[[ Training: {days:days}.]]"
    ),
    "attribute-tested": N_("{who} rolls {roll}, which must not pass {limit}."),
    "not-improved": N_(
        "{who}'s {what} stays at {dice}. Character Points spent: {cost}. Left: {left}.[[ Training: {days:days}.]]"
    ),
}


def draft_change_key(values: Mapping[str, Any]) -> str:
    """Return the key of the phrase for a `draft-changed` event, which stores only what was changed and its value."""
    what, value = values["what"]["term"], values.get("value")
    if what in _DETAILS:
        return f"draft-{what}"
    if what == "ship":
        return "draft-ship" if value else "draft-no-ship"
    if value in ({"term": "yes"}, {"term": "no"}):
        chosen, dropped = ("sensitive", "not-sensitive") if what == "sensitive" else ("power", "without")
        return f"draft-{chosen if value == {'term': 'yes'} else dropped}"
    if value is None:
        return "draft-filled"
    if value == "×0":
        return "draft-without"
    return {"×": "draft-item", "+": "draft-attachment"}.get(str(value)[:1], "draft-changed")
