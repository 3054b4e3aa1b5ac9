"""Characters who board, crew and leave a craft."""

from collections.abc import Iterator

from attrs import evolve

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM
from sw_console.engine.grid import Square
from sw_console.games.d6.rules.combat.fire_faults import held_faults
from sw_console.games.d6.rules.combat.melee import reach_faults
from sw_console.games.d6.rules.combat.weapons import match_weapons
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.damage.natural_healing import is_in_wreck
from sw_console.games.d6.rules.map.geometry import Box, box, distance, gap, spot, touching
from sw_console.games.d6.rules.map.walls_and_cover import inside, is_wall, solid_line
from sw_console.games.d6.rules.movement.move_resolve import bump
from sw_console.games.d6.rules.movement.obstacles import occupants
from sw_console.games.d6.rules.rounds.actions import Task, action_cost, task, why_helpless
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import format_number
from sw_console.games.d6.state.enums import Condition, Setting, Speed, Station, translate_term
from sw_console.games.d6.translation import _

_SHARED = (Station.GUNNER, Station.PASSENGER)


def usual_post(battle: Battle, craft: Figure) -> Station:
    """Return the station that a newcomer takes: the pilot's if nobody flies the craft, or else a passenger's."""
    flown = craft.crew or any(map(battle.in_fight, crew.at_station(battle, craft, Station.PILOT)))
    return Station.PASSENGER if flown else Station.PILOT


def _gun(craft: Figure, text: str | None) -> str | None:
    guns = [weapon for weapon in craft.sheet.weapons if not crew.is_pilots(craft, weapon)]
    return match_weapons(guns, text, craft)[0].name if text else None


def _sitting(battle: Battle, figure: Figure, craft: Figure, post: Station, gun: str | None) -> list[Figure]:
    """Return whoever else has the seat now."""
    if post in _SHARED:
        seated = [each for name, each in crew.manned_guns(battle, craft).items() if name == gun]
    else:
        seated = crew.at_station(battle, craft, post)
    return [each for each in seated if each.id != figure.id]


def _keeps_seat(battle: Battle, sitter: Figure, newcomer: Figure) -> bool:
    """Return whether the newcomer cannot simply take the seat. The helpless give theirs up, as prisoners do."""
    return not why_helpless(battle, sitter) if sitter.side == newcomer.side else battle.in_fight(sitter)


def _post_faults(battle: Battle, figure: Figure, craft: Figure, post: Station, gun: str | None) -> Iterator[str]:
    for other in (each for each in _sitting(battle, figure, craft, post, gun) if _keeps_seat(battle, each, figure)):
        yield _("{name} is at the {station} station, and must leave it first.").format(
            name=other.name, station=translate_term(post)
        )
    guns = sum(not crew.is_pilots(craft, weapon) for weapon in craft.sheet.weapons)
    gunners = [
        each
        for each in crew.at_station(battle, craft, Station.GUNNER)
        if _keeps_seat(battle, each, figure) and each.id != figure.id
    ]
    if post is Station.GUNNER and len(gunners) >= guns:
        yield _("{name} has no gunner's seat free.").format(name=craft.name)


def _motion_faults(battle: Battle, craft: Figure) -> Iterator[str]:
    if craft.speed.rank > Speed.CAUTIOUS.rank and battle.board.mapped:
        yield _("{name} is at {speed} speed, and must slow down first.").format(
            name=craft.name, speed=translate_term(craft.speed)
        )
    if craft.altitude:
        yield _("{name} is {height} m up, and must land first.").format(
            name=craft.name, height=format_number(craft.altitude)
        )


def plan_boarding(battle: Battle, figure: Figure, craft: Figure, post: Station | None) -> Task:
    """Return the action of boarding a craft, at this station or the usual one."""
    faults = [
        *reach_faults(battle, figure, craft),
        *_post_faults(battle, figure, craft, post or usual_post(battle, craft), None),
    ]
    faults += [*_motion_faults(battle, craft), *held_faults(figure)]
    faults += _motion_faults(battle, battle.carrier(figure)) if figure.aboard else ()
    if figure.aboard == craft.id:
        faults = [_('{name} is aboard already. "station" takes another post.').format(name=figure.name)]
    elif craft.harm.condition is Condition.DESTROYED or not battle.on_map(craft):
        faults = [
            _("{name} is out of the fight: {why}.").format(
                name=craft.name, why=translate_term(craft.fate or craft.harm.condition)
            )
        ]
    elif craft.side != figure.side and not craft.fate and crew.is_manned(battle, craft):
        faults.append(_("{name} is manned by another side.").format(name=craft.name))
    operator = crew.on_foot(figure)
    from_a_wreck = is_in_wreck(battle, figure) and not (figure.fate or battle.carrier(figure).fate)
    return task(battle, operator, action_cost(battle, operator, moving=True, anywhere=from_a_wreck), None, *faults)


