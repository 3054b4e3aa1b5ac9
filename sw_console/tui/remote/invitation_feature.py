"""`share` and `invite` from the menu. It starts programs and writes files, so it is only for the GM's own console."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from sw_console.engine.errors import LoadError
from sw_console.engine.event import TABLE
from sw_console.i18n.language import LANGUAGE_NAMES, LANGUAGES, current_language
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.net.programs import ssh_command
from sw_console.net.public_keys import PublicKey, read_key, require_usable
from sw_console.net.ssh import Invitation, KeysFile, default_keys_file, password_warning, warning_about
from sw_console.net.tmux import SCREEN, Tmux, open_screen
from sw_console.present.forms import Item
from sw_console.present.seats import players_seats
from sw_console.store.files.text import read_text
from sw_console.table.commands.seats import name_in
from sw_console.tui.console.console import Console
from sw_console.tui.console.feature import Feature
from sw_console.tui.remote.seat_menus import own_context
from sw_console.tui.widgets.menu import Menu
from sw_console.tui.widgets.text_prompt import TextPrompt


class InvitationFeature(Feature):
    def __init__(self, console: Console, campaign: Path) -> None:
        self.console = console
        self._campaign = campaign
        self._key_prompt: TextPrompt | None = None

    def menu_items(self) -> Sequence[Item]:
        return [
            Item(_("Shared screen"), _("The players' map, in tmux, for a television."), self._open_screens),
            Item(_("Invite a player"), _("Give their SSH key one seat."), self._ask_for_key),
            Item(_("Invitations"), _("List and revoke them."), partial(self._guarded, self._open_invitations)),
        ]

    def _guarded(self, work: Callable[[], object]) -> None:
        try:
            work()
        except (LoadError, OSError, ValueError) as error:
            self.console.notify_user(clean(str(error)), "bad")

    def _show(self, title: str, items: Sequence[Item], intro: str = "") -> None:
        self.console.open_menu(Menu(title, lambda: items, intro=intro, foot=" "))

    def _seats(self, choose: Callable[[str], object]) -> list[Item]:
        context = own_context(self.console)
        return [
            *(Item(name_in(context, seat), seat, partial(choose, seat)) for seat in players_seats(context)),
            Item(_("Only watching"), TABLE, partial(choose, TABLE)),
        ]

    # tmux

    def _open_screens(self) -> None:
        *playing, watching = self._seats(self._open_screen)
        close = Item(_("Close it"), "", partial(self._guarded, Tmux(self._campaign, SCREEN).stop))
        self._show(_("Shared screen"), [watching, close, Item(_("With a keyboard, it can play as")), *playing])

    async def _open_screen(self, seat: str) -> None:
        try:
            here, afar = (await asyncio.to_thread(open_screen, self._campaign, seat)).ways_in()
        except (LoadError, OSError) as error:
            self.console.notify_user(clean(str(error)), "bad")
            return
        ways = [Item(_("In another terminal")), Item("", here), Item(_("From another machine")), Item("", afar)]
        self._show(_("Shared screen"), ways, _('It is open. "sw-console share --tmux" prints these lines too.'))

    # SSH

    def _ask_for_key(self) -> None:
        def read(name: str) -> None:
            self._guarded(lambda: self._choose_seat(read_key(read_text(Path(name).expanduser()))))

        intro = _("Paste the player's public key, or type the path of its file.")
        self._key_prompt = TextPrompt(_("Invite a player"), intro, "", read)
        self.console.open_menu(self._key_prompt)

    def pasted(self, text: str) -> bool:
        if not (self._key_prompt and self._key_prompt in self.console.menus):
            return False
        if text.startswith(("/", "~", ".")):
            self._key_prompt.add(text)
        else:
            self.console.menus.clear()
            self._guarded(lambda: self._choose_seat(read_key(text)))
        return True

    def _choose_seat(self, key: PublicKey) -> None:
        require_usable(key)
        language = current_language()

        def next_language() -> None:
            nonlocal language
            language = LANGUAGES[(LANGUAGES.index(language) + 1) % len(LANGUAGES)]
            menu.reload()

        def install(seat: str) -> None:
            self.console.menus.clear()
            KeysFile(default_keys_file()).install(Invitation(self._campaign, seat, key), language)
            steps = [Item(_("The player types")), Item("", ssh_command())]
            steps += [Item(_("From outside your network")), Item("", password_warning())]
            self._show(_("Invite a player"), steps, warning_about(self.console.viewpoint.own.campaign, seat))

        def items() -> list[Item]:
            seats = self._seats(lambda seat: self._guarded(partial(install, seat)))
            return [*seats, Item(_("The player's language"), LANGUAGE_NAMES[language], next_language)]

        intro = _("Choose the seat for {key}. A line is added to {file}.")
        intro = intro.format(key=key.comment or key.fingerprint, file=default_keys_file())
        menu = Menu(_("Invite a player"), items, intro=intro, foot=" ", stays=True)
        self.console.open_menu(menu)

    def _open_invitations(self) -> None:
        keys = KeysFile(default_keys_file())

        def revoke(invitation: Invitation) -> None:
            keys.revoke(self._campaign, lambda each: each == invitation)
            message = _('Revoked. A screen that is open stays so until "seat {seat} remove".')
            self.console.notify_user(message.format(seat=invitation.seat), "good")

        items = [
            Item(each.seat, f"{each.key.comment} {each.key.fingerprint}", partial(self._guarded, partial(revoke, each)))
            for each in keys.invitations(self._campaign)
        ]
        intro = _("enter revokes one.") if items else _("Nobody is invited to this campaign.")
        self._show(_("Invitations"), items or [Item(_("Invite a player"), "", self._ask_for_key)], intro)
