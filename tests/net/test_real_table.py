"""The whole table, through a real sshd and a real tmux."""

import contextlib
import json
import os
import re
import shlex
import subprocess

import pytest

from sw_console.net import tmux
from sw_console.net.socket_address import is_hosted, sockets_folder
from sw_console.store.journal.disk_journal import StoredJournal
from tests.net.hosting import SECRET, Client, ambush_text, program
from tests.net.sshd import needs_sshd, needs_tmux, sshd
from tests.terminal import PROGRAM, Terminal

HANDS = """
game = "monopoly"
title = "Two hands"
players = [{ id = "luke", side = "rebels", hand = ["raid"] }, { id = "vader", side = "empire", hand = ["arrest"] }]
"""
_ESCAPES = re.compile(rb"\x1b\[[0-9;?<=>]*[ -/]*[@-~]|\x1b\(B")


@pytest.fixture
def stack():
    with contextlib.ExitStack() as stack:
        yield stack


def begin(stack, tmp_path, scenario, *flags):
    folder = tmp_path / 'Bob\'s "big" $(night) #{pid};'
    assert program("run", scenario, "--save", folder, "--seed", 1, *flags)[0] == 0
    stack.callback(tmux.stop_all, folder)
    return folder


def invited(stack, server, folder, seat, **environment):
    flags = ("--seat", seat, "--key", server.key(seat), "--install", "--authorized-keys", server.authorized_keys)
    assert program("invite", folder, *flags)[0] == 0
    return stack.enter_context(Terminal(*server.client(seat), size=(100, 30), **{"LANG": "C.UTF-8"} | environment))


def shared(stack, folder, *flags):
    """The GM's console and the players' screen, attached by the very lines that `share` prints."""
    status, out, error = program("share", folder, "--tmux", *flags)
    assert status == 0, error
    lines = [line.strip() for line in out.splitlines() if "attach" in line and "ssh" not in line]
    return [stack.enter_context(Terminal("sh", "-c", line, size=(100, 30))) for line in lines]


def type_line(terminal, line):
    """Send a line as a person would: on a screen that is still, and only once it shows."""
    terminal.settle(0.5)
    terminal.press(f":{line}")
    terminal.until(f":{line}")
    terminal.settle()
    terminal.press("enter")


def everyone_sees(terminals, text):
    for terminal in terminals:
        terminal.until(text)


def received(terminal):
    """Both as it came, and with the styles that could split a word taken out."""
    terminal.settle(0.1)
    return (terminal.output + _ESCAPES.sub(b"", terminal.output)).decode(errors="replace").lower()


def peek(terminal, line):
    """At the completions and the preview of a line, which is not sent."""
    terminal.press(f":{line}")
    terminal.until(f":{line.strip()}")
    terminal.press(b"\x03")
    terminal.until(lambda: f":{line.strip()}" not in terminal.text)


def position(folder):
    with contextlib.closing(StoredJournal(folder)) as journal:
        return journal.campaign.scene.state


@needs_sshd
@needs_tmux
def test_a_gm_and_two_players_play_a_round_and_no_byte_names_the_hidden_figure(stack, tmp_path):
    (tmp_path / "ambush.toml").write_text(ambush_text(options={"points": "never"}))
    folder, server = begin(stack, tmp_path, tmp_path / "ambush.toml"), stack.enter_context(sshd(tmp_path / "ssh"))
    one = invited(stack, server, folder, "red1")
    one.until("not running yet")
    two = invited(stack, server, folder, "red2", LANG="es_ES.UTF-8")
    gm, table = shared(stack, folder)
    everyone_sees((gm, one, two, table), "T-65B")
    everyone_sees([gm], "3 joined")
    assert "Ronda 1" in two.text and "Round 1" in one.text

    gm.press(":initiative rebels", "enter")
    one.until("your turn")
    assert b"\a" in one.output
    one.press("m", "enter")
    two.until("tu turno")
    for line in ("fire red2 ", "status z", "whisper "):
        peek(two, line)
    type_line(two, "fire red2 tie")
    gm.until("First actions · Alpha")
    gm.press(":move tie cruise 5", "enter", f":move {SECRET} cruise 5", "enter", f":note {SECRET} waits", "enter")
    gm.press(":end", "enter", "Cwell flown", "enter")
    everyone_sees((gm, one, two, table), "well flown")
    state = position(folder)
    assert (state.round, state.figures[SECRET.lower()].at) == (2, (50, 45))
    assert state.figures["red1"].at != (10, 30)

    one.press("?")
    one.until("Keys that work now")
    one.resize(140, 50)
    two.hang_up()
    again = stack.enter_context(Terminal(*server.client("red2")))
    again.until("well flown")
    assert SECRET.lower() in received(gm)
    for player in (one, again, table):
        assert SECRET.lower() not in received(player)
    assert SECRET.lower().encode() not in _ESCAPES.sub(b"", two.output).lower()

    gm.press(":seat red1 remove", "enter")
    assert one.finish() == 2
    assert "removed this seat" in one.text
    with Terminal(*server.client("red1")) as kept_out:
        assert (kept_out.finish(), "removed this seat" in kept_out.text) == (2, True)
    assert program("share", folder, "--stop")[0] == 0
    again.until("no host")
    assert not is_hosted(folder) and not [*sockets_folder().iterdir()]


