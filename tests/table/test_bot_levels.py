"""The level at which a bot plays each side, and asking what it would do."""

import json

import pytest

from sw_console.engine.bot import Bot, BotLevel
from sw_console.games.d6.game import D6
from tests.net.hosting import program
from tests.support import Game, shipped


class Passing(Bot):
    def decide(self, view, luck):
        return "next"

    def reason(self, view, luck):
        return "Nothing is worth doing."


@pytest.fixture
def passing_when_hard(monkeypatch):
    own = D6.bot_at
    monkeypatch.setattr(D6, "bot_at", lambda game, level: Passing() if level is BotLevel.HARD else own(game, level))


def test_a_level_is_one_sides_and_is_kept_from_the_players(passing_when_hard):
    game = Game(shipped("dogfight"))
    game.do("bots none", "level empire hard", "initiative empire")
    assert game.do("advise") == {"command": "next", "reason": "Nothing is worth doing.", "level": "hard"}
    assert game.table.context("rebels").campaign.scene.levels == {}
    game.do("undo", "initiative rebels")
    assert game.do("advise")["level"] == "normal"


@pytest.mark.parametrize("name", ["docking-bay", "frigate-duel", "monopoly-duel"])
def test_advice_changes_nothing_and_is_what_auto_then_does(name):
    game = Game(shipped(name))
    game.do("bots none")
    for _decision in range(8):
        before = game.table.journal.head
        advised = game.do("advise")["command"]
        assert game.table.journal.head is before
        game.do("auto")
        assert game.table.journal.entry(before.number + 1).command == advised


def test_a_seat_gets_no_advice_on_anothers_decision():
    game = Game(shipped("dogfight"))
    game.do("bots none", "initiative empire")
    game.refused("advise", "forbidden", seat="rebels")


def test_the_flag_sets_a_new_campaigns_level_and_changes_a_saved_ones(tmp_path):
    folder = str(tmp_path / "duel")
    for source, level in ((["frigate-duel", "--save", folder], "easy"), ([folder], "HARD")):
        assert program("run", *source, "--level", f"french={level}", input="")[0] == 0
        shown = json.loads(program("show", folder, "--json")[1])
        assert shown["scenes"][shown["current"]]["levels"] == {"french": level.lower()}


@pytest.mark.parametrize(("flag", "cause"), [("dutch=easy", "dutch"), ("french=brutal", "brutal"), ("hard", "SIDE=")])
def test_a_bad_level_is_refused_with_its_cause(flag, cause):
    status, _output, errors = program("simulate", "frigate-duel", "--games", "1", "--level", flag)
    assert status == 2 and cause in errors
