"""Finishing a new character, who then joins the party.

The rules read the compendium, so they are imported where they are used.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

from attrs import evolve, frozen

from sw_console.engine.command import Context, Objection, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.games.d6.commands.characters.creation import DraftCommand, with_draft
from sw_console.games.d6.commands.characters.creation_arguments import ids_in_use
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

if TYPE_CHECKING:
    from sw_console.games.d6.rules.creation.build import Build


@frozen
class Joining(Plan):
    """The plan to add these figures to the party."""

    figures: tuple[Figure, ...]
    lines: tuple[str, ...] = ()

    def data(self) -> dict[str, Any]:
        return {"ids": [figure.id for figure in self.figures]}

    def explain(self) -> list[str]:
        return list(self.lines) or [f"{each.name} ({each.id})" for each in self.figures]


def plan_joining(build: "Build", taken: Iterable[str]) -> Joining:
    """Return the plan for a draft to join the party, with an objection for each thing that is still wrong."""
    from sw_console.games.d6.rules.creation.finishing import figures_of
    from sw_console.games.d6.rules.creation.limits import unfinished
    from sw_console.games.d6.text.drafts import draft_lines

    objections = tuple(map(Objection, unfinished(build)))
    return Joining(tuple(figures_of(build, set(taken))), tuple(draft_lines(build)), objections=objections)


def join(tx: D6Transaction, plan: Joining) -> None:
    """Add a plan's figures to the party."""
    from sw_console.games.d6.rules.joining import join_party

    for figure in plan.figures:
        what = None if figure.name.startswith(figure.sheet.title) else term(figure.sheet.title)
        tx.referee.tell("character-made", who=figure.name, what=what)
        join_party(tx, figure)


@frozen
class Finish(DraftCommand):
    word = "finish"
    summary = N_("The new character joins the party. From a player, this asks for the GM's approval.")
    is_preparation = False

    taken: frozenset[str] = frozenset()
    """The ids that neither the character nor their ship may have."""

    def needs_approval(self, view: Battle) -> bool:
        return True

    def resolved(self, context: Context) -> Self:
        from sw_console.engine.party.lookup import party_ids

        battle: Battle = context.view
        if self.id in (*battle.figures, *battle.sides, *battle.squads, *party_ids(context.campaign)):
            message = _('The id {id} has been taken meanwhile. The GM can give another, with "revise {id} id NEW".')
            raise Refusal(Kind.ILLEGAL, message.format(id=self.id))
        return evolve(self, taken=frozenset(ids_in_use(context)))

    def plan(self, view: Battle) -> Joining:
        return plan_joining(self.build(view), self.taken)

    def act(self, tx: D6Transaction, plan: Joining) -> None:
        if self.id in tx.state.figures:  # one that the player could not see: only the GM may learn of it
            tx.referee.tell("draft-clashes", (), id=self.id)
            return
        with_draft(tx, self.id, None)
        join(tx, plan)


COMMANDS = (Finish,)
