"""A save changes only what the editor changed: the file's comments, order and layout stay."""

import difflib
import tomllib

import pytest

from sw_console.store.scenarios.toml_editing import rewritten_toml
from sw_console.tui.editor.drafts import Draft, from_file
from tests.support import Game
from tests.tui.editor.test_edit import drawn

YARD = """\
# Session 4
Title = 'The yard'   # a working title
game = "d6"

# --- The crew ---

[templates.smuggler]
like = "human"  # as in the book

# Han comes in by the gate.
[[figures]]
  id = "Han"
  template = "smuggler"
  side = "rebels"
  at = [1, 1]   # by the gate
  facing = "East"

[figures.skills]
dodge = "4d+2"  # bought last week

[map]  # drawn on a napkin
setting = "surface"
width = 6  # metres
height = 3
rows = '''
    ######
    #    #
    ######
    '''
legend.X = { name = "drums" }

# The guard is asleep.
[[figures]]
id = "guard"
template = "stormtrooper"
side = "empire"
at = [3, 1]
hidden = true  # under a tarpaulin

# The sergeant is not.
[[figures]]
id = "sergeant"
template = "stormtrooper"
side = "empire"
at = [4, 1]
# To do: a way to win.
"""


def changed_lines(path, text, *lines):
    path.write_text(text)
    drawn(Draft(from_file(path), None), *lines)
    changes = difflib.ndiff(text.splitlines(), path.read_text().splitlines())
    return [line for line in changes if line[0] in "+-" and line[2:]]


@pytest.mark.parametrize(
    ("line", "changes"),
    [
        ("title Yard", ["- Title = 'The yard'   # a working title", "+ Title = 'Yard'   # a working title"]),
        ("place han 2,1", ["-   at = [1, 1]   # by the gate", "+   at = [2, 1]   # by the gate"]),
        ("set han dodge 5D", ['- dodge = "4d+2"  # bought last week', '+ dodge = "5D"  # bought last week']),
        ("set han speed cruise", ['+   speed = "cruise"']),
        ("reveal guard", ["- hidden = true  # under a tarpaulin", "+ # under a tarpaulin"]),
        ("paint door 0,1", ["-     #    #", "+     +....#"]),
        ("legend Y name mud", ['+ legend.Y = { name = "mud" }']),
        ("legend X cover half", ['- legend.X = { name = "drums" }', '+ legend.X = { name = "drums", cover = "half" }']),
        ("victory rebels survive 3", ["+ [[victory]]", '+ side = "rebels"', "+ survive = 3"]),
    ],
)
def test_only_the_lines_of_the_change_differ(tmp_path, line, changes):
    assert changed_lines(tmp_path / "yard.toml", YARD, line) == changes


def test_a_removed_figure_takes_only_its_own_comments(tmp_path):
    changed_lines(path := tmp_path / "yard.toml", YARD, "remove guard", "add human rebels 2,1 id=ana", "map size 7 4")
    text = path.read_text()
    assert "asleep" not in text and '# The sergeant is not.\n[[figures]]\nid = "sergeant"' in text
    assert "width = 7  # metres" in text and "# To do" in text and 'like = "human"  # as in the book' in text
    assert Game(path).state.roster == ("han", "sergeant", "ana")


def test_ships_written_a_line_each_stay_so(tmp_path):
    text = """game = "trafalgar"\ntitle = "Chase"\nmap = { width = 20, height = 20 }  # small\nships = [
  # Ours
  { id = "mars", side = "british", clase = 74, at = [1, 1], heading = "N" },  # flagship
  { id = "ajax", side = "british", class = "74", at = [1, 4], heading = "N" },
  # Theirs
  { id = "hercule", side = "french", class = "74", at = [9, 9], heading = "N" },\n]\n"""
    changed_lines(
        path := tmp_path / "chase.toml", text, "set mars fires 1", "remove ajax", "add 74 french 5,5 id=neptune"
    )
    lines = path.read_text().splitlines()
    assert lines[4:7] == [
        "  # Ours",
        '  { id = "mars", side = "british", clase = 74, at = [1, 1], heading = "N", fires = 1 },  # flagship',
        "  # Theirs",
    ]
    assert lines[8].startswith('  { id = "neptune"') and lines[2].endswith("# small")


def test_a_file_from_notepad_keeps_its_comments_and_line_ends(tmp_path):
    text = YARD.replace("Session", "Sesión").replace("true", "True").replace("\n", "\r\n")
    (path := tmp_path / "yard.toml").write_bytes(text.encode("cp1252"))
    drawn(Draft(from_file(path), None), "title Yard")
    assert path.read_bytes() == text.replace("The yard", "Yard").replace("True", "true").encode()


def test_a_copy_keeps_the_comments_of_its_source(tmp_path):
    (source := tmp_path / "yard.toml").write_text(YARD)
    assert drawn(Draft(from_file(source), tmp_path / "copy.toml")).read_text() == YARD


@pytest.mark.parametrize(
    "new",
    [
        {"a": {"b": {"c": 1}, "d": 2}},
        {"a": {"b": {"c": 1}, "e": {"f": [1, 2]}}, "list": [{"x": 1}, {"x": 3, "y": {"z": 1}}]},
        {"a": 5, "list": [{"x": 2}], "k": {"m": 1, "n": "two\nlines\n"}},
        {"k": {"n": ["a"]}},
    ],
)
def test_any_data_can_be_written_over_any_other(new):
    text = "k.m = 0 # one\n[a.b]\nc = 0\n[[list]]\nx = 1\n[[list]]\nx = 2 # two\n[list.y]\nz = 0\n# end"
    assert tomllib.loads(written := rewritten_toml(text, None, new)) == new and "# end" in written
