"""Choosing a move on the map."""

from functools import partial
from typing import TYPE_CHECKING

from sw_console.core.words import _, percent
from sw_console.games.d6 import advice
from sw_console.games.d6.codes import figures
from sw_console.games.d6.panes.modes import Mode, following
from sw_console.games.d6.panes.picture import Tint
from sw_console.games.d6.panes.tints import reach_tint
from sw_console.games.d6.rules.geometry import distance
from sw_console.games.d6.rules.movement import Movement, manoeuvres
from sw_console.games.d6.rules.path import written
from sw_console.games.d6.rules.routes import Routes, easiest, levels_to_try
from sw_console.games.d6.rules.squads import March
from sw_console.games.d6.terms import FACINGS, Effort, Facing, Speed, said
from sw_console.ui.desk import Key
from sw_console.ui.menu import Item, Menu
from sw_console.ui.text import Line, paragraphs

if TYPE_CHECKING:
    from sw_console.games.d6.panes.desk import BattleDesk


_FALLS_BACK = 24


class Moving(Mode):
    def __init__(self, desk: "BattleDesk") -> None:
        super().__init__(desk)
        self.label = _("Move")
        self.waiting = _("Put the cursor on a marked square, or press tab for a suggestion. s chooses a speed.")
        self.level: Speed | None = None
        self.facing: Facing | None = None
        self.climb = 0
        self._path = ""
        """A whole route, from a suggestion or the menu, in place of the cursor's."""
        self._suggestions = advice.suggested_moves(desk.drafted, self.figure)
        self._index = -1
        self._search()
        self.step(1)

    def _search(self) -> None:
        battle, figure = self.desk.drafted, self.figure
        fastest = Speed.HIGH if battle.carrier(figure).is_craft else Speed.CRUISE
        levels = levels_to_try(battle, figure)
        levels = [self.level] if self.level else [each for each in levels if each.rank <= fastest.rank] or levels[:1]
        self._routes = [Routes(battle, figure, level, self.climb) for level in levels]
        self._tint = reach_tint(self._routes)

    def tint(self) -> Tint:
        return self._tint

    def step(self, by: int) -> None:
        if self._suggestions:
            self._index = (self._index + by) % len(self._suggestions)
            move = self._suggestions[self._index]
            self._path, self.facing = f"{move.level} {written(move.course.path)}", None
            self.desk.point_at(move.course.end.at)
            if self.climb:  # the finder works the climb in
                self._path = ""
            elif self.desk.unit != self.figure.id:  # each member finds its own way
                self._path = f"{move.level} to {move.course.end.at}"

    def cursor_moved(self) -> None:
        self._path = ""

    def _facings(self) -> list[Facing]:
        found = {each for routes in self._routes for each in routes.facings_at(self.desk.cursor)}
        return [each for each in FACINGS if each in found]

    def line(self) -> str | None:
        unit, to = self.desk.unit, self.desk.cursor
        if self._path:
            return f"move {unit} {self._path}"
        facing = self.facing if self.facing in self._facings() else None
        move = easiest(self._routes, to, facing)
        if move and unit != self.figure.id:
            return (
                f"move {unit} {move.level} to {to}"
                + f" {facing}" * bool(facing)
                + f" climb={self.climb}" * bool(self.climb)
            )
        return f"move {unit} {move.level} {written(move.course.path)}" if move else None

    @property
    def _move(self) -> Movement | None:
        plan = self.preview.plan if self.preview else None
        return plan.moves[0] if isinstance(plan, March) else plan if isinstance(plan, Movement) else None

    def lines_to_send(self) -> list[str]:
        """A free move needs no declaration yet, so the number of actions can still be chosen after it."""
        free = self._move is not None and self._move.effort is Effort.FREE
        return super().lines_to_send()[-1 if free else 0 :]

    def _turn(self) -> None:
        if facings := self._facings():
            self.facing = following(facings, self._move.course.end.facing if self._move else None)
        self._path = ""
        self.desk.refresh()

    def _change(self, *, speed: bool = False, climb: int = 0) -> None:
        if speed:
            levels = levels_to_try(self.desk.drafted, self.figure)
            self.level = None if self.level is levels[-1] else following(levels, self.level)
            self.desk.suggest_count(1 if self.level is Speed.ALL_OUT else None)
        self.climb += climb
        self._path = ""
        self._search()
        self._fall_back()
        self.desk.refresh()

    def _fall_back(self) -> None:
        """To the nearest square that is still in reach, so that a change of speed or height keeps a move in hand."""
        cursor = self.desk.cursor
        around = (
            cursor.moved(east, south)
            for east in range(-_FALLS_BACK, _FALLS_BACK + 1)
            for south in range(-_FALLS_BACK, _FALLS_BACK + 1)
        )
        reachable = (at for at in around if any(routes.facings_at(at) for routes in self._routes))
        self.desk.point_at(min(reachable, key=lambda at: distance(at, cursor), default=cursor))

    def _follow(self, path: str) -> None:
        self._path = path
        self.desk.refresh()

    def _menu(self) -> list[Item]:
        battle, move = self.desk.drafted, self._move
        craft = battle.carrier(self.figure)
        level = self.level or (move.level if move else craft.speed)
        allowed, route = manoeuvres(battle, craft, level), f"{level} {written(move.course.path)}" if move else ""
        items = [Item(_("Loop"), f"{level} o", partial(self._follow, f"{level} o"))] if "loop" in allowed else []
        for name, letter, label in (("jump", "j", _("Add a jump")), ("spin", "s", _("Add a spin through 360°"))):
            items += (
                [Item(label, f"{route} {letter}", partial(self._follow, f"{route} {letter}"))]
                if route and name in allowed
                else []
            )
        for degrees in ("90", "180", "360") if "spiral" in allowed else ():
            items.append(self.choice(_("Spiral through {degrees}°").format(degrees=degrees), "spiral", degrees))
        items += [
            self.choice(_("A stunt: {kind} coordination").format(kind=_(kind)), "stunt", kind)
            for kind in battle.tables["stunt"]
        ]
        near = sorted(
            (each for each in battle.everyone if battle.on_map(each) and each.id != craft.id),
            key=lambda each: distance(each.at, self.desk.cursor),
        )
        for other in near[:4]:
            items += [self.choice(_("Ram {name}").format(name=other.name), "ram", other.id)] * craft.is_craft
            items.append(self.choice(_("Risk a collision with {name}").format(name=other.name), "risk", other.id))
        return items

    def own_keys(self) -> list[Key]:
        keys = [
            Key("tab", _("Suggest"), partial(self.desk.step, 1)),
            Key("r", _("Facing"), self._turn),
            Key(
                "s",
                _("Speed: {level}").format(level=said(self.level) if self.level else _("easiest")),
                partial(self._change, speed=True),
            ),
            Key("x", _("Extras"), lambda: self.desk.shell.open_menu(Menu(_("Manoeuvres"), self._menu))),
        ]
        if "gentle" in manoeuvres(self.desk.drafted, self.desk.drafted.carrier(self.figure), Speed.CRUISE):
            keys += [
                Key("> .", _("Climb"), partial(self._change, climb=1)),
                Key("< ,", _("Dive"), partial(self._change, climb=-1)),
            ]
        return keys

    def more_lines(self, width: int) -> list[Line]:
        move = self._move
        if not move or (self.preview and self.preview.problem):
            height = figures(abs(self.climb) * self.desk.battle.board.square)
            words = _("Climbing {height} m, which shortens the move.") if self.climb > 0 else _("Diving {height} m.")
            return [*paragraphs([words.format(height=height)] * bool(self.climb), width, "warn")]
        shot = advice.shot_after(self.desk.drafted, move)
        if not shot:
            return [*paragraphs([_("From there it has no shot, as things stand.")], width, "dim")]
        words = _("From there: {target} at range {range}, {odds}.").format(
            target=shot.target.name, range=shot.data()["range"], odds=percent(shot.odds)
        )
        return [*paragraphs([words], width, "good", indent=1)]
