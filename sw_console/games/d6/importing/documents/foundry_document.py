"""The documents of a Foundry file: finding them, reading their values whatever their types, and applying effects."""

import json
import math
import re
from typing import Any

from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.lines.plain_lines import plain_lines
from sw_console.games.d6.importing.maps.json_values import require_few_containers
from sw_console.games.d6.importing.notation import NUMBER, code_of, is_code, number_of
from sw_console.games.d6.state.codes import Code
from sw_console.games.d6.translation import _
from sw_console.i18n.text import clean

_LARGEST = 10**9
_LONGEST_TEXT = 8_000
_LONGEST_QUOTATION = 200
_TYPED_NUMBER = re.compile(rf"x? ?(?P<number>{NUMBER})(?: ?(?:m|meters|metres|metros))?")
_MODES = {1: lambda old, new: old * new, 2: lambda old, new: old + new, 3: min, 4: max, 5: lambda _old, new: new}
"""What an effect does to a value, by Foundry's number for its mode."""


def _number(value: object) -> float | None:
    """Return a number, or None for anything else. One typed as text may be `1,500`, `7,4`, `x2` or `12 m`."""
    if isinstance(value, str) and (typed := _TYPED_NUMBER.fullmatch(value.strip().lower())):
        value = number_of(typed["number"]) if "," in typed["number"] else typed["number"]
    try:
        number = float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) and abs(number) < _LARGEST else None


def is_true(value: object) -> bool:
    """Return whether a value is true, which a form may have saved as text."""
    return value in (True, "true")


class Document:
    """An actor or an item. A value that is missing is empty, or 0. So is one that cannot be read, which is recorded."""

    def __init__(self, data: dict[str, Any], line: int) -> None:
        self.data, self.line = data, line
        self.id = str(data.get("_id") or "")
        self.name = " ".join(clean(str(data.get("name") or "")).split())[:200]
        self.type = str(data.get("type")).strip().lower()
        self._values = data.get("system", data.get("data"))
        self._changed: dict[str, float] = {}
        self.unreadable: dict[str, str] = {}
        """By its path, each value that was asked for as a number and is none."""

    @property
    def place(self) -> Line:
        """Return its name at its line of the file, for a remark."""
        return Line(self.line, self.name)

    @property
    def is_in_use(self) -> bool:
        """Return whether an item is equipped, or is of a kind that need not be."""
        return self._plain("equipped") is None or self.is_true("equipped")

    def raw(self, path: str) -> Any:
        """Return the value at a path such as `move.value`, or None."""
        value = self._values
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def _plain(self, path: str) -> Any:
        """Return a value, whether it stands alone or is the `value`, `content` or `score` of a table."""
        value = self.raw(path)
        return (
            next((value[key] for key in ("value", "content", "score") if key in value), None)
            if isinstance(value, dict)
            else value
        )

    def number(self, path: str) -> float:
        if path in self._changed:
            return self._changed[path]
        if (number := _number(value := self._plain(path))) is None and value and (text := clean(str(value)).strip()):
            self.unreadable[path] = text[:_LONGEST_QUOTATION]
        return number or 0

    def is_true(self, path: str) -> bool:
        return is_true(self._plain(path))

    def dice(self, *paths: str) -> Code:
        """Return the sum of values that are in pips, or were typed as dice."""
        typed = {path: str(self._plain(path))[:_LONGEST_QUOTATION] for path in paths if path not in self._changed}
        codes = {path: code_of(text.lower()) for path, text in typed.items() if is_code(text.lower())}
        return sum(codes.values(), Code(round(sum(self.number(path) for path in paths if path not in codes))))

    def text(self, path: str) -> str:
        """Return a text without its HTML, on one line."""
        value = self._plain(path)
        return " ".join(line.text for line in plain_lines(value[:_LONGEST_TEXT])) if isinstance(value, str) else ""

    def tables(self, key: str) -> list[dict[str, Any]]:
        """Return the tables in one of the document's own lists, such as `items` or `effects`."""
        found = self.data.get(key)
        return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []

    def apply(self, path: str, change: dict[str, Any]) -> bool:
        """Apply one change of an effect to a value. Return whether it is one that can be worked out."""
        value, mode = _number(change.get("value")), _number(change.get("mode", 2))
        if value is None or mode not in _MODES:
            return False
        self._changed[path] = _number(_MODES[int(mode)](self.number(path), value)) or 0  # type: ignore[operator]
        return True


def _is_document(data: object) -> bool:
    return isinstance(data, dict) and "type" in data and isinstance(data.get("system", data.get("data")), dict)


def _contents(bundle: Document) -> list[dict[str, Any]]:
    """Return the documents of an adventure or an exported folder. A scene is only named, so that it is reported."""
    scenes: list[dict[str, Any]] = [
        {"name": each.get("name"), "type": "scene", "system": {}} for each in bundle.tables("scenes")
    ]
    return [*bundle.tables("actors"), *bundle.tables("items"), *bundle.tables("entries"), *scenes]


def _json_values(text: str) -> list[tuple[Any, int]]:
    """Return each JSON value of a text with its line, since a pack has one to a line."""
    values, decoder, at, line = [], json.JSONDecoder(strict=False), 0, 1
    try:
        while start := re.compile(r"\S").search(text, at):
            line += text.count("\n", at, start.start())
            value, at = decoder.raw_decode(text, start.start())
            values.append((value, line))
            line += text.count("\n", start.start(), at)
    except json.JSONDecodeError as error:
        message = _("It seems to be YAML or JSON, but line {number} cannot be read: {cause}.")
        raise ValueError(message.format(number=line if values else error.lineno, cause=error.msg)) from None
    except (RecursionError, ValueError):
        raise ValueError(_("It is nested too deeply, or has a number that is too long.")) from None
    return values


def documents_in(text: str) -> list[Document] | None:
    """Return the documents of an export or a pack, or None if the text is neither. Raise ValueError for bad JSON."""
    if not (re.match(r'\s*(?://.*\s+)?(?:\[\s*)?\{\s*"', text) and re.search(r'"(?:system|data)"\s*:\s*\{', text)):
        return None
    require_few_containers(text, "{[")
    found: dict[object, Document] = {}
    for value, line in _json_values(text):
        if isinstance(value, dict) and not _is_document(value):
            if value.get("$$deleted"):  # a pack is a log, whose later lines replace earlier ones
                found.pop(str(value.get("_id")), None)
            value = _contents(Document(value, line))
        for data in filter(_is_document, value if isinstance(value, list) else [value]):
            found[str(data["_id"]) if data.get("_id") else object()] = Document(data, line)
    return list(found.values()) or None
