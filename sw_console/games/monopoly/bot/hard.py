"""The hard bot. It tries each choice, in its turn or out of it, and takes the one with the best `Outlook`.

It counts the discards to judge who holds a Say No. The weights are in bases of lead on an empty board, and shrink as
the board fills. They are the bot's own preferences, not rules, and were tuned on simulated games.
"""

from bisect import bisect_left
from collections.abc import Iterator

from sw_console.games.monopoly.bot.base import claim, holding, would_lose
from sw_console.games.monopoly.bot.normal import NormalBot
from sw_console.games.monopoly.bot.outlook import Outlook
from sw_console.games.monopoly.rules.cards import AT_A_PLAYER, Aim, aim_fault, threat, timing_fault
from sw_console.games.monopoly.rules.ownership import (
    bases,
    enemies,
    hyperdrive_reach,
    is_whole,
    spaces_left,
)
from sw_console.games.monopoly.state.box import Force
from sw_console.games.monopoly.state.enums import NOBODY, Cause, ForceEffect, Stage
from sw_console.games.monopoly.state.match import Match, PendingStep

_WORTH_IN_HAND = {
    ForceEffect.SAY_NO: 1.5,
    ForceEffect.SWAP_BASES: 0.8,
    ForceEffect.TAKE_BASE: 3.8,
    ForceEffect.MOVE_ANYWHERE: 4.9,
    ForceEffect.TAKE_CASH: 4.8,
    ForceEffect.COLLECT: 1.0,
    ForceEffect.JAIL_ENEMY: 1.9,
    ForceEffect.TAKE_CARD: 0.5,
}
"""What playing a card must gain, for it not to be kept for a better moment."""
_SAY_NO_DRAWN = 0.35
"""For making an enemy spend a Say No."""
_CARD_STOLEN = 1.6
_SAY_NO_STOLEN = 2.7
_OFTEN_KEPT = (ForceEffect.SAY_NO, ForceEffect.LEAVE_JAIL, ForceEffect.TAKE_CASH)
_SELDOM_KEPT = 0.4
"""How likely any other card is to be still in a hand, beside one of `_OFTEN_KEPT`."""
_PLAYS_SAY_NO = 0.5
"""How far it counts on an enemy's Say No being played."""
_RIVAL_BID = 2.3
"""The most that it expects an enemy to bid, in printed prices."""
_BASES_TRIED = 2
"""Of each enemy's bases it tries this many, the dearest. That bounds its work."""


def _now(view: Match, id: str) -> Outlook:
    return Outlook(view, view.players[id].side)


def _chance_of_no(view: Match, id: str, enemy: str) -> float:
    """Return the chance that an enemy says No, from their number of cards and those that this player has not seen."""
    seen, noes, all_cards = {*view.discards, *view.hands[id]}, 0, 0.0
    for each, card in view.box.cards.items():
        if card.deck == view.players[enemy].side and each not in seen:
            noes += card.force.effect is ForceEffect.SAY_NO
            all_cards += 1 if card.force.effect in _OFTEN_KEPT else _SELDOM_KEPT
    holds_none = 1.0
    for _card in range(view.players[enemy].cards if noes else 0):
        holds_none *= 1 - noes / all_cards
    return _PLAYS_SAY_NO * (1 - holds_none)


def _richest_rival(match: Match, id: str) -> str | None:
    """Return the enemy who could bid most, or None if none could bid."""
    players = match.players
    free = (each for each in enemies(match, id) if not players[each].jailed)
    able = (each for each in free if players[each].cash >= match.box.numbers.first_bid)
    return max(able, key=lambda each: players[each].cash, default=None)


