"""Why a shot, or another attack, cannot be made. Each reason is a message that names its rule."""

from collections.abc import Iterator

from sw_console.games.d6.rules.combat.weapons import (
    arcs_of,
)
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.craft.crew import Operator
from sw_console.games.d6.rules.map.geometry import arc_of, box, gap
from sw_console.games.d6.rules.map.walls_and_cover import Sightline
from sw_console.games.d6.rules.rounds.actions import out_of_fight
from sw_console.games.d6.state.battle import LEAD, Battle, Figure
from sw_console.games.d6.state.codes import Ranges, format_number
from sw_console.games.d6.state.enums import (
    Arms,
    Condition,
    Cover,
    EffectKind,
    Mount,
    translate_term,
)
from sw_console.games.d6.state.sheet import Weapon
from sw_console.games.d6.translation import _


def guns_left(operator: Operator, owner: Figure, weapon: Weapon) -> int:
    """Return how many guns of a battery have not fired in this action. With no crew, a character mans one."""
    if operator.post == LEAD and (not owner.crew or crew.is_pilots(owner, weapon)):
        return 1
    working = owner.guns(weapon) - operator.figure.actions(operator.post).guns
    return max(1, min(working, owner.ammo(weapon) or working))


def out_of_range(target: object, distance: float, weapon: Weapon, most: float) -> str:
    """Return the message for a target that is beyond a weapon's longest range."""
    message = _("{target} is at range {range}, and the {weapon} can reach only {most} (§7).")
    return message.format(
        target=target, range=format_number(distance), weapon=translate_term(weapon.name), most=format_number(most)
    )


def shut_inside(battle: Battle, *those: Figure) -> Iterator[str]:
    """Yield a message for each of these figures that is aboard a craft with full cover."""
    for figure in those:
        if figure.aboard and battle.carrier(figure).sheet.cover is Cover.FULL:
            yield _("{name} is shut inside {craft}.").format(name=figure.name, craft=battle.carrier(figure).name)


def held_faults(figure: Figure, target: Figure | None = None) -> Iterator[str]:
    """Yield why a held character cannot act. They can fight whoever holds them, and nobody else."""
    if not figure.is_craft and figure.held and not (target and target.id == figure.held.by):
        yield _('{name} is held, and must break free first with "grapple".').format(name=figure.name)


def weapon_faults(battle: Battle, operator: Operator, owner: Figure, weapon: Weapon, guns: int) -> Iterator[str]:
    """Yield why so many guns of a weapon cannot fire: damage, ammunition, or being in use."""

    def filled(message: str, count: int = 0) -> str:
        return message.format(name=owner.name, weapon=translate_term(weapon.name), count=count)

    if owner.guns(weapon) <= 0:
        yield filled(_("{name} has lost the use of the {weapon} (§15)."))
    elif owner.ammo(weapon) == 0 and owner.is_craft:
        yield filled(_("{name} has no ammunition left for the {weapon}."))
    elif owner.ammo(weapon) == 0:
        yield filled(_('{name} has emptied the {weapon}. "reload" takes an action.'))
    elif guns > 1 and guns > (left := guns_left(operator, owner, weapon)):
        yield filled(_("Only {count} of the {weapon} can fire now."), left)
    if owner.is_craft and operator.post == LEAD and battle.in_rounds:
        own = owner.actions(weapon.name)
        if own.guns or (own.spent and own.turns):
            yield filled(_("Another gunner has fired the {weapon} this round."))
    if weapon.kind is Arms.TRACTOR:
        holds = [each.held for each in battle.everyone if each.held]
        if 0 < owner.guns(weapon) <= sum((each.by, each.weapon) == (owner.id, weapon.name) for each in holds):
            yield filled(_('Each beam holds one craft, and {name} has none free there (§19). "release" lets go.'))


def shooter_faults(battle: Battle, owner: Figure, weapon: Weapon, target: Figure) -> Iterator[str]:
    """Yield why a figure is in no state to fire this weapon at this target."""
    if owner.is_craft and (owner.has(EffectKind.FROZEN) or owner.harm.controls_dead):
        yield _("{name}'s controls are out, so it cannot fire (§16).").format(name=owner.name)
    elif owner.has(EffectKind.SPINNING) and crew.is_pilots(owner, weapon):
        yield _("{name} is spinning, with no control (§14).").format(name=owner.name)
    if weapon.kind in (Arms.TRACTOR, Arms.JAMMER) and not target.is_craft:
        yield _("The {weapon} can affect only a craft.").format(weapon=translate_term(weapon.name))
    yield from held_faults(owner, target)
    yield from shut_inside(battle, owner)


def target_faults(battle: Battle, shooter: Figure, target: Figure, *, close: bool = False) -> Iterator[str]:
    """Yield why a figure cannot be attacked. A `close` attack can reach another aboard the same craft."""
    together = battle.carrier(target).id == battle.carrier(shooter).id
    if target.id == shooter.id:
        yield _("{name} cannot be both the attacker and the target.").format(name=target.name)
    elif target.harm.condition in (Condition.DEAD, Condition.DESTROYED) or not battle.on_map(battle.carrier(target)):
        yield _("{name} is out of the fight: {why}.").format(name=target.name, why=out_of_fight(battle, target))
    elif not together:
        yield from shut_inside(battle, target, *([shooter] if close else ()))
    elif not close:
        yield _("Nothing fires at its own square (D6).")


def arc_fault(battle: Battle, owner: Figure, weapon: Weapon, target: Figure) -> str:
    """Return the message for a target that a weapon does not bear on."""
    own, theirs = box(battle.board, owner), box(battle.board, target)
    if not gap(own, theirs):
        return _("Nothing fires at its own square (D6).")
    arc = arc_of(own, owner.facing, theirs)
    where = (
        _("{target} is in {name}'s {arc} arc.") if arc else _("{target} is on {name}'s diagonal, which is in no arc.")
    )
    reach = _("The {weapon} can fire only to the {arcs} (D6).")
    if weapon.arc is Mount.HEAD:
        reach = _("The head turns by one arc a round, so the {weapon} can fire only to the {arcs} (D6).")
    arcs = _(" or ").join(dict.fromkeys(map(translate_term, arcs_of(owner, weapon) or ())))
    values = {"target": target.name, "name": owner.name, "weapon": translate_term(weapon.name), "arcs": arcs}
    return f"{where.format(arc=translate_term(arc or ''), **values)} {reach.format(**values)}"


def wall_faults(battle: Battle, line: Sightline, *, through: bool) -> Iterator[str]:
    """Yield a message if a wall is in the way, unless the shot goes `through` it and can."""
    if line.walls and (ground := battle.board.ground(*line.walls[0])):
        pierceable = len(line.walls) == 1 and ground.strength is not None
        if not (through and pierceable):
            complaint = _("There is no line of fire past the {what} at {square} (§8).")
            way_out = _('"through=yes" shoots through it.') if pierceable else ""
            yield f"{complaint.format(what=translate_term(ground.name), square=line.walls[0])} {way_out}".strip()


def range_faults(target: Figure, distance: float, weapon: Weapon, ranges: Ranges | None) -> Iterator[str]:
    """Yield a message if a weapon does not reach so far, or has no range in this setting."""
    if not ranges:
        yield _("The {weapon} cannot be used in space.").format(weapon=translate_term(weapon.name))
    elif not ranges.band(distance):
        yield out_of_range(target.name, distance, weapon, ranges.limits[-1])
