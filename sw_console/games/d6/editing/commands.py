"""The commands that the editor's tools give."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any, Self

import attrs
from attrs import evolve, frozen

from sw_console.engine.command import Context, Plan, Statement
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.grid import Square
from sw_console.engine.parsing.amounts import whole_number
from sw_console.engine.parsing.choices import one_of
from sw_console.engine.parsing.grammar import SIDE, TEXT, Argument, argument, choice, number, square
from sw_console.engine.parsing.names import named
from sw_console.engine.patch import plain
from sw_console.engine.scenarios import shapes
from sw_console.engine.scenarios.editor_api import MOST_SEED, WIDEST, Shape
from sw_console.engine.scenarios.side_command import Side
from sw_console.games.d6.commands.base import GROUP, D6Command, plan_with_objections, require_map
from sw_console.games.d6.commands.gm.gm_map import (
    GROUND,
    MOST_PAINTED,
    Stroke,
    apply_stroke,
    clear_map_state,
    padded_rows,
    plan_stroke,
    require_figures_fit,
    require_inside,
    wall_objections,
)
from sw_console.games.d6.commands.gm.typed_values import parse_value
from sw_console.games.d6.editing.quick_maps import LARGEST, SMALLEST, Landscape, generate_rows
from sw_console.games.d6.rules.map.walls_and_cover import inside
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.scenario import checks
from sw_console.games.d6.scenario.loading import read_board
from sw_console.games.d6.state.battle import Battle, Goal
from sw_console.games.d6.state.enums import Stage
from sw_console.games.d6.state.map import BattleMap, Ground
from sw_console.games.d6.text.sheet import goal_words
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted
from sw_console.i18n.translate import N_

_LONGEST_LINE = MOST_PAINTED // 20
_GROUND_KEYS = {each.name: each.type for each in attrs.fields(Ground)}
_AIMS = (N_("destroy"), N_("escape"), N_("reach"), N_("by"), N_("survive"))
_NONE = N_("none")


@frozen
class Draw(D6Command):
    word = "draw"
    summary = N_(
        "Draw with ground from the legend: a line through any number of squares, a rectangle's outline or a solid "
        "block between two corners, or a fill of all the like ground that is joined to a square."
    )
    example = "draw line wall 3,4 12,4 12,9, or draw fill water 5,6"

    shape: Shape = argument(choice("SHAPE", Shape))
    symbol: str = argument(GROUND)
    text: str = argument(TEXT._replace(name="X,Y… [WIDTH]"))
    points: tuple[Square, ...] = ()
    width: int = 1

    def resolved(self, context: Context) -> Self:
        words = re.sub(" ?, ?", ",", " ".join(self.text.split())).split()
        width = whole_number(words.pop(), 1, WIDEST) if len(words) > 1 and words[-1].isdigit() else 1
        if self.shape is Shape.FILL and len(words) != 1:
            raise ValueError(_("A fill starts from one square."))
        if self.shape in (Shape.RECTANGLE, Shape.BLOCK) and len(words) != 2:
            raise ValueError(_("Give two opposite corners."))
        return evolve(self, points=tuple(map(square, words)), width=width)

    def _runs(self, board: BattleMap) -> list[shapes.Run]:
        first, last = self.points[0], self.points[-1]
        if self.shape is Shape.FILL:
            return shapes.flood(padded_rows(board, board.height), first)
        if self.shape is Shape.LINE and shapes.length(self.points) > _LONGEST_LINE:
            raise Refusal(Kind.ILLEGAL, _("A line can be {most} squares long at most.").format(most=_LONGEST_LINE))
        if self.shape is Shape.LINE:
            return shapes.line(self.points, self.width)
        return shapes.block(first, last) if self.shape is Shape.BLOCK else shapes.rectangle(first, last, self.width)

    def plan(self, view: Battle) -> Stroke:
        require_inside(view, self.points)
        return plan_stroke(view, self.symbol, self._runs(view.board))

    def act(self, tx: D6Transaction, plan: Stroke) -> None:
        first, last = str(self.points[0]), str(self.points[-1])
        if self.shape is Shape.BLOCK or (self.shape is Shape.LINE and len(self.points) == 1):
            apply_stroke(tx, plan, "painted", at=first if first == last else f"{first} - {last}")
        else:
            apply_stroke(tx, plan, f"drew-{self.shape}", first=first, last=last)


@frozen
class Legend(D6Command):
    word = "legend"
    summary = N_("Make a kind of ground, by giving a new symbol a name; or change one of its values.")
    example = "legend X name fuel drums, then legend X cover half"

    symbol: str = argument(
        Argument("SYMBOL", lambda text, context: text, lambda context, earlier: context.view.board.legend)
    )
    key: str = argument(
        Argument(
            "KEY",
            lambda text, context: named(text, _GROUND_KEYS, _("There is no key {name}.")),
            lambda context, earlier: _GROUND_KEYS,
        )
    )
    value: str = argument(TEXT._replace(name="VALUE"))
    board: BattleMap | None = None

    def resolved(self, context: Context) -> Self:
        require_map(context.view)
        data, reader = plain(context.view.board), context.reader()
        if self.symbol not in data["legend"] and self.key != "name":
            message = _('The legend has no {symbol}. Name it first, as in "legend X name fuel drums".')
            raise Refusal(Kind.UNKNOWN, message.format(symbol=quoted(self.symbol)))
        value = self.value if self.key == "name" else parse_value(self.value, _GROUND_KEYS[self.key])
        ground = data["legend"].get(self.symbol, {}) | {self.key: value}
        data["legend"][self.symbol] = {key: each for key, each in ground.items() if each is not None}
        if (board := read_board(data, reader)) is None:
            raise ValueError(" ".join(fault.message for fault in reader.faults))
        return evolve(self, board=evolve(context.view.board, legend=board.legend))

    def plan(self, view: Battle) -> Plan:
        assert self.board
        return Plan(objections=wall_objections(view, self.board))

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        assert self.board
        tx.set(board=self.board)
        name = term(self.board.legend[self.symbol].name)
        changed = {} if self.key == "name" else {"key": term(self.key), "value": self.value}
        tx.referee.tell("legend", (), symbol=self.symbol, what=name, **changed)


def _outwards(centre: Square) -> Iterator[Square]:
    """Yield every square, in rings from the centre outwards, without end."""
    yield centre
    for reach in count(1):
        ring = shapes.rectangle(centre.moved(-reach, -reach), centre.moved(reach, reach))
        yield from sorted((at for run in ring for at in run.squares()), key=lambda at: shapes.length((centre, at)))


def _move_to_open_ground(tx: D6Transaction, board: BattleMap) -> None:
    """Move each figure that new ground has covered to the nearest open square."""
    standing = [each for each in tx.state.everyone if not each.aboard]
    free = {Square(x, y) for y, row in enumerate(board.rows) for x, symbol in enumerate(row) if symbol in "._"}
    blocked = [each for each in standing if each.at not in free and (board.edged or inside(board, each.at))]
    spare = free - {each.at for each in standing}
    for figure in blocked:
        near = Square(max(0, min(board.width - 1, figure.at.x)), max(0, min(board.height - 1, figure.at.y)))
        at = next(each for each in _outwards(near) if each in (spare or free))
        spare.discard(at)
        tx.change(figure.id, at=at)


@frozen
class Generate(D6Command):
    word = "generate"
    summary = N_(
        "Replace all the ground with an asteroid field, a forest, or rooms and corridors. "
        "The same seed and size give the same map."
    )
    example = "generate rooms 7"

    landscape: Landscape = argument(choice("KIND", Landscape))
    seed: int | None = argument(number("SEED", 0, MOST_SEED), None)

    def _bare(self, board: BattleMap) -> BattleMap:
        setting = self.landscape.setting
        return evolve(board, setting=setting, square=board.square if board.setting is setting else 1.0, rows=())

    def plan(self, view: Battle) -> Plan:
        require_map(view)
        board = view.board
        if min(board.width, board.height) < SMALLEST or board.width * board.height > LARGEST:
            message = _('That needs a map of at least {least} by {least}, and {most} squares at most. See "map size".')
            raise Refusal(Kind.ILLEGAL, message.format(least=SMALLEST, most=LARGEST))
        require_figures_fit(evolve(view, board=self._bare(board)))
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        old = tx.state.board
        seed = tx.referee.pick("generate", MOST_SEED + 1) if self.seed is None else self.seed
        board = evolve(self._bare(old), rows=generate_rows(self.landscape, old.width, old.height, seed))
        clear_map_state(tx, board)
        tx.set(board=board)
        tx.referee.tell("generated", (), what=term(self.landscape), seed=seed)
        tx.referee.report(seed=seed)
        _move_to_open_ground(tx, board)


def _complete_aims(context: Context, earlier: list[str]) -> list[str]:
    names = GROUP.offer(context, []) if set(earlier[1:]) & {"destroy", "escape", "by"} else []
    return [*names, *_AIMS, _NONE] if len(earlier) == 1 else [*names, *_AIMS]


def _keyword(word: str) -> str:
    try:
        return one_of(word, (*_AIMS, _NONE))
    except ValueError:
        return ""


def _words_by_aim(words: list[str], battle: Battle) -> dict[str, list[str]]:
    """Return the words that follow each aim. Straight after an aim, a figure's id is never taken for another aim."""
    aim = named(words[0], _AIMS, _("There is no aim {name}."))
    given: dict[str, list[str]] = {}
    for word in words:
        if _keyword(word) in _AIMS and not (word in battle.figures and given.get(aim) == []):
            aim = _keyword(word)
            given.setdefault(aim, [])
        else:
            given.setdefault(aim, []).append(word)
    return given


