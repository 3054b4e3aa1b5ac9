"""The fleets in the tracker, under a wind rose."""

from sw_console.games.trafalgar.present.sea_map import glyph, style_of, wind_arrow
from sw_console.games.trafalgar.rules.gunnery import held_against
from sw_console.games.trafalgar.rules.helm import allowance
from sw_console.games.trafalgar.rules.score import scores
from sw_console.games.trafalgar.state.battle import SeaBattle, Ship
from sw_console.games.trafalgar.state.divisions import awaited
from sw_console.games.trafalgar.state.enums import Heading, Stage
from sw_console.games.trafalgar.state.labels import labels
from sw_console.games.trafalgar.text.sheet import markers, wind_words
from sw_console.games.trafalgar.translation import _
from sw_console.i18n.translate import side_title
from sw_console.present.intents import do
from sw_console.present.pages import Tracker, with_notes
from sw_console.present.text import Line, Span, fitted, width_of

_SIDE = "side:"
"""The start of the id of a side's heading."""
_ROSE = ((Heading.NW, Heading.N, Heading.NE), (Heading.W, None, Heading.E), (Heading.SW, Heading.S, Heading.SE))


def rose(battle: SeaBattle, ship: Ship | None) -> list[Line]:
    """Return an arrow for the way that the wind blows, and round it the ship's allowance on each heading."""
    ship = ship if ship and ship.manned else None
    every, turns = battle.tables["wind"]["every"], battle.tables["battle"]["turns"]
    coming = battle.turn + (battle.phase is not Stage.INITIATIVE)
    check = next((turn for turn in range(max(2, coming), turns + 1) if (turn - 1) % every == 0), None)
    notes = (
        wind_words(battle),
        _("next check in turn {turn}").format(turn=check) if check and battle.acting else _("no more checks"),
        _("allowance by heading") if ship else "",
    )

    def point(heading: Heading | None) -> Span:
        if heading is None:
            return Span(f"{wind_arrow(battle)} ", "hint bold")
        units = str(allowance(battle, ship, heading).units) if ship else "."
        return Span(f"{units:2}", "key" if ship and heading is ship.heading else "dim")

    return [
        [*map(point, headings), Span(note, "dim" if index else "hint")]
        for index, (headings, note) in enumerate(zip(_ROSE, notes, strict=True))
    ]


def _captain_note(battle: SeaBattle, ship: Ship) -> Span:
    """Mark a captain's own ship: this seat's, and each that is ready or awaited."""
    seats = battle.seats
    notes = [_("you")] if ship.id in seats.own[:1] else []
    if ship.id in battle.ready:
        return Span(", ".join([*notes, _("ready")]), "good")
    if ship.id in seats.joined and len(seats.joined) > 1 and ship.id in awaited(battle, seats):
        return Span(", ".join([*notes, _("awaited")]), "warn")
    return Span("".join(notes), "hint")


def _ship_rows(battle: SeaBattle, ship: Ship, chosen: bool, width: int) -> list[Line]:
    click = do("choose_ship", ship.id)
    fired = battle.phase is Stage.FIRE and any(each.fired for each in ship.batteries.values())
    done = _("fired") if fired else _("moved") if battle.phase is Stage.MOVE and ship.moved else ""
    held, full = held_against(battle, ship.id), battle.of_class(ship, "hull")
    health = "faint" if not ship.manned else "bad" if battle.is_sinking(ship) else "warn" if ship.hull < full else ""
    name = Span(
        f"{labels(battle)[ship.id][1:]} {battle.names[ship.id]}",
        "bold" if chosen else "" if ship.manned else "faint",
        click,
    )
    line = [
        Span(">" if chosen else " ", "key", click),
        Span(glyph(battle, ship), style_of(battle, ship), click),
        *fitted([name], min(width - len(">A^ 99/99"), max(width // 2 + 1, width_of([name])))),
        Span(f" {ship.hull:2}/{full:<2}", health, click),
    ]
    notes = [
        Span(f"-{held}" if held else "", "bad", click),
        Span(done, "dim", click),
        _captain_note(battle, ship)._replace(click=click),
        Span(", ".join(markers(battle, ship)), "warn" if ship.manned else "faint", click),
    ]
    return with_notes(line, notes, width, 4)


def entry_lines(battle: SeaBattle, id: str, chosen: Ship | None, width: int) -> list[Line]:
    if ship := battle.ships.get(id):
        return _ship_rows(battle, ship, ship is chosen, width)
    side = id.removeprefix(_SIDE)
    score = Span(", " + _("score {points}").format(points=f"{scores(battle)[side]:g}"), "dim")
    first = Span(_("initiative") if battle.order[:1] == (side,) else "", "hint")
    return with_notes([Span(side_title(side), "title"), score], [first], width, 1)


def describe(battle: SeaBattle, chosen: Ship | None) -> Tracker:
    """List the fleets in the order of play. Ships that are gone come last."""
    fleet, entries = sorted(battle.fleet, key=lambda each: not each.afloat), []
    for side in battle.order or battle.sides:
        entries += [_SIDE + side, *(each.id for each in fleet if each.side == side)]
    turn = _("turn {turn} of {turns}").format(turn=battle.turn, turns=battle.tables["battle"]["turns"])
    focus = entries.index(chosen.id) if chosen and chosen.id in entries else 0
    return Tracker([Span(_("Fleets"), "title"), Span(f" · {turn}", "dim")], entries, focus, rose(battle, chosen))
