"""Force cards, the Bounty Hunter, and the Say No chains that can stop either."""

from typing import NamedTuple

from attrs import evolve

from sw_console.games.monopoly.rules import debts, moving
from sw_console.games.monopoly.rules.ownership import is_whole
from sw_console.games.monopoly.rules.transaction import MonopolyTransaction, without
from sw_console.games.monopoly.state.box import Force
from sw_console.games.monopoly.state.enums import BANK, NOBODY, Cause, ForceEffect, Stage
from sw_console.games.monopoly.state.match import Match, PendingStep, Player
from sw_console.games.monopoly.translation import _

AT_A_PLAYER = (ForceEffect.TAKE_CASH, ForceEffect.JAIL_ENEMY, ForceEffect.TAKE_CARD)
_HARMFUL = frozenset((*AT_A_PLAYER, ForceEffect.SWAP_BASES, ForceEffect.TAKE_BASE))
"""The cards that are played against another player, who may say No."""
SPACES_NAMED = {ForceEffect.SWAP_BASES: 2, ForceEffect.TAKE_BASE: 1, ForceEffect.MOVE_ANYWHERE: 1}


class Aim(NamedTuple):
    """What a card is played at: a player, or spaces. A swap names its player's own base first."""

    player: str = NOBODY
    spaces: tuple[int, ...] = ()

    @property
    def words(self) -> list[str]:
        """Return the target as it is typed after the card."""
        return [self.player] if self.player else [str(space) for space in self.spaces]


def held(match: Match, id: str, word: str) -> str | None:
    """Return the id of a card in the player's hand that this word plays, or None."""
    cards = match.box.cards
    for card in match.hands[id]:
        if cards[card].word == word:
            return card
    return None


def timing_fault(match: Match, id: str, power: ForceEffect) -> str:
    """Return why a card cannot be played now (M46), or "" if it can."""
    step = match.steps[-1] if match.steps else None
    if step and step.stage is Stage.SAY_NO:
        if power is ForceEffect.SAY_NO and step.who == id:
            return ""
        message = _("Only {name} can play now, and only Say No (M46, M49).")
        return message.format(name=match.players[step.who].name)
    if power is ForceEffect.MOVE_ANYWHERE and id != match.turn:
        return _("This card is played only on its holder's own turn.")
    if power is ForceEffect.LEAVE_JAIL and (id != match.turn or (step and step.cause is not Cause.FINE)):
        return _("This card is played at the start of its holder's turn, or in place of the forced fine (M21).")
    return ""


def _enemy_fault(player: Player, target: Player, power: ForceEffect) -> str:
    if target.side == player.side:
        return _("{name} is not an enemy.").format(name=target.name)
    if power is ForceEffect.JAIL_ENEMY and target.jailed:
        return _("{name} is in jail already.").format(name=target.name)
    if power is ForceEffect.TAKE_CARD and not target.cards:
        return _("{name} holds no card.").format(name=target.name)
    return ""


def _take_fault(match: Match, player: Player, space: int) -> str:
    owner = match.owners[space]
    if not owner or match.players[owner].side == player.side:
        return _("Space {space} has no enemy base.").format(space=space)
    if is_whole(match, space):
        return _("The enemy holds the whole of {planet}.").format(planet=match.box.labels[space])
    return ""


def _swap_fault(match: Match, id: str, own: int, other: int) -> str:
    if match.owners[own] != id:
        message = _("Space {space} is not {name}'s. Name the base to give first.")
        return message.format(space=own, name=match.players[id].name)
    if match.owners[other] in (id, NOBODY):
        return _("Space {space} has no other player's base.").format(space=other)
    return ""


def aim_fault(match: Match, id: str, power: ForceEffect, aim: Aim) -> str:
    """Return why a card would have no effect on this target, and so cannot be played (M52); or "" if it can."""
    player = match.players[id]
    if power in AT_A_PLAYER:
        return _enemy_fault(player, match.players[aim.player], power)
    if power is ForceEffect.TAKE_BASE:
        return _take_fault(match, player, *aim.spaces)
    if power is ForceEffect.SWAP_BASES:
        return _swap_fault(match, id, *aim.spaces)
    if power is ForceEffect.MOVE_ANYWHERE and player.jailed:
        return _("A prisoner cannot move.")
    if power is ForceEffect.MOVE_ANYWHERE and aim.spaces[0] == player.at:
        return _("{name} is on that space already.").format(name=player.name)
    if power is ForceEffect.LEAVE_JAIL and not player.jailed:
        return _("{name} is not in jail.").format(name=player.name)
    if power is ForceEffect.SAY_NO and (match.stage is not Stage.SAY_NO or match.decider != id):
        return _("Nothing is being done to {name} that Say No could stop (M48).").format(name=player.name)
    return ""


