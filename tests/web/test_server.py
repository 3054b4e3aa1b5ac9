"""The web server's guards and faults, through a client with no browser."""

import asyncio
import re
import socket

import aiohttp
import pytest

from sw_console.engine.errors import LoadError
from sw_console.net.links import WHOLE_TABLE, served_address
from sw_console.net.web_address import WebAddress
from sw_console.present.seats import players_seats
from sw_console.web import limits, seat_connection
from sw_console.web.server import PAGE_FOLDER, WebServer
from tests.net.hosting import ambush, until
from tests.screen import in_loop
from tests.support import Game, battle, figure, shipped
from tests.web.serving import client, served
from tests.web.test_pictures import two_rooms


@pytest.fixture
def table(tmp_path):
    game = ambush()
    game.do("initiative rebels")
    with served(game, tmp_path, "https://table.example") as made:
        yield made


@in_loop
async def test_the_page_is_small_confined_and_all_that_is_served(table):
    assert sum(each.stat().st_size for each in PAGE_FOLDER.iterdir()) < 150_000
    async with aiohttp.ClientSession(table.server.url) as session:
        page = await session.get("/")
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
        assert "unsafe" not in page.headers["Content-Security-Policy"]
        for path in ("/links.json", "/..%2fserver.py", "/pictures/a.png", "/page/main.js"):
            assert (await session.get(path)).status == 404


@in_loop
async def test_another_sites_name_or_page_is_refused_and_the_tunnels_is_not(table):
    async with aiohttp.ClientSession(table.server.url) as session:
        assert (await session.get("/", headers={"Host": "other.example"})).status == 403
        assert (await session.get("/", headers={"Host": "table.example"})).status == 200
        for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
            with pytest.raises(aiohttp.WSServerHandshakeError):
                await session.ws_connect("/socket", origin=origin)
    assert table.links.link_for("red1", table.server.url).startswith("https://table.example/#")
    async with client(table.link("red1"), origin="https://table.example") as red:
        assert red.models["head"]["seat"] == "Red One"


@in_loop
async def test_only_a_live_token_gives_a_seat_and_none_gives_the_gms(table):
    with pytest.raises(LoadError):
        table.link("gm")
    with table.links.changing() as links:
        links.tokens["gm"] = "g" * 22
    link = table.link("red1")
    for wrong in (link[:-1], link.partition("#")[0] + "#", link.partition("#")[0] + "#" + "g" * 22, link + "é"):
        async with client(wrong) as stranger:
            assert "opens no seat" in stranger.closed
            assert not stranger.models
    async with client(link) as red, client(table.link("red2")) as other:
        await red.act("line", text="add x-wing rebels 3,3")
        assert "Only the GM" in red.models["message"][1]
        with table.links.changing() as links:
            links.revoke("red1")
        while await red.read():
            pass
        assert "opens no seat" in red.closed
        await other.act("say", text="still here")
    assert table.commands == ["initiative rebels", "say still here"]


@pytest.mark.parametrize(
    "message",
    [
        "[1]",
        "{" * 9000,
        '{"do":"act","number":"1","seen":1,"kind":"tap"}',
        '{"do":"act","number":1,"seen":1,"kind":"point","x":1e99}',
        '{"do":"act","number":1,"seen":1,"kind":"say","text":"\\ud800"}',
        '{"do":"ask","name":"a","seat":"red2"}',
        " " * (limits.LONGEST_MESSAGE + 1),
    ],
    ids=range(7),
)
@in_loop
async def test_a_bad_message_closes_that_page_alone(table, message):
    async with client(table.link("red1")) as bad, client(table.link("red1")) as good:
        await bad.socket.send_str(message)
        assert await bad.read() is None
        await good.act("say", text="hello")
        assert good.log[-1]["text"] == "Red One: hello"


