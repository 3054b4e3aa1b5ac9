"""The label by which a figure is known on the map and in commands: an initial, such as `K`, or one like `t6`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count
from operator import attrgetter
from typing import NamedTuple

from sw_console.engine.parsing.names import first_name
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.i18n.text import folded

_NUMBERED_NAME = re.compile(r" ([1-9][0-9]{0,3})$")
_NUMBERED_ID = re.compile(r"[^0-9]([1-9][0-9]{0,3})$")
_ARTICLE = re.compile(r"^(?:the|an?|el|la|los|las|una?) +(?=\S)", re.IGNORECASE)


class _Bearer(NamedTuple):
    """All that a figure's label depends on."""

    id: str
    name: str
    side: str
    hidden: bool
    template: str
    title: str
    symbol: str


_bearer_fields = attrgetter("id", "name", "side", "hidden", "template", "sheet.title", "sheet.symbol")


def _cased(letter: str, side: str, sides: Sequence[str]) -> str:
    """Put every other side's letters in lower case, so that sides differ without colour."""
    return letter.lower() if side in sides and sides.index(side) % 2 else letter.upper()


def _symbol(id: str, symbol: str) -> str:
    return symbol or next((each for each in id if each.isascii() and each.isalpha()), "F")


def letter(battle: Battle, figure: Figure) -> str:
    """Return the letter of a figure's type, which is what is drawn for one that has no label yet."""
    return _cased(_symbol(figure.id, figure.sheet.symbol), figure.side, battle.sides)


def _labels_with(letter: str) -> Iterator[str]:
    return (f"{letter}{number}" for number in count(1))


def _labels_by_type(bearers: Sequence[_Bearer], sides: Sequence[str]) -> dict[str, str]:
    """Return the letter of each figure's type, with a number. Commands take these whatever the map shows.

    It is the number that ends the figure's name, so "Stormtrooper 375" is `t375` to every seat. The other figures
    count up from 1. No label is another figure's id, since a command would take it for that one.
    """
    letters = {each.id: _cased(_symbol(each.id, each.symbol), each.side, sides) for each in bearers}
    owners: dict[str, str] = {}

    def is_free(label: str, id: str) -> bool:
        return label not in owners and (label not in letters or label == id)

    for each in bearers:
        number = _NUMBERED_NAME.search(each.name)
        if number and is_free(label := letters[each.id] + number[1], each.id):
            owners[label] = each.id
    labels = {id: label for label, id in owners.items()}
    unused: dict[str, Iterator[str]] = {each: _labels_with(each) for each in set(letters.values())}
    for id, mark in letters.items():
        if id not in labels:
            labels[id] = next(label for label in unused[mark] if is_free(label, id))
    return labels


def _letters_of(text: str) -> list[str]:
    """Return the letters that have two cases, without their accents."""
    return [each for each in folded(text) if each.upper() != each and len(each.upper()) == 1]


def _labels_from_name(bearer: _Bearer) -> list[str]:
    """Return the labels that its name suggests, the best first. One that is only named for its type has none."""
    number = _NUMBERED_NAME.search(bearer.name)
    stem = bearer.name[: number.start()] if number else bearer.name
    is_generic = stem.lower() in (bearer.title.lower(), bearer.template) or (
        number and stem.lower() in f"{bearer.title} {bearer.template}".lower()
    )
    stem = _ARTICLE.sub("", stem)
    if bearer.symbol == "?" or is_generic or not (letters := _letters_of(stem)):
        return []
    if number:
        return [letters[0] + number[1]]
    if (number := _NUMBERED_ID.search(bearer.id)) and bearer.id[0] == letters[0]:  # "Red Leader", whose id is red1
        return [] if bearer.name == bearer.id else [letters[0] + number[1]]
    initials = [found[0] for word in stem.split() if (found := _letters_of(word))]
    return [*initials, *letters]


@lru_cache(8)
def _labels(fields: tuple[tuple[str, ...], ...], sides: tuple[str, ...]) -> tuple[dict[str, str], dict[str, str]]:
    """Return the labels that are shown, and all that may be typed."""
    bearers = list(map(_Bearer._make, fields))
    by_type = _labels_by_type(bearers, sides)
    owners = {label: id for id, label in by_type.items()}
    ids = {each.id for each in bearers}
    ranks = {side: rank for rank, side in enumerate(sides)}
    # Somebody who is hidden chooses last, or a player could tell from another's label that they are there.
    bearers.sort(key=lambda each: (each.hidden, ranks.get(each.side, len(ranks))))
    wishes = {each.id: _labels_from_name(each) for each in bearers}
    chosen: dict[str, str] = {}
    for hidden, how_many in ((False, 1), (False, None), (True, 1), (True, None)):  # initials before second choices
        for each in bearers:
            for wish in wishes[each.id][:how_many] if each.hidden == hidden and each.id not in chosen else ():
                label = _cased(wish, each.side, sides)
                if owners.get(label, each.id) == each.id and (wish not in ids or wish == each.id):
                    owners[label], chosen[each.id] = each.id, label
                    break
    return by_type | chosen, by_type | {id: f"{label} {by_type[id]}" for id, label in chosen.items()}


def map_labels(view: Battle) -> Mapping[str, str]:
    """Return the label that is shown for each figure, by id. It is the same object until one of them changes.

    A named figure has its initial. Of two with one initial the later takes that of another word of its name, or else
    its next free letter. "Alpha 2" is `a2`, and a figure that is named for its type has the type's letter.
    """
    return _labels(tuple(map(_bearer_fields, view.everyone)), view.sides)[0]


def typed_labels(view: Battle) -> Mapping[str, str]:
    """Return the labels that a command takes for each figure, with spaces between: the one shown, and its type's.

    A character from the builder has their first name too, since their id is often their player's.
    """
    labels = _labels(tuple(map(_bearer_fields, view.everyone)), view.sides)[1]
    built = (each for each in view.everyone if not (each.template or each.is_craft) and each.id in labels)
    return {**labels, **{each.id: f"{labels[each.id]} {first_name(each.name)}" for each in built}}
