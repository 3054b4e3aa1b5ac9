"""The drawing mode, by keys and by mouse."""

import random
import tomllib

from textual.events import MouseDown, MouseMove, MouseUp

from sw_console.engine.grid import Square
from sw_console.tui.editor.editor_feature import EditorFeature
from sw_console.tui.editor.scenario_file import own_path
from tests.screen import console, in_loop
from tests.support import SURFACE, Game, battle, figure, shipped


def yard(width=20, height=12):
    han, guard = figure("han", "human", "rebels", (1, 1)), figure("guard", "stormtrooper", "empire", (18, 10))
    return battle(han, guard, map=SURFACE | {"width": width, "height": height})


def editor(game, **more):
    return console(game, features=[EditorFeature], **more)


def painted(game, symbol="#"):
    return {(x, y) for y, row in enumerate(game.state.board.rows) for x, each in enumerate(row) if each == symbol}


async def press(screen, keys):
    """As they come when typed ahead. Pilot's own waits for the machine to go idle after each."""
    for key in keys.split():
        await screen.app.pressed(" " if key == "space" else key)
        screen.app.repaint()
    await screen.pilot.pause()


async def drag(screen, *squares, release=True):
    grid = screen.app.desk.map
    places = [grid.position_of(Square(*at)) for at in squares]
    kinds = [MouseDown, *[MouseMove] * (len(squares) - 1), *[MouseUp] * release]
    for kind, (x, y) in zip(kinds, [*places, places[-1]], strict=False):
        screen.app.post_message(kind(None, grid.region.x + x, grid.region.y + y, 0, 0, 1, False, False, False))
    await screen.press("f12")


async def choose(screen, *names):
    for name in names:
        await press(screen, " ".join(name) + " enter")


@in_loop
async def test_a_room_is_drawn_in_mid_game_by_keys_with_a_preview():
    game = yard()
    game.do("initiative rebels")
    async with editor(game) as screen:
        await press(screen, "E right right r enter right right right down down")
        assert "10 squares of wall · 4 × 3" in screen.text and "########" in screen.text and not painted(game)
        await press(screen, "enter")
        assert painted(game) == {(x, y) for x in range(3, 7) for y in range(1, 4)} - {(4, 2), (5, 2)}
        await press(screen, "up b 2 enter left f 4 enter")
        assert (painted(game, "+"), painted(game, "=")) == ({(6, 2)}, {(4, 2), (5, 2)})
        await press(screen, "u u escape")
        assert not painted(game, "+") and len(painted(game)) == 10
        assert "Initiative" in screen.text and "Brush" not in screen.text and game.status()["turn"] == "han"


@in_loop
async def test_a_brush_s_trail_is_one_stroke_and_can_be_cancelled():
    game = yard()
    async with editor(game) as screen:
        await press(screen, "E down space right right escape")
        assert not painted(game) and "Brush" in screen.text
        await press(screen, "space right right down down left space")
        assert painted(game) == {(3, 2), (4, 2), (5, 2), (5, 3), (5, 4), (4, 4)}
        await press(screen, "u")
        assert not painted(game)


@in_loop
async def test_the_mouse_drags_a_shape_or_clicks_its_two_ends():
    game = yard()
    async with editor(game) as screen:
        await press(screen, "E")
        await drag(screen, (3, 3), (6, 3), (6, 5))
        assert painted(game) == {(3, 3), (4, 3), (5, 3), (6, 3), (6, 4), (6, 5)}
        await screen.click("Block")
        await screen.click("water")
        await drag(screen, (10, 2), (15, 9), (11, 3))
        assert painted(game, "~") == {(10, 2), (11, 2), (10, 3), (11, 3)}
        await press(screen, "l 8")
        await drag(screen, (2, 8))
        await drag(screen, (4, 8))
        assert painted(game, "&") == {(2, 8), (3, 8), (4, 8)}


@in_loop
async def test_a_click_at_the_edge_of_the_screen_paints_one_square_though_the_map_scrolls():
    game = yard(200, 200)
    async with editor(game, size=(80, 24)) as screen:
        await press(screen, "E")
        grid = screen.app.desk.map
        last = max(x for x in range(200) if grid.square_at(*grid.position_of(Square(x, 3))))
        await drag(screen, (last, 3))
        assert painted(game) == {(last, 3)}


