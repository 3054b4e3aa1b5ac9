"""Sessions come from the journal alone, and one opens with the last in a few lines."""

import asyncio
import json
from datetime import timedelta

from sw_console.export.previously import previously
from sw_console.store.journal import journal_file
from sw_console.store.journal.sessions import date_words, last_session
from sw_console.tui.replay.history_feature import HistoryFeature
from tests.export.played import EVENING, playing, run
from tests.screen import console, in_loop


def test_a_session_begins_after_six_hours_or_when_the_gm_says_so(tmp_path):
    with playing(tmp_path, "dogfight") as game:
        game.do("say one")
        game.wait(hours=5, minutes=59)
        game.do("say still one")
        assert last_session(tmp_path)[:2] == (1, EVENING)
        game.wait(hours=6)
        first = game.do("say two")
        assert last_session(tmp_path).number == 2
        assert last_session(tmp_path).first == first
        game.wait(days=7)
        game.do("session", "say three")
        assert last_session(tmp_path).number == 3


def test_a_session_has_the_date_that_the_table_had(tmp_path):
    with playing(tmp_path, "dogfight", at=EVENING - timedelta(days=3)) as game:
        game.wait(days=3)
        game.do("session")
        game.wait(hours=5)
        game.do("say after midnight")
    found = last_session(tmp_path)
    assert (found.number, date_words(found.began), date_words(found.last)) == (1, "5 March 2027", "6 March 2027")


def test_preparing_between_evenings_is_no_session(tmp_path):
    with playing(tmp_path, "dogfight") as game:
        game.do("auto 3")
        game.wait(hours=14)
        game.do("summary They got away.", "note Ambush next.", "scene prepare frigate-duel")
        assert last_session(tmp_path).number == 1
        game.wait(minutes=5)
        game.do("auto")
        assert last_session(tmp_path).number == 2


def test_the_last_session_is_found_without_reading_the_journal_through(tmp_path, monkeypatch):
    with playing(tmp_path, "dogfight") as game:
        for _evening in range(8):
            game.wait(days=7)
            first = game.do("say hello")
            game.do(*["say " + "talk " * 200] * 240)
    read, sizes = journal_file.JournalReader.read, []
    monkeypatch.setattr(journal_file.JournalReader, "read", lambda self, a, b: sizes.append(b - a) or read(self, a, b))
    found = last_session(tmp_path)
    assert (found.number, found.began, found.first) == (8, EVENING + timedelta(weeks=8), first)
    assert sum(sizes) < (tmp_path / "journal.jsonl").stat().st_size / 10


def test_equal_positions_show_equal_bytes_whenever_they_were_played(tmp_path, capfd):
    for name, days in (("a", 0), ("b", 9)):
        with playing(tmp_path / name, "dogfight") as game:
            for _step in range(3):
                game.wait(days=days)
                game.do("auto")
    shown = [run(capfd, "show", tmp_path / name, "--json")[1] for name in "ab"]
    assert json.loads(shown[0])
    assert shown[0] == shown[1]


def an_evening(game):
    game.do("say An undone word.", "undo", "note The pilot is a spy.", "initiative rebels")
    game.do("set tie2 at 8,10", "option react never", "dice =30 =40 =2", "fire red1 tie2")
    game.do("summary Red One drew first blood.", "scene frigate-duel", "handout Orders: Take the Didon.")


def test_previously_is_led_by_the_summary_and_keeps_the_notes_for_the_gm(tmp_path):
    with playing(tmp_path, "dogfight") as game:
        an_evening(game)
    told = [item.detail or item.label for item in previously(tmp_path, 1, notes=False)]
    assert told[:3] == ["Session 1 · 5 March 2027", "Patrol over Yavin", "Red One drew first blood."]
    assert {"Red One destroys Beta.", "Fallen (Empire): Beta.", "Handouts: Orders."} <= set(told)
    assert not any("spy" in each or "undone" in each for each in told)
    assert previously(tmp_path, 1, notes=True)[-1].detail == "The pilot is a spy."


async def settled(screen):
    screen.app.load_features()
    await asyncio.gather(*screen.app.loaded_features[0].tasks)
    await screen.pilot.pause()
    return screen.text


@in_loop
async def test_previously_opens_with_a_session_and_not_in_the_middle_of_one(tmp_path):
    with playing(tmp_path, "dogfight") as game:
        an_evening(game)
    for later, opens in ((timedelta(hours=1), False), (timedelta(days=7), True)):
        with playing(tmp_path, at=EVENING + later) as game:
            game.table.journal.close = lambda: None
            async with console(game, (80, 24), features=[lambda app: HistoryFeature(app, tmp_path)]) as screen:
                assert ("Previously…" in await settled(screen)) == opens
                if not opens:
                    await screen.command("session")
                assert "drew first blood" in await settled(screen), screen.text
            del game.table.journal.close


@in_loop
async def test_the_menu_exports_for_the_host_alone(tmp_path):
    with playing(tmp_path, "dogfight") as game:
        an_evening(game)
        game.table.journal.close = lambda: None
        async with console(game, seat="table", features=[lambda app: HistoryFeature(app, tmp_path)]) as screen:
            await settled(screen)
            assert not screen.app.loaded_features[0].menu_items()
        async with console(game, features=[lambda app: HistoryFeature(app, tmp_path)]) as screen:
            await screen.press("o", *"export", "enter", *"known", "enter", *"secrets", "enter", "enter")
            assert "Written: " in await settled(screen)
        del game.table.journal.close
    assert "The pilot is a spy." in (tmp_path / "exports" / "session-1-gm.md").read_text(encoding="utf-8")
