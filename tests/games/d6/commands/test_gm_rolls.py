"""Free rolls, the GM's modifiers, conditions, combined actions and real dice."""

import pytest

from tests.support import SURFACE, battle, figure


def cantina(*more, **others):
    han = figure("han", "human", "rebels", (10, 10), skills={"sneak": "4D+1", "blaster": "5D", "command": "8D"})
    people = han, figure("leia", "human", "rebels", (11, 10)), figure("guard", "stormtrooper", "empire", (10, 2))
    return battle(*people, *more, **{"map": SURFACE, "rounds": False, "gm_sides": ["empire"]} | others)


def pool(game, what="han sneak"):
    return game.do(f"plan roll {what}")["pool"]


@pytest.mark.parametrize(
    ("words", "dice", "difficulty"),
    [
        ("4D+2", "4D+2", None),
        ("4d + 2 15", "4D+2", 15),
        ("4D very difficult", "4D", 25),
        ("han sneak moderate", "4D+1", 13),
        ("han first aid heroic+10", "2D", 45),
        ("han strength", "2D", None),
        ("guard dodge 9", "3D", 9),
    ],
)
def test_roll_takes_a_code_or_a_skill_and_perhaps_a_difficulty(words, dice, difficulty):
    data = cantina().do("dice =15", f"roll {words}")
    assert (data["pool"], data.get("difficulty"), data["total"]) == (dice, difficulty, 15)
    assert data["success"] == (difficulty and difficulty <= 15)


@pytest.mark.parametrize(
    ("line", "kind", "words"),
    [
        ("roll han", "syntax", "Name the skill"),
        ("roll han s", "ambiguous", "sneak"),
        ("roll han snek", "unknown", "sneak"),
        ("roll 0D", "illegal", "no die"),
        ("roll han sneak vs", "syntax", "Give a code"),
        ("roll party search vs party sneak", "syntax", "not on both"),
        ("clear han brave", "unknown", "no effect"),
        ("combine han easy ,", "syntax", "take part"),
    ],
)
def test_a_refusal_says_what_is_wrong(line, kind, words):
    assert words in cantina().refused(line, kind)


def test_a_huge_pool_is_refused():
    for line in ("roll 99999D", "modify han 99999D", "damage han 99999D"):
        assert "100 dice" in cantina().refused(line, "syntax")
    game = cantina()
    game.do("modify han 60D", "condition han inspired 40D", "modify han -1D")
    assert "100 dice" in game.refused("modify han 1D")


def test_section_1_an_opposed_tie_goes_to_whoever_started():
    game = cantina()
    assert game.do("dice =12 =12", "roll han sneak vs guard search")["success"] is True
    data = game.do("dice =12 =13", "roll han sneak vs guard search")
    assert (data["success"], data["total"], data["opposed"]) == (False, 12, 13)


def test_the_party_is_the_players_characters_who_are_still_up():
    game = cantina(
        figure("luke", "human", "rebels", (1, 1), condition="dead"), figure("bike", "speeder-bike", "rebels", (5, 5))
    )
    assert game.do("dice =13 =12", "roll party perception moderate")["results"] == {
        "han": {"total": 13, "success": True},
        "leia": {"total": 12, "success": False},
    }


def test_a_player_rolls_a_code_or_their_own_skill_and_no_more():
    game = cantina()
    assert game.do("roll 3D", "roll han sneak 10", seat="han")["pool"] == "4D+1"
    for line in ("roll leia sneak", "roll party search", "roll han sneak vs guard search", "secret han sneak"):
        game.refused(line, "forbidden", seat="han")


def test_a_free_roll_takes_no_action_but_has_the_rounds_penalties():
    game = cantina(rounds=True)
    game.do("initiative rebels", "declare han 2", "set han condition wounded")
    assert game.do("roll han sneak")["pool"] == "2D+1"
    assert game.status("han")["spent"] == 0


@pytest.mark.parametrize(("skill", "most"), [("sneak", 2), ("dodge", 5), ("melee parry", 5)])
def test_section_3_a_free_roll_takes_as_many_points_as_its_kind_allows(skill, most):
    game = cantina()
    data = game.do("set han character_points 9", "dice =10", f"roll han {skill} 16")
    while "question" in data:
        data = game.do("dice 1", "answer yes")
    assert game.status("han")["character_points"] == 9 - most


