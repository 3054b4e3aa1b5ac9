"""The compendium's NPCs, droids, creatures, vehicles and starships. Expected values are read from the book's pages."""

import pytest

from sw_console.games.d6.compendium.catalog import BOOK
from sw_console.games.d6.compendium.own import with_own_entries
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.book_templates import book_templates
from sw_console.store.scenarios.loading import FileReader

COUNTS = {"npc": 31, "droid": 21, "creature": 30, "vehicle": 24, "starship": 34}
ENTRIES = [entry for kind in COUNTS for entry in BOOK.entries(kind).values()]


def attributes(*codes):
    return dict(
        zip(("dexterity", "knowledge", "mechanical", "perception", "strength", "technical"), codes, strict=True)
    )


def test_the_whole_book_is_there():
    assert {kind: len(BOOK.entries(kind)) for kind in COUNTS} == COUNTS


def test_each_entry_has_the_sheet_that_add_gives_and_each_template_has_an_entry():
    for entry in ENTRIES:
        assert entry.sheet == templates.read_sheet(templates.template_data(entry.key, {}), FileReader(), ""), entry.key
        assert entry.sheet.title == entry.name
        assert not list(entry.faults(BOOK)), entry.key
    assert set(book_templates()) <= {key for entry in ENTRIES for key in (entry.key, *entry.variants)}


def test_no_two_entries_of_a_kind_share_a_name():
    for entry in ENTRIES:
        assert all(BOOK.find(entry.kind, name) is entry for name in entry.names()), entry.key


@pytest.mark.parametrize(
    ("kind", "heading", "name", "page", "facts"),
    [
        (
            "npc",
            "Imperial Stormtrooper",
            "stormtrooper",
            275,
            {"attributes": attributes("3D", *["2D"] * 5), "move": 10},
        ),
        (
            "npc",
            "Bounty Hunter, Master",
            "master-bounty-hunter",
            278,
            {"attributes": attributes(*["2D"] * 6), "move": 10},
        ),
        (
            "droid",
            "R2 Astromech Droid",
            "r2-astromech-droid",
            376,
            {"attributes": attributes("1D", "1D", "2D", "1D", "1D", "2D"), "move": 5},
        ),
        (
            "creature",
            "Wampa Ice Creature",
            "wampa",
            332,
            {"attributes": {"dexterity": "3D", "perception": "4D", "strength": "7D"}, "move": 13},
        ),
        ("creature", "GUNDARK", "gundark", 326, {"attributes": {}, "move": 12}),
        (
            "vehicle",
            "Flare-S",
            "flare-s-swoop",
            410,
            {"scale": "speeder", "maneuverability": "4D+2", "hull": "1D+1", "move": 225, "cost": 5750},
        ),
        (
            "vehicle",
            "AT-PT",
            "at-pt",
            405,
            {"scale": "walker", "maneuverability": "2D", "hull": "2D", "move": 21, "cost": None},
        ),
        (
            "starship",
            "Corellian Corvette",
            "cr90",
            436,
            {"scale": "capital", "maneuverability": "2D", "hull": "4D", "space": 6, "cost": 3_500_000},
        ),
        (
            "starship",
            "TIE BOMBER",
            "tie-bomber",
            430,
            {"scale": "starfighter", "maneuverability": None, "hull": "4D+1", "space": 6, "cost": 150_000},
        ),
    ],
)
def test_an_entry_answers_to_its_heading_with_the_books_figures(kind, heading, name, page, facts):
    assert BOOK.look_up(heading, kind).as_json() == {"name": name, "page": page, "template": name, **facts}


@pytest.mark.parametrize(
    ("kind", "name", "lines"),
    [
        ("starship", "ghtroc", ["Passengers: 10", "Cargo: 135 t", "Consumables: 2 months", "Backup hyperdrive: x15"]),
        ("starship", "x-wing", ["Cargo: 110 kg", "Consumables: 1 week", "Price when used: 65000"]),
        ("vehicle", "at-st", ["Skeleton crew: 1, at +15 to difficulties", "Price: not for sale"]),
        ("creature", "bantha", ["Orneriness: 2D", "  trample: STR"]),
        ("creature", "rancor", ["Armor: physical +3D, energy +3D", "  teeth: STR+5D"]),
        ("droid", "2-1b", ["Degree: 1", "Price: 4300", "  Injectors: 4D stun damage."]),
    ],
)
def test_a_page_gives_what_a_template_does_not(kind, name, lines):
    assert set(lines) <= set(BOOK.look_up(name, kind).lines(BOOK))


def test_a_search_finds_them_by_property():
    assert {"bantha", "tauntaun"} <= {each.key for each in BOOK.search("mount", "creature", descriptions=False)}
    assert [each.key for each in BOOK.search("space>=12")] == ["a-wing", "eta-2"]


def test_a_gms_entry_changes_part_of_a_sheet_and_a_broken_one_is_named():
    cub = {"like": "wampa", "sheet": {"attributes": {"strength": "4D"}, "weapons": ["vibroblade"]}}
    broken = {"like": "wampa", "sheet": {"move": -1}}
    reader = FileReader()
    book = with_own_entries({"mine.toml": {"creature": {"cub": cub, "slug": broken}}}, reader)
    found = book.look_up("cub", "creature")
    assert found.facts()["attributes"] == {"dexterity": "3D", "perception": "4D", "strength": "4D"}
    assert (found.sheet.title, found.sheet.weapons[0].name) == ("cub", "vibroblade")
    assert [place for place, _cause in reader.faults] == ["mine.toml: creature.slug.sheet.move"]
