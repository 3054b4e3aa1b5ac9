"""What a seat may see: a player knows their own hand, and nobody knows a deck (M7)."""

from collections.abc import Sequence

from attrs import evolve

from sw_console.engine.copying import replaced
from sw_console.games.monopoly.state.enums import SIDES
from sw_console.games.monopoly.state.match import Match


def view_for(match: Match, seats: Sequence[str]) -> Match:
    """Return the match without the decks and the hands, but for a lone seat's own."""
    own = seats[0] if len(seats) == 1 else ""
    hands = {own: match.hands[own]} if own in match.hands else {}
    lost = {own: match.lost_cards[own]} if own in match.lost_cards else {}
    return replaced(match, {"hands": hands, "decks": {}, "lost_cards": lost})


def with_other_secrets(match: Match, player: str) -> Match:
    """Return the match with the cards that the player cannot see dealt out the other way round."""
    others = [id for id in match.order if id != player]
    unseen = [card for id in others for card in match.hands[id]] + [card for s in SIDES for card in match.decks[s]]
    hands = {id: tuple(unseen.pop() for _card in match.hands[id]) for id in others}
    decks = {side: tuple(card for card in unseen if match.box.cards[card].deck == side) for side in SIDES}
    lost = match.lost_cards | dict.fromkeys(others, next(iter(match.box.cards)))
    return evolve(match, hands=match.hands | hands, decks=decks, lost_cards=lost)
