"""Reading a scenario's map, figures, templates, house rules and goals into an opening battle."""

import re
import textwrap
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from attrs import evolve

from sw_console.engine.errors import Fault, Refusal
from sw_console.engine.house_rules import entries
from sw_console.engine.patch import plain
from sw_console.engine.scenarios.reader import Reader
from sw_console.games.d6.party.roster import PastFigure, carried_over
from sw_console.games.d6.rules.craft.shields import USUAL, divide_by_dice
from sw_console.games.d6.rules.sight.knowledge import update_sight
from sw_console.games.d6.scenario import checks, injuries, map_features
from sw_console.games.d6.scenario.containers import with_containers
from sw_console.games.d6.scenario.entries import opening_entries
from sw_console.games.d6.scenario.spelling import misspelt_skills, normalise_entry
from sw_console.games.d6.state import sheet_checks
from sw_console.games.d6.state.battle import Battle, Figure, Goal, Harm
from sw_console.games.d6.state.enums import Build, Condition, Setting, Stage, Station
from sw_console.games.d6.state.map import BattleMap
from sw_console.games.d6.state.map_features import Door
from sw_console.games.d6.state.sheet import Sheet
from sw_console.games.d6.state.tables import data_file, house_rule, shipped_entries
from sw_console.games.d6.state.templates import (
    SHEET_KEYS,
    key_for,
    merged,
    name_in_book,
    read_sheet,
    read_templates,
    template_data,
    with_user_templates,
)
from sw_console.games.d6.translation import _
from sw_console.i18n.text import clean, quoted, suggestion

KEYS = (
    "map",
    "figures",
    "templates",
    "tables",
    "victory",
    "rounds",
    "sides",
    "compendium",
    "containers",
    *map_features.KEYS,
)
FIGURE_KEYS = (
    *("id", "name", "template", "side", "at", "facing", "speed", "altitude", "aboard", "station", "gun", "formation"),
    *("squad", "crew", "hidden", "mode", "concealment", "jamming", "decoy", "react", "points", "real_dice", "stun"),
    *("true_name", "gm_notes"),
    *("shield_arcs", "condition", "cover"),
)
_ENTRY_KEYS = dict.fromkeys((*FIGURE_KEYS, *injuries.KEYS, *SHEET_KEYS, "reserve"))
T = TypeVar("T")
_KEYS_CHECKED_WITHOUT_SHEET = ("id", "side", "squad", "crew", "altitude", "concealment", "at")
_IDS = ("id", "side", "aboard", "squad", "formation")


def _read_valid_keys(table: dict[str, Any], cls: type[T], reader: Reader, place: str) -> T | None:
    """Read a table, without its faulty keys if it has any, so that the rest can be checked in the same pass."""
    before = len(reader.faults)
    if (value := reader.read(table, cls, place)) is None:
        faulty = {re.split(r"[.\[]", each.place[len(place) + 1 :])[0] for each in reader.faults[before:]}
        before = len(reader.faults)
        value = reader.read({key: each for key, each in table.items() if key not in faulty}, cls, place)
        del reader.faults[before:]
    return value


def read_board(data: object, reader: Reader) -> BattleMap | None:
    """Return the map that a `[map]` table describes, or None if it has faults, which the reader records."""
    before = len(reader.faults)
    board = _read_faulty_board(data, reader, [])
    return board if len(reader.faults) == before else None


def _read_faulty_board(data: object, reader: Reader, doors: list[Door]) -> BattleMap | None:
    """Return as much of the map as can be read, even with faults, so that figures can be checked against it.

    The locked and secret doors that its rows have as symbols are added to `doors`.
    """
    table = reader.read(data, dict[str, Any], "map")
    if table is None:
        return None
    if isinstance(rows := table.get("rows"), str):
        table["rows"] = [row.rstrip() for row in textwrap.dedent(rows).strip("\n").rstrip().split("\n")]
    if isinstance(rows := table.get("rows"), list) and rows and all(isinstance(row, str) for row in rows):
        table = {"width": max(map(len, rows)), "height": len(rows)} | table
    if isinstance(picture := table.get("picture"), str) and picture:
        table["picture"] = reader.picture(picture, "map.picture")
    if isinstance(table.setdefault("legend", {}), dict):
        table["legend"] = data_file("ground") | table["legend"]
    if isinstance(rows, list):
        table["rows"] = list(rows)
    doors += map_features.without_door_symbols(table, reader)
    before = len(reader.faults)
    board = _read_valid_keys(table, BattleMap, reader, "map")
    if board and any(each.place.startswith("map.legend") for each in reader.faults[before:]):
        board = evolve(board, rows=())
    faults = list(checks.board_faults(board)) if board else []
    if board and not board.mapped:
        faults.append(Fault("width", _("A map has at least one square. Leave [map] out for a scene with none.")))
    for fault in checks.within("map", iter(faults)):
        reader.fault(*fault)
    if board is None or any(not each.place.startswith(("rows", "legend")) for each in faults):
        return None
    return evolve(board, rows=tuple(row.replace(" ", ".") for row in board.rows))


