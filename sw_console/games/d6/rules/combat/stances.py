"""What the target's stance and facing do to an attack (pp98-99).

The book takes dice off the difficulty. They are added to the attack instead, since a difficulty rolls only added dice.
"""

from sw_console.games.d6.rules.dice.pool import Part
from sw_console.games.d6.rules.map.geometry import arc_of, box
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Arc, Band, EffectKind, Speed
from sw_console.i18n.translate import N_

STANDING, CROUCHING, PRONE = N_("standing"), N_("crouching"), N_("prone")
STANCES = {STANDING: None, CROUCHING: EffectKind.CROUCHING, PRONE: EffectKind.LYING}
_FAR = (Band.MEDIUM, Band.LONG)


def stance_of(figure: Figure) -> str:
    """Return how a character stands, whether by choice or not."""
    if figure.harm.prone or figure.has(EffectKind.LYING):
        return PRONE
    return CROUCHING if figure.has(EffectKind.CROUCHING) else STANDING


def takes_effort(figure: Figure, stance: str) -> bool:
    """Return whether taking a stance is an action: getting up after being knocked down, or tearing free of a pin."""
    return (figure.harm.prone and stance != PRONE) or figure.has(EffectKind.PINNED)


def take_stance(tx: D6Transaction, id: str, stance: str) -> None:
    """Have a character stand, crouch or lie down."""
    tx.remove_effects(id, EffectKind.CROUCHING, EffectKind.LYING, EffectKind.PINNED)
    tx.change_harm(id, prone=tx[id].harm.prone and stance == PRONE)
    if mark := STANCES[stance]:
        tx.add_effect(id, mark, None, since=tx.state.round)
    if stance == PRONE:
        tx.change(id, speed=Speed.STOPPED)
    tx.tell(f"stance-{stance}", who=tx[id])


def _counts_as_prone(battle: Battle, target: Figure) -> bool:
    return target.has(EffectKind.LYING) or (target.harm.prone and battle.options.get("fallen_prone") == "on")


def _is_from_behind(battle: Battle, attacker: Figure, target: Figure) -> bool:
    board = battle.board
    if battle.options.get("from_behind") != "on" or not board.mapped or target.is_craft or target.aboard:
        return False
    return arc_of(box(board, target), target.facing, box(board, battle.carrier(attacker))) is Arc.REAR


def attack_bonuses(battle: Battle, attacker: Figure, target: Figure, band: Band = Band.POINT_BLANK) -> list[Part]:
    """Return what an attack gains from a target that is prone nearby, or has its back turned."""
    parts = []
    if _counts_as_prone(battle, target) and band not in _FAR:
        parts.append(Part(N_("prone target"), battle.tables.dice("stance", "prone_near")))
    if _is_from_behind(battle, attacker, target):
        parts.append(Part(N_("from behind"), battle.tables.dice("stance", "from_behind")))
    return parts


def stance_difficulty(battle: Battle, target: Figure, band: Band = Band.POINT_BLANK) -> list[Part]:
    """Return what a crouching target, or a distant prone one, adds to an attack's difficulty."""
    if _counts_as_prone(battle, target):
        return [Part(N_("prone target"), battle.tables.dice("stance", "prone_far"))] if band in _FAR else []
    if target.harm.prone or not target.has(EffectKind.CROUCHING):
        return []
    row = "crouching" if target.speed is Speed.STOPPED else "moving_crouched"
    return [Part(N_("crouching target"), battle.tables.dice("stance", row))]
