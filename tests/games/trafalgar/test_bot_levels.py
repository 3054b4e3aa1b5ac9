"""The three levels: the blunders that normal and hard avoid, their reasons, and the historical tables."""

import pytest

from sw_console.games.trafalgar.rules.geometry import distance, rake
from tests.cli.test_simulate import simulate
from tests.games.trafalgar.fleet import FAR, Battle, mars, pluton, ship, text
from tests.support import Game, shipped

careful = pytest.mark.parametrize("level", ["normal", "hard"])


def its_part(game, level, phase="move", side="british"):
    game.until(phase, side).do(f"level {side} {level}")
    while (game.state.phase, game.state.acting) == (phase, side):
        game.do("auto")
    return game


def test_no_line_breaks_up_in_the_first_turn_of_trafalgar():
    game = Game(shipped("trafalgar"))
    before = game.state
    while game.state.turn == 1:
        game.do("auto")
    assert [each.follows for each in game.state.fleet] == [each.follows for each in before.fleet]
    assert {game.state.ships[id].heading for id in ("neptuno", "bucentaure", "bahama")} == {"N"}


@careful
def test_a_sound_ship_does_not_lie_still_while_its_friend_fights(level):
    game = Battle(
        mars((30, 30), "S", "four-decker"), ship("ajax", "british", (21, 40)), pluton((20, 40), anchored=True)
    )
    assert distance(its_part(game, level).state.ships["mars"].at, game.state.ships["pluton"].at) < 15


@pytest.mark.parametrize(("level", "raked"), [("easy", "stern"), ("normal", None)])
def test_moving_first_normal_does_not_offer_its_stern_as_easy_does_T20(level, raked):
    game = Battle(mars((9, 14), "NE", sail="full"), pluton((13, 8), "N", sail="full"))
    its_part(its_part(game, level, side="allies"), "easy")
    assert game.do("plan fire mars pluton")["rake"] == raked


def test_it_does_not_creep_a_square_and_offer_its_stern_to_an_enemy_other_than_the_nearest_T20():
    game = Game(shipped("cape-santa-maria"))
    game.do("initiative british")
    while game.state.phase != "crew":
        game.do("auto")
    fama = game.state.ships["fama"]
    near = [each for each in game.state.enemies_of("spanish") if distance(each.at, fama.at) <= 2]
    assert [each.id for each in near if rake(fama.at, fama.heading, each.at) == "stern"] == []


@careful
def test_moving_last_it_rakes_and_says_so(level):
    game = Battle(mars((10, 12), "NE", sail="full"), pluton((13, 8))).until("move")
    assert "it rakes pluton" in game.do(f"level british {level}", "advise")["reason"]


@careful
def test_it_goes_alongside_a_ship_that_has_struck_and_takes_it_T22(level):
    game = Battle(mars((10, 10), "SE"), ship("aigle", "allies", (13, 13), struck=True), FAR)
    assert its_part(its_part(game, level), level, "crew").close()["aigle"]["side"] == "british"


@careful
def test_a_beaten_ship_hauls_off_and_a_sinking_one_leaves_the_map_T1(level):
    friend = ship("ajax", "british", (5, 30))
    game = its_part(Battle(mars((20, 10), "SE", hull=9), friend, pluton((17, 9))), level)
    assert game.do("range mars pluton")["range"] > 5
    game = its_part(Battle(mars((58, 10), "E", hull=3), friend, pluton((55, 10))), level)
    assert game.state.ships["mars"].fate == "withdrawn"


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_every_decision_is_legal_and_has_a_reason(level):
    game = Battle(mars(rate="three-decker", fires=2), pluton((12, 10), hull=12), ship("aigle", "allies", (8, 12)))
    game.do(f"level british {level}", f"level allies {level}")
    while game.state.turn < 6 and game.state.phase != "over":
        assert game.do("advise")["reason"] or game.table.campaign.pause
        game.do("auto")


def test_a_scenario_names_the_historical_tables_and_the_default_ones_stay():
    assert Battle(mars(), FAR)["mars"]["hull"] == 21
    assert Battle(mars(), FAR, tables=" Historical")["mars"]["hull"] == 6 * 21


def test_a_ship_keeps_its_share_of_hull_from_one_set_of_tables_to_the_other(tmp_path):
    game, path = Battle(mars(hull=14), FAR), tmp_path / "second.toml"
    again = {"id": "mars", "at": [30, 30], "heading": "S"}
    path.write_text(text(again, ship("aigle", "allies", (40, 40)), title="Second", tables="historical"))
    first = game.table.campaign.current
    game.do(f"scene {path}")
    assert game["mars"]["hull"] == 6 * 14
    game.do("set mars hull 60", f"scene go {first} --party mars")
    assert game["mars"]["hull"] == 10


def test_easy_fights_the_first_releases_duel_as_that_release_did(tmp_path):
    released = shipped("frigate-duel").read_text().replace('tables = "historical"', "").replace(", veteran = true", "")
    (path := tmp_path / "duel.toml").write_text(released)
    result = simulate(path, "--games", 8, "--jobs", 1, "--seed", 1, "--level", "british=easy", "--level", "french=easy")
    assert (result["wins"], result["rounds"]) == ({"british": 6, "french": 2}, {"4": 3, "5": 1, "7": 3, "8": 1})
