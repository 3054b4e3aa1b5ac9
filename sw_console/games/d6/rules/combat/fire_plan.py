"""Working a shot out: the weapon, the range, the pool and the difficulty (§7, §8, §11, §20)."""

from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from attrs import frozen

from sw_console.engine.command import Objection, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.house_rules import threshold_lookup
from sw_console.games.d6.rules.combat.fire_faults import (
    arc_fault,
    guns_left,
    range_faults,
    shooter_faults,
    target_faults,
    wall_faults,
    weapon_faults,
)
from sw_console.games.d6.rules.combat.reactions import likely_dodge, ranged_defence, scale_defence
from sw_console.games.d6.rules.combat.readiness import drawing_penalty, weapon_not_ready
from sw_console.games.d6.rules.combat.stances import attack_bonuses, stance_difficulty
from sw_console.games.d6.rules.combat.weapons import (
    HAND_HELD,
    HARMLESS,
    aim_at,
    match_weapons,
    ranges_here,
    require_alike,
    weapon_scale,
)
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.craft.crew import Operator
from sw_console.games.d6.rules.dice import combined_actions
from sw_console.games.d6.rules.dice.abilities import against, fire_control, rated, scale_gap, skill_check
from sw_console.games.d6.rules.dice.pool import Check, Part, Pool
from sw_console.games.d6.rules.dice.rolls import wild_one_drops
from sw_console.games.d6.rules.dice.wording import check_lines, difficulty, total_of, with_backfire
from sw_console.games.d6.rules.force.boosts import parts_against
from sw_console.games.d6.rules.map.geometry import Box, arcs_holding, box, gap, measure, size
from sw_console.games.d6.rules.map.walls_and_cover import COVERS, Sightline, cover_of, sightline
from sw_console.games.d6.rules.movement.speed import distance_a_round
from sw_console.games.d6.rules.rounds.actions import ActionCost, action_cost, no_dice
from sw_console.games.d6.rules.sight.darkness import light_penalty
from sw_console.games.d6.state.battle import LEAD, Battle, Figure
from sw_console.games.d6.state.codes import NO_DICE, Code, code, format_number
from sw_console.games.d6.state.enums import (
    ARCS,
    Arc,
    Arms,
    Band,
    CalledEffect,
    Cover,
    EffectKind,
    Facing,
    Setting,
    translate_term,
)
from sw_console.games.d6.state.sheet import Weapon
from sw_console.games.d6.translation import _
from sw_console.i18n.text import percent
from sw_console.i18n.translate import N_


class Choices(NamedTuple):
    """What a shooter may choose beside the weapon."""

    called: str | None = None
    through: bool = False
    guns: int = 1
    range: float | None = None
    """In a scene with no map."""
    damage: Code | None = None
    """The share of a combined bonus that goes to the damage."""
    effect: CalledEffect | None = None
    """What a called shot is meant to achieve."""


USUAL = Choices()
_SLOW = (Arms.MISSILE, Arms.BEACON)
"""The weapons that a fast target is harder to hit with (§20)."""


