"""A party that is made in the builder: what its members may do, and how they are named."""

import pytest

from sw_console.net.ssh import warning_about
from tests.support import Game, shipped


@pytest.fixture
def game():
    game = Game(shipped("cantina"))
    game.do("option points never", "create nia smuggler name=Zoë O'Hara", "autofill nia", "finish nia")
    game.do("create zed r2-astromech-droid name=R2-Ñ9", "attach zed sensors 1D", "autofill zed", "finish zed")
    game.do("pregen wookiee Grrówl Ñakka")
    return game


def items(game, id):
    return [each.name for each in game.state.figures[id].sheet.items]


@pytest.mark.parametrize("line", ["give nia attachment from=zed", "discard zed attachment", "loot nia zed attachment"])
def test_p370_an_attachment_stays_in_its_droid_unless_the_gm_overrules(game, line):
    if line.startswith("loot"):
        game.do("set zed condition dead")
    assert "built into R2-Ñ9" in game.refused(line)
    game.do(f"force {line}")
    assert items(game, "zed") == []


def test_p370_looting_a_droid_takes_only_what_is_loose(game):
    game.do("give zed glow-rod", "set zed condition dead", "loot nia zed")
    assert items(game, "zed") == ["attachment: sensors"]
    assert "glow rod" in items(game, "nia")


def test_an_item_is_not_handed_to_another_scene_unless_the_gm_overrules(game):
    game.do("scene docking-bay --party grrowl")
    assert "not in the same scene" in game.refused("give grrowl comlink from=nia")
    assert "not in the same scene" in game.refused("give grrowl comlink from=nia", seat="nia")
    game.do("give zed comlink from=nia", seat="nia")
    game.do("force give grrowl comlink from=zed")
    assert "comlink" in items(game, "grrowl")


@pytest.mark.parametrize("seat", ["gm", "nia"])
def test_the_roster_tells_members_of_one_name_apart(game, seat):
    [id] = game.do("pregen gambler grrowl ñakka")["ids"]
    game.do("roster", seat=seat)
    assert "Grrówl Ñakka (grrowl) ·" in game.text
    assert f"grrowl ñakka ({id}) ·" in game.text
    assert "\nZoë O'Hara ·" in f"\n{game.text}"


def test_p370_an_attachment_is_not_sold(game):
    assert "built into R2-Ñ9" in game.refused("sell zed attachment price=50")


@pytest.mark.parametrize("split", [False, True], ids=["here", "elsewhere"])
def test_a_built_character_answers_to_their_first_name(game, split):
    if split:
        game.do("scene docking-bay --party grrowl")
    before = game.status("nia")["credits"]
    game.do("pay grrowl ZOE 50")
    assert game.status("zoë")["credits"] == before + 50
    assert game.status("r2")["name"] == "R2-Ñ9"


def test_a_first_name_of_two_characters_is_ambiguous_and_an_id_wins(game):
    game.do("create ana gambler name=Zoe Vane", "autofill ana", "finish ana")
    assert "nia, ana" in game.refused("award zoe 1", "ambiguous").replace("ana, nia", "nia, ana")
    game.do("pregen kid Zoe Small")
    assert game.status("zoe")["name"] == "Zoe Small"


def test_a_refusal_names_the_absent_ship_and_not_its_owner(game):
    game.do("scene docking-bay --party grrowl")
    assert game.refused("loot grrowl nia-ship", "unknown").startswith("YT-1300")


def test_the_dead_do_not_improve(game):
    game.do("set nia condition dead")
    assert "is dead" in game.refused("improve nia dodge")


@pytest.mark.parametrize("seat", ["nia", "table", "empire", "other"])
def test_a_half_made_character_is_seen_by_its_player_and_the_gm_alone(game, seat):
    game.do("create other", "create spy bounty-hunter")
    before = game.table.context(seat, bot=False).view
    game.do("revise spy credits 9000", "allot spy blaster 6D", "revise spy description A traitor")
    assert game.table.context(seat, bot=False).view == before
    game.refused("drafts spy", "forbidden", seat=seat)
    assert "spy" not in game.do("drafts", seat=seat)["ids"]
    assert game.do("drafts spy", seat="spy")["credits"] == game.do("drafts spy")["credits"] == 9000


def test_a_waiting_seat_is_told_why_it_must_wait_for_a_question_that_it_cannot_see(game):
    game.do("scene docking-bay --party grrowl", "set grrowl real_dice yes", "roll grrowl brawling")
    assert game.table.campaign.pause
    assert "another scene" in game.refused("roll nia dodge", seat="nia")
    assert "answer" in game.refused("roll grrowl dodge")


@pytest.mark.parametrize(
    ("line", "bill"), [("refit zed", "30% of 4,500 is 1,350"), ("repair nia on=zed", "15% of 4,500 is 675")]
)
def test_p400_a_droids_repair_is_worked_out_in_credits(game, line, bill):
    game.do("set nia droid repair 20D", "set zed condition wounded", line)
    assert bill in game.text


def test_inviting_a_newcomer_warns_of_no_secrets(game):
    game.do("scene docking-bay --party", "create bo")
    assert warning_about(game.table.campaign, "bo") == ""
    assert "secrets" in warning_about(game.table.campaign, "empire")
