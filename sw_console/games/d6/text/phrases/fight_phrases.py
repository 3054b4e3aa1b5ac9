"""The phrases for weapons in hand, stances, called shots, ambushes, hazards, poison and surgery."""

from sw_console.i18n.translate import N_

PHRASES = {
    "weapon-drawn": N_("{who} draws the {weapon}."),
    "weapon-recovered": N_("{who} picks the {weapon} up again."),
    "holstered": N_("{who} puts their weapons away."),
    "disarmed": N_("{who} is disarmed, and drops the {weapon}."),
    "nothing-in-hand": N_("{who} has no weapon in hand to lose."),
    "pinned": N_("{who} is pinned, and cannot move before spending an action to stand free."),
    "knockout": N_("{who} is knocked out for {hours:hours}, or until woken."),
    "stance-standing": N_("{who} stands up."),
    "stance-crouching": N_("{who} crouches."),
    "stance-prone": N_("{who} lies prone."),
    "grenade-grabbed": N_("{who} grabs the live {weapon}."),
    "grenade-hurled": N_("{who} hurls it {metres} m, to {to}: {roll}."),
    "ambush-spotted": N_("{who} spots the ambush, and is not surprised."),
    "ambush-failed": N_("The ambush surprises nobody."),
    "exposed": N_("{who} is exposed to a hazard: {what}[[, round after round{lasting}]]."),
    "still-drowning": N_("{who} is still drowning: a roll of {total}, after {rounds:rounds}."),
    "drowned": N_("{who} drowns: a roll of {total}, after {rounds:rounds}."),
    "dosed": N_("GM: {who} has taken a poison of damage {damage}[[, which acts in {minutes:minutes}]]."),
    "poison-harmless": N_("GM: the poison for {who} is harmless, and whoever mixed it cannot tell."),
    "poison-resisted": N_("{who} throws off the poison: {roll} against {against}."),
    "poison-works": N_("The poison works on {who}: {roll} against {against}."),
    "poisoned": N_("{who} is poisoned, and takes a wound each round until it is beaten. Wounds to come: {count}."),
    "poison-identified": N_("{who} identifies the poison in {other}."),
    "poison-neutralized": N_("The poison in {who} is neutralized."),
    "surgery-done": N_("The operation on {who} goes well. Recovery takes {days:days}."),
    "surgery-failed": N_("The operation goes wrong, and {who} is {condition}."),
}

HAZARD_WORDS = (
    *(N_("flames"), N_("acid"), N_("cold"), N_("radiation"), N_("wall outlet"), N_("power line")),
    *(N_("food poisoning"), N_("fatal poison")),
)
"""For the catalogue: the names of the hazards in the tables."""
