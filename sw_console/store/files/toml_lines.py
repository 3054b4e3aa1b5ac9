"""The line of a TOML file that a fault's key is on. tomllib keeps no positions, so this reads the text again."""

import re
from collections.abc import Iterator

_STRINGS = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*+(?:"{3,5})?',
    r"'''(?:[^']++|'(?!''))*+(?:'{3,5})?",
    r'"(?:[^"\\\n]++|\\.)*+"?',
    r"'[^'\n]*+'?",
)
FREE_TEXT = "|".join((*_STRINGS, r"#[^\n]*+"))
"""A string or a comment, closed or not, so that no pattern made from this goes back over the text."""
_TOKEN = rf"(?s){FREE_TEXT}|\d{{4}}-\d\d-\d\d [\d:.Zz+-]++|[^\s\"'#\[\]{{}},=]++|\S|\n"


class _Index:
    """The line of each key in a valid TOML text."""

    def __init__(self, text: str) -> None:
        self.lines: dict[str, int] = {}
        self._line = 1
        self._tokens = self._scan(text)
        self._counts: dict[str, int] = {}
        table = ""
        for token in self._tokens:
            if token == "[":
                table = self._heading()
            else:
                self._pair(table, token)

    def _scan(self, text: str) -> Iterator[str]:
        for found in re.finditer(_TOKEN, text):
            if (token := found[0])[0] not in "#\n":
                yield token
            self._line += token.count("\n")

    def _key(self, place: str, token: str, end: str) -> str:
        while token and token != end:
            for part in [token.strip(token[0])] if token[0] in "\"'" else filter(None, token.split(".")):
                last = f"[{self._counts[place] - 1}]" if place in self._counts else ""
                place = f"{place}{last}.{part.strip().lower()}"
                self.lines.setdefault(place, self._line)
            token = next(self._tokens, "")
        return place

    def _heading(self) -> str:
        if (token := next(self._tokens, "")) != "[":
            return self._key("", token, "]")
        place = self._key("", next(self._tokens, ""), "]")
        self._counts[place] = (index := self._counts.get(place, 0)) + 1
        self.lines[f"{place}[{index}]"] = self._line
        next(self._tokens, "")
        return f"{place}[{index}]"

    def _pair(self, table: str, token: str) -> None:
        place = self._key(table, token, "=")
        self._value(place, next(self._tokens, ""))

    def _value(self, place: str, token: str) -> None:
        self.lines.setdefault(place, self._line)
        if token in ("[", "{"):
            index = 0
            while (inner := next(self._tokens, "]")) not in "]}":
                if inner == ",":
                    index += 1
                elif token == "[":
                    self._value(f"{place}[{index}]", inner)
                else:
                    self._pair(place, inner)
        elif token[:3] in ("'''", '"""'):  # the rows of a map
            first = self._line + (token[3:4] == "\n")
            self.lines |= {f"{place}[{row}]": first + row for row in range(token.count("\n"))}


def lines_of(text: str, places: list[str]) -> list[int | None]:
    """Return the line of each place, such as `figures[0] (red1).at`, or else of the nearest table around it."""
    known, found = _Index(text).lines, []
    for given in places:
        place = "." + re.sub(r" \([^()]*\)", "", given).lower()
        while place and place not in known:
            place = place[: max(place.rfind("."), place.rfind("["), 0)]
        found.append(known.get(place))
    return found
