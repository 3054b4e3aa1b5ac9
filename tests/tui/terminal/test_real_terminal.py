"""The whole program in a pty, with the traps of a real terminal."""

import contextlib
import re
import signal
import sys
from pathlib import Path

import pytest

from sw_console.store.journal.disk_journal import StoredJournal
from tests.terminal import PROGRAM, Terminal


def position(folder):
    with contextlib.closing(StoredJournal(folder)) as journal:
        return journal.campaign.scene.state


def panes(terminal):
    """The tracker and the action pane, which do not depend on where the map was scrolled to."""
    return [line[72:] for line in terminal.screen.display[:29]]


def play(folder, *flags, scenario="dogfight", **more):
    return Terminal(*PROGRAM, "play", scenario, "--seed", 3, "--save", folder, *flags, **more)


def test_a_round_by_keys_then_kill_9_then_the_same_position(tmp_path):
    with play(tmp_path, "--bots", "none", "--option", "react=never") as terminal:
        terminal.until("Press n to roll initiative")
        terminal.press("n", "f", *["m", "enter"] * 6)
        terminal.until("Second actions")
        for _ in range(20):
            terminal.settle()
            if position(tmp_path).round == 2:
                break
            terminal.press(
                *(["f", "enter"] if "f Fire " in terminal.text and "no target" not in terminal.text else ["n"])
            )
        terminal.until("Round 2 ·")
        terminal.settle()
        before, shown = position(tmp_path), panes(terminal)
        assert all(figure.trail or figure.is_down for figure in before.everyone)
        terminal.process.send_signal(signal.SIGKILL)
    with Terminal(*PROGRAM, "play", tmp_path) as terminal:
        terminal.until("Round 2 ·")
        terminal.settle()
        assert panes(terminal) == shown
        assert "Round 1 ends." in terminal.text
        terminal.press("ctrl+q")
        assert terminal.finish() == 0
    assert position(tmp_path) == before


def test_a_hang_up_ends_the_process_and_loses_nothing(tmp_path):
    with play(tmp_path) as terminal:
        terminal.until("Round 1")
        terminal.press(":set red1 at 7,7", "enter")
        terminal.until("The GM sets")
        terminal.hang_up()
        assert terminal.process.wait(30) == -signal.SIGHUP
    assert position(tmp_path).figures["red1"].at == (7, 7)


def test_the_launcher_starts_a_game_and_goes_on_with_it(tmp_path):
    with Terminal(*PROGRAM, size=(80, 24)) as terminal:
        terminal.until("Start here.")
        terminal.press("down", "enter")
        terminal.until("Who plays")
        terminal.press("down", "down", "enter", "down", "enter", "enter", "escape")
        terminal.until("Who plays")
        terminal.press("up", "up", "up", "enter")
        terminal.until("Press n to roll initiative")
        terminal.press(":initiative empire", "enter")
        terminal.until("First actions · Alpha")
        terminal.press("ctrl+q")
        assert terminal.finish() == 0
        assert b"sw-console play dogfight-1" in terminal.output
    assert position(tmp_path / "saves" / "dogfight-1").options["react"] == "ask"
    with Terminal(*PROGRAM) as terminal:
        terminal.until("Patrol over Yavin, round 1")
        terminal.press("enter")
        terminal.until("First actions · Alpha")


def test_a_latin_1_byte_a_real_click_and_a_resize(tmp_path):
    with play(tmp_path, COLUMNS="50", LINES="10") as terminal:
        terminal.until("? Help")
        assert "? Help" in terminal.screen.display[39]
        terminal.press(":say a", b"\xf1", "o", "enter")
        terminal.until("GM: año")
        terminal.until(lambda: "n Roll initiative" in terminal.screen.display[39])
        terminal.click(terminal.screen.display[39].index("Roll initiative"), 39)
        terminal.until("First actions")
        terminal.resize(80, 24)
        terminal.until(lambda: "? Help" in terminal.screen.display[23] and "Actions  Initiative" in terminal.text)


@pytest.mark.parametrize("colour", [True, False])
def test_256_colours_or_none_and_few_bytes_for_a_step_and_none_while_idle(tmp_path, colour):
    with play(tmp_path, **({} if colour else {"NO_COLOR": "1"})) as terminal:
        terminal.until("4,10")
        terminal.settle(0.6)
        start = len(terminal.output)
        terminal.press("right")
        terminal.until("5,10")
        terminal.settle()
        assert len(terminal.output) - start <= 600
        terminal.press(":sta")
        terminal.until(":sta")
        terminal.settle()
        assert terminal.read(1.5) == b""
        assert not re.search(rb"\[[0-9;]*[34]8;2;", terminal.output)
        assert bool(re.search(rb"\[[0-9;]*[34]8;5;", terminal.output)) == colour
        assert "R>1" in terminal.text
        assert "a<" in terminal.text


def test_a_crash_shows_no_variable_and_exits_with_an_error(tmp_path):
    code = (
        "import sys; from sw_console.cli import main\n"
        "from sw_console.present.map.map_presenter import MapPresenter\n"
        "def step(self): secret = 'the traitor is ' + 'Lando'; 1 / 0\n"
        "MapPresenter.cursor_moved = step; sys.exit(main(['play', 'dogfight']))"
    )
    with Terminal(sys.executable, "-c", code, TMPDIR=str(tmp_path)) as terminal:
        terminal.until("Round 1")
        terminal.press("right")
        assert terminal.finish() == 2
        assert b"Lando" not in terminal.output
        assert b"Traceback" not in terminal.output
        report = re.search(rb"The details are in (\S+)\.\r", terminal.output)[1]
    assert "ZeroDivisionError" in Path(report.decode()).read_text()


def test_the_gms_side_of_a_round_of_docking_bay_takes_under_40_keys(tmp_path):
    """The heroes pass, so that all twelve troopers are still up. Each squad moves, and fires if it can."""
    pressed = []

    def gm(*keys):
        pressed.extend(keys)
        terminal.press(*keys)
        terminal.settle()

    with play(tmp_path, "--option", "react=never", "--option", "points=never", scenario="docking-bay") as terminal:
        terminal.until("Round 1")
        gm("n")
        terminal.until("Go first")
        gm("f")
        while (battle := position(tmp_path)).round == 1 and len(pressed) < 60:
            figure = battle.figures.get(battle.turn or "")
            if figure and figure.side == "rebels":
                terminal.press("n")
                terminal.until(lambda turn=battle.turn: position(tmp_path).turn != turn)
            elif figure and not figure.doings.moved:
                gm("m", "enter")
                terminal.until(lambda id=figure.id: position(tmp_path).figures[id].doings.moved)
            else:
                gm(*(["f", "enter"] if figure and "no target" not in terminal.text else ["n"]))
                terminal.until(lambda before=battle: position(tmp_path) != before)
            terminal.settle()
    troopers = [each for each in battle.everyone if each.side == "empire"]
    print(len(pressed), "keys:", *pressed)
    assert (battle.round, len(troopers)) == (2, 12)
    assert any(each.fired for each in troopers)
    assert len(pressed) < 40
