"""The pool and the difficulty of each of a power's rolls (pp154-155)."""

from collections.abc import Iterator

from sw_console.engine.parsing.names import name_key
from sw_console.games.d6.compendium.power_rolls import (
    Answer,
    Counts,
    ForceSkill,
    PowerRoll,
    Question,
    Relationship,
    Resister,
)
from sw_console.games.d6.compendium.powers import Power, Reach, Target, Users
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.dice.abilities import own_code, rated, skill_check
from sw_console.games.d6.rules.dice.pool import Check, Part, Pool
from sw_console.games.d6.rules.force import reach
from sw_console.games.d6.rules.force.boosts import (
    DARK_SIDE,
    KEPT_UP,
    RESISTING_THE_DARK_SIDE,
    dark_bonus,
    is_fallen,
    roll_parts,
)
from sw_console.games.d6.rules.force.known import species_abilities
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import Rating
from sw_console.games.d6.state.enums import LEVELS, Attribute, Condition, EffectKind
from sw_console.games.d6.state.force import FORCE_SKILLS, Gift, PowerUse, Ruling
from sw_console.i18n.translate import N_

RESISTANCE = N_("resistance")
_METRES_A_STEP = 5
"""The distance that `each_five_metres` is named for."""


def answer_word(answer: Answer) -> str:
    """Return the word that stands for an answer in a command or a question."""
    return answer.key or name_key(answer.name.replace(",", " ").replace(":", " "))


def given_answers(power: Power, use: PowerUse) -> Iterator[tuple[Question, Answer, Ruling]]:
    """Yield each question that has been answered, with its answer."""
    for ruling in use.rulings:
        for question in power.questions[ruling.question : ruling.question + 1]:
            yield from ((question, each, ruling) for each in question.answers[ruling.answer : ruling.answer + 1])


def answer_counts(power: Power, use: PowerUse) -> dict[str, int]:
    """Return, by the key of each answer that was given, how many times it counts."""
    answers = given_answers(power, use)
    return {answer.key: (ruling.amount or 1) if answer.each else 1 for _question, answer, ruling in answers}


def targets_of(battle: Battle, use: PowerUse) -> list[Figure]:
    """Return the figures that were named as targets, and are still in the scene."""
    return [battle.figures[id] for id in use.targets if id in battle.figures]


def subjects_of(battle: Battle, user: Figure, power: Power, use: PowerUse) -> list[Figure]:
    """Return those on whom a power works: its targets, or else its user."""
    return [user] if power.target in (Target.SELF, Target.OPPONENTS) else targets_of(battle, use) or [user]


def is_dark(battle: Battle, user: Figure, power: Power) -> bool:
    """Return whether a power has a Warning, or is called on by a servant of the dark side."""
    return bool(power.dark_side_points) or power.users is Users.FALLEN or is_fallen(battle, user)


def listed_condition(roll: PowerRoll, subject: Figure) -> Condition | None:
    """Return the subject's row of `by_condition`, or None. Whoever is knocked out counts as stunned at least."""
    if subject.condition in roll.by_condition:
        return subject.condition
    knocked_out = subject.has(EffectKind.UNCONSCIOUS) and not subject.is_down
    return Condition.STUNNED if knocked_out and Condition.STUNNED in roll.by_condition else None


def _base(battle: Battle, power: Power, use: PowerUse, skill: ForceSkill, subject: Figure) -> Rating | None:
    roll, targets = power.rolls[skill], targets_of(battle, use)
    for question, answer, ruling in given_answers(power, use):
        if skill in question.sets and answer.difficulty:
            return Rating(ruling.amount) if answer.hardest and ruling.amount else answer.difficulty
    if roll.by_condition:
        condition = listed_condition(roll, subject)
        return roll.by_condition[condition] if condition else next(iter(roll.by_condition.values()))
    if roll.by_targets:
        rows = (each for each in roll.by_targets if each.most is None or len(targets) <= each.most)
        return next(rows, roll.by_targets[-1]).difficulty
    if roll.on_sensitive and targets and all(each.sheet.force_sensitive for each in targets):
        return roll.on_sensitive
    unanswered = (each.answers[0].difficulty for each in power.questions if skill in each.sets and not each.optional)
    return roll.difficulty or next(unanswered, None)


def level_shift(battle: Battle, base: Rating | None, levels: int) -> int:
    """Return the points by which so many levels change a difficulty. An opposed roll moves as Moderate would."""
    index = LEVELS.index(battle.tables.level(base or Rating.parse("moderate")))
    shifted = LEVELS[max(0, min(len(LEVELS) - 1, index + levels))]
    return battle.tables.number(shifted) - battle.tables.number(LEVELS[index])


def proximity_on_map(battle: Battle, user: Figure, power: Power, use: PowerUse) -> str | None:
    """Return the row of the farthest target, or None if only the GM can say."""
    others = [each for each in targets_of(battle, use) if each.id != user.id]
    if power.reach in (Reach.TOUCH, Reach.GRIP) or not (others or use.square or use.named):
        return reach.TOUCHING
    if use.named or not battle.board.mapped or any(each.fate and not battle.on_map(each) for each in others):
        return reach.IN_SIGHT if power.reach is Reach.SIGHT else use.proximity or None
    places: list[reach.Place] = [*others, *([use.square] if use.square else [])]
    return max((reach.proximity_row(battle, user, each) for each in places), key=battle.tables["proximity"].get)


def related_to(battle: Battle, user: Figure, use: PowerUse) -> list[str]:
    """Return the ids or names of those whose relationship to the user counts."""
    beings = [each.id for each in targets_of(battle, use) if each.id != user.id and not each.is_craft]
    return [*beings, use.named] if use.named else beings


