"""The normal bot. It plays by rules of thumb, which all follow from the fact that only bases win.

A base that is taken from the enemy counts twice, so it keeps its raids for a base that no card defends, and its own Say
No cards for raids. The weights here are its own preferences, not rules.
"""

from sw_console.games.monopoly.bot import easy
from sw_console.games.monopoly.bot.base import (
    THROWS,
    MatchBot,
    claim,
    holding,
    hostile_bases,
    is_late,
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
from sw_console.games.monopoly.state.box import Force
from sw_console.games.monopoly.state.enums import NOBODY, Cause, ForceEffect, SpaceKind, Stage
from sw_console.games.monopoly.state.match import Match, PendingStep

_SPARE_SPACES = 2
"""It prices a base by the table's cash for each empty space, as if there were this many more."""
_RESERVE = 0.5
"""The cash that it keeps back from an auction, against debts, in salaries."""
_LAST_SPACES = 4
"""With so few empty, it goes for the dearest space even if a card may defend it, since that decides a tie (M54)."""
_WORTH_JAILING = 2
"""The bases whose rent it is worth a card to stop."""
_LANDINGS = {SpaceKind.HYPERDRIVE: 1, SpaceKind.BOUNTY_HUNTER: 2}
"""The lead in bases that a landing brings. An empty space brings 1."""


def _is_worth_a_raid(view: Match, spaces: list[int]) -> bool:
    """Return whether to strike at one of these bases now: if one has no card to defend it, or time is short."""
    return bool(spaces) and (is_late(view) or not all(view.players[view.owners[each]].cards for each in spaces))


def _base_to_take(view: Match, spaces: list[int]) -> int:
    """Choose among enemy bases, given dearest first: the dearest of the player with the fewest cards."""

    def cards(space: int) -> int:
        return view.players[view.owners[space]].cards

    if spaces[0] == view.box.ranked[0] and spaces_left(view) <= _LAST_SPACES:
        return spaces[0]
    return min(spaces, key=cards)


def _swap(view: Match, id: str) -> str | None:
    """Return a swap of its cheapest base for the dearest of all, or else for one that may draw out a Say No."""
    own, ranked = bases(view, id), view.box.ranked
    for space in hostile_bases(view, id) if own else ():
        if space == ranked[0] or view.players[view.owners[space]].cards:
            return f"{own[-1]} {space}" if ranked.index(space) < ranked.index(own[-1]) else None
    return None


def _target_of(view: Match, id: str, force: Force) -> str | None:
    """Return the words for the target of a card on its holder's turn, or None to keep the card."""
    match force.effect:
        case ForceEffect.COLLECT:
            return ""
        case ForceEffect.TAKE_CASH:
            return short_of(view, id, force.amount)
        case ForceEffect.TAKE_CARD:
            holders = [each for each in enemies(view, id) if view.players[each].cards]
            return min(holders, key=lambda each: view.players[each].cards, default=None)
        case ForceEffect.SWAP_BASES if is_late(view):
            return _swap(view, id)
        case ForceEffect.TAKE_BASE:
            loose = [space for space in hostile_bases(view, id) if not is_whole(view, space)]
            return str(_base_to_take(view, loose)) if _is_worth_a_raid(view, loose) else None
        case ForceEffect.MOVE_ANYWHERE if not view.players[id].jailed:
            hunters = [space for space in view.box.hunters if space != view.players[id].at]
            if hunters and _is_worth_a_raid(view, hostile_bases(view, id)):
                return str(hunters[0])  # the first is the likeliest to lie past Go
    return None


def _worth_of_jump(view: Match, space: int) -> float:
    """Return the lead that the next throw from a space can be expected to bring, and 1 more for the dearest space."""
    printed, worth = view.box.spaces, float(space == view.box.ranked[0])
    for total, chance in THROWS:
        to = (space + total) % len(printed)
        worth += chance * (view.owners[to] == NOBODY if printed[to].planet else _LANDINGS.get(printed[to].kind, 0))
    return worth


def _can_spare(view: Match, id: str, price: int) -> bool:
    """Return whether the player would still have a salary in hand, against debts, after paying a price."""
    return view.players[id].cash - price >= view.box.numbers.salary


class NormalBot(MatchBot):
    raises = 4
    """Each bid goes one such part of the way to its limit."""

    def decide(self, view: Match, luck: int) -> str:
        if not view.steps:
            id = view.turn
            return claim(view, id) or self.card_to_play(view, id) or self._roll_or_leave_jail(view, id)
        step = view.steps[-1]
        match step.stage:
            case Stage.BUY:
                return self.buy(view, step)
            case Stage.AUCTION:
                return self._bid(view, step)
            case Stage.JUMP:
                return self.jump(view, step)
            case Stage.SEIZE:
                return f"seize {self.space_to_seize(view, step.who)}"
            case Stage.SAY_NO:
                card = holding(view, step.who, ForceEffect.SAY_NO)
                return f"play {step.who} {card.word}" if card and self.says_no(view, step) else "pass"
        return easy.DECISIONS[step.stage](view, step)

    def interject(self, view: Match, player: str, luck: int) -> str | None:
        """Claim rent, bill an enemy who must then give a base, or jail one who is about to roll (M11)."""
        if line := claim(view, player):
            return line
        for each in view.hands[player]:
            card = view.box.cards[each]
            if card.force.effect is ForceEffect.TAKE_CASH and (target := short_of(view, player, card.force.amount)):
                return f"play {player} {card.word} {target}"
            if card.force.effect is ForceEffect.JAIL_ENEMY and view.owners.count(view.turn) >= _WORTH_JAILING:
                roller = view.players[view.turn]
                if roller.side != view.players[player].side and not roller.jailed:
                    return f"play {player} {card.word} {view.turn}"
        return None

    def card_to_play(self, view: Match, id: str) -> str | None:
        """Return the command that plays a card now, or None to keep them all."""
        for each in view.hands[id]:
            card = view.box.cards[each]
            if (target := _target_of(view, id, card.force)) is not None:
                return f"play {id} {card.word} {target}".rstrip()
        return None

    def _roll_or_leave_jail(self, view: Match, id: str) -> str:
        if not view.players[id].jailed:
            return "roll"
        if key := holding(view, id, ForceEffect.LEAVE_JAIL):
            return f"play {id} {key.word}"
        return "pay" if view.players[id].cash >= 2 * view.box.numbers.fine else "roll"

    def buy(self, view: Match, step: PendingStep) -> str:
        """Buy, unless that leaves it short or no enemy could bid as much. Before a losing last space, try its cards."""
        id, price = step.who, view.box.spaces[step.space].price
        if would_lose(view, step.space, id):
            return self.card_to_play(view, id) or "auction"
        if spaces_left(view) == 1:
            return "buy" if view.players[id].cash >= price else "auction"
        return "buy" if _can_spare(view, id, price) and richest_rival(view, id, view.order) >= price else "auction"

    def limit(self, view: Match, space: int, id: str) -> int:
        cash, left = view.players[id].cash, spaces_left(view)
        if left == 1:
            return cash if filling_wins(view, space, id) else 0
        worth = sum(each.cash for each in view.players.values()) // (left + _SPARE_SPACES) + view.box.spaces[space].rent
        return min(worth, max(cash - int(_RESERVE * view.box.numbers.salary), cash // 3))

    def _bid(self, view: Match, step: PendingStep) -> str:
        """Bid for the side, in tens: never against an ally, and never more than it takes to shut the enemy out."""
        id, least = step.who, least_bid(view, step)
        if step.other and view.players[step.other].side == view.players[id].side:
            return "pass"
        limit = self.limit(view, step.space, id)
        if least > limit:
            return "pass"
        raised = (least + (limit - least) // self.raises + 9) // 10 * 10
        return f"bid {max(least, min(raised, limit, richest_rival(view, id, step.bidders)))}"

    def jump(self, view: Match, step: PendingStep) -> str:
        """Jump where the next throw promises most; or stay, if it may and the jump would offer the enemy a base."""
        id, (spaces, compulsory) = step.who, hyperdrive_reach(view, step.space)
        if would_lose(view, spaces[0], id):
            return f"jump {spaces[0]}" if compulsory else "pass"
        printed, cash = view.box.spaces, view.players[id].cash
        if wanted := [each for each in spaces if _can_spare(view, id, printed[each].price)]:
            return f"jump {max(wanted, key=lambda each: _worth_of_jump(view, each))}"
        cheapest = min(spaces, key=lambda each: printed[each].price)
        buys_last = spaces_left(view) == 1 and cash >= printed[cheapest].price
        return f"jump {cheapest}" if compulsory or buys_last or cash > richest_rival(view, id, view.order) else "pass"

    def space_to_seize(self, view: Match, id: str) -> int:
        """Return the last space if that wins, or else an enemy's base if there is one."""
        empty, hostile = bases(view, NOBODY), hostile_bases(view, id)
        if not hostile or (len(empty) == 1 and filling_wins(view, empty[0], id)):
            return empty[0]
        return _base_to_take(view, hostile)

    def says_no(self, view: Match, chain: PendingStep) -> bool:
        """Return whether a Say No card is well spent: on a base, on the dearest space, or on a spy who may steal it."""
        target = chain.other if chain.noes % 2 else chain.who
        match chain.cause:
            case Cause.RENT | Cause.TAKE_CASH:
                return view.players[target].cash < chain.amount and target in view.owners
            case Cause.TAKE_CARD:
                return target == chain.who
            case Cause.SWAP_BASES:
                return chain.space == view.box.ranked[0]
        return chain.cause is not Cause.JAIL_ENEMY
