"""Each of the 77 powers is used once, and its effect or its report is checked (pp155-175)."""

import pytest

from sw_console.games.d6.compendium.catalog import BOOK
from sw_console.games.d6.compendium.powers import Power
from sw_console.games.d6.rules.force.difficulty import answer_word
from sw_console.games.d6.rules.movement.speed import pace
from tests.games.d6.combat import condition, foe, hurt, new_round, told
from tests.games.d6.force import force_of, pool, scene, use

REPORTED = {
    # The power, its target, and the difficulties with the first answer to each question, from the book.
    "contort-escape": ("", [3]),
    "control-disease": ("", [3]),
    "short-term-memory-enhancement": ("", [18]),
    "beast-languages": ("pal", [8]),
    "direction-sense": ("10,40", [10]),
    "life-web": ("", [3]),
    "magnify-senses": ("foe", [5]),
    "merge-senses": ("pal", [13]),
    "postcognition": ("the blaster", [8]),
    "predict-natural-disaster": ("", [8]),
    "receptive-telepathy": ("pal", [8]),
    "sense-force": ("10,40", [15]),
    "sense-path": ("", [13]),
    "shift-sense": ("", [13]),
    "translation": ("", [13]),
    "weather-sense": ("", [8]),
    "farseeing": ("pal", [3, 8]),
    "life-bond": ("pal", [13, 8]),
    "lifemerge": ("", [18, 18]),
    "projective-telepathy": ("pal", [3, 8]),
    "control-anothers-disease": ("pal", [8, 3]),
    "doppelganger": ("", [25, 25, 35]),
    "drain-life-essence": ("", [25, 3, 8]),
    "transfer-life": ("pal", [40, 35, 8]),
}
APPLIED = {}


def applied(*keys):
    def register(test):
        APPLIED.update(dict.fromkeys(keys, test))
        return test

    return register


def calm(*others, **ana):
    game = scene(*others, rounds=False, **ana)
    game.do("relate ana pal friends")
    return game


@pytest.mark.parametrize("key", REPORTED)
def test_a_power_that_only_reports_rolls_against_the_books_numbers_and_tells_its_result(key):
    game, power, (target, difficulties) = calm(), BOOK.get(Power, key), REPORTED[key]
    if key == "lifemerge":
        game.do("set ana condition dead")
    given = ",".join(answer_word(each.answers[0]) for each in power.questions if not each.optional)
    turning = [6] * power.dark_side_points
    data = use(game, f"power ana {key} {target} slow=yes {given and f'given={given}'}", *difficulties, *turning)
    assert [roll["difficulty"] for roll in data["rolls"]] == difficulties
    assert data["success"]
    assert power.outcomes[0].text.rstrip(".") in game.text
    assert game.status("ana")["dark_side_points"] == power.dark_side_points


@applied("absorb-dissipate-energy")
@pytest.mark.parametrize(("damage", "after"), [((20,), "unharmed"), ((21, 15), "wounded")])
def test_p155_ana_absorbs_a_bolt_whose_damage_is_less_than_her_21(damage, after):
    game = scene(react="ask")
    use(game, "force fire foe ana", 21, 15, *damage)
    use(game, "answer absorb")
    assert condition(game, "ana") == after


@applied("accelerate-healing")
def test_p155_ana_makes_two_healing_rolls_at_plus_2_twelve_hours_apart():
    game = calm()
    game.do("set ana condition incapacitated")
    assert use(game, "power ana accelerate-healing", 13, 8)["rolls"][0]["difficulty"] == 13
    assert condition(game, "ana") == "wounded-twice"
    assert "so soon" in game.refused("power ana accelerate-healing")
    use(game, "wait 719")
    use(game, "wait 1", 7)
    assert condition(game, "ana") == "wounded"
    assert not force_of(game).effects


@applied("accelerate-anothers-healing")
def test_p168_anothers_healing_is_accelerated_by_touch():
    game = calm()
    game.do("set pal condition wounded")
    use(game, "power ana accelerate-anothers-healing pal", 8, 3, 5)
    assert condition(game, "pal") == "unharmed"


