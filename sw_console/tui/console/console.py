"""The console: it connects a seat to a game's desk, the log, the command line and the menus."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from sw_console.engine.command import Context
from sw_console.engine.event import GM, Event
from sw_console.engine.game import Game
from sw_console.engine.grid import Square
from sw_console.engine.parsing.echo import echo
from sw_console.engine.parsing.grammar import find_command
from sw_console.engine.plugins import load_game
from sw_console.engine.scenarios.reader import Reader
from sw_console.engine.state import Campaign
from sw_console.engine.step import turn_key
from sw_console.i18n.language import current_language
from sw_console.i18n.translate import _
from sw_console.present import staleness
from sw_console.present.forms import Form, Item
from sw_console.present.intents import Action, Intent
from sw_console.present.keys import Key
from sw_console.present.log import event_style
from sw_console.present.outcomes import Cast
from sw_console.present.presenter import Presenter
from sw_console.present.text import Line, Span, width_of
from sw_console.table.commands.basic import commands_of
from sw_console.table.commands.quit import Quit
from sw_console.table.event_text import event_text
from sw_console.table.host import Seat
from sw_console.table.preview import preview
from sw_console.tui.console import keys, status_text
from sw_console.tui.console.feature import Feature
from sw_console.tui.console.feed import Feed
from sw_console.tui.console.layout import CSS, Layout
from sw_console.tui.console.log import LogPane
from sw_console.tui.console.log_text import Wording
from sw_console.tui.console.pasted_lines import PastedLines
from sw_console.tui.console.prompt import COMMAND, Prompt
from sw_console.tui.console.question import answer_keys, question_menu, shortcut
from sw_console.tui.console.replies import Replies
from sw_console.tui.console.viewpoint import Viewpoint
from sw_console.tui.desks.choose_desk import make_desk
from sw_console.tui.desks.desk import Desk
from sw_console.tui.desks.presenter_desk import PresenterDesk
from sw_console.tui.terminal.base_app import TerminalApp
from sw_console.tui.terminal.stray_keys import CLICK, StrayKeys
from sw_console.tui.terminal.unmarked_paste import Focus
from sw_console.tui.widgets import status_bars
from sw_console.tui.widgets.canvas import Canvas, CanvasApp
from sw_console.tui.widgets.menu import Menu, MenuBox

_WARM_UP_AFTER = 0.25


class Services(NamedTuple):
    """What the console is given, since it cannot import the store."""

    seat: Callable[[str], Seat]
    reader: Callable[[], Reader]
    on_crash: Callable[[BaseException], str]
    notices: Sequence[str] = ()
    own: str = GM
    """The seat that it sits in. Only the GM's ever asks for another."""
    features: Callable[[], Sequence[Callable[["Console"], Feature]]] = tuple


