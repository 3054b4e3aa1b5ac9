"""The battle's panes and keys, and the state between keys: the cursor, the draft declaration and the mode."""

import importlib
from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING

from sw_console.core.event import Event
from sw_console.core.grid import Square
from sw_console.core.late import Late
from sw_console.core.words import _
from sw_console.games.d6.panes import guide, keys
from sw_console.games.d6.panes.actions import between_turns
from sw_console.games.d6.panes.picture import BattlePicture, Scenery, Tint
from sw_console.games.d6.panes.readout import readout
from sw_console.games.d6.panes.seated import SeatedDesk
from sw_console.games.d6.panes.tracker import roll_of
from sw_console.games.d6.rules.actions import is_bystander
from sw_console.games.d6.rules.order import sequence
from sw_console.games.d6.state import MOST_ACTIONS, Battle, Figure
from sw_console.games.d6.terms import Stage
from sw_console.games.d6.words.figure import side_name
from sw_console.ui.desk import Key, Preview, Shell, preview
from sw_console.ui.menu import Item
from sw_console.ui.page import Page, PagePane
from sw_console.ui.text import Line

if TYPE_CHECKING:
    from sw_console.games.d6 import advice
    from sw_console.games.d6.panes import cast, firing, menus, modes, moving, tints, turn
else:
    advice = Late("sw_console.games.d6.advice")
    cast = Late("sw_console.games.d6.panes.cast")
    menus = Late("sw_console.games.d6.panes.menus")
    modes = Late("sw_console.games.d6.panes.modes")
    moving = Late("sw_console.games.d6.panes.moving")
    firing = Late("sw_console.games.d6.panes.firing")
    tints = Late("sw_console.games.d6.panes.tints")
    turn = Late("sw_console.games.d6.panes.turn")


