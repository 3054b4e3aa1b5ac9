"""Routes, journeys and ports, by their commands (pp123-132)."""

import pytest

from tests.games.d6.galaxy.crew import freighter, galaxy, hours
from tests.support import battle, figure


def test_p124_a_route_takes_its_hours_times_the_hyperdrive():
    game = freighter()
    assert game.do("route Tatooine Bespin") | {"hours": 16, "estimate": False} == game.do("route bespin tatooine")
    assert game.do("route tatooine bespin mule")["hours"] == 32
    assert game.do("route tatooine coruscant")["stops"] == ["corellia"]


def test_an_estimate_says_so_and_the_gm_can_change_it():
    game = freighter()
    assert game.do("route ord mantell hoth")["estimate"] and "an estimate" in game.text
    game.do("reroute ord mantell hoth 7", "scene blank")
    data = game.do("route hoth ord mantell", seat="ria")
    assert (data["hours"], data["estimate"]) == (7, False)


def test_an_unknown_system_gets_the_nearest_names_and_a_namesake_is_asked_for():
    game = freighter()
    assert "Tatooine" in game.refused("route tatoine hoth", "unknown")
    assert "Junction (J-7)" in game.refused("travel mule junction", "ambiguous")
    assert game.do("route Junction (J-7) hoth")["estimate"]


def test_a_secret_system_is_unknown_to_players_until_they_go_there():
    game = freighter()
    game.do("planet Zyxwell secret=yes", "reroute tatooine zyxwell 1", "reroute zyxwell gamorr 1")
    assert "zyxwell" not in repr(game.view("ria")).lower()
    game.refused("route tatooine zyxwell", "unknown", seat="ria")
    assert game.do("route tatooine gamorr")["stops"] == []
    game.do("dice =13", "travel mule zyxwell")
    assert game.do("route tatooine zyxwell", seat="ria")["hours"] == 1


@pytest.mark.parametrize(("saved", "time", "difficulty"), [(0, 32, 12), (-5, 37, 7), (10, 22, 22)])
def test_p125_rhen_saves_hours_or_adds_them(saved, time, difficulty):
    game = freighter()
    game.do(f"dice ={difficulty}")
    assert game.do(f"travel mule bespin base=12 hours={saved}")["difficulty"] == difficulty
    assert hours(game) == time and game.do("ship")["place"] == "bespin"


def test_p125_a_miss_by_ten_makes_no_jump():
    game = freighter()
    game.do("dice =3")
    assert not game.do("travel mule bespin")["jumped"]
    assert hours(game) == 0 and game.do("ship")["place"] == "tatooine"


def test_p126_mynocks_add_days_and_a_ship_that_is_off_course_arrives_elsewhere():
    game = freighter()
    game.do("dice =12 =9 =2", "travel mule bespin")
    assert hours(game) == 32 + 48
    game.do("dice =12 =7", "travel mule tatooine")
    assert game.do("ship")["place"] not in ("bespin", "tatooine", None)


def test_p126_a_mass_shadow_leaves_the_rest_of_the_way_to_plot_again():
    game = freighter()
    game.do("dice =12 =5", "travel mule bespin")
    assert hours(game) == 16 and game.do("ship")["place"] is None
    game.do("dice =13", "travel mule bespin")
    assert hours(game) == 32 and galaxy(game).place.key == "bespin"


def test_a_trip_by_stops_rolls_for_each_and_the_gm_can_interrupt_it():
    game = freighter()
    game.do("dice =13 =13", "travel mule coruscant stops=yes pause=12h")
    assert "jumps from Tatooine for Corellia" in game.text and "will go on to Coruscant" in game.text
    assert hours(game) == 12 and list(galaxy(game).visited) == ["tatooine", "corellia"]
    game.do("dropout mule")
    assert game.do("plan travel mule coruscant")["hours"] == 4 and game.do("ship")["jumps"] == 2


def dogfight():
    return battle(figure("mule", "yt-1300", "rebels", (5, 5)), figure("tie", "tie-fighter", "empire", (50, 50)))


