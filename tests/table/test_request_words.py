"""What the GM is asked, and what the player waits for, in words."""

import pytest

from sw_console.i18n.language import use_language
from sw_console.present.requests import AskedRequest, request_words
from sw_console.table.event_text import event_text
from sw_console.table.seats.request_words import line_in_words
from tests.support import battle, figure


@pytest.fixture
def game():
    han = figure("han", "human", "rebels", name="Han", credits=90000)
    made = battle(han, figure("leia", "human", "rebels", name="Leia"), map=None)
    made.do("give han medpac", "commission yt-1300 Falcon", "locate tatooine", "purse 90000", "seat all hold")
    return made


def asked(game, seat):
    found = AskedRequest(seat, game.table.campaign.seating.requests[seat], "gm")
    return request_words(game.table.context("gm"), found, str, line_in_words)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("buy han blaster-pistol 2 price=10", "buy blaster pistol ×2 for Han (price=10)"),
        ("sell han medpac", "sell Han's medpac"),
        ("pay han leia 30 an old bet", "pay 30 of Han's credits to Leia: an old bet"),
        ("give leia medpac from=han", "give medpac to Leia (from=han)"),
        ("withdraw han 5", "take 5 credits from the party's purse for Han"),
    ],
)
def test_a_request_reads_as_words_and_hides_no_option(game, line, words):
    game.do(line, seat="han")
    assert game.text == asked(game, "han") == f"Han asks to {words}."
    waiting = request_words(game.table.context("han"), None, str, line_in_words)
    assert waiting == f"Waiting for the GM's approval to {words}."


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("travel falcon bespin", "fly Falcon to Bespin"),
        ("load falcon ore 2.5", "buy 2.5 t of ore for Falcon"),
        ("unload falcon ore", "sell all the ore in Falcon"),
        ("restock falcon cost=0", "restock Falcon (cost=0)"),
        ("upgrade falcon hyperdrive", "improve Falcon's hyperdrive"),
        ("roll han dodge", ""),
        ("travel nobody bespin", ""),
    ],
)
def test_a_ships_business_has_words_and_any_other_line_has_none(game, line, words):
    assert line_in_words(line, game.table.context("gm")) == words


def test_a_request_is_read_in_each_readers_language(game):
    game.do("withdraw han 5", seat="han")
    (event,) = game.table.journal.head.events
    use_language("es")
    try:
        text = event_text(game.table.game, event)
    finally:
        use_language("en")
    assert text == "Han pide permiso para sacar 5 créditos del fondo del grupo para Han."
