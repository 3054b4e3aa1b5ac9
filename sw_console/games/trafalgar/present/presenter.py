"""The presenter of a sea battle: it puts the models together, and carries out the actions that they offer.

What loads the bot is imported where it is used, so that the first screen is drawn without it.
"""

from collections.abc import Collection, Sequence
from itertools import islice

from sw_console.engine.event import Event
from sw_console.engine.grid import Square
from sw_console.engine.preview import Preview
from sw_console.games.trafalgar.present import fleet_forms, guide, menus, sea_map, tracker
from sw_console.games.trafalgar.present.orders import next_label, orders_page, why_no_shot
from sw_console.games.trafalgar.present.readout import overlay, readout
from sw_console.games.trafalgar.present.screen import SeaScreen
from sw_console.games.trafalgar.present.sheet import sheet_page
from sw_console.games.trafalgar.rules import gunnery, sailing
from sw_console.games.trafalgar.rules.geometry import distance
from sw_console.games.trafalgar.state.battle import SeaBattle, Ship
from sw_console.games.trafalgar.state.divisions import awaited
from sw_console.games.trafalgar.state.enums import Fate, Stage
from sw_console.games.trafalgar.text.fleet import seat_names
from sw_console.games.trafalgar.translation import _
from sw_console.i18n.translate import N_, side_title
from sw_console.present.forms import Form, Item
from sw_console.present.intents import NOTHING, action, do, opening_line, sending
from sw_console.present.keys import Key
from sw_console.present.map.map_presenter import Aiming, following
from sw_console.present.map.maps import Cell, Ground, LegendEntry, Map, Tint
from sw_console.present.pages import Page, Pane, Tracker
from sw_console.present.party_forms import party_keys
from sw_console.present.presenter import Frontend
from sw_console.present.staleness import closed_words
from sw_console.present.text import Line

_FRAMED = 8
_PRESSING = 3


