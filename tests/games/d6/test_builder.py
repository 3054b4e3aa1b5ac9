"""Making characters by commands (pp23-26, pp370-371). tests/cases/characters has the book's worked examples."""

import pytest

from sw_console.engine.parsing.echo import echo
from sw_console.engine.seats.roles import all_seats
from sw_console.games.d6.compendium.archetypes import Archetype
from sw_console.games.d6.compendium.catalog import BOOK
from sw_console.games.d6.compendium.combatants import Droid
from sw_console.games.d6.compendium.species import Species
from sw_console.games.d6.state.codes import code
from sw_console.i18n.language import use_language
from sw_console.table.commands.basic import commands_of
from tests.support import SURFACE, Game, battle, figure, shipped


def table(**more):
    return battle(figure("mara", "human", "rebels"), figure("tk", "stormtrooper", "empire"), map=None, **more)


def left(data):
    return data["attribute_dice_left"], data["skill_dice_left"]


def pips(codes):
    return sum(each.pips for each in codes)


def gains(sheet):
    """Return the pips by which each skill passes its attribute, or for a Force skill 0D."""
    bases = {name: sheet.attributes.get(BOOK.find("skill", name).attribute, code("0D")) for name in sheet.skills}
    return {name: (dice - bases[name]).pips for name, dice in sheet.skills.items()}


@pytest.mark.parametrize("archetype", BOOK.all(Archetype), ids=lambda each: each.key)
def test_p23_every_archetype_is_built_within_the_rules(archetype):
    game = table()
    assert left(game.do(f"create nia {archetype.key}")) == ("0D", str(archetype.skill_dice))
    game.do("autofill nia", "finish nia")
    sheet = game.state.figures["nia"].sheet
    assert (sheet.attributes, sheet.move, sheet.credits) == (archetype.attributes, archetype.move, archetype.credits)
    assert (sheet.character_points, sheet.force_points) == (5, 2 if archetype.force_sensitive else 1)
    doubled = ("hide", "search", "sneak") if archetype.species == "ewok" else ()
    spent = {
        name: gain // 2 if name in doubled else gain - archetype.force_skills.get(name, code("0D")).pips
        for name, gain in gains(sheet).items()
    }
    assert sum(spent.values()) == archetype.skill_dice.pips
    assert max(spent.values()) <= (12 if archetype.species == "droid" else 6)
    game.do("roll nia dodge", "sheet nia")


@pytest.mark.parametrize("species", BOOK.all(Species), ids=lambda each: each.key)
@pytest.mark.parametrize("start", ["custom", "smuggler"])
def test_p25_every_species_is_built_within_its_ranges(species, start):
    game = table()
    game.do(f"create nia {start} species={species.key}", "autofill nia", "finish nia")
    sheet = game.state.figures["nia"].sheet
    assert all(least <= sheet.attributes[name] <= most for name, (least, most) in species.attributes.items())
    if species.droid:
        assert pips(sheet.attributes.values()) + sum(gains(sheet).values()) == 25 * 3
    else:
        assert (pips(sheet.attributes.values()), sheet.move) == (species.starting_dice.pips, species.move[0])
    assert game.status("nia")["species"] == species.key


@pytest.mark.parametrize("droid", [each for each in BOOK.all(Droid) if each.playable], ids=lambda each: each.key)
def test_p370_a_stock_droid_keeps_its_attributes_and_skills(droid):
    game = table()
    if code(game.do(f"create nia {droid.key}")["skill_dice_left"]).pips < 0 or BOOK.find("archetype", droid.key):
        return
    assert "keeps its" in game.refused("allot nia knowledge 0D")
    game.do("autofill nia", "finish nia")
    sheet = game.state.figures["nia"].sheet
    assert sheet.is_droid
    assert all(sheet.skills.get(name, dice) >= dice for name, dice in droid.sheet.skills.items())


