"""The phrases for making and improving characters. `events` fills them in."""

from sw_console.i18n.translate import N_

PHRASES = {
    "draft-begun": N_("A new character is begun: {who}[[ ({what})]]."),
    "draft-changed": N_("{who}, in the making: {what}[[ {value}]]."),
    "draft-abandoned": N_("The half-made {who} is given up."),
    "draft-clashes": N_('The id {id} has been taken meanwhile. The GM can give another, with "revise {id} id NEW".'),
    "character-made": N_("{who}[[ ({what})]] is ready to play."),
    "adventure-begun": N_("Adventure {number} begins[[: {title}]]."),
    "improved": N_(
        "{who} improves {what} to {dice}. Character Points spent: {cost}. Left: {left}.[[ Training: {days:days}.]]"
    ),
    "attribute-tested": N_("{who} rolls {roll}, which must not pass {limit}."),
    "not-improved": N_(
        "{who}'s {what} stays at {dice}. Character Points spent: {cost}. Left: {left}.[[ Training: {days:days}.]]"
    ),
}
