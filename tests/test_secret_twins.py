"""Two campaigns get the same random commands, and different secrets. A player must get the same bytes from both."""

import contextlib
import json
import os
import random

import pytest

from sw_console.engine.journal import Entry, MemoryJournal
from sw_console.engine.patch import plain
from sw_console.export.timeline import Timeline
from sw_console.table.commands.basic import completions
from sw_console.table.dispatcher import Dispatcher
from sw_console.table.event_text import event_text
from sw_console.table.seats.seat_log import history
from sw_console.table.table import Submission, Table
from tests.export.played import exported, playing, run
from tests.random_play import RandomPlay, random_command
from tests.support import figure, scenario_text

LONG = bool(os.environ.get("FUZZ"))
ATTEMPTS = 600 if LONG else 75
CANARY = "canary"
"""Every secret text holds this word."""
PLAYERS = [
    ("docking-bay", "kessa", "rebels"),
    ("asteroid-hunt", "rebels", "rebels"),
    ("cape-santa-maria", "british", "british"),
    ("monopoly", "luke", "rebels"),
    *([("cantina", "table", "rebels"), ("blockade-run", "tull", "rebels"), ("dogfight", "red1", "rebels")] * LONG),
]


def shown(table, reply):
    """Return a reply as `run --json` gives it."""
    refusal = reply.refusal and (reply.refusal.kind, reply.refusal.message)
    return [event_text(table.game, event) for event in reply.events], plain(reply.data), reply.lines, refusal


def own_sides(table, seat, side):
    """Return the player's side, and any whose knowledge it has by watching a scene that it has no part in."""
    return {side, *table.role(seat).sides}


class Twins:
    def __init__(self, games, seat, side, luck, folder):
        self.games, self.seat, self.side, self.luck, self.folder = games, seat, side, luck, folder
        self.table = games[0].table
        self.turns = RandomPlay(self.table, luck)
        self.floor = 0
        """The first campaign's last entry of secrets. The two undo in step only after it."""

    def send(self, seat, line):
        """Give both campaigns a line, and require that the player learns the same from each."""
        print(f"{seat}: {line}")  # pytest shows these if the test fails
        first, second = (shown(game.table, game.dispatcher.send(seat, line)) for game in self.games)
        assert bool(first[-1]) == bool(second[-1]), line
        if seat == self.seat:
            assert first == second, line
        for game in self.games:
            game.dispatcher.interrupted = False
        self.require_equal_views()

    def require_equal_views(self):
        first, second = (plain(game.table.context(self.seat, bot=False).campaign) for game in self.games)
        assert json.dumps(first) == json.dumps(second)

    def play_in_public(self):
        seat, line = self.turns.next_turn()
        self.games[1].table.joined = self.table.joined
        head = self.table.journal.head
        if {"undo", "takeback", "accept"} & set(line.split()) and (seat != "gm" or (head.undo or 0) < self.floor):
            return
        if "redo" in line.split() and (head.redo or 0) <= self.floor:
            return
        if CANARY not in line and not any(self.hands_a_secret_over(game.table, seat, line) for game in self.games):
            self.send(seat, line)

    def hands_a_secret_over(self, table, seat, line):
        """Return whether the line would bring a figure with secret notes over to the player's side."""
        trial = Table(MemoryJournal(Entry(0), table.campaign), table.reader)
        session = Dispatcher(trial)
        session.interrupted = True
        session.send(seat, line)
        figures = getattr(trial.campaign.scene.state, "figures", {}).values()
        renames_a_side = line.removeprefix("force ").startswith("side ") and "=" in line
        own = own_sides(trial, self.seat, self.side)
        return renames_a_side or any(each.side in own and CANARY in repr(each.sheet.notes) for each in figures)

    def strangers(self):
        """Return the members of the other sides, but for one who has the player's id."""
        game, state = self.table.game, self.table.campaign.scene.state
        own = own_sides(self.table, self.seat, self.side)
        return [id for id in game.members(state) if id != self.seat and game.side_of(state, id) not in own]

    def tell_secrets(self):
        """Give each campaign secrets of its own, and a different number of them."""
        if self.table.campaign.pause:
            return
        for game in self.games:
            game.dispatcher.interrupted = True
            for _ in range(self.luck.randrange(4)):
                game.dispatcher.send("gm", self.secret_command())
        self.send("gm", "say Meanwhile")
        self.floor = self.table.journal.head.number

    def secret_command(self):
        text = f"{CANARY} {self.luck.randrange(10**6)}"
        title = CANARY + "".join(self.luck.choices("jkqz", k=8))  # with no digit, which a random line could name it by
        stranger = self.luck.choice(self.strangers() or ["gm"])
        plot = self.folder / "plot.toml"
        plot.write_text(scenario_text(figure(CANARY, "x-wing", "plotters", (1, 1)), title=text), encoding="utf-8")
        lines = (
            *(f"note {text}", f"whisper {stranger} {text}", f"set {stranger} notes {text}", f"scene prepare {plot}"),
            *(f"write {title}: {text}", f"remember {title}: 2d6", f"gmnote {stranger} {text}"),
        )
        return self.luck.choice(lines)

    def probe_other_secrets(self):
        """Let the player ask anything while the second campaign has other hidden figures, loads and hands."""
        table = self.games[1].table
        game, campaign = table.game, table.campaign
        state, players = campaign.scene.state, game.players(campaign.scene.state)
        player = next((each for each in (self.seat, self.side) if each in players), None)
        if campaign.pause or player is None or game.side_of(state, self.seat) not in (None, self.side):
            return
        table.record(Submission("gm", "set"), campaign.with_scene(state=game.with_other_secrets(state, player)), [])
        self.require_equal_views()
        for _ in range(12):
            line = random_command(self.table.context("gm"), self.luck)  # so it names what the player cannot know
            self.send(self.seat, f"plan {line}")
            first, second = (completions(f"{line} ", each.table.context(self.seat, bot=False)) for each in self.games)
            assert first == second, line
        table.record(Submission("gm", "set"), campaign, [])
        self.send("gm", "say Meanwhile")
        self.floor = self.table.journal.head.number


