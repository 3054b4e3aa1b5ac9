"""Commands for attacks, for preparing one, and for first aid."""

from attrs import evolve, field, frozen

from sw_console.engine.command import Context, Objection, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.grid import Square
from sw_console.engine.house_rules import threshold_lookup
from sw_console.engine.parsing.amounts import whole_number
from sw_console.engine.parsing.grammar import Argument, argument, choice, number, square
from sw_console.games.d6.commands.base import (
    CODE,
    TARGET,
    UNIT,
    WEAPON,
    YES_OR_NO,
    FigureCommand,
    figure_id,
    plain_argument,
    plan_with_objections,
    require_character,
    require_map,
)
from sw_console.games.d6.rules.combat import melee, squads
from sw_console.games.d6.rules.combat.fire_plan import Choices, Shot, plan_shot
from sw_console.games.d6.rules.combat.fire_resolve import take_shot
from sw_console.games.d6.rules.combat.grenades import Throw, plan_throw, throw_grenade
from sw_console.games.d6.rules.combat.special_weapons import strength_check
from sw_console.games.d6.rules.combat.weapons import is_counted, match_weapons, takes_power_pack
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.craft.tractor_beams import let_go
from sw_console.games.d6.rules.damage import first_aid
from sw_console.games.d6.rules.dice.pool import Part
from sw_console.games.d6.rules.force.upkeep import note_force_point
from sw_console.games.d6.rules.rounds.actions import Task, action_cost, attempt, spend, task, why_helpless
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import NO_DICE, Code
from sw_console.games.d6.state.enums import Arms, CalledEffect, EffectKind
from sw_console.games.d6.state.sheet import Weapon
from sw_console.games.d6.state.tables import data_file
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_


def _read_aim_point(text: str, context: Context) -> Square:
    battle: Battle = context.view
    return square(text) if "," in text else battle.carrier(battle.figures[figure_id(text, battle, contacts=True)]).at


AIM_POINT = Argument("X,Y|TARGET", _read_aim_point, TARGET.offer, titles=TARGET.titles)
_SIZE = choice("SIZE", data_file("tables")["called_shot"])


def _called_size(size: str | None, effect: CalledEffect | None) -> str | None:
    """Return the size of a called shot's mark. One with an effect and no size is at the largest, such as a head."""
    return size or (_SIZE.words[0] if effect else None)


def _require_a_character_for(effect: CalledEffect | None, target: Figure) -> None:
    if effect not in (None, CalledEffect.DAMAGE):
        require_character(target)


@frozen
class Fire(FigureCommand):
    word = "fire"
    summary = N_(
        "Fire at a figure. WEAPON is a word of its name; the default is the first in arc and in range. A squad, or "
        "several guns of a battery, fire as a combined action: damage= moves some of its bonus to the damage, and "
        "each=yes has a squad fire one by one."
    )
    example = "fire red1 tie1 torpedo"

    id: str = argument(UNIT)
    target: str = argument(TARGET)
    weapon: str | None = argument(WEAPON, None)
    called: str | None = argument(_SIZE, None, named=True)
    effect: CalledEffect | None = argument(
        choice("EFFECT", (CalledEffect.DAMAGE, CalledEffect.DISARM, CalledEffect.PIN)), None, named=True
    )
    through: bool = argument(YES_OR_NO, False, named=True)
    guns: int = argument(
        plain_argument("N|all", lambda text: 0 if text == "all" else whole_number(text, 1, 200), ["all"]), 1, named=True
    )
    damage: Code | None = argument(CODE, None, named=True)
    each: bool = argument(YES_OR_NO, False, named=True)
    range: int | None = argument(number("N", 0, 10**7), None, named=True)

    def plan(self, view: Battle) -> Shot | squads.Volley:
        called = _called_size(self.called, self.effect)
        choices = Choices(called, self.through, self.guns, self.range, self.damage, self.effect)
        target = view.figures[self.target]
        _require_a_character_for(self.effect, target)
        plan: Shot | squads.Volley
        if self.id in view.squads:
            plan = squads.plan_volley(view, self.id, target, self.weapon, choices, self.each)
        else:
            plan = plan_shot(view, view.figures[self.id], target, self.weapon, choices)
        if self.damage is None or NO_DICE <= self.damage <= plan.bonus:
            return plan
        message = _('"damage=" takes a share of the bonus for combining, which here is {bonus} at most (§12).')
        if not plan.bonus:
            message = _('"damage=" takes a share of the bonus for combining, and this shot has none (§12).')
        return evolve(plan, objections=(*plan.objections, Objection(message.format(bonus=plan.bonus.signed()))))

    def act(self, tx: D6Transaction, plan: Shot | squads.Volley) -> None:
        if isinstance(plan, Shot):
            take_shot(tx, plan, to_damage=self.damage)
        else:
            squads.fire_volley(tx, plan, self.damage)


