"""The Table's thread, as a seat in the same process sees it."""

import asyncio
import contextlib

from sw_console.table.host import Host
from tests.screen import in_loop
from tests.support import Game, shipped


@in_loop
async def test_the_listener_hears_first_even_if_the_work_is_done_before_it_is_awaited(monkeypatch):
    async def without_yielding(future):
        return future.result()

    monkeypatch.setattr(asyncio, "wrap_future", without_yielding)
    updates = []
    with contextlib.closing(Host(Game(shipped("dogfight")).dispatcher)) as host:
        seat = host.seat("gm")
        await seat.join(updates.append)
        assert updates
        await seat.send("say hello")
        assert updates[-1].log[-1].command == "say hello"
