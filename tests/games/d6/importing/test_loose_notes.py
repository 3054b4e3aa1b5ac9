"""Blocks as a GM jots them down: values before their labels, sentences among the items, and guesses that must show."""

import pytest

from sw_console.games.d6.state.enums import Attribute
from tests.games.d6.importing.test_blocks import SHIP, narrowed, one, read
from tests.games.d6.importing.test_slips import ARMED, said

PERSON = "Tavi\nDEX 3D, KNO 2D, MEC 2D, PER 3D, STR 2D, TEC 2D\nMove: 10\n"
ANIMAL = "Gnawer\nDEX 3D, PER 2D, STR 4D\nMove: 12\n"
FRIGATE = "Frigate\nScale: Capital\nSpace: 4\nHull: 3D\n"
GUN = "Fire Arc: Front\nSpace Range: 1-3/12/25\nDamage: 4D"


def gun(**values):
    return {"weapons": [values]}


READINGS = {
    # A value before its label
    f"{PERSON}2 Force Points, 6 Character Points": {"force_points": 2, "character_points": 6},
    f"{PERSON}He has 1 Dark Side Point and 4 Character Points.": {"dark_side_points": 1, "character_points": 4},
    "Dray\nWalker scale, 12 m long, half cover\nMove: 14\nBody: 3D": {"scale": "walker", "length": 12, "cover": "half"},
    "Gig. Space 6, hull 3D, 1D shields, x2 hyperdrive.": {"shields": "1D", "hyperdrive": 2},
    "A cutter lands (starfighter scale, space 5, hull 4D).": {"scale": "starfighter", "hull": "4D"},
    # Slips, and words in place of a value
    "Gig\nScale: Captial\nSpace: 4\nHull: 3D": {"scale": "capital"},
    f"{SHIP}Weapons:\nLaser\nFire Arc: Turet\nDamage: 4D": gun(arc="turret"),
    f"{SHIP}Hyperdrive: xl2": {"hyperdrive": 12},
    f"{SHIP}Hyperdrive: x2/8": {"hyperdrive": 2},
    f"{SHIP}Hyperdrive: x3/x15": {"hyperdrive": 3, "backup": 15},
    f"{SHIP}Hyperdrive Backup: Burnt out": {"backup": None},
    f"{SHIP}Shields: {{{{nowrap|2D}}}}": {"shields": "2D"},
    "Tavi\nP ERCEPTION 3D\nSnaek 4D\nCon:\nSTR 2D": {"attributes": {"perception": "3D"}, "skills": {"sneak": "4D"}},
    "Brute\nThe young have Strength 2D.\nDEXTERITY 2D\nSTRENGTH 5D": {"attributes": {"strength": "5D"}},
    # A crew's skills
    f"{SHIP}Crew Skill: Usually 4D in everything": {"skills": {"starship gunnery": "4D"}},
    f"{SHIP}Crew: 1 (Oda: starship gunnery 5D)": {"skills": {"starship gunnery": "5D"}},
    f"{SHIP}Its aces have starfighter piloting 6D and sensors 4D.": {"skills": {"sensors": "4D"}},
    f"{FRIGATE}Crew Skill: piloting 4D, gunnery 5D": {
        "skills": {"capital ship piloting": "4D", "capital ship gunnery": "5D"}
    },
    f"{SHIP}Crew Skill: Varies, from 3D to 5D": {"skills": {"starship gunnery": "3D"}},
    f"{SHIP}Crew Skill: starship gunnery 4D-6D": {"skills": {"starship gunnery": "4D"}},
    # A craft's weapons
    f"{SHIP}Weapons:\nLaser\nFire Arc: 90 degrees aft\nDamage: 4D": gun(arc="rear", count=None),
    f"{SHIP}Weapons:\nc) 3 Lasers\n{GUN}": gun(name="lasers", count=3),
    f"{SHIP}Weapons:\nA brace of lasers\n{GUN}": gun(name="lasers", count=2),
    f"{SHIP}Weapons:\nMissile pod, aft, 5 missiles\nDamage: 7D": gun(name="missile pod", arc="rear", ammo=5),
    f"{SHIP}Weapons: 2 lasers, fire-linked (rear, damage 4D)": gun(name="lasers", arc="rear", count=None),
    f"{SHIP}Weapons: tractor beam (strength 3D)": gun(damage="3D", kind="tractor"),
    f"{SHIP}Weapons: Laser - turret, fire control 2D, 1-3/12/25, 4D": gun(fire_control="2D", damage="4D"),
    f"{SHIP}Weapons: None, but a laser (4D) would fit": {"weapons": None},
    f"{FRIGATE}Weapons: 8 lasers (2 in each arc, damage 4D)": {"weapons": [{"count": 2}] * 4},
    # A being's things
    f"{PERSON}Gear: comlink\nHaul: knife (STR+1D), 40 creds": {"credits": 40, "weapons": [{"name": "knife"}]},
    f"{PERSON}Gear: blaster pistol (4D) in a boot": gun(name="blaster pistol"),
    f"{PERSON}Credits: 300 (owes a Hutt a favor)": {"credits": 300, "debt": None},
    f"{PERSON}Attacks:\nBoarding axe: STR+2D damage": gun(skill=None),
    f"{PERSON}Skills: blaster 4D and dodge 5D": {"skills": {"dodge": "5D"}},
    f"{PERSON}Powers: Control: Control pain, remain\nconscious. Control and\nSense: Lightsaber combat": {
        "powers": ["control-pain", "remain-conscious", "lightsaber-combat"]
    },
    f"{ANIMAL}Attacks: crushing coils 6D": gun(damage="6D"),
    f"{ANIMAL}Gear: horns (STR+1D), only when charging. It is shy.": {"nature": "creature", "gear": None},
    "Lurr\n" + "".join(f"| {each} | 1D | 4D |\n" for each in Attribute): {"species": "Lurr"},
}


