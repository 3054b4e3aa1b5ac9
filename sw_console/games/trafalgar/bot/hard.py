"""The hard bot. It plays its few best moves a turn further, with either side winning the initiative."""

from attrs import evolve

from sw_console.engine.grid import Square
from sw_console.games.trafalgar.bot.exchange import Exchange, Spot
from sw_console.games.trafalgar.bot.helmsman import Helmsman, spot_of, spots_open
from sw_console.games.trafalgar.bot.normal import NormalBot
from sw_console.games.trafalgar.state.battle import Placement, SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import HEADINGS

_FOLLOWED = 8
"""The moves that it plays further, against the nearest `_FOES`."""
_FOES = 2
_MOST_SPOTS = 60
"""The places that it tries for each ship in the next turn. With `_FOLLOWED` and `_FOES`, this bounds its work."""
_NEXT_TURN = 0.7
"""What the next turn counts for, beside this one."""


def _spots_next_turn(battle: SeaBattle, ship: Ship, spot: Spot) -> list[Spot]:
    """Return where a ship could go from a place, evenly thinned if there are many."""
    heading = HEADINGS[spot[2]]
    there = evolve(ship, at=Square(*spot[:2]), heading=heading, restart=int(heading is battle.wind.origin))
    found = spots_open(battle, there, ship.at)
    return found[:: len(found) // _MOST_SPOTS + 1]


def _next_turn(helmsman: Helmsman, exchange: Exchange, place: Placement) -> float:
    """Return the balance of broadsides after one more move each, as the mean of moving first and moving last."""
    battle, foe, own = helmsman.battle, exchange.foe, spot_of(place)
    answers = helmsman.answers.get(foe.id, [spot_of(foe)])
    _balance, answer = min(zip(exchange.balances(own, answers), answers, strict=True))
    theirs = _spots_next_turn(battle, foe, answer)
    rows = [exchange.balances(each, theirs) for each in _spots_next_turn(battle, helmsman.ship, own)]
    moving_first, moving_last = max(map(min, rows)), min(map(max, zip(*rows, strict=True)))
    return float(moving_first + moving_last) / 2


class HardBot(NormalBot):
    breaks_line_at = 9

    def best_helm(self, battle: SeaBattle, ship: Ship, luck: int) -> str | None:
        helmsman = Helmsman(battle, ship, luck, caution=1)

        def worth_with_next_turn(candidate: tuple[float, Placement]) -> float:
            worth, place = candidate
            for rank, exchange in enumerate(helmsman.exchanges[:_FOES], 1):
                worth += _NEXT_TURN * _next_turn(helmsman, exchange, place) / rank
            return worth

        best = max(helmsman.ranked()[:_FOLLOWED], key=worth_with_next_turn, default=None)
        return helmsman.helms[best[1]] if best else None
