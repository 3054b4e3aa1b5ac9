"""Ports, yards, trade and debts."""

import pytest

from benchmarks.trade import NEW_PRICE, loop_year, sensible_years
from sw_console.engine.dice import Dice, Queued
from sw_console.engine.errors import Refusal
from sw_console.engine.referee import Referee
from sw_console.games.d6.compendium.atlas import Atlas
from sw_console.games.d6.compendium.atlas_words import words_of
from sw_console.games.d6.compendium.systems import System
from sw_console.games.d6.rules.galaxy import debts, ports, shipyard, trade
from sw_console.games.d6.rules.galaxy.routes import Routes
from sw_console.games.d6.state.galaxy_tables import galaxy_tables, house_rule, shipped_entries

TABLES = galaxy_tables()


def world(port="stellar", region="core-worlds", key="here", **more):
    return System(key=key, name="Here", port=port, region=region, **more)


def test_the_tables_and_their_words_agree():
    assert all(TABLES[topic].keys() == words_of(topic).keys() for topic in ("port", "cargo", "part"))
    assert TABLES["region"].keys() == {*words_of("region"), "unknown"}
    assert {row["goods"] for row in TABLES["cargo"].values()} == words_of("goods").keys() - {"services"}


def test_any_entry_can_be_a_house_rule():
    assert all(house_rule(path, value) == value for path, value in shipped_entries().items())
    tables = galaxy_tables({"galaxy.port.standard.docking": 70, "difficulty.easy": 9})
    assert ports.docking_fee(tables, world("standard"), 2) == 140


@pytest.mark.parametrize(
    ("path", "value"),
    [("overhaul.jumps", 0), ("overhaul.cost", "much"), ("market.spread", 100), ("unknown_port.class", "big"), ("x", 1)],
)
def test_a_bad_house_rule_is_refused(path, value):
    with pytest.raises(ValueError):
        house_rule(f"galaxy.{path}", value)


def test_p131_docking():
    assert [ports.docking_fee(TABLES, world(port), 2.5) for port in ("standard", "imperial", "none")] == [150, 450, 0]


def test_p131_restocking_is_the_base_fee_times_places_times_days():
    assert ports.restock_fee(TABLES, world(), 8, 30) == 10 * 8 * 30
    assert ports.restock_fee(TABLES, world("limited", "wild-space"), 8, 30) == 35 * 8 * 30
    assert ports.restock_fee(TABLES, world(), 8, 30, converter=True) == 1200  # p454
    with pytest.raises(Refusal, match="landing field"):
        ports.restock_fee(TABLES, world("landing-field"), 8, 30)


def test_p132_an_overhaul_is_due_after_20_jumps_and_costs_1000_to_5000():
    assert [ports.jumps_left(TABLES, jumps) for jumps in (19, 20)] == [1, 0]
    assert [ports.overhaul_cost(TABLES, 20, steps) for steps in (0, 99)] == [1000, 5000]
    assert [ports.overdue_penalty(TABLES, jumps) for jumps in (19, 20, 22, 500)] == [0, 1, 2, 15]
    with pytest.raises(Refusal, match="shipyard"):
        ports.overhaul_hours(TABLES, world("limited"))


def test_going_without_consumables_gets_harder_after_two_days():
    assert [ports.starvation_difficulty(TABLES, day) for day in (0, 2, 3, 4)] == [None, None, 8, 11]


@pytest.mark.parametrize(
    ("style", "hours", "people", "fare"),
    [
        ("steerage", 120, 1, 500),
        ("average", 121, 3, 6000),
        ("Upscale", 4, 1, 2000),
        ("de lujo", 4, 1, 5000),
        ("charter", 100, 6, 10_000),
    ],
)
def test_p361_passage(style, hours, people, fare):
    assert ports.passage_fare(TABLES, style, hours, people) == fare


def test_p58_p131_a_repair_costs_its_parts_and_more_in_a_small_yard():
    assert shipyard.repair_bill(TABLES, 100_000, 15, 15) == shipyard.Bill(15_000, minutes=15)
    usual, small = (shipyard.repair_bill(TABLES, 100_000, 15, 15, world(port)) for port in ("stellar", "standard"))
    assert usual.parts == 15_000 < usual.total < small.total <= 2 * usual.total and small.minutes == 2 * usual.minutes


@pytest.mark.parametrize(
    ("system", "percents", "first"),
    [
        ("maneuverability", [5, 10, 15, 20, 25], "easy"),
        ("move", [10, 15, 20, 25], "moderate"),
        ("space", [10, 15, 20, 25], "moderate"),
        ("shields", [15, 25, 30, 35, 50], "easy"),
        ("fire control", [15, 25, 30, 35, 50], "easy"),
        ("range", [5, 10, 15, 20, 25], "easy"),
    ],
)
def test_p60_p61_each_step_up_to_the_limit(system, percents, first):
    steps = [shipyard.next_modification(TABLES, system, done) for done in range(len(percents))]
    assert [step.percent for step in steps] == percents
    assert (steps[0].difficulty, steps[-1].difficulty) == (first, "heroic")
    assert [step.mishap_modifier for step in steps[-3:]] == [1, 2, 3]
    with pytest.raises(Refusal):
        shipyard.next_modification(TABLES, system, len(percents))