@applied("burst-of-speed")
@pytest.mark.parametrize(("total", "move", "rounds"), [(13, 15, 4), (22, 20, 3), (34, 25, 2)])
def test_p156_burst_of_speed_adds_to_move_and_a_point_lengthens_it(total, move, rounds):
    game = scene(character_points=1)
    use(game, "power ana burst-of-speed", total)
    game.do("extend ana burst-of-speed")
    for _round in range(rounds + 1):
        assert pace(game.state, game.state.figures["ana"]) == move
        new_round(game)
    assert pace(game.state, game.state.figures["ana"]) == 10


@applied("concentration")
def test_p156_luke_concentrates_for_9d_and_18d_with_a_force_point():
    game = scene(skills={"starship gunnery": "6D"}, force_points=1)
    game.do("declare ana 2")
    use(game, "power ana concentration", 8)
    use(game, f"answer {game.table.campaign.pause.question.choices[0]}")
    assert pool(game, "starship gunnery") == "9D"
    game.do("forcepoint ana")
    assert pool(game, "starship gunnery") == "18D"
    game.do("roll ana starship gunnery")
    assert not force_of(game).effects


def test_p156_concentration_gives_nothing_if_anything_else_is_done():
    game = scene()
    game.do("declare ana 3", "dice =8", "power ana concentration")
    game.do(f"answer {game.table.campaign.pause.question.choices[0]}")
    assert pool(game, "blaster") == "2D"


@applied("control-pain")
def test_p156_control_pain_lifts_a_wounds_penalty_from_the_next_round_until_a_new_injury():
    game = scene()
    game.do("set ana condition wounded-twice")
    use(game, "power ana control-pain up=yes", 3)
    assert pool(game, "blaster") == "2D"
    new_round(game)
    assert pool(game, "blaster") == "3D"
    hurt(game, "ana", 0)
    assert game.status("ana")["up"] == []


@applied("control-anothers-pain")
def test_p168_an_incapacitated_friend_acts_while_their_pain_is_controlled():
    game = calm()
    game.do("set pal condition incapacitated")
    game.refused("fire pal foe")
    use(game, "power ana control-anothers-pain pal up=yes", 8, 13)
    game.do("plan fire pal foe", "drop ana control-anothers-pain")
    game.refused("fire pal foe")


@applied("detoxify-poison", "detoxify-anothers-poison", "remove-anothers-fatigue")
@pytest.mark.parametrize(
    ("line", "id", "name", "totals"),
    [
        ("detoxify-poison", "ana", "poisoned", [3]),
        ("detoxify-anothers-poison pal", "pal", "poisoned", [8, 3]),
        ("remove-anothers-fatigue pal", "pal", "fatigued", [8, 18]),
    ],
)
def test_p157_p168_p170_poison_and_fatigue_are_removed(line, id, name, totals):
    game = calm()
    game.do(f"condition {id} {name} -1D")
    use(game, f"power ana {line}", *totals)
    if pause := game.table.campaign.pause:
        game.do(f"answer {pause.question.choices[0]}")
    assert game.status(id)["effects"] == []


@applied("emptiness")
def test_p157_emptiness_holds_until_a_difficult_roll_and_then_gives_6_for_as_long():
    game = calm()
    use(game, "power ana emptiness", 13)
    assert "trance" in game.refused("fire ana foe")
    game.do("wait 30")
    assert not use(game, "drop ana emptiness", 17)["success"]
    game.refused("drop ana emptiness")
    game.do("wait 60")
    use(game, "drop ana emptiness", 18)
    game.do("wait 89")
    assert use(game, "roll ana sense", 10)["total"] == 16
    game.do("wait 1")
    assert use(game, "roll ana sense", 10)["total"] == 10


@applied("rage")
def test_p158_rage_gives_10_and_then_a_die_of_damage_for_two_hours():
    game = calm(fallen=True)
    use(game, "power ana rage", 18)
    game.do("wait 120", "drop ana rage")
    assert use(game, "roll ana alter", 10)["total"] == 20
    use(game, "wait 120", 9, 4)
    assert condition(game, "ana") == "wounded"


