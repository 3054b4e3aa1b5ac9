"""Scenes, and what a campaign keeps between them."""

import json

import pytest

from sw_console.engine.patch import plain
from sw_console.engine.state import scene_id
from sw_console.store.scenarios.scenario_paths import own_scenarios
from tests.support import SURFACE, Game, battle, figure, scenario_text, shipped

HERO = figure("han", "human", "rebels", (1, 1))
FOE = figure("foe", "stormtrooper", "empire", (9, 9))


@pytest.fixture
def game():
    return battle(HERO, FOE, map=SURFACE, gm_sides=["empire"])


@pytest.fixture
def write(tmp_path):
    def write(*figures, name="next scene.toml", **more):
        (path := tmp_path / name).write_text(scenario_text(*figures, map=SURFACE, gm_sides=["empire"], **more))
        return path

    return write


def stages(game, seat="gm"):
    return {row["id"]: row["stage"] for row in game.do("scenes", seat=seat)["scenes"]}


def test_a_scene_can_be_of_another_game_and_undo_comes_back(game):
    before = game.table.campaign
    game.do("scene frigate-duel")
    assert [event.type for event in game.events][:2] == ["scene", "briefing"]
    assert "hull" in game.status("phoenix")
    assert game.status("han")["condition"] == "unharmed"
    game.do("undo")
    assert game.table.campaign == before


def test_the_players_learn_nothing_of_a_prepared_scene(game):
    seen = json.dumps(plain(game.table.context("han").campaign))
    game.do("scene prepare dogfight")
    assert not game.table.heard("han", game.events)
    assert json.dumps(plain(game.table.context("han").campaign)) == seen
    assert stages(game, "han") == {"test": "present"}
    assert stages(game) == {"test": "present", "patrol-over-yavin": "prepared"}


def test_a_scene_that_was_left_is_as_it_was_and_briefs_only_once(game):
    game.do("scene dogfight", "auto 5")
    left = game.state
    game.do("scene go test")
    assert stages(game) == {"patrol-over-yavin": "left", "test": "present"}
    game.do("scene go Patrol")
    assert game.state == left
    assert [event.type for event in game.events] == ["scene"]


def test_only_a_scene_that_was_never_entered_can_be_dropped(game):
    game.do("scene prepare dogfight", "scene prepare dogfight", "scene drop patrol-over-yavin-2")
    game.do("scene go patrol-over-yavin")
    assert "played" in game.refused("scene drop test")
    assert "present" in game.refused("scene go patrol-over-yavin")
    assert list(stages(game)) == ["test", "patrol-over-yavin"]


def test_an_id_with_no_template_is_the_same_figure_even_after_another_game(game, write):
    game.do("set han condition wounded", "scene frigate-duel")
    game.do(f"scene {write({'id': 'han', 'side': 'rebels', 'at': [5, 5]}, FOE)}")
    assert (game.status("han")["condition"], game.status("han")["at"]) == ("wounded", [5, 5])


def test_the_party_takes_the_players_places(game, write):
    game.do("set han condition wounded")
    game.do(f"scene {write(figure('stock', 'human', 'rebels', (7, 3)), FOE)} --party")
    assert (game.status("han")["condition"], game.status("han")["at"]) == ("wounded", [7, 3])
    game.refused("status stock", "unknown")
    assert [row["id"] for row in game.do("roster")["roster"]] == ["han"]


def test_what_befalls_a_figure_elsewhere_comes_back_with_it(game, write):
    game.do(f"scene {write({'id': 'han', 'side': 'rebels', 'at': [5, 5]}, FOE)}", "set han condition wounded")
    game.do("scene go test")
    assert (game.status("han")["condition"], game.status("han")["at"]) == ("wounded", [1, 1])


def test_the_tables_options_last_unless_the_scenario_has_its_own(game, write):
    game.do("option wild_one drop", "scene docking-bay")
    assert game.table.game.chosen_options(game.state)["wild_one"] == "drop"
    game.do(f"scene {write(HERO, FOE)}")
    assert game.table.game.chosen_options(game.state)["wild_one"] == "count"


