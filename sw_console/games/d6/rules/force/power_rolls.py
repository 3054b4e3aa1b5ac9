"""Rolling a power's skills against its subjects, who may resist (pp154-155, p157)."""

from attrs import evolve

from sw_console.games.d6.compendium.power_rolls import ForceSkill, Resister
from sw_console.games.d6.compendium.powers import Power
from sw_console.games.d6.rules.combat.reactions import Threat, dodge_against
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.dice.abilities import against, gm_difficulty, own_code
from sw_console.games.d6.rules.dice.pool import Part, Pool
from sw_console.games.d6.rules.dice.rolls import buy_dice, roll_for, settle_difficulty
from sw_console.games.d6.rules.force import difficulty
from sw_console.games.d6.rules.force.refusals import carries
from sw_console.games.d6.rules.force.sensing import roll_unaware
from sw_console.games.d6.rules.force.upkeep import change_force, end_power, tell_of_power
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Figure
from sw_console.games.d6.state.enums import EffectKind
from sw_console.games.d6.state.force import Gift, PowerUse, SkillResult
from sw_console.i18n.translate import N_

_WILLPOWER = N_("willpower")


def still_affected(use: PowerUse, subjects: list[Figure]) -> list[Figure]:
    """Return the subjects against whom every roll so far has succeeded. A roll of no dice never does."""
    return [
        each
        for each in subjects
        if all(0 < result.total >= result.difficulties.get(each.id, result.total + 1) for result in use.results)
    ]


def _will_applies(power: Power, subject: Figure) -> bool:
    """Return whether force of will helps, which it does not against lightning or what is hurled (p157)."""
    is_physical = carries(power) or any(each.damage and each.damage.energy for each in power.outcomes)
    return bool(subject.force.with_gift(Gift.WILLPOWER)) and not is_physical


def _resistance(
    tx: D6Transaction, user: Figure, power: Power, use: PowerUse, skill: ForceSkill, subject: Figure
) -> tuple[int, int] | None:
    """Roll the subject's resistance, and return its total and what willpower adds. Return None if it has none."""
    roll = power.rolls[skill]
    if roll.resisted and roll.resisted.who is Resister.DODGING and subject.id != user.id:
        dodge = dodge_against(tx, user, subject.id, Threat("shot", {"weapon": term(power.name)}))
        return None if dodge is None else (dodge, 0)
    if not difficulty.resists(user, roll, use, subject):
        return None
    pool = difficulty.resisting_pool(tx.state, user, power, roll, subject)
    total = roll_unaware(tx, subject, pool, seen=power.visible)
    if not _will_applies(power, subject):
        return total, 0
    return total, roll_unaware(tx, subject, difficulty.free_pool(tx.state, subject, (_WILLPOWER,)), seen=power.visible)


def _resistances(
    tx: D6Transaction, user: Figure, power: Power, use: PowerUse, skill: ForceSkill, subjects: list[Figure]
) -> dict[str, tuple[int, int] | None]:
    roll = power.rolls[skill]
    resisting = [each for each in subjects if difficulty.resists(user, roll, use, each)]
    if not (roll.resisted and roll.resisted.as_one and resisting):
        return {each.id: _resistance(tx, user, power, use, skill, each) for each in subjects}
    best = max(resisting, key=lambda each: difficulty.resisting_pool(tx.state, user, power, roll, each).code)
    return dict.fromkeys((each.id for each in subjects), _resistance(tx, user, power, use, skill, best))


def _batter(tx: D6Transaction, id: str) -> None:
    """Take a die from willpower that alone stopped a power. With none left, force of will drops (p157)."""
    table, force = tx.tables["force_of_will"], tx[id].force
    recovery = force.recovery or tx.tables.rounds(60 * table["recovery_hours_a_die"])
    change_force(tx, id, battered=force.battered + 1, recovery=recovery)
    left = own_code(tx.state, tx[id], _WILLPOWER).dice + tx.tables.dice("force_of_will", "battered") * (
        force.battered + 1
    )
    tx.tell_sides([tx[id].side], "will-battered", who=tx[id], dice=str(Pool.of(Part("", left))))
    if not left.dice and (effect := force.with_gift(Gift.WILLPOWER)):
        end_power(tx, id, effect.power, "power-lost")


def roll_skill(
    tx: D6Transaction, id: str, power: Power, use: PowerUse, skill: ForceSkill, actions: int
) -> tuple[PowerUse, dict[str, object]]:
    """Roll one skill and then any resistance. Return the use with its result, and the roll for the reply's data."""
    user, resisted = tx[id], power.rolls[skill].resisted
    subjects = still_affected(use, difficulty.subjects_of(tx.state, user, power, use)) or [user]
    check = difficulty.force_check(tx.state, user, power, use, skill, actions)
    roll = roll_for(tx, id, check.pool, check.use)
    resistances = {} if gm_difficulty(user) else _resistances(tx, user, power, use, skill, subjects)
    pools, unaided = {}, {}
    for subject in subjects:
        parts, will = difficulty.difficulty_parts(tx.state, user, power, use, skill, subject), 0
        if resisted and (totals := resistances.get(subject.id)):
            parts = difficulty.with_resistance(parts, resisted.counts, Part(difficulty.RESISTANCE, points=totals[0]))
            will = totals[1]
        hardness = against(crew.on_foot(user), check, *parts, Part(_WILLPOWER, points=will)).against
        pools[subject.id] = settle_difficulty(tx, id, hardness or Pool())
        if will:
            unaided[subject.id] = pools[subject.id].points - will
    tx.remove_effects(id, EffectKind.DIFFICULTY)
    easiest = min(pools.values(), key=lambda pool: pool.points)
    roll = buy_dice(tx, id, roll, check.use, easiest.points)
    event = "power-roll-made" if 0 < roll.total >= easiest.points else "power-roll-missed"
    tell_of_power(tx, user, power.visible, event, power=term(power.name), roll=roll, against=easiest)
    for subject_id, without_will in unaided.items():
        if without_will <= roll.total < pools[subject_id].points:
            _batter(tx, subject_id)
    result = SkillResult(skill.value, roll.total, {each: pool.points for each, pool in pools.items()}, unaided)
    shown: dict[str, object] = {"skill": skill.value, "pool": str(check.pool), "difficulty": easiest.points}
    return evolve(use, results=(*use.results, result), idle=0), shown
