"""Things that are bought and sold: what they all share, and armor and gear."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Any, ClassVar

from attrs import frozen

from sw_console.games.d6.compendium.entry import (
    Book,
    Entry,
    Faults,
    Reference,
    below_zero,
    reference_faults,
    row,
    text_or_none,
)
from sw_console.games.d6.compendium.skills import Modifier, modified_rolls, modifier_row, roll_faults, shown_rolls
from sw_console.games.d6.state.codes import NO_DICE, Code, Rating, format_number
from sw_console.games.d6.state.enums import Circumstance, translate_term
from sw_console.games.d6.state.sheet import ItemBonus
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

_AVAILABILITY = {
    "1": N_("sold everywhere"),
    "2": N_("sold in cities and ports"),
    "3": N_("sold where it is made"),
    "4": N_("rare"),
    "F": N_("needs a permit"),
    "R": N_("needs a license"),
    "X": N_("illegal on most worlds"),
}
"""The codes of p336."""


def item_bonuses(modifiers: Iterable[Modifier]) -> tuple[ItemBonus, ...]:
    """Return an entry's bonuses as an item keeps them."""
    return tuple(ItemBonus(each.to, each.dice, Circumstance(each.when)) for each in modifiers)


@frozen(kw_only=True)
class Goods(Entry):
    """An entry with a price."""

    cost: int | None = None
    """New, in credits. None if it is not for sale."""
    used_cost: int | None = None
    availability: str = ""
    """As the book writes it, such as `2, R or X`."""

    @property
    def availability_codes(self) -> list[str]:
        """Return its rarity, from 1 to 4, and its restrictions F, R and X. Several restrictions vary by world."""
        return re.findall(r"\b[1-4FRX]\b", self.availability.upper())

    def price_rows(self) -> Iterator[str]:
        """Yield the lines for its price and its availability."""
        if self.cost is None and self.used_cost is None:
            yield row(_("Price"), _("not for sale"))
        yield row(_("Price"), "" if self.cost is None else str(self.cost))
        yield row(_("Price when used"), self.used_cost)
        yield self._availability_row()

    def sale_rows(self, book: Book) -> Iterator[str]:
        """Yield what a buyer should know: its availability, and who may buy it."""
        yield self._availability_row()

    def _availability_row(self) -> str:
        return row(_("Availability"), *(f"{each} ({_(_AVAILABILITY[each])})" for each in self.availability_codes))

    def tags(self) -> Iterator[str]:
        yield from (_AVAILABILITY[each] for each in self.availability_codes if each.isalpha())

    def faults(self, book: Book) -> Faults:
        yield from below_zero(cost=self.cost, used_cost=self.used_cost)
        if self.availability and not self.availability_codes:
            yield "availability", _('Write a rarity from 1 to 4 and any of F, R and X, such as "2, R".')


@frozen(kw_only=True)
class Equipment(Goods):
    """What armor and gear share."""

    skill: str | None = None
    """The skill that works it, at `difficulty` if that is given."""
    difficulty: Rating | None = None
    bonuses: tuple[Modifier, ...] = ()
    air_hours: float | None = None
    contains: tuple[Reference, ...] = ()
    """What comes with it."""

    def tags(self) -> Iterator[str]:
        yield from (*super().tags(), self.skill or "", *modified_rolls(self.bonuses))

    def details(self, book: Book) -> Iterator[str]:
        if self.skill:
            yield row(
                _("Skill"), shown_rolls(book, [self.skill]), self.difficulty and translate_term(str(self.difficulty))
            )
        yield modifier_row(book, self.bonuses)
        yield row(_("Hours of air"), format_number(self.air_hours or 0))
        yield row(_("Comes with"), *(each.shown(book) for each in self.contains))
        yield from self.price_rows()

    def faults(self, book: Book) -> Faults:
        yield from super().faults(book)
        yield from roll_faults(book, "skill", filter(None, [self.skill]))
        yield from roll_faults(book, "bonuses", modified_rolls(self.bonuses))
        yield from reference_faults(book, "contains", self.contains)


