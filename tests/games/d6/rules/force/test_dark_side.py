"""Learning the Force (pp152-154), the dark side (p88, p153, pp179-180), and the reckoning of Force Points."""

import pytest

from tests.games.d6.combat import condition, foe, rebel, told
from tests.games.d6.force import pool, question, scene, use


def points(game, id="ana"):
    status = game.status(id)
    return status["character_points"], status["force_points"], status["dark_side_points"]


def test_p153_ana_learns_control_for_10_points_and_with_it_one_control_power():
    game = scene(rounds=False)
    game.do("set pal character_points 30", "awaken pal")
    assert points(game, "pal") == (10, 1, 0)
    assert game.do("improve pal control teacher=ana")["days"] == 7
    assert "needs alter" in game.refused("learn pal telekinesis")
    assert "requires" in game.refused("learn pal burst-of-speed")
    assert game.do("learn pal concentration")["cost"] == 0
    assert "costs 5" in game.refused("learn pal control-pain")


def test_p153_p154_a_pip_pays_for_one_skill_of_a_power_and_points_for_the_rest():
    game = scene(rounds=False, powers=[], character_points=20, skills={"control": "3D+1"})
    assert [game.do("plan improve ana control")[key] for key in ("cost", "days")] == [6, 12]
    taught = game.do("improve ana control teacher=yes")
    assert (taught["cost"], taught["days"]) == (3, 3)
    assert game.do("plan learn ana telekinesis")["cost"] == 5
    assert game.do("plan learn ana affect-mind")["cost"] == 10
    assert game.do("learn ana lightsaber combat")["cost"] == 5
    assert (points(game)[0], game.status("ana")["powers"]) == (12, ["lightsaber-combat"])
    game.refused("learn ana lightsaber-combat")


def test_p152_a_teacher_must_know_the_power_and_pays_for_a_tainted_pupil():
    pupil = rebel("b", (5, 5), force_sensitive=True, skills={"control": "1D"}, character_points=5, dark_side_points=1)
    game = scene(pupil, foe("foe"), rounds=False, powers=["concentration"])
    assert "cannot teach" in game.refused("learn b control-pain teacher=ana")
    use(game, "learn b concentration teacher=ana", 6)
    assert points(game)[2] == 1


def test_p24_a_new_jedi_picks_powers_and_the_rest_stay_due():
    game = scene(rounds=False, map=None, at=None)
    game.do("create dax young-jedi", "study dax concentration")
    assert "too few" in game.refused("study dax affect-mind")
    game.do("autofill dax", "finish dax")
    status = game.status("dax")
    assert status["powers"][0] == "concentration"
    assert game.do("learn dax lightsaber-combat")["cost"] == 0


def test_p153_three_points_give_3d_two_give_2d_and_refusing_costs_a_level():
    game = scene(dark_side_points=3)
    assert (pool(game, "control"), pool(game, "blaster")) == ("8D", "4D")
    game.do("set ana dark_side_points 2")
    assert pool(game, "control") == "7D"
    refusing = game.do("plan power ana force-of-will dark=no")["rolls"]
    assert refusing == [{"skill": "control", "pool": "5D", "difficulty": 13}]


def test_p88_the_plan_warns_and_a_failure_earns_the_point_too():
    game = scene()
    game.do("plan power ana force-lightning foe")
    assert game.text.startswith("Warning")
    assert not use(game, "power ana force-lightning foe", 2, 6)["success"]
    assert points(game)[2] == 1


def test_p88_calling_on_the_dark_side_gets_harder_until_the_next_adventure():
    game = scene(rounds=False)
    lines = ("ana", "ana harm=no", "pal", "pal harm=no")
    assert [game.do(f"plan darkside {line}")["difficulty"] for line in lines] == [8, 18, 13, 25]
    assert use(game, "darkside ana", 8, 6)["success"]
    assert (pool(game, "blaster"), points(game)) == ("8D", (0, 0, 1))
    assert game.do("plan darkside ana")["difficulty"] == 11
    assert game.do("adventure", "plan darkside ana")["difficulty"] == 8


@pytest.mark.parametrize(("answer", "left", "blaster"), [("points", 1, "4D"), ("dexterity", 5, "3D")])
def test_p88_a_failed_call_costs_points_or_a_die(answer, left, blaster):
    game = scene(character_points=5)
    use(game, "darkside ana", 7, 4, 6)
    game.do(f"answer {answer}")
    assert (points(game), pool(game, "blaster")) == ((left, 0, 1), blaster)


def test_p88_a_skill_taken_to_0d_kills():
    game = scene(skills={"alter": "1D"})
    use(game, "darkside ana", 7, 4, 6)
    assert "points" not in question(game).choices
    game.do("answer alter")
    assert condition(game, "ana") == "dead"


@pytest.mark.parametrize(
    ("fallen", "conduct", "after"),
    [
        (False, "heroic", (3, 1, 0)),
        (False, "dramatic", (3, 2, 0)),
        (False, "unheroic", (3, 0, 0)),
        (False, "evil", (3, 0, 1)),
        (True, "evil", (4, 0, 7)),
        (True, "dramatic-evil", (4, 2, 7)),
        (True, "dramatic", (0, 0, 5)),
    ],
)
def test_p88_p179_p180_the_gm_says_how_each_force_point_was_used(fallen, conduct, after):
    game = scene(force_points=1, character_points=3, dark_side_points=6 * fallen)
    game.do("forcepoint ana", "roll ana blaster", "adventure")
    assert (question(game).seat, question(game).about.values["on"]) == ("gm", {"term": "blaster"})
    game.do(f"answer {conduct}")
    assert points(game) == after


def test_p179_the_fallen_earn_points_only_by_evil_and_must_keep_at_it():
    game = scene(rounds=False, fallen=True, force_points=1)
    game.do("adventure", "award ana 5")
    assert points(game) == (0, 1, 0)
    game.do("adventure")
    assert points(game) == (0, 0, 0)
    game.do("adventure")
    assert pool(game, "control") == "4D"
    for totals in ((1,), (1,), (1, 2), (1, 4)):  # the third evil act needs 3 on 2D, and the fourth 4
        use(game, "power ana force-lightning foe", *totals)
    assert points(game) == (3, 0, 3)


def test_p180_atonement_takes_days_and_a_new_point_starts_it_again():
    game = scene(rounds=False, dark_side_points=1)
    game.do("atone ana", f"wait {39 * 1440}")
    game.refused("absolve ana")
    use(game, "award ana dark=1", 6)
    game.do(f"wait {59 * 1440}")
    game.refused("absolve ana")
    game.do("wait 1440")
    assert "atonement-due" in told(game)
    game.do("absolve ana")
    assert points(game)[2] == 1


def test_p88_two_adventures_of_atonement_lift_a_point():
    game = scene(rounds=False, dark_side_points=1)
    game.do("adventure", "atone ana", "adventure", "adventure", "answer yes")
    assert points(game)[2] == 0
