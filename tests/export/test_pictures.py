"""The recaps' maps and boards, which are drawn from a presenter's models."""

import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.export.played import exported, playing
from tests.support import Game, figure, scenario_text, shipped


def last_still(html):
    """Return the shapes of the picture that ends the last round."""
    parts = ElementTree.fromstring(re.search(r"<defs.*</defs>", html)[0])
    used = re.findall(r'<use href="#(\w+)"', html.rpartition('<figure class="still">')[2])
    return [parts.find(f"g[@id='{id}']") for id in used]


def places(picture):
    """Return where each thing with a name is drawn."""
    named = (each for part in picture for each in part.iter("g") if each.find("title") is not None)
    return {each.findtext("title"): tuple(map(float, re.findall(r"[-\d.]+", each.get("transform")))) for each in named}


@pytest.mark.parametrize("format", ["md", "html"])
def test_a_recap_of_every_game_loads_no_textual(tmp_path, format):
    with playing(tmp_path / "campaign", "dogfight") as game:
        game.do("auto 3", "scene frigate-duel", "auto 3", "scene monopoly", "auto 3")
    script = "import sys; from sw_console.cli import main; sys.modules['textual'] = None; sys.exit(main(sys.argv[1:]))"
    command = [sys.executable, "-c", script, "export", tmp_path / "campaign", "--format", format]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert text.count("```text" if format == "md" else '<figure class="still"><svg') >= 3


def test_a_map_has_each_figure_that_the_seat_sees_in_its_place(tmp_path, capfd):
    text = scenario_text(
        figure("red1", "x-wing", "rebels", (5, 5), name="Red <One> & co"),
        figure("tie1", "tie-fighter", "empire", (8, 3), name="Seen"),
        figure("tie2", "tie-fighter", "empire", (9, 9), name="Lurker", hidden=True),
    )
    with playing(tmp_path / "campaign", text) as game:
        game.do("say Go.")
    gm, player = (last_still(exported(capfd, tmp_path / "campaign", "html", "--seat", seat)) for seat in ("gm", "red1"))
    assert set(places(gm)) - set(places(player)) == {"Lurker"}
    (x, y), seen = places(player)["Red <One> & co"], places(player)["Seen"]
    assert seen == (x + 30, y - 20)


def test_a_board_has_every_space_once_round_its_edge(tmp_path, capfd):
    with playing(tmp_path / "campaign", "monopoly") as game:
        game.do("auto 3")
    spaces = list(places(last_still(exported(capfd, tmp_path / "campaign", "html"))).values())
    east, south = max(spaces)
    assert len(set(spaces)) == len(Game(shipped("monopoly")).state.box.spaces)
    assert all(x in (0, east) or y in (0, south) for x, y in spaces)
