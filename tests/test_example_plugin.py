"""The manual's examples, built into wheels and installed in a folder of their own, with no network."""

import json
import os
import re
import subprocess
import sys
import zipfile

import pytest

from sw_console import plugin
from sw_console.conformance import CHECKS
from sw_console.net.links import LinksFile, served_address
from tests.net.hosting import until
from tests.screen import in_loop
from tests.support import ROOT
from tests.terminal import PROGRAM, Terminal
from tests.web.serving import client

EXAMPLE = ROOT / "examples" / "kessel-run"
FILES = sorted(path for path in EXAMPLE.rglob("*") if path.suffix in (".py", ".toml"))
WITH_A_MAP = ROOT / "examples" / "salvage"
MANUAL = ROOT / "docs" / "plugins.md"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """It holds the examples, and a plugin that fails as it is imported."""
    folder = tmp_path_factory.mktemp("site")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    for example in (EXAMPLE, WITH_A_MAP):
        subprocess.run(build, cwd=example, check=True, capture_output=True)
    for path in folder.glob("*.whl"):
        with zipfile.ZipFile(path) as wheel:
            wheel.extractall(folder)
    (folder / "wreck.py").write_text("raise RuntimeError('the motivator is bad')\n")
    (info := folder / "wreck-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: wreck\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[sw_console.games]\nwreck = wreck:Wreck\n")
    return folder


def run(site, *command, input=""):
    environment = os.environ | {"PYTHONPATH": str(site)}
    return subprocess.run(command, input=input, env=environment, cwd=site, capture_output=True, text=True)


def test_it_is_listed_beside_the_built_in_games_and_the_broken_plugin_is_reported(site):
    done = run(site, *PROGRAM, "list", "--json")
    listed = json.loads(done.stdout)
    assert {"name": "kessel-run", "game": "kessel", "title": "The Kessel Run"} in listed["scenarios"]
    assert {game["name"] for game in listed["games"]} >= {"d6", "kessel", "monopoly", "trafalgar"}
    assert '"wreck" could not be loaded' in done.stderr
    assert "the motivator is bad" in done.stderr
    assert "Traceback" not in done.stderr
    assert done.returncode == 0


