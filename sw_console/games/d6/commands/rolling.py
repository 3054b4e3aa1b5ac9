"""Rolls outside the other commands: open, secret, opposed and combined."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, ClassVar, NamedTuple

from attrs import frozen

from sw_console.engine.command import Context, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import ANYONE, GM
from sw_console.engine.parsing.amounts import plain_signs
from sw_console.engine.parsing.grammar import LABEL, Argument, argument
from sw_console.engine.parsing.names import ambiguous, find, name_key, name_lengths, same_name
from sw_console.engine.parsing.splitting import split_words, take_words
from sw_console.games.d6.commands.base import (
    DIFFICULTY,
    FIGURE,
    D6Command,
    FigureCommand,
    everyone_in,
    figure_id,
    figure_ids,
    titles_of,
)
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.dice import combined_actions
from sw_console.games.d6.rules.dice.abilities import against, gm_difficulty, rated, skill_check
from sw_console.games.d6.rules.dice.pool import Check, Part, Pool
from sw_console.games.d6.rules.dice.rolls import Outcome, buy_dice, roll_check, roll_for, roll_pool, wild_one_drops
from sw_console.games.d6.rules.dice.wording import check_lines
from sw_console.games.d6.rules.rounds.actions import Task, action_cost, no_dice, spend, task, why_helpless
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import LEAD, Battle, Figure
from sw_console.games.d6.state.codes import NO_DICE, WHOLE_SUM, Code, Rating
from sw_console.games.d6.state.enums import Attribute, EffectKind, Level, Use
from sw_console.games.d6.state.labels import map_labels
from sw_console.games.d6.translation import _
from sw_console.i18n.keywords import localise_keyword
from sw_console.i18n.text import quoted, suggestion
from sw_console.i18n.translate import N_

PARTY = "party"
_VERSUS = ("vs", "vs.")
_LONGEST_SKILL = 120


class Roller(NamedTuple):
    """Figures and their skill, or else a bare code."""

    ids: tuple[str, ...] = ()
    skill: str = ""
    code: Code = Code()
    """What is rolled, or with a skill, what is added to it."""


class RollRequest(NamedTuple):
    roller: Roller
    difficulty: Rating | None = None
    opponent: Roller | None = None


def skill_names(battle: Battle, figures: Iterable[Figure]) -> list[str]:
    own = [name for figure in figures for name in figure.sheet.skills]
    return list(dict.fromkeys([*own, *map(str, Attribute), *battle.tables["skills"]]))


def skill_words(name: str) -> str:
    """Return a skill's name as plain words, with no colon, slash or hyphen."""
    return " ".join(re.split(r"[\s:_/-]+", name.lower()))


def find_skill(text: str, names: list[str]) -> str:
    """Return the skill that the text names, in full or by its start."""
    if (whole := find(text, names)) is not None:
        return whole
    found = [name for name in names if name_key(name).startswith(name_key(text)) and ":" not in name]
    if len(found) > 1:
        raise ambiguous(text, found)
    if not found:
        raise Refusal(
            Kind.UNKNOWN, f"{_('There is no skill {name}.').format(name=quoted(text))} {suggestion(text, names)}"
        )
    return found[0]


def _read_group(text: str, context: Context) -> list[Figure]:
    """Return a figure, a squad, or those of a side or of the party who can still roll."""
    battle: Battle = context.view
    name = PARTY if same_name(text, PARTY) else figure_id(text, battle, squads=True, sides=True)
    if name != PARTY and name not in battle.sides:
        return everyone_in(battle, name)
    players = [each for each in battle.sides if each not in context.campaign.scene.not_players]
    able = [
        each for each in battle.everyone if each.side in (players if name == PARTY else [name]) and not each.is_down
    ]
    if not able:
        raise Refusal(Kind.ILLEGAL, _("Nobody in {name} is still in the fight.").format(name=name))
    return [each for each in able if not each.is_craft] or able


