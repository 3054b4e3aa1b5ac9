"""A ship's sheet, and the fleets in the tracker under a wind rose."""

from collections.abc import Callable
from functools import partial

from sw_console.core.words import _, titled
from sw_console.games.trafalgar.panes.picture import glyph, style_of
from sw_console.games.trafalgar.rules.helm import allowance, attitude
from sw_console.games.trafalgar.rules.score import scores
from sw_console.games.trafalgar.sheet import load_words, markers, post_steps, wind_words
from sw_console.games.trafalgar.state import Action, Ship
from sw_console.games.trafalgar.terms import Flank, Heading, Mast, Stage
from sw_console.games.trafalgar.words import working
from sw_console.ui.page import Page
from sw_console.ui.text import Line, Span, fitted, wrapped
from sw_console.ui.tracker import Roll, with_notes

_ROSE = ((Heading.NW, Heading.N, Heading.NE), (Heading.W, None, Heading.E), (Heading.SW, Heading.S, Heading.SE))
_BLOWS = "↓↙←↖↑↗→↘"


def hull_boxes(action: Action, ship: Ship, width: int) -> list[Span]:
    """`#` is sound, `=` is the grey zone, `x` is lost at the end of the phase, and `.` is lost."""
    full, grey = action.of_class(ship, "hull"), action.grey_zone(ship)
    held = sum(hit.hull for hit in action.held if hit.target == ship.id)
    boxes = [
        Span(".", "faint")
        if box > ship.hull
        else Span("x", "bad")
        if box > ship.hull - held
        else Span("=", "dim")
        if box <= grey
        else Span("#", "good")
        for box in range(1, full + 1)
    ]
    return boxes if full <= width else [boxes[index * full // width] for index in range(max(0, width))]


def sheet_page(action: Action, ship: Ship, width: int) -> Page:
    def row(label: str, *spans: Span) -> list[list[Span]]:
        return wrapped([Span(f"{label:8}", "dim"), *spans], width, 8)

    count = f" {ship.hull}/{action.of_class(ship, 'hull')}"
    masts = [Span(f"{_(mast)} " if mast in ship.masts else "- ", "" if mast in ship.masts else "bad") for mast in Mast]
    tired = "x" * ship.fatigue + "o" * max(0, action.fatigue_limit(ship) - ship.fatigue)
    sailing = _("{sail}; {attitude}, allowance {units}").format(
        sail=_(ship.sail), attitude=_(attitude(action, ship.heading)), units=allowance(action, ship).units
    )
    loads = " · ".join(f"{_(flank)} {load_words(ship, flank)}" for flank in Flank)
    lines = [
        *row(_("Hull"), *hull_boxes(action, ship, width - 8 - len(count)), Span(count)),
        *row(_("Masts"), *masts),
        *row(_("Crews"), Span(f"{ship.crews}: {working(post_steps(ship))}" if ship.posts else str(ship.crews))),
        *row(_("Fatigue"), Span(f"[{tired}]")),
        *row(_("Sail"), Span(sailing)),
        *row(_("Guns"), Span(loads)),
    ]
    amiss = ", ".join(markers(action, ship))
    fits = len(amiss) <= width
    notes = [
        _(ship.rate),
        *[_("veteran")] * ship.veteran,
        *[_("leader {value}").format(value=f"{ship.leader or 0:+}")] * (ship.leader is not None),
    ]
    return Page(
        [Span(ship.name, "title"), Span(f" · {', '.join(notes)}", "dim")],
        lines if fits else [*wrapped([Span(amiss, "warn")], width), *lines],
        [Span(amiss, "warn")] * (fits and bool(amiss)),
    )


def _rose(action: Action, ship: Ship | None) -> list[Line]:
    """The arrow is the way that the wind blows. Round it is the chosen ship's allowance on each heading."""
    every, turns = action.tables["wind"]["every"], action.tables["battle"]["turns"]
    coming = action.turn + (action.phase is not Stage.INITIATIVE)
    check = next((turn for turn in range(max(2, coming), turns + 1) if (turn - 1) % every == 0), None)
    notes = (
        _("Wind: {wind}").format(wind=wind_words(action)),
        _("next check in turn {turn}").format(turn=check) if check else _("no more checks"),
        _("allowance by heading") if ship else "",
    )

    def point(heading: Heading | None) -> Span:
        if heading is None:
            return Span(f"{_BLOWS[action.wind.origin.points]} ", "hint bold")
        units = str(allowance(action, ship, heading).units) if ship else "."
        return Span(f"{units:2}", "key" if ship and heading is ship.heading else "dim")

    return [
        [*map(point, headings), Span(f" {note}", "" if not index else "dim")]
        for index, (headings, note) in enumerate(zip(_ROSE, notes, strict=True))
    ]


def roll_of(action: Action, chosen: Ship | None, choose: Callable[[str], object]) -> Roll:
    points = scores(action)

    def rows(entry: Ship | str, width: int) -> list[Line]:
        if isinstance(entry, str):
            notes = [
                _("score {points}").format(points=f"{points[entry]:g}"),
                *[_("initiative")] * (action.order[:1] == (entry,)),
            ]
            return [[Span(titled(entry), "title"), Span(f", {', '.join(notes)}", "dim")]]
        click, fired = partial(choose, entry.id), any(each.fired for each in entry.batteries.values())
        done = (
            _("fired")
            if action.phase is Stage.FIRE and fired
            else _("moved")
            if action.phase is Stage.MOVE and entry.moved
            else ""
        )
        line = [
            Span(">" if entry is chosen else " ", "key", click),
            Span(glyph(action, entry), style_of(action, entry), click),
            *fitted(
                [Span(f" {entry.name}", "bold" if entry is chosen else "" if entry.manned else "faint", click)],
                17 if width > 36 else 12,
            ),
            Span(f" {entry.hull:2}/{action.of_class(entry, 'hull'):<2}", "", click),
        ]
        return with_notes(
            line,
            [
                Span(done, "dim", click),
                Span(", ".join(markers(action, entry)), "warn" if entry.manned else "faint", click),
            ],
            width,
            4,
        )

    entries = [
        entry
        for side in action.order or action.sides
        for entry in (side, *(each for each in action.fleet if each.side == side))
    ]
    turn = _("turn {turn} of {turns}").format(turn=action.turn, turns=action.tables["battle"]["turns"])
    focus = next((index for index, each in enumerate(entries) if each is chosen), 0)
    return Roll(
        [Span(_("Fleets"), "title"), Span(f" · {turn}", "dim")],
        entries,
        focus,
        rows,
        _rose(action, chosen if chosen and chosen.manned else None),
    )
