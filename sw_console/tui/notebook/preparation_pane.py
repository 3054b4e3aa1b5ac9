"""The pane that lists the present scene's text and steps, with the keys that act on the chosen one."""

from collections.abc import Sequence
from functools import partial

from sw_console.engine.event import GM
from sw_console.engine.notebook.lookup import Found, scene_page
from sw_console.engine.notebook.state import Notebook, PageKind
from sw_console.engine.notebook.steps import STEP_TITLES, Step, StepKind
from sw_console.engine.party.listing import player_seats
from sw_console.i18n.translate import _
from sw_console.present.forms import Item
from sw_console.present.intents import do
from sw_console.present.keys import Key
from sw_console.present.notebook.preparation import Entry, asks_who, entries_of, entry_lines
from sw_console.present.text import Line, Span, framed, paragraphs
from sw_console.tui.console.console import Console
from sw_console.tui.widgets.canvas import Canvas
from sw_console.tui.widgets.menu import Menu

_FOR_SOME = (StepKind.READ, StepKind.HANDOUT, StepKind.ROLL, StepKind.NEXT)
"""The steps that can be taken for only some of the players."""


class PreparationPane(Canvas):
    def __init__(self, console: Console) -> None:
        super().__init__("preparation")
        self._shell = console
        self._notebook: Notebook | None = None
        self._found: Found | None = None
        self._entries: list[Entry] = []
        self._index = self._top = 0
        self._follows = True
        """Whether the next drawing scrolls to the chosen entry."""
        self._read_page()
        if self._ticks or any(entry.step for entry in self._entries[:3]):
            self._next_unused(0)

    def _read_page(self) -> None:
        view = self._shell.context.campaign
        if view.notebook is not self._notebook or self._found is None:
            self._notebook, self._found = view.notebook, scene_page(view)
            self._entries = entries_of(view.notebook, self._found) if self._found else []
            self._index = min(self._index, max(0, len(self._entries) - 1))

    @property
    def _ticks(self) -> Sequence[str]:
        return self._notebook.ticks.get(self._found.key, ()) if self._notebook and self._found else ()

    # Keys

    def keys(self) -> list[Key]:
        self._read_page()
        view, found = self._shell.context.campaign, self._found
        writing = do("edit_page", found.address) if found else do("write_new_page", GM, _(view.scene.title))
        return [
            *(self._entry_keys(found, self._entries[self._index]) if found and self._entries else ()),
            Key("e", _("Edit"), writing),
            Key("s", _("Scenes"), self._offer_scenes),
            Key("u", _("Undo"), partial(self._shell.send, "undo")),
            Key("O", _("Notebook"), do("open_notebook"), False),
            Key("T", _("Tables and saved rolls"), do("open_tables"), False),
        ]

    def _entry_keys(self, found: Found, entry: Entry) -> list[Key]:
        keys = [
            Key("tab", _("Next step"), partial(self._next_unused, 1)),
            Key("shift+tab", _("Previous step"), self._previous_step, False),
            Key("up", _("Previous paragraph"), partial(self._move, -1), False),
            Key("down", _("Next paragraph"), partial(self._move, 1), False),
            Key("pageup", "", partial(self.scroll_by, -self._page_height), False),
            Key("pagedown", "", partial(self.scroll_by, self._page_height), False),
            Key("home", "", partial(self._choose, 0), False),
            Key("end", "", partial(self._choose, len(self._entries) - 1), False),
        ]
        if (step := entry.step) is None:
            return [
                Key("enter", _("Links, or show it"), do("offer_passage_actions", found.address, entry.passage)),
                *keys,
            ]
        for_some = partial(self._ask_who, found, step)
        take = for_some if asks_who(self._shell.context.campaign, step) else partial(self._take, found, step, ())
        used = step.id in self._ticks
        tick = f"tick {step.id} page={found.address} used={'no' if used else 'yes'}"
        return [
            Key("enter", _("Again") if used else _(STEP_TITLES[step.kind]), take),
            *keys,
            *([Key("w", _("For some"), for_some)] if step.kind in _FOR_SOME else []),
            Key("space", _("Untick") if used else _("Tick"), partial(self._shell.send, tick)),
        ]

    @property
    def _page_height(self) -> int:
        return max(1, self.size.height - 4)

    def _choose(self, index: int) -> None:
        self._index, self._follows = max(0, min(len(self._entries) - 1, index)), True

    def _move(self, by: int) -> None:
        """Go to the next entry, or first scroll through one that is taller than the pane."""
        room = max(1, self.size.height - 2)
        own = self._lines(max(8, self.size.width - 4))[1]
        if (own.stop > self._top + room) if by > 0 else (own.start < self._top):
            self.scroll_by(by * self._page_height)
        else:
            self._choose(self._index + by)

    def _next_unused(self, skip: int) -> None:
        order = [*range(self._index + skip, len(self._entries)), *range(self._index + skip)]
        unused = (index for index in order if (step := self._entries[index].step) and step.id not in self._ticks)
        self._choose(next(unused, self._index))

    def _previous_step(self) -> None:
        steps = (index for index in reversed(range(self._index)) if self._entries[index].step)
        self._choose(next(steps, self._index))

    async def _take(self, found: Found, step: Step, who: Sequence[str]) -> None:
        await self._shell.send(f"step {step.id} page={found.address}" + (f" who={','.join(who)}" if who else ""))

    def _ask_who(self, found: Found, step: Step) -> None:
        view = self._shell.context.campaign
        names = player_seats(view, GM)
        left_waiting = [each.id for each in view.party.members if each.scene != view.current]
        chosen = dict.fromkeys(left_waiting if asks_who(view, step) else (), True)

        def toggle(seat: str) -> None:
            chosen[seat] = not chosen.get(seat)
            menu.reload()

        async def take() -> None:
            self._shell.menus.clear()
            await self._take(found, step, [seat for seat in names if chosen.get(seat)])

        def items() -> list[Item]:
            boxes = [
                Item(f"[{'x' if chosen.get(seat) else ' '}] {name}", "", partial(toggle, seat))
                for seat, name in names.items()
            ]
            who = ", ".join(name for seat, name in names.items() if chosen.get(seat)) or _("everybody")
            return [*boxes, Item(""), Item(_(STEP_TITLES[step.kind]), who, take)]

        menu = Menu(_("Who?"), items, stays=True, searchable=False, foot=_("enter changes it."))
        self._shell.open_menu(menu)

    def _offer_scenes(self) -> None:
        view = self._shell.context.campaign
        pages = [Found(GM, *each) for each in view.notebook.pages_of(GM).items() if each[1].kind is PageKind.SCENE]
        pages.sort(
            key=lambda each: (each.page.source.adventure, each.page.source.order) if each.page.source else ("", 0)
        )
        played = set(view.notebook.scenes.values())
        items = [
            Item(
                each.page.title,
                _("played") if each.key in played else "",
                partial(self._shell.send, f"enter {each.address}"),
            )
            for each in pages
            if each != self._found
        ]
        self._shell.open_menu(Menu(_("Go to the scene"), lambda: items))

    # Drawing

    def scroll_by(self, lines: int) -> None:
        self._top, self._follows = max(0, self._top + lines), False

    def _lines(self, width: int) -> tuple[list[Line], range]:
        """Return every line, and which of them are the chosen entry's."""
        lines: list[Line] = []
        own = range(0)
        for index, entry in enumerate(self._entries):
            lines += [()] if lines and entry.has_gap else []
            used, start = bool(entry.step and entry.step.id in self._ticks), len(lines)
            lines += entry_lines(
                entry, width, chosen=index == self._index, used=used, click=partial(self._choose, index)
            )
            own = range(start, len(lines)) if index == self._index else own
        return lines, own

    def draw(self, width: int, height: int) -> Sequence[Line]:
        self._read_page()
        (lines, own), room = self._lines(max(8, width - 4)), max(1, height - 2)
        if not lines:
            advice = _(
                "Nothing is prepared for this scene. e writes its page. There, a line that starts with > is read aloud,"
                ' and one such as "Roll: search 15, in secret" calls for a roll.'
            )
            lines = [*paragraphs([advice], max(8, width - 4), "hint")]
        if self._follows and own:
            self._top = min(max(self._top, min(own.stop + 3, len(lines)) - room), own.start)
        self._top = max(0, min(self._top, len(lines) - room))
        more = len(lines) - self._top - room
        foot = (
            [Span(_("↓ {count} more").format(count=more), "key", partial(self.scroll_by, room // 2))]
            if more > 0
            else []
        )
        title = self._found.page.title if self._found else _("Preparation")
        return framed([Span(title, "title")], lines[self._top :], width, height, foot, "lit-frame")