@in_loop
async def test_figures_are_placed_turned_hidden_moved_copied_and_removed():
    game = yard()
    async with editor(game) as screen:
        await press(screen, "E down down a")
        await choose(screen, "scout")
        await press(screen, "n > enter > h")
        scout = game.state.everyone[-1]
        assert (scout.template, scout.side, scout.at, scout.facing) == ("scout-trooper", "empire", (1, 3), "S")
        assert scout.hidden
        await press(screen, "m")
        await drag(screen, (1, 3), (7, 5))
        await press(screen, "d right enter left x")
        assert [each.at for each in game.state.everyone[2:]] == [(8, 5)]
        await press(screen, "right e")
        await choose(screen, "side", "rebels")
        assert game.state.everyone[-1].side == "rebels"


@in_loop
async def test_the_scenario_s_menu_sets_the_map_the_sides_and_how_it_is_won():
    game = yard()
    async with editor(game, size=(80, 24)) as screen:
        await press(screen, "E s")
        await choose(screen, "fog", "light", "poor", "empire", "bot", "size")
        await press(screen, "backspace 5 enter")
        board = game.state.board
        assert (board.fog, board.light, board.height) == (True, "poor", 15)
        assert game.table.campaign.scene.bots == ("empire",)
        await press(screen, "r e b e l s space w i n enter")
        await choose(screen, "area", "anybody")
        await drag(screen, (5, 2), (6, 4))
        assert [(goal.side, goal.reach) for goal in game.state.goals] == [("rebels", ((5, 2), (6, 4)))]
        await press(screen, "s")
        await choose(screen, "setting", "space")
        assert "Only a starship can be in space" in screen.text


@in_loop
async def test_a_scene_is_saved_under_a_name_from_the_game():
    game = yard()
    async with editor(game) as screen:
        await press(screen, "E q")
        await choose(screen, "forest")
        first = game.state.board
        await press(screen, "Q w . . / M y space y a r d enter")
        assert game.state.board != first
        assert tomllib.loads(own_path("my-yard").read_text())["map"]["rows"].split() == list(game.state.board.rows)
        assert "my-yard.toml" in screen.pane("editor")


@in_loop
async def test_a_player_has_no_editor():
    game = yard()
    async with editor(game, seat="rebels") as screen:
        await press(screen, "E w enter")
        assert "Editor" not in screen.text and not own_path("test").exists()


@in_loop
async def test_the_players_view_shows_nothing_of_what_is_hidden():
    game = yard()
    game.do("side empire gm", "hide guard", "victory empire survive 3")
    async with editor(game) as screen:
        await press(screen, "E m tab")
        assert "guard" in screen.text
        await press(screen, "v x")
        assert "guard" not in screen.text and "Empire" not in screen.text and "guard" in game.state.figures
        await press(screen, "v x")
        assert "guard" not in game.state.figures


@in_loop
async def test_an_enemy_ship_s_values_keep_its_shot_secret():
    game = Game(shipped("frigate-duel"))
    game.do("set didon port grape")
    async with editor(game) as screen:
        await press(screen, "E tab e")
        assert "Didon" in screen.pane("box") and "grape" not in screen.text


@in_loop
async def test_ships_and_the_wind_are_set_at_sea():
    game = Game(shipped("frigate-duel"))
    async with editor(game) as screen:
        await press(screen, "E right right 4 n > > enter s")
        ship = game.state.fleet[-1]
        assert (ship.rate, ship.side, ship.at, ship.heading) == ("74", "french", (8, 17), "E")
        await choose(screen, "from", "nw", "strength", "strong", "french", "name")
        await press(screen, "s p a n i s h enter")
        await screen.press("f12")
        await press(screen, "tab")
        assert (game.state.wind.origin, game.state.wind.strength) == ("NW", "strong")
        assert game.table.campaign.scene.bots == ("spanish",) and "Spanish · 2 · the bot" in screen.pane("editor")


@in_loop
async def test_random_keys_and_drags_break_nothing():
    keys = [*"blrRfmgan><hdxeFsqQi+-124uUzZtvEE", "tab", "escape", "escape", "space"]
    keys += ["enter", "up", "down", "left", "right"] * 4
    for seed, game in enumerate((yard(), Game(shipped("cape-ortegal")), battle(map=None))):
        luck = random.Random(seed)
        async with editor(game, size=((80, 24), (120, 40), (30, 9))[seed]) as screen:
            for _round in range(4):
                await press(screen, " ".join(["E", *luck.choices(keys, k=40)]))
                await drag(screen, *((luck.randrange(20), luck.randrange(12)) for _ in range(3)))
        assert not list(game.table.game.faults(game.state))
