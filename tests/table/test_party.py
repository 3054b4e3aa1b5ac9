"""The campaign's records: who is in the party, and that no change of scene loses, doubles or rolls back a figure."""

import random

import pytest
from attrs import evolve

from sw_console.engine.party.upkeep import record_faults
from sw_console.engine.referee import Referee
from sw_console.games.d6.rules.joining import join_party
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.table.table import Submission
from tests.support import SURFACE, Game, battle, figure, scenario_text, shipped

HEROES = ["kessa", "brannor", "tull", "ilyra"]
POINTS = 5
"""The Character Points of each ready hero."""


@pytest.fixture
def game():
    game = Game(shipped("cantina"))
    game.do("option points never")
    return game


def party(game):
    return [row["handle"] for row in game.do("roster")["roster"]]


def on_side(game, side):
    return {each.id for each in game.state.everyone if each.side == side}


def points(game, id):
    return game.status(id)["character_points"]


def with_rules_applied(game, rule):
    """Record what a rule of the game does to the present scene, as a command would."""
    tx = D6Transaction(game.state, Referee(game.table.campaign.dice))
    rule(tx)
    game.table.record(Submission("gm", "note a rule"), game.table.campaign.with_scene(state=tx.state), [])


# Who is in the party


def test_an_enemy_that_the_gm_flies_is_not_of_the_party():
    game = Game(shipped("blockade-run"))
    game.do("bots none", "scene asteroid-hunt --party")
    assert on_side(game, "rebels") <= {"star", *HEROES} | {each.aboard for each in game.state.everyone}
    assert not {"destroyer", "tie1"} & set(party(game))


def test_the_party_stays_the_party_while_the_bot_plays_it(game):
    game.do("bots rebels", "scene blank")
    assert on_side(game, "rebels") == set(HEROES)


def test_a_stowaway_is_neither_revealed_nor_recruited():
    game = Game(shipped("blockade-run"))
    game.do("add stormtrooper empire aboard=star hidden=yes id=spy", "scene asteroid-hunt --party")
    assert "spy" not in game.state.figures
    assert "Left behind, and kept as they were: spy." in game.text
    assert "spy" not in str(game.table.heard("kessa", game.events))
    game.refused("status spy", "unknown", seat="kessa")
    assert game.status("spy")["side"] == "empire"


def test_a_stowaway_stays_hidden_when_a_scenario_names_the_ship(tmp_path):
    game = Game(shipped("blockade-run"))
    (path := tmp_path / "next.toml").write_text(scenario_text({"id": "star", "at": [3, 3]}))
    game.do("add stormtrooper empire aboard=star hidden=yes id=spy", f"scene {path}")
    assert (game.status("spy")["side"], "spy" in game.view("kessa").figures) == ("empire", False)
    assert "spy" not in party(game)


def test_two_players_sides_never_merge(tmp_path):
    game = battle(figure("han", "human", "rebels", (1, 1)), figure("vex", "human", "pirates", (9, 9)), map=SURFACE)
    game.do("scene docking-bay --party")
    assert on_side(game, "rebels") == {"han"}
    assert "vex" not in game.state.figures
    game.refused("sheet han", "unknown", seat="vex")
    game.do("scene blank")
    assert game.status("han")["side"] != game.status("vex")["side"]


def test_the_gm_adds_retires_and_brings_back(game):
    game.do("party add dresk", "party retire Tull, ilyra", "award party 1", "scene blank")
    assert on_side(game, "rebels") == {"kessa", "brannor", "dresk"}
    assert (points(game, "tull"), points(game, "dresk")) == (POINTS, 1)
    game.do("party bring tull")
    assert party(game) == ["kessa", "brannor", "tull", "dresk"]
    assert "already" in game.refused("party bring tull")
    assert "not in the party" in game.refused("party retire ilyra")
    assert '"kessa"' in game.refused("party add kesa", "unknown")
    game.refused("party retire kessa", "forbidden", seat="tull")


def test_a_change_of_side_moves_a_figure_in_or_out_unless_the_gm_has_chosen(game):
    game.do(
        "set dresk side rebels", "set kessa side hutts", "party retire tull", "party add tull", "set tull side hutts"
    )
    assert party(game) == ["brannor", "tull", "ilyra", "dresk"]


# Records are never lost


def test_a_removed_hero_keeps_what_she_earned(game):
    game.do("scene docking-bay --party", "award kessa 20", "remove kessa", "award kessa 1")
    game.do("scene blockade-run --party kessa,tull")
    assert game.state.figures["kessa"].sheet.character_points == POINTS + 21


def test_removing_a_ship_loses_nobody_aboard():
    game = Game(shipped("blockade-run"))
    game.do("award party 2", "remove star", "scene blank")
    assert on_side(game, "rebels") == {"star", *HEROES}
    assert [points(game, id) for id in HEROES] == [POINTS + 2] * 4


