"""A bot's command with the reason for it."""

from typing import NamedTuple

from sw_console.engine.command import Plan
from sw_console.i18n.translate import N_

_USUAL_REASONS = {
    "initiative": N_("The fight needs rounds."),
    "first": N_("Going first lets its side hit before it is hit."),
    "last": N_("Going last shows where the enemy moves, and how many actions it declares."),
    "next": N_("There is nothing useful left to do with this action."),
    "declare": N_("It has more than one thing to do this round."),
    "fire": N_("This is its best shot, by the chance to hit and the harm done."),
    "strike": N_("The enemy is within reach of a blow."),
    "grapple": N_("It is held, and must break free."),
    "throw": N_("The blast would catch several enemies and no friend."),
    "move": N_("This is the safe move that best serves its aim, or brings it towards a shot."),
    "door": N_("The door is in its way."),
    "reload": N_("Its weapon is empty."),
    "ready": N_("It has dropped its weapon."),
    "stance": N_("It is pinned, and must get free."),
    "power": N_("This power is likely to work, and is worth the action."),
    "scan": N_("No enemy is in sight."),
    "plot": N_("It must escape, and a jump needs a course."),
    "jump": N_("It must escape, and the jump is likely to work."),
    "escape": N_("It has no reason to stay, and nobody can stop it leaving."),
    "surrender": N_("It can neither win nor get away."),
    "leave": N_("The craft is a wreck."),
    "shutdown": N_("The craft is about to explode."),
    "repair": N_("The craft can do nothing until its controls work."),
}


class Choice(NamedTuple):
    """A line to type, and why."""

    line: str
    why: str = ""
    """In English. Without it, the usual reason for the line's command holds."""
    plan: Plan | None = None
    """What the line's command would plan on the bot's view, if the bot has worked that out."""

    @property
    def reason(self) -> str:
        """Return the reason, in English."""
        return self.why or _USUAL_REASONS.get(self.line.partition(" ")[0], "")
