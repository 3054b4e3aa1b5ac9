"""What a side may know of a battle (D24). Anything that it could not know is absent, not merely marked."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

from attrs import evolve

from sw_console.engine.copying import fast_evolve
from sw_console.engine.event import GM
from sw_console.games.d6.rules.map.walls_and_cover import inside
from sw_console.games.d6.rules.sight.campaign_view import campaign_view, with_secret_reminder
from sw_console.games.d6.rules.sight.containers import containers_in_view
from sw_console.games.d6.rules.sight.features_view import features_view, with_other_features
from sw_console.games.d6.rules.sight.force_view import others_force, own_force
from sw_console.games.d6.rules.sight.knowledge import PRIVATE_EFFECTS, is_public, knowledge, knows, squares_in_sight
from sw_console.games.d6.rules.sight.people import as_it_looks, hides_skills, without_gm_secrets
from sw_console.games.d6.rules.sight.sensed import sensed_figures
from sw_console.games.d6.state.battle import UNSEEN, Battle, Charge, Effect, Figure, Goal
from sw_console.games.d6.state.codes import DIE
from sw_console.games.d6.state.enums import EffectKind, Mode, Stage
from sw_console.games.d6.state.force import NO_FORCE, ActivePower
from sw_console.games.d6.state.galaxy import LedgerLine
from sw_console.games.d6.state.map import BattleMap
from sw_console.games.d6.state.sheet import Item, Sheet

UNKNOWN = "unknown"
"""The side of a contact."""
_BLANK = Sheet(symbol="?")


def _as_others_see(battle: Battle, figure: Figure, known: set[str], side: str | None) -> Figure:
    sheet = figure.sheet
    changes: dict[str, Any] = {}
    if sheet.notes or sheet.credits or sheet.debt or sheet.gear or sheet.items or sheet.has_force_secrets:
        changes["sheet"] = sheet.in_public
    if figure.hidden or figure.concealment or figure.decoy or figure.tightness or figure.mode is not Mode.SCAN:
        changes |= {"hidden": False, "concealment": 0, "mode": Mode.SCAN, "decoy": False, "tightness": 0}
    if figure.effects and any(each.mark in PRIVATE_EFFECTS for each in figure.effects):
        changes["effects"] = tuple(each for each in figure.effects if each.mark not in PRIVATE_EFFECTS)
    if figure.trail and (battle.board.fog or figure.hidden):
        changes["trail"] = ()
    if figure.held and figure.held.by not in known:
        changes["held"] = None
    if figure.player_notes or figure.abilities_on or figure.progress or figure.bargain:
        changes |= dict.fromkeys(("player_notes", "abilities_on", "progress", "bargain"))
    if figure.ledger or figure.vessel or figure.voyage:
        changes |= dict.fromkeys(("ledger", "vessel", "voyage"))
    if figure.force is not NO_FORCE:
        changes["force"] = others_force(battle, figure, known, side)
    if figure.doings.acted_last:
        changes["doings"] = fast_evolve(figure.doings, acted_last=False)
    figure = fast_evolve(figure, **changes) if changes else figure
    return as_it_looks(battle, figure) if hides_skills(battle) else figure


def _without_waiting_poison(figure: Figure) -> Figure:
    """Return a figure without any poison that has yet to act, which not even its own side knows of."""
    if not figure.has(EffectKind.DOSED):
        return figure
    return evolve(figure, effects=tuple(each for each in figure.effects if each.mark is not EffectKind.DOSED))


def _own(battle: Battle, figure: Figure, known: set[str]) -> Figure:
    """Return a side's own figure without the GM's number for its concealment, or the id of an unseen holder."""
    if figure.held and figure.held.by not in known:
        figure = evolve(figure, held=evolve(figure.held, by=""))
    if figure.force is not NO_FORCE:
        figure = evolve(figure, force=own_force(battle, figure, known))
    return evolve(figure, concealment=0) if figure.concealment else figure


def _board(battle: Battle, sides: Sequence[str]) -> BattleMap:
    board = battle.board
    if not (board.fog and board.mapped):
        return board
    memories = tuple(knowledge(battle, side).rows or (UNSEEN * board.width,) * board.height for side in sides)
    return _remembered_map(board, memories)


@lru_cache(maxsize=128)
def _remembered_map(board: BattleMap, memories: tuple[tuple[str, ...], ...]) -> BattleMap:
    """Return the map with only the squares that all these sides remember alike, and only their symbols' legend."""
    rows = memories[0] if memories else (UNSEEN * board.width,) * board.height
    for other in memories[1:]:
        rows = tuple(
            "".join(a if a == b else UNSEEN for a, b in zip(*pair, strict=False))
            for pair in zip(rows, other, strict=False)
        )
    used = set("".join(rows))
    used |= {ground.becomes for symbol, ground in board.legend.items() if symbol in used and ground.becomes}
    legend = {symbol: ground for symbol, ground in board.legend.items() if symbol in used}
    return evolve(board, rows=rows, legend=legend)


