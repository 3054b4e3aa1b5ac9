"""The normal bot. It keeps its line until the enemy is close, and guards against the nearest enemies' best answers."""

from collections.abc import Iterator

from sw_console.games.trafalgar.bot.base import SeaBot
from sw_console.games.trafalgar.bot.crew_orders import crew_orders
from sw_console.games.trafalgar.bot.helmsman import Helmsman, Role, crews_to_keep, role_of
from sw_console.games.trafalgar.bot.seamanship import EDGE_MARGIN, is_engaged
from sw_console.games.trafalgar.rules import sailing
from sw_console.games.trafalgar.rules.geometry import distance, flank_bearing
from sw_console.games.trafalgar.rules.helm import AHEAD, allowance
from sw_console.games.trafalgar.state.battle import SeaBattle, Ship
from sw_console.games.trafalgar.translation import _
from sw_console.i18n.translate import N_

_CAUTION = 0.8
_AWAITS_WITHIN = 20
"""A line stands on to receive an enemy that is coming down on it from no further than this."""
_AIMS = {
    Role.TAKE_PRIZE: N_("{name} makes for a ship that has struck, to take it as a prize."),
    Role.KEEP_AWAY: N_("{name} is no match for the ships near it, and keeps away."),
    Role.WITHDRAW: N_("{name} is beaten, and hauls out of the fight."),
}


def _leaves_line(battle: SeaBattle, ship: Ship, breaks_at: int) -> bool:
    """Return whether a ship in line should choose its own place. In the first turn only an enemy alongside is cause."""
    within = breaks_at if battle.turn > 1 else 1
    return is_engaged(battle, ship, within) or (battle.turn > 1 and role_of(battle, ship) is Role.WITHDRAW)


def _helm_to_hold_line(battle: SeaBattle, ship: Ship, breaks_at: int) -> str | None:
    """Return the helm that stands on, for a leader whose broadside faces an enemy that is coming to it; or None."""
    enemies = battle.enemies_of(ship.side)
    if (
        not enemies
        or not any(each.follows == ship.id for each in battle.fleet)
        or _leaves_line(battle, ship, breaks_at)
    ):
        return None
    line = [ship, *sailing.line_behind(battle, ship.id)]
    own, foe = min(((own, foe) for own in line for foe in enemies), key=lambda two: distance(two[0].at, two[1].at))
    apart = distance(own.at, foe.at)
    is_coming = distance(own.at, foe.at.moved(*(2 * each for each in foe.heading.step))) < apart - 1
    has_room = battle.on_map(ship.at.moved(*(2 * EDGE_MARGIN * each for each in ship.heading.step)))
    if not (is_coming and has_room and apart <= _AWAITS_WITHIN and flank_bearing(own.at, own.heading, foe.at)):
        return None
    helm = sailing.stand_on(battle, ship)
    return helm and helm[: max(1, min(allowance(battle, each).units for each in line))]


def _helm_off_the_map(battle: SeaBattle, ship: Ship) -> str | None:
    """Return the helm that takes a sinking ship off the map, which gives the enemy less than its loss would (T1)."""
    if not battle.is_sinking(ship) or role_of(battle, ship) is not Role.WITHDRAW:
        return None
    for squares in range(1, allowance(battle, ship).units + 1):
        plan = sailing.plan_move(battle, ship, AHEAD * squares)
        if plan.withdraws and not plan.objections:
            return AHEAD * squares
    return None


class NormalBot(SeaBot):
    breaks_line_at = 4
    """A ship leaves the line when an enemy is this near."""

    def best_helm(self, battle: SeaBattle, ship: Ship, luck: int) -> str | None:
        """Return the helm to the best place that the ship can reach, or None if it can reach none."""
        helmsman = Helmsman(battle, ship, luck, caution=_CAUTION)
        return helmsman.helms[helmsman.ranked()[0][1]] if helmsman.helms else None

    def leaves_line(self, battle: SeaBattle, ship: Ship) -> bool:
        return _leaves_line(battle, ship, self.breaks_line_at)

    def helm(self, battle: SeaBattle, ship: Ship, luck: int) -> str | None:
        return (
            _helm_off_the_map(battle, ship)
            or _helm_to_hold_line(battle, ship, self.breaks_line_at)
            or self.best_helm(battle, ship, luck)
        )

    def crew_orders(self, battle: SeaBattle, ship: Ship) -> Iterator[str]:
        """Yield the usual orders, but never empty the guns to fight a fire, nor grapple with no crew for a prize."""
        keeps = crews_to_keep(battle, ship)
        orders = crew_orders(battle, ship, firefighters=2 if ship.crews > 2 else 1, keeps=keeps)
        return (each for each in orders if ship.crews > keeps or not each.startswith("grapple "))

    def aim_of(self, battle: SeaBattle, ship: Ship) -> str:
        if _helm_to_hold_line(battle, ship, self.breaks_line_at):
            return _("The enemy is coming down on the line, so {name} keeps it in order.").format(name=ship.name)
        role = role_of(battle, ship)
        return _(_AIMS[role]).format(name=ship.name) if role in _AIMS else ""
