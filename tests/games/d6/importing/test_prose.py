"""Blocks that are written as sentences, the names in their titles, and remarks that a GM would not want."""

import pytest

from tests.games.d6.importing.test_blocks import SHIP, narrowed, one
from tests.games.d6.importing.test_loose_notes import ANIMAL, GUN, PERSON, gun
from tests.games.d6.importing.test_slips import said

ATTRIBUTES = "DEX 3D, KNO 2D, MEC 2D, PER 3D, STR 2D, TEC 2D"
NAMES = {
    f"Grub Tannik, Rodian debt collector\n{ATTRIBUTES}": ("grub-tannik", "Grub Tannik"),
    f"Sentry, Elite\n{ATTRIBUTES}": ("sentry-elite", "Sentry, Elite"),
    f"Нина Орлой\n{ATTRIBUTES}": ("нина-орлой", "Нина Орлой"),
    f"銀河の狼\n{ATTRIBUTES}": ("銀河の狼", "銀河の狼"),
    f"Íñigo Ruz\n{ATTRIBUTES}": ("inigo-ruz", "Íñigo Ruz"),
    f"Somebody is asleep behind the counter. Clerk Ibbo. {ATTRIBUTES}": ("clerk-ibbo", "Clerk Ibbo"),
    f"Capt. Ibbo, a tired old smuggler. He has {ATTRIBUTES}": ("capt-ibbo", "Capt. Ibbo"),
    "The Plover is a rusty barge. Treat it as a ship with hull 3D, space 2.": ("the-plover", "The Plover"),
}


@pytest.mark.parametrize("text", NAMES)
def test_a_template_is_named_for_the_name_in_its_title(text):
    template = one(text)
    assert (template.name, template.data["title"]) == NAMES[text]


READINGS = {
    # What a being is
    f"Ibbo\nRodian cook\n{ATTRIBUTES}": {"species": "rodian"},
    f"The gate is kept by K-9T, a surly droid with one arm. K-9T: {ATTRIBUTES}": {"nature": "droid"},
    f"{ANIMAL}Orneriness: 3D+1": {"skills": {"orneriness": "3D+1"}},  # p46
    # Its values, among sentences
    "Ibbo. DEX 3D, STR 2D. He has a Move of 7.": {"move": 7},
    "The porter looks up (Knowledge 3D, Perception 4D).": {"attributes": {"perception": "4D"}},
    f"{PERSON}FPs: 3, dark side 1": {"force_points": 3, "dark_side_points": 1},
    f"{PERSON}Knows emptiness and telekinesis": {"powers": ["emptiness", "telekinesis"]},
    f"{PERSON}Poderes: acelerar curación": {"powers": ["accelerate-healing"]},
    f"{PERSON}Gear: 90 credits in a sock": {"credits": 90},
    # Its skills, and what is no skill
    "Ibbo\nDEX 3D\n» dodge 4D\nhandy at: blaster 5D": {"skills": {"dodge": "4D", "blaster": "5D"}},
    "Ibbo\nDEX 3D\n*Blaster: 4D\n**Carbines: 5D": {"skills": {"blaster: carbines": "5D"}},
    "Gnawer\nDEX 3D\nSTR 4D, stamina 5D\nclaws 5D+1": gun(name="claws", damage="5D+1"),
    "Ibbo\nDEX 3D, dodge 4D\nWrist laser 4D (2-5/10/20)": gun(name="wrist laser", ranges="2-5/10/20"),
    "Gnawer. DEX 3D, STR 4D, stamina 5D. Its pelt is worth +1D physical.": {"armor": {"physical": "1D"}},
    # Its weapons and armor
    f"{PERSON}Gear: stun stick (STR+1D or 4D stun)": gun(damage="1D", harm=None),
    f"{PERSON}Gear: pulse grenade (5D ion)": gun(kind="grenade", harm="ion"),
    f"{PERSON}Gear: 2 satchel charges (6D)": gun(kind="grenade", ammo=2),
    f"{PERSON}Gear: duelling harness (+1D/+2)": {"armor": {"physical": "1D", "energy": "+2"}},
    f"{PERSON}Gear: Hold-out Blaster: 3D, Padded Coat (+2 Physical)": {"armor": {"physical": "+2"}},
    f"{ANIMAL}Special Abilities:\nFat: Adds 2D to resist physical damage.": {"armor": {"physical": "2D"}},
    f"{ANIMAL}Special Abilities:\nHowl: Anyone near takes 2D stun damage.": gun(name="howl", harm="stun"),
    # A craft
    "Gig (walker scale, old)\nMove: 20\nBody: 3D": {"scale": "walker"},
    "Gig. Space 6, hull 3D, x2 hyperdrive. It mounts a laser (rear, damage 4D).": gun(name="laser", arc="rear"),
    "Gig. Space 6, hull 3D. Its pilots have space transports 5D.": {"skills": {"space transports": "5D"}},
    f"{SHIP}Hyperdrive: x1 / x9 backup": {"hyperdrive": 1, "backup": 9},
    f"{SHIP}3 lasers, turret, fire control 1D, 4D each": gun(damage="4D", count=3),
    f"{SHIP}Drill laser - no fire control, 7D damage": gun(damage="7D", fire_control="0D"),
    f"{SHIP}Weapon | Arc | Damage\nLaser | Rear | 4D": gun(name="laser", arc="rear", damage="4D"),
    f"{SHIP}Weapons:\nGas grenade launcher\nDamage: 3D stun": gun(kind="stun"),
}


