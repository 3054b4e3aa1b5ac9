"""The phrases for the events of the editor's commands."""

from sw_console.i18n.translate import N_

KEY_WORDS = (N_("setting"), N_("sight"), N_("height"), N_("obstacle"), N_("soft"), N_("veil"), N_("becomes"))
"""For the catalogue: keys of the map and of its legend, which commands take and the log tells."""
PHRASES = {
    "drew-line": N_("The GM draws {what} from {first} to {last}."),
    "drew-rectangle": N_("The GM draws a rectangle of {what} from {first} to {last}."),
    "drew-fill": N_("The GM fills the area around {first} with {what}."),
    "legend": N_("In the legend, {symbol} is {what}[[, and its {key} is now {value}]]."),
    "generated": N_("New ground: {what}, from the seed {seed}."),
    "goal-set": N_("{side} has a new way to win."),
    "goal-dropped": N_("{side} has lost a way to win."),
    "rounds": N_("Rounds are counted, from the next initiative."),
    "side-players": N_("{side}: the players run this side."),
    "side-bot": N_("{side}: the bot runs this side."),
    "side-gm": N_("{side}: the GM runs this side."),
    "side-renamed": N_("{old} is now called {side}."),
    "side-remove": N_("{side} is no longer a side."),
}
