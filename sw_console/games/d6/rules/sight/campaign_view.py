"""What a side may know of the state that the game keeps for the whole campaign."""

from collections.abc import Sequence

from sw_console.games.d6.rules.sight.knowledge import knows
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.campaign import CampaignState

_PUBLIC_ENTRIES = ("skill.", "species.", "archetype.", "power.", "weapon.", "armor.", "gear.")
"""The GM's own NPCs, creatures, craft and places are secret."""


def _relationships(battle: Battle, sides: Sequence[str]) -> dict[str, str]:
    """Return how well a side's own characters know others whom it can see."""
    known = {}
    for pair, row in battle.campaign.relationships.items() if len(sides) == 1 else ():
        both = [battle.figures[id] for id in pair.split() if id in battle.figures]
        if sides[0] in (each.side for each in both) and sum(knows(battle, sides[0], each) for each in both) == 2:
            known[pair] = row
    return known


def campaign_view(battle: Battle, sides: Sequence[str]) -> CampaignState:
    """Return what all of these sides know. A field that is not named here stays the GM's secret."""
    campaign = battle.campaign
    return CampaignState(
        adventure=campaign.adventure,
        adventure_title=campaign.adventure_title,
        drafts=campaign.drafts,
        entries={name: text for name, text in campaign.entries.items() if name.startswith(_PUBLIC_ENTRIES)},
        relationships=_relationships(battle, sides),
    )
