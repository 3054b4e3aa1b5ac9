"""Opening a turn, firing, sailing, and moving on."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from attrs import evolve, frozen

from sw_console.engine.command import Context, Objection, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import ANYONE, GM
from sw_console.engine.grid import Square
from sw_console.engine.parsing.choices import one_of
from sw_console.engine.parsing.grammar import SIDE, Argument, argument, choice, square
from sw_console.games.trafalgar.commands import standing_orders
from sw_console.games.trafalgar.commands.base import (
    ALL,
    SHIP,
    SHIP_OR_ALL,
    TARGET,
    SeaCommand,
    ShipCommand,
    afloat,
    out_of_turn,
    ship_argument,
)
from sw_console.games.trafalgar.rules import crews, damage, gunnery, line, sailing, sequence
from sw_console.games.trafalgar.rules.helm import allowance, read_helm, why_stuck
from sw_console.games.trafalgar.rules.transaction import SeaTransaction
from sw_console.games.trafalgar.scenario.checks import follows_itself
from sw_console.games.trafalgar.state.battle import SeaBattle, Ship
from sw_console.games.trafalgar.state.divisions import awaited, commanded, is_ready, others_awaited, steers_itself
from sw_console.games.trafalgar.state.enums import SAILS, Heading, Sail, Stage
from sw_console.games.trafalgar.text.fleet import seat_names
from sw_console.games.trafalgar.translation import _, ngettext
from sw_console.i18n.translate import N_

_TO = N_("to")
_NAMED = 8
"""How many ships a warning names."""


@frozen
class Initiative(SeaCommand):
    word = "initiative"
    summary = N_("Open the turn: the wind if it is due, then a die for each side. Or give the initiative to SIDE.")

    side: str | None = argument(SIDE, None)

    def actor(self, view: SeaBattle) -> str:
        return GM if self.side else ANYONE

    def act(self, tx: SeaTransaction, plan: Plan) -> None:
        sequence.open_turn(tx, self.side)


@frozen
class Undone(Plan):
    """What a side has left undone in this phase."""

    unfired: tuple[Ship, ...]
    unmoved: tuple[Ship, ...]
    burning: tuple[Ship, ...]

    def data(self) -> dict[str, Any]:
        groups = {"unfired": self.unfired, "unmoved": self.unmoved, "burning": self.burning}
        return {key: [ship.id for ship in ships] for key, ships in groups.items()}

    def explain(self) -> list[str]:
        warnings = (
            (self.unfired, _("Not fired, with a clear target: {names}.")),
            (self.unmoved, _("Not moved: {names}.")),
            (self.burning, _("On fire, with no crew to fight it: {names}.")),
        )
        return [words.format(names=_names(ships)) for ships, words in warnings if ships]


def _names(ships: tuple[Ship, ...]) -> str:
    names = ", ".join(each.name for each in ships[:_NAMED])
    return _("{names} and {count} more").format(names=names, count=len(ships) - _NAMED) if ships[_NAMED:] else names


def left_undone(battle: SeaBattle) -> Undone:
    """Return what the seat's ships have left undone. A standing order sees to all of it."""
    ships = commanded(battle, battle.seats, battle.acting)
    own = [evolve(ship, name=battle.names[ship.id]) for ship in ships if not ship.standing]
    return Undone(
        tuple(ship for ship in own if battle.phase is Stage.FIRE and gunnery.broadsides(battle, ship)),
        tuple(ship for ship in own if battle.phase is Stage.MOVE and sailing.can_move(battle, ship)),
        tuple(ship for ship in own if battle.phase is Stage.CREW and crews.burns_unfought(battle, ship)),
    )


class Next(SeaCommand):
    word = "next"
    summary = N_("End this side's part of the phase, once all its captains have, or open the turn.")

    def actor(self, view: SeaBattle) -> str:
        return ANYONE if view.phase is Stage.INITIATIVE else view.acting or ANYONE

    def plan(self, view: SeaBattle) -> Undone:
        if is_ready(view) and (others := others_awaited(view, view.seats)):
            message = _('Still waiting for {names}. The GM\'s "force next" goes on without them.')
            return Undone((), (), (), objections=(Objection(message.format(names=seat_names(view, others)), True),))
        return left_undone(view)

    def act(self, tx: SeaTransaction, plan: Undone) -> None:
        if tx.state.phase is Stage.INITIATIVE:
            sequence.open_turn(tx, None)
        elif others_awaited(tx.state, tx.captains):
            tx.set(ready=(*tx.state.ready, tx.captains.own[0]))
            tx.tell("ready", who=seat_names(tx.state, tx.captains.own[:1]))
        elif tx.state.phase is not Stage.OVER:
            if tx.referee.seat == GM and (passed_over := awaited(tx.state, tx.captains)):
                tx.tell("not-awaited", who=seat_names(tx.state, passed_over))
            standing_orders.carry_out(tx)
            sequence.end_part(tx)


