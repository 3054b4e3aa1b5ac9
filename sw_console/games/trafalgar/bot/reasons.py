"""Why a bot gives a command, in words."""

from attrs import evolve

from sw_console.games.trafalgar.rules import gunnery, sailing
from sw_console.games.trafalgar.rules.geometry import distance, flank_bearing, rake
from sw_console.games.trafalgar.rules.helm import read_helm
from sw_console.games.trafalgar.state.battle import SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import Fate, Stage
from sw_console.games.trafalgar.translation import _
from sw_console.i18n.translate import N_

_FOR_A_COMMAND = {
    "next": N_("It has nothing more to do in this phase."),
    "fire": N_("Every broadside that bears on a clear target is worth firing, since one reload is free."),
    "sail": N_("More sail costs nothing, and gives a wider choice of moves."),
    "follow": N_("The enemy is close, so the ship leaves the line to choose its own place."),
    "assign": N_("Fire or flooding would cost more than the guns that go short of men."),
    "weigh": N_("A ship at anchor cannot choose its place."),
    "transfer": N_("A prize scores more than a ship that has only struck."),
    "grapple": N_("It has the stronger crew, and means to board."),
    "board": N_("It has the stronger crew, and means to board."),
    "cut": N_("It gains nothing by staying fast to that ship."),
}


def _for_a_move(battle: SeaBattle, ship: Ship, helm: str) -> str:
    """Say what the ship will have under its guns when the move ends, or else where the enemy will be."""
    plan = sailing.plan_move(battle, ship, read_helm(helm))
    there, enemies = evolve(ship, at=plan.end.at, heading=plan.end.heading), battle.enemies_of(ship.side)
    if plan.withdraws or not enemies:
        return _("It leaves the battle.")
    moved = evolve(battle, ships={**battle.ships, ship.id: there})
    bearing = (
        each for each in enemies if ship.fate is Fate.FIGHTING and flank_bearing(there.at, there.heading, each.at)
    )
    shots = [
        shot
        for shot in (gunnery.plan_broadside(moved, there, each) for each in bearing)
        if shot.range <= gunnery.farthest(battle) and shot.dice and not shot.friendly
    ]
    if shots:
        best = max(shots, key=lambda each: each.expected)
        words = (
            _("From there it rakes {target} at range {range}, for about {hull} hull.")
            if rake(best.target.at, best.target.heading, there.at)
            else _("From there a broadside bears on {target} at range {range}, for about {hull} hull.")
        )
        found = words.format(target=best.target.name, range=best.range, hull=f"{best.expected:.1f}")
    else:
        nearest = min(enemies, key=lambda each: distance(there.at, each.at))
        found = _("It will have no shot yet. The nearest enemy, {target}, will be at range {range}.").format(
            target=nearest.name, range=distance(there.at, nearest.at)
        )
    return found if battle.part else f"{found} {_('The enemy has still to move.')}"


def reason_for(battle: SeaBattle, word: str, arguments: list[str]) -> str:
    """Return the reason for a bot's command."""
    if battle.phase is Stage.INITIATIVE:
        return _("The turn opens with the roll for the initiative.")
    if word == "move":
        return _for_a_move(battle, battle.ships[arguments[0]], arguments[1])
    return _(_FOR_A_COMMAND[word])
