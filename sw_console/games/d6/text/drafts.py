"""A half-made character in words."""

from sw_console.games.d6.compendium.entry import row
from sw_console.games.d6.compendium.items import ITEM_KINDS, entry_for
from sw_console.games.d6.rules.creation.build import Build
from sw_console.games.d6.rules.skill_names import shown_skill
from sw_console.games.d6.translation import _


def dice_left(build: Build) -> str:
    """Return what is still to be spent, short enough for a title."""
    attributes, skills = build.attribute_dice_left.in_full(), build.skill_dice_left.in_full()
    if build.shares_dice:
        return _("left: {dice}").format(dice=skills)
    if not build.attribute_dice_left:
        return _("left: {skills} for skills").format(skills=skills)
    return _("left: {attributes} attributes, {skills} skills").format(attributes=attributes, skills=skills)


def kind_of_character(build: Build) -> str:
    """Return its archetype and species, such as `Smuggler, Falleen`."""
    if not build.draft.archetype:
        return _("No archetype yet")
    return ", ".join(dict.fromkeys((build.archetype.shown_name, build.species.shown_name)))


def issued_gear(build: Build) -> list[str]:
    """Return the names of the items and belongings that come with the archetype."""
    items = (each.shown(build.book) for each in build.issued if each.kind in ITEM_KINDS)
    return [*items, *(each.shown_name for each in build.archetype.belongings)]


def bought_gear(build: Build) -> list[str]:
    bought = ((entry_for(build.book, key), count) for key, count in build.draft.purchases.items())
    return [entry.shown_name + (f" ({count})" if count > 1 else "") for entry, count in bought if entry]


def draft_lines(build: Build) -> list[str]:
    """Return the whole character as lines, for its player and the GM to check."""
    draft, book = build.draft, build.book
    if not draft.archetype:
        return [f"{draft.shown_name}: {kind_of_character(build)}"]
    beyond_the_book = _("The GM has overruled a limit.") if draft.overruled else ""
    lines = (
        f"{draft.shown_name}: {kind_of_character(build)}",
        draft.description,
        ", ".join(f"{shown_skill(book, name)} {code.in_full()}" for name, code in draft.attributes.items()),
        row(_("Skills"), *(f"{shown_skill(book, name)} {build.code(name).in_full()}" for name in draft.gains)),
        row(_("Attachments"), *(f"{shown_skill(book, n)} {dice.signed()}" for n, dice in draft.attachments.items())),
        " · ".join(
            filter(
                None,
                (
                    row(_("Move on foot"), build.move),
                    _("Force-sensitive") if draft.force_sensitive else "",
                    row(_("Credits"), str(build.credits_left)),
                    row(_("Debt"), build.debt),
                ),
            )
        ),
        row(_("Equipment"), *issued_gear(build), *bought_gear(build)),
        row(_("Joins with"), *(each.shown(book) for each in build.companions)),
        beyond_the_book,
    )
    return [line for line in lines if line]