@in_loop
async def test_past_a_limit_that_page_alone_is_refused(table, monkeypatch):
    monkeypatch.setattr(limits, "MOST_PAGES_A_SEAT", 1)
    monkeypatch.setattr(limits, "MESSAGE_BURST", 5)
    monkeypatch.setattr(limits, "MESSAGE_RATE", 0.01)
    async with client(table.link("red1")) as first, client(table.link("red1")) as second:
        assert "Too many screens" in second.closed
        async with client(table.link("red2")) as hasty:
            for _message in range(6):
                await hasty.send("alive")
            while await hasty.read() is not None:
                pass
            assert "Too fast" in hasty.closed
        await first.act("say", text="hello")
        assert table.commands[-1] == "say hello"


@in_loop
async def test_fault_25_a_tap_needs_confirming_and_one_sent_twice_is_carried_out_once(table):
    page = "p" * 32
    async with client(table.link("rebels"), page=page) as red:
        await red.act("tap", id=red.button("Pass"))
        assert table.commands == ["initiative rebels"]
        await red.confirm()
        await red.act("say", text="once", number=9)
        await red.act("say", text="once", number=9)
    async with client(table.link("rebels"), page=page) as again:
        await again.act("say", text="once", number=9)
    assert table.commands == ["initiative rebels", "next", "say once"]


@in_loop
async def test_fault_24_a_confirmation_and_a_menu_do_not_outlive_their_turn(table):
    async with client(table.link("rebels")) as asked, client(table.link("rebels")) as browsing:
        passing, seen = asked.button("Pass"), asked.models["seen"]
        await asked.act("tap", id=passing)
        await browsing.act("tap", id=browsing.button("Actions"))
        form, number = browsing.models["form"], asked.models["confirmation"]["number"]
        table.do("next")
        await asked.act("confirm", x=number)
        item = next(each for each in form["items"].values() if "action" in each)
        await browsing.act("choose", id=item["action"], x=form["number"])
        assert "confirmation" not in asked.models
        assert "form" not in browsing.models
        await asked.act("key", id="n", seen=seen)
        assert "came just before" in asked.models["message"][1]
    assert table.commands == ["initiative rebels", "next"]


@in_loop
async def test_fault_10_undo_never_takes_back_anothers_command_and_both_pages_agree(table):
    async with client(table.link("red1")) as one, client(table.link("red2")) as two:
        await one.act("line", text="move red1 cruise 4")
        await two.catch_up()
        assert two.models["map"]["figures"]["red1"]["at"] == [10, 26]
        await two.act("key", id="u")
        assert table.game.state.figures["red1"].at == (10, 26)
        table.do("undo")
        await one.catch_up()
        await two.catch_up()
        places = [{id: each["at"] for id, each in page.models["map"]["figures"].items()} for page in (one, two)]
        assert places[0] == places[1]
        assert two.models["map"]["figures"]["red1"]["at"] == [10, 30]


@in_loop
async def test_chat_interrupts_no_aim_and_a_page_that_comes_back_still_has_it(table):
    async with client(table.link("red1"), page="p" * 32) as red:
        await red.act("tap", id=red.button("Move"))
        table.do("say hurry")
        await red.catch_up()
        assert red.models["busy"]
    async with client(table.link("red1"), page="p" * 32) as again:
        assert again.models["busy"]


@in_loop
async def test_an_action_that_was_not_offered_and_the_televisions_are_not_taken(table):
    async with client(table.link("red1")) as red, client(table.link("table")) as television:
        await red.act("tap", id="open_gm_menu")
        assert red.models["message"][1] == "That cannot be done now."
        await television.act("say", text="hello")
        assert "buttons" not in television.models
    assert table.commands == ["initiative rebels"]


