"""Maps from Watabou's generator, donjon, Tiled, Foundry and plain text."""

import base64
import gzip
import json
import struct
import zlib

import pytest

from sw_console.engine.errors import LoadError
from sw_console.engine.grid import Square
from sw_console.store.files.toml_writing import readable_toml
from sw_console.store.import_files import import_file
from tests.support import Game


@pytest.fixture
def imported(tmp_path):
    def read(content, name="map.txt"):
        (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
        return import_file(tmp_path / name).scenario

    return read


def rows_of(scenario):
    return scenario.data["map"]["rows"].split()


def cells_of(scenario):
    return [row[::2] for row in rows_of(scenario)[::2]]


def opened(scenario):
    return Game(readable_toml(scenario.data)).state


def cellar(door=1, **more):
    rects = [{"x": -3, "y": 0, "w": 3, "h": 3}, {"x": 0, "y": 1, "w": 1, "h": 1}, {"x": 1, "y": 0, "w": 3, "h": 3}]
    return {"title": "Cellar", "rects": rects, "doors": [{"x": 0, "y": 1, "type": door}]} | more


@pytest.mark.parametrize(("door", "symbol"), [(0, "."), (1, "+"), (4, "H"), (5, "L"), (6, "S"), (7, "D"), (8, ">")])
def test_watabous_rooms_are_joined_by_each_kind_of_door(imported, door, symbol):
    scenario = imported(cellar(door))
    assert cells_of(scenario) == ["#########", "#...#...#", f"#...{symbol}...#", "#...#...#", "#########"]
    assert len(opened(scenario).features.doors) == (4 if symbol in "LS" else 0)


def test_watabous_notes_are_pins_on_their_rooms_and_its_water_stays_out_of_the_rock(imported):
    notes, water = [{"text": "A chest.", "pos": {"x": 2.5, "y": 1.5}}], [{"x": -3, "y": 0}, {"x": 0, "y": 0}]
    scenario = imported(cellar(notes=notes, water=water, story="Long ago."))
    (pin,) = opened(scenario).features.pins
    assert (pin.at, pin.to, pin.text) == (Square(10, 2), Square(15, 7), "A chest.")
    assert cells_of(scenario)[1] == "#~..#...#" and scenario.data["briefing"] == "Long ago."


def test_a_rotunda_is_round_and_reaches_the_middle_of_each_side(imported):
    rows = rows_of(imported({"rects": [{"x": 0, "y": 0, "w": 5, "h": 5, "rotunda": True}]}))
    assert (rows[2][2], rows[2][6:8], rows[6][2], rows[7][11]) == ("#", "..", ".", ".")


def test_a_ring_of_columns_never_seals_a_room(imported):
    ring = [{"x": x / 2, "y": y / 2} for x in (1, 2, 3) for y in (1, 2, 3) if (x, y) != (2, 2)]
    scenario = imported({"rects": [{"x": 0, "y": 0, "w": 3, "h": 3}], "columns": ring})
    rows = rows_of(scenario)
    assert "".join(rows).count("I") == 7 and "." in (rows[3][4], rows[5][4], rows[4][3], rows[4][5])
    assert "left out" in scenario.remarks[0].message


DONJON = "\t\t\t\t\n\tF\tDSL\tF\t\n\tF\t\tSD\t\n"


@pytest.mark.parametrize(
    "text",
    [DONJON, DONJON.lower(), DONJON.replace("\t", ","), DONJON.replace("\t", ";"), f"Crypt\n\n{DONJON}\n\n"],
)
def test_donjons_table_reads_the_same_however_a_spreadsheet_saved_it(imported, text):
    assert cells_of(imported(text)) == ["#####", "#.S.#", "#.#>#", "#####"]


OWN = "#######\n#..L..#\n#..W~.#\n#######\n"


@pytest.mark.parametrize(
    "text", [OWN, f"```\n{OWN}```", f"# The vault\n\n{OWN}", OWN.replace("\n#", "\n\n#").replace(".", " ")]
)
def test_rows_of_our_own_symbols_are_a_square_each(imported, text):
    scenario = imported(text)
    assert rows_of(scenario) == OWN.split() and opened(scenario).features.doors[0].at == Square(3, 1)


def test_a_map_that_is_spaced_out_has_no_holes_in_its_walls(imported):
    scenario = imported("\n".join(map(" ".join, OWN.split())))
    assert rows_of(scenario) == OWN.split() and "spacing" in scenario.remarks[0].message


TILES = [1, 1, 1, 1, 1, 0, 0, 0x80000001, 1, 1, 1, 1]
PACKED = struct.pack("<12I", *TILES)


def tmx(data, name="Walls", more=""):
    start = '<?xml version="1.0"?>\n<map orientation="orthogonal" width="4" height="3" tilewidth="32" tileheight="32">'
    return f'{start}<layer name="{name}" width="4" height="3">{data}</layer>{more}</map>'


def packed(raw, compression=""):
    return f'<data encoding="base64" compression="{compression}">{base64.b64encode(raw).decode()}</data>'


CSV = f'<data encoding="csv">{",".join(map(str, TILES))}</data>'
CHUNK = f'<data encoding="csv"><chunk x="-16" y="32" width="4" height="3">{",".join(map(str, TILES))}</chunk></data>'


@pytest.mark.parametrize(
    "content",
    [
        tmx(CSV),
        tmx(CSV, "muros"),
        tmx(CHUNK),
        tmx(packed(PACKED)),
        tmx(packed(zlib.compress(PACKED), "zlib")),
        tmx(packed(gzip.compress(PACKED, mtime=0), "gzip")),
        tmx("<data>" + "".join(f'<tile gid="{each}"/>' for each in TILES) + "</data>"),
        tmx(CSV, "Layer 1", '<tileset firstgid="1"><tile id="0" class="StoneWall"/></tileset>'),
        {
            "tilewidth": 32,
            "width": 4,
            "height": 3,
            "layers": [{"name": "Walls", "width": 4, "height": 3, "data": TILES}],
        },
    ],
    ids=["csv", "spanish", "infinite", "base64", "zlib", "gzip", "elements", "tile class", "json"],
)
def test_a_tiled_map_reads_the_same_in_every_encoding(imported, content):
    assert cells_of(imported(content)) == ["####", "#..#", "####"]


def test_a_large_tiled_layer_is_not_taken_for_a_picture(imported):
    text = tmx(packed(struct.pack("<900I", *[1] * 900))).replace('width="4" height="3"', 'width="30" height="30"')
    assert cells_of(imported(text)) == ["#" * 30] * 30


def test_tileds_objects_are_doors_or_pins(imported):
    objects = (
        '<objectgroup name="Things"><object type="door" x="32" y="0" width="32" height="32"/>'
        '<object name="The key is under the mat" x="70" y="40"/></objectgroup>'
    )
    scenario = imported(tmx(CSV, more=objects))
    assert cells_of(scenario)[0] == "#+##"
    assert scenario.data["pins"] == [{"at": [4, 2], "to": [5, 3], "text": "The key is under the mat"}]


@pytest.mark.parametrize(
    ("shape", "cells"),
    [
        ('x="32" y="0" width="64" height="32">', [".##.", "....", "...."]),
        ('x="64" y="0" width="96" height="32" rotation="90">', [".#..", ".#..", ".#.."]),
        ('x="0" y="0"><polygon points="0,0 100,0 0,100"/>', ["###.", "##..", "#..."]),
        ('x="16" y="16"><polyline points="0,0 96,0 96,64"/>', ["####", "...#", "...#"]),
        ('x="0" y="0" width="128" height="96"><ellipse/>', [".##.", "####", ".##."]),
        ('x="0" y="4" width="128" height="4">', ["####", "....", "...."]),
    ],
    ids=["rectangle", "turned", "polygon", "polyline", "ellipse", "thin"],
)
def test_a_tiled_object_of_any_shape_covers_its_own_cells(imported, shape, cells):
    layer = f'<objectgroup name="Collisions"><object {shape}</object></objectgroup>'
    assert cells_of(imported(tmx(CSV, "Layer 1", layer))) == cells


def test_tileds_hidden_walls_and_outside_tilesets_are_reported(imported):
    text = tmx(CSV, more='<tileset firstgid="1" source="cave.tsx"/>').replace("<layer ", '<layer visible="0" ')
    hidden, tileset = (each.message for each in imported(text).remarks)
    assert "hidden" in hidden and "cave.tsx" in tileset


def hold(padding=0, **door):
    left, top = (100, 100) if padding else (0, 0)
    lines = [((0, 0, 400, 0), {}), ((200, 0, 200, 100), {}), ((200, 100, 200, 200), door), ((200, 200, 200, 300), {})]
    walls = [{"c": [a + left, b + top, c + left, d + top]} | more for (a, b, c, d), more in lines]
    return {"name": "Hold", "width": 400, "height": 300, "grid": {"size": 100}, "padding": padding, "walls": walls}


@pytest.mark.parametrize(
    ("door", "symbol"),
    [
        ({"door": 1}, "+"),
        ({"door": 1, "ds": 1}, "/"),
        ({"door": 1, "ds": 2}, "L"),
        ({"door": 2}, "S"),
        ({"sight": 0}, "W"),
    ],
)
@pytest.mark.parametrize("padding", [0, 0.25])
def test_a_foundry_scene_has_its_walls_and_doors_whatever_its_padding(imported, door, symbol, padding):
    scenario = imported(hold(padding, **door))
    assert rows_of(scenario) == ["########", "....#...", "....#...", f"....{symbol}...", "....#...", "....#..."]
    assert opened(scenario).board.fog


@pytest.mark.parametrize(
    "scene",
    [
        hold(0.25, door=1) | {"padding": None},
        hold(0, door=1) | {"padding": None},
        hold(0.25, door="1") | {"grid": "100", "padding": "0.25"},
        hold(0.25, door=1) | {"padding": 0, "background": {"offsetX": -100, "offsetY": -95}},
        hold(0.25, door=1) | {"padding": 0, "shiftX": -100, "shiftY": -100},
    ],
)
def test_a_foundry_scene_reads_the_same_from_every_version(imported, scene):
    assert imported(scene) == imported(hold(door=1))


def test_neighbouring_doors_keep_their_kinds_and_a_window_its_length(imported):
    scene = hold(door=1, ds=2)
    scene["walls"][0]["sight"], scene["walls"][3]["door"] = 0, 2
    scene["walls"] += [{"c": [0, 300, 400, 300]}]
    rows = rows_of(imported(scene))
    assert (rows[0][1:4], rows[3][4], rows[4][4]) == ("WWW", "L", "S")


@pytest.mark.parametrize(
    ("change", "remark"),
    [
        ({"grid": {"size": 100, "type": 3}}, "hexagons"),
        ({"grid": 100, "gridDistance": 5, "gridUnits": "ft"}, "--square 0.75"),
        ({"tokens": [{}]}, "tokens"),
        ({"walls": [*hold()["walls"], {"c": [600, 0, 600, 300]}]}, "padding"),
    ],
)
def test_what_a_foundry_scene_loses_is_reported(imported, change, remark):
    (reported,) = imported(hold() | change).remarks
    assert remark in reported.message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (cellar(rects=[{"x": 0, "y": 0, "w": 10**8, "h": 3}]), "rects.*cells a side"),
        (cellar(rects=[{"x": 0, "y": 0, "w": 900, "h": 900}] * 50), "rects.*in all"),
        (cellar(rects=[{"x": 0, "y": 0, "w": 3}]), r"rects\[0\].h"),
        (DONJON + "\tF\tQ\t\n", "line 4, column 3.*Q"),
        (OWN.replace("~", "q"), "line 3, column 5.*q"),
        (tmx(packed(zlib.compress(bytes(10**7)), "zlib")), "should have 12 tiles"),
        (tmx(packed(PACKED, "zstd")), "zstd.*CSV or zlib"),
        (tmx(CSV).replace("orthogonal", "hexagonal"), "hexagonal"),
        (tmx(CSV).replace("\n", '<!DOCTYPE map [<!ENTITY a "b">]>'), "entities"),
        (tmx(CSV, more="<group>" * 100 + "</group>" * 100), "nested"),
        (tmx(CSV)[:-9], "not valid XML"),
        (f"{json.dumps(hold())}\n" * 2, "several maps"),
        ('{"rects": [' + "{}, " * 1_000_000 + "{}]}", "1000000 objects"),
        (hold() | {"walls": [{"c": [1, 2]}]}, r"walls\[0\].c"),
    ],
    ids=lambda each: each[:24] if isinstance(each, str) else "json",
)
def test_a_bad_map_is_refused_with_its_cause_and_place(imported, content, cause):
    with pytest.raises(LoadError, match=cause):
        imported(content)
