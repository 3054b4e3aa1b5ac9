"""The plugin protocol: what a game provides. Each method's docstring is its contract."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

import attrs

from sw_console.engine.bot import Bot, BotLevel
from sw_console.engine.command import CampaignCommand, Command, Query, Report, Statement
from sw_console.engine.errors import Fault, Refusal
from sw_console.engine.event import ANYONE, GM, TABLE, Event
from sw_console.engine.outcome import Outcome, Weight
from sw_console.engine.referee import Referee
from sw_console.engine.scenarios.reader import Reader
from sw_console.engine.state import Question
from sw_console.i18n.translate import N_

if TYPE_CHECKING:
    from sw_console.engine.party.calendar import Calendar
    from sw_console.engine.party.keeper import Held, RecordKeeper
    from sw_console.engine.scenarios.importer_api import Importer

_PACKAGE = Path(__file__).parent.parent
SHIPPED_SCENARIOS = (_PACKAGE if (_PACKAGE / "scenarios").is_dir() else _PACKAGE.parent) / "scenarios"
"""The built-in games' scenarios: inside the package in a wheel, and beside it in a checkout."""
S = TypeVar("S")
T = TypeVar("T")


class Phase(NamedTuple):
    """A stage of a round, which limits the commands that may be given."""

    title: str
    commands: tuple[str, ...]
    """The words of its commands. A command that no phase lists can be given at any time."""
    way_out: str
    """What to do instead, for a command that comes out of phase."""


class Option(NamedTuple):
    """A setting of a game, which a scenario or the `option` command chooses."""

    summary: str
    choices: tuple[str, ...]
    """The first is the default. With none, it names a side, and the game's `setup` chooses the default."""
    lasts: bool = True
    """A campaign's next scene keeps it, unless its scenario says otherwise."""
    title: str = ""
    """Its name in words, for menus."""


class Status(NamedTuple):
    """Where a game stands."""

    round: int
    phase: str
    turn: str | None
    """The id of whoever must decide: `gm` between rounds, None once it is over."""
    over: bool = False
    winning_side: str | None = None


class Entrant(NamedTuple):
    """A player as the launcher asks for one."""

    name: str
    side: str
    bot: bool = False


class Luck(NamedTuple):
    """How well a roll went, for a recap's best and worst."""

    roller: str
    """By name, as the event's audience knows them."""
    rank: float
    """The share of such rolls that are worse, and half of those as good: near 0 is dreadful, near 1 superb."""


class Arrival(NamedTuple):
    """What a campaign brings to one of its scenes."""

    earlier: Sequence[Any] = ()
    """The states of this game's other scenes that have been played, the one left last coming first."""
    party: Sequence[str] | None = None
    """With `--party`, the ids of those who take the players' starting places."""
    not_players: Sequence[str] = ()
    """The sides that bots or the GM run in the scene that is entered."""
    records: "Mapping[str, Held]" = MappingProxyType({})
    """In a game that keeps records, the figure that each id means: the one in `party`, or else its latest bearer."""
    origin: int = 0
    """In a game that keeps records, the origin for the scene's new figures."""
    is_awaited: bool = False
    """Some of the party have been waiting in the scene, so play goes on in it as if it had never been left."""


