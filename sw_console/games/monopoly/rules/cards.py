"""Force cards, the Bounty Hunter, and the Say No chains that can stop either."""

from typing import NamedTuple

from attrs import evolve

from sw_console.games.monopoly.rules import debts, moving
from sw_console.games.monopoly.rules.ownership import is_whole
from sw_console.games.monopoly.rules.transaction import MonopolyTransaction, Position, without
from sw_console.games.monopoly.state.box import Force
from sw_console.games.monopoly.state.enums import BANK, NOBODY, Cause, Power, Stage
from sw_console.games.monopoly.state.position import Match, PendingStep
from sw_console.games.monopoly.translation import _

AT_A_PLAYER = (Power.TAKE_CASH, Power.JAIL_ENEMY, Power.TAKE_CARD)
SPACES_NAMED = {Power.SWAP_BASES: 2, Power.TAKE_BASE: 1, Power.MOVE_ANYWHERE: 1}


class Aim(NamedTuple):
    """What a card is played at: a player, or spaces. A swap names its player's own base first."""

    player: str = NOBODY
    spaces: tuple[int, ...] = ()


def held(position: Position, id: str, word: str) -> str | None:
    """A card in the hand that this word plays."""
    cards = position.box.cards
    for card in position.hands[id]:
        if cards[card].word == word:
            return card
    return None


def bad_moment(match: Match, id: str, power: Power) -> str:
    """Why a card cannot be played now (M46). Empty if it can."""
    step = match.steps[-1] if match.steps else None
    if step and step.stage is Stage.SAY_NO:
        if power is Power.SAY_NO and step.who == id:
            return ""
        message = _("Only {name} can play now, and only Say No (M46, M49).")
        return message.format(name=match.players[step.who].name)
    if power is Power.MOVE_ANYWHERE and id != match.turn:
        return _("This card is played only on its holder's own turn.")
    if power is Power.LEAVE_JAIL and (id != match.turn or (step and step.cause is not Cause.FINE)):
        return _("This card is played at the start of its holder's turn, or in place of the forced fine (M21).")
    return ""


def bad_aim(match: Match, id: str, power: Power, aim: Aim) -> str:
    """Why it has no effect there, which keeps it from being played (M52). Empty if it has."""
    players, owners = match.players, match.owners
    player = players[id]
    if power in AT_A_PLAYER:
        target = players[aim.player]
        if target.side == player.side:
            return _("{name} is not an enemy.").format(name=target.name)
        if power is Power.JAIL_ENEMY and target.jailed:
            return _("{name} is in jail already.").format(name=target.name)
        if power is Power.TAKE_CARD and not target.cards:
            return _("{name} holds no card.").format(name=target.name)
    elif power is Power.TAKE_BASE:
        (space,) = aim.spaces
        if not owners[space] or players[owners[space]].side == player.side:
            return _("Space {space} has no enemy base.").format(space=space)
        if is_whole(match, space):
            return _("The enemy holds the whole of {planet}.").format(planet=match.box.labels[space])
    elif power is Power.SWAP_BASES:
        own, other = aim.spaces
        if owners[own] != id:
            return _("Space {space} is not {name}'s. Name the base to give first.").format(space=own, name=player.name)
        if owners[other] in (id, NOBODY):
            return _("Space {space} has no other player's base.").format(space=other)
    elif power is Power.MOVE_ANYWHERE:
        if player.jailed:
            return _("A prisoner cannot move.")
        if aim.spaces[0] == player.at:
            return _("{name} is on that space already.").format(name=player.name)
    elif power is Power.LEAVE_JAIL and not player.jailed:
        return _("{name} is not in jail.").format(name=player.name)
    elif power is Power.SAY_NO and (match.stage is not Stage.SAY_NO or match.decider != id):
        return _("Nothing is being done to {name} that Say No could stop (M48).").format(name=player.name)
    return ""


def aims(match: Match, id: str, power: Power) -> list[Aim]:
    """All that a card could be played at."""
    ranked = match.box.ranked
    if power in AT_A_PLAYER:
        tried = [Aim(each) for each in match.order]
    elif power is Power.SWAP_BASES:
        tried = [Aim(spaces=(own, other)) for own in ranked if match.owners[own] == id for other in ranked]
    elif power in SPACES_NAMED:
        tried = [Aim(spaces=(space,)) for space in range(len(match.box.spaces))]
    else:
        tried = [Aim()]
    return [aim for aim in tried if not bad_aim(match, id, power, aim)]


