"""Between adventures: awards and the dockyard (§25)."""

from attrs import evolve, frozen

from sw_console.engine.command import Context, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.grammar import Argument, argument, number
from sw_console.engine.party.lookup import whole_party
from sw_console.games.d6.commands.base import (
    FIGURE,
    GROUP,
    D6Command,
    plan_with_objections,
    require_craft,
)
from sw_console.games.d6.commands.galaxy.galaxy_arguments import PAYER, is_billed
from sw_console.games.d6.commands.gear.item_arguments import CREDITS
from sw_console.games.d6.commands.roll_syntax import PARTY
from sw_console.games.d6.rules.damage import droids, repairs
from sw_console.games.d6.rules.force.boosts import is_fallen
from sw_console.games.d6.rules.force.dark_side import gain_points
from sw_console.games.d6.rules.force.reckoning import give_force_points
from sw_console.games.d6.rules.galaxy.clock import spend_time
from sw_console.games.d6.rules.gear.money import move_credits
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Harm
from sw_console.games.d6.state.codes import NO_DICE
from sw_console.games.d6.state.enums import Condition, EffectKind
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

_MOST_POINTS = 1000
_MOST_CREDITS = 10**9


def _read_recipients(text: str, context: Context) -> tuple[str, ...]:
    """Return the ids of the living characters that a figure's, squad's or side's name, or `party`, covers."""
    battle: Battle = context.view
    name = PARTY if text.lower() == PARTY else GROUP.read(text, context)
    named = (each for each in battle.everyone if name in (each.id, each.squad, each.side))
    found = (battle.figures[id] for id in whole_party(context)) if name == PARTY else named
    if ids := tuple(each.id for each in found if not each.is_craft and each.harm.condition is not Condition.DEAD):
        return ids
    raise Refusal(Kind.ILLEGAL, _("Points go to living characters, and {name} has none.").format(name=name))


@frozen
class Award(D6Command):
    word = "award"
    summary = N_(
        'Give Character Points to each character of a side, a squad or the "party", or to one. force= gives Force '
        "Points, dark= Dark Side Points and credits= credits."
    )
    example = "award party 5 force=1"

    ids: tuple[str, ...] = argument(
        Argument(
            "ID",
            _read_recipients,
            lambda context, earlier: [PARTY, *GROUP.offer(context, earlier)],
            titles=GROUP.titles,
        )
    )
    points: int = argument(number("N", 0, _MOST_POINTS), 0)
    force: int = argument(number("N", 0, _MOST_POINTS), 0, named=True)
    dark: int = argument(number("N", 0, _MOST_POINTS), 0, named=True)
    credits: int = argument(number("N", 0, _MOST_CREDITS), 0, named=True)

    def plan(self, view: Battle) -> Plan:
        if not (self.points or self.force or self.dark or self.credits):
            raise Refusal(Kind.SYNTAX, _('Say what is awarded, as in "award party 5" or "award party force=1".'))
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        turned = []
        for figure in (tx[id] for id in self.ids):
            earned = 0 if is_fallen(tx.state, figure) else self.points  # p179
            tx.change_sheet(figure.id, character_points=figure.sheet.character_points + earned)
            force, traded = give_force_points(tx, figure.id, self.force)
            points = earned + traded
            move_credits(tx, None, figure.id, self.credits, N_("award"))
            gains = {"points": points, "force": force, "dark": self.dark, "credits": self.credits}
            tx.tell_sides([figure.side], "awarded", who=figure, **{key: n for key, n in gains.items() if n})
            if earned < self.points:
                tx.tell_sides([figure.side], "fallen-earn-nothing", who=figure)
            if self.dark and gain_points(tx, figure.id, self.dark):
                turned.append(figure.id)
        tx.referee.report(turned=turned)


@frozen
class Refit(D6Command):
    word = "refit"
    summary = N_("A dockyard mends and restocks a craft, or a workshop a droid, with no roll. The log has the cost.")

    id: str = argument(FIGURE)
    cost: int | None = argument(CREDITS, None, named=True)
    payer: str | None = argument(PAYER, None, named=True)

    def plan(self, view: Battle) -> Plan:
        craft = view.carrier(view.figures[self.id])
        if droids.repair_row(view, view.figures[self.id]):
            return Plan()
        require_craft(craft)
        undamaged = craft.harm == Harm() and not craft.fired and craft.particle_shields
        if not undamaged and craft.harm.condition is not Condition.DESTROYED:
            if not (is_billed(view, craft) or self.cost):
                return Plan()
            from sw_console.games.d6.rules.galaxy.services import plan_refit

            return plan_refit(view, craft, self.payer, self.cost)
        return plan_with_objections(_("{name} has nothing that can be repaired.").format(name=craft.name))

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        from sw_console.games.d6.rules.galaxy.vessels import Charge, settle

        if droids.repair_row(tx.state, tx[self.id]):
            droids.service(tx, self.id)
            return
        craft = tx.state.carrier(tx[self.id])
        cost = minutes = 0
        mended = evolve(craft, sheet=evolve(craft.sheet, reserve_shields=NO_DICE))
        while job := next(iter(repairs.jobs(tx.state, mended).values()), None):
            minutes += job.minutes
            if job.weapon:
                repairs.tell_repaired(tx, craft, job.weapon.name, job, None)
            else:
                cost += job.row["cost"]
            mended = evolve(mended, harm=job.mended(mended.harm))
        tx.change(craft.id, harm=Harm(), fired={}, particle_shields=True)
        tx.remove_effects(craft.id, EffectKind.IONIZED, EffectKind.FROZEN, EffectKind.EXPLODING, EffectKind.BREAKING_UP)
        guns = sum(craft.harm.wrecked.values())
        bill = plan if isinstance(plan, Charge) else None
        minutes = bill.minutes if bill else minutes
        tx.tell("refitted", who=craft, minutes=minutes or None, cost=None if bill else cost or None, guns=guns or None)
        tx.referee.report(cost=bill.amount if bill else cost, minutes=minutes)
        if bill:
            settle(tx, bill, N_("repair"), craft.name, craft=craft)
        spend_time(tx, craft.id, N_("repair work"), minutes)


COMMANDS = (Award, Refit)
