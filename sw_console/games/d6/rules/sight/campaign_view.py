"""What a side may know of the state that the game keeps for the whole campaign."""

import json
from collections.abc import Sequence
from functools import lru_cache

from attrs import evolve

from sw_console.games.d6.rules.sight.knowledge import knows
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.campaign import CampaignState
from sw_console.games.d6.state.galaxy import GalaxyState, Reminder

_PUBLIC_ENTRIES = ("skill.", "species.", "archetype.", "power.", "weapon.", "armor.", "gear.")
"""The GM's own NPCs, creatures and craft are secret. So is a system that says it is."""
_SYSTEM = "system."


def _relationships(battle: Battle, sides: Sequence[str]) -> dict[str, str]:
    """Return how well a side's own characters know others whom it can see."""
    known = {}
    for pair, row in battle.campaign.relationships.items() if len(sides) == 1 else ():
        both = [battle.figures[id] for id in pair.split() if id in battle.figures]
        if sides[0] in (each.side for each in both) and sum(knows(battle, sides[0], each) for each in both) == 2:
            known[pair] = row
    return known


@lru_cache(maxsize=4096)
def _says_secret(entry: str) -> bool:
    return bool(json.loads(entry).get("secret"))


def _is_public(name: str, entry: str) -> bool:
    return not _says_secret(entry) if name.startswith(_SYSTEM) else name.startswith(_PUBLIC_ENTRIES)


def _galaxy(campaign: CampaignState, sides: Sequence[str]) -> GalaxyState:
    """Return the galaxy without secret reminders, others' work, or the routes to systems that are secret."""
    galaxy = campaign.galaxy
    if not (galaxy.reminders or galaxy.corrections or galaxy.work or galaxy.busy_until):
        return galaxy
    systems = ((name, entry) for name, entry in campaign.entries.items() if name.startswith(_SYSTEM))
    secret = {name.removeprefix(_SYSTEM) for name, entry in systems if _says_secret(entry)}
    return evolve(
        galaxy,
        reminders=tuple(each for each in galaxy.reminders if not each.secret),
        corrections={pair: hours for pair, hours in galaxy.corrections.items() if secret.isdisjoint(pair.split())},
        work=tuple(each for each in galaxy.work if list(sides) == [each.side]),
        work_began=0,
        busy_until={},
    )


def with_secret_reminder(campaign: CampaignState) -> CampaignState:
    """Return a campaign's state that must look the same to every side, for the conformance suite."""
    reminders = (*campaign.galaxy.reminders, Reminder(10**12, "a secret", secret=True))
    return evolve(campaign, galaxy=evolve(campaign.galaxy, reminders=reminders))


def campaign_view(battle: Battle, sides: Sequence[str]) -> CampaignState:
    """Return what all of these sides know. A field that is not named here stays the GM's secret."""
    campaign = battle.campaign
    return CampaignState(
        adventure=campaign.adventure,
        adventure_title=campaign.adventure_title,
        drafts=campaign.drafts,
        entries={name: text for name, text in campaign.entries.items() if _is_public(name, text)},
        galaxy=_galaxy(campaign, sides),
        relationships=_relationships(battle, sides),
    )
