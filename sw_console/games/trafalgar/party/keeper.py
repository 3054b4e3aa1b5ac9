"""How Trafalgar's ships are kept by the campaign, and moved between its battles."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from attrs import evolve, fields

from sw_console.engine.dice import Dice
from sw_console.engine.grid import Square
from sw_console.engine.party.keeper import Held, RecordKeeper, StoredFigure
from sw_console.engine.referee import Referee
from sw_console.games.trafalgar.party import arrivals
from sw_console.games.trafalgar.rules.transaction import SeaTransaction
from sw_console.games.trafalgar.state.battle import Orders, SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import Fate
from sw_console.games.trafalgar.state.tables import tables_with
from sw_console.games.trafalgar.translation import _

_PLACE = ("side", "at", "follows", "division", "standing", "tows", "orders")
"""The fields of a ship that only its own scene can change."""


def _battle_of(ships: Sequence[Ship], model: SeaBattle, house_rules: dict[str, Any]) -> SeaBattle:
    """Return a battle that has not begun, with these ships free of all others, under the wind of `model`."""
    fleet = {
        each.id: evolve(each, follows=None, division=None, standing=None, tows=None, orders=Orders(), wake=())
        for each in ships
    }
    width, height = (max(each.at[axis] for each in ships) + 1 for axis in (0, 1))
    sides = tuple(dict.fromkeys((*model.sides, *(each.side for each in ships))))
    size = max(width, model.width), max(height, model.height)
    return SeaBattle(*size, model.wind, sides, tuple(fleet), fleet, model.options, house_rules=house_rules)


class FleetKeeper(RecordKeeper[SeaBattle]):
    scene_commands = ("add", "remove", "map", "range", "wind", "score")

    def origin(self, state: SeaBattle, id: str) -> int:
        return state.ships[id].keel

    def with_origin(self, state: SeaBattle, id: str, origin: int) -> SeaBattle:
        return evolve(state, ships=state.ships | {id: evolve(state.ships[id], keel=origin)})

    def stored_figures(self, state: Mapping[str, Any]) -> Iterable[StoredFigure]:
        for id in state["roster"]:
            ship = state["ships"][id]
            is_lost = ship.get("fate") == Fate.SUNK or not ship["hull"]
            yield StoredFigure(id, ship.get("keel", 0), ship["side"], is_lost)

    def is_lost(self, state: SeaBattle, id: str) -> bool:
        return arrivals.is_lost(state.ships[id])

    def summary(self, state: SeaBattle, id: str) -> Sequence[str]:
        ship = state.ships[id]
        hull = _("hull {left} of {whole}").format(left=ship.hull, whole=state.of_class(ship, "hull"))
        return [_(ship.fate), hull, _("crews {left} of {whole}").format(left=ship.crews, whole=state.complement(ship))]

    def alone(self, state: SeaBattle, id: str) -> SeaBattle:
        return _battle_of([state.ships[id]], state, state.house_rules)

    def without(self, state: SeaBattle, ids: Collection[str]) -> SeaBattle:
        tx = SeaTransaction(state, Referee(Dice()))  # nothing is rolled, and nobody is told
        for id in ids:
            tx.remove(id)
        return tx.state

    def refreshed(self, state: SeaBattle, id: str, source: SeaBattle) -> SeaBattle:
        return arrivals.refreshed(state, arrivals.to_scale(source.ships[id], source, state.tables))

    def gather(self, latest: SeaBattle, guests: Mapping[str, Held]) -> SeaBattle:
        """Return a battle in which each ship has its own square, or the next free one to the east."""
        ships: dict[Square, Ship] = {}
        house_rules: dict[str, Any] = {}
        for held in guests.values():
            house_rules |= held.state.house_rules
        house_rules |= latest.house_rules
        for handle, (record, source, side) in guests.items():
            ship = arrivals.to_scale(source.ships[record.id], source, tables_with(house_rules))
            at = next(at for east in range(len(guests)) if (at := ship.at.moved(east, 0)) not in ships)
            ships[at] = evolve(ship, id=handle, side=side, at=at)
        return _battle_of(list(ships.values()), latest, house_rules)

    def changed(self, before: SeaBattle, after: SeaBattle) -> Sequence[str] | None:
        if evolve(after, ships=before.ships) != before:
            return None
        pairs = [pair for pair in zip(before.fleet, after.fleet, strict=True) if pair[0] != pair[1]]
        if any(getattr(old, name) != getattr(new, name) for old, new in pairs for name in _PLACE):
            return None
        return [old.id for old, _new in pairs]

    def write_back(self, held: Held, before: SeaBattle, after: SeaBattle, guest: str) -> SeaBattle:
        battle: SeaBattle = held.state
        old, new = (arrivals.to_scale(each.ships[guest], each, battle.tables) for each in (before, after))
        id = held.record.id
        names = (each.name for each in fields(Ship))
        changes = {name: getattr(new, name) for name in names if getattr(old, name) != getattr(new, name)}
        return evolve(battle, ships=battle.ships | {id: evolve(battle.ships[id], **changes)})


KEEPER = FleetKeeper()
