"""Sensors, and looking for the hidden on foot (D23, D24, §5, §18)."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import frozen

from sw_console.engine.command import Objection
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.grid import Square
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.dice.abilities import against, skill_check
from sw_console.games.d6.rules.dice.pool import Check, Part, Pool, Roll
from sw_console.games.d6.rules.dice.rolls import buy_dice, roll_for, roll_pool, wild_one_drops
from sw_console.games.d6.rules.map.geometry import Box, arc_of, box, gap, gaps, measure, range_towards, spot
from sw_console.games.d6.rules.map.secret_doors import find_hidden_things
from sw_console.games.d6.rules.map.walls_and_cover import ground_at, sightline
from sw_console.games.d6.rules.rounds.actions import Task, action_cost, no_dice, spend
from sw_console.games.d6.rules.sight.knowledge import knowledge, knows, with_knowledge
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import format_number
from sw_console.games.d6.state.enums import Arc, EffectKind, Mode, Setting, Use, translate_term
from sw_console.games.d6.state.knowledge import Contact
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

SENSORS = N_("sensors")


class Sweep(NamedTuple):
    """What a craft's sensors cover."""

    craft: Figure
    mode: Mode
    arc: Arc = Arc.FRONT
    point: Square | None = None


@frozen(kw_only=True)
class Scan(Task):
    """A planned use of a craft's sensors."""

    sweep: Sweep


def sensor_reach(battle: Battle, craft: Figure, mode: Mode) -> float:
    """Return a mode's range in the map's measure. In an atmosphere a unit counts as for a starfighter's guns."""
    sensor = craft.sheet.sensors.get(mode)
    factor = 1 if battle.board.setting is Setting.SPACE else battle.tables["atmosphere_range"]["starfighter"]
    return float(sensor.reach * factor) if sensor else 0.0


def coverage(battle: Battle, sweep: Sweep, theirs: Box, altitude: float | None = None) -> str | None:
    """Return how a sweep covers a place: `whole`, `diagonal` if only on the edge of the arc (D23), or None.

    With no altitude, the place is level with the craft.
    """
    board, craft = battle.board, sweep.craft
    if not board.mapped:
        return "whole"
    own, reach = box(board, craft), sensor_reach(battle, craft, sweep.mode)
    height = 0.0 if altitude is None else altitude - craft.altitude
    if sweep.mode in (Mode.PASSIVE, Mode.SCAN):
        return "whole" if measure(board, gap(own, theirs), height) <= reach else None
    if sweep.mode is Mode.FOCUS:
        if sweep.point is None or measure(board, gap(spot(sweep.point), theirs)) > reach:
            return None
        reach += sensor_reach(battle, craft, Mode.SEARCH)
    towards = craft.facing.turned(sweep.arc.quarters)
    for name, diagonals in (("whole", False), ("diagonal", True)):
        squares = range_towards(own, towards, theirs, diagonals=diagonals)
        if squares is not None and measure(board, squares, height) <= reach:
            return name
    return None


def _focus_faults(battle: Battle, sweep: Sweep) -> Iterator[str]:
    if sweep.mode is not Mode.FOCUS or not battle.board.mapped:
        return
    if sweep.point is None:
        raise Refusal(Kind.SYNTAX, _("A focus needs its point, as in: scan ID focus 12,7"))
    if not coverage(battle, Sweep(sweep.craft, Mode.SEARCH), spot(sweep.point)):
        message = _("A focus is placed in the front arc, within the search range of {reach} (D23, §18).")
        yield message.format(reach=format_number(sensor_reach(battle, sweep.craft, Mode.SEARCH)))


