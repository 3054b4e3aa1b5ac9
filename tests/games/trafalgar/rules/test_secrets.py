"""An admiral never learns the enemy's loads, posts or orders: not from views, events, plans or refusals."""

import pytest

from sw_console.engine.patch import plain
from sw_console.table.commands.basic import completions
from sw_console.table.event_text import event_text
from tests.games.trafalgar.fleet import Battle, mars, pluton, ship

PROBES = (
    *("status", "status pluton", "status aigle", "score", "range pluton mars", "plan next", "plan fire all"),
    *("plan fire pluton mars", "plan fire pluton", "plan fire aigle mars", "plan move aigle 2", "plan move pluton 1"),
    *("plan load pluton port chain", "plan load all both double", "plan assign pluton guns 2", "plan cut pluton"),
    *("plan board mars pluton", "plan board pluton mars 1", "plan transfer pluton aigle 1", "plan belay pluton"),
    *("plan follow aigle pluton", "plan follow pluton aigle", "plan set pluton port grape", "plan recall pluton"),
    *("fire pluton mars", "load pluton port round", "assign pluton guns 1", "set pluton hull 3"),
)


def battle(**loads):
    return Battle(mars(), pluton((11, 10), leader=1, **loads), ship("aigle", "allies", (12, 11)), bots=[])


def known_to(game, seat):
    """All that the seat can get out of the position."""
    replies = [game.dispatcher.send(seat, line) for line in PROBES]
    assert not any(reply.events for reply in replies)
    said = [(plain(each.data), each.lines, each.refusal and each.refusal.message) for each in replies]
    return plain(game.view(seat)), said, completions("load pluton port ", game.table.context(seat))


def heard(game, seat):
    journal = game.table.journal
    events = [event for number in range(journal.head.number + 1) for event in journal.entry(number).events]
    return [event_text(game.table.game, event) for event in game.table.heard(seat, events)]


@pytest.mark.parametrize("seat", ["british", "mars", "table"])
def test_two_battles_that_differ_only_in_the_enemys_secrets_look_the_same(seat):
    plain_one, sly = battle(), battle(port="grape", starboard="empty")
    orders = (
        "load pluton port chain",
        "load pluton starboard empty",
        "assign pluton pumps 2 fires 1",
        "routine aigle no",
    )
    for phase, side in (("fire", "british"), ("move", "allies"), ("crew", "allies"), ("fire", "allies")):
        for game in (plain_one, sly):
            game.until(phase, side)
        if phase == "crew":
            sly.do(
                *orders,
                "follow aigle pluton",
                "grapple pluton mars",
                "belay pluton",
                "assign pluton guns 0",
                seat="allies",
            )
        assert known_to(plain_one, seat) == known_to(sly, seat)
    assert heard(plain_one, seat) == heard(sly, seat)


def test_the_enemy_hears_what_came_of_a_crews_work_but_not_how_many_did_it():
    one, two = battle(), battle()
    for game, crews in ((one, 1), (two, 2)):
        game.do("set pluton fires 2")
        game.order(f"assign pluton fires {crews}", side="allies").close("1 6")
    assert heard(one, "british") == heard(two, "british")
    assert "pluton puts a fire out." in heard(two, "british")
    assert any("(6 -1, needing 2 or less)" in line for line in heard(two, "allies"))


def test_a_fire_does_not_tell_that_hot_shot_started_it():
    game = battle().order("load pluton port hot", side="allies").close("6")
    assert [fire.flank for fire in game.view("british").ships["pluton"].fires] == [None]
    assert [line for line in heard(game, "british") if "hot" in line] == []


def test_an_admiral_sees_their_own_and_a_view_reuses_what_has_not_changed():
    game = battle(port="grape")
    assert [game.status("pluton", seat)["port"] for seat in ("allies", "aigle", "british", "table")] == [
        "grape",
        "grape",
        None,
        None,
    ]
    before = game.until("move").view("british").ships["pluton"]
    game.do("move mars 1")
    assert game.view("british").ships["pluton"] is before
