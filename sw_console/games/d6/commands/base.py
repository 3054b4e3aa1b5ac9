"""The base classes of D6's commands, and the kinds of argument that they share."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from attrs import astuple, frozen, has

from sw_console.engine.command import Context, Objection, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.choices import one_of
from sw_console.engine.parsing.grammar import Argument, argument, choice, number, square, truth
from sw_console.engine.parsing.names import find, listed_names, named
from sw_console.engine.parsing.splitting import split_list
from sw_console.engine.referee import Referee
from sw_console.engine.transaction import TransactionCommand
from sw_console.games.d6.rules.combat.weapons import weapon_word
from sw_console.games.d6.rules.dice.pace import MOST_DOUBLINGS
from sw_console.games.d6.rules.sight.knowledge import knowledge
from sw_console.games.d6.rules.sight.sensed import pointed_out
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import WHOLE_SUM, Code, Rating
from sw_console.games.d6.state.enums import Facing, Level, Speed
from sw_console.games.d6.state.labels import typed_labels
from sw_console.games.d6.text.sheet import side_name
from sw_console.games.d6.translation import _

_COMPASS = {"north": Facing.N, "east": Facing.E, "south": Facing.S, "west": Facing.W}


def titles_of(battle: Battle, *, squads: bool = False, sides: bool = False) -> dict[str, str]:
    """Return the shown name of each figure by its id, and of each squad and side too if they are asked for."""
    titles = {figure.id: figure.name for figure in battle.everyone}
    titles |= {name: name for name in battle.squads} if squads else {}
    return titles | ({side: side_name(side) for side in battle.sides} if sides else {})


def figure_id(text: str, battle: Battle, *, contacts: bool = False, squads: bool = False, sides: bool = False) -> str:
    """Return the id of the figure that the text means, by its id, name or label; or of a squad or side, if allowed."""
    id = text
    if id not in battle.figures:
        titles = titles_of(battle, squads=squads, sides=sides)
        unmasked = {each.id: each.true_name for each in battle.everyone if each.true_name}  # only the GM has any
        if unmasked and (really := find(text, unmasked, unmasked)) and not find(text, titles, titles):
            return really
        id = named(text, titles, _("There is nobody called {name}."), titles, typed_labels(battle))
    if not contacts and id in battle.figures and battle.figures[id].blur is not None:
        raise Refusal(
            Kind.ILLEGAL, _('{name} is only a contact. Identify it first, with "scan" (D24).').format(name=id)
        )
    return id


def figure_ids(text: str, battle: Battle, *, squads: bool = False) -> list[str]:
    """Return the id for each name in a list."""
    names = listed_names(split_list(text), titles_of(battle, squads=squads))
    return [figure_id(name, battle, squads=squads) for name in names]


def _figure_argument(name: str, *, contacts: bool = False, squads: bool = False, sides: bool = False) -> Argument:
    """Return an argument that names a figure or, if allowed, a sensor contact, a squad or a side."""

    def offer(context: Context, earlier: list[str]) -> list[str]:
        battle: Battle = context.view
        first = [battle.turn] if battle.turn in battle.figures and not earlier else []
        ids = [*filter(None, first), *titles_of(battle, squads=squads, sides=sides)]
        blurred = () if contacts else [each.id for each in battle.everyone if each.blur is not None]
        return [id for id in ids if id not in earlier and id not in blurred]

    return Argument(
        name,
        lambda text, context: figure_id(text, context.view, contacts=contacts, squads=squads, sides=sides),
        offer,
        titles=lambda context: titles_of(context.view, squads=squads, sides=sides),
    )


def read_facing(text: str) -> Facing:
    return _COMPASS.get(text.lower()) or one_of(text, Facing)


def _complete_weapons(context: Context, earlier: list[str]) -> list[str]:
    battle: Battle = context.view
    figure = battle.figures.get(earlier[0].lower()) if earlier else None
    owners = (battle.carrier(figure), figure) if figure else ()
    return [weapon_word(weapon) for owner in owners for weapon in owner.sheet.weapons]


def plain_argument(
    name: str, read: Callable[[str], Any], offers: Iterable[object] = (), *, rest: bool = False
) -> Argument:
    """Return an argument that is read without the battle, and completed from a fixed list."""
    words = [str(each) for each in offers]
    return Argument(name, lambda text, context: read(text), lambda context, earlier: words, rest)


DIFFICULTY_TITLES = choice("LEVEL", Level).titles
"""For an argument that takes a level of difficulty, so that `very easy` needs no hyphen."""
FIGURE = _figure_argument("ID")
UNIT = _figure_argument("ID", squads=True)
TARGET = _figure_argument("TARGET")
GROUP = _figure_argument("ID", squads=True, sides=True)
FIGURE_OR_CONTACT = _figure_argument("ID", contacts=True)
SQUARE = plain_argument("X,Y", square)
FACING = plain_argument("FACING", read_facing, Facing)
SPEED = choice("LEVEL", Speed)
CODE = plain_argument("CODE", Code.parse)._replace(pattern=WHOLE_SUM)
DIFFICULTY = plain_argument("DIFFICULTY", Rating.parse, Level)._replace(titles=DIFFICULTY_TITLES)
YES_OR_NO = plain_argument("yes", truth, ("yes", "no"))
DOUBLINGS = number("N", 0, MOST_DOUBLINGS)
"""For `prepare=`."""
WEAPON = Argument("WEAPON", lambda text, context: text, _complete_weapons, rest=True)


def _words_in(value: Any) -> Iterator[str]:
    """Yield every string in a command's arguments, however deep."""
    if isinstance(value, str):
        yield value
    elif has(type(value)):
        yield from _words_in(astuple(value, recurse=False))
    elif isinstance(value, tuple | list):
        for each in value:
            yield from _words_in(each)


