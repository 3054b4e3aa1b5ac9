"""A game's presenter, and what it may ask of the front end that draws it."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Protocol

from sw_console.engine.command import Context
from sw_console.engine.event import GM, Event
from sw_console.engine.grid import Square
from sw_console.engine.preview import Preview
from sw_console.engine.seats.roles import Role
from sw_console.i18n.translate import N_, _
from sw_console.present import party_forms
from sw_console.present.forms import Form, Item
from sw_console.present.intents import NOTHING, Argument, Intent, action, find_action, sending
from sw_console.present.keys import Key
from sw_console.present.log import ShownRoll
from sw_console.present.pages import Page, Pane
from sw_console.present.text import Line, paragraphs

_PLAIN_TYPES: dict[object, type] = {"str": str, "int": int, "bool": bool}


class Frontend(Protocol):
    """The terminal, a browser's connection or a recap, as a presenter sees it."""

    @property
    def context(self) -> Context:
        """The seat and the view that are shown."""

    @property
    def is_host(self) -> bool:
        """Whether its commands go as the GM's, whichever view it shows."""

    @property
    def in_browser(self) -> bool:
        """Whether it is a web page, which may have no keys, and whose panes scroll."""

    @property
    def keyboard(self) -> Sequence[str]:
        """The `players` whose secrets it may ask for, if several people share it."""

    @property
    def role(self) -> Role:
        """What the seat that gives its commands controls."""

    async def send(self, *lines: str) -> bool:
        """Send commands that undo as one. Return False, and show the reason, if one is refused."""

    async def show_as(self, player: str | None) -> None:
        """Show one player's secrets and take their commands, at a shared keyboard. None hides them again."""

    def preview(self, line: str, view: Any) -> Preview:
        """Work a line out on this view, without sending it."""

    def echo(self, line: str) -> str:
        """Return an English command in the reader's language."""

    def notify_user(self, text: str) -> None:
        """Show a warning until the next key."""

    def open_line(self, text: str) -> None:
        """Open the command line with this text typed."""

    def open_form(self, describe: Callable[[], Form]) -> None:
        """Show a form, and call `describe` again whenever the position changes while it is open."""

    def save_file(self, name: str, content: str | Mapping[str, Any]) -> str:
        """Hand the user a file of text, or of data to be written as TOML. Return where it went, or why it cannot."""

    def show_pane(self, id: str) -> None:
        """Bring a side pane forward, where they are tabs."""

    def frame(self, squares: Sequence[Square], *, always: bool = False) -> None:
        """Scroll the map to show as many of these as fit, from the first. With `always`, centre them even if shown."""

    def fit(self, squares: Sequence[Square]) -> None:
        """Zoom the map in as far as still shows all of these."""


class UnknownAction(LookupError):
    """An intent names no action that can be taken now, or has the wrong arguments for it."""


def _check_arguments(method: Callable[..., object], arguments: Sequence[Argument]) -> None:
    """Raise TypeError unless the method takes this many arguments, of the plain types that it declares."""
    signature = inspect.signature(method)
    for name, given in signature.bind(*arguments).arguments.items():
        parameter = signature.parameters[name]
        wanted = _PLAIN_TYPES.get(getattr(parameter.annotation, "__name__", parameter.annotation))
        values = given if parameter.kind is parameter.VAR_POSITIONAL else [given]
        if wanted and not all(isinstance(each, wanted) for each in values):
            raise TypeError(f"{name} must be of type {wanted.__name__}")


