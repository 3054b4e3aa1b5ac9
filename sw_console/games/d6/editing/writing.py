"""Writing a battle as the data of a scenario that opens on it. Default values are left out."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import evolve, fields_dict

from sw_console.engine.patch import plain
from sw_console.engine.scenarios.editor_api import nest_dotted_keys, non_default_fields
from sw_console.games.d6.rules.craft.shields import USUAL, divide_by_dice
from sw_console.games.d6.scenario import injuries, map_features
from sw_console.games.d6.scenario.containers import written_containers
from sw_console.games.d6.scenario.loading import FIGURE_KEYS
from sw_console.games.d6.state import templates as library
from sw_console.games.d6.state.battle import Battle, Figure, Goal
from sw_console.games.d6.state.codes import format_number
from sw_console.games.d6.state.enums import Build, Condition, Fate, Setting, Station, translate_term
from sw_console.games.d6.state.map import BattleMap
from sw_console.games.d6.state.sheet import Sheet, Weapon
from sw_console.games.d6.state.tables import data_file
from sw_console.games.d6.translation import _

_LARGEST_WRITTEN_IN_FULL = 40_000
"""A map of up to so many squares is written in full, painted or not, so that it can be drawn on in a text editor."""
_FIRST = ("id", "name", "template", "side")


def _without_decimal_zeros(value: Any) -> Any:
    """Return the data with each whole float, such as 12.0, as an integer."""
    if isinstance(value, dict):
        return {key: _without_decimal_zeros(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_without_decimal_zeros(item) for item in value]
    return format_number(value) if isinstance(value, float) and value.is_integer() else value


def _rows(board: BattleMap) -> list[str]:
    if board.width * board.height <= _LARGEST_WRITTEN_IN_FULL:
        return [row.ljust(board.width, ".") for row in (*board.rows, *[""] * (board.height - len(board.rows)))]
    return "\n".join(row.rstrip(".") or "." for row in board.rows).rstrip(".\n").splitlines()


def _map(board: BattleMap) -> dict[str, Any]:
    data, rows, usual = non_default_fields(evolve(board, rows=(), legend={})), _rows(board), data_file("ground")
    if rows and (max(map(len, rows)), len(rows)) == (board.width, board.height):
        del data["width"], data["height"]  # so that a row or a column can be added by hand
    legend = {symbol: non_default_fields(ground) for symbol, ground in board.legend.items()}
    legend = {symbol: ground for symbol, ground in legend.items() if ground != usual.get(symbol)}
    return data | {"rows": "".join(f"{row}\n" for row in rows), "legend": legend}


def _weapon(weapon: Weapon) -> Any:
    """Return a weapon as a hand weapon's key, else as that key with what it adds, else whole."""
    data = non_default_fields(weapon)
    for key, usual in library.hand_weapons().items():
        if all(data.get(name) == value for name, value in usual.items()):
            more = {name: value for name, value in data.items() if name not in usual}
            return {"like": key} | more if more else key
    return data


def _sheet(sheet: Sheet) -> dict[str, Any]:
    data = {"title": sheet.title} | non_default_fields(sheet)
    if sheet.armor:
        data["armor"] = non_default_fields(sheet.armor)
    return data | ({"weapons": [_weapon(each) for each in sheet.weapons]} if sheet.weapons else {})


def _changes(battle: Battle, sheet: Sheet, template: Sheet) -> dict[str, Any] | None:
    """Return the keys that turn a template into this sheet, or None if a figure's own keys cannot do that."""
    old, new, changes = plain(template), plain(sheet), dict[str, Any]()
    if set(old) - set(new) or (sheet.cover != template.cover and not sheet.is_craft) or sheet.kind != template.kind:
        return None
    for key, value in new.items():
        before = old.get(key, {})
        if value != before and isinstance(value, dict):
            if set(before) - set(value):
                return None
            changes[key] = {name: item for name, item in value.items() if before.get(name) != item}
        elif value != before:
            changes[key] = [_weapon(each) for each in sheet.weapons] if key == "weapons" else value
    if "move" in changes and battle.board.setting is Setting.SPACE and sheet.kind is Build.STARSHIP:
        changes["space"] = sheet.space  # or its Move would be read as its Space
    return changes


