"""`lookup`, and the GM's own entries in a campaign, a scenario and the library."""

import subprocess
import sys

from sw_console.store.library import library_folder
from tests.support import Game, figure, scenario_text

GUNS = """
[compendium.weapon.zapper]
like = "blaster-pistol"
damage = "6D"
cost = 80

[compendium.weapon.broken]
like = "blaster-pistol"
damage = "lots"

[compendium.creature.cub]
like = "wampa"
sheet = { move = 9 }
"""


def scenario(more="", *figures):
    people = (figure("ann", "human", "rebels", credits=1000), figure("foe", "human", "empire"), *figures)
    return scenario_text(*people, map=None, gm_sides=["empire"]) + more


def in_library(text):
    library_folder("d6").mkdir(parents=True, exist_ok=True)
    (library_folder("d6") / "guns.toml").write_text(text, encoding="utf-8")


def test_lookup_reads_an_entry_lists_a_kind_and_compares_p353():
    game = Game(scenario())
    assert game.do("lookup weapon Heavy Blaster Pistol", seat="ann") == {
        "name": "heavy-blaster-pistol",
        "page": 353,
        "damage": "5D",
        "ranges": "3-7/25/50",
        "ammo": 25,
        "cost": 750,
    }
    assert "Availability" in game.text
    assert "wookiee" in game.do("lookup species")["names"]
    assert game.do("lookup droid repair")["attribute"] == "technical"
    assert game.do("lookup gear cost<5")["names"] == ["ration-pack"]
    assert "Bowcaster" in game.refused("lookup weapon bocaster", "unknown")
    game.refused("lookup wepon bowcaster", "unknown")


def test_a_broken_entry_of_the_library_is_named_and_the_rest_work():
    in_library(GUNS)
    game = Game(scenario())
    assert game.do("lookup weapon")["faults"][0].startswith("guns.toml: weapon.broken.damage")
    assert game.do("buy ann zapper", seat="ann")["credits"] == 920
    game.do("add cub empire")
    assert game.state.figures["cub"].sheet.move == 9
    assert "guns.toml" not in game.refused("lookup creature cub", "unknown", seat="ann")


def test_a_library_file_that_is_written_later_reaches_the_gm_at_once_and_players_when_copied():
    game = Game(scenario())
    in_library(GUNS)
    assert game.do("lookup weapon zapper")["damage"] == "6D"
    game.refused("lookup weapon zapper", "unknown", seat="ann")
    game.do("entries")
    assert game.do("lookup weapon zapper", seat="ann")["cost"] == 80


def test_a_later_scenario_brings_its_entries(tmp_path):
    (tmp_path / "next.toml").write_text(scenario(GUNS, figure("pet", "cub", "empire")), encoding="utf-8")
    game = Game(scenario())
    game.do('define gear "data tapes" cost=5', f"scene {tmp_path / 'next.toml'}")
    assert game.state.figures["pet"].sheet.move == 9
    assert (game.do("lookup zapper")["cost"], game.do("lookup data tapes")["cost"]) == (80, 5)
    assert "weapon.broken.damage" in game.do("lookup weapon")["faults"][0]


def test_a_changed_entry_leaves_what_was_made_from_it_fault_22():
    game = Game(scenario())
    game.do("define weapon dl-44 like=heavy-blaster-pistol damage=5D+1 cost=900 name=Old Faithful", "buy ann dl-44")
    game.do("define weapon dl-44 damage=1D", "undefine weapon dl-44")
    assert str(game.state.figures["ann"].sheet.weapon("old faithful").damage) == "5D+1"
    assert "damage" in game.refused("define weapon x like=knife damage=lots", "syntax")
    assert "0D" in game.refused("define weapon x like=knife damage=-1D", "syntax")
    game.refused("define gear x cost=1", "forbidden", seat="ann")


def test_add_knows_an_entrys_other_names():
    assert Game(scenario()).do("add probot empire")["ids"]


def test_a_fight_does_not_load_the_compendium():
    program = (
        "import sys; from tests.support import Game, shipped; game = Game(shipped('dogfight')); "
        "game.do('initiative'); game.table.game.presenter(); "
        "print([name for name in sys.modules if 'd6.compendium' in name])"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout == "[]\n"
