"""Finding entries by name, searching them, and adding a GM's own."""

import subprocess
import sys
import tomllib

import pytest

from sw_console.engine.errors import Kind, Refusal
from sw_console.games.d6.compendium.catalog import BOOK, kind_named
from sw_console.games.d6.compendium.kinds import ITEM_KINDS
from sw_console.games.d6.compendium.own import MOST_OWN_ENTRIES, with_own_entries
from sw_console.store.scenarios.loading import FileReader
from tests.games.d6.own_entries import as_tables

GOOD = '[gear.lucky-coin]\ncost = 1\nes.name = "Moneda de la suerte"\n'


def own(text):
    reader = FileReader()
    return with_own_entries({"mine.toml": tomllib.loads(text)}, reader), reader.faults


def keys(entries):
    return [entry.key for entry in entries]


@pytest.mark.parametrize(
    ("kind", "name", "key"),
    [
        ("species", "TWI\u2019LEK", "twilek"),
        ("species", " chadra fan ", "chadra-fan"),
        ("species", "HUMANS", "human"),
        ("skill", "Climbing/Jumping", "climbing-jumping"),
        ("skill", "Space Transport Repair", "space-transports-repair"),
        ("skill", "primeros_auxilios", "first-aid"),
        ("weapon", "Pistola BLASTER pesada", "heavy-blaster-pistol"),
        ("weapon", "holdout blaster", "hold-out-blaster"),
        ("weapon", "Grenade, Ion", "ion-grenade"),
        ("gear", "Personal Comlink", "comlink"),
    ],
)
def test_a_name_matches_however_it_is_typed(kind, name, key):
    assert BOOK.look_up(name, kind).key == key


@pytest.mark.parametrize("word", ["weapon", "Weapons", "ARMA"])
def test_a_kind_is_named_in_either_language(word):
    assert kind_named(word) == "weapon"


@pytest.mark.parametrize(("typed", "nearest"), [("macrobinocluars", "Macrobinoculars"), ("vonduun", "Vonduun")])
def test_a_misspelling_gets_the_nearest_names(typed, nearest):
    with pytest.raises(Refusal) as caught:
        BOOK.look_up(typed, *ITEM_KINDS)
    assert caught.value.kind is Kind.UNKNOWN and f'The nearest names are: "{nearest}' in caught.value.message


@pytest.mark.parametrize("typed", ["", "???", "x" * 4000, "{name}"])
def test_nonsense_is_refused(typed):
    with pytest.raises(Refusal, match="nothing called"):
        BOOK.look_up(typed, "gear")


def test_a_name_of_two_kinds_is_ambiguous_without_one():
    with pytest.raises(Refusal, match="species wookiee, archetype wookiee") as caught:
        BOOK.look_up("wookiee", "species", "archetype")
    assert caught.value.kind is Kind.AMBIGUOUS


def test_search_puts_a_whole_name_first_and_descriptions_last():
    assert keys(BOOK.search("blaster pistol", "weapon"))[:2] == ["blaster-pistol", "heavy-blaster-pistol"]
    found = keys(BOOK.search("medp", "skill", "gear"))
    assert found[0] == "medpac" and "first-aid" in found
    assert keys(BOOK.search("medp", "skill", "gear", descriptions=False)) == ["medpac"]


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("weapon ion explosive", {"ion-grenade"}),
        ("granada aturd", {"stun-grenade"}),
        ("species armor", {"barabel", "gand", "geonosian-aristocrat", "herglic", "verpine"}),
        ("armor cost<=300", {"blast-helmet", "blast-vest"}),
        ("weapon damage >= 10d", {"thermal-detonator", "heavy-anti-orbital-ion-cannon"}),
        ("skill advanced mechanical", {"podracer-operation"}),
        ("zzz", set()),
    ],
)
def test_search_by_kind_and_property(query, wanted):
    assert set(keys(BOOK.search(query, "skill", "species", *ITEM_KINDS, descriptions=False))) == wanted


def test_search_takes_a_query_that_is_still_being_typed():
    assert BOOK.search("", "armor") == BOOK.search("cost<", "armor") == list(BOOK.entries("armor").values())


