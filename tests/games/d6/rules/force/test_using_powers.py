"""What all powers share: actions, difficulties, refusals, secrets, undo, scenes, house rules and bots (pp154-155)."""

import pytest

from sw_console.engine.errors import LoadError
from sw_console.games.d6.game import D6
from tests.games.d6.combat import condition, foe, ground, hurt, new_round, told
from tests.games.d6.force import force_of, heard, pool, question, scene, use
from tests.support import Game, shipped


def test_p154_ana_rolls_control_and_sense_in_two_rounds_or_both_at_minus_1d():
    game = scene()
    game.do("relate ana pal close-relatives")
    assert [each["pool"] for each in game.do("plan power ana projective-telepathy pal")["rolls"]] == ["4D", "3D+2"]
    first = use(game, "power ana projective-telepathy pal slow=yes", 3)
    assert (first["rolls"], first["pending"]) == ([{"skill": "control", "pool": "5D", "difficulty": 3}], True)
    new_round(game)
    second = use(game, "power ana projective-telepathy", 3)
    assert (second["rolls"], second["pending"]) == ([{"skill": "sense", "pool": "4D+2", "difficulty": 3}], False)
    assert "power-result" in told(game)


def test_a_slow_power_lapses_if_a_round_is_skipped_or_its_user_is_hurt():
    for interrupt in (lambda game: (new_round(game), new_round(game)), lambda game: hurt(game, "ana", 0)):
        game = scene()
        use(game, "power ana lightsaber-combat slow=yes up=yes", 13)
        interrupt(game)
        assert force_of(game).calling is None


def test_p155_a_power_that_takes_time_has_its_effect_after_it():
    game = scene()
    use(game, "power ana magnify-senses", 3)
    for _round in range(2):
        new_round(game)
        assert "power-result" not in told(game)
    new_round(game)
    assert "power-result" in told(game)


def test_p155_resist_stun_kept_up_costs_1d_and_lightsaber_combat_2d():
    game = scene(rounds=False)
    use(game, "power ana resist-stun up=yes", 13)
    assert pool(game, "blaster") == "3D"
    game.do("drop ana resist stun")
    use(game, "power ana lightsaber combat up=yes", 13, 8)
    assert pool(game, "blaster") == "2D"
    game.do("status ana")
    assert "Lightsaber combat up" in game.text


def test_p167_control_may_be_taken_from_the_damage():
    game = scene(foe("foe", (10, 49)))
    use(game, "power ana lightsaber-combat up=yes dice=-2D", 13, 8)
    new_round(game)
    assert game.do("plan strike ana foe")["damage_pool"] == "3D"


def test_p167_a_failure_bars_lightsaber_combat_until_the_fight_ends():
    game = scene()
    use(game, "power ana lightsaber-combat up=yes", 12)
    new_round(game)
    assert "cannot try again" in game.refused("power ana lightsaber-combat")
    game.refused("drop ana lightsaber-combat", seat="ana")
    game.do("peace", "plan power ana lightsaber-combat")


def test_p167_a_parry_of_bolts_is_no_dodge_against_a_grenade():
    game = scene(foe("foe", weapons=["blaster-pistol", "frag-grenade"]), react="ask", skills={"dodge": "7D"})
    use(game, "power ana lightsaber-combat up=yes", 13, 8)
    use(game, "force fire foe ana", 20, 10)
    game.do("answer parry", "dice =20", "force throw foe 10,50")
    assert "yes" in question(game).choices
    assert "parry" not in question(game).choices


@pytest.mark.parametrize(("at", "added"), [((10, 49), 0), ((10, 47), 2), ((10, 40), 5)])
def test_p155_proximity_comes_from_the_map(at, added):
    game = scene(foe("foe", at), map=ground({(x, 45): "#" for x in range(60)}))
    assert game.do("plan power ana magnify-senses foe")["rolls"][0]["difficulty"] == 3 + added


def test_p155_the_gm_gives_a_relationship_once_and_the_distance_of_somebody_far_away():
    game = scene(rounds=False)
    use(game, "power ana life-sense far=Leia", 38, seat="ana")
    game.do("answer another-system")
    assert game.do("answer friends")["rolls"][0]["difficulty"] == 38
    game.do("power ana life-sense far=leia", "answer same-planet")
    assert game.table.campaign.pause is None


