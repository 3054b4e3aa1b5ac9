"""Reading a weapon's fire arcs: `Front`, `2 front, 1 left/right`, `front (4), turret (2)` or `6F, 3L`."""

import re

from attrs import define, field

from sw_console.games.d6.importing.blocks.block import StatedWeapon
from sw_console.games.d6.importing.notation import hide_brackets, number_called, split_brackets
from sw_console.games.d6.importing.phrase import Phrase
from sw_console.games.d6.importing.vocabulary import any_of, first_in, key_of, verbose, words

ABOVE_OR_BELOW = "above or below"
"""An arc that the game does not have."""
_SIDES = ("front", "left", "right", "rear")
_IN_EACH_ARC = verbose(rf"(?P<count>\d{{1,3}}) \s {words('in_each_arc')} (?=\.?$|[,;])")
_ARC = rf"{any_of('arcs')}(?:e?s)?\b"
_TOKEN = verbose(
    rf"""
    (?<![a-z]) (?P<arc>{_ARC})
  | (?<!\d) (?P<count>\d{{1,2}},\d{{3}}|\d{{1,4}}+) (?!\s?{words("degrees")}) (?:x\b)?
    (?:\s?(?P<letter>{any_of("arc_letters")})\b)?
  | \b (?P<word>{any_of("counts")}(?:-{any_of("counts")})?) (?=\s{_ARC})
  | (?P<vertical>{words("above_or_below")})
    """
)
_BRACKETS = re.compile(r"\((?P<inside>~+)\)")
_ONLY_A_COUNT = re.compile(r"x?\d{1,4}")


@define
class _Group:
    """Some guns that bear the same way."""

    count: int | None = None
    arcs: list[str] = field(factory=list)
    is_vertical: bool = False


def _without_asides(phrase: Phrase, start: int, stop: int) -> str:
    """Return a phrase, folded, with what is in brackets hidden unless it is a count or is all that there is."""
    if not split_brackets(phrase.low[start:stop])[0]:
        return phrase.low

    def shown(brackets: re.Match[str]) -> str:
        inside = phrase.low[slice(*brackets.span("inside"))]
        return f"({inside})" if _ONLY_A_COUNT.fullmatch(inside) else brackets[0]

    return _BRACKETS.sub(shown, hide_brackets(phrase.text))


def _groups(tokens: list[re.Match[str]]) -> list[_Group]:
    """Gather counts and arcs into groups. Each count comes before its arcs, unless the text starts with an arc."""
    groups, counts_follow = [_Group()], bool(tokens[0]["arc"] or tokens[0]["vertical"])
    end_of_last = 0
    for token in tokens:
        is_adjacent = not token.string[end_of_last : token.start()].strip(" :(x")
        end_of_last = token.end()
        if token["vertical"]:
            groups[-1].is_vertical = True
        elif token["arc"]:
            groups[-1].arcs.append(first_in("arcs", token["arc"]) or "")
        else:
            count = int(token["count"].replace(",", "")) if token["count"] else number_called(token["word"])
            if counts_follow and is_adjacent and groups[-1].count is None:
                groups[-1].count = count
                groups.append(_Group())
            else:
                letter = key_of("arc_letters", token["letter"] or "")
                groups.append(_Group(count, [letter] if letter else []))
    return [each for each in groups if each != _Group()]


def take_arcs(stated: StatedWeapon, phrase: Phrase, start: int = 0, stop: int | None = None) -> bool:
    """Take a weapon's arcs out of a phrase or a part of one, and return whether it has any."""
    stop = len(phrase.text) if stop is None else stop
    if in_each := phrase.take_at(_IN_EACH_ARC, start):
        stated.arcs = [(int(in_each["count"]), [side]) for side in _SIDES]
        return True
    tokens = list(_TOKEN.finditer(_without_asides(phrase, start, stop), start, stop))
    groups = _groups(tokens) if tokens else []
    if not groups or not all(each.arcs or each.is_vertical for each in groups):
        return False
    for token in tokens:
        phrase.take(token)
    phrase.has_aside |= any(each.is_vertical for each in groups)
    stated.arcs = [(each.count, list(dict.fromkeys(each.arcs)) or [ABOVE_OR_BELOW]) for each in groups]
    return True


def read_arcs(stated: StatedWeapon, text: str) -> bool:
    """Read a weapon's arcs from a text that holds nothing else, and return whether it has any."""
    return take_arcs(stated, Phrase(text))
