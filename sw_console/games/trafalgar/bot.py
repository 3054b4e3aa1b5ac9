"""The bot. It sails by the wind, seeks rakes, fights fires, and boards when it is the stronger."""

from collections.abc import Iterator

from attrs import evolve

from sw_console.core.dice import draw
from sw_console.core.grid import Square
from sw_console.games.trafalgar.rules import boarding, crews, gunnery, sailing
from sw_console.games.trafalgar.rules.geometry import distance, flank_bearing, line_of_fire, rake
from sw_console.games.trafalgar.rules.helm import allowance, written
from sw_console.games.trafalgar.rules.sea import can_tire
from sw_console.games.trafalgar.state import Action, Ship, Wake
from sw_console.games.trafalgar.terms import HEADINGS, SAILS, Fate, Heading, Post, Sail, Stage, Strength

_CONSIDERED = 3
_BREAKS_LINE_AT = 4
_SEA_ROOM = 3


def _enemies(action: Action, ship: Ship) -> list[Ship]:
    found = (each for each in action.fleet if each.side != ship.side and each.fate is Fate.FIGHTING)
    return sorted(found, key=lambda each: distance(ship.at, each.at))[:_CONSIDERED]


def _expected(action: Action, enemy: Ship) -> Wake:
    """Where it will be if it has yet to move, and stands on for a square or two."""
    ahead = 0 if enemy.moved or action.part else allowance(action, enemy).units // 2
    return Wake(enemy.at.moved(enemy.heading.step[0] * ahead, enemy.heading.step[1] * ahead), enemy.heading)


def _weight(action: Action, ship: Ship, own: Wake, theirs: Wake) -> float:
    """Roughly, the hull that a broadside from one place would do at the other."""
    away = distance(own.at, theirs.at)
    band, flank = gunnery.band_at(action, away), flank_bearing(own.at, own.heading, theirs.at)
    if not (band and flank) or ship.batteries[flank].wreckage or ship.fate is not Fate.FIGHTING:
        return 0.0
    if any(at in action.berths and at != ship.at for at in line_of_fire(own.at, theirs.at) if at != theirs.at):
        return 0.0
    dice = max(0, action.of_class(ship, "power") - action.tables["band"][band]["dice"])
    raking = {None: 1, "bow": 2, "stern": 4}[rake(theirs.at, theirs.heading, own.at)]
    return float(dice * raking * (0.5 if away == 1 or ship.veteran else 0.33))


def _is_stronger(ship: Ship, other: Ship) -> bool:
    return 2 * boarding.strength(ship, ship.crews, True) >= 3 * boarding.strength(other, other.crews, True)


