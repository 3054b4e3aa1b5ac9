"""The plugin: Trafalgar as the console sees it."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from attrs import evolve

from sw_console.engine.bot import Bot, BotLevel
from sw_console.engine.command import Report, Statement
from sw_console.engine.errors import Fault
from sw_console.engine.event import Event
from sw_console.engine.game import SHIPPED_SCENARIOS, Arrival, Game, Luck, Option, Phase, Status
from sw_console.engine.outcome import Outcome
from sw_console.engine.party.keeper import RecordKeeper
from sw_console.engine.referee import Referee
from sw_console.engine.scenarios.reader import Reader
from sw_console.engine.seats.captains import Captains, SharesSides
from sw_console.games.trafalgar.rules import view
from sw_console.games.trafalgar.rules.transaction import SeaTransaction
from sw_console.games.trafalgar.scenario import checks, loading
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
    options: ClassVar = {
        "wins_ties": Option(
            N_("The side that wins a tie for the initiative (T5)."), (), lasts=False, title=N_("Who wins ties")
        ),
        "less_a_die": Option(
            N_("Range, towing and empty decks cost dice, or pips on each die (T3)."),
            ("dice", "pips"),
            title=N_("Gunnery penalties"),
        ),
        "wind_table": Option(
            N_("The table of directions is a track, a compass rose, or a look-up (T8)."),
            ("track", "compass", "look-up"),
            title=N_("Wind shifts"),
        ),
        "range_costs": Option(
            N_("Range costs its band's dice, or a die for each square (T13)."),
            ("band", "distance"),
            title=N_("Cost of range"),
        ),
        "four_plus": Option(
            N_("Hitting on 4+ needs veterans or point-blank range, or both (T15)."),
            ("either", "both"),
            title=N_("Hitting on 4+"),
        ),
        "five": Option(
            N_("What a 5 on a hit's second roll does (T16)."), ("hull", "nothing"), title=N_("A 5 for damage")
        ),
        "range_pips": Option(
            N_("Range takes pips from friendly fire alone, or from all fire (T18)."),
            ("friendly", "all"),
            title=N_("Pips lost to range"),
        ),
        "stern_rake": Option(
            N_("It doubles the damage as well as the dice, or instead (T20)."),
            ("as-well", "instead"),
            title=N_("Raking the stern"),
        ),
        "veterans_sail": Option(
            N_("Veterans add 1 after the point of sail is applied, or before (T26)."),
            ("after", "before"),
            title=N_("Veterans' sailing bonus"),
        ),
        "turns": Option(
            N_("A ship turns as often as it advances between, or once a phase (T29)."),
            ("alternate", "once"),
            title=N_("Turning"),
        ),
        "drift": Option(
            N_("The winds in which a ship that has not moved drifts (T31)."),
            ("strong", "breeze-and-strong", "light-and-strong", "all"),
            title=N_("Winds that cause drift"),
        ),
        "drifters_swing": Option(
            N_("Which way a drifting ship swings (T33)."), ("downwind", "upwind"), title=N_("Swinging adrift")
        ),
        "restart": Option(
            N_("The marker and the restart are one penalty, or two (T34)."),
            ("once", "stacks"),
            title=N_("Getting under way again"),
        ),
        "head_to_wind": Option(
            N_("A ship only pivots out of the wind, or may also tack through it (T35)."),
            ("pivot", "tack"),
            title=N_("Head to wind"),
        ),
        "jobs": Option(
            N_("A crew does one job, or also fires and defends whatever its post (T42)."),
            ("one", "any"),
            title=N_("Jobs for a crew"),
        ),
        "tasks": Option(
            N_("A ship does any number of tiring tasks in a turn, or one (T44)."),
            ("any", "one"),
            title=N_("Tiring tasks a turn"),
        ),
        "fatigue": Option(
            N_("A task costs one fatigue; or one for each crew at it; or firing and any reload cost one too (T45)."),
            ("each-task", "each-crew", "everything"),
            title=N_("What tires a crew"),
        ),
        "exhausted_reload": Option(
            N_("An exhausted ship still reloads one side (T46)."), ("yes", "no"), title=N_("Reloading when exhausted")
        ),
        "boarding": Option(
            N_("Taking a ship needs two wins, or one (T56)."), ("two-stages", "one-stage"), title=N_("Taking a ship")
        ),
        "defence_gains": Option(
            N_("A defender who wins gains the attacker's deck, or only keeps its own (T58)."),
            ("attackers-deck", "own-deck"),
            title=N_("A defender's gain"),
        ),
        "hot_shot": Option(
            N_("On 1-2 hot shot is loaded, or starts the fire (T65)."),
            ("low-loads", "low-burns"),
            title=N_("Loading hot shot"),
        ),
        "double_shot": Option(
            N_("Its criticals tire the target; or they are doubled, and it tires the firer (T69)."),
            ("tires", "criticals"),
            title=N_("Effect of double shot"),
        ),
        "chain_and_grape": Option(
            N_("Their ordinary hits do hull damage, or nothing (T71)."),
            ("hull", "nothing"),
            title=N_("Chain and grape on hulls"),
        ),
    }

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
