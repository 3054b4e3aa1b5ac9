"""Figures from scene to scene, and what is done between adventures (D26, §25)."""

import pytest

from sw_console.engine.event import Event
from tests.support import D6_SCENARIOS, SPACE, SURFACE, Game, battle, figure, scenario_text, shipped

HEROES = ("kessa", "brannor", "tull", "ilyra")


@pytest.fixture
def scene(tmp_path):
    def enter(game, *figures, how="", party="", **more):
        path = tmp_path / f"scene{len(game.table.campaign.scenes)}.toml"
        path.write_text(scenario_text(*figures, **more), encoding="utf-8")
        return f"scene {how} {path} {party}"

    return enter


def cantina():
    game = Game(shipped("cantina"))
    game.do("option points never")
    return game


def escaped():
    """The heroes have jumped at high speed, with a wound and a damaged ship."""
    game = cantina()
    game.do("set tull condition wounded", "scene docking-bay --party", "scene blockade-run --party")
    game.do("set star speed high", "set star condition light", "initiative rebels", "dice =99", "force jump tull")
    return game


def stations(game):
    return {each.id: (each.aboard, each.station) for each in game.state.everyone if each.aboard}


def test_an_id_with_no_template_is_the_figure_as_it_was_left(scene):
    game = battle(figure("han", "hero-pilot", "rebels", (1, 1), name="Han"), map=SURFACE)
    game.do("set han condition wounded", "set han ammo.heavy 3", "award han 2", "end", "condition han dazzled -1D 2")
    game.do(scene(game, {"id": "han", "at": [5, 6], "skills": {"sneak": "7D"}}, map=SURFACE))
    han = game.state.figures["han"]
    assert (han.name, han.side, han.at, han.condition) == ("Han", "rebels", (5, 6), "wounded")
    assert (han.ammo(han.sheet.weapons[0]), han.sheet.character_points) == (3, 7)
    assert game.do("plan roll han sneak")["pool"] == "5D"
    assert game.do("end", "end", "plan roll han sneak")["pool"] == "6D"


def test_an_id_with_a_template_is_somebody_new_and_a_stranger_needs_one(scene):
    game = battle(figure("han", "human", "rebels", (1, 1), condition="wounded"), map=SURFACE)
    message = game.refused(scene(game, {"id": "hann", "side": "rebels", "at": [1, 1]}, map=SURFACE), "syntax")
    assert "earlier scenes" in message
    assert '"han"' in message or " han" in message
    first = game.table.campaign.current
    game.do(scene(game, figure("han", "human", "rebels", (1, 1)), map=SURFACE))
    assert game.status("han")["condition"] == "unharmed"
    game.do("set han condition dead", f"scene go {first}")
    assert game.status("han")["condition"] == "wounded"


def test_D26_a_ship_arrives_at_its_speed_with_its_crew_at_their_stations(scene):
    game = escaped()
    before = stations(game)
    game.do(scene(game, {"id": "star", "at": [3, 3]}, figure("t", "tie-fighter", "empire", (30, 30))))
    assert [game.status("star")[key] for key in ("at", "speed", "condition")] == [[3, 3], "high", "light"]
    assert (stations(game), game.status("tull")["condition"]) == (before, "wounded")
    assert game.state.in_fight(game.state.figures["star"])


def test_D26_the_party_and_its_ship_take_the_place_of_the_stock_players():
    game = escaped()
    before = stations(game)
    game.do("scene dogfight --party")
    assert [game.status("star")[key] for key in ("at", "facing", "speed")] == [[4, 10], "E", "high"]
    assert stations(game) == before
    assert not {"red1", "red2"} & set(game.state.roster)


def test_their_ship_waits_while_they_are_on_foot_and_keeps_its_damage():
    game = escaped()
    game.do("scene docking-bay --party")
    assert "star" not in game.state.figures
    assert game.status("tull")["at"] == [4, 10]
    game.do("scene blockade-run --party")
    assert (game.status("star")["condition"], stations(game)["kessa"]) == ("light", ("star", "pilot"))


