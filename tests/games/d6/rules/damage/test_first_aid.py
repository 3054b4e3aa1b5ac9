"""First aid, bacta and repairs (§23)."""

import pytest
from attrs import evolve

from sw_console.games.d6.rules.damage.repairs import plan_repair
from tests.games.d6.combat import GOOD, condition, crewman, dogfight, foe, hurt, pool_of, rebel, told
from tests.support import SPACE, SURFACE, battle


def ward(state="unharmed", medpacs=3, **more):
    patient = rebel("p", (11, 50), condition=state, **more)
    return battle(rebel(skills=GOOD, medpacs=medpacs), patient, map=SURFACE, rounds=False)


@pytest.mark.parametrize(
    ("state", "difficulty", "after"),
    [
        ("wounded", 8, "unharmed"),
        ("wounded-twice", 8, "wounded"),
        ("incapacitated", 13, "wounded-twice"),
        ("mortally-wounded", 18, "incapacitated"),
    ],
)
def test_s23_a_medpac_heals_one_step(state, difficulty, after):
    game = ward(state)
    assert game.do(f"dice ={difficulty}", "aid a p")["difficulty"] == difficulty
    assert (condition(game, "p"), game.state.figures["a"].sheet.medpacs) == (after, 2)


@pytest.mark.parametrize(("how", "difficulty"), [("medpac", 3), ("hands", 8)])
def test_s23_somebody_stunned_out_is_woken(how, difficulty):
    game = ward()
    hurt(game, "p", 9, 12, kind="stun")
    assert game.do(f"dice ={difficulty}", f"aid a p {how}")["difficulty"] == difficulty
    assert condition(game, "p") == "unharmed"


def test_s23_each_further_medpac_that_day_is_a_level_harder():
    game = ward("wounded")
    assert [game.do("dice =7", "aid a p")["difficulty"] for _try in range(2)] == [8, 13]
    assert game.do("wait 1440", "plan aid a p")["difficulty"] == 8


def test_s23_treating_oneself_costs_a_die_and_technical_will_do():
    game = ward("wounded", attributes={"technical": "4D"}, medpacs=0)
    assert "no medpac" in game.refused("aid p p medpac")
    assert game.do("set p medpacs 1", "plan aid p p")["pool"] == "2D"


@pytest.mark.parametrize(("total", "botched"), [(8, False), (7, True)])
def test_s23_missing_by_more_than_ten_bars_medpacs(total, botched):
    game = ward("mortally-wounded")
    game.do(f"dice ={total}", "aid a p")
    assert ("botched" in told(game)) is botched
    # Barred from medpacs, the medic falls back on stabilizing by hand.
    assert game.do("plan aid a p")["difficulty"] == (13 if botched else 25)


def test_s23_first_aid_alone_rouses_the_incapacitated_who_can_only_crawl():
    game = ward("incapacitated", medpacs=0)
    assert game.do("dice =13", "aid a p")["difficulty"] == 13
    assert game.do("plan move p cautious 2")["cost"] == 2
    game.refused("move p cautious 3")
    game.refused("fire p a")


def test_s23_the_stabilized_need_a_medpac_or_bacta_within_the_hour():
    game = ward("mortally-wounded", medpacs=0)
    assert game.do("dice =13", "aid a p")["difficulty"] == 13
    game.do("wait 59")
    assert condition(game, "p") == "mortally-wounded"
    game.do("wait 1")
    assert condition(game, "p") == "dead"


def test_s23_aid_that_can_do_nothing_is_refused():
    assert "does nothing" in ward().refused("aid a p")
    assert "does nothing" in ward("dead").refused("aid a p")
    assert "First aid alone" in ward("wounded").refused("aid a p hands")
    figures = rebel(medpacs=1), rebel("ship", (11, 50), "at-st"), crewman("p", "pilot", condition="wounded")
    assert "shut inside" in battle(*figures, map=SURFACE, rounds=False).refused("aid a p")


@pytest.mark.parametrize(("state", "hours"), [("wounded", 2), ("incapacitated", 8), ("mortally-wounded", 48)])
def test_p105_the_time_in_bacta(state, hours):
    game = ward(state)
    assert game.do("dice =3 2 2 2 2 2", "bacta p")["hours"] == hours
    assert condition(game, "p") == "unharmed"


