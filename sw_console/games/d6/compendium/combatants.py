"""What can be added to a scene to fight: what all such entries share, and NPCs, droids and creatures."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any, ClassVar

from attrs import frozen

from sw_console.games.d6.compendium.entry import Book, Entry, Faults, Named, below_zero, row
from sw_console.games.d6.compendium.equipment import Goods
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.codes import Code, code, format_number
from sw_console.games.d6.state.enums import Arms, Attribute, Build, Scale, translate_term
from sw_console.games.d6.state.sheet import Sheet, Weapon
from sw_console.games.d6.state.sheet_checks import sheet_faults
from sw_console.games.d6.state.tables import data_file
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

_DEGREES = range(1, 6)


class Estimate(StrEnum):
    """A part of an entry for which the book has no figures, so that they are this project's own."""

    ATTRIBUTES = N_("attributes")
    WEAPONS = N_("weapons")
    RANGES = N_("ranges")


@frozen(kw_only=True, slots=False)
class Combatant(Entry):
    """An entry whose key is the name of a template too. It has no slots, so that a kind can be `Goods` as well."""

    build: ClassVar[Build] = Build.CHARACTER
    sheet: Sheet
    """What it fights with. For the book's entries, this is read from the template."""
    abilities: tuple[Named, ...] = ()
    """Special rules, which the GM applies."""
    estimated: tuple[Estimate, ...] = ()
    variants: tuple[str, ...] = ()
    """The templates of its other versions."""

    @classmethod
    def completed(cls, key: str, table: dict[str, Any]) -> dict[str, Any]:
        """Return the table with its template as `sheet`."""
        template = templates.template_data(key, {})
        weapons = [templates.whole_weapon(each) for each in template.get("weapons", ())]
        return table | {"sheet": template | {"weapons": weapons}}

    def tags(self) -> Iterator[str]:
        yield from (*super().tags(), *(weapon.name for weapon in self.sheet.weapons))
        yield from (name for ability in self.abilities for name in (ability.name, ability.es.name))

    def closing_rows(self) -> Iterator[str]:
        """Yield the lines for its weapons and special rules, and for what is not the book's."""
        if self.sheet.weapons:
            yield _("Weapons") + ":"
        yield from (f"  {_weapon_row(self.sheet, weapon)}" for weapon in self.sheet.weapons)
        yield from map(described, self.abilities)
        yield row(_("Estimated, as the book gives none"), *map(_, self.estimated))
        yield row(_("Template"), self.key, *self.variants)

    def faults(self, book: Book) -> Faults:
        yield from super().faults(book)
        yield from ((f"sheet.{key}", cause) for key, cause in sheet_faults(self.sheet))
        if self.sheet.kind is not self.build:
            yield "sheet.kind", _('This must be "{kind}".').format(kind=self.build)


def described(part: Named) -> str:
    """Return an ability or a piece of equipment as one line."""
    return row(part.shown_name, part.shown_text) or part.shown_name


def skills_row(label: str, sheet: Sheet) -> str:
    """Return the line that lists a sheet's skills."""
    return row(label, *(f"{translate_term(name)} {dice}" for name, dice in sheet.skills.items()))


def _weapon_row(sheet: Sheet, weapon: Weapon) -> str:
    damage = "/".join(str(ring.damage) for ring in weapon.blast or ()) or str(weapon.damage)
    if weapon.strength:
        damage = _("STR{dice}").format(dice=weapon.damage.signed() if weapon.damage else "")
    return row(
        translate_term(weapon.name) + (f" ({weapon.count})" if weapon.count > 1 else ""),
        damage,
        weapon.kind in (Arms.STUN, Arms.ION) and translate_term(weapon.kind),
        weapon.ranges and _("range {ranges}").format(ranges=weapon.ranges),
        weapon.fire_control and _("fire control {dice}").format(dice=weapon.fire_control),
        sheet.is_craft and translate_term(weapon.arc),
        weapon.scale and _("{scale} scale").format(scale=translate_term(weapon.scale)),
        weapon.ammo and _("ammunition {count}").format(count=weapon.ammo),
    )