def test_strangers_take_the_stations_that_suit_them_and_the_goals_follow(scene):
    game = battle(
        figure("gunner", "human", "smugglers", skills={"starship gunnery": "6D"}),
        figure("ace", "human", "smugglers", skills={"space transports": "6D"}),
        map=None,
    )
    game.do("scene blockade-run --party")
    assert stations(game) == {"ace": ("star", "pilot"), "gunner": ("star", "gunner")}
    game = battle(figure("falcon", "millennium-falcon", "rebels", (1, 1)))
    game.do("scene blockade-run --party")
    assert [goal.escape + goal.destroy for goal in game.state.goals] == [("falcon",), ("falcon",)]


def test_a_party_with_nobody_on_their_feet_is_carried_as_passengers():
    game = cantina()
    game.do("set rebels condition incapacitated", "scene blockade-run --party")
    assert stations(game) == dict.fromkeys(HEROES, ("star", "passenger"))


def test_the_dead_stay_behind_and_a_party_in_space_needs_a_ship(scene):
    game = cantina()
    game.do("set brannor condition dead", "scene docking-bay --party")
    assert "brannor" not in game.state.figures
    line = scene(game, figure("t", "tie-fighter", "empire", (3, 3)), party="--party", map=SPACE, bots=["empire"])
    assert "Kessa has no ship" in game.refused(line, "syntax")


@pytest.mark.parametrize("path", D6_SCENARIOS, ids=lambda path: path.stem)
@pytest.mark.parametrize("start", [cantina, escaped])
def test_the_party_can_play_any_scenario(path, start):
    game = start()
    game.do(f"scene {path.stem} --party")
    assert set(HEROES) <= set(game.state.roster)
    assert not list(game.table.game.faults(game.state))
    places = [each.at for each in game.state.everyone if each.side == "rebels" and not each.aboard]
    assert len(set(places)) == len(places) or not game.state.board.mapped
    game.do("auto 12")


def test_a_split_party_comes_back_with_what_befell_it_and_nobody_is_displaced():
    game = cantina()
    first = game.table.campaign.current
    game.do("scene docking-bay --party kessa", "set kessa condition wounded", "rule difficulty.easy 9")
    assert [each.id for each in game.state.everyone if each.side == "rebels"] == ["kessa"]
    game.do(f"scene go {first} --party")
    assert set(HEROES) <= set(game.state.roster)
    assert (game.status("kessa")["condition"], game.state.house_rules) == ("wounded", {"difficulty.easy": 9})


def test_a_prepared_scene_gets_the_party_as_it_is_when_it_is_entered():
    game = cantina()
    game.do("scene prepare docking-bay --party", "set kessa condition wounded", "scene go docking")
    assert game.status("kessa")["condition"] == "wounded"


@pytest.mark.parametrize(
    ("old", "days", "total", "new"),
    [
        ("wounded", 3, 7, "unharmed"),
        ("wounded", 3, 5, "wounded"),
        ("wounded", 3, 4, "wounded-twice"),
        ("wounded-twice", 3, 7, "wounded"),
        ("wounded-twice", 3, 4, "incapacitated"),
        ("incapacitated", 14, 9, "wounded-twice"),
        ("incapacitated", 14, 7, "incapacitated"),
        ("incapacitated", 14, 6, "mortally-wounded"),
    ],
)
def test_s25_natural_healing_is_a_strength_roll_after_days_of_rest(old, days, total, new):
    game = cantina()
    game.do(f"set tull condition {old}", "set tull real_dice yes", f"dice ={total}", f"time {days * 24 - 1}h")
    assert game.table.campaign.dice.queue
    game.do("time 1h")
    assert (game.status("tull")["condition"], game.table.campaign.dice.queue) == (new, ())


def test_p104_each_healing_roll_needs_a_whole_rest():
    game = cantina()
    game.do("set tull condition wounded-twice", "dice =5 =7 =7", "time 5d")
    assert game.status("tull")["condition"] == "wounded-twice"
    game.do("time 3d")
    assert game.status("tull")["condition"] == "wounded"
    game.do("time 1d")
    assert game.status("tull")["condition"] == "unharmed"


