"""The log names the command that an undo or a redo affects."""

from tests.support import Game, shipped


def test_undo_and_redo_name_the_real_command_however_they_alternate():
    game = Game(shipped("frigate-duel"))
    game.do("say one", "say two")
    lines = ["undo", "redo", "undo", "redo", "undo", "undo", "redo", "redo", "undo"]
    game.do(*lines)
    named = [event.values["command"] for event in game.events if event.type in ("undone", "redone")]
    assert named == [f"say {word}" for word in ("two",) * 5 + ("one", "one", "two", "two")]