class SeaPresenter(SeaScreen):
    tracker_title = N_("Fleets")
    aiming_pane = "orders"
    rule_pages = ("rules-trafalgar",)

    def __init__(self, frontend: Frontend) -> None:
        super().__init__(frontend)
        self.panes = [
            Pane("sheet", _("Sheet"), self._sheet_page, lambda: (self.battle, self.pointed), rows=8),
            Pane("orders", _("Orders"), self._orders_page, self._orders_sources, rows=9),
        ]
        self._shown: tuple[object, ...] = ()
        self._wakes: dict[Square, Ground] = {}

    def update(self, view: SeaBattle) -> None:
        context, before = self.frontend.context, self.battle if self._shown else None
        shown = view, context.seat, context.campaign.seating, context.campaign.pause, tuple(self.frontend.keyboard)
        if shown == self._shown:
            return  # such as after a line of chat, which must not spoil the helm in hand
        self.battle, self._shown = view, shown
        self.find_own_ships()
        self.refresh_map()
        self._wakes = sea_map.wakes(self.map)
        if before and self._is_undisturbed(before):
            self.ship = view.ships[self.ship.id] if self.ship else None
            self.refresh()
            return
        ship = self.ship_to_choose(before)
        self.choose_ship(ship.id if ship else next(iter(view.roster), ""))

    def _is_undisturbed(self, before: SeaBattle) -> bool:
        """Return whether only another captain has acted, so that the cursor and the order in hand can stay."""
        view, aiming = self.battle, self.aiming
        if not (self.ship and view.captains and before.captains and view.captains.own == before.captains.own):
            return False
        if (view.turn, view.phase, view.part, view.wind) != (before.turn, before.phase, before.part, before.wind):
            return False
        if not self.decides or any(ship != before.ships.get(ship.id) for ship in self.own):
            return False
        if self.ship != view.ships.get(self.ship.id) or not any(ship.id == self.ship.id for ship in self.own):
            return False
        line = aiming and aiming.line()
        if line and self.preview(line).problem:
            self.frontend.notify_user(closed_words())
            return False
        return True

    # Models

    def describe_map(self) -> Map:
        return sea_map.describe_map(self.battle)

    def describe_ground(self, at: Square) -> Ground:
        wake = self._wakes.get(at) if self.battle.on_map(at) else None
        return wake or super().describe_ground(at)

    def describe_legend(self, shown: Collection[Cell]) -> Sequence[LegendEntry]:
        return sea_map.legend(shown)

    def describe_tracker(self) -> Tracker:
        return tracker.describe(self.battle, self.ship)

    def tracker_lines(self, id: str, width: int) -> Sequence[Line]:
        return tracker.entry_lines(self.battle, id, self.ship, width)

    def describe_overlay(self, preview: Preview) -> dict[Square, Cell]:
        return overlay(self.battle, preview)

    def describe_readout(self) -> Line:
        return readout(self.battle, self.ship, self.cursor)

    def wanted_tint(self) -> Tint | None:
        return self.aiming.tint() if self.aiming else self.arcs

    def _sheet_page(self, width: int, height: int) -> Page:
        return sheet_page(self.battle, self.pointed, width) if self.pointed else Page((), ())

    def _orders_page(self, width: int, height: int) -> Page:
        return orders_page(self, width, height)

    def _orders_sources(self) -> tuple[object, ...]:
        return self._shown, self.ship, self.pointed, self.aiming, self.aiming and self.aiming.preview

    def headline(self) -> str:
        view = self.battle
        if self.frontend.context.campaign.party.on_hold:
            return _("On hold")
        title = _(self.frontend.context.game.phases[view.phase].title)
        if view.phase is Stage.OVER and view.winner:
            return f"{title} · {_('victory for {side}').format(side=side_title(view.winner))}"
        if self.awaited:
            return f"{title} · {_('waiting for {names}').format(names=seat_names(view, self.awaited))}"
        return f"{title} · {side_title(view.acting)}" if view.acting and view.order else title

    def hint(self) -> str:
        return guide.hint(self)

    def tone(self, event: Event) -> str:
        return guide.TONES.get(event.type, "")

    def guide(self) -> Sequence[Item]:
        return guide.map_guide(map_is_text=not self.frontend.in_browser)

    # Choosing a ship

    @action
    def choose_ship(self, id: str, centred: bool = False) -> None:
        view = self.battle
        self.ship, self.aiming, self.arcs, self.pressing = view.ships.get(id), None, None, ()
        if ship := self.ship:
            self.put_cursor(ship.at)
            foes = [each.at for each in view.ships_by_square.values() if each.side != ship.side]
            nearest = sorted(foes or view.ships_by_square, key=lambda at: distance(ship.at, at))
            self.frontend.frame(nearest[:_FRAMED], always=centred)
            is_enemy = self.own and ship.side != self.own[0].side
            if ship.fate is Fate.FIGHTING and (view.phase is Stage.FIRE or is_enemy):
                self.arcs = sea_map.arcs(view, ship)
            if view.phase is Stage.CREW and ship in self.due:
                self.pressing = list(islice(menus.pressing(self, ship), _PRESSING))
        self.refresh()

    def centre(self) -> None:
        self.choose_ship(self.ship.id if self.ship else "", centred=True)

    def cancel_aiming(self) -> None:
        self.choose_ship(self.ship.id if self.ship else "")

    def step(self, by: int) -> None:
        if self.aiming:
            super().step(by)
            return
        others_are_due = self.due and self.due != [self.ship]
        if ships := (self.due if others_are_due else self.own) or list(self.battle.ships_by_square.values()):
            self.choose_ship(following(ships, self.ship, by).id)

    def _own_ship(self) -> Ship | None:
        """Return the chosen ship, after choosing one of this seat's own if an enemy was chosen."""
        if self.own and not (self.ship and self.commands(self.ship)):
            self.choose_ship((self.due or self.own)[0].id)
        return self.ship if self.own else None

    # Commands

    async def enter(self) -> None:
        """Send the command being aimed, or else begin the one that the square under the cursor calls for."""
        if self.aiming is None:
            self._begin_at(self.cursor)
        elif lines := self.aiming.lines_to_send():
            await self.send(*lines)

    def _gunner_for(self, target: Ship | None) -> Ship | None:
        gunners = (each for each in (self.ship, *self.due) if each and each in self.due)
        bearing = (it for it in gunners for shot in gunnery.broadsides(self.battle, it) if shot.target is target)
        return next(bearing, None)

    def _begin_at(self, at: Square) -> None:
        there, phase = self.battle.ships_by_square.get(at), self.battle.phase
        if phase is Stage.FIRE and (gunner := self._gunner_for(there)):
            self.choose_ship(gunner.id)
            self.start_firing()
            self.point_at_square(*at)
        elif there is None and phase is Stage.MOVE and self.ship in self.due:
            self.start_moving()
            self.point_at_square(*at)
        elif there:
            self.choose_ship(there.id)
            if there in self.due or (phase is Stage.CREW and self.decides and self.commands(there)):
                {Stage.FIRE: self.start_firing, Stage.MOVE: self.start_moving}.get(phase, self.open_orders)()

    def begin_aiming(self, aiming: Aiming) -> None:
        aiming.step(1)
        super().begin_aiming(aiming)

    @action
    def start_firing(self) -> None:
        from sw_console.games.trafalgar.present.aiming import Firing

        if not (ship := self._own_ship()):
            return
        if gunnery.targets(self.battle, ship):
            self.begin_aiming(Firing(self, ship))
        else:
            self.frontend.notify_user(why_no_shot(self.battle, ship))

    @action
    def start_moving(self) -> None:
        from sw_console.games.trafalgar.present.aiming import Steering

        if not (ship := self._own_ship()):
            return
        if sailing.can_move(self.battle, ship):
            self.begin_aiming(Steering(self, ship))
        else:
            self.frontend.notify_user(self.preview(f"move {ship.id} ll").problem)

    @action
    async def change_sail(self, by: int) -> None:
        was_aiming, ship = self.aiming is not None, self._own_ship()
        if ship and await self.send(f"sail {ship.id} {self.next_sail(by) or ship.sail}") and was_aiming:
            self.start_moving()

    @action
    def open_orders(self) -> None:
        if ship := self._own_ship():
            self.open_form(menus.orders_menu(self, ship))

    @action
    async def open_divisions(self) -> None:
        """Offer standing orders or, to a host with no ships, the divisions to hand out."""
        if self.side in self.frontend.keyboard:
            await self.frontend.show_as(self.side)  # a side's divisions are its secret
        if self.own:
            self.frontend.open_form(lambda: fleet_forms.standing_orders_form(self))
        elif self.frontend.is_host:
            self.open_commanders()

    @action
    def open_commanders(self) -> None:
        self.frontend.open_form(lambda: fleet_forms.commanders_form(self))

    @action
    def ask_to_go_on(self) -> None:
        """Ask the host whether to end this part of the phase for the captains who have not."""
        names = seat_names(self.battle, awaited(self.battle, self.battle.seats))
        items = [Item(_("End this part of the phase"), "", sending("force next")), Item(_("Go back"), "", NOTHING)]
        intro = _("Not ready: {names}.").format(names=names)
        self.open_form(Form(_("Go on without them"), items, intro, searchable=False, confirms=True))

    @action
    async def move_on(self) -> None:
        """End this side's part of the phase. If that closes a turn, also open the next."""
        phase = self.battle.phase
        sent = await self.send_unless_warned("next", next_label(self.battle))
        if sent and phase is Stage.CREW and self.battle.phase is Stage.INITIATIVE:
            await self.send("initiative")

    # Keys

    def _phase_keys(self) -> list[Key]:
        due, phase = bool(self.due), self.battle.phase
        if phase is Stage.FIRE:
            return [Key("f", _("Fire"), do("start_firing"), due), Key("F", _("Fire all"), sending("fire all"), due)]
        if phase is Stage.MOVE:
            return [
                Key("m", _("Move"), do("start_moving"), due),
                Key("M", _("All stand on"), sending("move all"), len(self.due) > 1),
                *(key._replace(shown=False) for key in self.sail_keys()),
                Key("s a", _("Sail"), do("open_orders"), due),
            ]
        pressing = (Key(str(key), it.label, it.action, False) for key, it in enumerate(self.pressing, 1) if it.action)
        return [Key("a", _("Orders"), do("open_orders")), *pressing] if phase is Stage.CREW else []

    def _fleet_keys(self) -> list[Key]:
        battle, is_host, keys = self.battle, self.frontend.is_host, []
        if battle.phase is Stage.OVER or self.frontend.context.campaign.party.on_hold:
            return []
        if self.is_waiting:
            keys.append(Key("w", _("Not ready yet"), sending("unready")))
        if is_host and awaited(battle, battle.seats):
            keys.append(Key("N", _("Go on without them"), do("ask_to_go_on")))
        if self.own or is_host:
            keys.append(Key("d", _("Divisions"), do("open_divisions"), len(self.own) > 1 or not self.own))
        return keys

    def aiming_keys(self, aiming: Aiming) -> list[Key]:
        return [
            Key("enter", aiming.label, do("enter")),
            *aiming.keys(),
            Key("escape", _("Back"), do("cancel_aiming")),
            Key(":", _("Edit as a command"), opening_line(aiming.line() or ""), False),
            Key("n", _("Next"), do("move_on"), False),
        ]

    def idle_keys(self) -> Sequence[Key]:
        context = self.frontend.context
        playing = self.decides and self.battle.phase is not Stage.OVER and not context.campaign.party.on_hold
        return [
            *([*self._phase_keys(), Key("n", _("Next"), do("move_on"))] if playing else ()),
            *self._fleet_keys(),
            *party_keys(context),
            Key("tab", _("Next ship"), do("step", 1), len(self.own) != 1),
            Key("enter space", _("Choose the ship, target or square under the cursor"), do("enter"), False),
        ]
