"""After each command: settle whatever has only one answer, pass the turn, and end the game."""

from sw_console.games.monopoly.rules import auction, cards, debts, moving
from sw_console.games.monopoly.rules.ownership import leader, score
from sw_console.games.monopoly.rules.transaction import MonopolyTransaction
from sw_console.games.monopoly.state.enums import NOBODY, Stage
from sw_console.games.monopoly.state.position import PendingStep


def go_on(tx: MonopolyTransaction) -> None:
    """Up to the next decision."""
    while tx.owners.count(NOBODY) > tx.box.never_owned:
        tx.winner = None
        if tx.steps:
            if _waits(tx, tx.steps[-1]):
                return
            settle(tx, tx.pop())
            continue
        if not tx.to_roll:
            _pass_turn(tx)
        if tx.claims:
            _wait_for_claims(tx)
        return
    _end(tx)


def _is_bot(tx: MonopolyTransaction, id: str) -> bool:
    return id in tx.referee.not_players or tx.players[id].side in tx.referee.not_players


def _waits(tx: MonopolyTransaction, step: PendingStep) -> bool:
    """Nothing here looks into a hand, so that being asked tells nothing of it (M50)."""
    player = tx.players[step.who]
    match step.stage:
        case Stage.DEBT:
            return debts.must_ask(tx, step)
        case Stage.BUY:
            could_pay = player.cards > 0 or not auction.lacks_price(tx, step)
            return could_pay and not player.jailed and not tx.owners[step.space]
        case Stage.AUCTION:  # a person speaks even with too little to bid, so the order never depends on cash (M25)
            speaks = auction.can_bid(tx, step) or not (player.jailed or _is_bot(tx, step.who))
            return speaks and not tx.owners[step.space]
        case Stage.SAY_NO:
            return player.cards > 0
        case Stage.JUMP | Stage.SEIZE:
            return not player.jailed
        case Stage.DISCARD:
            return player.cards > 1
        case Stage.CLAIM:
            return not player.jailed and any(each.who == step.who for each in tx.claims)
    return False


def settle(tx: MonopolyTransaction, step: PendingStep) -> None:
    """As it goes when its player declines, or has no choice."""
    match step.stage:
        case Stage.DEBT:
            debts.settle(tx, step)
        case Stage.BUY if not tx.owners[step.space]:
            auction.open_auction(tx, step.who, step.space)
        case Stage.AUCTION if not tx.owners[step.space]:
            auction.drop_out(tx, step)
        case Stage.SAY_NO:
            cards.close_chain(tx, step)
        case Stage.JUMP if not tx.players[step.who].jailed:
            tx.tell("stayed", who=tx.name(step.who))
        case Stage.DISCARD if tx.hands[step.who]:
            cards.discard(tx, step.who, tx.hands[step.who][0])
        case Stage.CLAIM:
            debts.lapse(tx, [each for each in tx.claims if each.who == step.who])
        case Stage.RELEASE:
            moving.forward(tx, step.who, step.amount, "released")


def _pass_turn(tx: MonopolyTransaction) -> None:
    index = (tx.order.index(tx.turn) + 1) % len(tx.order)
    tx.turn, tx.to_roll, tx.doubles = tx.order[index], True, 0
    if not index:
        tx.round += 1
        tx.tell("round", number=tx.round)


def _wait_for_claims(tx: MonopolyTransaction) -> None:
    """A bot rolls at once, which would leave a person no time to claim: so it waits for their word (M29)."""
    bots = [id for id in tx.order if _is_bot(tx, id)]
    for claim in tx.claims if tx.turn in bots else ():
        if claim.other != tx.turn and claim.who not in bots and not tx.players[claim.who].jailed:
            tx.push(claim)
            return


def _end(tx: MonopolyTransaction) -> None:
    """At once, with no last cards and no pending roll (M53)."""
    winner = leader(tx, tx.owners)
    tx.steps = tx.claims = ()
    if winner != tx.winner:
        tx.winner = winner
        player, totals = tx.players[winner], sorted(score(tx).values())
        count = tx.owners.count(winner)
        tx.tell("won", who=player.name, side=player.side, most=totals[1], fewest=totals[0], count=count)
