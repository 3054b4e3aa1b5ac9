"""Commands made of valid words in any order, forced or not: none may crash, or leave an unsound position."""

import random

import pytest

from sw_console.engine.patch import plain
from sw_console.store.journal.position import read_position
from sw_console.table.commands.basic import commands_of, completions
from sw_console.table.event_text import event_text
from tests.support import D6_SCENARIOS, Game

LOOSE = [
    "0",
    "1",
    "2",
    "3",
    "7",
    "40",
    "-1",
    "+1D",
    "4D",
    "12D",
    "yes",
    "no",
    "none",
    "2r6",
    "8u8",
    "o",
    "4>2",
    "3^1",
    "x",
]
LEFT_OUT = ("auto", "force", "plan", "help", "bots", "scene", "simulate")


def random_line(game, luck):
    context = game.table.context("gm")
    figures = game.state.everyone
    line = [luck.choice([word for word in commands_of(context.game) if word not in LEFT_OUT])]
    for _ in range(luck.choice([0, 1, 1, 2, 2, 2, 3, 3, 4])):
        offered = completions(" ".join(line) + " ", context)
        near = luck.choice(figures).at if figures else (0, 0)
        square = f"{near[0] + luck.randint(-3, 3)},{near[1] + luck.randint(-3, 3)}"
        word = (
            luck.choice(offered[: luck.choice([1, 99])])
            if offered and luck.random() < 0.85
            else luck.choice([square, luck.choice(LOOSE)])
        )
        if word.endswith("="):
            word += luck.choice([luck.choice(LOOSE), luck.choice(figures).id if figures else "x", "yes", "2"])
        line.append(word)
    return luck.choice(["", "force ", "force "]) + " ".join(line)


def play_at_random(path, seed, commands):
    game, luck, accepted = Game(path, seed), random.Random(seed), 0
    for number in range(commands):
        line = "auto" if luck.random() < (0.5 if game.table.campaign.pause else 0.04) else random_line(game, luck)
        before = game.table.campaign
        try:
            reply = game.dispatcher.send("gm", line)
            said = [event_text(game.table.game, event) for event in reply.events]
            if game.table.campaign is not before:
                accepted += 1
                assert not (faults := list(game.table.game.faults(game.state))), faults
                assert all(event.type != text for event, text in zip(reply.events, said, strict=True))
                assert "bots-stopped" not in [event.type for event in reply.events], said[-1]
                for side in game.state.sides:
                    game.table.game.overview(game.view(side))
            assert not (line == "auto" and reply.refusal), reply.refusal
        except Exception as error:
            error.add_note(f"command {number}: {line}")
            raise
    assert read_position(plain(game.table.campaign), "test") == game.table.campaign
    return accepted


@pytest.mark.parametrize("path", D6_SCENARIOS, ids=lambda path: path.stem)
def test_no_combination_of_words_crashes(path):
    assert play_at_random(path, seed=1, commands=700) > 30