class BattleDesk(SeatedDesk):
    drafted: Battle
    """The battle as it would be once the draft number of actions is declared."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.actions = PagePane(
            "actions",
            self._page,
            lambda: (self.drafted, self.actor, self.mode, self.mode and self.mode.preview, self.alone),
        )
        self.side = [(_("Initiative"), self.tracker), (_("Actions"), self.actions)]
        self.actor: str | None = None
        self.mode: modes.Mode | None = None
        self._count: int | None = None
        self._suggested: int | None = None
        self.alone = False
        self._typed: Preview | None = None
        self._tint: Tint | None = None
        self._moment: object = None
        self.map.unmapped = self._cast

    # The position

    def update(self, view: Battle) -> None:
        first = self._moment is None
        handed_over = not first and view.eyes not in (None, self.battle.eyes)
        self.scenery = Scenery(view) if first else self.scenery.following(view)
        self.battle, self.mode, self._suggested, self._role = view, None, None, self.role
        self.map.picture = BattlePicture(self.scenery, None)
        acting = view.figures.get(view.turn or "")
        moment = (view.round, view.turn, acting and acting.doings.passes)
        if moment != self._moment or (self.actor not in view.figures and (self.actor or not view.in_rounds)):
            self._moment, self._count, self.alone = moment, None, False
            if view.in_rounds or self.actor not in view.figures:
                able = (each for each in view.everyone if view.in_fight(each))
                away = (each for each in view.everyone if not each.is_craft and is_bystander(view, each))
                choices = [acting] if view.in_rounds else chain([self.own_figure], able, away)
                self.actor = next((each.id for each in choices if each and self.commands(each.id)), None)
            if (acting or first) and (focus := acting or self.figure or next(iter(view.everyone), None)):
                self._look_at(focus)
        if handed_over and (focus := acting or next(iter(view.everyone), None)):
            self._look_at(focus, always=True)  # the GM's cursor may be on somebody who is hidden
        if not (self.is_gm or self.figure):
            self._follow(acting)
        self.map.picture = None
        self.refresh()

    @property
    def figure(self) -> Figure | None:
        return self.battle.figures.get(self.actor or "")

    @property
    def bystander(self) -> Figure | None:
        """Return a player's own figure if it has left the fight, and so may act without having a turn."""
        own = self.own_figure
        return own if own and is_bystander(self.battle, own) else None

    @property
    def pointed(self) -> Figure | None:
        """The figure under the cursor, or else the one that acts."""
        here = self.scenery.at(self.cursor)
        aboard = self.figure and self.battle.carrier(self.figure) in here
        if (
            not self.is_gm
            and not (here and self.commands(here[0].id))
            and self.battle.turn in [each.id for each in here]
        ):
            here = []  # the cursor follows whoever acts, and a player means their own
        return self.figure or self.own_figure if aboard or not here else here[0]

    @property
    def _squad(self) -> list[Figure]:
        return advice.squad_of(self.battle, self.figure) if self.figure and not self.alone else []

    @property
    def leads_a_squad(self) -> bool:
        return bool(self.figure and self.figure.squad and advice.squad_of(self.battle, self.figure))

    @property
    def at_controls(self) -> bool:
        return self.figure is not None and advice.at_controls(self.battle, self.figure)

    @property
    def unit(self) -> str:
        """The id that orders go to: the figure's, or its squad's."""
        return (self.figure.squad if self.figure and self._squad else self.actor) or ""

    # The declaration

    @property
    def declaring(self) -> bool:
        return self.figure is not None and advice.can_declare(self.battle, self.figure)

    @property
    def count(self) -> int:
        return self._count or self._suggested or (advice.usual_count(self.battle, self.figure) if self.figure else 1)

    def declaration(self) -> list[str]:
        """The line that declares the draft, if one is needed before acting."""
        declared = self.figure.actions().declared if self.figure else None
        return [f"declare {self.unit} {self.count}"] if self.declaring and self.count != (declared or 1) else []

    def change_count(self, by: int) -> None:
        self.set_count(self.count + by)

    def set_count(self, count: int) -> None:
        self._count = max(1, min(MOST_ACTIONS, count))
        self.shell.show_side_pane(self.actions)
        self.refresh()

    def suggest_count(self, count: int | None) -> None:
        self._suggested = count

    # Drawing

    def preview(self, line: str) -> Preview:
        context = self.shell.context
        return preview(line, context._replace(campaign=context.campaign.with_scene(state=self.drafted)))

    def refresh(self) -> None:
        """After anything but a step of the cursor."""
        self.drafted = self.battle
        if self.figure and self.declaring:
            self.drafted = advice.with_declared(self.battle, self._squad or [self.figure], self.count)
        self.tracker.show(roll_of(self.scenery, self.actor, self._choose))
        self._point()

    def _point(self) -> None:
        if self.mode:
            self.mode.work_out()
        found = self._typed or (self.mode.preview if self.mode else None)
        tint = tints.tint_for(self.battle, self._typed) if self._typed else self.mode.tint() if self.mode else None
        if self.map.picture is None or tint is not self._tint:
            self.map.picture, self._tint = BattlePicture(self.scenery, tint), tint
        self.map.overlay = tints.overlay_for(self.scenery, found.plan, not found.problem) if found else {}
        self.map.readout = readout(self.scenery, self.cursor, self.figure)

    def _cast(self, width: int, height: int) -> Sequence[Line]:
        lines, first = cast.cast_lines(self.battle, self.actor or self.battle.turn, self._choose, width, height)
        return lines[max(0, min(first - height // 3, len(lines) - height)) :]

    def _page(self, width: int, height: int) -> Page:
        if self.mode:
            return self.mode.page(width)
        acting = self.figure and self.battle.phase in (Stage.ACTIONS, Stage.FREE)
        return turn.turn_page(self, width, height) if acting else between_turns(self, self.battle, width)

    def show_preview(self, preview: Preview | None) -> None:
        self._typed = preview if preview and preview.plan else None
        self._point()
        self.map.frame(list(self.map.overlay)[::-1] if self._typed else ())

    def headline(self) -> str:
        battle = self.battle
        if battle.over:
            return _("{side}: victory").format(side=side_name(battle.winner)) if battle.winner else _("A draw")
        acting = battle.figures.get(battle.turn or "")
        if not battle.in_rounds:
            return _("Free play")
        names = (_("First actions"), _("Second actions"), _("Third actions"), _("Further actions"))
        return f"{names[min(acting.doings.passes, len(names) - 1)]} · {acting.name}" if acting else ""

    def has_shot(self) -> bool:
        return self.figure is not None and any(map(advice.is_clear, advice.shots(self.battle, self.figure, enough=1)))

    def hint(self) -> str:
        return guide.hint(self)

    def warm_up(self) -> None:
        importlib.import_module("sw_console.games.d6.panes.moving")

    def tone(self, event: Event) -> str:
        return guide.TONES.get(event.type, "")

    def guide(self) -> Sequence[Item]:
        return guide.map_guide(self)

    # The cursor

    def point_at(self, at: Square) -> None:
        self.map.put_cursor(at)
        self.map.frame([self.battle.carrier(self.figure).at] if self.figure else ())

    def cursor_moved(self) -> None:
        if self.mode:
            self.mode.cursor_moved()
        self._point()

    def move_cursor(self, east: int, south: int) -> None:
        if self.battle.board.mapped:
            super().move_cursor(east, south)
        else:
            self.step(1 if east + south > 0 else -1)

    def step(self, by: int) -> None:
        """Tab: to the mode's next suggestion, or else to the next figure."""
        places = [at for at, _cell in self.scenery.landmarks]
        if self.mode:
            self.mode.step(by)
        elif not self.battle.board.mapped:
            self.select(by)
        elif places:
            self.map.put_cursor(
                places[(places.index(self.cursor) + by) % len(places)] if self.cursor in places else places[0]
            )
        self._point()

    def enter(self) -> object:
        if self.mode:
            return self.confirm()
        if self.scenery.at(self.cursor):
            self.open_sheet()
        return None

    def _choose(self, id: str) -> None:
        """A click in the tracker. A second one opens the sheet."""
        figure = self.battle.figures[id]
        if isinstance(self.mode, firing.Firing):
            self.mode.aim(id)
        elif self.cursor == self.battle.carrier(figure).at and (self.battle.in_rounds or id == self.actor):
            self.open_sheet(figure)
        else:
            self.map.put_cursor(self.battle.carrier(figure).at)
            self.actor = self.actor if self.battle.in_rounds or not self.commands(id) else id
        self.refresh()

    def select(self, by: int = 1) -> None:
        """Act with the next figure on the cursor's square. Out of turn, that needs overruling."""
        battle = self.battle
        here = (each for body in self.scenery.at(self.cursor) for each in (body, *battle.crews.get(body.id, ())))
        ids = [each.id for each in (here if battle.board.mapped else sequence(battle)) if each.blur is None]
        ids = [id for id in ids or [battle.turn or ""] if id in battle.figures and self.commands(id)]
        self.actor = ids[(ids.index(self.actor) + by) % len(ids)] if self.actor in ids else next(iter(ids), None)
        self._count = None
        self.refresh()

    # Commands

    def _begin(self, mode: "modes.Mode") -> None:
        self.mode = mode
        self.shell.show_side_pane(self.actions)
        self.refresh()

    def start_moving(self) -> None:
        if self.figure:
            found = self.preview(f"move {self.actor} {self.battle.carrier(self.figure).speed}")
            timing = next((each.message for each in found.objections if each.timing or not found.plan), "")
            if not found.plan or (self.battle.carrier(self.figure).doings.moved and timing):
                self.shell.notify_user(found.objections[-1].message if found.plan else timing)
            else:
                self._begin(moving.Moving(self))

    def start_firing(self) -> None:
        if self.figure:
            self._begin(firing.Firing(self))

    async def carry_out(self, label: str, line: str, *, is_action: bool = False) -> None:
        """A menu's line: finish it on the map or on the command line, or send it."""
        if "{" in line:
            self._begin(modes.Pointing(self, label, line, is_action=is_action))
        elif line.endswith(" "):
            self.shell.open_line(line)
        else:
            await self.shell.send(*(self.declaration() if is_action else ()), line)

    async def confirm(self) -> None:
        if self.mode and not self.mode.preview:
            self.shell.notify_user(self.mode.waiting)
        elif self.mode and (lines := self.mode.lines_to_send()):
            refused = self.mode.preview and self.mode.preview.problem
            await self.shell.send(*lines[-1 if refused and len(lines) > 1 and self.count == 1 else 0 :])

    def cancel(self) -> None:
        self.mode, self._suggested = None, None
        if self.figure:
            self.map.put_cursor(self.battle.carrier(self.figure).at)
        self.refresh()

    def edit(self) -> None:
        self.shell.open_line(f"{self.mode.preview.line} " if self.mode and self.mode.preview else "")

    async def next(self) -> None:
        """At the end of a round, it also rolls for the next."""
        phase = self.battle.phase
        squad = f" {self.unit}" if self._squad and self.actor == self.battle.turn else ""
        line = "initiative" if phase is Stage.FREE else f"next{squad}"
        plan = self.preview(line).plan
        sent = await self.send_after_warning(line, plan.explain() if plan else [], _("Go on all the same"))
        waiting = self.shell.context.campaign.pause or self.battle.over
        if sent and phase is Stage.END and self.battle.phase is Stage.INITIATIVE and not waiting:
            await self.shell.send("initiative")

    def call_for_roll(self) -> None:
        self.shell.open_line("roll party ")

    def open_actions(self) -> None:
        if figure := self.figure or self.bystander:
            self.shell.open_menu(menus.action_menu(self, figure))

    def open_evasion(self) -> None:
        if self.figure:
            self.shell.open_menu(menus.evasion_menu(self, self.figure))

    def open_gm_menu(self) -> None:
        self.shell.open_menu(menus.gm_menu(self, self.pointed))

    def open_sheet(self, figure: Figure | None = None) -> None:
        if (figure := figure or self.pointed) and figure.blur is None:
            self.shell.open_menu(menus.sheet_menu(self, figure.id))
        else:
            self.shell.notify_user(_("Put the cursor on a figure, or press tab."))

    def open_rolls(self) -> None:
        own = (each for each in (self.pointed, self.figure, self.own_figure) if each and self.commands(each.id))
        if (figure := next(own, None)) and figure.blur is None:
            self.shell.open_menu(menus.roll_menu(self, figure))
        else:
            self.shell.open_line("roll ")

    def toggle_squad(self) -> None:
        self.alone = not self.alone
        self.refresh()

    # Keys

    @property
    def busy(self) -> bool:
        return self.mode is not None

    def live_keys(self) -> Sequence[Key]:
        return keys.live_keys(self)

    def centre(self) -> None:
        if figure := self.figure or self.pointed:
            self._look_at(figure, always=True)
            self.cursor_moved()
