"""A figure's menus: every action that it has, full evasion, and its rolls."""

from collections.abc import Iterator
from itertools import pairwise

from sw_console.games.d6.present.map.map_features import lock_offers
from sw_console.games.d6.present.offers import Offer, action_item, raging, resting
from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.present.talk import talk_items
from sw_console.games.d6.present.turns import suggestions
from sw_console.games.d6.present.turns.fight_offers import stance_offers, urgent_offers
from sw_console.games.d6.rules.combat.fire_faults import shut_inside
from sw_console.games.d6.rules.combat.grenades import grenades
from sw_console.games.d6.rules.combat.melee import melee_weapons
from sw_console.games.d6.rules.combat.special_weapons import snare_of
from sw_console.games.d6.rules.combat.weapons import weapon_word
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.damage import first_aid, repairs
from sw_console.games.d6.rules.movement.speed import levels_in_reach
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Arc, Condition, EffectKind, Mode, Scale, translate_term
from sw_console.games.d6.translation import _
from sw_console.present.forms import Form, Item
from sw_console.present.intents import do, sending


def _first_aid(battle: Battle, figure: Figure) -> Iterator[Offer]:
    """Yield the offers of first aid. A patient who is aboard the same craft, or off the map, is offered by name."""
    id, on_map = figure.id, battle.on_map(battle.carrier(figure))
    for patient in battle.everyone if figure.aboard or not on_map else ():
        hurt = not (patient.is_craft or patient.sheet.is_droid) and patient.condition not in (
            Condition.UNHARMED,
            Condition.DEAD,
        )
        if hurt and patient.aboard == figure.aboard and not any(first_aid.beside_faults(battle, figure, patient)):
            yield _("First aid for {name}, with a medpac").format(name=patient.name), f"aid {id} {patient.id} medpac"
            yield _("First aid for {name}, by hand").format(name=patient.name), f"aid {id} {patient.id} hands"
    if on_map and not any(shut_inside(battle, figure)):
        yield _("First aid, with a medpac"), f"aid {id} {{figure}} medpac"
        yield _("First aid, by hand"), f"aid {id} {{figure}} hands"


def _personal(battle: Battle, figure: Figure) -> Iterator[Offer]:
    id = figure.id
    yield from urgent_offers(battle, figure)
    yield _("Attack"), ""
    for blade in melee_weapons(figure):
        yield (
            _("Strike: {weapon}").format(weapon=translate_term(blade.name)),
            f"strike {id} {{figure}} {weapon_word(blade)}",
        )
    for grenade in grenades(figure):
        yield (
            _("Throw: {weapon}").format(weapon=translate_term(grenade.name)),
            f"throw {id} {{square}} {weapon_word(grenade)}",
        )
    yield _("Break free") if figure.held else _("Grapple"), f"grapple {id} {{figure}}"
    yield _("Take the blaster off stun") if figure.stun else _("Set the blaster to stun"), f"stun {id}"
    yield _("Reload"), f"reload {id}"
    yield _("Aid and rescue"), ""
    yield from _first_aid(battle, figure)
    for each in battle.everyone:
        if each.has(EffectKind.BURNING):
            yield _("Put out the fire on {name}").format(name=each.name), f"douse {id} {each.id}"
    if snare_of(figure):
        yield _("Work free of the net"), f"untangle {id} dexterity"
        yield _("Tear the net"), f"untangle {id} strength"
    yield _("Stance and effort"), ""
    yield from raging(battle, figure)
    yield from stance_offers(figure)
    yield _("Spend a Force Point"), f"forcepoint {id}"
    yield _("Rest and repairs"), ""
    yield _("Improve a skill"), f"improve {id} "
    yield from resting(battle, figure)
    yield from (
        (
            _("Repair {name}: {system}").format(name=each.name, system=translate_term(name)),
            f"repair {id} {name} on={each.id}",
        )
        for each in battle.everyone
        if (each.is_craft or each.sheet.is_droid) and each.side == figure.side and each.id != figure.aboard
        for name in repairs.jobs(battle, each)
    )
    yield _("Craft and doors"), ""
    if battle.on_map(battle.carrier(figure)) and any(each.is_craft for each in battle.everyone):
        yield _("Board a craft"), f"board {id} {{figure}}"
    if figure.aboard:
        yield _("Leave the craft"), f"leave {id}"
        yield from (
            (_("Take a post: {post}").format(post=translate_term(post)), f"station {id} {post}")
            for post in suggestions.posts(battle.carrier(figure))
            if post is not figure.station
        )
    elif battle.board.mapped:
        yield _("Open or close a door"), f"door {id} {{square}}"


