"""The GM's menus: changes to a figure and to the scene, the library, and a figure's sheet."""

from collections.abc import Iterator

from sw_console.games.d6.commands.gm.gm_map import paintable
from sw_console.games.d6.commands.queries import search_library
from sw_console.games.d6.present.characters.sheet_page import file_items, gm_note_items
from sw_console.games.d6.present.map.map_features import gm_offers
from sw_console.games.d6.present.offers import Offer, offer_item, resting
from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.present.turns.fight_offers import harm_offers
from sw_console.games.d6.state.battle import Battle, Figure, Harm
from sw_console.games.d6.state.enums import Policy, Stage, translate_term
from sw_console.games.d6.text.sheet import sheet_rows, side_name
from sw_console.games.d6.translation import _
from sw_console.present.forms import Form, Item
from sw_console.present.intents import do, opening_line, sending


def _on_figure(battle: Battle, figure: Figure) -> Iterator[Offer]:
    id = figure.id
    yield _("{name}: rolls and conditions").format(name=figure.name), ""
    yield _("Modify its next roll"), f"modify {id} "
    yield _("Set its next difficulty"), f"difficulty {id} "
    yield _("Put a condition on it"), f"condition {id} "
    yield from (
        (_("Clear: {name}").format(name=translate_term(name)), f"clear {id} {name}")
        for name in dict.fromkeys(each.name or each.mark for each in figure.effects)
    )
    yield _("{name}: place and name").format(name=figure.name), ""
    yield (_("Reveal it"), f"reveal {id}") if figure.hidden else (_("Hide it"), f"hide {id}")
    yield _("Place it"), f"place {id} {{square}}"
    yield _("Copy it"), f"copy {id} {{square}}"
    yield _("Keep it in reserve"), f"reserve {figure.squad or id} "
    yield _("Remove it"), f"remove {id}"
    yield _("Rename it"), f"rename {id} "
    if figure.true_name:
        yield _("Reveal its true name: {name}").format(name=figure.true_name), f"unmask {id}"
    yield _("Give it a secret true name"), f"truename {id} "
    yield _("Write a GM's note on it"), f"gmnote {id} "
    yield _("{name}: side and standing orders").format(name=figure.name), ""
    yield from (
        (_("Move it to a side: {side}").format(side=side_name(side)), f"set {id} side {side}")
        for side in battle.sides
        if side != figure.side
    )
    reactions = {
        Policy.ASK: _("It asks before reacting"),
        Policy.AUTO: _("It always dodges"),
        Policy.NEVER: _("It never dodges"),
    }
    yield from (
        (label, f"set {id} react {policy}") for policy, label in reactions.items() if policy is not figure.react
    )
    yield (
        (_("The console rolls for it"), f"set {id} real_dice no")
        if figure.real_dice
        else (_("It rolls real dice"), f"set {id} real_dice yes")
    )
    yield _("Put it in a squad"), f"set {id} squad "
    if figure.sheet.is_flyer:
        yield _("Put it in a formation"), f"set {id} formation "
    yield _("{name}: harm, healing and rewards").format(name=figure.name), ""
    yield _("Roll damage against it"), f"damage {id} "
    yield _("Set its condition"), f"set {id} condition "
    yield _("It falls"), f"fall {id} "
    if figure.sheet.is_droid:
        yield _("Have a service center repair it"), f"refit {id}"
    elif not figure.is_craft:
        yield from harm_offers(battle, figure)
        yield _("Heal it in bacta"), f"bacta {id}"
        yield _("Heal it in bacta, with a character as the doctor"), f"bacta {id} "
    if not figure.is_craft:
        yield from resting(battle, figure)
        yield _("Award it Character Points"), f"award {id} "
        yield _("Award it a Force Point"), f"award {id} force=1"
        yield _("Give it a Dark Side Point"), f"award {id} dark=1"


def _most_used() -> Iterator[Offer]:
    yield _("Call for a roll from the party"), "roll party "
    yield _("Roll any code or skill"), "roll "
    yield _("Roll in secret"), "secret "


