"""The atlas and journeys (pp123-126). The rules are imported inside each method, since they load the compendium."""

from typing import TYPE_CHECKING

from attrs import evolve, frozen

from sw_console.engine.command import Context, Plan, Query, Report
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM
from sw_console.engine.parsing.amounts import whole_number
from sw_console.engine.parsing.grammar import Argument, argument, number
from sw_console.engine.party.lookup import party_ids
from sw_console.games.d6.commands.base import DIFFICULTY, FIGURE, YES_OR_NO, D6Command, plan_with_objections
from sw_console.games.d6.commands.galaxy.galaxy_arguments import (
    LAST_SYSTEM,
    LENGTH,
    NAME,
    PAYER,
    SHIP,
    SYSTEM,
    ShipCommand,
    atlas_word,
)
from sw_console.games.d6.commands.gear.item_arguments import CREDITS, seats_compendium
from sw_console.games.d6.rules.craft import hyperspace
from sw_console.games.d6.rules.galaxy import clock
from sw_console.games.d6.rules.rounds.durations import counts_rounds
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.codes import Rating
from sw_console.games.d6.state.enums import Condition
from sw_console.games.d6.state.galaxy import PURSE
from sw_console.games.d6.translation import _
from sw_console.i18n.keywords import match_keyword
from sw_console.i18n.translate import N_

if TYPE_CHECKING:
    from sw_console.games.d6.compendium.systems import System
    from sw_console.games.d6.rules.galaxy.journeys import Journey
    from sw_console.games.d6.rules.galaxy.vessels import Charge

_MOST_HOURS = 99_999


@frozen
class ShowRoute(Query):
    word = "route"
    summary = N_("The hours from one system to another, for a ship or at ×1, and any quicker way by known stops.")
    example = "route tatooine bespin"

    origin: "System" = argument(SYSTEM._replace(name="FROM"))
    destination: "System" = argument(SYSTEM._replace(name="TO"))
    id: str | None = argument(SHIP, None)

    def report(self, context: Context) -> Report:
        from sw_console.games.d6.rules.galaxy.vessels import ship_of
        from sw_console.games.d6.text.galaxy import route_report

        craft = ship_of(context.view, self.id) if self.id else None
        multiplier = hyperspace.multiplier(craft) if craft else 1
        if craft and multiplier is None:
            raise Refusal(Kind.ILLEGAL, _("{name} has no hyperdrive that works (§21).").format(name=craft.name))
        return route_report(context.view, self.origin, self.destination, multiplier or 1)


def _read_hours(text: str, context: Context) -> int | None:
    return None if match_keyword(text, [N_("default")]) else whole_number(text.removesuffix("h"), 1, _MOST_HOURS)


@frozen
class Reroute(D6Command):
    word = "reroute"
    summary = N_('Set the hours of a trip at ×1, both ways, for this campaign. "default" forgets them.')
    example = "reroute tatooine hoth 30"

    origin: "System" = argument(SYSTEM._replace(name="FROM"))
    destination: "System" = argument(SYSTEM._replace(name="TO"))
    hours: int | None = argument(Argument("HOURS", _read_hours))

    def _corrections(self, battle: Battle) -> dict[str, int]:
        from sw_console.games.d6.rules.galaxy.routes import corrected

        return corrected(battle.campaign.galaxy.corrections, self.origin, self.destination, self.hours)

    def plan(self, view: Battle) -> Plan:
        self._corrections(view)
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        from sw_console.games.d6.rules.galaxy.vessels import keep_system

        keep_system(tx, self.origin)
        keep_system(tx, self.destination)
        clock.change_galaxy(tx, corrections=self._corrections(tx.state))
        names = {"origin": self.origin.name, "place": self.destination.name}
        tx.tell_sides((), "route-set" if self.hours else "route-forgotten", hours=self.hours, **names)


