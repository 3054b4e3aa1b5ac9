"""How D6's figures are kept by the campaign, and moved between its battles."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from attrs import evolve, fields

from sw_console.engine.dice import Dice
from sw_console.engine.party.keeper import Held, RecordKeeper, StoredFigure
from sw_console.engine.referee import Referee
from sw_console.games.d6.party import roster
from sw_console.games.d6.rules.sight.knowledge import forget
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.campaign import CampaignState
from sw_console.games.d6.state.enums import Setting, Stage, translate_term
from sw_console.games.d6.state.map import BattleMap
from sw_console.games.d6.state.round_state import FRESH
from sw_console.games.d6.translation import _

_NO_MAP = BattleMap(Setting.SURFACE, 0, 0)
_PLACE = ("side", "at", "aboard", "station", "gun", "squad", "formation", "held")
"""The fields of a figure that only its own scene can change."""
_MAY_CHANGE = ("figures", "campaign", "templates", "knowledge", "round", "turn")
"""The fields of a gathering that a command may change. What went elsewhere, as a dropped item does, would be lost."""


def _battle_of(figures: Sequence[Figure], model: Battle, **more: Any) -> Battle:
    """Return a battle of these figures, with no map and no rounds, under the options and house rules of `model`."""
    return Battle(
        _NO_MAP,
        tuple(dict.fromkeys(each.side for each in figures)),
        tuple(each.id for each in figures),
        {each.id: each for each in figures},
        model.options,
        phase=Stage.FREE,
        judged=False,
        house_rules=model.house_rules,
        **more,
    )


def _with_turn_passed_on(battle: Battle) -> Battle:
    """Return the battle with the turn on whoever is due next, after the figure that had it has gone."""
    from sw_console.games.d6.rules.rounds import turns
    from sw_console.games.d6.rules.transaction import D6Transaction

    tx = D6Transaction(evolve(battle, turn=None), Referee(Dice()))  # nothing is rolled, and nobody is told
    turns.advance(tx)
    return tx.state


class BattleKeeper(RecordKeeper[Battle]):
    scene_commands = (
        *("add", "copy", "place", "remove", "squad", "hide", "reveal", "range", "victory"),
        *("map", "paint", "draw", "legend", "generate", "rounds", "peace", "resume", "reserve", "arrive", "loot"),
    )

    def origin(self, state: Battle, id: str) -> int:
        return roster.origin(state, id)

    def with_origin(self, state: Battle, id: str, origin: int) -> Battle:
        return evolve(state, origins=state.origins | {id: origin})

    def stored_figures(self, state: Mapping[str, Any]) -> Iterable[StoredFigure]:
        origins, key = state.get("origins", {}), state.get("key", 0)
        for id in state["roster"]:
            figure = state["figures"][id]
            is_lost = figure.get("harm", {}).get("condition") in roster.LOST
            yield StoredFigure(id, origins.get(id, key), figure["side"], is_lost)

    def is_lost(self, state: Battle, id: str) -> bool:
        return state.figures[id].harm.condition in roster.LOST

    def is_named(self, state: Battle, id: str) -> bool:
        """Return False for a figure that is called by a number or by its template, such as "Stormtrooper 3"."""
        figure = state.figures[id]
        if figure.name == figure.sheet.title:
            return figure.id != figure.template or state.figures[id].sheet.character_points > 0
        numbered = re.fullmatch(rf"({re.escape(figure.sheet.title)} |\S*?)[0-9]+", figure.name)
        return not (numbered and figure.name in (id, f"{figure.sheet.title} {figure.name.rpartition(' ')[2]}"))

    def aboard(self, state: Battle, id: str) -> Sequence[str]:
        return [each.id for each in state.crews.get(id, ())]

    def reserved(self, state: Battle) -> Collection[str]:
        return [each.figure.id for each in state.reserves]

    def is_transport(self, state: Battle, id: str) -> bool:
        """Return True for a craft that has characters aboard, or that they parked in a scene with no map."""
        figure = state.figures[id]
        is_parked = not state.board.mapped and not all(each.is_craft for each in state.everyone)
        return figure.is_craft and (id in state.crews or is_parked or not figure.crew)

    def has_map(self, state: Battle) -> bool:
        return state.board.mapped

    def summary(self, state: Battle, id: str) -> Sequence[str]:
        figure = state.figures[id]
        sheet, condition = figure.sheet, translate_term(figure.condition)
        if figure.is_craft:
            return [condition] if sheet.title in figure.name else [condition, _(sheet.title)]
        points = _("{character} CP, {force} FP").format(character=sheet.character_points, force=sheet.force_points)
        dark = _("{dark} DSP").format(dark=sheet.dark_side_points) if sheet.dark_side_points else ""
        return [condition, ", ".join(filter(None, (points, dark))), _("{credits} cr").format(credits=sheet.credits)]

    def alone(self, state: Battle, id: str) -> Battle:
        figure = roster.carried_over(roster.PastFigure(state.figures[id], state), 1)
        return _battle_of([figure], state, key=roster.origin(state, id))

    def without(self, state: Battle, ids: Collection[str]) -> Battle:
        """Return the battle without these figures, but for any craft that somebody who stays is aboard."""
        needed = {each.aboard for each in state.everyone if each.id not in ids}
        going = {id for id in ids if id not in needed}
        for id in going:
            state = forget(state, id)
        figures = {
            each.id: evolve(each, held=None) if each.held and each.held.by in going else each
            for each in state.everyone
            if each.id not in going
        }
        left = evolve(
            state,
            figures=figures,
            roster=tuple(figures),
            origins={id: key for id, key in state.origins.items() if id in figures},
            goals=roster.goals_without(state.goals, going),
        )
        return _with_turn_passed_on(left) if state.turn in going else left

    def refreshed(self, state: Battle, id: str, source: Battle) -> Battle:
        return state.with_figure(roster.brought_up_to_date(state, id, roster.PastFigure(source.figures[id], source)))

    def gather(self, latest: Battle, guests: Mapping[str, Held]) -> Battle:
        handles = {(guest.record.scene, guest.record.id): handle for handle, guest in guests.items()}
        figures = []
        for handle, (record, source, side) in guests.items():
            figure = source.figures[record.id]
            craft = handles.get((record.scene, figure.aboard))
            seat: dict[str, Any] = {"aboard": craft} if craft else {"aboard": None, "station": None, "gun": None}
            effects = roster.shifted(figure.effects, latest.round - source.round)
            unplaced: dict[str, Any] = {"squad": None, "formation": None, "held": None, "doings": FRESH, "trail": ()}
            figures.append(evolve(figure, id=handle, side=side, effects=effects, **seat, **unplaced))
        battle = _battle_of(figures, latest, round=latest.round, templates=latest.templates, campaign=latest.campaign)
        return evolve(battle, sides=tuple(dict.fromkeys((*battle.sides, *latest.sides))))

    def changed(self, before: Battle, after: Battle) -> Sequence[str] | None:
        of_the_scene = (each.name for each in fields(Battle) if each.name not in _MAY_CHANGE)
        if any(getattr(before, name) != getattr(after, name) for name in of_the_scene):
            return None
        pairs = [pair for pair in zip(before.everyone, after.everyone, strict=True) if pair[0] != pair[1]]
        if any(getattr(old, name) != getattr(new, name) for old, new in pairs for name in _PLACE):
            return None
        return [old.id for old, _new in pairs]

    def write_back(self, held: Held, before: Battle, after: Battle, guest: str) -> Battle:
        battle: Battle = held.state
        old, new = before.figures[guest], after.figures[guest]
        names = (each.name for each in fields(Figure) if each.name != "doings")
        changes = {name: getattr(new, name) for name in names if getattr(old, name) != getattr(new, name)}
        if "effects" in changes:
            changes["effects"] = roster.shifted(new.effects, battle.round - after.round)
        return battle.with_figure(evolve(battle.figures[held.record.id], **changes))

    def with_campaign_state(self, state: Battle, source: Battle | None) -> Battle:
        campaign = source.campaign if source else CampaignState()
        if source and (brought := state.campaign).entries.keys() - campaign.entries.keys():  # a scenario's own
            campaign = evolve(campaign, entries=brought.entries | campaign.entries)
        if source and state.campaign.entry_faults:
            campaign = evolve(campaign, entry_faults=state.campaign.entry_faults)
        return state if campaign == state.campaign else evolve(state, campaign=campaign)

    def take_newcomers(self, state: Battle) -> tuple[Battle, Sequence[tuple[str, Battle]]]:
        if not state.joining:
            return state, ()
        newcomers = [evolve(each, side=each.side or roster.PARTY_SIDE) for each in state.joining]
        return evolve(state, joining=()), [(each.id, _battle_of([each], state)) for each in newcomers]


KEEPER = BattleKeeper()
