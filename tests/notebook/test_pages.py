"""Writing, showing and searching pages, taking steps, and rolling tables."""

import shutil
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sw_console.cli.open_campaign import open_campaign
from sw_console.engine.notebook.escaping import split_titled, writing_lines
from sw_console.engine.notebook.lookup import generator_pages
from sw_console.engine.notebook.markdown import parse
from sw_console.engine.notebook.state import LONGEST_PAGE
from sw_console.engine.notebook.tables import PlainDice, tables_in
from sw_console.engine.parsing.grammar import LONGEST_LINE
from sw_console.net.protocol import MOST_LINES
from sw_console.table.notebook.checking import table_problems
from sw_console.tui.launcher.choices import Start
from tests.notebook.adventures import cold_cargo
from tests.support import ROOT, Game, shipped


@pytest.fixture
def game(tmp_path):
    return Game(cold_cargo(tmp_path))


def titles(game, seat):
    return [each["title"] for each in game.do("pages", seat=seat)["pages"]]


def log_hits(game, text, seat="gm"):
    return [hit["title"] for hit in game.do(f"find {text}", seat=seat)["hits"] if hit["kind"] == "log"]


@pytest.mark.parametrize("name", ["frigate-duel", "monopoly", "dogfight"])
def test_every_game_has_a_notebook(name):
    game = Game(shipped(name))
    game.do(r"write Plan: one\ntwo", "append plan: three", "retitle plan: Scheme", "random 2d6")
    assert game.do("page plan")["text"] == "one\ntwo\n\nthree"
    game.do("unwrite scheme")
    assert titles(game, "gm") == []
    game.do("undo")
    assert titles(game, "gm") == ["Scheme"]


def test_a_players_page_is_private_until_it_is_shared(game):
    game.do("write Doubts: Bo is a spy", seat="ana")
    assert (titles(game, "ana"), titles(game, "bo"), log_hits(game, "doubts", "bo")) == (["Doubts"], [], [])
    game.refused("page ana/doubts", "unknown", seat="bo")
    game.do("share doubts", seat="ana")
    game.do("append Doubts: I am not", seat="bo")
    assert game.do("page doubts", seat="table")["text"] == "Bo is a spy\n\nI am not"
    assert titles(game, "empire") == []
    game.refused("write party/Lies: x", "forbidden", seat="empire")
    game.refused("write Mine: x", "forbidden", seat="table")


@given(st.text(" \n\\:cnsé#", max_size=30), st.integers(1, 1600))
def test_any_text_survives_the_lines_that_write_it(text, times):
    lines = writing_lines("gm/A: b", text := text * times)
    assert len(lines) <= 2 * MOST_LINES and all(len(line) <= LONGEST_LINE for line in lines)
    parts = [split_titled(line.strip().partition(" ")[2]) for line in lines]
    assert {name for name, _text in parts} == {"gm/A: b"}
    assert parts[0][1] + "".join(part[2:] for _name, part in parts[1:]) == text


