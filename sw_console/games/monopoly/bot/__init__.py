"""The computer player, at its three levels. Each plays for its side's count of bases, from its own view alone."""

from sw_console.engine.bot import Bot, BotLevel
from sw_console.games.monopoly.bot.easy import EasyBot
from sw_console.games.monopoly.bot.hard import HardBot
from sw_console.games.monopoly.bot.normal import NormalBot
from sw_console.games.monopoly.state.match import Match

LEVELS: dict[BotLevel, Bot[Match]] = {BotLevel.EASY: EasyBot(), BotLevel.NORMAL: NormalBot(), BotLevel.HARD: HardBot()}


def decide(view: Match) -> str:
    """Return the command that the default level gives for whoever must decide."""
    return LEVELS[BotLevel.NORMAL].decide(view, 0)
