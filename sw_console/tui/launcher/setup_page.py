"""The launcher's page for one scenario: who plays it, and with which options."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple, Protocol

from sw_console.engine.bot import BotLevel
from sw_console.engine.game import Entrant
from sw_console.engine.plugins import load_game
from sw_console.engine.seats.roles import is_among
from sw_console.engine.state import Scene
from sw_console.i18n.translate import _
from sw_console.present.forms import Item
from sw_console.present.options import option_item
from sw_console.tui.launcher.choices import Start
from sw_console.tui.widgets.menu import Menu
from sw_console.tui.widgets.text_prompt import TextPrompt


class Scenario(NamedTuple):
    path: Path
    game: str
    """The game's title."""
    title: str
    about: str
    read: Callable[[Sequence[Entrant]], Scene]
    """Raises LoadError."""


class Pages(Protocol):
    """The launcher, as its pages see it. An action that raises LoadError has the reason shown."""

    def open_page(self, menu: Menu) -> None: ...

    def back(self) -> None: ...

    def start(self, start: Start) -> None: ...


class SetupPage:
    def __init__(self, pages: Pages, scenario: Scenario) -> None:
        self._pages, self._scenario = pages, scenario
        self._scene = scene = scenario.read(())
        self._game = game = load_game(scene.game)
        self._bots, self._options = set(scene.bots), dict(game.chosen_options(scene.state))
        self._shipped = [
            Entrant(
                game.name_of(scene.state, id),
                game.side_of(scene.state, id) or id,
                is_among(game, scene.state, id, scene.bots),
            )
            for id in (game.players(scene.state) if game.asks_names else ())
        ]
        self._entrants = list(self._shipped)
        self._levels: dict[str, str] = {}

    def resume(self, start: Start) -> None:
        """Restore the choices that `start` was made from."""
        self._options, self._entrants = dict(start.options), list(start.entrants or self._shipped)
        self._levels = dict(start.levels)
        if start.bots is not None:
            self._bots = set(start.bots.split(",")) - {"none"}

    def menu(self) -> Menu:
        scene = self._scene
        intro = "\n".join(filter(None, (_(scene.briefing), " ".join(self._game.goals(scene.state)))))
        return Menu(_(scene.title), self._items, intro=intro, foot=_("enter changes it."))

    def _open_options(self) -> None:
        def items() -> list[Item]:
            return [
                option_item(self._game, key, self._options[key], partial(self._next_choice, key))
                for key in self._game.options
            ]

        self._pages.open_page(Menu(_("Options"), items, foot=_("enter changes it.")))

    def _items(self) -> list[Item]:
        options = Item(_("Options") + "…", _("Optional rules, and how the console asks."), self._open_options)
        return [
            Item(_("Start"), "", self._start),
            Item(_("Who plays")),
            *(self._entrant_items() if self._game.asks_names else self._side_items()),
            *self._level_items(),
            *([Item(""), options] if self._game.options else []),
            Item(_("Or")),
            *(
                [Item(_("Edit a copy"), "", partial(self._pages.start, Start(self._scenario.path, task="edit")))]
                if self._game.drafting()
                else []
            ),
            Item(_("Who would win?"), _("Bots play it many times."), partial(self._start, "simulate")),
        ]

    def _start(self, task: str = "play") -> None:
        start = Start(self._scenario.path, options=self._options, task=task, levels=self._levels)
        if not self._game.asks_names:
            start = start._replace(bots=",".join(sorted(self._bots)) or "none")
        elif self._entrants != self._shipped:
            self._scenario.read(self._entrants)  # the game says what is wrong with them while they can be mended
            start = start._replace(entrants=tuple(self._entrants))
        self._pages.start(start)

    def _next_choice(self, key: str) -> None:
        choices = self._game.option_choices(self._scene.state, key)
        self._options[key] = choices[(choices.index(self._options[key]) + 1) % len(choices)]

    def _name(self, id: str) -> str:
        return _(self._game.name_of(self._scene.state, id))

    def _side_items(self) -> list[Item]:
        def who(side: str) -> str:
            if side in self._bots:
                return _("bot")
            return _("the GM") if side in self._scene.gm_sides else _("human")

        return [
            Item(self._name(side), who(side), partial(self._bots.symmetric_difference_update, [side]))
            for side in self._game.sides(self._scene.state)
        ]

    def _level_items(self) -> list[Item]:
        game = self._game
        with_bots = {each.side for each in self._entrants if each.bot} if game.asks_names else self._bots
        sides = [side for side in game.sides(self._scene.state) if side in with_bots and game.bot_at(BotLevel.HARD)]
        levels = {side: BotLevel(self._levels.get(side, BotLevel.NORMAL)) for side in sides}
        return [
            Item(
                _("The bot's level: {side}").format(side=self._name(side)),
                _(level),
                partial(self._levels.update, {side: level.following}),
            )
            for side, level in levels.items()
        ]

    def _entrant_items(self) -> list[Item]:
        items = [
            Item(
                each.name,
                f"{self._name(each.side)}, {_('bot') if each.bot else _('human')}",
                partial(self._open_entrant, index),
            )
            for index, each in enumerate(self._entrants)
        ]
        return [*items, Item(_("Add a player"), "", self._add)]

    def _add(self) -> None:
        taken = [each.name for each in self._entrants]
        name = next(name for n in count(len(taken) + 1) if (name := _("Player {number}").format(number=n)) not in taken)
        sides = self._game.sides(self._scene.state)
        self._entrants.append(Entrant(name, min(sides, key=[each.side for each in self._entrants].count)))
        self._open_entrant(len(taken))

    def _open_entrant(self, index: int) -> None:
        entrants, sides = self._entrants, list(self._game.sides(self._scene.state))

        def rename(name: str) -> None:
            entrants[index] = entrants[index]._replace(name=name or entrants[index].name)
            self._pages.back()

        def change(side: str, bot: bool) -> None:
            entrants[index] = entrants[index]._replace(side=side, bot=bot)

        def remove() -> None:
            self._pages.back()
            del entrants[index]

        def items() -> list[Item]:
            name, side, bot = entrants[index]
            name_prompt = TextPrompt(_("Name"), _("Type the player's name."), "", rename)
            other = sides[(sides.index(side) + 1) % len(sides)]
            return [
                Item(_("Name"), name, partial(self._pages.open_page, name_prompt)),
                Item(_("Side"), self._name(side), partial(change, other, bot)),
                Item(_("Played by"), _("bot") if bot else _("human"), partial(change, side, not bot)),
                *([Item(_("Remove this player"), "", remove)] if len(entrants) > 1 else []),
                Item(_("Done"), "", self._pages.back),
            ]

        self._pages.open_page(Menu(_("Player {number}").format(number=index + 1), items, foot=_("enter changes it.")))
