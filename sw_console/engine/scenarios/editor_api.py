"""What the editor needs of a game, to make its scenarios. Every change that it offers is a line of a command."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import attrs

from sw_console.engine.command import Command, Context, Plan
from sw_console.engine.grid import Square
from sw_console.engine.house_rules import overridden
from sw_console.engine.patch import plain
from sw_console.engine.scenarios.reader import Reader
from sw_console.i18n.translate import N_, _

S = TypeVar("S")
MOST_SEED = 999_999
WIDEST = 9
"""Of a line, in squares."""
NOW = "<"
"""The detail of the choice that holds at present."""


class Shape(StrEnum):
    LINE = N_("line")
    RECTANGLE = N_("rectangle")
    BLOCK = N_("block")
    FILL = N_("fill")


class Brush(NamedTuple):
    word: str
    """As a command takes it."""
    sample: str
    """The two characters of a square."""
    name: str
    detail: str = ""


class Piece(NamedTuple):
    """What can be put on the map."""

    word: str
    name: str
    detail: str = ""
    group: str = ""


class Placed(NamedTuple):
    id: str
    name: str
    side: str
    at: Square
    facing: str
    hidden: bool = False


class Choice(NamedTuple):
    """An entry of one of the editor's menus. With nothing to do, it is a heading."""

    label: str
    detail: str = ""
    line: str = ""
    """Sent at once."""
    typed: str = ""
    """Put on the command line, to be finished."""
    area: str = ""
    """Sent with two corners after it, once they are picked on the map."""
    choices: "Callable[[], Sequence[Choice]] | None" = None


class ScenarioEditor(ABC, Generic[S]):
    """A game's part of the scenario editor."""

    facings: ClassVar[Sequence[str]]
    """Clockwise."""
    can_hide: ClassVar[bool] = False
    open_sides: ClassVar[bool] = False
    """Sides can be made and removed, and not only renamed."""
    piece_title: ClassVar[str] = N_("Figures")
    more_pieces: ClassVar[str] = ""
    """How to come by others than those that it offers."""
    setters: ClassVar[Collection[str]] = ()
    """The commands that are accepted in a draft even when the scenario already is as they say."""

    # Files

    @abstractmethod
    def blank(self) -> dict[str, Any]:
        """Return the game's own keys of an empty scenario."""

    def as_draft(self, state: S) -> S:
        """Return the state ready to be edited, so that nothing half made counts as a win."""
        return state

    def after_edit(self, state: S) -> S:
        """Return a draft's state without the traces that a command leaves in play, such as explored ground."""
        return state

    @abstractmethod
    def scenario(self, state: S, reader: Reader) -> dict[str, Any]:
        """Return the game's own keys of a scenario that opens on this position."""

    def implied(self, state: S) -> Mapping[str, Any]:
        """Return, by dotted key, the values that a file may state although `scenario` leaves them out."""
        return {}

    @abstractmethod
    def stays(self, state: S, member: str) -> bool:
        """Return whether `scenario` lists a member. It cannot hold those who have left the scene."""

    def kept_sides(self, state: S) -> Collection[str]:
        """Return the sides that `scenario` holds though they have no members."""
        return ()

    def losses(self, state: S, reopened: S) -> Iterable[str]:
        """Name what `state` has and its scenario lacks, in the reader's language. `reopened` is what that reads as.

        The editor refuses a command that would add to these.
        """
        return (".".join(path) for path in differences(self.as_draft(state), self.as_draft(reopened)))

    def excerpt(self, state: S, before: S) -> S:
        """Return as little of a state as shows whether its change from `before` reads back. It is only for speed."""
        return state

    def notes(self, state: S) -> Mapping[str, str]:
        """Return comments for the file, by dotted key."""
        return {}

    # The map

    @abstractmethod
    def size(self, view: S) -> tuple[int, int]:
        """Return the map's width and height, or 0 by 0 with no map."""

    def brushes(self, view: S) -> Sequence[Brush]:
        """Return the kinds of ground, open ground first. With none, there is nothing to paint."""
        return ()

    def brush_at(self, view: S, at: Square) -> str:
        """Return the word of the brush that a square is painted with."""
        raise NotImplementedError

    def stroke(self, view: S, shape: Shape, brush: str, points: Sequence[Square], width: int) -> str:
        """Return the command that paints a shape."""
        raise NotImplementedError

    def brush_settings(self, view: S) -> Sequence[Choice]:
        """Return the menu entries that make or change a brush."""
        return ()

    @abstractmethod
    def marks(self, view: S, command: Command[S], plan: Plan, first: Square, last: Square) -> Mapping[Square, str]:
        """Return what a command would put on the map between two corners, as two characters for each square."""

    # Pieces

    @abstractmethod
    def pieces(self, context: Context) -> Sequence[Piece]:
        """Return all that can be put on the map."""

    def own_pieces(self, view: S) -> Iterable[str]:
        """Return the pieces that the scene itself defines. The editor selects a new one, ready to be placed."""
        return ()

    @abstractmethod
    def placed(self, view: S) -> Sequence[Placed]:
        """Return every member of the scene."""

    def placed_at(self, view: S, at: Square) -> Placed | None:
        return next((each for each in self.placed(view) if each.at == at), None)

    @abstractmethod
    def adding(self, view: S, piece: str, side: str, at: Square, facing: str, hidden: bool) -> str:
        """Return the command that puts a piece on the map."""

    @abstractmethod
    def moving(self, view: S, piece: Placed) -> Sequence[str]:
        """Return the commands that bring a member to its `at` and its `facing`."""

    def hiding(self, piece: Placed) -> str:
        """Return the command that hides or reveals a member."""
        raise NotImplementedError

    def copying(self, view: S, piece: Placed) -> str:
        """Return the command that adds a copy of a member at its `at`."""
        raise NotImplementedError

    def removing(self, piece: Placed) -> str:
        """Return the command that removes a member."""
        return f"remove {piece.id}"

    # Menus

    @abstractmethod
    def piece_settings(self, view: S, id: str) -> Sequence[Choice]:
        """Return the menu entries that change a member."""

    @abstractmethod
    def settings(self, view: S) -> Sequence[Choice]:
        """Return the menu entries for the map and the ways to win, under their headings."""

    def goals(self, view: S) -> Sequence[str]:
        """Return the ways to win that the scenario states, in words."""
        return ()

    def cautions(self, view: S) -> Sequence[str]:
        """Return whatever the author has probably overlooked, in words."""
        return ()

    def quick_starts(self, view: S) -> Sequence[Choice]:
        """Return the entries that generate a scene. A line gives a new result each time, unless a seed follows it."""
        return ()

    # Sides. Each raises Refusal.

    @abstractmethod
    def with_side(self, state: S, side: str) -> S:
        """Return the state with a new side."""

    @abstractmethod
    def without_side(self, state: S, side: str) -> S:
        """Return the state without a side, which has no members."""

    @abstractmethod
    def renamed(self, state: S, side: str, new: str) -> S:
        """Return the state with a side under a new id."""


