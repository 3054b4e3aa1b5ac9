"""The hard bot. It tries each choice, and looks at what every player's next throws would then cost (see `outlook`)."""

from bisect import bisect_left

from sw_console.games.monopoly.bot import easy
from sw_console.games.monopoly.bot.easy import holding, hostile_bases, richest_rival
from sw_console.games.monopoly.bot.normal import NormalBot
from sw_console.games.monopoly.bot.outlook import after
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

_SAYS_NO = 0.45
"""The chance that a card which an enemy has kept is Say No."""
_SAY_NO_WORTH = 1.0
"""In bases of lead, as is the next."""
_WORTH_DEFENDING = 2.0
_RAISES = 6
"""A raise is this part of the way to the limit."""
_LAST_SPACES = 3
"""With so few left, it plays the cards that it has been keeping."""
_SWAPS_FROM = 3
"""The round by which an enemy has played the cards that it does not mean to keep."""
_FINES_IN_HAND = 2


def _bidders_against(view: Match, id: str) -> list[str]:
    """Return the enemies who could bid, the richest first."""
    free = (each for each in enemies(view, id) if not view.players[each].jailed)
    able = [each for each in free if view.players[each].cash >= view.box.numbers.first_bid]
    return sorted(able, key=lambda each: -view.players[each].cash)


def _are_defended(view: Match, spaces: list[int]) -> bool:
    """Return whether the owner of each of these bases holds a card, which might be Say No."""
    return all(view.players[view.owners[space]].cards for space in spaces)


def _gain_of_taking(view: Match, id: str, space: int) -> float:
    """Return the lead to expect from trying to take a space for nothing, which its owner's cards may stop."""
    taken, owner = after(view, id, {space: id}).lead({}), view.owners[space]
    if not owner:
        return taken
    unopposed = 1.0
    for _card in range(view.players[owner].cards):
        unopposed *= 1 - _SAYS_NO
    is_enemy = view.players[owner].side != view.players[id].side
    return unopposed * taken + (1 - unopposed) * (after(view, id, {}).lead({}) + _SAY_NO_WORTH * is_enemy)


def _best_swap(view: Match, id: str, others: list[int]) -> tuple[float, str]:
    """Return the best swap for one of these bases, and the lead that it gains."""
    now = after(view, id, {}).lead({})
    gains = (
        (after(view, id, {given: view.owners[taken], taken: id}).lead({}) - now, f"{given} {taken}")
        for given in bases(view, id)[-3:]
        for taken in others[:4]
    )
    return max(gains, default=(0, ""))