@frozen(slots=False)
class Shot(Plan):
    """A planned shot: who fires which weapon at whom, the roll, and the rules that it breaks."""

    operator: Operator
    owner: Figure
    """Whose weapon it is: the craft's, or the character's own."""
    target: Figure
    weapon: Weapon
    range: float
    band: Band
    arc: Arc | None
    struck: tuple[Arc, ...]
    line: Sightline
    choices: Choices
    action_cost: ActionCost
    check: Check
    dodge: Pool | None
    """What the target would roll if it dodged."""
    drop: bool
    with_dodge: Part
    """What a dodge would add to the difficulty beside its own roll (§11)."""
    bonus: Code = NO_DICE
    """The most that several guns, or a squad, can win by combining."""
    prospects: combined_actions.Prospects = ()
    measured: bool = True
    """False where neither a map nor the shooter gave the range, so that only the band is known."""

    def _odds(self, dodge: Pool | None) -> float:
        check = self.check.harder(self.with_dodge) if dodge else self.check
        if not self.prospects:
            return check.odds(self.drop, dodge)
        odds = 0.0
        for won, chance in self.prospects:
            pool = check.pool.plus(Part("", combined_actions.split(won, self.choices.damage)[0]))
            odds += chance * check._replace(pool=pool).odds(self.drop, dodge)
        return min(1.0, odds)

    @cached_property
    def odds(self) -> float:
        """Return the chance to hit, with whatever combining may add."""
        return self._odds(None)

    @cached_property
    def odds_if_dodged(self) -> float | None:
        """Return the chance to hit if the target dodges, or None if it cannot."""
        return self._odds(self.dodge) if self.dodge else None

    @property
    def range_words(self) -> str:
        """Return the range as text, or its band where it was not measured."""
        if self.measured:
            return _("range {range}").format(range=format_number(self.range))
        return _("{band} range").format(band=translate_term(self.band))

    def data(self) -> dict[str, Any]:
        return {
            "weapon": self.weapon.name,
            "range": format_number(self.range),
            "band": self.band,
            "pool": str(self.check.pool),
            "difficulty": self.check.difficulty,
            "odds": self.odds,
            "odds_if_dodged": self.odds_if_dodged,
        }

    def explain(self) -> list[str]:
        line = _("{weapon} at {target}, {range}")
        lines = [line.format(weapon=translate_term(self.weapon.name), target=self.target.name, range=self.range_words)]
        lines += check_lines(self.check, self.drop)
        if self.prospects and self.check.against:
            lines[-1] = _("{pool} and up to {bonus} against {difficulty}: {odds}").format(
                pool=total_of(self.check.pool.stored()),
                bonus=combined_actions.split(self.bonus, self.choices.damage)[0].signed(),
                difficulty=difficulty(self.check.against.stored()),
                odds=percent(self.odds),
            )
        if self.choices.guns > 1:
            line = _("{count} guns combine, and a command roll adds up to {bonus} (§12).")
            lines.append(line.format(count=self.choices.guns, bonus=self.bonus.signed()))
        if (dodged := self.odds_if_dodged) is not None:
            line = _("If it dodges with {pool}: {odds}").format(pool=self.dodge, odds=percent(dodged))
            lines.append(with_backfire(line, dodged, self.odds))
        return lines


def cover_dice(battle: Battle, target: Figure, line: Sightline) -> Code:
    """Return the dice of the best cover that the target has (§8). Full cover counts as three quarters."""
    best = target.cover
    if target.aboard:
        best = max(best, battle.carrier(target).sheet.cover, key=COVERS.index)
    if line.cover and not line.walls and battle.board.setting is not Setting.SPACE:
        best = max(best, cover_of(battle.board, line.cover), key=COVERS.index)
    return code(battle.tables["cover"].get(Cover.THREE_QUARTERS if best is Cover.FULL else best, "0D"))


def light_and_cover(battle: Battle, attacker: Figure, target: Figure, line: Sightline) -> list[Part]:
    """Return what smoke and poor light add to a difficulty, and then what cover does. Each is its own roll (§8)."""
    parts = []
    if veil := line.veil + light_penalty(battle, attacker, battle.carrier(target).at):
        parts.append(Part(N_("smoke or poor light"), veil))
    if cover := cover_dice(battle, target, line):
        parts.append(Part(N_("cover"), cover, is_cover=True))
    return parts


def _scale_defence(battle: Battle, owner: Figure, weapon: Weapon, target: Figure) -> tuple[Part, Part]:
    doings = battle.carrier(target).doings
    dodging = doings.dodge is not None or doings.evasion is not None
    return scale_defence(battle, weapon_scale(owner, weapon), target.sheet.scale, defending=dodging)


def _difficulty_modifiers(
    battle: Battle, owner: Figure, weapon: Weapon, target: Figure, line: Sightline, choices: Choices
) -> list[Part]:
    tables = battle.tables
    parts = [_scale_defence(battle, owner, weapon, target)[0], *light_and_cover(battle, owner, target, line)]
    if choices.called:
        parts.append(Part(N_("called shot"), tables.dice("called_shot", choices.called)))
    if weapon.kind in _SLOW:
        speed, space = distance_a_round(battle, battle.carrier(target)), battle.board.setting is Setting.SPACE
        fast = threshold_lookup(tables["missile"]["space" if space else "atmosphere"], speed)
        parts.append(Part(N_("target's speed"), points=int(fast or 0)))
    return parts


def aim_bonus(battle: Battle, figure: Figure) -> Code:
    """Return the dice for aiming: +1D each time that the time taken is doubled (§5)."""
    if not figure.has(EffectKind.AIMING):
        return NO_DICE
    rounds = sum(
        each.mark is EffectKind.AIMING and (each.since < battle.round or not battle.in_rounds)
        for each in figure.effects
    )
    return code(threshold_lookup(battle.tables["aim"], rounds) or "0D")