def _skill_and_modifier(text: str, names: list[str]) -> tuple[str, Code]:
    """Return the skill that the text starts with, or "", and the sum after it. `YT-1300` stays part of a name."""
    text = plain_signs(text)
    starts = [sign.start() for sign in re.finditer("[+-]", text[:_LONGEST_SKILL])]
    starts = [start for start in starts if WHOLE_SUM.fullmatch(text, start)]
    if not starts or (text[starts[-1] - 1].isalnum() and text[starts[-1]] == "-" and find(text, names)):
        return find_skill(text, names), NO_DICE
    start = next((each for each in reversed(starts) if each and find(text[:each], names)), starts[0])
    return find_skill(text[:start].strip(), names) if start else "", Code.parse(text[start:])


def _read_skill_roller(name: str, rest: str, context: Context, skill: str) -> Roller:
    figures = _read_group(name, context)
    own, modifier = _skill_and_modifier(rest, skill_names(context.view, figures)) if rest else ("", NO_DICE)
    if not (own or skill):
        raise ValueError(_("Name the skill or attribute that {name} rolls.").format(name=localise_keyword(name, "d6")))
    return Roller(tuple(each.id for each in figures), own or skill, modifier)


def _is_code(text: str, battle: Battle) -> bool:
    """Return whether a roller's text is meant as dice. A name may start with a digit, and a label may be `d6`."""
    if WHOLE_SUM.fullmatch(plain_signs(text)):
        return True
    if not re.match(r"[+0-9-]|[dD][0-9]+\s*(?:[+-]|$)", plain_signs(text)):
        return False
    titles = titles_of(battle)
    return not any(
        find(take_words(text, count)[0], titles, titles) for count in name_lengths(split_words(text), titles)
    )


def _read_roller(words: list[str], context: Context, skill: str = "") -> Roller:
    """Return who rolls what. `skill` is the one to roll if the words name none."""
    if not words:
        raise ValueError(_("Give a code, or a figure and a skill, as in: roll han sneak vs guard search"))
    text = " ".join(words)
    if _is_code(text, context.view):
        return Roller(code=Code.parse(text))
    likeliest, *others = name_lengths(words, titles_of(context.view, squads=True, sides=True))
    for count in (likeliest, *others) if others else ():
        with suppress(ValueError, Refusal):
            return _read_skill_roller(*take_words(text, count), context, skill)
    return _read_skill_roller(*take_words(text, likeliest), context, skill)


def _closing_difficulty(words: list[str]) -> tuple[list[str], Rating | None]:
    """Return the words before the level or the number that ends them, and that difficulty, if there is one."""
    for count in (2, 1):
        if (level := "-".join(words[-count:]).lower()) in tuple(Level):
            return words[:-count], Rating.parse(level)
    if words and words[-1].isdecimal() and not plain_signs(" ".join(words[:-1])).endswith(("+", "-")):
        return words[:-1], Rating.parse(words[-1])
    return words, None


def _read_versus(first: Roller, words: list[str], context: Context) -> RollRequest:
    """Return the request for what follows `vs`: a difficulty, or another roller."""
    before, difficulty = _closing_difficulty(words)
    if difficulty and not before and words[0] not in context.view.figures:
        return RollRequest(first, difficulty)
    is_figure = len(words) == 1 and words[0] in context.view.figures and first.skill  # its id may look like dice
    second = (
        _read_skill_roller(words[0], "", context, first.skill)
        if is_figure
        else _read_roller(words, context, first.skill)
    )
    if len(second.ids) > 1:
        raise ValueError(_('After "vs" there can be only one roller.'))
    return RollRequest(first, opponent=second)


def read_request(text: str, context: Context) -> RollRequest:
    """Return the roll that a text such as `han sneak +1D vs 15` asks for."""
    words = split_words(text)
    if (at := next((index for index, word in enumerate(words) if word.lower() in _VERSUS), None)) is not None:
        return _read_versus(_read_roller(words[:at], context), words[at + 1 :], context)
    before, difficulty = _closing_difficulty(words)
    if not (before and difficulty) or _ends_a_skill(words, context.view):
        return RollRequest(_read_roller(words, context))
    return RollRequest(_read_roller(before, context), difficulty)


