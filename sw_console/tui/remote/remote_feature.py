"""The remote table in the console: who is here, requests that wait, chat, pings and the bell."""

from collections.abc import Callable, Sequence
from functools import partial

from sw_console.engine.command import Command, Context, Objection
from sw_console.engine.errors import Refusal
from sw_console.engine.event import GM, TABLE
from sw_console.engine.journal import Entry, MemoryJournal
from sw_console.engine.parsing.echo import echo
from sw_console.engine.preview import Preview
from sw_console.engine.seats import roles as seats
from sw_console.engine.seats.captains import is_waiting
from sw_console.engine.step import who_decides
from sw_console.i18n.translate import _, ngettext
from sw_console.present.forms import Item
from sw_console.present.keys import Key
from sw_console.present.log import CALLING
from sw_console.present.requests import AskedRequest, request_for_player, request_words
from sw_console.present.text import Line, Span
from sw_console.table.commands.basic import commands_of, read_line
from sw_console.table.preview import preview
from sw_console.table.seats.request_words import line_in_words
from sw_console.table.table import Submission, Table
from sw_console.tui.console.console import Console
from sw_console.tui.console.feature import Feature
from sw_console.tui.remote import seat_menus
from sw_console.tui.remote.spotlight import Spotlight
from sw_console.tui.widgets import status_bars


def _preview_request(lines: Sequence[str], context: Context) -> Preview:
    """Preview the last line, after running those before it. A view has no seed, so no roll is foretold."""
    trial = Table(MemoryJournal(Entry(0), context.campaign), context.reader)
    try:
        for line in lines[:-1]:
            if isinstance(read_line(line, trial.context(GM)), Command):  # and not `auto`
                trial.submit(Submission(GM, line))
    except Refusal as refusal:
        return Preview(lines[-1], objections=[Objection(refusal.message)])
    return preview(lines[-1], context._replace(campaign=trial.campaign))


def _odds(working: Sequence[str]) -> str:
    """Return the line of the working that gives the odds, or else its first."""
    return next((line for line in working if "%" in line), "".join(working[:1]))


