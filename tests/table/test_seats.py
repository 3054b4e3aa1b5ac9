"""What a seat may do and know: holds, gifts, dice, whispers, takebacks, and scenes that come and go."""

import random

import pytest
from attrs import evolve

from sw_console.engine.errors import Kind
from sw_console.engine.patch import plain
from sw_console.engine.seats import roles as seats
from sw_console.engine.seats.seat_settings import PHRASES, Seating
from sw_console.engine.step import who_decides
from sw_console.table.bots import bot_submission
from sw_console.table.commands.basic import commands_of, completions
from sw_console.table.event_text import event_text
from sw_console.table.seats.seat_log import history
from tests.net.hosting import SECRET, ambush, ambush_text
from tests.support import ROOT, Game, battle, figure, scenario_text, shipped


@pytest.fixture
def game():
    game = ambush()
    game.do("initiative rebels")
    return game


def log(game, seat):
    past = [*history(game.table.journal, seat)][::-1]
    return [event_text(game.table.game, event) for each in past for event in each.events]


def at(game, id):
    return game.status(id)["at"]


def duel(name, **more):
    game = Game(shipped(name), **more)
    game.do("bots none")
    return game


# Held commands


def test_a_held_command_rolls_nothing_until_it_is_accepted(game):
    game.do("seat red1 hold")
    before = game.table.campaign
    assert game.do("fire red1 tie", seat="red1") == {"waiting": ["gm"]}
    assert (game.state, game.table.campaign.dice) == (before.scene.state, before.dice)
    assert game.do("seats")["seats"][0]["request"] == {"commands": ["fire red1 tie"], "takeback": False}
    assert not any("fire red1" in line for seat in ("red2", "table") for line in log(game, seat))
    game.refused("accept", "forbidden", seat="red1")
    game.refused("accept", seat="red2")
    assert "total" in game.do("accept")
    assert not game.table.campaign.seating.requests
    assert "No request" in game.refused("accept")


def test_the_gm_modifies_or_refuses_a_held_command(game):
    game.do("seat all hold")
    game.do("move red1 cruise 8", seat="red1")
    game.do("refuse red1 there is a mine")
    assert "there is a mine" in log(game, "red1")[-1]
    assert at(game, "red1") == [10, 30]
    game.do("move red1 cruise 8", seat="red1")
    game.refused("accept red1 move red1 cruise 1")
    game.refused("accept red1 undo", "syntax")
    game.do("accept red1 force move red1 cruise 1")
    assert at(game, "red1") == [10, 29]
    game.do("undo")
    assert game.table.campaign.seating.requests["red1"].lines == ("move red1 cruise 8",)


def test_a_held_command_is_checked_when_it_is_given_and_again_when_it_is_accepted(game):
    game.do("seat rebels hold")
    game.refused("move red1 cruise 1", seat="red1")
    game.refused("move red2 cruise 4", "forbidden", seat="red1")
    game.do("fire red1 tie", seat="red1")
    game.do("remove tie")
    game.refused("accept red1", "unknown")


def test_held_lines_that_go_together_are_accepted_all_or_none(game):
    game.do("seat red1 hold")
    for second, works in (("move red1 cruise 1", False), ("fire red1 tie", True)):
        game.do("declare red1 2", seat="red1")
        assert not game.dispatcher.send("red1", second, follows=True).refusal
        assert game.do("accept")["pool"] if works else game.refused("accept")


def test_a_hold_covers_the_bot_and_a_seat_can_be_freed_from_it(game):
    game.do("seat all hold", "seat red2 free")
    before = game.state
    game.do("auto", seat="red1")
    assert game.state is before
    game.do("undo", seat="red1")
    assert not game.table.campaign.seating.requests
    game.do("auto", seat="red1")
    game.do("accept")
    assert game.state != before
    assert "total" in game.do("roll 3D", seat="red2")


# Gifts, dice, removal


def test_a_seat_commands_a_figure_while_it_has_been_given_it(game):
    game.refused("move red1 cruise 4", "forbidden", seat="red2")
    game.do("seat red2 give red1")
    game.do("move red1 cruise 4", seat="red2")
    game.do("undo", "seat red2 take red1")
    game.refused("move red1 cruise 4", "forbidden", seat="red2")
    assert "shares its secrets" in game.refused(f"seat red2 give {SECRET}")
    game.refused("seat red2 give", "syntax")
    game.refused("seat red2 give red1", "forbidden", seat="red2")


def test_real_dice_need_the_gms_leave_and_do_not_show_the_gms_own(game):
    game.refused("dice =30", "forbidden", seat="red1")
    game.do("seat red1 dice", "dice =77")
    game.do("dice =30", seat="red1")
    assert "=30" in game.text
    assert "77" not in game.text
    assert [game.do("roll 3D", seat="red1")["total"] for _roll in range(2)] == [77, 30]
    game.refused("dice =30", "forbidden", seat="red2")


