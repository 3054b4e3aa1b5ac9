"""Rolls outside the other commands: open, secret, opposed and combined."""

import re
from collections.abc import Iterable
from typing import Any, ClassVar, NamedTuple

from sw_console.core.command import Context, Plan
from sw_console.core.errors import Kind, Refusal
from sw_console.core.event import ANYONE, GM
from sw_console.core.grammar import Argument, argument
from sw_console.core.late import frozen_late
from sw_console.core.words import N_, _, quoted, suggestion
from sw_console.games.d6.codes import Code, Rating
from sw_console.games.d6.commands.base import DIFFICULTY, FIGURE, Act, Deed, everyone_in, figure_id
from sw_console.games.d6.rules import combined, crew
from sw_console.games.d6.rules.abilities import against, gm_difficulty, rated, skill_check
from sw_console.games.d6.rules.actions import Task, no_dice, out_of_fight, outlay, spend, task
from sw_console.games.d6.rules.fight import Fight, term
from sw_console.games.d6.rules.pool import Check, Part, Pool
from sw_console.games.d6.rules.rolls import Outcome, buy_dice, drops, roll_for, test, throw
from sw_console.games.d6.state import LEAD, Battle, Figure
from sw_console.games.d6.terms import Attribute, Level, Mark, Use
from sw_console.games.d6.words.sums import check_lines

PARTY = "party"


class Roller(NamedTuple):
    """Figures and their skill, or else a bare code."""

    ids: tuple[str, ...] = ()
    skill: str = ""
    code: Code = Code()


class Request(NamedTuple):
    roller: Roller
    difficulty: Rating | None = None
    opponent: Roller | None = None


def skill_names(battle: Battle, figures: Iterable[Figure]) -> list[str]:
    own = [name for figure in figures for name in figure.sheet.skills]
    return list(dict.fromkeys([*own, *map(str, Attribute), *battle.tables["skills"]]))


def spelling(name: str) -> str:
    return " ".join(re.split(r"[\s:_/-]+", name.lower()))


def find_skill(text: str, names: list[str]) -> str:
    found = [name for name in names if spelling(name) == spelling(text)]
    found = found or [name for name in names if spelling(name).startswith(spelling(text)) and ":" not in name]
    if len(found) > 1:
        raise Refusal(
            Kind.AMBIGUOUS, _("{text} could mean any of: {names}.").format(text=quoted(text), names=", ".join(found))
        )
    if not found:
        raise Refusal(
            Kind.UNKNOWN, f"{_('There is no skill {name}.').format(name=quoted(text))} {suggestion(text, names)}"
        )
    return found[0]


def _group(word: str, context: Context) -> list[Figure]:
    battle: Battle = context.view
    if word == PARTY or word in battle.sides:
        sides = (
            [word]
            if word != PARTY
            else [each for each in battle.sides if each not in context.campaign.scene.not_players]
        )
        able = [each for each in battle.everyone if each.side in sides and not each.is_down]
        if not able:
            raise Refusal(Kind.ILLEGAL, _("Nobody in {name} is still in the fight.").format(name=word))
        return [each for each in able if not each.is_craft] or able
    return everyone_in(battle, figure_id(word, battle, squads=True))


def _roller(words: list[str], context: Context, skill: str = "") -> Roller:
    if not words:
        raise ValueError(_("Give a code, or a figure and a skill, as in: roll han sneak vs guard search"))
    if words[0][0] in "+-0123456789":
        return Roller(code=Code.parse("".join(words)))
    figures = _group(words[0], context)
    if not (words[1:] or skill):
        raise ValueError(_("Name the skill or attribute that {name} rolls.").format(name=words[0]))
    skill = find_skill(" ".join(words[1:]), skill_names(context.view, figures)) if words[1:] else skill
    return Roller(tuple(each.id for each in figures), skill)


def read_request(text: str, context: Context) -> Request:
    words = re.sub(r"\bvery (?=easy|difficult)", "very-", text.lower()).split()
    if "vs" in words:
        first = _roller(words[: words.index("vs")], context)
        second = _roller(words[words.index("vs") + 1 :], context, first.skill)
        if len(second.ids) > 1:
            raise ValueError(_('After "vs" there can be only one roller.'))
        return Request(first, opponent=second)
    if len(words) > 1 and (words[-1] in tuple(Level) or (words[-1].isdecimal() and words[-2][-1] not in "+-")):
        return Request(_roller(words[:-1], context), Rating.parse(words[-1]))
    return Request(_roller(words, context))


