"""The page in Chromium."""

import base64
import contextlib
import io
import json
import socket
import subprocess

from PIL import Image

from sw_console.engine.step import who_decides
from sw_console.net.links import WHOLE_TABLE, served_address
from sw_console.present.seats import newcomer_seat, players_seats
from tests.net.hosting import SECRET, ambush, program, until
from tests.support import Game, shipped
from tests.terminal import PROGRAM
from tests.web.pages import LAPTOP, PHONE, TELEVISION, figure, logged, middle_of, slide, tap
from tests.web.serving import served
from tests.web.test_pictures import SEEN, UNEXPLORED, two_rooms

JEDI = """
game = "d6"
title = "A lesson"
rounds = false
map = { setting = "surface", rows = "....=" }
[[figures]]
id = "jed"
template = "human"
side = "rebels"
at = [0, 0]
skills = { control = "3D", sense = "3D", alter = "2D" }
force_sensitive = true
powers = ["telekinesis"]
"""


def has_given(table, page, word):
    until(lambda: page.wait_for_timeout(10) or any(each.startswith(word) for each in table.commands))


def play_out_round(table, seats):
    """Tap the last button, or any first answer, for whichever page decides. Bots decide for all the others."""
    game = table.game.table.game
    first = game.status(table.game.state).round
    while game.status(table.game.state).round == first:
        who, count = who_decides(table.game.table.campaign), len(table.commands)
        mine = (
            page for seat, page in seats.items() if table.game.table.role(seat).commands(game, table.game.state, who)
        )
        if (page := next(mine, None)) is None:
            table.do("auto")
            continue
        table.do(f"say step {count}")
        logged(page, f"step {count}")
        going_on = page.locator("#dock .answers button, #dock button:has(kbd:text-is('n'))")
        (going_on if going_on.count() else page.locator("#dock .primary")).first.tap()
        page.locator("#confirmation[open] .primary, #form[open] button.item").first.tap()
        until(lambda page=page, count=count: page.wait_for_timeout(10) or len(table.commands) > count + 1)


def test_two_players_and_a_television_play_a_round_of_d6_by_touch(pages, tmp_path):
    game = ambush()
    game.do("initiative rebels")
    with served(game, tmp_path) as table:
        one, two = pages.open(table.link("red1")), pages.open(table.link("red2"), LAPTOP)
        television = pages.open(table.link("table"), TELEVISION)
        assert "Your turn" in one.title()
        assert "Your turn" not in two.title()
        assert "#" not in television.url
        assert television.locator("button:visible:not(.inline), input:visible").count() == 0

        shown = one.locator("#panes .entry .row, #panes .foot .inline").all_inner_texts()
        assert "Move" in shown
        assert not [each for each in shown if each[1:2] == " " and each[0] in "fm.,+-"]  # a phone has no keys
        menu = one.get_by_label("Menu").bounding_box()
        assert menu["x"] + menu["width"] <= PHONE[0]
        tap(one, "Move")
        one.wait_for_selector(".tint")
        start, view = middle_of(figure(one, "Red One").locator(".body")), one.get_attribute(".canvas", "viewBox")
        slide(one, (start, (start[0] + 30, start[1] - 20)))  # fault 25: it moves the map, and never the figure
        panned = one.get_attribute(".canvas", "viewBox")
        slide(one, ((100, 150), (80, 150)), ((200, 150), (220, 150)))
        assert panned != view
        assert float(one.get_attribute(".canvas", "viewBox").split()[2]) < float(panned.split()[2])
        assert table.commands == ["initiative rebels"]
        tap(one, "Back")
        tap(one, "Fire")
        one.wait_for_selector(".mark.target")
        assert "%" in one.inner_text("#panes")
        one.locator("#dock .primary").tap()
        television.wait_for_selector("#roll .die")
        two.get_by_label("Chat").fill("<img src=x onerror=alert(1)>")
        two.get_by_label("Send").tap()
        logged(television, "Red Two: <img src=x")
        play_out_round(table, {"red1": one, "red2": two})


def test_the_log_leads_with_the_result_and_keeps_the_working_a_tap_away(pages, tmp_path):
    game = Game(shipped("dogfight"))
    game.do("option react never", "option points never", "initiative rebels", "set tie2 at 8,10")
    game.do("dice =40 =40 =2", "fire red1 tie2")
    with served(game, tmp_path) as table:
        page = pages.open(table.link("red1"), LAPTOP)
        working = page.locator("#log .working", has_text="Margin 38")
        logged(page, "Red One destroys Beta")
        assert not working.is_visible()
        page.locator("#log summary", has_text="Red One destroys Beta").tap()
        assert working.is_visible()
        page.locator("#log-working").tap()
        page.reload()
        working.wait_for()