@applied("enhance-attribute")
def test_p157_one_attribute_is_enhanced_with_its_skills():
    game = scene()
    use(game, "power ana enhance-attribute dexterity", 27)
    new_round(game)
    assert (pool(game, "blaster"), pool(game, "lifting")) == ("6D", "2D")
    use(game, "power ana enhance-attribute", 13)
    game.do("answer strength")
    assert (pool(game, "blaster"), pool(game, "lifting")) == ("4D", "3D")


DARK = {"force_sensitive": True, "fallen": True, "skills": {"control": "9D", "sense": "9D", "alter": "9D"}}


def dark_jedi(at=(10, 49)):
    return foe("foe", at, powers=list(BOOK.entries("power")), **DARK)


@applied("force-of-will", "telekinetic-kill")
@pytest.mark.parametrize(
    ("alter", "after", "willpower"),
    [((19,), "unharmed", "6D+2"), ((30,), "unharmed", "5D+2"), ((46, 25), "wounded", "6D+2")],
)
def test_p157_nomis_will_stops_a_power_and_is_battered_or_is_overcome(alter, after, willpower):
    game = calm(dark_jedi(), skills={"control": "6D", "willpower": "7D+2"})
    use(game, "power ana force-of-will up=yes", 8)
    use(game, "power foe telekinetic-kill ana", 10, 10, alter[0], 20, 25, *alter[1:])
    assert condition(game, "ana") == after
    assert pool(game, "willpower") == willpower  # with -1D for the power that is up, or for the wound
    game.do("wait 1440")
    assert pool(game, "willpower") == "6D+2"


@applied("hibernation-trance", "place-another-in-hibernation-trance")
def test_p158_p170_a_trance_stops_all_action_until_it_is_ended():
    game = calm()
    use(game, "power ana place-another-in-hibernation-trance pal", 8, 18)
    game.refused("fire pal foe")
    assert use(game, "power ana place-another-in-hibernation-trance pal given=wake", 8, 28)["success"]
    game.do("plan fire pal foe")
    use(game, "power ana hibernation-trance up=yes", 18)
    game.refused("fire ana foe")
    game.do("drop ana hibernation-trance", "plan fire ana foe")


@applied("instinctive-astrogation", "instinctive-astrogation-control")
@pytest.mark.parametrize(
    ("key", "total", "difficulty"),
    [("", 13, 8), ("", 8, 25), ("", 7, 35), ("-control", 35, 3), ("-control", 31, 25), ("-control", 30, 35)],
)
def test_p158_p161_instinct_sets_the_astrogation_difficulty(key, total, difficulty):
    ship = {"id": "ship", "template": "x-wing", "side": "rebels"}
    game = scene(ship, foe("foe", None), rounds=False, map=None, at=None, aboard="ship", station="pilot")
    use(game, f"power ana instinctive-astrogation{key} given=moderate", total)
    assert game.do("plan jump ana")["difficulty"] == difficulty


@applied("reduce-injury")
def test_p159_vader_spends_a_force_point_and_a_killing_blow_only_wounds():
    game = scene(force_points=1)
    hurt(game, "ana", 16)
    assert use(game, "power ana reduce-injury", 25)["rolls"][0]["difficulty"] == 25
    assert "lasting-injury" in told(game)
    assert (condition(game, "ana"), game.status("ana")["force_points"]) == ("wounded", 0)


@applied("remain-conscious")
def test_p159_ana_remains_conscious_for_one_action_and_controls_her_pain():
    game = scene()
    hurt(game, "ana", 0)
    hurt(game, "ana", 0, 5)
    game.refused("power ana remain-conscious")
    new_round(game)
    use(game, "force power ana remain-conscious", 13)
    assert use(game, "force power ana control-pain up=yes", 3)["rolls"][0]["difficulty"] == 3
    new_round(game)
    assert game.do("plan fire ana foe")["pool"] == "3D"


