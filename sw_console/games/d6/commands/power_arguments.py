"""Reading what follows `power`: its name, its target, and the answers and picks that go with it."""

import re
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from sw_console.engine.command import Context
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.grid import Square
from sw_console.engine.parsing.amounts import whole_number
from sw_console.engine.parsing.grammar import Argument, square
from sw_console.engine.parsing.names import listed_names, named
from sw_console.engine.parsing.splitting import split_list, split_words, unquoted
from sw_console.engine.party.lookup import require_gathered
from sw_console.games.d6.commands.base import everyone_in, figure_id, require_map, titles_of
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import translate_term
from sw_console.games.d6.state.force import Ruling
from sw_console.games.d6.translation import _

if TYPE_CHECKING:
    from sw_console.games.d6.compendium.powers import Power

_SQUARE = re.compile(r"-?[0-9]+ *, *-?[0-9]+")
_LONGEST_NAME = 80


def _powers(battle: Battle) -> dict[str, Any]:
    from sw_console.games.d6.compendium.campaign import compendium_of

    return compendium_of(battle).entries("power")


def power_named(battle: Battle, name: str) -> "Power":
    """Return the power that answers to a name. Raise an `unknown` Refusal with the nearest names."""
    from sw_console.games.d6.compendium.campaign import compendium_of
    from sw_console.games.d6.compendium.powers import Power

    return compendium_of(battle).get(Power, name)


def _named_figure(context: Context, earlier: list[str]) -> Figure | None:
    figure: Figure | None = context.view.figures.get(earlier[0].lower()) if earlier else None
    return figure


def _offer_own(context: Context, earlier: list[str]) -> list[str]:
    figure = _named_figure(context, earlier)
    own = [key for key in (figure.sheet.powers if figure else ()) if " " not in key]
    return list(dict.fromkeys((*own, *_powers(context.view))))


def _offer_in_use(context: Context, earlier: list[str]) -> list[str]:
    force = figure.force if (figure := _named_figure(context, earlier)) else None
    keys = [*(each.power for each in force.active), *(each.power for each in force.effects)] if force else []
    return list(dict.fromkeys(filter(None, keys)))


POWER = Argument(
    "POWER",
    lambda text, context: power_named(context.view, unquoted(text)).key,
    _offer_own,
    titles=lambda context: {key: each.shown_name for key, each in _powers(context.view).items()},
)
POWER_OR_ITEM = Argument("POWER", lambda text, context: text, _offer_in_use, rest=True)
POWER_TARGET = Argument("TARGET", lambda text, context: text, lambda context, earlier: context.view.roster, rest=True)


def _read_place(text: str, context: Context) -> Square | str:
    if _SQUARE.fullmatch(text):
        require_map(context.view)
        return square(text)
    return figure_id(text, context.view)


PLACE = Argument(
    "X,Y|TARGET",
    _read_place,
    lambda context, earlier: context.view.roster,
    titles=lambda context: titles_of(context.view),
)
"""A square, or a figure's id."""


def short_name(text: str) -> str:
    """Return the name of something that is not on the map. Raise Refusal if it is too long."""
    if len(text) > _LONGEST_NAME:
        raise Refusal(Kind.SYNTAX, _("That can have {most} characters at most.").format(most=_LONGEST_NAME))
    return unquoted(text)


def _figures(text: str, battle: Battle, user: str) -> tuple[str, ...]:
    """Return the ids in a list of figures, squads and sides. A group leaves out the user, its craft and its fallen."""
    with suppress(Refusal):
        return (figure_id(text, battle),)
    found: list[str] = []
    for name in listed_names(split_list(text), titles_of(battle, squads=True, sides=True)):
        id = figure_id(name, battle, squads=True, sides=True)
        group = (each for each in everyone_in(battle, id) if each.id != user and not each.is_craft)
        found += [id] if id in battle.figures else [each.id for each in group if battle.in_fight(each)]
    return tuple(dict.fromkeys(found))


def read_choices(battle: Battle, power: "Power", text: str) -> tuple[str, ...]:
    """Return the attributes or skills that the user picks for a power's bonuses."""
    from sw_console.games.d6.rules.force.questions import choices_for

    options = {
        each for row in power.outcomes for bonus in row.bonuses if bonus.choose for each in choices_for(battle, bonus)
    }
    titles = {each: translate_term(each) for each in sorted(options)}
    names = listed_names(split_list(text), titles)
    return tuple(named(name, titles, _("This power cannot be given to {name}."), titles) for name in names)


def read_target(text: str, power: "Power", user: str, context: Context) -> dict[str, Any]:
    """Return the fields of a `PowerUse` that a target fills: figures, a square, a bare name, or picks."""
    from sw_console.games.d6.compendium.powers import Target

    battle: Battle = context.view
    if power.target is Target.SELF and not any(roll.on_sensitive for roll in power.rolls.values()):
        if any(bonus.choose for row in power.outcomes for bonus in row.bonuses):
            return {"choices": read_choices(battle, power, text)}
        if _figures(text, battle, user) == (user,):
            return {}
        raise Refusal(Kind.ILLEGAL, _("{power} works on its user, and takes no target.").format(power=power.shown_name))
    if power.target is not Target.ANYTHING:
        return {"targets": _figures(text, battle, user)}
    if _SQUARE.fullmatch(text):
        return {"square": _read_place(text, context)}
    with suppress(Refusal):
        return {"targets": _figures(text, battle, user)}
    require_gathered(text, context)
    return {"named": short_name(text)}


def read_rulings(battle: Battle, power: "Power", text: str) -> tuple[Ruling, ...]:
    """Return the answers in a list such as `100-kg,faster:2`. A later one to the same question replaces the earlier."""
    from sw_console.games.d6.rules.force.difficulty import answer_word
    from sw_console.games.d6.rules.force.questions import amount_range

    places = {
        answer_word(answer): (index, number)
        for index, question in enumerate(power.questions)
        for number, answer in enumerate(question.answers)
    }
    found = {}
    for word in split_words(text.replace(",", " ")):
        name, _colon, amount = word.partition(":")
        index, number = places[named(name, places, _("This power has no answer {name}."))]
        limits = amount_range(battle, power.questions[index].answers[number])
        if amount and limits is None:
            raise ValueError(_("{name} takes no number.").format(name=name))
        found[index] = Ruling(index, number, whole_number(amount, *limits) if amount and limits else None)
    return tuple(found.values())
