"""Ranges, arcs, scales, aiming, ammunition and missiles."""

import pytest

from tests.games.d6.combat import condition, dogfight, duel, foe, ground, new_round, pool_of, rebel, started, told
from tests.support import SKY, SPACE, SURFACE, battle

WIDE = SURFACE | {"open": True}


@pytest.mark.parametrize(
    ("away", "band", "difficulty"),
    [
        *((2, "point-blank", 3), (3, "short", 8), (10, "short", 8), (11, "medium", 13)),
        *((30, "medium", 13), (31, "long", 18), (120, "long", 18)),
    ],
)
def test_s7_a_pistols_bands(away, band, difficulty):
    data = duel(away, map=WIDE).do("plan fire a b")
    assert (data["range"], data["band"], data["difficulty"]) == (away, band, difficulty)


def test_s7_beyond_long_range_is_impossible():
    message = duel(121, map=WIDE).refused("fire a b")
    assert message == "b is at range 121, and the blaster pistol can reach only 120 (§7)."


@pytest.mark.parametrize(("away", "difficulty"), [(9, 25), (10, 3), (50, 3), (51, 8), (101, 13), (201, 18)])
def test_s7_four_bands(away, difficulty):
    gun = {"name": "cannon", "damage": "4D", "ranges": "10-50/100/200/500"}
    assert duel(away, a={"weapons": [gun]}, map=WIDE).do("plan fire a b")["difficulty"] == difficulty


@pytest.mark.parametrize(("away", "difficulty"), [(50, 13), (51, 23)])
def test_s24_a_carbine_is_harder_at_long_range(away, difficulty):
    assert duel(away, a={"weapons": ["blaster-carbine"]}, map=WIDE).do("plan fire a b")["difficulty"] == difficulty


@pytest.mark.parametrize(("total", "hit"), [(7, False), (8, True)])
def test_s7_a_total_that_equals_the_difficulty_hits(total, hit):
    assert duel().do(f"dice ={total}", "fire a b")["hit"] is hit


def test_s7_fire_control_adds_to_the_attack():
    assert dogfight().do("plan fire a b")["pool"] == "7D+2"


def test_s7_altitude_adds_half_the_shorter_leg():
    game = started(rebel(), foe(at=(10, 20), template="snowspeeder", length=1, altitude=20))
    assert game.do("plan fire a b")["range"] == 40


def test_s7_with_no_map_the_range_is_short_unless_it_is_given():
    game = battle(rebel(at=None), foe(at=None), map=None)
    assert game.do("plan fire a b")["band"] == "short"
    assert game.do("plan fire a b range=31")["band"] == "long"


def test_s24_a_fighters_ranges_in_an_atmosphere_are_a_hundred_metres_a_unit():
    game = started(rebel(template="x-wing"), foe(at=(10, 26), template="tie-fighter"), map=SKY)
    data = game.do("plan fire a b")
    assert (data["range"], data["band"]) == (1200, "medium")


def test_s24_a_weapon_below_fighter_scale_is_no_use_in_space():
    assert "cannot be used in space" in dogfight("millennium-falcon").refused("fire a b blaster")


def test_the_rolls_come_in_the_order_dodge_cover_attack_damage_resistance():
    game = duel(b={"cover": "half"}, options={"react": "auto"})
    data = game.do("dice =9 =4 =13 =15 =10", "fire a b")
    assert (data["difficulty"], data["total"], data["damage"], data["resistance"]) == (13, 13, 15, 10)
    assert condition(game, "b") == "wounded"


@pytest.mark.parametrize(("at", "where"), [((15, 50), "right arc"), ((10, 55), "rear arc"), ((13, 47), "diagonal")])
def test_D6_a_forward_gun_fires_only_into_the_front_arc(at, where):
    message = dogfight(at=at).refused("fire a b laser")
    assert where in message
    assert "can fire only to the front (D6)" in message


@pytest.mark.parametrize("at", [(15, 50), (10, 55), (13, 47)])
def test_D6_a_turret_reaches_all_round_and_the_diagonals(at):
    assert dogfight("y-wing", at=at).do("plan fire a b")["weapon"] == "ion cannons"