def plan_scan(battle: Battle, figure: Figure, mode: Mode, arc: Arc = Arc.FRONT, point: Square | None = None) -> Scan:
    """Return a scan in one mode. Raise Refusal if the craft has no sensors for it, or a focus has no point."""
    operator = crew.operator_at(battle, figure, crew.SCANNING)
    craft = operator.craft
    sensor = craft.sheet.sensors.get(mode)
    if not craft.sheet.sensors or (sensor is None and mode is not Mode.SILENT):
        message = _('{name} has no sensors for that mode (§18). "search" looks for the hidden by eye.')
        raise Refusal(Kind.ILLEGAL, message.format(name=craft.name))
    sweep, spent = Sweep(craft, mode, arc, point), action_cost(battle, operator)
    objections = [*spent.objections, *map(Objection, _focus_faults(battle, sweep))]
    if sensor is None:
        notes = (_("Running silent makes it harder to find. There is no roll."),)
        return Scan(operator, spent, None, notes=notes, sweep=sweep, objections=tuple(objections))
    if craft.doings.scanned and battle.in_rounds:
        objections.append(Objection(_("Sensors make one roll a round (§18)."), timing=True))
    check = skill_check(battle, operator, SENSORS, spent.total, Part(mode, sensor.bonus))
    levels = battle.tables["sensors"][mode]
    note = _(
        "{mode}, {reach}: detects on {detect} and identifies on {identify}, unless the target makes it harder."
    ).format(
        mode=translate_term(mode),
        reach=format_number(sensor_reach(battle, craft, mode)),
        detect=battle.tables.number(levels["detect"]),
        identify=battle.tables.number(levels["identify"]),
    )
    return Scan(
        operator, spent, check, wild_one_drops(battle), (note,), sweep=sweep, objections=(*objections, *no_dice(check))
    )


def _concealment(battle: Battle, origin: Figure, target: Figure) -> int:
    """Return the greater of the GM's number and the ground's, plus that of any body that it hides behind."""
    board = battle.board
    among = ground_at(board, target.at, target.altitude)
    walls = sightline(board, origin.at, target.at, max(origin.altitude, target.altitude)).walls
    behind = max((ground.concealment for at in walls if (ground := board.ground(*at))), default=0)
    return max(target.concealment, among.concealment if among else 0) + behind


def thresholds(battle: Battle, sweep: Sweep, target: Figure, covered: str) -> tuple[Pool, Pool | None]:
    """Return the difficulties to detect and to identify. What §18 adds to the roll is taken from them instead."""
    tables, extra = battle.tables, battle.tables["sensor_modifier"]
    shared = [
        Part(N_("concealment"), points=_concealment(battle, sweep.craft, target)),
        Part(target.mode, points=extra.get(target.mode, 0)),
        Part(N_("size"), points=-extra.get(target.sheet.scale, 0)),
    ]
    levels, jamming = tables["sensors"][sweep.mode], extra["jamming"] * target.jamming
    diagonal = Part(N_("diagonal"), points=extra["diagonal"] * (covered == "diagonal"))
    detect = Pool.of(
        Part(levels["detect"], points=tables.number(levels["detect"])),
        *shared,
        diagonal,
        Part(N_("jamming"), points=-jamming),
    )
    identify = Pool.of(
        Part(levels["identify"], points=tables.number(levels["identify"])),
        *shared,
        Part(N_("jamming"), points=jamming),
        Part(N_("decoy"), points=extra["decoy"] * target.decoy),
        Part(N_("formation"), points=target.tightness if target.formation else 0),
    )
    return detect, None if covered == "diagonal" else identify


def _by_place(figures: list[Figure]) -> list[Figure]:
    """Return the figures in reading order, which tells nothing of the roster."""
    return sorted(figures, key=lambda each: (each.at.y, each.at.x, each.id))


def _identify(tx: D6Transaction, side: str, figure: Figure) -> None:
    known = knowledge(tx.state, side)
    identified, mark = known.identified, known.contacts.get(figure.id)
    if figure.id not in identified:
        tx.state = with_knowledge(tx.state, side, identified=(*identified, figure.id))
    at, name = str(tx.state.carrier(figure).at), mark and f"contact-{mark.number}"
    tx.tell_sides([side], "identified", who=figure, what=term(figure.sheet.title), at=at, contact=name)


def _group(figure: Figure) -> object:
    """Return a key that the craft of one formation share, since they make one contact (D18)."""
    return (figure.formation, figure.at) if figure.formation else figure.id


