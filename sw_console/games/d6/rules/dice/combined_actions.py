"""Combined actions (§12)."""

from attrs import evolve

from sw_console.games.d6.rules.craft.crew import Operator
from sw_console.games.d6.rules.dice.abilities import against, own_code, rated, skill_check
from sw_console.games.d6.rules.dice.pool import Check, Part
from sw_console.games.d6.rules.dice.rolls import roll_check
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import NO_DICE, Code, Rating
from sw_console.games.d6.state.enums import EffectKind
from sw_console.games.d6.state.tables import Tables
from sw_console.i18n.translate import N_

COMMAND = N_("command")
Prospects = tuple[tuple[Code, float], ...]
"""Each bonus that a command roll can win, with its chance."""


def command_dice(battle: Battle, leader: Figure) -> int:
    """Return how many people a leader can direct."""
    return own_code(battle, leader, COMMAND).dice.dice


def command_check(battle: Battle, leader: Operator, actions: int, difficulty: Rating | str, taking_part: bool) -> Check:
    """Return a leader's command roll, which has a penalty if the leader takes part."""
    part = Part(N_("taking part"), battle.tables.dice("combined", "taking_part") if taking_part else NO_DICE)
    return against(leader, skill_check(battle, leader, COMMAND, actions, part), rated(battle, difficulty))


def fire_order(battle: Battle, leader: Operator, actions: int, *, fires: bool, taking_part: bool) -> Check:
    """Return a squad's or a battery's command roll. If the leader `fires`, the GM's modifiers wait for the shot."""
    if fires:
        effects = tuple(
            each for each in leader.figure.effects if each.mark not in (EffectKind.MODIFIER, EffectKind.DIFFICULTY)
        )
        leader = leader._replace(figure=evolve(leader.figure, effects=effects))
    return command_check(battle, leader, actions, battle.tables["combined"]["squad"], taking_part)


def bonus(tables: Tables, participants: int, missed: int = 0) -> Code:
    """Return a pip for each participant, less a die for each point that the command roll missed by."""
    whole = tables.dice("combined", "bonus") * participants
    return max(NO_DICE, whole + tables.dice("combined", "missed") * max(0, missed))


def prospects(tables: Tables, command: Check, participants: int, drop: bool) -> Prospects:
    """Return each bonus that a command roll can win, with its chance."""
    found, so_far = [], 0.0
    for missed in range(max(0, command.difficulty) + 1):
        if not (won := bonus(tables, participants, missed)):
            break
        within = command._replace(pool=command.pool.plus(Part("", points=missed))).odds(drop)
        found.append((won, within - so_far))
        so_far = within
    return (*found, (NO_DICE, 1.0 - so_far))


def roll_command(tx: D6Transaction, leader: Figure, check: Check, participants: int) -> Code:
    """Make a leader's command roll, and return the bonus that it wins."""
    outcome = roll_check(tx, leader.id, check)
    won = bonus(tx.tables, participants, -outcome.margin)
    tx.tell("combined", who=leader, count=participants, roll=outcome.roll, against=outcome.against, dice=won.signed())
    return won


def split(won: Code, to_damage: Code | None) -> tuple[Code, Code]:
    """Return a bonus's share for the attack, and its share for the damage."""
    damage = max(NO_DICE, min(won, to_damage or NO_DICE))
    return won - damage, damage
