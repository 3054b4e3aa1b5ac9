"""A player's seat never gains another side's knowledge by a change of side or of bots (D24)."""

import contextlib
import json
import os
import random
from unittest import mock

import pytest

from sw_console.engine.event import Event
from sw_console.engine.journal import live_entries
from sw_console.engine.patch import plain
from sw_console.engine.seats.roles import role, role_in
from sw_console.export.timeline import Timeline
from sw_console.table.event_text import event_text
from sw_console.table.seats import allegiance
from sw_console.table.seats.seat_log import history, log_item
from tests.export.played import exported, playing, run
from tests.support import SURFACE, Game, figure, scenario_text, shipped


def scenario(*, ana="rebels", **more):
    """Return a scene in which the Empire has the hidden Boba, and the Hutts the hidden Greedo."""
    return scenario_text(
        figure("ana", "human", ana, (1, 1)),
        figure("ben", "human", "rebels", (2, 1)),
        figure("guard", "stormtrooper", "empire", (20, 20)),
        figure("boba", "human", "empire", (30, 30), hidden=True),
        figure("thug", "human", "hutts", (40, 20)),
        figure("greedo", "human", "hutts", (40, 40), hidden=True),
        map=SURFACE,
        **{"gm_sides": ["empire"]} | more,
    )


def knowledge(game, seat):
    """Return the seat's view and its whole log, as one text."""
    table = game.table
    log = [
        (each.command, [event_text(table.game, event) for event in each.events])
        for each in history(table.journal, seat)
    ]
    return f"{plain(table.context(seat, bot=False).campaign)} {log}".lower()


@pytest.mark.parametrize(
    ("lines", "secret"),
    [
        (["set ana side empire"], "boba"),
        (["force set ana side empire"], "boba"),
        (["set ana side hutts"], "greedo"),
        (["set ana side hutts", "set ana side empire"], "boba"),
        (["remove ana", "add stormtrooper empire 5,5 id=ana"], "boba"),
        (["remove ana", "add human hutts 5,5 id=ana"], "greedo"),
        (["remove ana", "force add human ana 5,5 id=jabba hidden=yes"], "jabba"),
        (["bots rebels", "set ana side empire"], "boba"),
        (["set ana side empire", "undo", "redo"], "boba"),
        (["set ana side empire", "set ana side rebels", "undo"], "boba"),
        (["seat ana give ben", "remove ana", "set ben side hutts"], "greedo"),
        (["seat ana give ben", "remove ana", "set ben side hutts", "seat ben follow"], "greedo"),
        (["set ana side empire", "scene dogfight", "scene go test"], "boba"),
        (["set ana side hutts", "scene dogfight", "scene go test"], "greedo"),
    ],
)
def test_a_seat_does_not_follow_its_figure_to_another_side(lines, secret):
    game = Game(scenario())
    game.do(*lines, f"roll {secret} con")
    assert secret not in knowledge(game, "ana")
    assert not game.table.role("ana").parts
    game.refused("roll 3D", "forbidden", seat="ana")


def test_a_seat_plays_again_when_its_figure_is_back():
    game = Game(scenario())
    start = game.table.campaign
    game.do("set ana side empire", "undo")
    assert game.table.campaign == start
    game.do("set ana side empire", "set ana side rebels", "remove ana", "add human rebels 1,1 id=ana")
    assert game.table.campaign.seating == start.seating
    game.do("roll ana con", seat="ana")


def test_the_gm_is_told_of_a_joined_seat_that_watches_and_can_let_it_follow():
    game = Game(scenario())
    game.dispatcher.joined = ("ana",)
    game.refused("seat ana follow")
    game.do("set ana side empire")
    assert "seat ana follow" in game.text
    assert game.do("seats")["seats"][0]["watching"]
    own = game.table.context("ana", bot=False)
    assert not role(own.game, own.campaign, "ana").parts  # as its own screen works it out
    game.refused("seat ana follow", "forbidden", seat="ana")
    game.do("seat ana follow", "note a traitor", "undo")
    assert "boba" in knowledge(game, "ana")
    game.do("undo")
    assert game.table.role("ana").sides == ("rebels",)


def test_the_seats_of_the_gms_figures_go_with_them():
    game = Game(scenario(gm_sides=["empire", "hutts"]))
    game.do("set guard side hutts")
    assert "greedo" in knowledge(game, "guard")
    assert "boba" in knowledge(game, "empire")


@pytest.mark.parametrize("how", ["joined", "spoke"])
def test_undo_does_not_take_a_player_back_to_the_gms_side(how):
    game = Game(scenario())
    game.do("set guard side rebels")
    if how == "joined":
        game.dispatcher.joined = ("guard",)
    else:
        game.do("say hello", seat="guard")
        game.do("undo")
    game.do("undo")
    assert "boba" not in knowledge(game, "guard")


