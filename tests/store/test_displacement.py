"""Acknowledged means on disk, at the campaign's path, whatever another program does to the journal or the folder."""

import contextlib
import errno
import fcntl
import os
import shutil

import pytest

from sw_console.engine.errors import Kind, LoadError
from sw_console.store.campaigns.snapshot import SNAPSHOT
from sw_console.store.campaigns.verify import verify
from sw_console.store.files.disk import sync_file
from sw_console.store.journal.disk_journal import FileJournal, StoredJournal
from sw_console.store.journal.journal_file import JOURNAL
from tests.export.played import files, playing, run


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    """One campaign at three moments, and another of the middle one's length that went its own way."""
    root = tmp_path_factory.mktemp("copies")
    with playing(root / "older", "frigate-duel") as game:
        game.do("say one")
    for name, source, line in (("ours", "older", "two"), ("diverged", "older", "dos"), ("newer", "ours", "three")):
        with playing(shutil.copytree(root / source, root / name)) as game:
            game.do(f"say {line}")
    return root


@pytest.fixture
def folder(copies, tmp_path):
    return shutil.copytree(copies / "ours", tmp_path / "friday")


def said(path):
    """What was said in a campaign's folder or a journal's file, which must open."""
    if path.is_file():
        (alone := path.parent.parent / f"alone-{path.name}").mkdir()
        path = shutil.copy(path, alone / JOURNAL).parent
    with contextlib.closing(StoredJournal(path)) as journal:
        return [each["command"][4:] for each in journal.lines.records(0) if each["command"]]


def refusal(game, line="say refused"):
    before = game.table.campaign, game.last
    found = game.dispatcher.send("gm", line).refusal
    assert (found.kind, game.table.campaign, game.last) == (Kind.UNSAVED, *before)
    assert "space" not in found.message
    return found.message


def file_replaced(folder, source):
    shutil.copy(source / JOURNAL, folder / "incoming").replace(folder / JOURNAL)


def file_overwritten(folder, source):
    (folder / JOURNAL).write_bytes((source / JOURNAL).read_bytes())


def folder_swapped(folder, source):
    shutil.copytree(source, incoming := folder.with_name("incoming"))
    folder.rename(folder.with_name("aside"))
    incoming.rename(folder)


def folder_replaced(folder, source):
    folder_swapped(folder, source)
    shutil.rmtree(folder.with_name("aside"))


WAYS = [file_replaced, file_overwritten, folder_swapped, folder_replaced]


def once_during(monkeypatch, name, act, *, before=False):
    """Have another program act just before or after the next call of `os.write` or `os.fsync`."""
    real = getattr(os, name)

    def interrupted(*arguments):
        monkeypatch.setattr(os, name, real)
        if before:
            act()
        result = real(*arguments)
        if not before:
            act()
        return result

    monkeypatch.setattr(os, name, interrupted)


@pytest.mark.parametrize("way", WAYS)
def test_play_goes_on_in_an_identical_copy_and_locks_it(folder, way):
    with playing(folder) as game:
        game.do("say a")
        way(folder, folder)
        game.do("say b", "undo", "redo")
        with pytest.raises(LoadError, match="open in another console"):
            FileJournal(folder)
    assert said(folder)[:4] == ["one", "two", "a", "b"]
    assert (verify(folder).faults, verify(folder).warnings, set(files(folder))) == ([], [], {JOURNAL, SNAPSHOT})


@pytest.mark.parametrize("before", [True, False])
@pytest.mark.parametrize("way", WAYS)
def test_a_copy_that_arrives_during_a_write_gets_the_line_once(folder, monkeypatch, way, before):
    with playing(folder) as game:
        once_during(monkeypatch, "write", lambda: way(folder, folder), before=before)
        game.do("say a", "say b")
    assert said(folder) == ["one", "two", "a", "b"]


@pytest.mark.parametrize("moment", ["idle", "before the write", "after the write", "after the last command"])
@pytest.mark.parametrize("other", ["older", "diverged"])
@pytest.mark.parametrize("way", WAYS)
def test_another_history_is_left_as_it_came_and_ours_is_kept(copies, folder, tmp_path, monkeypatch, way, other, moment):
    with playing(folder) as game:
        game.do("say mine")
        if "write" in moment:
            once_during(monkeypatch, "write", lambda: way(folder, copies / other), before="before" in moment)
        else:
            way(folder, copies / other)
        if moment == "idle":
            game.table.journal.on_idle()
        if moment != "after the last command":
            assert "leave and open the campaign again" in refusal(game)
    assert files(folder)[JOURNAL] == files(copies / other)[JOURNAL]
    if way in (folder_swapped, folder_replaced):
        assert files(folder) == files(copies / other)
    ours = {folder_swapped: tmp_path / "aside", folder_replaced: tmp_path / "saves" / "friday-rescued-1"}
    assert said(ours.get(way, folder / "journal.rescued-1.jsonl"))[-2:] == ["two", "mine"]
    assert way is folder_swapped or "rescued-1" in game.table.journal.trouble


@pytest.mark.parametrize("way", WAYS)
def test_a_newer_copy_is_refused_and_needs_no_rescue(copies, folder, tmp_path, way):
    with playing(folder) as game:
        way(folder, copies / "newer")
        assert "newer copy" in refusal(game)
    assert said(folder) == ["one", "two", "three"]
    assert not list(tmp_path.rglob("*rescued*"))


