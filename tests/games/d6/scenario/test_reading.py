"""Scenarios as people type them, their faults and limits, and seeded fuzzing of D6's parsers."""

import copy
import random
import tomllib

import pytest

from sw_console.games.d6.game import D6
from sw_console.games.d6.rules.movement.path import format_path, read_path
from sw_console.games.d6.state.codes import Code, Ranges, Rating, Sensor
from sw_console.store.scenarios.loading import FileReader
from tests.support import D6_SCENARIOS, SPACE, SURFACE, battle, figure

GAME = D6()
OPTIONS = {key: option.choices[0] for key, option in GAME.options.items()}


def read(**data):
    reader = FileReader()
    return GAME.setup(data, OPTIONS, reader), reader.faults


def places(**data):
    return [fault.place for fault in read(**data)[1]]


def test_case_accents_spaces_and_spanish_give_the_same_figure():
    clean = {"facing": "N", "speed": "all-out", "weapons": ["blaster-rifle"], "attributes": {"dexterity": "3D"}}
    clean["skills"] = {"blaster": "4D+2", "dodge": "4D+2", "melee parry": "4D+2", "first aid": "3D"}
    typed = {"facing": "Norte", "speed": "All Out", "weapons": ["Rifle BLÁSTER "], "attributes": {"Destreza": "3d"}}
    typed["skills"] = {"Bláster": "4d+2", "Esquivar": "4D6+2", "Melee-Parry": "4D + 2", "first_aid": "3 D"}
    states = [
        battle(figure("a", template, "empire", (1, 1)) | more, map=SURFACE).state
        for template, more in (("stormtrooper", clean), ("Soldado de Asalto", typed))
    ]
    assert states[0] == states[1]


def test_a_slip_in_a_skills_name_is_reported_and_a_skill_of_the_campaigns_own_is_not():
    human = figure("a", "human", "rebels", skills={"dodgge": "4D", "sense": "2D"})
    assert places(figures=[human]) == ["figures[0] (a).skills.dodgge"]
    assert places(figures=[human], tables={"skills": {"dodgge": "dexterity"}}) == []


def test_every_fault_is_listed_at_once_and_none_that_only_follows_from_another():
    figures = [
        figure("a", "human", "rebels", (100, 1), "up", hull="4X"),
        figure("b", "humn", "rebels", (1, 1), crew=500),
        figure("gm", "human", "rebels", aboard="zz"),
        figure("c", "x-wng", "rebels", (2, 2), formation="pair", condition="light"),
        figure("d", "human", "rebels", aboard="c"),
    ]
    found = places(
        map=SURFACE | {"rows": ["..Z"], "light": "dim"}, figures=figures, victory=[{"side": "x", "survive": 2}]
    )
    assert sorted(place.rpartition(" ")[2] for place in found) == [
        *("(a).at", "(a).facing", "(a).hull", "(b).crew", "(b).template", "(c).template", "(gm).aboard", "(gm).id"),
        *("map.light", "map.rows[0]", "victory[0].side"),
    ]


SHIP = figure("a", "x-wing", "rebels", (1, 1))


@pytest.mark.parametrize(
    ("data", "limit"),
    [
        ({"map": SPACE | {"width": 10_001}}, "10000"),
        ({"map": SURFACE | {"width": 501, "height": 500, "fog": True}}, "250000"),
        ({"figures": [SHIP] * 5001}, "5000"),
        ({"figures": [SHIP | {"id": f"a{n}", "side": f"s{n}"} for n in range(101)]}, "100"),
        ({"map": SPACE, "figures": [SHIP | {"length": 50_000, "width": 50_000}]}, "40000"),
        ({"figures": [SHIP | {"gear": ["x"] * 501}]}, "500"),
        ({"figures": [SHIP | {"hull": "101D"}]}, "100"),
        ({"figures": [SHIP], "victory": [{"side": "rebels", "survive": 1}] * 101}, "100"),
    ],
)
def test_past_a_limit_the_refusal_names_it(data, limit):
    state, faults = read(**data)
    assert state is None
    assert [limit in fault.message for fault in faults] == [True]


def test_a_negative_height_is_a_fault_of_that_key():
    state, faults = read(map={"setting": "surface", "width": 10, "height": -1})
    assert (state, [fault.place for fault in faults]) == (None, ["map.height"])


@pytest.mark.parametrize(
    ("parse", "write", "pieces"),
    [
        (Code.parse, str, [*"dD+-\u2212 0123469", "D6", "99999", "٣", "²"]),
        (Ranges.parse, str, [*"/-/ .0139", "10", "/30", "/120", "3-10", "/30/120", "1e9"]),
        (Sensor.parse, str, [*"/dD+ 0125"]),
        (Rating.parse, str, ["very", "easy", "-", " ", "heroic", "+10", "1", "99999", "Fácil"]),
        (read_path, format_path, [*"lruosjid<>^v 01248", "99999", "R", "٣"]),
    ],
)
def test_any_text_is_refused_or_read_to_a_value_that_reads_back(parse, write, pieces):
    luck, accepted = random.Random(1), 0
    for _ in range(2000):
        try:
            value = parse("".join(luck.choices(pieces, k=luck.randint(0, 6))))
        except ValueError:
            continue
        accepted += 1
        assert parse(write(value)) == value
    assert accepted > 5


ODD = [0, -1, 1e308, 10**15, 0.001, "", "x", "4D", "a b", True, [], [[]], [1, 2], ["x"], {}, {"x": 1}, [{}]]


def mutated(data, luck):
    data = copy.deepcopy(data)
    for _change in range(luck.randint(1, 3)):
        parent = data
        while parent:
            key = luck.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
            if isinstance(parent[key], dict | list) and luck.random() < 0.85:
                parent = parent[key]
                continue
            if luck.random() < 0.25:
                del parent[key]
            elif isinstance(parent, dict) and luck.random() < 0.4:
                parent[luck.choice(KEYS)] = copy.deepcopy(luck.choice(ODD))
            else:
                parent[key] = copy.deepcopy(luck.choice(ODD))
            break
    return data


KEYS = ["aboard", "weapons", "skills", "template", "length", "square", "legend", "squad", "armor", "like", "templates"]


def fuzz(path, seed, times):
    whole = tomllib.loads(path.read_text(encoding="utf-8"))
    data, luck = {key: whole[key] for key in GAME.scenario_keys if key in whole}, random.Random(seed)
    for _ in range(times):
        changed = {key: value for key, value in mutated(data, luck).items() if key in GAME.scenario_keys}
        state, faults = read(**changed)
        assert (state is None) is bool(faults), changed
        assert state is None or not list(GAME.faults(state)), changed


@pytest.mark.parametrize("path", D6_SCENARIOS, ids=lambda path: path.stem)
def test_a_mangled_scenario_is_refused_with_faults_or_gives_a_sound_position(path):
    fuzz(path, seed=1, times=60)
