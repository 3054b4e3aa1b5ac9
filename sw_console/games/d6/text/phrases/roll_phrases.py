"""The phrases for free rolls, modifiers and conditions. `events` fills them in."""

from sw_console.i18n.translate import N_

PHRASES = {
    "rolled": N_("{who} rolls {roll}."),
    "succeeded": N_("{who} succeeds at {what}: {roll} against {against}."),
    "failed": N_("{who} fails at {what}: {roll} against {against}."),
    "opposed-won": N_("{who} beats {other}: {roll} against {resistance}."),
    "opposed-lost": N_("{who} loses to {other}: {roll} against {resistance}."),
    "harder": N_("Added to {who}'s difficulty: {roll}."),
    "complication": N_("GM: a wild 1 for {who}[[ ({label})]]. Add a complication if you like."),
    "combined": N_("{who} directs {count} in a combined action: {roll} against {against}. The bonus is {dice}."),
    "force-point": N_("{who} spends a Force Point: their own codes are doubled this round.[[ Left: {left}.]]"),
    "modified": N_("{who}'s next {use} roll is at {amount}[[: {text}]]."),
    "unmodified": N_("{who}'s next roll is as usual."),
    "difficulty": N_("The difficulty of {who}'s next roll: {amount}."),
    "afflicted": N_("{who} has a condition: {name}[[, {amount}]][[, for {rounds:rounds}]]."),
}
