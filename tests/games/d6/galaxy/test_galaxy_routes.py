"""Routes (pp123-126)."""

from itertools import combinations, pairwise

import pytest

from sw_console.engine.errors import Refusal
from sw_console.games.d6.compendium.atlas import Atlas
from sw_console.games.d6.compendium.systems import System
from sw_console.games.d6.rules.galaxy.routes import Routes, Source, corrected, ship_hours, total_hours
from sw_console.games.d6.state.galaxy_tables import galaxy_tables

NAMES = "Alderaan Bespin Celanon Corellia Coruscant Dagobah Dantooine Endor Gamorr Lianna Sullust Tatooine"
HOURS = """
8 60 6 16 30 13 18 180 316 213 7
68 6 158 27 22 32 75 444 268 16
8 13 389 46 65 201 14 15 102
4 31 12 17 254 15 19 4
302 19 156 387 302 194 542
32 97 656 759 78 28
21 86 19 126 20
341 434 19 24
556 74 40
84 51
38
"""
"""The gazetteer: a line for each system, with the hours to those that follow it."""
TRIPS = dict(zip(combinations(NAMES.split(), 2), map(int, HOURS.split()), strict=True))
ATLAS = Atlas()


def route(one, other, corrections=None, atlas=ATLAS, rules=None):
    return Routes(galaxy_tables(rules), atlas, corrections).route(atlas.look_up(one), atlas.look_up(other))


@pytest.mark.parametrize(("one", "other"), list(TRIPS))
def test_each_trip_of_the_gazetteer_both_ways(one, other):
    there, back = route(one, other), route(other, one)
    assert there.direct.hours == back.direct.hours == TRIPS[one, other]
    assert not any(leg.estimate for leg in (there.direct, back.direct, *there.quickest, *back.quickest))
    assert total_hours(there.quickest) == total_hours(back.quickest)


def test_p126_42_of_the_66_trips_are_quicker_by_stops_and_no_way_is_quicker_still():
    least = {frozenset(pair): hours for pair, hours in TRIPS.items()}
    for stop in NAMES.split():  # Floyd and Warshall's method
        for pair in least:
            if stop not in pair:
                least[pair] = min(least[pair], sum(least[frozenset((stop, end))] for end in pair))
    routes = {pair: route(*pair) for pair in TRIPS}
    assert (len(routes), sum(bool(each.by_stops) for each in routes.values())) == (66, 42)
    for pair, each in routes.items():
        assert total_hours(each.quickest) == least[frozenset(pair)]
        assert all(one.destination is other.origin for one, other in pairwise(each.quickest))


@pytest.mark.parametrize(
    ("multiplier", "saved", "hours"), [(2, 0, 32), (1, 0, 16), (0.5, 0, 8), (2, -5, 37), (2, 10, 22)]
)
def test_p124_p125_tatooine_to_bespin(multiplier, saved, hours):
    assert ship_hours(route("Tatooine", "Bespin").direct.hours, multiplier, saved) == hours


def test_saving_hours_leaves_one_and_staying_put_takes_none():
    assert (ship_hours(16, 1, 99), ship_hours(7, 0.5), ship_hours(route("Hoth", "hoth").direct.hours, 2)) == (1, 3.5, 0)


def test_any_other_trip_is_an_estimate_that_is_the_same_both_ways():
    for one, other in combinations(("Hoth", "Kessel", "Kuat", "Peregrine's Nest", "Zakuul", "Tatooine"), 2):
        there, back = route(one, other).direct, route(other, one).direct
        assert there.estimate and there.hours == back.hours > 0


def test_an_estimate_grows_with_distance_and_wild_regions():
    assert (
        route("Hoth", "Bespin").direct.hours < route("Hoth", "Naboo").direct.hours < route("Hoth", "Yavin").direct.hours
    )
    tame = route("Kuat", "Zakuul", rules={"galaxy.region.unknown-regions.travel": 60})
    assert tame.direct.hours < route("Kuat", "Zakuul").direct.hours


def test_p126_an_isolated_world_is_reached_by_way_of_a_major_one():
    legs = route("Geonosis", "Coruscant").by_stops
    assert [(leg.destination.key, leg.estimate) for leg in legs] == [
        ("tatooine", True),
        ("corellia", False),
        ("coruscant", False),
    ]


def test_a_port_shares_the_trips_of_its_system():
    leg = route("Mos Eisley", "Cloud City").direct
    assert (leg.hours, leg.source) == (16, Source.GAZETTEER)
    assert route("Mos Eisley", "Wayfar").direct.hours == 1


def test_the_gms_hours_hold_both_ways_over_the_gazetteer_until_forgotten():
    ends = ATLAS.look_up("Tatooine"), ATLAS.look_up("Bespin")
    corrections = corrected({}, *ends, 5)
    leg = route("Bespin", "Tatooine", corrections).direct
    assert (corrections, leg.hours, leg.source, leg.estimate) == ({"bespin tatooine": 5}, 5, Source.GM, False)
    assert corrected(corrections, *reversed(ends), None) == {}
    for hours in (0, -3, 10**12):
        with pytest.raises(Refusal):
            corrected({}, *ends, hours)


def test_no_way_for_players_leads_by_a_secret_stop():
    atlas = Atlas([System(key="zzyzx", name="Zzyzx", secret=True)])
    corrections = {"gamorr zzyzx": 1, "lianna zzyzx": 2}
    assert total_hours(route("Gamorr", "Lianna", corrections, atlas).by_stops) == 3
    assert route("Gamorr", "Lianna", corrections, atlas.public) == route("Gamorr", "Lianna")
