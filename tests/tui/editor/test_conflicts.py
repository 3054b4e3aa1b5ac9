"""A file that has changed since it was read is never written over unasked, and no drawing is lost either."""

import pytest

from sw_console.engine.errors import LoadError
from sw_console.engine.plugins import load_game
from sw_console.store.scenarios.loading import FileReader
from sw_console.table.dispatcher import Dispatcher
from sw_console.table.table import Table
from sw_console.tui.editor.drafts import Draft, from_file, from_nothing
from sw_console.tui.editor.scenario_file import own_path, replaced_folder
from tests.screen import in_loop
from tests.support import Game, shipped
from tests.tui.editor.test_edit import drawn
from tests.tui.editor.test_screen import editor, press, yard


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "my.toml").write_text(shipped("dogfight").read_text())
    return path


def opened(path):
    """As `sw-console edit PATH` does."""
    return Draft(from_file(path), None) if path.exists() else Draft(from_nothing(load_game("d6")), path)


def abandoned(draft, *lines):
    for line in lines:
        assert draft.dispatcher.send("gm", line).refusal is None, line
    draft.journal.close()


def change(path):
    path.write_text(text := shipped("dogfight").read_text().replace("title = ", "title = 'By hand' # "))
    return text


def title(path):
    return Game(path).table.campaign.scene.title


@pytest.mark.parametrize("lines", [(), ("title Drawn", "undo")])
def test_an_empty_draft_is_dropped(path, lines):
    abandoned(opened(path), *lines)
    change(path)
    draft = opened(path)
    assert draft.journal.campaign.scene.title == "By hand" and not draft.notices
    assert drawn(draft, "paint rocks 2,2") == path and title(path) == "By hand"


def test_a_draft_that_was_saved_gives_way_to_the_changed_file(path):
    draft = opened(path)
    draft.dispatcher.send("gm", "title Drawn")
    draft.file.save(draft.journal.campaign.scene)
    abandoned(draft)
    change(path)
    assert drawn(opened(path)) is None and title(path) == "By hand"


@pytest.mark.parametrize("between_runs", [False, True])
@pytest.mark.parametrize(("how", "said"), [("changed", "has changed"), ("made", "been made"), ("deleted", "deleted")])
def test_a_drawing_is_saved_beside_a_file_that_changed(path, between_runs, how, said):
    if how == "made":
        path.unlink()
    draft = opened(path)
    draft.dispatcher.send("gm", "title Drawn")
    text = path.unlink() if how == "deleted" else change(path)
    if between_runs:
        abandoned(draft)
        draft = opened(path)
        assert said in draft.notices[0]
    saved = drawn(draft)
    assert (saved.name, title(saved)) == ("my-draft-1.toml", "Drawn") and said in draft.closing_messages[0]
    assert (path.read_text() if path.exists() else None) == text


def test_a_new_file_s_unsaved_strokes_are_found_once_the_file_is_there(path):
    path.unlink()
    draft = opened(path)
    draft.file.save(draft.journal.campaign.scene)
    abandoned(draft, "title Later")
    assert drawn(opened(path)) == path and title(path) == "Later"


def test_two_editors_on_one_file_lose_nothing(path):
    first, second = opened(path), Draft(from_file(shipped("cantina")), path)
    with pytest.raises(LoadError, match="open in another editor"):
        opened(path)
    assert "is there already" in second.notices[0]
    assert title(drawn(first, "title First")) == "First"
    assert title(drawn(second, "title Second")) == "Second" and title(path) == "First"


def test_a_draft_with_no_memo_loses_neither_its_drawing_nor_the_changed_file(path):
    draft = opened(path)
    for line in ("title Drawn", "scene monopoly"):
        assert Dispatcher(Table(draft.journal, FileReader)).send("gm", line).refusal is None
    abandoned(draft)
    (draft.folder / "file.json").unlink()
    change(path)
    assert title(drawn(opened(path))) == "Drawn" and title(path) == "By hand"


@in_loop
async def test_saving_on_the_screen_asks_before_it_replaces_a_file():
    (mine := own_path("a")).parent.mkdir(parents=True)
    mine.write_text("# mine")
    async with editor(yard()) as screen:
        await press(screen, "E w a enter")
        assert "a.toml is there already" in screen.text and mine.read_text() == "# mine"
        await press(screen, "down enter")
        assert title(mine) == "Test" and [each.read_text() for each in replaced_folder().iterdir()] == ["# mine"]
        mine.write_text("# changed")
        await press(screen, "w")
        assert "a.toml has changed" in screen.text
        await press(screen, "enter")
        assert mine.read_text() == "# changed" and title(own_path("a-draft-1")) == "Test"


@in_loop
async def test_a_game_in_play_says_what_it_would_lose_before_it_is_saved():
    game = yard()
    game.do("initiative rebels", "condition han blinded -2D")
    async with editor(game) as screen:
        await press(screen, "E w a enter")
        assert "the round and its initiative" in screen.text and not own_path("a").exists()
        await press(screen, "enter")
        assert Game(own_path("a")).state.figures["han"].effects[0].name == "blinded"
