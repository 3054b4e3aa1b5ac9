"""A stat block that is pasted into the console."""

import random

from textual.events import Paste

from sw_console.engine.scenarios.importer_api import CompendiumEntry
from sw_console.store import library
from sw_console.tui.importing.paste_feature import PasteFeature
from sw_console.tui.widgets.text_box import TextBox
from tests.screen import console, in_loop
from tests.support import battle, figure

BLOCK = "Mule [/] Tug\nScale: Starfighter\nSkill: Space transports\nSpace: 3\nHull: 5D\nShields: good"
EXTRAS = [lambda app: PasteFeature(app, library.save_template)]


def game():
    return battle(figure("a", "x-wing", "rebels", (1, 1)), figure("b", "tie-fighter", "empire", (9, 9)))


async def paste(screen, text):
    screen.app.post_message(Paste(text))
    await screen.pilot.pause()
    await screen.press("f12")


@in_loop
async def test_from_a_paste_to_a_figure_on_the_map_by_way_of_a_mended_line():
    played = game()
    async with console(played, (80, 24), features=EXTRAS) as screen:
        await paste(screen, BLOCK)
        assert "Mule [/] Tug" in screen.text and "6! Shields: good" in screen.text
        await screen.press("ctrl+s")
        assert "1 line was not understood" in screen.text and not played.state.templates
        await screen.press("tab", "end", *["backspace"] * 4, "2", "d", "ctrl+s")
        assert str(played.state.templates["mule-tug"].shields) == "2D"
        assert not library.own_templates("d6")
        screen.app.pasted("rebels 5,5")
        await screen.press("enter")
        assert played.state.figures["mule-tug"].at == (5, 5)
        await screen.press("L")
        assert "> template mule-tug {…}" in screen.text
        await screen.press("u", "u")
        assert not played.state.templates


@in_loop
async def test_a_guessed_value_can_be_corrected():
    played = game()
    async with console(played, (80, 24), features=EXTRAS) as screen:
        await paste(screen, "Ann\nDex 3D")
        await screen.press("ctrl+r")
        assert "Move: 10" in screen.text
        await screen.press(*["down"] * 7, "end", "backspace", "2", "ctrl+s")
        assert played.state.templates["ann"].move == 12


@in_loop
async def test_the_menu_opens_it_and_the_consoles_keys_are_text_there():
    played = game()
    async with console(played, (80, 24), features=EXTRAS) as screen:
        await screen.press("o")
        await screen.click("Paste a stat block")
        await screen.press("ctrl+s")
        assert "Paste or type" in screen.text
        await screen.type("tuba?")
        await screen.press("enter")
        await paste(screen, "Dex 3D")
        await screen.press("escape")
        assert "What was read" not in screen.text and played.state.round == 1
        await screen.press("o")
        await screen.click("Paste a stat block")
        await screen.click("And in my library")
        assert library.own_templates("d6")["tuba"]["attributes"] == {"dexterity": "3D"}
        assert "tuba" in played.state.templates


@in_loop
async def test_a_template_in_the_library_is_replaced_only_when_asked_twice():
    library.save_template("d6", "guard", {"title": "Old"})
    async with console(game(), features=EXTRAS) as screen:
        await paste(screen, "Guard\nDex 3D")
        await screen.press("ctrl+l")
        assert "already" in screen.text and library.own_templates("d6")["guard"]["title"] == "Old"
        await screen.press("ctrl+l")
        assert library.own_templates("d6")["guard"]["title"] == "Guard"


@in_loop
async def test_an_item_in_the_library_is_not_replaced_at_the_first_press():
    library.save_template("d6", "zapper", {}, CompendiumEntry("weapon", {"name": "Zapper", "damage": "2D"}))
    async with console(game(), features=EXTRAS) as screen:
        await paste(screen, "Zapper\nDamage: 4D\nRange: 3-10/30/120")
        await screen.press("ctrl+l")
        assert "already" in screen.text
        assert library.own_entries("d6")[0]["zapper.toml"]["weapon"]["zapper"]["damage"] == "2D"


@in_loop
async def test_other_text_and_a_players_seat_open_nothing():
    for seat, text in (("gm", "n\nn\nn"), ("rebels", BLOCK)):
        played = game()
        async with console(played, seat=seat, features=EXTRAS) as screen:
            await paste(screen, text)
            assert "What was read" not in screen.text and played.state.phase == "initiative"


@in_loop
async def test_it_survives_any_keys_and_clicks_on_the_smallest_screen():
    rng = random.Random(3)
    keys = ["up", "down", "left", "end", "tab", "shift+tab", "ctrl+k", "ctrl+z", "pagedown", "enter", "delete"]
    async with console(game(), (20, 5), features=EXTRAS) as screen:
        await paste(screen, f"{BLOCK}\n{'漢字 ' * 30}")
        await screen.press(*rng.choices(keys, k=25))
        await screen.click_at(7, 1)
        await screen.pilot.resize_terminal(120, 40)
        await screen.press("ctrl+home")
        assert "What was read" in screen.text


def test_any_edits_can_be_undone_and_the_rows_always_spell_the_text():
    rng, box = random.Random(5), TextBox()
    box.insert(text := f"{BLOCK}\n\n{'word 漢 ' * 20}")
    keys = ["up", "down", "left", "right", "home", "end", "backspace", "delete", "ctrl+k", "enter", "x", " "]
    for key in rng.choices(keys, k=300):
        box.width = rng.choice((2, 7, 30))
        box.press(key)
        assert 0 <= box.column <= len(box.lines[box.line])
        assert "".join(row.text for row in box.rows_of(box.line)) == box.lines[box.line]
    states = []
    for _undo in range(200):
        box.press("ctrl+z")
        states.append(box.text)
    assert text in states and states[-1] == ""
