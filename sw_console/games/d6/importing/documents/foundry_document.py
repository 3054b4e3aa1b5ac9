"""The documents of a Foundry file: finding them, reading their values whatever their types, and applying effects."""

import json
import math
import re
from typing import Any

from sw_console.games.d6.importing.lines.plain_lines import plain_lines
from sw_console.games.d6.state.codes import Code
from sw_console.games.d6.translation import _
from sw_console.i18n.text import clean

_LARGEST = 10**9
_LONGEST_TEXT = 8_000
_MODES = {1: lambda old, new: old * new, 2: lambda old, new: old + new, 3: min, 4: max, 5: lambda _old, new: new}
"""What an effect does to a value, by Foundry's number for its mode."""


def _number(value: object) -> float | None:
    try:
        number = float(value.replace(",", "") if isinstance(value, str) else value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) and abs(number) < _LARGEST else None


class Document:
    """An actor or an item. A value that is missing or of the wrong type is empty, or 0."""

    def __init__(self, data: dict[str, Any], line: int) -> None:
        self.data, self.line = data, line
        self.name = " ".join(clean(str(data.get("name") or "")).split())[:200]
        self.type = str(data.get("type")).strip().lower()
        self._values = data.get("system", data.get("data"))
        self._changed: dict[str, float] = {}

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
        return self._changed.get(path, _number(self._plain(path)) or 0)

    def is_true(self, path: str) -> bool:
        return self._plain(path) in (True, "true")

    def dice(self, *paths: str) -> Code:
        """Return the sum of values that are in pips."""
        return Code(round(sum(map(self.number, paths))))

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
        raise ValueError(message.format(number=error.lineno, cause=error.msg)) from None
    except (RecursionError, ValueError):
        raise ValueError(_("It is nested too deeply, or has a number that is too long.")) from None
    return values


def documents_in(text: str) -> list[Document] | None:
    """Return the documents of an export or a pack, or None if the text is neither. Raise ValueError for bad JSON."""
    if not (re.match(r'\s*(?://.*\s+)?(?:\[\s*)?\{\s*"', text) and re.search(r'"(?:system|data)"\s*:\s*\{', text)):
        return None
    found: dict[object, Document] = {}
    for value, line in _json_values(text):
        if isinstance(value, dict) and not _is_document(value):
            if value.get("$$deleted"):  # a pack is a log, whose later lines replace earlier ones
                found.pop(str(value.get("_id")), None)
            value = [
                each
                for key in ("actors", "items", "entries")
                if isinstance(value.get(key), list)
                for each in value[key]
            ]
        for data in filter(_is_document, value if isinstance(value, list) else [value]):
            found[str(data["_id"]) if data.get("_id") else object()] = Document(data, line)
    return list(found.values()) or None