@applied("return-another-to-consciousness")
def test_p170_a_friend_is_woken_for_one_round():
    game = scene()
    game.do("relate ana pal close-relatives")
    hurt(game, "pal", 9, 30)
    new_round(game)
    use(game, "power ana return-another-to-consciousness pal", 8, 8)
    game.do("fire pal foe")
    new_round(game)
    assert not game.state.in_fight(game.state.figures["pal"])


@applied("remove-fatigue", "control-breathing")
@pytest.mark.parametrize(
    ("key", "totals", "burden"),
    [("remove-fatigue", [13], "first-fatigue"), ("control-breathing", [13, 25], "suffocation")],
)
def test_p159_p168_a_burden_is_ignored_while_the_power_is_up(key, totals, burden):
    game = calm()
    use(game, f"power ana {key} up=yes", *totals)
    assert force_of(game).ignores(burden)
    game.do(f"drop ana {key}")
    assert not force_of(game).ignores(burden)


@applied("resist-stun")
def test_p159_ana_ignores_two_stuns_and_the_third_drops_the_power_and_only_stuns():
    game = calm(attributes={"strength": "3D"})
    use(game, "power ana resist-stun up=yes", 13)
    game.do("initiative rebels")
    hurt(game, "ana", 0)
    hurt(game, "ana", 0)
    assert (condition(game, "ana"), pool(game, "blaster")) == ("unharmed", "3D")
    hurt(game, "ana", 0)
    assert (condition(game, "ana"), pool(game, "blaster"), game.status("ana")["up"]) == ("stunned", "3D", [])
    assert game.state.in_fight(game.state.figures["ana"])


@applied("up-the-walls")
def test_p160_running_on_walls_costs_two_metres_each_way():
    game = scene()
    use(game, "power ana up-the-walls", 18)
    assert pace(game.state, game.state.figures["ana"]) == 6


@applied("combat-sense")
def test_p160_combat_sense_gives_2_against_chosen_opponents_and_the_initiative():
    game = scene(foe("foe"), foe("b", (12, 45)), foe("c", (14, 45)))
    assert use(game, "power ana combat-sense foe,b", 16)["rolls"][0]["difficulty"] == 16
    assert use(game, "force fire ana foe", 1)["total"] == 3
    assert use(game, "force fire ana c", 1)["total"] == 1
    assert game.do("end", "initiative") == {"rolls": {}, "winner": "rebels"}


@applied("danger-sense")
def test_p161_danger_sense_allows_a_dodge_in_an_ambush():
    game = calm(react="ask")
    use(game, "power ana danger-sense up=yes", 13)
    game.do("surprise empire", "fire foe ana")
    assert game.table.campaign.pause.question.about.type == "ask-dodge"


@applied("life-detection")
def test_p161_anas_22_finds_three_gamorreans_and_names_the_one_that_she_has_met():
    hidden = [foe(id, (x, 55), hidden=True) for id, x in (("first", 9), ("second", 10), ("draughckt", 11))]
    game = calm(*hidden, foe("far", (10, 30), hidden=True))
    game.do("relate ana draughckt met-once")
    use(game, "power ana life-detection up=yes", 22, 9, 15, 11)
    assert "a living being at 9,55, not Force-sensitive." in game.text
    assert "a living being at 10,55." in game.text
    assert "draughckt at 11,55, not Force-sensitive." in game.text
    assert "far" not in game.view("ana").figures
    use(game, "place far 10,42", 12, 12)
    assert "far" in game.view("ana").figures


@applied("life-sense", "sense-force-potential")
def test_p161_p163_life_sense_tells_a_wound_and_a_probe_tells_of_the_force():
    game = calm()
    game.do("set pal condition wounded")
    use(game, "power ana life-sense pal", 8)
    assert "pal at 11,50, wounded" in game.text
    use(game, "power ana sense-force-potential pal", 13)
    assert "not Force-sensitive" in game.text


