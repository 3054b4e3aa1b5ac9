"""The GM adds, copies, places and removes figures."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from attrs import evolve, frozen

from sw_console.engine.command import Context, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM
from sw_console.engine.grid import Square
from sw_console.engine.parsing.grammar import Argument, argument, choice, number
from sw_console.engine.parsing.names import find, new_id, titles_in
from sw_console.games.d6.commands.base import (
    FACING,
    FIGURE,
    SPEED,
    SQUARE,
    UNIT,
    YES_OR_NO,
    D6Command,
    everyone_in,
    plain_argument,
    plan_with_objections,
    require_map,
)
from sw_console.games.d6.commands.gear.item_arguments import seats_compendium
from sw_console.games.d6.commands.gm import naming
from sw_console.games.d6.rules.craft import boarding, crew
from sw_console.games.d6.rules.map.placing import buried, spread
from sw_console.games.d6.rules.movement.obstacles import occupants
from sw_console.games.d6.rules.sight.knowledge import forget
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.scenario import checks
from sw_console.games.d6.scenario.loading import new_figure
from sw_console.games.d6.scenario.spelling import template_key
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Facing, Fate, Speed, Station, translate_term
from sw_console.games.d6.state.round_state import RoundState
from sw_console.games.d6.state.sheet import Sheet
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted, suggestion
from sw_console.i18n.translate import N_

if TYPE_CHECKING:
    from sw_console.games.d6.compendium.catalog import Compendium
    from sw_console.games.d6.compendium.combatants import Combatant

MOST_AT_ONCE = 100


def _read_new_id(text: str, stored: Iterable[str] = ()) -> str:
    name = new_id(text, stored)
    if fault := checks.id_fault(name):
        raise ValueError(fault)
    return name


def _read_side(text: str, context: Context) -> str:
    """Return the side that the text names, or else the text as the id of a new one."""
    titles = _side_titles(context)
    return find(text, titles, titles) or _read_new_id(text)


def _side_titles(context: Context) -> dict[str, str]:
    return titles_in(context.game, context.view, context.view.sides)


NEW_NAME = plain_argument("NAME", _read_new_id)
SQUAD_NAME = NEW_NAME._replace(
    read=lambda text, context: _read_new_id(text, context.view.squads),
    titles=lambda context: {name: name for name in context.view.squads},
)
_NEW_FIGURE = NEW_NAME._replace(read=lambda text, context: _read_new_id(text, context.view.figures))
ANY_SIDE = Argument("SIDE", _read_side, lambda context, earlier: context.view.sides, titles=_side_titles)


def unknown_side_fault(battle: Battle, side: str) -> str:
    """Return the objection to a side that does not exist yet, or "" if it does or the scene has no sides."""
    if side in battle.sides or not battle.sides:
        return ""
    complaint = _('There is no side {name}; "force" would make one.').format(name=quoted(side))
    return f"{complaint} {suggestion(side, battle.sides)}"


def with_figures(battle: Battle, figures: Iterable[Figure]) -> Battle:
    """Return the battle with these figures added or replaced, and with any new sides of theirs."""
    added = {figure.id: figure for figure in figures}
    sides = tuple(dict.fromkeys((*battle.sides, *(figure.side for figure in added.values()))))
    roster = (*battle.roster, *(id for id in added if id not in battle.figures))
    return evolve(battle, figures=battle.figures | added, roster=roster, sides=sides)


def require_valid(battle: Battle, figures: list[Figure]) -> None:
    """Raise Refusal if no position could hold these figures. `force` does not overrule it."""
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


def station_fault(battle: Battle, figures: list[Figure]) -> str:
    """Return why one of these figures has no seat at its station, or "" if they all have."""
    after = with_figures(battle, figures)
    for figure in figures:
        if figure.aboard and figure.station is Station.GUNNER:
            craft = after.carrier(figure)
            gunners = list(filter(after.in_fight, crew.at_station(after, craft, Station.GUNNER)))
            if len(gunners) > len(craft.sheet.gunners_weapons):
                return _("{name} has no gunner's seat free.").format(name=craft.name)
        if figure.aboard and figure.station and figure.station not in (Station.GUNNER, Station.PASSENGER):
            for other in crew.at_station(after, after.carrier(figure), figure.station):
                if other.id != figure.id and after.in_fight(other):
                    message = _("{name} is at the {station} station, and must leave it first.")
                    return message.format(name=other.name, station=translate_term(figure.station))
    return ""


def placement_faults(battle: Battle, figures: Iterable[Figure]) -> list[str]:
    """Return why the first of these figures that is off the map, or inside a wall, cannot be there."""
    for figure in (each for each in figures if not each.aboard):
        for fault in checks.place_faults(battle.board, figure):
            return [fault.message]
        for at in buried(battle.board, figure):
            return [_("{square} is inside a wall.").format(square=at)]
    return []


def _on_the_map(figure: Figure) -> Figure:
    """Return the figure out of any craft, and back if it had left. One that surrendered or was captured stays so."""
    fate = None if figure.fate in (Fate.ESCAPED, Fate.JUMPED) else figure.fate
    return evolve(figure, aboard=None, station=None, gun=None, fate=fate, trail=())


def _place_around(battle: Battle, figures: list[Figure], centre: Square) -> list[Figure]:
    """Return new figures on and around a square. The first has it, unless somebody stands there who cannot share it."""
    is_free = centre not in occupants(battle, figures[0])
    return spread(battle, figures, centre, first_stays=is_free)


@frozen
class Placement(Plan):
    """The plan to put these figures into the scene."""

    figures: tuple[Figure, ...]

    def data(self) -> dict[str, object]:
        return {"ids": [figure.id for figure in self.figures]}

    def explain(self) -> list[str]:
        return [", ".join(f"{each.id} {each.at}" if not each.aboard else each.id for each in self.figures)]


def _plan_placement(battle: Battle, figures: list[Figure], *faults: str) -> Placement:
    require_valid(battle, figures)
    return Placement(
        tuple(figures),
        objections=plan_with_objections(
            *faults, *placement_faults(battle, figures), station_fault(battle, figures)
        ).objections,
    )


def apply_placement(tx: D6Transaction, plan: Placement, kind: str) -> None:
    tx.state = with_figures(tx.state, plan.figures)
    tx.update_sight()
    for figure in plan.figures:
        at = str(figure.at) if tx.state.board.mapped and not figure.aboard else None
        title = figure.sheet.title
        what = None if figure.name == title else figure.id if figure.name.startswith(title) else term(title)
        tx.tell(kind, who=figure, what=what, at=at)


def template_names(battle: Battle) -> list[str]:
    """Return the keys of the campaign's templates, then the shipped ones and the compendium's."""
    return list(dict.fromkeys([*battle.templates, *templates.listed()]))


def users_templates(context: Context) -> dict[str, Any]:
    """Return the templates of the user's own library for the GM, and none for any other seat."""
    return templates.users_own(context.reader()) if context.seat == GM else {}


