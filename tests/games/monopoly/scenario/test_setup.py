"""Sides, seats, the deal, the box, and what is wrong with a file."""

import copy
import random
from collections import Counter

import pytest
import tomli_w

from sw_console.engine.errors import LoadError
from sw_console.engine.game import Entrant
from sw_console.engine.journal import MemoryJournal
from sw_console.engine.patch import plain
from sw_console.games.monopoly.state.box import SHIPPED_BOX
from sw_console.store.scenarios.loading import FileReader, check_file, read_scenario
from sw_console.table.commands.basic import commands_of
from sw_console.table.dispatcher import Dispatcher
from sw_console.table.table import Table, opening_entry
from tests.games.monopoly.match import PLANETS, Match, box_data, duel, scenario
from tests.support import ROOT, Game, shipped

DEALT = {"hand": None}


def faults(tmp_path, data):
    (path := tmp_path / "file.toml").write_text(tomli_w.dumps(data), encoding="utf-8")
    with pytest.raises(LoadError) as caught:
        check_file(path)
    return str(caught.value)


@pytest.mark.parametrize("sides", ["", "r", "rr", "rrre", "rrree", "rere" * 500])
def test_M1_only_one_or_two_a_side(tmp_path, sides):
    players = [{"id": f"p{n}", "side": {"r": "rebels", "e": "empire"}[side]} for n, side in enumerate(sides)]
    assert "(M1)" in faults(tmp_path, {"game": "monopoly", "title": "T", "players": players})


def test_M2_the_first_listed_starts_but_a_lone_player_always_does():
    assert Match(("vader", "luke")).turn == "vader"
    assert Match(("luke", "finn", "kylo")).state.order == ("kylo", "luke", "finn")
    assert Match(("luke", "kylo", "finn")).state.order == ("kylo", "finn", "luke")  # play passes to the left


def test_M3_sides_alternate_however_they_are_listed():
    game, turns = Match(("luke", "finn", "vader", "kylo")), []
    for _turn in range(5):
        turns.append((game.turn, game.status()["round"]))
        game.land(20)
    assert turns == [("luke", 1), ("vader", 1), ("finn", 1), ("kylo", 1), ("luke", 2)]


def test_M4_six_cards_only_for_one_against_two_and_no_extra_cash():
    three = Match(("luke", "vader", "kylo"), luke=DEALT, vader=DEALT, kylo=DEALT)
    assert (three.each("cards"), three.each("cash")) == ([6, 3, 3], [1500] * 3)
    assert duel(luke=DEALT, vader=DEALT).each("cards") == [3, 3]


def test_M45_a_hand_is_dealt_from_its_own_sides_deck_by_the_seed():
    hands = [Game(shipped("monopoly"), seed).state.hands for seed in (1, 1, 2)]
    assert {card.partition("-")[0] for card in hands[0]["vader"] + hands[0]["kylo"]} == {"empire"}
    assert hands[0] == hands[1] != hands[2]


def test_M5_a_side_cannot_run_out_of_bases(tmp_path):
    assert len(duel(luke={"bases": PLANETS[1:]})["luke"]["bases"]) == 21
    box = box_data()
    box["spaces"][2] = box["spaces"][4] = box["spaces"][5] = box["spaces"][1]
    assert "(M5)" in faults(tmp_path, box)


def test_M6_the_bank_never_runs_dry():
    game = duel(luke={"cash": 999_999})
    game.land(0)
    assert game["luke"]["cash"] == 1_000_199


def test_M8_there_are_no_trades_gifts_loans_or_mortgages():
    game = duel()
    assert not {"trade", "give", "lend", "mortgage", "sell"} & set(commands_of(game.table.game))
    game.refused("set vader cash 0", "forbidden", seat="luke")


