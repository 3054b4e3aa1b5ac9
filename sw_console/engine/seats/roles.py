"""Seats: who controls what, and what each may know."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from attrs import evolve

from sw_console.engine.bot import BotLevel
from sw_console.engine.dice import Dice
from sw_console.engine.event import GM, TABLE, Event
from sw_console.engine.game import Game, controls
from sw_console.engine.parsing.names import named_in
from sw_console.engine.party import lookup
from sw_console.engine.plugins import load_game
from sw_console.engine.seats.seat_settings import ALL, Allegiance, Seating
from sw_console.engine.state import Campaign, Party, Pause, Question, Record, Scene, Standing
from sw_console.i18n.translate import _, side_title

_NO_DICE = Dice()
_NO_SEATING = Seating()
_NO_PARTY = Party()
WAITING = Event("waiting")
SCENE_EVENTS = {
    "read-aloud",
    "table-result",
    "opened",
    "scene",
    "briefing",
    "retitled",
    "summed-up",
    "bookmark",
    "pinged",
    "rewound",
    "replayed",
}
"""The shell's events that belong to the present scene, so that a seat which waits in another does not hear them."""


def find_seat(game: Game[Any], state: Any, name: str) -> str:
    """Return the seat in a scene that a typed name means. Raise Refusal if there is none."""
    return named_in(
        game, state, name, [GM, TABLE, *game.sides(state), *game.members(state)], _("There is no seat {name}.")
    )


def all_seats(campaign: Campaign) -> list[str]:
    """Return the sides and members of every scene, the present one's first, and the players' removed figures."""
    scenes = [(load_game(each.game), each.state) for each in (campaign.scene, *campaign.scenes.values())]
    found = [id for game, state in scenes for id in (*game.sides(state), *game.members(state), *game.newcomers(state))]
    return list(dict.fromkeys([*found, *(each.id for each in campaign.party.members), *campaign.seating.allegiances]))


def find_campaign_seat(campaign: Campaign, name: str) -> str:
    """Return the seat in any scene that a typed name means. Raise Refusal if there is none."""
    game, state = load_game(campaign.scene.game), campaign.scene.state
    return named_in(game, state, name, [GM, TABLE, *all_seats(campaign)], _("There is no seat {name}."))


def seat_name(game: Game[Any], state: Any, seat: str) -> str:
    if seat == GM:
        return GM.upper()
    is_named = side_of(game, state, seat) or seat in game.newcomers(state)
    return game.name_of(state, seat) if is_named else side_title(seat)


def side_of(game: Game[Any], state: Any, seat: str) -> str | None:
    """Return a member's side, a side itself, or None for any other seat."""
    return seat if seat in game.sides(state) else game.side_of(state, seat)


def player_of(game: Game[Any], state: Any, seat: str) -> str | None:
    """Return the id whose secrets a seat shares: its own if it is one of the game's `players`, or else its side's."""
    return seat if seat in game.players(state) else side_of(game, state, seat)


def playable(game: Game[Any], state: Any) -> list[str]:
    """Return the sides and players that can be given to the bot."""
    return list(dict.fromkeys((*game.sides(state), *game.players(state))))


def is_among(game: Game[Any], state: Any, id: str, chosen: Sequence[str]) -> bool:
    """Return whether an id, or its side, is one of those chosen."""
    return id in chosen or game.side_of(state, id) in chosen


def bot_level(game: Game[Any], scene: Scene, player: str) -> BotLevel:
    """Return the level at which the bot plays one of the game's `players`: its own, else its side's, else normal."""
    side = game.side_of(scene.state, player) or ""
    return scene.levels.get(player) or scene.levels.get(side) or BotLevel.NORMAL


def humans(game: Game[Any], campaign: Campaign) -> list[str]:
    """Return the game's `players` that neither a bot nor the GM runs."""
    scene = campaign.scene
    return [each for each in game.players(scene.state) if not is_among(game, scene.state, each, scene.not_players)]