def _pool_modifiers(battle: Battle, operator: Operator, owner: Figure, weapon: Weapon, target: Figure) -> list[Part]:
    figure, parts = operator.figure, fire_control(battle, owner, weapon)
    if scale := scale_gap(battle, target.sheet.scale, weapon_scale(owner, weapon)):
        parts.append(Part(N_("scale"), scale))
    if aim := aim_bonus(battle, figure) if operator.post == LEAD else NO_DICE:
        parts.append(Part(N_("aim"), aim))
    if figure.force.effects:
        parts += parts_against(figure, target, crew.weapon_skill(owner, weapon))
    if aim:
        parts.append(Part(N_("stock and scope"), weapon.scope))
    return parts + _tracking(battle, owner, weapon, target)


def _tracking(battle: Battle, owner: Figure, weapon: Weapon, target: Figure) -> list[Part]:
    """Return what a helmet's sight, and any other, adds against a fast target."""
    armor = None if owner.is_craft else owner.sheet.armor
    if not (armor or owner.sheet.has_item_bonuses):
        return []
    if distance_a_round(battle, battle.carrier(target)) <= battle.tables["attack"]["tracking_metres"]:
        return []
    parts = [Part(N_("helmet sight"), armor.tracking)] if armor else []
    if owner.sheet.has_item_bonuses:
        from sw_console.games.d6.rules.gear.bonuses import tracking_parts  # it loads the compendium

        parts += tracking_parts(battle, owner, crew.weapon_skill(owner, weapon))
    return parts


def line_of_fire(battle: Battle, origin: Figure, target: Figure) -> Sightline:
    """Return the line between the nearest squares of two figures on the map."""
    board, altitude = battle.board, max(origin.altitude, target.altitude)
    if size(board, origin.sheet) == size(board, target.sheet) == (1, 1):
        return sightline(board, origin.at, target.at, altitude)
    to = box(board, target).nearest(origin.at)
    return sightline(board, box(board, origin).nearest(to), to, altitude)


def _difficulty(
    battle: Battle, owner: Figure, weapon: Weapon, target: Figure, band: Band, line: Sightline, choices: Choices
) -> list[Part]:
    parts = ranged_defence(
        battle.carrier(target), rated(battle, battle.tables["band"][band], band), None if owner.is_craft else weapon
    )
    if weapon.at_long and band is Band.LONG:
        parts.append(Part(N_("at long range"), points=weapon.at_long))
    parts += stance_difficulty(battle, target, band)
    return parts + _difficulty_modifiers(battle, owner, weapon, target, line, choices)


def true_line(battle: Battle, shot: Shot) -> Sightline:
    """Return a shot's line on the true map, as earlier shots have left it."""
    if not (shot.line.cover or shot.line.walls or (battle.board.fog and battle.board.mapped)):
        return shot.line
    return line_of_fire(battle, battle.carrier(shot.owner), battle.carrier(battle.figures[shot.target.id]))


def check_after_reaction(battle: Battle, shot: Shot) -> tuple[Check, Sightline]:
    """Return the check with the target's reaction, and the true line that it goes by."""
    target, line = battle.figures[shot.target.id], true_line(battle, shot)
    parts = _difficulty(battle, shot.owner, shot.weapon, target, shot.band, line, shot.choices)
    return against(shot.operator, shot.check, *parts), line


def _combined_fire(
    battle: Battle, operator: Operator, actions: int, guns: int
) -> tuple[Code, combined_actions.Prospects]:
    """Return the most that the guns of a battery can win by combining, and the chance of each bonus (§12)."""
    if guns <= 1:
        return NO_DICE, ()
    command = combined_actions.fire_order(battle, operator, actions, fires=True, taking_part=operator.post == LEAD)
    prospects = combined_actions.prospects(battle.tables, command, guns, wild_one_drops(battle))
    return combined_actions.bonus(battle.tables, guns), prospects


@lru_cache(maxsize=4096)
def _arcs_struck(target: Box, facing: Facing, shooter: Box) -> tuple[Arc, ...]:
    """Return the target's arcs that a shot comes from. One from overhead is in them all."""
    return tuple(arcs_holding(target, facing, shooter, diagonals=True)) or ARCS