@in_loop
async def test_a_stalled_page_holds_up_nobody_and_then_gets_the_present(table, monkeypatch):
    monkeypatch.setattr(seat_connection, "MOST_UNSENT", 5)
    async with client(table.link("red1")) as stalled, client(table.link("red2")) as other:
        connection = table.server.connections[0]
        blocked, send = asyncio.Event(), connection.socket.send_str

        async def send_when_unblocked(text):
            await blocked.wait()
            await send(text)

        connection.socket.send_str = send_when_unblocked
        for number in range(30):
            await other.act("say", text=f"line {number}")
            assert len(connection._unsent) <= 5
        table.server._loop.call_soon_threadsafe(blocked.set)
        while stalled.log[-1]["text"] != "Red Two: line 29":
            await stalled.read()
        assert [each["text"] for each in stalled.log] == [each["text"] for each in other.log]


@in_loop
async def test_a_newcomer_is_shown_only_players_seats_and_gets_the_one_that_the_gm_gives(table):
    async with client(table.link(WHOLE_TABLE), page="t" * 32) as newcomer:
        assert [each[0] for each in newcomer.last["lobby"]["seats"]] == ["red1", "red2", "rebels", "+", "table"]
        for seat in ("gm", "tie"):
            await newcomer.send("ask", name="Ana", seat=seat)
        await newcomer.catch_up()
        assert not table.links.read().waiting()
        await newcomer.send("ask", name=" Ana\x1b ", seat="red1")
        await newcomer.catch_up()
        assert table.links.read().waiting()["t" * 32][:2] == ("Ana", "red1")
        with table.links.changing() as links:
            links.answer("t" * 32, "red2")
        assert (await newcomer.read())["admitted"] == table.links.read().tokens["red2"]


@in_loop
async def test_each_page_has_its_own_language_and_the_gm_sees_who_has_joined(table):
    async with client(table.link("red1"), language="es") as spanish, client(table.link("red2")) as english:
        assert (spanish.last["words"]["yourTurn"], english.last["words"]["yourTurn"]) == ("Te toca", "Your turn")
        assert spanish.button("Mover")
        assert table.host.dispatcher.joined == ("red1", "red2")
    until(lambda: table.host.dispatcher.joined == ())


def test_a_port_in_use_is_a_clear_error(table, tmp_path):
    (folder := tmp_path / "other").mkdir()
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(LoadError, match="is in use"):
        WebServer(table.host, folder, WebAddress(port=taken.getsockname()[1]), None, print)
    assert served_address(folder) is None
    assert served_address(tmp_path) == table.server.url


async def received_by(seat, game, folder, lines):
    folder.mkdir()
    with served(game, folder) as table:
        async with client(table.link(seat)) as page:
            await page.look()
            for sender, line in lines:
                if sender == "page":
                    await page.act(**line)
                else:
                    table.do(line)
                    await page.catch_up()
            return page.received


@in_loop
async def test_faults_1_to_3_games_that_differ_only_in_secrets_send_the_same_bytes(tmp_path):
    def play(secret):
        looking = [{"kind": "key", "id": "m"}, {"kind": "point", "x": 10, "y": 24}, {"kind": "key", "id": "escape"}]
        typing = [
            {"kind": "key", "id": ":"},
            {"kind": "type", "text": "fire red1 "},
            {"kind": "line", "text": "status z"},
        ]
        gms = ["initiative rebels", f"note {secret} waits", f"roll {secret} perception"]
        return [*(("gm", each) for each in gms), *(("page", each) for each in looking + typing), ("gm", "undo")]

    one = await received_by("red1", ambush(secret="Zuckuss", at=(10, 26)), tmp_path / "one", play("zuckuss"))
    other = await received_by("red1", ambush(secret="Bossk", at=(40, 3)), tmp_path / "other", play("bossk"))
    assert len(one) > 15
    assert one == other


@in_loop
async def test_fault_3_undoing_a_reveal_takes_it_off_the_page(table):
    async with client(table.link("red1")) as red:
        table.do("reveal zuckuss")
        await red.catch_up()
        assert "zuckuss" in red.models["map"]["figures"]
        table.do("undo")
        await red.catch_up()
        assert "zuckuss" not in f"{red.models}{red.log}".lower()


