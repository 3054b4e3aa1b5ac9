"""Dates, and the time that training, cures and repairs take on the campaign's clock."""

from typing import Any

from attrs import evolve

from sw_console.engine.event import GM
from sw_console.engine.state import SECONDS_A_MINUTE
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Condition, EffectKind, Stage
from sw_console.games.d6.state.galaxy import Work

MINUTES_AN_HOUR = 60
MINUTES_A_DAY = 24 * MINUTES_AN_HOUR
SECONDS_A_DAY = MINUTES_A_DAY * SECONDS_A_MINUTE


def change_galaxy(tx: D6Transaction, **changes: Any) -> None:
    """Replace fields of the campaign's `GalaxyState`."""
    campaign = tx.state.campaign
    tx.set(campaign=evolve(campaign, galaxy=evolve(campaign.galaxy, **changes)))


def has_upkeep(battle: Battle) -> bool:
    """Return whether the table keeps track of fees, fares, consumables, spare parts and overhauls."""
    return battle.options.get("upkeep") == "on"


def uses_calendar(battle: Battle) -> bool:
    """Return whether the campaign has upkeep, a named date, a reminder, a debt or a place."""
    galaxy = battle.campaign.galaxy
    return bool(has_upkeep(battle) or galaxy.first_day is not None or galaxy.reminders or galaxy.debts or galaxy.place)


def stored_date(battle: Battle, moment: int) -> dict[str, Any]:
    """Return a moment as an event stores it: by its year, month and day, or by the campaign's day."""
    galaxy = battle.campaign.galaxy
    days, minute = divmod(moment // SECONDS_A_MINUTE, MINUTES_A_DAY)
    if galaxy.first_day is None:
        return {"date": [days + 1], "minute": minute}
    table = battle.galaxy_tables["calendar"]
    year, day = divmod(galaxy.first_day + days, table["year_days"])
    month, day = divmod(day, table["month_days"])
    return {"date": [year, month + 1, day + 1], "minute": minute, "era": galaxy.era}


def next_stop(battle: Battle) -> int | None:
    """Return the moment of the next reminder, or of the next payment of a debt."""
    galaxy = battle.campaign.galaxy
    moments = [*(each.at for each in galaxy.reminders), *(each.next_due for each in galaxy.debts.values())]
    return min((moment for moment in moments if moment > galaxy.now), default=None)


def minutes_until(battle: Battle, moment: int) -> int:
    """Return the minutes from now to a moment, rounded up. They are negative if it is past."""
    return -((battle.campaign.galaxy.now - moment) // SECONDS_A_MINUTE)


def dying(battle: Battle) -> list[Figure]:
    """Return those whom any passing of time would kill: the mortally wounded who are not stable for good."""
    return [
        each
        for each in battle.everyone
        if each.harm.condition is Condition.MORTALLY_WOUNDED
        and not any(effect.mark is EffectKind.STABLE and effect.until is None for effect in each.effects)
    ]


def spend_time(tx: D6Transaction, id: str, what: str, minutes: int) -> None:
    """Move the clock to the end of some work by, or on, one of the players' figures. `what` names it, in English.

    A figure's jobs follow one another, and different figures work side by side: three who train for ten days take
    ten days. If a player ordered it, rounds are being counted or one of the party is dying, the work waits on the
    calendar for the GM to let time pass. Where the calendar is not used, the date moves and nothing else does.
    """
    figure, galaxy = tx[id], tx.state.campaign.galaxy
    if not minutes or figure.side in tx.referee.not_players:
        return
    goes_on = galaxy.now <= max(galaxy.busy_until.values(), default=-1)
    began, busy = (galaxy.work_began, galaxy.busy_until) if goes_on else (galaxy.now, {})
    end = busy.get(id, began) + minutes * SECONDS_A_MINUTE
    change_galaxy(tx, work_began=began, busy_until=busy | {id: end})
    if end <= galaxy.now:
        return
    if not uses_calendar(tx.state):
        tx.referee.clock_seconds += end - galaxy.now if tx.referee.seat == GM else 0
        return
    change_galaxy(tx, work=(*galaxy.work, Work(figure.name, what, end, figure.side)))
    is_urgent = any(each.side == figure.side for each in dying(tx.state))
    if tx.state.phase in (Stage.FREE, Stage.OVER) and not is_urgent and tx.referee.seat == GM:
        tx.referee.minutes_to_pass = minutes_until(tx.state, end)