class Game(ABC, Generic[S]):
    """A game, registered under the entry point group `sw_console.games`. `S` is its frozen attrs state.

    One instance serves every campaign, so it keeps no state of its own. No method changes its arguments, and the
    same\narguments always give the same result. A parameter named `state` is the whole state. One named `view` may be
    that or\nany seat's view of it, so the method must work with secrets missing. Text is returned in the reader's
    language.
    """

    name: ClassVar[str]
    """The name of its entry point, which scenarios and saved campaigns give as their `game`."""
    title: ClassVar[str]
    has_gm: ClassVar[bool] = True
    """Whether a GM runs it. Without one, the screen serves whoever must decide, and shows nobody's secrets unasked."""
    has_secret_orders: ClassVar[bool] = False
    """Orders that others cannot see are carried out as a round ends, so taking that back always needs consent."""
    asks_names: ClassVar[bool] = False
    """The launcher asks for each player's name and side, and gives them to `with_entrants`."""
    round_words: ClassVar[str] = N_("Round {number}")
    format: ClassVar[int] = 1
    """Raise it, and extend `migrate`, whenever stored states would not read as they are."""
    state_type: type[S]
    phases: ClassVar[Mapping[str, Phase]]
    """Each phase, by the name that `status` gives."""
    new_campaign_options: ClassVar[Mapping[str, str]] = {}
    """The options that begin otherwise in a new campaign or an adventure than in a scenario."""
    options: ClassVar[Mapping[str, Option]] = {}
    scenario_keys: ClassVar[Sequence[str]]
    """Its own top-level keys in a scenario."""
    scenario_folder: ClassVar[Path | None] = None
    """The folder of the scenarios that `list` and the launcher offer."""
    generators_folder: ClassVar[Path | None] = None
    """The folder of its own tables to roll on, as Markdown: `en.md`, and a file for each other language."""
    step_commands: ClassVar[Mapping[str, Sequence[str]]] = {}
    """The commands for an adventure's `roll`, `secret roll` and `reserve` steps, with `{}` for what the step says.

    The first that can be read is given. The last of a roll's must take a figure's id before the rest.
    """
    event_keys_folder: ClassVar[Path | None] = None
    """The folder of TOML files that declare the keys of its events. With None, conformance does not check them."""

    @property
    @abstractmethod
    def commands(self) -> Sequence[type[Statement]]:
        """Return the classes of its commands, in the order of the help. They must include `next` and `set`.

        The first screen is drawn without them, so they can be imported here.
        """

    # Files

    @abstractmethod
    def setup(self, data: dict[str, Any], options: Mapping[str, str], reader: Reader) -> S | None:
        """Return the opening state from a scenario, or None after recording its faults with the `reader`.

        `data` holds the scenario's `scenario_keys`. Anything left to chance belongs in `begin`.
        """

    def begin(self, state: S, referee: Referee) -> S:
        """Return the state after shuffling and dealing. It runs once, on the result of `setup`, and cannot ask."""
        return state

    def with_entrants(self, data: dict[str, Any], entrants: Sequence[Entrant]) -> dict[str, Any]:
        """Return a whole scenario's data with these players, and its `bots` to match.

        Raise ValueError, with the reason, if they cannot play. It is needed only with `asks_names`.
        """
        raise NotImplementedError

    def faults(self, state: S) -> Iterable[Fault]:
        """Return each inconsistency in a state, which may have been edited by hand. A state from play has none."""
        return ()

    def templates(self) -> Mapping[str, str]:
        """Return the title of each shipped template, by name."""
        return {}

    def check_data(self, data: dict[str, Any], reader: Reader) -> bool:
        """Record the faults of a data file of the game's own, such as templates. Return False if it is a scenario."""
        return False

    def link_command(self, view: S, name: str) -> str | None:
        """Return the query that shows an entry of the game's own books, for a link in the notebook. None if none."""
        return None

    def importer(self) -> "Importer | None":
        """Return what turns other programs' files into the game's own, or None if it imports nothing."""
        return None

    def drafting(self) -> Any:
        """Return its `ScenarioEditor`, or None if the editor cannot make its scenarios."""
        return None

    def migrate(self, state: dict[str, Any], format: int) -> dict[str, Any]:
        """Return a state of `format`, given as plain data, as plain data of the next format.

        It is called once for each step up to the game's own `format`.
        """
        raise NotImplementedError

    # Campaigns

    def record_keeper(self) -> "RecordKeeper[S] | None":
        """Return what lets the campaign keep a record of each figure. Without one, `Arrival.earlier` has to serve."""
        return None

    def blank_scenario(self, sides: Sequence[str]) -> dict[str, Any] | None:
        """Return the data of a scenario with no map and no figures, for a party on these sides, if the game has one."""
        return None

    def carry_on(self, data: dict[str, Any], options: Mapping[str, str], reader: Reader, arrival: Arrival) -> S | None:
        """Return the opening state of a later scene, as `setup` does.

        An id from an earlier scene is that same figure, as it was left.
        """
        return self.setup(data, options, reader)

    def come_back(self, state: S, arrival: Arrival) -> S:
        """Return a scene that was left or prepared, with what happened to its figures in the scenes played since."""
        return state

    def pass_time(self, state: S, hours: int, referee: Referee) -> S:
        """Return the state after some hours have passed between scenes. It cannot ask."""
        return state

    def ledger_csv(self, view: S, members: Sequence[str]) -> str | None:
        """Return the accounts of the party and of these members as CSV, or None if the game keeps none."""
        return None

    def calendar(self) -> "Calendar[S] | None":
        """Return what keeps the game's dates and dues. If there is one, time passes through it, not `pass_time`."""
        return None

    # The position

    @abstractmethod
    def sides(self, view: S) -> Sequence[str]:
        """Return the ids of the sides in the view, in a stable order. Each is a seat."""

    @abstractmethod
    def members(self, view: S) -> Iterable[str]:
        """Return the ids of the figures or players in the view, in a stable order. Each is a seat."""

    @abstractmethod
    def side_of(self, view: S, member: str) -> str | None:
        """Return the side of a figure or player, or None for any other id. It never raises."""

    def is_offered_seat(self, view: S, member: str) -> bool:
        """Return whether lists of seats offer this member. One that they leave out can still be joined by its id."""
        return True

    def newcomers(self, view: S) -> Sequence[str]:
        """Return the seats of players who have no figure yet. Each sees what the table does, and acts as its own id."""
        return ()

    def players(self, view: S) -> Sequence[str]:
        """Return the ids that each decide for themselves and have their own secrets: the sides, or else the members."""
        return self.sides(view)

    def name_of(self, view: S, id: str) -> str:
        """Return the name that is shown for a side or a member of the view."""
        return id

    def map_labels(self, view: S) -> Mapping[str, str]:
        """Return the label that each member has on the map, by id. Commands take it in place of the id."""
        return {}

    @abstractmethod
    def status(self, view: S) -> Status:
        """Return the round, the phase (a key of `phases`), whoever must decide, and whether and how the game ended."""

    def common_commands(self) -> Sequence[type[Statement]]:
        """Return those of `commands` that are given most, if they load much sooner than all, or else nothing."""
        return ()

    def legal_commands(self, view: S, seat: str) -> Sequence[str]:
        """Return the words of the game's commands that the seat may give now, in the order of `commands`.

        A command that takes no arguments is listed exactly when it would be accepted without `force`. One that takes
        arguments is listed if any would be accepted, and may be listed otherwise: the default drops it only if it is
        out of phase, or if it keeps the default `actor` and the seat is not the GM's. The console's own commands are
        left out, and it is assumed that no question is open.
        """
        allowed = self.phases[self.status(view).phase].commands
        out_of_phase = {word for phase in self.phases.values() for word in phase.commands}.difference(allowed)
        in_phase = (command for command in self.commands if command.word not in out_of_phase)
        return [command.word for command in in_phase if _may_give(self, view, seat, command)]

    def status_data(self, view: S) -> Mapping[str, Any]:
        """Return what the game adds to the `data` of the reply to `status`, as values that JSON can hold."""
        return {}

    @abstractmethod
    def describe(self, view: S, member: str) -> Report:
        """Return the reply to `status ID`, for one of the view's `members`."""

    def overview(self, view: S) -> Sequence[str]:
        """Return the whole position as lines of plain text, for `show`."""
        return [line for member in self.members(view) for line in self.describe(view, member).lines]

    def survives(self, view: S, member: str) -> bool:
        """Return whether a member is still in play, for a simulation's chances of surviving.

        A game in which nobody can be lost keeps the default.
        """
        return False

    def goals(self, view: S) -> Sequence[str]:
        """Return a sentence for each way to win."""
        return ()

    def chosen_options(self, view: S) -> Mapping[str, str]:
        """Return the present value of each of its `options`, by key."""
        return {}

    def option_choices(self, view: S, key: str) -> Sequence[str]:
        """Return the values that one of its `options` may take."""
        return self.options[key].choices or self.sides(view)

    def with_option(self, state: S, key: str, value: str) -> S:
        """Return the state with an option changed to one of its `option_choices`. It is needed only with `options`."""
        raise NotImplementedError

    def settle(self, state: S, referee: Referee) -> S:
        """Return the state after passing the turn or ending the game, if either is due. It runs after every command."""
        return state

    # Seats

    @abstractmethod
    def view(self, state: S, sides: Sequence[str]) -> S:
        """Return the state with only what every one of `sides` knows, or with no sides what is public.

        A member who is one of the `players` is given under their own id. Reuse the objects that are unchanged. A
        game\nthat hides anything must define `with_other_secrets` too.
        """

    def character_file(self, view: S, member: str) -> dict[str, Any] | None:
        """Return a member as the data of a TOML file that another campaign can read, or None if there is none."""
        return None

    def character_page(self, view: S, member: str) -> str | None:
        """Return a member's sheet as a page of HTML to print, or None if there is none."""
        return None

    def private_view(self, view: S, played: Sequence[str]) -> S:
        """Return a side's view without what its members keep from each other. A seat plays the ids in `played`."""
        return view

    def with_other_secrets(self, state: S, side: str) -> S:
        """Return a state that differs only in what this one of the `players` must not know.

        The conformance suite requires that the player's views of the two are equal, so change every kind of secret.
        """
        return state

    @abstractmethod
    def bot(self, view: S, luck: int) -> str:
        """Return the line that whoever must decide would type, from their view alone.

        It must be accepted without `force`. `luck`, a 64-bit number, is the only source of chance.
        """

    def bot_at(self, level: BotLevel) -> Bot[S] | None:
        """Return the bot that plays at a level, or None to have `bot` play at it."""
        return None

    def may_interject(self, state: S) -> Iterable[str]:
        """Return the `players` who might act out of turn now. Bots among them are asked `bot_interjects`, in order."""
        return ()

    def bot_interjects(self, view: S, player: str, luck: int) -> str | None:
        """Return the line that a bot gives out of turn, or None. A level from `bot_at` has `Bot.interject`."""
        return None

    def bot_answer(self, view: S, question: Question) -> str:
        """Return a bot's answer: one of the question's `choices`, or a number within its `numbers`."""
        return question.choices[0]

    # Words and widgets

    @abstractmethod
    def words(self, event: Event) -> str:
        """Return an event or a question as a sentence, from its values alone.

        It must word every event that any earlier release of the game has stored.
        """

    def choice_words(self, question: Event, choice: str) -> str:
        """Return what one of a question's answers will do."""
        return choice

    def request_words(self, view: S, command: Statement) -> str:
        """Return a held command in words that follow "asks to", as in "buy rope". With "", its line is shown."""
        return ""

    def is_in_rounds(self, view: S) -> bool:
        """Return whether the round's number means anything now. In a conversation it does not."""
        return True

    def luck(self, event: Event) -> Luck | None:
        """Return how well the roll in an event went, or None if it tells of no roll."""
        return None

    def story(self, event: Event) -> str:
        """Return an event as a recap tells it, with no working. Return "" to leave it out as routine."""
        return self.words(event)

    def newcomer_command(self, id: str, name: str) -> str:
        """Return the GM's command that makes a seat for a player's new character, or "" if the game has none."""
        return ""

    def pictures(self, state: S) -> Sequence[str]:
        """Return the names, from `Reader.picture`, of the pictures that the campaign's folder must keep for a scene."""
        return ()

    def outcomes(self, events: Sequence[Event]) -> Sequence[Outcome]:
        """Return the actions among events that one seat heard in a row, for the log and the recap.

        Each event must be in exactly one outcome. The events may begin or end in the middle of an action. The default
        makes an outcome of each, from `words` and `story`.
        """
        stories = [(event, self.story(event)) for event in events]
        return [
            Outcome(self.words(event), (event,), event, story, Weight.NOTABLE if story else Weight.ROUTINE, roll=event)
            for event, story in stories
        ]

    def standing(self, view: S, players: Sequence[str]) -> Sequence[str]:
        """Return a few sentences on how things stand, to open a recap. `players` are the players' sides."""
        return ()

    def is_fit(self, view: S, member: str) -> bool:
        """Return whether a member is known to be able to fight. If so, a recap no longer lists them as fallen."""
        return False

    def kind_of(self, view: S, member: str) -> str:
        """Return what a member is one of, such as "stormtrooper", if they are only one of a crowd. Otherwise ""."""
        return ""

    def extras(self) -> Sequence[type[Any]]:
        """Return its subclasses of the console's `Feature`. Import them inside this method, after the first screen."""
        return ()

    def presenter(self) -> type[Any] | None:
        """Return its subclass of `Presenter`, which describes the game to every front end. Import it in this method."""
        return None

    def desk(self) -> type[Any] | None:
        """Return its subclass of `Desk`, if it brings Textual widgets of its own. Import it in this method."""
        return None


def _may_give(game: Game[Any], view: Any, seat: str, command_type: type[Statement]) -> bool:
    """Return False if the seat would be refused this command, whatever its arguments. The phase is not considered."""
    if issubclass(command_type, Query):
        return True
    if seat == TABLE:
        return False
    if not issubclass(command_type, Command):
        return seat == GM or not (issubclass(command_type, CampaignCommand) and command_type.gm_only)
    if (attrs.has(command_type) and attrs.fields(command_type)) or command_type.resolved is not Statement.resolved:
        return seat == GM or command_type.actor is not Command.actor
    command = command_type()
    try:
        return controls(game, view, seat, command.actor(view)) and not command.plan(view).objections
    except Refusal:
        return False


def controls(game: Game[Any], state: Any, seat: str, actor: str) -> bool:
    """Return whether a seat may act for an id. A side controls its members, and a member speaks for their side."""
    if actor == ANYONE or seat in (GM, actor, game.side_of(state, actor)):
        return True
    return game.side_of(state, seat) == actor
