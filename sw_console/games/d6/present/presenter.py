"""The presenter of a battle: it puts the models together, and carries out the actions that they offer.

What loads most of the rules is imported where it is used, so that the first screen is drawn without them.
"""

from collections.abc import Collection, Sequence

from sw_console.engine.event import Event
from sw_console.engine.grid import Square
from sw_console.engine.party.downtime import date_words
from sw_console.engine.preview import Preview
from sw_console.games.d6.present import guide, own_figure
from sw_console.games.d6.present.characters.gear_actions import GearActions
from sw_console.games.d6.present.characters.sheet_actions import SheetActions
from sw_console.games.d6.present.first_steps import first_steps, seating_form
from sw_console.games.d6.present.force.force_actions import ForceActions
from sw_console.games.d6.present.keys import battle_keys
from sw_console.games.d6.present.map.figures import USUAL_SIDES
from sw_console.games.d6.present.map.readout import readout
from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.present.turns import tracker
from sw_console.games.d6.present.turns.between_turns import between_turns
from sw_console.games.d6.rules.rounds.action_order import sequence
from sw_console.games.d6.state.battle import MOST_ACTIONS
from sw_console.games.d6.state.enums import Stage
from sw_console.games.d6.text.sheet import side_name
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_
from sw_console.present.forms import Form, Item
from sw_console.present.intents import action, do
from sw_console.present.keys import Key
from sw_console.present.map.map_presenter import following
from sw_console.present.map.maps import Area, Cell, Ground, LegendEntry, Tint
from sw_console.present.pages import Page, Pane, Tracker
from sw_console.present.presenter import Frontend
from sw_console.present.text import Line, Span


