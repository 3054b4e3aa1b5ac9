"""Each event as a sentence. A part in [[double brackets]] is left out when a value that it needs is absent."""

import re
from typing import Any

from sw_console.core.event import Event
from sw_console.core.words import N_, _, percent
from sw_console.games.d6.codes import figures
from sw_console.games.d6.terms import said
from sw_console.games.d6.words import sums
from sw_console.games.d6.words.figure import side_name

PHRASES = {
    # The round
    "round": N_("Round {number}"),
    "round-ended": N_("Round {number} ends."),
    "initiative": N_("Initiative for {side}, by {who}: {roll}."),
    "won-initiative": N_("{side}: the initiative, and the choice of going first or last."),
    "goes-first": N_("{side} will go first."),
    "goes-last": N_("{side} will go last."),
    "surprise": N_("Surprise! The first actions cannot be dodged or parried."),
    "declared": N_("{who}[[, for {squad},]][[ ({post})]] declares {count}: {penalty} on each skill roll."),
    "passed": N_("{who}[[, for {squad},]] passes."),
    "acted": N_("{who}: {text} (an action)"),
    "peace": N_("Rounds are no longer counted."),
    "resumed": N_("Play goes on."),
    "waited": N_("Minutes pass: {minutes}."),
    "wore-off": N_("{who} is no longer: {what}."),
    "won": N_("{side}: victory."),
    "drawn": N_("Nobody is left standing. It is a draw."),
    # Rolls
    "rolled": N_("{who} rolls {roll}."),
    "succeeded": N_("{who} succeeds at {what}: {roll} against {against}."),
    "failed": N_("{who} fails at {what}: {roll} against {against}."),
    "opposed-won": N_("{who} beats {other}: {roll} against {resistance}."),
    "opposed-lost": N_("{who} loses to {other}: {roll} against {resistance}."),
    "harder": N_("Added to {who}'s difficulty: {roll}."),
    "complication": N_("GM: a wild 1 for {who}[[ ({label})]]. Add a complication if you like."),
    "combined": N_("{who} directs {count}: {roll} against {against}, for {dice}."),
    "force-point": N_("{who} spends a Force Point: their own codes are doubled this round. Left: {left}."),
    "modified": N_("{who}'s next {use} roll is at {amount}[[: {text}]]."),
    "unmodified": N_("{who}'s next roll is as usual."),
    "difficulty": N_("The difficulty of {who}'s next roll: {amount}."),
    "afflicted": N_("{who} has a condition: {name}[[, {amount}]][[; rounds: {rounds}]]."),
    # Moving
    "moved": N_(
        "{who}[[ and {wingmen} more]]: {level} {path} to {to} facing {facing}[[, {height} m up]][[ ({effort})]]"
        "[[: {roll} against {against}]]."
    ),
    "drifted": N_("{who}[[ and {wingmen} more]] goes straight on at {level} to {to}[[: {roll} against {against}]]."),
    "stopped": N_("{who} stops[[, facing {facing}]]."),
    "glimpsed": N_("{who} moves to {to}, facing {facing}."),
    "vanished": N_("{who} moves out of sight."),
    "slipped": N_("{who} misses by {missed} and slips: {now} for the rest of the round[[, and {next} in the next]]."),
    "spun": N_("{who} misses by {missed} and spins: a quarter of the move, and no control this round or the next."),
    "fell": N_(
        "{who} misses by {missed} and falls. Rounds without actions, counting this one: {rounds}[[; then {next}]]."
    ),
    "struck": N_("{who} hits {what}."),
    "collided": N_("{who} collides with {other}."),
    "rammed": N_("{who} rams {other}."),
    "ram-missed": N_("{who} fails to ram {other}."),
    "bumped": N_("{who} is stopped by {other}."),
    "halted": N_("{who} is stopped by {what}."),
    "door-opened": N_("{who} opens the door at {at}."),
    "door-closed": N_("{who} closes the door at {at}."),
    "boarded": N_("{who} boards {other}, as {post}."),
    "stationed": N_("{who} takes a post: {post}."),
    "stepped-out": N_("{who} leaves {other}, to {at}."),
    "left": N_("{who} is out of the fight: {fate}."),
    # Attack and defence
    "hit": N_("{who} hits {target} ({weapon}, range {range}): {roll} against {against}."),
    "missed": N_("{who} misses {target} ({weapon}, range {range}): {roll} against {against}."),
    "struck-home": N_("{who} hits {target} ({weapon}): {roll} against {against}."),
    "struck-wide": N_("{who} misses {target} ({weapon}): {roll} against {against}."),
    "dodged": N_("{who} dodges[[, with a declared action{declared}]]: {roll}."),
    "parried": N_("{who} parries[[, with a declared action{declared}]]: {roll}."),
    "evaded": N_("{who} evades fully, at {level}: {roll}."),
    "guarded": N_("{who} parries fully, at {level}: {roll}."),
    "shields-set": N_("{who}'s shields: {arcs}."),
    "aimed": N_("{who} takes aim. Rounds so far: {rounds}."),
    "set-to-stun": N_("{who} sets their blaster to stun."),
    "set-to-kill": N_("{who} takes their blaster off stun."),
    "reloaded": N_("{who} reloads the {weapon}."),
    "grappled": N_("{who} has hold of {other}."),
    "freed": N_("{who} is free."),
    "threw": N_("{who} throws a {weapon} to {to}: {roll} against {against}."),
    "threw-wide": N_("{who} throws a {weapon} wide of {to}: {roll} against {against}."),
    "scattered": N_("It goes {metres} m {direction}, and lands at {to}."),
    "blast": N_("A {weapon} goes off at {at}."),
    "cleared": N_("{who} gets clear: a dodge of {dodge} against the throw's {total}."),
    "cover-held": N_("The {what} stops it: {roll} against {resistance}."),
    "cover-pierced": N_("It goes through the {what}, at {dice}: {roll} against {resistance}."),
    "jammed": N_("{who} is jammed: fire control -{dice}, this round and the next."),
    "tagged": N_("{who} carries a beacon now, and cannot hide."),
    "tugged": N_("The tractor beam on {who}: {roll} against {resistance}: {result}."),
    "pulled": N_("{who} is drawn in by {units}, to {to}."),
    "resists": N_("{who} fights the beam."),
    "yields": N_("{who} stops fighting the beam."),
    # Damage
    "damage": N_("Damage to {who}: {roll} against {resistance}. Margin {margin}: {result}."),
    "dropped": N_("{who} falls {metres} m."),
    "stunned": N_("{who} is stunned: {dice} this round and the next. Stuns on the tally: {tally}."),
    "knocked-out": N_("{who} is unconscious. Minutes ({dice}): {minutes}."),
    "wounded": N_("{who} is {condition}[[: prone, no more actions this round, and {dice} until healed]]."),
    "lingered": N_("{who} clings to life: {total} on 2D, against {rounds}."),
    "died": N_("{who} dies: {total} on 2D, against {rounds}."),
    "damaged": N_("{who} takes {level} damage, and rolls {face} on its table."),
    "destroyed": N_("{who} is destroyed."),
    "ionized": N_("{who} is ionized, this round and the next. Ionizations: {count}."),
    "frozen": N_("{who}'s controls freeze for the next two rounds."),
    "controls-dead": N_("{who}'s controls are dead, until a repair."),
    "lost-shields": N_("{who}'s shields are down to {left}."),
    "lost-maneuverability": N_("{who}'s maneuverability is down to {left}."),
    "lost-moves": N_("{who}'s top speed is now {top}. Moves lost: {count}."),
    "weapon-destroyed": N_("{who} loses a weapon for good: {weapon}[[ ({left} left)]]."),
    "weapon-offline": N_("{who} has a weapon offline: {weapon}[[ ({left} left)]]."),
    "weapons-destroyed": N_("All of {who}'s weapons are destroyed."),
    "weapons-offline": N_("All of {who}'s weapons are offline."),
    "hyperdrive-hit": N_("{who}'s hyperdrive is hit: {state}."),
    "nothing-to-lose": N_("{who} has no such system to lose."),
    "adrift": N_("{who} is adrift, with no drives or steering."),
    "must-land": N_("{who} must land: a Moderate roll or harder, at the GM's call."),
    "crashed": N_("{who} crashes."),
    "overloading": N_("{who}'s generator is overloading, and explodes unless it is shut down. Rounds: {rounds}."),
    "breaking-up": N_("{who} is breaking up. Rounds: {rounds}."),
    "shut-down": N_("{who} shuts the generator down, and is adrift."),
    "passengers": N_('GM: those aboard {who} may take {dice}, at your call. "damage ID {dice}" rolls it.'),
    "healed": N_("{who} is now {condition}."),
    "botched": N_("The treatment is botched: no medpac can help {who} for a day."),
    "stabilized": N_("{who} is stable, and needs a medpac or bacta within the hour."),
    "roused": N_("{who} is awake, but can only crawl."),
    "woke": N_("{who} comes round."),
    "bacta": N_("{who} goes into bacta. Hours: {hours}."),
    "repaired": N_("{who} is repaired: {system}[[, in {minutes} minutes]][[, for {cost}% of the price]]."),
    # Secrets
    "hidden": N_("{who} is hidden."),
    "revealed": N_("{who} comes out of hiding."),
    "silent": N_("{who} runs silent."),
    "scanned": N_("{who} reads the sensors ({mode}): {roll}."),
    "searched": N_("{who} searches: {roll}."),
    "sought": N_("GM: {who} is detected on {detect}[[, and identified on {identify}]]."),
    "contact": N_("Something is near {at}: {name}."),
    "identified": N_("Identified at {at}: {who}, {what}."),
    "transponder": N_("{who}'s transponder reads: {side}."),
    "noticed": N_("{who} is calculating a jump with its cut-out disabled."),
    "nothing-found": N_("{who} finds nothing hidden."),
    # Hyperspace
    "plotting": N_("{who} starts calculating a jump. Rounds: {rounds}."),
    "plotted": N_("{who}'s course is set."),
    "no-jump": N_("{who} does not jump, and may try again."),
    "trip": N_("The trip of {who} takes {hours} hours."),
    "mishap": N_("A mishap for {who}, {total} on 2D. {kind}"),
    "hyperrammed": N_("{who} jumps into {at}. All within {radius} squares is destroyed."),
    "called": N_("{who}, to {other}: {text}"),
    # The GM's hands
    "set": N_("The GM sets {who}'s {key} to {value}."),
    "added": N_("{who} ({what}) arrives[[ at {at}]]."),
    "placed": N_("The GM puts {who} at {at}."),
    "removed": N_("The GM removes {who}."),
    "squad": N_("The squad {name}: {names}."),
    "disbanded": N_("The squad {name} is disbanded."),
    "given": N_("{who} gets a {weapon}."),
    "taken": N_("{who} loses the {weapon}."),
    "mapped": N_("A new map: {setting}, {width} by {height}."),
    "map-changed": N_("The map's {key} is now {value}."),
    "painted": N_("The GM paints {what} at {at}."),
    "house-rule": N_("A house rule: {key} is {value}."),
    # Questions
    "ask-dodge": N_("[[{attacker} attacks. ]]How does {who} react?"),
    "ask-parry": N_("[[{attacker} attacks. ]]Does {who} parry?"),
    "ask-point": N_(
        "{who} rolled {roll}[[, {short} short]]. Spend a Character Point on this {use} roll? Left: {left}."
    ),
    "ask-dice": N_("{who} rolls {pool}. What is the total on the real dice, with the pips?"),
    "ask-wild-one": N_("A wild 1 for {who}: {roll}. How does it count?"),
    "ask-passengers": N_("Do those aboard {who} take {dice} of damage?"),
}