def test_modifiers_add_up_and_serve_one_roll():
    game = cantina()
    game.do("modify han +1D high ground", "modify han -3")
    assert game.do("dice =10", "roll han sneak")["total"] == 7
    assert "high ground +1D" in game.text
    assert pool(game) == "4D+1"
    game.do("modify han +2D", "modify han 0")
    assert pool(game) == "4D+1"


def test_a_modifier_waits_for_its_kind_of_roll():
    game = cantina()
    game.do("modify han +2D on=damage", "modify han +1D on=dodge")
    assert (pool(game), pool(game, "han dodge")) == ("4D+1", "3D")
    game.do("dice =20 =1 =9", "fire han guard")
    assert "Damage to guard: 6D" in game.text


def test_the_gms_difficulty_replaces_or_changes_the_next_rolls_and_no_other():
    game = cantina()
    for given, expected in (("17", 17), ("+5", 13), ("-2", 6), ("heroic", 35)):
        assert game.do(f"difficulty han {given}", "dice =1", "fire han guard")["difficulty"] == expected
    assert game.do("plan fire han guard")["difficulty"] == 8


def test_the_gms_difficulty_makes_even_an_easy_move_a_roll():
    assert cantina().do("difficulty han 17", "plan move han cautious 2")["difficulty"] == 17


def test_a_change_of_difficulty_gives_none_to_a_roll_that_has_none():
    game = cantina()
    assert "difficulty" not in game.do("difficulty han +5", "plan roll han sneak")
    game.do("clear han difficulty")
    assert game.status("han")["effects"] == []


def test_a_condition_lasts_its_rounds_counting_this_one():
    game = cantina(rounds=True)
    game.do("initiative rebels", "condition han blinded -2D 2", "roll han sneak")
    assert pool(game) == "2D+1"
    game.do("end")
    assert pool(game) == "2D+1"
    game.do("end")
    assert "An effect on han ends: blinded." in game.text
    assert pool(game) == "4D+1"
    game.do("undo")
    assert pool(game) == "2D+1"


def test_a_power_kept_up_lasts_until_cleared_and_the_same_name_replaces_it():
    game = cantina()
    game.do("squad heroes han leia", "condition han sense-up -2D", "condition han sense-up -1D", "wait 600")
    assert (pool(game), pool(game, "han dodge")) == ("3D+1", "1D")
    game.do("clear heroes sense up")
    assert game.text == "An effect on han ends: sense-up."
    assert pool(game) == "4D+1"


@pytest.mark.parametrize(
    ("total", "bonus", "dice"), [(12, "+2D+2", "6D+2"), (11, "+1D+2", "5D+2"), (10, "+2", "4D+2"), (9, "+0D", "4D")]
)
def test_section_12_eight_troops_at_difficulty_12(total, bonus, dice):
    game = cantina()
    game.do("add human rebels 20,20 count=8 squad=troops", "set troops lifting 4D")
    assert game.do(f"dice ={total}", "combine han 12 troops")["bonus"] == bonus
    assert pool(game, "human1 lifting") == dice


def test_section_12_a_leader_directs_one_for_each_die_and_loses_one_for_taking_part():
    game = cantina(figure("luke", "human", "rebels", (1, 1), condition="dead"))
    assert "2 at most" in game.refused("combine leia easy han guard leia")
    assert "luke is out of the fight" in game.refused("combine han easy leia luke")
    assert [game.do(f"plan combine han easy {team}")["pool"] for team in ("leia", "leia han")] == ["8D", "7D"]


def test_section_12_those_who_help_take_no_other_action():
    game = cantina(figure("luke", "human", "rebels", (1, 1)), rounds=True)
    game.do("initiative rebels", "dice =30", "combine han easy leia luke", "next")
    assert game.status()["turn"] == "guard"


def test_a_player_with_real_dice_is_asked_for_each_open_roll():
    game = cantina()
    game.do("set rebels real_dice yes")
    assert game.do("roll han sneak 10", seat="han")["question"]["seat"] == "han"
    assert game.do("answer 17", seat="han")["total"] == 17
    assert game.do("roll leia search", "answer roll")["total"] >= 2
    assert "question" not in game.do("secret han sneak")
    assert "question" not in game.do("roll guard search")
    assert game.do("dice 2 3 4 5", "roll han sneak")["total"] == 15
