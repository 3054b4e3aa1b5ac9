"""The GM adds, copies, places and removes figures."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from typing import Any

from attrs import evolve

from sw_console.core.command import Context, Plan
from sw_console.core.dice import draw
from sw_console.core.errors import Kind, Refusal
from sw_console.core.event import GM
from sw_console.core.grammar import Argument, argument, choice, number
from sw_console.core.grid import Square
from sw_console.core.late import frozen_late
from sw_console.core.vocabulary import meant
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
from sw_console.games.d6.rules import boarding, crew
from sw_console.games.d6.rules.fight import Fight, term
from sw_console.games.d6.rules.geometry import box, gap, size, spot
from sw_console.games.d6.rules.ground import sightline
from sw_console.games.d6.rules.knowledge import forget, is_public
from sw_console.games.d6.scenario import new_figure
from sw_console.games.d6.sheet import Sheet
from sw_console.games.d6.spelling import template_key
from sw_console.games.d6.state import Battle, Doings, Figure
from sw_console.games.d6.terms import Facing, Fate, Speed, Station, said

MOST_AT_ONCE = 100
_SERIALS = range(100, 1000)


def _name(text: str) -> str:
    if fault := checks.id_fault(text.lower()):
        raise ValueError(fault)
    return text.lower()


NEW_NAME = simple("NAME", _name)
ANY_SIDE = Argument(
    "SIDE",
    lambda text, context: meant(text, context.view.sides) or _name(text),
    lambda context, earlier: context.view.sides,
)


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
    if len(after.roster) > max(checks.MOST_FIGURES, len(battle.roster)):
        raise Refusal(Kind.ILLEGAL, checks.too_many_figures())
    for figure in (*figures, *(each for craft in figures for each in after.crews.get(craft.id, ()))):
        for place, message in checks.figure_faults(after, figure):
            raise Refusal(Kind.ILLEGAL, f"{figure.id}, {place}: {message}")
        if figure.side in after.figures or figure.side in after.squads:
            raise Refusal(Kind.ILLEGAL, _("A figure, a squad and a side cannot share a name."))
        if any(each.side != figure.side for each in after.squads.get(figure.squad or "", ())):
            raise Refusal(Kind.ILLEGAL, _("A squad's members are all of one side."))


def seat_taken(battle: Battle, figures: list[Figure]) -> str:
    after = with_figures(battle, figures)
    for figure in figures:
        if figure.aboard and figure.station and figure.station not in (Station.GUNNER, Station.PASSENGER):
            for other in crew.at_station(after, after.carrier(figure), figure.station):
                if other.id != figure.id and after.in_fight(other):
                    message = _("{name} is at the {station} station, and must leave it first.")
                    return message.format(name=other.name, station=said(figure.station))
    return ""


def misplaced(battle: Battle, figures: Iterable[Figure]) -> list[str]:
    return [fault.message for each in figures if not each.aboard for fault in checks.place_faults(battle.board, each)][
        :1
    ]


def _ids(battle: Battle, stem: str, many: bool, secret: bool) -> Iterator[str]:
    """Counting 1, 2, 3 would tell of the figures that a player has not seen, so secrets have serial numbers."""
    taken = {*battle.figures, *battle.sides, *battle.squads, *checks.RESERVED}
    drawn = (_SERIALS[draw(battle.round, stem, each) % len(_SERIALS)] for each in range(len(_SERIALS)))
    numbers = chain(drawn, count(_SERIALS.stop)) if secret else count(1)
    for id in chain([] if many or secret else [stem], (f"{stem}{'-' * stem[-1].isdigit()}{each}" for each in numbers)):
        if id not in taken:
            taken.add(id)
            yield id


def _needs_serials(battle: Battle, stem: str, hidden: bool) -> bool:
    """It arrives unseen, or would be counted after a figure that is."""
    counted = re.compile(f"{re.escape(stem)}-?[0-9]{{0,2}}")
    return (
        hidden or battle.board.fog or any(counted.fullmatch(f.id) and not is_public(battle, f) for f in battle.everyone)
    )


def _titled(battle: Battle, figures: list[Figure], secret: bool) -> list[Figure]:
    """Named for their sheet. Only those who were counted in the open are numbered, and no two of them alike."""
    taken, named = {each.name for each in battle.everyone if is_public(battle, each)}, []
    for figure in figures:
        title, digits = figure.sheet.title, re.search(r"(?<=\D)[0-9]+$", figure.id)
        numbered = bool(digits) and figure.id != figure.template
        names = (f"{title} {each}" for each in count(int(digits[0]) if digits and numbered else 2))
        name = title if secret else next(each for each in chain([title] * (not numbered), names) if each not in taken)
        taken.add(name)
        named.append(evolve(figure, name=name if title else figure.id))
    return named


def _on_the_map(figure: Figure) -> Figure:
    """One that surrendered or was captured stays so."""
    fate = None if figure.fate in (Fate.ESCAPED, Fate.JUMPED) else figure.fate
    return evolve(figure, aboard=None, station=None, gun=None, fate=fate, trail=())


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
            reach = min(60, 2 + len(figures) * max(size(battle.board, figure.sheet)))
            for at in boarding.room_beside(battle, figure, spot(centre), min(reach, 12 + reach // 4)):
                hull = box(battle.board, evolve(figure, at=at))
                if all(gap(hull, each) for each in others) and not sightline(battle.board, centre, at).walls:
                    break
        placed.append(evolve(figure, at=at))
        others.append(box(battle.board, placed[-1]))
    return placed


@frozen_late
class Arrivals(Plan):
    figures: tuple[Figure, ...]

    def data(self) -> dict[str, object]:
        return {"ids": [figure.id for figure in self.figures]}

    def explain(self) -> list[str]:
        return [", ".join(f"{each.id} {each.at}" if not each.aboard else each.id for each in self.figures)]


def _arrivals(battle: Battle, figures: list[Figure], *faults: str) -> Arrivals:
    require_sound(battle, figures)
    return Arrivals(
        tuple(figures),
        objections=objecting(*faults, *misplaced(battle, figures), seat_taken(battle, figures)).objections,
    )


def _arrive(fight: Fight, plan: Arrivals, kind: str) -> None:
    fight.battle = with_figures(fight.battle, plan.figures)
    fight.look()
    for figure in plan.figures:
        at = str(figure.at) if fight.battle.board.mapped and not figure.aboard else None
        title = figure.sheet.title
        fight.tell(kind, who=figure, what=figure.id if figure.name.startswith(title) else term(title), at=at)


def template_names(battle: Battle) -> list[str]:
    return [*battle.templates, *library.shipped()]


def users_templates(context: Context) -> dict[str, Any]:
    """The files of the user's own library are the GM's alone."""
    return library.users_own(context.reader()) if context.seat == GM else {}


def _template(text: str, context: Context) -> tuple[str, Sheet]:
    reader, text = context.reader(), template_key(text, context.view.templates)
    try:
        data = library.template_data(text, context.view.templates, reader if context.seat == GM else None)
    except ValueError as error:
        raise Refusal(Kind.UNKNOWN, str(error)) from None
    if (sheet := library.read_sheet(data, reader, text)) is None:
        raise ValueError("; ".join(": ".join(fault) for fault in reader.faults))
    return library.key_for(text), sheet


@frozen_late
class Add(Act):
    word = "add"
    summary = N_("Add figures from the library, at any time. In a round they take their turn with their side.")
    example = "add stormtrooper empire 12,7 count=4 squad=patrol"

    template: tuple[str, Sheet] = argument(
        Argument(
            "TEMPLATE", _template, lambda context, earlier: [*template_names(context.view), *users_templates(context)]
        )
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
            raise Refusal(Kind.SYNTAX, _("Give the square that it arrives on, such as 12,7, or a craft, as aboard=ID."))
        if self.at is not None and self.aboard:
            raise Refusal(Kind.SYNTAX, _('A character who is "aboard" has no square of their own.'))
        if self.id in (*view.figures, *view.squads, *view.sides) and self.count == 1:
            message = _("A figure, a squad or a side is called {name} already.")
            raise Refusal(Kind.ILLEGAL, message.format(name=quoted(self.id)))
        model = Figure("", self.side, template=name, facing=self.facing, speed=self.speed, hidden=self.hidden)
        model = evolve(model, squad=self.squad, aboard=self.aboard, station=self.station)
        secret = not self.id and _needs_serials(view, name, self.hidden)
        ids = islice(_ids(view, self.id or name, self.count > 1, secret), self.count)
        figures = [new_figure(evolve(model, id=id), sheet) for id in ids]
        figures = figures if self.id else _titled(view, figures, secret)
        placed = figures if self.aboard or self.at is None else spread(view, figures, self.at)
        return _arrivals(view, placed, new_side(view, self.side))

    def act(self, fight: Fight, plan: Arrivals) -> None:
        fight.set(templates=library.with_copy(fight.battle.templates, *self.template))
        _arrive(fight, plan, "added")


@frozen_late
class Copy(Act):
    word = "copy"
    summary = N_("Add copies of a figure as it is now, beside it or at a square.")

    id: str = argument(FIGURE)
    at: Square | None = argument(SQUARE, None)
    count: int = argument(number("N", 1, MOST_AT_ONCE), 1, named=True)

    def plan(self, view: Battle) -> Arrivals:
        figure = view.figures[self.id]
        stem = re.sub(r"-?\d+$", "", self.id)
        secret = _needs_serials(view, stem, figure.hidden)
        ids = islice(_ids(view, stem, True, secret), self.count)
        stays_aboard = figure.aboard and self.at is None
        model = evolve(figure, station=Station.PASSENGER, gun=None) if stays_aboard else _on_the_map(figure)
        copies = _titled(view, [evolve(model, id=id, doings=Doings(), held=None) for id in ids], secret)
        if not stays_aboard:
            copies = spread(view, copies, self.at) if self.at else spread(view, [figure, *copies], figure.at)[1:]
        return _arrivals(view, copies)

    def act(self, fight: Fight, plan: Arrivals) -> None:
        _arrive(fight, plan, "added")


@frozen_late
class Place(Act):
    word = "place"
    summary = N_("Put a figure or a squad on a square, with no rule applied. It also brings back one that has left.")

    id: str = argument(UNIT)
    at: Square = argument(SQUARE)
    facing: Facing | None = argument(FACING, None)

    def plan(self, view: Battle) -> Arrivals:
        need_map(view)
        figures = [evolve(_on_the_map(each), facing=self.facing or each.facing) for each in everyone_in(view, self.id)]
        return _arrivals(view, spread(view, figures, self.at))

    def act(self, fight: Fight, plan: Arrivals) -> None:
        for figure in plan.figures:
            boarding.vacate(fight, figure.id)
        _arrive(fight, plan, "placed")


@frozen_late
class Remove(Act):
    word = "remove"
    summary = N_("Take a figure or a squad out of the scene, with anybody aboard.")

    id: str = argument(UNIT)

    def act(self, fight: Fight, plan: Plan) -> None:
        battle = fight.battle
        going = [each for figure in everyone_in(battle, self.id) for each in (figure, *battle.crews.get(figure.id, ()))]
        ids = dict.fromkeys(figure.id for figure in going)
        for id in ids:
            fight.tell("removed", who=fight[id])
        for id in ids:
            boarding.vacate(fight, id)
            fight.battle = forget(fight.battle, id)
        kept = {id: figure for id, figure in fight.battle.figures.items() if id not in ids}
        turn = None if battle.turn in ids else battle.turn
        fight.set(origins={id: key for id, key in battle.origins.items() if id in kept})
        fight.set(figures=kept, roster=tuple(id for id in battle.roster if id in kept), turn=turn)


COMMANDS = (Add, Copy, Place, Remove)
