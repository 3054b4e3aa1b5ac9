"""Reading the values of another program's JSON. Each function raises ValueError, with the place and the cause."""

import json
import math
import re
from typing import Any

from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted

_FENCE = re.compile(r"^```\w*", re.MULTILINE)

_FARTHEST = 1e9
MOST_CONTAINERS = 1_000_000
"""Of a file's objects and lists, or its XML elements. Each takes many times the memory of its text."""


def require_few_containers(text: str, openings: str) -> None:
    """Raise ValueError if a text has too many of the characters that open an object, a list or an element."""
    if sum(map(text.count, openings)) > MOST_CONTAINERS:
        raise ValueError(_("It has more than {most} objects, lists or elements.").format(most=MOST_CONTAINERS))


def fault_at(place: str, message: str) -> ValueError:
    """Return the error for a fault at a place in the file."""
    return ValueError(f"{place}: {message}")


def json_object(value: object, place: str) -> dict[str, Any]:
    """Return an object, with its keys in lower case."""
    if not isinstance(value, dict):
        raise fault_at(place, _("This key is missing.") if value is None else _("This must be a JSON object."))
    return {key.strip().lower(): item for key, item in value.items()}


def json_list(value: object, place: str) -> list[Any]:
    """Return a list, which is empty if the value is missing."""
    if value is not None and not isinstance(value, list):
        raise fault_at(place, _("This must be a JSON list."))
    return value or []


def json_number(value: object, place: str) -> float:
    """Return a number, which may be written as text."""
    try:
        number = float(value.replace(",", ".") if isinstance(value, str) else value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if isinstance(value, bool) or not abs(number) <= _FARTHEST:
        found = _("This key is missing.") if value is None else _("{text} is not a number of cells.")
        raise fault_at(place, found.format(text=quoted(value)))
    return number


def json_point(value: object, place: str) -> complex:
    """Return a point that is written as an object with x and y, or as a list of two."""
    table = (
        dict(zip("xy", value, strict=True))
        if isinstance(value, list) and len(value) == 2
        else json_object(value, place)
    )
    return complex(json_number(table.get("x"), f"{place}.x"), json_number(table.get("y"), f"{place}.y"))


def parse_json(text: str) -> dict[str, Any]:
    """Return the object in a text, which may be in a code fence."""
    require_few_containers(text, "{[")
    try:
        return json_object(json.loads(_FENCE.sub("", text), strict=False), "JSON")
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and error.doc.startswith("{", error.pos):
            raise ValueError(_("It holds several maps. Export each to a file of its own.")) from None
        place = _("line {line}, column {column}").format(line=error.lineno, column=error.colno)
        raise fault_at(place, _("This is not valid JSON: {cause}.").format(cause=error.msg)) from None
    except RecursionError:
        raise ValueError(_("Its tables or lists are nested too deeply.")) from None
    except ValueError:
        raise ValueError(_("This number is too large.")) from None