def _own_craft(battle: Battle, figure: Figure) -> Figure:
    if not figure.aboard:
        raise Refusal(Kind.ILLEGAL, _("{name} is not aboard a craft.").format(name=figure.name))
    return battle.carrier(figure)


def plan_station(battle: Battle, figure: Figure, post: Station, weapon: str | None) -> Task:
    """Return the action of taking another station. Raise Refusal if the figure is not aboard a craft."""
    craft = _own_craft(battle, figure)
    operator = crew.operator_at(battle, figure, crew.ANY_STATION)
    if weapon and post is not Station.GUNNER:
        raise Refusal(Kind.SYNTAX, _("Only a gunner names a weapon."))
    gun = _gun(craft, weapon)
    faults = [*_post_faults(battle, figure, craft, post, gun), *held_faults(figure)]
    seated = crew.manned_guns(battle, craft).get(gun) if gun else figure
    if post is figure.station and seated and seated.id == figure.id:
        faults = [_("{name} is at that post already.").format(name=figure.name)]
    return task(battle, operator, action_cost(battle, operator, moving=True, anywhere=not craft.is_down), None, *faults)


def _keep_seats(tx: D6Transaction, craft_id: str) -> None:
    """Fix each gunner at the weapon that they have now, so that nobody's coming or going moves them."""
    for name, gunner in crew.manned_guns(tx.state, tx[craft_id]).items():
        tx.change(gunner.id, gun=name)


def vacate(tx: D6Transaction, id: str) -> None:
    """Free a character's station. Only a capital ship has a template's crew to take over from its pilot."""
    figure = tx[id]
    if not figure.aboard:
        return
    _keep_seats(tx, figure.aboard)
    if figure.station is Station.PILOT and not crew.is_capital(tx[figure.aboard]):
        tx.change(figure.aboard, crew=0)


def take_post(tx: D6Transaction, id: str, craft_id: str, post: Station, weapon: str | None = None) -> None:
    """Seat a character at a station, and make any displaced a passenger. An unmanned craft joins their side."""
    craft = tx[craft_id]
    _keep_seats(tx, craft_id)
    gun = _gun(craft, weapon) if post is Station.GUNNER else None
    fallen = [each for each in crew.at_station(tx.state, craft, post) if not _keeps_seat(tx.state, each, tx[id])]
    for other in (*_sitting(tx.state, tx[id], craft, post, gun), *fallen):
        tx.change(other.id, station=Station.PASSENGER, gun=None)
    if post is not Station.PILOT or tx[id].aboard != craft_id:
        vacate(tx, id)
    newcomer = tx[id].aboard != craft_id
    if newcomer and (not crew.is_manned(tx.state, tx[craft_id]) or craft.fate):
        tx.change(craft_id, side=tx[id].side, fate=None, crew=0 if craft.fate else tx[craft_id].crew)
    tx.change(id, aboard=craft_id, station=post, gun=gun, speed=Speed.STOPPED, trail=(), at=Square(0, 0), held=None)


def _is_kept_from_post(tx: D6Transaction, id: str, craft_id: str, post: Station, weapon: str | None = None) -> bool:
    """Return whether somebody unseen has the post, or mans the craft for another side, and tell of it."""
    battle, figure, craft = tx.state, tx[id], tx[craft_id]
    rivals = _sitting(battle, figure, craft, post, _gun(craft, weapon) if post is Station.GUNNER else None)
    if post is Station.GUNNER and any(_post_faults(battle, figure, craft, post, None)):
        rivals += crew.at_station(battle, craft, post)
    if figure.aboard != craft_id and craft.side != figure.side and not craft.fate:
        rivals += battle.crews.get(craft_id, ())
    unseen = next((each for each in rivals if battle.in_fight(each) and not tx.seat_knows(each)), None)
    if unseen:
        bump(tx, figure, unseen)
    return unseen is not None


