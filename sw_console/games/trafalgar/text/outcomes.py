"""Words each of a ship's actions with its result first, and says which of a fleet's can be told as one."""

import re
from collections.abc import Sequence

from sw_console.engine.event import Event
from sw_console.engine.outcome import NAMES, Outcome, Weight
from sw_console.games.trafalgar.text.events import format_value, words
from sw_console.games.trafalgar.text.recap import story
from sw_console.games.trafalgar.translation import _, render_phrase
from sw_console.i18n.translate import N_

_PHRASES = {
    "broadside": N_(
        "{who} hits {target}[[ for {hull} hull]][[, {rake}]] ({shot} shot, range {range})."
        "[[ Fires: {fires}.]][[ Criticals: {effects}.]]"
    ),
    "harmless": N_("{who} does {target} no harm ({shot} shot, range {range})."),
    "sailed": N_("{who} sails {helm}, to {to}, heading {heading}[[, and stops short of {other}]]."),
    "wind-held": N_("The wind holds: {strength}, from {heading}."),
    "collided": N_("{who} runs foul of {other}. Hull lost: {own} and {theirs}."),
    "check-passed": N_("{who}, {what}: a success."),
    "check-failed": N_("{who}, {what}: a failure."),
    "rudder-jammed": N_("{who} fails to mend its rudder."),
    "loaded": N_("{who} loads {shot} shot to {flank}."),
}
_HIT_IN_A_RECAP = N_("{who} hits {target}[[ for {hull} hull]][[, {rake}]].")
_DIGESTS = {
    **dict.fromkeys(("sailed", "swung"), N_("{who} sail on.")),
    "drifted": N_("{who} drift."),
    "lay-still": N_("{who} lie still."),
    "sail-set": N_("{who} set {sail} sail."),
    "harmless": N_("{who} fire to no effect."),
    "broadside": N_("{who} score hits."),
    "holed": N_("Hull left: {who}."),
    **dict.fromkeys(("loaded", "half-loaded"), N_("{who} reload.")),
    **dict.fromkeys(("ordered", "posted", "will-load", "follows"), N_("{who} have their orders.")),
    **dict.fromkeys(("check-passed", "check-failed", "pumped"), N_("The crews of {who} are at work.")),
    "crew-lost": N_("{who} lose crews."),
    "sunk": N_("{who} sink."),
    "struck": N_("{who} strike their colours."),
    "exploded": N_("{who} blow up."),
    "captured": N_("{who} are prizes of {side}."),
    "dismasted": N_("{who} lose masts."),
    "ablaze": N_("Fires break out aboard {who}."),
    "rudder-jammed": N_("{who} fail to mend their rudders."),
    "burnt": N_("{who} burn."),
    "doused": N_("{who} put fires out."),
    "rudder-lost": N_("{who} lose their rudders."),
}
_TOLD_SINGLY = ("broadside", "crew-lost", "ablaze", "rudder-lost")
"""These are merged only when a whole fleet is in action."""
_A_FLEET = 6
_HEAVY_BLOW = 4
"""A recap leaves out a broadside that costs less hull than this, unless it rakes."""
_LOSSES = ("sunk", "struck", "exploded", "captured")
_WEIGHTS = {
    **dict.fromkeys(("initiative", "holed", "cut-one", "wreck-cleared", "exhausted", "on-deck"), Weight.ROUTINE),
    **dict.fromkeys(("sailed", "drifted", "harmless", "glanced", "burnt", "doused", "melee"), Weight.MINOR),
    **dict.fromkeys(("grapple-failed", "rudder-mended", "crew-lost", "rudder-lost", "ablaze"), Weight.MINOR),
    **dict.fromkeys((*_LOSSES, "retaken", "withdrawn"), Weight.MAJOR),
    **dict.fromkeys(("won", "drawn"), Weight.DECISIVE),
}


def helm_words(helm: str) -> str:
    """Return a helm such as `2r1` in words: "2 ahead, 45° to starboard, then 1 ahead"."""
    steps = []
    for step in re.findall(r"\d+|l+|r+", helm):
        turn = _("{degrees}° to port") if step[0] == "l" else _("{degrees}° to starboard")
        steps.append(_("{count} ahead").format(count=step) if step.isdigit() else turn.format(degrees=45 * len(step)))
    if len(steps) < 2:
        return "".join(steps)
    return _("{most}, then {last}").format(most=", ".join(steps[:-1]), last=steps[-1])


def _outcome(event: Event) -> Outcome:
    kind, told = event.type, story(event)
    values = {key: format_value(key, value) for key, value in event.values.items()}
    if kind == "broadside":
        if not values["hull"]:
            del values["hull"]
        if values.keys() & {"hull", "effects", "fires"}:
            told = render_phrase(_HIT_IN_A_RECAP, values)
        else:
            kind = "harmless"
    if kind == "sailed":
        values["helm"] = helm_words(event.values["helm"])
    has_moved = kind != "sailed" or any(map(str.isdigit, event.values["helm"]))
    is_light = kind == "broadside" and event.values["hull"] < _HEAVY_BLOW and "rake" not in values
    weight = Weight.MINOR if is_light else _WEIGHTS.get(kind, Weight.NOTABLE)
    who = str(values.get("who", ""))
    text = words(event) if kind == "dismasted" or not told else told
    if kind in _PHRASES and has_moved:
        text = render_phrase(_PHRASES[kind], values)
    return Outcome(
        text,
        (event,),
        event,
        told,
        weight if told else Weight.ROUTINE,
        who,
        render_phrase(_DIGESTS[kind], values | {"who": NAMES}) if kind in _DIGESTS else "",
        digest_from=_A_FLEET if kind in _TOLD_SINGLY else 2 if kind in _LOSSES else 3,
        label=f"{who} ({values['left']})" if kind == "holed" else "",
        fallen=(who,) if kind in _LOSSES else (),
        roll=event if event.type == "broadside" else None,
        success=kind == "broadside",
    )


def outcomes(events: Sequence[Event]) -> list[Outcome]:
    """Return an outcome for each event. A ship that enters the grey zone is never merged with others."""
    found = [_outcome(event) for event in events]
    return [each._replace(digest="") if "sinking" in each.lead.values else each for each in found]
