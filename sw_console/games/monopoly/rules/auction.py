"""Buying and auctions (M24, M25)."""

from sw_console.games.monopoly.rules.estate import in_turn_from
from sw_console.games.monopoly.rules.galaxy import Galaxy, Position
from sw_console.games.monopoly.state import Step
from sw_console.games.monopoly.terms import BANK, Stage


def sell(galaxy: Galaxy, event: str, id: str, space: int, price: int) -> None:
    """To nobody, it stays empty."""
    if id:
        galaxy.build(space, id)
        galaxy.pay(event, id, BANK, price, space=space, place=galaxy.box.labels[space])
    else:
        galaxy.tell_of("unsold", id, space)


def announce(galaxy: Galaxy, space: int) -> None:
    galaxy.tell_of("auctioned", BANK, space, price=galaxy.box.spaces[space].price)


def open_auction(galaxy: Galaxy, lander: str, space: int) -> None:
    announce(galaxy, space)
    galaxy.push(Step(Stage.AUCTION, lander, space, bidders=in_turn_from(galaxy, lander)))


def take_up(galaxy: Galaxy) -> Step:
    """The auction that a bid or a pass answers. One from a lander who lacks the price opens it."""
    step = galaxy.pop()
    if step.stage is not Stage.BUY:
        return step
    open_auction(galaxy, step.who, step.space)
    return galaxy.pop()


def least_bid(position: Position, auction: Step) -> int:
    return auction.amount + int(position.options["least_raise"]) if auction.other else position.box.numbers.first_bid


def _go_on(galaxy: Galaxy, space: int, highest: str, amount: int, bidders: tuple[str, ...]) -> None:
    if bidders and bidders[0] != highest:
        galaxy.push(Step(Stage.AUCTION, bidders[0], space, highest, amount, None, 0, 0, bidders))
    else:
        sell(galaxy, "sold", highest, space, amount)


def bid(galaxy: Galaxy, auction: Step, amount: int) -> None:
    galaxy.tell("bid", who=galaxy.players[auction.who].name, bid=amount)
    _go_on(galaxy, auction.space, auction.who, amount, (*auction.bidders[1:], auction.who))


def can_bid(position: Position, auction: Step) -> bool:
    bidder = position.players[auction.who]
    return not bidder.jailed and bidder.cash >= least_bid(position, auction)


def lacks_price(position: Position, step: Step) -> bool:
    """Then the space goes to auction, whether or not its lander says so (M24)."""
    return position.players[step.who].cash < position.box.spaces[step.space].price


def drop_out(galaxy: Galaxy, auction: Step) -> None:
    """It is final."""
    bidder = galaxy.players[auction.who]
    galaxy.tell("passed" if can_bid(galaxy, auction) else "barred" if bidder.jailed else "outbid", who=bidder.name)
    _go_on(galaxy, auction.space, auction.other, auction.amount, auction.bidders[1:])
