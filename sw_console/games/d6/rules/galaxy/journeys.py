"""Journeys (pp123-126): the legs, the astrogation rolls, what a mishap does to the trip, and passage (p361)."""

from collections.abc import Sequence
from math import ceil
from typing import Any, NamedTuple

from attrs import evolve, frozen

from sw_console.engine.command import Objection, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.state import SECONDS_A_MINUTE
from sw_console.games.d6.compendium.campaign import compendium_of
from sw_console.games.d6.compendium.systems import System
from sw_console.games.d6.rules.combat.targets import enemies
from sw_console.games.d6.rules.craft import crew, hyperspace
from sw_console.games.d6.rules.dice.abilities import against, own_code, rated, skill_check
from sw_console.games.d6.rules.dice.pool import Part
from sw_console.games.d6.rules.galaxy import clock, ports, services, ship_time, vessels
from sw_console.games.d6.rules.galaxy.routes import Leg, Routes, Source, ship_hours, total_hours
from sw_console.games.d6.rules.galaxy.vessels import Charge, figures_text, place_of, system_at, vessel_of
from sw_console.games.d6.rules.rounds.actions import ActionCost, Task, attempt, task, why_helpless
from sw_console.games.d6.rules.rounds.durations import counts_rounds
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import LEAD, Battle, Figure
from sw_console.games.d6.state.codes import Rating
from sw_console.games.d6.state.enums import Condition, Fate, Station
from sw_console.games.d6.state.galaxy import Hop, Voyage, Work
from sw_console.games.d6.state.galaxy_tables import HOURS_A_DAY, percent_of
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

_STREAM = "voyage"
_FREE = ActionCost(0, 1, 1, ())


def routes_between(battle: Battle, origin: System, destination: System) -> Routes:
    """Return the campaign's routes, with no secret system among the stops."""
    atlas, ends = compendium_of(battle).atlas, {origin.key, destination.key}
    corrections = battle.campaign.galaxy.corrections
    known = {
        pair: hours
        for pair, hours in corrections.items()
        if all(key in ends or key in atlas.public.systems for key in pair.split())
    }
    return Routes(battle.galaxy_tables, atlas, known)


def legs_for(battle: Battle, craft: Figure, destination: System, *, by_stops: bool = False) -> tuple[Leg, ...]:
    """Return the jumps from where a ship is. From deep space there is one, by the nearer end of its last route."""
    if craft.voyage and craft.voyage.hops[0].destination:
        message = _('{name} is in hyperspace. "onward" lets it arrive, and "dropout" brings it out now.')
        raise Refusal(Kind.ILLEGAL, message.format(name=craft.name))
    if lost := vessel_of(battle, craft).deep_space:
        start, end = system_at(battle, lost.origin), system_at(battle, lost.destination)
        whole = routes_between(battle, start, end).direct(start, end).hours
        ways = [
            (percent_of(whole, share) + routes_between(battle, via, destination).direct(via, destination).hours, via)
            for via, share in ((start, lost.percent), (end, 100 - lost.percent))
        ]
        hours = max(1, min(hours for hours, _via in ways))
        return (Leg(end if destination.key == start.key else start, destination, hours, Source.ESTIMATE),)
    origin = vessels.port_of_call(battle, evolve(craft, voyage=None))
    if origin.key == destination.key:
        raise Refusal(Kind.ILLEGAL, _("{name} is at {place} already.").format(name=craft.name, place=origin.name))
    route = routes_between(battle, origin, destination).route(origin, destination)
    return route.quickest if by_stops else (route.direct,)


def astrogator_of(battle: Battle, craft: Figure) -> Figure:
    """Return whoever is at the astrogator's station, or else the best at it aboard, or else the ship's own crew."""
    able = [each for each in vessels.people_aboard(battle, craft) if not why_helpless(battle, each)]

    def fitness(person: Figure) -> tuple[bool, int]:
        return person.station is Station.ASTROGATOR, own_code(battle, person, hyperspace.ASTROGATION).dice.pips

    return max(able, key=fitness, default=craft)


class Course(NamedTuple):
    """What is asked of a journey."""

    destination: System
    by_stops: bool = False
    saved: int = 0
    """Hours saved on each jump, or added if it is negative (p125)."""
    base: Rating | None = None
    obstacles: int = 0
    astrogator: str | None = None


