"""`import`, the user's library, and the `template` command."""

import json
import tomllib

import pytest

from sw_console.engine.errors import LoadError
from sw_console.games.d6.importing.importer import BattleImporter
from sw_console.store import library
from sw_console.store.import_files import check_source
from sw_console.store.scenarios.loading import FileReader, check_file
from tests.support import ROOT, battle, figure

BLOCKS = ROOT / "tests" / "games" / "d6" / "importing" / "blocks"
MAP = {
    "resolution": {"map_origin": {"x": 1, "y": 1}, "map_size": {"x": 3, "y": 1}},
    "line_of_sight": [[{"x": 2, "y": 1}, {"x": 2, "y": 2}]],
}


def two_fighters():
    return battle(figure("a", "x-wing", "rebels", (1, 1)), figure("b", "tie-fighter", "empire", (9, 9)))


def test_json_has_what_the_block_states_and_nothing_that_was_assumed(run):
    printed = run("import", BLOCKS / "first-edition-fighter.txt", "--json")
    data = json.loads(printed.out)
    assert (data["hull"], data["weapons"][1]["damage"], data["more"], printed.err) == ("3D", "9D", [], "")
    assert "space" not in data and data["template"]["space"] == 9
    assert any("Sublight" in each["message"] for each in data["assumed"])


def test_further_blocks_are_in_the_same_json_object(run):
    data = json.loads(run("import", BLOCKS / "short-form.txt", "--json").out)
    assert [each["name"] for each in (data, *data["more"])] == ["pirate-raider", "customs-cutter"]


def test_what_is_printed_is_a_sound_file_of_templates_with_the_remarks_in_it(run, tmp_path):
    printed = run("import", BLOCKS / "station.txt")
    assert 'line 10: not understood: "Sensor Range: 200"' in printed.err
    assert "# line 10: not understood" in printed.out
    run("import", BLOCKS / "station.txt", "-o", tmp_path / "out.toml")
    assert (tmp_path / "out.toml").read_text() == printed.out
    check_file(tmp_path / "out.toml")
    assert "--force" in run("import", BLOCKS / "infobox.txt", "-o", tmp_path / "out.toml", status=2).err
    assert (tmp_path / "out.toml").read_text() == printed.out


def test_a_block_with_lines_not_understood_is_saved_only_by_force(run):
    assert "Nothing was saved" in run("import", BLOCKS / "station.txt", "--library", status=1).err
    assert not library.own_templates("d6")
    run("import", BLOCKS / "station.txt", "--library", "--force", "--name", "Picket")
    assert "Sensor Range: 200" in library.own_templates("d6")["picket"]["notes"]
    assert "already" in run("import", BLOCKS / "infobox.txt", "--library", "--name", "picket", status=2).err
    assert "shipped" in run("import", BLOCKS / "infobox.txt", "--library", "--name", "x-wing", status=2).err
    assert "cannot be an id" in run("import", BLOCKS / "infobox.txt", "--library", "--name", "../a", status=2).err


def test_the_library_serves_add_library_list_and_scenarios_and_a_campaign_keeps_its_copy(run):
    run("import", BLOCKS / "infobox.txt", "--library")
    assert "mule-tug" in [each["name"] for each in json.loads(run("list", "--json").out)["templates"]]
    added, opened = two_fighters(), battle(figure("tug", "Mule Tug", "rebels", (1, 1)))
    assert added.do("library mule")["templates"] == ["mule-tug"]
    assert added.do("library mule", seat="rebels")["templates"] == []
    added.do("add mule-tug rebels 5,5")
    (library.library_folder("d6") / "mule-tug.toml").unlink()
    for game in (added, opened):
        game.do("add mule-tug rebels 7,7 id=another")
        assert str(game.state.figures["another"].sheet.hull) == "5D"
    two_fighters().refused("add mule-tug rebels 5,5", "unknown")


def test_a_broken_file_in_the_library_is_reported_and_hides_no_other(run):
    run("import", BLOCKS / "infobox.txt", "--library")
    (library.library_folder("d6") / "torn.toml").write_text("[templates")
    (library.library_folder("d6") / "own.toml").write_text('[templates.ace]\nlike = "x-wing"\nhull = "many"')
    assert "torn.toml" in run("list").err
    game = two_fighters()
    game.do("add mule-tug rebels 5,5")
    assert "hull" in game.refused("add ace rebels 6,6", "syntax")


