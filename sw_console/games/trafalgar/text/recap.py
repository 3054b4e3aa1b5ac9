"""Events as a recap tells them: who did what, with none of the dice."""

from sw_console.engine.event import Event
from sw_console.games.trafalgar.text import events
from sw_console.games.trafalgar.translation import render_phrase
from sw_console.i18n.translate import N_

_ROUTINE = {
    *("ready", "unready", "not-awaited", "attached", "standing-none"),
    *("turn", "wind-held", "set", "sail-set", "lay-still", "swung", "follows", "breaks-line", "ordered", "posted"),
    *("will-load", "sinking-check", "rudder-jammed", "loaded", "half-loaded", "boarding-roll"),
    *("check-passed", "check-failed", "pumped", "fleet-sail-set", "fleet-will-load", "house-rule"),
}
_PHRASES = {
    "wind-changed": N_("The wind changes: {strength}, from {heading}."),
    "initiative": N_("The initiative: {side}."),
    "broadside": N_("{who} fires {shot} shot at {target} from range {range}[[, {rake}]]."),
    "harmless": N_("{who} fires {shot} shot at {target} from range {range}, to no effect."),
    "friendly-fire": N_("{who} fires into its friend {target}."),
    "sailed": N_("{who} sails to {to}, heading {heading}[[, and stops short of {other}]]."),
    "turned": N_("{who} turns to {heading}."),
    "drifted": N_("{who} drifts to {to}."),
    "glanced": N_("{who} runs into {other}, and they part unharmed."),
    "collided": N_("{who} runs foul of {other}."),
    "ablaze": N_("A fire breaks out aboard {who}."),
    "dismasted": N_("{who}'s {mast} mast falls."),
    "rudder-mended": N_("{who} mends its rudder."),
    "grappled": N_("{who} grapples {other}."),
    "grapple-failed": N_("{who} fails to grapple {other}."),
    "hot-shot-fire": N_("{who}'s hot shot sets the {flank} side alight."),
}


def story(event: Event) -> str:
    kind, values = event.type, event.values
    if kind == "broadside" and not (values["hull"] or values.get("effects")):
        kind = "harmless"
    if kind == "sailed" and not any(map(str.isdigit, values["helm"])):
        kind = "turned"
    if kind in _PHRASES:
        return render_phrase(_PHRASES[kind], {key: events.format_value(key, value) for key, value in values.items()})
    return "" if kind in _ROUTINE else events.words(event)