class D6Command(TransactionCommand[Battle, D6Transaction]):
    __slots__ = ()
    transaction_type = D6Transaction

    def finish(self, tx: D6Transaction) -> None:
        """Roll for a mishap wherever a modified system was used with a wild 1 (p60)."""
        for id, pool in tx.used_modified:
            from sw_console.games.d6.rules.galaxy.upgrades import check_for_mishap  # it loads the compendium

            check_for_mishap(tx, tx[id], pool)
        for id, kind, record in tx.used_modified_gear:
            from sw_console.games.d6.rules.gear import tinkering

            tinkering.check_for_mishap(tx, tx[id], kind, record)


@frozen
class FigureCommand(D6Command):
    """A command that one figure, or one squad, carries out."""

    id: str = argument(FIGURE)

    def actor(self, view: Battle) -> str:
        return view.squads[self.id][0].id if self.id in view.squads else self.id

    def apply(self, state: Battle, plan: Any, referee: Referee) -> Battle:
        """Carry it out. Acting on somebody whom the figure alone has sensed shows them to all of its side."""
        figure = state.figures.get(self.id)
        if figure and knowledge(state, figure.side).sensed:
            state = pointed_out(state, figure, set(_words_in(self)))
        return super().apply(state, plan, referee)


def plan_with_objections(*faults: str) -> Plan:
    """Return a plan that has only these objections. Empty strings are skipped."""
    return Plan(objections=tuple(Objection(fault) for fault in faults if fault))


def everyone_in(battle: Battle, id: str) -> list[Figure]:
    """Return the figure with this id, or all the figures of the squad or side."""
    if id in battle.sides:
        return [each for each in battle.everyone if each.side == id]
    return battle.squads[id] if id in battle.squads else [battle.figures[id]]


def require_map(battle: Battle) -> None:
    if not battle.board.mapped:
        raise Refusal(Kind.ILLEGAL, _('This scene has no map. Add one first, as in "map surface 40 30".'))


def require_character(figure: Figure) -> None:
    if figure.is_craft:
        raise Refusal(Kind.ILLEGAL, _("{name} is a craft, and this is for a character.").format(name=figure.name))


def require_craft(figure: Figure) -> None:
    if not figure.is_craft:
        raise Refusal(Kind.ILLEGAL, _("{name} is not a craft, nor aboard one.").format(name=figure.name))
