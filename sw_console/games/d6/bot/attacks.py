"""What an attack is worth, as the share of its target that it can be expected to put out of the fight.

The rules plan each shot once. Its odds at another range, behind other cover or with more actions follow from that plan.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from sw_console.games.d6.bot.choice import Choice
from sw_console.games.d6.bot.goals import fire_choice, own_goals
from sw_console.games.d6.bot.shot_quality import WEAPONS_CONSIDERED
from sw_console.games.d6.rules.combat.fire_plan import USUAL, Shot, available_weapons, calculate_shot
from sw_console.games.d6.rules.combat.fire_resolve import hit_of
from sw_console.games.d6.rules.combat.reactions import standing_order
from sw_console.games.d6.rules.combat.weapons import HARMLESS, is_usable, ranges_here
from sw_console.games.d6.rules.craft.crew import Operator
from sw_console.games.d6.rules.damage.damage import Hit, damage_pool, margin_table, resistance_pool
from sw_console.games.d6.rules.damage.wounds import combined_condition
from sw_console.games.d6.rules.dice.abilities import action_penalty
from sw_console.games.d6.rules.dice.odds import chance
from sw_console.games.d6.rules.rounds.actions import must_keep_move
from sw_console.games.d6.state.battle import LEAD, Battle, Figure
from sw_console.games.d6.state.codes import PIPS, Code, of_pips
from sw_console.games.d6.state.enums import DISABLING, Arms, Band, Condition, EffectKind, Policy
from sw_console.games.d6.state.sheet import Weapon
from sw_console.i18n.translate import N_

MOST_ACTIONS = 4
HOPELESS = 0.004
"""An attack that is worth less is not made."""
LATER_SHOT = 0.85
"""What a shot is worth beside the one before it, since the shooter may be hit in between."""
_DODGE_DIE = 0.02
"""What a die of a dodge is worth, where it is not worked out."""
_DODGES_ANYWAY: dict[str, float] = {Policy.AUTO: 1.0, Policy.ASK: 0.0}
"""The chance that a target makes a dodge that does it harm. With no standing order, it may or may not."""
_WANTED = 1.5
_GLANCING = 0.1
_LOSSES = {
    Condition.STUNNED: 0.12,
    Condition.WOUNDED: 0.4,
    Condition.WOUNDED_TWICE: 0.6,
    Condition.LIGHT: 0.2,
    Condition.HEAVY: 0.45,
    Condition.SEVERE: 0.75,
}
MORE_ACTIONS = N_("More actions are worth more than the dice that they cost on its shots and its dodge.")
ONE_ACTION = N_("This is its best shot, and more actions would cost more dice than they are worth.")


def loss(condition: Condition) -> float:
    """Return the share of a figure's worth in a fight that a condition takes away."""
    return 1.0 if condition in DISABLING else _LOSSES.get(condition, 0.0)


@lru_cache(maxsize=1024)
def _expected_loss(damage: Code, resistance: Code, margins: tuple[tuple[str, int], ...], now: Condition) -> float:
    """Return what a hit adds to a target's loss, on average. Ionization and lost shields count as glancing hits."""
    if not damage.dice:
        return 0.0
    total = lesser = 0.0
    for result, margin in sorted(margins, key=lambda each: each[1]):
        if result in list(Condition):
            added = max(_GLANCING, loss(combined_condition(now, Condition(result))) - loss(now))
        else:
            added = lesser + _GLANCING
        total += (added - lesser) * chance(damage, margin, (resistance,) if resistance.dice else ())
        lesser = added
    return total


def harm_of(battle: Battle, hit: Hit, attacker: Figure, target: Figure) -> float:
    """Return what a hit is worth. It is worth more on a target that the side must destroy."""
    if hit.kind is Arms.TRACTOR:
        return 0.0 if target.held else _GLANCING
    if hit.kind is (Arms.STUN if target.is_craft else Arms.ION) and not target.sheet.is_droid:
        return 0.0
    margins = tuple(battle.tables["margin"][margin_table(hit, target)].items())
    damage, resistance = damage_pool(battle, hit, target).code, resistance_pool(battle, hit, target).code
    wanted = any(target.id in goal.destroy or target.squad in goal.destroy for goal in own_goals(battle, attacker))
    return _expected_loss(damage, resistance, margins, target.harm.condition) * (_WANTED if wanted else 1)


class Attack:
    """One weapon's shot at one target, which can be valued under other circumstances than the present ones."""

    def __init__(self, battle: Battle, shot: Shot) -> None:
        self.shot, self.harm = shot, harm_of(battle, hit_of(battle, shot), shot.owner, shot.target)
        self.ranges = ranges_here(battle, shot.owner, shot.weapon)
        self._tables = battle.tables
        self._per_action = action_penalty(battle, 2).pips
        self._reactions = shot.action_cost.total - shot.action_cost.declared
        self._skill = shot.check.pool.code.pips - action_penalty(battle, shot.action_cost.total).pips
        first, *others = shot.check.against.parts if shot.check.against else ()
        doings = battle.carrier(shot.target).doings
        self._rolled_defence = None if doings.dodge is None and doings.bolt_parry is None else first.points
        self._points, self._dice, self._cover = -shot.check.pool.points, 0, 0
        for part in others:
            self._points += part.points
            if part.is_cover:
                self._cover += part.dice.pips
            else:
                self._dice += part.dice.pips
        self._dodges_anyway = _DODGES_ANYWAY.get(standing_order(battle, battle.carrier(shot.target)), 0.5)
        self._dodge = shot.dodge.code.pips + shot.with_dodge.dice.pips if shot.dodge else 0

    @property
    def is_legal(self) -> bool:
        """Return whether the shot can be taken from where the shooter is, given an action."""
        return all(each.timing for each in self.shot.objections)

    def value(self, band: Band | None, actions: int, cover: int | None = None, dodge_actions: int = 0) -> float:
        """Return the worth of one shot in a range band, with so many actions declared.

        `cover` is in pips, and replaces the present cover. `dodge_actions` are added to the target's own.
        """
        skill = self._skill + self._per_action * max(0, actions + self._reactions - 1)
        if band is None or skill < PIPS:
            return 0.0
        dice = self._dice + (self._cover if cover is None else cover)
        base = self._rolled_defence
        if base is None:
            base = self._tables.number(self._tables["band"][band])
        odds = _odds(skill, base + self._points, dice, self.shot.drop)
        if (dodge := self._dodge + self._per_action * dodge_actions) >= PIPS and self._dodge:
            dodged = _odds(skill, self._points, dice + dodge, self.shot.drop)
            odds = dodged if dodged < odds else odds + self._dodges_anyway * (dodged - odds)
        return odds * self.harm

    def value_now(self, actions: int) -> float:
        """Return the worth of the shot as things stand, with so many actions declared."""
        return self.value(self.shot.band, actions) if self.is_legal else 0.0


