"""Whatever the editor confirms is in the saved file, and whatever it cannot save is refused."""

import os
import random

import pytest
from attrs import evolve

from sw_console.engine.plugins import load_game
from sw_console.store.journal.disk_journal import FileJournal
from sw_console.table.commands.basic import commands_of
from sw_console.table.table import opening_entry
from sw_console.tui.editor.drafts import Draft, from_file, from_nothing
from tests.support import Game, shipped
from tests.tui.editor.test_files import comparable, d6_stroke, sea_stroke


class Editor:
    """A draft of a copy of a shipped scenario."""

    def __init__(self, folder, name):
        self.path = folder / "mine.toml"
        self.path.write_text(shipped(name).read_text())
        self.draft = Draft(from_file(self.path), None)

    @property
    def scene(self):
        return self.draft.journal.campaign.scene

    def refusal(self, line, seat="gm"):
        before = self.draft.journal.head
        refusal = self.draft.dispatcher.send(seat, line).refusal
        assert refusal is None or (refusal.kind != "internal" and self.draft.journal.head is before), (line, refusal)
        return refusal and refusal.message

    def do(self, *lines):
        for line in lines:
            assert self.refusal(line) is None, line

    def saved(self):
        self.draft.journal.close()
        self.draft.finish()
        assert not self.draft.closing_messages and not self.draft.file.lost_layout
        return Game(self.path)


@pytest.mark.parametrize(
    ("name", "lines", "cause"),
    [
        ("docking-bay", "note a trap; say hi; whisper kessa psst; bookmark one; session; ping 3,3", "in the log"),
        ("docking-bay", "campaign Saga; roll 4D; secret 3D; nota una trampa", "in the log"),
        ("docking-bay", "handout Wanted: alive; time 3d; dice 3 4; seat all hold", "belongs to a campaign"),
        ("docking-bay", "summary They won", "the scene's summary"),
        ("docking-bay", "scene monopoly; scene dogfight; scene prepare cantina; scene cantina --party", "one scenario"),
        ("docking-bay", "initiative rebels; surprise empire; next", "the round"),
        ("docking-bay", "auto; auto 5", "No bot"),
        ("docking-bay", "set kessa declared 2", "this round (Kessa"),
        ("docking-bay", "set kessa fate escaped", "left the scene (Kessa"),
        ("docking-bay", "force paint wall 5,9; force place kessa 0,0", "inside a wall"),
        ("cape-ortegal", "note fog later; bookmark one", "in the log"),
        ("cape-ortegal", "initiative british; next", "the turn"),
        ("cape-ortegal", "set caesar fate sunk", "sunk or left (C"),
        ("cape-ortegal", "force anchor caesar", "orders"),
        ("cape-ortegal", "scene frigate-duel", "one scenario"),
    ],
)
def test_what_a_scenario_cannot_hold_is_refused_with_its_cause(tmp_path, name, lines, cause):
    editor = Editor(tmp_path, name)
    for line in lines.split("; "):
        assert cause in (editor.refusal(line) or ""), line
    editor.saved()
    assert editor.path.read_text() == shipped(name).read_text()


def test_a_player_s_seat_is_held_to_the_same(tmp_path):
    assert "in the log" in Editor(tmp_path, "docking-bay").refusal("say hello", seat="kessa")


def test_a_stroke_that_changes_nothing_is_accepted(tmp_path):
    Editor(tmp_path, "docking-bay").do("paint wall 0,0", "paint wall 0,0", "title A", "title A", "reveal kessa")


def test_effects_ammunition_and_damage_are_saved(tmp_path):
    editor = Editor(tmp_path, "blockade-run")
    editor.do("condition kessa blinded -2D 3", "modify kessa +1D high ground", "set kessa ammo 7")
    editor.do("set tull condition stunned", "set star harm.hyperdrive out", "set star particle_shields no")
    game = editor.saved()
    kessa, star = game.state.figures["kessa"], game.state.figures["star"]
    assert [(each.name, each.dice.pips, each.until) for each in kessa.effects] == [
        ("blinded", -6, 3),
        ("high ground", 3, None),
    ]
    assert kessa.ammo(kessa.sheet.weapons[0]) == 7 and game.state.figures["tull"].condition == "stunned"
    assert (star.harm.hyperdrive, star.particle_shields) == ("out", False)