class HardBot(NormalBot):
    def decide(self, view: Match, luck: int) -> str:
        if view.stage is Stage.SEIZE:
            id = view.decider
            spaces = [space for space in view.box.ranked if view.owners[space] != id]
            return self._bait(view, id) or f"seize {max(spaces, key=lambda space: _gain_of_taking(view, id, space))}"
        if view.stage is Stage.SAY_NO and self._lets_swap_pass(view, view.steps[-1]):
            return "pass"
        if view.stage is Stage.JUMP and (line := self._best_jump(view, view.steps[-1])):
            return line
        return super().decide(view, luck)

    def limit(self, view: Match, space: int, id: str) -> int:
        """Return the price above which the side does better to let the enemy pay it."""
        cash, rivals = view.players[id].cash, _bidders_against(view, id)
        if spaces_left(view) == 1:
            return cash if filling_wins(view, space, id) else 0
        rival = rivals[0] if rivals else NOBODY
        won, lost = after(view, id, {space: id}), after(view, id, {space: rival})
        most = view.players[rival].cash if rival else 0

        def is_too_dear(price: int) -> bool:
            return won.lead({id: price}) < lost.lead({rival: min(price, most)})

        return max(0, bisect_left(range(cash + 1), True, key=is_too_dear) - 1)

    def next_bid(self, least: int, limit: int) -> int:
        """Raise by little, so as to pay little more than the enemy would."""
        return min(limit, (least + (limit - least) // _RAISES + 9) // 10 * 10)

    def buy(self, view: Match, step: PendingStep) -> str:
        """Jail the only rival bidder first, if a card can, since the space then goes for the least bid."""
        id, rivals = step.who, _bidders_against(view, step.who)
        card, price = holding(view, id, ForceEffect.JAIL_ENEMY), view.box.spaces[step.space].price
        if card and len(rivals) == 1 and min(price, richest_rival(view, id, view.order)) > view.box.numbers.fine:
            return f"play {id} {card.word} {rivals[0]}"
        return super().buy(view, step)

    def pays_fine(self, view: Match, id: str) -> bool:
        return view.players[id].cash >= _FINES_IN_HAND * view.box.numbers.fine

    def target_of(self, view: Match, id: str, card: Card) -> str | None:
        """Return a card's target, or None to keep it: for a better moment, or as a bluff that it is Say No."""
        is_ending, is_bluff = spaces_left(view) <= _LAST_SPACES, len(view.hands[id]) == 1
        hostile = hostile_bases(view, id)
        match card.force.effect:
            case ForceEffect.TAKE_BASE:
                loose = [space for space in hostile if not is_whole(view, space)]
                if not loose or (_are_defended(view, loose) and not is_ending):
                    return None
                return str(max(loose, key=lambda space: _gain_of_taking(view, id, space)))
            case ForceEffect.MOVE_ANYWHERE if _are_defended(view, hostile) and not is_ending:
                return None
            case ForceEffect.SWAP_BASES:  # at a base that is defended, it may draw out a Say No
                defended = [space for space in hostile if _are_defended(view, [space])]
                gain, words = _best_swap(view, id, defended)
                return words if gain > 0 and view.round >= _SWAPS_FROM and (is_ending or not is_bluff) else None
            case ForceEffect.TAKE_CARD:  # a card that has been kept alone is likely to be Say No
                holders = (each for each in enemies(view, id) if view.players[each].cards)
                target = min(holders, key=lambda each: view.players[each].cards, default=None)
                return target if target and (is_ending or view.players[target].cards == 1) else None
            case ForceEffect.TAKE_CASH:  # kept for an enemy who must then give a base
                short = (each for each in enemies(view, id) if view.players[each].cash < card.force.amount)
                return next((each for each in short if each in view.owners), None)
            case ForceEffect.JAIL_ENEMY:  # kept for an auction
                return None
            case ForceEffect.COLLECT if is_bluff and view.players[id].cash >= 2 * view.box.numbers.salary:
                return None
        return super().target_of(view, id, card)

    def _best_jump(self, view: Match, step: PendingStep) -> str | None:
        """Return the jump to the best space that it can pay for, counting what each player's next throw may reach."""
        id, printed = step.who, view.box.spaces
        spaces = [
            each for each in hyperdrive_reach(view, step.space)[0] if printed[each].price <= view.players[id].cash
        ]
        if spaces_left(view) == 1 or not spaces:
            return None

        def worth(space: int) -> float:
            outlook = after(view, id, {space: id})
            return outlook.lead({id: printed[space].price}) + outlook.prospects({id: space})

        return f"jump {max(spaces, key=worth)}"

    def _bait(self, view: Match, id: str) -> str | None:
        """Return a lesser card to play before the Bounty Hunter strikes, to draw out the enemy's Say No."""
        hostile = hostile_bases(view, id)
        if not hostile or not _are_defended(view, hostile):
            return None
        if (card := holding(view, id, ForceEffect.TAKE_CARD)) and (target := easy.target_of(view, id, card)):
            return f"play {id} {card.word} {target}"
        if card := holding(view, id, ForceEffect.SWAP_BASES):
            gain, words = _best_swap(view, id, hostile)
            return f"play {id} {card.word} {words}" if gain > 0 else None
        return None

    def _lets_swap_pass(self, view: Match, step: PendingStep) -> bool:
        """Return whether a swap matters too little for a Say No card, which could save a whole base later."""
        if step.cause is not Cause.SWAP_BASES or spaces_left(view) == 1:
            return False
        player, target = (step.who, step.other) if step.noes % 2 else (step.other, step.who)
        swapped = after(view, step.who, {step.space: player, step.given: target}).lead({})
        return abs(swapped - after(view, step.who, {}).lead({})) < _WORTH_DEFENDING
