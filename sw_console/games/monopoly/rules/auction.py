"""Buying and auctions (M24, M25)."""

from sw_console.games.monopoly.rules.ownership import in_turn_from
from sw_console.games.monopoly.rules.transaction import MonopolyTransaction
from sw_console.games.monopoly.state.enums import BANK, Stage
from sw_console.games.monopoly.state.match import Match, PendingStep


def sell(tx: MonopolyTransaction, event: str, id: str, space: int, price: int) -> None:
    """Sell a space to a player. If `id` is empty, the space stays unsold."""
    if id:
        tx.build(space, id)
        tx.pay(event, id, BANK, price, space=space, place=tx.box.labels[space])
    else:
        tx.tell_about_space("unsold", id, space)


def announce(tx: MonopolyTransaction, space: int) -> None:
    tx.tell_about_space("auctioned", BANK, space, price=tx.box.spaces[space].price)


def open_auction(tx: MonopolyTransaction, lander: str, space: int) -> None:
    announce(tx, space)
    tx.push(PendingStep(Stage.AUCTION, lander, space, bidders=in_turn_from(tx.state, lander)))


def pop_auction(tx: MonopolyTransaction) -> PendingStep:
    """Pop the auction that a bid or a pass answers, opening it first if the lander lacks the price."""
    step = tx.pop()
    if step.stage is not Stage.BUY:
        return step
    open_auction(tx, step.who, step.space)
    return tx.pop()


def least_bid(match: Match, auction: PendingStep) -> int:
    return auction.amount + int(match.options["least_raise"]) if auction.other else match.box.numbers.first_bid


def _ask_next_bidder(tx: MonopolyTransaction, space: int, highest: str, amount: int, bidders: tuple[str, ...]) -> None:
    """Ask the next bidder, or sell the space once nobody is left to outbid the highest."""
    if bidders and bidders[0] != highest:
        tx.push(PendingStep(Stage.AUCTION, bidders[0], space, other=highest, amount=amount, bidders=bidders))
    else:
        sell(tx, "sold", highest, space, amount)


def bid(tx: MonopolyTransaction, auction: PendingStep, amount: int) -> None:
    tx.tell("bid", who=tx.state.players[auction.who].name, bid=amount)
    _ask_next_bidder(tx, auction.space, auction.who, amount, (*auction.bidders[1:], auction.who))


def can_bid(match: Match, auction: PendingStep) -> bool:
    bidder = match.players[auction.who]
    return not bidder.jailed and bidder.cash >= least_bid(match, auction)


def lacks_price(match: Match, step: PendingStep) -> bool:
    """Return whether the lander cannot pay, so that the space goes to auction unasked (M24)."""
    return match.players[step.who].cash < match.box.spaces[step.space].price


def drop_out(tx: MonopolyTransaction, auction: PendingStep) -> None:
    """Take the present bidder out of the auction for good."""
    bidder = tx.state.players[auction.who]
    tx.tell("passed" if can_bid(tx.state, auction) else "barred" if bidder.jailed else "outbid", who=bidder.name)
    _ask_next_bidder(tx, auction.space, auction.other, auction.amount, auction.bidders[1:])
