"""The book's entries: checks of their figures against each other, and against a second reading."""

import attrs
import pytest

from sw_console.games.d6.compendium.archetypes import Archetype
from sw_console.games.d6.compendium.catalog import BOOK
from sw_console.games.d6.compendium.entry import Named
from sw_console.games.d6.compendium.equipment import ArmorEntry, Gear
from sw_console.games.d6.compendium.kinds import KINDS
from sw_console.games.d6.compendium.shipped import shipped_entries, shipped_tables
from sw_console.games.d6.compendium.skills import Skill
from sw_console.games.d6.compendium.species import Species
from sw_console.games.d6.compendium.weapons import WeaponEntry
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.codes import NO_DICE, code
from sw_console.games.d6.state.sheet import Sheet
from sw_console.games.d6.state.sheet_checks import sheet_faults
from sw_console.games.d6.state.tables import data_file
from sw_console.i18n.language import change_language
from sw_console.store.scenarios.loading import FileReader

TOML_KINDS = [kind for kind in KINDS if kind != "system"]
"""Systems have other files, and tests of their own."""
ARCHETYPES = """\
alien-student-of-the-force 477 2D+1 3D+1 2D 2D+1 3D 2D 10 yes
armchair-historian 478 3D 4D 2D+2 3D+2 2D+2 2D 10
arrogant-noble 479 3D+1 3D+1 2D+2 4D 2D+2 2D 10
bounty-hunter 480 4D 2D+2 2D+2 3D 3D+2 2D 10 no
brash-pilot 481 3D 2D 4D 3D 3D 3D 10
ewok 482 3D+2 2D 2D+2 4D 3D 2D+2 7
failed-jedi 483 2D+2 3D+1 2D 3D+1 2D+2 2D 10 yes
gambler 484 3D+2 3D 2D+1 4D 2D+2 2D+1 10
kid 485 3D+2 2D+2 3D 3D+2 2D+1 2D+2 8
laconic-scout 486 2D+2 4D 3D 2D 3D 3D+1 10
loyal-retainer 487 3D 2D+2 3D 3D 3D+1 3D 10
merc 488 3D+2 2D+2 2D+2 2D+1 3D+2 3D 10
minor-jedi 489 3D 3D+2 2D 3D+1 2D+2 2D+1 10 yes
mon-calamari 490 3D+1 3D+1 2D+1 2D+1 3D 3D+2 9
old-senatorial 491 3D 4D 3D 4D 2D 2D 10
outlaw 492 4D 3D 2D+2 2D 3D+1 3D 10
pirate 493 3D+2 2D 3D+2 3D 2D+2 3D 10
protocol-droid 494 1D 3D 1D 1D 1D 1D 7
quixotic-jedi 495 3D+2 2D+1 2D+2 3D 3D 2D+1 10 yes
retired-captain 496 2D+2 3D 3D+2 3D+1 2D+1 3D 10
smuggler 497 3D+1 2D+1 3D+2 3D 3D 2D+2 10
tongue-tied-engineer 498 2D+1 4D 2D+2 2D+1 2D+2 4D 10
tough-native 499 3D+2 2D 2D+1 3D+2 4D 2D+1 10
wookiee 500 2D+2 2D 3D 2D 5D 3D+1 10
young-jedi 501 3D 2D 2D 4D 2D 2D 10 yes
young-senatorial 502 3D 4D 2D+2 3D+1 3D 2D 10
"""
"""From another extraction of the book: page, attributes, Move, and Force sensitivity where it is fixed."""


@pytest.fixture
def spanish():
    change_language("es")
    yield
    change_language("en")


def named_parts(value):
    if isinstance(value, Named):
        yield value
    if attrs.has(type(value)):
        value = attrs.astuple(value, recurse=False)
    if isinstance(value, tuple):
        for item in value:
            yield from named_parts(item)


@pytest.mark.parametrize(
    ("kind", "least"),
    [("skill", 110), ("species", 49), ("archetype", 26), ("weapon", 63), ("armor", 15), ("gear", 54)],
)
def test_the_whole_book_is_there(kind, least):
    assert len(BOOK.entries(kind)) >= least


@pytest.mark.parametrize("kind", TOML_KINDS)
def test_the_strict_reader_finds_no_fault_and_reads_the_same_entries(kind):
    reader = FileReader()
    entries = tuple(reader.read(table, KINDS[kind], key) for key, table in shipped_tables(kind).items())
    assert reader.faults == []
    assert entries == shipped_entries(kind)


