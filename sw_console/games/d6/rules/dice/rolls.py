"""Throwing dice: the wild die (§2), real dice, and Character Points (§3)."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from attrs import evolve

from sw_console.engine.dice import SIDES
from sw_console.engine.event import GM
from sw_console.games.d6.rules.dice.odds import chance_of_buying
from sw_console.games.d6.rules.dice.pool import Check, Part, Pool, Roll
from sw_console.games.d6.rules.force.upkeep import note_roll
from sw_console.games.d6.rules.rounds.durations import count_roll
from sw_console.games.d6.rules.species import traits
from sw_console.games.d6.rules.transaction import D6Transaction, stored, term
from sw_console.games.d6.state.battle import NO_PROGRESS, Battle
from sw_console.games.d6.state.codes import MOST_NUMBER, NO_DICE, PIPS, Code
from sw_console.games.d6.state.enums import EffectKind, Policy, Use
from sw_console.i18n.translate import N_

WORTH_A_POINT = 4
"""A figure on standing orders buys a die when it is short by no more than this."""
_OWN = (Use.SKILL, Use.SPECIALIZATION, Use.DODGE)
"""The rolls whose wild 1 is a complication."""


def wild_one_drops(battle: Battle) -> bool:
    """Return whether a wild 1 always takes itself and the highest other die away (§2)."""
    return battle.options["wild_one"] == "drop"


def _exploding(tx: D6Transaction, stream: str) -> list[int]:
    faces = [tx.referee.die(stream)]
    while faces[-1] == SIDES:
        faces.append(tx.referee.die(stream))
    return faces


def _real_total(tx: D6Transaction, roller: str, pool: Pool, purpose: str | None) -> int | None:
    figure = tx.state.figures.get(roller)
    if figure and figure.real_dice and tx.may_ask and not tx.secret and not tx.referee.has_real_dice:
        values = stored({"who": figure, "pool": pool, "purpose": purpose and str(purpose)})
        if (total := tx.referee.ask_number(roller, "ask-dice", 0, MOST_NUMBER, "roll", **values)) is not None:
            tx.referee.rolled.append((roller, f"={total}"))
            return total
    return tx.referee.given_total(roller)


def roll_pool(tx: D6Transaction, roller: str, pool: Pool, use: Use | None = None, purpose: str | None = None) -> Roll:
    """Roll a pool with the wild die, or take the total of real dice. With no whole die, it totals nothing.

    `use` is given for a figure's own roll. `purpose` says more of it for a question, as a key of `PURPOSES`.
    """
    code = pool.code
    count_roll(tx, roller, use)
    if not code.dice:
        return Roll(pool, 0)
    if (total := _real_total(tx, roller, pool, purpose or use)) is not None:
        return Roll(pool, total + pool.points)
    stream = f"secret {roller}" if tx.secret else roller
    wild = _exploding(tx, stream)
    dice = [tx.referee.die(stream) for _die in range(code.dice - 1)]
    roll = Roll(pool, sum(wild) + sum(dice) + code.pips % PIPS + pool.points, tuple(wild), tuple(dice))
    if wild != [1]:
        return roll
    figure = tx.state.figures.get(roller.split()[-1])  # such as "collision red1"
    who = figure.name if figure else roller.upper()
    if figure and (craft := tx.state.carrier(figure)).vessel and craft.vessel.modifications:
        tx.used_modified.append((craft.id, pool))
    armor = figure.sheet.armor if figure else None
    if figure and armor and armor.modified and any(part.label == "armor" for part in pool.parts):
        tx.used_modified_gear.append((figure.id, "other", armor.modified))
    ruling = tx.state.options["wild_one"]
    if ruling == "ask":
        ruling = tx.ask(GM, "ask-wild-one", ("count", "complication", "drop"), who=who, roll=roll)
    elif use not in _OWN and ruling == "complication":
        ruling = "count"
    if ruling == "complication":
        return roll._replace(complication=who)
    return roll._replace(total=roll.total - 1 - max(dice, default=0), dropped=True) if ruling == "drop" else roll


def look_up(tx: D6Transaction, roller: str, dice: Code) -> int:
    """Roll on a table, or for a time or a distance, with no wild die, and return the total."""
    if (total := tx.referee.given_total(roller)) is not None:
        return total
    return sum(tx.referee.die(roller) for _die in range(dice.dice)) + dice.pips % PIPS


def _note_use(tx: D6Transaction, id: str, skill: str) -> None:
    """Note that a player's character has used a skill, so that improving it takes no training (p27)."""
    figure, adventure = tx[id], tx.state.campaign.adventure
    if tx.secret or figure.is_craft or figure.side in tx.referee.not_players:
        return
    progress = figure.progress or NO_PROGRESS
    if progress.used.get(skill) != adventure:
        tx.change(id, progress=evolve(progress, used=progress.used | {str(skill): adventure}))


def roll_for(tx: D6Transaction, id: str, pool: Pool, use: Use, purpose: str | None = None) -> Roll:
    """Make a figure's own roll, which uses up the modifiers that waited for it."""
    tx.remove_effects(id, EffectKind.MODIFIER, where=lambda effect: effect.on is use.broadly)
    if use in _OWN and pool.parts:
        _note_use(tx, id, pool.parts[0].label)
    note_roll(tx, id, pool, use)
    return roll_pool(tx, id, pool, use, purpose)._replace(roller=id)