def _contact(tx: D6Transaction, side: str, figure: Figure) -> str:
    """Mark a contact, under any number that it or its formation has already, and return its name."""
    known, blur = knowledge(tx.state, side), tx.tables["sensor_modifier"]["contact_squares"]
    marked = (each for each in (figure, *tx.state.everyone) if each.id in known.contacts)
    figure = next((each for each in marked if _group(each) == _group(figure)), figure)
    number = known.contacts[figure.id].number if figure.id in known.contacts else known.contacts_made + 1
    east, south = (tx.referee.pick(f"contact {side}", 2 * blur + 1) - blur for _axis in "xy")
    contact = Contact(number, figure.at.moved(east, south), blur)
    made = max(number, known.contacts_made)
    tx.state = with_knowledge(tx.state, side, contacts={**known.contacts, figure.id: contact}, contacts_made=made)
    tx.tell_sides([side], "contact", name=f"contact-{number}", at=str(contact.at))
    return f"contact-{number}"


def _is_there(battle: Battle, id: str, contact: Contact) -> bool:
    craft = battle.figures.get(id)
    if craft is None or craft.is_down or not battle.on_map(craft):
        return False
    return not battle.board.mapped or max(gaps(box(battle.board, craft), spot(contact.at))) <= contact.blur


def _drop_stale(tx: D6Transaction, side: str, sweep: Sweep) -> None:
    """Drop the contacts in a sweep whose craft have gone. Any other stands, however poor the roll."""
    tx.update_sight()
    battle, contacts = tx.state, knowledge(tx.state, side).contacts
    covered = (id for id, each in contacts.items() if coverage(battle, sweep, spot(each.at)))
    gone = sorted((id for id in covered if not _is_there(battle, id, contacts[id])), key=lambda id: contacts[id].number)
    tx.state = with_knowledge(battle, side, contacts={id: each for id, each in contacts.items() if id not in gone})
    for id in gone:
        at = str(contacts[id].at) if battle.board.mapped else None
        tx.tell_sides([side], "contact-lost", name=f"contact-{contacts[id].number}", at=at)


def _roll(tx: D6Transaction, task: Task) -> Roll:
    """Roll a scan or a search. Character Points are offered without the difficulty, which is a secret."""
    assert task.check
    id, use = task.operator.id, task.check.use
    tx.remove_effects(id, EffectKind.DIFFICULTY)
    return buy_dice(tx, id, roll_for(tx, id, task.check.pool, use), use, None)


def _with_gm_difficulty(task: Task, detect: Pool, identify: Pool | None = None) -> tuple[Pool, Pool | None]:
    """Return both difficulties with the GM's number or a short crew applied to that of detecting.

    That of identifying moves by as much.
    """
    called = against(task.operator, Check(Pool()), *detect.parts).against
    assert called
    return called, identify and identify.plus(Part(called.parts[-1].label, points=called.points - detect.points))


def _covered_craft(battle: Battle, sweep: Sweep, side: str) -> Iterator[tuple[Figure, str]]:
    for target in _by_place([each for each in battle.everyone if each.side != side and battle.on_map(each)]):
        whole = target.is_craft and not target.is_down
        if whole and (covered := coverage(battle, sweep, box(battle.board, target), target.altitude)):
            yield target, covered


def run_scan(tx: D6Transaction, scan: Scan) -> None:
    """Make one roll against every target (§18). Renew the contacts that it detects, and drop those that have gone."""
    operator, sweep = scan.operator, scan.sweep
    side = operator.figure.side
    spend(tx, operator, scan.action_cost)
    tx.change(sweep.craft.id, mode=sweep.mode)
    if scan.check is None:
        tx.tell_sides([side], "silent", who=sweep.craft)
        tx.referee.report(detected=[], identified=[])
        return
    tx.change_round_state(sweep.craft.id, scanned=True)
    roll = _roll(tx, scan)
    tx.tell_sides([side], "scanned", who=operator.figure, mode=sweep.mode, roll=roll)
    battle = tx.state
    detected, identified = set(), set()
    marks: dict[object, str] = {}
    for target, covered in _covered_craft(battle, sweep, side):
        detect, identify = _with_gm_difficulty(scan, *thresholds(battle, sweep, target, covered))
        clear = identify is not None and roll.total >= max(identify.points, detect.points)
        known = knows(battle, side, target)
        if target.hidden or not known:
            tx.tell_sides((), "sought", who=target, detect=detect, identify=identify)
            if identify and clear:
                _identify(tx, side, target)
                identified.add(target.id)
                if roll.total >= identify.points + tx.tables["sensor_modifier"]["transponder"]:
                    tx.tell_sides([side], "transponder", who=target, side=target.side)
            if roll.total >= detect.points:
                group = _group(target)
                if not (clear or known or group in marks):
                    marks[group] = _contact(tx, side, target)
                detected.add(target.id if clear or known or tx.seat_knows(target) else marks[group])
        if (
            clear
            and target.has(EffectKind.CUTOUT)
            and (target.has(EffectKind.PLOTTING) or target.has(EffectKind.PLOTTED))
        ):
            tx.tell_sides([side], "noticed", who=target)
    _drop_stale(tx, side, sweep)
    if not detected:
        standing = knowledge(tx.state, side).contacts
        tx.tell_sides([side], "nothing-new" if standing else "nothing-found", who=operator.figure)
    tx.referee.report(total=roll.total, detected=sorted(detected), identified=sorted(identified))


