"""The screen as a player and the table have it, and a scene with no map."""

from tests.screen import console, in_loop
from tests.support import SPACE, Game, battle, figure, shipped


def far_apart():
    ships = figure("red1", "x-wing", "rebels", (5, 5), "E"), figure("tie", "tie-fighter", "empire", (150, 90))
    game = battle(*ships, figure("red2", "x-wing", "rebels", (6, 8)), map=SPACE | {"width": 200, "height": 200})
    game.do("initiative rebels")
    return game


@in_loop
async def test_the_table_follows_the_action_by_itself_and_is_offered_no_orders():
    async with console(far_apart(), seat="table") as screen:
        assert "Waiting for red1" in screen.pane("actions")
        assert "Move" not in screen.pane("footer")
        gm = screen.app.viewpoint._seat("gm")
        await gm.send("place tie 140,80")
        await screen.until("140,80 ·")
        assert "zoomed out" in screen.pane("map")
        await gm.send("move red1 cautious 3")
        await screen.until("8,5 ·")
        assert "zoomed out" not in screen.pane("map")


@in_loop
async def test_a_player_who_waits_has_their_own_sheet_and_rolls_and_no_orders():
    async with console(far_apart(), seat="red2") as screen:
        assert "Waiting for red1" in screen.pane("actions")
        assert not {"Move", "Pass", "GM"} & set(screen.pane("footer").split())
        await screen.press("r")
        assert "red2 rolls" in screen.text
        await screen.press("escape", "s")
        assert screen.app.menus[-1].title == "red2"
        await screen.press("escape")
        await screen.app.viewpoint._seat("gm").send("next")
        await screen.until("m Move")


@in_loop
async def test_with_no_map_the_cast_is_listed_and_the_arrows_choose_who_acts():
    async with console(Game(shipped("cantina"))) as screen:
        assert "> K Kessa CP 5 · FP 1 · 2000 credits Dex 3D+1" in screen.pane("map")
        await screen.press("up", "up", "up")
        assert "Wants 2,000 credits" in screen.pane("map")
        await screen.press("v")
        assert "Wants" not in screen.text


@in_loop
async def test_fault_1_the_gms_cursor_does_not_point_at_a_hidden_figure_in_the_players_view():
    ships = figure("red1", "x-wing", "rebels", (5, 5)), figure("tie", "tie-fighter", "empire", (15, 9), hidden=True)
    game = battle(*ships, gm_sides=["empire"])
    game.do("initiative empire")
    async with console(game) as screen:
        assert "15,9 ·" in screen.pane("map")
        await screen.press("v")
        assert "5,5 ·" in screen.pane("map")