def _template_titles(context: Context) -> dict[str, str]:
    """Return the title of each template that this seat can add, by its key."""
    files = users_templates(context) | templates.shipped()
    titles = {key: str(data.get("title", key)) for key, data in files.items()}
    return titles | {key: sheet.title for key, sheet in context.view.templates.items()}


def _combatant(book: "Compendium", name: str) -> "Combatant | None":
    """Return the NPC, droid, creature or craft that answers to a name."""
    from sw_console.games.d6.compendium.combatants import Combatant
    from sw_console.games.d6.compendium.kinds import KINDS

    found = (book.find(kind, name) for kind, cls in KINDS.items() if issubclass(cls, Combatant))
    return next((entry for entry in found if isinstance(entry, Combatant)), None)


def _own_combatant(text: str, context: Context) -> tuple[str, Sheet] | None:
    """Return the key and sheet of the GM's own entry of this name. Without any such entries, nothing is loaded."""
    if not (context.view.campaign.entries or context.reader().library_entries(templates.GAME)[0]):
        return None
    book = seats_compendium(context)
    entry = _combatant(book, text)
    return (entry.key, entry.sheet) if entry and entry in book.own else None


def _read_template(text: str, context: Context) -> tuple[str, Sheet]:
    reader = context.reader()
    if own := _own_combatant(text, context):
        return own
    if text not in templates.shipped() and text not in template_names(context.view):  # the second reads the book
        titles = _template_titles(context)
        text = find(text, titles, titles) or template_key(text, context.view.templates)
    text = templates.name_in_book(text, context.view.templates, reader if context.seat == GM else None)
    try:
        data = templates.template_data(text, context.view.templates, reader if context.seat == GM else None)
    except ValueError as error:
        if aliased := _combatant(seats_compendium(context), text):
            return aliased.key, aliased.sheet
        raise Refusal(Kind.UNKNOWN, str(error)) from None
    if (sheet := templates.read_sheet(data, reader, text)) is None:
        raise ValueError("; ".join(": ".join(fault) for fault in reader.faults))
    return templates.key_for(text), sheet


