"""The commands that the editor gives."""

import random

import pytest

from sw_console.games.d6.editing.quick_maps import Landscape, generate_rows
from sw_console.i18n.language import use_language
from tests.support import SURFACE, Game, battle, figure, shipped
from tests.tui.editor.test_shapes import joined


def yard(*more, **changes):
    han, guard = figure("han", "human", "rebels", (0, 0)), figure("guard", "stormtrooper", "empire", (7, 0))
    return battle(han, guard, *more, map=SURFACE | {"width": 8, "height": 8} | changes)


def rows(game, count):
    return ["".join(game.state.board.symbol(x, y) for x in range(8)) for y in range(1, count + 1)]


def test_a_room_is_drawn_filled_and_undone_stroke_by_stroke():
    game = yard()
    start = game.state
    assert game.do("draw rectangle wall 5,4 1,1") == {"squares": 14}
    game.do("draw line + 5,2", "draw fill water 3,3", "draw block = 6,3 7,4")
    assert rows(game, 4) == [".#####..", ".#~~~+..", ".#~~~#==", ".#####=="]
    game.do(*["undo"] * 4)
    assert game.state == start


def test_no_shot_passes_through_a_slanted_wall():
    game = yard()
    game.do("draw line wall 1,0 6,7", "place han 0,7", "initiative rebels")
    assert "wall" in game.refused("fire han guard")


def test_a_wide_line_stops_at_the_edge():
    game = yard()
    game.do("draw line trees 0, 3  7,3 3")
    assert rows(game, 5) == ["........", *["&&&&&&&&"] * 3, "........"]


@pytest.mark.parametrize(
    ("line", "kind", "cause"),
    [
        ("draw circle wall 1,1", "syntax", "line"),
        ("draw line lava 1,1", "unknown", "legend"),
        ("draw line wall 1,1 8,1", "illegal", "off the map"),
        ("draw line wall 1,1 2,2 10", "syntax", "1 to 9"),
        ("draw rectangle wall 1,1", "syntax", "two opposite corners"),
        ("draw fill wall 1,1 2,2", "syntax", "one square"),
        ("draw fill wall 1,1", "illegal", "han is at 0,0"),
        ("legend X cover half", "unknown", "Name it first"),
        ("legend XX name drums", "syntax", "one ASCII character"),
        ("legend # cover lots", "syntax", "lots"),
        ("legend # colour red", "unknown", "cover"),
        ("map size 5", "syntax", "width and the height"),
        ("map size 5 5", "illegal", "guard: 7,0 is off the map"),
        ("map setting space", "illegal", "Only a starship"),
        ("generate asteroids", "illegal", "Only a starship"),
        ("victory rebels win", "unknown", "destroy"),
        ("victory rebels destroy", "syntax", "needs something"),
        ("victory rebels destroy vader", "unknown", "vader"),
        ("victory rebels by han", "syntax", "reach"),
        ("victory rebels reach 1,1 2,2 3,3", "illegal", "two corners"),
        ("victory rebels reach 9,9", "illegal", "off the map"),
        ("victory rebels none", "illegal", "no stated way"),
        ("side han", "illegal", "share a name"),
        ("side 9lives", "syntax", "cannot be an id"),
        ("side rebels name=empire", "illegal", "already"),
        ("side rebels remove", "illegal", "han is still on that side"),
        ("side hutts remove", "unknown", "no side"),
        ("rounds", "illegal", "already"),
    ],
)
def test_a_refusal_names_its_cause(line, kind, cause):
    assert cause in yard().refused(line, kind)


@pytest.mark.parametrize(
    "line", ["draw line wall 3,3", "legend X name drums", "generate forest", "victory rebels survive 1", "side hutts"]
)
def test_only_the_gm_draws(line):
    yard().refused(line, "forbidden", seat="rebels")