def test_a_seat_does_not_gain_by_a_change_of_bots_in_a_later_scene(tmp_path):
    (tmp_path / "next.toml").write_text(scenario(ana="empire", gm_sides=[], bots=["empire"]))
    game = Game(scenario())
    game.do(f"scene {tmp_path / 'next.toml'}", "bots none")
    assert "boba" not in knowledge(game, "ana")


def test_a_seat_joins_the_players_of_a_scene_that_has_other_names_for_its_sides(tmp_path):
    (tmp_path / "next.toml").write_text(scenario().replace("rebels", "smugglers").replace('"ben"', '"cal"'))
    game = Game(scenario())
    game.do(f"scene {tmp_path / 'next.toml'}", "add human smugglers 5,5 id=ben")
    assert [game.table.role(seat).sides for seat in ("ana", "ben")] == [("smugglers",)] * 2


def test_the_table_does_not_gain_by_a_change_of_bots():
    game = Game(scenario())
    game.do("bots rebels", "roll greedo con")
    assert "greedo" not in knowledge(game, "table")
    game.do("seat table follow")
    assert "greedo" in knowledge(game, "table")
    game.refused("seat table follow")
    game.do("bots rebels,hutts")
    assert game.table.role("table").sides == ()


@pytest.mark.parametrize("seat", ["table", "luke"])
def test_a_seat_that_watches_does_not_gain_by_a_change_of_bots_in_a_scene_that_began_without_players(seat):
    game = Game(scenario(gm_sides=["empire"], bots=["rebels", "hutts"]))
    game.table.listeners.append(lambda entry: setattr(game.dispatcher, "interrupted", True))  # the bots need not play
    game.do("set thug notes traitor", "bots hutts", "bots rebels")
    assert "traitor" not in knowledge(game, seat)
    assert "greedo" not in knowledge(game, seat)


@pytest.mark.parametrize(
    "lines",
    [
        ["add human empire 5,5 id=cal"],
        ["add human rebels 5,5 id=cal", "undo", "redo"],
        ["add human rebels 5,5 id=cal", "set cal side empire", "undo", "remove cal", "undo"],
        ["add human rebels 5,5 id=cal", "bots rebels", "roll cal con", "remove cal"],
        ["force add human jawas 5,5 id=cal", "roll cal con", "undo", "undo", "add human empire 5,5 id=cal"],
        ["add human rebels 5,5 id=cal", "remove cal", "seat cal give ben", "set ben credits 7", "undo"],
        ["seat ana give ben", "remove ana", "set ben credits 7", "roll ben con", "seat ana take ben", "undo"],
    ],
)
def test_the_live_log_and_the_replay_agree_for_figures_that_come_and_go(lines, tmp_path):
    with playing(tmp_path / "campaign", scenario()) as game:
        game.do("whisper rebels before", "roll boba con", *lines, "whisper empire after", "whisper rebels after")
        with contextlib.closing(Timeline(tmp_path / "campaign")) as reel:
            for seat in ("cal", "ana", "table"):
                live = [event for each in reversed(list(history(game.table.journal, seat))) for event in each.events]
                assert [event for step in reel.steps(seat) for event in step.events] == live, seat


def random_recasting(luck):
    """Return a line that changes sides, bots, seats or scenes, or says something that only some seats hear."""
    one, other = luck.sample(["ana", "ben", "cal", "thug"], 2)
    side = luck.choice(["rebels", "empire", "hutts"])
    return luck.choice(
        [
            *(f"add human {side} {luck.randint(3, 9)},5 id={one}", f"remove {one}", f"set {one} side {side}"),
            *(f"bots {side}", "bots none", f"seat {one} follow", "seat table follow"),
            *(f"seat {one} give {other}", f"seat {one} take {other}", "scene dogfight", "scene go test"),
            *(f"whisper {side} hello", f"set {one} credits {luck.randrange(99)}", "roll greedo con", "roll boba con"),
            *("undo", "undo", "undo", "redo"),
        ]
    )


@pytest.mark.parametrize("seed", range(200 if os.environ.get("FUZZ") else 4))
def test_a_log_holds_what_the_seat_heard_at_the_time_whatever_changes_later(seed):
    luck, game = random.Random(seed), Game(scenario())
    game.table.listeners.append(lambda entry: setattr(game.dispatcher, "interrupted", True))  # the bots need not play
    for _attempt in range(60):
        if not game.dispatcher.send("gm", line := random_recasting(luck)).refusal:
            print(line)  # pytest shows these if the test fails
    journal = game.table.journal
    for seat in ("table", "rebels", "ana", "cal", "thug"):
        entries = live_entries(journal, journal.head.number)
        heard = (log_item(role_in(journal.position(entry.number), seat), entry) for entry in entries)
        assert list(history(journal, seat)) == list(filter(None, heard)), seat


