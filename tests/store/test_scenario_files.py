"""Scenarios as people and Windows write them, and each fault with its place and cause."""

import pytest

from sw_console.engine.errors import LoadError
from sw_console.store.scenarios.loading import check_file, read_scenario

GOOD = """\
game = "d6"
title = "Añejo"
seed = 7

[map]
setting = "space"
width = 20
height = 20

[[figures]]
id = "red1"
template = "x-wing"
side = "rebels"
at = [3, 4]
facing = "N"
"""


def read(tmp_path, content):
    path = tmp_path / "scenario.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_scenario(path)


def faults(tmp_path, content):
    with pytest.raises(LoadError) as caught:
        read(tmp_path, content)
    assert "scenario.toml" in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_what_notepad_writes_reads_the_same(tmp_path, encoding, newline):
    assert read(tmp_path, GOOD.replace("\n", newline).encode(encoding)) == read(tmp_path, GOOD)


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        ('"x-wing"', '"x-wimg"', "figures[0] (red1).template", 'Did you mean "x-wing"?'),
        ("facing", "faceing", "faceing", 'Did you mean "facing"?'),
        ('"N"', '"NE"', "facing", '"NE" is not allowed'),
        ('"N"', '"N"\nhidden = "false"', "hidden", "true or false"),
        ("width = 20", "width = 3.7", "map.width", "a whole number, not 3.7"),
        ("width = 20", "width = true", "map.width", "a whole number"),
        ("width = 20", "width = -5", "map.width", "from 1 to 10000"),
        ("width = 20", "width = 20\nsquare = 0", "map.square", "from 0.1"),
        ("width = 20", "width = 20\nsquare = nan", "map.square", "a number"),
        ("width = 20", 'width = 20\nrows = [".Z."]', "map.rows[0]", "painted at 1,0"),
        ("seed = 7", 'bots = "rebels"', "bots", "a list"),
        ("seed = 7", 'bots = ["rebel"]', "bots", 'Did you mean "rebels"?'),
        ("seed = 7", 'options = { reacts = "ask" }', "options.reacts", 'Did you mean "react"?'),
        ("seed = 7", 'victory = [{ side = "rebels", destroy = ["red"] }]', "victory[0].destroy", '"red1"'),
        ("seed = 7", "tables.difficulty.easy = true", "tables.difficulty.easy", "a number"),
        ("[3, 4]", '"3,4"', "at", "two whole numbers"),
        ("at = [3, 4]", "", "at", "missing"),
        ("at = [3, 4]", 'aboard = "red1"', "aboard", "Only a character"),
        ('"N"', '"N"\nhull = 4', "hull", "not a dice code"),
        ('"N"', '"N"\nhull = "99999D"', "hull", "100 dice at most"),
        ('"N"', '"N"\nweapons = ["blaster-pistl"]', "weapons[0]", 'Did you mean "blaster-pistol"?'),
        ('"N"', '"N"\nlength = 1e9', "length", "larger squares"),
        ('"x-wing"', '"human"', "template", "Only a starship"),
        ('"red1"', '"gm"', "id", "cannot be an id"),
        ('"red1"', '"red one"', "id", "cannot be an id"),
        ('"d6"', '"d66"', "game", 'Did you mean "d6"?'),
        ('title = "Añejo"', "", "title", "missing"),
        ('"Añejo"', "“Añejo”", "line 2", "curly quotes"),
        ("[map]", "[map", "line 5", "not valid TOML"),
    ],
)
def test_a_fault_has_its_place_and_cause(tmp_path, old, new, place, cause):
    (line,) = [each for each in faults(tmp_path, GOOD.replace(old, new)).splitlines() if cause in each]
    assert place in line


def test_every_fault_is_reported_at_once(tmp_path):
    text = GOOD.replace("x-wing", "z-wing").replace('"N"', '"up"').replace("seed = 7", "sede = 7")
    assert len(faults(tmp_path, text).splitlines()) == 3


def test_two_figures_cannot_share_an_id(tmp_path):
    assert "Another figure has the id" in faults(
        tmp_path, GOOD + GOOD[GOOD.index("[[figures]]") :].replace("red1", "RED1")
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "must name its game"), (b"a = " + b"[" * 5000, "nested too deeply"), (bytes(range(256)), "not")],
    ids=["empty", "deep", "binary"],
)
def test_a_file_that_is_no_scenario_is_turned_down(tmp_path, content, cause):
    assert cause in faults(tmp_path, content)


def test_a_figure_can_change_any_of_its_templates_values(tmp_path):
    text = GOOD + 'move = 9\nhull = "5D"\nskills = { "Starship Gunnery" = "6D" }\n'
    sheet = read(tmp_path, text).scene.state.figures["red1"].sheet
    assert (sheet.space, str(sheet.hull)) == (9, "5D")
    assert [str(sheet.skills[name]) for name in ("starship gunnery", "starfighter piloting")] == ["6D", "5D"]


def test_a_scenario_can_have_templates_of_its_own(tmp_path):
    text = GOOD.replace('"x-wing"', '"ace"') + '[templates.ace]\nlike = "x-wing"\nspace = 11\n'
    sheet = read(tmp_path, text).scene.state.figures["red1"].sheet
    assert (sheet.space, str(sheet.hull)) == (11, "4D")


def test_a_file_of_templates_can_be_checked(tmp_path):
    (path := tmp_path / "own.toml").write_text('game = "d6"\n[templates.thug]\nlike = "human"\nskils = {}\n')
    with pytest.raises(LoadError, match=r'templates\.thug\.skils.*"skills"'):
        check_file(path)


def test_the_default_seed_is_random(tmp_path):
    text = GOOD.replace("seed = 7", "")
    assert read(tmp_path, text).dice.seed != read(tmp_path, text).dice.seed