@applied("force-push")
def test_p164_each_target_resists_a_push_and_one_that_hits_something_is_hurt():
    game = scene(foe("foe"), foe("b", (12, 50)), foe("wall", (14, 50)))
    data = use(game, "power ana force-push foe,b", 20, 11, 9, 12, 7)
    assert data["rolls"][0]["pool"] == "2D+2"
    assert (game.status("foe")["at"], game.state.figures["foe"].harm.prone) == ([10, 42], True)
    assert (game.status("b")["at"], condition(game, "b")) == ([13, 50], "wounded")


@applied("injure-kill")
def test_p165_a_dark_jedis_15_against_anas_8_wounds_her():
    game = scene(dark_jedi())
    new_round(game, "empire")
    game.do("declare foe 2")
    assert "fists" in game.refused("power foe injure-kill ana")
    use(game, "strike foe ana fists", 10, 1, 10)
    game.do("next", "next")
    use(game, "power foe injure-kill ana", 15, 8)
    assert condition(game, "ana") == "wounded"


@applied("kinetic-combat")
def test_p165_a_lightsaber_strikes_at_ten_metres_and_once_in_the_first_round():
    game = scene(foe("foe"), foe("b", (10, 39)))
    game.refused("plan strike ana foe")
    use(game, "power ana kinetic-combat", 18)
    use(game, "force strike ana foe", 17)
    game.refused("plan strike ana foe")
    new_round(game)
    game.do("plan strike ana foe")
    game.refused("plan strike ana b")


@applied("telekinesis")
def test_p165_a_figure_resists_being_lifted_and_is_carried_ten_metres_a_round():
    game = scene()
    game.refused("power ana telekinesis foe to=10,34")
    assert use(game, "power ana telekinesis foe to=10,35 up=yes", 22, 7)["rolls"][0]["difficulty"] == 22
    assert game.status("foe")["at"] == [10, 35]
    new_round(game)
    game.do("hurl ana 15,35")
    assert (game.status("foe")["at"], game.status("ana")["dark_side_points"]) == ([15, 35], 0)


@applied("lightsaber-combat")
def test_p167_p168_ana_rolls_6d2_for_8d_and_parries_with_5d2_to_deflect():
    game = scene(foe("foe", (10, 49)), foe("b", (30, 50)), react="ask")
    data = use(game, "power ana lightsaber-combat up=yes", 13, 8)
    assert [roll["pool"] for roll in data["rolls"]] == ["4D", "3D+2"]
    assert pool(game, "lightsaber") == "7D+2"
    new_round(game)
    plan = game.do("plan strike ana foe")
    assert (plan["pool"], plan["damage_pool"]) == ("6D+2", "8D")
    use(game, "force fire foe ana", 18, 13, 14, 12, 8)
    assert game.table.campaign.pause.question.about.values["ways"]["deflect"]["pool"] == "5D+2"
    game.do("answer deflect")
    use(game, "answer b")
    assert (condition(game, "ana"), condition(game, "b")) == ("unharmed", "wounded")


@applied("feed-on-dark-side")
def test_p168_feeding_gives_a_force_point_that_fades_in_five_minutes():
    game = calm(dark_jedi())
    use(game, "power foe feed-on-dark-side up=yes", 13, 13)
    use(game, "award ana dark=1", 6)
    assert [game.status("foe")[key] for key in ("force_points", "dark_side_points")] == [1, 2]
    game.do("drop foe feed-on-dark-side", "wait 5")
    assert game.status("foe")["force_points"] == 0


@applied("force-jump")
def test_p169_daru_jumps_four_metres_up_and_three_across():
    game = scene(skills={"climbing/jumping": "4D"})
    data = use(game, "power ana force-jump to=7,50 height=4", 12, 8, 16)
    assert [roll["pool"] for roll in data["rolls"]] == ["3D", "1D+2"]
    assert "4D (climbing/jumping 4D, Force jump +2D, actions -2D) real dice = 16 against 16" in game.text
    assert game.status("ana")["at"] == [7, 50]