@pytest.mark.parametrize("name", ["cantina", "dogfight", "blockade-run", "cape-ortegal", "monopoly-three"])
@in_loop
async def test_every_button_and_every_item_of_the_menu_can_be_tapped(tmp_path, name):
    game = Game(shipped(name))
    with served(game, tmp_path) as table:
        async with client(table.link(players_seats(game.table.context("gm"))[0])) as page:
            await page.look()
            await page.act("tap", id=page.models["menu"])
            offered = [each["action"] for each in page.models["form"]["items"].values() if "action" in each]
            assert len(offered) > 3
            for action in offered:
                await page.act("tap", id=page.models["menu"])
                await page.act("choose", id=action, x=page.models["form"]["number"])
                assert "cannot be done" not in str(page.models.get("message"))
                if page.models.get("busy"):  # it began aiming, which has a menu of its own
                    await page.act("key", id="escape")
            for _label, action, _key in page.models["buttons"]:
                await page.act("tap", id=action)
            assert not page.closed


@in_loop
async def test_what_a_page_has_kept_is_what_a_new_page_is_sent(tmp_path):
    game = two_rooms(tmp_path)
    changes = (
        "paint crates 1,1",
        "force move han cautious 1",
        "darken 3,2",
        "paint locked-door 4,4",
        "undo",
        "undo",
        "undo",
    )
    with served(game, tmp_path) as table:
        async with client(table.link("han")) as kept:
            await kept.look()
            for line in changes:
                before = kept.models["map"]["ground"], kept.models["map"]["figures"]
                table.do(line)
                async with client(table.link("han")) as new:
                    await new.look()
                await kept.catch_up()
                now = kept.models["map"]["ground"], kept.models["map"]["figures"]
                assert before != now == (new.models["map"]["ground"], new.models["map"]["figures"]), line


@in_loop
async def test_a_sign_of_life_runs_no_presenter(table, monkeypatch):
    async with client(table.link("red1")) as red:
        await red.catch_up()
        monkeypatch.setattr(seat_connection.SeatScreen, "models", None)
        await red.catch_up()
        assert red.received[-1] == "{}"


NAMES_A_KEY = re.compile(
    r"\b([Pp]ress \w|tab[ .]|esc[ .]|enter (fi|fl|st|ta|bu|ro|us|ma)|ctrl\+|the arrows|a click|Click)"
)


@pytest.mark.parametrize("name", ["dogfight", "duel", "frigate-duel", "monopoly-duel"])
@in_loop
async def test_no_hint_or_prompt_on_a_page_names_a_key(tmp_path, name):
    game = Game(shipped(name))
    game.do("bots none", *(["initiative rebels"] if game.table.game.name == "d6" else []))
    with served(game, tmp_path) as table:
        async with client(table.link(players_seats(game.table.context("gm"))[0])) as page:
            hints = set()
            for key in ("?", "s", *("f", "escape", "m", "escape", "") * 3):
                if key:
                    await page.act("key", id=key)
                else:
                    table.do("auto")
                    await page.catch_up()
                hints.add(page.models.get("hint"))
                if form := page.models.get("form"):
                    await page.act("close", x=form["number"])
            assert hints - {None}
            assert not NAMES_A_KEY.findall("".join(page.received[1:]))


@in_loop
async def test_the_menu_of_a_talk_leads_with_undo_and_offers_the_shop_and_nothing_of_a_map(tmp_path):
    with served(battle(figure("han", "human", "rebels"), map=None, rounds=False), tmp_path) as table:
        async with client(table.link("han")) as page:
            await page.act("tap", id=page.models["menu"])
            items = {each["label"]: each.get("action") for each in page.models["form"]["items"].values()}
            assert list(items)[:2] == ["Undo", "Help"]
            assert not {"Move", "Fire", "Evade", "Use a power", "To the next figure"} & items.keys()
            await page.act("choose", id=items["Shop"], x=page.models["form"]["number"])
            assert page.models["form"]["title"].startswith("Shop: han")