def test_M57_the_box_has_the_board_and_two_like_decks_and_planets_have_no_powers():
    box = duel().state.box
    kinds = {
        kind: [n for n, each in enumerate(box.spaces) if each.kind == kind] for kind in {s.kind for s in box.spaces}
    }
    assert kinds == {
        "planet": PLANETS,
        "go": [0],
        "jail": [10],
        "parking": [20],
        "go-to-jail": [30],
        "hyperdrive": [5, 15, 25, 35],
        "bounty-hunter": [12, 28],
        "tax": [4, 38],
        "rebel-card": [2, 17, 33],
        "empire-card": [7, 22, 36],
    }
    prices = "60 60 100 100 120 140 140 160 180 180 200 220 220 240 260 260 280 300 300 320 350 400"
    rents = "10 20 30 30 40 50 50 60 70 70 80 90 90 100 110 110 120 130 130 150 180 200"
    assert " ".join(str(box.spaces[each].price) for each in PLANETS) == prices
    assert " ".join(str(box.spaces[each].rent) for each in PLANETS) == rents
    assert set(plain(box.spaces[1])) == {"kind", "planet", "price", "rent"}
    for side in ("rebels", "empire"):
        deck = [card for card in box.cards.values() if card.deck == side]
        assert list(Counter(card.force.effect for card in deck).values()) == [4, 2, 2, 1, 2, 2, 2, 1, 2]
        assert Counter(card.chance.effect for card in deck) == {
            "pay-bank": 5,
            "go-to-jail": 3,
            "pay-enemies": 3,
            "go-back": 2,
            "next-enemy-base": 2,
            "discard": 1,
            "lose-base": 1,
            "advance-to-go": 1,
        }


def test_an_owner_copies_the_box_changes_it_checks_it_and_plays_with_it(tmp_path):
    check_file(SHIPPED_BOX)
    game = duel()
    game.do("box")
    (box := tmp_path / "mine.toml").write_text(game.text.replace("Hoth", "Jakku").replace("price = 100", "price = 7"))
    check_file(box)
    (path := tmp_path / "s.toml").write_text(tomli_w.dumps(scenario(box="mine.toml")))
    game = Game(path)
    box.unlink()
    game.do("dice 2 4", "roll", "buy")
    assert "Luke buys Jakku (6) for 7." in game.text


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("spaces", 1, "planet"), "Dagoba", "spaces[1].planet"),
        (("spaces", 1, "price"), 0, "spaces[1].price"),
        (("spaces", 1, "rent"), "10", "spaces[1].rent"),
        (("spaces", 4, "kind"), "taxes", 'Did you mean "tax"'),
        (("spaces", 4, "price"), 200, "Only a planet space"),
        (("spaces", 10, "kind"), "parking", "exactly one jail"),
        (("spaces", 20, "kind"), "go", "no other is"),
        (("spaces",), box_data()["spaces"][:39], "This one has 39"),
        (("planets", "Naboo"), "green", "No space is on this planet"),
        (("planets", "Hoth"), "mauve", "planets.hoth"),
        (("numbers", "jail_tries"), 0, "numbers.jail_tries"),
        (("force", "levy", "amount"), 0, "force.levy.amount"),
        (("force", "spy", "amount"), 3, "takes no amount"),
        (("force", "two words"), {"title": "T", "effect": "say-no"}, "cannot be an id"),
        (("chance", "tractor-beam", "amount"), 40, "from 1 to 39"),
        (("chance", "tribute", "title"), "", "A name is one line"),
        (("decks", "rebels", 0, "force"), "sayno", 'Did you mean "say-no"'),
        (("decks", "rebels", 0, "copies"), 10**9, "200 cards at most"),
        (("decks", "jedi"), [], "two decks"),
    ],
)
def test_check_names_the_place_and_the_cause_in_a_box(tmp_path, path, value, message):
    parent = box = box_data()
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = value
    assert message in faults(tmp_path, box)


def test_check_lists_every_fault_of_the_players_at_once(tmp_path):
    found = faults(
        tmp_path,
        scenario(
            luke={"cash": -1, "bases": [2, 6], "hand": ["raid"] * 3},
            vader={"at": 40, "bases": [6], "hand": ["sayno"]},
            finn={"id": "luke", "jailed": True, "at": 3},
            kylo={"id": "empire", "side": "imperial", "name": " "},
        ),
    )
    places = ["[0].cash", "[0].bases", "[0].hand", "[1].at", "[1].bases", "[1].hand", "[2].id", "[2].at", "[3].id"]
    assert [each for each in (*places, "[3].side", "[3].name") if f"players{each}" not in found] == []
    assert "(M53)" in faults(tmp_path, scenario(luke={"bases": PLANETS}))
    assert "absent.toml" in faults(tmp_path, scenario(box="absent.toml"))


