"""Nothing that was acknowledged is lost."""

import contextlib
import errno
import json
import os

import pytest

from sw_console.cli.open_campaign import open_campaign
from sw_console.engine.errors import Kind, LoadError
from sw_console.games.d6.game import D6
from sw_console.store.campaigns.snapshot import SNAPSHOT
from sw_console.store.campaigns.verify import verify
from sw_console.store.journal import disk_journal as journal_module
from sw_console.store.journal import journal_file
from sw_console.store.journal.disk_journal import StoredJournal
from sw_console.store.journal.journal_file import JOURNAL
from sw_console.store.scenarios.loading import read_scenario
from sw_console.tui.launcher.choices import Start
from tests.export.played import playing
from tests.support import shipped


@contextlib.contextmanager
def opened(folder, new=False, **options):
    start = Start(shipped("dogfight"), folder, seed=5, bots="none", options=options) if new else Start(folder)
    found = open_campaign(start, always_save=True)
    with contextlib.closing(found.dispatcher.table.journal):
        yield found


def send(found, *commands):
    for line in commands:
        assert found.dispatcher.send("gm", line).refusal is None, line
    return found.dispatcher.table.campaign


def stored(folder):
    with contextlib.closing(StoredJournal(folder)) as journal:
        return journal


@pytest.fixture
def played(tmp_path):
    """A closed campaign, and its position after each entry."""
    folder = tmp_path / "campaign"
    with opened(folder, new=True, react="never") as found:
        return folder, [send(found), *(send(found, "auto") for _ in range(12))]


def spoil(folder, entry):
    rows = (folder / JOURNAL).read_bytes().splitlines(keepends=True)
    rows[entry] = rows[entry].replace(b'"seat"', b'"s?at"')
    (folder / JOURNAL).write_bytes(b"".join(rows))


def test_every_entry_is_a_line_of_json_with_its_time_seat_command_dice_events_and_patch(played):
    record = json.loads((played[0] / JOURNAL).read_text().splitlines()[1])
    assert {"time", "seat", "command", "dice", "events", "patch", "checkpoint", "undo"} <= set(record)
    assert len(record["dice"]) >= 4


def test_undo_and_redo_work_across_restarts_and_checkpoints(tmp_path, monkeypatch):
    monkeypatch.setattr(journal_module, "CHECKPOINT_EVERY", 4)
    with opened(tmp_path, new=True) as found:
        positions = [send(found), *(send(found, f"set red1 at {x},3") for x in range(9))]
    for command, expected in [("undo", each) for each in positions[-2::-1]] + [
        ("redo", each) for each in positions[1:]
    ]:
        with opened(tmp_path) as found:
            assert send(found, command) == expected


def test_a_pause_survives_a_restart(tmp_path):
    setting = ("initiative rebels", "set tie2 at 8,10", "fire red1 tie2")
    with opened(tmp_path / "a", new=True) as found:
        expected = send(found, *setting, "answer yes")
    with opened(tmp_path / "b", new=True) as found:
        assert send(found, *setting).pause
    with opened(tmp_path / "b") as found:
        assert send(found, "answer yes") == expected


def test_loading_never_runs_the_rules(played, monkeypatch):
    monkeypatch.setattr(D6, "settle", lambda *_: 1 / 0)
    assert stored(played[0]).campaign == played[1][-1]


def test_opening_reads_only_the_tail(tmp_path, monkeypatch):
    monkeypatch.setattr(journal_module, "CHECKPOINT_EVERY", 20)
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    with opened(tmp_path, new=True) as found:
        send(found, *(f"say line {number}" for number in range(3000)))
    read, sizes = journal_file.JournalReader.read, []
    monkeypatch.setattr(
        journal_file.JournalReader, "read", lambda self, start, end: sizes.append(end - start) or read(self, start, end)
    )
    assert stored(tmp_path).head.number == 3000
    assert sum(sizes) < (tmp_path / JOURNAL).stat().st_size / 4


def test_a_second_writer_is_kept_out(played):
    with opened(played[0]):
        with pytest.raises(LoadError, match="open in another console"), opened(played[0]):
            pass
        assert stored(played[0]).campaign == played[1][-1]


@pytest.mark.parametrize("failing", ["write", "fsync"])
def test_a_full_disk_refuses_the_command_and_loses_nothing(played, monkeypatch, failing):
    folder, positions = played
    write = os.write

    def full(descriptor, data=b""):
        write(descriptor, data[:20])
        raise OSError(errno.ENOSPC, "No space left on device")

    snapshot = (folder / SNAPSHOT).read_bytes()
    with opened(folder) as found:
        kept = send(found, "set red1 at 1,1")
        with monkeypatch.context() as patch:
            patch.setattr(os, failing, full)
            refusal = found.dispatcher.send("gm", "set red1 at 2,2").refusal
            found.dispatcher.table.journal.on_idle()
        assert refusal.kind is Kind.UNSAVED
        assert "No space left" in refusal.message
        assert found.dispatcher.table.campaign == stored(folder).campaign == kept != positions[-1]
        assert (folder / SNAPSHOT).read_bytes() == snapshot
        last = send(found, "set red1 at 3,3")
    assert (stored(folder).campaign, stored(folder).warnings) == (last, [])


