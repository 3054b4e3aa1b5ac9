"""The galaxy's first page, the calendar, the atlas with its map, and the forms of a journey."""

from collections.abc import Iterator

from sw_console.games.d6.commands.gear.item_arguments import seats_compendium
from sw_console.games.d6.compendium.atlas_words import shown
from sw_console.games.d6.compendium.systems import System
from sw_console.games.d6.present.galaxy.galaxy_screen import GalaxyScreen, summary_of
from sw_console.games.d6.rules.craft import hyperspace
from sw_console.games.d6.rules.galaxy import clock, vessels
from sw_console.games.d6.rules.galaxy.journeys import Journey, hours_text
from sw_console.games.d6.state.enums import Level, translate_term
from sw_console.games.d6.text import galaxy as words
from sw_console.games.d6.text import galaxy_map
from sw_console.games.d6.translation import _
from sw_console.i18n.text import percent
from sw_console.present.forms import Form, Item
from sw_console.present.intents import do, opening_line
from sw_console.present.text import Line, Span

_MOST_FOUND = 15
_HOURS_OFFERED = (*range(1, 16), *range(-1, -16, -1))
_MARK_STYLES = {
    galaxy_map.HERE: "path chosen",
    galaxy_map.SOUGHT: "side1 chosen",
    galaxy_map.VISITED: "path",
    galaxy_map.BOUND: "side0",
}
_REGION_STYLES = {
    **dict.fromkeys(("deep-core", "core-worlds", "colonies"), "warn"),
    **dict.fromkeys(("inner-rim", "expansion-region", "mid-rim"), "green"),
    "hutt-space": "rough",
    "outer-rim-territories": "blue",
}


def _journey_items(galaxy: GalaxyScreen) -> Iterator[Item]:
    """Yield the likeliest next step first: to go on with a journey, or to begin one."""
    battle, ship = galaxy.battle, galaxy.ship
    vessel = vessels.vessel_of(battle, ship) if ship else None
    if battle.campaign.galaxy.passage or (ship and ship.voyage and vessel and vessel.bound_for):
        flying = ship if ship and ship.voyage else None
        if galaxy.is_gm:
            yield galaxy.sent(_("Go on until it arrives"), f"onward {flying.id}" if flying else "onward")
            yield from [galaxy.sent(_("Drop out of hyperspace now"), f"dropout {flying.id}")] if flying else ()
        return
    if not (galaxy.is_gm or ship):
        return
    is_somewhere = (vessel.place or vessel.deep_space) if vessel else battle.campaign.galaxy.place
    if is_somewhere or galaxy.is_gm:
        yield Item(_("Travel") + "…", "", do("open_atlas", "travel" if is_somewhere else "origin"))
    if vessel and vessel.bound_for:
        yield Item(_("Go on to {place}").format(place=vessel.bound_for.name), "", do("open_trip", vessel.bound_for.key))


