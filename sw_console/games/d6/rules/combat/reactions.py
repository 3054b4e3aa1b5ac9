"""Dodges, parries and full evasion (§6, D20), and swinging the shields round (D21)."""

from typing import Any, NamedTuple

from sw_console.engine.command import Objection
from sw_console.games.d6.rules.combat.special_weapons import parry_parts
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.craft.crew import Operator
from sw_console.games.d6.rules.craft.shields import divide_by_dice, shield_against, shield_check, working_shields
from sw_console.games.d6.rules.dice.abilities import (
    action_penalty,
    agility_check,
    gm_difficulty,
    scale_gap,
    skill_check,
)
from sw_console.games.d6.rules.dice.pool import Check, Part, Pool, Roll
from sw_console.games.d6.rules.dice.rolls import buy_dice, roll_for, wild_one_drops
from sw_console.games.d6.rules.force import defences as force_defences
from sw_console.games.d6.rules.force.boosts import parts_against
from sw_console.games.d6.rules.movement.move_plan import level_faults
from sw_console.games.d6.rules.movement.speed import is_locked, levels_in_reach, move_effort, terrain_under
from sw_console.games.d6.rules.rounds.actions import (
    ActionCost,
    Task,
    attempt,
    move_only_objections,
    must_keep_move,
    no_dice,
    not_at_controls,
    out_of_turn,
    spend,
    unable,
)
from sw_console.games.d6.rules.transaction import D6Transaction, stored
from sw_console.games.d6.state.battle import LEAD, Battle, Figure
from sw_console.games.d6.state.codes import Code
from sw_console.games.d6.state.enums import Arc, Arms, EffectKind, Effort, Policy, Scale, Speed, Use, translate_term
from sw_console.games.d6.state.sheet import Weapon
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

BRAWLING_PARRY = N_("brawling parry")
EXTRA, SPEND, FULL, SHIELDS, NOTHING = "yes", "spend", "full", "shields", "no"
_SAME_SCALE = Part(N_("scale"))


class Defence(NamedTuple):
    """One way to answer an attack."""

    operator: Operator
    total: int
    check: Check
    level: Speed | None = None


class Threat(NamedTuple):
    """An attack, as its target is asked about it."""

    kind: str
    """`shot`, `blow`, `blast` or `ram`."""
    about: dict[str, Any]
    """What the question says of it."""
    check: Check | None = None
    answered: Check | None = None
    """The check with the modifiers that any defence brings with it, if there are some (§6)."""
    weapon: Weapon | None = None
    """For a shot, the weapon, with its scale."""

    def odds_after(self, battle: Battle, attacker: Figure, name: str, defence: Pool) -> float | None:
        """Return the attack's chance against the defence of this name, or None if it has no roll to come."""
        attack, drop = self.answered or self.check, wild_one_drops(battle)
        if not (attack and attack.against and self.check):
            return None
        if gm_difficulty(attacker):  # the GM's number stands, whatever the target rolls
            return attack._replace(against=self.check.against).odds(drop)
        if name in (FULL, force_defences.FULL_PARRY):
            return attack._replace(against=attack.against.plus(Part("", defence.code, defence.points))).odds(drop)
        return attack.odds(drop, defence)


def standing_order(battle: Battle, target: Figure) -> str:
    """Return how a target reacts to attacks: a `Policy`, or `default`."""
    return crew.operator_at(battle, target).figure.react or target.react or battle.options["react"]


def surprised(battle: Battle, attacker: Figure, target: Figure) -> bool:
    """Return whether this is an ambusher's first action, which only an alert target can dodge or parry (§5)."""
    return battle.ambush == attacker.side and attacker.doings.passes == 0 and not target.has(EffectKind.ALERT)


def can_react(battle: Battle, operator: Operator) -> bool:
    """Return whether an operator is able to dodge or parry now."""
    craft = operator.craft
    return not (unable(battle, operator) or move_only_objections(battle, operator) or is_locked(craft) or craft.held)


