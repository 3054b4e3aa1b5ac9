"""What a command uses as it runs: dice, questions and the log."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from attrs import evolve

from sw_console.engine.dice import SIDES, Dice, draw
from sw_console.engine.event import GM, Event
from sw_console.engine.patch import plain
from sw_console.engine.seats.captains import Captains
from sw_console.engine.state import Answered, Question

T = TypeVar("T")


class Suspended(Exception):
    """The command needs an answer that it does not have yet."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Referee:
    """Serves one run of one command. Given the same dice and answers, it does the same again."""

    heard: ClassVar[bool] = True
    """False where no log is kept, so that a game may skip the work of its events."""
    captains: Captains = Captains()
    """The seats as the command's giver knows them, in a game that `SharesSides`."""

    def __init__(
        self,
        dice: Dice,
        answers: Sequence[Answered] = (),
        not_players: Sequence[str] = (),
        seat: str = GM,
        game: str | None = None,
    ) -> None:
        self._game = game
        self.seat = seat
        """The seat that gave the command, and gets its `data`."""
        self._start = dice
        self._counts: dict[str, int] = {}
        self._queue = list(dice.queue)
        self._answers = list(answers)
        self.not_players = not_players
        """The sides that bots or the GM run."""
        self.events: list[Event] = []
        self.rolled: list[tuple[str, int | str]] = []
        self.outcome: dict[str, Any] = {}
        self.clock_seconds = 0
        """By how much the command moves the campaign's clock and nothing else, as a round does."""
        self.minutes_passed = 0
        """The time that the command has passed in its own scene. It then passes everywhere else."""
        self.minutes_to_pass = 0
        """The time that is to pass for everybody once the command is done, unless a reminder stops it."""

    @property
    def dice(self) -> Dice:
        """Return the dice as they stand after the rolls so far."""
        start = self._start
        counts = {**start.counts, **self._counts} if self._counts else start.counts
        return Dice(start.seed, counts, tuple(self._queue))

    @property
    def has_real_dice(self) -> bool:
        return bool(self._queue)

    def pick(self, stream: str, among: int) -> int:
        """Return a number from 0 to `among - 1`, for a choice that no real die makes."""
        count = self._counts.get(stream, self._start.counts.get(stream, 0))
        self._counts[stream] = count + 1
        return draw(self._start.seed, stream, count) % among

    def shuffled(self, stream: str, items: Sequence[T]) -> list[T]:
        """Return the items in a random order."""
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.pick(stream, last + 1)
            order[last], order[other] = order[other], order[last]
        return order

    def given_total(self, roller: str) -> int | None:
        """Return the next roll's total if real dice gave one, or None. Call this before rolling any of its dice."""
        if not (self._queue and self._queue[0].total):
            return None
        total = self._queue.pop(0)
        self.rolled.append((roller, str(total)))
        return total.value

    def die(self, roller: str) -> int:
        """Return the face of the next queued real die, or else roll a six-sided one."""
        real = self._queue and not self._queue[0].total
        face = self._queue.pop(0).value if real else self.pick(roller, SIDES) + 1
        self.rolled.append((roller, face))
        return face

    def ask(self, seat: str, about: str, choices: Sequence[str], /, **values: Any) -> str:
        """Return the seat's answer, pausing the command until it comes. A question with one answer is never asked."""
        if len(choices) == 1:
            return choices[0]
        return self._answer(Question(seat, Event(about, _stored_values(values)), tuple(choices)))

    def ask_number(self, seat: str, about: str, least: int, most: int, other: str, /, **values: Any) -> int | None:
        """Return a number from the seat, or None if it gives the `other` answer."""
        answer = self._answer(Question(seat, Event(about, _stored_values(values)), (other,), (least, most)))
        return None if answer == other else int(answer)

    def _answer(self, question: Question) -> str:
        for answer in [each for each in self._answers if each.seat in (None, question.seat)]:
            self._answers.remove(answer)
            self._queue += answer.dice
            with contextlib.suppress(ValueError):  # an answer given to an older release's question
                return question.accept(answer.value)
        raise Suspended(question)

    def ask_together(self, parts: Mapping[str, Callable[[], None]]) -> None:
        """Run each seat's part of a command in order, and put the questions of all of them at once.

        No part may depend on how an earlier one ends. What follows the first question is not logged until it has its
        answer. A question for anybody else, or real dice that wait in order, ends the looking ahead.
        """
        questions: list[Question] = []
        told = rolled = 0
        for seat, part in parts.items():
            try:
                part()
            except Suspended as suspended:
                is_its_own = suspended.question.seat == seat
                if not questions:
                    told, rolled = len(self.events), len(self.rolled)
                if is_its_own or not questions:
                    questions.append(suspended.question)
                if not is_its_own or self._queue:
                    break
        if questions:
            del self.events[told:], self.rolled[rolled:]
            raise Suspended(evolve(questions[0], others=tuple(questions[1:]) or None))

    def tell(self, type: str, audience: tuple[str, ...] | None = None, /, **values: Any) -> None:
        """Log an event for these seats and the GM, or with no audience for everybody. A value of None is left out."""
        self.events.append(Event(type, _stored_values(values), audience, None, self._game))

    def retell(self, type: str, audience: tuple[str, ...], /, **values: Any) -> None:
        """Log, for an audience alone, its part of something that another event tells the GM in full."""
        if audience:
            self.events.append(Event(type, _stored_values(values), audience, True, self._game))

    def report(self, **data: Any) -> None:
        """Add the outcome to the reply's `data`."""
        self.outcome.update(data)


def _stored_values(values: dict[str, Any]) -> dict[str, Any]:
    return {key: plain(value) for key, value in values.items() if value is not None}
