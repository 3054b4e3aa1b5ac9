"""The turn: wind, initiative, the three phases, and the end of the game (T1, T2, T5-T10)."""

from attrs import evolve

from sw_console.games.trafalgar.rules import crews, gunnery, sailing
from sw_console.games.trafalgar.rules.score import leading, scores
from sw_console.games.trafalgar.rules.sea import Sea
from sw_console.games.trafalgar.state import Action, Orders, Wind
from sw_console.games.trafalgar.terms import STRENGTHS, Fate, Heading, Stage, Strength

WIND = "wind"


def wind_is_due(action: Action, turn: int) -> bool:
    return turn > 1 and (turn - 1) % action.tables["wind"]["every"] == 0


def _shifted(sea: Sea, dice: list[int]) -> Heading:
    """T8. As a look-up, a further die is modified by the shift, which is how it can come to under 1 or over 6."""
    table, origin, reading = sea.tables["wind"], sea.action.wind.origin, sea.action.options["wind_table"]
    dice += sea.dice(WIND, 2 if reading == "look-up" else 1)
    track, shift = table["track"], table["shift"][dice[1] - 1]
    if reading == "compass" or (reading == "track" and origin not in track):
        return origin.turned(shift)
    place = (dice[2] if reading == "look-up" else track.index(origin)) + shift
    return Heading(track[max(0, min(len(track) - 1, place))])


def _check_wind(sea: Sea) -> None:
    """T9 and T10: a die for the direction and then one for the strength, each with its second roll if it is a 6."""
    table, (origin, strength) = sea.tables["wind"], (sea.action.wind.origin, sea.action.wind.strength)
    dice = sea.dice(WIND)
    if dice[-1] >= table["changes_on"]:
        origin = _shifted(sea, dice)
    more = sea.dice(WIND)
    if more[-1] >= table["changes_on"]:
        more += sea.dice(WIND)
        now, wanted = STRENGTHS.index(strength), STRENGTHS.index(Strength(table["strength"][more[-1] - 1]))
        strength = STRENGTHS[now + (wanted > now) - (wanted < now)]
    changed = Wind(origin, strength) != sea.action.wind
    sea.set(wind=Wind(origin, strength))
    sea.tell("wind-changed" if changed else "wind-held", heading=origin, strength=strength, dice=dice, again=more)


def open_turn(sea: Sea, given: str | None) -> None:
    sea.tell("turn", number=sea.action.turn)
    if wind_is_due(sea.action, sea.action.turn) and sea.action.phase is Stage.INITIATIVE:
        _check_wind(sea)
    sides, favoured = sea.action.sides, sea.action.options["wins_ties"]
    rolls = {side: int(side == given) if given else sea.roll(f"side {side}") for side in sides}
    order = sorted(sides, key=lambda side: (-rolls[side], side != favoured))
    sea.set(phase=Stage.FIRE, order=tuple(order), part=0, winner=None)
    sea.tell("initiative", side=order[0], dice=None if given else list(rolls.values()))
    sea.referee.report(winner=order[0], wind={"from": sea.action.wind.origin, "strength": sea.action.wind.strength})


def _close_turn(sea: Sea) -> None:
    """T44: a whole turn without fatigue recovers one."""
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
        for id, ship in sea.action.ships.items()
    }
    sea.set(ships=ships, order=(), part=0, phase=Stage.INITIATIVE)
    if sea.action.turn < sea.tables["battle"]["turns"]:
        sea.set(turn=sea.action.turn + 1)
    elif not judge(sea):
        _finish(sea, leading(sea.action))


def end_part(sea: Sea) -> None:
    action = sea.action
    if action.part + 1 < len(action.order):
        sea.set(part=action.part + 1)
    elif action.phase is Stage.FIRE:
        gunnery.apply_damage(sea)
        sea.set(phase=Stage.MOVE, part=0)
    elif action.phase is Stage.MOVE:
        sailing.drift(sea)
        for ship in sea.action.fleet:
            if ship.manned:
                crews.muster(sea, ship.id)
        sea.set(phase=Stage.CREW, part=0)
    else:
        crews.carry_out_orders(sea)
        _close_turn(sea)


def _finish(sea: Sea, winner: str | None) -> None:
    sea.set(phase=Stage.OVER, winner=winner, order=(), part=0)
    sea.tell(
        "won" if winner else "drawn",
        side=winner,
        scores=[[side, points] for side, points in scores(sea.action).items()],
    )


def judge(sea: Sea) -> bool:
    """T1: it ends early when a side has nothing left fighting. If neither has, the score decides."""
    action = sea.action
    standing = [
        side for side in action.sides if any(ship.side == side and ship.fate is Fate.FIGHTING for ship in action.fleet)
    ]
    if action.phase is not Stage.OVER and len(standing) < min(2, len(action.sides)):
        _finish(sea, standing[0] if standing else leading(action))
    return sea.action.phase is Stage.OVER