def reaction_count(battle: Battle, operator: Operator) -> int:
    """Return an operator's number of actions with one more reaction. Undeclared, it owes only its move."""
    actions = operator.figure.actions()
    declared = int(must_keep_move(battle, operator)) if actions.declared is None else actions.declared
    return declared + actions.reactions + 1


def has_spare_action(battle: Battle, operator: Operator) -> bool:
    """Return whether an operator has a declared action left, beside any that its move needs."""
    actions = operator.figure.actions()
    return (actions.declared or 0) - actions.spent - must_keep_move(battle, operator) > 0


def parry_skill(figure: Figure) -> str:
    """Return the skill with which a figure parries, which depends on the weapons that it carries."""
    blades = [weapon for weapon in figure.sheet.weapons if weapon.kind is Arms.MELEE and not weapon.is_natural]
    blades = [weapon for weapon in blades if not figure.has_named(EffectKind.DROPPED, weapon.name)]
    if any(weapon.basic_skill == "lightsaber" for weapon in blades):
        return N_("lightsaber")
    return N_("melee parry") if blades else BRAWLING_PARRY


def defence_check(battle: Battle, operator: Operator, count: int, close: bool) -> Check:
    """Return the roll for a dodge, or with `close` a parry, with the penalty of `count` actions."""
    if close:
        blades = " ".join(each.name for each in operator.figure.sheet.weapons if each.kind is Arms.MELEE)
        guard = parry_parts(battle, operator.figure)
        return skill_check(battle, operator, parry_skill(operator.figure), count, *guard, subject=blades, use=Use.DODGE)
    return agility_check(battle, operator, N_("dodge"), count, Use.DODGE)


def plan_evasion(battle: Battle, figure: Figure, level: Speed, *, close: bool = False) -> Task:
    """Return a full evasion at a speed level (D20). With `close`, it is a full parry."""
    operator = crew.operator_at(battle, figure)
    craft, actions = operator.craft, operator.figure.actions()
    effort = craft.doings.moved or move_effort(battle, terrain_under(battle, craft), level)
    moving = int(effort is not Effort.FREE and battle.board.mapped)
    objections = unable(battle, operator) + out_of_turn(battle, operator) + move_only_objections(battle, operator)
    objections += not_at_controls(battle, operator)
    if not battle.in_rounds:
        objections.append(Objection(_('Full defence lasts a round. "initiative" starts the rounds.'), timing=True))
    if level is Speed.ALL_OUT or (level is Speed.STOPPED and craft.is_craft):
        message = _("Full evasion needs cautious, cruise or high speed. Only a character may be stopped (D20).")
        objections.append(Objection(message))
    elif not craft.doings.moved:
        objections += level_faults(battle, operator, level)
    elif level is not craft.speed:
        message = _("{name} has moved at {level} speed, and evades at the same (D20).")
        objections.append(Objection(message.format(name=craft.name, level=translate_term(craft.speed)), timing=True))
    if is_locked(craft) or craft.held:
        objections.append(Objection(_("{name} has no control, so cannot evade.").format(name=craft.name)))
    moved = moving if craft.doings.moved else 0
    if actions.spent > moved or actions.reactions or (moved and (actions.declared or 0) < 2):
        message = _("Full evasion allows only the move beside it, and needs a declared action of its own (D20).")
        objections.append(Objection(message, timing=True))
    count = max(1 + moving, actions.declared or 0) if actions.spent else 1 + moving  # §5: once used, a number stands
    check = defence_check(battle, operator, count, close)
    cost = ActionCost(1, count, count, ())
    notes = (
        _("The total is added to the difficulty of every close attack this round.")
        if close
        else _("The total is added to the difficulty of every shot at it this round."),
    )
    return Task(operator, cost, check, wild_one_drops(battle), notes, objections=(*objections, *no_dice(check)))