def test_a_jump_out_of_a_fight_goes_on_as_a_journey():
    game = dogfight()
    game.do("locate tatooine", "initiative rebels")
    assert "in a fight" in game.refused("travel mule bespin")
    game.do("dice =40", "jump mule to=bespin", "scene blank", "onward")
    assert hours(game) == 32 and game.do("ship mule")["place"] == "bespin"


def test_a_ship_comes_out_of_hyperspace_when_its_trip_is_over():
    game = dogfight()
    game.do("initiative rebels", "dice =40", "jump mule trip=3", "time 5h")
    assert game.state.figures["mule"].fate == "in-hyperspace"
    game.do("time 1h")
    assert game.state.figures["mule"].fate == "escaped"


def test_a_ship_that_was_left_in_another_scene_still_travels():
    game = battle(figure("mule", "yt-1300", "rebels"), figure("ria", "smuggler", "rebels"), map=None)
    game.do("locate tatooine", "scene blank --party ria", "dice =13", "travel mule bespin")
    assert "mule" not in game.state.figures
    assert "made-port" in [event.type for event in game.table.heard("ria", game.events)]
    assert game.do("ship")["place"] == "bespin"


def test_p361_passage_has_its_fare():
    game = freighter()
    game.do("passage bespin style=steerage")
    assert galaxy(game).purse == 20000 - 2 * 500 and galaxy(game).place.key == "bespin"


def test_p131_a_port_charges_for_each_day_begun_and_for_consumables():
    game = freighter(purse=100)
    game.do("time 49h")
    message = game.refused("travel mule bespin")
    assert "150" in message and "100" in message
    game.do("dock mule cost=0", "purse 1000")
    assert game.do("restock mule")["cost"] == 12 * 8 * 3


def test_p132_an_overhaul_is_due_after_twenty_jumps():
    game = freighter()
    game.do("register mule jumps=20")
    assert game.do("plan travel mule bespin")["difficulty"] == 14
    assert game.do("overhaul mule")["cost"] == 1000 and hours(game) == 96
    game.do("rule galaxy.overhaul.jumps 1", "register mule jumps=1")
    assert game.do("plan travel mule bespin")["difficulty"] == 14


def test_without_upkeep_nothing_is_charged_or_used_up():
    game = freighter(purse=0, upkeep="off")
    game.do("time 90d", "dice =13", "travel mule bespin", "passage hoth")
    assert galaxy(game).ledger == {} and game.do("ship")["stores"] == 70


def test_p58_a_repair_charges_its_parts_and_takes_its_time():
    game = freighter()
    game.do("dice =12 =2", "travel mule bespin", "dice =30")
    before = hours(game)
    game.do("repair ria hyperdrive")
    share = game.state.tables["repair"]["hyperdrive"]["cost"]
    assert galaxy(game).purse == 20000 - share * 1000 and hours(game) == before + 1


def test_p59_a_modification_has_its_cost_its_roll_and_one_try_a_month():
    game = freighter(purse=100_000)
    game.do("dice =30")
    assert game.do("upgrade mule hyperdrive by=ria")["cost"] == 25_000
    assert game.state.figures["mule"].sheet.hyperdrive == 1
    assert "a month" in game.refused("upgrade mule maneuverability by=dok")
    game.do("dice 1 6 6 6", "travel mule bespin")
    assert "modified hyperdrive" in game.text


def test_p450_a_part_takes_the_place_and_the_weight_of_the_old_one():
    game = freighter(purse=100_000)
    game.do("install mule hyperdrive-1", "install mule heavy laser cannon")
    sheet = game.state.figures["mule"].sheet
    assert game.do("ship")["hold"] == 100 + 15 - 18 - 4
    assert (sheet.hyperdrive, str(sheet.weapons[-1].damage)) == (1, "5D")


def test_p131_fees_that_mount_up_in_port_are_on_the_calendar_and_named_in_a_refusal():
    game = freighter()
    game.do("option upkeep on", "dice =13", "travel mule corellia", "purse 0", "time 10d stop=no", "calendar")
    assert "Owed to the port: 1,500" in game.text
    assert "150 a day × 10" in game.refused("travel mule bespin")
