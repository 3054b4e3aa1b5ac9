"""Fault 24: a dialog closes when what it asked about has changed, in every game."""

import pytest

from sw_console.present.intents import do, sending
from sw_console.present.staleness import Dialog, confirming, is_outdated
from sw_console.table.preview import preview
from tests.games.monopoly.match import duel
from tests.games.trafalgar.test_captains import squadron
from tests.net.hosting import ambush


def d6():
    game = ambush()
    game.do("initiative rebels")
    return game


def closes(game, seat, dialog, *lines):
    before = game.table.context(seat, bot=False)
    game.do(*lines)
    return is_outdated(dialog, before, game.table.context(seat, bot=False), preview)


GAMES = [
    (d6, "red1", ["next"]),
    (lambda: squadron().until("fire"), "mars", ["next"]),
    (duel, "luke", ["dice 4 6", "roll"]),
]


@pytest.mark.parametrize(("make", "seat", "lines"), GAMES)
def test_a_new_turn_closes_what_was_asked_of_the_last_and_chat_closes_nothing(make, seat, lines):
    assert not closes(make(), seat, confirming("next"), "say hello")
    assert closes(make(), seat, confirming("next"), *lines)
    assert closes(make(), seat, Dialog([do("choose_something")]), *lines)
    assert not closes(make(), seat, Dialog([sending("next")], stays=True), *lines)
    assert not closes(make(), seat, Dialog([]), *lines)


def test_within_a_turn_only_a_change_to_its_own_subject_closes_it():
    game = squadron().until("fire")
    assert not closes(game, "mars", confirming("next"), "fire ajax")
    assert closes(game, "mars", confirming("next"), "fire mars")
    assert closes(game, "orion", Dialog([sending("fire orion heros")]), "fire orion")