@frozen
class Locate(D6Command):
    word = "locate"
    summary = N_("Say which system the party is in, with its ships in this scene. No time passes.")
    example = "locate tatooine"

    system: "System" = argument(LAST_SYSTEM)

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        from sw_console.games.d6.rules.galaxy import vessels

        place = vessels.chart(tx, self.system)
        vessels.move_party(tx, place)
        clock.change_galaxy(tx, passage=None)
        for side in (side for side in tx.state.sides if side not in tx.referee.not_players):
            for ship in vessels.starships_of(tx.state, side):
                vessels.put_in_port(tx, ship.id, place)
        tx.tell("located", place=place.name)


@frozen
class Travel(ShipCommand):
    word = "travel"
    summary = N_(
        "Roll astrogation, and fly to a system while the days pass. hours= is time saved (or added, if negative), "
        "stops=yes goes by known stops, and pause= interrupts the trip after that long. cost= changes the port's fees."
    )
    example = "travel falcon bespin hours=2"

    destination: "System" = argument(LAST_SYSTEM)
    hours: int = argument(number("N", -999, 999), 0, named=True)
    stops: bool = argument(YES_OR_NO, False, named=True)
    by: str | None = argument(FIGURE, None, named=True)
    base: Rating | None = argument(DIFFICULTY, None, named=True)
    obstacles: int = argument(number("N", 0, 999), 0, named=True)
    pause: int | None = argument(LENGTH, None, named=True)
    cost: int | None = argument(CREDITS, None, named=True)
    payer: str | None = argument(PAYER, None, named=True)

    def actor(self, view: Battle) -> str:
        return GM if self.base else self.id

    def needs_approval(self, view: Battle) -> bool:
        return True

    def plan(self, view: Battle) -> "Journey":
        from sw_console.games.d6.rules.galaxy import journeys

        course = journeys.Course(self.destination, self.stops, self.hours, self.base, self.obstacles, self.by)
        return journeys.plan_journey(view, self.ship(view), course, self.payer_in(view, self.payer), self.cost)

    def act(self, tx: D6Transaction, plan: "Journey") -> None:
        from sw_console.games.d6.rules.galaxy import journeys

        journeys.travel(tx, plan, self.pause)


@frozen
class Onward(D6Command):
    word = "onward"
    summary = N_("Let the rest of a journey pass: a ship's, or with none named, the party's.")

    id: str | None = argument(SHIP, None)

    def _minutes(self, battle: Battle) -> int:
        from sw_console.games.d6.rules.galaxy.vessels import ship_of

        if (passage := battle.campaign.galaxy.passage) and not self.id:
            return clock.minutes_until(battle, passage.at)
        ships = [ship_of(battle, self.id)] if self.id else battle.everyone
        if flying := [each.voyage.minutes_left for each in ships if each.voyage]:
            return min(flying)
        raise Refusal(Kind.ILLEGAL, _('No such journey is under way. "travel" begins one.'))

    def plan(self, view: Battle) -> Plan:
        from sw_console.games.d6.rules.galaxy.journeys import dying_fault

        self._minutes(view)
        sides = {each.side for each in view.everyone if each.voyage}
        is_fighting = counts_rounds(view) and len({each.side for each in view.everyone if view.in_fight(each)}) > 1
        fight = _('A fight is going on. "peace" ends it.') if is_fighting else ""
        return plan_with_objections(fight, *(dying_fault(view, side) for side in sorted(sides)))

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        tx.referee.minutes_to_pass = self._minutes(tx.state)


@frozen
class Dropout(ShipCommand):
    word = "dropout"
    summary = N_("Bring a ship out of hyperspace where it is now. It needs a new course from there.")

    def needs_approval(self, view: Battle) -> bool:
        return True

    def plan(self, view: Battle) -> Plan:
        if (craft := self.ship(view)).voyage is None:
            raise Refusal(Kind.ILLEGAL, _("{name} is on no journey.").format(name=craft.name))
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        from sw_console.games.d6.rules.galaxy.journeys import drop_out_now

        drop_out_now(tx, self.ship(tx.state).id)


