"""Reading, checking, loading again and exporting a folder of Markdown."""

import pytest

from sw_console.cli.open_campaign import open_campaign
from sw_console.engine.errors import LoadError
from sw_console.engine.notebook.state import LONGEST_PAGE
from sw_console.store.adventures.paths import shipped_adventures
from sw_console.store.adventures.writing import export_notebook, scene_notes
from sw_console.tui.editor import drafts
from sw_console.tui.launcher.choices import Start
from tests.notebook.adventures import DOCK, NOTES, cold_cargo, faults_in, folder_with, kinds_in
from tests.support import ROOT, Game, shipped

KINDS = {
    "Cold Cargo": "note",
    "The dock": "scene",
    "The freezer": "scene",
    "Vex the traitor": "person",
    "Manifest": "handout",
    "Noises (d6)": "note",
}


def pages(game):
    return {page.title: (page.kind, page.text) for page in game.table.campaign.notebook.pages_of("gm").values()}


def used(game):
    return [step["used"] for step in game.do("steps")["steps"]]


@pytest.mark.parametrize(
    "saved",
    [NOTES.encode(), NOTES.replace("\n", "\r\n").encode("utf-8-sig"), NOTES.encode("utf-16"), NOTES.encode("cp1252")],
    ids=["utf-8", "notepad", "utf-16", "windows-1252"],
)
def test_one_file_is_split_by_its_headings_however_it_was_saved(tmp_path, saved):
    folder = cold_cargo(tmp_path, saved)
    assert kinds_in(folder) == KINDS
    assert faults_in(folder) == []


def test_a_vault_has_a_page_for_each_file(tmp_path):
    files = {
        "README.md": "# Heist\n\nSee [[Mara]].\n\n## Installing\n\nOpen it in Obsidian.",
        "10 Getaway.md": "> Run.",
        "2 Dock.md": "---\ntags:\n  - act1\n---\n![[plan.png]]\n\n> Quiet. ![[Letter]]\n\n## Guards\n\nTwo.",
        "maps/dock.toml": DOCK,
        "NPCs/Mara Venn.md": "---\naliases: [Mara]\n---\nTall.",
        "Handouts/Letter.md": "Dear all",
        ".obsidian/hidden.md": "[[nowhere]]",
    }
    folder = folder_with(tmp_path, files)
    assert faults_in(folder) == []
    assert [title for title, kind in kinds_in(folder).items() if kind == "scene"] == ["Dock", "Getaway"]
    game = Game(folder)
    assert [step["kind"] for step in game.do("steps")["steps"]] == ["read", "handout", "next"]
    assert (game.table.campaign.title, game.table.campaign.scene.title) == ("Heist", "Dock 9")


def test_notes_with_no_conventions_have_their_headings_as_scenes(tmp_path):
    folder = folder_with(tmp_path, {"friday.md": "## Background\n\nWar.\n\n## Arrival\n\nRain.\n\n## Leaving\n\nSun."})
    assert kinds_in(folder) == {"friday": "note", "Background": "note", "Arrival": "scene", "Leaving": "scene"}
    assert Game(folder).table.campaign.title == "Arrival"  # a file's name is the GM's own (fault 23)


def test_acts_group_scenes(tmp_path):
    text = "# T\n\n## Act I\n\n### Scene 1: A\n\nx\n\n#### Handout: H\n\ny\n\n### Scene 2: B\n\nz\n\n## Act II\n\nw"
    kinds = kinds_in(folder_with(tmp_path, {"adventure.md": text}))
    assert kinds == {"T": "note", "Act I": "note", "A": "scene", "H": "handout", "B": "scene", "Act II": "scene"}


