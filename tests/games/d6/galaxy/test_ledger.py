"""Ledgers, cargo, jobs and debts, by their commands."""

import csv
import io
import random

import pytest

from sw_console.engine.seats.roles import view_for
from sw_console.games.d6.rules.gear.money import balance_of
from sw_console.games.d6.text.ledger import ledger_csv
from tests.games.d6.galaxy.crew import freighter, galaxy

LINES = (
    *("award party credits={n}", "set ria credits +{n}", "set dok credits {n}", "pay ria dok {n}", "pay dok party {n}"),
    *("buy ria medpac", "sell ria medpac", "withdraw dok {n}", "purse -{n} a fine", "load mule ore 1", "time 9d"),
    *("unload mule ore", "restock mule payer=ria", "dock mule", "debt {n} Bank cash=yes", "repay 1", "undo"),
    *("scene blank", "set ria move 9"),
)


@pytest.mark.parametrize("seed", range(3))
def test_the_lines_of_every_ledger_sum_to_its_balance(seed):
    game, chance = freighter(seed), random.Random(seed)
    for _step in range(60):
        game.dispatcher.send("gm", chance.choice(LINES).format(n=chance.randint(1, 900)))
        for id in ("party", "ria", "dok"):
            lines = game.do(f"ledger {id}")["lines"]
            assert sum(line["amount"] for line in lines) == balance_of(game.state, id)
            assert "adjustment" not in [line["reason"] for line in lines]


def test_a_new_character_opens_a_ledger_on_the_day_that_they_join():
    game = freighter()
    game.do("time 2d", "pregen smuggler vex")
    (line,) = game.do("ledger vex")["lines"]
    assert (line["date"], line["amount"]) == ("Day 3, 00:00", game.state.figures["vex"].sheet.credits)


def test_no_cell_of_the_csv_is_a_formula():
    game = freighter()
    game.do("purse -30000 =SUM(A1)", "purse +1 @x;=cmd()", 'rename ria "+Ria"', "award ria credits=5")
    text = ledger_csv(game.state, ["party", "ria"])
    for separator in ",;":
        cells = [cell.strip() for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    assert "'=SUM(A1),0,30000,(10000)" in text


def test_another_side_cannot_read_a_ledger_or_a_ships_books():
    game = freighter()
    game.do("award ria credits=777", "force add stormtrooper empire")
    assert "777" not in repr(game.view("empire"))
    game.refused("ledger ria", "forbidden", seat="empire")
    game.refused("ship mule", "forbidden", seat="empire")


def test_a_load_that_does_not_fit_is_refused_with_the_figures():
    game = freighter(purse=10**7)
    game.do("job bespin tons=60", "haul mule 1")
    assert game.refused("load mule ore 40.5") == "That weighs 40.5 t, and the hold has room for 40 t."
    game.refused("unload mule ore 1")
    game.refused("load mule ore nan", "syntax")


def test_selling_back_in_the_same_port_never_gains():
    game = freighter()
    game.do("dice =60 =4", "haggle ria", "load mule ore 5", "unload mule ore")
    assert galaxy(game).purse < 20000


def test_a_job_pays_less_for_each_day_late():
    game = freighter()
    game.do("job bespin cargo=ore tons=10 days=1 fee=1000", "haul mule 1")
    assert "not at Bespin" in game.refused("deliver mule 1")
    game.do("dice =13", "travel mule bespin")
    assert "Job 1 is late" in game.text
    assert game.do("deliver mule 1")["cost"] == 900 and game.do("ship")["free"] == 100


def test_a_debt_falls_due_each_month_and_a_missed_payment_adds_a_fee():
    game = freighter()
    game.do("debt 25000 Jabba the Hutt", "time 9w", "repay 1", "time 9w")
    assert galaxy(game).debts["1"].balance == 25_500 - 1529 + 479
    game.do("time 5d")
    debt = galaxy(game).debts["1"]
    assert (debt.balance, debt.due, debt.missed) == (24_450 + 153, 1529, 1)
    game.do("forgive 1")
    assert not galaxy(game).debts


def test_a_player_cannot_set_a_price_or_move_the_clock_without_the_gm():
    game = freighter()
    for line in ("load ria ore 5 cost=0", "travel ria bespin", "withdraw ria 5"):
        game.do(line, seat="ria")
        assert game.table.campaign.seating.requests
        game.do("refuse")
    game.do("load ria ore 1", seat="ria")
    assert game.do("ship", seat="dok")["cargo"] == {"ore": 1}


def test_p336_a_market_lists_the_books_prices_however_dear_the_cargo():
    game = freighter()
    game.do("market")
    assert "exotic gems: buy 11,000, sell 9,000 a g" in game.text
    assert "bacta: buy 110,000, sell 90,000 a t" in game.text


def test_p131_the_ships_sheet_has_the_docking_fees_that_have_run_up():
    game = freighter()
    game.do("time 3d", "ship")
    assert "Owed to the port: 150" in game.text


def test_a_side_that_is_run_against_the_party_knows_nothing_of_its_money():
    game = freighter(purse=4321, sides=["rebels", "empire"], gm_sides=["empire"])
    events = []
    for line in ("debt 900 Ploovo cash=yes", "job bespin", "time 6w stop=no", "repay 1", "purse +5", "job bespin"):
        game.do(line)
        events += game.events
    for seat, knows in (("ria", True), ("table", True), ("empire", False)):
        role = game.table.role(seat)
        seen = view_for(game.table.game, game.table.campaign, role, {}).scene.state.campaign.galaxy
        assert [bool(each) for each in (seen.purse, seen.ledger, seen.debts, seen.jobs)] == [knows] * 4
        heard = repr([event for event in events if role.hears(event)])
        assert [word in heard for word in ("Ploovo", "Bespin", "purse")] == [knows] * 3
