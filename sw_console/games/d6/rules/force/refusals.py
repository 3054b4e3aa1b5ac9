"""Why a character cannot use a power now, or not on that target. The GM can force any of these."""

from collections.abc import Iterator

from sw_console.games.d6.compendium.power_effects import Way
from sw_console.games.d6.compendium.powers import Power, Reach, Target, Timing, Users
from sw_console.games.d6.rules.force import reach
from sw_console.games.d6.rules.force.boosts import is_fallen
from sw_console.games.d6.rules.force.difficulty import listed_condition, subjects_of, targets_of
from sw_console.games.d6.rules.force.known import known_powers, missing_prerequisites, species_abilities
from sw_console.games.d6.rules.rounds.durations import counts_rounds
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import NO_DICE
from sw_console.games.d6.state.enums import Condition, EffectKind, translate_term
from sw_console.games.d6.state.force import LONG_AGO, Gift, PowerUse
from sw_console.games.d6.translation import _

NEEDS_A_FIGURE = (Target.BEING, Target.BEINGS, Target.FIGURE, Target.FIGURES)
TAKES_SEVERAL = (Target.BEINGS, Target.FIGURES, Target.OPPONENTS)


def carries(power: Power) -> int:
    """Return the metres a round that a power moves its target through the air, or 0."""
    moves = (each.movement for each in power.outcomes if each.movement)
    return next((each.metres for each in moves if each.way is Way.CARRY), 0)


def user_faults(battle: Battle, user: Figure, power: Power) -> Iterator[str]:
    """Yield why this character cannot call on the power at all."""
    known, names = known_powers(battle, user), {"name": user.name, "power": power.shown_name}
    if power.key not in known and power.timing is not Timing.INVOLUNTARY:
        yield _('{name} has not learnt {power} (p154). "learn" teaches it.').format(**names)
    elif missing := missing_prerequisites(battle, power, known):
        others = ", ".join(each.shown_name for each in missing)
        yield _("{power} requires {others}, which {name} has not learnt (p155).").format(others=others, **names)
    for skill in power.rolls:
        if not user.sheet.skills.get(skill):
            yield _("{power} needs {skill}, which {name} lacks.").format(skill=translate_term(skill), **names)
    if power.users is Users.FALLEN and not is_fallen(battle, user):
        yield _("{power} is only for those who have turned to the dark side.").format(**names)
    elif power.users is Users.NOT_FALLEN and is_fallen(battle, user):
        yield _("{power} is closed to those who have turned to the dark side.").format(**names)
    if any(each.power == power.key and Gift.BARRED in each.gifts for each in user.force.effects):
        yield _("{name} failed at {power}, and cannot try again in this fight (p167).").format(**names)
    if user.sheet.force_points < power.force_points:
        yield _("{power} costs a Force Point, and {name} has too few.").format(**names)


def timing_faults(battle: Battle, user: Figure, power: Power) -> Iterator[str]:
    """Yield why this is not the moment for the power."""
    too_late = user.force.hurt_ago == LONG_AGO
    faults = {
        Timing.AFTER_ABSORBING: (
            not user.force.absorbed,
            _("{power} must follow the absorbing of a Force attack, in the same round."),
        ),
        Timing.AFTER_INJURY: (too_late, _("{power} must be used in the round of the injury or the next.")),
        Timing.ON_PASSING_OUT: (
            too_late
            or not (user.is_down or user.has(EffectKind.UNCONSCIOUS))
            or (user.force.hurt_ago == 0 and counts_rounds(battle)),
            _("{power} is the first action of the round after {name} is knocked out."),
        ),
        Timing.ON_DEATH: (
            user.harm.condition not in (Condition.DEAD, Condition.MORTALLY_WOUNDED),
            _("{power} is only for the moment of death."),
        ),
        Timing.UNHURT: (user.condition is not Condition.UNHARMED, _("{power} must be used before any damage.")),
        Timing.CALM: (counts_rounds(battle), _('{power} cannot be used in danger. "peace" ends the rounds.')),
        Timing.IN_FIGHT: (not counts_rounds(battle), _("{power} works only once a fight has begun.")),
    }
    holds, message = faults.get(power.timing, (False, ""))
    if holds:
        yield message.format(power=power.shown_name, name=user.name)


