"""`--party`: the players' own figures take the places of a scenario's stock ones."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from sw_console.engine.game import Arrival
from sw_console.engine.grid import Square
from sw_console.engine.party.keeper import sides_on_arrival
from sw_console.engine.state import Standing
from sw_console.games.d6.party.roster import (
    LOST,
    PastFigure,
    appearances,
    carried_over,
    known_figures,
    origin,
)
from sw_console.games.d6.rules.craft import boarding, crew
from sw_console.games.d6.rules.dice.abilities import own_code
from sw_console.games.d6.rules.map.geometry import spot
from sw_console.games.d6.rules.map.placing import spread
from sw_console.games.d6.rules.movement.speed import top_speed
from sw_console.games.d6.rules.sight.knowledge import forget, update_sight
from sw_console.games.d6.scenario import checks
from sw_console.games.d6.state.battle import Battle, Figure, Goal
from sw_console.games.d6.state.enums import SPEEDS, Build, Fate, Setting, Speed, Stage, Station
from sw_console.games.d6.translation import _

_SKILLS = {Station.GUNNER: "starship gunnery", Station.SHIELDS: "starship shields", Station.SENSORS: "sensors"}


def _last_seat(past: PastFigure, earlier: Sequence[Battle]) -> PastFigure | None:
    """Return the character as they last were aboard a craft. A vehicle that they have since left does not count."""
    for then in appearances(past.figure.id, past.origin, earlier):
        if then.figure.aboard:
            ship = then.scene.carrier(then.figure).sheet.kind is Build.STARSHIP
            if ship or then.scene is past.scene:
                return then
    return None


def _travelling_party(arrival: Arrival) -> tuple[dict[str, PastFigure], dict[str, Figure]]:
    """Return those named, with their ships and the members aboard those; and each character at their last station."""
    known, records = known_figures(arrival), {id: held.record for id, held in arrival.records.items()}
    party = {id: known[id] for id in arrival.party or () if id in known}
    for id, (_craft, scene) in list(party.items()):
        aboard = [each.id for each in scene.crews.get(id, ()) if each.id in known and known[each.id].scene is scene]
        party |= {
            each: known[each] for each in aboard if records[each].is_member and records[each].rival == records[id].rival
        }
    seats = {}
    for id, past in list(party.items()):
        if (then := _last_seat(past, arrival.earlier)) and (craft := then.figure.aboard):
            ship = known.get(craft)
            if not ship or ship.origin != origin(then.scene, craft) or records[craft].standing is Standing.RETIRED:
                continue
            is_theirs = ship.figure.side == past.figure.side or (records[craft].is_member and records[id].is_member)
            if is_theirs and records[craft].rival == records[id].rival and ship.figure.fate is not Fate.CAPTURED:
                party.setdefault(craft, ship)
                seats[id] = then.figure
    return {id: each for id, each in party.items() if each.figure.harm.condition not in LOST}, seats


class PartyPlacer:
    """Places the party in a battle. Check `faults`, then call `result`.

    `stock` are the figures whose places the party may take. Those that nobody needs are left out.
    """

    def __init__(self, battle: Battle, arrival: Arrival, stock: list[Figure]) -> None:
        self._battle = battle
        self.faults: list[str] = []
        self._party, self._seats = _travelling_party(arrival)
        players = [side for side in battle.sides if side not in arrival.not_players]
        self._sides = sides_on_arrival({id: arrival.records[id] for id in self._party}, players)
        self._party = {id: each for id, each in self._party.items() if id in self._sides}
        sides = set(self._sides.values())
        self._stock = [each for each in stock if each.side in sides]
        self._free = list(self._stock)
        self._taken: dict[str, str] = {}
        """Who has each stock figure's place."""
        self._placed: dict[str, Figure] = {}
        coming = [self._ready(each) for each in self._party.values() if self._is_coming(each)]
        characters = [each for each in coming if not each.is_craft]
        alone = all(each.figure.is_craft for each in self._party.values())  # its crew may be here already
        self._place_crafts([each for each in coming if each.is_craft], alone=alone)
        self._place_characters(characters)
        if not (self._placed or any(id in battle.origins for id in self._party)):
            self.faults.append(_("Nobody in the party can be on this map."))

    def _is_coming(self, past: PastFigure) -> bool:
        battle, id = self._battle, past.figure.id
        if (here := battle.figures.get(id)) is None or here in self._stock:
            if clash := id in (*battle.sides, *battle.squads):
                self.faults.append(f"{id}: {_('A figure, a squad and a side cannot share a name.')}")
            return not clash
        if origin(battle, id) == past.origin:
            return battle.carrier(here).fate in (Fate.ESCAPED, Fate.JUMPED)
        return False  # a namesake has the id, and the GM is told who was left behind

    def _ready(self, past: PastFigure) -> Figure:
        return evolve(carried_over(past, self._battle.round), side=self._sides[past.figure.id])

    def _take(self, figure: Figure, place: Figure) -> None:
        """Put a figure of the party in a stock figure's place."""
        self._free.remove(place)
        self._taken[place.id] = figure.id
        keys = ("at", "facing", "altitude", "hidden", "mode", "concealment", "cover", "squad", "station", "gun")
        aboard = place.aboard and self._taken.get(place.aboard, place.aboard)
        speed = figure.speed if self._party[figure.id].jumped else place.speed  # D26
        speed = min(speed, Speed.STOPPED if figure.is_down else top_speed(self._battle, figure), key=SPEEDS.index)
        self._placed[figure.id] = evolve(figure, aboard=aboard, speed=speed, **{k: getattr(place, k) for k in keys})

    def _put_beside(self, figure: Figure) -> None:
        """Put a figure on a free square near its side."""
        battle = self._assembled()
        friends = [each for each in battle.everyone if each.side == figure.side and not each.aboard]
        first = next((each for each in (*friends, *self._stock) if battle.on_map(each)), None)
        speed = figure.speed if self._party[figure.id].jumped else first.speed if first else Speed.STOPPED
        parked = not battle.board.mapped or battle.board.setting is Setting.SURFACE or not figure.is_craft
        figure = evolve(figure, speed=Speed.STOPPED if parked else speed, facing=(first or figure).facing)
        if first:
            figure = evolve(figure, altitude=first.altitude if figure.sheet.is_flyer else 0.0)
            self._placed[figure.id] = spread(battle, [figure], first.at, first_stays=False)[0]
        else:
            start = Square(battle.board.width // 4, battle.board.height // 2)
            room = boarding.room_beside(battle, figure, spot(start), 12)
            self._placed[figure.id] = evolve(figure, at=next(room, start))

    def _place_crafts(self, crafts: list[Figure], *, alone: bool) -> None:
        """Give each craft a stock craft's place or a free square. In a scene on foot, it stays away instead."""
        board = self._battle.board
        is_on_foot = board.setting is Setting.SURFACE and (board.mapped or bool(self._stock))
        able = [each for each in crafts if not (board.mapped and any(checks.setting_faults(board, each)))]
        for craft in sorted(able, key=lambda each: each.id not in self._battle.figures):
            places = [each for each in self._free if each.sheet.kind is craft.sheet.kind]
            if place := min(places, key=lambda each: each.id != craft.id, default=None):
                self._take(craft, place)
            elif alone or not is_on_foot:
                self._put_beside(craft)

    def _seat(self, figure: Figure, craft: str, station: Station | None, gun: str | None = None) -> None:
        self._placed[figure.id] = evolve(figure, aboard=craft, station=station, gun=gun, at=Square(0, 0))

    def _skill(self, figure: Figure, place: Figure) -> int:
        """Return the figure's pips in the skill that a place needs."""
        if not place.aboard and not place.is_craft:
            return 0
        piloting = self._battle.carrier(place).sheet.piloting
        skill = "astrogation" if place.station is Station.ASTROGATOR else _SKILLS.get(place.station or Station.PILOT)
        return own_code(self._battle, figure, skill or piloting).dice.pips

    def _fill(self, place: Figure, figure: Figure) -> None:
        if place.is_craft:
            self._seat(figure, self._taken.get(place.id, place.id), Station.PILOT)
        else:
            self._take(figure, place)

    def _place_characters(self, characters: list[Figure]) -> None:
        self._return_to_stations(characters)
        self._fill_stock_places(characters)
        for figure in characters:
            if figure.id not in self._placed:
                self._place_extra(figure)

    def _return_to_stations(self, characters: list[Figure]) -> None:
        """Put characters back at their last stations, on each craft that is in flight or has a stock craft's place."""
        aloft = self._battle.board.setting is not Setting.SURFACE
        under_way = {id for id in self._placed if aloft or id in self._taken.values()}
        for figure in characters:
            if (seat := self._seats.get(figure.id)) and seat.aboard and seat.aboard in under_way:
                self._seat(figure, seat.aboard, Station.PASSENGER if figure.is_down else seat.station, seat.gun)

    def _fill_stock_places(self, characters: list[Figure]) -> None:
        """Give each free place to the character with its id, or else to the one most skilled for it."""
        crewed = {each.aboard for each in self._placed.values() if each.aboard}
        places = [each for each in self._free if self._taken.get(each.aboard or "") not in crewed]
        places = [each for each in places if not each.is_craft or each.id not in self._battle.crews]
        for place in sorted(places, key=lambda each: (each.id not in self._party, each.is_craft)):
            waiting = [each for each in characters if each.id not in self._placed]
            able = [each for each in waiting if not each.is_down or not (place.aboard or place.is_craft)]
            if able:
                self._fill(place, max(able, key=lambda each: (each.id == place.id, self._skill(each, place))))

    def _craft_to_board(self, figure: Figure) -> Figure | None:
        """Return the craft for a character with no place: their side's longest, or None if they should be on foot."""
        board = self._battle.board
        friends = [each for each in self._assembled().everyone if each.side == figure.side]
        longest = max((each for each in friends if each.is_craft), key=lambda each: each.sheet.length, default=None)
        if board.setting is Setting.SPACE:
            return longest or next((each for each in self._free if each.is_craft), None)
        if board.setting is Setting.SURFACE and not board.mapped:
            return None
        return longest if all(each.is_craft or each.aboard for each in friends) else None

    def _place_extra(self, figure: Figure) -> None:
        """Place a character for whom no stock place is left."""
        board = self._battle.board
        if craft := self._craft_to_board(figure):
            self._board(figure, craft)
        elif board.setting is Setting.SPACE and board.mapped:
            self.faults.append(_("{name} has no ship to be aboard.").format(name=figure.name))
        else:
            self._put_beside(figure)

    def _board(self, figure: Figure, craft: Figure) -> None:
        """Seat a character at the controls if nobody has them, else at a free gun, else as a passenger."""
        battle = self._assembled()
        guns = sum(not crew.is_pilots(craft, weapon) for weapon in craft.sheet.weapons)
        post = Station.GUNNER if len(crew.at_station(battle, craft, Station.GUNNER)) < guns else Station.PASSENGER
        post = post if crew.at_station(battle, craft, Station.PILOT) else Station.PILOT
        self._seat(figure, craft.id, Station.PASSENGER if figure.is_down else post)

    def _assembled(self) -> Battle:
        """Return the battle with the figures that have been placed so far."""
        battle, stock = self._battle, {each.id for each in self._stock}
        needed = {each.aboard for each in battle.everyone if each.id not in stock}
        needed |= {each.aboard for each in self._placed.values()}
        figures = {}
        for figure in battle.everyone:
            if figure.id in self._taken:
                figures[self._taken[figure.id]] = self._placed[self._taken[figure.id]]
            elif figure.id not in stock or figure.id in needed:
                moved = figure.aboard in self._taken
                figures[figure.id] = evolve(figure, aboard=self._taken[figure.aboard or ""]) if moved else figure
        figures |= self._placed
        sides = tuple(dict.fromkeys((*battle.sides, *(each.side for each in figures.values()))))
        return evolve(battle, figures=figures, roster=tuple(figures), sides=sides)

    def _renamed(self, battle: Battle, names: Iterable[str]) -> tuple[str, ...]:
        """Return a goal's names after the swap. If it named only figures that are left out, it names their side."""
        stock = {name: each.side for each in self._stock for name in (each.id, each.squad) if name}
        present = (*battle.figures, *battle.squads, *battle.sides)
        names = [self._taken.get(name, name) for name in names]
        kept = [name for name in names if name in present or name not in stock]
        return tuple(dict.fromkeys(kept or [stock[name] for name in names]))

    def _goal(self, battle: Battle, goal: Goal) -> Goal:
        destroy, escape, by = (self._renamed(battle, each) for each in (goal.destroy, goal.escape, goal.by))
        return evolve(goal, destroy=destroy, escape=escape, by=by)

    def result(self) -> Battle:
        """Return the battle with the party in it, and its goals and each side's knowledge to match."""
        battle = self._assembled()
        for id in (*(each.id for each in self._stock), *self._placed):
            battle = forget(battle, id)
        if not battle.order and battle.round == 1:  # nobody has seen what the stock figures saw
            battle = evolve(battle, knowledge={})
        origins = battle.origins | {id: self._party[id].origin for id in self._placed}
        turn = battle.turn if battle.turn in battle.figures or battle.phase is Stage.ORDER else None
        goals = tuple(self._goal(battle, goal) for goal in battle.goals)
        return update_sight(evolve(battle, goals=goals, origins=origins, turn=turn))