@pytest.mark.parametrize("kind", TOML_KINDS)
def test_no_entry_has_a_fault(kind):
    for entry in BOOK.entries(kind).values():
        if isinstance(entry, Archetype):
            entry = attrs.evolve(entry, equipment=tuple(each for each in entry.equipment if each.kind in KINDS))
        assert list(entry.faults(BOOK)) == [], entry.key


@pytest.mark.parametrize("kind", TOML_KINDS)
def test_every_name_leads_to_its_own_entry(kind):
    for entry in BOOK.entries(kind).values():
        assert [name for name in entry.names() if BOOK.find(kind, name.upper()) is not entry] == []


@pytest.mark.parametrize("kind", TOML_KINDS)
def test_every_entry_has_a_page_and_words_in_both_languages(kind):
    for entry in BOOK.entries(kind).values():
        assert entry.page and entry.text, entry.key
        for part in named_parts(entry):
            assert (bool(part.es.name), bool(part.es.text)) == (bool(part.name), bool(part.text)), entry.key


@pytest.mark.parametrize("kind", TOML_KINDS)
def test_every_page_can_be_shown_in_spanish(kind, spanish):
    for entry in BOOK.entries(kind).values():
        heading, text, *details = entry.lines(BOOK)
        assert heading.startswith(entry.es.name) and f"página {entry.page}" in heading and text == entry.es.text
        assert not any("{" in line or "None" in line for line in details), entry.key


@pytest.mark.parametrize("line", ARCHETYPES.splitlines())
def test_p477_archetypes_match_a_second_reading(line):
    name, page, *figures = line.split()
    data = BOOK.get(Archetype, name).as_json()
    assert (data["page"], list(data["attributes"].values()), data["move"]) == (int(page), figures[:6], int(figures[6]))
    assert data["force_sensitive"] == {"yes": True, "no": False}.get(figures[-1])


def test_p25_an_archetype_spends_its_species_dice_within_its_ranges():
    for archetype in BOOK.all(Archetype):
        species = BOOK.get(Species, archetype.species)
        spent = sum((*archetype.attributes.values(), *archetype.force_skills.values(), archetype.skill_dice), NO_DICE)
        assert spent == code("25D"), archetype.key
        assert archetype.powers == len(archetype.force_skills)
        for name, (least, most) in species.attributes.items():
            assert least <= archetype.attributes[name] <= most, (archetype.key, name)


def test_p480_the_bounty_hunter_has_a_weapon_for_everything():
    hunter = BOOK.get(Archetype, "bounty hunter")
    items = [(BOOK.look_up(each.key, each.kind), each.count) for each in hunter.equipment]
    damages = [item.as_json()["damage"] for item, count in items if item.kind == "weapon" for _ in range(count)]
    assert sorted(damages) == ["10D", "3D", "4D", "5D", "STR+1D", "STR+1D"]
    assert (hunter.credits, len(hunter.skills)) == (1000, 34)


@pytest.mark.parametrize(
    ("kind", "name", "wanted"),
    [
        ("skill", "medicine", {"page": 66, "attribute": "technical", "advanced": True}),
        ("skill", "Pod Racer Operation", {"page": 48, "attribute": "mechanical", "advanced": True}),
        ("skill", "Lightsaber Repair/Engineering", {"attribute": "technical", "advanced": False}),
        ("skill", "control", {"attribute": None}),
        ("species", "wookiee", {"page": 308, "attribute_dice": "12D", "move": [11, 15]}),
        ("species", "falleen", {"page": 291, "attribute_dice": "13D", "move": [9, 12]}),
        ("species", "trandoshan", {"move": [8, 10]}),
        ("species", "republic clone", {"attribute_dice": None}),
        ("weapon", "heavy blaster pistol", {"page": 353, "damage": "5D", "ranges": "3-7/25/50", "cost": 750}),
        ("weapon", "vibro-ax", {"damage": "STR+2D", "ranges": None, "ammo": None, "cost": 500}),
        ("weapon", "hatchet", {"damage": "STR+2", "ranges": "3-6/10/15"}),
        ("weapon", "Fragmentation Grenade", {"name": "frag-grenade", "damage": "5D", "ammo": None, "cost": 200}),
        ("weapon", "E-Web Repeating Blaster", {"name": "e-web", "damage": "8D", "ammo": None}),
        ("weapon", "lightsaber", {"damage": "5D", "cost": None}),
        ("armor", "blast vest", {"page": 358, "physical": "1D", "energy": "+1", "cost": 300}),
        ("armor", "armored spacesuit", {"physical": "1D", "energy": "2D"}),
        ("armor", "padded flight suit", {"physical": "+1", "energy": None}),
        ("gear", "medpac", {"page": 342, "cost": 100}),
        ("gear", "Subspace Transceiver (Large)", {"cost": 1000}),
    ],
)
def test_lookup_gives_the_figures_of_the_page(kind, name, wanted):
    data = BOOK.look_up(name, kind).as_json()
    assert {key: data[key] for key in wanted} == wanted


