"""A split party: each seat stays in its own character's scene, and the GM cuts between them."""

import contextlib
import json

import pytest

from sw_console.cli import main
from sw_console.cli.open_campaign import open_campaign
from sw_console.engine.patch import plain
from sw_console.table.seats.seat_log import history
from sw_console.tui.launcher.choices import Start
from tests.present.remote import Remote
from tests.screen import in_loop
from tests.support import Game, shipped

CANTINA, BAY = "the-thirsty-bantha", "docking-bay-41"


@pytest.fixture
def game():
    game = Game(shipped("cantina"))
    game.do("option points never", "scene docking-bay --party kessa,brannor")
    assert game.table.campaign.current == BAY
    return game


def seen(game, seat):
    return game.table.context(seat, bot=False).campaign


def sent_to(game, seat):
    """Return all that a seat has been sent: its view and its whole log."""
    return json.dumps([plain(seen(game, seat)), plain(list(history(game.table.journal, seat)))])


def rebels(game):
    return {each.id for each in game.state.everyone if each.side == "rebels"}


def test_each_seat_sees_its_own_scene_and_the_table_follows_the_gm(game):
    seats = ("kessa", "tull", "table")
    assert [seen(game, seat).current for seat in seats] == [BAY, CANTINA, BAY]
    game.do(f"scene go {CANTINA}")
    assert [seen(game, seat).current for seat in seats] == [BAY, CANTINA, CANTINA]
    assert [seen(game, seat).party.on_hold for seat in seats] == [True, False, False]
    assert rebels(game) == {"tull", "ilyra"}


def test_those_who_went_on_are_gone_from_the_waiting_scene_at_once(game):
    assert "kessa" not in seen(game, "tull").scene.state.figures


def test_a_waiting_seat_is_sent_nothing_of_the_other_scene(game):
    before = sent_to(game, "tull")
    game.do("title Ambush", "briefing Run!", "add human rebels 5,8 id=ally", "award kessa 2", "undo")
    game.do("set rebels react never", "auto 12")
    game.do("scene blockade-run --party kessa,brannor", "auto 3")
    assert sent_to(game, "tull") == before


def test_a_waiting_seat_has_its_sheet_and_the_chat_but_no_turn(game):
    game.do("say Where are you?", seat="tull")
    assert game.table.heard("kessa", game.events)
    game.do("say In the bay.", seat="kessa")
    assert game.table.heard("tull", game.events)
    game.do("sheet tull", "improve tull dodge", "roll tull search", seat="tull")
    assert [bool(game.table.heard(seat, game.events)) for seat in ("ilyra", "kessa", "table")] == [True, False, False]
    for line in ("fire tull dresk", "next", "initiative", "auto"):
        game.refused(line, "forbidden", seat="tull")


def test_a_waiting_seat_can_undo_its_own_command(game):
    before = seen(game, "tull")
    game.do("improve tull dodge", "undo", seat="tull")
    assert seen(game, "tull") == before


def test_a_waiting_seat_is_told_of_an_undo_of_what_it_heard(game):
    game.do("time 1h", "undo")
    assert [event.type for event in game.table.heard("tull", game.table.journal.head.events)] == ["rewound"]


def test_a_cut_leaves_a_fight_as_it_was(game):
    game.do("initiative rebels", "force forcepoint kessa")
    left = game.state
    game.do(f"scene go {CANTINA}", f"scene go {BAY}")
    assert game.state == left


@pytest.mark.parametrize("line", ["scene blank", "scene blockade-run --party", f"scene go {CANTINA} --party"])
def test_when_they_meet_again_nobody_is_doubled_or_forgotten(game, line):
    game.do("award kessa 1", f"scene go {CANTINA}", "award tull 2", f"scene go {BAY}", line)
    characters = [each for each in game.state.everyone if each.side == "rebels" and not each.is_craft]
    assert {each.id: each.sheet.character_points for each in characters} == {
        "kessa": 6,
        "brannor": 5,
        "tull": 7,
        "ilyra": 5,
    }
    assert {seen(game, each.id).current for each in characters} == {game.table.campaign.current}


@in_loop
async def test_the_gm_cuts_with_one_key_and_back(game):
    screen = Remote(game, "gm")
    await screen.press("V")
    assert game.table.campaign.current == CANTINA
    await screen.press("V")
    assert game.table.campaign.current == BAY


@in_loop
async def test_the_party_screen_shows_everybody_and_changes_the_party(game):
    game.do("set tull condition wounded", "set tull credits 77")
    screen = Remote(game, "gm")
    await screen.press("H")
    details = {each["label"]: " ".join(each["detail"].split()) for each in screen.models["form"]["items"]}
    assert details["Tull"] == "wounded · 5 CP, 1 FP · 77 cr · The Thirsty Bantha"
    for label in ("Tull", "Bring into this scene", "Ilyra", "Retire", "Add somebody", "Dresk", "Ilyra", "Take back"):
        await screen.choose(label)
    assert screen.sent == ["party bring tull", "party retire ilyra", "party add dresk", "party add ilyra"]


@in_loop
async def test_the_party_is_split_from_its_screen(game):
    screen = Remote(game, "gm")
    await screen.press("H")
    for label in ("Split the party", "Kessa", "Tull", "Brannor", "Kessa", "to a scenario", "blockade-run"):
        await screen.choose(label)
    assert screen.sent == ["scene blockade-run --party tull,brannor"]


@in_loop
async def test_a_players_party_screen_has_only_those_who_are_with_them(game):
    screen = Remote(game, "kessa")
    await screen.press("H")
    assert [each["label"] for each in screen.models["form"]["items"]] == ["Kessa", "Brannor"]
    assert "V" not in screen.keys


@pytest.mark.parametrize("format", ["md", "html"])
def test_a_seats_recap_has_only_its_own_scenes(tmp_path, capsys, format):
    folder = tmp_path / "split"
    dispatcher = open_campaign(Start(shipped("cantina"), folder), always_save=True).dispatcher
    with contextlib.closing(dispatcher.table.journal):
        lines = [
            "option points never",
            "scene docking-bay --party kessa",
            "say Hello",
            "initiative rebels",
            "end",
            f"scene go {CANTINA}",
        ]
        for line in (*lines, "roll tull swimming", "scene blank"):
            assert not dispatcher.send("gm", line).refusal
    recaps = {}
    for seat in ("kessa", "tull"):
        assert main(["export", str(folder), "--format", format, "--seat", seat]) == 0
        recaps[seat] = capsys.readouterr().out
    assert ["Docking Bay 41<" in each or "# Docking Bay 41" in each for each in recaps.values()] == [True, False]
    assert "Round 2" not in recaps["tull"]
    assert ["swimming" in each for each in recaps.values()] == [False, True]
    assert main(["show", str(folder), "--seat", "tull", "--at", "3"]) == 0
    assert capsys.readouterr().out.startswith("The Thirsty Bantha")
