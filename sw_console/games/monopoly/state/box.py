"""What is in the box: the board, the decks and the numbers. A game keeps its own copy, so a file can change later."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve, fields, frozen

from sw_console.engine.errors import Fault
from sw_console.engine.parsing.grammar import id_fault
from sw_console.engine.scenarios.ranges import range_faults
from sw_console.engine.scenarios.reader import Reader
from sw_console.games.monopoly.state.enums import SIDES, ChanceEffect, Colour, ForceEffect, SpaceKind
from sw_console.games.monopoly.translation import _
from sw_console.i18n.keywords import key_of, match_keyword
from sw_console.i18n.text import quoted, suggestion

SHIPPED_BOX = Path(__file__).parents[1] / "data" / "box.toml"
FEWEST_SPACES, MOST_SPACES = 8, 120
MOST_CARDS = 200
MOST_CREDITS = 999_999
LONGEST_NAME = 40
_COMMENT = re.compile(r"(?<=# )[^\W\d].*")
_WITH_AMOUNT = (
    ForceEffect.TAKE_CASH,
    ForceEffect.COLLECT,
    ChanceEffect.PAY_BANK,
    ChanceEffect.PAY_ENEMIES,
    ChanceEffect.GO_BACK,
)
_AT_LEAST_ONE = ("first_bid", "jail_tries", "doubles_to_jail", "bases")


def shipped_box_lines() -> list[str]:
    """Return the lines of the shipped file, with its comments in the reader's language."""
    return _COMMENT.sub(lambda comment: _(comment[0]), SHIPPED_BOX.read_text(encoding="utf-8")).splitlines()


@frozen
class Space:
    kind: SpaceKind = SpaceKind.PLANET
    planet: str | None = None
    price: int = 0
    rent: int = 0


@frozen
class Numbers:
    cash: int
    salary: int
    tax: int
    fine: int
    first_bid: int
    hand: int
    lone_hand: int
    jail_tries: int
    doubles_to_jail: int
    bases: int


@frozen
class Force:
    title: str
    effect: ForceEffect
    amount: int = 0


@frozen
class Chance:
    title: str
    effect: ChanceEffect
    amount: int = 0


@frozen
class DeckRow:
    """A row of a deck: the two halves of a card, and how many copies there are."""

    force: str
    chance: str
    copies: int = 1


class Card(NamedTuple):
    deck: str
    word: str
    """The word that plays it."""
    force: Force
    chance: Chance


@frozen
class Box:
    spaces: tuple[Space, ...]
    planets: dict[str, Colour]
    numbers: Numbers
    force: dict[str, Force]
    chance: dict[str, Chance]
    decks: dict[str, tuple[DeckRow, ...]]

    @cached_property
    def cards(self) -> dict[str, Card]:
        """Return each single card, by an id such as `rebels-7`."""
        return {
            f"{side}-{number}": Card(side, each.force, self.force[each.force], self.chance[each.chance])
            for side in SIDES
            for number, each in enumerate((row for row in self.decks[side] for _copy in range(row.copies)), 1)
        }

    def word_for(self, text: str) -> str:
        """Return the word that plays the card with this title, such as `war-chest`; or else the text unchanged."""
        if text in self.force:
            return text
        titles = {key_of(title): word for word, each in self.force.items() for title in (_(each.title), each.title)}
        return match_keyword(text, self.force) or titles.get(key_of(text), text)

    @cached_property
    def ranked(self) -> tuple[int, ...]:
        """Return the planet spaces, dearest first; among equals, the one further from Go first (M34)."""
        numbers = (number for number, space in enumerate(self.spaces) if space.kind is SpaceKind.PLANET)
        return tuple(sorted(numbers, key=lambda number: (self.spaces[number].price, number), reverse=True))

    @cached_property
    def groups(self) -> dict[int, tuple[int, ...]]:
        """Return, for each planet space, all the spaces of its planet (M23)."""
        planets = {number: self.spaces[number].planet for number in sorted(self.ranked)}
        return {number: tuple(each for each in planets if planets[each] == name) for number, name in planets.items()}

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Return what an event calls each space: its planet, or else its kind."""
        return tuple(space.planet or space.kind.value for space in self.spaces)

    @cached_property
    def jail(self) -> int:
        return [space.kind for space in self.spaces].index(SpaceKind.JAIL)

    @cached_property
    def hunters(self) -> tuple[int, ...]:
        """Return the Bounty Hunter's spaces."""
        return tuple(number for number, space in enumerate(self.spaces) if space.kind is SpaceKind.BOUNTY_HUNTER)

    @cached_property
    def never_owned(self) -> int:
        """Return how many spaces are not on a planet."""
        return len(self.spaces) - len(self.ranked)


def _one_spelling(box: Box) -> Box:
    """Respell each planet as its first space does, and each card as its key does."""
    names = {key_of(space.planet): space.planet.strip() for space in reversed(box.spaces) if space.planet}
    force, chance = ({key_of(word): word for word in halves} for halves in (box.force, box.chance))

    def spelt(word: str, known: dict[str, str]) -> str:
        return known.get(key_of(word), word)

    return evolve(
        box,
        spaces=tuple(evolve(space, planet=spelt(space.planet or "", names) or None) for space in box.spaces),
        planets={spelt(name, names): colour for name, colour in box.planets.items()},
        decks={
            match_keyword(side, SIDES) or side: tuple(
                DeckRow(spelt(row.force, force), spelt(row.chance, chance), row.copies) for row in deck
            )
            for side, deck in box.decks.items()
        },
    )


