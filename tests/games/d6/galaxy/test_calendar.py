"""The campaign's one clock: what moves it, what stops it, and that it is the same however time is split."""

import random

import pytest

from tests.games.d6.galaxy.crew import freighter, galaxy, hours
from tests.support import battle, figure


def test_rounds_wait_and_time_move_one_clock():
    game = battle(figure("a", "x-wing", "rebels", (1, 1)), figure("b", "tie-fighter", "empire", (50, 50)))
    assert hours(game) == 0
    for _round in range(12):
        game.do("end")
    game.do("wait 29", "time 3d")
    assert hours(game) == 72.5
    assert game.status(seat="rebels")["hours"] == 72.5
    game.do("undo")
    assert hours(game) == 0.5


def test_waiting_heals_somebody_in_another_scene():
    game = freighter()
    game.do("set dok condition wounded", "set dok strength 9D", "scene blank --party ria", "wait 4320")
    assert game.status("dok")["condition"] == "unharmed"


def test_a_named_date_runs_through_months_and_years():
    game = freighter()
    game.do("time 2d", "date 3:10:35 ABY", "time 1d")
    assert "3:11:1 ABY" in game.text
    game.do("time 18d")
    assert "4:1:1 ABY" in game.text
    assert "no such day" in game.refused("date 3:11:19", "syntax")


def test_time_stops_at_a_reminder_and_a_secret_one_stays_secret():
    game = freighter()
    game.do("remind 2 days Call home", "remind secret=yes 3d The hunter lands", "time 1w")
    assert "Call home" in game.text and hours(game) == 48
    assert not game.view("rebels").campaign.galaxy.reminders
    game.do("wait 9000")
    assert "hunter" not in repr(game.table.heard("rebels", game.events))
    assert "hunter" in game.text and hours(game) == 72


def test_the_digest_says_who_healed_and_what_fell_due_and_an_arrival_is_told_once():
    game = freighter()
    game.do("set dok condition wounded", "set dok strength 9D", "debt 25000 Jabba", "dice =13")
    game.do("travel mule bespin pause=0", "time 6w")
    assert [line for line in game.text.splitlines() if "arriv" in line] == ["Mule arrives at Bespin."]
    assert game.text.splitlines()[-3:] == [
        "Healed: Dok (unharmed).",
        "Fell due: Jabba (payment).",
        "The date: Day 36, 00:00.",
    ]


def test_p27_people_train_side_by_side_and_one_persons_lessons_follow_one_another():
    game = freighter()
    game.do("award party 50")
    days = game.do("improve ria blaster")["days"]
    game.do("improve dok blaster")
    assert days and hours(game) == days * 24
    more = game.do("improve ria dodge")["days"]
    assert hours(game) == (days + more) * 24


def test_a_players_training_waits_for_the_gm_to_let_time_pass():
    game = freighter()
    game.do("award party 50")
    game.do("improve ria blaster", seat="ria")
    assert hours(game) == 0
    game.do("time 9w")
    assert "Ria is done with: training." in game.text


def test_a_bacta_tank_takes_its_hours_unless_another_is_dying():
    game = freighter()
    game.do("set ria condition wounded", "set dok condition mortally-wounded", "dice =30 =4")
    game.do("bacta ria")
    assert hours(game) == 0
    game.do("dice =30 =2", "bacta dok")
    assert hours(game) == 48


@pytest.mark.parametrize("seed", range(4))
def test_time_split_in_any_way_gives_the_same_dates_dues_and_stores(seed):
    whole, split, chance = freighter(seed), freighter(seed), random.Random(seed)
    for game in (whole, split):
        game.do("debt 25000 Jabba", "job bespin", "haul mule 1", "set dok condition wounded-twice")
        game.do("register mule stores=18", "dice =13", "travel mule lianna hours=-420 pause=0")
    whole.do("time 2000h stop=no")
    while (left := 2000 - hours(split)) > 0:
        step = min(left, chance.choice((1, 5, 24, 100, 333)))
        split.do(chance.choice((f"time {step}h", f"wait {step * 60}")))
    assert galaxy(split) == galaxy(whole)
    for id in whole.state.roster:
        one, other = (game.state.figures[id] for game in (whole, split))
        assert (one.vessel, one.voyage, one.harm) == (other.vessel, other.voyage, other.harm)
    assert galaxy(whole).debts["1"].missed == 2
