"""The subcommands that have no screen."""

import gc
import io
import json
import signal
import subprocess
import sys

import pytest

from sw_console.cli import main
from tests.support import SCENARIOS, Game, shipped

PROGRAM = [sys.executable, "-m", "sw_console"]


@pytest.fixture
def program(capsys, monkeypatch):
    def run(*arguments, input=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(input))))
        status = main([str(each) for each in arguments])
        return status, *capsys.readouterr()

    return run


def test_run_gives_one_line_for_each_command_and_goes_on_after_a_refusal(program):
    status, out, _ = program("run", "dogfight", "--json", input=b"# a remark\n\ninitiative rebels\nfly\nstatus\n")
    first, refused, last = map(json.loads, out.splitlines())
    assert status == 1
    assert first["ok"]
    assert first["events"][0] == {"type": "round", "text": "Round 1"}
    assert (refused["ok"], refused["error"]["kind"]) == (False, "unknown")
    released = {"round": 1, "phase": "actions", "turn": "red1", "over": False, "winning_side": None}
    assert last["data"] == released | {"hours": 0}


def test_run_names_the_line_of_a_refusal(program):
    assert program("run", "dogfight", input=b"status\n\nfly\n")[2].startswith("line 3: ")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_run_reads_a_script_as_windows_saves_it(program, encoding):
    assert program("run", "dogfight", input="say añejo\r\nsay two".encode(encoding))[:2] == (0, "GM: añejo\nGM: two\n")


def test_a_scenario_touches_no_disk_without_save(program, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert program("run", "dogfight", input=b"auto 5\n")[0] == 0
    assert not list(tmp_path.iterdir())


def test_the_dogfight_ends_with_a_winner_for_seeds_1_to_6_and_each_side_wins_some():
    results = [Game(shipped("dogfight"), seed).do("auto 100000") for seed in range(1, 7)]
    assert all(result["over"] for result in results)
    assert {result["winning_side"] for result in results} == {"rebels", "empire"}


def test_show_prints_equal_bytes_for_equal_positions(program, tmp_path):
    program("run", "dogfight", "--seed", 4, "--save", tmp_path / "a", input=b"initiative rebels\n")
    program(
        "run",
        "dogfight",
        "--seed",
        4,
        "--save",
        tmp_path / "b",
        input=b"initiative rebels\nremove red2\nauto 9\nundo\nundo\n",
    )
    shown = program("show", tmp_path / "a", "--json")
    assert shown == program("show", tmp_path / "b", "--json") == program("show", tmp_path / "b", "--json", "--at", 1)
    assert (
        "Red One (red1): X-wing T-65B, Rebels, at 4,10 facing E"
        in program("show", tmp_path / "a", "--seat", "table")[1]
    )


def test_a_campaign_is_found_by_name_and_listed(program, tmp_path):
    program("run", "dogfight", "--save", tmp_path / "saves" / "friday", input=b"end\n")
    assert "Round 2" in program("run", "friday", input=b"status\n")[1]
    listed = json.loads(program("list", "--json")[1])
    assert {"name": "dogfight", "game": "d6", "title": "Patrol over Yavin"} in listed["scenarios"]
    assert [each["name"] for each in listed["campaigns"]] == ["friday"]
    assert "x-wing" in [each["name"] for each in listed["templates"]]
    assert "friday" in program("list")[1]


def test_flags_choose_the_bots_and_the_options(program):
    script = b"initiative empire\nstatus\nodds 5D+2 20\n"
    out = program("run", "dogfight", "--json", "--bots", "none", "--option", "wild_one=drop", input=script)[1]
    _, status, odds = (json.loads(line)["data"] for line in out.splitlines())
    assert status["turn"] == "tie1"
    assert odds["odds"] == pytest.approx(0.490437, abs=1e-6)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run", "dogfihgt"], 'Did you mean "dogfight"?'),
        (["run", "dogfight", "--seat", "rebls"], 'Did you mean "rebels"?'),
        (["run", "dogfight", "--bots", "empir"], 'Did you mean "empire"?'),
        (["run", "dogfight", "--option", "wild=drop"], 'Did you mean "wild_one"?'),
        (["run", "dogfight", "--save", "/dev/null/x"], "/dev/null"),
        (["show", "dogfight"], "no such campaign"),
        (["play", "dogfight"], "ssh -t"),
        ([], "ssh -t"),
    ],
)
def test_what_cannot_start_exits_2_with_the_cause(program, tmp_path, arguments, cause):
    status, out, error = program(*arguments)
    assert (status, out) == (2, "")
    assert cause in error
    assert not (tmp_path / "saves").exists()


def test_check(program, tmp_path):
    assert program("check", *SCENARIOS)[0] == 0
    (bad := tmp_path / "bad.toml").write_text('game = "d6"\ntitel = "x"\n')
    status, out, _ = program("check", bad, tmp_path / "absent.toml", "dogfight")
    assert status == 1
    assert [line.split(": ")[0] for line in out.splitlines()] == [
        str(bad),
        str(bad),
        str(tmp_path / "absent.toml"),
        "dogfight",
    ]


@pytest.mark.parametrize("end", [signal.SIGKILL, signal.SIGHUP])
def test_an_acknowledged_command_survives_the_end_of_the_process(program, tmp_path, end):
    command = [*PROGRAM, "run", "dogfight", "--json", "--save", tmp_path / "c"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print("set red1 at 7,7", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["ok"]
        status, _, error = program("run", tmp_path / "c", input=b"set red1 at 1,1\n")
        assert (status, "open in another console" in error) == (2, True)
        process.send_signal(end)
    assert json.loads(program("run", tmp_path / "c", "--json", input=b"status red1\n")[1])["data"]["at"] == [7, 7]


def test_a_real_limit_on_the_files_size_loses_no_acknowledged_command(program, tmp_path):
    import resource

    program("run", "dogfight", "--save", tmp_path / "c")
    limit = (tmp_path / "c" / "journal.jsonl").stat().st_size + 2000
    done = subprocess.run(
        [*PROGRAM, "run", tmp_path / "c", "--json"],
        input="".join(f"set red1 at {x},1\n" for x in range(20)),
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert replies[-1]["error"]["kind"] == "unsaved"
    last = max(x for x, reply in enumerate(replies) if reply["ok"])
    assert json.loads(program("run", tmp_path / "c", "--json", input=b"status red1\n")[1])["data"]["at"] == [last, 1]


def test_run_never_loads_the_screen():
    code = "import sys; from sw_console.cli import main; main(['run', 'dogfight']); print('textual' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], input="auto 30\n", capture_output=True, text=True)
    assert done.stdout.splitlines()[-1] == "False"


def test_main_leaves_the_garbage_collector_as_it_was(capsys):
    before = gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()
    assert main(["simulate", "dogfight", "--games", "1", "--rounds", "1", "--jobs", "1"]) == 0
    assert (gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()) == before


def test_a_fight_is_run_without_loading_the_commands_of_a_campaign():
    code = "import sys; from sw_console.cli import main; main(['run', 'dogfight']); print(*sys.modules)"
    ran = subprocess.run([sys.executable, "-c", code], input="initiative rebels", capture_output=True, text=True)
    assert "Rebels will go first." in ran.stdout
    assert "sw_console.games.d6.commands.all_commands" not in ran.stdout
