"""The plan of a power: its actions, its rolls with their odds, its warnings, and what stands against it."""

from collections.abc import Iterator
from math import prod
from typing import Any

from attrs import evolve, frozen

from sw_console.engine.command import Objection, Plan
from sw_console.games.d6.compendium.power_rolls import ForceSkill, Question, Relationship
from sw_console.games.d6.compendium.powers import Misuse, Power, Timing
from sw_console.games.d6.compendium.spans import ONE_ROUND, Span
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.dice.abilities import against, rated
from sw_console.games.d6.rules.dice.pool import Check, Part, Pool
from sw_console.games.d6.rules.dice.rolls import wild_one_drops
from sw_console.games.d6.rules.dice.wording import check_lines, difficulty, total_of
from sw_console.games.d6.rules.force import difficulty as rolls
from sw_console.games.d6.rules.force import moving, reach, refusals
from sw_console.games.d6.rules.force.boosts import dark_bonus
from sw_console.games.d6.rules.rounds.actions import ActionCost, action_cost, no_dice
from sw_console.games.d6.rules.rounds.durations import counts_rounds
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import EffectKind, Stage, translate_term
from sw_console.games.d6.state.force import PowerUse, Ruling
from sw_console.games.d6.translation import _, ngettext
from sw_console.i18n.text import percent

OUT_OF_TURN = (
    Timing.AFTER_ABSORBING,
    Timing.AFTER_INJURY,
    Timing.ON_PASSING_OUT,
    Timing.ON_DEATH,
    Timing.INVOLUNTARY,
)
"""The timings of powers that answer something, and so need no turn."""


@frozen(kw_only=True)
class PowerPlan(Plan):
    """A planned use of a power. `checks` are the rolls that are still to be made, by skill."""

    user: Figure
    power: Power
    use: PowerUse
    action_cost: ActionCost
    checks: dict[str, Check]
    drop: bool
    is_certain: bool
    """Whether the difficulties are all known, with nothing left to the GM or to a target's hidden skills."""
    odds_by_answer: tuple[tuple[str, float], ...] = ()
    """The chance with each answer to the first question that will set a difficulty."""
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def odds(self) -> float:
        """Return the chance that every roll succeeds."""
        return prod(check.odds(self.drop) for check in self.checks.values())

    def data(self) -> dict[str, Any]:
        shown = [
            {"skill": str(skill), "pool": str(check.pool), "difficulty": check.difficulty}
            for skill, check in self.checks.items()
        ]
        return {"power": self.power.key, "rolls": shown, "odds": self.odds}

    def _shown_odds(self) -> str:
        if chances := [odds for _name, odds in self.odds_by_answer]:
            return _("from {most} to {least}, as the GM rules").format(
                most=percent(max(chances)), least=percent(min(chances))
            )
        return percent(self.odds) if self.is_certain else _("at best {odds}").format(odds=percent(self.odds))

    def summary(self) -> str:
        """Return the pools, the difficulties and the odds in one line, for a menu."""
        parts = [
            f"{translate_term(skill)} {total_of(check.pool.stored())}/"
            + difficulty((check.against or Pool()).stored()).partition(" ")[0]
            + ("" if self.is_certain else "+")
            for skill, check in self.checks.items()
        ]
        return f"{', '.join(parts)}: {self._shown_odds()}"

    def explain(self) -> list[str]:
        lines = [*self.warnings, f"{self.power.shown_name}: {self._shown_odds()}"]
        lines += [line for check in self.checks.values() for line in check_lines(check, self.drop)]
        return [*lines, *self.notes, *(f"{name}: {percent(odds)}" for name, odds in self.odds_by_answer)]


def time_to_use(power: Power, use: PowerUse) -> Span:
    """Return how long the power takes, which an answer may have shortened."""
    return next((answer.time for _q, answer, _r in rolls.given_answers(power, use) if answer.time), power.time)


def dark_points_for(power: Power, use: PowerUse) -> int:
    """Return the Dark Side Points that the attempt earns, whether or not it works (p155)."""
    return power.dark_side_points + sum(each.dark_side_points for _q, each, _r in rolls.given_answers(power, use))


def skills_to_roll(power: Power, use: PowerUse) -> list[ForceSkill]:
    """Return the skills that have not been rolled yet."""
    return list(power.rolls)[len(use.results) :]


def open_questions(battle: Battle, power: Power, use: PowerUse) -> list[tuple[int, Question]]:
    """Return, with its index, each question that must still be answered."""
    answered = {ruling.question for ruling in moving.with_known_weight(battle, power, use).rulings}
    return [(index, each) for index, each in enumerate(power.questions) if not each.optional and index not in answered]


