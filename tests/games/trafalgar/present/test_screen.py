"""The sea battle's panes, with one admiral against the bot and with two at one keyboard."""

import re

import pytest
import tomli_w

from sw_console.i18n.language import use_language
from tests.screen import console, in_loop
from tests.support import Game, shipped
from tests.terminal import PROGRAM, Terminal

MARS = {"id": "mars", "name": "Mars", "side": "british", "class": "74", "at": [10, 10], "heading": "N", "port": "chain"}
PLUTON = {
    "id": "pluton",
    "name": "Pluton",
    "side": "allies",
    "class": "74",
    "at": [13, 10],
    "heading": "N",
    "starboard": "grape",
}


def battle(*ships, **more):
    data = {"game": "trafalgar", "title": "Test", "map": {"width": 30, "height": 24}, "wind": {"from": "SW"}}
    game = Game(tomli_w.dumps(data | {"ships": list(ships)} | more))
    game.do("initiative british")
    return game


@in_loop
async def test_T21_a_shot_shows_its_expected_damage_and_the_sheet_what_is_held():
    game = battle(MARS, PLUTON, bots=["allies"])
    game.do("dice 5 6 5 1 2 3 4 1 5 3")
    async with console(game) as screen:
        # Seven dice, each 5/18 of a hull point.
        assert re.search(r"power 8, range -1: 7 dice, hitting on 5\+ Expect 1.9 hull", screen.pane("orders"))
        assert ".' short .- medium ., long" in screen.pane("map")
        await screen.press("f", "enter")
        await screen.click_square(13, 10)
        assert "=======###########xxx 21/21" in screen.pane("sheet")


@in_loop
async def test_the_rose_gives_the_allowance_on_each_heading_and_ships_show_eight_headings():
    async with console(battle(MARS | {"heading": "SW"}, PLUTON | {"heading": "SE"})) as screen:
        assert re.search(r"3 5 4 breeze from SW 1 ↗ 5 next check in turn 5 0 1 3", screen.pane("tracker"))
        assert "/M" in screen.pane("map")
        assert "p\\" in screen.pane("map")


@in_loop
async def test_ending_a_phase_warns_of_shots_not_fired_and_ships_not_moved():
    game = battle(MARS, PLUTON)
    async with console(game) as screen:
        await screen.press("n")
        assert "Not fired, with a clear target: Mars" in screen.pane("box")
        await screen.press("escape")
        assert game.status()["turn"] == "british"
        await screen.press("F", "n", "F", "n", "n")
        assert "Not moved: Pluton" in screen.pane("box")


@in_loop
async def test_a_move_by_mouse_and_a_crew_order_from_the_menu():
    game = battle(MARS, PLUTON | {"at": [25, 20]})
    game.do("next", "next", "next")
    async with console(game) as screen:
        await screen.click("m Move")
        await screen.click_square(11, 7)
        await screen.click("M/\xa0NE")
        assert "2r1 to 11,7, heading NE: 4 of 5" in screen.pane("orders")
        await screen.click_square(11, 7)
        await screen.press("n", "v", "a")
        await screen.type("double starboard")
        await screen.press("enter")
        assert "It will: load double to starboard" in screen.pane("orders")
        assert game.status("mars")["at"] == [11, 7]


@in_loop
async def test_two_admirals_at_one_keyboard_see_no_secret_unasked():
    async with console(battle(MARS, PLUTON)) as screen:
        assert "Port ? Starboard ?" in screen.pane("sheet")
        await screen.press("v")
        assert "Port chain Starboard round" in screen.pane("sheet")
        await screen.click_square(13, 10)
        assert "Port ? Starboard ?" in screen.pane("sheet")
        await screen.press("n", "enter")
        assert "No secrets" in screen.lines[0]
        assert not re.search("chain|grape", screen.text)
        await screen.press(":", "up")
        assert screen.app.prompt.text == ""
        await screen.press("escape", "v")
        assert "Starboard grape" in screen.pane("sheet")
        await screen.press("u")
        assert "Firing · British" in screen.lines[0]
        assert "grape" not in screen.text