def test_a_player_cannot_answer_for_the_gm():
    game = scene()
    game.do("power ana telekinesis a boulder given=1-kg", seat="ana")
    assert (question(game).seat, question(game).about.type) == ("gm", "ask-power")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("telekinesis", "has not learnt"),
        ("force-push foe", "requires"),
        ("force-lightning", "needs a target"),
        ("force-lightning behind", "line of sight"),
        ("force-lightning foe,pal", "too many"),
        ("affect-mind robot", "not a living being"),
        ("control-pain", "does nothing"),
        ("control-pain foe", "takes no target"),
        ("control-anothers-pain foe", "by touch"),
        ("force-lightning foe up=yes", "cannot be kept up"),
    ],
)
def test_a_refusal_gives_the_reason_and_spends_nothing(line, reason):
    known = ["force-push", "force-lightning", "affect-mind", "control-pain", "control-anothers-pain"]
    others = foe("foe"), foe("behind", (10, 55)), foe("robot", (8, 50), species="droid")
    game = scene(*others, powers=known, map=ground({(x, 53): "#" for x in range(60)}))
    assert reason in game.refused(f"power ana {line}")


def test_the_gm_can_force_a_power_that_is_not_known():
    game = scene(powers=[])
    assert "nearest" in game.refused("power ana telekenesis", "unknown")
    assert use(game, "force power ana force-of-will up=yes", 8)["success"]
    assert game.status("ana")["up"] == ["force-of-will"]


def test_a_power_used_unseen_tells_the_other_side_nothing():
    game = scene(rounds=False)
    before = game.view("empire")
    use(game, "power ana force-of-will up=yes", 8)
    assert (heard(game, "empire"), game.view("empire")) == ([], before)
    use(game, "power ana dim-anothers-senses foe up=yes", 10, 21, 10)
    assert heard(game, "empire") == []
    (felt,) = game.view("empire").figures["foe"].force.effects
    assert (felt.user, felt.power, felt.name) == ("", "", "the Force")


def test_what_a_sense_power_finds_goes_to_its_users_seat_alone():
    game = scene(foe("foe", hidden=True), foe("b", (10, 20)), rounds=False)
    use(game, "power ana life-detection", 13, 13)
    assert ["sensed" in heard(game, seat) for seat in ("ana", "pal", "table", "empire")] == [True, False, False, False]


def test_a_sensed_figure_is_on_its_users_map_alone_until_she_acts_on_it():
    game = scene(foe("foe", hidden=True), foe("b", (10, 20)), rounds=False)
    before = game.view("pal").figures.keys()
    use(game, "power ana life-detection", 13, 13)
    assert ["foe" in game.view(seat).figures for seat in ("ana", "rebels", "pal", "table")] == [
        True,
        True,
        False,
        False,
    ]
    assert (game.view("pal").figures.keys(), game.view("pal").sensed_by) == (before, {})
    game.do("dice =1", "place foe 10,46")
    assert not heard(game, "pal")
    game.do("fire ana foe", seat="ana")
    assert "foe" in game.view("pal").figures
    assert heard(game, "ana")


def test_one_who_escapes_life_detection_leaves_no_trace_in_the_view_or_the_log():
    found = []
    for others in ([foe("lurker", hidden=True)], []):
        game = scene(*others, foe("b", (10, 20)), rounds=False)
        game.do("dice =13 =14", "power ana life-detection up=yes")
        found.append((heard(game, "ana"), game.view("ana").figures))
    assert found[0] == found[1]


def test_a_kept_power_is_right_after_undo_in_the_next_scene_and_in_the_recap():
    game = scene()
    use(game, "power ana lightsaber-combat up=yes", 13, 8)
    story = [D6().story(event) for event in game.events]
    assert "ana uses Lightsaber combat, and keeps it up." in story
    new_round(game)
    kept = game.state
    hurt(game, "ana", 0)
    assert "ana loses hold of Lightsaber combat." in map(D6().story, game.events)
    game.do("undo")
    assert game.state == kept
    game.do("scene blank")
    assert (game.status("ana")["up"], pool(game, "blaster")) == (["lightsaber-combat"], "2D")
    game.do("drop ana lightsaber-combat")
    assert pool(game, "blaster") == "4D"
    game.do("undo")
    assert pool(game, "blaster") == "2D"


