"""A position is written as a scenario, and reads back as the same position."""

import random
import tomllib

import pytest
from attrs import evolve

from sw_console.engine.errors import LoadError
from sw_console.engine.plugins import load_game
from sw_console.store.scenarios.scenario_text import scenario_text
from sw_console.tui.editor.scenario_file import ScenarioFile, own_path, replaced_folder
from tests.support import SCENARIOS, SURFACE, Game, battle, figure, shipped

EDITABLE = [path for path in SCENARIOS if load_game(path.parent.name).drafting()]


def comparable(scene):
    """Unpainted ground is the same as ground painted open, and a file's order of sides decides its order of figures."""
    state = scene.state
    state = evolve(state, roster=tuple(sorted(state.roster, key=lambda id: state.sides.index(side_of(scene, id)))))
    if board := getattr(state, "board", None):
        rows = tuple("".join(board.symbol(x, y) for x in range(board.width)) for y in range(board.height))
        state = evolve(state, board=evolve(board, rows=rows), knowledge={}, key=0)
        state = evolve(state, figures={id: evolve(it, at=state.carrier(it).at) for id, it in state.figures.items()})
    else:
        state = evolve(state, ships={id: evolve(each, keel=0) for id, each in state.ships.items()})
    return evolve(scene, state=state, bots=sorted(scene.bots), gm_sides=sorted(scene.gm_sides), party_sides=())


def side_of(scene, id):
    return load_game(scene.game).side_of(scene.state, id)


def read_back(game):
    return Game(scenario_text(game.table.campaign.scene))


def assert_reads_back(game):
    assert comparable(read_back(game).table.campaign.scene) == comparable(game.table.campaign.scene)


@pytest.mark.parametrize("path", EDITABLE, ids=lambda path: path.stem)
def test_a_shipped_scenario_reads_back(path):
    assert_reads_back(Game(path))


def d6_stroke(luck, state):
    def at():
        return f"{luck.randrange(state.board.width)},{luck.randrange(state.board.height)}"

    pick, id, side = luck.choice, luck.choice(state.roster), luck.choice(state.sides)
    ground = pick([".", *state.board.legend])
    values = (
        *("speed cruise", "altitude 12.5", "squad alpha", "blaster 6D+1", "dexterity 4D", "move 14", "cover half"),
        *(
            "armor.energy 2D",
            "condition wounded",
            "condition light",
            "react never",
            "notes it's \"odd\" '''",
            "hull 5D",
        ),
        *("shields 2D", "shield_arcs.left 1D", "concealment 12", "gear rope, glow rod", "weapons.laser.damage 7D"),
        *("mode passive", "crew 50", f"aboard {pick(state.roster)}", "station gunner", "sensors.scan 9/1D"),
    )
    symbol = pick("X#'\"\\")
    maps = ("fog on", "light poor", "terrain 12", "square 2.5", "size 30 21", "open yes", "setting atmosphere")
    aims = (f"destroy {id} survive 99", f"escape {id}", f"reach {at()} {at()} survive 5", "none")
    return pick(
        [
            f"draw {pick(['line', 'rectangle', 'block'])} {ground} {at()} {at()} {luck.randint(1, 3)}",
            f"draw fill {ground} {at()}",
            f"legend {symbol} {pick(['name ñu [x]', 'cover full', 'veil 1D', 'height 0.5'])}",
            f"add {pick(['stormtrooper', 'x-wing', 'hero-mystic', 'speeder-bike'])} {side} {at()} {pick('NESW')}",
            f"place {id} {at()} {pick('NESW')}",
            *(f"set {id} {pick(values)}" for _ in range(3)),
            pick([f"hide {id}", f"reveal {id}", f"copy {id}", f"give {id} vibroblade", f"rename {id} Bob [/] '''"]),
            f"map {pick(maps)}",
            f"victory {side} {pick(aims)}",
            pick(["generate forest", f"side {side} name=hutts", f"side {side} gm", "peace", "rounds"]),
            pick(['title ¿Qué \\ "tal"?', "briefing One.\\n'''Two'", "option wild_one drop", "rule difficulty.easy 9"]),
        ]
    )


def sea_stroke(luck, state):
    pick, id, side = luck.choice, luck.choice(state.roster), luck.choice(state.sides)
    at = f"{luck.randrange(state.width)},{luck.randrange(state.height)}"
    values = ("heading SE", f"at {at}", "sail full", "veteran yes", "leader 0", "leader none", "hull 5", "port chain")
    return pick(
        [
            f"add {pick(['74', 'frigate', 'three-decker'])} {side} {at} NW",
            *(f"set {id} {pick((*values, 'name San José', 'starboard hot'))}" for _ in range(2)),
            pick([f"remove {id}", f"follow {id} {pick(state.roster)}", f"side {side} name=spanish"]),
            pick(["wind N strong", "map 50 40", "generate lines", f"option wins_ties {side}", "rule battle.turns 9"]),
        ]
    )


