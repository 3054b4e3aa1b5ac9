"""Turning a draft into a sheet, and into the figures that join the party."""

from collections.abc import Collection
from itertools import chain, count

from attrs import evolve

from sw_console.games.d6.compendium.combatants import Combatant
from sw_console.games.d6.compendium.items import ITEM_KINDS, entry_for
from sw_console.games.d6.rules.craft.shields import USUAL, divide_by_dice
from sw_console.games.d6.rules.creation.build import Build
from sw_console.games.d6.rules.force.learning import picked_at_creation
from sw_console.games.d6.rules.gear.inventory import sheet_with_item
from sw_console.games.d6.rules.species.traits import with_traits
from sw_console.games.d6.state.battle import Figure
from sw_console.games.d6.state.enums import Nature
from sw_console.games.d6.state.sheet import Item, ItemBonus, Sheet
from sw_console.i18n.translate import N_

ATTACHMENT = N_("attachment")


def sheet_of(build: Build) -> Sheet:
    """Return the sheet that the draft comes to, with its gear."""
    draft, archetype, rules = build.draft, build.archetype, build.tables["creation"]
    model = build.stock.sheet if build.stock else Sheet()
    attachments = (
        Item(f"{ATTACHMENT}: {skill}", bonuses=(ItemBonus((skill,), dice),), built_in=True)
        for skill, dice in draft.attachments.items()
    )
    powers, powers_due = picked_at_creation(build)
    sheet = evolve(
        model,
        title=archetype.name,
        species=build.species.key,
        nature=Nature.DROID if build.species.droid else None,
        description=draft.description,
        move=build.move,
        attributes=draft.attributes,
        skills={name: build.code(name) for name in draft.gains},
        powers=tuple(powers),
        powers_due=powers_due,
        character_points=rules["character_points"],
        force_points=rules["sensitive_force_points" if draft.force_sensitive else "force_points"],
        dark_side_points=archetype.dark_side_points,
        force_sensitive=draft.force_sensitive,
        credits=max(0, build.credits_left),
        debt=build.debt,
        gear=(*model.gear, *(each.name.lower() for each in archetype.belongings)),
        items=(*model.items, *attachments),
    )
    issued = ((each.key, each.count) for each in build.issued if each.kind in ITEM_KINDS)
    for key, how_many in (*issued, *draft.purchases.items()):
        if entry_for(build.book, key):
            sheet = sheet_with_item(build.book, sheet, key, how_many)
    return with_traits(build.book, sheet)


def free_id(stem: str, taken: Collection[str]) -> str:
    """Return the stem, or if that is taken, the stem with the first number that makes it free."""
    return next(id for id in chain([stem], (f"{stem}-{each}" for each in count(2))) if id not in taken)


def figure_from(entry: Combatant, id: str, name: str = "") -> Figure:
    """Return a new craft or droid of the compendium's. `join_party` gives it a side."""
    arcs = divide_by_dice(entry.sheet.shields, USUAL)
    return Figure(id, "", name or entry.sheet.title, entry.key, entry.sheet, shield_arcs=arcs)


def figures_of(build: Build, taken: Collection[str]) -> list[Figure]:
    """Return the character, and then any craft and droids of theirs, whose ids are none of those taken."""
    draft = build.draft
    figures = [Figure(draft.id, "", draft.shown_name, sheet=sheet_of(build))]
    for each in build.companions:
        if isinstance(entry := build.book.find(each.kind, each.key), Combatant):
            stem = f"{draft.id[:28]}-{'ship' if each.kind == 'starship' else each.kind}"
            id = free_id(stem, {*taken, *(figure.id for figure in figures)})
            name = draft.ship_name if each.kind == "starship" else ""
            figures.append(figure_from(entry, id, name or f"{entry.sheet.title} ({draft.shown_name})"))
    return figures
