"""Allowances, helms, drift, anchors, towing, collisions and the line."""

from itertools import product

import pytest

from sw_console.games.trafalgar.rules import sailing
from sw_console.games.trafalgar.rules.helm import trace
from sw_console.games.trafalgar.text import recap
from tests.games.trafalgar.fleet import FAR, Battle, mars, pluton, ship

ALLOWANCES = {
    "low": ("1/2/3/2", "1/2/4/3", "1/3/5/4"),
    "half": ("1/2/4/3", "1/3/5/4", "2/3/6/5"),
    "full": ("2/3/6/5", "2/4/7/5", "2/4/8/6"),
}


def ajax(at, heading="N", **more):
    return ship("ajax", "british", at, heading, **more)


def place(game, id="mars"):
    return (*game[id]["at"], game[id]["heading"])


@pytest.mark.parametrize("sail", ALLOWANCES)
def test_T26_T27_the_table_of_allowances(sail):
    for strength, row in zip(("light", "breeze", "strong"), ALLOWANCES[sail], strict=True):
        headings = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
        fleet = [ship(f"s{n}", "british", (n, 5), heading, sail=sail) for n, heading in enumerate(headings)]
        game = Battle(*fleet, FAR, wind="N", strength=strength)
        found = [str(game[f"s{n}"]["allowance"]) for n in range(8)]
        assert (found[0], "/".join(found[1:5]), "/".join(found[:3:-1])) == ("0", row, row)
    assert [game[f"s{n}"]["attitude"] for n in range(5)] == ["head", "bow", "beam", "quarter", "astern"]


@pytest.mark.parametrize(
    ("sail", "shares", "total"), [("low", [1, 2, 1], 4), ("half", [1, 3, 1], 5), ("full", [2, 4, 1], 7)]
)
def test_T25_each_mast_carries_its_share_of_the_sail(sail, shares, total):
    game, found = Battle(mars(heading="NE", sail=sail), FAR), []
    for masts in ("fore", "main", "mizzen", "fore main mizzen", "none"):
        found.append(game.do(f"set mars masts {masts}", "status mars")["allowance"])
    assert found == [*shares, total, 0]
    assert "no masts" in game.refused("plan move mars 1")


def test_T25_sail_changes_one_step_a_turn_before_moving():
    game = Battle(mars(sail="low"), ajax((20, 20)), FAR).until("move")
    assert "one step" in game.refused("sail mars full")
    game.do("sail mars half", "move ajax 1")
    assert "once a turn" in game.refused("sail mars full")
    assert "before the ship moves" in game.refused("sail ajax full")
    assert (game["mars"]["sail"], game["mars"]["fatigue"]) == ("half", 0)


@pytest.mark.parametrize(("reading", "units"), [("after", 4), ("before", 3)])
def test_T26_veterans_add_one_after_the_point_of_sail(reading, units):
    assert Battle(mars(veteran=True), FAR, options={"veterans_sail": reading})["mars"]["allowance"] == units


def test_T26_an_illegal_helm_is_refused_with_the_allowances_working():
    game = Battle(mars(sail="full", veteran=True), FAR, strength="light").until("move")
    for helm in ("5", "rr1", "l1l1"):
        assert "sail 7, wind -1, beam ×50%, veterans +1 = 4" in game.refused(f"move mars {helm}")


def test_T4_every_second_diagonal_step_of_a_move_costs_two():
    game = Battle(mars(heading="NE", sail="full"), FAR)
    assert [game.do(f"plan move mars {helm}")["cost"] for helm in ("1", "2", "3", "4", "5", "1r1r1")] == [
        1,
        3,
        4,
        6,
        7,
        6,
    ]


def test_T4_leaving_the_map_is_withdrawal():
    game = Battle(mars((10, 1)), ajax((20, 20)), FAR)
    game.steer("mars 3")
    assert (game["mars"]["fate"], game.status()["scores"]["allies"]) == ("withdrawn", 4)
    assert "out of the battle" in game.refused("force move mars 1")


def test_T28_the_allowance_is_fixed_at_the_start_and_the_eye_of_the_wind_ends_the_move():
    game = Battle(mars(heading="NE", sail="full"), FAR)
    assert game.do("plan move mars l1l2")["to"] == [8, 7]
    assert game.do("plan move mars l1l1l")["heading"] == "W"
    assert "ends the move" in game.refused("plan move mars l1l1l1")


def test_T29_turns_cost_one_and_need_a_square_between_or_come_once_a_phase():
    game = Battle(mars(), FAR)
    assert game.do("plan move mars r1r")["cost"] == 3
    assert "Two turns" in game.refused("plan move mars rl")
    assert "once a phase" in Battle(mars(), FAR, options={"turns": "once"}).refused("plan move mars r1r")


def test_T30_a_turn_is_a_whole_move_and_the_rest_is_lost():
    game = Battle(mars(), FAR, strength="light")
    assert "at least 1" in game.until("move").refused("move mars 0")
    assert game.steer("mars r")["heading"] == "NE"
    assert "has moved" in game.refused("move mars 1")


