"""Broadsides (T12-T24) and what each kind of shot does (T66-T72)."""

from collections.abc import Iterable, Iterator
from typing import Any

from attrs import frozen

from sw_console.engine.command import Objection, Plan
from sw_console.engine.dice import SIDES
from sw_console.games.trafalgar.rules.geometry import distance, flank_bearing, line_of_fire, rake
from sw_console.games.trafalgar.rules.transaction import SeaTransaction, can_tire
from sw_console.games.trafalgar.state.battle import Fire, Hit, SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import Fate, Flank, Post, Shot
from sw_console.games.trafalgar.text.events import rake_words, working
from sw_console.games.trafalgar.translation import _, ngettext
from sw_console.i18n.text import percent
from sw_console.i18n.translate import N_

Sum = tuple[tuple[str, str], ...]
"""Each step of a sum: its name, in English, and what it does."""


@frozen
class Broadside(Plan):
    ship: Ship
    target: Ship
    """The ship that takes it, which may be a friend in the way (T18)."""
    friendly: bool
    flank: Flank
    shot: Shot
    range: int
    band: str
    sum: Sum
    dice: int
    hit_on: int
    rake: str | None
    factor: int
    hull_faces: int
    """Of a hit's second roll, the faces from 1 that do hull damage."""
    critical_faces: int

    @property
    def hit_chance(self) -> float:
        return max(0, min(SIDES, SIDES + 1 - self.hit_on)) / SIDES

    @property
    def expected(self) -> float:
        """Hull points, apart from criticals."""
        return self.dice * self.hit_chance * self.hull_faces / SIDES * self.factor

    @property
    def critical_odds(self) -> float:
        return 1 - (1 - self.hit_chance * self.critical_faces / SIDES) ** self.dice

    def data(self) -> dict[str, Any]:
        return {
            "range": self.range,
            "band": self.band,
            "broadside": self.flank,
            "shot": self.shot,
            "dice": self.dice,
            "hit_on": self.hit_on,
            "rake": self.rake,
            "damage_factor": self.factor,
            "target": self.target.id,
            "friendly": self.friendly,
            "expected_hull": self.expected,
            "critical_odds": self.critical_odds,
        }

    def explain(self) -> list[str]:
        values = {"flank": _(self.flank), "shot": _(self.shot), "target": self.target.name, "band": _(self.band)}
        lines = [_("At {target}: {shot} shot to {flank}, range {range} ({band})").format(range=self.range, **values)]
        if self.rake:
            lines[0] += f", {rake_words(self.rake)}"
        if self.friendly:
            lines.insert(0, _("{target} is a friend in the way, and takes it instead (T18).").format(**values))
        words = ngettext(
            "{working}: {dice} die, hitting on {hit_on}+", "{working}: {dice} dice, hitting on {hit_on}+", self.dice
        )
        lines.append(words.format(working=working(self.sum), dice=self.dice, hit_on=self.hit_on))
        factor = f" (×{self.factor})" * (self.factor > 1)
        words = _("Expect {hull} hull{factor}, and a critical {odds}")
        return [*lines, words.format(hull=f"{self.expected:.1f}", factor=factor, odds=percent(self.critical_odds))]


def band_at(action: SeaBattle, away: int) -> str | None:
    return next((name for name, row in action.tables["band"].items() if away <= row["to"]), None)


def reach_of(action: SeaBattle, shot: Shot) -> int:
    return int(action.tables["band"][action.tables["reach"].get(shot, action.tables["reach"][Shot.ROUND])]["to"])


