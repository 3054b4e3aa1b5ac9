import shutil

import pytest

from sw_console.cli.open_campaign import open_campaign
from sw_console.cli.subcommands.launcher import launcher_services
from sw_console.cli.subcommands.simulate import _simulation_of
from sw_console.engine.game import Entrant
from sw_console.engine.plugins import load_game
from sw_console.store.campaigns import saves_folder
from sw_console.store.campaigns.saved_campaign import saved_campaigns
from sw_console.store.scenarios.loading import read_scenario
from sw_console.tui.launcher.choices import Start
from sw_console.tui.launcher.launcher import Launcher
from tests.screen import Screen, in_loop
from tests.support import ROOT, figure, scenario_text, shipped

OWN = scenario_text(figure("red1", "x-wing", "rebels", (1, 1)), figure("tie", "tie-fighter", "empire", (9, 9)))


@in_loop
async def test_any_scenario_gets_its_bots_and_options_by_mouse(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text(OWN)
    (tmp_path / "broken.toml").write_text(OWN.replace("x-wing", "z-wing").replace("Test", "Broken"))
    (tmp_path / "other.toml").write_text("[tool]\n")
    app = Launcher(launcher_services(), "", repr)
    async with app.run_test(size=(120, 60)) as pilot:
        screen = Screen(app, pilot)
        await screen.click("Broken")
        assert 'Did you mean "' in screen.text
        await screen.click("esc Back")
        await screen.click("mine.toml")
        await screen.click("Rebels  ")
        assert "wild" not in screen.text
        await screen.click("Options…")
        await screen.click("A wild 1: count")
        await screen.click("esc Back")
        await screen.press("home", "enter")
    assert app.return_value == Start(tmp_path / "mine.toml", bots="rebels", options=app.return_value.options)
    assert app.return_value.options["wild_one"] == "drop"


@in_loop
async def test_campaigns_are_renamed_copied_and_archived_but_never_overwritten_or_moved_while_open():
    journal = open_campaign(Start(shipped("dogfight")), always_save=True).dispatcher.table.journal
    app = Launcher(launcher_services(), "", repr)
    async with app.run_test(size=(80, 24)) as pilot:
        screen = Screen(app, pilot)

        async def choose(text):
            await screen.type(text)
            await screen.press("enter")

        async def name(text):
            await screen.press("ctrl+u")
            app.pasted(text)
            await screen.press("enter")

        assert "session 1" in screen.text
        await choose("All camp")
        await screen.press("enter")
        await choose("Rename")
        await name("Año uno")
        assert "open in another console" in screen.pane("menu")
        journal.close()
        await screen.press("escape")
        for refused in ("../out", "", "dogfight"):
            await name(refused)
            await screen.press("z", "z")
            assert "That cannot be done" in screen.text
            assert "Nothing fits" not in screen.text
            await screen.press("enter")
        await name("Año uno")
        await screen.press("enter")
        await choose("Copy")
        await screen.press("enter")
        await screen.click("Año uno-copy")
        await choose("Archive")
        assert {each.name: each.archived for each in saved_campaigns(archived=True)} == {
            "Año uno": False,
            "Año uno-copy": True,
        }
        await screen.click("Año uno-copy")
        await choose("Bring back")
    assert sorted(each.name for each in saved_campaigns()) == ["Año uno", "Año uno-copy"]


@in_loop
async def test_a_game_that_asks_for_names_gets_them_and_says_what_is_wrong():
    app = Launcher(launcher_services(), "", repr)
    async with app.run_test(size=(80, 24)) as pilot:
        screen = Screen(app, pilot)
        app._pages[0].filter = next(
            each.title for each in launcher_services().scenarios if each.path.stem == "monopoly-duel"
        )
        await screen.press("space", "enter", "down", "enter", "enter")
        await screen.type("Ana")
        await screen.press("enter", "down", "enter", "escape", "home", "enter")
        assert "That cannot be done" in screen.text  # both are on one side now
        await screen.press("escape", "down", "enter", "down", "enter", "escape", "home", "enter")
    table = open_campaign(app.return_value, always_save=False).dispatcher.table
    state = table.campaign.scene.state
    assert table.game.name_of(state, table.game.players(state)[0]) == "Ana"


def test_each_game_has_one_place_to_start_and_scenarios_go_by_their_names_too():
    scenarios = launcher_services().scenarios
    assert [each.path.stem for each in scenarios if "Start here" in each.about] == [
        "dogfight",
        "monopoly-duel",
        "frigate-duel",
    ]
    assert all(each.path.stem in each.about for each in scenarios)


@in_loop
async def test_the_first_screen_reaches_all_campaigns():
    open_campaign(Start(shipped("dogfight")), always_save=True).dispatcher.table.journal.close()
    app = Launcher(launcher_services(), "", repr)
    async with app.run_test(size=(80, 24)) as pilot:
        assert "All campaigns" in Screen(app, pilot).text


def test_who_would_win_is_asked_of_the_players_who_were_chosen():
    players = (Entrant("Ana", "rebels"), Entrant("Bo", "empire"), Entrant("Cy", "rebels"))
    campaign = _simulation_of(Start(shipped("monopoly-duel"), entrants=players), 9).campaign
    assert sorted(load_game("monopoly").players(campaign.scene.state)) == ["ana", "bo", "cy"]


@pytest.mark.parametrize(
    ("name", "choices"),
    [
        ("monopoly-duel", {"entrants": (Entrant("Ana", "rebels"), Entrant("Bo", "empire", True))}),
        ("dogfight", {"bots": "none"}),
        ("dogfight", {"bots": "empire,rebels"}),
    ],
)
@in_loop
async def test_the_choices_outlast_asking_who_would_win(name, choices):
    scene = read_scenario(shipped(name)).scene
    game = load_game(scene.game)
    options = {key: game.option_choices(scene.state, key)[-1] for key in game.options}
    asked = Start(shipped(name).resolve(), options=options, task="simulate", **choices)
    app = Launcher(launcher_services(), "", repr)
    app.resume(asked)
    async with app.run_test(size=(80, 24)) as pilot:
        await Screen(app, pilot).press("enter")
    assert app.return_value == asked._replace(task="play")


@in_loop
async def test_coming_back_from_what_a_search_found_shows_the_whole_list_at_that_place():
    app = Launcher(launcher_services(), "", repr)
    async with app.run_test(size=(80, 24)) as pilot:
        screen = Screen(app, pilot)
        await screen.type("cantina")
        await screen.press("enter", "escape")
        assert "Running the blockade" in screen.text
        await screen.press("enter")
        assert "The Thirsty Bantha" in screen.lines[1]


@in_loop
async def test_a_newcomer_to_the_checkout_is_offered_the_first_fight_and_can_search_by_game():
    shutil.copytree(ROOT / "saves/example", saves_folder.saves_folder() / "example")
    app = Launcher(launcher_services(), "", repr)
    async with app.run_test(size=(80, 24)) as pilot:
        screen = Screen(app, pilot)
        assert app.box.menu.chosen.label == "New campaign"
        assert "Start here." in screen.text
        await screen.type("trafalgar")
        assert "frigate-duel" in screen.text


@in_loop
async def test_the_first_item_begins_an_empty_campaign_under_its_title():
    app = Launcher(launcher_services(), "", repr)
    async with app.run_test(size=(80, 24)) as pilot:
        screen = Screen(app, pilot)
        await screen.press("enter")
        app.pasted("El Borde Exterior")
        await screen.press("enter")
    folders = []
    for _twice in range(2):
        opened = open_campaign(app.return_value, always_save=True)
        opened.dispatcher.table.journal.close()
        folders.append(opened.folder.name)
    campaign = opened.dispatcher.table.campaign
    assert (campaign.title, campaign.scene.state.roster) == ("El Borde Exterior", ())
    assert folders == ["el-borde-exterior", "el-borde-exterior-1"]
