"""What a recap chooses to tell, and that it keeps to the seat's own scene."""

import contextlib
import re
from types import SimpleNamespace

import pytest

from sw_console.engine.event import Event
from sw_console.engine.plugins import load_game
from sw_console.export import html, markdown
from sw_console.export.previously import previously
from sw_console.export.timeline import Timeline
from sw_console.tui.replay.menus import places_menu
from tests.export.played import exported, playing
from tests.support import SURFACE, figure, scenario_text


@pytest.fixture(scope="module")
def rout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rout") / "campaign"
    troopers = (figure(f"t{n}", "stormtrooper", "empire", (8, n), name=f"TK {n}") for n in range(1, 13))
    heroes = (
        figure(id, "stormtrooper", "rebels", (1, n), name=id.title(), facing="E")
        for n, id in ((3, "kessa"), (5, "tull"))
    )
    with playing(folder, scenario_text(*heroes, *troopers, map=SURFACE, gm_sides=["empire"])) as game:
        game.do("option react never", "option points never", "option wild_one count")
        game.do("dice =20 =5", "roll kessa con vs t1 # we are inspectors", "set kessa credits 500", "buy kessa medpac")
        game.do("handout Orders: Hold the bay.", "initiative rebels", "dice =30 =40 =5", "fire kessa t3", "end")
        game.do("initiative rebels")
        for number in (1, 2, *range(4, 13)):
            game.do("dice =40 =5", f"damage t{number} 9D")
    return folder


def test_a_recap_opens_with_where_things_stand(rout, capfd):
    opening = exported(capfd, rout, "md").partition("## Where things stand\n\n")[2].partition("\n\n")[0]
    assert opening.splitlines() == [
        "- *Outcome:* Victory goes to Rebels.",
        "- *Fallen (Empire):* 12 Stormtroopers.",
        "- *At the end:* Unharmed: Kessa and Tull.",
        "- *What changed:* Kessa buys the medpac: pays 100 and has 400.",
        "- *Handouts:* Orders.",
    ]


@contextlib.contextmanager
def skirmish(folder, **more):
    """Two heroes face two guards, and the first round has begun."""
    sides = {"kessa": "rebels", "tull": "rebels", "grask": "empire", "vool": "empire"}
    figures = (
        figure(id, "stormtrooper", side, (1, row) if side == "rebels" else (3, row), "E", name=id.title())
        for row, (id, side) in zip((3, 4, 3, 4), sides.items(), strict=True)
    )
    with playing(folder, scenario_text(*figures, map=SURFACE, gm_sides=["empire"], **more)) as game:
        game.do("option react never", "option points never", "option wild_one count", "initiative rebels")
        yield game


def points(text):
    return dict(re.findall(r"^- \*([^*]+):\* (.*)", text, re.MULTILINE))


def test_the_fallen_are_those_who_stay_down_and_the_turning_point_is_where_the_lead_changed(tmp_path, capfd):
    with skirmish(tmp_path / "c") as game:
        game.do("dice =30 =10 =5", "fire kessa grask", "dice =15 =5 =30", "damage tull 4D")
        game.do("set grask condition Mortally Wounded", "set vool fate surrendered", "set tull condition unharmed")
    text = exported(capfd, tmp_path / "c", "md")
    assert points(text) == {
        "Outcome": "Victory goes to Rebels.",
        "Fallen (Empire)": "Grask and Vool.",
        "Turning point": "Vool is out of the fight: surrendered.",
    }
    assert re.search(r"Kessa wounds Grask.*Tull is incapacitated.*Grask is now mortally wounded", text, re.DOTALL)


def test_nothing_that_follows_the_victory_is_the_turning_point(tmp_path, capfd):
    with skirmish(tmp_path / "c") as game:
        game.do("set tull condition incapacitated", "set grask fate escaped", "set vool fate escaped")
        game.do("dice =20", "roll kessa search 5")
    told = points(exported(capfd, tmp_path / "c", "md"))
    assert (told["Outcome"], told.get("Turning point")) == ("Victory goes to Rebels.", None)


def test_what_changed_tells_a_search_in_one_sentence_and_loses_no_kind_of_change(tmp_path, capfd):
    with skirmish(tmp_path / "c") as game:
        game.do("peace", "set kessa credits 5000", "container strongbox at=1,2 credits=750")
        game.do("stock strongbox medpac", "stock strongbox comlink count=2", 'stock strongbox "the ledger" own=yes')
        game.do(*["buy kessa medpac"] * 7, "loot kessa strongbox")
    changes = exported(capfd, tmp_path / "c", "md").partition("*What changed:*\n")[2].partition("\n\n")[0]
    assert changes.splitlines() == [
        "  - Kessa buys the medpac: pays 100 and has 4,400.",
        "  - Kessa buys the medpac: pays 100 and has 4,300.",
        "  - (5 more like these.)",
        "  - Kessa takes the medpac, 2 × comlink, the ledger and 750 credits, and has 5,050.",
    ]


