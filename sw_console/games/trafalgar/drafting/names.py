# type: ignore
# ruff: noqa
from sw_console.games.trafalgar import scenario

try:
    from sw_console.games.trafalgar.checks import LARGEST_MAP, MOST_LEADER, RESERVED, ship_faults
except ImportError:
    from sw_console.games.trafalgar.scenario import LARGEST_MAP, MOST_LEADER, RESERVED, ship_faults
Listing = scenario.Listing
_ship = getattr(scenario, "new_ship", None) or scenario._ship
