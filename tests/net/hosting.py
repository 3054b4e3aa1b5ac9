"""A host in this process or in another, and a client that shows every byte."""

import contextlib
import json
import subprocess
import time

from sw_console.net import protocol
from sw_console.net.server import Server
from sw_console.net.socket_address import ListeningSocket, connect_to_host, is_hosted
from sw_console.net.view_mirror import ViewMirror
from sw_console.table.host import Host
from tests.support import SPACE, Game, figure, scenario_text
from tests.terminal import PATIENCE, PROGRAM

SECRET = "Zuckuss"


def ambush_text(secret=SECRET, at=(50, 50), **more):
    figures = (
        figure("red1", "x-wing", "rebels", (10, 30), speed="cruise", name="Red One"),
        figure("red2", "x-wing", "rebels", (14, 30), speed="cruise", name="Red Two"),
        figure("tie", "tie-fighter", "empire", (10, 20), "S", speed="cruise", name="Alpha", hull="30D"),
        figure(secret.lower(), "slave-1", "empire", at, name=secret, hidden=True, concealment=900, speed="cruise"),
    )
    return scenario_text(*figures, map=SPACE, gm_sides=["empire"], **more)


def ambush(**more):
    return Game(ambush_text(**more))


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never came"
        time.sleep(0.01)
    return found


@contextlib.contextmanager
def served(game, folder):
    """`folder` only names the socket: the game stays in memory."""
    crashes = []
    with (
        contextlib.closing(Host(game.dispatcher)) as host,
        contextlib.closing(ListeningSocket(folder)) as door,
        contextlib.closing(Server(host, door, crashes.append)) as server,
    ):
        yield server
    for crash in crashes:
        raise crash


@contextlib.contextmanager
def host_process(folder):
    with subprocess.Popen([*PROGRAM, "host", folder], stdout=subprocess.DEVNULL) as process:
        try:
            until(lambda: is_hosted(folder) or process.poll() is not None)
            assert process.poll() is None
            yield process
        finally:
            process.kill()


def program(*arguments, input=""):
    done = subprocess.run([*PROGRAM, *map(str, arguments)], input=input, capture_output=True, text=True, timeout=120)
    return done.returncode, done.stdout, done.stderr


class Client:
    def __init__(self, folder, seat, /, **hello):
        self.socket = connect_to_host(folder)
        self.socket.settimeout(PATIENCE)
        self._lines = self.socket.makefile("rb")
        self.received, self.log, self.seen, self.joined = b"", [], 0, []
        self.write({"hello": protocol.Hello(seat, **hello)._asdict()})
        self.greeting = self.read()
        if "welcome" in self.greeting and hello.get("screen", True):
            self.read()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._lines.close()
        self.socket.close()

    @property
    def view(self):
        return self._mirror.view

    def write(self, message):
        self.socket.sendall(protocol.encode(message))

    def read(self):
        """None once the host has closed the connection."""
        try:
            line = self._lines.readline()
        except ConnectionResetError:
            return None
        self.received += line
        message = json.loads(line) if line else None
        if message and "update" in message:
            if "view" in message:
                self._mirror = ViewMirror(json.loads(line)["view"])
            self._mirror.patch(message.get("patch", []))
            self.log = ([] if message.get("fresh") else self.log) + protocol.read_log(message["log"])
            self.seen, self.joined = message["update"], message.get("joined", [])
        return message

    def send(self, *lines, seen=None, language=""):
        self.write(protocol.send_message(lines, seen, language))
        while "reply" not in (message := self.read()):
            pass
        return protocol.read_reply(message["reply"])

    def do(self, *lines):
        for line in lines:
            reply = self.send(line)
            assert not reply.refusal, f"{line}: {reply.refusal.message}"
        return reply.data

    def catch_up(self):
        """A reply comes after every update that was due."""
        self.do("help say")
        return self.view

    @property
    def events(self):
        return [event.type for each in self.log for event in each.events]