def _defend(tx: D6Transaction, operator: Operator, check: Check, close: bool) -> Roll:
    purpose = "parry" if close else None
    roll = roll_for(tx, operator.id, check.pool, Use.DODGE, purpose)
    return buy_dice(tx, operator.id, roll, Use.DODGE, None, purpose)


def evade(tx: D6Transaction, task: Task, level: Speed, *, close: bool = False) -> int:
    """Roll a full evasion or a full parry, keep its total for the round, and return it."""
    assert task.check
    spend(tx, task.operator, task.action_cost)
    roll, craft = _defend(tx, task.operator, task.check, close), task.operator.craft
    if close:
        tx.change_round_state(craft.id, evading=level, parry=roll.total, full_parry=True)
        if force_defences.parrying_blade(craft):  # p168: the same blade guards against bolts
            tx.change_round_state(craft.id, bolt_parry=roll.total)
    else:
        tx.change_round_state(craft.id, evading=level, evasion=roll.total)
    tx.tell("guarded" if close else "evaded", who=craft, roll=roll, level=level)
    return roll.total


def _full_defence(battle: Battle, operator: Operator, target: Figure, *, close: bool) -> Defence | None:
    """Return a full evasion or a full parry at the speed nearest to the target's own, or None if it cannot make one."""
    levels = [] if operator.figure.actions().reactions else levels_in_reach(battle, target)
    for level in sorted(levels, key=lambda each: abs(each.rank - target.speed.rank)):
        task = plan_evasion(battle, target, level, close=close)
        turn_aside = out_of_turn(battle, operator)
        if task.check and all(each in turn_aside for each in task.objections):
            return Defence(operator, task.action_cost.total, task.check, level)
    return None


def _defences(battle: Battle, target: Figure, close: bool, arcs: tuple[Arc, ...], *, asked: bool) -> dict[str, Defence]:
    """Return the target's defences, by answer. Unless it is `asked`, it has only the plain dodge or parry."""
    operator, ways = crew.operator_at(battle, target), {}
    doings = target.doings
    if (doings.parry if close else doings.dodge) is None and not target.aboard and can_react(battle, operator):
        count = reaction_count(battle, operator)
        ways[EXTRA] = Defence(operator, count, defence_check(battle, operator, count, close))
        if asked and has_spare_action(battle, operator):
            ways[SPEND] = Defence(operator, count - 1, defence_check(battle, operator, count - 1, close))
        if asked and (full := _full_defence(battle, operator, target, close=close)):
            ways[FULL] = full
    if asked and arcs and not is_locked(target) and shield_against(battle, target, arcs) < working_shields(target):
        shielder = crew.operator_at(battle, target, crew.SHIELDING)
        if not (unable(battle, shielder) or move_only_objections(battle, shielder)):
            count = reaction_count(battle, shielder)
            ways[SHIELDS] = Defence(shielder, count, shield_check(battle, shielder, 1, count))
    return {name: way for name, way in ways.items() if way.check.pool.code.dice}


def _with_the_force(
    battle: Battle, attacker: Figure, target: Figure, threat: Threat, ways: dict[str, Defence]
) -> dict[str, Defence]:
    """Return the defences with those that the Force adds, and with what it adds to them against this attacker."""
    if not (target.sheet.powers or target.force.effects):
        return ways
    if force_defences.has_answered(target, threat.weapon):
        return {}
    operator = crew.on_foot(target)
    if threat.weapon and target.doings.dodge is None and not target.aboard and can_react(battle, operator):
        found = force_defences.defences(battle, target, threat.weapon, reaction_count(battle, operator))
        ways = {name: Defence(operator, total, check) for name, (total, check) in found.items()} | ways
        if force_defences.PARRY in found and (full := _full_defence(battle, operator, target, close=True)):
            ways[force_defences.FULL_PARRY] = full
    for name, way in ways.items():
        pool = way.check.pool.plus(*parts_against(target, attacker, way.check.pool.parts[0].label))
        ways[name] = way._replace(check=way.check._replace(pool=pool))
    return ways


