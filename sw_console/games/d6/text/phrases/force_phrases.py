"""The phrases for powers and the dark side, and the answers to their questions. `events` fills them in."""

from collections.abc import Mapping
from typing import Any

from sw_console.engine.event import Event
from sw_console.i18n.translate import N_

PHRASES = {
    # Using a power
    "power-roll-made": N_("{who}, {power}: {roll} makes {against}."),
    "power-roll-missed": N_("{who}, {power}: {roll} misses {against}."),
    "power-resistance": N_("{who} rolls, with no action: {roll}."),
    "power-used": N_("{who} uses {power}[[ on {targets}]][[, and keeps it up{up}]]."),
    "power-failed": N_("{who} reaches for {power}, and fails."),
    "power-withstood": N_("{other} withstands {who}'s {power}."),
    "power-result": N_("{power}[[, for {targets}]]: {text}."),
    "power-note": N_("GM: {power}. {text}"),
    "power-continues": N_("{who} goes on with {power}: {skill} is rolled in the next round."),
    "power-gathers": N_("{who} concentrates: {power} takes effect in {rounds:rounds}, counting this one."),
    "power-took": N_("{power} takes {who} {time}."),
    "power-time-left": N_('GM: that time has not passed for the others. "wait {minutes}" passes it.'),
    "power-abandoned": N_("{who} breaks off {power} before it takes effect."),
    "power-held-back": N_("{who} holds back {power}."),
    "power-interrupted": N_("The light side breaks {who}'s hold on the Force."),
    "power-cost-point": N_("It costs {who} a Force Point. Left: {left}."),
    "power-dropped": N_("{who} lets {power} go."),
    "power-lost": N_("{who} loses hold of {power}."),
    "power-holds-on": N_("{who} cannot break free of {power}."),
    "power-faded": N_("{power} ends for {who}."),
    "power-extended": N_("{who} makes {power} last {rounds:rounds}. Character Points spent: {cost}."),
    "related": N_("GM: the relationship of {who} and {other} adds {points} to powers that go by it."),
    # What powers do
    "power-hurt": N_("{who} is gripped by an unseen force: {margin} on the damage chart."),
    "power-rolled-again": N_("{who} rolls for damage against the unaided {total}: {roll}."),
    "will-battered": N_("{who}'s will holds, but is battered: willpower is {dice}."),
    "stun-resisted": N_("{who} shrugs off a stun. Stuns so far: {tally}."),
    "fatigue-resisted": N_("The Force keeps {who} from tiring, this once."),
    "absorbed": N_("{who} absorbs the energy: {roll} is below {total}."),
    "lasting-injury": N_("GM: that blow would have killed {who}, so give them a permanent injury (p159)."),
    "pushed": N_("{who} is thrown back {metres} m[[ to {to}]][[, into something solid{stopped}]], and falls."),
    "carried": N_("{who} moves {what} through the air to {to}."),
    "hurled-home": N_("{who} hurls {what} at {target}, and hits: {roll} against {against}."),
    "hurled-wide": N_("{who} hurls {what} at {target}, and misses: {roll} against {against}."),
    "leapt": N_("{who} leaps to {to}: {roll} against {against}."),
    "leap-failed": N_("{who}'s leap falls short, and any fall is the GM's call: {roll} against {against}."),
    "leap-unaided": N_("{who} has only an ordinary jump, if they cannot back out of it (p169)."),
    "sensed": N_("{who} senses {other}[[ at {at}]][[, {condition}]][[, {force}]]."),
    "sensed-nobody": N_("{who} senses no stranger within {metres} m."),
    "danger-sense-reminder": N_("GM: {who} senses danger, so tell them of any attack that the next round brings."),
    "storm-rages": N_('GM: {power} does {dice} at {scale} scale to whatever it reaches. "damage" rolls it.'),
    "mind-taken": N_("{who}'s will is no longer their own."),
    "mind-freed": N_("{who} has a will of their own again."),
    "fed-on-dark-side": N_("{who} feeds on the dark side, and gains a Force Point that must be spent soon."),
    "fed-point-faded": N_("{who} did not spend what the dark side gave. Force Points lost: {count}."),
    # Lightsaber combat
    "bolts-parried": N_("{who} parries with the lightsaber: {roll}."),
    "deflected-home": N_("{who} turns the bolt on {target}, and hits: {roll} against {against}."),
    "deflected-wide": N_("{who} turns the bolt on {target}, and misses: {roll} against {against}."),
    # Learning
    "power-due": N_('{who} may choose a power that uses {skill}, with "learn {id}".'),
    "power-learnt": N_("{who} learns {power}[[ from {teacher}]].[[ Character Points spent: {cost}. Left: {left}.]]"),
    "awakened": N_(
        "{who} becomes Force-sensitive. Force Points: +{force}. Character Points spent: {cost}. Left: {left}."
    ),
    # The dark side
    "dark-point": N_("{who} gains a Dark Side Point, and has {total}. A roll of {face} keeps them in the light."),
    "turned-dark": N_("{who} has {total} Dark Side Points, rolls {face}, and turns to the dark side."),
    "dark-point-fallen": N_("{who} sinks deeper. Dark Side Points: {total}. Character Points: +{points}."),
    "dark-side-demands": N_("GM: for evil act {count} of the adventure, {who} needs {count} to earn a point: {total}."),
    "fallen-earn-nothing": N_("{who} has turned to the dark side, so earns no Character Points by adventuring (p179)."),
    "dark-side-answers": N_("The dark side answers {who} with a Force Point, spent at once: {roll} against {against}."),
    "dark-side-silent": N_("{who} calls on the dark side in vain: {roll} against {against}."),
    "dark-toll-points": N_("The dark side takes its price from {who}. Character Points: -{points}."),
    "dark-toll-dice": N_("The dark side takes {dice} of {what} from {who}, which leaves {left}."),
    "dark-side-idle": N_("{who} gave the dark side nothing in this adventure, and loses a Force Point. Left: {left}."),
    "consumed": N_("The dark side consumes {who}, who dies."),
    "atoning": N_("{who} begins to atone. A point takes {days:days}, or {count} adventures."),
    "stopped-atoning": N_("{who} gives up atoning."),
    "atonement-due": N_('GM: {who} has atoned long enough. If it was sincere, "absolve {id}" lifts a point.'),
    "absolved": N_("{who} is rid of a Dark Side Point. Left: {total}."),
    "redeemed": N_("{who} returns to the light, with no Force or Character Points. Dark Side Points: {total}."),
    "point-judged": N_(
        "{who}'s Force Point[[ on {on}]]: {conduct}.[[ Force Points: +{force}.]][[ Character Points: +{points}.]]"
    ),
    # Questions
    "ask-power": N_("{who} uses {power}. {question}"),
    "ask-power-amount": N_("{who} uses {power}. {question}. Give a number from {least} to {most}."),
    "ask-power-bonus": N_("What does {who} strengthen with {power}?"),
    "ask-power-penalty": N_("What does {who} weaken with {power}?"),
    "ask-proximity": N_("{who} uses {power}. How far away is {other}?"),
    "ask-relationship": N_("{who} uses {power}. How well do they know {other}?"),
    "ask-absorb": N_("{power} strikes at {who}."),
    "ask-deflect": N_("At whom does {who} send the bolt?"),
    "ask-dark-toll": N_("The dark side demands a price of {who}."),
    "ask-conduct": N_("How did {who} use Force Point {number} of {count}, spent in round {round}[[ on {on}]]?"),
    "ask-absolve": N_("{who} has atoned long enough. Was it sincere?"),
}
VERDICTS = {
    "heroic": N_("heroic, so it comes back"),
    "dramatic": N_("heroic at the dramatic moment, so it comes back with another"),
    "unheroic": N_("unheroic, so it is lost"),
    "evil": N_("evil, so it is lost, and earns a Dark Side Point"),
    "dramatic-evil": N_("evil at the dramatic moment, so it comes back with another"),
}
_REDEEMING = N_("selfless at the dramatic moment, so they return to the light")
_ROWS = {
    "close-relatives": N_("Close relatives"),
    "close-friends": N_("Close friends"),
    "friends": N_("Friends"),
    "acquaintances": N_("Acquaintances"),
    "slight-acquaintances": N_("Slight acquaintances"),
    "met-once": N_("They have met once"),
    "reputation": N_("Only by reputation"),
    "strangers": N_("Strangers"),
    "alien-strangers": N_("Strangers of different species"),
    "touching": N_("Touching"),
    "in-sight": N_("In sight"),
    "out-of-sight": N_("Out of sight, within 100 m"),
    "nearby": N_("Within 10 km"),
    "distant": N_("Within 1,000 km"),
    "same-planet": N_("On the same planet"),
    "same-system": N_("In the same system"),
    "another-system": N_("In another system"),
}
_FIXED_ANSWERS = {
    ("ask-power-amount", "least"): N_("The least"),
    ("ask-absorb", "absorb"): N_("Absorb it, control {pool}: it works {odds}, against damage below the roll"),
    ("ask-absorb", "no"): N_("Do nothing"),
    ("ask-dark-toll", "points"): N_("Lose Character Points: {points}"),
    ("ask-absolve", "yes"): N_("Lift a Dark Side Point"),
    ("ask-absolve", "no"): N_("The point stays, and the atonement starts again"),
}


def answer_phrase(question: Event, choice: str) -> tuple[str, Mapping[str, Any]] | None:
    """Return the phrase for an answer to one of the questions above, and its values. Return None for any other."""
    kind, values = question.type, question.values
    if (kind, choice) in _FIXED_ANSWERS:
        return _FIXED_ANSWERS[kind, choice], values
    if kind in ("ask-power", "ask-power-bonus", "ask-power-penalty"):
        return "{label}", {"label": values["labels"].get(choice, choice)}
    if kind in ("ask-proximity", "ask-relationship") and choice in _ROWS:
        return "{row}: +{points}", {"row": {"term": _ROWS[choice]}, "points": values["points"][choice]}
    if kind == "ask-deflect" and choice in values["targets"]:
        return N_("{name}: control {dice} against {total}, {odds}"), values["targets"][choice]
    if kind == "ask-dark-toll" and choice in values["codes"]:
        return N_("Lose {dice} of {what}, which is {code}"), values | {
            "what": {"term": choice},
            "code": values["codes"][choice],
        }
    if kind == "ask-conduct" and choice in VERDICTS:
        return _REDEEMING if choice == "dramatic" and values.get("fallen") else VERDICTS[choice], {}
    return None