def home_form(galaxy: GalaxyScreen) -> Form:
    """Return the page that leads to all the others."""
    battle, ship, state = galaxy.battle, galaxy.ship, galaxy.battle.campaign.galaxy
    items = list(_journey_items(galaxy))
    if ship:
        items.append(
            Item(_("The ship"), f"{ship.name}: {words.whereabouts(battle, ship)}", do("open_galaxy_page", "ship"))
        )
        items.append(Item(_("Buy and sell cargo"), "", do("open_galaxy_page", "market")))
    due = sum(debt.due for debt in state.debts.values())
    money = _("The purse has {credits}.").format(credits=vessels.figures_text(state.purse))
    money += " " + _("Due now: {due}.").format(due=vessels.figures_text(due)) if due else ""
    coming = next((f"{words.date_of(battle, each.at)}: {each.text}" for each in state.reminders), "")
    items += [
        Item(_("Jobs"), str(len(state.jobs) or ""), do("open_galaxy_page", "jobs")),
        Item(_("Ledgers and debts"), money, do("open_galaxy_page", "money")),
        Item(_("Calendar"), coming, do("open_galaxy_page", "calendar")),
        Item(_("Map and atlas"), "", do("open_atlas")),
    ]
    others = (each for each in galaxy.ships() if ship and each.id != ship.id)
    items += (Item(_("Another ship: {name}").format(name=each.name), "", do("switch_ship", each.id)) for each in others)
    if galaxy.is_gm:
        on = clock.has_upkeep(battle)
        items += [
            Item(_("Roll a new planet"), "", do("roll_planet")),
            Item(_("Say where the party is") + "…", "", do("open_atlas", "locate")),
            galaxy.sent(
                f"[{'x' if on else ' '}] " + _("Upkeep"),
                f"option upkeep {'off' if on else 'on'}",
                _("fees, fares, consumables, parts and overhauls"),
            ),
        ]
    now = words.date_of(battle, galaxy.screen.frontend.context.campaign.now)
    return Form(" · ".join(filter(None, (_("Galaxy"), now, words.party_whereabouts(battle)))), items)


def calendar_form(galaxy: GalaxyScreen) -> Form:
    """Return what is coming, and for the GM the ways to pass time and to plan it."""
    battle, state, items = galaxy.battle, galaxy.battle.campaign.galaxy, []
    if galaxy.is_gm:
        when = _("When, and then the text, as in: 3d The ship is ready")
        items += [
            galaxy.sent(_("Let a day pass"), "time 1d"),
            galaxy.asked(_("Let more time pass"), _("Such as 8h, 3d or 2w. It stops at a reminder."), "time "),
            galaxy.asked(_("Add a reminder"), when, "remind "),
            galaxy.asked(_("Add a secret reminder"), when, "remind secret=yes "),
            galaxy.asked(_("Name today's date"), _("YEAR:MONTH:DAY and any era, as in: 3:2:12 ABY"), "date "),
        ]
    coming = []
    for number, each in enumerate(state.reminders, 1):
        text = f"{each.text} ({_('secret')})" if each.secret else each.text
        coming.append(
            (each.at, text, do("open_bill", _("Remove the reminder"), f"unremind {number}") if galaxy.is_gm else None)
        )
    coming += ((each.at, f"{each.who}: {translate_term(each.what)}", None) for each in state.work)
    for debt in state.debts.values():
        coming.append(
            (
                debt.next_due,
                _("A payment to {creditor}").format(creditor=debt.creditor),
                do("open_galaxy_page", "money"),
            )
        )
    coming += (
        (job.deadline, words.job_text(battle, job), do("open_galaxy_page", "jobs")) for job in state.jobs.values()
    )
    items.append(Item(_("Coming") if coming else _("Nothing is on the calendar.")))
    items += (
        Item(words.date_of(battle, at), text, intent) for at, text, intent in sorted(coming, key=lambda each: each[0])
    )
    now = words.date_of(battle, galaxy.screen.frontend.context.campaign.now)
    return Form(f"{_('Calendar')} · {now}", [*items, Item(""), galaxy.back()])


def _map(galaxy: GalaxyScreen, sought: System | None) -> list[Line]:
    lines: list[Line] = []
    for number, cells in galaxy_map.map_rows(galaxy.battle, galaxy.atlas, sought):
        spans = [Span(f"{number:>2}", "dim")]
        for cell in cells:
            mark = _MARK_STYLES.get(cell.symbol) if number else "dim"
            style = mark or _REGION_STYLES.get(cell.region or "", "faint")
            if spans[-1].style == style and "chosen" not in style:
                spans[-1] = Span(f"{spans[-1].text} {cell.symbol}", style)
            else:
                spans += [Span(" "), Span(cell.symbol, style)]
        lines.append(spans)
    return lines