def only(seat: str) -> str:
    """Return the entry of an audience that means this very seat, and neither its side's members nor the table."""
    return f"@{seat}"


def within(side: str) -> str:
    """Return the entry of an audience that means every seat of this side, but not the table."""
    return f"@{side}+"


class Role(NamedTuple):
    """What a seat is in one scene."""

    seat: str
    parts: tuple[str, ...] = ()
    """The sides or members that it plays, its own first. With none, it watches as the table does."""
    sides: tuple[str, ...] = ()
    """It knows what all of these know."""
    scene: str | None = None
    """The scene in which its character waits while the GM runs another. Its parts and sides are that scene's."""

    def hears(self, event: Event) -> bool:
        """Return whether the seat may know of an event."""
        if self.seat == GM:
            return not event.second_hand
        audience = event.audience
        if self.scene and (event.game or event.type in SCENE_EVENTS):
            return audience is not None and only(self.seat) in audience
        if audience is None or only(self.seat) in audience or (self.parts or (TABLE,))[0] in audience:
            return True
        if self.parts and self.sides and within(self.sides[0]) in audience:
            return True
        return bool(self.sides) and all(side in audience for side in self.sides)

    def commands(self, game: Game[Any], state: Any, actor: str) -> bool:
        """Return whether the seat may act for this id."""
        return any(controls(game, state, part, actor) for part in self.parts)

    def has(self, setting: Mapping[str, bool]) -> bool:
        """Return the seat's value of a setting: its own, else its side's, else that for all."""
        keys = (self.seat, *self.sides, ALL) if self.parts and self.seat != GM else ()
        return next((setting[key] for key in keys if key in setting), False)


def players_sides(scene: Scene) -> tuple[str, ...]:
    """Return the sides that neither a bot nor the GM runs."""
    return tuple(side for side in load_game(scene.game).sides(scene.state) if side not in scene.not_players)


def is_in_party(scene: Scene, own: Role) -> bool:
    """Return whether a seat has the party's pages: any does but one of a side that is run against the players."""
    return not any(side in scene.not_players and side not in scene.party_sides for side in own.sides)


def table_sides(game: Game[Any], campaign: Campaign) -> tuple[str, ...]:
    """Return the sides whose common knowledge the table has: the players', and those that they began the scene with."""
    scene, first = campaign.scene, campaign.seating.table_sides.get(campaign.current, ())
    sides = game.sides(scene.state)
    if all(side in scene.not_players for side in sides):
        return ()
    return tuple(side for side in sides if side in first or side not in scene.not_players)


def _played_in_another_scene(campaign: Campaign, seat: str) -> bool:
    others = [(load_game(each.game), each) for id, each in campaign.scenes.items() if id != campaign.current]
    return any(
        side_of(game, scene.state, seat) and not is_among(game, scene.state, seat, scene.not_players)
        for game, scene in others
    )


def is_parted(game: Game[Any], campaign: Campaign, seat: str) -> bool:
    """Return whether a player's seat only watches although its id is in the scene.

    That is so when its figure is on another side than its own, or when it comes from another scene to find its id in
    the hands of a bot or the GM.
    """
    scene, own = campaign.scene, campaign.seating.allegiances.get(seat)
    if seat == TABLE or (side := player_of(game, scene.state, seat)) is None:
        return False
    if own and (own.chosen or own.side != side):
        return own.side != side
    return is_among(game, scene.state, seat, scene.not_players) and _played_in_another_scene(campaign, seat)


def may_follow(game: Game[Any], campaign: Campaign, seat: str) -> bool:
    """Return whether `seat ... follow` would change what a seat knows."""
    if seat == TABLE:
        return table_sides(game, campaign) != players_sides(campaign.scene)
    return is_parted(game, campaign, seat)


