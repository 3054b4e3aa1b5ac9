"""The builder's main forms: whom to make, and one character with all the choices about them."""

from collections.abc import Iterator, Sequence

from sw_console.games.d6.compendium.archetypes import Archetype
from sw_console.games.d6.compendium.catalog import Compendium
from sw_console.games.d6.compendium.combatants import Droid
from sw_console.games.d6.compendium.entry import Entry
from sw_console.games.d6.rules.creation import limits, origins
from sw_console.games.d6.rules.creation.build import Build
from sw_console.games.d6.rules.force.learning import due_at_creation, picked_at_creation
from sw_console.games.d6.rules.skill_names import is_force_skill, shown_skill, skill_entry
from sw_console.games.d6.state.codes import NO_DICE
from sw_console.games.d6.state.draft import CUSTOM
from sw_console.games.d6.text import drafts
from sw_console.games.d6.translation import _
from sw_console.present.forms import Form, Item
from sw_console.present.intents import Intent, do


def then(intent: Intent, *arguments: str) -> Intent:
    """Return the intent with more arguments."""
    return intent._replace(arguments=(*intent.arguments, *arguments))


def entry_items(heading: str, entries: Sequence[Entry], choose: Intent) -> list[Item]:
    """Return a heading and a row for each entry, whose key is added to the intent."""
    rows = (Item(each.shown_name, each.shown_text, then(choose, each.key)) for each in entries)
    return [Item(heading), *sorted(rows, key=lambda row: row.label)]


def origin_items(book: Compendium, choose: Intent) -> list[Item]:
    """Return a row for each thing that a character can start from."""
    own_droid = _("A new model, with 25D for attributes, skills and attachments.")
    return [
        *entry_items(_("Archetypes"), book.all(Archetype), choose),
        Item(_("Your own design")),
        Item(_("Custom character"), _("Any species, with attributes of your choice."), then(choose, CUSTOM)),
        Item(_("Custom droid"), own_droid, then(choose, f"{CUSTOM} species={origins.DROID}")),
        *entry_items(_("Stock droids"), [each for each in book.all(Droid) if each.playable], choose),
    ]


def start_form(builds: Sequence[Build], waiting: Sequence[str], *, is_gm: bool) -> Form:
    """Return the builder's first form. `waiting` are the ids of the drafts that wait for the GM."""
    items = [Item(_("New character"), _("Choose an archetype, and spend its dice."), do("choose_origin", "create"))]
    if is_gm:
        items += [
            Item(_("Ready character"), _("Whole, and in the party at once."), do("choose_origin", "pregen")),
            Item(_("Named NPC"), _("From a template or an archetype."), do("choose_npc")),
            Item(_("Ship for the party"), _("Or a vehicle, or a droid."), do("choose_commission")),
            Item(_("Seat for a new player"), _("They join it, and make their own."), do("ask_newcomer")),
        ]
    items += [Item(_("Half-made"))] if builds else []
    for build in builds:
        draft = build.draft
        state = _("waits for the GM") if draft.id in waiting else drafts.dice_left(build) if draft.archetype else ""
        detail = " · ".join(filter(None, (drafts.kind_of_character(build), state)))
        items.append(Item(draft.shown_name, detail, do("open_draft", draft.id)))
    return Form(_("Make a character"), items, stays=True)


def title_of(build: Build, subject: str = "") -> str:
    """Return a form's title, which keeps the dice that are left in sight however far it is scrolled."""
    return f"{subject or build.draft.shown_name} · {drafts.dice_left(build)}"


def code_item(build: Build, name: str, page: str = "") -> Item:
    """Return the row of an attribute, a skill or a specialization, which opens the codes that it can have."""
    draft, code = build.draft, build.code(name).in_full()
    if name in draft.attributes:
        least, most = next(pair for key, pair in build.species.attributes.items() if key == name)
        notes = [_("{least} to {most}").format(least=least.in_full(), most=most.in_full())]
    else:
        skill = skill_entry(build.book, name)
        notes = [
            draft.gains[name].signed() if name in draft.gains else "",
            _("2D for 1D") if build.doubling(name) else "",
            _("advanced") if skill and skill.advanced else "",
        ]
    detail = f"{code:<6}{', '.join(filter(None, notes))}".rstrip()
    return Item(shown_skill(build.book, name), detail, do("choose_code", draft.id, name, page))


def _next_steps(build: Build, *, is_gm: bool, is_waiting: bool) -> Iterator[Item]:
    """Yield what is wrong and what to do next, so that enter alone leads on."""
    id, broken = build.draft.id, limits.breaches(build)
    yield from (Item("!", each.message) for each in broken)
    if not limits.unfinished(build):
        if is_waiting and not is_gm:
            yield Item(_("Sent"), _("It waits for the GM's approval."))
        else:
            label = _("Approve") if is_waiting else _("Finish")
            yield Item(label, _("Check the character, and join the party."), do("review_draft", id))
    elif build.attribute_dice_left > NO_DICE:
        yield Item(_("Spend attribute dice"), build.attribute_dice_left.in_full(), do("open_attributes", id))
    if build.skill_dice_left > NO_DICE:
        yield Item(_("Spend skill dice"), build.skill_dice_left.in_full(), do("open_skills", id))
    if build.attribute_dice_left or build.skill_dice_left > NO_DICE:
        yield Item(_("Spend the rest for me"), _("You can change any of it."), do("offer_autofill", id))