def _id_prefix(template: str) -> str:
    """Return the start of the ids of a template's figures. An id starts with a letter, so `4-lom` gives `lom`."""
    return re.sub(r"^[\W\d_]+|[^\w.-]", "", template)[:34] or "figure"


TEMPLATE = Argument(
    "TEMPLATE",
    _read_template,
    lambda context, earlier: [*template_names(context.view), *users_templates(context)],
    titles=_template_titles,
)


@frozen
class Add(D6Command):
    word = "add"
    summary = N_("Add figures from the library, at any time. In a round they take their turn with their side.")
    example = "add stormtrooper empire 12,7 count=4 squad=patrol"

    template: tuple[str, Sheet] = argument(TEMPLATE)
    side: str = argument(ANY_SIDE)
    at: Square | None = argument(SQUARE, None)
    facing: Facing = argument(FACING, Facing.N)
    count: int = argument(number("N", 1, MOST_AT_ONCE), 1, named=True)
    id: str | None = argument(_NEW_FIGURE, None, named=True)
    speed: Speed = argument(SPEED, Speed.STOPPED, named=True)
    hidden: bool = argument(YES_OR_NO, False, named=True)
    squad: str | None = argument(SQUAD_NAME, None, named=True)
    aboard: str | None = argument(FIGURE, None, named=True)
    station: Station | None = argument(choice("POST", Station), None, named=True)

    def plan(self, view: Battle) -> Placement:
        name, sheet = self.template
        if self.at is None and view.board.mapped and not self.aboard:
            raise Refusal(Kind.SYNTAX, _("Give the square that it arrives on, such as 12,7, or a craft, as aboard=ID."))
        if self.at is not None and self.aboard:
            raise Refusal(Kind.SYNTAX, _('A character who is "aboard" has no square of their own.'))
        if self.id in (*view.figures, *view.squads, *view.sides, *view.campaign.drafts) and self.count == 1:
            message = _("A figure, a squad or a side is called {name} already.")
            raise Refusal(Kind.ILLEGAL, message.format(name=quoted(self.id)))
        model = Figure("", self.side, template=name, facing=self.facing, speed=self.speed, hidden=self.hidden)
        model = evolve(model, squad=self.squad, aboard=self.aboard, station=self.station)
        figures = [new_figure(model, sheet)] * self.count
        placed = figures if self.aboard or self.at is None else _place_around(view, figures, self.at)
        return _plan_placement(view, self._named(view, placed), unknown_side_fault(view, self.side))

    def _named(self, view: Battle, figures: list[Figure]) -> list[Figure]:
        """Return the figures with their ids and names."""
        stem, alone = self.id or _id_prefix(self.template[0]), self.count == 1
        if self.id:
            figures = naming.with_counted_ids(view, figures, stem, bare_first=alone)
            return [naming.with_proper_name(view, figures[0])] if alone else figures
        if naming.needs_serials(view, stem, figures[0]):
            figures = naming.with_serials(view, figures, stem)
            return [naming.with_proper_name(view, figures[0])] if alone else figures
        return naming.with_titles(view, naming.with_counted_ids(view, figures, stem, bare_first=alone))

    def act(self, tx: D6Transaction, plan: Placement) -> None:
        tx.set(templates=templates.with_copy(tx.state.templates, *self.template))
        apply_placement(tx, plan, "added")