@in_loop
async def test_an_admiral_against_the_bot_sees_only_their_own_loads():
    async with console(battle(MARS, PLUTON, bots=["allies"])) as screen:
        assert "Port chain" in screen.pane("sheet")
        await screen.press("right", "right", "right")
        assert re.search(r"Pluton.*Port \? Starboard \?", screen.pane("sheet"))


@in_loop
async def test_a_fleets_ordinary_turn_takes_a_few_keys():
    game = Game(shipped("trafalgar"))
    async with console(game) as screen:
        for key, reached in (
            ("n", "Firing"),
            ("n", "Movement"),
            ("M", "Movement"),
            ("n", "Crew orders"),
            ("n", "Turn 2"),
        ):
            await screen.press(key)
            while "working" in screen.lines[0]:
                await screen.pilot.pause(0.05)
            assert reached in screen.lines[0] or "Turn 2" in screen.lines[0]
    assert all(ship.wake for ship in game.state.fleet if ship.side == "british")


@in_loop
async def test_a_helm_shows_the_exchange_that_would_follow_and_chat_does_not_spoil_it():
    game = battle(MARS | {"heading": "NE"}, PLUTON | {"at": [12, 7]})
    game.do("next", "next", "next")
    async with console(game, seat="british") as screen:
        await screen.press("m")
        await screen.click("M>\xa0E")
        await screen.app.send("say Steady")
        await screen.press("f12")
        # From astern at point-blank range: 16 dice, each 5/12 of a point, doubled. No broadside of Pluton's bears.
        assert re.search(
            "2r to 12,8, heading E: 4 of 4.*Gives Pluton 13.3 hull, raking its stern", screen.pane("orders")
        )
        assert "Takes" not in screen.pane("orders")
        await screen.press("+")
        assert "of 5" in screen.pane("orders")
        await screen.click_square(12, 7)
        assert "It collides with Pluton" in screen.pane("orders")


@in_loop
async def test_the_mouse_alone_fires_and_gives_a_pressing_order():
    game = battle(MARS, PLUTON | {"at": [11, 10]})
    game.do("dice 1 1 1 1 1 1 1 1")
    async with console(game, (80, 24), "british") as screen:
        for _ in range(3):
            await screen.click_square(11, 10)
        assert game.status("mars")["starboard"] == "empty"
        await screen.click("n End this part")
        assert "Waiting for Allies." in screen.pane("orders")
        assert "n Next" not in screen.text
    game.do("next", "next", "next")
    async with console(game, (80, 24), "british") as screen:
        await screen.click("Grapple Pluton")
        assert "It will: grapple Pluton, load round to starboard." in screen.pane("orders")
        assert re.search(r"breeze from SW.*M\^ Mars =+#+ 21/21", screen.pane("orders"))


@in_loop
async def test_the_table_seat_is_offered_no_orders_and_follows_the_action():
    game = battle(MARS, PLUTON | {"at": [25, 20]})
    game.do("next", "next")
    async with console(game, seat="table") as screen:
        assert not re.search("m Move|n Next|chain|grape", screen.text)
        await screen.app.viewpoint._seat("allies").send("move pluton 2")
        while "25,18 · Pluton" not in screen.text:
            await screen.press("f12")


@in_loop
async def test_a_ships_own_seat_commands_that_ship_alone():
    game = battle(MARS, MARS | {"id": "ajax", "name": "Ajax", "at": [10, 14]}, PLUTON)
    async with console(game, seat="ajax") as screen:
        await screen.press("tab")
        assert "Firing · Ajax" in screen.pane("orders")