def new_figure(figure: Figure, sheet: Sheet) -> Figure:
    """Return the figure with its sheet and the defaults: its id as its name, and shields to the front and the rear."""
    arcs = figure.shield_arcs or divide_by_dice(sheet.shields, USUAL)
    station = figure.station or (Station.PASSENGER if figure.aboard else None)
    return evolve(figure, name=clean(figure.name).strip() or figure.id, sheet=sheet, shield_arcs=arcs, station=station)


class _FigureReader:
    """Reads a scenario's `[[figures]]`, with their templates or their records from earlier scenes."""

    def __init__(
        self, reader: Reader, board: BattleMap | None, templates: Mapping[str, Sheet], known: Mapping[str, PastFigure]
    ) -> None:
        self._known = known
        self.incomplete: set[str] = set()
        """The figures that were read only in part."""
        self.carried: dict[str, PastFigure] = {}
        self._reader, self._board, self._templates = reader, board, templates
        self._sheets: dict[str, Sheet | None] = {}

    def _base(self, entry: dict[str, Any], place: str) -> dict[str, Any] | None:
        name = entry.get("template")
        if name is None:
            message = _("This key is missing. Only a figure of the campaign's earlier scenes needs none.")
            hint = suggestion(str(entry.get("id")), self._known) if self._known else ""
            self._reader.fault(f"{place}.template", f"{message} {hint}".strip())
        try:
            return template_data(name, self._templates, self._reader) if isinstance(name, str) else None
        except ValueError as error:
            self._reader.fault(f"{place}.template", str(error))
            return None

    def _sheet(self, entry: dict[str, Any], place: str, past: PastFigure | None) -> Sheet | None:
        name = entry.get("template", "")
        if (base := plain(past.figure.sheet) if past else self._base(entry, place)) is None:
            return None
        changes = {key: value for key, value in entry.items() if key in SHEET_KEYS}
        if base.get("kind", Build.CHARACTER) == Build.CHARACTER:
            changes.pop("cover", None)  # for a craft, it is what those aboard have
        in_space = self._board and self._board.setting is Setting.SPACE and base.get("kind") == Build.STARSHIP
        if in_space and "move" in changes and "space" not in changes:
            changes["space"] = changes.pop("move")
        if changes:
            return read_sheet(merged(base, changes), self._reader, place)
        if past:
            return past.figure.sheet
        if name not in self._sheets:
            self._sheets[name] = read_sheet(base, self._reader, place)
        return self._sheets[name]

    def read_all(
        self, entries: Sequence[dict[str, Any]], house_rules: Collection[str]
    ) -> tuple[dict[str, Figure], dict[str, str]]:
        """Return the figures, and each one's place in the file, by id."""
        figures: dict[str, Figure] = {}
        places: dict[str, str] = {}
        for index, entry in enumerate(entries):
            place = _place(index, entry)
            for fault in checks.within(place, misspelt_skills(entry, house_rules)):
                self._reader.fault(*fault)
            if (figure := self._read(entry, place)) and figure.id in figures:
                self._reader.fault(f"{place}.id", _("Another figure has the id {name}.").format(name=quoted(figure.id)))
            elif figure:
                figures[figure.id], places[figure.id] = figure, place
        return figures, places

    def _read(self, entry: dict[str, Any], place: str) -> Figure | None:
        """Return the figure of one entry. If the entry has faults, it may be incomplete, or None."""
        reader, before = self._reader, len(self._reader.faults)
        for key in entry:
            if key not in _ENTRY_KEYS:
                reader.fault(f"{place}.{clean(key)}", f"{_('There is no such key.')} {suggestion(key, _ENTRY_KEYS)}")
        past = None if "template" in entry else self._known.get(_id(entry))
        sheet = self._sheet(entry, place, past)
        given = {key: value for key, value in entry.items() if key in FIGURE_KEYS and key != "condition"}
        given |= {key: given[key].strip().lower() for key in _IDS if isinstance(given.get(key), str)}
        if isinstance(notes := given.get("gm_notes"), str):
            given["gm_notes"] = [line.strip() for line in notes.splitlines() if line.strip()]
        if sheet and sheet.is_craft:
            given.pop("cover", None)
        figure = _read_valid_keys({"side": past.figure.side, **given} if past else given, Figure, reader, place)
        condition = reader.read(entry.get("condition", Condition.UNHARMED.value), Condition, f"{place}.condition")
        if "at" in entry and "aboard" in entry:
            reader.fault(f"{place}.at", _('A character who is "aboard" has no square of their own.'))
        elif "at" not in entry and "aboard" not in entry and self._board and self._board.mapped:
            reader.fault(f"{place}.at", _("This key is missing."))
        if figure and len(reader.faults) > before:
            self.incomplete.add(figure.id)
        if not (figure and sheet and condition):
            return figure
        if past:
            self.carried[figure.id] = past
            old = evolve(carried_over(past, 1), at=figure.at)
            figure = evolve(old, **{key: getattr(figure, key) for key in given})
            figure = evolve(new_figure(figure, sheet), harm=Harm(condition) if "condition" in entry else old.harm)
        else:
            figure = evolve(new_figure(figure, sheet), template=key_for(figure.template), harm=Harm(condition))
        return injuries.read_injuries(figure, entry, reader, place)


