"""The root of the state. A seat's view has these same types."""

import re
from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import cached_property
from typing import Any

from attrs import evolve, field, frozen, resolve_types

from sw_console.engine.bot import BotLevel
from sw_console.engine.dice import Dice, Queued
from sw_console.engine.event import Event
from sw_console.engine.notebook.state import EMPTY_NOTEBOOK, Notebook
from sw_console.engine.parsing.amounts import whole_number
from sw_console.engine.parsing.choices import one_of
from sw_console.engine.seats.seat_settings import Seating
from sw_console.i18n.text import folded

SECONDS_A_MINUTE = 60
SECONDS_AN_HOUR = 3600


@frozen
class Question:
    """What a command asks a seat, and the answers that it allows."""

    seat: str
    about: Event
    choices: tuple[str, ...]
    numbers: tuple[int, ...] | None = None
    """The least and the most, if a number is an answer too."""
    others: tuple["Question", ...] | None = None
    """Questions for other seats that are open at the same time, and may be answered in any order."""

    def for_seat(self, is_its_own: Callable[[str], bool]) -> "Question":
        """Return the first of the open questions whose seat passes the test, or else this one, by itself."""
        found = next((each for each in (self, *(self.others or ())) if is_its_own(each.seat)), self)
        return evolve(found, others=None) if found.others else found

    def accept(self, text: str) -> str:
        """Return the answer that the text spells. Raise ValueError if it spells none."""
        if self.numbers and text.lower() not in self.choices:
            return str(whole_number(text.removeprefix("="), *self.numbers))
        return one_of(text, self.choices)


resolve_types(Question)  # the store cannot read a field whose type is still a name in quotes


@frozen
class Answered:
    value: str
    dice: tuple[Queued, ...] = ()
    """Real dice queued while the question was open. They serve only the rolls that follow it."""
    seat: str | None = None
    """Whose question it answers, if several were open."""


@frozen
class Pause:
    """A command that waits for an answer. The state is still as it was before the command."""

    question: Question
    seat: str = ""
    line: str = ""
    answers: tuple[Answered, ...] = ()
    dice: tuple[Queued, ...] = ()
    told: int = 0
    rolled: int = 0


@frozen
class Scene:
    """One game in a campaign: its state, and who runs its sides."""

    game: str
    format: int
    title: str
    state: Any
    briefing: str = ""
    bots: tuple[str, ...] = ()
    """Sides, or single `players`."""
    gm_sides: tuple[str, ...] = ()
    hints: bool = False
    summary: str = ""
    """The GM's own, which leads the recap."""
    visit: int = 1
    """The scene entered last has the highest. It is 0 for one that is only prepared."""
    party_sides: tuple[str, ...] = ()
    """The sides that its scenario gave to players. Handing sides to the bot, or back, does not change them."""
    levels: dict[str, BotLevel] = field(factory=dict)
    """How well the bot plays each side or player, where that has been chosen."""

    @property
    def not_players(self) -> tuple[str, ...]:
        """Return the sides and players that a bot or the GM runs."""
        return self.bots + self.gm_sides


class Standing(StrEnum):
    """How a figure stands with the party."""

    MEMBER = "member"
    RETIRED = "retired"
    OUTSIDER = "outsider"


def record_key(game: str, origin: int, id: str) -> str:
    return f"{game}/{origin}/{id}"


@frozen
class Record:
    """The campaign's one entry for a character, ship or NPC. It says where the working figure is."""

    game: str
    origin: int
    """It tells this figure from others that have had its id."""
    id: str
    standing: Standing = Standing.OUTSIDER
    chosen: bool = False
    """Its standing holds whatever side it is on."""
    rival: str = ""
    """For a member of a second players' side, that side. Such members never merge with the rest."""
    scene: str | None = None
    """The scene that holds its working figure. With none, that is in `Party.figures`."""
    visit: int = 0
    """The `visit` of the scene that it was last in."""

    @property
    def key(self) -> str:
        return record_key(self.game, self.origin, self.id)

    @property
    def is_member(self) -> bool:
        return self.standing is Standing.MEMBER


@frozen(slots=False)
class Party:
    """A record for every figure that the campaign has had, in the games that keep records."""

    records: dict[str, Record] = field(factory=dict)
    """By key, in order of first appearance. A player's view has only the retired who are on its side."""
    figures: dict[str, Scene] = field(factory=dict)
    """By key, the working figure of each record that is in no scene, alone in a state of its game."""
    on_hold: bool = False
    """Only in a view: the seat's scene is waiting while the GM runs another."""

    @cached_property
    def members(self) -> tuple[Record, ...]:
        return tuple(record for record in self.records.values() if record.is_member)

    @cached_property
    def retired(self) -> tuple[Record, ...]:
        return tuple(record for record in self.records.values() if record.standing is Standing.RETIRED)

    @cached_property
    def bearers(self) -> dict[str, list[Record]]:
        """Return the records that have each id."""
        found: dict[str, list[Record]] = {}
        for record in self.records.values():
            found.setdefault(record.id, []).append(record)
        return found

    @cached_property
    def _by_scene(self) -> dict[str | None, dict[str, Record]]:
        found: dict[str | None, dict[str, Record]] = {}
        for record in self.records.values():
            found.setdefault(record.scene, {})[record.id] = record
        return found

    def in_scene(self, scene: str) -> dict[str, Record]:
        """Return the records of the figures that are active in a scene, by id."""
        return self._by_scene.get(scene, {})


@frozen
class Campaign:
    """A whole position: every scene, the dice, any open question, and the seats' settings."""

    title: str
    current: str
    scenes: dict[str, Scene]
    dice: Dice = field(factory=Dice)
    pause: Pause | None = None
    seating: Seating = field(factory=Seating)
    handouts: dict[str, str] = field(factory=dict)
    """The text of each, by its title."""
    hours: int = 0
    """The whole hours of game time since the campaign began."""
    party: Party = field(factory=Party)
    notebook: Notebook = EMPTY_NOTEBOOK
    seconds: int = 0
    """The game time past those hours."""

    @property
    def now(self) -> int:
        """Return the clock, in seconds since the campaign began."""
        return self.hours * SECONDS_AN_HOUR + self.seconds

    @property
    def scene(self) -> Scene:
        return self.scenes[self.current]

    def with_scene(self, **changes: Any) -> "Campaign":
        """Return the campaign with fields of its current scene changed."""
        return evolve(self, scenes={**self.scenes, self.current: evolve(self.scene, **changes)})


def scene_id(title: str, taken: Iterable[str] = ()) -> str:
    """Return an unused id made from the title. A number would tell the players how many scenes are prepared."""
    stem, used, count = "-".join(re.findall(r"[^\W_]+", folded(title)))[:40].strip("-") or "scene", set(taken), 1
    while (id := stem if count == 1 else f"{stem}-{count}") in used:
        count += 1
    return id