def test_the_ship_stays_outside_a_room_even_if_that_has_no_map():
    game = Game(shipped("blockade-run"))
    game.do("scene blank", "scene cantina --party")
    assert (on_side(game, "rebels"), "star" in party(game)) == (set(HEROES), True)


def test_a_nameless_ally_who_is_removed_does_not_come_back(game):
    game.do("add rebel-soldier rebels count=2", "remove rebel-soldier1", "scene blank")
    assert on_side(game, "rebels") == {*HEROES, "rebel-soldier2"}


def test_a_new_figure_with_a_removed_ones_id_is_somebody_else(game):
    game.do("award kessa 20", "remove kessa", "add human hutts id=kessa")
    assert (points(game, "kessa"), points(game, "kessa.1")) == (0, POINTS + 20)
    assert "Remove them first" in game.refused("party bring kessa")


def test_a_hero_who_is_held_in_reserve_comes_on_as_herself(game):
    game.do("scene docking-bay --party", "reserve kessa", "award party 2", "arrive kessa")
    assert (game.state.figures["kessa"].sheet.character_points, party(game)) == (POINTS + 2, HEROES)


def test_a_namesake_is_somebody_new_and_the_hero_keeps_her_place(game):
    game.do("award kessa 20", "scene docking-bay")
    assert not game.table.campaign.pause
    assert "Kessa, Brannor, Tull, Ilyra: this is somebody new" in game.text
    assert (points(game, "kessa"), party(game)) == (POINTS, [f"{id}.1" for id in HEROES])
    game.do("award party 1", "scene blockade-run --party")
    assert (points(game, "kessa"), party(game)[0]) == (POINTS + 21, "kessa")


def test_two_scenes_of_one_scenario_share_nobody(game):
    game.do("scene prepare dogfight", "scene prepare dogfight", "scene go patrol-over-yavin")
    game.do("set red1 condition heavy", "scene go patrol-over-yavin-2")
    assert game.status("red1")["condition"] == "unharmed"


# Reaching anybody


def test_commands_reach_members_and_npcs_in_other_scenes(game):
    game.do("scene docking-bay --party kessa", "award party 10", "improve tull dodge", "set dresk credits 7")
    assert [points(game, id) for id in ("kessa", "brannor")] == [POINTS + 10] * 2
    assert points(game, "tull") < POINTS + 10
    assert game.do("sheet Dresk")["credits"] == 7
    assert "tull" not in game.state.figures
    game.do("undo", "undo")
    assert points(game, "tull") == POINTS + 10


def test_they_are_reached_from_a_scene_of_another_game(game):
    game.do("scene frigate-duel", "award kessa 3", "set phoenix hull 3", "scene blank", "set phoenix fatigue 1")
    assert (points(game, "kessa"), game.status("phoenix")["hull"], game.status("phoenix")["fatigue"]) == (8, 3, 1)


@pytest.mark.parametrize(
    "line", ["fire kessa tull", "force move tull to 3,3", "place tull 3,3", "remove tull", "set tull side empire"]
)
def test_what_needs_the_map_does_not_reach_them(game, line):
    game.do("scene docking-bay --party kessa")
    assert "Tull is not in this scene" in game.refused(line, "unknown")


def test_credits_cross_scenes_whole_and_nothing_is_dropped_into_nowhere(game):
    game.do("set kessa credits 100", "set tull credits 0", "scene docking-bay --party kessa")
    game.do("pay kessa Tull 30", seat="kessa")
    game.do("pay tull kessa 5", seat="tull")
    assert [game.do(f"sheet {id}")["credits"] for id in ("kessa", "tull")] == [75, 25]
    assert game.dispatcher.send("gm", "drop tull blaster pistol").refusal
    assert game.do("sheet tull")["weapons"]


def test_a_player_reaches_the_party_and_commands_only_their_own(game):
    game.do("scene docking-bay --party kessa", "remove kessa")
    for seat, other in (("kessa", "tull"), ("tull", "kessa")):
        game.do(f"improve {seat} dodge", f"status {other}", seat=seat)
        game.refused(f"improve {other} dodge", "forbidden", seat=seat)
    assert "nobody called" in game.refused("sheet dresk", "unknown", seat="kessa")
    game.refused("sheet tull", "unknown", seat="table")


def test_a_held_seat_is_held_outside_the_scene_too(game):
    game.do("seat tull hold", "remove tull")
    game.do("improve tull dodge", seat="tull")
    assert points(game, "tull") == POINTS
    game.do("accept")
    assert points(game, "tull") < POINTS


