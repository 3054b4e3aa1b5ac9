"""A page's title and text within commands, which have no line breaks and a longest length."""

import re

from sw_console.engine.parsing.grammar import LONGEST_LINE

_ESCAPES = {"n": "\n", "s": " ", "\\": "\\", ":": ":"}


def unescape(text: str) -> str:
    r"""Return the text that a command spells: `\n` is a line break, `\s` a space, `\:` a colon and `\\` a backslash."""
    return re.sub(r"\\([ns\\:])", lambda found: _ESCAPES[found[1]], text)


def escape_title(title: str) -> str:
    return title.replace("\\", "\\\\").replace(":", "\\:")


def split_titled(text: str) -> tuple[str, str] | None:
    """Split `TITLE: TEXT` at its first colon that is not escaped. Return None if it has none."""
    found = re.fullmatch(r"((?:[^\\:]|\\.)*):(.*)", text)
    return (unescape(found[1].strip()), unescape(found[2].strip())) if found else None


def _escape_text(text: str) -> str:
    return re.sub(r"\A | \Z", r"\\s", text.replace("\\", "\\\\").replace("\n", "\\n"))


def writing_lines(address: str, text: str) -> list[str]:
    """Return the commands that give a page this text, whatever its length."""
    name, lines = escape_title(address), list[str]()
    text = text.expandtabs(4)
    while text or not lines:
        start = f"append {name}: \\c" if lines else f"write {name}: "
        room = count = LONGEST_LINE - len(start)
        while (excess := len(_escape_text(text[:count])) - room) > 0:
            count = min(count, len(text)) - (excess + 1) // 2
        lines.append(start + _escape_text(text[:count]))
        text = text[count:]
    return lines
