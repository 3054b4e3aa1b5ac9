"""Each event as a sentence.

A part in [[double brackets]] is left out when a value that it needs is absent. `{n:rounds}` is "1 round" or "2 rounds".
"""

import re
from collections.abc import Callable
from string import Formatter
from typing import Any

from sw_console.core.event import Event
from sw_console.core.words import N_, _, ngettext, percent
from sw_console.games.d6.codes import code, figures
from sw_console.games.d6.drafting.words import PHRASES as DRAFTING_PHRASES
from sw_console.games.d6.terms import Mark, said
from sw_console.games.d6.words import sums
from sw_console.games.d6.words.figure import key_words, side_name
from sw_console.games.d6.words.questions import AIMS, ANSWERS, PURPOSES, REACTIONS, THREATS

PHRASES = {
    # The round
    "round": N_("Round {number}"),
    "round-ended": N_("Round {number} ends."),
    "initiative": N_("Initiative for {side}, by {who}: {roll}."),
    "won-initiative": N_("The initiative goes to {side}, with the choice of going first or last."),
    "goes-first": N_("{side} will go first."),
    "goes-last": N_("{side} will go last."),
    "surprise": N_("Surprise! The first actions cannot be dodged or parried."),
    "declared": N_(
        "{who}[[ ({post})]] declares {count:actions}[[ after {reactions:reactions}]][[: {penalty} on each skill roll]]."
    ),
    "squad-declared": N_("{who}'s squad declares {count:actions} each[[: {penalty} on each skill roll]]."),
    "passed": N_("{who} passes."),
    "squad-passed": N_("{who}'s squad passes."),
    "acted": N_("{who}: {text} (an action)"),
    "peace": N_("Rounds are no longer counted."),
    "resumed": N_("Play goes on."),
    "waited": N_("Time passes: {minutes:minutes}."),
    "wore-off": N_("An effect on {who} ends: {what}."),
    "wore-off-state": N_("{who} is no longer {what}."),
    "won": N_("Victory goes to {side}."),
    "drawn": N_("Nobody is left standing. It is a draw."),
    # Rolls
    "rolled": N_("{who} rolls {roll}."),
    "succeeded": N_("{who} succeeds at {what}: {roll} against {against}."),
    "failed": N_("{who} fails at {what}: {roll} against {against}."),
    "opposed-won": N_("{who} beats {other}: {roll} against {resistance}."),
    "opposed-lost": N_("{who} loses to {other}: {roll} against {resistance}."),
    "harder": N_("Added to {who}'s difficulty: {roll}."),
    "complication": N_("GM: a wild 1 for {who}[[ ({label})]]. Add a complication if you like."),
    "combined": N_("{who} directs {count} in a combined action: {roll} against {against}. The bonus is {dice}."),
    "force-point": N_("{who} spends a Force Point: their own codes are doubled this round. Left: {left}."),
    "modified": N_("{who}'s next {use} roll is at {amount}[[: {text}]]."),
    "unmodified": N_("{who}'s next roll is as usual."),
    "difficulty": N_("The difficulty of {who}'s next roll: {amount}."),
    "afflicted": N_("{who} has a condition: {name}[[, {amount}]][[, for {rounds:rounds}]]."),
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
    "halted": N_("{who} is stopped by {what}."),
    "door-opened": N_("{who} opens the door at {at}."),
    "door-closed": N_("{who} closes the door at {at}."),
    "boarded": N_("{who} boards {other}, as {post}."),
    "stationed": N_("{who} takes another post: {post}."),
    "stepped-out": N_("{who} steps out of {other}[[ at {at}]]."),
    "left": N_("{who} is out of the fight: {fate}."),
    # Attack and defence
    "hit": N_("{who} hits {target} ({weapon}[[, range {range}]][[, {band} range]]): {roll} against {against}."),
    "missed": N_("{who} misses {target} ({weapon}[[, range {range}]][[, {band} range]]): {roll} against {against}."),
    "hit-unseen": N_("{who} is hit by a shot from somewhere unseen."),
    "missed-unseen": N_("A shot from somewhere unseen misses {who}."),
    "struck-home": N_("{who} hits {target} ({weapon}): {roll} against {against}."),
    "struck-wide": N_("{who} misses {target} ({weapon}): {roll} against {against}."),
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
    # Damage
    "damage": N_("Damage to {who}: {roll} against {resistance}. Margin {margin}: {result}."),
    "dropped": N_("{who} falls {metres} m."),
    "immune": N_("{who} is not affected by {kind} damage."),
    "stunned": N_("{who} is stunned: {dice} this round and the next. Stuns on the tally: {tally}."),
    "knocked-out": N_("{who} is unconscious for {minutes:minutes} ({dice})."),
    "still-out": N_("{who} stays unconscious."),
    "wounded": N_("{who} is {condition}[[: prone, no more actions this round, and {dice} until healed]]."),
    "lingered": N_("{who} clings to life: a roll of {total}, after {rounds:rounds} mortally wounded."),
    "died": N_("{who} dies: a roll of {total}, after {rounds:rounds} mortally wounded."),
    "damaged": N_("{who} takes {level} damage, and rolls {face} on its table."),
    "destroyed": N_("{who} is destroyed."),
    "ionized": N_("{who} is ionized, this round and the next. Ionizations: {count}."),
    "frozen": N_("{who}'s controls freeze, now and for the next two rounds."),
    "controls-dead": N_("{who}'s controls are dead until they are repaired."),
    "lost-shields": N_("{who}'s shields are down to {left}."),
    "lost-maneuverability": N_("{who}'s maneuverability is down to {left}."),
    "lost-moves": N_("{who} has lost {count:moves}, and can go no faster than {top} speed."),
    "immobile": N_("{who} has lost {count:moves}, and cannot move."),
    "weapon-destroyed": N_("{who} loses a weapon for good: {weapon}[[ ({left} left)]]."),
    "weapon-offline": N_("{who} has a weapon offline: {weapon}[[ ({left} left)]]."),
    "weapons-destroyed": N_("All of {who}'s weapons are destroyed."),
    "weapons-offline": N_("All of {who}'s weapons are offline."),
    "hyperdrive-hit": N_("{who}'s hyperdrive is hit: {state}."),
    "nothing-to-lose": N_("The hit falls on a system that {who} does not have."),
    "adrift": N_("{who} is adrift, with no drives or steering."),
    "must-land": N_("{who} must land: a Moderate roll or harder, at the GM's call."),
    "crashed": N_("{who} crashes."),
    "overloading": N_("{who}'s generator is overloading, and will explode in {rounds:rounds} unless it is shut down."),
    "breaking-up": N_("{who} will break up in {rounds:rounds}."),
    "shut-down": N_("{who}'s generator is shut down, which leaves it adrift and without shields."),
    "passengers": N_('GM: those aboard {who} may take {dice}, at your call. "damage ID {dice}" rolls it.'),
    "healed": N_("{who} is now {condition}."),
    "botched": N_("The treatment is botched: no medpac can help {who} for a day."),
    "stabilized": N_("{who} is stable, and needs a medpac or bacta within the hour."),
    "roused": N_("{who} is awake, but can only crawl."),
    "woke": N_("{who} comes round."),
    "bacta": N_("{who} spends {hours:hours} in bacta."),
    "repaired": N_("A repair to {who} is done: {system}[[, in {minutes:minutes}]][[, for {cost}% of the price]]."),
    # Between adventures
    "mended": N_("{who} rests, and is now {condition}: {roll} against {better}."),
    "no-better": N_("{who} rests, but is still {condition}: {roll} against {better}."),
    "worsened": N_("{who} takes a turn for the worse, and is now {condition}: {roll}, which is under {holds}."),
    "awarded": N_(
        "An award for {who}.[[ Character Points: +{points}.]][[ Force Points: +{force}.]]"
        "[[ Dark Side Points: +{dark}.]][[ Credits: +{credits}.]]"
    ),
    "improved": N_("{who} improves {what} to {dice}. Character Points spent: {cost}. Left: {left}."),
    "refitted": N_(
        "{who} is refitted[[, in {minutes:minutes}]][[, for {cost}% of the price]].[[ Guns replaced: {guns}.]]"
    ),
    # Secrets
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
    # Hyperspace
    "plotting": N_("{who} starts calculating a jump, which takes {rounds:rounds}."),
    "plotted": N_("{who}'s course is set."),
    "no-jump": N_("{who} does not jump, and may try again."),
    "trip": N_("{who}'s trip takes {hours:hours}."),
    "mishap": N_("A mishap for {who}, {total} on 2D. {kind}"),
    "hyperrammed": N_("{who} jumps into {at}. Everything within {radius:squares} is destroyed."),
    "called": N_("{who}, to {other}: {text}"),
    # The GM's hands
    "set": N_("The GM sets {who}'s {key} to {value}."),
    "added": N_("{who} ({what}) arrives[[ at {at}]]."),
    "placed": N_("The GM puts {who} at {at}."),
    "removed": N_("The GM removes {who}."),
    "squad": N_("The squad {name}: {names}."),
    "disbanded": N_("The squad {name} is disbanded."),
    "given": N_("{who} is given the {weapon}."),
    "taken": N_("{who} loses the {weapon}."),
    "mapped": N_("A new map: {setting}, {width} by {height}."),
    "map-changed": N_("The map's {key} is now {value}."),
    "painted": N_("The GM paints {what} at {at}."),
    "house-rule": N_("A house rule: {key} is {value}."),
    "template-kept": N_("The campaign has the template {name}: {title}."),
    **DRAFTING_PHRASES,
    # Questions
    "ask-dodge": N_("[[{threat} ]]How does {who} react?"),
    "ask-parry": N_("[[{threat} ]]Does {who} parry?"),
    "ask-point": N_(
        "{who} rolled {roll}[[, {short} short of {aim}]].[[ One more die is enough {odds} of the time.]]"
        "[[ Even {step} more would change the result: {step_odds} with one die.]]"
        " Spend a Character Point on this {use} roll? Left: {left}."
    ),
    "ask-dice": N_("{who} rolls[[ {reason}:]] {pool}. What is the total on the real dice, with the pips?"),
    "ask-wild-one": N_("A wild 1 for {who}: {roll}. How does it count?"),
    "ask-passengers": N_("Do those aboard {who} take {dice} of damage?"),
}