class RemoteFeature(Feature):
    def __init__(self, console: Console, linked: Callable[[], bool] = lambda: True, *, follows: bool = False) -> None:
        """Take `linked`, which says whether the host answers. With `follows`, the map keeps up with the action."""
        self.console = console
        self._linked, self._follows = linked, follows
        self._own = console.viewpoint.own
        self._spotlight = Spotlight(console)
        self._my_turn = self._is_my_turn()
        self._news: object = self._own.news
        self._previewed: tuple[object, Preview | None] = None, None
        self._drawn: object = None

    @property
    def _role(self) -> seats.Role:
        return seats.role(self.console.game, self._own.campaign, self._own.seat.name)

    @property
    def _has_other_seats(self) -> bool:
        return not self.console.viewpoint.is_host or bool(self._others)

    @property
    def _others(self) -> list[str]:
        return [seat for seat in self._own.joined if seat != GM]

    def _commands(self, lines: Sequence[str]) -> str:
        """Return a request's lines in the reader's language, whichever they were typed in."""
        return "; ".join(echo(line, commands_of(self.console.game)) for line in lines)

    @property
    def busy(self) -> bool:
        """Return whether the seat only watches, and so is offered none of the game's keys."""
        return not self._role.parts

    # The bell and the map

    def _is_my_turn(self) -> bool:
        seen = self._own.campaign
        if is_waiting(self.console.game, seen.scene.state) and not seen.pause:
            return False
        game, viewpoint, campaign = self.console.game, self.console.viewpoint, self._own.campaign
        state = campaign.scene.state
        if (who := who_decides(campaign)) is None:
            return False
        if not viewpoint.is_host:
            return self._role.commands(game, state, who)
        if not game.has_gm:
            return seats.player_of(game, state, who) in viewpoint.humans
        return not any(seats.role(game, campaign, seat).commands(game, state, who) for seat in self._others)

    def view_changed(self, fresh: bool) -> None:
        if self._own.campaign.current != self.console.context.campaign.current:
            return
        shown = self.console.viewpoint.shown
        self._spotlight.view_changed(shown.news, follow=(self._follows or self.busy) and not self._is_my_turn())

    def _ring(self) -> None:
        """Ring the bell if the screen's own seat is called on, whichever view is shown."""
        if self._news is self._own.news:
            return
        self._news, was, self._my_turn = self._own.news, self._my_turn, self._is_my_turn()
        called = any(each.type in CALLING for news in self._own.news if not news.command for each in news.events)
        if self._has_other_seats and self._own.seat.name != TABLE and (called or (self._my_turn and not was)):
            self.console.bell()

    def draw_over(self) -> None:
        self._ring()
        self._show_proposal()
        self._spotlight.draw()

    # Requests

    def _to_answer(self) -> AskedRequest | None:
        """Return the first request that this screen is asked about."""
        if not self.console.viewpoint.is_host:
            return request_for_player(seat_menus.own_context(self.console))
        if (asked := self.console.viewpoint.consenter) is None:
            return None
        requests = self._own.campaign.seating.requests.items()
        return next(AskedRequest(seat, each, asked) for seat, each in requests if asked in each.waiting)

    def _proposal(self) -> Preview | None:
        """Return the preview of the held command, which is worked out once for each position."""
        console, found = self.console, self._to_answer()
        if found is None or found[1].takeback or console.viewpoint.shown is not self._own:
            return None
        if self._previewed[0] is not console.context.campaign:
            self._previewed = console.context.campaign, _preview_request(found[1].lines, console.context)
        return self._previewed[1]

    def _show_proposal(self) -> None:
        """Show the held command on the map, while nothing else is being previewed there."""
        console = self.console
        wanted = None if console.desk.busy or console.prompt.kind else self._proposal()
        if wanted is not self._drawn:
            self._drawn = wanted
            if wanted:
                console.desk.show_preview(wanted)
            else:
                console.prompt.update_preview()

    def _request_keys(self) -> list[Key]:
        if (found := self._to_answer()) is None:
            return []
        (seat, request, _asked), console = found, self.console
        change = Key(
            "K", _("Change it"), partial(console.open_line, f"accept {seat} {self._commands(request.lines[-1:])}")
        )
        return [
            Key("Y", _("Agree") if request.takeback else _("Accept"), partial(console.send, f"accept {seat}")),
            *([change] if not request.takeback else []),
            Key("X", _("Refuse"), partial(console.send, f"refuse {seat}")),
        ]

    def _request_words(self) -> str:
        context = seat_menus.own_context(self.console)
        return request_words(context, self._to_answer(), lambda line: self._commands([line]), line_in_words)

    # What the console shows

    def header(self) -> Line:
        if not self._linked():
            return [Span(_("no host"), "bad"), Span(" · ")]
        if count := len(self._others):
            words = ngettext("{count} joined", "{count} joined", count).format(count=count)
            return [Span(words, "", self._open_seats), Span(" · ")]
        if self._my_turn and not self.console.viewpoint.is_host:
            return [Span(_("your turn"), "key"), Span(" · ")]
        return ()

    def notice(self) -> Line:
        if not self._linked():
            return [Span(_("The host is not answering. This screen comes back by itself when it does."), "warn")]
        if words := self._request_words():
            keys, found = self._request_keys(), self._proposal()
            if self._own.seat.name in self._own.campaign.seating.requests and not keys:
                keys = [Key("u", _("Withdraw it"), partial(self.console.send, "undo"))]
            working = found and (found.problem or _odds(found.lines))
            spans = [Span(f"{words}  ", "warn"), *(span for key in keys for span in status_bars.key_spans(key))]
            return [*spans, *([Span(working, "bad" if found and found.problem else "dim")] if working else ())]
        if ping := self._spotlight.notice():
            return ping
        watching = self.busy and self._own.seat.name != TABLE
        return [Span(_("This seat only watches this scene."), "dim")] if watching else []

    def _open_seats(self) -> None:
        self.console.open_menu(seat_menus.seats_menu(self.console))

    def _talk_keys(self) -> list[Key]:
        console = self.console
        if self._own.seat.name == TABLE:
            return []
        return [
            Key("C", _("Chat"), partial(console.open_line, "say "), self._has_other_seats),
            Key("W", _("Whisper"), lambda: console.open_menu(seat_menus.whisper_menu(console)), False),
            *(
                [Key("P", _("Point at the cursor's square"), self._spotlight.ping, False)]
                if self._spotlight.has_map
                else []
            ),
            *([Key("J", _("Seats"), self._open_seats, False)] if console.viewpoint.is_host else []),
        ]

    def live_keys(self) -> Sequence[Key]:
        return [
            *(key._replace(shown=False) for key in self._request_keys()),
            *self._spotlight.keys(),
            *self._talk_keys(),
        ]

    def menu_items(self) -> Sequence[Item]:
        console, own = self.console, self._own
        items = [Item(key.label, _("key {key}").format(key=key.keys), key.action) for key in self._talk_keys()]
        if not console.viewpoint.is_host and own.campaign.seating.dice:
            items.append(Item(_("Enter real dice"), _("For your next roll."), partial(console.open_line, "dice ")))
        return [Item(_("Table")), *items] if items else []
