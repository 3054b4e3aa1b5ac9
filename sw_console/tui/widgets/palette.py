"""The palette as rich's styles, and what stands in for colour or Unicode on a terminal that lacks them."""

from functools import cache

from rich.style import Style

from sw_console.present.palette import definition

_WITHOUT_COLOUR = {
    "bar": "reverse",
    "dim": "dim",
    "faint": "dim",
    "frame": "dim",
    "hint": "bold",
    "side2": "bold underline",
}
_ASCII = str.maketrans(
    "─━═│┃║┌┐└┘├┤┬┴┼╭╮╰╯╔╗╚╝←→↑↓↖↗↘↙▲▼◀▶►◄·•●○■□█▓▒░…×«»±°§–—✓✗★▸",  # noqa: RUF001
    '--=|||+++++++++++++++++<>^v\\/\\/^v<>><.**o#o##:.~x""~oS--vx*>',
) | str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", "0123456789" * 2)


def in_ascii(text: str) -> str:
    """Replace borders and symbols with ASCII, cell for cell. Letters keep their accents."""
    return text.replace(" · ", " | ").translate(_ASCII)


@cache
def style(names: str, colour: bool, theme: str = "dark", italics: bool = True) -> Style:
    """Return the style of these names, of which the later win. Without `italics`, underlining stands in for them."""
    whole = Style.chain(*(Style.parse(definition(name, theme)) for name in ("", *names.split())))
    if whole.italic and not italics:
        whole += Style(italic=False, underline=True)
    if colour:
        return whole
    return Style.chain(whole.without_color, *(Style.parse(_WITHOUT_COLOUR.get(name, "none")) for name in names.split()))
