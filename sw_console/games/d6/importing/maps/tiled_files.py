"""Reading a Tiled map, saved as XML or as JSON, into its layers of numbered tiles and its objects."""

import base64
import cmath
import math
import struct
import zlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from xml.etree import ElementTree

from sw_console.games.d6.importing.maps.json_values import (
    fault_at,
    json_list,
    json_number,
    json_object,
    json_point,
    require_few_containers,
)
from sw_console.games.d6.importing.maps.scenario import MOST_SQUARES, SQUARES_A_CELL, require_size
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted

MOST_TILES = MOST_SQUARES
"""In all of a map's layers together."""
DEEPEST_GROUP = 32
_WITHOUT_FLIPS = 0x0FFFFFFF
_CORNERS_OF_AN_ELLIPSE = 24
_LISTS = {"layer": "layers", "objectgroup": "layers", "group": "layers", "tileset": "tilesets", "tile": "tiles"}
_LISTS |= {"object": "objects", "chunk": "chunks", "property": "properties"}
"""The JSON form's list for each element of the XML form."""


class Block(NamedTuple):
    """A rectangle of one layer's tiles. An infinite map has several to a layer."""

    words: str
    """The names, classes and true properties of its layer, and of the groups around that."""
    x: int
    y: int
    width: int
    tiles: Sequence[int]


class Thing(NamedTuple):
    """An object of the map."""

    words: str
    text: str
    outline: list[complex]
    """Its corners, in cells. Those of a closed shape end with the first again."""


def _as_json(element: ElementTree.Element, depth: int = 0) -> dict[str, Any]:
    """Return an element as the JSON form has it."""
    if depth > DEEPEST_GROUP:
        raise ValueError(_("Its tables or lists are nested too deeply."))
    data: dict[str, Any] = dict(element.attrib)
    if element.tag in ("data", "chunk"):
        tiles = [each.get("gid", "0") for each in element.findall("tile")]
        data["data"] = tiles or (element.text or "").strip()
    for child in element:
        if child.tag in ("data", "properties"):
            data |= _as_json(child, depth + 1)
        elif child.tag == "text":
            data["text"] = {"text": child.text}
        elif child.tag in ("polygon", "polyline"):
            data[child.tag] = [each.split(",") for each in child.get("points", "").split()]
        elif child.tag == "ellipse":
            data["ellipse"] = True
        elif child.tag in _LISTS and not (child.tag == "tile" and "data" in data):
            data.setdefault(_LISTS[child.tag], []).append(_as_json(child, depth + 1))
    return data


def parse_tmx(text: str) -> dict[str, Any]:
    """Return a `.tmx` file's data in the JSON form. Raise ValueError."""
    if "<!ENTITY" in text:
        raise ValueError(_("It declares XML entities, which a Tiled map never does."))
    require_few_containers(text, "<")
    try:
        return _as_json(ElementTree.fromstring(text[text.index("<map") :]))
    except ElementTree.ParseError as error:
        line = error.position[0] + text.count("\n", 0, text.index("<map"))
        raise fault_at(_("line {number}").format(number=line), _("This is not valid XML.")) from None


def words_of(data: dict[str, Any]) -> str:
    """Return the name and class of a layer, a tile or an object, with its properties that are true or are text."""
    words = [data.get(key) for key in ("name", "class", "type")]
    for each in json_list(data.get("properties"), "properties"):
        value = str(json_object(each, "properties").get("value", "")).lower()
        words.append(each.get("name") if value in ("true", "1") else value)
    return " ".join(str(each) for each in words if each)


def _unpacked(text: str, compression: str, count: int, place: str) -> Sequence[int]:
    """Return the numbers in base64. No more is decompressed than the layer can hold."""
    if compression not in ("", "gzip", "zlib"):
        message = _("Its compression, {name}, cannot be read. In Tiled, set the layers' format to CSV or zlib.")
        raise fault_at(place, message.format(name=quoted(compression)))
    try:
        raw = base64.b64decode(text)
        raw = zlib.decompressobj(wbits=47).decompress(raw, 4 * count + 4) if compression else raw
        return struct.unpack(f"<{len(raw) // 4}I", raw)
    except (ValueError, zlib.error, struct.error):
        raise fault_at(place, _("Its tiles cannot be decoded.")) from None


