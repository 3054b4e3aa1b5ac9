"""What a roll means: chapter 3's tables, one roller against a party, pace, and the options of pp77-78."""

import pytest

from sw_console.games.d6.commands.roll_syntax import rollable_names
from sw_console.games.d6.rules.dice.abilities import attribute_of
from sw_console.games.d6.rules.skills.tables import all_tables, matching
from sw_console.i18n.keywords import translations
from tests.games.d6.combat import cantina, condition, foe, pool_of, rebel, told
from tests.support import SURFACE, battle


def rolled(line, *totals, **more):
    game = cantina(**more)
    return game, game.do("dice " + " ".join(f"={each}" for each in totals), line)


def needs(line, **more):
    return cantina(**more).do(f"plan {line}")["difficulty"]


def test_every_table_is_sound_and_each_row_is_found_by_its_name_in_both_languages():
    state = cantina().state
    for table in all_tables():
        assert all(attribute_of(state, skill) and skill in rollable_names(state, ()) for skill in table.skills)
        steps = [each.least for each in table.results[1:]]
        assert steps == sorted(steps)
        assert all(sum(map(bool, (each.roll, each.difficulty, each.levels))) == 1 for each in table.modifiers)
        for rows in (table.tasks, table.modifiers):
            for row in rows:
                assert all(matching(name, rows) == [row] for name in (row.name, *translations(row.name)))


@pytest.mark.parametrize(
    ("page", "line", "difficulty"),
    [
        (36, "acrobatics task=cartwheel given=tight,more-stunt,more-stunt", 8 + 3 + 10),
        (39, "scholar task=professional given=obscure", 18 + 10),
        (40, "bureaucracy task=tightly given=corrupt,unusual:6", 25 + 10 + 6),
        (41, "business task=shop", 8),
        (41, "languages task=huttese given=speaking", 25),
        (42, "planetary systems task=charts given=secret", 35 + 21),
        (43, "streetwise task=risky given=martial,stranger", 13 + 20),
        (44, "survival task=first-time", 18),
        (45, "value task=modified", 13),
        (45, "willpower moderate use=pushing", 18),
        (47, "communications task=top-secret", 35),
        (47, "communications task=wilds given=storm", 18 + 10),
        (49, "sensors task=hemisphere given=species-among", 35 + 5),
        (51, "perception task=second-look", 25),
        (53, "command task=doubtful", 18),
        (53, "con task=gullible given=illegal", 8 + 10),
        (55, "persuasion task=customs given=sincerely", 13),
        (55, "persuasion task=customs given=lie", 25),
        (55, "search moderate given=week,mud,two-people,two-people", 13 + 9 - 3 - 6),
        (57, "lifting task=180kg", 18),
        (57, "lifting task=100 given=10-minutes", 25),
        (57, "lifting task=3000 given=3-minutes", 35 + 50 + 10),
        (57, "swimming task=river", 25),
        (58, "blaster repair task=heavily given=makeshift", 13 + 15),
        (60, "starfighter repair task=x2-to-x1", 25),
        (61, "blaster repair task=dice-+1D", 18),
        (62, "computer programming task=military", 18),
        (63, "demolitions task=walker", 18),
        (63, "droid programming task=wipe given=dull", 8 + 5),
        (64, "droid repair task=heavily", 18),
        (66, "security task=vault", 18),
        (66, "lightsaber repair given=month,month,month", 8),
    ],
)
def test_pp36_to_66_a_task_and_its_circumstances_set_the_difficulty(page, line, difficulty):
    assert needs(f"roll a {line}") == difficulty


@pytest.mark.parametrize(
    ("margin", "buying", "selling"),
    [
        *((0, 100, 100), (2, 100, 100), (3, 90, 110), (5, 90, 110), (6, 85, 125), (10, 85, 125), (11, 75, 150)),
        *((15, 75, 150), (16, 65, 200), (20, 65, 200), (21, 50, 300), (-2, 100, 100), (-3, 110, 90), (-21, 300, 50)),
    ],
)
def test_p52_the_bargaining_table(margin, buying, selling):
    _game, data = rolled("roll a bargain vs oolu", 30 + margin, 30)
    assert (data["buying"], data["selling"]) == (buying, selling)


def test_p52_a_bargain_sets_the_price_of_one_purchase_or_sale():
    game, _data = rolled("roll a bargain vs oolu use=buying given=damaged-goods", 16, 10)
    assert game.do("buy a blaster-pistol")["cost"] == 375
    assert game.do("buy a blaster-pistol")["cost"] == 500
    game.do("dice =10 =26", "roll oolu bargain vs a")
    assert game.do("sell a blaster-pistol")["cost"] == 250 * 2


