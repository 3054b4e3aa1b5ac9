"""Random commands from every seat, across changes of scene and game. The result must reload, replay and export.

`make fuzz` runs these with other seeds and more commands.
"""

import contextlib
import os
import random

import pytest

from sw_console.engine.errors import Kind
from sw_console.engine.plugins import load_game
from sw_console.engine.seats.roles import all_seats
from sw_console.export.timeline import Timeline
from sw_console.store.journal.disk_journal import StoredJournal
from sw_console.table.commands.basic import commands_of
from sw_console.table.commands.simulate import Simulate
from sw_console.table.event_text import event_text
from sw_console.table.seats.seat_log import history
from tests.export.played import exported, playing, run
from tests.random_play import EPISODES, SMALL_SCENARIOS, RandomPlay, joined_seats
from tests.support import Game, shipped

LONG = bool(os.environ.get("FUZZ"))
ATTEMPTS = 800 if LONG else 100
SEEDS = range(8 if LONG else 2)


def play(game, luck):
    """Send random lines, and return the position after each entry."""
    table, positions = game.table, {0: game.table.campaign}
    table.listeners.append(lambda entry: positions.update({entry.number: table.campaign}))
    turns = RandomPlay(table, luck)
    for _ in range(ATTEMPTS):
        seat, line = turns.next_turn()
        before = table.campaign
        print(f"{seat}: {line}")  # pytest shows these if the test fails
        reply = game.dispatcher.send(seat, line)
        if reply.refusal:
            assert reply.refusal.kind not in (Kind.INTERNAL, Kind.UNSAVED), f"{line}: {reply.refusal.message}"
            assert table.campaign is before, line
        assert "bots-stopped" not in [event.type for event in reply.events], (line, reply.events[-1])
        for id, scene in table.campaign.scenes.items():
            if scene is not before.scenes.get(id):
                assert not list(load_game(scene.game).faults(scene.state)), line
        game.dispatcher.interrupted = False
    table.joined = ()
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


def test_the_episodes_get_every_command_of_every_game_accepted():
    accepted, known = set(), set()
    for turns in EPISODES.values():
        game = Game(shipped("monopoly-duel"))
        game.table.joined = joined_seats(turns)
        for turn in turns:
            while game.table.campaign.pause and turn.word != "answer":
                game.do("auto")
            commands = commands_of(game.table.game)
            game.do(turn.line, seat=turn.seat)
            accepted |= {commands[turn.word], commands[turn.line.split()[0]]}
            known |= set(commands.values())
    assert known - accepted == {Simulate}, "add a line to tests/episodes"  # the console takes this one, not a Table


@pytest.mark.parametrize("seed", SEEDS)
def test_a_campaign_of_random_commands_reloads_verifies_replays_and_exports(seed, tmp_path, capfd):
    luck, folder = random.Random(seed), tmp_path / "campaign"
    with playing(folder, luck.choice(SMALL_SCENARIOS), seed=seed) as game:
        game.table.listeners.append(lambda entry: interrupt_long_runs(game, entry))
        positions = play(game, luck)
        assert len(positions) > 10
        players = sorted(all_seats(game.table.campaign))
        seats = ["gm", "table", *luck.sample(players, min(len(players), 3))]
        with contextlib.closing(Timeline(folder)) as reel:
            for seat in seats:
                check_replay(reel, game.table, seat)
    with contextlib.closing(StoredJournal(folder)) as stored:
        assert not stored.warnings
        for number, position in positions.items():
            assert stored.position(number) == position, number
    assert run(capfd, "verify", folder)[0] == 0
    for seat in seats[:3]:
        language = luck.choice(["en", "es"])
        for format in ("md", "html"):
            assert exported(capfd, folder, format, "--seat", seat, "--lang", language)
    if seed == 0:  # a recording costs as much as all the rest
        assert exported(capfd, folder, "cast", "--seat", luck.choice(seats))
    with playing(folder) as game:
        while game.table.journal.head.undo is not None:
            game.do("undo")
        assert game.table.campaign.scenes == positions[0].scenes
