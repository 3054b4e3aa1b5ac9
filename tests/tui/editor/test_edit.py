"""`sw-console edit`, and its drafts."""

import json
import tomllib

import pytest

from sw_console.cli import main
from sw_console.engine.errors import LoadError
from sw_console.engine.plugins import load_game
from sw_console.tui.editor.drafts import Draft, from_file, from_nothing
from sw_console.tui.editor.scenario_file import own_path
from tests.support import Game, shipped
from tests.terminal import PROGRAM, Terminal

SHIP = """Craft: Kestrel Yards Shrike
Type: Light fighter
Scale: Starfighter
Length: 9 meters
Skill: Starfighter piloting: Shrike
Crew: 1
Maneuverability: 2D+1
Space: 9
Atmosphere: 400; 1,150 kmh
Hull: 3D+2
Shields: 1D
Weapons:
Twin Laser Cannons
Fire Arc: Front
Skill: Starship gunnery
Fire Control: 2D
Space Range: 1-3/12/25
Damage: 5D+1
"""


def drawn(draft, *lines):
    """As one sitting that ends in leaving."""
    for line in lines:
        assert draft.dispatcher.send("gm", line).refusal is None, line
    draft.journal.close()
    return draft.finish()


def test_a_shipped_scenario_is_copied_and_one_s_own_is_changed_in_place():
    before = shipped("dogfight").read_bytes()
    assert drawn(Draft(from_file(shipped("dogfight")), None)) is None
    path = drawn(Draft(from_file(shipped("dogfight")), None), "title Mine", "paint rocks 2,2")
    assert path == own_path("mine") and shipped("dogfight").read_bytes() == before
    path.write_text("seed = 5 # lucky\n" + path.read_text())
    assert drawn(Draft(from_file(path), None), "paint rocks 3,2", "undo") is None and "lucky" in path.read_text()
    assert drawn(Draft(from_file(path), None), "paint rocks 3,2") == path
    assert Game(path).state.board.rows[2].startswith("..%%") and tomllib.loads(path.read_text())["seed"] == 5


def test_a_draft_that_cannot_be_written_is_kept(tmp_path):
    (tmp_path / "folder").write_text("not a folder")
    origin, target = from_nothing(load_game("d6")), tmp_path / "folder" / "new.toml"
    with pytest.raises(LoadError, match=r"new\.toml"):
        drawn(Draft(origin, target), "paint wall 1,1")
    (tmp_path / "folder").unlink()
    assert Game(drawn(Draft(origin, target))).state.board.symbol(1, 1) == "#"


def test_nobody_wins_a_draft_and_no_bot_plays_it():
    draft = Draft(from_nothing(load_game("d6")), None)
    drawn(draft, "add human rebels 1,1", "victory rebels destroy empire", "add human empire 3,3")
    assert not draft.journal.campaign.scene.state.over
    draft = Draft(from_nothing(load_game("trafalgar")), None)
    drawn(draft, "side british bot", "wind N")
    assert draft.journal.head.command == "wind N"


def test_a_universal_vtt_map_opens_and_is_not_written_to(tmp_path):
    wall = [{"x": 1, "y": 0}, {"x": 1, "y": 3}]
    resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 4, "y": 3}, "pixels_per_grid": 70}
    text = json.dumps({"format": 0.3, "resolution": resolution, "line_of_sight": [wall], "portals": []})
    (source := tmp_path / "old-tomb.dd2vtt").write_text(text)
    assert drawn(Draft(from_file(source), None), "add human rebels 6,1") == own_path("old-tomb")
    assert all("#" in row for row in Game(own_path("old-tomb")).state.board.rows) and source.read_text() == text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["dogfite"], "dogfight"),
        (["--game", "d7"], "d6"),
        (["monopoly"], "has no editor"),
        (["dogfight", "--game", "trafalgar"], "another game"),
        (["dogfight"], "needs a terminal"),
    ],
)
def test_what_it_cannot_start_on_is_named(arguments, cause, capsys):
    assert main(["edit", *arguments]) == 2
    assert cause in capsys.readouterr().err


def test_a_kill_loses_no_stroke(tmp_path):
    path = tmp_path / "yard.toml"
    with Terminal(*PROGRAM, "edit", path, size=(80, 24)) as terminal:
        terminal.until("Rectangle")
        terminal.press("r", "enter", "right", "right", "down", "down", "enter", "down", "b", "4", "enter")
        terminal.until("crates at 18,15")
    with Terminal(*PROGRAM, "edit", path, size=(80, 24)) as terminal:
        terminal.until("left unfinished")
        terminal.press("u", "ctrl+q")
        assert terminal.finish() == 0
    assert [row[16:19] for row in Game(path).state.board.rows[12:16]] == ["###", "#.#", "###", "..."]


def test_from_an_empty_console_to_a_running_fight(tmp_path):
    journal = tmp_path / "saves" / "shrike-s-run-1" / "journal.jsonl"
    with Terminal(*PROGRAM) as terminal:

        def mouse(button, x, y, end="M"):
            terminal.press(f"\x1b[<{button};{x + 1};{y + 1}{end}")

        terminal.until("New game")
        terminal.press("D6 editor", "enter")
        terminal.until("Rectangle")
        terminal.press("q", "enter")
        terminal.until("New ground: asteroids")
        terminal.press("l", "3")
        mouse(0, 15, 5), mouse(32, 25, 5), mouse(32, 35, 5)
        terminal.until("11 squares of planet")
        mouse(0, 35, 5, "m")
        terminal.until("draws planet")
        terminal.press("\x1b[200~" + SHIP.replace("\n", "\r") + "\x1b[201~")
        terminal.until("Twin Laser Cannons")
        terminal.press("\x13")  # ctrl+s keeps it
        terminal.until("Add: Kestrel Yards Shrike")
        terminal.click(21, 20)
        terminal.until("arrives")
        terminal.press("n", "a", "tie fighter", "enter")
        terminal.until("Add: TIE")
        terminal.click(21, 14)
        terminal.press("s", "enter", "Shrike's run", "enter")
        terminal.until("Shrike's run ·")
        terminal.press("escape")
        terminal.until("p Play  ")
        terminal.press("p")
        terminal.until("Roll initiative")
        terminal.press(":", "initiative rebels", "enter", "f")
        terminal.until("Target")
        terminal.press("enter")
        terminal.until(lambda: "fire kestrel-yards-shrike tie-fighter" in journal.read_text())
        terminal.press("ctrl+q")
        assert terminal.finish() == 0
    battle = Game(own_path("shrike-s-run")).state
    assert "@" * 11 in "".join(battle.board.rows)
    assert [str(each.sheet.hull) for each in battle.everyone] == ["3D+2", "2D"]


def test_a_new_scenario_is_titled_for_its_file(tmp_path):
    assert from_nothing(load_game("d6"), tmp_path / "pump-house.toml").scene.title == "Pump house"


def test_a_door_without_fog_is_pointed_out():
    game = load_game("d6")
    draft, said = Draft(from_nothing(game), None), []
    for line in ("map setting surface", "paint door 3,3", "map fog yes"):
        assert not draft.dispatcher.send("gm", line).refusal
        said.append(bool(game.drafting().cautions(draft.dispatcher.table.campaign.scene.state)))
    assert said == [False, True, False]