def test_p59_p60_a_hyperdrive_from_2_to_1_costs_double_in_a_yard_and_is_tried_monthly():
    step = shipyard.next_modification(TABLES, "hyperdrive", multiplier=2)
    assert (step.gain, step.difficulty, step.mishap_modifier) == (1, "very-difficult", 2)
    assert [shipyard.modification_bill(TABLES, step, 100_000, yard).total for yard in (None, world())] == [
        25_000,
        50_000,
    ]
    assert [shipyard.days_until_next_try(TABLES, days) for days in (None, 5, 35)] == [0, 30, 0]
    with pytest.raises(Refusal):
        shipyard.next_modification(TABLES, "hyperdrive", multiplier=0.5)


def test_p60_mishaps():
    def results(kind):
        return [shipyard.modification_mishap(TABLES, kind, die, 1) for die in range(2, 7)]

    assert results("weapon") == ["fine", "stops", "ruined", "explodes", "explodes"]
    assert results("vehicle") == ["fine", "stops", "bucks", "power-fails", "power-fails"]
    assert results("other") == ["fine", "fine", "stops", "ruined", "ruined"]


def test_p450_p452_parts_have_permits_and_take_up_the_hold():
    assert shipyard.part_bill(TABLES, "heavy laser cannon", 2) == shipyard.Bill(6000, permit=1800)
    assert shipyard.part_bill(TABLES, "proton torpedo", 3, world()).total == 2400
    assert shipyard.room_fault(24, 20) == "That weighs 24 t, and the hold has room for 20 t."


def test_p336_prices_by_the_ton():
    prices = {"ore": 1500, "metal": 2500, "water": 1000, "food": 10_000, "bacta": 100_000, "spice": 1_000_000}
    assert {cargo: trade.list_price(TABLES, cargo) for cargo in prices} == prices


def test_p52_bargaining():
    margins = (21, 20, 11, 6, 3, 2, -2, -3, -10, -11, -16, -21)
    percents = [300, 200, 150, 125, 110, 100, 100, 90, 85, 75, 65, 50]
    assert [trade.bargained_percent(TABLES, margin) for margin in margins] == percents


def test_exports_are_cheap_imports_dear_and_a_good_bargain_helps_either_way():
    def total(place, buying, margin=0):
        return trade.quote(TABLES, place, "ore", 2, buying=buying, margin=margin).total

    mine, city = world(exports=["ore"]), world(imports=["ore"])
    assert total(mine, True, 8) < total(mine, True) < 3000 < total(city, False) < total(city, False, 8)
    assert total(mine, False, 30) < total(mine, True, 30)


@pytest.mark.parametrize("buying", [True, False])
def test_splitting_a_deal_gains_nothing(buying):
    whole, market, parts = trade.quote(TABLES, world(), "metal", 100, buying=buying), trade.Market(), 0
    for _part in range(20):
        part = trade.quote(TABLES, world(), "metal", 5, buying=buying, market=market)
        market, parts = part.market, parts + part.total
    assert market == whole.market and 0 <= (parts - whole.total if buying else whole.total - parts) <= 20


def test_a_market_recovers_alike_however_the_days_are_split():
    market = trade.Market(9000, 500)
    split = trade.recovered(TABLES, world(), trade.recovered(TABLES, world(), market, 1), 2)
    assert split == trade.recovered(TABLES, world(), market, 3) != market


@pytest.mark.parametrize(
    ("port", "cargo", "tons"),
    [("none", "ore", 1), ("stellar", "oar", 1), ("stellar", "ore", 0), ("stellar", "ore", float("nan"))],
)
def test_a_bad_deal_is_refused(port, cargo, tons):
    with pytest.raises(Refusal):
        trade.quote(TABLES, world(port), cargo, tons, buying=True)


def test_a_job_is_a_load_of_an_export_and_pays_less_when_late():
    job = trade.roll_job(TABLES, Referee(Dice(1, queue=(Queued(3), Queued(4)))), world(exports=["food"]), 48)
    assert (job.cargo, job.tons, job.days, job.fee) == ("food", 35, 9, trade.freight_fee(TABLES, 35, 48))
    assert [trade.fee_on_delivery(TABLES, 1000, late) for late in (-1, 0.5, 30)] == [1000, 900, 0]


def test_a_debt_is_cleared_in_its_months():
    balance, payment = 25_000, debts.monthly_payment(25_000, 2, 20)
    assert (payment, debts.monthly_payment(1000, 0, 3)) == (1529, 334)
    for _month in range(20):
        assert balance > 0
        balance = balance * 1.02 - payment
    assert -25 < balance <= 0  # each payment is rounded up


def test_sensible_trade_about_covers_a_years_costs():
    crews = sensible_years(TABLES, Atlas(), crews=4)
    assert 0.8 < sum(crew.earned for crew in crews) / sum(crew.spent for crew in crews) < 1.35


def test_even_two_ideal_ports_make_nobody_rich():
    one = world("imperial", key="one", grid="L-9", exports=["weapons"], imports=["food"])
    other = world("imperial", key="other", grid="L-9", exports=["food"], imports=["weapons"])
    assert loop_year(TABLES, Routes(TABLES, Atlas([one, other])), one, other) < NEW_PRICE
