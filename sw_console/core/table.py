"""The Table: it checks a command, applies it, writes it, and only then tells anyone."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from attrs import evolve

from sw_console.core import seat as seats
from sw_console.core.command import Aside, Command, Context, Query, Verb
from sw_console.core.dice import Dice
from sw_console.core.errors import Kind, Refusal
from sw_console.core.event import TABLE, Event
from sw_console.core.game import Game, Reader
from sw_console.core.general import Answer, Force, Redo, Undo, read_line, require_control, require_gm, work_out
from sw_console.core.journal import Entry, Journal, Lost
from sw_console.core.plain import plain
from sw_console.core.plugins import load_game
from sw_console.core.referee import Referee, Suspended
from sw_console.core.state import Answered, Campaign, Pause
from sw_console.core.words import _


class Result(NamedTuple):
    """What an accepted command gives back. A query has no entry, and has lines instead."""

    data: dict[str, Any]
    entry: Entry | None = None
    lines: Sequence[str] = ()


class Order(NamedTuple):
    """A line, and where it comes from."""

    seat: str
    line: str
    follows: bool = False
    """It is undone together with the entry before it."""
    luck: str | None = None
    """For a bot's line, the stream that it drew on."""


def opening(campaign: Campaign) -> Entry:
    """Entry 0 of a new journal."""
    scene = campaign.scene
    events = [Event("opened", {"title": scene.title})]
    if scene.briefing:
        events.append(Event("briefing", {"text": scene.briefing}))
    return Entry(0, events=tuple(events))


