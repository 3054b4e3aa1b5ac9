"""The menus: every action that a figure has, the GM's hands, the library, rolls and the sheet."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from sw_console.core.general import verbs
from sw_console.core.grammar import echo
from sw_console.core.words import _
from sw_console.games.d6 import advice
from sw_console.games.d6.commands.queries import search_library
from sw_console.games.d6.commands.rolling import skill_names
from sw_console.games.d6.rules import care, crew, repairs
from sw_console.games.d6.rules.abilities import own_code
from sw_console.games.d6.rules.actions import is_bystander, out_of_fight
from sw_console.games.d6.rules.grenades import grenades
from sw_console.games.d6.rules.melee import blades
from sw_console.games.d6.rules.shot import shut_inside
from sw_console.games.d6.rules.speed import levels_in_reach
from sw_console.games.d6.rules.weapons import weapon_word
from sw_console.games.d6.state import Battle, Figure, Harm
from sw_console.games.d6.terms import Arc, Condition, Mark, Mode, Policy, Scale, Stage, said
from sw_console.games.d6.words.figure import sheet_rows, side_name
from sw_console.ui.menu import Item, Menu

if TYPE_CHECKING:
    from sw_console.games.d6.panes.desk import BattleDesk

Offer = tuple[str, str]
"""A label and a line. A line that ends in a space is finished on the command line, and one with braces on the map."""


_AT_ANY_TIME = ("improve", "rest")
_FOR_BYSTANDERS = ("aid", "act", "board", "call", "combine", "jump")
"""The commands, among those that are finished on the map or the command line, that need no place in the fight."""


def _barred(desk: "BattleDesk", line: str) -> str:
    """Why an order that is still to be finished is not this figure's to give."""
    word, id = line.split()[:2]
    why = out_of_fight(desk.battle, figure := desk.battle.figures[id])
    if why and not (word in _AT_ANY_TIME or (word in _FOR_BYSTANDERS and is_bystander(desk.battle, figure))):
        return _("{name} is out of the fight: {why}.").format(name=figure.name, why=why)
    stand_in = {"scan": f"scan {id} {Mode.SCAN}", "jump": f"jump {id}"}.get(word)
    return desk.preview(stand_in).problem if stand_in else ""


def _items(desk: "BattleDesk", offers: Iterator[Offer], *, actions: bool = False) -> list[Item]:
    items = []
    for label, line in offers:
        whole = line and "{" not in line and not line.endswith(" ")
        found = desk.preview(line) if whole and actions else None
        if actions and line and not whole and (reason := _barred(desk, line)):
            items.append(Item(label, reason, partial(desk.carry_out, label, line, is_action=True), dim=True))
            continue
        detail = (
            (
                found.problem
                or (found.lines[min(1, len(found.lines) - 1)] if found.plan and found.plan.explain() else line)
            )
            if found
            else line.split(" {")[0]
        )
        if detail in (line, line.split(" {")[0]):
            detail = echo(detail, verbs(desk.shell.context.game))
        do = partial(desk.carry_out, label, line, is_action=actions) if line else None
        items.append(
            Item(label + "…" * (bool(line) and not whole), detail.strip(), do, dim=bool(found and found.problem))
        )
    return items


def _first_aid(battle: Battle, figure: Figure) -> Iterator[Offer]:
    """Yield the offers of first aid. A patient who is aboard the same craft, or off the map, is offered by name."""
    id, on_map = figure.id, battle.on_map(battle.carrier(figure))
    for patient in battle.everyone if figure.aboard or not on_map else ():
        hurt = not patient.is_craft and patient.condition not in (Condition.UNHARMED, Condition.DEAD)
        if hurt and patient.aboard == figure.aboard and not any(care.beside_faults(battle, figure, patient)):
            yield _("First aid for {name}, with a medpac").format(name=patient.name), f"aid {id} {patient.id} medpac"
            yield _("First aid for {name}, by hand").format(name=patient.name), f"aid {id} {patient.id} hands"
    if on_map and not any(shut_inside(battle, figure)):
        yield _("First aid, with a medpac"), f"aid {id} {{figure}} medpac"
        yield _("First aid, by hand"), f"aid {id} {{figure}} hands"


def _resting(battle: Battle, figure: Figure) -> Iterator[Offer]:
    if figure.harm.condition in battle.tables["healing"]:
        yield _("Choose how to rest"), f"rest {figure.id} "


