"""Throwing dice: the wild die (§2), real dice, and Character Points (§3)."""

from collections.abc import Sequence
from typing import NamedTuple

from sw_console.core.dice import SIDES
from sw_console.core.event import GM
from sw_console.core.words import N_
from sw_console.games.d6.codes import MOST_NUMBER, PIPS, Code
from sw_console.games.d6.rules.durations import count_roll
from sw_console.games.d6.rules.fight import Fight, stored, term
from sw_console.games.d6.rules.odds import chance_of_buying
from sw_console.games.d6.rules.pool import Check, Part, Pool, Roll
from sw_console.games.d6.state import Battle
from sw_console.games.d6.terms import Mark, Policy, Use

WORTH_A_POINT = 4
"""A figure on standing orders buys a die when it is short by no more than this."""
_OWN = (Use.SKILL, Use.SPECIALIZATION, Use.DODGE)
"""The rolls whose wild 1 is a complication."""


def drops(battle: Battle) -> bool:
    return battle.options["wild_one"] == "drop"


def _exploding(fight: Fight, stream: str) -> list[int]:
    faces = [fight.referee.die(stream)]
    while faces[-1] == SIDES:
        faces.append(fight.referee.die(stream))
    return faces


def _real_total(fight: Fight, roller: str, pool: Pool, purpose: str | None) -> int | None:
    figure = fight.battle.figures.get(roller)
    if figure and figure.real_dice and fight.may_ask and not fight.secret and not fight.referee.has_real_dice:
        values = stored({"who": figure, "pool": pool, "purpose": purpose and str(purpose)})
        if (total := fight.referee.ask_number(roller, "ask-dice", 0, MOST_NUMBER, "roll", **values)) is not None:
            fight.referee.rolled.append((roller, f"={total}"))
            return total
    return fight.referee.given_total(roller)


def throw(fight: Fight, roller: str, pool: Pool, use: Use | None = None, purpose: str | None = None) -> Roll:
    """A pool with no whole die is not rolled, and totals nothing.

    `use` is given for a figure's own roll. `purpose` says more of it for a question, as a key of `PURPOSES`.
    """
    code = pool.code
    count_roll(fight, roller, use)
    if not code.dice:
        return Roll(pool, 0)
    if (total := _real_total(fight, roller, pool, purpose or use)) is not None:
        return Roll(pool, total + pool.points)
    stream = f"secret {roller}" if fight.secret else roller
    wild = _exploding(fight, stream)
    dice = [fight.referee.die(stream) for _die in range(code.dice - 1)]
    roll = Roll(pool, sum(wild) + sum(dice) + code.pips % PIPS + pool.points, tuple(wild), tuple(dice))
    if wild != [1]:
        return roll
    figure = fight.battle.figures.get(roller.split()[-1])  # such as "collision red1"
    who = figure.name if figure else roller.upper()
    ruling = fight.battle.options["wild_one"]
    if ruling == "ask":
        ruling = fight.ask(GM, "ask-wild-one", ("count", "complication", "drop"), who=who, roll=roll)
    elif use not in _OWN and ruling == "complication":
        ruling = "count"
    if ruling == "complication":
        return roll._replace(complication=who)
    return roll._replace(total=roll.total - 1 - max(dice, default=0), dropped=True) if ruling == "drop" else roll


def look_up(fight: Fight, roller: str, dice: Code) -> int:
    """A roll on a table, or for a time or a distance: it has no wild die."""
    if (total := fight.referee.given_total(roller)) is not None:
        return total
    return sum(fight.referee.die(roller) for _die in range(dice.dice)) + dice.pips % PIPS


def roll_for(fight: Fight, id: str, pool: Pool, use: Use, purpose: str | None = None) -> Roll:
    """A figure's own roll, which uses up the modifiers that waited for it."""
    fight.unmark(id, Mark.MODIFIER, where=lambda effect: effect.on is use.broadly)
    return throw(fight, id, pool, use, purpose)


