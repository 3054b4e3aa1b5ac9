"""The log's sentences."""

import re
from collections import Counter
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import pytest

from sw_console.engine.event import Event
from sw_console.games import d6
from sw_console.games.d6 import text
from sw_console.games.d6.game import D6, all_commands, all_phrases
from tests.games.d6.combat import dogfight, duel, hurt


def test_every_event_that_the_rules_name_has_a_phrase():
    source = "\n".join(path.read_text(encoding="utf-8") for path in Path(d6.__file__).parent.rglob("*.py"))
    named = set(re.findall(r'(?:\.tell|\.retell)\(\s*"([a-z-]+)"', source))
    named |= set(re.findall(r'\.tell_sides\([^"\n=]*"([a-z-]+)"', source))
    assert len(named) > 50
    assert not named - set(all_phrases())


@pytest.mark.parametrize(("rounds", "text"), [(1, "1 round"), (3, "3 rounds")])
def test_a_count_takes_its_noun(rounds, text):
    assert D6().words(Event("breaking-up", {"who": "{x}", "rounds": rounds})) == f"{{x}} will break up in {text}."


@pytest.mark.parametrize(("count", "text"), [(1, "1 action."), (3, "3 actions: -2D on each skill roll.")])
def test_a_declaration_names_a_penalty_only_if_there_is_one(count, text):
    game = duel()
    game.do(f"declare a {count}")
    assert game.text == f"a declares {text}"


def test_a_shot_shows_every_die_and_modifier():
    game = duel(b={"cover": "quarter"})
    game.do("declare a 2", "dice 3 6 2 1 1 1 4 4 4 4 5 5")
    game.do("fire a b")
    assert game.text.splitlines() == [
        "Added to a's difficulty: 1D (cover) [3] = 3.",
        "a hits b (blaster pistol, range 5): 4D (blaster 5D, actions -1D) [6+2]! 1 1 1 = 11 against 11 (short 8, cover +3).",  # noqa: E501
        "Damage to b: 4D (blaster pistol) [4] 4 4 4 = 16 against 2D (strength) [5] 5 = 10. Margin 6: wounded.",
        "b is wounded: prone, no more actions this round, and -1D until healed.",
    ]


def test_a_hit_on_the_hyperdrive_says_what_it_means():
    game = dogfight()
    hurt(game, "a", 9, 4)
    assert game.text.endswith("a's hyperdrive is hit: all astrogation is harder.")


def test_an_effect_that_runs_out_is_told_in_a_plain_sentence():
    game = dogfight()
    hurt(game, "a", 0, kind="ion")
    game.do("end", "end")
    assert "a is no longer ionized." in game.text


@pytest.mark.parametrize("name", ["the strongbox", "a strongbox", "Quill's strongbox"])
def test_a_thing_gets_an_article_unless_its_name_has_one(name):
    def opens(name):
        return D6().words(Event("container-opened", {"who": "Rhea", "name": name}))

    assert (opens("strongbox"), opens(name)) == ("Rhea opens the strongbox.", f"Rhea opens {name}.")


def test_p400_a_droid_with_no_list_price_leaves_the_sum_to_the_gm():
    game = duel()
    game.do("set a nature droid", "set a condition mortally-wounded", "refit a")
    assert game.text.splitlines()[-2:] == [
        "A service center repairs a, for 60% of its price.",
        "a has no list price, so the GM names the sum.",
    ]


def test_no_two_modules_word_the_same_type_of_event_or_take_the_same_command_word():
    modules = (import_module(each.name) for each in walk_packages(text.__path__, f"{text.__name__}."))
    kinds = Counter(kind for module in modules for kind in getattr(module, "PHRASES", ()))
    words = Counter(command.word for command in all_commands())
    assert [name for name, count in (*kinds.items(), *words.items()) if count > 1] == []
