"""The launcher: go on with a campaign, set a scenario up, or tidy the campaigns."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textual.app import ComposeResult

from sw_console.engine.errors import LoadError
from sw_console.engine.party.arrival import BLANK
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.present.forms import Item
from sw_console.present.keys import Key
from sw_console.present.text import Line
from sw_console.store.campaigns.saved_campaign import SavedCampaign
from sw_console.tui.launcher.choices import Start
from sw_console.tui.launcher.setup_page import Scenario, SetupPage
from sw_console.tui.terminal.base_app import TerminalApp
from sw_console.tui.terminal.unmarked_paste import Focus
from sw_console.tui.widgets import status_bars
from sw_console.tui.widgets.canvas import Canvas
from sw_console.tui.widgets.menu import Menu, MenuBox, quit_item
from sw_console.tui.widgets.text_prompt import TextPrompt

_RECENT = 5


class LauncherServices(NamedTuple):
    """The campaigns and scenarios to offer, and what can be done to them. Each may raise LoadError or OSError."""

    campaigns: Callable[[], Sequence[SavedCampaign]]
    scenarios: Sequence[Scenario]
    editable: Mapping[str, str]
    """The title of each game whose scenarios can be made in the editor."""
    rename: Callable[[Path, str], object]
    copy: Callable[[Path, str], object]
    archive: Callable[[Path], object]
    """Into the archive, or out of it."""


def _campaign_words(campaign: SavedCampaign) -> str:
    if campaign.problem:
        return campaign.problem
    stage = _("round {number}").format(number=campaign.round) if campaign.in_rounds else _("Free play").lower()
    stage = _("over") if campaign.over else stage
    played = campaign.played.astimezone().strftime("%Y-%m-%d %H:%M") if campaign.played else ""
    session = _("session {number}").format(number=campaign.session)
    return f"{_(campaign.title)}, {stage} · {session}, {played}"


def _end_search(menu: Menu) -> None:
    """Show the whole list again, with the cursor on what was found."""
    if menu.filter and (found := menu.chosen):
        menu.filter = ""
        menu.reload()
        texts = [menu.shown[index][:2] for index in menu.choices]
        menu.index = texts.index(found[:2]) if found[:2] in texts else 0


class Launcher(TerminalApp[Start]):
    CSS = "#header, #footer { height: 1; } #menu { height: 1fr; }"

    def __init__(self, services: LauncherServices, problem: str, on_crash: Callable[[BaseException], str]) -> None:
        super().__init__(on_crash)
        self._services, self._campaigns = services, services.campaigns()
        self.box = MenuBox(self._choose, "menu")
        self._pages: list[Menu] = []
        self.open_page(first := Menu(_("Choose a game"), self._first_items, intro=problem))
        recent = self._recent()
        first.index = next((index for index, each in enumerate(recent, 1) if not (each.problem or each.over)), 0)

    def compose(self) -> ComposeResult:
        yield status_bars.Bar(
            lambda width: status_bars.header("sw-console", _("tabletop campaigns in a terminal"), (), width), "header"
        )
        yield self.box
        yield status_bars.Bar(self._footer, "footer")

    def _footer(self, width: int) -> Line:
        back = [Key("escape", _("Back"), self.back)] if len(self._pages) > 1 else []
        keys = [Key("↑↓", _("Move"), lambda: None), Key("enter", _("Choose"), partial(self.pressed, "enter")), *back]
        return status_bars.footer([*keys, Key("ctrl+q", _("Leave"), self.leave)], width)

    # Pages

    def open_page(self, menu: Menu) -> None:
        if self._pages:
            _end_search(self._pages[-1])
        self._pages.append(menu)
        self.box.menu = menu

    def back(self) -> None:
        del self._pages[max(1, len(self._pages) - 1) :]
        self.box.menu = self._pages[-1]
        self.box.menu.reload()

    def start(self, start: Start) -> None:
        self.exit(start)

    def resume(self, start: Start) -> None:
        """Go back to the page that `start` came from, as it was left, if its scenario can still be read."""
        for scenario in self._services.scenarios:
            if scenario.path == start.source:
                with contextlib.suppress(LoadError):
                    (page := SetupPage(self, scenario)).resume(start)
                    self.open_page(page.menu())

    def _set_up(self, scenario: Scenario) -> None:
        self.open_page(SetupPage(self, scenario).menu())

    def _recent(self) -> list[SavedCampaign]:
        return [each for each in self._campaigns if not (each.archived or each.example)][:_RECENT]

    def _first_items(self) -> list[Item]:
        recent = [
            Item(each.name, _campaign_words(each), partial(self.start, Start(each.folder)), dim=bool(each.problem))
            for each in self._recent()
        ]
        fresh: dict[str, list[Item]] = {}
        for each in self._services.scenarios:
            fresh.setdefault(each.game, []).append(Item(each.title, each.about, partial(self._set_up, each)))
        editors = [
            Item(
                title,
                _("Make a scenario in the editor."),
                partial(self.start, Start(Path(), task="make", game=game)),
            )
            for game, title in self._services.editable.items()
        ]
        all_campaigns = Item(_("All campaigns"), _("Open, replay, rename, copy or archive one."), self._open_campaigns)
        groups = (
            (_("Go on"), recent + ([all_campaigns] if self._campaigns else [])),
            *((f"{_('New game')} · {game}", items) for game, items in fresh.items()),
            (_("Make a scenario"), editors),
        )
        items = [item for title, group in groups if group for item in (Item(title), *group)]
        new = Item(_("New campaign"), _("Start from nothing, with characters of your own."), self._ask_for_title)
        return [new, *items, Item(""), quit_item(self.leave)]

    def _ask_for_title(self) -> None:
        def begin(title: str) -> None:
            self.start(Start(Path(BLANK), title=title or _("New campaign")))

        self.open_page(TextPrompt(_("New campaign"), _("Type its title. You can change it later."), "", begin))

    def _open_campaigns(self) -> None:
        def group(archived: bool) -> list[Item]:
            return [
                Item(each.name, _campaign_words(each), partial(self._open_campaign, each))
                for each in self._campaigns
                if each.archived == archived
            ]

        def items() -> list[Item]:
            return [*group(False), *([Item(_("Archived"))] if group(True) else []), *group(True)]

        self.open_page(Menu(_("All campaigns"), items))

    def _open_campaign(self, campaign: SavedCampaign) -> None:
        services, folder, depth = self._services, campaign.folder, len(self._pages)

        def do(work: Callable[..., object], *name: str) -> None:
            work(folder, *name)
            self._campaigns = services.campaigns()
            del self._pages[depth + 1 :]
            self.back()

        def ask(title: str, intro: str, text: str, work: Callable[[Path, str], object]) -> Item:
            return Item(title, "", lambda: self.open_page(TextPrompt(title, intro, text, partial(do, work))))

        renaming = _("Type the new name. Remote players will need new invitations, since those name the folder.")
        items = [
            Item(_("Open"), "", partial(self.start, Start(folder))),
            Item(_("Replay"), "", partial(self.start, Start(folder, task="replay"))),
            ask(_("Rename"), renaming, campaign.name, services.rename),
            ask(_("Copy"), _("Type the copy's name."), _("{name}-copy").format(name=campaign.name), services.copy),
            Item(
                _("Bring back from the archive") if campaign.archived else _("Archive"),
                "",
                partial(do, services.archive),
            ),
        ]
        self.open_page(Menu(campaign.name, lambda: items, intro=f"{_campaign_words(campaign)}\n{clean(str(folder))}"))

    # Keys

    async def _choose(self, item: Item) -> None:
        try:
            await self.perform(item.action or (lambda: None))
        except (LoadError, OSError) as error:
            text = f"{error.filename}: {_(error.strerror or str(error))}." if isinstance(error, OSError) else str(error)
            faults = [Item("", clean(line)) for line in text.splitlines()]
            self.open_page(Menu(_("That cannot be done"), lambda: faults, searchable=False))
        self._pages[-1].reload()

    async def pressed(self, key: str) -> None:
        menu = self._pages[-1]
        if key == "ctrl+c":
            self.leave()
        elif key == "escape":
            self.undo_escape = partial(self._reopen, self._pages[:], menu.filter)
            menu.filter = ""
            self.back()
        elif key == "enter" and menu.chosen:
            await self._choose(menu.chosen)
        elif key == "enter" and not menu.searchable:  # a page that only tells something
            self.back()
        elif not menu.navigate(key):
            menu.narrow(key)

    def pasted(self, text: str) -> None:
        self._pages[-1].add(text)

    @property
    def key_focus(self) -> Focus:
        return self._pages[-1].focus

    def _reopen(self, pages: list[Menu], search: str) -> None:
        self._pages, self.box.menu = pages, pages[-1]
        pages[-1].filter = search
        pages[-1].reload()

    def repaint(self) -> None:
        for canvas in self.query(Canvas):
            canvas.repaint()
