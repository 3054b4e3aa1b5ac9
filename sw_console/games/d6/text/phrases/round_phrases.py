"""The phrases for initiative, declarations and the passing of time. `events` fills them in."""

from sw_console.i18n.translate import N_

PHRASES = {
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
}