def role(game: Game[Any], campaign: Campaign, seat: str, *, bot: bool = False) -> Role:
    """Return what a seat commands and knows in a position. A bot always has the side of its id."""
    if seat == GM:
        return Role(GM, (GM,))
    state = campaign.scene.state
    present = seat != TABLE and side_of(game, state, seat) is not None
    if not bot and seat in game.newcomers(state):  # it never plays a stranger who has the same id
        return Role(seat, () if present else (seat,), table_sides(game, campaign))
    parts = [seat] if present and (bot or not is_parted(game, campaign, seat)) else []
    for id, holder in campaign.seating.given.items():
        if holder == seat and may_be_given(game, campaign, id, parts):
            parts.append(id)
    if parts and (side := side_of(game, state, parts[0])):
        return Role(seat, tuple(parts), (side,))
    if not bot and (waiting := _waiting_record(campaign, seat)):
        side = lookup.held(campaign, waiting).side
        return Role(seat, (seat, *_given_in_scene(campaign, seat, waiting)), (side,), waiting.scene)
    return Role(seat, (), table_sides(game, campaign))


def _waiting_record(campaign: Campaign, seat: str) -> Record | None:
    """Return the record of a seat's own character, if that is a member who waits in another scene of this game."""
    found = [
        record
        for record in campaign.party.bearers.get(seat, ())
        if record.is_member
        and record.game == campaign.scene.game
        and record.scene != campaign.current
        and lookup.is_on_party_side(campaign, record)
        and not lookup.is_lost(campaign, record)
    ]
    return max(found, key=lambda record: record.visit, default=None)


def _given_in_scene(campaign: Campaign, seat: str, own: Record) -> list[str]:
    """Return the figures that a seat was given, and that wait with its own character."""
    with_it, side = campaign.party.in_scene(own.scene or ""), lookup.held(campaign, own).side
    given = (id for id, holder in campaign.seating.given.items() if holder == seat and id != seat and id in with_it)
    return [id for id in given if lookup.held(campaign, with_it[id]).side == side]


def role_in(campaign: Campaign, seat: str) -> Role:
    """Return the role of a person in a seat, in a position of any game."""
    return role(load_game(campaign.scene.game), campaign, seat)


def may_be_given(game: Game[Any], campaign: Campaign, id: str, parts: Sequence[str]) -> bool:
    """Return whether a seat that commands `parts` may command `id` too. It has one view, so they must share secrets."""
    state = campaign.scene.state
    if (player := player_of(game, state, id)) is None:
        return False
    if parts:
        return player == player_of(game, state, parts[0])
    return not (is_among(game, state, id, campaign.scene.not_players) or is_parted(game, campaign, id))


def visibility_changed(game: Game[Any], before: Campaign, after: Campaign) -> bool:
    """Return whether some seat may hear other things after than before. `game` is that of `before`."""

    def arrangement(campaign: Campaign) -> object:
        seating = campaign.seating
        return campaign.current, campaign.scene.not_players, seating.given, seating.allegiances, seating.table_sides

    if arrangement(before) != arrangement(after) or before.party is not after.party:
        return True
    was, now, side = before.scene.state, after.scene.state, game.side_of
    if was is now:
        return False
    if game.newcomers(was) != game.newcomers(now):
        return True
    if game.sides(was) != game.sides(now) or (members := tuple(game.members(was))) != tuple(game.members(now)):
        return True
    return any(side(was, id) != side(now, id) for id in members)


def _own_seating(seating: Seating, own: Role, *, in_view: bool) -> Seating:
    """Return what a seat may know of the seating. Its screen finds the same parts in it as the host does."""
    parted = {own.seat: Allegiance(TABLE)} if in_view and own.seat not in own.parts else {}
    if seating == _NO_SEATING and not parted:
        return _NO_SEATING
    requests = {
        seat: asked if seat == own.seat else evolve(asked, lines=())
        for seat, asked in seating.requests.items()
        if seat == own.seat or (asked.takeback and GM not in asked.waiting)
    }
    held, dice = ({own.seat: True} if own.has(each) else {} for each in (seating.held, seating.dice))
    return Seating(held, dice, {id: own.seat for id in own.parts if id != own.seat}, (), requests, parted)