@applied("force-lightning")
def test_p169_an_alter_of_5d_does_2d_and_armor_is_no_help():
    game = scene(foe("foe", template="stormtrooper"), skills={"alter": "5D"})
    use(game, "power ana force-lightning foe", 20, 10, 10, 12, 8, 6)
    damage = next(event for event in game.events if event.type == "damage").values
    assert [part[:2] for part in damage["roll"]["parts"]] == [["Force lightning", "2D"]]
    assert [part[0] for part in damage["resistance"]["parts"]] == ["strength"]
    assert (condition(game, "foe"), game.status("ana")["dark_side_points"]) == ("wounded", 1)


@applied("redirect-energy")
def test_p170_absorbed_lightning_goes_back_at_its_maker():
    game = scene(dark_jedi((10, 45)), react="ask")
    game.refused("power ana redirect-energy foe")
    use(game, "force power foe force-lightning ana", 20, 10, 10, 21, 20)
    use(game, "answer absorb")
    use(game, "power ana redirect-energy foe", 18, 25, 12, 8)
    assert [condition(game, id) for id in ("ana", "foe")] == ["unharmed", "wounded"]
    assert game.status("ana")["dark_side_points"] == 0


@applied("inflict-pain")
def test_p169_pain_stops_its_victim_for_this_round_and_the_next():
    game = scene()
    use(game, "power ana inflict-pain foe", 5, 12, 10, 6)
    new_round(game)
    game.refused("plan fire foe ana")
    new_round(game)
    game.do("plan fire foe ana")


@applied("transfer-force")
def test_p170_transfer_force_keeps_the_dying_alive_and_its_point_comes_back():
    game = calm(force_points=1)
    game.do("set pal condition mortally-wounded")
    use(game, "power ana transfer-force pal", 13, 13)
    assert game.status("ana")["force_points"] == 0
    game.do("wait 10000", "adventure")
    assert (condition(game, "pal"), game.status("ana")["force_points"]) == ("mortally-wounded", 1)


@applied("dim-anothers-senses")
def test_p170_the_best_of_a_group_resists_for_all():
    game = calm(foe("foe"), foe("b", (12, 45), attributes={"perception": "4D"}))
    assert use(game, "power ana dim-anothers-senses foe,b up=yes", 13, 21, 10)["rolls"][0]["difficulty"] == 13
    assert (pool(game, "search", "foe"), pool(game, "search", "b")) == ("1D", "3D")


@applied("lesser-force-shield", "greater-force-shield")
@pytest.mark.parametrize(("key", "totals", "dice"), [("lesser", (8, 13), "1D"), ("greater", (18, 25), "3D")])
def test_p170_p171_a_shield_adds_to_strength_against_damage_and_9d_of_alter_gives_3d(key, totals, dice):
    game = calm(skills={"alter": "9D"})
    use(game, f"power ana {key}-force-shield up=yes", *totals)
    hurt(game, "ana", -1)
    assert game.events[-1].values["resistance"]["parts"][-1][1] == dice


@applied("affect-mind")
def test_p171_affect_mind_asks_the_gm_twice_and_the_target_resists():
    game = calm()
    use(game, "power ana affect-mind foe", 5, 12, 12, 3, seat="ana")
    for _question in range(2):
        asked = game.table.campaign.pause.question
        assert asked.seat == "gm"
        game.do(f"answer {asked.choices[0]}")
    assert BOOK.get(Power, "affect-mind").outcomes[0].text.rstrip(".") in game.text


@applied("battle-meditation")
def test_p171_nomi_turns_the_tide_by_a_die_for_every_4d_as_the_rule_says():
    """The page's example adds her whole best skill, which its own rule contradicts."""
    game = scene(skills={"sense": "8D"})
    use(game, "power ana battle-meditation pal,foe given=tide choose=dexterity,strength up=yes", 3, 3, 3)
    assert pool(game, "dodge", "pal") == "2D"
    game.do("peace")
    assert (pool(game, "dodge", "pal"), pool(game, "lifting", "foe"), pool(game, "dodge", "foe")) == ("4D", "1D", "2D")