def aims(match: Match, id: str, power: ForceEffect) -> list[Aim]:
    """Return every legal target of a card."""
    ranked = match.box.ranked
    if power in AT_A_PLAYER:
        tried = [Aim(each) for each in match.order]
    elif power is ForceEffect.SWAP_BASES:
        tried = [Aim(spaces=(own, other)) for own in ranked if match.owners[own] == id for other in ranked]
    elif power in SPACES_NAMED:
        tried = [Aim(spaces=(space,)) for space in range(len(match.box.spaces))]
    else:
        tried = [Aim()]
    return [aim for aim in tried if not aim_fault(match, id, power, aim)]


def play(tx: MonopolyTransaction, id: str, card: str, aim: Aim) -> None:
    """Discard a Force card and apply it. One that harms another player first opens a Say No chain."""
    force = tx.box.cards[card].force
    tx.discard(id, card)
    if force.effect is ForceEffect.SAY_NO:
        chain = tx.pop()
        tx.tell("said-no", who=tx.name(id), title=force.title, other=tx.name(chain.other))
        tx.push(evolve(chain, who=chain.other, other=id, noes=chain.noes + 1))
    elif force.effect in _HARMFUL:
        _threaten(tx, id, force, aim)
    else:
        tx.tell("played", who=tx.name(id), title=force.title)
        if force.effect is ForceEffect.COLLECT:
            tx.pay("collected", BANK, id, force.amount)
        elif force.effect is ForceEffect.MOVE_ANYWHERE:
            moving.forward_to(tx, id, aim.spaces[0])
        else:
            tx.set(steps=tuple(each for each in tx.state.steps if (each.who, each.cause) != (id, Cause.FINE)))
            tx.place_token(id, tx.state.players[id].at)
            tx.tell("freed", who=tx.name(id))


def threat(match: Match, id: str, force: Force, aim: Aim) -> PendingStep:
    """Return the Say No chain that a harmful card opens against its target."""
    given, space = (0, 0, *aim.spaces)[-2:]
    target = aim.player or match.owners[space]
    return PendingStep(Stage.SAY_NO, target, space, id, force.amount, Cause(force.effect), given)


def _threaten(tx: MonopolyTransaction, id: str, force: Force, aim: Aim) -> None:
    chain = threat(tx.state, id, force, aim)
    place = tx.box.labels[chain.space] if aim.spaces else None
    tx.tell("played", who=tx.name(id), title=force.title, other=tx.name(chain.who), space=chain.space, place=place)
    tx.push(chain)


def discard(tx: MonopolyTransaction, id: str, card: str) -> None:
    tx.discard(id, card)
    tx.tell("discarded", who=tx.name(id), title=tx.box.cards[card].force.title)


def seize(tx: MonopolyTransaction, id: str, space: int) -> None:
    """Take a space with the Bounty Hunter. It is free, and the token stays (M42)."""
    if owner := tx.state.owners[space]:
        tx.tell_about_space("hunted", id, space, other=tx.name(owner))
        tx.push(PendingStep(Stage.SAY_NO, owner, space, id, 0, Cause.BOUNTY))
    else:
        tx.build(space, id)
        tx.tell_about_space("occupied", id, space)


def close_chain(tx: MonopolyTransaction, chain: PendingStep) -> None:
    """Carry out the action that a Say No chain was about, unless an odd number of Noes cancels it (M49)."""
    if chain.noes % 2:
        tx.tell("blocked", who=tx.name(chain.other), other=tx.name(chain.who))
    elif not _carry_out(tx, chain.other, chain.who, chain):
        tx.tell("fizzled")  # its target has gone, as when the position was set by hand


def _carry_out(tx: MonopolyTransaction, id: str, target: str, chain: PendingStep) -> bool:
    """Apply an action that was not stopped. Return False if its target has gone."""
    if chain.cause is Cause.RENT or chain.cause is Cause.TAKE_CASH:
        debts.owe(tx, target, id, chain.amount, chain.cause, chain.space)
    elif chain.cause is Cause.JAIL_ENEMY:
        moving.imprison(tx, target)
    elif chain.cause is Cause.TAKE_CARD:
        if not (hand := tx.state.hands[target]):
            return False
        card = hand[tx.referee.pick(f"hand {target}", len(hand))]
        tx.set_hand(target, without(hand, card))
        tx.set_hand(id, (*tx.state.hands[id], card))
        tx.tell("stole", who=tx.name(id), other=tx.name(target))
        tx.change_player(target, {"robbed_by": id})
        tx.set(lost_cards={**tx.state.lost_cards, target: card})
        taken = tx.box.cards[card]
        tx.tell("kept", (id, target), card=taken.word, title=taken.force.title, other=tx.name(target))
    elif tx.state.owners[chain.space] != target:
        return False
    elif chain.cause is Cause.SWAP_BASES:
        if tx.state.owners[chain.given] != id:
            return False
        tx.build(chain.space, id)
        tx.build(chain.given, target)
        given = {"given_space": chain.given, "given_place": tx.box.labels[chain.given]}
        tx.tell_about_space("swapped", id, chain.space, other=tx.name(target), **given)
    else:
        tx.build(chain.space, id)
        tx.tell_about_space("taken", id, chain.space, other=tx.name(target))
    return True
