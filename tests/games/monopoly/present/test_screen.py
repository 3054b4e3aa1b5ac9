"""The board under Textual's Pilot, and a whole game in a real terminal."""

import re

import pytest

from sw_console.cli.features import joined_features
from sw_console.games.monopoly.present.board import describe_board
from sw_console.games.monopoly.rules.view import view_for
from sw_console.games.monopoly.text.sheet import describe_space
from sw_console.present.board.board_text import BoardDrawing, shape_for
from sw_console.present.board.boards import Choosing, place_of, stepped
from sw_console.present.text import width_of
from tests.games.monopoly.match import Match, all_but, box_data, duel
from tests.screen import console, in_loop
from tests.terminal import PROGRAM, Terminal

SMALL = (80, 24)


def drawn(match, width, height, cursor=0):
    view = view_for(match, ())
    name, *facts = describe_space(view, cursor).lines
    lines = BoardDrawing().lines(describe_board(view), Choosing(cursor, name, facts), width, height)
    assert len(lines) <= height
    assert all(width_of(line) <= width for line in lines)
    return "\n".join("".join(span.text for span in line) for line in lines)


@pytest.mark.parametrize("size", [(46, 16), (80, 16), (72, 28), (148, 44)])
def test_the_ring_shows_every_base_token_and_empty_space_with_no_need_of_colour(size):
    game = Match(luke={"bases": [1, 13], "at": 39}, vader={"bases": [24, 37], "jailed": True}, finn={"at": 10})
    text = drawn(game.state, *size, cursor=37)
    assert shape_for(40, *size)
    assert min(text.count("▲L"), text.count("■V")) >= 2
    assert set(re.findall(r"\b[A-Z]\b", text.replace("▲L", "").replace("■V", ""))) >= set("LVFK")
    assert set(map(int, re.findall(r"\d+", text))) >= set(all_but(1, 13, 24, 37))
    assert all(each in text for each in ("[■V]", "Coruscant (37)", "Price 350", "No rent", "Rebels 2", "2 Empire"))


@pytest.mark.parametrize("spaces", [12, 32, 40, 120])
def test_any_board_and_any_names_fit_any_pane(spaces):
    box = box_data()
    box["spaces"] = [
        *box["spaces"][:11],
        *[{"planet": "ホス星ホス星", "price": 123456, "rent": 1}] * 3,
        *[{"kind": "tax"}] * 110,
    ]
    box["spaces"], box["planets"] = box["spaces"][:spaces], {"Dagobah": "red", "Hoth": "sky", "ホス星ホス星": "blue"}
    game = Match(box=box, luke={"name": "ルーク", "bases": [11], "at": 11}, vader={"name": "[/]" * 13, "at": 11})
    for size in ((1, 1), (8, 2), (20, 5), (45, 14), (46, 16), (60, 30), (72, 28), (200, 70)):
        assert drawn(game.state, *size, cursor=11) or size < (20, 5)
    assert "[▲1]" in drawn(game.state, 46, 16, cursor=11)


def test_the_arrows_go_round_the_ring_and_across_it():
    assert [place_of(each, 10) for each in (0, 10, 20, 30, 39)] == [(0, 0), (10, 0), (10, 10), (0, 10), (0, 1)]
    moves = [(0, 1, 0), (10, 0, 1), (20, -1, 0), (39, 0, -1), (3, 0, 1), (39, 1, 0), (0, -1, 0)]
    assert [stepped(at, 40, east, south) for at, east, south in moves] == [1, 11, 21, 0, 27, 11, 0]


@in_loop
async def test_an_ordinary_turn_is_two_keys_and_everything_is_on_a_small_screen():
    game = duel(bots=["vader"], luke={"hand": ["raid", "say-no"]}, vader={"hand": ["get-out"]})
    game.do("dice 2 4 4 6")
    async with console(game, SMALL) as screen:
        assert all(each in screen.pane("ledger") for each in ("Luke 1500 ▲0 2", "Say No", "Surprise Raid"))
        assert "Get Out" not in screen.text
        await screen.press("space")
        assert all(each in screen.text for each in ("Price 100, rent 30", "enter Buy for 100", "a Auction"))
        await screen.press("enter")
        assert (game["luke"]["bases"], game["vader"]["at"], game.turn) == ([6], 10, "luke")
        assert "Rent now 30" in screen.text


@in_loop
async def test_an_auction_by_keys_by_mouse_and_aloud():
    game = Match()
    game.land(6)
    async with console(game, SMALL) as screen:
        await screen.press("a", "+", "+", "-", "enter")
        assert "Luke leads with 20 V Vader to bid" in screen.pane("ledger")
        await screen.press("3", "3", "enter")
        await screen.click(" Bid 40 ")
        await screen.press("n")
        assert all(each in screen.pane("ledger") for each in ("Finn leads with 40", "Kylo out"))
        await screen.press("w", "down", "enter", "9", "0", "enter")
        assert (game["vader"]["bases"], game["vader"]["cash"]) == ([6], 1410)


