"""A link as a QR code of text."""

from itertools import zip_longest

_BORDER = 2
_BLOCKS = " ▄▀█"


def qr_rows(link: str) -> list[str]:
    """Return the code's rows, two modules to a character, to be shown dark on light."""
    import segno  # only a table that serves browsers needs it

    rows = list(segno.make(link, error="l", micro=False).matrix_iter(border=_BORDER))
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
    return ["".join(_BLOCKS[2 * top + bottom] for top, bottom in zip(*pair, strict=True)) for pair in pairs]
