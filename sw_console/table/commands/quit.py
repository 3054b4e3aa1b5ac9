"""The `quit` command. The Table only answers it: the screen or script that sent it is what ends."""

from sw_console.engine.command import Context, Query, Report
from sw_console.i18n.translate import N_, _


class Quit(Query):
    word = "quit"
    summary = N_("Close this screen, or end this script. A seat that has joined leaves the others playing.")

    def report(self, context: Context) -> Report:
        return Report({"quit": True}, [_("Goodbye.")])
