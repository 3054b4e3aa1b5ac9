"""The Force's data against chapter 10 of the rulebook, and the reading of a GM's own powers."""

import tomllib
from collections import Counter
from graphlib import TopologicalSorter

import pytest

from sw_console.engine.house_rules import threshold_lookup
from sw_console.games.d6.compendium.catalog import BOOK
from sw_console.games.d6.compendium.own import with_own_entries
from sw_console.games.d6.compendium.powers import Power
from sw_console.games.d6.compendium.shipped import shipped_tables
from sw_console.games.d6.compendium.spans import Span
from sw_console.games.d6.state.codes import code
from sw_console.games.d6.state.tables import data_file
from sw_console.i18n.language import use_language
from sw_console.store.scenarios.loading import FileReader
from tests.games.d6.own_entries import as_tables


def power(name):
    return BOOK.get(Power, name)


def success_by(name, margin, *answers):
    return power(name).outcome(13 + margin, 13, success=True, answers=answers)


def read_own(text):
    reader = FileReader()
    return with_own_entries({"mine.toml": tomllib.loads(text)}, reader), reader.faults


def nested_tables(value):
    if isinstance(value, dict):
        yield value
        value = [item for key, item in value.items() if key != "es"]
    if isinstance(value, list):
        for item in value:
            yield from nested_tables(item)


def test_p155_to_p175_list_77_powers_under_their_skills():
    assert Counter(" ".join(each.rolls) for each in BOOK.all(Power)) == {
        "control": 20,
        "sense": 19,
        "alter": 4,
        "control sense": 5,
        "control alter": 14,
        "sense alter": 3,
        "control sense alter": 11,
        "": 1,
    }


def test_every_power_passes_the_strict_reader_and_its_own_checks():
    reader = FileReader()
    assert [reader.read(table, Power, key) for key, table in shipped_tables("power").items()] == BOOK.all(Power)
    assert [(each.key, fault) for each in BOOK.all(Power) for fault in each.faults(BOOK)] == []


def test_every_power_can_be_kept_in_a_campaign_and_read_back():
    reader = FileReader()
    assert list(with_own_entries({"kept": as_tables(BOOK.all(Power))}, reader).own) == BOOK.all(Power)


def test_prerequisites_exist_and_have_no_circles():
    graph = {each.key: each.requires for each in BOOK.all(Power)}
    assert sorted(TopologicalSorter(graph).static_order()) == sorted(graph)


def test_every_name_and_text_has_its_spanish():
    for table in nested_tables(list(shipped_tables("power").values())):
        assert {"name", "text"} & table.keys() == table.get("es", {}).keys() - {"aliases"}, table


def test_every_power_does_or_reports_something_on_a_bare_success():
    for each in BOOK.all(Power):
        keys = [answer.key for question in each.questions for answer in question.answers]
        outcome = each.outcome(10, 10, success=True, answers=keys)
        assert outcome.is_applied or outcome.text, each.key


@pytest.mark.parametrize(
    ("name", "page", "skills", "keep_up", "requires"),
    [
        ("Absorb/Dissipate Energy", 155, ["control"], True, []),
        ("Burst of Speed", 156, ["control"], False, ["enhance-attribute"]),
        ("Combat Sense", 160, ["sense"], False, ["danger-sense", "life-detection"]),
        ("Injure/Kill", 165, ["alter"], False, ["life-detection", "life-sense"]),
        ("Lightsaber Combat", 167, ["control", "sense"], True, []),
        ("Accelerate Another's Healing", 168, ["control", "alter"], False, ["control-anothers-pain", "control-pain"]),
        ("Dim Another's Senses", 170, ["sense", "alter"], True, []),
        ("Force Scream", 175, [], False, []),
    ],
)
def test_lookup_gives_the_books_facts(name, page, skills, keep_up, requires):
    facts = power(name).as_json()
    assert facts == {"name": facts["name"], "page": page, "skills": skills, "keep_up": keep_up, "requires": requires}


def test_p173_a_power_answers_to_the_books_spelling_and_to_spanish():
    assert power("Doppleganger") is power("doppelganger") is power("Doble")


def test_p155_the_powers_with_a_warning():
    once = {"rage", "injure-kill", "feed-on-dark-side", "force-lightning", "inflict-pain", "control-mind"}
    once |= {"create-force-storms", "doppelganger", "drain-life-essence", "telekinetic-kill"}
    found = {each.key: each.dark_side_points for each in BOOK.all(Power) if each.dark_side_points}
    assert found == dict.fromkeys(once, 1) | {"transfer-life": 2}


@pytest.mark.parametrize(("margin", "metres", "rounds"), [(0, 5, 4), (8, 5, 4), (9, 10, 3), (20, 10, 3), (21, 15, 2)])
def test_p156_burst_of_speed(margin, metres, rounds):
    outcome = success_by("burst of speed", margin)
    assert (outcome.movement.metres, outcome.lasts.rounds(12)) == (metres, rounds)


@pytest.mark.parametrize(
    ("name", "dice_by_margin"),
    [
        ("enhance attribute", {0: "1D", 13: "1D", 14: "2D", 25: "2D", 26: "3D"}),
        ("force jump", {1: "1D", 3: "1D", 4: "2D", 8: "2D", 9: "3D", 15: "3D", 16: "4D", 26: "5D", 37: "5D", 38: "6D"}),
        ("dim another's senses", {0: "-1", 5: "-1", 6: "-2", 10: "-2", 11: "-1D", 16: "-2D", 20: "-2D", 21: "-3D"}),
    ],
    ids=["p157", "p169", "p170"],
)
def test_bonuses_by_margin(name, dice_by_margin):
    for margin, dice in dice_by_margin.items():
        assert success_by(name, margin).bonuses[0].dice == code(dice)


