"""Sums, counts, exceptions and asides, in the wordings that stat blocks give them."""

import pytest

from tests.games.d6.importing.test_blocks import SHIP, one
from tests.games.d6.importing.test_slips import ARMED, BEING, said


@pytest.mark.parametrize(
    "text",
    [
        "Gear: comlink, 200 cr\nOwes 8,000 credits to a Hutt.",
        "Equipment: 200 credits but owes 8,000",
        "Equipment: 200 credits (owes 8k to a Hutt)",
        "Credits: 200 (owes 8,000 to a Hutt)",
        "Credits: 200 credits, debt of 8,000",
        "Equipo: 200 créditos y una deuda de 8.000 créditos",
    ],
)
def test_cash_beside_a_debt_is_not_the_debt(text):
    data = one(BEING + text).data
    assert (data["credits"], data["debt"]) == (200, 8000)


@pytest.mark.parametrize("text", ["Credits: 8,000 owed to a Hutt", "Equipment: 8,000 credits owed to 2 Hutts"])
def test_a_sum_that_is_owed_is_no_cash(text):
    data = one(BEING + text).data
    assert "credits" not in data and data["debt"] == 8000


@pytest.mark.parametrize(
    ("text", "credits"),
    [("Money: 12k credits", 12_000), ("Equipment: 1.5 million credits", 1_500_000), ("Créditos: 3 mil", 3_000)],
)
def test_a_sum_may_be_in_thousands_or_millions(text, credits):
    assert one(BEING + text).data["credits"] == credits


def test_a_number_may_be_a_word():
    assert one(f"{BEING}Force Points: Two").data["force_points"] == 2
    gun = one(f"{SHIP}Weapons:\nTwenty-four Lasers\nFire Arc: Front\nDamage: 4D").data["weapons"][0]
    assert (gun["name"], gun["count"]) == ("lasers", 24)


@pytest.mark.parametrize("but", ["no protection against energy", "but not energy", "useless against energy weapons"])
def test_armor_does_not_protect_from_what_it_excepts(but):
    found = one(f"{BEING}Special Abilities:\nCarapace: +1D to resist physical damage, {but}.")
    assert found.data["armor"] == {"physical": "1D"}


@pytest.mark.parametrize("name", ["(A) medicine", "medicine (A)", "medicine (advanced)"])
def test_the_mark_of_an_advanced_skill_is_no_specialization(name):
    assert one(f"{BEING}Skills: first aid 5D, {name} 2D").data["skills"] == {"first aid": "5D", "medicine": "2D"}


def test_a_proper_name_after_a_specialization_is_another_and_is_reported():
    found = one(f"{BEING}Skills: languages: Bocce 5D, Huttese 6D, Dodge 4D")
    assert found.data["skills"] == {"languages: bocce": "5D", "languages: huttese": "6D", "dodge": "4D"}
    assert said(found, "Read as")


def test_a_first_edition_skill_is_not_called_unknown():
    assert not said(one(f"{BEING}Skills: starship piloting 5D"), "has no skill")


def test_slashes_may_separate_labels():
    data = one(f"{BEING}Move 10 / FP 1 / DSP 4 / CP 12").data
    assert [data[key] for key in ("move", "force_points", "dark_side_points", "character_points")] == [10, 1, 4, 12]


def test_a_strength_damage_after_a_comma_stays_with_its_weapon():
    weapons = one(f"{BEING}Weapons: Force pike, STR+3D; heavy blaster pistol, 5D").given["weapons"]
    assert [each["damage"] for each in weapons] == ["STR+3D", "5D"]


def test_an_unknown_item_with_a_damage_for_each_range_is_a_weapon():
    assert one(f"{BEING}Gear: boomer (5D/4D/3D)").data["weapons"][0]["damage"] == "5D"


def test_an_items_move_is_not_its_owners():
    found = one(f"{BEING}Move: 10\nEquipment:\nJet Pack: Move 100 horizontally")
    assert found.data["move"] == 10 and not any(remark.unread for remark in found.remarks)


def test_a_pages_footer_is_no_part_of_the_last_item():
    data = one(f"{BEING}Equipment: Blaster pistol (4D), rank cylinders\n42\nStar Wars").data
    assert data["gear"] == ["rank cylinders"] and "Star Wars" in data["notes"]


@pytest.mark.parametrize("aside", ["(backup x20)", "(x20 backup)"])
def test_a_backup_may_stand_beside_the_hyperdrive(aside):
    data = one(f"Scale: Starfighter\nHyperdrive: x3 {aside}\nSpace: 4\nHull: 4D").data
    assert (data["hyperdrive"], data["backup"]) == (3, 20)


def test_a_dorsal_gun_with_no_arc_is_a_turret():
    assert one(f"{SHIP}Weapons: Dorsal laser (damage 4D)").data["weapons"][0]["arc"] == "turret"


