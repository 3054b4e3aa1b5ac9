"""The words for the notebook's events."""

from sw_console.i18n.translate import N_

PHRASES = {
    "page-written": N_("{name} writes the page {title}."),
    "page-retitled": N_("{name} changes the title of the page {title} to {new}."),
    "page-deleted": N_("{name} deletes the page {title}."),
    "page-shared": N_("{name} shares the page {title} with the party."),
    "page-kept": N_("The adventure's page took the place of yours, which is kept as {title}."),
    "read-aloud": N_("{text}"),
    "read-to": N_("For {to} alone: {text}"),
    "handout-to": N_("Handout for {to}, {title}: {text}"),
    "adventure-loaded": N_("{title} is in the notebook. Pages added: {added}; changed: {changed}; removed: {removed}."),
    "adventure-faults": N_('Faults in the adventure: {count}. "sw-console check" on its folder lists them.'),
    "dice-rolled": N_("{name} rolls {total} on {dice} ({faces})."),
    "table-rolled": N_("{table}: {text} ({name} rolls {working})"),
    "table-result": N_("{text}"),
    "roll-saved": N_("The roll {title} is saved: {roll}"),
    "roll-forgotten": N_("The saved roll {title} is forgotten."),
}