class BodyPart(StrEnum):
    """Where armor that is not a whole suit protects."""

    HEAD = N_("head")
    NECK = N_("neck")
    TORSO = N_("torso")
    ARMS = N_("arms")
    LEGS = N_("legs")


def shown_protection(physical: Code, energy: Code, covers: Iterable[BodyPart]) -> str:
    """Return what armor adds to resisting damage and where, in the reader's language, or "" if it adds nothing."""
    dice = ((_("{dice} physical"), physical), (_("{dice} energy"), energy))
    text = ", ".join(phrase.format(dice=each.signed()) for phrase, each in dice if each)
    parts = ", ".join(_(part) for part in covers)
    return f"{text} ({parts})" if text and parts else text


@frozen(kw_only=True)
class ArmorEntry(Equipment):
    """Armor (pp358-360). All its figures count only while it is worn."""

    kind: ClassVar[str] = N_("armor")
    physical: Code = NO_DICE
    energy: Code = NO_DICE
    dexterity: Code = NO_DICE
    """Added to Dexterity and its skills, so a hindrance is negative."""
    tracking: Code = NO_DICE
    """Added to ranged attacks on a target that moves over 10 metres a round."""
    covers: tuple[BodyPart, ...] = ()
    """Empty for the whole body."""

    def facts(self) -> dict[str, Any]:
        return {"physical": text_or_none(self.physical), "energy": text_or_none(self.energy), "cost": self.cost}

    def details(self, book: Book) -> Iterator[str]:
        yield row(_("Protection"), shown_protection(self.physical, self.energy, self.covers))
        yield row(_("Dexterity and its skills"), self.dexterity)
        yield row(_("Shots at fast targets"), self.tracking and self.tracking.signed())
        yield from super().details(book)


class GearCategory(StrEnum):
    """The sections of pp337-347."""

    COMMUNICATION = N_("communication")
    COMPUTER = N_("computer")
    DETECTION = N_("detection")
    BREATHING = N_("breathing")
    MEDICAL = N_("medical")
    SURVIVAL = N_("survival")
    TOOL = N_("tool")
    ACCESSORY = N_("accessory")


@frozen(kw_only=True)
class Grade:
    """A dearer model, whose dice replace those of the item's bonuses."""

    dice: Code
    cost: int


@frozen(kw_only=True)
class Gear(Equipment):
    """Any item but a weapon or armor (pp337-347)."""

    kind: ClassVar[str] = N_("gear")
    category: GearCategory = GearCategory.TOOL
    grades: tuple[Grade, ...] = ()
    worn: bool = False
    """Its bonuses count only while it is worn."""
    used_up: bool = False
    """One use spends it."""
    charges: int | None = None
    refill_cost: int | None = None
    heals: bool = False
    """It is what first aid spends, as a medpac is."""
    reloads: bool = False
    """It fills a weapon that has `power_pack`."""
    holds: Code | None = None
    """Its Strength against a prisoner's."""
    reach: int | None = None
    """Its range or length, in metres."""

    def facts(self) -> dict[str, Any]:
        return {"cost": self.cost}

    def tags(self) -> Iterator[str]:
        yield from (*super().tags(), self.category)

    def details(self, book: Book) -> Iterator[str]:
        yield row(_("Reach in metres"), self.reach)
        yield row(_("Strength to hold"), self.holds)
        yield row(_("Charges"), self.charges)
        if self.used_up:
            yield _("One use spends it.")
        yield from super().details(book)
        yield row(_("Better models"), *(f"{each.dice.signed()} ({each.cost})" for each in self.grades))
        yield row(_("Price of a refill"), self.refill_cost)

    def faults(self, book: Book) -> Faults:
        yield from super().faults(book)
        yield from below_zero(charges=self.charges, refill_cost=self.refill_cost, reach=self.reach)
        yield from below_zero(grades=min((each.cost for each in self.grades), default=0))
