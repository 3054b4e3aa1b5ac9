"""After each command: settle whatever has only one answer, pass the turn, and end the game."""

from sw_console.games.monopoly.rules import auction, cards, debts, moving
from sw_console.games.monopoly.rules.estate import leader, score
from sw_console.games.monopoly.rules.galaxy import Galaxy
from sw_console.games.monopoly.state import Step
from sw_console.games.monopoly.terms import NOBODY, Stage


def go_on(galaxy: Galaxy) -> None:
    """Up to the next decision."""
    while galaxy.owners.count(NOBODY) > galaxy.box.never_owned:
        galaxy.winner = None
        if galaxy.steps:
            if _waits(galaxy, galaxy.steps[-1]):
                return
            settle(galaxy, galaxy.pop())
            continue
        if not galaxy.to_roll:
            _pass_turn(galaxy)
        if galaxy.claims:
            _wait_for_claims(galaxy)
        return
    _end(galaxy)


def _is_bot(galaxy: Galaxy, id: str) -> bool:
    return id in galaxy.referee.not_players or galaxy.players[id].side in galaxy.referee.not_players


def _waits(galaxy: Galaxy, step: Step) -> bool:
    """Nothing here looks into a hand, so that being asked tells nothing of it (M50)."""
    player = galaxy.players[step.who]
    match step.stage:
        case Stage.DEBT:
            return debts.must_ask(galaxy, step)
        case Stage.BUY:
            could_pay = player.cards > 0 or not auction.lacks_price(galaxy, step)
            return could_pay and not player.jailed and not galaxy.owners[step.space]
        case Stage.AUCTION:  # a person speaks even with too little to bid, so the order never depends on cash (M25)
            speaks = auction.can_bid(galaxy, step) or not (player.jailed or _is_bot(galaxy, step.who))
            return speaks and not galaxy.owners[step.space]
        case Stage.SAY_NO:
            return player.cards > 0
        case Stage.JUMP | Stage.SEIZE:
            return not player.jailed
        case Stage.DISCARD:
            return player.cards > 1
        case Stage.CLAIM:
            return not player.jailed and any(each.who == step.who for each in galaxy.claims)
    return False


def settle(galaxy: Galaxy, step: Step) -> None:
    """As it goes when its player declines, or has no choice."""
    match step.stage:
        case Stage.DEBT:
            debts.settle(galaxy, step)
        case Stage.BUY if not galaxy.owners[step.space]:
            auction.open_auction(galaxy, step.who, step.space)
        case Stage.AUCTION if not galaxy.owners[step.space]:
            auction.drop_out(galaxy, step)
        case Stage.SAY_NO:
            cards.close_chain(galaxy, step)
        case Stage.JUMP if not galaxy.players[step.who].jailed:
            galaxy.tell("stayed", who=galaxy.name(step.who))
        case Stage.DISCARD if galaxy.hands[step.who]:
            cards.discard(galaxy, step.who, galaxy.hands[step.who][0])
        case Stage.CLAIM:
            debts.lapse(galaxy, [each for each in galaxy.claims if each.who == step.who])
        case Stage.RELEASE:
            moving.forward(galaxy, step.who, step.amount, "released")


def _pass_turn(galaxy: Galaxy) -> None:
    index = (galaxy.order.index(galaxy.turn) + 1) % len(galaxy.order)
    galaxy.turn, galaxy.to_roll, galaxy.doubles = galaxy.order[index], True, 0
    if not index:
        galaxy.round += 1
        galaxy.tell("round", number=galaxy.round)


def _wait_for_claims(galaxy: Galaxy) -> None:
    """A bot rolls at once, which would leave a person no time to claim: so it waits for their word (M29)."""
    bots = [id for id in galaxy.order if _is_bot(galaxy, id)]
    for claim in galaxy.claims if galaxy.turn in bots else ():
        if claim.other != galaxy.turn and claim.who not in bots and not galaxy.players[claim.who].jailed:
            galaxy.push(claim)
            return


def _end(galaxy: Galaxy) -> None:
    """At once, with no last cards and no pending roll (M53)."""
    winner = leader(galaxy, galaxy.owners)
    galaxy.steps = galaxy.claims = ()
    if winner != galaxy.winner:
        galaxy.winner = winner
        player, totals = galaxy.players[winner], sorted(score(galaxy).values())
        count = galaxy.owners.count(winner)
        galaxy.tell("won", who=player.name, side=player.side, most=totals[1], fewest=totals[0], count=count)
