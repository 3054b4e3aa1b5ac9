"""A map, or a file of figures, ten times as large import in at most twelve times the time and memory."""

import cmath
import json
import random
import tempfile
import time
import tracemalloc
from collections.abc import Iterator
from pathlib import Path

from benchmarks import Ratio
from sw_console.store.files.toml_writing import readable_toml
from sw_console.store.import_files import import_file

_ROOM = 8
"""Cells each way."""
_IMAGE_A_ROOM = 60_000
_HEADINGS = "Name,DEX,KNO,MEC,PER,STR,TEC,Blaster,Equipment\n"
_ROW = 'Guard {number},3D,2D,2D,2D+1,3D,1D,4D,"blaster rifle (5D), comlink"\n'
_YAML = "- name: Guard {number}\n  dexterity: 3D\n  skills: {{blaster: 4D}}\n  equipment: [blaster rifle (5D)]\n"
_BLOCK = """Raider {number}
Craft: Varn Yards Raider
Scale: Starfighter
Length: 14.5 meters
Skill: Starfighter piloting
Crew Skill: Starfighter piloting 4D, starship gunnery 4D+1
Maneuverability: 2D
Space: 7
Hull: 3D+2
Weapons:
2 Laser Cannons (fire-linked)
Fire Arc: Front
Space Range: 1-3/12/25
Damage: 5D

Guard {number}. All stats 2D except: Dexterity 3D, blaster 4D. Move: 10. Blaster rifle (5D), comlink.

"""


def _actor(number: int) -> str:
    attributes = {key: {"base": 9} for key in ("agi", "kno", "mec", "per", "str", "tec")}
    skill = {"name": "Blaster", "type": "skill", "system": {"attribute": "agi", "base": 3}}
    return json.dumps(
        {"name": f"Guard {number}", "type": "npc", "system": {"attributes": attributes}, "items": [skill]}
    )


def _xy(point: complex) -> dict[str, float]:
    return {"x": round(point.real, 6), "y": round(point.imag, 6)}


def map_text(across: int, down: int) -> str:
    """Rooms with doors, each with a rough ring of wall in it, and an image in proportion."""
    rng, walls, portals = random.Random(1), [], []
    for corner in (complex(x, y) * _ROOM for x in range(across) for y in range(down)):
        walls += [[corner + 3, corner, corner + _ROOM * 1j], [corner + 4, corner + _ROOM]]
        portals.append({"bounds": [_xy(corner + 3), _xy(corner + 4)], "closed": True})
        walls.append([corner + 4 + 4j + cmath.rect(rng.uniform(2.4, 2.9), step * cmath.tau / 24) for step in range(23)])
    resolution = {"map_origin": _xy(0j), "map_size": _xy(complex(across, down) * _ROOM)}
    lines = [[_xy(point) for point in wall] for wall in walls]
    image = "iVBORw0K" * (_IMAGE_A_ROOM * across * down // 8)
    return json.dumps({"resolution": resolution, "line_of_sight": lines, "portals": portals, "image": image}, indent=1)


def _rooms(across: int, down: int) -> list[tuple[int, int]]:
    return [(x * _ROOM, y * _ROOM) for x in range(across) for y in range(down)]


def _cells(across: int, down: int, wall: str, door: str, floor: str) -> list[list[str]]:
    """Return rows of cells, for rooms that each have a wall to the north and the west with a door in it."""

    def cell(x: int, y: int) -> str:
        return floor if x and y else door if x + y == _ROOM // 2 else wall

    return [[cell(x % _ROOM, y % _ROOM) for x in range(across * _ROOM)] for y in range(down * _ROOM)]


def _watabou(across: int, down: int) -> str:
    rooms = _rooms(across, down)
    doors = [{"x": x + a, "y": y + b, "w": 1, "h": 1, "type": 1} for x, y in rooms for a, b in ((0, 4), (4, 0))]
    rects = [{"x": x + 1, "y": y + 1, "w": 7, "h": 7, "rotunda": x == y} for x, y in rooms]
    middles = [{"x": x + 4, "y": y + 4} for x, y in rooms]
    notes = [{"text": "A chest.", "pos": each} for each in middles]
    return json.dumps({"rects": rects + doors, "doors": doors, "notes": notes, "columns": middles})


def _donjon(across: int, down: int) -> str:
    return "".join("\t".join(row) + "\n" for row in _cells(across, down, "", "DL", "F"))


def _own_symbols(across: int, down: int) -> str:
    return "".join("".join(row) + "\n" for row in _cells(across, down, "#", "+", "."))


def _tiled(across: int, down: int) -> str:
    size = f'width="{across * _ROOM}" height="{down * _ROOM}"'
    tiles = ",".join(",".join(row) for row in _cells(across, down, "1", "0", "0"))
    doors = "".join(f'<object x="{x + 4}" y="{y}" width="1" height="1"/>' for x, y in _rooms(across, down))
    return (
        f'<map {size} tilewidth="1" tileheight="1"><layer name="Walls" {size}><data encoding="csv">{tiles}</data>'
        f'</layer><objectgroup name="Doors">{doors}</objectgroup></map>'
    )


def _foundry_scene(across: int, down: int) -> str:
    parts = (((0, 0, 3, 0), 0), ((3, 0, 4, 0), 2), ((4, 0, _ROOM, 0), 0), ((0, 0, 0, _ROOM), 0))
    walls = [
        {"c": [x + a, y + b, x + c, y + d], "door": door}
        for x, y in _rooms(across, down)
        for (a, b, c, d), door in parts
    ]
    return json.dumps({"width": across * _ROOM, "height": down * _ROOM, "grid": 1, "padding": 0, "walls": walls})


def _cost(path: Path) -> tuple[float, float]:
    """Milliseconds of CPU, and the peak of memory in KB."""

    def work() -> None:
        found = import_file(path)
        readable_toml(found.scenario.data if found.scenario else {each.name: each.data for each in found.templates})

    times = []
    for _run in range(4):
        started = time.process_time()
        work()
        times.append((time.process_time() - started) * 1000)
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1] / 1024
    tracemalloc.stop()
    return min(times), peak


def measure() -> Iterator[Ratio]:
    lines = {"Universal VTT map": map_text, "Foundry scene": _foundry_scene}
    grids = {"Watabou dungeon": _watabou, "donjon map": _donjon, "Tiled map": _tiled, "text map": _own_symbols}
    texts = {
        **{kind: (write(4, 4), write(16, 10)) for kind, write in lines.items()},
        **{kind: (write(8, 8), write(32, 20)) for kind, write in grids.items()},
        "text of stat blocks": ["".join(_BLOCK.format(number=n) for n in range(count)) for count in (10, 100)],
        "spreadsheet": [_HEADINGS + "".join(_ROW.format(number=n) for n in range(count)) for count in (20, 200)],
        "YAML list": ["".join(_YAML.format(number=n) for n in range(count)) for count in (20, 200)],
        "Foundry pack": ["\n".join(map(_actor, range(count))) for count in (20, 200)],
    }
    with tempfile.TemporaryDirectory() as folder:
        for kind, pair in texts.items():
            costs = []
            for text in pair:
                (path := Path(folder, "source")).write_text(text, encoding="utf-8")
                costs.append(_cost(path))
            (time_of_one, memory_of_one), (time_of_ten, memory_of_ten) = costs
            name = f"Importing a {kind} ten times as large"
            yield Ratio(f"{name}: time", time_of_ten, "the small one", time_of_one, 12)
            yield Ratio(f"{name}: memory", memory_of_ten, "the small one", memory_of_one, 12, "KB")
