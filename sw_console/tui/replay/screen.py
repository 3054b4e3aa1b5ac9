"""Replay: the console's own panes, with keys that move through time in place of the game's."""

import asyncio
import time
from collections.abc import Callable, Iterator
from functools import partial

from sw_console.engine.errors import LoadError
from sw_console.engine.event import GM
from sw_console.i18n.text import quoted
from sw_console.i18n.translate import _, pgettext
from sw_console.present.forms import Item
from sw_console.present.keys import Key
from sw_console.present.text import Line, Span, width_of
from sw_console.store.campaigns.copying import copied_message, copy_campaign, copy_folder, entry_named
from sw_console.store.crash_report import report_crash
from sw_console.store.journal.sessions import session_words
from sw_console.store.scenarios.loading import FileReader
from sw_console.table.event_text import event_text
from sw_console.tui.console.console import Console, Services
from sw_console.tui.console.feature import Feature
from sw_console.tui.console.prompt import COMMAND, SEARCH, Prompt
from sw_console.tui.console.viewpoint import Viewpoint
from sw_console.tui.replay.menus import places_menu, seat_label, seats_menu
from sw_console.tui.replay.replay_seat import ReplaySeat
from sw_console.tui.widgets import status_bars
from sw_console.tui.widgets.menu import Menu, quit_item

ENTRY = "#"
_SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 15.0, 30.0, 60.0, 120.0, 250.0, 500.0, 1000.0)
_FRAME = 0.04
"""Seconds. Faster play takes several steps at once, and a search works for this long between keys."""
_MOST_AT_ONCE = 100


class _OneSeat(Viewpoint):
    """A viewpoint that keeps to the seat that was asked for, even in a game with no GM."""

    @property
    def _hosts_all_players(self) -> bool:
        return False


class _ReplayPrompt(Prompt):
    """A prompt that searches the whole campaign, and not only the log so far, or goes to an entry."""

    def __init__(self, replay: "Replay") -> None:
        super().__init__(replay)
        self._replay = replay

    async def _search(self, step: int) -> None:
        """Do nothing, since the search waits for enter."""

    async def press(self, key: str) -> None:
        if self.kind == COMMAND or key != "enter":
            await super().press(key)
            return
        kind, text = self.kind, self.text.strip()
        self.close()
        if text and kind == SEARCH:
            self._replay.search(text, 1)
        elif text:
            self._replay.go_to_entry(text)

    def notice(self, width: int) -> list[Line]:
        if self.kind == COMMAND:
            return super().notice(width)
        searching = self.kind == SEARCH
        advice = (
            _("enter goes to the next step that has this text.")
            if searching
            else _("An entry's number, or a bookmark.")
        )
        return [[Span(advice, "dim")]]


