"""Whatever a plugin's state reasonably holds is saved and read back, and what is not readable is never acknowledged."""

import contextlib
import json
from collections.abc import Mapping
from enum import Enum, Flag, IntEnum, IntFlag, StrEnum
from typing import Any, ClassVar, Literal, NamedTuple

import pytest
from attrs import evolve, field, frozen, make_class

from sw_console import plugin as sw
from sw_console.engine import plugins
from sw_console.engine.errors import Kind, LoadError
from sw_console.engine.grid import Square
from sw_console.engine.patch import apply_patch, with_fields
from sw_console.export.timeline import Timeline
from sw_console.store.campaigns.snapshot import SNAPSHOT
from sw_console.store.campaigns.verify import verify
from sw_console.store.journal.disk_journal import StoredJournal
from sw_console.store.journal.journal_file import JOURNAL
from sw_console.store.scenarios.loading import read_scenario
from tests.export.played import exported, files, playing
from tests.net.hosting import Client, served

Rank = IntEnum("Rank", "LOW HIGH")
Plain = Enum("Plain", "ONE TWO")
Ratio = Enum("Ratio", {"HALF": 0.5, "WHOLE": 1.0})
Heading = Enum("Heading", {"N": (0, -1), "E": (1, 0)})
Marks = Flag("Marks", "HOT LOST")
Bits = IntFlag("Bits", "A B")
Suit = StrEnum("Suit", "COINS STAVES")


class Pair(NamedTuple):
    name: str
    rank: Rank


@frozen
class Flying:
    speed: int
    kind: Literal["flying"] = "flying"


@frozen
class Docked:
    _bay: int = field(alias="berth")
    double: int = field(init=False)

    @double.default
    def _double(self):
        return self._bay * 2


@frozen
class Twin:
    speed: int
    kind: Literal["flying"] = "flying"


VALUES = {
    "rank": (Rank, Rank.LOW, Rank.HIGH),
    "plain": (Plain, Plain.ONE, Plain.TWO),
    "ratio": (Ratio, Ratio.HALF, Ratio.WHOLE),
    "heading": (Heading, Heading.N, Heading.E),
    "marks": (Marks, Marks(0), Marks.HOT | Marks.LOST),
    "bits": (Bits, Bits.A, Bits.A | Bits.B),
    "seen": (frozenset[Square], frozenset(), frozenset({Square(1, 2), Square(0, 9)})),
    "by_number": (dict[int, tuple[Suit, ...]], {1: (), 2: ()}, {1: (Suit.COINS,), -3: ()}),
    "by_rank": (dict[Rank, Docked], {Rank.LOW: Docked(1)}, {Rank.LOW: Docked(2), Rank.HIGH: Docked(3)}),
    "by_square": (Mapping[Square, bool], {}, {Square(3, 4): True}),
    "by_pair": (dict[tuple[str, int], float], {("a", 1): 0.5}, {("a", 1): 1.5}),
    "owners": (dict[str, str | None], {"a": "han"}, {"a": None, "b": None}),
    "board": (tuple[int | None, ...], (1,) * 9, (1, None, *(1,) * 7)),
    "either": (int | str, 1, "1"),
    "named": (Suit | str | None, "other", Suit.STAVES),
    "ship": (Flying | Docked, Flying(1), Docked(4)),
    "pair": (Pair, Pair("a", Rank.LOW), Pair("a", Rank.HIGH)),
    "required": (int | None, 1, None),
    "defaulted": (int | None, 1, None),
    "anything": (dict[str, Any], {"a": {"b": [1]}}, {"a": {"b": [1, None]}}),
    "_flights": (dict[str, int], {"han": 0}, {"han": 1}),
}
"""Each field's type, its value at first, and its value after `fly`."""
FLOWN = {name: after for name, (_kind, _before, after) in VALUES.items()}
FIELDS = {
    name: field(type=kind, **({"default": before} if name == "defaulted" else {}))
    for name, (kind, before, _after) in VALUES.items()
}
MORE = {"_secret": field(type=int, default=0), "twins": field(type=Flying | Twin | None, default=None)}
Hold = make_class("Hold", FIELDS | MORE, frozen=True, kw_only=True)
UNREADABLE = {
    "float": ({"required": 1.5}, "state.required"),
    "none": ({"rank": None}, "state.rank"),
    "infinite": ({"by_pair": {("a", 1): float("inf")}}, "state.by_pair"),
    "key": ({"by_number": {"x": ()}}, "whole number"),
    "object": ({"anything": {"a": object()}}, "cannot be stored"),
    "twins": ({"twins": Twin(1)}, "Flying, Twin"),
}


class Fly(sw.Command):
    word, summary = "fly", "Change every field."

    def actor(self, view):
        return "han"

    def apply(self, state, plan, referee):
        referee.tell("flew")
        return with_fields(state, FLOWN)


class Plot(sw.Command):
    word, summary = "plot", "Change what only the GM sees."

    def apply(self, state, plan, referee):
        return evolve(state, secret=7)


