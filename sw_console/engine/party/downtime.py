"""The campaign's one clock. Time passes once for each figure, wherever it is."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import evolve

from sw_console.engine.event import Event
from sw_console.engine.party import lookup, upkeep
from sw_console.engine.party.arrival import played_scenes
from sw_console.engine.party.calendar import Calendar
from sw_console.engine.party.gathering import disperse, gather
from sw_console.engine.plugins import load_game
from sw_console.engine.referee import Referee
from sw_console.engine.state import SECONDS_A_MINUTE, SECONDS_AN_HOUR, Campaign

Outcome = tuple[Campaign, list[Event]]


def _latest_scenes(campaign: Campaign) -> dict[str, str]:
    """Return the id of each game's latest scene, by the game's name."""
    return {scene.game: id for id, scene in reversed(played_scenes(campaign).items())}


def _calendars(campaign: Campaign) -> Iterator[tuple[str, Calendar[Any]]]:
    """Yield each game's calendar, after the id of the scene that holds its state."""
    for game, id in _latest_scenes(campaign).items():
        if calendar := load_game(game).calendar():
            yield id, calendar


def _referee_for(campaign: Campaign, id: str) -> Referee:
    scene = campaign.scenes[id]
    return Referee(campaign.dice, not_players=scene.not_players, game=scene.game)


def with_clock_set(campaign: Campaign) -> Campaign:
    """Return the campaign with the present scene's copy of the clock right. It is the same object if that was."""
    if calendar := load_game(campaign.scene.game).calendar():
        state = calendar.with_clock(campaign.scene.state, campaign.now)
        return upkeep.with_scene_state(campaign, campaign.current, state)
    return campaign


def date_words(campaign: Campaign) -> str:
    """Return the date as the present scene's game words it, or "" if it has none to give."""
    calendar = load_game(campaign.scene.game).calendar()
    return calendar.date(campaign.scene.state, campaign.now) if calendar else ""


def minutes_before_stop(campaign: Campaign, minutes: int) -> int:
    """Return how many of these minutes can pass before a reminder stops them."""
    for id, calendar in _calendars(campaign):
        stop = calendar.next_stop(calendar.with_clock(campaign.scenes[id].state, campaign.now))
        if stop is not None:
            minutes = min(minutes, -((campaign.now - stop) // SECONDS_A_MINUTE))
    return minutes


def time_passed(minutes: int) -> Event:
    """Return the event that opens the account of some time."""
    hours, more = divmod(minutes, 60)
    return Event("time-passed", {"hours": hours, "minutes": more} if more else {"hours": hours})


def pass_time(campaign: Campaign, minutes: int, *, passed_here: Sequence[Event] | None = None) -> Outcome:
    """Return the campaign after these minutes, and what happened in them, closed by a digest.

    They pass in the latest scene of each game, and then for the party and the named NPCs who are anywhere else.
    If a command has already passed them in the present scene, `passed_here` has its events.
    """
    events: list[Event] = []
    for game, id in _latest_scenes(campaign).items():
        if passed_here is None or id != campaign.current:
            referee = _referee_for(campaign, id)
            state = _aged(campaign, game, campaign.scenes[id].state, minutes, referee)
            campaign = evolve(upkeep.with_scene_state(campaign, id, state), dice=referee.dice)
            events += referee.events
        campaign, elsewhere = _pass_elsewhere(campaign, game, id, minutes)
        events += elsewhere
    campaign, due = move_clock(campaign, minutes * SECONDS_A_MINUTE)
    events += due
    for id, calendar in _calendars(campaign):
        referee = _referee_for(campaign, id)
        calendar.digest(campaign.scenes[id].state, [*(passed_here or ()), *events], referee)
        events += referee.events
    return campaign, events


def _aged(campaign: Campaign, name: str, state: Any, minutes: int, referee: Referee) -> Any:
    """Return a state after these minutes. A game with no calendar is given the hours that the clock strikes."""
    game = load_game(name)
    if calendar := game.calendar():
        return calendar.pass_minutes(state, minutes, referee)
    hours = (campaign.seconds + minutes * SECONDS_A_MINUTE) // SECONDS_AN_HOUR
    return game.pass_time(state, hours, referee) if hours else state


def _pass_elsewhere(campaign: Campaign, game: str, latest: str, minutes: int) -> Outcome:
    absent = {
        handle: record
        for handle, record in lookup.by_handle(campaign, game).items()
        if record.scene != latest and lookup.is_named(campaign, record)
    }
    if not absent:
        return campaign, []
    gathering = gather(campaign, game, absent)
    referee = Referee(campaign.dice, not_players=gathering.scene.not_players, game=game)
    state = _aged(campaign, game, gathering.scene.state, minutes, referee)
    return disperse(evolve(campaign, dice=referee.dice), gathering, state, referee.events)


def move_clock(campaign: Campaign, seconds: int) -> Outcome:
    """Return the campaign with only its clock moved on, and whatever fell due."""
    hours, seconds = divmod(campaign.now + seconds, SECONDS_AN_HOUR)
    campaign, events = evolve(campaign, hours=hours, seconds=seconds), []
    for id, calendar in _calendars(campaign):
        referee = _referee_for(campaign, id)
        state = calendar.catch_up(calendar.with_clock(campaign.scenes[id].state, campaign.now), referee)
        campaign = upkeep.with_scene_state(campaign, id, state)
        events += referee.events
    return campaign, events


def after_command(campaign: Campaign, referee: Referee) -> Outcome:
    """Return the campaign after the time that a game's command took, as its referee noted it, and the events."""
    events: list[Event] = []
    if referee.clock_seconds:
        campaign, events = move_clock(campaign, referee.clock_seconds)
    if referee.minutes_passed:
        campaign, more = pass_time(campaign, referee.minutes_passed, passed_here=referee.events)
        events += more
    if minutes := referee.minutes_to_pass and minutes_before_stop(campaign, referee.minutes_to_pass):
        campaign, more = pass_time(campaign, minutes)
        events += [time_passed(minutes), *more]
    return campaign, events