class Presenter:
    """Turns a seat's view into models, and intents into commands. It holds no rule, and draws nothing.

    This one shows a page as its main pane. `MapPresenter` and `BoardPresenter` show a map and a board.
    """

    main_title = N_("Map")
    panes: Sequence[Pane] = ()
    """The side panes. Where they are tabs, the last is the one shown at first."""
    rule_pages: Sequence[str] = ()
    """The pages of the manual in which the help looks up a rule's number."""
    log: Sequence[Event | str] = ()
    """The latest events that the seat has heard, among the lines that caused them. It is set before `update`."""

    def __init__(self, frontend: Frontend) -> None:
        self.frontend = frontend
        self._going: list[str] = []
        """Those who are ticked to leave the rest of the party."""

    def update(self, view: Any) -> None:
        """Take a new position, or the same one from another seat. It is called before anything else is."""

    def main_page(self, width: int, height: int) -> Page:
        """Describe the main pane, where there is no map or board. By default it has the game's overview."""
        context = self.frontend.context
        return Page((), paragraphs(context.game.overview(context.view), width))

    def keys(self) -> Sequence[Key]:
        """Return the actions that can be taken now. Of two with one key, the first wins."""
        return ()

    def campaign_keys(self) -> Sequence[Key]:
        """Return the actions that every game has, for a front end that has no keys of its own for them."""
        rolls = (
            [Key("T", _("Tables and saved rolls"), Intent("open_tables"), False)] if self.frontend.role.parts else []
        )
        return [Key("O", _("Notebook"), Intent("open_notebook"), False), *rolls]

    def looking_keys(self) -> Sequence[Key]:
        """Return the actions that only look around, for when no command is wanted, as in a replay."""
        return ()

    @property
    def busy(self) -> bool:
        """Whether it is in the middle of building a command."""
        return False

    def show_preview(self, preview: Preview | None) -> None:
        """Show what the command that is being typed would do. None means that none is."""

    def hint(self) -> str:
        """Return advice for a newcomer, for a scenario that asks for hints."""
        return ""

    def headline(self) -> str:
        """Return words to show in place of the phase's title."""
        return ""

    def status_line(self) -> Line:
        """Return a line that is always shown, about the player's own figure."""
        return ()

    @property
    def counts_rounds(self) -> bool:
        """Whether the round's number means anything now. In a conversation it does not."""
        return self.frontend.context.game.is_in_rounds(self.view)

    def tone(self, event: Event) -> str:
        """Return the style of an event in the log."""
        return ""

    def needs_confirming(self, preview: Preview) -> bool:
        """Return whether a touch screen asks before it sends this. A change that is only a draft need not ask."""
        return True

    def shown_roll(self, event: Event) -> ShownRoll | None:
        """Return an event's dice, for a television to show large. By default they are its list called `dice`."""
        dice = event.values.get("dice")
        is_roll = isinstance(dice, list | tuple) and all(isinstance(each, int) for each in dice)
        return ShownRoll(dice) if dice and is_roll else None

    def guide(self) -> Sequence[Item]:
        """Return the game's part of the help."""
        return ()

    def warm_up(self) -> None:
        """Import what the first key will need. It is called once the first screen is drawn."""

    async def acted(self) -> None:
        """React to a command from this front end having been carried out, whether by an action or as typed."""

    # Intents

    def action_owners(self) -> Sequence[object]:
        """Return the objects whose actions an intent may name, in the order that they are searched."""
        return [self]

    def _all_action_owners(self) -> Iterator[object]:
        """Yield the presenter's own, and then the notebook's forms, which every game has."""
        yield from self.action_owners()
        from sw_console.present.notebook.page_forms import PageForms  # the first screen needs neither
        from sw_console.present.notebook.roll_forms import RollForms

        yield from (PageForms(self.frontend), RollForms(self.frontend))

    def method_for(self, intent: Intent) -> Callable[..., object]:
        """Return the method that an intent calls. Raises UnknownAction."""
        for owner in self._all_action_owners():
            if method := find_action(owner, intent.action):
                try:
                    _check_arguments(method, intent.arguments)
                except TypeError as error:
                    raise UnknownAction(f"{intent.action}: {error}") from None
                return method
        raise UnknownAction(intent.action)

    async def handle(self, intent: Intent) -> None:
        """Carry an intent out. Raises UnknownAction."""
        result = self.method_for(intent)(*intent.arguments)
        if inspect.isawaitable(result):
            await result

    @action
    def do_nothing(self) -> None:
        """Serve a choice that only closes its form, or a key that is only listed in the help."""

    @action
    async def send(self, *lines: str) -> bool:
        return await self.frontend.send(*lines)

    @action
    def open_line(self, text: str) -> None:
        self.frontend.open_line(text)

    @action
    def type_text(self, text: str) -> None:
        """Preview a line as it is typed. An empty one ends the preview."""
        self.show_preview(self.preview(text) if text else None)

    # The party screen

    @action
    def open_party(self) -> None:
        self.frontend.open_form(lambda: party_forms.party_form(self.frontend.context))

    @action
    def open_member(self, key: str) -> None:
        self._open_gms_form(party_forms.member_form, key)

    @action
    def open_outsiders(self) -> None:
        self._open_gms_form(party_forms.outsiders_form)

    @action
    def open_split(self) -> None:
        self._going = []
        self._open_gms_form(party_forms.split_form, self._going)

    @action
    def tick_for_split(self, handle: str) -> None:
        if handle in self._going:
            self._going.remove(handle)
        else:
            self._going.append(handle)
        self._open_gms_form(party_forms.split_form, self._going)

    @action
    def open_destinations(self) -> None:
        self._open_gms_form(party_forms.destinations_form, self._going)

    @action
    async def change_party(self, change: str, handle: str) -> None:
        """Add, retire or bring somebody, and show the party again."""
        if await self.send(f"party {change} {handle}"):
            self.open_party()

    @action
    async def show_member(self, handle: str) -> None:
        """Show all about a member, in whichever scene. A game may show a sheet of its own instead."""
        await self.send(f"status {handle}")

    def _open_gms_form(self, describe: Callable[..., Form], *arguments: object) -> None:
        """Open a form that reads the whole campaign. Any other seat gets the list of the party in its place."""

        def for_this_seat() -> Form:
            context = self.frontend.context
            return describe(context, *arguments) if context.seat == GM else party_forms.party_form(context)

        self.frontend.open_form(for_this_seat)

    # For subclasses

    @property
    def view(self) -> Any:
        """What the seat knows of the position."""
        return self.frontend.context.view

    def keys_or_taps(self, keys: str, taps: str) -> str:
        """Return the words that name keys, or in a browser those that name its buttons."""
        return taps if self.frontend.in_browser else keys

    def preview(self, line: str) -> Preview:
        """Work a line out on the view that is shown."""
        return self.frontend.preview(line, self.view)

    def open_form(self, form: Form) -> None:
        """Show a form that does not change while it is open."""
        self.frontend.open_form(lambda: form)

    async def send_unless_warned(self, line: str, label: str) -> bool:
        """Send a line, and return True. If its plan has warnings, ask first, with `label` for going on all the same."""
        plan = self.preview(line).plan
        if not (warnings := plan.explain() if plan else []):
            return await self.send(line)
        items = [Item(label, "", sending(line)), Item(_("Go back"), "", NOTHING)]
        self.open_form(Form(_("Before you go on"), items, "\n".join(warnings), searchable=False, confirms=True))
        return False