def test_a_scenario_of_the_broken_plugin_is_refused_with_the_cause(site, tmp_path):
    (tmp_path / "s.toml").write_text('game = "wreck"\ntitle = "Wreck"\n')
    done = run(site, *PROGRAM, "run", tmp_path / "s.toml")
    assert (done.returncode, "the motivator is bad" in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def test_it_is_played_to_its_end_saved_and_exported(site, tmp_path):
    script = "dice 4 5\nfly\nfly\nnext\nstatus han\nset han safe 29\nauto 999\nfly\n"
    done = run(site, *PROGRAM, "run", "kessel-run", "--seed", "1", "--json", "--save", tmp_path / "race", input=script)
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert replies[4]["data"] == {"safe": 9}
    assert replies[6]["data"]["over"]
    assert replies[7]["error"]["kind"] == "illegal"
    for format in ("md", "html"):
        recap = run(site, *PROGRAM, "export", tmp_path / "race", "--format", format).stdout
        assert all(each in recap for each in ("han flies 5.", "┌ First to 30", "At risk: 0"))
    with Terminal(*PROGRAM, "replay", tmp_path / "race", "--at", "2", PYTHONPATH=str(site)) as terminal:
        terminal.until("han     ++++ ")


def test_its_event_keeps_its_own_words_though_the_shell_has_one_of_the_same_type(site):
    done = run(site, *PROGRAM, "run", "kessel-run", "--json", input="dice 1\nfly\n")
    assert json.loads(done.stdout.splitlines()[1])["events"][0] == {"type": "lost", "text": "han rolls a 1."}


def test_its_widgets_and_keys_work_in_a_real_terminal(site):
    with Terminal(*PROGRAM, "play", "kessel-run", size=(80, 24), PYTHONPATH=str(site)) as terminal:
        terminal.until("First to 30")
        terminal.press(":", "dice 4", "enter", "f")
        terminal.until("han     ++++ ")
        terminal.until("At risk: 4")
        terminal.press("n")
        terminal.until("han     ==== ")


def test_the_game_with_a_map_is_aimed_and_has_forms_in_a_real_terminal(site):
    with Terminal(*PROGRAM, "play", "salvage", "--bots", "teeka", size=(80, 24), PYTHONPATH=str(site)) as terminal:
        terminal.until("nebit  0 scrap")
        terminal.press(":", "dice 4", "enter", "d")
        terminal.until("in reach")
        terminal.press("enter")
        terminal.until("nebit  4 scrap")
        terminal.press("w")
        terminal.until("Look at a wreck")
        terminal.press("enter")
        terminal.until("│ 7,1 ")
        terminal.press("s")
        terminal.until("enter accepts it")
        terminal.press(*"Utinni", "enter")
        terminal.until(": Utinni")


def test_the_game_with_a_map_has_it_in_both_recaps(site, tmp_path):
    run(site, *PROGRAM, "run", "salvage", "--save", tmp_path / "desert", input="dice 4\ndrive 3,2\n")
    text, html = (
        run(site, *PROGRAM, "export", tmp_path / "desert", "--format", each).stdout for each in ("md", "html")
    )
    assert "2 . . . N^. " in text
    assert "<title>nebit</title>" in html
    assert "nebit  4 scrap" in text


@pytest.mark.parametrize(("package", "game"), [("kessel_run", "KesselRun"), ("salvage", "Salvage")])
def test_each_passes_the_conformance_suite_as_the_manual_runs_it(site, tmp_path, package, game):
    blocks = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    test = next(block for block in blocks if "CHECKS" in block)
    (tmp_path / "test_game.py").write_text(test.replace("kessel_run", package).replace("KesselRun", game))
    done = run(site, sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", tmp_path / "test_game.py")
    assert f"{len(CHECKS)} passed" in done.stdout, done.stdout


def test_it_is_under_150_lines_and_imports_only_the_public_module():
    text = "".join(path.read_text(encoding="utf-8") for path in FILES)
    assert len(text.splitlines()) < 150
    assert set(re.findall(r"from (sw_console\S* import \w+)", text)) == {
        "sw_console import plugin",
        "sw_console.plugin import Canvas",
    }


def test_the_game_with_a_map_imports_only_the_public_module():
    text = "".join(path.read_text(encoding="utf-8") for path in WITH_A_MAP.rglob("*.py"))
    assert set(re.findall(r"\w+ sw_console.*", text)) == {"from sw_console import plugin as sw"}


def test_every_public_name_can_be_imported():
    assert [name for name in plugin.__all__ if not hasattr(plugin, name)] == []


def test_the_manual_has_the_whole_example_and_names_all_of_the_interface():
    manual = MANUAL.read_text(encoding="utf-8")
    assert [path.name for path in FILES if path.read_text(encoding="utf-8") not in manual] == []
    assert (WITH_A_MAP / "salvage" / "presenter.py").read_text(encoding="utf-8") in manual
    hooks = [name for name in vars(plugin.Game) | plugin.Game.__annotations__ if not name.startswith("_")]
    names = [*plugin.__all__, *hooks, *(check.__name__ for check in CHECKS)]
    assert [name for name in names if not re.search(rf"`{name}\b", manual)] == []


@pytest.mark.parametrize(("scenario", "part"), [("salvage", "map"), ("kessel-run", "page")])
@in_loop
async def test_a_presenter_appears_in_a_browser_and_widgets_do_as_text(site, tmp_path, scenario, part):
    folder, environment = tmp_path / "game", os.environ | {"PYTHONPATH": str(site)}
    command = [*PROGRAM, "host", scenario, "--save", folder, "--web", "127.0.0.1:0"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as host:
        try:
            address = until(lambda: served_address(folder))
            async with client(LinksFile(folder).link_for("table", address)) as page:
                assert page.models[part]["figures" if part == "map" else "lines"]
        finally:
            host.kill()
