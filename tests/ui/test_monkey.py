"""Keys and clicks at random: the screen must neither crash nor draw outside its panes."""

import random

import pytest
from textual.events import Key, MouseDown, MouseScrollDown, MouseScrollUp

from tests.screen import console, in_loop
from tests.support import SCENARIOS, Game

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
LETTERS = "FMmmmfffaaaggennnbbbsrxxwqvtuUzZcL/:?+-23!<>[] lyho"


async def monkey(path, seed, steps, size):
    luck = random.Random(seed)
    async with console(Game(path, seed), size) as screen:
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
        await screen.press("f12")
        assert {len(line) for line in screen.lines} == {size[0]}
        return screen.app.context.game.status(screen.app.context.view)


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
@in_loop
async def test_random_input_never_crashes_the_screen(path):
    size = [(120, 40), (80, 24), (8, 4)][len(path.stem) % 3]
    assert (await monkey(path, 1, 250, size)).round >= 1
