"""The remote table from the keys and the menu."""

import asyncio
import contextlib

from sw_console.cli.features import joined_features
from sw_console.net import protocol
from sw_console.store.scenarios.loading import FileReader
from sw_console.table.guest_reader import guest_reader
from sw_console.tui.console.console import Console, Services
from sw_console.tui.remote import spotlight
from sw_console.tui.remote.invitation_feature import InvitationFeature
from sw_console.tui.remote.joined_console import JoinedConsole
from sw_console.tui.remote.remote_feature import RemoteFeature
from tests.net.hosting import SECRET, Client, ambush, served
from tests.net.test_invite import public_key
from tests.screen import Screen, console, crash_words, in_loop
from tests.support import Game, shipped
from tests.terminal import PATIENCE


@contextlib.asynccontextmanager
async def running(app, size=(100, 30)):
    app.rung = []
    app.bell = lambda: app.rung.append(True)
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        app.load_features()
        yield Screen(app, pilot)
    assert not app.crash_report, app.crash_report


def gms(server):
    return running(Console(Services(server.host.seat, FileReader, crash_words, features=lambda: [RemoteFeature])))


def guests(folder, seat):
    def wiring(app):
        def extras():
            return joined_features(None, app.linked, follows=False)

        return Services(app.seat, guest_reader(FileReader), crash_words, (), seat, extras)

    return running(JoinedConsole(folder, protocol.Hello(seat), wiring))


async def shows(screen, condition):
    async with asyncio.timeout(PATIENCE):
        while not (condition() if callable(condition) else condition in screen.text):
            await screen.pilot.pause(0.005)


async def choose(screen, label):
    await screen.app._choose(next(each for each in screen.app.menus[-1].all if each.label.startswith(label)))
    await screen.press("f12")


@in_loop
async def test_the_gm_holds_changes_and_removes_a_seat_by_keys(tmp_path):
    game = ambush()
    game.do("initiative rebels")
    with served(game, tmp_path) as server, Client(tmp_path, "red1") as player:
        async with gms(server) as screen:
            await shows(screen, "1 joined")
            await screen.press("J", "enter", "enter", "escape", "escape")
            player.send("declare red1 3", "fire red1 tie")
            await shows(screen, lambda: "5D+2 against 13" in screen.pane("log"))
            await screen.press("X")
            player.do("move red1 cruise 8")
            await shows(screen, "Red One asks for: move red1 cruise 8")
            assert screen.app.desk.map.overlay and screen.app.rung
            await screen.press("K", "backspace", "5", "enter")
            assert game.state.figures["red1"].at == (10, 25)
            assert not screen.app.desk.map.overlay
            await screen.press("u", "Y")
            player.do("takeback")
            await shows(screen, "asks to take back")
            await screen.press("Y")
            assert game.state.figures["red1"].at == (10, 30)
            await screen.press("J", "enter")
            await choose(screen, "Give it a figure")
            await choose(screen, "Red Two")
            assert game.table.campaign.seating.given == {"red2": "red1"}
            await choose(screen, "Remove it")
            assert next(each for each in iter(player.read, None) if "closed" in each)


@in_loop
async def test_a_player_is_rung_chats_points_and_outlasts_the_host(tmp_path):
    game = ambush()
    with contextlib.ExitStack() as first:
        first.enter_context(served(game, tmp_path))
        gm = first.enter_context(Client(tmp_path, "gm"))
        async with guests(tmp_path, "red2") as screen:
            gm.do("initiative rebels", "ping 12,28")
            await shows(screen, "GM points at 12,28")
            assert "->" in screen.text and "<-" in screen.text and not screen.app.rung
            gm.do("next")
            await shows(screen, "your turn")
            assert screen.app.rung == [True]
            await screen.press("G", "P", "C", "h", "i", "enter", "W", "enter", "y", "o", "enter")
            gm.catch_up()
            assert gm.events[-3:] == ["pinged", "said", "whispered"]
            await screen.command("fire red2 tie")
            await screen.press("u")
            await shows(screen, "The takeback waits for: GM")
            await screen.press("o")
            assert {each.label for each in screen.app.menus[-1].all if each.action} >= {"Chat", "Settings"}
            names = {type(each).__name__ for each in screen.app.loaded_features}
            assert names == {
                "RemoteFeature",
                "CampaignFeature",
                "SettingsFeature",
                "NotebookFeature",
                "EditingFeature",
                "PreparationFeature",
            }
            await screen.press("escape")

            first.close()
            await shows(screen, "no host")
            game.dispatcher.interrupted = False
            game.table.listeners.clear()
            game.do("scene frigate-duel", "say welcome back")
            with served(game, tmp_path):
                await shows(screen, "GM: welcome back")
                await shows(screen, "This seat only watches")


@in_loop
async def test_the_tables_screen_follows_the_action(tmp_path):
    game = ambush()
    with served(game, tmp_path), Client(tmp_path, "gm") as gm:
        async with guests(tmp_path, "table") as screen:
            gm.do("set tie at 55,2")
            await shows(screen, lambda: screen.app.desk.cursor == (55, 2))
            await shows(screen, "55,2 ·")
            assert "Undo" not in screen.lines[-1]