@frozen
class Journey(Plan):
    """The plan of a journey: a roll and a duration for each leg, and the port's fees."""

    ship: str
    course: Course
    legs: tuple[Leg, ...]
    hours: tuple[float, ...]
    rolls: tuple[Task, ...]
    """None if the ship has already jumped."""
    fees: Charge
    notes: tuple[str, ...] = ()

    @property
    def odds(self) -> float:
        """Return the chance that every roll succeeds."""
        chance = 1.0
        for roll in self.rolls:
            chance *= roll.data()["odds"]
        return chance

    def data(self) -> dict[str, Any]:
        first = self.rolls[0].data() if self.rolls else {}
        trip = {"hours": sum(self.hours), "estimate": any(leg.estimate for leg in self.legs), "odds": self.odds}
        return first | trip | {"cost": self.fees.amount}

    def explain(self) -> list[str]:
        legs = [leg_text(leg, hours) for leg, hours in zip(self.legs, self.hours, strict=True)]
        return [*legs, *(self.rolls[0].explain() if self.rolls else ()), *self.fees.explain(), *self.notes]


def hours_text(hours: float) -> str:
    """Return hours as `32 h`, and from two days on as `60 h (2.5 days)`."""
    text = _("{hours} h").format(hours=figures_text(round(hours, 1)))
    days = _("{days} days").format(days=figures_text(round(hours / HOURS_A_DAY, 1)))
    return f"{text} ({days})" if hours >= 2 * HOURS_A_DAY else text


def leg_text(leg: Leg, hours: float) -> str:
    """Return a leg with its hours, and where they come from."""
    sources = {Source.ESTIMATE: _("an estimate"), Source.GM: _("the GM's figure"), Source.GAZETTEER: _("gazetteer")}
    names = {"origin": leg.origin.shown_name, "destination": leg.destination.shown_name, "time": hours_text(hours)}
    line = _("{origin} to {destination}: {time}").format(**names)
    return f"{line}, {sources[leg.source]}" if leg.source in sources else line


def overdue_part(battle: Battle, craft: Figure, more_jumps: int = 0) -> Part:
    """Return what a skipped overhaul adds to the difficulty of a jump (ours)."""
    jumps = vessel_of(battle, craft).jumps + more_jumps
    points = ports.overdue_penalty(battle.galaxy_tables, jumps) if clock.has_upkeep(battle) else 0
    return Part(N_("overhaul overdue"), points=points)


def _plan_roll(battle: Battle, craft: Figure, course: Course, leg: Leg, number: int) -> Task:
    """Return the roll for one leg, whose course is calculated at leisure (p125)."""
    person = battle.figures[course.astrogator] if course.astrogator else astrogator_of(battle, craft)
    operator = crew.Operator(person, LEAD, craft)
    usual = ship_hours(leg.hours, hyperspace.multiplier(craft) or 1)
    check = against(
        operator,
        skill_check(battle, operator, hyperspace.ASTROGATION, 1),
        rated(battle, course.base or battle.tables["astrogation"]["base"]),
        *hyperspace.jump_modifiers(battle, craft, False),
        Part(N_("hours"), points=min(course.saved, max(0, ceil(usual) - 1))),
        Part(N_("obstacles"), points=course.obstacles),
        overdue_part(battle, craft, number),
    )
    why = why_helpless(battle, person)
    unable = why and _("{name} is out of the fight: {why}.").format(name=person.name, why=why)
    return task(battle, operator, _FREE, check, unable, notes=(_("Astrogator: {name}.").format(name=person.name),))


def _warnings(battle: Battle, craft: Figure, destination: System, hours: float) -> list[str]:
    notes, days = [], vessels.days_of_stores(vessel_of(battle, craft))
    if clock.has_upkeep(battle) and days * HOURS_A_DAY < hours:
        notes.append(_("The consumables will run out: they last {days} days.").format(days=figures_text(days)))
    if vessels.is_uncharted(battle, destination):
        notes.append(_("This puts {place} in the players' atlas.").format(place=destination.shown_name))
    return notes


def dying_fault(battle: Battle, side: str | None = None) -> str:
    """Return an objection to letting time pass while somebody of a side, or of any, is dying."""
    names = ", ".join(each.name for each in clock.dying(battle) if side in (None, each.side))
    return names and _("Mortally wounded, and will not last the trip without help: {names}.").format(names=names)


