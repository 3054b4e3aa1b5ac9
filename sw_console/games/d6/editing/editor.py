"""D6's `ScenarioEditor`: its brushes, pieces and menus, and the commands that each tool gives."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from attrs import evolve

from sw_console.engine.command import Command, Context, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.grid import Square
from sw_console.engine.scenarios import shapes
from sw_console.engine.scenarios.editor_api import Brush, Choice, Piece, Placed, ScenarioEditor, Shape
from sw_console.engine.scenarios.reader import Reader
from sw_console.games.d6.commands.gm.gm_map import Stroke, paintable, symbols_by_name
from sw_console.games.d6.commands.gm.gm_roster import Placement
from sw_console.games.d6.editing import losses, menus, writing
from sw_console.games.d6.editing.commands import Victory
from sw_console.games.d6.rules.map.geometry import box, offset, size
from sw_console.games.d6.rules.sight.knowledge import update_sight
from sw_console.games.d6.scenario import checks
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.battle import Battle, Charge, Figure, Goal
from sw_console.games.d6.state.enums import FACINGS, Build, Cover, Setting, translate_term
from sw_console.games.d6.state.map import Ground
from sw_console.games.d6.text.sheet import goal_words
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

Thing = TypeVar("Thing", Battle, Figure, Goal, Charge)
_ARROWS = "^>v<"


_SIGNS = {"locked-door": "+L", "secret-door": "#S", "window": "WW"}


def _ground_words(ground: Ground) -> str:
    parts = [
        _("blocks sight and movement") if ground.wall else "",
        translate_term(str(ground.terrain)) if ground.terrain else "",
        _("cover: {cover}").format(cover=translate_term(ground.cover)) if ground.cover is not Cover.NONE else "",
        _("hides by {dice}").format(dice=ground.veil) if ground.veil else "",
    ]
    return ", ".join(filter(None, parts))


def _templates(battle: Battle, reader: Reader) -> dict[str, tuple[str, str]]:
    """Return the title and the kind of each template, the scene's own first."""
    found = {key: (sheet.title, sheet.kind.value) for key, sheet in battle.templates.items()}
    for key, data in (*templates.users_own(reader).items(), *templates.listed().items()):
        found.setdefault(key, (str(data.get("title", key)), str(data.get("kind", Build.CHARACTER))))
    return found


def _placed(battle: Battle, figure: Figure) -> Placed:
    body = battle.carrier(figure)
    return Placed(figure.id, figure.name, figure.side, body.at, body.facing.value, figure.hidden)


def _require_name(battle: Battle, side: str) -> None:
    if fault := checks.id_fault(side):
        raise Refusal(Kind.SYNTAX, fault)
    if side in battle.figures or side in battle.squads:
        raise Refusal(Kind.ILLEGAL, _("A figure, a squad and a side cannot share a name."))