@applied("control-mind")
def test_p172_a_controlled_mind_takes_its_masters_orders_until_it_is_let_go():
    game = calm(foe("foe"), foe("b", (12, 45)))
    game.do("relate ana foe close-relatives")
    use(game, "power ana control-mind foe up=yes", 13, 15, 18, 6)
    game.do(f"answer {game.table.campaign.pause.question.choices[0]}")
    game.do("plan fire foe b", seat="rebels")
    game.do("drop ana control-mind")
    assert game.status("foe")["side"] == "empire"


@applied("create-force-storms")
def test_p172_a_storm_that_gets_out_of_hand_strikes_its_maker():
    game = scene(skills={"alter": "9D"})
    size = answer_word(BOOK.get(Power, "create-force-storms").questions[0].answers[0])
    use(game, f"power ana create-force-storms 10,20 given={size},dice:2", 35, 35, 52, 6)
    assert "2D at capital scale" in game.text
    new_round(game)
    use(game, "end", 34, 40, 5)
    assert condition(game, "ana") == "dead"


@applied("enhanced-coordination")
def test_p173_three_skills_gain_a_die_for_every_3d():
    game = calm()
    game.do("set pal blaster 6D")
    use(game, "power ana enhanced-coordination pal choose=blaster,dodge,brawling up=yes", 13, 18, 3)
    assert (pool(game, "blaster", "pal"), pool(game, "dodge", "pal")) == ("8D", "2D")


@applied("force-harmony")
def test_p174_leia_links_four_and_harmony_breaks_a_dark_power():
    friends = [{**foe(id, (x, 51)), "side": "rebels"} for id, x in (("x", 9), ("y", 10), ("z", 11))]
    game = calm(dark_jedi(), *friends, skills={"control": "5D+1", "sense": "4D+2"})
    assert "the most is 3" in game.refused("power ana force-harmony pal,x,y,z")
    use(game, "power ana force-harmony pal up=yes", 30, 30, 13)
    use(game, "power foe telekinetic-kill pal", 10, 10, 29, 9)
    resistance = next(event for event in game.events if event.type == "power-resistance")
    assert resistance.values["roll"]["parts"][-1][1] == "10D"
    assert ("power-interrupted" in told(game), condition(game, "pal")) == (True, "unharmed")


@applied("projected-fighting")
def test_p174_a_projected_blow_stuns_and_the_power_ends_when_its_target_moves():
    game = scene(skills={"brawling": "6D"})
    use(game, "power ana projected-fighting foe up=yes", 18, 18, 15)
    new_round(game)
    use(game, "strike ana foe fists", 10, 9, 8)
    assert (condition(game, "foe"), game.status("ana")["dark_side_points"]) == ("stunned", 0)
    game.do("place foe 10,44")
    assert game.status("ana")["up"] == []


@applied("force-scream")
def test_p175_a_scream_hurts_all_within_fifty_metres_and_costs_2d_for_an_hour():
    game = calm(foe("foe"), foe("far", (59, 1)), fallen=True)
    assert not use(game, "power ana force-scream", 18)["success"]
    use(game, "power ana force-scream", 17, 5, 9, 5, 9, 12, 8)
    assert [condition(game, id) for id in ("pal", "foe", "far")] == ["unharmed", "wounded", "unharmed"]
    assert pool(game, "blaster") == "2D"
    game.do("wait 60")
    assert pool(game, "blaster") == "4D"


def test_p162_anas_24_sees_a_year_back_dimly_and_two_hours_back_clearly():
    power = BOOK.get(Power, "postcognition")
    for answer, row in ((3, 0), (0, 2)):
        game = calm()
        game.do("rule difficulty.very-difficult 24")
        use(game, f"power ana postcognition the blaster given={answer_word(power.questions[0].answers[answer])}", 24)
        assert power.outcomes[row].text.rstrip(".") in game.text


def test_every_power_has_a_test():
    assert sorted([*REPORTED, *APPLIED]) == sorted(BOOK.entries("power"))