def test_a_copy_that_differs_only_near_its_start_is_not_taken_for_ours(folder):
    with playing(folder) as game:
        (folder / "incoming").write_bytes((folder / JOURNAL).read_bytes().replace(b"say one", b"say uno"))
        (folder / "incoming").replace(folder / JOURNAL)
        assert "different copy" in refusal(game)
    assert said(folder / "journal.rescued-1.jsonl") == ["one", "two"]


@pytest.mark.parametrize("moved", [JOURNAL, ""])
def test_what_was_moved_is_refused_until_it_is_put_back(folder, tmp_path, moved):
    with playing(folder) as game:
        game.do("say a")
        (folder / moved).rename(tmp_path / "away")
        assert "Put it back" in refusal(game)
        game.table.journal.on_idle()
        assert not (folder / moved).exists()
        (tmp_path / "away").rename(folder / moved)
        game.do("say b")
    assert (said(folder), set(files(folder))) == (["one", "two", "a", "b"], {JOURNAL, SNAPSHOT})


def test_a_deleted_folder_is_rescued_as_a_campaign_in_the_saves_folder(folder, tmp_path):
    with playing(folder) as game:
        game.do("say a")
        shutil.rmtree(folder)
        assert f"sw-console play {tmp_path / 'saves' / 'friday-rescued-1'}" in refusal(game)
    assert [said(each) for each in (tmp_path / "saves").iterdir()] == [["one", "two", "a"]]
    assert not folder.exists()


def test_a_journal_that_is_emptied_is_rescued_with_its_position(folder):
    with playing(folder) as game:
        game.do("set phoenix hull 3")
        os.truncate(folder / JOURNAL, 0)
        assert "short" in refusal(game)
    (folder / "journal.rescued-1.jsonl").replace(folder / JOURNAL)
    with playing(folder) as again:
        assert again.table.campaign == game.table.campaign


@pytest.mark.parametrize("during", [False, True])
def test_what_another_program_appends_is_neither_followed_nor_cut_off(folder, monkeypatch, during):
    def append():
        with (folder / JOURNAL).open("ab") as file:
            file.write(b"theirs\n")

    before = files(folder)[JOURNAL]
    with playing(folder) as game:
        once_during(monkeypatch, "write", append, before=True) if during else append()
        assert "has added to" in refusal(game)
    assert files(folder)[JOURNAL] == before + b"theirs\n"


def test_two_consoles_never_write_one_folder(folder):
    with playing(folder) as first:
        first.do("say a")
        folder_swapped(folder, folder)
        with playing(folder) as second:
            assert "another console has opened it" in refusal(first)
            second.do("say b")
    assert said(folder) == ["one", "two", "a", "b"]


def test_a_longer_journal_beside_it_shows_that_it_was_shortened(copies, folder, capfd):
    shutil.copy(copies / "newer" / JOURNAL, folder / "journal (conflicted copy).jsonl")
    status, text, _complaints = run(capfd, "verify", folder)
    assert (status, "ends at entry 2, but journal (conflicted copy).jsonl reaches entry 3" in text) == (1, True)
    assert "conflicted copy" in run(capfd, "show", folder)[2]
    assert run(capfd, "verify", folder, "--recover")[0] == run(capfd, "verify", folder)[0] == 0
    assert files(copies / "newer")[JOURNAL] in files(folder).values()


def test_a_backup_beside_it_is_no_fault_and_a_diverged_copy_is_a_warning(copies, folder):
    shutil.copy(copies / "older" / JOURNAL, folder / "journal.bak")
    shutil.copy(copies / "diverged" / JOURNAL, folder / "journal-2.jsonl")
    verdict = verify(folder)
    assert (verdict.faults, [each.split()[0] for each in verdict.warnings]) == ([], ["journal-2.jsonl"])


def failing(error, *, after=None):
    def fail(descriptor, data=b""):
        if after:
            after(descriptor, data[:20])
        raise OSError(error, os.strerror(error))

    return fail


@pytest.mark.parametrize("cleared_at_once", [True, False])
def test_a_torn_write_is_cleared_away_before_the_next_line(folder, monkeypatch, cleared_at_once):
    before = files(folder)[JOURNAL]
    with playing(folder) as game:
        with monkeypatch.context() as patch:
            patch.setattr(os, "write", failing(errno.EIO, after=os.write))
            if not cleared_at_once:
                patch.setattr(os, "ftruncate", failing(errno.EIO))
            assert "Input/output error" in refusal(game)
        assert (files(folder)[JOURNAL] == before) == cleared_at_once
        game.do("say a")
    assert (said(folder), verify(folder).faults) == (["one", "two", "a"], [])


def test_only_a_full_disk_is_answered_with_advice_to_free_space(folder, monkeypatch):
    with playing(folder) as game, monkeypatch.context() as patch:
        patch.setattr(os, "write", failing(errno.ENOSPC))
        assert "Free some space" in game.dispatcher.send("gm", "say a").refusal.message


def test_the_drives_cache_is_flushed_where_the_system_offers_that(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    with (tmp_path / "file").open("w") as file:
        monkeypatch.setattr(fcntl, "fcntl", lambda *arguments: asked.append(arguments))
        sync_file(file.fileno())
        assert asked == [(file.fileno(), 51)]
        monkeypatch.setattr(fcntl, "fcntl", failing(errno.ENOTSUP))
        sync_file(file.fileno())
        monkeypatch.setattr(fcntl, "fcntl", failing(errno.EIO))
        with pytest.raises(OSError, match="Input/output"):
            sync_file(file.fileno())