@frozen
class Salvo(Plan):
    broadsides: tuple[gunnery.Broadside, ...]

    def data(self) -> dict[str, Any]:
        return {"broadsides": [{"id": each.ship.id, **each.data()} for each in self.broadsides]}

    def explain(self) -> list[str]:
        return [
            ngettext(
                "{name} at {target}: {dice} die, about {hull} hull",
                "{name} at {target}: {dice} dice, about {hull} hull",
                each.dice,
            ).format(name=each.ship.name, target=each.target.name, dice=each.dice, hull=f"{each.expected:.1f}")
            for each in self.broadsides
        ]


@frozen
class Fire(ShipCommand):
    word = "fire"
    summary = N_(
        'Fire the broadside that bears. With no TARGET, at the best one each side; "all" does so for every ship.'
    )
    example = "fire victory bucentaure, or fire all"

    id: str = argument(SHIP_OR_ALL)
    target: str | None = argument(TARGET, None)

    def plan(self, view: SeaBattle) -> gunnery.Broadside | Salvo:
        if self.id != ALL and self.target:
            ship = afloat(view, self.id)
            plan = gunnery.plan_broadside(view, ship, afloat(view, self.target))
            return evolve(plan, objections=(*out_of_turn(view, ship), *plan.objections))
        if self.target:
            raise Refusal(Kind.SYNTAX, _('"fire all" takes no target: each ship chooses its own.'))
        found = tuple(gunnery.best_broadsides(view, self.ships(view)))
        none = () if found else (Objection(_("No loaded broadside has a clear target.")),)
        return Salvo(found, objections=(*(() if self.id == ALL else out_of_turn(view, view.ships[self.id])), *none))

    def act(self, tx: SeaTransaction, plan: gunnery.Broadside | Salvo) -> None:
        if isinstance(plan, Salvo):
            hits = [damage.fire(tx, each) for each in plan.broadsides]
            tx.referee.outcome = {"hull": sum(hit.hull for hit in hits)}
        else:
            damage.fire(tx, plan)
        if tx.state.phase is not Stage.FIRE:  # it was forced, and there is no end of the phase to wait for
            damage.apply_damage(tx)


class Course(NamedTuple):
    helm: str | None = None
    to: Square | None = None
    heading: Heading | None = None


def _course(text: str, context: Context) -> Course:
    words = re.sub(" ?, ?", ",", " ".join(text.split())).split()
    if words[1:] and "," in words[1]:
        one_of(words[0], [_TO])
        return Course(to=square(words[1]), heading=one_of(" ".join(words[2:]), Heading) if words[2:] else None)
    if words[0].lower() == _TO or "," in text:
        raise ValueError(_('After "to", give a square and perhaps a heading, as in: to 12,7 SE'))
    return Course(read_helm(text))


def _course_words(context: Context, earlier: list[str]) -> Iterable[str]:
    return [_TO] if len(earlier) == 1 else Heading if len(earlier) == 3 else ()