def test_letter_case_stray_spaces_and_spanish_are_forgiven():
    game = duel(luke={"id": " Luke", "side": "Rebeldes", "hand": ["Say-No "]}, vader={"side": "EMPIRE", "jailed": True})
    assert (game["luke"]["side"], game["luke"]["hand"], game["vader"]["at"]) == ("rebels", ["say-no"], 10)


def test_the_launchers_names_become_players():
    entrants = [Entrant("Ana María", "rebels"), Entrant("GM", "rebels", True), Entrant("7 [/]", "empire")]
    scene = read_scenario(shipped("monopoly"), 1, entrants).scene
    assert scene.state.order == ("player-2", "ana-maria", "player")
    assert [(each.name, each.cards) for each in scene.state.players.values()] == [
        ("Ana María", 3),
        ("GM", 3),
        ("7 [/]", 6),
    ]
    assert scene.bots == ("player",)
    for names, sides, reason in (("AB", "rr", "M1"), ("Aa", "re", "of their own"), ("A ", "re", "A name is")):
        entrants = [
            Entrant(name, {"r": "rebels", "e": "empire"}[side]) for name, side in zip(names, sides, strict=True)
        ]
        with pytest.raises(LoadError, match=reason):
            read_scenario(shipped("monopoly"), 1, entrants)


def spoiled(data, luck):
    """One value somewhere is replaced or removed."""
    parent = data = copy.deepcopy(data)
    while True:
        key = luck.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
        if not (isinstance(parent[key], dict | list) and parent[key]) or luck.random() < 0.1:
            break
        parent = parent[key]
    words = ["", "luke", "kylo", "rebels", "jail", "buy", "say-no", "debt", "rent", "rebels-1", "Hoth"]
    if luck.random() < 0.2:
        del parent[key]
    else:
        like = {int: [-1, 0, 1, 10, 39, 40, 10**12], str: words, bool: [True, False]}.get(type(parent[key]), [])
        parent[key] = luck.choice([*like * 4, [], {}, 1.5, "x"])
    return data


def plays_or_is_refused(path, data):
    path.write_text(tomli_w.dumps(data), encoding="utf-8")
    try:
        campaign = read_scenario(path, 1)
    except LoadError:
        return False
    session = Dispatcher(Table(MemoryJournal(opening_entry(campaign), campaign), FileReader))
    assert not session.send("gm", "auto 25").refusal
    return True


def test_fuzz_a_spoiled_scenario_or_box_plays_or_is_refused(tmp_path):
    luck, data = random.Random(1), scenario(box=box_data(), luke={"bases": [1], "hand": ["raid"], "cash": 90, "at": 3})
    played = [plays_or_is_refused(tmp_path / "s.toml", spoiled(data, luck)) for _case in range(60)]
    assert 0 < sum(played) < len(played)


def test_fuzz_a_position_spoiled_by_hand_plays_or_is_refused(tmp_path):
    game = Match(luke={"hand": ["say-no"]}, vader={"bases": [39], "hand": ["raid"]})
    game.land(12, "seize 39")
    luck, whole, played = random.Random(2), {"format": 1, **plain(game.table.campaign)}, []
    scene = whole["scenes"][whole["current"]]
    box = scene["state"].pop("box")
    state = scene["state"]
    for _case in range(70):
        scene["state"] = spoiled(state, luck) | {"box": box}
        played.append(plays_or_is_refused(tmp_path / "s.toml", whole))
    assert 0 < sum(played) < len(played)


def test_the_manuals_scenario_is_played_to_its_end():
    page = (ROOT / "docs" / "playing-monopoly.md").read_text(encoding="utf-8")
    game = Game(page.partition("```toml\n")[2].partition("```")[0])
    assert (game.status("leia")["cash"], game.status("tarkin")["hand"]) == (2000, ["get-out", "say-no"])
    assert game.do("auto 5000")["over"]
