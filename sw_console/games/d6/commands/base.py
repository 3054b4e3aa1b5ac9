"""What the commands share: their base classes and the kinds of argument."""

from collections.abc import Callable, Iterable
from typing import Any

from sw_console.core.command import Command, Context, Objection, Plan
from sw_console.core.errors import Kind, Refusal
from sw_console.core.grammar import Argument, argument, choice, named, one_of, square, truth
from sw_console.core.late import frozen_late
from sw_console.core.referee import Referee
from sw_console.core.words import _
from sw_console.games.d6.codes import Code, Rating
from sw_console.games.d6.rules.fight import Fight
from sw_console.games.d6.rules.weapons import weapon_word
from sw_console.games.d6.state import Battle, Figure
from sw_console.games.d6.terms import Facing, Level, Speed

_COMPASS = {"north": Facing.N, "east": Facing.E, "south": Facing.S, "west": Facing.W}


def figure_id(text: str, battle: Battle, *, contacts: bool = False, squads: bool = False) -> str:
    """By id, or by its name with hyphens for spaces."""
    word = text.lower()
    if word not in battle.figures and not (squads and word in battle.squads):
        alike = [each.id for each in battle.everyone if "-".join(each.name.lower().split()) == word]
        if len(alike) > 1:
            message = _("{text} could mean any of: {names}.").format(text=text, names=", ".join(alike))
            raise Refusal(Kind.AMBIGUOUS, message)
        names = [*battle.roster, *(battle.squads if squads else ())]
        word = alike[0] if alike else named(text, names, _("There is nobody called {name}."))
    if not contacts and word in battle.figures and battle.figures[word].blur is not None:
        raise Refusal(
            Kind.ILLEGAL, _('{name} is only a contact. Identify it first, with "scan" (D24).').format(name=word)
        )
    return word


def _figures(name: str, *, contacts: bool = False, squads: bool = False) -> Argument:
    def offer(context: Context, earlier: list[str]) -> list[str]:
        battle: Battle = context.view
        first = [battle.turn] if battle.turn in battle.figures and not earlier else []
        ids = [*filter(None, first), *battle.roster, *(battle.squads if squads else ())]
        blurred = () if contacts else [each.id for each in battle.everyone if each.blur is not None]
        return [id for id in ids if id not in earlier and id not in blurred]

    return Argument(name, lambda text, context: figure_id(text, context.view, contacts=contacts, squads=squads), offer)


def facing(text: str) -> Facing:
    return _COMPASS.get(text.lower()) or one_of(text, Facing)


def _weapons(context: Context, earlier: list[str]) -> list[str]:
    battle: Battle = context.view
    figure = battle.figures.get(earlier[0].lower()) if earlier else None
    owners = (battle.carrier(figure), figure) if figure else ()
    return [weapon_word(weapon) for owner in owners for weapon in owner.sheet.weapons]


def simple(name: str, read: Callable[[str], Any], offers: Iterable[object] = (), *, rest: bool = False) -> Argument:
    words = [str(each) for each in offers]
    return Argument(name, lambda text, context: read(text), lambda context, earlier: words, rest)


FIGURE = _figures("ID")
UNIT = _figures("ID", squads=True)
TARGET = _figures("TARGET")
GROUP = Argument(
    "ID",
    lambda text, context: text.lower() if text.lower() in context.view.sides else UNIT.read(text, context),
    lambda context, earlier: [*UNIT.offer(context, earlier), *context.view.sides],
)
SEEN = _figures("ID", contacts=True)
SQUARE = simple("X,Y", square)
FACING = simple("FACING", facing, Facing)
LEVEL = choice("LEVEL", Speed)
CODE = simple("CODE", Code.parse)
DIFFICULTY = simple("DIFFICULTY", Rating.parse, Level)
YES = simple("yes", truth, ("yes", "no"))
WEAPON = Argument("WEAPON", lambda text, context: text, _weapons, rest=True)


class Act(Command[Battle]):
    __slots__ = ()

    def apply(self, state: Battle, plan: Any, referee: Referee) -> Battle:
        fight = Fight(state, referee)
        self.act(fight, plan)
        return fight.battle

    def act(self, fight: Fight, plan: Any) -> None:
        raise NotImplementedError


@frozen_late
class Deed(Act):
    """Something that one figure does."""

    id: str = argument(FIGURE)

    def actor(self, view: Battle) -> str:
        return view.squads[self.id][0].id if self.id in view.squads else self.id


def objecting(*faults: str) -> Plan:
    """A plan with no sums. Empty faults are passed over."""
    return Plan(objections=tuple(Objection(fault) for fault in faults if fault))


def everyone_in(battle: Battle, id: str) -> list[Figure]:
    """A figure, or all of a squad or of a side."""
    if id in battle.sides:
        return [each for each in battle.everyone if each.side == id]
    return battle.squads[id] if id in battle.squads else [battle.figures[id]]


def need_map(battle: Battle) -> None:
    if not battle.board.mapped:
        raise Refusal(Kind.ILLEGAL, _('This scene has no map. Add one first, as in "map surface 40 30".'))


def need_character(figure: Figure) -> None:
    if figure.is_craft:
        raise Refusal(Kind.ILLEGAL, _("{name} is a craft, and this is for a character.").format(name=figure.name))


def need_craft(figure: Figure) -> None:
    if not figure.is_craft:
        raise Refusal(Kind.ILLEGAL, _("{name} is not a craft, nor aboard one.").format(name=figure.name))