def test_p105_bacta_is_very_easy_with_medicine_and_heroic_without():
    game = ward("wounded")
    assert [game.do("plan bacta p a")[key] for key in ("pool", "difficulty")] == ["5D", 35]
    game.do("set a skills.medicine 1D+1")
    assert [game.do("plan bacta p a")[key] for key in ("pool", "difficulty")] == ["1D+1", 3]
    assert game.do("dice =3 4", "bacta p a")["hours"] == 4


@pytest.mark.parametrize(
    ("state", "after"),
    [
        ("wounded", "incapacitated"),
        ("wounded-twice", "mortally-wounded"),
        ("incapacitated", "dead"),
        ("mortally-wounded", "dead"),
    ],
)
def test_p105_a_failed_bacta_treatment_worsens_the_wound_by_two_levels(state, after):
    game = ward(state)
    game.do("dice =34", "bacta p a")
    assert condition(game, "p") == after


def test_p105_the_doctor_must_be_awake_and_outside_the_tank():
    game = ward("wounded")
    assert "from inside" in game.refused("bacta p p")
    game.do("set a condition incapacitated")
    assert "incapacitated" in game.refused("bacta p a")


def stabilized():
    game = ward("mortally-wounded")
    game.do("dice =13", "aid a p hands")
    return game


@pytest.mark.parametrize(("total", "after"), [(12, "dead"), (13, "mortally-wounded"), (18, "incapacitated")])
def test_p102_a_moderate_roll_with_a_medpac_saves_the_stabilized(total, after):
    game = stabilized()
    assert game.do(f"dice ={total}", "aid a p")["difficulty"] == 13
    game.do("wait 120")
    assert condition(game, "p") == after


@pytest.mark.parametrize(("total", "after"), [(6, "dead"), (8, "mortally-wounded"), (9, "incapacitated")])
def test_p104_a_patient_who_was_saved_rolls_to_heal_after_35_days(total, after):
    game = stabilized()
    game.do("dice =13", "aid a p", f"dice ={total}", "time 34d")
    assert game.do("plan aid a p")["difficulty"] == 18
    game.do("time 1d")
    assert condition(game, "p") == after


def dock(template="x-wing", **more):
    mechanic = crewman("a", "passenger", skills={"starfighter repair": "6D"})
    return battle(mechanic, rebel("ship", template=template, **more), map=SPACE, rounds=False)


@pytest.mark.parametrize(
    ("system", "face", "rows"),
    [
        ("maneuverability", 1, [(8, 10), (13, 15), (18, 20), (18, 20)]),
        ("moves", 6, [(8, 10), (13, 15), (18, 20), (25, 25)]),
        ("shields", 5, [(8, 5), (13, 5), (18, 5), (25, 10), (25, 10)]),
    ],
)
def test_s23_a_repair_is_harder_and_dearer_the_more_is_lost(system, face, rows):
    game = dock(maneuverability="5D", shields="5D")
    for lost, (difficulty, cost) in enumerate(rows, 1):
        for _hit in range(lost):
            hurt(game, "ship", 4, face)
        data = game.do(f"dice ={difficulty}", f"repair a {system}")
        assert (data["difficulty"], data["pool"]) == (difficulty, "6D")
        assert f"in 15 minutes, for {cost}% of the price" in game.text
        assert not getattr(game.state.figures["ship"].harm, system)


@pytest.mark.parametrize(
    ("hit", "system", "difficulty", "words"),
    [
        ((4, 3), "laser cannon", 8, "15%"),
        ((9, 2), "laser", 13, "25%"),
        ((13, 4, 1), "laser-cannon", 25, "35%"),
        ((4, 4), "hyperdrive", 13, "60 minutes"),
        ((13, 3), "hyperdrive", 13, "60 minutes"),
        ((13, 1), "drive", 18, "35%"),
    ],
)
def test_s23_weapons_and_drives(hit, system, difficulty, words):
    game = dock("yt-1300")
    hurt(game, "ship", *hit)
    assert game.do(f"dice ={difficulty}", f"repair a {system}")["difficulty"] == difficulty
    assert words in game.text
    game.refused(f"repair a {system}", "unknown")


