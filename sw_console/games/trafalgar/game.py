"""The plugin: Trafalgar as the console sees it."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from attrs import evolve

from sw_console.engine.bot import Bot, BotLevel
from sw_console.engine.command import Report, Statement
from sw_console.engine.errors import Fault
from sw_console.engine.event import Event
from sw_console.engine.game import SHIPPED_SCENARIOS, Arrival, Game, Luck, Phase, Status
from sw_console.engine.outcome import Outcome
from sw_console.engine.party.keeper import RecordKeeper
from sw_console.engine.referee import Referee
from sw_console.engine.scenarios.reader import Reader
from sw_console.engine.seats.captains import Captains, SharesSides
from sw_console.games.trafalgar.rules import view
from sw_console.games.trafalgar.rules.transaction import SeaTransaction
from sw_console.games.trafalgar.scenario import checks, loading
from sw_console.games.trafalgar.scenario.options import OPTIONS
from sw_console.games.trafalgar.state.battle import SeaBattle
from sw_console.games.trafalgar.state.divisions import is_waiting
from sw_console.games.trafalgar.state.enums import Fate, Stage
from sw_console.games.trafalgar.state.labels import labels
from sw_console.games.trafalgar.text import events, sheet
from sw_console.games.trafalgar.translation import _
from sw_console.i18n.translate import N_, side_title

if TYPE_CHECKING:
    from sw_console.engine.scenarios.editor_api import ScenarioEditor


_ORDERS = ("assign", "load", "grapple", "board", "recall", "cut", "tow", "transfer", "anchor", "weigh", "rudder")


class Trafalgar(Game[SeaBattle], SharesSides[SeaBattle]):
    name = "trafalgar"
    title = N_("Trafalgar")
    has_gm = False
    has_secret_orders = True
    round_words = N_("Turn {number}")
    state_type = SeaBattle
    scenario_keys = loading.KEYS
    scenario_folder = SHIPPED_SCENARIOS / "trafalgar"
    event_keys_folder = Path(__file__).parent / "event_keys"
    phases: ClassVar = {
        Stage.INITIATIVE: Phase(N_("Initiative"), ("initiative", "next"), N_('The turn opens with "initiative".')),
        Stage.FIRE: Phase(
            N_("Firing"), ("fire", "next"), N_('This is the fire phase. "next" ends a side\'s part of it.')
        ),
        Stage.MOVE: Phase(
            N_("Movement"),
            ("move", "sail", "next"),
            N_('This is the movement phase. "next" ends a side\'s part of it.'),
        ),
        Stage.CREW: Phase(
            N_("Crew orders"),
            (*_ORDERS, "routine", "belay", "next"),
            N_('This is the crew phase. "next" ends a side\'s part of it.'),
        ),
        Stage.OVER: Phase(N_("Over"), (), N_("The battle is over.")),
    }
    options = OPTIONS

    @property
    def commands(self) -> Sequence[type[Statement]]:
        from sw_console.games.trafalgar import commands
        from sw_console.games.trafalgar.editing import commands as editor_commands

        return (*commands.ALL, *editor_commands.COMMANDS)

    def setup(self, data: dict[str, Any], options: Mapping[str, str], reader: Reader) -> SeaBattle | None:
        return loading.setup(data, options, reader)

    def faults(self, state: SeaBattle) -> Iterable[Fault]:
        return checks.faults(state)

    def check_data(self, data: dict[str, Any], reader: Reader) -> bool:
        return loading.check_tables(data, reader)

    def record_keeper(self) -> RecordKeeper[SeaBattle]:
        from sw_console.games.trafalgar.party.keeper import KEEPER

        return KEEPER

    def carry_on(
        self, data: dict[str, Any], options: Mapping[str, str], reader: Reader, arrival: Arrival
    ) -> SeaBattle | None:
        from sw_console.games.trafalgar.party import arrivals

        return arrivals.carry_on(data, options, reader, arrival)

    def come_back(self, state: SeaBattle, arrival: Arrival) -> SeaBattle:
        from sw_console.games.trafalgar.party import arrivals

        return arrivals.come_back(state, arrival)

    def pass_time(self, state: SeaBattle, hours: int, referee: Referee) -> SeaBattle:
        from sw_console.games.trafalgar.party import arrivals

        return arrivals.pass_time(state, hours, referee)

    def drafting(self) -> "ScenarioEditor[SeaBattle]":
        from sw_console.games.trafalgar.editing.editor import SeaEditor

        return SeaEditor()

    def sides(self, view: SeaBattle) -> Sequence[str]:
        return view.sides

    def members(self, view: SeaBattle) -> Iterable[str]:
        return view.roster

    def side_of(self, view: SeaBattle, member: str) -> str | None:
        return view.ships[member].side if member in view.ships else None

    def name_of(self, view: SeaBattle, id: str) -> str:
        return view.ships[id].name if id in view.ships else side_title(id)

    def map_labels(self, view: SeaBattle) -> Mapping[str, str]:
        return {id: label for id, label in labels(view).items() if view.ships[id].afloat}

    def status(self, view: SeaBattle) -> Status:
        return Status(view.turn, view.phase.value, view.acting, view.phase is Stage.OVER, view.winner)

    def survives(self, view: SeaBattle, member: str) -> bool:
        ship = view.ships.get(member)
        return ship is not None and (ship.left_as or ship.fate) is Fate.FIGHTING

    def status_data(self, view: SeaBattle) -> Mapping[str, Any]:
        return sheet.standing(view)

    def overview(self, view: SeaBattle) -> Sequence[str]:
        return [sheet.standing_words(view), *super().overview(view)]

    def describe(self, view: SeaBattle, member: str) -> Report:
        return sheet.describe(view, view.ships[member])

    def goals(self, view: SeaBattle) -> Sequence[str]:
        goal = _(
            "Leave the enemy no ship that fights; or after turn {turns}, lead on the power of enemy ships sunk or "
            "struck, with a prize counting double and a ship that withdrew half."
        )
        return [goal.format(turns=view.tables["battle"]["turns"])]

    def chosen_options(self, view: SeaBattle) -> Mapping[str, str]:
        return view.options

    def with_option(self, state: SeaBattle, key: str, value: str) -> SeaBattle:
        return evolve(state, options={**state.options, key: value})

    def settle(self, state: SeaBattle, referee: Referee) -> SeaBattle:
        from sw_console.games.trafalgar.rules import sequence

        tx = SeaTransaction(state, referee)
        sequence.end_if_decided(tx)
        return tx.state

    def view(self, state: SeaBattle, sides: Sequence[str]) -> SeaBattle:
        return view.view_for(state, sides)

    def with_captains(self, view: SeaBattle, captains: Captains) -> SeaBattle:
        return evolve(view, captains=captains)

    def waits_for_captains(self, view: SeaBattle) -> bool:
        return is_waiting(view)

    def captains_in(self, view: SeaBattle) -> Captains | None:
        return view.captains

    def with_other_secrets(self, state: SeaBattle, side: str) -> SeaBattle:
        return view.with_other_secrets(state, side)

    def bot(self, view: SeaBattle, luck: int) -> str:
        return self.bot_at(BotLevel.EASY).decide(view, luck)

    def bot_at(self, level: BotLevel) -> Bot[SeaBattle]:
        from sw_console.games.trafalgar.bot import LEVELS

        return LEVELS[level]

    def words(self, event: Event) -> str:
        return events.words(event)

    def choice_words(self, question: Event, choice: str) -> str:
        return events.choice_words(question, choice)

    def story(self, event: Event) -> str:
        from sw_console.games.trafalgar.text.recap import story

        return story(event)

    def outcomes(self, events: Sequence[Event]) -> Sequence[Outcome]:
        from sw_console.games.trafalgar.text.outcomes import outcomes

        return outcomes(events)

    def standing(self, view: SeaBattle, players: Sequence[str]) -> Sequence[str]:
        return () if view.phase is Stage.OVER else [sheet.standing_words(view)]

    def luck(self, event: Event) -> Luck | None:
        return events.luck(event)

    def presenter(self) -> type[Any]:
        from sw_console.games.trafalgar.present.presenter import SeaPresenter

        return SeaPresenter
