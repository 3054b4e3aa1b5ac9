"""The templates of the book's combatants (chapters 15, 17 and 19-21): their figures and names, and a round of each."""

import pytest

from sw_console.games.d6.scenario.spelling import misspelt_skills
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.book_templates import book_templates
from sw_console.games.d6.state.codes import code
from sw_console.games.d6.state.tables import data_file
from sw_console.store.library import save_template
from tests.games.d6.combat import condition, duel, foe, pool_of, rebel, started, told
from tests.support import SCENARIOS, SPACE, SURFACE, Game, battle

ARENAS = {
    "character": (SURFACE, "human", 1),
    "vehicle": (SURFACE | {"square": 20}, "at-st", 5),
    "starship": (SPACE | {"square_metres": 2000}, "tie-fighter", 5),
}
"""For each kind of template: a map on which it covers few squares, an opponent, and the squares to it."""


@pytest.mark.parametrize("key", templates.listed())
def test_every_template_is_added_and_fights_a_round(key):
    template = templates.listed()[key]
    map, opponent, away = ARENAS[template.get("kind", "character")]
    foes = foe("b", (30, 30 - away), opponent), foe("reserve", (3, 3), opponent)
    game = battle(*foes, map=map, sides=["rebels", "empire"])
    game.do(f"add {key} rebels 30,30 N id=a")
    if "character_points" in template:  # so that nothing is asked
        game.do("set a character_points 0")
    game.do("initiative rebels")
    if "kind" not in template and key != "ysalamiri":  # it has not a whole die of Strength (p332)
        assert code(game.do("strike a b")["pool"]).dice
    elif "kind" in template and "weapons" in template:
        gun = templates.key_for(template["weapons"][0]["name"])
        assert code(game.do(f"fire a b {gun}")["pool"]).dice
    game.do("damage a 1D", "end")
    assert "damage" in told(game)
    assert game.status()["round"] == 2


@pytest.mark.parametrize("key", [key for key, template in book_templates().items() if "weapons" in template])
def test_every_weapon_of_a_template_can_be_used(key):
    map, opponent, away = ARENAS[book_templates()[key].get("kind", "character")]
    game = started(rebel(template=key, at=(30, 30)), foe(at=(30, 30 - away), template=opponent), map=map)
    for weapon in game.state.figures["a"].sheet.weapons:
        line = {"melee": "strike a b", "grenade": "throw a 30,22"}.get(weapon.kind, "fire a b")
        game.do(f"force {line} {templates.key_for(weapon.name)}")
        assert game.events, weapon.name
        game.do("undo")


def test_no_skill_is_below_its_attribute_or_misspelt():
    attribute_of = data_file("tables")["skills"]
    for key, template in book_templates().items():
        assert not list(misspelt_skills(template, ())), key
        skills, attributes = template.get("skills", {}), template.get("attributes", {})
        for name, dice in skills.items():
            broad = name.partition(":")[0]
            floor = skills.get(broad) if broad != name else None
            assert code(dice) >= code(floor or attributes.get(attribute_of.get(broad), "0D")), (key, name)


def test_no_template_of_the_book_has_the_key_of_a_released_one():
    assert not book_templates().keys() & templates.shipped().keys()


def test_p329_a_rancor_bites_with_its_strength_and_its_hide_is_armor():
    game = duel(1, a={"template": "rancor"}, b={"template": "rancor"})
    game.do("dice =20 =30 =25", "strike a b teeth")
    assert pool_of(game, "damage") == {"strength": "7D", "teeth": "5D"}
    assert pool_of(game, "damage", "resistance") == {"strength": "7D", "armor": "3D"}
    assert condition(game, "b") == "wounded"


@pytest.mark.parametrize("name", ["krayt-dragon", "Krayt Dragon", "dragón krayt", "DRAGON KRAYT"])
def test_a_template_answers_to_its_title_in_either_language(name):
    game = duel(a={"template": name})
    game.do(f"add {templates.key_for(name)} empire 3,3")
    assert game.state.figures["a"].sheet.title == game.state.figures["krayt-dragon"].sheet.title == "Krayt dragon"


def test_a_misspelt_name_gets_the_nearest():
    assert '"rancor"' in duel().refused("add rankor empire 3,3", "unknown")


@pytest.mark.parametrize("name", ["wampa", "soldado-clon"])
def test_the_users_own_template_comes_before_the_books(name, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    save_template("d6", name, {"title": "Mine", "move": 3})
    game = duel(a={"template": name})
    assert game.state.figures["a"].sheet.title == "Mine"
    game = duel()
    game.do(f"add {name} empire 3,3")
    assert game.state.figures[name].sheet.title == "Mine"


def test_a_scenarios_template_can_be_like_one_of_the_books():
    game = duel(a={"template": "cub"}, templates={"cub": {"like": "wampa", "attributes": {"strength": "4D"}}})
    sheet = game.state.figures["a"].sheet
    assert (sheet.move, sheet.attributes["strength"]) == (
        13,
        code("4D"),
    )


def test_the_library_lists_them():
    assert duel().do("library bounty hunter")["templates"] == [
        f"{rank}-bounty-hunter" for rank in ("novice", "veteran", "master")
    ]


def test_they_are_not_read_until_one_is_asked_for():
    book_templates.cache_clear()
    for path in (each for each in SCENARIOS if each.parent.name == "d6" and each.stem != "duel"):
        Game(path).status()
    duel().do("add stormtrooper empire 3,3")
    assert book_templates.cache_info().currsize == 0
