"""The shell: the command line, the log, menus, questions and the layout."""

import re

import pytest

from tests.screen import console, in_loop
from tests.support import Game, battle, figure, shipped

RED = figure("red1", "x-wing", "rebels", (10, 30), speed="cruise", name="Red One")
TIE = figure("tie", "tie-fighter", "empire", (10, 25), "S", speed="cruise", name="Alpha")


def duel(**more):
    game = battle(RED, TIE, **more)
    game.do("initiative rebels")
    return game


@in_loop
async def test_the_command_line_completes_previews_and_remembers():
    game = duel()
    async with console(game) as screen:
        await screen.type(":mov")
        await screen.press("tab", "tab", "space")
        await screen.type("cruise 2r6")
        assert screen.app.prompt.text == "move red1 cruise 2r6"
        assert "to 16,28 facing E" in screen.pane("log")
        assert "----------R>" in screen.pane("map")
        assert game.state.figures["red1"].at == (10, 30)
        await screen.press("enter", ":", "up")
        assert game.state.figures["red1"].at == (16, 28)
        assert screen.app.prompt.text == "move red1 cruise 2r6"
        await screen.press("escape")
        assert "? Help" in screen.lines[-1]


@in_loop
async def test_a_refused_line_stays_to_be_mended():
    async with console(duel()) as screen:
        await screen.command("move red1 cruise 1r7")
        assert "A turn needs 2 squares first" in screen.pane("log")
        assert screen.app.prompt.text == "move red1 cruise 1r7"


@in_loop
async def test_one_key_overrules_a_refusal():
    game = battle(RED, TIE | {"at": [30, 30]})
    game.do("initiative rebels")
    async with console(game) as screen:
        await screen.press("f", "enter")
        assert "! Overrule" in screen.pane("log")
        await screen.press("!")
        assert "The GM overrules" in screen.pane("log")
        assert game.status("red1")["spent"] == 1


@in_loop
async def test_a_question_is_answered_by_its_letter_and_undone_as_one():
    game = duel(options={"react": "ask"})
    before = game.table.campaign
    async with console(game) as screen:
        await screen.press("f", "enter")
        assert re.search(r"How does Alpha react\?.*y Dodge 6D\+1.*%", screen.pane("box"))
        await screen.press("m", "y")
        assert game.table.campaign.pause is None
        await screen.press("u")
        assert game.table.campaign == before
        assert "dodges" not in screen.pane("log")


@in_loop
async def test_real_dice_are_asked_for_as_a_number():
    game = duel()
    game.do("set red1 real_dice yes")
    async with console(game) as screen:
        await screen.press("f", "enter", "1", "2", "enter")
        await screen.press("D")
        assert "real dice = 12 against 13" in screen.pane("log")


@pytest.mark.parametrize("name", ["Bob [/] x", "[b]o[@click=app.quit]", "\\[x] {0} %s", "漢字の名前"])
@in_loop
async def test_a_users_text_stays_text(name):
    game = battle(RED | {"name": name}, TIE, title=name, options={"react": "ask"})
    async with console(game) as screen:
        await screen.command(f"say {name}")
        assert name in screen.lines[0]
        assert f"GM: {name}" in screen.text
        await screen.press("s")
        assert name in screen.pane("box")
        await screen.press("escape")
        await screen.command("initiative empire")
        await screen.press("f", "enter")
        assert name in screen.pane("box")


@in_loop
async def test_the_log_scrolls_and_searches_back_to_the_start_and_words_only_what_it_shows():
    game = duel()
    game.do("say the needle", *(f"say line {number}" for number in range(600)))
    async with console(game) as screen:
        assert len(screen.app.log_pane.records) < 300
        worded, words = [], screen.app.log_pane._words
        word = words.wording.text
        words.wording = words.wording._replace(text=lambda event: worded.append(event) or word(event))
        await screen.press("pageup")
        assert "line 599" not in screen.pane("log")
        assert "line 594" in screen.pane("log")
        assert len(worded) < 40
        await screen.type("/needle")
        await screen.until("GM: the needle")
        assert "GM: the needle" in screen.pane("log")
        await screen.press("escape")
        assert "line 599" in screen.pane("log")


@in_loop
async def test_help_has_the_briefing_the_keys_and_every_command():
    async with console(Game(shipped("dogfight")), (80, 24)) as screen:
        await screen.press("?")
        assert "Two X-wings meet" in screen.pane("box")
        assert "n Roll initiative" in screen.pane("box")
        await screen.type("bacta")
        assert "Heal a character in bacta" in screen.pane("box")


@in_loop
async def test_at_80_by_24_the_side_panes_are_tabs():
    async with console(duel(), (80, 24)) as screen:
        assert "Red One: 2 actions" in screen.text
        await screen.press("t")
        assert "Rebels, first" in screen.text
        assert "2 actions" not in screen.text
        await screen.click_at(screen.lines[1].rindex("Map"), 1)
        assert screen.lines[1].endswith("┐")
        assert screen.app.desk.map.size.width == 80
        await screen.click("t Side panes")
        assert "Red One: 2 actions" in screen.text


@in_loop
async def test_the_settings_change_an_option_and_hand_a_side_to_the_bot():
    game = duel()
    async with console(game) as screen:
        await screen.press("o", "enter", "down", "enter", "down", "down", "down", "enter")
        assert game.table.campaign.scene.bots == ("empire",)
        assert game.state.options["wild_one"] == "drop"
        assert "A wild 1: drop" in screen.pane("box")


@in_loop
async def test_no_key_is_one_that_tmux_or_ssh_takes_and_there_is_no_palette():
    async with console(duel()) as screen:
        bound = {name for key in screen.app.live_keys() for name in key.keys.split()}
        assert not bound & {"ctrl+b", "ctrl+i", "ctrl+m", "ctrl+h", "shift+enter", "~"}
        before = screen.text
        await screen.press("ctrl+p")
        assert screen.text == before
