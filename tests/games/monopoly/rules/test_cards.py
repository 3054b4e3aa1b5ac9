"""Force and Chance cards, Say No chains, and who may know of a card."""

import json

import pytest

from sw_console.engine.patch import plain
from sw_console.table.commands.basic import completions
from sw_console.table.event_text import event_text
from tests.games.monopoly.match import Match, box_data, duel

NO = "say-no"


def test_M45_your_own_sides_deck_gives_a_card_to_keep_and_the_other_one_to_obey():
    game = duel()
    game.stack("rebels", force="funds")
    game.land(17)
    assert (game["luke"]["hand"], game["luke"]["cash"]) == (["funds"], 1500)
    game.stack("empire", force="raid")
    game.land(22)
    assert game["vader"]["hand"] == ["raid"]
    game.land(20)
    game.land(33)
    assert (game["vader"]["hand"], [card[:6] for card in game.state.discards].count("rebels")) == (["raid"], 1)


@pytest.mark.parametrize(
    ("chance", "after"),
    [
        ("docking-fee", {"cash": 1450}),
        ("repairs", {"cash": 1400}),
        ("hutt-debt", {"cash": 1350}),
        ("captured", {"at": 10, "jailed": True, "cash": 1500}),
        ("tribute", {"cash": 1400}),
        ("tractor-beam", {"at": 19, "cash": 1420}),
        ("ambush", {"at": 8, "cash": 1500 + 200 - 30}),
        ("disturbance", {"hand": []}),
        ("evacuation", {"bases": [3, 39]}),
        ("regroup", {"at": 0, "cash": 1700}),
    ],
)
def test_M45_M52_each_chance_card_is_obeyed_and_a_move_settles_the_new_space(chance, after):
    game = Match(luke={"bases": [1, 3, 39], "hand": ["spy"]}, finn={"bases": [24]}, kylo={"bases": [8, 19]})
    game.obey(chance)
    assert {key: game["luke"][key] for key in after} == after
    assert game.turn == "vader"


def test_a_discard_is_its_owners_choice():
    game = duel(luke={"hand": ["spy", NO]})
    game.obey("disturbance")
    game.refused("next")
    assert "does not hold" in game.refused("discard raid")
    game.do("discard spy")
    assert (game["luke"]["hand"], game.turn) == ([NO], "vader")


@pytest.mark.parametrize("chance", ["ambush", "disturbance", "evacuation"])
def test_M52_a_chance_card_with_no_target_fizzles_and_is_discarded(chance):
    game = duel()
    game.obey(chance)
    assert ("It has no effect." in game.text, game["luke"]["at"], len(game.state.discards)) == (True, 22, 18)


@pytest.mark.parametrize(
    ("line", "key", "after"),
    [
        ("funds", "cash", [1700, 1500, 1500, 1500]),
        ("levy kylo", "cash", [1600, 1500, 1500, 1400]),
        ("arrest vader", "jailed", [False, True, False, False]),
        ("raid 6", "bases", [[1, 6], [37, 39], [3], []]),
        ("swap 1 39", "bases", [[39], [1, 37], [3], [6]]),
        ("swap 1 3", "bases", [[3], [37, 39], [1], [6]]),
        ("travel 20", "at", [20, 0, 0, 0]),
    ],
)
def test_each_force_card_does_what_it_says_and_is_spent(line, key, after):
    luke = {"bases": [1], "hand": line.split()[:1]}
    game = Match(luke=luke, vader={"bases": [37, 39]}, finn={"bases": [3]}, kylo={"bases": [6]})
    game.do(f"play luke {line}")
    assert (game.each(key), game["luke"]["hand"], game.turn, game.phase) == (after, [], "luke", "roll")


@pytest.mark.parametrize(
    ("line", "kind", "reason"),
    [
        ("raid 39", "illegal", "whole of Coruscant"),
        ("raid 3", "illegal", "no enemy base"),
        ("raid 6", "illegal", "no enemy base"),
        ("swap 39 1", "illegal", "base to give first"),
        ("swap 1 6", "illegal", "no other player's base"),
        ("levy finn", "illegal", "not an enemy"),
        ("arrest kylo", "illegal", "in jail already"),
        ("spy vader", "illegal", "holds no card"),
        ("travel 0", "illegal", "already"),
        ("say-no", "illegal", "Nothing is being done"),
        ("funds", "illegal", "does not hold"),
        ("levy", "syntax", "play luke levy ID"),
        ("swap 1", "syntax", "GIVE TAKE"),
        ("raid 99", "syntax", "from 0 to 39"),
        ("levy yoda", "unknown", "nobody called"),
        ("rade 6", "unknown", "no card"),
    ],
)
def test_M52_a_card_with_no_legal_target_cannot_be_played(line, kind, reason):
    luke = {"bases": [1], "hand": ["raid", "swap", "levy", "arrest", "spy", "travel", NO]}
    game = Match(luke=luke, vader={"bases": [37, 39]}, finn={"bases": [3]}, kylo={"jailed": True})
    assert reason in game.refused(f"play luke {line}", kind)


