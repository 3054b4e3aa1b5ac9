"""No key does what its user did not mean: Alt, a quick Escape, pastes, and questions that have just appeared."""

from types import SimpleNamespace

import pytest

from sw_console.cli.features import console_features
from sw_console.engine.user_settings import Active
from sw_console.tui.terminal.stray_keys import StrayKeys
from tests.net.hosting import Client, served
from tests.screen import console, in_loop
from tests.support import Game, battle, figure, shipped
from tests.tui.remote.test_screen import gms
from tests.tui.terminal.test_keyboard import messages


async def receives(screen, *pieces):
    """As a terminal would deliver them, all before the first is acted on."""
    for message in messages(*pieces):
        screen.app.post_message(message)
    done = screen.app._loop.create_future()
    screen.app.call_later(done.set_result, None)
    await done
    await screen.pilot.pause()


def commands(screen):
    return [each for each in screen.app.viewpoint.own.records if isinstance(each, str)]


def duel():
    game = battle(
        figure("red1", "x-wing", "rebels", (10, 30), speed="cruise"),
        figure("tie", "tie-fighter", "empire", (10, 25), "S", speed="cruise", react="ask"),
    )
    game.do("initiative rebels")
    return game


@in_loop
async def test_alt_moves_by_words_in_text_and_does_nothing_elsewhere():
    async with console(Game(shipped("dogfight")), (80, 24), features=console_features(None)) as screen:
        await receives(screen, ":note one three", "\x1bb", "two ", "\x1bn", "\x1b.", "\x1b[110;3u", "\x1b[102;3u", "!")
        assert screen.app.prompt.text == "note one two three!"
        await receives(screen, "\x1b\r", "\x1bn", "\x1bb", "\x1b[98;3u", "o", "\x1bn")
        assert not (screen.app.prompt.kind or screen.app.menus)
        await receives(screen, "o", "paste a", "\x1bn", "\x1b\x7f", "stat\r", 1, "Hull 4D", "\x1bb", "\x1bn", ":")
        assert "Hull :4D" in screen.text
        assert commands(screen) == []


@in_loop
async def test_escape_cancels_a_line_however_soon_the_next_key_follows_unless_it_began_an_arrow():
    async with console(Game(shipped("dogfight")), (80, 24)) as screen:
        await receives(screen, ":note no", "\x1b", 0.05, "\r", 0.2, "\x1b", 2, ":note never", "\x1b:note ac")
        await receives(screen, "\x1b", 0.5, "[D", "b", "\r")
        assert commands(screen) == ["note abc"]


@in_loop
async def test_shift_alone_keeps_a_refusal_open_to_be_overruled():
    async with console(Game(shipped("dogfight")), (80, 24)) as screen:
        await screen.app.send("move red1 cruise 6")
        await receives(screen, "\x1b[57441;2u", "\x1b[49;2;33u")
        assert commands(screen) == ["force move red1 cruise 6"]


@pytest.mark.parametrize("form", ["\x1b[200~{}\x1b[201~", "{}"], ids=["marked", "unmarked"])
@in_loop
async def test_pasted_lines_come_one_at_a_time_and_none_runs_by_itself(form):
    paste = form.format("note one\r\r# why\rnote two\rnote three\r")
    async with console(Game(shipped("dogfight")), (80, 24), features=console_features(None)) as screen:
        await receives(screen, paste)
        assert 'press ":" first' in screen.text
        await receives(screen, ":", 1, paste)
        assert (screen.app.prompt.text, commands(screen)) == ("note one", [])
        assert "2 more pasted lines" in screen.text
        await receives(screen, "\r", 1, "\r", 1, "\x1b", 2, ":note four\r")
        assert commands(screen) == ["note one", "note two", "note four"]
        assert not screen.app.prompt.kind


@in_loop
async def test_a_line_that_is_pasted_after_a_whole_one_is_not_joined_to_it():
    async with console(Game(shipped("dogfight")), (80, 24)) as screen:
        await receives(screen, ":", "\x1b[200~bots none\r\x1b[201~", "\x1b[200~note two\r\x1b[201~", "\r", 1, "\r")
        assert commands(screen) == ["bots none", "note two"]


def test_a_key_that_is_held_down_answers_nothing_until_it_is_let_go(monkeypatch):
    monkeypatch.setattr("sw_console.tui.terminal.stray_keys.time", SimpleNamespace(monotonic=lambda: 100.0))
    keys = StrayKeys()
    keys.note_press("n")
    keys.note_question("Dodge?", expected=True)
    assert all(keys.is_stray("n", 100 + repeat / 30) for repeat in range(1, 60))
    assert not keys.is_stray("y", 102)
    assert not keys.is_stray("n", 103)


@in_loop
async def test_a_key_typed_ahead_for_the_map_does_not_answer_the_question_that_comes_first():
    game = duel()
    async with console(game, (80, 24)) as screen:
        await receives(screen, "f\r\rn")
        assert game.table.campaign.pause
        assert "before the question could be read" in screen.text
        await receives(screen, "n")
        assert not game.table.campaign.pause


@in_loop
async def test_a_question_from_another_seat_takes_no_key_until_it_could_have_been_read(tmp_path, monkeypatch):
    game = duel()
    with served(game, tmp_path) as server, Client(tmp_path, "red1") as player:
        async with gms(server) as screen:
            monkeypatch.setattr("sw_console.tui.terminal.stray_keys.REACTION", 60)
            player.do("fire red1 tie")
            await screen.until("Question")
            await screen.press("n", "y", "enter")
            await screen.click("Dodge")
            assert game.table.campaign.pause
            monkeypatch.setattr("sw_console.tui.terminal.stray_keys.REACTION", 0)
            await screen.press("n")
            assert not game.table.campaign.pause


@in_loop
async def test_a_key_that_is_remapped_to_undo_is_never_an_answer(monkeypatch):
    monkeypatch.setattr(Active, "settings", Active.settings._replace(keys={"n": "u", "u": "n"}))
    game = duel()
    before = game.table.campaign
    game.do("fire red1 tie")
    async with console(game, (80, 24)) as screen:
        await screen.press("n")
        assert game.table.campaign == before
