"""Locks, secret doors, windows, pins, darkness, concealed areas and reserves."""

import pytest

from sw_console.engine.errors import LoadError
from sw_console.engine.grid import Square
from sw_console.engine.patch import plain
from sw_console.games.d6.editing.losses import losses
from sw_console.store.scenarios.loading import read_scenario
from sw_console.store.scenarios.scenario_text import scenario_text
from tests.support import Game

# A hall in the west, a vault behind a locked door, and a closet behind a secret one.
ROWS = """
###############
#.....#.......#
#.....L.......#
#.....#.......#
#.....W.......#
#.....#########
#.....S...#####
###############
"""
FIGURES = """
[[figures]]
id = "ana"
template = "human"
side = "rebels"
at = [5, 2]
facing = "E"
skills = { security = "4D", search = "4D" }

[[figures]]
id = "guard"
template = "human"
side = "empire"
at = [11, 4]
"""


@pytest.fixture
def play():
    def begin(more="", *, rows=ROWS, fog=False, rounds=False, on_map=""):
        return Game(
            f'game = "d6"\ntitle = "Vault"\ngm_sides = ["empire"]\nrounds = {str(rounds).lower()}\n'
            '[options]\nreact = "never"\npoints = "never"\nwild_one = "count"\n'
            f'[map]\nsetting = "surface"\nfog = {str(fog).lower()}\nrows = """{rows}"""\n{on_map}\n{FIGURES}{more}'
        )

    return begin


def symbol(game, seat, x, y):
    return game.view(seat).board.symbol(x, y)


def test_a_locked_door_is_illegal_without_its_key_and_changes_nothing(play):
    game = play()
    assert "locked" in game.refused("door ana 6,2", "illegal", seat="ana")
    assert symbol(game, "gm", 6, 2) == "+"


def test_its_key_opens_a_lock_whatever_its_letter_case(play):
    game = play('[[doors]]\nat = [6, 2]\nlock = "heroic"\nkey = "Code Cylinder"\n')
    game.refused("door ana 6,2", "illegal")
    game.do("set ana gear code cylinder")
    game.do("door ana 6,2", seat="ana")
    assert "unlocks the door with the Code Cylinder" in game.text and symbol(game, "ana", 6, 2) == "/"


@pytest.mark.parametrize(("way", "pool", "extra"), [("security", "4D", 0), ("lifting", "2D", 5), ("blaster", "4D", 5)])
def test_a_lock_is_forced_at_its_difficulty_and_stays_unlocked(play, way, pool, extra):
    game = play()
    game.do("lock 6,2 12")
    plan = game.do(f"plan unlock ana 6,2 {way}", seat="ana")
    assert (plan["pool"], plan["difficulty"]) == (pool, 12 + extra)
    game.do(f"dice ={11 + extra}")
    assert not game.do(f"unlock ana 6,2 {way}")["success"] and symbol(game, "gm", 6, 2) == "+"
    game.do(f"dice ={12 + extra}")
    assert game.do(f"unlock ana 6,2 {way}")["success"] and symbol(game, "gm", 6, 2) == "/"
    game.do("door ana 6,2")
    game.do("door ana 6,2")
    assert symbol(game, "gm", 6, 2) == "/"


def test_a_lock_holds_every_square_of_a_wide_door(play):
    game = play()
    for line in ("paint door 6,1 6,3", "lock 6,1", "place ana 5,3"):
        game.do(line)
    game.refused("door ana 6,3", "illegal")
    game.do("unbolt 6,2")
    game.do("door ana 6,3")


def test_a_bot_does_not_try_a_locked_door(play):
    game = play(rows=ROWS.replace("W", "#"), rounds=True)
    game.do("auto 30")
    assert symbol(game, "gm", 6, 2) == "+" and "stopped" not in game.text


def test_a_search_finds_a_secret_door_only_nearby_and_at_its_difficulty(play):
    game = play()
    for line in (
        "secret-door 6,6 15",
        "place ana 1,1",
        "dice =40",
        "search ana",
        "place ana 5,6",
        "dice =14",
        "search ana",
    ):
        game.do(line)
    assert symbol(game, "ana", 6, 6) == "#" and "nothing hidden" in game.text
    game.do("dice =15")
    game.do("search ana", seat="ana")
    assert "finds a secret door at 6,6" in game.text and symbol(game, "ana", 6, 6) == "+"
    game.do("door ana 6,6", seat="ana")


def test_a_secret_door_keeps_its_lock_when_the_gm_shows_it(play):
    game = play(rows=ROWS.replace("S", "X"), on_map='legend.X = { secret = "heroic", lock = "easy" }')
    game.do("place ana 5,6")
    game.do("secret-door 6,6")
    assert "locked" in game.refused("door ana 6,6", "illegal", seat="ana")


