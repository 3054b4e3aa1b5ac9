"""Choosing a move on the map."""

from sw_console.games.d6.present.map.tints import reach_tint
from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.present.turns import suggestions
from sw_console.games.d6.present.turns.aiming import BattleAiming
from sw_console.games.d6.rules.combat.squads import March
from sw_console.games.d6.rules.map.geometry import distance
from sw_console.games.d6.rules.movement.move_plan import Movement, manoeuvres
from sw_console.games.d6.rules.movement.path import format_path
from sw_console.games.d6.rules.movement.routes import Routes, easiest, levels_to_try
from sw_console.games.d6.state.codes import format_number
from sw_console.games.d6.state.enums import FACINGS, Effort, Facing, Speed, translate_term
from sw_console.games.d6.translation import _
from sw_console.i18n.text import percent
from sw_console.present.forms import Form, Item
from sw_console.present.intents import action, do
from sw_console.present.keys import Key
from sw_console.present.map.map_presenter import following
from sw_console.present.map.maps import Tint
from sw_console.present.text import Line, paragraphs

_FALLS_BACK = 24
"""How far the cursor may go to find a square that is still in reach."""
_NEIGHBOURS_OFFERED = 4


class Moving(BattleAiming):
    id = "move"

    def __init__(self, screen: BattleScreen) -> None:
        super().__init__(screen)
        self.label = _("Move")
        self.waiting = screen.keys_or_taps(
            _("Put the cursor on a marked square, or press tab for a suggestion. s chooses a speed."),
            _("Tap a marked square, or Suggest."),
        )
        self.level: Speed | None = None
        self.facing: Facing | None = None
        self.climb = 0
        self._path = ""
        """A whole route, from a suggestion or the menu, in place of the cursor's."""
        self._suggestions = suggestions.suggested_moves(self.battle, self.figure)
        self._index = -1
        self._search()
        self.step(1)

    def _search(self) -> None:
        battle, figure = self.battle, self.figure
        fastest = Speed.HIGH if battle.carrier(figure).is_craft else Speed.CRUISE
        levels = levels_to_try(battle, figure)
        levels = [self.level] if self.level else [each for each in levels if each.rank <= fastest.rank] or levels[:1]
        self._routes = [Routes(battle, figure, level, self.climb) for level in levels]
        self._tint = reach_tint(self._routes)

    def tint(self) -> Tint:
        return self._tint

    def step(self, by: int) -> None:
        if not self._suggestions:
            return
        self._index = (self._index + by) % len(self._suggestions)
        move = self._suggestions[self._index]
        self.facing = None
        self.screen.aim_at(move.course.end.at)
        if self.climb:  # the pathfinder works the climb in
            self._path = ""
        elif self.screen.acts_as_squad:  # each member finds its own way
            self._path = f"{move.level} to {move.course.end.at}"
        else:
            self._path = f"{move.level} {format_path(move.course.path)}"

    def follow_position(self) -> bool:
        """Keep the square that was chosen. If its route is now blocked, look for another."""
        self._suggestions = suggestions.suggested_moves(self.battle, self.figure)
        self._search()
        if self._path and self.screen.preview(self.line() or "").problem:
            self._path = ""
        return True

    def cursor_moved(self) -> None:
        self._path = ""

    def _facings(self) -> list[Facing]:
        found = {each for routes in self._routes for each in routes.facings_at(self.screen.cursor)}
        return [each for each in FACINGS if each in found]

    def bare_line(self) -> str | None:
        unit, to = self.screen.turn.unit, self.screen.cursor
        if self._path:
            return f"move {unit} {self._path}"
        facing = self.facing if self.facing in self._facings() else None
        if (move := easiest(self._routes, to, facing)) is None:
            return None
        if not self.screen.acts_as_squad:
            return f"move {unit} {move.level} {format_path(move.course.path)}"
        words = (f"move {unit} {move.level} to {to}", facing, f"climb={self.climb}" if self.climb else "")
        return " ".join(filter(None, words))

    @property
    def _move(self) -> Movement | None:
        plan = self.preview.plan if self.preview else None
        return plan.moves[0] if isinstance(plan, March) else plan if isinstance(plan, Movement) else None

    @property
    def needs_declaration(self) -> bool:
        """A free move needs none yet, so the number of actions can still be chosen after it."""
        return self._move is None or self._move.effort is not Effort.FREE

    @action
    def next_facing(self) -> None:
        if facings := self._facings():
            self.facing = following(facings, self._move.course.end.facing if self._move else None)
        self.follow_path("")

    @action
    def next_speed(self) -> None:
        levels = levels_to_try(self.battle, self.figure)
        self.level = None if self.level is levels[-1] else following(levels, self.level)
        self.screen.suggested_count = 1 if self.level is Speed.ALL_OUT else None
        self._search_again()

    @action
    def change_climb(self, by: int) -> None:
        self.climb += by
        self._search_again()

    def _search_again(self) -> None:
        """Search, and move the cursor to the nearest square that is still in reach, so that a move stays in hand."""
        self._search()
        cursor, steps = self.screen.cursor, range(-_FALLS_BACK, _FALLS_BACK + 1)
        around = (cursor.moved(east, south) for east in steps for south in steps)
        reachable = (at for at in around if any(routes.facings_at(at) for routes in self._routes))
        self.screen.aim_at(min(reachable, key=lambda at: distance(at, cursor), default=cursor))
        self.follow_path("")

    @action
    def follow_path(self, path: str) -> None:
        self._path = path
        self.screen.refresh()

    @action
    def open_options(self) -> None:
        self.screen.open_form(Form(_("Manoeuvres"), [*self._manoeuvres(), *self._collisions()]))

    def _manoeuvres(self) -> list[Item]:
        move, craft = self._move, self.battle.carrier(self.figure)
        level = self.level or (move.level if move else craft.speed)
        allowed = manoeuvres(self.battle, craft, level)
        paths = {_("Loop"): f"{level} o"} if "loop" in allowed else {}
        for name, letter, label in (("jump", "j", _("Add a jump")), ("spin", "s", _("Add a spin through 360°"))):
            if move and name in allowed:
                paths[label] = f"{level} {format_path(move.course.path)} {letter}"
        items = [Item(label, path, do("follow_path", path)) for label, path in paths.items()]
        for degrees in ("90", "180", "360") if "spiral" in allowed else ():
            items.append(self.option_item(_("Spiral through {degrees}°").format(degrees=degrees), "spiral", degrees))
        for kind in self.battle.tables["stunt"]:
            items.append(self.option_item(_("A stunt: {kind} coordination").format(kind=_(kind)), "stunt", kind))
        return items

    def _collisions(self) -> list[Item]:
        battle, craft, items = self.battle, self.battle.carrier(self.figure), []
        others = (each for each in battle.everyone if battle.on_map(each) and each.id != craft.id)
        for other in sorted(others, key=lambda each: distance(each.at, self.screen.cursor))[:_NEIGHBOURS_OFFERED]:
            if craft.is_craft:
                items.append(self.option_item(_("Ram {name}").format(name=other.name), "ram", other.id))
            items.append(self.option_item(_("Risk a collision with {name}").format(name=other.name), "risk", other.id))
        return items

    def keys(self) -> list[Key]:
        keys = [
            Key("tab", _("Suggest"), do("step", 1)),
            Key("r", _("Facing"), do("next_facing")),
            Key(
                "s",
                _("Speed: {level}").format(level=translate_term(self.level) if self.level else _("easiest")),
                do("next_speed"),
            ),
            Key("x", _("Extras"), do("open_options")),
        ]
        if "gentle" in manoeuvres(self.battle, self.battle.carrier(self.figure), Speed.CRUISE):
            keys += [Key("> .", _("Climb"), do("change_climb", 1)), Key("< ,", _("Dive"), do("change_climb", -1))]
        return keys

    def more_lines(self, width: int) -> list[Line]:
        move = self._move
        if not move or (self.preview and self.preview.problem):
            height = format_number(abs(self.climb) * self.battle.board.square)
            words = _("Climbing {height} m, which shortens the move.") if self.climb > 0 else _("Diving {height} m.")
            return [*paragraphs([words.format(height=height)], width, "warn")] if self.climb else []
        shot = suggestions.shot_after(self.battle, move)
        if not shot:
            return [*paragraphs([_("There is no shot from there, as things stand.")], width, "dim")]
        words = _("From there: {target} at range {range}, {odds}.").format(
            target=shot.target.name, range=shot.data()["range"], odds=percent(shot.odds)
        )
        return [*paragraphs([words], width, "good", indent=1)]
