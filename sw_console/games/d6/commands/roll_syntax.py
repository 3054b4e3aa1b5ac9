"""Parsing and completing what follows `roll`, such as `han sneak +1D vs guard search`."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from sw_console.engine.command import Context
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.amounts import plain_signs
from sw_console.engine.parsing.names import ambiguous, find, name_key, name_lengths, same_name
from sw_console.engine.parsing.splitting import split_words, take_words
from sw_console.engine.party.lookup import party_ids
from sw_console.games.d6.commands.base import (
    everyone_in,
    figure_id,
    titles_of,
)
from sw_console.games.d6.rules.skills.tables import all_tables
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import NO_DICE, WHOLE_SUM, Code, Rating
from sw_console.games.d6.state.enums import Attribute, Level
from sw_console.games.d6.state.labels import typed_labels
from sw_console.games.d6.translation import _
from sw_console.i18n.keywords import localise_keyword
from sw_console.i18n.text import quoted, suggestion

PARTY = "party"

_VERSUS = ("vs", "vs.")

_LONGEST_SKILL = 120


class Roller(NamedTuple):
    """Figures and their skill, or else a bare code."""

    ids: tuple[str, ...] = ()
    skill: str = ""
    code: Code = Code()
    """What is rolled, or with a skill, what is added to it."""
    is_implied: bool = False
    """The words named no skill, so it is the first roller's."""


class RollRequest(NamedTuple):
    """Who rolls, and against what: a difficulty, an opponent, or nothing."""

    roller: Roller
    difficulty: Rating | None = None
    opponent: Roller | None = None


def skill_names(battle: Battle, figures: Iterable[Figure]) -> list[str]:
    """Return all that these figures can roll: their own skills, the attributes, then the tables' skills."""
    own = [name for figure in figures for name in figure.sheet.skills]
    return list(dict.fromkeys([*own, *map(str, Attribute), *battle.tables["skills"]]))


def rollable_names(battle: Battle, figures: Iterable[Figure]) -> list[str]:
    """Return the `skill_names`, and then the rarer skills that the book gives tables."""
    rarer = (skill for table in all_tables() for skill in table.skills)
    return list(dict.fromkeys([*skill_names(battle, figures), *rarer]))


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
    ids = party_ids(context.campaign, here=True) if name == PARTY else [each.id for each in everyone_in(battle, name)]
    able = [battle.figures[id] for id in ids if not battle.figures[id].is_down]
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
    try:
        own, modifier = _skill_and_modifier(rest, skill_names(context.view, figures)) if rest else ("", NO_DICE)
    except Refusal:  # the rarer skills come second, so that they make no short name ambiguous
        own, modifier = _skill_and_modifier(rest, rollable_names(context.view, figures))
    if not (own or skill):
        raise ValueError(_("Name the skill or attribute that {name} rolls.").format(name=localise_keyword(name, "d6")))
    return Roller(tuple(each.id for each in figures), own or skill, modifier, is_implied=not own)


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
    if len(second.ids) > 1 and len(first.ids) > 1:
        raise ValueError(_('Several can roll on one side of "vs", but not on both.'))
    if len(second.ids) > 1:
        second = second._replace(ids=tuple(id for id in second.ids if id not in first.ids))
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
        return find(name, [PARTY, *titles], titles, typed_labels(battle))
    return None


def complete_request(context: Context, earlier: list[str]) -> list[str]:
    """Return the words that could come next in a roll."""
    battle: Battle = context.view
    if not earlier:
        return [*battle.roster, PARTY, *battle.squads]
    if earlier[-1] == "vs":  # most likely a figure of another side
        first = earlier[0].lower()
        own = [each for each in battle.everyone if first in (each.id, each.squad, each.side)]
        others = (each for each in battle.everyone if each not in own and each.blur is None)
        ids = [each.id for each in sorted(others, key=lambda each: bool(own) and each.side == own[0].side)]
        return [*ids, PARTY] if first in battle.figures else ids
    if roller := _named_last(earlier, battle):
        figure = battle.figures.get(roller)
        return ["-".join(skill_words(name).split()) for name in rollable_names(battle, [figure] if figure else [])]
    return [*Level, "vs"]
