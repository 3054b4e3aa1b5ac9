"""The GM adds, copies, places and removes figures."""

import re
from collections.abc import Iterable, Iterator
from itertools import count, islice

from attrs import evolve, frozen

from sw_console.core.command import Context, Plan
from sw_console.core.errors import Kind, Refusal
from sw_console.core.grammar import Argument, argument, choice, number
from sw_console.core.grid import Square
from sw_console.core.words import N_, _, quoted, suggestion
from sw_console.games.d6 import checks, library
from sw_console.games.d6.commands.base import (
    FACING,
    FIGURE,
    LEVEL,
    SQUARE,
    UNIT,
    YES,
    Act,
    everyone_in,
    need_map,
    objecting,
    simple,
)
from sw_console.games.d6.rules import boarding
from sw_console.games.d6.rules.fight import Fight
from sw_console.games.d6.rules.geometry import box, gap, spot
from sw_console.games.d6.rules.ground import sightline
from sw_console.games.d6.rules.knowledge import forget
from sw_console.games.d6.scenario import new_figure
from sw_console.games.d6.sheet import Sheet
from sw_console.games.d6.state import Battle, Doings, Figure
from sw_console.games.d6.terms import Facing, Speed, Station

MOST_AT_ONCE = 100


def _name(text: str) -> str:
    if fault := checks.id_fault(text.lower()):
        raise ValueError(fault)
    return text.lower()


NEW_NAME = simple("NAME", _name)
ANY_SIDE = Argument("SIDE", lambda text, context: _name(text), lambda context, earlier: context.view.sides)


def new_side(battle: Battle, side: str) -> str:
    if side in battle.sides or not battle.sides:
        return ""
    complaint = _('There is no side {name}; "force" would make one.').format(name=quoted(side))
    return f"{complaint} {suggestion(side, battle.sides)}"


def with_figures(battle: Battle, figures: Iterable[Figure]) -> Battle:
    added = {figure.id: figure for figure in figures}
    sides = tuple(dict.fromkeys((*battle.sides, *(figure.side for figure in added.values()))))
    roster = (*battle.roster, *(id for id in added if id not in battle.figures))
    return evolve(battle, figures=battle.figures | added, roster=roster, sides=sides)


def require_sound(battle: Battle, figures: list[Figure]) -> None:
    """What no position can hold is refused even with `force`."""
    after = with_figures(battle, figures)
    for figure in (*figures, *(each for craft in figures for each in after.crews.get(craft.id, ()))):
        for place, message in checks.figure_faults(after, figure):
            raise Refusal(Kind.ILLEGAL, f"{figure.id}, {place}: {message}")


def misplaced(battle: Battle, figures: Iterable[Figure]) -> list[str]:
    return [fault.message for each in figures if not each.aboard for fault in checks.place_faults(battle.board, each)][
        :1
    ]


def _ids(battle: Battle, stem: str, many: bool) -> Iterator[str]:
    taken = {*battle.figures, *battle.sides, *battle.squads, *checks.RESERVED}
    numbered = (f"{stem}{'-' * stem[-1].isdigit()}{each}" for each in count(1))
    return (id for each in ([] if many else [stem], numbered) for id in each if id not in taken)