class BattleEditor(ScenarioEditor[Battle]):
    facings = tuple(each.value for each in FACINGS)
    can_hide = open_sides = True
    more_pieces = N_("For another, paste its stat block into the console.")
    setters = (
        *("paint", "draw", "legend", "generate", "map", "rule", "victory", "template", "rounds", "peace"),
        *("set", "place", "rename", "squad", "hide", "reveal", "give", "condition"),
    )

    def blank(self) -> dict[str, Any]:
        return {"map": {"setting": Setting.SURFACE.value, "width": 32, "height": 24}}

    def as_draft(self, state: Battle) -> Battle:
        return evolve(state, judged=False, sides=state.sides or ("rebels", "empire"))

    def after_edit(self, state: Battle) -> Battle:
        if not state.knowledge:
            return state
        return update_sight(
            evolve(state, knowledge={side: evolve(each, rows=()) for side, each in state.knowledge.items()})
        )

    def scenario(self, state: Battle, reader: Reader) -> dict[str, Any]:
        used = {each.template for each in state.everyone} & set(templates.shipped())
        sheets = {name: templates.read_sheet(templates.shipped()[name], reader, name) for name in used}
        return writing.scenario_data(state, {name: sheet for name, sheet in sheets.items() if sheet})

    def stays(self, state: Battle, member: str) -> bool:
        return writing.is_in_scene(state, state.figures[member])

    def implied(self, state: Battle) -> Mapping[str, Any]:
        return {"map.width": state.board.width, "map.height": state.board.height} if state.board.mapped else {}

    def kept_sides(self, state: Battle) -> Collection[str]:
        return state.sides

    def losses(self, state: Battle, reopened: Battle) -> Iterable[str]:
        return losses.losses(state, reopened)

    def excerpt(self, state: Battle, before: Battle) -> Battle:
        return losses.excerpt(state, before)

    def notes(self, state: Battle) -> Mapping[str, str]:
        return {"map.rows": writing.legend_comment(state.board)}

    # The map

    def size(self, view: Battle) -> tuple[int, int]:
        return view.board.width, view.board.height

    def brushes(self, view: Battle) -> Sequence[Brush]:
        board = view.board
        if not board.mapped:
            return []
        wanted = ":%@" if board.setting is Setting.SPACE else "#+/=|"
        symbols = dict.fromkeys((*(each for each in wanted if each in board.legend), *board.legend))
        grounds = ((symbol, board.legend[symbol]) for symbol in symbols)
        return [
            Brush(".", ". ", _("open ground"), translate_term(str(board.terrain))),
            *(Brush(symbol, symbol * 2, translate_term(each.name), _ground_words(each)) for symbol, each in grounds),
            *(Brush(key, _SIGNS[key], translate_term(name), "") for key, name in paintable(board).items() if name[1:]),
        ]

    def brush_at(self, view: Battle, at: Square) -> str:
        return view.board.symbol(*at)

    def stroke(self, view: Battle, shape: Shape, brush: str, points: Sequence[Square], width: int) -> str:
        ground = next((name for name, symbol in symbols_by_name(view.board).items() if symbol == brush), brush)
        ground = brush if ground in view.board.legend else ground
        wide = f" {width}" if width > 1 and shape in (Shape.LINE, Shape.RECTANGLE) else ""
        return f"draw {shape} {ground} {' '.join(map(str, points))}{wide}"

    def brush_settings(self, view: Battle) -> Sequence[Choice]:
        return menus.legend(view)

    def marks(
        self, view: Battle, command: Command[Battle], plan: Plan, first: Square, last: Square
    ) -> dict[Square, str]:
        def cover(runs: Iterable[shapes.Run], text: str) -> dict[Square, str]:
            return {at: text for run in shapes.clipped(runs, first, last) for at in run.squares()}

        if isinstance(plan, Stroke):
            return cover(plan.runs, plan.symbol * 2)
        if isinstance(command, Victory) and command.goal and (corners := command.goal.reach):
            north, south = (max(first.y - 1, min(last.y + 1, corners[end].y)) for end in (0, -1))
            return cover(shapes.block(Square(corners[0].x, north), Square(corners[-1].x, south)), "$ ")
        marks: dict[Square, str] = {}
        for figure in plan.figures if isinstance(plan, Placement) else ():
            if figure.aboard is None:
                letter, hull = figure.sheet.symbol or figure.id[0].upper(), box(view.board, figure)
                marks |= cover(shapes.block(Square(*hull[:2]), Square(*hull[2:])), f"{letter}=")
                bow = offset(figure.at, figure.facing, (size(view.board, figure.sheet)[0] - 1) // 2)
                marks[bow] = letter + _ARROWS[figure.facing.quarters]
        return marks

    # Figures

    def pieces(self, context: Context) -> Sequence[Piece]:
        battle: Battle = context.view
        groups = {Build.CHARACTER: _("Characters"), Build.VEHICLE: _("Vehicles"), Build.STARSHIP: _("Starships")}
        order = [Build.STARSHIP, Build.CHARACTER] if battle.board.setting is Setting.SPACE else list(groups)
        known = _templates(battle, context.reader())
        return [
            Piece(key, _(title), key, groups[build])
            for build in order
            for key, (title, kind) in known.items()
            if kind == build
        ]

    def own_pieces(self, view: Battle) -> Iterable[str]:
        return view.templates

    def placed(self, view: Battle) -> Sequence[Placed]:
        return [_placed(view, each) for each in view.everyone]

    def _standing_at(self, battle: Battle, at: Square) -> Figure | None:
        here = [each for each in battle.everyone if battle.on_map(each) and box(battle.board, each).nearest(at) == at]
        return min(reversed(here), key=lambda each: each.at != at, default=None) if battle.board.mapped else None

    def placed_at(self, view: Battle, at: Square) -> Placed | None:
        return _placed(view, figure) if (figure := self._standing_at(view, at)) else None

    def adding(self, view: Battle, piece: str, side: str, at: Square, facing: str, hidden: bool) -> str:
        """Return the command that adds a figure. A character who is put on a craft goes aboard it."""
        own, craft = view.templates.get(piece), self._standing_at(view, at)
        is_character = (
            not own.is_craft if own else piece in templates.listed() and "kind" not in templates.listed()[piece]
        )
        words = ["add", piece, side]
        if is_character and craft and craft.is_craft:
            words.append(f"aboard={craft.id}")
        elif view.board.mapped:
            words += [str(at), facing]
        if hidden:
            words.append("hidden=yes")
        return " ".join(words)

    def moving(self, view: Battle, piece: Placed) -> Sequence[str]:
        figure = view.figures[piece.id]
        if figure.at == piece.at and view.on_map(figure):
            return [f"set {piece.id} facing {piece.facing}"]
        return [f"place {piece.id} {piece.at} {piece.facing}"]

    def hiding(self, piece: Placed) -> str:
        return f"{'reveal' if piece.hidden else 'hide'} {piece.id}"

    def copying(self, view: Battle, piece: Placed) -> str:
        return f"copy {piece.id} {piece.at}"

    # Menus

    def piece_settings(self, view: Battle, id: str) -> Sequence[Choice]:
        return menus.figure_settings(view, view.figures[id])

    def settings(self, view: Battle) -> Sequence[Choice]:
        return menus.settings(view)

    def goals(self, view: Battle) -> Sequence[str]:
        return [goal_words(view, goal) for goal in writing.kept_goals(view)]

    def cautions(self, view: Battle) -> Sequence[str]:
        board = view.board
        doors = [symbol for symbol, ground in board.legend.items() if ground.becomes]
        if not board.fog and any(symbol in row for symbol in doors for row in board.rows):
            return [_("Fog of war is off, so the players will see into shut rooms.")]
        return ()

    def quick_starts(self, view: Battle) -> Sequence[Choice]:
        return [
            Choice(_("Asteroid field"), _("In space: rocks and debris, with a way through"), "generate asteroids"),
            Choice(_("Forest"), _("Trees, undergrowth and pools, with a trail"), "generate forest"),
            Choice(_("Rooms and corridors"), _("Walls, doors and crates, all joined up"), "generate rooms"),
        ]

    # Sides

    def with_side(self, state: Battle, side: str) -> Battle:
        _require_name(state, side)
        return evolve(state, sides=(*state.sides, side))

    def without_side(self, state: Battle, side: str) -> Battle:
        if side in (*state.order, state.winner):
            raise Refusal(Kind.ILLEGAL, _('That side has a place in this round. "end" ends the round.'))
        return evolve(
            state,
            sides=tuple(each for each in state.sides if each != side),
            goals=tuple(goal for goal in state.goals if goal.side != side),
            knowledge={each: known for each, known in state.knowledge.items() if each != side},
        )

    def renamed(self, state: Battle, side: str, new: str) -> Battle:
        def name(old: Any) -> Any:
            return tuple(map(name, old)) if isinstance(old, tuple) else new if old == side else old

        def within(thing: Thing, *keys: str) -> Thing:
            changes = {key: name(value) for key in keys if name(value := getattr(thing, key)) != value}
            return evolve(thing, **changes) if changes else thing

        _require_name(state, new)
        return evolve(
            within(state, "sides", "order", "turn", "ambush", "winner"),
            figures={id: within(each, "side") for id, each in state.figures.items()},
            goals=tuple(within(each, "side", "destroy", "escape", "by") for each in state.goals),
            charges=tuple(within(each, "side") for each in state.charges),
            rolls={name(each): total for each, total in state.rolls.items()},
            knowledge={name(each): known for each, known in state.knowledge.items()},
        )