MISHAPS = {
    "cut-out": N_("It drops out with a damaged hyperdrive: a Moderate repair, or use the backup."),
    "radiation": N_("Radiation makes the trip longer or shorter by {amount:hours}."),
    "irradiated": N_("Radiation damages the hyperdrive, and it comes out in the wrong system."),
    "mass-shadow": N_("It drops out at a mass shadow, and must plot again."),
    "off-course": N_("It arrives in the wrong system."),
    "mynocks": N_("Mynocks add {amount:days} to the trip."),
    "system": N_("It arrives with another system damaged."),
    "collision": N_(
        "A collision breaches the hull: abandon ship. Suiting up is a Moderate survival roll; without a suit, roll "
        "stamina each round, from Easy and a level harder each time."
    ),
    "shadow-collision": N_("It meets another body's shadow, with no cut-out: a heavy collision breaches the hull."),
    "destroyed": N_("It hits a mass that nothing could survive."),
}

_STATES = (Mark.IONIZED, Mark.FROZEN, Mark.SPINNING, Mark.STUNNED, Mark.JAMMED, Mark.DOWN, Mark.UNCONSCIOUS)
"""Effects whose names are adjectives."""
_DRIVE_HITS = {
    "slow": N_("calculations take twice as long, and a one-round jump is harder"),
    "unsteady": N_("all astrogation is harder"),
    "on-backup": N_("only the backup works"),
    "out": N_("it is out, and so is any backup"),
}

