"""The battle's panes, by keys and by mouse."""

import re

import pytest

from sw_console.present.forms import Item
from sw_console.tui.widgets.menu import Menu
from tests.games.d6.combat import crewman, ground
from tests.screen import console, in_loop
from tests.support import SKY, SPACE, SURFACE, Game, battle, figure, shipped

RED = figure("red1", "x-wing", "rebels", (10, 30), speed="cruise", name="Red One")
TIE = figure("tie", "tie-fighter", "empire", (10, 25), "S", speed="cruise", name="Alpha")
HAN = figure("han", "hero-soldier", "rebels", (5, 5), "E", name="Han", points="never")
GUARD = figure("guard", "stormtrooper", "empire", (11, 5), "W")


def started(*figures, **more):
    game = battle(*figures, **more)
    game.do("initiative rebels")
    return game


@in_loop
async def test_D19_each_action_shows_its_penalty_and_odds_at_once():
    game = started(RED, TIE)
    async with console(game) as screen:
        assert re.search(r"2 actions, -1D.*6D\+2 against 13 \(medium\): 99.5%", screen.pane("actions"))
        assert "A late dodge rolls 6D, and puts later rolls at -2D" in screen.pane("actions")
        assert re.search(r"cautious 2-4 free cruise 4-8 automatic high 8-16 7D against 8", screen.pane("actions"))
        await screen.press("+", "+")
        assert re.search(r"4 actions, -3D.*4D\+2 against 13", screen.pane("actions"))
        await screen.press("1")
        assert re.search(r"1 action .*7D\+2 against 13", screen.pane("actions"))
        assert game.status("red1")["declared"] is None
        await screen.press("3", "d")
        assert "[o][o][o] -2D" in screen.pane("tracker")


@in_loop
async def test_the_cursor_measures():
    async with console(started(RED, TIE)) as screen:
        await screen.press("right", "right", "up", "up", "up", "up")
        assert "12,26 · range 5, front" in screen.pane("map")
        await screen.press("tab", "tab")
        assert "10,25 · range 5, front · a Alpha" in screen.pane("map")


@in_loop
async def test_a_move_by_mouse_shows_its_path_cost_and_difficulty_and_leaves_a_trail():
    game = started(RED, TIE)
    async with console(game) as screen:
        await screen.click("m Move")
        assert ".- an action" in screen.pane("map")
        await screen.click_square(22, 26)
        assert re.search(
            r"high \S+.* to 22,26 facing E: 1\d squares.*7D against 11 \(easy 8, turn \+3\)", screen.pane("actions")
        )
        await screen.click_square(22, 26)
        assert game.status("red1")["at"] == [22, 26]
        assert "> move red1 high" in screen.pane("log")
        assert "--R>" in screen.pane("map")
        assert "[x][o] -1D" in screen.pane("tracker")
        await screen.click("u Undo")
        assert game.status("red1")["declared"] is None


@in_loop
async def test_a_move_takes_a_facing_a_speed_and_a_climb():
    game = started(figure("red1", "x-wing", "rebels", (10, 30), speed="cruise", altitude=100), TIE, map=SKY)
    async with console(game) as screen:
        await screen.press("m")
        await screen.click_square(10, 25)
        await screen.press("r", ">", "enter")
        assert [game.status("red1")[key] for key in ("at", "facing", "altitude")] == [[10, 25], "E", 150]


@in_loop
async def test_firing_shows_the_bands_and_steps_through_the_targets():
    game = started(RED, TIE, TIE | {"id": "far", "name": "Beta", "at": [11, 16]})
    async with console(game) as screen:
        await screen.press("f")
        assert ".' short .- medium ., long" in screen.pane("map")
        assert re.search(r"Alpha 5 medium 99.5% b Beta 15 long \d\d%", screen.pane("actions"))
        await screen.press("w")
        assert "proton torpedoes at Alpha" in screen.pane("actions")
        await screen.press("w", "tab", "enter")
        assert "> fire red1 far laser-cannons" in screen.pane("log")


@in_loop
async def test_fault_17_stacks_pointers_and_zoom():
    far = TIE | {"id": "far", "name": "Far", "at": [90, 30]}
    async with console(started(RED, RED | {"id": "red2", "name": "Red Two"}, TIE, far)) as screen:
        assert "*2" in screen.pane("map")
        assert "R1 Red One · R2 Red Two" in screen.pane("map")
        assert ">f off screen" in screen.pane("map")
        await screen.press("z", "z")
        assert "off screen" not in screen.pane("map")
        assert screen.pane("map").count("av") == screen.pane("map").count("fv") == 1
        await screen.press("Z", "Z")
        await screen.click(">f│" if ">f│" in screen.text else ">f │")
        assert "90,30 · range 80, right · f Far" in screen.pane("map")


