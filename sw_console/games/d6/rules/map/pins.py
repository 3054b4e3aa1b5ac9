"""The GM's pins: which are on a square. What happens when a hero first enters one, or a concealed area."""

from collections.abc import Sequence

from attrs import evolve

from sw_console.engine.grid import Square
from sw_console.games.d6.rules.map.areas import covers
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.map_features import Pin


def pins_at(battle: Battle, at: Square) -> list[Pin]:
    """Return the pins that cover a square, any that is stuck in that very square first."""
    found = [pin for pin in battle.features.pins if covers(battle.board, pin, at)]
    return sorted(found, key=lambda pin: pin.at != at)


def _waiting_for(tx: D6Transaction, mover: Figure) -> list[Pin]:
    """Return the pins that nobody has entered, if the mover is one of the players'."""
    is_hero = mover.side not in tx.referee.not_players
    return [pin for pin in tx.state.features.pins if is_hero and not pin.entered]


def steps_to_a_stop(tx: D6Transaction, mover: Figure, path: Sequence[Square]) -> int:
    """Return how many steps of a path are taken, which is all unless a pin stops the mover on the way."""
    stops = [pin for pin in _waiting_for(tx, mover) if pin.stop]
    entering = (step for step, at in enumerate(path, 1) if any(covers(tx.state.board, pin, at) for pin in stops))
    return next(entering, len(path))


def enter_concealed_areas(tx: D6Transaction, mover: Figure, path: Sequence[Square]) -> None:
    """End the concealment of each area that a hero's path enters."""
    battle, features = tx.state, tx.state.features
    if features.concealed and mover.side not in tx.referee.not_players:
        kept = (each for each in features.concealed if not any(covers(battle.board, each, at) for at in path))
        tx.set(features=evolve(features, concealed=tuple(kept)))


def enter_pins(tx: D6Transaction, mover: Figure, path: Sequence[Square]) -> None:
    """Tell the GM of each pin that this path is the first to enter."""
    for pin in _waiting_for(tx, mover):
        if at := next((at for at in path if covers(tx.state.board, pin, at)), None):
            features = tx.state.features
            pins = tuple(evolve(each, entered=True) if each == pin else each for each in features.pins)
            tx.set(features=evolve(features, pins=pins))
            tx.tell_sides([], "pin-entered", who=mover, at=str(at), text=pin.text)
