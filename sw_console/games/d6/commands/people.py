"""What is kept secret about a figure: its true name, the GM's notes on it, and its player's."""

from typing import ClassVar

from attrs import frozen

from sw_console.engine.command import Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM
from sw_console.engine.parsing.grammar import TEXT, Argument, argument, number
from sw_console.engine.parsing.names import name_key
from sw_console.engine.parsing.splitting import unquoted
from sw_console.engine.roles import only
from sw_console.games.d6.commands.base import FIGURE, D6Command, FigureCommand
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

MOST_NOTES = 100
_NAME = Argument("NAME", lambda text, context: unquoted(text).strip(), rest=True)
_SHORTEST_TELLING_WORD = 3


def _require_name(name: str) -> None:
    if not name:
        raise Refusal(Kind.SYNTAX, _("A name cannot be empty."))


def _giveaway(figure: Figure) -> str | None:
    """Return the figure's id, template or title if it has a word of its true name that its public name lacks."""
    secret = set(name_key(figure.true_name or "").split("-")) - set(name_key(figure.name).split("-"))
    words = {word for word in secret if len(word) >= _SHORTEST_TELLING_WORD}
    public = (figure.id, figure.sheet.title, figure.template)
    return next((each for each in public if words & set(name_key(each).split("-"))), None)


def _tell_gm_of_mask(tx: D6Transaction, id: str) -> None:
    figure = tx[id]
    tx.tell_sides((), "masked", who=figure, name=figure.true_name, giveaway=_giveaway(figure))


@frozen
class TrueName(D6Command):
    word = "truename"
    summary = N_('Say who a figure really is. Only the GM knows, until "unmask". "none" forgets it.')
    example = "truename guard Agent Kallus"

    id: str = argument(FIGURE)
    name: str = argument(_NAME)

    def plan(self, view: Battle) -> Plan:
        _require_name(self.name)
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        if self.name.lower() in ("none", "-"):
            tx.change(self.id, true_name=None)
            tx.tell_sides((), "mask-forgotten", who=tx[self.id])
        else:
            tx.change(self.id, true_name=self.name)
            _tell_gm_of_mask(tx, self.id)


@frozen
class Mask(D6Command):
    word = "mask"
    summary = N_("Give a figure a public name, before the players meet it. Its own becomes the GM's secret.")
    example = "mask guard A hooded stranger"

    id: str = argument(FIGURE)
    name: str = argument(_NAME)

    def plan(self, view: Battle) -> Plan:
        _require_name(self.name)
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        figure = tx[self.id]
        tx.change(self.id, name=self.name, true_name=figure.true_name or figure.name)
        _tell_gm_of_mask(tx, self.id)


@frozen
class Unmask(D6Command):
    word = "unmask"
    summary = N_("Reveal a figure's true name, which is its name from then on.")

    id: str = argument(FIGURE)

    def plan(self, view: Battle) -> Plan:
        figure = view.figures[self.id]
        if not figure.true_name:
            message = _('{name} has no other name. "truename" gives one.')
            raise Refusal(Kind.ILLEGAL, message.format(name=figure.name))
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        figure = tx[self.id]
        tx.tell("unmasked", who=figure, name=figure.true_name)
        tx.change(self.id, name=figure.true_name or figure.name, true_name=None)


@frozen
class _NoteCommand(FigureCommand):
    """A command that adds a line to one of a figure's lists of notes, erases one, or with both replaces it."""

    field: ClassVar[str]

    text: str = argument(TEXT, "")
    erase: int | None = argument(number("N", 1, MOST_NOTES), None, named=True)

    def _changed(self, figure: Figure) -> tuple[str, ...]:
        notes = list(getattr(figure, self.field) or ())
        place = len(notes) if self.erase is None else self.erase - 1
        notes[place : place + 1] = [self.text] if self.text else []
        return tuple(notes)

    def plan(self, view: Battle) -> Plan:
        figure = view.figures[self.id]
        if not (self.text or self.erase):
            raise Refusal(Kind.SYNTAX, _("Give the note, or erase= and a note's number."))
        if self.erase and self.erase > len(getattr(figure, self.field) or ()):
            raise Refusal(Kind.UNKNOWN, _("{name} has no note {number}.").format(name=figure.name, number=self.erase))
        if len(self._changed(figure)) > MOST_NOTES:
            raise Refusal(
                Kind.ILLEGAL, _("A figure has {most} notes at most. Erase one first.").format(most=MOST_NOTES)
            )
        return Plan()

    def _readers(self, figure: Figure) -> list[str]:
        """Return who is told, besides the GM."""
        return []

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        figure = tx[self.id]
        tx.change(self.id, **{self.field: self._changed(figure) or None})
        if self.text:
            tx.tell_sides(self._readers(figure), "figure-noted", who=figure, text=self.text)
        else:
            tx.tell_sides(self._readers(figure), "figure-note-erased", who=figure, number=self.erase)


@frozen
class GmNote(_NoteCommand):
    word = "gmnote"
    summary = N_("Write the GM's own note on a figure, which no player is ever sent. erase= removes or replaces one.")
    example = "gmnote han He reports to the Empire."
    field = "gm_notes"

    def actor(self, view: Battle) -> str:
        return GM


@frozen
class Jot(_NoteCommand):
    word = "jot"
    summary = N_("Write a note on your own sheet, which only you and the GM read. erase= removes or replaces one.")
    example = "jot han I owe Jabba 10,000."
    field = "player_notes"

    def _readers(self, figure: Figure) -> list[str]:
        return [only(figure.id), only(figure.side)]


COMMANDS = (TrueName, Mask, Unmask, GmNote, Jot)