def test_a_removed_seat_stays_out_while_its_mischief_is_undone(game):
    game.do("move red1 cruise 4", seat="red1")
    game.do("seat red1 remove", "undo")
    assert at(game, "red1") == [10, 30]
    assert "removed" in game.refused("say hello", "forbidden", seat="red1")
    game.do("seat red1 admit", "redo")
    assert at(game, "red1") == [10, 26]
    game.do("say hello", seat="red1")


def test_the_gm_settles_a_players_question():
    game = ambush(options={"react": "ask"})
    game.do("initiative empire")
    assert game.do("fire tie red1")["question"]["seat"] == "red1"
    game.refused("answer no", "forbidden", seat="red2")
    assert "hit" in game.do("answer no")


# Talk


@pytest.mark.parametrize(
    ("sender", "to", "hearers"),
    [
        ("gm", "red1", "gm red1"),
        ("red1", "red2", "gm red1 red2"),
        ("rebels", "gm", "gm rebels"),
        ("gm", "rebels", "gm rebels red1 red2"),
    ],
)
def test_a_whisper_reaches_its_seat_and_never_the_table(game, sender, to, hearers):
    game.do(f"whisper {to} the key is under the mat", seat=sender)
    everyone = ("gm", "rebels", "red1", "red2", "table", "empire")
    assert [seat for seat in everyone if "the mat" in log(game, seat)[-1]] == hearers.split()


def test_the_commands_about_seats_name_no_hidden_figure(game):
    said = game.refused(f"whisper {SECRET[:-1]} hello", "unknown", seat="red1").replace(SECRET[:-1], "")
    offered = [completions(line, game.table.context("red1")) for line in ("whisper ", "seat ", "seat red1 give ")]
    game.do(f"seat {SECRET} hold", f"whisper {SECRET} wait")
    assert SECRET.lower() not in f"{said} {offered} {plain(game.table.context('red1').campaign)}".lower()
    game.refused("seats", "forbidden", seat="red1")


def test_a_ping_is_for_all_and_is_no_step_of_undo(game):
    game.do("move red1 cruise 4")
    game.do("ping 3,4", seat="red2")
    assert log(game, "table")[-1] == "Red Two points at 3,4."
    game.do("undo")
    assert at(game, "red1") == [10, 30]


# A player's undo


def test_a_player_undoes_their_own_last_command(game):
    before = game.table.campaign
    game.do("move red1 cruise 4", seat="red1")
    game.refused("undo", "forbidden", seat="red2")
    game.do("undo", seat="red1")
    assert game.table.campaign == before
    game.refused("undo", "forbidden", seat="red1")


def test_undo_after_another_players_command_takes_back_nothing(game):
    game.do("move red1 cruise 4", seat="red1")
    game.do("move red2 cruise 4", seat="red2")
    for line in ("undo", "takeback"):
        game.refused(line, "forbidden", seat="red1")


def test_a_players_undo_leaves_chat_and_the_gms_secrets_standing(game):
    game.do("move red1 cruise 4", seat="red1")
    game.do("say are you sure?", seat="red2")
    game.do("note a trap", f"set {SECRET} at 40,40")
    game.do("undo", seat="red1")
    assert (at(game, "red1"), at(game, SECRET), game.status()["turn"]) == ([10, 30], [40, 40], "red1")
    assert log(game, "red2")[-1] == "Red Two: are you sure?"
    assert not any("10,26" in line for line in log(game, "gm"))
    assert "GM's note: a trap" in log(game, "gm")


@pytest.mark.parametrize("chat", [False, True])
def test_undoing_a_roll_needs_the_gms_consent(game, chat):
    before = game.table.campaign
    game.do("fire red1 tie", seat="red1")
    assert "consent" in game.refused("undo", "forbidden", seat="red1")
    assert game.do("takeback", seat="red1") == {"waiting": ["gm"]}
    game.do("refuse")
    assert game.state != before.scene.state
    game.do("takeback", seat="red1")
    game.do(*["say just this once"] * chat, "accept")
    assert game.table.campaign == before


def test_undoing_a_move_that_lifted_the_fog_needs_the_gms_consent():
    rows = ["....#...."] * 4 + ["........."]
    game = battle(figure("han", "human", "rebels", (1, 0)), map={"setting": "surface", "fog": True, "rows": rows})
    game.do("initiative rebels")
    game.do("move han cautious to 2,4", seat="han")
    assert not game.table.journal.head.dice
    assert "consent" in game.refused("undo", "forbidden", seat="han")


def test_with_no_gm_undoing_a_roll_needs_everybodys_consent():
    game = duel("monopoly")
    before = game.table.campaign
    game.do("roll", seat="luke")
    assert "everybody" in game.refused("undo", "forbidden", seat="luke")
    assert game.do("takeback", seat="luke") == {"waiting": ["vader", "finn", "kylo"]}
    game.refused("accept", "forbidden", seat="luke")
    game.do("accept", seat="vader")
    game.do("refuse", seat="kylo")
    game.do("takeback", seat="luke")
    for seat in ("kylo", "vader", "finn"):
        assert game.state != before.scene.state
        game.do("accept", seat=seat)
    assert game.table.campaign == before