def replayed(folder, seat, undone):
    with contextlib.closing(Timeline(folder, undone=undone)) as reel:
        return [(step.command, step.events, step.view) for step in reel.steps(seat)]


def stop_long_runs(game):
    def listen(entry):
        game.dispatcher.interrupted |= entry.cause is not None and entry.number - entry.cause > 15

    game.table.listeners.append(listen)


@pytest.mark.parametrize(("scenario", "seat", "side"), PLAYERS)
def test_campaigns_that_differ_only_in_secrets_give_a_player_equal_bytes(scenario, seat, side, tmp_path, capfd):
    luck = random.Random(scenario)
    folders = [tmp_path / name / "campaign" for name in ("first", "second")]
    with playing(folders[0], scenario, bots=None) as first, playing(folders[1], scenario, bots=None) as second:
        twins = Twins((first, second), seat, side, luck, tmp_path)
        stop_long_runs(first)
        stop_long_runs(second)
        twins.tell_secrets()
        for _ in range(ATTEMPTS):
            luck.choices([twins.play_in_public, twins.tell_secrets, twins.probe_other_secrets], [25, 2, 1])[0]()
        assert first.table.campaign != second.table.campaign or first.last != second.last
        assert list(history(first.table.journal, seat)) == list(history(second.table.journal, seat))
    for undone in (False, True):
        assert replayed(folders[0], seat, undone) == replayed(folders[1], seat, undone)
    assert len({run(capfd, "show", folder, "--seat", seat, "--json") for folder in folders}) == 1
    for format in ("md", "html", "cast") if LONG or seat == "kessa" else ("md", "html"):
        one, other = (exported(capfd, folder, format, "--seat", seat) for folder in folders)
        assert one == other, format
        assert CANARY not in one