@pytest.mark.parametrize("seed", range(16))
def test_whatever_is_drawn_reads_back(seed):
    luck, name = random.Random(seed), ("docking-bay", "dogfight", "walker-assault", "cape-ortegal")[seed % 4]
    game, accepted = Game(shipped(name)), 0
    game.do("bots none")
    for _stroke in range(50):
        line = (sea_stroke if name == "cape-ortegal" else d6_stroke)(luck, game.state)
        if game.dispatcher.send("gm", line).refusal is None:
            accepted += 1
            if game.status()["over"]:
                game.do("undo")
    assert accepted > 15
    assert_reads_back(game)


def test_the_file_is_one_that_a_person_would_write():
    game = battle(figure("han", "human", "rebels", (1, 1)), map=SURFACE | {"width": 5, "height": 3}, options={})
    game.do("option react default", "option wild_one complication", "draw rectangle wall 0,0 4,2", "paint door 4,1")
    game.do("set han dodge 4D+2", "give han vibroblade", "legend X name drums", "victory rebels reach 3,1 survive 2")
    lines = [line for line in scenario_text(game.table.campaign.scene).splitlines() if not line.startswith("# ")]
    assert "\n".join(lines) == (
        'game = "d6"\ntitle = "Test"\n\n'
        "[map]\nsetting = \"surface\"\nterrain = \"easy\"\nrows = '''\n#####\n#...+\n#####\n'''\n\n"
        '[map.legend]\nX = { name = "drums" }\n\n'
        '[[victory]]\nside = "rebels"\nreach = [[3, 1]]\nsurvive = 2\n\n'
        '[[figures]]\nid = "han"\ntemplate = "human"\nside = "rebels"\nat = [1, 1]\nfacing = "N"\n'
        'skills = { dodge = "4D+2" }\n'
        'weapons = [{ like = "vibroblade", skill = "melee combat: vibroblade", item = "vibroblade" }, "blaster-pistol"]'
    )


def test_a_huge_blank_map_is_not_spelt_out():
    game = battle(figure("han", "human", "rebels", (1, 1)), map=SURFACE | {"width": 5000, "height": 5000})
    game.do("paint wall 2,1 3,1")
    assert tomllib.loads(scenario_text(game.table.campaign.scene))["map"]["rows"] == ".\n..##\n"
    assert (read_back(game).state.board.width, read_back(game).state.board.symbol(3, 1)) == (5000, "#")


def test_a_sheet_that_has_lost_a_value_gets_a_template_of_its_own():
    game = Game(shipped("dogfight"))
    first = game.state.everyone[0]
    game.do(f"set {first.id} hyperdrive none")
    assert read_back(game).state.figures[first.id].sheet == evolve(first.sheet, hyperdrive=None)


@pytest.mark.parametrize("name", ["dogfight", "docking-bay", "blockade-run", "cape-ortegal"])
def test_a_game_under_way_is_saved_with_everybody_where_they_stand(name):
    game = Game(shipped(name))
    game.do("bots none", "auto 60")
    again = read_back(game)
    assert again.status()["round"] == 1
    for id in again.state.roster:
        assert again.status(id)["at"] == game.status(id)["at"]


def test_what_names_a_removed_figure_is_left_out_and_an_empty_side_is_kept():
    game = battle(*(figure(id, "x-wing", side, (x, 1)) for x, (id, side) in enumerate([("a", "red"), ("b", "red")])))
    game.do("victory red escape a b", "victory red escape b", "side blue bot", "remove b")
    scene = read_back(game).table.campaign.scene
    assert ([goal.escape for goal in scene.state.goals], scene.bots) == ([("a",)], ("blue",))


def test_a_position_that_would_not_read_back_leaves_the_file_as_it_was(tmp_path):
    game, path = Game(shipped("docking-bay")), tmp_path / "bay.toml"
    path.write_text("old")
    game.do("force paint wall 5,9")
    with pytest.raises(LoadError, match=r"(?s)bay\.toml.*kessa.*inside a wall"):
        ScenarioFile().save(game.table.campaign.scene, path, replace=True)
    assert path.read_text() == "old"


def test_a_file_that_somebody_wrote_is_kept_when_it_is_replaced(tmp_path):
    game, path, link = Game(shipped("dogfight")), tmp_path / "mine.toml", tmp_path / "link.toml"
    path.write_text("# my comments")
    path.chmod(0o664)
    link.symlink_to(path)
    file = ScenarioFile()
    for title in ("One", "Two"):
        game.do(f"title {title}")
        file.save(game.table.campaign.scene, link, replace=True)
    assert [each.read_text() for each in replaced_folder().iterdir()] == ["# my comments"]
    assert link.is_symlink() and 'title = "Two"' in path.read_text() and path.stat().st_mode & 0o777 == 0o664


def test_a_new_scenario_takes_no_other_one_s_name():
    game = Game(shipped("dogfight"))
    game.do("title ../Dogfight")
    paths = [ScenarioFile().save(game.table.campaign.scene) for _ in range(2)]
    assert paths == [own_path("dogfight-2"), own_path("dogfight-3")]
