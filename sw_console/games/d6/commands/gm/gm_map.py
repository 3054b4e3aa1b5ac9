"""The GM lays out, changes and paints the map."""

from collections.abc import Iterable, Sequence
from string import ascii_letters
from typing import Any, Self

import attrs
from attrs import evolve, frozen

from sw_console.engine.command import Context, Objection, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.grid import Square
from sw_console.engine.house_rule_commands import SetHouseRule
from sw_console.engine.parsing.amounts import read_sign
from sw_console.engine.parsing.grammar import TEXT, Argument, argument
from sw_console.engine.parsing.names import named
from sw_console.engine.patch import plain
from sw_console.engine.scenarios import shapes
from sw_console.engine.scenarios.shapes import Run
from sw_console.games.d6.commands.base import SQUARE, D6Command, plan_with_objections, require_map
from sw_console.games.d6.commands.gm.gm_roster import Placement, placement_faults, with_figures
from sw_console.games.d6.commands.gm.typed_values import adjusted, amount_text, parse_value
from sw_console.games.d6.rules.map.geometry import Box
from sw_console.games.d6.rules.map.locks import replace_doors
from sw_console.games.d6.rules.map.placing import buried, spread
from sw_console.games.d6.rules.map.walls_and_cover import inside
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.scenario import checks
from sw_console.games.d6.scenario.loading import read_board
from sw_console.games.d6.scenario.map_features import wall_symbol
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import Code, Rating
from sw_console.games.d6.state.enums import Facing, Setting, translate_term
from sw_console.games.d6.state.map import DOOR, BattleMap, Ground
from sw_console.games.d6.state.map_features import MOST_FEATURES, NO_FEATURES, Door
from sw_console.games.d6.state.tables import data_file, house_rule, shipped_entries
from sw_console.games.d6.translation import _, ngettext
from sw_console.i18n.text import suggestion
from sw_console.i18n.translate import N_

_MAP_KEYS = [each.name for each in attrs.fields(BattleMap) if each.name not in ("rows", "legend")]
_SIZE = N_("size")
MOST_PAINTED = 1_000_000


