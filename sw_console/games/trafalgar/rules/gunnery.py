"""Planning a broadside: its target, its dice and what forbids it (T12-T24, T66-T72)."""

from collections.abc import Iterable, Iterator
from typing import Any

from attrs import frozen

from sw_console.engine.command import Objection, Plan
from sw_console.engine.dice import SIDES
from sw_console.games.trafalgar.rules.geometry import distance, flank_bearing, line_of_fire, rake
from sw_console.games.trafalgar.rules.transaction import can_tire
from sw_console.games.trafalgar.rules.working import rake_words, working
from sw_console.games.trafalgar.state.battle import SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import Fate, Flank, Post, Shot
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
        """Return the mean hull damage, apart from criticals."""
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
        factor = f" (×{self.factor})" if self.factor > 1 else ""
        words = _("Expect {hull} hull{factor}, and a critical {odds}")
        return [*lines, words.format(hull=f"{self.expected:.1f}", factor=factor, odds=percent(self.critical_odds))]


def band_at(battle: SeaBattle, away: int) -> str | None:
    """Return the name of the range band at a distance, or None beyond the last."""
    return next((name for name, row in battle.tables["band"].items() if away <= row["to"]), None)


def reach_of(battle: SeaBattle, shot: Shot) -> int:
    """Return how many squares a kind of shot carries."""
    return int(battle.tables["band"][battle.tables["reach"].get(shot, battle.tables["reach"][Shot.ROUND])]["to"])


def _dice(battle: SeaBattle, ship: Ship, away: int, band: str, raking: str | None) -> tuple[Sum, int, int]:
    """Return the working, the dice (T14, T43), and the pips that each die loses by the other reading of T3."""
    table, decks, options = battle.tables["gunnery"], battle.of_class(ship, "decks"), battle.options
    known = ship.posts and options["jobs"] == "one"  # the enemy's decks are taken to be manned
    empty = decks - min(decks, ship.at_post(Post.GUNS)) if known else 0
    losses = (
        (N_("range"), away if options["range_costs"] == "distance" else battle.tables["band"][band]["dice"]),
        (N_("empty decks"), empty * table["empty_deck"] * (empty < decks)),
        (N_("towing"), table["towing"] * bool(ship.tows or battle.in_tow(ship.id))),
    )
    power, lost = battle.of_class(ship, "power"), sum(loss for _name, loss in losses)
    dice, pips = (power, lost) if options["less_a_die"] == "pips" else (power - lost, 0)
    steps = [(N_("power"), str(power)), *((name, f"-{loss}") for name, loss in losses if loss and not pips)]
    if dice > 0 and empty == decks:
        return ((N_("no gun crews"), "1"),), 1, pips
    if dice > 0 and battle.is_sinking(ship):
        dice, steps = (dice + 1) // 2, [*steps, (N_("sinking"), "/2")]
    if raking and not (raking == "stern" and options["stern_rake"] == "instead"):
        dice, steps = dice * table["rake_dice"], [*steps, (N_("rake"), f"×{table['rake_dice']}")]
    return tuple(steps), max(0, dice), pips


def firing_tires(battle: SeaBattle, ship: Ship) -> bool:
    """Return whether firing costs a fatigue: by the literal reading of T45, a turn's first broadside does."""
    return battle.options["fatigue"] == "everything" and not any(each.fired for each in ship.batteries.values())


def _why_empty(battle: SeaBattle, ship: Ship, flank: Flank) -> str:
    battery = ship.batteries[flank]
    if battery.work:
        return _("{name}'s {flank} guns are still being double-shotted (T68).")
    if battle.turn <= battery.hot_until and (battery.wanted is not Shot.HOT or ship.leader is None):
        return _("After hot shot, {name}'s {flank} guns cannot fire other shot before turn {turn} (T64).")
    return _("{name}'s {flank} guns are not loaded (T63).")


