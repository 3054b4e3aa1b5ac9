"""The commands that can wait for the GM's approval, in words that follow "asks to"."""

from sw_console.engine.command import Statement
from sw_console.games.d6.commands.characters.finishing import Finish
from sw_console.games.d6.commands.galaxy import cargo, journeys, ledger, modifications, ports
from sw_console.games.d6.commands.gear import items, trading
from sw_console.games.d6.commands.gear.item_arguments import Wanted
from sw_console.games.d6.compendium.atlas_words import shown
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.codes import format_number
from sw_console.games.d6.state.enums import translate_term
from sw_console.games.d6.text.sheet import side_name
from sw_console.games.d6.translation import _


def _name(battle: Battle, id: str) -> str:
    """Return the name of a figure, a container or a squad."""
    if id in battle.containers:
        return translate_term(battle.containers[id].name or "heap")
    return battle.figures[id].name if id in battle.figures else side_name(id)


def _counted(name: str, count: float | None) -> str:
    return name if count in (None, 1) else f"{name} ×{count}"


def _goods(wanted: Wanted) -> str:
    return _counted(translate_term(wanted.text.replace("-", " ")), wanted.number)


def _about_gear(battle: Battle, command: Statement) -> str:
    match command:
        case trading.Buy(id=id, wanted=wanted):
            return _("buy {item} for {name}").format(item=_goods(wanted), name=_name(battle, id))
        case trading.Sell(id=id, wanted=wanted):
            return _("sell {name}'s {item}").format(item=_goods(wanted), name=_name(battle, id))
        case trading.Pay(id=id, payee=(payee, typed), amount=amount, reason=reason):
            words = _("pay {amount} of {name}'s credits to {payee}").format(
                amount=amount, name=_name(battle, id), payee=_name(battle, payee) if payee else typed
            )
            return f"{words}: {reason}" if reason else words
        case items.Give(id=id, wanted=wanted):
            return _("give {item} to {name}").format(item=_goods(wanted), name=_name(battle, id))
        case items.Discard(id=id, wanted=wanted):
            return _("put down {name}'s {item}").format(item=_goods(wanted), name=_name(battle, id))
        case items.Loot(id=id, source=source, wanted=wanted):
            words = _("take {item} from {source} for {name}") if wanted else _("take all from {source} for {name}")
            return words.format(item=wanted and _goods(wanted), source=_name(battle, source), name=_name(battle, id))
        case ledger.Withdraw(id=id, amount=amount):
            words = _("take {amount} credits from the party's purse for {name}")
            return words.format(amount=amount, name=_name(battle, id))
    return ""


def _about_ships(battle: Battle, command: Statement) -> str:
    match command:
        case journeys.Travel(id=id, destination=system):
            return _("fly {ship} to {system}").format(ship=_name(battle, id), system=system.name)
        case journeys.Dropout(id=id):
            return _("bring {ship} out of hyperspace").format(ship=_name(battle, id))
        case cargo.Load(id=id, cargo=kind, tons=tons):
            words = _("buy {tons} t of {cargo} for {ship}")
            return words.format(tons=format_number(tons), cargo=shown("cargo", kind), ship=_name(battle, id))
        case cargo.Unload(id=id, cargo=kind, tons=tons):
            words = _("sell {tons} t of {cargo} from {ship}") if tons else _("sell all the {cargo} in {ship}")
            return words.format(tons=format_number(tons or 0), cargo=shown("cargo", kind), ship=_name(battle, id))
        case cargo.Deliver(id=id, job=job):
            return _("deliver the load of job {job} from {ship}").format(job=job, ship=_name(battle, id))
    return ""


def _about_yards(battle: Battle, command: Statement) -> str:
    match command:
        case ports.Dock(id=id):
            return _("pay the docking fees of {ship}").format(ship=_name(battle, id))
        case ports.Restock(id=id, days=days):
            words = _("restock {ship}, days: {days}") if days else _("restock {ship}")
            return words.format(ship=_name(battle, id), days=days)
        case ports.Overhaul(id=id):
            return _("have {ship} overhauled").format(ship=_name(battle, id))
        case modifications.Install(id=id, part=part, count=count):
            words = _("have {part} fitted to {ship}")
            return words.format(part=_counted(shown("part", part), count), ship=_name(battle, id))
        case (
            modifications.UpgradeSystem(id=id, system=system, weapon=weapon)
            | modifications.Tinker(id=id, system=system, weapon=weapon)
        ):
            words = _("improve {name}'s {system}").format(name=_name(battle, id), system=shown("modification", system))
            return f"{words}: {weapon}" if weapon else words
    return ""


def request_words(battle: Battle, command: Statement) -> str:
    """Return what a command asks for, without its named options. It is empty for a command that has no such words."""
    if isinstance(command, Finish):
        return _("join the party as {name}").format(name=battle.campaign.drafts[command.id].shown_name)
    return _about_gear(battle, command) or _about_ships(battle, command) or _about_yards(battle, command)
