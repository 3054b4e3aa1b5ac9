"""The party as a list to read, for the `roster` command and the party screen."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sw_console.engine.event import GM
from sw_console.engine.parsing.names import name_key
from sw_console.engine.party import lookup
from sw_console.engine.plugins import load_game
from sw_console.engine.seats.roles import humans, seat_name
from sw_console.engine.state import Campaign, Record
from sw_console.i18n.translate import _


class Listed(NamedTuple):
    """One figure in a list, with its words in the reader's language."""

    game: str
    id: str
    handle: str
    """What commands call it."""
    name: str
    state: Any
    scene: str | None
    summary: Sequence[str]
    whereabouts: str
    key: str = ""
    """Its record's, in the GM's view."""
    has_namesake: bool = False
    """Whether another in the same list has its name."""

    @property
    def label(self) -> str:
        """Return its name, with its handle wherever the name alone would not lead to it."""
        return f"{self.name} ({self.handle})" if self.has_namesake or self.handle != self.id else self.name


def _with_namesakes_marked(figures: Sequence[Listed]) -> list[Listed]:
    bearers = Counter(name_key(each.name) for each in figures)
    return [each._replace(has_namesake=bearers[name_key(each.name)] > 1) for each in figures]


def records_where(campaign: Campaign, wanted: Callable[[Record], bool]) -> list[Listed]:
    """Return the wanted records of every game, the present one's first. It takes the GM's view."""
    found = []
    for game in dict.fromkeys([campaign.scene.game, *(each.game for each in campaign.party.records.values())]):
        handles = {record.key: handle for handle, record in lookup.by_handle(campaign, game).items()}
        for record in (each for each in campaign.party.records.values() if each.game == game and wanted(each)):
            state = lookup.state_of(campaign, record)
            found.append(
                _listed(campaign, game, state, record.id, handles[record.key], record.scene)._replace(key=record.key)
            )
    return _with_namesakes_marked(found)


def members_known_to(view: Campaign, seat: str) -> list[Listed]:
    """Return the whole party for the GM, and for any other seat those of it that are in its own scene."""
    if seat == GM:
        return records_where(view, lambda record: record.is_member)
    ids = lookup.party_ids(view, here=True) if load_game(view.scene.game).record_keeper() else []
    return _with_namesakes_marked(
        [_listed(view, view.scene.game, view.scene.state, id, id, view.current) for id in ids]
    )


def _listed(campaign: Campaign, game: str, state: Any, id: str, handle: str, scene: str | None) -> Listed:
    whereabouts = _("in no scene") if scene is None else _(campaign.scenes[scene].title)
    name, summary = load_game(game).name_of(state, id), lookup.keeper_of(game).summary(state, id)
    return Listed(game, id, handle, name, state, scene, summary, whereabouts)


def player_seats(view: Campaign, seat: str) -> dict[str, str]:
    """Return the name of each seat that something can be shown to: the party's, or else those who play this scene."""
    game = load_game(view.scene.game)
    members = [each for each in members_known_to(view, seat) if each.game == game.name]
    if not members:
        return {each: seat_name(game, view.scene.state, each) for each in humans(game, view)}
    people = [each for each in members if game.is_offered_seat(each.state, each.id)]
    return {each.id: each.name for each in people or members}
