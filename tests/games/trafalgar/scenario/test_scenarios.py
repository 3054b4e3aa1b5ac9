"""Scenario files, an owner's tables, and the GM's corrections."""

import re
import shutil

import pytest

from sw_console.engine.errors import LoadError
from sw_console.games.trafalgar.state.tables import FILE
from sw_console.store.scenarios.loading import check_file
from tests.games.trafalgar.fleet import FAR, Battle, mars, pluton, ship, text
from tests.support import ROOT, Game, shipped


def faults(source):
    with pytest.raises(LoadError) as caught:
        Game(source)
    return str(caught.value)


def places(source):
    return sorted(re.findall(r"\b((?:ships\[\d+\]|map|wind|tables|options)\.[\w.]+):", faults(source)))


def test_words_are_read_in_any_case_and_either_language():
    clean = Battle(
        mars(rate="frigate", sail="full", port="chain"),
        ship("heros", "allies", (5, 5), "SW"),
        pluton(follows="heros"),
        wind="NW",
    )
    loose = Battle(
        {"ID": " Mars", "Side": "British ", "Class": "Fragata", "at": [10, 10], "heading": "north", "name": "mars"}
        | {"sail": "FULL", "port": "Palanqueta"},
        ship("heros", "ALLIES", (5, 5), "Suroeste", 74),
        pluton(heading="Norte", follows="Héros"),
        wind="north-west",
        strength="Brisa",
    )
    assert loose.state == clean.state


def test_commands_are_read_in_any_case_and_either_language():
    game = Battle(mars(), pluton())
    for line in ("MOVE Mars 1R1", "move mars 1 e 1", "move mars 1d1", "move mars TO 11,8 Noreste"):
        assert game.do(f"plan {line}")["to"] == [11, 8]
    assert "Two numbers" in game.refused("move mars 1 2", "syntax")
    assert "200 squares" in game.refused(f"move mars {'9' * 50}", "syntax")


def test_every_fault_is_listed_at_once_with_its_place():
    source = text(
        mars((70, 10), "up", hull=99, colour="red"),
        pluton(rate="galleon", leader=50, sail="all"),
        ship("aigle", "allies", (13, 10), follows="mars"),
        {"id": "argus", "side": "allies"},
        wind="up",
        tables={"fatigue": {"limit": 0}, "bands": {"x": 1}},
        options={"wins_ties": "dutch"},
    )
    assert places(source) == sorted(
        [
            *("ships[0].at", "ships[0].heading", "ships[0].hull", "ships[0].colour"),
            *("ships[1].class", "ships[1].leader", "ships[1].sail", "ships[2].at", "ships[2].follows"),
            *("ships[3].class", "ships[3].at", "ships[3].heading"),
            *("wind.from", "tables.fatigue.limit", "tables.bands.x", "options.wins_ties"),
        ]
    )


def test_a_faulty_map_does_not_hide_the_ships_faults():
    assert places(text(mars(hull=0), FAR, map={"width": "wide"})) == ["map.height", "map.width", "ships[0].hull"]


def test_the_limits_of_the_map_the_fleets_and_a_name():
    fleet = [ship(f"s{n}", ("british", "allies")[n % 2], (n * 3, 999)) for n in range(301)]
    assert len(Battle(*fleet[:300], map={"width": 1000, "height": 1000}).state.fleet) == 300
    assert "300 ships at most" in faults(text(*fleet))
    assert "1 to 1000" in faults(text(mars(), FAR, map={"width": 1001, "height": 60}))
    assert "60 characters" in faults(text(mars(name="M" * 61), FAR))
    assert "two sides" in faults(text(mars(), FAR, ship("batavia", "dutch", (1, 1))))


def test_an_owner_replaces_the_stand_ins_with_a_file_and_adds_a_class(tmp_path):
    own = shutil.copy(FILE, tmp_path / "own.toml")
    rows = "74 = { power = 12, hull = 40, decks = 2, size = 3 }\nxebec = { power = 3, hull = 8, decks = 1, size = 1 }"
    own.write_text('game = "trafalgar"\n' + re.sub(r"(?m)^74 = .*", rows, own.read_text()))
    check_file(own)
    (path := tmp_path / "battle.toml").write_text(text(mars(), pluton(rate="xebec"), tables="own.toml"))
    game = Game(path)
    assert (game.status("mars")["hull"], game.do("plan fire mars pluton")["dice"], game.status("pluton")["hull"]) == (
        40,
        11,
        8,
    )
    assert len(game.do("tables")["entries"]) == 6
    own.write_text('game = "trafalgar"\n[class]\nxebec = { power = 3 }\n[band]\nlong = { to = 1 }')
    with pytest.raises(LoadError, match=r"(?s)class\.xebec.*band\.long\.to"):
        check_file(own)


def test_a_house_rule_changes_one_entry_in_play():
    game = Battle(mars(hull=18), pluton())
    game.do("rule class.74.hull 30", "rule band.medium.dice 2")
    assert (game["mars"]["hull"], game.do("plan fire mars pluton")["dice"]) == (27, 6)
    assert "nearer" in game.refused("rule band.long.to 2")
    game.refused("rule fatigue.limit many", "syntax")
    game.do("rule class.74.hull default")
    assert (game["mars"]["hull"], game.do("tables")["entries"]) == (18, {"band.medium.dice": 2})


def test_the_gm_sets_a_ships_values_within_what_can_be():
    game = Battle(mars(), pluton(), ship("aigle", "allies", (40, 40)))
    game.do("set mars class frigate", "set pluton side british", "set mars leader -1", "set mars heading south")
    assert [game["mars"][key] for key in ("hull", "crews", "leader", "heading")] == [12, 2, -1, "S"]
    assert (game["pluton"]["side"], game.status()["scores"]["british"]) == ("british", 0)
    for line in ("hull 13", "at 13,10", "at 60,0", "crews 3", "allowance 4"):
        game.refused(f"set mars {line}")


def test_the_shipped_fleets_of_1805():
    fleet = Game(shipped("trafalgar")).state.fleet
    of_the_line = [each.side for each in fleet if each.rate not in ("frigate", "corvette")]
    assert (len(fleet), of_the_line.count("british"), of_the_line.count("allies")) == (73, 27, 33)


def test_the_scenario_in_the_manual_is_played_to_its_end():
    page = (ROOT / "docs" / "rules-trafalgar.md").read_text(encoding="utf-8")
    assert Game(re.search(r'```toml\n(game = "trafalgar"\ntitle.*?)```', page, re.DOTALL)[1]).do("auto 5000")["over"]