def _read_house_rules(data: object, reader: Reader) -> dict[str, Any]:
    rules = {}
    for typed, value in entries(reader.read(data, dict[str, Any], "tables") or {}):
        path = next((each for each in shipped_entries() if each.lower() == typed.lower()), typed)
        try:
            rules[path] = house_rule(path, value)
        except ValueError as error:
            reader.fault(f"tables.{clean(path)}", str(error))
    return rules


def _read_goals(data: object, reader: Reader) -> tuple[Goal, ...]:
    def lower(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name.strip().lower() for name in names)

    goals = reader.read(data, tuple[Goal, ...], "victory") or ()
    return tuple(
        evolve(
            goal,
            side=goal.side.strip().lower(),
            destroy=lower(goal.destroy),
            escape=lower(goal.escape),
            by=lower(goal.by),
        )
        for goal in goals
    )


def _read_sides(data: object, reader: Reader) -> list[str]:
    sides = [side.strip().lower() for side in reader.read(data, tuple[str, ...], "sides") or ()]
    reader.faults += sheet_checks.too_many("sides", sides, checks.MOST_SIDES)
    reader.faults += [Fault("sides", fault) for side in sides if (fault := checks.id_fault(side))]
    return sides[: checks.MOST_SIDES]


def _id(entry: dict[str, Any]) -> str:
    return str(entry.get("id")).strip().lower()


def _with_crews(listed: Sequence[dict[str, Any]], known: Mapping[str, PastFigure]) -> list[dict[str, Any]]:
    """Return the entries, with the crew that each returning craft had, unless the scenario puts them elsewhere."""
    entries = list(listed)
    indexes = {_id(entry): index for index, entry in enumerate(entries)}
    for id in (_id(entry) for entry in listed if "template" not in entry and _id(entry) in known):
        for each in known[id].scene.crews.get(id, ()):
            seat: dict[str, Any] = {"id": each.id, "aboard": id, "station": str(each.station)}
            seat |= {"gun": each.gun} if each.gun else {}
            seat |= {"hidden": True} if each.hidden else {}  # a stowaway stays one
            if each.id not in indexes:
                if each.id in known and known[each.id].figure is each and each.harm.condition is not Condition.DEAD:
                    entries.append(seat)
            elif not {"template", "at"} & set(own := entries[indexes[each.id]]) and own.get("aboard", id) == id:
                entries[indexes[each.id]] = seat | own
    return entries


def _place(index: int, entry: dict[str, Any]) -> str:
    id = entry.get("id")
    return f"figures[{index}]" + (f" ({id})" if isinstance(id, str) and re.fullmatch(r"[\w.-]{1,40}", id) else "")


def _check_powers(battle: Battle, places: Mapping[str, str], reader: Reader) -> None:
    """Record a fault for each power on a sheet that the compendium does not have."""
    for figure in (each for each in battle.everyone if each.sheet.powers):
        from sw_console.games.d6.compendium.campaign import compendium_of  # it is slow to load

        for index, name in enumerate(figure.sheet.powers):
            try:
                compendium_of(battle).look_up(name, "power")
            except Refusal as refusal:
                reader.fault(f"{places[figure.id]}.powers[{index}]", refusal.message)


