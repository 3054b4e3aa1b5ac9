"""The computer player, at its three levels."""

from sw_console.engine.bot import Bot, BotLevel
from sw_console.games.trafalgar.bot.easy import EasyBot
from sw_console.games.trafalgar.bot.hard import HardBot
from sw_console.games.trafalgar.bot.normal import NormalBot
from sw_console.games.trafalgar.state.battle import SeaBattle

NORMAL = NormalBot()
"""It also carries out standing orders."""
LEVELS: dict[BotLevel, Bot[SeaBattle]] = {BotLevel.EASY: EasyBot(), BotLevel.NORMAL: NORMAL, BotLevel.HARD: HardBot()}
