"""The `quit` command, and a game that has a command of the same name."""

import json

import pytest

from sw_console.conformance import the_commands_fit_the_shell
from sw_console.engine.command import Query, Report
from sw_console.engine.plugins import load_game
from sw_console.table.commands.basic import commands_of, completions, general_commands
from sw_console.table.commands.reserved_words import RESERVED_WORDS
from tests.net.hosting import Client, program, served
from tests.screen import console, in_loop
from tests.support import Game, shipped
from tests.tui.remote.test_screen import guests


def test_quit_ends_a_script_with_one_reply_and_planning_it_does_not():
    status, output, errors = program("run", "monopoly", "--json", input="plan quit\nstatus\nsalir\nnonsense\n")
    assert (status, errors, [json.loads(line)["ok"] for line in output.splitlines()]) == (0, "", [True] * 3)


@pytest.mark.parametrize("seat", ["gm", "table", "red1"])
def test_any_seat_finds_quit_and_it_is_not_recorded(seat):
    game = Game(shipped("dogfight"))
    assert "quit" in [row["command"] for row in game.do("help", seat=seat)["commands"]]
    assert completions("qui", game.table.context(seat)) == ["quit"]
    assert game.do("quit", seat=seat) == {"quit": True}
    assert game.table.journal.head.number == 0


@in_loop
async def test_a_guest_who_quits_leaves_the_others_playing(tmp_path):
    with served(Game(shipped("dogfight")), tmp_path), Client(tmp_path, "gm") as gm:
        async with guests(tmp_path, "red1") as screen:
            await screen.app.send("quit")
            assert screen.app.return_code == 0
        assert gm.do("status")["round"] == 1


@pytest.fixture
def give_monopoly(monkeypatch):
    def give(name):
        class Own(Query):
            word, summary = name, "Give up."

            def report(self, context):
                return Report({"quit": "resigned"}, ["Resigned."])

        game = load_game("monopoly")
        monkeypatch.setattr(type(game), "commands", (*game.commands, Own))
        commands_of.cache_clear()

    yield give
    commands_of.cache_clear()


@in_loop
async def test_a_games_own_quit_wins_and_passes_conformance(give_monopoly):
    give_monopoly("quit")
    the_commands_fit_the_shell(shipped("monopoly"), 1)
    async with console(Game(shipped("monopoly"))) as screen:
        await screen.command("quit")
        assert "Resigned." in screen.text
        assert screen.app.return_code is None


def test_a_game_cannot_take_a_reserved_word(give_monopoly):
    give_monopoly("undo")
    with pytest.raises(AssertionError, match="taken twice"):
        the_commands_fit_the_shell(shipped("monopoly"), 1)
    assert commands_of(load_game("monopoly"))["undo"] in general_commands()


def test_the_list_of_reserved_words_never_grows():
    assert len(RESERVED_WORDS) == 33
    assert {verb.word for verb in general_commands()} > RESERVED_WORDS
