"""What a battle has that its scenario cannot hold."""

from attrs import evolve

from sw_console.engine.grid import Square
from sw_console.engine.scenarios.editor_api import differences, loss_words
from sw_console.games.d6.editing.writing import kept_goals
from sw_console.games.d6.scenario import checks, injuries
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Setting
from sw_console.i18n.translate import N_

_WORDS = {
    "": N_("figures that have left the scene"),
    **dict.fromkeys(("round", "phase", "turn", "order", "rolls", "ambush"), N_("the round and its initiative")),
    **dict.fromkeys(("doings", "tightness"), N_("what has been done this round")),
    "held": N_("grapples and tractor beams"),
    "features": N_("locks, pins or areas that are off the map"),
    "containers": N_("containers"),
    "reserves": N_("reserves"),
    "charges": N_("grenades on a timer"),
    "knowledge": N_("what each side has discovered"),
    "board": N_("a map's values with no map"),
}


def _comparable_figure(battle: Battle, figure: Figure) -> Figure:
    at = Square(0, 0) if figure.aboard else figure.at
    return evolve(injuries.from_round_one(figure, battle.round), at=at, template="", trail=(), travelled=0.0)


def _comparable(battle: Battle) -> Battle:
    """Return the battle without what makes no difference to a scenario, or follows from the rest of it."""
    rows = "\n".join(row.rstrip(".") for row in battle.board.rows).rstrip("\n")
    board = evolve(battle.board, rows=(rows,), setting=battle.board.setting if battle.board.mapped else Setting.SURFACE)
    found = {side: evolve(each, in_sight=(), contacts_made=0) for side, each in battle.knowledge.items()}
    return evolve(
        battle,
        board=board,
        roster=(),
        reserves=tuple(evolve(each, figure=_comparable_figure(battle, each.figure)) for each in battle.reserves),
        figures={id: _comparable_figure(battle, each) for id, each in battle.figures.items()},
        goals=tuple(kept_goals(battle)),
        knowledge={
            side: each
            for side, each in found.items()
            if each.identified or each.beacons or each.contacts or (board.fog and each.rows)
        },
        judged=False,
        over=False,
        winner=None,
        unopposed=False,
        key=0,
        origins={},
    )


def losses(battle: Battle, reopened: Battle) -> list[str]:
    """Name what the battle has and `reopened` lacks. A template that was made for one figure is no loss."""
    templates = {name: sheet for name, sheet in reopened.templates.items() if name in battle.templates}
    paths = differences(_comparable(battle), _comparable(evolve(reopened, templates=templates)))
    return loss_words(paths, _WORDS, {id: each.name for id, each in battle.figures.items()})


def excerpt(battle: Battle, before: Battle) -> Battle:
    """Return the battle with only the figures that a change concerns, so that checking a stroke skips the others."""
    board = battle.board
    if evolve(board, rows=()) != evolve(before.board, rows=()) or battle.templates != before.templates:
        return battle
    if battle.house_rules != before.house_rules or battle.sides != before.sides or battle.goals != before.goals:
        return battle
    changed = [each for each in battle.everyone if each != before.figures.get(each.id)]
    if board.rows != before.board.rows:
        changed += [each for each in battle.everyone if not each.aboard and any(checks.place_faults(board, each))]
    ids = {id for each in changed for id in (each.id, each.aboard)}
    figures = {each.id: each for each in battle.everyone if each.id in ids}
    # What the others see would differ without them, so fog is left out. A discovery still shows.
    board = evolve(board, fog=False)
    return evolve(battle, board=board, figures=figures, roster=tuple(figures))