def _dice(action: SeaBattle, ship: Ship, away: int, band: str, raking: str | None) -> tuple[Sum, int, int]:
    """T14 and T43: the working, the dice, and the pips that each loses by the other reading of T3."""
    table, decks, options = action.tables["gunnery"], action.of_class(ship, "decks"), action.options
    known = ship.posts and options["jobs"] == "one"  # the enemy's decks are taken to be manned
    empty = decks - min(decks, ship.at_post(Post.GUNS)) if known else 0
    losses = (
        (N_("range"), away if options["range_costs"] == "distance" else action.tables["band"][band]["dice"]),
        (N_("empty decks"), empty * table["empty_deck"] * (empty < decks)),
        (N_("towing"), table["towing"] * bool(ship.tows or action.in_tow(ship.id))),
    )
    power, lost = action.of_class(ship, "power"), sum(loss for _name, loss in losses)
    dice, pips = (power, lost) if options["less_a_die"] == "pips" else (power - lost, 0)
    steps = [(N_("power"), str(power)), *((name, f"-{loss}") for name, loss in losses if loss and not pips)]
    if dice > 0 and empty == decks:
        return ((N_("no gun crews"), "1"),), 1, pips
    if dice > 0 and action.is_sinking(ship):
        dice, steps = (dice + 1) // 2, [*steps, (N_("sinking"), "/2")]
    if raking and not (raking == "stern" and options["stern_rake"] == "instead"):
        dice, steps = dice * table["rake_dice"], [*steps, (N_("rake"), f"×{table['rake_dice']}")]
    return tuple(steps), max(0, dice), pips


def _tires(action: SeaBattle, ship: Ship) -> bool:
    """By the literal reading of T45, the turn's first broadside does."""
    return action.options["fatigue"] == "everything" and not any(each.fired for each in ship.batteries.values())


def _why_empty(action: SeaBattle, ship: Ship, flank: Flank) -> str:
    battery = ship.batteries[flank]
    if battery.work:
        return _("{name}'s {flank} guns are still being double-shotted (T68).")
    if action.turn <= battery.hot_until and (battery.wanted is not Shot.HOT or ship.leader is None):
        return _("After hot shot, {name}'s {flank} guns cannot fire other shot before turn {turn} (T64).")
    return _("{name}'s {flank} guns are not loaded (T63).")


def _gun_faults(action: SeaBattle, ship: Ship, flank: Flank) -> Iterator[Objection]:
    battery, values = ship.batteries[flank], {"name": ship.name, "flank": _(flank)}
    if ship.fate is not Fate.FIGHTING:
        yield Objection(_("{name} does not fire: {fate} (T22).").format(fate=_(ship.fate), **values))
    elif battery.fired:
        yield Objection(_("{name} has fired to {flank} this turn (T12).").format(**values), timing=True)
    elif battery.loaded is Shot.EMPTY:
        yield Objection(_why_empty(action, ship, flank).format(turn=battery.hot_until + 1, **values))
    elif _tires(action, ship) and not can_tire(action, ship):
        yield Objection(_("{name}'s crew is too tired to fire (T45).").format(**values))
    if battery.wreckage:
        yield Objection(_("Wreckage masks {name}'s {flank} guns until it is cut away (T54).").format(**values))
    if any(fire.flank is flank for fire in ship.fires):
        yield Objection(_("A fire silences {name}'s {flank} guns (T50).").format(**values))


def _target_faults(action: SeaBattle, ship: Ship, aimed: Ship, struck: Ship) -> Iterator[str]:
    values = {"name": ship.name, "target": aimed.name, "other": struck.name}
    if aimed.fate is not Fate.FIGHTING:
        yield _("{target} is not a target: {fate} (T22).").format(fate=_(aimed.fate), **values)
    elif aimed.side == ship.side:
        yield _("{target} is on {name}'s own side.").format(**values)
    elif struck is not aimed and not (struck.side == ship.side and struck.manned):
        yield _("{other} is in the way, and the nearest ship on the line of fire is the only target (T19).").format(
            **values
        )
    elif any(
        each.defender == aimed.id and each.stage > 1 and action.ships[each.attacker].side == ship.side
        for each in action.boardings
    ):
        yield _("Men of your own side are aboard {target} (T24).").format(**values)