@frozen
class Spoil(sw.Command):
    word, summary = "spoil", "Make a state that does not fit its annotations."
    how: str = sw.argument(sw.choice("HOW", list(UNREADABLE)))

    def apply(self, state, plan, referee):
        return with_fields(state, UNREADABLE[self.how][0])


class Pane(sw.Canvas):
    def draw(self, width, height):
        return [[sw.Span(f"Flights: {self.hold._flights['han']}")]]


class HoldDesk(sw.Desk):
    def __init__(self, shell):
        super().__init__(shell)
        self.main, self.other = Pane(), Pane()
        self.side = [("Other", self.other)]

    def update(self, view):
        self.main.hold = self.other.hold = view

    def live_keys(self):
        return []


class Hauling(sw.Game):
    name, title, state_type, commands, scenario_keys = "hauling", "Hauling", Hold, (Fly, Plot, Spoil), ("spoil",)
    phases: ClassVar = {"run": sw.Phase("Run", (), "")}

    def setup(self, data, options, reader):
        hold = Hold(**{name.lstrip("_"): before for name, (_kind, before, _after) in VALUES.items()})
        return with_fields(hold, UNREADABLE[data["spoil"]][0]) if "spoil" in data else hold

    def sides(self, view):
        return ("han",)

    members = sides

    def side_of(self, view, member):
        return member if member == "han" else None

    def status(self, view):
        return sw.Status(1, "run", "han")

    def describe(self, view, member):
        return sw.Report({}, [])

    def view(self, state, sides):
        return evolve(state, secret=0)

    def bot(self, view, luck):
        return "fly"

    def words(self, event):
        return "Han flies."

    def desk(self):
        return HoldDesk


SCENARIO = 'game = "hauling"\ntitle = "Hauling"\n'


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setitem(plugins._entry_points(), "hauling", f"{__name__}:Hauling")
    return tmp_path / "haul"


def same(one, other):
    """An IntEnum equals its number, so the types are compared too."""
    return one == other and all(type(getattr(one, name)) is type(getattr(other, name)) for name in VALUES)


def test_it_is_the_same_after_reloading_undoing_replaying_and_from_the_snapshot(folder):
    with playing(folder, SCENARIO) as game:
        start = game.table.campaign.scene.state
        game.do("fly")
        flown = game.table.campaign.scene.state
    assert same(read_scenario(folder / SNAPSHOT).scene.state, flown)
    for line, before, after in (("undo", flown, start), ("redo", start, flown)):
        with playing(folder) as game:
            assert same(game.table.campaign.scene.state, before)
            game.do(line)
            assert same(game.table.campaign.scene.state, after)
    with contextlib.closing(Timeline(folder, undone=True)) as reel:
        replayed = [reel.step(index, "gm").view.scene.state for index in range(4)]
    assert all(map(same, replayed, (start, flown, start, flown)))
    assert verify(folder).faults == []


def test_the_snapshot_makes_up_for_its_damaged_entry(folder):
    with playing(folder, SCENARIO) as game:
        game.do("fly", "plot")
    (folder / JOURNAL).write_bytes(files(folder)[JOURNAL].replace(b'"fly"', b'"fry"'))
    with contextlib.closing(StoredJournal(folder)) as journal:
        assert journal.campaign == game.table.campaign


@pytest.mark.parametrize(("format", "shown"), [("md", "Han flies."), ("html", "Han flies."), ("cast", "Flights: 1")])
def test_it_is_exported(folder, capfd, format, shown):
    with playing(folder, SCENARIO) as game:
        game.do("plot", "fly")
    assert shown in exported(capfd, folder, format, "--seat", "gm")


def test_a_joined_seat_follows_it_and_takes_back_from_under_a_secret(folder):
    with playing(folder, SCENARIO) as game, served(game, folder), Client(folder, "han") as han:
        start = game.table.campaign.scene.state
        han.do("fly")
        assert same(han.view.scene.state, game.table.campaign.scene.state)
        with Client(folder, "gm") as gm:
            gm.do("plot")
        han.do("undo")
        assert same(han.view.scene.state, start)
        assert game.table.campaign.scene.state == evolve(start, secret=7)


@pytest.mark.parametrize("how", UNREADABLE)
def test_a_result_that_could_not_be_opened_again_is_refused_with_its_place(folder, how):
    with playing(folder, SCENARIO) as game:
        before = files(folder)
        refusal = game.dispatcher.send("gm", f"spoil {how}").refusal
        assert (refusal.kind, files(folder)) == (Kind.UNSAVED, before)
        assert UNREADABLE[how][1] in refusal.message
        game.do("fly")
    assert verify(folder).faults == []


def test_an_opening_position_that_could_not_be_opened_again_makes_no_campaign(folder):
    with pytest.raises(LoadError, match=r"state\.required"), playing(folder, SCENARIO + 'spoil = "float"\n'):
        pass
    assert not folder.exists()


def test_a_stored_path_may_give_a_dicts_key_as_a_number():
    data = json.loads('{"bases": {"1": "han", "2": "leia"}}')
    apply_patch(data, [[["bases", 1], "luke"], [["bases", 2]]])
    assert data == {"bases": {"1": "luke"}}
