"""The presenter's actions for the Force. The forms load the compendium, so they are imported when one is opened."""

from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.state.battle import Figure
from sw_console.games.d6.translation import _
from sw_console.present.forms import Form, Item
from sw_console.present.intents import action, do


def force_user(screen: BattleScreen) -> Figure | None:
    """Return the character whose powers a key would open: the one that acts, the seat's own, or the one pointed at."""
    own = [each for each in (screen.figure, screen.own_figure, screen.pointed) if each and not each.is_craft]
    own = [each for each in own if screen.commands(each.id)]
    return next((each for each in own if each.sheet.powers), next(iter(own), None))


class ForceActions:
    """The actions behind the forms of powers, of the dark side and of learning."""

    def __init__(self, screen: BattleScreen) -> None:
        self._screen = screen

    @action
    def open_powers(self, id: str = "") -> None:
        from sw_console.games.d6.present.force.force_menu import power_menu

        screen = self._screen
        if (figure := screen.battle.figures.get(id) or force_user(screen)) and screen.commands(figure.id):
            screen.open_form(power_menu(screen, figure))

    @action
    def start_power(self, id: str, key: str) -> None:
        """Show a power's rolls and options, and let its target be pointed at."""
        from sw_console.games.d6.present.force.force_aiming import UsingPower
        from sw_console.games.d6.rules.force.known import find_power

        screen = self._screen
        if id in screen.battle.figures and (power := find_power(screen.battle, key)):
            screen.begin_aiming(UsingPower(screen, id, power))

    @action
    def start_hurling(self, id: str) -> None:
        from sw_console.games.d6.present.force.force_aiming import Hurling

        if id in self._screen.battle.figures:
            self._screen.begin_aiming(Hurling(self._screen, id))

    @action
    def confirm_dark_act(self, label: str, line: str) -> None:
        """Show what a command would do and cost, and let the player change their mind (p88)."""
        found = self._screen.preview(line)
        items = [Item(_("Go back"), "", do("open_powers")), Item(label, "", do("carry_out", label, line, False))]
        self._screen.open_form(Form(label, items, "\n".join(found.lines), searchable=False, confirms=True))

    @action
    def open_lessons(self, id: str) -> None:
        from sw_console.games.d6.present.force.force_learning import lesson_form

        self._screen.frontend.open_form(lambda: lesson_form(self._screen.battle, id))

    @action
    def open_power_picks(self, id: str) -> None:
        from sw_console.games.d6.present.force.force_learning import pick_form

        self._screen.frontend.open_form(lambda: pick_form(self._screen.battle, id))