@frozen
class Passage(D6Command):
    word = "passage"
    summary = N_("Take the party to a system on another's ship, for a fare (p361). people= is how many go.")
    example = "passage coruscant style=steerage people=4"

    destination: "System" = argument(LAST_SYSTEM)
    style: str = argument(atlas_word("STYLE", "passage"), "average", named=True)
    people: int = argument(number("N", 1, 9999), 0, named=True)
    pause: int | None = argument(LENGTH, None, named=True)
    cost: int | None = argument(CREDITS, None, named=True)
    payer: str = argument(PAYER, PURSE, named=True)

    def resolved(self, context: Context) -> "Passage":
        """Count the party's living characters who are here, unless `people` is given."""
        figures = (context.view.figures[id] for id in party_ids(context.campaign, here=True))
        able = [each for each in figures if not each.is_craft and each.harm.condition is not Condition.DEAD]
        return evolve(self, people=self.people or len(able) or 1)

    def plan(self, view: Battle) -> "Charge":
        from sw_console.games.d6.rules.galaxy.journeys import plan_passage

        return plan_passage(view, self.destination, self.style, self.people, self.payer, self.cost)

    def act(self, tx: D6Transaction, plan: "Charge") -> None:
        from sw_console.games.d6.rules.galaxy.journeys import take_passage

        take_passage(tx, plan, self.destination, self.pause)


@frozen
class Planet(D6Command):
    word = "planet"
    summary = N_("Roll a new planet (pp458-469), near the party or near=. A known name fills that system in.")
    example = "planet Dorvalla Minor near=tatooine secret=yes"

    name: str = argument(NAME._replace(rest=True), "")
    near: "System | None" = argument(SYSTEM, None, named=True)
    secret: bool = argument(YES_OR_NO, False, named=True)

    def plan(self, view: Battle) -> Plan:
        from sw_console.games.d6.compendium.campaign import compendium_of
        from sw_console.games.d6.compendium.own import MOST_OWN_ENTRIES

        atlas = compendium_of(view).atlas
        if len(view.campaign.entries) >= MOST_OWN_ENTRIES:
            raise Refusal(Kind.ILLEGAL, _("There can be {most} of these at most.").format(most=MOST_OWN_ENTRIES))
        if self.name and not any(map(str.isalnum, self.name)):
            raise Refusal(Kind.ILLEGAL, _("A system's name needs a letter or a digit."))
        if self.name and atlas.answering(self.name) and (known := atlas.look_up(self.name)).port:
            return plan_with_objections(_("{name} is described already.").format(name=known.label))
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        from sw_console.games.d6.compendium.campaign import as_stored, compendium_of
        from sw_console.games.d6.rules.galaxy.planets import new_planet
        from sw_console.games.d6.rules.galaxy.vessels import system_at

        campaign = tx.state.campaign
        near = self.near or (system_at(tx.state, campaign.galaxy.place) if campaign.galaxy.place else None)
        world = new_planet(tx.referee, compendium_of(tx.state).atlas, self.name or None, near)
        world = evolve(world, secret=world.secret or self.secret)
        tx.set(campaign=evolve(campaign, entries=campaign.entries | as_stored([world])))
        facts = {"port": world.port, "function": world.function, "government": world.government}
        words = {topic: {"atlas": [topic, key]} for topic, key in facts.items()}
        tx.tell_sides((), "planet-made", place=world.label, **words)
        tx.referee.report(**world.as_json())


@frozen
class ShowGalaxy(Query):
    word = "galaxy"
    summary = N_("A map of the galaxy, with where the party is and has been, and any system that you name.")

    system: "System | None" = argument(LAST_SYSTEM, None)

    def report(self, context: Context) -> Report:
        from sw_console.games.d6.text.galaxy_map import galaxy_report

        return galaxy_report(context.view, seats_compendium(context).atlas, self.system)


COMMANDS = (ShowGalaxy, ShowRoute, Reroute, Locate, Travel, Onward, Dropout, Passage, Planet)
