"""A scene as a scenario's file, which is written only once it is known to read back."""

import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

from sw_console.core.drafting import Drafting
from sw_console.core.errors import Unusable
from sw_console.core.game import Game
from sw_console.core.plugins import load_game
from sw_console.core.state import Scene, scene_id
from sw_console.core.words import _
from sw_console.store.disk import replace_file, unused
from sw_console.store.reader import FileReader
from sw_console.store.scenario import check_file
from sw_console.store.shelf import data_folder, own_scenarios, scenario_files
from sw_console.store.writing import readable_toml


def drafting_of(game: Game[Any]) -> Drafting[Any]:
    if (drafting := game.drafting()) is None:
        raise Unusable("", _("{game} has no editor.").format(game=_(game.title)))
    return drafting


def scenario_text(scene: Scene, seed: int | None = None) -> str:
    """Raises Unusable if its game has no editor."""
    game, state = load_game(scene.game), scene.state
    drafting, members = drafting_of(game), list(game.members(state))
    peopled = {*members, *(game.side_of(state, each) for each in members if drafting.stays(state, each))}
    options = {
        key: value
        for key, value in game.chosen_options(state).items()
        if (value != choices[0] if (choices := game.options[key].choices) else value in peopled)
    }
    heading: dict[str, Any] = {
        "briefing": scene.briefing,
        "bots": [each for each in scene.bots if each in peopled],
        "gm_sides": [each for each in scene.gm_sides if each in peopled],
        "hints": scene.hints,
        "options": options,
    }
    data = {"game": game.name, "title": scene.title, **({} if seed is None else {"seed": seed})}
    data |= {key: value for key, value in heading.items() if value}
    return readable_toml(data | drafting.scenario(state, FileReader()), drafting.notes(state))


def own_path(name: str) -> Path:
    return own_scenarios() / f"{scene_id(name.removesuffix('.toml'))}.toml"


def free_name(title: str) -> str:
    """One that no scenario has, shipped or the user's own."""
    return scene_id(title, scenario_files())


def replaced_folder() -> Path:
    return data_folder() / "replaced"


class ScenarioFile:
    """Where a scene is saved. With no path yet, it takes a free name among the user's own scenarios."""

    def __init__(self, path: Path | None = None, seed: int | None = None, memo: Path | None = None) -> None:
        """`memo` is a file in which it notes its path, for a draft that may be taken up again."""
        self.path, self._seed, self._memo = path, seed, memo
        self.saved: Scene | None = None
        self.kept: list[Path] = []
        """Copies of the files that it has replaced."""
        self._written: dict[Path, bytes] = {}
        self.has_written = bool(memo and memo.is_file())
        if memo and self.has_written:
            self.path = Path(os.fsdecode(memo.read_bytes()))

    def save(self, scene: Scene, path: Path | None = None) -> Path:
        """Raises Unusable, and then the file is as it was."""
        path = path or self.path or own_path(free_name(scene.title))
        text = scenario_text(scene, self._seed).encode()
        try:
            with tempfile.TemporaryDirectory() as folder:
                (trial := Path(folder, "trial.toml")).write_bytes(text)
                check_file(trial)
            self._replace(path.resolve(), text)
            if self._memo:
                replace_file(self._memo, os.fsencode(path.absolute()))
        except Unusable as error:
            raise Unusable(path, *error.faults) from None
        except OSError as error:
            raise Unusable(path, f"{error.strerror or error}.") from None
        self.path, self.saved, self.has_written = path, scene, True
        return path

    def _replace(self, path: Path, text: bytes) -> None:
        """What somebody else wrote there may have comments, or be another scenario, so a copy of it is kept."""
        old = path.read_bytes() if path.exists() else None
        if old not in (None, text, self._written.get(path)):
            replaced_folder().mkdir(parents=True, exist_ok=True)
            copy = unused(replaced_folder(), path.stem.replace("{}", "") + "-{}.toml")
            shutil.copy2(path, copy)
            self.kept.append(copy)
        mode = None if old is None else path.stat().st_mode
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, text)
        self._written[path] = text
        if mode is not None:
            path.chmod(mode)