def _gun_faults(battle: SeaBattle, ship: Ship, flank: Flank) -> Iterator[Objection]:
    battery, values = ship.batteries[flank], {"name": ship.name, "flank": _(flank)}
    if ship.fate is not Fate.FIGHTING:
        yield Objection(_("{name} does not fire: {fate} (T22).").format(fate=_(ship.fate), **values))
    elif battery.fired:
        yield Objection(_("{name} has fired to {flank} this turn (T12).").format(**values), timing=True)
    elif battery.loaded is Shot.EMPTY:
        yield Objection(_why_empty(battle, ship, flank).format(turn=battery.hot_until + 1, **values))
    elif firing_tires(battle, ship) and not can_tire(battle, ship):
        yield Objection(_("{name}'s crew is too tired to fire (T45).").format(**values))
    if battery.wreckage:
        yield Objection(_("Wreckage masks {name}'s {flank} guns until it is cut away (T54).").format(**values))
    if any(fire.flank is flank for fire in ship.fires):
        yield Objection(_("A fire silences {name}'s {flank} guns (T50).").format(**values))


def _target_faults(battle: SeaBattle, ship: Ship, aimed: Ship, struck: Ship) -> Iterator[str]:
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
        each.defender == aimed.id and each.stage > 1 and battle.ships[each.attacker].side == ship.side
        for each in battle.boardings
    ):
        yield _("Men of your own side are aboard {target} (T24).").format(**values)


def _hit_on(battle: SeaBattle, ship: Ship, band: str) -> int:
    """Return the least face that hits, which is lower for veterans and at point-blank range (T15)."""
    advantages = (ship.veteran, band == "point-blank")
    is_easier = any(advantages) if battle.options["four_plus"] == "either" else all(advantages)
    return int(battle.tables["gunnery"]["close_hit_on" if is_easier else "hit_on"])


def _damage_factor(battle: SeaBattle, shot: Shot, raking: str | None) -> int:
    table = battle.tables["gunnery"]
    factor: int = table["stern_damage"] if raking == "stern" else 1
    return factor * int(table["double_damage"]) if shot is Shot.DOUBLE else factor


def _hull_faces(battle: SeaBattle, shot: Shot) -> int:
    """Return how many faces of a hit's second roll do hull damage (T16, T71)."""
    if shot in (Shot.CHAIN, Shot.GRAPE) and battle.options["chain_and_grape"] != "hull":
        return 0
    faces: int = min(SIDES, battle.tables["gunnery"]["critical_on"] - 1)
    return max(0, faces - 1 if battle.options["five"] == "nothing" else faces)


def mean_hits(battle: SeaBattle, ship: Ship, shot: Shot, away: int, raking: str | None) -> tuple[float, float]:
    """Return the mean hull damage and the mean criticals of a broadside that bears on an enemy at this range."""
    band = band_at(battle, away)
    if band is None or away > reach_of(battle, shot):
        return 0, 0
    _steps, dice, pips = _dice(battle, ship, away, band, raking)
    stray_pips = battle.tables["band"][band]["pips"] if battle.options["range_pips"] == "all" else 0
    hits = dice * max(0, min(SIDES, SIDES + 1 - _hit_on(battle, ship, band) - pips - stray_pips)) / SIDES
    critical_faces = 0 if stray_pips else max(0, SIDES + 1 - battle.tables["gunnery"]["critical_on"])
    hull = hits * _hull_faces(battle, shot) / SIDES * _damage_factor(battle, shot, raking)
    return hull, hits * critical_faces / SIDES


