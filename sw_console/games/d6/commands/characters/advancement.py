"""Improving a character, and the adventures that set the pace (pp27-29)."""

from contextlib import suppress
from typing import TYPE_CHECKING, Self

from attrs import evolve, frozen

from sw_console.engine.command import Context, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.grammar import Argument, argument, number, truth
from sw_console.engine.parsing.names import find
from sw_console.engine.parsing.splitting import unquoted
from sw_console.engine.party.lookup import whole_party
from sw_console.games.d6.commands.base import FIGURE, D6Command, FigureCommand, plain_argument, require_character
from sw_console.games.d6.commands.roll_syntax import find_skill, skill_names, skill_words
from sw_console.games.d6.rules.force.reckoning import reckon
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.force import FORCE_SKILLS
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

if TYPE_CHECKING:
    from sw_console.games.d6.rules.advancement import Improvement

_MOST_RUSHED = 1000
_LONGEST_TITLE = 120


def _complete_skills(context: Context, earlier: list[str]) -> list[str]:
    figure = context.view.figures.get(earlier[0].lower())
    names = skill_names(context.view, [figure] if figure else [])
    return [*("-".join(skill_words(name).split()) for name in names), "move"]


def _read_teacher(text: str, context: Context) -> bool | str:
    """Return yes or no, or the id of the figure who teaches."""
    with suppress(ValueError, Refusal):
        return truth(text)
    return str(FIGURE.read(text, context))


def _improvable(battle: Battle, figure: Figure, text: str) -> str:
    """Return the name of what is improved: Move, anything that can be rolled, or any skill of the compendium's."""
    from sw_console.games.d6.compendium.campaign import compendium_of
    from sw_console.games.d6.rules.advancement import MOVE
    from sw_console.games.d6.rules.skill_names import sheet_name, skill_entry

    known, book = skill_names(battle, [figure]), compendium_of(battle)
    if (found := find(text, [*known, MOVE], {MOVE: _("Move on foot")})) is not None:
        return found
    if ":" in text or skill_entry(book, text):
        return sheet_name(book, text, known)
    return find_skill(text, known)


@frozen
class Improve(FigureCommand):
    word = "improve"
    summary = N_(
        "Spend Character Points on a pip of a skill, a specialization or an attribute, or on a metre of Move. A "
        "teacher halves the training, and each point of rush= cuts a day."
    )
    example = "improve kessa dodge"

    skill: str = argument(Argument("SKILL", lambda text, context: text, _complete_skills, rest=True))
    teacher: bool | str = argument(
        FIGURE._replace(read=_read_teacher, offer=lambda context, earlier: ["yes", "no", *context.view.roster]),
        False,
        named=True,
    )
    rush: int = argument(number("N", 0, _MOST_RUSHED), 0, named=True)

    def plan(self, view: Battle) -> "Improvement":
        from sw_console.games.d6.rules.advancement import plan_improvement

        figure = view.figures[self.id]
        require_character(figure)
        teacher = view.figures[self.teacher] if isinstance(self.teacher, str) else self.teacher
        return plan_improvement(view, figure, _improvable(view, figure, self.skill), teacher, self.rush)

    def act(self, tx: D6Transaction, plan: "Improvement") -> None:
        from sw_console.games.d6.rules.advancement import improve
        from sw_console.games.d6.rules.force.learning import earn_powers

        improve(tx, self.id, plan)
        if plan.skill in FORCE_SKILLS:
            earn_powers(tx, self.id, plan.skill, self.teacher if isinstance(self.teacher, str) else None)


@frozen
class Adventure(D6Command):
    word = "adventure"
    summary = N_(
        "End this adventure and begin the next. The GM says how each Force Point was used. From the first "
        "on, a skill rises one pip in each."
    )
    example = "adventure The Silent Relay"

    title: str = argument(plain_argument("TITLE", unquoted, rest=True), "")

    def resolved(self, context: Context) -> Self:
        whole_party(context)  # those who wait in other scenes have Force Points to account for too
        return self

    def plan(self, view: Battle) -> Plan:
        if len(self.title) > _LONGEST_TITLE:
            raise Refusal(Kind.SYNTAX, _("That can have {most} characters at most.").format(most=_LONGEST_TITLE))
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        for id in tx.state.roster:
            reckon(tx, id, was_played=tx.state.campaign.adventure > 0)
        campaign = tx.state.campaign
        tx.set(campaign=evolve(campaign, adventure=campaign.adventure + 1, adventure_title=self.title))
        tx.tell("adventure-begun", number=campaign.adventure + 1, title=self.title or None)
        tx.referee.report(adventure=campaign.adventure + 1)


COMMANDS = (Improve, Adventure)