def test_D6_not_even_a_turret_fires_at_its_own_square():
    assert "own square" in dogfight("y-wing", at=(10, 50)).refused("fire a b ion")


def test_D6_a_capital_ship_fires_the_battery_that_bears():
    game = dogfight("cr90", at=(20, 50))
    assert game.do("plan fire a b turbolaser")["weapon"] == "right turbolasers"
    assert "right arc" in game.refused("fire a b left")


def test_D3_a_character_turns_to_shoot():
    game = started(rebel(), foe(at=(4, 51)))
    game.do("fire a b")
    assert game.status("a")["facing"] == "W"


def test_nobody_shoots_at_themselves_or_at_the_dead():
    game = duel(b={"condition": "dead"})
    assert "both the attacker and the target" in game.refused("fire a a")
    assert "dead" in game.refused("fire a b")


def test_s24_a_walkers_head_turns_one_arc_a_round():
    game = started(rebel(at=(30, 30), template="at-at"), foe("left", (5, 30)), foe("right", (55, 30)))
    game.do("dice =1 =1", "fire a left heavy")
    assert "head turns by one arc a round" in game.refused("fire a right medium")
    new_round(game)
    assert "only to the left or front" in game.refused("fire a right medium")
    assert game.do("plan fire a left medium")["range"] == 25


def test_a_word_finds_a_weapon_by_a_part_of_its_name_but_not_by_a_scrap():
    assert dogfight("cr90", at=(10, 40)).do("plan fire a b laser")["weapon"] == "front turbolasers"
    assert "no weapon" in dogfight("millennium-falcon").refused("fire a b ion", "unknown")
    assert "blaster-rifle, blaster-pistol" in duel(a={"template": "stormtrooper"}).refused(
        "fire a b blaster", "ambiguous"
    )


def test_s1_the_narrowest_specialization_that_fits_is_rolled():
    skills = {"blaster": "3D", "blaster: pistol": "4D", "blaster: heavy blaster pistol": "6D", "blaster: if": "9D"}
    game = duel(a={"skills": skills, "weapons": ["heavy-blaster-pistol", "blaster-pistol", "blaster-rifle"]})
    pools = [game.do(f"plan fire a b {word}")["pool"] for word in ("heavy", "blaster-pistol", "rifle")]
    assert pools == ["6D", "4D", "3D"]


def test_s24_a_jammer_is_fired_only_by_name_and_costs_2D_of_fire_control():
    game = dogfight("a-wing", "tie-interceptor", at=(10, 53))
    assert "rear arc" in game.refused("fire a b")
    game.do("dice =20", "fire a b jammer")
    assert game.do("plan fire b a")["pool"] == "5D+2"
    new_round(game)
    assert game.do("plan fire b a")["pool"] == "5D+2"
    new_round(game)
    assert game.do("plan fire b a")["pool"] == "7D+2"


@pytest.mark.parametrize(
    ("scale", "gap"),
    [("speeder", "2D"), ("walker", "4D"), ("starfighter", "6D"), ("capital", "12D"), ("death-star", "24D")],
)
def test_s11_the_small_hit_the_large_easily_and_harm_them_little(scale, gap):
    game = started(rebel(), foe(template="speeder-bike", scale=scale))
    game.do("dice =30 =10 =50", "fire a b")
    assert pool_of(game, "hit")["scale"] == pool_of(game, "damage", "resistance")["scale"] == gap
    assert "scale" not in pool_of(game, "damage")


def test_s11_the_large_hit_the_small_with_difficulty_and_harm_them_greatly():
    game = dogfight("cr90", at=(10, 40))
    data = game.do("dice =20 =28 =10 =50", "fire a b")
    assert (data["difficulty"], data["hit"]) == (8 + 20, True)
    assert pool_of(game, "harder") == {"scale": "6D"}
    assert pool_of(game, "damage") == {"front turbolasers": "4D+2", "scale": "6D"}


def test_s11_the_scale_adds_to_a_dodge():
    game = dogfight("cr90", at=(10, 40), options={"react": "auto"})
    assert game.do("dice =15 =20 =1", "fire a b")["difficulty"] == 35


def test_s11_a_weapon_can_have_its_own_scale():
    game = dogfight("nebulon-b", at=(10, 46))
    assert game.do("dice =8 =1 =50", "fire a b laser")["hit"]
    assert pool_of(game, "damage") == {"front laser cannons": "2D"}


