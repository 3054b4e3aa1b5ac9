"""The damage tables, ionization and shields (§15-§17, D21)."""

import pytest

from sw_console.games.d6.rules.craft.shields import shields_now
from sw_console.games.d6.state.enums import EffectKind
from tests.games.d6.combat import (
    condition,
    crewman,
    dogfight,
    foe,
    hurt,
    new_round,
    pool_of,
    rebel,
    started,
    told,
)
from tests.support import SKY, SPACE, battle

LIGHT, HEAVY, SEVERE = 4, 9, 13
GUNS = [{"name": "guns", "arc": "turret", "damage": "4D", "ranges": "1-3/12/25", "count": 3}]


def ship(**more):
    return started(rebel(template="x-wing", weapons=GUNS, shields="3D", **more), foe(template="tie-fighter"), map=SPACE)


def walker(**more):
    mine = {"template": "at-st", "weapons": GUNS, "maneuverability": "3D"} | more
    return started(rebel(at=(30, 30), **mine), foe())


def harm(game, id="a"):
    """All that is wrong with a craft, apart from its condition."""
    craft = game.state.figures[id]
    found = {key: getattr(craft.harm, key) for key in ("moves", "adrift")}
    found |= {key: str(code) for key in ("maneuverability", "shields") if (code := getattr(craft.harm, key))}
    found |= {key: sum(getattr(craft.harm, key).values()) for key in ("offline", "wrecked")}
    found |= {"hyperdrive": craft.harm.hyperdrive != "sound" and craft.harm.hyperdrive}
    found |= {str(effect.mark): craft.count(effect.mark) for effect in craft.effects}
    return {key: value for key, value in found.items() if value}


def shields(game, id="a"):
    return {str(arc): str(code) for arc, code in shields_now(game.state, game.state.figures[id]).items()}


@pytest.mark.parametrize(
    ("margin", "state"),
    [(3, "unharmed"), (4, "light"), (8, "light"), (9, "heavy"), (12, "heavy"), (13, "severe"), (15, "severe")],
)
def test_s15_margins(margin, state):
    game = ship()
    hurt(game, "a", margin, *[1] * (margin > 3))
    assert condition(game, "a") == state


@pytest.mark.parametrize(("margin", "lost"), [(-1, {}), (0, {"shields": "1D"}), (3, {"shields": "1D"})])
def test_s15_a_small_margin_costs_a_die_of_shields(margin, lost):
    game = ship()
    hurt(game, "a", margin)
    assert harm(game) == lost


@pytest.mark.parametrize(("margin", "rolls", "ions"), [(0, (), 1), (LIGHT, (5,), 1), (HEAVY, (5,), 2)])
def test_s15_with_no_shields_a_hit_on_them_ionizes(margin, rolls, ions):
    game = ship()
    hurt(game, "b", margin, *rolls)
    assert harm(game, "b")["ionized"] == ions


@pytest.mark.parametrize(
    ("margin", "rolls", "lost"),
    [
        (LIGHT, [1], {"maneuverability": "1D"}),
        (LIGHT, [2], {"wrecked": 1}),
        (LIGHT, [3], {"offline": 1}),
        (LIGHT, [4], {"hyperdrive": "slow"}),
        (LIGHT, [5], {"shields": "1D"}),
        (LIGHT, [6], {"moves": 1}),
        (HEAVY, [1], {"maneuverability": "2D"}),
        (HEAVY, [2], {"offline": 3}),
        (HEAVY, [3], {"wrecked": 3}),
        (HEAVY, [4], {"hyperdrive": "unsteady"}),
        (HEAVY, [5], {"shields": "2D"}),
        (HEAVY, [6], {"moves": 2}),
        (SEVERE, [1], {"adrift": True}),
        (SEVERE, [2, 3], {"overloading": 1}),
        (SEVERE, [3], {"hyperdrive": "out"}),
        (SEVERE, [4, 4], {"offline": 3}),
        (SEVERE, [4, 5], {"wrecked": 3}),
        (SEVERE, [5, 3], {"breaking-up": 1}),
    ],
)
def test_s15_the_starship_table(margin, rolls, lost):
    game = ship()
    hurt(game, "a", margin, *rolls)
    assert harm(game) == lost


@pytest.mark.parametrize(
    ("margin", "faces", "more", "lost"),
    [
        (LIGHT, (1, 2, 3), (), {"maneuverability": "1D"}),
        (LIGHT, (4,), (), {"wrecked": 1}),
        (LIGHT, (5, 6), (), {"moves": 1}),
        (HEAVY, (1, 2, 3), (), {"maneuverability": "2D"}),
        (HEAVY, (4, 5, 6), (), {"moves": 2}),
        (SEVERE, (1, 2), (), {"adrift": True}),
        (SEVERE, (3,), (2,), {"overloading": 1}),
        (SEVERE, (4,), (), {"offline": 3}),
        (SEVERE, (5,), (2,), {"breaking-up": 1}),
    ],
)
def test_s15_the_vehicle_table(margin, faces, more, lost):
    for face in faces:
        game = walker()
        hurt(game, "a", margin, face, *more)
        assert harm(game) == lost


