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


def saved(value, change):
    if isinstance(value, dict):
        return {key: saved(each, change) for key, each in value.items()}
    return [saved(each, change) for each in value] if isinstance(value, list) else change(value)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(saved(trooper(), lambda each: each if isinstance(each, str) else json.dumps(each))),
        json.dumps(saved(trooper(), lambda each: each or None)),
        json.dumps(trooper()).replace("system", "data"),
        json.dumps(trooper()).replace('"base": 9', '"base": "3D"'),
    ],
    ids=["all as text", "nulls", "version 9", "typed as dice"],
)
def test_an_actor_reads_alike_however_foundry_saved_it(text):
    assert one(text).data == one(json.dumps(trooper())).data


def test_numbers_that_were_typed_as_text_keep_their_values():
    reach = {"short": "100-300", "medium": 1200, "long": "1.5 km"}
    gun = item("starship-weapon", "Laser", damage={"score": 15}, range=reach)
    values = {"toughness": {"score": 7}, "length": {"value": "7,4"}, "interstellar_drive": {"value": "x0.5"}}
    data = one(json.dumps(item("starship", "Dart", move={"value": 9}, **values) | {"items": [gun]})).data
    assert (data["length"], data["hyperdrive"], data["weapons"][0]["ranges"]) == (7.4, 0.5, "1-3/12/15")


@pytest.mark.parametrize(
    ("extra", "values", "words", "is_unread"),
    [
        (item("skill", "Dodge", attribute="agi", base="lots"), {}, "lots", True),
        (item("skill", "Dodge", base=3), {}, "Dodge", True),
        (item("armor", "Vest", pr=3, equipped={"value": False}), {}, "Vest", False),
        (item("specialability", "Hide", description="<p>+2D against blows</p>"), {}, "+2D", False),
        (None, {"move": {"value": "fast"}}, "fast", False),
        (None, {"attributes": {"agi": {"base": None}}}, "agi.base", False),
        (None, {"custom1": {"value": 3}}, "Custom1: 3", False),
        (None, {"dodge": {"mod": 3}}, "dodge.mod +1D", False),
    ],
)
def test_whatever_an_actor_loses_is_reported(extra, values, words, is_unread):
    actor = trooper()
    actor["items"] += [extra]
    actor["system"] |= values
    assert [each.unread for each in one(json.dumps(actor)).remarks if words in each.text] == [is_unread]


def test_effects_multiply_before_they_add_and_an_item_with_no_id_has_its_own():
    def effect(mode):
        return {"changes": [{"key": "system.attributes.per.base", "mode": mode, "value": 2}]}

    actor = trooper() | {"effects": [effect(2)], "items": [{"name": "Lens", "type": "gear", "effects": [effect(1)]}]}
    assert one(json.dumps(actor)).data["attributes"]["perception"] == "6D+2"


def test_an_adventures_scenes_are_reported():
    remarks = one(json.dumps({"actors": [trooper()], "scenes": [{"name": "Dock"}]})).remarks
    assert any(each.text == "Dock" and "scene" in each.message for each in remarks)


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
        "Name,Ann,\nDEX,3D+1,\nSTR,2D,\nBlaster,4D,\n",
        "Name,DEX dice,DEX pips,STR dice,STR pips,Blaster (DEX),Dodge,Search\nAnn,3,1,2D,0,4D,n/a,0\n",
        "Name,DEX,STR,Skill 1,Skill 1 dice,Skill 2,Dice 2\nAnn,3D+1,2D,blaster,4D,,\n",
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
    "text",
    [
        "Name,DEX,STR,Weapon 1,Damage 1,Range 1,Weapon 2,Damage 2\nAnn,3D,2D,Zapper,4D,5/9/20,Stick,STR+1D\n",
        "Name,DEX,STR,Weapon name,Weapon damage,Range (m),Weapon #2,Weapon #2 damage\n"
        "Ann,3D,2D,Zapper,4D,5/9/20,Stick,STR+1D\n",
        "- name: Ann\n  dex: 3D\n  weapons:\n  - {name: Zapper, damage: 4D, range: [5, 9, 20]}\n  - Stick (STR+1D)\n",
    ],
)
def test_each_weapon_has_the_values_of_its_own_columns(text):
    weapons = [(each["name"], each["damage"], each.get("ranges")) for each in one(text).data["weapons"]]
    assert weapons == [("zapper", "4D", "5/9/20"), ("stick", "1D", None)]


def test_a_headings_unit_serves_its_column():
    assert one("Name,Hull,Space,Length (ft)\nDart,3D,8,100\n").data["length"] == 30.48


@pytest.mark.parametrize(
    ("heading", "cell"),
    [("Move", "10-Dec"), ("Move", "oct-12"), ("Range", "3/12/2025"), ("Dodge", "#NAME?"), ("Dodge", "#¿NOMBRE?")],
)
def test_a_cell_that_a_spreadsheet_made_a_date_or_an_error_is_not_understood(heading, cell):
    (remark,) = (each for each in one(f"Name,DEX,STR,{heading}\nAnn,3D,2D,{cell}\n").remarks if each.unread)
    assert (remark.line, remark.text) == (2, f"{heading}: {cell}") and "as text" in remark.message


def test_a_total_and_a_first_row_with_no_dice_are_reported_and_an_exponent_is_read():
    dart = one("Name,Hull,Space,Length\nWreck,,,9\nDart,3D,8,1.25E+01\nTotal,,8,21.5\n")
    assert dart.data["length"] == 12.5
    assert [each.line for each in dart.remarks if "left out" in each.message] == [2, 4]


def test_a_row_with_no_name_is_reported():
    assert any("no name" in each.message for each in one("Name,DEX,STR\n,3D,2D\n").remarks)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,DEX,STR,Skills\nAnn,3D,2D,blaster 4D, dodge 4D\n", "Line 2 has more cells"),
        ("Name,DEX,STR\n", "no row"),
        ('Name,DEX,STR,Notes\nAnn,3D,2D,"tall\nBo,2D,2D,\n', "Line 2 has a quote"),
        ("Name,STR,DEX,CON,INT,WIS,CHA\nGoblin,8,14,10,10,8,8\n", "another game"),
        ('{"type": "npc", "system": {}}\n{"type": "np\n{"type": "npc", "system": {}}\n', "line 2"),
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