def test_the_longest_page_is_written_and_one_more_character_is_refused(game):
    game.do(*writing_lines("gm/Long", text := "\\c line\n" * (LONGEST_PAGE // 8)))
    assert game.do("page long")["text"] == text
    assert "characters at most" in game.refused(r"append Long: \cx")


@given(st.text("#>-*[]|!%\\`()<1. \nd6:", max_size=200))
def test_any_markdown_is_read(text):
    assert all(0 <= block.line <= text.count("\n") for block in parse(text))
    assert all(table.rows for table in tables_in(text, "T"))


def test_a_passage_is_read_without_its_page_comments_or_link_targets(game):
    game.do("step 1")
    assert game.text == "Frost creeps along the loading ramp, towards the foreman."
    assert [step["used"] for step in game.do("steps")["steps"]][:2] == [True, False]
    game.do("undo")
    assert not game.do("steps")["steps"][0]["used"]
    assert log_hits(game, "frost", "ana") == []


def test_a_handout_for_one_seat_is_that_seats_alone(game):
    game.do("step 3 who=ana")
    assert game.do("handouts", seat="ana")["handouts"] == {"Manifest": "Twelve crates."}
    assert game.do("handouts", seat="bo")["handouts"] == game.do("handouts", seat="table")["handouts"] == {}
    assert game.do("find crates", seat="bo")["hits"] == []


def test_a_prepared_roll_is_the_partys_and_secret_if_it_says_so(game):
    assert set(game.do("step 2")["results"]) == {"ana", "bo"}
    assert log_hits(game, "search", "ana") == []
    assert set(game.do("step 2 who=bo")["results"]) == {"bo"}


def test_a_reserve_arrives_and_some_go_on_to_the_next_scene(game):
    game.do("step 5")
    assert "wolf" in game.state.figures
    game.do("step 6 who=bo")
    assert (game.table.campaign.scene.title, list(game.state.figures)) == ("The freezer", ["bo"])
    game.do("step 1")
    assert (log_hits(game, "cold", "bo"), log_hits(game, "cold", "ana")) == (["It is very cold."], [])


def test_a_refused_step_is_not_ticked(game):
    game.do("append the dock: Reserve: nobody")
    assert game.dispatcher.send("gm", "step 6").refusal
    assert game.table.campaign.notebook.ticks == {}


@pytest.mark.parametrize(("face", "result"), [(1, "A drip"), (3, "A drip"), (5, "3 knocks"), (6, "a cough")])
def test_a_table_gives_its_row_and_rolls_what_that_names(game, face, result):
    game.do(f"dice {face}", "random noises")
    assert game.events[-1].values["text"] == result
    assert log_hits(game, result, "ana") == []


def test_an_open_table_gives_its_result_and_not_its_name(game):
    game.do("dice 1", "random noises open=yes")
    assert (log_hits(game, "drip", "ana"), log_hits(game, "noises", "ana")) == (["A drip"], [])


@pytest.mark.parametrize(
    ("text", "least", "most", "count"),
    [("1d6", 1, 6, 6), ("2d6", 2, 12, 11), ("d20", 1, 20, 20), ("D%", 1, 100, 100), ("d66", 11, 66, 36)],
)
def test_plain_dice_have_their_totals(text, least, most, count):
    totals = PlainDice.parse(text).totals()
    assert (totals[0], totals[-1], len(totals)) == (least, most, count)


def test_a_plain_die_is_never_wild(game):
    game.do(*["random 1d6"] * 120)
    assert set(Counter(event.values["total"] for event in game.events)) == {1, 2, 3, 4, 5, 6}
    game.refused("random 101d6", "syntax")


def test_tables_that_never_end_are_stopped(game):
    game.do(r"write Loop: ## A (d1)\n- [[B]] [[B]]\n## B (d1)\n- [[A]]")
    assert "without end" in game.refused("random A")


def test_the_generators_have_no_gaps_and_the_same_dice_in_each_language(game):
    english, spanish = (tables_in(page.text, "") for page in generator_pages(game.table.game))
    assert [table.dice for table in english] == [table.dice for table in spanish]
    for table in (*english, *spanish):
        assert list(table_problems(table)) == []
        game.do(f"random {table.name}")
        assert not set("[{") & set(game.events[0].values["text"])


def test_a_saved_roll_is_its_seats_own(game):
    game.do("remember shoot: blaster 10", "remember luck: d20", seat="ana")
    assert set(game.do("saved shoot", seat="ana")["results"]) == {"ana"}
    game.do("saved luck", seat="ana")
    assert game.events[0].values["dice"] == "1d20"
    game.refused("saved luck", "unknown", seat="bo")
    assert game.dispatcher.send("ana", "remember cheat: undo").refusal
    game.do("remember luck:", seat="ana")
    game.refused("saved luck", "unknown", seat="ana")


def test_one_search_covers_pages_sheets_handouts_and_the_log_with_scenes_and_dates(tmp_path):
    dispatcher = open_campaign(Start(cold_cargo(tmp_path), tmp_path / "save"), always_save=True).dispatcher
    for line in ("handout Poster: Ána is wanted", "enter freezer", "write Plot: ANA did it", "say ana!"):
        assert not dispatcher.send("gm", line).refusal
    hits = dispatcher.send("gm", "find ana").data["hits"]
    today = dispatcher.table.journal.stamp.time.date().isoformat()
    dispatcher.table.journal.close()
    found = {(hit["kind"], hit["scene"]) for hit in hits}
    assert found >= {("page", "The freezer"), ("sheet", "The freezer"), ("handout", "Dock 9"), ("log", "Dock 9")}
    assert {hit["date"] for hit in hits} == {today}


def test_notes_of_format_1_are_in_the_notebook(tmp_path):
    written = [each.parent for each in (ROOT / "saves").glob("*/journal.jsonl") if b'"noted"' in each.read_bytes()]
    folder = shutil.copytree(sorted(written)[0], tmp_path / "old")
    dispatcher = open_campaign(Start(folder), always_save=True).dispatcher
    note = dispatcher.send("gm", "notes").data["notes"][0]
    assert note["scene"] and note["date"]
    assert dispatcher.send("gm", f"find {note['text']}").data["hits"]
    assert dispatcher.send("table", "notes").data["notes"] == []
    dispatcher.table.journal.close()


def test_a_party_roll_that_asks_several_players_is_saved_and_opens_again(tmp_path):
    dispatcher = open_campaign(Start(cold_cargo(tmp_path), tmp_path / "save"), always_save=True).dispatcher
    for line in ("set ana real_dice yes", "set bo real_dice yes", "roll party search 12"):
        assert not dispatcher.send("gm", line).refusal
    dispatcher.table.journal.close()
    table = open_campaign(Start(tmp_path / "save"), always_save=True).dispatcher.table
    question = table.campaign.pause.question
    table.journal.close()
    assert [each.seat for each in (question, *question.others)] == ["ana", "bo"]


def test_the_gms_undo_passes_over_a_players_own_page_and_keeps_it(tmp_path):
    dispatcher = open_campaign(Start(cold_cargo(tmp_path), tmp_path / "save"), always_save=True).dispatcher

    def after(seat, line):
        reply = dispatcher.send(seat, line)
        assert not reply.refusal
        named = [each.values["command"] for each in reply.events if each.type in ("undone", "redone")]
        pages = dispatcher.table.campaign.notebook.all_pages()
        return sorted(page.title for _owner, _key, page in pages if not page.source), named

    for seat, line in (("gm", "write One: a"), ("gm", "write Two: b"), ("ana", "write Mine: c")):
        after(seat, line)
    assert after("gm", "undo") == (["Mine", "One"], ["write Two: b"])
    assert after("gm", "undo") == (["Mine"], ["write One: a"])
    assert dispatcher.send("gm", "undo").refusal
    dispatcher.table.journal.close()
    dispatcher = open_campaign(Start(tmp_path / "save"), always_save=True).dispatcher
    assert after("gm", "redo") == (["Mine", "One"], ["write One: a"])
    assert after("gm", "redo") == (["Mine", "One", "Two"], ["write Two: b"])
    after("ana", "write More: d")
    assert after("ana", "undo")[0] == ["Mine", "One", "Two"]
    assert after("gm", "redo") == (["Mine", "More", "One", "Two"], ["write More: d"])
    dispatcher.table.journal.close()
