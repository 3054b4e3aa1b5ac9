"""The pieces that the recap's pictures are made of. Text is escaped here, and no element has a `style` attribute."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from sw_console.i18n.text import clean

NIGHT, FLOOR, RULE = "#0b0c10", "#1a1d25", "#2c313d"
INK, DIM, GOLD, RED = "#e2dfd8", "#8d929e", "#ffd75f", "#ff5f5f"


def element(tag: str, content: str = "", /, **attributes: str | float | None) -> str:
    """Return an element around some markup. An underscore in a name stands for a hyphen, and None is left out."""
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{escape(value) if isinstance(value, str) else f"{value:.4g}"}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


def text(words: str, x: float, y: float, size: float, fill: str, **attributes: str | float | None) -> str:
    """Return a line of text, with its middle at this height."""
    return element("text", escape(clean(words)), x=x, y=y + size * 0.35, font_size=size, fill=fill, **attributes)


def tooltip(words: str) -> str:
    return element("title", escape(clean(words)) or " ")


class Picture(NamedTuple):
    box: str
    """Its `viewBox`."""
    parts: Sequence[str]
    """Markup, the lowest first. What does not change is the same part in the next picture, and so is stored once."""
    title: str = ""
    legend: str = ""
    """As HTML."""