@frozen
class Strike(FigureCommand):
    word = "strike"
    summary = N_('Attack a neighbour with a melee weapon, or with "fists".')

    target: str = argument(TARGET)
    weapon: str | None = argument(WEAPON, None)
    called: str | None = argument(_SIZE, None, named=True)
    effect: CalledEffect | None = argument(choice("EFFECT", CalledEffect), None, named=True)

    def plan(self, view: Battle) -> melee.Strike:
        figure, target, size = view.figures[self.id], view.figures[self.target], _called_size(self.called, self.effect)
        require_character(figure)
        _require_a_character_for(self.effect, target)
        called = Part(N_("called shot"), view.tables.dice("called_shot", size) if size else NO_DICE)
        return evolve(melee.plan_strike(view, figure, target, self.weapon, called), effect=self.effect)

    def act(self, tx: D6Transaction, plan: melee.Strike) -> None:
        melee.strike(tx, plan)


@frozen
class Grapple(FigureCommand):
    word = "grapple"
    summary = N_("Seize a neighbour: brawling, then Strength against Strength. Whoever is held uses it to break free.")

    target: str = argument(TARGET)

    def plan(self, view: Battle) -> melee.Strike:
        for id in (self.id, self.target):
            require_character(view.figures[id])
        return melee.plan_grapple(view, view.figures[self.id], view.figures[self.target])

    def act(self, tx: D6Transaction, plan: melee.Strike) -> None:
        melee.grapple(tx, plan)


@frozen
class Release(FigureCommand):
    word = "release"
    summary = N_("Let go of whatever the figure holds, by hand or by tractor beam. It takes no action.")

    def _held(self, battle: Battle) -> list[Figure]:
        holders = (self.id, battle.figures[self.id].aboard)
        return [each for each in battle.everyone if each.held and each.held.by in holders]

    def plan(self, view: Battle) -> Plan:
        return plan_with_objections(
            "" if self._held(view) else _("{name} holds nothing.").format(name=view.figures[self.id].name)
        )

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        for figure in self._held(tx.state):
            let_go(tx, figure.id)


@frozen
class ThrowGrenade(FigureCommand):
    word = "throw"
    summary = N_(
        "Throw a grenade at a square or a figure. It goes off on landing, or with timer=yes at the round's end."
    )
    example = "throw han 12,7"

    to: Square = argument(AIM_POINT)
    weapon: str | None = argument(WEAPON, None)
    timer: bool = argument(YES_OR_NO, False, named=True)

    def plan(self, view: Battle) -> Throw:
        require_map(view)
        return plan_throw(view, view.figures[self.id], self.to, self.weapon, self.timer)

    def act(self, tx: D6Transaction, plan: Throw) -> None:
        throw_grenade(tx, plan)


@frozen
class Aim(FigureCommand):
    word = "aim"
    summary = N_("Spend the whole round aiming: +1D on the next shot, +2D after three rounds, +3D after seven.")

    def plan(self, view: Battle) -> Task:
        operator = crew.operator_at(view, view.figures[self.id], crew.ANY_STATION)
        spent = action_cost(view, operator)
        busy = spent.total > 1 or operator.figure.doings.moved
        faults = [_("Aiming allows nothing else in the round (§5).")] if busy else []
        if operator.figure.is_craft and not any(
            crew.is_pilots(operator.figure, each) for each in operator.figure.sheet.weapons
        ):
            faults.append(_("{name}'s pilot has no weapon to aim.").format(name=operator.figure.name))
        return task(view, operator, spent, None, *faults)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        id = plan.operator.id
        aims = tuple(each for each in tx[id].effects if each.mark is EffectKind.AIMING)
        earlier = aims[: max(0, max(tx.tables["aim"].values()) - 1)]
        spend(tx, plan.operator, plan.action_cost)
        tx.change(id, effects=tx[id].effects + earlier)
        tx.add_effect(id, EffectKind.AIMING, None, since=tx.state.round)
        tx.tell("aimed", who=plan.operator.figure, dice=threshold_lookup(tx.tables["aim"], len(earlier) + 1))


@frozen
class Stun(FigureCommand):
    word = "stun"
    summary = N_("Switch a character's blasters to stun, or back, for an action.")

    def plan(self, view: Battle) -> Task:
        figure = view.figures[self.id]
        require_character(figure)
        operator = crew.on_foot(figure)
        able = figure.stun or any(each.stuns and each.kind is Arms.ENERGY for each in figure.sheet.weapons)
        fault = "" if able else _("{name} has no weapon with a stun setting.").format(name=figure.name)
        return task(view, operator, action_cost(view, operator, anywhere=True), None, fault)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        spend(tx, plan.operator, plan.action_cost)
        tx.change(self.id, stun=not tx[self.id].stun)
        tx.tell("set-to-stun" if tx[self.id].stun else "set-to-kill", who=tx[self.id])