def unknown_relationships(battle: Battle, user: Figure, power: Power, use: PowerUse) -> list[str]:
    """Return the ids or names of the targets whose relationship to the user the GM has yet to give."""
    if all(roll.relationship is Relationship.NONE for roll in power.rolls.values()):
        return []
    others = rolls.related_to(battle, user, use)
    return [each for each in others if reach.pair_key(user.id, each) not in battle.campaign.relationships]


def lacks_proximity(battle: Battle, user: Figure, power: Power, use: PowerUse) -> bool:
    """Return whether the power goes by proximity, and the map does not give it."""
    wanted = any(roll.proximity for roll in power.rolls.values())
    return wanted and rolls.proximity_on_map(battle, user, power, use) is None


def needs_no_turn(battle: Battle, user: Figure, power: Power) -> bool:
    """Return whether the power answers something, or is one for their own injury that the fallen can still use."""
    if power.timing in OUT_OF_TURN:
        return True
    for_the_injury = any(user.harm.condition in roll.by_condition for roll in power.rolls.values())
    is_awake = user.is_down and not battle.in_fight(user) and not user.has(EffectKind.UNCONSCIOUS)
    return is_awake and for_the_injury and power.target not in refusals.NEEDS_A_FIGURE


def _cost(battle: Battle, user: Figure, power: Power, use: PowerUse) -> ActionCost:
    """Return the actions: one for each skill that is rolled now, and one for a jump or a throw that follows."""
    left = len(skills_to_roll(power, use))
    count = min(1, left) if use.slow else left
    if needs_no_turn(battle, user, power):
        more = user.actions().reactions if power.timing is Timing.AFTER_ABSORBING else 0
        more += power.timing is Timing.ON_PASSING_OUT and counts_rounds(battle)  # the one action that it buys
        return ActionCost(0, 0, max(1, count) + more, ())
    is_last = count == left or not counts_rounds(battle)
    follows = is_last and bool(use.to_square if power.leap else use.to_figure and refusals.carries(power))
    cost = action_cost(battle, crew.on_foot(user), count + follows, anywhere=True)
    if power.leap and is_last and not follows and user.actions().declared is None:  # the jump is still to come
        cost = cost._replace(declared=cost.declared + 1, total=cost.total + 1)
    if battle.phase not in (Stage.ACTIONS, Stage.FREE):
        message = _(
            'A power is used in its user\'s turn, or outside rounds. "initiative" starts them, and "peace" ends them.'
        )
        cost = cost._replace(objections=(Objection(message, timing=True), *cost.objections))
    return cost


def _planned_check(battle: Battle, user: Figure, power: Power, use: PowerUse, skill: ForceSkill, actions: int) -> Check:
    """Return one roll against its easiest subject, with the dice of any resistance that the user can know of."""
    roll, found = power.rolls[skill], []
    for subject in rolls.subjects_of(battle, user, power, use):
        parts = rolls.difficulty_parts(battle, user, power, use, skill, subject)
        if roll.resisted and rolls.resists(user, roll, use, subject) and not subject.skills_hidden:
            pool = rolls.resisting_pool(battle, user, power, roll, subject)
            parts = rolls.with_resistance(parts, roll.resisted.counts, Part(rolls.RESISTANCE, pool.code))
        found.append(Pool.of(*parts))
    check = rolls.force_check(battle, user, power, use, skill, actions)
    choose = max if roll.resisted and roll.resisted.as_one else min
    hardness = choose(found, key=lambda pool: pool.points + pool.code.pips)
    is_next = skill is skills_to_roll(power, use)[0]  # the GM's own difficulty is for the next roll only
    return against(crew.on_foot(user), check, *hardness.parts) if is_next else check._replace(against=hardness)


def _checks(battle: Battle, user: Figure, power: Power, use: PowerUse, actions: int) -> dict[str, Check]:
    if (held_back := power.to_hold_back) and held_back.difficulty:
        pool = rolls.free_pool(battle, user, held_back.skills)
        return {pool.parts[0].label: Check(pool, Pool.of(rated(battle, held_back.difficulty)))}
    return {skill: _planned_check(battle, user, power, use, skill, actions) for skill in skills_to_roll(power, use)}


def _odds_by_answer(
    battle: Battle, user: Figure, power: Power, use: PowerUse, actions: int
) -> Iterator[tuple[str, float]]:
    for index, question in [each for each in open_questions(battle, power, use) if each[1].sets][:1]:
        for number, answer in enumerate(question.answers):
            answered = evolve(use, rulings=(*use.rulings, Ruling(index, number)))
            checks = _checks(battle, user, power, answered, actions).values()
            yield answer.shown_name, prod(check.odds(wild_one_drops(battle)) for check in checks)


