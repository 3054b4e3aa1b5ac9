"""The presenter's actions for the compendium, the shop and the inventory.

Their menus are imported when one is opened, so that the compendium costs nothing at start-up.
"""

from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.state.battle import Figure
from sw_console.games.d6.state.enums import Stage
from sw_console.games.d6.translation import _
from sw_console.present.intents import action

_LONGEST_QUERY = 100


class GearActions:
    """Opens those menus, and remembers what is typed in the one that searches."""

    def __init__(self, screen: BattleScreen) -> None:
        self._screen = screen
        self._kind = self._query = ""

    def _owner(self, id: str = "") -> Figure | None:
        """Return the figure with this id, or else the one that is pointed at or played, if the seat commands it."""
        screen = self._screen
        choices = [screen.battle.figures.get(id)] if id else [screen.pointed, screen.figure, screen.own_figure]
        return next((each for each in choices if each and each.blur is None and screen.commands(each.id)), None)

    @action
    def search_for(self, text: str) -> None:
        """Take what is typed in the compendium's search or the shop's."""
        self._query = text[:_LONGEST_QUERY]

    @action
    def open_compendium(self, kind: str = "") -> None:
        """Search the whole compendium, or one kind of it."""
        self._kind, self._query = kind, ""
        self.reopen_compendium()

    @action
    def reopen_compendium(self) -> None:
        """Go back to the last search."""
        from sw_console.games.d6.commands.gear.item_arguments import seats_compendium
        from sw_console.games.d6.compendium.kinds import KINDS
        from sw_console.games.d6.present.characters.compendium_menus import search_menu

        screen, kind = self._screen, self._kind if self._kind in KINDS else ""
        book = seats_compendium(screen.frontend.context)
        book.search("")  # the index is made now, and not at the first key
        screen.frontend.open_form(lambda: search_menu(screen, book, kind, self._query)._replace(text=self._query))

    @action
    def open_entry(self, kind: str, key: str) -> None:
        """Show an entry's page."""
        from sw_console.games.d6.commands.gear.item_arguments import seats_compendium
        from sw_console.games.d6.present.characters.compendium_menus import entry_menu

        if entry := seats_compendium(self._screen.frontend.context).find(kind, key):
            self._screen.open_form(entry_menu(self._screen, entry, self._owner()))

    @action
    def choose_for(self, command: str, key: str) -> None:
        """Ask for whom to "buy" an item, or to whom to "give" it."""
        from sw_console.games.d6.present.characters.compendium_menus import receiver_menu

        self._screen.open_form(receiver_menu(self._screen, command, key))

    @action
    def open_shop(self, id: str = "") -> None:
        """Show what a figure can buy."""
        from sw_console.games.d6.commands.gear.item_arguments import seats_compendium
        from sw_console.games.d6.present.characters.compendium_menus import shop_menu

        screen, self._query = self._screen, ""
        if buyer := self._owner(id):
            book = seats_compendium(screen.frontend.context)
            screen.frontend.open_form(lambda: shop_menu(screen, book, buyer.id, self._query))

    @action
    def open_inventory(self, id: str = "") -> None:
        """Show what a figure carries."""
        from sw_console.games.d6.present.characters.inventory_menus import inventory_menu

        if owner := self._owner(id):
            self._screen.frontend.open_form(lambda: inventory_menu(self._screen, owner.id))
        else:
            self._screen.frontend.notify_user(
                self._screen.keys_or_taps(_("Put the cursor on a figure, or press tab."), _("Tap a figure."))
            )

    @action
    def choose_inventory(self) -> None:
        """Ask whose inventory to show."""
        from sw_console.games.d6.present.characters.inventory_menus import owner_menu

        self._screen.open_form(owner_menu(self._screen))

    @action
    def open_item(self, id: str, name: str) -> None:
        """Show what can be done with an item, if the figure still has it."""
        from sw_console.games.d6.present.characters.inventory_menus import item_menu
        from sw_console.games.d6.rules.gear.using import holdings_named

        if (owner := self._owner(id)) and holdings_named(self._screen.battle, owner, name):
            self._screen.open_form(item_menu(self._screen, owner, name))

    @action
    def open_loot(self, id: str, source: str) -> None:
        """Show what a figure can take from a body or a container."""
        from sw_console.games.d6.present.characters.inventory_menus import loot_menu

        battle = self._screen.battle
        if self._owner(id) and (source in battle.figures or source in battle.containers):
            self._screen.open_form(loot_menu(self._screen, id, source))

    @action
    async def send_from_inventory(self, id: str, line: str) -> None:
        """Send a line, and show the inventory again unless the fight or a question wants the screen."""
        screen = self._screen
        is_turn = screen.battle.phase is Stage.ACTIONS and screen.actor == id
        sent = await screen.send(*(screen.declaration() if is_turn else ()), line)
        if sent and not (is_turn or screen.frontend.context.campaign.pause):
            self.open_inventory(id)
