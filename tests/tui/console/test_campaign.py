"""Scenes and handouts from the console's menu."""

from sw_console.store.scenarios.scenario_paths import scenario_titles
from sw_console.tui.console.campaign_feature import CampaignFeature
from tests.screen import console, in_loop
from tests.support import Game, shipped

EXTRAS = [lambda app: CampaignFeature(app, scenario_titles)]


@in_loop
async def test_the_screen_follows_the_campaign_into_another_game_and_back():
    game = Game(shipped("dogfight"))
    async with console(game, (80, 24), features=EXTRAS) as screen:
        await screen.press("N")
        await screen.type("frigate")
        await screen.press("enter")
        await screen.click("Begin as it is written")
        await screen.until("Phoenix and Didon")
        assert "Turn 1" in screen.lines[0]
        await screen.press("o")
        await screen.click("Scenes")
        await screen.click("Patrol over Yavin  ")
        await screen.until("Red One")
        assert "Round 1" in screen.lines[0]
        await screen.press("u")
        await screen.until("Turn 1")


@in_loop
async def test_a_pasted_handout_keeps_its_lines_and_notes_are_listed():
    game = Game(shipped("dogfight"))
    game.do("note The wingman is a spy.", *["say chatter"] * 120)
    async with console(game, features=EXTRAS) as screen:
        screen.app.open_line("handout Orders: ")
        await screen.app.prompt.finish_opening()
        screen.app.pasted("Fly [b]low[/].\nSay nothing.")
        await screen.press("enter", "o")
        await screen.click("Notes")
        assert "The wingman is a spy." in screen.pane("box")
    async with console(game, seat="red1", features=EXTRAS) as screen:
        await screen.press("o")
        assert "Next scene" not in screen.text
        await screen.click("Handouts")
        await screen.press("enter")
        assert [line.strip("│ ") for line in screen.app.box.text.splitlines()[1:3]] == [
            "Fly [b]low[/].",
            "Say nothing.",
        ]


@in_loop
async def test_the_next_scene_is_first_of_all_one_that_was_prepared():
    game = Game(shipped("dogfight"))
    game.do("scene prepare frigate-duel")
    async with console(game, (80, 24), features=EXTRAS) as screen:
        await screen.press("N", "enter")
        await screen.until("Turn 1")
    assert len(game.table.campaign.scenes) == 2
