"""A charge before it is made, the market, jobs, ledgers and debts."""

import re

from sw_console.engine.errors import Refusal
from sw_console.engine.parsing.grammar import arguments
from sw_console.games.d6.compendium.atlas_words import shown
from sw_console.games.d6.present.galaxy.galaxy_screen import GalaxyScreen
from sw_console.games.d6.rules.galaxy import cargo, vessels
from sw_console.games.d6.rules.galaxy.vessels import figures_text, payer_name
from sw_console.games.d6.rules.gear.money import balance_of
from sw_console.games.d6.state.galaxy import PURSE
from sw_console.games.d6.text import galaxy as words
from sw_console.games.d6.text import ledger
from sw_console.games.d6.translation import _
from sw_console.present.forms import Form, Item
from sw_console.present.intents import do

_MOST_LINES = 200


def _without(line: str, option: str) -> str:
    return re.sub(rf" {option}=\S*", "", line)


def bill_form(galaxy: GalaxyScreen, title: str, line: str) -> Form:
    """Return a command's working, with the choice to go ahead, to change the sum or who pays, or to waive it."""
    preview, items = galaxy.screen.preview(line), []
    options = {name for name, _kind in arguments(type(preview.command))} if preview.command else set()
    if preview.plan and not preview.problem:
        items.append(galaxy.sent(_("Go ahead"), line))
    if "payer" in options:
        for id in galaxy.accounts():
            if id != getattr(preview.plan, "payer", None) and (id == PURSE or galaxy.screen.commands(id)):
                is_income = getattr(preview.plan, "amount", 0) < 0
                label = _("Pay it to {name}") if is_income else _("Use the credits of {name}")
                label = label.format(name=payer_name(galaxy.battle, id))
                detail = figures_text(balance_of(galaxy.battle, id))
                items.append(Item(label, detail, do("open_bill", title, f"{_without(line, 'payer')} payer={id}")))
    for name, label in (("rate", _("Percent a month")), ("months", _("Months to repay"))):
        if name in options:
            items.append(
                Item(f"{label}…", "", do("ask_for_line", title, label, f"{_without(line, name)} {name}=", "bill"))
            )
    if galaxy.is_gm and "cost" in options:
        start = f"{_without(line, 'cost')} cost="
        items.append(Item(_("Another sum") + "…", "", do("ask_for_line", title, _("Credits"), start, "bill")))
        items.append(galaxy.sent(_("For nothing"), f"{start}0"))
    if galaxy.is_gm and preview.plan and preview.problem:
        items.append(galaxy.sent(_("Go on all the same"), f"force {line}"))
    intro = "\n".join(dict.fromkeys([*(each.message for each in preview.objections), *preview.lines]))
    return Form(title, [*items, galaxy.back(galaxy.page)], intro, searchable=False)


def market_form(galaxy: GalaxyScreen) -> Form:
    """Return what the ship can sell and buy where it is."""
    battle, ship, giver = galaxy.battle, galaxy.ship, galaxy.giver
    if ship is None:
        return Form(_("Buy and sell cargo"), [galaxy.back()])
    vessel, items = vessels.vessel_of(battle, ship), []
    try:
        world = vessels.port_of_call(battle, ship)
        prices = {
            key: words.price_text(battle, world, key, vessel.haggled or 0) for key in words.cargoes_at(battle, world)
        }
    except Refusal as refusal:
        return Form(_("Buy and sell cargo"), [galaxy.back()], refusal.message)
    for key, tons in vessel.cargo.items():
        name = shown("cargo", key)
        items.append(
            galaxy.billed(
                _("Sell {tons} t of {cargo}").format(tons=figures_text(tons), cargo=name), f"unload {giver} {key}"
            )
        )
        items.append(
            galaxy.asked(
                _("Sell some {cargo}").format(cargo=name), _("How many tons?"), f"unload {giver} {key} ", "bill"
            )
        )
    traders = [each for each in galaxy.characters() if galaxy.screen.commands(each.id) and not each.is_down]
    if traders and vessel.haggled is None:
        best = max(traders, key=lambda each: cargo.bargain_pool(battle, each).code)
        items.append(
            galaxy.sent(
                _("{name} haggles").format(name=best.name), f"haggle {best.id}", str(cargo.bargain_pool(battle, best))
            )
        )
    items.append(Item(_("For sale")))
    items += (
        galaxy.asked(shown("cargo", key), _("How many tons?"), f"load {giver} {key} ", "bill", text)
        for key, text in prices.items()
    )
    title = _("Cargo at {place} · {free} t free").format(
        place=world.shown_name, free=figures_text(vessels.free_tons(vessel))
    )
    return Form(title, [*items, Item(""), galaxy.back()], words.prices_note())


