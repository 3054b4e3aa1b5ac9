"""A craft's stations and systems: crew, shields, sensors and repairs."""

import re
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from sw_console.engine.command import Context, Objection, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.grid import Square
from sw_console.engine.parsing.choices import one_of
from sw_console.engine.parsing.grammar import Argument, argument, choice, square
from sw_console.games.d6.commands.base import (
    DOUBLINGS,
    SQUARE,
    TARGET,
    WEAPON,
    YES_OR_NO,
    FigureCommand,
    plain_argument,
    plan_with_objections,
    require_character,
    require_craft,
)
from sw_console.games.d6.commands.galaxy.galaxy_arguments import PAYER, is_billed
from sw_console.games.d6.commands.gear.item_arguments import CREDITS
from sw_console.games.d6.rules.combat.reactions import reaction_count, set_shields, take_reaction
from sw_console.games.d6.rules.craft import boarding, crew
from sw_console.games.d6.rules.craft.shields import divide_evenly, shield_check, working_shields
from sw_console.games.d6.rules.damage import droids, repairs
from sw_console.games.d6.rules.damage.craft_damage import shut_down
from sw_console.games.d6.rules.dice.pace import Pace
from sw_console.games.d6.rules.rounds.actions import (
    ActionCost,
    Task,
    action_cost,
    attempt,
    move_only_objections,
    out_of_turn,
    spend,
    task,
    unable,
)
from sw_console.games.d6.rules.sight import sensors
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import NO_DICE, Code, without_spaces_in_codes
from sw_console.games.d6.state.enums import Arc, EffectKind, Mode, Stage, Station
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

if TYPE_CHECKING:
    from sw_console.games.d6.rules.galaxy.vessels import Charge

STATION = choice("POST", Station)


@frozen
class BoardCraft(FigureCommand):
    word = "board"
    summary = N_("A character boards a craft beside them, for an action, and takes a post.")
    example = "board luke bike1 pilot"

    craft: str = argument(TARGET._replace(name="CRAFT"))
    post: Station | None = argument(STATION, None)

    def plan(self, view: Battle) -> Task:
        require_character(view.figures[self.id])
        require_craft(view.figures[self.craft])
        return boarding.plan_boarding(view, view.figures[self.id], view.figures[self.craft], self.post)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        spend(tx, plan.operator, plan.action_cost)
        boarding.board_craft(tx, self.id, self.craft, self.post)


@frozen
class Leave(FigureCommand):
    word = "leave"
    summary = N_("A character steps out of a craft on to a square beside it, for an action.")

    at: Square | None = argument(SQUARE, None)

    def plan(self, view: Battle) -> Task:
        return boarding.plan_leaving(view, view.figures[self.id], self.at)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        spend(tx, plan.operator, plan.action_cost)
        boarding.step_out(tx, self.id, self.at)


@frozen
class TakeStation(FigureCommand):
    word = "station"
    summary = N_("A character aboard takes another post, for an action. A gunner may name the weapon.")
    example = "station han gunner ventral"

    post: Station = argument(STATION)
    weapon: str | None = argument(WEAPON, None)

    def plan(self, view: Battle) -> Task:
        return boarding.plan_station(view, view.figures[self.id], self.post, self.weapon)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        spend(tx, plan.operator, plan.action_cost)
        boarding.change_post(tx, self.id, self.post, self.weapon)


def _read_shield_shares(text: str) -> tuple[tuple[Arc, Code | None], ...]:
    words = re.sub(r"\s*:\s*", ":", without_spaces_in_codes(text)).lower().replace(",", " ").split()
    pairs = [(arc, "", "") for arc in Arc] if words == ["all"] else [word.partition(":") for word in words]
    shares = {one_of(arc, Arc): Code.parse(dice) if dice else None for arc, _colon, dice in pairs}
    if not shares or any(dice is not None and dice <= NO_DICE for dice in shares.values()):
        raise ValueError(_("Name the arcs, as in front rear; or give each its dice, as in front:2D rear:1D."))
    return tuple(shares.items())


