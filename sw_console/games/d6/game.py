"""Star Wars D6's `Game`, which joins its rules, commands and text to the console.

Whatever the first screen does not need is imported inside the method that uses it, to keep start-up quick.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from attrs import evolve

from sw_console.engine.bot import Bot, BotLevel
from sw_console.engine.command import Report, Statement
from sw_console.engine.errors import Fault
from sw_console.engine.event import GM, Event
from sw_console.engine.game import SHIPPED_SCENARIOS, Arrival, Game, Luck, Status
from sw_console.engine.outcome import Outcome
from sw_console.engine.referee import Referee
from sw_console.engine.scenarios.reader import Reader
from sw_console.engine.state import Question
from sw_console.games.d6.commands.phases import PHASES
from sw_console.games.d6.party.calendar import CALENDAR, BattleCalendar
from sw_console.games.d6.party.keeper import KEEPER
from sw_console.games.d6.party.roster import PARTY_SIDE
from sw_console.games.d6.scenario import checks, loading
from sw_console.games.d6.scenario.options import OPTIONS
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.enums import Condition, Fate
from sw_console.games.d6.state.galaxy import PURSE
from sw_console.games.d6.state.labels import typed_labels
from sw_console.games.d6.text import sheet as figure_words
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

if TYPE_CHECKING:
    from sw_console.engine.party.keeper import RecordKeeper
    from sw_console.engine.scenarios.editor_api import ScenarioEditor
    from sw_console.engine.scenarios.importer_api import Importer


@cache
def all_commands() -> tuple[type[Statement], ...]:
    """Return the commands of every module that has some, in the order in which help lists them."""
    from sw_console.games.d6.commands import queries
    from sw_console.games.d6.commands.all_commands import COMMANDS_OF_PLAY
    from sw_console.games.d6.editing import commands as editing
    from sw_console.games.d6.importing import commands as importing

    return (*COMMANDS_OF_PLAY, *editing.COMMANDS, *importing.COMMANDS, *queries.COMMANDS)


@cache
def all_phrases() -> Mapping[str, str]:
    """Return the log's phrase for each type of event, from every module that has some."""
    from sw_console.games.d6.editing import phrases as editing_phrases
    from sw_console.games.d6.text.phrases.all_phrases import PHRASES_OF_PLAY

    return {**PHRASES_OF_PLAY, **editing_phrases.PHRASES}