def calculate_shot(
    battle: Battle, operator: Operator, owner: Figure, weapon: Weapon, target: Figure, choices: Choices
) -> Shot:
    """Return one weapon's shot at a target, with its range, its roll and every rule that it breaks."""
    board, origin, body = battle.board, battle.carrier(owner), battle.carrier(target)
    ranges = ranges_here(battle, owner, weapon)
    faults = [*target_faults(battle, owner, target), *weapon_faults(battle, operator, owner, weapon, choices.guns)]
    faults += shooter_faults(battle, owner, weapon, target)
    faults += weapon_not_ready(battle, owner, weapon, choices.guns)
    line, arc = Sightline(), None
    struck: tuple[Arc, ...] = (Arc.FRONT,)
    if board.mapped:
        own, theirs = box(board, origin), box(board, body)
        found = aim_at(battle, owner, weapon, theirs, body.altitude)
        distance, arc = found or (measure(board, gap(own, theirs), body.altitude - origin.altitude), None)
        if not (found or faults):
            faults.append(arc_fault(battle, owner, weapon, body))
        line = line_of_fire(battle, origin, body)
        struck = _arcs_struck(theirs, body.facing, own)
        faults += wall_faults(battle, line, through=choices.through)
        if choices.range is not None:
            faults.append(_('The map gives the range. "range=" is for a scene with no map.'))
    elif choices.range is not None:
        distance = choices.range
    else:
        distance = ranges.limits[-3] if ranges else 0  # the end of short range
    faults += range_faults(target, distance, weapon, ranges)
    if target.cover is Cover.FULL:
        faults.append(_("{name} is in full cover (§8).").format(name=target.name))

    band = (ranges and ranges.band(distance)) or Band.LONG
    spent = action_cost(battle, operator)
    bonuses = _pool_modifiers(battle, operator, owner, weapon, target)
    bonuses += (drawing_penalty(battle, owner, weapon), *attack_bonuses(battle, owner, target, band))
    check = skill_check(battle, operator, crew.weapon_skill(owner, weapon), spent.total, *bonuses, subject=weapon.name)
    check = against(operator, check, *_difficulty(battle, owner, weapon, target, band, line, choices))
    bonus, prospects = _combined_fire(battle, operator, spent.total, choices.guns)
    return Shot(
        operator=operator,
        owner=owner,
        target=target,
        weapon=weapon,
        range=distance,
        band=band,
        arc=arc,
        struck=struck,
        line=line,
        choices=choices,
        action_cost=spent,
        check=check,
        dodge=likely_dodge(battle, operator.figure, body),
        drop=wild_one_drops(battle),
        with_dodge=_scale_defence(battle, owner, weapon, target)[1],
        bonus=bonus,
        prospects=prospects,
        measured=board.mapped or choices.range is not None,
        objections=(*spent.objections, *map(Objection, dict.fromkeys(faults)), *no_dice(check)),
    )


def available_weapons(battle: Battle, figure: Figure) -> list[tuple[Operator, Figure, Weapon]]:
    """Return each weapon that a figure can order fired, as who fires it, whose it is, and the weapon."""
    craft = battle.carrier(figure)
    found = []
    if craft.is_craft:
        mounted = [(crew.gunner(battle, figure, weapon), craft, weapon) for weapon in craft.sheet.weapons]
        seat = [name for name, each in crew.manned_guns(battle, craft).items() if each.id == figure.id]
        found = sorted(mounted, key=lambda each: (each[0].misplaced, bool(seat) and each[2].name not in seat))
    if not figure.is_craft:
        own = crew.Operator(figure, LEAD, craft)
        found += [(own, figure, weapon) for weapon in figure.sheet.weapons if weapon.kind not in HAND_HELD]
    return found


def _flaws(shot: Shot) -> tuple[int, ...]:
    """Return a key that sorts the best shot first. It starts with whether a rule other than timing is broken."""
    timing = sum(objection.timing for objection in shot.objections)
    return len(shot.objections) > timing, shot.weapon.kind in HARMLESS, len(shot.objections) - timing, timing


def plan_shot(
    battle: Battle, figure: Figure, target: Figure, text: str | None = None, choices: Choices = USUAL
) -> Shot:
    """Return the best shot with the weapon that `text` names, or else with the first in arc and in range.

    Raise Refusal if there is no such weapon, or the name fits several that differ.
    """
    arms = available_weapons(battle, figure)
    if not arms:
        raise Refusal(Kind.ILLEGAL, _("{name} has nothing to fire.").format(name=figure.name))
    named = match_weapons([weapon for _operator, _owner, weapon in arms], text, figure)
    if not text:  # a jammer or a beacon is fired only by name
        named = [weapon for weapon in named if weapon.kind not in HARMLESS] or named
    shots = []
    for operator, owner, weapon in arms:
        if weapon in named:
            most = guns_left(operator, owner, weapon)
            shots.append(
                calculate_shot(battle, operator, owner, weapon, target, choices._replace(guns=choices.guns or most))
            )
            if not (text or shots[-1].objections):
                break
    best = min(shots, key=_flaws)
    if not _flaws(best)[0]:
        require_alike([shot.weapon for shot in shots if not _flaws(shot)[0]], text)
    return best