def test_the_game_starts_without_the_compendiums_data():
    program = """
import sw_console.games.d6.game
from sw_console.games.d6.compendium import catalog, shipped
print(shipped.shipped_entries.cache_info().currsize)
catalog.BOOK.look_up("medpac", "gear")
print(shipped.shipped_entries.cache_info().currsize)
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout.split() == ["0", "1"]


def test_an_own_entry_works_like_the_books():
    book, faults = own('[Weapons."Old Betsy"]\nlike = "Blaster Rifle"\ndamage = "5d + 2"\n' + GOOD)
    assert faults == []
    wanted = {"name": "old-betsy", "page": None, "damage": "5D+2", "ranges": "3-30/100/300", "ammo": 100, "cost": 1000}
    assert book.look_up("old betsy").as_json() == wanted
    assert keys(book.search("moneda", "gear")) == ["lucky-coin"]
    assert book.look_up("rifle bláster", "weapon").key == "blaster-rifle"
    assert BOOK.find("weapon", "old betsy") is None


def test_an_own_entry_replaces_the_books_under_all_its_names():
    book, faults = own("[gear.comlink]\ncost = 40")
    assert faults == [] and book.look_up("personal comlink", "gear").cost == 40


def test_an_own_species_changes_one_attribute_of_its_model():
    book, faults = own('[species.ogre]\nlike = "human"\nattributes.Strength = ["3D", "5D"]')
    attributes = book.look_up("ogre", "species").as_json()["attributes"]
    assert faults == [] and (attributes["strength"], attributes["dexterity"]) == (["3D", "5D"], ["2D", "4D"])


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ('[weapon.x]\nlike = "knife"\ndamage = "lots"', "weapon.x.damage", "not a dice code"),
        ('[weapon.x]\ndamage = "4D"\nranges = "30/10/5"', "weapon.x.ranges", "near to far"),
        ('[weapon.x]\ndamage = "4D"', "weapon.x.ranges", "missing"),
        ('[weapon.x]\nlike = "knif"', "weapon.x.like", "Knife"),
        ('[weapon.x]\nlike = "knife"\nskill = "stabbing"', "weapon.x.skill", "stabbing"),
        ("[armor.x]\ncots = 5", "armor.x.cots", "cost"),
        ("[armor.x]\ncost = -5", "armor.x.cost", "less than 0"),
        ('[armor."!"]', "armor.!", "letter"),
        ("[armor]\nx = 5", "armor.x", "table"),
        ("armor = 5", "armor", "table"),
        ("[wepon.x]", "wepon", "weapon"),
        ('[species.x]\nlike = "human"\nmove = [12, 10]', "species.x.move", "least"),
        ('[species.x]\nlike = "human"\nattribute_dice = "30D"', "species.x.attribute_dice", "24D"),
    ],
)
def test_a_broken_entry_is_named_by_file_and_key_and_the_rest_load(text, place, cause):
    book, faults = own(f"{text}\n{GOOD}")
    assert [fault.place for fault in faults] == [f"mine.toml: {place}"] and cause in faults[0].message
    assert keys(book.own) == ["lucky-coin"]


def test_an_entry_that_needs_a_broken_one_is_left_out_too():
    book, faults = own('[skill.juggling]\n[gear.balls]\nskill = "juggling"')
    assert [fault.place for fault in faults] == ["mine.toml: skill.juggling.attribute", "mine.toml: gear.balls.skill"]
    assert book.own == ()


def test_entries_past_the_limit_are_refused():
    book, faults = own("".join(f"[gear.g{number}]\n" for number in range(MOST_OWN_ENTRIES + 5)))
    assert len(book.own) == MOST_OWN_ENTRIES and len(faults) == 1


def test_entries_survive_being_kept_as_plain_data():
    entries = [entry for kind in ("skill", "species", *ITEM_KINDS) for entry in BOOK.entries(kind).values()]
    reader = FileReader()
    assert list(with_own_entries({"campaign": as_tables(entries)}, reader).own) == entries
    assert reader.faults == []
