"""Seats over the socket: what they are sent, and what a faulty one cannot do to the others."""

import asyncio
import contextlib
import json
import random
import signal
import stat
import subprocess

import pytest

from sw_console.engine.errors import LoadError
from sw_console.engine.parsing.grammar import LONGEST_LINE
from sw_console.net import protocol
from sw_console.net import server as serving
from sw_console.net.client import RemoteSeat
from sw_console.net.socket_address import ListeningSocket, connect_to_host, socket_path
from tests.net.hosting import SECRET, Client, ambush, ambush_text, host_process, program, served, until
from tests.screen import in_loop
from tests.support import Game, shipped
from tests.terminal import PATIENCE, PROGRAM


@pytest.fixture
def table(tmp_path):
    """A host, and a way to join it."""
    game = ambush()
    with served(game, tmp_path) as server, contextlib.ExitStack() as clients:
        server.game = game
        server.join = lambda seat, **hello: clients.enter_context(Client(tmp_path, seat, **hello))
        yield server


@pytest.fixture
def campaign(tmp_path):
    (tmp_path / "ambush.toml").write_text(ambush_text())
    folder = tmp_path / ("a long name " * 12)
    assert program("run", tmp_path / "ambush.toml", "--save", folder, input="initiative rebels\n")[0] == 0
    return folder


@pytest.mark.parametrize(
    ("name", "seats"), [("docking-bay", "kessa table"), ("frigate-duel", "british"), ("monopoly", "luke table")]
)
def test_patches_keep_a_client_equal_to_its_view_through_play_undo_and_scenes(tmp_path, name, seats):
    game = Game(shipped(name))
    with served(game, tmp_path), contextlib.ExitStack() as stack:
        clients = {seat: stack.enter_context(Client(tmp_path, seat)) for seat in ("gm", *seats.split())}
        play = ["auto 2"] * 8 + ["undo", "undo", "redo", "handout Map: a map", "seat all hold", "auto 3"]
        for line in ("bots none", *play, "scene dogfight", "auto 3", "scene monopoly-duel", "undo", "undo", "undo"):
            clients["gm"].send(line)
            for seat, client in clients.items():
                assert client.catch_up() == game.table.context(seat, bot=False).campaign, (line, seat)
        for seat, client in clients.items():
            with Client(tmp_path, seat) as late:
                marks = ("undone", "redone", "rewound", "replayed")
                assert [each for each in client.events if each not in marks][-20:] == late.events[-20:]


def test_a_patch_leaves_what_it_does_not_touch_the_same_object(table):
    gm, player = table.join("gm"), table.join("red1")
    before = player.view.scene.state
    gm.do("initiative rebels", "move red1 cruise 4")
    after = player.catch_up().scene.state
    assert after.board is before.board
    assert after.figures["red1"].sheet is before.figures["red1"].sheet


@pytest.mark.parametrize("seat", ["red1", "rebels", "table"])
def test_games_that_differ_only_in_secrets_send_the_same_bytes(tmp_path, seat):
    def received(secret, at, asides):
        folder, id = tmp_path / secret, secret.lower()
        with served(ambush(secret=secret, at=at), folder), Client(folder, "gm") as gm, Client(folder, seat) as player:
            for line in (
                "initiative rebels",
                "move red1 cruise 4",
                "undo",
                "fire red1 tie",
                "say hi",
                "takeback",
                "end",
            ):
                gm.do(*(each.format(id=id) for each in asides))
                if player.send(line).refusal and line not in ("takeback", "undo"):
                    gm.do(f"force {line}" if line.startswith("fire") else line)
                for probe in ("status ghost", "whisper ghost hi", "seats", "roster", "scenes"):
                    player.send(probe)
            with Client(folder, seat) as late:
                return player.received + late.received

    busy = ("note a trap", "secret 4D", "set {id} facing E", "undo", "roll {id} con", "whisper {id} wait")
    first = received(SECRET, (50, 50), (*busy, "seat {id} hold", "scene prepare dogfight"))
    assert first == received("Bossk", (40, 55), ("status",))
    assert SECRET.lower().encode() not in first.lower()


def test_the_gm_alone_sees_who_has_joined(table):
    gm, red2 = table.join("gm"), table.join("red2")
    with table.join("red1"), table.join("table", counted=False):
        gm.catch_up(), red2.catch_up()
        assert (gm.joined, red2.joined) == (["gm", "red2", "red1"], [])
        assert [row["seat"] for row in gm.do("seats")["seats"]] == gm.joined
    while "red1" in gm.joined:
        gm.read()


def test_each_seat_is_answered_in_its_own_language(table):
    spanish, english = table.join("red1", language="es"), table.join("red2")
    assert spanish.send("end").refusal.message != english.send("end").refusal.message == "Only the GM can do that."
    assert spanish.send("end", language="en").refusal.message == "Only the GM can do that."