@pytest.mark.parametrize("text", READINGS)
def test_loose_wording_is_read(text):
    found = one(text)
    assert narrowed(found.data, READINGS[text]) == READINGS[text]
    assert [each.text for each in found.remarks if each.unread and "twice" not in each.message] == []


GUESSES = {
    # What kind of thing it is
    PERSON.replace("Tavi", "Sentry droids"): "taken to be a droid",
    f"{PERSON}Gear: vocabulator": "taken to be a droid",
    PERSON.replace("Tavi", "Type: Swamp predator"): "taken to be a creature",
    ANIMAL: "three attributes, so it is taken to be one",
    f"{ANIMAL}Gear: comlink": "it is a character",
    PERSON.replace("Tavi", "Tavi, Rodian scout"): "taken to be Rodian",
    f"{SHIP}Weapons:\nRail gun\n{GUN}": "taken to be energy",
    f"{SHIP}Weapons:\nAnti-missile laser\n{GUN}": "taken to be missile",
    f"{PERSON}Gear: flight suit (+1 to resist damage)": "taken to be armor",
    f"{PERSON}Gear: at night he wears a helmet (+1D physical)": "taken to be armor",
    f"{PERSON}Gear: broken knife (STR+1D)": "a weapon called",
    f"{PERSON}Skills: survival (desert) 4D": "survival: desert",
    # What is stated, and has no place in the template
    f"{SHIP}Weapons:\nBank of 4 lasers\n{GUN}": "not taken as a number",
    f"{PERSON}Gear: 2 blaster pistols (4D, 3-10/30/120)": "has one of these",
    f"{PERSON}Length: 2 meters": "changes no value",
    f"{SHIP}Atmosphere: 350\nMove: 20": "changes no value",
    f"{ARMED}Space Range: 1/3/7\nBlast Radius: 2/4/6\nDamage: 9D": "Blast Radius",
    f"{SHIP}Weapons:\nLaser\n{GUN}\nAtmosphere Range: 2-6/24/5 km": "Read as 2-6/24/5000 m",
    f"{SHIP}Weapons:\nLaser\n{GUN}\nAtmosphere Range: 1-30/12/25": "is only a note",
    # A word that points to another class
    f"{PERSON}Capsule: Tavi is a battered cargo droid.": "its type is taken to be character",
    f"{PERSON}Capsule: These shaggy beasts roam the ice.": "its type is taken to be character",
    f"{ANIMAL}Attacks: bite (STR+1D)\nCapsule: It is fully sentient.": "its type is taken to be creature",
    "Moth\nType: Rescue glider\nScale: Speeder\nMove: 60\nBody: 1D": "taken not to fly",
    "Ox\nType: Wheeled tug\nScale: Speeder\nAtmosphere: 30\nBody: 3D": "but it is taken to fly",
    f"{SHIP}Weapons:\nLaser\n{GUN}\nNote: It does ionization damage.": "no weapon is of that kind",
    f"{SHIP}Weapons:\nIon torpedo\n{GUN}": "Its kind is taken to be ion",
    f"{SHIP}Notes: We owe 9k on it.": "changes no value",
    # What is given twice
    f"{PERSON}Skills: melee 4D, melee combat 5D": "several values",
    f"{PERSON}Control 2D\nControl 3D": "given twice",
    f"{SHIP}Weapons:\nLaser (fire control 1D)\nFire Control: 2D\n{GUN}": "several values",
    # A value of the game's in a note
    f"{PERSON}Notes: His kick does STR+1.": "dice are not applied",
    f"{PERSON}Capsule: He owes his aunt 9,000.": "changes no value",
    f"{PERSON}Wealth: 500": "changes no value",
    f"{PERSON}Trained in: telekinesis": "changes no value",
    f"{ANIMAL}Special Abilities:\nWings: It flies at 25.": "changes no value",
    f"{SHIP}Notes: The guns are fire-linked.": "changes no value",
}


