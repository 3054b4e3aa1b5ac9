"""Blows, parries and grappling (D4, §6, §7)."""

import pytest

from tests.games.d6.combat import condition, crewman, duel, foe, ground, new_round, pool_of, rebel, started

PARRIES = {"react": "auto"}
BLADE = {"weapons": ["vibroblade"]}


@pytest.mark.parametrize(
    ("weapon", "difficulty", "damage"),
    [
        ("blaster-pistol", 3, {"strength": "2D"}),
        ("vibroblade", 13, {"strength": "2D", "vibroblade": "1D"}),
        ("lightsaber", 18, {"lightsaber": "5D"}),
    ],
)
def test_s7_the_weapon_sets_the_difficulty_and_the_damage(weapon, difficulty, damage):
    game = duel(1, a={"weapons": [weapon]})
    assert game.do(f"dice ={difficulty} =14 =10", "strike a b")["difficulty"] == difficulty
    assert pool_of(game, "damage") == damage
    assert condition(game, "b") == "wounded"


def test_s24_a_vibroblade_does_6D_at_most():
    game = duel(1, a={"weapons": ["heavy-vibroblade"], "attributes": {"strength": "4D"}})
    game.do("dice =20 =1 =10", "strike a b")
    assert "Damage to b: 6D (" in game.text


@pytest.mark.parametrize(("weapon", "armor"), [("vibroblade", "2D"), ("lightsaber", "1D")])
def test_s10_a_blade_meets_physical_armor_and_a_lightsaber_energy_armor(weapon, armor):
    game = duel(1, a={"weapons": [weapon]}, b={"template": "stormtrooper"})
    game.do("dice =20 =1 =10", "strike a b")
    assert pool_of(game, "damage", "resistance")["armor"] == armor


def test_D4_melee_is_between_neighbours_diagonals_included():
    assert "not beside" in duel(2).refused("strike a b")
    assert started(rebel(), foe(at=(11, 49))).do("dice =3", "strike a b")["hit"]
    walled = started(rebel(), foe(at=(11, 49)), map=ground({(11, 50): "#", (10, 49): "#"}))
    assert "not beside" in walled.refused("strike a b")


@pytest.mark.parametrize(
    ("a", "b", "skill", "total", "difficulty"),
    [
        ({}, {}, "brawling parry", 1, 9),
        ({}, BLADE, "melee parry", 1, 14),
        (BLADE, {}, "brawling parry", 11, 9),
        (BLADE, BLADE, "melee parry", 1, 9),
        (BLADE, {"weapons": ["lightsaber"]}, "lightsaber", 1, 9),
    ],
)
def test_s6_a_parry_replaces_the_difficulty_and_a_weapon_has_the_edge(a, b, skill, total, difficulty):
    game = duel(1, a=a, b=b, options=PARRIES)
    data = game.do("dice =9 =1", "strike a b")
    assert (data["total"], data["difficulty"]) == (total, difficulty)
    assert skill in pool_of(game, "parried")


def test_s6_a_full_parry_adds_to_the_difficulty():
    game = duel(1, a=BLADE, b=BLADE, options={"react": "ask"})
    assert game.do("dice =9 =1", "strike a b", "answer full")["difficulty"] == 13 + 9


def test_s6_a_full_dodge_does_not_help_against_melee():
    game = duel(1)
    game.do("dice =27", "evade a stopped")
    assert game.do("plan strike b a")["difficulty"] == 3


def test_s11_scale_counts_in_melee():
    game = started(rebel(at=(11, 45)), foe(template="at-st"))
    assert game.do("plan strike a b")["pool"] == "6D"


def test_nobody_strikes_into_or_out_of_a_closed_craft_but_those_aboard_can_brawl():
    stowaway = crewman("c", "passenger") | {"side": "empire"}
    game = started(crewman("a", "passenger"), rebel("ship", (11, 45), "at-st"), foe(), stowaway)
    assert "a is shut inside" in game.refused("strike a b")
    assert "a is shut inside" in game.refused("plan strike b a")
    assert game.do("dice =3", "strike a c")["hit"]


def grappling(*others):
    game = started(rebel(), foe(at=(10, 49)), *others)
    game.do("dice =3 =7 =7", "grapple a b")
    return game


def test_D4_grapplers_share_a_square_and_a_tie_goes_to_the_attacker():
    game = grappling()
    assert game.status("a")["at"] == game.status("b")["at"] == [10, 49]
    new_round(game)
    assert "held already" in game.refused("grapple a b")


@pytest.mark.parametrize("dice", ["=2", "=3 =8 =7"])
def test_a_grapple_needs_both_the_attack_and_the_strength(dice):
    game = duel(1)
    game.do(f"dice {dice}", "grapple a b")
    assert (game.state.figures["b"].held, game.status("a")["at"]) == (None, [10, 50])


def test_D6_whoever_is_held_can_fight_the_holder_and_do_little_else():
    game = grappling(rebel("c", (11, 49)), foe("bike", (9, 49), "speeder-bike"))
    new_round(game, "empire")
    for line in ("move b cautious 1", "fire b c", "strike b c", "grapple b c", "board b bike"):
        assert "break free" in game.refused(line)
    assert game.do("plan fire b a")["band"] == "point-blank"


@pytest.mark.parametrize("lines", [("release a",), ("dice =7 =7", "grapple b a")])
def test_D4_when_a_hold_ends_the_two_part(lines):
    game = grappling()
    game.do(*lines)
    assert game.state.figures["b"].held is None
    assert (game.status("a")["at"], game.status("b")["at"]) == ([10, 50], [10, 49])


def test_a_hold_survives_a_failed_struggle_and_ends_when_the_holder_falls():
    game = grappling()
    game.do("dice =8 =7", "grapple b a")
    assert game.state.figures["b"].held
    game.do("dice =30 =1", "damage a 1D")
    assert game.state.figures["b"].held is None


def test_D4_a_rider_cannot_be_grappled_from_the_ground():
    game = started(rebel(), foe("bike", (11, 50), "speeder-bike"), crewman("b", "pilot", "bike") | {"side": "empire"})
    assert "both must be on foot" in game.refused("grapple a b")
    game.do("dice =9 =1 =9", "force grapple a b")
    assert game.status("a")["at"] == [10, 50]
