"""The phrases for hiding, searching and sensors. `events` fills them in."""

from sw_console.i18n.translate import N_

PHRASES = {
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
}