def board_craft(tx: D6Transaction, id: str, craft_id: str, post: Station | None) -> None:
    """Put a character aboard, at the post given or the usual one, unless somebody unseen is in the way."""
    post = post or usual_post(tx.state, tx[craft_id])
    if not _is_kept_from_post(tx, id, craft_id, post):
        tx.tell("boarded", who=tx[id], other=tx[craft_id], post=post)
        take_post(tx, id, craft_id, post)


def change_post(tx: D6Transaction, id: str, post: Station, weapon: str | None) -> None:
    """Move a character to another post on their craft, unless somebody unseen has it."""
    craft_id = tx.state.carrier(tx[id]).id
    if not _is_kept_from_post(tx, id, craft_id, post, weapon):
        take_post(tx, id, craft_id, post, weapon)
        tx.tell("stationed", who=tx[id], post=post)


def room_beside(battle: Battle, figure: Figure, near: Box, reach: int = 1) -> Iterator[Square]:
    """Yield the squares around a place where a figure could stand, the nearest first, with no wall in between."""
    board, taken = battle.board, occupants(battle, figure)
    around = Box(near.west - reach, near.north - reach, near.east + reach, near.south + reach)
    middle = Square((near.west + near.east) // 2, (near.north + near.south) // 2)
    for at in sorted(around.squares(), key=lambda at: (gap(spot(at), near), distance(at, middle))):
        free = at not in taken and not is_wall(board, at, figure.altitude) and (inside(board, at) or not board.edged)
        if free and not solid_line(board, near.nearest(at), at, figure.altitude).walls:
            yield at


def _landing(battle: Battle, figure: Figure, at: Square | None) -> Square:
    craft = battle.carrier(figure)
    hull = box(battle.board, craft)
    free = (each for each in room_beside(battle, evolve(figure, aboard=None), hull) if gap(spot(each), hull))
    return at or (next(free, craft.at) if battle.board.mapped else craft.at)


def plan_leaving(battle: Battle, figure: Figure, at: Square | None) -> Task:
    """Return the action of stepping out of a craft. Raise Refusal in space, or if the figure is not aboard one."""
    craft = _own_craft(battle, figure)
    if battle.board.setting is Setting.SPACE or not battle.on_map(craft):
        raise Refusal(Kind.ILLEGAL, _('Nobody can step out into space. "board" crosses to a craft alongside.'))
    to, hull, faults = _landing(battle, figure, at), box(battle.board, craft), [*_motion_faults(battle, craft)]
    faults += held_faults(figure)
    if battle.board.mapped and not (touching(spot(to), hull) and to in room_beside(battle, figure, hull)):
        faults.append(_("{square} is not a free square beside {name}.").format(square=to, name=craft.name))
    operator = crew.operator_at(battle, figure, crew.ANY_STATION)
    return task(battle, operator, action_cost(battle, operator, moving=True), None, *faults)


def _meets_the_unseen(tx: D6Transaction, figure: Figure, at: Square) -> bool:
    """Return whether somebody unseen, or a wall under fog, keeps a character off a square, and tell of it."""
    board, other = tx.state.board, occupants(tx.state, figure).get(at)
    if other and not tx.seat_knows(other):
        bump(tx, figure, other)
        return True
    hull = box(board, tx.state.carrier(figure))
    walls = (at,) if is_wall(board, at) else solid_line(board, hull.nearest(at), at).walls
    if walls and board.fog and tx.referee.seat != GM:
        tx.tell("halted", who=figure, what=term(board.legend[board.symbol(*walls[0])].name))
        return True
    return False


def step_out(tx: D6Transaction, id: str, at: Square | None = None) -> None:
    """Put a character on a square beside their craft. They stay aboard if something unseen is on it."""
    figure, craft = tx[id], tx.state.carrier(tx[id])
    to = _landing(tx.state, figure, at)
    if tx.state.board.mapped and _meets_the_unseen(tx, figure, to):
        return
    vacate(tx, id)
    tx.change(id, aboard=None, station=None, gun=None, at=to, facing=craft.facing, hidden=figure.hidden or craft.hidden)
    tx.update_sight()
    tx.tell("stepped-out", who=figure, other=craft, at=str(to) if tx.state.board.mapped else None)