def non_default_fields(thing: Any, keys: Iterable[str] | None = None) -> dict[str, Any]:
    """Return an attrs object as a file would give it: without the fields that hold their defaults."""
    known, data = attrs.fields_dict(type(thing)), {}
    for key in known if keys is None else keys:
        default: Any = known[key].default
        value = getattr(thing, key)
        if value is not None and value != (default.factory() if hasattr(default, "factory") else default):
            data[key] = plain(value)
    return data


def differences(one: Any, other: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    """Yield the path of each field or key in which two states differ."""
    if one == other:
        return
    if isinstance(one, dict) and isinstance(other, dict):
        for key in one | other:
            yield from differences(one.get(key), other.get(key), (*path, str(key)))
    elif attrs.has(type(one)) and type(one) is type(other):
        for key in attrs.fields_dict(type(one)):
            yield from differences(getattr(one, key), getattr(other, key), (*path, key))
    else:
        yield path


def loss_words(paths: Iterable[tuple[str, ...]], words: Mapping[str, str], names: Mapping[str, str]) -> list[str]:
    """Return a phrase for each kind of difference, with the members whom it concerns.

    `words` has the phrase for a field. A path whose second key is in `names` is about that member: its third key is
    the field, and with no third key the member is missing, for which the phrase is under "".
    """
    found: dict[str, dict[str, None]] = {}
    for path in paths:
        member = names.get(path[1]) if len(path) > 1 else None
        key = path[0] if member is None else "".join(path[2:3])
        concerned = found.setdefault(_(words[key]) if key in words else key, {})
        if member is not None:
            concerned[member] = None
    return [f"{phrase} ({_few(list(members))})" if members else phrase for phrase, members in found.items()]


def _few(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + ("…" if len(names) > 3 else "")


def nest_dotted_keys(dotted: Mapping[str, Any]) -> dict[str, Any]:
    """Return values by dotted key, such as house rules, as a file's nested tables."""
    return overridden({}, plain(dict(dotted)))


def one_of_these(
    label: str, now: object, values: Iterable[object], line: str, words: Callable[[str], str] = _
) -> Choice:
    """Return a menu entry for a value with a few choices. `line` is the command, without the value."""
    choices = [Choice(words(str(each)), NOW if each == now else "", f"{line} {each}") for each in values]
    return Choice(label, words(str(now)), choices=lambda: choices)


def yes_or_no(label: str, now: bool, line: str) -> Choice:
    """Return a menu entry that toggles a value. `line` is the command, without the value."""
    return Choice(label, _("yes") if now else _("no"), f"{line} {'no' if now else 'yes'}")
