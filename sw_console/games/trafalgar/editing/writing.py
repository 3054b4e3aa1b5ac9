"""A sea battle as the data of a scenario that opens on it, and what such a scenario cannot hold."""

from typing import Any

from attrs import evolve

from sw_console.engine.scenarios.editor_api import differences, loss_words, nest_dotted_keys, non_default_fields
from sw_console.games.trafalgar.rules.transaction import usual_posts
from sw_console.games.trafalgar.scenario.loading import Listing, usual_reload
from sw_console.games.trafalgar.state.battle import Fire, SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import Fate, Flank, Shot
from sw_console.games.trafalgar.state.tables import shipped_entries
from sw_console.i18n.translate import N_

_LOSS_WORDS = {
    "": N_("ships that have sunk or left"),
    **dict.fromkeys(("turn", "phase", "order", "part", "winner"), N_("the turn, its phase and any result")),
    **dict.fromkeys(("links", "boardings", "tows"), N_("grapples, tows and boardings")),
    **dict.fromkeys(("flag", "fate", "prisoners"), N_("that a ship is a prize")),
    **dict.fromkeys(
        ("held", "orders", "batteries", "restart", "moved", "still", "advanced", "sail_set", "tasks", "tired"),
        N_("orders, and what has been done this turn"),
    ),
    "sides": N_("a side with no ships"),
}


def _listing(battle: SeaBattle, ship: Ship) -> dict[str, Any]:
    loads = {flank: ship.batteries[flank].loaded or Shot.ROUND for flank in Flank}
    reloads = {flank: each.wanted for flank, each in ship.batteries.items() if each.wanted}
    listing = Listing(
        id=ship.id,
        side=ship.side,
        rate=ship.rate,
        at=ship.at,
        heading=ship.heading,
        name="" if ship.name == ship.id else ship.name,
        sail=ship.sail,
        veteran=ship.veteran,
        leader=ship.leader,
        hull=None if ship.hull == battle.of_class(ship, "hull") else ship.hull,
        port=loads[Flank.PORT],
        starboard=loads[Flank.STARBOARD],
        follows=ship.follows if ship.follows and battle.ships[ship.follows].afloat else None,
        anchored=ship.anchored,
        crews=None if ship.crews == battle.complement(ship) else ship.crews,
        posts={} if ship.posts == usual_posts(battle, ship, ship.crews) else ship.posts,
        masts=ship.masts,
        rudder=ship.rudder,
        fires=len(ship.fires),
        fatigue=ship.fatigue,
        wreckage={flank: each.wreckage for flank, each in ship.batteries.items() if each.wreckage},
        reload={flank: shot for flank, shot in reloads.items() if shot is not usual_reload(loads[flank])},
        routine=ship.routine,
        struck=ship.fate is Fate.STRUCK,
    )
    data = {"class" if key == "rate" else key: value for key, value in non_default_fields(listing).items()}
    return {key: data[key] for key in ("id", "name") if key in data} | data


def scenario(battle: SeaBattle) -> dict[str, Any]:
    ships = [each for each in battle.fleet if each.afloat]
    if (met := list(dict.fromkeys(each.side for each in ships))) != sorted(met, key=battle.sides.index):
        ships.sort(key=lambda each: battle.sides.index(each.side))  # sides come in the order of their first ships
    data = {
        "map": {"width": battle.width, "height": battle.height},
        "wind": {"from": battle.wind.origin.value, "strength": battle.wind.strength.value},
        "ships": [_listing(battle, each) for each in ships],
    }
    return data | ({"tables": nest_dotted_keys(battle.house_rules)} if battle.house_rules else {})


def _comparable(battle: SeaBattle) -> SeaBattle:
    """Return the battle without what makes no difference to a scenario."""
    ships = {
        id: evolve(each, keel=0, wake=(), rested=0, fires=(Fire(),) * len(each.fires))
        for id, each in battle.ships.items()
    }
    rules = {path: value for path, value in battle.house_rules.items() if value != shipped_entries().get(path)}
    return evolve(battle, ships=ships, roster=(), sides=tuple(sorted(battle.sides)), house_rules=rules)


def losses(battle: SeaBattle, reopened: SeaBattle) -> list[str]:
    names = {id: each.name for id, each in battle.ships.items()}
    return loss_words(differences(_comparable(battle), _comparable(reopened)), _LOSS_WORDS, names)
