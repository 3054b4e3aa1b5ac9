"""The editor's menus, made from the choices that a game offers."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from sw_console.engine.command import Context
from sw_console.engine.parsing.echo import echo
from sw_console.engine.scenarios.editor_api import NOW, Choice, Piece, one_of_these
from sw_console.engine.scenarios.side_command import Runner, runner_of
from sw_console.engine.state import Scene
from sw_console.i18n.keywords import localise_keyword
from sw_console.i18n.text import clean
from sw_console.i18n.translate import N_, _
from sw_console.present.forms import Item
from sw_console.present.intents import Action
from sw_console.store.scenarios.scenario_paths import own_scenarios, shipped
from sw_console.table.commands.basic import commands_of
from sw_console.tui.console.console import Console
from sw_console.tui.editor.scenario_file import Conflict, beside, free_name, own_path
from sw_console.tui.editor.tool import Tool, ToolState
from sw_console.tui.widgets.menu import Menu

RUNNERS = {Runner.PLAYERS: N_("the players"), Runner.GM: N_("the GM"), Runner.BOT: N_("the bot")}
_LONGEST_DETAIL = 48


class Drawing(Protocol):
    """What the menus need of `DrawingMode`, which opens them."""

    console: Console
    tool_state: ToolState

    @property
    def context(self) -> Context: ...

    def choose_brush(self, brush: str) -> None: ...

    def choose_piece(self, piece: Piece) -> None: ...

    async def quick_start(self, line: str) -> None: ...


def _begin_typing(mode: Drawing, line: str) -> None:
    """Open the command line with the start of a command, in the reader's language."""
    mode.console.open_line(echo(line, commands_of(mode.context.game)).rstrip() + (" " if line.endswith(" ") else ""))


class ChoiceMenu(Menu):
    """A menu of a game's choices, which stays open and shows each change. A list of values closes once used."""

    def __init__(
        self, mode: Drawing, title: str, source: Callable[[], Sequence[Choice]], *, inner: bool = False
    ) -> None:
        self._board, self._source, self._inner = mode, source, inner
        super().__init__(title, self._as_items, stays=True)
        self.index = next((index for index, each in enumerate(self.all) if each.detail == NOW), 0)

    def _as_items(self) -> list[Item]:
        return [Item(each.label, each.detail, self._action(index, each)) for index, each in enumerate(self._source())]

    def _action(self, index: int, choice: Choice) -> Action | None:
        if choice.choices:
            return lambda: self._board.console.open_menu(
                ChoiceMenu(self._board, choice.label, partial(self._choices_of, index), inner=True)
            )
        return partial(self._carry_out, choice) if choice.line or choice.typed or choice.area else None

    def _choices_of(self, index: int) -> Sequence[Choice]:
        """Return an entry's choices as they are now, and not as they were when it was chosen."""
        now = self._source()[index : index + 1]
        return now[0].choices() if now and now[0].choices else ()

    @property
    def _is_single_use(self) -> bool:
        """Return whether this inner menu is for one change, and not a list of values to change in turn."""
        choices = self._source()
        lines = [bool(each.line) for each in choices]
        return self._inner and (all(lines) or not any(lines) or any(each.detail == NOW for each in choices))

    async def _carry_out(self, choice: Choice) -> None:
        console = self._board.console
        while console.menus and isinstance(top := console.menus[-1], ChoiceMenu) and top._is_single_use:
            console.menus.pop()
        if console.menus and (top := console.menus[-1]).filter:
            top.filter = ""
            top.reload()
        if choice.line:
            if not await console.send(choice.line):
                console.menus.clear()  # on a small screen it would cover the reason
        elif choice.typed:
            _begin_typing(self._board, choice.typed)
        else:
            console.menus.clear()
            self._board.tool_state.select(Tool.AREA)
            self._board.tool_state.area = choice.area


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_DETAIL else text[: _LONGEST_DETAIL - 1] + "…"


def _side_choices(mode: Drawing, side: str) -> list[Choice]:
    now, game = runner_of(mode.context.campaign, side), mode.context.game
    runners = (each for each in RUNNERS if game.has_gm or each is not Runner.GM)
    return [
        *(
            Choice(
                _("Run by {runner}").format(runner=_(RUNNERS[each])), NOW if each is now else "", f"side {side} {each}"
            )
            for each in runners
        ),
        Choice(_("Another name"), typed=f"side {side} name="),
        *([Choice(_("Remove it"), line=f"side {side} remove")] if mode.tool_state.editor.open_sides else []),
    ]


