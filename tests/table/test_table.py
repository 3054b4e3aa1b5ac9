"""Undo, pauses, seats and dice, as every game gets them."""

import pytest

from sw_console.engine.errors import Kind
from sw_console.engine.patch import plain
from tests.support import battle, figure

RED = figure("red1", "x-wing", "rebels", (10, 30), speed="cruise", name="Red One")
TIE = figure("tie", "tie-fighter", "empire", (10, 25), "S", speed="cruise")
TIE2 = figure("tie2", "tie-fighter", "empire", (40, 25), "S", speed="cruise")


def duel(**more):
    return battle(RED, TIE, TIE2, **more)


def paused():
    game = duel(options={"react": "ask"})
    game.do("initiative rebels")
    return game, game.table.campaign, game.do("fire red1 tie")["question"]


def test_undo_and_redo_go_to_any_depth():
    game = duel()
    positions = [game.table.campaign]
    for line in ("initiative rebels", "move red1 cruise 4", "move tie cruise 5", "end", "say hello"):
        game.do(line)
        positions.append(game.table.campaign)
    for position in reversed(positions[:-1]):
        game.do("undo")
        assert game.table.campaign == position
    assert "nothing to undo" in game.refused("undo")
    for position in positions[1:]:
        game.do("redo")
        assert game.table.campaign == position
    assert "nothing to redo" in game.refused("redo")


def test_a_new_command_ends_the_redo():
    game = duel()
    game.do("initiative rebels", "undo", "initiative empire")
    assert "nothing to redo" in game.refused("redo")


def test_undo_passes_over_queries():
    game = duel()
    game.do("initiative rebels", "status", "plan fire red1 tie", "range red1 tie", "odds 3D 10", "help", "undo")
    assert game.status()["phase"] == "initiative"


def test_undo_takes_back_the_whole_of_a_command():
    game = duel()
    game.do("initiative rebels", "dice =50 =16 =7 2")
    before = game.table.campaign
    game.do("fire red1 tie torpedo")
    assert game.status("tie")["condition"] == "heavy"
    assert game.status("red1")["ammo"] == {"proton torpedoes": 5}
    game.do("undo")
    assert game.table.campaign == before


def test_undo_takes_back_what_the_bots_did_in_answer():
    game = duel(bots=["empire"])
    game.do("initiative rebels")
    before = game.table.campaign
    game.do("move red1 cruise 4")
    after = game.table.campaign
    assert game.status("tie2")["moved"]
    game.do("undo")
    assert game.table.campaign == before
    game.do("redo")
    assert game.table.campaign == after


def test_undo_and_repeat_gives_the_same_roll():
    game = duel()
    game.do("initiative rebels")
    first = game.do("fire red1 tie")
    assert game.do("undo", "fire red1 tie") == first


def test_a_secret_roll_shifts_nobody_else():
    open_game, secretive = duel(), duel()
    secretive.do("secret red1 starship gunnery", "secret 5D")
    lines = ("initiative rebels", "fire red1 tie")
    assert open_game.do(*lines) == secretive.do(*lines)


def test_a_paused_command_changes_nothing_until_it_is_answered():
    game, before, question = paused()
    assert question["seat"] == "tie"
    assert {"yes", "no"} <= set(question["choices"])
    assert game.state == before.scene.state
    assert game.status()["question"] == question
    assert game.status()["turn"] == "tie"
    assert "question is open" in game.refused("end")
    assert "Choose from" in game.refused("answer perhaps")
    assert "total" in game.do("answer no")
    assert "question" not in game.status()


def test_a_pause_and_its_answer_undo_as_one():
    game, before, _ = paused()
    game.do("say thinking", "answer yes", "undo")
    assert game.table.campaign == before


def test_real_dice_can_be_queued_while_a_question_is_open():
    game, _, _ = paused()
    assert game.do("dice =21 =20", "answer yes")["hit"] is False
    assert "against 21 (dodge)" in game.text


def test_only_the_seat_that_is_asked_may_answer():
    game, _, _ = paused()
    game.refused("answer no", "forbidden", seat="rebels")
    assert game.status(seat="rebels")["question"]["choices"] == []
    game.do("answer no", seat="empire")
    assert "No question" in game.refused("answer no")


@pytest.mark.parametrize(
    ("seat", "line"),
    [
        ("table", "say hello"),
        ("table", "next"),
        ("empire", "move red1 cruise 4"),
        ("tie", "next"),
        ("rebels", "set red1 speed high"),
        ("rebels", "force move red1 cruise 1"),
        ("rebels", "dice 6 6"),
        ("rebels", "undo"),
        ("rebels", "note mine"),
        ("empire", "auto"),
    ],
)
def test_a_seat_does_only_what_is_its_own(seat, line):
    game = duel()
    game.do("initiative rebels")
    assert game.refused(line, "forbidden", seat=seat)


@pytest.mark.parametrize("seat", ["rebels", "red1"])
def test_a_side_and_a_figure_can_give_their_own_orders(seat):
    game = duel()
    game.do("initiative rebels")
    assert game.do("move red1 cruise 4", seat=seat)["to"] == [10, 26]


def test_force_overrules_a_refusal_and_is_logged():
    game = duel()
    game.do("initiative rebels")
    game.refused("move tie cruise 1")
    assert game.do("force move tie cruise 1")["to"] == [10, 26]
    assert "The GM overrules: It is Red One's turn" in game.text
    assert game.status()["turn"] == "red1"


def test_a_note_is_for_the_gm_and_a_say_is_for_all():
    game = duel()
    game.do("note a trap", "say hello")
    assert [event.type for event in game.table.heard("rebels", game.events)] == ["said"]


def test_no_view_holds_the_seed_or_the_counts():
    game = duel(seed=123456789)
    game.do("initiative")
    for seat in ("gm", "table", "rebels", "tie"):
        assert plain(game.table.context(seat).campaign)["dice"] == {"counts": {}, "queue": []}


def test_auto_stops_at_the_end_of_the_game():
    game = duel()
    data = game.do("auto 100000")
    assert data["over"]
    assert data["turn"] is None
    assert data["winning_side"] in ("rebels", "empire")
    assert game.do("auto") == data


def test_a_fault_of_ours_changes_nothing_and_is_reported(monkeypatch):
    from sw_console.games.d6.commands.fights.rounds import End
    from sw_console.table.dispatcher import Dispatcher

    monkeypatch.setattr(End, "act", lambda *_: 1 / 0)
    game = duel()
    before = game.table.campaign
    refusal = Dispatcher(game.table, lambda error: f"filed {type(error).__name__}").send("gm", "end").refusal
    assert (refusal.kind, refusal.message) == (Kind.INTERNAL, "filed ZeroDivisionError")
    assert game.table.campaign is before
