"""Stat blocks in every layout, as people save and type them."""

import random
import re
import textwrap
import tomllib
from pathlib import Path

import pytest

from sw_console.games.d6.importing import reading
from sw_console.games.d6.importing.importer import BattleImporter
from sw_console.games.d6.importing.notation import ranges_in
from sw_console.games.d6.state import templates
from sw_console.store.import_files import import_file
from sw_console.store.scenarios.loading import FileReader
from tests.support import SPACE, SURFACE, battle, figure

BLOCKS = Path(__file__).with_name("blocks")
EXPECTED = tomllib.loads((BLOCKS / "expected.toml").read_text(encoding="utf-8"))
KEYS = ("scale", "length", "space", "move", "maneuverability", "hull", "shields", "dexterity", "perception", "strength")
SHIP = "Probe\nScale: Starfighter\nSkill: Starfighter piloting\nSpace: 8\nHull: 4D\n"
GUN = "Weapons:\nLaser\nFire Arc: Front\nSpace Range: 1-3/12/25\nDamage: 5D\n"


def text_of(name):
    return (BLOCKS / f"{name}.txt").read_text(encoding="utf-8")


def read(text):
    return BattleImporter().templates(text, "Untitled", FileReader())


def one(text):
    (found,) = read(text)
    return found


def stated(found):
    values = {key: found.given[key] for key in KEYS if key in found.given}
    return values | {"weapons": [weapon["damage"] for weapon in found.given["weapons"]]}


def wanted(name):
    return [
        {key: each[key] for key in KEYS if key in each} | {"weapons": each.get("weapons", [])}
        for each in EXPECTED[name]
    ]


def narrowed(value, model):
    """The part of a value that the model speaks of."""
    if isinstance(model, dict):
        return {key: narrowed(value.get(key), item) for key, item in model.items()}
    if isinstance(model, list) and len(value) == len(model):
        return [narrowed(*pair) for pair in zip(value, model, strict=True)]
    return value


@pytest.mark.parametrize("name", EXPECTED)
def test_each_layout_is_read(name):
    found = read(text_of(name))
    assert [stated(each) for each in found] == wanted(name)
    for each, expected in zip(found, EXPECTED[name], strict=True):
        assert each.given.get("skills") == expected.get("skills", each.given.get("skills"))
        assert narrowed(each.data, expected.get("template", {})) == expected.get("template", {})
        assert [remark.line for remark in each.remarks if remark.unread] == expected.get("unread", [])


TYPINGS = {
    "lower": str.lower,
    "upper": str.upper,
    "d6": lambda text: re.sub(r"(?<=\d)D\b", "D6", text),
    "spaced pips": lambda text: re.sub(r"(?<=\dD)\+", " + ", text),
    "stray spaces": lambda text: text.replace(": ", " :\u00a0 ").replace("\n", "  \n"),
    "decimal comma": lambda text: re.sub(r"(?<=\d)\.(?=\d\b)", ",", text),
    "no accents": lambda text: text.translate(str.maketrans("áéíóúñÁÉÍÓÚ", "aeiounAEIOU")),
    "colour codes": lambda text: re.sub(r"(?m)^(\w+):", "\x1b[1m\\1\x1b[0m:", text),
    "dashes": lambda text: re.sub(r"(?<=\d)-(?=\d)", "\u2013", text),
}


@pytest.mark.parametrize("typing", TYPINGS)
def test_however_it_is_typed_it_reads_alike(typing):
    for name in EXPECTED:
        assert [stated(each) for each in read(TYPINGS[typing](text_of(name)))] == wanted(name), name


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_however_it_is_saved_it_reads_alike(tmp_path, encoding, line_end):
    text = text_of("spanish-fighter") + text_of("wiki-capital")
    (tmp_path / "saved.txt").write_bytes(text.replace("\n", line_end).encode(encoding))
    assert import_file(tmp_path / "saved.txt").templates == read(text)


@pytest.mark.parametrize("name", ["fan-site-fighter", "spanish-fighter", "sourcebook-character", "pdf-freighter"])
def test_one_paragraph_reads_alike_wherever_its_lines_are_broken(name):
    paragraph = " ".join(text_of(name).replace("gun-\n", "gun").split())
    for width in (*range(24, 80, 5), 10_000):
        assert [stated(each) for each in read(textwrap.fill(paragraph, width))] == wanted(name), width


