"""The phrases for moves, attacks and the questions that they raise. `events` fills them in."""

from sw_console.i18n.translate import N_

PHRASES = {
    # Moving
    "moved": N_(
        "{who}[[ and {wingmen} more]]: {level} {path} to {to} facing {facing}[[, {height} m up]][[ ({effort})]]"
        "[[: {roll} against {against}]]."
    ),
    "drifted": N_("{who}[[ and {wingmen} more]] goes straight on at {level} to {to}[[: {roll} against {against}]]."),
    "stopped": N_("{who} stops[[, facing {facing}]]."),
    "glimpsed": N_("{who} moves to {to}, facing {facing}."),
    "vanished": N_("{who} moves out of sight."),
    "slipped": N_(
        "{who} misses by {missed} and slips[[, making only {share} of the move]]: {now} for the rest of the round"
        "[[, and {next} in the next]]."
    ),
    "spun": N_("{who} misses by {missed} and spins: a quarter of the move, and no control this round or the next."),
    "fell": N_(
        "{who} misses by {missed} and falls[[ after {share} of the move]]: no actions for {rounds:rounds}, "
        "counting this one[[; then {next}]]."
    ),
    "struck": N_("{who} hits {what}."),
    "collided": N_("{who} collides with {other}."),
    "rammed": N_("{who} rams {other}."),
    "ram-missed": N_("{who} fails to ram {other}."),
    "bumped": N_("{who} is stopped by {other}."),
    "left-behind": N_("{who} is left behind by the squad: {why}."),
    "halted": N_("{who} is stopped by {what}."),
    "door-opened": N_("{who} opens the door at {at}."),
    "door-closed": N_("{who} closes the door at {at}."),
    "door-blocked": N_("{who} cannot close the door at {at}: somebody is in the way."),
    "boarded": N_("{who} boards {other}, as {post}."),
    "stationed": N_("{who} takes another post: {post}."),
    "stepped-out": N_("{who} steps out of {other}[[ at {at}]]."),
    "left": N_("{who} is out of the fight: {fate}."),
    # Attack and defence
    "hit": N_("{who} hits {target} ({weapon}[[, range {range}]][[, {band} range]]): {roll} against {against}."),
    "missed": N_("{who} misses {target} ({weapon}[[, range {range}]][[, {band} range]]): {roll} against {against}."),
    "no-shot": N_("{who} has no shot at {target}, and does not fire with the squad."),
    "hit-unseen": N_("{who} is hit by a shot from somewhere unseen."),
    "missed-unseen": N_("A shot from somewhere unseen misses {who}."),
    "struck-home": N_("{who} hits {target} ({weapon}): {roll} against {against}."),
    "struck-wide": N_("{who} misses {target} ({weapon}): {roll} against {against}."),
    "struck-self": N_("{who} is hit by their own {weapon}: {total} is short of the {safe} needed to control it."),
    "dodged": N_("{who} dodges[[, with a declared action{declared}]]: {roll}."),
    "parried": N_("{who} parries[[, with a declared action{declared}]]: {roll}."),
    "evaded": N_("{who} evades fully, at {level}: {roll}."),
    "guarded": N_("{who} parries fully, at {level}: {roll}."),
    "shields-set": N_("{who}'s shields: {arcs}."),
    "aimed": N_("{who} takes aim[[: +{dice} on the next shot]]."),
    "set-to-stun": N_("{who} sets their blaster to stun."),
    "set-to-kill": N_("{who} takes their blaster off stun."),
    "reloaded": N_("{who} reloads the {weapon}."),
    "grappled": N_("{who} has hold of {other}."),
    "freed": N_("{who} is free."),
    "threw": N_("{who} throws the {weapon} to {to}: {roll} against {against}."),
    "threw-wide": N_("{who} throws the {weapon} wide of {to}: {roll} against {against}."),
    "scattered": N_("It scatters {metres} m ({direction}), and lands at {to}."),
    "blast": N_("The {weapon} goes off at {at}."),
    "blast-heard": N_("There is an explosion somewhere out of sight."),
    "cleared": N_("{who} gets clear: a dodge of {dodge} against the throw's {total}."),
    "cover-held": N_("The shot is stopped by the {what}[[: {roll} against {resistance}]]."),
    "cover-pierced": N_("The shot goes through the {what}[[, at {dice}]]: {roll} against {resistance}."),
    "cover-destroyed": N_("The shot destroys the {what} and goes on at full strength: {roll} against {resistance}."),
    "jammed": N_("{who} is jammed: fire control -{dice}, this round and the next."),
    "tagged": N_("{who} carries a beacon now, and cannot hide."),
    "tugged": N_("The tractor beam holds {who}: {roll} against {resistance}."),
    "tug-failed": N_("The tractor beam fails to hold {who}: {roll} against {resistance}."),
    "pulled": N_("{who} is drawn in by {units:units}[[, to {to}]]."),
    "resists": N_("{who} fights the beam."),
    "yields": N_("{who} stops fighting the beam."),
    # Questions
    "ask-dodge": N_("[[{threat} ]]How does {who} react?"),
    "ask-parry": N_("[[{threat} ]]Does {who} parry?"),
    "ask-point": N_(
        "{who} rolled {roll}[[, {short} short of {aim}]]."
        "[[ {stakes}]] Spend a Character Point on this {use} roll? Left: {left}."
    ),
    "ask-dice": N_("{who} rolls[[ {reason}:]] {pool}. What is the total on the real dice, with the pips?"),
    "ask-wild-one": N_("A wild 1 for {who}: {roll}. How does it count?"),
    "ask-passengers": N_("Do those aboard {who} take {dice} of damage?"),
}
STORED_LABELS = (N_("cover and murk"),)
"""For the catalogue: parts of a difficulty that only stored events have."""
