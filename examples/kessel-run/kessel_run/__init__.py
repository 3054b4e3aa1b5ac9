"""Each roll adds to the leg that you are flying, but a 1 loses it. Stop in time to keep it."""

from pathlib import Path
from typing import ClassVar

from attrs import evolve, frozen

from sw_console import plugin as sw

PILOT = sw.Argument("ID", lambda text, context: sw.named(text, context.view.pilots, "There is no pilot {name}."))
WORDS = {"flew": "{who} flies {die}.", "lost": "{who} rolls a 1.", "safe": "{who} is safe at {at}."}


@frozen
class Race:
    pilots: tuple[str, ...]
    safe: dict[str, int]
    turn: str
    round: int = 1
    risked: int = 0
    goal: int = 30


class Next(sw.Command):
    word, summary = "next", "Keep this leg, and end the turn."

    def actor(self, view):
        return view.turn

    def apply(self, state, plan, referee):
        safe = state.safe | {state.turn: state.safe[state.turn] + state.risked}
        referee.tell("safe", who=state.turn, at=safe[state.turn])
        lap, index = divmod(state.pilots.index(state.turn) + 1, len(state.pilots))
        return evolve(state, safe=safe, risked=0, turn=state.pilots[index], round=state.round + lap)


class Fly(Next):
    word, summary = "fly", "Roll a die, and risk this leg."

    def apply(self, state, plan, referee):
        die = referee.die(state.turn)
        referee.tell("flew" if die > 1 else "lost", who=state.turn, die=die)
        flown = evolve(state, risked=state.risked + die if die > 1 else 0)
        return flown if die > 1 else super().apply(flown, plan, referee)


@frozen
class Set(sw.Command):
    word, summary = "set", "Change how far a pilot has come."
    id: str = sw.argument(PILOT)
    key: str = sw.argument(sw.choice("KEY", ["safe"]))
    value: int = sw.argument(sw.number("VALUE", 0, 99))

    def apply(self, state, plan, referee):
        referee.tell("safe", who=self.id, at=self.value)
        return evolve(state, safe=state.safe | {self.id: self.value})


class KesselRun(sw.Game):
    name, title, has_gm = "kessel", "The Kessel Run", False
    state_type, commands = Race, (Fly, Next, Set)
    scenario_keys, scenario_folder = ("pilots",), Path(__file__).parent / "scenarios"
    phases: ClassVar = {"run": sw.Phase("Run", ("fly", "next"), ""), "over": sw.Phase("Over", (), "The race is over.")}

    def setup(self, data, options, reader):
        pilots = reader.read(data.get("pilots", []), tuple[str, ...], "pilots") or ()
        if len(set(pilots)) < max(2, len(pilots)) or any(map(sw.id_fault, pilots)):
            return reader.fault("pilots", "Give two or more different ids, in lower case.")
        return Race(pilots, dict.fromkeys(pilots, 0), pilots[0])

    def sides(self, view):
        return view.pilots

    members = sides  # each pilot is a side of one

    def side_of(self, view, member):
        return member if member in view.pilots else None

    def status(self, view):
        if winner := next((pilot for pilot in view.pilots if view.safe[pilot] >= view.goal), None):
            return sw.Status(view.round, "over", None, over=True, winning_side=winner)
        return sw.Status(view.round, "run", view.turn)

    def describe(self, view, member):
        return sw.Report({"safe": view.safe[member]}, [f"{member}: {view.safe[member]}"])

    def view(self, state, sides):
        return state  # nothing is secret

    def bot(self, view, luck):
        return "fly" if view.risked < min(15, view.goal - view.safe[view.turn]) else "next"

    def words(self, event):
        return WORDS[event.type].format(**event.values)

    def desk(self):
        from kessel_run.desk import RaceDesk

        return RaceDesk