@pytest.mark.parametrize(("rounds", "pool"), [(1, "6D"), (2, "6D"), (3, "7D"), (6, "7D"), (7, "8D"), (9, "8D")])
def test_s5_aiming_adds_a_die_each_time_the_time_is_doubled(rounds, pool):
    game = duel()
    for _round in range(rounds):
        game.do("aim a")
        new_round(game)
    assert game.do("dice =1", "fire a b")["pool"] == pool
    assert game.do("plan fire a b")["pool"] == "5D"


def test_s5_aiming_allows_nothing_else_and_a_move_spoils_it():
    game = duel()
    game.do("declare a 2")
    assert "nothing else" in game.refused("aim a")
    game.do("declare a 1", "aim a")
    new_round(game)
    game.do("move a cautious 1")
    assert game.do("plan fire a b")["pool"] == "5D"


def test_s5_a_pilot_with_no_weapon_cannot_aim():
    assert "no weapon to aim" in dogfight("yt-1300").refused("aim a")


def test_s24_a_weapon_empties_and_reloading_is_an_action():
    game = duel(a={"weapons": ["hold-out-blaster"]})
    assert "nothing to reload" in game.refused("reload a")
    for _shot in range(6):
        game.do("dice =1", "fire a b")
        new_round(game)
    assert "reload" in game.refused("fire a b")
    game.do("declare a 2", "reload a", "next")
    assert game.do("fire a b")["pool"] == "4D"


def test_s24_an_x_wing_has_six_torpedoes():
    game = dogfight()
    for _shot in range(6):
        game.do("dice =1", "force fire a b torpedo")
    new_round(game)
    assert "no ammunition left" in game.refused("fire a b torpedo")


@pytest.mark.parametrize(("moved", "added"), [(2, 0), (3, 5), (4, 10), (5, 15), (6, 20), (10, 20)])
def test_s20_a_missile_is_harder_against_a_fast_target_in_space(moved, added):
    game = battle(rebel(template="x-wing"), foe(at=(10, 47 - moved), template="tie-fighter", facing="S"), map=SPACE)
    game.do(
        "initiative empire", "set b speed cautious", f"force move b {'cruise' if moved > 5 else 'cautious'} {moved}"
    )
    assert game.do("plan fire a b torpedo")["difficulty"] == 13 + added
    assert game.do("plan fire a b laser")["difficulty"] == 8


@pytest.mark.parametrize(("squares", "added"), [(1, 0), (2, 5), (3, 5), (4, 10), (5, 15), (6, 20)])
def test_s20_a_missile_is_harder_against_a_fast_target_in_an_atmosphere(squares, added):
    game = battle(rebel(template="x-wing"), foe(at=(10, 44 - squares), template="tie-fighter", facing="S"), map=SKY)
    game.do("initiative empire", f"force move b cautious {squares}")
    assert game.do("plan fire a b torpedo")["difficulty"] == 13 + added


@pytest.mark.parametrize(("move", "pool"), [("cruise 10", "3D"), ("high 11", "5D")])
def test_s24_a_stormtroopers_helmet_helps_against_a_fast_target(move, pool):
    game = battle(rebel(speed="cruise"), foe(at=(10, 20), template="stormtrooper"), map=SURFACE)
    game.do("initiative rebels", "dice =20", f"move a {move}")
    assert game.do("plan fire b a")["pool"] == pool


def test_D24_a_shot_reveals_a_hidden_shooter():
    game = duel(a={"hidden": True})
    game.do("dice =1", "fire a b")
    assert "a" in game.view("empire").figures


def test_D24_a_shot_from_beyond_sight_names_no_shooter():
    game = started(
        rebel(name="Sniper"), rebel("spotter", (10, 22)), foe(at=(10, 20)), map=ground({}) | {"fog": True, "sight": 10}
    )
    game.do("dice =30 =1 =20", "fire a b")
    assert "hit-unseen" not in told(game)
    heard = game.table.heard("empire", game.table.journal.head.events)
    assert [event.type for event in heard] == ["hit-unseen", "damage"]
    assert "Sniper" not in str(heard)
