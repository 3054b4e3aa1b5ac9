"""A stat block that is pasted into the console."""

from sw_console.ui.extra import Extra


class Pasting(Extra):
    pass
