"""A character's page: how they are, what they can roll, carry and do, and the notes on them."""

from collections.abc import Callable, Iterator

from sw_console.engine.parsing.names import name_key
from sw_console.games.d6.commands.roll_syntax import Roller
from sw_console.games.d6.commands.rolling import free_check
from sw_console.games.d6.compendium.campaign import compendium_of
from sw_console.games.d6.compendium.skills import shown_rolls
from sw_console.games.d6.present.offers import offer_item, raging, resting
from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.rules.dice.wording import total_of
from sw_console.games.d6.rules.gear.inventory import Place, holdings
from sw_console.games.d6.rules.species import bonuses
from sw_console.games.d6.rules.species.traits import species_of
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import Code
from sw_console.games.d6.state.enums import translate_term
from sw_console.games.d6.text.character import damage_text, health_words, kind_words, skill_groups, skill_label
from sw_console.games.d6.text.inventory import item_notes
from sw_console.games.d6.text.phrases.gear_phrases import credits_text, item_label
from sw_console.games.d6.text.sheet import sheet_rows
from sw_console.games.d6.translation import _
from sw_console.present.forms import Form, Item
from sw_console.present.intents import NOTHING, do, opening_line, sending


def _standing(screen: BattleScreen, figure: Figure) -> Iterator[Item]:
    sheet, id = figure.sheet, figure.id
    yield Item(_("Wounds"), health_words(screen.battle, figure), NOTHING)
    yield Item(_("Character Points"), str(sheet.character_points), do("open_advancement", id))
    yield Item(_("Force Points"), str(sheet.force_points), opening_line(f"forcepoint {id}"))
    if sheet.dark_side_points:
        yield Item(_("Dark Side Points"), str(sheet.dark_side_points), NOTHING)
    debt = _(", and a debt of {count}").format(count=credits_text(sheet.debt)) if sheet.debt else ""
    yield Item(_("Credits"), credits_text(sheet.credits) + debt, do("open_inventory", id))
    yield from (offer_item(screen, *each) for each in resting(screen.battle, figure))


def _skill_item(battle: Battle, figure: Figure, label: str, name: str, dice: Code) -> Item:
    now = total_of(free_check(battle, figure.id, Roller((figure.id,), name)).pool.stored())
    own = dice.in_full()
    detail = own if now == own else _("{dice}, now {pool}").format(dice=own, pool=now)
    return Item(label, detail, do("open_skill", figure.id, name))


def _skills(screen: BattleScreen, figure: Figure) -> Iterator[Item]:
    battle = screen.battle
    yield Item(_("Attributes and skills"))
    for group in skill_groups(battle, figure):
        if each := group.attribute:
            yield _skill_item(battle, figure, translate_term(each).capitalize(), str(each), group.dice)
        for name, dice in group.skills.items():
            yield _skill_item(battle, figure, ("  " if each else "") + skill_label(name), name, dice)
    yield Item(_("Roll another skill") + "…", "", do("open_all_skills", figure.id))
    yield Item(_("Improve a skill") + "…", "", do("open_advancement", figure.id))
    yield Item(_("move").capitalize(), str(figure.sheet.move), NOTHING)


def _weapons(screen: BattleScreen, figure: Figure) -> Iterator[Item]:
    yield from [Item(_("Weapons"))] if figure.sheet.weapons else ()
    for weapon in figure.sheet.weapons:
        shots = "" if weapon.ammo is None else _("shots: {count}").format(count=figure.ammo(weapon))
        detail = ", ".join(filter(None, (damage_text(weapon), str(weapon.ranges or ""), shots)))
        yield Item(translate_term(weapon.name), detail, do("open_inventory", figure.id))


def _equipment(screen: BattleScreen, figure: Figure) -> Iterator[Item]:
    battle = screen.battle
    yield Item(_("Equipment"))
    for each in holdings(compendium_of(battle), figure):
        if each.place is not Place.AT_HAND:
            notes = item_notes(battle, each.item, in_use=each.in_use)
            yield Item(item_label(each.item), notes, do("open_sheet_item", figure.id, name_key(each.item.name)))
    yield Item(_("Buy, sell and give") + "…", "", do("open_inventory", figure.id))


