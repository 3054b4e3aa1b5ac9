"""Divisions, their commanders and their standing orders, in words."""

from collections.abc import Iterable

from sw_console.engine.seats.captains import BOT, Captains
from sw_console.games.trafalgar.state.battle import SeaBattle
from sw_console.games.trafalgar.state.divisions import Division, captain_of, is_bots
from sw_console.games.trafalgar.state.enums import StandingOrder
from sw_console.games.trafalgar.translation import _, ngettext
from sw_console.i18n.translate import N_, side_title

ORDER_TITLES = {
    StandingOrder.LINE: N_("Keep the line"),
    StandingOrder.ENGAGE: N_("Engage the nearest"),
    StandingOrder.BREAK_OFF: N_("Break off"),
    None: N_("No standing order"),
}
ORDER_EFFECTS = {
    StandingOrder.LINE: N_("Fire at will and follow the leader, which stands on unless you steer it."),
    StandingOrder.ENGAGE: N_("Leave the line. Each ship closes, fires, and boards a weaker enemy."),
    StandingOrder.BREAK_OFF: N_("Cut free, make sail and open the range, firing as the guns bear."),
    None: N_("The ships do only what you tell them."),
}
FLEET_PHRASES = {
    "ready": N_("{who} is ready."),
    "unready": N_("{who} is not ready after all."),
    "not-awaited": N_("The GM goes on without waiting for {who}."),
    "standing-line": N_("{who}'s division will keep the line (ships: {count})."),
    "standing-engage": N_("{who}'s division will engage the nearest enemy (ships: {count})."),
    "standing-break-off": N_("{who}'s division will break off (ships: {count})."),
    "standing-none": N_("{who}'s division has no standing order now (ships: {count})."),
    "attached": N_("{who} is now in {other}'s division."),
    "division-given": N_("The captain of {other} is given ships[[ of {who}'s division]]: {count}."),
    "division-bot": N_("{side}: the bot is given ships[[ of {who}'s division]]: {count}."),
    "division-taken": N_("{side}: the GM takes back ships[[ of {who}'s division]]: {count}."),
}


def seat_names(battle: SeaBattle, seats: Iterable[str]) -> str:
    """Return the names of some seats, each of which is a ship's or a side's."""
    return ", ".join(battle.names.get(seat) or side_title(seat) for seat in seats)


def flagship_name(battle: SeaBattle, division: Division) -> str:
    """Return the name of the ship that a division is called after."""
    return battle.names.get(division.id) or battle.names[division.ships[0].id]


def division_title(battle: SeaBattle, division: Division) -> str:
    return _("{name}'s division").format(name=flagship_name(battle, division))


def division_notes(battle: SeaBattle, captains: Captains, division: Division) -> str:
    """Return how many ships a division has, who commands them, and their standing orders."""
    count = len(division.ships)
    notes = [ngettext("{count} ship", "{count} ships", count).format(count=count)]
    for ship in division.ships:
        holder = captain_of(captains, ship) or captains.given.get(ship.id)
        if is_bots(captains, ship):
            notes.append(_("the bot's"))
        elif holder and holder != BOT:
            notes.append(_("under {name}").format(name=seat_names(battle, [holder])))
    notes += [_(ORDER_TITLES[ship.standing]).lower() for ship in division.ships if ship.standing]
    return ", ".join(dict.fromkeys(notes))


def division_line(battle: SeaBattle, captains: Captains, division: Division) -> str:
    names = ", ".join(battle.names[ship.id] for ship in division.ships)
    return f"{division_title(battle, division)} ({division_notes(battle, captains, division)}): {names}"
