"""Applying a row of a power's results through the mechanisms that it names. No rule here knows a power's name."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from sw_console.games.d6.compendium.campaign import compendium_of
from sw_console.games.d6.compendium.power_effects import Bonus, Finding, Healing, Way, Whom
from sw_console.games.d6.compendium.power_outcomes import Outcome, Until
from sw_console.games.d6.compendium.powers import Misuse, Power, Target, Timing
from sw_console.games.d6.compendium.skills import Skill
from sw_console.games.d6.rules.damage.natural_healing import roll_to_heal
from sw_console.games.d6.rules.dice.pool import Part
from sw_console.games.d6.rules.force import harm, moving, reach, sensing
from sw_console.games.d6.rules.force.difficulty import answer_counts, free_pool
from sw_console.games.d6.rules.force.known import in_every_language
from sw_console.games.d6.rules.force.questions import choices_for
from sw_console.games.d6.rules.force.upkeep import (
    add_power_effect,
    change_force,
    end_power,
    remove_power_effects,
    tell_user,
)
from sw_console.games.d6.rules.rounds.durations import counts_rounds
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import LEAD, Battle, Figure
from sw_console.games.d6.state.codes import NO_DICE
from sw_console.games.d6.state.enums import Attribute, Condition, EffectKind, Scale
from sw_console.games.d6.state.force import (
    FORCE_SKILLS,
    ActivePower,
    Boost,
    Burden,
    FarStrike,
    Gift,
    PowerEffect,
    PowerUse,
)

_AT_ONCE = (Gift.WAKE, Gift.REDIRECT, Gift.SHARED, Burden.FATIGUE, Burden.POISON)
"""Gifts and burdens that are dealt with when the power takes effect, and do not last."""
_CURED_BY = {Burden.FATIGUE: ("fatigue", "fatigued"), Burden.POISON: ("poison", EffectKind.POISONED, EffectKind.DOSED)}
"""The kinds or names of the effects that each removes."""
_CHANGES_OF_SURFACE = 2


def _rolls_named(battle: Battle, names: list[str]) -> tuple[str, ...]:
    """Return the names with each group of skills spelt out, so that a roll can be matched with no compendium."""
    found: list[str] = []
    for name in names:
        groups = ("ranged", "melee") if name == "attacks" else (name,)
        skills = [] if name in tuple(Attribute) else compendium_of(battle).all(Skill)
        found += [each.sheet_name for each in skills if each.is_among(groups)] or [name]
    return tuple(dict.fromkeys(found))


def _boost(battle: Battle, user: Figure, power: Power, use: PowerUse, bonus: Bonus) -> Boost:
    dice, of, skills = bonus.dice, "", user.sheet.skills
    if bonus.of == "same" or (bonus.of in skills and not dice and power.target is Target.SELF):
        of = bonus.of
        dice = (use.dice or NO_DICE) if bonus.adjustable else dice
    elif bonus.of == "linked":
        dice *= 1 + len(use.targets)
    elif bonus.of:
        best = max(skills.get(skill, NO_DICE) for skill in FORCE_SKILLS)
        source = best if bonus.of == "best" else skills.get(bonus.of, NO_DICE)
        dice = dice * (source.dice // bonus.every) if dice else source
    points = bonus.points
    if bonus.each_dark_side_point:
        points = max(0, points + bonus.each_dark_side_point * user.sheet.dark_side_points)
    return Boost(
        to=_rolls_named(battle, list(bonus.to)),
        dice=dice,
        points=points,
        of=of,
        every=bonus.every,
        floor=bonus.floor,
        once=bonus.once,
        alone=bonus.alone,
        in_trance=bonus.in_trance,
        against=use.targets if power.target is Target.OPPONENTS else (),
    )


def _as_picked(battle: Battle, use: PowerUse, outcome: Outcome) -> Iterator[Bonus]:
    """Yield a row's bonuses, each with the user's picks in place of its choice of rolls."""
    picks = list(use.choices)
    for bonus in outcome.bonuses:
        if bonus.choose:
            names = [each for each in picks if each in choices_for(battle, bonus)][: bonus.choose]
            picks = picks[len(names) :]
            yield evolve(bonus, to=tuple(names), choose=0, choose_skills=False)
        else:
            yield bonus


def _boosts(
    battle: Battle, user: Figure, power: Power, use: PowerUse, outcome: Outcome, whom: set[Whom]
) -> Iterator[Boost]:
    """Yield the boosts of a row for somebody who counts as any of `whom`."""
    for bonus in _as_picked(battle, use, outcome):
        if bonus.on in whom and not (bonus.adjustable and use.dice == NO_DICE):
            yield _boost(battle, user, power, use, bonus)


def _total(use: PowerUse, outcome: Outcome) -> int:
    """Return the roll that a row's gifts go by: the first, or the lower of control and sense to break a power."""
    totals = [each.total for each in use.results] or [0]
    return min(totals[:2]) if Gift.INTERRUPT in outcome.gifts else totals[0]


