"""An emoji of several code points is typed, measured, cut and redrawn whole."""

import pytest
from rich.cells import cell_len

from sw_console.present.text import Span, fitted, width_of, wrapped
from sw_console.tui.widgets.canvas import _changes
from sw_console.tui.widgets.text_box import TextBox
from sw_console.tui.widgets.text_prompt import TextPrompt
from tests.screen import console, in_loop
from tests.support import Game, shipped
from tests.tui.terminal.test_stray_keys import commands, receives

PILOT, HEART, FLAG, THUMB = "👩\u200d🚀", "❤\ufe0f", "🇪🇸", "👍🏽"
EMOJI = pytest.mark.parametrize("emoji", [PILOT, HEART, FLAG, THUMB], ids=["joined", "selector", "flag", "tone"])


@EMOJI
def test_a_text_box_wraps_moves_and_erases_by_whole_emoji(emoji):
    box = TextBox()
    box.width = 9
    for key in emoji * 10:
        box.press(key)
    assert [row.text for row in box.rows_of(0)] == [emoji * 4, emoji * 4, emoji * 2]
    for key in ("backspace", "left", "a", "up", "b", "delete"):
        box.press(key)
    assert box.text == f"{emoji * 4}b{emoji * 3}a{emoji}"


@EMOJI
def test_a_line_is_cut_and_wrapped_between_emoji(emoji):
    for width in range(2, 9):
        line = fitted([Span(emoji * 9)], width)
        assert (width_of(line), line[0].text.rstrip("… ")) == (width, emoji * ((width - 1) // 2))
    assert ["".join(span.text for span in row) for row in wrapped([Span(emoji * 3)], 3)] == [emoji] * 3


@EMOJI
def test_every_cell_of_an_emoji_is_redrawn(emoji):
    (start, cells), *others = _changes([Span(f"{emoji}{emoji}abc")], [Span(f"{emoji}..abd")])
    assert (start, cells, others) == (0, 7, [])


@EMOJI
def test_backspace_in_a_menu_erases_a_whole_emoji(emoji):
    asking = TextPrompt("", "", "", print)
    for key in (*emoji * 2, "backspace"):
        asking.narrow(key)
    assert asking.text == emoji


@in_loop
async def test_the_command_line_takes_shows_and_edits_whole_emoji():
    async with console(Game(shipped("dogfight")), (40, 24)) as screen:
        await receives(screen, ":say ", *PILOT, *HEART, *FLAG, "\x1b[D", "\x7f", "-")
        assert f":say {PILOT}-{FLAG}" in screen.lines[-1]
        await receives(screen, HEART * 30)
        assert (cell_len(screen.lines[-1]), screen.lines[-1][2:].strip()) == (40, HEART * 18 + FLAG)
        await receives(screen, "\r")
        assert commands(screen) == [f"say {PILOT}-{HEART * 30}{FLAG}"]