@lru_cache(maxsize=8192)
def _odds(skill: int, points: int, against: int, drop: bool) -> float:
    """Return the chance to hit. Dice are in pips, and all those of the difficulty count as one roll."""
    return chance(of_pips(skill), points, (of_pips(against),) if against >= PIPS else (), drop)


def attacks_on(battle: Battle, figure: Figure, targets: Iterable[Figure], *, gunners: bool = False) -> list[Attack]:
    """Return a figure's attacks on these targets, whether or not they are now in arc, in range or in sight.

    A weapon is left out if one before it is at least as good in every way.
    """
    arms: list[tuple[Operator, Figure, Weapon]] = []
    for operator, owner, weapon in available_weapons(battle, figure):
        is_own = gunners or (operator.id == figure.id and operator.post == LEAD and not operator.misplaced)
        works = weapon.kind not in HARMLESS and is_usable(owner, weapon) and ranges_here(battle, owner, weapon)
        is_in_hand = not owner.has_named(EffectKind.DROPPED, weapon.name)
        if is_own and works and is_in_hand and not any(_outclasses(other, weapon) for *_who, other in arms):
            arms.append((operator, owner, weapon))
    return [
        Attack(battle, calculate_shot(battle, *each, target, USUAL))
        for target in targets
        for each in arms[:WEAPONS_CONSIDERED]
    ]


def _outclasses(better: Weapon, other: Weapon) -> bool:
    if not (better.ranges and other.ranges):
        return False
    alike = (better.kind, better.arc, better.scale, better.skill) == (other.kind, other.arc, other.scale, other.skill)
    stronger = better.damage >= other.damage and better.fire_control >= other.fire_control
    return alike and stronger and better.ranges.limits[-1] >= other.ranges.limits[-1]


def series_value(value: float, shots: int) -> float:
    """Return the worth of several shots in a row. Each counts for less, as its target may be down by then."""
    fading = LATER_SHOT * (1 - min(1.0, value) / 2)
    return value * sum([fading**earlier for earlier in range(shots)]) if value else 0.0


class ActionsLeft(NamedTuple):
    """A number of actions that a figure has declared or may declare, and how many of them it has yet to take."""

    declared: int
    left: int


def possible_actions(figure: Figure) -> list[ActionsLeft]:
    """Return each number of actions that a figure may still declare, or else the one that stands."""
    actions = figure.actions()
    if actions.declared is not None:
        return [ActionsLeft(actions.declared, actions.declared - actions.spent)]
    most = 1 if figure.doings.passes else MOST_ACTIONS
    return [ActionsLeft(count, count) for count in range(1, most + 1)]


def shots_to_come(enemy: Figure, usual: int) -> int:
    """Return how many actions an enemy has left this round. `usual` is the guess for one that has not declared."""
    actions = enemy.actions()
    if enemy.doings.finished or enemy.doings.evading:
        return 0
    if actions.declared is None:
        return 0 if enemy.doings.passes else usual
    return actions.declared - actions.spent


def share_of_fire(battle: Battle, figure: Figure) -> float:
    """Return a guess at how much of an enemy's fire is aimed at this figure and not at its friends."""
    friends = sum(each.side == figure.side and not each.aboard and battle.in_fight(each) for each in battle.everyone)
    return 1 / min(3, max(1, friends))


def best_count(figure: Figure, attacks: Sequence[Attack], *, moves: int = 0) -> int:
    """Return the number of actions that makes the most of these attacks from where the figure is.

    `moves` is how many must be kept for moving.
    """
    dodge_cost = _DODGE_DIE if figure.doings.dodge is None else 0.0

    def value(count: int) -> float:
        best = max(each.value_now(count) for each in attacks)
        return series_value(best, count - moves) - dodge_cost * count

    return max((each.declared for each in possible_actions(figure)), key=value)


def shoot(battle: Battle, figure: Figure, attacks: Sequence[Attack], count: int) -> Choice | None:
    """Return the declaration of so many actions if it is still to be made, and then the best of these shots."""
    ready = [each for each in attacks if not each.shot.objections]
    best = max(ready, key=lambda each: each.value_now(count), default=None)
    if best is None or best.value_now(count) < HOPELESS:
        return None
    if figure.actions().declared is not None:
        return fire_choice(figure, best.shot)
    if count > 1 + must_keep_move(battle, best.shot.operator):
        return Choice(f"declare {figure.id} {count}", MORE_ACTIONS)
    return fire_choice(figure, best.shot, ONE_ACTION)
