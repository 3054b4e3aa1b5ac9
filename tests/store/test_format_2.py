"""Campaigns of format 1 open with the right party, and a figure that is in no scene is saved like any other."""

import contextlib
import copy
import json
import shutil

import pytest

from sw_console.cli import main
from sw_console.cli.open_campaign import open_campaign
from sw_console.engine.party.upkeep import record_faults
from sw_console.engine.patch import plain
from sw_console.store.journal.disk_journal import StoredJournal
from sw_console.store.journal.migration import migrate_campaign
from sw_console.store.journal.position import read_position
from sw_console.tui.launcher.choices import Start
from tests.support import ROOT, Game, shipped
from tests.test_kept_campaigns import OPEN_QUESTIONS, stored_positions

HEROES = {"kessa", "brannor", "tull", "ilyra"}


def members(campaign):
    return {record.id: record.scene for record in campaign.party.members}


def as_format_1(game):
    """Return a game's position as the first release stored it, with no records and no party's sides."""
    data = plain(game.table.campaign)
    del data["party"]
    for scene in data["scenes"].values():
        del scene["party_sides"]
    return data


def migrated(data):
    return read_position(migrate_campaign(data, 1), "")


@pytest.mark.parametrize("name", OPEN_QUESTIONS)
def test_every_position_has_sound_records(name):
    with contextlib.closing(StoredJournal(ROOT / "saves" / name)) as journal:
        for number in range(journal.head.number + 1):
            campaign = journal.position(number)
            assert not list(record_faults(campaign)), number


@pytest.mark.parametrize(
    ("name", "scene", "party"),
    [
        ("example", "running-the-blockade", {*HEROES, "star"}),
        ("format-1-ground", "docking-bay-41", {*HEROES, "dax"}),
        ("format-1-space", "running-the-blockade", {*HEROES, "star"}),
        ("format-1-fleet", "phoenix-and-didon-10-august-1805", {"phoenix"}),  # after "bots none"
    ],
)
def test_a_kept_campaign_opens_with_its_party(name, scene, party):
    with contextlib.closing(StoredJournal(ROOT / "saves" / name)) as journal:
        assert {id for id, where in members(journal.campaign).items() if where == scene} == party


def test_show_reads_old_entries(capsys):
    folder = ROOT / "saves" / "example"
    for number, stored in enumerate(stored_positions(folder)):
        if number % 10 == 0:  # the test above reads every position
            assert main(["show", str(folder), "--at", str(number), "--json"]) == 0
            assert json.loads(capsys.readouterr().out)["current"] == stored["current"]


def test_the_migration_leaves_its_argument_alone():
    *_earlier, last = stored_positions(ROOT / "saves" / "example")
    before = copy.deepcopy(last)
    migrate_campaign(last, 1)
    assert last == before


def test_a_split_party_is_whole():
    game = Game(shipped("cantina"))
    game.do("scene docking-bay --party kessa")
    assert migrated(as_format_1(game)).party == game.table.campaign.party


def test_a_played_hero_keeps_her_place_from_a_namesake_unless_that_one_was_played_on():
    game = Game(shipped("cantina"))
    first = game.table.campaign.current
    game.do("scene docking-bay")
    assert members(migrated(as_format_1(game))) == dict.fromkeys(HEROES, first)
    game.do("party retire kessa", "scene blank --party kessa")
    assert members(migrated(as_format_1(game)))["kessa"] == game.table.campaign.current


def test_an_enemy_that_the_gm_flew_and_format_1_carried_along_is_no_member():
    game = Game(shipped("blockade-run"))
    game.do("bots none", "scene asteroid-hunt --party kessa,tie1")
    assert set(members(migrated(as_format_1(game)))) == HEROES | {"star"}


def test_a_removed_hero_is_saved_replayed_and_verified(tmp_path):
    folder = shutil.copytree(ROOT / "saves" / "example", tmp_path / "example")
    (folder / "EXAMPLE").unlink()
    dispatcher = open_campaign(Start(folder), always_save=True).dispatcher
    with contextlib.closing(dispatcher.table.journal) as journal:
        for line in ("scene blank", "remove kessa", "set kessa credits 4321", "remove tull", "undo"):
            assert not dispatcher.send("gm", line).refusal, line
        left = journal.campaign
    with contextlib.closing(StoredJournal(folder)) as journal:
        assert journal.campaign == left
    assert [each.state.figures["kessa"].sheet.credits for each in left.party.figures.values()] == [4321]
    assert main(["verify", str(folder)]) == main(["check", str(folder / "campaign.toml")]) == 0
