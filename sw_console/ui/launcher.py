"""The launcher: go on with a campaign, or set a scenario up."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textual.app import ComposeResult

from sw_console.core.errors import Unusable
from sw_console.core.launch import SavedCampaign, Start
from sw_console.core.plugins import load_game
from sw_console.core.state import Scene
from sw_console.core.words import _, clean
from sw_console.ui import bars
from sw_console.ui.canvas import Canvas
from sw_console.ui.desk import Key
from sw_console.ui.menu import Item, Menu, MenuBox
from sw_console.ui.terminal import TerminalApp
from sw_console.ui.text import Line

_RECENT = 5


class Scenario(NamedTuple):
    path: Path
    title: str
    about: str
    read: Callable[[], Scene]


def _campaign_words(campaign: SavedCampaign) -> str:
    if campaign.problem:
        return campaign.problem
    stage = _("over") if campaign.over else _("round {number}").format(number=campaign.round)
    played = campaign.played.astimezone().strftime("%Y-%m-%d %H:%M") if campaign.played else ""
    return f"{campaign.title}, {stage}, {played}"


class Launcher(TerminalApp[Start]):
    CSS = "#header, #footer { height: 1; } #menu { height: 1fr; }"

    def __init__(
        self,
        campaigns: Sequence[SavedCampaign],
        scenarios: Sequence[Scenario],
        problem: str,
        on_crash: Callable[[BaseException], str],
    ) -> None:
        super().__init__(on_crash)
        self.box = MenuBox(self._choose, "menu")
        going_on = [
            Item(each.name, _campaign_words(each), partial(self.exit, Start(each.folder)), dim=bool(each.problem))
            for each in campaigns
        ]
        fresh = [Item(each.title, each.about, partial(self._set_up, each)) for each in scenarios]
        groups = ((_("Go on"), going_on[:_RECENT]), (_("New game"), fresh), (_("Older campaigns"), going_on[_RECENT:]))
        items = [item for title, group in groups if group for item in (Item(title), *group)]
        self._first = self.box.menu = Menu(_("Choose a game"), lambda: items, intro=problem)
        self._first.index = next(
            (index for index, each in enumerate(campaigns[:_RECENT]) if not (each.problem or each.over)),
            len(going_on[:_RECENT]),
        )

    def compose(self) -> ComposeResult:
        yield bars.Bar(
            lambda width: bars.header("sw-console", _("tabletop campaigns in a terminal"), (), width), "header"
        )
        yield self.box
        yield bars.Bar(self._footer, "footer")

    def _footer(self, width: int) -> Line:
        back = [Key("escape", _("Back"), self._back)] if self.box.menu is not self._first else []
        keys = [Key("↑↓", _("Move"), lambda: None), Key("enter", _("Choose"), partial(self.pressed, "enter")), *back]
        return bars.footer([*keys, Key("ctrl+q", _("Leave"), self.exit)], width)

    def _back(self) -> None:
        self.box.menu = self._first

    def _set_up(self, scenario: Scenario) -> None:
        try:
            scene = scenario.read()
        except Unusable as error:
            faults = [Item("", clean(line)) for line in str(error).splitlines()]
            self.box.menu = Menu(_("This scenario has faults"), lambda: faults)
            return
        game = load_game(scene.game)
        bots, options = set(scene.bots), dict(game.chosen_options(scene.state))

        def cycle(key: str) -> None:
            choices = game.option_choices(scene.state, key)
            options[key] = choices[(choices.index(options[key]) + 1) % len(choices)]

        def items() -> list[Item]:
            start = Start(scenario.path, bots=",".join(sorted(bots)) or "none", options=options)
            sides = [
                Item(
                    game.name_of(scene.state, side),
                    _("bot") if side in bots else _("human"),
                    partial(bots.symmetric_difference_update, [side]),
                )
                for side in game.sides(scene.state)
            ]
            choices = [
                Item(f"{key}: {options[key]}", _(option.summary), partial(cycle, key))
                for key, option in game.options.items()
            ]
            return [
                Item(_("Start"), "", partial(self.exit, start)),
                Item(_("Who plays")),
                *sides,
                Item(_("Options")),
                *choices,
            ]

        intro = "\n".join(filter(None, (scene.briefing, " ".join(game.goals(scene.state)))))
        self.box.menu = Menu(scene.title, items, intro=intro, foot=_("enter changes it."))

    async def _choose(self, item: Item) -> None:
        menu = self.box.menu
        await self.perform(item.action or (lambda: None))
        if menu:
            menu.reload()

    async def pressed(self, key: str) -> None:
        menu = self.box.menu or self._first
        if key == "ctrl+c":
            self.exit()
        elif key == "escape":
            self._back()
        elif key == "enter" and menu.chosen:
            await self._choose(menu.chosen)
        elif not menu.navigate(key):
            menu.narrow(key)

    def repaint(self) -> None:
        for canvas in self.query(Canvas):
            canvas.repaint()