def plan_broadside(action: SeaBattle, ship: Ship, aimed: Ship) -> Broadside:
    tables, options, far = action.tables, action.options, distance(ship.at, aimed.at)
    line = line_of_fire(ship.at, aimed.at) if far <= farthest(action) else ()
    struck = next((action.berths[at] for at in line if at in action.berths), aimed)
    friendly = struck is not aimed and struck.side == ship.side and struck.manned
    target = struck if friendly else aimed
    bearing, away = flank_bearing(ship.at, ship.heading, aimed.at), distance(ship.at, target.at)
    flank, band = bearing or Flank.STARBOARD, band_at(action, away) or next(reversed(tables["band"]))
    loaded = ship.batteries[flank].loaded
    shot, raking = (
        Shot.ROUND if loaded in (None, Shot.EMPTY) else Shot(loaded),
        rake(target.at, target.heading, ship.at),
    )
    steps, dice, pips = _dice(action, ship, away, band, raking)

    faults = list(_target_faults(action, ship, aimed, struck))
    values = {"name": ship.name, "target": aimed.name, "range": far, "shot": _(shot), "reach": reach_of(action, shot)}
    if not bearing:
        faults.append(
            _("{target} is not within 45° of {name}'s beam, so neither broadside bears (T12).").format(**values)
        )
    elif far > reach_of(action, shot):
        faults.append(_("{target} is at {range}, and {shot} shot carries {reach} (T72).").format(**values))
    elif not dice:
        faults.append(_("That leaves no dice: {working} (T14).").format(working=working(steps)))

    table, close = tables["gunnery"], (ship.veteran, band == "point-blank")
    hit_on = table["close_hit_on" if (any if options["four_plus"] == "either" else all)(close) else "hit_on"]
    wild = tables["band"][band]["pips"] * (friendly or options["range_pips"] == "all")
    hit_on += pips + wild
    factor = table["stern_damage"] if raking == "stern" else 1
    factor *= table["double_damage"] if shot is Shot.DOUBLE else 1
    hull_faces = min(SIDES, table["critical_on"] - 1) - (options["five"] == "nothing")
    hull_faces *= shot not in (Shot.CHAIN, Shot.GRAPE) or options["chain_and_grape"] == "hull"
    critical_faces = 0 if friendly or wild else max(0, SIDES + 1 - table["critical_on"])
    return Broadside(
        *(ship, target, friendly, flank, shot, away, band, steps, dice, hit_on, raking, factor),
        hull_faces=max(0, hull_faces),
        critical_faces=critical_faces,
        objections=(*_gun_faults(action, ship, flank), *map(Objection, faults)),
    )


def farthest(action: SeaBattle) -> int:
    return max(int(row["to"]) for row in action.tables["band"].values())


def _in_arc(action: SeaBattle, ship: Ship) -> list[Ship]:
    """The enemies near it that a loaded broadside bears on."""
    ready = [flank for flank, each in ship.batteries.items() if not each.fired and each.loaded is not Shot.EMPTY]
    return [
        each
        for each in (action.around(ship.at, farthest(action)) if ready and ship.fate is Fate.FIGHTING else ())
        if each.side != ship.side and each.fate is Fate.FIGHTING
        if flank_bearing(ship.at, ship.heading, each.at) in ready
    ]


def broadsides(action: SeaBattle, ship: Ship) -> list[Broadside]:
    """Those that it can fire now with no friend in the way, the heaviest first."""
    planned = (plan_broadside(action, ship, each) for each in _in_arc(action, ship))
    clear = (each for each in planned if not (each.objections or each.friendly))
    return sorted(clear, key=lambda each: (-each.expected, each.range))


def targets(action: SeaBattle, ship: Ship) -> list[Ship]:
    """The clear ones, the best first. If there is none, those that it may fire at with a friend in the way (T18)."""
    clear = [each.target for each in broadsides(action, ship)]
    return clear or [each for each in _in_arc(action, ship) if not plan_broadside(action, ship, each).objections]


def held_against(action: SeaBattle, id: str) -> int:
    """The hull that a ship will lose at the end of this phase (T21)."""
    extra = int(action.tables["critical"]["hull"])
    return sum(hit.hull + extra * hit.effects.count("hull") for hit in action.held if hit.target == id)


def best_broadsides(action: SeaBattle, ships: Iterable[Ship]) -> list[Broadside]:
    """For each side that has a clear target. A target that is as good as sunk is left for another, if there is one."""
    found: list[Broadside] = []
    left: dict[str, float] = {}
    for ship in ships:
        able = broadsides(action, ship)
        for each in able:
            left.setdefault(each.target.id, each.target.hull - held_against(action, each.target.id))
        for flank in Flank:
            if bearing := [each for each in able if each.flank is flank]:
                found.append(best := next((each for each in bearing if left[each.target.id] > 0), bearing[0]))
                left[best.target.id] -= best.expected
    return found


