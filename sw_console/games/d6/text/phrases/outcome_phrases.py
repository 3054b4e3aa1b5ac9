"""The phrases that put an action's result first, and the weight of each type of event in a recap."""

from sw_console.engine.outcome import Weight
from sw_console.i18n.translate import N_

BLOWS = {
    "missed": N_("{who} misses {target}"),
    "dodged": N_("{target} dodges {who}'s attack"),
    "parried": N_("{target} parries {who}'s attack"),
    "hit": N_("{who} hits {target}"),
    "covered": N_("{who}'s shot at {target} is stopped by cover"),
    "unharmed": N_("{who} hits {target}, but does no harm"),
    "stunned": N_("{who} stuns {target}"),
    "knocked-out": N_("{who} knocks {target} out"),
    "wounded": N_("{who} wounds {target}"),
    "wounded-twice": N_("{who} wounds {target} again"),
    "incapacitated": N_("{who} incapacitates {target}"),
    "mortally-wounded": N_("{who} mortally wounds {target}"),
    "dead": N_("{who} kills {target}"),
    "ionized": N_("{who} ionizes {target}"),
    "light": N_("{who} lightly damages {target}"),
    "heavy": N_("{who} heavily damages {target}"),
    "severe": N_("{who} severely damages {target}"),
    "destroyed": N_("{who} destroys {target}"),
}
"""An attack, by its result."""
HARMS = {
    "unharmed": N_("{target} takes no harm"),
    "stunned": N_("{target} is stunned"),
    "knocked-out": N_("{target} is knocked out"),
    "wounded": N_("{target} is wounded"),
    "wounded-twice": N_("{target} is wounded again"),
    "incapacitated": N_("{target} is incapacitated"),
    "mortally-wounded": N_("{target} is mortally wounded"),
    "dead": N_("{target} is killed"),
    "ionized": N_("{target} is ionized"),
    "light": N_("{target} is lightly damaged"),
    "heavy": N_("{target} is heavily damaged"),
    "severe": N_("{target} is severely damaged"),
    "destroyed": N_("{target} is destroyed"),
}
"""Damage that has no attacker, such as a blast's or a fall's, by its result."""
EFFECTS = {
    "stunned": N_("[[{dice} ]]this round and the next"),
    "knocked-out": N_("unconscious[[ for {minutes:minutes}]]"),
    "wounded": N_("prone, no more actions this round[[, and {dice} until healed]]"),
    "wounded-twice": N_("prone, no more actions this round[[, and {dice} until healed]]"),
    "incapacitated": N_("out of the fight[[, and unconscious for {minutes:minutes}]]"),
    "mortally-wounded": N_("out of the fight, and may die in any round without help"),
    "ionized": N_("worse at everything, this round and the next"),
}
"""What a result does to its victim."""
MOVES = {
    "cautious": N_("{who}[[ and {wingmen} more]] edges {path}, to {to}"),
    "cruise": N_("{who}[[ and {wingmen} more]] moves {path}, to {to}"),
    "high": N_("{who}[[ and {wingmen} more]] races {path}, to {to}"),
    "all-out": N_("{who}[[ and {wingmen} more]] goes flat out {path}, to {to}"),
}
CHECKS = {
    "rolled": N_("{who} rolls {roll}[[ for {skill}]]"),
    "succeeded": N_("{who} succeeds[[ at {skill}]]"),
    "failed": N_("{who} fails[[ at {skill}]]"),
    "opposed-won": N_("{who} beats {other}[[ at {skill}]]"),
    "opposed-lost": N_("{who} loses to {other}[[ at {skill}]]"),
}
ATTEMPTS = {
    "rolled": N_("{who} tries[[ {skill}]][[ (“{caption}”)]], and rolls {roll}."),
    "succeeded": N_("{who} tries[[ {skill}]][[ (“{caption}”)]], and succeeds."),
    "failed": N_("{who} tries[[ {skill}]][[ (“{caption}”)]], and fails."),
    "opposed-won": N_("{who} tries[[ {skill}]] on {other}[[ (“{caption}”)]], and wins."),
    "opposed-lost": N_("{who} tries[[ {skill}]] on {other}[[ (“{caption}”)]], and loses."),
}
"""A check as a recap tells it: what was tried, and what came of it."""
VOLLEYS = {
    **dict.fromkeys(("missed", "dodged", "parried", "covered"), N_("{who} miss {target}.")),
    "unharmed": N_("{who} hit {target}, but do no harm."),
}
"""Several attacks on one target that all come to nothing, by their result."""
DIGESTS = {
    **dict.fromkeys(("moved", "drifted", "glimpsed"), N_("{who} move.")),
    "stopped": N_("{who} stop."),
    "vanished": N_("{who} move out of sight."),
    "declared": N_("{who} declare their actions."),
    "passed": N_("{who} pass."),
    "no-shot": N_("{who} have no shot."),
    "revealed": N_("{who} come out of hiding."),
    "cleared": N_("{who} get clear."),
    "lingered": N_("{who} cling to life."),
    "left": N_("{who} are out of the fight: {fate}."),
    **dict.fromkeys(("added", "arrived"), N_("{who} arrive.")),
    "awarded": N_(
        "An award for {who}.[[ Character Points: +{points}.]][[ Force Points: +{force}.]]"
        "[[ Dark Side Points: +{dark}.]][[ Credits: +{credits}.]]"
    ),
}
"""Several figures who do the same, by the type of event."""
WEIGHTS = {
    **dict.fromkeys(
        ("made-port", "passage-ended", "job-delivered", "upgraded", "tinkered", "installed"), Weight.LASTING
    ),
    **dict.fromkeys(("debt-made", "debt-missed", "debt-paid", "debt-forgiven"), Weight.LASTING),
    **dict.fromkeys(("charged", "credited", "purse-set"), Weight.LASTING),
    **dict.fromkeys(
        ("won-initiative", "goes-first", "goes-last", "no-shot", "combined", "aimed", "stationed"), Weight.ROUTINE
    ),
    **dict.fromkeys(("set-to-stun", "set-to-kill", "reloaded", "holstered", "put-away", "wielded"), Weight.ROUTINE),
    **dict.fromkeys(("kept-in-use", "resting", "ability-on", "ability-off", "left-behind"), Weight.ROUTINE),
    **dict.fromkeys(("stance-standing", "stance-crouching", "stance-prone", "stopped-short"), Weight.ROUTINE),
    **dict.fromkeys(("entry-defined", "entry-removed", "entries-copied", "entry-broken"), Weight.ROUTINE),
    **dict.fromkeys(("power-due", "power-faded", "power-dropped", "removed", "lingered"), Weight.ROUTINE),
    **dict.fromkeys(("moved", "drifted", "glimpsed", "vanished", "bumped", "halted", "slipped"), Weight.MINOR),
    **dict.fromkeys(("door-opened", "door-closed", "door-blocked", "weapon-drawn", "scattered"), Weight.MINOR),
    **dict.fromkeys(("evaded", "guarded", "cleared", "missed-unseen", "nothing-new", "hidden"), Weight.MINOR),
    **dict.fromkeys(("contact", "contact-lost", "transponder", "put-on", "took-off", "looted"), Weight.MINOR),
    **dict.fromkeys(("bought", "sold", "paid", "was-paid", "given", "taken", "handed", "awarded"), Weight.LASTING),
    **dict.fromkeys(("took-item", "took-credits", "improved", "power-learnt", "awakened"), Weight.LASTING),
    **dict.fromkeys(("dark-point", "absolved", "unmasked", "refitted", "trip", "character-made"), Weight.LASTING),
    **dict.fromkeys(("died", "drowned", "destroyed", "consumed", "turned-dark", "redeemed", "left"), Weight.MAJOR),
    **dict.fromkeys(("won", "drawn"), Weight.DECISIVE),
}
"""Any other type is notable, unless the recap has no words for it."""
