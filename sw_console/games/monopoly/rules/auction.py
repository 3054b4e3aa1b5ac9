"""Buying and auctions (M24, M25)."""

from sw_console.games.monopoly.rules.ownership import in_turn_from
from sw_console.games.monopoly.rules.transaction import MonopolyTransaction, Position
from sw_console.games.monopoly.state.enums import BANK, Stage
from sw_console.games.monopoly.state.position import PendingStep


def sell(tx: MonopolyTransaction, event: str, id: str, space: int, price: int) -> None:
    """To nobody, it stays empty."""
    if id:
        tx.build(space, id)
        tx.pay(event, id, BANK, price, space=space, place=tx.box.labels[space])
    else:
        tx.tell_of("unsold", id, space)


def announce(tx: MonopolyTransaction, space: int) -> None:
    tx.tell_of("auctioned", BANK, space, price=tx.box.spaces[space].price)


def open_auction(tx: MonopolyTransaction, lander: str, space: int) -> None:
    announce(tx, space)
    tx.push(PendingStep(Stage.AUCTION, lander, space, bidders=in_turn_from(tx, lander)))


def take_up(tx: MonopolyTransaction) -> PendingStep:
    """The auction that a bid or a pass answers. One from a lander who lacks the price opens it."""
    step = tx.pop()
    if step.stage is not Stage.BUY:
        return step
    open_auction(tx, step.who, step.space)
    return tx.pop()


def least_bid(position: Position, auction: PendingStep) -> int:
    return auction.amount + int(position.options["least_raise"]) if auction.other else position.box.numbers.first_bid


def _go_on(tx: MonopolyTransaction, space: int, highest: str, amount: int, bidders: tuple[str, ...]) -> None:
    if bidders and bidders[0] != highest:
        tx.push(PendingStep(Stage.AUCTION, bidders[0], space, highest, amount, None, 0, 0, bidders))
    else:
        sell(tx, "sold", highest, space, amount)


def bid(tx: MonopolyTransaction, auction: PendingStep, amount: int) -> None:
    tx.tell("bid", who=tx.players[auction.who].name, bid=amount)
    _go_on(tx, auction.space, auction.who, amount, (*auction.bidders[1:], auction.who))


def can_bid(position: Position, auction: PendingStep) -> bool:
    bidder = position.players[auction.who]
    return not bidder.jailed and bidder.cash >= least_bid(position, auction)


def lacks_price(position: Position, step: PendingStep) -> bool:
    """Then the space goes to auction, whether or not its lander says so (M24)."""
    return position.players[step.who].cash < position.box.spaces[step.space].price


def drop_out(tx: MonopolyTransaction, auction: PendingStep) -> None:
    """It is final."""
    bidder = tx.players[auction.who]
    tx.tell("passed" if can_bid(tx, auction) else "barred" if bidder.jailed else "outbid", who=bidder.name)
    _go_on(tx, auction.space, auction.other, auction.amount, auction.bidders[1:])
