"""A character's page, its file and its printed sheet."""

import asyncio
import re
import shutil
import subprocess
import tomllib

import pytest

from sw_console.games.d6.compendium.catalog import BOOK
from tests.export.played import playing, run
from tests.games.d6.combat import SURFACE, foe, rebel
from tests.present.remote import Remote
from tests.support import Game, battle, figure, scenario_text

ROWR = {
    "name": "Rowr <b>&",
    "species": "wookiee",
    "condition": "wounded",
    "character_points": 40,
    "credits": 1700,
    "medpacs": 1,
    "skills": {"first aid": "4D", "blaster": "5D", "climbing/jumping": "4D", "blaster: heavy blaster pistol": "6D"},
    "gm_notes": "A canary.",
    "true_name": "Lord Canary",
}


def table(**options):
    return scenario_text(rebel(**ROWR), rebel("c", (1, 1)), foe(), map=SURFACE, options={"points": "never"} | options)


def rows(remote):
    return [(each["label"].strip(), each["detail"]) for each in remote.models["form"]["items"]]


def opened(game, seat="a"):
    remote = Remote(game, seat)
    asyncio.run(remote.press("s"))
    return remote


def choose(remote, *labels):
    for label in labels:
        asyncio.run(remote.choose(label))


def write(remote, text):
    intent = remote.models["form"]["on_text"]
    asyncio.run(remote.take(intent | {"arguments": [*intent["arguments"], text]}))


def test_s_opens_a_players_own_page_with_wounds_points_and_credits_first():
    remote = Remote(Game(table()), "a")
    remote.presenter.put_cursor(remote.presenter.battle.figures["c"].at)
    asyncio.run(remote.press("s"))
    assert rows(remote)[:4] == [
        ("Wounds", "wounded: -1D to rolls"),
        ("Character Points", "40"),
        ("Force Points", "0"),
        ("Credits", "1,700"),
    ]
    assert ("blaster", "5D, now 4D") in rows(remote)
    assert "anary" not in str(remote.models)


@pytest.mark.parametrize("skill", ["blaster", "climbing/jumping", "heavy blaster pistol", "Strength"])
def test_a_skill_is_rolled_and_improved_from_the_page(skill):
    game = Game(table())
    choose(opened(game), skill, "Improve")
    assert game.state.figures["a"].sheet.character_points < 40
    choose(remote := opened(game), skill, "moderate")
    assert remote.sent[-1].startswith("roll a ")
    assert game.table.campaign.pause or game.events[0].values["against"]["parts"][0][0] == "moderate"


def test_an_item_is_used_from_the_page():
    game = Game(table())
    game.do("peace")
    choose(opened(game), "medpac", "Use it")
    assert game.state.figures["a"].sheet.medpacs == 0


def test_notes_are_written_changed_and_erased_from_the_page():
    game = Game(table())
    for label, text, notes in (("Write a note", "one", ("one",)), ("1.", "two = 2", ("two = 2",)), ("1.", "", None)):
        choose(remote := opened(game), label)
        write(remote, text)
        assert game.state.figures["a"].player_notes == notes
    choose(gm := opened(game, "gm"), "Write a GM's note")
    write(gm, "Another.")
    assert game.state.figures["a"].gm_notes == ("A canary.", "Another.")


def test_anothers_page_is_only_read():
    remote = Remote(Game(table(npc_skills="hidden")), "a")
    asyncio.run(remote.take({"action": "open_sheet", "arguments": ["b"]}))
    assert {each["action"]["action"] for each in remote.models["form"]["items"] if each["action"]} == {"do_nothing"}
    assert "Dexterity" not in dict(rows(remote))


def test_a_character_goes_to_another_campaign_whole_and_without_the_gms_secrets(tmp_path, capfd):
    folder, file = tmp_path / "first", tmp_path / "rowr.toml"
    with playing(folder, table()) as first:
        first.do(
            "peace", "give a blast-vest", "give a comlink", "give a frag-grenade", "jot a Mine.", "set a ammo.pistol 7"
        )
        before = first.table.campaign.scene.state.figures["a"]
    assert run(capfd, "export", folder, "--character", "a", "--seat", "gm", "-o", file)[0] == 0
    assert "anary" not in file.read_text()
    assert run(capfd, "check", file)[0] == 0
    second = battle(rebel("a", None), map=None)
    assert "id=" in second.refused(f"recruit {file}")
    second.refused(f"recruit {file}", "forbidden", seat="a")
    second.do(f"recruit {file} id=rowr")
    after = second.state.figures["rowr"]
    assert after.sheet.traits.species == "wookiee"
    for key in ("name", "side", "harm", "fired", "player_notes"):
        assert getattr(after, key) == getattr(before, key)
    assert second.do("sheet rowr") == first.dispatcher.send("gm", "sheet a").data | {
        "traits": second.do("sheet rowr")["traits"]
    }
    second.do("undo")
    assert "rowr" not in second.state.figures