def _figure_entry(battle: Battle, figure: Figure) -> dict[str, Any]:
    data = non_default_fields(figure, (key for key in (*_FIRST, *FIGURE_KEYS) if key in fields_dict(Figure)))
    if battle.board.mapped and not figure.aboard:
        data = (
            {key: data[key] for key in _FIRST if key in data}
            | {"at": list(figure.at), "facing": figure.facing.value}
            | data
        )
    unsaid = {
        "name": figure.name == figure.id,
        "at": bool(figure.aboard),
        "station": figure.station is Station.PASSENGER,
        "shield_arcs": figure.shield_arcs == divide_by_dice(figure.sheet.shields, USUAL),
        "cover": figure.is_craft,
    }
    data = {key: value for key, value in data.items() if not unsaid.get(key)}
    if figure.harm.condition is not Condition.UNHARMED:
        data["condition"] = figure.harm.condition.value
    return data | injuries.write_injuries(figure, battle.round)


def is_in_scene(battle: Battle, figure: Figure) -> bool:
    """Return whether the figure is still there, having neither escaped nor jumped."""
    return battle.carrier(figure).fate not in (Fate.ESCAPED, Fate.JUMPED)


def kept_goals(battle: Battle) -> Iterator[Goal]:
    """Yield the ways to win, without the figures who have gone. One that was about them alone goes too."""
    present = (each for each in battle.everyone if is_in_scene(battle, each))
    waiting = (each.figure for each in battle.reserves)
    names = {*battle.sides, *(name for each in (*present, *waiting) for name in (each.id, each.squad))}
    for goal in battle.goals:
        lists = (goal.destroy, goal.escape, goal.by)
        destroy, escape, by = kept = [tuple(name for name in each if name in names) for each in lists]
        if goal.side in names and list(map(bool, kept)) == list(map(bool, lists)):
            yield evolve(goal, destroy=destroy, escape=escape, by=by)


def scenario_data(battle: Battle, shipped: Mapping[str, Sheet]) -> dict[str, Any]:
    """Return the scenario's data. `shipped` has the sheets of the shipped templates that its figures name."""
    templates, listed = dict(battle.templates), []
    present = [each for each in battle.everyone if is_in_scene(battle, each)]
    rounds_due = {each.figure.id: each.round or True for each in battle.reserves if not each.figure.aboard}
    present += [each.figure for each in battle.reserves]
    for figure in present:
        template = templates.get(figure.template) or shipped.get(figure.template)
        if template is None or (changes := _changes(battle, figure.sheet, template)) is None:
            name = figure.template if template is None and figure.template else library.key_for(figure.id)
            while name in templates or name in library.shipped():
                name += "-own"
            templates[name], figure, changes = figure.sheet, evolve(figure, template=name), {}
        reserve = {"reserve": rounds_due[figure.id]} if figure.id in rounds_due else {}
        listed.append(_figure_entry(battle, figure) | reserve | changes)
    board = evolve(battle.board, fog=False) if battle.features.all_in_sight else battle.board
    data = {
        "sides": [] if battle.sides == tuple(dict.fromkeys(each.side for each in present)) else list(battle.sides),
        "map": {key: value for key, value in _map(board).items() if value} if battle.board.mapped else {},
        **{key: [*map(non_default_fields, getattr(battle.features, key))] for key in map_features.KEYS},
        "containers": written_containers(battle),
        "victory": [non_default_fields(goal) for goal in kept_goals(battle)],
        "figures": listed,
        "templates": {name: _sheet(sheet) for name, sheet in templates.items()},
        "tables": nest_dotted_keys(battle.house_rules),
    }
    rounds = {} if battle.in_rounds == battle.board.mapped else {"rounds": battle.in_rounds}
    return rounds | {
        key: value if key == "tables" else _without_decimal_zeros(value) for key, value in data.items() if value
    }


def legend_comment(board: BattleMap) -> str:
    """Return the legend, as a comment for whoever draws the map in a text editor."""
    names = [
        f". {_('open ground')}",
        *(f"{symbol} {translate_term(ground.name)}" for symbol, ground in board.legend.items()),
    ]
    lines = ("   ".join(" ".join(each.split()) for each in names[at : at + 7]) for at in range(0, len(names), 7))
    return "\n".join(lines)
