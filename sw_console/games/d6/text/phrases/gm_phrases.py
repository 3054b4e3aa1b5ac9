"""The phrases for the GM's changes to figures, the map and the tables. `events` fills them in."""

from sw_console.i18n.translate import N_

PHRASES = {
    "set": N_("The GM sets {who}'s {key} to {value}."),
    "set-amount": N_("The GM changes {who}'s {key} from {old} to {value}.[[ The balance is below zero.{overdrawn}]]"),
    "harmed": N_("{who} faces {dice} of damage."),
    "added": N_("{who}[[ ({what})]] arrives[[ at {at}]]."),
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
}