def test_a_stroke_on_the_largest_map_is_refused_before_any_work():
    game = yard(width=10_000, height=10_000)
    assert "1000000 squares" in game.refused("draw fill water 5,5")
    assert "50000 squares" in game.refused("draw line water" + " 0,1 9999,9" * 100)
    assert "250000 squares" in game.refused("generate rooms")


def test_what_is_drawn_under_fog_is_not_told():
    game = yard(fog=True)
    game.do("draw line wall 0,2 7,2")
    before = game.view("rebels")
    game.do("draw rectangle wall 2,4 5,6", "legend X name treasure", "paint X 3,5", "side hutts bot")
    assert game.view("rebels") == before
    assert not game.table.heard("rebels", game.events)


def test_a_new_kind_of_ground_gives_its_cover():
    game = yard()
    game.do("initiative rebels", "legend X name fuel drums", "legend X cover full", "draw line fuel-drums 6,0")
    assert game.state.board.ground(6, 0).cover == "full"
    assert "guard is at 7,0" in (game.do("paint X 7,0") and game.refused("legend X wall yes"))


def test_a_smaller_map_loses_only_the_ground_that_is_cut_off():
    game = yard()
    game.do("draw block water 0,1 7,7", "place guard 2,0", "map size 3 3", "map size 8 8", "map setting atmosphere")
    assert rows(game, 3) == ["~~~.....", "~~~.....", "........"]


def test_a_stated_way_to_win_ends_the_game():
    game = yard()
    game.do("victory rebels survive 9", "victory rebels by han reach 3,3 4,4", "victory rebels none 1")
    assert [(goal.reach, goal.by, goal.survive) for goal in game.state.goals] == [(((3, 3), (4, 4)), ("han",), None)]
    game.do("place han 4,3")
    assert game.status()["winning_side"] == "rebels"


def test_a_side_is_renamed_wherever_it_is_named():
    game = yard(fog=True)
    game.do("victory rebels destroy empire", "side empire gm", "initiative", "side empire name=hutts")
    assert "empire" not in repr(game.table.campaign.scene)
    assert game.table.campaign.scene.gm_sides == ("hutts",)
    game.do("side pirates bot", "add human pirates 3,3", "remove human", "side hutts players")
    assert (game.table.campaign.scene.bots, game.table.campaign.scene.gm_sides) == (("pirates",), ())


@pytest.mark.parametrize("landscape", Landscape)
def test_a_quick_start_is_always_joined_up(landscape):
    luck = random.Random(1)
    for seed in range(300 if landscape is Landscape.ROOMS else 25):
        width, height = (8, 8) if seed < 5 else (luck.randint(8, 50), luck.randint(8, 40))
        ground = generate_rows(landscape, width, height, seed)
        assert [len(row) for row in ground] == [width] * height
        squares = {(x, y): each for y, row in enumerate(ground) for x, each in enumerate(row)}
        passable = {at for at, each in squares.items() if each in "._+/"}
        assert joined(passable, min(passable)) == passable
        if landscape is Landscape.ROOMS:
            assert all(each == "#" for (x, y), each in squares.items() if x in (0, width - 1) or y in (0, height - 1))
            for x, y in (at for at, each in squares.items() if each in "+/"):
                assert "##" in (squares[x - 1, y] + squares[x + 1, y], squares[x, y - 1] + squares[x, y + 1])
        else:
            assert {0, width - 1} <= {x for x, _y in passable}


def test_a_quick_start_tells_its_seed_and_leaves_nobody_in_a_wall():
    game = yard(width=30, height=20)
    seed, first = game.do("generate rooms")["seed"], game.state.board
    assert f"seed {seed}" in game.text
    assert [first.symbol(*each.at) for each in game.state.everyone] == [".", "."]
    game.do("generate rooms")
    assert game.state.board != first
    game.do(f"generate rooms {seed}")
    assert game.state.board == first


