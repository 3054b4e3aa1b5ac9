"""The commands that set how well the bots play, and ask what one would do."""

from attrs import frozen

from sw_console.engine.bot import BotLevel
from sw_console.engine.command import CampaignCommand, CampaignResult, Context, GivenBy, Statement
from sw_console.engine.event import Event
from sw_console.engine.parsing.grammar import Argument, argument, choice
from sw_console.engine.parsing.names import named_in
from sw_console.engine.seats.roles import playable
from sw_console.engine.state import Campaign
from sw_console.i18n.translate import N_, _
from sw_console.table.event_values import seat_names


def _read_side(text: str, context: Context) -> str:
    game, view = context.game, context.view
    return named_in(game, view, text, playable(game, view), _("There is no side {name}."))


@frozen
class SetLevel(CampaignCommand):
    word = "level"
    summary = N_("Choose how well the bot plays a side in this scene: easy, normal or hard.")
    example = "level empire hard"

    side: str = argument(Argument("SIDE", _read_side, lambda context, earlier: playable(context.game, context.view)))
    level: BotLevel = argument(choice("LEVEL", BotLevel))

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        audience = () if context.game.has_gm else None  # it could name a side that is hidden
        event = Event(f"bot-{self.level}", seat_names(context, sides=self.side), audience)
        return campaign.with_scene(levels=campaign.scene.levels | {self.side: self.level}), event


class Advise(Statement):
    """The Dispatcher answers it, since the bot's luck is in no view."""

    word = "advise"
    summary = N_("Ask what the bot would do next, and why, without doing it.")
    given_by = GivenBy.DECIDER


COMMANDS: tuple[type[Statement], ...] = (SetLevel, Advise)