_SHARES = {1 / 2: N_("half"), 1 / 4: N_("a quarter")}

_UNITS: dict[str, Callable[[int], str]] = {
    "actions": lambda count: ngettext("{count} action", "{count} actions", count),
    "reactions": lambda count: ngettext("{count} extra reaction", "{count} extra reactions", count),
    "rounds": lambda count: ngettext("{count} round", "{count} rounds", count),
    "minutes": lambda count: ngettext("{count} minute", "{count} minutes", count),
    "hours": lambda count: ngettext("{count} hour", "{count} hours", count),
    "days": lambda count: ngettext("{count} day", "{count} days", count),
    "squares": lambda count: ngettext("{count} square", "{count} squares", count),
    "units": lambda count: ngettext("{count} unit", "{count} units", count),
    "moves": lambda count: ngettext("{count} Move", "{count} Moves", count),
}

TABLE_WORDS = (
    *(N_("long"), N_("short"), N_("shields"), N_("the ground"), N_("parry"), N_("held"), N_("wall"), N_("door")),
    *(N_("open door"), N_("crates"), N_("barrier"), N_("debris"), N_("rocks"), N_("trees"), N_("undergrowth")),
    *(N_("water"), N_("clear way"), N_("smoke"), N_("planet")),
)
"""For the catalogue: words that reach the log from the data files."""
_OPTIONAL = re.compile(r"\[\[(.*?)\]\]")