def _is_sustained(use: PowerUse, outcome: Outcome, *, on_another: bool) -> bool:
    """Return whether a row lasts until its user lets it go. Another's trance goes on without them."""
    if outcome.failed or outcome.lasts or (on_another and Gift.TRANCE in outcome.gifts and not use.up):
        return False
    return use.up or outcome.until in (Until.ENDED, Until.TRANCE_REPAID)


def _blank_effect(tx: D6Transaction, id: str, power: Power, use: PowerUse, outcome: Outcome, on: str) -> PowerEffect:
    """Return an effect that has a row's duration, and does nothing yet."""
    sustained = _is_sustained(use, outcome, on_another=on != id)
    lost_round = Burden.UNCONSCIOUSNESS in outcome.ignores and tx[on].doings.finished
    starts_in = int((outcome.from_next_round or lost_round) and counts_rounds(tx.state))
    left = outcome.lasts.rounds(tx.tables.rounds(1)) if outcome.lasts else 1
    return PowerEffect(
        power=power.key,
        name=power.name,
        user=id,
        outcome=power.outcomes.index(outcome),
        visible=power.visible,
        sustained=sustained,
        left=None if sustained or outcome.until or outcome.astrogation else left + starts_in,
        for_the_fight=outcome.until is Until.FIGHT_ENDS,
        starts_in=starts_in,
        total=_total(use, outcome),
        ends_when_hurt=power.renewed_when_hurt or Burden.DYING in outcome.ignores,
    )


def _add(tx: D6Transaction, id: str, blank: PowerEffect, changes: dict[str, Any]) -> None:
    """Put an effect on a figure, unless it would do nothing."""
    if any(changes.values()):
        add_power_effect(tx, id, evolve(blank, **changes))


def heal(tx: D6Transaction, id: str, power: Power, healing: Healing) -> None:
    """Make one of a power's healing rolls, if there is a wound that rest can heal."""
    if tx[id].harm.condition in tx.tables["healing"] and not tx[id].sheet.is_droid:
        roll_to_heal(tx, id, Part(power.name, points=healing.points))


def _apply_healing(tx: D6Transaction, id: str, power: Power, healing: Healing) -> dict[str, Any]:
    """Heal what is healed at once, and return the fields of the effect that holds any later rolls."""
    if healing.down_to and tx[id].harm.condition.rank > healing.down_to.rank:
        was_dead = tx[id].harm.condition is Condition.DEAD
        tx.change_harm(id, condition=healing.down_to, dying=0, rested=0)
        tx.remove_effects(id, EffectKind.UNCONSCIOUS, EffectKind.STABLE, EffectKind.ROUSED)
        tx.tell("healed", who=tx[id], condition=healing.down_to)
        if was_dead:
            tx.tell_sides((), "lasting-injury", who=tx[id])
    for _roll in range(min(1, healing.rolls) if healing.apart else healing.rolls):
        heal(tx, id, power, healing)
    if not (healing.apart and healing.rolls > 1):
        return {}
    apart = healing.apart.rounds(tx.tables.rounds(1))
    return {"healing_rolls": healing.rolls - 1, "healing_in": apart, "left": apart * (healing.rolls - 1)}