@frozen
class Shields(FigureCommand):
    word = "shields"
    summary = N_(
        "Divide the shields among the arcs. In a fight it is a reaction and a roll; before one, it is neither."
    )
    example = "shields falcon front:1D rear:2D"

    arcs: tuple[tuple[Arc, Code | None], ...] = argument(
        plain_argument("ARCS", _read_shield_shares, [*Arc, "all"], rest=True)
    )

    def _setting(self, power: Code) -> dict[Arc, Code]:
        given = {arc: dice for arc, dice in self.arcs if dice}
        rest = power - Code(sum(dice.pips for dice in given.values()))
        return given | divide_evenly(max(NO_DICE, rest), [arc for arc, dice in self.arcs if dice is None])

    def plan(self, view: Battle) -> Task:
        operator = crew.operator_at(view, view.figures[self.id], crew.SHIELDING)
        craft, power = operator.craft, working_shields(operator.craft)
        require_craft(craft)
        setting, objections = self._setting(power), unable(view, operator, anywhere=True)
        if not power:
            objections.append(Objection(_("{name} has no shields that work (§17).").format(name=craft.name)))
        elif sum(dice.pips for dice in setting.values()) > power.pips:
            message = _("{name} has only {dice} of shields to divide (§17).").format(name=craft.name, dice=power)
            objections.append(Objection(message))
        if craft.harm.controls_dead or craft.has(EffectKind.FROZEN) or craft.has(EffectKind.SPINNING):
            objections.append(
                Objection(_("{name} has no control, so cannot set its shields (§16).").format(name=craft.name))
            )
        calm = view.phase is Stage.FREE or not view.on_map(craft)
        if calm or (view.round == 1 and view.phase in (Stage.INITIATIVE, Stage.ORDER)):
            return Task(
                operator,
                ActionCost(0, 0, 0, ()),
                notes=(_("Before the fight, it needs no roll."),),
                objections=tuple(objections),
            )
        spent = action_cost(view, operator)
        if spent.objections or view.phase is not Stage.ACTIONS or out_of_turn(view, operator):
            spent = ActionCost(0, 0, reaction_count(view, operator), ())
        planned = task(view, operator, spent, shield_check(view, operator, len(setting), spent.total))
        return evolve(planned, objections=(*objections, *move_only_objections(view, operator), *planned.objections))

    def act(self, tx: D6Transaction, plan: Task) -> None:
        if plan.check and not plan.action_cost.cost:
            take_reaction(tx, plan.operator)
        if plan.check is None or attempt(tx, plan, N_("shields")).success:
            set_shields(tx, plan.operator.craft.id, self._setting(working_shields(plan.operator.craft)))


def _read_arc_or_square(text: str) -> Arc | Square:
    return square(text) if "," in text else one_of(text, Arc)


@frozen
class Scan(FigureCommand):
    word = "scan"
    summary = N_('Roll sensors for what is hidden. A search takes an arc, and a focus a point. "silent" runs silent.')
    example = "scan falcon search rear"

    mode: Mode = argument(choice("MODE", Mode))
    where: Arc | Square | None = argument(plain_argument("ARC|X,Y", _read_arc_or_square, Arc), None)

    def plan(self, view: Battle) -> sensors.Scan:
        arc = self.where if isinstance(self.where, Arc) else None
        point = self.where if isinstance(self.where, Square) else None
        if (arc and self.mode is not Mode.SEARCH) or (point and self.mode is not Mode.FOCUS):
            raise Refusal(Kind.SYNTAX, _("Only a search takes an arc, and only a focus takes a point (D23)."))
        return sensors.plan_scan(view, view.figures[self.id], self.mode, arc or Arc.FRONT, point)

    def act(self, tx: D6Transaction, plan: sensors.Scan) -> None:
        sensors.run_scan(tx, plan)


@frozen
class Search(FigureCommand):
    word = "search"
    summary = N_("Look for anybody who is hiding in sight: search against their sneak.")

    def plan(self, view: Battle) -> Task:
        return sensors.plan_search(view, view.figures[self.id])

    def act(self, tx: D6Transaction, plan: Task) -> None:
        sensors.run_search(tx, plan)


