"""Whether a weapon is ready to use: in the hand, not knocked away, and within its fire rate (pp93, 98)."""

import math
from collections.abc import Iterator

from sw_console.games.d6.rules.dice.pool import Part
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import LEAD, Battle, Figure
from sw_console.games.d6.state.enums import Arms, EffectKind, Nature, Stage, translate_term
from sw_console.games.d6.state.sheet import Weapon
from sw_console.games.d6.translation import _, ngettext
from sw_console.i18n.translate import N_

HANDS = 2
_NOT_DRAWING = Part("drawing")


def is_hand_weapon(weapon: Weapon) -> bool:
    """Return whether a character's weapon is one to draw or to drop. Fists, claws and grenades are not."""
    return weapon.kind is not Arms.GRENADE and not weapon.is_natural


def hand_weapons(figure: Figure) -> list[Weapon]:
    """Return the weapons that a figure could draw or drop. A craft or a creature has none."""
    if figure.is_craft or figure.sheet.nature is Nature.CREATURE:
        return []
    return [each for each in figure.sheet.weapons if is_hand_weapon(each)]


def counts_drawing(battle: Battle) -> bool:
    """Return whether the campaign plays the rule for drawing weapons."""
    return battle.options.get("drawing") == "on"


def is_in_hand(battle: Battle, figure: Figure, weapon: Weapon) -> bool:
    """Return whether a weapon can be used without drawing it or picking it up."""
    if figure.has_named(EffectKind.DROPPED, weapon.name):
        return False
    return not counts_drawing(battle) or figure.has_named(EffectKind.DRAWN, weapon.name)


def _must_draw(battle: Battle, owner: Figure, weapon: Weapon) -> bool:
    return counts_drawing(battle) and weapon in hand_weapons(owner) and not is_in_hand(battle, owner, weapon)


def _drawing_is_an_action(battle: Battle, owner: Figure) -> bool:
    """Return False outside rounds, and for ambushers, who had time to draw."""
    return battle.phase is Stage.ACTIONS and battle.ambush != owner.side


def drawing_penalty(battle: Battle, owner: Figure, weapon: Weapon) -> Part:
    """Return what an attack loses because its weapon is drawn as an extra action (p93)."""
    costs = _must_draw(battle, owner, weapon) and _drawing_is_an_action(battle, owner)
    return Part(N_("drawing"), battle.tables.dice("penalty", "action")) if costs else _NOT_DRAWING


def take_in_hand(tx: D6Transaction, id: str, weapon: Weapon) -> None:
    """Draw a weapon or pick it up. With both hands full, the one that was drawn first is put away."""
    was_dropped = tx[id].has_named(EffectKind.DROPPED, weapon.name)
    tx.remove_effects(id, EffectKind.DROPPED, EffectKind.DRAWN, where=lambda each: each.name == weapon.name)
    if counts_drawing(tx.state):
        tx.add_effect(id, EffectKind.DRAWN, None, name=weapon.name)
        held = [each for each in tx[id].effects if each.mark is EffectKind.DRAWN][-HANDS:]
        tx.remove_effects(id, EffectKind.DRAWN, where=lambda each: each not in held)
    tx.tell("weapon-recovered" if was_dropped else "weapon-drawn", who=tx[id], weapon=term(weapon.name))


def knock_away(tx: D6Transaction, id: str) -> None:
    """Knock away the weapon that a character drew last, or else the first that they have."""
    figure = tx[id]
    names = [each.name for each in hand_weapons(figure) if is_in_hand(tx.state, figure, each)]
    drawn = [each.name for each in reversed(figure.effects) if each.mark is EffectKind.DRAWN and each.name in names]
    if not names:
        tx.tell("nothing-in-hand", who=figure)
        return
    name = (drawn or names)[0]
    tx.remove_effects(id, EffectKind.DRAWN, where=lambda each: each.name == name)
    tx.add_effect(id, EffectKind.DROPPED, None, name=name)
    tx.tell("disarmed", who=figure, weapon=term(name))


def _fire_rate(battle: Battle, weapon: Weapon) -> float | None:
    """Return a weapon's shots a round, or None if they have no limit now. A sheet without one has the book's."""
    if battle.options.get("fire_rates") != "on" or battle.phase is not Stage.ACTIONS or weapon.kind is Arms.MELEE:
        return None
    from sw_console.games.d6.compendium.campaign import (
        compendium_of,  # it is slow to load, and this option is off by default
    )

    rate: float | None = getattr(compendium_of(battle).find("weapon", weapon.name), "fire_rate", None)
    return weapon.fire_rate or rate


def weapon_not_ready(battle: Battle, owner: Figure, weapon: Weapon, shots: int = 1) -> Iterator[str]:
    """Yield why a weapon cannot be used now: it was knocked away, or has reached its fire rate."""
    if not (owner.has(EffectKind.DROPPED) or owner.has(EffectKind.FIRED)):
        return
    values = {"name": owner.name, "weapon": translate_term(weapon.name)}
    if owner.has_named(EffectKind.DROPPED, weapon.name):
        yield _('{name} has dropped the {weapon}. "ready" picks it up, for an action (p98).').format(**values)
    recent = [each for each in owner.effects if each.mark is EffectKind.FIRED and each.name == weapon.name]
    if not (recent and (rate := _fire_rate(battle, weapon))):
        return
    if sum(each.tally for each in recent) + shots <= max(1, int(rate)) * max(1, owner.guns(weapon)):
        return
    message = ngettext(
        "The {weapon} fires {count} shot a round at most. It is ready again in round {round} (p93).",
        "The {weapon} fires {count} shots a round at most. It is ready again in round {round} (p93).",
        max(1, int(rate)),
    )
    ready = min(each.until or battle.round for each in recent) + 1
    yield message.format(count=max(1, int(rate)), round=ready, **values)


def note_use(tx: D6Transaction, id: str, weapon: Weapon, shots: int = 1) -> None:
    """Draw the weapon of an attack if it is not in the hand, and count the shots against its fire rate."""
    if _must_draw(tx.state, tx[id], weapon):
        if _drawing_is_an_action(tx.state, tx[id]):
            tx.change_actions(id, LEAD, reactions=tx[id].actions().reactions + 1)
        take_in_hand(tx, id, weapon)
    if rate := _fire_rate(tx.state, weapon):
        tx.add_effect(id, EffectKind.FIRED, math.ceil(round(1 / rate, 1)), name=weapon.name, tally=shots)
