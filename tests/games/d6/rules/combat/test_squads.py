"""Combined actions, batteries and squads (§12)."""

import pytest

from tests.games.d6.combat import crewman, dogfight, foe, ground, hurt, pool_of, rebel, started, told
from tests.support import SPACE


def squad(count=3, command="4D", changes=None, **more):
    """`s0` leads, and `s1` is the best shot."""
    skills = [{"command": command, "blaster": "4D"}, {"blaster": "5D"}, *[{"blaster": "4D"}] * count]
    troops = [
        rebel(f"s{n}", (10 + n, 50), squad="alpha", skills=skills[n]) | (changes or {}).get(n, {}) for n in range(count)
    ]
    return started(*troops, foe(at=(11, 44)), **more)


def places(game, count=3):
    return [game.status(f"s{n}")["at"] for n in range(count)]


def test_D9_a_squad_on_a_free_move_keeps_off_ground_that_needs_a_roll():
    game = squad(map=ground({(12, 47): "|"}))
    game.do("move alpha cautious to 10,47")
    assert places(game)[2] not in ([12, 47], [12, 50])
    assert [game.status(f"s{n}")["spent"] for n in range(3)] == [0, 0, 0]


def test_D9_the_plan_of_a_squad_names_whoever_must_roll():
    game = squad(map=ground({(12, 48): "|"}))
    game.do("plan move alpha cautious 3")
    assert "Must roll to follow: s2 " in game.text


@pytest.mark.parametrize(("roll", "bonus"), [(12, "+2D+2"), (11, "+1D+2"), (10, "+2"), (9, "+0D")])
def test_s12_eight_troops_at_difficulty_12(roll, bonus):
    troops = [rebel(f"s{n}", (11 + n, 50), squad="alpha") for n in range(8)]
    game = started(rebel(skills={"command": "8D"}), *troops, foe())
    assert game.do(f"dice ={roll}", "combine a 12 alpha")["bonus"] == bonus


def test_s12_a_squad_fires_with_its_best_shot_and_a_pip_each():
    game = squad()
    data = game.do("dice =8 =1", "fire alpha b")
    assert (data["combined"], data["singly"], data["bonus"]) == (3, 0, "+1D")
    assert pool_of(game, "combined") == {"command": "4D", "taking part": "-1D"}
    assert pool_of(game, "missed") == {"blaster": "5D", "combined": "1D"}
    assert [game.state.figures[f"s{n}"].fired for n in range(3)] == [{"blaster pistol": 1}] * 3
    assert game.status()["turn"] == "b"


def test_s12_the_bonus_may_be_split_between_attack_and_damage():
    game = squad(4)
    game.do("dice =8 =20 =1 =20", "fire alpha b damage=+1")
    assert (pool_of(game, "hit")["combined"], pool_of(game, "damage")["combined"]) == ("1D", "+1")


@pytest.mark.parametrize("line", ["fire alpha b damage=-1D", "fire alpha b damage=2D", "fire s0 b damage=1D"])
def test_s12_only_the_bonus_can_go_to_the_damage(line):
    assert "bonus for combining" in squad().refused(line)


def test_s12_the_leader_directs_one_for_each_die_and_the_rest_fire_on_their_own():
    game = squad(5, command="3D+2")
    data = game.do("dice =8 =1 =1 =1", "fire alpha b")
    assert (data["combined"], data["singly"], told(game).count("missed")) == (3, 2, 3)


def test_s12_a_leader_with_no_dice_left_directs_nobody():
    game = squad(command="2D")
    data = game.do("declare alpha 2", "plan fire alpha b")
    assert (data["combined"], data["singly"]) == (0, 3)


def test_s12_the_gms_modifier_goes_to_the_shot_once():
    game = squad()
    game.do("modify alpha +1D", "difficulty alpha 30", "dice =8 =1", "fire alpha b")
    assert pool_of(game, "combined") == {"command": "4D", "taking part": "-1D"}
    assert pool_of(game, "missed") == {"blaster": "5D", "GM's modifier": "1D", "combined": "1D"}
    assert not any(figure.effects for figure in game.state.everyone)


def test_firing_one_by_one_stops_once_the_target_is_down():
    game = squad()
    data = game.do("dice =1 =20 =30 =1", "fire alpha b each=yes")
    assert (data["hits"], sum(bool(each.fired) for each in game.state.everyone)) == (1, 2)


