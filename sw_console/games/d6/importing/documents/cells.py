"""The cells of a record, and the many ways in which people head their columns."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from sw_console.games.d6.importing.fields.field import ATTRIBUTES, OF_WEAPON
from sw_console.games.d6.importing.matching import is_skill
from sw_console.games.d6.importing.notation import KMH, NUMBER, UNIT, split_brackets
from sw_console.games.d6.importing.vocabulary import fold, is_all, label_key

_SHORTEST_ABBREVIATION = 3
_EMPTY = re.compile(r"[-\u2013\u2014]*|n/a", re.IGNORECASE)
_PIPS = re.compile(r"pips?|\+")
_DICE = re.compile(r"d|dice|die code|code|dados")
_NUMBERING = re.compile(r" ?#?\d{1,2}\b")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?E[+-]0\d")
"""How a spreadsheet saves a number whose column was too narrow: 1.5E+06."""
_ERROR = re.compile(r"#[¡¿]?[A-Z/0]{3,8}[!?]|#N/[AD]|Err:\d{3}")
_DATE = re.compile(
    r"""(?x: \d\d?-[a-z]{3}\.?(?:-\d\d)? | [a-z]{3}\.?-\d\d        # 10-Dec, or Oct-12
      | \d\d?[/.]\d\d?[/.](?:19|20)\d\d | \d{4}-\d\d-\d\d          # 3/12/2025, or 2025-03-12
    )(?:[ t][\d:]+)?"""
)
_TAKEN_FOR_DATES = ("move", "cover", "range", "space_range", "air_range", "blast")
"""The labels whose values have slashes, such as a Move of 10/12."""


class Cell(NamedTuple):
    heading: str
    text: str
    line: int


@lru_cache(maxsize=1024)
def heading_key(heading: str) -> str | None:
    """Return the key of the label that a heading is, or is short for."""
    heading = re.sub(r"\s*\(.*\)$", "", heading.replace("_", " ")).strip()
    low = fold(heading).rstrip(".")
    if is_all("name_heading", low):
        return "name"
    if low == "con":  # Spanish is told from the other headings
        return None
    shortened = [key for key in sorted(ATTRIBUTES) if len(low) >= _SHORTEST_ABBREVIATION and key.startswith(low)]
    return label_key(heading) or next(iter(shortened), None)


@lru_cache(maxsize=1024)
def plain_heading(heading: str) -> str:
    """Return a heading without the words that only tie it to its neighbours.

    `Weapon 2` and `Weapon 2 name` are `Weapon`, `Weapon 2 damage` is `damage`, `DEX dice` is `DEX`, `DEX pips` is
    `pips`, and `Blaster (DEX)` is `Blaster`. Any other stays as it is.
    """
    heading = " ".join(heading.replace("_", " ").split())
    name, aside = split_brackets(heading)
    if heading_key(aside) in ATTRIBUTES and is_skill(name):
        return name
    plain = _NUMBERING.sub("", heading)
    if heading_key(plain) or _DICE.fullmatch(fold(plain)):
        return plain
    owner, _space, part = plain.rpartition(" ")
    key = heading_key(owner)
    if key == "weapons" and heading_key(part) in OF_WEAPON:
        return part
    if key in ("weapons", "skill", "armor") and heading_key(part) == "name":
        return owner
    if (key or is_skill(owner)) and _PIPS.fullmatch(fold(part)):
        return part
    if (key or is_skill(owner)) and _DICE.fullmatch(fold(part)):
        return part if key == "skill" else owner
    return heading


def _with_unit(cell: Cell) -> Cell:
    """Move a unit from a heading such as `Length (ft)` to its cell's number."""
    name, unit = split_brackets(cell.heading)
    if heading_key(name) and re.fullmatch(f"{UNIT}|{KMH}", fold(unit)) and re.search(f"{NUMBER}$", cell.text):
        return cell._replace(heading=name, text=f"{cell.text} {unit}")
    return cell


def filled_cells(cells: Iterable[Cell]) -> list[Cell]:
    """Return the cells that hold something, under plain headings. One of dice or pips joins the cell before it."""
    found: list[Cell] = []
    for given in cells:
        text = "" if _EMPTY.fullmatch(given.text.strip()) else given.text.strip()
        text = f"{float(text.replace(',', '.')):.12g}" if _SCIENTIFIC.fullmatch(text) else text
        cell, last = Cell(plain_heading(given.heading), text, given.line), found[-1] if found else None
        if last and _PIPS.fullmatch(fold(cell.heading)) and re.fullmatch(r"\+?[012]?", text):
            pips = text.strip("+0")
            found[-1] = last._replace(text=f"{last.text}+{pips}") if pips else last
        elif last and heading_key(last.heading) == "skill" and _DICE.fullmatch(fold(cell.heading)):
            found[-1] = last._replace(text=f"{last.text} {text}{'D' if text.isdigit() else ''}".strip())
        else:
            found.append(_with_unit(cell))
    return [cell for cell in found if cell.text]


def is_spoiled(cell: Cell) -> bool:
    """Return whether a spreadsheet has put an error or a date in place of what was typed, as of `+1D` or `10/12`."""
    is_date = heading_key(cell.heading) in _TAKEN_FOR_DATES and _DATE.fullmatch(fold(cell.text))
    return bool(is_date or _ERROR.fullmatch(cell.text))
