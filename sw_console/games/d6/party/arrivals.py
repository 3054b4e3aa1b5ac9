"""Opening a later scene of a campaign, and returning to an earlier one."""

import zlib
from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve

from sw_console.engine.game import Arrival
from sw_console.engine.reader import Reader
from sw_console.games.d6.party.placement import PartyPlacer
from sw_console.games.d6.party.roster import brought_up_to_date, latest_figures
from sw_console.games.d6.rules.sight.knowledge import update_sight
from sw_console.games.d6.scenario import loading
from sw_console.games.d6.state.battle import Battle


def carry_on(data: dict[str, Any], options: Mapping[str, str], reader: Reader, arrival: Arrival) -> Battle | None:
    """Return a new scene's opening battle, with the campaign's figures, house rules and templates.

    Return None if it has faults, which the reader records.
    """
    known = latest_figures(arrival.earlier)
    if (battle := loading.setup(data, options, reader, known)) is None:
        return None
    key = 1 + zlib.crc32(f"{len(arrival.earlier)} {data}".encode(errors="replace"))
    battle = _with_house_rules(evolve(battle, key=key), arrival.earlier, own_first=True)
    if arrival.party is None:
        return battle
    stock = [each for each in battle.everyone if each.side not in arrival.not_players and each.id not in battle.origins]
    placer = PartyPlacer(battle, arrival, stock)
    for message in placer.faults:
        reader.fault("--party", message)
    return None if placer.faults else placer.result()


def come_back(battle: Battle, arrival: Arrival) -> Battle:
    """Return an earlier scene, with what has happened to its figures since.

    With `--party`, the party takes the stock figures' places only if nobody has played in the scene.
    """
    earlier: Sequence[Battle] = arrival.earlier
    players = [each for each in battle.everyone if each.side not in arrival.not_players]
    met = any(battle.key in scene.origins.values() for scene in earlier)
    played = met or battle.round > 1 or bool(battle.order) or not battle.key
    since = earlier[:1] if played and arrival.party is not None else earlier
    battle = _with_house_rules(brought_up_to_date(battle, since), since, own_first=not played)
    if arrival.party is None:
        return update_sight(battle)
    return PartyPlacer(battle, arrival, [] if played else [f for f in players if f.id not in battle.origins]).result()


def _with_house_rules(battle: Battle, earlier: Sequence[Battle], *, own_first: bool) -> Battle:
    """Return the battle with the campaign's house rules and templates. With `own_first`, its own win a clash."""
    if not earlier:
        return battle
    low, high = (earlier[0], battle) if own_first else (battle, earlier[0])
    battle = evolve(battle, campaign=earlier[0].campaign)
    return evolve(battle, house_rules=low.house_rules | high.house_rules, templates=low.templates | high.templates)