def test_p52_neither_a_secret_roll_nor_a_players_own_difficulty_sets_a_price():
    game, _data = rolled("secret a bargain vs oolu", 40, 1)
    game.do("dice =40")
    game.do("roll a bargain 1", seat="a")
    assert game.do("buy a blaster-pistol")["cost"] == 500


@pytest.mark.parametrize(
    ("line", "totals", "words"),
    [
        ("pick pocket vs oolu perception", (18, 7), "after three rounds"),  # p39: Dirk and the courier
        ("pick pocket vs oolu search", (12, 7), "snags"),
        ("pick pocket vs oolu given=thin", (12, 8), "feels the hand"),
        ("pick pocket vs oolu search", (6, 12), "caught"),
        ("intimidation vs oolu given=violence", (7, 12), "cowed"),
        ("languages task=huttese", (12,), "lost"),
        ("survival task=familiar", (25,), "Plenty"),  # p82: 17 over
        ("beast riding vs 3D", (5, 16), "bolts"),
        ("communications vs oolu use=decoding", (17, 10), "half"),
        ("bargain vs oolu given=insulting", (15, 10), "more money"),
        ("con vs oolu task=emperor given=illegal", (20, 10), "is believed"),
        ("forgery vs oolu given=forger-sample,materials", (5, 11), "passes"),
        ("gambling vs oolu use=cheating", (10, 11), "is seen"),
        ("lifting task=50", (7,), "put down"),
        ("lifting task=50", (15,), "nothing else"),
        ("lifting task=50", (16,), "other things"),
        ("computer programming task=military", (8,), "every alarm"),
        ("computer programming task=military", (9,), "no alarm"),
        ("computer programming task=military", (18,), "retrieved"),
        ("demolitions task=steel", (13,), "usual"),
        ("demolitions task=steel", (19,), "+2D"),
        ("demolitions task=steel", (44,), "+6D"),
    ],
)
def test_pp39_to_63_a_result_is_reported(line, totals, words):
    game, data = rolled(f"roll a {line}", *totals)
    assert words in data["meaning"]
    assert data["meaning"] in game.text


def test_p47_only_the_GM_hears_that_a_message_was_decoded_wrongly():
    game, _data = rolled("roll a communications vs oolu use=decoding", 9, 10)
    assert [each.audience for each in game.events if each.type == "roll-meaning"] == [()]


def test_p46_a_mount_of_the_books_rolls_its_orneriness():
    game = battle(rebel(), foe(template="bantha"), map=SURFACE)
    game.do("dice =9 =5", "roll a beast riding vs b")
    assert pool_of(game, "opposed-won", "resistance") == {"orneriness": "2D"}


def test_p54_the_highest_gambling_roll_wins():
    game, _data = rolled("roll oolu gambling vs party", 10, 9, 14)
    assert "The highest roll wins: c." in game.text


def test_p56_an_unskilled_climber_with_move_10_covers_8_metres_against_15():
    _game, data = rolled("roll a climbing 5 given=faster", 15)
    assert (data["difficulty"], data["metres"]) == (15, 8)
    assert rolled("roll a climbing use=climbing", 9, skills={"climbing/jumping": "3D"})[1]["metres"] == 10


def test_p56_a_jump_is_a_quarter_of_move_and_10_harder_for_each_two_metres():
    _game, data = rolled("roll a climbing given=further,run-up,run-up", 3)
    assert (data["difficulty"], data["total"], data["metres"]) == (13, 13, 5)


def test_p57_platt_fails_three_stamina_rolls_and_is_exhausted():
    game = cantina(skills={"stamina": "4D"})
    for total, pool, kind in ((14, "4D", "fatigued"), (9, "3D", "fatigued"), (9, "2D", "exhausted")):
        assert game.do(f"dice ={total}", "roll a stamina 17 use=exertion")["pool"] == pool
        assert kind in told(game)
    assert game.do("clear a fatigued", "plan roll a stamina")["pool"] == "4D"