@in_loop
async def test_the_tracker_says_what_runs_out_when():
    game = started(RED, TIE)
    game.do("dice =30 =8 =7", "fire red1 tie", "condition red1 rattled -1D 3")
    async with console(game) as screen:
        assert "ionized to R2" in screen.pane("tracker")
        assert "rattled -1D to R3" in screen.pane("tracker")


@in_loop
async def test_a_newcomer_follows_the_hints_through_the_first_round():
    game = Game(shipped("dogfight"), seed=2)
    async with console(game, (80, 24)) as screen:
        for _ in range(40):
            if game.state.round == 2:
                break
            hint = screen.pane("log").partition("Hint")[2]
            key = "y" if game.table.campaign.pause else re.search(r"Press (\w+) |(enter) (?:flies|fires)", hint)
            await screen.press(key if key == "y" else key[1] or key[2])
        assert game.state.round == 2
        assert game.state.figures["red1"].at != (4, 10)


@in_loop
async def test_a_whole_dogfight_can_be_flown_by_mouse():
    game = Game(shipped("dogfight"), seed=6)
    game.do("remove tie1", "remove tie2", "remove tie3", "remove red2")
    async with console(game) as screen:
        for _ in range(250):
            if game.state.over:
                break
            footer, pane = screen.lines[-1], screen.pane("actions")
            shot = "Fire" in pane and "Fire: no" not in pane
            wanted = (
                ["Fire"] * shot
                + ["Move"] * (" m " in f" {pane}")
                + ["Go last", "Roll initiative", "Next round", "Pass"]
            )
            await screen.click(
                "Dodge"
                if "y   Dodge" in screen.text
                else "Do nothing"
                if game.table.campaign.pause
                else "enter "
                if "enter " in footer
                else next(each for each in wanted if each in footer)
            )
            if "! Overrule" in screen.text:
                await screen.click("esc Back")
                await screen.click("Pass")
        assert "victory" in screen.lines[0]


@in_loop
async def test_the_gm_adds_several_figures_from_the_library():
    game = started(HAN, GUARD, map=SURFACE)
    async with console(game) as screen:
        await screen.press("g", "enter")
        await screen.type("scout")
        await screen.press("enter", "down", "enter", "down", "down", "down", "+", "+", "enter")
        assert [(each.template, each.side) for each in game.state.everyone[2:]] == [("scout-trooper", "empire")] * 3
        assert game.state.everyone[2].at == (5, 8)


@in_loop
async def test_the_gm_paints_a_wall_between_two_corners():
    game = started(HAN, GUARD, map=SURFACE)
    async with console(game) as screen:
        await screen.press("g")
        await screen.type("paint wall")
        await screen.press("enter", "right", "right", "up", "enter", "down", "down", "enter")
        assert [game.state.board.symbol(7, y) for y in range(3, 8)] == list(".###.")
        assert "no target" in screen.pane("actions")


@in_loop
async def test_the_sheet_is_edited_in_place():
    game = started(HAN, GUARD, map=SURFACE)
    async with console(game) as screen:
        await screen.press("s")
        assert re.search(r"Dexterity 3D\+2 blaster 5D\+2", screen.pane("box"))
        await screen.type("credits")
        await screen.press("enter", "ctrl+w", "7", "5", "enter")
        assert "credits 75" in screen.pane("box")
        assert game.state.figures["han"].sheet.credits == 75


@in_loop
async def test_a_debt_that_is_entered_again_on_the_sheet_is_not_doubled():
    game = started(HAN, GUARD, map=SURFACE)
    game.do("set han credits =-200")
    async with console(game) as screen:
        await screen.press("s")
        await screen.type("credits")
        await screen.press("enter")
        assert screen.app.prompt.text == "set han credits =-200"
        await screen.press("enter")
        assert game.state.figures["han"].sheet.credits == -200


@in_loop
async def test_a_grenade_is_thrown_from_the_actions_menu_with_its_rings_on_the_map():
    game = started(HAN, GUARD, map=SURFACE)
    async with console(game) as screen:
        await screen.press("a")
        await screen.type("throw")
        await screen.press("enter")
        assert ".! 5D .' 4D .- 3D ., 2D" in screen.pane("map")
        assert "guard 5D" in screen.pane("actions")
        await screen.press("enter")
        assert game.status("han")["ammo"]["frag grenade"] == 1


@in_loop
async def test_fault_1_one_key_shows_the_players_view():
    lurker = TIE | {"id": "lurker", "name": "Lurker", "at": [14, 28], "hidden": True}
    game = started(RED, TIE, lurker, map=SPACE, gm_sides=["empire"])
    game.do("note beware", "secret lurker sensors")
    async with console(game) as screen:
        assert all(word in screen.text for word in ("Lurker", "beware", "lv?"))
        await screen.press("v")
        assert "Players' view" in screen.lines[0]
        assert not any(word in screen.text for word in ("Lurker", "beware", "lv", "lurker"))
        await screen.press("v")
        assert "Lurker" in screen.text


