"""Gatherings, by which a command reaches figures that are not in the present scene.

A gathering is a game state that exists for one command. It holds copies of figures from wherever they are. The
command runs on it as on any scene, and what it changes is written back to the places that hold those figures.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import evolve

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM, Event
from sw_console.engine.party import lookup, moving, upkeep
from sw_console.engine.party.keeper import Gathering, Held
from sw_console.engine.plugins import load_game
from sw_console.engine.seats.roles import Role, only, role_in, view_for
from sw_console.engine.state import Campaign, Party, Record, Scene
from sw_console.i18n.translate import _


def role_at(gathering: Gathering) -> Role:
    """Return what the seat that called a gathering controls in it."""
    return Role(gathering.seat, gathering.parts, gathering.sides)


def within_reach(campaign: Campaign, game: str, seat: str) -> dict[str, Record]:
    """Return the records that a seat may name, by handle.

    The GM reaches all but the nameless who were removed. A player reaches their own party, and never its rivals or a
    member who is in the hands of another side.
    """
    if seat == GM:
        handles = lookup.by_handle(campaign, game)
        return {handle: each for handle, each in handles.items() if each.scene or lookup.is_named(campaign, each)}
    party, own = lookup.members(campaign, game), role_in(campaign, seat)
    free = [each for each in party if each.scene is None or lookup.is_on_party_side(campaign, each)]
    where = own.scene or campaign.current
    groups = [each.rival for each in free if each.id == seat and not own.parts]
    groups += [each.rival for each in free if each.scene == where and own.parts and _side(campaign, each) in own.sides]
    if (
        own.parts
        and own.sides
        and own.sides[0] in campaign.scenes[where].party_sides[:1]
        and campaign.scenes[where].game == game
    ):
        groups.append("")
    reached = [each for each in free if each.rival in groups[:1]]
    return {each.id: each for each in sorted(reached, key=lambda each: (each.scene == where, each.visit))}


def _side(campaign: Campaign, record: Record) -> str:
    return lookup.held(campaign, record).side


def gather(campaign: Campaign, game: str, records: Mapping[str, Record], seat: str = GM) -> Gathering:
    """Return a gathering of these records, by handle. For a player's seat, all are on that seat's side."""
    guests = {handle: lookup.held(campaign, record) for handle, record in records.items()}
    role = role_in(campaign, seat)
    if seat != GM:
        side = role.sides[0] if role.parts else guests[seat].side
        guests = {handle: guest._replace(side=side) for handle, guest in guests.items()}
        role = Role(seat, role.parts or (seat,), (side,))
    latest = campaign.scenes[lookup.latest_scene(campaign, game) or campaign.current]
    party_sides = tuple(dict.fromkeys(guest.side for guest in guests.values() if guest.record.is_member))
    others = tuple(dict.fromkeys(guest.side for guest in guests.values() if guest.side not in party_sides))
    state = lookup.keeper_of(game).gather(latest.state, guests)
    scene = Scene(game, latest.format, "", state, gm_sides=others, party_sides=party_sides)
    return Gathering(scene, guests, seat, role.parts, role.sides)


def view_of(campaign: Campaign, gathering: Gathering) -> Campaign:
    """Return a campaign whose only scene is the gathering, as its seat may know it."""
    pause = campaign.pause if gathering.seat == GM else None
    alone = evolve(campaign, scenes={campaign.current: gathering.scene}, party=Party(), pause=pause)
    return view_for(load_game(gathering.scene.game), alone, role_at(gathering), {})


def not_in_scene(gathering: Gathering | None) -> Refusal:
    """Return the refusal for a command that needs its figures to be in the present scene."""
    if gathering and gathering.absent and gathering.seat == GM:
        message = _('{name} is not in this scene. "party bring" brings somebody, and "scene go" goes to them.')
        return Refusal(Kind.UNKNOWN, message.format(name=gathering.absent))
    if gathering and gathering.absent:
        return Refusal(Kind.UNKNOWN, _("{name} is not in this scene.").format(name=gathering.absent))
    if gathering and gathering.seat == GM:
        return Refusal(Kind.UNKNOWN, _("Not all of them are in this scene."))
    return Refusal(
        Kind.FORBIDDEN, _("The GM is running another scene. This can be done when play comes back to yours.")
    )


def disperse(
    campaign: Campaign, gathering: Gathering, after: Any, events: Sequence[Event]
) -> tuple[Campaign, list[Event]]:
    """Return the campaign with all that changed in a gathering, and its events for their audiences. Raises Refusal."""
    game, before = gathering.scene.game, gathering.scene.state
    keeper = lookup.keeper_of(game)
    after, newcomers = keeper.take_newcomers(after)
    if (changed := keeper.changed(before, after)) is None:
        raise not_in_scene(gathering)
    for id in changed:
        record = gathering.guests[id].record
        campaign = upkeep.with_state(
            campaign, record, keeper.write_back(lookup.held(campaign, record), before, after, id)
        )
    if (latest := lookup.latest_scene(campaign, game)) is not None:
        state = keeper.with_campaign_state(campaign.scenes[latest].state, after)
        campaign = upkeep.with_scene_state(campaign, latest, state)
    return moving.admit_newcomers(campaign, game, newcomers), addressed(campaign, gathering, changed, events)


def addressed(campaign: Campaign, gathering: Gathering, changed: Iterable[str], events: Iterable[Event]) -> list[Event]:
    """Return a gathering's events, each for the seats that are with the members whom it names."""
    game, seat = load_game(gathering.scene.game), gathering.seat
    by_name: dict[str, Held] = {}
    for id in (*sorted(gathering.guests, key=lambda id: gathering.guests[id].record.id == id), *changed):
        by_name[game.name_of(gathering.scene.state, id)] = gathering.guests[id]  # of namesakes, the one that changed
    result = []
    for event in events:
        about = [by_name[value] for value in event.values.values() if isinstance(value, str) and value in by_name]
        audience = event.audience
        if audience is None or any(not each.startswith("@") or each.endswith("+") for each in audience):
            told = [each for guest in about for each in companions(campaign, guest.record)]
            audience = tuple(dict.fromkeys(told if seat == GM else [*told, only(seat)]))
        result.append(evolve(event, audience=audience))
    return result


def _is_parked(campaign: Campaign, record: Record) -> bool:
    """Return whether a member is a ship in a scene where none of the party waits."""
    is_ship = lookup.keeper_of(record.game).is_transport(lookup.state_of(campaign, record), record.id)
    return is_ship and record.scene not in lookup.waiting_scenes(campaign)


def companions(campaign: Campaign, record: Record) -> list[str]:
    """Return the audience for news of a member: its side in the present scene, or else those who are with it."""
    if not record.is_member:
        return []
    if record.scene == campaign.current:
        return [_side(campaign, record)]
    if record.scene and _is_parked(campaign, record) and campaign.scene.game == record.game and not record.rival:
        return list(campaign.scene.party_sides[:1])
    with_it = campaign.party.in_scene(record.scene).values() if record.scene else [record]
    present = campaign.party.in_scene(campaign.current)
    return [
        only(each.id) for each in with_it if each.is_member and each.rival == record.rival and each.id not in present
    ]