def test_doors_locks_windows_and_darkness_are_each_drawn_as_themselves(pages, tmp_path):
    game = two_rooms(tmp_path)
    game.do("paint window 4,1", "paint locked-door 4,4", "paint door 1,5", "darken 3,2")
    with served(game, tmp_path) as table:
        page = pages.open(table.link("han"))
        for drawn in (".shape.window", ".shape.locked-door", ".shape.door", ".fill.dark", ".figure .you"):
            page.wait_for_selector(drawn)
        assert page.locator(".shape.cover, .badge").count() == 0


def test_a_passage_is_shown_on_a_phone_until_it_is_closed(pages, tmp_path):
    with served(Game(shipped("cantina")), tmp_path) as table:
        page = pages.open(table.link(players_seats(table.game.table.context("gm"))[1]))
        assert page.locator("#main-page .entry").count() > 1
        assert page.locator("#main-page .fixed").count() == 0
        assert "Str\N{NO-BREAK SPACE}" in page.text_content("#main-page")
        table.do("handout Wanted: <b>5,000</b> credits", "handout Sketch: two doors")
        page.locator("#passages p", has_text="two doors").wait_for()
        assert "<b>5,000</b>" in page.inner_text("#passages")
        assert page.inner_text("#tabs .unread") == "Log"
        page.locator("#passages").get_by_label("Close").tap()
        assert not page.is_visible("#passages")


def test_the_gold_button_is_the_panels_first_offer_and_a_sign_leads_to_a_figure_out_of_view(pages, tmp_path):
    game = Game(shipped("dogfight"))
    game.do("initiative rebels", "set tie2 at 8,10", "set tie1 at 30,10", "set red1 speed stopped")
    with served(game, tmp_path) as table:
        page = pages.open(table.link("red1"))
        assert "Fire" in page.inner_text("#panes .entry >> nth=0")
        assert page.inner_text("#dock .primary") == "Fire"
        sign = page.locator(".edge", has_text="Alpha")
        assert middle_of(sign)[0] > PHONE[0] / 2
        page.touchscreen.tap(*middle_of(sign))
        sign.wait_for(state="detached")
        assert 0 < middle_of(figure(page, "Alpha").locator(".body"))[0] < PHONE[0]


def test_a_powers_option_is_a_box_to_tick(pages, tmp_path):
    (tmp_path / "jedi.toml").write_text(JEDI)
    with served(Game(tmp_path / "jedi.toml"), tmp_path) as table:
        page = pages.open(table.link("jed"))
        tap(page, "Use a power")
        tap(page, "Telekinesis", "#form")
        page.get_by_role("checkbox", name="Keep it up", checked=False).tap()
        page.get_by_role("checkbox", name="Keep it up", checked=True).wait_for()


def test_a_round_of_trafalgar_is_steered_by_touch(pages, tmp_path):
    with served(Game(shipped("frigate-duel")), tmp_path) as table:
        page = pages.open(table.link("british"))
        assert page.locator("#panes .line", has_text="Masts").count() == 1
        while table.game.state.phase != "move":
            table.do("auto")
        tap(page, "Move")
        page.touchscreen.tap(*middle_of(page.locator(".mark.ghost path")))
        tap(page, "Steer")
        has_given(table, page, "move phoenix")
        play_out_round(table, {"british": page})


def test_a_round_of_monopoly_by_touch_sends_nobody_anothers_hand(pages, tmp_path):
    game = Game(shipped("monopoly-duel"))
    game.do("bots none")
    with served(game, tmp_path) as table:
        seats = {seat: pages.open(table.link(seat)) for seat in game.state.order}
        first = next(iter(seats.values()))
        width = first.locator(".ring").bounding_box()["width"]
        slide(first, ((150, 250), (110, 250)), ((210, 250), (250, 250)))
        assert first.locator(".ring").bounding_box()["width"] > 1.5 * width
        assert first.evaluate("visualViewport.scale") == 1
        play_out_round(table, seats)
        table.do("say done")
        box = game.state.box
        hands = {seat: {box.cards[each].force.title for each in game.state.hands[seat]} for seat in seats}
        assert len({frozenset(each) for each in hands.values()}) > 1
        for seat, page in seats.items():
            own, others = hands[seat], set().union(*hands.values()) - hands[seat]
            logged(page, "done")
            received = "".join(page.frames_received)
            assert {title for title in own | others if title in received} == own