def _warnings(user: Figure, power: Power, use: PowerUse) -> Iterator[str]:
    points = 0 if use.results else dark_points_for(power, use)
    points += bool(use.to_figure and power.misuse is Misuse.ATTACKING)
    if points:
        yield ngettext(
            "Warning: this gives {name} {count} Dark Side Point, whether or not it works.",
            "Warning: this gives {name} {count} Dark Side Points, whether or not it works.",
            points,
        ).format(name=user.name, count=points)
    elif power.misuse is Misuse.KILLING:
        yield _("Warning: killing with this gives {name} a Dark Side Point.").format(name=user.name)
    elif power.misuse is Misuse.WOUNDING and use.harmful:
        yield _("Warning: each blow that is not for stun gives {name} a Dark Side Point.").format(name=user.name)
    elif power.misuse is Misuse.BYSTANDER and use.targets != (user.force.absorbed_from,):
        yield _("Warning: hitting anybody but the attacker gives {name} a Dark Side Point.").format(name=user.name)


def _left_to_the_gm(battle: Battle, user: Figure, power: Power, use: PowerUse) -> Iterator[str]:
    for _index, question in open_questions(battle, power, use):
        if question.sets or question.adds_to:
            yield _("The GM will say: {question}").format(question=question.shown_name)
    if unknown_relationships(battle, user, power, use):
        yield _("The GM will say how well {name} knows the target.").format(name=user.name)
    if lacks_proximity(battle, user, power, use):
        yield _("The GM will say how far away the target is.")
    resisted = (
        roll
        for roll in power.rolls.values()
        for each in rolls.targets_of(battle, use)
        if each.skills_hidden and rolls.resists(user, roll, use, each)
    )
    if next(resisted, None):
        yield _("The target rolls against it.")


def _notes(battle: Battle, user: Figure, power: Power, use: PowerUse) -> Iterator[str]:
    if use.up:
        dice = battle.tables.dice("penalty", "action") * len(power.rolls)
        yield _("Kept up, it puts every roll at {dice} from the next round.").format(dice=dice)
    if use.slow and counts_rounds(battle) and len(skills_to_roll(power, use)) > 1:
        yield _("One skill is rolled in each round. Use the power again to go on.")
    if (time := time_to_use(power, use)) != ONE_ROUND:
        yield _("It takes {time}.").format(time=time.shown())
    if power.force_points:
        yield _("If it works, it costs a Force Point.")
    if dark_bonus(battle, user) and not use.refuses_dark:
        yield _("The dark side adds {dice}. dark=no refuses that, at a higher difficulty (p153).").format(
            dice=dark_bonus(battle, user)
        )
    if power.leap and use.to_square:
        rating = difficulty(moving.leap_difficulty(battle, user, power.leap, use).stored())
        yield _("The jump is a further action: climbing/jumping against {difficulty}.").format(difficulty=rating)
    if power.to_hold_back:
        yield _("It breaks out if this roll fails.")


def plan_power(battle: Battle, user: Figure, power: Power, asked: PowerUse) -> PowerPlan:
    """Work out a use of a power. If the user began it in an earlier round, this is its next roll."""
    use = moving.with_known_weight(battle, power, evolve(asked, name=power.name, up=asked.up or power.always_up))
    objections = []
    if (begun := user.force.calling) and begun.power == power.key and begun.ready_in is None:
        use = evolve(begun, slow=asked.slow, up=begun.up or asked.up)
        if not begun.idle and counts_rounds(battle):
            objections.append(Objection(_("Its next skill is rolled in the next round (p154)."), timing=True))
    cost = _cost(battle, user, power, use)
    checks = _checks(battle, user, power, use, cost.total)
    faults = [
        *refusals.user_faults(battle, user, power),
        *refusals.option_faults(power, use),
        *refusals.timing_faults(battle, user, power),
        *refusals.target_faults(battle, user, power, use),
        *moving.move_faults(battle, user, power, use),
    ]
    objections += [*cost.objections, *map(Objection, faults)]
    objections += [each for check in checks.values() for each in no_dice(check) if not power.to_hold_back]
    open_points = tuple(_left_to_the_gm(battle, user, power, use))
    return PowerPlan(
        user=user,
        power=power,
        use=use,
        action_cost=cost,
        checks=checks,
        drop=wild_one_drops(battle),
        is_certain=not open_points,
        odds_by_answer=tuple(_odds_by_answer(battle, user, power, use, cost.total)),
        warnings=tuple(_warnings(user, power, use)),
        notes=(*open_points, *_notes(battle, user, power, use)),
        objections=tuple(objections),
    )
