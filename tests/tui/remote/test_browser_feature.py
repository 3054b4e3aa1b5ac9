"""The GM's side of seats in a browser."""

import contextlib
import socket

import pytest

from sw_console.cli.web_serving import WebServing
from sw_console.net.links import NEW_CHARACTER, LinksFile, served_address
from sw_console.net.qr_code import qr_rows
from sw_console.net.web_address import WebAddress, read_address
from sw_console.tui.remote import browser_feature
from sw_console.tui.remote.browser_feature import BrowserFeature
from sw_console.tui.remote.remote_feature import RemoteFeature
from tests.screen import console, in_loop
from tests.support import Game, shipped
from tests.web.serving import client


@contextlib.asynccontextmanager
async def gms_console(game, folder, *features):
    with contextlib.ExitStack() as stack:

        def feature(app):
            serving = stack.enter_context(contextlib.closing(WebServing(app.viewpoint.own.seat._host, folder)))
            return BrowserFeature(app, folder, serving)

        async with console(game, (80, 24), features=[feature, *features]) as screen:
            yield screen
            stack.close()


@in_loop
async def test_a_key_shows_a_qr_code_and_another_lets_a_newcomer_in(tmp_path, monkeypatch):
    monkeypatch.setattr(browser_feature, "home_addresses", lambda: ["127.0.0.1"])
    monkeypatch.setattr(browser_feature, "USUAL_PORT", 0)
    async with gms_console(game := Game(shipped("cantina")), tmp_path) as screen:
        await screen.press("I")
        assert "The home network" in screen.text
        assert served_address(tmp_path) is None
        await screen.press("enter")
        link = LinksFile(tmp_path).link_for("*", served_address(tmp_path))
        assert all(row in screen.text for row in (*qr_rows(link), link))
        await screen.press("escape")
        await screen.press("escape")
        async with client(link) as newcomer:
            await newcomer.send("ask", name="Ana Sol", seat=NEW_CHARACTER)
            await screen.until("Ana Sol asks for a seat")
            await screen.press("S")
            while "admitted" not in newcomer.last:
                await newcomer.read()
        assert LinksFile(tmp_path).read().seat_for(newcomer.last["admitted"]) == "ana"
        assert game.state.campaign.drafts["ana"].name == "Ana Sol"


@in_loop
async def test_the_seats_menu_leads_to_the_links(tmp_path):
    async with gms_console(Game(shipped("cantina")), tmp_path, RemoteFeature) as screen:
        await screen.press("J", *"phones", "enter")
        await screen.until("This machine")


@in_loop
async def test_a_port_in_use_is_said_and_play_goes_on(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(browser_feature, "home_addresses", list)
        monkeypatch.setattr(browser_feature, "USUAL_PORT", taken.getsockname()[1])
        async with gms_console(Game(shipped("cantina")), tmp_path) as screen:
            await screen.press("I", "enter")
            assert "is in use" in screen.text
            await screen.command("say still here")
            assert "GM: still here" in screen.text


def test_an_address_with_no_host_is_this_machine_alone():
    assert read_address("8642") == read_address(":8642") == WebAddress("127.0.0.1", 8642)
    assert str(read_address("[::1]:80")) == "[::1]:80"
    for wrong in ("", "host", "70000", "a:b:1"):
        with pytest.raises(ValueError, match="HOST:PORT"):
            read_address(wrong)


@in_loop
async def test_a_campaign_that_gave_out_links_offers_their_address_first(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as unused:
        address = f"127.0.0.1:{unused.getsockname()[1]}"
    async with gms_console(Game(shipped("cantina")), tmp_path) as screen:
        await screen.press("I", *"another", "enter", *address, "enter")
        assert served_address(tmp_path) == f"http://{address}"
    async with gms_console(Game(shipped("cantina")), tmp_path) as screen:
        await screen.until("lets the players' phones in again")
        await screen.press("I", "enter")
        assert served_address(tmp_path) == f"http://{address}"
