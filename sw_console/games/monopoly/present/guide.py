"""What must be decided, in words; hints for a newcomer; the board's part of the help; and the tones of the log."""

from sw_console.games.monopoly.present.screen import MatchScreen
from sw_console.games.monopoly.rules.auction import can_bid
from sw_console.games.monopoly.rules.ownership import bases, filling_wins, hyperdrive_reach, spaces_left
from sw_console.games.monopoly.state.enums import Cause, Stage
from sw_console.games.monopoly.state.match import Match, PendingStep
from sw_console.games.monopoly.text.events import SIDE_NAMES, effect_words
from sw_console.games.monopoly.text.sheet import base_count, hand_rows, space_name
from sw_console.games.monopoly.translation import _
from sw_console.i18n.translate import N_
from sw_console.present.forms import Item

_HINTED_ROUNDS = 3
TONES = {
    **dict.fromkeys(("round", "won"), "title"),
    **dict.fromkeys(("bid", "passed", "barred", "outbid", "salary", "held", "stayed", "fizzled", "waived"), "dim"),
    **dict.fromkeys(("bought", "sold", "occupied", "escaped", "collected"), "good"),
    **dict.fromkeys(("jailed", "chance", "played", "hunted", "said-no", "blocked", "lapsed", "stole"), "warn"),
    **dict.fromkeys(("taken", "swapped", "forfeited", "repossessed", "abandoned"), "bad"),
    "kept": "secret",
}
_THREATS: dict[Cause | None, str] = {
    Cause.RENT: N_("{actor} asks {target} for {amount} in rent."),
    Cause.BOUNTY: N_("{actor}'s Bounty Hunter would take {place} from {target}."),
    Cause.SWAP_BASES: N_("{actor} would take {place} from {target}, and give {given}."),
    Cause.TAKE_BASE: N_("{actor} would take {place} from {target}."),
    Cause.TAKE_CASH: N_("{actor} would take {amount} from {target}."),
    Cause.JAIL_ENEMY: N_("{actor} would send {target} to jail."),
    Cause.TAKE_CARD: N_("{actor} would take a card from {target}."),
}


def _threat(match: Match, step: PendingStep) -> list[str]:
    actor_id, target_id = (step.who, step.other) if step.noes % 2 else (step.other, step.who)
    actor, target = match.players[actor_id].name, match.players[target_id].name
    place, given = space_name(match, step.space), space_name(match, step.given)
    threat = _(_THREATS[step.cause]).format(actor=actor, target=target, amount=step.amount, place=place, given=given)
    if not step.noes:
        return [threat]
    return [threat, _("{name} says No.").format(name=match.players[step.other].name)]


def _debt(match: Match, step: PendingStep) -> str:
    cash, held = match.players[step.who].cash, bases(match, step.who)
    if cash >= step.amount or not held:
        return _("The third try has failed. The fine of {fine} is due.").format(fine=step.amount)
    message = _("{owed} is due, with {cash} in hand. Without a card, {place} is lost.")
    return message.format(owed=step.amount, cash=cash, place=space_name(match, held[0]))


def _last_space(match: Match, id: str) -> list[str]:
    if spaces_left(match) != 1:
        return []
    wins = filling_wins(match, bases(match, "")[0], id)
    return [_("Filling the last space wins.") if wins else _("Filling the last space loses!")]


def _step(match: Match, step: PendingStep) -> list[str]:
    lot = {"place": space_name(match, step.space), "price": match.box.spaces[step.space].price}
    match step.stage:
        case Stage.BUY:
            return [_("{place} is for sale at {price}.").format(**lot), *_last_space(match, step.who)]
        case Stage.AUCTION:
            short = [_("{who} cannot afford a bid.").format(who=match.players[step.who].name)]
            notes = _last_space(match, step.who) if can_bid(match, step) else short
            return [_("{place}, price {price}").format(**lot), *notes]
        case Stage.JUMP:
            near = hyperdrive_reach(match, step.space)[1]
            advice = _("Choose an empty space to jump to.") if near else _("This zone is full. Jump further, or stay.")
            return [advice, *_last_space(match, step.who)]
        case Stage.SEIZE:
            return [_("Take any planet space, for nothing."), *_last_space(match, step.who)]
        case Stage.SAY_NO:
            return _threat(match, step)
        case Stage.DEBT:
            return [_debt(match, step)]
        case Stage.DISCARD:
            return [_("Choose a Force card to give up.")]
    return [_("Rent is owed. Claim it before the bot rolls.")]


def _hand_at_say_no(screen: MatchScreen) -> list[str]:
    """Return the hand of whoever is asked, for their own eyes, or at a shared keyboard the way to see it."""
    match, id = screen.match, screen.match.decider
    if match.stage is not Stage.SAY_NO or not screen.may_decide:
        return []
    if id not in match.hands:
        return [_("h shows {name}'s hand. The others should look away.").format(name=match.players[id].name)]
    titles = ", ".join(title for _word, title, _effect in hand_rows(match, id))
    words = _("You hold: {cards}.") if screen.say_no_cards() else _("You have no Say No. You hold: {cards}.")
    return [words.format(cards=titles)]