class D6(Game[Battle]):
    name = "d6"
    title = N_("Star Wars D6")
    state_type = Battle
    scenario_keys = loading.KEYS
    scenario_folder = SHIPPED_SCENARIOS / "d6"
    generators_folder = Path(__file__).parent / "data" / "generators"
    step_commands: ClassVar = {
        "roll": ("roll party {}", "roll {}"),
        "secret roll": ("secret party {}", "secret {}"),
        "reserve": ("arrive {}",),
    }
    event_keys_folder = Path(__file__).parent / "event_keys"
    phases = PHASES
    options = OPTIONS
    new_campaign_options: ClassVar = {"upkeep": "on", "npc_skills": "hidden"}

    @property
    def commands(self) -> Sequence[type[Statement]]:
        return all_commands()

    def common_commands(self) -> Sequence[type[Statement]]:
        from sw_console.games.d6.commands.fight_commands import COMMANDS_OF_A_FIGHT

        return COMMANDS_OF_A_FIGHT

    def setup(self, data: dict[str, Any], options: Mapping[str, str], reader: Reader) -> Battle | None:
        return loading.setup(data, options, reader)

    def faults(self, state: Battle) -> Iterable[Fault]:
        return checks.battle_faults(state)

    def templates(self) -> Mapping[str, str]:
        return {name: data["title"] for name, data in templates.listed().items()}

    def check_data(self, data: dict[str, Any], reader: Reader) -> bool:
        if "character" in data:
            from sw_console.games.d6.rules.character_file import read_character

            read_character(data, reader)
            return True
        is_library_file = len(data) > 1 and set(data) <= {"game", "templates", "compendium"}
        if is_library_file:
            loading.read_own_templates(data.get("templates", {}), reader)
        if isinstance(data.get("compendium"), dict):
            from sw_console.games.d6.compendium.own import with_own_entries

            with_own_entries({"compendium": data["compendium"]}, reader)
        return is_library_file or bool(reader.faults)

    def link_command(self, view: Battle, name: str) -> str | None:
        from sw_console.games.d6.compendium.campaign import compendium_of
        from sw_console.games.d6.compendium.kinds import KINDS

        entry = next(filter(None, (compendium_of(view).find(kind, name) for kind in KINDS)), None)
        return f"lookup {entry.kind} {entry.key}" if entry else None

    def importer(self) -> "Importer":
        from sw_console.games.d6.importing.importer import BattleImporter

        return BattleImporter()

    def drafting(self) -> "ScenarioEditor[Battle]":
        from sw_console.games.d6.editing.editor import BattleEditor

        return BattleEditor()

    def record_keeper(self) -> "RecordKeeper[Battle]":
        return KEEPER

    def blank_scenario(self, sides: Sequence[str]) -> dict[str, Any]:
        players = list(sides) or [PARTY_SIDE]
        others = [side for side in ("empire", N_("others")) if side not in players]
        return {"game": self.name, "title": N_("Interlude"), "sides": [*players, *others], "gm_sides": others}

    def carry_on(
        self, data: dict[str, Any], options: Mapping[str, str], reader: Reader, arrival: Arrival
    ) -> Battle | None:
        from sw_console.games.d6.party import arrivals

        return arrivals.carry_on(data, options, reader, arrival)

    def come_back(self, state: Battle, arrival: Arrival) -> Battle:
        from sw_console.games.d6.party import arrivals

        return arrivals.come_back(state, arrival)

    def pass_time(self, state: Battle, hours: int, referee: Referee) -> Battle:
        return CALENDAR.pass_minutes(state, hours * 60, referee)

    def ledger_csv(self, view: Battle, members: Sequence[str]) -> str:
        from sw_console.games.d6.text.ledger import ledger_csv

        return ledger_csv(view, [PURSE, *members])

    def calendar(self) -> BattleCalendar:
        return CALENDAR

    def sides(self, view: Battle) -> Sequence[str]:
        return view.sides

    def members(self, view: Battle) -> Iterable[str]:
        return view.roster

    def is_offered_seat(self, view: Battle, member: str) -> bool:
        """Leave out a craft that characters play: one that they are aboard or own, or that only stands by."""
        figure = view.figures[member]
        if not figure.is_craft:
            return True
        if view.crews.get(member) or member.rpartition("-ship")[0] in view.figures:  # the builder's id for one's ship
            return False
        return figure.side not in view.sides_with_characters or bool(view.board.mapped and figure.crew)

    def newcomers(self, view: Battle) -> Sequence[str]:
        return [id for id, draft in view.campaign.drafts.items() if draft.player == id]

    def side_of(self, view: Battle, member: str) -> str | None:
        return view.figures[member].side if member in view.figures else None

    def name_of(self, view: Battle, id: str) -> str:
        if id in view.figures:
            return view.figures[id].name
        return view.campaign.drafts[id].shown_name if id in self.newcomers(view) else figure_words.side_name(id)

    def map_labels(self, view: Battle) -> Mapping[str, str]:
        return typed_labels(view)

    def status(self, view: Battle) -> Status:
        return Status(view.round, view.phase.value, None if view.over else view.turn or GM, view.over, view.winner)

    def describe(self, view: Battle, member: str) -> Report:
        return figure_words.describe(view, view.figures[member])

    def character_file(self, view: Battle, member: str) -> dict[str, Any] | None:
        from sw_console.games.d6.rules.character_file import file_data

        figure = view.figures[member]
        return None if figure.skills_hidden or figure.blur is not None else file_data(view, figure)

    def character_page(self, view: Battle, member: str) -> str | None:
        from sw_console.games.d6.text.printed_sheet import printed_sheet

        figure = view.figures[member]
        return None if figure.skills_hidden or figure.blur is not None else printed_sheet(view, figure)

    def survives(self, view: Battle, member: str) -> bool:
        figure = view.figures.get(member)
        if figure is None or figure.harm.condition in (Condition.DEAD, Condition.DESTROYED):
            return False
        return not {figure.fate, view.carrier(figure).fate} & {Fate.CAPTURED, Fate.SURRENDERED}

    def goals(self, view: Battle) -> Sequence[str]:
        stated = [figure_words.goal_words(view, goal) for goal in view.goals]
        return [*stated, _("The last side standing wins.")] if view.judged else []

    def chosen_options(self, view: Battle) -> Mapping[str, str]:
        """Return every option's value. One that the campaign does not store has its default."""
        return {key: option.choices[0] for key, option in self.options.items()} | view.options

    def with_option(self, state: Battle, key: str, value: str) -> Battle:
        return evolve(state, options={**state.options, key: value})

    def settle(self, state: Battle, referee: Referee) -> Battle:
        from sw_console.games.d6.rules.rounds import after_command

        return after_command.after_command(state, referee)

    def view(self, state: Battle, sides: Sequence[str]) -> Battle:
        from sw_console.games.d6.rules.sight import view as views

        return views.view_for(state, sides)

    def private_view(self, view: Battle, played: Sequence[str]) -> Battle:
        from sw_console.games.d6.rules.sight import people, sensed

        return people.without_others_notes(sensed.with_own_sensed(view, played), played)

    def with_other_secrets(self, state: Battle, side: str) -> Battle:
        from sw_console.games.d6.rules.sight import view as views

        return views.with_other_secrets(state, side)

    def bot(self, view: Battle, luck: int) -> str:
        from sw_console.games.d6.bot import easy

        return easy.decide(view, luck)

    def bot_at(self, level: BotLevel) -> Bot[Battle]:
        from sw_console.games.d6.bot.levels import BOTS

        return BOTS[level]

    def bot_answer(self, view: Battle, question: Question) -> str:
        from sw_console.games.d6.bot import easy

        return easy.answer(question)

    def words(self, event: Event) -> str:
        from sw_console.games.d6.text import events

        return events.event_text(event, all_phrases())

    def choice_words(self, question: Event, choice: str) -> str:
        from sw_console.games.d6.text import events

        return events.choice_text(question, choice)

    def request_words(self, view: Battle, command: Statement) -> str:
        from sw_console.games.d6.commands.requests import request_words

        return request_words(view, command)

    def is_in_rounds(self, view: Battle) -> bool:
        return view.in_rounds

    def story(self, event: Event) -> str:
        from sw_console.games.d6.text.recap import recap_text

        return recap_text(event, all_phrases())

    def outcomes(self, events: Sequence[Event]) -> Sequence[Outcome]:
        from sw_console.games.d6.text.outcomes import outcomes

        return outcomes(events, all_phrases())

    def standing(self, view: Battle, players: Sequence[str]) -> Sequence[str]:
        from sw_console.games.d6.text.recap import standing

        return standing(view, players)

    def is_fit(self, view: Battle, member: str) -> bool:
        from sw_console.games.d6.text.recap import is_fit

        return is_fit(view.figures[member])

    def kind_of(self, view: Battle, member: str) -> str:
        from sw_console.games.d6.text.recap import kind_of

        return kind_of(view.figures[member])

    def luck(self, event: Event) -> Luck | None:
        from sw_console.games.d6.text import luck

        return luck.roll_luck(event)

    def newcomer_command(self, id: str, name: str) -> str:
        return f"create {id} name={name}"

    def pictures(self, state: Battle) -> Sequence[str]:
        return [state.board.picture] if state.board.picture else []

    def presenter(self) -> type[Any]:
        from sw_console.games.d6.present.presenter import BattlePresenter

        return BattlePresenter