@pytest.mark.parametrize("make", [ship, walker])
@pytest.mark.parametrize("hit", [(16,), (SEVERE, 6)])
def test_s15_destroyed(make, hit):
    game = make()
    hurt(game, "a", *hit)
    assert condition(game, "a") == "destroyed"


@pytest.mark.parametrize(
    ("hits", "state"),
    [
        ([(LIGHT, 4)] * 4, "light"),
        ([(LIGHT, 4), (HEAVY, 4)], "heavy"),
        ([(HEAVY, 4), (LIGHT, 3)], "severe"),
        ([(HEAVY, 4), (HEAVY, 3)], "severe"),
        ([(SEVERE, 3), (0,)], "severe"),
        ([(SEVERE, 3), (LIGHT,)], "destroyed"),
    ],
)
def test_s15_damage_stacks(hits, state):
    game = ship()
    for hit in hits:
        hurt(game, "a", *hit)
    assert condition(game, "a") == state


@pytest.mark.parametrize(("margin", "moves"), [(LIGHT, 1), (HEAVY, 2)])
def test_s15_with_no_maneuverability_the_hit_costs_moves(margin, moves):
    game = ship(maneuverability="0D")
    hurt(game, "a", margin, 1)
    assert harm(game) == {"moves": moves}


def test_s15_lost_moves_cap_the_speed_and_the_fifth_destroys():
    game = ship(speed="all-out")
    for top in ("high", "cruise", "cautious", "stopped"):
        hurt(game, "a", LIGHT, 6)
        said = game.text
        assert game.status("a")["speed"] == top
    assert said.endswith("a has lost 4 Moves, and cannot move.")
    hurt(game, "a", LIGHT, 6)
    assert condition(game, "a") == "destroyed"


def test_s15_a_gun_that_was_offline_is_destroyed_with_its_battery():
    game = ship()
    hurt(game, "a", LIGHT, 3)
    hurt(game, "a", HEAVY, 3)
    assert harm(game) == {"wrecked": 3}
    assert "lost the use of the guns" in game.refused("fire a b")


@pytest.mark.parametrize("face", [2, 5])
def test_s15_a_doomed_ship_lasts_the_rounds_rolled_after_this_one(face):
    game = ship()
    hurt(game, "a", SEVERE, face, 2)
    assert "in 2 rounds" in game.text
    game.do("end", "end")
    assert condition(game, "a") == "severe"
    game.do("end")
    assert condition(game, "a") == "destroyed"


def test_s15_shutting_the_generator_down_saves_the_ship_and_drops_the_particle_shields():
    game = ship()
    assert "not overloading" in game.refused("shutdown a")
    hurt(game, "a", SEVERE, 2, 1)
    game.do("shutdown a", "end", "end")
    assert condition(game, "a") == "severe"
    hurt(game, "a", -1, kind="arc=front")
    assert pool_of(game, "damage", "resistance") == {"hull": "4D", "particle shields down": "-2D"}


def test_s15_a_fast_ground_vehicle_crashes_when_its_power_plant_goes():
    game = walker(speed="high")
    hurt(game, "a", SEVERE, 1, 1, 20)
    assert "crashed" in told(game)
    assert game.events[-1].values["roll"]["parts"][0][:2] == ["collision", "6D"]
    game = walker(speed="cruise")
    hurt(game, "a", SEVERE, 1)
    assert game.status("a")["speed"] == "cruise"


def test_s15_a_flyer_must_land_when_its_power_plant_goes():
    game = started(rebel(template="snowspeeder", speed="high", altitude=50), foe(), map=SKY)
    hurt(game, "a", SEVERE, 1)
    assert told(game)[-1] == "must-land"


def crewed(passengers, station="passenger"):
    figures = rebel("ship", template="yt-1300"), crewman("a", station), foe(template="tie-fighter")
    return started(*figures, map=SPACE, options={"passengers": passengers})


@pytest.mark.parametrize(("hit", "dice"), [((LIGHT, 4), "1D"), ((HEAVY, 4), "3D"), ((SEVERE, 3), "6D"), ((16,), "12D")])
def test_s15_passengers(hit, dice):
    game = crewed("roll")
    hurt(game, "ship", *hit, 1, 20)
    assert [event for event in game.events if event.type == "damage"][1].values["roll"]["parts"][0][1] == dice


def test_s15_by_default_passengers_are_the_gms_call_but_a_gunner_goes_with_the_gun():
    game = crewed("flag", "gunner")
    hurt(game, "ship", LIGHT, 4)
    assert told(game)[-1] == "passengers"
    hurt(game, "ship", LIGHT, 2, 14, 10)
    assert condition(game, "a") == "wounded"


@pytest.mark.parametrize(("margin", "ions"), [(0, 1), (3, 1), (4, 2), (8, 2), (9, 3), (12, 3), (13, 4), (15, 4)])
def test_s16_an_ion_cannons_margins(margin, ions):
    game = ship(maneuverability="5D")
    hurt(game, "a", margin, kind="ion")
    assert harm(game) == {"ionized": ions}
    assert condition(game, "a") == "unharmed"


