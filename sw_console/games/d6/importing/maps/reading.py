"""Telling which kind of map a text is, and reading it."""

import re

from sw_console.engine.scenarios.importer_api import Scenario
from sw_console.games.d6.importing.maps import text_grids
from sw_console.games.d6.importing.maps.foundry_scene import read_foundry_scene
from sw_console.games.d6.importing.maps.json_values import parse_json
from sw_console.games.d6.importing.maps.tiled import read_tiled
from sw_console.games.d6.importing.maps.tiled_files import parse_tmx
from sw_console.games.d6.importing.maps.uvtt import read_uvtt
from sw_console.games.d6.importing.maps.watabou import read_watabou

_KEY_OF_A_MAP = re.compile(r'"\s*(map_size|resolution|line_of_sight|rects|tilewidth|walls)\s*"\s*:', re.IGNORECASE)


def _read_json(text: str, title: str, square: float | None) -> Scenario | None:
    data = parse_json(text)
    if "rects" in data:
        return read_watabou(data, title, square)
    if "tilewidth" in data:
        return read_tiled(data, title, square)
    if "walls" in data and "resolution" not in data:
        return read_foundry_scene(data, title, square)
    is_uvtt = {"resolution", "line_of_sight", "map_size"} & set(data)
    return read_uvtt(data, title, square) if is_uvtt else None


def read_map(text: str, title: str, square: float | None) -> Scenario | None:
    """Return a map's scenario, or None if the text is no map. Raise ValueError if it is one that cannot be read."""
    if _KEY_OF_A_MAP.search(text):
        return _read_json(text, title, square)
    if re.search(r"<map\s[^>]*\b(tilewidth|tileheight|orientation)=", text[:4000]):
        return read_tiled(parse_tmx(text), title, square)
    if separator := text_grids.donjon_separator(text):
        return text_grids.read_donjon(text, separator, title, square)
    return text_grids.read_own_map(text, title, square) if text_grids.is_own_map(text) else None