def _on_scene(battle: Battle) -> Iterator[Offer]:
    board = battle.board
    yield _("The table"), ""
    yield _("Enter real dice"), "dice "
    yield _("Say something"), "say "
    yield _("Make a note"), "note "
    yield _("Make a house rule"), "rule "
    yield _("The round"), ""
    if battle.phase in (Stage.INITIATIVE, Stage.FREE):
        for side in battle.sides:
            yield _("{side} first, with no roll").format(side=side_name(side)), f"initiative {side}"
            yield _("{side} by surprise").format(side=side_name(side)), f"surprise {side}"
            yield _("{side} by ambush, with sneak rolls").format(side=side_name(side)), f"ambush {side}"
        yield _("Let minutes pass"), "wait "
    if battle.in_rounds:
        yield _("End the round now"), "end"
        yield _("Stop counting rounds"), "peace"
    yield _("Between adventures"), ""
    yield _("Award Character Points"), "award party "
    yield _("Begin the next adventure"), "adventure "
    yield _("Let days pass, for healing"), "time "
    yield from (
        (_("Refit at a dockyard: {name}").format(name=each.name), f"refit {each.id}")
        for each in battle.everyone
        if each.is_craft and not each.is_down and (each.harm != Harm() or each.fired)
    )
    yield _("The map"), ""
    if board.mapped:
        yield (_("Lift the fog"), "map fog off") if board.fog else (_("Use fog of war"), "map fog on")
        yield _("Set the light"), "map light "
        yield _("Paint: {ground}").format(ground=_("open ground")), "paint open {area}"
        yield from (
            (_("Paint: {ground}").format(ground=translate_term(ground.name)), f"paint {symbol} {{area}}")
            for symbol, ground in board.legend.items()
        )
        for key, name in paintable(board).items():
            if len(name) > 1:
                yield _("Paint: {ground}").format(ground=translate_term(name)), f"paint {key} {{area}}"
    yield from (
        (_("Set off the explosives at {square}").format(square=each.at), f"detonate {each.id}")
        for each in battle.containers.values()
        if each.at and any(item.explosive for item in each.items)
    )
    yield _("Lay out a new map"), "map "


def side_menu(screen: BattleScreen, template: str) -> Form:
    place = " {square}" if screen.battle.board.mapped else ""
    offers = [
        (_("Add for {side}").format(side=side_name(side)), f"add {template} {side}{place}")
        for side in screen.battle.sides
    ]
    offers.append((_("A new side"), f"force add {template} "))
    return Form(_("For which side?"), [offer_item(screen, *each) for each in offers])


def library_menu(screen: BattleScreen, receiver: str) -> Form:
    """Return the templates to add; or, with a receiver's id, the hand weapons to give."""
    items = [
        Item(key, title, sending(f"give {receiver} {key}") if receiver else do("choose_side_for", key))
        for key, title, is_weapon in search_library(screen.frontend.context, "")
        if is_weapon == bool(receiver)
    ]
    return Form(_("Library"), items)


def gm_menu(screen: BattleScreen, figure: Figure | None) -> Form:
    battle = screen.battle
    offers = list(_on_figure(battle, figure)) if figure and figure.id in battle.figures and figure.blur is None else []
    offers += [*gm_offers(battle, screen.cursor), *_on_scene(battle)]
    book = Item(_("Compendium") + "…", screen.frontend.echo("lookup"), do("open_compendium"))
    add = Item(_("Add figures") + "…", screen.frontend.echo("add"), do("open_library"))
    common = [
        add,
        Item(_("Make a character") + "…", _("Or a named NPC, or a ship for the party."), do("open_builder")),
        offer_item(screen, _("Add a character from a file"), "recruit "),
        Item(_("Advancement") + "…", screen.frontend.echo("improve"), do("open_advancement")),
        book,
    ]
    return Form(_("GM tools"), [*common, *(offer_item(screen, *each) for each in (*_most_used(), *offers))])


def _sheet_items(battle: Battle, figure: Figure) -> Iterator[Item]:
    id = figure.id
    for row in sheet_rows(battle, figure):
        editing = do("open_inventory", id) if row.key == "items" else opening_line(f"set {id} {row.key} {row.typed}")
        yield Item(row.label, f"{row.shown}  {row.note}".strip(), editing) if row.key else Item(row.label)
    yield Item(_("Add a skill") + "…", "", opening_line(f"set {id} skills."))
    if not figure.is_craft:
        yield Item(_("Give a weapon") + "…", "", do("open_library", id))
    yield Item(_("Take a weapon") + "…", "", opening_line(f"take {id} "))


def sheet_menu(screen: BattleScreen, id: str, title: str) -> Form:
    """Return the GM's sheet of a figure, where every value can be set. It is empty once the figure is gone."""
    items = []
    if figure := screen.battle.figures.get(id):
        page = [] if figure.is_craft else [Item(_("Roll, use and improve") + "…", "", do("open_page", id))]
        notes, values = list(gm_note_items(screen, figure)), list(_sheet_items(screen.battle, figure))
        items = [*page, *(notes + values if figure.gm_notes else values + notes), *file_items(screen, figure)]
    return Form(title, items, stays=True, foot=_("enter edits a value. Type to search."))
