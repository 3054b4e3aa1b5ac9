"""Finds a rule in the manual by the number that a refusal cites, such as D12, §5, T34 or p167."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from sw_console.present.forms import Item

_PACKAGE = Path(__file__).parent.parent
_DOCS = (_PACKAGE if (_PACKAGE / "docs").is_dir() else _PACKAGE.parent) / "docs"
_NUMBER = re.compile(r"([a-z§])([0-9]{1,3})", re.IGNORECASE)
_CITATION = re.compile(r"(?<![\w`])(?<!Star Wars )p?([A-Zp§])([0-9]{1,3})(?:-\1?([0-9]{1,3}))?\b")
_NEW_PASSAGE = re.compile(r"\n\n+|\n(?=[-|#] |##)")
_MOST_PASSAGES = 40


def _plain(markdown: str) -> str:
    text = re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", markdown).replace("**", "").replace("`", "")
    cells = (" ".join(cell.split()) for cell in text.lstrip("-# ").split("|"))
    return ": ".join(cell for cell in cells if cell.strip("-"))


@cache
def _passages(page: str) -> list[tuple[str, str]]:
    """Return each paragraph, list item, table row and example of a page, after its heading."""
    path, heading, found = _DOCS / f"{page}.md", "", []
    for block in _NEW_PASSAGE.split(path.read_text(encoding="utf-8")) if path.is_file() else ():
        if block.startswith("#"):
            heading = _plain(block)
        elif block.startswith("```"):
            found.append((heading, "\n".join(line for line in block.splitlines() if not line.startswith("```"))))
        elif text := _plain(block):
            found.append((heading, text))
    return found


def _cites(text: str, letter: str, number: int) -> bool:
    """Return whether a text cites a rule, by itself or in a run such as D1-D6 or pp59-61."""
    cited = _CITATION.findall(text)
    return any(each.lower() == letter and int(first) <= number <= int(last or first) for each, first, last in cited)


def _with_headings(passages: Sequence[tuple[str, str]]) -> Iterator[Item]:
    above = None
    for heading, text in passages:
        if heading != above:
            yield Item(above := heading)
        yield Item("", text)


def rule_items(pages: Sequence[str], search: str) -> list[Item]:
    """Return what these pages say of the rule whose number is `search`, or nothing if that is no rule's number.

    The sections whose headings cite it come first, and then any other passage that does.
    """
    if not (match := _NUMBER.fullmatch(search.strip())):
        return []
    letter, number = match[1].lower(), int(match[2])
    passages = [each for page in pages for each in _passages(page)]
    citing = [(heading, text) for heading, text in passages if _cites(text, letter, number)]
    under = [(heading, text) for heading, text in passages if _cites(heading, letter, number)]
    return list(_with_headings(list(dict.fromkeys(under + citing))[:_MOST_PASSAGES]))