def test_a_scenario_of_the_users_own_is_found_by_name(game):
    own_scenarios().mkdir(parents=True)
    (own_scenarios() / "Lair.toml").write_text(scenario_text(FOE, HERO, map=SURFACE, title="The lair"))
    game.do("scene lair")
    assert game.table.campaign.scene.title == "The lair"


def test_a_bad_scene_is_refused_with_its_place(game, write):
    assert '"dogfight"' in game.refused("scene dogfihgt", "unknown")
    assert "figures[0] (a).template" in game.refused(
        f"scene {write(figure('a', 'z-wing', 'rebels', (1, 1)))}", "syntax"
    )
    assert "luke" in game.refused("scene dogfight --party luke", "unknown")
    assert "no party" in game.refused("scene frigate-duel --party")
    game.refused("plan scene nope", "unknown")
    game.refused("scene --party", "syntax")
    game.refused("scene " + "x" * 3000, "unknown")
    game.refused("scene ~nobody-at-all/a.toml", "unknown")


@pytest.mark.parametrize("line", ["scene dogfight", "scene /no/such/file", "time 1d", "summary a", "handout a: b"])
def test_a_player_can_neither_change_the_scene_nor_probe_for_files(game, line):
    game.refused(line, "forbidden", seat="han")


@pytest.mark.parametrize(
    ("text", "hours"), [("8h", 8), ("3 days", 72), ("1w, 2d 1H", 217), ("2 días", 48), ("1s 1 Semana 2 horas", 338)]
)
def test_time_passes(game, text, hours):
    game.do(f"time {text}", "time 1h")
    assert game.do("scenes")["hours"] == hours + 1


@pytest.mark.parametrize("text", ["3", "soon", "0h", "1.5d", "-2d", "9999999w", "3 months"])
def test_an_unclear_length_of_time_is_refused(game, text):
    game.refused(f"time {text}", "syntax")


def test_handouts_are_everybodys_in_every_scene(game):
    game.do(r"handout Wanted: [b]5,000[/]\ncredits", "handout Wanted, too: 1", "scene dogfight")
    assert game.do("handouts wanted", seat="red1")["handouts"] == {"Wanted": "[b]5,000[/]\ncredits"}
    game.refused("handouts want", "ambiguous")
    game.do("handout wanted:")
    assert list(game.do("handouts", seat="table")["handouts"]) == ["Wanted, too"]


def test_titles_and_summaries_belong_to_their_scene():
    game = Game(shipped("dogfight"))
    game.do("title One", "summary We won.", "scene dogfight", "title Two")
    campaign = game.table.campaign
    assert [(each.title, each.summary) for each in campaign.scenes.values()] == [("One", "We won."), ("Two", "")]
    assert campaign.title == "One"


def test_a_prepared_scene_does_not_show_in_the_campaigns_title():
    game = Game(shipped("dogfight"))
    game.do("scene prepare cantina", "title One")
    assert game.table.campaign.title == "One"


def test_a_scenes_id_comes_from_any_title():
    assert scene_id("¡Emboscada en Tatooine, 2!") == "emboscada-en-tatooine-2"
    assert scene_id("…", ["scene", "scene-2"]) == "scene-3"


@pytest.mark.parametrize(("way", "wanted"), [("go", "scene"), ("drop", "scene"), ("prepare", "scenario")])
def test_a_way_with_no_name_asks_for_one(game, way, wanted):
    assert f"Name a {wanted}" in game.refused(f"scene {way}", "syntax")


def test_a_name_that_fits_several_scenes_means_the_one_that_it_can(game):
    game.do("scene dogfight", "scene prepare dogfight", "scene go dogfight")
    assert stages(game)["patrol-over-yavin-2"] == "present"
    game.do("scene prepare dogfight")
    assert "any of: patrol-over-yavin, patrol-over-yavin-3" in game.refused("scene go dogfight", "ambiguous")
    game.do("scene drop dogfight")
    assert "patrol-over-yavin-3" not in stages(game)
    game.refused("scene drop dogfight", "illegal")


def test_a_handouts_title_is_the_same_in_any_case_and_without_its_accents(game):
    game.do("handout Misión: first", "handout MISION: second")
    assert game.do("handouts")["handouts"] == {"Misión": "second"}
    game.do("handout mision:")
    assert game.do("handouts")["handouts"] == {}
