"""Rolls outside the other commands: open, secret and opposed."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, ClassVar, NamedTuple, Self

from attrs import evolve, frozen

from sw_console.engine.command import Context, Objection, Plan
from sw_console.engine.event import ANYONE, GM
from sw_console.engine.parsing.grammar import LABEL, Argument, argument
from sw_console.games.d6.commands.base import (
    DOUBLINGS,
    YES_OR_NO,
    D6Command,
)
from sw_console.games.d6.commands.roll_syntax import Roller, RollRequest, complete_request, read_request
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.damage.hazards import drowning_of
from sw_console.games.d6.rules.dice.abilities import against, gm_difficulty, skill_check
from sw_console.games.d6.rules.dice.pace import Pace
from sw_console.games.d6.rules.dice.pool import Check, Part, Pool
from sw_console.games.d6.rules.dice.rolls import (
    Outcome,
    buy_dice,
    roll_check,
    roll_for,
    roll_pool,
    settle_difficulty,
    wild_one_drops,
)
from sw_console.games.d6.rules.dice.wording import check_lines
from sw_console.games.d6.rules.rounds.actions import no_dice
from sw_console.games.d6.rules.skills import opposition, results
from sw_console.games.d6.rules.skills.situation import (
    NO_SITUATION,
    Situation,
    difficulty_parts,
    helping_parts,
    opposing_parts,
    read_situation,
    situation_faults,
)
from sw_console.games.d6.rules.skills.tables import Consequence, Measure
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Nature, Use
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_


def free_check(battle: Battle, id: str | None, roller: Roller, *difficulty: Part) -> Check:
    """Return the check for a roll that takes no action. It still has the penalty for the actions declared."""
    if id is None:
        return Check(Pool.of(Part("", roller.code)), Pool.of(*difficulty) if difficulty else None)
    operator = crew.on_foot(battle.figures[id])
    actions, (skill, _colon, subject) = operator.figure.actions(), roller.skill.partition(":")
    use = Use.DODGE if skill == "dodge" or skill.endswith(" parry") else Use.SKILL
    modifier = [Part(N_("modifier"), roller.code)] if roller.code else []
    count = (actions.declared or 1) + actions.reactions
    check = skill_check(battle, operator, skill, count, *modifier, subject=subject, use=use)
    return against(operator, check, *difficulty) if difficulty or gm_difficulty(operator.figure) else check


class Entrant(NamedTuple):
    """One who rolls: a figure, or with no id the GM's plain dice."""

    id: str | None
    name: str
    check: Check


def _against(check: Check, opponent: Entrant | None) -> Check:
    """Return the check with an opponent's pool as its difficulty, if there is one."""
    if opponent is None:
        return check
    theirs = opponent.check.pool
    return check._replace(against=Pool.of(Part(theirs.parts[0].label or N_("opposed"), theirs.code, theirs.points)))


@frozen
class Rolls(Plan):
    """The plan of `roll`: each roller, and any opponents. Only one of the two can be several."""

    rollers: tuple[Entrant, ...]
    opponents: tuple[Entrant, ...]
    drop: bool
    notes: tuple[str, ...] = ()

    def _pairs(self) -> list[tuple[str, Check]]:
        """Return each check that is made, with the name that tells it from the others."""
        if len(self.opponents) > 1:
            return [(each.name, _against(self.rollers[0].check, each)) for each in self.opponents]
        return [(each.name, _against(each.check, next(iter(self.opponents), None))) for each in self.rollers]

    def data(self) -> dict[str, Any]:
        check = self._pairs()[0][1]
        odds = {"difficulty": check.difficulty, "odds": check.odds(self.drop)} if check.against else {}
        return {"pool": str(check.pool), **odds}

    def explain(self) -> list[str]:
        pairs = self._pairs()
        if len(pairs) == 1:
            return [*check_lines(pairs[0][1], self.drop), *self.notes]
        return [f"{name}: {check_lines(check, self.drop)[-1]}" for name, check in pairs]


_WORDS = Argument("WORDS", lambda text, context: text)


