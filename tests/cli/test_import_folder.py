"""Importing a folder and a picture, and the ways out."""

import base64
import csv
import gzip
import io
import json
import re
import shutil
import tomllib

import pytest
from PIL import ExifTags, Image

from sw_console.engine.grid import Square
from sw_console.store import library
from sw_console.store.picture_cutting import Tile, cut_tile
from sw_console.store.pictures import find_picture
from tests.games.d6.importing.test_blocks import one
from tests.games.d6.importing.test_inputs import INPUTS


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


def test_a_folders_summary_names_each_map_and_each_remarks_figure(run, tmp_path):
    (folder := tmp_path / "mine").mkdir()
    shutil.copy(INPUTS / "npcs-comma.csv", folder)
    shutil.copy(INPUTS / "ascii-map.txt", folder / "Old Vault.txt")
    for name in ("Thumbs.db", "~$npcs.xlsx", "a.txt", "b.txt"):
        (folder / name).write_text("Hello.")
    printed = run("import", folder, "--library", status=1).out
    assert "saved as old-vault" in printed and "fence: assumed" in printed and "Refused: 2" in printed
    assert printed.count("These can be imported") == 1


@pytest.mark.parametrize(
    ("content", "seems"),
    [
        (gzip.compress(b"Dexterity 3D", mtime=0), "archive"),
        (b"\xd0\xcf\x11\xe0" + "Workbook".encode("utf-16-le"), "workbook"),
        (b"BM1234\0\0\0\0", "picture"),
        (b'<?xml version="1.0"?>\n<svg/>', "picture"),
        (b'{"name": "Bo", "attribs": []}', "Roll20"),
        ("敏捷 3D\n筋力 2D\n".encode(), "English or Spanish"),
    ],
)
def test_a_file_of_another_kind_is_refused_with_what_it_seems(run, tmp_path, content, seems):
    (path := tmp_path / "file").write_bytes(content)
    assert seems in run("import", path, status=2).err


def shown(path):
    """Return the colours of the two squares of a map that has this picture."""
    address = cut_tile(path, Tile(path.name, (2, 1), Square(0, 0), b"\xff" * 4))
    tile = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))
    return [pytest.approx(tile.getpixel((tile.width * x // 4, tile.height // 4)), abs=9) for x in (1, 3)]


@pytest.mark.parametrize("grid", ["70", "66+4+4"])
def test_a_photo_is_turned_as_its_exif_says(run, tmp_path, grid):
    upright, exif = Image.new("RGB", (140, 70), "red"), Image.Exif()
    upright.paste("blue", (70, 0, 140, 70))
    exif[ExifTags.Base.Orientation] = 6
    upright.rotate(90, expand=True).save(path := tmp_path / "photo.jpg", exif=exif)
    board = tomllib.loads(run("import", path, "--grid", grid).out)["map"]
    assert (board["width"], board["height"]) == (4, 2)
    assert shown(find_picture(tmp_path, board["picture"])) == [(255, 0, 0), (0, 0, 255)]


@pytest.mark.parametrize(
    ("mode", "colour", "options", "expected"),
    [("RGBA", (0, 255, 0, 0), {}, 0), ("P", (0, 255, 0), {"transparency": 0}, 0), ("I;16", 0x8080, {}, 128)],
)
def test_what_is_erased_from_a_picture_is_black_and_deep_grey_stays_grey(tmp_path, mode, colour, options, expected):
    Image.new(mode, (80, 40), colour).save(path := tmp_path / "ground.png", **options)
    assert shown(path) == [(expected,) * 3] * 2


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


def test_the_recap_shows_a_seat_only_the_part_of_the_picture_that_it_has_seen(run, tmp_path, monkeypatch):
    picture = Image.new("RGB", (160, 80), "red")
    picture.paste("blue", (90, 0, 160, 80))
    picture.save(tmp_path / "ground.png")
    rows = "........#.......\\n" * 8
    (scenario := tmp_path / "s.toml").write_text(
        'game = "d6"\ntitle = "S"\ngm_sides = ["empire"]\n[map]\nsetting = "surface"\nwidth = 16\nheight = 8\n'
        f'fog = true\npicture = "ground.png"\nrows = "{rows}"\n'
        '[[figures]]\nid = "ann"\ntemplate = "human"\nside = "rebels"\nat = [1, 1]\n'
        '[[figures]]\nid = "foe"\ntemplate = "human"\nside = "empire"\nat = [14, 5]\n'
    )
    (script := tmp_path / "script.txt").write_text("roll ann search\nend\n")
    with script.open() as lines:
        monkeypatch.setattr("sys.stdin", lines)
        run("run", scenario, "--save", tmp_path / "ours")

    def has_blue(seat):
        page = run("export", tmp_path / "ours", "--format", "html", "--seat", seat).out
        tiles = [Image.open(io.BytesIO(base64.b64decode(each))) for each in re.findall(r"jpeg;base64,([\w+/=]+)", page)]
        assert tiles
        return any(each.getextrema()[2][1] > 200 for each in tiles)

    assert has_blue("gm") and not has_blue("rebels")


def test_the_totals_count_a_file_that_was_refused_for_a_line(run, tmp_path):
    (folder := tmp_path / "mine").mkdir()
    (folder / "npcs.csv").write_text("Name,DEX,STR\nAsk,3D,2D\nEmbla,banana,2D\n")
    printed = run("import", folder, "--library", status=1).out
    assert "Files read: 0. Refused: 1. With guesses: 1. With lines not understood: 1." in printed