def take_reaction(tx: D6Transaction, operator: Operator, *, declared: bool = False) -> None:
    """Count a reaction as an extra action, or as one of those `declared`. It spoils any aim."""
    actions = tx[operator.id].actions()
    tx.remove_effects(operator.id, EffectKind.AIMING)
    if declared:
        tx.change_actions(operator.id, LEAD, spent=actions.spent + 1)
    else:
        tx.change_actions(operator.id, LEAD, reactions=actions.reactions + 1)


def _offer(battle: Battle, name: str, way: Defence, attacker: Figure, threat: Threat) -> dict[str, Any]:
    """Return what the question shows of one defence."""
    pool = way.check.pool
    own_roll = name in (SHIELDS, force_defences.ABSORB)
    odds = way.check.odds(wild_one_drops(battle)) if own_roll else threat.odds_after(battle, attacker, name, pool)
    later = max(way.total, way.operator.figure.actions().reactions + 2)  # with this reaction and at least one action
    later += way.operator.figure.force.upkeep
    shown = {"pool": str(pool), "penalty": str(action_penalty(battle, later)), "odds": odds, "level": way.level}
    return {key: value for key, value in stored(shown).items() if value is not None}


def _is_worth_it(battle: Battle, attacker: Figure, target: Figure, threat: Threat, way: Defence) -> bool:
    """Return whether to dodge unasked: always on `auto`, and with no order only if a hit becomes less likely."""
    if standing_order(battle, target) == Policy.AUTO or threat.check is None:
        return True
    return (threat.odds_after(battle, attacker, EXTRA, way.check.pool) or 0.0) < threat.check.odds(
        wild_one_drops(battle)
    )


def _known_of_attack(tx: D6Transaction, attacker: Figure, target: Figure, threat: Threat) -> dict[str, Any]:
    """Return what the target is told of an attack. An unseen attacker's name, weapon and range are left out."""
    known = tx.audience([attacker])
    if known is not None and target.side not in known:
        return {"threat": f"unseen-{threat.kind}", "total": threat.about.get("total")}
    own = threat.kind == "blast" and attacker.id == target.id
    return {"threat": "own-blast" if own else threat.kind, "attacker": attacker.name or attacker.id, **threat.about}


def react(tx: D6Transaction, attacker: Figure, target_id: str, threat: Threat, *, arcs: tuple[Arc, ...] = ()) -> None:
    """Let the target answer an attack, by its standing order or by asking. The roll is kept in its `RoundState`."""
    close = threat.kind == "blow"
    tx.remove_effects(target_id, EffectKind.AIMING)  # §5: being attacked spoils an aim
    while not surprised(tx.state, attacker, tx[target_id]) or force_defences.is_forewarned(tx[target_id]):
        battle, target = tx.state, tx[target_id]
        pilot = crew.operator_at(battle, target).figure
        policy = tx.policy("react", pilot, pilot.react, target.react)
        if policy is Policy.NEVER:
            return
        ways = _defences(battle, target, close, arcs, asked=policy is Policy.ASK)
        ways = _with_the_force(battle, attacker, target, threat, ways)
        answer = NOTHING
        if ways and policy is Policy.ASK:
            seat = ways[SHIELDS].operator.id if list(ways) == [SHIELDS] else pilot.id
            known = threat._replace(check=None, answered=None) if tx.hides_skills_of(attacker.id) else threat
            answer = tx.ask(
                seat,
                "ask-parry" if close else "ask-dodge",
                (*ways, NOTHING),
                who=target,
                odds=known.check.odds(wild_one_drops(battle)) if known.check else None,
                ways={name: _offer(battle, name, way, attacker, known) for name, way in ways.items()},
                arc=arcs[0] if arcs else None,
                **_known_of_attack(tx, attacker, target, threat),
            )
        elif ways.keys() & force_defences.ANSWERS:
            offers = {name: _offer(battle, name, way, attacker, threat) for name, way in ways.items()}
            answer = force_defences.best_answer(
                offers, threat.check.odds(wild_one_drops(battle)) if threat.check else 1
            )
        elif EXTRA in ways and _is_worth_it(battle, attacker, target, threat, ways[EXTRA]):
            answer = EXTRA
        if answer == NOTHING:
            return
        way = ways[answer]
        if answer in (FULL, force_defences.FULL_PARRY) and way.level:
            close = close or answer == force_defences.FULL_PARRY
            evade(tx, plan_evasion(battle, target, way.level, close=close), way.level, close=close)
            return
        take_reaction(tx, way.operator, declared=answer == SPEND)
        if answer in force_defences.ANSWERS and threat.weapon:
            force_defences.defend(tx, target_id, answer, way.check, threat.weapon, attacker)
            return
        if answer == SHIELDS:
            if attempt(tx, Task(way.operator, ActionCost(0, 0, 0, ()), way.check), N_("shields")).success:
                set_shields(tx, target_id, divide_by_dice(working_shields(target), arcs[:1]))
            arcs = ()
            continue
        roll = _defend(tx, way.operator, way.check, close)
        tx.change_round_state(target_id, **{"parry" if close else "dodge": roll.total})
        tx.tell("parried" if close else "dodged", who=target, roll=roll, declared=answer == SPEND or None)
        return