def _criticals(tx: SeaTransaction, plan: Broadside, count: int) -> tuple[list[int], list[str]]:
    table, id = tx.tables["critical"], plan.ship.id
    given = ["mast"] * count if plan.shot is Shot.CHAIN else ["crew"] * min(count, plan.shot is Shot.GRAPE)
    doubled = plan.shot is Shot.DOUBLE and tx.state.options["double_shot"] == "criticals"
    faces = tx.dice(id, (count - len(given)) * (2 if doubled else 1))
    effects = given + [table["table"][face - 1] for face in faces]
    for _magazine in range(effects.count("magazine")):
        further = [] if plan.shot is Shot.HOT else tx.dice(id)
        faces += further
        effects += [N_("explosion")] * (not further or further[0] >= table["explodes_on"])
    if doubled:
        tx.tire(id)
    return faces, effects + [N_("fatigue")] * count * (plan.shot is Shot.DOUBLE and not doubled)


def fire(tx: SeaTransaction, plan: Broadside) -> Hit:
    """A die for each gun, one for each hit, and one for each critical (T16)."""
    ship = plan.ship
    if _tires(tx.state, tx[ship.id]):
        tx.tire(ship.id)
    dice = tx.dice(ship.id, plan.dice)
    again = tx.dice(ship.id, sum(face >= plan.hit_on for face in dice))
    hull = sum(face <= plan.hull_faces for face in again) * plan.factor
    faces, effects = _criticals(tx, plan, sum(face > SIDES - plan.critical_faces for face in again))
    fires = hull // 2 * (plan.shot is Shot.HOT)
    hit = Hit(plan.target.id, hull, (*effects, *["fire"] * fires))
    tx.set(held=(*tx.state.held, hit) if hull or effects else tx.state.held)
    silence = tx.state.turn + tx.tables["loading"]["hot_silence"]
    tx.battery(ship.id, plan.flank, loaded=Shot.EMPTY, fired=True, hot_until=silence if plan.shot is Shot.HOT else 0)
    tx.tell(
        "friendly-fire" if plan.friendly else "broadside",
        who=ship,
        target=plan.target,
        flank=plan.flank,
        shot=plan.shot,
        range=plan.range,
        rake=plan.rake,
        sum=plan.sum,
        dice=dice,
        hit_on=plan.hit_on,
        again=again or None,
        hull=hull,
        factor=plan.factor if plan.factor > 1 else None,
        fires=fires or None,
        faces=faces or None,
        effects=effects or None,
    )
    tx.referee.report(hits=len(again), hull=hull, fires=fires, criticals=effects)
    return hit


def _suffer(tx: SeaTransaction, id: str, effect: str) -> None:
    ship = tx[id]
    if effect == "crew":
        tx.tell("crew-lost", who=ship, left=max(0, ship.crews - 1))
        tx.set_crews(id, ship.crews - 1)
    elif effect == "rudder":
        tx.change(id, rudder=False)
        tx.tell("rudder-lost", who=ship)
    elif effect in ("fire", "magazine"):
        tx.change(id, fires=(*ship.fires, Fire()))
        tx.tell("ablaze", who=ship, count=len(ship.fires) + 1)
    elif effect == "mast" and ship.masts:
        mast, flank = ship.masts[tx.referee.pick(id, len(ship.masts))], tuple(Flank)[tx.referee.pick(id, 2)]
        tx.change(id, masts=tuple(each for each in ship.masts if each is not mast))
        tx.battery(id, flank, wreckage=ship.batteries[flank].wreckage + 1)
        tx.tell("dismasted", who=ship, mast=mast, flank=flank)
    elif effect == "explosion":
        tx.tell("exploded", who=ship)
        tx.hole(id, ship.hull)
    elif effect == "fatigue":
        tx.tire(id)


def apply_damage(tx: SeaTransaction) -> None:
    """T21: at the end of the phase, for both sides together."""
    action = tx.state
    tx.set(held=())
    for id in dict.fromkeys(hit.target for hit in action.held):
        effects = [effect for hit in action.held if hit.target == id for effect in hit.effects]
        hull = held_against(action, id)
        if hull and tx[id].afloat:
            left = max(0, tx[id].hull - hull)
            sinking = 0 < left <= tx.state.grey_zone(tx[id])
            tx.tell("holed", who=tx[id], hull=hull, left=left, sinking=sinking or None)
            tx.hole(id, hull)
        for effect in effects:
            if tx[id].afloat:
                _suffer(tx, id, effect)
