"""A map's models as SVG: the ground by its kind, last paths, and a token for each figure."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from html import escape
from itertools import groupby

from sw_console.engine.grid import Square
from sw_console.export.still import TILE, MapView
from sw_console.export.svg import DIM, FLOOR, GOLD, INK, NIGHT, RED, RULE, Picture, element, text, tooltip
from sw_console.i18n.text import clean
from sw_console.present.map.map_text import STEPS, corners, top_first
from sw_console.present.map.maps import HIDDEN, HURT, Area, Cell, Ground, GroundKind, MapFigure
from sw_console.present.palette import appearance

_CELL = 10
"""The side of a square, in the picture's units."""
_FILLS = {
    GroundKind.OUTSIDE: NIGHT,
    GroundKind.UNSEEN: NIGHT,
    GroundKind.WALL: "#5d6575",
    GroundKind.DOOR: "#5d6575",
    GroundKind.LOCKED_DOOR: "#5d6575",
    GroundKind.WINDOW: "#5d6575",
    GroundKind.DARK: "#00000090",
    GroundKind.ROUGH: "#8a6d4526",
    GroundKind.PLANTS: "#3f8f4f30",
    GroundKind.WATER: "#27507fcc",
    GroundKind.SMOKE: "#aab0bd38",
    GroundKind.GOAL: "#6fd08a30",
}
_SHAPES = {
    GroundKind.DOOR: ("#d9a441", "m1.5 1.5h7v7h-7z"),
    GroundKind.OPEN_DOOR: ("#d9a441", "m1.5 1.5h7v7h-7zm1 1v5h5v-5z"),
    GroundKind.LOCKED_DOOR: ("#d9a441", "m1 1h8v8h-8zm3.3 4l-.7 2.6h2.8l-.7-2.6a1.4 1.4 0 1 0-1.4 0z"),
    GroundKind.WINDOW: ("#a9d8f5", "m1.5 1.5h3v3h-3zm4 0h3v3h-3zm0 4h3v3h-3zm-4 0h3v3h-3z"),
    GroundKind.COVER: ("#96764c", "m2.5 1h5l1.5 1.5v5l-1.5 1.5h-5l-1.5-1.5v-5z"),
    GroundKind.ROUGH: ("#96764c", "m2 3l1-1 1 1-1 1zm4 1l1-1 1 1-1 1zm-2.5 3.5l1-1 1 1-1 1z"),
    GroundKind.PLANTS: ("#47995a", "m5 1.5l3 6h-6z"),
    GroundKind.WATER: ("#6fa3db", "m2 5q1.5-2 3 0t3 0q-1.5 3-3 .6t-3-.6z"),
    GroundKind.GOAL: ("#6fd08a", "m5 2.5l2.5 2.5-2.5 2.5-2.5-2.5z"),
}
"""A colour, and a path from the square's north-west corner."""
_SHADE = "#0b0c10a0"
_BACKGROUND_STYLES = {"faint", "faded", "dim"}
"""Open ground in any other style is a sign, such as a tractor beam, and is drawn as it is written."""
_DEGREES = {facing: 45 * eighths for eighths, facing in enumerate(STEPS)}
_TOKEN = "M0-7.4L3.5-3.3A4.8 4.8 0 1 1-3.5-3.3z"
"""A disc with a point to the north."""
_MOST_NAMED, _LONGEST_NAME = 16, 14


def _fills(ground: Sequence[Sequence[Ground]], colour_of: Callable[[Ground], str]) -> str:
    """Return a path for each colour. Neighbours in a row are joined."""
    paths: dict[str, str] = defaultdict(str)
    for y, row in enumerate(ground):
        x = 0
        for colour, run in groupby(row, colour_of):
            width = _CELL * len(list(run))
            paths[colour] += f"M{x} {y * _CELL}h{width}v{_CELL}h-{width}z"
            x += width
    return "".join(element("path", d=path, fill=colour) for colour, path in paths.items() if colour)


def _sign(cell: Cell, x: float, y: float) -> str:
    return text(cell.text.strip(), x, y, 7, appearance(cell.style).colour, font_weight=700)


def _terrain(ground: Sequence[Sequence[Ground]]) -> str:
    shapes: dict[GroundKind, str] = defaultdict(str)
    signs = []
    for y, row in enumerate(ground):
        for x, (cell, kind, _remembered, tint) in enumerate(row):
            if kind in _SHAPES:
                shapes[kind] += f"M{x * _CELL} {y * _CELL}{_SHAPES[kind][1]}"
            elif kind is GroundKind.OPEN and not tint and _BACKGROUND_STYLES.isdisjoint(cell.style.split()):
                signs.append(_sign(cell, (x + 0.5) * _CELL, (y + 0.5) * _CELL))
    drawn = (element("path", d=path, fill=_SHAPES[kind][0]) for kind, path in shapes.items())
    return "".join([_fills(ground, lambda each: _FILLS.get(each.kind, "")), *drawn, *signs])