def jobs_form(galaxy: GalaxyScreen) -> Form:
    """Return the jobs on offer and in hand."""
    jobs, items = galaxy.battle.campaign.galaxy.jobs, []
    for number, job in jobs.items():
        label = (_("Deliver job {number}") if job.ship else _("Take job {number}")).format(number=number)
        line = f"{'deliver' if job.ship else 'haul'} {galaxy.giver} {number}"
        intent = do("open_bill", label, line) if job.ship else do("send_and_return", line)
        items.append(Item(label, words.job_text(galaxy.battle, job), intent if galaxy.ship else None))
    if galaxy.is_gm:
        terms = _("The destination, and any of cargo= tons= days= fee=")
        items += [
            galaxy.sent(_("Offer a job at random"), "job"),
            galaxy.asked(_("Offer a job of your own"), terms, "job "),
        ]
        items += (galaxy.sent(_("Call off job {number}").format(number=each), f"unjob {each}") for each in jobs)
    return Form(_("Jobs"), [*items, galaxy.back()], "" if jobs else _("No job is on offer."))


def money_form(galaxy: GalaxyScreen) -> Form:
    """Return the debts, each ledger's balance, and the ways to move credits to and from the purse."""
    battle, items = galaxy.battle, []
    own = galaxy.screen.own_figure
    for number, debt in battle.campaign.galaxy.debts.items():
        line = f"repay {number}" + (f" payer={own.id}" if own else "")
        label = _("Pay {creditor}").format(creditor=debt.creditor)
        items.append(
            Item(label, words.debt_text(battle, debt), do("open_bill", label, line) if own or galaxy.is_gm else None)
        )
        if galaxy.is_gm:
            items.append(galaxy.asked("  " + _("Pay another sum"), _("Credits"), f"{line} ", "bill"))
            items.append(galaxy.asked("  " + _("Forgive some of it"), _("Credits"), f"forgive {number} "))
    items.append(Item(_("Ledgers")))
    items += (
        Item(payer_name(battle, id), figures_text(balance_of(battle, id)), do("open_ledger", id))
        for id in galaxy.accounts()
    )
    items += [Item(_("Save them as CSV"), "", do("save_ledgers")), Item("")]
    if galaxy.is_gm:
        items.append(galaxy.asked(_("Change the purse"), _("+N, -N or N, and any reason"), "purse "))
        for label, detail, start in (
            (_("Borrow"), _("The credits go into the purse."), "debt cash=yes "),
            (_("Record a debt"), _("No credits change hands."), "debt "),
        ):
            items.append(Item(f"{label}…", detail, do("ask_for_debt", label, start)))
    for each in (each for each in galaxy.characters() if galaxy.screen.commands(each.id)):
        if galaxy.is_gm and each.sheet.debt:
            label = _("Put {name}'s debt on the calendar").format(name=each.name)
            items.append(
                galaxy.asked(label, _("Who is the creditor?"), f"debt {each.sheet.debt} debtor={each.id} ", "bill")
            )
        items.append(
            galaxy.asked(_("{name} pays into the purse").format(name=each.name), _("Credits"), f"deposit {each.id} ")
        )
        items.append(
            galaxy.asked(_("{name} takes from the purse").format(name=each.name), _("Credits"), f"withdraw {each.id} ")
        )
    return Form(_("Ledgers and debts"), [*items, galaxy.back()])


def ledger_form(galaxy: GalaxyScreen, id: str) -> Form:
    """Return a ledger's latest lines, the newest first."""
    if id not in galaxy.accounts():
        return Form(_("Ledgers"), [galaxy.back("money")])
    rows = list(ledger.rows(galaxy.battle, id))[: -_MOST_LINES - 1 : -1]
    stay = do("open_ledger", id)  # a form scrolls only with its cursor
    items = [
        Item(row.date, f"{ledger.signed(row.amount):>8}  {figures_text(row.balance):>8}  {row.reason}", stay)
        for row in rows
    ]
    return Form(ledger.ledger_title(galaxy.battle, id), [galaxy.back("money"), *items])