def test_a_released_legend_keeps_its_own_meaning_for_the_new_symbols(play):
    game = play(on_map='legend.S = { name = "sand" }\nlegend.W = { name = "well" }')
    assert game.view("gm").board.ground(6, 6).name == "sand"
    game.do("paint window 6,1")
    assert (game.view("gm").board.ground(6, 1).name, game.view("gm").board.ground(6, 4).name) == ("window", "well")


@pytest.mark.parametrize("fog", [False, True])
def test_pins_secret_doors_and_reserves_leave_a_player_equal_bytes(play, fog):
    secrets = (
        '[[pins]]\nat = [9, 2]\nroom = true\ntext = "Gold"\n'
        '[[figures]]\nid = "late"\ntemplate = "human"\nside = "empire"\nat = [9, 1]\nreserve = 9\n'
    )
    prepared, bare = play(secrets, fog=fog), play(rows=ROWS.replace("S", "#"), fog=fog)
    for line in ("pin 2,2 A loose tile", "paint secret-door 0,3", "reserve late 8"):
        prepared.do(line)
    lines = ("pins", "reserves", "move ana to 5,6", "door ana 6,6", "unlock ana 6,6", "arrive late", "status late")
    for line in lines:
        replies = [each.dispatcher.send("ana", line) for each in (prepared, bare)]
        seen = [(each.events, each.data, each.lines, each.refusal and each.refusal.message) for each in replies]
        assert seen[0] == seen[1], line
        assert plain(prepared.view("ana")) == plain(bare.view("ana"))


def test_painting_a_secret_door_on_the_floor_looks_like_painting_a_wall(play):
    secret, wall = play(), play()
    heard = [
        game.table.heard("ana", game.dispatcher.send("gm", f"paint {what} 2,2").events)
        for game, what in ((secret, "secret-door"), (wall, "wall"))
    ]
    assert heard[0] == heard[1] != [] and plain(secret.view("ana")) == plain(wall.view("ana"))


def test_a_window_stops_a_move_but_not_sight_or_a_shot(play):
    game = play(fog=True)
    assert "guard" not in game.view("ana").figures
    game.do("place ana 5,4")
    assert "guard" in game.view("ana").figures
    assert game.do("plan fire ana guard", seat="ana")["odds"] > 0
    assert "window" in game.refused("move ana cautious 2", "illegal")


def test_the_gm_alone_is_told_once_when_a_hero_first_enters_a_pinned_room(play):
    game = play()
    for line in ("pin room 9,2 Six crates of spice", "paint open-door 6,2", "move guard cautious 1"):
        game.do(line)
    assert "spice" not in game.text
    reply = game.dispatcher.send("gm", "move ana cautious 3")
    assert [each.values["at"] for each in reply.events if each.type == "pin-entered"] == ["7,2"]
    assert all(each.type != "pin-entered" for each in game.table.heard("ana", reply.events))
    game.do("move ana cautious 1")
    assert "spice" not in game.text


def test_a_trap_stops_the_first_move_and_undo_sets_it_again(play):
    game = play()
    for line in ("place ana 1,2", "pin 3,1 3,6 A tripwire stop=yes"):
        game.do(line)
    assert game.do("plan move ana cautious 4", seat="ana")["to"] == [5, 2]
    assert game.do("move ana cautious 4", seat="ana")["to"] == [3, 2]
    assert [each.values["path"] for each in game.events if each.type == "moved"] == ["2"]
    game.do("undo")
    assert game.do("move ana cautious 4")["to"] == [3, 2]
    game.do("place ana 1,2")
    assert game.do("move ana cautious 4")["to"] == [5, 2]


@pytest.mark.parametrize("fog", [False, True])
def test_a_dark_room_hides_its_figures_until_a_glow_rod_lights_it(play, fog):
    game = play("[[dark]]\nat = [9, 2]\nroom = true\n", fog=fog)
    game.do("place ana 7,4")
    assert "guard" not in game.view("ana").figures and symbol(game, "ana", 12, 2) == "?"
    game.do("set ana gear glow rod")
    assert "guard" in game.view("ana").figures and symbol(game, "ana", 12, 2) == "."


def test_p96_a_shot_in_the_dark_is_4d_harder_until_the_lights_go_on(play):
    game = play()
    for line in ("place ana 10,4", "darken room 9,2"):
        game.do(line)
    game.do("plan fire ana guard", seat="ana")
    assert "4D" in game.text and "poor light" in game.text
    game.do("lighten room 9,2")
    game.do("plan fire ana guard", seat="ana")
    assert "poor light" not in game.text and not game.view("gm").board.fog