def _ends_a_skill(words: list[str], battle: Battle) -> bool:
    """Return whether the last word belongs to a specialization's name, as in `space transports YT 1300`."""
    ending = name_key(" ".join(words))
    return any(ending.endswith(name_key(name)) for each in battle.everyone for name in each.sheet.specializations)


def _named_last(words: list[str], battle: Battle) -> str | None:
    """Return the id of the roller whose name is all that is typed, or all that is typed since `vs`."""
    name = " ".join(words[words.index("vs") + 1 :] if "vs" in words else words)
    titles = titles_of(battle, squads=True, sides=True)
    with suppress(Refusal):
        return find(name, [PARTY, *titles], titles, map_labels(battle))
    return None


def _complete_request(context: Context, earlier: list[str]) -> list[str]:
    battle: Battle = context.view
    if not earlier:
        return [*battle.roster, PARTY, *battle.squads]
    if earlier[-1] == "vs":  # one figure, and most likely of another side
        first = earlier[0].lower()
        own = [each for each in battle.everyone if first in (each.id, each.squad, each.side)]
        others = (each for each in battle.everyone if each not in own and each.blur is None)
        return [each.id for each in sorted(others, key=lambda each: bool(own) and each.side == own[0].side)]
    if roller := _named_last(earlier, battle):
        figure = battle.figures.get(roller)
        return ["-".join(skill_words(name).split()) for name in skill_names(battle, [figure] if figure else [])]
    return [*Level, "vs"]


def free_check(battle: Battle, id: str | None, roller: Roller, difficulty: Rating | None) -> Check:
    """It takes no action, but has the penalty of those declared."""
    target = [rated(battle, difficulty)] if difficulty else []
    if id is None:
        return Check(Pool.of(Part("", roller.code)), Pool.of(*target) if target else None)
    hand = crew.on_foot(battle.figures[id])
    actions, (skill, _colon, subject) = hand.figure.actions(), roller.skill.partition(":")
    use = Use.DODGE if skill == "dodge" or skill.endswith(" parry") else Use.SKILL
    modifier = [Part(N_("modifier"), roller.code)] if roller.code else []
    count = (actions.declared or 1) + actions.reactions
    check = skill_check(battle, hand, skill, count, *modifier, subject=subject, use=use)
    return against(hand, check, *target) if target or gm_difficulty(hand.figure) else check


@frozen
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


@frozen
class RollCommand(D6Command):
    word = "roll"
    summary = N_(
        'Roll a code, or the skill of a figure, a squad, a side or the "party"; against a difficulty, or "vs" another. '
        "A modifier may follow the skill, and # starts a label for the log."
    )
    example = "roll 4D+2 vs 15, or roll han sneak +1D vs guard search, or roll party perception moderate"
    secret: ClassVar[bool] = False

    request: RollRequest = argument(
        Argument("CODE|ID SKILL [DIFFICULTY|vs …]", read_request, _complete_request, rest=True)
    )
    label: str = argument(LABEL, "")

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
            checks,
            opposed,
            names,
            wild_one_drops(view),
            objections=tuple(no_dice(checks[0][1]) if len(ids) == 1 else ()),
        )

    def _who(self, tx: D6Transaction, id: str | None) -> Figure | str:
        seat = tx.referee.seat
        return tx[id] if id else tx.state.figures.get(seat) or (seat.upper() if seat == GM else seat.title())

    def _throw(self, tx: D6Transaction, id: str | None, check: Check) -> Outcome:
        return roll_check(tx, id, check) if id else Outcome(roll_pool(tx, GM, check.pool), check.against or Pool())

    def act(self, tx: D6Transaction, plan: Rolls) -> None:
        tx.secret, results, before = self.secret, {}, tx.state
        opponent, caption = self.request.opponent, self.label or None
        for id, check in plan.checks:
            who, what = self._who(tx, id), term(self.request.roller.skill or N_("the roll"))
            if plan.opposed and opponent:
                other = next(iter(opponent.ids), None)
                roll = roll_for(tx, id, check.pool, check.use) if id else roll_pool(tx, GM, check.pool)
                theirs = self._throw(
                    tx, other, plan.opposed._replace(against=Pool.of(Part("", points=roll.total + 1)))
                ).roll
                roll = buy_dice(tx, id, roll, check.use, theirs.total) if id else roll
                success: bool | None = roll.total >= theirs.total
                kind = "opposed-won" if success else "opposed-lost"
                tx.tell(kind, who=who, other=self._who(tx, other), roll=roll, resistance=theirs, caption=caption)
                tx.referee.report(opposed=theirs.total)
            else:
                outcome = self._throw(tx, id, check)
                roll, success = outcome.roll, outcome.success if check.against else None
                kind = "rolled" if success is None else "succeeded" if success else "failed"
                needed = check.against and outcome.against
                tx.tell(kind, who=who, what=what, roll=roll, against=needed, caption=caption)
            results[id or GM] = {"total": roll.total, "success": success}
        for figure in before.everyone if self.secret else ():
            if figure.side not in tx.referee.not_players and tx[figure.id] is not figure:
                tx.change(figure.id, effects=figure.effects)  # a player would see the waiting modifiers go
        tx.referee.report(**next(iter(results.values())), results=results)


