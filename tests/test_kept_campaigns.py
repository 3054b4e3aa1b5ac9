"""A release wrote the campaigns in `saves/`. They are never made again, and every later release must open them."""

import contextlib
import copy
import json
import shutil
import tomllib

import pytest

from sw_console.cli import main
from sw_console.cli.open_campaign import open_campaign
from sw_console.engine.patch import plain
from sw_console.export.timeline import Timeline
from sw_console.i18n.language import use_language
from sw_console.store.journal.disk_journal import StoredJournal
from sw_console.table.event_text import event_text
from sw_console.tui.launcher.choices import Start
from tests.support import ROOT

OPEN_QUESTIONS = {
    "example": None,
    "format-1-ground": "ask-point",
    "format-1-space": "ask-point",
    "format-1-fleet": "ask-defence",
    "format-1-random": None,
    "format-2": "ask-dodge",
}


def format_of(folder):
    return 2 if folder.name == "format-2" else 1


@pytest.fixture(params=OPEN_QUESTIONS)
def folder(request, tmp_path):
    return shutil.copytree(ROOT / "saves" / request.param, tmp_path / request.param)


def records(folder):
    return [json.loads(line) for line in (folder / "journal.jsonl").read_text(encoding="utf-8").splitlines()]


def stored_positions(folder):
    """Yield the position after each entry, worked out as docs/saves.md says and with none of the program's code."""
    position = None
    for record in records(folder):
        for path, *value in () if "state" in record else record.get("patch", ()):
            parent = position
            for key in path[:-1]:
                parent = parent[key]
            if value:
                parent[path[-1]] = copy.deepcopy(value[0])
            else:
                del parent[path[-1]]
        position = record.get("state", position)
        yield position


def holds(read, stored):
    """Return whether everything that was stored has been read. What was read may have more keys."""
    if read == stored:
        return True
    if isinstance(stored, dict):
        return isinstance(read, dict) and all(key in read and holds(read[key], item) for key, item in stored.items())
    if isinstance(stored, list):
        return isinstance(read, list) and len(read) == len(stored) and all(map(holds, read, stored))
    return False


def test_every_entry_opens_with_all_that_was_stored(folder):
    assert {record["format"] for record in records(folder)} == {format_of(folder)}
    with contextlib.closing(StoredJournal(folder)) as journal:
        for number, stored in enumerate(stored_positions(folder)):
            assert holds(plain(journal.position(number)), stored), number


def test_it_opens_where_it_was_left_and_plays_on(folder):
    stored = tomllib.loads((folder / "campaign.toml").read_text(encoding="utf-8"))
    assert stored.pop("format") == format_of(folder)
    opened = open_campaign(Start(folder), always_save=True)
    with contextlib.closing(opened.dispatcher.table.journal) as journal:
        assert not opened.notices
        assert {scene.game for scene in journal.campaign.scenes.values()} == {"d6", "trafalgar", "monopoly"}
        assert holds(plain(journal.campaign), stored)
        pause = journal.campaign.pause
        assert (pause and pause.question.about.type) == OPEN_QUESTIONS[folder.name]
        for scene in journal.campaign.scenes:
            while journal.campaign.pause:
                assert not opened.dispatcher.send("gm", "auto").refusal
            opened.dispatcher.send("gm", f"scene go {scene}")
            assert journal.campaign.current == scene
            assert not opened.dispatcher.send("gm", "auto 3").refusal
        while journal.head.undo is not None:
            assert not opened.dispatcher.send("gm", "undo").refusal
        assert journal.campaign.scenes == journal.position(0).scenes


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_event_has_its_words(folder, language, request):
    use_language(language)
    request.addfinalizer(lambda: use_language("en"))
    with contextlib.closing(Timeline(folder, undone=True)) as reel:
        for record in records(folder):
            step = reel.at(record["entry"], "gm")
            assert step.session == record["session"]
            assert len(step.events) == sum(not event.get("second_hand") for event in record["events"])
            for event in step.events:
                assert event_text(step.game, event) not in ("", event.type), event


@pytest.mark.parametrize("command", ["verify", "show", "export --format md --seat gm", "export --format html"])
def test_the_subcommands_read_it(folder, command, capsys):
    assert main([*command.split(), str(folder)]) == 0
    assert capsys.readouterr().out