def setup(
    data: dict[str, Any], options: Mapping[str, str], reader: Reader, known: Mapping[str, PastFigure] | None = None
) -> Battle | None:
    """Return the scenario's opening battle, or None if it has faults, which the reader records.

    `known` are the figures of the campaign's earlier scenes.
    """
    before = len(reader.faults)
    doors: list[Door] = []
    board = _read_faulty_board(data["map"], reader, doors) if "map" in data else BattleMap(Setting.SURFACE, 0, 0)
    house_rules, goals = _read_house_rules(data.get("tables", {}), reader), _read_goals(data.get("victory", []), reader)
    templates = read_own_templates(data.get("templates", {}), reader, house_rules)
    rounds = reader.read(data.get("rounds", "map" in data), bool, "rounds")
    listed = _with_crews(reader.read(data.get("figures", []), tuple[dict[str, Any], ...], "figures") or (), known or {})
    if len(listed) > checks.MOST_FIGURES:
        reader.fault("figures", checks.too_many_figures())
        return None
    campaign, own_sheets = opening_entries(data, reader)
    named = {key_for(str(entry.get("template"))) for entry in listed}
    templates = {key: sheet for key, sheet in own_sheets.items() if key in named} | templates
    listed = [normalise_entry(entry, templates) for entry in listed]
    for entry in (each for each in listed if "template" in each):
        entry["template"] = name_in_book(entry["template"], templates, reader)
    templates = with_user_templates(templates, (entry.get("template") for entry in listed), reader)
    reading = _FigureReader(reader, board, templates, known or {})
    figures, places = reading.read_all(listed, house_rules)
    is_board_read, board = board is not None, board or BattleMap(Setting.SURFACE, 0, 0)
    sides_with_figures = dict.fromkeys(figure.side for figure in figures.values())
    sides = tuple(dict.fromkeys((*_read_sides(data.get("sides", []), reader), *sides_with_figures)))
    phase = Stage.INITIATIVE if rounds else Stage.FREE
    battle = Battle(
        board=board,
        sides=sides,
        roster=tuple(figures),
        figures=figures,
        options=dict(options),
        phase=phase,
        goals=goals,
        templates=templates,
        house_rules=house_rules,
        campaign=campaign,
        origins={id: each.origin for id, each in reading.carried.items()},
        unopposed=len(sides_with_figures) < 2 <= len(sides),
    )
    if is_board_read:
        battle = map_features.with_features(battle, data, doors, reader)
        battle = with_containers(battle, data.get("containers", []), reader)
    arrivals = {_id(each): map_features.arrival_round(each, reader, _place(i, each)) for i, each in enumerate(listed)}
    if known is None:  # a later scene may name powers that the campaign has defined
        _check_powers(battle, places, reader)
    reported = {each.place for each in reader.faults}
    for fault in _faults(battle, places, reading.incomplete, whole=len(figures) == len(listed)):
        if fault.place not in reported:
            reader.fault(*fault)
    if len(reader.faults) > before:
        return None
    return update_sight(map_features.with_reserves(_with_implied_setting(battle), arrivals))


def _faults(battle: Battle, places: Mapping[str, str], incomplete: Collection[str], *, whole: bool) -> Iterator[Fault]:
    """Yield the faults of the figures and goals, except those that only follow from one already reported.

    `whole` says that every figure was read. If not, an unknown name may be that of a figure that was not.
    """
    for figure in battle.everyone:
        faults = [
            *checks.figure_faults(battle, figure),
            *(() if figure.aboard else checks.place_faults(battle.board, figure)),
        ]
        if figure.id in incomplete:
            faults = [
                each
                for each in faults
                if each.place in _KEYS_CHECKED_WITHOUT_SHEET
                or (each.place == "aboard" and figure.aboard not in battle.figures)
            ]
        sure = whole and figure.aboard not in incomplete
        yield from checks.within(places[figure.id], (each for each in faults if sure or each.place != "aboard"))
    yield from sheet_checks.too_many("victory", battle.goals, checks.MOST_GOALS)
    for index, goal in enumerate(battle.goals[: checks.MOST_GOALS] if whole else ()):
        yield from checks.within(f"victory[{index}]", checks.goal_faults(battle, goal, strict=True))


def read_own_templates(data: object, reader: Reader, house_rules: Collection[str] = ()) -> dict[str, Sheet]:
    """Return the sheets of a file's `[templates.NAME]` tables, whose names may be spelt as people type them."""
    if isinstance(data, dict):
        own = set(map(key_for, data))
        data = {name: normalise_entry(entry, own) if isinstance(entry, dict) else entry for name, entry in data.items()}
        for name, entry in data.items():
            faults = misspelt_skills(entry if isinstance(entry, dict) else {}, house_rules)
            for fault in checks.within(f"templates.{clean(name)}", faults):
                reader.fault(*fault)
    return read_templates(data, reader)


def _with_implied_setting(battle: Battle) -> Battle:
    """Put a scene with no map in space if it has only starships and their crews, so that their weapons reach."""
    afoot = any(each.sheet.kind is not Build.STARSHIP and not each.aboard for each in battle.everyone)
    if battle.board.mapped or afoot or not battle.roster:
        return battle
    return evolve(battle, board=evolve(battle.board, setting=Setting.SPACE))
