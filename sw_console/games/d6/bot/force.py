"""A bot with Force powers. It goes by what each power does, so it uses a GM's own as well."""

from collections.abc import Iterator

from sw_console.games.d6.bot.goals import nearest_enemies
from sw_console.games.d6.compendium.power_effects import Way
from sw_console.games.d6.compendium.powers import Misuse, Power, Timing
from sw_console.games.d6.compendium.spans import ONE_ROUND
from sw_console.games.d6.rules.force import reach, refusals
from sw_console.games.d6.rules.force.boosts import is_fallen
from sw_console.games.d6.rules.force.known import known_powers
from sw_console.games.d6.rules.force.power_plan import plan_power
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Condition
from sw_console.games.d6.state.force import Burden, Gift, PowerUse

_GOOD_ODDS = 0.5
_SURE_ENOUGH = 0.7
"""Below this chance in one round, a power that cannot be tried twice is rolled over several, if there is time."""
_SAFE_METRES = 10
_TARGETS_WEIGHED = 3


def _odds(battle: Battle, user: Figure, power: Power, use: PowerUse) -> float:
    """Return the chance of a use, or 0 if it is not legal, takes longer than a round, or needs the GM's word."""
    plan = plan_power(battle, user, power, use)
    asks = any(not each.optional for each in power.questions) or any(
        r.relationship != "none" for r in power.rolls.values()
    )
    return 0.0 if plan.objections or asks or power.time != ONE_ROUND else plan.odds


def _blade_power(battle: Battle, user: Figure, powers: list[Power], foe: Figure) -> str | None:
    """Bring up lightsaber combat, a skill at a time if that is much surer and the enemy is still far off."""
    if user.force.with_gift(Gift.PARRY_BOLTS) or all(each.basic_skill != "lightsaber" for each in user.sheet.weapons):
        return None
    for power in (each for each in powers if any(Gift.PARRY_BOLTS in row.gifts for row in each.outcomes)):
        at_once, slowly = (
            _odds(battle, user, power, PowerUse(power.key, up=True, slow=slow)) for slow in (False, True)
        )
        has_time = reach.metres_between(battle, user, foe) > _SAFE_METRES
        if at_once >= _SURE_ENOUGH or (at_once >= _GOOD_ODDS and not has_time):
            return f"power {user.id} {power.key} up=yes"
        if slowly >= _GOOD_ODDS / 2:
            return f"power {user.id} {power.key} up=yes slow=yes"
    return None


def _against_pain(battle: Battle, user: Figure, powers: list[Power]) -> str | None:
    """Control pain once the wounds cost more than keeping it up does."""
    if user.harm.condition is not Condition.WOUNDED_TWICE or user.force.ignores(Burden.WOUNDS):
        return None
    for power in powers:
        helps = power.keep_up and any(Burden.WOUNDS in row.ignores for row in power.outcomes)
        if (
            helps
            and not user.force.in_use(power.key)
            and _odds(battle, user, power, PowerUse(power.key, up=True)) >= _GOOD_ODDS
        ):
            return f"power {user.id} {power.key} up=yes"
    return None


def _hurts(power: Power) -> bool:
    return any(row.damage and not row.damage.aimed_with and not row.failed for row in power.outcomes)


def _would_attack_with(battle: Battle, user: Figure, power: Power) -> bool:
    """Return whether a power is one action aimed at a figure. Only the fallen use those with a Warning."""
    is_open = is_fallen(battle, user) or not (power.dark_side_points or power.misuse not in (None, Misuse.KILLING))
    return is_open and power.timing is Timing.ACTION and power.target in refusals.NEEDS_A_FIGURE


def can_do_harm(battle: Battle, user: Figure) -> bool:
    """Return whether a figure knows a power that does damage, and that the bot would use."""
    return any(_hurts(each) and _would_attack_with(battle, user, each) for each in known_powers(battle, user).values())


def _attacks(battle: Battle, user: Figure, powers: list[Power], foes: list[Figure]) -> Iterator[tuple[float, str]]:
    """Yield the worth and the line of each attack with a power."""
    for power in powers:
        hurts = _hurts(power)
        pushes = any(row.movement and row.movement.way is Way.PUSH for row in power.outcomes)
        if (hurts or pushes) and _would_attack_with(battle, user, power):
            for foe in foes:
                is_close = reach.metres_between(battle, user, foe) <= _SAFE_METRES
                if hurts or (is_close and not foe.harm.prone and not user.force.with_gift(Gift.PARRY_BOLTS)):
                    odds = _odds(battle, user, power, PowerUse(power.key, targets=(foe.id,)))
                    yield odds if hurts else odds * 3 / 4, f"power {user.id} {power.key} {foe.id}"


def decide(battle: Battle, user: Figure) -> str | None:
    """Return the line of a power that is worth this figure's action, or None to fight as anybody does."""
    powers = list(known_powers(battle, user).values())
    foes = [each for each in nearest_enemies(battle, user) if not each.is_craft][:_TARGETS_WEIGHED]
    if user.force.calling and (power := next((each for each in powers if each.key == user.force.calling.power), None)):
        going_on = user.force.calling.ready_in is None and _odds(battle, user, power, PowerUse(power.key, slow=True))
        return f"power {user.id} {power.key} slow=yes" if going_on else None
    if not foes or (user.hidden and reach.metres_between(battle, user, foes[0]) > _SAFE_METRES):
        return None
    if line := _blade_power(battle, user, powers, foes[0]) or _against_pain(battle, user, powers):
        return line
    if user.force.with_gift(Gift.PARRY_BOLTS) and reach.can_touch(battle, user, foes[0]):
        return None
    worth, line = max(_attacks(battle, user, powers, foes), default=(0.0, ""))
    return line if worth >= _GOOD_ODDS else None
