"""A host that is suspended: every seat is told, and each command is carried out once when it resumes."""

import asyncio
import contextlib
import signal
import subprocess

import pytest

from sw_console.cli.open_campaign import open_campaign
from sw_console.net import protocol
from sw_console.net.script_client import ScriptSeat
from sw_console.net.socket_address import connect_to_host, is_hosted
from sw_console.tui.launcher.choices import Start
from tests.net.hosting import Client, until
from tests.screen import in_loop
from tests.support import shipped
from tests.terminal import PROGRAM
from tests.tui.remote.test_screen import guests, shows


@pytest.fixture
def hosted(tmp_path, monkeypatch):
    monkeypatch.setattr(protocol, "PING_SECONDS", 0.1)
    folder = tmp_path / "friday"
    open_campaign(Start(shipped("dogfight"), folder), always_save=True).dispatcher.table.journal.close()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*PROGRAM, "host", folder], **pipes) as process:
        try:
            assert process.stdout.readline().startswith("Hosting")
            until(lambda: is_hosted(folder))
            yield folder, process
        finally:
            process.kill()


@in_loop
async def test_a_screen_and_a_script_say_so_and_their_commands_are_carried_out_once(hosted, capfd):
    folder, process = hosted
    with contextlib.closing(ScriptSeat(folder, protocol.Hello("gm"), connect_to_host(folder))) as script:
        async with guests(folder, "red1") as screen:
            process.send_signal(signal.SIGTSTP)
            assert "every seat waits" in process.stderr.readline()
            seat = screen.app.viewpoint.own.seat
            sent = asyncio.gather(seat.send("say from a screen"), asyncio.to_thread(script.send, "say from a script"))
            await shows(screen, "The host is not answering")
            assert "no host" in screen.lines[0]
            assert "not sent" in (await seat.send("say too late")).refusal.message
            await shows(screen, lambda: "it may be suspended" in capfd.readouterr().err)
            process.send_signal(signal.SIGCONT)
            assert [reply.refusal for reply in await sent] == [None, None]
            await shows(screen, lambda: "no host" not in screen.text)
    assert "answering again" in process.stderr.readline()
    with Client(folder, "gm") as gm:
        said = [event.values["text"] for each in gm.log for event in each.events if event.type == "said"]
    assert sorted(said) == ["from a screen", "from a script"]


def test_a_host_ends_however_many_signals_come_at_once(hosted):
    folder, process = hosted
    for _time in range(500):
        for each in (signal.SIGHUP, signal.SIGTERM):
            process.send_signal(each)
    process.wait(30)
    assert not is_hosted(folder)