def _deployed(battle: Battle, board: BattleMap) -> tuple[Figure, ...]:
    """Return the figures on a first map, each side in a group of its own that faces the middle."""
    deployed: dict[str, Figure] = {}
    for index, side in enumerate(battle.sides):
        centre = Square(board.width * (2 * index + 1) // (2 * len(battle.sides)), board.height // 2)
        facing = Facing.E if centre.x <= board.width // 2 else Facing.W
        own = [evolve(each, facing=facing) for each in battle.everyone if each.side == side and not each.aboard]
        so_far = evolve(battle, board=board, figures=deployed, roster=tuple(deployed))
        deployed = deployed | {each.id: each for each in spread(so_far, own, centre, first_stays=False)}
    return tuple(deployed.values())


def clear_map_state(tx: D6Transaction, board: BattleMap) -> None:
    """Clear what was the old map's: explored squares, contacts, grenades, pins, trails and, for space, altitudes."""
    battle = tx.state
    tx.set(
        knowledge={side: evolve(known, rows=(), contacts={}) for side, known in battle.knowledge.items()}, charges=()
    )
    tx.set(features=NO_FEATURES)
    for figure in battle.everyone:
        if figure.trail or figure.altitude:
            tx.change(figure.id, trail=(), altitude=0.0 if board.setting is Setting.SPACE else figure.altitude)


def require_figures_fit(battle: Battle) -> None:
    """Raise Refusal unless every figure can exist on the battle's map."""
    for figure in battle.everyone:
        for _place, message in checks.figure_faults(battle, figure) if figure.blur is None else ():
            way_out = _('Choose another map, or "remove {id}" first.').format(id=figure.id)
            raise Refusal(Kind.ILLEGAL, f"{figure.name}: {message} {way_out}")


@frozen
class Map(D6Command):
    word = "map"
    summary = N_(
        "Lay out a new, blank map: SETTING WIDTH HEIGHT [SQUARE]. "
        "Or change one of its values, such as size, fog or light."
    )
    example = "map surface 40 30, or map fog on"

    key: str = argument(
        Argument(
            "SETTING|KEY",
            lambda text, context: named(text, [*Setting, _SIZE, *_MAP_KEYS], _("There is no key {name}.")),
            lambda context, earlier: [*Setting, _SIZE, *_MAP_KEYS],
        )
    )
    value: str = argument(TEXT._replace(name="VALUE"))
    board: BattleMap | None = None

    @property
    def _is_new(self) -> bool:
        return self.key in tuple(Setting)

    def _numbers(self, most: int) -> list[str]:
        words = self.value.lower().replace("x", " ").replace("×", " ").split()
        if 2 <= len(words) <= most:
            return words
        if not self._is_new:
            raise ValueError(_('Give the width and the height: "map size 40 30".'))
        raise ValueError(_('Give the width and the height, and perhaps the size of a square: "map surface 40 30".'))

    def _old_amount(self, board: BattleMap) -> int | float | None:
        """Return what the key holds on this board, if it is an amount, which a sign adjusts."""
        old = getattr(board, self.key) if self.key in _MAP_KEYS else None
        return old if isinstance(old, int | float) and not isinstance(old, bool) else None

    def _absolute(self, board: BattleMap) -> str:
        """Return the value as typed; or if it adjusts an amount of this board, the result."""
        adjusts, change = read_sign(self.value)
        old = self._old_amount(board)
        return amount_text(adjusted(old, change)) if adjusts and old is not None else self.value

    def resolved(self, context: Context) -> Self:
        types, reader = {each.name: each.type for each in attrs.fields(BattleMap)}, context.reader()
        if self.key in _MAP_KEYS:
            require_map(context.view)
            data = plain(context.view.board) | {
                self.key: parse_value(self._absolute(context.view.board), types[self.key])
            }
            data["rows"] = [row[: max(0, data["width"])] for row in data["rows"][: max(0, data["height"])]]
        elif self.key == _SIZE:
            require_map(context.view)
            width, height = (parse_value(word, int) for word in self._numbers(2))
            rows = [row[: max(0, width)] for row in context.view.board.rows[: max(0, height)]]
            data = plain(context.view.board) | {"width": width, "height": height, "rows": rows}
        else:
            pairs = zip(("width", "height", "square"), self._numbers(3), strict=False)
            data = {"setting": str(self.key)} | {key: parse_value(word, types[key]) for key, word in pairs}
        if (board := read_board(data, reader)) is None:
            raise ValueError(" ".join(": ".join(fault) for fault in reader.faults))
        if (board.width, board.height) != (context.view.board.width, context.view.board.height):
            board = evolve(board, picture="")  # it would no longer lie under the squares that it shows
        return evolve(self, board=board)

    def plan(self, view: Battle) -> Plan:
        assert self.board
        after = evolve(view, board=self.board)
        require_figures_fit(after)
        outside = any(not inside(self.board, each.at) for each in view.everyone if not each.aboard)
        if self._is_new and (outside or not view.board.mapped):
            return Placement(_deployed(view, self.board))
        if self.key not in ("width", "height", "open", "setting", _SIZE):
            return Plan()
        stranded = (each for each in view.everyone if view.on_map(each) and not placement_faults(view, [each]))
        return plan_with_objections(
            *(f"{each.name}: {fault}" for each in stranded for fault in placement_faults(after, [each]))
        )

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        assert self.board
        battle, old = tx.state, tx.state.board
        if not self._is_new:
            tx.referee.tell("map-changed", None, key=self.key, value=self._absolute(old))
        else:
            tx.referee.tell("mapped", None, setting=term(self.key), width=self.board.width, height=self.board.height)
        if isinstance(plan, Placement):
            tx.state = with_figures(battle, plan.figures)
        if self._is_new or old.setting is not self.board.setting:
            clear_map_state(tx, self.board)
        elif (old.width, old.height) != (self.board.width, self.board.height):
            tx.set(knowledge={side: evolve(known, rows=()) for side, known in battle.knowledge.items()})
        if self.key == "fog":
            tx.set(features=evolve(tx.state.features, all_in_sight=False))
        tx.set(board=self.board)


def symbols_by_name(board: BattleMap) -> dict[str, str]:
    """Return the legend's symbols, by the name that is typed for each kind of ground."""
    names = {"-".join(ground.name.lower().split()): symbol for symbol, ground in board.legend.items()}
    return {"open": "."} | names


def paintable(board: BattleMap) -> dict[str, str]:
    """Return what `paint` takes, by name: the legend's symbols, and the names of the doors and windows it lacks."""
    special = {"-".join(each["name"].split()): each["name"] for each in data_file("doors").values()}
    return symbols_by_name(board) | {key: name for key, name in special.items() if key not in symbols_by_name(board)}


def _read_ground(text: str, context: Context) -> str:
    require_map(context.view)
    board: BattleMap = context.view.board
    if text in (*board.legend, "."):
        return text
    return paintable(board)[named(text, paintable(board), _("The legend has no {name}."))]


GROUND = Argument(
    "GROUND",
    _read_ground,
    lambda context, earlier: paintable(context.view.board),
    titles=lambda context: {name: name for name in paintable(context.view.board)},
)


def padded_rows(board: BattleMap, count: int) -> list[str]:
    """Return at least `count` rows, each as wide as the map. Raise Refusal if that is too many squares."""
    if count * board.width > MOST_PAINTED:
        message = _("Only the first {most} squares of a map can be painted.")
        raise Refusal(Kind.ILLEGAL, message.format(most=MOST_PAINTED))
    return [*(row.ljust(board.width, ".") for row in board.rows), *["." * board.width] * (count - len(board.rows))]


def require_inside(battle: Battle, points: Iterable[Square]) -> None:
    """Raise Refusal unless the scene has a map and all these squares are on it (D1)."""
    require_map(battle)
    board = battle.board
    for at in points:
        if not inside(board, at):
            message = _("{square} is off the map, which runs from 0,0 to {x},{y} (D1).")
            raise Refusal(Kind.ILLEGAL, message.format(square=at, x=board.width - 1, y=board.height - 1))


def wall_objections(battle: Battle, board: BattleMap) -> tuple[Objection, ...]:
    """Return an objection for each figure that changing to this board would put inside a wall."""
    message = _('{name} is at {square}, and would be inside a wall. "place" moves a figure.')
    return tuple(
        Objection(message.format(name=each.name, square=min(squares)))
        for each in filter(battle.on_map, battle.everyone)
        if (squares := set(buried(board, each)).difference(buried(battle.board, each)))
    )


@frozen
class Stroke(Plan):
    """The plan to paint some squares, with the board that results."""

    symbol: str
    runs: tuple[Run, ...]
    board: BattleMap
    doors: tuple[Door, ...] = ()
    """The locks or secret doors that it makes."""

    def data(self) -> dict[str, Any]:
        return {"squares": sum(run.east - run.west + 1 for run in self.runs)}

    @property
    def name(self) -> str:
        if self.doors:
            return N_("secret door") if self.doors[0].secret else N_("locked door")
        return self.apparent_name

    @property
    def apparent_name(self) -> str:
        """Return what the players see being painted."""
        ground = self.board.legend.get(self.symbol)
        return ground.name if ground else N_("open ground")

    def explain(self) -> list[str]:
        count = self.data()["squares"]
        words = ngettext("{count} square of {ground}", "{count} squares of {ground}", count)
        return [words.format(count=count, ground=translate_term(self.name))]


def _with_window(board: BattleMap, usual: str, entry: dict[str, Any]) -> tuple[BattleMap, str]:
    """Return the map with windows in its legend, and their symbol: the usual one, unless that is taken."""
    symbol = next((each for each in (usual, *ascii_letters) if each not in board.legend), None)
    if symbol is None:
        raise Refusal(Kind.ILLEGAL, _("The legend has no letter left for a window."))
    values: dict[str, Any] = entry | {"height": float(entry["height"]), "strength": Code.parse(entry["strength"])}
    return evolve(board, legend=board.legend | {symbol: Ground(**values)}), symbol


def _doors(battle: Battle, entry: dict[str, Any], runs: Sequence[Run]) -> tuple[Door, ...]:
    """Return a locked or a secret door for each square of the runs."""
    if len(battle.features.doors) + sum(run.east - run.west + 1 for run in runs) > MOST_FEATURES:
        raise Refusal(Kind.ILLEGAL, _("A map can have {most} of these at most.").format(most=MOST_FEATURES))
    lock, secret = (Rating.parse(entry[key]) if key in entry else None for key in ("lock", "secret"))
    return tuple(Door(Square(x, run.y), lock, secret=secret) for run in runs for x in range(run.west, run.east + 1))


def plan_stroke(battle: Battle, symbol: str, runs: Iterable[Run]) -> Stroke:
    """Plan painting these runs of squares with one of `paintable`'s values, clipped to the map."""
    board, doors = battle.board, tuple[Door, ...]()
    within = shapes.clipped(runs, Square(0, 0), Square(board.width - 1, board.height - 1))
    for usual, entry in data_file("doors").items():
        if symbol == entry["name"] and "clear" in entry:
            board, symbol = _with_window(board, usual, entry)
        elif symbol == entry["name"]:
            doors = _doors(battle, entry, within)
            symbol = wall_symbol(board, doors[0].at) if doors[0].secret else DOOR
    after = evolve(board, rows=shapes.stamped(padded_rows(board, max(run.y for run in within) + 1), within, symbol))
    return Stroke(symbol, tuple(within), after, doors, objections=wall_objections(battle, after))


def apply_stroke(tx: D6Transaction, plan: Stroke, event: str, **values: str) -> None:
    """Paint the map and log it. With fog of war, only the GM is told. To the others, a secret door is a wall."""
    before = tx.state.board
    covered = [each.at for each in tx.state.features.doors if any(_is_in(each.at, run) for run in plan.runs)]
    replace_doors(tx, covered, *plan.doors)
    tx.set(board=plan.board)
    is_secret = any(each.secret for each in plan.doors)
    tx.referee.tell(event, () if plan.board.fog or is_secret else None, what=term(plan.name), **values)
    if is_secret and not plan.board.fog and any(before.symbol(*each.at) != plan.symbol for each in plan.doors):
        tx.referee.tell(event, None, what=term(plan.apparent_name), **values)


def _is_in(at: Square, run: Run) -> bool:
    return at.y == run.y and run.west <= at.x <= run.east


@frozen
class Paint(D6Command):
    word = "paint"
    summary = N_("Paint a square, or all between two corners, with ground from the legend: by its name or its symbol.")
    example = "paint wall 3,4 12,4"

    symbol: str = argument(GROUND)
    corner: Square = argument(SQUARE)
    other: Square | None = argument(SQUARE, None)

    @property
    def area(self) -> Box:
        (west, east), (north, south) = map(sorted, zip(self.corner, self.other or self.corner, strict=True))
        return Box(west, north, east, south)

    def plan(self, view: Battle) -> Stroke:
        corners = self.corner, self.other or self.corner
        require_inside(view, corners)
        return plan_stroke(view, self.symbol, shapes.block(*corners))

    def act(self, tx: D6Transaction, plan: Stroke) -> None:
        apply_stroke(tx, plan, "painted", at=f"{self.corner} - {self.other}" if self.other else str(self.corner))


def _entry(text: str, context: Context) -> str:
    known = {path.lower().replace(" ", "-"): path for path in shipped_entries()}
    if text.lower() in known:
        return known[text.lower()]
    if text.lower().startswith("skills."):
        return text.lower().replace("-", " ")
    raise Refusal(Kind.UNKNOWN, f"{_('The tables have no such entry.')} {suggestion(text, known)}")


@frozen
class Rule(SetHouseRule[Battle, D6Transaction], D6Command):
    summary = N_('Make a house rule: change one entry of the tables, for this campaign. "default" puts it back.')
    example = "rule difficulty.moderate 15"

    entry: str = argument(
        Argument("ENTRY", _entry, lambda context, earlier: [path.replace(" ", "-") for path in shipped_entries()])
    )
    text: str = argument(TEXT._replace(name="VALUE"))
    value: Any = None

    def shipped_value(self) -> object:
        return shipped_entries().get(self.entry, "")

    def checked(self, value: Any) -> Any:
        return house_rule(self.entry, value)


COMMANDS = (Map, Paint, Rule)
