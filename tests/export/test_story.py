"""What a recap chooses to tell, and that it keeps to the seat's own scene."""

import contextlib
from types import SimpleNamespace

import pytest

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
        "- *Turning point:* Kessa kills TK 3. (Round 1)",
        "- *At the end:* Unharmed: Kessa and Tull.",
        "- *What changed:* Kessa buys medpac: pays 100 and has 400.",
        "- *Handouts:* Orders.",
    ]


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


def test_replays_menu_lists_only_the_scenes_and_bookmarks_that_the_seat_knows(tmp_path):
    split_party(tmp_path, "docking-bay", "bookmark Ambush")

    def labels(seat):
        step = timeline.step(len(timeline.numbers) - 1, seat)
        return {item.label.strip() for item in places_menu(SimpleNamespace(timeline=timeline, step=step), print).all}

    with contextlib.closing(Timeline(tmp_path)) as timeline:
        secrets = {"Docking Bay 41", "Ambush"}
        assert [labels(seat) & secrets for seat in ("gm", "kessa", "tull")] == [secrets, secrets, set()]
        assert "The Thirsty Bantha" in labels("tull")
