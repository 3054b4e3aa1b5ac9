"""After each command: settle whatever has only one answer, pass the turn, and end the game."""

from sw_console.games.monopoly.rules import auction, cards, debts, moving
from sw_console.games.monopoly.rules.ownership import leader, score
from sw_console.games.monopoly.rules.transaction import MonopolyTransaction
from sw_console.games.monopoly.state.enums import NOBODY, Stage
from sw_console.games.monopoly.state.match import PendingStep


def run_to_next_decision(tx: MonopolyTransaction) -> None:
    """Settle steps and pass the turn until a player must decide, or the game ends."""
    while tx.state.owners.count(NOBODY) > tx.box.never_owned:
        if tx.state.winner:  # a correction has emptied a space
            tx.set(winner=None)
        if tx.state.steps:
            if _waits(tx, tx.state.steps[-1]):
                return
            settle(tx, tx.pop())
            continue
        if not tx.state.to_roll:
            _pass_turn(tx)
        if tx.state.claims:
            _wait_for_claims(tx)
        return
    _end(tx)


def _is_bot(tx: MonopolyTransaction, id: str) -> bool:
    return id in tx.referee.not_players or tx.state.players[id].side in tx.referee.not_players


def _waits(tx: MonopolyTransaction, step: PendingStep) -> bool:
    """Return whether a step needs a decision. It never looks into a hand, so being asked reveals nothing (M50)."""
    player = tx.state.players[step.who]
    match step.stage:
        case Stage.DEBT:
            return debts.must_ask(tx, step)
        case Stage.BUY:
            could_pay = player.cards > 0 or not auction.lacks_price(tx.state, step)
            return could_pay and not player.jailed and not tx.state.owners[step.space]
        case Stage.AUCTION:  # a person speaks even with too little to bid, so the order never depends on cash (M25)
            speaks = auction.can_bid(tx.state, step) or not (player.jailed or _is_bot(tx, step.who))
            return speaks and not tx.state.owners[step.space]
        case Stage.SAY_NO:
            return player.cards > 0 and player.waives != tx.state.round
        case Stage.JUMP | Stage.SEIZE:
            return not player.jailed
        case Stage.DISCARD:
            return player.cards > 1
        case Stage.CLAIM:
            return not player.jailed and any(each.who == step.who for each in tx.state.claims)
    return False


def settle(tx: MonopolyTransaction, step: PendingStep) -> None:
    """Resolve a step as when its player declines, or has no choice."""
    match step.stage:
        case Stage.DEBT:
            debts.settle(tx, step)
        case Stage.BUY if not tx.state.owners[step.space]:
            auction.open_auction(tx, step.who, step.space)
        case Stage.AUCTION if not tx.state.owners[step.space]:
            auction.drop_out(tx, step)
        case Stage.SAY_NO:
            cards.close_chain(tx, step)
        case Stage.JUMP if not tx.state.players[step.who].jailed:
            tx.tell("stayed", who=tx.name(step.who))
        case Stage.DISCARD if tx.state.hands[step.who]:
            cards.discard(tx, step.who, tx.state.hands[step.who][0])
        case Stage.CLAIM:
            debts.lapse(tx, [each for each in tx.state.claims if each.who == step.who])
        case Stage.RELEASE:
            moving.forward(tx, step.who, step.amount, "released")


def _pass_turn(tx: MonopolyTransaction) -> None:
    if (ending := tx.state.turn) in tx.state.lost_cards:
        tx.change_player(ending, {"robbed_by": NOBODY})
        tx.set(lost_cards={id: card for id, card in tx.state.lost_cards.items() if id != ending})
    index = (tx.state.order.index(tx.state.turn) + 1) % len(tx.state.order)
    round = tx.state.round if index else tx.state.round + 1
    tx.set(turn=tx.state.order[index], round=round, to_roll=True, doubles=0)
    if not index:
        tx.tell("round", number=tx.state.round)


def _wait_for_claims(tx: MonopolyTransaction) -> None:
    """Ask a person who is owed rent before a bot rolls, since the bot would leave no time to claim (M29)."""
    bots = [id for id in tx.state.order if _is_bot(tx, id)]
    for claim in tx.state.claims if tx.state.turn in bots else ():
        if claim.other != tx.state.turn and claim.who not in bots and not tx.state.players[claim.who].jailed:
            tx.push(claim)
            return


def _end(tx: MonopolyTransaction) -> None:
    """End the game at once, with no last cards and no pending roll (M53)."""
    winner = leader(tx.state, tx.state.owners)
    tx.set(steps=(), claims=())
    if winner != tx.state.winner:
        tx.set(winner=winner)
        player, totals = tx.state.players[winner], sorted(score(tx.state).values())
        count = tx.state.owners.count(winner)
        tx.tell("won", who=player.name, side=player.side, most=totals[1], fewest=totals[0], count=count)
