"""Scenario files into opening positions. A campaign's snapshot is a scenario too."""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from attrs import evolve, field, fields, frozen

from sw_console.engine.dice import Dice
from sw_console.engine.errors import Fault, Kind, LoadError, Refusal
from sw_console.engine.game import Entrant, Game
from sw_console.engine.notebook.state import Adventure, LoadedAdventure, Page
from sw_console.engine.parsing.choices import one_of
from sw_console.engine.party import lookup
from sw_console.engine.party.arrival import BLANK, arrival_at, game_for_blank
from sw_console.engine.party.upkeep import record_faults, update_records
from sw_console.engine.plugins import all_games, load_game
from sw_console.engine.referee import Referee
from sw_console.engine.seats.roles import playable
from sw_console.engine.state import Campaign, Scene, scene_id
from sw_console.i18n.keywords import match_keyword
from sw_console.i18n.text import clean, quoted, suggestion
from sw_console.i18n.translate import _
from sw_console.store.adventures.paths import adventure_path, is_adventure, known_adventures, notes_path
from sw_console.store.files.strict_reader import StrictReader
from sw_console.store.files.text import adding_line_numbers, parse_toml, read_toml
from sw_console.store.journal.migration import migrate_campaign
from sw_console.store.journal.position import read_position
from sw_console.store.scenarios.localised_names import with_local_names
from sw_console.store.scenarios.scenario_paths import scenario_file, scenario_files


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


def read_options(game: Game[Any], given: Mapping[str, object], reader: StrictReader, place: str) -> dict[str, str]:
    """Return the valid options among those given, in their usual spelling, and record a fault for each other."""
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
        raise LoadError(path, Fault("game", f"{_('A scenario must name its game.')} {hint}"))
    try:
        return load_game(name.strip().lower())
    except LoadError as error:
        raise LoadError(path, Fault("game", str(error))) from None


def _check_sides(game: Game[Any], scene: Scene, reader: StrictReader, place: str = "") -> None:
    sides = playable(game, scene.state)
    for key, listed in (("bots", scene.bots), ("gm_sides", scene.gm_sides)):
        for side in listed:
            if side not in sides:
                complaint = _("There is no side {name}.").format(name=quoted(side))
                reader.fault(place + key, f"{complaint} {suggestion(side, sides)}")


def _from_snapshot(data: dict[str, Any], path: Path) -> Campaign:
    format = data.get("format")
    if type(format) is not int or format < 1:
        raise LoadError(path, Fault("format", _("A saved position must give its format, a number from 1.")))
    stored = {key: value for key, value in data.items() if key != "format"}
    campaign = read_position(migrate_campaign(stored, format, path), path)
    reader = FileReader()
    for id, scene in campaign.scenes.items():
        game = load_game(scene.game)
        reader.faults += [Fault(f"scenes.{id}.state.{place}", cause) for place, cause in game.faults(scene.state)]
        _check_sides(game, scene, reader, f"scenes.{id}.")
        for key in game.options:
            if game.chosen_options(scene.state).get(key) not in (choices := game.option_choices(scene.state, key)):
                reader.fault(f"scenes.{id}.state.options.{key}", suggestion("", choices))
    reader.faults += record_faults(campaign)
    if reader.faults:
        raise LoadError(path, *reader.faults)
    return campaign


def from_scenario(
    data: dict[str, Any],
    path: Path,
    after: Campaign | None = None,
    party: Sequence[str] | None = None,
    reader: "FileReader | None" = None,
) -> Campaign:
    """Return a scenario's opening position. With `after`, its scene follows that campaign's."""
    game, reader = _game_of(data, path), reader or FileReader(path.parent)
    common = [each.name for each in fields(Heading)]
    heading = reader.read({key: data[key] for key in common if key in data}, Heading, "")
    for key in data:
        if key not in common and key not in game.scenario_keys:
            reader.fault(clean(key), f"{_('There is no such key.')} {suggestion(key, [*common, *game.scenario_keys])}")
    given = data["options"] if isinstance(data.get("options"), dict) else {}
    options = {key: next(iter(option.choices), "") for key, option in game.options.items()}
    options |= _kept_options(game, after) | read_options(game, given, reader, "options.")
    own = {key: data[key] for key in game.scenario_keys if key in data}
    listed = (heading.bots, heading.gm_sides) if heading else ((), ())
    bots, gm_sides = (tuple(side.strip().lower() for side in each) for each in listed)
    if after is None:
        state = game.setup(own, options, reader)
    else:
        state = game.carry_on(own, options, reader, arrival_at(after, game.name, bots + gm_sides, party))
    if heading and state is not None:
        title = clean(heading.title).strip()
        scene = Scene(game.name, game.format, title, state, heading.briefing.strip(), bots, gm_sides, heading.hints)
        if game.record_keeper():
            scene = evolve(scene, party_sides=tuple(side for side in game.sides(state) if side not in bots + gm_sides))
        _check_sides(game, scene, reader)
        if not reader.faults:
            return Campaign(title, scene_id(title), {scene_id(title): scene}, Dice(heading.seed))
    raise LoadError(path, *reader.faults)


