"""Events as sentences. A part in [[double brackets]] is left out when a value that it needs is absent."""

from typing import Any

from sw_console.engine.dice import SIDES
from sw_console.engine.event import Event
from sw_console.engine.game import Luck
from sw_console.games.monopoly.state.enums import EMPIRE, GAME, REBELS, ChanceEffect, ForceEffect, SpaceKind
from sw_console.games.monopoly.translation import _, render_phrase
from sw_console.i18n.keywords import localise_keyword
from sw_console.i18n.translate import N_

SIDE_NAMES = {REBELS: N_("Rebels"), EMPIRE: N_("Empire")}
PLACES: dict[str, str] = {
    SpaceKind.GO: N_("Go"),
    SpaceKind.JAIL: N_("Jail"),
    SpaceKind.PARKING: N_("Free Parking"),
    SpaceKind.GO_TO_JAIL: N_("Go to Jail"),
    SpaceKind.HYPERDRIVE: N_("Hyperdrive"),
    SpaceKind.BOUNTY_HUNTER: N_("Bounty Hunter"),
    SpaceKind.TAX: N_("Federation Tax"),
    SpaceKind.REBEL_CARD: N_("Rebel card"),
    SpaceKind.EMPIRE_CARD: N_("Empire card"),
}
EFFECTS: dict[str, str] = {
    ForceEffect.SAY_NO: N_("Cancel another player's action against you."),
    ForceEffect.LEAVE_JAIL: N_("Leave jail for nothing."),
    ForceEffect.SWAP_BASES: N_("Swap one of your bases for another player's."),
    ForceEffect.TAKE_BASE: N_("Take an enemy base that is not on a whole planet."),
    ForceEffect.MOVE_ANYWHERE: N_("On your turn, move forward to any space."),
    ForceEffect.TAKE_CASH: N_("Take {number} from one enemy."),
    ForceEffect.COLLECT: N_("Collect {number} from the bank."),
    ForceEffect.JAIL_ENEMY: N_("Send an enemy to jail."),
    ForceEffect.TAKE_CARD: N_("Take a random card from an enemy."),
    ChanceEffect.PAY_BANK: N_("Pay the bank {number}."),
    ChanceEffect.GO_TO_JAIL: N_("Go to jail."),
    ChanceEffect.PAY_ENEMIES: N_("Pay each enemy {number}."),
    ChanceEffect.GO_BACK: N_("Go back by {number}."),
    ChanceEffect.NEXT_ENEMY_BASE: N_("Advance to the next enemy base."),
    ChanceEffect.DISCARD: N_("Discard a Force card."),
    ChanceEffect.LOSE_BASE: N_("Lose your cheapest base."),
    ChanceEffect.ADVANCE_TO_GO: N_("Advance to Go."),
}
PHRASES = {
    "round": N_("Round {number}"),
    "won": N_(
        "{side}: victory, by {most} bases to {fewest}[[ and the dearest space{tied}]]. {who} wins, with {count}."
    ),
    "set": N_("The banker sets {who}'s {key} to {value}."),
    "set-amount": N_("The banker changes {who}'s {key} from {old} to {value}."),
    "set-space": N_("The banker moves {who} from space {old} to space {value}."),
    "hand-set": N_("The banker changes {who}'s hand. Cards: {count}."),
    # Moving
    "rolled": N_("{who} rolls {dice}[[, a double,{double}]] and lands on {place}."),
    "moved": N_("{who} moves to {place}."),
    "jumped": N_("{who} jumps to {place}."),
    "stayed": N_("{who} does not jump."),
    "salary": N_("{who} collects {amount} at Go."),
    # The jail
    "speeding": N_("{who} rolls {dice}: one double too many."),
    "jailed": N_("{who} goes to jail."),
    "held": N_("{who} rolls {dice} in jail, and needed a double (try {tries} of {most})."),
    "escaped": N_("{who} rolls {dice}, a double, escapes from jail and lands on {place}."),
    "bailed": N_("{who} pays {amount} and leaves jail."),
    "fined": N_("{who} pays the fine of {amount}."),
    "freed": N_("{who} leaves jail."),
    "released": N_("{who} moves by that throw, from jail to {place}."),
    # Buying
    "bought": N_("{who} buys {place} for {amount}."),
    "auctioned": N_("{place} is up for auction. Its price is {price}."),
    "bid": N_("{who} bids {bid}."),
    "passed": N_("{who} passes."),
    "barred": N_("{who} cannot bid from jail."),
    "outbid": N_("{who} cannot afford a bid."),
    "sold": N_("{who} wins {place} at auction, for {amount}."),
    "unsold": N_("Nobody bids, and {place} stays empty."),
    # Debts
    "rent": N_("{who} pays {other} {amount} in rent[[ ({sum})]]."),
    "rent-free": N_("{who} pays no rent, as {other} is in jail."),
    "claimed": N_("{who} asks for the rent."),
    "lapsed": N_("{who} did not ask {other} for {owed} on {place}, and the rent is lost."),
    "taxed": N_("{who} pays {amount} in tax."),
    "paid": N_("{who} pays {amount}[[ to {other}]]."),
    "forfeited": N_("{who} owes {owed} and has {cash}, so {place} goes to {other}."),
    "repossessed": N_("{who} owes the bank {owed} and has {cash}, so {place} is left empty."),
    "excused": N_("{who} owes {owed}, but has only {cash} and no base, so pays nothing."),
    # Cards and the Bounty Hunter
    "drew": N_("{who} draws a Force card, and keeps it."),
    "kept": N_("The card[[ taken from {other}]] is {title}."),
    "chance": N_("{who} draws a Chance card, {title}: {effect}"),
    "no-card": N_("There is no card for {who} to draw."),
    "reshuffled": N_("{deck}: the discards are shuffled into a new deck."),
    "fizzled": N_("It has no effect."),
    "abandoned": N_("{who} abandons {place}."),
    "discarded": N_("{who} discards {title}."),
    "played": N_("{who} plays {title}[[ against {other}]][[, for {place}]]."),
    "collected": N_("{who} collects {amount} from the bank."),
    "said-no": N_("{who} answers {other} with {title}."),
    "blocked": N_("{who}'s No stands, and {other} gets nothing."),
    "waived": N_("{who} lets everything pass for the rest of this round."),
    "unwaived": N_("{who} will be asked about Say No again."),
    "stole": N_("{who} takes a card from {other}."),
    "swapped": N_("{who} takes {place} from {other}, and gives {given_place} for it."),
    "hunted": N_("{who} sends the Bounty Hunter after {other}'s base on {place}."),
    "occupied": N_("The Bounty Hunter takes {place} for {who}."),
    "taken": N_("{who} takes {place} from {other}."),
    # Plans
    "will-jump": N_("Jump to {place}, whose price is {price}."),
    "will-seize": N_("Take {place}[[ from {other}]], for nothing."),
    "will-pay": N_("Pay {amount}, which leaves {cash}."),
    "will-forfeit": N_("The cash does not cover {owed}, so {place} is lost."),
    "will-claim": N_("Ask for {amount} in rent."),
    "will-buy": N_("{place} for {price}, which leaves {cash}."),
    "will-bid": N_("Bid {price} for {place}, which would leave {cash}."),
    "will-play": N_("{title}: {effect}"),
    "will-set": N_("Set {key} to {value}."),
}
_ROUTINE = frozenset(
    ("round", "rolled", "salary", "held", "auctioned", "bid", "passed", "barred", "outbid", "claimed", "stayed")
)
_DOUBLE = 1 / SIDES


