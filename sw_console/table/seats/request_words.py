"""What a held line asks for, in words."""

import re

from sw_console.engine.command import Context
from sw_console.engine.errors import Refusal
from sw_console.engine.parsing.echo import echo
from sw_console.table.commands.basic import commands_of, read_line

_OPTION = re.compile(r'[^\s=]+=(?:"[^"]*"|\S+)')


def line_in_words(line: str, context: Context) -> str:
    """Return the game's words for a held line, to follow "asks to", or "" if it has none.

    Options such as a price follow as they were typed, so that the GM agrees to nothing unseen.
    """
    try:
        words = context.game.request_words(context.view, read_line(line, context))
    except Refusal:  # the position has changed since it was held, or it rests on an earlier line
        return ""
    options = _OPTION.findall(echo(line, commands_of(context.game)))
    return f"{words} ({', '.join(options)})" if words and options else words