def _suggested(galaxy: GalaxyScreen) -> list[System]:
    """Return the systems to list before anything is typed: those of jobs, those visited, and the gazetteer's."""
    state, systems = galaxy.battle.campaign.galaxy, galaxy.atlas.systems
    keys = [
        *(job.destination.key for job in state.jobs.values()),
        *reversed(state.visited),
        *galaxy.battle.galaxy_tables["gazetteer"],
    ]
    return [systems[key] for key in dict.fromkeys([*keys, "tatooine"]) if key in systems]


def atlas_form(galaxy: GalaxyScreen, purpose: str) -> Form:
    """Return the map beside a search, whose best match is marked on it."""
    query, atlas, here = galaxy.query.strip(), galaxy.atlas, galaxy.battle.campaign.galaxy.place
    found = (atlas.search(query) or atlas.nearest(query)) if query else _suggested(galaxy)
    if purpose == "travel" and here and not query:
        found = [each for each in found if each.key != here.key]
    items = []
    for system in found[:_MOST_FOUND]:
        if purpose in ("locate", "origin"):
            intent = do("locate_and_go_on", system.key, purpose)
        else:
            intent = do(("open_trip" if galaxy.ship else "open_passage") if purpose else "open_system", system.key)
        items.append(Item(f"{system.label} ({_('secret')})" if system.secret else system.label, "", intent))
    if len(found) > _MOST_FOUND and query:
        items.append(Item(_("And {count} more: go on typing.").format(count=len(found) - _MOST_FOUND)))
    titles = {"travel": _("Where to?"), "locate": _("Where is the party?"), "origin": _("Where is the party?")}
    picture = _map(galaxy, found[0] if query and found else None)
    title = titles.get(purpose, _("Atlas"))
    return Form(
        title, items, foot=galaxy_map.legend(), on_search=do("search_atlas"), text=galaxy.query, picture=picture
    )


def system_form(galaxy: GalaxyScreen, system: System) -> Form:
    """Return a system's page, with what can be done about it."""
    system = galaxy.atlas.systems.get(system.key, system)
    heading, *lines = system.lines(seats_compendium(galaxy.screen.frontend.context))
    key, here, items = system.key, galaxy.battle.campaign.galaxy.place, []
    if here and here.key != key:
        lines += galaxy.screen.preview(f"route {here.key} {key}").lines[:1]
        items += [Item(_("Fly there") + "…", "", do("open_trip", key))] if galaxy.ship else []
        if galaxy.is_gm:
            items.append(Item(_("Book passage") + "…", "", do("open_passage", key)))
            items.append(galaxy.sent(_("Offer a job to here"), f"job {key}"))
    items.append(Item(_("Its prices"), "", do("send", f"market {key}")))
    if galaxy.is_gm:
        secrecy = f"define system {key} secret={'no' if system.secret else 'yes'}"
        items.append(galaxy.sent(_("The party is here"), f"locate {key}"))
        items += [] if system.port else [galaxy.sent(_("Roll its description"), f"planet {key}")]
        if system in galaxy.atlas.own:
            items.append(
                galaxy.sent(_("Let the players know of it") if system.secret else _("Keep it secret"), secrecy)
            )
        items.append(Item(_("Change it") + "…", "", opening_line(f"define system {key} ")))
    items.append(Item(_("Back to the search"), "", do("open_atlas")))
    return Form(heading, items, "\n".join(lines), searchable=False)


def _way(galaxy: GalaxyScreen, label: str, line: str) -> tuple[Journey | None, Item]:
    """Return a journey's plan, and the item that sets out on it, or that shows what stands in the way."""
    preview = galaxy.screen.preview(line)
    if not isinstance(plan := preview.plan, Journey):
        return None, Item(label, preview.problem.strip())
    detail = f"{hours_text(sum(plan.hours))} · {percent(plan.odds)}"
    if preview.problem:
        return plan, Item(label, f"{detail} · {preview.problem}", do("open_bill", label, line))
    return plan, galaxy.sent(label, line, detail)


