"""Which of a skill and its specializations is rolled (§1; REUP p23)."""

import pytest

from tests.games.d6.combat import crewman, duel, foe, hurt, rebel
from tests.games.d6.importing.test_blocks import one
from tests.support import SPACE, battle

OWN_TEMPLATES = {
    "rustbucket": {"like": "yt-1300", "title": "Rustbucket"},
    "hauler": {"like": "slave-1", "title": "Hauler", "model": "", "piloting": "space transports: Ghtroc 720"},
}


def flying(template, skills, templates=OWN_TEMPLATES):
    ship = rebel("ship", template=template, speed="cruise", maneuverability="0D")
    return battle(ship, crewman("a", "pilot", skills=skills), map=SPACE, rounds=False, templates=templates)


@pytest.mark.parametrize(
    ("template", "specialization", "applies"),
    [
        ("yt-1300", "space transports: YT-1300", True),
        ("modified-freighter", "space transports: YT-1300", True),
        ("millennium-falcon", "space transports: YT-1300 transports", True),
        ("rustbucket", "space transports: yt1300", True),
        ("hauler", "space transports: Ghtroc freighter", True),
        ("slave-1", "space transports: Firespray", True),
        ("slave-1", "space transports: YT-1300", False),
        ("yt-1300", "space transports: YT-2400", False),
        ("x-wing", "starfighter piloting: X-wings", True),
        ("y-wing", "starfighter piloting: X-wing", False),
        ("tie-interceptor", "starfighter piloting: TIE", True),
        ("tie-fighter", "starfighter piloting: TIE bomber", False),
        ("cr90", "capital ship piloting: Corellian corvette", True),
    ],
)
def test_p23_a_pilots_specialization_covers_its_type_of_craft(template, specialization, applies):
    game = flying(template, {specialization.partition(":")[0]: "4D", specialization: "6D"})
    assert game.do("plan evade a cautious")["pool"] == ("6D" if applies else "4D")


def test_p66_a_repair_specialization_covers_its_type_of_craft():
    game = flying("modified-freighter", {"space transports repair: YT-1300": "6D"})
    hurt(game, "ship", 4, 6)
    assert game.do("plan repair a")["pool"] == "6D"


@pytest.mark.parametrize(
    ("weapon", "specialization", "applies"),
    [
        ("blaster-pistol", "blaster pistol", True),
        ("heavy-blaster-pistol", "blaster pistol", False),
        ("blaster-pistol", "heavy blaster pistol", False),
        ("heavy-blaster-pistol", "pistols", True),
        ("hold-out-blaster", "holdout blaster", True),
        ("e-web", "repeating blaster", True),
        ("light-repeater", "repeating blaster", True),
    ],
)
def test_p353_p354_a_weapon_has_the_specialization_of_its_block(weapon, specialization, applies):
    game = duel(a={"weapons": [weapon], "skills": {"blaster": "4D", f"blaster: {specialization}": "6D"}})
    assert game.do("plan fire a b")["pool"] == ("6D" if applies else "4D")


def test_a_skill_that_has_passed_its_specialization_is_rolled_instead():
    game = battle(rebel(template="hero-pilot"), foe(), map=None, rounds=False)
    lines = ("plan fire a b", "plan roll a blaster heavy blaster pistol")
    assert [game.do(line)["pool"] for line in lines] == ["5D+1", "5D+1"]
    game.do("set a blaster 7D")
    assert [game.do(line)["pool"] for line in lines] == ["7D", "7D"]


def test_an_imported_block_keeps_the_specializations_and_ranges_that_it_names():
    block = (
        "Tramp\nScale: Starfighter\nLength: 30 meters\nSkill: Space transports: YT-1300\nSpace: 4\nHull: 4D\n"
        "Weapons:\nOld Launcher\nFire Arc: Front\nSkill: Missile weapons: concussion missiles\n"
        "Space Range: 1/3/7\nAtmosphere Range: 50-100/1/5 km\nDamage: 9D\n"
    )
    game = flying("tramp", {"space transports: YT-1300": "6D"}, {"tramp": one(block).data})
    assert game.do("plan evade a cautious")["pool"] == "6D"
    (weapon,) = game.state.figures["ship"].sheet.weapons
    assert (weapon.skill, str(weapon.atmosphere)) == ("missile weapons: concussion missiles", "50-100/1000/5000")