@in_loop
async def test_a_jump_by_tab_and_a_seizure_by_two_clicks():
    game = duel(luke={"bases": [8]})
    game.land(5)
    async with console(game) as screen:
        seen = set()
        for _space in range(5):
            await screen.press("tab")
            seen.add(screen.app.desk.presenter.cursor)
        assert seen == {6, 9, 11, 13, 14}
        await screen.press("enter", "enter")
        assert len(game["luke"]["bases"]) == 2
        await screen.command("dice 6 6")
        await screen.press("space")
        for _click in range(2):
            assert game["vader"]["bases"] == []
            await screen.click("$350")
        assert game["vader"]["bases"] == [37]


@in_loop
async def test_a_swap_is_aimed_on_the_board_and_escape_keeps_the_card():
    game = duel(bots=["vader"], luke={"bases": [1, 3], "hand": ["say-no", "swap"]}, vader={"bases": [39]})
    async with console(game, SMALL) as screen:
        await screen.press("p", "down", "enter")
        assert "Nothing is being done" in screen.text
        await screen.click("Secret Treaty")
        assert "base to give" in screen.pane("ledger")
        await screen.press("escape")
        assert game["luke"]["cards"] == 2
        await screen.press("p", "enter", "tab", "enter")
        assert "take for Dagobah (3)" in screen.pane("ledger")
        await screen.press("enter")
        assert game.each("bases") == [[1, 39], [3]]


@in_loop
async def test_at_a_shared_keyboard_a_hand_shows_only_while_its_owner_asks():
    game = Match(luke={"hand": ["raid"]}, kylo={"hand": ["funds", "arrest"]})
    game.stack("rebels", force="spy")
    game.do("set luke at 15", "dice 1 1")

    def shown():
        return {each for each in ("Raid", "Spy", "War Chest", "Carbon") if each in screen.text}

    async with console(game) as screen:
        await screen.press("space")
        assert ("draws a Force card" in screen.text, shown()) == (True, set())
        await screen.command("status luke")
        await screen.press(":")
        await screen.type("play luke ")
        assert all(word in screen.text for word in game.state.box.force)
        assert not shown()
        await screen.press("escape", "h", "enter")
        assert shown() == {"Raid", "Spy"}
        await screen.press("h")
        assert not shown()
        await screen.press("p", "up", "enter")
        assert shown() == {"War Chest", "Carbon"}
        await screen.press("enter", "enter")
        assert (game["kylo"]["cash"], shown()) == (1700, {"War Chest"})


@in_loop
async def test_a_typed_move_puts_the_hand_away_but_a_question_or_a_refusal_does_not():
    game = duel(luke={"hand": ["funds", "raid"]})
    async with console(game) as screen:
        await screen.press("h", "enter")
        for line in ("status", "buy"):
            await screen.command(line)
            await screen.press("escape")
            assert "Surprise Raid" in screen.pane("ledger")
        await screen.command("play luke funds")
        assert (game["luke"]["cash"], "Raid" in screen.text) == (1700, False)


@in_loop
async def test_a_bidder_with_too_little_is_told_so_and_can_only_pass():
    game = duel(luke={"cash": 9})
    game.land(6)
    async with console(game, SMALL) as screen:
        assert ("Luke cannot afford" in screen.pane("ledger"), "Bid" in screen.text) == (True, False)
        await screen.press("n")
        assert game.turn == "vader"


@in_loop
async def test_say_no_at_a_shared_keyboard_is_offered_to_whoever_holds_any_card():
    game = duel(luke={"hand": ["funds"]}, vader={"bases": [39], "hand": ["say-no"]})
    game.land(12, "seize 39")
    async with console(game, SMALL) as screen:
        assert "Bounty Hunter would take Coruscant (39) from Vader" in screen.pane("ledger")
        await screen.press("s")
        assert ("Vader says No." in screen.pane("ledger"), "s Say No" in screen.text) == (True, True)
        await screen.press("n")
        assert game["vader"]["bases"] == [39]


@in_loop
async def test_undoing_a_roll_at_a_shared_keyboard_needs_everybodys_consent():
    game = Match(("luke", "vader", "kylo"), bots=["kylo"])
    game.do("dice 2 4")
    async with console(game, SMALL, features=joined_features(None, lambda: True, follows=False)) as screen:
        await screen.press("space", "enter", "u")
        assert (game["luke"]["at"], game["luke"]["bases"]) == (6, [])
        await screen.press("u")
        asked = 0
        while game["luke"]["at"]:
            assert (asked := asked + 1) <= 2, screen.text
            await screen.press("Y")
        assert asked


@in_loop
async def test_a_distant_seat_has_no_keys_for_anothers_decision():
    game = duel(vader={"hand": ["funds"]})
    async with console(game, SMALL, seat="vader") as screen:
        assert "Roll" not in screen.lines[-1]
        await screen.press("p", "enter", "enter")
        assert (game["vader"]["cash"], game.turn) == (1700, "luke")


def test_a_game_is_played_to_its_end_in_a_real_terminal():
    with Terminal(*PROGRAM, "play", "monopoly-duel", "--seed", 5, size=SMALL) as terminal:
        terminal.until("space Roll")
        terminal.press(" ")
        terminal.until("Luke rolls")
        terminal.press(":", "auto 999", "enter")
        terminal.until("victory")
        terminal.press("ctrl+q")
        assert terminal.finish() == 0
