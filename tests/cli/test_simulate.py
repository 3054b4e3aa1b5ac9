"""Who would win."""

import json
import re
import subprocess
import sys

import pytest

from sw_console.cli import main
from sw_console.engine.patch import plain
from sw_console.store.scenarios.loading import read_before_begin
from sw_console.table.playout import Playout
from sw_console.table.simulation import Simulation, interval
from sw_console.tui.console.simulation_feature import SimulationFeature
from tests.screen import console, in_loop
from tests.support import SURFACE, Game, figure, scenario_text, shipped
from tests.terminal import PROGRAM, Terminal

DUEL = scenario_text(
    figure("han", "rebel-soldier", "rebels", (1, 1), "E"),
    figure("foe", "stormtrooper", "empire", (6, 1), "W"),
    map=SURFACE,
)


@pytest.fixture
def duel(tmp_path):
    (path := tmp_path / "duel.toml").write_text(DUEL)
    return str(path)


def simulate(*arguments):
    done = subprocess.run([*PROGRAM, "simulate", *map(str, arguments), "--json"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("name", ["dogfight", "frigate-duel", "monopoly-duel"])
def test_a_playout_is_the_game_that_a_table_would_play(name):
    campaign, deal = read_before_begin(shipped(name))
    game = Game(shipped(name), seed=7)
    everybody = game.table.game.sides(game.state)
    game.do(f"bots {','.join(everybody)}", "auto 100000")
    ending = Playout(campaign.with_scene(bots=tuple(everybody)), 7, deal=deal).play(1000)
    assert plain(ending.state) | {"campaign": None} == plain(game.state) | {"campaign": None}  # it keeps no calendar
    assert (ending.winning_side, ending.rounds) == (game.status()["winning_side"], game.status()["round"])


def test_the_result_is_the_same_for_any_jobs_and_adds_up(duel):
    one, three = (simulate(duel, "--games", 30, "--seed", 4, "--jobs", jobs) for jobs in (1, 3))
    assert one == three
    assert one["games"] == 30 == sum(one["wins"].values()) + one["draws"] + one["capped"] == sum(one["rounds"].values())
    assert min(one["wins"].values()) > 0
    assert one["survived"]["han"] >= one["wins"]["rebels"]
    assert one["wins"]["empire"] <= one["survived"]["foe"] < 30


def test_each_game_has_dice_of_its_own():
    trial = Simulation(*read_before_begin(shipped("dogfight"))[:1], seed=1, deal=True)
    assert len({each.seed_of(number) for each in (trial, trial._replace(seed=2)) for number in range(100)}) == 200


def test_a_game_that_goes_on_too_long_is_counted_as_capped():
    data = simulate("frigate-duel", "--games", 2, "--rounds", 1)
    assert (data["capped"], data["mean_rounds"], set(data["wins"].values())) == (2, 1, {0})


def test_the_interval_is_wilsons():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


@pytest.mark.parametrize("flags", [("--games", "0"), ("--jobs", "-1"), ("--jobs", "9999"), ("--option", "a=b")])
def test_a_bad_flag_is_named(flags, capsys):
    assert main(["simulate", "dogfight", *flags]) == 2
    assert flags[0] in capsys.readouterr().err


def test_a_terminal_gets_a_progress_bar_and_then_the_chart(duel):
    with Terminal(*PROGRAM, "simulate", duel, "--games", 12, "--jobs", 2, size=(80, 40)) as terminal:
        terminal.until(lambda: b"--seed" in terminal.output)
    assert b"/12" in terminal.output
    assert re.search(r"/12.*Rebels \d+% ± \d+%", terminal.output.decode(errors="replace"))
    assert b"Chance of surviving" in terminal.output


@in_loop
async def test_the_gm_asks_from_the_present_position_and_nothing_is_recorded(duel, tmp_path):
    folder, maimed = tmp_path / "campaign", "set foe condition wounded-twice"
    subprocess.run([*PROGRAM, "run", duel, "--save", folder], input=maimed, text=True, check=True, capture_output=True)
    journal = (folder / "journal.jsonl").read_bytes()
    async with console(Game(DUEL), (80, 24), features=[lambda app: SimulationFeature(app, folder)]) as screen:
        await screen.command("simulate 10")
        await screen.app.loaded_features[0].task
        await screen.press("f12")
        assert "Chances, from 10 games" in screen.text
        await screen.press("escape")
        await screen.command("simulate 1000000")
        await screen.press("escape")
        await screen.app.loaded_features[0].task  # closing the chart ends the work
    assert (folder / "journal.jsonl").read_bytes() == journal


@pytest.mark.parametrize("scenario", ["dogfight", "frigate-duel", "monopoly"])
def test_workers_that_inherit_nothing_give_the_same_result(scenario):
    """macOS starts them so, and Linux does from Python 3.14."""
    program = (
        "import multiprocessing, sw_console.cli as cli; multiprocessing.set_start_method('spawn'); "
        f"[cli.main('simulate {scenario} --games 2 --rounds 2 --seed 1 --json --jobs'.split() + [n]) for n in '12']"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=120)
    alone, shared = done.stdout.splitlines()
    assert (json.loads(alone)["games"], shared, done.stderr) == (2, alone, "")