def _is_wanted(fight: Fight, id: str, roll: Roll, use: Use, purpose: str | None, steps: Sequence[int]) -> bool:
    """Ask, unless all the points allowed could hardly change the result. The last of `steps` is all that it needs."""
    figure = fight[id]
    named = term(purpose) if purpose == "parry" else use  # a parry has a dodge's limit, and a name of its own
    values: dict[str, object] = {"who": figure, "use": named, "roll": roll, "left": figure.sheet.character_points}
    if shorts := [total - roll.total for total in steps if total > roll.total]:
        allowed = min(figure.sheet.character_points, fight.tables["points"][use] - len(roll.bought))
        if chance_of_buying(allowed, shorts[0]) < fight.tables["offer"]["character_point"]:
            return False
        values |= {"purpose": purpose, "short": shorts[-1], "odds": chance_of_buying(1, shorts[-1])}
        if len(shorts) > 1:
            values |= {"step": shorts[0], "step_odds": chance_of_buying(1, shorts[0])}
    return fight.ask(id, "ask-point", ("no", "yes"), **values) == "yes"


def buy_dice(
    fight: Fight,
    id: str,
    roll: Roll,
    use: Use,
    needs: int | None,
    purpose: str | None = None,
    steps: Sequence[int] = (),
) -> Roll:
    """Character Points, after the roll is seen. `needs` is None where the roller cannot know it.

    `steps` are the lesser totals that would still change the result.
    """
    steps = () if needs is None else sorted({needs, *(each for each in steps if each < needs)})
    while True:
        figure = fight[id]
        short = None if needs is None else needs - roll.total
        policy = fight.policy("points", figure, figure.points)
        if (
            not (figure.sheet.character_points and roll.pool.code.dice)
            or len(roll.bought) >= fight.tables["points"].get(use, 0)
            or figure.has(Mark.FORCE_POINT)
            or (short is not None and short <= 0)
            or policy is Policy.NEVER
            or fight.secret
        ):
            return roll
        if policy is Policy.AUTO:
            wanted = short is not None and short <= WORTH_A_POINT
        else:
            wanted = _is_wanted(fight, id, roll, use, purpose, steps)
        if not wanted:
            return roll
        fight.amend(id, character_points=figure.sheet.character_points - 1)
        fight.did(id, spent_points=True)
        given = _real_total(fight, id, Pool.of(Part(N_("Character Point"), Code(PIPS))), "point")
        bought = sum(_exploding(fight, id)) if given is None else given
        roll = roll._replace(total=roll.total + bought, bought=(*roll.bought, bought))


class Outcome(NamedTuple):
    roll: Roll
    against: Pool
    """With its dice rolled."""

    @property
    def margin(self) -> int:
        return self.roll.total - self.against.points

    @property
    def success(self) -> bool:
        return self.margin >= 0 and bool(self.roll.pool.code.dice)


def settle_difficulty(fight: Fight, roller: str, against: Pool) -> Pool:
    """Roll the dice that are part of a difficulty (§8, §11)."""
    parts = []
    for part in against.parts:
        if part.dice.dice:
            roll = throw(fight, f"against {roller}", Pool.of(Part(part.label, part.dice)))
            fight.tell("harder", who=fight[roller], roll=roll)
            parts.append(Part(part.label, points=part.points + roll.total))
        else:
            parts.append(part)
    return Pool(tuple(parts))


def test(fight: Fight, id: str, check: Check, purpose: str | None = None, milder: Sequence[int] = ()) -> Outcome:
    """Success is a total of at least the difficulty (§1). `milder` are the margins at which a failure is less bad."""
    against = settle_difficulty(fight, id, check.against or Pool())
    fight.unmark(id, Mark.DIFFICULTY)
    roll = roll_for(fight, id, check.pool, check.use, purpose)
    needs, steps = against.points if check.against else None, [against.points + margin for margin in milder]
    return Outcome(buy_dice(fight, id, roll, check.use, needs, purpose, steps), against)
