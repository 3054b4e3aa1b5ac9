"""What must hold of any position, which may have been edited by hand."""

from collections.abc import Iterator

from sw_console.engine.errors import Fault
from sw_console.engine.parsing.grammar import id_fault
from sw_console.games.trafalgar.state.battle import WRECKAGE, SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import Flank, Stage
from sw_console.games.trafalgar.state.tables import house_rule, table_faults
from sw_console.games.trafalgar.translation import _
from sw_console.i18n.text import quoted, suggestion

RESERVED = ("all", "to", WRECKAGE)
LARGEST_MAP = 1000
MOST_SHIPS = 300
MOST_LEADER = 9
LONGEST_NAME = 60


def within(key: str, value: int, least: int, most: int) -> Iterator[Fault]:
    if not least <= value <= most:
        yield Fault(key, _("This must be a number from {least} to {most}.").format(least=least, most=most))


def too_many_ships(count: int) -> Iterator[Fault]:
    if count > MOST_SHIPS:
        yield Fault("ships", _("A battle has {most} ships at most.").format(most=MOST_SHIPS))


def follows_itself(action: SeaBattle, ship: Ship) -> bool:
    ahead, seen = ship.follows, {ship.id}
    while ahead in action.ships and ahead not in seen:
        seen.add(ahead)
        ahead = action.ships[ahead].follows
    return ahead == ship.id


def _berth_faults(action: SeaBattle, ship: Ship) -> Iterator[Fault]:
    if not action.on_map(ship.at):
        message = _("{square} is off the map, which runs from 0,0 to {x},{y}.")
        yield Fault("at", message.format(square=ship.at, x=action.width - 1, y=action.height - 1))
    elif (other := next((each for each in action.fleet if each.at == ship.at and each.afloat), ship)).id != ship.id:
        yield Fault("at", _("{name} is at {square} already.").format(name=other.name, square=ship.at))


def _line_faults(action: SeaBattle, ship: Ship, ahead: str) -> Iterator[Fault]:
    if ahead == ship.id or ahead not in action.ships or action.ships[ahead].side != ship.side:
        friends = [each.id for each in action.fleet if each.side == ship.side and each.id != ship.id]
        complaint = _("There is no such friend as {name}.").format(name=quoted(ahead))
        yield Fault("follows", f"{complaint} {suggestion(ahead, friends)}")
    elif follows_itself(action, ship):
        yield Fault("follows", _("These ships follow each other in a circle."))


def ship_faults(action: SeaBattle, ship: Ship) -> Iterator[Fault]:
    yield from (Fault(key, fault) for key in ("id", "side") if (fault := id_fault(getattr(ship, key), RESERVED)))
    if ship.id in action.sides or not {ship.side, ship.flag} <= set(action.sides):
        yield Fault("side", _("A ship's side must be one of the battle's, and no ship can have a side's name."))
    if not 0 < len(ship.name) <= LONGEST_NAME:
        yield Fault("name", _("A name has from 1 to {most} characters.").format(most=LONGEST_NAME))
    if ship.rate not in action.tables["class"] or set(ship.batteries) != set(Flank):
        yield Fault("class", suggestion(ship.rate, action.tables["class"]))
    else:
        yield from within("hull", ship.hull, int(ship.afloat), action.of_class(ship, "hull"))
        yield from within("crews", ship.crews, int(ship.manned), action.complement(ship))
    yield from within("fatigue", ship.fatigue, 0, action.fatigue_limit(ship))
    yield from within("leader", ship.leader or 0, -MOST_LEADER, MOST_LEADER)
    if ship.posts and (min(ship.posts.values()) < 0 or sum(ship.posts.values()) != ship.crews):
        yield Fault("posts", _("The posts must add up to the ship's crews."))
    if ship.afloat:
        yield from _berth_faults(action, ship)
    if ship.follows is not None:
        yield from _line_faults(action, ship, ship.follows)


def _named(action: SeaBattle) -> Iterator[str | None]:
    yield from action.roster
    yield from (id for link in action.links for id in (link.a, link.b))
    yield from (id for each in action.boardings for id in (each.attacker, each.defender))
    yield from (hit.target for hit in action.held)
    for ship in action.ships.values():
        orders = ship.orders
        yield from (ship.tows, orders.tow, orders.board, orders.transfer.to if orders.transfer else None)
        yield from (*orders.grapple, None if orders.cut == WRECKAGE else orders.cut)


def _rule_faults(action: SeaBattle) -> Iterator[Fault]:
    for path, value in action.house_rules.items():
        try:
            house_rule(path, value)
        except ValueError as error:
            yield Fault(path, str(error))


def faults(action: SeaBattle) -> Iterator[Fault]:
    if wrong := [*_rule_faults(action)] or [*table_faults(action.house_rules)]:
        yield from (Fault(f"house_rules.{path}", cause) for path, cause in wrong)
        return
    yield from within("width", action.width, 1, LARGEST_MAP)
    yield from within("height", action.height, 1, LARGEST_MAP)
    yield from within("turn", action.turn, 1, 1000)
    if wrong := [*too_many_ships(len(action.ships))]:
        yield from wrong
        return
    if (
        set(filter(None, _named(action))) != set(action.ships)
        or sorted(action.roster) != sorted(action.ships)
        or any(id != each.id for id, each in action.ships.items())
    ):
        yield Fault("roster", _("The roster must list each ship's id once, and nothing may name any other."))
        return
    playing = action.phase not in (Stage.INITIATIVE, Stage.OVER)
    if playing and not (sorted(action.order) == sorted(action.sides) and 0 <= action.part < len(action.order)):
        yield Fault("order", _("In a phase, the order must list each side once."))
    for id, ship in action.ships.items():
        yield from (Fault(f"ships.{id}.{key}", cause) for key, cause in ship_faults(action, ship))