def _rating_of_auction(outlook: Outlook, id: str, space: int) -> float:
    """Return the rating after an auction: the better of letting the enemy pay, and either ally outbidding them."""
    match, rival = outlook.match, _richest_rival(outlook.match, id)
    most = min(match.players[rival].cash, int(_RIVAL_BID * match.box.spaces[space].price)) if rival else 0
    price = max(match.box.numbers.first_bid, most + 1)
    ends = [outlook.after_sale(space, rival, most) if rival else outlook]
    for ally, player in match.players.items():
        if player.side == outlook.side and not player.jailed and player.cash >= price:
            ends.append(outlook.after_sale(space, ally, price))
    return max(each.rating() for each in ends)


def _ratings_of_landing(outlook: Outlook, id: str, space: int) -> dict[str, float]:
    """Return the rating after each command that the player could give on an empty space."""
    match, price = outlook.match, outlook.match.box.spaces[space].price
    can_buy = match.players[id].cash >= price and not would_lose(match, space, id)
    ratings = {"buy": outlook.after_sale(space, id, price).rating()} if can_buy else {}
    return ratings | {"auction": _rating_of_auction(outlook, id, space)}


def _rating(outlook: Outlook, id: str) -> float:
    """Return the rating once the space that the player has landed on, if it is for sale, has been sold."""
    match = outlook.match
    if match.stage is Stage.BUY and not match.owners[match.steps[-1].space]:
        return max(_ratings_of_landing(outlook, id, match.steps[-1].space).values())
    return outlook.rating()


def _carried_out(outlook: Outlook, action: PendingStep) -> Outlook:
    """Return the outlook if nobody stops what a Say No chain is about."""
    player, target = (action.who, action.other) if action.noes % 2 else (action.other, action.who)
    match action.cause:
        case Cause.RENT | Cause.TAKE_CASH:
            return outlook.after_debt(target, player, action.amount)
        case Cause.JAIL_ENEMY:
            return outlook.after_arrest(target)
        case Cause.TAKE_CARD:
            is_no = _chance_of_no(outlook.match, player, target) / outlook.match.players[target].cards
            return outlook.with_cards(_CARD_STOLEN + _SAY_NO_STOLEN * is_no)
        case Cause.SWAP_BASES:
            outlook = outlook.with_base(action.given, target)
    return outlook.with_base(action.space, player)


def _rating_of_action(outlook: Outlook, action: PendingStep) -> float:
    """Return the rating to expect from an action. If it is for a base, the owner may say No, and be answered."""
    id, done = action.other, _carried_out(outlook, action)
    if action.cause not in (Cause.BOUNTY, Cause.TAKE_BASE, Cause.SWAP_BASES) or not action.who:
        return _rating(done, id)
    if not (chance := _chance_of_no(outlook.match, id, action.who)):
        return _rating(done, id)
    opposed = _rating(outlook.with_cards(_SAY_NO_DRAWN), id)
    if holding(outlook.match, id, ForceEffect.SAY_NO):
        opposed = max(opposed, _rating(done.with_cards(_SAY_NO_DRAWN - _WORTH_IN_HAND[ForceEffect.SAY_NO]), id))
    return (1 - chance) * _rating(done, id) + chance * opposed


def _ratings_of_seizing(outlook: Outlook, id: str) -> dict[int, float]:
    """Return the rating to expect from each space that is worth the Bounty Hunter's while."""
    match = outlook.match
    spaces = [space for enemy in enemies(match, id) for space in bases(match, enemy)[:_BASES_TRIED]]
    return {
        space: _rating_of_action(outlook, PendingStep(Stage.SAY_NO, match.owners[space], space, id, 0, Cause.BOUNTY))
        for space in (*spaces, bases(match, NOBODY)[0])
    }


def _aims_to_try(view: Match, id: str, power: ForceEffect) -> Iterator[Aim]:
    """Yield the targets that are worth trying a card at. Some may not be legal."""
    if power is ForceEffect.COLLECT:
        yield Aim()
    elif power is ForceEffect.MOVE_ANYWHERE:
        yield from (Aim(spaces=(space,)) for space in view.box.hunters[:_BASES_TRIED])
    for enemy in enemies(view, id):
        if power in AT_A_PLAYER:
            yield Aim(enemy)
        elif power is ForceEffect.TAKE_BASE:
            loose = [space for space in bases(view, enemy) if not is_whole(view, space)]
            yield from (Aim(spaces=(space,)) for space in loose[:_BASES_TRIED])
        elif power is ForceEffect.SWAP_BASES and id in view.owners and enemy in view.owners:
            yield Aim(spaces=(bases(view, id)[-1], bases(view, enemy)[0]))


