"""The Table: it checks a command, applies it, writes it, and only then tells anyone."""

import errno
from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

from attrs import evolve

from sw_console.engine.command import CampaignCommand, Command, Context, Objection, Plan, Query, Statement
from sw_console.engine.dice import Dice
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM, TABLE, Event
from sw_console.engine.game import Game
from sw_console.engine.journal import Entry, Journal, NotSaved, UnreadableEntry, live_entries
from sw_console.engine.party import downtime, moving
from sw_console.engine.party.gathering import addressed, disperse, not_in_scene, role_at
from sw_console.engine.party.upkeep import update_records
from sw_console.engine.patch import plain
from sw_console.engine.plugins import load_game
from sw_console.engine.referee import Referee
from sw_console.engine.scenarios.reader import Reader
from sw_console.engine.seats import roles as seats
from sw_console.engine.seats.captains import Captains, SharesSides
from sw_console.engine.state import Answered, Campaign, Pause, Question
from sw_console.engine.step import plan_command, step
from sw_console.i18n.translate import _
from sw_console.table.commands.basic import (
    Force,
    read_line,
    require_control,
)
from sw_console.table.commands.questions import Answer
from sw_console.table.event_values import in_every_language
from sw_console.table.guest_reader import guest_reader
from sw_console.table.notebook.undoing import has_private_pages, is_private_writing, with_private_pages_kept
from sw_console.table.reaching import absent_members, read_reaching
from sw_console.table.routing import Route, route_of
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
    bot_stream: str | None = None
    """For a bot's line, the stream of random numbers that it drew on."""
    skipped_by_undo: bool = False
    """Undo skips this entry, and it does not clear the redo history."""
    grants: tuple[str, Event | None] | None = None
    """The seat whose request it fulfils, and the event that says so."""


def opening_entry(campaign: Campaign) -> Entry:
    """Return entry 0 of a new journal."""
    scene = campaign.scene
    events = [Event("opened", {"title": scene.title})]
    if scene.briefing:
        events.append(Event("briefing", {"text": scene.briefing}))
    return Entry(0, events=tuple(events))


def withdrawn_by(entry: Entry) -> Sequence[int]:
    """Return the numbers of the entries that this one took back, while those between stayed."""
    return next((event.values["entries"] for event in entry.events if event.type == "taken-back"), ())


def main_command(entries: Sequence[Entry]) -> str:
    """Return the line that names entries which undo together. Of a declaration and a shot, that is the shot."""
    first, *later = entries
    own = takewhile(lambda each: each.seat == first.seat and not each.command.startswith(f"{Answer.word} "), later)
    return [first, *own][-1].command


def _undo_events(entries: Sequence[Entry], waiting: Sequence[seats.Role], *, back: bool) -> tuple[Event, ...]:
    """Return the events of an undo or a redo. Only those who knew of the command are told."""
    audiences = [event.audience for entry in entries for event in entry.events]
    authors = {seats.only(entry.seat) for entry in entries if entry.seat != GM}
    told = None if None in audiences else tuple(sorted(authors | {seat for each in audiences for seat in each or ()}))
    heard = (role for role in waiting if any(role.hears(event) for entry in entries for event in entry.events))
    elsewhere = tuple(seats.only(role.seat) for role in heard if seats.only(role.seat) not in (told or ()))
    kind = "rewound" if back else "replayed"
    return (
        Event("undone" if back else "redone", {"command": main_command(entries)}, audience=()),
        Event(kind, audience=told, second_hand=True),
        *([Event(kind, audience=elsewhere, second_hand=True)] if elsewhere else []),
    )


