"""A list to choose from or to read, which typing narrows down. Menus, questions, sheets and help are all this."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest

from rich.cells import cell_len

from sw_console.i18n.text import folded
from sw_console.i18n.translate import _
from sw_console.present.forms import Form, Item
from sw_console.present.graphemes import cut, erased
from sw_console.present.intents import Action
from sw_console.present.text import Line, Span, fitted, framed, paragraphs, width_of, wrapped
from sw_console.tui.terminal.unmarked_paste import Focus
from sw_console.tui.widgets.canvas import Canvas

_LONGEST_SEARCH = 40
_LEAST_BESIDE_PICTURE = 24
_STEPS = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1, "pageup": -10, "pagedown": 10, "home": -9999, "end": 9999}


def _cropped(picture: Sequence[Line], height: int) -> Sequence[Line]:
    """Return a picture's first line, which is its heading, and those that fit around the marked ones."""
    heading, *rows = picture
    marked = [index for index, row in enumerate(rows) if any("chosen" in span.style for span in row)]
    middle = (marked[0] + marked[-1]) // 2 if marked else len(rows) // 2
    top = max(0, min(middle - height // 2, len(rows) - height + 1))
    return [heading, *rows[top:]]


def _has_key(item: Item, words: list[str]) -> bool:
    """Return whether one character was typed, and it stands alone at the start of an item's label."""
    return len(words) == 1 and len(words[0]) == 1 and folded(item.label).startswith(f"{words[0]} ")


class Menu:
    def __init__(
        self,
        title: str,
        items: Callable[[], Sequence[Item]],
        *,
        intro: str = "",
        stays: bool = False,
        foot: str = "",
        searchable: bool = True,
        confirms: bool = False,
    ) -> None:
        """Make a menu whose `items` is called again whenever the game changes.

        With `stays`, it is still open after a choice. With `confirms`, it is a question, which an enter that
        was\npressed before it appeared does not answer.
        """
        self.title, self.intro, self.stays, self.foot = title, intro, stays, foot
        self._items, self.searchable, self.confirms = items, searchable, confirms
        self.filter, self.index, self.top = "", 0, 0
        self.picture: Sequence[Line] = ()
        self.reload()

    def reload(self) -> None:
        self.all = list(self._items())
        self._narrow()

    def _search_words(self) -> list[str]:
        """Return the words that an item must have to be shown."""
        return folded(self.filter).split()

    def _narrow(self) -> None:
        words = self._search_words()

        def has_all(text: str) -> bool:
            return all(word in folded(text) for word in words)

        found, heading = [], ""
        for item in self.all if words else ():
            if item.is_heading:
                heading = item.label
            elif has_all(f"{item.label} {item.detail} {heading}"):
                found.append(item)
        found.sort(key=lambda item: (not has_all(item.label), not has_all(f"{item.label} {item.detail}")))
        found.sort(key=lambda item: (not _has_key(item, words), folded(item.label.removesuffix("…")).split() != words))
        self.shown = found if words else self.all
        self.choices = [index for index, item in enumerate(self.shown) if item.action]
        self.index = min(self.index, max(0, len(self.choices) - 1))

    @property
    def chosen(self) -> Item | None:
        return self.shown[self.choices[self.index]] if self.choices else None

    def step(self, by: int) -> None:
        if not self.choices:
            self.top = max(0, self.top + by)
        elif abs(by) == 1:
            self.index = (self.index + by) % len(self.choices)
        else:
            self.index = max(0, min(len(self.choices) - 1, self.index + by))

    def navigate(self, key: str) -> bool:
        """Move the cursor if the key is one that moves it, and return whether it is."""
        if key in _STEPS:
            self.step(_STEPS[key])
        return key in _STEPS

    @property
    def focus(self) -> Focus:
        """Return what a letter would do: start a search, or go on with some text."""
        return Focus.TEXT if self.filter else Focus.MENU

    def narrow(self, key: str) -> None:
        """Type a key into the search."""
        self._search_for(self.filter + key if len(key) == 1 else erased(self.filter, key))

    def add(self, text: str) -> None:
        """Put the first line of pasted text into the search."""
        self._search_for(self.filter + text.partition("\n")[0])

    def _search_for(self, text: str) -> None:
        text = cut(text.lstrip(), _LONGEST_SEARCH)
        if self.searchable and text != self.filter:
            self.filter, self.index, self.top = text, 0, 0
            self._narrow()

    def _spans(self, item: Item, column: int, click: Action | None) -> list[Span]:
        """Return an item's label, and its detail from this column on."""
        is_key = len(item.label.strip()) == 1
        if item.dim:
            label_style = detail_style = "faint"
        elif item.action and not is_key:
            label_style, detail_style = "", "" if self.stays else "dim"
        else:
            label_style, detail_style = "key", ""
        gap = " " * max(2, column - cell_len(item.label)) if item.detail and item.label else ""
        return [
            Span(item.label, "chosen" if item is self.chosen else label_style, click),
            Span(gap, "", click),
            Span(item.detail, detail_style, click),
        ]

    def body(self, width: int, choose: Callable[[Item], object] = lambda item: None) -> tuple[list[Line], range]:
        """Return the menu's lines, and which of them are the chosen item's."""
        lines: list[Line] = [*paragraphs([self.intro], width)] if self.intro else []
        if self.intro and len(self.all) > 5:
            lines.append(())
        labels = [cell_len(item.label) for item in self.all if item.detail]
        column = max((each if each <= width // 2 else width * 2 // 5 for each in labels), default=0) + 2
        focus = range(0)
        for item in self.shown:
            if item.is_heading:
                if lines and lines[-1]:
                    lines.append(())
                if item.label:
                    lines.append([Span(item.label, "title")])
                continue
            spans = self._spans(item, column, partial(choose, item) if item.action else None)
            rows = wrapped(spans, width, column if item.label and item.detail else 0)
            focus = range(len(lines), len(lines) + len(rows)) if item is self.chosen else focus
            lines += rows
        return lines or [[Span(_("Nothing fits."), "dim")]], focus

    def draw(self, width: int, height: int, choose: Callable[[Item], object], close: Action | None) -> list[Line]:
        beside = max(map(width_of, self.picture), default=0)
        beside = beside + 2 if beside and width - beside >= _LEAST_BESIDE_PICTURE else 0
        lines, focus = self.body(width - 4 - beside, choose)
        room = max(1, height - 2)
        if focus:
            self.top = (
                min(max(self.top, focus.stop - room), focus.start - 1) if self.index else max(0, focus.stop - room)
            )
        self.top = max(0, min(self.top, len(lines) - room))
        title = [Span(self.title, "title"), *([Span(f"  {self.filter}_", "key")] if self.filter else [])]
        foot = [Span("esc ", "key", close), Span(_("Close") + "  ", "", close)] if close else []
        if (more := len(lines) - self.top - room) > 0:
            foot.append(
                Span(_("↓ {count} more").format(count=more) + "  ", "key", partial(self.step, max(2, room // 2)))
            )
        if self.foot or self.searchable:
            foot.append(Span(self.foot or _("Type to search."), "dim"))
        shown = lines[self.top :]
        if beside:
            pairs = zip_longest(_cropped(self.picture, room), shown, fillvalue=())
            shown = [[*fitted(left, beside), *right] for left, right in pairs]
        return framed(
            fitted(title, min(width - 4, sum(cell_len(each.text) for each in title))),
            shown,
            width,
            height,
            foot,
            "lit-frame",
        )


class SearchedMenu(Menu):
    """A form whose presenter does the searching."""

    def __init__(self, describe: Callable[[], Form], search: Callable[[str], object]) -> None:
        """Make a menu that gives what is typed to `search`, and then shows what `describe` returns."""
        self._describe, self._search, form = describe, search, describe()
        super().__init__(form.title, self._described_items, intro=form.intro, stays=form.stays, foot=form.foot)
        self.filter = form.text

    def _described_items(self) -> Sequence[Item]:
        form = self._describe()
        self.title, self.picture = form.title, form.picture
        return form.items

    def _search_words(self) -> list[str]:
        return []

    def _search_for(self, text: str) -> None:
        before = self.filter
        super()._search_for(text)
        if self.filter != before:
            self._search(self.filter)
            self.reload()


def quit_item(leave: Action) -> Item:
    """Return the item that every app has in its menu, for terminals that keep ctrl+q to themselves."""
    return Item(_("Quit"), _("key {key}").format(key="ctrl+q"), leave)


class MenuBox(Canvas):
    def __init__(self, choose: Callable[[Item], object], id: str) -> None:
        super().__init__(id)
        self.menu: Menu | None = None
        self.close: Action | None = None
        self._choose = choose

    def draw(self, width: int, height: int) -> Sequence[Line]:
        return self.menu.draw(width, height, self._choose, self.close) if self.menu else ()

    def scroll_by(self, lines: int) -> None:
        if self.menu:
            self.menu.step(lines)
