"""The plugin: Monopoly Star Wars as the console sees it."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from attrs import evolve

from sw_console.engine.bot import Bot, BotLevel
from sw_console.engine.command import Report, Statement
from sw_console.engine.errors import Fault
from sw_console.engine.event import Event
from sw_console.engine.game import SHIPPED_SCENARIOS, Entrant, Game, Luck, Option, Status
from sw_console.engine.outcome import Outcome
from sw_console.engine.referee import Referee
from sw_console.engine.scenarios.reader import Reader
from sw_console.games.monopoly import bot
from sw_console.games.monopoly.bot.base import players_to_interject
from sw_console.games.monopoly.rules import view
from sw_console.games.monopoly.rules.ownership import score, spaces_left
from sw_console.games.monopoly.rules.view import view_for
from sw_console.games.monopoly.scenario import checks, loading
from sw_console.games.monopoly.state.box import read_box
from sw_console.games.monopoly.state.enums import GAME, PHASES, SIDES, Stage
from sw_console.games.monopoly.state.labels import initials
from sw_console.games.monopoly.state.match import Match
from sw_console.games.monopoly.text import events, sheet
from sw_console.games.monopoly.translation import _
from sw_console.i18n.translate import N_

_NO_YES = ("false", "true")


class Monopoly(Game[Match]):
    name = GAME
    title = N_("Monopoly Star Wars")
    has_gm = False
    asks_names = True
    state_type = Match
    scenario_keys = loading.KEYS
    scenario_folder = SHIPPED_SCENARIOS / "monopoly"
    event_keys_folder = Path(__file__).parent / "event_keys"
    phases = PHASES
    options: ClassVar = {
        "claim_rent": Option(
            N_("Rent is lost unless its owner claims it before the next player rolls (M29)."),
            _NO_YES,
            title=N_("Rent must be claimed"),
        ),
        "say_no_to_rent": Option(N_("A Say No card also stops rent (M48)."), _NO_YES, title=N_("Say No stops rent")),
        "least_raise": Option(
            N_("The least that a bid adds to the one before (M25)."),
            ("1", "5", "10", "20", "50"),
            title=N_("Smallest raise"),
        ),
    }

    @property
    def commands(self) -> Sequence[type[Statement]]:
        from sw_console.games.monopoly.commands import ALL

        return ALL

    def setup(self, data: dict[str, Any], options: Mapping[str, str], reader: Reader) -> Match | None:
        return loading.setup(data, options, reader)

    def begin(self, state: Match, referee: Referee) -> Match:
        return loading.deal(state, referee)

    def with_entrants(self, data: dict[str, Any], entrants: Sequence[Entrant]) -> dict[str, Any]:
        return loading.with_entrants(data, entrants)

    def faults(self, state: Match) -> Iterable[Fault]:
        return checks.faults(state)

    def check_data(self, data: dict[str, Any], reader: Reader) -> bool:
        if "players" in data or not data.keys() & {"spaces", "planets", "decks"}:
            return False
        read_box(data, reader)
        return True

    def sides(self, view: Match) -> Sequence[str]:
        return SIDES

    def members(self, view: Match) -> Iterable[str]:
        return view.order

    def side_of(self, view: Match, member: str) -> str | None:
        return view.players[member].side if member in view.players else None

    def players(self, view: Match) -> Sequence[str]:
        return view.order

    def name_of(self, view: Match, id: str) -> str:
        return view.players[id].name if id in view.players else _(events.SIDE_NAMES.get(id, id))

    def map_labels(self, view: Match) -> Mapping[str, str]:
        return initials(view)

    def status(self, view: Match) -> Status:
        if view.winner:
            return Status(view.round, Stage.OVER, None, True, view.players[view.winner].side)
        return Status(view.round, view.stage, view.decider)

    def status_data(self, view: Match) -> Mapping[str, Any]:
        data = {"winner": view.winner, "score": score(view), "empty": spaces_left(view)}
        if view.stage is Stage.AUCTION:
            step = view.steps[-1]
            lot = {"space": step.space, "bid": step.amount, "bidder": step.other or None, "bidders": list(step.bidders)}
            return data | {"auction": lot}
        return data

    def describe(self, view: Match, member: str) -> Report:
        return sheet.describe(view, member)

    def overview(self, view: Match) -> Sequence[str]:
        return sheet.overview(view)

    def goals(self, view: Match) -> Sequence[str]:
        return [
            _(
                "The game ends when every planet space has a base. The side with more bases wins, and its player with "
                "the most is the winner. A tie goes to the dearest space."
            )
        ]

    def chosen_options(self, view: Match) -> Mapping[str, str]:
        return view.options

    def with_option(self, state: Match, key: str, value: str) -> Match:
        return evolve(state, options={**state.options, key: value})

    def view(self, state: Match, sides: Sequence[str]) -> Match:
        return view_for(state, sides)

    def with_other_secrets(self, state: Match, side: str) -> Match:
        return view.with_other_secrets(state, side)

    def bot(self, view: Match, luck: int) -> str:
        return bot.LEVELS[BotLevel.EASY].decide(view, luck)

    def bot_at(self, level: BotLevel) -> Bot[Match]:
        return bot.LEVELS[level]

    def may_interject(self, state: Match) -> Iterable[str]:
        return players_to_interject(state)

    def bot_interjects(self, view: Match, player: str, luck: int) -> str | None:
        return bot.LEVELS[BotLevel.EASY].interject(view, player, luck)

    def words(self, event: Event) -> str:
        return events.words(event)

    def story(self, event: Event) -> str:
        return events.story(event)

    def outcomes(self, events: Sequence[Event]) -> Sequence[Outcome]:
        from sw_console.games.monopoly.text.outcomes import outcomes

        return outcomes(events)

    def standing(self, view: Match, players: Sequence[str]) -> Sequence[str]:
        phrase = _("{name}: {cash} in cash. Bases: {bases}.")
        return [
            phrase.format(name=view.players[id].name, cash=view.players[id].cash, bases=view.owners.count(id))
            for id in view.order
        ]

    def luck(self, event: Event) -> Luck | None:
        return events.luck(event)

    def presenter(self) -> type[Any]:
        from sw_console.games.monopoly.present.presenter import MatchPresenter

        return MatchPresenter