def _request_words(context: Context, earlier: list[str]) -> list[str]:
    battle: Battle = context.view
    if not earlier:
        return [*battle.roster, PARTY, *battle.squads]
    if earlier[-1] == "vs":  # one figure, and most likely of another side
        first = earlier[0].lower()
        own = [each for each in battle.everyone if first in (each.id, each.squad, each.side)]
        others = (each for each in battle.everyone if each not in own and each.blur is None)
        return [each.id for each in sorted(others, key=lambda each: bool(own) and each.side == own[0].side)]
    if earlier[-1] in (*battle.figures, PARTY, *battle.squads, *battle.sides):
        figure = battle.figures.get(earlier[-1])
        return ["-".join(spelling(name).split()) for name in skill_names(battle, [figure] if figure else [])]
    return [*Level, "vs"]


def free_check(battle: Battle, id: str | None, roller: Roller, difficulty: Rating | None) -> Check:
    """It takes no action, but has the penalty of those declared."""
    target = [rated(battle, difficulty)] if difficulty else []
    if id is None:
        return Check(Pool.of(Part("", roller.code)), Pool.of(*target) if target else None)
    hand = crew.on_foot(battle.figures[id])
    actions, (skill, _colon, subject) = hand.figure.actions(), roller.skill.partition(":")
    use = Use.DODGE if skill == "dodge" or skill.endswith(" parry") else Use.SKILL
    check = skill_check(battle, hand, skill, (actions.declared or 1) + actions.reactions, subject=subject, use=use)
    return against(hand, check, *target) if target or gm_difficulty(hand.figure) else check


@frozen_late
class Rolls(Plan):
    checks: tuple[tuple[str | None, Check], ...]
    opposed: Check | None
    names: tuple[str, ...]
    drop: bool

    def _whole(self, check: Check) -> Check:
        theirs = self.opposed.pool if self.opposed else None
        return (
            check._replace(against=Pool.of(Part(theirs.parts[0].label or N_("opposed"), theirs.code, theirs.points)))
            if theirs
            else check
        )

    def data(self) -> dict[str, Any]:
        check = self._whole(self.checks[0][1])
        odds = {"difficulty": check.difficulty, "odds": check.odds(self.drop)} if check.against else {}
        return {"pool": str(check.pool), **odds}

    def explain(self) -> list[str]:
        if len(self.checks) == 1:
            return check_lines(self._whole(self.checks[0][1]), self.drop)
        pairs = zip(self.names, self.checks, strict=True)
        return [f"{name}: {check_lines(self._whole(check), self.drop)[-1]}" for name, (_id, check) in pairs]


