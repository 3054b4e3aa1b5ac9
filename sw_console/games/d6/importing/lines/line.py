"""A line of a stat block."""

from typing import NamedTuple


class Line(NamedTuple):
    """A line of the text, or a part of one."""

    number: int
    text: str
    indent: int = 0
    opens: bool = False
    """A bullet or a break comes before it, so it does not go on from the line above."""
    heading: bool = False
    gap: bool = False
    """A blank line comes before it."""

    def with_text(self, text: str) -> "Line":
        """Return other words at this line's place in the text."""
        return self._replace(text=text)


def joined(lines: list[Line]) -> Line:
    """Return several lines as one, at the place of the first."""
    return lines[0].with_text(" ".join(line.text for line in lines))