def plan_journey(battle: Battle, craft: Figure, course: Course, payer: str, cost: int | None) -> Journey:
    """Return a journey from where a ship is. One that has just jumped from a map needs no further roll."""
    legs = legs_for(battle, craft, course.destination, by_stops=course.by_stops)
    has_jumped = craft.fate is Fate.JUMPED
    legs = legs_for(battle, craft, course.destination) if has_jumped else legs
    saved, multiplier = 0 if has_jumped else course.saved, hyperspace.multiplier(craft) or 1
    hours = tuple(ship_hours(leg.hours, multiplier, saved) for leg in legs)
    rolls = () if has_jumped else tuple(_plan_roll(battle, craft, course, leg, n) for n, leg in enumerate(legs))
    fees = services.plan_docking(battle, craft, payer, cost)
    faults = [*hyperspace.drive_faults(craft), dying_fault(battle, craft.side)]
    if craft.harm.condition is Condition.DESTROYED:
        faults.append(_("{name} is destroyed.").format(name=craft.name))
    if counts_rounds(battle) and battle.in_fight(craft) and any(enemies(battle, craft)):
        faults.append(_('{name} is in a fight. "jump" with to= leaves it for another system.').format(name=craft.name))
    objections = (
        *(Objection(each) for each in faults if each),
        *fees.objections,
        *(rolls[0].objections if rolls else ()),
    )
    notes = tuple(_warnings(battle, craft, course.destination, sum(hours)))
    return Journey(craft.id, course, legs, hours, rolls, fees, notes, objections=objections)


def _wrong_system(tx: D6Transaction, leg: Leg) -> System:
    """Return a system near the destination, for a ship that is off course."""
    ends, atlas = (leg.origin.key, leg.destination.key), compendium_of(tx.state).atlas.public
    column, row = leg.destination.square or leg.origin.square or (0, 0)
    squares = (f"{chr(ord('A') + column - 1 + east)}-{row + south}" for east in (-1, 0, 1) for south in (-1, 0, 1))
    near = [each for square in squares for each in atlas.squares.get(square, ()) if each.key not in ends]
    near = near or [each for each in atlas.systems.values() if each.key not in ends]
    return near[tx.referee.pick(_STREAM, len(near))]


def hop_after(tx: D6Transaction, leg: Leg, hours: float, mishap: hyperspace.Mishap | None) -> Hop:
    """Return a leg as it will be flown, after any mishap (p126). Where a ship drops out or ends up is ours."""
    destination, kind = leg.destination, mishap.kind if mishap else ""
    amount = mishap.amount or 0 if mishap else 0
    if kind == "radiation":
        hours = max(1, hours + (amount if tx.referee.pick(_STREAM, 2) else -amount))
    elif kind == "mynocks":
        hours += amount * HOURS_A_DAY
    elif kind == "off-course":
        destination = _wrong_system(tx, leg)
    drops_out = kind in hyperspace.DROP_OUT
    minutes = percent_of(hours * clock.MINUTES_AN_HOUR, ship_time.HALFWAY if drops_out else 100)
    return Hop(place_of(leg.origin), place_of(destination), max(1, minutes), drops_out)


def set_out(tx: D6Transaction, id: str, destination: System, hops: Sequence[Hop]) -> None:
    """Put a ship on its way."""
    vessel = vessel_of(tx.state, tx[id])
    is_players = tx[id].side not in tx.referee.not_players
    bound_for = vessels.chart(tx, destination) if is_players else place_of(destination)
    left_port = {"place": None, "deep_space": None, "docked": 0, "haggled": None}
    vessels.change_vessel(tx, id, bound_for=bound_for, jumps=vessel.jumps + len(hops), **left_port)
    tx.change(id, voyage=Voyage(tuple(hops)))
    if clock.has_upkeep(tx.state) and ports.jumps_left(tx.state.galaxy_tables, vessel.jumps + len(hops)) <= 0:
        tx.tell_sides([tx[id].side], "overhaul-due", who=tx[id], jumps=vessel.jumps + len(hops))


def _tell_of_jump(tx: D6Transaction, id: str, leg: Leg, hours: float, *, is_first: bool = True) -> None:
    """Tell of a leg. Every leg is rolled at departure, so a later one is told as still to come."""
    names = {"origin": leg.origin.name, "place": leg.destination.name}
    kind = "set-out" if is_first else "next-jump"
    tx.tell_sides([tx[id].side], kind, who=tx[id], hours=hours, estimate=leg.estimate or None, **names)