def _take_over(tx: D6Transaction, user: Figure, id: str, use: PowerUse, outcome: Outcome) -> str | None:
    """Bring a mind under the user's sway. Return the side that it left, "" if it kept it, or None if it held out.

    A player's character keeps its side, so that its seat learns nothing, and is told to obey.
    """
    subject = tx[id]
    if subject.side == user.side:
        return None if Gift.TURNCOAT in outcome.gifts else ""
    if Gift.TURNCOAT in outcome.gifts:
        will = sensing.roll_unaware(tx, subject, free_pool(tx.state, subject, ("willpower",)))
        if will > max((each.total for each in use.results), default=0):
            return None
    tx.tell("mind-taken", who=subject)
    if subject.side not in tx.referee.not_players or subject.aboard:
        return ""
    tx.change(id, side=user.side, squad=None)
    return subject.side


def _wake(tx: D6Transaction, id: str) -> None:
    for effect in tx[id].force.effects:
        if Gift.TRANCE in effect.gifts and effect.user == id:
            end_power(tx, id, effect.power)
    remove_power_effects(tx, id, lambda each: Gift.TRANCE in each.gifts)
    tx.tell("woke", who=tx[id])


def _apply_burdens(tx: D6Transaction, id: str, power: Power, outcome: Outcome, effect: PowerEffect) -> None:
    for burden, names in _CURED_BY.items():
        if burden in outcome.ignores:
            kept = (each for each in tx[id].effects if each.mark not in names and each.name.lower() not in names)
            tx.change(id, effects=tuple(kept))
    if Burden.DYING in outcome.ignores:
        tx.remove_effects(id, EffectKind.STABLE)
        tx.add_effect(id, EffectKind.STABLE, effect.left)
    if Burden.UNCONSCIOUSNESS in outcome.ignores and counts_rounds(tx.state) and not effect.starts_in:
        spent = int(power.timing is Timing.ON_PASSING_OUT)
        tx.change_actions(id, LEAD, declared=spent + 1, spent=spent, turns=0)


def _apply_to_subject(tx: D6Transaction, id: str, power: Power, use: PowerUse, outcome: Outcome, on: str) -> None:
    user, changes = tx[id], dict[str, Any]()
    remove_power_effects(tx, on, lambda each: (each.power, each.user) == (power.key, id))
    gifts = [each for each in outcome.gifts if each not in _AT_ONCE]
    if not harm.apply_damage(tx, id, power, use, outcome, on) and Gift.HELPLESS in gifts:
        gifts.remove(Gift.HELPLESS)
    if Gift.WAKE in outcome.gifts:
        _wake(tx, on)
    if {Gift.COMMANDED, Gift.TURNCOAT} & set(gifts):
        if (old_side := _take_over(tx, user, on, use, outcome)) is None:
            return
        changes["old_side"] = old_side
    if outcome.healing:
        changes |= _apply_healing(tx, on, power, outcome.healing)
    if (move := outcome.movement) and move.way is Way.PUSH:
        moving.push(tx, id, on, power, move)
    elif move and move.way is not Way.CARRY:
        on_walls = move.way is Way.WALLS
        changes |= {"on_walls": on_walls, "move": -move.metres * _CHANGES_OF_SURFACE if on_walls else move.metres}
    if Gift.ABSORB in gifts:
        changes["absorbs"] = next((key for key in answer_counts(power, use) if key in tuple(Scale)), "")
    whom = {Whom.SUBJECT, Whom.ALLIES if tx[on].side == user.side else Whom.ENEMIES}
    changes |= {
        "boosts": tuple(_boosts(tx.state, user, power, use, outcome, whom)),
        "gifts": tuple(gifts),
        "ignores": tuple(each for each in outcome.ignores if each not in _AT_ONCE),
    }
    blank = _blank_effect(tx, id, power, use, outcome, on)
    _add(tx, on, blank, changes)
    _apply_burdens(tx, on, power, outcome, blank)
    helped = tx.state.figures.get(use.to_figure)
    if Gift.SHARED in outcome.gifts and helped and reach.can_touch(tx.state, user, helped):
        _add(tx, helped.id, blank, {"boosts": changes["boosts"]})


