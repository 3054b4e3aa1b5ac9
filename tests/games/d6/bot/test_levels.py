import pytest

from sw_console.engine.bot import BotLevel
from sw_console.games.d6.rules.map.geometry import distance
from sw_console.games.d6.rules.map.walls_and_cover import sightline
from sw_console.table.playout import Playout
from sw_console.table.simulation import Simulation
from tests.support import SURFACE, Game, battle, figure, shipped

FIELD = SURFACE | {"width": 40, "height": 9}
SMART = pytest.mark.parametrize("level", ["normal", "hard"])


def opened(level, *figures, **more):
    game = battle(*figures, **more)
    game.do(f"level empire {level}", "initiative empire")
    return game


def turn_of(game, id="tk"):
    """Let the bot play a figure's first turn, and return its lines."""
    lines = []
    while game.state.turn == id and len(lines) < 8:
        advice = game.do("advise")
        assert advice["reason"]
        lines.append(advice["command"])
        game.do(advice["command"])
    return lines


def trooper(at, **more):
    return figure("tk", "stormtrooper", "empire", at, **more)


@SMART
def test_it_takes_cover_and_still_fires(level):
    rows = ["." * 40] * 2 + ["....|".ljust(40, ".")] + ["." * 40] * 6
    game = opened(level, trooper((2, 4)), figure("han", "hero-soldier", "rebels", (25, 2)), map=FIELD | {"rows": rows})
    lines = turn_of(game)
    assert sightline(game.state.board, game.state.figures["han"].at, game.state.figures["tk"].at).cover
    assert lines[-1].startswith("fire tk han")


@SMART
def test_it_backs_away_from_an_enemy_with_only_a_blade(level):
    brute = figure("brute", "human", "rebels", (26, 4), weapons=["vibroblade"])
    game = opened(level, trooper((20, 4)), brute, map=FIELD)
    assert turn_of(game)[-1].startswith("fire tk brute")
    assert distance(game.state.figures["tk"].at, game.state.figures["brute"].at) > 6


@SMART
@pytest.mark.parametrize(("skill", "counts"), [("3D", {1}), ("9D", {3, 4})])
def test_it_declares_as_many_actions_as_its_skill_can_carry(level, skill, counts):
    foes = [figure(f"r{y}", "human", "rebels", (12, y)) for y in (2, 6)]
    game = opened(level, trooper((2, 4), skills={"blaster": skill}), *foes, map=FIELD)
    turn_of(game)
    assert game.state.figures["tk"].actions().declared in counts


@SMART
def test_it_makes_for_its_goal_though_it_has_a_shot(level):
    goal = {"side": "empire", "reach": [[0, 0], [1, 8]]}
    foe = figure("han", "human", "rebels", (38, 4), weapons=[])
    game = opened(level, trooper((25, 4), skills={"blaster": "3D"}), foe, map=FIELD, victory=[goal])
    turn_of(game)
    assert game.state.figures["tk"].at.x <= 20


@SMART
def test_it_keeps_its_dice_for_dodging_as_it_runs_past_enemies_yet_to_shoot(level):
    goal = {"side": "empire", "reach": [[0, 0], [1, 8]]}
    foes = [figure(f"r{y}", "hero-soldier", "rebels", (30, y), react="never", points="never") for y in (2, 6)]
    runner = trooper((25, 4), skills={"blaster": "7D"})
    game = opened(level, runner, *foes, map=FIELD, victory=[goal])
    turn_of(game)
    assert game.state.figures["tk"].at.x <= 20
    assert game.state.figures["tk"].actions().declared == 1


@SMART
def test_it_does_not_charge_a_blade_because_its_shots_are_hopeless(level):
    brute = figure("brute", "human", "rebels", (28, 4), weapons=["vibroblade"], skills={"dodge": "15D"}, react="auto")
    game = opened(level, trooper((20, 4)), brute, map=FIELD)
    turn_of(game)
    assert distance(game.state.figures["tk"].at, game.state.figures["brute"].at) >= 8


@SMART
def test_it_escapes_when_that_is_how_it_wins(level):
    wall = ["....#...."] * 4
    foe, goal = figure("han", "human", "rebels", (8, 0)), {"side": "empire", "escape": ["tk"]}
    game = opened(level, trooper((1, 0)), foe, map=SURFACE | {"rows": wall, "width": 9, "height": 4}, victory=[goal])
    assert turn_of(game) == ["escape tk"]


@pytest.mark.parametrize(("level", "word"), [("easy", "fire"), ("normal", "surrender"), ("hard", "surrender")])
def test_it_surrenders_to_overwhelming_force_in_the_open(level, word):
    foes = [figure(f"r{y}", "hero-soldier", "rebels", (12, y)) for y in range(9)]
    assert turn_of(opened(level, trooper((2, 4)), *foes, map=FIELD))[0].split()[0] == word


@SMART
def test_a_faster_ship_runs_from_a_lost_fight(level):
    foes = [figure(f"r{y}", "x-wing", "rebels", (10, 28 + y), "E", speed="cruise") for y in range(6)]
    game = opened(level, figure("tk", "tie-fighter", "empire", (25, 30), "E", speed="cruise"), *foes)
    assert turn_of(game)[0].startswith("move")
    assert game.state.figures["tk"].at.x > 35


def test_the_hard_pilot_evades_when_it_is_a_target_and_has_no_shot():
    ace = figure("red1", "x-wing", "rebels", (20, 30), "E", speed="cruise")
    game = opened("hard", figure("tk", "tie-fighter", "empire", (28, 30), "E", speed="high"), ace)
    assert turn_of(game)[0].startswith("evade tk")


@pytest.mark.parametrize("name", ["dogfight", "docking-bay"])
def test_the_hard_bot_gives_only_legal_commands(name):
    game = Game(shipped(name))
    game.do("level rebels hard", "level empire hard", "auto 25")
    assert game.state.round > 1 or {"hit", "missed"} & {event.type for event in game.events}


class CheckedPlayout(Playout):
    """Parses and plans every line afresh, to compare with what a simulation takes on trust."""

    plans = 0

    def _carry_out(self, phase, decision, seat, view):
        command = self._parse(decision.line, seat, view)
        assert self._read(decision.line, seat, view) == command
        if decision.plan:
            assert decision.plan == command.plan(view), decision.line
            self.plans += 1
        super()._carry_out(phase, decision, seat, view)


@pytest.mark.parametrize("name", ["dogfight", "docking-bay", "walker-assault", "duel"])
@pytest.mark.parametrize("level", [BotLevel.NORMAL, BotLevel.HARD])
def test_the_plan_that_a_bot_hands_over_is_the_one_that_its_line_makes(name, level):
    campaign = Game(shipped(name)).table.campaign
    playout = CheckedPlayout(campaign.with_scene(levels={"rebels": level, "empire": level}), 1, deal=False)
    playout.play(2)
    assert playout.plans


@pytest.mark.parametrize(
    ("name", "rounds", "lost"),
    [
        ("dogfight", {"10": 1, "14": 1}, {"red2": 1, "tie3": 1, "tie4": 2}),
        ("docking-bay", {"4": 1, "6": 1}, {"a4": 1, "b3": 1}),
    ],
)
def test_the_easy_bot_plays_the_games_that_the_first_release_played(name, rounds, lost):
    game = Game(shipped(name))
    game.do("level rebels easy", "level empire easy")
    simulation = Simulation(game.table.campaign, 1, deal=False)
    result = simulation.data(simulation.play(range(2)))
    assert result["rounds"] == rounds
    assert {id: 2 - count for id, count in result["survived"].items() if count < 2} == lost