def test_s16_an_ion_cannon_ignores_shields():
    game = dogfight("y-wing", "x-wing", facing="S")
    game.do("dice =20 =1 =20", "fire a b ion")
    assert pool_of(game, "damage", "resistance") == {"hull": "4D"}


def test_s16_an_ionization_costs_a_die_of_four_things_this_round_and_the_next():
    game = dogfight()
    hurt(game, "a", 0, kind="ion")
    new_round(game)
    assert game.do("plan move a cautious 2")["pool"] == "7D"
    assert shields(game) == {}
    assert game.do("dice =20 =1 =20", "fire a b")["pool"] == "6D+2"
    assert pool_of(game, "damage") == {"laser cannons": "6D", "ionized": "-1D"}
    new_round(game)
    assert (game.do("plan fire a b")["pool"], shields(game)) == ("7D+2", {"front": "1D"})


def test_s16_ionizations_that_reach_the_maneuverability_freeze_the_controls_for_two_rounds():
    game = dogfight()
    hurt(game, "a", 4, kind="ion")
    assert "frozen" not in told(game)
    hurt(game, "a", 0, kind="ion")
    for _round in range(2):
        new_round(game)
        assert "controls are out" in game.refused("fire a b")
        assert "no control" in game.refused("move a cautious 2")
        assert "no control" in game.refused("shields a rear")
    new_round(game)
    assert not game.state.figures["a"].has(EffectKind.FROZEN)


def test_s16_a_craft_with_no_maneuverability_freezes_at_one_ionization():
    game = dogfight("tie-bomber")
    hurt(game, "a", 0, kind="ion")
    assert "frozen" in told(game)


def test_s16_dead_controls_last_until_a_moderate_repair():
    game = dogfight()
    hurt(game, "a", 16, kind="ion")
    for _round in range(4):
        new_round(game)
    assert "controls are out" in game.refused("fire a b")
    assert game.do("dice =13", "repair a controls")["difficulty"] == 13
    assert game.do("plan fire a b")["pool"] == "7D+2"


def test_D21_shields_are_set_before_the_fight_with_no_roll():
    game = battle(rebel(template="millennium-falcon"), foe(template="tie-fighter"), map=SPACE)
    game.do("shields a left:2D rear")
    assert told(game) == ["shields-set"]
    assert shields(game) == {"left": "2D", "rear": "1D"}
    assert "only 3D" in game.refused("shields a left:2D rear:2D")
    assert "no shields" in game.refused("shields b front")


@pytest.mark.parametrize(("arcs", "difficulty"), [("left", 8), ("left rear", 13), ("front left rear", 18), ("all", 25)])
def test_s17_more_arcs_are_harder_to_cover(arcs, difficulty):
    data = dogfight("millennium-falcon").do(f"plan shields a {arcs}")
    assert (data["pool"], data["difficulty"]) == ("6D+2", difficulty)


def test_s17_every_arc_that_is_named_gets_a_share():
    game = dogfight("millennium-falcon")
    game.do("dice =25", "shields a all")
    assert shields(game) == {"front": "1D", "right": "+2", "rear": "+2", "left": "+2"}


def test_s17_a_failed_roll_leaves_the_old_setting_and_a_setting_lasts():
    game = dogfight()
    game.do("dice =8", "shields a left")
    new_round(game)
    game.do("dice =7", "shields a rear")
    assert shields(game) == {"left": "1D"}


def test_D21_out_of_turn_setting_the_shields_is_an_extra_action():
    game = dogfight(b="x-wing", facing="S")
    game.do("dice =8", "shields b rear", "next")
    assert game.do("plan fire b a")["pool"] == "6D+2"


def test_D21_a_target_can_swing_its_shields_round_when_it_is_attacked():
    game = dogfight(b="x-wing", options={"react": "ask"})
    assert "shields" in game.do("dice =8 =20 =1 =20", "fire a b")["question"]["choices"]
    game.do("answer shields", "answer no")
    assert pool_of(game, "damage", "resistance") == {"hull": "4D", "shields": "1D"}


@pytest.mark.parametrize(("facing", "shield"), [("S", "2D"), ("N", "1D"), ("E", None)])
@pytest.mark.parametrize("weapon", ["laser", "torpedo"])
def test_s17_only_the_arc_that_is_hit_adds_its_shields(facing, shield, weapon):
    game = dogfight(b="millennium-falcon", facing=facing)
    game.do("dice =30 =1 =20", f"fire a b {weapon}")
    assert pool_of(game, "damage", "resistance").get("shields") == shield


def test_D6_a_shot_from_a_diagonal_or_from_overhead_meets_the_better_shield():
    game = dogfight("yt-1300", "millennium-falcon", at=(13, 47), facing="S")
    game.do("dice =30 =1 =20", "fire a b")
    assert pool_of(game, "damage", "resistance")["shields"] == "2D"
    game = started(rebel(template="yt-1300", altitude=200), foe(at=(10, 50), template="millennium-falcon"), map=SKY)
    game.do("dice =30 =1 =20", "fire a b")
    assert pool_of(game, "damage", "resistance")["shields"] == "2D"
