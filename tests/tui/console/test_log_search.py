"""Searching and scrolling a long log, in the console and in a joined screen."""

import asyncio
import contextlib

import pytest

from sw_console.table import host
from sw_console.table.host import Host
from tests.net.hosting import ambush, served
from tests.screen import console, in_loop
from tests.tui.remote.test_screen import guests, shows

LINES = 60


@pytest.fixture
def game(monkeypatch):
    monkeypatch.setattr(host, "LOG_PAGE_SIZE", 10)
    game = ambush()
    game.do("say first Ñeedle", *(f"say line {number}" for number in range(LINES)), "say second needle", "say last")
    return game


async def search(screen, text):
    await screen.press("/")
    screen.app.pasted(text)
    await screen.press("f12")


def hold_pages(screen):
    """Keep earlier pages from arriving until the event that is returned is set."""
    seat, released = screen.app.viewpoint.shown.seat, asyncio.Event()
    earlier = seat.earlier

    async def late():
        page = await earlier()
        await released.wait()
        return page

    seat.earlier = late
    return released


def chosen(screen):
    pane = screen.app.log_pane
    return None if pane.found is None or screen.app.prompt.search.running else pane.text_at(pane.found)


@in_loop
async def test_a_search_reads_each_record_once_however_many_pages_and_letters_it_takes(game):
    async with console(game) as screen:
        pane, read = screen.app.log_pane, []
        text_at = pane.text_at
        pane.text_at = lambda position: read.append(position) or text_at(position)
        await screen.type("/%%")
        await shows(screen, "No more matches.")
        await screen.type("%")
        assert sorted(read) == list(pane.positions)
        assert len(read) > 2 * LINES


@in_loop
async def test_keys_are_read_during_a_search_and_escape_stops_it_without_losing_a_page(game):
    async with console(game) as screen:
        released = hold_pages(screen)
        await search(screen, "first")
        assert "Searching… esc stops." in screen.pane("log")
        await screen.press("escape")
        assert not screen.app.prompt.kind and "Searching" not in screen.pane("log")
        released.set()
        await search(screen, "first")
        await shows(screen, "GM: first Ñeedle")
        echoes = [each for each in screen.app.log_pane.records if isinstance(each, str) and "line" in each]
        assert echoes == [f"say line {number}" for number in range(LINES)]


@in_loop
async def test_a_joined_screen_takes_steps_that_are_typed_ahead_in_order(game, tmp_path):
    with served(game, tmp_path):
        async with guests(tmp_path, "red1") as screen:
            released = hold_pages(screen)
            await search(screen, "needle")
            await screen.press("enter", "enter")
            released.set()
            await shows(screen, "No more matches.")
            assert chosen(screen) == "GM: first Ñeedle"
            await screen.press("down")
            await shows(screen, lambda: chosen(screen) == "GM: second needle")


@in_loop
async def test_scrolling_back_fetches_pages_without_holding_the_keys(game):
    async with console(game) as screen:
        released = hold_pages(screen)
        screen.app.log_pane.scroll_by(-10 * LINES)  # as the mouse wheel does
        await screen.press(":")
        assert screen.app.prompt.kind
        released.set()
        await shows(screen, "GM: first Ñeedle")


@in_loop
async def test_a_page_is_never_of_a_log_that_an_undo_has_replaced(game):
    with contextlib.closing(Host(game.dispatcher)) as table:
        seat, updates = table.seat("gm"), []
        await seat.join(updates.append)
        asked = asyncio.create_task(seat.earlier())
        undone = asyncio.create_task(table.seat("gm").send("undo"))
        asked.add_done_callback(lambda done: updates.append(done.result()))
        await asyncio.gather(asked, undone)
        log = []
        for each in updates:
            log = list(each.log) if isinstance(each, host.Update) else [*each, *log]
        while page := await seat.earlier():
            log[:0] = page
        assert [each.command for each in log if "line" in each.command] == [f"say line {n}" for n in range(LINES)]