@needs_sshd
@needs_tmux
def test_no_byte_that_a_player_receives_holds_anothers_monopoly_hand(stack, tmp_path):
    (tmp_path / "duel.toml").write_text(HANDS)
    folder, server = begin(stack, tmp_path, tmp_path / "duel.toml"), stack.enter_context(sshd(tmp_path / "ssh"))
    keyboard, table = shared(stack, folder)
    keyboard.until("No secrets")
    screens = {seat: invited(stack, server, folder, seat) for seat in ("luke", "vader")}
    sockets = {seat: stack.enter_context(Client(folder, seat)) for seat in (*screens, "table")}
    start = position(folder)
    titles = {"luke": "Surprise Raid", "vader": "Carbon Freeze"}
    for screen in screens.values():
        screen.until("Round 1")
    for seat, screen in screens.items():
        for line in ("play ", "play luke ", "play vader ", "status luke", "status vader"):
            peek(screen, line)
        assert program("run", folder, input="dice 4 6\n")[0] == 0
        screen.until("your turn")
        type_line(screen, "roll")
        type_line(screen, f"say {seat} is done")
        everyone_sees((keyboard, table, *screens.values()), f"{seat} is done")
    assert (position(folder).round, position(folder).hands) == (2, start.hands)

    for seat, client in sockets.items():
        client.catch_up()
        hidden = [card for cards in start.decks.values() for card in cards]
        hidden += [card for holder, hand in start.hands.items() if holder != seat for card in hand]
        assert not [card for card in hidden if f'"{card}"'.encode() in client.received]
        assert all(f'"{card}"'.encode() in client.received for card in start.hands.get(seat, ()))
    for seat, screen in {**screens, "table": table, "keyboard": keyboard}.items():
        assert [holder for holder, title in titles.items() if title.lower() in received(screen)] == [seat] * (
            seat in screens
        )


@needs_sshd
def test_an_invited_key_gives_no_shell_no_forwarding_no_files_and_no_other_seat(stack, tmp_path):
    folder, server = begin(stack, tmp_path, "dogfight"), stack.enter_context(sshd(tmp_path / "ssh"))
    gm = stack.enter_context(Terminal(*PROGRAM, "play", folder))
    player = invited(stack, server, folder, "red1")
    gm.until("1 joined")

    def attempt(command):
        return subprocess.run(command, input="", capture_output=True, text=True, timeout=120)

    mark = tmp_path / "ran"
    done = attempt([*server.client("red1"), f"touch {mark}"])
    assert (done.returncode, "ssh -t" in done.stderr) == (2, True)
    assert attempt(server.client("red1", "-b", os.devnull, program="sftp")).returncode != 0
    assert "prohibited" in attempt(server.client("red1", "-W", f"127.0.0.1:{server.port}")).stderr
    forwarding = server.client("red1", "-N", "-oExitOnForwardFailure=yes", "-R", f"0:127.0.0.1:{server.port}")
    assert "forwarding failed" in attempt(forwarding).stderr
    wish = f"touch {mark}; {shlex.join([*PROGRAM, 'join', str(folder), '--seat', 'gm'])}"
    with Terminal(*server.client("red1", "-t"), wish) as other:
        other.until("Red One · saved")
        other.press(":note mine", "enter")
        other.until("Only the GM")
    assert not mark.exists()

    player.until("Red One · saved")
    player.press("ctrl+q")
    assert player.finish() == 0
    flags = ("--revoke", "--seat", "red1", "--authorized-keys", server.authorized_keys)
    assert program("invite", folder, *flags)[0] == 0
    assert "Permission denied" in attempt(server.client("red1")).stderr


@needs_tmux
def test_the_shared_screen_moves_the_party_and_leads_nowhere_else(stack, tmp_path, monkeypatch):
    folder = begin(stack, tmp_path, "dogfight")
    (tmp_path / "home" / ".tmux.conf").write_text("set -g prefix C-a\nbind -n F5 new-window\nset -g status on\n")
    monkeypatch.setenv("TMUX", f"{sockets_folder()}/outer,1,0")
    gm, table = shared(stack, folder, "--seat", "rebels")
    everyone_sees((gm, table), "Round 1")
    gm.press(":initiative rebels", "enter")
    table.until("your turn")
    table.press(b"\x02", ")", b"\x02", "c", b"\x01", "c", b"\x1b[15~", b"\x1a", b"\x03", "ctrl+q")
    table.until("it stays open")
    table.press("m", "enter")
    gm.until("Red One races")

    def ask(kind, *words):
        return subprocess.run(
            ["tmux", "-S", tmux.Tmux(folder, kind).socket, *words], capture_output=True, text=True
        ).stdout

    assert ask(tmux.SCREEN, "list-keys") == ""
    assert len(ask(tmux.SCREEN, "list-panes", "-a").splitlines()) == 1
    assert len({ask(kind, "display", "-p", "#{pid}") for kind in (tmux.HOST, tmux.CONSOLE, tmux.SCREEN)}) == 3

    gm.press("ctrl+q")
    assert gm.finish() == 0
    table.hang_up()
    before = ask(tmux.SCREEN, "display", "-p", "#{pane_pid}")
    gm, table = shared(stack, folder)
    everyone_sees((gm, table), "Red One races")
    assert ask(tmux.SCREEN, "display", "-p", "#{pane_pid}") == before
    assert program("share", folder, "--stop")[1] == "Stopped. Everything is saved.\n"
    table.finish()
    assert json.loads(program("run", folder, "--json", input="status\n")[1])["data"]["turn"] == "red2"
