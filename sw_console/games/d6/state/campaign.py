"""What the game keeps for a whole campaign, and not for one figure or one scene."""

from attrs import frozen


@frozen
class CampaignState:
    """The part of a campaign that follows the party from scene to scene. Rules see it as `battle.campaign`."""

    adventure: int = 0
    """The number of the present adventure. It is 0 until the GM begins the first."""