def _tint_colour(style: str) -> str:
    return f"{appearance(style).colour}2e" if style else ""


def _shading(ground: Sequence[Sequence[Ground]]) -> str:
    return _fills(ground, lambda each: _SHADE if each.remembered else _tint_colour(each.tint))


def _grid(area: Area) -> str:
    """Return the floor with its lines, and the number of every fifth column and row."""
    width, height = area.columns * _CELL, area.rows * _CELL
    lines = [f"M{x} 0v{height}" for x in range(0, width + 1, _CELL)]
    lines += [f"M0 {y}h{width}" for y in range(0, height + 1, _CELL)]
    parts = [
        element("rect", width=width, height=height, fill=FLOOR),
        element("path", d="".join(lines), stroke=RULE, stroke_width=0.35),
    ]
    for column in range(area.columns):
        if (x := area.west + column * area.zoom) // area.zoom % 5 == 0:
            parts.append(text(str(x), (column + 0.5) * _CELL, -5, 5, DIM))
    for row in range(area.rows):
        if (y := area.north + row * area.zoom) // area.zoom % 5 == 0:
            parts.append(text(str(y), -2.5, (row + 0.5) * _CELL, 5, DIM, text_anchor="end"))
    return "".join(parts)


def _point(area: Area, at: Square) -> tuple[float, float]:
    """Return where the middle of a square is in the picture."""
    scale = _CELL / area.zoom
    return (at.x - area.west + 0.5) * scale, (at.y - area.north + 0.5) * scale


def _clipped(area: Area, markup: str) -> str:
    return markup and element("svg", markup, width=area.columns * _CELL, height=area.rows * _CELL)


def _tile(area: Area, corner: Square, address: str) -> str:
    """Return one tile of the map's own picture, in its place."""
    scale = _CELL / area.zoom
    x, y, side = (corner.x - area.west) * scale, (corner.y - area.north) * scale, TILE * scale
    return _clipped(area, element("image", href=address, x=x, y=y, width=side, height=side))


def _colour(figure: MapFigure) -> str:
    """Return the colour of its first style, which is its side's. The later ones are a terminal's way to mark it."""
    return appearance(figure.style.partition(" ")[0]).colour


def _trail(area: Area, figure: MapFigure) -> str:
    if len(figure.trail) < 2:
        return ""
    points = " ".join("{:.0f},{:.0f}".format(*_point(area, at)) for at in figure.trail)
    return _clipped(area, element("polyline", class_="trail", points=points, stroke=_colour(figure)))


def _extent(area: Area, figure: MapFigure) -> str:
    """Return a large figure's hull, or the box in which a contact may be."""
    colour, scale = _colour(figure), _CELL / area.zoom
    if figure.spread:
        x, y = (each - scale / 2 for each in _point(area, corners(figure)[0]))
        side = (2 * figure.spread + 1) * scale
        box = element("rect", class_="contact", x=x, y=y, width=side, height=side, rx=2, fill=colour, stroke=colour)
        return _clipped(area, box)
    if figure.size == (1, 1):
        return ""
    (west, north), (east, south) = (_point(area, each) for each in corners(figure))
    length, width = (each * scale / 2 for each in figure.size)
    shoulder = min(length, width * 1.5) - length
    outline = f"M0 {-length:.1f}L{width:.1f} {shoulder:.1f}V{length:.1f}H{-width:.1f}V{shoulder:.1f}z"
    place = f"translate({(west + east) / 2:.1f} {(north + south) / 2:.1f})rotate({_DEGREES[figure.facing]})"
    return _clipped(area, element("path", class_="hull", d=outline, transform=place, fill=colour, stroke=colour))


