"""The sheet that a crew shares for its ship, with what a port and a shipyard can do for it."""

from collections.abc import Iterator

from sw_console.games.d6.compendium.atlas_words import shown
from sw_console.games.d6.present.galaxy.galaxy_screen import GalaxyScreen
from sw_console.games.d6.rules.combat.weapons import weapon_word
from sw_console.games.d6.rules.damage import repairs
from sw_console.games.d6.rules.galaxy import upgrades
from sw_console.games.d6.rules.galaxy.vessels import figures_text, payer_name
from sw_console.games.d6.state.battle import Figure
from sw_console.games.d6.state.enums import translate_term
from sw_console.games.d6.text.galaxy import ship_rows
from sw_console.games.d6.translation import _
from sw_console.present.forms import Form, Item
from sw_console.present.intents import do


def _mechanic(galaxy: GalaxyScreen, ship: Figure, job: repairs.Job) -> Figure | None:
    """Return the best at a repair among the characters whom the seat commands."""
    return galaxy.best_at(repairs.repair_skill(galaxy.battle, ship, job))


def _services(galaxy: GalaxyScreen, ship: Figure) -> Iterator[Item]:
    giver, needed = galaxy.giver, repairs.jobs(galaxy.battle, ship)
    for name, job in needed.items():
        if mechanic := _mechanic(galaxy, ship, job):
            label = _("{name} repairs: {system}").format(name=mechanic.name, system=translate_term(name))
            yield galaxy.billed(label, f"repair {mechanic.id} {name} on={ship.id}")
    if needed and galaxy.is_gm:
        yield galaxy.billed(_("The yard repairs everything"), f"refit {ship.id}")
    for label, word in ((_("Restock"), "restock"), (_("Pay the docking fees"), "dock"), (_("Overhaul"), "overhaul")):
        if not (item := galaxy.billed(label, f"{word} {giver}")).dim:
            yield item
    yield Item(_("Modify a system") + "…", "", do("open_galaxy_page", "upgrades"))
    yield Item(_("Fit a part") + "…", "", do("open_galaxy_page", "parts"))
    if galaxy.is_gm:
        yield Item(_("Change its books") + "…", "", do("open_galaxy_page", "books"))


def ship_form(galaxy: GalaxyScreen) -> Form:
    """Return the ship's books, and what can be done for it."""
    if (ship := galaxy.ship) is None:
        return Form(_("The ship"), [galaxy.back()])
    intro = "\n".join(f"{label}: {text}" for label, text in ship_rows(galaxy.battle, ship))
    return Form(ship.name, [*_services(galaxy, ship), galaxy.back()], intro)


def upgrades_form(galaxy: GalaxyScreen) -> Form:
    """Return the next step for each system, by the crew and by the yard."""
    ship, by_crew, by_yard = galaxy.ship, [], []
    for system, weapon in upgrades.upgradable(ship) if ship else ():
        assert ship
        label = shown("modification", system) + (f" ({translate_term(weapon.name)})" if weapon else "")
        line = f"upgrade {galaxy.giver} {system} {weapon_word(weapon) if weapon else ''}".strip()
        by_yard.append(galaxy.modification(label, line))
        if mechanic := _mechanic(galaxy, ship, repairs.Job({}, 0, lambda harm: harm, weapon)):
            by_crew.append(galaxy.modification(label, f"{line} by={mechanic.id}"))
    items = [Item(_("By the crew, with a roll")), *by_crew] if by_crew else []
    return Form(_("Modify a system"), [*items, Item(_("By the yard")), *by_yard, Item(""), galaxy.back("ship")])


def parts_form(galaxy: GalaxyScreen) -> Form:
    """Return the replacement parts, with their prices and weights."""
    items = []
    for key, part in galaxy.battle.galaxy_tables["part"].items():
        label, detail = shown("part", key), f"{figures_text(part['cost']):>7}  {figures_text(part['tons'])} t"
        items.append(Item(label, detail, do("open_bill", label, f"install {galaxy.giver} {key}")))
    return Form(_("Fit a part"), [*items, galaxy.back("ship")])


def books_form(galaxy: GalaxyScreen) -> Form:
    """Return what the GM can change in the ship's books."""
    labels = {
        "passengers": _("Passengers"),
        "stores": _("Days of consumables left"),
        "endurance": _("Days of consumables when full"),
        "jumps": _("Jumps since its overhaul"),
        "price": _("Price when new"),
        "hold": _("Tons of hold"),
        "berths": _("Berths"),
    }
    start = f"register {galaxy.giver}"
    items = [galaxy.asked(label, "", f"{start} {key}=") for key, label in labels.items()]
    owners = (galaxy.sent(payer_name(galaxy.battle, id), f"{start} owner={id}") for id in galaxy.accounts())
    return Form(_("Change its books"), [*items, Item(_("Owner")), *owners, Item(""), galaxy.back("ship")])