class BattlePresenter(BattleScreen):
    aiming_pane = "actions"
    usual_sides = USUAL_SIDES
    rule_pages = (
        *("rules-movement", "rules-combat", "rules-tactics", "rules-skills", "rules-secrets", "rules-force"),
        *("rules-hyperspace", "rules-campaigns", "builder", "gear", "sheets", "galaxy"),
    )

    def __init__(self, frontend: Frontend) -> None:
        super().__init__(frontend)
        self.gear = GearActions(self)
        self.force = ForceActions(self)
        self._opened: dict[type, object] = {}
        """The owners of actions that are loaded only when their screens are first opened."""
        self.sheet_actions = SheetActions(self)
        self.panes = [Pane("actions", _("Actions"), self._actions_page, self._actions_sources)]

    def action_owners(self) -> Sequence[object]:
        return [*super().action_owners(), self.gear, self.force, self.sheet_actions, *self._opened.values()]

    def warm_up(self) -> None:
        from sw_console.games.d6.present.turns import moving  # noqa: F401

    # Models

    def describe_ground(self, at: Square) -> Ground:
        return self.terrain.at(at)

    def ground_sources(self, area: Area) -> object:
        return self.terrain.sources(area)

    def tinted(self, ground: Ground, mark: Cell) -> Cell:
        return self.terrain.tinted(ground, mark)

    def describe_legend(self, shown: Collection[Cell]) -> Sequence[LegendEntry]:
        return self.terrain.legend(shown)

    def describe_tracker(self) -> Tracker:
        self.tracker_title = N_("Initiative") if self.battle.in_rounds else N_("Who is here")
        return tracker.describe(self)

    def tracker_lines(self, id: str, width: int) -> Sequence[Line]:
        return tracker.entry_lines(self, id, width)

    def describe_readout(self) -> Line:
        return readout(self.placement, self.cursor, self.figure)

    def describe_overlay(self, preview: Preview) -> dict[Square, Cell]:
        from sw_console.games.d6.present.map.overlay import overlay_for

        return overlay_for(self.placement, self.pieces, preview)

    def wanted_tint(self) -> Tint | None:
        if self.typed is None:
            return super().wanted_tint()
        from sw_console.games.d6.present.map.tints import tint_for

        return tint_for(self.battle, self.typed)

    def show_preview(self, preview: Preview | None) -> None:
        super().show_preview(preview)
        self.frontend.frame([mark.at for mark in reversed(self.overlay)] if self.typed else ())

    def main_page(self, width: int, height: int) -> Page:
        from sw_console.games.d6.present.cast import cast_lines

        steps = first_steps(self, width)
        height -= len(steps)
        lines, first = cast_lines(
            self.battle, self.actor or self.battle.turn, width, height, as_prose=self.frontend.in_browser
        )
        top = max(0, min(first - height // 3, len(lines) - height))
        keys_hint = () if self.frontend.in_browser else self.readout
        return Page([Span(self.map.title, "title")], [*steps, *lines[top:]], keys_hint)

    def _actions_sources(self) -> tuple[object, ...]:
        return self.turn, self.aiming, self.aiming and self.aiming.preview, self.frontend.context.campaign.party.on_hold

    def _actions_page(self, width: int, height: int) -> Page:
        if self.aiming:
            return self.aiming.page(width)
        on_hold = self.frontend.context.campaign.party.on_hold
        if on_hold or self.shows_result or not (self.figure and self.battle.phase in (Stage.ACTIONS, Stage.FREE)):
            return between_turns(self, width)
        from sw_console.games.d6.present.turns.turn_page import turn_page

        return turn_page(self, width, height)

    def keys(self) -> Sequence[Key]:
        return battle_keys(self)

    def headline(self) -> str:
        battle = self.battle
        if self.frontend.context.campaign.party.on_hold:
            return _("On hold")
        if battle.over and battle.in_rounds:
            return _("{side}: victory").format(side=side_name(battle.winner)) if battle.winner else _("A draw")
        acting = battle.figures.get(battle.turn or "")
        if not battle.in_rounds:
            return " · ".join(filter(None, (_("Free play"), date_words(self.frontend.context.campaign))))
        if acting and not self.is_gm:
            return _("Your turn") if acting.id in self.placement.own else _("{name}'s turn").format(name=acting.name)
        names = (_("First actions"), _("Second actions"), _("Third actions"), _("Further actions"))
        return f"{names[min(acting.doings.passes, len(names) - 1)]} · {acting.name}" if acting else ""

    def status_line(self) -> Line:
        return own_figure.status_line(self)

    def looking_keys(self) -> list[Key]:
        back = Key("c", _("Back to you"), do("centre"), self.battle.board.mapped and not (self.figure or self.aiming))
        return [back if key.keys == "c" and self.placement.own else key for key in super().looking_keys()]

    def hint(self) -> str:
        return guide.hint(self)

    def tone(self, event: Event) -> str:
        return guide.TONES.get(event.type, "")

    def guide(self) -> Sequence[Item]:
        from sw_console.games.d6.present.glossary import glossary

        return glossary(self.battle, map_is_text=not self.frontend.in_browser)

    # The cursor, and who acts

    def move_cursor(self, east: int, south: int) -> None:
        if self.battle.board.mapped:
            super().move_cursor(east, south)
        else:
            self.step(1 if east + south > 0 else -1)

    def step(self, by: int) -> None:
        if self.aiming or self.battle.board.mapped:
            super().step(by)
        else:
            self.select(by)

    def centre(self) -> None:
        if figure := self.figure or self.own_figure or self.pointed:
            self.look_at(figure, always=True)
            self.cursor_moved()

    @action
    def choose_figure(self, id: str) -> None:
        """Point at a figure of the tracker, or aim at it. Choosing it again opens its sheet."""
        from sw_console.games.d6.present.turns.firing import Firing

        if (figure := self.battle.figures.get(id)) is None:
            return
        at = self.battle.carrier(figure).at
        if isinstance(self.aiming, Firing):
            self.aiming.aim(id)
        elif self.cursor == at and (self.battle.in_rounds or id == self.actor):
            self.open_sheet(id)
        else:
            self.put_cursor(at)
            if not self.battle.in_rounds and self.commands(id):
                self.actor = id
        self.refresh()

    @action
    def select(self, by: int) -> None:
        """Act with the next figure on the cursor's square. Out of turn, that needs overruling."""
        battle = self.battle
        here = (each for body in self.placement.at(self.cursor) for each in (body, *battle.crews.get(body.id, ())))
        ids = [each.id for each in (here if battle.board.mapped else sequence(battle)) if each.blur is None]
        ids = [id for id in ids or [battle.turn or ""] if id in battle.figures and self.commands(id)]
        self.actor, self.chosen_count = following(ids, self.actor, by) if ids else None, None
        self.refresh()

    @action
    def toggle_squad(self) -> None:
        self.alone = not self.alone
        self.refresh()

    @action
    def toggle_squad_list(self, name: str = "") -> None:
        """List a squad's members in the tracker, or fold them away. With no name, do so for every squad."""
        if name:
            self.open_squads ^= {name}
        else:
            self.open_squads = set() if self.open_squads else set(self.battle.squads)
        self.refresh()

    @action
    def change_count(self, by: int) -> None:
        self.set_count(self.turn.actions + by)

    @action
    def set_count(self, count: int) -> None:
        """Draft the number of actions to declare."""
        self.chosen_count = max(1, min(MOST_ACTIONS, count))
        self.frontend.show_pane("actions")
        self.refresh()

    # Commands

    @action
    def start_moving(self) -> None:
        from sw_console.games.d6.present.turns.moving import Moving

        if self.figure is None:
            return
        craft = self.battle.carrier(self.figure)
        found = self.preview(f"move {self.actor} {craft.speed}")
        if not found.plan:
            self.frontend.notify_user(found.problem)
        elif craft.doings.moved and any(each.timing for each in found.objections):
            self.frontend.notify_user(found.objections[-1].message)
        else:
            self.begin_aiming(Moving(self))

    @action
    def start_firing(self) -> None:
        from sw_console.games.d6.present.turns.firing import Firing

        if self.figure:
            self.begin_aiming(Firing(self))

    @action
    async def fire_as_shown(self) -> None:
        """Take the shot that the turn's page shows, without aiming it."""
        from sw_console.games.d6.present.turns.next_action import best_shot

        if self.figure and (shot := best_shot(self.turn.drafted, self.turn.drafted.figures[self.figure.id])):
            await self.send(*self.declaration(), f"fire {self.turn.unit} {shot.target.id}")
        else:
            self.frontend.notify_user(_("Fire: no target is in arc and in range."))

    @action
    async def move_as_suggested(self) -> None:
        """Make the first move that aiming one would suggest. If there is none, the aiming stays open."""
        self.start_moving()
        if self.aiming and self.aiming.preview and not self.aiming.preview.problem:
            await self.enter()

    @action
    async def start_striking(self) -> None:
        from sw_console.games.d6.present.turns.suggestions import strike_offer

        if self.figure and (offer := strike_offer(self.battle, self.figure)):
            await self.carry_out(*offer, is_action=True)

    @action
    def open_talk(self) -> None:
        from sw_console.games.d6.present.talk import talk_items

        if figure := self.figure or self.own_figure:
            self.open_form(Form(_("Talk"), talk_items(self.battle, figure)))

    @action
    async def carry_out(self, label: str, line: str, is_action: bool) -> None:
        """Finish a menu's line on the map or on the command line, or send it if it is whole."""
        from sw_console.games.d6.present.turns.aiming import Pointing

        if "{" in line:
            if self.figure or not is_action:
                self.begin_aiming(Pointing(self, label, line, is_action=is_action))
        elif line.endswith(" "):
            self.open_line(line)
        else:
            await self.send(*(self.declaration() if is_action else ()), line)

    async def enter(self) -> None:
        if self.aiming:
            await super().enter()
        elif self.placement.at(self.cursor):
            self.open_sheet()

    def cancel_aiming(self) -> None:
        self.suggested_count = None
        if self.figure:
            self.put_cursor(self.battle.carrier(self.figure).at)
        super().cancel_aiming()

    @action
    async def move_on(self) -> None:
        """Pass, or open a round. At the end of a round, also roll for the next."""
        phase = self.battle.phase
        squad = f" {self.turn.unit}" if self.acts_as_squad and self.actor == self.battle.turn else ""
        line = "initiative" if phase is Stage.FREE else f"next{squad}"
        sent = await self.send_unless_warned(line, _("Go on all the same"))
        waiting = self.frontend.context.campaign.pause or self.battle.over
        if sent and phase is Stage.END and self.battle.phase is Stage.INITIATIVE and not waiting:
            await self.send("initiative")

    # Menus

    @action
    def explain_seating(self) -> None:
        self.open_form(seating_form())

    async def show_member(self, handle: str) -> None:
        if handle in self.battle.figures:
            self.open_sheet(handle)
        elif lines := self.preview(f"sheet {handle}").lines:
            self.open_form(Form(_("Sheet"), [Item("", line) for line in lines], searchable=False))

    @action
    def open_actions(self) -> None:
        from sw_console.games.d6.present.action_menus import action_menu

        if figure := self.figure or self.bystander:
            self.open_form(action_menu(self, figure))

    @action
    def open_evasion(self) -> None:
        from sw_console.games.d6.present.action_menus import evasion_menu

        if self.figure:
            self.open_form(evasion_menu(self, self.figure))

    @action
    def open_rolls(self) -> None:
        from sw_console.games.d6.present.rolling import skill_menu

        own = (each for each in (self.pointed, self.figure, self.own_figure) if each and self.commands(each.id))
        if (figure := next(own, None)) and figure.blur is None:
            self.open_form(skill_menu(self.battle, figure))
        else:
            self.open_line("roll ")

    @action
    def compose_roll(self, id: str, skill: str, use: str = "") -> None:
        from sw_console.games.d6.present import rolling

        rolling.show(self, rolling.difficulty_form, rolling.RollDraft(id, skill, use))

    @action
    def ask_difficulty(self, id: str, skill: str, use: str) -> None:
        from sw_console.games.d6.present import rolling

        rolling.show(self, rolling.number_form, rolling.RollDraft(id, skill, use))

    @action
    def choose_opponent(self, id: str, skill: str, use: str) -> None:
        from sw_console.games.d6.present import rolling

        rolling.show(self, rolling.opponent_form, rolling.RollDraft(id, skill, use))

    @action
    def adjust_roll(
        self, id: str, skill: str, use: str, against: str, given: str = "", pace: int = 0, secret: bool = False
    ) -> None:
        from sw_console.games.d6.present import rolling

        rolling.show(self, rolling.roll_form, rolling.RollDraft(id, skill, use, against, given, pace, secret))

    @action
    def open_gm_menu(self) -> None:
        from sw_console.games.d6.present.gm_menus import gm_menu

        pointed = self.pointed
        self.frontend.open_form(lambda: gm_menu(self, pointed))

    @action
    def open_builder(self) -> None:
        from sw_console.games.d6.present.characters.builder import Builder

        self._opened[Builder] = builder = Builder(self)
        builder.open()

    @action
    def open_advancement(self, id: str = "") -> None:
        from sw_console.games.d6.present.characters.advancement import Advancement

        self._opened[Advancement] = advancement = Advancement(self)
        advancement.open(id)

    @action
    def open_galaxy(self, owner: str = "", item: str = "") -> None:
        """Open the galaxy's first page or, for a character's item, the modifications that can be made to it."""
        from sw_console.games.d6.present.galaxy.galaxy_actions import GalaxyActions

        galaxy = self._opened.setdefault(GalaxyActions, GalaxyActions(self))
        assert isinstance(galaxy, GalaxyActions)
        if item:
            galaxy.show_tinkering(owner, item)
        else:
            galaxy.open_galaxy_page()

    @action
    def open_library(self, receiver: str = "") -> None:
        from sw_console.games.d6.present.gm_menus import library_menu

        self.open_form(library_menu(self, receiver))

    @action
    def choose_side_for(self, template: str) -> None:
        from sw_console.games.d6.present.gm_menus import side_menu

        self.open_form(side_menu(self, template))

    @action
    def open_sheet(self, id: str = "") -> None:
        from sw_console.games.d6.present.gm_menus import sheet_menu

        figure = self.battle.figures.get(id) or self.pointed
        if figure is None or figure.blur is not None:
            self.frontend.notify_user(
                self.keys_or_taps(_("Put the cursor on a figure, or press tab."), _("Tap a figure."))
            )
        elif self.is_gm:
            self.frontend.open_form(lambda: sheet_menu(self, figure.id, figure.name))
        else:
            self.sheet_actions.open_page(figure.id)

    @action
    def open_own_sheet(self) -> None:
        """Open a player's own sheet wherever the cursor is, unless it is on another figure that they play."""
        choices = () if self.is_gm else (self.pointed, self.figure, self.own_figure)
        self.open_sheet(next((each.id for each in choices if each and self.commands(each.id)), ""))
