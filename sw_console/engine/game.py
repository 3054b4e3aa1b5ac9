"""The plugin protocol: what a game provides, and what it is given."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

from sw_console.engine.command import Report, Statement
from sw_console.engine.errors import Fault
from sw_console.engine.event import ANYONE, GM, Event
from sw_console.engine.reader import Reader
from sw_console.engine.referee import Referee
from sw_console.engine.state import Question
from sw_console.i18n.translate import N_

if TYPE_CHECKING:
    from sw_console.engine.editor_api import ScenarioEditor
    from sw_console.engine.importer_api import Importer

_PACKAGE = Path(__file__).parent.parent
SHIPPED_SCENARIOS = (_PACKAGE if (_PACKAGE / "scenarios").is_dir() else _PACKAGE.parent) / "scenarios"
"""The built-in games' scenarios: inside the package in a wheel, and beside it in a checkout."""
S = TypeVar("S")
T = TypeVar("T")


class Phase(NamedTuple):
    title: str
    commands: tuple[str, ...]
    """Commands that no phase lists can be given at any time."""
    way_out: str
    """What to do instead, for a command that comes out of phase."""


class Option(NamedTuple):
    summary: str
    choices: tuple[str, ...]
    """The first is the default. With none, it names a side, and the game's `setup` chooses the default."""
    lasts: bool = True
    """A campaign's next scene keeps it, unless its scenario says otherwise."""


class Status(NamedTuple):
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