def test_the_gm_conceals_and_uncovers_an_area_by_hand(play):
    game = play()
    game.do("conceal room 9,2")
    view = game.view("ana")
    assert (symbol(game, "ana", 9, 2), symbol(game, "ana", 8, 6), "guard" in view.figures) == ("?", ".", False)
    assert "ana" in game.view("empire").figures
    game.do("uncover 7,1 13,4")
    assert symbol(game, "ana", 9, 2) == "." and "guard" in game.view("ana").figures


def test_under_fog_an_uncovered_room_shows_its_walls_but_not_its_figures(play):
    game = play(fog=True)
    game.do("uncover room 9,2")
    assert (symbol(game, "ana", 14, 1), "guard" in game.view("ana").figures) == ("#", False)


PATROL = "".join(
    f'[[figures]]\nid = "p{n}"\ntemplate = "stormtrooper"\nside = "empire"\n'
    f'squad = "patrol"\nat = [12, {n}]\nreserve = 2\n'
    for n in (1, 2)
)


def test_reserves_have_no_turn_and_arrive_as_their_round_opens_beside_whoever_is_in_the_way(play):
    game = play(PATROL, rounds=True)
    for line in ("place guard 12,1", "initiative rebels", "end"):
        game.do(line)
    assert list(game.view("gm").figures) == ["ana", "guard"]
    game.do("initiative rebels")
    figures = game.view("ana").figures
    assert {"p1", "p2"} < set(figures) and len({each.at for each in figures.values()}) == 4


def test_the_gm_keeps_a_figure_in_reserve_and_brings_it_on_elsewhere(play):
    game = play()
    game.do("reserve guard")
    assert game.do("reserves")["reserves"] == [{"id": "guard", "side": "empire", "round": None}]
    game.do("add human empire 9,1 id=guard")
    game.do("arrive guard 2,2")
    assert game.view("gm").figures["guard-2"].at == Square(2, 2)
    game.refused("arrive guard", "unknown")


def test_the_editor_saves_every_feature(play, tmp_path):
    game = play(PATROL)
    for line in ("pin room 9,2 Spice stop=yes", "darken 1,1 2,2", "conceal room 8,6", 'lock 6,6 20 key="red card"'):
        game.do(line)
    path = tmp_path / "again.toml"
    path.write_text(scenario_text(game.table.campaign.scene))
    was, now = game.view("gm"), read_scenario(path, 1).scene.state
    assert (now.features, now.board, len(now.reserves)) == (was.features, was.board, 2)
    assert losses(was, now) in ([], ["what each side has discovered"])


LOCKER = '[[containers]]\nname = "Locker"\nat = [5, 1]\ncredits = 300\nitems = ["2 medpacs", { name = "red card" }]\n'


def test_a_hidden_locked_container_is_found_then_forced_then_looted(play):
    game = play(f"{LOCKER}hidden = true\nlocked = true\ndifficulty = 12\n")
    medpacs = game.state.figures["ana"].sheet.medpacs
    game.refused("loot ana locker", "unknown", seat="ana")
    game.do("dice =12", "search ana")
    assert game.view("ana").containers["locker"].items == ()
    game.refused("loot ana locker", seat="ana")
    game.do("dice =12", "pry ana locker", "lock 6,2 key='Red Card'")
    game.do("loot ana locker", "door ana 6,2", seat="ana")
    sheet = game.state.figures["ana"].sheet
    assert (sheet.credits, sheet.medpacs, symbol(game, "gm", 6, 2)) == (300, medpacs + 2, "/")


def test_the_gm_makes_and_stocks_a_container_that_the_editor_saves(play, tmp_path):
    game = play()
    game.do(
        "container Old crate at=2,2 locked=yes", "stock old-crate glow rod count=2", "stock old-crate a map own=yes"
    )
    (tmp_path / "again.toml").write_text(scenario_text(game.table.campaign.scene))
    assert read_scenario(tmp_path / "again.toml", 1).scene.state.containers == game.state.containers
    assert [(each.name, each.count) for each in game.state.containers["old-crate"].items] == [
        ("glow rod", 2),
        ("a map", 1),
    ]


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (LOCKER.replace("2 medpacs", "medpakk"), r"containers\[0\].items\[0\].*(?i:medpac)"),
        ('[[pins]]\nat = [40, 2]\ntext = "x"\n', r"pins\[0\].at.*off the map"),
        ("[[pins]]\nat = [4, 2]\n", r"pins\[0\].text"),
        ("[[doors]]\nat = [4, 2]\n", r"doors\[0\].*lock"),
        ('[[doors]]\nat = [4, 2]\nlock = "tough"\n', r"doors\[0\].lock"),
        ("reserve = -2\n", r"guard.*reserve"),
    ],
)
def test_a_fault_in_a_feature_is_named_by_its_place(play, text, place):
    with pytest.raises(LoadError, match=place):
        play(text)