def _is_wanted(
    tx: D6Transaction,
    id: str,
    roll: Roll,
    use: Use,
    purpose: str | None,
    steps: Sequence[int],
    result_at: Callable[[int], str] | None,
) -> bool:
    """Ask, unless all the points allowed could hardly change the result. The last of `steps` is all that it needs."""
    figure = tx[id]
    named = term(purpose) if purpose == "parry" else use  # a parry has a dodge's limit, and a name of its own
    values: dict[str, object] = {"who": figure, "use": named, "roll": roll, "left": figure.sheet.character_points}
    if shorts := [total - roll.total for total in steps if total > roll.total]:
        allowed = min(figure.sheet.character_points, tx.tables["points"][use] - len(roll.bought))
        if (best := chance_of_buying(allowed, shorts[0])) < tx.tables["offer"]["character_point"]:
            return False
        values |= {"purpose": purpose, "short": shorts[-1], "odds": chance_of_buying(1, shorts[-1])}
        if len(shorts) > 1:
            values |= {"step": shorts[0], "step_odds": chance_of_buying(1, shorts[0])}
        if allowed > 1 and chance_of_buying(1, shorts[0]) < best:
            values |= {"allowed": allowed, "best_odds": best}
        if result_at:
            values |= {"now": term(result_at(roll.total)), "better": term(result_at(roll.total + shorts[0]))}
    return tx.ask(id, "ask-point", ("no", "yes"), **values) == "yes"


def buy_dice(
    tx: D6Transaction,
    id: str,
    roll: Roll,
    use: Use,
    needs: int | None,
    purpose: str | None = None,
    steps: Sequence[int] = (),
    result_at: Callable[[int], str] | None = None,
) -> Roll:
    """Return the roll with any Character Points that the figure spends after seeing it (§3).

    `needs` is None where the roller cannot know it. `steps` are the lesser totals that would still change the result.
    `result_at` names the result of a total, for the question to state what is at stake.
    """
    steps = () if needs is None else sorted({needs, *(each for each in steps if each < needs)})
    while True:
        figure = tx[id]
        short = None if needs is None else needs - roll.total
        policy = tx.policy("points", figure, figure.points)
        if (
            not (figure.sheet.character_points and roll.pool.code.dice)
            or len(roll.bought) >= tx.tables["points"].get(use, 0)
            or figure.has(EffectKind.FORCE_POINT)
            or (short is not None and short <= 0)
            or policy is Policy.NEVER
            or tx.secret
        ):
            return roll
        if policy is Policy.AUTO:
            wanted = short is not None and short <= WORTH_A_POINT
        else:
            wanted = _is_wanted(tx, id, roll, use, purpose, steps, result_at)
        if not wanted:
            return roll
        tx.change_sheet(id, character_points=figure.sheet.character_points - 1)
        tx.change_round_state(id, spent_points=True)
        given = _real_total(tx, id, Pool.of(Part(N_("Character Point"), Code(PIPS))), "point")
        bought = sum(_exploding(tx, id)) if given is None else given
        roll = roll._replace(total=roll.total + bought, bought=(*roll.bought, bought))


class Outcome(NamedTuple):
    """A roll, and the difficulty that it was made against."""

    roll: Roll
    against: Pool
    """With its dice rolled."""

    @property
    def margin(self) -> int:
        return self.roll.total - self.against.points

    @property
    def success(self) -> bool:
        return self.margin >= 0 and bool(self.roll.pool.code.dice)


def settle_difficulty(tx: D6Transaction, roller: str, against: Pool) -> Pool:
    """Roll the dice that are part of a difficulty (§8, §11)."""
    parts = []
    for part in against.parts:
        if part.dice.dice:
            roll = roll_pool(tx, f"against {roller}", Pool.of(Part(part.label, part.dice)))
            tx.tell("harder", who=tx.state.figures.get(roller, roller.upper()), roll=roll)
            parts.append(part._replace(dice=NO_DICE, points=part.points + roll.total))
        else:
            parts.append(part)
    return Pool(tuple(parts))


def with_offers(tx: D6Transaction, id: str, check: Check) -> Check:
    """Return the check with whichever of their abilities and items the roller says apply to it."""
    if traits.traits_of(tx.state, tx[id]):
        from sw_console.games.d6.rules.species.bonuses import offer_abilities  # it loads the compendium

        check = offer_abilities(tx, id, check)
    if tx[id].sheet.has_item_bonuses:
        from sw_console.games.d6.rules.gear.bonuses import offer_items  # it loads the compendium

        check = offer_items(tx, id, check)
    return check


def roll_check(
    tx: D6Transaction, id: str, check: Check, purpose: str | None = None, milder: Sequence[int] = ()
) -> Outcome:
    """Roll a check, which succeeds on at least its difficulty (§1), and offer Character Points if it has one.

    `milder` are the margins at which a failure is less bad.
    """
    check = with_offers(tx, id, check)
    against = settle_difficulty(tx, id, check.against or Pool())
    tx.remove_effects(id, EffectKind.DIFFICULTY)
    roll = roll_for(tx, id, check.pool, check.use, purpose)
    if (
        check.against
        and roll.total < against.points
        and traits.tries_twice(tx.state, tx[id], check.pool.parts[0].label)
    ):
        tx.tell("second-try", who=tx[id], roll=roll, against=against)
        roll = roll_for(tx, id, check.pool, check.use, purpose)
    if not check.against:
        return Outcome(roll, against)
    needs, steps = against.points, [against.points + margin for margin in milder]
    return Outcome(buy_dice(tx, id, roll, check.use, needs, purpose, steps), against)