@in_loop
async def test_a_scene_with_no_map_is_played_by_keys_and_then_gets_one():
    game = battle(figure("han", "human", "rebels"), figure("guard", "stormtrooper", "empire"), map=None)
    async with console(game) as screen:
        assert "Rebels > H han" in screen.pane("map")
        await screen.press("space", "f", "enter")
        assert "> fire guard han" in screen.pane("log")
        await screen.command("map surface 20 10")
        assert "1 square = 1 m" in screen.pane("map")


@pytest.mark.parametrize(
    ("figures", "board", "why"),
    [
        ((HAN, GUARD), ground({(8, y): "#" for y in range(12)}), "no target is in the line of fire"),
        ((RED, TIE | {"at": [10, 35]}), SPACE, "no target is in arc and in range"),
        ((RED | {"weapons": []}, TIE), SPACE, "no weapon is ready"),
        ((crewman("pilot", "pilot"), figure("ship", "yt-1300", "rebels", (10, 30)), TIE), SPACE, "no weapon is ready"),
    ],
)
@in_loop
async def test_the_turn_says_why_there_is_no_shot(figures, board, why):
    async with console(started(*figures, map=board)) as screen:
        assert f"Fire: {why}." in screen.pane("actions")


@in_loop
async def test_D19_a_penalty_from_an_earlier_dodge_is_accounted_for():
    game = battle(RED | {"react": "ask"}, TIE)
    game.do("initiative empire", "dice =30 =2", "fire tie red1", "answer yes")
    async with console(game) as screen:
        assert re.search("Red One: 2 actions, -2D.*The penalty includes 1 reaction", screen.pane("actions"))
        await screen.press("d")
        assert "declares 2 actions after 1 extra reaction: -2D" in screen.pane("log")


@in_loop
async def test_a_narrow_pane_cuts_no_odds_off_a_speed():
    bike = figure("bike", "speeder-bike", "rebels", (10, 50), speed="high", skills={"repulsorlift operation": "9D"})
    game = started(bike, GUARD, map=SURFACE | {"terrain": "moderate", "square": 2})
    async with console(game, (80, 24)) as screen:
        assert re.search(r"high 88-175 1\dD\+2/13 (>99.9|100)%", screen.pane("actions"))


@in_loop
async def test_the_menu_offers_only_the_posts_that_a_craft_has():
    game = started(crewman("rider", "pilot"), figure("ship", "speeder-bike", "rebels", (20, 20)), GUARD, map=SURFACE)
    async with console(game) as screen:
        await screen.press("a", *"post")
        assert set(re.findall(r"Take a post: (\w+)", "\n".join(screen.lines))) == {"copilot", "gunner", "passenger"}


@pytest.mark.parametrize("first", ["rebels", "empire"])
@in_loop
async def test_the_last_hint_shows_whoever_goes_first_in_the_second_round(first):
    game = Game(shipped("dogfight"), seed=2)
    game.do("remove tie1", "remove tie2", "remove tie3", "set red1 react never", "set red2 react never")
    game.do("initiative rebels", "end", f"initiative {first}")
    async with console(game, (80, 24)) as screen:
        assert "That is the whole game" in screen.pane("log")
        await screen.press("n")
        assert "Hint" not in screen.pane("log")


@in_loop
async def test_a_narrow_footer_keeps_the_way_out_of_a_move():
    async with console(started(RED, TIE), (60, 24)) as screen:
        await screen.press("m")
        await screen.click("esc Back")
        assert "m Move" in screen.lines[-1]


@in_loop
async def test_the_keys_on_show_are_those_of_the_post_and_the_moment():
    ship = figure("ship", "yt-1300", "rebels", (10, 30))
    game = started(crewman("pilot", "pilot"), crewman("plotter", "astrogator"), ship, TIE)
    async with console(game) as screen:
        assert re.search("m Move.*e Evade", screen.lines[-1])
        await screen.press(":", *"move pilot cautious 2", "enter")
        assert "m Move" not in screen.lines[-1]
        await screen.press("n")
        assert not re.search("m Move|e Evade", screen.lines[-1])
        assert "a Plot a course, jump" in screen.pane("actions")


def test_a_menu_lines_its_details_up_beside_a_long_label():
    menu = Menu("", lambda: [Item("short", "detail"), Item("x" * 36, "detail")])
    assert {"".join(span.text for span in line).index("detail") for line in menu.body(76)[0]} == {38}
