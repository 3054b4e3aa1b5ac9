"""Astrogation (§21), atmospheres (§22), and D25-D28."""

import pytest

from sw_console.games.d6.state import templates
from tests.support import SKY, SPACE, battle, figure

TIE = figure("tie", "tie-fighter", "empire", (50, 50))


def flight(template="yt-1300", *others, map=SPACE, options=None, rounds=False, **more):
    """A YT-1300 has a ×2 hyperdrive and a ×12 backup; its crew rolls 4D."""
    ship = figure("ship", template, "rebels", (10, 10), **more)
    return battle(ship, TIE, *others, map=map, rounds=rounds, options=options)


def plotted(*args, **more):
    game = flight(*args, **more)
    game.do("plot ship", "wait 1")
    return game


def difficulty(game, words=""):
    return game.do(f"plan jump ship {words}")["difficulty"]


@pytest.mark.parametrize(
    ("more", "words", "expected"),
    [
        ({}, "", 13),
        ({}, "base=easy", 8),
        ({"nav_computer": False}, "", 43),
        ({"condition": "light"}, "", 18),
        ({"condition": "heavy"}, "", 23),
        ({}, "hours=4", 17),
        ({}, "hours=-4", 9),
        ({}, "obstacles=30", 43),
    ],
)
def test_D26_the_modifiers_of_astrogation(more, words, expected):
    assert difficulty(plotted(**more), words) == expected


def test_D26_a_one_round_jump_doubles_only_the_base():
    assert difficulty(flight(condition="light"), "obstacles=3") == 13 * 2 + 5 + 3


def test_D26_base_10_hasty_with_two_ionizations_and_a_tractor_beam_of_33_is_63():
    game = flight("x-wing", figure("isd", "star-destroyer", "empire", (10, 32)))
    game.do("dice =14 =10", "damage ship 4D ion")
    game.do("dice =1 =99 =33 =1", "fire isd ship tractor")
    assert game.state.figures["ship"].held.total == 33
    assert difficulty(game, "base=10") == 63


def test_D26_a_hit_on_the_hyperdrive_slows_the_calculation_or_adds_ten():
    game = flight()
    game.do("set ship harm.hyperdrive slow")
    assert difficulty(game) == 36
    assert game.do("plot ship")["rounds"] == 24
    game.do("wait 2")
    assert difficulty(game) == 13
    game.do("set ship harm.hyperdrive unsteady")
    assert difficulty(game) == 23


@pytest.mark.parametrize(("route", "minutes"), [("precomputed", 1), ("known", 30), ("new", 180), ("lost", 1440)])
def test_D26_how_long_a_calculation_takes(route, minutes):
    assert flight().do(f"plot ship {route}")["rounds"] == minutes * 12


def test_the_calculation_counts_down_twelve_rounds_for_its_side_alone():
    game = flight(rounds=True)
    game.do("initiative rebels", "plot ship", *["end"] * 11)
    game.status("ship", seat="rebels")
    assert "plotting 1 round" in game.text
    assert game.status("ship", seat="empire")["effects"] == []
    assert difficulty(game) == 26
    game.do("end")
    assert difficulty(game) == 13


def test_D26_a_jump_takes_an_action_and_the_ship_arrives_at_the_same_speed():
    game = flight("x-wing", speed="cruise", rounds=True)
    game.do("initiative rebels", "declare ship 2", "dice =26")
    assert game.do("jump ship") | {"odds": 0} == {
        "pool": "3D",
        "difficulty": 26,
        "odds": 0,
        "total": 26,
        "success": True,
        "jumped": True,
    }
    assert (game.status("ship")["fate"], game.status("ship")["spent"]) == ("in-hyperspace", 1)
    game.do("end", "map space 30 30", "place ship 5,25 E")
    status = game.status("ship")
    assert (status["fate"], status["at"], status["speed"]) == (None, [5, 25], "cruise")


def test_D26_a_miss_by_ten_is_no_jump_and_by_nine_a_mishap():
    game = plotted()
    assert game.do("dice =3", "jump ship")["jumped"] is False
    assert game.status("ship")["fate"] is None
    data = game.do("dice =4 =7", "jump ship")
    assert (data["jumped"], data["difficulty"], data["mishap"]) == (True, 13, "off-course")


def test_D26_a_trip_is_the_standard_hours_times_the_multiplier():
    assert plotted().do("dice =99", "jump ship trip=16 hours=2")["hours"] == 30
    assert plotted("millennium-falcon").do("dice =99", "jump ship trip=16")["hours"] == 8
    game = plotted()
    assert game.do("set ship harm.hyperdrive on-backup", "dice =99", "jump ship trip=16")["hours"] == 192


MISHAPS = "cut-out radiation radiation mass-shadow mass-shadow off-course off-course mynocks system collision collision"