def _systems(battle: Battle, figure: Figure, craft: Figure) -> Iterator[Offer]:
    id, sheet = figure.id, craft.sheet
    if sheet.shields:
        yield _("Shields"), ""
        for arcs in (*Arc, "front rear", "all"):
            yield _("Shields: {arcs}").format(arcs=", ".join(map(translate_term, arcs.split()))), f"shields {id} {arcs}"
    if sheet.sensors:
        yield _("Sensors"), ""
        yield _("Scan all round"), f"scan {id} {Mode.SCAN}"
        yield _("Listen passively"), f"scan {id} {Mode.PASSIVE}"
        yield from (
            (_("Search an arc: {arc}").format(arc=translate_term(arc)), f"scan {id} search {arc}") for arc in Arc
        )
        yield _("Focus on a point"), f"scan {id} focus {{square}}"
        yield _("Run silent"), f"scan {id} {Mode.SILENT}"
    if sheet.hyperdrive is not None:
        yield _("Hyperspace"), ""
        yield from (
            (_("Plot a route: {route}").format(route=_(route)), f"plot {id} {route}")
            for route in battle.tables["calculation"]
        )
        yield _("Jump"), f"jump {id}"
        yield _("Jump, with hours or obstacles"), f"jump {id} "
        if battle.options["atmosphere_jumps"] != "off" or battle.options["hyperspace_ramming"] != "off":
            yield _("Disable the cut-out"), f"cutout {id}"
        if battle.options["hyperspace_ramming"] != "off" and sheet.scale is not Scale.STARFIGHTER:
            yield _("Rally the crew to ram"), f"rally {id}"
            yield _("Ram in hyperspace"), f"hyperram {id} "
    yield _("The craft"), ""
    yield from (
        (_("Repair: {system}").format(system=translate_term(name)), f"repair {id} {name}")
        for name in repairs.jobs(battle, craft)
    )
    if craft.has(EffectKind.EXPLODING):
        yield _("Shut the generator down"), f"shutdown {id}"
    if craft.held:
        yield (
            (_("Stop fighting the beam"), f"resist {id} no")
            if craft.held.resisting
            else (_("Fight the beam"), f"resist {id} yes")
        )
    for post in crew.posts(battle, craft)[1:] if figure.id == craft.id else ():
        yield (
            _("Declare for a gunner: {weapon}").format(weapon=translate_term(post)),
            f"declare {id} 2 {'-'.join(post.split())}",
        )
    yield _("Call somebody"), f"call {id} "


def _actions(battle: Battle, figure: Figure) -> Iterator[Offer]:
    id, craft = figure.id, battle.carrier(figure)
    yield from _systems(battle, figure, craft) if craft.is_craft else ()
    yield figure.name, ""
    yield from () if figure.is_craft else _personal(battle, figure)
    yield from () if figure.is_craft else [(_("Other actions"), "")]
    yield _("Aim"), f"aim {id}"
    yield _("Search for the hidden"), f"search {id}"
    if any(each.held and each.held.by in (id, craft.id) for each in battle.everyone):
        yield _("Let go"), f"release {id}"
    yield _("Lead a combined action"), f"combine {id} "
    yield _("Something else"), f"act {id} "
    yield _("Escape from the fight"), f"escape {id}"
    yield _("Surrender"), f"surrender {id}"


def action_menu(screen: BattleScreen, figure: Figure) -> Form:
    items = [action_item(screen, *each) for each in _actions(screen.turn.drafted, figure)]
    if not (figure.is_craft or screen.battle.in_rounds):
        items[:0] = [Item(_("Talk")), *talk_items(screen.battle, figure)]
    if locks := list(lock_offers(screen.battle, figure)):
        items[:0] = [Item(_("Locks")), *(action_item(screen, *each) for each in locks)]
    if not figure.is_craft:
        label = _("Use a power") if figure.sheet.powers else _("The Force and the dark side")
        items += [Item(_("The Force")), Item(f"{label}…", "F", do("open_powers", figure.id))]
    items += [
        Item(_("Gear")),
        Item(_("Items, loot and money") + "…", "i", do("open_inventory", figure.id)),
        Item(_("Compendium") + "…", "B", do("open_compendium")),
        Item(_("Galaxy") + "…", "j", do("open_galaxy")),
    ]
    able = [item for item in items if not item.dim]
    able = [item for item, below in pairwise([*able, Item("")]) if not (item.is_heading and below.is_heading)]
    barred = list({item.detail: item for item in reversed(items) if item.dim}.values())[::-1]
    return Form(f"{_('Actions')} · {figure.name}", [*able, Item(_("Not possible now")), *barred] if barred else able)


def evasion_menu(screen: BattleScreen, figure: Figure) -> Form:
    craft, items = screen.battle.carrier(figure), []
    for level in sorted(levels_in_reach(screen.battle, craft), key=lambda each: abs(each.rank - craft.speed.rank)):
        line = f"evade {figure.id} {level}"
        found = screen.preview(line)
        items.append(
            Item(translate_term(level), found.problem or found.lines[0], sending(line), dim=bool(found.problem))
        )
    intro = _("The roll is added to every shot at it this round. It can do nothing else but move, at this speed.")
    return Form(_("Full evasion"), sorted(items, key=lambda item: item.dim), intro=intro)
