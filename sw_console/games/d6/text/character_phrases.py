"""The phrases for species, droids, true names and notes on figures. `events` fills them in."""

from sw_console.i18n.translate import N_

PHRASES = {
    "masked": N_('GM: {who} is really {name}.[[ Players can still read "{giveaway}", which gives it away.]]'),
    "mask-forgotten": N_("GM: {who} has no other name."),
    "unmasked": N_("{who} turns out to be {name}."),
    "figure-noted": N_("A private note on {who}: {text}"),
    "figure-note-erased": N_("Note {number} on {who} is erased."),
    "droid-serviced": N_("A service center repairs {who}, for {cost}% of its price."),
}