def test_M33_taking_cash_from_whoever_is_short_takes_a_base():
    game = duel(luke={"hand": ["levy"]}, vader={"cash": 99, "bases": [39]})
    game.do("play luke levy")
    assert (game.each("bases"), game.each("cash")) == ([[39], []], [1500, 99])


def test_M16_a_prisoner_plays_cards_and_can_be_robbed_but_cannot_travel():
    game = duel(luke={"jailed": True, "hand": ["levy", "travel"]}, vader={"hand": ["levy"]})
    game.do("play vader levy luke", "pass")
    assert game.each("cash") == [1400, 1600]
    game.do("play luke levy vader")
    assert game.each("cash") == [1500, 1500]
    assert "cannot move" in game.refused("play luke travel 12")


def test_M46_a_card_is_played_out_of_turn_but_not_in_an_auction_or_a_chain():
    game = Match(luke={"hand": ["levy"]}, kylo={"hand": ["funds", "funds", "travel"]})
    assert "own turn" in game.refused("play kylo travel 12")
    game.land(6)
    game.do("play kylo funds", seat="kylo")
    game.refused("play kylo funds", "forbidden", seat="vader")
    game.do("play luke levy kylo")
    assert "(M46" in game.refused("play kylo funds")
    game.do("pass", "auction")
    assert "(M46" in game.refused("play kylo funds")


@pytest.mark.parametrize(("line", "cash", "bases"), [("play luke funds", 10, [1]), ("pay", 10, [])])
def test_M46_a_debtor_who_holds_any_card_is_asked_before_losing_a_base(line, cash, bases):
    game = duel(luke={"cash": 10, "bases": [1], "hand": ["funds"]})
    game.land(4)
    assert (game.phase, game.turn) == ("debt", "luke")
    game.do(line)
    assert (game["luke"]["cash"], game["luke"]["bases"], game.turn) == (cash, bases, "vader")


def test_M46_a_bot_plays_out_of_turn_before_a_roll():
    game = Match(bots=["kylo"], luke={"cash": 150, "bases": [39]}, kylo={"hand": ["levy"]})
    game.land(6, "buy")
    assert (game["kylo"]["bases"], game.turn) == ([39], "vader")


def test_M47_no_hand_limit_and_a_card_just_drawn_is_playable():
    game = duel(luke={"at": 15, "hand": [NO] * 8})
    game.stack("rebels", force="funds")
    game.roll(1, 1)
    assert game["luke"]["cards"] == 9
    game.do("play luke funds")


def test_M47_after_a_card_move_the_space_is_settled_and_the_roll_is_still_due_unless_jailed():
    game = duel(luke={"at": 20, "hand": ["travel"] * 2})
    game.do("play luke travel 6", "buy")
    assert (game["luke"]["cash"], game.turn, game.phase) == (1600, "luke", "roll")
    game.do("play luke travel 30")
    assert (game["luke"]["jailed"], game.turn) == (True, "vader")


@pytest.mark.parametrize("line", ["levy", "arrest", "raid 39", "swap 1 39", "spy"])
def test_M48_say_no_stops_any_card_against_you(line):
    game = duel(luke={"bases": [1], "hand": line.split()[:1]}, vader={"bases": [39], "hand": [NO, "funds"]})
    before = [game[id] for id in ("luke", "vader")]
    game.do(f"play luke {line}", "play vader say-no")
    assert game["luke"] == before[0] | {"hand": [], "cards": 0}
    assert game["vader"] == before[1] | {"hand": ["funds"], "cards": 1}


def test_M48_say_no_stops_no_tax_or_chance_and_stops_rent_only_by_the_option():
    game = duel(luke={"hand": [NO]}, vader={"bases": [9]})
    for land in (lambda: game.land(4), lambda: game.obey("tribute"), lambda: game.land(9)):
        land()
        game.refused("play luke say-no")
        game.land(20)
    game.do("option say_no_to_rent true")
    game.land(9, "pass")
    game.land(20)
    game.land(9, "play luke say-no")
    assert game["luke"]["cash"] == 1500 - 200 - 50 - 40 - 40


@pytest.mark.parametrize("noes", range(6))
def test_M49_the_two_alternate_an_odd_count_cancels_and_every_card_is_spent(noes):
    game = Match(luke={"hand": [NO] * 3}, vader={"bases": [39], "hand": [NO] * 3}, kylo={"hand": [NO]})
    game.land(12, "seize 39")
    for count in range(noes):
        game.refused("play kylo say-no")
        game.refused(f"play {('luke', 'vader')[count % 2]} say-no")
        game.do(f"play {('vader', 'luke')[count % 2]} say-no")
    game.do("pass")
    assert game["luke"]["bases"] == ([] if noes % 2 else [39])
    assert (len(game.state.discards), game.turn, game.phase) == (noes, "vader", "roll")


