"""Advancement (pp27-29, p152), beyond the worked examples in tests/cases/characters."""

from tests.support import battle, figure


def table(**vesk):
    vesk = {"species": "human", "character_points": 100, "skills": {"blaster": "5D"}} | vesk
    hist = figure("hist", "human", "rebels", skills={"blaster": "5D+1"})
    others = (hist, figure("tk", "stormtrooper", "empire"))
    return battle(figure("vesk", "human", "rebels", **vesk), *others, map=None, options={"points": "never"})


def price(game, what):
    data = game.do(f"plan improve vesk {what}")
    return data["cost"], data["days"]


def test_p27_a_roll_spares_training_in_its_adventure_and_the_next():
    game = table()
    game.do("secret vesk blaster")
    assert price(game, "blaster") == (5, 10)
    game.do("adventure", "roll vesk blaster", "adventure")
    assert price(game, "blaster") == (5, 0)
    assert game.view("empire").figures["vesk"].progress is None
    game.do("adventure")
    assert price(game, "blaster") == (5, 10)


def test_p27_the_limit_of_one_pip_counts_from_the_first_adventure_and_in_any_scene():
    game = table()
    game.do("improve vesk blaster", "improve vesk blaster", "adventure", "improve vesk blaster", "scene dogfight")
    assert "once in this adventure" in game.refused("improve vesk blaster")
    assert game.do("force improve vesk blaster")["code"] == "6D+1"


def test_p28_a_teacher_needs_the_code_that_the_pupil_will_reach():
    game = table()
    assert game.do("improve vesk blaster teacher=hist")["days"] == 5
    assert "5D+2" in game.refused("improve vesk blaster teacher=hist")


def test_p28_points_cut_days_down_to_a_day_or_a_week():
    game = table()
    assert price(game, "blaster teacher=yes rush=2") == (7, 3)
    assert price(game, "blaster teacher=yes rush=50") == (9, 1)
    assert price(game, "move teacher=yes rush=80") == (73, 7)


def test_p29_a_failed_attribute_reports_its_refund():
    data = table().do("dice =9 =8", "improve vesk strength")
    assert (data["success"], data["code"], data["refund"]) == (False, "2D", 10)


def test_p29_any_skill_of_the_book_can_be_learnt_and_an_advanced_one_needs_its_prerequisites():
    game = table(skills={"droid repair": "5D"})
    assert game.do("improve vesk forgery")["code"] == "2D+1"
    game.refused("improve vesk walker engineering")
    assert game.do("improve vesk droid engineering")["code"] == "1D"
    assert game.do("plan roll vesk droid repair")["pool"] == "6D"  # p24


def test_p152_a_hutt_cannot_learn_the_force():
    assert "cannot be learnt" in table(species="hutt", force_sensitive=True).refused("improve vesk sense teacher=yes")
