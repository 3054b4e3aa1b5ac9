"""Replay shows what was live, to any seat, and changes nothing."""

import contextlib
import json
import os
import random

import pytest

from sw_console.engine.journal import live_entries
from sw_console.export.timeline import Timeline
from sw_console.store.journal import disk_journal as journal_module
from sw_console.store.journal.journal_file import JOURNAL
from sw_console.tui.replay.replay_seat import ReplaySeat
from sw_console.tui.replay.screen import Replay
from tests.export.played import files, playing, run
from tests.screen import Screen, in_loop
from tests.support import figure, scenario_text
from tests.terminal import PROGRAM, Terminal

SEATS = ("gm", "table", "rebels", "british", "luke")


@pytest.fixture(scope="module")
def saga(tmp_path_factory):
    """All three games in two sessions, with undos and redos, and many checkpoints."""
    folder, luck = tmp_path_factory.mktemp("saga"), random.Random(7)
    with pytest.MonkeyPatch.context() as patch, playing(folder, "dogfight", seats=SEATS) as game:
        patch.setattr(journal_module, "CHECKPOINT_EVERY", 16)
        for scene in ("", "scene frigate-duel", "scene monopoly", "scene go patrol"):
            game.do(*filter(None, [scene]))
            for line in luck.choices(["auto", "undo", "redo", "note A secret."], [12, 3, 2, 1], k=35):
                game.dispatcher.send("gm", line)
            game.do(f"bookmark After {scene.rpartition(' ')[2] or 'the patrol'}")
            game.wait(days=7 * (scene == "scene frigate-duel"))
        return folder, game.live, [entry.number for entry in live_entries(game.table.journal, game.last)][::-1]


@pytest.mark.parametrize("seat", SEATS)
def test_every_step_equals_what_was_live_and_undone_commands_are_left_out(saga, seat):
    folder, live, stands = saga
    with contextlib.closing(Timeline(folder)) as reel:
        assert reel.numbers == stands
        steps = list(reel.steps(seat))
    assert {step.game.name for step in steps} == {"d6", "trafalgar", "monopoly"}
    assert [(step.view, step.events) for step in steps] == [live[step.number, seat] for step in steps]


def test_any_entry_is_reached_in_any_order(saga):
    folder, live, stands = saga
    with contextlib.closing(Timeline(folder, undone=True)) as reel:
        assert len(reel.numbers) > len(stands) + 10
        for number in random.Random(1).sample(reel.numbers, 30):
            reel.show_undone(True)  # which forgets what it has read
            assert reel.at(number, "gm").view == live[number, "gm"][0]


def test_a_damaged_stretch_is_marked_and_passed_over(saga, tmp_path):
    folder, live, stands = saga
    rows = (folder / JOURNAL).read_bytes().splitlines(keepends=True)
    hurt = next(number for number in stands if number > 16 and number % 16)
    rows[hurt] = rows[hurt][:60] + b"\n"
    (tmp_path / JOURNAL).write_bytes(b"".join(rows))
    with contextlib.closing(Timeline(tmp_path)) as reel:
        steps = list(reel.steps("table"))
    assert [step.number for step in steps if any(event.type == "lost" for event in step.events)] == [hurt]
    assert steps[-1].view == live[stands[-1], "table"][0]


def test_a_command_that_a_player_took_back_is_left_out_while_the_chat_after_it_stands(tmp_path):
    with playing(tmp_path, "dogfight") as game:
        game.do("initiative rebels")
        declared = game.do("declare red1 3", seat="red1")
        said = game.do("say Are you sure?")
        game.do("undo", seat="red1")
    for undone in (False, True):
        with contextlib.closing(Timeline(tmp_path, undone=undone)) as reel:
            assert (declared in reel.numbers, said in reel.numbers) == (undone, True)


@contextlib.asynccontextmanager
async def replaying(folder, seat="gm", size=(120, 40), speed=None):
    with contextlib.closing(Timeline(folder)) as reel:
        app = Replay(ReplaySeat(reel, seat), speed)
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            yield Screen(app, pilot)
        assert not app.crash_report, app.crash_report


async def until(screen, condition):
    for _try in range(3000):
        if condition():
            return await screen.press("f12")
        await screen.pilot.pause(0.01)
    raise AssertionError(screen.text)