@pytest.mark.parametrize(("hand", "phase"), [([NO], "say-no"), (["funds"], "say-no"), ([], "roll")])
def test_M50_whoever_holds_any_card_is_asked(hand, phase):
    game = duel(vader={"bases": [39], "hand": hand})
    game.land(12, "seize 39")
    assert (game.phase, game.turn) == (phase, "vader")


def test_M51_an_empty_deck_takes_back_its_own_discards_and_with_none_there_is_no_card():
    box = box_data()
    box["decks"] = {side: [{"force": "funds", "chance": "repairs"}] for side in ("rebels", "empire")}
    game = duel(box=box, luke={"hand": ["funds"]}, vader={"hand": ["funds"]})
    game.do("play vader funds")
    game.land(17)
    assert "no card" in game.text
    game.do("play luke funds")
    game.land(22)
    assert (game["vader"]["hand"], game.state.discards) == (["funds"], ("rebels-1",))


def test_M52_a_box_whose_cards_lead_from_one_to_another_cannot_hang_the_table():
    box = box_data()
    box["spaces"][2] = box["spaces"][22]
    box["chance"]["tractor-beam"]["amount"] = 20
    box["decks"]["empire"] = [{"force": "funds", "chance": "tractor-beam"}]
    game = duel(box=box)
    game.land(22)
    assert game.turn == "vader"


def known_to(game, seat):
    """All that the seat is sent, or can ask for."""
    table, context = game.table, game.table.context(seat)
    entries = (table.journal.entry(number) for number in range(table.journal.head.number + 1))
    log = [
        (plain(event), event_text(table.game, event)) for each in entries for event in table.heard(seat, each.events)
    ]
    lines = ("status luke", "hand luke", "plan play luke raid 39", "plan play luke funds", "play luke funds")
    replies = [game.dispatcher.send(seat, line) for line in lines]
    asked = [(reply.data, reply.lines, reply.refusal and reply.refusal.message) for reply in replies]
    offered = [completions(line, context) for line in ("play luke ", "discard ", "play luke raid ")]
    return json.dumps([plain(context.campaign), log, asked, offered, table.game.overview(context.view)])


@pytest.mark.parametrize("seat", ["vader", "finn", "table", "empire", "rebels"])
def test_M7_games_that_differ_only_in_a_hand_and_a_draw_look_the_same_to_every_other_seat(seat):
    def played(held, drawn):
        box = box_data()
        box["decks"]["rebels"] = [{"force": word, "chance": "repairs"} for word in ("raid", "funds", NO)]
        game = Match(box=box, seed=drawn, luke={"hand": [held]}, vader={"bases": [39]}, bots=[])
        game.land(17)
        return game

    games = [played(held, seed) for held in ("raid", "funds") for seed in range(1, 7)]
    assert len({tuple(game["luke"]["hand"]) for game in games}) == 3
    assert len({known_to(game, seat) for game in games}) == 1


def test_M7_cash_and_the_size_of_a_hand_are_public_and_a_player_knows_their_own():
    game = Match(luke={"hand": ["raid", NO]})
    assert game.status("luke", seat="finn") == {key: value for key, value in game["luke"].items() if key != "hand"}
    assert game.do("hand", seat="luke") == {"hand": ["raid", NO]}
    assert completions("play luke ", game.table.context("luke")) == ["raid", NO]
    assert (set(game.view("luke").hands), game.view("luke").decks) == ({"luke"}, {})
    game.do("status luke", seat="luke")
    assert "Raid" not in game.text


def test_M7_a_card_that_could_not_be_played_is_refused_alike_whether_it_is_held_or_not():
    def refusals(hand):
        game = duel(vader={"hand": hand})
        found = [game.refused(f"play vader {line}", seat="vader") for line in ("raid 2", "travel 5", NO)]
        game.land(6, "auction")
        return [*found, game.refused("play vader funds", seat="vader")]

    assert refusals(["raid", "travel", NO, "funds"]) == refusals(["spy"] * 4)


def test_M7_a_stolen_card_is_known_to_the_two_alone():
    game = Match(luke={"hand": ["spy"]}, vader={"hand": ["raid"]})
    game.do("play luke spy vader", "pass")
    assert (game["luke"]["hand"], game["vader"]["hand"]) == (["raid"], [])
    events = game.table.journal.head.events
    told = {seat: "raid" in str(game.table.heard(seat, events)) for seat in (*game.state.order, "table", "rebels")}
    assert [seat for seat in told if told[seat]] == ["luke", "vader"]


def test_a_card_answers_to_its_title_as_well_as_its_word():
    game = duel(luke={"jailed": True, "hand": ["Get Out of Jail", "war-chest"]})
    game.do("play luke get-out-of-jail", "play luke War_Chest", "set luke hand mind-trick")
    assert (game["luke"]["jailed"], game["luke"]["cash"], game["luke"]["hand"]) == (False, 1700, ["levy"])