def _kept_options(game: Game[Any], after: Campaign | None) -> dict[str, str]:
    """Return the lasting options of the campaign's latest scene of this game."""
    scenes = [scene for scene in after.scenes.values() if scene.visit and scene.game == game.name] if after else []
    chosen = game.chosen_options(max(scenes, key=lambda scene: scene.visit).state) if scenes else {}
    return {key: value for key, value in chosen.items() if game.options[key].lasts and game.options[key].choices}


def blank_data(after: Campaign | None) -> dict[str, Any] | None:
    """Return the data of a blank scenario, with the sides that the campaign's party has."""
    if (game := game_for_blank(after)) is None:
        return None
    sides: dict[str, str] = {}
    for record in sorted(lookup.members(after, game.name), key=lambda each: bool(each.rival)) if after else ():
        if after and lookup.is_on_party_side(after, record):
            sides.setdefault(record.rival, lookup.held(after, record).side)
    data = game.blank_scenario(list(dict.fromkeys(sides.values())))
    return data if after or not data else data | {"options": {**game.new_campaign_options, **data.get("options", {})}}


def read_scene(name: str, after: Campaign, party: Sequence[str] | None) -> Scene:
    """Return a campaign's next scene, whose `visit` is 0 unless it is a saved position. Raises LoadError or Refusal."""
    if (path := scenario_file(name)) is None:
        if match_keyword(name, [BLANK]) and (data := blank_data(after)):
            return evolve(from_scenario(data, Path(BLANK), after, party).scene, visit=0)
        complaint = _("There is no scenario or file {name}.").format(name=quoted(name))
        raise Refusal(Kind.UNKNOWN, f"{complaint} {suggestion(name, scenario_files())}")
    data = with_local_names(read_toml(path), path)
    if "scenes" in data and party is not None:
        raise LoadError(path, _("A saved position has no starting places for a party."))
    with adding_line_numbers(path):
        if "scenes" in data:
            return _from_snapshot(data, path).scene
        return evolve(from_scenario(data, path, after, party).scene, visit=0)


def read_before_begin(path: Path, entrants: Sequence[Entrant] = ()) -> tuple[Campaign, bool]:
    """Return a file's position, with its own seed if any, and whether `Game.begin` is still due. Raises LoadError."""
    if is_adventure(path):
        from sw_console.store.adventures.scenes import opening_position  # a scenario needs no Markdown

        return opening_position(FileReader().adventure(str(path), {}), FileReader()), True
    is_blank = path == Path(BLANK) and not path.is_file()
    data = (is_blank and blank_data(None)) or with_local_names(read_toml(path), path)
    if entrants:
        try:
            data = _game_of(data, path).with_entrants(data, entrants)
        except ValueError as error:
            raise LoadError(path, str(error)) from None
    with adding_line_numbers(path):
        if "scenes" in data:
            return _from_snapshot(data, path), False
        return FileReader().with_notes(from_scenario(data, path), str(path)), True


def parse_scenario(text: str, path: Path) -> Campaign:
    """Return a scenario text's position before `Game.begin`, as if it were the file at `path`. Raises LoadError."""
    return from_scenario(parse_toml(text, path), path)


def read_scenario(path: Path, seed: int | None = None, entrants: Sequence[Entrant] = ()) -> Campaign:
    """Return a file's opening position. The seed is the one given, else the file's, else random. Raises LoadError."""
    campaign, undealt = read_before_begin(path, entrants)
    if seed is None:
        seed = int.from_bytes(os.urandom(8)) >> 2 if campaign.dice.seed is None else campaign.dice.seed
    campaign = evolve(campaign, dice=evolve(campaign.dice, seed=seed))
    if not undealt:
        return update_records(campaign)[0]
    referee = Referee(campaign.dice)
    state = load_game(campaign.scene.game).begin(campaign.scene.state, referee)
    return update_records(evolve(campaign.with_scene(state=state), dice=referee.dice))[0]


