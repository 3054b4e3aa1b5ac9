"""What falls due as the clock moves: reminders, finished work, the end of a passage, debts and deadlines."""

from collections import defaultdict
from collections.abc import Sequence

from attrs import evolve

from sw_console.engine.event import Event
from sw_console.games.d6.rules.galaxy.clock import SECONDS_A_DAY, change_galaxy, stored_date, uses_calendar
from sw_console.games.d6.rules.gear.money import MOST_CREDITS
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.galaxy import Debt, Place
from sw_console.games.d6.state.galaxy_tables import percent_of
from sw_console.i18n.translate import N_

_DIGEST = {
    "digest-healed": ("mended",),
    "digest-worse": ("worsened", "starved", "died"),
    "digest-finished": ("work-done",),
    "digest-due": ("reminder", "debt-due", "debt-missed", "job-late", "stores-out"),
}
"""For each line of the digest, the events that it sums up. An arrival is left to its own line."""
_STATES = {
    "starved": N_("starving"),
    "died": N_("dead"),
    "debt-due": N_("payment"),
    "debt-missed": N_("missed payment"),
    "job-late": N_("late load"),
    "stores-out": N_("no consumables"),
}
_MOST_LISTED = 12


def catch_up(tx: D6Transaction) -> None:
    """Deal with whatever has fallen due by now."""
    galaxy = tx.state.campaign.galaxy
    now = galaxy.now
    for work in sorted((each for each in galaxy.work if each.at <= now), key=lambda each: each.at):
        tx.tell_sides([work.side], "work-done", who=work.who, what=term(work.what))
    if (passage := galaxy.passage) and passage.at <= now:
        place = Place(passage.what, passage.who)
        change_galaxy(tx, passage=None, place=place, visited=galaxy.visited | {place.key: place.name})
        tx.tell("passage-ended", place=place.name)
    jobs = {number: job for number, job in galaxy.jobs.items() if job.ship or job.deadline >= now}
    for number, job in jobs.items():
        if job.deadline < now and not job.is_late:
            jobs[number] = evolve(job, is_late=True)
            tx.tell_party("job-late", number=number, place=job.destination.name)
    debts = {number: _debt_by(tx, debt, now) for number, debt in galaxy.debts.items()}
    for reminder in (each for each in galaxy.reminders if each.at <= now):
        date = stored_date(tx.state, reminder.at)
        tx.referee.tell("reminder", () if reminder.secret else None, text=reminder.text, date=date)
    change_galaxy(
        tx,
        work=tuple(each for each in galaxy.work if each.at > now),
        jobs=jobs,
        debts=debts,
        reminders=tuple(each for each in galaxy.reminders if each.at > now),
    )


def _debt_by(tx: D6Transaction, debt: Debt, now: int) -> Debt:
    """Return a debt after each due date and each missed payment up to now, and log them (ours)."""
    table = tx.state.galaxy_tables["debt"]
    month = tx.state.galaxy_tables["calendar"]["month_days"] * SECONDS_A_DAY
    while True:
        if debt.late_at is not None and debt.late_at <= now:
            fee = percent_of(min(debt.due, debt.payment), table["late_fee"])
            date = stored_date(tx.state, debt.late_at)
            debt = evolve(debt, balance=min(MOST_CREDITS, debt.balance + fee), late_at=None, missed=debt.missed + 1)
            tx.tell_party("debt-missed", creditor=debt.creditor, amount=debt.due, fee=fee, owed=debt.balance, date=date)
        elif debt.next_due <= now:
            interest = percent_of(debt.balance, debt.rate)
            owed, date = min(MOST_CREDITS, debt.balance + interest), stored_date(tx.state, debt.next_due)
            late_at = debt.next_due + min(month, table["grace_days"] * SECONDS_A_DAY)
            due = min(owed, debt.due + debt.payment)
            debt = evolve(debt, balance=owed, due=due, late_at=late_at, next_due=debt.next_due + month)
            tx.tell_party("debt-due", creditor=debt.creditor, amount=due, interest=interest, owed=owed, date=date)
        else:
            return debt


def _digest_item(event: Event) -> list[object]:
    """Return what the digest says of an event: a name or a text, and a term to put after it."""
    values = event.values
    name = next(values[key] for key in ("text", "creditor", "place", "who") if key in values)
    return [name, values.get("condition") or values.get("what") or term(_STATES.get(event.type, ""))]


def tell_digest(tx: D6Transaction, events: Sequence[Event]) -> None:
    """Log who healed, what was finished and what fell due, each for those who heard of it, and then the date."""
    if not uses_calendar(tx.state):
        return
    is_eventful = sum(each.audience != () for each in events) > 1  # one line needs no summary
    for line, types in _DIGEST.items():
        by_audience: dict[tuple[str, ...] | None, dict[object, list[object]]] = defaultdict(dict)
        for event in (each for each in events if each.type in types and not each.second_hand):
            item = _digest_item(event)
            by_audience[event.audience][item[0] if "condition" in event.values else repr(item)] = item
        for audience, items in by_audience.items() if is_eventful else ():
            tx.referee.tell(line, audience, items={"list": list(items.values())[-_MOST_LISTED:]})
    tx.referee.tell("dated", None, date=stored_date(tx.state, tx.state.campaign.galaxy.now))