def _tiles(layer: dict[str, Any], given: Any, count: int, place: str) -> list[int]:
    if isinstance(given, str) and layer.get("encoding") == "base64":
        numbers = _unpacked(given, str(layer.get("compression") or ""), count, place)
    else:
        try:
            numbers = [int(each) for each in (given.replace(",", " ").split() if isinstance(given, str) else given)]
        except (TypeError, ValueError, OverflowError):
            raise fault_at(place, _("Its tiles cannot be decoded.")) from None
    if len(numbers) != count:
        raise fault_at(place, _("It should have {count} tiles, and has another number.").format(count=count))
    return [each & _WITHOUT_FLIPS for each in numbers]


def layers(data: dict[str, Any], words: str = "", depth: int = 0) -> Iterator[tuple[dict[str, Any], str]]:
    """Yield each layer from the bottom up, with its words and those of its groups."""
    if depth > DEEPEST_GROUP:
        raise ValueError(_("Its tables or lists are nested too deeply."))
    for each in json_list(data.get("layers"), "layers"):
        layer = json_object(each, "layers")
        own = f"{words} {words_of(layer | {'type': ''})}".strip()
        yield layer, own
        yield from layers(layer, own, depth + 1)


def blocks(data: dict[str, Any]) -> Iterator[Block]:
    """Yield the tiles of every layer, from the bottom up. Raise ValueError."""
    total = 0
    for layer, words in layers(data):
        place = _("layer {name}").format(name=quoted(layer.get("name", "")))
        parts = [json_object(each, place) for each in json_list(layer.get("chunks"), place)]
        for part in parts or ([layer | {"x": 0, "y": 0}] if layer.get("data") else []):
            x, y, width, height = (
                int(json_number(part.get(key), f"{place}.{key}")) for key in ("x", "y", "width", "height")
            )
            require_size(width * SQUARES_A_CELL, height * SQUARES_A_CELL, place)
            if (total := total + width * height) > MOST_TILES:
                raise fault_at(place, _("Its layers have more than {most} tiles in all.").format(most=MOST_TILES))
            yield Block(words, x, y, width, _tiles(layer, part.get("data"), width * height, place))


def _outline(thing: dict[str, Any]) -> list[complex]:
    """Return the corners of an object of any shape, in pixels."""
    x, y, width, height, degrees = (
        json_number(thing.get(key, 0), f"objects.{key}") for key in ("x", "y", "width", "height", "rotation")
    )
    if points := json_list(thing.get("polygon") or thing.get("polyline"), "objects.points"):
        corners = [json_point(each, "objects.points") for each in points]
    elif thing.get("ellipse"):
        angles = (math.tau * step / _CORNERS_OF_AN_ELLIPSE for step in range(_CORNERS_OF_AN_ELLIPSE))
        corners = [complex(width * (1 + math.cos(each)), height * (1 + math.sin(each))) / 2 for each in angles]
    else:
        height = -height if "gid" in thing else height  # a tile is placed by its lower corner
        corners = [0j, complex(width, 0), complex(width, height), complex(0, height)]
    corners += [] if thing.get("polyline") else corners[:1]
    return [complex(x, y) + each * cmath.rect(1, math.radians(degrees)) for each in corners]


def things(data: dict[str, Any], of_tile: dict[int, str]) -> Iterator[Thing]:
    """Yield the objects of every layer. One that is a tile has that tile's words too. Raise ValueError."""
    across, down = (max(1.0, json_number(data.get(key, 32), key)) for key in ("tilewidth", "tileheight"))
    for layer, words in layers(data):
        for each in (json_object(each, "objects") for each in json_list(layer.get("objects"), "objects")):
            written = each["text"].get("text") if isinstance(each.get("text"), dict) else None
            tile = int(gid) & _WITHOUT_FLIPS if (gid := str(each.get("gid"))[:10]).isdecimal() else 0
            yield Thing(
                f"{words} {words_of(each)} {of_tile.get(tile, '')}",
                str(written or each.get("name") or ""),
                [complex(point.real / across, point.imag / down) for point in _outline(each)],
            )


def tile_words(data: dict[str, Any]) -> dict[int, str]:
    """Return the words of each tile that has any, by its number on the map."""
    found = {}
    for tileset in (json_object(each, "tilesets") for each in json_list(data.get("tilesets"), "tilesets")):
        first = int(json_number(tileset.get("firstgid", 1), "tilesets.firstgid"))
        for tile in (json_object(each, "tiles") for each in json_list(tileset.get("tiles"), "tiles")):
            found[first + int(json_number(tile.get("id"), "tiles.id"))] = words_of(tile)
    return found
