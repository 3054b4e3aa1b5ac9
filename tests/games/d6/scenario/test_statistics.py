"""Every statistic of §24, in the shape of the rules' own tables, against the templates. Pages are REUP's."""

import re

import pytest

from sw_console.games.d6.rules.combat.weapons import ranges_here
from sw_console.games.d6.rules.craft.crew import shield_skill, weapon_skill
from sw_console.games.d6.rules.dice.abilities import attribute, own_code
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.enums import Attribute
from tests.games.d6.combat import duel, foe, rebel
from tests.support import SURFACE, battle, figure

# Scale, length, maneuverability, Space, atmosphere, hull, shields | hyperdrives | sensors | pilot, guns, shields
SHIPS = """
x-wing | fighter 12.5 3D 8 365 4D 1D | x1 | 25/0D 50/1D 75/2D 3/4D | 5D 4D+2 3D
y-wing | fighter 16 2D 7 350 4D 1D+2 | x1 | 20/0D 35/1D 40/2D 2/3D | 4D+2 4D+1 3D
a-wing | fighter 9.6 4D 12 450 2D+2 1D | x1 | 30/0D 50/1D 75/2D 4/4D+1 | 5D 4D+2 3D+1
tie-fighter | fighter 6.3 2D 10 415 2D - | - | 20/0D 40/1D 60/2D 3/3D | 4D+1 4D
tie-interceptor | fighter 6.6 3D+2 11 435 3D - | - | 25/1D 40/2D 60/2D 4/3D+2 | 5D 4D+2
tie-bomber | fighter 7.8 - 6 295 4D+1 - | - | 20/0D 35/1D 50/2D 3/2D+2 | 4D 5D
yt-1300 | fighter 26.7 1D 4 280 4D - | x2 x12 | 10/0D 25/1D 40/2D 2/3D | 4D 4D
millennium-falcon | fighter 26.7 2D 8 365 6D 3D | x1/2 x10 | 30/1D 60/2D 75/3D 4/4D | 10D 9D 6D+2
slave-1 | fighter 21.5 1D 7 350 4D+2 2D+2 | x1 x8 | 35/0D 60/1D 100/2D 3/2D+1 | 7D 8D 6D
cr90 | capital 150 2D 6 330 4D 2D | x2 | 40/1D 80/2D 100/3D 5/4D | 3D+2 4D+1 3D
nebulon-b | capital 300 1D 4 280 3D+2 2D | x2 x12 | 40/1D 75/2D 150/3D 4/4D+2 | 3D+2 4D+1 3D
star-destroyer | capital 1600 1D 6 - 7D 3D | x2 x8 | 50/1D 100/3D 200/4D 6/4D+2 | 5D+1 4D+2 4D+1
mc80 | capital 1200 2D 6 - 6D 3D | x1 x9 | 40/1D 60/2D 120/3D 5/4D | 5D+2 5D 5D
"""
# Weapon | arc, or guns to the front/left/right/back | fire control | range | damage
GUNS = """
x-wing | 4 lasers, linked | front | 3D | 1-3/12/25 | 6D
x-wing | 2 torpedo tubes, 3 each | front | 2D | 1/3/7 | 9D
y-wing | 2 lasers, linked | front | 2D | 1-3/12/25 | 5D
y-wing | 2 torpedo tubes, 4 each | front | 2D | 1/3/7 | 9D
y-wing | 2 ion, linked | turret | 3D | 1-3/7/36 | 4D
a-wing | 2 lasers, linked | front | 3D | 1-3/12/25 | 5D
a-wing | 2 missile tubes, 6 each | front | - | 1/3/7 | 8D
a-wing | jammer | all | - | 1-3/7/15 | enemy fire control -2D
tie-fighter | 2 lasers, linked | front | 2D | 1-3/12/25 | 5D
tie-interceptor | 4 lasers, linked | front | 3D | 1-3/12/25 | 6D
tie-bomber | 2 lasers, linked | front | 2D | 1-3/12/25 | 3D
tie-bomber | 16 missiles | front | 3D+2 | 1/3/7 | 9D
yt-1300 | laser | turret | 2D | 1-3/12/25 | 3D+1
millennium-falcon | 2 quad lasers | turret | 3D | 1-3/12/25 | 6D
millennium-falcon | 2 missile tubes, linked | front | 3D | 1/3/7 | 9D
millennium-falcon | blaster, speeder scale | turret | 4D | 1-50/100/250 | 3D+2
slave-1 | 2 twin blasters | turret | 2D+2 | 1-7/20/30 | 5D
slave-1 | missile tube | front | 3D | 1-3/5/7 | 4D
slave-1 | ion | front | 2D | 1-5/10/15 | 5D+2
slave-1 | tractor | turret | 2D | 1-8/15/20 | 5D
slave-1 | 2 beacon torpedo tubes | turret | 1D+2 | 1-5/15/30 | none
cr90 | 6 double turbolasers | 3/1/1/1 | 3D | 3-15/35/75 | 4D+2
nebulon-b | 12 turbolasers | 6/3/3/0 | 3D | 3-15/35/75 | 4D
nebulon-b | 12 lasers, fighter scale | 6/2/2/2 | 2D | 1-3/12/25 | 2D
nebulon-b | 2 tractors | front | 2D | 1-5/15/30 | 4D
star-destroyer | 60 turbolasers | 20/20/20/0 | 4D | 3-15/35/75 | 5D
star-destroyer | 60 ion | 20/15/15/10 | 2D+2 | 1-10/25/50 | 3D
star-destroyer | 10 tractors | 6/2/2/0 | 4D | 1-5/15/30 | 6D
mc80 | 48 turbolasers | 12/12/12/12 | 2D | 3-15/35/75 | 4D
mc80 | 20 ion | 8/4/4/4 | 3D | 1-10/25/50 | 3D
mc80 | 6 tractors | 4/1/1/0 | 2D+2 | 1-5/15/30 | 4D
"""
# Scale, length, maneuverability, Move, body, cover, ceiling | driver, guns | arc, fire control, range, damage
VEHICLES = """
at-st | walker 6.4 1D 30 3D full - | 5D 4D+2 | front 1D 50-200/1000/2000 4D, front 1D 50-300/500/1000 2D, front 1D 10-50/100/200 3D
at-at | walker 20.6 - 21 6D full - | 5D 5D | head 2D 50-500/1500/3000 6D, head 2D 50-200/500/1000 3D
speeder-bike | speeder 3 3D+2 175 2D quarter 25 | 4D 4D | front 2D 3-50/100/200 3D
snowspeeder | speeder 5.5 3D 350 3D full 250 | 4D 4D | front 2D 50-300/800/1500 4D+2, rear 2D 25-50/100/200 3D
"""  # noqa: E501
# Dex, Kno, Mec, Per, Str, Tec | skills | physical, energy, Dexterity | weapons
TROOPS = """
stormtrooper | 3D 2D 2D 2D 2D 2D | blaster 4D, dodge 4D, brawling parry 4D, brawling 3D | 2D 1D -1D | 5D 4D
scout-trooper | 2D 2D 3D 2D 2D 2D | blaster 4D, dodge 4D, brawling parry 4D, repulsorlift operation: speeder bike 3D+2, brawling 3D | +2 +2 - | 3D+2 4D 5D 5D
rebel-soldier | 3D+2 1D 1D+2 1D+2 3D 1D+2 | blaster 5D+2, grenade 4D+2, brawling 4D, demolitions 2D+2 | 1D +1 - | 4D 5D
"""  # noqa: E501
HAND_WEAPONS = """
hold-out-blaster | 3D 3-4/8/12 6
sporting-blaster | 3D+1 3-10/30/60 50
blaster-pistol | 4D 3-10/30/120 100
heavy-blaster-pistol | 5D 3-7/25/50 25
blaster-carbine | 5D 3-25/50/250 100
blaster-rifle | 5D 3-30/100/300 100
light-repeater | 6D 3-50/120/300 25
e-web | 8D 3-75/200/500 -
bowcaster | 4D 3-10/30/50 6
"""
KINDS = {
    "ion": "ion",
    "tractor": "tractor",
    "jammer": "jammer",
    "beacon": "beacon",
    "torpedo": "missile",
    "missile": "missile",
}
AMMUNITION = {"x-wing": 6, "y-wing": 8, "a-wing": 12, "tie-bomber": 16}