class Console(TerminalApp[None], CanvasApp):
    """The main screen. It owns the widgets, and routes each key, click and update to the part that handles it."""

    CSS = CSS
    desk: Desk
    game: Game[Any]

    def __init__(self, services: Services) -> None:
        super().__init__(services.on_crash)
        self._services = services
        self.viewpoint = Viewpoint(services.own, services.seat, self._on_feed_update)
        self._scene: Campaign | None = None
        """The last view that the desk was given."""
        self._features: list[Feature] | None = None
        self._game_features: list[Feature] = []
        self._changing = False
        """The desk on the screen is of another scene than the views, so nothing may be drawn or pressed."""
        self._stray_keys = StrayKeys()
        self.log_pane = LogPane(Wording(self._event_text, self._event_style, self._cast), self._log_controls, self.echo)
        self.prompt = self._make_prompt()
        self._pasted_lines = PastedLines(self.prompt)
        self.box = MenuBox(self._choose, "box")
        self.layout = Layout(self)
        self.menus: list[Menu] = []
        self._question: Menu | None = None
        self.replies = Replies(self, services.reader, " ".join(services.notices))
        self._canvases: list[Canvas] = []

    def _make_prompt(self) -> Prompt:
        return Prompt(self)

    async def on_load(self) -> None:
        await self.viewpoint.join()
        self.prompt.history += [each for each in self.viewpoint.shown.records if isinstance(each, str)]

    def compose(self) -> ComposeResult:
        yield status_bars.Bar(self._header, "header")
        yield status_bars.Lines(self.layout.status_lines, "status")
        with Horizontal(id="panes"):
            yield self.desk.main
            with Vertical(id="side"):
                yield status_bars.Bar(self.layout.tabs, "tabs")
                yield from (pane for _title, pane in self.desk.side)
        yield self.log_pane
        with Horizontal(id="bottom"):
            yield status_bars.Bar(self._footer, "footer")
        yield self.box

    def on_mount(self) -> None:
        self._canvases = list(self.query(Canvas))
        self._note_question(expected=True)
        self.repaint()
        self.set_timer(_WARM_UP_AFTER, partial(self.call_later, self._warm_up))

    async def _warm_up(self) -> None:
        await self.catch_up()
        commands_of(self.game)
        self.desk.warm_up()
        self.load_features()
        self.repaint()

    def load_features(self) -> None:
        """Make the features, unless they have been made."""
        if self._features is None:
            self._features = [make(self) for make in self._services.features()]
            self._game_features = [make(self) for make in self.game.extras()]

    @property
    def loaded_features(self) -> list[Feature]:
        return [*(self._features or ()), *self._game_features]

    @property
    def can_draw(self) -> bool:
        """Return False during a change of scene, when a canvas keeps the lines that it has."""
        return not self._changing

    async def catch_up(self) -> None:
        """Finish any change of scene."""
        while self._changing:
            await self._change_scene()

    async def _change_scene(self) -> None:
        """Put up the present scene's desk. A scene has one of its own, since it may be of another game."""
        old = self.desk
        self.menus.clear()
        self._scene, self._question, self.undo_escape = None, None, None
        self.replies.forget_refusal()
        await self.viewpoint.settle()
        await self.query_one("#panes").remove_children([old.main])
        await self.query_one("#side").remove_children(self.query_one("#side").children[1:])  # all but the tabs
        await self.query_one("#panes").mount(self.desk.main, before=0)
        await self.query_one("#side").mount_all(pane for _title, pane in self.desk.side)
        self._canvases = list(self.query(Canvas))
        if self._is_outdated():  # the scene has changed again meanwhile
            return
        self._changing = False
        self._game_features = [make(self) for make in self.game.extras()] if self._features is not None else []
        if self.prompt.kind:
            self.prompt.update_preview()
        self.repaint()

    def _is_outdated(self) -> bool:
        """Return whether the desk is of another scene. One that follows an undo may have the same id as the last."""
        own = self.viewpoint.own.campaign
        return self.viewpoint.unsettled or (self._scene is not None and own.scene.game != self._scene.scene.game)

    async def rebuild(self) -> None:
        """Make the desk and the log's text again, after a change of language."""
        self._changing = True
        await self.catch_up()

    def on_resize(self, event: events.Resize) -> None:
        self.call_next(self.repaint)

    # What the desk may use

    @property
    def context(self) -> Context:
        assert self._scene
        return Context(self.game, self._scene, self.viewpoint.shown.seat.name, self._services.reader)

    @property
    def keyboard(self) -> Sequence[str]:
        return self.viewpoint.humans if self.viewpoint.shares_keyboard else ()

    @property
    def is_host(self) -> bool:
        return self.viewpoint.is_host

    async def show_as(self, player: str | None) -> None:
        if player is None or player in self.keyboard:
            await self.viewpoint.show(player)

    def claimed_click(self, at: Square) -> Action | None:
        return next((each.clicked(at) for each in self.loaded_features if each.busy), None)

    async def send(self, *lines: str) -> bool:
        """Send commands that undo as one. Return False if they are refused while the keys still wait."""
        self.prompt.history.extend(lines)
        self.log_pane.follow()
        if " " not in lines[0] and find_command(lines[0], commands_of(self.game)) is Quit:  # this needs no host
            self.leave()
            return True
        if action := next(filter(None, (each.action_for_command(lines[0]) for each in self.loaded_features)), None):
            await super().perform(action)
            return True
        return await self.replies.send(lines)

    def notify_user(self, text: str, style: str = "warn") -> None:
        self.replies.show(text, style)

    def open_line(self, text: str = "") -> None:
        self.prompt.open(COMMAND, text)

    def open_menu(self, menu: Menu) -> None:
        self.menus.append(menu)

    def edit_text(self, form: Form, accept: Callable[[str], object]) -> None:
        if not any(each.edits_text(form, accept) for each in self.loaded_features):
            self.notify_user(_("That cannot be done now."))

    @property
    def frontend(self) -> PresenterDesk:
        """Return what takes intents. For a game with widgets of its own, it takes only those of every game."""
        return self.desk if isinstance(self.desk, PresenterDesk) else PresenterDesk(self, Presenter)

    def show_side_pane(self, pane: Canvas) -> None:
        self.layout.big_log = False
        self.layout.tab = [each for _title, each in self.desk.side].index(pane)

    async def swap_side(self, side: Sequence[tuple[str, Canvas]]) -> Sequence[tuple[str, Canvas]]:
        """Show these side panes in place of the desk's, and return those that were there."""
        await self.query_one("#side").mount_all([pane for _title, pane in side if not pane.is_attached])
        old, self.desk.side = self.desk.side, side
        for _title, pane in old:
            pane.display = False
        self._canvases = list(self.query(Canvas))
        self.layout.reset()
        return old

    # Updates

    def _on_feed_update(self, feed: Feed, fresh: bool) -> None:
        if self._is_outdated():
            if not self._changing:
                if (self.menus or self.desk.busy) and not self._is_acting:
                    self._stray_keys.note_interruption(_("The scene has just changed, so that key was ignored."))
                self._changing = True
                self.call_next(self.catch_up)
            return
        if self._scene is None:
            self._scene = self.viewpoint.shown.campaign
            self.game = load_game(self._scene.scene.game)
            self.desk = make_desk(self, self.game)
            self.layout.reset()
        if feed is self.viewpoint.own:
            pause = feed.campaign.pause
            self._question = question_menu(self, self.game, pause.question) if pause else None
        same_scene = (feed.campaign.current, feed.campaign.scene.game) == (self._scene.current, self.game.name)
        if feed is self.viewpoint.shown and same_scene:
            before, self._scene = self._scene, feed.campaign
            if before.scene != self._scene.scene:
                self.replies.drop_answer()
            self._close_outdated_menus(before)
            if fresh:
                self.log_pane.show(feed.records)
            else:
                self.log_pane.changed()
            if fresh and self.viewpoint.shares_keyboard:
                self.prompt.history.clear()  # it holds the other side's orders
            self.desk.hear(feed.records)
            self.desk.update(feed.campaign.scene.state)
            for menu in self.menus:
                menu.reload()
            for feature in self.loaded_features:
                feature.view_changed(fresh)
        self.repaint()

    def _close_outdated_menus(self, before: Campaign) -> None:
        """Close the first menu that asked about what has just changed, and those that were opened from it."""
        now = self.context
        for index, menu in enumerate(self.menus):
            dialog = staleness.dialog_of(menu.all, confirms=menu.confirms, stays=menu.stays)
            if staleness.is_outdated(dialog, now._replace(campaign=before), now, preview):
                del self.menus[index:]
                self.notify_user(staleness.closed_words())
                if self.pressed_at is None:
                    self._stray_keys.note_interruption(staleness.closed_words())
                break
        if self.undo_escape and not self.prompt.kind and turn_key(before) != turn_key(now.campaign):
            self.undo_escape = None  # it would bring back a menu of the turn before

    def _event_text(self, event: Event) -> str:
        return event_text(self.game, event)

    def _event_style(self, event: Event) -> str:
        return event_style(event, self.game.name, self.desk.tone)

    def _cast(self) -> Cast:
        return Cast().add(self.context.campaign.scene)

    def echo(self, line: str) -> str:
        """Return a command in the reader's language. English loads no commands, which keeps start-up quick."""
        return line if current_language() == "en" else echo(line, commands_of(self.game))

    async def load_earlier_page(self) -> bool:
        """Fetch one more page of the log, and return whether there was one. The view may be switched meanwhile."""
        feed = self.viewpoint.shown
        count = await feed.load_earlier_page()
        if feed.records is self.log_pane.records:
            self.log_pane.note_earlier_records(count)
        return count > 0

    # Keys

    def _log_keys(self) -> list[Key]:
        return keys.log_keys(self)

    def live_keys(self) -> list[Key]:
        """Return the keys that work now, in order of precedence."""
        return [*self.replies.keys(), *keys.console_keys(self, asked=bool(self._question))]

    async def _choose(self, item: Item) -> None:
        if self.menus and not self.menus[-1].stays:
            self.menus.clear()
        await self.perform(item.action or (lambda: None))

    async def _press_in_menu(self, menu: Menu, key: str) -> None:
        if key == "escape" or (key == "?" and menu.focus is not Focus.TEXT):
            self.undo_escape = partial(self.menus.append, self.menus.pop())
        elif key == "enter" and menu.chosen:
            await self._choose(menu.chosen)
        elif not menu.navigate(key):
            menu.narrow(key)

    async def _press_in_prompt(self, key: str) -> None:
        prompt = self.prompt
        if key == "escape":
            self.undo_escape = partial(prompt.open, prompt.kind, prompt.text)
        await prompt.press(key)
        if not prompt.kind and key == "enter":
            await self.perform(self._pasted_lines.offer_next)
        elif not prompt.kind:
            self._pasted_lines.waiting.clear()

    async def pressed(self, key: str) -> None:
        """Route a key to the prompt, the open menu, the open question or a live key, in that order."""
        self.load_features()
        pause, question = self.viewpoint.own.campaign.pause, self._question
        live = [] if self.prompt.kind or self.menus else self.live_keys()
        answer = shortcut(self, question, pause.question, key) if live and question and pause else None
        if self._ignores(key, answers=bool(answer) or (key == "enter" and self._is_confirming)):
            return
        answers = answer_keys(self, pause.question) if pause else []
        self._stray_keys.note_uses([*live, *answers], afresh=bool(live) and not (pause or self.desk.busy))
        self.replies.clear()
        if self.prompt.kind:
            await self._press_in_prompt(key)
        elif self.menus:
            await self._press_in_menu(self.menus[-1], key)
        elif action := answer or next((each.action for each in live if each.takes(key)), None):
            await self.perform(action)

    @property
    def key_focus(self) -> Focus:
        if self.prompt.kind or self.next_key:
            return Focus.TEXT
        return self.menus[-1].focus if self.menus else Focus.ACTIONS

    def is_command(self, word: str) -> bool:
        return find_command(word, commands_of(self.game)) is not None

    @property
    def _is_acting(self) -> bool:
        """Return whether what changes now is the user's own doing."""
        return self.pressed_at is not None or self.replies.is_waiting

    @property
    def _is_confirming(self) -> bool:
        return bool(self.menus) and self.menus[-1].confirms and not self.prompt.kind

    def _note_question(self, *, expected: bool) -> None:
        pause = self.viewpoint.own.campaign.pause if self._question and not self.menus else None
        self._stray_keys.note_question(self.menus[-1] if self._is_confirming else pause, expected=expected)

    def _ignores(self, key: str, *, answers: bool) -> bool:
        """Return whether a key or a click was meant for what was on the screen before, and if so tell the user."""
        pressed_at = self.pressed_at or time.monotonic()
        if not self.prompt.kind and self._stray_keys.is_interrupted(pressed_at):
            self.notify_user(self._stray_keys.interruption, "hint")
        elif answers and self._stray_keys.is_stray(key, pressed_at):
            self.notify_user(_("That key came before the question could be read, so it was ignored."), "hint")
        else:
            if not self.is_headless:  # a script does not press twice by accident
                self._stray_keys.note_press(key)
            return False
        return True

    async def perform(self, action: Action) -> None:
        self.load_features()
        if isinstance(action, Intent):
            await self.frontend.handle(action)
        else:
            await super().perform(action)
        await self.prompt.finish_opening()

    def pasted(self, text: str) -> None:
        """Route pasted text to the prompt, a feature or the open menu."""
        self.load_features()
        if self.prompt.kind and "\n" not in text:
            self.prompt.paste(text)
        elif self.prompt.kind and self._pasted_lines.takes_paragraphs(self.game):
            self.prompt.paste(text.replace("\n", "\\n"))
        elif not self.prompt.text.strip() and any(each.pasted(text) for each in self.loaded_features):
            self.prompt.close()
            self._pasted_lines.waiting.clear()
        elif self.prompt.kind:
            self.replies.clear()
            self._pasted_lines.add(text)
        elif self.menus:
            self.replies.clear()
            self.menus[-1].add(text)
        elif not self.replies.message or any(map(self.is_command, text.split()[:1])):
            self.notify_user(_('Pasted text is not taken as keys. To paste commands, press ":" first.'), "hint")

    async def _handle_mouse(self, event: events.MouseEvent) -> bool:
        released = isinstance(event, events.MouseUp)
        if not (released or (isinstance(event, events.MouseMove) and event.button)):
            return await super()._handle_mouse(event)
        busy = next((each for each in self.loaded_features if each.busy), None)
        if action := busy and busy.dragged(event.screen_x, event.screen_y, released):
            await self.perform(action)
        return bool(action)

    def accepts_click(self, canvas: Canvas) -> bool:
        """Return whether a click should reach the canvas. One outside a menu only closes the menu."""
        asked = self._is_confirming or (self._question is not None and not self.menus)
        if self._ignores(CLICK, answers=asked and canvas.id in ("box", "footer")):
            return False
        self.replies.clear()
        if self.menus and canvas is not self.box and not self.prompt.kind:
            self.menus.clear()
            return False
        return True

    # Drawing

    def _header(self, width: int) -> Line:
        return status_text.header(self, status_text.seat_spans(self, working=self.replies.is_waiting), width)

    def _footer(self, width: int) -> Line:
        return status_text.footer(self, width)

    def _log_controls(self, width: int) -> Line:
        spans = [Span(" ")]
        for key in self._log_keys():
            if width_of(longer := [*spans, *status_bars.key_spans(key, "dim")]) <= width:
                spans = longer
        return spans if spans[1:] else ()

    def _notice(self) -> tuple[Line, ...]:
        message = self.replies.message
        lines = (message,) if message else status_text.notice(self, asked=bool(self._question))
        return (*lines, *self._pasted_lines.notice())

    def repaint(self) -> None:
        if not self._canvases or self._changing:
            return
        self.box.menu = self.menus[-1] if self.menus else self._question
        self.box.close = self.menus.pop if self.menus else None
        self._note_question(expected=self._is_acting)
        self.layout.arrange(asking=not self.menus, typing=bool(self.prompt.kind))
        for feature in self.loaded_features:
            feature.draw_over()
        self.log_pane.set_notice(self._notice())
        for canvas in self._canvases:
            canvas.repaint()