def test_every_block_of_one_long_file_is_found_and_has_a_name_of_its_own():
    names = [name for name in EXPECTED if not name.startswith(("wiki-fighter", "wiki-table"))]
    found = read("\n\n".join(map(text_of, names * 2)))
    assert [stated(each) for each in found] == [each for name in names * 2 for each in wanted(name)]
    assert len({each.name for each in found}) == len(found)


@pytest.mark.parametrize("name", EXPECTED)
def test_each_template_can_be_placed_and_can_fight(name):
    for found in read(text_of(name)):
        in_space = found.data.get("kind") == "starship"
        enemy = figure("foe", "cr90" if in_space else "human", "empire", (300, 100))
        board = (SPACE if in_space else SURFACE) | {"width": 900, "height": 900}
        game = battle(enemy, figure("friend", enemy["template"], "rebels", (800, 800)), map=board, rounds=False)
        game.do(*BattleImporter().keeping(found), f"add {found.name} rebels 300,500 id=new")
        sheet = game.state.figures["new"].sheet
        assert sheet == templates.read_sheet(found.data, FileReader(), "")
        length = game.status("new")["size"][0]
        game.do(f"place new 300,{102 + length * sheet.is_craft if sheet.is_craft else 101}")
        for weapon in sheet.weapons[:1]:
            verb = {"melee": "strike", "grenade": "throw"}.get(weapon.kind, "fire")
            game.do(f"force {verb} new foe {weapon.name}")
            assert {"hit", "missed", "struck-home", "struck-wide"} & {event.type for event in game.events}


@pytest.mark.parametrize("label", ["Space Range", "Space", "space\nrange", "Alcance espacial"])
def test_a_weapons_space_range_is_not_the_ships_space(label):
    found = one(f"Craft: Mine\nHull: 2D\nWeapons:\nLaser\n{label}: 2-4/12/25\nScale: Capital\nDamage: 5D")
    assert "space" not in found.given and "scale" not in found.given
    assert found.data["weapons"][0]["ranges"] == "2-4/12/25"
    assert any("gives no Space" in remark.message for remark in found.remarks)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Shields: strong", "such as 3D+1"),
        ("Hull: 5D", "given twice"),
        ("Primary Hyperdrive Unit: x2", 'no label "Primary Hyperdrive Unit"'),
        ("Passive: 30", "such as 25/1D"),
        ("Cover: tarpaulin", "such as 1/2"),
        ("Plating 2D", ""),
    ],
)
def test_a_line_that_is_not_understood_is_listed_and_changes_nothing(line, message):
    found, clean = one(f"{SHIP}{line}\n{GUN}"), one(SHIP + GUN)
    assert not clean.remarks
    ((number, text, cause, unread),) = found.remarks
    assert (number, text, unread) == (6, line, True) and message in cause
    assert found.data == clean.data | {"notes": line}


@pytest.mark.parametrize(
    ("line", "key", "value", "assumed"),
    [
        ("Length: 1,600 meters", "length", 1600, False),
        ("Length: 1 600 m", "length", 1600, False),
        ("Length: 9,6 m", "length", 9.6, False),
        ("Length: 1.6 kilometers", "length", 1600, False),
        ("Length: 12.125 m", "length", 12.125, True),
        ("Length: 4 m tall, 20 m long", "length", 20, False),
        ("Length: 20-25 meters", "length", 20, True),
        ("Atmosphere: 330,950 kmh", "move", 330, False),
        ("Atmosphere: 365,1050 kmh", "move", 365, False),
        ("Atmosphere: 1,000 kmh", "move", 350, True),
        ("Shields: 1D (2D at rest)", "shields", "1D", True),
        ("Shie1ds: lD+2", "shields", "1D+2", True),
        ("Hyperdrive: x.75", "hyperdrive", 0.75, False),
        ("Nav Computer: No", "nav_computer", False, False),
    ],
)
def test_whatever_is_settled_by_a_guess_is_reported(line, key, value, assumed):
    found = one(f"{SHIP}{line}")
    assert found.data[key] == value
    assert [remark.unread for remark in found.remarks] == [False] * assumed