@pytest.mark.parametrize(("failures", "minutes"), [(1, 60), (2, 120), (3, 360)])
def test_p57_a_rest_as_long_as_the_toil_ends_fatigue_and_exhaustion_doubles_it(failures, minutes):
    game = cantina(skills={"stamina": "4D"})
    game.do(*["dice =9", "roll a stamina 17 use=exertion"] * failures)
    tired = f"{4 - failures}D"
    assert game.do(f"wait {minutes - 1}", "plan roll a stamina")["pool"] == tired
    assert game.do(f"wait {minutes}", "answer no", "plan roll a stamina")["pool"] == tired
    assert game.do(f"wait {minutes}", "answer yes", "plan roll a stamina")["pool"] == "4D"


def test_house_rules_change_a_task_a_circumstance_and_a_price():
    game, vault = cantina(), "skill_table.opening-a-lock-or-an-alarm.a-bank-vault.level"
    assert game.do(f"rule {vault} heroic", "plan roll a security task=vault")["difficulty"] == 35
    assert game.do("difficulties security")["tables"][0]["tasks"]["a bank vault"] == 35
    assert game.do(f"rule {vault} default", "plan roll a security task=vault")["difficulty"] == 18
    game.do("rule skill_table.climbing-a-surface.few-handholds.against -1")
    assert game.do("plan roll a climbing given=few-handholds")["difficulty"] == 2
    game.do("rule skill_table.buying-goods.from+21.percent 10", "dice =40")
    assert game.do("roll a bargain 5 use=buying")["buying"] == 10


def test_p57_a_plain_stamina_roll_changes_no_later_roll():
    game, _data = rolled("roll a stamina 17", 3)
    assert "not-applied" in told(game)
    assert not game.state.figures["a"].effects


def test_p57_a_drowning_swimmer_is_at_minus_3D_and_swims_one_level_harder():
    game, _data = rolled("roll a swimming task=lake", 7, skills={"blaster": "5D", "swimming": "3D"})
    assert game.do("plan roll a blaster")["pool"] == "2D"
    data = game.do("dice =13", "roll a swimming task=lake")
    assert (data["pool"], data["difficulty"]) == ("3D", 13)
    assert not game.state.figures["a"].effects


def test_p57_drowning_kills_on_2D_below_the_rounds():
    game, _data = rolled("roll a swimming task=lake", 7)
    for expected in ("unharmed", "unharmed", "dead"):
        game.do("dice =2", "next")
        assert condition(game, "a") == expected


@pytest.mark.parametrize(
    ("line", "totals", "added"),
    [
        ("acrobatics task=flip use=next-roll", (18,), 3),
        ("acrobatics task=flip use=next-roll", (5,), 0),
        ("intimidation vs oolu use=fight", (5, 9), -2),
    ],
)
def test_p35_p41_half_the_margin_goes_to_the_next_roll(line, totals, added):
    game, _data = rolled(f"roll a {line}", *totals)
    assert game.do("dice =10", "roll a blaster")["total"] == 10 + added


def test_p60_an_improvement_tells_its_cost_and_a_mishap_has_its_table():
    game, _data = rolled("roll a starfighter repair task=move-+15", 30)
    assert "20% of the price. The mishap modifier is +2." in game.text
    assert "broken" in game.do("dice =5", "roll 1D+2 use=weapon")["meaning"]


@pytest.mark.parametrize("word", ["roll", "secret"])
def test_p84_one_roller_opposes_the_whole_party_with_one_roll(word):
    game = cantina()
    before = game.view("a")
    game.do("dice =12 =12 =13")
    data = game.do(f"{word} oolu con vs party perception")
    assert (data["total"], data["success"], data["opposed"]) == (12, False, 13)
    assert data["opponents"] == {"a": {"total": 12, "success": False}, "c": {"total": 13, "success": True}}
    assert "oolu does not beat: c." in game.text
    assert all((each.audience == ()) is (word == "secret") for each in game.events)
    assert word == "roll" or game.view("a") == before


def test_p55_a_party_opposes_with_the_skill_that_the_book_gives():
    game, _data = rolled("roll oolu sneak vs party", 9, 1, 1)
    assert list(pool_of(game, "opposed-won", "resistance")) == ["search"]
    assert "beats them all" in game.text
    game.refused("roll party sneak vs party", "syntax")


def test_p84_drebble_prepares_for_4D_plus_2_and_rushes_for_3D():
    game = cantina(skills={"droid repair": "3D+2", "space transports repair": "6D"})
    assert game.do("roll a droid repair prepare=1")["pool"] == "4D+2"
    assert "2 times the usual time" in game.text
    assert game.do("roll a space transports repair moderate rush=yes")["pool"] == "3D"
    assert game.do("roll a computer programming task=private prepare=3")["minutes"] == 480


