"""Combined actions (§12)."""

from sw_console.core.words import N_
from sw_console.games.d6.codes import NO_DICE, Code, Rating
from sw_console.games.d6.rules.abilities import against, own_code, rated, skill_check
from sw_console.games.d6.rules.crew import Hand
from sw_console.games.d6.rules.fight import Fight
from sw_console.games.d6.rules.pool import Check, Part
from sw_console.games.d6.rules.rolls import test
from sw_console.games.d6.state import Battle, Figure
from sw_console.games.d6.tables import Tables

COMMAND = N_("command")


def command_dice(battle: Battle, leader: Figure) -> int:
    """How many people the leader can direct."""
    return own_code(battle, leader, COMMAND).dice.dice


def command_check(battle: Battle, leader: Hand, actions: int, difficulty: Rating | str, taking_part: bool) -> Check:
    part = Part(N_("taking part"), battle.tables.dice("combined", "taking_part") if taking_part else NO_DICE)
    return against(leader, skill_check(battle, leader, COMMAND, actions, part), rated(battle, difficulty))


def bonus(tables: Tables, participants: int, missed: int = 0) -> Code:
    """A pip for each participant, less a die for each point that the command roll missed by."""
    whole = tables.dice("combined", "bonus") * participants
    return max(NO_DICE, whole + tables.dice("combined", "missed") * max(0, missed))


def lead(fight: Fight, leader: Figure, check: Check, participants: int) -> Code:
    outcome = test(fight, leader.id, check)
    won = bonus(fight.tables, participants, -outcome.margin)
    fight.tell(
        "combined", who=leader, count=participants, roll=outcome.roll, against=outcome.against, dice=won.signed()
    )
    return won


def split(won: Code, to_damage: Code | None) -> tuple[Code, Code]:
    """For the attack, and for the damage."""
    damage = min(won, to_damage or NO_DICE)
    return won - damage, damage
