"""What a game provides so that the campaign can keep a record of each of its figures."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from sw_console.engine.state import Record, Scene

S = TypeVar("S")


class Held(NamedTuple):
    """A record, with the state that holds its working figure."""

    record: Record
    state: Any
    side: str
    """The figure's side in that state."""


class Gathering(NamedTuple):
    """Figures from several scenes in one state, for one command of one seat."""

    scene: Scene
    guests: Mapping[str, Held]
    """By their ids in the gathering, which are their handles."""
    seat: str
    parts: tuple[str, ...]
    sides: tuple[str, ...]
    absent: str = ""
    """The name of somebody for whose sake it was called, for messages."""


class StoredFigure(NamedTuple):
    """What a migration needs to know of a figure in a scene of format 1."""

    id: str
    origin: int
    side: str
    is_lost: bool


class RecordKeeper(ABC, Generic[S]):
    """Moves a game's figures between its states. A figure that is in no scene is kept as a state of its own."""

    scene_commands: ClassVar[Collection[str]] = ()
    """The words of the commands that make sense only within a scene, besides those that a phase lists."""

    @abstractmethod
    def origin(self, state: S, id: str) -> int:
        """Return the number that tells a figure from others with its id. It follows the figure to every scene."""

    @abstractmethod
    def with_origin(self, state: S, id: str, origin: int) -> S:
        """Return the state with another origin for this figure, which makes it somebody new."""

    @abstractmethod
    def stored_figures(self, state: Mapping[str, Any]) -> Iterable[StoredFigure]:
        """Return the figures of a plain state of format 1, in order."""

    @abstractmethod
    def is_lost(self, state: S, id: str) -> bool:
        """Return whether a figure is dead or destroyed."""

    def is_named(self, state: S, id: str) -> bool:
        """Return whether a figure is an individual, and not one of many alike."""
        return True

    def aboard(self, state: S, id: str) -> Sequence[str]:
        """Return the figures that this one carries."""
        return ()

    def reserved(self, state: S) -> Collection[str]:
        """Return the ids of figures that a scene keeps for later. They are in no scene until they come on."""
        return ()

    def is_transport(self, state: S, id: str) -> bool:
        """Return whether a figure only carries others, so that no scene waits for its sake."""
        return False

    def has_map(self, state: S) -> bool:
        """Return whether the figures of a scene need places. A new member joins a scene at once if they do not."""
        return True

    @abstractmethod
    def summary(self, state: S, id: str) -> Sequence[str]:
        """Return a few short phrases for the list of the party: the figure's condition first."""

    @abstractmethod
    def alone(self, state: S, id: str) -> S:
        """Return a small state that holds only this figure."""

    @abstractmethod
    def without(self, state: S, ids: Collection[str]) -> S:
        """Return a scene without these figures, who have gone elsewhere. It may keep any that it cannot do without."""

    @abstractmethod
    def refreshed(self, state: S, id: str, source: S) -> S:
        """Return a scene in which a figure keeps its place, and is otherwise as it is in `source`."""

    @abstractmethod
    def gather(self, latest: S, guests: Mapping[str, Held]) -> S:
        """Return a state with no rounds that holds these figures under these ids, with the rules of `latest`."""

    @abstractmethod
    def changed(self, before: S, after: S) -> Sequence[str] | None:
        """Return the figures that a command changed in a gathering, or None if it did what only a scene can hold."""

    @abstractmethod
    def write_back(self, held: Held, before: S, after: S, guest: str) -> S:
        """Return the state that holds a figure, with the changes that were made to it as this guest of a gathering."""

    def with_campaign_state(self, state: S, source: S | None) -> S:
        """Return the state with what the game keeps for a whole campaign as `source` has it, or with none of it."""
        return state

    def take_newcomers(self, state: S) -> tuple[S, Sequence[tuple[str, S]]]:
        """Return the state without those whom its rules have added to the party, and each one's id and own state."""
        return state, ()


def sides_on_arrival(coming: Mapping[str, Held], players: Sequence[str]) -> dict[str, str]:
    """Return the side that each figure takes, among the sides that a scene has for players.

    The party stays on one side, and its rivals never join it. Rivals for whom no side is left are not in the result.
    """
    if not players:
        return {id: held.side for id, held in coming.items()}
    own: dict[str, str] = {}
    for held in sorted(coming.values(), key=lambda each: (bool(each.record.rival), not each.record.is_member)):
        own.setdefault(held.record.rival, held.side)
    if len(players) < len(own):  # the party comes before its rivals
        own = dict(list(own.items())[: len(players)])
    taken: dict[str, str] = {}
    for group, side in own.items():
        if side in players and side not in taken.values():
            taken[group] = side
    free = [side for side in players if side not in taken.values()]
    taken |= dict(zip((group for group in own if group not in taken), free, strict=False))
    return {id: taken[held.record.rival] for id, held in coming.items() if held.record.rival in taken}