def scenario_menu(mode: Drawing) -> Menu:
    def choices() -> list[Choice]:
        context, editor = mode.context, mode.tool_state.editor
        game, scene, view = context.game, context.campaign.scene, context.view
        sides = [
            Choice(
                game.name_of(view, side),
                _(RUNNERS[runner_of(context.campaign, side)]),
                choices=partial(_side_choices, mode, side),
            )
            for side in game.sides(view)
        ]
        localised = partial(localise_keyword, game=game.name)
        options = [
            one_of_these(localised(key), value, game.option_choices(view, key), f"option {key}", localised)._replace(
                detail=f"{localised(value)}. {_(game.options[key].summary)}"
            )
            for key, value in game.chosen_options(view).items()
        ]
        return [
            Choice(
                _("Title"),
                _shortened(scene.title),
                typed="title " + ("" if scene.title == _("Untitled") else scene.title),
            ),
            Choice(_("Briefing"), _shortened(scene.briefing), typed="briefing " + scene.briefing.replace("\n", "\\n")),
            Choice(_("Options"), choices=lambda: options),
            Choice(_("Sides")),
            *sides,
            *([Choice(_("New side"), typed="side ")] if editor.open_sides else []),
            *editor.settings(view),
        ]

    return ChoiceMenu(mode, _("Scenario"), choices)


def piece_menu(mode: Drawing, id: str) -> Menu:
    def choices() -> Sequence[Choice]:
        context = mode.console.context  # at a shared keyboard, the view that is shown keeps the sides' secrets
        return (
            mode.tool_state.editor.piece_settings(context.view, id) if id in context.game.members(context.view) else ()
        )

    return ChoiceMenu(mode, mode.context.game.name_of(mode.context.view, id), choices)


def roster_menu(mode: Drawing) -> Menu:
    def show(id: str) -> None:
        mode.console.open_menu(piece_menu(mode, id))

    def items() -> list[Item]:
        game, view = mode.context.game, mode.context.view
        return [
            Item(each.name, f"{each.id} · {game.name_of(view, each.side)} · {each.at}", partial(show, each.id))
            for each in mode.tool_state.editor.placed(view)
        ]

    return Menu(_(mode.tool_state.editor.piece_title), items, stays=True)


def ground_menu(mode: Drawing) -> Menu:
    editor, view = mode.tool_state.editor, mode.context.view
    items = [
        Item(f"{each.sample} {each.name}", each.detail, partial(mode.choose_brush, each.word))
        for each in editor.brushes(view)
    ]
    if editor.brush_settings(view):
        legend = partial(ChoiceMenu, mode, _("Legend"), lambda: editor.brush_settings(mode.context.view))
        items.append(Item(_("Make or change a kind of ground"), "", lambda: mode.console.open_menu(legend())))
    return Menu(_("Ground"), lambda: items)


def add_menu(mode: Drawing) -> Menu:
    items, group = [], ""
    for piece in mode.tool_state.editor.pieces(mode.context):
        if piece.group != group:
            items.append(Item(piece.group))
        items.append(Item(piece.name, piece.detail, partial(mode.choose_piece, piece)))
        group = piece.group
    return Menu(_("Add"), lambda: items, intro=_(mode.tool_state.editor.more_pieces))


def quick_menu(mode: Drawing) -> Menu:
    starts = mode.tool_state.editor.quick_starts(mode.context.view)
    items = [Item(each.label, each.detail, partial(mode.quick_start, each.line)) for each in starts]
    seeded = [Item(each.label, "", partial(_begin_typing, mode, f"{each.line} ")) for each in starts]
    by_seed = Menu(_("From a seed"), lambda: seeded)
    items.append(Item(_("From a seed"), _("The log gives each one's seed"), partial(mode.console.open_menu, by_seed)))
    return Menu(_("Quick start"), lambda: items)


def loss_menu(lost: Sequence[str], save: Action) -> Menu:
    """Return the menu that says what a scenario cannot hold, before it is saved."""
    intro = _("A scenario cannot hold: {things}.").format(things="; ".join(lost))
    items = [Item(_("Save the rest"), _("The game itself loses nothing"), save)]
    return Menu(_("Save as a scenario"), lambda: items, intro=intro, searchable=False)


def conflict_menu(conflict: Conflict, save: Callable[..., object]) -> Menu:
    """Return the menu for a file that saving would replace. Its first choice loses nothing."""
    path, other = conflict.path, beside(conflict.path)
    label, detail = (_("Replace it"), _("A copy is kept")) if path.exists() else (_("Write it again"), path.name)
    items = [
        Item(_("Save beside it"), clean(other.name), partial(save, other)),
        Item(label, clean(detail), partial(save, path, replace=True)),
    ]
    return Menu(_("Not saved yet"), lambda: items, intro=clean(conflict.words), searchable=False)


class NameMenu(Menu):
    """The menu of "Save as", in which what is typed is the file's name."""

    def __init__(self, scene: Scene, save: Callable[[Path], object]) -> None:
        self._usual, self._save = free_name(scene.title), save
        self._shipped = {each.name for each in shipped()}
        intro = _("Among your own scenarios, in {folder}").format(folder=own_scenarios())
        super().__init__(_("Save as"), list, intro=intro, foot=_("Type a name."))

    def _narrow(self) -> None:
        path = own_path(self.filter.strip() or self._usual)
        if path.stem in self._shipped:
            path = own_path(free_name(path.stem))
        warning = _("There is one of that name.") if path.exists() else ""
        self.all = self.shown = [Item(path.name, warning, partial(self._save, path))]
        self.choices, self.index = [0], 0