def test_p370_p371_a_new_droid_shares_25d_and_a_skill_takes_4d():
    game = table()
    assert left(game.do("create zed custom species=droid")) == ("25D", "25D")
    game.refused("allot zed technical 13D+1")
    game.do("allot zed technical 13D", "allot zed perception 3D", "revise zed move 6")
    game.refused("allot zed search 7D+1")
    assert left(game.do("allot zed search 7D", "attach zed search 2D", "allot zed strength 3D")) == ("0D", "0D")
    game.refused("revise zed sensitive yes")
    game.do("finish zed")
    assert (game.do("plan roll zed search")["pool"], game.state.figures["zed"].sheet.move) == ("9D", 6)


@pytest.mark.parametrize(
    ("species", "skill", "gain", "dice_left"),
    [
        ("ewok", "sneak", "4D", "5D"),
        ("duros", "astrogation", "2D", "6D"),
        ("duros", "astrogation", "3D", "5D"),
        ("iktotchi", "space transports", "3D", "5D"),
        ("republic-clone", "blaster", "2D", "7D"),
        ("chiss", "scholar: art", "2D", "6D"),
    ],
)
def test_a_species_bonus_at_creation_gives_so_much_and_no_more(species, skill, gain, dice_left):
    game = table()
    game.do(f"create nia custom species={species}")
    base = BOOK.get(Species, species).attributes[BOOK.find("skill", skill.partition(":")[0]).attribute][0]
    assert game.do(f"allot nia {skill} {base + code(gain)}")["skill_dice_left"] == dice_left
    game.refused(f"allot nia {skill} {base + code('5D')}")


def test_p26_a_custom_characters_force_skill_costs_an_attribute_die():
    game = table()
    game.do("create nia custom")
    assert "Force-sensitive" in game.refused("allot nia control 1D")
    assert left(game.do("revise nia sensitive yes", "allot nia control 2D")) == ("5D", "6D")
    game.refused("revise nia sensitive no")
    game.refused("create vesk bounty-hunter force=yes")
    game.do("create hutt custom species=hutt force=yes")
    game.refused("allot hutt control 1D")


def test_skills_and_specializations_follow_a_changed_attribute():
    game = table()
    game.do(
        "create nia custom", "allot nia blaster 3D", "allot nia blaster: Blaster Pistol 4D", "allot nia dexterity 4D"
    )
    assert game.do("drafts nia")["codes"]["blaster: blaster pistol"] == "6D"
    assert game.do("allot nia blaster:blaster-pistol 5D")["skill_dice_left"] == "6D"


def test_p24_gear_is_bought_within_the_credits_and_can_be_taken_back():
    game = table()
    game.do("create dax smuggler")
    assert game.do("outfit dax medpac 3")["credits"] == 1700
    assert "Credits short" in game.refused("outfit dax blaster rifle 2")
    game.do("outfit dax medpac 1", "autofill dax", "revise dax ship-name Second Chance", "finish dax")
    sheet, ship = game.state.figures["dax"].sheet, game.state.figures["dax-ship"]
    assert (sheet.credits, sheet.medpacs, sheet.debt) == (1900, 1, 25000)
    assert (ship.name, ship.template, ship.side) == ("Second Chance", "yt-1300", "rebels")


def test_p26_the_gm_rolls_starting_credits():
    game = table()
    assert game.do("create nia custom", "dice 3 4", "revise nia wealth average")["credits"] == 1750


def test_a_limit_that_the_gm_overrules_does_not_stop_the_finish_or_let_the_player_go_further():
    game = table()
    game.do("create dax smuggler", "force allot dax blaster 6D+1")
    game.refused("allot dax blaster 7D+1", seat="dax")
    game.do("autofill dax", "finish dax")
    assert game.do("plan roll dax blaster")["pool"] == "6D+1"


def test_a_newcomer_makes_a_character_from_a_seat_of_their_own_and_the_gm_approves_it():
    game = table()
    game.do("hide tk", "seat all hold", "create nia", "create oru")
    assert "nia" in all_seats(game.table.campaign)
    game.do("create nia gambler name=Nia Voss", "allot nia con 5D", seat="nia")
    game.do("create oru minor-jedi", seat="oru")
    for line in ("allot oru control 2D", "abandon oru", "revise nia credits 9000", "roll mara dodge"):
        game.refused(line, "forbidden", seat="nia")
    game.refused("finish nia", seat="nia")
    assert game.do("autofill nia", "finish nia", seat="nia") == {"waiting": ["gm"]}
    assert "nia" not in game.state.figures
    game.do("accept nia", "seat all free")
    game.do("roll nia con", seat="nia")
    assert (game.status("nia")["name"], game.do("drafts")["ids"]) == ("Nia Voss", ["oru"])


