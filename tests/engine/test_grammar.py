import pytest
from hypothesis import given
from hypothesis import strategies as st

from sw_console.i18n.text import clean, percent
from sw_console.table.commands.basic import commands_of, completions
from tests.support import battle, figure

RED = figure("red1", "x-wing", "rebels", (10, 30), speed="cruise", name="Red One")
TIE = figure("tie", "tie-fighter", "empire", (10, 25), "S")


@pytest.fixture(scope="module")
def game():
    game = battle(RED, TIE)
    game.do("initiative rebels")
    return game


@pytest.mark.parametrize(
    ("line", "kind", "words"),
    [
        ("mvoe red1 cruise 4", "unknown", 'Did you mean "move"?'),
        ("move red2 cruise 4", "unknown", 'Did you mean "red1"?'),
        ("move red1 cruse 4", "syntax", 'Did you mean "cruise"?'),
        ("move red1 cruise 2x6", "syntax", 'from "x6"'),
        ("move red1 to 4", "syntax", "x,y"),
        ("move", "syntax", "ID is missing. Use: move ID"),
        ("fire red1 tie lazer", "unknown", 'Did you mean "laser"?'),
        ("fire red1 tie caled=small", "unknown", 'Did you mean "called"?'),
        ("declare red1 0", "syntax", "from 1 to 20"),
        ("end now", "syntax", '"now" is left over'),
        ("dice 7", "syntax", "from 1 to 6"),
        ("odds 99999D 5", "syntax", "100 dice at most"),
        ("odds 3E 5", "syntax", "not a dice code"),
        ("initiative rebls", "unknown", 'Did you mean "rebels"?'),
        ("option wild_one dorp", "syntax", 'Did you mean "drop"?'),
        ("force undo", "syntax", "Only a command of the game"),
        ("plan plan next", "syntax", "a command of the game"),
        ("say " + "x" * 5000, "syntax", "4000 characters at most"),
        ("first", "illegal", "out of phase"),
    ],
    ids=lambda value: value[:24],
)
def test_a_wrong_command_names_the_cause_and_the_nearest_word(game, line, kind, words):
    assert words in game.refused(line, kind)


def test_letter_case_spacing_and_names_do_not_matter(game):
    assert game.do("  PLAN   Move  Red-One\tCRUISE 2 R 6 ")["to"] == [16, 28]


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("ini", ["initiative"]),
        ("move ", ["red1", "tie"]),
        ("move red1 cr", ["cruise"]),
        ("fire red1 ", ["tie"]),
        ("plan fire red1 tie pro", ["proton-torpedoes"]),
        ("option wild_one d", ["drop"]),
    ],
)
def test_completion(game, line, offered):
    assert completions(line, game.table.context("gm")) == offered


def test_every_command_has_help(game):
    for word in commands_of(game.table.game):
        (row,) = game.do(f"help {word}")["commands"]
        assert row["usage"].startswith(word)
        assert row["summary"].endswith(".")


@given(st.text(max_size=30))
def test_any_text_after_any_command_is_answered(game, text):
    for word in ("plan", "plan move red1", "plan fire", "plan roll", "plan set red1 at", "status", "odds"):
        before = game.table.campaign
        game.dispatcher.send("gm", f"{word} {text}")
        assert game.table.campaign is before


def test_control_characters_are_dropped_on_the_way_in():
    game = battle(RED | {"name": "Red\x1b[2J\x07 One"}, TIE)
    game.do("say a\x1b]0;title\x07b\u202ec\x9b")
    assert game.text == "GM: a]0;titlebc"
    assert game.status("red1")["name"] == "Red[2J One"
    assert clean("a\nb") == "a b"


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0%"), (1e-9, "<0.1%"), (0.005, "0.5%"), (0.53, "53%"), (0.995, "99.5%"), (1 - 1e-9, ">99.9%"), (1, "100%")],
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, text):
    assert percent(chance) == text
