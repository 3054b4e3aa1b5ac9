"""Reserves: figures that wait off the map, with no turn and unknown to every side, until they arrive."""

from collections.abc import Collection, Iterable

from attrs import evolve

from sw_console.engine.errors import Refusal
from sw_console.engine.grid import Square
from sw_console.games.d6.rules.map.placing import spread
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Figure, Reserve


def reserves_named(battle: Battle, names: Collection[str]) -> list[Reserve]:
    """Return the reserves whose id, squad or side is among the names, with anybody aboard them."""
    named = {
        each.figure.id for each in battle.reserves if {each.figure.id, each.figure.squad, each.figure.side} & {*names}
    }
    crafts = {each.figure.aboard for each in battle.reserves if each.figure.id in named}
    named |= {id for id in crafts if id}
    return [each for each in battle.reserves if each.figure.id in named or each.figure.aboard in named]


def _with_free_ids(battle: Battle, figures: list[Figure]) -> list[Figure]:
    """Return the figures, with a new id for any whose own has been taken while it waited."""
    taken = {*battle.figures, *battle.sides, *battle.squads}
    ids = {}
    for figure in figures:
        id, count = figure.id, 1
        while id in taken:
            count += 1
            id = f"{figure.id[:36]}-{count}"
        taken.add(id)
        ids[figure.id] = id
    return [evolve(each, id=ids[each.id], aboard=ids.get(each.aboard or "")) for each in figures]


def placed_for_arrival(battle: Battle, reserves: Iterable[Reserve], at: Square | None = None) -> list[Figure]:
    """Return the reserves on the free squares nearest to their own, or to `at`. Raise Refusal if some do not fit."""
    placed = []
    for figure in _with_free_ids(battle, [each.figure for each in reserves]):
        if not figure.aboard:
            (figure,) = spread(battle, [figure], at or figure.at, first_stays=False)
        battle = evolve(battle, figures={**battle.figures, figure.id: figure}, roster=(*battle.roster, figure.id))
        placed.append(figure)
    return placed


def bring_on(tx: D6Transaction, reserves: Collection[Reserve], figures: list[Figure]) -> None:
    """Take these reserves off the list, and put them in the scene as `placed_for_arrival` gave them."""
    battle = tx.state
    tx.set(
        reserves=tuple(each for each in battle.reserves if each not in reserves),
        figures=battle.figures | {each.id: each for each in figures},
        roster=(*battle.roster, *(each.id for each in figures)),
        sides=tuple(dict.fromkeys((*battle.sides, *(each.side for each in figures)))),
    )
    tx.update_sight()
    for figure in figures:
        at = str(figure.at) if battle.board.mapped and not figure.aboard else None
        tx.tell("arrived", who=figure, what=term(figure.sheet.title), at=at)


def bring_on_those_due(tx: D6Transaction) -> None:
    """Bring on the reserves whose round has come. Those with no room wait, and the GM is told."""
    due = [each.figure.id for each in tx.state.reserves if each.round is not None and each.round <= tx.state.round]
    if not (reserves := reserves_named(tx.state, due)):
        return
    try:
        figures = placed_for_arrival(tx.state, reserves)
    except Refusal:
        tx.referee.tell("reserves-blocked", (), count=len(reserves))
    else:
        bring_on(tx, reserves, figures)