@pytest.mark.parametrize(("total", "kind"), list(enumerate(MISHAPS.split(), 2)))
def test_D26_the_table_of_mishaps(total, kind):
    game = plotted()
    assert game.do(f"dice =12 ={total} 6", "jump ship")["mishap"] == kind
    status = game.status("ship")
    assert status["condition"] == {"system": "light", "collision": "heavy"}.get(kind, "unharmed")
    assert status["fate"] == ("escaped" if kind in ("cut-out", "mass-shadow", "collision") else "in-hyperspace")


def test_D26_radiation_is_a_die_of_hours_for_each_point_missed_and_mynocks_a_die_of_days():
    game = plotted()
    game.do("dice =10 =3 6 1 2", "jump ship")
    assert "by 9 hours" in game.text
    game.do("undo", "dice clear", "dice =10 =9 4", "jump ship")
    assert "add 4 days" in game.text


def test_D26_a_cut_out_leaves_the_backup_and_a_second_leaves_nothing():
    game = flight()
    for left in ("on-backup", "out"):
        game.do("dice =25 =2", "jump ship", "place ship 10,10")
        assert game.state.figures["ship"].harm.hyperdrive == left
    assert "no hyperdrive" in game.refused("jump ship")


def test_D26_a_jump_needs_a_craft_with_a_hyperdrive():
    assert "no hyperdrive" in flight().refused("jump tie")
    game = battle(figure("han", "human", "rebels"), map=None)
    for word in ("jump", "plot", "cutout"):
        assert "not a craft" in game.refused(f"force {word} han")


def test_D26_the_astrogator_rolls_and_only_the_gm_chooses_the_base():
    crew = figure("han", "human", "rebels", aboard="ship", station="astrogator", skills={"astrogation": "7D"})
    game = flight("yt-1300", crew)
    assert game.do("plan jump ship")["pool"] == "7D"
    game.refused("jump han base=1", "forbidden", seat="han")
    game.do("dice =26")
    assert game.do("jump han", seat="han")["jumped"]


@pytest.mark.parametrize(
    ("option", "era", "works"),
    [
        ("off", "first-order", False),
        ("by-era", "republic", False),
        ("by-era", "empire", True),
        ("always", "republic", True),
    ],
)
def test_D25_calls_fail_in_hyperspace_unless_the_option_allows_them(option, era, works):
    game = flight(options={"hyperspace_calls": option, "era": era})
    game.do("call ship tie goodbye", "dice =99", "jump ship")
    for line in ("call ship tie hello", "call tie ship hello"):
        if works:
            game.do(line)
            assert game.text.endswith(": hello")
        else:
            assert "D25" in game.refused(line)


def test_D25_those_aboard_one_ship_can_always_talk_and_no_third_side_hears():
    game = flight("yt-1300", *(figure(id, "human", "rebels", aboard="ship") for id in ("han", "leia")))
    game.do("dice =99", "jump ship", "call han leia we made it")
    assert game.text.endswith("han, to leia: we made it")
    assert game.table.heard("empire", game.events[-1:]) == []


def aloft(template="x-wing", map=SKY, **options):
    game = plotted(template, map=map, options={"atmosphere_jumps": "on", "era": "first-order"} | options)
    game.do("dice =25", "cutout ship")
    return game


def test_D27_leaving_is_30_more_arriving_50_and_both_80():
    assert difficulty(aloft()) == 43
    assert difficulty(aloft(map=SPACE), "atmosphere=yes") == 63
    assert difficulty(aloft(), "atmosphere=yes") == 93


def test_D27_is_off_until_the_campaign_allows_it():
    assert "atmosphere_jumps" in flight(map=SKY).refused("jump ship")
    assert "atmosphere_jumps" in flight().refused("jump ship atmosphere=yes")


@pytest.mark.parametrize(
    ("era", "leaves", "arrives"),
    [("republic", 0, 0), ("empire", 0, 0), ("rebellion", 1, 0), ("new-republic", 1, 0), ("first-order", 1, 1)],
)
def test_D27_the_eras(era, leaves, arrives):
    for map, words, allowed in ((SKY, "", leaves), (SPACE, "atmosphere=yes", arrives)):
        game = aloft(map=map, era=era)
        if not allowed:
            assert "era" in game.refused(f"jump ship {words}")
            game.do("option jump_era off")
        assert game.do("dice =99", f"jump ship {words}")["jumped"]


def test_D27_starfighter_scale_only_unless_that_is_switched_off():
    game = aloft("cr90")
    assert "starfighter scale" in game.refused("jump ship")
    game.do("option jump_scale off")
    assert difficulty(game) == 43