def test_a_newcomer_asks_for_a_character_and_builds_it(pages, tmp_path):
    with served(Game(shipped("cantina")), tmp_path) as table:
        page = pages.open(table.link(WHOLE_TABLE))
        page.get_by_label("Your name").fill("Ana Sol")
        page.get_by_text("A new character").tap()
        tap(page, "Ask the GM", ".card")
        page.wait_for_selector(".waiting")
        seat, line = newcomer_seat(table.game.table.context("gm"), "Ana Sol", ())
        table.do(line)
        with table.links.changing() as links:
            links.answer(next(iter(links.waiting())), seat)
        tap(page, "character")
        assert page.inner_text("#head .seat") == "Ana Sol"
        assert not page.locator("#dock button", has_text="Inventory").count()
        tap(page, "Smuggler", "#form")
        name = page.get_by_role("textbox", name="The character's name")
        assert name.input_value() == "Ana Sol"
        name.fill("Korr Vantai")
        tap(page, "Confirm", "#form")
        tap(page, "Spend the rest for me", "#form")
        page.locator("#form button", has_text="Archetype").wait_for(state="detached")
        page.locator("#form button.item").first.tap()
        has_given(table, page, "autofill")
        tap(page, "Check the character", "#form")
        tap(page, "Send it to the GM", "#form")
        page.get_by_text("Waiting for the GM's approval to join the party as Korr Vantai.").first.wait_for()
        table.do(f"accept {seat}")
        tap(page, "Roll")
        assert table.game.state.figures["ana"].name == "Korr Vantai"
        assert "Choose who acts" not in page.inner_text("#stage")
        assert "ana-ship" in table.game.state.figures
        assert {"ana", "ana-ship"} & {*players_seats(table.game.table.context("gm"))} == {"ana"}


def test_a_note_is_written_and_a_command_is_typed_by_touch(pages, tmp_path):
    with served(Game(shipped("dogfight")), tmp_path) as table:
        page = pages.open(table.link("red1"))
        page.get_by_label("Menu").tap()
        tap(page, "Notebook", "#form")
        tap(page, "Write a page", "#form")
        page.get_by_role("textbox", name="A new page").fill("Clues")
        tap(page, "Confirm", "#form")
        page.locator("#form textarea").fill("The guard lies.")
        tap(page, "Confirm", "#form")
        has_given(table, page, "write")
        assert "The guard lies." in table.commands[-1]

        page.reload()
        page.get_by_label("Menu").tap()
        tap(page, "Type a command", "#form")
        page.locator("#line input").fill("roll red1 perception")
        tap(page, "Send", "#line form")
        has_given(table, page, "roll red1")


@contextlib.contextmanager
def hosting(folder, port):
    command = [*PROGRAM, "host", folder, "--web", f"127.0.0.1:{port}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            until(lambda: served_address(folder))
            yield
        finally:
            process.kill()


def test_a_link_outlasts_the_hosts_restart_until_it_is_revoked(pages, tmp_path):
    folder = tmp_path / "friday"
    program("run", "dogfight", "--save", folder)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with hosting(folder, port):
        link = program("invite", folder, "--seat", "rebels", "--link")[1].splitlines()[0]
        page = pages.open(link, locale="es")
    page.get_by_text("El anfitrión no responde").wait_for()
    with hosting(folder, port):
        page.wait_for_selector("#offline", state="hidden")
        page.keyboard.press("n")
        until(lambda: page.wait_for_timeout(10) or "initiative" in (folder / "journal.jsonl").read_text())
        assert program("invite", folder, "--revoke", "--seat", "rebels")[0] == 0
        page.get_by_text("no abre ningún puesto").wait_for()
        assert page.locator(".figure").count() == 0
    assert link.partition("#")[2] not in (folder / "journal.jsonl").read_text()


def colours_sent(page):
    tiles = [tile for frame in page.frames_received for tile in json.loads(frame).get("tiles", {}).values() if tile]
    pictures = [Image.open(io.BytesIO(base64.b64decode(each.partition(",")[2]))) for each in tiles]
    return {colour for each in pictures for _count, colour in each.getcolors(1 << 24)}


def has_colour(colours, wanted):
    return any(all(abs(a - b) < 90 for a, b in zip(each, wanted, strict=True)) for each in colours)


def test_no_byte_that_a_page_received_holds_a_secret(pages, tmp_path):
    game = two_rooms(tmp_path)
    game.do("note the butler did it", f"whisper {SECRET} the password is swordfish")
    with served(game, tmp_path) as table:
        page = pages.open(table.link("han"))
        page.wait_for_selector(".canvas image")
        assert page.locator(".fill.unseen").first.evaluate("fog => getComputedStyle(fog).clipPath") == "none"
        page.get_by_label("Zoom out").tap()
        table.do(f"roll {SECRET} perception", "say done")
        logged(page, "done")
        received = "".join([*page.frames_received, *(each.text() for each in page.responses if each.ok)]).lower()
        assert not [each for each in (SECRET.lower(), "butler", "swordfish", "vault-floor") if each in received]
        assert has_colour(colours_sent(page), SEEN)
        assert not has_colour(colours_sent(page), UNEXPLORED)
        assert all(each.url.startswith((table.server.url, "data:")) for each in page.responses)