class Table:
    """The owner of one campaign. It is not thread-safe: a Host gives it a thread of its own."""

    def __init__(self, journal: Journal, reader: Callable[[], Reader]) -> None:
        self.journal = journal
        self.reader = reader
        self.listeners: list[Callable[[Entry], None]] = []
        self.joined: tuple[str, ...] = ()
        """The seats that are taken from other processes, once for each."""
        self._guest_reader = guest_reader(reader)
        self._viewed: object = None
        self._views: dict[tuple[str, ...], Any] = {}

    @property
    def campaign(self) -> Campaign:
        return self.journal.campaign

    @property
    def game(self) -> Game[Any]:
        return load_game(self.campaign.scene.game)

    def role(self, seat: str, context: Context | None = None) -> seats.Role:
        """Return what a person in this seat controls and may know, in its scene or in the context's gathering."""
        if context and context.gathering:
            return role_at(context.gathering)
        return seats.role(self.game, self.campaign, seat)

    def context(self, seat: str, *, bot: bool = True) -> Context:
        """Return the seat's view and reader: a bot's in that seat, or a person's if `bot` is False."""
        game, campaign = self.game, self.campaign
        if self._viewed is not campaign.scene.state:
            self._viewed, self._views = campaign.scene.state, {}
        role = seats.role(game, campaign, seat, bot=bot)
        view = seats.view_for(game, campaign, role, self._views)
        if isinstance(game, SharesSides) and seat != GM and not role.scene:
            view = view.with_scene(state=game.with_captains(view.scene.state, self.captains(role, bot=bot)))
        return Context(game, view, seat, self.reader if seat == GM else self._guest_reader)

    def captains(self, own: seats.Role, *, bot: bool) -> Captains:
        """Return who commands what on the players' sides. The GM, and the bot in a side's seat, speak for all."""
        game, campaign = self.game, self.campaign
        state, roles = campaign.scene.state, map(self.role, self.joined)
        joined = {
            role.parts[0]: role.parts
            for role in roles
            if role.seat != GM and role.parts and not role.scene and role.sides[0] not in campaign.scene.not_players
        }
        given = {id: holder for id, holder in campaign.seating.given.items() if game.side_of(state, id)}
        for_all = own.seat == GM or (bot and bool(joined) and own.seat in game.sides(state))
        return Captains(() if for_all else own.parts, joined, given)

    def read(self, line: str, context: Context) -> tuple[Statement, Context]:
        """Parse a line, which may name figures of other scenes, and return the context to carry it out in."""
        context = context._replace(absent=partial(absent_members, self.campaign, context))
        return read_reaching(line, context, self.campaign)

    def submit(self, submission: Submission, *, bot: bool = True) -> Result:
        """Carry out a line of the program's own, such as a bot's. Raises Refusal, with nothing changed."""
        context = self.context(submission.seat, bot=bot)
        role = seats.role(self.game, self.campaign, submission.seat, bot=bot)
        statement = read_line(submission.line, context)
        return self.carry_out(route_of(statement, context, role), statement, submission, context, role)

    def carry_out(
        self, route: Route, statement: Statement, submission: Submission, context: Context, role: seats.Role
    ) -> Result:
        """Carry out a statement by one of the Table's own routes. Raises Refusal, with nothing changed."""
        handlers: dict[Route, Callable[[Any], Result]] = {
            Route.QUERY: lambda query: _report(query, context),
            Route.GAME: lambda command: self._start(command, submission, context, role),
            Route.FORCE: lambda force: self._start(force.command, submission, context, role, forced=True),
            Route.CAMPAIGN: lambda command: self._enact(command, submission, context),
            Route.ANSWER: lambda answer: self._resume(answer, submission, context, role),
            Route.UNDO: lambda undo: self.undo_or_redo(submission, back=True),
            Route.REDO: lambda redo: self.undo_or_redo(submission, back=False),
        }
        if route not in handlers:
            raise Refusal(Kind.SYNTAX, _("Give a command of the game here."))
        return handlers[route](statement)

    def check(self, command: Command[Any], context: Context, role: seats.Role) -> None:
        """Raise Refusal if a game's command would be refused. Nothing is rolled."""
        self._require_no_question(context.seat)
        self.require_control(context, role, command.actor(context.view))
        _plan, objections = plan_command(context.game, command, context.view)
        if objections:
            _refuse(objections)

    def require_control(self, context: Context, role: seats.Role, actor: str) -> None:
        """Raise Refusal unless the role may give commands for the actor."""
        if not role.parts:
            message = (
                _("The table seat only watches.") if role.seat == TABLE else _("This seat only watches this scene.")
            )
            raise Refusal(Kind.FORBIDDEN, message)
        if role.scene and actor not in role.parts:
            raise not_in_scene(None)
        if not role.commands(context.game, context.view, actor):
            require_control(context._replace(seat=role.parts[0]), actor)

    def _require_no_question(self, seat: str) -> None:
        if not self.campaign.pause:
            return
        if self.context(seat, bot=False).campaign.pause is None:  # a waiting seat can neither answer nor undo it
            raise Refusal(Kind.ILLEGAL, _("The GM is waiting for an answer in another scene. Try again in a moment."))
        raise Refusal(Kind.ILLEGAL, _('A question is open. It needs an "answer" first, or "undo".'))

    def _enact(self, command: CampaignCommand, submission: Submission, context: Context) -> Result:
        if not command.during_pause:
            self._require_no_question(context.seat)
        if command.is_bookkeeping and submission.follows:
            submission = submission._replace(line="")
        campaign, *events = command.enact(self.campaign, context)
        if context.campaign.party.on_hold and any(event.type in seats.SCENE_EVENTS for event in events):
            raise not_in_scene(None)
        return Result({}, self.record(submission._replace(skipped_by_undo=command.skipped_by_undo), campaign, events))

    def _start(
        self, command: Command[Any], submission: Submission, context: Context, role: seats.Role, *, forced: bool = False
    ) -> Result:
        """Run a game's command that has asked no question yet."""
        self._require_no_question(context.seat)
        self.require_control(context, role, command.actor(context.view))
        so_far = Pause(_UNASKED, role.parts[0], submission.line)  # the first part is the game's id for the seat
        return self._run(command, context, submission, so_far, role, forced=forced)

    def _resume(self, answer: Answer, submission: Submission, context: Context, role: seats.Role) -> Result:
        """Add an answer to the command that is waiting for one, and run it again."""
        pause = self.campaign.pause
        if pause is None or context.campaign.pause is None:
            raise Refusal(Kind.ILLEGAL, _("No question is open."))
        shown = context.campaign.pause.question
        question = pause.question.for_seat(lambda seat: seat == shown.seat and bool(shown.choices))
        if question.seat != role.seat or role.parts:  # a member who is in no scene answers for themselves
            self.require_control(context, role, shown.seat)
        try:
            value = question.accept(answer.value)
        except ValueError as error:
            raise Refusal(Kind.ILLEGAL, str(error)) from None
        answered = Answered(value, pause.dice, question.seat if pause.question.others else None)
        pause = evolve(pause, answers=(*pause.answers, answered), dice=())
        in_scene = pause.seat == GM or seats.side_of(self.game, self.campaign.scene.state, pause.seat) is not None
        statement, giver = self.read(pause.line, self.context(pause.seat, bot=in_scene))
        command = statement.command if isinstance(statement, Force) else statement
        assert isinstance(command, Command)
        return self._run(
            command, giver, submission._replace(follows=True), pause, role, forced=command is not statement
        )

    def _run(
        self,
        command: Command[Any],
        context: Context,
        submission: Submission,
        so_far: Pause,
        role: seats.Role,
        *,
        forced: bool,
    ) -> Result:
        """Run a game's command from its start, with the answers so far, and record what is new."""
        game, campaign, gathering = context.game, downtime.with_clock_set(self.campaign), context.gathering
        scene = gathering.scene if gathering else campaign.scene
        referee = Referee(campaign.dice, so_far.answers, scene.not_players, so_far.seat, scene.game)
        if isinstance(game, SharesSides) and not gathering:
            referee.captains = game.captains_in(context.view) or self.captains(self.role(GM), bot=False)
        on_objections = partial(_waive, command, context, referee) if forced else _refuse
        state, plan, question = step(
            game, command, scene.state, context.view, referee, on_objections, settles=not gathering
        )
        events, dice = referee.events[so_far.told :], referee.rolled[so_far.rolled :]
        if question and game is not self.game:
            raise not_in_scene(gathering)
        if question:
            waiting = evolve(so_far, question=question, told=len(referee.events), rolled=len(referee.rolled))
            campaign = evolve(campaign, pause=waiting)
            events = addressed(campaign, gathering, (), events) if gathering else events
        elif gathering:
            campaign, events = disperse(evolve(campaign, dice=referee.dice, pause=None), gathering, state, events)
        else:
            campaign = evolve(campaign.with_scene(state=state), dice=referee.dice, pause=None)

        if not question:
            campaign, later = downtime.after_command(campaign, referee)
            events = [*events, *later]

        data = _reply_data(plan, referee)
        if so_far.answers and not _shares_working(game, scene.state, role, so_far.seat, command.actor(context.view)):
            data = {}
        if campaign.seating.requests and any(event.audience is None for event in events):
            campaign = evolve(campaign, seating=campaign.seating.without_takebacks())  # play has gone on
        return Result(data, self.record(submission, campaign, events, dice))

    def record(
        self,
        submission: Submission,
        campaign: Campaign,
        events: Sequence[Event],
        dice: Sequence[tuple[str, int | str]] = (),
    ) -> Entry:
        """Write the new position and its events as the journal's next entry, and return that. Raises Refusal."""
        head = self.journal.head
        if submission.bot_stream:
            old = campaign.dice
            counts = {**old.counts, submission.bot_stream: old.counts.get(submission.bot_stream, 0) + 1}
            campaign = evolve(campaign, dice=Dice(old.seed, counts, old.queue))
        if submission.grants:
            asker, granted = submission.grants
            campaign = evolve(campaign, seating=campaign.seating.with_request(asker, None))
            events = [granted, *events] if granted else events
        if campaign.current != self.campaign.current:
            campaign = evolve(campaign, seating=evolve(campaign.seating, requests={}))
        campaign = downtime.with_clock_set(moving.with_newcomers_admitted(campaign))
        if seats.visibility_changed(self.game, self.campaign, campaign):
            campaign, warnings = update_records(campaign, self.campaign)
            events = [*events, *warnings]
            campaign = allegiance.with_allegiances(self.campaign, campaign)
            events = [*events, *allegiance.notices(self.campaign, campaign, self.joined), allegiance.VISIBILITY_CHANGED]
        undo: int | None = head.number
        redo = cause = None
        if submission.skipped_by_undo:
            undo, redo, cause = head.undo, head.redo, head.number if head.cause is None else head.cause
        elif submission.follows:
            undo, cause = self._group_to_join()
        entry = Entry(
            head.number + 1, submission.seat, submission.line, tuple(events), tuple(dice), undo, redo, cause=cause
        )
        return self._append(entry, campaign)

    def _group_to_join(self) -> tuple[Any, int]:
        """Return the last command's undo target and first entry. An answer skips what came after its question."""
        entry = self.journal.head
        try:
            while self.campaign.pause and entry.undo is not None and self.journal.position(entry.undo).pause:
                entry = self.journal.entry(entry.undo)
        except UnreadableEntry:
            pass  # the answer then joins the last entry that can be read
        return entry.undo, entry.number if entry.cause is None else entry.cause

    def group(self, last: Entry) -> list[Entry]:
        """Return the entries that undo together with this one, the oldest first."""
        floor = -1 if last.undo is None else last.undo
        return [*takewhile(lambda each: each.number > floor, live_entries(self.journal, last.number))][::-1] or [last]

    def _original(self, entry: Entry) -> Entry:
        """Return the entry that first made this one's position: itself, unless it is an undo or a redo."""
        return entry if entry.restores is None else next(live_entries(self.journal, entry.restores))

    def _last_of_play(self, last: Entry, floor: int = -1) -> Entry:
        """Return the entry that the GM's undo reaches from this one, past players' writing of their own pages.

        It never goes back as far as the position that entry `floor` made.
        """
        while last.undo is not None and is_private_writing(self.group(self._original(last))[0]):
            earlier = self.journal.entry(last.undo)
            if self._original(earlier).number <= floor:
                break
            last = earlier
        return last

    def undo_or_redo(self, submission: Submission, *, back: bool) -> Result:
        """Undo if `back`, and otherwise redo, by appending an entry that restores a position. Raises Refusal."""
        head = self.journal.head
        try:
            last = self._last_of_play(head) if back and submission.seat == GM and not submission.grants else head
            if (number := last.undo if back else head.redo) is None:
                raise Refusal(Kind.ILLEGAL, _("There is nothing to undo.") if back else _("There is nothing to redo."))
            target, campaign = self.journal.entry(number), self.journal.position(number)
            if not back:
                last = self._last_of_play(target, floor=self._original(head).number)
            elif has_private_pages(campaign) or has_private_pages(self.campaign):
                after = self.journal.position(self._original(last).number).notebook
                campaign = with_private_pages_kept(campaign, after, self.campaign.notebook)
        except UnreadableEntry as error:
            raise Refusal(Kind.ILLEGAL, str(error)) from None
        seating = allegiance.seating_after_undo(self.journal, number, campaign, self.joined)
        seating = evolve(seating, requests=campaign.seating.without_takebacks().requests)
        seating = seating.with_request(submission.grants[0], None) if submission.grants else seating
        campaign = campaign if seating == campaign.seating else evolve(campaign, seating=seating)
        events = _undo_events(self.group(self._original(last)), self._waiting(), back=back)
        undo, redo = (target.undo, head.number) if back else (head.number, target.redo)
        entry = Entry(head.number + 1, submission.seat, submission.line, events, undo=undo, redo=redo, restores=number)
        return Result({}, self._append(entry, campaign))

    def _waiting(self) -> list[seats.Role]:
        """Return the role of each seat whose scene is waiting."""
        away = (each.id for each in self.campaign.party.members if each.scene != self.campaign.current)
        return [role for role in map(self.role, dict.fromkeys(away)) if role.scene]

    def withdraw(self, submission: Submission, entries: Sequence[Entry], campaign: Campaign) -> Result:
        """Take back a command that is not the last. `campaign` is the present position without it."""
        mark = Event("taken-back", {"entries": [entry.number for entry in entries]}, (), second_hand=True)
        return Result({}, self.record(submission, campaign, [*_undo_events(entries, self._waiting(), back=True), mark]))

    def _append(self, entry: Entry, campaign: Campaign) -> Entry:
        """Save an entry and then tell the listeners. Raises Refusal if it cannot be saved."""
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
        """Return the events that a seat may know of, among those that have only just happened."""
        return list(filter(self.role(seat).hears, events))


