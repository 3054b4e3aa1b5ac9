"""The label by which a figure is known on the map and in commands: a letter and a number, such as `t6`."""

import re
from collections.abc import Iterator
from itertools import count

from sw_console.games.d6.state.battle import Battle, Figure

_NUMBERED = re.compile(r" ([1-9][0-9]{0,3})$")


def letter(battle: Battle, figure: Figure) -> str:
    """Return a figure's letter. Every other side is in lower case, so that sides differ without colour."""
    symbol = figure.sheet.symbol or next((each for each in figure.id if each.isascii() and each.isalpha()), "F")
    lower = figure.side in battle.sides and battle.sides.index(figure.side) % 2
    return symbol.lower() if lower else symbol.upper()


def _labels_with(letter: str) -> Iterator[str]:
    return (f"{letter}{number}" for number in count(1))


def map_labels(view: Battle) -> dict[str, str]:
    """Return each figure's label, by id.

    It has the number that ends the figure's name, so "Stormtrooper 375" is `t375` to every seat. The other figures
    count up from 1. No label is another figure's id, since a command would take it for that one.
    """
    letters = {figure.id: letter(view, figure) for figure in view.everyone}
    owners: dict[str, str] = {}

    def is_free(label: str, id: str) -> bool:
        return label not in owners and (label not in view.figures or label == id)

    for figure in view.everyone:
        number = _NUMBERED.search(figure.name)
        if number and is_free(label := letters[figure.id] + number[1], figure.id):
            owners[label] = figure.id
    labels = {id: label for label, id in owners.items()}
    unused: dict[str, Iterator[str]] = {each: _labels_with(each) for each in set(letters.values())}
    for id, mark in letters.items():
        if id not in labels:
            labels[id] = next(label for label in unused[mark] if is_free(label, id))
    return labels