def lost_cards(screen: MatchScreen) -> list[str]:
    """Tell each player at this screen who has lost a card which it was, or how to see that."""
    match, found = screen.match, []
    for id, player in match.players.items():
        if not (player.robbed_by and screen.speaks_for(id)):
            continue
        names = {"thief": match.players[player.robbed_by].name, "name": player.name}
        if card := match.lost_cards.get(id):
            found.append(
                _("{thief} took {card} from {name}.").format(card=_(match.box.cards[card].force.title), **names)
            )
        else:
            found.append(_("{thief} took a card from {name}. h shows which.").format(**names))
    return found


def situation(screen: MatchScreen) -> list[str]:
    match, numbers = screen.match, screen.match.box.numbers
    if match.winner:
        winner, held = match.players[match.winner], base_count(match.owners.count(match.winner))
        message = _("{side}: victory. {name} wins, with {bases}.")
        return [message.format(side=_(SIDE_NAMES[winner.side]), name=winner.name, bases=held)]
    if card := screen.card:
        force = match.box.force[card.word]
        if len(card.aims[0].spaces) == 1:
            return [effect_words(force.effect, force.amount)]
        if not card.chosen:
            return [_("Choose the base to give.")]
        return [_("Choose the base to take for {place}.").format(place=space_name(match, card.chosen[0]))]
    if match.steps:
        return [*_step(match, match.steps[-1]), *_hand_at_say_no(screen)]
    player = match.players[match.turn]
    if player.jailed:
        message = _("Roll for a double (try {tries} of {most}), or pay {fine}.")
        return [message.format(tries=player.tries + 1, most=numbers.jail_tries, fine=numbers.fine)]
    if match.doubles + 1 == numbers.doubles_to_jail:
        return [_("Roll. One more double means jail.")]
    return [_("A double: roll again.") if match.doubles else _("Roll the dice, or play a card first.")]


def hint(screen: MatchScreen) -> str:
    match = screen.match
    if not screen.may_decide or (match.round > _HINTED_ROUNDS and not screen.card):
        return ""
    if screen.choices:
        return screen.keys_or_taps(
            _("tab or the arrows choose among the lit spaces. enter takes it."), _("Tap one of the lit spaces.")
        )
    if match.stage is Stage.BUY:
        return screen.keys_or_taps(
            _("Bases win the game, and cash does not. enter buys; a auctions."),
            _("Bases win the game, and cash does not."),
        )
    if match.stage is Stage.AUCTION and can_bid(match, match.steps[-1]):
        return screen.keys_or_taps(
            _("+ and - change your bid, and enter makes it. A pass is final."),
            _("More and Less change your bid. A pass is final."),
        )
    if match.stage is Stage.SAY_NO:
        return screen.keys_or_taps(
            _("Whoever holds any card is asked. s says No, and n lets it happen."),
            _("Whoever holds any card is asked, with or without a Say No."),
        )
    if match.steps:
        return ""
    if match.round == 1:
        return screen.keys_or_taps(
            _("The lit letters are the tokens. Press space to roll."), _("The round letters are the tokens. Tap Roll.")
        )
    if match.round == 2:
        return screen.keys_or_taps(
            _("p plays a Force card, at any moment. L shows all that the others did."),
            _("You can play a Force card at any moment. The log has all that the others did."),
        )
    return screen.keys_or_taps(
        _("The arrows look at any space. A whole planet doubles its rents."),
        _("Tap any space to read about it. A whole planet doubles its rents."),
    )


def board_guide(match: Match, *, board_is_text: bool) -> list[Item]:
    """Return the help on the cards, and on the signs of a board that is drawn as text."""
    marks = [
        ("L", _("A token, by its player's letter. In the jail, a prisoner's is next to the space's name.")),
        ("▲L ■V", _("A base and its owner: a triangle for the Rebels, and a square for the Empire.")),
        ("· $100", _("An empty planet space, with its price if there is room.")),
        ("[  ]", _("The cursor. Its space is described inside the ring.")),
        ("×2", _("Double rent: one side has every space of that planet.")),
        ("R ? E ?", _("A space where a Rebel card or an Empire card is drawn.")),
        (">>> BH", _("On a small board: the hyperdrive, and the bounty hunter.")),
        ("Jl >J P", _("On a small board: the jail, Go to Jail, and Free Parking.")),
    ]
    cards = (Item(_(each.title), effect_words(each.effect, each.amount)) for each in match.box.force.values())
    signs = [Item(_("The board")), *(Item(*mark) for mark in marks)] if board_is_text else []
    return [*signs, Item(_("Force cards")), *cards]
