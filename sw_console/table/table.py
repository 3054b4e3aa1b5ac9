"""The Table: it checks a command, applies it, writes it, and only then tells anyone."""

import errno
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from attrs import evolve

from sw_console.engine import roles as seats
from sw_console.engine.command import CampaignCommand, Command, Context, Objection, Plan, Query, Statement
from sw_console.engine.dice import Dice
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM, TABLE, Event
from sw_console.engine.game import Game
from sw_console.engine.journal import Entry, Journal, NotSaved, UnreadableEntry, live_entries
from sw_console.engine.patch import plain
from sw_console.engine.plugins import load_game
from sw_console.engine.reader import Reader
from sw_console.engine.referee import Referee, Suspended
from sw_console.engine.state import Answered, Campaign, Pause, Question
from sw_console.i18n.translate import _
from sw_console.table.commands.basic import (
    Answer,
    Auto,
    Force,
    Redo,
    Undo,
    read_line,
    require_control,
    require_gm,
    work_out,
)
from sw_console.table.event_values import in_every_language
from sw_console.table.guest_reader import guest_reader
from sw_console.table.seats import allegiance

_UNASKED = Question(GM, seats.WAITING, ())


class Result(NamedTuple):
    """What an accepted command gives back. A query has no entry, and has lines instead."""

    data: dict[str, Any]
    entry: Entry | None = None
    lines: Sequence[str] = ()


class Submission(NamedTuple):
    """A line, and where it comes from."""

    seat: str
    line: str
    follows: bool = False
    """It is undone together with the entry before it."""
    luck: str | None = None
    """For a bot's line, the stream that it drew on."""
    passing: bool = False
    """It is no step of undo's, and leaves the way to redo open."""
    grants: tuple[str, Event | None] | None = None
    """The seat whose request it fulfils, and the event that says so."""


def opening_entry(campaign: Campaign) -> Entry:
    """Entry 0 of a new journal."""
    scene = campaign.scene
    events = [Event("opened", {"title": scene.title})]
    if scene.briefing:
        events.append(Event("briefing", {"text": scene.briefing}))
    return Entry(0, events=tuple(events))


def withdrawn_by(entry: Entry) -> Sequence[int]:
    """The entries that this one took back, while those between stayed."""
    return next((event.values["entries"] for event in entry.events if event.type == "taken-back"), ())


def _undo_events(entries: Sequence[Entry], *, back: bool) -> tuple[Event, Event]:
    """Only those who knew of the command learn that it is gone."""
    audiences = [event.audience for entry in entries for event in entry.events]
    authors = {seats.only(entry.seat) for entry in entries if entry.seat != GM}
    told = None if None in audiences else tuple(sorted(authors | {seat for each in audiences for seat in each or ()}))
    return (
        Event("undone" if back else "redone", {"command": entries[0].command}, audience=()),
        Event("rewound" if back else "replayed", audience=told, second_hand=True),
    )