def test_a_member_with_no_shot_keeps_its_action_and_is_named():
    game = squad(changes={0: {"weapons": ["vibroblade"]}})
    game.do("plan fire alpha b")
    assert "Cannot fire: s0" in game.text
    game.do("dice =8 =1", "fire alpha b")
    assert game.status()["turn"] == "s0"


def test_a_squad_with_no_shot_is_refused():
    game = squad(map=ground({(x, 47): "#" for x in range(20)}))
    assert "no line of fire" in game.refused("fire alpha b")
    game.refused("fire alpha b rifle", "unknown")


def test_D19_a_squad_declares_moves_and_fires_in_three_commands():
    game = squad()
    assert game.do("declare alpha 2")["penalty"] == "-1D"
    game.do("move alpha cruise r5")
    assert places(game) == [[15, 50], [16, 50], [17, 50]]
    assert game.status()["turn"] == "b"
    assert game.do("next", "dice =8 =1", "fire alpha b")["pool"] == "4D"
    assert game.status()["phase"] == "end"


def test_a_squad_keeps_its_places_on_the_way_to_a_square():
    game = squad()
    game.do("move alpha to 14,55")
    assert places(game) == [[14, 55], [15, 55], [16, 55]]


def test_a_member_whose_path_is_blocked_stays_and_is_named():
    game = squad(map=ground({(12, 48): "#"}))
    game.do("plan move alpha cautious 3")
    assert "s2 is left behind. The way is blocked at 12,48: wall." in game.text
    game.do("move alpha cautious 3")
    assert places(game) == [[10, 47], [11, 47], [12, 50]]


def test_next_passes_for_a_whole_squad_only_in_its_turn():
    game = squad()
    game.do("next alpha")
    assert game.status()["turn"] == "b"
    game.refused("next alpha")


def test_the_fallen_are_left_out_of_a_squads_orders():
    game = squad()
    hurt(game, "s0", 16)
    game.do("move alpha cautious 2")
    assert places(game) == [[10, 50], [11, 48], [12, 48]]
    hurt(game, "s1", 16)
    hurt(game, "s2", 16)
    assert "Nobody in alpha" in game.refused("plan fire alpha b")


def test_a_squad_of_pilots_moves_its_craft_and_fires_their_guns():
    pilots = [crewman(f"s{n}", "pilot", f"x{n}", squad="alpha") for n in range(2)]
    wings = [rebel(f"x{n}", (10 + n, 50), "x-wing") for n in range(2)]
    game = started(*pilots, *wings, foe(at=(10, 40), template="tie-fighter"), map=SPACE)
    game.do("move alpha to 10,47")
    assert places(game, 2) == [[10, 47], [11, 47]]
    game.do("dice =1 =1", "fire alpha b each=yes")
    assert told(game).count("missed") == 2


def corvettes(**more):
    return dogfight("cr90", "cr90", at=(10, 35), **more)


def test_a_battery_fires_gun_by_gun_within_one_action():
    game = corvettes()
    assert [game.do("dice =1", "fire a b")["pool"] for _gun in range(2)] == ["7D+1"] * 2
    assert "Only 1 of the front turbolasers" in game.refused("fire a b guns=2")
    game.do("dice =1", "fire a b")
    game.refused("fire a b")


def test_s12_a_batterys_guns_combine():
    game = corvettes()
    game.do("plan fire a b guns=all")
    assert "3 guns combine, and a command roll adds up to +1D" in game.text
    game.do("modify a +2D", "dice =8 =20 =1 =20", "fire a b guns=all damage=1D")
    assert pool_of(game, "combined") == {"command": "4D"}
    assert pool_of(game, "damage") == {"front turbolasers": "4D+2", "combined": "1D"}
    game.refused("fire a b")


def test_s12_a_character_at_a_battery_can_direct_all_of_its_guns():
    gunner = crewman("a", "gunner", skills={"command": "5D"})
    game = started(gunner, rebel("ship", template="cr90"), foe(at=(10, 35), template="cr90"), map=SPACE)
    game.do("dice =8 =1", "fire a b guns=all")
    assert pool_of(game, "combined") == {"command": "5D", "taking part": "-1D"}
    assert pool_of(game, "missed")["combined"] == "1D"
    game.refused("fire a b")
