"""Files and scripts as people save them, and each fault with its line."""

import io
import random
import tomllib
import unicodedata

import pytest
import tomli_w

from sw_console.cli import main
from sw_console.engine.errors import LoadError
from sw_console.store.files.decoding import read_lines
from sw_console.store.files.text import LARGEST_FILE, read_text, read_toml
from sw_console.store.files.toml_lines import lines_of
from sw_console.store.scenarios.loading import read_scenario
from tests.support import SCENARIOS

GOOD = """\
game = "d6"
title = "Añejo"
seed = 7
hints = true

[map]
setting = "space"
terrain = "very-easy"
width = 20
height = 20

[[figures]]
id = "águila"
template = "x-wing"
side = "rebels"
at = [3, 4]
facing = "N"
speed = "cruise"
hull = "4D+2"
"""
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def saved(tmp_path, text):
    (path := tmp_path / "scenario.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def faults(tmp_path, text):
    with pytest.raises(LoadError) as caught:
        read_scenario(saved(tmp_path, text))
    return caught.value.faults


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(('"N"', f'"{each}"') for each in ("n", " N ", "north", "Norte")),
        *(('"4D+2"', f'"{each}"') for each in ("4d+2", "4D6+2", "4D + 2", " 4D+2 ")),
        *(('"very-easy"', f'"{each}"') for each in ("Very Easy", "very_easy", "Muy fácil", "muy-facil")),
        ('"cruise"', '"Crucero"'),
        ('"águila"', '" ÁGUILA "'),
        ("facing", "Facing"),
        ("facing", '" facing "'),
        ("[map]", "[ MAP ]"),
        ("[[figures]]", "[[Figures]]"),
        ("true", "TRUE"),
        (GOOD, f"```toml\n{GOOD}```\n"),
        (" = ", "\u00a0=\u00a0"),
        ("\n", " \t\n"),
        ("[map]", "\ufeff[map]"),
        (GOOD, unicodedata.normalize("NFD", GOOD)),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_other_ways_of_typing_it_read_the_same(tmp_path, old, new):
    assert read_scenario(saved(tmp_path, GOOD.replace(old, new))) == read_scenario(saved(tmp_path, GOOD))


def shouted(data, key=""):
    """Every key and word in capitals, with stray spaces."""
    if isinstance(data, dict):
        return {name if len(name) == 1 else name.upper(): shouted(value, name) for name, value in data.items()}
    if isinstance(data, list):
        return [shouted(each, key) for each in data]
    prose = ("title", "briefing", "name", "rows", "symbol", "becomes", "gear", "notes")
    return f" {data.upper()} " if isinstance(data, str) and key not in prose else data


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_every_shipped_scenario_reads_the_same_in_capitals_and_from_notepad(tmp_path, path):
    text = tomli_w.dumps(shouted(tomllib.loads(path.read_text("utf-8")))).replace("\n", "\r\n")
    assert read_scenario(saved(tmp_path, text.encode("utf-16")), 1) == read_scenario(path, 1)


def test_mending_leaves_text_and_symbols_alone(tmp_path):
    text = 'A = True\nNote = "True\u00a0story" # True\n[Legend]\nX = 1\nx = 2\n[templates.Mato\u0301n]\nMove = 1\n'
    assert read_toml(saved(tmp_path, text)) == {
        "A": True,
        "note": "True\u00a0story",
        "legend": {"X": 1, "x": 2},
        "templates": {"Matón": {"move": 1}},
    }


def test_a_key_in_two_letter_cases_is_ambiguous(tmp_path):
    (fault,) = faults(tmp_path, GOOD + 'Facing = "S"\n')
    assert fault == ("line 17: figures[0].facing", 'This key is given twice, once as "Facing".')


def test_check_gives_every_fault_with_its_line_in_the_order_of_the_file(tmp_path, capsys):
    text = GOOD.replace("seed", "sede").replace("width = 20", 'width = "x"').replace("cruise", "warp")
    assert main(["check", str(saved(tmp_path, text.replace("\n", "\r\n").encode("utf-16")))]) == 1
    places = [line.split(": ")[1:3] for line in capsys.readouterr().out.splitlines()]
    assert places == [["line 3", "sede"], ["line 9", "map.width"], ["line 18", "figures[0] (águila).speed"]]


def test_several_faults_of_syntax_are_reported_at_once_with_advice(tmp_path):
    text = GOOD.replace('"space"', "space").replace("width = 20", "width = 2,5").replace('"4D+2"', "4D+2")
    found = faults(tmp_path, text)
    assert [fault.place.partition(",")[0] for fault in found] == ["line 7", "line 9", "line 19"]
    assert ["in quotes" in fault.message for fault in found] == [True, False, True]
    assert "with a point" in found[1].message


def test_the_line_of_a_key_is_found_in_any_form_of_table():
    text = (
        'a = "x = [" # [b]\nwhen = 2020-01-01 10:00:00\nships = [\n  { id = "a" },\n  { id = "b", at = [1,\n 2] },\n]\n'
        "[map]\nrows = '''\n..\n#.\n'''\n[[f]]\n[[f]]\n\"Two words\".x = 1\n[f.g]\nh = 1\n"
    )
    places = {"ships[1].id": 5, "ships[1].at[1]": 6, "ships[0].none": 4, "map.rows[1]": 11, "b": None}
    places |= {"f[0] (one).at": 13, "f[1].two words.x": 15, "f[1].g.h": 17}
    assert lines_of(text, list(places)) == list(places.values())


@pytest.mark.parametrize(
    "text",
    ["a" + ".a" * 100_000 + " = 1", "[a" + '."b"' * 100_000 + "]", "a = " + "[" * 40 + "]" * 40, "a = " + "{b=" * 9999],
    ids=["key", "heading", "lists", "tables"],
)
def test_deep_nesting_is_refused(tmp_path, text):
    assert "nested too deeply" in faults(tmp_path, text)[0].message


def test_a_huge_file_is_refused_unread(tmp_path):
    with (path := tmp_path / "huge.toml").open("wb") as file:
        file.truncate(LARGEST_FILE * 100)
    with pytest.raises(LoadError, match="limit of 32 MB"):
        read_toml(path)


def test_a_damaged_file_is_read_or_refused(tmp_path):
    dice, refused = random.Random(8), 0
    pieces = [*(bytes([each]) for each in b"\"'[]{}=.,#\\\n\r\0\xff\xc3 9-"), b'"""', b"'''", b"[[", b"True", b"a.b"]
    for _attempt in range(400):
        raw = bytearray(GOOD.encode(dice.choice(["utf-8", "utf-8", "cp1252", "utf-16"])))
        for _change in range(dice.randint(1, 3)):
            at = dice.randrange(len(raw))
            raw[at : at + dice.randint(0, 4)] = dice.choice(pieces)
        try:
            read_scenario(saved(tmp_path, bytes(raw)))
        except LoadError as error:
            refused += bool(error.faults)
    assert 200 < refused < 400


class Trickle(io.BytesIO):
    """A pipe that gives a few bytes at a time."""

    def __init__(self, raw, size):
        super().__init__(raw)
        self.size = size

    def read1(self):
        return self.read(self.size)


@pytest.mark.parametrize("size", [1, 3, 8192])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_script_reads_the_same_however_it_is_saved_or_piped(encoding, newline, size):
    lines = ["say año", "", "# ¿qué?", "next"]
    assert list(read_lines(Trickle(newline.join(lines).encode(encoding), size), 100)) == lines


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_line_that_is_too_long_is_never_cut_into_a_valid_one(encoding):
    long, following = read_lines(Trickle(f"undo{' ' * 50_000}x\nnext\n".encode(encoding), 8192), 100)
    assert 100 < len(long.strip()) < 500
    assert following == "next"


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("line", ["say Peña", "say ¿¡ñ!?", "say ÁÉÍÓÚ", "say “hola” — €5…"])
def test_a_short_script_is_not_taken_for_another_encoding(encoding, line):
    assert list(read_lines(io.BytesIO(f"next\n{line}\n".encode(encoding)), 100)) == ["next", line]
    assert list(read_lines(io.BytesIO(line.encode("cp1252")), 100)) == [line]


def test_a_script_that_several_programs_added_to_is_read_line_by_line():
    raw = "say año\n".encode() + "say “é”\n".encode("cp1252") + "say ñu\r\n".encode("utf-16")
    assert list(read_lines(io.BytesIO(raw), 100))[:3] == ["say año", "say “é”", "say ñu"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", ['language = "español"\n', "# ====== Peña ======\n" + "####..#~^+###\n" * 90])
def test_a_short_file_and_one_that_is_mostly_map_keep_their_accents(tmp_path, encoding, text):
    assert read_text(saved(tmp_path, text.encode(encoding))) == text


@pytest.mark.parametrize("encoding", ENCODINGS[:-1])
@pytest.mark.parametrize(
    "text", ["\uf0a2 WAMPA\n\nType: Snow predator\nDEXTERITY 3D\n", "“Peña” — a smuggler who owes money 😊\n"]
)
def test_odd_characters_do_not_change_the_encoding(tmp_path, encoding, text):
    assert read_text(saved(tmp_path, text.encode(encoding))) == text


def test_windows_1252_opens_with_an_undefined_byte_or_a_mark_left_from_utf_8(tmp_path):
    assert read_toml(saved(tmp_path, b'title = "Pe\xf1a" # \x81\n')) == {"title": "Peña"}
    assert read_toml(saved(tmp_path, b'\xef\xbb\xbftitle = "Pe\xf1a"\n')) == {"title": "Peña"}
