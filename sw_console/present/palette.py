"""The named styles, all from the 256 colours that SSH keeps. None carries a meaning by colour alone."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple
from zlib import crc32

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
    "side3": "bold color(213)",
    "side4": "bold color(228)",
    "side5": "bold color(147)",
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
_BANDS = {
    "band-brown": "bold color(255) on color(94)",
    "band-sky": "bold color(16) on color(117)",
    "band-pink": "bold color(16) on color(211)",
    "band-orange": "bold color(16) on color(208)",
    "band-red": "bold color(255) on color(160)",
    "band-yellow": "bold color(16) on color(220)",
    "band-green": "bold color(255) on color(28)",
    "qr-code": "color(16) on color(231)",
    "band-blue": "bold color(255) on color(26)",
}
"""They bring their own ground, so they are the same in every theme."""
# A theme gives other colours for those above. In the bright one the greys turn round too.
_THEMES: dict[str, dict[int, int]] = {
    "bright": {
        **{grey: 232 + 255 - grey for grey in range(232, 256)},
        233: 231,
        234: 255,
        235: 254,
        236: 253,
        240: 246,
        241: 244,
        246: 240,
        52: 224,
        210: 124,
        203: 160,
        179: 94,
        221: 94,
        114: 22,
        215: 130,
        153: 25,
        109: 23,
        182: 90,
        227: 127,
        137: 94,
        71: 28,
        68: 26,
        209: 160,
        81: 20,
        120: 28,
        213: 127,
        228: 94,
        147: 55,
        74: 25,
        103: 60,
        136: 130,
    },
    "contrast": {
        233: 16,
        252: 231,
        255: 231,
        249: 231,
        240: 250,
        241: 247,
        246: 253,
        109: 159,
        103: 147,
        136: 220,
        137: 180,
        71: 83,
        68: 75,
    },
}
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_FIRST_OF_CUBE, _FIRST_GREY = 16, 232


def side_style(index: int) -> str:
    """Return the name of the style of a game's first side, second side and so on."""
    return f"side{index % SIDES}"


@lru_cache(64)
def side_styles(sides: tuple[str, ...], usual: tuple[str, ...]) -> Mapping[str, str]:
    """Return each side's style. It goes by the side's name, so that it is the same in every scene.

    `usual` are the game's two usual sides, which have the first two colours. Any other side has one of the rest, and
    the next of them if that is taken.
    """
    styles = {side: side_style(index) for index, side in enumerate(usual)}
    spare = [side_style(index) for index in range(len(usual), SIDES)]
    for side in (each for each in sides if each not in usual):
        start = crc32(side.encode()) % len(spare)
        styles[side] = next((each for each in spare[start:] + spare if each not in styles.values()), spare[start])
    return styles


def definition(name: str, theme: str = "dark") -> str:
    """Return what a style's name stands for, such as `bold color(255) on color(94)`."""
    if name in _BANDS:
        return _BANDS[name]
    if theme == "terminal":  # its own background and text
        return {"": "default on default", "title": "bold"}.get(name, _STYLES[name])
    colours = _THEMES.get(theme, {})
    return re.sub(r"[0-9]+", lambda number: str(colours.get(int(number[0]), number[0])), _STYLES[name])


class Appearance(NamedTuple):
    """A style for a front end that is not a terminal. Colours are as in CSS."""

    colour: str
    background: str
    effects: frozenset[str]
    """Any of `bold`, `italic`, `underline` and `dim`."""


def _css_colour(number: int) -> str:
    if number >= _FIRST_GREY:
        levels = [8 + 10 * (number - _FIRST_GREY)] * 3
    else:
        levels = [_CUBE_LEVELS[(number - _FIRST_OF_CUBE) // place % 6] for place in (36, 6, 1)]
    return "#" + bytes(levels).hex()


@cache
def appearance(names: str, theme: str = "dark") -> Appearance:
    """Return how text in these styles looks. Of two that disagree, the later wins."""
    colour = background = ""
    effects: set[str] = set()
    words = " ".join(definition(name, theme) for name in ("", *names.split()))
    for prefix, number, effect in re.findall(r"(on |not )?(?:color\(([0-9]+)\)|(\w+))", words):
        if number and prefix:
            background = _css_colour(int(number))
        elif number:
            colour = _css_colour(int(number))
        elif prefix:
            effects.discard(effect)
        else:
            effects.add(effect)
    if "reverse" in effects:
        colour, background = background, colour
    return Appearance(colour, background, frozenset(effects - {"reverse"}))
