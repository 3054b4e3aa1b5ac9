"""Rolling a broadside, and applying its damage and criticals (T16, T21, T66-T71)."""

from sw_console.engine.dice import SIDES
from sw_console.games.trafalgar.rules.gunnery import Broadside, firing_tires, held_against
from sw_console.games.trafalgar.rules.transaction import SeaTransaction
from sw_console.games.trafalgar.state.battle import Fire, Hit
from sw_console.games.trafalgar.state.enums import Flank, Shot
from sw_console.i18n.translate import N_


def _criticals(tx: SeaTransaction, plan: Broadside, count: int) -> tuple[list[int], list[str]]:
    """Roll for this many critical hits, and return the faces and the effects."""
    table, id = tx.tables["critical"], plan.ship.id
    given = {Shot.CHAIN: ["mast"] * count, Shot.GRAPE: ["crew"] * min(count, 1)}.get(plan.shot, [])
    doubled = plan.shot is Shot.DOUBLE and tx.state.options["double_shot"] == "criticals"
    faces = tx.dice(id, (count - len(given)) * (2 if doubled else 1))
    effects = given + [table["table"][face - 1] for face in faces]
    for _magazine in range(effects.count("magazine")):
        further = [] if plan.shot is Shot.HOT else tx.dice(id)
        faces += further
        if not further or further[0] >= table["explodes_on"]:
            effects.append(N_("explosion"))
    if doubled:
        tx.tire(id)
    elif plan.shot is Shot.DOUBLE:
        effects += [N_("fatigue")] * count
    return faces, effects


def fire(tx: SeaTransaction, plan: Broadside) -> Hit:
    """Roll a die for each gun, each hit and each critical (T16), and hold the damage until the phase ends."""
    ship = plan.ship
    if firing_tires(tx.state, tx[ship.id]):
        tx.tire(ship.id)
    dice = tx.dice(ship.id, plan.dice)
    again = tx.dice(ship.id, sum(face >= plan.hit_on for face in dice))
    hull = sum(face <= plan.hull_faces for face in again) * plan.factor
    faces, effects = _criticals(tx, plan, sum(face > SIDES - plan.critical_faces for face in again))
    fires = hull // 2 if plan.shot is Shot.HOT else 0
    hit = Hit(plan.target.id, hull, (*effects, *["fire"] * fires))
    tx.set(held=(*tx.state.held, hit) if hull or effects else tx.state.held)
    silence = tx.state.turn + tx.tables["loading"]["hot_silence"]
    tx.change_battery(
        ship.id, plan.flank, loaded=Shot.EMPTY, fired=True, hot_until=silence if plan.shot is Shot.HOT else 0
    )
    tx.tell(
        "friendly-fire" if plan.friendly else "broadside",
        who=ship,
        target=plan.target,
        flank=plan.flank,
        shot=plan.shot,
        range=plan.range,
        rake=plan.rake,
        sum=plan.sum,
        dice=dice,
        hit_on=plan.hit_on,
        again=again or None,
        hull=hull,
        factor=plan.factor if plan.factor > 1 else None,
        fires=fires or None,
        faces=faces or None,
        effects=effects or None,
    )
    tx.referee.report(hits=len(again), hull=hull, fires=fires, criticals=effects)
    return hit


def _apply_effect(tx: SeaTransaction, id: str, effect: str) -> None:
    ship = tx[id]
    if effect == "crew":
        tx.tell("crew-lost", who=ship, left=max(0, ship.crews - 1))
        tx.set_crews(id, ship.crews - 1)
    elif effect == "rudder":
        tx.change(id, rudder=False)
        tx.tell("rudder-lost", who=ship)
    elif effect in ("fire", "magazine"):
        tx.change(id, fires=(*ship.fires, Fire()))
        tx.tell("ablaze", who=ship, count=len(ship.fires) + 1)
    elif effect == "mast" and ship.masts:
        mast, flank = ship.masts[tx.referee.pick(id, len(ship.masts))], tuple(Flank)[tx.referee.pick(id, 2)]
        tx.change(id, masts=tuple(each for each in ship.masts if each is not mast))
        tx.change_battery(id, flank, wreckage=ship.batteries[flank].wreckage + 1)
        tx.tell("dismasted", who=ship, mast=mast, flank=flank)
    elif effect == "explosion":
        tx.tell("exploded", who=ship)
        tx.damage_hull(id, ship.hull)
    elif effect == "fatigue":
        tx.tire(id)


def apply_damage(tx: SeaTransaction) -> None:
    """Apply the held damage to both sides together, at the end of the phase (T21)."""
    battle = tx.state
    tx.set(held=())
    for id in dict.fromkeys(hit.target for hit in battle.held):
        effects = [effect for hit in battle.held if hit.target == id for effect in hit.effects]
        hull = held_against(battle, id)
        if hull and tx[id].afloat:
            left = max(0, tx[id].hull - hull)
            sinking = 0 < left <= tx.state.grey_zone(tx[id])
            tx.tell("holed", who=tx[id], hull=hull, left=left, sinking=sinking or None)
            tx.damage_hull(id, hull)
        for effect in effects:
            if tx[id].afloat:
                _apply_effect(tx, id, effect)
