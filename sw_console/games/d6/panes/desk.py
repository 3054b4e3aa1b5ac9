"""The battle's panes and keys, and the state between keys: the cursor, the draft declaration and the mode."""

import importlib
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from sw_console.core.event import Event
from sw_console.core.grid import Square
from sw_console.core.late import Late
from sw_console.core.words import _
from sw_console.games.d6.panes import guide
from sw_console.games.d6.panes.actions import between_turns
from sw_console.games.d6.panes.picture import BattlePicture, Scenery, Tint
from sw_console.games.d6.panes.readout import readout
from sw_console.games.d6.panes.tracker import roll_of
from sw_console.games.d6.rules.geometry import distance
from sw_console.games.d6.state import MOST_ACTIONS, Battle, Figure
from sw_console.games.d6.terms import Stage
from sw_console.games.d6.words.figure import side_name
from sw_console.ui.desk import Key, Preview, Shell, preview
from sw_console.ui.mapdesk import MapDesk
from sw_console.ui.menu import Item
from sw_console.ui.page import Page, PagePane

if TYPE_CHECKING:
    from sw_console.games.d6 import advice
    from sw_console.games.d6.panes import firing, menus, modes, moving, tints, turn
else:
    advice = Late("sw_console.games.d6.advice")
    menus = Late("sw_console.games.d6.panes.menus")
    modes = Late("sw_console.games.d6.panes.modes")
    moving = Late("sw_console.games.d6.panes.moving")
    firing = Late("sw_console.games.d6.panes.firing")
    tints = Late("sw_console.games.d6.panes.tints")
    turn = Late("sw_console.games.d6.panes.turn")

_FRAMED = 12