def test_a_lone_player_among_bots_asks_nobody():
    game = Game(shipped("monopoly-duel"))
    before = game.table.campaign
    game.do("roll", "undo", seat="luke")
    assert game.table.campaign == before


def test_no_game_uses_the_name_of_an_event_about_seats():
    source = "".join(path.read_text() for path in (ROOT / "sw_console" / "games").rglob("*.py"))
    assert [name for name in PHRASES if f'"{name}":' in source] == []


# Scenes


def test_a_seat_follows_its_character_and_watches_where_it_has_none(game, tmp_path):
    game.do("scene frigate-duel", "bots none")
    assert game.table.context("red1", bot=False).view == game.view("table")
    assert "only watches" in game.refused("initiative", "forbidden", seat="red1")
    game.do("say still here", seat="red1")
    game.do("seat red1 give british")
    assert game.table.context("red1", bot=False).view == game.view("british")
    game.do("initiative", seat="red1")
    game.do("scene go test")
    game.do("move red1 cruise 4", seat="red1")


def test_a_seat_does_not_follow_its_id_to_the_gms_side(game, tmp_path):
    turncoat = ambush_text().replace('"rebels"', '"pirates"').replace('"empire"', '"rebels"').replace("red", "blue")
    (tmp_path / "next.toml").write_text(turncoat.replace(SECRET, "Dengar").replace(SECRET.lower(), "dengar"))
    game.do(f"scene {tmp_path / 'next.toml'}", "initiative rebels", "roll dengar con")
    assert "dengar" not in f"{plain(game.table.context('rebels', bot=False).campaign)} {log(game, 'rebels')}".lower()
    game.refused("next", "forbidden", seat="rebels")
    game.do("auto")
    game.refused("takeback", "forbidden", seat="rebels")


def test_old_events_are_heard_as_the_seat_was_at_the_time(game):
    game.do(f"roll {SECRET} con", "whisper rebels stay close")
    before = {seat: log(game, seat) for seat in ("red1", "tie", "table")}
    assert any(SECRET in line for line in before["tie"])
    game.do("set red1 side empire", "scene frigate-duel", "bots none")
    for seat, lines in before.items():
        assert log(game, seat)[: len(lines)] == lines


def test_no_player_reaches_a_file(game, tmp_path):
    (tmp_path / "private.toml").write_text(scenario_text(figure("x", "x-wing", "rebels", (1, 1))) + "psst")
    for line in (f"scene {tmp_path / 'private.toml'}", f"scene {tmp_path / 'absent.toml'}"):
        assert game.refused(line, "forbidden", seat="red1") == "Only the GM can do that."
    reader = game.table.context("red1").reader()
    with pytest.raises(Exception, match="host's files"):
        reader.include(str(tmp_path / "private.toml"), "")
    assert reader.library("d6") == {}


# Anything, from anybody


def random_line(game, seat, rng):
    """A bot's line, or one made of what completion offers to the GM, who knows the secret names too."""
    if rng.random() < 0.35 and who_decides(game.table.campaign):
        return bot_submission(game.table, follows=False).line
    context = game.table.context(rng.choice((seat, "gm")))
    common = ("undo", "undo", "redo", "takeback", "accept", "refuse", "seat", "seat", "whisper", "auto", "answer")
    line = rng.choice(common if rng.random() < 0.5 else sorted(commands_of(context.game))) + " "
    for _word in range(rng.randrange(5)):
        offers = completions(line, context) if rng.random() < 0.85 else ()
        line += rng.choice(offers or ("2", "3,4", "4D", "-1", "x=y", "[/]", "ñ")) + " "
    return line


@pytest.mark.parametrize("name", ["ambush", "docking-bay", "frigate-duel", "monopoly-three"])
@pytest.mark.parametrize("seed", range(2))
def test_random_commands_from_random_seats_keep_the_promises(name, seed):
    game, rng, accepted = ambush() if name == "ambush" else duel(name, seed=seed), random.Random(seed), 0
    table, start = game.table, game.table.journal.position(0)
    for _step in range(250):
        before = table.campaign
        on_turn = who_decides(table.campaign) or "gm"
        seat = rng.choice(("gm", "gm", on_turn, on_turn, on_turn, "table", "nobody", *seats.all_seats(before)[:4]))
        line = random_line(game, seat, rng)
        reply = game.dispatcher.send(seat, line)
        after = table.campaign
        assert not any(event.type == "bots-stopped" for event in reply.events), line
        if reply.refusal:
            assert reply.refusal.kind is not Kind.INTERNAL
            assert after is before, line
        elif seat != "gm":
            assert evolve(after.seating, requests={}) == evolve(before.seating, requests={}), line
            assert after.scenes.keys() == before.scenes.keys(), line
            assert after is before or seat not in ("table", *before.seating.removed), line
        accepted += after is not before
        assert all(event_text(table.game, event) for event in reply.events)
        assert seat == "gm" or table.context(seat, bot=False).campaign.dice.seed is None
    assert accepted > 10
    assert all(log(game, seat) for seat in ("gm", "table"))
    while table.journal.head.undo is not None:
        game.do("undo")
    assert evolve(table.campaign, seating=Seating()) == start
