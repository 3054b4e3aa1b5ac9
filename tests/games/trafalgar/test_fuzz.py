"""Random commands, helms and scenarios. Each is refused cleanly or leaves a position that holds together."""

import contextlib
import os
import random
import tomllib

import pytest
import tomli_w

from sw_console.engine.errors import LoadError
from sw_console.games.trafalgar.game import Trafalgar
from sw_console.games.trafalgar.rules.helm import format_helm, read_helm
from sw_console.games.trafalgar.state.tables import shipped_entries
from sw_console.table.event_text import event_text
from tests.games.trafalgar.fleet import Battle, ship
from tests.support import Game, shipped

SEEDS = range(int(os.environ.get("FUZZ_SEEDS", "5")))
SHOTS = ("round", "hot", "double", "chain", "grape", "empty")
HEADINGS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")


def crowd(dice):
    squares = dice.sample([(x, y) for x in range(1, 5) for y in range(1, 5)], 8)
    rates = ("four-decker", "three-decker", "74", "frigate", "corvette")
    fleet = [
        ship(
            f"s{n}",
            ("british", "allies")[n % 2],
            at,
            dice.choice(HEADINGS),
            dice.choice(rates),
            leader=dice.randint(-1, 2),
        )
        for n, at in enumerate(squares)
    ]
    options = {key: dice.choice(each.choices) for key, each in Trafalgar.options.items() if each.choices}
    strength = dice.choice(("light", "breeze", "strong"))
    return Battle(*fleet, map={"width": 8, "height": 8}, strength=strength, options=options, seed=dice.randrange(10**6))


def order(dice, battle):
    pick = dice.choice
    own = pick([each for each in battle.fleet if each.side == battle.acting] or battle.fleet)
    id, other, count = own.id, pick([*battle.around(own.at, 1), pick(battle.fleet)]).id, dice.randint(0, 3)
    helm = "".join(dice.choices("112lr", k=dice.randint(1, 3)))
    by_phase = {
        "fire": [f"fire {id} {other}", f"fire {id}", "next"],
        "move": [
            f"move {id} {helm}",
            "move all",
            f"move {id} to {count},{dice.randint(0, 7)}",
            f"sail {id} full",
            "next",
        ],
        "crew": [
            *(f"{word} {id} {other}" for word in ("grapple", "board", "board", "cut", "tow", "transfer")),
            *(f"{word} {id}" for word in ("anchor", "weigh", "rudder", "recall", "belay", "cut")),
            *(f"board {id} {other} {count} leader=yes", f"transfer {id} {other} {count} leader=yes"),
            f"load {pick((id, 'all'))} both {pick(SHOTS)}",
            f"assign {id} {pick(('guns', 'pumps', 'fires', 'cutting', 'boarding', 'defence'))} {count}",
        ],
    }
    setting = pick(
        (
            "fate struck",
            "fate fighting",
            f"crews {count}",
            f"fires {count}",
            "side allies",
            "class 64",
            f"at {count},{count}",
        )
    )
    rare = [
        f"set {id} {setting}",
        f"follow {id} {other}",
        "undo",
        "time 9h",
        f"rule {pick(list(shipped_entries()))} {count}",
    ]
    rare += [f"force {pick(pick(list(by_phase.values())))}", "force initiative", f"wind {pick(HEADINGS)}"]
    return pick(rare if dice.random() < 0.15 else by_phase.get(battle.phase, ["next"]))


@pytest.mark.parametrize("seed", SEEDS)
def test_random_orders_in_a_crowd_break_nothing_and_the_bot_can_always_go_on(seed):
    dice = random.Random(seed)
    game = crowd(dice)
    for _ in range(300):
        before, by_bot = game.table.campaign, dice.random() < 0.2 or game.table.campaign.pause
        line = "auto" if by_bot else order(dice, game.state)
        reply = game.dispatcher.send("gm", line)
        assert not (by_bot and reply.refusal), reply.refusal.message
        assert not reply.refusal or game.table.campaign is before
        assert all(event_text(game.table.game, event) != event.type for event in reply.events)
        battle = game.state
        assert list(game.table.game.faults(battle)) == [], line
        assert all(each.defender in battle.joined(each.attacker) for each in battle.boardings), line
        assert all(battle.ships[each.a].afloat and battle.ships[each.b].afloat for each in battle.links), line
    assert game.do("auto 5000")["over"]


def test_any_text_is_a_helm_that_can_be_written_back_or_is_refused():
    dice, read = random.Random(1), 0
    for _ in range(3000):
        with contextlib.suppress(ValueError):
            helm = read_helm("".join(dice.choices("0129lrLRbe ,-f٣İ²\x00", k=dice.randint(1, 6))))
            assert read_helm(format_helm(helm)) == helm
            read += 1
    assert read > 300


@pytest.mark.parametrize("seed", SEEDS)
def test_a_damaged_scenario_is_refused_with_its_faults_or_can_be_played(seed):
    dice = random.Random(seed)
    junk = (
        0,
        -1,
        10**12,
        2.5,
        True,
        "",
        "N",
        "all",
        "hero",
        "british",
        "\x1b[/]",
        [],
        [1],
        [3, 3],
        [[1, 2]],
        {},
        {"x": 1},
    )
    for _ in range(40):
        data = tomllib.loads(shipped("cape-ortegal").read_text(encoding="utf-8"))
        data["tables"] = {"class": {"74": {"power": 8, "decks": 2}}, "band": {"long": {"to": 6}}, "wind": {"every": 4}}
        rows = [data, data["map"], data["wind"], data["tables"], *data["tables"].values(), *data["ships"]]
        for row in dice.sample(rows, 2):
            key = dice.choice([*row, "follows", "Class"])
            row[key] = dice.choice(junk)
            row.pop(key if dice.random() < 0.2 else None, None)
        with contextlib.suppress(LoadError):
            game = Game(tomli_w.dumps(data))
            assert list(game.table.game.faults(game.state)) == []
            game.do("auto 4")
