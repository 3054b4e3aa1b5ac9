"""The turn: wind, initiative, the three phases, and the end of the game (T1, T2, T5-T10)."""

from attrs import evolve

from sw_console.games.trafalgar.rules import crews, damage, sailing
from sw_console.games.trafalgar.rules.score import leading, scores
from sw_console.games.trafalgar.rules.transaction import SeaTransaction
from sw_console.games.trafalgar.state.battle import Orders, SeaBattle, Wind
from sw_console.games.trafalgar.state.enums import STRENGTHS, Fate, Heading, Stage, Strength

WIND = "wind"


def wind_is_due(battle: SeaBattle, turn: int) -> bool:
    return turn > 1 and (turn - 1) % battle.tables["wind"]["every"] == 0


def _shifted(tx: SeaTransaction, dice: list[int]) -> Heading:
    """Roll the wind's new direction (T8), adding the faces to `dice`.

    As a look-up, a further die is modified by the shift, which is how it can come to under 1 or over 6.
    """
    table, origin, reading = tx.tables["wind"], tx.state.wind.origin, tx.state.options["wind_table"]
    dice += tx.dice(WIND, 2 if reading == "look-up" else 1)
    track, shift = table["track"], table["shift"][dice[1] - 1]
    if reading == "compass" or (reading == "track" and origin not in track):
        return origin.turned(shift)
    place = (dice[2] if reading == "look-up" else track.index(origin)) + shift
    return Heading(track[max(0, min(len(track) - 1, place))])


def _check_wind(tx: SeaTransaction) -> None:
    """Roll a die for the direction and then one for the strength, each with a second roll on a 6 (T9, T10)."""
    table, (origin, strength) = tx.tables["wind"], (tx.state.wind.origin, tx.state.wind.strength)
    dice = tx.dice(WIND)
    if dice[-1] >= table["changes_on"]:
        origin = _shifted(tx, dice)
    more = tx.dice(WIND)
    if more[-1] >= table["changes_on"]:
        more += tx.dice(WIND)
        now, wanted = STRENGTHS.index(strength), STRENGTHS.index(Strength(table["strength"][more[-1] - 1]))
        strength = STRENGTHS[now + (wanted > now) - (wanted < now)]
    changed = Wind(origin, strength) != tx.state.wind
    tx.set(wind=Wind(origin, strength))
    tx.tell("wind-changed" if changed else "wind-held", heading=origin, strength=strength, dice=dice, again=more)


def open_turn(tx: SeaTransaction, given: str | None) -> None:
    """Check the wind if it is due, and roll for the initiative unless it is `given` to a side."""
    tx.tell("turn", number=tx.state.turn)
    if wind_is_due(tx.state, tx.state.turn) and tx.state.phase is Stage.INITIATIVE:
        _check_wind(tx)
    sides, favoured = tx.state.sides, tx.state.options["wins_ties"]
    rolls = {side: int(side == given) if given else tx.roll(f"side {side}") for side in sides}
    order = sorted(sides, key=lambda side: (-rolls[side], side != favoured))
    tx.set(phase=Stage.FIRE, order=tuple(order), part=0, winner=None, ready=())
    tx.tell("initiative", side=order[0], dice=None if given else list(rolls.values()))
    tx.referee.report(winner=order[0], wind={"from": tx.state.wind.origin, "strength": tx.state.wind.strength})


def _close_turn(tx: SeaTransaction) -> None:
    """Reset the ships for the next turn, or end the battle. A whole turn without fatigue recovers one (T44)."""
    ships = {
        id: evolve(
            ship,
            fatigue=ship.fatigue if ship.tired else max(0, ship.fatigue - 1),
            batteries={
                flank: evolve(each, fired=False) if each.fired else each for flank, each in ship.batteries.items()
            },
            rested=0,
            moved=False,
            still=False,
            advanced=0,
            sail_set=False,
            tasks=0,
            tired=False,
            orders=Orders(),
        )
        if ship.afloat or ship.moved or ship.tired
        else ship
        for id, ship in tx.state.ships.items()
    }
    tx.set(ships=ships, order=(), part=0, phase=Stage.INITIATIVE)
    if tx.state.turn < tx.tables["battle"]["turns"]:
        tx.set(turn=tx.state.turn + 1)
    elif not end_if_decided(tx):
        _finish(tx, leading(tx.state))


def end_part(tx: SeaTransaction) -> None:
    """End the acting side's part of the phase, and the phase itself if it was the last."""
    tx.set(ready=())
    battle = tx.state
    if battle.part + 1 < len(battle.order):
        tx.set(part=battle.part + 1)
    elif battle.phase is Stage.FIRE:
        damage.apply_damage(tx)
        tx.set(phase=Stage.MOVE, part=0)
    elif battle.phase is Stage.MOVE:
        sailing.drift(tx)
        for ship in tx.state.fleet:
            if ship.manned:
                crews.muster(tx, ship.id)
        tx.set(phase=Stage.CREW, part=0)
    else:
        crews.carry_out_orders(tx)
        _close_turn(tx)


def _finish(tx: SeaTransaction, winner: str | None) -> None:
    tx.set(phase=Stage.OVER, winner=winner, order=(), part=0, ready=())
    tx.tell(
        "won" if winner else "drawn",
        side=winner,
        scores=[[side, points] for side, points in scores(tx.state).items()],
    )


def end_if_decided(tx: SeaTransaction) -> bool:
    """End the battle if a side has nothing left fighting (T1), on the score if neither has. Return if it is over."""
    battle = tx.state
    standing = [
        side for side in battle.sides if any(ship.side == side and ship.fate is Fate.FIGHTING for ship in battle.fleet)
    ]
    if battle.phase is not Stage.OVER and len(standing) < min(2, len(battle.sides)):
        _finish(tx, standing[0] if standing else leading(battle))
    return tx.state.phase is Stage.OVER
