"""Models and intents as JSON, for a front end in another process."""

from typing import Any

from sw_console.present.board.boards import BoardPresenter
from sw_console.present.intents import Intent
from sw_console.present.map.map_presenter import MapPresenter
from sw_console.present.map.maps import Area
from sw_console.present.presenter import Presenter


def all_models(presenter: Presenter, width: int, height: int) -> dict[str, object]:
    """Return all that a presenter shows, by name, for panes of this many characters. The map is around its cursor."""
    models: dict[str, object] = {
        "headline": presenter.headline(),
        "hint": presenter.hint(),
        "keys": [*presenter.keys(), *presenter.looking_keys(), *presenter.campaign_keys()],
        "panes": {pane.id: pane.describe(width, height) for pane in presenter.panes},
    }
    if isinstance(presenter, BoardPresenter):
        return models | {"board": presenter.board, "choosing": presenter.choosing()}
    if isinstance(presenter, MapPresenter):
        tracker = presenter.tracker
        models["tracker"] = tracker
        models["tracker_lines"] = {id: presenter.tracker_lines(id, width) for id in tracker.entries}
        if not presenter.map.is_absent:
            corner = presenter.cursor.moved(-width // 4, -height // 2)
            return models | _map_models(presenter, Area(*corner, width // 2, height))
    return models | {"page": presenter.main_page(width, height)}


def _map_models(presenter: MapPresenter, area: Area) -> dict[str, object]:
    ground = presenter.ground(area)
    return {
        "map": presenter.map,
        "area": area,
        "ground": ground,
        "legend": presenter.legend({cell for row in presenter.pieces.over(ground, area) for cell in row}),
        "cursor": presenter.cursor,
        "overlay": presenter.overlay,
        "readout": presenter.readout,
    }


def to_json(model: object) -> Any:
    """Return a model as dicts, lists and scalars. Raises TypeError if it holds anything else, such as a function."""
    if model is None or isinstance(model, str | int | float):
        return model
    if isinstance(model, tuple) and hasattr(model, "_asdict"):
        return to_json(model._asdict())
    if isinstance(model, dict):
        return {name: to_json(value) for name, value in model.items()}
    if isinstance(model, tuple | list):
        return [to_json(each) for each in model]
    raise TypeError(f"a model cannot hold {model!r}")


def intent_from_json(data: object) -> Intent:
    """Read what `to_json` made of an intent. Raises ValueError for anything else."""
    match data:
        case {"action": str(action), "arguments": list(arguments)} if all(isinstance(a, str | int) for a in arguments):
            return Intent(action, tuple(arguments))
    raise ValueError("an intent needs an action's name, and a list of strings and whole numbers as its arguments")