def rows(table):
    return [line.split(" | ") for line in table.strip().splitlines()]


def each_row(table):
    return pytest.mark.parametrize("row", rows(table), ids=lambda row: row[0])


def made(template, **more):
    state = battle(figure("a", template, "rebels", **more), map=None).state
    return state, state.figures["a"]


def line(*values):
    """As the tables write them: a dash for nothing."""
    return " ".join(f"{each:g}" if each and isinstance(each, float) else str(each or "-") for each in values)


def crew_codes(state, craft):
    skills = [craft.sheet.piloting, weapon_skill(craft, craft.sheet.weapons[0])]
    skills += [shield_skill(craft)] * bool(craft.sheet.shields)
    return line(*(own_code(state, craft, skill).dice for skill in skills))


@each_row(SHIPS)
def test_s24_starships(row):
    state, ship = made(row[0])
    sheet = ship.sheet
    drives = " ".join(f"x{each:g}".replace("0.5", "1/2") for each in (sheet.hyperdrive, sheet.backup) if each)
    scale = sheet.scale.removeprefix("star")
    assert row[1:] == [
        line(scale, sheet.length, sheet.maneuverability, sheet.space, sheet.move, sheet.hull, sheet.shields),
        drives or "-",
        line(*(sheet.sensors[mode] for mode in ("passive", "scan", "search", "focus"))),
        crew_codes(state, ship),
    ]