def test_a_question_to_somebody_elsewhere_is_asked_and_answered(game):
    game.do("set tull points ask", "scene docking-bay --party kessa")
    assert game.do("dice =3", "roll tull dodge 6")["question"]["seat"] == "tull"
    choice = game.status(seat="tull")["question"]["choices"][0]
    game.do(f"answer {choice}", seat="tull")
    assert not game.table.campaign.pause


@pytest.mark.parametrize("lengths", [["3d"], ["1d", "1d", "1d"]])
def test_time_passes_once_for_everybody_wherever_they_are(game, lengths):
    game.do(*(f"set {id} condition wounded" for id in ("kessa", "tull", "ilyra", "dresk")))
    game.do("remove ilyra", "scene docking-bay --party kessa", "dice =20 =20 =20 =20 =20")
    game.do(*(f"time {each}" for each in lengths))
    heard = {seat: str(game.table.heard(seat, game.events)) for seat in ("kessa", "tull")}
    assert {game.status(id)["condition"] for id in ("kessa", "tull", "ilyra", "dresk")} == {"unharmed"}
    assert (game.do("scenes")["hours"], len(game.table.campaign.dice.queue)) == (72, 1)
    assert [("Kessa" in text, "Tull" in text, "Dresk" in text) for text in heard.values()] == [
        *((True, False, False), (False, True, False))
    ]


# New members, and what the game keeps for the campaign


@pytest.mark.parametrize(("scene", "is_placed"), [("blank", True), ("docking-bay --party", False)])
def test_a_new_member_joins_the_scene_only_if_it_has_no_map(game, scene, is_placed):
    game.do(f"scene {scene}")
    newcomer = evolve(game.state.figures["tull"], id="zed", name="Zed", side="")
    with_rules_applied(game, lambda tx: join_party(tx, newcomer))
    assert ("zed" in game.state.figures, party(game)[-1], game.state.joining) == (is_placed, "zed", ())
    game.do("sheet zed", seat="zed")
    game.do("scene blockade-run --party")
    assert game.status("zed")["aboard"] == "star"


def test_the_games_campaign_state_is_in_one_scene_and_is_never_rolled_back(game):
    def begin_adventure(number):
        with_rules_applied(game, lambda tx: tx.set(campaign=evolve(tx.state.campaign, adventure=number)))

    first = game.table.campaign.current
    begin_adventure(1)
    game.do("scene prepare blockade-run", "scene docking-bay --party kessa")
    begin_adventure(2)
    assert game.view("kessa").campaign.adventure == game.table.context("tull", bot=False).view.campaign.adventure == 2
    for line in ("scene frigate-duel", f"scene go {first}", "scene go blockade-run", "scene blank"):
        game.do(line)
        scenes = [each for each in game.table.campaign.scenes.values() if each.game == "d6"]
        assert [each.state.campaign.adventure for each in scenes if each.state.campaign.adventure] == [2]
    assert game.state.campaign.adventure == 2


@pytest.mark.parametrize("seed", range(4))
def test_no_sequence_of_scenes_loses_doubles_or_rolls_back_a_hero(game, seed):
    luck, earned = random.Random(seed), dict.fromkeys(HEROES, POINTS)
    for _step in range(40):
        hero, scene = luck.choice(HEROES), luck.choice(list(game.table.campaign.scenes))
        who = luck.choice(["--party", f"--party {hero}", f"--party {','.join(luck.sample(HEROES, 2))}"])
        scenario = luck.choice(["blank", "docking-bay", "blockade-run", "dogfight"])
        lines = [f"scene {scenario} {who}", f"scene prepare {scenario} {who}", f"scene go {scene} {who}"]
        lines += [f"scene go {scene}", f"remove {hero}", "remove star", f"party bring {hero}", "time 1d"]
        game.dispatcher.send("gm", luck.choice(lines))
        game.do(f"award {hero} 1")
        earned[hero] += 1
        assert {id: points(game, id) for id in HEROES} == earned
        assert [id for id in party(game) if id in HEROES] == HEROES
        assert not list(record_faults(game.table.campaign))
        assert not list(game.table.game.faults(game.state))


# Trafalgar


def test_the_enemys_ships_never_join_the_fleet():
    game = Game(shipped("frigate-duel"))
    game.do("bots none", "set phoenix hull 3", "scene cape-santa-maria --party")
    assert "didon" not in game.state.ships
    assert game.status("phoenix")["hull"] == 3


def test_a_removed_ship_keeps_its_damage_and_is_repaired():
    game = Game(shipped("frigate-duel"))
    game.do("scene cape-santa-maria --party", "set phoenix hull 2", "remove phoenix", "scene frigate-duel")
    assert "somebody new" in game.text
    assert game.status("phoenix.1")["hull"] == 2
    game.do("time 8w", "scene cape-ortegal --party phoenix")
    assert game.state.ships["phoenix"].rested == 8 * 7 * 24
