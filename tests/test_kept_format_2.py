"""What `saves/format-2` holds of each feature of release 0.2. The values are those that its journal's commands gave."""

import shutil

import pytest

from sw_console.engine.patch import plain
from tests.export.played import exported, playing
from tests.support import ROOT


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(ROOT / "saves" / "format-2", tmp_path / "kept")


@pytest.fixture
def game(folder):
    with playing(folder) as game:
        yield game


def ask(game, line, seat="gm"):
    reply = game.dispatcher.send(seat, line)
    assert not reply.refusal, reply.refusal
    return plain(reply.data)


def test_the_party_is_as_it_was_built_equipped_and_improved(game):
    scenes = {each["id"]: each["scene"] for each in ask(game, "roster")["roster"]}
    assert (scenes["dax"], scenes["mira"], scenes["rorrwa"]) == ("the-vault", "the-vault", "interlude")
    assert [each.standing for each in game.table.campaign.party.records.values() if each.id == "snell"] == ["retired"]
    dax = ask(game, "status dax")
    assert (dax["name"], dax["species"], dax["character_points"]) == ("Dax Corrin", "falleen", 5 + 30 - 4)
    assert (dax["credits"], dax["ammo"]["old betsy"]) == (5000 - 900 - 10 - 300, 100)
    assert ask(game, "lookup weapon old-betsy")["damage"] == "5D+2"
    assert ask(game, "status mira")["up"] == ["lightsaber-combat"]
    assert ask(game, "drafts beep")["species"] == "droid"


def test_the_ship_the_money_and_the_calendar_are_kept(game):
    ship, calendar = ask(game, "ship mule"), ask(game, "calendar")
    assert (ship["owner"], ship["cargo"], ship["jumps"], ship["place"]) == ("party", {"ore": 10 - 4}, 1, "bespin")
    assert [line["amount"] for line in ask(game, "ledger")["lines"]] == [40_000, -1000, 3000, 600, -500, -2000]
    assert calendar["debts"]["1"]["balance"] == 25_000 - 500
    assert (calendar["jobs"]["2"]["fee"], calendar["reminders"][0]["text"]) == (800, "The bounty hunter lands")
    assert ask(game, "status")["hours"] == 8 * 24 + 32 + 10 * 24 + 3 * 24  # training, the trip, the yard, a wait
    assert ask(game, "route hoth tatooine") == ask(game, "route tatooine hoth") | {"hours": 30, "estimate": False}
    assert ask(game, "lookup system Dorvalla Minor")["grid"] == "R-16"


def test_the_maps_keep_their_features_and_what_was_imported(game, folder):
    house, vault = (game.table.campaign.scenes[id].state for id in ("the-tithe-house", "the-vault"))
    features = plain(house.features)
    assert [(door["at"], door["secret"]) for door in features["doors"]] == [([18, 3], "20")]
    assert (features["pins"][-1]["text"], features["pins"][-1]["stop"]) == ("A pressure plate", True)
    assert (features["dark"][0]["at"], features["concealed"][0]["to"]) == ([20, 3], [28, 4])
    assert [each.round for each in house.reserves] == [3, 3, 3]
    assert house.containers["strongbox"].credits == 800
    assert str(vault.figures["raider"].sheet.skills["blaster"]) == "4D+2"
    assert (folder / "pictures" / vault.board.picture).is_file()


def test_the_bots_the_tables_and_the_seats_are_kept(game):
    scenes, seating = game.table.campaign.scenes, game.table.campaign.seating
    sea = scenes["phoenix-and-didon-10-august-1805"]
    assert (sea.levels, scenes["monopoly-star-wars-a-duel"].levels) == ({"french": "hard"}, {"vader": "easy"})
    assert sea.state.house_rules["band.long.dice"] == 4  # of the historical tables
    assert (seating.given, seating.dice) == ({"rorrwa": "dax", "phoenix": "phoenix"}, {"dax": True})


def test_a_player_has_their_own_pages_and_none_of_the_secrets(game, folder, capfd):
    assert {"Diary"} == {each["title"] for each in ask(game, "pages", "dax")["pages"]}
    assert {"Diary", "Vorga", "The tithe house"} <= {each["title"] for each in ask(game, "pages")["pages"]}
    secrets = ("Agent Kallus", "He reports to Vorga", "The bounty hunter lands", "A pressure plate", "Dorvalla")
    gm, dax = (str(plain(game.table.context(seat).campaign)) for seat in ("gm", "dax"))
    recap = exported(capfd, folder, "md", "--seat", "dax")
    assert "Bespin" in recap
    assert [(each in gm, each in dax + recap) for each in secrets] == [(True, False)] * len(secrets)


def test_the_open_question_is_answered_and_the_debt_falls_due(game):
    game.do("answer no", seat="mira")
    while game.table.campaign.pause:
        game.do("auto")
    game.do("scene blank", "time 4w stop=no")
    assert ask(game, "calendar")["debts"]["1"]["balance"] == 24_500 * 1.05 + round(
        2007 / 10
    )  # interest, and a late fee