@pytest.mark.parametrize(
    ("text", "ranges"),
    [
        ("50-500/1.5/3 Km", "50-500/1500/3000"),
        ("50-200/500/1 km", "50-200/500/1000"),
        ("100-300/1,200/2,500m", "100-300/1200/2500"),
        ("100-300/1,2/2,5 km", "100-300/1200/2500"),
        ("6-30/70/150 km", "6000-30000/70000/150000"),
        ("200 m-2/5/10km", "200-2000/5000/10000"),
        ("3-10/11-30/31-120", "3-10/30/120"),
        ("1 / 3 / 7", "1/3/7"),
    ],
)
def test_ranges_in_mixed_units(text, ranges):
    assert str(ranges_in(text).ranges) == ranges


@pytest.mark.parametrize("line", ["Water Move: 10", "Bought from a Jawa", "Fighters: 2", "Escape craft"])
def test_an_ordinary_extra_line_is_a_note(line):
    found = one(f"{SHIP}{line}\n{GUN}")
    assert not found.remarks and found.data == one(SHIP + GUN).data | {"notes": line}


def test_a_label_that_a_weapon_has_twice_does_not_make_it_two():
    found = one(SHIP + GUN.replace("Damage", "Space Range: 100-300/1.2/2.5 km\nDamage"))
    assert [(each["name"], each["ranges"]) for each in found.data["weapons"]] == [("laser", "1-3/12/25")]
    assert [(remark.line, remark.unread) for remark in found.remarks] == [(10, True)]


def test_gear_with_a_bare_code_is_a_weapon_and_says_so():
    found = one("Dex 2D. Move 10. Zapper (5D), scanner (+1D), jet pack (2D of thrust)")
    assert [each["name"] for each in found.given["weapons"]] == ["Zapper"]
    assert any("taken to be a weapon" in remark.message for remark in found.remarks)


def test_a_value_with_a_colon_wins_over_one_in_passing():
    found = one("Craft: Tug\nCrew: 2, shields 3D\nHull: 2D\nShields: 1D")
    assert found.given["shields"] == "1D"
    assert [remark.line for remark in found.remarks if remark.unread] == [2]


def test_ranges_that_are_out_of_order_are_not_mended():
    assert ranges_in("1-30/12/25") is None


@pytest.mark.parametrize("title", ["Stormtrooper", "74-Z", "GM", "★", "Contact 1", "x" * 80])
def test_a_name_can_be_an_id_and_hides_no_shipped_template(title):
    found = one(f"{title}\nDexterity 3D")
    assert found.name not in templates.shipped()
    game = battle(figure("a", "human", "rebels", (1, 1)), map=SURFACE)
    assert len(game.do(*BattleImporter().keeping(found), f"add {found.name} rebels 5,5 count=12")["ids"]) == 12


@pytest.mark.parametrize(
    "text",
    [
        "x" * (reading.LONGEST_LINE + 1),
        "a\n" * (reading.MOST_LINES + 1),
        ("a" * 99 + "\n") * 10_001,
        "Dex 2D, Str 2D\n" * (reading.MOST_BLOCKS + 1),
    ],
    ids=["line", "lines", "text", "blocks"],
)
def test_past_a_limit_it_is_refused(text):
    with pytest.raises(ValueError, match=r"at most|limit"):
        read(text)


def spoiled(rng, texts):
    words = re.findall(r"\w+|\W", rng.choice(texts))
    odd = [
        "(",
        ")",
        ":",
        "\n",
        "/",
        "-",
        "+",
        "99999999999",
        "0",
        "39D",
        "1.",
        "\x1b[2J",
        "<br>",
        "|",
        "**",
        "İ",
        "²",
        "\t",
    ]
    for _change in range(rng.choice((1, 3, 10, 40))):
        at, other = rng.randrange(len(words) + 1), re.findall(r"\w+|\W", rng.choice(texts))
        start = rng.randrange(len(other))
        words[at : at + rng.choice((0, 1, 1, 8))] = rng.choice(([], [rng.choice(odd)], other[start : start + 9]))
    return "".join(words)


def test_fuzzed_blocks_give_sound_templates():
    rng, texts = random.Random(8), [text_of(name) for name in EXPECTED]
    for _try in range(150):
        text = spoiled(rng, texts)
        for found in read(text):
            reader = FileReader()
            assert templates.read_sheet(found.data, reader, ""), (reader.faults, text)
            assert "\x1b" not in repr(found).encode().decode("unicode_escape")