def read_box(data: dict[str, Any], reader: Reader, place: str = "") -> Box | None:
    """Return the box that the data describes, or None after reporting its faults."""
    box = reader.read({key: value for key, value in data.items() if key != "game"}, Box, place)
    if box is None:
        return None
    found = list(box_faults(box := _one_spelling(box)))
    for key, message in found:
        reader.fault(f"{place}.{key}" if place else key, message)
    return None if found else box


def name_faults(place: str, name: str) -> Iterator[Fault]:
    if not name.strip() or len(name) > LONGEST_NAME or "\n" in name:
        yield Fault(place, _("A name is one line of 1 to {most} characters.").format(most=LONGEST_NAME))


def _board_faults(box: Box) -> Iterator[Fault]:
    kinds = [space.kind for space in box.spaces]
    if len(kinds) % 4 or not FEWEST_SPACES <= len(kinds) <= MOST_SPACES:
        message = _("A board has four equal sides, and {least} to {most} spaces. This one has {count}.")
        yield Fault("spaces", message.format(least=FEWEST_SPACES, most=MOST_SPACES, count=len(kinds)))
    if kinds[:1] != [SpaceKind.GO] or kinds.count(SpaceKind.GO) > 1:
        yield Fault("spaces", _("The first space is Go, and no other is."))
    if kinds.count(SpaceKind.JAIL) != 1:
        yield Fault("spaces", _("A board has exactly one jail."))
    if not 1 <= kinds.count(SpaceKind.PLANET) <= box.numbers.bases:
        message = _("A board has 1 to {most} planet spaces, so that a side cannot run out of bases (M5).")
        yield Fault("spaces", message.format(most=box.numbers.bases))
    for number, space in enumerate(box.spaces[:MOST_SPACES]):
        place = f"spaces[{number}]"
        if space.kind is not SpaceKind.PLANET:
            if space != Space(space.kind):
                yield Fault(place, _("Only a planet space has a planet, a price and a rent."))
            continue
        if space.planet not in box.planets:
            message = _("Name one of those under [planets].")
            yield Fault(f"{place}.planet", f"{message} {suggestion(space.planet or '', box.planets)}")
        yield from range_faults(f"{place}.price", space.price, 1, MOST_CREDITS)
        yield from range_faults(f"{place}.rent", space.rent, 1, MOST_CREDITS)
    used = {space.planet for space in box.spaces}
    for name in box.planets:
        yield from name_faults(f"planets.{name}", name)
        if name not in used:
            yield Fault(f"planets.{name}", _("No space is on this planet."))


def _half_faults(place: str, half: Force | Chance, box: Box) -> Iterator[Fault]:
    yield from name_faults(f"{place}.title", half.title)
    if half.effect in _WITH_AMOUNT:
        most = len(box.spaces) - 1 if half.effect is ChanceEffect.GO_BACK else MOST_CREDITS
        yield from range_faults(f"{place}.amount", half.amount, 1, most)
    elif half.amount:
        yield Fault(f"{place}.amount", _("This effect takes no amount."))


def _deck_faults(box: Box) -> Iterator[Fault]:
    for word, force in box.force.items():
        if message := id_fault(word):
            yield Fault(f"force.{word}", message)
        yield from _half_faults(f"force.{word}", force, box)
    for word, chance in box.chance.items():
        yield from _half_faults(f"chance.{word}", chance, box)
    if sorted(box.decks) != sorted(SIDES):
        yield Fault("decks", _('There are two decks, "rebels" and "empire".'))
    for side, deck in box.decks.items():
        if sum(row.copies for row in deck) > MOST_CARDS or len(deck) > MOST_CARDS:
            yield Fault(f"decks.{side}", _("A deck has {most} cards at most.").format(most=MOST_CARDS))
        for index, row in enumerate(deck[:MOST_CARDS]):
            place = f"decks.{side}[{index}]"
            yield from range_faults(f"{place}.copies", row.copies, 1, MOST_CARDS)
            for key, word, known in (("force", row.force, list(box.force)), ("chance", row.chance, list(box.chance))):
                if word not in known:
                    message = _("There is no card {name}.").format(name=quoted(word))
                    yield Fault(f"{place}.{key}", f"{message} {suggestion(word, known)}")


def box_faults(box: Box) -> Iterator[Fault]:
    if max(len(box.force), len(box.chance), len(box.planets)) > MOST_CARDS:
        yield Fault("", _("A box has {most} planets, and as many kinds of card, at most.").format(most=MOST_CARDS))
        return
    for each in fields(Numbers):
        least = int(each.name in _AT_LEAST_ONE)
        yield from range_faults(f"numbers.{each.name}", getattr(box.numbers, each.name), least, MOST_CREDITS)
    yield from _board_faults(box)
    yield from _deck_faults(box)