@pytest.mark.parametrize("text", GUESSES)
def test_a_guess_or_an_unused_value_is_reported(text):
    assert said(one(text), GUESSES[text])


@pytest.mark.parametrize(
    "text",
    [
        f"{PERSON}Skills: blaster +1D (4D)",
        f"{PERSON}Height: 1.8 m\nAge: 30\nCapsule: Born 12 years after the war.",
        f"{SHIP}Crew: 1 (+2 gunners), skeleton: 1/+2\nAtmosphere: Cannot enter atmosphere",
        PERSON.replace("Tavi", "Tavi (Clone Wars)"),
        f"{PERSON}Capsule: She is a dealer in used droids, and hates the desert.",
    ],
)
def test_what_changes_nothing_is_not_reported(text):
    assert one(text).remarks == []


@pytest.mark.parametrize("between", [", ", " ", "\n"])
def test_a_misspelt_attribute_needs_no_colon_and_no_line_of_its_own(between):
    found = one(between.join(["Bouncer. Dexterity 3D", "dodge 4D", "Strenght 4D+1", "Percepton 1D"]))
    assert found.data["attributes"] == {"dexterity": "3D", "perception": "1D", "strength": "4D+1"}
    assert found.data["skills"] == {"dodge": "4D"} and said(found, "Read as")


def test_a_skill_that_looks_like_an_attribute_which_the_block_has_stays_a_skill():
    assert one(f"{PERSON}Skills: dodge 4D, mechanic 5D").data["skills"]["mechanic"] == "5D"


def test_the_code_for_all_attributes_may_come_first():
    found = one("Nib has 3D in everything other than Strength 1D. She keeps a knife (STR+1D) and has 40 credits.")
    assert found.data["attributes"] == dict.fromkeys(Attribute, "3D") | {"strength": "1D"}
    assert (found.data["title"], found.data["credits"]) == ("Nib", 40)


def test_a_bonus_against_one_hazard_is_no_armor():
    assert "armor" not in one(f"{ANIMAL}Special Abilities:\nAshen: +1D to resist damage from fire.").data


def test_a_sentence_after_a_block_in_brackets_is_no_part_of_its_last_weapon():
    found = one("Two darts (maneuverability 1D, space 6, hull 2D. Weapons: laser (damage 4D)). They flee if hit.")
    assert [each["name"] for each in found.data["weapons"]] == ["laser"]


def test_a_second_craft_with_only_some_values_is_reported_as_a_possible_variant():
    first, second = read(f"{FRIGATE}\nLate refit\nSpace: 5\nHull: 4D")
    assert said(second, "may be a variant") and not said(first, "may be a variant")


def test_an_attack_in_a_sentence_may_do_plain_strength_damage():
    found = one("Lurker (Dexterity 2D, Perception 1D, Strength 4D; coils do STR damage; Move 5).")
    assert found.given["weapons"] == [{"name": "coils", "damage": "STR"}]


def test_cash_may_end_a_list_with_no_comma():
    assert one(f"{PERSON}Gear: a rope and 1,200 credits").data["credits"] == 1200


def test_the_heading_of_a_post_is_not_the_title():
    assert one(f"Posted by mynock77\n\n{PERSON}").data["title"] == "Tavi"


def test_a_ranged_weapon_that_is_read_as_a_blow_is_reported():
    assert said(one(f"{PERSON}Gear: slingshot (STR+1)"), "Its kind is taken to be melee")


def test_each_line_with_a_damage_of_its_own_is_a_weapon():
    found = one(f"{PERSON}Weapons:\nOld blaster, damage 3D+2, ammo 20\nLong rifle, damage 5D, ammo 6")
    assert [each["damage"] for each in found.given["weapons"]] == ["3D+2", "5D"]