def set_shields(tx: D6Transaction, id: str, shares: dict[Arc, Code]) -> None:
    """Set the shields' dice in each arc, and log it."""
    tx.change(id, shield_arcs=shares)
    tx.tell("shields-set", who=tx[id], arcs=[[arc, str(code)] for arc, code in shares.items()])


def ranged_defence(target: Figure, base: Part, weapon: Weapon | None = None) -> list[Part]:
    """Return a shot's base difficulty. A dodge or a parry replaces it, even if lower, and a full one adds to it."""
    doings = target.doings
    first = base if doings.dodge is None else Part(N_("dodge"), points=doings.dodge)
    if doings.bolt_parry is not None and force_defences.is_bolt(weapon):
        if doings.full_parry:
            return [first, Part(N_("full parry"), points=doings.bolt_parry)]
        first = Part(N_("parry"), points=doings.bolt_parry)
    return [first, Part(N_("full evasion"), points=doings.evasion)] if doings.evasion else [first]


def scale_defence(battle: Battle, attacker: Scale, target: Scale, *, defending: bool) -> tuple[Part, Part]:
    """Return what a target's smaller scale adds to the difficulty now, and what more it would add to a defence (§11).

    `defending` is whether it has dodged or parried already.
    """
    if attacker is target:
        return _SAME_SCALE, _SAME_SCALE
    gap = Part(N_("scale"), scale_gap(battle, attacker, target))
    return (gap, _SAME_SCALE) if defending or battle.options.get("scale_defence") != "dodging" else (_SAME_SCALE, gap)


def dodge_against(tx: D6Transaction, attacker: Figure, target_id: str, threat: Threat) -> int | None:
    """Let the target react to a blast, and return its dodge or evasion, if it has one."""
    react(tx, attacker, target_id, threat)
    doings = tx[target_id].doings
    return doings.evasion if doings.dodge is None else doings.dodge


def likely_dodge(battle: Battle, attacker: Figure, target: Figure) -> Pool | None:
    """Return what the target would roll if it dodged now, or None if it cannot, never does, or that is not known."""
    if target.skills_hidden or target.aboard or target.doings.dodge is not None or target.doings.bolt_parry is not None:
        return None
    if surprised(battle, attacker, target) or standing_order(battle, target) == Policy.NEVER or gm_difficulty(attacker):
        return None
    if not can_react(battle, operator := crew.operator_at(battle, target)):
        return None
    pool = defence_check(battle, operator, reaction_count(battle, operator), close=False).pool
    return pool if pool.code.dice else None