def test_a_removed_seat_is_told_cut_off_and_kept_out(table):
    gm, player = table.join("gm"), table.join("red1")
    gm.do("seat red1 remove")
    assert "removed" in player.read()["closed"]
    assert player.read() is None
    assert "removed" in table.join("red1").greeting["closed"]
    gm.do("seat red1 admit")
    table.join("red1").do("say sorry")


def test_a_guest_in_the_gms_seat_reaches_no_file(table, tmp_path):
    (tmp_path / "next.toml").write_text(ambush_text())
    guest, owner = table.join("gm"), table.join("gm", folder=str(tmp_path))
    for name in (tmp_path / "next.toml", tmp_path / "absent.toml"):
        assert guest.send(f"scene {name}").refusal.message == "This seat cannot use the host's files."
    guest.do("scene dogfight")
    owner.do("scene next.toml")


def test_two_commands_at_once_are_put_in_order_and_the_second_is_checked_again(table):
    table.join("gm").do("initiative rebels")
    pair = table.join("rebels"), table.join("red1")
    for client in pair:
        client.write(protocol.send_message(["move red1 cruise 4"], client.seen, ""))
    replies = [next(each for each in iter(client.read, None) if "reply" in each)["reply"] for client in pair]
    assert sorted("refusal" in reply for reply in replies) == [False, True]
    assert table.game.status("red1")["at"] == [10, 26]


def test_a_pass_or_an_undo_that_was_overtaken_is_refused(table):
    gm = table.join("gm")
    gm.do("initiative rebels")
    first, second = table.join("rebels"), table.join("rebels")
    gm.catch_up()
    assert not first.send("next", seen=first.seen).refusal
    assert "just before" in second.send("next", seen=second.seen).refusal.message
    assert "just before" in gm.send("undo", seen=gm.seen).refusal.message
    assert gm.do("status")["turn"] == "red2"
    assert not second.send("next", seen=second.seen).refusal


def test_a_stalled_client_holds_up_nobody_costs_no_memory_and_catches_up(table):
    gm, stalled = table.join("gm"), table.join("red1")
    connection = next(each for each in table.connections if each.hello.seat == "red1")
    for number in range(300):
        gm.do(f"say {number} {'x' * 3000}")
        assert connection.unsent < 2 * serving.BACKLOG
    gm.do("set red1 at 7,7")
    while stalled.view.scene.state.figures["red1"].at != (7, 7):
        stalled.read()
    assert stalled.view == table.game.table.context("red1").campaign
    said = [event.values["text"].split()[0] for each in stalled.log for event in each.events if event.type == "said"]
    assert said[-50:] == [str(number) for number in range(250, 300)]


def test_a_client_that_never_reads_its_replies_gets_to_send_no_more(table):
    deaf = table.join("gm")
    deaf.socket.settimeout(1)
    with pytest.raises(TimeoutError):
        while True:
            deaf.write(protocol.send_message(["help" + " " * 3000], None, ""))
    table.join("red1").do("say still here")
    assert all(each.unsent < 2 * serving.BACKLOG for each in table.connections)


def test_a_screen_past_the_rate_is_refused_and_a_script_is_slowed(table, monkeypatch):
    monkeypatch.setattr(serving, "BURST", 3)
    script = table.join("red2", screen=False)
    script.do(*["say hello"] * 8)
    monkeypatch.setattr(serving, "RATE", 0.001)
    screen = table.join("red1")
    refusals = [screen.send("say hello").refusal for _line in range(5)]
    assert [bool(each) for each in refusals] == [False] * 3 + [True] * 2
    assert "Too fast" in table.join("red1").send("say hello").refusal.message
    table.join("gm").do(*["say hello"] * 8)


def test_a_seat_has_only_so_many_screens(table, monkeypatch):
    monkeypatch.setattr(serving, "MOST_A_SEAT", 2)
    assert ["welcome" in table.join("red1").greeting for _screen in range(3)] == [True, True, False]
    assert "welcome" in table.join("red2").greeting


MALFORMED = [
    b"\n",
    b"\xff\xfe\n",
    b"[]\n",
    b"{}\n",
    b'{"send": []}\n',
    b'{"send": "say hi"}\n',
    b'{"send": [1]}\n',
    b'{"send": ["say hi"], "seen": "1"}\n',
    b'{"send": ["say hi"], "seen": ' + b"9" * 9000 + b"}\n",
    json.dumps({"send": ["say hi"] * (protocol.MOST_LINES + 1)}).encode() + b"\n",
    b"[" * 200_000 + b"\n",
    b"x" * (protocol.LONGEST_MESSAGE + 2),
]


