"""The presenter's actions for the calendar, the atlas, journeys, the ship and the ledger.

It is loaded when the first of those screens is opened, so that they cost nothing at start-up.
"""

from collections.abc import Callable

from sw_console.games.d6.commands.gear.item_arguments import seats_compendium
from sw_console.games.d6.compendium.systems import System
from sw_console.games.d6.present.galaxy import journey_forms, money_forms, ship_forms
from sw_console.games.d6.present.galaxy.galaxy_screen import GalaxyScreen
from sw_console.games.d6.present.tinkering_form import tinkering_form
from sw_console.games.d6.text.ledger import ledger_csv
from sw_console.games.d6.translation import _
from sw_console.present.forms import Form
from sw_console.present.intents import action, do

_LONGEST_QUERY = 100
_PAGES: dict[str, Callable[[GalaxyScreen], Form]] = {
    "home": journey_forms.home_form,
    "calendar": journey_forms.calendar_form,
    "ship": ship_forms.ship_form,
    "upgrades": ship_forms.upgrades_form,
    "parts": ship_forms.parts_form,
    "books": ship_forms.books_form,
    "market": money_forms.market_form,
    "jobs": money_forms.jobs_form,
    "money": money_forms.money_form,
}


class GalaxyActions(GalaxyScreen):
    def _system(self, key: str) -> System | None:
        return seats_compendium(self.screen.frontend.context).atlas.systems.get(key)

    @action
    def open_galaxy_page(self, page: str = "home") -> None:
        """Open one of the pages. It is the one to come back to after a command."""
        self.page = page if page in _PAGES else "home"
        describe = _PAGES[self.page]
        self.screen.frontend.open_form(lambda: describe(self))

    @action
    def switch_ship(self, id: str) -> None:
        """Make the pages about another of the party's ships."""
        self.ship_id = id
        self.open_galaxy_page()

    @action
    def open_atlas(self, purpose: str = "") -> None:
        """Search the atlas beside the map: to read of a system, or to choose one to "travel" to or to "locate"."""
        self.query = ""
        self.atlas.search("")  # the index is made now, and not at the first key
        self.screen.frontend.open_form(lambda: journey_forms.atlas_form(self, purpose))

    @action
    def search_atlas(self, text: str) -> None:
        self.query = text[:_LONGEST_QUERY]

    @action
    def open_system(self, key: str) -> None:
        if system := self._system(key):
            self.screen.frontend.open_form(lambda: journey_forms.system_form(self, system))

    @action
    def open_trip(self, key: str, options: str = "") -> None:
        """Show the ways to fly to a system, with their odds. `options` are those of the command, so far."""
        if system := self._system(key):
            self.page = ""
            self.screen.frontend.open_form(lambda: journey_forms.trip_form(self, system, options))

    @action
    def open_hours(self, key: str, options: str) -> None:
        if system := self._system(key):
            self.screen.open_form(journey_forms.hours_form(self, system, options))

    @action
    def open_passage(self, key: str) -> None:
        if system := self._system(key):
            self.page = ""
            self.screen.open_form(journey_forms.passage_form(self, system))

    @action
    def set_trip_option(self, key: str, options: str, name: str, value: str) -> None:
        """Show the trip again with one option changed."""
        kept = [each for each in options.split() if not each.startswith(f"{name}=")]
        self.open_trip(key, " ".join([*kept, *([f"{name}={''.join(value.split())}"] if value.strip() else [])]))

    @action
    def ask_trip_option(self, title: str, key: str, options: str, name: str) -> None:
        self.screen.open_form(Form(title, on_text=do("set_trip_option", key, options, name)))

    def show_tinkering(self, id: str, name: str) -> None:
        """Show how one of a character's items can be modified."""
        if id in self.battle.figures and self.screen.commands(id):
            self.page = ""
            self.screen.open_form(tinkering_form(self, id, name))

    @action
    def open_ledger(self, id: str) -> None:
        if id in self.accounts():
            self.screen.frontend.open_form(lambda: money_forms.ledger_form(self, id))

    @action
    def save_ledgers(self) -> None:
        """Hand the user the ledgers that the seat can read, as CSV."""
        frontend = self.screen.frontend
        frontend.notify_user(frontend.save_file("ledger.csv", ledger_csv(self.battle, self.accounts())))

    @action
    def ask_for_line(self, title: str, intro: str, start: str, then: str = "send") -> None:
        """Ask for the end of a command. It is then sent, or with "bill" its charge is shown first."""
        finish = do("finish_galaxy_line", title, start, then)
        self.screen.open_form(Form(title, intro=intro, on_text=finish, longest=300))

    @action
    def ask_for_debt(self, title: str, start: str) -> None:
        """Ask for the sum of a new debt, and then for its creditor."""
        self.screen.open_form(Form(title, intro=_("Credits"), on_text=do("ask_for_creditor", title, start)))

    @action
    def ask_for_creditor(self, title: str, start: str, amount: str) -> None:
        self.ask_for_line(title, _("Who is the creditor?"), f"{start}{''.join(amount.split())} ", "bill")

    @action
    async def finish_galaxy_line(self, title: str, start: str, then: str, text: str) -> None:
        line = f"{start}{text.strip()}"
        if then == "bill":
            self.open_bill(title, line)
        elif text.strip():
            await self.send_and_return(line)

    @action
    def open_bill(self, title: str, line: str) -> None:
        """Show a charge, to pay, change or waive."""
        self.screen.open_form(money_forms.bill_form(self, title, line))

    @action
    async def send_and_return(self, line: str) -> None:
        """Send a line, and show the page again, unless a question wants the screen or time has passed."""
        before = self.screen.frontend.context.campaign.now
        sent = await self.screen.send(line)
        campaign = self.screen.frontend.context.campaign
        if sent and self.page and not campaign.pause and campaign.now == before:
            self.open_galaxy_page(self.page)

    @action
    async def locate_and_go_on(self, key: str, purpose: str) -> None:
        """Say where the party is, and then ask where it is going if that was the aim."""
        if await self.screen.send(f"locate {key}"):
            self.open_atlas("travel") if purpose == "origin" else self.open_galaxy_page()

    @action
    async def roll_planet(self) -> None:
        """Make a planet, and show it."""
        before = set(self.battle.campaign.entries)
        if await self.screen.send("planet") and (new := self.battle.campaign.entries.keys() - before):
            self.open_system(new.pop().partition(".")[2])
