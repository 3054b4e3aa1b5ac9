"""Several captains on a side, divisions and standing orders."""

import pytest

from sw_console.games.trafalgar.rules.geometry import distance
from sw_console.games.trafalgar.state.labels import labels
from tests.games.trafalgar.fleet import Battle, pluton, ship
from tests.support import Game, shipped


def squadron(*joined, **more):
    """Three British ships in line, heading north, each with an enemy abeam."""
    own = [
        ship("mars", "british", (10, 30)),
        ship("ajax", "british", (10, 32), follows="mars"),
        ship("orion", "british", (10, 34), follows="ajax"),
    ]
    enemies = [ship(id, "allies", (14, y)) for id, y in (("pluton", 30), ("aigle", 32), ("heros", 34))]
    game = Battle(*own, *enemies, **more)
    game.dispatcher.joined = joined
    return game


def fired(game):
    return [each.id for each in game.state.fleet if any(it.fired for it in each.batteries.values())]


def moved(game):
    return [each.id for each in game.state.fleet if each.moved and each.side == "british"]


def test_all_means_the_seats_own_ships():
    game = squadron("mars", "ajax").until("fire")
    game.do("fire all", seat="mars")
    assert fired(game) == ["mars"]
    game.do("fire all", seat="british")
    assert fired(game) == ["mars", "orion"]
    game.until("move").do("sail all full", "move all", seat="mars")
    assert moved(game) == ["mars"]  # the line stops at another captain
    assert game["ajax"]["sail"] == "half"
    game.do("move all", seat="ajax")
    assert moved(game) == ["mars", "ajax", "orion"]
    game.until("crew").do("load all both chain", seat="ajax")
    assert [each.id for each in game.state.fleet if each.batteries["port"].wanted == "chain"] == ["ajax"]


def test_the_bot_decides_only_for_the_captain_who_asks():
    game = squadron("mars", "ajax").until("fire")
    game.do("auto 20", seat="mars")
    assert (fired(game), game.state.ready, game.state.acting) == (["mars"], ("mars",), "british")


def test_a_part_ends_when_every_joined_captain_is_ready_or_the_gm_says_so():
    game = squadron("mars", "ajax").until("fire")
    game.do("next", seat="mars")
    game.refused("next", seat="mars")
    game.do("unready", seat="mars")
    game.do("next", seat="ajax")
    assert (game.state.acting, game.state.ready) == ("british", ("ajax",))
    game.do("next", seat="mars")
    assert (game.state.acting, game.state.ready) == ("allies", ())
    game.until("move").do("next", seat="mars")
    game.do("force next")
    assert "without waiting for ajax" in game.text.lower()
    assert game.state.phase == "crew"


def test_a_captain_who_has_left_is_not_awaited_and_a_script_needs_no_readiness():
    game = squadron("mars", "ajax").until("fire")
    game.do("next", seat="mars")
    game.dispatcher.joined = ("mars",)
    game.do("next", seat="mars")
    assert game.state.acting == "allies"
    game.dispatcher.joined = ()
    game.until("move").do("next", seat="ajax")
    assert game.state.phase == "crew"


def test_a_division_goes_to_a_player_and_the_rest_to_the_bot():
    game = squadron("mars")
    game.do("attach orion orion", "division mars mars", "division british bot")
    assert game.table.campaign.seating.given == {"mars": "mars", "ajax": "mars", "orion": "bot"}
    game.refused("division mars pluton")
    game.refused("division orion mars", "forbidden", seat="mars")
    game.refused("standing orion engage", "forbidden", seat="mars")
    game.until("fire").do("fire all", seat="mars")
    assert fired(game) == ["mars", "ajax"]
    game.do("next", seat="mars")
    assert fired(game) == ["mars", "ajax", "orion"]
    game.until("move").do("next", seat="mars")
    assert moved(game) == ["orion"]


@pytest.mark.parametrize("order", ["line", "engage", "break-off"])
def test_a_standing_order_is_carried_out_as_the_part_ends(order):
    game = Battle(
        ship("mars", "british", (20, 30)), ship("ajax", "british", (20, 32), follows="mars"), pluton((27, 30))
    )
    game.do(f"standing ajax {order}", seat="british")
    assert [each.standing for each in game.view("allies").fleet] == [None] * 3
    game.until("move", "allies")
    assert fired(game) == ["mars", "ajax"]
    game.until("crew")
    mars, ajax, enemy = game.state.fleet
    assert moved(game) == ["mars", "ajax"]
    if order == "line":  # half sail on the beam in a breeze is 3 (T26)
        assert (mars.at, ajax.at) == ((20, 27), (20, 29))
    else:
        assert ajax.follows is None
        assert (distance(mars.at, enemy.at) < 7) == (order == "engage")


def test_the_bot_steers_a_leader_that_is_ordered_into_line_and_cannot_stand_on():
    game = Battle(ship("mars", "british", (20, 0)), pluton((40, 30)))
    game.do("standing mars line")
    game.until("crew")
    assert (moved(game), game.state.ships["mars"].fate) == (["mars"], "fighting")
    assert game.state.ships["mars"].heading != "N"


def test_an_order_by_hand_overrides_the_standing_one_and_a_broken_line_forms_again():
    game = squadron()
    game.do("standing british engage")
    game.until("move").do("move ajax 1", "next")
    assert game.state.ships["ajax"].at == (10, 31)
    game.do("standing orion line")
    assert [each.follows for each in game.state.fleet[:3]] == [None, "mars", "ajax"]


@pytest.mark.parametrize(("joined", "asked"), [(("mars", "ajax"), "ajax"), (("mars",), "gm")])
def test_undoing_the_bots_moves_needs_consent(joined, asked):
    game = squadron(*joined, bots=["allies"])
    game.do("initiative british")
    for seat in reversed(joined):
        game.do("next", seat=seat)
    assert game.state.phase == "move"
    game.refused("undo", "forbidden", seat="mars")
    assert game.do("takeback", seat="mars") == {"waiting": [asked]}
    game.refused("accept", "forbidden", seat="mars")
    game.do("accept", seat=asked)
    assert game.state.phase == "fire"


def test_each_of_the_73_ships_has_a_label_and_a_name_of_its_own():
    game = Game(shipped("trafalgar"))
    found, names = labels(game.state), game.state.names
    assert len(set(found.values())) == len(set(names.values())) == 73
    assert (found["victory"], found["bucentaure"]) == ("V", "b")
    assert (names["neptune-gb"], names["neptune-fr"], names["neptuno"]) == ("Neptune (GB)", "Neptune (FR)", "Neptuno")
    assert [game.status(label)["id"] for label in found.values()] == list(found)
