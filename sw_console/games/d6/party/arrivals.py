"""Opening a later scene of a campaign, and returning to an earlier one."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve

from sw_console.engine.game import Arrival
from sw_console.engine.scenarios.reader import Reader
from sw_console.games.d6.party.placement import PartyPlacer
from sw_console.games.d6.party.roster import known_figures, without_force_points
from sw_console.games.d6.rules.sight.knowledge import update_sight
from sw_console.games.d6.scenario import loading
from sw_console.games.d6.state.battle import Battle


def carry_on(data: dict[str, Any], options: Mapping[str, str], reader: Reader, arrival: Arrival) -> Battle | None:
    """Return a new scene's opening battle, with the campaign's figures, house rules and templates.

    Return None if it has faults, which the reader records.
    """
    if (battle := loading.setup(data, options, reader, known_figures(arrival))) is None:
        return None
    battle = _with_house_rules(evolve(battle, key=arrival.origin), arrival.earlier, own_first=True)
    if arrival.party is None:
        return battle
    stock = [each for each in battle.everyone if each.side not in arrival.not_players and each.id not in battle.origins]
    placer = PartyPlacer(battle, arrival, stock)
    for message in placer.faults:
        reader.fault("--party", message)
    return None if placer.faults else placer.result()


def come_back(battle: Battle, arrival: Arrival) -> Battle:
    """Return an earlier scene, whose figures the campaign has refreshed, with the party and the latest house rules.

    With `--party`, the party takes the stock figures' places only if nobody has played in the scene.
    """
    earlier: Sequence[Battle] = arrival.earlier
    players = [each for each in battle.everyone if each.side not in arrival.not_players]
    met = any(battle.key in scene.origins.values() for scene in earlier)
    played = arrival.is_awaited or met or battle.round > 1 or bool(battle.order) or not battle.key
    battle = _with_house_rules(battle, earlier, own_first=not played)
    if not arrival.is_awaited:  # otherwise its fight goes on from where it was interrupted
        battle = without_force_points(battle)
    if arrival.party is None:
        return update_sight(battle)
    return PartyPlacer(battle, arrival, [] if played else [f for f in players if f.id not in battle.origins]).result()


def _with_house_rules(battle: Battle, earlier: Sequence[Battle], *, own_first: bool) -> Battle:
    """Return the battle with the campaign's house rules and templates. With `own_first`, its own win a clash."""
    if not earlier:
        return battle
    low, high = (earlier[0], battle) if own_first else (battle, earlier[0])
    return evolve(battle, house_rules=low.house_rules | high.house_rules, templates=low.templates | high.templates)
