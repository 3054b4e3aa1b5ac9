"""One page's screen: it runs a seat's presenter, turns it into the page's models, and carries out the user's acts."""

import asyncio
from collections.abc import Callable, Iterable, Sequence

from sw_console.engine.command import Context
from sw_console.engine.event import TABLE
from sw_console.engine.plugins import load_game
from sw_console.engine.scenarios.reader import Reader
from sw_console.engine.state import Campaign
from sw_console.export.still import WidgetAdapter
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.present.board.boards import BoardPresenter
from sw_console.present.intents import Action, Intent, do, find_action, sending
from sw_console.present.keys import ARROWS, Key
from sw_console.present.map.map_presenter import MapPresenter
from sw_console.present.pages import Page
from sw_console.present.presenter import Presenter, UnknownAction
from sw_console.present.questions import waiting_words
from sw_console.present.requests import request_for_player, request_words
from sw_console.present.seats import seat_title, whisper_listeners
from sw_console.table.commands.basic import completions
from sw_console.table.event_text import event_text
from sw_console.table.seats.request_words import line_in_words
from sw_console.web.frontend import PageFrontend, Tap
from sw_console.web.map_models import MapEncoder, board_model, tracker_model
from sw_console.web.messages import Act, Look
from sw_console.web.seat_actions import SeatActions
from sw_console.web.text_models import Json, Offers, present_only

_PANE_HEIGHT = 200
"""A browser's panes scroll, so a presenter is told that there is room for everything."""
_CANVAS_HEIGHT = 36
_NARROWEST, _WIDEST = 24, 160
_MOST_COMPLETIONS = 40


def _leading_action(panes: Iterable[Sequence[Page]]) -> Action | None:
    """Return the action whose key a pane marks as the one to press."""
    spans = (span for pages in panes for page in pages for line in page.lines for span in line)
    return next((span.click for span in spans if span.style == "key chosen"), None)


