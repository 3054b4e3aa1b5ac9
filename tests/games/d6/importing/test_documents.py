"""Foundry's documents, spreadsheets and YAML."""

import json
import random

import pytest

from tests.games.d6.importing.test_blocks import one, read

PENALTY = {"changes": [{"key": "system.attributes.agi.mod", "mode": 2, "value": "-3"}]}


def item(kind, name, **values):
    return {"_id": name, "name": name, "type": kind, "system": values}


def trooper():
    attributes = {key: {"base": 9, "score": 0} for key in ("agi", "kno", "mec", "per", "str", "tec")}
    boost = {"changes": [{"key": "system.attributes.str.mod", "mode": 2, "value": 2}]}
    items = [
        item("skill", "Blaster", attribute="agi", base=3, mod=1),
        item("specialization", "Rifle", attribute="agi", skill="Blaster", base=6),
        item("skill", "Medicine", attribute="tec", base=3, isAdvancedSkill=True),
        item("armor", "Plate", pr=6, er=3, equipped={"value": True}) | {"effects": [PENALTY]},
        item("weapon", "Vibroblade", subtype="Melee", damage={"score": 3}),
        item("weapon", "Lightsaber", subtype="Melee", damage={"score": 15}),
        item(
            "weapon",
            "Grenade",
            damage={"score": 0},
            blast_radius={"1": {"range": 2, "damage": 5}, "2": {"range": 4, "damage": 4}},
        ),
        item("manifestation", "Telekinesis"),
    ]
    effects = [PENALTY | {"origin": "Actor.a.Item.Plate"}, boost, boost | {"disabled": True}]
    return item("npc", "Trooper", attributes=attributes, move={"value": 10}) | {"items": items, "effects": effects}


def test_a_foundry_actor_has_its_skills_effects_and_weapons():
    data = one(json.dumps(trooper())).data
    assert (data["attributes"]["dexterity"], data["attributes"]["strength"]) == ("3D", "3D+2")
    assert data["skills"] == {"blaster": "4D+1", "blaster: rifle": "5D", "medicine": "1D"}
    assert data["armor"] == {"physical": "2D", "energy": "1D", "dexterity": "-1D"}
    assert [(each["damage"], "strength" in each) for each in data["weapons"]] == [
        ("1D", True),
        ("5D", False),
        ("5D", False),
    ]
    assert data["powers"] == ["telekinesis"]


def test_a_foundry_starship_has_its_guns_in_units_of_space():
    gun = item(
        "starship-weapon",
        "2 Lasers",
        arc={"value": "Rear"},
        damage={"score": 15},
        range={"short": 300, "medium": 1200, "long": 2500},
    )
    ship = item("starship", "Dart", toughness={"score": 7}, move={"value": 9}, scale={"score": 18}) | {"items": [gun]}
    data = one(json.dumps(ship)).data
    assert (data["hull"], data["space"], data["scale"]) == ("2D+1", 9, "starfighter")
    assert [(each["arc"], each["count"], each["ranges"]) for each in data["weapons"]] == [("rear", 2, "3/12/25")]


def test_a_packs_later_lines_replace_and_delete_earlier_ones():
    lines = [
        trooper(),
        trooper() | {"name": "Veteran"},
        item("armor", "Vest", pr=3),
        item("armor", "Cape", pr=1),
        {"_id": "Cape", "$$deleted": True},
    ]
    veteran, vest = read("\n".join(map(json.dumps, lines)))
    assert (veteran.title, vest.entry) == ("Veteran", ("armor", {"name": "Vest", "physical": "1D"}))


def spoiled(value, rng):
    if rng.random() < 0.04:
        return rng.choice([None, "x", -5, 1e300, [], {}, [1], True, {"value": []}])
    if isinstance(value, dict):
        return {key: spoiled(each, rng) for key, each in value.items()}
    return [spoiled(each, rng) for each in value] if isinstance(value, list) else value


def test_values_of_the_wrong_type_never_crash():
    rng, loaded = random.Random(3), 0
    for _try in range(150):
        try:
            loaded += len(read(json.dumps(spoiled(trooper(), rng))))
        except ValueError as error:
            assert "Foundry" in str(error)
    assert loaded > 100


@pytest.mark.parametrize(
    "text",
    [
        "My NPCs,,,\n\n,,,\nstr,Dext.,NAME,Blaster\n2d,3D+1,Ann,4D\n\n",
        'sep=;\r\nNPC;Dex;Str;Skills\r\n"Ann";3D+1;2D;"blaster 4D"\r\n',
        "Name,Ann,\nDEX,3D+1,\nSTR,2D,\nPER,,\nBlaster,4D,\n",
        "Nombre\tDES\tFOR\tBláster\nAnn\t3D+1\t2D\t4D\n",
        "base: &b {dex: '3D+1', str: 2D}\n".replace("base: &b", "Ann: &b").replace("}", ", skills: {blaster: 4D}}"),
        "npcs:\n  - name: Ann\n    dexterity:\n      dice: 3D+1\n      skills: [blaster 4D]\n    strength: 2D\n",
        '[{"name": "Ann", "dex": "3D+1", "str": "2D", "skills": [{"name": "blaster", "dice": "4D"}]}]',
    ],
)
def test_a_list_reads_alike_however_it_is_laid_out(text):
    data = one(text).data
    assert (data["title"], data["attributes"], data["skills"]) == (
        "Ann",
        {"dexterity": "3D+1", "strength": "2D"},
        {"blaster": "4D"},
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,DEX,STR,Skills\nAnn,3D,2D,blaster 4D, dodge 4D\n", "Line 2 has more cells"),
        ("Name,DEX,STR\n", "no row"),
        ('- name: "Ann\n  dex: 3D\n', "YAML"),
        (
            "a: &a [x, x]\n"
            + "".join(f"{b}: &{b} [{', '.join([f'*{a}'] * 9)}]\n" for a, b in zip("abcdefgh", "bcdefghi", strict=True)),
            "aliases",
        ),
        ("a: &a [*a]\n", "aliases"),
        ("a: " + "[" * 90 + "]" * 90, "levels deep"),
        ('{"type": "npc", "system": {"abilities": {}}}', "Only the od6s"),
        ('{"type": "npc", "system": {', "line 1"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


def test_a_yaml_tag_builds_no_object():
    assert one('- name: !!python/name:os.getcwd "Ann"\n  dex: 3D\n').title == "Ann"
