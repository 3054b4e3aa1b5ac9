"""Weapons' special rules (pp348-358): thrown weapons, the bowcaster, fire, nets and grenade launchers."""

from attrs import evolve

from sw_console.engine.parsing.names import name_key
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.damage.damage import Hit, inflict
from sw_console.games.d6.rules.dice.abilities import against, own_code, rated, skill_check
from sw_console.games.d6.rules.dice.pool import Check, Part, Pool
from sw_console.games.d6.rules.dice.rolls import look_up, roll_check
from sw_console.games.d6.rules.rounds.actions import Task, attempt
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import DIE, Code, Rating
from sw_console.games.d6.state.enums import Arms, Attribute, EffectKind, Level, Scale, Use
from sw_console.games.d6.state.sheet import Snare, Weapon
from sw_console.i18n.translate import N_

ENTANGLED = N_("entangled")
"""The name of the condition that a net gives."""


def note_shot(tx: D6Transaction, id: str, weapon: Weapon, target: Figure) -> None:
    """Apply what one shot does to its weapon: a bowcaster needs cocking, and a thrown one lands by the target."""
    if weapon.repeat_roll:
        tx.change_round_state(id, cocked=True)
    if weapon.thrown and not tx[id].is_craft:
        _land_thrown_weapon(tx, id, weapon, target)


def _land_thrown_weapon(tx: D6Transaction, id: str, weapon: Weapon, target: Figure) -> None:
    # Imported here, since most fights never need the compendium.
    from sw_console.games.d6.compendium.campaign import compendium_of
    from sw_console.games.d6.rules.gear import inventory, trade

    book, name = compendium_of(tx.state), weapon.item or weapon.name
    for holding in inventory.holdings(book, tx[id]):
        if holding.place is inventory.Place.AT_HAND and holding.item.name == name and not holding.item.used_up:
            figure = inventory.without_holding(book, tx[id], holding, 1)
            tx.state = tx.state.with_figure(inventory.with_spare_at_hand(figure, name))
            trade.put_down(tx, trade.heap_beside(tx.state, tx.state.carrier(target)), [evolve(holding.item, fired={})])


def strength_check(battle: Battle, figure: Figure, rating: Rating, actions: int) -> Check:
    """Return the Strength roll to cock or load a weapon such as the bowcaster (p354)."""
    operator = crew.on_foot(figure)
    return against(operator, skill_check(battle, operator, Attribute.STRENGTH, actions), rated(battle, rating))


def can_fire_again(tx: D6Transaction, id: str, weapon: Weapon, actions: int) -> bool:
    """Roll Strength, as a free action, if the weapon needs it for a second shot in a round. Return whether it fires."""
    if not (weapon.repeat_roll and tx[id].doings.cocked and tx.state.in_rounds):
        return True
    outcome = roll_check(tx, id, strength_check(tx.state, tx[id], weapon.repeat_roll, actions))
    values = {"who": tx[id], "weapon": term(weapon.name), "roll": outcome.roll, "against": outcome.against}
    tx.tell("cocked" if outcome.success else "not-cocked", **values)
    return outcome.success


def set_alight(tx: D6Transaction, id: str, dice: Code) -> None:
    """Make a character burn at the end of each later round, until the fire is put out (p355)."""
    if tx.state.in_rounds and not (tx[id].is_craft or tx[id].has(EffectKind.BURNING)):
        tx.add_effect(id, EffectKind.BURNING, None, dice=dice, since=tx.state.round)
        tx.tell("set-alight", who=tx[id], dice=str(dice))


def burn(tx: D6Transaction, id: str) -> None:
    """Damage a figure that caught fire before this round."""
    for effect in tx[id].effects:
        if effect.mark is EffectKind.BURNING and effect.since < tx.state.round:
            inflict(tx, Hit(f"fire {id}", Pool.of(Part(effect.mark, effect.dice)), Scale.CHARACTER, Arms.PHYSICAL), id)


def entangle(tx: D6Transaction, id: str, snare: Snare) -> None:
    """Catch a character in a net, which hinders all their rolls and their initiative (p351)."""
    if tx[id].is_craft:
        return
    _free(tx, id)
    tx.change(id, snare=snare)
    for use in (Use.SKILL, Use.INITIATIVE):
        tx.add_effect(id, EffectKind.CONDITION, None, name=ENTANGLED, dice=snare.penalty, on=use)
    tx.tell("entangled", who=tx[id], dice=str(snare.penalty))


def snare_of(figure: Figure) -> Snare | None:
    """Return the net that holds a figure, unless they are working free of it or the GM has cleared it."""
    return figure.snare if any(each.name == ENTANGLED for each in figure.effects) else None


def _free(tx: D6Transaction, id: str) -> None:
    tx.change(id, snare=None)
    tx.remove_effects(id, EffectKind.CONDITION, where=lambda each: each.name == ENTANGLED)


def untangling_check(battle: Battle, figure: Figure, snare: Snare, by: Attribute, actions: int) -> Check:
    """Return Dexterity against the net's difficulty, or Strength against its dice (p351)."""
    operator = crew.on_foot(figure)
    difficulty = Part(N_("net"), snare.strength) if by is Attribute.STRENGTH else rated(battle, snare.escape)
    return against(operator, skill_check(battle, operator, by, actions), difficulty)


def untangle(tx: D6Transaction, task: Task, snare: Snare, by: Attribute) -> None:
    """Roll to get out of a net. Strength tears it at once. Dexterity takes 1D rounds, or is easier the next time."""
    id = task.operator.id
    if not attempt(tx, task, N_("untangling")).success:
        if by is Attribute.DEXTERITY:
            levels = list(Level)
            easier = levels[max(0, levels.index(Level(tx.tables.level(snare.escape))) - 1)]
            tx.change(id, snare=evolve(snare, escape=Rating.parse(easier)))
    elif by is Attribute.STRENGTH or not tx.state.in_rounds:
        _free(tx, id)
        tx.tell("freed", who=tx[id])
    else:
        rounds = look_up(tx, id, DIE)
        until = tx.state.round + rounds - 1
        effects = tuple(evolve(each, until=until) if each.name == ENTANGLED else each for each in tx[id].effects)
        tx.change(id, snare=None, effects=effects)
        tx.tell("working-free", who=tx[id], rounds=rounds)


def is_specialist(battle: Battle, figure: Figure, weapon: Weapon) -> bool:
    """Return whether a figure has the specialization in this weapon."""
    return ":" in own_code(battle, figure, weapon.skill or "", weapon.name).label


def parry_parts(battle: Battle, figure: Figure) -> list[Part]:
    """Return what the best of a figure's weapons adds to a specialist's parry (p348, p350)."""
    weapons = (each for each in figure.sheet.weapons if each.parry and is_specialist(battle, figure, each))
    best = max(weapons, key=lambda each: each.parry or 0, default=None)
    return [Part(best.name, points=best.parry or 0)] if best else []


def launched(figure: Figure, grenade: Weapon, distance: float) -> Weapon | None:
    """Return a grenade with the ranges and skill of a launcher that takes it, if that puts it in a nearer band."""
    for item in figure.sheet.items:
        if (
            (launcher := item.launcher)
            and launcher.ranges
            and grenade.ranges
            and name_key(grenade.name) in item.launches
        ):
            by_hand, fired = (
                sum(distance > limit for limit in each.limits) for each in (grenade.ranges, launcher.ranges)
            )
            if fired < by_hand:
                return evolve(grenade, ranges=launcher.ranges, skill=launcher.skill)
    return None
