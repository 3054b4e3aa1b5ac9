"""A trial format 2, whose migration needs every scene at once, against campaigns of format 1."""

import contextlib
import copy
import json

import pytest
from attrs import evolve

from sw_console.engine.errors import LoadError
from sw_console.engine.patch import diff, plain
from sw_console.games.d6.game import D6
from sw_console.net.view_mirror import ViewMirror
from sw_console.store.campaigns.copying import copy_campaign
from sw_console.store.campaigns.snapshot import SNAPSHOT
from sw_console.store.campaigns.verify import verify
from sw_console.store.journal import disk_journal, migration
from sw_console.store.journal.cursor import Cursor
from sw_console.store.journal.disk_journal import StoredJournal
from sw_console.store.journal.journal_file import JOURNAL
from sw_console.store.journal.migration import current_format, migrate_campaign
from sw_console.store.scenarios.loading import read_scenario
from tests.export.played import playing


def trial(data):
    """Count hours differently, so that a second run shows, and list every scene's title, so that a missing one does."""
    titles = ", ".join(scene["title"] for scene in data["scenes"].values())
    return data | {"hours": data["hours"] + 1000, "handouts": data["handouts"] | {"Scenes": titles}}


def migrated(campaign):
    titles = ", ".join(scene.title for scene in campaign.scenes.values())
    return evolve(campaign, hours=campaign.hours + 1000, handouts=campaign.handouts | {"Scenes": titles})


def replayed(folder):
    with contextlib.closing(StoredJournal(folder)) as journal:
        cursor = Cursor(journal)
        return [cursor.go(number)[1] for number in range(journal.head.number + 1)]


def damage(folder, number):
    lines = (folder / JOURNAL).read_bytes().splitlines(keepends=True)
    lines[number] = lines[number].replace(b'"seat"', b'"sate"')
    (folder / JOURNAL).write_bytes(b"".join(lines))


@pytest.fixture
def old(tmp_path, monkeypatch):
    """Give a campaign of two scenes and several checkpoints, with its positions as stored, and raise the format."""
    monkeypatch.setattr(disk_journal, "CHECKPOINT_EVERY", 5)
    with playing(tmp_path / "old", "dogfight") as game:
        game.do("auto 4", "scene docking-bay", "auto 4", "handout Orders: Go home", "auto", "auto")
    positions = replayed(tmp_path / "old")
    monkeypatch.setattr(migration, "MIGRATIONS", [*migration.MIGRATIONS, trial])
    return tmp_path / "old", positions


def test_migrating_leaves_its_argument_alone_and_a_current_position_as_it_is(old):
    data = plain(old[1][-1])
    before = copy.deepcopy(data)
    assert migrate_campaign(data, current_format() - 1) == plain(migrated(old[1][-1]))
    assert migrate_campaign(data, current_format()) == data == before


def test_a_newer_or_malformed_position_is_refused_in_words(old):
    with pytest.raises(LoadError, match="A newer sw-console"):
        migrate_campaign({}, current_format() + 1)
    with pytest.raises(LoadError, match=r"edited\.toml.*scenes"):
        migrate_campaign({}, current_format() - 1, "edited.toml")


def test_opening_adds_one_checkpoint_and_changes_no_old_line(old):
    folder, positions = old
    before = (folder / JOURNAL).read_bytes()
    for _opening in range(2):
        with playing(folder) as game:
            assert game.table.campaign == migrated(positions[-1])
    added = json.loads((folder / JOURNAL).read_bytes().removeprefix(before))
    assert (added["format"], "state" in added, "patch" in added) == (current_format(), True, False)
    assert not verify(folder).faults


def test_undo_redo_and_replay_cross_the_migration(old):
    folder, positions = old
    expected = [*map(migrated, positions), migrated(positions[-1])]
    with playing(folder) as game:
        for line in ("auto", "undo", "undo", "redo"):
            game.do(line)
            expected.append(game.table.campaign)
        assert expected[-3:] == [migrated(positions[index]) for index in (-1, -2, -1)]
        assert [game.table.journal.position(number) for number in range(len(expected))] == expected
    assert replayed(folder) == expected
    assert not verify(folder).faults


@pytest.mark.parametrize("game_too", [False, True])
def test_replay_of_old_entries_reads_one_whole_position_and_builds_on_it(old, monkeypatch, game_too):
    folder, positions = old

    def migrate(self, state, format):
        state["round"] += 100  # a game may change its argument
        return state

    if game_too:
        monkeypatch.setattr(D6, "format", D6.format + 1)
        monkeypatch.setattr(D6, "migrate", migrate)
    with contextlib.closing(StoredJournal(folder)) as journal:
        expected = [journal.read_whole(journal.record(number)).campaign for number in range(len(positions))]
    reads, read_whole = [], StoredJournal.read_whole
    monkeypatch.setattr(StoredJournal, "read_whole", lambda self, each: reads.append(each) or read_whole(self, each))
    found = replayed(folder)
    assert (found, len(reads)) == (expected, 1)
    assert found[-1].scene.state.round == positions[-1].scene.state.round + 100 * game_too
    first = found[0].current
    assert found[-1].scenes[first] is found[-2].scenes[first]


def test_an_old_snapshot_still_makes_up_for_a_damaged_entry(old):
    folder, positions = old
    damage(folder, json.loads((folder / JOURNAL).read_bytes().splitlines()[-1])["checkpoint"])
    with playing(folder) as game:
        assert "No move is lost" in game.table.journal.warnings[0]
        assert game.table.campaign == migrated(positions[-1])


def test_an_old_snapshot_plays_as_a_scenario_and_a_copy_is_migrated_once(old, tmp_path):
    folder, positions = old
    assert read_scenario(folder / SNAPSHOT) == migrated(positions[-1])
    copy_campaign(folder, tmp_path / "copy", 3)
    assert read_scenario(tmp_path / "copy" / SNAPSHOT) == migrated(positions[3])
    with playing(tmp_path / "copy") as game:
        assert game.table.campaign == migrated(positions[3])


def test_a_seats_mirror_is_never_migrated(old):
    with playing(old[0]) as game:
        view = game.table.context("table").campaign
        mirror = ViewMirror(plain(view))
        game.do("auto")
        later = game.table.context("table").campaign
    mirror.patch(diff(view, later))
    assert mirror.view == later
