"""Going back through a long campaign reads each scene and checkpoint once, and shares what did not change."""

import contextlib

import pytest

from sw_console.store.campaigns.verify import verify
from sw_console.store.journal import disk_journal as journal_module
from sw_console.store.journal import position
from sw_console.store.journal.disk_journal import StoredJournal
from sw_console.table.seats.seat_log import history
from tests.export.played import playing


@pytest.fixture(scope="module")
def long(tmp_path_factory):
    """Five scenes of three games, with a checkpoint every ten entries; and the position after each entry."""
    folder, positions = tmp_path_factory.mktemp("long"), []
    with pytest.MonkeyPatch.context() as patch, playing(folder, "frigate-duel") as game:
        patch.setattr(journal_module, "CHECKPOINT_EVERY", 10)
        positions.append(game.table.campaign)
        game.table.listeners.append(lambda entry: positions.append(game.table.campaign))
        for name in ("monopoly", "dogfight", "monopoly", "frigate-duel"):
            game.do(f"scene {name}", "bots none", "auto 3")
        game.do(*(f"set phoenix hull {1 + number % 5}" for number in range(30)))
    return folder, positions


@pytest.mark.parametrize("order", [list, reversed, lambda numbers: [*numbers[::7], *numbers[::-3]]])
def test_every_position_is_the_one_that_was_played_in_whatever_order_it_is_read(long, order):
    folder, positions = long
    with contextlib.closing(StoredJournal(folder)) as journal:
        for number in order(range(len(positions))):
            assert journal.position(number) == positions[number]


def test_undo_reads_no_other_scene_and_a_seats_log_reads_none_twice(long, monkeypatch):
    read, real = [], position.read_scene
    with playing(long[0]) as game:
        scenes, journal = game.table.campaign.scenes, game.table.journal
        monkeypatch.setattr(position, "read_scene", lambda *given: read.append(given[2]) or real(*given))
        game.do(*["undo"] * 20)
        current = game.table.campaign.current
        assert set(read) <= {f"scenes.{current}"}
        assert len(read) <= 3, "once for each checkpoint"
        assert all(game.table.campaign.scenes[id] is scene for id, scene in scenes.items() if id != current)
        heard = list(history(journal, "table"))
        read.clear()
        assert (list(history(journal, "table")), read) == (heard, [])


def test_a_checkpoint_is_parsed_without_the_scenes_that_are_known(long):
    folder, positions = long
    with contextlib.closing(StoredJournal(folder)) as journal:
        for number in (10, 20, 30):
            record, scenes = journal.record(number), positions[number].scenes
            parsed = [id for id, scene in record["state"]["scenes"].items() if isinstance(scene, dict)]
            assert parsed == [id for id, scene in scenes.items() if scene != journal.campaign.scenes[id]]
            assert len(parsed) < len(scenes)
            assert journal.read_whole(record) == (positions[number], None)
    assert verify(folder).faults == []
