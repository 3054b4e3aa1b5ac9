"""The sea battle's panes, with one admiral against the bot and with two at one keyboard."""

import re

import tomli_w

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


def action(*ships, **more):
    data = {"game": "trafalgar", "title": "Test", "map": {"width": 30, "height": 24}, "wind": {"from": "SW"}}
    game = Game(tomli_w.dumps(data | {"ships": list(ships)} | more))
    game.do("initiative british")
    return game


@in_loop
async def test_T21_a_shot_shows_its_expected_damage_and_the_sheet_what_is_held():
    game = action(MARS, PLUTON, bots=["allies"])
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
    async with console(action(MARS | {"heading": "SW"}, PLUTON | {"heading": "SE"})) as screen:
        assert re.search(r"3 5 4 Wind: breeze from SW 1 ↗ 5 next check in turn 5 0 1 3", screen.pane("tracker"))
        assert "/M" in screen.pane("map")
        assert "p\\" in screen.pane("map")


@in_loop
async def test_ending_a_phase_warns_of_shots_not_fired_and_ships_not_moved():
    game = action(MARS, PLUTON)
    async with console(game) as screen:
        await screen.press("n")
        assert "Not fired, with a clear target: Mars" in screen.pane("box")
        await screen.press("escape")
        assert game.status()["turn"] == "british"
        await screen.press("F", "n", "F", "n", "n")
        assert "Not moved: Pluton" in screen.pane("box")


@in_loop
async def test_a_move_by_mouse_and_a_crew_order_from_the_menu():
    game = action(MARS, PLUTON | {"at": [25, 20]})
    game.do("next", "next", "next")
    async with console(game) as screen:
        await screen.click("m Move")
        await screen.click_square(11, 7)
        assert "2r1 to 11,7, heading NE: 4 of 5" in screen.pane("orders")
        await screen.click_square(11, 7)
        await screen.press("n", "v", "a")
        await screen.type("double starboard")
        await screen.press("enter")
        assert "It will: load double to starboard" in screen.pane("orders")
        assert game.status("mars")["at"] == [11, 7]


@in_loop
async def test_two_admirals_at_one_keyboard_see_no_secret_unasked():
    async with console(action(MARS, PLUTON)) as screen:
        assert "port ? · starboard ?" in screen.pane("sheet")
        await screen.press("v")
        assert "port chain · starboard round" in screen.pane("sheet")
        await screen.click_square(13, 10)
        assert "port ? · starboard ?" in screen.pane("sheet")
        await screen.press("n", "enter")
        assert "No secrets" in screen.lines[0]
        assert not re.search("chain|grape", screen.text)
        await screen.press(":", "up")
        assert screen.app.prompt.text == ""
        await screen.press("escape", "v")
        assert "starboard grape" in screen.pane("sheet")
        await screen.press("u")
        assert "Fire · British" in screen.lines[0]
        assert "grape" not in screen.text


@in_loop
async def test_an_admiral_against_the_bot_sees_only_their_own_loads():
    async with console(action(MARS, PLUTON, bots=["allies"])) as screen:
        assert "port chain" in screen.pane("sheet")
        await screen.press("right", "right", "right")
        assert re.search(r"Pluton.*port \? · starboard \?", screen.pane("sheet"))


@in_loop
async def test_a_fleets_ordinary_turn_takes_a_few_keys():
    game = Game(shipped("trafalgar"))
    async with console(game) as screen:
        for key, reached in (("n", "Fire"), ("n", "Movement"), ("M", "Movement"), ("n", "Crews"), ("n", "Turn 2")):
            await screen.press(key)
            while "working" in screen.lines[0]:
                await screen.pilot.pause(0.05)
            assert reached in screen.lines[0] or "Turn 2" in screen.lines[0]
    assert all(ship.wake for ship in game.state.fleet if ship.side == "british")


def test_the_duel_is_played_to_its_end_in_a_real_terminal(tmp_path):
    with Terminal(*PROGRAM, "play", "frigate-duel", "--seed", 4, "--save", tmp_path, size=(80, 24)) as terminal:
        terminal.until("Press n to begin")
        for _ in range(250):
            terminal.settle(0.12)
            text = terminal.text
            if "· Over" in text:
                break
            if "Before you go on" in text or "Question" in text or "enter Steer" in text or "enter Fire" in text:
                terminal.press("enter")
            else:
                terminal.press(
                    "f" if "│ f " in text else "m" if "│ m " in text and "No clear helm" not in text else "n"
                )
            terminal.read(5)
        assert re.search("victory|draw", terminal.text)
