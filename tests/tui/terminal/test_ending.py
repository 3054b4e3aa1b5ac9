"""Every app ends cleanly in a real pty: by its menu, by SIGTERM, when its terminal is closed, and on a fault."""

import contextlib
import os
import re
import signal
import sys
import termios
from pathlib import Path

import pytest

from sw_console.cli.open_campaign import open_campaign
from sw_console.tui.launcher.choices import Start
from sw_console.tui.terminal.capabilities import has_256_colours
from tests.net.hosting import served
from tests.support import Game, shipped
from tests.terminal import PROGRAM, Terminal

APPS = ["play", "join", "edit", "replay", "launcher"]
IGNORING_SIGHUP = ["sh", "-c", 'trap "" HUP; exec "$@"', "sh"]


@contextlib.contextmanager
def started(app, before=(), program=PROGRAM, **environment):
    with contextlib.ExitStack() as stack:
        arguments = [app, "dogfight"] if app != "launcher" else []
        if app in ("join", "replay"):
            opened = open_campaign(Start(shipped("dogfight")), always_save=True)
            opened.dispatcher.table.journal.close()
            arguments = [app, opened.folder, "--seat", "red1"]
        if app == "join":
            stack.enter_context(served(Game(shipped("dogfight")), opened.folder))
        terminal = stack.enter_context(Terminal(*before, *program, *arguments, **environment))
        terminal.until("Choose a game" if app == "launcher" else "Patrol over Yavin")
        yield terminal


def is_restored(terminal):
    modes = termios.tcgetattr(terminal.master)[3]
    left = terminal.output.rpartition(b"\x1b[?1049h")[2]
    return modes & termios.ECHO and all(code in left for code in (b"[?1049l", b"[?25h", b"[?1003l", b"[?2004l"))


@pytest.mark.parametrize("app", APPS)
def test_a_closed_terminal_ends_the_program_even_with_sighup_ignored(app):
    with started(app, IGNORING_SIGHUP) as terminal:
        terminal.hang_up()
        assert terminal.process.wait(30) == 128 + signal.SIGHUP


@pytest.mark.parametrize("app", ["play", "join"])
def test_sigterm_restores_the_terminal(app):
    with started(app) as terminal:
        terminal.process.terminate()
        assert terminal.finish() == 128 + signal.SIGTERM
        assert is_restored(terminal)


@pytest.mark.parametrize("app", ["edit", "replay", "launcher"])
def test_quit_is_in_the_menu(app):
    with started(app) as terminal:
        terminal.press("quit" if app == "launcher" else "oquit", "enter")
        assert terminal.finish() == 0
        assert is_restored(terminal)


def test_a_fault_in_the_input_thread_is_reported_like_any_other(tmp_path):
    code = (
        "import sys; from sw_console.cli import main; from sw_console.tui.terminal.keyboard import Keyboard\n"
        "Keyboard.feed = lambda *_: 1 / 0; sys.exit(main(sys.argv[1:]))"
    )
    with started("play", program=[sys.executable, "-c", code], TMPDIR=str(tmp_path)) as terminal:
        terminal.press("n")
        assert terminal.finish() == 2
        assert is_restored(terminal)
        assert b"Traceback" not in terminal.output
        report = re.search(rb"The details are in (\S+)\.\r", terminal.output)[1]
    assert "ZeroDivisionError" in Path(report.decode()).read_text()


def test_under_screen_there_are_256_colours_and_no_italics_and_a_suspension_is_announced():
    with started("play", TERM="screen") as terminal:
        terminal.press(":note an ambush", "enter")
        terminal.until(
            lambda: any("an ambush" in line for line in terminal.screen.display[:-1]) and ": Com" in terminal.text
        )
        assert b"38;5;" in terminal.output
        assert not any(cell.italics for row in terminal.screen.buffer.values() for cell in row.values())
        terminal.process.send_signal(signal.SIGTSTP)
        terminal.until(lambda: b"The host is suspended" in terminal.output)
        os.waitpid(terminal.process.pid, os.WUNTRACED)
        assert is_restored(terminal)
        terminal.process.send_signal(signal.SIGCONT)
        terminal.until(lambda: terminal.output.count(b"\x1b[?1049h") == 2 and not is_restored(terminal))
        terminal.settle()
        terminal.press(":salir", "enter")
        assert terminal.finish() == 0


@pytest.mark.parametrize(
    ("name", "enough"),
    [*((each, True) for each in ("xterm", "alacritty", "xterm-ghostty", "foot", "screen-256color")), ("vt100", False)],
)
def test_a_terminal_gets_256_colours_unless_it_is_known_to_lack_them(name, enough, monkeypatch):
    monkeypatch.setenv("TERM", name)
    assert has_256_colours() == enough