def view(game: Game[Any], campaign: Campaign, seat: str) -> Campaign:
    """Return what the seat may know of a campaign, for live play, replay and export alike."""
    return view_for(game, campaign, role(game, campaign, seat), {})


def view_for(game: Game[Any], campaign: Campaign, own: Role, view_cache: dict[tuple[str, ...], Any]) -> Campaign:
    """Return what a role may know of a campaign.

    `view_cache` keeps the game's views of this one state, so that the seats of a side share theirs.
    """
    if own.scene:
        return _waiting_view(game, campaign, own)
    pause, scene = campaign.pause, campaign.scene
    if own.seat == GM:
        dice = Dice(queue=campaign.dice.queue) if campaign.dice.queue else _NO_DICE
        return evolve(campaign, dice=dice, notebook=campaign.notebook.for_gm)
    viewers = own.parts[:1] if own.parts and own.parts[0] in game.players(scene.state) else own.sides
    if viewers not in view_cache:
        view_cache[viewers] = game.view(scene.state, list(viewers))
    state = game.private_view(view_cache[viewers], own.parts)
    if not is_in_party(scene, own) and (calendar := game.calendar()):
        state = calendar.for_rival(state)
    if pause:
        question = pause.question.for_seat(lambda seat: own.commands(game, scene.state, seat))
        asked = question.seat
        if own.commands(game, scene.state, asked):
            pause = Pause(question)
        else:
            pause = Pause(Question(asked if side_of(game, state, asked) else GM, WAITING, ()))
    if state is not scene.state:
        known = playable(game, state)
        listed = (scene.bots, scene.gm_sides, scene.party_sides)
        bots, gm_sides, party_sides = (tuple(side for side in each if side in known) for each in listed)
        scene = evolve(scene, state=state, bots=bots, gm_sides=gm_sides, party_sides=party_sides, levels={})
    return Campaign(
        campaign.title,
        campaign.current,
        {campaign.current: scene},
        _NO_DICE,
        pause,
        _own_seating(campaign.seating, own, in_view=side_of(game, state, own.seat) is not None),
        handouts=campaign.notebook.handouts_for([*own.sides[: len(own.parts)], own.seat], campaign.handouts),
        notebook=campaign.notebook.for_player(own.seat, in_party=is_in_party(campaign.scene, own)),
        hours=campaign.hours,
        seconds=campaign.seconds,
        party=_retired_in_view(game, campaign, own, state) if campaign.party.retired else _NO_PARTY,
    )


def _retired_in_view(game: Game[Any], campaign: Campaign, own: Role, state: Any) -> Party:
    """Return the records of those on a seat's side who have retired from the party, with nothing of their past."""
    ids = [each.id for each in campaign.party.retired if each.scene == campaign.current]
    records = [
        Record(game.name, 0, id, Standing.RETIRED, scene=campaign.current)
        for id in ids
        if game.side_of(state, id) in own.sides
    ]
    return Party({record.key: record for record in records})


def _waiting_view(game: Game[Any], campaign: Campaign, own: Role) -> Campaign:
    """Return the view of a seat whose scene waits: that scene, less those who have gone on from it."""
    assert own.scene
    scene, pause = campaign.scenes[own.scene], campaign.pause
    keeper, still_here = lookup.keeper_of(game.name), campaign.party.in_scene(own.scene)
    state = keeper.without(scene.state, [id for id in game.members(scene.state) if id not in still_here])
    state = keeper.with_campaign_state(state, campaign.scene.state)
    as_if_present = evolve(
        campaign,
        current=own.scene,
        scenes={own.scene: evolve(scene, state=state)},
        pause=pause if pause and pause.question.for_seat(own.parts.__contains__).seat in own.parts else None,
    )
    seen = view_for(game, as_if_present, own._replace(scene=None), {})
    return evolve(seen, party=evolve(seen.party, on_hold=True))