@frozen
class Copy(D6Command):
    word = "copy"
    summary = N_("Add copies of a figure as it is now, beside it or at a square.")

    id: str = argument(FIGURE)
    at: Square | None = argument(SQUARE, None)
    count: int = argument(number("N", 1, MOST_AT_ONCE), 1, named=True)

    def plan(self, view: Battle) -> Placement:
        figure = view.figures[self.id]
        stem = re.sub(r"-?\d+$", "", self.id)
        stays_aboard = figure.aboard and self.at is None
        model = evolve(figure, station=Station.PASSENGER, gun=None) if stays_aboard else _on_the_map(figure)
        copies = [evolve(model, id="", doings=RoundState(), held=None)] * self.count
        if not stays_aboard:
            copies = (
                _place_around(view, copies, self.at) if self.at else spread(view, copies, figure.at, first_stays=False)
            )
        if naming.needs_serials(view, stem, model):
            copies = naming.with_serials(view, copies, stem)
        else:
            copies = naming.with_titles(view, naming.with_counted_ids(view, copies, stem, bare_first=False))
        return _plan_placement(view, copies)

    def act(self, tx: D6Transaction, plan: Placement) -> None:
        apply_placement(tx, plan, "added")


@frozen
class Place(D6Command):
    word = "place"
    summary = N_("Put a figure or a squad on a square, with no rule applied. It also brings back one that has left.")

    id: str = argument(UNIT)
    at: Square = argument(SQUARE)
    facing: Facing | None = argument(FACING, None)

    def plan(self, view: Battle) -> Placement:
        require_map(view)
        figures = [evolve(_on_the_map(each), facing=self.facing or each.facing) for each in everyone_in(view, self.id)]
        return _plan_placement(view, spread(view, figures, self.at))

    def act(self, tx: D6Transaction, plan: Placement) -> None:
        for figure in plan.figures:
            boarding.vacate(tx, figure.id)
        apply_placement(tx, plan, "placed")


def take_out(tx: D6Transaction, figures: Iterable[Figure]) -> None:
    """Take figures out of the scene, and tell those who knew of them."""
    battle, ids = tx.state, dict.fromkeys(figure.id for figure in figures)
    for id in ids:
        tx.tell("removed", who=tx[id])
    for id in ids:
        boarding.vacate(tx, id)
        tx.state = forget(tx.state, id)
    kept = {id: figure for id, figure in tx.state.figures.items() if id not in ids}
    turn = None if battle.turn in ids else battle.turn
    tx.set(figures=kept, roster=tuple(id for id in battle.roster if id in kept), turn=turn)


@frozen
class Remove(D6Command):
    word = "remove"
    summary = N_("Take a figure or a squad out of the scene, with anybody aboard.")

    id: str = argument(UNIT)

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        battle = tx.state
        going = [each for figure in everyone_in(battle, self.id) for each in (figure, *battle.crews.get(figure.id, ()))]
        take_out(tx, going)
        tx.set(origins={id: key for id, key in battle.origins.items() if id in tx.state.figures})


COMMANDS = (Add, Copy, Place, Remove)