@frozen_late
class Roll(Act):
    word = "roll"
    summary = N_(
        'Roll a code, or the skill of a figure, a squad, a side or the "party"; against a difficulty, or "vs" another.'
    )
    example = "roll 4D+2 15, or roll han sneak vs guard search, or roll party perception moderate"
    secret: ClassVar[bool] = False

    request: Request = argument(Argument("CODE|ID SKILL [DIFFICULTY|vs …]", read_request, _request_words, rest=True))

    def actor(self, view: Battle) -> str:
        roller, _difficulty, opponent = self.request
        if self.secret or len(roller.ids) > 1 or (opponent and opponent.ids):
            return GM
        return roller.ids[0] if roller.ids else ANYONE

    def plan(self, view: Battle) -> Rolls:
        roller, difficulty, opponent = self.request
        ids: tuple[str | None, ...] = roller.ids or (None,)
        checks = tuple((id, free_check(view, id, roller, difficulty)) for id in ids)
        opposed = free_check(view, next(iter(opponent.ids), None), opponent, None) if opponent else None
        names = tuple(view.figures[id].name for id in roller.ids)
        return Rolls(
            checks, opposed, names, drops(view), objections=tuple(no_dice(checks[0][1]) if len(ids) == 1 else ())
        )

    def _who(self, fight: Fight, id: str | None) -> Figure | str:
        seat = fight.referee.seat
        return fight[id] if id else fight.battle.figures.get(seat) or (seat.upper() if seat == GM else seat.title())

    def _throw(self, fight: Fight, id: str | None, check: Check) -> Outcome:
        return test(fight, id, check) if id else Outcome(throw(fight, GM, check.pool), check.against or Pool())

    def act(self, fight: Fight, plan: Rolls) -> None:
        fight.secret, results, before = self.secret, {}, fight.battle
        opponent = self.request.opponent
        for id, check in plan.checks:
            who, what = self._who(fight, id), term(self.request.roller.skill or N_("the roll"))
            if plan.opposed and opponent:
                other = next(iter(opponent.ids), None)
                roll = roll_for(fight, id, check.pool, check.use) if id else throw(fight, GM, check.pool)
                theirs = self._throw(
                    fight, other, plan.opposed._replace(against=Pool.of(Part("", points=roll.total + 1)))
                ).roll
                roll = buy_dice(fight, id, roll, check.use, theirs.total) if id else roll
                success: bool | None = roll.total >= theirs.total
                kind = "opposed-won" if success else "opposed-lost"
                fight.tell(kind, who=who, other=self._who(fight, other), roll=roll, resistance=theirs)
                fight.referee.report(opposed=theirs.total)
            else:
                outcome = self._throw(fight, id, check)
                roll, success = outcome.roll, outcome.success if check.against else None
                kind = "rolled" if success is None else "succeeded" if success else "failed"
                fight.tell(kind, who=who, what=what, roll=roll, against=check.against and outcome.against)
            results[id or GM] = {"total": roll.total, "success": success}
        for figure in before.everyone if self.secret else ():
            if figure.side not in fight.referee.not_players and fight[figure.id] is not figure:
                fight.change(figure.id, effects=figure.effects)  # a player would see the waiting modifiers go
        fight.referee.report(**next(iter(results.values())), results=results)


@frozen_late
class Secret(Roll):
    word = "secret"
    summary = N_('The same as "roll", but only the GM knows of it.')
    example = "secret party search 15"
    secret = True


def _helpers(text: str, context: Context) -> tuple[str, ...]:
    ids = (figure_id(word, context.view, squads=True) for word in text.replace(",", " ").split())
    if team := tuple(dict.fromkeys(each.id for id in ids for each in everyone_in(context.view, id))):
        return team
    raise ValueError(_("Name those who take part."))


@frozen_late
class Combine(Deed):
    word = "combine"
    summary = N_(
        "A leader directs a combined action. The first who takes part makes the next roll, with a pip for each of them."
    )
    example = "combine leia moderate chewie han luke"

    difficulty: Rating = argument(DIFFICULTY)
    team: tuple[str, ...] = argument(Argument("ID…", _helpers, FIGURE.offer, rest=True))

    def actor(self, view: Battle) -> str:
        return GM  # §12: the GM sets the command difficulty

    def plan(self, view: Battle) -> Task:
        leader = view.figures[self.id]
        hand = crew.hand(view, leader, crew.ANY_STATION)
        rolls_too = self.team[:1] == (self.id,)
        spent = outlay(view, hand, int(not rolls_too))
        check = combined.command_check(view, hand, spent.total, self.difficulty, self.id in self.team)
        most = combined.command_dice(view, hand.figure)
        many = _("{name} can direct {most} at most, one for each die of command (§12).").format(
            name=leader.name, most=most
        )
        note = _("Up to {dice} for the next roll.").format(dice=combined.bonus(view.tables, len(self.team)).signed())
        faults = [many if len(self.team) > most else ""]
        for figure in (view.figures[id] for id in self.team if id != self.id):
            if why := out_of_fight(view, figure):
                faults.append(_("{name} is out of the fight: {why}.").format(name=figure.name, why=why))
        return task(view, hand, spent, check, *faults, notes=(note,))

    def act(self, fight: Fight, plan: Task) -> None:
        assert plan.check
        spend(fight, plan.hand, plan.outlay)
        won = combined.lead(fight, plan.hand.figure, plan.check, len(self.team))
        for id in self.team[:1] if won else ():
            fight.mark(id, Mark.MODIFIER, None, name=N_("combined"), dice=won)
        for id in self.team[1:]:  # they may only react
            fight.acted(id, LEAD, declared=max(1, fight[id].actions().spent), spent=max(1, fight[id].actions().spent))
        fight.referee.report(bonus=won.signed())


COMMANDS = (Roll, Secret, Combine)