MISHAPS = {
    "cut-out": N_("It drops out with a damaged hyperdrive: a Moderate repair, or use the backup."),
    "radiation": N_("Radiation makes the trip longer or shorter by {amount} hours."),
    "irradiated": N_("Radiation damages the hyperdrive, and it comes out in the wrong system."),
    "mass-shadow": N_("It drops out at a mass shadow, and must plot again."),
    "off-course": N_("It arrives in the wrong system."),
    "mynocks": N_("Mynocks add {amount} days to the trip."),
    "system": N_("It arrives with another system damaged."),
    "collision": N_(
        "A collision breaches the hull: abandon ship. Suiting up is a Moderate survival roll; without a suit, roll "
        "stamina each round, from Easy and a level harder each time."
    ),
    "shadow-collision": N_("It meets another body's shadow, with no cut-out: a heavy collision breaches the hull."),
    "destroyed": N_("It hits a mass that nothing could survive."),
}

_ANSWERS = {
    "ask-point": {"yes": N_("Spend one, for one more die"), "no": N_("Keep the roll")},
    "ask-dice": {"roll": N_("Let the console roll")},
    "ask-wild-one": {
        "count": N_("Count it as a 1"),
        "complication": N_("Count it, and add a complication"),
        "drop": N_("Drop it and the highest die"),
    },
    "ask-passengers": {"roll": N_("Roll it for each of them"), "spare": N_("Spare them")},
}
_REACTIONS = {
    "yes": N_("{pool} as an extra action, and later rolls are at {penalty}[[: the attack hits {odds}]]"),
    "spend": N_("{pool} with a declared action[[: the attack hits {odds}]]"),
    "full": N_("Full defence at {level}, {pool}, and nothing else this round[[: the attack hits {odds}]]"),
    "shields": N_("Swing the shields round, {pool} as an extra action: it works {odds}"),
    "no": N_("Do nothing[[: the attack hits {odds}]]"),
}
TABLE_WORDS = (
    *(N_("long"), N_("short"), N_("shields"), N_("the ground"), N_("parry"), N_("held"), N_("wall"), N_("door")),
    *(N_("open door"), N_("crates"), N_("barrier"), N_("debris"), N_("rocks"), N_("trees"), N_("undergrowth")),
    *(N_("water"), N_("clear way"), N_("smoke"), N_("planet")),
)
"""For the catalogue: words that reach the log from the data files."""
_OPTIONAL = re.compile(r"\[\[(.*?)\]\]")