def _count_faults(battle: Battle, user: Figure, power: Power, use: PowerUse) -> Iterator[str]:
    limits = [] if power.target in TAKES_SEVERAL else [1]
    limits += [roll.by_targets[-1].most or len(use.targets) for roll in power.rolls.values() if roll.by_targets]
    if power.most_targets_unless_fallen and not is_fallen(battle, user):
        limits.append(power.most_targets_unless_fallen)
    limits += [max(0, user.sheet.skills.get(skill, NO_DICE).dice - 1) for skill in power.most_linked_by]
    if limits and len(use.targets) > min(limits):
        message = _("That is too many targets for {power}: the most is {most}.")
        yield message.format(power=power.shown_name, most=min(limits))
    if power.target in NEEDS_A_FIGURE and not (use.targets or (use.named and power.reach is Reach.ANY)):
        yield _("{power} needs a target. Name one after the power.").format(power=power.shown_name)


def _reach_faults(battle: Battle, user: Figure, power: Power, place: reach.Place) -> Iterator[str]:
    names = {"name": user.name, "target": place.name if isinstance(place, Figure) else place, "power": power.shown_name}
    if power.reach is Reach.SIGHT and not reach.can_see(battle, user, place):
        yield _("{power} needs a line of sight, and {name} has none to {target}.").format(**names)
    if power.reach in (Reach.TOUCH, Reach.GRIP) and not reach.can_touch(battle, user, place):
        yield _("{power} works by touch, and {target} is not beside {name}.").format(**names)
    elif power.reach is Reach.GRIP and counts_rounds(battle) and isinstance(place, Figure) and battle.in_fight(place):
        has_a_hand_on = user.force.touched == place.id or (place.held and place.held.by == user.id)
        if not has_a_hand_on:
            yield _('{power} needs a hand on {target}: first hit with "strike" and fists in this round.').format(
                **names
            )


def _figure_faults(battle: Battle, user: Figure, power: Power, use: PowerUse, target: Figure) -> Iterator[str]:
    names = {"target": target.name, "power": power.shown_name}
    if power.target in NEEDS_A_FIGURE:
        living_only = power.target in (Target.BEING, Target.BEINGS)
        if target.id == user.id:
            yield _("{power} is used on somebody else.").format(**names)
        elif target.is_craft or target.harm.condition is Condition.DEAD or (living_only and target.sheet.is_droid):
            yield _("{target} is not a living being, so {power} has nothing to work on.").format(**names)
    if power.willing and target.side != user.side and not use.willing and battle.in_fight(target):
        yield _("{power} needs a willing target. If {target} agrees, the GM adds willing=yes.").format(**names)
    if power.reach is not Reach.ANY and target.fate and not battle.on_map(target):
        yield _("{target} has left the scene.").format(**names)


def target_faults(battle: Battle, user: Figure, power: Power, use: PowerUse) -> Iterator[str]:
    """Yield why the power cannot be used on these targets."""
    yield from _count_faults(battle, user, power, use)
    for target in targets_of(battle, use):
        yield from _figure_faults(battle, user, power, use, target)
        yield from _reach_faults(battle, user, power, target) if target.id != user.id else ()
    if use.square:
        yield from _reach_faults(battle, user, power, use.square)
    if power.target in NEEDS_A_FIGURE and not use.targets:
        return
    for subject in subjects_of(battle, user, power, use):
        names = {"target": subject.name, "power": power.shown_name}
        if any(roll.by_condition and not listed_condition(roll, subject) for roll in power.rolls.values()):
            message = _("{power} does nothing for {target}, who is {condition}.")
            yield message.format(condition=translate_term(subject.condition), **names)
        if power.key in subject.force.tried:
            yield _("{power} has been tried for {target} already, and cannot be again so soon.").format(**names)


def is_immune(battle: Battle, power: Power, subject: Figure) -> bool:
    """Return whether the subject's species is untouched by powers that use one of this one's skills."""
    return any(skill in each.immune_to for each in species_abilities(battle, subject) for skill in power.rolls)


def option_faults(power: Power, use: PowerUse) -> Iterator[str]:
    """Yield the options that this power does not have."""
    if use.up and not power.keep_up:
        yield _("{power} cannot be kept up (p{page}).").format(power=power.shown_name, page=power.page or 155)
    shares = any(Gift.SHARED in each.gifts for each in power.outcomes)
    if (use.to_square and not (carries(power) or power.leap)) or (use.to_figure and not (carries(power) or shares)):
        yield _("{power} moves nothing, so it takes no to=.").format(power=power.shown_name)
    if use.dice is not None and not any(bonus.adjustable for each in power.outcomes for bonus in each.bonuses):
        yield _("{power} has no dice to adjust.").format(power=power.shown_name)
