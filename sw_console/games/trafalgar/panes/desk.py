"""The sea battle's panes and keys, and the state between keys: the chosen ship, and the helm or target in hand."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve

from sw_console.core.event import Event
from sw_console.core.grid import Square
from sw_console.core.late import Late
from sw_console.core.words import _, titled
from sw_console.games.trafalgar.panes import guide
from sw_console.games.trafalgar.panes.orders import orders_menu, orders_page
from sw_console.games.trafalgar.panes.picture import SeaPicture, Tint, glyph, style_of
from sw_console.games.trafalgar.panes.sheet import roll_of, sheet_page
from sw_console.games.trafalgar.rules import gunnery, sailing
from sw_console.games.trafalgar.rules.geometry import distance, flank_bearing, line_of_fire, rake
from sw_console.games.trafalgar.rules.helm import written
from sw_console.games.trafalgar.state import Action, Ship, Wake
from sw_console.games.trafalgar.terms import Shot, Stage
from sw_console.ui.desk import Key, Preview, Shell, preview
from sw_console.ui.grid import Cell, trail_marks
from sw_console.ui.mapdesk import MapDesk
from sw_console.ui.menu import Item
from sw_console.ui.page import Page, PagePane
from sw_console.ui.text import Line, Span

if TYPE_CHECKING:
    from sw_console.games.trafalgar import bot
else:
    bot = Late("sw_console.games.trafalgar.bot")

_BANDS = (Cell("'", "near"), Cell("-", "middle"), Cell(",", "risky"), Cell("`", "far"))
_SUGGESTED = 6
_FRAMED = 8


class SeaDesk(MapDesk):
    action: Action

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.sheet = PagePane("sheet", self._sheet_page, lambda: (self.action, self._pointed))
        self.orders = PagePane(
            "orders",
            lambda width, _height: self._orders_page(width),
            lambda: (self.action, self.chosen, self.aiming, self.preview),
        )
        self.sheet.rows, self.orders.rows = 8, 9
        self.side = [(_("Fleets"), self.tracker), (_("Sheet"), self.sheet), (_("Orders"), self.orders)]
        self.chosen: str | None = None
        self.aiming: Stage | None = None
        """The phase whose command is being built on the map."""
        self.preview: Preview | None = None
        self._typed: Preview | None = None
        self._helms: dict[Wake, str] = {}
        self._suggested: list[Wake] = []
        self._end: Wake | None = None

    # The position

    @property
    def ship(self) -> Ship | None:
        return self.action.ships.get(self.chosen or "")

    @property
    def _pointed(self) -> Ship | None:
        return self.action.berths.get(self.cursor) or self.ship

    def _is_due(self, ship: Ship) -> bool:
        if self.action.phase is Stage.FIRE:
            return bool(gunnery.broadsides(self.action, ship))
        return self.action.phase is not Stage.MOVE or sailing.can_move(self.action, ship)

    def _own(self) -> list[Ship]:
        """Leaders come before the ships that follow them."""
        own = (each for each in self.action.fleet if each.side == self.action.acting and each.manned)
        return sorted(own, key=lambda each: self.action.phase is Stage.MOVE and each.follows is not None)

    def has_something_to_do(self) -> bool:
        return any(map(self._is_due, self._own()))

    def update(self, view: Action) -> None:
        self.action, self.aiming = view, None
        own, ship = self._own(), self.ship
        waits = view.phase is Stage.MOVE and ship is not None and ship.follows is not None and not ship.sail_set
        if not (ship in own and ship and self._is_due(ship) and not waits):
            ship = next(filter(self._is_due, own), ship if ship in own or not own else own[0])
        self._choose(ship.id if ship else view.roster[0])

    def _choose(self, id: str, *, always: bool = False) -> None:
        self.chosen, self.aiming = id, None
        at = self.action.ships[id].at
        self.map.picture = self.map.picture or SeaPicture(self.action, None)
        self.map.put_cursor(at)
        foes = [each.at for each in self.action.berths.values() if each.side != self.action.ships[id].side]
        self.map.frame(sorted(foes or self.action.berths, key=lambda each: distance(at, each))[:_FRAMED], always=always)
        self._refresh()

    def centre(self) -> None:
        self._choose(self.chosen or self.action.roster[0], always=True)

    # Drawing

    def work_out(self, line: str) -> Preview:
        return preview(line, self.shell.context)

    def _arcs(self, ship: Ship) -> Tint:
        action, bands = self.action, self.action.tables["band"]
        cells = {name: _BANDS[min(row["dice"], len(_BANDS) - 1)] for name, row in bands.items()}

        def mark(at: Square) -> Cell | None:
            flank, away = flank_bearing(ship.at, ship.heading, at), distance(ship.at, at)
            battery = ship.batteries[flank] if flank else None
            ready = battery and battery.loaded is not Shot.EMPTY and not (battery.fired or battery.wreckage)
            return (
                cells.get(gunnery.band_at(action, away) or "")
                if battery and ready and away <= gunnery.reach_of(action, battery.loaded or Shot.ROUND)
                else None
            )

        return mark, list({cell: _(name) for name, cell in cells.items()}.items())

    def _refresh(self) -> None:
        ship = self.ship
        tint: Tint | None = None
        if ship and self.aiming is Stage.MOVE:
            squares = {each.at for each in self._helms}
            tint = (lambda at: _BANDS[0] if at in squares else None), [(_BANDS[0], _("in reach"))]
        elif ship and self.action.phase is Stage.FIRE and ship.side == self.action.acting and ship.manned:
            tint = self._arcs(ship)
        self.map.picture = SeaPicture(self.action, tint)
        self.tracker.show(roll_of(self.action, ship, self._choose))
        self._point()

    def _line(self) -> str | None:
        if self.aiming is Stage.MOVE:
            return f"move {self.chosen} {written(self._helms[self._end])}" if self._end else None
        target = self.action.berths.get(self.cursor)
        return f"fire {self.chosen} {target.id}" if self.aiming and target and target.id != self.chosen else None

    def _point(self) -> None:
        line = self._line()
        self.preview = self.work_out(line) if line else None
        found = self._typed or self.preview
        plan, style = found and found.plan, "bad" if found and found.problem else "path"
        self.map.overlay = {}
        if isinstance(plan, sailing.Passage):
            squares = list(dict.fromkeys((plan.ship.at, *(each.at for each in plan.places))))
            marks = {at: Cell(text, style) for at, text in trail_marks(squares).items() if at != plan.ship.at}
            self.map.overlay = marks | {plan.end.at: Cell(glyph(self.action, plan.ship, plan.end.heading), style)}
        elif isinstance(plan, gunnery.Broadside) and distance(plan.ship.at, plan.target.at) < 100:
            marks = {
                at: Cell("o ", style)
                for at in line_of_fire(plan.ship.at, plan.target.at)
                if at not in self.action.berths
            }
            self.map.overlay = marks | {plan.target.at: Cell("", "danger")}
        self.map.readout = self._readout()

    def _readout(self) -> Line:
        at, ship, there = self.cursor, self.ship, self.action.berths.get(self.cursor)
        spans = [Span(str(at), "bold")]
        if ship and ship.at != at:
            flank, raking = flank_bearing(ship.at, ship.heading, at), there and rake(at, there.heading, ship.at)
            notes = [
                _("range {range}").format(range=distance(ship.at, at)),
                _(flank or ""),
                _("rakes its {end}").format(end=_(raking)) if raking and flank else "",
            ]
            spans.append(Span(" · " + ", ".join(filter(None, notes))))
        return [*spans, Span(" · ", "faint"), Span(there.name, style_of(self.action, there))] if there else spans

    def _sheet_page(self, width: int, height: int) -> Page:
        return sheet_page(self.action, self._pointed, width) if self._pointed else Page((), ())

    def _orders_page(self, width: int) -> Page:
        plan = self.preview and self.preview.plan
        page = orders_page(self, width)
        if not isinstance(plan, sailing.Passage):
            return page
        after = sailing.as_moved(self.action, plan)
        ready = evolve(
            after.ships[plan.ship.id],
            batteries={
                flank: evolve(each, loaded=each.wanted, fired=False) for flank, each in plan.ship.batteries.items()
            },
        )
        shots = gunnery.broadsides(after, ready)
        words = (
            _("From there: {target}, about {hull} hull.").format(
                target=shots[0].target.name, hull=f"{shots[0].expected:.1f}"
            )
            if shots
            else _("From there it has no shot.")
        )
        return page._replace(lines=[*page.lines, [Span(words, "good" if shots else "dim")]])

    def show_preview(self, preview: Preview | None) -> None:
        self._typed = preview if preview and preview.plan else None
        self._point()

    def headline(self) -> str:
        action = self.action
        title = _(self.shell.context.game.phases[action.phase].title)
        side = (
            action.winner if action.phase is Stage.OVER else None if action.phase is Stage.INITIATIVE else action.acting
        )
        words = _("victory for {side}") if action.phase is Stage.OVER else "{side}"
        return f"{title} · {words.format(side=titled(side))}" if side else title

    def hint(self) -> str:
        return guide.hint(self)

    def tone(self, event: Event) -> str:
        return guide.TONES.get(event.type, "")

    def guide(self) -> Sequence[Item]:
        return guide.map_guide()

    # The cursor

    def cursor_moved(self) -> None:
        self._end = next((each for each in self._helms if each.at == self.cursor), None)
        self._point()

    def _aim_at(self, end: Wake) -> None:
        self._end = end
        self.map.put_cursor(end.at)
        self._point()

    def step(self, by: int) -> None:
        """To the next suggested helm, target or ship."""
        if self.aiming is Stage.MOVE and (ends := self._suggested):
            self._aim_at(ends[(ends.index(self._end) + by) % len(ends)] if self._end in ends else ends[0])
        elif self.aiming is Stage.FIRE and self.ship:
            places = [each.target.at for each in gunnery.broadsides(self.action, self.ship)] or [self.cursor]
            self.map.put_cursor(
                places[(places.index(self.cursor) + by) % len(places)] if self.cursor in places else places[0]
            )
            self._point()
        elif ids := [each.id for each in self._own() if self._is_due(each)] or [each.id for each in self._own()]:
            self._choose(ids[(ids.index(self.chosen) + by) % len(ids)] if self.chosen in ids else ids[0])

    def _next_heading(self) -> None:
        if ends := [each for each in self._helms if each.at == self.cursor]:
            self._aim_at(ends[(ends.index(self._end) + 1) % len(ends)] if self._end in ends else ends[0])

    def enter(self) -> object:
        if self.aiming:
            return self.shell.send(self.preview.line) if self.preview else None
        if ship := self.action.berths.get(self.cursor):
            self._choose(ship.id)
        return None

    # Commands

    def _begin(self, stage: Stage) -> None:
        self.aiming, self._end = stage, None
        self.shell.show_side_pane(self.orders)
        self._refresh()
        self.step(1)

    def start_firing(self) -> None:
        self._begin(Stage.FIRE)

    def start_moving(self) -> None:
        if not self.ship:
            return
        ranked = bot.ranked_helms(self.action, self.ship) if sailing.can_move(self.action, self.ship) else []
        if not ranked:
            self.shell.notify_user(
                self.work_out(f"move {self.chosen}").problem
                or _("No clear helm is open. Type one, to run into a ship.")
            )
            return
        self._helms, self._suggested = (
            sailing.choices(self.action, self.ship) | dict(ranked),
            [end for end, _helm in ranked[:_SUGGESTED]],
        )
        self._begin(Stage.MOVE)

    def open_orders(self) -> None:
        if self.ship:
            self.shell.open_menu(orders_menu(self, self.ship))

    async def next(self) -> None:
        """When it closes a turn, it also opens the next."""
        plan, phase = self.work_out("next").plan, self.action.phase
        sent = await self.send_after_warning("next", plan.explain() if plan else [], _("End this part of the phase"))
        if sent and phase is Stage.CREW and self.action.phase is Stage.INITIATIVE:
            await self.shell.send("initiative")

    @property
    def busy(self) -> bool:
        return self.aiming is not None

    def _phase_keys(self) -> list[Key]:
        send = self.shell.send
        return {
            Stage.FIRE: [Key("f", _("Fire"), self.start_firing), Key("F", _("Fire all"), partial(send, "fire all"))],
            Stage.MOVE: [
                Key("m", _("Move"), self.start_moving),
                Key("M", _("All stand on"), partial(send, "move all")),
                Key("s a", _("Sail"), self.open_orders),
            ],
            Stage.CREW: [Key("a", _("Orders"), self.open_orders)],
        }.get(self.action.phase, [])

    def live_keys(self) -> Sequence[Key]:
        if self.aiming:
            moving = self.aiming is Stage.MOVE
            keys = [
                Key("enter", _("Steer") if moving else _("Fire"), self.enter),
                Key("tab", _("Suggest") if moving else _("Target"), partial(self.step, 1)),
                *[Key("r", _("Heading"), self._next_heading)] * moving,
                Key("escape", _("Back"), partial(self._choose, self.chosen or "")),
                Key(
                    ":",
                    _("Edit as a command"),
                    lambda: self.shell.open_line(self.preview.line if self.preview else ""),
                    False,
                ),
            ]
        else:
            keys = [
                *self._phase_keys(),
                *[Key("n", _("Next"), self.next)] * (self.action.phase is not Stage.OVER),
                Key("tab", _("Next ship"), partial(self.step, 1), len(self._own()) > 1),
                Key("enter space", _("Choose the ship under the cursor"), self.enter, False),
            ]
        return [*keys, *self.map_keys()]
