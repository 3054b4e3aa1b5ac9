"""The phrases for the events of the editor's commands."""

from sw_console.i18n.translate import N_

PHRASES = {
    "added": N_("{who} ({what}) joins {side} at {at}."),
    "removed": N_("The GM removes {who}."),
    "mapped": N_("The sea is now {width} by {height}."),
    "generated": N_("New fleets: {what}, from the seed {seed}."),
    "side-players": N_("{side}: the players run this side."),
    "side-bot": N_("{side}: the bot runs this side."),
    "side-renamed": N_("{old} is now called {side}."),
}
