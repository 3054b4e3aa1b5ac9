"""A campaign's later scenes, and `--party`: the players' own figures take the places of a scenario's stock ones."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import evolve

from sw_console.engine.game import Arrival
from sw_console.engine.grid import Square
from sw_console.engine.reader import Reader
from sw_console.games.d6.party.roster import (
    PastFigure,
    appearances,
    brought_up_to_date,
    carried_over,
    latest_figures,
    origin,
)
from sw_console.games.d6.placing import spread
from sw_console.games.d6.rules.craft import boarding, crew
from sw_console.games.d6.rules.dice.abilities import own_code
from sw_console.games.d6.rules.map.geometry import spot
from sw_console.games.d6.rules.movement.speed import top_speed
from sw_console.games.d6.rules.sight.knowledge import forget, update_sight
from sw_console.games.d6.scenario import checks, loading
from sw_console.games.d6.state.battle import Battle, Figure, Goal
from sw_console.games.d6.state.enums import SPEEDS, Build, Condition, Fate, Setting, Speed, Stage, Station
from sw_console.games.d6.translation import _

_LOST = (Condition.DEAD, Condition.DESTROYED)
_SKILLS = {Station.GUNNER: "starship gunnery", Station.SHIELDS: "starship shields", Station.SENSORS: "sensors"}


def carry_on(data: dict[str, Any], options: Mapping[str, str], reader: Reader, arrival: Arrival) -> Battle | None:
    known = latest_figures(arrival.earlier)
    if (battle := loading.setup(data, options, reader, known)) is None:
        return None
    key = 1 + zlib.crc32(f"{len(arrival.earlier)} {data}".encode(errors="replace"))
    battle = _with_house_rules(evolve(battle, key=key), arrival.earlier, own_first=True)
    if arrival.party is None:
        return battle
    stock = [each for each in battle.everyone if each.side not in arrival.not_players and each.id not in battle.origins]
    placing = PartyPlacer(battle, arrival, stock)
    for message in placing.faults:
        reader.fault("--party", message)
    return None if placing.faults else placing.result()


def come_back(battle: Battle, arrival: Arrival) -> Battle:
    """With `--party`, they take the stock figures' places only in a scene that nobody has played in."""
    earlier: Sequence[Battle] = arrival.earlier
    players = [each for each in battle.everyone if each.side not in arrival.not_players]
    met = any(battle.key in scene.origins.values() for scene in earlier)
    played = met or battle.round > 1 or bool(battle.order) or not battle.key
    since = earlier[:1] if played and arrival.party is not None else earlier
    battle = _with_house_rules(brought_up_to_date(battle, since), since, own_first=not played)
    if arrival.party is None:
        return update_sight(battle)
    return PartyPlacer(battle, arrival, [] if played else [f for f in players if f.id not in battle.origins]).result()


def _with_house_rules(battle: Battle, earlier: Sequence[Battle], *, own_first: bool) -> Battle:
    """The tables and the templates belong to the campaign."""
    if not earlier:
        return battle
    low, high = (earlier[0], battle) if own_first else (battle, earlier[0])
    return evolve(battle, house_rules=low.house_rules | high.house_rules, templates=low.templates | high.templates)


def _last_seat(veteran: PastFigure, earlier: Sequence[Battle]) -> PastFigure | None:
    """The character as they last were aboard a craft. A vehicle that they have since left is theirs no longer."""
    for then in appearances(veteran.figure.id, veteran.origin, earlier):
        if then.figure.aboard:
            ship = then.scene.carrier(then.figure).sheet.kind is Build.STARSHIP
            if ship or then.scene is veteran.scene:
                return then
    return None