def _identity_items(build: Build, *, is_gm: bool) -> Iterator[Item]:
    draft, id = build.draft, build.draft.id
    yield Item(_("Who"))
    yield Item(_("Name"), draft.shown_name, do("ask_detail", id, "name"))
    yield Item(_("Description"), draft.description or "—", do("ask_detail", id, "description"))
    archetype = _("custom") if build.is_custom else build.archetype.shown_name
    yield Item(_("Archetype"), archetype, do("choose_origin", "revise", id))
    yield Item(_("Species"), build.species.shown_name, do("choose_species", id))
    may_set_move = is_gm or build.species.droid
    yield Item(_("Move on foot"), str(build.move), do("ask_detail", id, "move") if may_set_move else None)


def _skill_items(build: Build) -> Iterator[Item]:
    draft, id = build.draft, build.draft.id
    yield Item(_("Attributes"))
    yield from (code_item(build, name) for name in draft.attributes)
    yield Item(_("Skills"))
    yield from (code_item(build, name) for name in draft.gains if not is_force_skill(skill_entry(build.book, name)))
    yield Item(_("More skills…"), specialization_hint(build), do("open_skills", id))
    if build.species.droid:
        for name, dice in draft.attachments.items():
            label = _("Attachment: {skill}").format(skill=shown_skill(build.book, name))
            yield Item(label, dice.signed(), do("choose_attachment", id, name))
        yield Item(_("Add an attachment…"), _("A built-in bonus to a skill."), do("open_attachments", id))


def specialization_hint(build: Build) -> str:
    if free := build.free_specializations:
        return _("Specializations paid for and not chosen: {count}").format(count=free)
    count = build.tables["creation"]["specializations_for_a_die"]
    return _("1D buys {count} specializations.").format(count=count)


def force_items(build: Build) -> Iterator[Item]:
    """Yield the rows for sensitivity to the Force, and for the Force skills that the character may have."""
    draft = build.draft
    yield Item(_("The Force"))
    yield Item(_("Force-sensitive"), _("yes") if draft.force_sensitive else _("no"), do("choose_sensitivity", draft.id))
    may_add = build.is_custom and draft.force_sensitive
    for skill in build.book.entries("skill"):
        if is_force_skill(skill_entry(build.book, skill)) and (may_add or skill in (*draft.gains, *build.built_in)):
            yield code_item(build, skill)
    if due_at_creation(build):
        picked, due = picked_at_creation(build)
        names = [each.shown_name for each in picked.values()] + (
            [_("{count} to choose").format(count=len(due))] if due else []
        )
        yield Item(_("Force powers"), ", ".join(names), do("open_power_picks", draft.id))


def _gear_items(build: Build, *, is_gm: bool) -> Iterator[Item]:
    draft, id = build.draft, build.draft.id
    yield Item(_("Equipment"))
    yield Item(_("Credits"), str(build.credits_left), do("choose_credits", id) if is_gm else None)
    if issued := drafts.issued_gear(build):
        yield Item(_("Starts with"), ", ".join(issued))
    for index, choice in enumerate(build.archetype.choices):
        if picked := build.picked(choice):
            label = _("Choice of {kind}").format(kind=_(choice.kind))
            yield Item(label, picked.shown_name, do("choose_pick", id, index))
    yield Item(_("Buy gear…"), ", ".join(drafts.bought_gear(build)) or "—", do("open_outfitter", id))
    companions = ", ".join(each.shown(build.book) for each in build.companions)
    yield Item(_("Ship"), companions or "—", do("choose_ship", id))
    if any(each.kind == "starship" for each in build.companions):
        yield Item(_("The ship's name"), draft.ship_name or "—", do("ask_detail", id, "ship-name"))
    yield Item(_("Debt"), str(build.debt), do("ask_detail", id, "debt"))


def draft_form(build: Build, *, is_gm: bool, is_waiting: bool) -> Form:
    """Return the form of one half-made character. Choosing any row changes it."""
    id, abilities = build.draft.id, build.species.abilities
    items = [
        *_next_steps(build, is_gm=is_gm, is_waiting=is_waiting),
        *_identity_items(build, is_gm=is_gm),
        *_skill_items(build),
        *force_items(build),
        *_gear_items(build, is_gm=is_gm),
        *([Item(build.species.shown_name)] if abilities else ()),
        *(Item("", each.shown(build.book)) for each in abilities),
        Item(""),
    ]
    if is_gm and limits.unfinished(build):
        items.append(Item(_("Finish all the same"), _("Overrule what is left."), do("review_draft", id)))
    items.append(Item(_("Give this character up"), "", do("confirm_abandon", id)))
    return Form(title_of(build), items, foot=_("Every choice is saved. Type to search."), stays=True)
