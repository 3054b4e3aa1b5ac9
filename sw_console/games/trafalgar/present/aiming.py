"""Choosing a helm or a target on the map."""

from sw_console.engine.grid import Square
from sw_console.games.trafalgar.bot import easy
from sw_console.games.trafalgar.present.orders import assumed_load
from sw_console.games.trafalgar.present.screen import SeaScreen
from sw_console.games.trafalgar.present.sea_map import glyph
from sw_console.games.trafalgar.rules import forecast, gunnery, sailing
from sw_console.games.trafalgar.rules.helm import format_helm
from sw_console.games.trafalgar.rules.working import rake_words
from sw_console.games.trafalgar.state.battle import Placement, Ship
from sw_console.games.trafalgar.translation import _
from sw_console.present.intents import action, do
from sw_console.present.keys import Key
from sw_console.present.map.map_presenter import Aiming, following
from sw_console.present.map.maps import Tint
from sw_console.present.map.targeting import reach_tint
from sw_console.present.pages import Page
from sw_console.present.text import Line, Span, paragraphs, wrapped

_SUGGESTED = 6


class ShipAiming(Aiming):
    def __init__(self, screen: SeaScreen, ship: Ship) -> None:
        self.screen, self.ship = screen, ship

    def plan_lines(self, width: int) -> list[Line]:
        lines = self.preview.lines if self.preview else ()
        return [*paragraphs(lines, width, indent=1), *assumed_load(self.ship, width)]

    def page(self, width: int) -> Page:
        if self.preview is None:
            return Page((), paragraphs([self.waiting], width, "dim"))
        problem = paragraphs([self.preview.problem], width, "warn") if self.preview.problem else []
        return Page((), [*problem, *self.plan_lines(width)])


class Firing(ShipAiming):
    id = "fire"

    def __init__(self, screen: SeaScreen, ship: Ship) -> None:
        super().__init__(screen, ship)
        self.label, self.waiting = (
            _("Fire"),
            screen.keys_or_taps(_("Put the cursor on a target, or press tab."), _("Tap a target.")),
        )

    def line(self) -> str | None:
        there = self.screen.battle.ships_by_square.get(self.screen.cursor)
        return f"fire {self.ship.id} {there.id}" if there and there is not self.ship else None

    def tint(self) -> Tint | None:
        return self.screen.arcs

    def step(self, by: int) -> None:
        if places := [each.at for each in gunnery.targets(self.screen.battle, self.ship)]:
            self.screen.put_cursor(following(places, self.screen.cursor, by))

    def keys(self) -> list[Key]:
        return [Key("tab", _("Target"), do("step", 1))]


def _shot_words(words: str, other: Ship, shot: gunnery.Broadside) -> str:
    raking = f", {rake_words(shot.rake)}" if shot.rake else ""
    return words.format(name=other.name, hull=f"{shot.expected:.1f}") + raking


class Steering(ShipAiming):
    id = "move"

    def __init__(self, screen: SeaScreen, ship: Ship) -> None:
        super().__init__(screen, ship)
        self.label, self.waiting = (
            _("Steer"),
            screen.keys_or_taps(_("Choose a marked square, or press tab."), _("Tap a marked square.")),
        )
        self._helms = dict(easy.ranked_helms(screen.battle, ship))
        """For each place and heading that it can end on, the best first."""
        self._tint = reach_tint({each.at for each in self._helms})
        self._end: Placement | None = None

    def line(self) -> str | None:
        if self._end:
            return f"move {self.ship.id} {format_helm(self._helms[self._end])}"
        there = self.screen.battle.ships_by_square.get(self.screen.cursor)
        return f"move {self.ship.id} to {there.at}" if there and there.side != self.ship.side else None

    def tint(self) -> Tint:
        return self._tint

    def _ends_at(self, at: Square) -> list[Placement]:
        return sorted((each for each in self._helms if each.at == at), key=lambda each: each.heading.points)

    def cursor_moved(self) -> None:
        self._end = next((each for each in self._helms if each.at == self.screen.cursor), None)

    def step(self, by: int) -> None:
        if self._helms:
            self._end = following(list(self._helms)[:_SUGGESTED], self._end, by)
            self.screen.put_cursor(self._end.at)

    @action
    def next_heading(self) -> None:
        if ends := self._ends_at(self.screen.cursor):
            self.choose_heading(following(ends, self._end).heading)

    @action
    def choose_heading(self, heading: str) -> None:
        self._end = next((each for each in self._ends_at(self.screen.cursor) if each.heading == heading), self._end)
        self.screen.refresh_cursor()

    def keys(self) -> list[Key]:
        return [
            Key("tab", _("Suggest"), do("step", 1)),
            Key("r", _("Heading"), do("next_heading")),
            *self.screen.sail_keys(),
        ]

    def plan_lines(self, width: int) -> list[Line]:
        if not (self.preview and isinstance(plan := self.preview.plan, sailing.MovePlan)):
            return super().plan_lines(width)
        working = str(plan.allowance)
        return [
            *paragraphs([each for each in self.preview.lines if each != working], width, indent=1),
            *self._heading_lines(plan, width),
            *self._exchange_lines(plan, width),
            *paragraphs([working], width, "dim", indent=1),
        ]

    def _heading_lines(self, plan: sailing.MovePlan, width: int) -> list[list[Span]]:
        """Offer the other headings that it can end on there."""
        if len(ends := self._ends_at(self.screen.cursor)) < 2:
            return []
        spans = [Span("r ", "key", do("next_heading"))]
        for end in ends:
            mark = f"{glyph(self.screen.battle, plan.ship, end.heading)} {_(end.heading)}".replace(" ", "\xa0")
            spans += [Span(mark, "chosen" if end == plan.end else "", do("choose_heading", end.heading)), Span("  ")]
        return wrapped(spans[:-1], width, 2)

    def _exchange_lines(self, plan: sailing.MovePlan, width: int) -> list[list[Span]]:
        """Describe the broadsides that would follow."""
        own, theirs = forecast.exchange(self.screen.battle, plan)
        gives = _shot_words(_("Gives {name} {hull} hull"), own[0].target, own[0]) if own else _("No shot from there")
        takes = [_shot_words(_("Takes {hull} from {name}"), each.ship, each) for each in theirs[:2]]
        return paragraphs([gives], width, "good" if own else "dim", indent=1) + paragraphs(
            takes, width, "warn", indent=1
        )