def _far_strike(battle: Battle, power: Power, use: PowerUse, outcome: Outcome) -> FarStrike | None:
    if not (strike := outcome.strike):
        return None
    target = battle.figures.get(use.targets[0]) if use.targets and strike.metres is None else None
    return FarStrike(
        skills=strike.skills,
        metres=strike.metres,
        target=target.id if target else "",
        at=target.at if target else None,
        attacks_left=strike.first_round_attacks,
        parried_only_by_sensitives=strike.parried_only_by_sensitives,
        for_stun=power.misuse is Misuse.WOUNDING and not use.harmful,
        wounding_is_dark=power.misuse is Misuse.WOUNDING,
    )


def _apply_to_user(tx: D6Transaction, id: str, power: Power, use: PowerUse, outcome: Outcome) -> None:
    """Add what stays with the user, whoever the subjects are, to any effect that they have as one of them."""
    user, reveal = tx[id], outcome.reveal
    own = next((each for each in user.force.effects if (each.power, each.user) == (power.key, id)), None)
    changes: dict[str, Any] = {
        "strike": _far_strike(tx.state, power, use, outcome),
        "load": moving.load_of(tx.state, power, use)
        if outcome.movement and outcome.movement.way is Way.CARRY
        else None,
        "astrogation": outcome.astrogation,
        "warns_of_attacks": bool(reveal and Finding.ATTACKS in reveal.shows),
        "senses": bool(reveal and reveal.within),
    }
    if own is None:
        changes["boosts"] = tuple(_boosts(tx.state, user, power, use, outcome, {Whom.ALLIES}))
        changes["gifts"] = tuple(each for each in outcome.gifts if each is Gift.INTERRUPT)
    _add(tx, id, own or _blank_effect(tx, id, power, use, outcome, id), changes)


def _keep_going(tx: D6Transaction, id: str, power: Power, use: PowerUse, outcome: Outcome | None) -> None:
    every = power.upkeep.every if power.upkeep else None
    active = ActivePower(
        power=power.key,
        name=power.name,
        skills=len(power.rolls) if use.up else 0,
        dropped_at=power.dropped_at if use.up else None,
        visible=power.visible,
        check_in=every.rounds(tx.tables.rounds(1)) if every else None,
        difficulties=tuple(min(each.difficulties.values()) for each in use.results),
        damage=harm.storm_dice(power, use, outcome) if outcome else NO_DICE,
    )
    change_force(tx, id, active=(*tx[id].force.active, active))


def _report(tx: D6Transaction, id: str, power: Power, use: PowerUse, outcome: Outcome, subjects: list[str]) -> None:
    """Tell the user's seat and the GM what was achieved. What is sensed of a figure in the scene is told apart."""
    book, outcome = compendium_of(tx.state), evolve(outcome, bonuses=tuple(_as_picked(tx.state, use, outcome)))
    finds = outcome.reveal and Finding.ATTACKS not in outcome.reveal.shows and not use.named
    if not finds and outcome.shown(book):
        names = ", ".join(tx[each].name for each in subjects if each != id and tx.seat_knows(tx[each]))
        words = in_every_language(lambda: outcome.shown(book))
        tell_user(
            tx,
            tx[id],
            "power-result",
            power=term(power.name),
            targets=names or None,
            text=words,
            applied=outcome.is_applied or None,
        )


def apply(tx: D6Transaction, id: str, power: Power, use: PowerUse, rows: dict[str, Outcome], *, success: bool) -> None:
    """Apply the row that each subject came to, by the subject's id."""
    first = next(iter(rows.values()), None)
    if success and (use.up or (first and _is_sustained(use, first, on_another=id not in rows))):
        _keep_going(tx, id, power, use, first)
    for outcome in (each for each in power.outcomes if each in rows.values()):
        _report(tx, id, power, use, outcome, [subject for subject, row in rows.items() if row is outcome])
    for subject, outcome in rows.items():
        stands_in = subject == id and power.target not in (Target.SELF, Target.OPPONENTS) and id not in use.targets
        if not stands_in:  # the user only stands in for a target that is no figure
            _apply_to_subject(tx, id, power, use, outcome, subject)
    if first:
        _apply_to_user(tx, id, power, use, first)
        harm.finish(tx, id, power, use, first)
        sensing.reveal(tx, id, power, use, rows)
