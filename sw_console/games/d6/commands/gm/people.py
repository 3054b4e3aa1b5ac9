"""What is kept secret about a figure: its true name, the GM's notes on it, and its player's."""

from typing import ClassVar

from attrs import frozen

from sw_console.engine.command import Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM
from sw_console.engine.parsing.grammar import TEXT, Argument, argument, number
from sw_console.engine.parsing.names import name_key
from sw_console.engine.parsing.splitting import unquoted
from sw_console.engine.seats.roles import only
from sw_console.games.d6.commands.base import FIGURE, YES_OR_NO, D6Command, FigureCommand
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

MOST_NOTES = 100
_NAME = Argument("NAME", lambda text, context: unquoted(text).strip(), rest=True)
_SHORTEST_TELLING_WORD = 3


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
class _Naming(D6Command):
    """A command that gives a figure one of its two names."""

    id: str = argument(FIGURE)
    name: str = argument(_NAME)

    def plan(self, view: Battle) -> Plan:
        if not self.name:
            raise Refusal(Kind.SYNTAX, _("A name cannot be empty."))
        return Plan()


@frozen
class TrueName(_Naming):
    word = "truename"
    summary = N_('Say who a figure really is. Only the GM knows, until "unmask". "none" forgets it.')
    example = "truename guard Agent Kallus"

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        if self.name.lower() in ("none", "-"):
            tx.change(self.id, true_name=None)
            tx.tell_sides((), "mask-forgotten", who=tx[self.id])
        else:
            tx.change(self.id, true_name=self.name)
            _tell_gm_of_mask(tx, self.id)


@frozen
class Mask(_Naming):
    word = "mask"
    summary = N_("Give a figure a public name, before the players meet it. Its own becomes the GM's secret.")
    example = "mask guard A hooded stranger"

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


def _notes(figure: Figure, gm: bool) -> tuple[str, ...]:
    return (figure.gm_notes if gm else figure.player_notes) or ()


def _set_notes(tx: D6Transaction, id: str, gm: bool, notes: tuple[str, ...]) -> None:
    tx.change(id, **{"gm_notes" if gm else "player_notes": notes or None})


def _readers(figure: Figure, gm: bool) -> list[str]:
    """Return who is told of a note, besides the GM."""
    return [] if gm else [only(figure.id), only(figure.side)]


@frozen
class Jot(FigureCommand):
    word = "jot"
    summary = N_("Write a note on your own sheet, which only you and the GM read.")
    example = "jot han I owe Jabba 10,000."
    gm: ClassVar[bool] = False

    text: str = argument(TEXT)

    def actor(self, view: Battle) -> str:
        return GM if self.gm else self.id

    def plan(self, view: Battle) -> Plan:
        if len(_notes(view.figures[self.id], self.gm)) >= MOST_NOTES:
            message = _("A figure has {most} notes at most. Erase one first.")
            raise Refusal(Kind.ILLEGAL, message.format(most=MOST_NOTES))
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        figure = tx[self.id]
        _set_notes(tx, self.id, self.gm, (*_notes(figure, self.gm), self.text))
        tx.tell_sides(_readers(figure, self.gm), "figure-noted", who=figure, text=self.text)


@frozen
class GmNote(Jot):
    word = "gmnote"
    summary = N_("Write the GM's own note on a figure, which no player is ever sent.")
    example = "gmnote han He reports to the Empire."
    gm = True


@frozen
class Unjot(FigureCommand):
    word = "unjot"
    summary = N_("Erase one of a player's notes by its number, or with gm=yes one of the GM's.")
    example = "unjot han 1"

    index: int = argument(number("N", 1, MOST_NOTES))
    gm: bool = argument(YES_OR_NO, False, named=True)

    def actor(self, view: Battle) -> str:
        return GM if self.gm else self.id

    def plan(self, view: Battle) -> Plan:
        figure = view.figures[self.id]
        if self.index > len(_notes(figure, self.gm)):
            raise Refusal(Kind.UNKNOWN, _("{name} has no note {number}.").format(name=figure.name, number=self.index))
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        figure, notes = tx[self.id], _notes(tx[self.id], self.gm)
        _set_notes(tx, self.id, self.gm, (*notes[: self.index - 1], *notes[self.index :]))
        tx.tell_sides(_readers(figure, self.gm), "figure-note-erased", who=figure, number=self.index)


COMMANDS = (TrueName, Mask, Unmask, GmNote, Jot, Unjot)