def mounts(template, name, arcs, control, ranges, damage):
    """One row of the table as the mounts that it stands for. Linked guns and tubes are one mount."""
    kind = next((kind for word, kind in KINDS.items() if word in name), "energy")
    count = int(name.split()[0]) if re.fullmatch(r"\d+ (quad lasers|twin blasters|tractors)", name) else 1
    scale = "starfighter" if "fighter scale" in name else "speeder" if "speeder scale" in name else None
    damage = {"none": "0D", "enemy fire control -2D": "2D"}.get(damage, damage)
    rest = (kind, control, ranges, damage, scale, AMMUNITION.get(template) if kind == "missile" else None)
    if "/" in arcs:
        guns = zip(("front", "left", "right", "rear"), map(int, arcs.split("/")), strict=True)
        return [(arc, count, *rest) for arc, count in guns if count]
    return [("turret", 1, *rest)] * count if arcs in ("turret", "all") else [(arcs, count, *rest)]


@each_row(SHIPS)
def test_s24_starships_weapons(row):
    found = [
        (
            each.arc,
            each.count,
            each.kind,
            line(each.fire_control),
            str(each.ranges),
            str(each.damage),
            each.scale,
            each.ammo,
        )
        for each in made(row[0])[1].sheet.weapons
    ]
    assert found == [mount for guns in rows(GUNS) if guns[0] == row[0] for mount in mounts(*guns)]


@pytest.mark.parametrize(
    ("template", "weapon", "skill", "dice"),
    [
        pytest.param("at-st", "grenade launcher", "missile weapons", "4D", id="p406"),
        pytest.param("snowspeeder", "power harpoon", "missile weapons", "4D", id="p413"),
        pytest.param("a-wing", "targeting jammer", "sensors", "4D", id="p425"),
        pytest.param("tie-bomber", "concussion missiles", "missile weapons", "4D+1", id="p430"),
        pytest.param("nebulon-b", "left laser cannons", "starship gunnery", "4D+1", id="p441"),
    ],
)
def test_a_weapon_is_fired_with_the_skill_that_its_block_names(template, weapon, skill, dice):
    state, craft = made(template)
    rolled = own_code(state, craft, weapon_skill(craft, craft.sheet.weapon(weapon)))
    assert (rolled.label, str(rolled.dice)) == (skill, dice)


@pytest.mark.parametrize(
    ("template", "astrogation", "sensors"),
    [
        pytest.param("y-wing", "3D+2", "4D", id="p432"),
        pytest.param("cr90", "3D", "3D+1", id="p436"),
        pytest.param("star-destroyer", "4D", "4D", id="p437"),
        pytest.param("mc80", "4D", "3D+1", id="p440"),
        pytest.param("nebulon-b", "3D", "3D+1", id="p441"),
    ],
)
def test_a_crew_has_the_astrogation_and_sensors_of_its_block(template, astrogation, sensors):
    state, craft = made(template)
    assert [str(own_code(state, craft, skill).dice) for skill in ("astrogation", "sensors")] == [astrogation, sensors]