@pytest.mark.parametrize("table", ["Item | Tons\nRyll <b> | 40", "| Item | Tons |\n|---|--:|\n| Ryll <b> | 40 |"])
def test_a_table_in_a_handout_stays_a_table_and_a_lone_bar_stays_text(table):
    text = f"This | that\n\n{table}"
    columns = "```text\nItem      Tons\n--------  ----\nRyll <b>  40\n```"
    assert list(markdown._quotes(text)) == ["> This \\| that", columns]
    assert html._prose(text) == (
        "<p>This | that</p>"
        "<table><tr><th>Item</th><th>Tons</th></tr><tr><td>Ryll &lt;b&gt;</td><td>40</td></tr></table>"
    )


def test_free_play_is_filed_under_no_round_and_a_scene_that_waits_gets_no_empty_heading(tmp_path, capfd):
    figures = figure("kessa", "human", "rebels", (1, 1)), figure("tk", "stormtrooper", "empire", (8, 1))
    with playing(tmp_path / "c", scenario_text(*figures, map=SURFACE, rounds=False, title="Hall")) as game:
        game.do("option points never", "scene blank", "scene go hall", "dice =20", "roll kessa sneak 5")
        game.do("initiative rebels", "dice =20", "roll kessa con 5", "end", "initiative rebels", "peace")
        game.do("dice =20", "roll kessa search 5")
    story = exported(capfd, tmp_path / "c", "md").rpartition("## Hall")
    assert "## Hall" not in story[0]
    told = [
        line.split()[3].rstrip(",") if line[0] == "-" else line for line in story[2].split("```")[0].split("\n") if line
    ]
    assert told == ["### Free play", "sneak", "### Round 1", "con", "### Free play", "search"]


def test_a_recap_tells_what_was_tried_merges_repeats_and_has_one_map(rout, capfd):
    text = exported(capfd, rout, "md")
    assert "Kessa tries con on TK 1 (“we are inspectors”), and wins." in text
    assert ("**11 Stormtroopers fall.**" in text, "TK 7 is killed" in text) == (True, False)
    assert text.count("```text") == 1


def test_previously_follows_the_same_rules(rout):
    told = [item.detail for item in previously(rout, 1, notes=False)]
    assert {"Outcome: Victory goes to Rebels.", "Fallen (Empire): 12 Stormtroopers."} <= set(told)


def test_a_high_roll_that_decided_nothing_is_not_among_the_best(tmp_path, capfd):
    with playing(tmp_path, "cantina") as game:
        game.do("option points never", "dice =40", "roll tull search", "dice =23", "roll kessa con 20")
    best = exported(capfd, tmp_path, "md").partition("Best rolls")[2]
    assert ("Kessa succeeds at con (23 against 20)" in best, "Tull" in best) == (True, False)


def test_a_base_that_changes_hands_counts_against_whoever_loses_it():
    def shift(kind, **values):
        (outcome,) = load_game("monopoly").outcomes(
            [Event(kind, {"who": "Luke", "place": "Coruscant", "space": 37, **values})]
        )
        return outcome.gainer, outcome.loser

    assert shift("taken", other="Vader") == ("Luke", "Vader")
    assert shift("forfeited", other="Vader", owed=9, cash=1) == ("Vader", "Luke")
    assert shift("abandoned") == ("", "Luke")


def test_a_board_has_no_cursor(tmp_path, capfd):
    with playing(tmp_path, "monopoly") as game:
        game.do("auto 10")
    board = exported(capfd, tmp_path, "md").partition("```text")[2]
    assert ("Jail" in board, "[" in board) == (True, False)


def split_party(folder, elsewhere, *lines):
    with playing(folder, "cantina") as game:
        game.do("option points never", f"scene {elsewhere} --party kessa", *lines)
        game.do("scene go the-thirsty-bantha", "dice =12", "roll tull swimming 10")


@pytest.mark.parametrize("format", ["md", "html"])
def test_a_waiting_seats_recap_is_the_same_whatever_happens_in_the_other_scene(tmp_path, capfd, format):
    split_party(tmp_path / "a", "docking-bay", "bookmark Ambush", "summary Kessa ran.", "auto 12")
    split_party(tmp_path / "b", "blank", "title The vault", "roll kessa con 5")
    first, second = (exported(capfd, tmp_path / each, format, "--seat", "tull") for each in "ab")
    assert "swimming" in first
    assert first == second


def test_the_tables_recap_tells_both_halves_of_a_split_party(tmp_path, capfd):
    split_party(tmp_path, "blank", "dice =12", "roll kessa con 5")
    text = exported(capfd, tmp_path, "md")
    assert ("Kessa tries con" in text, "Tull tries swimming" in text) == (True, True)


def test_replays_menu_lists_only_the_scenes_and_bookmarks_that_the_seat_knows(tmp_path):
    split_party(tmp_path, "docking-bay", "bookmark Ambush")

    def labels(seat):
        step = timeline.step(len(timeline.numbers) - 1, seat)
        return {item.label.strip() for item in places_menu(SimpleNamespace(timeline=timeline, step=step), print).all}

    with contextlib.closing(Timeline(tmp_path)) as timeline:
        secrets = {"Docking Bay 41", "Ambush"}
        assert [labels(seat) & secrets for seat in ("gm", "kessa", "tull")] == [secrets, secrets, set()]
        assert "The Thirsty Bantha" in labels("tull")