def test_p158_p161_one_astrogation_power_is_heroic_at_a_miss_of_five_and_the_other_of_six():
    def after_missing_by(name, margin):
        return str(power(name).outcome(25 - margin, 25, success=False).astrogation)

    assert [after_missing_by("instinctive astrogation control", by) for by in (4, 5)] == ["very-difficult", "heroic"]
    assert [after_missing_by("instinctive astrogation", by) for by in (5, 6)] == ["very-difficult", "heroic"]


def test_p162_postcognition_goes_by_multiples_of_the_difficulty():
    seen = power("postcognition")
    assert [seen.outcome(24, difficulty, success=True).times for difficulty in (23, 12, 8)] == [0, 2, 3]


def test_p165_force_push():
    pushes = [success_by("force push", margin).movement for margin in (5, 6, 15, 16, 21)]
    expected = [(2, "2D"), (3, "3D"), (5, "4D"), (10, "5D"), (15, "6D")]
    assert [(push.metres, str(push.collision)) for push in pushes] == expected


def test_p165_telekinesis_goes_by_weight():
    weights = power("telekinesis").questions[0].answers
    damages = [success_by("telekinesis", 0, weight.key).damage for weight in weights]
    assert [f"{weight.difficulty} {hit.dice} {hit.scale}" for weight, hit in zip(weights, damages, strict=True)] == [
        "very-easy 1D character",
        "easy 2D character",
        "moderate 4D character",
        "difficult 3D speeder",
        "very-difficult 3D starfighter",
        "heroic 5D starfighter",
    ]


@pytest.mark.parametrize(("margin", "present", "future"), [(10, 50, 10), (11, 75, 25), (30, 90, 50), (31, 100, 75)])
def test_p166_farseeing(margin, present, future):
    assert f" {present}%" in success_by("farseeing", margin).text
    assert f" {future}%" in success_by("farseeing", margin, "future").text


def test_p169_the_page_of_force_lightning():
    assert power("force lightning").lines(BOOK)[2:] == [
        "Control: difficult; plus proximity",
        "Alter: against the target's control / perception",
        "Used on: one being or droid, in line of sight",
        "Time to use: 1 round",
        "Warning! Dark Side Points for using it: 1",
        "On a success: damage: 1D for every 2D of alter, resisted with strength, armor is no help",
    ]


def test_every_page_reads_in_spanish():
    english = {line for each in BOOK.all(Power) for line in each.lines(BOOK)}
    use_language("es")
    try:
        spanish = {line for each in BOOK.all(Power) for line in each.lines(BOOK)}
    finally:
        use_language("en")
    assert "Telequinesis (poder, página 165)" in spanish
    assert not english & spanish


def test_p155_p180_the_general_tables():
    tables = data_file("tables")
    assert list(tables["relationship"].values()) == [0, 2, 5, 7, 10, 12, 15, 20, 30]
    assert list(tables["proximity"].values()) == [0, 2, 5, 7, 10, 15, 20, 30]
    unseen = [threshold_lookup(tables["proximity_metres"], metres) for metres in (100, 101, 10_000, 11_000, 1_001_000)]
    assert [tables["proximity"][row] for row in unseen] == [5, 7, 7, 10, 15]
    assert list(tables["atonement_days"].values()) == [40, 60, 80, 100, 120]


def test_a_span_is_counted_in_rounds():
    assert [Span.parse(text).rounds(12) for text in ("3 rounds", "1 Minute", "2 hours")] == [3, 12, 1440]


OWN = '[power.stone-skin]\ncontrol.difficulty = "moderate"\n'


def test_a_gms_own_power_uses_the_same_mechanisms():
    outcome = 'outcomes = [{ lasts = "2 rounds", bonuses = [{ to = ["resisting damage"], dice = "2D" }] }]'
    book, faults = read_own(OWN + outcome)
    assert not faults
    assert "On a success: +2D to resisting damage, for 2 rounds" in book.get(Power, "stone skin").lines(book)


@pytest.mark.parametrize(
    ("line", "place"),
    [
        ('requires = ["flying"]', "requires"),
        ('requires = ["stone-skin"]', "requires"),
        ('time = "soon"', "time"),
        ("sense.proximity = true", "sense.difficulty"),
        ('margin_of = "alter"', "margin_of"),
        ("outcomes = [{ teleport = 3 }]", "outcomes[0].teleport"),
        ('outcomes = [{ gifts = ["flight"] }]', "outcomes[0].gifts[0]"),
        ('outcomes = [{ answer = "big" }]', "outcomes[0].answer"),
        ("outcomes = [{ margin = 5 }, { margin = 2 }]", "outcomes[1].margin"),
        ('outcomes = [{ bonuses = [{ to = ["luck"], dice = "1D" }] }]', "outcomes[0].bonuses[0].to"),
        ('outcomes = [{ damage = { dice = "1D", of = "alter", every = 0 } }]', "outcomes[0].damage.every"),
        ("outcomes = [{ damage = {} }]", "outcomes[0].damage.dice"),
        ('questions = [{ name = "Why?", answers = [{ name = "So", add = 5 }] }]', "questions[0].adds_to"),
    ],
)
def test_a_broken_power_is_left_out_with_the_place_of_its_fault(line, place):
    book, faults = read_own(OWN + line)
    assert [fault.place for fault in faults] == [f"mine.toml: power.stone-skin.{place}"]
    assert book.find("power", "stone-skin") is None
