"""What a side may know of a battle (D24). Anything that it could not know is absent, not merely marked."""

from collections.abc import Sequence

from attrs import evolve

from sw_console.core.event import GM
from sw_console.games.d6.rules.ground import inside
from sw_console.games.d6.rules.knowledge import is_public, knowledge, knows, lit
from sw_console.games.d6.sheet import Sheet
from sw_console.games.d6.state import UNSEEN, Battle, Board, Figure, Goal
from sw_console.games.d6.terms import Mark, Mode, Stage

UNKNOWN = "unknown"
"""The side of a contact."""
_BLANK = Sheet(symbol="?")
_PRIVATE_MARKS = (Mark.PLOTTING, Mark.PLOTTED, Mark.CUTOUT, Mark.RALLIED, Mark.MODIFIER, Mark.DIFFICULTY)


def _as_others_see(battle: Battle, figure: Figure, known: set[str]) -> Figure:
    sheet, changes = figure.sheet, {}
    if sheet.notes or sheet.credits or sheet.gear:
        changes["sheet"] = evolve(sheet, notes="", credits=0, gear=())
    scrubbed = {
        "hidden": False,
        "concealment": 0,
        "mode": Mode.SCAN,
        "decoy": False,
        "tightness": 0,
        "effects": tuple(each for each in figure.effects if each.mark not in _PRIVATE_MARKS),
        "trail": () if battle.board.fog else figure.trail,
        "held": figure.held if figure.held and figure.held.by in known else None,
    }
    changed = changes | {key: value for key, value in scrubbed.items() if getattr(figure, key) != value}
    return evolve(figure, **changed) if changed else figure  # type: ignore[arg-type]


def _own(figure: Figure, known: set[str]) -> Figure:
    """Concealment is the GM's number, and a figure does not know who holds it unless it can see them."""
    if figure.held and figure.held.by not in known:
        figure = evolve(figure, held=evolve(figure.held, by=""))
    return evolve(figure, concealment=0) if figure.concealment else figure


def _board(battle: Battle, sides: Sequence[str]) -> Board:
    board = battle.board
    if not (board.fog and board.mapped):
        return board
    memories = tuple(knowledge(battle, side).rows or (UNSEEN * board.width,) * board.height for side in sides)
    key = ("as seen", *sides)
    if key in board.memo and board.memo[key][0] == memories:
        kept: Board = board.memo[key][1]
        return kept
    rows = memories[0] if memories else (UNSEEN * board.width,) * board.height
    for other in memories[1:]:
        rows = tuple(
            "".join(a if a == b else UNSEEN for a, b in zip(*pair, strict=False))
            for pair in zip(rows, other, strict=False)
        )
    used = set("".join(rows))
    used |= {ground.becomes for symbol, ground in board.legend.items() if symbol in used and ground.becomes}
    seen = evolve(
        board, rows=rows, legend={symbol: ground for symbol, ground in board.legend.items() if symbol in used}
    )
    board.memo[key] = memories, seen
    return seen


def _contacts(battle: Battle, sides: Sequence[str], known: set[str]) -> list[Figure]:
    found = knowledge(battle, sides[0]).contacts if sides else {}
    shared = [
        contact
        for id, contact in found.items()
        if id not in known and all(id in knowledge(battle, side).contacts for side in sides[1:])
    ]
    return [
        Figure(f"contact-{each.number}", UNKNOWN, f"contact-{each.number}", sheet=_BLANK, at=each.at, blur=each.blur)
        for each in sorted(shared, key=lambda contact: contact.number)
    ]


def _goal(battle: Battle, goal: Goal, known: set[str]) -> bool:
    return all(name in known or name not in battle.figures for name in (*goal.destroy, *goal.escape, *goal.by))


def view_for(battle: Battle, sides: Sequence[str]) -> Battle:
    seen = [
        figure
        for figure in battle.everyone
        if is_public(battle, figure) or (sides and all(knows(battle, side, figure) for side in sides))
    ]
    known = {figure.id for figure in seen}
    shown = [_own(each, known) if list(sides) == [each.side] else _as_others_see(battle, each, known) for each in seen]
    shown += _contacts(battle, sides, known)
    present = {figure.side for figure in seen} | set(sides) | {battle.winner}
    hidden_turn = battle.turn not in (None, *(present if battle.phase is Stage.ORDER else known))
    board, charges = battle.board, battle.charges
    if board.fog:
        in_sight = [lit(battle, side) for side in sides] if charges else []
        charges = tuple(
            each
            for each in charges
            if in_sight
            and inside(board, each.at)
            and all(bits >> (each.at.y * board.width + each.at.x) & 1 for bits in in_sight)
        )
    return evolve(
        battle,
        board=_board(battle, sides),
        sides=tuple(side for side in battle.sides if side in present),
        roster=tuple(figure.id for figure in shown),
        figures={figure.id: figure for figure in shown},
        turn=GM if hidden_turn else battle.turn,
        order=tuple(side for side in battle.order if side in present),
        rolls={side: total for side, total in battle.rolls.items() if _rolled_openly(battle, side, known)},
        ambush=battle.ambush if battle.ambush in present else None,
        charges=tuple(each if each.thrower in known else evolve(each, thrower="", side="") for each in charges),
        goals=tuple(goal for goal in battle.goals if goal.side in present and _goal(battle, goal, known)),
        knowledge={},
        templates={},
        eyes=tuple(sides),
    )


def _rolled_openly(battle: Battle, side: str, known: set[str]) -> bool:
    return any(figure.side == side and figure.id in known for figure in battle.everyone)


def with_other_secrets(battle: Battle, side: str) -> Battle:
    """Every figure that the side cannot place is somewhere else and called something else, and has a twin."""
    figures, roster = dict(battle.figures), list(battle.roster)
    for figure in battle.everyone:
        if figure.side != side and not knows(battle, side, figure):
            figures[figure.id] = evolve(figure, name=f"{figure.name} again", at=figure.at.moved(1, 2), concealment=7)
            twin = f"{figure.id}-twin"
            figures[twin] = evolve(figure, id=twin, hidden=True, aboard=None, station=None)
            roster.insert(0, twin)
        elif figure.side != side:
            figures[figure.id] = evolve(figure, sheet=evolve(figure.sheet, notes="a secret"))
    return evolve(battle, figures=figures, roster=tuple(roster), templates={"secret": _BLANK})