def four_players():
    game = Game(shipped("monopoly"))
    game.do("bots none")
    return game


@in_loop
async def test_at_one_keyboard_everybody_is_asked_before_a_roll_is_undone():
    game = four_players()
    before = game.state
    async with console(game, features=[RemoteFeature]) as screen:
        await screen.command("roll")
        await screen.press("u", "Y", "X")
        assert game.state != before and not game.table.campaign.seating.requests
        await screen.press("u")
        for id in ("vader", "finn", "kylo"):
            assert game.state != before
            assert f"{game.table.game.name_of(before, id)}, do you agree" in screen.pane("log")
            await screen.press("Y")
        assert game.state == before


@in_loop
async def test_the_hosts_keyboard_neither_sees_nor_plays_for_a_player_who_has_joined(tmp_path):
    game = four_players()
    with served(game, tmp_path) as server:
        async with gms(server) as screen:
            assert not screen.app.context.view.hands
            with Client(tmp_path, "luke"):
                await shows(screen, "1 joined")
            await shows(screen, lambda: "1 joined" not in screen.text)
            await screen.app.show_as("luke")
            await screen.press("v")
            assert (screen.app.keyboard, screen.app.context.view.hands) == (["vader", "finn", "kylo"], {})
            before = game.state
            for line in ("roll", "auto"):
                await screen.command(line)
                await screen.press("escape")
            assert game.state is before
            await screen.command("seat luke remove")
            await screen.command("roll")
            assert game.state is not before


@in_loop
async def test_the_last_player_at_the_hosts_keyboard_has_it_once_they_ask(tmp_path):
    game = Game(shipped("monopoly-duel"))
    game.do("bots none")
    with served(game, tmp_path) as server, Client(tmp_path, "luke") as luke:
        async with gms(server) as screen:
            assert not screen.app.context.view.hands
            await screen.press("v")
            luke.do("roll", "say your go soon")
            await shows(screen, "your go soon")
            assert [*screen.app.context.view.hands] == ["vader"]
            await screen.press("v")
            assert not screen.app.context.view.hands


@in_loop
async def test_a_gm_in_another_process_goes_through_scenes_of_every_game(tmp_path):
    game = ambush()
    with served(game, tmp_path):
        async with guests(tmp_path, "gm") as screen:
            await screen.press("v")
            assert SECRET.lower() not in screen.app.context.view.figures
            for name in ("monopoly", "frigate-duel", "dogfight"):
                await screen.command(f"scene {name}")
                await shows(screen, lambda: game.table.campaign.scene.title[:9] in screen.lines[0])
                assert screen.app.context.campaign.current == game.table.campaign.current
                assert screen.app.context.seat == {"monopoly": "luke", "dogfight": "gm"}.get(name, "british")
            assert game.dispatcher.joined == ("gm",)


@in_loop
async def test_a_pasted_key_is_invited_and_revoked_from_the_menu(tmp_path):
    keys = tmp_path / "home" / ".ssh" / "authorized_keys"
    async with console(ambush(), features=[lambda app: InvitationFeature(app, tmp_path)]) as screen:
        await screen.press("o")
        await choose(screen, "Invite a player")
        screen.app.pasted(public_key())
        await choose(screen, "Red Two")
        assert "--seat red2 --guest" in keys.read_text()
        assert "The player types" in screen.text
        await screen.press("escape", "o")
        await choose(screen, "Invitations")
        await screen.press("enter")
        assert keys.read_text() == ""


@in_loop
async def test_a_guests_language_stays_off_the_hosts_screen_and_their_ping_clears(tmp_path, monkeypatch):
    monkeypatch.setattr(spotlight, "PING_SECONDS", 0.5)
    game = ambush()
    game.do("initiative rebels", "seat red1 hold")
    with served(game, tmp_path) as server, Client(tmp_path, "red1", language="es") as guest:
        async with gms(server) as screen:
            guest.do("mover red1 crucero 8")
            await shows(screen, "Red One asks for: move red1 cruise 8")
            assert "Round 1" in screen.lines[0] and "crucero" not in screen.text
            guest.do("deshacer", "ping 12,28")
            await shows(screen, lambda: screen.app.desk.map.overlay and "->" in screen.text)
            await shows(screen, lambda: not screen.app.desk.map.overlay and "->" not in screen.text)


@in_loop
async def test_the_console_invites_a_player_in_the_language_that_is_chosen(tmp_path):
    async with console(ambush(), features=[lambda console: InvitationFeature(console, tmp_path)]) as screen:
        await screen.press("o")
        await choose(screen, "Invite a player")
        screen.app.pasted(public_key())
        await choose(screen, "The player's language")
        assert "Español" in screen.pane("box")
        await choose(screen, "Red One")
        assert "PasswordAuthentication no" in screen.pane("box")
    assert '--seat red1 --guest --lang es"' in (tmp_path / "home" / ".ssh" / "authorized_keys").read_text()