def test_a_characters_own_abilities_outlast_a_change_to_its_species(tmp_path):
    file = tmp_path / "old.toml"
    file.write_text(
        'game = "d6"\n[character]\nid = "z"\n[character.sheet]\nspecies = "zabrak"\n'
        'traits = { species = "zabrak", abilities = [{ name = "Old", bonuses = [{ to = ["stamina"], dice = "3D" }] }] }'
    )
    game = battle(rebel("a", None), map=None)
    assert game.do(f"recruit {file}", "plan roll z stamina")["pool"] == "5D"
    assert game.do("set z species kaminoan", "plan roll z stamina")["pool"] == "2D+2"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('game = "d6"', "not a D6 character"),
        ('game = "d6"\n[character]\nid = "z"\nsheet = { move = "fast" }', "character.sheet.move"),
        ('game = "d6"\n[character]\nid = "gm"\nsheet = {}', "character.id"),
        ('game = "d6"\n[character]\nid = "z"\nsheet = {}\nharm = { condition = "severe" }', "condition"),
    ],
)
def test_a_faulty_file_is_refused_with_the_place(tmp_path, text, cause):
    (file := tmp_path / "bad.toml").write_text(text)
    assert cause in battle(rebel("a", None), map=None).refused(f"recruit {file}", "syntax")


def test_a_seat_exports_only_what_it_may_know(tmp_path, capfd):
    with playing(folder := tmp_path / "game", table(npc_skills="hidden")) as game:
        game.do("jot a Mine.")
    status, page, _complaints = run(capfd, "export", folder, "--character", "a", "--seat", "a")
    assert (status, "Rowr &lt;b&gt;&amp;" in page, "Mine." in page, "anary" in page) == (0, True, True, False)
    text = run(capfd, "export", folder, "--character", "a", "--seat", "c", "--format", "toml")[1]
    assert "player_notes" not in tomllib.loads(text)["character"]
    assert run(capfd, "export", folder, "--character", "b")[0] == 2
    assert run(capfd, "export", folder, "--character", "nobody")[0] == 2


@pytest.mark.parametrize("template", ["x-wing", "at-at", "acklay", "r2-astromech-droid"])
def test_any_figure_has_a_page_a_file_and_a_printed_sheet(template):
    game = battle(figure("a", template, "rebels"), map=None)
    assert "Save a sheet to print" in dict(rows(opened(game)))
    assert game.table.game.character_file(game.state, "a")["character"]["template"] == template
    assert "<h1>a</h1>" in game.table.game.character_page(game.state, "a")


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
def test_a_veterans_sheet_prints_on_one_page(tmp_path):
    skills = dict.fromkeys((each.sheet_name for each in list(BOOK.entries("skill").values())[::2]), "5D+2")
    game = battle(rebel("a", None, **ROWR | {"skills": skills}), map=None)
    game.do(*(f"give a {key}" for key in list(BOOK.entries("gear"))[:20]), *["jot a " + "A long note. " * 12] * 6)
    (page := tmp_path / "a.html").write_text(game.table.game.character_page(game.state, "a"), encoding="utf-8")
    flags = ("--headless", "--no-sandbox", f"--user-data-dir={tmp_path}", f"--print-to-pdf={tmp_path / 'a.pdf'}")
    subprocess.run(["chromium", *flags, page.as_uri()], check=True, capture_output=True, timeout=120)
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "a.pdf").read_bytes())) == 1


def test_no_attribute_is_made_up_for_a_figure_whose_skills_are_hidden():
    game = battle(
        rebel("a", None, attributes={"dexterity": "3D"}), foe("b", None), map=None, options={"npc_skills": "hidden"}
    )
    lines = Remote(game, "a").presenter.main_page(80, 40).lines
    assert re.findall(r"Dex \S+", "".join(span.text for line in lines for span in line)) == ["Dex 3D"]
