"""One small file for each kind of misreading, and for each kind of file. The right readings are model-labelled."""

from pathlib import Path

import pytest

from sw_console.engine.errors import LoadError
from sw_console.games.d6.importing.importer import BattleImporter
from sw_console.store.import_files import import_file
from tests.games.d6.importing.test_blocks import narrowed, one
from tests.support import SURFACE, battle, figure

INPUTS = Path(__file__).with_name("inputs")
BOTH = {"physical": "1D", "energy": "1D"}
GUARD_AND_FENCE = [{"title": "Dock guard", "skills": {"blaster": "4D", "dodge": "4D+1"}}, {"skills": {"dodge": "3D"}}]


def claws(name, bonus):
    return {"name": name, "damage": bonus, "strength": True, "kind": "melee"}


def guns(*pairs):
    return {"weapons": [{"arc": arc, "count": count} for arc, count in pairs]}


READINGS = {
    "character-cash-and-debt.txt": {
        "credits": 1500,
        "debt": 18000,
        "gear": ["flight jacket"],
        "weapons": [{"damage": "3D+1", "item": "sporting blaster"}, {"damage": "5D", "ammo": 2}],
    },
    "character-force-powers.txt": {"skills": {"control": "4D", "sense": "3D", "alter": "2D"}, "powers": None},
    "character-force-skills-dash.txt": {"skills": {"control": "6D", "sense": "5D+2", "alter": "4D"}},
    "character-history-skill.txt": {"skills": {"history: old wars": "7D", "languages": "6D", "willpower": "6D+1"}},
    "character-owns-ship.txt": [
        {"title": "Pell Ardry", "scale": None},
        {"title": "The Slow Coin", "scale": "starfighter"},
    ],
    "character-shell-rifle.txt": {"armor": None, "weapons": [{"damage": "5D+2"}]},
    "character-stun-grenade.txt": {"weapons": [{"kind": "grenade", "harm": "stun", "ammo": 2}]},
    "character-tool-as-pistol.txt": {"weapons": [{"kind": "melee"}], "gear": ["3 blocks of detonite (2D)"]},
    "character-weapon-as-armor.txt": {"armor": None, "weapons": [claws("shock-coil", "2D")]},
    "creature-armor-as-skill.txt": {"armor": BOTH, "skills": None},
    "creature-attack-swallowed.txt": {"weapons": [claws("bite", "0D"), claws("horns", "1D")]},
    "creature-attacks-in-a-paragraph.txt": {"weapons": [claws("beak", "1D+2"), claws("talons", "2D")]},
    "creature-bare-armor.txt": {"armor": {"physical": "2D", "energy": "2D"}},
    "creature-hide-skill.txt": {"armor": None, "skills": {"hide": "5D", "sneak": "4D"}},
    "creature-minus-damage.txt": {"weapons": [{"damage": "3D", "strength": None}]},
    "creature-named-attack.txt": {"weapons": [claws("bite", "1D"), claws("slam attack", "2D")]},
    "creature-skills-in-abilities.txt": {
        "skills": {"brawling": "6D", "dodge": "4D+1"},
        "weapons": [claws("claws", "1D")],
    },
    "creature-weakness-as-armor.txt": {"armor": None, "weapons": None},
    "foundry-actor.json": {"attributes": {"dexterity": "3D+1", "mechanical": "2D+2"}, "skills": {"blaster": "4D+1"}},
    "npc-quoted.yaml": {
        "title": "Jorn Teck",
        "attributes": {"strength": "4D"},
        "skills": {"blaster": "5D"},
        "move": 10,
    },
    "npcs-comma.csv": [{"skills": {"dodge": "4D"}, "weapons": [{"damage": "5D"}]}, {"skills": {"bargain": "6D"}}],
    "npcs-semicolon.csv": GUARD_AND_FENCE,
    "npcs-tabs.tsv": GUARD_AND_FENCE,
    "party-force-line-first.txt": [
        {"move": 10, "skills": None},
        {"force_sensitive": True, "move": 11, "skills": {"control": "1D", "sense": "1D"}},
    ],
    "sheet-value-above-label.txt": {
        "character_points": 3,
        "force_points": 1,
        "move": 7,
        "skills": {"search": "4D+1", "astrogation": "5D"},
    },
    "ship-arc-count-in-brackets.txt": guns(("front", 4), ("turret", 2)),
    "ship-arc-words.txt": guns(
        ("front", 6), ("left", 3), ("right", 3), ("front", None), ("left", 2), ("right", 2), ("turret", None)
    ),
    "ship-common-lines.txt": {"hyperdrive": 2, "backup": 12, "nav_computer": None},
    "ship-crew-varies.txt": {"skills": {"starfighter piloting": "6D", "starship gunnery": "5D+2"}},
    "ship-half-space.txt": {"space": 8},
    "ship-length-aside.txt": {"length": 70},
    "ship-linked-in-pairs.txt": guns(("turret", 2), ("turret", 2)),
    "ship-not-ion.txt": {"weapons": [{"kind": "missile", "damage": "7D"}]},
    "ship-scale-personal.txt": {"kind": "starship", "scale": "starfighter", "space": 7},
    "ship-skill-abbreviations.txt": {
        "piloting": "starfighter piloting",
        "skills": {"starship gunnery": "6D", "starship shields": "3D"},
    },
    "ship-skill-without-colon.txt": {"piloting": "capital ship piloting", "model": "Anvil cruiser"},
    "ship-space-range-in-km.txt": {"weapons": [{"ranges": "1-3/6/10"}]},
    "ship-unlinked-guns.txt": guns(("front", 2), ("front", 2)),
    "ship-warhead-kind.txt": {"weapons": [{"kind": "missile"}, {"kind": "missile"}]},
    "spanish-first-edition.txt": {
        "attributes": {"strength": "3D"},
        "skills": {"stamina": "5D", "starfighter piloting": "6D", "starship shields": "4D"},
    },
    "species-ranges.txt": {
        "species": "Vorrani",
        "attributes": {"dexterity": "2D", "strength": "2D+2", "technical": "1D+2"},
    },
    "vehicle-droid-brain.txt": {
        "title": "Thresher Droid Tank",
        "hull": "5D",
        "move": 40,
        "skills": {"vehicle blasters": "4D"},
    },
    "vehicle-two-moves.txt": {"move": 210},
}
GUESSED = ("creature-minus-damage", "ship-arc-words", "ship-half-space", "ship-space-range-in-km", "vehicle-two-moves")


