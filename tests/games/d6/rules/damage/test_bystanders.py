"""What those who have left the fight can still do, and those who are left in a wreck."""

import pytest

from tests.games.d6.combat import GOOD, condition, crewman, foe, hurt, rebel, told
from tests.screen import console, in_loop
from tests.support import SPACE, SURFACE, battle


def freighter(*more):
    """Return a fight that goes on without the ship, since `wing` stays in it."""
    game = battle(
        rebel("ship", template="modified-freighter"),
        crewman("a", "pilot", skills=GOOD, medpacs=2, force_points=1),
        crewman("p", "gunner", condition="wounded"),
        rebel("wing", (11, 50), "x-wing"),
        foe(at=(59, 0), template="tie-fighter"),
        *more,
        map=SPACE,
    )
    hurt(game, "ship", 4, 6)
    game.do("initiative rebels")
    return game


def gone(how="jump", *more):
    game = freighter(*more)
    game.do(*(("dice =60", "force jump a") if how == "jump" else ("force escape a",)))
    return game


@pytest.mark.parametrize("how", ["jump", "escape"])
@pytest.mark.parametrize("peace", [False, True])
def test_a_crew_that_has_got_away_heals_repairs_and_changes_station(how, peace):
    game = gone(how)
    fate = game.status("ship")["fate"]
    game.do(*["peace"] * peace, "dice =8 =8")
    for line in ("forcepoint a", "aid a p", "repair a moves", "shields a all", "station a passenger", "act a naps"):
        game.do(line, seat="a")
    assert (condition(game, "p"), game.state.figures["ship"].harm.moves) == ("unharmed", 0)
    assert game.status("ship")["fate"] == fate


def test_a_seat_in_hyperspace_is_not_empty():
    assert "must leave it first" in gone().refused("station p pilot")


@pytest.mark.parametrize("line", ["fire p b", "move a cruise 4", "board a wing", "jump a", "scan a scan"])
def test_a_crew_in_hyperspace_cannot_touch_the_map(line):
    game = gone()
    game.do("peace")
    assert "out of the fight" in game.refused(line)


def test_nobody_reaches_a_ship_in_hyperspace_from_the_square_that_it_left():
    game = gone("jump", crewman("m", "passenger", craft="wing"))
    game.do("peace")
    assert "not beside" in game.refused("repair m moves on=ship")


def test_s21_a_ship_that_has_dropped_out_plots_and_jumps_again():
    game = freighter()
    game.do("dice =25 =5", "force jump a")
    assert game.status("ship")["fate"] == "escaped"
    game.do("peace", "plot a", "wait 1", "dice =18", "jump a")
    assert game.status("ship")["fate"] == "in-hyperspace"


def test_those_who_escaped_on_foot_treat_each_other_and_nobody_else():
    hurt_ones = rebel("p", (20, 50), condition="wounded"), rebel("q", (11, 50), condition="wounded")
    game = battle(rebel(skills=GOOD, medpacs=2), *hurt_ones, map=SURFACE, rounds=False)
    game.do("escape a", "escape p", "dice =8", "aid a p")
    assert condition(game, "p") == "unharmed"
    assert "not beside" in game.refused("aid a q")


def wrecked():
    game = freighter()
    game.do("dice =36 =20 =20 =16 =1 =20", "damage ship 5D")
    assert "all-aboard" in told(game)
    game.do("peace")
    return game


@pytest.mark.parametrize("rescue", ["board a wing", "set a aboard wing"])
def test_p141_a_survivor_heals_only_once_out_of_the_wreck(rescue):
    game = wrecked()
    game.do("dice =20 =20", "time 3d")
    assert '"set a aboard CRAFT"' in game.text
    assert condition(game, "a") == "wounded"
    assert "wreck" in game.refused("bacta a")
    game.do(rescue, "time 3d")
    assert condition(game, "a") == "unharmed"


@pytest.mark.parametrize("peace", [False, True])
@in_loop
async def test_a_player_in_hyperspace_gives_first_aid_from_the_menu(peace):
    game = gone()
    game.do(*["peace"] * peace, "dice =8")
    async with console(game, seat="a") as screen:
        assert "First aid, repairs" in screen.pane("actions")
        await screen.press("a")
        assert "Repair: moves" in screen.text
        await screen.type("aid for p, with")
        await screen.press("enter")
        await screen.until("p is now unharmed")