def plan_search(battle: Battle, figure: Figure) -> Task:
    """Return the action of looking for hidden figures by eye."""
    operator = crew.operator_at(battle, figure, crew.ANY_STATION)
    spent = action_cost(battle, operator)
    check = skill_check(battle, operator, N_("search"), spent.total)
    if battle.board.setting is Setting.SPACE:
        note = _('Against the sneak roll of anybody who hides aboard. Only "scan" finds a ship in space (D24).')
    else:
        note = _("Against the sneak roll of anybody who hides in sight. It is harder outside the front arc (D3).")
    return Task(
        operator, spent, check, wild_one_drops(battle), (note,), objections=(*spent.objections, *no_dice(check))
    )


def _in_view(battle: Battle, side: str, origin: Figure, target: Figure) -> bool:
    """Return whether a search could find the target. A stowaway is in view of those aboard the same craft."""
    board = battle.board
    if target.aboard or board.setting is Setting.SPACE:
        return target.aboard == origin.id
    if not battle.on_map(target) or (board.fog and target.id not in knowledge(battle, side).in_sight):
        return False
    near = gap(box(board, origin), box(board, target)) <= board.sight
    return near and not sightline(board, origin.at, target.at, max(origin.altitude, target.altitude)).walls


def _sneak(tx: D6Transaction, origin: Figure, target: Figure) -> int:
    battle, board = tx.state, tx.state.board
    outside = board.mapped and not target.aboard
    behind = outside and arc_of(box(board, origin), origin.facing, box(board, target)) is not Arc.FRONT
    pool = skill_check(battle, crew.on_foot(target), N_("sneak"), 1).pool.plus(
        Part(N_("concealment"), points=target.concealment),
        Part(N_("not in front"), points=tx.tables["sensor_modifier"]["behind"] * behind),
    )
    if not (pool.code.dice and battle.in_fight(target)):  # it cannot sneak, but lies where it hid
        return pool.points
    tx.secret = True
    sneak = roll_pool(tx, target.id, pool, Use.SKILL)
    tx.tell("rolled", who=target, what=term("sneak"), roll=sneak)
    tx.secret = False
    return sneak.total


def run_search(tx: D6Transaction, task: Task) -> None:
    """Roll search or Perception, and find each hider in view whose sneak roll it meets (§5)."""
    operator, battle = task.operator, tx.state
    side, origin = operator.figure.side, operator.craft
    spend(tx, operator, task.action_cost)
    roll = _roll(tx, task)
    tx.tell_sides([side], "searched", who=operator.figure, roll=roll)
    found = []
    for target in _by_place([each for each in battle.everyone if each.hidden]):
        if knows(battle, side, target) or not _in_view(battle, side, origin, target):
            continue
        needed, _unused = _with_gm_difficulty(task, Pool.of(Part(N_("sneak"), points=_sneak(tx, origin, target))))
        if roll.total >= needed.points:
            _identify(tx, side, target)
            found.append(target.id)
    if not find_hidden_things(tx, origin, roll.total) and not found:
        tx.tell_sides([side], "nothing-found", who=operator.figure)
    tx.referee.report(total=roll.total, detected=sorted(found), identified=sorted(found))
