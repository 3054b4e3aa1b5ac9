"""Building a command on the map. Each mode turns the cursor into a line, and previews that line as if it were typed."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from sw_console.core.grid import Square
from sw_console.core.words import _, percent
from sw_console.games.d6 import advice
from sw_console.games.d6.codes import figures
from sw_console.games.d6.panes.picture import Tint
from sw_console.games.d6.panes.tints import arc_tint, reach_tint, tint_for
from sw_console.games.d6.panes.turn import declaration_foot, turn_title
from sw_console.games.d6.rules.geometry import distance
from sw_console.games.d6.rules.movement import Movement, manoeuvres
from sw_console.games.d6.rules.path import written
from sw_console.games.d6.rules.routes import Routes, easiest, levels_to_try
from sw_console.games.d6.rules.shot import Shot, armoury, enemies
from sw_console.games.d6.rules.squads import March
from sw_console.games.d6.rules.weapons import weapon_word
from sw_console.games.d6.state import Figure
from sw_console.games.d6.terms import FACINGS, Condition, Effort, Facing, Speed, said
from sw_console.ui.desk import Key, Preview
from sw_console.ui.menu import Item, Menu
from sw_console.ui.page import Page
from sw_console.ui.text import Line, Span, fitted, paragraphs

if TYPE_CHECKING:
    from sw_console.games.d6.panes.desk import BattleDesk


_FALLS_BACK = 24


def _following(choices: Sequence[object], now: object, step: int = 1) -> object:
    return choices[(choices.index(now) + step) % len(choices)] if now in choices else choices[0]


class Mode:
    label = ""
    waiting = ""
    """What to do while the cursor gives no command."""

    def __init__(self, desk: "BattleDesk") -> None:
        self.desk = desk
        self.extras: dict[str, str] = {}
        self.preview: Preview | None = None

    @property
    def figure(self) -> Figure:
        return self.desk.drafted.figures[self.desk.actor or ""]

    def line(self) -> str | None:
        raise NotImplementedError

    def lines_to_send(self) -> list[str]:
        return [*self.desk.declaration(), self.preview.line] if self.preview else []

    def tint(self) -> Tint | None:
        return tint_for(self.desk.drafted, self.preview) if self.preview else None

    def step(self, by: int) -> None:
        """Tab: to the next thing worth pointing at."""

    def cursor_moved(self) -> None:
        """By the user, rather than by Tab."""

    def more_lines(self, width: int) -> list[Line]:
        return []

    def own_keys(self) -> list[Key]:
        return []

    def work_out(self) -> None:
        line = self.line()
        options = "".join(f" {key}={value}" for key, value in self.extras.items())
        self.preview = self.desk.preview(line + options) if line else None

    def toggle(self, key: str, value: str) -> None:
        self.extras = {
            name: each
            for name, each in (self.extras | {key: value}).items()
            if self.extras.get(key) != value or name != key
        }
        self.desk.refresh()

    def choice(self, label: str, key: str, value: str) -> Item:
        return Item(
            f"[{'x' if self.extras.get(key) == value else ' '}] {label}",
            f"{key}={value}",
            partial(self.toggle, key, value),
        )

    def page(self, width: int) -> Page:
        found, lines = self.preview, []
        if found and found.problem:
            lines += paragraphs([found.problem], width, "warn")
        lines += paragraphs(
            found.lines if found else [self.waiting], width, "dim" if not found or found.problem else "", indent=1
        )
        acting = self.desk.actor and self.desk.actor in self.desk.drafted.figures and self.is_action
        title = turn_title(self.desk, self.desk.drafted, self.figure) if acting else [Span(self.label, "title")]
        return Page(title, [*lines, *self.more_lines(width)], declaration_foot(self.desk) if acting else ())

    is_action = True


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
            self.facing = _following(facings, self._move.course.end.facing if self._move else None)  # type: ignore[assignment]
        self._path = ""
        self.desk.refresh()

    def _change(self, *, speed: bool = False, climb: int = 0) -> None:
        if speed:
            self.level = _following([None, *levels_to_try(self.desk.drafted, self.figure)], self.level)  # type: ignore[assignment]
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


class Firing(Mode):
    def __init__(self, desk: "BattleDesk") -> None:
        super().__init__(desk)
        self.label, self.waiting = _("Fire"), _("Put the cursor on a target, or press tab.")
        self.weapon: str | None = None
        self.target: str | None = None
        self._shots: list[Shot] = []
        self._tint: tuple[object, Tint | None] = (None, None)
        self.work_out()
        self.step(1)

    def work_out(self) -> None:
        self._shots = advice.shots(self.desk.drafted, self.figure, self.weapon)
        super().work_out()

    def tint(self) -> Tint | None:
        battle = self.desk.drafted
        arms = [
            (owner, weapon)
            for _hand, owner, weapon in armoury(battle, self.figure)
            if self.weapon in (None, weapon_word(weapon))
        ]
        aimed = [
            (shot.owner, shot.weapon) for shot in self._shots if shot.target.id == self.target and advice.is_clear(shot)
        ]
        chosen = next(iter(aimed + arms), None)
        if chosen and self._tint[0] != chosen[1]:
            self._tint = chosen[1], arc_tint(battle, *chosen)
        return self._tint[1]

    def aim(self, id: str) -> None:
        self.target = id
        self.desk.point_at(self.desk.drafted.carrier(self.desk.drafted.figures[id]).at)

    def step(self, by: int) -> None:
        targets = [shot.target.id for shot in self._shots if advice.is_clear(shot)] or [
            shot.target.id for shot in self._shots
        ]
        if targets:
            self.aim(str(_following(targets, self.target, by)))

    def cursor_moved(self) -> None:
        there = [each.id for each in self.desk.scenery.at(self.desk.cursor) if each.id != self.figure.id]
        self.target = next(iter(there), None)

    def line(self) -> str | None:
        return f"fire {self.desk.unit} {self.target} {self.weapon or ''}".strip() if self.target else None

    def _next_weapon(self) -> None:
        words = [
            weapon_word(weapon)
            for hand, _owner, weapon in armoury(self.desk.drafted, self.figure)
            if not hand.misplaced
        ]
        now = next((weapon_word(shot.weapon) for shot in self._shots if shot.target.id == self.target), self.weapon)
        self.weapon = str(_following(words, self.weapon or now)) if words else None
        self.desk.refresh()

    def _menu(self) -> list[Item]:
        sizes = {"small": _("10 to 50 cm"), "tiny": _("1 to 10 cm"), "minute": _("under 1 cm")}
        items = [
            self.choice(_("A called shot, at something {size}").format(size=size), "called", key)
            for key, size in sizes.items()
        ]
        items.append(self.choice(_("Shoot through a door or a wall"), "through", "yes"))
        battery = any(weapon.count > 1 for _hand, _owner, weapon in armoury(self.desk.drafted, self.figure))
        items += [self.choice(_("Fire the whole battery together"), "guns", "all")] * battery
        items += [self.choice(_("Each member fires on their own"), "each", "yes")] * (self.desk.unit != self.figure.id)
        if battery or self.desk.unit != self.figure.id:
            items += [
                self.choice(_("Move {dice} of the bonus to the damage").format(dice=dice), "damage", dice)
                for dice in ("1D", "2D", "4D")
            ]
        return items

    def own_keys(self) -> list[Key]:
        return [
            Key("tab", _("Target"), partial(self.desk.step, 1)),
            Key("w", _("Weapon"), self._next_weapon),
            Key("x", _("Extras"), lambda: self.desk.shell.open_menu(Menu(_("The shot"), self._menu))),
        ]

    def _pick(self, id: str) -> object:
        if id == self.target:
            return self.desk.confirm()
        self.aim(id)
        self.desk.refresh()
        return None

    def more_lines(self, width: int) -> list[Line]:
        lines: list[Line] = []
        for shot in self._shots[:8]:
            clear, click = advice.is_clear(shot), partial(self._pick, shot.target.id)
            odds = f"{said(shot.band):7} {percent(shot.odds)}" if clear else _("no shot")
            name = fitted([Span(shot.target.name)], 14 if width > 36 else 8)
            text = f"{self.desk.scenery.tags[shot.target.id]:3} {''.join(each.text for each in name)} "
            text += f"{shot.data()['range']:>3} {odds}"
            lines.append([Span(text, "chosen" if shot.target.id == self.target else "" if clear else "faint", click)])
        return lines


class Pointing(Mode):
    """For any command with `{square}`, `{figure}` or the two corners of an `{area}` in it."""

    def __init__(self, desk: "BattleDesk", label: str, pattern: str, *, is_action: bool = False) -> None:
        super().__init__(desk)
        self.label, self.pattern, self.is_action = label, pattern, is_action
        self.waiting = _("Put the cursor on a figure, or press tab.")
        self.corner: Square | None = None
        self._figure: str | None = None
        if "{figure}" in pattern or pattern.startswith(("throw", "door")):
            self.step(1)

    def _candidates(self) -> list[Figure]:
        battle, at = (
            self.desk.drafted,
            self.desk.drafted.carrier(self.figure).at if self.is_action else self.desk.cursor,
        )
        if self.pattern.startswith("throw"):
            return sorted(enemies(battle, self.figure), key=lambda each: distance(at, each.at))
        near = sorted(battle.everyone, key=lambda each: distance(at, battle.carrier(each).at))[:30]
        if "{figure}" not in self.pattern:
            return near
        if self.pattern.startswith("aid"):
            near = [each for each in near if each.condition is not Condition.UNHARMED and not each.is_craft] or near
        elif self.is_action:
            near = [each for each in near if each.id != self.figure.id]
        return [
            each for each in near if not self.desk.preview(self.pattern.replace("{figure}", each.id)).problem
        ] or near

    def _doors(self) -> list[Square]:
        board, at = self.desk.battle.board, self.figure.at
        doors = (
            Square(x, y)
            for y, row in enumerate(board.rows)
            for x, symbol in enumerate(row)
            if symbol in board.legend and board.legend[symbol].becomes
        )
        return sorted(doors, key=lambda door: distance(at, door))

    def step(self, by: int) -> None:
        if self.pattern.startswith("door") and (doors := self._doors()):
            self.desk.point_at(
                doors[(doors.index(self.desk.cursor) + by) % len(doors)] if self.desk.cursor in doors else doors[0]
            )
        elif ids := [each.id for each in self._candidates()]:
            self._figure = str(_following(ids, self._figure, by))
            self.desk.point_at(self.desk.drafted.carrier(self.desk.drafted.figures[self._figure]).at)

    def cursor_moved(self) -> None:
        self._figure = next((each.id for each in self.desk.scenery.at(self.desk.cursor)), None)

    def line(self) -> str | None:
        if "{figure}" in self.pattern and not self._figure:
            return None
        cursor = self.desk.cursor
        fills = {"{square}": str(cursor), "{figure}": self._figure or "", "{area}": f"{self.corner or cursor} {cursor}"}
        line = self.pattern
        for mark, text in fills.items():
            line = line.replace(mark, text)
        return line

    def lines_to_send(self) -> list[str]:
        if "{area}" in self.pattern and self.corner is None:
            self.corner = self.desk.cursor
            return []
        return super().lines_to_send()[0 if self.is_action else -1 :]

    def _count(self, by: int) -> None:
        self.extras["count"] = str(max(1, int(self.extras.get("count", 1)) + by))
        self.desk.refresh()

    def own_keys(self) -> list[Key]:
        keys = [Key("tab", _("Next"), partial(self.desk.step, 1))]
        if self.pattern.startswith(("add", "copy")):
            keys = [Key("+ =", _("More"), partial(self._count, 1)), Key("-", _("Fewer"), partial(self._count, -1))]
        if self.pattern.startswith("add"):
            keys.append(Key("h", _("Hidden"), partial(self.toggle, "hidden", "yes")))
        return keys + [Key("x", _("On a timer"), partial(self.toggle, "timer", "yes"))] * self.pattern.startswith(
            "throw"
        )

    def more_lines(self, width: int) -> list[Line]:
        words = _("enter marks one corner, and then the other.") if "{area}" in self.pattern else ""
        return [*paragraphs(filter(None, [words, self.preview and f": {self.preview.line}"]), width, "echo")]
