"""Random commands from every seat, across changes of scene and game. The result must reload, replay and export.

`make fuzz` runs these with other seeds and more commands.
"""

import contextlib
import os
import random

import pytest

from sw_console.engine.errors import Kind
from sw_console.engine.seats.roles import all_seats
from sw_console.export.timeline import Timeline
from sw_console.store.journal.disk_journal import StoredJournal
from sw_console.table.event_text import event_text
from sw_console.table.seats.seat_log import history
from tests.export.played import exported, playing, run
from tests.random_play import SMALL_SCENARIOS, random_turn

LONG = bool(os.environ.get("FUZZ"))
ATTEMPTS = 600 if LONG else 250
SEEDS = range(8 if LONG else 2)


def play(game, luck):
    """Send random lines, and return the position after each entry."""
    table, positions = game.table, {0: game.table.campaign}
    table.listeners.append(lambda entry: positions.update({entry.number: table.campaign}))
    for _ in range(ATTEMPTS):
        seat, line = random_turn(table, luck)
        before = table.campaign
        print(f"{seat}: {line}")  # pytest shows these if the test fails
        reply = game.dispatcher.send(seat, line)
        if reply.refusal:
            assert reply.refusal.kind not in (Kind.INTERNAL, Kind.UNSAVED), f"{line}: {reply.refusal.message}"
            assert table.campaign is before, line
        assert "bots-stopped" not in [event.type for event in reply.events], (line, reply.events[-1])
        assert not list(table.game.faults(table.campaign.scene.state)), line
        game.dispatcher.interrupted = False
    return positions


def interrupt_long_runs(game, entry):
    """Keep the campaign short: with every side a bot's, one command would play a whole game."""
    game.dispatcher.interrupted = entry.cause is not None and entry.number - entry.cause > 15


def check_replay(reel, table, seat):
    """Require that a replay tells the seat what its live log does, and ends on the view that it has."""
    steps = list(reel.steps(seat))
    replayed = [event_text(step.game, event) for step in steps for event in step.events]
    assert not set(replayed) & {event.type for step in steps for event in step.events}
    live = [event for happening in reversed(list(history(table.journal, seat))) for event in happening.events]
    assert [event for step in steps for event in step.events] == live, seat


@pytest.mark.parametrize("seed", SEEDS)
def test_a_campaign_of_random_commands_reloads_verifies_replays_and_exports(seed, tmp_path, capfd):
    luck, folder = random.Random(seed), tmp_path / "campaign"
    with playing(folder, luck.choice(SMALL_SCENARIOS), seed=seed) as game:
        game.table.listeners.append(lambda entry: interrupt_long_runs(game, entry))
        positions = play(game, luck)
        assert len(positions) > 10
        seats = ["gm", "table", *all_seats(game.table.campaign)]
        with contextlib.closing(Timeline(folder)) as reel:
            for seat in seats:
                check_replay(reel, game.table, seat)
    with contextlib.closing(StoredJournal(folder)) as stored:
        assert not stored.warnings
        for number, position in positions.items():
            assert stored.position(number) == position, number
    assert run(capfd, "verify", folder)[0] == 0
    for seat in seats if LONG else ["gm", "table", luck.choice(seats[2:])]:
        language = luck.choice(["en", "es"])
        for format in ("md", "html"):
            assert exported(capfd, folder, format, "--seat", seat, "--lang", language)
    for seat in luck.sample(seats, 3 if LONG else 1):
        assert exported(capfd, folder, "cast", "--seat", seat)
