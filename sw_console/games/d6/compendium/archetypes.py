"""Archetypes: the book's character templates, from which a player starts."""

from collections.abc import Iterator
from typing import Any, ClassVar

from attrs import field, frozen

from sw_console.games.d6.compendium.entry import (
    Book,
    Entry,
    Faults,
    Named,
    Reference,
    below_zero,
    missing_entries,
    reference_faults,
    row,
    shown_name_of,
)
from sw_console.games.d6.compendium.skills import Skill, shown_rolls
from sw_console.games.d6.compendium.species import Species
from sw_console.games.d6.state.codes import Code, code
from sw_console.games.d6.state.enums import Attribute
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

USUAL_SKILL_DICE = code("7D")


@frozen(kw_only=True)
class Choice:
    """One item that the player picks, from the entries of a kind that have this word in their names or tags."""

    kind: str
    tag: str


@frozen(kw_only=True)
class Archetype(Entry):
    """A character template (pp477-502). Its attributes and Force skills together use its species' dice."""

    kind: ClassVar[str] = N_("archetype")
    attributes: dict[Attribute, Code]
    move: int
    species: str = "human"
    force_sensitive: bool | None = None
    """None where the player chooses."""
    force_skills: dict[str, Code] = field(factory=dict)
    powers: int = 0
    """How many Force powers the player picks."""
    dark_side_points: int = 0
    skills: tuple[str, ...] = ()
    """Those printed on the template. They start at their attributes."""
    skill_dice: Code = USUAL_SKILL_DICE
    credits: int = 0
    debt: int = 0
    equipment: tuple[Reference, ...] = ()
    choices: tuple[Choice, ...] = ()
    belongings: tuple[Named, ...] = ()
    """Things with no figures, such as clothes."""

    def facts(self) -> dict[str, Any]:
        attributes = {str(name): dice.in_full() for name, dice in self.attributes.items()}
        return {"attributes": attributes, "move": self.move, "force_sensitive": self.force_sensitive}

    def tags(self) -> Iterator[str]:
        yield from (self.species, *self.force_skills)
        if self.force_sensitive:
            yield N_("Force skills")

    def details(self, book: Book) -> Iterator[str]:
        yield row(_("Species"), shown_name_of(book, Species.kind, self.species))
        skills = [skill for name in self.skills if isinstance(skill := book.find(Skill.kind, name), Skill)]
        for attribute, dice in self.attributes.items():
            heading = f"{_(attribute).capitalize()} {dice.in_full()}"
            yield row(heading, *(each.shown_name.lower() for each in skills if each.attribute is attribute)) or heading
        yield row(_("Skill dice"), self.skill_dice)
        yield row(_("Move on foot"), self.move)
        answers = {True: _("yes"), False: _("no"), None: _("the player chooses")}
        yield row(_("Force-sensitive"), answers[self.force_sensitive])
        yield row(
            _("Force skills"), *(f"{shown_rolls(book, [name])} {dice}" for name, dice in self.force_skills.items())
        )
        yield row(_("Powers to choose"), self.powers)
        yield row(_("Dark Side Points"), self.dark_side_points)
        yield row(_("Credits"), self.credits)
        yield row(_("Debt"), self.debt)
        items = (each.shown(book) for each in self.equipment)
        yield row(_("Equipment"), *items, *(each.shown_name for each in self.belongings))
        yield row(_("One to choose"), *(f"{_(each.kind)} ({_(each.tag)})" for each in self.choices))

    def faults(self, book: Book) -> Faults:
        yield from (
            (f"attributes.{name}", _("This key is missing.")) for name in Attribute if name not in self.attributes
        )
        yield from below_zero(move=self.move, credits=self.credits, debt=self.debt, powers=self.powers)
        yield from missing_entries(book, "species", Species.kind, [self.species])
        yield from missing_entries(book, "skills", Skill.kind, self.skills)
        yield from missing_entries(book, "force_skills", Skill.kind, self.force_skills)
        yield from reference_faults(book, "equipment", self.equipment)