@frozen
class Secret(RollCommand):
    word = "secret"
    summary = N_('The same as "roll", but only the GM knows of it.')
    example = "secret party search 15"
    secret = True


def _read_team(text: str, context: Context) -> tuple[str, ...]:
    ids = figure_ids(text, context.view, squads=True)
    if team := tuple(dict.fromkeys(each.id for id in ids for each in everyone_in(context.view, id))):
        return team
    raise ValueError(_("Name those who take part."))


@frozen
class Combine(FigureCommand):
    word = "combine"
    summary = N_(
        "A leader directs a combined action. The first who takes part makes the next roll, with a pip for each of them."
    )
    example = "combine leia moderate chewie han luke"

    difficulty: Rating = argument(DIFFICULTY)
    team: tuple[str, ...] = argument(Argument("ID…", _read_team, FIGURE.offer, rest=True))

    def actor(self, view: Battle) -> str:
        return GM  # §12: the GM sets the command difficulty

    def plan(self, view: Battle) -> Task:
        leader = view.figures[self.id]
        hand = crew.operator_at(view, leader, crew.ANY_STATION)
        rolls_too = self.team[:1] == (self.id,)
        spent = action_cost(view, hand, int(not rolls_too), anywhere=True)
        check = combined_actions.command_check(view, hand, spent.total, self.difficulty, self.id in self.team)
        most = combined_actions.command_dice(view, hand.figure)
        many = _("{name} can direct {most} at most, one for each die of command (§12).").format(
            name=leader.name, most=most
        )
        note = _("Up to {dice} for the next roll.").format(
            dice=combined_actions.bonus(view.tables, len(self.team)).signed()
        )
        faults = [many if len(self.team) > most else ""]
        for figure in (view.figures[id] for id in self.team if id != self.id):
            if why := why_helpless(view, figure):
                faults.append(_("{name} is out of the fight: {why}.").format(name=figure.name, why=why))
        return task(view, hand, spent, check, *faults, notes=(note,))

    def act(self, tx: D6Transaction, plan: Task) -> None:
        assert plan.check
        spend(tx, plan.operator, plan.action_cost)
        won = combined_actions.roll_command(tx, plan.operator.figure, plan.check, len(self.team))
        for id in self.team[:1] if won else ():
            tx.add_effect(id, EffectKind.MODIFIER, None, name=N_("combined"), dice=won)
        for id in self.team[1:]:  # they may only react
            tx.change_actions(id, LEAD, declared=max(1, tx[id].actions().spent), spent=max(1, tx[id].actions().spent))
        tx.referee.report(bonus=won.signed())


COMMANDS = (RollCommand, Secret, Combine)