def _complete_systems(context: Context, earlier: list[str]) -> list[str]:
    battle: Battle = context.view
    figure = battle.figures.get(earlier[0].lower())
    return list(repairs.jobs(battle, battle.carrier(figure))) if figure else []


@frozen
class Repair(FigureCommand):
    word = "repair"
    summary = N_(
        "Repair one system of the figure's own craft, or with on= of another. Most repairs wait for the fight to end."
    )
    example = "repair chewie hyperdrive"

    system: str | None = argument(Argument("SYSTEM", lambda text, context: text, _complete_systems, rest=True), None)
    on: str | None = argument(TARGET, None, named=True)
    prepare: int = argument(DOUBLINGS, 0, named=True)
    rush: bool = argument(YES_OR_NO, False, named=True)
    cost: int | None = argument(CREDITS, None, named=True)
    payer: str | None = argument(PAYER, None, named=True)

    def needs_approval(self, view: Battle) -> bool:
        return self.cost is not None or self.payer not in (None, self.id)

    def _parts(self, battle: Battle) -> "Charge | None":
        """Return the bill for the parts, if the campaign keeps the craft's books."""
        craft = self._subject(battle)
        if not (is_billed(battle, craft) or (craft.is_craft and self.cost)):
            return None
        from sw_console.games.d6.rules.galaxy.services import plan_parts

        return plan_parts(battle, craft, repairs.job_for(battle, craft, self.system)[1], self.payer, self.cost)

    def _subject(self, battle: Battle) -> Figure:
        if self.on:
            return battle.figures[self.on]
        figure = battle.figures[self.id]
        return figure if self.system in (repairs.ARMOR, droids.BODY) else battle.carrier(figure)

    def plan(self, view: Battle) -> Task:
        pace = Pace(self.prepare, self.rush)
        plan = repairs.plan_repair(view, view.figures[self.id], self._subject(view), self.system, pace)
        if parts := self._parts(view):
            return evolve(plan, notes=(*plan.notes, *parts.notes), objections=(*plan.objections, *parts.objections))
        return plan

    def act(self, tx: D6Transaction, plan: Task) -> None:
        craft, parts = self._subject(tx.state), self._parts(tx.state)
        if repairs.repair(tx, plan, craft.id, self.system, Pace(self.prepare, self.rush)) and parts:
            from sw_console.games.d6.rules.galaxy.vessels import settle

            settle(tx, parts, N_("repair"), craft.name, craft=craft)


@frozen
class Shutdown(FigureCommand):
    word = "shutdown"
    summary = N_("Shut down an overloading generator, for an action. The craft is left adrift, with no power.")

    def plan(self, view: Battle) -> Task:
        operator = crew.operator_at(view, view.figures[self.id], crew.ANY_STATION)
        require_craft(operator.craft)
        fault = "" if operator.craft.has(EffectKind.EXPLODING) else _("{name}'s generator is not overloading.")
        return task(
            view,
            operator,
            action_cost(view, operator, moving=True, anywhere=True),
            None,
            fault.format(name=operator.craft.name),
        )

    def act(self, tx: D6Transaction, plan: Task) -> None:
        spend(tx, plan.operator, plan.action_cost)
        shut_down(tx, plan.operator.craft.id)


@frozen
class Resist(FigureCommand):
    word = "resist"
    summary = N_('Whether a craft in a tractor beam fights it ("yes", as it does at first) or lets itself be drawn in.')

    resisting: str = argument(choice("yes|no", ("yes", "no")))

    def plan(self, view: Battle) -> Plan:
        craft = view.carrier(view.figures[self.id])
        return plan_with_objections(
            "" if craft.held and craft.held.weapon else _("No tractor beam holds {name}.").format(name=craft.name)
        )

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        craft = tx.state.carrier(tx[self.id])
        if craft.held:
            tx.change(craft.id, held=evolve(craft.held, resisting=self.resisting == "yes"))
            tx.tell("resists" if self.resisting == "yes" else "yields", who=craft)


COMMANDS = (BoardCraft, Leave, TakeStation, Shields, Scan, Search, Repair, Shutdown, Resist)
