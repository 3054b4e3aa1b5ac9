"""The atlas's data, finding systems, and a GM's own."""

import subprocess
import sys
import tomllib

import pytest

from sw_console.engine.errors import Kind, Refusal
from sw_console.games.d6.compendium.catalog import BOOK
from sw_console.games.d6.compendium.own import with_own_entries
from sw_console.i18n.language import change_language
from sw_console.store.scenarios.loading import FileReader
from tests.games.d6.own_entries import as_tables

ATLAS = BOOK.atlas


def own(text):
    reader = FileReader()
    return with_own_entries({"mine.toml": tomllib.loads(text)}, reader), reader.faults


def refusal(name, *kinds):
    with pytest.raises(Refusal) as caught:
        BOOK.look_up(name, *kinds)
    return caught.value


def test_every_system_is_sound_and_answers_to_its_key_and_label():
    assert len(ATLAS.systems) >= 6905
    assert sum(bool(system.port or system.terrain or system.technology) for system in ATLAS.systems.values()) > 390
    for system in ATLAS.systems.values():
        assert list(system.faults(BOOK)) == []
        assert ATLAS.find(system.key) is ATLAS.find(system.label) is system


def test_importing_the_compendium_reads_no_data_of_the_galaxy():
    program = """
import sys
sys.addaudithook(lambda event, args: event == "open" and "data/galaxy" in str(args[0]) and print(args[0]))
from sw_console.games.d6.compendium.catalog import BOOK
BOOK.look_up("blaster", "skill")
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout == b""


def test_the_json_of_a_system():
    data = BOOK.look_up("TATOOINE", "system").as_json()
    assert (data["name"], data["grid"], data["region"]) == ("tatooine", "R-16", "outer-rim-territories")
    assert data["port"] == "standard" and "food" in data["imports"]


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("nar-shaddaa", "nal-hutta-nar-shaddaa"),
        ("Skartis", "skartis"),
        ("Wheel, The", "the-wheel"),
        ("Reuss VIII", "reuss"),
        ("Yavin IV", "yavin-4"),
        ("mos eisley", "tatooine-mos-eisley"),
        ("Junction O-5", "junction-o-5"),
        ("hoth k18", "hoth"),
        ("K'ath", "kath-l-18"),
    ],
)
def test_names_as_they_are_typed(name, key):
    assert ATLAS.look_up(name).key == key


@pytest.mark.parametrize("kinds", [("system",), ()])
def test_one_of_two_namesakes_is_asked_for(kinds):
    refused = refusal("junction", *kinds)
    assert refused.kind is Kind.AMBIGUOUS and "Junction (J-7), Junction (O-5)" in refused.message


def test_a_misspelling_gets_the_nearest_names():
    refused = refusal("Tatoine", "system")
    assert refused.kind is Kind.UNKNOWN and "are: Tatooine (R-16)" in refused.message
    assert all(refusal(name, "system").kind is Kind.UNKNOWN for name in ("", "-", "Hoth A-1", "x" * 4000))


def test_a_gap_is_unknown_and_is_not_the_same_as_none():
    nest = ATLAS.look_up("Peregrine's Nest")
    assert (nest.grid, nest.region) == (None, None) and "Square: not known" in nest.lines(BOOK)
    assert "Exports: none" in ATLAS.look_up("Fyodos").lines(BOOK)
    assert "Exports: not known" in ATLAS.look_up("Aaeton").lines(BOOK)


def test_a_world_without_a_square_takes_its_systems():
    assert ATLAS.look_up("Kuat Freight Port").grid == ATLAS.look_up("Kuat").grid is not None


def test_a_page_in_spanish():
    change_language("es")
    try:
        lines = ATLAS.look_up("Rordak").lines(BOOK)
    finally:
        change_language("en")
    assert {"Puerto estelar: clase estándar", "Exportaciones: metales"} <= {*lines}


def test_search_by_the_start_of_a_name_a_square_a_region_or_an_export():
    assert ATLAS.search("tatooi")[0].key == "tatooine" and ATLAS.search("hoth")[0].key == "hoth"
    assert {*ATLAS.squares["R-16"]} == {*ATLAS.search("r16")}
    assert ATLAS.look_up("Kessel") in ATLAS.search("especia borde ext")
    assert ATLAS.look_up("Hoth") in BOOK.search("hoth") and ATLAS.search("qqqq") == []


def test_a_gm_adds_and_changes_systems_in_loose_words_and_they_survive_being_kept():
    book, faults = own("""
[system.new-hope]
grid = "r16"
region = "Borde Exterior"
exports = ["Spice", "alta tecnología"]
[system.hoth]
like = "hoth"
name = "Echo World"
port = "Stellar class"
""")
    assert faults == []
    new, hoth = book.look_up("New Hope", "system"), book.look_up("Hoth", "system")
    assert (new.grid, new.region, new.exports) == ("R-16", "outer-rim-territories", ("spice", "high-tech"))
    assert (hoth.name, hoth.grid, hoth.port) == ("Echo World", "K-18", "stellar")
    assert with_own_entries({"campaign": as_tables(book.own)}, FileReader()).own == book.own


def test_a_bad_square_or_word_names_its_place():
    _book, faults = own('[system.x1]\ngrid = "16"\nimports = ["fod"]')
    assert [fault.place for fault in faults] == ["mine.toml: system.x1.grid", "mine.toml: system.x1.imports"]
    assert "food" in faults[1].message


def test_players_find_no_trace_of_a_secret_system_or_change():
    book, _faults = own("""
[system.zzyzx]
secret = true
grid = "R-16"
[system.hoth]
like = "hoth"
secret = true
port = "imperial"
""")
    public = book.atlas.public
    assert book.atlas.find("zzyzx") and book.atlas.look_up("hoth").port == "imperial"
    assert public.systems == ATLAS.systems and public.search("zzyzx") == [] and public.nearest("zzyzy") == []
