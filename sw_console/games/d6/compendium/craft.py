"""Vehicles and starships: who and what they carry, how long they last, and what they cost."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any, ClassVar

from attrs import frozen

from sw_console.games.d6.compendium.combatants import Combatant, skills_row
from sw_console.games.d6.compendium.entry import Book, Faults, below_zero, row
from sw_console.games.d6.compendium.equipment import Goods
from sw_console.games.d6.compendium.skills import shown_rolls
from sw_console.games.d6.state.codes import format_number
from sw_console.games.d6.state.enums import Build, translate_term
from sw_console.games.d6.translation import _, ngettext
from sw_console.i18n.translate import N_

_KILOGRAMS_A_TON = 1000


class Period(StrEnum):
    """A unit of time in which the book measures a ship's stores."""

    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    YEAR = "year"


@frozen(kw_only=True)
class Consumables:
    """How long a ship's air, food, water and fuel last."""

    count: float
    unit: Period

    def shown(self) -> str:
        """Return it in the reader's language, such as `2 months`."""
        number = 1 if self.count == 1 else 2
        phrases = {
            Period.DAY: ngettext("{count} day", "{count} days", number),
            Period.WEEK: ngettext("{count} week", "{count} weeks", number),
            Period.MONTH: ngettext("{count} month", "{count} months", number),
            Period.YEAR: ngettext("{count} year", "{count} years", number),
        }
        return phrases[self.unit].format(count=format_number(self.count))


@frozen(kw_only=True)
class Skeleton:
    """The fewest who can work a craft, and what that adds to the difficulty of all but gunnery (p423)."""

    crew: int
    difficulty: int


@frozen(kw_only=True)
class Craft(Combatant, Goods):
    """What vehicles and starships share."""

    crew: int = 1
    """Without the gunners. A craft that is a droid has none."""
    gunners: int = 0
    skeleton: Skeleton | None = None
    passengers: int = 0
    cargo_tons: float = 0.0
    kmh: int | None = None
    """Its all-out speed, in an atmosphere."""
    value: int | None = None
    """What it is worth, if it is not for sale."""
    maneuverability_given: bool = True
    """False if the book lists none, which plays as 0D."""

    @classmethod
    def completed(cls, key: str, table: dict[str, Any]) -> dict[str, Any]:
        whole = super().completed(key, table)
        return whole | {"maneuverability_given": "maneuverability" in whole["sheet"]}

    def facts(self) -> dict[str, Any]:
        sheet = self.sheet
        is_rated = self.maneuverability_given or sheet.maneuverability
        return {
            "scale": str(sheet.scale),
            "maneuverability": sheet.maneuverability.in_full() if is_rated else None,
            "hull": sheet.hull.in_full(),
            "cost": self.cost,
            "template": self.key,
        }

    def tags(self) -> Iterator[str]:
        yield from (*super().tags(), self.sheet.scale, self.sheet.piloting_skill, self.sheet.model)

    def own_rows(self) -> Iterator[str]:
        """Yield the lines for its speed and its defences."""
        return iter(())

    def details(self, book: Book) -> Iterator[str]:
        sheet = self.sheet
        yield row(_("Scale"), translate_term(sheet.scale))
        yield row(_("Length in metres"), format_number(sheet.length))
        yield row(_("Skill"), shown_rolls(book, [sheet.piloting]))
        yield row(_("Maneuverability"), sheet.maneuverability.in_full())
        yield from self.own_rows()
        yield row(_("Crew"), str(self.crew))
        yield row(_("Gunners"), self.gunners)
        if self.skeleton:
            text = _("{crew}, at +{difficulty} to difficulties")
            yield row(_("Skeleton crew"), text.format(crew=self.skeleton.crew, difficulty=self.skeleton.difficulty))
        yield skills_row(_("Skills of the crew"), sheet)
        yield row(_("Passengers"), self.passengers)
        yield row(_("Cargo"), self._shown_cargo())
        yield from self.price_rows()
        yield row(_("Valued at"), self.value)
        yield from self.closing_rows()

    def _shown_cargo(self) -> str:
        if self.cargo_tons >= 1:
            return f"{format_number(self.cargo_tons)} t"
        return f"{format_number(self.cargo_tons * _KILOGRAMS_A_TON)} kg" if self.cargo_tons else ""

    def speed_row(self, label: str) -> str:
        """Return the line for its Move and its all-out speed."""
        return row(label, self.sheet.move, self.kmh and f"{self.kmh} km/h")

    def faults(self, book: Book) -> Faults:
        yield from super().faults(book)
        yield from below_zero(crew=self.crew, gunners=self.gunners, passengers=self.passengers)
        yield from below_zero(cargo_tons=self.cargo_tons, kmh=self.kmh, value=self.value)


@frozen(kw_only=True)
class Vehicle(Craft):
    """A craft that stays within an atmosphere (pp403-416)."""

    kind: ClassVar[str] = N_("vehicle")
    build: ClassVar[Build] = Build.VEHICLE

    def facts(self) -> dict[str, Any]:
        return super().facts() | {"move": self.sheet.move}

    def own_rows(self) -> Iterator[str]:
        yield self.speed_row(_("Move in metres"))
        yield row(_("Ceiling in metres"), format_number(self.sheet.ceiling or 0))
        yield row(_("Body Strength"), self.sheet.hull)
        yield row(_("Shields"), self.sheet.shields)
        yield row(_("Cover"), translate_term(self.sheet.cover))


@frozen(kw_only=True)
class Starship(Craft):
    """A starfighter, a transport or a capital ship (pp423-450). Its hyperdrives are on its sheet."""

    kind: ClassVar[str] = N_("starship")
    build: ClassVar[Build] = Build.STARSHIP
    consumables: Consumables | None = None
    astromech: bool = False
    """It has a socket for a droid, in place of a navigation computer."""
    stored_jumps: int | None = None
    """The most jumps that its computer or its droid holds, if there is a limit."""

    def facts(self) -> dict[str, Any]:
        return super().facts() | {"space": self.sheet.space}

    def tags(self) -> Iterator[str]:
        yield from super().tags()
        if self.sheet.hyperdrive:
            yield N_("hyperdrive")

    def own_rows(self) -> Iterator[str]:
        sheet = self.sheet
        yield row(_("Move in space"), sheet.space)
        yield self.speed_row(_("Move in an atmosphere"))
        yield row(_("Hull"), sheet.hull)
        yield row(_("Shields"), sheet.shields)
        yield row(_("Shields in reserve"), sheet.reserve_shields)
        yield row(_("Sensors"), *(f"{translate_term(mode)} {sensor}" for mode, sensor in sheet.sensors.items()))
        yield row(_("Hyperdrive"), sheet.hyperdrive and f"x{format_number(sheet.hyperdrive)}")
        yield row(_("Backup hyperdrive"), sheet.backup and f"x{format_number(sheet.backup)}")
        if self.astromech:
            yield _("An astromech droid plots its jumps.")
        yield row(_("Jumps in memory"), self.stored_jumps)
        yield row(_("Consumables"), self.consumables and self.consumables.shown())

    def faults(self, book: Book) -> Faults:
        yield from super().faults(book)
        yield from below_zero(
            stored_jumps=self.stored_jumps, consumables=self.consumables.count if self.consumables else None
        )
