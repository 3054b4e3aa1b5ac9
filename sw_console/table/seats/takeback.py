"""A player's undo: which command is theirs, whether it needs consent, and the position without it.

Chat and the GM's secret commands may have come since. They must stand, and must not show in the outcome.
"""

from typing import Any, NamedTuple

import attrs

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.journal import Entry
from sw_console.engine.patch import diff, stored_fields, with_fields
from sw_console.engine.seats import roles as seats
from sw_console.engine.state import Campaign
from sw_console.i18n.translate import _
from sw_console.table.table import Table, withdrawn_by

FURTHEST = 200
"""How many later commands a player's undo looks past."""
_ABSENT = object()


class TakebackConflict(Exception):
    """A later command changed what the one to be taken back had changed."""


class TakebackStep(NamedTuple):
    """A command, with whatever undoes together with it."""

    entries: list[Entry]
    """The oldest first."""
    before: Campaign
    after: Campaign
    on_top: bool


def last_step(table: Table, seat: str | None) -> TakebackStep:
    """Return the seat's last command, or with None anybody's. Raises Refusal or UnreadableEntry."""
    journal, gone = table.journal, set[int]()
    top = journal.head
    for depth in range(FURTHEST):
        if (target := top.undo) is None:
            break
        entries = table.group(top)
        if numbers := withdrawn_by(entries[0]):
            gone.update(numbers)
        elif entries[0].number not in gone and seat in (None, entries[0].seat):
            step = TakebackStep(entries, journal.position(target), journal.position(top.number), depth == 0)
            if seat is None or step.on_top or _seen(table, step.after, seat) == _seen(table, table.campaign, seat):
                return step
            break
        top = journal.entry(target)
    if seat is None:
        raise Refusal(Kind.ILLEGAL, _("There is nothing to undo."))
    raise Refusal(Kind.FORBIDDEN, _("A player can undo only their own command, and only while it is the last."))


def _seen(table: Table, campaign: Campaign, seat: str) -> object:
    if campaign.current != table.campaign.current:
        return None
    view = seats.view(table.game, campaign, seat)
    return view.scene, view.pause


def _rolled(table: Table, step: TakebackStep, own: seats.Role, unseen: set[str]) -> bool:
    """Return whether the step rolled dice that the seat knows of. A refusal must not tell of any others."""
    heard = [entry for entry in step.entries if entry is step.entries[0] or any(map(own.hears, entry.events))]
    return any(unseen.isdisjoint(roller.split()) for entry in heard for roller, _face in entry.dice)


def needs_consent(table: Table, step: TakebackStep) -> bool:
    """Return whether the step rolled dice, drew an answer from somebody else, or showed its seat something new."""
    game, seat = table.game, step.entries[0].seat
    if step.before.current != step.after.current:
        return True
    own = seats.role(game, step.after, seat)
    was, now = (each.scenes[own.scene or each.current].state for each in (step.before, step.after))
    saw, sees = (seats.view(game, each, seat).scene.state for each in (step.before, step.after))
    if _rolled(table, step, own, {*game.members(now)} - {*game.members(sees)}):
        return True
    answers = (entry for entry in step.entries if entry.seat != seat)
    if any(event.game and own.hears(event) for entry in answers for event in entry.events):
        return True
    shown, done = diff(saw, sees), diff(was, now)
    if not game.has_gm:
        if game.has_secret_orders and game.status(saw).round != game.status(sees).round:
            return True  # the need for consent must not say whether there were any
        streams = step.after.dice.counts.items() - step.before.dice.counts.items()
        drawn = any(not stream.startswith("bot ") for stream, _count in streams)
        return drawn or shown != done  # the second is anything else that passed between a secret place and an open one
    # What came into view is a change to the view where the state has none, as when fog lifts.
    changed = {path[0] for path, *_value in done}
    moved_on = game.status(saw) != game.status(sees)  # a hidden figure's turn is dressed up as something else
    unexplained = [path for path, *_value in shown if path[0] not in changed and not (moved_on and len(path) == 1)]
    return bool(unexplained) or not {*game.members(sees)} <= {*game.members(saw)}


def without(step: TakebackStep, now: Campaign) -> Campaign:
    """Return the present position, less what the step changed. Raises TakebackConflict."""
    before, after = (attrs.evolve(each, seating=now.seating) for each in (step.before, step.after))
    merged: Campaign = _merged(before, after, now)
    return merged


def _merged(before: Any, after: Any, now: Any) -> Any:
    """Return `now` with the change from `before` to `after` reversed, by a three-way merge."""
    if after is now or after == now:
        return before
    if before is after or before == after:
        return now
    if not type(before) is type(after) is type(now):
        raise TakebackConflict
    if isinstance(now, dict):
        items = (
            (key, _merged(*(each.get(key, _ABSENT) for each in (before, after, now)))) for key in {**before, **now}
        )
        return {key: value for key, value in items if value is not _ABSENT}
    kind: type = type(now)
    if (names := stored_fields(kind)) is None:
        raise TakebackConflict
    return with_fields(now, {name: _merged(*(getattr(each, name) for each in (before, after, now))) for name in names})
