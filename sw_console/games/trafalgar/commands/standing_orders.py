"""Carrying out standing orders, and the bot's orders for its divisions, as a side ends its part of a phase.

Each is an ordinary command, planned on the side's own view, so it breaks no rule and knows no secret.
"""

from collections.abc import Callable

from attrs import evolve

from sw_console.engine.command import Context
from sw_console.engine.parsing.grammar import parse
from sw_console.engine.plugins import load_game
from sw_console.engine.scenarios.reader import Reader
from sw_console.engine.seats.captains import Captains
from sw_console.engine.state import Campaign, Scene
from sw_console.games.trafalgar.bot import NORMAL
from sw_console.games.trafalgar.bot.crew_orders import damage_control
from sw_console.games.trafalgar.bot.seamanship import retreat
from sw_console.games.trafalgar.commands.base import ALL, ShipCommand
from sw_console.games.trafalgar.rules import gunnery, line, sailing
from sw_console.games.trafalgar.rules.helm import format_helm
from sw_console.games.trafalgar.rules.transaction import SeaTransaction
from sw_console.games.trafalgar.rules.view import view_for
from sw_console.games.trafalgar.state.battle import SeaBattle, Ship
from sw_console.games.trafalgar.state.divisions import divisions, is_bots
from sw_console.games.trafalgar.state.enums import Stage, StandingOrder

_MOST_ORDERS_A_SHIP = 12
Decide = Callable[[SeaBattle, list[Ship], int], str | None]
"""Returns the next command for some ships, or None when they have no more."""


def _keep_the_line(battle: SeaBattle, ships: list[Ship], luck: int) -> str | None:
    """Fire, sail on in line, and see to damage. A leader that cannot stand on is steered clear by the bot."""
    if battle.phase is Stage.FIRE:
        return "fire all" if any(gunnery.broadsides(battle, ship) for ship in ships) else None
    if battle.phase is Stage.CREW:
        return damage_control(battle, ships)
    waiting = {ship.id: ship for ship in ships if sailing.can_move(battle, ship)}
    for ship in (each for each in waiting.values() if each.follows not in waiting):
        if (helm := line.helm_in_line(battle, ship)) is None:
            helm = NORMAL.helm(battle, ship, luck)
        if helm is not None:
            return f"move {ship.id} {format_helm(helm)}"
    return None


def _break_off(battle: SeaBattle, ships: list[Ship], luck: int) -> str | None:
    if battle.phase is Stage.FIRE:
        return _keep_the_line(battle, ships, luck)
    return retreat(battle, ships)


_DECIDERS: dict[StandingOrder, Decide] = {
    StandingOrder.LINE: _keep_the_line,
    StandingOrder.ENGAGE: NORMAL.next_order,
    StandingOrder.BREAK_OFF: _break_off,
}


def _no_files() -> Reader:
    raise NotImplementedError("a standing order reads no file")


def _obey(tx: SeaTransaction, ids: tuple[str, ...], decide: Decide) -> None:
    """Give these ships orders until they have no more. To those orders, "all" means just these ships."""
    game, side = load_game("trafalgar"), tx.state.acting or ""
    commands = {each.word: each for each in game.commands}
    tx.captains = Captains(ids)
    for _order in range(_MOST_ORDERS_A_SHIP * len(ids)):
        view = evolve(view_for(tx.state, [side]), captains=tx.captains)
        order = decide(view, [view.ships[id] for id in ids if view.ships[id].manned], view.turn)
        if order is None:
            break
        campaign = Campaign("", "", {"": Scene(game.name, game.format, "", view)})
        command = parse(order, commands, Context(game, campaign, side, _no_files))
        assert isinstance(command, ShipCommand)
        if (plan := command.plan(view)).objections:  # that ship is passed over, and the others go on
            ids = tuple(id for id in ids if command.id not in (id, ALL))
        else:
            command.act(tx, plan)
    tx.captains = tx.referee.captains


def fix_divisions(tx: SeaTransaction, side: str) -> None:
    """Write each ship's division down, so that it outlasts the line that made it."""
    for division in divisions(tx.state, side):
        for ship in division.ships:
            if ship.division != division.id:
                tx.change(ship.id, division=division.id)


def carry_out(tx: SeaTransaction) -> None:
    """Have each ship of the acting side that has a standing order, or is the bot's, do what it has not yet done."""
    side, groups = tx.state.acting or "", dict[Decide, list[str]]()
    for ship in (each for each in tx.state.fleet if each.side == side and each.manned):
        if ship.standing:
            groups.setdefault(_DECIDERS[ship.standing], []).append(ship.id)
        elif is_bots(evolve(tx.captains, own=()), ship):
            groups.setdefault(NORMAL.next_order, []).append(ship.id)
    if groups:
        fix_divisions(tx, side)
    for decide, ids in groups.items():
        _obey(tx, tuple(ids), decide)
