"""Modifications to craft, weapons and armor (pp59-61), and replacement parts (pp450-454).

The rules are imported inside each method, since they load the compendium.
"""

from typing import TYPE_CHECKING

from attrs import frozen

from sw_console.engine.parsing.grammar import argument, number
from sw_console.games.d6.commands.base import FIGURE, WEAPON, FigureCommand, require_character
from sw_console.games.d6.commands.galaxy.galaxy_arguments import (
    PAYER,
    ShipCommand,
    atlas_word,
)
from sw_console.games.d6.commands.gear.item_arguments import CREDITS
from sw_console.games.d6.rules.combat.weapons import match_weapons
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.i18n.translate import N_

if TYPE_CHECKING:
    from sw_console.games.d6.rules.galaxy.upgrades import Upgrade
    from sw_console.games.d6.rules.galaxy.vessels import Charge


def _mechanic(view: Battle, id: str | None) -> Figure | None:
    """Return the character who does the work, or None if it is hired out. Raise Refusal for a craft."""
    if id is None:
        return None
    require_character(view.figures[id])
    return view.figures[id]


@frozen
class UpgradeSystem(ShipCommand):
    word = "upgrade"
    summary = N_("Improve one system of a craft by a step (pp59-61): in a shipyard, or by= a character who rolls.")
    example = "upgrade falcon hyperdrive by=chewie"

    system: str = argument(atlas_word("SYSTEM", "modification"))
    weapon: str | None = argument(WEAPON, None)
    by: str | None = argument(FIGURE, None, named=True)
    cost: int | None = argument(CREDITS, None, named=True)
    payer: str | None = argument(PAYER, None, named=True)

    def needs_approval(self, view: Battle) -> bool:
        return True

    def plan(self, view: Battle) -> "Upgrade":
        from sw_console.games.d6.rules.galaxy.upgrades import OF_WEAPONS, plan_upgrade

        craft, by, weapon = self.ship(view), _mechanic(view, self.by), None
        if self.system in OF_WEAPONS and craft.sheet.weapons:
            weapon = match_weapons(craft.sheet.weapons, self.weapon, craft)[0]
        return plan_upgrade(view, craft, self.system, weapon, by, self.payer_in(view, self.payer), self.cost)

    def act(self, tx: D6Transaction, plan: "Upgrade") -> None:
        from sw_console.games.d6.rules.galaxy.upgrades import upgrade

        upgrade(tx, plan)


@frozen
class Tinker(FigureCommand):
    word = "tinker"
    summary = N_(
        "Improve a character's weapon or worn armor by a step (pp59-61): by= a character who rolls, or else for hire."
    )
    example = "tinker han damage blaster by=chewie"

    system: str = argument(atlas_word("SYSTEM", "modification"))
    weapon: str | None = argument(WEAPON, None)
    by: str | None = argument(FIGURE, None, named=True)
    cost: int | None = argument(CREDITS, None, named=True)
    payer: str | None = argument(PAYER, None, named=True)

    def needs_approval(self, view: Battle) -> bool:
        return True

    def plan(self, view: Battle) -> "Upgrade":
        from sw_console.games.d6.rules.gear.tinkering import improvable, plan_tinkering

        owner = view.figures[self.id]
        require_character(owner)
        by = _mechanic(view, self.by)
        weapons = [weapon for system, weapon, _item in improvable(view, owner) if weapon and system == self.system]
        weapon = match_weapons(weapons, self.weapon, owner)[0] if weapons else None
        return plan_tinkering(view, owner, self.system, weapon, by, self.payer or self.id, self.cost)

    def act(self, tx: D6Transaction, plan: "Upgrade") -> None:
        from sw_console.games.d6.rules.gear.tinkering import tinker

        tinker(tx, plan)


@frozen
class Install(ShipCommand):
    word = "install"
    summary = N_("Have a shipyard fit a replacement part, whose weight comes out of the hold (pp450-454).")
    example = "install falcon shields-2d"

    part: str = argument(atlas_word("PART", "part"))
    count: int = argument(number("N", 1, 99), 1)
    cost: int | None = argument(CREDITS, None, named=True)
    payer: str | None = argument(PAYER, None, named=True)

    def needs_approval(self, view: Battle) -> bool:
        return True

    def plan(self, view: Battle) -> "Charge":
        from sw_console.games.d6.rules.galaxy.upgrades import plan_part

        return plan_part(view, self.ship(view), self.part, self.count, self.payer_in(view, self.payer), self.cost)

    def act(self, tx: D6Transaction, plan: "Charge") -> None:
        from sw_console.games.d6.rules.galaxy.upgrades import install

        install(tx, self.ship(tx.state).id, self.part, self.count, plan)


COMMANDS = (UpgradeSystem, Tinker, Install)
