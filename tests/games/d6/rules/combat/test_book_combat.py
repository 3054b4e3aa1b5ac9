"""Cover in poor light, lightsabers, torpedoes and scale, by the rulebook's pages and its own examples."""

import pytest
from attrs import evolve

from tests.games.d6.combat import GOOD, condition, dogfight, duel, foe, ground, new_round, pool_of, rebel, started, told
from tests.support import SKY, SPACE, battle

JEDI = {"weapons": ["lightsaber"], "skills": GOOD | {"lightsaber": "5D"}}


def alley():
    """Return p95's example: medium range on a moonlit night, at a target behind half cover of strength 2D."""
    return duel(20, {"weapons": ["heavy-blaster-pistol"]}, map=ground({(10, 31): "="}) | {"light": "moonlight"})


def harder(game):
    """Return the label of each roll that was added to the difficulty."""
    return [event.values["roll"]["parts"][0][0] for event in game.events if event.type == "harder"]


@pytest.mark.parametrize(
    ("roll", "result"), [(13, None), (22, None), (23, "cover-held"), (29, "cover-held"), (30, "damage")]
)
def test_p96_a_shot_hits_cover_only_if_it_beats_the_range_and_the_light(roll, result):
    game = alley()
    data = game.do(f"dice =10 =7 ={roll} =5 =20", "fire a b")
    assert (data["difficulty"], data["hit"]) == (30, roll == 30)
    assert [kind for kind in told(game) if kind.startswith(("cover", "damage"))] == ([result] if result else [])


def test_p96_damage_of_20_against_bins_that_roll_7_goes_through_at_4D():
    game = alley()
    game.do("dice =10 =7 =26 =20 =7 =10 =20", "fire a b")
    assert pool_of(game, "damage") == {"heavy blaster pistol": "5D", "through cover": "-1D"}


def test_p96_a_shot_that_smoke_spoils_does_not_hit_cover():
    game = duel(map=ground({(10, 46): "=", (10, 48): "*"}))
    game.do("dice =10 =2 =17 =40 =2", "fire a b")
    assert told(game)[-1] == "missed"


@pytest.mark.parametrize(("roll", "after"), [(10, "dead"), (11, "unharmed"), (21, "unharmed")])
def test_p38_against_a_difficulty_of_20_a_roll_of_10_hits_the_wielder_for_5D(roll, after):
    game = duel(1, JEDI)
    game.do("difficulty a 20", f"dice ={roll} =30 =2", "strike a b")
    assert ("struck-self" in told(game)) == (roll == 10)
    assert roll == 11 or pool_of(game, "damage") == {"lightsaber": "5D"}
    assert condition(game, "a") == after


@pytest.mark.parametrize(("parry", "roll", "hurt"), [(40, 9, False), (40, 8, True), (5, 6, False)])
def test_p350_a_parry_does_not_change_the_roll_that_hits_the_wielder(parry, roll, hurt):
    game = duel(1, JEDI, {"weapons": ["vibroblade"], "react": "auto"})
    game.do(f"dice ={parry} ={roll} =1 =20", "strike a b")
    assert ("struck-self" in told(game)) == hurt


def test_p38_no_other_blade_hits_its_wielder():
    game = duel(1, {"weapons": ["vibroblade"]})
    game.do("dice =1", "strike a b")
    assert told(game)[-1] == "struck-wide"


def test_p38_the_plan_gives_the_chance_of_hitting_oneself():
    game = duel(1, {"weapons": ["lightsaber"], "skills": {"lightsaber": "1D"}})
    # One wild die reaches 9 only with a 6 and then a 3 or more.
    assert game.do("plan strike a b")["mishap_odds"] == pytest.approx(1 - 1 / 6 * 4 / 6)
    assert "A miss with 8 or less hits a instead" in game.text