@frozen
class RollCommand(D6Command):
    word = "roll"
    summary = N_(
        'Roll a code, or the skill of a figure, a squad, a side or the "party"; against a difficulty, or "vs" others. '
        "A modifier may follow the skill, and # starts a label for the log. use=, task= and given= take words from "
        '"difficulties". prepare= doubles the time so many times, for 1D each, and rush=yes halves it and the skill.'
    )
    example = "roll 4D+2 vs 15, or roll han sneak +1D vs guard search, or roll party perception moderate"
    secret: ClassVar[bool] = False

    request: RollRequest = argument(
        Argument("CODE|ID SKILL [DIFFICULTY|vs …]", read_request, complete_request, rest=True)
    )
    label: str = argument(LABEL, "")
    use: str = argument(_WORDS, "", named=True)
    task: str = argument(_WORDS, "", named=True)
    given: str = argument(_WORDS, "", named=True)
    prepare: int = argument(DOUBLINGS, 0, named=True)
    rush: bool = argument(YES_OR_NO, False, named=True)
    situation: Situation = NO_SITUATION

    def resolved(self, context: Context) -> Self:
        situation = read_situation(context.view, self.request.roller.skill, self.use, self.task, self.given)
        return evolve(self, situation=situation)

    @property
    def pace(self) -> Pace:
        return Pace(self.prepare, self.rush)

    def actor(self, view: Battle) -> str:
        roller, _difficulty, opponent = self.request
        is_plain_contest = opponent and opponent.ids and not (self.situation.is_named and roller.ids)
        if self.secret or len(roller.ids) > 1 or is_plain_contest:
            return GM
        return roller.ids[0] if roller.ids else ANYONE

    def needs_approval(self, view: Battle) -> bool:
        """Return whether a player proposes a contest on a table, or a roll that would help their next."""
        table, opponent = self.situation.table, self.request.opponent
        if not (table and self.situation.is_named) or self.actor(view) == GM:
            return False
        return bool(opponent and opponent.ids) or table.effect in results.EDGES

    def _roller(self, view: Battle, id: str | None) -> Entrant:
        """Return a roller's check. Whoever is drowning swims without its penalty, but one level harder (p57)."""
        roller, difficulty, opponent = self.request
        table, helping = self.situation.table, helping_parts(self.situation)
        drowning = drowning_of(view.figures[id]) if id and table and table.effect is Consequence.DROWNING else None
        harder = [(drowning.name, 1)] if drowning else []
        check = free_check(
            view, id, roller, *(() if opponent else difficulty_parts(view, self.situation, difficulty, harder))
        )
        if opponent and check.untrained:
            helping.append(Part(N_("untrained"), points=-check.untrained))
        kept = (part for part in check.pool.parts if not (drowning and part.label == drowning.name))
        check = self.pace.applied(view, check._replace(pool=Pool.of(*kept, *helping)))
        return Entrant(id, view.figures[id].name if id else "", check)

    def _opponent(self, view: Battle, id: str | None, opponent: Roller) -> Entrant:
        """Return an opponent's check. With no skill named, the table's is rolled, except by a lone plain opponent."""
        if id and opponent.is_implied:
            figure = view.figures[id]
            if self.situation.is_named or len(opponent.ids) > 1 or figure.sheet.nature is Nature.CREATURE:
                skills = opposition.opposing_skills(self.situation, opponent.skill)
                opponent = opponent._replace(skill=opposition.best_of(view, figure, skills))
        check = free_check(view, id, opponent)
        first, *rest = check.pool.parts
        if id and opponent.skill == opposition.ORNERINESS:
            first = first._replace(dice=first.dice + opposition.orneriness(view, view.figures[id]))
        pool = Pool.of(first, *rest, *opposing_parts(view, self.situation))
        return Entrant(id, view.figures[id].name if id else "", check._replace(pool=pool))

    def _opponents(self, battle: Battle) -> tuple[Entrant, ...]:
        opponent = self.request.opponent
        return tuple(self._opponent(battle, id, opponent) for id in opponent.ids or (None,)) if opponent else ()

    def _faults(self, view: Battle, first: Entrant) -> Iterator[str]:
        situation, is_set = self.situation, self.request.opponent or first.check.against
        yield from situation_faults(situation)
        yield from self.pace.faults(view, self.request.roller.skill)
        if situation.table and situation.is_named and not is_set and situation.table.measure is not Measure.TOTAL:
            yield _('That roll needs something to beat: a difficulty, a task=, or "vs" an opponent.')

    def plan(self, view: Battle) -> Rolls:
        roller = self.request.roller
        rollers = tuple(self._roller(view, id) for id in roller.ids or (None,))
        objections = [*map(Objection, self._faults(view, rollers[0]))]
        objections += no_dice(rollers[0].check) if len(rollers) == 1 else ()
        metres = results.metres_covered(self.situation, view.figures[roller.ids[0]], roller.skill) if roller.ids else 0
        notes = (_("That covers up to {metres} m.").format(metres=metres),) if metres else ()
        return Rolls(rollers, self._opponents(view), wild_one_drops(view), notes, objections=tuple(objections))

    def _who(self, tx: D6Transaction, id: str | None) -> Figure | str:
        seat = tx.referee.seat
        return tx[id] if id else tx.state.figures.get(seat) or (seat.upper() if seat == GM else seat.title())

    def _throw(self, tx: D6Transaction, id: str | None, check: Check) -> Outcome:
        if id:
            return roll_check(tx, id, check)
        needed = settle_difficulty(tx, GM, check.against or Pool())
        return Outcome(roll_pool(tx, GM, check.pool), needed)

    def _contest(
        self, tx: D6Transaction, id: str | None, total: int, needed: int | None, other: str | None = None
    ) -> results.Contest:
        who = self._who(tx, id)
        who = who.name if isinstance(who, Figure) and not id else who  # plain dice change nothing on a figure
        return results.Contest(who, self.request.roller.skill, total, needed, tx[other] if other else None)

    def _roll_opposed(self, tx: D6Transaction, roller: Entrant, opponents: Sequence[Entrant]) -> dict[str, Any]:
        """Roll once for the roller and once for each opponent, and return the result. A tie is the roller's (§1)."""
        id, _name, check = roller
        roll = roll_for(tx, id, check.pool, check.use) if id else roll_pool(tx, GM, check.pool)
        to_beat = Pool.of(Part("", points=roll.total + 1))
        rolls = [self._throw(tx, each.id, each.check._replace(against=to_beat)).roll for each in opponents]
        totals = [each.total for each in rolls]
        roll = buy_dice(tx, id, roll, check.use, max(totals), steps=totals) if id else roll
        for other, theirs in zip(opponents, rolls, strict=True):
            kind = "opposed-won" if roll.total >= theirs.total else "opposed-lost"
            who, caption = self._who(tx, id), self.label or None
            tx.tell(kind, who=who, other=self._who(tx, other.id), roll=roll, resistance=theirs, caption=caption)
            roll = roll._replace(complication="")  # one wild 1 is one complication
        contests = [
            self._contest(tx, id, roll.total, total, each.id) for each, total in zip(opponents, totals, strict=True)
        ]
        tx.referee.report(opposed=max(totals))
        meaning = results.tell_meaning(tx, self.situation, contests)
        return {"total": roll.total, "success": roll.total >= max(totals), **meaning}

    def _roll_unopposed(self, tx: D6Transaction, id: str | None, check: Check) -> dict[str, Any]:
        """Roll and return the result. With no difficulty, its success is None."""
        who, what = self._who(tx, id), term(self.request.roller.skill or N_("the roll"))
        outcome = self._throw(tx, id, check)
        roll, success = outcome.roll, outcome.success if check.against else None
        kind = "rolled" if success is None else "succeeded" if success else "failed"
        needed = check.against and outcome.against
        tx.tell(kind, who=who, what=what, roll=roll, against=needed, caption=self.label or None)
        if check.against and check.against.code.dice:
            tx.referee.report(difficulty=outcome.against.points)
        contest = self._contest(tx, id, roll.total, needed.points if needed else None)
        meaning = results.tell_meaning(tx, self.situation, [contest])
        return {"total": roll.total, "success": success, **meaning}

    def act(self, tx: D6Transaction, plan: Rolls) -> None:
        tx.secret, rolled, before = self.secret, {}, tx.state
        opponents = self._opponents(tx.state)  # a player's plan may not know their skills

        def roll(each: Entrant) -> None:
            if opponents:
                rolled[each.id or GM] = self._roll_opposed(tx, each, opponents)
            else:
                rolled[each.id or GM] = self._roll_unopposed(tx, each.id, each.check)
            results.tell_time_and_cost(tx, self.situation, self.pace, self._who(tx, each.id))

        # An opponent's dice come from one stream, in order, and real dice are asked for before it has rolled them.
        rollers = {each.id for each in plan.rollers if each.id}
        if any(each.id in rollers for each in opponents) or (opponents and any(tx[id].real_dice for id in rollers)):
            for each in plan.rollers:
                roll(each)
        else:
            tx.referee.ask_together({each.id or GM: partial(roll, each) for each in plan.rollers})
        for figure in before.everyone if self.secret else ():
            if figure.side not in tx.referee.not_players and tx[figure.id] is not figure:
                tx.change(figure.id, effects=figure.effects)  # a player would see the waiting modifiers go
        tx.referee.report(**next(iter(rolled.values())), results=rolled)


@frozen
class Secret(RollCommand):
    word = "secret"
    summary = N_('The same as "roll", but only the GM knows of it.')
    example = "secret party search 15, or secret han con vs party perception"
    secret = True


COMMANDS = (RollCommand, Secret)