@in_loop
async def test_it_steps_plays_and_goes_to_a_round_a_scene_a_session_or_a_bookmark(saga):
    folder, live, stands = saga
    before = files(folder)
    async with replaying(folder) as screen:
        app, replay_seat = screen.app, screen.app.replay_seat
        await screen.press("right", "right", "left")
        assert app.context.campaign == live[stands[1], "gm"][0]
        await screen.press("g", *"didon", "enter")
        await until(screen, lambda: "Didon, 10 August 1805 · Turn 1" in screen.lines[0])
        await screen.press("g", *"turn", "space", "2", "enter")
        assert "Turn 2" in screen.lines[0]
        await screen.press("up")
        assert "Turn 1" in screen.lines[0]
        await screen.press("g", *"march", "down", "enter")
        await until(screen, lambda: "Session 2 · 12 March 2027" in screen.text and "Monopoly" in screen.lines[0])
        await screen.press("g", *"after", "space", *"mono", "enter")
        assert "Bookmark: After monopoly" in screen.pane("log")
        await screen.press(*"+" * 9, "space")
        await until(screen, lambda: not app.playing)
        assert (replay_seat.step.number, app.context.campaign) == (stands[-1], live[stands[-1], "gm"][0])
        await screen.command("next")
        assert "A replay changes nothing" in screen.text
    assert files(folder) == before


@pytest.fixture
def ambush(tmp_path):
    lurker = figure("tie1", "tie-fighter", "empire", (30, 30), name="Lurker", hidden=True)
    text = scenario_text(figure("red1", "x-wing", "rebels", (5, 5)), lurker, gm_sides=["empire"])
    with playing(tmp_path / "ambush", text) as game:
        game.do("say Évasion, first.", "set tie1 at 20,20", "note Lurker waits.", "reveal tie1", "undo")
        game.do("say Quiet, so far.", "reveal tie1", "say Évasion, again.")
    return tmp_path / "ambush"


@in_loop
async def test_a_seat_sees_what_it_knew_then_and_no_gap_where_a_secret_was(ambush):
    async with replaying(ambush, "table", (80, 24)) as screen:
        await screen.press("right", "right")
        assert "Quiet, so far." in screen.text
        assert "Lurker" not in screen.text
        assert "#" not in screen.lines[-2]
        await screen.press("v", *"gm", "enter")
        assert "Lurker waits." in screen.text
        await screen.press("v", *"rebels", "enter", "left")
        assert "Quiet" not in screen.text
        assert "Lurker" not in screen.text
        await screen.press("u", "right")
        assert "Lurker" in screen.text
        await screen.press("right")
        assert "taken back" in screen.text


@in_loop
async def test_search_finds_only_what_the_seat_heard_and_a_copy_goes_on_from_there(ambush, capfd):
    async with replaying(ambush, "table") as screen:
        await screen.press("/", *"waits", "enter")
        await until(screen, lambda: screen.app._search is None or "No step has" in screen.text)
        assert screen.app.replay_seat.index == 0
        for keys, number in ((("/", *"EVASION", "enter"), 1), (("n",), 8), (("n",), 1)):
            await screen.press(*keys)
            await until(screen, lambda number=number: screen.app.replay_seat.step.number == number)
        await screen.press("#", "6", "enter", "C")
        assert "sw-console play ambush-copy-1" in screen.pane("log")
    shown = [run(capfd, "show", *where, "--json")[1] for where in (["ambush-copy-1"], [ambush, "--at", "6"])]
    assert json.loads(shown[0]) == json.loads(shown[1])


@in_loop
async def test_random_keys_clicks_and_sizes_break_nothing(saga):
    """`REPLAY_MONKEY=2000` gives a longer run."""
    luck = random.Random(3)
    keys = [*"gvmunNtLz/#:?+-5e", "space", "right", "left", "up", "down", "home", "end", "enter", "escape", "pageup"]
    async with replaying(saga[0]) as screen:
        for _turn in range(int(os.environ.get("REPLAY_MONKEY", 25))):
            if (roll := luck.random()) < 0.1:
                await screen.pilot.resize_terminal(*luck.choice([(20, 5), (80, 24), (120, 40)]))
            elif roll < 0.3:
                await screen.click_at(*(luck.randrange(each) for each in screen.app.size))
            else:
                await screen.press(luck.choice(keys))
            if screen.app.return_code is not None:  # it has clicked on "Leave"
                break
        step = screen.app.replay_seat.step
        assert step.seat not in SEATS or step.view == saga[1][step.number, step.seat][0]


def test_in_a_real_terminal_it_plays_to_the_end_and_then_sends_nothing(ambush):
    with Terminal(*PROGRAM, "replay", ambush, "--speed", "50", size=(80, 24)) as terminal:
        terminal.until(lambda: "again." in terminal.text and "space Play" in terminal.text)
        terminal.settle(0.6)
        assert not terminal.read(0.3)
        terminal.press("q")
        assert terminal.finish() == 0


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--at", "99"], "from 0 to 8"),
        (["--at", "nowhere"], "no bookmark"),
        (["--session", "4"], "Session 1 · 5 March 2027"),
        (["--seat", "rebles"], 'Did you mean "rebels"'),
        (["--speed", "nan"], "steps a second"),
        ([], "needs a terminal"),
    ],
)
def test_bad_flags_are_refused_with_the_cause(ambush, capfd, flags, complaint):
    status, _text, complaints = run(capfd, "replay", ambush, *flags)
    assert status == 2
    assert complaint in complaints
