"""The log names the command that an undo or a redo affects."""

from tests.support import Game, shipped


def test_undo_and_redo_name_the_real_command_however_they_alternate():
    game = Game(shipped("frigate-duel"))
    game.do("say one", "say two")
    lines = ["undo", "redo", "undo", "redo", "undo", "undo", "redo", "redo", "undo"]
    game.do(*lines)
    named = [event.values["command"] for event in game.events if event.type in ("undone", "redone")]
    assert named == [f"say {word}" for word in ("two",) * 5 + ("one", "one", "two", "two")]


def test_a_declaration_and_its_action_are_named_for_the_action():
    game = Game(shipped("dogfight"))
    game.do("bots none", "initiative rebels")
    game.dispatcher.send("gm", "declare red1 2")
    game.dispatcher.send("gm", "move red1 cruise 6", follows=True)
    game.do("undo")
    assert [event.values["command"] for event in game.events if event.type == "undone"] == ["move red1 cruise 6"]
