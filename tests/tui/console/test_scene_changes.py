"""No pane is drawn, and no key acts, on a view of another scene or game."""

import asyncio
import random

import pytest
from textual.events import Key, MouseDown, Paste, Resize
from textual.geometry import Size

from sw_console.engine.event import GM
from tests.conftest import FUZZ
from tests.net.hosting import Client, served
from tests.screen import console, in_loop
from tests.support import SCENARIOS, Game, shipped
from tests.tui.console.test_monkey import LETTERS, NAMED
from tests.tui.remote.test_screen import guests, shows

SIZES = (120, 40), (80, 24), (1, 1), (2, 3), (20, 5), (101, 33)
STARTS = [
    ("docking-bay", "kessa"),
    ("frigate-duel", "british"),
    ("monopoly", "luke"),
    ("dogfight", "table"),
    ("dogfight", "rebels"),
    ("monopoly", GM),
]


def resize(app, size):
    app._driver._size = size
    app.post_message(Resize(Size(*size), Size(*size)))


def random_input(luck, app):
    chance = luck.random()
    if chance < 0.06:
        resize(app, luck.choice(SIZES))
    elif chance < 0.14:
        x, y = luck.randrange(max(1, app.size.width)), luck.randrange(max(1, app.size.height))
        app.post_message(MouseDown(None, x, y, 0, 0, 1, False, False, False))
    elif chance < 0.17:
        app.post_message(Paste(luck.choice(["status", "status\nnext", "say 👩\u200d🚀"])))
    else:
        key = luck.choice([":", "escape"] if chance < 0.45 else NAMED if chance < 0.7 else LETTERS)
        app.post_message(Key(key, key if len(key) == 1 else None))


def gms_lines(luck, campaign):
    other = f"scene {luck.choice(SCENARIOS).stem}"
    back = f"scene go {luck.choice(list(campaign.scenes))}"
    return luck.choice(
        [[other], [other], [other, "undo"], ["undo", other], [back], ["redo"], ["auto 3"], ["bots none"]]
    )


@pytest.mark.parametrize(("scenario", "seat"), STARTS if FUZZ else STARTS[:2])
@in_loop
async def test_random_keys_in_a_joined_screen_while_the_gm_changes_scenes(scenario, seat, tmp_path, monkeypatch):
    monkeypatch.setattr("sw_console.tui.terminal.stray_keys.REACTION", 0)  # or most of the keys would be ignored
    luck, game = random.Random(f"{scenario} {seat}"), Game(shipped(scenario))
    with served(game, tmp_path), Client(tmp_path, GM, screen=False) as gm:
        async with guests(tmp_path, seat) as screen:
            app = screen.app
            app.instead_of_leaving = lambda: None
            for _change in range(50 if FUZZ else 5):
                lines = gms_lines(luck, game.table.campaign)
                changing = asyncio.create_task(asyncio.to_thread(lambda lines=lines: [*map(gm.send, lines)]))
                for _key in range(luck.randrange(4, 16)):
                    random_input(luck, app)
                    await asyncio.sleep(luck.choice([0, 0.001, 0.01]))
                await changing
                assert not app.crash_report, app.crash_report
            resize(app, (80, 24))
            await screen.press("f12")
            own = game.table.context(seat, bot=False)  # a seat whose character stays behind is shown that scene
            async with asyncio.timeout(30):
                while not app.can_draw or app.context.campaign.current != own.campaign.current:
                    await screen.pilot.pause(0.005)
            assert app.game.name == own.game.name
            assert {len(line) for line in screen.lines if line.isascii()} <= {80}


@pytest.mark.parametrize("size", [(1, 1), (90, 30)])
@in_loop
async def test_a_pane_that_is_resized_during_a_change_of_game_keeps_its_lines(size):
    async with console(Game(shipped("dogfight"))) as screen:
        app, settle = screen.app, screen.app.viewpoint.settle

        async def settle_after_a_redraw():
            for canvas in app._canvases:
                canvas._drawn_size = size
                canvas.render_lines(canvas.size.region)
            await settle()

        app.viewpoint.settle = settle_after_a_redraw
        await screen.command("scene monopoly")
        await screen.until("Roll")
        assert app.game.name == "monopoly"


@in_loop
async def test_a_search_of_the_menu_does_not_run_on_as_actions_when_the_gm_changes_the_scene(tmp_path, monkeypatch):
    monkeypatch.setattr("sw_console.tui.terminal.stray_keys.REACTION", 60)
    game = Game(shipped("dogfight"))
    with served(game, tmp_path), Client(tmp_path, GM, screen=False) as gm:
        async with guests(tmp_path, GM) as screen:
            await screen.press("o", "s")
            gm.do("scene cantina")
            await shows(screen, lambda: not screen.app.menus)
            before = game.table.campaign
            await screen.press("u")
            assert game.table.campaign is before
            assert "The scene has just changed" in screen.text