def _value(key: str, value: Any) -> object:
    if isinstance(value, dict) and "term" in value:
        return said(value["term"])
    if isinstance(value, dict) and "parts" in value:
        if "total" in value:
            return sums.rolled(value)
        return f"{sums.total_of(value)} ({sums.working(value)})" if key == "pool" else sums.difficulty(value)
    if key == "arcs":
        return ", ".join(f"{said(arc)} {dice}" for arc, dice in value) or _("none")
    if key in ("side", "odds"):
        return side_name(value) if key == "side" else percent(value)
    return "" if value is True else figures(value) if isinstance(value, float) else value


def _filled(phrase: str, values: dict[str, Any]) -> str:
    shown = {key: _value(key, value) for key, value in values.items()}

    def optional(part: re.Match[str]) -> str:
        needed = re.findall(r"\{(\w+)\}", part[1])
        return part[1] if all(values.get(key) not in (None, {"term": ""}) for key in needed) else ""

    return _OPTIONAL.sub(optional, _(phrase)).format(**shown)


def words(event: Event) -> str:
    values = event.values
    if event.type == "mishap":
        values = values | {"kind": _filled(MISHAPS[values["kind"]], values)}
    phrase = PHRASES.get(event.type)
    return _filled(phrase, values) if phrase else event.type


def choice_words(question: Event, choice: str) -> str:
    if question.type in _ANSWERS:
        return _(_ANSWERS[question.type].get(choice, choice))
    if choice not in _REACTIONS:
        return choice
    text = _filled(_REACTIONS[choice], question.values["ways"].get(choice, question.values))
    verb = _("Parry") if question.type == "ask-parry" else _("Dodge")
    return f"{verb} {text}" if choice in ("yes", "spend") else text