def plan_broadside(battle: SeaBattle, ship: Ship, aimed: Ship) -> Broadside:
    """Work out a broadside at a target, with an objection for each rule that forbids it."""
    tables, options, far = battle.tables, battle.options, distance(ship.at, aimed.at)
    line = line_of_fire(ship.at, aimed.at) if far <= farthest(battle) else ()
    struck = next((battle.ships_by_square[at] for at in line if at in battle.ships_by_square), aimed)
    friendly = struck is not aimed and struck.side == ship.side and struck.manned
    target = struck if friendly else aimed
    bearing, away = flank_bearing(ship.at, ship.heading, aimed.at), distance(ship.at, target.at)
    flank, band = bearing or Flank.STARBOARD, band_at(battle, away) or next(reversed(tables["band"]))
    loaded = ship.batteries[flank].loaded
    shot = Shot.ROUND if loaded in (None, Shot.EMPTY) else Shot(loaded)
    raking = rake(target.at, target.heading, ship.at)
    steps, dice, pips = _dice(battle, ship, away, band, raking)

    faults = list(_target_faults(battle, ship, aimed, struck))
    values = {"name": ship.name, "target": aimed.name, "range": far, "shot": _(shot), "reach": reach_of(battle, shot)}
    if not bearing:
        faults.append(
            _("{target} is not within 45° of {name}'s beam, so neither broadside bears (T12).").format(**values)
        )
    elif far > reach_of(battle, shot):
        faults.append(_("{target} is at {range}, and {shot} shot carries {reach} (T72).").format(**values))
    elif not dice:
        faults.append(_("That leaves no dice: {working} (T14).").format(working=working(steps)))

    stray_pips = tables["band"][band]["pips"] if friendly or options["range_pips"] == "all" else 0
    critical_faces = 0 if friendly or stray_pips else max(0, SIDES + 1 - tables["gunnery"]["critical_on"])
    return Broadside(
        ship=ship,
        target=target,
        friendly=friendly,
        flank=flank,
        shot=shot,
        range=away,
        band=band,
        sum=steps,
        dice=dice,
        hit_on=_hit_on(battle, ship, band) + pips + stray_pips,
        rake=raking,
        factor=_damage_factor(battle, shot, raking),
        hull_faces=_hull_faces(battle, shot),
        critical_faces=critical_faces,
        objections=(*_gun_faults(battle, ship, flank), *map(Objection, faults)),
    )


def farthest(battle: SeaBattle) -> int:
    return max(int(row["to"]) for row in battle.tables["band"].values())


def _in_arc(battle: SeaBattle, ship: Ship) -> list[Ship]:
    """Return the enemies in range that a loaded broadside bears on."""
    ready = [flank for flank, each in ship.batteries.items() if not each.fired and each.loaded is not Shot.EMPTY]
    return [
        each
        for each in (battle.around(ship.at, farthest(battle)) if ready and ship.fate is Fate.FIGHTING else ())
        if each.side != ship.side and each.fate is Fate.FIGHTING
        if flank_bearing(ship.at, ship.heading, each.at) in ready
    ]


def broadsides(battle: SeaBattle, ship: Ship) -> list[Broadside]:
    """Return the broadsides that the ship can fire now with no friend in the way, the heaviest first."""
    planned = (plan_broadside(battle, ship, each) for each in _in_arc(battle, ship))
    clear = (each for each in planned if not (each.objections or each.friendly))
    return sorted(clear, key=lambda each: (-each.expected, each.range))


def targets(battle: SeaBattle, ship: Ship) -> list[Ship]:
    """Return the clear targets, best first; or if there is none, those with a friend in the way (T18)."""
    clear = [each.target for each in broadsides(battle, ship)]
    return clear or [each for each in _in_arc(battle, ship) if not plan_broadside(battle, ship, each).objections]


def held_against(battle: SeaBattle, id: str) -> int:
    """Return the hull that a ship will lose at the end of this phase (T21)."""
    extra = int(battle.tables["critical"]["hull"])
    return sum(hit.hull + extra * hit.effects.count("hull") for hit in battle.held if hit.target == id)


def best_broadsides(battle: SeaBattle, ships: Iterable[Ship]) -> list[Broadside]:
    """Return a broadside for each flank with a clear target, sparing if it can a target as good as sunk."""
    found: list[Broadside] = []
    left: dict[str, float] = {}
    for ship in ships:
        able = broadsides(battle, ship)
        for each in able:
            left.setdefault(each.target.id, each.target.hull - held_against(battle, each.target.id))
        for flank in Flank:
            if bearing := [each for each in able if each.flank is flank]:
                found.append(best := next((each for each in bearing if left[each.target.id] > 0), bearing[0]))
                left[best.target.id] -= best.expected
    return found