def test_a_saved_campaign_is_given_the_templates(run, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    run("run", "dogfight", "--save", tmp_path / "ours")
    run("import", BLOCKS / "short-form.txt", "--campaign", tmp_path / "ours")
    assert "customs-cutter" in run("show", tmp_path / "ours", "--json").out
    assert "customs-cutter" not in run("show", tmp_path / "ours", "--json", "--seat", "rebels").out


def test_a_template_longer_than_a_line_comes_whole():
    guns = "".join(f"Gun {n}\nFire Arc: 2 front, 2 rear\nSpace Range: 1/2/3\nDamage: 4D\n" for n in range(40))
    text = f'Big\nScale: Capital\nHull: 5D\nWeapons:\n{guns}Capsule: {"a  = " * 1000}"ñ" end'
    (found,) = BattleImporter().templates(text, "", FileReader())
    game, lines = two_fighters(), BattleImporter().keeping(found)
    game.do(*lines)
    sheet = game.state.templates["big"]
    assert len(lines) > 3 and len(sheet.weapons) == 80 and sheet.notes == found.data["notes"]
    assert [event.type for event in game.events] == ["template-kept"] and "big" in game.text


def test_the_template_command_is_the_gms_and_refuses_what_is_no_template():
    game = two_fighters()
    game.do('template ace {"like": "x-wing", "hull": "5D"}')
    assert (str(game.state.templates["ace"].hull), game.state.templates["ace"].space) == ("5D", 8)
    game.refused('template ace {"hull": "9D"}', "forbidden", seat="rebels")
    assert "JSON" in game.refused("template ace hull 5D", "syntax")
    assert '"hull"' in game.refused('template ace {"hul": "5D"}', "syntax")
    assert "no template" in game.refused('template other +{"hull": "5D"}', "syntax")
    game.refused("template ace " + "[" * 3000, "syntax")


def test_a_map_is_printed_as_rows_and_can_be_played_from_the_library(run, tmp_path, monkeypatch):
    (tmp_path / "Old_Mine.dd2vtt").write_text(json.dumps(MAP))
    printed = run("import", tmp_path / "Old_Mine.dd2vtt", "--square", "0,75").out
    assert "\n..#...\n..#...\n" in printed
    assert (tomllib.loads(printed)["title"], tomllib.loads(printed)["map"]["square"]) == ("Old Mine", 0.75)
    assert json.loads(run("import", tmp_path / "Old_Mine.dd2vtt", "--json").out)["map"]["rows"] == ["..#..."] * 2
    run("import", tmp_path / "Old_Mine.dd2vtt", "--library")
    monkeypatch.setattr("sys.stdin", None)
    run("run", "old-mine")


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "It is empty"),
        (b"Dear diary", "no stat block"),
        (b"%PDF-1.7", "Copy the stat block"),
        (None, "cannot be read"),
    ],
)
def test_a_file_of_another_kind_is_refused_by_name(run, tmp_path, raw, cause):
    if raw is not None:
        (tmp_path / "odd").write_bytes(raw)
    complaint = run("import", tmp_path / "odd", status=2).err
    assert "odd: " in complaint and cause in complaint


def test_checking_lists_every_fault_of_a_stat_block_or_a_map(tmp_path):
    assert check_source(BLOCKS / "infobox.txt")
    assert not check_source(ROOT / "scenarios" / "d6" / "dogfight.toml")
    (tmp_path / "torn.uvtt").write_text(json.dumps(MAP | {"line_of_sight": [[{"x": 1}]], "portals": [{}]}))
    for path, places in (
        (BLOCKS / "station.txt", ["line 10"]),
        (tmp_path / "torn.uvtt", ["line_of_sight[0][0].y", "portals[0].position"]),
    ):
        with pytest.raises(LoadError) as refused:
            check_source(path)
        assert [line.split(": ")[1] for line in str(refused.value).splitlines()] == places


def test_the_manuals_stat_blocks_are_understood():
    page = (ROOT / "docs" / "importing.md").read_text(encoding="utf-8")
    text = page.partition("## What a stat block may look like")[2].split("```")[1]
    found = BattleImporter().templates(text, "", FileReader())
    assert [(each.name, each.remarks) for each in found] == [("pirate-raider", []), ("maton", [])]