def test_the_table_is_as_it_was_once_a_bots_side_is_handed_back():
    game = Game(scenario(bots=["hutts"]))
    game.do("bots none", "bots hutts")
    assert game.table.role("table").sides == ("rebels",)


def test_a_ship_that_changes_sides_does_not_show_its_seat_the_enemys_loads():
    game = Game(shipped("frigate-duel"))
    game.do("bots none", "set phoenix side french")
    assert game.table.context("phoenix", bot=False).view == game.view("table")


def test_a_monopoly_player_keeps_their_own_hand_through_changes_of_bots_and_scene():
    game = Game(shipped("monopoly"))
    game.do("bots none", "scene monopoly-duel", "bots none")
    assert [[*game.table.context(seat, bot=False).view.hands] for seat in ("luke", "vader", "table")] == [
        ["luke"],
        ["vader"],
        [],
    ]


def test_a_seat_is_not_told_the_name_of_the_hidden_figure_that_has_its_id(tmp_path, capfd):
    with playing(tmp_path / "campaign", scenario()) as game:
        game.do("remove ana", "add human empire 5,5 id=ana hidden=yes", "rename ana Jabba")
        game.do("whisper ana wait", "seat ana hold")
        assert "jabba" not in knowledge(game, "ana")
    assert "jabba" not in exported(capfd, tmp_path / "campaign", "md", "--seat", "ana").lower()


def test_a_scenes_id_does_not_tell_of_one_that_is_prepared():
    plainly, prepared = Game(scenario()), Game(scenario())
    prepared.do("scene prepare dogfight")
    for game in (plainly, prepared):
        game.do("scene dogfight")
    assert knowledge(prepared, "table") == knowledge(plainly, "table")
    assert [each["stage"] for each in prepared.do("scenes")["scenes"]] == ["left", "present", "prepared"]


@pytest.mark.parametrize("secret", [[], ["load didon port chain"]])
def test_consent_to_take_back_the_end_of_a_turn_does_not_tell_of_secret_orders(secret):
    game = Game(shipped("frigate-duel"))
    game.do("bots none", "initiative french", "next", "next", "next", "next")
    assert game.status()["phase"] == "crew"
    game.do(*secret, "next", seat="french")
    game.do("next", seat="british")
    assert game.status()["round"] == 2
    assert "consent" in game.refused("undo", "forbidden", seat="british")


def everything_shown(capfd, folder, seat):
    """Return all that the subcommands tell a seat of a campaign."""
    with contextlib.closing(Timeline(folder, undone=True)) as reel:
        steps = [(step.command, step.events, step.view) for step in reel.steps(seat)]
        entries = reel.numbers
    shown = [run(capfd, "show", folder, "--seat", seat, "--at", number, "--json") for number in entries]
    exports = [exported(capfd, folder, format, "--seat", seat) for format in ("md", "html", "cast")]
    assert all(json.loads(text) for _status, text, _complaints in shown)
    return f"{steps} {shown} {exports}".lower()


@contextlib.contextmanager
def without_guards():
    """Write a journal as format 1 was first written, with bare marks and no allegiances."""
    with (
        mock.patch.object(allegiance, "with_allegiances", lambda before, after: after),
        mock.patch.object(allegiance, "VISIBILITY_CHANGED", Event("recast", audience=(), second_hand=True)),
    ):
        yield


@pytest.mark.parametrize("writing", [contextlib.nullcontext, without_guards])
def test_replay_show_exports_and_a_late_joiner_keep_to_the_seats_side(tmp_path, capfd, writing):
    folder = tmp_path / "campaign"
    with writing(), playing(folder, scenario()) as game:
        game.do("set ana side empire", "roll boba con", "roll boba search", "undo", "roll boba sneak")
    assert "boba" not in everything_shown(capfd, folder, "ana")
    with playing(folder) as game:
        assert "boba" not in knowledge(game, "ana")
        game.do("undo")
        assert "boba" not in knowledge(game, "ana")
        assert "boba" in knowledge(game, "empire")
    assert run(capfd, "verify", folder)[0] == 0


def test_a_seat_that_watches_is_not_shown_the_orders_of_the_bot_that_has_its_id(tmp_path):
    with playing(tmp_path / "campaign", "frigate-duel", seed=1) as game:
        game.do("scene cape-ortegal", "bots british", "auto 12")
        assert any(game.table.journal.entry(each).seat == "british" for each in range(game.last))
    with contextlib.closing(Timeline(tmp_path / "campaign")) as reel:
        assert not any(step.command for step in reel.steps("british"))