@pytest.mark.parametrize(
    ("template", "ranges"),
    [
        pytest.param("a-wing", "100-300/1200/2500 30-100/300/700 100-300/700/1500", id="p425"),
        pytest.param("tie-fighter", "100-300/1200/2500", id="p429"),
        pytest.param("tie-bomber", "100-300/1200/2500 50-100/1000/5000", id="p430"),
        pytest.param("x-wing", "100-300/1200/2500 30-100/300/700", id="p431"),
        pytest.param("y-wing", "100-300/1200/2500 50-100/300/700 100-300/700/3600", id="p432"),
        pytest.param("cr90", "6000-30000/70000/150000", id="p436"),
        pytest.param("nebulon-b", "6000-30000/70000/150000 2000-6000/24000/50000 2000-10000/30000/60000", id="p441"),
    ],
)
def test_ranges_in_an_atmosphere(template, ranges):
    sky = {"setting": "atmosphere", "width": 50, "height": 50, "square": 100}
    state = battle(figure("a", template, "rebels", (20, 20)), map=sky).state
    ship = state.figures["a"]
    found = dict.fromkeys(str(ranges_here(state, ship, weapon)) for weapon in ship.sheet.weapons)
    assert " ".join(found) == ranges


def test_p353_a_rifles_stock_and_scope_add_a_die_to_aiming():
    game = duel(a={"weapons": ["blaster-rifle", "blaster-pistol"]})
    assert game.do("peace", "plan fire a b rifle")["pool"] == "5D"
    assert game.do("aim a", "plan fire a b rifle")["pool"] == "7D"
    assert game.do("plan fire a b pistol")["pool"] == "6D"


@pytest.mark.parametrize(("template", "blaster"), [("stormtrooper", 3), ("scout-trooper", 4)])
def test_p360_a_troopers_helmet_helps_against_a_fast_target_and_in_the_dark(template, blaster):
    game = battle(rebel(template=template), foe(at=(10, 30)), map=SURFACE, rounds=False)
    assert game.do("plan fire a b rifle")["pool"] == f"{blaster}D"
    assert game.do("dice =30", "move b high 15", "plan fire a b rifle")["pool"] == f"{blaster + 2}D"
    assert game.do("plan roll a search")["pool"] == "2D"
    game.do("map light darkness")
    assert [game.do(f"plan roll a {skill}")["pool"] for skill in ("search", "perception", "con")] == ["4D", "4D", "2D"]
    assert game.state.figures["a"].sheet.medpacs == 2


def test_p360_a_scouts_sensor_pack_helps_to_ride_only_in_focus():
    rider = figure("a", "scout-trooper", "rebels", aboard="bike", station="pilot")
    game = battle(rebel("bike", template="speeder-bike", speed="cruise"), rider, map=SURFACE, rounds=False)
    assert game.do("plan evade a cautious")["pool"] == "7D+1"
    assert game.do("set a mode focus", "plan evade a cautious")["pool"] == "9D+1"


@each_row(VEHICLES)
def test_s24_vehicles(row):
    state, craft = made(row[0])
    sheet = craft.sheet
    assert row[1:] == [
        line(sheet.scale, sheet.length, sheet.maneuverability, sheet.move, sheet.hull, sheet.cover, sheet.ceiling),
        crew_codes(state, craft),
        ", ".join(line(each.arc, each.fire_control, each.ranges, each.damage) for each in sheet.weapons),
    ]


@each_row(TROOPS)
def test_s24_troops(row):
    state, trooper = made(row[0])
    sheet = trooper.sheet
    assert sheet.move == 10
    assert row[1] == line(*(attribute(state, trooper, name) for name in Attribute))
    assert set(row[2].split(", ")) == {line(*each) for each in sheet.skills.items()}
    assert row[3] == line(sheet.armor.physical, sheet.armor.energy, sheet.armor.dexterity)
    assert row[4] == line(*(each.damage for each in sheet.weapons))


@each_row(HAND_WEAPONS)
def test_s24_hand_weapons(row):
    (weapon,) = made("human", weapons=[row[0]])[1].sheet.weapons
    assert row[1] == line(weapon.damage, weapon.ranges, weapon.ammo)


@pytest.mark.parametrize(
    ("key", "ranges", "rings"),
    [
        ("frag-grenade", "3-7/20/40", "5D 2, 4D 4, 3D 6, 2D 10"),
        ("thermal-detonator", "3-4/7/12", "10D 2, 8D 8, 5D 12, 2D 20"),
    ],
)
def test_s24_grenades(key, ranges, rings):
    (weapon,) = made("human", weapons=[key])[1].sheet.weapons
    assert (str(weapon.ranges), ", ".join(line(ring.damage, ring.to) for ring in weapon.blast)) == (ranges, rings)


@pytest.mark.parametrize("template", [key for key in templates.shipped() if key.startswith("hero-")])
def test_s3_a_hero_starts_with_five_character_points_and_a_force_point(template):
    sheet = made(template)[1].sheet
    assert sheet.character_points == 5
    assert sheet.force_points >= 1