@frozen
class Move(ShipCommand):
    word = "move"
    summary = N_(
        "Steer a helm: squares ahead, and l or r for 45°; ll or rr alone pivots out of the wind. "
        '"to" finds the helm. With none it stands straight on, and "all" does so for every ship that has not moved.'
    )
    example = "move victory 2r1, or move victory to 12,7 SE, or move all"

    id: str = argument(SHIP_OR_ALL)
    course: Course = argument(Argument("HELM|to X,Y [HEADING]", _course, _course_words, rest=True), Course())

    def _helm(self, view: SeaBattle, ship: Ship) -> str:
        helm, to, heading = self.course
        if to is None:
            return sailing.stand_on(view, ship) or "f" if helm is None else helm
        if (
            (there := view.ships_by_square.get(to))
            and there.side != ship.side
            and (helm := sailing.ramming(view, ship, there))
        ):
            return helm
        found = {end.heading: each for end, each in sailing.choices(view, ship).items() if end.at == to}
        if chosen := found.get(heading) if heading else next(iter(found.values()), None):
            return chosen
        if found:
            message = _("{name} can reach {square} only heading {headings}.")
            raise Refusal(Kind.ILLEGAL, message.format(name=ship.name, square=to, headings=", ".join(map(_, found))))
        message = _("No clear helm takes {name} to {square}. Its allowance: {working}.")
        raise Refusal(
            Kind.ILLEGAL,
            why_stuck(view, ship) or message.format(name=ship.name, square=to, working=allowance(view, ship)),
        )

    def plan(self, view: SeaBattle) -> Plan:
        if self.id != ALL:
            ship = afloat(view, self.id)
            plan = sailing.plan_move(view, ship, self._helm(view, ship))
            return evolve(plan, objections=(*out_of_turn(view, ship), *plan.objections))
        if self.course != Course():
            raise Refusal(Kind.SYNTAX, _('"move all" takes no helm: each ship stands on, or follows its leader.'))
        ships = (ship for ship in self.ships(view) if not steers_itself(ship))
        if any(sailing.can_move(view, ship) and sailing.stand_on(view, ship) for ship in ships):
            return Plan()
        return Plan(objections=(Objection(_("No ship is left that can stand straight on."), timing=True),))

    def act(self, tx: SeaTransaction, plan: Plan) -> None:
        if isinstance(plan, sailing.MovePlan):
            sailing.sail(tx, plan)
            line.lead(tx, self.id)
        else:
            line.all_stand_on(tx, tx.state.acting or "")


@frozen
class SetSail(ShipCommand):
    word = "sail"
    summary = N_('Change sail by one step, before the ship moves. It is free. "all" changes every ship that can.')

    id: str = argument(SHIP_OR_ALL)
    sail: Sail = argument(choice("low|half|full", Sail))

    def _objections(self, view: SeaBattle, ship: Ship) -> tuple[Objection, ...]:
        found = list(out_of_turn(view, ship))
        if not ship.manned:
            found.append(Objection(why_stuck(view, ship)))
        elif abs(SAILS.index(self.sail) - SAILS.index(ship.sail)) != 1:
            message = _("{name} is under {sail} sail, and changes by one step a turn (T25).")
            found.append(Objection(message.format(name=ship.name, sail=_(ship.sail))))
        if ship.moved or ship.sail_set:
            found.append(Objection(_("Sail is changed once a turn, before the ship moves (T25)."), timing=True))
        return tuple(found)

    def _ships(self, view: SeaBattle) -> list[Ship]:
        return [ship for ship in self.ships(view) if self.id != ALL or not self._objections(view, ship)]

    def plan(self, view: SeaBattle) -> Plan:
        ships = self._ships(view)
        return Plan(
            objections=self._objections(view, ships[0]) if ships else (Objection(_("No ship can set that sail now.")),)
        )

    def act(self, tx: SeaTransaction, plan: Plan) -> None:
        ships = self._ships(tx.seated)
        for ship in ships:
            tx.change(ship.id, sail=self.sail, sail_set=True)
        if len(ships) == 1:
            tx.tell("sail-set", who=ships[0], sail=self.sail)
        elif ships:
            tx.tell("fleet-sail-set", side=ships[0].side, count=len(ships), sail=self.sail)


@frozen
class Follow(ShipCommand):
    word = "follow"
    summary = N_(
        'Put a ship in line behind a friend: it sails in that one\'s wake whenever it moves. "none" breaks the line.'
    )
    example = "follow temeraire victory"

    id: str = argument(SHIP)
    leader: str = argument(ship_argument("LEADER|none", "none"))

    def plan(self, view: SeaBattle) -> Plan:
        ship, leader = view.ships[self.id], view.ships.get(self.leader)
        if leader is ship:
            raise Refusal(Kind.ILLEGAL, _("That needs two ships."))
        if leader and not (leader.side == ship.side and leader.manned and ship.manned):
            raise Refusal(Kind.ILLEGAL, _("A ship can follow only a friend that is still under command."))
        if follows_itself(view, evolve(ship, follows=self.leader)):
            raise Refusal(Kind.ILLEGAL, _("These ships follow each other in a circle."))
        return Plan()

    def act(self, tx: SeaTransaction, plan: Plan) -> None:
        leader = tx.state.ships.get(self.leader)
        tx.change(self.id, follows=leader and leader.id)
        tx.tell("follows" if leader else "breaks-line", only=tx[self.id].side, who=tx[self.id], other=leader)


COMMANDS = (Initiative, Next, Fire, Move, SetSail, Follow)
