"""`rule` and a scenario's [tables]."""

import random

import pytest

from sw_console.engine.errors import LoadError
from sw_console.games.d6.state.tables import house_rule, shipped_entries
from tests.support import SURFACE, battle, figure


def duel(**more):
    people = figure("han", "human", "rebels", (10, 10)), figure("greedo", "human", "hutts", (10, 5))
    return battle(*people, map=SURFACE, rounds=False, **more)


def needed(game):
    return game.do("plan fire han greedo")["difficulty"]


def test_D10_a_rule_changes_one_entry_until_it_is_undone_or_put_back():
    game, other = duel(), duel()
    game.do("rule difficulty.easy 10")
    assert (needed(game), needed(other)) == (10, 8)
    assert game.do("tables", seat="han")["entries"] == {"difficulty.easy": 10}
    game.do("rule difficulty.easy default")
    assert (needed(game), game.do("tables")["entries"]) == (8, {})
    game.do("undo")
    assert needed(game) == 10


def test_a_scenario_overrides_the_tables():
    game = duel(tables={"band": {"short": "moderate"}, "speed": {"cruise": [0.5, 1.5]}})
    assert needed(game) == 13
    assert game.do("plan move han cruise r15")["cost"] == 15
    assert game.do("tables band short")["entries"] == {"band.short": "moderate"}


def test_a_rule_adds_a_skill():
    game = duel()
    game.do("rule skills.pod-racing mechanical", "set han mechanical 4D")
    assert game.do("roll han pod racing")["pool"] == "4D"


@pytest.mark.parametrize(
    ("words", "kind", "complaint"),
    [
        ("dificulty.easy 9", "unknown", "difficulty.easy"),
        ("difficulty.easy -1", "syntax", "from 0"),
        ("difficulty.easy 1.5", "syntax", "number"),
        ("difficulty.easy true", "syntax", "number"),
        ("difficulty.easy nine", "syntax", "TOML"),
        ("time.rounds_a_minute 0", "syntax", "from 1"),
        ("speed.high [1]", "syntax", "list of 2"),
        ("speed.high [nan, 2]", "syntax", "number"),
        ("speed.high [3, 2]", "syntax", "least"),
        ("cover.half lots", "syntax", "dice code"),
        ("cover.half 31D", "syntax", "to 30D"),
        ("penalty.action +1D", "syntax", "to 0D"),
        ("gravity.half 2", "syntax", "0 to 1"),
        ("band.short tricky", "syntax", "not allowed"),
        ("skills.juggling luck", "syntax", "dexterity"),
    ],
)
def test_a_rule_of_the_wrong_shape_is_refused(words, kind, complaint):
    assert complaint in duel().refused(f"rule {words}", kind)


def test_a_file_names_the_entry_that_is_wrong():
    with pytest.raises(LoadError, match=r"tables\.cover\.half"):
        duel(tables={"cover": {"half": "lots"}})


EXTREMES = (0, 1, 2, 10, 100, 9999, 0.0, 0.01, 4.0, 10.0, 100.0, "0D", "+1", "-1", "-30D", "30D", "100D")


def like(model, rng):
    if isinstance(model, list):
        return [like(each, rng) for each in model]
    if isinstance(model, dict):
        return {key: like(each, rng) for key, each in model.items()}
    if isinstance(model, str) and model[0].isalpha():
        return rng.choice((model, rng.choice(("heroic+20", "very-easy", "free", "stopped", "destroyed", "shields"))))
    return rng.choice([each for each in EXTREMES if type(each) is type(model)] or [model])


def wild_rules(rng, share):
    """Entries at the ends of what is accepted."""
    rules = {}
    for path, model in shipped_entries().items():
        for _try in range(8 * (rng.random() < share)):
            try:
                rules[path] = house_rule(path, like(model, rng))
                break
            except ValueError:
                continue
    return rules


SCRIPT = """
    plan move a high 4r4; move a high 12; move a all-out 30; move a cautious to 12,12; move bike high 3r3 ram=b
    move bike all-out 40; move x high 4u4 spiral=90; move x cruise 5 up=2; move x cautious o; evade a high; aim a
    fire a b; fire a b called=tiny; fire b bike; fire x y torpedo; fire y x; strike a b; grapple a b; throw a 10,5
    damage a 3D; damage b 9D stun; damage x 5D; damage y 7D ion; damage bike 4D; fall b 20; aid a b; aid a a; bacta b
    aid b a hands; scan x scan; scan x focus 20,10; search a; plot x; jump x trip=9; cutout y; shields x front
    repair x; combine a easy b; roll party search 10; initiative; next; end; wait 5; status a; sheet x; auto 3
"""


def play(rules, rng):
    """The number of lines that were carried out. A crash is raised."""
    figures = [
        figure("a", "rebel-soldier", "rebels", (10, 10), medpacs=9),
        figure("b", "stormtrooper", "empire", (10, 9), medpacs=9),
        figure("bike", "speeder-bike", "rebels", (10, 15)),
        figure("x", "x-wing", "rebels", (20, 20), altitude=50),
        figure("y", "y-wing", "empire", (20, 16), "S", altitude=50, hidden=True),
    ]
    game = battle(*figures, map=SURFACE | {"square": 50}, rounds=False, tables=rules, gm_sides=["rebels", "empire"])
    game.do("option react auto")
    lines, done = SCRIPT.strip().replace("\n", ";").split(";"), 0
    rng.shuffle(lines)
    for line in lines:
        forced = not line.strip().startswith(("plan", "status", "sheet", "auto"))
        done += not game.dispatcher.send("gm", "force " * forced + line).refusal
    return done


@pytest.mark.parametrize("seed", range(12))
def test_no_accepted_house_rule_leads_to_a_crash(seed):
    rng = random.Random(seed)
    assert play(wild_rules(rng, 0.3), rng) > 25