def travel(tx: D6Transaction, plan: Journey, flying: int | None) -> None:
    """Pay the port, roll for each leg until one goes wrong, and let the trip pass, or only `flying` minutes of it."""
    id, hops = plan.ship, []
    services.pay_docking(tx, id, plan.fees)
    fate = tx[id].fate
    for number, (leg, hours) in enumerate(zip(plan.legs, plan.hours, strict=True)):
        missed = -attempt(tx, plan.rolls[number], hyperspace.ASTROGATION).margin if plan.rolls else 0
        if missed >= tx.tables["astrogation"]["no_jump"]:
            tx.tell("no-jump", who=tx[id])
            break
        _tell_of_jump(tx, id, leg, hours, is_first=number == 0)
        mishap = hyperspace.roll_mishap(tx, id, "mishap", missed) if missed > 0 else None
        hops.append(hop_after(tx, leg, hours, mishap))
        if mishap:
            break
    tx.referee.report(jumped=bool(hops))
    if not hops:
        return
    tx.change(id, fate=fate)
    if tx.state.board.mapped and fate is not Fate.JUMPED:
        hyperspace.leave_map(tx, tx[id])
    set_out(tx, id, plan.course.destination, hops)
    minutes = sum(hop.minutes for hop in hops)
    tx.referee.minutes_to_pass = minutes if flying is None else min(minutes, flying)


def go_on_from_fight(tx: D6Transaction, id: str, leg: Leg, hours: float, mishap: hyperspace.Mishap | None) -> None:
    """Begin the voyage of a ship that has jumped out of a scene. Its time passes when the GM says."""
    _tell_of_jump(tx, id, leg, hours)
    set_out(tx, id, leg.destination, [hop_after(tx, leg, hours, mishap)])


def drop_out_now(tx: D6Transaction, id: str) -> None:
    """Bring a ship out of hyperspace where it is."""
    voyage = tx[id].voyage
    assert voyage
    hop = voyage.hops[0]
    ship_time.drop_out(tx, id, hop, (ship_time.HALFWAY if hop.drops_out else 100) * voyage.flown // hop.minutes)


def party_system(battle: Battle) -> System:
    """Return the system that the party is in. Raise an `illegal` Refusal if nobody has said."""
    if (place := battle.campaign.galaxy.place) is None:
        raise Refusal(Kind.ILLEGAL, _('Nobody has said where the party is. The GM says so with "locate".'))
    return system_at(battle, place)


def plan_passage(battle: Battle, destination: System, style: str, people: int, payer: str, cost: int | None) -> Charge:
    """Return the fare and the time for a trip on another's ship, which goes the quickest way (p361)."""
    origin, tables = party_system(battle), battle.galaxy_tables
    if battle.campaign.galaxy.passage:
        raise Refusal(Kind.ILLEGAL, _('The party is on its way already. "onward" lets it arrive.'))
    if origin.key == destination.key:
        raise Refusal(Kind.ILLEGAL, _("The party is at {place} already.").format(place=origin.name))
    legs = routes_between(battle, origin, destination).route(origin, destination).quickest
    multiplier = tables["passage"]["hyperdrive"]
    hours = max(1, ship_hours(total_hours(legs), multiplier))
    fare = ports.passage_fare(tables, style, hours, people)
    notes = [leg_text(leg, ship_hours(leg.hours, multiplier)) for leg in legs]
    notes.append(_("The fare for {people} is {cost} (p361).").format(people=people, cost=figures_text(fare)))
    amount, minutes = vessels.upkeep_cost(battle, fare, cost), ceil(hours * clock.MINUTES_AN_HOUR)
    return vessels.plan_charge(battle, payer, amount, notes, minutes=minutes)


def take_passage(tx: D6Transaction, plan: Charge, destination: System, flying: int | None) -> None:
    """Pay the fare, and let the trip pass, or only `flying` minutes of it."""
    place = vessels.chart(tx, destination)
    tx.tell("took-passage", place=place.name, hours=plan.minutes // clock.MINUTES_AN_HOUR)
    vessels.settle(tx, plan, N_("passage"), place.name)
    arrival = tx.state.campaign.galaxy.now + plan.minutes * SECONDS_A_MINUTE
    clock.change_galaxy(tx, passage=Work(place.name, place.key, arrival, ""))
    tx.referee.minutes_to_pass = plan.minutes if flying is None else min(plan.minutes, flying)
