"""`saves/example` is of format 1. It is never made again: every release must open it, whole."""

import contextlib
import json
import shutil
import tomllib

import pytest

from sw_console.cli import main
from sw_console.cli.opening import open_session
from sw_console.core.launch import Start
from sw_console.core.narration import words
from sw_console.core.plain import plain
from sw_console.record.reel import Reel
from tests.support import ROOT


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(ROOT / "saves" / "example", tmp_path / "example")


def leaves(data, path=()):
    if isinstance(data, dict | list):
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield from leaves(item, (*path, key))
    else:
        yield path, data


def test_every_stored_value_is_read_and_it_plays_on(folder):
    assert json.loads((folder / "journal.jsonl").read_text(encoding="utf-8").splitlines()[0])["format"] == 1
    stored = tomllib.loads((folder / "campaign.toml").read_text(encoding="utf-8"))
    assert stored.pop("format") == 1
    opened = open_session(Start(folder), always_save=True)
    with contextlib.closing(opened.session.table.journal) as journal:
        assert not opened.notices
        assert {scene.game for scene in journal.campaign.scenes.values()} == {"d6", "trafalgar", "monopoly"}
        assert set(leaves(stored)) <= set(leaves(plain(journal.campaign)))
        for scene in journal.campaign.scenes:
            opened.session.send("gm", f"scene go {scene}")
            assert journal.campaign.current == scene
            assert not opened.session.send("gm", "auto 3").refusal
        while journal.head.undo is not None:
            assert not opened.session.send("gm", "undo").refusal
        assert journal.campaign == journal.position(0)


def test_every_entry_has_its_position_and_its_words(folder):
    lines = (folder / "journal.jsonl").read_text(encoding="utf-8").splitlines()
    with contextlib.closing(Reel(folder, undone=True)) as reel:
        steps = [reel.at(number, "gm") for number in range(len(lines))]
        assert all(words(step.game, event) and event.type != "lost" for step in steps for event in step.events)
        assert [step.session for step in steps][:: len(steps) - 1] == [1, 2]


@pytest.mark.parametrize("command", ["verify", "show", "export --format md", "export --format html"])
def test_the_subcommands_read_it(folder, command, capsys):
    assert main([*command.split(), str(folder)]) == 0
    assert capsys.readouterr().out
