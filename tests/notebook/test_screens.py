"""The notebook by keys: in the console, and through a presenter's models alone, as a browser has it."""

import sys

from sw_console.cli.features import console_features
from sw_console.present.intents import do
from sw_console.tui.notebook.page_editor import edited_outside
from tests.notebook.adventures import cold_cargo
from tests.present.remote import Remote
from tests.screen import console, in_loop
from tests.support import Game, shipped


async def answer(remote, text):
    intent = remote.models["form"]["on_text"]
    await remote.take(intent | {"arguments": [*intent["arguments"], text]})


@in_loop
async def test_a_player_writes_and_reads_through_models(tmp_path):
    game = Game(cold_cargo(tmp_path))
    game.do("step 3")
    remote = Remote(game, "ana")
    await remote.press("O")
    await remote.choose("Write for the party")
    await answer(remote, "Clues: day 1")
    assert remote.models["form"]["multiline"]
    await answer(remote, "<b>See</b>\n\n[[Manifest]]")
    await remote.press("O")
    await remote.choose("Clues: day 1")
    assert "<b>See</b>" in [item["detail"] for item in remote.models["form"]["items"]]
    await remote.choose("Manifest")
    assert [item["detail"] for item in remote.models["form"]["items"]] == ["Twelve crates."]


@in_loop
async def test_two_who_edit_one_page_at_once_both_keep_their_text(tmp_path):
    game = Game(cold_cargo(tmp_path))
    game.do("write party/Loot: none", seat="ana")
    remote = Remote(game, "ana")
    await remote.presenter.handle(do("edit_page", "party/loot"))
    game.do("write Loot: a gem", seat="bo")
    remote.refresh()
    await answer(remote, "a map")
    assert (game.do("page loot")["text"], game.do("page loot (2)")["text"]) == ("a gem", "a map")
    assert "Loot (2)" in remote.warnings[0]


@in_loop
async def test_the_gm_runs_a_scene_from_the_preparation(tmp_path):
    game = Game(cold_cargo(tmp_path))
    async with console(game, features=console_features(None)) as screen:
        await screen.press("R", "enter")
        assert "[x] Read aloud" in screen.pane("preparation")
        assert "Frost creeps" in screen.pane("log")
        await screen.press(*["tab", "enter"] * 5)
        assert "Who?" in screen.text
        await screen.press("enter", "end", "enter")
        await screen.until("It is very cold.")
        assert list(game.state.figures) == ["ana"]
        await screen.press("v")
        await screen.settle()
        assert "very cold" not in screen.text


@in_loop
async def test_a_page_is_written_and_found_by_keys(tmp_path):
    game = Game(cold_cargo(tmp_path))
    async with console(game, features=console_features(None)) as screen:
        await screen.press("O", "down", "enter", "Z", "enter", *"quux", "enter", "u", "escape")
        await screen.until("writes the page Z")
        assert game.table.campaign.notebook.pages["gm"]["z"].text == "quux\nu"
        await screen.press("O", *"quu")
        await screen.until("page · Dock 9")
        await screen.press("enter", "enter", "x", "ctrl+x")
        assert "will be lost" in screen.text


def test_a_page_is_edited_in_the_users_own_editor(monkeypatch):
    monkeypatch.setenv("VISUAL", f"{sys.executable} -c \"import sys; open(sys.argv[1], 'a').write('more')\"")
    assert edited_outside("text") == "text\nmore"


@in_loop
async def test_a_player_saves_a_roll_and_makes_it_through_models(tmp_path):
    remote = Remote(Game(cold_cargo(tmp_path)), "ana")
    await remote.press("T")
    assert "Noises" not in [item["label"] for item in remote.models["form"]["items"]]
    await remote.choose("Save a roll")
    await answer(remote, "Luck")
    await answer(remote, "d20")
    await remote.press("T")
    await remote.choose("Luck")
    assert remote.game.events[0].values["dice"] == "1d20"


@in_loop
async def test_an_adventure_is_added_by_searching_the_notebooks_menu_and_begun_as_the_next_scene():
    game = Game(shipped("docking-bay"))
    async with console(game, features=console_features(None)) as screen:
        await screen.press("O", *"add", "space", *"an", "enter", *"salt", "enter")
        await screen.until("is in the notebook")
        await screen.press("escape", "N", "enter")
        await screen.until("Scene: The Brine Lamp")


@in_loop
async def test_a_split_lists_people_by_name_and_ticks_those_who_were_left_waiting():
    game = Game(shipped("cantina"))
    game.do("scene blank", "pregen smuggler Dax", "include salt-ledger", "enter The tithe house")
    game.do('enter "The drying sheds" who=kessa')
    async with console(game, features=console_features(None)) as screen:
        await screen.press("R", "end", "shift+tab")
        assert "Party: choose" not in screen.text
        await screen.press("enter")
        labels = [item.label for item in screen.app.menus[-1].all]
        assert {"[ ] Kessa", "[x] Dax"} <= set(labels)
        assert not any("YT-1300" in each or "Ship" in each for each in labels)