class Replay(Console):
    def __init__(self, replay_seat: ReplaySeat, speed: float | None = None) -> None:
        """Begin paused, or with a `speed` in steps a second, playing."""
        notices = replay_seat.timeline.journal.warnings
        super().__init__(Services(lambda name: replay_seat, FileReader, report_crash, notices, replay_seat.name))
        self.replay_seat = replay_seat
        self.viewpoint = _OneSeat(replay_seat.name, lambda name: replay_seat, self._on_feed_update)
        self.speed, self.playing = speed or 1.0, speed is not None
        self._looking = False
        self._search_text = ""
        self._search: Iterator[int | None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._desk_seen: object = None

    def _make_prompt(self) -> Prompt:
        return _ReplayPrompt(self)

    def on_mount(self) -> None:
        if self.playing:
            self._later(1 / self.speed, partial(self._play_on, time.monotonic()))

    @property
    def loaded_features(self) -> list[Feature]:
        return []

    def open_line(self, text: str = "") -> None:
        self._stop()
        super().open_line(text)

    # Moving

    def _later(self, seconds: float, work: Callable[[], None]) -> None:
        def run() -> None:
            if self._timer is timer:  # it may have been in the queue already when it was stopped
                work()
                self.repaint()

        # Textual's own timer is dropped if it is already late when it starts.
        self._timer = timer = asyncio.get_running_loop().call_later(seconds, self.call_later, run)

    def _stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._search, self.playing = None, None, False

    def go(self, index: int, seat: str | None = None) -> None:
        self._stop()
        self.replay_seat.go(index, seat)

    def go_to_entry(self, name: str) -> None:
        timeline = self.replay_seat.timeline
        try:
            self.go(timeline.index(entry_named(timeline.journal, name, timeline.outline)))
        except LoadError as error:
            self.notify_user(error.faults[0].message)

    def _step(self, by: int) -> None:
        self._stop()
        self.log_pane.follow()
        if not (self.replay_seat.forward() if by > 0 else self.replay_seat.back()):
            self.notify_user(_("This is the end.") if by > 0 else _("This is the beginning."), "hint")

    def _toggle_play(self) -> None:
        was_playing = self.playing
        self._stop()
        if not was_playing:
            self.log_pane.follow()
            if not self.replay_seat.forward():
                self.replay_seat.go(0)
            self.playing = True
            self._later(1 / self.speed, partial(self._play_on, time.monotonic()))

    def _play_on(self, since: float) -> None:
        now = time.monotonic()
        self.playing = self.replay_seat.forward(max(1, min(_MOST_AT_ONCE, int((now - since) * self.speed))))
        if self.playing:
            self._later(max(_FRAME, 1 / self.speed), partial(self._play_on, now))

    def _change_speed(self, by: int) -> None:
        self.speed = next((each for each in _SPEEDS[::by] if (each - self.speed) * by > 0), self.speed)
        if self.playing:
            self._later(max(_FRAME, 1 / self.speed), partial(self._play_on, time.monotonic()))

    def search(self, text: str, by: int) -> None:
        self._stop()
        self._search_text, self._search = text, self.replay_seat.search(text, by)
        self._search_on()

    def _search_on(self) -> None:
        until = time.monotonic() + _FRAME
        for index in self._search or ():
            if index is not None:
                self.go(index)
                return
            if time.monotonic() > until:
                self._later(0.001, self._search_on)
                return
        self._stop()
        self.notify_user(_("No step has {text}.").format(text=quoted(self._search_text)))

    def _copy(self) -> None:
        self._stop()
        folder = self.replay_seat.timeline.journal.folder
        try:
            target = copy_folder(folder)
            self.notify_user(
                copied_message(target, copy_campaign(folder, target, self.replay_seat.step.number)), "good"
            )
        except (LoadError, OSError) as error:
            self.notify_user(str(error), "bad")

    # Keys

    def _open(self, menu: Callable[[], Menu]) -> None:
        self._stop()
        self.open_menu(menu())

    def _choose_seat(self) -> None:
        self._open(partial(seats_menu, self.replay_seat, partial(self.go, self.replay_seat.index)))

    def _toggle_undone(self) -> None:
        self._stop()
        self.replay_seat.show_undone(undone := not self.replay_seat.timeline.undone)
        self.notify_user(_("Undone commands are shown.") if undone else _("Undone commands are left out."), "hint")

    def _toggle_looking(self) -> None:
        self._looking = not self._looking

    def _escape(self) -> None:
        self._stop()
        self._looking, self._search_text = False, ""
        self.layout.shrink_log()

    def _ask(self, kind: str) -> None:
        self._stop()
        self.prompt.open(kind)

    def _help(self) -> Menu:
        keys = dict.fromkeys(Item(status_bars.key_name(key), key.label) for key in self.live_keys() if key.label)
        return Menu(_("Help"), lambda: [Item(_("Keys that work now")), *keys, *self.desk.guide()])

    def _menu(self) -> Menu:
        """Return the menu of what needs no key to be remembered, with the way out."""
        keys = [key for key in self.live_keys() if key.keys in ("g", "v", SEARCH, "C", "u")]
        items = [Item(key.label, _("key {key}").format(key=status_bars.key_name(key)), key.action) for key in keys]
        return Menu(_("Menu"), lambda: [*items, Item(""), quit_item(self.leave)])

    def live_keys(self) -> list[Key]:
        replay_seat, looking = self.replay_seat, self.desk.looking_keys()
        again = [
            Key("n", _("Next match"), partial(self.search, self._search_text, 1)),
            Key("N", _("Previous match"), partial(self.search, self._search_text, -1), False),
        ]
        own = [
            Key("space", _("Pause") if self.playing else pgettext("replay", "Play"), self._toggle_play),
            Key("→ right .", _("Step"), partial(self._step, 1), not self._looking),
            Key("← left ,", _("Back"), partial(self._step, -1), not self._looking),
            *(again if self._search_text else []),
            Key("g", _("Go to"), partial(self._open, partial(places_menu, replay_seat, self.go))),
            Key("v", _("See it as"), self._choose_seat),
            Key("/", _("Search"), partial(self._ask, SEARCH)),
            Key("+ =", _("Faster"), partial(self._change_speed, 1), self.playing),
            Key("-", _("Slower"), partial(self._change_speed, -1), self.playing),
            Key("↓ down >", _("Next round"), lambda: self.go(replay_seat.next_boundary(1)), not self._looking),
            Key("↑ up <", _("Previous round"), lambda: self.go(replay_seat.next_boundary(-1)), False),
            Key("home", _("The beginning"), partial(self.go, 0), False),
            Key("end", _("The end"), lambda: self.go(len(replay_seat.timeline.numbers) - 1), False),
            Key(ENTRY, _("Go to an entry"), partial(self._ask, ENTRY), False),
            *([Key("m", _("Look round the map"), self._toggle_looking, not self._looking)] if looking else []),
            Key("C", _("Copy from here"), self._copy),
            Key("u", _("Show or leave out undone commands"), self._toggle_undone, False),
            Key(":", _("A query, such as status or range"), self.open_line, False),
        ]
        return [
            Key("escape", _("Back to stepping") if self._looking else "", self._escape, self._looking),
            *(looking if self._looking else ()),
            *own,
            *(key._replace(shown=False) for key in looking if not self._looking and key.keys != "arrows"),
            *([Key("t", _("Side panes"), self.layout.next_tab, False)] if self.layout.narrow else []),
            *(key for key in self._log_keys() if key.keys != SEARCH),
            Key("o", _("Menu"), partial(self._open, self._menu)),
            Key("q ctrl+c", _("Leave"), self.leave),
            Key("? f1", _("Help"), partial(self._open, self._help)),
        ]

    # Drawing

    def repaint(self) -> None:
        self._question = None  # nobody can answer it now, so it goes under the log
        if self._scene and self._desk_seen is not self.desk:
            self._desk_seen, self.layout.tab = self.desk, 0  # the tab of what to do next is of no use here
        if self.log_pane.search_text != self._search_text:
            self.log_pane.search_text = self._search_text
            self.log_pane.changed()
        super().repaint()

    def _header(self, width: int) -> Line:
        status = self.game.status(self.context.view)
        phase = self.desk.headline() or _(self.game.phases[status.phase].title)
        name = seat_label(self.replay_seat.step, self.replay_seat.name)
        return status_bars.header(
            _(self.context.campaign.scene.title),
            f"{_(self.game.round_words).format(number=status.round)} · {phase}",
            [Span(name, "", self._choose_seat), Span(" · "), Span(f" {_('Replay')} ", "key chosen")],
            width,
        )

    def _footer(self, width: int) -> Line:
        return super()._footer(width) if self.prompt.kind or self.menus else status_bars.footer(self.live_keys(), width)

    def _when(self) -> str:
        stamp = self.replay_seat.step.stamp
        first = self.replay_seat.timeline.sessions.get(stamp.session)
        return session_words(stamp.session, first.stamp.time if first else stamp.time)

    def _timeline_bar(self, width: int) -> Line:
        replay_seat, last = self.replay_seat, max(1, len(self.replay_seat.timeline.numbers) - 1)
        state = [Span(f"{'▶' if self.playing else '■'} {self.speed:g}/s ", "key", self._toggle_play)]
        number = f" · {ENTRY}{replay_seat.step.number}" if replay_seat.name == GM else ""  # a gap would betray a secret
        label = [Span(f" {self._when()} {replay_seat.step.stamp.time:%H:%M}{number}", "dim")]
        if (cells := width - width_of([*state, *label]) - 1) < 8:
            label, cells = [], max(2, width - width_of(state) - 1)
        mark = round(replay_seat.index / last * (cells - 1))
        track = [("━", "lit-frame")] * mark + [("●", "key")] + [("─", "frame")] * (cells - mark - 1)
        places = (min(len(replay_seat.timeline.numbers) - 1, round(x / (cells - 1) * last)) for x in range(cells))
        return [*state, *(Span(*cell, partial(self.go, at)) for cell, at in zip(track, places, strict=True)), *label]

    def _waiting(self) -> list[Line]:
        pause = self.context.campaign.pause
        return [[Span(event_text(self.game, pause.question.about), "hint")]] if pause else []

    def _notice(self) -> tuple[Line, ...]:
        if self.replies.message or self.prompt.kind:
            return super()._notice()
        if self._search:
            return ([Span(_("Searching… esc stops."), "hint")],)
        question = self._waiting() if self.log_pane.size.height > 6 else []
        return (*question, self._timeline_bar(self.size.width - 2))