def test_a_ship_s_damage_and_loads_are_saved(tmp_path):
    editor = Editor(tmp_path, "cape-ortegal")
    editor.do(*(f"set caesar {each}" for each in ("masts fore", "crews 2", "fires 1", "fatigue 2", "rudder no")))
    editor.do("set caesar port chain", "set caesar port empty", "set hero fate struck")
    state = editor.saved().state
    ship, port = state.ships["caesar"], state.ships["caesar"].batteries["port"]
    assert (ship.masts, ship.crews, len(ship.fires), ship.fatigue, ship.rudder) == (("fore",), 2, 1, 2, False)
    assert (port.loaded, port.wanted, state.ships["hero"].fate) == ("empty", "chain", "struck")


def test_a_side_with_no_figures_is_saved_and_is_not_beaten(tmp_path):
    draft = Draft(from_nothing(load_game("d6")), tmp_path / "new.toml")
    for line in ("add human rebels 1,1", "victory rebels destroy empire", "side empire gm"):
        assert draft.dispatcher.send("gm", line).refusal is None
    draft.journal.close()
    game = Game(draft.finish())
    game.do("place human 2,2")
    assert game.table.campaign.scene.gm_sides == ("empire",) and not game.status()["over"]
    game.do("add human empire 5,5 id=spy", "set spy condition dead")
    assert game.status()["winning_side"] == "rebels"


def test_a_game_in_play_opens_as_its_scenario_would_and_says_what_is_left_out(tmp_path):
    game = Game(shipped("docking-bay"))
    game.do("bots none", "initiative rebels", "condition kessa blinded -2D 3", "end", "set kessa ammo 4")
    FileJournal(tmp_path / "friday", (opening_entry(game.table.campaign), game.table.campaign)).close()
    origin = from_file(tmp_path / "friday")
    kessa = origin.scene.state.figures["kessa"]
    assert "the round and its initiative" in origin.remarks[0] and origin.scene.state.round == 1
    assert kessa.effects[0].until == 2 and kessa.ammo(kessa.sheet.weapons[0]) == 4


def any_command(luck, scene):
    """Return any of the game's commands, with arguments that often fit."""
    state, pick = scene.state, luck.choice
    id, other, side = pick(state.roster), pick(state.roster), pick(state.sides)
    at = f"{luck.randrange(1, 20)},{luck.randrange(1, 14)}"
    tails = ("", id, id, f"{id} {other}", f"{id} {at}", f"{id} to {at}", side, f"{id} 2", f"{id} 4D", "some words")
    line = f"{pick([word for word in commands_of(load_game(scene.game)) if word != 'simulate'])} {pick(tails)}"
    if scene.game == "d6":
        values = ("ammo 3", "harm.prone yes", "harm.moves 1", "condition stunned", "fate captured", "head left")
        fitting = (f"condition {id} Dazzled -1D 2", f"difficulty {id} +5", f"damage {id} 5D", "side pirates bot")
    else:
        values = ("masts main", "crews 1", "fires 2", "fatigue 1", "anchored yes", "anchored no", "fate struck")
        fitting = (f"load {id} port grape", f"assign {id} pumps 1", f"routine {id} no", f"set {id} class 74")
    return pick(["", "force "]) + pick([line, line, f"set {id} {pick(values)}", pick(fitting)])


def visible(scene):
    """Return what `status` shows of everybody, which the editor's own comparison plays no part in."""
    game, state = load_game(scene.game), scene.state
    heading = evolve(scene, state=None, bots=sorted(scene.bots), gm_sides=sorted(scene.gm_sides), party_sides=())
    members = {id: game.describe(state, id).lines for id in state.roster}
    return heading, members, game.status(state)[:2], sorted(state.sides), game.chosen_options(state)


@pytest.mark.parametrize("seed", range(int(os.environ.get("EDITOR_RUNS", 5))))
def test_random_commands_are_each_saved_or_refused(tmp_path, seed):
    luck = random.Random(f"{os.environ.get('FUZZ', '')}{seed}")
    editor = Editor(tmp_path, ("docking-bay", "cape-ortegal", "blockade-run", "cantina", "walker-assault")[seed % 5])
    stroke, accepted = sea_stroke if editor.scene.game == "trafalgar" else d6_stroke, 0
    for _command in range(50):
        state = editor.scene.state
        can_draw = stroke is sea_stroke or state.board.mapped
        line = stroke(luck, state) if can_draw and luck.random() < 0.4 else any_command(luck, editor.scene)
        accepted += editor.refusal(line) is None
    drawn = editor.scene
    reopened = editor.saved().table.campaign.scene
    assert accepted > 5 and visible(reopened) == visible(drawn)
    if drawn.game == "d6" and can_draw:
        assert comparable(reopened).state.board == comparable(drawn).state.board
        assert [each.sheet for each in reopened.state.everyone] == [each.sheet for each in drawn.state.everyone]