@pytest.mark.parametrize("text", READINGS)
def test_a_value_is_found_among_other_words(text):
    template = one(text)
    assert narrowed(template.data, READINGS[text]) == READINGS[text]
    assert not any(each.unread for each in template.remarks)


@pytest.mark.parametrize(
    ("plain", "extra"),
    [
        (PERSON, "Hull: 4D"),
        (f"{PERSON}Skills: dodge 4D, con 4D\n", "† 6D with a lucky charm."),
        (f"{PERSON}Skills: dodge 4D, con 4D\n", "Only when sober; otherwise 3D."),
        (f"{ANIMAL}Attacks: bite (4D damage). ", "Hurting one of them calls the whole pack within 2D rounds."),
        (f"{SHIP}Weapons:\nLaser\n{GUN}\n\n", "Maybe I should raise the whole thing to 5D if it feels weak."),
        (f"{SHIP}Weapons:\nLaser\n{GUN}\n", "Gravity well projector\nFire Control: 4D"),
        (f"{SHIP}Maneuverability: 1D\n", "Variants:\nThe courier is lighter. Space: 11, Hull: 1D."),
    ],
)
def test_a_line_with_dice_that_are_not_the_blocks_is_a_note_with_a_remark(plain, extra):
    before, after = one(plain), one(plain + extra)
    assert after.data | {"notes": ""} == before.data | {"notes": ""}
    assert len(after.remarks) > len(before.remarks) and not any(each.unread for each in after.remarks)


@pytest.mark.parametrize(
    "text",
    [
        f"{PERSON}Gear: blaster pistol (4D), 2 fragmentation grenades (4D/3D/2D), crowbar (STR+1D)",
        f"{PERSON}Gear: knife (STR+1D, bone handle), brooch (worth 300 credits)",
        f"{PERSON}Gear: miner's mask (+1 physical, head only, no Dexterity penalty)",
        f"{PERSON}Species: Bothan male",
        f"{SHIP}Nav Computer: Limited to four jumps\nHyperdrive: x2 (no backup)",
        "Gig\nScale: Starfighter\nSkill: Space transports - Gig\nSpace: 4\nHull: 3D",
    ],
)
def test_an_ordinary_block_has_no_remark(text):
    assert one(text).remarks == []


def test_a_stray_hull_above_the_attributes_leaves_a_character_a_character():
    template = one(PERSON.replace("Tavi\n", "Tavi\nHull: 4D\n"))
    assert template.data == one(PERSON).data | {"notes": "Hull: 4D"} and said(template, "changes no value")


def test_a_move_that_is_in_space_is_reported():
    assert said(one(ANIMAL.replace("12", "5 (space)")), "only a note")