@frozen(kw_only=True, slots=False)
class Being(Combatant):
    """A combatant that is a character in the rules."""

    def attributes(self) -> dict[Attribute, Code]:
        """Return all six attributes, with the usual code for any that the sheet leaves out."""
        usual = code(data_file("tables")["crew"]["attribute"])
        return {name: self.sheet.attributes.get(name, usual) for name in Attribute}

    def facts(self) -> dict[str, Any]:
        given = {} if Estimate.ATTRIBUTES in self.estimated else self.attributes()
        attributes = {str(name): dice.in_full() for name, dice in given.items()}
        return {"attributes": attributes, "move": self.sheet.move, "template": self.key}

    def details(self, book: Book) -> Iterator[str]:
        sheet = self.sheet
        yield ", ".join(f"{_(name).capitalize()} {dice.in_full()}" for name, dice in self.attributes().items())
        yield skills_row(_("Skills"), sheet)
        yield row(_("Move in the air") if sheet.flies else _("Move on foot"), str(sheet.move))
        yield row(_("Scale"), sheet.scale is not Scale.CHARACTER and translate_term(sheet.scale))
        if armor := sheet.armor:
            protection = {
                Arms.PHYSICAL: armor.physical,
                Arms.ENERGY: armor.energy,
                Attribute.DEXTERITY: armor.dexterity,
            }
            yield row(_("Armor"), *(f"{_(name)} {dice.signed()}" for name, dice in protection.items() if dice))
            always = (each for each in armor.bonuses if each.when == "always")
            yield row(
                _("From its equipment"), *(f"{translate_term(each.skill)} {each.dice.signed()}" for each in always)
            )
        yield row(_("Force Points"), sheet.force_points)
        yield row(_("Character Points"), sheet.character_points)
        yield row(_("Credits"), sheet.credits)
        yield row(_("Equipment"), *map(_, sheet.gear))
        yield from self.own_rows()
        yield from self.closing_rows()

    def own_rows(self) -> Iterator[str]:
        """Yield the lines that only this kind has."""
        return iter(())


@frozen(kw_only=True)
class Npc(Being):
    """A stock character of the GM's (pp273-278)."""

    kind: ClassVar[str] = N_("npc")


@frozen(kw_only=True)
class Creature(Being):
    """An animal (pp321-332). Its attacks and its hide are the weapons and the armor of its sheet."""

    kind: ClassVar[str] = N_("creature")
    size: Named | None = None
    orneriness: Code | None = None
    """Rolled against its rider's beast riding. None if it cannot be ridden."""

    def attributes(self) -> dict[Attribute, Code]:
        """Return the three attributes that a creature has (p321)."""
        every = super().attributes()
        return {name: every[name] for name in (Attribute.DEXTERITY, Attribute.PERCEPTION, Attribute.STRENGTH)}

    def tags(self) -> Iterator[str]:
        yield from super().tags()
        if self.orneriness is not None:
            yield from (N_("mount"), "beast riding")

    def own_rows(self) -> Iterator[str]:
        yield row(_("Size"), self.size and self.size.shown_name)
        yield row(_("Orneriness"), self.orneriness)


@frozen(kw_only=True)
class Droid(Being, Goods):
    """A model of droid as it leaves the factory (pp374-383)."""

    kind: ClassVar[str] = N_("droid")
    degree: int | None = None
    height: float | None = None
    """In metres."""
    equipment: tuple[Named, ...] = ()
    """What is built into it."""
    playable: bool = True

    def own_rows(self) -> Iterator[str]:
        yield row(_("Degree"), self.degree)
        yield row(_("Height in metres"), format_number(self.height or 0))
        yield from self.price_rows()
        if not self.playable:
            yield _("It cannot be a player's character.")
        if self.equipment:
            yield _("Built in") + ":"
        yield from (f"  {described(each)}" for each in self.equipment)

    def faults(self, book: Book) -> Faults:
        yield from super().faults(book)
        yield from below_zero(height=self.height)
        if self.degree is not None and self.degree not in _DEGREES:
            message = _("This must be a number from {least} to {most}.")
            yield "degree", message.format(least=_DEGREES[0], most=_DEGREES[-1])