def test_a_stat_block_is_a_template_and_skills_are_hidden(tmp_path):
    game = Game(cold_cargo(tmp_path))
    game.do("add vex-the-traitor empire 5,5")
    assert str(game.state.templates["vex-the-traitor"].skills["blaster"]) == "5D"
    assert game.table.game.chosen_options(game.state)["npc_skills"] == "hidden"


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("[[Manifest]]", "[[Manifesto]]", 'adventure.md: line 15: The link to "Manifesto" leads nowhere.'),
        ("| 1-3 |", "| 1-2 |", 'adventure.md: line 37: The table "Noises" has no row for 3.'),
        ("| 1-3 |", "| 1-4 |", 'adventure.md: line 40: The table "Noises" has two rows for 4.'),
        ("- a cough\n- a cough", "- [[Voices]]\n- [[Voices]]", 'line 45: The table "Voices" leads to other tables'),
        ("search 15", "serch 15", "adventure.md: line 14: There is no skill"),
        ("Reserve: wolf", "Reserve: wolves", "adventure.md: line 17: "),
        ("Reserve: wolf", "Do: include /etc", 'line 17: A page cannot give the command "include".'),
        ("dock.toml", "docks.toml", 'adventure.md: line 7: There is no scenario or file "docks.toml".'),
    ],
)
def test_check_names_a_fault_by_file_and_line(tmp_path, old, new, fault):
    assert any(fault in each for each in faults_in(cold_cargo(tmp_path, NOTES.replace(old, new))))


def test_check_names_an_unknown_template_and_a_pin_off_the_map_in_later_scenes(tmp_path):
    files = {
        "adventure.md": "## A\nMap: a.toml\n## B\nMap: b.toml\n## C\nMap: c.toml",
        "a.toml": DOCK,
        "b.toml": (unknown := DOCK.replace("stormtrooper", "stormtrouper")),
        "c.toml": DOCK + '[[pins]]\nat = [70, 2]\ntext = "x"\n',
    }
    template, pin = faults_in(folder_with(tmp_path, files))
    line = unknown[: unknown.index("stormtrouper")].count("\n") + 1
    assert template.startswith(f"b.toml: line {line}: ")
    assert pin.startswith("c.toml: line ") and "pins" in pin


@pytest.mark.parametrize("way", ["dots", "absolute", "linked scenario", "linked page", "named by a scenario"])
def test_nothing_outside_the_folder_is_read(tmp_path, way):
    outside = folder_with(tmp_path, {"private.toml": DOCK, "private.md": "Private"})
    names = {"dots": "../private.toml", "absolute": str(outside / "private.toml"), "linked scenario": "link.toml"}
    folder = cold_cargo(tmp_path, NOTES.replace("dock.toml", names.get(way, "dock.toml")))
    if way.startswith("linked"):
        suffix = "md" if way == "linked page" else "toml"
        (folder / f"link.{suffix}").symlink_to(outside / f"private.{suffix}")
    if way == "named by a scenario":
        (folder / "dock.toml").write_text(f'tables = "../private.toml"\n{DOCK}')
    with pytest.raises(LoadError, match="outside the adventure's folder"):
        Game(folder)


def test_a_page_past_the_limit_is_refused(tmp_path):
    with pytest.raises(LoadError, match=f"{LONGEST_PAGE} characters"):
        Game(cold_cargo(tmp_path, NOTES + "word " * LONGEST_PAGE))


def test_loading_again_updates_what_was_not_played_and_keeps_the_rest(tmp_path):
    game = Game(folder := cold_cargo(tmp_path))
    game.do("step 1", "step 3", "step 5", "append Noises (d6): Mine.", "append Vex the traitor: Also mine.")
    state = game.state
    changed = NOTES.replace("Frost creeps", "Frost crawls").replace("very cold", "bitter").replace("Twelve", "Ten")
    cold_cargo(tmp_path, changed.replace("A drip", "A hiss"))
    (folder / "dock.toml").write_text(DOCK.replace("Ana", "Eve"))
    game.do("include")
    assert game.state is state
    assert used(game) == [True, False, True, False, True, False]
    assert game.table.campaign.handouts == {"Manifest": "Twelve crates."}
    assert "Also mine." in pages(game)["Vex the traitor"][1]
    assert "A hiss" in pages(game)["Noises (d6)"][1]
    assert "Mine." in pages(game)["Noises (d6) (2)"][1]
    game.do("step 6", "step 1")
    assert game.text.endswith("It is bitter.")


def test_a_scene_needs_no_file_once_it_is_in_the_campaign(tmp_path):
    game, folder = Game(shipped("cantina")), cold_cargo(tmp_path)
    game.do(f"include {folder}")
    (folder / "dock.toml").unlink()
    game.do("enter the dock")
    assert set(game.state.figures) == {"kessa", "brannor", "tull", "ilyra"}
    assert "no scenario or file" in game.refused("include", "syntax")