def _contacts(battle: Battle, sides: Sequence[str], known: set[str]) -> list[Figure]:
    """Return a side's contacts as figures. Each side numbers its own, so two sides have none in common."""
    found = knowledge(battle, sides[0]).contacts if len(sides) == 1 else {}
    return [
        Figure(f"contact-{each.number}", UNKNOWN, f"contact-{each.number}", sheet=_BLANK, at=each.at, blur=each.blur)
        for each in sorted((each for id, each in found.items() if id not in known), key=lambda each: each.number)
    ]


def _sides(battle: Battle, sides: Sequence[str], seen: list[Figure]) -> tuple[str, ...]:
    """Return the known sides, in an order that no secret decides. Under fog, the view's own come first."""
    met = (*(sides if battle.board.fog else ()), *[each.side for each in seen], *sides, battle.winner)
    return tuple(side for side in dict.fromkeys(met) if side)


def _goals(battle: Battle, sides: Sequence[str], seen: list[Figure]) -> Iterator[Goal]:
    """Yield the goals without secret names. A side knows which sides and squads its own goals are about."""
    known = {name for each in seen for name in (each.id, each.side, each.squad)}
    for goal in battle.goals:
        lists = (goal.destroy, goal.escape, goal.by)
        if goal.side in known and known.issuperset(chain(*lists)):
            yield goal
            continue
        own = list(sides) == [goal.side]
        names = known | {*battle.sides, *battle.squads} if own else known
        destroy, escape, by = kept = [tuple(name for name in each if name in names) for each in lists]
        if (own or goal.side in known) and list(map(bool, kept)) == list(map(bool, lists)):
            yield evolve(goal, destroy=destroy, escape=escape, by=by)


def _charges(battle: Battle, sides: Sequence[str], known: set[str]) -> Iterator[Charge]:
    board = battle.board
    in_sight = [squares_in_sight(battle, side) for side in sides] if board.fog and battle.charges else []
    for charge in battle.charges:
        bit = charge.at.y * board.width + charge.at.x
        if not board.fog or (in_sight and inside(board, charge.at) and all(each >> bit & 1 for each in in_sight)):
            yield charge if charge.thrower in known else evolve(charge, thrower="", side="")


def _past_a_hidden_turn(view: Battle, sides: Sequence[str]) -> Battle:
    """Return the view with the turn where it would be without the hidden figure.

    The turn is the GM's if that would let the seat act before its time.
    """
    # Imported here, since the first screen needs a view but not the rules of combat.
    from sw_console.games.d6.rules.rounds import action_order, turns

    waiting = [(when, each) for each in action_order.sequence(view) if (when := turns.due(view, each))]
    if not waiting:
        return evolve(view, phase=Stage.END, turn=None)
    coming = min(waiting, key=lambda pair: pair[0])[1]
    return evolve(view, turn=GM if coming.side in sides else coming.id)


def _sensed_by(battle: Battle, side: str, known: set[str]) -> dict[str, tuple[Figure, ...]]:
    """Return the hidden figures that each of a side's characters alone has sensed, as others see them."""
    return {
        user.id: tuple(
            _as_others_see(battle, _without_waiting_poison(without_gm_secrets(each)), known, side) for each in figures
        )
        for user, figures in sensed_figures(battle, side)
        if figures
    }


