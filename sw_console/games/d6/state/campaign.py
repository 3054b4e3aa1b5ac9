"""What the game keeps for a whole campaign, and not for one figure or one scene."""

from attrs import field, frozen

from sw_console.games.d6.state.draft import Draft
from sw_console.games.d6.state.galaxy import NO_GALAXY, GalaxyState


@frozen
class CampaignState:
    """The part of a campaign that follows the party from scene to scene. Rules see it as `battle.campaign`."""

    adventure: int = 0
    """The number of the present adventure. It is 0 until the GM begins the first."""
    adventure_title: str = ""
    drafts: dict[str, Draft] = field(factory=dict)
    """The half-made characters, by id."""
    entries: dict[str, str] = field(factory=dict)
    """The GM's own entries of the compendium, each as JSON, by `kind.key`. Read them with `compendium_of`."""
    entry_faults: tuple[str, ...] = ()
    """Why some of the GM's entries were left out."""
    relationships: dict[str, str] = field(factory=dict)
    """A row of the table `relationship` for each pair of characters, by their ids in order with a space between."""
    galaxy: GalaxyState = NO_GALAXY