def _personal(battle: Battle, figure: Figure) -> Iterator[Offer]:
    id = figure.id
    for blade in blades(figure):
        yield _("Strike: {weapon}").format(weapon=said(blade.name)), f"strike {id} {{figure}} {weapon_word(blade)}"
    for grenade in grenades(figure):
        yield _("Throw: {weapon}").format(weapon=said(grenade.name)), f"throw {id} {{square}} {weapon_word(grenade)}"
    yield _("Break free") if figure.held else _("Grapple"), f"grapple {id} {{figure}}"
    yield from _first_aid(battle, figure)
    yield _("Take the blaster off stun") if figure.stun else _("Set the blaster to stun"), f"stun {id}"
    yield _("Reload"), f"reload {id}"
    yield _("Spend a Force Point"), f"forcepoint {id}"
    yield _("Improve a skill"), f"improve {id} "
    yield from _resting(battle, figure)
    yield from (
        (_("Repair {name}: {system}").format(name=each.name, system=said(name)), f"repair {id} {name} on={each.id}")
        for each in battle.everyone
        if each.is_craft and each.side == figure.side and each.id != figure.aboard
        for name in repairs.jobs(battle, each)
    )
    if battle.on_map(battle.carrier(figure)):
        yield _("Board a craft"), f"board {id} {{figure}}"
    if figure.aboard:
        yield _("Leave the craft"), f"leave {id}"
        yield from (
            (_("Take a post: {post}").format(post=said(post)), f"station {id} {post}")
            for post in advice.posts(battle.carrier(figure))
            if post is not figure.station
        )
    else:
        yield _("Open or close a door"), f"door {id} {{square}}"


def _systems(battle: Battle, figure: Figure, craft: Figure) -> Iterator[Offer]:
    id, sheet = figure.id, craft.sheet
    if sheet.shields:
        yield _("Shields"), ""
        for arcs in (*Arc, "front rear", "all"):
            yield _("Shields: {arcs}").format(arcs=", ".join(map(said, arcs.split()))), f"shields {id} {arcs}"
    if sheet.sensors:
        yield _("Sensors"), ""
        yield _("Scan all round"), f"scan {id} {Mode.SCAN}"
        yield _("Listen passively"), f"scan {id} {Mode.PASSIVE}"
        yield from ((_("Search an arc: {arc}").format(arc=said(arc)), f"scan {id} search {arc}") for arc in Arc)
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
        (_("Repair: {system}").format(system=said(name)), f"repair {id} {name}") for name in repairs.jobs(battle, craft)
    )
    if craft.has(Mark.EXPLODING):
        yield _("Shut the generator down"), f"shutdown {id}"
    if craft.held:
        yield (
            (_("Stop fighting the beam"), f"resist {id} no")
            if craft.held.resisting
            else (_("Fight the beam"), f"resist {id} yes")
        )
    for post in crew.posts(battle, craft)[1:] if figure.id == craft.id else ():
        yield _("Declare for a gunner: {weapon}").format(weapon=said(post)), f"declare {id} 2 {'-'.join(post.split())}"
    yield _("Call somebody"), f"call {id} "


def _actions(battle: Battle, figure: Figure) -> Iterator[Offer]:
    id, craft = figure.id, battle.carrier(figure)
    yield from _systems(battle, figure, craft) if craft.is_craft else ()
    yield figure.name, ""
    yield from () if figure.is_craft else _personal(battle, figure)
    yield _("Aim"), f"aim {id}"
    yield _("Search for the hidden"), f"search {id}"
    if any(each.held and each.held.by in (id, craft.id) for each in battle.everyone):
        yield _("Let go"), f"release {id}"
    yield _("Lead a combined action"), f"combine {id} "
    yield _("Something else"), f"act {id} "
    yield _("Escape from the fight"), f"escape {id}"
    yield _("Surrender"), f"surrender {id}"


def action_menu(desk: "BattleDesk", figure: Figure) -> Menu:
    items = _items(desk, _actions(desk.drafted, figure), actions=True)
    able = [item for item in items if not item.dim]
    able = [item for item, below in pairwise([*able, Item("")]) if not (item.is_heading and below.is_heading)]
    barred = list({item.detail: item for item in reversed(items) if item.dim}.values())[::-1]
    return Menu(_("Actions"), lambda: [*able, *[Item(_("Not possible now"))] * bool(barred), *barred])


def evasion_menu(desk: "BattleDesk", figure: Figure) -> Menu:
    craft, items = desk.battle.carrier(figure), []
    for level in sorted(levels_in_reach(desk.battle, craft), key=lambda each: abs(each.rank - craft.speed.rank)):
        line = f"evade {figure.id} {level}"
        found = desk.preview(line)
        items.append(
            Item(said(level), found.problem or found.lines[0], partial(desk.shell.send, line), dim=bool(found.problem))
        )
    intro = _("The roll is added to every shot at it this round. It can do nothing else but move, at this speed.")
    return Menu(_("Full evasion"), lambda: sorted(items, key=lambda item: item.dim), intro=intro)


