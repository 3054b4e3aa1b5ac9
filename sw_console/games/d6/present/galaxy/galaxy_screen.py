"""What the forms for journeys, the ship and money share: which ship they are about, and how they offer a command."""

from sw_console.engine.party import lookup
from sw_console.engine.preview import Preview
from sw_console.games.d6.commands.gear.item_arguments import seats_compendium
from sw_console.games.d6.compendium.atlas import Atlas
from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.rules.dice.abilities import own_code
from sw_console.games.d6.rules.galaxy.shipyard import gain_text
from sw_console.games.d6.rules.galaxy.upgrades import Upgrade
from sw_console.games.d6.rules.galaxy.vessels import figures_text
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Build, Condition
from sw_console.games.d6.state.galaxy import PURSE
from sw_console.games.d6.translation import _
from sw_console.i18n.text import percent
from sw_console.present.forms import Item
from sw_console.present.intents import do


def summary_of(preview: Preview) -> str:
    """Return a command's objection, or else the last line of its working, which has the sum."""
    return preview.problem.strip() or (preview.lines[-1] if preview.lines else "")


class GalaxyScreen:
    def __init__(self, screen: BattleScreen) -> None:
        self.screen = screen
        self.ship_id = self.query = ""
        self.page = "home"

    @property
    def battle(self) -> Battle:
        return self.screen.battle

    @property
    def is_gm(self) -> bool:
        return self.screen.is_gm

    @property
    def atlas(self) -> Atlas:
        return seats_compendium(self.screen.frontend.context).atlas

    def party(self) -> list[Figure]:
        """Return the figures of the party in this scene: a player's own side, and for the television none."""
        if self.is_gm:
            return [
                self.battle.figures[id] for id in lookup.party_ids(self.screen.frontend.context.campaign, here=True)
            ]
        return [each for each in self.battle.everyone if self.battle.eyes == (each.side,) and self.screen.role.parts]

    def characters(self) -> list[Figure]:
        return [each for each in self.party() if not each.is_craft and each.harm.condition is not Condition.DEAD]

    def best_at(self, skill: str) -> Figure | None:
        """Return the best at a skill among the characters whom the seat commands."""
        able = (each for each in self.characters() if self.screen.commands(each.id) and not each.is_down)
        return max(able, key=lambda each: own_code(self.battle, each, skill).dice.pips, default=None)

    def accounts(self) -> list[str]:
        """Return the ids of the ledgers that the seat can read."""
        return [PURSE, *(each.id for each in self.party() if not each.is_craft or each.ledger)]

    def ships(self) -> list[Figure]:
        """Return the party's starships. The GM's include those that were left in other scenes."""
        figures, campaign = self.party(), self.screen.frontend.context.campaign
        for record in lookup.members(campaign, campaign.scene.game) if self.is_gm else ():
            if record.id not in self.battle.figures:
                figures.append(lookup.state_of(campaign, record).figures[record.id])
        ships = (each for each in figures if each.sheet.kind is Build.STARSHIP)
        return sorted(
            (each for each in ships if each.harm.condition is not Condition.DESTROYED), key=lambda each: not each.vessel
        )

    @property
    def ship(self) -> Figure | None:
        """The one that was chosen, or that a player is aboard, or else the first."""
        ships, own = self.ships(), self.screen.own_figure
        wanted = self.ship_id or (own and own.aboard)
        return next((each for each in ships if each.id == wanted), ships[0] if ships else None)

    @property
    def giver(self) -> str:
        """The id by which this seat gives orders to the ship: the ship's own, or its player's character's."""
        ship, own = self.ship, self.screen.own_figure
        if ship is None:
            return ""
        return ship.id if self.is_gm or own is None or self.screen.commands(ship.id) else own.id

    def billed(self, label: str, line: str) -> Item:
        """Return the item for a command that costs or earns something, with the sum or why it cannot be given."""
        preview = self.screen.preview(line)
        return Item(label, summary_of(preview), do("open_bill", label, line), dim=preview.plan is None)

    def modification(self, label: str, line: str) -> Item:
        """Return the item for a step of modification, with its gain, its cost and the odds of any roll."""
        item, plan = self.billed(label, line), self.screen.preview(line).plan
        if not isinstance(plan, Upgrade):
            return item
        detail = _("{count} credits").format(count=figures_text(plan.charge.amount))
        detail += f" · {percent(plan.data()['odds'])}" if plan.roll else ""
        label = f"{label} {gain_text(plan.step.system, plan.step.gain)}"
        return item._replace(label=label, detail=detail, dim=bool(plan.objections))

    def sent(self, label: str, line: str, detail: str = "") -> Item:
        """Return the item that sends a command and comes back."""
        return Item(label, detail, do("send_and_return", line))

    def asked(self, label: str, intro: str, start: str, then: str = "send", detail: str = "") -> Item:
        """Return the item that asks for the end of a command."""
        return Item(f"{label}…", detail, do("ask_for_line", label, intro, start, then))

    def back(self, page: str = "home") -> Item:
        return Item(_("Go back"), "", do("open_galaxy_page", page))
