"""Dice codes, the wild die and exact odds (§1, §2, §4, §25)."""

import icepool
import pytest

from sw_console.games.d6.rules.dice.odds import chance
from sw_console.games.d6.state.codes import Code, Rating
from sw_console.games.d6.state.tables import tables_with
from tests.support import battle, figure


def table(**options):
    return battle(figure("a", "x-wing", "rebels", (9, 30), speed="cruise"), options=options)


def rolled(code, dice, **options):
    return table(**options).do(f"dice {dice}", f"roll {code}")["total"]


def test_three_pips_make_a_die():
    assert [str(Code.parse("3D") + Code(pips)) for pips in range(4)] == ["3D", "3D+1", "3D+2", "4D"]
    assert str(Code.parse("4D+1") + Code.parse("2D+2")) == "7D"
    assert str(Code.parse("6D") - Code.parse("1D+2")) == "4D+1"
    assert str(Code.parse("3D+2") * 2) == "7D+1"


@pytest.mark.parametrize(("text", "pips"), [("4d", 12), (" 3 D + 2 ", 11), ("2d6+1", 7), ("\u22121D", -3), ("+2", 2)])
def test_a_code_is_read_as_people_write_it(text, pips):
    assert Code.parse(text).pips == pips


def test_every_code_reads_back_as_it_is_written():
    assert all(Code.parse(str(Code(pips))).pips == pips for pips in range(-40, 41))


@pytest.mark.parametrize("text", ["", "D", "4", "4D+", "4d8", "3D 2D", "\u0664D", "99999D", "1D+9999"])
def test_a_bad_or_huge_code_is_refused(text):
    with pytest.raises(ValueError, match="dice"):
        Code.parse(text)


def test_a_huge_pool_is_refused_and_the_largest_is_worked_out():
    game = table()
    game.refused("odds 99999D 5", "syntax")
    assert game.do("odds 100D 100")["odds"] == 1


def test_the_wild_die_vectors():
    assert rolled("6D", "1 3 4 2 5 3", wild_one="drop") == 12
    assert rolled("5D", "6 6 3 2 4 5 2") == 28


def test_the_wild_die_is_one_of_the_pool():
    assert rolled("1D", "4 5") == 4
    assert rolled("2D+1", "4 5 6") == 10


def test_a_one_on_a_reroll_is_only_a_one():
    assert rolled("2D", "6 1 5", wild_one="drop") == 12


def test_a_wild_one_on_a_single_die_leaves_the_pips():
    assert rolled("1D+2", "1", wild_one="drop") == 2


def test_by_default_a_wild_one_counts_and_only_the_gm_hears_of_a_complication():
    game = table(wild_one="complication")
    assert game.do("initiative rebels", "dice 1 2 2 2 2 2 2 2", "move a high 8")["total"] == 15
    assert [event.audience for event in game.events if event.type == "complication"] == [()]


@pytest.mark.parametrize(("answer", "total"), [("count", 9), ("complication", 9), ("drop", 3)])
def test_the_gm_can_be_asked_about_each_wild_one(answer, total):
    game = table(wild_one="ask")
    assert game.do("dice 1 3 5", "roll 3D")["question"]["seat"] == "gm"
    assert game.do(f"answer {answer}")["total"] == total


def test_a_pool_reduced_to_no_dice_cannot_be_used():
    game = table()
    game.do("initiative rebels", "declare a 9")
    assert "no die" in game.refused("move a high 8")
    assert game.do("odds +2 1")["odds"] == 0


@pytest.mark.parametrize(("total", "success"), [(8, True), (7, False)])
def test_a_roll_that_equals_the_difficulty_succeeds(total, success):
    assert table().do("initiative rebels", f"dice ={total}", "move a high 8")["success"] is success


def test_D10_each_level_has_its_number_and_each_number_its_band():
    tables = tables_with({})
    levels = ["very easy", "easy", "moderate", "difficult", "very difficult", "heroic", "heroic+10", "heroic+20"]
    assert [tables.number(Rating.parse(level)) for level in levels] == [3, 8, 13, 18, 25, 35, 45, 55]
    for level, edges in zip(levels, [(1, 5), (6, 10), (11, 15), (16, 20), (21, 30), (31, 99)], strict=False):
        assert {tables.level(Rating(number)) for number in edges} == {level.replace(" ", "-")}


@pytest.mark.parametrize(
    ("drop", "twenty", "margins"),
    [
        (False, 0.530175, [0.103132, 0.169162, 0.330712, 0.223909, 0.094942, 0.078143]),
        (True, 0.490437, [0.166924, 0.154578, 0.262992, 0.187395, 0.099926, 0.128184]),
    ],
)
def test_the_exact_odds_of_section_25(drop, twenty, margins):
    assert table(wild_one="drop" if drop else "count").do("odds 5D+2 20")["odds"] == pytest.approx(twenty, abs=1e-6)
    at_least = [1, *(chance(Code(15), margin, (Code(9),), drop) for margin in (0, 4, 9, 13, 16)), 0]
    assert [at_least[n] - at_least[n + 1] for n in range(6)] == pytest.approx(margins, abs=1e-6)


def oracle(code, drop):
    others = icepool.d6.pool(code.dice - 1)
    plain = others.sum() if code.dice > 1 else icepool.Die([0])
    dropped = others.lowest(code.dice - 2).sum() if code.dice > 2 else icepool.Die([0])
    wild = icepool.d6.explode(depth=14)
    return wild.map(lambda face: dropped if drop and face == 1 else plain + face) + code.pips % 3


@pytest.mark.parametrize("drop", [False, True])
@pytest.mark.parametrize("text", ["1D", "1D+2", "2D", "3D+1", "7D+2"])
def test_odds_agree_with_icepool(text, drop):
    code, other = Code.parse(text), Code.parse("2D+1")
    die = oracle(code, drop)
    margin = die - oracle(other, drop)
    for number in range(-3, 50):
        assert chance(code, number, (), drop) == pytest.approx(float(die.probability(">=", number)), abs=1e-9)
        assert chance(code, number, (other,), drop) == pytest.approx(float(margin.probability(">=", number)), abs=1e-9)