def _rating_of_card(view: Match, id: str, force: Force, aim: Aim) -> float:
    """Return the rating to expect from playing a card."""
    outlook = _now(view, id).with_cards(-_WORTH_IN_HAND[force.effect])
    if force.effect is ForceEffect.COLLECT:
        return _rating(outlook.with_cash(id, force.amount), id)
    if force.effect is ForceEffect.MOVE_ANYWHERE:
        (hunter,) = aim.spaces
        salary = view.box.numbers.salary if hunter < view.players[id].at else 0
        return max(_ratings_of_seizing(outlook.with_token(id, hunter).with_cash(id, salary), id).values())
    return _rating_of_action(outlook, threat(view, id, force, aim))


class HardBot(NormalBot):
    raises = 8

    def interject(self, view: Match, player: str, luck: int) -> str | None:
        return claim(view, player) or self.card_to_play(view, player)

    def card_to_play(self, view: Match, id: str) -> str | None:
        ratings = {}
        for card in (view.box.cards[each] for each in view.hands[id]):
            power = card.force.effect
            if timing_fault(view, id, power) or (power is ForceEffect.COLLECT and id != view.turn):
                continue
            for aim in _aims_to_try(view, id, power):
                line = " ".join(["play", id, card.word, *aim.words])
                if line not in ratings and not aim_fault(view, id, power, aim):
                    ratings[line] = _rating_of_card(view, id, card.force, aim)
        best = max(ratings, key=ratings.__getitem__, default=None)
        return best if best and ratings[best] > _rating(_now(view, id), id) else None

    def buy(self, view: Match, step: PendingStep) -> str:
        """Play a card first if that helps, as by jailing the only rival bidder; then buy, or go to auction."""
        ratings = _ratings_of_landing(_now(view, step.who), step.who, step.space)
        return self.card_to_play(view, step.who) or max(ratings, key=ratings.__getitem__)

    def limit(self, view: Match, space: int, id: str) -> int:
        """Return the price above which the side does better to let the enemy pay it."""
        if spaces_left(view) == 1:
            return super().limit(view, space, id)
        now, rival = _now(view, id), _richest_rival(view, id)

        def is_too_dear(price: int) -> bool:
            lost = now.after_sale(space, rival, min(price, view.players[rival].cash)) if rival else now
            return now.after_sale(space, id, price).rating() < lost.rating()

        return max(0, bisect_left(range(view.players[id].cash + 1), True, key=is_too_dear) - 1)

    def jump(self, view: Match, step: PendingStep) -> str:
        id, now, (spaces, compulsory) = step.who, _now(view, step.who), hyperdrive_reach(view, step.space)
        ratings = {} if compulsory else {"pass": now.rating()}
        for space in spaces:
            ratings[f"jump {space}"] = max(_ratings_of_landing(now.with_token(id, space), id, space).values())
        return max(ratings, key=ratings.__getitem__)

    def space_to_seize(self, view: Match, id: str) -> int:
        ratings = _ratings_of_seizing(_now(view, id), id)
        return max(ratings, key=ratings.__getitem__)

    def says_no(self, view: Match, chain: PendingStep) -> bool:
        if chain.cause is Cause.TAKE_CARD:
            return super().says_no(view, chain)
        stopped = _now(view, chain.who)
        done = _carried_out(stopped, chain)
        if_no, if_pass = (done, stopped) if chain.noes % 2 else (stopped, done)
        return if_no.with_cards(-_WORTH_IN_HAND[ForceEffect.SAY_NO]).rating() > if_pass.rating()
