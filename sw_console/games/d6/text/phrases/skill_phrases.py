"""The phrases for what a roll means. `events` fills them in."""

from sw_console.i18n.translate import N_

PHRASES = {
    "roll-meaning": N_("{who}[[, against {other}]]: {meaning}"),
    "not-applied": N_(
        "GM: nothing lasting was applied to {who}. That needs an open roll that names its use: {what}. {meaning}"
    ),
    "bargained": N_(
        "{who} settles on a price[[ with {other}]].[[ Buying: {buying}% of the usual price.]]"
        "[[ Selling: {selling}% of the usual price.]]"
    ),
    "distance-covered": N_("{who} covers up to {metres} m."),
    "fatigued": N_("{who} is fatigued, and rolls at {dice} until they have rested for as long as they toiled."),
    "exhausted": N_("{who} is exhausted, at {dice}, and must rest for twice as long as they toiled."),
    "ask-rested": N_("{who} needs {minutes:minutes} to get over their fatigue. Did they rest?"),
    "began-drowning": N_("{who} starts to drown, and rolls at {dice} for anything but swimming."),
    "surfaced": N_("{who} is no longer drowning."),
    "task-time": N_("It takes {who} {minutes:minutes}."),
    "task-rushed": N_("It takes {who} half the usual time."),
    "task-prepared": N_("It takes {who} {count} times the usual time."),
    "task-cost": N_("The parts for {who} cost {cost}% of the price.[[ The mishap modifier is +{mishap}.]]"),
    "beat-them-all": N_("{who} beats them all."),
    "not-beaten": N_("{who} does not beat: {names}."),
    "highest-roll": N_("The highest roll wins: {who}."),
}
SKILL_WORDS = (
    *(N_("business"), N_("forgery"), N_("investigation"), N_("law enforcement"), N_("scholar")),
    *(N_("droid programming"), N_("lightsaber repair/engineering"), N_("orneriness")),
)
"""For the catalogue: what the skills' tables name, beyond the skills of `tables.toml`."""