def _token(figure: MapFigure) -> Iterator[str]:
    """Yield the shapes of a figure, around the origin."""
    colour, label = _colour(figure), figure.label
    size = min(6.0, 13 / (len(label) + 0.5))
    if figure.out:
        yield element("circle", r=4.2, fill=FLOOR, stroke=DIM, stroke_width=0.5)
        yield element("path", d="M-3 3L3-3", stroke=RED, stroke_width=0.7)
        yield text(label, 0, 0, size * 0.9, DIM)
        return
    if figure.acting:
        yield element("circle", r=7.6, fill=f"{GOLD}30", stroke=GOLD, stroke_width=0.6)
    turned = f"rotate({_DEGREES[figure.facing]})"
    if figure.spread is not None:
        yield element("circle", r=4.8, fill=FLOOR, stroke=colour, stroke_width=0.7, stroke_dasharray="1.5 1")
    elif HIDDEN in figure.marks:
        yield element("path", d=_TOKEN, transform=turned, fill=FLOOR, stroke=colour, stroke_dasharray="1.5 1")
    else:
        yield element("path", d=_TOKEN, transform=turned, fill=colour, stroke=NIGHT, stroke_width=0.6)
    is_hollow = figure.spread is not None or HIDDEN in figure.marks
    yield text(label, 0, 0, size, colour if is_hollow else NIGHT, font_weight=700)
    if HURT in figure.marks:
        yield element("circle", cx=3.9, cy=3.9, r=1.7, fill=RED, stroke=NIGHT, stroke_width=0.5)
    if figure.badge and set(figure.marks) - {HURT, HIDDEN}:
        yield _sign(figure.badge, 9, -3)


def _name(area: Area, figure: MapFigure, others: Sequence[MapFigure]) -> str:
    """Return its name to go under it, unless that would run into another figure or its name."""
    x, y = _point(area, figure.at)
    points = (_point(area, each.at) for each in others if each is not figure)
    if figure.out or any(abs(across - x) < 4 * _CELL and -_CELL < down - y < 2 * _CELL for across, down in points):
        return ""
    name = figure.name if len(figure.name) <= _LONGEST_NAME else figure.name[: _LONGEST_NAME - 1] + "…"
    return text(name, 0, 11, 4.8, INK, class_="name")


def _figures(view: MapView) -> Iterator[str]:
    """Yield each figure in view, the topmost last. Those on one square are fanned out."""
    shown = top_first(each for each in view.map.figures if view.area.place(each.at))[::-1]
    beneath = Counter(each.at for each in shown)
    for figure in shown:
        beneath[figure.at] -= 1
        x, y = (each - 2.5 * min(3, beneath[figure.at]) for each in _point(view.area, figure.at))
        name = _name(view.area, figure, shown) if len(shown) <= _MOST_NAMED else ""
        shapes = "".join([tooltip(figure.name), *_token(figure), name])
        yield element("g", shapes, class_="out" if figure.out else None, transform=f"translate({x:.1f} {y:.1f})")


def _swatch(view: MapView, cell: Cell) -> str:
    """Return how a sign of the legend looks in the picture. It is empty for one that only a text map needs."""
    floor, sign = element("rect", width=_CELL, height=_CELL, fill=FLOOR), cell.text.strip()
    if any(each.cell == cell for each in view.map.tint_legend):
        return floor + element("rect", width=_CELL, height=_CELL, fill=_tint_colour(cell.style))
    if ground := next((each for row in view.ground for each in row if each.cell == cell), None):
        return floor + _terrain([[ground]]) + _shading([[ground]])
    if any(each.label[0] == sign for each in view.map.figures):
        disc = element("circle", cx=5, cy=5, r=5, fill=appearance(cell.style).colour)
        return disc + text(sign, 5, 5, 7, NIGHT, font_weight=700)
    return _sign(cell, 5, 5) if any(each.badge and sign in each.badge.text for each in view.map.figures) else ""


def _legend(view: MapView) -> str:
    swatches = ((_swatch(view, cell), name) for cell, name in view.legend)
    box = f"0 0 {_CELL} {_CELL}"
    return "".join(
        f"<span>{element('svg', swatch, class_='picture', viewBox=box)}{escape(clean(name))}</span>"
        for swatch, name in swatches
        if swatch
    )


def map_picture(view: MapView) -> Picture:
    """Draw an area of a map."""
    area, figures = view.area, view.map.figures
    parts = [
        _grid(area),
        *(_tile(area, corner, address) for corner, address in view.tiles),
        _terrain(view.ground),
        _shading(view.ground),
        *(_trail(area, each) for each in figures if area.place(each.at)),
        *(_extent(area, each) for each in figures),
        *(_sign(cell, *_point(area, at)) for at, cell in view.map.tokens if area.place(at)),
        *_figures(view),
    ]
    left = 6 + 3 * max(len(str(area.north + row * area.zoom)) for row in (0, area.rows))
    box = f"{-left} {-_CELL} {area.columns * _CELL + left + _CELL} {(area.rows + 2) * _CELL}"
    return Picture(box, [part for part in parts if part], view.map.title, _legend(view))
