"""A ship's sheet: its hull boxes, masts, crews, fatigue, loads and markers."""

from collections.abc import Sequence

from sw_console.games.trafalgar.present.sea_map import glyph, style_of
from sw_console.games.trafalgar.rules.gunnery import held_against
from sw_console.games.trafalgar.rules.helm import allowance, attitude
from sw_console.games.trafalgar.rules.working import working
from sw_console.games.trafalgar.state.battle import SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import Flank, Mast
from sw_console.games.trafalgar.text.sheet import load_words, markers, post_steps, rate_words
from sw_console.games.trafalgar.translation import _
from sw_console.present.pages import Page
from sw_console.present.text import Line, Span, fitted, width_of, wrapped

_FEWEST_BOXES = 4


def hull_boxes(battle: SeaBattle, ship: Ship, width: int) -> list[Span]:
    """Return the boxes and the count. `#` is sound, `=` the grey zone, `x` lost at the phase's end, and `.` lost."""
    full, grey, held = battle.of_class(ship, "hull"), battle.grey_zone(ship), held_against(battle, ship.id)
    count = Span(f" {ship.hull}/{full}")

    def box(number: int) -> Span:
        if number > ship.hull:
            return Span(".", "faint")
        if number > ship.hull - held:
            return Span("x", "bad")
        return Span("#", "good") if number > grey else Span("=", "dim")

    room = min(full, max(0, width - len(f" {full}/{full}")))
    if room < min(full, _FEWEST_BOXES):
        return [count]
    return [*(box(1 + index * (full - 1) // max(1, room - 1)) for index in range(room)), count]


def hull_lines(battle: SeaBattle, ships: Sequence[Ship], width: int) -> list[Line]:
    """Return a line for each ship, in which the boxes give way to the name."""
    column = min(max(width_of([Span(battle.names[ship.id])]) for ship in ships), width - len("A^  99/99"))
    return [
        [
            Span(glyph(battle, ship), style_of(battle, ship)),
            *fitted([Span(f" {battle.names[ship.id]}")], column + 1),
            Span(" "),
            *hull_boxes(battle, ship, width - column - 4),
        ]
        for ship in ships
    ]


def _rows(battle: SeaBattle, ship: Ship, width: int) -> list[list[Span]]:
    labels = (_("Hull"), _("Masts"), _("Sail"), _("Crews"), _("Fatigue"))
    column = max(width_of([Span(label)]) for label in (*labels, *map(_, Flank))) + 1
    sailing = _("{sail}; {attitude}, allowance {units}").format(
        sail=_(ship.sail), attitude=_(attitude(battle, ship.heading)), units=allowance(battle, ship).units
    )
    spare = battle.fatigue_limit(ship) - ship.fatigue
    notes = [_("veteran")] if ship.veteran else []
    if ship.leader is not None:
        notes.append(_("leader {value}").format(value=f"{ship.leader:+}"))
    values = (
        hull_boxes(battle, ship, width - column),
        [Span(" ".join(_(mast) if mast in ship.masts else "-" for mast in Mast), "" if ship.masts[2:] else "warn")],
        [Span(sailing)],
        [Span(f"{ship.crews}: {working(post_steps(ship))}" if ship.posts else str(ship.crews))],
        [Span(f"[{'x' * ship.fatigue}{'o' * spare}]", "" if spare else "warn"), Span(f" {', '.join(notes)}", "dim")],
    )
    rows = [[*fitted([Span(label, "dim")], column), *row] for label, row in zip(labels, values, strict=True)]
    guns = [[*fitted([Span(_(flank).capitalize(), "dim")], column), Span(load_words(ship, flank))] for flank in Flank]
    starboard = [Span(f"{_(Flank.STARBOARD).capitalize()} ", "dim"), guns[1][-1]]
    both = [*guns[0], Span("  "), *starboard]
    return [
        line for row in (*rows, *([both] if width_of(both) <= width else guns)) for line in wrapped(row, width, column)
    ]


def sheet_page(battle: SeaBattle, ship: Ship, width: int) -> Page:
    """Describe a ship, with its markers in the foot if they fit."""
    lines, amiss = _rows(battle, ship, width), ", ".join(markers(battle, ship))
    foot = [Span(amiss, "warn")] if amiss else []
    if not foot and ship.follows:
        foot = [Span(_("follows {name}").format(name=battle.ships[ship.follows].name), "dim")]
    title = [Span(battle.names[ship.id], "title"), Span(f" · {rate_words(ship)}", "dim")]
    if width_of(title) > width:
        title, lines = title[:1], [*lines, [Span(rate_words(ship), "dim")]]
    return Page(title, lines, foot) if width_of(foot) <= width - 2 else Page(title, [*wrapped(foot, width), *lines])
