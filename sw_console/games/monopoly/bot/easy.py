"""The easy bot. It values a space by its printed price, whatever the state of the game, and uses no luck.

A space's worth, in credits, is what the bot would give for it. The weights here are its own preferences, not rules.
"""

from collections.abc import Callable

from sw_console.games.monopoly.bot.base import (
    MatchBot,
    claim,
    holding,
    hostile_bases,
    richest_rival,
    short_of,
    would_lose,
)
from sw_console.games.monopoly.rules.auction import least_bid
from sw_console.games.monopoly.rules.ownership import (
    bases,
    enemies,
    filling_wins,
    hyperdrive_reach,
    is_whole,
    spaces_left,
)
from sw_console.games.monopoly.state.box import Card
from sw_console.games.monopoly.state.enums import NOBODY, Cause, ForceEffect, Stage
from sw_console.games.monopoly.state.match import Match, PendingStep

_ANY_BASE = 60
"""Every base counts one at the end, whatever its price."""
_RESERVE = 50
"""Cash that it keeps back from an auction, against rent."""
_COMFORT = 150
_GOOD_SWAP = 150
_WORTH_JAILING = 3
"""The bases whose rent it is worth a card to stop."""
_LEAST_PRIZED_FIRST = (
    ForceEffect.LEAVE_JAIL,
    ForceEffect.JAIL_ENEMY,
    ForceEffect.TAKE_CARD,
    ForceEffect.SWAP_BASES,
    ForceEffect.TAKE_CASH,
    ForceEffect.COLLECT,
    ForceEffect.MOVE_ANYWHERE,
    ForceEffect.SAY_NO,
    ForceEffect.TAKE_BASE,
)
_PLAYED_IN_TURN = frozenset(ForceEffect) - {ForceEffect.SAY_NO, ForceEffect.LEAVE_JAIL}
_OUT_OF_TURN = frozenset((ForceEffect.TAKE_CASH,))
"""Its moment, when an enemy is short, may not come again. The others gain nothing by an interruption."""


def _worth(view: Match, space: int, side: str) -> int:
    """Return what the space is worth to a side: more if it completes a planet, or keeps one from the enemy."""
    owners, players, printed = view.owners, view.players, view.box.spaces[space]
    group = view.box.groups[space]
    friendly = hostile = 0
    for each in group:
        if each != space and owners[each]:
            if players[owners[each]].side == side:
                friendly += 1
            else:
                hostile += 1
    rents = 4 if friendly == len(group) - 1 else 2 if hostile == len(group) - 1 else friendly
    return _ANY_BASE + printed.price * 3 // 4 + printed.rent * rents


def _best(view: Match, spaces: list[int], id: str) -> int:
    side = view.players[id].side
    return max(spaces, key=lambda space: _worth(view, space, side))


def _swap(view: Match, id: str) -> str | None:
    own, others = bases(view, id), hostile_bases(view, id)
    if not (own and others):
        return None
    side = view.players[id].side
    given, taken = min(own[-2:], key=lambda space: _worth(view, space, side)), _best(view, others[:3], id)
    apart = taken not in view.box.groups[given]
    return f"{given} {taken}" if apart and _worth(view, taken, side) - _worth(view, given, side) >= _GOOD_SWAP else None


def _travel(view: Match, id: str) -> str | None:
    """Return a Bounty Hunter's space to move to, once there is an enemy base to take."""
    player = view.players[id]
    if player.jailed or not hostile_bases(view, id):
        return None
    return next((str(space) for space in view.box.hunters if space != player.at), None)


def _target_of(view: Match, id: str, card: Card) -> str | None:
    """Return the words for the card's target, or None to keep the card."""
    players, owners, force = view.players, view.owners, card.force
    side = players[id].side
    match force.effect:
        case ForceEffect.TAKE_CASH:  # best against whoever must then give a base
            if other := short_of(view, id, force.amount):
                return other
            if players[id].cash < _COMFORT and id == view.turn:
                return next((each for each in enemies(view, id) if players[each].cash >= force.amount), None)
        case ForceEffect.JAIL_ENEMY:
            for other, enemy in players.items():
                if enemy.side != side and not enemy.jailed and owners.count(other) >= _WORTH_JAILING:
                    return other
        case ForceEffect.COLLECT:
            return ""
        case ForceEffect.TAKE_CARD:
            return next((each for each in enemies(view, id) if players[each].cards), None)
        case ForceEffect.TAKE_BASE:
            loose = [space for space in hostile_bases(view, id) if not is_whole(view, space)]
            return str(_best(view, loose, id)) if loose else None
        case ForceEffect.SWAP_BASES:
            return _swap(view, id)
        case ForceEffect.MOVE_ANYWHERE:
            return _travel(view, id)
    return None


def _before_a_roll(view: Match, id: str) -> str | None:
    """Return a claim or a card to play before anybody's roll, or None. Bots play cards then (M46)."""
    if line := claim(view, id):
        return line
    cards, timely = view.box.cards, _PLAYED_IN_TURN if id == view.turn else _OUT_OF_TURN
    for each in view.hands[id]:
        card = cards[each]
        if card.force.effect in timely and (aim := _target_of(view, id, card)) is not None:
            return f"play {id} {card.word} {aim}".rstrip()
    return None