@pytest.mark.parametrize(
    ("species", "attribute", "pair"),
    [
        ("barabel", "mechanical", ["1D", "3D"]),
        ("gand", "perception", ["1D", "4D+2"]),
        ("togruta", "mechanical", ["1D", "4D"]),
        ("hutt", "dexterity", ["0D+1", "3D"]),
        ("wookiee", "strength", ["2D+2", "6D"]),
    ],
)
def test_p283_ranges_that_are_misspelt_or_unusual(species, attribute, pair):
    assert BOOK.get(Species, species).as_json()["attributes"][attribute] == pair


def test_p291_an_ewok_gets_sneak_cheaply_and_no_machines():
    abilities = BOOK.get(Species, "ewok").abilities
    doubled = [roll for each in abilities for roll in each.doubled]
    barred = [roll for each in abilities for roll in each.barred]
    assert [skill.key for skill in BOOK.all(Skill) if skill.is_among(doubled)] == ["hide", "search", "sneak"]
    tried = ["space transports", "walker operation", "droid repair", "glider", "bows", "first aid"]
    assert [name for name in tried if BOOK.get(Skill, name).is_among(barred)] == tried[:3]


def test_p288_a_specialization_is_covered_without_its_skill():
    scholar = BOOK.get(Skill, "scholar")
    assert scholar.is_among(["scholar: art"], "Art") and scholar.is_among(["knowledge"])
    assert not scholar.is_among(["scholar: art"]) and not scholar.is_among(["scholar: art"], "history")


def test_p64_sixteen_kinds_of_engineering_each_need_other_skills():
    kinds = [skill for skill in BOOK.all(Skill) if skill.advanced and skill.name.endswith(" engineering")]
    assert len(kinds) == 16 and all(skill.requires for skill in kinds)


def test_the_skills_agree_with_the_tables():
    for name, attribute in data_file("tables")["skills"].items():
        skill = BOOK.get(Skill, name)
        assert (skill.sheet_name, skill.attribute) == (name, attribute)


def test_released_weapons_keep_their_names_and_figures():
    for key in templates.hand_weapons():
        (released,) = templates.read_sheet({"weapons": [key]}, FileReader(), "").weapons
        entry = BOOK.entries("weapon")[key]
        carried = released.ammo if entry.used_up else entry.ammo
        added = {"item": None, "fire_rate": None, "used_up": None}
        assert attrs.evolve(entry.as_weapon(), skill=released.skill, ammo=carried, **added) == released


def test_every_attack_makes_a_valid_weapon_for_a_sheet():
    for entry in BOOK.all(WeaponEntry):
        weapons = tuple(filter(None, map(entry.as_weapon, (None, *entry.modes))))
        assert list(sheet_faults(Sheet(title="Test", move=10, weapons=weapons))) == [], entry.key
        assert weapons or entry.placed or entry.damage is None or entry.ranges is None


def test_p356_a_blast_weakens_with_distance():
    for entry in BOOK.all(WeaponEntry):
        damages = [ring.damage for ring in entry.blast]
        assert damages == sorted(damages, reverse=True) and damages[:1] in ([], [entry.damage])


def test_p360_stormtrooper_armor_is_what_the_template_wears():
    entry = BOOK.get(ArmorEntry, "stormtrooper armor")
    worn = templates.shipped()["stormtrooper"]["armor"]
    assert all(getattr(entry, key) == code(worn[key]) for key in ("physical", "energy", "dexterity", "tracking"))


def test_p339_a_better_model_costs_more():
    for gear in BOOK.all(Gear):
        prices = [gear.cost, *(grade.cost for grade in gear.grades)]
        assert prices == sorted(set(prices))


def test_p354_a_page_reads_as_plain_lines():
    lines = BOOK.get(WeaponEntry, "bowcaster").lines(BOOK)
    assert lines[0] == "Bowcaster (weapon, page 354)"
    assert {"Damage: 4D", "Strength roll to reload: moderate", "Sold only to: Wookiee", "Price: 900"} <= set(lines)
