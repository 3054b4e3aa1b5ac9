"""Whole games: what always holds, and how well the bot plays."""

import os
import random
from collections import Counter

import pytest

from sw_console.engine.patch import plain
from sw_console.table.event_text import event_text
from tests.games.monopoly.match import SIDES, Match, all_but, duel
from tests.games.monopoly.opponent import duels_won, random_line


def any_line(state, luck):
    """From anybody: mostly refused, and sometimes forced."""
    id, other, space = luck.choice(state.order), luck.choice(state.order), luck.randrange(40)
    word = luck.choice([*(state.box.cards[card].word for card in state.hands[id]), "raid"])
    aim = luck.choice(["", other, space, f"{luck.choice(state.box.ranked)} {luck.choice(state.box.ranked)}"])
    lines = [f"play {id} {word} {aim}"] * 6 + ["roll", "buy", "auction", "pass", "pay", "next", "claim", "award none"]
    lines += [f"{each} {space}" for each in ("jump", "seize", "bid", f"award {id}", f"set {id} at", f"set {id} cash")]
    lines += [f"set {id} jailed {luck.random() < 0.5}", f"set {id} hand {word}", f"set {id} bases {space}"]
    return luck.choice(["", "force "]) + luck.choice([*lines, f"discard {word}"])


@pytest.mark.parametrize("seed", range(6))
def test_cash_changes_only_by_recorded_payments_and_no_card_is_lost_or_doubled(seed):
    luck, ids = random.Random(seed), list(SIDES)[: 2 + seed % 3]
    options = {"claim_rent": seed % 2 == 1, "say_no_to_rent": seed > 2}
    game = Match(ids, seed, options=options, **{id: {"hand": None, "cash": 600} for id in ids})
    plugin, cash, seen = game.table.game, Counter(dict.fromkeys(ids, 600)), set()
    for _decision in range(700):
        if (before := game.state).winner:
            break
        if luck.random() < 0.4:
            reply = game.dispatcher.send("gm", any_line(before, luck))
            assert not reply.refusal or game.state is before
            events = reply.events
        else:
            game.do(random_line(game.view(before.decider), before.decider, luck))
            events = game.events
        for event in events:
            assert event_text(plugin, event)
            seen.add(event.type)
            if "payer" in event.values:
                cash[event.values["payer"]] -= event.values["amount"]
                cash[event.values["payee"]] += event.values["amount"]
        state = game.state
        assert {id: each.cash for id, each in state.players.items()} == {id: cash[id] for id in ids}
        piles = [*state.hands.values(), *state.decks.values(), state.discards]
        assert Counter(card for pile in piles for card in pile) == Counter(list(state.box.cards))
        assert min(cash[id] for id in ids) >= 0
        assert not list(plugin.faults(state)), plain(state.steps)
    if not os.environ.get("FUZZ"):  # with any seed at all, a short game may have no rent
        assert {"rent", "sold", "chance", "played", "forced"} <= seen


def test_the_bot_wins_at_least_65_per_cent_of_duels_against_random_legal_commands():
    """`python -m benchmarks monopoly` plays 1,000."""
    assert duels_won(150) >= 0.65 * 150


@pytest.mark.parametrize(("rich", "over"), [("luke", True), ("vader", False)])
def test_the_bot_fills_the_last_space_only_to_win(rich, over):
    def position():
        poor = "vader" if rich == "luke" else "luke"
        return duel(**{rich: {"bases": all_but(6, 1)}, poor: {"bases": [1]}})

    game = position()
    game.land(6, "auto")
    assert game.status()["over"] is over
    if not over:
        game.do("auto")
        assert "Luke passes." in game.text
    game = position()
    game.land(12, "auto")
    assert game.status()["over"] is over
    game = position()
    game.land(15, "auto")
    assert game["luke"]["at"] == (6 if over else 15)


def test_the_bot_prizes_the_space_that_completes_a_planet():
    game = duel(luke={"bases": [6, 8]})
    game.land(5, "auto")
    assert game["luke"]["at"] == 9


def test_the_bot_outbids_an_enemy_within_reason_and_never_an_ally():
    def answer(*lines):
        game = Match()
        game.do("level rebels easy", "level empire easy")
        game.land(39, "auction", *lines, "auto")
        return game.events[-1]

    assert 20 < answer("bid 20").values["bid"] <= 400
    assert answer("bid 900").type == "passed"
    assert answer("bid 20", "pass").type == "passed"


def test_the_bot_saves_a_base_with_its_cards():
    game = duel(vader={"bases": [39], "hand": ["say-no"]})
    game.land(12, "seize 39", "auto")
    assert game["vader"]["bases"] == [39]
    game = duel(luke={"cash": 10, "bases": [1], "hand": ["funds"]})
    game.land(4, "auto")
    assert game["luke"]["bases"] == [1]


def test_a_recap_leaves_out_routine_and_working_and_ranks_only_doubles():
    game = duel(luke={"jailed": True}, vader={"bases": [11, 13, 14]})
    game.roll(2, 2)
    plugin = game.table.game
    assert [plugin.story(each) for each in game.events if each.type == "rent"] == ["Luke pays Vader 120 in rent."]
    assert [plugin.luck(each).rank for each in game.events if each.type == "escaped"] == [pytest.approx(11 / 12)]
    game.roll(4, 6)
    rolled = next(each for each in game.events if each.type == "rolled")
    assert (plugin.story(rolled), plugin.luck(rolled)) == ("", None)
