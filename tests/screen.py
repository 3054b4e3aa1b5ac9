"""The console under Textual's Pilot, on a game in memory."""

import asyncio
import contextlib
import functools
import traceback

from textual import _wait

from sw_console.store.scenarios.loading import FileReader
from sw_console.table.host import Host
from sw_console.tui.console.console import Console, Services

# Pilot sleeps at least this long twice for every key, to see whether the process is idle. Textual's own is 20 ms.
_wait.SLEEP_GRANULARITY = 0.001
_wait.SLEEP_IDLE = 0.0005


def in_loop(test):
    """Let an async test run under plain pytest."""

    @functools.wraps(test)
    def run(*arguments, **named):
        asyncio.run(test(*arguments, **named))

    return run


class Screen:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    def pane(self, id):
        """One pane's text, with its frame taken off and its lines run together."""
        return " ".join(self.app.query_one(f"#{id}").text.replace("│", " ").split())

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    async def settle(self):
        """Wait until the screen is drawn. A pause ends by laying the panes out, so the second lets them redraw."""
        await self.pilot.pause()
        await self.pilot.pause()

    async def until(self, text):
        async with asyncio.timeout(30):
            while text not in self.text:
                await self.pilot.pause(0.005)

    async def type(self, text):
        await self.press(*("space" if key == " " else key for key in text))

    async def command(self, line):
        await self.press(":")
        self.app.pasted(line)
        await self.press("enter")

    async def click_at(self, x, y):
        """As the terminal's driver delivers it: Pilot's own click goes round the app."""
        from textual.events import MouseDown

        self.app.post_message(MouseDown(None, x, y, 0, 0, 1, False, False, False))
        await self.pilot.pause()
        await self.press("f12")  # no key has this name, so it only waits its turn behind the click

    async def click(self, text):
        y, line = next((y, line) for y, line in reversed(list(enumerate(self.lines))) if text in line)
        await self.click_at(line.index(text), y)

    async def click_square(self, x, y):
        from sw_console.engine.grid import Square

        grid = self.app.desk.map
        across, down = grid.position_of(Square(x, y))
        await self.click_at(grid.region.x + across, grid.region.y + down)


def crash_words(error):
    return "".join(traceback.format_exception(error))


@contextlib.asynccontextmanager
async def console(game, size=(120, 40), seat="gm", features=()):
    with contextlib.closing(Host(game.dispatcher)) as host:
        app = Console(Services(host.seat, FileReader, crash_words, (), seat, lambda: features))
        async with app.run_test(size=size) as pilot:
            screen = Screen(app, pilot)
            await screen.settle()
            yield screen
        assert not app.crash_report, app.crash_report
