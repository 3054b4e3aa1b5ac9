"""What the bots would do. Each sees only what its seat sees, and draws on a stream of its own."""

from collections.abc import Sequence

from sw_console.engine.command import Report
from sw_console.engine.dice import draw
from sw_console.engine.event import GM
from sw_console.engine.parsing.echo import echo
from sw_console.engine.seats.roles import bot_level, is_among, player_of
from sw_console.engine.step import who_decides
from sw_console.i18n.translate import _
from sw_console.table.commands.basic import commands_of
from sw_console.table.table import Submission, Table


def bot_decides(table: Table) -> bool:
    """Return whether the next decision is a bot's."""
    scene, who = table.campaign.scene, who_decides(table.campaign)
    return who is not None and is_among(table.game, scene.state, who, scene.bots)


def _random_stream(table: Table, seat: str) -> tuple[str, int]:
    """Return the name of a seat's bot's stream of random numbers, and its next number."""
    dice, stream = table.campaign.dice, f"bot {seat}"
    return stream, draw(dice.seed, stream, dice.counts.get(stream, 0))


def bot_submission(table: Table, *, follows: bool, captain: str | None = None) -> Submission:
    """Return the bot's line for whoever must decide or, for one `captain` on that side, for that seat's members."""
    game = table.game
    seat = player_of(game, table.campaign.scene.state, who_decides(table.campaign) or GM) or GM
    giver = captain or seat
    seen = table.context(giver, bot=not captain).campaign
    if seen.pause:
        return Submission(giver, f"answer {game.bot_answer(seen.scene.state, seen.pause.question)}", follows)
    stream, luck = _random_stream(table, seat)
    bot = game.bot_at(bot_level(game, table.campaign.scene, seat))
    return Submission(giver, (bot.decide if bot else game.bot)(seen.scene.state, luck), follows, stream)


def bot_advice(table: Table, captain: str | None = None) -> Report:
    """Return what the bot would do for whoever must decide, and why."""
    giver, line = bot_submission(table, follows=False, captain=captain)[:2]
    seat = table.role(captain).sides[0] if captain else giver
    context, level = table.context(giver, bot=not captain), bot_level(table.game, table.campaign.scene, seat)
    bot = None if context.campaign.pause else table.game.bot_at(level)
    reason = bot.reason(context.view, _random_stream(table, seat)[1]) if bot else ""
    advice = _('The bot would give "{command}".').format(command=echo(line, commands_of(table.game)))
    return Report({"command": line, "reason": reason, "level": level.value}, [advice, *filter(None, [reason])])


def bot_interjection(table: Table, bots: Sequence[str]) -> Submission | None:
    """Return the line that one of these sides or players gives out of turn, if any does."""
    game, state = table.game, table.campaign.scene.state
    for player in () if table.campaign.pause or not bots else game.may_interject(state):
        if is_among(game, state, player, bots):
            stream, luck = _random_stream(table, player)
            bot = game.bot_at(bot_level(game, table.campaign.scene, player))
            if line := (bot.interject if bot else game.bot_interjects)(table.context(player).view, player, luck):
                return Submission(player, line, True, stream)
    return None


def next_bot_submission(table: Table) -> Submission | None:
    """Return the next line of a bot's, or None if a person must go on."""
    submission = bot_interjection(table, table.campaign.scene.bots)
    return submission or (bot_submission(table, follows=True) if bot_decides(table) else None)