@pytest.mark.parametrize(
    ("reading", "drifts"),
    [
        ("strong", ["strong"]),
        ("breeze-and-strong", ["breeze", "strong"]),
        ("light-and-strong", ["light", "strong"]),
        ("all", ["light", "breeze", "strong"]),
    ],
)
def test_T31_the_winds_in_which_a_ship_drifts(reading, drifts):
    games = {
        each: Battle(mars(), FAR, strength=each, options={"drift": reading}) for each in ("light", "breeze", "strong")
    }
    assert [each for each, game in games.items() if game.until("crew")["mars"]["at"] != [10, 10]] == drifts


def test_T31_a_ship_may_lie_still_in_a_breeze_at_no_cost_unless_that_wind_drifts():
    game, other = Battle(mars(), FAR), Battle(mars(), FAR, options={"drift": "all"})
    for each in (game, other):
        each.steer("mars 0")
        each.close()
    assert (place(game), game["mars"]["allowance"], place(other)) == ((10, 10, "N"), 3, (11, 10, "NE"))


def test_T32_a_ship_that_advanced_one_at_most_anchors_for_one_fatigue_and_still_fires():
    game = Battle(mars(), ajax((20, 20)), pluton())
    game.until("move").do("move mars 1", "move ajax 2")
    assert "advanced 2" in game.until("crew").refused("anchor ajax")
    game.order("anchor mars").close()
    assert (game["mars"]["anchored"], game["mars"]["fatigue"], game.do("plan fire mars pluton")["dice"]) == (True, 1, 7)
    assert "at anchor" in game.refused("plan move mars 1")
    game.order("weigh mars").close()
    assert (game["mars"]["fatigue"], game["mars"]["allowance"]) == (2, 1)


@pytest.mark.parametrize(
    ("heading", "more", "options", "end"),
    [
        ("N", {}, {}, (11, 10, "NE")),
        ("S", {}, {}, (11, 10, "SE")),
        ("E", {}, {}, (11, 10, "E")),
        ("W", {}, {}, (11, 10, "NW")),
        ("N", {"anchored": True}, {}, (10, 10, "NW")),
        ("E", {"anchored": True}, {}, (10, 10, "SE")),
        ("N", {}, {"drifters_swing": "upwind"}, (11, 10, "NW")),
    ],
)
def test_T33_a_drifter_slides_and_swings_downwind_and_an_anchored_ship_swings_up(heading, more, options, end):
    game = Battle(mars(heading=heading, **more), FAR, strength="strong", options=options).until("move")
    assert place(game) == (10, 10, heading)
    assert place(game.until("crew")) == end


@pytest.mark.parametrize(("reading", "units"), [("once", 4), ("stacks", 2)])
def test_T34_restarting_costs_two_once_and_is_cleared_by_moving(reading, units):
    game = Battle(mars(), FAR, strength="strong", options={"restart": reading}).close()
    assert game["mars"]["allowance"] == units
    game.steer("mars 1")
    assert game.close()["mars"]["allowance"] == 6


def test_T35_a_ship_head_to_wind_pivots_for_a_fatigue_and_the_marker():
    game = Battle(mars(heading="W", sail="full"), FAR).until("move")
    for helm in ("r", "1", "rr1"):
        assert "only pivot" in game.refused(f"move mars {helm}")
    game.do("set mars fatigue 4")
    assert "too tired" in game.refused("move mars ll")
    game.do("undo", "move mars ll")
    assert (place(game.close()), game["mars"]["fatigue"], game["mars"]["allowance"]) == ((10, 10, "S"), 1, 2)


def test_T35_by_the_other_reading_a_ship_tacks_through_the_wind():
    assert "Two turns" in Battle(mars(heading="NW", sail="full"), FAR).refused("plan move mars ll")
    game = Battle(mars(heading="NW", sail="full"), FAR, options={"head_to_wind": "tack"})
    assert (game.steer("mars ll")["heading"], game["mars"]["fatigue"]) == ("SW", 1)


def test_T36_a_tow_follows_astern_at_half_the_allowance_and_both_fire_a_die_short():
    game = Battle(mars(sail="full"), ajax((10, 11)), pluton((12, 10))).order("tow mars ajax").close()
    assert [game.do(f"plan fire {id} pluton")["dice"] for id in ("mars", "ajax")] == [7, 7]
    assert (game["mars"]["allowance"], game["mars"]["fatigue"]) == (2, 1)
    assert "held fast" in game.refused("plan move ajax 1")
    game.steer("mars 2")
    assert (place(game), place(game, "ajax"), game.close()["mars"]["fatigue"]) == ((10, 8, "N"), (10, 9, "N"), 0)
    game.order("cut mars ajax").close()
    assert (game["mars"]["tows"], game["mars"]["joined"], game["mars"]["allowance"]) == (None, [], 4)