@pytest.mark.parametrize("name", READINGS)
def test_each_file_is_read_right_and_whole(name):
    found = import_file(INPUTS / name).templates
    wanted = READINGS[name] if isinstance(READINGS[name], list) else [READINGS[name]]
    assert narrowed([each.data for each in found], wanted) == wanted
    remarks = [remark for each in found for remark in each.remarks]
    assert not any(each.unread for each in remarks)
    assert remarks or not name.startswith(GUESSED)


@pytest.mark.parametrize(
    "name", ["ascii-map.txt", "donjon-map.tsv", "foundry-scene.json", "tiled-map.tmx", "watabou-dungeon.json"]
)
def test_a_map_is_not_taken_for_a_list_of_figures(name):
    assert "#" in import_file(INPUTS / name).scenario.data["map"]["rows"]


def test_another_language_is_refused_by_name():
    with pytest.raises(LoadError, match="French"):
        import_file(INPUTS / "french-character.txt")


def test_a_weapon_and_a_species_join_a_campaigns_compendium():
    game = battle(figure("a", "human", "rebels", (1, 1)), map=SURFACE)
    hide = "Special Abilities:\nThick Hide: +1D against physical attacks.\nClaws: Do STR+1D damage (a = b).\n"
    for found in (
        *import_file(INPUTS / "weapon-alone.txt").templates,
        one((INPUTS / "species-ranges.txt").read_text() + hide),
    ):
        game.do(*BattleImporter().keeping(found))
    game.do("give a korr-arms-hb-2", "add vorrani rebels 3,3")
    sheet = game.state.figures["a"].sheet
    carried = (*sheet.weapons, *(each for item in sheet.items for each in item.weapons))
    (weapon,) = (each for each in carried if each.name == "korr arms hb-2")
    assert (str(weapon.damage), str(weapon.ranges), weapon.ammo) == ("5D+1", "3-7/25/50", 25)
    assert sum(each.pips for each in game.state.figures["vorrani"].sheet.attributes.values()) == 36
    game.do("lookup species vorrani")
    assert "Thick Hide" in game.text


def test_a_character_has_the_compendiums_species_items_and_powers():
    found = one(
        "Vell\nSpecies: Zabrak\nDEXTERITY 3D\nSTRENGTH 3D\nSpecial Abilities:\nForce Skills: Control 4D, sense 3D\n"
        "Control: Control pain, burst of speed*\nControl and Sense: Lightsaber combat\nMove: 10\n"
        "Equipment: Blast vest, 2 glow rods, lightsaber (5D)"
    )
    assert found.data["powers"] == ["control-pain", "burst-of-speed", "lightsaber-combat"]
    assert (found.data["species"], found.data["armor"]["item"]) == ("zabrak", "blast vest")
    assert found.data["items"][0]["count"] == 2 and found.data["weapons"][0]["item"] == "lightsaber"


@pytest.mark.parametrize(
    "line", ["Fire Control: 2D (wobbly)", "Fire Arc: Front (wobbly)", "Ammo: 4, wobbly", "Crew: wobbly"]
)
def test_no_word_beside_a_value_is_dropped(line):
    assert "wobbly" in one(f"Tug\nHull: 2D\nWeapons:\nLaser\n{line}\nDamage: 4D").data["notes"]


BEAST = "Beast\nDEXTERITY 2D\nPERCEPTION 2D\nSTRENGTH 4D\nSpecial Abilities:\n"


def test_resisting_the_cold_is_no_armor_and_a_condition_is_no_attack():
    data = one(f"{BEAST}Thick Fur: +1D to resist cold; +2 physical.\nSwallow: If a bite does 2D more damage.").data
    assert data["armor"] == {"physical": "+2"} and "weapons" not in data


def test_items_on_lines_of_their_own_stay_apart():
    data = one(
        "Ann\nDEX 3D\nEquipment:\nVest - +1D physical, +1 energy\n3 x Frag Grenade - 5D/4D/3D/2D\n200 Credits"
    ).data
    assert (data["credits"], data["weapons"][0]["ammo"]) == (200, 3)


def test_a_blast_radius_is_no_range_and_a_tool_is_no_gun():
    things = "grenade (5D/4D/3D/2D; 0-3/5/7/9), laser scalpel (2D), diagnostic computer (2D)"
    data = one(f"Ann\nDEX 3D\nEquipment: {things}").data
    grenade, scalpel = data["weapons"]
    assert (grenade["ranges"], grenade["blast"][0]["to"], scalpel["kind"]) == ("3-7/20/40", 3, "melee")
    assert data["gear"] == ["diagnostic computer (2D)"]


@pytest.mark.parametrize("lines", ["Ion Damage: 4D", "Damage Type: Ion\nDamage: 4D"])
def test_a_label_may_say_that_damage_is_ion(lines):
    assert one(f"Tug\nHull: 2D\nWeapons:\nCannon\nFire Arc: Front\n{lines}").data["weapons"][0]["kind"] == "ion"