def view_for(battle: Battle, sides: Sequence[str]) -> Battle:
    """Return the battle with only what all of these sides know. With no sides, it has only what is public."""
    clear = not battle.board.fog
    seen = [
        without_gm_secrets(figure)
        for figure in battle.everyone
        if (clear and not (figure.hidden or figure.aboard))
        or is_public(battle, figure)
        or (sides and all(knows(battle, side, figure) for side in sides))
    ]
    known, met = {figure.id for figure in seen}, {figure.side for figure in seen}
    own = sides[0] if len(sides) == 1 else None
    seen = [_without_waiting_poison(each) for each in seen]
    shown = [
        _own(battle, each, known) if each.side == own else _as_others_see(battle, each, known, own) for each in seen
    ]
    shown += _contacts(battle, sides, known) if battle.knowledge else ()
    present = _sides(battle, sides, seen)
    hidden_turn = battle.turn not in (None, *(present if battle.phase is Stage.ORDER else known))
    board = _board(battle, sides)
    view = fast_evolve(
        battle,
        board=board,
        features=features_view(battle, board, tuple(sides)),
        reserves=(),
        sides=present,
        roster=tuple(figure.id for figure in shown),
        figures={figure.id: figure for figure in shown},
        turn=GM if hidden_turn else battle.turn,
        order=tuple(side for side in battle.order if side in present),
        rolls={side: total for side, total in battle.rolls.items() if side in met},
        ambush=battle.ambush if battle.ambush in present else None,
        charges=tuple(_charges(battle, sides, known)) if battle.charges else (),
        goals=tuple(_goals(battle, sides, seen)),
        containers=containers_in_view(battle, sides) if battle.containers else {},
        knowledge={},
        templates={},
        key=0,
        origins={},
        campaign=campaign_view(battle, sides),
        eyes=tuple(sides),
        sensed_by=_sensed_by(battle, own, known) if own and battle.knowledge else {},
    )
    return _past_a_hidden_turn(view, sides) if hidden_turn and battle.phase is Stage.ACTIONS else view


def _with_other_people_secrets(battle: Battle, figure: Figure, side: str) -> Figure:
    figure = evolve(figure, true_name="a secret", gm_notes=("a secret",))
    if figure.side == side:
        return figure
    sheet = evolve(figure.sheet, skills={"a secret": DIE}, force_points=9) if hides_skills(battle) else figure.sheet
    return evolve(figure, sheet=sheet, player_notes=("a secret",), ledger={"1": LedgerLine(0, 0, "a secret")})


def with_other_secrets(battle: Battle, side: str) -> Battle:
    """Return a battle that must look the same to a side, for the conformance suite.

    Every figure that the side cannot place is somewhere else and called something else, and has a twin.
    """
    figures, roster = dict(battle.figures), list(battle.roster)
    for figure in battle.everyone:
        if figure.side != side and not knows(battle, side, figure):
            figures[figure.id] = evolve(figure, name=f"{figure.name} again", at=figure.at.moved(1, 2), concealment=7)
            twin = f"{figure.id}-twin"
            figures[twin] = evolve(figure, id=twin, hidden=True, aboard=None, station=None)
            roster.insert(0, twin)
        elif figure.side != side:
            sheet = evolve(figure.sheet, notes="a secret", items=(Item("a secret"),), powers=("a secret",))
            unseen = evolve(figure.force, active=(*figure.force.active, ActivePower("a secret", "a secret", 1)))
            figures[figure.id] = evolve(figure, sheet=evolve(sheet, dark_side_points=4), force=unseen)
        else:
            figures[figure.id] = evolve(figure, effects=(*figure.effects, Effect(EffectKind.DOSED, points=9, tally=9)))
    battle = with_other_features(evolve(battle, campaign=with_secret_reminder(battle.campaign)))
    figures = {id: _with_other_people_secrets(battle, figure, side) for id, figure in figures.items()}
    return evolve(battle, figures=figures, roster=tuple(roster), templates={"secret": _BLANK})
