"""The `simulate` command. The simulation itself is in `table.simulation`."""

from attrs import frozen

from sw_console.engine.command import CampaignCommand, CampaignResult, Context
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.grammar import argument, number
from sw_console.engine.state import Campaign
from sw_console.i18n.translate import N_, _

GAMES, MOST_GAMES = 200, 10_000_000


@frozen
class Simulate(CampaignCommand):
    """A line that the console takes before any Table does, to have other processes do the work."""

    word = "simulate"
    summary = N_("Who would win from here? Bots play it out many times, and only the GM sees the chances.")

    games: int = argument(number("GAMES", 1, MOST_GAMES), GAMES)

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        message = _(
            'This works in the console, but not for a guest. From a script, use "sw-console simulate CAMPAIGN".'
        )
        raise Refusal(Kind.ILLEGAL, message)
