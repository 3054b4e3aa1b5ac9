"""The sea battle's panes and keys, and the state between keys: the chosen ship, and the helm or target in hand."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from sw_console.core.event import GM, Event
from sw_console.core.late import Late
from sw_console.core.seat import role, side_of
from sw_console.core.words import _, titled
from sw_console.games.trafalgar.panes import guide, picture
from sw_console.games.trafalgar.panes.orders import orders_page, why_no_shot
from sw_console.games.trafalgar.panes.picture import SeaPicture, Tint
from sw_console.games.trafalgar.panes.readout import overlay, readout
from sw_console.games.trafalgar.panes.sheet import sheet_page
from sw_console.games.trafalgar.panes.tracker import roll_of
from sw_console.games.trafalgar.rules import forecast, gunnery, sailing
from sw_console.games.trafalgar.rules.geometry import distance
from sw_console.games.trafalgar.rules.helm import written
from sw_console.games.trafalgar.state import Action, Ship, Wake
from sw_console.games.trafalgar.terms import SAILS, Fate, Sail, Stage
from sw_console.ui.desk import Key, Preview, Shell, preview
from sw_console.ui.mapdesk import MapDesk
from sw_console.ui.menu import Item
from sw_console.ui.page import Page, PagePane

if TYPE_CHECKING:
    from sw_console.games.trafalgar import bot
    from sw_console.games.trafalgar.panes import menus
else:
    bot = Late("sw_console.games.trafalgar.bot")
    menus = Late("sw_console.games.trafalgar.panes.menus")

T = TypeVar("T")
_SUGGESTED = 6
_FRAMED = 8
_PRESSING = 3


class SeaDesk(MapDesk):
    action: Action

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.sheet = PagePane("sheet", self._sheet_page, lambda: (self.action, self.pointed))
        self.orders = PagePane(
            "orders",
            partial(orders_page, self),
            lambda: (self._shown, self.ship, self.pointed, self.aiming, self.preview),
        )
        self.sheet.rows, self.orders.rows = 8, 9
        self.side = [(_("Fleets"), self.tracker), (_("Sheet"), self.sheet), (_("Orders"), self.orders)]
        self.ship: Ship | None = None
        self.own: list[Ship] = []
        """Those that this screen commands. Leaders come before the ships that follow them."""
        self.due: list[Ship] = []
        """Those of them that have something to do now."""
        self.has_the_word = False
        """It is for this screen to go on."""
        self.pressing: list[Item] = []
        self.aiming: Stage | None = None
        """The phase whose command is being built on the map."""
        self.preview: Preview | None = None
        self._shown: tuple[object, ...] = ()
        self._typed: Preview | None = None
        self._helms: dict[Wake, str] = {}
        self._suggested: list[Wake] = []
        self._end: Wake | None = None

    # The position

    @property
    def pointed(self) -> Ship | None:
        return self.action.berths.get(self.cursor) or self.ship

    def commands(self, ship: Ship) -> bool:
        return any(each is ship for each in self.own)

    def _is_due(self, ship: Ship) -> bool:
        if self.action.phase is Stage.FIRE:
            return bool(gunnery.broadsides(self.action, ship))
        if self.action.phase is Stage.MOVE:
            return sailing.can_move(self.action, ship)
        return self.action.phase is Stage.CREW and forecast.needs_orders(self.action, ship)

    def _last_to_act(self, before: Action | None) -> Ship | None:
        """For a screen that only watches."""

        def deeds(ship: Ship | None) -> object:
            return ship and (ship.at, ship.heading, ship.hull, [*(it for it in ship.batteries.values() if it.fired)])

        changed = (
            each for each in self.action.berths.values() if before and deeds(each) != deeds(before.ships.get(each.id))
        )
        return next(changed, None)

    def update(self, view: Action) -> None:
        context, before = self.shell.context, self.action if self._shown else None
        if (
            shown := (view, context.seat, context.campaign.seating, context.campaign.pause, tuple(self.shell.keyboard))
        ) == self._shown:
            return  # such as a line of chat, which must not spoil the helm in hand
        self.action, self._shown = view, shown
        game, mine = context.game, role(context.game, context.campaign, context.seat)
        for_anybody = context.seat == GM or self.shell.keyboard
        side = view.acting if for_anybody else next((side_of(game, view, part) for part in mine.parts), None)
        self.has_the_word = side is not None and (side == view.acting or view.phase is Stage.INITIATIVE)
        own = [each for each in view.fleet if each.side == side and each.manned]
        own = [each for each in own if for_anybody or mine.commands(game, view, each.id)]
        self.own = sorted(own, key=lambda each: view.phase is Stage.MOVE and each.follows is not None)
        self.due = [each for each in self.own if self.has_the_word and self._is_due(each)]
        ship = view.ships.get(self.ship.id) if self.ship else None
        new_part = not before or (before.phase, before.part) != (view.phase, view.part)
        in_line = new_part and view.phase is Stage.MOVE and ship is not None and ship.follows is not None
        if not self.own:
            ship = self._last_to_act(before) or ship
        elif not (ship and self.commands(ship)) or (self.due and (in_line or ship not in self.due)):
            stays = view.phase is Stage.CREW and not new_part and ship and self.commands(ship)
            ship = ship if stays else (self.due or self.own)[0]
        self.choose(ship.id if ship else next(iter(view.roster), ""))

    def choose(self, id: str, *, always: bool = False) -> None:
        action = self.action
        self.ship, self.aiming = action.ships.get(id), None
        self._draw()  # before the cursor is put, which keeps to the picture's bounds
        if ship := self.ship:
            self.map.put_cursor(ship.at)
            foes = [each.at for each in action.berths.values() if each.side != ship.side]
            self.map.frame(sorted(foes or action.berths, key=lambda at: distance(ship.at, at))[:_FRAMED], always=always)
        calls = ship and action.phase is Stage.CREW and ship in self.due
        self.pressing = list(islice(menus.pressing(self, ship), _PRESSING)) if ship and calls else []
        self._point()

    def centre(self) -> None:
        self.choose(self.ship.id if self.ship else "", always=True)

    # Drawing

    def work_out(self, line: str) -> Preview:
        return preview(line, self.shell.context)

    def _tint(self, ship: Ship) -> Tint | None:
        """An enemy's arcs are shown in any phase, for whoever chooses it."""
        if self.aiming is Stage.MOVE:
            return picture.reach({each.at for each in self._helms})
        wanted = self.action.phase is Stage.FIRE or (self.own and ship.side != self.own[0].side)
        return picture.arcs(self.action, ship) if wanted and ship.fate is Fate.FIGHTING else None

    def _draw(self) -> None:
        self.map.picture = SeaPicture(self.action, self._tint(self.ship) if self.ship else None)
        self.tracker.show(roll_of(self.action, self.ship, self.choose))

    def _line(self) -> str | None:
        ship, there = self.ship, self.action.berths.get(self.cursor)
        if not (ship and self.aiming):
            return None
        if self.aiming is Stage.FIRE:
            return f"fire {ship.id} {there.id}" if there and there is not ship else None
        if self._end:
            return f"move {ship.id} {written(self._helms[self._end])}"
        return f"move {ship.id} to {there.at}" if there and there.side != ship.side else None

    def _point(self) -> None:
        line = self._line()
        self.preview = self.work_out(line) if line else None
        self.map.overlay = overlay(self.action, self._typed or self.preview)
        self.map.readout = readout(self.action, self.ship, self.cursor)

    def _sheet_page(self, width: int, height: int) -> Page:
        return sheet_page(self.action, self.pointed, width) if self.pointed else Page((), ())

    def show_preview(self, preview: Preview | None) -> None:
        self._typed = preview if preview and preview.plan else None
        self._point()

    def headline(self) -> str:
        action = self.action
        title = _(self.shell.context.game.phases[action.phase].title)
        if action.phase is Stage.OVER and action.winner:
            return f"{title} · {_('victory for {side}').format(side=titled(action.winner))}"
        return f"{title} · {titled(action.acting)}" if action.acting and action.order else title

    def hint(self) -> str:
        return guide.hint(self)

    def tone(self, event: Event) -> str:
        return guide.TONES.get(event.type, "")

    def guide(self) -> Sequence[Item]:
        return guide.map_guide()

    # The cursor

    def ends_here(self) -> list[Wake]:
        return sorted((each for each in self._helms if each.at == self.cursor), key=lambda each: each.heading.points)

    def cursor_moved(self) -> None:
        """Of a square's headings, the best comes first."""
        self._end = next((each for each in self._helms if each.at == self.cursor), None) if self.aiming else None
        self._point()

    def aim_at(self, end: Wake) -> None:
        self._end = end
        self.map.put_cursor(end.at)
        self._point()

    def step(self, by: int) -> None:
        """To the next suggested helm, target or ship."""
        if self.aiming is Stage.MOVE and self._suggested:
            self.aim_at(_after(self._suggested, self._end, by))
        elif self.aiming is Stage.FIRE and self.ship:
            if places := [each.at for each in gunnery.targets(self.action, self.ship)]:
                self._jump(_after(places, self.cursor, by))
        elif ships := (self.due if self.due and self.due != [self.ship] else self.own) or list(
            self.action.berths.values()
        ):
            self.choose(_after(ships, self.ship, by).id)

    def next_heading(self) -> None:
        if ends := self.ends_here():
            self.aim_at(_after(ends, self._end, 1))

    def enter(self) -> object:
        """It gives the command in hand, or else begins the one that the square under the cursor calls for."""
        if self.aiming:
            return self.shell.send(self.preview.line) if self.preview else None
        at, there, phase = self.cursor, self.action.berths.get(self.cursor), self.action.phase
        gunners = [each for each in (self.ship, *self.due) if each and each in self.due and phase is Stage.FIRE]
        gunner = next(
            (it for it in gunners for shot in gunnery.broadsides(self.action, it) if shot.target is there), None
        )
        if gunner:
            self.choose(gunner.id)
            self.start_firing()
            self._jump(at)
        elif there is None and phase is Stage.MOVE and self.ship in self.due:
            self.start_moving()
            self._jump(at)
        elif there:
            self.choose(there.id)
            if there in self.due or (phase is Stage.CREW and self.has_the_word and self.commands(there)):
                {Stage.FIRE: self.start_firing, Stage.MOVE: self.start_moving}.get(phase, self.open_orders)()
        return None

    # Commands

    def _in_hand(self) -> Ship | None:
        """The chosen ship, or one of this screen's own if an enemy was chosen."""
        if self.own and not (self.ship and self.commands(self.ship)):
            self.choose((self.due or self.own)[0].id)
        return self.ship if self.own else None

    def _begin(self, stage: Stage) -> None:
        self.aiming, self._end = stage, None
        self.shell.show_side_pane(self.orders)
        self._draw()
        self._point()
        self.step(1)

    def start_firing(self) -> None:
        if not (ship := self._in_hand()):
            return
        if not gunnery.targets(self.action, ship):
            self.shell.notify_user(why_no_shot(self.action, ship))
            return
        self._begin(Stage.FIRE)

    def start_moving(self) -> None:
        if not (ship := self._in_hand()):
            return
        if not sailing.can_move(self.action, ship):
            self.shell.notify_user(self.work_out(f"move {ship.id} ll").problem)
            return
        self._helms = dict(bot.ranked_helms(self.action, ship))
        self._suggested = list(self._helms)[:_SUGGESTED]
        self._begin(Stage.MOVE)

    def next_sail(self, by: int) -> Sail | None:
        ship = self.ship
        if not (ship and ship in self.due and not ship.sail_set):
            return None
        return SAILS[index] if 0 <= (index := SAILS.index(ship.sail) + by) < len(SAILS) else None

    async def change_sail(self, by: int) -> None:
        aiming, ship = self.aiming, self._in_hand()
        if ship and await self.shell.send(f"sail {ship.id} {self.next_sail(by) or ship.sail}") and aiming:
            self.start_moving()

    def open_orders(self) -> None:
        if ship := self._in_hand():
            self.shell.open_menu(menus.orders_menu(self, ship))

    async def next(self) -> None:
        """When it closes a turn, it also opens the next."""
        plan, phase = self.work_out("next").plan, self.action.phase
        sent = await self.send_after_warning("next", plan.explain() if plan else [], _("End this part of the phase"))
        if sent and phase is Stage.CREW and self.action.phase is Stage.INITIATIVE:
            await self.shell.send("initiative")

    @property
    def busy(self) -> bool:
        return self.aiming is not None

    def _sail_keys(self) -> list[Key]:
        return [
            Key("+ =", _("More sail"), partial(self.change_sail, 1), self.next_sail(1) is not None),
            Key("-", _("Less sail"), partial(self.change_sail, -1), False),
        ]

    def _phase_keys(self) -> list[Key]:
        send, due, phase = self.shell.send, bool(self.due), self.action.phase
        if phase is Stage.FIRE:
            return [
                Key("f", _("Fire"), self.start_firing, due),
                Key("F", _("Fire all"), partial(send, "fire all"), due),
            ]
        if phase is Stage.MOVE:
            return [
                Key("m", _("Move"), self.start_moving, due),
                Key("M", _("All stand on"), partial(send, "move all"), len(self.due) > 1),
                *(key._replace(shown=False) for key in self._sail_keys()),
                Key("s a", _("Sail"), self.open_orders, due),
            ]
        pressing = (Key(str(key), it.label, it.action, False) for key, it in enumerate(self.pressing, 1) if it.action)
        return [Key("a", _("Orders"), self.open_orders), *pressing] if phase is Stage.CREW else []

    def _aiming_keys(self) -> list[Key]:
        moving = self.aiming is Stage.MOVE
        return [
            Key("enter", _("Steer") if moving else _("Fire"), self.enter),
            Key("tab", _("Suggest") if moving else _("Target"), partial(self.step, 1)),
            *([Key("r", _("Heading"), self.next_heading), *self._sail_keys()] if moving else ()),
            Key("escape", _("Back"), partial(self.choose, self.ship.id if self.ship else "")),
            Key(":", _("Edit as a command"), partial(self.shell.open_line, self._line() or ""), False),
            Key("n", _("Next"), self.next, False),
        ]

    def live_keys(self) -> Sequence[Key]:
        if self.aiming:
            return [*self._aiming_keys(), *self.map_keys()]
        playing = self.has_the_word and self.action.phase is not Stage.OVER
        return [
            *([*self._phase_keys(), Key("n", _("Next"), self.next)] if playing else ()),
            Key("tab", _("Next ship"), partial(self.step, 1), len(self.own) != 1),
            Key("enter space", _("Choose the ship, target or square under the cursor"), self.enter, False),
            *self.map_keys(),
        ]


def _after(items: Sequence[T], now: T | None, by: int) -> T:
    return items[(items.index(now) + by) % len(items)] if now in items else items[0]