def test_D27_the_cut_out_is_a_very_difficult_roll_unless_that_is_switched_off():
    game = plotted("x-wing", map=SKY, options={"atmosphere_jumps": "on"})
    assert game.do("dice =24", "cutout ship")["difficulty"] == 25
    assert '"cutout"' in game.refused("jump ship")
    game.do("option jump_cutout off")
    assert difficulty(game) == 43


RAMMING = {"hyperspace_ramming": "by-era", "era": "first-order"}
RAM = "hyperram ship 50,50 10 20"


def resolved(**more):
    """`tie` is at the centre of the area, `edge` on its rim, and `clear` outside it."""
    fleet = [figure(id, "tie-fighter", "empire", (50, y)) for id, y in (("near", 45), ("edge", 40), ("clear", 39))]
    holdo = figure("holdo", "human", "rebels", aboard="ship", attributes={"strength": "99D"})
    game = flight("mc80", *fleet, holdo, options=RAMMING, **more)
    game.do("dice =99 =99", "rally ship", "cutout ship", "plot ship", "wait 1")
    return game


def lost(game):
    return {each.id for each in game.state.everyone if each.is_down}


@pytest.mark.parametrize(
    ("total", "victims"), [(55, {"tie", "near", "edge"}), (54, {"tie", "near"}), (45, {"tie", "near"}), (35, {"tie"})]
)
def test_D28_the_raised_number_destroys_all_and_less_spares_the_furthest(total, victims):
    game = resolved()
    assert game.do(f"dice ={total}", RAM)["difficulty"] == 35
    assert lost(game) == victims | {"ship", "holdo"}


RAMMING_MISHAPS = "cut-out irradiated irradiated shadow-collision shadow-collision off-course off-course"


@pytest.mark.parametrize(
    ("total", "kind"), list(enumerate([*RAMMING_MISHAPS.split(), *["collision"] * 2, *["destroyed"] * 2], 2))
)
def test_D28_the_table_of_failures(total, kind):
    game = resolved()
    assert game.do(f"dice =26 ={total} 6", RAM)["mishap"] == kind
    harm = game.state.figures["ship"].harm
    assert harm.condition == ("heavy" if "collision" in kind else "destroyed" if total > 10 else "unharmed")
    assert harm.hyperdrive == ("on-backup" if total < 5 else "sound")
    assert lost(game) == ({"ship", "holdo"} if total > 10 else set())


def test_D28_a_miss_by_ten_is_no_jump():
    game = resolved()
    game.do("dice =25", RAM)
    assert (lost(game), game.status("ship")["fate"]) == (set(), None)


def test_D28_the_usual_modifiers_count_and_half_a_crew_adds_half():
    assert resolved(condition="light").do(f"plan {RAM}")["difficulty"] == 40
    assert resolved(crew=50).do(f"plan {RAM}")["difficulty"] == 53


def test_D28_needs_the_option_the_era_the_mass_and_the_crew():
    assert "hyperspace_ramming" in flight("mc80").refused("rally ship")
    assert "era" in flight("mc80", options=RAMMING | {"era": "new-republic"}).refused("rally ship")
    assert "longer than 1000 m" in flight("mc80", options=RAMMING, length=1000).refused("rally ship")
    assert "50% of the crew" in flight("mc80", options=RAMMING, crew=49).refused("rally ship")
    game = flight("mc80", options={"hyperspace_ramming": "always", "era": "republic"})
    assert [game.do(f"plan rally ship motive={each}")["difficulty"] for each in ("no", "yes")] == [35, 25]


def test_D28_needs_the_crew_the_cut_out_and_a_minute_which_only_sensors_notice():
    game = flight("mc80", options=RAMMING)
    assert "Still to do: rally, cutout, plot." in game.refused(RAM)
    game.do("dice =35 =25", "rally ship", "cutout ship", "plot ship")
    assert game.table.heard("empire", game.events) == []
    assert "Still to do: plot." in game.refused(RAM)
    game.do("place tie 10,30", "dice =13")
    game.do("scan tie scan", seat="empire")
    assert "cut-out disabled" in game.text


@pytest.mark.parametrize("name", ["x-wing", "y-wing", "a-wing", "tie-fighter", "tie-interceptor", "yt-1300", "cr90"])
def test_section_22_a_ships_move_in_an_atmosphere_follows_its_space(name):
    moves = (210, 225, 260, 280, 295, 330, 350, 365, 400, 415, 435, 450)
    assert templates.shipped()[name]["move"] == moves[templates.shipped()[name]["space"] - 1]


def test_section_22_a_ship_with_no_atmosphere_move_cannot_enter_one():
    assert "§22" in flight(map=SKY).refused("force add star-destroyer empire 5,5")
    assert '"remove ship"' in flight("mc80").refused("map atmosphere 40 40 50")
