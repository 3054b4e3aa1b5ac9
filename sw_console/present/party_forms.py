"""The party screen, for any game that keeps records: how each member is and where, and what the GM can do about it."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from sw_console.engine.command import Context
from sw_console.engine.event import GM, TABLE
from sw_console.engine.party import lookup
from sw_console.engine.party.listing import Listed, members_known_to, records_where
from sw_console.engine.seats.roles import side_of
from sw_console.engine.state import Campaign, Record, Standing
from sw_console.i18n.translate import _
from sw_console.present.forms import Form, Item
from sw_console.present.intents import Intent, do, opening_line, sending
from sw_console.present.keys import Key


def party_keys(context: Context) -> list[Key]:
    """Return the key of the party screen and, for the GM of a split party, the one that cuts to the next scene."""
    keys = [Key("H", _("Party"), do("open_party"), False)]
    if context.seat == GM and not context.campaign.pause and (waiting := lookup.waiting_scenes(context.campaign)):
        keys.append(Key("V", _("Cut to the others"), sending(f"scene go {waiting[0]}")))
    return keys


def _rows(campaign: Campaign, figures: Sequence[Listed], actions: Sequence[Intent]) -> Iterator[Item]:
    """Yield a row for each figure, with the parts of their summaries in columns."""
    most = max((len(each.summary) for each in figures), default=0)
    full = [each.summary for each in figures if len(each.summary) == most]
    widths = [max(cell_len(each[index]) for each in full) for index in range(most)]
    for figure, action in zip(figures, actions, strict=True):
        parts = [part + " " * (width - cell_len(part)) for part, width in zip(figure.summary, widths, strict=False)]
        where = _("here") if figure.scene == campaign.current else figure.whereabouts
        yield Item(figure.label, " · ".join([*parts, where]), action)


def party_form(context: Context) -> Form:
    """Describe the party. A player sees those who are with them."""
    campaign, party = context.campaign, members_known_to(context.campaign, context.seat)
    if context.seat != GM:
        rows = list(_rows(campaign, party, [do("show_member", each.id) for each in party]))
        if context.seat != TABLE and side_of(context.game, context.view, context.seat) is None:
            rows.append(
                Item(_("Your sheet"), _("Your character is not in this scene."), sending(f"sheet {context.seat}"))
            )
        return Form(_("The party"), rows, "" if party else _("None of the party is in this scene."))
    retired = records_where(campaign, lambda record: record.standing is Standing.RETIRED)
    everyone = [*party, *retired]
    rows_of_all = list(_rows(campaign, everyone, [do("open_member", each.key) for each in everyone]))
    items = rows_of_all[: len(party)]
    if retired:
        items += [Item(_("Retired")), *(each._replace(dim=True) for each in rows_of_all[len(party) :])]
    intro = "" if party else _("Nobody is in the party yet.")
    return Form(_("The party"), [*items, *([Item("")] if items else []), *_gm_items(campaign)], intro)


def _gm_items(campaign: Campaign) -> Iterator[Item]:
    for id in lookup.waiting_scenes(campaign):
        names = (lookup.name_of(campaign, each) for each in campaign.party.in_scene(id).values() if each.is_member)
        yield Item(_("Cut to"), f"{_(campaign.scenes[id].title)}: {', '.join(names)}", sending(f"scene go {id}"))
    yield Item(_("Add somebody"), _("Anybody who has been in a scene."), do("open_outsiders"))
    if campaign.party.members:
        yield Item(_("Gather everybody"), _("In a new scene with no map."), sending("scene blank"))
        yield Item(_("Split the party"), _("Choose who goes on to another scene."), do("open_split"))
        yield Item(_("Let time pass"), _("For rest and repairs."), opening_line("time "))


def member_form(context: Context, key: str) -> Form:
    """Describe what the GM can do with one member, present or retired."""
    campaign = context.campaign
    if not (found := records_where(campaign, lambda record: record.key == key)):
        return Form(_("The party"), [Item(_("Go back"), "", do("open_party"))])
    figure, record = found[0], campaign.party.records[key]
    handle, is_here = figure.handle, figure.scene == campaign.current
    items = [Item(_("Sheet"), "", do("show_member", handle))]
    if not is_here and record.game == campaign.scene.game:
        items.append(Item(_("Bring into this scene"), "", do("change_party", "bring", handle)))
    if not is_here and figure.scene:
        items.append(Item(_("Go to their scene"), figure.whereabouts, sending(f"scene go {figure.scene}")))
    items.append(Item(_("Change a value"), "", opening_line(f"set {handle} ")))
    if record.is_member:
        items.append(Item(_("Retire"), _("The record is kept."), do("change_party", "retire", handle)))
    else:
        items.append(Item(_("Take back into the party"), "", do("change_party", "add", handle)))
    intro = " · ".join(filter(None, (*figure.summary, figure.whereabouts)))
    return Form(figure.label, [*items, Item(_("Go back"), "", do("open_party"))], intro, searchable=False)


def outsiders_form(context: Context) -> Form:
    """Describe those whom the GM may add: everybody in this scene, and the named figures of all others."""
    campaign = context.campaign

    def is_offered(record: Record) -> bool:
        is_known = record.scene == campaign.current or lookup.is_named(campaign, record)
        return record.standing is Standing.OUTSIDER and is_known

    figures = sorted(records_where(campaign, is_offered), key=lambda each: each.scene != campaign.current)
    rows = _rows(campaign, figures, [do("change_party", "add", each.handle) for each in figures])
    intro = "" if figures else _("Nobody else has been in a scene.")
    return Form(_("Add to the party"), [*rows, Item(_("Go back"), "", do("open_party"))], intro)


def split_form(context: Context, going: Sequence[str]) -> Form:
    """Describe the choice of those who go on to another scene. `going` has the handles that are ticked so far."""
    party = [each for each in members_known_to(context.campaign, GM) if each.game == context.game.name]
    names = ",".join(going)
    items = [
        Item(
            f"[{'x' if each.handle in going else ' '}] {each.label}",
            each.whereabouts,
            do("tick_for_split", each.handle),
        )
        for each in party
    ]
    blank = sending(f"scene blank --party {names}") if going else do("open_split")
    items += [
        Item(""),
        Item(_("They go to a scene with no map"), "", blank, dim=not going),
        Item(_("They go to a scenario…"), "", do("open_destinations" if going else "open_split"), dim=not going),
    ]
    return Form(_("Who goes?"), items, _("The others wait where they are."), searchable=False)


def destinations_form(context: Context, going: Sequence[str]) -> Form:
    """Describe the scenes that some of the party can go on to: the campaign's own, and any scenario."""
    campaign, party = context.campaign, f"--party {','.join(going)}"
    scenes = [
        Item(_(scene.title), id, sending(f"scene go {id} {party}"))
        for id, scene in sorted(campaign.scenes.items(), key=lambda each: (bool(each[1].visit), -each[1].visit))
        if id != campaign.current and scene.game == context.game.name
    ]
    scenarios = [Item(name, "", sending(f"scene {name} {party}")) for name in context.reader().scenario_names()]
    return Form(_("Where to?"), [*([Item(_("Scenes")), *scenes] if scenes else []), Item(_("Scenarios")), *scenarios])