@pytest.mark.parametrize(("skill", "order"), [("2D", "strike a b fists"), ("7D", "strike a b")])
def test_p38_a_bot_uses_a_lightsaber_only_if_it_is_likelier_to_hit_the_foe(skill, order):
    game = duel(1, {"weapons": ["lightsaber"], "skills": {"lightsaber": skill}})
    game.do("declare a 1")
    assert game.table.game.bot(game.view("rebels"), 0) == order


def test_a_parrys_questions_call_it_a_parry():
    game = duel(1, b={"react": "auto", "points": "ask", "character_points": 2})
    game.do("dice =10", "strike a b")
    assert "parry roll" in game.text and "dodge" not in game.text


@pytest.mark.parametrize(("speed", "added"), [("stopped", 0), ("cautious", 5), ("cruise", 15), ("all-out", 20)])
def test_p138_a_ship_that_has_not_moved_goes_at_its_levels_least(speed, added):
    """A TIE's Space is 10, so the least is 3 when cautious and 5 at cruise."""
    game = started(rebel(template="x-wing"), foe(at=(10, 47), template="tie-fighter", speed=speed), map=SPACE)
    assert game.do("plan fire a b torpedo")["difficulty"] == 13 + added


def test_p138_in_an_atmosphere_a_ship_that_has_not_moved_is_fast_too():
    game = started(rebel(template="x-wing"), foe(at=(10, 44), template="tie-fighter", speed="high"), map=SKY)
    assert game.do("plan fire a b torpedo")["difficulty"] == 13 + 20


@pytest.mark.parametrize(("speed", "added"), [("cruise", 20), ("cautious", 15), ("stopped", 0)])
def test_p138_an_earlier_move_counts_only_as_far_as_the_present_level_allows(speed, added):
    tie = foe(at=(10, 39), template="tie-fighter", facing="S", speed="cruise")
    game = battle(rebel(template="x-wing"), tie, map=SPACE)
    game.do("initiative empire", "move b cruise 8")
    new_round(game)
    game.do(f"set b speed {speed}")
    assert game.do("plan fire a b torpedo")["difficulty"] == 13 + added


def test_p360_a_helmet_helps_against_a_runner_who_has_not_moved_yet():
    game = started(rebel(template="stormtrooper"), foe(speed="all-out"))
    assert game.do("plan fire a b")["pool"] == "5D"


def answers(game):
    """Return the ways to react that the open question offers."""
    return game.table.campaign.pause.question.about.values["ways"]


def head_on(**options):
    return dogfight(b="x-wing", at=(10, 47), facing="S", options=options)


@pytest.mark.parametrize(
    ("options", "weapon", "shielded"),
    [
        ({}, "torpedo", True),
        ({"torpedo_shields": "off"}, "torpedo", False),
        ({"torpedo_shields": "off"}, "laser", True),
    ],
)
def test_p420_as_an_option_shields_do_not_stop_torpedoes(options, weapon, shielded):
    game = head_on(**options)
    game.do("dice =40 =1 =20", f"fire a b {weapon}")
    assert ("shields" in pool_of(game, "damage", "resistance")) == shielded


@pytest.mark.parametrize(("value", "offered"), [("on", True), ("off", False)])
def test_p420_nobody_is_offered_shields_that_would_not_count(value, offered):
    game = dogfight(b="x-wing", at=(10, 47), options={"torpedo_shields": value, "react": "ask"})
    game.do("fire a b torpedo")
    assert ("shields" in answers(game)) == offered


def frigate(**options):
    return dogfight("cr90", at=(10, 40), options=options)


@pytest.mark.parametrize(
    ("value", "react", "rolled"), [("always", "never", True), ("dodging", "never", False), ("dodging", "auto", True)]
)
def test_p97_as_an_option_scale_helps_only_a_target_that_dodges(value, react, rolled):
    game = frigate(scale_defence=value, react=react)
    game.do("dice =10 =10 =1 =1", "fire a b")
    assert harder(game) == (["scale"] if rolled else [])