def test_a_malformed_or_oversized_message_closes_that_connection_alone(table):
    other, before = table.join("red2"), table.game.table.campaign
    for data in MALFORMED:
        with table.join("red1") as client:
            with contextlib.suppress(ConnectionError):
                client.socket.sendall(data)
            assert client.read() is None, data[:40]
    assert table.game.table.campaign is before
    assert other.send("say " + "x" * LONGEST_LINE * 9).refusal.kind == "syntax"
    other.do("say " + "🚀" * (LONGEST_LINE - 4))


def test_another_version_is_told_so(table):
    assert "another version" in table.join("red1", version=protocol.VERSION + 1).greeting["closed"]


def mangled(message, rng):
    junk = (None, True, -1, 2**70, 1.5, "", "gm\0", "\ud800", [], [[]], ["undo"], {}, {"seat": 1})
    if rng.random() < 0.6:
        inner = message.get("hello", message)
        inner[rng.choice([*inner, "more"])] = rng.choice(junk)
        return protocol.encode(message)
    data = bytearray(protocol.encode(message))
    for _change in range(rng.randint(1, 3)):
        at = rng.randrange(len(data))
        data[at : at + rng.randrange(3)] = rng.randbytes(rng.randrange(3))
    return bytes(data)


def test_fuzzing_the_socket_harms_nobody_else(table, tmp_path):
    rng, witness = random.Random(6), table.join("red2")
    for _round in range(300):
        hello = {"hello": protocol.Hello("red1", screen=rng.random() < 0.3)._asdict()}
        messages = [hello, protocol.send_message(["say hi"], 1, "en"), {"earlier": True}]
        with connect_to_host(tmp_path) as connection, contextlib.suppress(ConnectionError):
            connection.settimeout(PATIENCE)
            connection.sendall(
                b"".join(mangled(each, rng) if rng.random() < 0.5 else protocol.encode(each) for each in messages)
            )
            connection.shutdown(1)
            while connection.recv(1 << 16):
                pass
    assert witness.catch_up() == table.game.table.context("red2").campaign
    until(lambda: table.game.dispatcher.joined == ("red2",))


def test_the_socket_is_private_to_its_owner(table, tmp_path):
    path = socket_path(tmp_path)
    assert (stat.S_IMODE(path.stat().st_mode), stat.S_IMODE(path.parent.stat().st_mode)) == (0o600, 0o700)
    path.parent.chmod(0o755)
    for attempt in (connect_to_host, ListeningSocket):
        with pytest.raises(LoadError, match="yours alone"):
            attempt(tmp_path)


def test_run_reaches_an_open_campaign_through_its_host_and_replies_as_it_would_alone(campaign):
    script = f"status\nmove red1 cruise 4\nfire red1 {SECRET}\nset red1 at 1,1\nundo\n# a comment\nsay hola\n"
    alone = program("run", campaign, "--seat", "red1", "--json", input=script)
    with host_process(campaign) as host:
        assert program("run", campaign, "--seat", "RED1", "--json", input=script) == alone
        assert alone[0] == 1
        assert program("run", campaign, "--seat", "red9")[::2] == (
            2,
            '--seat: There is no seat "red9". Did you mean "red2"?\n',
        )
        assert "has a host already" in program("host", campaign)[2]
        host.terminate()
        assert host.wait(PATIENCE) == 0
    assert not socket_path(campaign).exists()


@in_loop
async def test_killing_a_client_and_then_the_host_loses_nothing_acknowledged(campaign):
    updates, seat = [], RemoteSeat(campaign, protocol.Hello("red2"))
    command = [*PROGRAM, "run", campaign, "--json", "--seat"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}

    def acknowledged(process, line):
        print(line, file=process.stdin, flush=True)
        return json.loads(process.stdout.readline())["ok"]

    async def wait_for(condition):
        await asyncio.to_thread(until, condition)

    with contextlib.ExitStack() as stack:
        host = stack.enter_context(host_process(campaign))
        await seat.join(updates.append)
        player, gm = (stack.enter_context(subprocess.Popen([*command, each], **pipes)) for each in ("red1", "gm"))
        assert acknowledged(player, "move red1 cruise 4")
        player.send_signal(signal.SIGKILL)
        assert acknowledged(gm, "seat red2 hold")
        await wait_for(lambda: updates[-1].view.seating.held)
        assert not (await seat.send("move red2 cruise 5")).refusal
        host.send_signal(signal.SIGKILL)
        await wait_for(lambda: not seat.connected)
        assert "not sent" in (await seat.send("say anybody?")).refusal.message

        stack.enter_context(host_process(campaign))
        assert acknowledged(gm, "accept red2")
        await wait_for(lambda: updates[-1].view.scene.state.figures["red2"].at == (14, 25))
        assert updates[-1].view.scene.state.figures["red1"].at == (10, 26)
        assert not (await seat.send("say back")).refusal
        await seat.leave()
