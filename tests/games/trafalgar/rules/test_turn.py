"""The turn, the wind, and the end of the battle."""

from fractions import Fraction
from itertools import product

import pytest

from tests.games.trafalgar.fleet import FAR, Battle, mars, pluton, ship


def wind_after(dice, wind="SW", strength="breeze", **options):
    game = Battle(mars(), FAR, wind=wind, strength=strength, options=options, tables={"wind": {"every": 1}}).close()
    found = game.do(f"dice {dice}", "initiative british")["wind"]
    assert not game.table.campaign.dice.queue
    return found["from"], found["strength"]


def test_T2_T6_whole_sides_fire_with_the_initiative_first_and_move_with_it_last():
    game, seen = Battle(mars(), FAR), []
    game.do("initiative allies")
    for _ in range(7):
        seen.append("{round} {phase} {turn}".format(**game.status()))
        game.do("next")
    assert seen[:6] == [
        "1 fire allies",
        "1 fire british",
        "1 move british",
        "1 move allies",
        "1 crew allies",
        "1 crew british",
    ]
    assert seen[6].startswith("2 initiative")


def test_T5_the_british_have_the_initiative_21_times_in_36():
    game, won = Battle(mars(), FAR), 0
    for own, other in product(range(1, 7), repeat=2):
        won += game.do(f"dice {own} {other}", "initiative")["winner"] == "british"
        game.do("undo", "undo")
    assert won == 21


def test_T5_a_scenario_names_who_wins_ties():
    assert Battle(mars(), FAR, options={"wins_ties": "allies"}).do("dice 3 3", "initiative")["winner"] == "allies"


def test_T7_veterans_and_leaders_are_the_scenarios_and_a_leader_may_be_negative():
    game = Battle(mars(veteran=True, leader=-1), FAR)
    assert (game["mars"]["veteran"], game["mars"]["leader"]) == (True, -1)
    assert (game["pluton"]["veteran"], game["pluton"]["leader"]) == (False, None)


def test_T1_T9_the_wind_is_checked_in_five_of_the_24_turns():
    game, checked = Battle(mars(), FAR, seed=3), []
    while not game.status()["over"]:
        game.do("wind W breeze", "initiative british")
        checked += [
            game.state.turn for event in game.events if event.type.startswith("wind-") and "dice" in event.values
        ]
        game.close()
    assert checked == [5, 9, 13, 17, 21]
    assert (game.status()["round"], game.status()["winning_side"]) == (24, None)


@pytest.mark.parametrize(
    ("start", "die", "end"),
    [
        ("SW", 1, "NW"),
        ("SW", 2, "S"),
        ("SW", 3, "SW"),
        ("SW", 4, "SW"),
        ("SW", 5, "W"),
        ("SW", 6, "W"),
        ("NE", 1, "E"),
        ("SE", 6, "S"),
    ],
)
def test_T8_the_marker_moves_along_the_track_and_stops_at_its_ends(start, die, end):
    assert wind_after(f"6 {die} 1", start) == (end, "breeze")


def test_T8_T9_a_check_moves_the_marker_one_time_in_nine():
    moved = sum(wind_after(f"6 {die} 1", "SE")[0] != "SE" for die in range(1, 7))
    assert [wind_after(f"{die} 1", "SE")[0] for die in range(1, 6)] == ["SE"] * 5
    assert Fraction(moved, 36) == Fraction(1, 9)


def test_T8_as_a_compass_rose_or_a_look_up():
    assert wind_after("6 1 1", wind_table="compass")[0] == "NW"
    assert wind_after("6 5 1", wind_table="compass")[0] == "S"
    assert wind_after("6 2 6 1", wind_table="look-up")[0] == "E"  # 6 + 1 is over 6
    assert wind_after("6 6 2 1", wind_table="look-up")[0] == "W"  # 2 - 2 is under 1


@pytest.mark.parametrize(
    ("start", "die", "end"),
    [
        ("light", 6, "breeze"),
        ("strong", 1, "breeze"),
        ("breeze", 2, "light"),
        ("breeze", 4, "breeze"),
        ("breeze", 5, "strong"),
    ],
)
def test_T10_the_strength_moves_one_step_towards_the_result(start, die, end):
    assert wind_after(f"1 6 {die}", strength=start) == ("SW", end)


def test_T11_the_wind_is_named_by_where_it_blows_from():
    game = Battle(mars(heading="W"), pluton(heading="E"), wind="W")
    assert (game["mars"]["attitude"], game["pluton"]["attitude"]) == ("head", "astern")


def test_T1_the_score_counts_sunk_and_struck_ships_prizes_double_and_withdrawals_half():
    others = [
        ship(id, "allies", (20 + 2 * n, 20), rate="80") for n, id in enumerate(("sunk", "struck", "gone", "left"))
    ]
    game = Battle(mars(), pluton((11, 10), rate="frigate"), *others, tables={"battle": {"turns": 1}})
    game.do("set sunk hull 0", "set struck fate struck", "set gone fate withdrawn", "set pluton fate struck")
    game.order("transfer mars pluton 1").close()
    assert game.status()["scores"] == {"british": 9 + 9 + 4.5 + 8, "allies": 0}
    assert game.status()["winning_side"] == "british"


def test_T1_it_ends_when_a_side_has_nothing_left_fighting_and_takes_no_more_orders():
    game = Battle(mars(), pluton(hull=1))
    game.until("fire").do("dice 5 1 1 1 1 1 1 1", "fire mars pluton", "next", "next")
    assert (game.status()["over"], game.status()["winning_side"]) == (True, "british")
    assert "over" in game.refused("next")


def test_T1_T21_when_the_last_ships_sink_each_other_the_score_decides():
    game = Battle(mars(hull=1), pluton(rate="frigate", hull=1))
    game.until("fire").do("dice 5 1 1 1 1", "fire mars pluton", "next", "dice 5 1 1", "fire pluton mars", "next")
    assert (game.status()["scores"], game.status()["winning_side"]) == ({"british": 4, "allies": 8}, "allies")


def test_next_warns_of_what_is_left_undone():
    game = Battle(mars(), pluton())
    assert game.until("fire").do("plan next")["unfired"] == ["mars"]
    assert game.until("move").do("plan next")["unmoved"] == ["mars"]
    assert game.until("crew").do("set mars fires 1", "plan next")["burning"] == ["mars"]