def _report(query: Query, context: Context) -> Result:
    report = query.report(context)
    return Result(report.data, lines=report.lines)


def _refuse(objections: list[Objection]) -> None:
    """Raise a Refusal with all the objections or, if some concern timing, with the first of each sort."""
    timing = [each.message for each in objections if each.timing]
    lasting = [each.message for each in objections if not each.timing]
    raise Refusal(Kind.ILLEGAL, " ".join(timing[:1] + lasting[:1] if timing else lasting))


def _waive(command: Command[Any], context: Context, referee: Referee, objections: list[Objection]) -> None:
    """Log the rules that `force` waives, for the GM alone, as their wording can name what only the GM sees."""

    def worded_again() -> str:
        _plan, in_this_language = plan_command(context.game, command, context.view)
        return " ".join(each.message for each in in_this_language)

    referee.tell("forced", (), **in_every_language("rule", worded_again))


def _reply_data(plan: Plan, referee: Referee) -> dict[str, Any]:
    """Return the plan's data with the outcome's over it. `changed` lists the keys on which they differ."""
    planned, outcome = plain(plan.data()), plain(referee.outcome)
    data: dict[str, Any] = planned | outcome
    if changed := sorted(key for key in outcome if key in planned and planned[key] != outcome[key]):
        data["changed"] = changed
    return data


def _shares_working(game: Game[Any], state: Any, answerer: seats.Role, giver: str, actor: str) -> bool:
    """Return whether the seat that answered a question may see the numbers of the command that asked it."""
    return giver in (answerer.seat, *answerer.parts[:1]) or answerer.commands(game, state, actor)
