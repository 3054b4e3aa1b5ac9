"""The normal bot. Only bases win, so it prices one by the cash that is left to spend on the spaces that are left.

The weights here are its own preferences, not rules.
"""

from sw_console.games.monopoly.bot import easy
from sw_console.games.monopoly.bot.easy import holding, hostile_bases, richest_rival, would_lose
from sw_console.games.monopoly.bot.reasons import MatchBot
from sw_console.games.monopoly.rules.auction import least_bid
from sw_console.games.monopoly.rules.ownership import filling_wins, hyperdrive_reach, spaces_left
from sw_console.games.monopoly.state.box import Card
from sw_console.games.monopoly.state.enums import ForceEffect, SpaceKind, Stage
from sw_console.games.monopoly.state.match import Match, PendingStep

_SHARE = 1.3
"""How much it gives for a base, as a multiple of the table's cash for each empty space."""
_RENTS = 1.0
"""How many times it expects to collect a base's rent."""
_URGENCY = 0.06
"""How much more it gives for each base that its side is behind."""
_RESERVE = 0.5
"""The cash that it keeps back against debts, in salaries."""


class NormalBot(MatchBot):
    def decide(self, view: Match, luck: int) -> str:
        if not view.steps:
            return self.open_turn(view, view.turn)
        step = view.steps[-1]
        match step.stage:
            case Stage.BUY:
                return self.buy(view, step)
            case Stage.AUCTION:
                return self.bid(view, step)
            case Stage.JUMP:
                return self.jump(view, step)
        return easy.DECISIONS[step.stage](view, step)

    def limit(self, view: Match, space: int, id: str) -> int:
        player, left = view.players[id], spaces_left(view)
        if left == 1:
            return player.cash if filling_wins(view, space, id) else 0
        cash = behind = 0
        for other, each in view.players.items():
            cash += each.cash
            behind += view.owners.count(other) * (-1 if each.side == player.side else 1)
        worth = _SHARE * cash / left * (1 + _URGENCY * max(0, behind)) + _RENTS * view.box.spaces[space].rent
        return int(min(worth, max(player.cash - _RESERVE * view.box.numbers.salary, player.cash // 3)))

    def open_turn(self, view: Match, id: str) -> str:
        """Return a claim or a card to play before the roll, or else the roll."""
        if view.claims and (line := easy.before_a_roll(view, id)) and line.startswith("claim"):
            return line
        for each in view.hands[id]:
            card = view.box.cards[each]
            if card.force.effect in easy.PLAYED_IN_TURN and (target := self.target_of(view, id, card)) is not None:
                return f"play {id} {card.word} {target}".rstrip()
        if not view.players[id].jailed:
            return "roll"
        if key := holding(view, id, ForceEffect.LEAVE_JAIL):
            return f"play {id} {key.word}"
        return "pay" if self.pays_fine(view, id) else "roll"

    def pays_fine(self, view: Match, id: str) -> bool:
        return view.players[id].cash >= view.box.numbers.fine + view.box.numbers.salary

    def target_of(self, view: Match, id: str, card: Card) -> str | None:
        """Return the words for a card's target, or None to keep the card."""
        if card.force.effect is not ForceEffect.MOVE_ANYWHERE:
            return easy.target_of(view, id, card)
        player = view.players[id]
        if player.jailed or not hostile_bases(view, id):
            return None
        hunters = [n for n, it in enumerate(view.box.spaces) if it.kind is SpaceKind.BOUNTY_HUNTER and n != player.at]
        return str(hunters[0]) if hunters else None  # the first is the likeliest to lie past Go

    def buy(self, view: Match, step: PendingStep) -> str:
        id, price = step.who, view.box.spaces[step.space].price
        if view.players[id].cash < price or would_lose(view, step.space, id):
            return "auction"
        if spaces_left(view) == 1:
            return "buy"
        is_contested = richest_rival(view, id, view.order) >= price
        return "buy" if is_contested and self.limit(view, step.space, id) >= price else "auction"

    def bid(self, view: Match, step: PendingStep) -> str:
        """Bid for the side: never against an ally, and never more than it takes to shut the enemy out."""
        id, least = step.who, least_bid(view, step)
        if step.other and view.players[step.other].side == view.players[id].side:
            return "pass"
        limit = self.limit(view, step.space, id)
        if least > limit:
            return "pass"
        return f"bid {max(least, min(richest_rival(view, id, step.bidders), self.next_bid(least, limit)))}"

    def next_bid(self, least: int, limit: int) -> int:
        """Return a bid that reaches the limit in two raises, so that an auction is soon over."""
        opening = limit * 3 // 40 * 10
        return opening if opening > least else limit

    def jump(self, view: Match, step: PendingStep) -> str:
        """Jump to the best bargain; or stay, if the jump is optional and would only offer the enemy a base."""
        id, (spaces, compulsory) = step.who, hyperdrive_reach(view, step.space)
        rival = richest_rival(view, id, view.order)
        bargains = {each: self.limit(view, each, id) - min(rival + 1, view.box.spaces[each].price) for each in spaces}
        best = max(bargains, key=bargains.__getitem__)
        return f"jump {best}" if compulsory or bargains[best] >= 0 else "pass"