def test_shots_may_follow_the_damage_but_a_duration_is_none():
    gun = one(f"{SHIP}Weapons:\n1x proton torp launcher FC 2d, dmg 9d, 4 torps").data["weapons"][0]
    assert (gun["kind"], gun["ammo"]) == ("missile", 4)
    assert "ammo" not in one(f"{ARMED}Damage: 4D (3 rounds)").data["weapons"][0]


def test_a_misspelt_spanish_skill_is_mended_and_reported():
    found = one("Lía\nDESTREZA 3D\nMECÁNICA 3D\nAstrogración 4D+1\nFORTALEZA 2D")
    assert found.data["skills"] == {"astrogation": "4D+1"} and said(found, "Read as")


def test_a_weapon_known_only_by_its_spanish_name_is_not_that_weapon_in_an_english_block():
    (garrote,) = one(f"{BEING}Equipment: garrote (STR+1D)").data["weapons"]
    assert garrote == {"name": "garrote", "damage": "1D", "strength": True, "kind": "melee"}


def test_a_printed_debt_adds_no_note_when_it_is_read_back():
    data = one(f"{BEING}Equipment: a debt of 20000 credits").data
    assert data["debt"] == 20000 and not data.get("notes")


def test_a_throwing_weapon_that_adds_to_strength_is_thrown():
    knives, knife = one(f"{BEING}Equipment: 4 throwing knives (STR+1D), knife (STR+1D)").data["weapons"]
    assert (knives["kind"], knives["ranges"], knives["strength"]) == ("physical", "2-3/5/10", True)
    assert (knives["ammo"], knife["kind"]) == (4, "melee")


@pytest.mark.parametrize(
    "text", ["Range 20 meters, 4D damage", "4D damage, 20-meter range", "4D damage, range of 20 m"]
)
def test_a_weapon_with_a_lone_range_reaches_that_far_and_no_further(text):
    found = one(f"{BEING}Special Abilities:\nAcid Spit: {text}.")
    assert found.data["weapons"][0]["ranges"] == "5/10/20"
    assert any("5/10/20" in remark.message for remark in found.remarks)


def test_a_number_beside_a_known_item_is_kept():
    assert "500 credits each" in one(f"{BEING}Equipment: 3 credit chips (500 credits each)").data["notes"]


def test_the_guns_in_each_arc_may_be_counted_in_words():
    guns = one(f"{SHIP}Weapons:\nSix Lasers\nFire Arc: Three front, two left, one back\nDamage: 4D").data["weapons"]
    assert [(gun["arc"], gun.get("count", 1)) for gun in guns] == [("front", 3), ("left", 2), ("rear", 1)]


def test_a_headed_entry_does_not_continue_the_list_above_it():
    data = one(f"{BEING}Equipment: Robes, sandals\nBattle Armor: +3D physical, +2D energy.").data
    assert "sandals" in data["gear"]
    assert (data["armor"]["physical"], data["armor"]["energy"]) == ("3D", "2D")


@pytest.mark.parametrize("skill", ["armor weapons", "firearms"])
def test_a_weapon_may_name_its_skill_in_a_phrase(skill):
    text = f"{BEING}Skills: {skill} 5D\nEquipment: Wrist laser (5D damage, uses {skill} skill, 3-5/25/50)"
    assert one(text).data["weapons"][0]["skill"] == skill


def test_stun_dice_that_are_not_applied_are_reported():
    found = one(f"{BEING}Equipment: stun net (4D stun)")
    assert any("not applied" in remark.message for remark in found.remarks)


@pytest.mark.parametrize("text", ["Keeps a blaster carbine (5D) under the bar", "Armed with a blaster carbine (5D)"])
def test_a_weapon_in_a_sentence_has_only_its_own_name(text):
    assert one(f"{BEING}Equipment: {text}.").data["weapons"][0]["name"] == "blaster carbine"


def test_a_second_specialization_is_not_a_skill_of_another_attribute():
    text = "Moff\nDEXTERITY 2D\nKNOWLEDGE 4D\nTactics: fleets 7D, capital ships 6D, survival 5D\nSTRENGTH 2D"
    assert one(text).data["skills"] == {"tactics: fleets": "7D", "tactics: capital ships": "6D", "survival": "5D"}


def test_what_comes_with_a_weapon_is_not_part_of_its_name():
    data = one(f"{BEING}Equipment: blaster pistol (4D) with 2 spare grips, comlink").data
    assert (data["weapons"][0]["name"], data["gear"]) == ("blaster pistol", ["2 spare grips"])


@pytest.mark.parametrize("form", ["in Imperial scrip", "in small coins"])
def test_cash_may_name_its_form(form):
    data = one(f"{BEING}Equipment: 300 credits {form}").data
    assert data["credits"] == 300 and form in data["notes"]


@pytest.mark.parametrize("scanned", ["lD+2", "ID+2"])
def test_a_scanned_one_is_corrected_after_a_label_with_no_colon(scanned):
    data = one(f"{BEING}TECHNICAL {scanned}\nEquipment: forged ID, robes").data
    assert data["attributes"]["technical"] == "1D+2" and "forged ID" in data["gear"]
