"""Keys, clicks and resizes at random: the screen must neither crash nor draw outside its panes."""

import random

import pytest
from textual.events import Key, MouseDown, MouseScrollDown, MouseScrollUp

from sw_console.cli.features import console_features
from tests.screen import console, in_loop
from tests.support import SCENARIOS, Game, shipped

NAMED = ["enter"] * 9 + [
    "tab",
    "escape",
    "escape",
    "up",
    "down",
    "down",
    "down",
    "left",
    "right",
    "shift+left",
    "pageup",
    "backspace",
] * 2
LETTERS = "FMmmmfffaaaggennnbbbsrxxwqvtuUzZcL/:?+-23!<>[] lyhoooENpCPJ"
SIZES = (120, 40), (80, 24), (20, 5), (200, 60), (33, 50), (101, 9)


async def monkey(path, seed, steps, size, seat="gm"):
    luck = random.Random(seed)
    async with console(Game(path, seed), size, seat, console_features(None) if seat == "gm" else ()) as screen:
        screen.app.instead_of_leaving = lambda: None
        for step in range(steps):
            x, y = luck.randrange(size[0]), luck.randrange(size[1])
            if luck.random() < 0.15:
                event = luck.choice([MouseDown] * 4 + [MouseScrollUp, MouseScrollDown])(
                    None, x, y, 0, 0, 1, False, False, False
                )
            else:
                key = luck.choice(NAMED) if luck.random() < 0.55 else luck.choice(LETTERS)
                event = Key(key, key if len(key) == 1 else None)
            screen.app.post_message(event)
            if step % 20 == 0:
                await screen.press("f12")
            if step % 60 == 59:
                await screen.pilot.resize_terminal(*(size := luck.choice(SIZES)))
        await screen.press("f12")
        assert {len(line) for line in screen.lines} == {size[0]}
        return screen.app.context.game.status(screen.app.context.view)


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
@in_loop
async def test_random_input_never_crashes_the_screen(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    size = [(120, 40), (80, 24), (8, 4)][len(path.stem) % 3]
    assert (await monkey(path, 1, 190, size)).round >= 1


@pytest.mark.parametrize(
    ("name", "seat"), [("docking-bay", "kessa"), ("frigate-duel", "british"), ("monopoly", "luke")]
)
@in_loop
async def test_nor_that_of_a_player(name, seat):
    assert (await monkey(shipped(name), 1, 130, (80, 24), seat)).round >= 1