def place_name(label: str) -> str:
    return _(PLACES[label]) if label in PLACES else label


def numbered(label: str, space: int) -> str:
    return f"{place_name(label)} ({space})"


def effect_words(effect: str, number: int) -> str:
    return _(EFFECTS[effect]).format(number=number)


def _rent_sum(values: dict[str, Any]) -> str:
    parts = []
    if values["whole"]:
        parts.append(_("doubled for the whole planet"))
    if values["ally"]:
        parts.append(_("halved for an ally"))
    return ", ".join([str(values["printed"]), *parts]) if parts else ""


def _value_words(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(localise_keyword(str(each), GAME) for each in value) or _("none")
    return localise_keyword(str(value).lower(), GAME) if isinstance(value, bool) else str(value)


def words(event: Event) -> str:
    values = dict(event.values)
    for prefix in ("", "given_"):
        if f"{prefix}place" in values:
            values[f"{prefix}place"] = numbered(values[f"{prefix}place"], values[f"{prefix}space"])
    if event.values.get("place") == SpaceKind.JAIL:  # a jailing has an event of its own (M22)
        values["place"] = numbered(_("Just Visiting"), values["space"])
    for key in ("side", "deck"):
        if key in values:
            values[key] = _(SIDE_NAMES[values[key]])
    if "dice" in values:
        values["dice"] = "+".join(map(str, values["dice"]))
    if "title" in values:
        values["title"] = _(values["title"])
    if "effect" in values:
        values["effect"] = effect_words(values["effect"], values["number"])
    if "value" in values:
        values["key"], values["value"] = localise_keyword(values["key"], GAME), _value_words(values["value"])
    if values.pop("double", False):
        values["double"] = ""
    if event.type == "won" and values["most"] == values["fewest"]:
        values["tied"] = ""
    if event.type == "rent" and (working := _rent_sum(values)):
        values["sum"] = working
    if event.type == "set" and "old" in values:
        return render_phrase(PHRASES["set-space" if event.values["key"] == "at" else "set-amount"], values)
    return render_phrase(PHRASES[event.type], values)


def story(event: Event) -> str:
    """Return the event as a recap tells it, or "" if it is routine."""
    if event.type in _ROUTINE:
        return ""
    return words(Event("rent", event.values | {"whole": False, "ally": False}) if event.type == "rent" else event)


def luck(event: Event) -> Luck | None:
    """Rate a roll by its doubles alone: they open the jail, and too many lead to it. No total is better."""
    match event.type:
        case "speeding":
            return Luck(event.values["who"], _DOUBLE ** event.values["doubles"] / 2)
        case "held":
            return Luck(event.values["who"], (1 - _DOUBLE) / 2)
        case "escaped":
            return Luck(event.values["who"], 1 - _DOUBLE / 2)
    return None
