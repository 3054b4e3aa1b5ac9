"""The clauses of questions, and their answers. They are filled in as the phrases of `events` are."""

from sw_console.i18n.translate import N_

THREATS = {
    "shot": N_("{attacker} fires at {who} ({weapon}[[, range {range}]][[, {band} range]])."),
    "blow": N_("{attacker} strikes at {who} ({weapon})."),
    "blast": N_("{attacker}'s {weapon} goes off, for {dice} of damage. A dodge above {total} gets clear."),
    "own-blast": N_("{who} is in the blast of their own {weapon}, for {dice}. A dodge above {total} gets clear."),
    "ram": N_("{craft} tries to ram {who}."),
    "hurled": N_("{attacker} hurls something at {who}."),
    "deflected": N_("{attacker} sends a bolt at {who}."),
    "unseen-hurled": N_("Something flies at {who} from somewhere unseen."),
    "unseen-deflected": N_("A shot comes from somewhere unseen."),
    "unseen-shot": N_("A shot comes from somewhere unseen."),
    "unseen-blow": N_("A blow comes from somebody unseen."),
    "unseen-blast": N_("A grenade goes off nearby. A dodge above {total} gets clear."),
    "unseen-ram": N_("Something unseen tries to ram {who}."),
}
AIMS = {
    "": N_("success"),
    "hit": N_("a hit"),
    "move": N_("making the move"),
    "resistance": N_("resisting it"),
    "take-out": N_("taking the target out"),
}
"""What a roll falls short of, by its purpose."""
STAKES = {
    "resistance": N_("Now: {now}. One point: {chance} to be only {better}."),
    "resisted": N_("Now: {now}. One point: {chance} to take no harm."),
    "result": N_("Now: {now}. One point: {chance} to make it {better}."),
    "steps": N_("One point: {odds} to be enough, and {chance} to do less badly."),
    "": N_("One point: {odds} to be enough."),
}
"""What a Character Point may change."""
WITH_MORE_POINTS = N_("Up to {allowed} points: {best_odds}.")
PURPOSES = {
    "": N_("for {skill}"),
    "hit": N_("to hit"),
    "move": N_("for the move"),
    "dodge": N_("to dodge"),
    "parry": N_("to parry"),
    "damage": N_("for damage"),
    "resistance": N_("to resist damage"),
    "initiative": N_("for initiative"),
    "point": N_("one more die, again on each 6"),
}
ANSWERS = {
    "ask-point": {"yes": N_("Spend one, for one more die"), "no": N_("Keep the roll")},
    "ask-item": {"no": N_("Roll without it"), "yes": N_("Add it to this roll"), "always": N_("Add it from now on")},
    "ask-ability": {"no": N_("Roll without it"), "yes": N_("Add it to this roll"), "always": N_("Add it from now on")},
    "ask-rested": {"yes": N_("They rested, and the fatigue ends"), "no": N_("They toiled on")},
    "ask-dice": {"roll": N_("Let the console roll")},
    "ask-wild-one": {
        "count": N_("Count it as a 1"),
        "complication": N_("Count it, and add a complication"),
        "drop": N_("Drop it and the highest die"),
    },
    "ask-passengers": {"roll": N_("Roll it for each of them"), "spare": N_("Spare them")},
}
REACTIONS = {
    "yes": N_("{pool} as an extra action, and later rolls are at {penalty}[[: the attack hits {odds}]]"),
    "free": N_("{pool} as an extra action, with no penalty on later rolls[[: the attack hits {odds}]]"),
    "spend": N_("{pool} with a declared action[[: the attack hits {odds}]]"),
    "full": N_("Full defence at {level}, {pool}, and nothing else this round[[: the attack hits {odds}]]"),
    "parry": N_("Parry with the lightsaber, {pool}, and later rolls are at {penalty}[[: the attack hits {odds}]]"),
    "full-parry": N_("Full parry of bolts and blows, {pool}, and nothing else this round[[: the attack hits {odds}]]"),
    "deflect": N_("Parry, {pool}, and send the bolt at somebody: two actions[[: the attack hits {odds}]]"),
    "absorb": N_("Absorb it, control {pool}: it works {odds}, against damage below the roll"),
    "shields": N_("Swing the shields round, {pool} as an extra action: it works {odds}"),
    "no": N_("Do nothing[[: the attack hits {odds}]]"),
}