def check_file(path: Path) -> None:
    """Raise LoadError for any fault in a scenario, a snapshot, or a game's own file that names its `game`."""
    data, reader = read_toml(path), FileReader(path.parent)
    if "scenes" in data:
        _from_snapshot(data, path)
    elif not _game_of(data, path).check_data(data, reader):
        from_scenario(data, path)
    elif reader.faults:
        raise LoadError(path, *reader.faults)


class FileReader(StrictReader):
    """The `Reader` that games and commands get. It can also open other files, the library and scenarios."""

    def __init__(self, folder: Path | None = None) -> None:
        """Look in `folder` for the files that the data names."""
        super().__init__()
        self._folder = folder or Path()

    def include(self, name: str, place: str) -> dict[str, Any] | None:
        try:
            return read_toml(self._folder / os.path.expanduser(name.strip()))  # noqa: PTH111 (pathlib raises)
        except LoadError as error:
            self.faults += (Fault(place, line) for line in str(error).splitlines())
            return None

    def picture(self, name: str, place: str) -> str:
        from sw_console.store.pictures import is_stored_name, store_picture

        path = self._folder / os.path.expanduser(name.strip())  # noqa: PTH111 (pathlib raises)
        try:
            if is_stored_name(name) and not path.is_file():
                return name  # on a machine that lacks it, the map is drawn without it
            with path.open("rb") as file:
                return store_picture(file)
        except OSError as error:
            self.fault(place, _("It cannot be read: {cause}.").format(cause=_(error.strerror or "")))
        except ValueError as error:
            self.fault(place, str(error))
        return ""

    def library(self, game: str) -> dict[str, Any]:
        from sw_console.store.library import own_templates

        return own_templates(game)

    def library_entries(self, game: str) -> tuple[dict[str, Any], list[str]]:
        from sw_console.store.library import own_entries

        return own_entries(game)

    def scene(self, name: str, campaign: Campaign, party: Sequence[str] | None) -> Scene:
        return read_scene(name, campaign, party)

    def adventure(self, name: str, known: Mapping[str, Adventure]) -> LoadedAdventure:
        from sw_console.store.adventures.reading import read_adventure, require_readable

        if (path := adventure_path(name)) is None:
            complaint = _("There is no adventure, or folder of Markdown, {name}.").format(name=quoted(name))
            raise Refusal(Kind.UNKNOWN, f"{complaint} {suggestion(name, known_adventures())}")
        return require_readable(read_adventure(path, FileReader, known))

    def adventure_names(self) -> list[str]:
        return list(known_adventures())

    def page_campaign(
        self,
        page: Page,
        adventure: Adventure | None,
        after: Campaign | None,
        party: Sequence[str] | None,
        file: str = "",
    ) -> Campaign:
        from sw_console.store.adventures.scenes import scenario_of

        data, files = scenario_of(page, adventure, lambda: blank_data(after), after)
        with adding_line_numbers(Path(file)) if file else nullcontext():
            return from_scenario(data, Path(file or page.title), after, party, _StoredFilesReader(files))

    def with_notes(self, campaign: Campaign, scenario: str) -> Campaign:
        if (path := scenario_file(scenario)) is None or not notes_path(path).is_file():
            return campaign
        from sw_console.engine.notebook.merging import merged

        loaded = self.adventure(str(notes_path(path)), campaign.notebook.adventures)
        return evolve(campaign, notebook=merged(campaign.notebook, loaded).notebook)

    def scenario_names(self) -> list[str]:
        return list(scenario_files())


class _StoredFilesReader(FileReader):
    """A Reader whose only files are those that were stored with an adventure's scenario."""

    def __init__(self, files: dict[str, Any]) -> None:
        super().__init__()
        self._files = files

    def include(self, name: str, place: str) -> dict[str, Any] | None:
        found: dict[str, Any] | None = self._files.get(name.strip())
        if found is None:
            self.fault(place, _("The adventure has no TOML file {name}.").format(name=quoted(name)))
        return found

    def picture(self, name: str, place: str) -> str:
        """Keep the name of a picture that is stored already, and drop any other: no file may be read here."""
        return name if re.fullmatch(r"[0-9a-f]{32}\.\w+", name) else ""