class BattleDesk(MapDesk):
    battle: Battle
    drafted: Battle
    """The battle as it would be once the draft number of actions is declared."""
    scenery: Scenery

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.actions = PagePane(
            "actions",
            self._page,
            lambda: (self.drafted, self.actor, self.mode, self.mode and self.mode.preview, self._alone),
        )
        self.side = [(_("Initiative"), self.tracker), (_("Actions"), self.actions)]
        self.actor: str | None = None
        self.mode: modes.Mode | None = None
        self._count: int | None = None
        self._suggested: int | None = None
        self._alone = False
        self._typed: Preview | None = None
        self._tint: Tint | None = None
        self._moment: object = None

    # The position

    def update(self, view: Battle) -> None:
        self.battle, self.scenery, self.mode, self._suggested = view, Scenery(view), None, None
        acting = view.figures.get(view.turn or "")
        moment = (view.round, view.turn, acting and acting.doings.passes)
        if moment != self._moment or self.actor not in view.figures:
            keeps = not view.in_rounds and self.actor in view.figures
            first = self._moment is None
            self._moment, self._count, self._alone = moment, None, False
            self.actor = self.actor if keeps else acting.id if acting else None
            if self.actor is None and not view.in_rounds:
                self.actor = next((each.id for each in view.everyone if view.in_fight(each)), None)
            self.map.picture = BattlePicture(self.scenery, None)
            if (acting or first) and (focus := acting or next(iter(view.everyone), None)):
                self._look_at(focus)
        self.map.picture = None
        self.refresh()

    def _look_at(self, figure: Figure, *, always: bool = False) -> None:
        at = self.battle.carrier(figure).at
        self.map.put_cursor(at)
        near = sorted((each for each, _cell in self.scenery.landmarks), key=lambda each: distance(at, each))
        self.map.frame(near[:_FRAMED], always=always)

    @property
    def figure(self) -> Figure | None:
        return self.battle.figures.get(self.actor or "")

    @property
    def pointed(self) -> Figure | None:
        """The figure under the cursor, or else the one that acts."""
        here = self.scenery.at(self.cursor)
        aboard = self.figure and self.battle.carrier(self.figure) in here
        return self.figure if aboard or not here else here[0]

    @property
    def _squad(self) -> list[Figure]:
        return advice.squad_of(self.battle, self.figure) if self.figure and not self._alone else []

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
        return self.figure is not None and any(map(advice.is_clear, advice.shots(self.battle, self.figure)[:1]))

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

    def step(self, by: int) -> None:
        """Tab: to the mode's next suggestion, or else to the next figure."""
        places = [at for at, _cell in self.scenery.landmarks]
        if self.mode:
            self.mode.step(by)
        elif places:
            self.map.put_cursor(
                places[(places.index(self.cursor) + by) % len(places)] if self.cursor in places else places[0]
            )
        self._point()

    def enter(self) -> object:
        if self.mode:
            return self.confirm()
        if self.scenery.at(self.cursor):
            self._open_sheet()
        return None

    def _choose(self, id: str) -> None:
        """A click in the tracker. A second one opens the sheet."""
        figure = self.battle.figures[id]
        if isinstance(self.mode, firing.Firing):
            self.mode.aim(id)
        elif self.cursor == self.battle.carrier(figure).at and (self.battle.in_rounds or id == self.actor):
            self._open_sheet(figure)
        else:
            self.map.put_cursor(self.battle.carrier(figure).at)
            self.actor = self.actor if self.battle.in_rounds else id
        self.refresh()

    def _select(self) -> None:
        """Act with the next figure on the cursor's square. Out of turn, that needs overruling."""
        bodies = (
            self.scenery.at(self.cursor)
            if self.battle.board.mapped
            else [each for each in self.battle.everyone if not each.aboard]
        )
        ids = [each.id for body in bodies for each in (body, *self.battle.crews.get(body.id, ())) if each.blur is None]
        self.actor = (
            ids[(ids.index(self.actor) + 1) % len(ids)] if self.actor in ids else next(iter(ids), self.battle.turn)
        )
        self.actor = self.actor if self.actor in self.battle.figures else None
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

    def _cancel(self) -> None:
        self.mode, self._suggested = None, None
        if self.figure:
            self.map.put_cursor(self.battle.carrier(self.figure).at)
        self.refresh()

    def _edit(self) -> None:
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

    async def play_on(self) -> None:
        await self.shell.send("resume")

    def open_actions(self) -> None:
        if self.figure:
            self.shell.open_menu(menus.action_menu(self, self.figure))

    def _open_gm_menu(self) -> None:
        self.shell.open_menu(menus.gm_menu(self, self.pointed))

    def _open_sheet(self, figure: Figure | None = None) -> None:
        if (figure := figure or self.pointed) and figure.blur is None:
            self.shell.open_menu(menus.sheet_menu(self, figure.id))
        else:
            self.shell.notify_user(_("Put the cursor on a figure, or press tab."))

    def _open_rolls(self) -> None:
        figure = self.pointed
        self.shell.open_menu(menus.roll_menu(self, figure)) if figure and figure.blur is None else self.shell.open_line(
            "roll "
        )

    def _toggle_squad(self) -> None:
        self._alone = not self._alone
        self.refresh()

    # Keys

    @property
    def busy(self) -> bool:
        return self.mode is not None

    def _turn_keys(self) -> list[Key]:
        battle, figure, send = self.battle, self.figure, self.shell.send
        if battle.over and (battle.phase is Stage.OVER or not figure):
            return [Key("p", _("Play on"), self.play_on)]
        if battle.phase is Stage.ORDER:
            return [Key("f n", _("Go first"), partial(send, "first")), Key("l", _("Go last"), partial(send, "last"))]
        moving_on = {Stage.ACTIONS: _("Pass"), Stage.END: _("Next round")}.get(battle.phase, _("Roll initiative"))
        if figure is None:
            return [Key("n", moving_on, self.next)]
        squad = [Key("q", _("Whole squad") if self._alone else _("One by one"), self._toggle_squad)]
        return [
            Key("m", _("Move"), self.start_moving, battle.board.mapped),
            Key("f", _("Fire"), self.start_firing),
            *[Key("d", _("Declare"), lambda: send(f"declare {self.unit} {self.count}"), False)] * self.declaring,
            Key("e", _("Evade"), lambda: self.shell.open_menu(menus.evasion_menu(self, figure))),
            Key("a", _("Actions"), self.open_actions),
            Key("n", moving_on, self.next),
            *squad * bool(advice.squad_of(battle, figure)),
        ]

    def live_keys(self) -> Sequence[Key]:
        if self.mode:
            keys = [
                Key("enter", self.mode.label, self.confirm),
                *self.mode.own_keys(),
                Key("escape", _("Back"), self._cancel),
            ]
            keys.append(Key(":", _("Edit as a command"), self._edit, False))
        else:
            keys = [
                *self._turn_keys(),
                Key("g", _("GM"), self._open_gm_menu),
                Key("s", _("Sheet"), self._open_sheet, self.battle.phase is not Stage.ACTIONS),
                Key("r", _("Roll a skill"), self._open_rolls, False),
                Key("space", _("Act with the figure under the cursor"), self._select, False),
                Key("tab", _("To the next figure"), partial(self.step, 1), False),
            ]
        if self.declaring:
            keys += [Key("+ =", _("One more action"), partial(self.change_count, 1), False)]
            keys += [Key("- _", _("One action fewer"), partial(self.change_count, -1), False)]
            keys += [Key(str(count), "", partial(self.set_count, count), False) for count in range(1, 10)]
        return [*keys, *self.map_keys()]

    def centre(self) -> None:
        if figure := self.figure or self.pointed:
            self._look_at(figure, always=True)
            self.cursor_moved()