class _Counting(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec not in _UNITS:
            return format(value, format_spec)
        return _UNITS[format_spec](value if isinstance(value, int) else 2).format(count=value)


def _value(key: str, value: Any) -> object:
    if isinstance(value, dict) and "term" in value:
        return said(value["term"])
    if isinstance(value, dict) and "parts" in value:
        if "total" in value:
            return sums.rolled(value)
        return f"{sums.total_of(value)} ({sums.working(value)})" if key == "pool" else sums.difficulty(value)
    if key == "arcs":
        return ", ".join(f"{said(arc)} {dice}" for arc, dice in value) or _("none")
    if key == "share":
        return _(_SHARES[value]) if value in _SHARES else percent(value)
    if key in ("side", "odds", "step_odds"):
        return side_name(value) if key == "side" else percent(value)
    return "" if value is True else figures(value) if isinstance(value, float) else value


def _filled(phrase: str, values: dict[str, Any]) -> str:
    shown = {key: _value(key, value) for key, value in values.items()}

    def optional(part: re.Match[str]) -> str:
        needed = re.findall(r"\{(\w+)", part[1])
        return part[1] if all(values.get(key) not in (None, {"term": ""}) for key in needed) else ""

    return _Counting().vformat(_OPTIONAL.sub(optional, _(phrase)), (), shown)


def _asked(kind: str, values: dict[str, Any]) -> dict[str, Any]:
    """The clauses of a question that depend on what it is about."""
    purpose = values.get("purpose", "")
    if kind == "ask-point":
        return {"aim": _(AIMS.get(purpose, AIMS[""]))}
    if kind == "ask-dice":
        skill = said(values["pool"]["parts"][0][0])
        return {"reason": _filled(PURPOSES.get(purpose, PURPOSES[""]), {"skill": skill})}
    threat = THREATS.get(values.get("threat", ""))
    return {"threat": threat and _filled(threat, values)}


def words(event: Event) -> str:
    kind, values = event.type, event.values
    if kind in ("declared", "passed") and "squad" in values:
        kind = f"squad-{kind}"
    if event.type == "mishap":
        values = values | {"kind": _filled(MISHAPS[values["kind"]], values)}
    elif event.type == "hyperdrive-hit" and values["state"]["term"] in _DRIVE_HITS:
        values = values | {"state": _(_DRIVE_HITS[values["state"]["term"]])}
    elif event.type == "declared" and not code(values["penalty"]):
        values = values | {"penalty": None}
    elif kind in ("ask-dodge", "ask-parry", "ask-point", "ask-dice"):
        values = values | _asked(kind, values)
    elif kind in ("set", "map-changed"):
        values = values | {"key": key_words(values["key"])}
    elif kind in ("halted", "struck") and not values["what"]["term"].lower().startswith("the "):
        values = values | {"what": _("the {what}").format(what=said(values["what"]["term"]))}
    elif event.type == "wore-off" and values["what"]["term"] in _STATES:
        return _filled(PHRASES["wore-off-state"], values)
    phrase = PHRASES.get(kind)
    return _filled(phrase, values) if phrase else event.type


def choice_words(question: Event, choice: str) -> str:
    if question.type in ANSWERS:
        return _(ANSWERS[question.type].get(choice, choice))
    if choice not in REACTIONS:
        return choice
    values = question.values["ways"].get(choice, question.values)
    free = choice == "yes" and not code(values["penalty"])
    text = _filled(REACTIONS["free" if free else choice], values)
    if choice not in ("yes", "spend"):
        return text
    verb = _("Parry") if question.type == "ask-parry" else _("Dodge")
    return sums.with_backfire(f"{verb} {text}", values.get("odds", 0.0), question.values.get("odds", 1.0))