def _read_goal(side: str, words: list[str], context: Context) -> Goal:
    given = _words_by_aim(words, context.view)
    values: dict[str, Any] = {}
    for aim, items in given.items():
        if not items:
            raise ValueError(_("{aim} needs something after it.").format(aim=quoted(aim)))
        if aim == "survive":
            values[aim] = whole_number(" ".join(items), 1, 9999)
        elif aim == "reach":
            values[aim] = tuple(map(square, items))
        else:
            values[aim] = tuple(GROUP.read(each, context) for each in " ".join(items).replace(",", " ").split())
    if "by" in given and "reach" not in given:
        raise ValueError(_('"by" says who must "reach" an area.'))
    return Goal(side, **values)


@frozen
class GoalChange(Plan):
    """The plan of `victory`: all the goals after it, and the change in words."""

    goals: tuple[Goal, ...]
    words: str

    def explain(self) -> list[str]:
        return [self.words]


@frozen
class Victory(D6Command):
    word = "victory"
    summary = N_(
        "Give a side a way to win, in which all of these must hold: destroy NAMES, escape NAMES, reach X,Y [X,Y] "
        '[by NAMES], survive ROUNDS. "none" takes its ways away, and "none N" only its Nth.'
    )
    example = "victory rebels reach 30,3 33,6 by han leia"

    side: str = argument(SIDE)
    text: str = argument(TEXT._replace(name="AIMS", offer=_complete_aims))
    goal: Goal | None = None
    dropped: int | None = None

    def resolved(self, context: Context) -> Self:
        first, *rest = words = self.text.lower().split()
        if _keyword(first) == _NONE:
            own = sum(goal.side == self.side for goal in context.view.goals)
            if not own:
                raise Refusal(Kind.ILLEGAL, _("That side has no stated way to win."))
            return evolve(self, dropped=whole_number(" ".join(rest), 1, own) if rest else None)
        return evolve(self, goal=_read_goal(self.side, words, context))

    def plan(self, view: Battle) -> GoalChange:
        if self.goal is None:
            own = [index for index, goal in enumerate(view.goals) if goal.side == self.side]
            going = own[self.dropped - 1 : self.dropped] if self.dropped else own
            words = " ".join(goal_words(view, view.goals[index]) for index in going)
            kept = tuple(goal for index, goal in enumerate(view.goals) if index not in going)
            return GoalChange(kept, _("No longer: {goal}").format(goal=words))
        for _place, message in checks.goal_faults(view, self.goal, strict=True):
            raise Refusal(Kind.ILLEGAL, message)
        if self.goal.reach and (view.board.edged or not view.board.mapped):
            require_inside(view, self.goal.reach)
        return GoalChange(tuple(dict.fromkeys((*view.goals, self.goal))), goal_words(view, self.goal))

    def act(self, tx: D6Transaction, plan: GoalChange) -> None:
        tx.set(goals=plan.goals)
        tx.tell_sides([self.side], "goal-set" if self.goal else "goal-dropped", side=self.side)


class Rounds(D6Command):
    word = "rounds"
    summary = N_('Count rounds again after "peace", without rolling the initiative yet.')

    def plan(self, view: Battle) -> Plan:
        return plan_with_objections(_("Rounds are being counted already.") if view.in_rounds else "")

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        if not tx.state.in_rounds:
            tx.set(phase=Stage.INITIATIVE)
        tx.referee.tell("rounds", None)


COMMANDS: tuple[type[Statement], ...] = (Draw, Legend, Generate, Victory, Side, Rounds)