def _relationship(battle: Battle, user: Figure, use: PowerUse, way: Relationship) -> int:
    """Return what the hardest relationship adds. One that the GM has not given yet counts as nothing."""
    table = battle.tables["relationship"]
    points = dict(zip(table, reversed(table.values()) if way is Relationship.INVERSE else table.values(), strict=True))
    rows = (battle.campaign.relationships.get(reach.pair_key(user.id, each)) for each in related_to(battle, user, use))
    return max((points[row] for row in rows if row in points), default=0)


def _veil(power: Power, skill: ForceSkill, user: Figure, subject: Figure) -> int:
    """Return what the subject's trance adds to the sense roll of another's power, or to control if it has none."""
    veil = subject.force.with_gift(Gift.VEILED) if subject.id != user.id else None
    return veil.total if veil and skill is (ForceSkill.SENSE if power.sense else next(iter(power.rolls))) else 0


def difficulty_parts(
    battle: Battle, user: Figure, power: Power, use: PowerUse, skill: ForceSkill, subject: Figure
) -> list[Part]:
    """Return a roll's difficulty for one subject, before any resistance. The first part is the base."""
    roll, base = power.rolls[skill], _base(battle, power, use, skill, subject)
    levels, added = 0 if is_fallen(battle, user) else roll.levels_unless_fallen, 0
    for question, answer, ruling in given_answers(power, use):
        if skill in question.adds_to:
            times = (ruling.amount or 1) if answer.each else 1
            levels += answer.levels * times
            added += ruling.amount if answer.add_most and ruling.amount else answer.add * times
    refusing = battle.tables["dark_side"]["levels_for_refusing"] if use.refuses_dark and dark_bonus(battle, user) else 0
    shift = level_shift(battle, base, levels)
    parts = [
        rated(battle, base) if base else Part(RESISTANCE),
        Part(N_("circumstances"), points=shift + added),
        Part(N_("refusing the dark side"), points=level_shift(battle, base, levels + refusing) - shift),
        Part(N_("further targets"), points=roll.each_extra_target * max(0, len(use.targets) - 1)),
        Part(N_("trance"), points=_veil(power, skill, user, subject)),
    ]
    if roll.proximity:
        row = proximity_on_map(battle, user, power, use) or reach.IN_SIGHT
        parts.append(Part(N_("proximity"), points=battle.tables["proximity"][row]))
    if roll.relationship is not Relationship.NONE:
        parts.append(Part(N_("relationship"), points=_relationship(battle, user, use, roll.relationship)))
    steps = int(reach.metres_between(battle, user, subject) // _METRES_A_STEP)
    return [*parts, Part(N_("distance"), points=roll.each_five_metres * steps)]


def force_check(battle: Battle, user: Figure, power: Power, use: PowerUse, skill: str, actions: int) -> Check:
    """Return the user's roll of one Force skill, with no difficulty yet."""
    extra = Part(N_("further targets"), power.dice_each_extra_target * max(0, len(use.targets) - 1))
    check = skill_check(battle, crew.on_foot(user), skill, actions, extra)
    parts = [part for part in check.pool.parts if not (use.refuses_dark and part.label == DARK_SIDE)]
    return check._replace(pool=Pool(tuple(parts)))


def has_force_skills(figure: Figure) -> bool:
    return any(figure.sheet.skills.get(skill) for skill in FORCE_SKILLS)


def resists(user: Figure, roll: PowerRoll, use: PowerUse, subject: Figure) -> bool:
    """Return whether the subject rolls against this roll. A dodge is not counted here."""
    if roll.resisted is None or subject.id == user.id or subject.is_craft:
        return False
    return {
        Resister.ANY: True,
        Resister.UNWILLING: subject.side != user.side and not use.willing,
        Resister.SENSITIVE: subject.sheet.force_sensitive,
        Resister.TRAINED: has_force_skills(subject),
        Resister.DODGING: False,
    }[roll.resisted.who]


def free_pool(battle: Battle, figure: Figure, skills: tuple[str, ...], *, mind: int = 1) -> Pool:
    """Return the best of these skills for a roll that is no action. Only injuries count against it.

    `mind` multiplies Perception, for a species whose mind is hard to sway.
    """
    pools = []
    for skill in skills:
        own = own_code(battle, figure, skill).dice
        species = Part(N_("species"), own * (mind - 1 if skill == Attribute.PERCEPTION else 0))
        parts = skill_check(battle, crew.on_foot(figure), skill, 1, species).pool.parts
        pools.append(Pool(tuple(part for part in parts if part.label != KEPT_UP)))
    return max(pools, key=lambda pool: pool.code)


def resisting_pool(battle: Battle, user: Figure, power: Power, roll: PowerRoll, subject: Figure) -> Pool:
    """Return what the subject rolls against a power."""
    assert roll.resisted
    mind = max((each.resists_mind for each in species_abilities(battle, subject)), default=1) if power.mental else 1
    pool = free_pool(battle, subject, roll.resisted.by, mind=mind)
    return pool.plus(*roll_parts(subject, RESISTING_THE_DARK_SIDE)) if is_dark(battle, user, power) else pool


def with_resistance(parts: list[Part], counts: Counts, resistance: Part) -> list[Part]:
    """Return a difficulty with a resisting roll, which may be its dice or its total."""
    base, *rest = parts
    if counts is Counts.ADDED:
        return [base, resistance, *rest]
    higher = resistance.points + resistance.dice.dice * 7 / 2 > base.points  # dice are judged by their average
    return [resistance if counts is Counts.INSTEAD or higher else base, *rest]