def ranked_helms(action: Action, ship: Ship, luck: int = 0) -> list[tuple[Wake, str]]:
    """The best first."""
    foes = [(each, _expected(action, each)) for each in _enemies(action, ship)]
    power, wind = action.of_class(ship, "power"), action.wind.origin
    speeds: dict[Heading, int] = {
        heading: allowance(action, evolve(ship, restart=0), heading).units for heading in HEADINGS
    }
    shy = ship.fate is Fate.PRIZE or (
        bool(foes) and action.of_class(ship, "size") < action.of_class(foes[0][0], "size")
    )
    middle = Square(action.width // 2, action.height // 2)

    def value(place: Wake) -> float:
        at, (east, south) = place.at, place.heading.step
        onward = at.moved(east * min(2, speeds[place.heading]), south * min(2, speeds[place.heading]))
        cramped = max(0, _SEA_ROOM - min(onward.x, onward.y, action.width - 1 - onward.x, action.height - 1 - onward.y))
        worth = -power * (0.6 * (place.heading is wind) + 0.15 * cramped) + 0.03 * speeds[place.heading]
        if not foes:
            return worth - 0.1 * distance(at, middle)
        threat = max(_weight(action, foe, there, place) for foe, there in foes)
        gap = min((distance(at, there.at) + distance(onward, there.at)) / 2 for _foe, there in foes)
        shot = max(_weight(action, ship, place, there) for _foe, there in foes)
        if shy:
            return worth + shot - threat + 0.3 * min(gap, 10)
        boards = any(distance(at, there.at) == 1 and _is_stronger(ship, foe) for foe, there in foes)
        return worth + shot - 0.5 * threat - 0.06 * power * gap + 0.3 * power * boards

    found = sailing.choices(action, ship)
    if action.wind.strength is Strength.BREEZE and found and ship.heading is not wind:
        found.setdefault(Wake(ship.at, ship.heading), "")
    return sorted(found.items(), key=lambda each: -value(each[0]) - draw(luck, each[1], 0) % 100 / 2000)


def _sail(action: Action, own: list[Ship], luck: int) -> str | None:
    waiting = [ship for ship in own if sailing.can_move(action, ship)]
    for ship in waiting:
        if not ship.sail_set and ship.sail is not Sail.FULL:
            # "all" is safe unless it would shorten the sail of a ship that has it full.
            whole = ship.sail is Sail.HALF or all(each.sail is not Sail.FULL or each.sail_set for each in own)
            return f"sail {'all' if whole else ship.id} {SAILS[SAILS.index(ship.sail) + 1]}"
    for ship in waiting:
        near = _enemies(action, ship)[:1]
        if ship.follows and near and distance(ship.at, near[0].at) <= _BREAKS_LINE_AT:
            return f"follow {ship.id} none"
    leaders = {ship.id for ship in waiting}
    for ship in sorted(
        waiting,
        key=lambda each: (
            each.follows in leaders,
            min((distance(each.at, foe.at) for foe in _enemies(action, each)), default=0),
        ),
    ):
        if helms := ranked_helms(action, ship, luck):
            return f"move {ship.id} {written(helms[0][1])}"
    return None


def _orders(action: Action, ship: Ship) -> Iterator[str]:
    """Each is offered only until it has been given."""
    orders, rested = ship.orders, can_tire(action, ship)
    beside = [each for each in action.fleet if each.side != ship.side and boarding.touching(ship, each)]
    busy = any(each.attacker == ship.id for each in action.boardings) or orders.board or orders.cut
    if len(ship.fires) > 1 and ship.at_post(Post.FIRES) < min(2, ship.crews) and not busy:
        yield f"assign {ship.id} fires {min(2, ship.crews)}"
    elif ship.fires and not ship.at_post(Post.FIRES) and not busy:
        yield f"assign {ship.id} fires 1"
    elif action.is_sinking(ship) and ship.crews > 2 and not (ship.fires or busy) and ship.at_post(Post.PUMPS) < 2:
        yield f"assign {ship.id} pumps 2"
    if not rested:
        return
    if ship.anchored and orders.anchor is None:
        yield f"weigh {ship.id}"
    for other in beside:
        if (
            other.fate is Fate.STRUCK
            and ship.crews > 2
            and not orders.transfer
            and boarding.room_aboard(action, ship, other)
        ):
            yield f"transfer {ship.id} {other.id} 1"
        elif (
            other.manned
            and _is_stronger(ship, other)
            and not (busy or ship.fires)
            and ship.fatigue + 2 < action.fatigue_limit(ship)
        ):
            yield f"board {ship.id} {other.id}" + " leader=yes" * ((ship.leader or 0) > 0)
    for id in action.joined(ship.id):
        other = action.ships[id]
        wanted = (
            id == ship.tows
            or other.tows == ship.id
            or (other.manned and other.side != ship.side and _is_stronger(ship, other))
        )
        if not (wanted or busy or ship.fires or crews.boarders_between(action, ship.id, id)):
            yield f"cut {ship.id} {id}"


def decide(action: Action, luck: int) -> str:
    own = [ship for ship in action.fleet if ship.side == action.acting and ship.manned]
    if action.phase is Stage.FIRE and any(gunnery.broadsides(action, ship) for ship in own):
        return "fire all"
    if action.phase is Stage.MOVE:
        return _sail(action, own, luck) or "next"
    return (
        next((line for ship in own for line in _orders(action, ship)), "next") if action.phase is Stage.CREW else "next"
    )