def test_s23_a_failed_repair_changes_nothing_and_the_hull_comes_last():
    game = dock()
    hurt(game, "ship", 9, 6)
    game.refused("repair a hull", "unknown")
    game.do("dice =12", "repair a")
    assert game.state.figures["ship"].harm.moves == 2
    game.do("dice =13 =13", "repair a", "repair a hull")
    assert condition(game, "ship") == "unharmed"
    assert "nothing that can be repaired" in game.refused("repair a")


def test_s23_a_long_repair_waits_for_the_fight_to_end():
    game = dogfight()
    hurt(game, "a", 0)
    assert "too long for a fight" in game.refused("repair a shields")


def test_s17_the_particle_shields_come_back_with_the_drive():
    game = dock()
    hurt(game, "ship", 13, 2, 3)
    game.do("shutdown a", "dice =18", "repair a drive")
    hurt(game, "ship", -1)
    assert pool_of(game, "damage", "resistance") == {"hull": "4D"}


def test_s24_the_mc80s_reserve_restores_a_die_of_shields_on_an_easy_roll():
    game = battle(rebel(template="mc80"), foe(at=(40, 10), template="tie-fighter"), map=SPACE)
    game.do("initiative rebels")
    hurt(game, "a", 0)
    data = game.do("dice =8", "repair a reserve")
    cruiser = game.state.figures["a"]
    assert (data["pool"], data["difficulty"]) == ("5D", 8)
    assert (str(cruiser.harm.shields), str(cruiser.sheet.reserve_shields)) == ("0D", "5D")


@pytest.mark.parametrize("template", ["stormtrooper", "scout-trooper", "rebel-soldier"])
@pytest.mark.parametrize(("margin", "difficulty"), [(4, 8), (9, 13), (13, 25)])
def test_s23_armor_is_as_hard_to_repair_as_the_injury_was_bad(template, margin, difficulty):
    game = ward(template=template)
    hurt(game, "p", margin)
    assert game.do(f"dice ={difficulty}", "repair a on=p")["difficulty"] == difficulty
    assert not game.state.figures["p"].harm.armor


def test_s10_armor_is_destroyed_with_its_wearer():
    game = ward(template="stormtrooper")
    hurt(game, "p", 16)
    assert "nothing that can be repaired" in game.refused("repair a on=p")


@pytest.mark.parametrize(
    ("template", "system", "skill"),
    [
        ("x-wing", "laser cannons", "starship weapon repair"),
        ("nebulon-b", "front turbolasers", "capital ship weapon repair"),
        ("nebulon-b", "front laser cannons", "starship weapon repair"),
        ("millennium-falcon", "blaster cannon", "blaster repair"),
        ("at-st", "twin blaster cannon", "blaster repair"),
        ("at-st", "grenade launcher", "equipment repair"),
    ],
)
def test_p59_a_weapon_is_repaired_with_the_skill_for_its_scale(template, system, skill):
    game = battle(crewman("a", "passenger", skills={skill: "7D"}), rebel("ship", None, template), map=None)
    ship = game.state.figures["ship"]
    ship = evolve(ship, harm=evolve(ship.harm, offline={system: 1}))
    assert plan_repair(game.state, game.state.figures["a"], ship, system).data()["pool"] == "7D"


def test_p65_a_ground_vehicle_is_repaired_with_its_own_skill():
    truck = rebel("ship", None, "at-st", piloting="ground vehicle operation", condition="light")
    game = battle(crewman("a", "passenger", skills={"ground vehicle repair": "6D"}), truck, map=None, rounds=False)
    assert game.do("plan repair a")["pool"] == "6D"


def test_p67_each_further_attempt_at_a_repair_takes_longer():
    game = dock()
    hurt(game, "ship", 4, 6)
    for took, following in [(15, 60), (60, 1440), (1440, 2880), (2880, 2880)]:
        game.do("dice =1", "repair a moves")
        assert f"took {took} minutes. The next will take {following} minutes" in game.text
    game.do("dice =8", "repair a moves")
    assert "in 2880 minutes" in game.text
    assert not game.state.figures["ship"].harm.failed_repairs


def test_p59_a_refit_does_not_count_a_weapon_in_the_price_of_the_craft():
    game = dock("yt-1300")
    hurt(game, "ship", 4, 3)
    assert game.do("refit ship")["cost"] == 15  # the lightly damaged hull
    assert "15% of the weapon's price" in game.text
