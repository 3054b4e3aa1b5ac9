"""Ships from scene to scene, the party, and repairs."""

import pytest

from tests.games.trafalgar.fleet import FAR, Battle, mars, pluton, ship, text

AGAIN = {"id": "mars", "at": [30, 30], "heading": "S"}
FOE = ship("aigle", "allies", (40, 40))
KEPT = ("name", "class", "hull", "crews", "masts", "rudder", "leader", "veteran", "fatigue", "port")


@pytest.fixture
def scene(tmp_path):
    def write(*ships, title="Second", **more):
        path = tmp_path / f"{title}.toml"
        path.write_text(text(*ships, title=title, bots=["allies"], **more))
        return path

    return write


@pytest.fixture
def game():
    game = Battle(
        mars(name="Mars", leader=2, veteran=True, port="chain"),
        pluton((11, 10)),
        ship("argus", "allies", (50, 50)),
        gm_sides=["allies"],
    )
    game.do("set mars hull 12", "set mars masts fore", "set mars crews 2", "set mars rudder no", "set mars fatigue 3")
    return game


def kept(game):
    return {key: game["mars"][key] for key in KEPT}


def test_an_id_with_no_class_is_the_same_ship_as_it_was_left(game, scene):
    before = kept(game)
    game.do(f"scene {scene(AGAIN, FOE)}")
    assert kept(game) == before
    assert [game["mars"][key] for key in ("side", "at", "heading", "posts")] == ["british", [30, 30], "S", {"guns": 2}]


def test_what_the_scenario_gives_anew_wins_and_a_class_makes_a_new_ship(game, scene):
    game.do(f"scene {scene(AGAIN | {'hull': 20, 'port': 'grape'}, FOE)}")
    assert [game["mars"][key] for key in ("hull", "port", "crews")] == [20, "grape", 2]
    game.do(f"scene {scene(mars(), FOE, title='Third')}", "set mars hull 5", "scene go second")
    assert game["mars"]["hull"] == 20


def test_an_id_that_was_never_seen_needs_a_class(game, scene):
    assert "ships[0].class" in game.refused(f"scene {scene(AGAIN | {'id': 'ajax', 'side': 'british'}, FOE)}", "syntax")


def test_a_sunk_ship_stays_sunk_and_scores_nothing(game, scene):
    game.do("set mars hull 0", f"scene {scene(AGAIN, ship('ajax', 'british', (30, 32), follows='mars'), FOE)}")
    assert (game["mars"]["fate"], game["ajax"]["follows"], game.status()["scores"]["allies"]) == ("sunk", None, 0)


def test_a_prize_fights_for_its_captors_in_the_next_scene(game, scene):
    game.do("set pluton fate struck", "set pluton hull 9")
    game.order("transfer mars pluton 1", "routine mars no").close()
    game.do(f"scene {scene(AGAIN | {'id': 'pluton'}, FOE)}")
    assert [game["pluton"][key] for key in ("side", "fate", "hull", "crews")] == ["british", "fighting", 9, 1]


def test_the_party_takes_the_players_places_and_the_rest_of_the_fleet_stays(game):
    before = kept(game)
    game.do("scene cape-ortegal --party")
    assert kept(game) == before | {"hull": 6 * 12}  # the historical tables give a 74 six times the hull
    assert (game["mars"]["at"], game["mars"]["heading"], game["hero"]["follows"]) == ([20, 24], "NE", "mars")
    game.refused("status caesar", "unknown")


def test_a_party_larger_than_the_places_forms_astern_and_leaves_its_dead(scene):
    fleet = [ship(id, "british", (n, 5)) for n, id in enumerate(("ajax", "orion", "lost"))]
    game = Battle(*fleet, FAR, gm_sides=["allies"])
    game.do("set lost hull 0", f"scene {scene(mars(), FOE)} --party")
    assert {each.id: tuple(each.at) for each in game.state.fleet} == {
        "ajax": (10, 10),
        "orion": (10, 12),
        "aigle": (40, 40),
    }
    assert "afloat" in game.refused(f"scene {scene(mars(), FOE)} --party lost", "syntax")


def test_a_prepared_or_left_scene_learns_what_befell_its_ships_since(game, scene):
    game.do(f"scene prepare {scene(AGAIN, FOE)}", "set mars hull 9", "scene go second")
    assert game["mars"]["hull"] == 9
    game.do("set mars hull 8", "scene go test")
    assert (game["mars"]["hull"], game["mars"]["at"]) == (8, [10, 10])
    game.do("set mars hull 0", "scene go second")
    assert game["mars"]["fate"] == "sunk"


def test_the_party_can_enter_a_prepared_scene(game):
    game.do("scene prepare frigate-duel", "scene go phoenix --party")
    assert (game.state.roster, game["mars"]["hull"]) == (("mars", "didon"), 6 * 12)


@pytest.mark.parametrize("lengths", [["2d"], ["5h"] * 9 + ["3h"]], ids=["at once", "by parts"])
def test_time_mends_a_ship_by_the_table_of_repairs(game, lengths):
    game.do("set mars fires 2", "set mars starboard empty", "set argus hull 0", *(f"time {each}" for each in lengths))
    found = [game["mars"][key] for key in ("hull", "masts", "rudder", "fatigue", "fires", "crews", "starboard")]
    assert (found, game["argus"]["hull"]) == ([16, ["fore", "main"], True, 0, 0, 2, "round"], 0)
    game.do("time 8w")
    assert "Mars makes repairs: hull +5, masts +1, crews +1." in game.text
    assert (game["mars"]["hull"], game["mars"]["crews"]) == (21, 3)
