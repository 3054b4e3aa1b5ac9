"""Importing a folder and a picture, and the ways out."""

import csv
import io
import json
import shutil
import tomllib

import pytest
from PIL import Image

from sw_console.cli import main
from sw_console.store import library
from sw_console.store.pictures import find_picture
from tests.games.d6.importing.test_blocks import one
from tests.games.d6.importing.test_inputs import INPUTS


@pytest.fixture
def run(capsys):
    def run(*arguments, status=0):
        assert main([str(each) for each in arguments]) == status
        return capsys.readouterr()

    return run


def test_a_folder_goes_on_past_a_bad_file_and_doubles_nothing(run, tmp_path):
    (folder := tmp_path / "mine" / "inner").mkdir(parents=True)
    for name in (
        "npcs-comma.csv",
        "npcs-semicolon.csv",
        "npcs-tabs.tsv",
        "french-character.txt",
        "weapon-alone.txt",
        "tiled-map.tmx",
    ):
        shutil.copy(INPUTS / name, folder)
    for _time in range(2):
        printed = run("import", folder.parent, "--library", status=1).out
        assert "French" in printed and "Files read: 5" in printed and "Refused: 1" in printed
        assert sorted(library.own_templates("d6")) == ["dock-guard", "dock-guard-2", "fence", "fence-2"]
    assert list(library.own_entries("d6")[0]) == ["korr-arms-hb-2.toml"] and not library.broken_files("d6")
    files = json.loads(run("import", folder, "--json", status=1).out)["files"]
    assert [bool(each["refused"]) for each in files] == [True] + [False] * 5


def test_a_picture_is_cropped_to_whole_cells_under_an_open_map(run, tmp_path):
    Image.new("RGB", (225, 150), "red").save(path := tmp_path / "yard.jpg")
    assert "--grid" in run("import", path, status=2).err
    board = tomllib.loads(run("import", path, "--grid", "70+5+5").out)["map"]
    assert (board["width"], board["height"]) == (6, 4)
    with Image.open(find_picture(tmp_path, board["picture"])) as stored:
        assert stored.size == (210, 140)
    printed = run("import", INPUTS / "ascii-map.txt", "--picture", path)
    assert "stretched" in printed.err and "picture" in tomllib.loads(printed.out)["map"]


def test_a_damaged_or_huge_picture_is_refused(run, tmp_path):
    Image.effect_noise((200, 200), 50).save(path := tmp_path / "torn.png")
    path.write_bytes(path.read_bytes()[:900])
    assert "cannot be read" in run("import", path, "--grid", "50", status=2).err
    Image.new("1", (10_000, 9_000)).save(path)
    assert "million pixels" in run("import", path, "--grid", "50", status=2).err


def test_a_template_prints_as_a_stat_block(run):
    assert one(run("export", "x-wing", "--format", "txt").out).data["hull"] == "4D"


def test_the_party_is_a_spreadsheet_with_no_formula(run, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    (scenario := tmp_path / "s.toml").write_text(
        'game = "d6"\ntitle = "S"\ngm_sides = ["empire"]\n[map]\nsetting = "surface"\nwidth = 9\nheight = 9\n'
        '[[figures]]\nid = "ann"\nname = "=1+1"\ntemplate = "stormtrooper"\nside = "rebels"\nat = [1, 1]\n'
        '[[figures]]\nid = "foe"\ntemplate = "stormtrooper"\nside = "empire"\nat = [5, 5]\n'
    )
    run("run", scenario, "--save", tmp_path / "ours")
    text = run("export", tmp_path / "ours", "--format", "csv", "--seat", "gm").out
    (row,) = csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))
    assert (row["Name"], row["Dexterity"]) == ("'=1+1", "3D")
    assert one(text).data["skills"]["blaster"] == "4D"
    assert (
        "DEXTERITY 3D" in run("export", tmp_path / "ours", "--character", "ann", "--format", "txt", "--seat", "gm").out
    )