def _on_figure(battle: Battle, figure: Figure) -> Iterator[Offer]:
    id = figure.id
    yield figure.name, ""
    yield _("Modify its next roll"), f"modify {id} "
    yield _("Set its next difficulty"), f"difficulty {id} "
    yield _("Put a condition on it"), f"condition {id} "
    yield from (
        (_("Clear: {name}").format(name=said(name)), f"clear {id} {name}")
        for name in dict.fromkeys(each.name or each.mark for each in figure.effects)
    )
    yield (_("Reveal it"), f"reveal {id}") if figure.hidden else (_("Hide it"), f"hide {id}")
    yield _("Place it"), f"place {id} {{square}}"
    yield _("Copy it"), f"copy {id} {{square}}"
    yield _("Rename it"), f"rename {id} "
    yield _("Roll damage against it"), f"damage {id} "
    yield _("Set its condition"), f"set {id} condition "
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
    yield _("It falls"), f"fall {id} "
    if not figure.is_craft:
        yield _("Heal it in bacta"), f"bacta {id}"
        yield _("Heal it in bacta, with a character as the doctor"), f"bacta {id} "
        yield from _resting(battle, figure)
        yield _("Award it Character Points"), f"award {id} "
        yield _("Award it a Force Point"), f"award {id} force=1"
        yield _("Give it a Dark Side Point"), f"award {id} dark=1"
    yield _("Remove it"), f"remove {id}"


def _on_scene(battle: Battle) -> Iterator[Offer]:
    board = battle.board
    yield _("The table"), ""
    yield _("Roll any code or skill"), "roll "
    yield _("Roll in secret"), "secret "
    yield _("Call for a roll from the party"), "roll party "
    yield _("Enter real dice"), "dice "
    yield _("Say something"), "say "
    yield _("Make a note"), "note "
    yield _("Make a house rule"), "rule "
    yield _("The round"), ""
    if battle.phase in (Stage.INITIATIVE, Stage.FREE):
        for side in battle.sides:
            yield _("{side} first, with no roll").format(side=side_name(side)), f"initiative {side}"
            yield _("{side} by surprise").format(side=side_name(side)), f"surprise {side}"
        yield _("Let minutes pass"), "wait "
    yield _("End the round now"), "end"
    yield from [(_("Stop counting rounds"), "peace")] if battle.in_rounds else ()
    yield _("Between adventures"), ""
    yield _("Award Character Points"), "award party "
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
            (_("Paint: {ground}").format(ground=said(ground.name)), f"paint {symbol} {{area}}")
            for symbol, ground in board.legend.items()
        )
    yield _("Lay out a new map"), "map "


def _side_menu(desk: "BattleDesk", template: str) -> None:
    place = " {square}" if desk.battle.board.mapped else ""
    offers = [
        (_("Add for {side}").format(side=side_name(side)), f"add {template} {side}{place}")
        for side in desk.battle.sides
    ]
    items = _items(desk, iter([*offers, (_("A new side"), f"force add {template} ")]))
    desk.shell.open_menu(Menu(_("For which side?"), lambda: items))


def library_menu(desk: "BattleDesk", receiver: Figure | None = None) -> Menu:
    """Templates to add; or, with a receiver, hand weapons to give."""
    items = [
        Item(
            key,
            title,
            partial(desk.shell.send, f"give {receiver.id} {key}") if receiver else partial(_side_menu, desk, key),
        )
        for key, title, is_weapon in search_library(desk.shell.context, "")
        if is_weapon == bool(receiver)
    ]
    return Menu(_("Library"), lambda: items)


def gm_menu(desk: "BattleDesk", figure: Figure | None) -> Menu:
    def items() -> list[Item]:
        word = echo("add", verbs(desk.shell.context.game))
        add = Item(_("Add figures") + "…", word, lambda: desk.shell.open_menu(library_menu(desk)))
        present = figure and figure.id in desk.battle.figures and figure.blur is None
        return [
            add,
            *_items(desk, _on_figure(desk.battle, figure) if figure and present else iter(())),
            *_items(desk, _on_scene(desk.battle)),
        ]

    return Menu(_("The GM's hands"), items)


def roll_menu(desk: "BattleDesk", figure: Figure) -> Menu:
    items = [
        Item(
            _(name),
            str(own_code(desk.battle, figure, name).dice),
            partial(desk.shell.open_line, f"roll {figure.id} {name} "),
        )
        for name in skill_names(desk.battle, [figure])
    ]
    foot = _('Then give a difficulty, or "vs" and another.')
    return Menu(_("{name} rolls").format(name=figure.name), lambda: items, foot=foot)


def sheet_menu(desk: "BattleDesk", id: str) -> Menu:
    def items() -> list[Item]:
        if (figure := desk.battle.figures.get(id)) is None:
            return []
        rows = [
            Item(
                row.label,
                f"{row.shown}  {row.note}".strip(),
                partial(desk.shell.open_line, f"set {id} {row.key} {row.typed}"),
            )
            if row.key
            else Item(row.label)
            for row in sheet_rows(desk.battle, figure)
        ]
        rows.append(Item(_("Add a skill") + "…", "", partial(desk.shell.open_line, f"set {id} skills.")))
        give = Item(_("Give a weapon") + "…", "", lambda: desk.shell.open_menu(library_menu(desk, figure)))
        return [
            *rows,
            *[give] * (not figure.is_craft),
            Item(_("Take a weapon") + "…", "", partial(desk.shell.open_line, f"take {id} ")),
        ]

    return Menu(desk.battle.figures[id].name, items, stays=True, foot=_("enter edits a value. Type to search."))