def test_a_seated_player_makes_a_second_character():
    game = table()
    game.do("create kid kid", "autofill kid", seat="mara")
    game.refused("allot kid dodge 4D+2", "forbidden", seat="tk")
    assert "kid" not in all_seats(game.table.campaign)


def test_a_draft_follows_the_party_and_finishing_undoes():
    game = table()
    game.do("create nia gambler", "scene cantina", "autofill nia", "finish nia", "undo")
    assert game.do("drafts nia")["skill_dice_left"] == "0D"


@pytest.mark.parametrize(
    ("line", "kind", "words"),
    [
        ("create mara kid", "illegal", "already"),
        ("create nia kid", "illegal", "being made already"),
        ("create gm kid", "syntax", "cannot be an id"),
        ("create zed smugler", "unknown", "Smuggler"),
        ("create zed kid species=wooky", "unknown", "Wookiee"),
        ("allot nia blastr 4D", "unknown", "Blaster"),
        ("allot nia blaster 1D", "illegal", "starts at"),
        ("allot nia blaster: 4D", "syntax", "subject"),
        ("allot nia engineering 1D", "illegal", "family"),
        ("allot zed blaster 4D", "unknown", "being made"),
        ("revise nia name " + "x" * 61, "syntax", "60"),
        ("attach nia search 1D", "illegal", "droid"),
    ],
)
def test_bad_input_is_named(line, kind, words):
    game = table()
    game.do("create nia gambler")
    assert words in game.refused(line, kind)


def test_a_ready_character_a_named_npc_and_a_ship_take_a_command_each():
    game = table()
    assert game.do("pregen brash-pilot Tavi Rellow species=sullustan")["ids"] == ["tavi"]
    assert game.do("commission x-wing Red Nine")["ids"] == ["red"]
    assert (game.status("tavi")["species"], game.status("red")["name"]) == ("sullustan", "Red Nine")
    mapped = battle(figure("mara", "human", "rebels", (1, 1)), map=SURFACE)
    names = {
        mapped.status(mapped.do(f"npc {each} rebels 4,4")["ids"][0])["name"] for each in ("gambler", "stormtrooper")
    }
    assert len(names) == 2
    assert mapped.do("npc gambler rebels 6,6 name=Lucky Vane hidden=yes")["ids"] == ["lucky"]


def test_a_name_of_several_words_stays_whole_in_a_translated_echo():
    use_language("es")
    try:
        shown = echo("create nia kid name=Nia del Voss force=yes", commands_of(table().table.game))
    finally:
        use_language("en")
    assert "nombre=Nia del Voss " in shown


def test_each_change_to_a_draft_is_told_in_words():
    game = table()
    game.do("create nia smuggler name=Nia")
    told = {
        "revise nia name Korr": "The new character is now called Korr.",
        "revise nia ship-name Lazy Mynock": "Korr names the ship Lazy Mynock.",
        "revise nia ship none": "Korr starts with no ship.",
        "revise nia description Tall": "Korr has a new description.",
        "revise nia debt 50": "Korr starts with a debt of 50 credits.",
        "revise nia sensitive yes": "Korr is Force-sensitive.",
        "allot nia blaster 4D+1": "Korr's blaster is now 4D+1.",
        "outfit nia medpac 2": "Korr starts with medpac ×2.",
        "outfit nia medpac 0": "Korr does without medpac.",
        "autofill nia": "Korr's remaining dice are spent.",
    }
    for line, words in told.items():
        game.do(line)
        assert game.text == words


def test_an_attribute_can_be_typed_as_a_sheet_shortens_it():
    game = Game(shipped("cantina"))
    game.do("create ysa custom")
    assert game.do("allot ysa Dex 4D")["attribute_dice_left"] == "4D"  # of a human's 18D, with 2D in the other five
