"""A scene as the text of a scenario, and what is lost when that text is read back."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from attrs import evolve

from sw_console.engine.errors import LoadError
from sw_console.engine.game import Game
from sw_console.engine.house_rules import overridden
from sw_console.engine.plugins import load_game
from sw_console.engine.scenarios.editor_api import ScenarioEditor, differences
from sw_console.engine.state import Scene
from sw_console.i18n.translate import N_, _
from sw_console.store.files.toml_writing import readable_toml
from sw_console.store.scenarios.loading import FileReader, parse_scenario

_NOWHERE = Path("draft.toml")
_SCENE_WORDS = {
    "levels": N_("the bots' levels"),
    "summary": N_("the scene's summary"),
    "bots": N_("who runs a side"),
    "gm_sides": N_("who runs a side"),
}


def editor_of(game: Game[Any]) -> ScenarioEditor[Any]:
    """Return what the editor needs of a game. Raises LoadError if it has no editor."""
    editor: ScenarioEditor[Any] | None = game.drafting()
    if editor is None:
        raise LoadError("", _("{game} has no editor.").format(game=_(game.title)))
    return editor


def _kept_names(scene: Scene) -> set[str | None]:
    """Return the ids of the members and the sides that the scene's scenario has."""
    game, state = load_game(scene.game), scene.state
    editor, members = editor_of(game), list(game.members(state))
    sides = (game.side_of(state, each) for each in members if editor.stays(state, each))
    return {*members, *sides, *editor.kept_sides(state)}


def scenario_data(scene: Scene, seed: int | None = None) -> dict[str, Any]:
    """Return the data of a scenario that opens on this scene. Raises LoadError if its game has no editor."""
    game, names = load_game(scene.game), _kept_names(scene)
    options = {
        key: value
        for key, value in game.chosen_options(scene.state).items()
        if (value != choices[0] if (choices := game.options[key].choices) else value in names)
    }
    heading: dict[str, Any] = {
        "briefing": scene.briefing,
        "bots": [each for each in scene.bots if each in names],
        "gm_sides": [each for each in scene.gm_sides if each in names],
        "hints": scene.hints,
        "options": options,
    }
    data = {"game": game.name, "title": scene.title, **({} if seed is None else {"seed": seed})}
    data |= {key: value for key, value in heading.items() if value}
    return data | editor_of(game).scenario(scene.state, FileReader())


def scenario_text(scene: Scene, seed: int | None = None) -> str:
    """Return a new file's text for a scene. Raises LoadError if its game has no editor."""
    return readable_toml(scenario_data(scene, seed), editor_of(load_game(scene.game)).notes(scene.state))


def read_back(scene: Scene) -> Scene:
    """Return the scene that this one's scenario opens on. Raises LoadError, with the faults that it would have."""
    return parse_scenario(scenario_text(scene), _NOWHERE).scene


def _heading(scene: Scene) -> Scene:
    """Return what a scenario says of a scene besides its state. The party's sides follow from that."""
    scene = evolve(scene, party_sides=())
    return evolve(scene, state=None, visit=1, bots=tuple(sorted(scene.bots)), gm_sides=tuple(sorted(scene.gm_sides)))


def losses(scene: Scene, reopened: Scene | None = None) -> list[str]:
    """Name what a scene has that a scenario cannot hold. Raises LoadError if its scenario would not open at all."""
    reopened = reopened or read_back(scene)
    keys = (path[0] for path in differences(_heading(scene), _heading(reopened)))
    own = editor_of(load_game(scene.game)).losses(scene.state, reopened.state)
    return list(dict.fromkeys((*own, *(_(_SCENE_WORDS.get(key, key)) for key in keys))))


def _full_data(scene: Scene) -> dict[str, Any]:
    return overridden(scenario_data(scene), editor_of(load_game(scene.game)).implied(scene.state))


def _attempts(scene: Scene, model: str, path: Path, seed: int | None) -> Iterator[str]:
    """Yield the model with the scene's changes made, first with as little of it touched as may be."""
    from sw_console.store.scenarios.toml_editing import rewritten_toml  # tomlkit is slow to import

    for exact in (False, True):
        with contextlib.suppress(LoadError, ValueError):
            yield rewritten_toml(model, _full_data(parse_scenario(model, path).scene), _full_data(scene), exact=exact)
    with contextlib.suppress(ValueError):
        yield rewritten_toml(model, None, scenario_data(scene, seed))


def in_layout_of(model: str, scene: Scene, path: Path, seed: int | None = None) -> str | None:
    """Return a scene's text with the comments, order and layout of an earlier one. None if no such text reads back.

    `path` is where it is to be saved. Raises LoadError if the scene's scenario would not open at all.
    """
    wanted = read_back(scene)
    for text in _attempts(scene, model, path, seed):
        with contextlib.suppress(LoadError):
            if not losses(wanted, parse_scenario(text, path).scene):
                return text
    return None
