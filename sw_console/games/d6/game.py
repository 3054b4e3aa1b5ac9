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
from sw_console.engine.game import SHIPPED_SCENARIOS, Arrival, Game, Luck, Option, Phase, Status
from sw_console.engine.outcome import Outcome
from sw_console.engine.referee import Referee
from sw_console.engine.scenarios.reader import Reader
from sw_console.engine.state import Question
from sw_console.games.d6.party.calendar import CALENDAR, BattleCalendar
from sw_console.games.d6.party.keeper import KEEPER
from sw_console.games.d6.party.roster import PARTY_SIDE
from sw_console.games.d6.scenario import checks, loading
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.enums import Condition, Fate, Stage
from sw_console.games.d6.state.galaxy import PURSE
from sw_console.games.d6.state.labels import typed_labels
from sw_console.games.d6.text import sheet as figure_words
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

if TYPE_CHECKING:
    from sw_console.engine.party.keeper import RecordKeeper
    from sw_console.engine.scenarios.editor_api import ScenarioEditor
    from sw_console.engine.scenarios.importer_api import Importer

_ACTIONS = (
    *("declare", "act", "move", "evade", "escape", "door", "fire", "strike", "grapple", "throw", "aim", "stun"),
    "unlock",
    "pry",
    *("toss", "antidote"),
    *("reload", "aid", "board", "leave", "station", "scan", "search", "repair", "shutdown", "plot", "jump"),
    *("cutout", "rally", "hyperram", "combine", "calm"),
)
_IN_PLAY = ("next", "end", "shields", "forcepoint", "surrender")
_OPENING = ("initiative", "surprise", "ambush", "wait")
_ON, _OFF = ("on", "off"), ("off", "on")
_BY_ERA = ("off", "by-era", "always")


@cache
def all_commands() -> tuple[type[Statement], ...]:
    """Return the commands of every module that has some, in the order in which help lists them."""
    from sw_console.games.d6.commands import dark_side, difficulties, force, queries, rolling
    from sw_console.games.d6.commands.characters import (
        advancement,
        character_files,
        creation,
        downtime,
        ready_made,
        revising,
        species,
    )
    from sw_console.games.d6.commands.fights import (
        attacks,
        combining,
        hyperspace,
        moving,
        rounds,
        ships,
        tactics,
        treatment,
    )
    from sw_console.games.d6.commands.galaxy import calendar, cargo, journeys, ledger, ports
    from sw_console.games.d6.commands.gear import compendium, items, trading
    from sw_console.games.d6.commands.gm import (
        containers,
        gm_figures,
        gm_map,
        gm_modifiers,
        gm_roster,
        hazards,
        map_features,
        people,
        reserves,
    )
    from sw_console.games.d6.editing import commands as editing
    from sw_console.games.d6.importing import commands as importing

    return (
        *rounds.COMMANDS,
        *moving.COMMANDS,
        *attacks.COMMANDS,
        *tactics.COMMANDS,
        *ships.COMMANDS,
        *hyperspace.COMMANDS,
        *rolling.COMMANDS,
        *combining.COMMANDS,
        *difficulties.COMMANDS,
        *gm_modifiers.COMMANDS,
        *gm_roster.COMMANDS,
        *gm_figures.COMMANDS,
        *people.COMMANDS,
        *hazards.COMMANDS,
        *species.COMMANDS,
        *character_files.COMMANDS,
        *treatment.COMMANDS,
        *downtime.COMMANDS,
        *advancement.COMMANDS,
        *creation.COMMANDS,
        *revising.COMMANDS,
        *ready_made.COMMANDS,
        *force.COMMANDS,
        *dark_side.COMMANDS,
        *calendar.COMMANDS,
        *journeys.COMMANDS,
        *ports.COMMANDS,
        *cargo.COMMANDS,
        *ledger.COMMANDS,
        *trading.COMMANDS,
        *items.COMMANDS,
        *compendium.COMMANDS,
        *gm_map.COMMANDS,
        *map_features.COMMANDS,
        *reserves.COMMANDS,
        *containers.COMMANDS,
        *editing.COMMANDS,
        *importing.COMMANDS,
        *queries.COMMANDS,
    )


