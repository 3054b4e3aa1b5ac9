"""The styles, all from the 256 colours that SSH keeps. None carries a meaning by colour alone."""

from functools import cache

from rich.style import Style

SIDES = 6
_STYLES = {
    "": "color(252) on color(233)",
    "bar": "color(255) on color(237)",
    "frame": "color(240)",
    "lit-frame": "color(179)",
    "title": "bold color(255)",
    "key": "bold color(221)",
    "dim": "color(246)",
    "faint": "color(241)",
    "bold": "bold",
    "good": "color(114)",
    "warn": "color(215)",
    "bad": "bold color(203)",
    "hint": "color(153)",
    "echo": "color(109)",
    "secret": "italic color(182)",
    "chosen": "reverse",
    "cursor": "reverse",
    "underline": "underline",
    "italic": "italic",
    "plain": "not bold not underline",
    "faded": "not bold not underline dim",
    "path": "bold color(227)",
    "side0": "bold color(209)",
    "side1": "bold color(81)",
    "side2": "bold color(120)",
    "side3": "bold underline color(213)",
    "side4": "bold italic color(228)",
    "side5": "bold italic color(147)",
    "wall": "color(249) on color(238)",
    "rough": "color(137)",
    "green": "color(71)",
    "blue": "color(68)",
    "near": "color(114) on color(235)",
    "middle": "color(74) on color(235)",
    "far": "color(103) on color(234)",
    "risky": "color(136) on color(234)",
    "raised": "on color(236)",
    "danger": "color(210) on color(52)",
}
_WITHOUT_COLOUR = {
    "bar": "reverse",
    "dim": "dim",
    "faint": "dim",
    "frame": "dim",
    "hint": "bold",
    "side2": "bold underline",
}


@cache
def style(names: str, colour: bool) -> Style:
    """Later names win."""
    whole = Style.chain(*(Style.parse(_STYLES[name]) for name in ("", *names.split())))
    if colour:
        return whole
    return Style.chain(whole.without_color, *(Style.parse(_WITHOUT_COLOUR.get(name, "none")) for name in names.split()))


def side_style(index: int) -> str:
    return f"side{index % SIDES}"
