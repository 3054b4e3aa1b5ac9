"""Pools, difficulties and rolls in words. They take the stored form, which is what the log holds."""

from typing import Any

from sw_console.games.d6.rules.dice.pool import Check, Pool
from sw_console.games.d6.state.codes import PIPS, Code
from sw_console.games.d6.state.enums import translate_term
from sw_console.games.d6.translation import _
from sw_console.i18n.text import percent

Stored = dict[str, Any]


def _amount(dice: str, points: int, first: bool) -> str:
    text = dice if dice != "0D" or (first and not points) else ""
    text += f"{points:+}" if points or not text else ""
    if first:
        return text.removeprefix("+")
    return text if text[0] in "+-" else f"+{text}"


def working(pool: Stored) -> str:
    """Return a pool's parts, as in `starship gunnery 4D+2, fire control +3D, actions -1D`."""
    parts = enumerate(pool["parts"])
    return ", ".join(
        f"{translate_term(label)} {_amount(dice, points, not index)}" for index, (label, dice, points) in parts
    )


def _pips(text: str) -> int:
    """Return a code's pips. Unlike `Code.parse` it has no limit, which a sum may pass."""
    dice, die, pips = text.rpartition("D")
    return int(dice or 0) * PIPS + int(pips or 0) if die else int(text)


def code_of(pool: Stored) -> Code:
    """Return the sum of a stored pool's dice."""
    return Code(sum(_pips(dice) for _label, dice, _points in pool["parts"]))


def total_of(pool: Stored) -> str:
    """Return a pool's code, such as `6D+2`, followed by any points that are added to the result."""
    code = code_of(pool)
    points = sum(points for _label, _dice, points in pool["parts"])
    return (str(code) if code.dice else "0D") + (f" {points:+}" if points else "")


def difficulty(pool: Stored) -> str:
    """Return a difficulty, as in `13 (medium)` or `16 (easy 8, half-loop +8)`."""
    parts = pool["parts"]
    number = str(sum(points for _label, _dice, points in parts))
    number += "".join(f"+{dice}" for _label, dice, _points in parts if dice != "0D")
    number = number.removeprefix("0+")
    return f"{number} ({working(pool) if len(parts) > 1 else translate_term(parts[0][0])})"


def faces(roll: Stored) -> str:
    """Return a roll's faces, as in `[6+3]! 4 2 5 = 20`. The wild die is in brackets, and an x marks a dropped die."""
    wild, dice = roll.get("wild", ()), [str(face) for face in roll.get("dice", ())]
    shown = []
    if wild:
        mark = "!" if wild[0] in (1, 6) else ""
        if roll.get("dropped"):
            mark = "x"
            if dice:
                dice[dice.index(max(dice))] += "x"
        shown = [f"[{'+'.join(map(str, wild))}]{mark}", *dice]
    elif total_of(roll).startswith("0D"):
        shown = [_("no dice")]
    else:
        shown = [_("real dice")]
    shown += [_("CP +{points}").format(points=points) for points in roll.get("bought", ())]
    return f"{' '.join(shown)} = {roll['total']}"


def rolled(roll: Stored) -> str:
    """Return a roll in full, as in `3D+2 (blaster 4D+2, actions -1D) [4] 1 2 = 9`."""
    parts = roll["parts"]
    if not parts:  # the roller's skills are hidden
        return str(roll["total"])
    if len(parts) > 1:
        return f"{total_of(roll)} ({working(roll)}) {faces(roll)}"
    return " ".join(filter(None, (total_of(roll), parts[0][0] and f"({translate_term(parts[0][0])})", faces(roll))))


def pool_lines(pool: Pool) -> list[str]:
    """Return a pool's working and its total, as lines of a plan."""
    return [f"{working(pool.stored())} = {total_of(pool.stored())}"]


def check_lines(check: Check, drop: bool) -> list[str]:
    """Return a check's working, and its difficulty and odds if it has any, as lines of a plan."""
    if check.against is None:
        return pool_lines(check.pool)
    line = _("{pool} against {difficulty}: {odds}").format(
        pool=total_of(check.pool.stored()),
        difficulty=difficulty(check.against.stored()),
        odds=percent(check.odds(drop)),
    )
    return [working(check.pool.stored()), line]


def with_backfire(line: str, odds: float, undefended: float) -> str:
    """Return the line, with a warning if a defence makes the hit more likely by enough to show (§6)."""
    if odds <= undefended or percent(odds) == percent(undefended):
        return line
    return _("{line} (more likely: the roll replaces the difficulty, even if lower)").format(line=line)