def test_p97_the_odds_have_the_scale_only_with_the_dodge():
    usual, book = (frigate(scale_defence=value, react="ask") for value in ("always", "dodging"))
    before, after = usual.do("plan fire a b"), book.do("plan fire a b")
    assert after["odds"] > 0.99 > before["odds"]
    assert after["odds_if_dodged"] == before["odds_if_dodged"]
    book.do("fire a b")
    assert answers(book)["yes"]["odds"] == pytest.approx(after["odds_if_dodged"])


def test_p97_full_evasion_is_a_dodge_for_scale():
    game = frigate(scale_defence="dodging")
    game.do("force evade b cautious", "dice =10 =1", "force fire a b")
    assert harder(game) == ["scale"]


@pytest.mark.parametrize(("react", "rolled"), [("never", []), ("auto", ["scale"])])
def test_p97_the_option_holds_for_a_parry(react, rolled):
    game = duel(1, {"scale": "speeder"}, options={"scale_defence": "dodging", "react": react})
    game.do("dice =10 =10 =1 =1", "strike a b")
    assert harder(game) == rolled


def test_a_battle_that_stores_no_options_has_their_defaults():
    game = dogfight(options={"react": "default", "wild_one": "complication"})
    assert game.table.game.chosen_options(evolve(game.state, options={})) == game.state.options


@pytest.mark.parametrize(("value", "rolled"), [("off", []), ("on", ["smoke or poor light", "cover"])])
def test_p95_as_an_option_light_and_cover_count_against_a_blow(value, rolled):
    game = duel(1, map=ground({(10, 49): "="}) | {"light": "darkness"}, options={"melee_cover": value})
    game.do("strike a b")
    assert harder(game) == rolled


@pytest.mark.parametrize(("rolls", "held"), [("=12", False), ("=13 =9 =10", False), ("=13 =10 =10", True)])
def test_p56_as_an_option_a_grapple_is_10_harder_and_holds_on_a_stun(rolls, held):
    game = duel(1, options={"hold_by": "damage"})
    assert game.do(f"dice {rolls}", "grapple a b")["difficulty"] == 3 + 10
    assert bool(game.state.figures["b"].held) == held
    assert condition(game, "b") == "unharmed"


@pytest.mark.parametrize(("roll", "free"), [(13, False), (14, True)])
def test_p56_each_point_of_the_grapples_margin_makes_an_escape_harder(roll, free):
    game = duel(1, options={"hold_by": "damage"})
    game.do("dice =17 =30 =10", "grapple a b")
    assert game.do("plan grapple b a")["difficulty"] == 4
    assert game.do(f"dice =10 ={roll}", "grapple b a")["success"] == free


def test_p84_being_shot_at_spoils_an_aim():
    game = duel()
    game.do("aim a", "dice =1", "fire b a")
    new_round(game)
    assert game.do("plan fire a b")["pool"] == "5D"


def test_p98_lifting_serves_to_break_a_hold():
    game = duel(1, b={"skills": {"lifting": "6D"}})
    game.do("dice =20 =1 =20", "grapple a b")
    assert game.do("plan grapple b a")["pool"] == "6D"


@pytest.mark.parametrize(
    ("ruling", "light", "cover", "difficulty"),
    [
        ("drop", "1 4", "3 4", 13 + 0 + 7),
        ("drop", "5 5", "1 6", 13 + 10 + 0),
        ("count", "1 4", "1 6", 13 + 5 + 7),
        ("complication", "1 4", "1 6", 13 + 5 + 7),
    ],
)
def test_p75_a_wild_1_for_light_or_cover_touches_only_that_roll(ruling, light, cover, difficulty):
    game = alley()
    game.do(f"option wild_one {ruling}", f"dice {light} {cover} =2")
    assert game.do("fire a b")["difficulty"] == difficulty
    assert "complication" not in game.text.lower()


def test_p75_a_wild_1_in_the_attack_leaves_the_light_and_the_cover_whole():
    game = alley()
    game.do("option wild_one drop", "dice 5 5 3 4 1")
    assert game.do("fire a b")["difficulty"] == 13 + 10 + 7