@pytest.mark.parametrize("language", ["en", "es"])
@in_loop
async def test_a_turn_at_80_by_24_has_nothing_cut_off(language):
    names = {"name": "San Juan Nepomuceno", "class": "three-decker", "leader": 2, "veteran": True, "hull": 8}
    game = battle(MARS | names, PLUTON | {"at": [11, 10]}, bots=["allies"])
    game.do("set mars fires 1", "set mars starboard double", "set pluton port empty", "dice 1 1 1 1 1")
    use_language(language)
    try:
        async with console(game, (80, 24)) as screen:
            for key in ("f", "enter", "n", "m", "escape", "t", "t", "t", "t", "M", "n", "a", "escape", "1"):
                await screen.press(key)
                assert "…" not in "".join(screen.lines[1:]), screen.text
            assert game.status()["phase"] == "crew"
    finally:
        use_language("en")


def test_the_duel_is_played_to_its_end_in_a_real_terminal(tmp_path):
    with Terminal(*PROGRAM, "play", "frigate-duel", "--seed", 4, "--save", tmp_path, size=(80, 24)) as terminal:
        terminal.until("Press n to begin")
        for _ in range(250):
            terminal.settle(0.12)
            text = terminal.text
            if "· Over" in text:
                break
            if "Before you go on" in text:
                terminal.press("\x7f" * 9, "enter")  # past any key that was sent while the screen lagged
            elif "Question" in text or "enter Steer" in text or "enter Fire" in text:
                terminal.press("enter")
            else:
                terminal.press("f" if "│ f " in text else "m" if "│ m " in text else "n")
            terminal.read(5)
        assert re.search("victory|draw", terminal.text)


@pytest.mark.parametrize("size", [(100, 32), (100, 33), (100, 34), (100, 36), (120, 40)])
@in_loop
async def test_at_any_size_both_ships_of_a_duel_are_in_sight(size):
    async with console(battle(MARS, PLUTON, bots=["allies"]), size) as screen:
        pane = screen.pane("tracker" if size[1] >= 34 else "orders")
        assert re.search("Mars.*21/21.*Pluton.*21/21", pane), screen.text
        assert "breeze from SW" in pane
        assert re.search("Port +chain", screen.text)


@in_loop
async def test_with_no_target_f_says_why_and_n_still_goes_on():
    game = battle(MARS, PLUTON | {"at": [10, 22]}, bots=["allies"])
    async with console(game) as screen:
        await screen.press("f")
        assert "Pluton, is at 12. No shot carries beyond 8" in screen.pane("log")
        assert "enter Fire" not in screen.text
        await screen.press("n", "m", "n")
        assert "Not moved: Mars" in screen.pane("box")


@in_loop
async def test_T18_a_shot_past_a_friend_can_be_aimed_and_says_who_takes_it():
    ajax = MARS | {"id": "ajax", "name": "Ajax", "at": [11, 10], "starboard": "empty"}
    async with console(battle(MARS, ajax, PLUTON, bots=["allies"])) as screen:
        await screen.press("f")
        assert "Ajax is a friend in the way" in screen.pane("orders")


@in_loop
async def test_at_a_shared_keyboard_a_secret_order_is_acknowledged_and_a_preview_says_what_it_assumes():
    game = battle(MARS, PLUTON | {"at": [11, 10]})
    async with console(game) as screen:
        assert "If round shot" in screen.pane("orders")
        await screen.press("v")
        assert "If round shot" not in screen.pane("orders")
    game.do("next", "next", "next", "next")
    async with console(game) as screen:
        await screen.press("1")
        await screen.until("The order is given in secret")
        assert game.state.ships["mars"].orders.board == "pluton"


@in_loop
async def test_T44_orders_that_outrun_a_ships_strength_are_not_promised():
    game = battle(MARS, PLUTON | {"at": [11, 10]})
    game.do("next", "next", "next", "next", "set mars fatigue 3", "set mars port empty", "set mars starboard empty")
    async with console(game, seat="british") as screen:
        await screen.press("a")
        assert "too tired to: board Pluton" in screen.pane("box")
        await screen.press("escape", "1")
        wanted = "It will: grapple Pluton, load round to starboard. It will be too tired to: board Pluton"
        assert wanted in screen.pane("orders")
