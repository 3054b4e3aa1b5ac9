"""`show --map`, which draws a seat's map from the presenter's models."""

import pytest

from tests.export.played import exported, playing, run
from tests.support import figure, scenario_text


@pytest.mark.parametrize("scenario", ["docking-bay", "frigate-duel", "monopoly"])
def test_it_adds_the_recaps_map_to_the_plain_output(tmp_path, capfd, scenario):
    with playing(folder := tmp_path / "campaign", scenario) as game:
        game.do("say Go.")
    heading, _gap, overview = run(capfd, "show", folder)[1].partition("\n\n")
    status, text, _complaints = run(capfd, "show", folder, "--map")
    drawn = text.removeprefix(f"{heading}\n\n").removesuffix(f"\n\n{overview}")
    assert (status, text) == (0, f"{heading}\n\n{drawn}\n\n{overview}")
    assert drawn.count("\n") > 8
    picture, kessa, _others = drawn.partition("\nK Kessa")  # the recap names the figures in its tracker instead
    assert bool(kessa) == (scenario == "docking-bay")
    assert picture in exported(capfd, folder, "md", "--seat", "gm")


def test_a_hidden_figure_leaves_no_trace_on_a_players_map(tmp_path, capfd):
    shown = {"gm": set(), "red1": set()}
    for x in (9, 40):
        text = scenario_text(
            figure("red1", "x-wing", "rebels", (5, 5)),
            figure("tie1", "tie-fighter", "empire", (8, 3)),
            figure("tie2", "tie-fighter", "empire", (x, 9), hidden=True),
        )
        with playing(folder := tmp_path / f"campaign-{x}", text):
            for seat, texts in shown.items():
                texts.add(run(capfd, "show", folder, "--map", "--seat", seat)[1])
    assert (len(shown["gm"]), len(shown["red1"])) == (2, 1)


def test_it_is_refused_with_json(tmp_path, capfd):
    status, text, complaints = run(capfd, "show", tmp_path, "--map", "--json")
    assert (status, text) == (2, "")
    assert "cannot go with --json" in complaints