@pytest.mark.parametrize("missing", [2, 40])
def test_a_line_that_a_crash_cut_short_is_set_aside(played, missing):
    folder, positions = played
    whole = (folder / JOURNAL).read_bytes()
    (folder / JOURNAL).write_bytes(whole[:-missing])
    with opened(folder) as found:
        assert send(found) == positions[-2]
        assert "journal.damaged-1.jsonl" in found.notices[0]
        assert whole.startswith((folder / JOURNAL).read_bytes() + (folder / "journal.damaged-1.jsonl").read_bytes())
        last = send(found, "auto")
    assert stored(folder).campaign == last == positions[-1]


@pytest.mark.parametrize("entry", [0, 5])
def test_the_snapshot_makes_up_for_a_damaged_entry(played, entry):
    folder, positions = played
    spoil(folder, entry)
    with opened(folder) as found:
        assert send(found) == positions[-1]
        assert "No move is lost" in found.notices[0]
        assert f"Entry {entry} " in found.dispatcher.send("gm", "undo").refusal.message
        last = send(found, "auto")
    assert (stored(folder).campaign, stored(folder).warnings) == (last, [])


def test_with_no_snapshot_play_goes_on_from_before_the_damage(played):
    folder, positions = played
    spoil(folder, 5)
    (folder / SNAPSHOT).unlink()
    original = (folder / JOURNAL).read_bytes()
    with opened(folder) as found:
        assert send(found) == positions[4]
        assert "Entry 5 of the journal (line 6) is damaged" in found.notices[0]
    assert (folder / "journal.original-1.jsonl").read_bytes() == original


@pytest.mark.parametrize("what", ["journal", "game"])
def test_a_newer_save_is_refused_and_left_untouched(played, what):
    folder = played[0]
    record = json.loads((folder / JOURNAL).read_text().splitlines()[0])
    del record["crc"]
    record |= {"entry": 13, "checkpoint": 13}
    (record if what == "journal" else next(iter(record["state"]["scenes"].values())))["format"] = 99
    with (folder / JOURNAL).open("ab") as file:
        file.write(journal_file.encode(record))
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(LoadError, match="newer sw-console"), opened(folder):
        pass
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_an_older_state_is_migrated_and_gets_a_checkpoint(played, monkeypatch):
    folder, positions = played
    monkeypatch.setattr(D6, "format", 2)
    monkeypatch.setattr(D6, "migrate", lambda self, state, format: state | {"round": state["round"] + 100})
    with opened(folder) as found:
        assert send(found).scene.state.round == positions[-1].scene.state.round + 100
        assert "state" in json.loads((folder / JOURNAL).read_text().splitlines()[-1])
        assert send(found, "undo").scene.state.round == positions[-2].scene.state.round + 100
    assert stored(folder).campaign.scene.format == 2


def test_the_snapshot_plays_as_a_scenario_and_an_edit_of_it_is_never_overwritten(played):
    folder, positions = played
    assert read_scenario(folder / SNAPSHOT) == positions[-1]
    (folder / SNAPSHOT).write_text((folder / SNAPSHOT).read_text().replace("Red One", "Wedge"))
    with opened(folder) as found:
        send(found, "auto")
    assert read_scenario(folder / "campaign.edited-1.toml").scene.state.figures["red1"].name == "Wedge"


def test_only_its_owner_can_read_a_campaign(played):
    assert {(played[0] / name).stat().st_mode & 0o077 for name in (JOURNAL, SNAPSHOT)} == {0}


def test_a_save_from_before_a_field_was_added_takes_changes_inside_that_field(tmp_path):
    with opened(tmp_path, new=True):
        record = json.loads((tmp_path / JOURNAL).read_text())
    del record["crc"], record["state"]["handouts"]
    (tmp_path / JOURNAL).write_bytes(journal_file.encode(record))
    with opened(tmp_path) as found:
        last = send(found, "handout Orders: Hold.", "handout Map: North.")
    (tmp_path / SNAPSHOT).unlink()
    assert (stored(tmp_path).campaign, stored(tmp_path).warnings, verify(tmp_path).faults) == (last, [], [])


@pytest.mark.parametrize("scenario", ["docking-bay", "frigate-duel", "monopoly"])
def test_each_games_patches_add_up_to_its_checkpoints_and_reopening_adds_none(tmp_path, monkeypatch, scenario):
    monkeypatch.setattr(journal_module, "CHECKPOINT_EVERY", 10)
    for name in (scenario, None, None):
        with playing(tmp_path, name) as game:
            game.do("auto 11")
    verdict = verify(tmp_path)
    assert (verdict.faults, verdict.checkpoints) == ([], 1 + game.last // 10)