def _in_jail(view: Match, id: str) -> str:
    if card := holding(view, id, ForceEffect.LEAVE_JAIL):
        return f"play {id} {card.word}"
    return "pay" if view.players[id].cash >= view.box.numbers.fine + _COMFORT else "roll"


def _buy(view: Match, step: PendingStep) -> str:
    id, price = step.who, view.box.spaces[step.space].price
    if view.players[id].cash < price or would_lose(view, step.space, id):
        return "auction"
    is_cheaper_at_auction = richest_rival(view, id, view.order) + _RESERVE < price
    return "auction" if is_cheaper_at_auction and spaces_left(view) > 1 else "buy"


def _bid_limit(view: Match, space: int, id: str) -> int:
    """Return the most that the player would bid for a space."""
    player = view.players[id]
    if spaces_left(view) == 1:
        return player.cash
    return min(max(player.cash - _RESERVE, player.cash // 2), _worth(view, space, player.side))


def _bid(view: Match, step: PendingStep) -> str:
    """Bid in two raises at most, and never more than it takes to shut the enemy out."""
    id, least = step.who, least_bid(view, step)
    player = view.players[id]
    if (step.other and view.players[step.other].side == player.side) or would_lose(view, step.space, id):
        return "pass"
    limit = _bid_limit(view, step.space, id)
    if least > limit:
        return "pass"
    enough = richest_rival(view, id, step.bidders)
    opening = limit * 2 // 30 * 10
    return f"bid {max(least, min(enough, opening if opening > least else limit))}"


def _jump(view: Match, step: PendingStep) -> str:
    id, (spaces, compulsory) = step.who, hyperdrive_reach(view, step.space)
    cash, printed = view.players[id].cash, view.box.spaces
    wanted = [space for space in spaces if printed[space].price <= cash and not would_lose(view, space, id)]
    if wanted:
        return f"jump {_best(view, wanted, id)}"
    can_outbid = cash > richest_rival(view, id, view.order) and not would_lose(view, spaces[0], id)
    return f"jump {min(spaces, key=lambda space: printed[space].price)}" if compulsory or can_outbid else "pass"


def _seize(view: Match, step: PendingStep) -> str:
    """Seize the last space if that wins; or else an enemy's base, preferring one that no card defends."""
    id, empty = step.who, bases(view, NOBODY)
    if len(empty) == 1 and filling_wins(view, empty[0], id):
        return f"seize {empty[0]}"
    hostile, owners = hostile_bases(view, id), view.owners
    undefended = [space for space in hostile if not view.players[owners[space]].cards]
    spaces = undefended or hostile or (empty if len(empty) > 1 else [])
    spaces = spaces or [space for space in view.box.ranked if owners[space] not in (id, NOBODY)] or empty
    return f"seize {_best(view, spaces, id)}"


def _say_no(view: Match, step: PendingStep) -> str:
    """Say No only if a base is at stake, or if the card itself would be taken."""
    id = step.who
    if not (card := holding(view, id, ForceEffect.SAY_NO)):
        return "pass"
    target = step.other if step.noes % 2 else id
    if step.cause in (Cause.RENT, Cause.TAKE_CASH):
        matters = view.players[target].cash < step.amount and target in view.owners
    elif step.cause is Cause.TAKE_CARD:
        matters = target == id and len(view.hands[id]) == 1
    else:
        matters = step.cause is not Cause.JAIL_ENEMY
    return f"play {id} {card.word}" if matters else "pass"


def _debt(view: Match, step: PendingStep) -> str:
    id, players = step.who, view.players
    if step.cause is Cause.FINE and players[id].jailed and (card := holding(view, id, ForceEffect.LEAVE_JAIL)):
        return f"play {id} {card.word}"
    if players[id].cash < step.amount:
        if card := holding(view, id, ForceEffect.COLLECT):
            return f"play {id} {card.word}"
        if (card := holding(view, id, ForceEffect.TAKE_CASH)) and players[id].cash + card.force.amount >= step.amount:
            return f"play {id} {card.word} {max(enemies(view, id), key=lambda each: players[each].cash)}"
    return "pay"


def _discard(view: Match, step: PendingStep) -> str:
    hand = (view.box.cards[card] for card in view.hands[step.who])
    return f"discard {min(hand, key=lambda card: _LEAST_PRIZED_FIRST.index(card.force.effect)).word}"


DECISIONS: dict[Stage, Callable[[Match, PendingStep], str]] = {
    Stage.BUY: _buy,
    Stage.AUCTION: _bid,
    Stage.JUMP: _jump,
    Stage.SEIZE: _seize,
    Stage.SAY_NO: _say_no,
    Stage.DEBT: _debt,
    Stage.DISCARD: _discard,
    Stage.CLAIM: lambda view, step: f"claim {step.who}",
}


class EasyBot(MatchBot):
    def decide(self, view: Match, luck: int) -> str:
        if view.steps:
            step = view.steps[-1]
            return DECISIONS[step.stage](view, step)
        id = view.turn
        return _before_a_roll(view, id) or (_in_jail(view, id) if view.players[id].jailed else "roll")

    def interject(self, view: Match, player: str, luck: int) -> str | None:
        return _before_a_roll(view, player)

    def limit(self, view: Match, space: int, id: str) -> int:
        return _bid_limit(view, space, id)
