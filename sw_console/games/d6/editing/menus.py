"""The editor's menus for a battle: the map's values, how it is won, the legend, and a figure's values."""

from collections.abc import Iterator
from functools import partial

from sw_console.engine.scenarios.editor_api import Choice, one_of_these, yes_or_no
from sw_console.games.d6.commands.gm import set_keys
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import format_number
from sw_console.games.d6.state.enums import Cover, Level, Light, Setting, Station, translate_term
from sw_console.games.d6.state.map import Ground
from sw_console.games.d6.text.sheet import goal_words, key_words, shown_value, side_name
from sw_console.games.d6.translation import _

_NEW_MAPS = {Setting.SURFACE: "32 24", Setting.SPACE: "40 30", Setting.ATMOSPHERE: "40 30 50"}


def _map(battle: Battle) -> Iterator[Choice]:
    board = battle.board
    yield Choice(_("Map"))
    if board.mapped:
        size, square, space = (
            f"{board.width} {board.height}",
            format_number(board.square),
            board.setting is Setting.SPACE,
        )
        scale = _("1 square = {size} unit(s)") if space else _("1 square = {size} m")
        yield Choice(_("Size"), size.replace(" ", " × "), typed=f"map size {size}")
        yield one_of_these(_("Setting"), board.setting, Setting, "map setting", translate_term)
        yield Choice(_("Scale"), scale.format(size=square), typed=f"map square {square}")
        if space:
            metres = format_number(board.square_metres)
            yield Choice(
                _("Ships' sizes"), _("1 square = {size} m").format(size=metres), typed=f"map square_metres {metres}"
            )
        yield one_of_these(_("Terrain of open ground"), board.terrain.value, Level, "map terrain", translate_term)
        yield one_of_these(_("Light"), board.light, Light, "map light", translate_term)
        yield yes_or_no(_("Fog of war"), board.fog, "map fog")
        if board.fog:
            yield Choice(_("Sight, in squares"), str(board.sight), typed=f"map sight {board.sight}")
        if board.setting is Setting.SURFACE:
            yield yes_or_no(_("Figures can leave it"), board.open, "map open")
    blanks = [Choice(translate_term(setting), "", typed=f"map {setting} {size}") for setting, size in _NEW_MAPS.items()]
    yield Choice(_("New blank map"), choices=lambda: blanks)


def _units(battle: Battle, side: str, own: bool) -> dict[str, str]:
    """Return the names, by id, of this side with its squads and figures; or without `own`, of all the others."""
    chosen = [each for each in battle.everyone if (each.side == side) == own]
    sides = {each: side_name(each) for each in battle.sides if (each == side) == own}
    return sides | {each.squad: each.squad for each in chosen if each.squad} | {each.id: each.name for each in chosen}


def _aims(battle: Battle, side: str) -> list[Choice]:
    def whom(aim: str, own: bool) -> list[Choice]:
        return [Choice(name, id, f"victory {side} {aim} {id}") for id, name in _units(battle, side, own).items()]

    runners = [
        Choice(_("anybody"), area=f"victory {side} reach"),
        *(Choice(name, id, area=f"victory {side} by {id} reach") for id, name in _units(battle, side, True).items()),
    ]
    return [
        Choice(_("Put somebody out of the fight"), choices=partial(whom, "destroy", False)),
        *([Choice(_("Reach an area"), choices=lambda: runners)] if battle.board.mapped else []),
        Choice(_("Get somebody away"), choices=partial(whom, "escape", True)),
        Choice(_("Hold out for some rounds"), typed=f"victory {side} survive "),
        Choice(_("Several of these at once"), typed=f"victory {side} "),
    ]


def _victory(battle: Battle) -> Iterator[Choice]:
    yield Choice(_("How it is won"))
    for side in battle.sides:
        for number, goal in enumerate((each for each in battle.goals if each.side == side), 1):
            yield Choice(_("Take away"), goal_words(battle, goal), f"victory {side} none {number}")
        yield Choice(side_name(side), _("Add a way to win"), choices=partial(_aims, battle, side))
    counted = battle.in_rounds
    yield Choice(_("Rounds are counted"), _("yes") if counted else _("no"), "peace" if counted else "rounds")


def settings(battle: Battle) -> list[Choice]:
    """Return the menu of the map's values and the ways to win."""
    return [*_map(battle), *_victory(battle)]


def _ground(symbol: str, ground: Ground) -> list[Choice]:
    line, terrain = f"legend {symbol}", ground.terrain.value if ground.terrain else "none"
    return [
        Choice(_("Name"), translate_term(ground.name), typed=f"{line} name {ground.name}"),
        one_of_these(_("Terrain"), terrain, ("none", *Level), f"{line} terrain", translate_term),
        one_of_these(_("Cover"), ground.cover, Cover, f"{line} cover", translate_term),
        yes_or_no(_("Blocks sight and movement"), ground.wall, f"{line} wall"),
        yes_or_no(_("A failed move can hit it"), ground.obstacle, f"{line} obstacle"),
        Choice(_("Height, in metres"), shown_value(ground.height), typed=f"{line} height "),
        Choice(_("Another value"), typed=f"{line} "),
    ]


def legend(battle: Battle) -> list[Choice]:
    """Return the menu that adds and changes kinds of ground."""
    known = battle.board.legend
    free = next((each for each in "XYZKJ0123456789!;^" if each not in known), "")
    kinds = [
        Choice(f"{symbol} {translate_term(each.name)}", choices=partial(_ground, symbol, each))
        for symbol, each in known.items()
    ]
    return [
        Choice(_("New kind of ground"), typed=f"legend {free} name " if free else "legend "),
        Choice(_("Change a kind of ground"), choices=lambda: kinds),
    ]


def _value(battle: Battle, figure: Figure, key: str) -> Choice:
    value, line = set_keys.value_of(battle, figure, key), f"set {figure.id} {key}"
    label = key_words(key).capitalize()
    if isinstance(value, bool):
        return yes_or_no(label, value, line)
    if values := set_keys.allowed_values(battle, figure, key):
        return one_of_these(label, shown_value(value), values, line, side_name if key == "side" else translate_term)
    return Choice(label, _("none") if value is None else shown_value(value), typed=f"{line} ")


def figure_settings(battle: Battle, figure: Figure) -> list[Choice]:
    """Return the menu of a figure's common values."""
    id, flies = figure.id, figure.sheet.is_flyer and battle.board.setting is not Setting.SPACE
    keys = ["side"]
    if battle.board.mapped and not figure.aboard:
        keys += ["facing", "speed", "altitude"] if flies else ["facing", "speed"]
    keys += ["condition", "hidden", "squad", "react"]
    choices = [Choice(_("Name"), figure.name, typed=f"rename {id} {figure.name}")]
    choices += [_value(battle, figure, key) for key in keys]
    crafts = [Choice(each.name, each.id, f"set {id} aboard {each.id}") for each in battle.everyone if each.is_craft]
    if crafts and not figure.is_craft:
        carrier = battle.carrier(figure).name if figure.aboard else _("no")
        choices.append(Choice(_("Aboard"), carrier, choices=lambda: crafts))
    if figure.aboard:
        choices.append(one_of_these(_("Station"), figure.station, Station, f"set {id} station", translate_term))
    return [*choices, Choice(_("Another value"), _("skills, weapons, armor…"), typed=f"set {id} ")]