def test_p84_what_cannot_be_prepared_or_rushed():
    game = cantina()
    for words in ("dodge prepare=1", "starfighter piloting prepare=1", "blaster rush=yes", "con prepare=1 rush=yes"):
        assert "p84" in game.refused(f"roll a {words}")
    game.refused("roll a con prepare=4", "syntax")


def test_p84_a_repair_can_be_prepared_or_rushed():
    game = battle(rebel(skills={"starfighter repair": "6D"}), rebel("x", (11, 50), "x-wing"), map=SURFACE)
    game.do("peace", "dice =24 =20 =1", "damage x 5D")
    assert game.do("plan repair a on=x rush=yes")["pool"] == "3D"
    assert game.do("dice =30", "repair a on=x prepare=2")["pool"] == "8D"
    assert "60 minutes" in game.text


def test_p77_the_untrained_option_adds_5_except_where_the_book_exempts():
    on = {"options": {"untrained": "on"}, "skills": {"con": "3D"}}
    assert needs("roll a security 10") == 10
    assert [needs(f"roll a {skill} 10", **on) for skill in ("security", "con", "search", "technical")] == [
        15,
        10,
        10,
        10,
    ]
    assert cantina(**on).do("give a blaster-pistol", "plan fire a oolu")["difficulty"] == 8 + 5


def test_p78_a_random_moderate_difficulty_of_four_dice_comes_to_15():
    game = cantina(options={"random_difficulty": "on"})
    data = game.do("dice 5 3 1 6 =14", "roll a repulsorlift repair moderate")
    assert (data["difficulty"], data["success"]) == (15, False)
    assert game.do("roll a con 13")["difficulty"] == 13
    assert game.do("dice =40 =1", "roll 3D heroic+10")["difficulty"] == 50


@pytest.mark.parametrize(
    ("line", "kind", "words"),
    [
        ("security task=banana", "unknown", "difficulties security"),
        ("security task=lock", "ambiguous", "a-plain-lock"),
        ("blaster task=vault", "unknown", "no table"),
        ("bargain vs oolu given=scarce", "ambiguous", "buying-goods, selling-goods"),
        ("con given=illegal", "illegal", "something to beat"),
        ("con easy given=illegal,illegal", "illegal", "more often"),
        ("pick pocket 5 given=thin,crush", "illegal", "Only one"),
        ("con easy given=illegal:lots", "syntax", "lots"),
        ("lifting task=9000", "syntax", "3000"),
    ],
)
def test_a_bad_task_or_circumstance_is_refused_with_the_cause(line, kind, words):
    assert words in cantina().refused(f"roll a {line}", kind).replace("3,000", "3000")


def test_difficulties_lists_a_skills_tables_to_any_seat():
    game = cantina()
    assert game.do("difficulties security", seat="a")["tables"][0]["tasks"]["a bank vault"] == 18
    assert "task=a-bank-vault: difficult 18" in game.text
    assert "forgery" in game.do("difficulties")["skills"]


def test_p53_a_con_against_the_party_says_who_believes_it_and_is_one_complication():
    game = cantina(options={"wild_one": "complication"})
    game.do("dice 1 5 =6 =7", "roll oolu con vs party")
    assert "oolu, against c: The lie is not believed.\noolu, against a: The lie is believed." in game.text
    assert told(game).count("complication") == 1


def test_p52_a_players_haggle_waits_for_the_GM_and_meets_the_merchants_true_skill():
    game = cantina(options={"npc_skills": "hidden"})
    game.do("set oolu skills.bargain 6D")
    game.refused("roll a bargain vs oolu", "forbidden", seat="a")
    game.do("roll a bargain vs oolu use=buying", seat="a")
    assert "bargained" not in told(game)
    game.do("dice =31 =10", "accept")
    assert pool_of(game, "opposed-won", "resistance") == {"bargain": "6D"}
    assert game.do("buy a blaster-pistol")["cost"] == 250
    game.do("undo", "undo")
    assert game.state.figures["a"].bargain is None


def test_p52_a_bargain_with_nobody_and_for_no_stated_use_sets_no_price():
    game, _data = rolled("roll a bargain 12", 30)
    assert "bargained" not in told(game)
    assert game.do("buy a blaster-pistol")["cost"] == 500


def test_the_usual_meaning_of_a_roll_that_the_gm_calls_for_is_told_only_to_the_gm():
    game, data = rolled("roll a computer-programming/repair 12", 30)
    assert data["meaning"]
    assert [event.audience for event in game.events if event.type == "roll-meaning"] == [()]
