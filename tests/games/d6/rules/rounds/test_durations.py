"""Effects of a round or two, outside rounds and after a victory (§3; REUP p87)."""

import pytest

from tests.games.d6.combat import dogfight, duel, foe, hurt, pool_of, rebel, told
from tests.support import SURFACE, Game, battle, shipped

HERO = {"force_points": 2, "skills": {"dodge": "5D", "brawling": "4D"}}


def free_play(**more):
    return battle(rebel(**HERO | more), foe(at=(10, 49)), map=SURFACE, rounds=False)


def dodge(game, id="a"):
    return game.do("dice =10", f"roll {id} dodge")["pool"]


def test_p87_outside_rounds_a_force_point_doubles_one_roll_of_its_owner():
    game = free_play()
    game.do("forcepoint a", "roll b dodge", "plan roll a dodge", "say ready")
    assert [dodge(game), dodge(game)] == ["10D", "5D"]
    game.do("undo", "undo", "undo", "undo")
    assert game.do("plan roll a dodge")["pool"] == "10D"


def test_p87_outside_rounds_it_doubles_both_a_blow_and_its_damage():
    game = free_play()
    assert game.do("forcepoint a", "dice =30 =1 =20", "strike a b")["pool"] == "8D"
    assert pool_of(game, "damage")["Force Point"] == "2D"
    assert dodge(game) == "5D"


def test_p87_outside_rounds_resisting_damage_uses_it_up():
    game = free_play()
    game.do("forcepoint a")
    hurt(game, "a", -1)
    assert "Force Point" in pool_of(game, "damage", "resistance")
    assert dodge(game) == "5D"


def test_p87_in_rounds_it_doubles_every_roll_of_the_round():
    game = duel(a=HERO)
    game.do("forcepoint a")
    assert [dodge(game), dodge(game)] == ["10D", "10D"]


@pytest.mark.parametrize("line", ["end", "peace", "set b condition dead"])
def test_p87_it_ends_with_the_round_with_peace_and_with_a_victory(line):
    game = duel(a=HERO)
    game.do("forcepoint a", line)
    assert dodge(game) == "5D"


def test_p87_it_does_not_wait_in_a_scene_that_is_left():
    game = Game(shipped("cantina"))
    game.do("forcepoint ilyra", "scene dogfight", "scene cantina")
    assert dodge(game, "ilyra") == "5D"


def test_a_roll_after_a_victory_has_no_penalty_for_the_last_rounds_actions():
    game = duel(a=HERO, victory=[{"side": "rebels", "destroy": ["b"]}])
    game.do("declare a 3", "set b condition dead")
    assert dodge(game) == "5D"


def test_outside_rounds_a_stun_costs_a_die_on_two_rolls():
    game = free_play()
    hurt(game, "a", 1)
    assert [dodge(game) for _roll in range(3)] == ["4D", "4D", "5D"]


def test_outside_rounds_an_ionization_passes_with_two_rolls_of_the_pilot():
    game = dogfight()
    game.do("peace")
    hurt(game, "a", 0, kind="ion")
    game.do("roll a sensors", "roll a sensors")
    assert "no longer ionized" in game.text


def test_outside_rounds_a_fall_costs_no_turns():
    game = free_play()
    game.do("place b 30,30", "difficulty a 20", "dice =8", "move a high 15")
    assert game.state.figures["a"].harm.prone
    game.do("act a gets up")


def test_a_grenade_on_a_timer_goes_off_when_time_passes():
    game = free_play(weapons=["frag-grenade"])
    game.do("dice =30", "throw a 10,35 timer=yes", "wait 1")
    assert not game.state.charges
    assert len(told(game)) > 1
