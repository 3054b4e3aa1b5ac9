"""The planet generator (pp458-469)."""

import pytest

from sw_console.engine.dice import Dice, Queued
from sw_console.engine.errors import Refusal
from sw_console.engine.referee import Referee
from sw_console.games.d6.compendium.catalog import BOOK
from sw_console.games.d6.rules.galaxy.planets import new_planet


def planet(faces="", seed=1, **choices):
    queue = tuple(Queued(int(face)) for face in faces.replace(" ", ""))
    return new_planet(Referee(Dice(seed, queue=queue)), BOOK.atlas, **choices)


def test_p458_p460_p468_the_books_examples_and_a_roll_on_every_table():
    world = planet("32 56 34 42 33 44 45 11 66 34 31 26 46 35 1351 33", name="Testing", near=BOOK.atlas.look_up("Hoth"))
    assert (world.function, world.government, world.population) == ("homeworld", "representative-democracy", 360_000)
    assert (world.body, world.terrain, world.temperature) == ("terrestrial", ("plain",), "temperate")
    assert (world.gravity, world.atmosphere) == ("standard", "type-i")
    assert world.hydrosphere == "moderate"  # a plain is neither arid nor saturated, so 2 and 12 were rolled again
    assert (world.key, world.grid) == ("testing", "K-18")


def test_p467_days_and_years():
    world = planet("32 56 34 42 33 44 45 34 1 45 26")
    assert (world.day_hours, world.year_days) == (4 + 5 + 10, 2 * 15 + 375)


def test_p459_a_trade_world_adds_3_to_its_port_unless_modifiers_are_off():
    faces = "65 12 66 33"  # an artificial habitat goes straight to its port
    assert (planet(faces).port, planet(faces, with_modifiers=False).port) == ("stellar", "standard")


def test_planets_are_sound_varied_and_never_incompatible():
    worlds = [planet(seed=seed) for seed in range(500)]
    assert worlds[7] == planet(seed=7) and len({world.function for world in worlds}) == 21
    for world in worlds:
        assert list(world.faults(BOOK)) == [] and not BOOK.atlas.answering(world.name)
        assert 1 <= world.population <= 100 * 10**9
        assert world.function != "agriculture" or world.terrain[0] not in ("barren", "asteroids", "station")
        assert world.terrain != ("glacier",) or world.temperature in ("cool", "frigid")
        assert world.body != "artificial" or world.technology in ("information", "space")
        assert world.gravity != "zero" or world.atmosphere == "none"


def test_a_known_system_is_filled_in_where_it_stands():
    world = planet(name="aaeton")
    assert (world.key, world.name, world.grid) == ("aaeton", "Aaeton", "K-9") and world.port


@pytest.mark.parametrize("name", ["Junction", "?!", " "])
def test_a_name_that_is_unclear_is_refused(name):
    with pytest.raises(Refusal):
        planet(name=name)
