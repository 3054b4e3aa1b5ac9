"""The order in which figures act (§5)."""

from sw_console.games.d6.rules.dice.abilities import attribute
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Attribute


def sequence(battle: Battle) -> list[Figure]:
    """Return the figures side by side, in descending Perception, and otherwise in the scenario's order.

    A craft follows the characters aboard it.
    """
    sides = {side: index for index, side in enumerate(dict.fromkeys((*battle.order, *battle.sides)))}
    perception = Attribute.PERCEPTION
    keys = {
        figure.id: (sides.get(figure.side, len(sides)), -attribute(battle, figure, perception).pips, index, 0)
        for index, figure in enumerate(battle.everyone)
    }
    for id, aboard in battle.crews.items():
        if own := [keys[each.id] for each in aboard if each.side == battle.figures[id].side]:
            keys[id] = (*max(own)[:3], 1)
    return [battle.figures[id] for id in sorted(keys, key=keys.__getitem__)]
