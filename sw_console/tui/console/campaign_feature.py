"""The campaign's part of the menu: scenes, the roster, time, handouts, notes and bookmarks."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from sw_console.engine.event import GM, Event
from sw_console.engine.notebook.lookup import scene_of, scene_pages
from sw_console.engine.party.arrival import BLANK
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.present.forms import Item
from sw_console.present.graphemes import cut
from sw_console.present.intents import do
from sw_console.present.keys import Key
from sw_console.table.commands.scenes import STAGES, stage_of
from sw_console.tui.console.console import Console
from sw_console.tui.console.feature import Feature
from sw_console.tui.widgets.menu import Menu


class CampaignFeature(Feature):
    def __init__(self, console: Console, scenarios: Callable[[], Mapping[str, str]] = dict) -> None:
        """Take a function that returns each scenario's title by its name."""
        self.console = console
        self._scenarios = scenarios

    def live_keys(self) -> Sequence[Key]:
        console = self.console
        over = console.game.status(console.context.view).over
        return [Key("N", _("Next scene"), self._open_scenarios, over)] if console.viewpoint.is_host else []

    def menu_items(self) -> Sequence[Item]:
        console = self.console

        def typing(label: str, detail: str, line: str) -> Item:
            return Item(label, detail, partial(console.open_line, line))

        handouts = Item(_("Handouts"), "", self._open_handouts)
        if not console.viewpoint.is_host:
            return [Item(_("Campaign")), handouts] if console.context.campaign.handouts else []
        has_screen = console.game.record_keeper() and console.game.presenter()
        party = do("open_party") if has_screen else partial(console.send, "roster")
        summary = console.context.campaign.scene.summary.replace("\n", "\\n")
        return [
            Item(_("Campaign")),
            Item(_("Next scene"), _("Begin one now, or prepare it for later."), self._open_scenarios),
            Item(_("Scenes"), _("Go to one that was prepared or left."), self._open_scenes),
            Item(_("The party"), _("How each member is, and where."), party),
            typing(_("Let time pass"), _("For rest and repairs."), "time "),
            typing(_("Sum this scene up"), _("Your words lead the recap."), f"summary {summary}"),
            handouts,
            *([Item(_("Notes"), _("For the GM alone."), self._open_notes)] if console.context.seat == GM else []),
            typing(_("Bookmark this moment"), "", "bookmark "),
        ]

    def _show(self, title: str, items: Sequence[Item], intro: str = "") -> None:
        self.console.open_menu(Menu(title, lambda: items, intro=intro))

    def _open_scenarios(self) -> None:
        names, scenes = self._scenarios(), self.console.viewpoint.own.campaign.scenes
        prepared = [
            Item(_(scene.title), _(STAGES["prepared"]), partial(self.console.send, f"scene go {id}"))
            for id, scene in scenes.items()
            if not scene.visit
        ]
        items = [Item(clean(name), _(title), partial(self._open_start_menu, name)) for name, title in names.items()]
        file = Item(_("A file…"), "", partial(self.console.open_line, "scene "))
        blank = Item(BLANK, _("The party, with no map and no rounds."), partial(self.console.send, f"scene {BLANK}"))
        adventure = Item(_("Add an adventure"), _("A folder of Markdown."), do("choose_adventure"))
        self._show(_("Next scene"), [*prepared, *self._unplayed_pages(), *items, blank, file, adventure])

    def _unplayed_pages(self) -> list[Item]:
        """Return an item for each scene of the campaign's adventures that has not begun."""
        campaign = self.console.context.campaign
        return [
            Item(found.page.title, adventure.title, partial(self.console.send, f"enter {found.address}"))
            for key, adventure in campaign.notebook.adventures.items()
            for found in scene_pages(campaign.notebook, key)
            if not scene_of(campaign, found.key)
        ]

    def _open_start_menu(self, name: str) -> None:
        ways = (
            (_("Begin with the party"), _("They take the players' starting places."), f"scene {name} --party"),
            (_("Begin as it is written"), "", f"scene {name}"),
            (_("Prepare it for the party"), _("The players are told nothing."), f"scene prepare {name} --party"),
            (_("Prepare it as it is written"), "", f"scene prepare {name}"),
        )
        self._show(clean(name), [Item(label, detail, partial(self.console.send, line)) for label, detail, line in ways])

    def _open_scenes(self) -> None:
        campaign = self.console.viewpoint.own.campaign
        items = [
            Item(
                _(scene.title),
                _(STAGES[stage_of(campaign, id)]),
                partial(self.console.send, f"scene go {id}") if id != campaign.current else None,
            )
            for id, scene in sorted(campaign.scenes.items(), key=lambda each: (bool(each[1].visit), -each[1].visit))
        ]
        self._show(_(campaign.title), items)

    def _open_handouts(self) -> None:
        console = self.console
        items = [
            Item(title, cut(clean(text), 40), partial(self._show, title, [Item("", text)]))
            for title, text in console.context.campaign.handouts.items()
        ]
        write = Item(_("Write one"), _("A title, a colon and the text."), partial(console.open_line, "handout "))
        self._show(_("Handouts"), [*items, *([write] if console.viewpoint.is_host else [])])

    def _open_notes(self) -> None:
        """Open the notes at once. Those on earlier pages of the log are added as the pages come."""
        console = self.console

        def items() -> list[Item]:
            events = [each for each in console.viewpoint.shown.records if isinstance(each, Event)]
            notes = [Item("·", each.values["text"], lambda: None) for each in reversed(events) if each.type == "noted"]
            return [Item(_("Write one"), "", partial(console.open_line, "note ")), *notes]

        async def read_earlier_pages() -> None:
            menu.foot = _("Searching… esc stops.")
            while menu in console.menus and await console.log_pane.fetch_earlier():
                pass
            menu.foot = ""
            menu.reload()
            console.repaint()

        menu = Menu(_("Notes"), items)
        console.open_menu(menu)
        console.log_pane.in_background(read_earlier_pages())