@pytest.mark.parametrize(("how", "days", "dice"), [("none", 3, "1D+1"), ("usual", 3, "2D+1"), ("extra", 6, "3D+1")])
def test_p104_the_healing_roll_depends_on_how_well_one_rests(how, days, dice):
    game = cantina()
    game.do("set tull condition wounded")
    game.do("rest tull extra", f"rest tull {how}", seat="tull")
    game.do("dice =7", f"time {days * 24 - 1}h")
    assert game.status("tull")["condition"] == "wounded"
    game.do("time 1h")
    assert f"is now unharmed: {dice} " in game.text
    assert not game.state.figures["tull"].effects
    assert "no wound" in game.refused("rest tull extra")


def test_p28_a_specialization_that_its_skill_has_passed_improves_from_its_own_code():
    game = cantina()
    data = game.do("set kessa blaster 7D", "improve kessa blaster heavy blaster pistol")
    assert (data["code"], data["cost"]) == ("5D+2", 3)


def test_p28_p29_medicine_is_an_advanced_skill():
    game = cantina()
    assert "needs first aid at 5D" in game.refused("improve kessa medicine")
    game.refused("roll tull medicine")
    lessons = [game.do("set tull character_points 50", "improve tull medicine") for _pip in range(5)]
    assert [(each["code"], each["cost"]) for each in lessons] == [
        *(("1D", 2), ("1D+1", 2), ("1D+2", 2), ("2D", 2), ("2D+1", 4))
    ]
    game.do("improve tull technical")
    assert game.do("plan roll tull medicine")["pool"] == "2D+1"
    assert game.do("plan roll tull first aid")["pool"] == "7D+2"  # p24: 5D+1, and medicine adds to it


def test_s25_an_award_goes_to_each_and_a_sixth_force_point_is_traded():
    game = cantina()
    game.do("set kessa force_points 5", "set ilyra force_points 5", "award party 4 force=1 credits=100")
    sheets = {id: game.state.figures[id].sheet for id in (*HEROES, "dresk")}
    assert [(each.character_points, each.force_points) for each in sheets.values()] == [
        *((12, 5), (9, 2), (9, 2), (9, 6), (0, 0))
    ]
    game.refused("award kessa 4", "forbidden", seat="kessa")


@pytest.mark.parametrize(
    ("skill", "cost", "code"),
    [("dodge", 4, "4D+2"), ("blaster heavy blaster pistol", 3, "5D+2"), ("sneak", 3, "3D+2"), ("strength", 20, "3D")],
)
def test_s25_a_pip_costs_a_point_for_each_die(skill, cost, code):
    game = cantina()
    game.do("set kessa character_points 20")
    game.do(f"improve kessa {skill}", seat="kessa")
    assert (game.status("kessa")["character_points"], game.do(f"plan roll kessa {skill}")["pool"]) == (20 - cost, code)
    game.do("set kessa character_points 2")
    assert "That costs" in game.refused(f"improve kessa {skill}")


def test_s25_a_refit_mends_everything_for_the_cost_of_each_repair():
    game = battle(figure("x", "x-wing", "rebels", (1, 1), condition="light"))
    game.do("set x harm.moves 2", "set x ammo.torpedo 0")
    assert game.do("refit x")["cost"] == 15 + 15
    assert (game.status("x")["condition"], game.state.figures["x"].fired) == ("unharmed", {})
    game.refused("refit x")


def test_a_rolls_luck_is_its_rank_among_such_rolls():
    game = cantina()
    game.do("modify tull +5", "dice 1 1", "roll tull strength")
    assert game.table.game.luck(game.events[-2]) == ("Tull", pytest.approx(1 / 72))
    assert game.table.game.luck(Event("round", {"number": 1})) is None


def test_a_party_that_goes_back_to_a_surface_map_leaves_its_ship_outside():
    game = Game(shipped("cantina"))
    game.do("scene docking-bay --party", "scene blockade-run --party", "scene go docking-bay --party")
    assert game.status("kessa")["at"] == [5, 9]
    assert "star" not in game.state.figures


def test_the_turn_passes_on_when_a_scene_is_entered_again_without_its_holder():
    game = Game(shipped("docking-bay"))
    game.do("initiative rebels")
    assert game.status()["turn"] == "kessa"
    game.do("scene blank", "scene go docking-bay-41 --party tull")
    assert game.status()["turn"] == "tull"
    assert not list(game.table.game.faults(game.state))