@cache
def all_phrases() -> Mapping[str, str]:
    """Return the log's phrase for each type of event, from every module that has some."""
    from sw_console.games.d6.editing import phrases as editing_phrases
    from sw_console.games.d6.text import map_features
    from sw_console.games.d6.text.phrases import (
        builder_phrases,
        character_phrases,
        combat_phrases,
        damage_phrases,
        fight_phrases,
        force_phrases,
        galaxy_phrases,
        gear_phrases,
        gm_phrases,
        roll_phrases,
        round_phrases,
        sight_phrases,
        skill_phrases,
    )

    return {
        **round_phrases.PHRASES,
        **roll_phrases.PHRASES,
        **sight_phrases.PHRASES,
        **skill_phrases.PHRASES,
        **gm_phrases.PHRASES,
        **builder_phrases.PHRASES,
        **gear_phrases.PHRASES,
        **galaxy_phrases.PHRASES,
        **map_features.PHRASES,
        **combat_phrases.PHRASES,
        **fight_phrases.PHRASES,
        **force_phrases.PHRASES,
        **damage_phrases.PHRASES,
        **character_phrases.PHRASES,
        **editing_phrases.PHRASES,
    }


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
    phases: ClassVar = {
        Stage.INITIATIVE: Phase(N_("Initiative"), _IN_PLAY + _OPENING, N_('The round opens with "initiative".')),
        Stage.ORDER: Phase(
            N_("First or last"),
            (*_IN_PLAY, "first", "last"),
            N_('The winner of the initiative must say "first" or "last".'),
        ),
        Stage.ACTIONS: Phase(N_("Actions"), _IN_PLAY + _ACTIONS, N_('The round is under way. "end" ends it.')),
        Stage.END: Phase(N_("End of the round"), _IN_PLAY, N_('Nobody has an action left. "next" ends the round.')),
        Stage.FREE: Phase(N_("No rounds"), _IN_PLAY + _OPENING + _ACTIONS, N_('"initiative" starts the rounds.')),
        Stage.OVER: Phase(N_("Over"), (), N_('The fight is over. "resume" or "peace" plays on.')),
    }
    new_campaign_options: ClassVar = {"upkeep": "on", "npc_skills": "hidden"}
    options: ClassVar = {
        "react": Option(
            N_("Whether figures dodge. By default players are asked, and the rest do."),
            ("default", "ask", "auto", "never"),
            title=N_("Dodging"),
        ),
        "wild_one": Option(
            N_("What a 1 on the wild die does."), ("complication", "count", "drop", "ask"), title=N_("A wild 1")
        ),
        "points": Option(
            N_("Spending Character Points. By default players are asked, and the rest spend when it is close."),
            ("default", "ask", "auto", "never"),
            title=N_("Spending points"),
        ),
        "npc_skills": Option(
            N_("Whether players see other sides' skills, the working of NPCs' rolls, and the odds that follow."),
            ("shown", "hidden"),
            title=N_("NPCs' skills"),
        ),
        "passengers": Option(
            N_("Damage to those aboard a craft that is hit: tell the GM, roll it, or ask."),
            ("flag", "roll", "ask"),
            title=N_("Harm to passengers"),
        ),
        "torpedo_shields": Option(
            N_("Shields count against missiles, torpedoes and other solid shot."),
            _ON,
            title=N_("Shields stop missiles"),
        ),
        "scale_defence": Option(
            N_("When its smaller scale makes a target harder to hit: always, or only if it dodges."),
            ("always", "dodging"),
            title=N_("Smaller is harder to hit"),
        ),
        "melee_cover": Option(
            N_("Cover, smoke and poor light count against blows as well as shots."), _OFF, title=N_("Cover in melee")
        ),
        "hold_by": Option(
            N_("What takes a hold after the attack: Strength against Strength, or damage that would stun."),
            ("strength", "damage"),
            title=N_("Taking a hold"),
        ),
        "trades": Option(
            N_("Whether what players buy, sell, pay, give, drop and loot waits for the GM's approval."),
            ("free", "held"),
            title=N_("Players' trades"),
        ),
        "upkeep": Option(
            N_("Whether ships pay for docking, consumables, parts and overhauls, and passengers pay fares."),
            _OFF,
            title=N_("Upkeep"),
        ),
        "offer_items": Option(
            N_("An item that may add to a roll is offered at that roll."), _ON, title=N_("Offer items at rolls")
        ),
        "power_packs": Option(
            N_("Whether reloading a blaster spends a power pack."), ("free", "counted"), title=N_("Power packs")
        ),
        "drawing": Option(
            N_("A weapon must be drawn before it is used, which takes an action."), _OFF, title=N_("Drawing weapons")
        ),
        "from_behind": Option(
            N_("An attack from a character's rear arc gains 4D."), _OFF, title=N_("Attacks from behind")
        ),
        "fire_rates": Option(
            N_("A weapon fires no more often than its fire rate allows."), _OFF, title=N_("Rates of fire")
        ),
        "fallen_prone": Option(
            N_("Whoever is knocked down counts as a prone target, like one who lay down."),
            _OFF,
            title=N_("The fallen are prone"),
        ),
        "untrained": Option(
            N_("A skill that a character has not learnt is 5 harder."), _OFF, title=N_("Untrained penalty")
        ),
        "random_difficulty": Option(
            N_('A level that is given to "roll" has its number rolled.'), _OFF, title=N_("Random difficulties")
        ),
        "gravity": Option(
            N_("The share of a move that a climb loses and a dive gains."),
            ("none", "quarter", "half"),
            lasts=False,
            title=N_("Gravity in flight"),
        ),
        "era": Option(
            N_("When the campaign is set, which decides what nav computers can do."),
            ("rebellion", "republic", "empire", "new-republic", "first-order"),
            title=N_("The era"),
        ),
        "hyperspace_calls": Option(
            N_("HoloNet and hypertransceiver calls in hyperspace."), _BY_ERA, title=N_("Calls in hyperspace")
        ),
        "atmosphere_jumps": Option(N_("Jumps from or into an atmosphere."), _OFF, title=N_("Jumps in an atmosphere")),
        "jump_era": Option(
            N_("A jump in an atmosphere needs the right era."), _ON, title=N_("Such jumps need the era")
        ),
        "jump_scale": Option(
            N_("A jump in an atmosphere is for starfighter scale only."), _ON, title=N_("Such jumps need a starfighter")
        ),
        "jump_cutout": Option(
            N_("A jump in an atmosphere needs the cut-out disabled."), _ON, title=N_("Such jumps need no cut-out")
        ),
        "hyperspace_ramming": Option(N_("Ramming a fleet in hyperspace."), _BY_ERA, title=N_("Ramming in hyperspace")),
    }

    @property
    def commands(self) -> Sequence[type[Statement]]:
        return all_commands()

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
        has_characters = any(each.side == figure.side and not each.is_craft for each in view.everyone)
        return not has_characters or bool(view.board.mapped and figure.crew)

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

    def story(self, event: Event) -> str:
        from sw_console.games.d6.text.recap import recap_text

        return recap_text(event, all_phrases())

    def outcomes(self, events: Sequence[Event]) -> Sequence[Outcome]:
        from sw_console.games.d6.text.outcomes import outcomes

        return outcomes(events, all_phrases())

    def standing(self, view: Battle, players: Sequence[str]) -> Sequence[str]:
        from sw_console.games.d6.text.recap import standing

        return standing(view, players)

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