def test_T37_friends_and_drifters_stop_short_and_an_enemy_can_be_laid_alongside():
    game = Battle(mars(), ajax((10, 8)), pluton((11, 9), "E", anchored=True), strength="strong")
    game.steer("mars 3")
    assert (place(game), game["mars"]["hull"], game["mars"]["joined"]) == ((10, 9, "N"), 21, [])
    game.close().close()
    assert (place(game), game["mars"]["hull"]) == ((10, 9, "NE"), 21)


@pytest.mark.parametrize(
    ("leader", "harmful"), [({}, [3, 4, 5, 6]), ({"leader": 2}, [5, 6]), ({"leader": -1}, [2, 3, 4, 5, 6])]
)
def test_T38_a_collision_does_damage_two_times_in_three_less_the_leader(leader, harmful):
    game = Battle(mars(**leader), pluton((10, 8))).until("move")
    for die in range(1, 7):
        assert game.do(f"dice {die}", "move mars 3")["to"] == [10, 9]
        found = game["mars"]["hull"], game["pluton"]["hull"], game["mars"]["joined"]
        assert found == ((17, 19, ["pluton"]) if die in harmful else (21, 21, []))
        game.do("undo", "undo")


@pytest.mark.parametrize(
    ("own", "other", "lost"),
    [("64", "four-decker", (4, 2)), ("74", "frigate", (4, 3)), ("74", "corvette", (4, 4)), ("frigate", "74", (5, 2))],
)
def test_T39_the_smaller_takes_one_more_a_class_and_the_rammer_two(own, other, lost):
    game = Battle(mars(rate=own), pluton((10, 8), rate=other)).until("move")
    before = game["mars"]["hull"], game["pluton"]["hull"]
    game.do("dice 3", "move mars to 10,8")
    assert (before[0] - game["mars"]["hull"], before[1] - game["pluton"]["hull"]) == lost


def test_T40_fouled_and_grappled_are_cut_one_at_a_time_and_either_stops_sailing_and_drift():
    game = Battle(mars(), pluton((10, 9)), strength="strong").until("move")
    game.do("dice 3", "move mars 1")
    game.order("grapple mars pluton").close("1")
    for still_held in (["pluton"], []):
        assert "held fast" in game.refused("plan move pluton 1")
        game.order("cut mars pluton").close("1")
        assert (place(game), game["mars"]["joined"]) == ((10, 10, "N"), still_held)


@pytest.mark.parametrize("options", [{}, {"turns": "once"}, {"head_to_wind": "tack"}], ids=str)
def test_the_places_on_offer_are_just_those_that_a_legal_and_clear_helm_reaches(options):
    game = Battle(mars((2, 3), "NE"), ajax((4, 1)), pluton((2, 1)), options=options)
    battle, cheapest = game.state, {}
    own = battle.ships["mars"]
    for helm in ("".join(each) for length in range(1, 6) for each in product("flr", repeat=length)):
        move = sailing.plan_move(battle, own, helm)
        if not (move.objections or move.meets or move.withdraws):
            cheapest[move.end] = min(move.track.cost, cheapest.get(move.end, 9))
    offered = sailing.choices(battle, own)
    assert {end: trace(own.at, own.heading, helm, 1).cost for end, helm in offered.items()} == cheapest
    assert not any(sailing.plan_move(battle, own, helm).objections for helm in offered.values())


def test_move_to_finds_the_helm_or_says_why_not():
    game = Battle(mars(), FAR)
    assert game.do("plan move mars to 11, 8 north-east")["helm"] == "1r1"
    assert "only heading" in game.refused("plan move mars to 10,7 E")
    assert "sail 5, beam ×50% = 3" in game.refused("plan move mars to 10,2")


def line_ahead():
    rear = ship("orion", "british", (6, 10), "E", follows="ajax")
    return Battle(mars(heading="E"), ajax((8, 10), "E", follows="mars"), rear, FAR, wind="NW")


def test_a_line_turns_in_succession_and_makes_sail_with_its_leader():
    game = line_ahead()
    game.steer("mars 1r2")
    assert [place(game, id) for id in ("mars", "ajax", "orion")] == [(13, 12, "SE"), (11, 10, "SE"), (9, 10, "E")]
    game.close().until("move").do("sail mars full", "move all")
    assert [game[id]["sail"] for id in ("ajax", "orion")] == ["full", "full"]
    assert game.do("plan next")["unmoved"] == []


def test_a_line_passes_a_ship_that_cannot_sail_and_closes_over_one_that_is_lost():
    game = line_ahead()
    game.do("set ajax rudder no")
    game.steer("mars 4")
    assert game["orion"]["at"][0] > 8
    game.do("set ajax hull 0")
    assert game["orion"]["follows"] == "mars"
    assert "circle" in game.refused("follow mars orion")


def test_a_recap_does_not_say_that_a_ship_sailed_when_it_only_turned():
    game = Battle(mars(), FAR).until("move")
    (event,) = game.dispatcher.send("gm", "move mars r").events
    assert recap.story(event) == "mars turns to NE."
