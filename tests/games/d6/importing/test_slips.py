"""Loose labels and typing slips in stat blocks."""

import pytest

from tests.games.d6.importing.test_blocks import SHIP, one

BEING = "Scout\nDEX 3D, PER 2D, STR 2D\n"
ARMED = f"{SHIP}Weapons:\nLauncher\nFire Arc: Front\n"


def damages(found):
    return [weapon["damage"] for weapon in found.given["weapons"]]


def said(found, words):
    return any(words in remark.message for remark in found.remarks)


@pytest.mark.parametrize("heading", ["**Key skills:**", "Notable Skills:", "DEX:", "Combat:", "Otras habilidades:"])
def test_a_lists_heading_is_no_part_of_its_first_skill(heading):
    assert one(f"{BEING}{heading} Blaster 4D, Dodge 5D").given["skills"] == {"blaster": "4D", "dodge": "5D"}


@pytest.mark.parametrize("row", ["| Weapon {} | {} |", "Weapon #{}: {}", "Primary Weapon: {1}"])
def test_weapons_may_have_numbered_labels(row):
    rows = [row.format(1, "Laser (FC: 1D, Damage: 5D)"), row.format(2, "Blaster (FC: 1D, Damage: 2D)")]
    assert damages(one(SHIP + "\n".join(rows))) == ["5D", "2D"]


def test_stun_damage_is_a_weapons_damage():
    found = one(f"{ARMED}Stun Damage: 4D\nLaser\nFire Arc: Rear\nDamage: 5D")
    assert damages(found) == ["4D", "5D"] and found.data["weapons"][0]["kind"] == "stun"


def test_a_stun_setting_is_no_second_weapon():
    assert damages(one(f"{ARMED}Damage: 5D\nStun Damage: 4D")) == ["5D"]


def test_of_a_list_of_damages_the_first_is_used_and_reported():
    found = one(f"{ARMED}Damage:\n* Light: 7D\n* Heavy: 9D")
    assert damages(found) == ["7D"] and said(found, '7D is used, and "Light, Heavy: 9D" is only a note')


def test_an_unshifted_plus_is_mended_and_reported():
    found = one(f"{ARMED}Damage: 4D=2")
    assert damages(found) == ["4D+2"] and said(found, "Read as")


def test_a_space_in_dice_beside_an_atmosphere_is_a_slip():
    found = one(SHIP.replace("Space: 8", "Space: 8D\nAtmosphere: 365; 1,050 kmh"))
    assert found.given["space"] == 8 and said(found, "Read as")


def test_zero_may_be_a_word():
    assert one(f"{SHIP}Maneuverability: Zero").given["maneuverability"] == "0D"


def test_a_height_before_the_length_is_passed_over():
    assert one(f"{SHIP}Length: 15 meters tall, 12 meters").given["length"] == 12


def test_one_ability_may_give_two_attacks():
    found = one(f"{BEING}Special Abilities:\nWeaponry: Its horns do STR+1D damage; tail does STR+2D damage.")
    assert damages(found) == ["STR+1D", "STR+2D"]


def test_a_bold_label_may_touch_the_value_before_it():
    assert damages(one(f"{ARMED}Damage: 5D'''Description''': It is old.")) == ["5D"]


def test_labels_may_have_a_word_more():
    found = one(f"{SHIP}Overall Length: 30 m\nShield Code: 1D\nMax Atmosphere: 295; 850 kmh")
    assert [found.given[key] for key in ("length", "shields", "move")] == [30, "1D", 295]