def play(tx: MonopolyTransaction, id: str, card: str, aim: Aim) -> None:
    force = tx.box.cards[card].force
    tx.discard(id, card)
    if force.effect is Power.SAY_NO:
        chain = tx.pop()
        tx.tell("said-no", who=tx.name(id), title=force.title, other=tx.name(chain.other))
        tx.push(evolve(chain, who=chain.other, other=id, noes=chain.noes + 1))
    elif force.effect in AT_A_PLAYER or force.effect in (Power.SWAP_BASES, Power.TAKE_BASE):
        _threaten(tx, id, force, aim)
    else:
        tx.tell("played", who=tx.name(id), title=force.title)
        if force.effect is Power.COLLECT:
            tx.pay("collected", BANK, id, force.amount)
        elif force.effect is Power.MOVE_ANYWHERE:
            moving.forward_to(tx, id, aim.spaces[0])
        else:
            tx.steps = tuple(each for each in tx.steps if (each.who, each.cause) != (id, Cause.FINE))
            tx.put(id, tx.players[id].at)
            tx.tell("freed", who=tx.name(id))


def _threaten(tx: MonopolyTransaction, id: str, force: Force, aim: Aim) -> None:
    given, space = (0, 0, *aim.spaces)[-2:]
    target = aim.player or tx.owners[space]
    place = tx.box.labels[space] if aim.spaces else None
    tx.tell("played", who=tx.name(id), title=force.title, other=tx.name(target), space=space, place=place)
    tx.push(PendingStep(Stage.SAY_NO, target, space, id, force.amount, Cause(force.effect), given))


def discard(tx: MonopolyTransaction, id: str, card: str) -> None:
    tx.discard(id, card)
    tx.tell("discarded", who=tx.name(id), title=tx.box.cards[card].force.title)


def seize(tx: MonopolyTransaction, id: str, space: int) -> None:
    """It is free, and the token stays (M42)."""
    if owner := tx.owners[space]:
        tx.tell_of("hunted", id, space, other=tx.name(owner))
        tx.push(PendingStep(Stage.SAY_NO, owner, space, id, 0, Cause.BOUNTY))
    else:
        tx.build(space, id)
        tx.tell_of("occupied", id, space)


def close_chain(tx: MonopolyTransaction, chain: PendingStep) -> None:
    """An odd number of Noes cancels the action (M49)."""
    if chain.noes % 2:
        tx.tell("blocked", who=tx.name(chain.other), other=tx.name(chain.who))
    elif not _carry_out(tx, chain.other, chain.who, chain):
        tx.tell("fizzled")  # its target has gone, as when the position was set by hand


def _carry_out(tx: MonopolyTransaction, id: str, target: str, deed: PendingStep) -> bool:
    if deed.cause is Cause.RENT or deed.cause is Cause.TAKE_CASH:
        debts.owe(tx, target, id, deed.amount, deed.cause, deed.space)
    elif deed.cause is Cause.JAIL_ENEMY:
        moving.imprison(tx, target)
    elif deed.cause is Cause.TAKE_CARD:
        if not (hand := tx.hands[target]):
            return False
        card = hand[tx.referee.pick(f"hand {target}", len(hand))]
        tx.hold(target, without(hand, card))
        tx.hold(id, (*tx.hands[id], card))
        tx.tell("stole", who=tx.name(id), other=tx.name(target))
        tx.tell("kept", (id, target), card=tx.box.cards[card].word, title=tx.box.cards[card].force.title)
    elif tx.owners[deed.space] != target:
        return False
    elif deed.cause is Cause.SWAP_BASES:
        if tx.owners[deed.given] != id:
            return False
        tx.build(deed.space, id)
        tx.build(deed.given, target)
        given = {"given_space": deed.given, "given_place": tx.box.labels[deed.given]}
        tx.tell_of("swapped", id, deed.space, other=tx.name(target), **given)
    else:
        tx.build(deed.space, id)
        tx.tell_of("taken", id, deed.space, other=tx.name(target))
    return True