def spread(battle: Battle, figures: list[Figure], centre: Square) -> list[Figure]:
    """The first on the square given, and the others on free squares near it, on the same side of any wall."""
    placed: list[Figure] = []
    others = [
        box(battle.board, each)
        for each in battle.everyone
        if battle.on_map(each) and each.id not in {f.id for f in figures}
    ]
    for figure in figures:
        at = centre
        if placed and battle.board.mapped:
            reach = min(
                60, 2 + len(figures) * max(1, box(battle.board, figure).south - box(battle.board, figure).north)
            )
            for at in boarding.room_beside(battle, figure, spot(centre), min(reach, 12 + reach // 4)):
                hull = box(battle.board, evolve(figure, at=at))
                if all(gap(hull, each) for each in others) and not sightline(battle.board, centre, at).walls:
                    break
        placed.append(evolve(figure, at=at))
        others.append(box(battle.board, placed[-1]))
    return placed


@frozen
class Arrivals(Plan):
    figures: tuple[Figure, ...]

    def data(self) -> dict[str, object]:
        return {"ids": [figure.id for figure in self.figures]}

    def explain(self) -> list[str]:
        return [", ".join(f"{each.id} {each.at}" if not each.aboard else each.id for each in self.figures)]


def _arrivals(battle: Battle, figures: list[Figure], *faults: str) -> Arrivals:
    require_sound(battle, figures)
    return Arrivals(tuple(figures), objections=objecting(*faults, *misplaced(battle, figures)).objections)


def _arrive(fight: Fight, plan: Arrivals, kind: str) -> None:
    fight.battle = with_figures(fight.battle, plan.figures)
    fight.look()
    for figure in plan.figures:
        at = str(figure.at) if fight.battle.board.mapped and not figure.aboard else None
        fight.tell(kind, who=figure, what=figure.sheet.title, at=at)


def template_names(battle: Battle) -> list[str]:
    return [*battle.templates, *library.shipped()]


def _template(text: str, context: Context) -> tuple[str, Sheet]:
    try:
        data = library.template_data(text, context.view.templates)
    except ValueError as error:
        raise Refusal(Kind.UNKNOWN, str(error)) from None
    reader = context.reader()
    if (sheet := library.read_sheet(data, reader, text)) is None:
        raise ValueError("; ".join(": ".join(fault) for fault in reader.faults))
    return library.key_for(text), sheet


@frozen
class Add(Act):
    word = "add"
    summary = N_("Add figures from the library, at any time. In a round they take their turn with their side.")
    example = "add stormtrooper empire 12,7 count=4 squad=patrol"

    template: tuple[str, Sheet] = argument(
        Argument("TEMPLATE", _template, lambda context, earlier: template_names(context.view))
    )
    side: str = argument(ANY_SIDE)
    at: Square | None = argument(SQUARE, None)
    facing: Facing = argument(FACING, Facing.N)
    count: int = argument(number("N", 1, MOST_AT_ONCE), 1, named=True)
    id: str | None = argument(NEW_NAME, None, named=True)
    speed: Speed = argument(LEVEL, Speed.STOPPED, named=True)
    hidden: bool = argument(YES, False, named=True)
    squad: str | None = argument(NEW_NAME, None, named=True)
    aboard: str | None = argument(FIGURE, None, named=True)
    station: Station | None = argument(choice("POST", Station), None, named=True)

    def plan(self, view: Battle) -> Arrivals:
        name, sheet = self.template
        if self.at is None and view.board.mapped and not self.aboard:
            raise Refusal(Kind.SYNTAX, _("Give the square that it arrives on, or aboard= a craft."))
        if self.id in view.figures and self.count == 1:
            raise Refusal(Kind.ILLEGAL, _("Another figure has the id {name}.").format(name=quoted(self.id)))
        model = Figure("", self.side, template=name, facing=self.facing, speed=self.speed, hidden=self.hidden)
        model = evolve(model, squad=self.squad, aboard=self.aboard, station=self.station)
        ids = islice(_ids(view, self.id or name, self.count > 1), self.count)
        figures = [new_figure(evolve(model, id=id), sheet) for id in ids]
        placed = figures if self.aboard or self.at is None else spread(view, figures, self.at)
        return _arrivals(view, placed, new_side(view, self.side))

    def act(self, fight: Fight, plan: Arrivals) -> None:
        _arrive(fight, plan, "added")


@frozen
class Copy(Act):
    word = "copy"
    summary = N_("Add copies of a figure as it is now, beside it or at a square.")

    id: str = argument(FIGURE)
    at: Square | None = argument(SQUARE, None)
    count: int = argument(number("N", 1, MOST_AT_ONCE), 1, named=True)

    def plan(self, view: Battle) -> Arrivals:
        figure = view.figures[self.id]
        ids = islice(_ids(view, re.sub(r"-?\d+$", "", self.id), True), self.count)
        station = Station.PASSENGER if figure.aboard else None
        copies = [evolve(figure, id=id, name=id, doings=Doings(), held=None, trail=(), station=station) for id in ids]
        if not figure.aboard:
            copies = spread(view, copies, self.at) if self.at else spread(view, [figure, *copies], figure.at)[1:]
        return _arrivals(view, copies)

    def act(self, fight: Fight, plan: Arrivals) -> None:
        _arrive(fight, plan, "added")


@frozen
class Place(Act):
    word = "place"
    summary = N_("Put a figure or a squad on a square, with no rule applied. It also brings back one that has left.")

    id: str = argument(UNIT)
    at: Square = argument(SQUARE)
    facing: Facing | None = argument(FACING, None)

    def plan(self, view: Battle) -> Arrivals:
        need_map(view)
        figures = [
            evolve(each, facing=self.facing or each.facing, aboard=None, station=None, fate=None, trail=())
            for each in everyone_in(view, self.id)
        ]
        return _arrivals(view, spread(view, figures, self.at))

    def act(self, fight: Fight, plan: Arrivals) -> None:
        for figure in plan.figures:
            boarding.vacate(fight, figure.id)
        _arrive(fight, plan, "placed")


@frozen
class Remove(Act):
    word = "remove"
    summary = N_("Take a figure or a squad out of the scene, with anybody aboard.")

    id: str = argument(UNIT)

    def act(self, fight: Fight, plan: Plan) -> None:
        battle = fight.battle
        going = [each for figure in everyone_in(battle, self.id) for each in (figure, *battle.crews.get(figure.id, ()))]
        ids = {figure.id for figure in going}
        for figure in going:
            fight.tell("removed", who=figure)
        for id in ids:
            boarding.vacate(fight, id)
            fight.battle = forget(fight.battle, id)
        kept = {id: figure for id, figure in fight.battle.figures.items() if id not in ids}
        turn = None if battle.turn in ids else battle.turn
        fight.set(figures=kept, roster=tuple(id for id in battle.roster if id in kept), turn=turn)


COMMANDS = (Add, Copy, Place, Remove)