class Table:
    """Owns one campaign. It is not thread-safe: a Host gives it a thread of its own."""

    def __init__(self, journal: Journal, reader: Callable[[], Reader]) -> None:
        self.journal = journal
        self.reader = reader
        self.listeners: list[Callable[[Entry], None]] = []

    @property
    def campaign(self) -> Campaign:
        return self.journal.campaign

    @property
    def game(self) -> Game[Any]:
        return load_game(self.campaign.scene.game)

    def context(self, seat: str) -> Context:
        return Context(self.game, seats.view(self.game, self.campaign, seat), seat, self.reader)

    def submit(self, order: Order) -> Result:
        """Raises Refusal, with nothing changed."""
        context = self.context(order.seat)
        return self.carry_out(read_line(order.line, context), order, context)

    def carry_out(self, verb: Verb, order: Order, context: Context) -> Result:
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
            return self._travel(order, back=isinstance(verb, Undo))
        if isinstance(verb, Answer):
            return self._resume(verb, order, context)
        if isinstance(verb, Aside) and verb.gm_only:
            require_gm(context)
        if self.campaign.pause and not (isinstance(verb, Aside) and verb.during_pause):
            raise Refusal(Kind.ILLEGAL, _('A question is open. It needs an "answer" first, or "undo".'))
        if isinstance(verb, Aside):
            campaign, *events = verb.enact(self.campaign, context)
            return Result({}, self._record(order, campaign, events))
        return self._run(verb, context, order, order.line, None)

    def _resume(self, answer: Answer, order: Order, context: Context) -> Result:
        pause = self.campaign.pause
        if pause is None or context.campaign.pause is None:
            raise Refusal(Kind.ILLEGAL, _("No question is open."))
        require_control(context, context.campaign.pause.question.seat)
        try:
            value = pause.question.accept(answer.value)
        except ValueError as error:
            raise Refusal(Kind.ILLEGAL, str(error)) from None
        pause = evolve(pause, answers=(*pause.answers, Answered(value, pause.dice)), dice=())
        first = self.context(pause.seat)
        return self._run(read_line(pause.line, first), first, order._replace(follows=True), pause.line, pause)

    def _run(self, verb: Verb, context: Context, order: Order, line: str, pause: Pause | None) -> Result:
        """Run a game's command from its start, with the answers so far."""
        command = verb.command if isinstance(verb, Force) else verb
        assert isinstance(command, Command)
        require_control(context, command.actor(context.view))
        plan, objections = work_out(command, context)
        if objections and not isinstance(verb, Force):
            lasting = [each for each in objections if not each.timing]
            shown = [*(each for each in objections if each.timing)][:1] + lasting[: 1 if objections[0].timing else None]
            raise Refusal(Kind.ILLEGAL, " ".join(objection.message for objection in shown))

        campaign, scene = self.campaign, self.campaign.scene
        answers, told, rolled = (pause.answers, pause.told, pause.rolled) if pause else ((), 0, 0)
        referee = Referee(campaign.dice, answers, scene.not_players, context.seat, scene.game)
        if objections:
            # A rule's wording can name what only the GM sees.
            referee.tell("forced", (), rule=" ".join(objection.message for objection in objections))
        try:
            state = self.game.settle(command.apply(scene.state, plan, referee), referee)
            campaign = evolve(campaign.with_scene(state=state), dice=referee.dice, pause=None)
        except Suspended as suspended:
            waiting = Pause(
                suspended.question, context.seat, line, answers, told=len(referee.events), rolled=len(referee.rolled)
            )
            campaign = evolve(campaign, pause=waiting)

        planned, outcome = plain(plan.data()), plain(referee.outcome)
        data = planned | outcome
        if changed := sorted(key for key in outcome if key in planned and planned[key] != outcome[key]):
            data["changed"] = changed
        if not seats.controls(self.game, scene.state, order.seat, command.actor(context.view)):
            data = {}  # whoever answers is not owed the asker's working
        return Result(data, self._record(order, campaign, referee.events[told:], referee.rolled[rolled:]))

    def _record(
        self, order: Order, campaign: Campaign, events: Sequence[Event], dice: Sequence[tuple[str, int | str]] = ()
    ) -> Entry:
        head = self.journal.head
        if order.luck:
            old = campaign.dice
            counts = {**old.counts, order.luck: old.counts.get(order.luck, 0) + 1}
            campaign = evolve(campaign, dice=Dice(old.seed, counts, old.queue))
        undo, cause = head.number, None
        if order.follows:
            undo, cause = self._group_to_join(order)
        entry = Entry(head.number + 1, order.seat, order.line, tuple(events), tuple(dice), undo, cause=cause)
        return self._append(entry, campaign)

    def _group_to_join(self, order: Order) -> tuple[Any, int]:
        """The undo target and the first entry of the last command. An answer looks past asides to its question."""
        entry = self.journal.head
        try:
            while self.campaign.pause and entry.undo is not None and self.journal.position(entry.undo).pause:
                entry = self.journal.entry(entry.undo)
        except Lost:
            pass  # the answer then joins the last entry that can be read
        return entry.undo, entry.number if entry.cause is None else entry.cause

    def _travel(self, order: Order, *, back: bool) -> Result:
        head = self.journal.head
        number = head.undo if back else head.redo
        if number is None:
            raise Refusal(Kind.ILLEGAL, _("There is nothing to undo.") if back else _("There is nothing to redo."))
        try:
            target, campaign = self.journal.entry(number), self.journal.position(number)
            first = self._first_of_group(head if back else target)
        except Lost as error:
            raise Refusal(Kind.ILLEGAL, str(error)) from None
        audiences = [event.audience for event in first.events]
        told = None if None in audiences else tuple(sorted({seat for each in audiences for seat in each or ()}))
        events = (
            Event("undone" if back else "redone", {"command": first.command}, audience=()),
            Event("rewound" if back else "replayed", audience=told, second_hand=True),
        )
        undo, redo = (target.undo, head.number) if back else (head.number, target.redo)
        entry = Entry(head.number + 1, order.seat, order.line, events, undo=undo, redo=redo, restores=number)
        return Result({}, self._append(entry, campaign))

    def _first_of_group(self, entry: Entry) -> Entry:
        while (earlier := entry.cause if entry.restores is None else entry.restores) is not None:
            entry = self.journal.entry(earlier)
        return entry

    def _append(self, entry: Entry, campaign: Campaign) -> Entry:
        try:
            self.journal.append(entry, campaign)
        except OSError as error:
            message = _("It could not be saved, so it was not done: {cause}. Free some space, then try again.")
            raise Refusal(Kind.UNSAVED, message.format(cause=error.strerror or error)) from None
        for listener in self.listeners:
            listener(entry)
        return entry

    def heard(self, seat: str, events: Sequence[Event]) -> list[Event]:
        """The events that a seat may know of."""
        return [event for event in events if seats.hears(self.game, self.campaign, seat, event)]