def test_the_commands_are_taken_in_spanish():
    english, spanish = yard(), yard()
    english.do("map surface 20 20", "draw line wall 3,3 5,3", "victory rebels by han reach 9,9", "side empire gm")
    use_language("es")
    try:
        spanish.do("mapa superficie 20 20", "dibujar línea muro 3,3 5,3", "victoria rebels con han alcanzar 9,9")
        spanish.do("bando empire dj")
    finally:
        use_language("en")
    assert spanish.table.campaign.scene == english.table.campaign.scene


def sea():
    game = Game(shipped("cape-ortegal"))
    game.do("bots none")
    return game


def test_a_ship_that_is_added_fights():
    game = sea()
    assert game.do("add frigate british 26,14 NE id=swift") == {"id": "swift"}
    assert game.do("initiative british", "fire swift duguay-trouin")["broadside"] == "port"


def test_a_ship_is_removed_with_all_that_names_it():
    game = sea()
    game.do("set hero at 24,16", "initiative british", "fire hero formidable", "remove formidable")
    assert "formidable" not in repr(game.state)
    assert game.state.ships["mont-blanc"].follows == "duguay-trouin"
    game.do("auto 20")


@pytest.mark.parametrize(
    ("line", "kind", "cause"),
    [
        ("add 75 british 1,1", "unknown", "class"),
        ("add 74 spanish 1,1", "unknown", "no side"),
        ("add 74 british 20,24", "illegal", "Caesar is at 20,24"),
        ("add 74 british 99,1", "illegal", "off the map"),
        ("add 74 british 1,1 id=hero", "illegal", "Another ship"),
        ("map 10 10", "illegal", "Move it first"),
        ("side spanish", "illegal", "two sides"),
        ("side french gm", "illegal", "no GM"),
        ("side french name=hero", "syntax", "cannot be an id"),
    ],
)
def test_a_refusal_at_sea_names_its_cause(line, kind, cause):
    assert cause in sea().refused(line, kind)


def test_a_side_keeps_its_last_ship():
    assert "last ship" in Game(shipped("frigate-duel")).refused("remove didon")


@pytest.mark.parametrize("wind", ["N", "NE", "E", "SW"])
def test_two_lines_of_battle_are_alike_and_fit_the_smallest_sea(wind):
    game = sea()
    game.do(f"wind {wind}")
    for seed, size in enumerate((48, 30, 23, 19, 16, 16, 16)):
        game.do(*(f"set {id} at {index},0" for index, id in enumerate(game.state.roster)))
        game.do(f"map {size} {size}", f"generate lines {seed}")
        assert not list(game.table.game.faults(game.state))
        british, french = ([each.rate for each in game.state.fleet if each.side == side] for side in game.state.sides)
        assert british == french and len(british) >= 3
        assert {game.status(id)["attitude"] for id in game.state.roster} == {"beam"}


@pytest.mark.parametrize("make", [yard, sea])
def test_random_words_are_refused_or_leave_a_sound_position(make):
    game, luck, accepted = make(), random.Random(3), 0
    words = [
        *("line", "rectangle", "block", "fill", "wall", "=", "X", "name", "cover", "becomes", "height", "strength"),
        *("rebels", "empire", "british", "han", "hero", "74", "rooms", "lines", "size", "setting", "bot", "remove"),
        *("destroy", "reach", "by", "survive", "none", "name=x", "name=", "id=a", "NE", "half", "2D", "ñ", "[/]", "²"),
        *("1,1", "3,4", "7,7", "-1,2", "999999,5", ",", "1,", "0", "2", "30", "-3", "9" * 30, "1e9", "nan"),
    ]
    starts = ("draw line wall", "draw", "legend #", "legend", "victory rebels", "side", "map", "generate", "add 74")
    starts += ("add 74 british", "side french", "remove", *(f"add 74 british {x},9" for x in range(1, 9)))
    for _line in range(700):
        line = " ".join([luck.choice(starts), *luck.choices(words, k=luck.randint(1, 3))])
        accepted += game.dispatcher.send("gm", line).refusal is None
    assert accepted > 2 and not list(game.table.game.faults(game.state))
