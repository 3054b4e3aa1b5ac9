"""The editor, as a part of the console."""

from sw_console.ui.extra import Extra


class Editing(Extra):
    pass
