"""Scenario files into opening positions. A campaign's snapshot is a scenario too."""

import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve, field, fields, frozen

from sw_console.core.dice import Dice
from sw_console.core.errors import Fault, Unusable
from sw_console.core.game import Entrant, Game
from sw_console.core.grammar import one_of
from sw_console.core.plugins import all_games, load_game
from sw_console.core.referee import Referee
from sw_console.core.seat import playable
from sw_console.core.state import Campaign, Scene
from sw_console.core.words import _, clean, quoted, suggestion
from sw_console.store.position import FORMAT, TooNew, read_position
from sw_console.store.reader import FileReader
from sw_console.store.text import read_toml

FIRST_SCENE = "1"


@frozen
class Heading:
    """The keys that a scenario of any game has."""

    game: str
    title: str
    briefing: str = ""
    seed: int | None = None
    bots: tuple[str, ...] = ()
    gm_sides: tuple[str, ...] = ()
    hints: bool = False
    options: dict[str, Any] = field(factory=dict)


class Shipped(NamedTuple):
    name: str
    game: str
    path: Path


def shipped() -> list[Shipped]:
    return [
        Shipped(path.stem, game.name, path)
        for game in all_games()[0]
        if game.scenario_folder
        for path in sorted(game.scenario_folder.glob("*.toml"))
    ]


def read_options(game: Game[Any], given: Mapping[str, object], reader: FileReader, place: str) -> dict[str, str]:
    chosen = {}
    for key, value in given.items():
        try:
            if (name := key.strip().lower()) not in game.options:
                raise ValueError(f"{_('There is no such option.')} {suggestion(key, game.options)}")
            choices = game.options[name].choices
            chosen[name] = one_of(str(value), choices) if choices else clean(str(value)).strip().lower()
        except ValueError as error:
            reader.fault(f"{place}{clean(key)}", str(error))
    return chosen


def _game_of(data: dict[str, Any], path: Path) -> Game[Any]:
    if not isinstance(name := data.get("game"), str):
        hint = suggestion("", [game.name for game in all_games()[0]])
        raise Unusable(path, Fault("game", f"{_('A scenario must name its game.')} {hint}"))
    try:
        return load_game(name.strip().lower())
    except Unusable as error:
        raise Unusable(path, Fault("game", str(error))) from None


def _check_sides(game: Game[Any], scene: Scene, reader: FileReader, place: str = "") -> None:
    sides = playable(game, scene.state)
    for key, listed in (("bots", scene.bots), ("gm_sides", scene.gm_sides)):
        for side in listed:
            if side not in sides:
                complaint = _("There is no side {name}.").format(name=quoted(side))
                reader.fault(place + key, f"{complaint} {suggestion(side, sides)}")


def _from_snapshot(data: dict[str, Any], path: Path) -> Campaign:
    format = data.get("format")
    if type(format) is not int or format < 1:
        raise Unusable(path, Fault("format", _("A saved position must give its format, a number from 1.")))
    if format > FORMAT:
        raise TooNew(path, format, FORMAT)
    campaign = read_position({key: value for key, value in data.items() if key != "format"}, path)
    reader = FileReader()
    for id, scene in campaign.scenes.items():
        game = load_game(scene.game)
        reader.faults += [Fault(f"scenes.{id}.state.{place}", cause) for place, cause in game.faults(scene.state)]
        _check_sides(game, scene, reader, f"scenes.{id}.")
        for key in game.options:
            if game.chosen_options(scene.state).get(key) not in (choices := game.option_choices(scene.state, key)):
                reader.fault(f"scenes.{id}.state.options.{key}", suggestion("", choices))
    if reader.faults:
        raise Unusable(path, *reader.faults)
    return campaign


def _from_scenario(data: dict[str, Any], path: Path) -> Campaign:
    game, reader = _game_of(data, path), FileReader(path.parent)
    common = [each.name for each in fields(Heading)]
    heading = reader.read({key: data[key] for key in common if key in data}, Heading, "")
    for key in data:
        if key not in common and key not in game.scenario_keys:
            reader.fault(clean(key), f"{_('There is no such key.')} {suggestion(key, [*common, *game.scenario_keys])}")
    given = data["options"] if isinstance(data.get("options"), dict) else {}
    options = {key: next(iter(option.choices), "") for key, option in game.options.items()}
    options |= read_options(game, given, reader, "options.")
    state = game.setup({key: data[key] for key in game.scenario_keys if key in data}, options, reader)
    if heading and state is not None:
        bots, gm_sides = (tuple(side.strip().lower() for side in each) for each in (heading.bots, heading.gm_sides))
        title = clean(heading.title).strip()
        scene = Scene(game.name, game.format, title, state, heading.briefing.strip(), bots, gm_sides, heading.hints)
        _check_sides(game, scene, reader)
        if not reader.faults:
            return Campaign(title, FIRST_SCENE, {FIRST_SCENE: scene}, Dice(heading.seed))
    raise Unusable(path, *reader.faults)


def read_scenario(path: Path, seed: int | None = None, entrants: Sequence[Entrant] = ()) -> Campaign:
    """Raises Unusable, with every fault. The seed is the one given, else the file's, else a random one."""
    data = read_toml(path)
    if entrants:
        try:
            data = _game_of(data, path).with_entrants(data, entrants)
        except ValueError as error:
            raise Unusable(path, str(error)) from None
    campaign = _from_snapshot(data, path) if "scenes" in data else _from_scenario(data, path)
    if seed is None:
        seed = secrets.randbits(62) if campaign.dice.seed is None else campaign.dice.seed
    campaign = evolve(campaign, dice=evolve(campaign.dice, seed=seed))
    if "scenes" in data:
        return campaign
    referee = Referee(campaign.dice)
    state = load_game(campaign.scene.game).begin(campaign.scene.state, referee)
    return evolve(campaign.with_scene(state=state), dice=referee.dice)


def check_file(path: Path) -> None:
    """Raises Unusable. It takes a scenario, a snapshot, or any file of a game's own that names its `game`."""
    data, reader = read_toml(path), FileReader(path.parent)
    if "scenes" in data:
        _from_snapshot(data, path)
    elif not _game_of(data, path).check_data(data, reader):
        _from_scenario(data, path)
    elif reader.faults:
        raise Unusable(path, *reader.faults)
