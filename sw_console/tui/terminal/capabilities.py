"""What a terminal can show, as far as its `TERM` tells."""

import os
import re

_FEW_COLOURS = re.compile(r"(linux|vt\d+|ansi|cons\d+|dumb)(-(?!256color).*)?|.*-(mono|color|8color|16color)")


def has_256_colours() -> bool:
    """Return True unless the terminal is known to have fewer. SSH drops `COLORTERM`, and few names say "256color"."""
    return not _FEW_COLOURS.fullmatch(os.environ.get("TERM", ""))


def has_italics() -> bool:
    """Return False for the terminals that draw italics as reverse video or as a colour."""
    return not os.environ.get("TERM", "").startswith(("screen", "linux"))