class SeatScreen:
    """It outlasts a dropped connection, so a phone that wakes finds its forms and its aim as it left them."""

    presenter: Presenter

    def __init__(self, seat: str, view: Campaign, reader: Callable[[], Reader], adapter: WidgetAdapter) -> None:
        self.frontend = PageFrontend(Context(load_game(view.scene.game), view, seat, reader))
        self.look = Look(0, 0, 0, 0, 40, 80)
        self.last_act = 0
        """The number of the last act that was taken."""
        self._adapter = adapter
        self._offers = Offers()
        self._typed = ""
        self._waiting: asyncio.Task[None] | None = None
        """The act that waits for its confirming tap."""
        self._begin_scene()

    def _begin_scene(self) -> None:
        frontend = self.frontend
        make = frontend.context.game.presenter() or self._adapter
        frontend.forms, frontend.framed = [], (0, (), False)
        self.presenter = frontend.presenter = make(frontend) or Presenter(frontend)
        self._actions = SeatActions(frontend, self.presenter)
        self._map = MapEncoder(self.presenter) if isinstance(self.presenter, MapPresenter) else None
        self.presenter.update(frontend.context.view)

    def show(self, view: Campaign) -> None:
        """Take the seat's new view. Chat changes none, and so interrupts nobody's aim."""
        frontend, old = self.frontend, self.frontend.context
        if view is old.campaign or view == old.campaign:
            return
        new = old._replace(game=load_game(view.scene.game), campaign=view)
        if (view.current, view.scene.game) != (old.campaign.current, old.campaign.scene.game):
            frontend.context = new
            frontend.settle_confirmation(confirmed=False)
            self._begin_scene()
            return
        frontend.drop_outdated(new)
        frontend.context = new
        self.presenter.update(new.view)

    # Models

    def models(self) -> Json:
        """Return all that the page shows but its log. Only the actions in it can then be taken."""
        offers, frontend, presenter = Offers(), self.frontend, self.presenter
        pane, main = (max(_NARROWEST, min(_WIDEST, each)) for each in (self.look.pane, self.look.main))
        pages = {each.id: each.describe(pane, _PANE_HEIGHT) for each in presenter.panes}
        panes = {each.id: {"title": each.title, "pages": offers.pages(pages[each.id])} for each in presenter.panes}
        models = {"head": self._head(), "panes": panes, **self._stage(offers, pane, main)}
        if frontend.context.seat != TABLE:
            models |= self._controls(offers) | present_only(primary=offers.id_of(_leading_action(pages.values())))
        self._offers = offers
        return models | present_only(
            question=self._question(offers),
            message=frontend.message and list(frontend.message),
            showPane=frontend.pane and list(frontend.pane),
        )

    def _head(self) -> Json:
        context = self.frontend.context
        game, status = context.game, context.game.status(context.view)
        return {
            "scene": context.campaign.current,
            "title": _(context.campaign.scene.title),
            "round": _(game.round_words).format(number=status.round) if self.presenter.counts_rounds else "",
            "phase": self.presenter.headline() or _(game.phases[status.phase].title),
            "main": _(self.presenter.main_title),
            "seat": seat_title(context, context.seat),
        } | present_only(
            myTurn=self._actions.is_my_turn,
            television=context.seat == TABLE,
            status=Offers().line(self.presenter.status_line()),
        )

    def _stage(self, offers: Offers, pane: int, main: int) -> Json:
        presenter = self.presenter
        if isinstance(presenter, BoardPresenter):
            return {"board": board_model(presenter, offers)}
        if not (self._map and isinstance(presenter, MapPresenter)):
            return {"page": offers.page(presenter.main_page(main, _CANVAS_HEIGHT))}
        tracker = tracker_model(presenter, offers, pane, whole=self._actions.whole_tracker)
        tracker["tab"] = _(presenter.tracker_title)
        if len(tracker["order"]) < len(presenter.tracker.entries):
            tracker["more"] = offers.id_of(do("seat_show_whole_tracker"))
        if presenter.map.is_absent:
            return {"tracker": tracker, "page": offers.page(presenter.main_page(main, _PANE_HEIGHT))}
        number, squares, always = self.frontend.framed
        frame = {"number": number, "squares": [each for at in squares for each in at], "always": always}
        return {"tracker": tracker, "map": self._map.encode(self.look, offers) | {"frame": frame}}

    def _controls(self, offers: Offers) -> Json:
        frontend, context, actions = self.frontend, self.frontend.context, self._actions
        request = request_words(context, request_for_player(context), frontend.echo, line_in_words)
        return {
            "buttons": offers.buttons(key for key in actions.game_keys() if key.shown and key.label),
            "menu": offers.id_of(do("seat_open_menu")),
            "listeners": [[seat, seat_title(context, seat)] for seat in whisper_listeners(context)],
        } | present_only(
            busy=self.presenter.busy,
            hint=self._hint(),
            request=request and {"text": request, "buttons": offers.buttons(actions.request_keys())},
            form=frontend.forms and offers.form(frontend.forms[-1].describe(), frontend.forms[-1].number),
            confirmation=self._confirmation(),
            line=self._command_line(),
        )

    def _confirmation(self) -> Json | None:
        if (asked := self.frontend.confirmation) is None:
            return None
        working = self.presenter.preview(asked.line)
        return {"number": asked.number, "title": asked.title, "lines": list(working.lines) if working.plan else []}

    def _hint(self) -> str:
        campaign = self.frontend.context.campaign
        if not (self.frontend.role.parts or self._actions.game_keys()):
            return _("This seat only watches this scene.")
        return self.presenter.hint() if campaign.scene.hints and not campaign.pause else ""

    def _question(self, offers: Offers) -> Json | None:
        context = self.frontend.context
        if context.campaign.pause is None:
            return None
        question = context.campaign.pause.question
        if not (question.choices or question.numbers):
            return {"text": waiting_words(context, question), "buttons": []}
        return {
            "text": event_text(context.game, question.about),
            "buttons": offers.buttons(self._actions.answer_keys()),
        } | present_only(numbers=question.numbers and list(question.numbers))

    def _command_line(self) -> Json | None:
        if self.frontend.line is None:
            return None
        number, text = self.frontend.line
        working = self.presenter.preview(self._typed) if self._typed.strip() else None
        return {
            "number": number,
            "text": text,
            "completions": completions(self._typed, self.frontend.context)[:_MOST_COMPLETIONS],
            "lines": list(working.lines) if working else [],
            "problem": working.problem if working else "",
        }

    # Acts

    def _keys(self) -> Sequence[Key]:
        """Return the keys that work now, in order of precedence."""
        actions = self._actions
        keys = [*actions.answer_keys(), *actions.request_keys(), *actions.game_keys(), *actions.own_keys()]
        if self._map:
            keys += [Key(name, "", do("move_cursor", *way)) for name, way in ARROWS.items()]
        return [*keys, *self.presenter.looking_keys()]

    async def act(self, act: Act, seen: int) -> None:
        """Carry out what the user did, up to its end or until it needs confirming. `seen` is an update's serial."""
        frontend = self.frontend
        if act.number <= self.last_act or frontend.context.seat == TABLE:
            return
        self.last_act, frontend.message = act.number, None
        if asked := frontend.confirmation:
            frontend.settle_confirmation(confirmed=act.kind == "confirm" and act.x == asked.number)
        if self._waiting:
            waiting, self._waiting = self._waiting, None
            await waiting
        if act.kind == "confirm":
            return
        frontend.tap = Tap(seen, confirmed=act.kind in ("key", "text", "line", "say", "ping", "answer"))
        frontend.waits = stopped = asyncio.Event()
        task = asyncio.create_task(self._carry_out(act))
        task.add_done_callback(lambda done: stopped.set())
        await stopped.wait()
        if task.done():
            task.result()
        else:
            self._waiting = task

    async def _carry_out(self, act: Act) -> None:
        try:
            await self._dispatch(act)
        except UnknownAction:
            self.frontend.notify_user(_("That cannot be done now."))

    async def _dispatch(self, act: Act) -> None:
        match act.kind:
            case "tap":
                await self._tap(act)
            case "choose" | "text" | "search" | "close":
                await self._act_in_form(act)
            case "type" | "line" | "close-line":
                await self._act_in_line(act)
            case "key":
                if key := next((each for each in self._keys() if act.id in each.keys.split()), None):
                    await self._take(key.action)
            case "point":
                await self._take(do("point_at_square", act.x, act.y) if self._map else do("point_at_space", act.x))
            case "look-closer" if not self.presenter.busy:
                await self._take(do("enter"))
            case "ping":
                await self._take(sending(f"ping {act.x},{act.y}"))
            case "say":
                await self._take(sending(f"whisper {act.id} {act.text}" if act.id else f"say {act.text}"))
            case "answer":
                await self._take(sending(f"answer {act.text}"))

    def _offered(self, id: str) -> Intent:
        """Return the intent with this id if the present position still offers it. Raises UnknownAction."""
        self.models()
        if id not in self._offers.intents:
            raise UnknownAction(id)
        return self._offers.intents[id]

    async def _tap(self, act: Act) -> None:
        """Take a button's or a line's action. While a command is aimed, its own button is the confirming tap."""
        intent = self._offered(act.id)
        key = next((each for each in self._keys() if each.action == intent), None)
        confirms_aim = self.presenter.busy and key is not None and "enter" in key.keys.split()
        self.frontend.tap = self.frontend.tap._replace(label=key.label if key else "", confirmed=confirms_aim)
        await self._take(intent)

    async def _act_in_form(self, act: Act) -> None:
        frontend = self.frontend
        if not frontend.forms or frontend.forms[-1].number != act.x:
            if act.kind == "close":
                return
            raise UnknownAction(act.kind)
        form = frontend.forms[-1].describe()
        if act.kind == "close":
            frontend.forms.pop()
        elif act.kind == "search" and form.on_search:
            await self._take(form.on_search._replace(arguments=(*form.on_search.arguments, act.text)))
        elif act.kind == "text" and form.on_text:
            frontend.forms.pop()
            text = (act.text if form.multiline else clean(act.text).strip())[: form.longest]
            await self._take(form.on_text._replace(arguments=(*form.on_text.arguments, text)))
        else:
            intent = self._offered(act.id)
            label = next((each.label for each in form.items if each.action == intent), "")
            frontend.tap = Tap(frontend.tap.seen, label, form.confirms)
            frontend.forms = frontend.forms if form.stays else []
            await self._take(intent)

    async def _act_in_line(self, act: Act) -> None:
        frontend = self.frontend
        self._typed = act.text if act.kind == "type" else ""
        self.presenter.type_text(self._typed)
        if act.kind == "type":
            return
        opened, frontend.line = frontend.line, None
        if act.kind == "line" and act.text.strip() and not await self.presenter.send(act.text):
            frontend.line, self._typed = opened, act.text  # it stays open, to be mended

    async def _take(self, intent: object) -> None:
        if not isinstance(intent, Intent):
            raise UnknownAction
        line = self.frontend.line
        if own := find_action(self._actions, intent.action):
            own(*intent.arguments)
        else:
            await self.presenter.handle(intent)
        if self.frontend.line and self.frontend.line is not line:
            self._typed = self.frontend.line[1]