class Game(ABC, Generic[S]):
    """A game, registered under the entry point group `sw_console.games`. `S` is its frozen attrs state."""

    name: ClassVar[str]
    title: ClassVar[str]
    has_gm: ClassVar[bool] = True
    """Without one, the screen serves whoever must decide, and shows nobody's secrets unasked."""
    has_secret_orders: ClassVar[bool] = False
    """Orders that others cannot see are carried out as a round ends, so taking that back always needs consent."""
    asks_names: ClassVar[bool] = False
    """The launcher asks for each player's name and side, and gives them to `with_entrants`."""
    round_words: ClassVar[str] = N_("Round {number}")
    format: ClassVar[int] = 1
    """Raise it, and extend `migrate`, whenever stored states would not read as they are."""
    state_type: type[S]
    phases: ClassVar[Mapping[str, Phase]]
    options: ClassVar[Mapping[str, Option]] = {}
    scenario_keys: ClassVar[Sequence[str]]
    """Its own top-level keys in a scenario."""
    scenario_folder: ClassVar[Path | None] = None

    @property
    @abstractmethod
    def commands(self) -> Sequence[type[Statement]]:
        """They must include `next` and `set`. The first screen is drawn without them, so they can be imported late."""

    # Files

    @abstractmethod
    def setup(self, data: dict[str, Any], options: Mapping[str, str], reader: Reader) -> S | None:
        """The opening state, from its own keys of a scenario. None if it has faults."""

    def begin(self, state: S, referee: Referee) -> S:
        """Runs once on what `setup` gave, to shuffle and deal from the campaign's seed. It cannot ask."""
        return state

    def with_entrants(self, data: dict[str, Any], entrants: Sequence[Entrant]) -> dict[str, Any]:
        """A whole scenario's data with these players, and its `bots` to match. Raises ValueError, with the reason."""
        raise NotImplementedError

    def faults(self, state: S) -> Iterable[Fault]:
        """What is inconsistent in a state, which may have been edited by hand."""
        return ()

    def templates(self) -> Mapping[str, str]:
        """The title of each shipped template, by name."""
        return {}

    def check_data(self, data: dict[str, Any], reader: Reader) -> bool:
        """Record the faults of a file of the game's own, such as templates. False if it is none, but a scenario."""
        return False

    def importer(self) -> "Importer | None":
        """What turns other programs' files into the game's own."""
        return None

    def drafting(self) -> "ScenarioEditor[S] | None":
        """What the editor needs, to make its scenarios."""
        return None

    def migrate(self, state: dict[str, Any], format: int) -> dict[str, Any]:
        """A plain state of an older format, in the format after it."""
        raise NotImplementedError

    # Campaigns

    def carry_on(self, data: dict[str, Any], options: Mapping[str, str], reader: Reader, arrival: Arrival) -> S | None:
        """As `setup`, for a later scene: an id from an earlier one is that same figure, as it was left."""
        return self.setup(data, options, reader)

    def come_back(self, state: S, arrival: Arrival) -> S:
        """A scene that was left or prepared, with what has befallen its figures in the scenes played since."""
        return state

    def pass_time(self, state: S, hours: int, referee: Referee) -> S:
        """Between scenes. It cannot ask."""
        return state

    # The position

    @abstractmethod
    def sides(self, view: S) -> Sequence[str]: ...

    @abstractmethod
    def members(self, view: S) -> Iterable[str]:
        """The ids of its figures or players. Each is a seat."""

    @abstractmethod
    def side_of(self, view: S, member: str) -> str | None:
        """The side of a figure or player, or None for any other id."""

    def players(self, view: S) -> Sequence[str]:
        """The ids that each have a mind and secrets of their own: the sides, or else the members."""
        return self.sides(view)

    def name_of(self, view: S, id: str) -> str:
        return id

    def map_labels(self, view: S) -> Mapping[str, str]:
        """Return the label that each member has on the map, by id. Commands take it in place of the id."""
        return {}

    @abstractmethod
    def status(self, view: S) -> Status: ...

    def status_data(self, view: S) -> Mapping[str, Any]:
        """What the game adds to the `data` of `status`."""
        return {}

    @abstractmethod
    def describe(self, view: S, member: str) -> Report:
        """The reply to `status ID`."""

    def overview(self, view: S) -> Sequence[str]:
        """The whole position in plain text, for `show`."""
        return [line for member in self.members(view) for line in self.describe(view, member).lines]

    def survives(self, view: S, member: str) -> bool:
        """For a simulation's chances of surviving. A game in which nobody can be lost leaves it False."""
        return False

    def goals(self, view: S) -> Sequence[str]:
        """How it is won, in words."""
        return ()

    def chosen_options(self, view: S) -> Mapping[str, str]:
        return {}

    def option_choices(self, view: S, key: str) -> Sequence[str]:
        return self.options[key].choices or self.sides(view)

    def with_option(self, state: S, key: str, value: str) -> S:
        raise NotImplementedError

    def settle(self, state: S, referee: Referee) -> S:
        """Runs after every command, to pass the turn or end the game."""
        return state

    # Seats

    @abstractmethod
    def view(self, state: S, sides: Sequence[str]) -> S:
        """Only what every one of these knows, reusing unchanged objects. With none, what is public.

        They are sides; but a member who is one of the `players` comes under their own id.
        """

    def with_other_secrets(self, state: S, side: str) -> S:
        """A state that differs only in what this one of the `players` must not know, for the conformance suite."""
        return state

    @abstractmethod
    def bot(self, view: S, luck: int) -> str:
        """The command of whoever must decide, from their view alone. `luck` is its only source of chance."""

    def may_interject(self, state: S) -> Iterable[str]:
        """The `players` who might act out of turn now. Those who are bots are asked `bot_interjects`."""
        return ()

    def bot_interjects(self, view: S, player: str, luck: int) -> str | None:
        """The command that a bot gives out of turn, if any."""
        return None

    def bot_answer(self, view: S, question: Question) -> str:
        return question.choices[0]

    # Words and widgets

    @abstractmethod
    def words(self, event: Event) -> str:
        """An event or a question, in the reader's language."""

    def choice_words(self, question: Event, choice: str) -> str:
        """What an answer will do."""
        return choice

    def luck(self, event: Event) -> Luck | None:
        """For an event that tells of a roll."""
        return None

    def story(self, event: Event) -> str:
        """An event as a recap tells it: with no working, and empty if it is mere routine."""
        return self.words(event)

    def extras(self) -> Sequence[type[Any]]:
        """Return its subclasses of the console's `Feature`. Import them inside this method, after the first screen."""
        return ()

    def presenter(self) -> type[Any] | None:
        """Return its subclass of `Presenter`, which describes the game to every front end. Import it in this method."""
        return None

    def desk(self) -> type[Any] | None:
        """Return its subclass of `Desk`, if it brings Textual widgets of its own. Import it in this method."""
        return None


def controls(game: Game[Any], state: Any, seat: str, actor: str) -> bool:
    """A side controls its members, and a member speaks for their side."""
    if actor == ANYONE or seat in (GM, actor, game.side_of(state, actor)):
        return True
    return game.side_of(state, seat) == actor