def trip_form(galaxy: GalaxyScreen, system: System, options: str) -> Form:
    """Return the ways to a system, the quickest first, with the working and what can be changed."""
    key, line = system.key, f"travel {galaxy.giver} {system.key} {options}".strip()
    plan, direct = _way(galaxy, _("Jump"), line)
    by_stops, items = _way(galaxy, "", f"{line} stops=yes")[0], [direct]
    if by_stops and len(by_stops.legs) > 1:
        names = ", ".join(leg.destination.shown_name for leg in by_stops.legs[:-1])
        items = [
            _way(galaxy, _("By {stops}").format(stops=names), f"{line} stops=yes")[1],
            direct._replace(label=_("In one jump")),
        ]
    if plan and plan.rolls:
        items.append(Item(_("Save hours, or add some") + "…", "", do("open_hours", key, options)))
        for each in galaxy.characters() if len(galaxy.characters()) < 7 else ():
            if each.id != plan.rolls[0].operator.id and hyperspace.ASTROGATION in each.sheet.skills:
                label = _("{name} plots the course").format(name=each.name)
                items.append(Item(label, "", do("set_trip_option", key, options, "by", each.id)))
    if galaxy.is_gm:
        levels = ", ".join(map(translate_term, Level))
        questions = {
            "pause": (_("Interrupt it on the way"), _("After how long? Such as 6h or 2d")),
            "base": (_("Set the difficulty"), levels),
            **({"cost": (_("Change the port's fees"), _("Credits"))} if plan and plan.fees.notes else {}),
        }
        for name, (label, title) in questions.items():
            chosen = next((each.partition("=")[2] for each in options.split() if each.startswith(f"{name}=")), "")
            items.append(Item(f"{label}…", chosen, do("ask_trip_option", title, key, options, name)))
        if plan and plan.legs[0].origin.key != key:
            start = f"reroute {plan.legs[0].origin.key} {key} "
            items.append(galaxy.asked(_("Set this route's hours"), _("At ×1. The campaign remembers them."), start))
        items.append(Item(_("Book passage") + "…", "", do("open_passage", key)))
    shown_plan = by_stops if by_stops and len(by_stops.legs) > 1 else plan
    title = _("{name} to {place}").format(name=galaxy.ship.name if galaxy.ship else "", place=system.label)
    return Form(title, items, "\n".join(shown_plan.explain()) if shown_plan else "", searchable=False)


def hours_form(galaxy: GalaxyScreen, system: System, options: str) -> Form:
    """Return the astrogator's odds for each hour saved or added (p125)."""
    others = " ".join(each for each in options.split() if not each.startswith("hours="))
    items, seen = [], set()
    for hours in (0, *_HOURS_OFFERED):
        plan = galaxy.screen.preview(f"travel {galaxy.giver} {system.key} {others} hours={hours}").plan
        if isinstance(plan, Journey) and plan.rolls and plan.hours not in seen:
            seen.add(plan.hours)
            label = (_("Save {hours} h") if hours >= 0 else _("Add {hours} h")).format(hours=abs(hours))
            difficulty = _("difficulty {number}").format(number=plan.data()["difficulty"])
            detail = f"{hours_text(sum(plan.hours))} · {difficulty} · {percent(plan.odds)}"
            items.append(Item(label, detail, do("set_trip_option", system.key, options, "hours", str(hours))))
    return Form(_("The odds of one jump"), items)


def passage_form(galaxy: GalaxyScreen, system: System) -> Form:
    """Return the styles of passage, with their fares."""
    items = []
    for style in galaxy.battle.galaxy_tables["passage"]["fare"]:
        line = f"passage {system.key} style={style}"
        items.append(
            Item(
                shown("passage", style),
                summary_of(galaxy.screen.preview(line)),
                do("open_bill", _("Book passage"), line),
            )
        )
    return Form(_("Passage to {place}").format(place=system.label), items)
