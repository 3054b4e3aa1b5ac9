"""What must hold of any position, which may have been edited by hand."""

from collections.abc import Iterator

from sw_console.engine.errors import Fault
from sw_console.engine.parsing.grammar import id_fault
from sw_console.engine.scenarios.ranges import range_faults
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


def too_many_ships(count: int) -> Iterator[Fault]:
    if count > MOST_SHIPS:
        yield Fault("ships", _("A battle has {most} ships at most.").format(most=MOST_SHIPS))


def follows_itself(battle: SeaBattle, ship: Ship) -> bool:
    ahead, seen = ship.follows, {ship.id}
    while ahead in battle.ships and ahead not in seen:
        seen.add(ahead)
        ahead = battle.ships[ahead].follows
    return ahead == ship.id


def _square_faults(battle: SeaBattle, ship: Ship) -> Iterator[Fault]:
    if not battle.on_map(ship.at):
        message = _("{square} is off the map, which runs from 0,0 to {x},{y}.")
        yield Fault("at", message.format(square=ship.at, x=battle.width - 1, y=battle.height - 1))
    elif (other := next((each for each in battle.fleet if each.at == ship.at and each.afloat), ship)).id != ship.id:
        yield Fault("at", _("{name} is at {square} already.").format(name=other.name, square=ship.at))


def _line_faults(battle: SeaBattle, ship: Ship, ahead: str) -> Iterator[Fault]:
    if ahead == ship.id or ahead not in battle.ships or battle.ships[ahead].side != ship.side:
        friends = [each.id for each in battle.fleet if each.side == ship.side and each.id != ship.id]
        complaint = _("There is no such friend as {name}.").format(name=quoted(ahead))
        yield Fault("follows", f"{complaint} {suggestion(ahead, friends)}")
    elif follows_itself(battle, ship):
        yield Fault("follows", _("These ships follow each other in a circle."))


def ship_faults(battle: SeaBattle, ship: Ship) -> Iterator[Fault]:
    yield from (Fault(key, fault) for key in ("id", "side") if (fault := id_fault(getattr(ship, key), RESERVED)))
    if ship.id in battle.sides or not {ship.side, ship.flag} <= set(battle.sides):
        yield Fault("side", _("A ship's side must be one of the battle's, and no ship can have a side's name."))
    if not 0 < len(ship.name) <= LONGEST_NAME:
        yield Fault("name", _("A name has from 1 to {most} characters.").format(most=LONGEST_NAME))
    if ship.rate not in battle.tables["class"] or set(ship.batteries) != set(Flank):
        yield Fault("class", suggestion(ship.rate, battle.tables["class"]))
    else:
        yield from range_faults("hull", ship.hull, int(ship.afloat), battle.of_class(ship, "hull"))
        yield from range_faults("crews", ship.crews, int(ship.manned), battle.complement(ship))
    yield from range_faults("fatigue", ship.fatigue, 0, battle.fatigue_limit(ship))
    yield from range_faults("leader", ship.leader or 0, -MOST_LEADER, MOST_LEADER)
    if ship.posts and (min(ship.posts.values()) < 0 or sum(ship.posts.values()) != ship.crews):
        yield Fault("posts", _("The posts must add up to the ship's crews."))
    if ship.afloat:
        yield from _square_faults(battle, ship)
    if ship.follows is not None:
        yield from _line_faults(battle, ship, ship.follows)


def _named(battle: SeaBattle) -> Iterator[str | None]:
    yield from battle.roster
    yield from (id for link in battle.links for id in (link.a, link.b))
    yield from (id for each in battle.boardings for id in (each.attacker, each.defender))
    yield from (hit.target for hit in battle.held)
    for ship in battle.ships.values():
        orders = ship.orders
        yield from (ship.tows, orders.tow, orders.board, orders.transfer.to if orders.transfer else None)
        yield from (*orders.grapple, None if orders.cut == WRECKAGE else orders.cut)


def _rule_faults(battle: SeaBattle) -> Iterator[Fault]:
    for path, value in battle.house_rules.items():
        try:
            house_rule(path, value)
        except ValueError as error:
            yield Fault(path, str(error))


def faults(battle: SeaBattle) -> Iterator[Fault]:
    if wrong := [*_rule_faults(battle)] or [*table_faults(battle.house_rules)]:
        yield from (Fault(f"house_rules.{path}", cause) for path, cause in wrong)
        return
    yield from range_faults("width", battle.width, 1, LARGEST_MAP)
    yield from range_faults("height", battle.height, 1, LARGEST_MAP)
    yield from range_faults("turn", battle.turn, 1, 1000)
    if wrong := [*too_many_ships(len(battle.ships))]:
        yield from wrong
        return
    if (
        set(filter(None, _named(battle))) != set(battle.ships)
        or sorted(battle.roster) != sorted(battle.ships)
        or any(id != each.id for id, each in battle.ships.items())
    ):
        yield Fault("roster", _("The roster must list each ship's id once, and nothing may name any other."))
        return
    playing = battle.phase not in (Stage.INITIATIVE, Stage.OVER)
    if playing and not (sorted(battle.order) == sorted(battle.sides) and 0 <= battle.part < len(battle.order)):
        yield Fault("order", _("In a phase, the order must list each side once."))
    for id, ship in battle.ships.items():
        yield from (Fault(f"ships.{id}.{key}", cause) for key, cause in ship_faults(battle, ship))