@frozen
class Reload(FigureCommand):
    word = "reload"
    summary = N_("Put a fresh power pack in a hand weapon, for an action.")

    weapon: str | None = argument(WEAPON, None)
    pack: str | None = field(default=None, kw_only=True)
    """The name of the power pack to spend, if `use` named one."""

    def _pack(self, view: Battle, weapon: Weapon) -> str | None:
        """Return the name of the power pack that is spent, "" if one is needed and lacking, or None if none is."""
        if self.pack or view.options.get("power_packs") != "counted" or not takes_power_pack(weapon):
            return self.pack
        from sw_console.games.d6.rules.gear.trade import carried  # it loads the compendium

        return next((item.name for item in carried(view, view.figures[self.id]) if item.reloads), "")

    def _weapon(self, figure: Figure) -> Weapon:
        fits = takes_power_pack if self.pack else lambda weapon: not is_counted(weapon)
        guns = match_weapons(list(filter(fits, figure.sheet.weapons)), self.weapon, figure)
        used = sorted((each for each in guns if figure.fired.get(each.name)), key=lambda each: figure.ammo(each) or 0)
        if not used:
            raise Refusal(Kind.ILLEGAL, _("{name} has nothing to reload.").format(name=figure.name))
        return used[0]

    def plan(self, view: Battle) -> Task:
        require_character(view.figures[self.id])
        figure = view.figures[self.id]
        weapon, operator = self._weapon(figure), crew.on_foot(figure)
        cost = action_cost(view, operator, anywhere=True)
        check = strength_check(view, figure, weapon.reload_roll, cost.total) if weapon.reload_roll else None
        lacking = _("{name} has no power pack.").format(name=figure.name) if self._pack(view, weapon) == "" else ""
        return task(view, operator, cost, check, lacking)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        weapon = self._weapon(tx[self.id])
        if not plan.check:
            spend(tx, plan.operator, plan.action_cost)
        elif not attempt(tx, plan, N_("reloading")).success:
            return
        if pack := self._pack(tx.state, weapon):
            from sw_console.games.d6.rules.gear.using import use  # it loads the compendium

            use(tx, self.id, pack)
        tx.change(self.id, fired={name: shots for name, shots in tx[self.id].fired.items() if name != weapon.name})
        tx.tell("reloaded", who=tx[self.id], weapon=term(weapon.name))


@frozen
class ForcePoint(FigureCommand):
    word = "forcepoint"
    summary = N_(
        "Spend a Force Point: the character's own codes are doubled for the rest of the round, "
        "or outside rounds for one roll."
    )

    def plan(self, view: Battle) -> Plan:
        figure, objections = view.figures[self.id], []
        if why := why_helpless(view, figure):
            objections.append(Objection(_("{name} is out of the fight: {why}.").format(name=figure.name, why=why)))
        if not figure.sheet.force_points:
            objections.append(Objection(_("{name} has no Force Point.").format(name=figure.name)))
        if figure.has(EffectKind.FORCE_POINT):
            objections.append(Objection(_("A character spends one Force Point a round at most (§3).")))
        if figure.doings.spent_points:
            objections.append(Objection(_("Character Points and a Force Point cannot share a round (§3).")))
        return Plan(objections=tuple(objections))

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        tx.change_sheet(self.id, force_points=max(0, tx[self.id].sheet.force_points - 1))
        tx.add_effect(self.id, EffectKind.FORCE_POINT, 1)
        note_force_point(tx, self.id)
        tx.tell("force-point", who=tx[self.id], left=tx[self.id].sheet.force_points)
        if tx[self.id].has(EffectKind.ENRAGED):
            tx.tell_sides((), "force-point-in-rage", who=tx[self.id], id=self.id)


@frozen
class Aid(FigureCommand):
    word = "aid"
    summary = N_(
        "First aid for a neighbour or oneself: with a medpac if there is one, or else by hand to wake or stabilize."
    )
    example = "aid leia han"

    patient: str = argument(TARGET)
    how: str | None = argument(choice("medpac|hands", (first_aid.MEDPAC, first_aid.HANDS)), None)

    def _how(self, battle: Battle) -> str:
        return self.how or first_aid.usual_aid(battle.figures[self.id], battle.figures[self.patient])

    def plan(self, view: Battle) -> Task:
        for id in (self.id, self.patient):
            require_character(view.figures[id])
        return first_aid.plan_aid(view, view.figures[self.id], view.figures[self.patient], self._how(view))

    def act(self, tx: D6Transaction, plan: Task) -> None:
        first_aid.give_aid(tx, plan, self.patient, self._how(tx.state))


COMMANDS = (Fire, Strike, Grapple, Release, ThrowGrenade, Aim, Stun, Reload, ForcePoint, Aid)