def _species(screen: BattleScreen, figure: Figure) -> Iterator[Item]:
    battle, id = screen.battle, figure.id
    species, switches = species_of(battle, figure), list(bonuses.switches(battle, figure))
    if not (species and species.abilities):
        return
    yield Item(species.shown_name)
    book = compendium_of(battle)
    for ability in species.abilities:
        yield Item(ability.shown_name, ability.shown_text, do("open_text", ability.shown_name, ability.shown(book)))
        for each in (each for each in switches if each.ability == ability.name):
            on = bonuses.is_on(figure, each)
            label = "  " + (_("{dice} counts now") if on else _("{dice} is off")).format(dice=each.bonus.dice.signed())
            line = f"ability {id} {each.key} {'no' if on else 'yes'}"
            yield Item(label, shown_rolls(book, each.bonus.to), sending(line))
    yield from (offer_item(screen, *each) for each in raging(battle, figure))


def _note_items(figure: Figure, notes: tuple[str, ...] | None, *, gm: bool) -> Iterator[Item]:
    for number, text in enumerate(notes or (), 1):
        yield Item(f"{number}.", text, do("open_note", figure.id, number, gm))
    label = _("Write a GM's note") if gm else _("Write a note")
    yield Item(f"{label}…", "", do("open_note", figure.id, 0, gm))


def _notes(screen: BattleScreen, figure: Figure) -> Iterator[Item]:
    sheet = figure.sheet
    yield Item(_("Notes"))
    for label, text in ((_("Description"), sheet.description), (_("Background"), sheet.notes and _(sheet.notes))):
        yield from [Item(label, text, do("open_text", label, text))] if text else ()
    yield from _note_items(figure, figure.player_notes, gm=False)


def gm_note_items(screen: BattleScreen, figure: Figure) -> Iterator[Item]:
    """Yield the GM's notes on a figure, unless the screen shows another seat's view."""
    if screen.battle.eyes is None:
        yield Item(_("For the GM alone"))
        yield from _note_items(figure, figure.gm_notes, gm=True)


def file_items(screen: BattleScreen, figure: Figure) -> Iterator[Item]:
    """Yield the ways to take a sheet away."""
    yield Item(_("Files"))
    yield Item(_("Save a sheet to print"), f"{figure.id}.html", do("save_character", figure.id, "html"))
    yield Item(_("Save for another campaign"), f"{figure.id}.toml", do("save_character", figure.id, "toml"))
    yield Item(_("Save as a stat block"), f"{figure.id}.txt", do("save_stat_block", figure.id))


SECTIONS: tuple[Callable[[BattleScreen, Figure], Iterator[Item]], ...] = (
    *(_standing, _skills, _weapons, _equipment, _species, _notes, gm_note_items, file_items),
)
"""The parts of the page, from the top."""


def _read_only(battle: Battle, figure: Figure) -> Iterator[Item]:
    """Yield the values of a figure that the seat cannot change, up to those that only set up the table."""
    for row in sheet_rows(battle, figure, with_settings=False):
        yield Item(row.label, f"{row.shown}  {row.note}".strip(), NOTHING) if row.key else Item(row.label)
    if text := figure.sheet.description:
        yield Item(_("Description"), text, do("open_text", _("Description"), text))


def sheet_page(screen: BattleScreen, id: str) -> Form:
    """Return a figure's page, which is empty once the figure is gone. Only a seat that plays it can act from it."""
    battle = screen.battle
    if (figure := battle.figures.get(id)) is None or figure.blur is not None:
        return Form(id, stays=True)
    title = figure.name
    if figure.skills_hidden or not screen.commands(id):
        return Form(title, list(_read_only(battle, figure)), stays=True)
    if figure.is_craft:
        items = [*_read_only(battle, figure), *_notes(screen, figure), *file_items(screen, figure)]
        return Form(title, items, stays=True)
    items = [item for section in SECTIONS for item in section(screen, figure)]
    return Form(
        title,
        items,
        kind_words(battle, figure),
        stays=True,
        foot=screen.keys_or_taps(
            _("enter rolls a skill or uses an item. Type to search."),
            _("Tap a skill to roll it, or an item to use it."),
        ),
    )