class Table:
    """Owns one campaign. It is not thread-safe: a Host gives it a thread of its own."""

    def __init__(self, journal: Journal, reader: Callable[[], Reader]) -> None:
        self.journal = journal
        self.reader = reader
        self.listeners: list[Callable[[Entry], None]] = []
        self.joined: tuple[str, ...] = ()
        """The seats that are taken from other processes, once for each."""
        self._sealed = guest_reader(reader)
        self._viewed: object = None
        self._views: dict[tuple[str, ...], Any] = {}

    @property
    def campaign(self) -> Campaign:
        return self.journal.campaign

    @property
    def game(self) -> Game[Any]:
        return load_game(self.campaign.scene.game)

    def role(self, seat: str) -> seats.Role:
        """Of a person in that seat."""
        return seats.role(self.game, self.campaign, seat)

    def context(self, seat: str, *, bot: bool = True) -> Context:
        """As a bot has it, unless told otherwise: see `seat.role`."""
        game, campaign = self.game, self.campaign
        if self._viewed is not campaign.scene.state:
            self._viewed, self._views = campaign.scene.state, {}
        view = seats.view_for(game, campaign, seats.role(game, campaign, seat, bot=bot), self._views)
        return Context(game, view, seat, self.reader if seat == GM else self._sealed)

    def submit(self, order: Submission) -> Result:
        """For the program's own orders, such as a bot's. Raises Refusal, with nothing changed."""
        context = self.context(order.seat)
        role = seats.role(self.game, self.campaign, order.seat, bot=True)
        return self.carry_out(read_line(order.line, context), order, context, role)

    def carry_out(self, verb: Statement, order: Submission, context: Context, role: seats.Role) -> Result:
        if isinstance(verb, Force):
            require_gm(context)
            if not isinstance(verb.command, Command):
                raise Refusal(Kind.SYNTAX, _("Only a command of the game can be forced."))
        if isinstance(verb, Query):
            report = verb.report(context)
            return Result(report.data, lines=report.lines)
        if order.seat == TABLE:
            raise Refusal(Kind.FORBIDDEN, _("The table seat only watches."))
        if isinstance(verb, Undo | Redo):
            require_gm(context)
            return self.undo_or_redo(order, back=isinstance(verb, Undo))
        if isinstance(verb, Answer):
            return self._resume(verb, order, context, role)
        if isinstance(verb, CampaignCommand) and verb.gm_only:
            require_gm(context)
        if not (isinstance(verb, CampaignCommand) and verb.during_pause):
            self._require_no_question()
        if isinstance(verb, CampaignCommand):
            campaign, *events = verb.enact(self.campaign, context)
            return Result({}, self.record(order._replace(passing=verb.skipped_by_undo), campaign, events))
        return self._run(verb, context, order, Pause(_UNASKED, self._giver(verb, context, role), order.line), role)

    def check(self, verb: Statement, context: Context, role: seats.Role) -> None:
        """Raises Refusal if a command of the game, or `auto`, would be refused. Nothing is rolled."""
        if not isinstance(verb, Auto):
            self._require_no_question()
            self._giver(verb, context, role)
            self._plan(verb, context)

    def require_control(self, context: Context, role: seats.Role, actor: str) -> None:
        if not role.parts:
            message = (
                _("The table seat only watches.") if role.seat == TABLE else _("This seat only watches this scene.")
            )
            raise Refusal(Kind.FORBIDDEN, message)
        if not role.commands(self.game, context.view, actor):
            require_control(context._replace(seat=role.parts[0]), actor)

    def _require_no_question(self) -> None:
        if self.campaign.pause:
            raise Refusal(Kind.ILLEGAL, _('A question is open. It needs an "answer" first, or "undo".'))

    def _giver(self, verb: Statement, context: Context, role: seats.Role) -> str:
        """The id under which the game knows the seat."""
        self.require_control(context, role, _command_of(verb).actor(context.view))
        return role.parts[0]

    def _plan(self, verb: Statement, context: Context) -> tuple[Plan, list[Objection]]:
        plan, objections = work_out(_command_of(verb), context)
        if objections and not isinstance(verb, Force):
            lasting = [each for each in objections if not each.timing]
            shown = [*(each for each in objections if each.timing)][:1] + lasting[: 1 if objections[0].timing else None]
            raise Refusal(Kind.ILLEGAL, " ".join(objection.message for objection in shown))
        return plan, objections

    def _resume(self, answer: Answer, order: Submission, context: Context, role: seats.Role) -> Result:
        pause = self.campaign.pause
        if pause is None or context.campaign.pause is None:
            raise Refusal(Kind.ILLEGAL, _("No question is open."))
        self.require_control(context, role, context.campaign.pause.question.seat)
        try:
            value = pause.question.accept(answer.value)
        except ValueError as error:
            raise Refusal(Kind.ILLEGAL, str(error)) from None
        pause = evolve(pause, answers=(*pause.answers, Answered(value, pause.dice)), dice=())
        first = self.context(pause.seat)
        return self._run(read_line(pause.line, first), first, order._replace(follows=True), pause, role)

    def _run(self, verb: Statement, context: Context, order: Submission, so_far: Pause, role: seats.Role) -> Result:
        """Run a game's command from its start, with the answers so far."""
        command = _command_of(verb)
        plan, objections = self._plan(verb, context)
        game, campaign, scene = context.game, self.campaign, self.campaign.scene
        referee = Referee(campaign.dice, so_far.answers, scene.not_players, so_far.seat, scene.game)
        if objections:
            # A rule's wording can name what only the GM sees.
            rule = in_every_language("rule", lambda: " ".join(each.message for each in work_out(command, context)[1]))
            referee.tell("forced", (), **rule)
        try:
            state = game.settle(command.apply(scene.state, plan, referee), referee)
            campaign = evolve(campaign.with_scene(state=state), dice=referee.dice, pause=None)
        except Suspended as suspended:
            waiting = evolve(so_far, question=suspended.question, told=len(referee.events), rolled=len(referee.rolled))
            campaign = evolve(campaign, pause=waiting)

        planned, outcome = plain(plan.data()), plain(referee.outcome)
        data = planned | outcome
        if changed := sorted(key for key in outcome if key in planned and planned[key] != outcome[key]):
            data["changed"] = changed
        if so_far.answers and not _shares_working(game, scene.state, role, so_far.seat, command.actor(context.view)):
            data = {}
        events, dice = referee.events[so_far.told :], referee.rolled[so_far.rolled :]
        if campaign.seating.requests and any(event.audience is None for event in events):
            campaign = evolve(campaign, seating=campaign.seating.without_takebacks())  # play has gone on
        return Result(data, self.record(order, campaign, events, dice))

    def record(
        self, order: Submission, campaign: Campaign, events: Sequence[Event], dice: Sequence[tuple[str, int | str]] = ()
    ) -> Entry:
        head = self.journal.head
        if order.luck:
            old = campaign.dice
            counts = {**old.counts, order.luck: old.counts.get(order.luck, 0) + 1}
            campaign = evolve(campaign, dice=Dice(old.seed, counts, old.queue))
        if order.grants:
            asker, granted = order.grants
            campaign = evolve(campaign, seating=campaign.seating.with_request(asker, None))
            events = [granted, *events] if granted else events
        if campaign.current != self.campaign.current:
            campaign = evolve(campaign, seating=evolve(campaign.seating, requests={}))
        if seats.visibility_changed(self.game, self.campaign, campaign):
            campaign = allegiance.with_allegiances(self.campaign, campaign)
            events = [*events, *allegiance.notices(self.campaign, campaign, self.joined), allegiance.VISIBILITY_CHANGED]
        undo: int | None = head.number
        redo = cause = None
        if order.passing:
            undo, redo, cause = head.undo, head.redo, head.number if head.cause is None else head.cause
        elif order.follows:
            undo, cause = self._group_to_join()
        entry = Entry(head.number + 1, order.seat, order.line, tuple(events), tuple(dice), undo, redo, cause=cause)
        return self._append(entry, campaign)

    def _group_to_join(self) -> tuple[Any, int]:
        """The undo target and the first entry of the last command. An answer looks past asides to its question."""
        entry = self.journal.head
        try:
            while self.campaign.pause and entry.undo is not None and self.journal.position(entry.undo).pause:
                entry = self.journal.entry(entry.undo)
        except UnreadableEntry:
            pass  # the answer then joins the last entry that can be read
        return entry.undo, entry.number if entry.cause is None else entry.cause

    def group(self, last: Entry) -> list[Entry]:
        """The entries that undo together with this one, the oldest first."""
        floor = -1 if last.undo is None else last.undo
        return [*takewhile(lambda each: each.number > floor, live_entries(self.journal, last.number))][::-1] or [last]

    def _original(self, entry: Entry) -> Entry:
        """Return the entry that first made this one's position: itself, unless it is an undo or a redo."""
        return entry if entry.restores is None else next(live_entries(self.journal, entry.restores))

    def undo_or_redo(self, order: Submission, *, back: bool) -> Result:
        head = self.journal.head
        number = head.undo if back else head.redo
        if number is None:
            raise Refusal(Kind.ILLEGAL, _("There is nothing to undo.") if back else _("There is nothing to redo."))
        try:
            target, campaign = self.journal.entry(number), self.journal.position(number)
        except UnreadableEntry as error:
            raise Refusal(Kind.ILLEGAL, str(error)) from None
        seating = allegiance.restored(self.journal, number, campaign, self.joined)
        seating = evolve(seating, requests=campaign.seating.without_takebacks().requests)
        seating = seating.with_request(order.grants[0], None) if order.grants else seating
        campaign = campaign if seating == campaign.seating else evolve(campaign, seating=seating)
        events = _undo_events(self.group(self._original(head if back else target)), back=back)
        undo, redo = (target.undo, head.number) if back else (head.number, target.redo)
        entry = Entry(head.number + 1, order.seat, order.line, events, undo=undo, redo=redo, restores=number)
        return Result({}, self._append(entry, campaign))

    def withdraw(self, order: Submission, entries: Sequence[Entry], campaign: Campaign) -> Result:
        """Take back a command that is not the last. `campaign` is the present position without it."""
        mark = Event("taken-back", {"entries": [entry.number for entry in entries]}, (), second_hand=True)
        return Result({}, self.record(order, campaign, [*_undo_events(entries, back=True), mark]))

    def _append(self, entry: Entry, campaign: Campaign) -> Entry:
        try:
            self.journal.append(entry, campaign)
        except NotSaved as error:
            raise Refusal(Kind.UNSAVED, f"{_('It could not be saved, so it was not done.')} {error}") from None
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                message = _("It could not be saved, so it was not done: {cause}. Free some space, then try again.")
            else:
                message = _("It could not be saved, so it was not done: {cause}. Check the campaign's disk and files.")
            raise Refusal(Kind.UNSAVED, message.format(cause=error.strerror or error)) from None
        for listener in self.listeners:
            listener(entry)
        return entry

    def heard(self, seat: str, events: Sequence[Event]) -> list[Event]:
        """Of events that have only just happened, those that a seat may know of."""
        return list(filter(self.role(seat).hears, events))


def _command_of(verb: Statement) -> Command[Any]:
    command = verb.command if isinstance(verb, Force) else verb
    assert isinstance(command, Command)
    return command


def _shares_working(game: Game[Any], state: Any, answerer: seats.Role, giver: str, actor: str) -> bool:
    """Whoever answers is not owed the working of another's command."""
    return answerer.parts[0] == giver or answerer.commands(game, state, actor)
