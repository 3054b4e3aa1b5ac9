"""A command that is being aimed outlasts other seats' commands, unless they change what it rests on."""

import pytest

from sw_console.engine.grid import Square
from tests.present.remote import Remote
from tests.screen import console, in_loop
from tests.support import SURFACE, battle, figure

CHANGED = "The position has changed. Look again, then repeat it."


def sneaking():
    return battle(
        figure("ana", "human", "rebels", (3, 3), "E"),
        figure("bo", "human", "rebels", (3, 8), "E"),
        figure("guard", "human", "empire", (12, 3), "W"),
        map=SURFACE,
        gm_sides=["empire"],
        rounds=False,
    )


async def aiming_a_move(game):
    ana = Remote(game, "ana")
    await ana.press("m")
    ana.presenter.point_at_square(5, 4)
    return ana


@pytest.mark.parametrize("line", ["move bo to 5,8", "say Quiet!", "note The guard is asleep."])
@in_loop
async def test_a_move_stays_in_hand_while_others_act(line):
    game = sneaking()
    ana = await aiming_a_move(game)
    game.do(line)
    ana.refresh()
    await ana.press("enter")
    assert game.state.figures["ana"].at == Square(5, 4)
    assert (ana.presenter.aiming, ana.warnings) == (None, [])


@in_loop
async def test_a_square_that_somebody_has_taken_meanwhile_is_shown_as_blocked():
    game = sneaking()
    ana = await aiming_a_move(game)
    game.do("move bo to 5,4")
    ana.refresh()
    assert "bo is in the way at 5,4" in ana.presenter.aiming.preview.problem


@in_loop
async def test_a_shot_stays_on_a_target_that_moves():
    game = sneaking()
    ana = Remote(game, "ana")
    await ana.press("f")
    game.do("move guard to 10,4")
    ana.refresh()
    assert ana.presenter.cursor == Square(10, 4)
    assert ana.presenter.aiming.preview.line == "fire ana guard"


@pytest.mark.parametrize("line", ["set ana condition wounded", "set ana at 7,7"])
@in_loop
async def test_a_change_to_the_figure_itself_drops_the_move_and_says_so(line):
    game = sneaking()
    ana = await aiming_a_move(game)
    game.do(line)
    ana.refresh()
    assert (ana.presenter.aiming, ana.warnings) == (None, [CHANGED])


@in_loop
async def test_a_move_that_is_finished_on_the_command_line_ends_the_aiming():
    game = sneaking()
    async with console(game, seat="ana") as screen:
        await screen.press("m", ":", "enter")
        assert game.state.figures["ana"].at != Square(3, 3)
        assert not screen.app.desk.busy
        assert CHANGED not in "\n".join(screen.lines)
