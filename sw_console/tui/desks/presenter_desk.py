"""Connects a presenter to the console: the terminal as its front end, and a desk that draws its models."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

from sw_console.engine.command import Context
from sw_console.engine.event import GM, Event
from sw_console.engine.grid import Square
from sw_console.engine.preview import Preview
from sw_console.engine.seats.roles import Role, role
from sw_console.i18n.translate import _
from sw_console.present.forms import Form, Item
from sw_console.present.intents import Intent
from sw_console.present.keys import Key
from sw_console.present.pages import Pane
from sw_console.present.presenter import Presenter, UnknownAction
from sw_console.present.text import Line
from sw_console.table.preview import preview
from sw_console.tui.desks.desk import Desk, Shell
from sw_console.tui.desks.page_pane import PagePane
from sw_console.tui.widgets.canvas import Canvas
from sw_console.tui.widgets.menu import Menu, SearchedMenu


class PresenterShell(Shell, Protocol):
    """The console, as a presenter's desk sees it."""

    def echo(self, line: str) -> str: ...

    def edit_text(self, form: Form, accept: Callable[[str], object]) -> None: ...


class _FormMenu(Menu):
    """A menu whose title and introduction follow the position, as its items do."""

    def __init__(self, form: Form, describe: Callable[[], Form]) -> None:
        first = [form]

        def items() -> Sequence[Item]:
            now = first.pop() if first else describe()
            self.title, self.intro = now.title, now.intro
            return now.items

        super().__init__(
            form.title, items, stays=form.stays, foot=form.foot, searchable=form.searchable, confirms=form.confirms
        )


class PresenterDesk(Desk):
    """It is a `Desk` to the console and a `Frontend` to the presenter. Its main pane is the presenter's page."""

    def __init__(self, console: PresenterShell, presenter: type[Presenter]) -> None:
        super().__init__(console)
        self._console = console
        self.presenter = presenter(self)
        self.main_title, self.rule_pages = self.presenter.main_title, self.presenter.rule_pages
        self.main = self.make_main_pane()
        self.side = [(pane.title, PagePane(pane)) for pane in self.presenter.panes]

    def make_main_pane(self) -> Canvas:
        return PagePane(Pane("main", self.main_title, self.presenter.main_page))

    async def handle(self, intent: Intent) -> None:
        """Have the presenter carry an intent out. One from a menu may have been overtaken by another seat's command."""
        try:
            await self.presenter.handle(intent)
        except UnknownAction:
            self.notify_user(_("That cannot be done now."))

    # As a desk

    def warm_up(self) -> None:
        self.presenter.warm_up()

    def update(self, view: Any) -> None:
        self.presenter.update(view)

    async def acted(self) -> None:
        await self.presenter.acted()

    def live_keys(self) -> Sequence[Key]:
        return self.presenter.keys()

    @property
    def busy(self) -> bool:
        return self.presenter.busy

    def looking_keys(self) -> Sequence[Key]:
        return self.presenter.looking_keys()

    def show_preview(self, preview: Preview | None) -> None:
        self.presenter.show_preview(preview)

    def hint(self) -> str:
        return self.presenter.hint()

    def headline(self) -> str:
        return self.presenter.headline()

    def status_line(self) -> Line:
        return self.presenter.status_line()

    @property
    def counts_rounds(self) -> bool:
        return self.presenter.counts_rounds

    def hear(self, log: Sequence[Event | str]) -> None:
        self.presenter.log = log

    def tone(self, event: Event) -> str:
        return self.presenter.tone(event)

    def guide(self) -> Sequence[Item]:
        return self.presenter.guide()

    # As a front end

    @property
    def context(self) -> Context:
        return self._console.context

    @property
    def is_host(self) -> bool:
        return self._console.is_host

    @property
    def keyboard(self) -> Sequence[str]:
        return self._console.keyboard

    @property
    def role(self) -> Role:
        """Return the role of the seat that gives the commands. The GM keeps theirs on a player's view."""
        context = self.context
        return role(context.game, context.campaign, GM if self.is_host else context.seat)

    async def send(self, *lines: str) -> bool:
        return await self._console.send(*lines)

    async def show_as(self, player: str | None) -> None:
        await self._console.show_as(player)

    def preview(self, line: str, view: Any) -> Preview:
        context = self.context
        return preview(line, context._replace(campaign=context.campaign.with_scene(state=view)))

    def echo(self, line: str) -> str:
        return self._console.echo(line)

    def notify_user(self, text: str) -> None:
        self._console.notify_user(text)

    def open_line(self, text: str) -> None:
        self._console.open_line(text)

    def open_form(self, describe: Callable[[], Form]) -> None:
        form = describe()
        if search := form.on_search:
            method = self.presenter.method_for(search._replace(arguments=(*search.arguments, "")))
            self._console.open_menu(SearchedMenu(describe, lambda text: method(*search.arguments, text)))
            return
        if (intent := form.on_text) is None:
            self._console.open_menu(_FormMenu(form, describe))
            return
        from sw_console.tui.widgets.text_prompt import TextPrompt  # the first screen does not need it

        def accept(text: str) -> object:
            return self.handle(intent._replace(arguments=(*intent.arguments, text)))

        if form.multiline:
            self._console.edit_text(form, accept)
        else:
            self._console.open_menu(TextPrompt(form.title, form.intro, form.text, accept, form.longest))

    @property
    def in_browser(self) -> bool:
        return False

    def save_file(self, name: str, content: str | Mapping[str, Any]) -> str:
        """Write a new file in the working folder. A guest's screen may run on the host's machine, so writes none."""
        from sw_console.store.files.disk import replace_file, unused_path
        from sw_console.store.files.toml_writing import readable_toml

        if not self.is_host:
            return _("This seat cannot write files. The GM can save it, from the same page.")
        path = Path(name).absolute()
        path = unused_path(path.parent, f"{path.stem}-{{}}{path.suffix}") if path.exists() else path
        try:
            replace_file(path, (content if isinstance(content, str) else readable_toml(content)).encode())
        except OSError as error:
            return f"{path}: {error.strerror}."
        return _("Saved as {path}").format(path=path)

    def show_pane(self, id: str) -> None:
        for _title, pane in self.side:
            if pane.id == id:
                self._console.show_side_pane(pane)

    def frame(self, squares: Sequence[Square], *, always: bool = False) -> None:
        """Do nothing, as there is no map."""

    def fit(self, squares: Sequence[Square]) -> None:
        """Do nothing, as there is no map."""