def _travelling_party(arrival: Arrival) -> tuple[dict[str, PastFigure], dict[str, Figure]]:
    """Those named, with their ships and whoever is aboard them; and each character in the seat that they last had."""
    known = latest_figures(arrival.earlier)
    company = {id: known[id] for id in arrival.party or () if id in known}
    for id, (_craft, scene) in list(company.items()):
        company |= {each.id: known[each.id] for each in scene.crews.get(id, ()) if known[each.id].scene is scene}
    seats = {}
    for id, veteran in list(company.items()):
        if (then := _last_seat(veteran, arrival.earlier)) and (craft := then.figure.aboard):
            ship = next(appearances(craft, origin(then.scene, craft), arrival.earlier))
            if ship.figure.side == veteran.figure.side and ship.figure.fate is not Fate.CAPTURED:
                company.setdefault(craft, ship)
                seats[id] = then.figure
    return {id: each for id, each in company.items() if each.figure.harm.condition not in _LOST}, seats


class PartyPlacer:
    """`stock` are the figures whose places are to be had. Those that nobody needs are left out."""

    def __init__(self, battle: Battle, arrival: Arrival, stock: list[Figure]) -> None:
        self._battle = battle
        self.faults: list[str] = []
        self._company, self._seats = _travelling_party(arrival)
        self._players = [side for side in battle.sides if side not in arrival.not_players]
        sides = {self._side(each.figure) for each in self._company.values()}
        self._stock = [each for each in stock if each.side in sides]
        self._free = list(self._stock)
        self._taken: dict[str, str] = {}
        """Who has each stock figure's place."""
        self._placed: dict[str, Figure] = {}
        coming = [self._ready(each) for each in self._company.values() if self._is_coming(each)]
        characters = [each for each in coming if not each.is_craft]
        alone = all(each.figure.is_craft for each in self._company.values())  # its crew may be here already
        self._place_crafts([each for each in coming if each.is_craft], alone=alone)
        self._place_characters(characters)
        if not (self._placed or any(id in battle.origins for id in self._company)):
            self.faults.append(_("Nobody in the party can be on this map."))

    def _side(self, figure: Figure) -> str:
        return figure.side if figure.side in self._players else next(iter(self._players), figure.side)

    def _is_coming(self, veteran: PastFigure) -> bool:
        battle, id = self._battle, veteran.figure.id
        if (here := battle.figures.get(id)) is None or here in self._stock:
            if clash := id in (*battle.sides, *battle.squads):
                self.faults.append(f"{id}: {_('A figure, a squad and a side cannot share a name.')}")
            return not clash
        if origin(battle, id) == veteran.origin:
            return battle.carrier(here).fate in (Fate.ESCAPED, Fate.JUMPED)
        self.faults.append(_("Another figure has the id {name}.").format(name=id))
        return False

    def _ready(self, veteran: PastFigure) -> Figure:
        return evolve(carried_over(veteran, self._battle.round), side=self._side(veteran.figure))

    def _take(self, figure: Figure, place: Figure) -> None:
        self._free.remove(place)
        self._taken[place.id] = figure.id
        keys = ("at", "facing", "altitude", "hidden", "mode", "concealment", "cover", "squad", "station", "gun")
        aboard = place.aboard and self._taken.get(place.aboard, place.aboard)
        speed = figure.speed if self._company[figure.id].jumped else place.speed  # D26
        speed = min(speed, Speed.STOPPED if figure.is_down else top_speed(self._battle, figure), key=SPEEDS.index)
        self._placed[figure.id] = evolve(figure, aboard=aboard, speed=speed, **{k: getattr(place, k) for k in keys})

    def _put_beside(self, figure: Figure) -> None:
        battle = self._assembled()
        friends = [each for each in battle.everyone if each.side == figure.side and not each.aboard]
        first = next((each for each in (*friends, *self._stock) if battle.on_map(each)), None)
        speed = figure.speed if self._company[figure.id].jumped else first.speed if first else Speed.STOPPED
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
        """On a surface map, a craft with no place of its own kind waits elsewhere."""
        board = self._battle.board
        able = [each for each in crafts if not (board.mapped and any(checks.setting_faults(board, each)))]
        for craft in sorted(able, key=lambda each: each.id not in self._battle.figures):
            places = [each for each in self._free if each.sheet.kind is craft.sheet.kind]
            if place := min(places, key=lambda each: each.id != craft.id, default=None):
                self._take(craft, place)
            elif alone or not board.mapped or board.setting is not Setting.SURFACE:
                self._put_beside(craft)

    def _seat(self, figure: Figure, craft: str, station: Station | None, gun: str | None = None) -> None:
        self._placed[figure.id] = evolve(figure, aboard=craft, station=station, gun=gun, at=Square(0, 0))

    def _skill(self, figure: Figure, place: Figure) -> int:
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
        battle, board = self._battle, self._battle.board
        aloft = board.setting is not Setting.SURFACE
        under_way = {id for id, each in self._placed.items() if aloft or id in self._taken.values()}
        for figure in characters:
            if (seat := self._seats.get(figure.id)) and seat.aboard and seat.aboard in under_way:
                self._seat(figure, seat.aboard, seat.station if not figure.is_down else Station.PASSENGER, seat.gun)
        flown = {each.aboard for each in self._placed.values()}
        places = [each for each in self._free if self._taken.get(each.aboard or "") not in flown - {None}]
        places = [each for each in places if not each.is_craft or each.id not in battle.crews]
        for place in sorted(places, key=lambda each: (each.id not in self._company, each.is_craft)):
            waiting = [each for each in characters if each.id not in self._placed]
            able = [each for each in waiting if not each.is_down or not (place.aboard or place.is_craft)]
            if able:
                self._fill(place, max(able, key=lambda each: (each.id == place.id, self._skill(each, place))))
        for figure in (each for each in characters if each.id not in self._placed):
            own = [each for each in self._assembled().everyone if each.side == figure.side]
            crafts = sorted((each for each in own if each.is_craft), key=lambda each: -each.sheet.length)
            crafts = crafts or [each for each in self._free if each.is_craft and board.setting is Setting.SPACE]
            afoot = any(not (each.is_craft or each.aboard) for each in own)
            if crafts and (board.setting is Setting.SPACE or not afoot) and (aloft or board.mapped):
                self._board(figure, crafts[0])
            elif board.setting is Setting.SPACE and board.mapped:
                self.faults.append(_("{name} has no ship to be aboard.").format(name=figure.name))
            else:
                self._put_beside(figure)

    def _board(self, figure: Figure, craft: Figure) -> None:
        """At the controls if nobody has them, and otherwise at a free gun."""
        battle = self._assembled()
        guns = sum(not crew.is_pilots(craft, weapon) for weapon in craft.sheet.weapons)
        post = Station.GUNNER if len(crew.at_station(battle, craft, Station.GUNNER)) < guns else Station.PASSENGER
        post = post if crew.at_station(battle, craft, Station.PILOT) else Station.PILOT
        self._seat(figure, craft.id, Station.PASSENGER if figure.is_down else post)

    def _assembled(self) -> Battle:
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
        """A goal that named only figures that are left out is now about their side."""
        stock = {name: each.side for each in self._stock for name in (each.id, each.squad) if name}
        present = (*battle.figures, *battle.squads, *battle.sides)
        names = [self._taken.get(name, name) for name in names]
        kept = [name for name in names if name in present or name not in stock]
        return tuple(dict.fromkeys(kept or [stock[name] for name in names]))

    def _goal(self, battle: Battle, goal: Goal) -> Goal:
        destroy, escape, by = (self._renamed(battle, each) for each in (goal.destroy, goal.escape, goal.by))
        return evolve(goal, destroy=destroy, escape=escape, by=by)

    def result(self) -> Battle:
        battle = self._assembled()
        for id in (*(each.id for each in self._stock), *self._placed):
            battle = forget(battle, id)
        if not battle.order and battle.round == 1:  # nobody has seen what the stock figures saw
            battle = evolve(battle, knowledge={})
        origins = battle.origins | {id: self._company[id].origin for id in self._placed}
        turn = battle.turn if battle.turn in battle.figures or battle.phase is Stage.ORDER else None
        goals = tuple(self._goal(battle, goal) for goal in battle.goals)
        return update_sight(evolve(battle, goals=goals, origins=origins, turn=turn))
