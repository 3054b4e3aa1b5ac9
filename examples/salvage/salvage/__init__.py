"""Sandcrawlers race to the wrecks in a desert. Each wreck is worth a die of scrap, and the most scrap wins."""

from pathlib import Path
from typing import ClassVar

from attrs import evolve, frozen

from sw_console import plugin as sw

WIDTH, HEIGHT, SPEED = 16, 10, 2
DESERT = [sw.Square(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
CRAWLER = sw.Argument("ID", lambda text, context: sw.named(text, context.view.order, "There is no crawler {name}."))
SQUARE = sw.Argument("SQUARE", lambda text, context: sw.square(text))
WORDS = {"drove": "{who} drives to {to}.", "waited": "{who} waits.", "scrap": "{who} has {scrap} scrap."}


def distance(a, b):
    return max(abs(a.x - b.x), abs(a.y - b.y))


@frozen
class Desert:
    order: tuple[str, ...]
    places: dict[str, sw.Square]
    scrap: dict[str, int]
    wrecks: tuple[sw.Square, ...]
    turns: int = 0

    @property
    def driver(self):
        return self.order[self.turns % len(self.order)]

    def reach(self):
        """Return the squares that the driver can go to, the nearest to a wreck first."""
        near = [at for at in DESERT if 0 < distance(at, self.places[self.driver]) <= SPEED]
        return sorted(near, key=lambda at: min((distance(at, wreck) for wreck in self.wrecks), default=0))


class Next(sw.Command):
    word, summary = "next", "Stay where you are."

    def actor(self, view):
        return view.driver

    def apply(self, state, plan, referee):
        referee.tell("waited", who=state.driver)
        return evolve(state, turns=state.turns + 1)


@frozen
class Drive(Next):
    word, summary = "drive", "Go up to two squares, and strip any wreck there."
    to: sw.Square = sw.argument(SQUARE)

    def plan(self, view):
        if self.to not in view.reach():
            raise sw.Refusal(sw.Kind.ILLEGAL, "A crawler goes one or two squares, within the desert.")
        return super().plan(view)

    def apply(self, state, plan, referee):
        who, scrap = state.driver, state.scrap
        referee.tell("drove", who=who, to=str(self.to))
        if self.to in state.wrecks:
            scrap = scrap | {who: scrap[who] + referee.die(who)}
            referee.tell("scrap", who=who, scrap=scrap[who])
        wrecks = tuple(each for each in state.wrecks if each != self.to)
        return evolve(state, places=state.places | {who: self.to}, scrap=scrap, wrecks=wrecks, turns=state.turns + 1)


@frozen
class Set(sw.Command):
    word, summary = "set", "Change how much scrap a crawler has."
    id: str = sw.argument(CRAWLER)
    key: str = sw.argument(sw.choice("KEY", ["scrap"]))
    value: int = sw.argument(sw.number("VALUE", 0, 99))

    def apply(self, state, plan, referee):
        referee.tell("scrap", who=self.id, scrap=self.value)
        return evolve(state, scrap=state.scrap | {self.id: self.value})


class Salvage(sw.Game):
    name, title, has_gm = "salvage", "Salvage", False
    state_type, commands = Desert, (Drive, Next, Set)
    scenario_keys, scenario_folder = ("crawlers", "wrecks"), Path(__file__).parent / "scenarios"
    phases: ClassVar = {"drive": sw.Phase("Drive", ("drive", "next"), ""), "over": sw.Phase("Over", (), "It is over.")}

    def setup(self, data, options, reader):
        places = reader.read(data.get("crawlers", {}), dict[str, sw.Square], "crawlers") or {}
        wrecks = reader.read(data.get("wrecks", []), tuple[sw.Square, ...], "wrecks") or ()
        if len(places) < 2 or any(map(sw.id_fault, places)) or not set(places.values()) <= set(DESERT):
            return reader.fault("crawlers", "Give two or more ids in lower case, each with a square of the desert.")
        if not wrecks or not set(wrecks) <= set(DESERT):
            return reader.fault("wrecks", "Give one or more squares of the desert.")
        return Desert(tuple(places), places, dict.fromkeys(places, 0), wrecks)

    def sides(self, view):
        return view.order

    members = sides  # each crawler is a side of one

    def side_of(self, view, member):
        return member if member in view.order else None

    def status(self, view):
        number = view.turns // len(view.order) + 1
        if view.wrecks:
            return sw.Status(number, "drive", view.driver)
        best = [id for id in view.order if view.scrap[id] == max(view.scrap.values())]
        return sw.Status(number, "over", None, over=True, winning_side=best[0] if len(best) == 1 else None)

    def describe(self, view, member):
        at, scrap = view.places[member], view.scrap[member]
        return sw.Report({"at": at, "scrap": scrap}, [f"{member}: at {at}, with {scrap} scrap"])

    def view(self, state, sides):
        return state  # nothing is secret

    def bot(self, view, luck):
        return f"drive {view.reach()[0]}"

    def words(self, event):
        return WORDS[event.type].format(**event.values)

    def presenter(self):
        from salvage.presenter import DesertPresenter

        return DesertPresenter