def test_the_notebook_exports_to_a_folder_that_loads_as_the_same_pages(tmp_path):
    game = Game(cold_cargo(tmp_path))
    game.do(r"write ../../a\: b: # Top\n\n## Scene 1: not split\n\n> x")
    export_notebook(game.table.context("gm").campaign, [], str(tmp_path / "out"))
    again = Game(tmp_path / "out")
    assert pages(again) == pages(game)
    assert again.state == game.state
    assert faults_in(tmp_path / "out") == []
    assert sorted(each.name for each in tmp_path.iterdir()) == ["cargo", "out"]
    with pytest.raises(LoadError, match="something there already"):
        export_notebook(game.table.context("gm").campaign, [], str(tmp_path / "out"))


def test_notes_that_the_editor_saved_come_with_their_scenario(tmp_path):
    game = Game(cold_cargo(tmp_path))
    notes = scene_notes(game.table.context("gm").campaign, tmp_path / "own.toml")
    folder_with(tmp_path, {"own.toml": DOCK, "own.notes.md": notes})
    begun, later = Game(tmp_path / "own.toml"), Game(shipped("cantina"))
    later.do(f"scene {tmp_path / 'own.toml'}")
    for each in (begun, later):
        each.do("step 3")
        assert each.table.campaign.handouts == {"Manifest": "Twelve crates."}


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_shipped_adventure_has_no_faults_and_every_step_can_be_taken(language):
    folder = shipped_adventures()["salt-ledger"].with_name(language)
    assert faults_in(folder) == []
    game, counts = Game(folder), []
    game.do("option wild_one count")
    for leaving in ("9", "7 who=sela,rusk", "4 who=orrin,nima", "7", None):
        steps = game.do("steps")["steps"]
        counts.append(len(steps))
        for number, step in enumerate(steps, 1):
            if step["kind"] != "next":
                game.do(f"step {number}")
            while pause := game.table.campaign.pause:
                game.do(f"answer {pause.question.choices[0]}")
        if leaving:
            game.do(f"step {leaving}")
    assert counts == [9, 8, 5, 7, 7]
    assert {id for id, each in game.state.figures.items() if each.aboard == "heron"} == {
        "sela",
        "rusk",
        "orrin",
        "nima",
    }


def test_a_draft_saves_its_notes_and_handouts_and_has_them_again(tmp_path):
    path = folder_with(tmp_path, {"own.toml": DOCK}) / "own.toml"
    for line in (r"write notes: > Hello.\n\n## Handout: Pass\n\nAdmit one", "append notes: or two"):
        draft = drafts.Draft(drafts.from_file(path), None)
        assert not draft.dispatcher.send("gm", line).refusal
        assert draft.dispatcher.send("gm", "write Other: lost").refusal
        draft.journal.close()
        draft.finish()
    game = Game(path)
    game.do("step 1", "step 2")
    assert game.table.campaign.handouts == {"Pass": "Admit one\n\nor two"}


def test_the_manuals_example_has_no_faults(tmp_path):
    manual = (ROOT / "docs" / "adventures.md").read_text(encoding="utf-8")
    notes, dock = (manual.split(f"```{kind}\n")[1].split("```")[0] for kind in ("markdown", "toml"))
    folder = folder_with(tmp_path, {"adventure.md": notes, "dock.toml": dock})
    assert faults_in(folder) == []
    assert len(Game(folder).do("steps")["steps"]) == 6


def test_play_begins_in_spite_of_a_broken_link_and_says_so(tmp_path):
    opened = open_campaign(Start(cold_cargo(tmp_path, NOTES + "\n[[Nowhere]]")), always_save=False)
    assert opened.notices[0].startswith("Faults in the adventure: 1.")


def test_an_adventure_for_a_campaigns_own_party_can_reward_it(tmp_path):
    notes = "# Pay day\n\n## Scene 1: The bank\n\n> It is shut.\n\nDo: award party 6\n\nDo: hide nobody\n"
    (fault,) = faults_in(folder_with(tmp_path, {"adventure.md": notes}))
    assert "nobody" in str(fault)
