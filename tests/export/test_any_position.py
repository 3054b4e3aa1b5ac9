"""Exports and replay at the positions that only a GM's commands reach."""

import contextlib

import pytest

from sw_console.export.timeline import Timeline
from sw_console.tui.desks.desk import Shell
from sw_console.tui.desks.widget_presenter import NoScreen
from sw_console.tui.replay.replay_seat import ReplaySeat
from sw_console.tui.replay.screen import Replay
from tests.export.played import exported, playing
from tests.screen import in_loop

POSITIONS = {
    "monopoly": ("luke", ["roll", "force roll"]),
    "frigate-duel": ("british", ["set phoenix fires 1", "initiative british", *["next"] * 4]),
    "dogfight": ("red1", ["option react ask", "set tie2 at 8,10", "force fire tie2 red1"]),
}


@pytest.mark.parametrize("scenario", POSITIONS)
def test_forced_commands_offered_actions_and_open_questions_are_exported(scenario, tmp_path, capfd):
    player, lines = POSITIONS[scenario]
    with playing(tmp_path / "campaign", scenario) as game:
        game.do(*lines)
    for seat in ("gm", "table", player):
        for format in ("md", "html"):
            text = exported(capfd, tmp_path / "campaign", format, "--seat", seat)
            assert ("The GM overrules" in text) == (seat == "gm" and "force" in lines[-1])
    assert exported(capfd, tmp_path / "campaign", "cast", "--seat", player)


def test_a_desk_that_is_drawn_for_an_export_has_all_of_a_shell():
    assert {name for name in vars(Shell) if not name.startswith("_")} <= set(vars(NoScreen))


@in_loop
async def test_a_replay_changes_scene_by_every_key_after_a_change_of_seat(tmp_path):
    with playing(tmp_path / "campaign", "dogfight") as game:
        game.do("scene monopoly", "scene frigate-duel")
    with contextlib.closing(Timeline(tmp_path / "campaign")) as reel:
        replay = Replay(ReplaySeat(reel, "table"))
        async with replay.run_test(size=(120, 36)) as pilot:
            await pilot.press("v", *"rebels", "enter")
            assert replay.replay_seat.name == "rebels"
            games = []
            for key in ("end", "left", "up", "right", "down", "home"):
                await pilot.press(key)
                await replay.catch_up()
                games.append(replay.game.name)
            assert games == ["trafalgar", "monopoly", "d6", "monopoly", "trafalgar", "d6"]
            assert replay.context.seat == "rebels"