def test_the_general_tables_take_house_rules():
    game = scene(dark_side_points=2)
    game.do("rule proximity.in-sight 6", "rule dark_side.bonus_a_point +1", "rule atonement_days.2 10")
    assert game.do("plan power ana magnify-senses foe")["rolls"] == [
        {"skill": "sense", "pool": "5D+1", "difficulty": 9}
    ]
    game.do("atone ana")
    assert "10 days" in game.text


def test_p165_a_thrown_crate_hurts_lands_beside_its_target_and_earns_a_point():
    game = scene(map=ground({(12, 48): "="}))
    use(game, "power ana telekinesis 12,48 to=foe given=100-kg", 15, 8, 14, 8, 6)
    assert (condition(game, "foe"), game.status("ana")["dark_side_points"]) == ("wounded", 1)
    assert (game.state.board.symbol(12, 48), game.state.board.symbol(10, 46)) == (".", "=")


def test_a_gms_own_power_uses_the_same_mechanisms():
    outcome = {"lasts": "2 rounds", "bonuses": [{"to": ["ranged"], "dice": "2D"}]}
    own = {"power": {"steady-hand": {"control": {"difficulty": "easy"}, "outcomes": [outcome]}}}
    game = scene(character_points=5, compendium=own)
    game.do("learn ana steady hand")
    use(game, "power ana steady-hand", 8, seat="ana")
    new_round(game)
    assert (pool(game, "blaster"), pool(game, "dodge")) == ("6D", "2D")


def test_the_bots_of_the_duel_bring_up_lightsaber_combat_and_only_the_fallen_use_dark_powers():
    game = Game(shipped("duel"), seed=3)
    game.do("auto 60")
    used = {(each.values["who"], each.values["power"]["term"]) for each in game.events if each.type == "power-used"}
    assert {("Ilka", "Lightsaber combat"), ("Vorn", "Lightsaber combat")} <= used
    assert game.status("ilka")["dark_side_points"] == 0


def test_a_misspelt_power_in_a_scenario_is_a_fault_with_its_place_and_the_nearest_name():
    with pytest.raises(LoadError, match=r"powers\[1\].*Telekinesis"):
        scene(powers=["Force push", "telekenesis"])


def shot_at(*lines):
    game = scene(react="ask", powers=["lightsaber-combat"], weapons=["lightsaber"])
    use(game, "power ana lightsaber-combat up=yes", 13, 8)
    new_round(game, "empire")
    game.do("declare foe 2", *lines)
    return game


def test_p168_a_full_parry_adds_to_the_difficulty_of_every_bolt_in_the_round():
    game = shot_at()
    plain = game.do("plan fire foe ana")["difficulty"]
    game.do("dice =27 =20", "fire foe ana")
    assert game.do("answer full-parry")["difficulty"] == plain + 27
    assert game.do("dice =5", "force fire foe ana")["difficulty"] == plain + 27
    assert game.state.figures["ana"].doings.full_parry


def test_a_jedi_who_has_been_disarmed_parries_no_bolts():
    game = shot_at("dice =1 =40", "fire foe ana effect=disarm", "answer no", "dice =1", "force fire foe ana")
    assert force_of(game).active
    assert "parry" not in (question(game).choices if game.table.campaign.pause else ())


def test_a_long_power_passes_its_minutes_outside_rounds_unless_somebody_is_dying():
    game = scene(rounds=False)
    game.do("condition pal dazzled -1D 12", "set ana condition wounded")
    dying = scene(rounds=False)
    dying.do("condition pal dazzled -1D 12", "set ana condition wounded", "set foe condition mortally-wounded")
    for each in (game, dying):
        use(each, "power ana accelerate-healing", 8, 6)
    assert [len(each.state.figures["pal"].effects) for each in (game, dying)] == [0, 1]
    assert '"wait 1" passes it' in dying.text


def test_the_report_names_the_pick_and_says_what_is_sensed_of_somebody_far_away():
    game = scene(rounds=False)
    use(game, "power ana enhance-attribute strength", 13)
    assert "Enhance attribute: +1D to strength, for 3 rounds." in game.text
    game.do("dice =30", "power ana life-sense far=Leia", "answer nearby", "answer friends")
    assert "power-result" in told(game)
