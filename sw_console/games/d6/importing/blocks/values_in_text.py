"""Noticing a value of the game's in a line that is only kept as text, so that it can be reported."""

import re

from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.notation import AMOUNT, CODE, NAMED_SCALE, PIPS_ALONE, STRENGTH
from sw_console.games.d6.importing.vocabulary import any_of, fold, spellings, verbose, words

_LONGEST_QUOTATION = 200
_POINTS = spellings("force_points", "character_points", "dark_side_points")
_IS = r"\W{1,3} (?:of\s|de\s|to\s)?"
_SAME_SENTENCE = r"[^\d.]{0,40}"
_DEBT = (
    rf"{words('debt')} {_SAME_SENTENCE} \d(?:[\d,.]{{2}}|\d?k\b) | \d[\d,.]{{2}} \s (?:[a-z]+\s){{0,2}} {words('debt')}"
)
"""`owes a Hutt 5,000`, or `5,000 still due`."""
_DICE = verbose(
    rf"""
    (?<![a-z]) (?<![a-z]-) {CODE} (?!-\d+[a-z])     # 2D, but not a model such as MD-2D or 3D-4X
  | {STRENGTH} (?:\s?[+-]\s?\d | \s{words("damage")})      # STR+1, or STR damage
  | (?<![\w/+]) {PIPS_ALONE} (?!\s{words("people")})                     # +2, but not the 1/+2 of a skeleton crew
  | {CODE} - {CODE}                                     # 3D-5D
    """
)
_OF_A_BEING = verbose(
    rf"""
    (?:{_POINTS}|{spellings("move")}) {_IS} \d          # Force Points: 2, or a Move of 20
  | \d \s {_POINTS}                                     # 2 Force Points
  | {words("points")} [a-z ]{{0,20}} :\s? \d            # Points left: 2
  | {words("moving")} [^\d.]{{0,20}} \d                 # flies at 20
  | {_DEBT}
  | {spellings("space", "atmosphere", "speed", "shields")} :\s? \d
  | \b (?:{words("has")}|{words("carries")}) {_SAME_SENTENCE} {AMOUNT} \s {words("currency")}
  | (?<!not\s) {spellings("force_sensitive")} | {NAMED_SCALE}
    """
)
_OF_A_CRAFT = verbose(
    rf"""
    {spellings("hyperdrive", "backup")} {_SAME_SENTENCE} \b x[\d.]      # the hyperdrive is now x2
  | \d \s {spellings("hyperdrive", "backup")}                           # a x2 hyperdrive
  | :\s x[\d.]                                                          # any other multiplier
  | {spellings("hyperdrive", "space")} {_IS} \d                         # a Space of 9
  | \d \s (?:[a-z]+\s)? {words("missiles")}                             # it carries 6 torpedoes
  | {words("linking")}
  | {_DEBT}
    """
)
_TELLING = verbose(
    rf"""
    [\d?] | {any_of("kind_terms")} | {any_of("kinds")} | {words("linked")} | {words("ranged")}
  | \b (?: {words("doubt")} | {words("qualifier")} | {words("unstated")} | {words("telling")} | {words("number_word")}
      | {any_of("counts")} | {any_of("scales")} | {any_of("arcs")} | {any_of("units")} | {any_of("magnitudes")} ) \b
    """
)


def may_change_a_value(aside: str) -> bool:
    """Return whether words beside a value have a number, a condition or a term of the game's, unlike `green blade`."""
    return _TELLING.search(re.sub(words("as_by_default"), "", fold(aside))) is not None


def _quotation(line: Line, pattern: re.Pattern[str]) -> Line | None:
    """Return a line if a pattern is in it, or of a long line only that sentence."""
    if not (found := pattern.search(fold(line.text))):
        return None
    if len(line.text) <= _LONGEST_QUOTATION:
        return line
    before, after = line.text[: found.start()], line.text[found.start() :]
    return line.with_text(before.rpartition(". ")[2] + after.partition(". ")[0])


def dice_in_text(line: Line) -> Line | None:
    """Return what to quote of a line that has dice or pips, or None if it has none."""
    return _quotation(line, _DICE)


def value_in_text(line: Line, of_being: bool) -> Line | None:
    """Return what to quote of a line that gives some other value of a being's or a craft's, or None."""
    return _quotation(line, _OF_A_BEING if of_being else _OF_A_CRAFT)
