"""The user's own settings, in the console's menu."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from sw_console.engine.user_settings import THEMES, Active, Settings, parse_key
from sw_console.i18n.language import LANGUAGE_NAMES, LANGUAGES, change_language, current_language
from sw_console.i18n.translate import _
from sw_console.present.forms import Item
from sw_console.present.keys import Key
from sw_console.present.text import Line, Span
from sw_console.tui.console.console import Console
from sw_console.tui.console.feature import Feature
from sw_console.tui.widgets.menu import Menu
from sw_console.tui.widgets.status_bars import key_name


def _after(value: str, choices: Sequence[str]) -> str:
    return choices[(choices.index(value) + 1) % len(choices)]


class SettingsFeature(Feature):
    def __init__(self, console: Console, save: Callable[[Settings], None] | None = None) -> None:
        """Keep changes with `save`, or else only until the console closes: a guest must not write the host's file."""
        self.console = console
        self._save = save
        self._remapping: Key | None = None
        if Active.warning and save:
            console.notify_user(Active.warning.replace("\n", " "))

    def menu_items(self) -> Sequence[Item]:
        return [Item(_("Settings"), _("language, theme, borders and keys"), self._open)]

    def notice(self) -> Line:
        if self._remapping is None:
            return ()
        return [Span(_("Press the new key for: {action}. esc cancels.").format(action=self._remapping.label), "key")]

    def _open(self, index: int = 0) -> None:
        foot = _("enter changes it.") if self._save else _("They last until you leave.")
        menu = Menu(_("Settings"), self._items, stays=True, foot=foot)
        menu.index = index
        self.console.open_menu(menu)

    def _items(self) -> list[Item]:
        now = Active.settings
        borders = _("ASCII only") if now.ascii else _("lines")
        return [
            Item(_("Language"), LANGUAGE_NAMES[current_language()], self._next_language),
            Item(_("Theme"), _(now.theme), partial(self._restyle, theme=_after(now.theme, THEMES))),
            Item(_("Borders"), borders, partial(self._restyle, ascii=not now.ascii)),
            Item(_("Dice in the log"), _("always shown") if now.working else _("on a key"), self._toggle_working),
            Item(_("Change a key"), _("one of those that work now"), self._open_keys),
            *(
                Item(f"{pressed} → {meant}", _("enter takes this change back"), partial(self._unmap, pressed))
                for pressed, meant in now.keys.items()
            ),
        ]

    def _change(self, **changes: Any) -> None:
        Active.settings = Active.settings._replace(**changes)
        try:
            if self._save:
                self._save(Active.settings)
        except OSError as error:
            message = _("The settings could not be saved, so they last until you leave: {cause}.")
            self.console.notify_user(message.format(cause=error.strerror))
        for menu in self.console.menus:
            menu.reload()

    def _toggle_working(self) -> None:
        self._change(working=not Active.settings.working)
        self.console.log_pane.show_working(Active.settings.working)

    def _restyle(self, **changes: Any) -> None:
        self._change(**changes)
        self.console.restyle()

    async def _next_language(self) -> None:
        change_language(_after(current_language(), LANGUAGES))
        self._change(language=current_language())
        await self.console.rebuild()
        self._open()

    def _unmap(self, pressed: str) -> None:
        self._change(keys={key: meant for key, meant in Active.settings.keys.items() if key != pressed})

    def _open_keys(self) -> None:
        keys = [key for key in self.console.live_keys() if key.label]
        items = [Item(key_name(key), key.label, partial(self._listen, key)) for key in keys]
        self.console.open_menu(Menu(_("Change a key"), lambda: items))

    def _listen(self, key: Key) -> None:
        self._remapping, self.console.next_key = key, partial(self._remap, key)

    def _remap(self, key: Key, pressed: str) -> None:
        """Bind a key. If it had a use, the two change places, so that no action is left without a key."""
        self._remapping = None
        if pressed == "escape":
            return
        keys, meant = dict(Active.settings.keys), key.keys.split()[0]
        try:
            pressed, meant = parse_key(pressed, pressed=True), parse_key(meant)
            if (lost := keys.get(pressed, pressed)) != meant:
                old = next((each for each in keys if keys[each] == meant), meant)
                keys |= {pressed: meant, parse_key(old, pressed=True): lost}
        except ValueError as error:
            self.console.notify_user(str(error))
            return
        self._change(keys={each: other for each, other in keys.items() if each != other})
        self.console.notify_user(_("{key} is now: {action}").format(key=pressed, action=key.label), "good")
