"""What a campaign's name means on the command line, and the names that it may not have."""

import io
import json
import shutil
import sys
from argparse import Namespace
from pathlib import Path

import pytest

from sw_console.cli.open_campaign import start_from
from sw_console.engine.errors import LoadError
from sw_console.store.campaigns import manage, saves_folder
from sw_console.store.campaigns.saved_campaign import saved_campaigns
from sw_console.store.scenarios.scenario_paths import data_folder, own_scenarios
from sw_console.store.settings import settings_file
from tests.export.played import playing, run


@pytest.fixture
def go_to(tmp_path, monkeypatch):
    def go(name):
        (tmp_path / name).mkdir(exist_ok=True)
        monkeypatch.chdir(tmp_path / name)

    go("here")
    return go


@pytest.fixture
def script(capfd, monkeypatch, go_to):
    def play(*arguments, lines=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(lines.encode()))))
        return run(capfd, "run", *arguments)

    return play


def listed():
    return sorted(each.name for each in saved_campaigns())


def test_a_bare_name_is_a_folder_here_that_is_listed_and_found_from_anywhere(script, go_to, capfd):
    assert script("frigate-duel", "--save", "friday", lines="say one")[::2] == (0, "")
    journal = Path("friday/journal.jsonl").absolute()
    go_to("there")
    assert [each["name"] for each in json.loads(run(capfd, "list", "--json")[1])["campaigns"]] == ["friday"]
    assert script("friday", lines="say two")[0] == 0
    assert "say two" in journal.read_text()


@pytest.mark.parametrize("module", ["play", "host", "share"])
def test_repeating_the_line_from_another_folder_goes_on_with_the_campaign(script, go_to, tmp_path, module):
    script("frigate-duel", "--save", "friday")
    go_to("there")
    flags = Namespace(module=module, source="frigate-duel", save="friday", seed=None, bots=None, option=[], level=[])
    assert start_from(flags).save.resolve() == tmp_path / "here" / "friday"


def test_a_script_gets_the_folder_that_it_names_whatever_is_saved_elsewhere(script, go_to):
    script("frigate-duel", "--save", "out", lines="say one")
    shutil.rmtree("out")
    assert listed() == []
    go_to("there")
    assert script("frigate-duel", "--save", "out", lines="say two")[::2] == (0, "")
    go_to("here")
    for _time in range(2):
        assert 'called "out-1"' in script("frigate-duel", "--save", "out")[2]
    assert "say" not in Path("out/journal.jsonl").read_text()
    assert listed() == ["out", "out-1"]


def test_a_path_is_not_listed(script):
    assert script("frigate-duel", "--save", "./out")[0] == 0
    assert listed() == []


def test_a_listed_campaign_is_renamed_and_archived_without_moving_its_folder(script):
    script("frigate-duel", "--save", "friday")
    archived = manage.archive(manage.rename(saves_folder.saves_folder() / "friday", "saturday"))
    assert (listed(), archived.resolve()) == ([], Path("friday").resolve())


@pytest.mark.parametrize("name", ["dogfight", "DogFight", "archived", "ARCHIVED", "heist"])
def test_no_new_campaign_hides_a_scenario_or_takes_the_archives_folder(script, capfd, name):
    own_scenarios().mkdir(parents=True)
    (own_scenarios() / "Heist.toml").touch()
    with playing(folder := saves_folder.saves_folder() / "x", "frigate-duel"):
        pass
    for target in (name, saves_folder.saves_folder() / name):
        for status, _text, complaints in (run(capfd, "copy", "x", target), script("monopoly", "--save", target)):
            assert (status, "is taken by" in complaints) == (2, True)
    for tidy in (manage.rename, manage.copy):
        with pytest.raises(LoadError, match="is taken by"):
            tidy(folder, name)
    assert ([*saves_folder.saves_folder().iterdir()], [*Path().iterdir()]) == ([folder], [])


def test_a_numbered_name_hides_no_scenario_either():
    own_scenarios().mkdir(parents=True)
    (own_scenarios() / "Dogfight-1.toml").touch()
    assert saves_folder.new_folder(Path("dogfight.toml")).name == "dogfight-2"


@pytest.mark.parametrize(("at", "entry"), [("1", 3), ("#1", 1), ("2", 2), ("12", 4)])
def test_a_bookmark_that_is_a_number_is_reached_and_so_is_the_entry(tmp_path, capfd, at, entry):
    with playing(tmp_path / "x", "frigate-duel") as game:
        game.do("say a", "say b", "bookmark 1", "bookmark 12", "say c")
    assert f"Copied up to entry {entry}." in run(capfd, "copy", tmp_path / "x", "--at", at)[1]


def test_relative_xdg_folders_are_ignored(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", "relative")
    monkeypatch.setenv("XDG_DATA_HOME", "relative")
    for path in (settings_file(), data_folder()):
        assert (path.is_relative_to(tmp_path), "relative" in path.relative_to(tmp_path).parts) == (True, False)
