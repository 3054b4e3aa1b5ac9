"""The phrases for items, money and weapons' special rules. `events` fills them in."""

from sw_console.games.d6.state.enums import translate_term
from sw_console.games.d6.state.sheet import Item
from sw_console.i18n.language import current_language
from sw_console.i18n.translate import N_

PHRASES = {
    "bought": N_("{who} buys [[{count} × ]]{item}: pays {amount:credits} and has {credits:credits}."),
    "sold": N_("{who} sells [[{count} × ]]{item}: gets {amount:credits} and has {credits:credits}."),
    "paid": N_("{who} pays {amount:credits} and has {credits:credits}. To {payee}[[: {reason}]]."),
    "was-paid": N_("{who} gets {amount:credits}[[ from {payer}]] and has {credits:credits}."),
    "given-several": N_("{who} is given {count} × {weapon}."),
    "taken-several": N_("{who} loses {count} × {weapon}."),
    "handed": N_("{who} hands [[{count} × ]]{item} to {other}."),
    "discarded": N_("{who} drops [[{count} × ]]{item}."),
    "stored": N_("{who} puts [[{count} × ]]{item} in {into}."),
    "looted": N_("{who} searches {source}."),
    "took-item": N_("{who} takes [[{count} × ]]{item}."),
    "took-credits": N_("{who} takes {amount:credits} credits and has {credits:credits}."),
    "found-nothing": N_("{who} finds nothing."),
    "put-on": N_("{who} puts on the {item}."),
    "took-off": N_("{who} takes off the {item}."),
    "put-away": N_("{who} puts away the {item}."),
    "wielded": N_("{who} takes the {item} in hand."),
    "kept-in-use": N_("{who} keeps the {item} in use."),
    "used-item": N_("{who} uses the {item}."),
    "used-up": N_("{who} uses up one {item}."),
    "used-charge": N_("{who} uses the {item}. Charges left: {left}."),
    "ask-item": N_("{who} is about to roll {skill}. Does the {item} help, for {dice}?"),
    "cocked": N_("{who} cocks the {weapon} again: {roll} against {against}."),
    "not-cocked": N_("{who} cannot cock the {weapon} again, and loses the shot: {roll} against {against}."),
    "set-alight": N_("{who} is on fire, and takes {dice} at the end of each later round until it is put out."),
    "doused": N_("{who} is no longer on fire."),
    "entangled": N_("{who} is caught in the net, and rolls at {dice} until free of it."),
    "working-free": N_("{who} will be out of the net in {rounds:rounds}."),
    "entry-defined": N_("The compendium has a new entry of the GM's: {name} ({kind})."),
    "entry-removed": N_("The GM's entry {name} ({kind}) is out of the compendium."),
    "entries-copied": N_("Entries copied from the GM's library into the campaign: {count}."),
    "entry-broken": N_("An entry is left out. {cause}"),
}


def credits_text(amount: int) -> str:
    """Return a sum with its thousands marked as the reader's language marks them."""
    text = f"{amount:,}"
    return text.replace(",", ".") if current_language() == "es" else text


def item_label(item: Item) -> str:
    """Return an item's name in the reader's language, after its count if that is over one."""
    name = translate_term(item.name)
    return name if item.count == 1 else f"{item.count} × {name}"
